"""Screening: each shape of replica is tried alone, for its best rates at prefill and at decode."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from tensor_cast.capture import load_model
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.passes.layout import Layout, valid_layouts
from tensor_cast.planning.goal import Goal
from tensor_cast.planning.roots import largest
from tensor_cast.planning.search import is_scheduled
from tensor_cast.scenario import LAYOUT_FIELDS, Scenario
from tensor_cast.serving.disaggregated import prefill_rate
from tensor_cast.serving.placement import place
from tensor_cast.serving.waves import MeanRequest

# Where the number of devices does not dictate the size of a replica.
LARGEST_REPLICA = 64
DEEPEST_PIPELINE = 8
# Up to this many devices, a pool's replica may have a size that does not divide them.
ODD_SIZES_UP_TO = 16
# With more layouts than this, each line of them is followed only while it improves.
EXHAUSTIVE_UP_TO = 80


class Shape(NamedTuple):
    """One replica, and the requests a second that it can at most finish within the limits."""

    layout: Layout
    prefill_rate: float = 0
    decode_rate: float = 0
    batch: int = 1
    """Requests that decode at that rate."""
    is_cramped: bool = True
    """More memory would raise it."""
    is_refused: bool = False

    @property
    def rate(self) -> float:
        """If prompts and decodes take turns."""
        return (
            1 / (1 / self.prefill_rate + 1 / self.decode_rate)
            if self.prefill_rate and self.decode_rate
            else 0
        )

    def per_device(self, rate: str) -> float:
        return float(getattr(self, rate) / self.layout.devices_per_replica)


def screen(scenario: Scenario, goal: Goal) -> list[Shape]:
    return [shape for shape in _screen(scenario, goal) if not shape.is_refused]


def _screen(scenario: Scenario, goal: Goal) -> list[Shape]:
    layouts = _candidates(scenario, goal)
    if len(layouts) <= EXHAUSTIVE_UP_TO:
        return [_shape(scenario, layout, goal) for layout in layouts]

    def stage(layout: Layout) -> tuple[int, int, int]:
        return layout.tp, layout.attention_dp, layout.ep

    # Depth buys only memory, and an ep between its extremes behaves as a blend of them.
    widest = {(layout.tp, layout.attention_dp): layout.ep for layout in sorted(layouts, key=stage)}
    extreme = [layout for layout in layouts if layout.ep in (1, widest[layout.tp, layout.attention_dp])]
    shapes = []
    for _, line in groupby(sorted(extreme, key=lambda layout: (stage(layout), layout.pp)), stage):
        before = 0.0
        for layout in line:
            shapes.append(shape := _shape(scenario, layout, goal))
            if not shape.is_cramped or 0 < shape.per_device("rate") <= before:
                break
            before = shape.per_device("rate")
    leaders = {
        replace(shape.layout, ep=1)
        for rate in ("rate", "prefill_rate", "decode_rate")
        for shape in sorted(shapes, key=lambda shape: -shape.per_device(rate))[:4]
    }
    blends = [layout for layout in layouts if layout not in extreme and replace(layout, ep=1) in leaders]
    return shapes + [_shape(scenario, layout, goal) for layout in blends]


def layout_fields(layout: Layout, prefix: str = "") -> dict[str, int]:
    degrees = {prefix + name: getattr(layout, name) for name in LAYOUT_FIELDS}
    return degrees | {f"{prefix or 'num_'}devices": layout.replicas * layout.devices_per_replica}


def _shape(scenario: Scenario, layout: Layout, goal: Goal) -> Shape:
    scenario = scenario.model_copy(update=layout_fields(layout))
    try:
        deployment = place(scenario)
    except InputError:
        return Shape(layout, is_refused=True)
    if not is_scheduled(deployment) or scenario.output_len * (1 + scenario.length_range_ratio) <= 2:
        return Shape(layout, is_cramped=not deployment.fits)
    if not deployment.fits:
        return Shape(layout)
    request = MeanRequest.of(scenario, deployment)

    def decoding_s(batch: int) -> float:
        return float(request.decode_steps * deployment.plain_decode_ms(batch, request.context)) / 1e3

    tpot_s = goal.limits.get("tpot_ms", math.inf) / 1e3
    allowed_s = min(tpot_s * (request.output_len - 1), goal.limits.get("e2e_s", math.inf))
    places = request.places(deployment) * deployment.ranks
    batch = largest(lambda batch: decoding_s(batch) / allowed_s, places, 1, places)
    # Chunks of one prompt can fill a pipeline, which divides its time by the depth at best.
    least_ttft_ms = deployment.plain_prefill_ms(request.new, request.cached) / layout.pp
    is_prompt = least_ttft_ms < goal.limits.get("ttft_ms", math.inf)
    return Shape(
        layout,
        prefill_rate(deployment, scenario) if is_prompt else 0,
        batch / decoding_s(batch) if batch else 0,
        batch or 1,
        batch == places or not is_prompt,
    )


def _candidates(scenario: Scenario, goal: Goal) -> list[Layout]:
    """Single replicas that have the degrees asked for, and enough devices to hold the weights."""
    model = load_model(scenario.model, scenario.remote_source, scenario.trust_remote_code)
    pinned = {name: getattr(scenario, name) for name in LAYOUT_FIELDS}
    total = scenario.num_devices
    if goal.free == "devices":
        smallest = (scenario.tp or 1) * (scenario.pp or 1) * (scenario.attention_dp or 1)
        grid = load_device(scenario.device, scenario.set).comm_grid.size
        layouts, most = [], min(grid, max(LARGEST_REPLICA, smallest, scenario.ep or 1))
    else:
        layouts = [replace(layout, replicas=1) for layout in valid_layouts(model, total, **pinned)]
        most = total - 1 if total <= ODD_SIZES_UP_TO else 0
    for size in range(1, most + 1):
        with suppress(InputError):
            deepest = scenario.pp or DEEPEST_PIPELINE
            found = valid_layouts(model, size, **pinned)
            layouts += [layout for layout in found if layout.replicas == 1 and layout.pp <= deepest]
    memory = place(scenario.model_copy(update=layout_fields(Layout()) | {"micro_batches": 1})).memory
    # The largest stay in any case, to show how far they are from fitting.
    least = min(
        memory.weights_bytes / memory.total_bytes, max(layout.devices_per_replica for layout in layouts)
    )
    return [layout for layout in dict.fromkeys(layouts) if layout.devices_per_replica >= least]
