"""Finds the single replicas that sustain the highest request rate for the devices that they take."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.planner.bounds import Shape, layout_fields, shapes_of
from tensor_cast.planner.capacity import highest_load, rate_range, why_no_load
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.served import saturated_rate_of
from tensor_cast.spec.engine_config import KvOffloadConfig
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo

TOLERANCE = 0.02
"""A replica's capacity is found to within this share."""
MOST_SIMULATED = 4
WORTH_OF_STAGES = 0.75
"""A pipeline's bound takes its stages to be always full, which they are not."""
LEAST_USE = 0.4
"""If the limits keep replicas below this share of saturation, replicas of several hosts are tried too."""


class RatedReplica(NamedTuple):
    """One replica, with the highest rate at which it meets a goal."""

    scenario: Scenario
    footprint: int
    """The devices that it takes of its hosts."""
    record: Record
    """Its record at that rate."""

    @property
    def capacity(self) -> float:
        return float(self.record["request_rate"])


class _Unrated(NamedTuple):
    scenario: Scenario
    footprint: int
    shape: Shape

    @property
    def bound(self) -> float:
        """The most sessions that it could finish a second, for each device of its footprint."""
        shape = self.shape
        rate = shape.rates_per_device.both * shape.size / shape.turns / self.footprint
        return rate if shape.layout.pp == 1 else rate * WORTH_OF_STAGES

    @property
    def sort_key(self) -> tuple[float, ...]:
        """The more promising replica has the smaller key."""
        # A bound leaves out the queue of prompts, so it favours shapes that read many at once, and slowly.
        promise = self.bound * _use_within_ttft(self.shape)
        # Of shapes that cannot keep the limits, a large one that fits says most about why.
        is_too_large = not self.shape.prefill_rate
        return -promise, -self.bound, is_too_large, self.footprint if self.bound else -self.footprint


def footprint(devices: int, host_size: int) -> int:
    """Round a replica's devices up to a size that packs into hosts without a gap."""
    power = 1 << (devices - 1).bit_length()
    return power if host_size % power == 0 else math.ceil(devices / host_size) * host_size


def with_replicas(replica: Scenario, replicas: int, host_size: int, tiers: KvOffloadConfig) -> Scenario:
    """Return copies of a replica. If they leave some of a host to others, they get a part of its `tiers`."""
    devices = replica.world_size * replicas
    share = min(1, devices / host_size)
    parts = {name: whole * share for name in KvOffloadConfig.names() if (whole := getattr(tiers, name))}
    return replica.replace(num_devices=devices, **parts)


class ReplicaSearch:
    """It simulates the likeliest replicas, and smaller ones where whole replicas would waste much."""

    def __init__(self, goal: Goal, space: SearchSpace, host_size: int, peak_rate: float) -> None:
        self.goal, self.space, self.host_size, self.peak_rate = goal, space, host_size, peak_rate

    def run(self, variants: Sequence[Scenario]) -> list[RatedReplica] | str:
        """Return the replicas that are worth having, or the reason why there is none."""
        rated, why = self._rated(variants, self._shapes_of_a_host, rivals=[])
        if not any(map(_is_well_used, rated)):
            # Where the limits leave a host's replica mostly idle, a quicker and larger one may cost less.
            larger, why_not_larger = self._rated(variants, self._shapes_of_several_hosts, rivals=rated)
            rated, why = rated + larger, why_not_larger or why
        return rated or why

    def _shapes_of_a_host(self, scenario: Scenario) -> list[Shape]:
        return shapes_of(scenario, self.goal, self.space._replace(num_devices=self.host_size))

    def _shapes_of_several_hosts(self, scenario: Scenario) -> list[Shape]:
        shapes = shapes_of(scenario, self.goal, self.space._replace(num_devices=None))
        return [shape for shape in shapes if shape.size > self.host_size]

    def _rated(
        self,
        variants: Sequence[Scenario],
        shapes_for: Callable[[Scenario], list[Shape]],
        rivals: list[RatedReplica],
    ) -> tuple[list[RatedReplica], str]:
        """Return the replicas that the `rivals` do not beat outright, and why a shape gave none."""
        candidates, why = list[_Unrated](), ""
        for scenario in variants:
            try:
                shapes = shapes_for(scenario)
            except InputError as refusal:
                why = why or str(refusal)
                continue
            for shape in shapes:
                replica = scenario.replace(**layout_fields(shape.layout))
                replica = with_replicas(replica, 1, self.host_size, scenario)
                candidates.append(_Unrated(replica, footprint(shape.size, self.host_size), shape))
        rated: list[RatedReplica] = []
        tried: set[tuple[int, str | None, bool, bool]] = set()
        for candidate in sorted(candidates, key=lambda each: each.sort_key):
            scenario, size, shape = candidate
            is_beaten = any(candidate.bound <= self._worth(each, size) for each in (*rivals, *rated))
            # Bounds flatter attention ranks and stages, so a size that is poorly used gets a try without.
            kind = size, scenario.weights, shape.layout.attention_dp > 1, shape.layout.pp > 1
            alike = (each for each in rated if (each.footprint, each.scenario.weights) == kind[:2])
            is_settled = kind in tried or any(map(_is_well_used, alike))
            if is_beaten or is_settled or len(tried) >= (MOST_SIMULATED if candidate.bound else 1):
                continue
            tried.add(kind)
            found = self._at_capacity(scenario)
            if isinstance(found, str):
                why = found
            else:
                rated.append(RatedReplica(scenario, size, found))
        return rated, why

    def _at_capacity(self, scenario: Scenario) -> Record | str:
        """Return a replica's record at its highest rate, or the reason why it has none."""
        placed = PlacedScenario.of(scenario)
        if not placed.fits:
            return f"memory binds: {placed.shortfall}"
        context = placed.deployment.model.max_context
        if context and placed.deployment.max_model_len > context:
            return f"its requests are past the model's context of {context:,} tokens"
        return highest_load(scenario, self.goal, TOLERANCE) or why_no_load(scenario, self.goal)

    def _worth(self, replica: RatedReplica, other_footprint: int) -> float:
        """Return a replica's rate for a device, less what its last copy wastes beside a smaller replica."""
        rate = replica.capacity / replica.footprint
        if other_footprint >= replica.footprint:
            return rate
        return rate * (1 - replica.capacity / (replica.capacity + self.peak_rate / 2))


def capacity_range(replica: RatedReplica, limits: Slo) -> tuple[float, float]:
    """Return what a real replica sustains in 8 cases of 10."""
    even = highest_load(replica.scenario, Goal(limits), TOLERANCE) or replica.record
    low, high = rate_range(replica.scenario, limits, even["request_rate"], TOLERANCE)
    return min(low, replica.capacity), max(high, replica.capacity)


def _is_well_used(replica: RatedReplica) -> bool:
    return replica.capacity >= LEAST_USE * saturated_rate_of(replica.scenario)


def _use_within_ttft(shape: Shape) -> float:
    """Return the load at which a rank's prompts, as an M/D/1 queue, take the limit on TTFT in the mean."""
    if not (shape.max_ttft_ms and shape.prefill_rate):
        return 1
    prompt_s = shape.layout.attention_dp / shape.prefill_rate
    wait_s = max(0, shape.max_ttft_ms / 1e3 - prompt_s)
    return 2 * wait_s / (2 * wait_s + prompt_s)
