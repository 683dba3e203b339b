"""A deployment before and after it is simulated, and how simulated ones compare."""

import math
from collections.abc import Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from tensor_cast.files.records import Record
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.parallel import Degrees, FurtherSplits
from tensor_cast.spec.pictures import SequenceSplits
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import METRICS

# Missing a latency limit is nearer than being overloaded, and that is nearer than not fitting.
_DISTANCE_BY_CAUSE = {"capacity": 1e6, "memory": 1e12}
# Among misses, twice the devices have to buy 7% in latency.
_WEIGHT_OF_COST = 0.1
_GAP_OF_OVERLOAD = 1.25
_LAYOUT = attrgetter(
    "device",
    "prefill_device",
    *Scenario.names("is_plan_choice"),
    *Degrees.names(),
    *FurtherSplits.names(),
    *SequenceSplits.names(),
    *(f"{pool}_{name}" for pool in POOLS for name in Degrees.names()),
)


class Candidate(NamedTuple):
    """A deployment that has not been simulated yet."""

    scenario: Scenario
    """It has the load, or the devices, at which it would reach its bound."""
    bound: float
    """The highest score that it could have."""
    headroom: float
    """Of two candidates with equal bounds, the one with more headroom is tried first."""


class Point(NamedTuple):
    """A deployment that has been simulated and held to a goal."""

    scenario: Scenario
    slo_ratio: float
    """The largest ratio of a figure to its limit."""
    binds: str
    """The metric with that ratio, or else "memory" or "capacity"."""
    throughput: float | None = None
    """The output tokens, or the images, of a second. It is None if the requests do not fit."""
    e2e_s: float = math.inf
    speed: float = 0
    """The output tokens a second of one user or, where there are none, the requests."""
    record: Record | None = None
    """A deployment that misses the goal may have no record."""
    binding_pool: str | None = None
    """With prefill/decode disaggregation, the pool that would have to grow."""
    misses_jointly: bool = False
    """Each limit alone has the odds asked for, and all of them together do not."""
    is_overloaded: bool = False
    is_kv_bound: bool = False
    peak_running: int = 0
    """The most requests that one rank ran at once."""
    peak_step_tokens: float = math.inf
    """Every larger token budget gives the same run. It is infinite if the memory that one takes matters."""
    effort: int = 0
    """What it took to simulate, counted in steps."""
    score: float = 0
    """The work done for a device or a unit of money, as an objective counts it."""

    @property
    def meets(self) -> bool:
        return self.slo_ratio < 1

    @property
    def gap(self) -> float:
        """How far other settings would have to move it. A queue that never ends hides its latencies."""
        return self.slo_ratio * (_GAP_OF_OVERLOAD if self.is_overloaded else 1)

    @property
    def distance(self) -> float:
        """How far it is from meeting the goal, which it does below 1."""
        return self.slo_ratio * (1 if self.meets else _DISTANCE_BY_CAUSE.get(self.binds, 1))

    @property
    def sort_key(self) -> tuple[float, ...]:
        """A better point has a larger key. Misses within 1% of each other count as equally near."""
        return 1 if self.meets else -round(100 * math.log(self.distance)), self.score, -self.e2e_s

    @property
    def throughput_per_device(self) -> float:
        return (self.throughput or 0) / self.scenario.num_devices


class Searched(NamedTuple):
    """The points that a search simulated."""

    points: list[Point]
    is_complete: bool = True
    """It is False if the search ended while a layout that might be better was still untried."""


def best(points: list[Point]) -> Point:
    """Return the best point. Of equals it is the first, so that the engine's defaults win a tie."""
    leader = max(points, key=lambda point: point.sort_key)
    has_given_load = leader.scenario.request_rate or leader.scenario.has_sessions
    if leader.meets or not has_given_load or leader.binds not in METRICS:
        return leader
    # Each further replica comes a little nearer, so the very nearest miss would fill the grid.
    near = (point for point in points if point.distance <= leader.distance**1.5)
    return min(near, key=lambda point: point.distance / point.score**_WEIGHT_OF_COST)


def best_score(points: list[Point]) -> float:
    """Return the highest score of the points that meet the goal, or 0 if none does."""
    return max((point.score for point in points if point.meets), default=0)


def best_first(points: list[Point]) -> list[Point]:
    return sorted(points, key=lambda point: point.sort_key, reverse=True)


def best_of_each_layout(points: list[Point]) -> list[Point]:
    """Return one point for each layout, the best first."""
    leaders: dict[tuple[Any, ...], Point] = {}
    for point in best_first(points):
        leaders.setdefault(_LAYOUT(point.scenario), point)
    return list(leaders.values())


def pareto_front(points: list[Point]) -> Iterator[Point]:
    """Yield the points that no other beats in both throughput and speed, the slowest first."""
    fastest = -1.0
    for point in sorted(points, key=lambda point: (point.throughput_per_device, point.speed), reverse=True):
        if point.speed > fastest:
            fastest = point.speed
            yield point
