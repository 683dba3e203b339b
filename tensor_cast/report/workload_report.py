"""The report of `workload`."""

from functools import partial

from tensor_cast.report import charts
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.telemetry_report import telemetry_report
from tensor_cast.report.view import counted
from tensor_cast.results.speed_figures import Throughput
from tensor_cast.results.telemetry_summary import TelemetrySummary
from tensor_cast.results.trace_summary import TraceSummary
from tensor_cast.results.traffic_figures import Requests

HOURS_ON_SCREEN = 48
_FIGURES = {
    "input_len": "Prompt (tokens)",
    "output_len": "Reply (tokens)",
    "turns": "Turns a session",
    "first_input_len": "First prompt (tokens)",
    "turn_input_len": "New in a later turn (tokens)",
    "think_time_s": "Pause (s)",
}
_STATISTICS = {"mean": "Mean", "std": "SD", "p50": "p50", "p90": "p90", "p99": "p99"}


def workload_report(summary: TraceSummary | TelemetrySummary) -> Report:
    return _trace_report(summary) if isinstance(summary, TraceSummary) else telemetry_report(summary)


def _trace_report(summary: TraceSummary) -> Report:
    record = summary.to_record()
    has_sessions = record[Requests.sessions] < record[Requests.total]
    answer = f"{record['trace']} has {counted(record[Requests.total], 'request')}"
    answer += f" in {counted(record[Requests.sessions], 'session')}" * has_sessions
    if record[Throughput.requests_per_s]:
        answer += (
            f" over {show(record[Requests.duration_s])} s: {show(record[Throughput.requests_per_s])} a "
            "second, "
            f"and {show(record[Throughput.peak_requests_per_s])} in the busiest hour"
        )
    if (best := record[Requests.best_hit_rate]) is not None:
        answer += f". At best {best:.1%} of its prompt tokens come from a cache"
    rows = [
        {"Figure": label} | {key: record[f"{name}/{key}"] for key in _STATISTICS}
        for name, label in list(_FIGURES.items())[: None if has_sessions else 2]
    ]
    sections = [Section("Requests", rows=rows, columns={"Figure": "Figure"} | _STATISTICS)]
    if len(hours := summary.by_hour()) > 1:
        columns = {"hour": "Hour", "requests_per_s": "Requests\n/s"} | (
            {"sessions_per_s": "Sessions\n/s"} if has_sessions else {}
        )
        timed = [hour | {"time_s": 3600 * hour["hour"]} for hour in hours]
        chart = partial(charts.over_time, "Arrivals", "/s", timed, {"requests_per_s": "requests"})
        more = [f"These are the first {HOURS_ON_SCREEN} of {len(hours):,} hours."] * (
            len(hours) > HOURS_ON_SCREEN
        )
        sections.append(Section("By hour", [chart], hours[:HOURS_ON_SCREEN], columns, notes=more))
    if curve := [row | {"hit_pct": 100 * row["hit_rate"]} for row in summary.hit_rate_curve()]:
        columns = {"tokens": "Cache\ntokens", "hit_pct": "Cached\n%"}
        sections.append(
            Section(
                "Hit rate against cache size", [partial(charts.hit_rate, curve, "tokens")], curve, columns
            )
        )
    failed = [f"{summary.trace.failed:,} requests had failed, and are left out"] * bool(summary.trace.failed)
    return Report(
        f"{answer}.", sections, [record], warnings=[f"{note}." for note in [*summary.notes, *failed]]
    )
