"""The layouts to search: one pool of replicas, or a prefill pool paired with a decode pool."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from tensor_cast.capture import load_model
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.passes.layout import Layout, valid_layouts
from tensor_cast.planning.goal import Goal, Point, outlay
from tensor_cast.planning.search import Trial, refine
from tensor_cast.scenario import LAYOUT_FIELDS, Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.disaggregated import prefill_rate
from tensor_cast.serving.placement import place
from tensor_cast.serving.steady import MeanRequest, solve

# Where the number of devices does not dictate the size of a replica.
LARGEST_REPLICA = 64
DEEPEST_PIPELINE = 8

PAIRED = 3
"""For each pool size, the layouts that are paired with those of the other pool."""
MOST_PAIRS = 24
BOUND_SLACK = 1.05
"""A token budget other than the default can lift a pool this far above its screened rate."""


class Shape(NamedTuple):
    """One replica as a pool: the requests a second that it can at most finish within the limits."""

    layout: Layout
    prefill_rate: float
    decode_rate: float


def search_single_pool(scenario: Scenario, goal: Goal) -> list[Point]:
    trials: list[Trial] = []
    fewest = math.inf
    sizing = goal.free == "devices"
    for layout in (
        _replicas(scenario, LARGEST_REPLICA) if sizing else _layouts(scenario, scenario.num_devices)
    ):
        # Layouts come smallest first, and a replica of twice the fewest devices is not even a runner-up.
        if sizing and layout.devices_per_replica > 2 * fewest:
            break
        trials.append(Trial(_pinned(scenario, layout), goal).screen())
        if sizing and (point := trials[-1].best).meets:
            fewest = min(fewest, point.scenario.num_devices)
    return refine(trials)


def screen_shapes(scenario: Scenario, goal: Goal) -> list[Shape]:
    """Each replica that could be part of a pool, tried on its own."""
    largest = LARGEST_REPLICA if goal.free == "devices" else scenario.num_devices - 1
    deployments = (place(_pinned(scenario, layout)) for layout in _replicas(scenario, largest))
    return [_shape(scenario, deployment, goal) for deployment in deployments if deployment.fits]


def _shape(scenario: Scenario, deployment: Deployment, goal: Goal) -> Shape:
    request = MeanRequest.of(scenario, deployment)

    def decoding_s(batch: float) -> float:
        return float(request.decode_steps * deployment.decode_ms(batch, request.context)) / 1e3

    tpot_s = goal.limits.get("tpot_ms", math.inf) / 1e3
    allowed_s = min(tpot_s * (request.output_len - 1), goal.limits.get("e2e_s", math.inf))
    batch = solve(decoding_s, allowed_s, 1, request.places(deployment) * deployment.ranks)
    # Chunks of one prompt can fill a pipeline, which divides its time by the depth at best.
    least_ttft_ms = deployment.prefill_ms(request.new, request.cached) / deployment.layout.pp
    return Shape(
        deployment.layout,
        prefill_rate(deployment, scenario) if least_ttft_ms < goal.limits.get("ttft_ms", math.inf) else 0,
        batch / decoding_s(batch) if decoding_s(1) < allowed_s else 0,
    )


def search_two_pools(
    prefill: tuple[Scenario, list[Shape]], decode: tuple[Scenario, list[Shape]], goal: Goal, to_beat: float
) -> list[Point]:
    """Pairs in the order of the best score that each could reach, until that is below what has been found."""
    trials: list[Trial] = []
    output_len = decode[0].output_len * (1 + decode[0].length_range_ratio) / 2
    grid = min(load_device(pool.device, pool.set).comm_grid.size for pool, _ in (prefill, decode))
    bounded = []
    for first, second, rate in _pairs(prefill, decode, goal):
        scenario = _disaggregated(prefill[0], first, decode[0], second)
        if scenario.num_devices <= grid and rate >= (scenario.request_rate or 0) / BOUND_SLACK:
            bounded.append(
                ((1 if scenario.request_rate else rate * output_len) / outlay(scenario), rate, scenario)
            )
    bounded.sort(key=lambda entry: entry[:2], reverse=True)
    for bound, _, scenario in bounded[:MOST_PAIRS]:
        if trials and bound * BOUND_SLACK < to_beat:
            break
        trials.append(Trial(scenario, goal).screen())
        if (point := trials[-1].best).meets:
            to_beat = max(to_beat, point.score)
    hopeless = bounded and bounded[0][0] * BOUND_SLACK < to_beat
    return [point for trial in trials for point in trial.tried] if hopeless else refine(trials)


def _pairs(
    prefill: tuple[Scenario, list[Shape]], decode: tuple[Scenario, list[Shape]], goal: Goal
) -> Iterator[tuple[Layout, Layout, float]]:
    """Two pools, and the rate of the slower."""
    scenario = decode[0]
    first = [(shape.layout, shape.prefill_rate) for shape in prefill[1] if shape.prefill_rate]
    second = [(shape.layout, shape.decode_rate) for shape in decode[1] if shape.decode_rate]
    if goal.free == "devices":
        rate = scenario.request_rate or 0
        splits = [(_sized_for(first, rate), _sized_for(second, rate))]
    else:
        total = scenario.num_devices
        splits = [(_filling(first, count), _filling(second, total - count)) for count in range(1, total)]
    for pools in splits:
        for (one, one_rate), (other, other_rate) in product(*pools):
            yield one, other, min(one_rate, other_rate)


def _filling(shapes: list[tuple[Layout, float]], devices: int) -> list[tuple[Layout, float]]:
    pools = [
        _repeated(layout, rate, devices // layout.devices_per_replica)
        for layout, rate in shapes
        if devices % layout.devices_per_replica == 0
    ]
    return sorted(pools, key=lambda pool: -pool[1])[:PAIRED]


def _sized_for(shapes: list[tuple[Layout, float]], wanted: float) -> list[tuple[Layout, float]]:
    pools = [_repeated(layout, rate, math.ceil(wanted / rate)) for layout, rate in shapes]
    return sorted(pools, key=lambda pool: (pool[0].replicas * pool[0].devices_per_replica, -pool[1]))[
        : 2 * PAIRED
    ]


def _repeated(layout: Layout, rate: float, replicas: int) -> tuple[Layout, float]:
    return Layout(layout.tp, layout.pp, layout.attention_dp, layout.ep, replicas), rate * replicas


def _layouts(scenario: Scenario, devices: int) -> list[Layout]:
    model = load_model(scenario.model, scenario.remote_source, scenario.trust_remote_code)
    return valid_layouts(model, devices, **{name: getattr(scenario, name) for name in LAYOUT_FIELDS})


def _replicas(scenario: Scenario, largest: int) -> list[Layout]:
    """Single replicas that have the degrees asked for, smallest first."""
    pinned = (scenario.tp or 1) * (scenario.pp or 1) * (scenario.attention_dp or 1)
    grid = load_device(scenario.device, scenario.set).comm_grid.size
    layouts: list[Layout] = []
    for size in range(pinned, min(grid, max(largest, pinned)) + 1, pinned):
        with suppress(InputError):
            layouts += _layouts(scenario, size)
    deepest = scenario.pp or DEEPEST_PIPELINE
    single = [layout for layout in layouts if layout.replicas == 1 and layout.pp <= deepest]
    return single or _layouts(scenario, pinned)


def _fields(layout: Layout, prefix: str = "") -> dict[str, int]:
    degrees = {prefix + name: getattr(layout, name) for name in LAYOUT_FIELDS}
    return degrees | {f"{prefix or 'num_'}devices": layout.replicas * layout.devices_per_replica}


def _pinned(scenario: Scenario, layout: Layout) -> Scenario:
    return scenario.model_copy(update=_fields(layout))


def _disaggregated(prefill: Scenario, first: Layout, decode: Scenario, second: Layout) -> Scenario:
    counts = _fields(first, "prefill_") | _fields(second, "decode_")
    counts["num_devices"] = counts["prefill_devices"] + counts["decode_devices"]
    other = {"prefill_device": prefill.device, "prefill_price_per_hour": prefill.price_per_hour}
    return decode.model_copy(update=counts | (other if prefill.device != decode.device else {}))
