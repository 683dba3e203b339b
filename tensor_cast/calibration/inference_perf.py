"""The report of one stage of inference-perf, as a row of a table of runs. Its times are in seconds."""

from collections.abc import Mapping
from typing import Any

from tensor_cast.calibration.benchmark_results import load_at, refuse_failures, run_row
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row

COLUMNS = ["load_summary/count", "successes/count"]
_METRICS = {
    "ttft_ms": ("time_to_first_token", 1e3),
    "tpot_ms": ("time_per_output_token", 1e3),
    "e2e_s": ("request_latency", 1),
}
_STATISTICS = {"": "mean", "_p50": "median", "_p90": "p90", "_p95": "p95", "_p99": "p99"}
_P90_IN_STANDARD_DEVIATIONS = 1.2816
_LEAST_SPREAD = 0.02
"""Of a length over its mean. Less is only the tokenizer's."""


def is_report(row: Row) -> bool:
    return any(map(row.has, COLUMNS))


def as_run_row(row: Row, defaults: Mapping[str, Any]) -> Row:
    row.place = row.place.removesuffix(", entry 1")
    done = row.count("successes/count")
    refuse_failures(row, done, row.count("failures/count") if row.has("failures/count") else 0)
    cells: Record = {"num_requests": done}
    cells["output_tokens_per_s"] = row.number("successes/throughput/output_tokens_per_sec")
    for ours, (theirs, scale) in _METRICS.items():
        for suffix, statistic in _STATISTICS.items():
            if row.has(column := f"successes/latency/{theirs}/{statistic}"):
                cells[ours.replace("_", f"{suffix}_")] = scale * row.number(column)
    for ours, theirs in (("input_len", "prompt_len"), ("output_len", "output_len")):
        cells |= _length(row, ours, f"successes/{theirs}")
    if row.has("load_summary/concurrency"):
        load = load_at(row, None, row.count("load_summary/concurrency"), 0)
    elif row.has("load_summary/requested_rate"):
        # Its constant load draws random gaps too.
        load = load_at(row, row.number("load_summary/requested_rate"), None, 0)
    else:
        raise row.error(
            "load_summary",
            "this sums up all stages, which have no one load; give the stage_N_lifecycle_metrics.json files",
        )
    return run_row(row, cells | load, defaults)


def _length(row: Row, name: str, path: str) -> Record:
    """The report has no standard deviation, so that is taken from the 90th percentile."""
    mean = row.number(f"{path}/mean")
    std = (row.number(f"{path}/p90") - mean) / _P90_IN_STANDARD_DEVIATIONS if row.has(f"{path}/p90") else 0
    return {name: round(mean), f"{name}_std": round(std, 1) if std > _LEAST_SPREAD * mean else None}
