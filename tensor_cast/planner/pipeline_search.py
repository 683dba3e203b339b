"""The search for a diffusion pipeline's best layout and batch. It is small enough to try them all."""

import math
from collections.abc import Iterator

from tensor_cast.diffusion.request import sequence_layouts
from tensor_cast.errors import InputError
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.objective import Objective
from tensor_cast.planner.odds import Margin, Margins
from tensor_cast.planner.points import Point
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.results.diffusion_result import DiffusionResult
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.spec.command_options import EVEN_ODDS
from tensor_cast.spec.scenario import Scenario

LARGEST_BATCH = 16
LARGEST_REPLICA = 16


def search_pipeline(scenario: Scenario, objective: Objective) -> list[Point]:
    """Judge each layout at ever larger batches, until one misses the limit or does not fit.

    A pipeline has no queue model, so a rate asks only for capacity, and its rows do not carry it.
    """
    _refuse_what_needs_tokens(objective.goal, objective.space)
    rate, points = scenario.request_rate, []
    is_one_replica = objective.space.num_devices is None
    batch_sizes = [scenario.batch_size] if scenario.batch_size else range(1, LARGEST_BATCH + 1)
    for placed in _layouts(scenario.replace(request_rate=None, load=None), is_one_replica):
        for batch_size in batch_sizes:
            result = DiffusionResult.of(placed.replace(batch_size=batch_size))
            if rate and is_one_replica:
                result = _replicated(result, rate, objective.goal.confidence or EVEN_ODDS)
            points.append(_judge(result, objective, rate))
            if not points[-1].meets and points[-1].binds != "capacity":
                break
    return points


def _refuse_what_needs_tokens(goal: Goal, space: SearchSpace) -> None:
    if goal.traffic or space.budgets:
        raise InputError("a diffusion pipeline has no tokens to replay or budget; give a `request_rate`")
    if goal.limits.percentile:
        raise InputError(
            "a diffusion pipeline has no queue model, so its batches all take one time; drop `percentile`"
        )
    if goal.limits.by_metric.keys() - {"e2e_s"}:
        raise InputError("a diffusion pipeline makes no tokens; limit its latency with `max_e2e_s`")


def _replicated(replica: DiffusionResult, rate: float, confidence: float) -> DiffusionResult:
    """Return enough copies of a replica to sustain the rate, or as many as its grid holds."""
    slow_s = replica.e2e_s * math.exp(replica.runtime.errors.margin_for(confidence))
    size = replica.scenario.num_devices
    replicas = math.ceil(rate * slow_s / replica.request.batch_size)
    return replica.at(num_devices=min(replicas, replica.device.comm_grid.size // size) * size)


def _layouts(scenario: Scenario, is_one_replica: bool) -> Iterator[Scenario]:
    """Yield the layouts of one replica of each size, or else those of the scenario's devices."""
    first = DiffusionResult.of(scenario.replace(ulysses=None, ring=None, cfg_parallel=None))
    largest = min(LARGEST_REPLICA, first.device.comm_grid.size)
    sizes = range(1, largest + 1) if is_one_replica else [scenario.num_devices]
    guidance = {scenario.cfg_parallel, scenario.cfg_parallel or first.request.cfg}
    faults: list[InputError] = []
    options = [
        scenario.replace(num_devices=size, cfg_parallel=split) for size in sizes for split in sorted(guidance)
    ]
    for option in options:
        try:
            layouts = sequence_layouts(first.model, option)
        except InputError as fault:
            faults.append(fault)
            continue
        for layout in layouts:
            # Rings of odd sizes are left to those who ask for them.
            is_usual = layout.replicas == 1 and (scenario.ring or layout.ring.bit_count() == 1)
            if is_usual or not is_one_replica:
                yield option.replace(ulysses=layout.ulysses, ring=layout.ring)
    if len(faults) == len(options):
        raise faults[0]


def _judge(result: DiffusionResult, objective: Objective, rate: float | None) -> Point:
    scenario, goal = result.scenario, objective.goal
    if result.shortfall_bytes:
        return Point(scenario, max(1, result.shortfall_bytes), "memory")
    figures, errors = {"e2e_s": result.e2e_s}, result.runtime.errors
    margins = Margins.of(goal.limits, figures, {"e2e": errors})
    ratio, binds = goal.slo_ratio(goal.limits, figures, margins)
    per_s = result.layout.replicas * result.request.batch_size / result.e2e_s
    if rate and ratio < 1:
        margins["capacity"] = Margin(math.log(per_s / rate), errors)
        ratio, binds = goal.slo_ratio(goal.limits, figures, margins)
    record = result.to_record() | {PlanFigures.odds: margins.odds() if margins else None}
    if rate:
        queueing = "The latency is one batch's and leaves out queueing; add headroom for bursts."
        record["message"] = f"{record['message']} {queueing}".strip()
    score = objective.score(scenario, 1 if rate else per_s)
    return Point(scenario, ratio, binds, per_s, result.e2e_s, 1 / result.e2e_s, record, score=score)
