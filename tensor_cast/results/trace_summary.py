"""`describe_trace`: what a log of requests holds, and the workload that stands for it."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import InputError
from tensor_cast.files.headings import ColumnMap
from tensor_cast.files.records import Record
from tensor_cast.files.text import FilePath
from tensor_cast.results.figures import record_of
from tensor_cast.results.speed_figures import Throughput
from tensor_cast.results.telemetry_summary import TelemetrySummary
from tensor_cast.results.traffic_figures import Requests
from tensor_cast.spec.load import MOST_TURNS
from tensor_cast.spec.workload_files import SCHEMA_VERSION, SPREADS
from tensor_cast.workload.cache_hits import CacheHits
from tensor_cast.workload.prefixes import Indices, first_turns
from tensor_cast.workload.requests import Workload
from tensor_cast.workload.telemetry.telemetry_files import is_telemetry, read_telemetry
from tensor_cast.workload.traces import RequestLog, TraceSource, read_trace

MOST_HOURS = 24 * 7 * 53
LEAST_CONTINUED_SHARE = 0.5
"""Without sessions, a request follows one whose blocks it all repeats, if those are this much of it."""


def describe_trace(
    trace: TraceSource | Sequence[FilePath],
    columns: ColumnMap | None = None,
    trace_model: str | None = None,
    output_len: int | None = None,
) -> "TraceSummary | TelemetrySummary":
    """Summarise a log of requests, as a file or a list of rows, or the files of a server's telemetry.

    `output_len` is the mean length of a reply, which only llama.cpp's metrics need.
    """
    given: Any = [trace] if isinstance(trace, str | os.PathLike) else trace
    if (
        isinstance(given, list | tuple)
        and given
        and all(isinstance(each, str | os.PathLike) for each in given)
    ):
        paths = list(map(os.fspath, given))
        if is_telemetry(paths, columns):
            return TelemetrySummary(read_telemetry(paths, columns, trace_model, output_len))
        if len(paths) > 1:
            raise InputError("only telemetry may be several files; join the logs into one", "trace")
        return TraceSummary(read_trace(paths[0], columns, trace_model), paths[0])
    return TraceSummary(read_trace(given, columns, trace_model), None)


@dataclass(frozen=True, eq=False)
class TraceSummary:
    trace: RequestLog
    name: str | None
    counts_requests = True

    def to_record(self) -> Record:
        requests, duration_s = self._requests, float(self._requests.arrival_s.max())
        count, hours = len(requests.parent), self.by_hour()
        counts = Requests(
            total=count,
            failed_in_trace=self.trace.failed,
            sessions=int((self._parent < 0).sum()),
            duration_s=duration_s if hours else None,
            best_hit_rate=self._hit_rate(self._cached) if requests.shares_tokens else None,
        )
        rates = Throughput(
            requests_per_s=count / duration_s if hours else None,
            peak_requests_per_s=max((hour["requests_per_s"] for hour in hours), default=None),
        )
        message = " ".join(f"{note}." for note in self.notes)
        record = {"trace": self.name} | record_of([counts, rates]) | {"message": message}
        for name, values in self.samples.items():
            figures = (
                [values.mean(), values.std(), *np.percentile(values, [50, 90, 99])] if values.size else []
            )
            for index, statistic in enumerate(("mean", "std", "p50", "p90", "p99")):
                record[f"{name}/{statistic}"] = float(figures[index]) if figures else None
        return record

    def by_hour(self) -> list[Record]:
        """From the first request; empty without times. A short last hour joins the one before."""
        arrival_s = self._requests.arrival_s
        if not self.trace.is_timed or not 0 < arrival_s.max() < 3600 * MOST_HOURS:
            return []
        hours = max(1, round(arrival_s.max() / 3600))
        edges_s = np.append(3600 * np.arange(hours), arrival_s.max())
        requests, sessions = (
            np.histogram(times, edges_s)[0] / np.diff(edges_s)
            for times in (arrival_s, arrival_s[self._parent < 0])
        )
        return [
            {"hour": hour, "requests_per_s": float(requests[hour]), "sessions_per_s": float(sessions[hour])}
            for hour in range(hours)
        ]

    def sessions_by_clock_hour(self) -> dict[int, float]:
        """Their rate, by hours since the first Monday began; without dates, since the first request."""
        start_s, arrival_s = self.trace.start_in_week_s or 0, self._requests.arrival_s
        if not self.by_hour():
            return {}
        hours = range(int(start_s // 3600), int((start_s + arrival_s.max()) // 3600) + 1)
        edges_s = (3600 * np.arange(hours.start, hours.stop + 1) - start_s).clip(0, arrival_s.max())
        counts, spans_s = np.histogram(arrival_s[self._parent < 0], edges_s)[0], np.diff(edges_s)
        return {hour: float(n / s) for hour, n, s in zip(hours, counts, spans_s, strict=True) if s >= 900}

    @property
    def peak_rate(self) -> float | None:
        """The new sessions a second in its busiest hour."""
        hourly = list(self.sessions_by_clock_hour().values())
        return max(hourly or [hour["sessions_per_s"] for hour in self.by_hour()], default=None)

    @property
    def has_dates(self) -> bool:
        return self.trace.start_in_week_s is not None

    @property
    def reading_notes(self) -> Sequence[str]:
        return self.trace.notes

    def hit_rate_curve(self) -> list[Record]:
        """Of one cache for all its requests, up to a size that loses nothing."""
        requests = self._requests
        if not requests.shares_tokens:
            return []
        ends, parent = requests.spans.end.astype(np.int64), requests.spans.parent
        most = math.ceil(math.log2((ends - np.where(parent < 0, 0, ends[parent])).sum()))
        sizes = [2**power for power in range(max(4, most - 8), most + 1)]
        return [
            {"tokens": size, "hit_rate": self._hit_rate(self._hits.cached_tokens(size))} for size in sizes
        ]

    def to_workload(self) -> dict[str, Any]:
        """The content of a workload file with the same means and spreads."""
        content: dict[str, Any] = {"schema_version": SCHEMA_VERSION}
        content["source"] = f"{len(self._parent):,} requests of {self.name or 'a trace'}"
        has_sessions = (self._parent >= 0).any()
        for name, std in SPREADS.items():
            values = self.samples["first_input_len" if name == "input_len" else name]
            if values.size and (has_sessions or name != "turns"):
                most = {"turns": MOST_TURNS, "think_time_s": 86_400}.get(name, math.inf)
                mean, spread = min(float(values.mean()), most), min(float(values.std()), most)
                is_length = name.endswith("len")
                content[name] = max(1, round(mean)) if is_length else round(mean, 3)
                content |= {std: round(spread, None if is_length else 3)} if spread else {}
        # What first turns share becomes prefixes of one length, which take as much room in a cache.
        if self._requests.shares_tokens and (shared := round(self._cached[self._parent < 0].mean())):
            content["prefix_len"] = min(shared, content["input_len"] - 1)
            content["num_prefixes"] = max(1, round(self._shared_tokens() / shared))
        return content

    @cached_property
    def samples(self) -> dict[str, NDArray[Any]]:
        requests, parent = self._requests, self._parent
        is_later = parent >= 0
        gap_s = (requests.arrival_s - requests.arrival_s[parent]).clip(0)
        return {
            "input_len": requests.input_len,
            "output_len": requests.output_len,
            "first_input_len": requests.input_len[~is_later],
            "turn_input_len": (requests.input_len - self._cached)[is_later],
            "turns": np.unique(first_turns(parent), return_counts=True)[1],
            "think_time_s": np.maximum(requests.think_s, gap_s)[is_later],
        }

    @property
    def burstiness(self) -> float:
        """Of the sessions' starts in the busiest hour, as the shape of a gamma distribution of their gaps."""
        busiest = max(self.by_hour(), key=lambda hour: hour["sessions_per_s"], default={"hour": 0})["hour"]
        starts_s = np.sort(self._requests.arrival_s[self._parent < 0])
        gaps_s = np.diff(starts_s[starts_s // 3600 == busiest])
        if gaps_s.size < 30 or not gaps_s.any():
            return 1
        return round(float(np.clip(gaps_s.mean() ** 2 / max(gaps_s.var(), 1e-12), 0.01, 1)), 3)

    @property
    def notes(self) -> list[str]:
        requests, notes = self._requests, list(self.trace.notes)
        if not requests.has_sessions and (self._parent >= 0).any():
            notes.append(
                "The log names no sessions, so they are inferred from the prompts that continue others"
            )
        if self.trace.is_timed and (self._parent >= 0).any() and not requests.think_s.any():
            notes.append("A pause is taken from one turn's start to the next one's, so it includes the reply")
        if not requests.shares_tokens:
            notes.append(
                "The log has neither sessions nor hash_ids, so it does not show what could be cached"
            )
        return notes

    def _shared_tokens(self) -> int:
        """In the spans that two or more first turns have."""
        above, ends = self._requests.spans.parent.tolist(), [*self._requests.spans.end.tolist(), 0]
        visits, tokens = [0] * len(above), 0
        for span in self._requests.prefix[self._parent < 0].tolist():
            while span >= 0 and visits[span] < 2:
                tokens += visits[span] * (ends[span] - ends[above[span]])
                visits[span], span = visits[span] + 1, above[span]
        return tokens

    @property
    def _requests(self) -> Workload:
        return self.trace.workload

    def _hit_rate(self, cached_tokens: NDArray[Any]) -> float:
        return float(cached_tokens.sum() / self._requests.prompt_len.sum())

    @cached_property
    def _hits(self) -> CacheHits:
        return CacheHits(self._requests)

    @cached_property
    def _cached(self) -> NDArray[Any]:
        if not self._requests.shares_tokens:
            return np.zeros_like(self._requests.input_len)
        return self._hits.cached_tokens()

    @cached_property
    def _parent(self) -> Indices:
        requests = self._requests
        if requests.has_sessions or not requests.shares_tokens:
            return requests.parent
        above, ends = requests.spans.parent.tolist(), requests.spans.end.tolist()
        parent = requests.parent.copy()
        last_to_end_in: dict[int, int] = {}
        for row in requests.arrival_s.argsort(kind="stable").tolist():
            span = deepest = above[requests.prefix[row]]
            while span >= 0 and span not in last_to_end_in:
                span = above[span]
            if span >= 0 and ends[span] >= LEAST_CONTINUED_SHARE * requests.input_len[row]:
                parent[row] = last_to_end_in.pop(span)
            if parent[row] >= 0 or self._cached[row] < ends[deepest]:  # and not just a common prefix
                last_to_end_in[deepest] = row
        return parent
