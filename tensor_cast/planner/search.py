"""Simulates the candidates of one device under an objective, and refines the leaders' settings."""

import math

from tensor_cast.errors import InputError
from tensor_cast.planner.objective import Objective
from tensor_cast.planner.points import Candidate, Point, Searched, best
from tensor_cast.planner.sizing import replica_sizes
from tensor_cast.planner.tuning import (
    Changes,
    batch_options,
    budget_field,
    budget_options,
    routing_options,
    tuned,
)
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.spec.scenario import Scenario

LEAST_GAIN = 0.005
"""A smaller share of the score is not searched for, and not worth leaving the engine's default budget."""
LEAST_SHARE_OF_BEST = 1 / 3
"""A layout that takes three times the best one's devices, or money, for the same work is of no interest."""
MOST_FOR_OUTPUT = 24
"""So many layouts of a device are tried where plans differ in their output."""
REFINED = 3
"""If no layout meets the goal, so many of the nearest are tried under other settings."""


def search_layouts(candidates: list[Candidate], objective: Objective, most: int, to_beat: float) -> Searched:
    """Optimize the first candidate of each `tp`, and up to `most` whose bounds are above the best so far."""
    points: list[Point] = []
    widths: set[int | None] = set()
    tried, untried_bound = 0, 0.0
    for scenario, bound, _ in candidates:
        is_wanted = (
            scenario.tp not in widths
            and bound >= to_beat * LEAST_SHARE_OF_BEST
            and not _is_slow_to_search(scenario, to_beat)
        )
        if not is_wanted and not (bound > to_beat and tried < most):
            untried_bound = max(untried_bound, bound)
            continue
        try:
            PlacedScenario.of(scenario)
        except InputError:
            if scenario.disaggregated:  # an engine can refuse a shape in one of the roles
                continue
            raise
        options = [scenario.replace(max_num_batched_tokens=budget) for budget in objective.space.budgets]
        point = best(
            [
                point
                for each in options or [scenario]
                for point in objective.optimize(each, to_beat, is_wanted)
            ]
        )
        points.append(point)
        tried += 1
        if is_wanted:
            points += objective.lighter_loads(point)
        if point.meets:
            to_beat = max(to_beat, point.score)
        if point.meets or point.binds != "memory":
            widths.add(scenario.tp)
    return Searched(points, is_complete=untried_bound <= to_beat)


def _is_slow_to_search(scenario: Scenario, to_beat: float) -> bool:
    """Such runs are long and many, so they are made only for a layout that might be the best."""
    mixes_devices_at_a_rate = scenario.is_given("prefill_device") and scenario.request_rate
    return bool(mixes_devices_at_a_rate or (scenario.has_sessions and to_beat))


def refine(leader: Point, objective: Objective) -> Point:
    """Climb to the settings, and the split between the pools, that give the most output or come nearest."""
    space = objective.space
    if not leader.meets:
        nearest = tuned(leader.scenario, space, objective.judge)
        leader = best([leader, nearest, *objective.optimize(nearest.scenario, 0)])
    if objective.is_fixed_work(leader.scenario) or not leader.meets:
        return leader
    leader = _climb_budgets(leader, objective)
    for changes in [*batch_options(leader, space), *routing_options(leader, space)]:
        leader = _better(leader, changes, objective, LEAST_GAIN) or leader
    if leader.scenario.disaggregated and space.num_devices:
        for direction in (-1, 1):
            while moved := _better(leader, _moved(leader.scenario, space.num_devices, direction), objective):
                leader = moved
    return objective.polished(leader)


def plainly_routed(leader: Point, objective: Objective) -> Point:
    """Return the leader under the default router if that does as well, and otherwise as it is."""
    point = objective.judge(leader.scenario.replace(routing=None))
    if not point.meets or point.score < (1 - 2 * LEAST_GAIN) * leader.score:
        return leader
    return objective.relaxed(point)


def _climb_budgets(leader: Point, objective: Objective) -> Point:
    """Halve or double the token budget for as long as that pays."""
    if objective.space.budgets:
        return leader
    name = budget_field(leader.scenario)
    for line in budget_options(leader.scenario, objective.space):
        for changes in line:
            if better := _better(leader, changes, objective):
                leader = better
            # A tail moves in steps, as requests come to share a batch or not, so it has no slope to follow.
            elif not objective.goal.limits.percentile:
                break
    if not getattr(leader.scenario, name):
        return leader
    to_beat = leader.score * (1 - LEAST_GAIN)
    default = best(objective.optimize(leader.scenario.replace(**{name: None}), to_beat))
    return default if default.meets and default.score >= to_beat else leader


def _better(leader: Point, changes: Changes, objective: Objective, least_gain: float = 0) -> Point | None:
    """Return the leader with these changes, if they raise its score by more than `least_gain`."""
    if not changes:
        return None
    to_beat = leader.score * (1 + least_gain)
    try:
        point = best(objective.optimize(leader.scenario.replace(**changes), to_beat))
    except InputError:  # the engine refuses that setting
        return None
    return point if point.meets and point.score > to_beat else None


def _moved(scenario: Scenario, devices: int, direction: int) -> Changes:
    """Return a slightly larger or smaller decode pool with a prefill pool on the rest, if both can be."""
    prefill_size, decode_size = replica_sizes(scenario).values()
    step = decode_size * math.ceil(max(prefill_size, devices / 64) / decode_size)
    decode = (scenario.decode_devices or 0) + direction * step
    prefill = (devices - decode) // prefill_size * prefill_size
    if prefill <= 0 or decode <= 0:
        return {}
    return {"prefill_devices": prefill, "decode_devices": decode, "num_devices": prefill + decode}
