"""`capacity`: the highest request rate that one deployment sustains within latency limits."""

import logging
import math
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.planner.bisect import largest
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.misses import explain_miss
from tensor_cast.planner.points import Point
from tensor_cast.planner.workers import Progress
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.simulation import is_pipeline
from tensor_cast.results.traffic_figures import LoadState
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.served import load_runner, saturated_rate_of, serve
from tensor_cast.spec.command_options import Confidence, ScenarioRequest
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.load import LoadLevel
from tensor_cast.spec.pictures import Denoising
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import CompleteLimits, Slo

logger = logging.getLogger(__name__)

PARTS = 10_000
"""Rates are tried in so many parts of the one that saturates the deployment."""
HIGHEST_SHARE = 0.99
USUAL_TRIES = 6
OUTER_CONFIDENCE = 0.9
"""One case in ten lies beyond each end of a range."""


class CapacityRequest(CompleteLimits, Confidence, ScenarioRequest):
    WITHOUT = (*LoadLevel.names(), *Denoising.names())

    @classmethod
    def refusal_of(cls, name: str) -> InputError | None:
        if name in LoadLevel.names():
            return InputError(f"capacity finds the load itself; drop `{name}`")
        return None


@takes(CapacityRequest)
def capacity(model: str | Scenario | None = None, **keywords: Any) -> Record | None:
    """Return the record of the highest request rate that a deployment sustains, to within 1%.

    If there is none, it logs the reason and returns None. Limits hold at `percentile`, or for the means, with
    the odds of `confidence`. Other keywords are `Scenario` fields.
    """
    found = capacity_or_reason(CapacityRequest(model=model, **keywords))
    if isinstance(found, str):
        logger.warning(found)
        return None
    return found


def capacity_or_reason(request: CapacityRequest, progress: Progress | None = None) -> Record | str:
    scenario = request.scenario(request_rate=1)
    scenario.refuse_long_prompts()
    if is_pipeline(scenario):
        raise InputError(
            "a diffusion pipeline has no queue model; `simulate` gives its `throughput/requests_per_s`"
        )
    placed = PlacedScenario.of(scenario)
    if not placed.fits:
        raise InputError(placed.shortfall)
    goal = Goal(request.slo, confidence=request.confidence)
    record = highest_load(scenario, goal, progress=progress)
    if record is None:
        return f"No rate keeps the limits. {why_no_load(scenario, goal)}"
    if scenario.disaggregated and record[PlanFigures.binds] in ("ttft_ms", "tpot_ms"):
        at_most = scenario.replace(request_rate=record["request_rate"])
        record |= {LoadState.binding_pool: goal.pool_to_grow(at_most)}
    return record


def why_no_load(scenario: Scenario, goal: Goal) -> str:
    """Return why a deployment misses the goal even at a light load."""
    light = scenario.replace(request_rate=max(1e-6, saturated_rate_of(scenario) / 100))
    miss = explain_miss(goal.judge(light), goal)
    why = f"At a light load on {scenario.num_devices} × {scenario.device}, {miss.reason}"
    if looser := miss.looser_limits:
        why += f" It would keep {' and '.join(f'{name} {limit:g}' for name, limit in looser.items())}."
    return why


def highest_load(
    scenario: Scenario, goal: Goal, tolerance: float = 0.01, progress: Progress | None = None
) -> Record | None:
    """Return the record of the highest rate at which a deployment meets the goal, if there is one."""
    placed = PlacedScenario.of(scenario)
    saturated_rate = load_runner(placed).saturated_rate
    points: dict[int, Point] = {}

    def slo_ratio(parts: int) -> float:
        points[parts] = goal.judge(
            scenario.replace(request_rate=max(1e-6, float(f"{saturated_rate * parts / PARTS:.4g}")))
        )
        if progress:
            progress(len(points), max(USUAL_TRIES, len(points) + 1))
        return max(points[parts].slo_ratio, parts / PARTS)

    # Often the risk of a queue binds. Where a latency does, the miss at this rate takes only a short run.
    _, most_share = goal.least_demands(placed.deployment, scenario.replace(request_rate=1))
    guess = most_share * (1 - tolerance / 2) if most_share < HIGHEST_SHARE else 0.7
    found = largest(slo_ratio, round(guess * PARTS), round(HIGHEST_SHARE * PARTS), tolerance)
    if found is None:
        return None
    record = (points[found].record or {}) | goal.limits_record() | {PlanFigures.binds: "capacity"}
    if missed := [point for parts, point in sorted(points.items()) if parts > found]:
        record |= {PlanFigures.binds: missed[0].binds, LoadState.binding_pool: missed[0].binding_pool}
    return record


def rate_range(scenario: Scenario, limits: Slo, rate: float, tolerance: float = 0.01) -> tuple[float, float]:
    """Return what a deployment sustains in 8 cases of 10, if `rate` is the most that it is predicted to.

    The top mirrors the bottom, up to saturation.
    """
    record = highest_load(scenario, Goal(limits, OUTER_CONFIDENCE), tolerance)
    low, served = record["request_rate"] if record else rate / 4, serve(PlacedScenario.of(scenario))
    return low, min(rate**2 / low, served.load.saturated_rate * math.exp(served.ranges["throughput"].above))
