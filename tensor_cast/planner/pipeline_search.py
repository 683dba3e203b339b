"""The search for a diffusion pipeline's best layout and batch. It is small enough to try them all."""

import math
from collections.abc import Iterator

from tensor_cast.diffusion.request import sequence_layouts
from tensor_cast.errors import InputError
from tensor_cast.planner.goal import Goal, Point
from tensor_cast.planner.odds import Margin, Margins
from tensor_cast.results.diffusion_result import DiffusionResult
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.spec.command_options import EVEN_ODDS
from tensor_cast.spec.scenario import Scenario

LARGEST_BATCH = 16
LARGEST_REPLICA = 16


def search_pipeline(scenario: Scenario, goal: Goal) -> list[Point]:
    """A pipeline has no queue model, so a rate asks only for capacity, and its rows do not carry it."""
    if goal.traffic or goal.budgets:
        raise InputError("a diffusion pipeline has no tokens to replay or budget; give a `request_rate`")
    if goal.limits.percentile:
        raise InputError(
            "a diffusion pipeline has no queue model, so its batches all take one time; drop `percentile`"
        )
    if goal.limits.by_metric.keys() - {"e2e_s"}:
        raise InputError("a diffusion pipeline makes no tokens; limit its latency with `max_e2e_s`")
    rate, points = scenario.request_rate, []
    for placed in _layouts(scenario.replace(request_rate=None, load=None), goal):
        for batch_size in [scenario.batch_size] if scenario.batch_size else range(1, LARGEST_BATCH + 1):
            result = DiffusionResult.of(placed.replace(batch_size=batch_size))
            if rate and goal.free == "devices":
                slow_s = result.e2e_s * math.exp(
                    result.runtime.errors.margin_for(goal.confidence or EVEN_ODDS)
                )
                replicas = math.ceil(rate * slow_s / batch_size)
                wanted = min(replicas, result.device.comm_grid.size // placed.num_devices)
                result = result.at(num_devices=wanted * placed.num_devices)
            points.append(_judge(result, goal, rate))
            if not points[-1].meets and points[-1].binds != "capacity":
                break
    return points


def _layouts(scenario: Scenario, goal: Goal) -> Iterator[Scenario]:
    """Over the devices given or, where they are free, of one replica of each size."""
    first = DiffusionResult.of(scenario.replace(ulysses=None, ring=None, cfg_parallel=None))
    largest = min(LARGEST_REPLICA, first.device.comm_grid.size)
    sizes = range(1, largest + 1) if goal.free == "devices" else [scenario.num_devices]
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
            usual = goal.free != "devices" or (
                layout.replicas == 1 and (scenario.ring or layout.ring.bit_count() == 1)
            )
            if usual:
                yield option.replace(ulysses=layout.ulysses, ring=layout.ring)
    if len(faults) == len(options):
        raise faults[0]


def _judge(result: DiffusionResult, goal: Goal, rate: float | None) -> Point:
    scenario = result.scenario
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
    front = 1 / result.e2e_s, per_s / scenario.num_devices
    return Point(
        scenario, ratio, binds, goal.score(scenario, 1 if rate else per_s), result.e2e_s, front, record
    )
