"""`validate`: score predictions against measurements."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tensor_cast.calibration import kernel_fit, serving_runs, serving_score, training_runs
from tensor_cast.calibration.telemetry_runs import within_buckets
from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.commands.measured_tables import (
    KERNELS,
    SERVING,
    TRAINING,
    MeasuredTables,
    MeasurementsRequest,
)
from tensor_cast.device.registry import load_device
from tensor_cast.files.records import Record, columns_of
from tensor_cast.files.text import FilePath
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import between
from tensor_cast.report.terminal import render
from tensor_cast.results.figures import HIGH, LOW
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.fields import Topic, declare

RUNS_ON_SCREEN = 5
_HEADINGS = {
    "median_error_pct": "median\nerror %",
    "mean_error_pct": "mean\nerror %",
    "p90_error_pct": "90th\nerror %",
    "worst_error_pct": "worst\nerror %",
    "bias_pct": "median\nbias %",
}
_MAY_BE_FITTED = (
    "The profile may have been fitted to these very runs; `tcast calibrate` scores on runs left out."
)


class ValidateRequest(MeasurementsRequest):
    summary: bool = declare(
        False, Topic.COMMAND, "Give the errors of each measure in place of the rows.", is_common=True
    )


class Scores(list[Record]):
    """The measured rows, in order, with their predictions and errors added."""

    def __init__(
        self,
        rows: Sequence[Record],
        summary: list[Record],
        remarks: list[str],
        side_by_side: Section | None = None,
    ) -> None:
        super().__init__(rows)
        self.summary = summary
        """The errors of each measure."""
        self.remarks = remarks
        """What to know before trusting those errors."""
        self._side_by_side = side_by_side or Section()

    def report(self) -> Report:
        headings = {key: _HEADINGS.get(key, key) for key in columns_of(self.summary)}
        return Report.of(
            self._side_by_side, Section(rows=self.summary, columns=headings), Section(notes=self.remarks)
        )


@takes(ValidateRequest)
def validate(
    tables: FilePath | Sequence[FilePath],
    *,
    progress: Callable[[int, int], None] | None = None,
    **keywords: Any,
) -> Scores:
    """Predict what these files measured, and return their rows with the errors.

    `device` stands for whichever device the rows name. Other fields fill what the rows leave blank.
    """
    return _scores(ValidateRequest(tables=tables, **keywords), Caller(on_progress=progress))


def run(request: ValidateRequest, caller: Caller) -> Answer:
    scores = _scores(request, caller)
    remarks = scores.remarks if request.summary else render(scores.report()).splitlines()
    return Answer(scores, scores.report, remarks=remarks)


def _scores(request: ValidateRequest, caller: Caller) -> Scores:
    measured = MeasuredTables.open(request, caller)
    scorers = {KERNELS: _score_kernels, SERVING: _score_serving, TRAINING: _score_training}
    scores = scorers[measured.kind](measured)
    if request.summary:
        scores[:] = scores.summary
    return scores


def _score_kernels(measured: MeasuredTables) -> Scores:
    device = None if measured.device is None else load_device(measured.device)
    rows, summary = kernel_fit.validate(measured.tables, device)
    remark = (
        "A measured basis may have been fitted to these very rows; `tcast calibrate` scores on rows left out."
    )
    return Scores(rows, summary, [remark] if any(row["basis"] == "measured" for row in rows) else [])


def _score_serving(measured: MeasuredTables) -> Scores:
    runs = measured.serving_runs()
    with measured.caller.progress("Predicting") as update:
        predictions = list(map(within_buckets, serving_score.predict(runs, update)))
    unanswered = [each for each in predictions if each.problem]
    remarks = [f"No answer for {each.run.name}: {each.problem}" for each in unanswered[:RUNS_ON_SCREEN]]
    timed = [run.scenario for run in runs if run.measured.keys() & serving_runs.TIMINGS.keys()]
    if unmodelled := dict.fromkeys(run.scenario.unmodelled for run in runs if run.scenario.unmodelled):
        remarks.append(f"The server has settings that are not modelled: {', '.join(unmodelled)}.")
    if unsized := sum("input_len" not in each.model_fields_set and not each.steps for each in timed):
        remarks.append(f"{unsized:,} runs give no input_len, and are predicted with the default.")
    if any(run.buckets for run in runs):
        remarks.append("A percentile is known only to its bucket, so its error is 0 anywhere within that.")
    rows = [prediction.to_record() | _bounds(prediction.run) for prediction in predictions]
    summary = serving_score.summarise(predictions)
    return Scores(rows, summary, [*remarks, _MAY_BE_FITTED], _side_by_side(predictions))


def _bounds(run: serving_runs.MeasuredRun) -> Record:
    bounds: Record = {}
    for column, (low, high) in run.buckets.items():
        bounds |= {
            f"{LOW}measured/{column}": low,
            f"{HIGH}measured/{column}": high if high < math.inf else None,
        }
    return bounds


def _as_measured(run: serving_runs.MeasuredRun, column: str) -> float | str:
    return between(*run.buckets[column]) if column in run.buckets else run.measured[column]


def _score_training(measured: MeasuredTables) -> Scores:
    predictions = measured.training_predictions()
    unanswered = [each for each in predictions if not each.result]
    remarks = [f"No answer for {each.run.name}: {each.problem}" for each in unanswered[:RUNS_ON_SCREEN]]
    if misfits := sum(bool(each.result and each.problem) for each in predictions):
        remarks.append(f"Runs that are predicted not to fit, and are timed as if they did: {misfits:,}.")
    rows = [prediction.to_record() for prediction in predictions]
    return Scores(rows, training_runs.summarise(predictions), [*remarks, _MAY_BE_FITTED])


def _side_by_side(predictions: list[serving_score.Prediction]) -> Section:
    """Of a long table, only the runs that are furthest off are shown."""
    shown, title = [each for each in predictions if each.values], ""
    if len(shown) > RUNS_ON_SCREEN:
        shown.sort(key=lambda each: -max(abs(each.error_pct(column) or 0) for column in each.values))
        shown, title = (
            shown[:RUNS_ON_SCREEN],
            f"The {RUNS_ON_SCREEN} runs that are furthest off; --output has all.",
        )
    rows = [
        {"run": "" if place else Path(each.run.name).name, "measure": column}
        | {"measured": _as_measured(each.run, column), "predicted": value, "error %": each.error_pct(column)}
        for each in shown
        for place, (column, value) in enumerate(each.values.items())
        if not column.endswith(("p90_ms", "p95_ms", "p90_s", "p95_s")) or len(each.values) < 8
    ]
    return Section.of_rows(rows)._replace(title=title)


COMMAND = Command(
    ValidateRequest,
    run,
    examples=[
        "tcast validate benchmarks.json server.log --device H100",
        "tcast validate gemm.csv --device my.yaml --output predicted.csv",
        "tcast validate bench.json --device H100 --num-devices 8 --engine-version 0.19",
    ],
    epilog="`device` stands for whichever device the rows name. Other flags fill what the rows leave blank.",
)
