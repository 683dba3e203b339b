"""Simulates candidates at their highest load or on their fewest devices, and refines the leaders."""

import math
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.planner.bisect import largest, least
from tensor_cast.planner.candidates import Candidate, budget_field, grid_size
from tensor_cast.planner.goal import Goal, Point, best
from tensor_cast.planner.tuning import batch_options, budget_options, routing_options, tuned
from tensor_cast.results.traffic_figures import LoadState
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.served import load_runner
from tensor_cast.spec.fields import MAX_COUNT
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import METRICS

LEAST_GAIN = 0.005
"""A smaller share of the score is not searched for, and not worth leaving the engine's default budget."""
GAIN_OF_WAITING = 0.03
"""A queue seems to add this much output, by lengthening the run between its slow start and end."""
LEAST_SHARE_OF_BEST = 1 / 3
"""A layout that takes three times the best one's devices, or money, for the same work is of no interest."""


class Searched(NamedTuple):
    points: list[Point]
    is_complete: bool = True
    """False if it ended while a layout that might be better was still untried."""


def search(candidates: list[Candidate], goal: Goal, most: int, to_beat: float = 0) -> Searched:
    """The first of each width, and at `most` so many whose bounds are above what has been found."""
    points: list[Point] = []
    widths, tried, untried_bound = set(), 0, 0.0
    for scenario, bound, _ in candidates:
        is_first = scenario.tp not in widths and bound >= to_beat * LEAST_SHARE_OF_BEST
        is_first &= not (
            scenario.is_given("prefill_device") and scenario.request_rate
        )  # such runs are long, and many
        is_first &= not (scenario.has_sessions and to_beat)
        if not is_first and not (bound > to_beat and tried < most):
            untried_bound = max(untried_bound, bound)
            continue
        try:
            PlacedScenario.of(scenario)
        except InputError:
            if scenario.disaggregated:  # an engine can refuse a shape in one of the roles
                continue
            raise
        options = [scenario.replace(max_num_batched_tokens=budget) for budget in goal.budgets]
        point = best(
            [point for each in options or [scenario] for point in _loaded(each, goal, to_beat, is_first)]
        )
        points += [point, *_lighter_loads(point, goal)] if is_first else [point]
        to_beat, tried = max(to_beat, point.score * point.meets), tried + 1
        widths |= {scenario.tp} if point.meets or point.binds != "memory" else set()
    return Searched(points, is_complete=untried_bound <= to_beat)


def refine(leader: Point, goal: Goal) -> Point:
    """Climb to the settings, and the split between two pools, that give the most output or come nearest."""
    if not leader.meets:
        nearest = tuned(leader.scenario, goal, goal.judge)
        leader = best([leader, nearest, *_loaded(nearest.scenario, goal, 0, False)])
    if goal.is_fixed_work(leader.scenario) or not leader.meets:
        return leader
    leader = _climb_budgets(leader, goal)
    for changes in [*batch_options(leader, goal), *routing_options(leader, goal)]:
        leader = _better(leader, changes, goal, LEAST_GAIN)
    if leader.scenario.disaggregated and goal.num_devices:
        for direction in (-1, 1):
            while (
                moved := _better(leader, _moved(leader.scenario, goal.num_devices, direction), goal)
            ) is not leader:
                leader = moved
    if goal.free == "concurrency":
        leader = best([leader, *_raise_concurrency(leader.scenario, goal, leader.score, LEAST_GAIN / 2)])
    return leader


def relaxed(leader: Point, goal: Goal) -> Point:
    """The same layout at its best, under a goal that is easier than the one it meets."""
    if goal.free == "devices":
        return best([leader, *fewest_devices(leader.scenario, goal, goal.judge)])
    return best([leader, *_raise_concurrency(leader.scenario, goal, leader.score)])


def plainly_routed(leader: Point, goal: Goal) -> Point:
    """The same under the default router, if that does as well."""
    point = goal.judge(leader.scenario.replace(routing=None))
    if not point.meets or point.score < (1 - 2 * LEAST_GAIN) * leader.score:
        return leader
    return relaxed(point, goal) if goal.free else point


def _climb_budgets(leader: Point, goal: Goal) -> Point:
    """Halve or double the token budget for as long as that pays."""
    if goal.budgets:
        return leader
    name = budget_field(leader.scenario)
    for line in budget_options(leader.scenario, goal):
        for changes in line:
            before, leader = leader, _better(leader, changes, goal)
            # A tail moves in steps, as requests come to share a batch or not, so it has no slope to follow.
            if leader is before and not goal.limits.percentile:
                break
    if getattr(leader.scenario, name):
        to_beat = leader.score * (1 - LEAST_GAIN)
        default = best(_loaded(leader.scenario.replace(**{name: None}), goal, to_beat, False))
        return default if default.meets and default.score >= to_beat else leader
    return leader


def _better(leader: Point, changes: dict[str, Any], goal: Goal, least_gain: float = 0) -> Point:
    if not changes:
        return leader
    to_beat = leader.score * (1 + least_gain)
    try:
        point = best(_loaded(leader.scenario.replace(**changes), goal, to_beat, False))
    except InputError:  # the engine refuses that setting
        return leader
    return point if point.meets and point.score > to_beat else leader


def _moved(scenario: Scenario, devices: int, direction: int) -> dict[str, int]:
    """The decode pool a little larger or smaller, and the prefill pool on the rest, if that can be."""
    prefill_size, decode_size = replica_sizes(scenario).values()
    step = decode_size * math.ceil(max(prefill_size, devices / 64) / decode_size)
    decode = (scenario.decode_devices or 0) + direction * step
    prefill = (devices - decode) // prefill_size * prefill_size
    counts = {"prefill_devices": prefill, "decode_devices": decode, "num_devices": prefill + decode}
    return counts if prefill > 0 < decode else {}


def _loaded(scenario: Scenario, goal: Goal, to_beat: float, is_wanted: bool) -> list[Point]:
    """Simulate a deployment at its highest load, or on its fewest devices.

    Unless it `is_wanted` for itself, it is given up once it cannot have the score `to_beat`.
    """
    if goal.free == "concurrency":
        return _raise_concurrency(scenario, goal, 0 if is_wanted else to_beat)
    if goal.free == "devices":
        return _grown(scenario, goal, to_beat * (LEAST_SHARE_OF_BEST if is_wanted else 1))
    return [goal.judge(scenario)]


def _raise_concurrency(
    scenario: Scenario, goal: Goal, to_beat: float, gain: float = 2 * LEAST_GAIN
) -> list[Point]:
    """Until no more than `gain` is left. Ranks get equal loads, so that one replica stands for all."""
    placed = PlacedScenario.of(scenario.replace(concurrency=1))
    unit = 1 if scenario.disaggregated else placed.deployment.ranks
    is_scheduled = placed.deployment.generates and placed.deployment.engine.limits
    room = (
        load_runner(placed).max_running
        if is_scheduled and placed.fits and not scenario.has_pauses
        else math.inf
    )
    points = []

    def slo_ratio(count: int) -> float | None:
        points.append(goal.judge(scenario.replace(concurrency=count * unit)))
        # Fewer clients than a miss had will not do more than it did, unless it was pre-empting much.
        misses = (p for p in points if not p.meets and (p.binds in METRICS or p.slo_ratio < 1.01))
        ceiling = min((point.score for point in misses if point.score), default=math.inf)
        if ceiling < (1 + gain) * max(to_beat, *(p.score * p.meets for p in points)):
            return None
        # Limits often break just past the room. Well past it, clients only wait, and long strides are safe.
        filled = count * unit / room
        return max(points[-1].slo_ratio, min(0.99, filled) * (filled < 1.05))

    most = (
        min(2 * room, (scenario.num_requests or MAX_COUNT) / (scenario.turns or 1)) // unit
        if placed.fits
        else 1
    )
    largest(slo_ratio, round(min(scenario.concurrency, room) / unit), max(1, int(most)), 4 * gain)
    return _without_idle_clients(points, goal, unit)


def _without_idle_clients(points: list[Point], goal: Goal, unit: int) -> list[Point]:
    """Once the token budget is spent, further clients only wait, and add next to no output."""
    top = best(points)
    if (
        not top.record
        or top.scenario.has_pauses
        or top.record[LoadState.running] > top.scenario.concurrency / 2
    ):
        return points

    def is_as_good(point: Point) -> bool:
        return point.meets and point.score >= (1 - GAIN_OF_WAITING) * top.score

    def holds(count: int) -> bool:
        points.append(goal.judge(top.scenario.replace(concurrency=count * unit)))
        return is_as_good(points[-1])

    known = min(point.scenario.concurrency for point in points if point is top or is_as_good(point))
    enough = unit * least(holds, known // unit, tolerance=0.03)
    return [point for point in points if point.scenario.concurrency <= enough]


def _lighter_loads(point: Point, goal: Goal) -> Iterable[Point]:
    """For the Pareto front."""
    scenario = point.scenario
    if goal.free != "concurrency" or not point.meets or scenario.disaggregated:
        return []
    ranks = PlacedScenario.of(scenario).deployment.ranks
    counts = (
        scenario.concurrency // ranks >> shift
        for shift in range(1, (scenario.concurrency // ranks).bit_length())
    )
    return (goal.judge(scenario.replace(concurrency=count * ranks)) for count in counts)


def fewest_devices(scenario: Scenario, goal: Goal, judge: Callable[[Scenario], Point]) -> list[Point]:
    """Shrink each pool of a deployment that meets the goal, for as long as it still does."""
    sizes, points = replica_sizes(scenario), []
    counts = {field: getattr(scenario, field) // size for field, size in sizes.items()}

    def meets_with(field: str, count: int) -> bool:
        points.append(judge(_sized(scenario, counts | {field: count})))
        return points[-1].meets

    for field in counts:
        counts[field] = least(partial(meets_with, field), counts[field])
    return points


def _grown(scenario: Scenario, goal: Goal, to_beat: float) -> list[Point]:
    """Grow the pool that binds until the goal is met, and then shrink each."""
    sizes, judge = replica_sizes(scenario), cache(goal.judge)
    counts = {field: getattr(scenario, field) // size for field, size in sizes.items()}
    devices = (scenario.device, scenario.of_pool("prefill", "device"))
    grid = min(grid_size(scenario, device) for device in devices)
    # Where the cache of sessions overflows, further devices change little until it does not.
    first_step, patience = (1 / 2, 8) if scenario.has_sessions else (1 / 16, 2)
    if scenario.has_sessions and to_beat and not scenario.disaggregated:  # so begin with the most that pay
        most = goal.score(_sized(scenario, {"num_devices": 1}), 0) / to_beat
        counts["num_devices"] = max(1, min(math.floor(most + 1e-5), grid // sizes["num_devices"]))
    steps = {field: max(1, count * first_step) for field, count in counts.items()}
    earlier = judge(_sized(scenario, counts))
    points, floor = [earlier], cache(partial(_ratio_when_idle, scenario, goal))
    while not (point := points[-1]).meets:
        if point.slo_ratio < 1.1 * floor() and floor() >= 1 and not point.is_overloaded:
            return points
        field = f"{point.binding_pool or 'num'}_devices"
        counts[field], steps[field] = counts[field] + int(steps[field]), steps[field] * 1.6
        if point.scenario.num_devices >= patience * earlier.scenario.num_devices:
            if point.distance > 0.97 * earlier.distance:  # they have hardly helped
                return points
            earlier = point
        larger = _sized(scenario, counts)
        if larger.num_devices > grid or goal.score(larger, 0) <= to_beat:
            return points
        points.append(judge(larger))
    return points + fewest_devices(point.scenario, goal, judge)


def _ratio_when_idle(scenario: Scenario, goal: Goal) -> float:
    """Return how near to its limits a deployment comes if no two requests meet. More devices do no better."""
    if goal.traffic or scenario.has_sessions or not scenario.request_rate:
        return 0
    alone = _sized(scenario, dict.fromkeys(replica_sizes(scenario), 1))
    return goal.judge(alone.replace(request_rate=1e-5, num_requests=200, steady_error=None)).slo_ratio


def _sized(scenario: Scenario, replicas: dict[str, int]) -> Scenario:
    devices = {field: replicas[field] * size for field, size in replica_sizes(scenario).items()}
    return scenario.replace(**devices | {"num_devices": sum(devices.values())})


def replica_sizes(scenario: Scenario) -> dict[str, int]:
    """By the field that has each pool's devices."""
    return {f"{role or 'num'}_devices": scenario.pool(role).world_size for role in scenario.roles}
