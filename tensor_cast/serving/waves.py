"""One wave of requests through one replica, priced from a handful of typical steps."""

import math
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from tensor_cast.scenario import Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.step import Sequences, Step

DEFAULT_WAVES = 10
"""Requests for each client where `num_requests` is not given, as public benchmarks run it."""
PREEMPTION_SHARE = 0.4
"""Replays lose this share of what a wave that starts together would, as ages mix and blocks stay cached."""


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

    def places(self, deployment: Deployment) -> int:
        """Requests that one rank runs at once."""
        memory = deployment.memory
        final_len = self.cached + self.new + self.output_len
        held = memory.requests(final_len)
        if deployment.engine.preempts:
            # A pool that is kept full holds requests of every age, less the one that waits for room.
            held = max(held, memory.requests(self.context) - 0.5)
        return max(1, math.floor(min(held, deployment.max_num_seqs * deployment.layout.pp)))

    def clients_and_requests(self, scenario: Scenario, deployment: Deployment) -> tuple[int, int]:
        """Of any load but an open loop."""
        if scenario.load == "static_batch":
            return scenario.concurrency, scenario.concurrency
        if scenario.load == "max_throughput":
            requests = scenario.num_requests or DEFAULT_WAVES * self.places(deployment) * deployment.ranks
            return requests, requests
        requests = scenario.num_requests or DEFAULT_WAVES * scenario.concurrency
        return min(scenario.concurrency, requests), requests

    def preemption(self, deployment: Deployment, clients: float) -> tuple[float, float]:
        """How many requests are admitted for their prompts, and the tokens that each then recomputes.

        Requests that start together and outgrow the pool lose, in all, its size times the logarithm of
        their surplus.
        """
        prompt_len, memory = self.cached + self.new, deployment.memory
        admitted = min(memory.requests(prompt_len), deployment.max_num_seqs * deployment.layout.pp)
        started = min(clients, admitted * deployment.ranks)
        surplus = started / max(1, memory.requests(prompt_len + self.output_len)) / deployment.ranks
        if not deployment.engine.preempts or surplus <= 1:
            return started, 0
        return started, PREEMPTION_SHARE * (prompt_len + self.output_len) * math.log(surplus)

    def outgrows(self, deployment: Deployment, running: float) -> bool:
        """Whether an engine that pre-empts has no room for so many at their final length."""
        held = deployment.memory.requests(self.cached + self.new + self.output_len)
        return deployment.engine.preempts and running > max(1, held) * deployment.ranks

    def prompts_per_step(self, deployment: Deployment, decoding: float) -> float:
        budget = deployment.max_num_batched_tokens * deployment.layout.pp
        room = (
            max(
                1, budget - sum(group.count * group.query_len for group in self.decodes(decoding, deployment))
            )
            / self.new
        )
        whole_prompts = not deployment.engine.chunks_prompts and self.new <= deployment.max_num_batched_tokens
        return min(max(1, math.floor(room)) if whole_prompts else room, deployment.max_admitted)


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
    """Means over the requests of one wave, and the time that the wave adds to the run."""

    ttft_us: float
    decoding_us: float
    total_us: float
    prefill_us: float
    window: float
    step: Step


class Loop:
    """One replica with `clients` requests in flight and room for them all."""

    def __init__(
        self, deployment: Deployment, request: MeanRequest, clients: float, *, poisson: bool = False
    ) -> None:
        self.deployment, self.request, self.clients, self.poisson = deployment, request, clients, poisson
        self.ranks = min(clients, deployment.layout.attention_dp)
        self.batch = clients / self.ranks
        self.mixes = deployment.engine.mixes_decodes and request.decode_steps > 0
        self.front_end_us = deployment.front_end_us(request.input_len)
        self.decode_step = Step(decode=request.decodes(self.batch, deployment))
        # Under Poisson arrivals the batch wanders, across the sizes that it is padded to.
        wander = math.sqrt(1.5 * (self.batch - 1)) if poisson else 0
        batches = {max(1, self.batch - wander), self.batch, self.batch + min(wander, self.batch - 1)}
        self.decode_us = fmean(deployment.round_us(Step((), request.decodes(n, deployment))) for n in batches)
        # However many clients there are, prompts feed no more decodes than this.
        idle_room = request.prompts_per_step(deployment, 0)
        fed = request.decode_steps * idle_room
        self.most_decoding = min(self.batch - 1, fed / (1 + request.decode_steps / request.new)) * self.mixes
        self.room = request.prompts_per_step(deployment, self.most_decoding)
        self.most_decoding = min(self.most_decoding, request.decode_steps * self.room)
        self.burst_steps = 1 if self.batch <= idle_room else math.ceil(self.batch / self.room - 1e-9)

    def mixed(self, prompts: float, decoding: float, mean_prompts: float) -> tuple[Step, float]:
        """The step of the busiest rank, and its time."""
        request = self.request
        step = Step(request.prompts(prompts), request.decodes(decoding * self.mixes, self.deployment))
        ranks = self.deployment.layout.attention_dp
        if ranks > 1:
            mean_tokens = (step.tokens - (prompts - mean_prompts) * request.new) * self.ranks / ranks
            step = step._replace(mean_rank_tokens=mean_tokens)
        return step, self.deployment.round_us(step, prompts)

    @cached_property
    def empty_step_us(self) -> float:
        """The part of a decode step that a smaller batch does not save."""
        half = max(1, self.batch / 2)
        half_us = self.deployment.round_us(Step(decode=self.request.decodes(half, self.deployment)))
        saved_us = (self.decode_us - half_us) / (self.batch - half) * self.batch if self.batch > 1 else 0
        return float(max(0, self.decode_us - saved_us))

    def opening(self) -> Cycle:
        """The first wave, which arrives all at once, as if no other followed."""
        steps, life = self.burst_steps, self.request.decode_steps
        prompts = self.batch / steps
        waited = (steps + max(1, 1 / prompts)) / 2
        behind = steps - waited if life else 0
        # Where steps are mixed, a request decodes while the rest of the burst is prefilled.
        if self.mixes and steps > life:
            behind = min(behind, life * (1 - life / (2 * steps)))
        head_start = behind * self.mixes
        step, mixed_us = self.mixed(prompts, prompts * behind, prompts)
        plain_us = (life - head_start) * self.decode_us
        total_us = self.front_end_us + steps * mixed_us + plain_us + head_start * self.empty_step_us
        ttft_us = self.front_end_us + waited * mixed_us
        return Cycle(ttft_us, behind * mixed_us + plain_us, total_us, steps * mixed_us, steps, step)

    def cycle(self, scatter: float, *, queued: bool = False) -> Cycle:
        """A wave between two others, which unequal lengths have spread by `scatter` steps."""
        batch, life, decode_us = self.batch, self.request.decode_steps, self.decode_us
        wave = self._mixed_wave(scatter) if self.mixes else self._paused_wave(scatter, queued)
        mean_prompts = batch / wave.steps
        decoding = min(max(0, batch - max(1, mean_prompts * wave.waited)), self.most_decoding)
        step, mixed_us = self.mixed(wave.prompts, decoding, mean_prompts)

        delay_steps, delay_us = (0.0, 0.0) if queued else self._until_scheduled(wave, mixed_us, scatter)

        # A request more often finds itself in a large group than in a small one.
        company = min(self.room, wave.company) / max(wave.prompts, 1)
        service_us = wave.waited * mixed_us + max(0, company - 1) * max(0, mixed_us - decode_us * self.mixes)
        plain_steps = life + delay_steps + (wave.waited - wave.steps) * self.mixes
        total_us = wave.steps * mixed_us + max(0, plain_steps) * decode_us
        ttft_us = max(delay_us + service_us, total_us - life * mixed_us if self.mixes else 0)
        ttft_us = min(ttft_us, total_us - life * decode_us) if life else total_us
        decoding_us = total_us - ttft_us
        if self.poisson:
            # Unlike clients that take turns, it also finds a backlog of prompts (Pollaczek and Khinchine).
            delay_each_us = max(0, mixed_us - decode_us * self.mixes) * max(1, 1 / wave.prompts)
            load = wave.steps * max(0, mixed_us - decode_us * self.mixes) * (1 - 1 / self.clients) / total_us
            decoding_us += min(life, 1) * load * delay_each_us / (2 * (1 - load) ** 2)
            decoding_us = min(decoding_us, life * max(mixed_us, decode_us)) if self.mixes else decoding_us
        return Cycle(ttft_us, decoding_us, total_us, wave.steps * mixed_us, wave.window, step)

    def paused_at(self, per_us: float) -> Cycle:
        """At a Poisson rate, where decoding waits: pauses follow one another until one sees no arrival."""
        decode_us, life = self.decode_us, self.request.decode_steps
        lag_us = self.deployment.lag_steps * decode_us
        between_us = lag_us - decode_us / math.expm1(-per_us * decode_us)
        group = 1.0  # prompts in a pause: longer pauses gather more, and more take longer
        for _ in range(50):
            busiest = max(1, group / self.deployment.layout.attention_dp)
            steps = max(math.ceil(1 / self.room - 1e-9), busiest / self.room)
            step, step_us = self.mixed(busiest / steps, 0, min(busiest, group / self.ranks) / steps)
            pause_us = steps * step_us
            arrivals = min(per_us * pause_us, 20)
            in_a_row = 1 - math.expm1(-arrivals - per_us * lag_us) * math.exp(arrivals)
            before, group = group, min(self.clients + 1, per_us * (between_us / in_a_row + pause_us))
            if group < before * 1.002:
                break
        stretch = 1 + in_a_row * pause_us / between_us
        paused = 1 - 1 / stretch
        wait_us = paused * pause_us / 2 + min(1, self.clients - 1) * (decode_us / 2 + lag_us) / stretch
        ttft_us = self.front_end_us + wait_us + pause_us
        # Its decoding begins behind the prompts that arrived during its own.
        decoding_us = life * decode_us * stretch + (stretch - 1) * pause_us
        total_us = ttft_us + decoding_us
        return Cycle(ttft_us, decoding_us, total_us, paused * total_us, life, step)

    def _until_scheduled(self, wave: Wave, mixed_us: float, scatter: float) -> tuple[float, float]:
        """Steps and time: an arrival waits out the step in progress, and those already scheduled."""
        lag, decode_us, front_end_us = self.deployment.lag_steps, self.decode_us, self.front_end_us
        if self.mixes and not scatter:
            # In a wave of equal requests, those steps carry the prompts of the groups that came back before.
            groups = wave.window if self.batch > 1 else 1
            ahead = min(lag + max(1, front_end_us / decode_us + 0.5), groups - 1)
            carrying = ahead - ahead * (ahead + 1) / (2 * groups)
            rest_us = max((ahead - carrying) * decode_us, front_end_us - carrying * mixed_us)
            return carrying + rest_us / decode_us, carrying * mixed_us + rest_us
        plain = max(0, wave.window - wave.steps * self.mixes)

        def mean_step_us(carrying: float) -> float:
            return (carrying * mixed_us + plain * decode_us) / (carrying + plain) if carrying else decode_us

        others = wave.steps * (1 - 1 / self.clients)
        next_us = mean_step_us(others * self.mixes)
        if self.poisson:  # more likely to land in a long step than in a short one
            met_us = mean_step_us(others * mixed_us / decode_us)
            busy_us = front_end_us + met_us / 2 + lag * next_us
        else:  # sent as a step begins
            met_us = next_us
            busy_us = max(front_end_us + met_us / 2, met_us) + lag * met_us
        busy = min(1, self.clients - 1) * (1 if self.mixes else 1 - 1 / wave.window)
        delay_us = busy * busy_us + (1 - busy) * front_end_us
        return delay_us / (busy * met_us + (1 - busy) * decode_us), delay_us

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
        if self.poisson:
            # The same queue, but waiting in it also spreads the arrivals, so that it grows smoothly.
            slack = self.request.decode_steps + chunks - batch / room
            wait_each = (1 - 1 / batch) / room * min(1, load + 1 / room) / 2
            queueing = (math.sqrt(slack**2 + 4 * wait_each * batch / room) - slack) / 2
        company = 1 + (batch - 1) / window if scatter else 1
        return Wave(window, steps, prompts, max(1, 1 / prompts) + queueing, company)

    def _paused_wave(self, scatter: float, queued: bool) -> Wave:
        """Decoding pauses for prompts. All that are on their way when a pause begins are served in it."""
        shortest_pause_us = self.mixed(min(1, self.room), 0, min(1, self.room))[1]
        on_the_way_us = self.front_end_us * shortest_pause_us / (self.front_end_us + shortest_pause_us)
        merged_steps = 0 if queued else self.deployment.lag_steps + on_the_way_us / self.decode_us
        # In a crowded wave, even the thin ends of the bell curve cause pauses.
        ends = 0.16 * math.log1p(self.clients * (1 + merged_steps) / max(1, scatter))
        window = max(1, min(scatter * (1 + ends), self.request.decode_steps))
        slots = max(1, window / (1 + merged_steps))
        pauses = slots * (1 - (1 - 1 / slots) ** self.clients)
        together = _busiest(self.batch / slots, self.ranks, self.batch)
        together = together if self.ranks > 1 else self.batch / pauses
        steps = max(math.ceil(together / self.room - 1e-9), 1)
        company = 1 + (self.batch - 1) / slots
        waited = (max(steps, company / self.room) + max(1, steps / together)) / 2
        return Wave(window, pauses * steps, together / steps, waited, company)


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
