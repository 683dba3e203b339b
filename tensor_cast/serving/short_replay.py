"""Where typical steps do not describe a steady load, and the short replay that answers it instead."""

import math

import numpy as np
from numpy.typing import NDArray

from tensor_cast.serving.cluster import Cluster
from tensor_cast.serving.placed import Placed
from tensor_cast.serving.steady import Performance
from tensor_cast.serving.waves import DEFAULT_WAVES, MeanRequest
from tensor_cast.serving.workload import generate

Floats = NDArray[np.float64]

OPEN_LOOP_REQUESTS = 1000
MOST_REQUESTS, MOST_RANKS = 4000, 128
"""About half a second's work."""
PREEMPTING_TOKENS_PER_REQUEST = 150
"""A full pool is checked at nearly every step, so this many output tokens cost as much as a request."""

# Beyond these bounds, estimates were seen to stray over 5% from replays.
LONG_RUN_WAVES = 25
SHORT_DECODE_STEPS = 64
FEW_CLIENTS = 100
CROWDED_ARRIVALS = 0.33
"""In a step, of requests with unequal lengths."""
BUSY_PREFILL_SHARE, BUSY_OPEN_PREFILL_SHARE, BUSY_ROUTED_PAUSE_SHARE = 0.4, 0.2, 0.03
LONG_WAIT_SHARE = 0.15
"""Of a request's life, before its first token."""


def doubt(placed: Placed, estimate: Performance) -> str | None:
    """Why the estimate may be far from what a replay shows."""
    scenario, deployment, running = placed.scenario, placed.deployment, estimate.running
    request = MeanRequest.of(scenario, deployment)
    if request.outgrows(deployment, running):
        return "The KV pool cannot hold the running requests at full length, and the engine may pre-empt"
    if scenario.request_rate:
        pauses_on_ranks = not deployment.engine.mixes_decodes and deployment.ranks > 1
        busy_share = BUSY_ROUTED_PAUSE_SHARE if pauses_on_ranks else BUSY_OPEN_PREFILL_SHARE
        if estimate.strained or estimate.prefill_share > busy_share:
            return "At this rate the engine is busy enough for routing and chance to matter"
        if (scenario.num_requests or math.inf) < LONG_RUN_WAVES * running:
            return f"These are long-run figures, which {scenario.num_requests:,} requests do not reach"
        return None
    clients, requests = request.clients_and_requests(scenario, deployment)
    if not request.decode_steps or (clients == 1 and not deployment.speculative_tokens):
        return None
    if request.decode_steps < SHORT_DECODE_STEPS:
        return "With outputs this short, each prompt that interrupts them counts"
    if requests <= 2 * min(clients, request.places(deployment) * deployment.ranks):
        is_ragged = request.spread or running % deployment.ranks or scenario.disaggregated
        return "The last requests decide the length of so brief a run" if is_ragged else None
    waits_long = scenario.disaggregated and estimate.ttft_ms / 1e3 > LONG_WAIT_SHARE * estimate.e2e_s
    if clients <= FEW_CLIENTS and (estimate.queued or waits_long):
        return "So few requests do not queue evenly"
    if scenario.disaggregated:
        return "Requests queue between the pools" if scenario.load == "max_throughput" else None
    is_crowded = running / deployment.layout.replicas > CROWDED_ARRIVALS * request.decode_steps
    is_staggered = deployment.layout.pp * deployment.layout.attention_dp > 1
    if request.spread and (is_crowded or (is_staggered and estimate.prefill_share > BUSY_PREFILL_SHARE)):
        return "Much turns on how prompts fall into steps"
    return None


def open_loop_requests(estimate: Performance | None, most: int) -> int:
    """Enough that the ramp and the drain hardly count. An overloaded engine has no steady state to reach."""
    wanted = 2 * LONG_RUN_WAVES * estimate.running if estimate and not estimate.queued else 0
    return int(min(max(OPEN_LOOP_REQUESTS, wanted), most))


def replayed(placed: Placed, estimate: Performance, most_requests: int = MOST_REQUESTS) -> Performance | None:
    """The estimate with the figures of a replay; None if that would take long."""
    scenario, deployment, running = placed.scenario, placed.deployment, estimate.running
    request = MeanRequest.of(scenario, deployment)
    clients, count = None, scenario.num_requests or 0
    is_long = count > max(most_requests, LONG_RUN_WAVES * running) and not estimate.strained
    endless = scenario.request_rate and (is_long or not count)
    if endless:
        wanted = min(max(OPEN_LOOP_REQUESTS, LONG_RUN_WAVES * running), most_requests)
        count = int(max(wanted, DEFAULT_WAVES * running))
    elif not scenario.request_rate:
        clients, count = request.clients_and_requests(scenario, deployment)
    work: float = count
    if request.outgrows(deployment, running):
        if scenario.load == "closed_loop" and not scenario.disaggregated and count > 2 * scenario.concurrency:
            return None  # sweeps are full of these, and their TPOT and throughput mostly hold
        work *= max(1, request.output_len / PREEMPTING_TOKENS_PER_REQUEST)
    ranks = max(deployment.ranks, (placed.prefill_deployment or deployment).ranks)
    if work > most_requests or ranks > MOST_RANKS:
        return None

    requests = generate(scenario, count, burstiness=1, seed=0)
    log = Cluster(placed, requests, "least_loaded", clients).run()
    sent, first, finished = (
        np.asarray(us) / 1e6 for us in (log.sent_us, log.first_token_us, log.finished_us)
    )
    if np.isnan(finished).any():
        return None
    later_tokens = np.array([each.output_len - 1 for each in requests])
    queued, requests_per_s = estimate.queued, count / (finished.max() - sent.min())
    if rate := scenario.request_rate:
        # A short run can show that a rate is too high, but not that it is sustained.
        queued = queued or bool(growing_ttft_s(sent, first - sent))
        if endless:  # it neither starts on an idle engine nor drains
            middle = slice(count // DEFAULT_WAVES, -count // DEFAULT_WAVES)
            requests_per_s = min(rate, 1 / np.diff(np.sort(finished)[middle]).mean()) if queued else rate
            sent, first, finished, later_tokens = (a[middle] for a in (sent, first, finished, later_tokens))
    tpots_s = (finished - first)[later_tokens > 0] / later_tokens[later_tokens > 0]
    return estimate._replace(
        ttft_ms=float(np.mean(first - sent)) * 1e3,
        tpot_ms=float(tpots_s.mean()) * 1e3 if tpots_s.size else None,
        e2e_s=float(np.mean(finished - sent)),
        output_tokens_per_s=float(requests_per_s * request.output_len),
        requests_per_s=float(requests_per_s),
        running=float(requests_per_s * np.mean(finished - first)) if rate else running,
        queued=queued,
    )


def growing_ttft_s(sent_s: Floats, ttft_s: Floats) -> tuple[float, float] | None:
    """The medians of the first and last quarter of the requests, if they show a queue that keeps growing."""
    if sent_s.size < 20:
        return None
    first, _, third, last = map(np.median, np.array_split(ttft_s[np.argsort(sent_s, kind="stable")], 4))
    return (
        (float(first), float(last)) if last > max(third, 3 * first, first + 0.01 * np.ptp(sent_s)) else None
    )
