"""What a user should know of how a load was served."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from tensor_cast.serving.metrics import Run
from tensor_cast.serving.served import QUEUED_SHARE, ServedLoad
from tensor_cast.serving.steady_state import RunLength
from tensor_cast.workload.draws import longest_request
from tensor_cast.workload.requests import Workload

if TYPE_CHECKING:
    from tensor_cast.workload.played_trace import Traffic

BUSY_LINK_SHARE = 0.7
CACHE_BLIND = ("least_loaded", "round_robin", "random", "polled_load")


def load_warnings(served: ServedLoad) -> Iterator[str]:
    scenario, run = served.placed.scenario, served.run
    if run is None:
        return
    if (refused := np.flatnonzero(~run.is_finished)).size:
        lengths = run.column("prompt_len") + run.column("output_len")
        named = ", ".join(f"{index + 1} ({lengths[index]:,} tokens)" for index in refused[:5])
        limit = "max_input_len" if scenario.max_input_len else "max_model_len"
        yield (
            f"{refused.size:,} of {lengths.size:,} requests can never fit the KV pool or {limit}, "
            f"and were refused: request {named}{' and more' if refused.size > 5 else ''}"
        )
    if run.is_unsettled:
        yield "These sessions last too long to reach a steady state here; the real load is heavier"
    is_steady_state = (
        run.long_run_rate and run.window is not None and (scenario.request_rate or scenario.has_sessions)
    )
    if (
        is_steady_state
        and not (run.is_overloaded and served.has_sessions)
        and run.uncertainty > 2 * RunLength.of(scenario).steady_error
    ):
        yield f"This load is slow to settle, so a seed could move its means by {2 * run.uncertainty:.0%}"
    if served.is_queued and scenario.load != "max_throughput":
        yield _queue_warning(served, run)
    if served.safe_rate:
        unit = "sessions" if scenario.has_sessions else "requests"
        # It is rounded down to two digits, so that it stays below the load that it warns of.
        step = 10 ** (math.floor(math.log10(served.safe_rate)) - 1)
        is_near = 2 * (scenario.request_rate or 0) > served.load.saturated_rate
        yield (
            f"{'This load is near saturation, where' if is_near else 'At this load, as near saturation,'} a "
            "small error in speed could move TTFT over tenfold; up "
            f"to about {served.safe_rate // step * step:,g} {unit}/s is safe from that"
        )
    if served.has_finished_any:
        yield from _traffic_warnings(served, run)
    if served.traffic:
        yield from _trace_warnings(served, run, served.traffic)


def _traffic_warnings(served: ServedLoad, run: Run) -> Iterator[str]:
    scenario, ranks = served.placed.scenario, served.placed.pool_of("prefill").ranks
    if served.has_sessions and ranks > 1 and scenario.routing in CACHE_BLIND:
        yield (
            f"{scenario.routing} routing moves a session among {ranks:,} caches, so its turns are "
            "computed again; routing session keeps it on one"
        )
    cache = run.simulator.pools[0].ranks[0].cache
    for name, tier in (("link to the host's memory", cache.host), ("storage", cache.disk)):
        if tier and (busy := tier.link.busy_us / run.simulator.now_us) > BUSY_LINK_SHARE:
            yield (
                f"The {name} is busy {min(1, busy):.0%} of the time, so turns wait for their blocks and "
                "hold memory meanwhile"
            )
    if scenario.kv_offload_gib and not run.workloads[0].shares_tokens:
        yield "No request reuses another's tokens, so KV offload has nothing to load"
    if not served.is_queued and served.placed.deployment.adapters and run.queued_share > QUEUED_SHARE:
        yield (
            f"Requests wait for one of {served.placed.deployment.adapters.slots:,} slots for adapters; "
            "raise max_loras"
        )
    longest = longest_request(scenario, served.placed.deployment.model.max_context)
    if scenario.has_sessions:
        whole = Workload.joined(run.workloads)
        so_far = (whole.input_len + whole.output_len)[whole.parent]
        if (restarts := ((whole.parent >= 0) & (whole.input_len <= so_far)).mean()) >= 0.005:
            yield (
                f"Sessions outgrow {longest:,} tokens, so {restarts:.1%} of the turns "
                "start again from a first prompt, as after compaction; a longer context would hold more"
            )
    if (
        scenario.workload
        and (cut := (run.column("prompt_len") >= longest - scenario.output_len).mean()) > 0.01
    ):
        yield f"{cut:.0%} of the workload's prompts are cut to the context of {longest:,} tokens"
    for row in served.classes():
        if row["limits_met"] is False:
            yield f"The class {row['class']} misses its limits"


def _queue_warning(served: ServedLoad, run: Run) -> str:
    scenario = served.placed.scenario
    if served.has_sessions and not served.has_timed_arrivals:
        return f"Turns spend {run.queued_share:.0%} of their time in a queue, as {served.full_pool_limit}"
    if scenario.has_sessions and run.is_overloaded:
        return (
            f"{scenario.request_rate:g} sessions/s cannot be sustained, and TTFT grows for as long as "
            "the load lasts"
        )
    if not served.has_timed_arrivals:
        preemptions = run.preemptions
        if preemptions:
            return f"The KV pool cannot hold {scenario.concurrency:,} requests, so some are pre-empted"
        return (
            f"Only {served.running:,.0f} of {scenario.concurrency:,} requests run at once, as "
            f"{served.full_pool_limit}; the rest queue, which TTFT includes"
        )
    if served.is_past_saturation or run.is_overloaded:
        most = served.load.saturated_rate if served.is_past_saturation else run.requests_per_s
        return (
            f"{scenario.request_rate:g} {'sessions' if scenario.has_sessions else 'requests'}/s cannot "
            "be sustained: at most "
            f"{most:.3g} finish, and TTFT grows for as long as the load lasts"
        )
    first_s, last_s = run.growing_ttft_s or (0, 0)
    return (
        f"The arrival rate is not sustained: median TTFT grows from {first_s:,.2f} s in the first "
        f"quarter of the requests to {last_s:,.2f} s in the last"
    )


def _trace_warnings(served: ServedLoad, run: Run, traffic: "Traffic") -> Iterator[str]:
    scenario, context = served.placed.scenario, served.placed.deployment.model.max_context
    yield from traffic.notes
    if not traffic.is_timed and scenario.concurrency == 1 and scenario.load == "closed_loop":
        yield (
            "The trace does not say when its sessions begin, so they run one at a time; give a "
            "concurrency or a request rate"
        )
    if traffic.failed:
        yield f"{traffic.failed:,} requests of the trace had failed, and are left out"
    lengths = (run.column("prompt_len") + run.column("output_len"))[run.is_finished]
    if context and (past := int((lengths > context).sum())):
        yield f"{past:,} requests are past the model's context of {context:,}, which an engine refuses"
