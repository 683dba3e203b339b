"""The search goes by estimates. Before a plan is recommended, it is held to the limits by replay."""

from tensor_cast.planning.goal import METRICS, Goal, Point
from tensor_cast.planning.roots import largest
from tensor_cast.planning.search import is_scheduled, shrink
from tensor_cast.planning.traffic import MOST_GROWTH
from tensor_cast.scenario import Scenario
from tensor_cast.serving.result import Result
from tensor_cast.serving.short_replay import replayed

MOST_REQUESTS = 20_000
"""A recommendation is worth a longer replay than one row of a sweep."""
MOST_RETREATS = 8
AGREEMENT = 0.05
"""A closed loop's replay may exceed a limit by this much, which is well within the error of either."""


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


def confirm_leader(point: Point, goal: Goal) -> Point:
    """A closed loop held to its limits in a replay too, with fewer clients if need be."""
    scenario = point.scenario
    for _ in range(MOST_RETREATS if goal.free == "concurrency" else 1):
        point = _judge(scenario, goal, always_replay=True)
        fewer = min(scenario.concurrency - 1, int(scenario.concurrency * max(0.7, 0.97 / point.strain**0.5)))
        if point.meets or fewer < 1:
            break
        scenario = scenario.model_copy(update={"concurrency": fewer})
    return point


def _judge(scenario: Scenario, goal: Goal, always_replay: bool = False) -> Point:
    """An open loop is replayed even where `simulate` would not, since a plan lies near its limits."""
    result = Result.of(scenario)
    point, estimate = goal.judge(result, result.performance), result.estimate
    if not point.meets:
        return point
    record = result.to_record()
    wanted = (always_replay or scenario.request_rate) and is_scheduled(result.deployment)
    if estimate and wanted and result.performance is estimate:
        figures = replayed(result, estimate, MOST_REQUESTS)
        limits = {metric: limit * (1 + always_replay * AGREEMENT) for metric, limit in goal.limits.items()}
        if not (again := goal._replace(limits=limits).judge(result, figures)).meets:
            missed = {f"plan/{again.binds}": getattr(figures, again.binds)} if again.binds in METRICS else {}
            return again._replace(record=record | missed)
    return point._replace(record=record)
