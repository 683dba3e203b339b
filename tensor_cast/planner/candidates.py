"""From shapes to deployments: one pool of replicas, or a prefill pool paired with a decode pool."""

import heapq
import math
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from tensor_cast.device.registry import load_device
from tensor_cast.files.records import Record
from tensor_cast.planner.bounds import Curve, Shape, layout_fields, serves_as
from tensor_cast.planner.goal import Goal
from tensor_cast.serving.steady_state import WAVES
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.draws import MeanRequest

MARGIN = 1.03
"""On a bound, for what its curves leave out."""
LEAST_BUDGET, LARGEST_BUDGET = 256, 32768
MOST_PAIRS = 128
PAIRED = 3
"""For each pool, the shapes that are paired with those of the other."""


class DeviceChoice(NamedTuple):
    """One device under one combination of the user's choices."""

    scenario: Scenario
    shapes: list[Shape]


class Candidate(NamedTuple):
    scenario: Scenario
    """With the load, or the devices, at which it would reach its bound."""
    bound: float
    """Of its score."""
    headroom: float
    """Decides between equal bounds."""


def single_pools(hardware: DeviceChoice, goal: Goal) -> list[Candidate]:
    """The most promising first."""
    scenario, candidates = hardware.scenario, []
    for shape in hardware.shapes:
        needed = _needed_rate(scenario, goal, shape, shape.both)
        replicas = _replicas(scenario, goal, shape.size, shape.both.rate(), needed)
        rate, clients = _reach(scenario, goal, shape, replicas, shape.both, replicas)
        placed = scenario.replace(**layout_fields(shape.layout, replicas))
        placed = _with_budget(placed, goal, shape.mixed_tokens * clients / replicas)
        placed = placed.replace(**shape.needed_settings)
        candidates.append(
            _candidate(
                placed,
                goal,
                rate * shape.can_prefill * shape.can_decode,
                needed,
                clients,
                rate / placed.num_devices,
            )
        )
    if scenario.has_sessions:  # their bounds take every turn to find its context, which needs room
        promise = [
            each.bound * shape.cache_tokens / shape.size
            for each, shape in zip(candidates, hardware.shapes, strict=True)
        ]
        return [candidates[index] for index in sorted(range(len(promise)), key=lambda index: -promise[index])]
    return sorted(candidates, key=lambda candidate: candidate[1:], reverse=True)


def two_pools(prefill: DeviceChoice, decode: DeviceChoice, goal: Goal) -> list[Candidate]:
    """Each pair of shapes once, the most promising first."""
    scenario, grid = (
        decode.scenario,
        min(grid_size(each.scenario, each.scenario.device) for each in (prefill, decode)),
    )
    own_hardware: Record = {}
    if prefill.scenario.device != scenario.device:
        own_hardware = {
            "prefill_device": prefill.scenario.device,
            "prefill_price_per_hour": prefill.scenario.price_per_hour,
        }
    prices = [each.scenario.price_per_hour or 1 for each in (prefill, decode)]
    found: dict[object, tuple[tuple[float, ...], Shape, int, Shape, int]] = {}
    for first, count, second, replicas in _pairs(prefill, decode, goal):
        devices = count * first.size, replicas * second.size
        if sum(devices) <= grid:
            rate, _ = _reach(scenario, goal, first, count, second.decode, replicas)
            outlay = (
                (devices[0] * prices[0] + devices[1] * prices[1])
                * (goal.num_devices or sum(devices))
                / sum(devices)
            )
            merit = (
                min(rate, _needed_rate(scenario, goal, second, second.decode) or math.inf) / outlay,
                rate,
                count * first.prefill_rate * 0.98**first.layout.pp,
            )
            key = first.layout, second.layout
            if key not in found or merit > found[key][0]:
                found[key] = merit, first, count, second, replicas
    candidates = []
    for _, first, count, second, replicas in heapq.nlargest(
        MOST_PAIRS, found.values(), key=lambda pair: pair[0]
    ):
        counts = layout_fields(first.layout, count, "prefill_") | layout_fields(
            second.layout, replicas, "decode_"
        )
        counts["num_devices"] = counts["prefill_devices"] + counts["decode_devices"]
        rate, clients = _reach(scenario, goal, first, count, second.decode, replicas)
        placed = _with_budget(scenario.replace(**counts, **own_hardware), goal, first.prefill_tokens)
        placed = placed.replace(**{**first.needed_settings, **second.needed_settings})
        needed = _needed_rate(scenario, goal, second, second.decode)
        candidates.append(_candidate(placed, goal, rate, needed, clients, rate))
    return candidates


def budget_field(scenario: Scenario) -> str:
    """A decode pool's budget hardly matters."""
    return "prefill_" * scenario.disaggregated + "max_num_batched_tokens"


def _with_budget(scenario: Scenario, goal: Goal, tokens: float) -> Scenario:
    """Clients who come in waves do best with steps that are just large enough to keep up."""
    if goal.free != "concurrency" or goal.budgets or not tokens or scenario.has_sessions:
        return scenario
    budget = min(max(2 ** math.ceil(math.log2(tokens)), LEAST_BUDGET), LARGEST_BUDGET)
    return scenario.replace(**{budget_field(scenario): budget})


def _pairs(
    prefill: DeviceChoice, decode: DeviceChoice, goal: Goal
) -> Iterator[tuple[Shape, int, Shape, int]]:
    """Each pool's shape and replicas."""
    firsts = [
        shape
        for shape in prefill.shapes
        if shape.can_prefill and serves_as(shape, "prefill", prefill.scenario)
    ]
    seconds = [
        shape for shape in decode.shapes if shape.can_decode and serves_as(shape, "decode", decode.scenario)
    ]
    if goal.num_devices is None:

        def replicas_for(hardware: DeviceChoice, shape: Shape, role: int) -> int:
            rate, needed = (
                shape.rates_per_device[role] * shape.size,
                _needed_rate(hardware.scenario, goal, shape, shape.decode),
            )
            return _replicas(hardware.scenario, goal, shape.size, rate, needed)

        sized = (
            [(shape, replicas_for(hardware, shape, role)) for shape in shapes]
            for hardware, shapes, role in ((prefill, firsts, 1), (decode, seconds, 2))
        )
        smallest = (_worth_pairing(sorted(pools, key=lambda pool: pool[0].size * pool[1])) for pools in sized)
        yield from ((*a, *b) for a, b in product(*smallest) if a[0].balancing == b[0].balancing)
        return

    @cache
    def filling(devices: int, balancing: tuple[bool, int]) -> list[Shape]:
        fitting = (shape for shape in firsts if shape.size <= devices and shape.balancing == balancing)
        return heapq.nlargest(PAIRED, fitting, key=lambda shape: devices // shape.size * shape.prefill_rate)

    for second in seconds:
        most = goal.num_devices // second.size
        for replicas in range(1, most + 1, max(1, most // 64)):
            left = goal.num_devices - replicas * second.size
            yield from (
                (first, left // first.size, second, replicas) for first in filling(left, second.balancing)
            )


def _worth_pairing(pools: list[tuple[Shape, int]]) -> list[tuple[Shape, int]]:
    """Return the first few, and the first for each value of a degree, which a user might pin."""
    kept, seen = [], set[tuple[str, int]]()
    for place, pool in enumerate(pools):
        degrees = {(name, getattr(pool[0].layout, name)) for name in Degrees.names()}
        if place < 2 * PAIRED or degrees - seen:
            kept.append(pool)
        seen |= degrees
    return kept


def _needed_rate(scenario: Scenario, goal: Goal, shape: Shape, curve: Curve) -> float:
    """Requests a second, where the load is given. Sessions send the fewest when they are served slowest."""
    if scenario.request_rate or goal.free != "devices":
        return (scenario.request_rate or 0) * shape.turns
    return scenario.concurrency / (shape.think_s + curve.slowest_s)


def _replicas(scenario: Scenario, goal: Goal, size: int, rate: float, needed_rate: float) -> int:
    """As many as the devices hold or, where those are free, as few as could finish the requests."""
    if goal.num_devices:
        return goal.num_devices // size
    needed = max(1, math.ceil(needed_rate / rate)) if rate else 1
    return min(needed, grid_size(scenario, scenario.device) // size)


def _reach(
    scenario: Scenario, goal: Goal, prefill: Shape, prefill_replicas: int, curve: Curve, replicas: int
) -> tuple[float, float]:
    """The most requests a second, and the clients that it takes."""
    clients, prefill_rate = math.inf, prefill_replicas * prefill.prefill_rate
    if scenario.load in ("closed_loop", "static_batch") and goal.free is None:
        clients = scenario.concurrency
    elif (
        scenario.load == "closed_loop"
        and prefill.max_ttft_ms
        and not (scenario.num_requests or scenario.has_sessions)
    ):
        # The first wave comes at once. Its wait counts in the mean, and sets the highest percentiles.
        percent = goal.limits.percentile
        waited_share = 1 / (2 * WAVES) if percent is None else 1 - WAVES * (1 - percent / 100)
        if waited_share > 0:
            clients = max(replicas, prefill_rate * prefill.max_ttft_ms / 1e3 / waited_share)
    rate = min(prefill_rate, replicas * curve.rate(clients / replicas))
    return rate, replicas * curve.batch(rate / replicas) + rate * prefill.think_s


def _candidate(
    scenario: Scenario, goal: Goal, rate: float, needed_rate: float, clients: float, headroom: float
) -> Candidate:
    if goal.free == "concurrency":
        scenario = scenario.replace(concurrency=max(1, round(clients)))
    is_able = rate * MARGIN >= needed_rate and rate > 0
    return Candidate(
        scenario,
        is_able * goal.score(scenario, rate * MARGIN * MeanRequest.of(scenario).output_len),
        headroom,
    )


def grid_size(scenario: Scenario, device: str) -> int:
    return load_device(device, scenario.set).comm_grid.size
