"""The report of `workload` for a server's telemetry."""

from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.report import charts
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import between, show
from tensor_cast.report.view import counted
from tensor_cast.results.telemetry_summary import TelemetrySummary
from tensor_cast.workload.telemetry.window import HOUR_S, Window

WINDOWS_ON_SCREEN = 48
_LENGTHS = {"input_len": "Prompt (tokens)", "output_len": "Reply (tokens)"}
_LATENCIES = {"ttft_ms": "TTFT (ms)", "tpot_ms": "TPOT (ms)", "e2e_s": "Whole request (s)"}
_OVER_TIME = {
    "From": "From",
    "requests_per_s": "Requests\n/s",
    "ttft_ms": "TTFT\nms",
    "tpot_ms": "TPOT\nms",
    "running": "Running",
    "waiting": "Waiting",
    "kv_pct": "KV pool\n%",
}


def telemetry_report(summary: TelemetrySummary) -> Report:
    telemetry, whole = summary.telemetry, summary.telemetry.whole
    answer = f"{telemetry.name} counts {counted(round(whole.requests), 'request')}"
    if round(replicas := whole.figure("replicas") or 0) > 1:
        answer += f" on {round(replicas):,} replicas"
    if whole.seconds:
        answer += f" over {show(whole.seconds)} s: {show(whole.rate)} a second"
    if summary.peak_rate and len(telemetry.windows) > 1:
        answer += f", and {show(summary.peak_rate)} at the peak"
    if hit_rate := whole.figure("hit_rate"):
        answer += f". {hit_rate:.1%} of its prompt tokens came from the cache"
    lengths = [
        {"Figure": label, "Mean": whole.figure(name), "SD": whole.length_std(name)}
        for name, label in _LENGTHS.items()
    ]
    sections = [Section.of_rows(lengths)._replace(title="Requests"), _latencies(whole)]
    if len(telemetry.windows) > 1:
        sections.append(_over_time(telemetry.windows))
    return Report(
        f"{answer}.", sections, [summary.to_record()], warnings=[f"{note}." for note in summary.notes]
    )


def _latencies(whole: Window) -> Section:
    rows = []
    for column, label in _LATENCIES.items():
        row: Record = {"Mean": whole.figure(column)}
        for percentile in ("p50", "p99"):
            name = column.replace("_", f"_{percentile}_")
            row[percentile] = between(*bucket) if (bucket := whole.bucket_of(name)) else whole.figure(name)
        if any(row.values()):
            rows.append({"Figure": label} | row)
    note = "A percentile is known only to the bucket of its histogram."
    if not whole.buckets:
        note += " These are the means of the dashboard's, which it interpolated."
    return Section.of_rows(rows)._replace(title="Measured latencies", notes=[note]) if rows else Section()


def _over_time(windows: list[Window]) -> Section:
    rows = []
    for each in windows:
        minutes, usage = int(each.start_s // 60), each.figure("kv_usage")
        clock = f"{minutes // 60 % 24:02}:{minutes % 60:02}"
        rows.append(
            {name: each.figure(name) for name in _OVER_TIME}
            | {"From": clock if each.seconds >= HOUR_S / 12 else f"{clock}:{each.start_s % 60 // 1:02.0f}"}
            | {"time_s": each.start_s - windows[0].start_s, "requests_per_s": each.rate}
            | {"kv_pct": usage and 100 * usage}
        )
    columns = {key: text for key, text in _OVER_TIME.items() if any(row[key] is not None for row in rows)}
    chart = partial(charts.over_time, "Arrivals", "/s", rows, {"requests_per_s": "requests"})
    notes = (
        [f"These are the first {WINDOWS_ON_SCREEN} of {len(rows):,}."]
        if len(rows) > WINDOWS_ON_SCREEN
        else []
    )
    return Section("Over time", [chart], rows[:WINDOWS_ON_SCREEN], columns, notes=notes)
