"""The objective of serving a given load on the fewest devices, or for the least money."""

import math
from collections.abc import Iterator
from functools import cache, partial
from itertools import product

from tensor_cast.device.registry import load_device
from tensor_cast.planner.bisect import least
from tensor_cast.planner.bounds import Curve, DeviceChoice, Shape
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.objective import PAIRED, Judge, Objective, ShapePair
from tensor_cast.planner.points import Candidate, Point, Searched, best, best_of_each_layout, best_score
from tensor_cast.planner.search import LEAST_SHARE_OF_BEST, REFINED, refine, search_layouts
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.planner.sizing import devices_field, grid_size, replica_sizes, with_replica_counts
from tensor_cast.planner.undercut import undercut
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario


class FewestDevices(Objective):
    def __init__(self, goal: Goal, space: SearchSpace) -> None:
        # A deployment that misses is grown whatever the cause, so no run is spent on finding that.
        super().__init__(goal._replace(diagnoses_misses=False), space)

    def is_fixed_work(self, scenario: Scenario) -> bool:
        return True

    def replicas(self, scenario: Scenario, size: int, rate: float, needed_rate: float) -> int:
        needed = max(1, math.ceil(needed_rate / rate)) if rate else 1
        return min(needed, grid_size(scenario) // size)

    def pairs(self, prefill: DeviceChoice, decode: DeviceChoice) -> Iterator[ShapePair]:
        """Yield the smallest prefill pools that could serve the load, with the smallest such decode pools."""

        def pool(scenario: Scenario, shape: Shape, rate_per_device: float) -> tuple[Shape, int]:
            needed = self.needed_rate(scenario, shape, shape.decode)
            return shape, self.replicas(scenario, shape.size, rate_per_device * shape.size, needed)

        prefills = [pool(prefill.scenario, each, each.rates_per_device.prefill) for each in prefill.shapes]
        decodes = [pool(decode.scenario, each, each.rates_per_device.decode) for each in decode.shapes]
        for first, second in product(_worth_pairing(prefills), _worth_pairing(decodes)):
            pair = ShapePair(*first, *second)
            if pair.prefill.balancing == pair.decode.balancing:
                yield pair

    def needed_rate(self, scenario: Scenario, shape: Shape, curve: Curve) -> float:
        """A number of sessions sends the fewest requests when it is served most slowly."""
        if scenario.request_rate:
            return super().needed_rate(scenario, shape, curve)
        return scenario.concurrency / (shape.think_s + curve.slowest_s)

    def search(self, candidates: list[Candidate], most: int, to_beat: float) -> Searched:
        points = search_layouts(candidates, self, 1 if to_beat else most, to_beat).points
        if not to_beat and not best_score(points):  # so there is nothing to undercut yet
            points += [refine(point, self) for point in best_of_each_layout(points)[:REFINED]]
            if not best_score(points):
                return Searched(points)
        return undercut(candidates, self, max(to_beat, best_score(points)), points)

    def optimize(self, scenario: Scenario, to_beat: float, is_wanted: bool = False) -> list[Point]:
        return self._grow(scenario, to_beat * LEAST_SHARE_OF_BEST if is_wanted else to_beat)

    def relaxed(self, leader: Point) -> Point:
        return self.trimmed(leader, self.judge)

    def least_replicas(self, replicas: int) -> int:
        """A candidate already has the fewest replicas that its bound allows."""
        return replicas

    def trimmed(self, point: Point, judge: Judge) -> Point:
        return best([point, *_shrink(point.scenario, judge)])

    def shown(self, points: list[Point]) -> list[Point]:
        least_score = LEAST_SHARE_OF_BEST * best_score(points)
        return best_of_each_layout([point for point in points if point.score >= least_score])

    def worth_relaxing(self, shown: list[Point]) -> list[Point]:
        """Devices go in whole replicas, so the first plan may have none to spare where another has."""
        first, *others = shown
        if first.scenario.has_sessions:  # whose runs are long
            return [first]
        return [first, *[each for each in others if not each.scenario.disaggregated][:1]]

    def untried(self, points: list[Point]) -> Iterator[str]:
        """A miss may be due only to a profile that describes no further hosts."""
        served = {point.scenario.device for point in points if point.meets}
        missed = {
            each.scenario.device: each.scenario for each in points if each.scenario.device not in served
        }
        for name, scenario in missed.items():
            device = load_device(name, scenario.set)
            if device.comm_grid.size <= device.host_size:
                yield (
                    f"No more than {device.comm_grid.size:,} × {name} were tried, since the grid of its "
                    "profile ends there. If the load is what binds, plan for a share of it, and put several "
                    "such hosts behind a router."
                )

    def _grow(self, scenario: Scenario, to_beat: float) -> list[Point]:
        """Grow the pool that binds until the goal is met, and then shrink each."""
        sizes, judge, grid = replica_sizes(scenario), cache(self.judge), grid_size(scenario)
        counts = {field: getattr(scenario, field) // size for field, size in sizes.items()}
        # Where the cache of sessions overflows, further devices change little until it does not.
        first_step, patience = (1 / 2, 8) if scenario.has_sessions else (1 / 16, 2)
        if (
            scenario.has_sessions and to_beat and not scenario.disaggregated
        ):  # so begin with the most that pay
            most = self.score(with_replica_counts(scenario, {"num_devices": 1}), 0) / to_beat
            counts["num_devices"] = max(1, min(math.floor(most + 1e-5), grid // sizes["num_devices"]))
        steps = {field: max(1, count * first_step) for field, count in counts.items()}
        earlier = judge(with_replica_counts(scenario, counts))
        points, floor = [earlier], cache(partial(self._ratio_when_idle, scenario))
        while not (point := points[-1]).meets:
            if point.slo_ratio < 1.1 * floor() and floor() >= 1 and not point.is_overloaded:
                return points
            field = devices_field(point.binding_pool)
            counts[field], steps[field] = counts[field] + int(steps[field]), steps[field] * 1.6
            if point.scenario.num_devices >= patience * earlier.scenario.num_devices:
                if point.distance > 0.97 * earlier.distance:  # they have hardly helped
                    return points
                earlier = point
            larger = with_replica_counts(scenario, counts)
            if larger.num_devices > grid or self.score(larger, 0) <= to_beat:
                return points
            points.append(judge(larger))
        return points + _shrink(point.scenario, judge)

    def _ratio_when_idle(self, scenario: Scenario) -> float:
        """Return how near to its limits a layout comes if no two requests meet. More devices do no better."""
        if self.goal.traffic or scenario.has_sessions or not scenario.request_rate:
            return 0
        alone = with_replica_counts(scenario, dict.fromkeys(replica_sizes(scenario), 1))
        return self.goal.judge(
            alone.replace(request_rate=1e-5, num_requests=200, steady_error=None)
        ).slo_ratio


def _shrink(scenario: Scenario, judge: Judge) -> list[Point]:
    """Shrink each pool of a deployment that meets the goal, for as long as it still does."""
    counts = {field: getattr(scenario, field) // size for field, size in replica_sizes(scenario).items()}
    points = []

    def meets_with(field: str, count: int) -> bool:
        points.append(judge(with_replica_counts(scenario, counts | {field: count})))
        return points[-1].meets

    for field in counts:
        counts[field] = least(partial(meets_with, field), counts[field])
    return points


def _worth_pairing(pools: list[tuple[Shape, int]]) -> list[tuple[Shape, int]]:
    """Return the smallest few pools, and the smallest for each value of a degree, which a user might pin."""
    kept, seen = [], set[tuple[str, int]]()
    for rank, (shape, replicas) in enumerate(sorted(pools, key=lambda pool: pool[0].size * pool[1])):
        degrees = {(name, getattr(shape.layout, name)) for name in Degrees.names()}
        if rank < 2 * PAIRED or degrees - seen:
            kept.append((shape, replicas))
        seen |= degrees
    return kept
