"""Simulates candidates at their highest load or on their fewest devices, and refines the leaders."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.limits import METRICS
from tensor_cast.planning.bisect import largest, least
from tensor_cast.planning.candidates import LARGEST_BUDGET, LEAST_BUDGET, Candidate, budget_field, grid_size
from tensor_cast.planning.goal import Goal, Point, best
from tensor_cast.scenario import FIELDS, POOLS, Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.pools import pool_scenario
from tensor_cast.serving.result import ServingResult
from tensor_cast.spec import MAX_COUNT

BATCH_SIZES = (4, 16, 64, 256)
LEAST_GAIN = 0.005
"""A smaller share of the score is not searched for, and not worth leaving the engine's default budget."""
GAIN_OF_WAITING = 0.03
"""A queue seems to add this much output, by lengthening the run between its slow start and end."""
LEAST_SHARE_OF_BEST = 1 / 3
"""A layout that takes three times the best one's devices, or money, for the same work is of no interest."""


def search(candidates: list[Candidate], goal: Goal, most: int, to_beat: float = 0) -> list[Point]:
    """The first of each width, and at `most` so many whose bounds are above what has been found."""
    points: list[Point] = []
    widths, tried = set(), 0
    for scenario, bound, _ in candidates:
        is_first = scenario.tp not in widths and bound >= to_beat * LEAST_SHARE_OF_BEST
        is_first &= not (scenario.prefill_device and scenario.request_rate)  # such runs are long, and many
        is_first &= not (scenario.has_sessions and to_beat)
        if not is_first and not (bound > to_beat and tried < most):
            continue
        try:
            ServingResult.of(scenario)
        except InputError:
            if scenario.disaggregated:  # an engine can refuse a shape in one of the roles
                continue
            raise
        options = [scenario.model_copy(update={"max_num_batched_tokens": budget}) for budget in goal.budgets]
        point = best(
            [point for each in options or [scenario] for point in _tuned(each, goal, to_beat, is_first)]
        )
        points += [point, *_lighter_loads(point, goal)] if is_first else [point]
        to_beat, tried = max(to_beat, point.score * point.meets), tried + 1
        widths |= {scenario.tp} if point.meets or point.binds != "memory" else set()
    return points


def refine(leader: Point, goal: Goal) -> Point:
    """Climbs to a better token budget, and to a better split between two pools."""
    scenario = leader.scenario
    pool = ServingResult.of(scenario).pool_of("prefill")
    if not pool.generates and scenario.request_rate and not scenario.batch_size:
        for size in BATCH_SIZES:
            leader = _better(leader, {"batch_size": size}, goal)
    if pool.generates and pool.engine.limits and not goal.budgets:
        leader = _climb_budgets(leader, goal, pool)
    if scenario.disaggregated and goal.num_devices:
        for direction in (-1, 1):
            while (
                moved := _better(leader, _moved(leader.scenario, goal.num_devices, direction), goal)
            ) is not leader:
                leader = moved
    if goal.free == "concurrency" and leader.meets:
        leader = best([leader, *_raise_concurrency(leader.scenario, goal, leader.score, LEAST_GAIN / 2)])
    return leader


def relaxed(leader: Point, goal: Goal) -> Point:
    """The same layout at its best, under a goal that is easier than the one it meets."""
    if goal.free == "devices":
        return best([leader, *_lower_devices(leader.scenario, goal, 0, is_enough=True)])
    return best([leader, *_raise_concurrency(leader.scenario, goal, leader.score)])


def plainly_routed(leader: Point, goal: Goal) -> Point:
    """The same under the default router, if that does as well."""
    point = goal.judge(leader.scenario.model_copy(update={"routing": FIELDS["routing"].default}))
    if not point.meets or point.score < (1 - 2 * LEAST_GAIN) * leader.score:
        return leader
    return relaxed(point, goal) if goal.free else point


def _climb_budgets(leader: Point, goal: Goal, pool: Deployment) -> Point:
    """Halves or doubles it while that pays. Where only a whole replica is a gain, all are tried."""
    scenario = leader.scenario
    name = budget_field(scenario)
    least = LEAST_BUDGET if pool.engine.chunks_prompts else pool.prompt_len(scenario.input_len)
    start = getattr(scenario, name) or pool.max_num_batched_tokens
    is_smooth = leader.meets and not goal.is_fixed_work(scenario)
    for factor in (1 / 2, 2) if is_smooth else (1 / 4, 4):
        budget = start
        while least <= (budget := int(budget * factor)) <= LARGEST_BUDGET:
            before, leader = leader, _better(leader, {name: budget}, goal)
            if is_smooth and leader is before:
                break
    if getattr(leader.scenario, name) and is_smooth:
        to_beat = leader.score * (1 - LEAST_GAIN)
        default = best(_tuned(leader.scenario.model_copy(update={name: None}), goal, to_beat, False))
        return default if default.meets and default.score >= to_beat else leader
    return leader


def _better(leader: Point, changes: dict[str, Any], goal: Goal) -> Point:
    if not changes or (leader.meets and leader.scenario.request_rate and goal.free is None):
        return leader
    scenario = leader.scenario.model_copy(update=changes)
    if goal.free == "devices" and leader.meets:
        return best([leader, *_lower_devices(scenario, goal, leader.score, is_enough=True)])
    return best([leader, *_tuned(scenario, goal, leader.score * leader.meets, False)])


def _moved(scenario: Scenario, devices: int, direction: int) -> dict[str, int]:
    """The decode pool a little larger or smaller, and the prefill pool on the rest, if that can be."""
    prefill_size, decode_size = _replica_sizes(scenario).values()
    step = decode_size * math.ceil(max(prefill_size, devices / 64) / decode_size)
    decode = (scenario.decode_devices or 0) + direction * step
    prefill = (devices - decode) // prefill_size * prefill_size
    counts = {"prefill_devices": prefill, "decode_devices": decode, "num_devices": prefill + decode}
    return counts if prefill > 0 < decode else {}


def _tuned(scenario: Scenario, goal: Goal, to_beat: float, is_wanted: bool) -> list[Point]:
    """Unless it `is_wanted` for itself, it is given up once it cannot have the score `to_beat`."""
    if goal.free == "concurrency":
        return _raise_concurrency(scenario, goal, 0 if is_wanted else to_beat)
    if goal.free == "devices":
        return _lower_devices(scenario, goal, to_beat * (LEAST_SHARE_OF_BEST if is_wanted else 1))
    return [goal.judge(scenario)]


def _raise_concurrency(
    scenario: Scenario, goal: Goal, to_beat: float, gain: float = 2 * LEAST_GAIN
) -> list[Point]:
    """Until no more than `gain` is left. Ranks get equal loads, so that one replica stands for all."""
    result = ServingResult.of(scenario.model_copy(update={"concurrency": 1}))
    unit = 1 if scenario.disaggregated else result.deployment.ranks
    is_scheduled = result.deployment.generates and result.deployment.engine.limits
    room = result.load.max_running if is_scheduled and result.fits and not scenario.has_pauses else math.inf
    points = []

    def slo_ratio(count: int) -> float | None:
        points.append(goal.judge(scenario.model_copy(update={"concurrency": count * unit})))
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
        if result.fits
        else 1
    )
    largest(slo_ratio, round(min(scenario.concurrency, room) / unit), max(1, int(most)), 4 * gain)
    return _without_idle_clients(points, goal, unit)


def _without_idle_clients(points: list[Point], goal: Goal, unit: int) -> list[Point]:
    """Once the token budget is spent, further clients only wait, and add next to no output."""
    top = best(points)
    if not top.record or top.scenario.has_pauses or top.record["load/running"] > top.scenario.concurrency / 2:
        return points

    def is_as_good(point: Point) -> bool:
        return point.meets and point.score >= (1 - GAIN_OF_WAITING) * top.score

    def holds(count: int) -> bool:
        points.append(goal.judge(top.scenario.model_copy(update={"concurrency": count * unit})))
        return is_as_good(points[-1])

    known = min(point.scenario.concurrency for point in points if point is top or is_as_good(point))
    enough = unit * least(holds, known // unit, tolerance=0.03)
    return [point for point in points if point.scenario.concurrency <= enough]


def _lighter_loads(point: Point, goal: Goal) -> Iterable[Point]:
    """For the Pareto front."""
    scenario = point.scenario
    if goal.free != "concurrency" or not point.meets or scenario.disaggregated:
        return []
    ranks = ServingResult.of(scenario).deployment.ranks
    counts = (
        scenario.concurrency // ranks >> shift
        for shift in range(1, (scenario.concurrency // ranks).bit_length())
    )
    return (goal.judge(scenario.model_copy(update={"concurrency": count * ranks})) for count in counts)


def _lower_devices(scenario: Scenario, goal: Goal, to_beat: float, is_enough: bool = False) -> list[Point]:
    """The pool that binds grows until the goal is met, unless it `is_enough`; then each pool shrinks."""
    sizes = _replica_sizes(scenario)
    counts = {field: getattr(scenario, field) // size for field, size in sizes.items()}
    grid = min(
        grid_size(scenario, device)
        for device in (scenario.device, scenario.prefill_device or scenario.device)
    )
    points: dict[Scenario, Point] = {}

    def sized(counts: dict[str, int]) -> Scenario:
        devices = {field: count * sizes[field] for field, count in counts.items()}
        return scenario.model_copy(update=devices | {"num_devices": sum(devices.values())})

    def judged(counts: dict[str, int]) -> Point:
        each = sized(counts)
        return points.get(each) or points.setdefault(each, goal.judge(each))

    if not is_enough:
        # Where the cache of sessions overflows, further devices change little until it does not.
        first_step, patience = (1 / 2, 8) if scenario.has_sessions else (1 / 16, 2)
        if (
            scenario.has_sessions and to_beat and not scenario.disaggregated
        ):  # so begin with the most that pay
            most = goal.score(sized({"num_devices": 1}), 0) / to_beat
            counts["num_devices"] = max(1, min(math.floor(most + 1e-9), grid // sizes["num_devices"]))
        steps = {field: max(1, count * first_step) for field, count in counts.items()}
        point = earlier = judged(counts)
        while not point.meets:
            field = f"{point.binding_pool or 'num'}_devices"
            counts[field], steps[field] = counts[field] + int(steps[field]), steps[field] * 1.6
            if point.scenario.num_devices >= patience * earlier.scenario.num_devices:
                if point.distance > 0.97 * earlier.distance:  # they have hardly helped
                    return list(points.values())
                earlier = point
            if sized(counts).num_devices > grid or goal.score(sized(counts), 0) <= to_beat:
                return list(points.values())
            point = judged(counts)

    def meets_with(field: str, count: int) -> bool:
        return judged(counts | {field: count}).meets

    for field in counts:
        counts[field] = least(partial(meets_with, field), counts[field])
    return list(points.values())


def _replica_sizes(scenario: Scenario) -> dict[str, int]:
    """By the field that has each pool's devices."""
    pools = {role: pool_scenario(scenario, role) for role in (POOLS if scenario.disaggregated else [""])}
    return {
        f"{role or 'num'}_devices": math.prod(
            getattr(pool, name) or 1 for name in ("tp", "pp", "attention_dp", "cp")
        )
        for role, pool in pools.items()
    }
