"""Tries to serve a given load for less than the best plan so far, with every layout that might.

Each layout is simulated on the most devices that would still cost less, under each setting that is open. If
it misses there, it would miss on fewer. So no question that pins a layout or a setting finds a better plan.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.planner.objective import Objective
from tensor_cast.planner.points import Candidate, Point, Searched
from tensor_cast.planner.sizing import devices_field, grid_size, replica_sizes, with_devices
from tensor_cast.planner.tuning import budget_field, tuned
from tensor_cast.spec.parallel import Degrees, FurtherSplits
from tensor_cast.spec.scenario import Scenario

MOST_EFFORT = 300_000_000
"""The search for one device, or one pair of devices, is cut short after so many simulated steps."""


class _Pool(NamedTuple):
    field: str
    """The field that holds its number of devices."""
    replica_size: int
    shape: tuple[Any, ...]
    """Its role and its layout, which it may share with the pools of other candidates."""


class _OutOfEffortError(Exception):
    pass


def undercut(
    candidates: list[Candidate], objective: Objective, to_beat: float, known: list[Point]
) -> Searched:
    """Try each candidate that might score more than `to_beat`, and return those points with the `known`."""
    search = _Undercut(objective, to_beat, known)
    try:
        for candidate in candidates:
            while candidate.bound > search.to_beat and search.improves_on_best(candidate.scenario):
                pass
    except _OutOfEffortError:
        return Searched(list(search.points.values()), is_complete=False)
    return Searched(list(search.points.values()))


class _Undercut:
    def __init__(self, objective: Objective, to_beat: float, known: list[Point]) -> None:
        self.objective, self.space, self.to_beat = objective, objective.space, to_beat
        self.points = {point.scenario: point for point in known}
        self._effort = 0
        self._settings: dict[str, Any] = {}
        """The settings of the best deployment so far, from which the next one starts."""
        self._too_few: dict[tuple[Any, ...], int] = {}
        """The most replicas that have held a deployment back, by shape and, if they matter, partners."""

    def improves_on_best(self, scenario: Scenario) -> bool:
        """Return whether some size of a candidate's layout beats the best deployment so far."""
        pools = list(_pools(scenario))
        if self.space.budgets:
            scenario = scenario.replace(max_num_batched_tokens=self.space.budgets[0])
        while sized := self._affordable(scenario, pools):
            try:
                point = tuned(sized.replace(**self._settings), self.space, self._judge)
            except InputError:  # an engine can refuse a shape in one of the roles
                return False
            if point.meets:
                point = self.objective.trimmed(point, self._judge)
                self.to_beat = point.score
                chosen = {name: getattr(point.scenario, name) for name in (budget_field(scenario), "routing")}
                self._settings = {name: value for name, value in chosen.items() if value}
                return True
            binding = next(pool for pool in pools if pool.field == devices_field(point.binding_pool))
            # A quicker partner can make up for a pool, but not for one that misses a limit by itself.
            partners = tuple(pools) if point.misses_jointly else ()
            self._too_few[binding.shape, partners] = getattr(sized, binding.field) // binding.replica_size
        return False

    def _affordable(self, scenario: Scenario, pools: list[_Pool]) -> Scenario | None:
        """Return the largest deployment that beats the best one. Its pools share the spare devices evenly."""
        counts = {}
        for pool in pools:
            too_few = (self._too_few.get((pool.shape, partners), 0) for partners in ((), tuple(pools)))
            bound = self.objective.least_replicas(getattr(scenario, pool.field) // pool.replica_size)
            counts[pool] = max(max(too_few) + 1, bound)
        most = self.space.num_devices or grid_size(scenario)

        def sized(counts: dict[_Pool, int]) -> Scenario | None:
            fields = {pool.field: count * pool.replica_size for pool, count in counts.items()}
            each = with_devices(scenario, fields)
            return each if each.num_devices <= most and self.objective.score(each, 0) > self.to_beat else None

        if sized(counts) is None:
            return None
        for pool, share in zip(pools, (1 / len(pools), 1), strict=False):
            spare = 0
            for stride in (2**power for power in reversed(range(most.bit_length()))):
                if sized(counts | {pool: counts[pool] + spare + stride}):
                    spare += stride
            counts[pool] += math.floor(share * spare)
        return sized(counts)

    def _judge(self, scenario: Scenario) -> Point:
        if scenario not in self.points:
            if self._effort > MOST_EFFORT:
                raise _OutOfEffortError
            self.points[scenario] = self.objective.judge(scenario)
            self._effort += self.points[scenario].effort
        return self.points[scenario]


def _pools(scenario: Scenario) -> Iterator[_Pool]:
    for field, size in replica_sizes(scenario).items():
        role = field.removesuffix("_devices") if scenario.disaggregated else ""
        degrees = (getattr(scenario, f"{role}_{name}".lstrip("_")) for name in Degrees.names())
        splits = (getattr(scenario, name) for name in FurtherSplits.names_in(role))
        yield _Pool(field, size, (role, *degrees, *splits))
