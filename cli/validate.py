"""`tcast validate`: score predictions against tables of measurements."""

import argparse
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tensor_cast.calibration import kernel_fit, measurements, serving_runs, serving_score, training_runs
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files import read_text
from tensor_cast.files.headings import Headings
from tensor_cast.files.records import Record, columns_of
from tensor_cast.files.tables import Table, table_of
from tensor_cast.launch.logs import StartupLog, is_log
from tensor_cast.launch.reading import fields_of_log
from tensor_cast.results.as_run import is_same
from tensor_cast.spec.base import Spec
from tensor_cast.spec.training_scenario import ONLY_OF_TRAINING, TRAINING_FIELDS

from .flags import (
    add_column_argument,
    add_scenario_arguments,
    add_training_arguments,
    flagged_fields,
    parse_columns,
    scenario_fields,
)
from .notes import note, progress, tracing_shown
from .output import emit
from .overwrites import protect
from .screen import paragraph, table

EXAMPLES = """examples:
  tcast validate gemm.csv moe.csv
  tcast validate gemm.csv --device my.yaml --output predicted.csv
  tcast validate runs.csv
  tcast validate benchmarks.json server.log --device H100
  tcast validate bench.json --device H100 --num-devices 8 --engine-version 0.19"""
Tables = list[tuple[str, Table]]
RUNS_ON_SCREEN = 5

HEADINGS = {
    "median_error_pct": "median\nerror %",
    "mean_error_pct": "mean\nerror %",
    "p90_error_pct": "90th\nerror %",
    "worst_error_pct": "worst\nerror %",
    "bias_pct": "median\nbias %",
}


class Scores(NamedTuple):
    rows: list[Record]
    """The tables' own, in order, with predictions added."""
    summary: list[Record]
    remark: str = ""
    side_by_side: str = ""


class ScoreKind(NamedTuple):
    """A kind of table, known by its columns."""

    columns: Collection[str]
    score: Callable[[Tables, argparse.Namespace], Scores]


def _score_kernels(tables: Tables, args: argparse.Namespace) -> Scores:
    refuse_run_arguments(args)
    device = None if args.device is None else load_device(args.device)
    rows, summary = kernel_fit.validate(tables, device)
    remark = (
        "A measured basis may have been fitted to these very rows; `tcast calibrate` scores on rows left out."
    )
    return Scores(rows, summary, paragraph(remark) if any(row["basis"] == "measured" for row in rows) else "")


def _score_serving(tables: Tables, args: argparse.Namespace) -> Scores:
    runs = serving_runs_of(tables, args)
    with tracing_shown(), progress("Predicting") as update:
        predictions = serving_score.predict(runs, update)
    remarks = [f"No answer for {each.run.name}: {each.problem}" for each in predictions if each.problem][:5]
    timed = [run.scenario for run in runs if run.measured.keys() & serving_runs.TIMINGS.keys()]
    if unmodelled := dict.fromkeys(run.scenario.unmodelled for run in runs if run.scenario.unmodelled):
        remarks.append(f"The server has settings that are not modelled: {', '.join(unmodelled)}.")
    if unsized := sum("input_len" not in each.model_fields_set and not each.steps for each in timed):
        remarks.append(f"{unsized:,} runs give no input_len, and are predicted with the default.")
    remarks.append(
        "The profile may have been fitted to these very runs; `tcast calibrate` scores on runs left out."
    )
    rows = [prediction.to_record() for prediction in predictions]
    remark = "\n".join(map(paragraph, remarks))
    return Scores(rows, serving_score.summarise(predictions), remark, _side_by_side(predictions))


def _score_training(tables: Tables, args: argparse.Namespace) -> Scores:
    predictions = predicted_training_runs(tables, args)
    remarks = [f"No answer for {each.run.name}: {each.problem}" for each in predictions if not each.result][
        :5
    ]
    if misfits := sum(bool(each.result and each.problem) for each in predictions):
        remarks.append(f"Runs that are predicted not to fit, and are timed as if they did: {misfits:,}.")
    remarks.append(
        "The profile may have been fitted to these very runs; `tcast calibrate` scores on runs left out."
    )
    rows = [prediction.to_record() for prediction in predictions]
    return Scores(rows, training_runs.summarise(predictions), "\n".join(map(paragraph, remarks)))


def predicted_training_runs(
    tables: Tables, args: argparse.Namespace
) -> list[training_runs.TrainingPrediction]:
    for name in [
        *flagged_fields(args),
        *(flag for flag in ("from_command", "stale") if vars(args).get(flag)),
    ]:
        if name not in TRAINING_FIELDS:
            raise UnusedFieldError(name, "it describes serving runs, and these are of training")
    defaults = flagged_fields(args, TRAINING_FIELDS)
    runs = [
        run
        for path, content in tables
        for run in training_runs.read_runs(path, content, defaults, args.device)
    ]
    protect(args, (item for run in runs for item in run.scenario.to_record().items()))
    _refuse_idle_flags(defaults, [run.scenario for run in runs])
    with tracing_shown(), progress("Predicting") as update:
        return training_runs.predict(runs, update)


def _refuse_idle_flags(flags: dict[str, Any], scenarios: Sequence[Spec]) -> None:
    for name, value in flags.items():
        if name != "set" and not any(
            is_same(getattr(each, name), each.tidy_value(name, value)) for each in scenarios
        ):
            raise UnusedFieldError(name, "every run has its own, and a flag only fills blanks")


def _side_by_side(predictions: list[serving_score.Prediction]) -> str:
    """Of a long table, the runs that are furthest off."""
    answered = [each for each in predictions if each.values]
    worst = sorted(answered, key=lambda each: -max(abs(each.error_pct(c) or 0) for c in each.values))
    shown = answered if len(answered) <= RUNS_ON_SCREEN else worst[:RUNS_ON_SCREEN]
    rows = [
        {"run": "" if place else Path(each.run.name).name, "measure": column}
        | {"measured": each.run.measured[column], "predicted": value, "error %": each.error_pct(column)}
        for each in shown
        for place, (column, value) in enumerate(each.values.items())
        if not column.endswith(("p90_ms", "p95_ms", "p90_s", "p95_s")) or len(each.values) < 8
    ]
    title = f"The {len(shown)} runs that are furthest off; --output has all.\n" * (shown is not answered)
    return title + table(rows, {key: key for key in rows[0]})


KINDS = {
    "kernel timings": ScoreKind(measurements.KNOWN_COLUMNS, _score_kernels),
    "serving runs": ScoreKind(serving_runs.COLUMNS, _score_serving),
    measurements.TRAINING: ScoreKind(training_runs.COLUMNS, _score_training),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", nargs="+", metavar="TABLE", help="measurements; the columns tell of what")
    parser.add_argument(
        "--device", metavar="DEVICE", help="predict with this profile, whichever device the rows name"
    )
    parser.add_argument("--summary", action="store_true", help="write the summary in place of the rows")
    add_run_arguments(parser)


def add_run_arguments(parser: argparse.ArgumentParser, without: Collection[str] = ()) -> None:
    """What a benchmark's result file does not say, such as how the server was started."""
    parser.add_argument(
        "--model",
        metavar="MODEL",
        help="of runs; like the flags below, it fills what a table leaves blank",
    )
    add_column_argument(parser)
    add_scenario_arguments(parser, without=["model", "device", *without])
    add_training_arguments(parser, without=["task", *without])


def refuse_run_arguments(args: argparse.Namespace) -> None:
    for name in [
        *flagged_fields(args),
        *(flag for flag in ("from_command", "from_scratch", "stale") if vars(args).get(flag)),
    ]:
        if name != "device":
            raise UnusedFieldError(name, "it describes serving runs, and these are kernel timings")


def serving_runs_of(tables: Tables, args: argparse.Namespace) -> list[serving_runs.MeasuredRun]:
    """A start-up log is a run of its own. If there is only one, it also says how the others were served."""
    defaults, logs = scenario_fields(args), [path for path in args.tables if is_log(path)]
    with tracing_shown():
        starts = {}
        for path in logs:
            log = StartupLog.of(read_text(path), path)
            measured = log.measured()
            starts[path] = fields_of_log(log, defaults), measured
    if len(starts) > 1 and tables:
        raise InputError(f"{len(starts)} start-up logs cannot all describe the runs beside them; give one")
    defaults = starts[logs[0]][0] if starts else defaults
    runs = [
        run
        for path, content in tables
        for run in serving_runs.read_runs(path, content, defaults, args.device)
    ]
    for path, (fields, measured) in starts.items():
        table = table_of([measured], Headings([]), f"{path}, start")
        runs += serving_runs.read_runs(path, table, fields, args.device)
    protect(args, (item for run in runs for item in run.scenario.to_record().items()))
    _refuse_idle_flags(flagged_fields(args), [run.scenario for run in runs])
    return runs


def run(args: argparse.Namespace) -> int:
    kind, tables = open_tables(args, {name: kind.columns for name, kind in KINDS.items()})
    rows, summary, remark, side_by_side = KINDS[kind].score(tables, args)
    headings = {key: HEADINGS.get(key, key) for key in columns_of(summary)}
    text = "\n\n".join(filter(None, [side_by_side, table(summary, headings), remark]))
    emit(summary if args.summary else rows, args, text=lambda: text)
    if args.format != "table" and not args.summary:
        for line in text.splitlines():
            note(line)
    return 0


def open_tables(args: argparse.Namespace, kinds: dict[str, Collection[str]]) -> tuple[str, Tables]:
    logs = list(filter(is_log, args.tables))
    paths, found = (
        [path for path in args.tables if path not in logs],
        {"serving runs": logs[0]} if logs else {},
    )
    opened = {path: measurements.open_table(path, kinds, parse_columns(args.column)) for path in paths}
    found |= {kind: path for path, (kind, _) in opened.items()}
    if len(found) > 1:
        raise InputError(
            f"{' and '.join(f'{path} holds {kind}' for kind, path in found.items())}; give one kind"
        )
    for name in flagged_fields(args, ONLY_OF_TRAINING) if measurements.TRAINING not in found else ():
        raise UnusedFieldError(name, f"it describes training runs, and these are {next(iter(found))}")
    rows = {path: list(content.rows) for path, (_, content) in opened.items()}
    if not args.device:
        protect(args, (("device", row.cells.get("device")) for own in rows.values() for row in own))
    return next(iter(found)), [(path, replace(opened[path][1], rows=rows[path])) for path in opened]
