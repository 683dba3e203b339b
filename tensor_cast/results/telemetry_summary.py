"""What a server's telemetry says of its traffic, and the workload that stands for that."""

import math
from dataclasses import dataclass
from typing import Any

from tensor_cast.files.records import Record
from tensor_cast.results.figures import HIGH, LOW, record_of
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.traffic_figures import LoadState, Requests
from tensor_cast.spec.workload_files import SCHEMA_VERSION
from tensor_cast.workload.telemetry.telemetry_files import Telemetry
from tensor_cast.workload.telemetry.window import MEANS, PERCENTILES
from tensor_cast.workload.telemetry.window_requests import request_fields


@dataclass(frozen=True, eq=False)
class TelemetrySummary:
    """It answers as a `TraceSummary` does. Each request is a session, since no metric shows turns."""

    telemetry: Telemetry
    burstiness = 1.0
    """No metric shows the gaps between requests, so they are taken to be Poisson's."""
    has_dates = True
    ALIKE = "The telemetry has only mean lengths, so requests are taken to be alike, which shortens tails"

    def to_record(self) -> Record:
        whole = self.telemetry.whole
        groups = [
            Requests(
                total=round(whole.requests),
                duration_s=whole.seconds or None,
                prefix_cache_hit_rate=whole.figure("hit_rate"),
            ),
            Throughput(requests_per_s=whole.rate or None, peak_requests_per_s=self.peak_rate),
            LoadState(
                running=whole.figure("running"),
                waiting=whole.figure("waiting"),
                kv_usage=whole.figure("kv_usage"),
                replicas=whole.figure("replicas"),
            ),
            Latency(**{column: whole.figure(column) for column in MEANS}),
        ]
        record = {"trace": self.telemetry.name} | record_of(groups)
        for column in PERCENTILES:
            low, high = whole.bucket_of(column) or (None, None)
            key = Latency.key(column)
            record |= {
                key: whole.figure(column),
                LOW + key: low,
                HIGH + key: None if high == math.inf else high,
            }
        for name in ("input_len", "output_len"):
            record |= {f"{name}/mean": whole.figure(name), f"{name}/std": whole.length_std(name)}
        return record | {"message": " ".join(f"{note}." for note in self.notes)}

    def to_workload(self) -> dict[str, Any]:
        """The content of a workload file with the same means and spreads."""
        source = f"{self.telemetry.whole.requests:,.0f} requests in the telemetry of {self.telemetry.name}"
        return {"schema_version": SCHEMA_VERSION, "source": source} | request_fields(self.telemetry.whole)

    def sessions_by_clock_hour(self) -> dict[int, float]:
        return self.telemetry.rates_by_clock_hour()

    @property
    def counts_requests(self) -> bool:
        return self.telemetry.counts_requests

    @property
    def peak_rate(self) -> float | None:
        return peak.rate if (peak := self.telemetry.peak) else None

    @property
    def reading_notes(self) -> list[str]:
        return self.notes

    @property
    def notes(self) -> list[str]:
        notes, fields = list(self.telemetry.notes), self.to_workload()
        if self.telemetry.whole.length_std("input_len") is None:
            notes.append(self.ALIKE)
        if "prefix_len" in fields:
            notes.append("The KV usage shows that requests share what they find in the cache")
        elif "prefix_cache_hit_rate" in fields:
            notes.append(
                "Nothing shows that requests share what they find in the cache, so each holds its own"
            )
        return notes
