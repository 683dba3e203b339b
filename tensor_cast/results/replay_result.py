"""`replay`: a run with what each request saw, of a trace or of the scenario's own load."""

import json
import math
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.headings import ColumnMap
from tensor_cast.files.json import parse_json
from tensor_cast.files.records import Record
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.serving.loads import LoadRunner
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.session_load import SessionLoad
from tensor_cast.serving.slo_checks import within_limits
from tensor_cast.spec.fields import MAX_COUNT
from tensor_cast.spec.scenario import Scenario, as_scenario
from tensor_cast.spec.slo import Slo, require_positive
from tensor_cast.workload.draws import Draw
from tensor_cast.workload.prefixes import first_turns, summed_from_first_turn, turn_numbers
from tensor_cast.workload.requests import Workload
from tensor_cast.workload.traces import TraceSource, read_trace

_OF_DRAWN_LOADS = (
    "workload",
    "turns",
    "length_range_ratio",
    "input_len_std",
    "output_len_std",
    "prefix_len",
)


class Traffic(NamedTuple):
    """A trace, as it is played."""

    workload: Workload
    failed: int
    path: str | None
    columns: ColumnMap | None
    time_scale: float
    notes: tuple[str, ...]
    is_timed: bool
    trace_model: str | None = None
    needs_load: bool = False
    request_rate: float | None = None
    """At which its sessions begin, if that was given in place of times."""

    @classmethod
    def read(
        cls, source: TraceSource, columns: ColumnMap | None, time_scale: float, trace_model: str | None = None
    ) -> "Traffic":
        require_positive("time_scale", time_scale)
        workload, failed, notes, is_timed, _, needs_load = read_trace(source, columns, trace_model)
        if time_scale != 1 and not is_timed:
            raise UnusedFieldError("time_scale", "the `trace` has no times; give it a `request_rate`")
        # More traffic is more sessions, and not people who think faster.
        start_s = (
            workload.arrival_s[first_turns(workload.parent)] if workload.has_sessions else workload.arrival_s
        )
        workload = workload._replace(arrival_s=start_s / time_scale + (workload.arrival_s - start_s))
        if workload.arrival_s.max() >= 1e9:
            raise InputError("the `trace` would last over 30 years; check its clock, and `time_scale`")
        path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
        return cls(workload, failed, path, columns, time_scale, notes, is_timed, trace_model, needs_load)

    def under(self, scenario: Scenario) -> "Traffic":
        """A trace without times takes the scenario's clients, or has its sessions begin at its rate."""
        if self.is_timed:
            return self
        is_first = self.workload.parent < 0
        if scenario.request_rate is None:
            if self.needs_load and not {"concurrency", "load"} & scenario.model_fields_set:
                raise self._without_load()
            if scenario.concurrency <= is_first.sum():
                return self
            few = (
                f"Only {is_first.sum():,} of the {scenario.concurrency:,} clients have a session of the trace"
            )
            return self._replace(notes=(*self.notes, few))
        scenario.refuse_given(("concurrency",), "sessions begin at the `request_rate`; give one of the two")
        gaps = scenario.model_dump(include={"model", "request_rate", "arrivals", "burstiness", "seed"})
        firsts, start_s = first_turns(self.workload.parent), np.zeros(len(is_first))
        start_s[is_first] = (
            Draw(Scenario.from_fields(**gaps), MAX_COUNT)
            .sessions(int(is_first.sum()), scenario.request_rate)
            .arrival_s
        )
        arrival_s = start_s[firsts] + self.workload.arrival_s - self.workload.arrival_s[firsts]
        if arrival_s.max() >= 1e9:
            raise InputError("the `trace` would last over 30 years; raise `request_rate`")
        return self._replace(
            workload=self.workload._replace(arrival_s=arrival_s),
            notes=(
                *self.notes,
                f"The trace has no times, so {scenario.request_rate:g} sessions begin a second",
            ),
            is_timed=True,
            request_rate=scenario.request_rate,
        )

    def mean_load(self, has_clients: bool = False) -> dict[str, Any]:
        """As scenario fields. Clients that work through the trace set their own rate."""
        input_len, output_len = self.workload.input_len, self.workload.output_len
        return {
            "request_rate": None if has_clients else self._requests_per_s(),
            "input_len": round(input_len.mean()),
            "output_len": round(output_len.mean()),
            "max_model_len": int((input_len + output_len).max()),
        }

    def _requests_per_s(self) -> float:
        arrival_s, is_first = self.workload.arrival_s, self.workload.parent < 0
        if self.request_rate:
            return self.request_rate / float(is_first.mean())
        if not self.is_timed:
            raise self._without_load()
        if not arrival_s[is_first].any():
            raise InputError(
                f"the requests of {self.path} all arrive at once, so it has no rate to size for; "
                "`tcast workload` turns it into a `workload`, which takes any load"
            )
        last_s = (arrival_s + summed_from_first_turn(self.workload.parent, self.workload.think_s)).max()
        return len(arrival_s) / float(last_s)

    def _without_load(self) -> InputError:
        return InputError(
            f"{self.path or 'the trace'} does not say when its sessions begin; give a `request_rate` of new "
            "sessions a second, or a `concurrency` of clients that work through them"
        )

    def median_lengths(self, count: int | None) -> dict[str, int]:
        columns = {
            "input_len": self.workload.input_len[:count],
            "output_len": self.workload.output_len[:count],
        }
        return {name: int(np.quantile(lengths, 0.5, method="lower")) for name, lengths in columns.items()}


def replay(
    model: str | Scenario,
    *,
    trace: TraceSource | None = None,
    columns: ColumnMap | str | None = None,
    trace_model: str | None = None,
    time_scale: float = 1,
    max_ttft_ms: float | None = None,
    max_tpot_ms: float | None = None,
    progress: Callable[[int, int], None] | None = None,
    **fields: Any,
) -> "ReplayResult":
    """Simulate every request of a trace or, without one, of the scenario's load.

    `columns` maps a trace's headings to ours, and a `time_scale` of 2 plays it twice as fast. With a
    `concurrency` above 1 its arrival times are ignored and that many clients work through it. The sessions of
    a trace without times may also begin at a `request_rate`. `trace_model` chooses among the models of a log
    that has several, and "all" takes them together. Other keywords are `Scenario` fields.
    """
    scenario = as_scenario(model, fields)
    limits = Slo.checked(max_ttft_ms=max_ttft_ms, max_tpot_ms=max_tpot_ms)
    mapped = parse_json(columns, "`columns`") if isinstance(columns, str) else columns
    if trace is None:
        if time_scale != 1:
            raise InputError("`time_scale` speeds up a `trace`; without one, raise `request_rate`")
        if mapped:
            raise UnusedFieldError("column", "it names the columns of a `trace`")
        if trace_model is not None:
            raise UnusedFieldError("trace_model", "it chooses among the models of a `trace`")
        return ReplayResult.of(scenario, limits=limits, progress=progress)
    traffic = Traffic.read(trace, mapped, time_scale, trace_model)
    # A stored record holds the trace's own median lengths.
    median = traffic.median_lengths(scenario.num_requests)
    differing = tuple(name for name in median if getattr(scenario, name) != median[name])
    scenario.refuse_given(differing, "a `trace` has its own lengths")
    return ReplayResult.of_traffic(scenario, traffic.under(scenario), limits, progress)


@dataclass(frozen=True, eq=False, repr=False)
class ReplayResult(ServingResult):
    """`to_record()` sums the run up; `requests()` and `over_time()` give it in detail."""

    traffic: Traffic | None = None
    limits: Slo = Slo()  # noqa: RUF009
    progress: Callable[[int, int], None] | None = None

    @classmethod
    def of_traffic(
        cls,
        scenario: Scenario,
        traffic: Traffic,
        limits: Slo,
        progress: Callable[[int, int], None] | None = None,
    ) -> "ReplayResult":
        """The layout is chosen for a typical request; one that is too long is refused by itself."""
        scenario.refuse_given(_OF_DRAWN_LOADS, "a `trace` has its own requests")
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
        typical = scenario.replace(**traffic.median_lengths(scenario.num_requests))
        return cls.of(typical, traffic=traffic, limits=limits, progress=progress)

    def __post_init__(self) -> None:
        if self.traffic and not self.deployment.generates:
            raise InputError(
                f"{self.scenario.model} does not generate; give a `request_rate` in place of a trace"
            )
        if self.traffic and self.traffic.time_scale != 1 and not self._has_timed_arrivals:
            raise UnusedFieldError("time_scale", "clients that work through a trace ignore its times")
        _ = self.run

    @cached_property
    def load(self) -> LoadRunner:
        kind = SessionLoad if self.scenario.has_sessions else LoadRunner
        return kind(self.scenario, self.pools, progress=self.progress, is_sampled=True)

    @cached_property
    def has_sessions(self) -> bool:
        return self.traffic.workload.has_sessions if self.traffic else self.scenario.has_sessions

    @cached_property
    def run(self) -> Run | None:
        scenario = self.scenario
        if not self.fits or self.traffic is None:
            return self.load.run() if self.fits else None
        workload = self.traffic.workload.head(scenario.num_requests)
        clients = scenario.concurrency if scenario.load == "closed_loop" else len(workload.arrival_s)
        return self.load.replay(workload, 0 if self._has_timed_arrivals else clients)

    def at(self, **changes: Any) -> "ReplayResult":
        """Replay the same trace, on the same layout, under other settings."""
        scenario = self._scenario_with(changes)
        if self.traffic is None:
            return ReplayResult.of(scenario, limits=self.limits)
        if own := changes.keys() & {"input_len", "output_len"}:
            raise UnusedFieldError(min(own), "a `trace` has its own lengths")
        traffic = self.traffic
        if traffic.request_rate:  # whose times were drawn for the old rate
            traffic = traffic._replace(is_timed=False, request_rate=None, notes=traffic.notes[:-1])
        return ReplayResult.of_traffic(scenario, traffic.under(scenario), self.limits)

    def ladder(self) -> list[ServingResult]:
        """A trace has its own load, so it has one rung."""
        return [self] if self.traffic else super().ladder()

    def requests(self) -> Iterator[Record]:
        """A row for each request, in the order given."""
        run = self.run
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
                "replica": int(replica[index]) + copy if run.is_finished[index] else None,
                "session": int(session[index]) if self.has_sessions else None,
                "turn": int(turn[index]),
                "class": names[kind[index]] or None,
                "host_tokens": int(host[index]),
                "disk_tokens": int(disk[index]),
            }

    def over_time(self) -> list[Record]:
        """The queue and the KV pool at even times, with the requests that finished until the next."""
        if self.run is None:
            return []
        run = Run(self.run.simulator, self.run.workloads, self.run.copies)  # an endless load's start too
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
                values = np.sort(values[~np.isnan(values)])
                for percent in (50, 99):
                    place = round(percent / 100 * (values.size - 1))
                    row[f"{name}_p{percent}_ms"] = float(values[place]) if values.size else None
            rows.append(row | {"output_tokens_per_s": run.total(output_len[within].sum()) / every_us * 1e6})
        return rows

    @property
    def _has_timed_arrivals(self) -> bool:
        if self.traffic is None or self.traffic.request_rate:
            return self.scenario.request_rate is not None
        return (
            self.traffic.is_timed and self.scenario.load == "closed_loop" and self.scenario.concurrency == 1
        )

    @property
    def _is_past_saturation(self) -> bool:
        """The saturated rate is of the scenario's own requests, which are not a trace's sessions."""
        return self.traffic is None and super()._is_past_saturation

    @cached_property
    def _is_good(self) -> NDArray[np.bool_]:
        assert self.run is not None
        return within_limits(self.run, self.limits._replace(max_e2e_s=None), self.scenario.classes)

    def _figures(self) -> Record:
        run, traffic, scenario = self.run, self.traffic, self.scenario
        settings = {
            "trace": traffic and traffic.path,
            "columns": json.dumps(traffic.columns) if traffic and traffic.columns else None,
            "trace_model": traffic and traffic.trace_model,
            **{name: getattr(scenario, name) for name in ("routing", "seed", "burstiness")},
            "time_scale": traffic.time_scale if traffic else 1,
            "max_ttft_ms": self.limits.max_ttft_ms,
            "max_tpot_ms": self.limits.max_tpot_ms,
        }
        total = run.total(run.is_finished.size) if run else len(traffic.workload.arrival_s) if traffic else 0
        finished, good = (run.total(run.is_finished.sum()), run.total(self._is_good.sum())) if run else (0, 0)
        return (
            {f"replay/{name}": value for name, value in settings.items()}
            | super()._figures()
            | {
                "goodput/requests_per_s": run.requests_per_s * good / finished if run and finished else None,
                "goodput/share": total and good / total,
                "requests/total": total,
                "requests/finished": finished,
                "requests/refused": total - finished,
                "requests/failed_in_trace": traffic.failed if traffic else 0,
                "requests/duration_s": run.duration_s if run else 0.0,
            }
        )

    def _warnings(self) -> Iterator[str]:
        yield from super()._warnings()
        run, context = self.run, self.deployment.model.max_context
        if run is None or self.traffic is None:
            return
        yield from self.traffic.notes
        if (
            not self.traffic.is_timed
            and self.scenario.concurrency == 1
            and self.scenario.load == "closed_loop"
        ):
            yield (
                "The trace does not say when its sessions begin, so they run one at a time; give a "
                "concurrency or a request rate"
            )
        if self.traffic.failed:
            yield f"{self.traffic.failed:,} requests of the trace had failed, and are left out"
        lengths = (run.column("prompt_len") + run.column("output_len"))[run.is_finished]
        if context and (past := int((lengths > context).sum())):
            yield f"{past:,} requests are past the model's context of {context:,}, which an engine refuses"
