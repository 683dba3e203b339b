"""What to say when no plan qualifies: what came nearest, why it misses, and what would get a plan."""

import math
from typing import NamedTuple

from tensor_cast.files.records import Record
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.points import Point
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.simulation import is_pipeline, simulate
from tensor_cast.results.speed_figures import Latency
from tensor_cast.results.traffic_figures import LoadState
from tensor_cast.serving.slo_checks import SloCheck
from tensor_cast.spec.command_options import EVEN_ODDS
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import METRICS

LOOSENING = 1.04


class Miss(NamedTuple):
    record: Record
    binds: str
    """The metric that is missed, or else "memory" or "capacity"."""
    reason: str
    looser_limits: dict[str, float]
    """The limits that have to change for it to qualify. It is empty if no limits would do."""


def explain_miss(miss: Point, goal: Goal) -> Miss:
    """Return why a deployment misses the goal. Its run may have stopped early, so it is made again."""
    if is_pipeline(miss.scenario):
        record = miss.record or simulate(miss.scenario).to_record()
        held = SloCheck(goal.limits, {metric: record[Latency.key(metric)] for metric in METRICS}, {})
        limit = goal.limits.max_e2e_s if miss.binds == "e2e_s" else None
        looser = {"max_e2e_s": _rounded_up(limit * miss.slo_ratio * 1.001)} if limit else {}
    else:
        result = goal.run(miss.scenario)
        record, held = goal.record(miss.scenario, result), result.served.held_to(goal.limits)
        looser = _looser_limits(miss.scenario, result, goal)
    is_overloaded = record.get(LoadState.queued) and record["load"] == "open_loop"
    binds = "capacity" if miss.binds in METRICS and is_overloaded else miss.binds
    if binds in held.limits.by_metric:
        why = f"{METRICS[binds]} binds: {held.explain(binds)}."
        if (held.figures[binds] or math.inf) < held.limits.by_metric[binds]:
            why += " That leaves too little room for the prediction's error."
    elif binds == "memory":
        why = f"Memory binds: {record['message']}"
    elif record.get(LoadState.queued):
        why = f"Capacity binds: requests queue. {record['message']}".rstrip()
    elif record.get(PlanFigures.odds):
        why = "Capacity binds: the load is too near the most that this serves."
    else:
        why = f"Capacity binds: the load is {miss.slo_ratio:.2f} times what this serves without a queue."
    if (odds := record.get(PlanFigures.odds) or 0) >= EVEN_ODDS / 2 and not record.get(LoadState.queued):
        why += (
            f" Its odds are {math.floor(100 * odds)}%, and the confidence asked for is {goal.confidence:.0%}."
        )
    return Miss(record, binds, why, looser)


def _looser_limits(scenario: Scenario, result: ServingResult, goal: Goal) -> dict[str, float]:
    """Return the limits that a result would keep, of those that it misses."""
    limits = goal.limits
    for _ in range(100):
        point = goal._replace(limits=limits).judge_result(scenario, result)
        if point.meets:
            return {
                name: limit for name, limit in limits._asdict().items() if limit != getattr(goal.limits, name)
            }
        if point.binds not in limits.by_metric:
            break
        factor = max(LOOSENING, math.sqrt(point.slo_ratio))
        limits = limits._replace(
            **{f"max_{point.binds}": _rounded_up(factor * limits.by_metric[point.binds])}
        )
    return {}


def _rounded_up(limit: float) -> float:
    """Round to two significant digits."""
    unit = 10.0 ** (math.floor(math.log10(limit)) - 1)
    return float(f"{math.ceil(limit / unit) * unit:.2g}")
