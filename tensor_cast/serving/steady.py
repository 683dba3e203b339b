"""Latency and throughput under a steady load, from a handful of typical steps.

Every load is a closed loop at heart. Its requests come in waves: the first all at once, the later ones
spread out by the differences in their lengths. A static batch is a single wave, saturation is a loop with
more clients than places, and an open loop is the evenly spread one that completes requests as they arrive.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from tensor_cast.scenario import Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.step import Sequences, Step

DEFAULT_WAVES = 10
"""Requests for each client where `num_requests` is not given, as public benchmarks run it."""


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
    """Of the engine's time, in steps that carry prompts."""
    steps: dict[str, Step]


class MeanRequest(NamedTuple):
    input_len: float
    output_len: float
    cached: float
    new: float
    """Prompt tokens that are computed."""
    decode_steps: float
    spread: float
    """Half the range of the lengths, as a share of their mean."""

    @classmethod
    def of(cls, scenario: Scenario, deployment: Deployment) -> "MeanRequest":
        ratio = scenario.length_range_ratio
        input_len, output_len = (
            max(1, n * (1 + ratio) / 2) for n in (scenario.input_len, scenario.output_len)
        )
        prompt = deployment.prompt_len(input_len)
        cached = min(prompt * scenario.prefix_cache_hit_rate, prompt - 1)
        spread = (1 - ratio) / (1 + ratio)
        return cls(
            input_len, output_len, cached, prompt - cached, deployment.decode_steps(output_len), spread
        )

    @property
    def context(self) -> float:
        """Tokens held halfway through decoding."""
        return self.cached + self.new + (self.output_len - 1) / 2

    def prompts(self, count: float) -> tuple[Sequences, ...]:
        """So many prompts in one step; less than one is a chunk from the middle."""
        if count >= 1:
            return (Sequences(count, self.new, self.cached),)
        return (Sequences(1, count * self.new, self.cached + (1 - count) * self.new / 2),)

    def decodes(self, count: float, deployment: Deployment) -> tuple[Sequences, ...]:
        return (Sequences(count, 1 + deployment.speculative_tokens, self.context),) if count >= 0.5 else ()

    def places(self, deployment: Deployment) -> float:
        """Requests that one rank runs at once."""
        memory = deployment.memory
        final_len = self.cached + self.new + self.output_len
        held = memory.requests(final_len)
        if deployment.engine.preempts:
            # A pool that is kept full holds requests of every age, less the one that waits for room.
            held = max(held, memory.requests(self.context) - 0.5)
        return max(1, math.floor(min(held, deployment.max_num_seqs * deployment.layout.pp)))

    def prompts_per_step(self, deployment: Deployment, decoding: float) -> float:
        budget = deployment.max_num_batched_tokens * deployment.layout.pp
        room = max(1, budget - decoding * (1 + deployment.speculative_tokens)) / self.new
        whole_prompts = not deployment.engine.chunks_prompts and self.new <= deployment.max_num_batched_tokens
        return max(1, math.floor(room)) if whole_prompts else room

    def performance(
        self, ttft_us: float, decoding_us: float, requests_per_s: float, **details: object
    ) -> Performance:
        return Performance(
            ttft_ms=ttft_us / 1e3,
            tpot_ms=decoding_us / 1e3 / (self.output_len - 1) if self.output_len > 1 else None,
            e2e_s=(ttft_us + decoding_us) / 1e6,
            output_tokens_per_s=requests_per_s * self.output_len,
            requests_per_s=requests_per_s,
            **details,  # type: ignore[arg-type]
        )


class Wave(NamedTuple):
    """How the prompts of one wave fall into steps."""

    window: float
    """Steps over which they arrive."""
    steps: float
    """Steps that carry any."""
    prompts: float
    """In such a step, on the busiest rank."""
    waited: float
    """Such steps until a request has its first token."""
    company: float
    """Prompts that arrive with a given one, itself included."""


class Cycle(NamedTuple):
    """One request's life in a wave that has another before and after it."""

    ttft_us: float
    decoding_us: float
    prefill_us: float
    window: float
    step: Step

    @property
    def total_us(self) -> float:
        return self.ttft_us + self.decoding_us


class Loop:
    """One replica with `clients` requests in flight and room for them all."""

    def __init__(self, deployment: Deployment, request: MeanRequest, clients: float) -> None:
        self.deployment, self.request, self.clients = deployment, request, clients
        self.ranks = min(clients, deployment.layout.attention_dp)
        self.batch = clients / self.ranks
        self.mixes = deployment.engine.mixes_decodes and request.decode_steps > 0
        self.front_end_us = deployment.front_end_us(request.input_len)
        self.decode_step = Step(decode=request.decodes(self.batch, deployment))
        self.decode_us: float = deployment.round_us(self.decode_step)
        # However many clients there are, prompts feed no more decodes than this.
        fed = request.decode_steps * request.prompts_per_step(deployment, 0)
        self.most_decoding = min(self.batch - 1, fed / (1 + request.decode_steps / request.new)) * self.mixes
        self.room = request.prompts_per_step(deployment, self.most_decoding)
        self.burst_steps = math.ceil(self.batch / self.room - 1e-9)

    def mixed(self, prompts: float, decoding: float, mean_prompts: float) -> tuple[Step, float]:
        """The step of the busiest rank, and its time."""
        request = self.request
        step = Step(request.prompts(prompts), request.decodes(decoding * self.mixes, self.deployment))
        ranks = self.deployment.layout.attention_dp
        if ranks > 1:
            mean_tokens = (step.tokens - (prompts - mean_prompts) * request.new) * self.ranks / ranks
            step = step._replace(mean_rank_tokens=mean_tokens)
        return step, self.deployment.round_us(step, prompts)

    def cycle(self, scatter: float, *, queued: bool = False, poisson: bool = False) -> Cycle:
        """`scatter` is the number of steps by which unequal lengths have spread a wave."""
        batch, life, decode_us = self.batch, self.request.decode_steps, self.decode_us
        wave = self._mixed_wave(scatter) if self.mixes else self._paused_wave(scatter, queued or poisson)
        mean_prompts = batch / wave.steps
        decoding = min(max(0, batch - max(1, mean_prompts * wave.waited)), self.most_decoding)
        step, mixed_us = self.mixed(wave.prompts, decoding, mean_prompts)

        # An arrival waits out the step in progress and those already scheduled, unless the engine is idle.
        plain = max(0, wave.window - wave.steps * self.mixes)
        weight = mixed_us / decode_us if poisson else 1 if self.mixes else 0
        carrying = wave.steps * weight * (1 - 1 / self.clients)
        met_us = (carrying * mixed_us + plain * decode_us) / (carrying + plain) if carrying else decode_us
        busy = min(1, self.clients - 1) * (1 if scatter and self.mixes else 1 - 1 / wave.window)
        until_scheduled_us = max(self.front_end_us + met_us / 2, 0 if poisson else met_us)
        until_scheduled_us += self.deployment.timing.lag_steps * met_us
        delay_us = 0 if queued else busy * until_scheduled_us + (1 - busy) * self.front_end_us
        delay_steps = delay_us / (busy * met_us + (1 - busy) * decode_us)

        # A request more often finds itself in a large group than in a small one.
        company = min(self.room, wave.company) / max(wave.prompts, 1)
        service_us = wave.waited * mixed_us + max(0, company - 1) * max(0, mixed_us - decode_us * self.mixes)
        plain_steps = life + delay_steps + (wave.waited - wave.steps) * self.mixes
        total_us = wave.steps * mixed_us + max(0, plain_steps) * decode_us
        ttft_us = max(delay_us + service_us, total_us - life * mixed_us if self.mixes else 0)
        ttft_us = min(ttft_us, total_us - life * decode_us)
        return Cycle(ttft_us, total_us - ttft_us, wave.steps * mixed_us, wave.window, step)

    def _mixed_wave(self, scatter: float) -> Wave:
        """Prompts join the steps in which they happen to arrive."""
        batch, room = self.batch, self.room
        chunks = math.ceil(1 / room - 1e-9)
        window = min(self.burst_steps + scatter, max(self.request.decode_steps + chunks, self.burst_steps))
        carrying = window * (1 - (1 - min(1, chunks / window)) ** self.clients)
        steps = max(carrying, batch / room if scatter else self.burst_steps)
        prompts = batch / steps
        if self.ranks > 1 and scatter:
            prompts = min(max(prompts, _busiest(batch / window, self.ranks, batch) / chunks), room)
        # Arrivals queue for the token budget, though never for longer than they are scattered.
        load = batch / room / window
        backlog = load / (2 * max(1 - load, 1e-9))
        queueing = min(backlog * (1 - 1 / batch) / room * min(1, load + 1 / room), scatter / 4)
        company = 1 + (batch - 1) / window if scatter else 1
        return Wave(window, steps, prompts, max(1, 1 / prompts) + queueing, company)

    def _paused_wave(self, scatter: float, prompt_at_once: bool) -> Wave:
        """Decoding pauses for prompts. All that are on their way when a pause begins are served in it."""
        window = max(1, min(scatter, self.request.decode_steps))
        on_the_way_us = self.front_end_us + self.deployment.timing.lag_steps * self.decode_us
        shortest_pause_us = self.mixed(min(1, self.room), 0, min(1, self.room))[1]
        merged_steps = (
            0 if prompt_at_once else 1 / (1 / shortest_pause_us + 1 / max(on_the_way_us, 1)) / self.decode_us
        )
        slots = max(1, window / (1 + merged_steps))
        pauses = slots * (1 - (1 - 1 / slots) ** self.clients)
        together = _busiest(self.batch / slots, self.ranks, self.batch)
        together = together if self.ranks > 1 else self.batch / pauses
        steps = max(math.ceil(together / self.room - 1e-9), 1)
        company = 1 + (self.batch - 1) / slots
        waited = (max(steps, company / self.room) + max(1, steps / together)) / 2
        return Wave(window, pauses * steps, together / steps, waited, company)


def steady_state(scenario: Scenario, deployment: Deployment) -> Performance:
    request = MeanRequest.of(scenario, deployment)
    places = request.places(deployment) * deployment.ranks
    if scenario.request_rate:
        return _open_loop(deployment, request, scenario.request_rate, scenario.num_requests, places)
    clients, requests = clients_and_requests(scenario, places)
    return _closed_loop(deployment, request, clients, requests, places)


def clients_and_requests(scenario: Scenario, places: float) -> tuple[float, float]:
    if scenario.load == "static_batch":
        return scenario.concurrency, scenario.concurrency
    if scenario.load == "max_throughput":
        requests = scenario.num_requests or DEFAULT_WAVES * places
        return requests, requests
    requests = scenario.num_requests or DEFAULT_WAVES * scenario.concurrency
    return min(scenario.concurrency, requests), requests


def _closed_loop(
    deployment: Deployment, request: MeanRequest, clients: float, requests: float, places: float
) -> Performance:
    running = min(clients, places)
    loop = Loop(deployment, request, max(1, running / deployment.layout.replicas))
    batch, life, decode_us = loop.batch, request.decode_steps, loop.decode_us
    waves = requests / running
    later = waves - 1

    burst, per_step = loop.burst_steps, batch / loop.burst_steps
    place_in_burst = (burst + max(1, 1 / per_step)) / 2
    behind = burst - place_in_burst
    if loop.mixes:  # a request decodes while the rest of the burst is prefilled
        behind = behind if burst <= life else min(behind, life * (1 - life / (2 * burst)))
    step, burst_us = loop.mixed(per_step, per_step * behind, per_step)
    ttft_us = loop.front_end_us + place_in_burst * burst_us
    decoding_us = behind * burst_us + (life - behind * loop.mixes) * decode_us
    prefill_us = burst * burst_us
    duration_us = loop.front_end_us + prefill_us + (life - behind * loop.mixes) * decode_us

    # The run ends with steps that are not full: stragglers, and a last wave that is short of requests.
    thin_steps = behind * loop.mixes + min(
        life / 2, request.spread * life * math.sqrt(waves) * (1 - 1 / running)
    )
    if later:
        # Sums of uniform lengths spread as their square root; this is the window's mean over the run.
        scatter = 1.4 * request.spread * life * math.sqrt(waves) if batch * loop.ranks > 1 else 0
        cycle = loop.cycle(scatter, queued=clients > places)
        step = cycle.step
        ttft_us = (ttft_us + later * cycle.ttft_us) / waves
        decoding_us = (decoding_us + later * cycle.decoding_us) / waves
        duration_us += later * cycle.total_us
        prefill_us += later * cycle.prefill_us
        thin_steps += (math.ceil(waves - 1e-9) - waves) * max(0, life - cycle.window)
        waiting = clients - running
        if waiting:
            in_step = max(0, 1 - cycle.window / (life + 1))
            first_wait = (
                (waiting + running * in_step) / 2
                if waiting > running
                else waiting / 2 + (running - waiting / 2) * in_step
            )
            ttft_us += cycle.total_us / running * waiting * (requests - clients + first_wait) / requests
    if thin_steps and batch > 1:
        half_us = deployment.round_us(Step(decode=request.decodes(max(1, batch / 2), deployment)))
        empty_us = decode_us - (decode_us - half_us) * batch / (batch - max(1, batch / 2))
        duration_us += thin_steps * max(0, empty_us)
    elif thin_steps:
        duration_us += thin_steps * decode_us
    return request.performance(
        ttft_us,
        decoding_us,
        requests / duration_us * 1e6,
        running=running,
        queued=clients > places,
        prefill_share=prefill_us / duration_us,
        steps={"prefill": step, "decode": loop.decode_step},
    )


def _open_loop(
    deployment: Deployment, request: MeanRequest, rate: float, requests: int | None, places: float
) -> Performance:
    replicas = deployment.layout.replicas
    most = places / replicas

    def evenly_spread(clients: float) -> tuple[Loop, Cycle]:
        loop = Loop(deployment, request, clients)
        return loop, loop.cycle(max(1, request.decode_steps) * 4, poisson=True)

    def others_per_s(clients: float) -> float:
        """A Poisson arrival meets as many others as are there on average."""
        return (clients - 1) / evenly_spread(clients)[1].total_us * 1e6 * replicas

    loop, cycle = evenly_spread(most)
    capacity = places / cycle.total_us * 1e6
    queue_us = 0.0
    if rate >= capacity:
        # The queue grows for as long as the run lasts.
        queue_us = (requests or DEFAULT_WAVES * places) / 2 * (1 / capacity - 1 / rate) * 1e6
    else:
        loop, cycle = evenly_spread(solve(others_per_s, rate, 1, most))
        queue_us = _wait_for_a_place(rate / capacity, most) * cycle.total_us
    served = min(rate, capacity)
    return request.performance(
        cycle.ttft_us + queue_us,
        cycle.decoding_us,
        served,
        running=served * cycle.total_us / 1e6,
        queued=rate >= capacity,
        prefill_share=cycle.prefill_us / cycle.total_us,
        steps={"prefill": cycle.step, "decode": loop.decode_step},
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


def _busiest(mean: float, ranks: float, most: float) -> float:
    """Arrivals at the busiest of several ranks, in a step that has any."""
    if mean >= most:
        return most
    if mean > 30:
        return min(most, mean + math.sqrt(2 * mean * math.log(ranks)) * 0.8)
    term = at_most = math.exp(-mean)
    expected, count = 0.0, 0
    while at_most < 1 - 1e-4 * min(mean, 1) and count < most:
        expected += 1 - at_most**ranks
        count += 1
        term *= mean / count
        at_most += term
    return expected / (1 - math.exp(-mean * ranks))
