"""What a plan makes the most of. The searches ask an objective wherever the three kinds differ."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self, TypeAlias

from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.files.records import Record
from tensor_cast.planner.bounds import Curve, DeviceChoice, Shape
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.points import Candidate, Point, Searched
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.spec.parallel import FurtherSplits
from tensor_cast.spec.scenario import Scenario

Judge: TypeAlias = Callable[[Scenario], Point]

NEAR_EQUAL = 0.03
"""A layout that no published run resembles has to do this much more to outrank one that some do."""
PAIRED = 3
"""So many shapes of a prefill pool are paired with each shape of a decode pool."""


class ShapePair(NamedTuple):
    """A prefill pool and a decode pool."""

    prefill: Shape
    prefill_replicas: int
    decode: Shape
    decode_replicas: int


class Objective(ABC):
    """Its kinds are `MostThroughput`, `FewestDevices` and `FixedLoad`."""

    def __init__(self, goal: Goal, space: SearchSpace) -> None:
        self.goal, self.space = goal, space

    def at_confidence(self, confidence: float) -> Self:
        return type(self)(self.goal._replace(confidence=confidence), self.space)

    # How deployments compare.

    def is_fixed_work(self, scenario: Scenario) -> bool:
        """Return whether all plans do the same work, so that only their cost tells them apart."""
        return bool(scenario.request_rate)

    def score(self, scenario: Scenario, throughput: float) -> float:
        """Return the work for a device or a unit of money. Given devices are paid for, idle or not."""
        price = scenario.price_per_hour or 1.0
        if scenario.is_given("prefill_price_per_hour"):
            surcharge = scenario.of_pool("prefill", "price_per_hour") - price
            price += surcharge * (scenario.prefill_devices or 0) / scenario.num_devices
        work = 1 if self.is_fixed_work(scenario) else throughput
        if _has_unvalidated_layout(scenario):  # which never outweighs a whole device
            work *= 1 - (1e-6 if self.is_fixed_work(scenario) else NEAR_EQUAL)
        return work / price / (self.space.num_devices or scenario.num_devices)

    def judge(self, scenario: Scenario) -> Point:
        """Simulate a deployment as it is, and score it."""
        point = self.goal.judge(scenario)
        if point.throughput is None:
            return point
        return point._replace(score=self.score(scenario, point.throughput))

    # How shapes become candidates.

    @abstractmethod
    def replicas(self, scenario: Scenario, size: int, rate: float, needed_rate: float) -> int:
        """Return how many replicas of this size a candidate has, if each finishes `rate` at the most."""

    @abstractmethod
    def pairs(self, prefill: DeviceChoice, decode: DeviceChoice) -> Iterator[ShapePair]:
        """Yield the disaggregated deployments that are worth bounding."""

    def needed_rate(self, scenario: Scenario, shape: Shape, curve: Curve) -> float:
        """Return the requests a second that a deployment has to finish, or 0 if any rate will do."""
        return (scenario.request_rate or 0) * shape.turns

    def given_clients(self, scenario: Scenario) -> int | None:
        """Return the clients of a closed loop, if their number is what bounds the throughput."""
        return None

    def starting_point(self, scenario: Scenario, clients: float, step_tokens: float) -> Scenario:
        """Return where a candidate's search starts, given the clients and the step that reach its bound."""
        return scenario

    # How candidates are searched.

    @abstractmethod
    def search(self, candidates: list[Candidate], most: int, to_beat: float) -> Searched:
        """Simulate the candidates that might score more than `to_beat`.

        For fixed work, `most` of them are tried for a first plan, which the others then have to undercut.
        """

    @abstractmethod
    def optimize(self, scenario: Scenario, to_beat: float, is_wanted: bool = False) -> list[Point]:
        """Take one layout as far as the limits allow, and return the points on the way.

        Unless it `is_wanted` for itself, it is given up once it cannot score more than `to_beat`.
        """

    def relaxed(self, leader: Point) -> Point:
        """Return the same layout at its best, where it may meet the goal with room to spare."""
        return leader

    def polished(self, leader: Point) -> Point:
        """Return a leader with its last gains, once its settings are chosen."""
        return leader

    def lighter_loads(self, point: Point) -> Iterable[Point]:
        """Return the same deployment at the other loads that may lie on the Pareto front."""
        return ()

    def least_replicas(self, replicas: int) -> int:
        """Return the fewest replicas that might do for a pool, of which a candidate has so many."""
        return 1

    def trimmed(self, point: Point, judge: Judge) -> Point:
        """Return a deployment that meets the goal without any replicas that only add to its cost."""
        return point

    # What is shown.

    @abstractmethod
    def shown(self, points: list[Point]) -> list[Point]:
        """Return those of the points that meet the goal which become plans, the best first."""

    def worth_relaxing(self, shown: list[Point]) -> list[Point]:
        """Return the plans of which one might be the best under an easier goal."""
        return []

    def untried(self, points: list[Point]) -> Iterable[str]:
        """Return a sentence for each place where the search ended without a plan, and might have gone on."""
        return ()

    def row(self, record: Record) -> Record:
        """Return a deployment's record as a row of a plan."""
        idle = (self.space.num_devices or record["num_devices"]) - record["num_devices"]
        return record | self.goal.limits_record() | {PlanFigures.idle_devices: idle}


def _has_unvalidated_layout(scenario: Scenario) -> bool:
    splits = {name: getattr(scenario, name) for name in FurtherSplits.names()}
    traits = {name for name, value in splits.items() if value is True or (value or 0) > 1}
    if any((scenario.of_pool(role, "pp") or 1) > 1 for role in scenario.roles):
        traits.add("pp")
    if scenario.disaggregated:
        traits.add("two_pools")
    return bool(traits and load_engine_profile(scenario.engine_profile).accuracy.why_not_validated(traits))
