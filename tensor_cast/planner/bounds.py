"""The shapes of a replica, and the most that each could do. Bounds order a search and never answer."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.passes.layout import divisors, ep_obstacle, splits_obstacle, valid_layouts
from tensor_cast.passes.mesh import Mesh, Splits
from tensor_cast.planner.goal import Goal, with_shared_prefix
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.planner.slots import most_slots
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.offload import cache_tokens
from tensor_cast.serving.deployment.placement import pinned_degrees, place
from tensor_cast.serving.pools import MOST_UNSCHEDULED, max_running_requests
from tensor_cast.spec.parallel import Degrees, FurtherSplits
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.replica import served_model
from tensor_cast.workload.draws import MeanRequest
from tensor_cast.workload.requests import Floats

# A pinned degree may exceed these. The first holds only where the number of devices is free.
LARGEST_REPLICA, WIDEST_STAGE, DEEPEST_PIPELINE = 64, 256, 16
MOST_NUM_SEQS = 4096
FRUGAL_BUDGET, FRUGAL_NUM_SEQS = 512, 128
AMPLE_POOL_SHARE = 0.4
"""What smaller steps would add to a KV pool with this share of the memory is within a bound's margin."""
LEAST_PROMPT_FOR_CP = 8192
LEAST_GAIN_OF_A_SPLIT = 0.05
"""No published run vouches for the further splits, so a smaller gain is not worth one."""


class Curve(NamedTuple):
    """The requests a second that a replica finishes, by the requests in it, as far as the limits allow."""

    batches: Floats = np.zeros(1)
    rates: Floats = np.zeros(1)

    @classmethod
    def of(cls, batches: Floats, seconds: Floats, most: float) -> "Curve":
        """Return the curve up to a batch of `most`, given the `seconds` of a request in each batch."""
        kept = np.append(batches[batches < most], most)
        rates = np.maximum.accumulate(kept / np.interp(kept, batches, seconds))
        return cls(np.append(0, kept), np.append(0, rates))

    def rate(self, batch: float = math.inf) -> float:
        return float(self.rates[-1] if batch >= self.batches[-1] else np.interp(batch, *self))

    @property
    def slowest_s(self) -> float:
        """The time that a request takes in the largest batch."""
        return float(self.batches[-1] / self.rates[-1]) if self.rates[-1] else math.inf

    def batch(self, rate: float) -> float:
        return float(np.interp(rate, self.rates, self.batches))


class RoleRates(NamedTuple):
    """The requests a second that a device finishes within the limits, in each role of its replica."""

    both: float
    prefill: float
    decode: float


class Shape(NamedTuple):
    """The most that one replica could do in a prefill pool, in a decode pool, and doing both."""

    layout: Mesh
    prefill_rate: float = 0
    decode: Curve = Curve()
    both: Curve = Curve()
    can_prefill: bool = False
    """A request that has the replica to itself is within the limits."""
    can_decode: bool = False
    is_kv_bound: bool = True
    """More memory for the KV cache would raise its rates."""
    prefill_tokens: float = 0
    """The least token budget that comes near `prefill_rate`; 0 leaves it to the engine."""
    mixed_tokens: float = 0
    """The tokens that each request adds to a step of a replica that does both."""
    max_ttft_ms: float | None = None
    """The most TTFT that a prediction may have under the goal."""
    think_s: float = 0
    """The time that a client pauses for each of its requests."""
    turns: float = 1
    cache_tokens: float = 0
    """The tokens that its KV cache holds in all tiers."""
    needed_settings: Mapping[str, int] = {}
    """The engine's settings without which it does not fit."""

    @property
    def size(self) -> int:
        return self.layout.devices_per_replica

    @property
    def balancing(self) -> tuple[bool, int]:
        """How it balances its experts, on which a prefill pool and a decode pool have to agree."""
        return self.layout.splits.enable_eplb, self.layout.splits.num_redundant_experts

    @property
    def is_within_limits(self) -> bool:
        """A replica that does both keeps the limits for a request that has it to itself."""
        return self.can_prefill and self.can_decode

    @property
    def rates_per_device(self) -> RoleRates:
        return RoleRates(
            both=self.both.rate() / self.size if self.is_within_limits else 0,
            prefill=self.prefill_rate / self.size if self.can_prefill else 0,
            decode=self.decode.rate() / self.size if self.can_decode else 0,
        )


class DeviceChoice(NamedTuple):
    """The shapes of one device under one combination of the user's choices."""

    scenario: Scenario
    shapes: list[Shape]


def layout_fields(layout: Mesh, replicas: int = 1, prefix: str = "") -> dict[str, Any]:
    fields: dict[str, Any] = {prefix + name: getattr(layout, name) for name in Degrees.names()}
    return (
        fields | _given_splits(layout) | {f"{prefix or 'num_'}devices": replicas * layout.devices_per_replica}
    )


def _given_splits(layout: Mesh) -> dict[str, Any]:
    plain = Splits()._asdict() | {"cp": 1}
    return {
        name: each
        for name, each in (layout.splits._asdict() | {"cp": layout.cp}).items()
        if each != plain[name]
    }


def serves_as(shape: Shape, role: str, scenario: Scenario) -> bool:
    """Return whether a pool of this role takes the splits that the search added to a shape."""
    return all(
        name in FurtherSplits.names_in(role) or getattr(scenario, name)
        for name in _given_splits(shape.layout)
    )


def shapes_of(scenario: Scenario, goal: Goal, space: SearchSpace) -> list[Shape]:
    """Return the shapes that the engine would start. If there is none, raise the reason."""
    if goal.traffic:
        scenario = with_shared_prefix(scenario, goal.traffic.workload.best_hit_rate)
    layouts, faults = _layouts(scenario, space), []

    def bounded(layout: Mesh) -> Shape | None:
        try:
            return _bounded(scenario.replace(**layout_fields(layout)), goal, space)
        except InputError as fault:
            faults.append(fault)
            return None

    def stage(layout: Mesh) -> tuple[int, int, int]:
        return layout.tp, layout.attention_dp, layout.ep

    def fills(layout: Mesh) -> bool:
        return not (space.num_devices or 0) % layout.devices_per_replica

    # An ep between its extremes behaves as a blend of them, so it is tried only for the leaders.
    widest = {(layout.tp, layout.attention_dp): layout.ep for layout in sorted(layouts, key=stage)}
    extreme = {layout for layout in layouts if layout.ep in (1, widest[layout.tp, layout.attention_dp])}
    shapes = []
    for _, line in groupby(sorted(extreme, key=lambda layout: (stage(layout), layout.pp)), stage):
        # Depth buys mostly memory, or a size that leaves no device idle.
        before, is_improving, is_filled = 0.0, True, False
        for layout in line:
            is_wanted = is_improving or layout.pp == 2 or (fills(layout) and not is_filled)
            if is_wanted and (shape := bounded(layout)):
                shapes.append(shape)
                rate = shape.both.rate() / shape.size
                is_improving &= shape.is_kv_bound and not 0 < rate <= 1.02 * before
                before, is_filled = rate, is_filled or (fills(layout) and rate > 0)
    leaders = {
        replace(shape.layout, ep=1)
        for role in range(len(RoleRates._fields))
        for shape in sorted(shapes, key=lambda shape: -shape.rates_per_device[role])[:3]
    }
    blends = (layout for layout in layouts if layout not in extreme and replace(layout, ep=1) in leaders)
    shapes += filter(None, map(bounded, blends))
    if not shapes:
        raise faults[0]
    for shape in list(shapes):
        is_leader = replace(shape.layout, ep=1) in leaders
        for layout in _further_splits(scenario, space, shape, is_leader):
            if (split := bounded(layout)) and _pays(split, shape):
                shapes.append(split)
    return shapes


def _further_splits(scenario: Scenario, space: SearchSpace, shape: Shape, is_leader: bool) -> Iterator[Mesh]:
    """Yield the shape's layout with each open split that might relieve what holds it back."""
    model = served_model(scenario)
    layout, options = shape.layout, list[dict[str, Any]]()

    def having(mesh: Mesh, **splits: Any) -> Mesh:
        left_open = {name: each for name, each in splits.items() if not getattr(scenario, name)}
        return replace(mesh, splits=mesh.splits._replace(**left_open))

    meshes: list[Mesh] = []
    if shape.is_kv_bound or is_leader:
        split = (having(layout, dcp=ranks) for ranks in reversed(divisors(layout.tp)[1:]))
        meshes += islice((each for each in split if not splits_obstacle(model, each)), 1)
    is_long = not shape.can_prefill or (is_leader and scenario.input_len >= LEAST_PROMPT_FOR_CP)
    if is_long and shape.prefill_rate and layout.attention_dp == layout.pp == 1 and not scenario.cp:
        most = space.num_devices or LARGEST_REPLICA
        # On more devices, or on the same ones in place of tp.
        pairs = [(layout.tp, cp) for cp in (2, 4, 8) if layout.tp * cp <= most and not shape.can_prefill]
        pairs += [(layout.tp // cp, cp) for cp in divisors(layout.tp)[1:] if not scenario.tp]
        spread = (
            replace(layout, tp=tp, cp=cp, ep=scenario.ep or (tp * cp if model.has_experts else 1))
            for tp, cp in pairs
        )
        meshes += [mesh for mesh in spread if not ep_obstacle(model, mesh.ep, mesh.expert_tp, evenly=True)]
    if is_leader:
        width = layout.devices_per_stage
        options += [{"enable_eplb": True}, {"enable_eplb": True, "num_redundant_experts": layout.ep}]
        if layout.attention_dp > 1:
            options += [{"head_tp": width}, {"head_tp": width, "mlp_tp": width}]
        if layout.tp > 1:
            options.append({"sequence_parallel": True})
        if layout.tp > 1 and scenario.images:
            options.append({"vision_tp": 1})
        meshes += [having(layout, **splits) for splits in options]
    return (mesh for mesh in meshes if mesh != layout and not splits_obstacle(model, mesh))


def _pays(shape: Shape, plain: Shape) -> bool:
    pairs = zip(shape.rates_per_device, plain.rates_per_device, strict=True)
    return any(rate > (1 + LEAST_GAIN_OF_A_SPLIT) * before for rate, before in pairs)


def _layouts(scenario: Scenario, space: SearchSpace) -> list[Mesh]:
    """Return the single replicas that have the degrees asked for, and enough devices to hold the weights."""
    model = served_model(scenario)
    pinned = pinned_degrees(scenario)
    least_width = max(
        (scenario.tp or 1) * (scenario.attention_dp or 1) * (scenario.cp or 1), scenario.ep or 1
    )
    grid = load_device(scenario.device, scenario.set).comm_grid.size
    most = space.num_devices or min(grid, max(LARGEST_REPLICA, least_width * (scenario.pp or 1)))
    depths = [scenario.pp] if scenario.pp else range(1, DEEPEST_PIPELINE + 1)
    layouts, unpipelined = [], dict[str, Any](pinned, pp=1)
    for width in range(least_width, min(most, max(WIDEST_STAGE, least_width)) + 1):
        with suppress(InputError):
            stages = [each for each in valid_layouts(model, width, **unpipelined) if each.replicas == 1]
            deepest = min(most // width, max(1, model.trace.graph.layer_count))
            layouts += [replace(stage, pp=pp) for stage in stages for pp in depths if pp <= deepest]
    layouts = layouts or valid_layouts(model, space.num_devices or least_width * (scenario.pp or 1), **pinned)
    # The largest stay in any case, to show how far they are from fitting.
    least = max(layout.devices_per_replica for layout in layouts)
    with suppress(InputError):
        unsplit = dict.fromkeys(FurtherSplits.names()) | layout_fields(Mesh())
        memory = place(scenario.replace(**unsplit)).memory
        return [
            each
            for each in layouts
            if each.devices_per_replica >= min(least, memory.weights_bytes / memory.total_bytes)
        ]
    return layouts


def _with_one_client(scenario: Scenario) -> Scenario:
    return scenario if scenario.concurrency == 1 else scenario.replace(concurrency=1)


def _bounded(scenario: Scenario, goal: Goal, space: SearchSpace) -> Shape:
    """Return what a replica would do if every request were the mean one, and none ever waited."""
    pool = place(_with_one_client(scenario))
    layout = pool.layout
    if pool.engine_warning:
        raise InputError(pool.engine_warning)
    roomy, settings = _roomiest(scenario, space, pool)
    if not roomy.fits:
        return Shape(layout)
    request = MeanRequest.of(scenario, pool.model.max_context)
    later_tokens = request.output_len - 1 if pool.generates else 0
    steps, prompt_len = later_tokens / pool.tokens_per_step, pool.prompt_len(request.input_len)
    new_tokens = max(1, prompt_len - request.cached_len)

    def iteration_s(prompts: float, decodes: float) -> float:
        return (
            _iteration_us(
                pool, prompts, new_tokens, request.cached_len, decodes, prompt_len + later_tokens / 2
            )
            / 1e6
        )

    counts = {
        2**power: 2**power * layout.pp / (new_tokens if pool.generates else 64) for power in range(9, 16)
    }
    by_budget_s = {budget: iteration_s(count, 0) / count for budget, count in counts.items()}
    prompt_s = min(by_budget_s.values())
    least_budget = min(budget for budget, seconds in by_budget_s.items() if seconds < 1.03 * prompt_s)
    step_tokens = 1 + pool.steps.speculative_tokens + new_tokens / max(1, steps)
    max_running = max_running_requests(scenario, roomy) if pool.generates else MOST_UNSCHEDULED
    batches = np.geomspace(1, max_running, 2 + 2 * max_running.bit_length())
    decode_s = np.array([steps and steps * iteration_s(0, batch) for batch in batches]) + 1e-9
    # Prompts take turns with the decodes, or are spread evenly over their steps.
    both_s = decode_s + batches * prompt_s
    if steps >= 1 and pool.engine.enable_mixed_batch:
        both_s = np.minimum(both_s, [steps * iteration_s(batch / steps, batch) for batch in batches])

    # Half of the requests can be within a limit that the mean one is not, if that is all that is asked.
    slack = 1.05 if (goal.limits.percentile or 100) >= 90 else 2
    limits, most_load_share = goal.least_demands(pool, scenario)
    ttft_s, tpot_s, e2e_s = (
        slack * limits.by_metric.get(metric, math.inf) / scale
        for metric, scale in (("ttft_ms", 1e3), ("tpot_ms", 1e3), ("e2e_s", 1))
    )
    decoding_s = min(tpot_s * later_tokens, e2e_s) if later_tokens else math.inf
    can_prefill, can_decode = prompt_s < min(ttft_s, e2e_s), decode_s[0] < decoding_s
    most = most_mixed = float(max_running)
    if can_prefill and can_decode:
        most = float(np.interp(decoding_s, np.maximum.accumulate(decode_s), batches))
        whole_s = min(ttft_s + (decoding_s if later_tokens else 0), e2e_s)
        most_mixed = min(most, float(np.interp(whole_s, np.maximum.accumulate(both_s), batches)))
    ranks, engine = layout.attention_dp, pool.engine
    is_budgeted = (
        pool.generates and bool(engine.limits) and engine.enable_chunked_prefill and engine.enable_mixed_batch
    )
    is_budgeted &= not pool.replica.encoder and not engine.divides_budget_among_ranks
    return Shape(
        layout,
        prefill_rate=float(ranks / prompt_s) * most_load_share,
        max_ttft_ms=limits.max_ttft_ms,
        think_s=request.think_s,
        turns=request.turns,
        cache_tokens=cache_tokens(scenario, roomy) * ranks,
        needed_settings={} if pool.fits and not pool.ggml else settings,
        decode=Curve.of(batches * ranks, decode_s, most * ranks),
        both=Curve.of(batches * ranks, both_s, most_mixed * ranks),
        can_prefill=can_prefill,
        can_decode=can_decode,
        is_kv_bound=(most == max_running < roomy.max_num_seqs and pool.generates) or not can_prefill,
        prefill_tokens=least_budget if is_budgeted else 0,
        mixed_tokens=step_tokens / ranks / layout.pp if is_budgeted else 0,
    )


def _roomiest(scenario: Scenario, space: SearchSpace, pool: Deployment) -> tuple[Deployment, dict[str, int]]:
    """Return the replica under the open settings that let it run the most requests, and those settings."""
    if not pool.generates or not pool.engine.limits:
        return pool, {}
    is_open = "max_num_seqs" not in space.pinned
    if pool.ggml:
        slots = {"max_num_seqs": most_slots(scenario, pool)} if is_open else {}
        return place(
            scenario.replace(**slots, concurrency=slots.get("max_num_seqs", pool.max_num_seqs))
        ), slots
    if pool.fits and max_running_requests(scenario, pool) >= pool.max_num_seqs:
        return replace(pool, max_num_seqs=max(pool.max_num_seqs, MOST_NUM_SEQS)) if is_open else pool, {}
    if pool.memory.kv_pool_bytes > AMPLE_POOL_SHARE * pool.memory.total_bytes:
        return pool, {}
    settings = {"max_num_seqs": FRUGAL_NUM_SEQS} if is_open else {}
    if space.budgets or pool.engine.enable_chunked_prefill:
        settings["max_num_batched_tokens"] = min(space.budgets, default=FRUGAL_BUDGET)
    frugal = place(_with_one_client(scenario).replace(**settings))
    return replace(frugal, max_num_seqs=pool.max_num_seqs), settings


def _iteration_us(
    pool: Deployment, prompts: float, new_tokens: float, cached_len: float, decodes: float, context_len: float
) -> float:
    """Return a rank's time for this work in even micro-batches. Part of a prompt is taken from its middle."""
    cost, parts = pool.steps.cost, min(pool.steps.cost.stages, decodes or math.inf)
    prompts /= parts
    cost.begin()
    if prompts:
        chunk = max(1, min(1, prompts) * new_tokens)
        cost.add(0, max(1, prompts), chunk, cached_len + (new_tokens - chunk) / 2)
    if decodes:
        cost.add(1, decodes / parts, 1 + pool.steps.speculative_tokens, context_len)
    return max(cost.finish(prompts, 0), parts * max(cost.stage_us))
