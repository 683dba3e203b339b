"""`replay`: a run with what each request saw, of a trace or of the scenario's own load."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import UnusedFieldError
from tensor_cast.files.records import Record
from tensor_cast.results.figures import record_of
from tensor_cast.results.serving_record import summarize
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.speed_figures import Goodput
from tensor_cast.results.traffic_figures import ReplaySettings, Requests
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.served import serve, serve_trace
from tensor_cast.serving.slo_checks import within_limits
from tensor_cast.spec.command_options import PlayedTrace, ScenarioRequest
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.load import RequestShape
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo, TokenLimits
from tensor_cast.workload.played_trace import Traffic
from tensor_cast.workload.prefixes import first_turns, turn_numbers
from tensor_cast.workload.requests import Workload


class ReplayRequest(PlayedTrace, TokenLimits, ScenarioRequest):
    """The limits are those within which a request counts as goodput."""


@takes(ReplayRequest)
def replay(
    model: str | Scenario | None = None,
    *,
    progress: Callable[[int, int], None] | None = None,
    **keywords: Any,
) -> "ReplayResult":
    """Simulate every request of a `trace` or, without one, of the scenario's load.

    With a `concurrency`, a trace's arrival times are ignored and that many clients work through it.
    The sessions of a trace without times may also begin at a `request_rate`. Other keywords are `Scenario`
    fields.
    """
    return replay_of(ReplayRequest(model=model, **keywords), progress)


def replay_of(request: ReplayRequest, progress: Callable[[int, int], None] | None) -> "ReplayResult":
    scenario, limits = request.scenario(), request.slo
    if request.trace is None:
        scenario.refuse_long_prompts()
        return ReplayResult.of(scenario, limits, progress)
    traffic = Traffic.read(request.trace, request.columns, request.time_scale, request.trace_model)
    # A stored record holds the trace's own median lengths.
    median = traffic.median_lengths(scenario)
    differing = tuple(name for name in median if getattr(scenario, name) != median[name])
    scenario.refuse_given(differing, "a `trace` has its own lengths")
    return ReplayResult.of_traffic(scenario, traffic.under(scenario), limits, progress)


@dataclass(frozen=True, eq=False, repr=False)
class ReplayResult(ServingResult):
    """`to_record()` sums the run up, and `requests()` and `over_time()` give it in detail."""

    limits: Slo

    @classmethod
    def of(
        cls, scenario: Scenario, limits: Slo | None = None, progress: Callable[[int, int], None] | None = None
    ) -> "ReplayResult":
        return _replayed(scenario, PlacedScenario.of(scenario), None, limits or Slo(), progress)

    @classmethod
    def of_traffic(
        cls,
        scenario: Scenario,
        traffic: Traffic,
        limits: Slo,
        progress: Callable[[int, int], None] | None = None,
    ) -> "ReplayResult":
        """The layout is chosen for a typical request; one that is too long is refused by itself."""
        drawn = [name for name in RequestShape.names() if name not in RequestShape.names("is_length")]
        scenario.refuse_given(["workload", *drawn], "a `trace` has its own requests")
        if traffic.request_rate:
            scenario = scenario.replace(request_rate=traffic.request_rate)
        else:
            scenario.refuse_given(
                ("request_rate",), "the `trace` has its own times; `time_scale` speeds them up"
            )
        if scenario.routing != "random" and not scenario.lora_adapters and not traffic.request_rate:
            scenario.refuse_given(("seed",), "nothing of a `trace` is drawn")
        if traffic.workload.shares_tokens:
            scenario.refuse_given(("prefix_cache_hit_rate",), "the `trace` says which prompts share a prefix")
        typical = scenario.replace(**traffic.median_lengths(scenario))
        return _replayed(typical, PlacedScenario.of(typical), traffic, limits, progress)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.scenario, self.placed, self.served.traffic, self.limits, None)

    def at(self, **changes: Any) -> "ReplayResult":
        """Replay the same trace, on the same layout, under other settings."""
        scenario = self.placed.with_its_layout(**changes)
        if self.served.traffic is None:
            return ReplayResult.of(scenario, self.limits)
        if own := changes.keys() & {"input_len", "output_len"}:
            raise UnusedFieldError(min(own), "a `trace` has its own lengths")
        traffic = self.served.traffic
        if traffic.request_rate:  # whose times were drawn for the old rate
            traffic = traffic._replace(is_timed=False, request_rate=None, notes=traffic.notes[:-1])
        return ReplayResult.of_traffic(scenario, traffic.under(scenario), self.limits)

    def ladder(self) -> list[ServingResult]:
        """A trace has its own load, so it has one rung."""
        return [self] if self.served.traffic else super().ladder()

    def requests(self) -> Iterator[Record]:
        """A row for each request, in the order given."""
        run = self.served.run
        if run is None:
            return
        columns = ("sent_us", "input_len", "output_len", "cached_tokens", "preemptions", "replica")
        sent_us, input_len, output_len, cached, preemptions, replica = map(run.column, columns)
        kind, host, disk = map(run.column, ("kind", "host_tokens", "disk_tokens"))
        parent = Workload.joined(run.workloads).parent
        session, turn = (
            run.within_window(each)
            for each in (np.cumsum(parent < 0)[first_turns(parent)], turn_numbers(parent))
        )
        names = [each.name for each in self.scenario.classes]
        repeats = round(run.copies) if run.is_repeated else 1
        replicas = self.deployment.layout.replicas
        for number in range(len(sent_us) * repeats):
            index, copy = divmod(number, repeats)
            latencies = {metric: float(values[index]) for metric, values in run.latencies.items()}
            yield {
                "request": number + 1,
                "status": "ok" if run.is_finished[index] else "refused",
                "arrival_s": float(sent_us[index]) / 1e6,
                "input_len": int(input_len[index]),
                "output_len": int(output_len[index]),
                **{metric: None if math.isnan(value) else value for metric, value in latencies.items()},
                "meets_limits": bool(self._is_good[index]),
                "cached_tokens": int(cached[index]),
                "preemptions": int(preemptions[index]),
                "replica": int(replica[index]) + copy % replicas if run.is_finished[index] else None,
                "session": int(session[index]) if self.served.has_sessions else None,
                "turn": int(turn[index]),
                "class": names[kind[index]] or None,
                "host_tokens": int(host[index]),
                "disk_tokens": int(disk[index]),
            }

    def over_time(self) -> list[Record]:
        """The queue and the KV pool at even times, with the requests that finished until the next."""
        if self.served.run is None:
            return []
        run = Run(
            self.served.run.simulator, self.served.run.workloads, self.served.run.copies
        )  # the start of a steady-state run too
        samples, every_us = run.simulator.samples, run.simulator.sample_every_us
        slots = np.where(
            run.is_finished, np.minimum(run.column("finished_us") // every_us, len(samples) - 1), -1
        )
        order, output_len = np.argsort(slots, kind="stable"), run.column("output_len")
        groups = np.split(order, np.searchsorted(slots[order], np.arange(len(samples))))[1:]
        rows = []
        for (time_us, waiting, running, kv_used_share), within in zip(samples, groups, strict=True):
            row: Record = {
                "time_s": time_us / 1e6,
                "waiting": run.total(waiting),
                "running": run.total(running),
            }
            row["kv_used_share"] = kv_used_share
            for name in ("ttft", "tpot"):
                values = run.latencies[f"{name}_ms"][within]
                values = values[~np.isnan(values)]
                places = {percent: round(percent / 100 * (values.size - 1)) for percent in (50, 99)}
                if values.size:
                    values.partition(list(places.values()))
                for percent, place in places.items():
                    row[f"{name}_p{percent}_ms"] = float(values[place]) if values.size else None
            rows.append(row | {"output_tokens_per_s": run.total(output_len[within].sum()) / every_us * 1e6})
        return rows

    @cached_property
    def _is_good(self) -> NDArray[np.bool_]:
        assert self.served.run is not None
        return within_limits(self.served.run, self.limits._replace(max_e2e_s=None), self.scenario.classes)

    def to_record(self) -> Record:
        run, traffic, scenario = self.served.run, self.served.traffic, self.scenario
        has_clients = traffic is not None and not traffic.keeps_its_times(scenario)
        settings = ReplaySettings(
            trace=traffic and traffic.path,
            columns=json.dumps(traffic.columns) if traffic and traffic.columns else None,
            trace_model=traffic and traffic.trace_model,
            routing=scenario.routing,
            seed=scenario.seed,
            burstiness=scenario.burstiness,
            time_scale=None if has_clients else traffic.time_scale if traffic else 1,
            max_ttft_ms=self.limits.max_ttft_ms,
            max_tpot_ms=self.limits.max_tpot_ms,
        )
        if run:
            total, finished, good = map(
                run.total, (run.is_finished.size, run.is_finished.sum(), self._is_good.sum())
            )
        else:
            total, finished, good = len(traffic.workload.arrival_s) if traffic else 0, 0, 0
        goodput = Goodput(
            requests_per_s=run.requests_per_s * good / finished if run and finished else None,
            share=total and good / total,
        )
        counts = Requests(
            total=total,
            finished=finished,
            refused=total - finished,
            failed_in_trace=traffic.failed if traffic else 0,
            duration_s=run.duration_s if run else 0.0,
        )
        return self._whole_record(
            record_of([settings]) | summarize(self.served) | record_of([goodput, counts])
        )


def _replayed(
    scenario: Scenario,
    placed: PlacedScenario,
    traffic: Traffic | None,
    limits: Slo,
    progress: Callable[[int, int], None] | None,
) -> ReplayResult:
    if traffic is None:
        return ReplayResult(scenario, serve(placed, progress=progress, is_sampled=True), limits)
    return ReplayResult(scenario, serve_trace(placed, traffic, progress=progress, is_sampled=True), limits)
