"""`capacity`: the highest request rate that one deployment sustains within latency limits."""

from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.limits import Limits
from tensor_cast.planning.bisect import largest
from tensor_cast.planning.goal import Goal, Point
from tensor_cast.planning.odds import checked_confidence
from tensor_cast.scenario import Scenario
from tensor_cast.serving.placement import as_scenario
from tensor_cast.serving.result import ServingResult
from tensor_cast.serving.simulation import is_pipeline

PARTS = 10_000
"""Rates are tried in so many parts of the one that saturates the deployment."""
HIGHEST_SHARE = 0.99


def capacity(
    model: str | Scenario,
    *,
    max_ttft_ms: float | None = None,
    max_tpot_ms: float | None = None,
    max_e2e_s: float | None = None,
    percentile: float | None = None,
    confidence: float | None = None,
    **fields: Any,
) -> Record | None:
    """The record of that rate, to within 1%, or None if even a request alone misses the limits.

    Limits hold at `percentile`, or for the means: as predicted, or with the odds of `confidence`. Other
    keywords are `Scenario` fields.
    """
    if given := [name for name in ("load", "concurrency", "request_rate") if fields.get(name) is not None]:
        raise InputError(f"capacity finds the load itself; drop `{given[0]}`")
    scenario = as_scenario(model, fields).replace(request_rate=1)
    if is_pipeline(scenario):
        raise InputError(
            "a diffusion pipeline has no queue model; `simulate` gives its `throughput/requests_per_s`"
        )
    limits = Limits.checked(
        max_ttft_ms=max_ttft_ms, max_tpot_ms=max_tpot_ms, max_e2e_s=max_e2e_s, percentile=percentile
    )
    result = ServingResult.of(scenario)
    if not result.fits:
        raise InputError(result.message)
    return highest_load(
        scenario, Goal(limits, confidence=None if confidence is None else checked_confidence(confidence))
    )


def highest_load(scenario: Scenario, goal: Goal, tolerance: float = 0.01) -> Record | None:
    saturated_rate = ServingResult.of(scenario).load.saturated_rate
    points: dict[int, Point] = {}

    def slo_ratio(parts: int) -> float:
        points[parts] = goal.judge(
            scenario.replace(request_rate=max(1e-6, float(f"{saturated_rate * parts / PARTS:.4g}")))
        )
        return max(points[parts].slo_ratio, parts / PARTS)

    found = largest(slo_ratio, round(0.7 * PARTS), round(HIGHEST_SHARE * PARTS), tolerance)
    if found is None:
        return None
    record = (points[found].record or {}) | goal.limits_record() | {"plan/binds": "capacity"}
    if missed := [point for parts, point in sorted(points.items()) if parts > found]:
        record |= {"plan/binds": missed[0].binds, "load/binding_pool": missed[0].binding_pool}
    return record
