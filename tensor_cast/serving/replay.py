"""`replay`: requests one by one through the engine's scheduler, and what they saw."""

import json
import math
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.headings import ColumnMap
from tensor_cast.files.json import parse_json
from tensor_cast.files.records import Record
from tensor_cast.scenario import Scenario
from tensor_cast.serving.cluster import ROUTINGS, Cluster, Log
from tensor_cast.serving.placed import Placed
from tensor_cast.serving.placement import as_scenario
from tensor_cast.serving.result import Result
from tensor_cast.serving.short_replay import Floats, growing_ttft_s, open_loop_requests
from tensor_cast.serving.traces import Trace, TraceSource, read_trace
from tensor_cast.serving.unused import refuse_given
from tensor_cast.serving.waves import MeanRequest
from tensor_cast.serving.workload import Request, generate

PERCENTILES = (50, 90, 95, 99)
METRICS = ("ttft_ms", "tpot_ms", "itl_ms", "e2e_s")
MAX_GENERATED_REQUESTS = 20_000_000
MOST_UNASKED_REQUESTS = 100_000


def replay(
    model: str | Scenario,
    *,
    trace: TraceSource | Trace | None = None,
    columns: ColumnMap | str | None = None,
    time_scale: float = 1,
    routing: str = "least_loaded",
    burstiness: float = 1,
    seed: int = 0,
    max_ttft_ms: float | None = None,
    max_tpot_ms: float | None = None,
    progress: Callable[[int, int], None] | None = None,
    **fields: Any,
) -> "ReplayResult":
    """Simulate every request of a trace or, without one, of the scenario's load drawn from `seed`.

    A `time_scale` of 2 plays a trace twice as fast. With a `concurrency` above 1 its arrival times are
    ignored and that many clients work through it. Other keywords are `Scenario` fields.
    """
    scenario = as_scenario(model, fields)
    routing = routing.lower().replace("-", "_")
    amounts = {"time_scale": time_scale, "burstiness": burstiness}
    amounts_if_given = {"max_ttft_ms": max_ttft_ms, "max_tpot_ms": max_tpot_ms}
    for name, value in (amounts | {k: v for k, v in amounts_if_given.items() if v is not None}).items():
        if not 0 < value < math.inf:
            raise InputError(f"`{name}` must be a finite number above 0, not {value}")
    if routing not in ROUTINGS:
        raise InputError(f"`routing` must be one of {', '.join(ROUTINGS)}, not {routing!r}")
    if seed < 0:
        raise InputError(f"`seed` must not be negative, not {seed}")
    if trace is None and time_scale != 1:
        raise InputError("`time_scale` speeds up a `trace`; without one, raise `request_rate`")
    if burstiness != 1 and not scenario.request_rate:
        raise InputError("`burstiness` shapes generated arrivals, which need `request_rate`")
    path = os.fspath(trace) if isinstance(trace, str | os.PathLike) else None
    mapped = parse_json(columns, "`columns`") if isinstance(columns, str) else columns
    if mapped and trace is None:
        raise UnusedFieldError("column", "it names the columns of a `trace`")
    settings = {
        "trace": path,
        "columns": json.dumps(mapped) if mapped else None,
        "routing": routing,
        "seed": seed,
        **amounts,
        **amounts_if_given,
    }

    clients, failed = None, 0
    if trace is not None:
        workload, failed = trace if isinstance(trace, Trace) else read_trace(trace, mapped)
        requests = _traced(workload.requests(), scenario, time_scale)
        clients = scenario.concurrency if scenario.concurrency > 1 else None
        if scenario.load in ("static_batch", "max_throughput"):
            clients = len(requests)
        # The layout is chosen for a typical request; one that is too long is refused by itself.
        typical = {
            name: median_low(getattr(r, name) for r in requests) for name in ("input_len", "output_len")
        }
        stated = tuple(name for name in typical if getattr(scenario, name) != typical[name])
        refuse_given(scenario, (*stated, "length_range_ratio"), "a `trace` has its own lengths")
        scenario = scenario.model_copy(update=typical)
    placed = Placed.of(scenario)
    deployment = placed.deployment
    if deployment.model.task != "generation":
        raise InputError(f"{scenario.model} does not generate, so there is nothing to schedule; use simulate")
    if trace is None:
        if not scenario.request_rate:
            clients, count = MeanRequest.of(scenario, deployment).clients_and_requests(scenario, deployment)
        elif scenario.num_requests:
            count = scenario.num_requests
        else:
            estimate = Result(scenario, deployment, placed.prefill_deployment).estimate
            count = open_loop_requests(estimate, MOST_UNASKED_REQUESTS)
        if count > MAX_GENERATED_REQUESTS:
            raise InputError(
                f"a replay generates at most {MAX_GENERATED_REQUESTS:,} requests; lower `num_requests`"
            )
        requests = generate(scenario, count, burstiness, seed)
    log = (
        Cluster(placed, requests, routing, clients).run(progress)
        if placed.status == "ok"
        else Log(len(requests))
    )
    return ReplayResult(scenario, deployment, placed.prefill_deployment, settings, requests, log, failed)


def _traced(requests: Sequence[Request], scenario: Scenario, time_scale: float) -> Sequence[Request]:
    if scenario.request_rate:
        raise InputError("a `trace` has its own arrivals; drop `request_rate` and use `time_scale`")
    requests = requests[: scenario.num_requests]
    if not requests:
        raise InputError("the `trace` has no requests")
    for number, request in enumerate(requests, 1):
        if not (0 <= request[0] / time_scale < 1e9 and request[1] >= 1 and request[2] >= 1):
            raise InputError(
                f"request {number} needs lengths of at least 1 and an arrival within 30 years of 0"
            )
    if time_scale == 1:
        return requests
    return [Request(arrival_s / time_scale, *rest) for arrival_s, *rest in requests]  # type: ignore[arg-type]


@dataclass(frozen=True, eq=False, repr=False)
class ReplayResult(Placed):
    """`to_record()` sums the run up; `requests()` and `over_time()` give it in detail."""

    _settings: Record
    _requests: Sequence[Request]
    _log: Log
    _failed: int

    def to_record(self) -> Record:
        done, duration_s = self._done, self._duration_s
        figures = {f"replay/{name}": value for name, value in self._settings.items()}
        for metric in METRICS:
            values, weights = self._samples(metric)
            name, unit = metric.split("_")
            figures[f"latency/{metric}"] = float(np.average(values, weights=weights)) if values.size else None
            percentiles = self._percentiles(metric, PERCENTILES)
            figures |= {
                f"latency/{name}_p{p}_{unit}": v for p, v in zip(PERCENTILES, percentiles, strict=True)
            }
        finished = int(done.sum())
        prompt_tokens = float(np.sum(self.deployment.prompt_len(self._lengths[0][done]) * np.ones(finished)))
        output_tokens_per_s = float(self._lengths[1][done].sum()) / duration_s if finished else None
        good = int(self._good.sum())
        figures |= {
            "throughput/output_tokens_per_s": output_tokens_per_s,
            "throughput/requests_per_s": finished / duration_s if finished else None,
            "goodput/requests_per_s": good / duration_s if finished else None,
            "goodput/share": good / done.size,
            "requests/total": done.size,
            "requests/finished": finished,
            "requests/refused": done.size - finished,
            "requests/failed_in_trace": self._failed,
            "requests/duration_s": duration_s,
            "requests/preemptions": sum(self._log.preemptions),
            "requests/prefix_cache_hit_rate": sum(self._log.cached) / prompt_tokens if finished else None,
        }
        return self._record(figures)

    @cached_property
    def status(self) -> str:
        return "ok" if self._done.any() else "does_not_fit"

    def percentile(self, metric: str, percent: float) -> float | None:
        """Of ttft_ms, tpot_ms, itl_ms or e2e_s, over the requests that finished."""
        if metric not in METRICS or not 0 <= percent <= 100:
            raise InputError(f"ask for one of {', '.join(METRICS)} at 0 to 100, not {metric!r} at {percent}")
        return self._percentiles(metric, [percent])[0]

    def requests(self) -> Iterator[Record]:
        """A row for each request, in the order given."""
        log, latencies = self._log, self._latencies
        for index, request in enumerate(self._requests):
            done = bool(self._done[index])
            yield {
                "request": index + 1,
                "status": "ok" if done else "refused",
                "arrival_s": _known(log.sent_us[index] / 1e6),
                "input_len": request.input_len,
                "output_len": request.output_len,
                **{metric: _known(values[index]) for metric, values in latencies.items()},
                "meets_limits": bool(self._good[index]),
                "cached_tokens": log.cached[index],
                "preemptions": log.preemptions[index],
                "replica": log.replica[index] if done else None,
            }

    def over_time(self) -> list[Record]:
        """The queue and the KV pool at even times, with the requests that finished until the next."""
        log = self._log
        done = np.flatnonzero(self._done)
        slots = np.minimum(np.asarray(log.finished_us)[done] // log.sample_every_us, len(log.samples) - 1)
        rows = []
        for slot, (time_us, waiting, running, kv_used_share) in enumerate(log.samples):
            within = done[slots == slot]
            row: Record = {"time_s": time_us / 1e6, "waiting": waiting, "running": running}
            row["kv_used_share"] = kv_used_share
            for name in ("ttft", "tpot"):
                values = self._latencies[f"{name}_ms"][within]
                values = values[~np.isnan(values)]
                row |= {
                    f"{name}_p{p}_ms": float(np.percentile(values, p)) if values.size else None
                    for p in (50, 99)
                }
            rows.append(
                row
                | {"output_tokens_per_s": float(self._lengths[1][within].sum()) / log.sample_every_us * 1e6}
            )
        return rows

    def __repr__(self) -> str:
        return f"ReplayResult({self.deployment!r}, {self._done.sum():,} of {self._done.size:,} finished)"

    @cached_property
    def _done(self) -> NDArray[np.bool_]:
        return np.asarray(self._log.finished_us, np.float64) >= 0

    @cached_property
    def _lengths(self) -> tuple[Floats, Floats]:
        return (
            np.fromiter((request.input_len for request in self._requests), float),
            np.fromiter((request.output_len for request in self._requests), float),
        )

    @cached_property
    def _duration_s(self) -> float:
        log = self._log
        return float(np.nanmax(log.finished_us) - np.nanmin(log.sent_us)) / 1e6 if self._done.any() else 0.0

    @cached_property
    def _latencies(self) -> dict[str, Floats]:
        sent, first, finished = map(
            np.asarray, (self._log.sent_us, self._log.first_token_us, self._log.finished_us)
        )
        later_tokens = np.where(self._lengths[1] > 1, self._lengths[1] - 1, np.nan)
        return {
            "ttft_ms": (first - sent) / 1e3,
            "tpot_ms": (finished - first) / 1e3 / later_tokens,
            "e2e_s": (finished - sent) / 1e6,
        }

    @cached_property
    def _good(self) -> NDArray[np.bool_]:
        good = self._done.copy()
        for metric in ("ttft_ms", "tpot_ms"):
            good &= ~(self._latencies[metric] > (self._settings[f"max_{metric}"] or math.inf))
        return good

    def _samples(self, metric: str) -> tuple[Floats, Floats | None]:
        if metric == "itl_ms":
            return np.asarray(self._log.gap_us, float) / 1e3, np.asarray(self._log.gap_counts, float)
        values = self._latencies[metric]
        return values[~np.isnan(values)], None

    def _percentiles(self, metric: str, percents: Sequence[float]) -> Sequence[float | None]:
        values, weights = self._samples(metric)
        if not values.size:
            return [None] * len(percents)
        if weights is None:
            return list(np.percentile(values, percents).tolist())
        return list(np.percentile(values, percents, weights=weights, method="inverted_cdf").tolist())

    def _warnings(self) -> Iterator[str]:
        yield from super()._warnings()
        lengths = self.deployment.prompt_len(self._lengths[0]) + self._lengths[1]
        refused = np.flatnonzero(~self._done)
        if refused.size and not self._shortfall:
            named = ", ".join(f"{index + 1} ({lengths[index]:,.0f} tokens)" for index in refused[:5])
            yield (
                f"{refused.size:,} of {lengths.size:,} requests can never fit the KV pool or max_model_len, "
                f"and were refused: request {named}{' and more' * (refused.size > 5)}"
            )
        if self._failed:
            yield f"{self._failed:,} requests of the trace had failed, and are left out"
        context = self.deployment.model.max_context
        if context and (past := int((lengths[self._done] > context).sum())):
            yield f"{past:,} requests are past the model's context of {context:,}, which an engine refuses"
        yield from self._overload()

    def _overload(self) -> Iterator[str]:
        """Under timed arrivals, a growing queue makes every latency depend on the length of the run."""
        scenario, done = self.scenario, self._done
        traced = scenario.load == "closed_loop" and scenario.concurrency == 1
        sent_s, ttft_s = np.asarray(self._log.sent_us)[done] / 1e6, self._latencies["ttft_ms"][done] / 1e3
        if (scenario.request_rate or traced) and (growth := growing_ttft_s(sent_s, ttft_s)):
            yield (
                f"The arrival rate is not sustained: median TTFT grows from {growth[0]:,.2f} s in the first "
                f"quarter of the requests to {growth[1]:,.2f} s in the last"
            )
        elif scenario.request_rate:
            steady = Result(scenario, self.deployment, self.prefill_deployment).estimate
            if steady and steady.queued:
                yield (
                    f"In the long run only about {steady.requests_per_s:.3g} requests/s may be sustained; "
                    "raise num_requests to see whether a queue builds"
                )


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
