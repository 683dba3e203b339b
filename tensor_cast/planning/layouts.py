"""From screened shapes to deployments: one pool of replicas, or a prefill pool paired with a decode pool."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from tensor_cast.device.registry import load_device
from tensor_cast.planning.goal import Goal, Point, outlay
from tensor_cast.planning.search import Trial, refine
from tensor_cast.planning.shapes import Shape, layout_fields, screen
from tensor_cast.scenario import Scenario

LEAST_TRIALS, MOST_TRIALS = 12, 32
SINGLE_POOL_SLACK = 1.3
"""Decodes that ride along with prompts can lift a pool this far above its screened rate."""
TWO_POOL_SLACK = 1.05
"""A larger token budget can do the same for a prefill pool."""
PAIRED = 3
"""For each pool size, the shapes that are paired with those of the other pool."""
MOST_PAIRS = 16
NEAR_DEVICES = 64


class Screened(NamedTuple):
    """One device under one combination of the user's choices."""

    scenario: Scenario
    shapes: list[Shape]


def search_single_pool(scenario: Scenario, goal: Goal) -> tuple[list[Point], Screened]:
    """Shapes in the order of their estimates, until those are far below what has been found."""
    shapes = screen(scenario, goal)
    candidates = []
    for shape in shapes:
        rate = shape.rate * SINGLE_POOL_SLACK
        replicas, spare = divmod(scenario.num_devices, shape.layout.devices_per_replica)
        if goal.free == "devices":
            replicas, spare = 1, 0
        changes = layout_fields(replace(shape.layout, replicas=replicas))
        if goal.free == "concurrency":
            changes["concurrency"] = replicas * max(
                1, round(shape.batch * shape.rate / (shape.decode_rate or 1))
            )
        if not spare:
            candidates.append(
                (_estimate(scenario.model_copy(update=changes), rate * replicas, goal), changes)
            )
    trials: list[Trial] = []
    found = 0.0
    for estimate, changes in sorted(candidates, key=lambda pair: pair[0], reverse=True):
        if found and len(trials) >= (LEAST_TRIALS if 0 < estimate < found else MOST_TRIALS):
            break
        trials.append(Trial(scenario.model_copy(update=changes), goal).screen())
        found = max(found, trials[-1].best.score * trials[-1].best.meets)
    return refine(trials), Screened(scenario, shapes)


def search_two_pools(prefill: Screened, decode: Screened, goal: Goal, to_beat: float) -> list[Point]:
    """Pairs in the order of the best score that each could reach, until that is below what has been found."""
    grid = min(load_device(pool.device, pool.set).comm_grid.size for pool, _ in (prefill, decode))
    candidates = []
    for first, second in _pairs(prefill, decode, goal):
        scenario = _disaggregated(prefill.scenario, first, decode.scenario, second)
        rate = min(first.prefill_rate, second.decode_rate) * TWO_POOL_SLACK
        if scenario.num_devices <= grid and rate >= (scenario.request_rate or 0):
            if goal.free == "concurrency":
                scenario = scenario.model_copy(update={"concurrency": second.batch})
            candidates.append((_estimate(scenario, rate, goal), rate, scenario))
    candidates.sort(key=lambda candidate: candidate[:2], reverse=True)
    trials: list[Trial] = []
    for estimate, _, scenario in candidates[:MOST_PAIRS]:
        if trials and estimate < to_beat:
            break
        trials.append(Trial(scenario, goal).screen())
        to_beat = max(to_beat, trials[-1].best.score * trials[-1].best.meets)
    return refine(trials, to_beat)


def _estimate(scenario: Scenario, rate: float, goal: Goal) -> float:
    """The score of a deployment that finishes `rate` requests a second."""
    if not scenario.request_rate:
        return rate * scenario.output_len * (1 + scenario.length_range_ratio) / 2 / outlay(scenario)
    if goal.free == "devices" and rate:
        return 1 / (math.ceil(scenario.request_rate / rate) * outlay(scenario))
    return rate / scenario.request_rate / outlay(scenario)


def _pairs(prefill: Screened, decode: Screened, goal: Goal) -> Iterator[tuple[Shape, Shape]]:
    wanted, total = decode.scenario.request_rate or 0, decode.scenario.num_devices
    if goal.free == "devices":
        yield from product(_sized(prefill, "prefill_rate", wanted), _sized(decode, "decode_rate", wanted))
        return
    for count in _splits(prefill, decode, total):
        yield from product(
            _filling(prefill, "prefill_rate", count), _filling(decode, "decode_rate", total - count)
        )


def _splits(prefill: Screened, decode: Screened, total: int) -> list[int]:
    """Sizes of the prefill pool. Of many devices, only those near the one that balances the pools."""
    first, second = (
        max((shape.per_device(rate) for shape in pool.shapes), default=0)
        for pool, rate in ((prefill, "prefill_rate"), (decode, "decode_rate"))
    )
    balanced = round(total * second / (first + second or 1))
    counts = set(range(balanced - NEAR_DEVICES, balanced + NEAR_DEVICES + 1))
    for size in {shape.layout.devices_per_replica for shape in prefill.shapes + decode.shapes}:
        for whole in (balanced // size * size, total - (total - balanced) // size * size):
            counts |= {whole - size, whole, whole + size}
    return sorted(count for count in counts if 0 < count < total)


def _filling(pool: Screened, rate: str, devices: int) -> list[Shape]:
    """The fastest pools of exactly so many devices."""
    shapes = [s for s in _able(pool, rate) if devices % s.layout.devices_per_replica == 0]
    shapes.sort(key=lambda shape: -shape.per_device(rate))
    return [_repeated(shape, devices // shape.layout.devices_per_replica) for shape in shapes[:PAIRED]]


def _sized(pool: Screened, rate: str, wanted: float) -> list[Shape]:
    """The smallest pools that reach the rate wanted."""
    pools = [_repeated(shape, math.ceil(wanted / getattr(shape, rate))) for shape in _able(pool, rate)]
    pools.sort(key=lambda s: (s.layout.replicas * s.layout.devices_per_replica, -getattr(s, rate)))
    return pools[: 2 * PAIRED]


def _able(pool: Screened, rate: str) -> Iterable[Shape]:
    return (shape for shape in pool.shapes if getattr(shape, rate))


def _repeated(shape: Shape, replicas: int) -> Shape:
    layout = replace(shape.layout, replicas=replicas)
    return Shape(layout, shape.prefill_rate * replicas, shape.decode_rate * replicas, shape.batch * replicas)


def _disaggregated(prefill: Scenario, first: Shape, decode: Scenario, second: Shape) -> Scenario:
    counts = layout_fields(first.layout, "prefill_") | layout_fields(second.layout, "decode_")
    counts["num_devices"] = counts["prefill_devices"] + counts["decode_devices"]
    other = {"prefill_device": prefill.device, "prefill_price_per_hour": prefill.price_per_hour}
    return decode.model_copy(update=counts | (other if prefill.device != decode.device else {}))
