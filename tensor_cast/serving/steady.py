"""Latency and throughput under a steady load.

Every load is a closed loop at heart. Its requests come in waves: the first all at once, the later ones
spread out by the differences in their lengths. A static batch is a single wave, saturation is a loop with
more clients than places, and an open loop is the evenly spread one that completes requests as they arrive.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from tensor_cast.scenario import Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.waves import DEFAULT_WAVES, PREEMPTION_SHARE, Cycle, Loop, MeanRequest
from tensor_cast.step import Step

SCATTER_PER_HALF_RANGE = 1.4
"""The even spread that crowds arrivals as much as a wave's bell curve does, on average over a run."""
STRAINED_LOAD = 0.85
"""Past this share of an open loop's capacity, replays drift away."""


class Performance(NamedTuple):
    """Means per request, and rates over the whole deployment."""

    ttft_ms: float
    tpot_ms: float | None
    e2e_s: float
    output_tokens_per_s: float | None
    requests_per_s: float
    running: float
    queued: bool
    """More is asked for than the engine serves at once, or in time."""
    prefill_share: float
    """Of the time of the engine that decodes, in steps that carry prompts."""
    steps: dict[str, Step]
    strained: bool = False
    """An open loop so near its limit that latency turns on the routing and on chance."""

    @classmethod
    def of(
        cls, request: MeanRequest, ttft_us: float, decoding_us: float, requests_per_s: float, **details: Any
    ) -> "Performance":
        return cls(
            ttft_ms=ttft_us / 1e3,
            tpot_ms=decoding_us / 1e3 / (request.output_len - 1) if request.output_len > 1 else None,
            e2e_s=(ttft_us + decoding_us) / 1e6,
            output_tokens_per_s=requests_per_s * request.output_len,
            requests_per_s=requests_per_s,
            **details,
        )


def steady_state(scenario: Scenario, deployment: Deployment) -> Performance:
    request = MeanRequest.of(scenario, deployment)
    places = request.places(deployment) * deployment.ranks
    if scenario.request_rate:
        return _open_loop(deployment, request, scenario.request_rate, scenario.num_requests, places)
    clients, requests = request.clients_and_requests(scenario, deployment)
    return _closed_loop(deployment, request, clients, requests, places)


def _closed_loop(
    deployment: Deployment, request: MeanRequest, clients: float, requests: float, places: float
) -> Performance:
    running = min(clients, places)
    loop = Loop(deployment, request, max(1, running / deployment.layout.replicas))
    life, waves = request.decode_steps, requests / running
    opening = cycle = loop.opening()
    # Sums of uniform lengths spread as their square root.
    half_range = request.spread * life * math.sqrt(waves)
    if waves > 1:
        cycle = loop.cycle(SCATTER_PER_HALF_RANGE * half_range * (loop.clients > 1), queued=clients > places)

    def over_run(of: Callable[[Cycle], float]) -> float:
        return of(opening) + (waves - 1) * of(cycle)

    ttft_us = over_run(lambda wave: wave.ttft_us) / waves
    decoding_us = over_run(lambda wave: wave.decoding_us) / waves
    duration_us, prefill_us = over_run(lambda wave: wave.total_us), over_run(lambda wave: wave.prefill_us)

    # The run ends with steps that are not full: stragglers, and a last wave that is short of requests.
    missing = math.ceil(waves - 1e-9) - waves
    short_steps = max(0, life - cycle.window)
    thin_steps = min(life / 2, half_range * (1 - 1 / running)) + missing * short_steps
    duration_us += thin_steps * loop.empty_step_us
    decoding_us -= missing * (1 - missing) / waves * life * (loop.decode_us - loop.empty_step_us)

    if waiting := clients - running:
        # Those sent at the start wait for whole waves; those sent later, for the queue ahead of them.
        first_us = (
            cycle.total_us * max(1, clients / running / 2)
            + min(1, waiting / running) * opening.prefill_us / 2
        )
        first_us -= max(0, cycle.ttft_us - opening.prefill_us / loop.burst_steps)
        ttft_us += waiting * (first_us + (requests - clients) * cycle.total_us / running) / requests
    started, recomputed = request.preemption(deployment, clients)
    if recomputed:
        lost_us = opening.prefill_us * recomputed / request.new
        parked_us = (decoding_us + lost_us) * max(0, started / running - 1) * PREEMPTION_SHARE
        ttft_us = max(ttft_us * (1 + waves * lost_us / duration_us) - parked_us, ttft_us / 4)
        decoding_us += lost_us + parked_us
        duration_us, prefill_us = duration_us + waves * lost_us, prefill_us + waves * lost_us
    return Performance.of(
        request,
        ttft_us,
        decoding_us,
        requests / duration_us * 1e6,
        running=running,
        queued=clients > places,
        prefill_share=prefill_us / duration_us,
        steps={"prefill": cycle.step, "decode": loop.decode_step},
    )


def _open_loop(
    deployment: Deployment, request: MeanRequest, rate: float, requests: int | None, places: float
) -> Performance:
    replicas = deployment.layout.replicas
    most = places / replicas
    pauses = not deployment.engine.mixes_decodes and request.decode_steps > 0
    full = Loop(deployment, request, most, poisson=True)
    scatter = SCATTER_PER_HALF_RANGE * (request.spread * request.decode_steps * math.sqrt(DEFAULT_WAVES))
    crowded = Loop(deployment, request, most).cycle(scatter, queued=True) if pauses else None

    def cycle_of(loop: Loop, rate: float) -> Cycle:
        if crowded is None:
            return loop.cycle(max(1, request.decode_steps) * 4)
        # Pauses cannot follow one another for ever: once every place is taken, prompts wait and gather.
        cycles = loop.paused_at(rate / replicas / 1e6), crowded
        return min(cycles, key=lambda cycle: cycle.total_us)

    def others_per_s(clients: float) -> float:
        """A Poisson arrival meets as many others as are there on average."""
        loop = Loop(deployment, request, clients, poisson=True)
        return (clients - 1) / cycle_of(loop, rate).total_us * 1e6 * replicas

    loop, cycle = full, cycle_of(full, rate)
    capacity = places / cycle.total_us * 1e6
    if pauses and rate >= capacity:  # fewer arrivals also mean fewer pauses
        capacity = solve(lambda rate: rate * cycle_of(full, rate).total_us / 1e6, places, capacity, rate)
        cycle = cycle_of(full, capacity)
    if rate >= capacity:
        # The queue grows for as long as the run lasts.
        queue_us = (requests or DEFAULT_WAVES * places) / 2 * (1 / capacity - 1 / rate) * 1e6
    else:
        loop = Loop(deployment, request, solve(others_per_s, rate, 1, most), poisson=True)
        cycle = cycle_of(loop, rate)
        queue_us = _wait_for_a_place(rate / capacity, most) * cycle.total_us
    served = min(rate, capacity)
    return Performance.of(
        request,
        cycle.ttft_us + queue_us,
        cycle.decoding_us,
        served,
        running=served * cycle.total_us / 1e6,
        queued=rate >= capacity,
        prefill_share=cycle.prefill_us / cycle.total_us,
        steps={"prefill": cycle.step, "decode": loop.decode_step},
        strained=rate > STRAINED_LOAD * capacity or cycle is crowded,
    )


def solve(rising: Callable[[float], float], target: float, low: float, high: float) -> float:
    """Where a rising function reaches the target, or the nearer bound; bisects the logarithm to 0.05%."""
    while high > low * 1.0005:
        middle = math.sqrt(low * high)
        low, high = (middle, high) if rising(middle) < target else (low, middle)
    return low


def _wait_for_a_place(load: float, places: float) -> float:
    """In service times: Sakasegawa's approximation, halved since service times hardly vary."""
    return float(load ** (math.sqrt(2 * (places + 1)) - 1) / (2 * places * (1 - load)))
