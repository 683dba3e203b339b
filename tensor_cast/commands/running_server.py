"""A server that already runs, with the traffic that it gets, as `advise` is told of it."""

from collections.abc import Iterator
from typing import NamedTuple

from tensor_cast.calibration import serving_score, telemetry_runs
from tensor_cast.calibration.serving_runs import MeasuredRun
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.report.labels import between, show
from tensor_cast.results.telemetry_summary import TelemetrySummary
from tensor_cast.results.trace_summary import TraceSummary
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.watched import WatchedServer, doubts_of_model
from tensor_cast.spec.load import ArrivalProcess
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.workload_files import overridden

MOST_ERROR_PCT = {"tpot": 10, "ttft": 25}
"""A prediction that is further from what the server measured gets a warning."""
_OF_A_QUESTION = (*ArrivalProcess.names(), *Scenario.names("sizes_the_run"), *Scenario.names("is_length"))
"""These may be given to ask what would be, and say nothing of what was measured."""


class RunningServer(NamedTuple):
    fields: Record
    """They have the `request_rate` of its peak, if that is known."""
    warnings: list[str]


def under_traffic(fields: Record, summary: TraceSummary | TelemetrySummary) -> RunningServer:
    """Return the server with the requests of its traffic, but for what its `fields` settle."""
    if "workload" in fields:
        raise InputError("the `traffic` has its own requests; drop `workload`")
    warnings = [f"{note}." for note in summary.notes]
    if isinstance(summary, TraceSummary):
        own = {name: value for name, value in summary.to_workload().items() if name in FIELDS}
        own |= {"burstiness": summary.burstiness, "request_rate": summary.peak_rate}
        return RunningServer(overridden(own, fields), warnings)
    telemetry = summary.telemetry
    window, placed = (
        telemetry.peak or telemetry.whole,
        PlacedScenario.of(Scenario.from_fields(**fields | {"request_rate": 1})),
    )
    if "input_len_std" in fields:
        warnings = [f"{note}." for note in summary.notes if note != summary.ALIKE]
    server = WatchedServer(telemetry, placed)
    own = server.fields(window, fields) | {"request_rate": window.rate * server.share(window) or None}
    warnings += doubts_of_model(telemetry, placed.scenario.model)
    if abs(server.share(window) - 1) > 0.05 and own["request_rate"] and "request_rate" not in fields:
        warnings.append(
            f"The telemetry's peak is {show(window.rate)} requests a second on "
            f"{window.figure('replicas'):.3g} of its replicas. The deployment has {server.pool.ranks}, so "
            f"its current rate is taken to be {show(own['request_rate'])}."
        )
    as_measured = {name: value for name, value in fields.items() if name not in _OF_A_QUESTION}
    return RunningServer(own | fields, [*warnings, *_misses(summary, as_measured)])


def _misses(summary: TelemetrySummary, fields: Record) -> Iterator[str]:
    """Say where the predictions that the advice rests on miss what the server measured at its busiest."""
    try:
        runs = [
            run
            for run in telemetry_runs.runs_of(summary.telemetry, fields)
            if "kv_tokens" not in run.measured
        ]
        [busiest] = map(telemetry_runs.within_buckets, serving_score.predict(runs[-1:]))
    except InputError:  # it has no latencies, or no load
        return
    misses = [
        f"{column} is {as_measured(busiest.run, column)} where tcast predicts {show(value)}"
        for column, value in busiest.values.items()
        if abs(busiest.error_pct(column) or 0) > MOST_ERROR_PCT.get(column.partition("_")[0], 100)
    ]
    if not misses:
        return
    remedy = "tcast probe or tcast calibrate writes an engine profile that corrects them"
    if profile := fields.get("engine_profile"):
        remedy = f"{profile} does not explain it, so check the launch line and how much the lengths vary"
    found = ", and its ".join(misses)
    yield f"At its busiest, the server's {found}. The rates below are off with that; {remedy}."


def as_measured(run: MeasuredRun, column: str) -> str:
    return between(*run.buckets[column]) if column in run.buckets else show(run.measured[column])
