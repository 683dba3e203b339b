"""How devices are divided, and which divisions a model allows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tensor_cast.capture import TracedModel
from tensor_cast.errors import InputError
from tensor_cast.graph.ops import Attention, Experts, LatentAttention, Linear, Op, Recurrence

_MOST_LISTED = 8


@dataclass(frozen=True)
class Layout:
    tp: int = 1
    pp: int = 1
    attention_dp: int = 1
    ep: int = 1
    replicas: int = 1

    @property
    def devices_per_stage(self) -> int:
        return self.tp * self.attention_dp

    @property
    def devices_per_replica(self) -> int:
        return self.devices_per_stage * self.pp

    @property
    def expert_tp(self) -> int:
        """Experts span a whole stage: what `ep` leaves over slices each expert."""
        return self.devices_per_stage // self.ep

    def __str__(self) -> str:
        others = (name for name in ("pp", "attention_dp", "ep", "replicas") if getattr(self, name) > 1)
        return " ".join(f"{name}={getattr(self, name)}" for name in ("tp", *others))


def valid_layouts(
    model: TracedModel,
    num_devices: int,
    tp: int | None = None,
    pp: int | None = None,
    attention_dp: int | None = None,
    ep: int | None = None,
) -> list[Layout]:
    """Every layout that uses all the devices and has the degrees that are given."""
    if layouts := _layouts(model, num_devices, tp, pp, attention_dp, ep):
        return list(layouts)
    given = {"tp": tp, "pp": pp, "attention_dp": attention_dp, "ep": ep}
    asked = {name: degree for name, degree in given.items() if degree}
    possible = sorted(
        _layouts(model, num_devices, None, None, None, None),
        key=lambda layout: (sum(getattr(layout, n) != d for n, d in asked.items()), layout.pp, -layout.tp),
    )
    more = f"; and {len(possible) - _MOST_LISTED} more" if len(possible) > _MOST_LISTED else ""
    raise InputError(
        f"{' '.join(f'{name}={degree}' for name, degree in asked.items())} cannot work: "
        f"{_obstacle(model, num_devices, tp, pp, attention_dp, ep)}. Layouts that can with "
        f"num_devices={num_devices}: {'; '.join(map(str, possible[:_MOST_LISTED]))}{more}"
    )


@lru_cache(maxsize=1024)
def _layouts(
    model: TracedModel, devices: int, tp: int | None, pp: int | None, dp: int | None, ep: int | None
) -> tuple[Layout, ...]:
    def choices(given: int | None, whole: int) -> list[int]:
        return [given] * (whole % given == 0) if given else _divisors(whole)

    # Without experts, ranks in lockstep are only worse replicas.
    dp, ep = (dp, ep) if model.has_experts else (dp or 1, ep or 1)
    return tuple(
        Layout(t, p, d, e, devices // (t * p * d))
        for t in choices(tp, devices)
        if not _tp_obstacle(model, t)
        for p in choices(pp, devices // t)
        if p <= max(1, model.trace.graph.layer_count)
        for d in choices(dp, devices // (t * p))
        for e in choices(ep, t * d)
        if not _ep_obstacle(model, e, t * d // e, evenly=ep is None)
    )


def _obstacle(
    model: TracedModel, devices: int, tp: int | None, pp: int | None, dp: int | None, ep: int | None
) -> str:
    used = (tp or 1) * (pp or 1) * (dp or 1)
    if devices % used:
        return f"tp × pp × attention_dp is {used}, which does not divide num_devices={devices}"
    if (pp or 1) > max(1, model.trace.graph.layer_count):
        return f"the model has {model.trace.graph.layer_count} layers"
    stage = tp * dp if tp and dp else devices // (pp or 1)
    reason = _tp_obstacle(model, tp or 1) or _ep_obstacle(model, ep or 1, max(1, stage // (ep or 1)), False)
    return reason or "ep must divide tp × attention_dp"


@lru_cache(maxsize=4096)
def _tp_obstacle(model: TracedModel, tp: int) -> str | None:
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
def _ep_obstacle(model: TracedModel, ep: int, expert_tp: int, evenly: bool) -> str | None:
    """Engines can spread experts unevenly, so that is allowed where it is asked for."""
    if ep > 1 and not model.has_experts:
        return "the model has no experts"
    for op, _ in model.trace.graph.ops(Experts):
        if ep > op.experts or (evenly and op.experts % ep):
            return f"the model has {op.experts} experts"
        if op.intermediate % expert_tp:
            return f"an expert's width of {op.intermediate} cannot be cut into {expert_tp}"
    return None


def _divisors(number: int) -> list[int]:
    small = [d for d in range(1, math.isqrt(number) + 1) if number % d == 0]
    return sorted({*small, *(number // d for d in small)})
