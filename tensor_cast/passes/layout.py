"""Which meshes a model allows."""

import math
from collections.abc import Iterator
from functools import lru_cache

from tensor_cast.capture import TracedModel
from tensor_cast.errors import InputError
from tensor_cast.graph.ops import Attention, Experts, LatentAttention, Linear, Op, Recurrence, ShortConv
from tensor_cast.passes.context import keeps_whole_context
from tensor_cast.passes.mesh import NO_SPLITS, Mesh, Splits
from tensor_cast.passes.regions import find_regions

_MOST_LISTED = 8


def valid_layouts(
    model: TracedModel,
    num_devices: int,
    tp: int | None = None,
    pp: int | None = None,
    attention_dp: int | None = None,
    ep: int | None = None,
    cp: int | None = None,
    splits: Splits = NO_SPLITS,
) -> list[Mesh]:
    """Every layout that uses all the devices and has the degrees that are given. `cp` is 1 unless given."""
    if layouts := _layouts(model, num_devices, tp, pp, attention_dp, ep, cp or 1, splits):
        if allowed := [each for each in layouts if not splits_obstacle(model, each)]:
            return allowed
        widest = max(layouts, key=lambda each: (each.devices_per_stage, each.ep, each.tp))
        raise InputError(f"{splits_obstacle(model, widest)}; the widest layout here is {widest}")
    given = {"tp": tp, "pp": pp, "attention_dp": attention_dp, "ep": ep, "cp": cp}
    asked = {name: degree for name, degree in given.items() if degree}
    possible = sorted(
        _layouts(model, num_devices, None, None, None, None, 1, NO_SPLITS),
        key=lambda layout: (sum(getattr(layout, n) != d for n, d in asked.items()), layout.pp, -layout.tp),
    )
    more = f"; and {len(possible) - _MOST_LISTED} more" if len(possible) > _MOST_LISTED else ""
    raise InputError(
        f"{' '.join(f'{name}={degree}' for name, degree in asked.items())} cannot work: "
        f"{_obstacle(model, num_devices, tp, pp, attention_dp, ep, cp or 1, splits)}. Layouts that can with "
        f"num_devices={num_devices}: {'; '.join(map(str, possible[:_MOST_LISTED]))}{more}",
        next((name for name, degree in asked.items() if degree > 1), "num_devices"),
    )


@lru_cache(maxsize=1024)
def _layouts(
    model: TracedModel,
    devices: int,
    tp: int | None,
    pp: int | None,
    dp: int | None,
    ep: int | None,
    cp: int,
    splits: Splits,
) -> tuple[Mesh, ...]:
    def choices(given: int | None, whole: int) -> list[int]:
        return [given] * (whole % given == 0) if given else divisors(whole)

    # Without experts, ranks in lockstep are only worse replicas.
    dp, ep = (dp, ep) if model.has_experts else (dp or 1, ep or 1)
    return tuple(
        Mesh(replicas=devices // (c * t * p * d), pp=p, attention_dp=d, cp=c, tp=t, ep=e, splits=splits)
        for c in choices(cp, devices)
        for t in choices(tp, devices // c)
        if not tp_obstacle(model, t)
        for p in choices(pp, devices // (c * t))
        if p <= max(1, model.trace.graph.layer_count)
        for d in choices(dp, devices // (c * t * p))
        for e in choices(ep, c * t * d)
        if not ep_obstacle(model, e, c * t * d // e, ep is None, splits)
    )


def _obstacle(
    model: TracedModel,
    devices: int,
    tp: int | None,
    pp: int | None,
    dp: int | None,
    ep: int | None,
    cp: int,
    splits: Splits,
) -> str:
    used, times_cp = (tp or 1) * (pp or 1) * (dp or 1) * cp, " × cp" * (cp > 1)
    if devices % used:
        return f"tp × pp × attention_dp{times_cp} is {used}, which does not divide num_devices={devices}"
    if (pp or 1) > max(1, model.trace.graph.layer_count):
        return f"the model has {model.trace.graph.layer_count} layers"
    expert_tp = max(1, (tp * dp * cp if tp and dp else devices // (pp or 1)) // (ep or 1))
    reason = tp_obstacle(model, tp or 1) or ep_obstacle(model, ep or 1, expert_tp, False, splits)
    return reason or f"ep must divide tp × attention_dp{times_cp}"


def splits_obstacle(model: TracedModel, mesh: Mesh) -> str | None:
    return None if mesh.cp == 1 and mesh.splits == NO_SPLITS else next(_splits_obstacles(model, mesh), None)


def _splits_obstacles(model: TracedModel, mesh: Mesh) -> Iterator[str]:
    graph, splits, tp = model.trace.graph, mesh.splits, mesh.tp
    is_decoder = model.task == "generation" and not model.trace.encoder
    if mesh.cp > 1 and (not is_decoder or any(graph.ops((Recurrence, ShortConv)))):
        yield "`cp` needs a decoder without recurrent layers"
    if splits.dcp > 1:
        whole = [op for op, _ in graph.ops(Op) if keeps_whole_context(op)]
        if not whole:
            yield "`dcp` needs layers that cache their whole context"
        if tp % splits.dcp:
            yield "`dcp` must divide tp"
        for op in whole:
            if isinstance(op, Attention) and tp % (op.kv_heads * splits.dcp):
                yield f"`dcp` splits among ranks that hold the same KV head, of which there are {op.kv_heads}"
    if splits.sequence_parallel and tp == 1:
        yield "`sequence_parallel` needs a tp above 1"
    for name, role in (("mlp_tp", "mlp"), ("o_proj_tp", "mixer"), ("head_tp", None)):
        if (ranks := getattr(splits, name)) is None:
            continue
        if mesh.devices_per_stage % ranks or max(ranks, tp) % min(ranks, tp):
            yield f"`{name}` must divide tp, or be a multiple of it that divides tp × attention_dp"
        if not (widths := split_widths(model, role)):
            yield f"the model has nothing for `{name}` to split"
        yield from (
            f"`{name}` does not divide a width of {width}" for width in widths if role and width % ranks
        )
    if splits.vision_tp and (not model.trace.has_vision or tp % splits.vision_tp):
        yield "`vision_tp` needs a model that takes images, and must divide tp"
    if splits.enable_eplb and mesh.ep == 1:
        yield "balancing experts needs an `ep` above 1"
    if (given := splits.num_redundant_experts) and (enough := redundant_experts(model, mesh)) != given:
        yield (
            f"every rank holds as many experts, so `num_redundant_experts` cannot be {given}, but {enough} "
            "can"
        )
    if splits.shared_expert_ranks:
        if not split_widths(model, "shared_expert"):
            yield "the model has no shared experts for `shared_expert_ranks`"
        if mesh.attention_dp == 1 or mesh.expert_tp > 1 or splits.shared_expert_ranks >= mesh.ep:
            yield "`shared_expert_ranks` are some of the ep ranks, and need attention_dp and an ep over all"


def redundant_experts(model: TracedModel, mesh: Mesh) -> int:
    """Those asked for, and as many more as give each rank of a balancer the same number."""
    ranks, given = max(1, mesh.ep - mesh.splits.shared_expert_ranks), mesh.splits.num_redundant_experts
    experts = max((op.experts for op, _ in model.trace.graph.ops(Experts)), default=0)
    return (given + -(experts + given) % ranks) * mesh.splits.enable_eplb


@lru_cache(maxsize=256)
def split_widths(model: TracedModel, role: str | None) -> set[int]:
    """Of the regions with that role, or of the head."""
    graph = model.trace.graph
    if role is None:
        return {int(op.weights[0].rows) for op, _ in graph.ops(Linear) if op.weights[0].vocabulary}
    regions = (region for block in graph.blocks for region in find_regions(block))
    return {int(region.writer.weights[0].columns) for region in regions if region.role == role}


@lru_cache(maxsize=4096)
def tp_obstacle(model: TracedModel, tp: int) -> str | None:
    graphs = [graph for graph in (model.trace.graph, model.trace.encoder) if graph]
    for graph in graphs if tp > 1 else ():
        if not any(
            block.is_layer and any(isinstance(op, Linear) for op in block.ops) for block in graph.blocks
        ):
            return "the model has no layers of matrices to split"
        for op, _ in graph.ops(Op):
            for count, what, can_replicate in _heads(op):
                if count % tp and not (can_replicate and tp % count == 0):
                    return f"tp does not divide the {count} {what}"
    return None


def _heads(op: Op) -> Iterator[tuple[int, str, bool]]:
    if isinstance(op, Attention | LatentAttention):
        yield op.heads, "attention heads", False
    if isinstance(op, Attention):
        yield op.kv_heads, "KV heads, nor is it a multiple of them", True
    if isinstance(op, Recurrence):
        yield op.v_heads, "recurrent heads", False
        yield op.k_heads, "recurrent key heads, nor is it a multiple of them", True


@lru_cache(maxsize=4096)
def ep_obstacle(
    model: TracedModel, ep: int, expert_tp: int, evenly: bool, splits: Splits = NO_SPLITS
) -> str | None:
    """Engines can spread experts unevenly, so that is allowed where it is asked for."""
    if ep > 1 and not model.has_experts:
        return "the model has no experts"
    for op, _ in model.trace.graph.ops(Experts):
        slots, ranks = op.experts + splits.num_redundant_experts, max(1, ep - splits.shared_expert_ranks)
        if ranks > slots or (evenly and slots % ranks and ep == ranks and not splits.enable_eplb):
            return f"the model has {op.experts} experts"
        if op.intermediate % expert_tp:
            return f"an expert's width of {op.intermediate} cannot be cut into {expert_tp}"
    return None


def divisors(number: int) -> list[int]:
    small = [d for d in range(1, math.isqrt(number) + 1) if number % d == 0]
    return sorted({*small, *(number // d for d in small)})
