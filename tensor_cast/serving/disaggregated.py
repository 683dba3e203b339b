"""Separate prefill and decode pools under a steady load, and the KV transfer between them."""

import math

from tensor_cast.cost import Kernels
from tensor_cast.scenario import LAYOUT_FIELDS, Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.steady import STRAINED_LOAD, Performance, solve
from tensor_cast.serving.waves import DEFAULT_WAVES, MeanRequest
from tensor_cast.step import Step


def pool_scenario(scenario: Scenario, pool: str) -> Scenario:
    """One pool as a deployment of its own. What it leaves open is taken from the plain fields."""
    fields = {
        name: getattr(scenario, f"{pool}_{name}") or getattr(scenario, name)
        for name in ("device", "price_per_hour", *LAYOUT_FIELDS)
    }
    fields["num_devices"] = getattr(scenario, f"{pool}_devices")
    if pool == "prefill":
        fields["output_len"] = 1
    return scenario.model_copy(update=fields)


class Transfer:
    """Moves one prompt's cache. Each device sends or receives its own shard over its own link."""

    def __init__(self, prefill: Deployment, decode: Deployment) -> None:
        self.pools = (prefill, decode)
        self.links = []
        for pool in self.pools:
            pool.device.require_devices(2)
            # The pools lie side by side in one grid, or else meet at the outermost level of each.
            distance = pool.device.comm_grid.size // 2
            if prefill.device.name == decode.device.name:
                pool.device.require_devices(prefill.num_devices + decode.num_devices)
                distance = min(distance, max(prefill.num_devices, decode.num_devices))
            self.links.append(Kernels(pool.device, pool.engine.name).collective("send_recv", 2, distance))

    def time_us(self, prompt_len: float) -> float:
        ends = zip(self.pools, self.links, strict=True)
        return float(max(link(pool.memory.request_bytes(prompt_len)).time_us for pool, link in ends))


def prefill_rate(deployment: Deployment, scenario: Scenario) -> float:
    """Requests a second that a pool sustains when it does nothing but prefill."""
    request = MeanRequest.of(scenario, deployment)
    prompts = _full_step_prompts(deployment, request)
    return float(
        deployment.ranks * prompts / deployment.round_us(Step(request.prompts(prompts)), prompts) * 1e6
    )


def _full_step_prompts(deployment: Deployment, request: MeanRequest) -> float:
    held = max(1, deployment.memory.requests(request.cached + request.new))
    return min(request.prompts_per_step(deployment, 0), held, deployment.max_num_seqs)


def disaggregated_state(scenario: Scenario, prefill: Deployment, decode: Deployment) -> Performance:
    """The rate at which the requests in both pools, and those that queue, add up to the load."""
    request = MeanRequest.of(scenario, decode)
    transfer_us = Transfer(prefill, decode).time_us(request.cached + request.new)
    link_rate = min(prefill.ranks, decode.ranks) / transfer_us * 1e6 if transfer_us else math.inf
    top_rate = min(prefill_rate(prefill, scenario), link_rate)
    chunks = math.ceil(1 / _full_step_prompts(prefill, request) - 1e-9)
    prefill_step = Step(request.prompts(1 / chunks))
    if prefill.layout.attention_dp > 1:
        prefill_step = prefill_step._replace(
            mean_rank_tokens=prefill_step.tokens / prefill.layout.attention_dp
        )
    alone_us = chunks * prefill.round_us(prefill_step, 1 / chunks)
    unqueued_us = (
        prefill.front_end_us(request.input_len) + alone_us + transfer_us + decode.timing.handover_ms * 1e3
    )
    places = request.places(decode) * decode.ranks
    clients, requests = (
        (math.inf, 0.0) if scenario.request_rate else request.clients_and_requests(scenario, decode)
    )

    # Prompts that arrive together share a step, and requests of equal lengths mostly go on doing so.
    together = min(_full_step_prompts(prefill, request), clients / prefill.ranks)
    convoy_us = max(0, together - 1) * prefill.ranks / top_rate * 1e6
    unqueued_us += convoy_us / 2 * (not request.spread and not scenario.request_rate)

    def decode_step(running: float) -> Step:
        return Step(decode=request.decodes(max(1, running / decode.ranks), decode))

    def decoding_us(running: float) -> float:
        return float(request.decode_steps * decode.round_us(decode_step(running)))

    def rate_at(running: float) -> float:
        return running / max(decoding_us(running), 1) * 1e6

    def admission_us(running: float) -> float:
        """The first token waits out the decode pool's step in progress, and those already scheduled."""
        busy = min(1, running * (1 - 1 / clients) / decode.layout.replicas)
        return float(busy * (0.5 + decode.lag_steps) * decode.round_us(decode_step(running)))

    def ttft_at(rate: float, running: float) -> float:
        load = rate / top_rate
        if load >= 1:
            return math.inf
        busy = min(1, max(load, rate * alone_us / 1e6 / prefill.layout.replicas))
        queue_us = (1 - 1 / clients) * busy * alone_us / (2 * (1 - load))
        return float(unqueued_us + queue_us + admission_us(running))

    def in_flight(running: float) -> float:
        rate = rate_at(running)
        return running + rate * ttft_at(rate, running) / 1e6

    if scenario.request_rate:
        running = solve(rate_at, min(scenario.request_rate, top_rate), 1e-9, places)
        capacity = min(top_rate, rate_at(places))
        rate, queued = min(scenario.request_rate, capacity), scenario.request_rate >= capacity
        run_length = scenario.num_requests or DEFAULT_WAVES * places
        backlog_us = run_length / 2 * (1 / rate - 1 / scenario.request_rate) * 1e6
        ttft_us = unqueued_us + backlog_us if queued else ttft_at(rate, running)
        strained = rate > STRAINED_LOAD * capacity
    else:
        running = solve(in_flight, clients, 1e-9, min(clients, places))
        steady_rate, waves = rate_at(running), requests / clients
        cycle_us = clients / steady_rate * 1e6
        queued, strained = clients > places or steady_rate > 0.95 * top_rate, False
        if waves == 1:
            running = min(clients, places, max(running, top_rate * decoding_us(running) / 1e6))
        # The opening burst queues for the prefill pool, and its overflow for places in the decode pool.
        burst_us = max(0, clients - prefill.ranks) / top_rate * 1e6
        overflow = max(0, clients - places)
        overflow_us = overflow / steady_rate * 1e6
        opening_us = unqueued_us + max(burst_us / 2, overflow_us / 2 * overflow / clients)
        ttft_us = (opening_us + (waves - 1) * max(unqueued_us, cycle_us - decoding_us(running))) / waves
        stragglers = min(0.5, request.spread * math.sqrt(waves) * (1 - 1 / clients))
        last_wave_us = unqueued_us + max(burst_us, overflow_us) + decoding_us(running) * (1 + stragglers)
        rate = requests / ((waves - 1) * cycle_us + last_wave_us) * 1e6
    return Performance.of(
        request,
        ttft_us,
        decoding_us(running),
        rate,
        running=running,
        queued=queued,
        prefill_share=0,
        steps={"prefill": prefill_step, "decode": decode_step(running)},
        strained=strained,
    )
