"""The search goes by estimates. Before a plan is recommended, it is held to the limits by replay."""

from tensor_cast.planning.goal import Goal, Point
from tensor_cast.planning.roots import largest
from tensor_cast.planning.search import is_scheduled, shrink
from tensor_cast.planning.traffic import MOST_GROWTH
from tensor_cast.scenario import Scenario
from tensor_cast.serving.result import Result
from tensor_cast.serving.short_replay import replayed

MOST_REQUESTS = 20_000
"""A recommendation is worth a longer replay than one row of a sweep."""


def confirm(point: Point, goal: Goal) -> list[Point]:
    """The point as it really does and, if that misses, those tried with more devices or fewer clients."""
    points: dict[Scenario, Point] = {}

    def judged(scenario: Scenario) -> Point:
        if scenario not in points:
            points[scenario] = _judge(scenario, goal)
        return points[scenario]

    scenario = point.scenario
    if judged(scenario).meets or not point.meets:
        return [points[scenario]]
    if goal.free == "devices":
        shrink(scenario, lambda scenario: judged(scenario).meets, MOST_GROWTH)
    elif goal.free == "concurrency":
        most = scenario.concurrency
        largest(lambda n: judged(scenario.model_copy(update={"concurrency": n})).strain, most, 1, most)
    return list(points.values())


def _judge(scenario: Scenario, goal: Goal) -> Point:
    """An open loop is replayed even where `simulate` would not, since a plan lies near its limits."""
    result = Result.of(scenario)
    point, estimate = goal.judge(result, result.performance), result.estimate
    unchecked = scenario.request_rate and is_scheduled(result.deployment) and result.performance is estimate
    if estimate and unchecked and point.meets:
        again = goal.judge(result, replayed(result, estimate, MOST_REQUESTS))
        point = point if again.meets else again
    return point._replace(record=result.to_record()) if point.meets else point
