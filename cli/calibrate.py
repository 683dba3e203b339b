"""`tcast calibrate`: fit a profile to tables of measurements."""

import argparse
import os
import re
from collections.abc import Callable, Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import yaml

from tensor_cast.calibration import kernel_fit, measurements, serving_runs, training_runs
from tensor_cast.calibration.memory_fit import POOL_COLUMNS, memory_factors, merged
from tensor_cast.calibration.plausibility import refuse_implausible
from tensor_cast.calibration.serving_fit import TimingFit
from tensor_cast.calibration.serving_score import median_errors, own_errors, predict
from tensor_cast.calibration.training_fit import TrainingFit
from tensor_cast.device.fits import Calibration
from tensor_cast.device.registry import BUILT_IN, find_device, load_device
from tensor_cast.engines.engine_profile import SCHEMA_VERSION, load_engine_profile, unfitted_profile
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files import load_yaml, read_text
from tensor_cast.files.records import Record, flatten

from .notes import note, progress, tracing_shown
from .output import emit, write
from .overwrites import is_same_file, protect
from .screen import table
from .validate import (
    Tables,
    add_run_arguments,
    open_tables,
    predicted_training_runs,
    refuse_run_arguments,
    serving_runs_of,
)

EXAMPLES = """examples:
  tcast calibrate timings/*.csv --device H100 --output my_h100.yaml
  tcast calibrate timings/*.csv --device my.yaml --output my.yaml
  tcast calibrate bench/*.json --device H100 --num-devices 8 \\
      --output my_vllm.yaml"""
HEADINGS = {"before_pct": "before\nerror %", "after_pct": "after\nerror %"}


class Calibrated(NamedTuple):
    profile: str
    """As YAML."""
    comparison: list[Record]
    """Median errors before the fit, and after it on what it left out."""


class FitKind(NamedTuple):
    """A kind of table, known by its columns."""

    columns: Collection[str]
    fit: Callable[[Tables, argparse.Namespace], Calibrated]


def _fit_kernels(tables: Tables, args: argparse.Namespace) -> Calibrated:
    if args.device is None:
        raise InputError("give --device: the profile, or the datasheet file, of the device that was measured")
    device, base = load_device(args.device), find_device(args.device)
    refuse_run_arguments(args)
    if args.output and not is_same_file(base, args.output):
        protect(args, [("device", args.device)])
        _refuse_other_profile(
            args.output, r"schema_version|extends|(sources|calibration)(/.*)?", "kernel timings"
        )
    series, skipped = kernel_fit.fittable_series(tables, device)
    named = {row.text("device") for _, content in tables for row in content.rows if row.has("device")}
    if named and device.name.upper() not in map(str.upper, named):
        note(f"The rows name {', '.join(sorted(named))}; they are fitted as timings of {device.name}")
    for reason in skipped:
        note(f"Skipped {reason}")
    fitted = []
    with progress("Fitting") as update:
        for one in series:
            fitted.append(kernel_fit.calibrate(one))
            update(len(fitted), len(series))

    target = Path(args.output or "profile.yaml").resolve()
    if is_same_file(target, base):
        text, earlier = read_text(base), device.calibration
    else:
        extends = device.name if base.is_relative_to(BUILT_IN) else os.path.relpath(base, target.parent)
        sources = {"calibration": ", ".join(Path(path).name for path, _ in tables)}
        text = yaml.safe_dump({"schema_version": 1, "extends": extends, "sources": sources}, sort_keys=False)
        earlier = Calibration()
    return Calibrated(
        kernel_fit.with_calibration(text, kernel_fit.calibration_of(fitted, earlier)),
        kernel_fit.compare(fitted),
    )


def _fit_serving(tables: Tables, args: argparse.Namespace) -> Calibrated:
    _refuse_other_profile(
        args.output, r"schema_version|factors|(engines/.*/timing|vendors|accuracy)/.*", "serving runs"
    )
    runs = serving_runs_of(tables, args)
    for source in set(args.stale) - {run.source for run in runs if not run.scenario.engine_version}:
        raise UnusedFieldError("stale", f"no run of the source {source!r} lacks an engine version")
    for flags in dict.fromkeys(run.scenario.unmodelled for run in runs if run.scenario.unmodelled):
        note(f"Warning: the fit takes in the effect of settings that are not modelled: {flags}")
    with tracing_shown(), TemporaryDirectory() as folder:
        for run in runs:
            refuse_implausible(run)
        memory = [] if args.from_scratch else memory_factors(runs)
        profile: Record = {"schema_version": SCHEMA_VERSION, "factors": memory}
        comparison = []
        if memory:  # the timing is fitted with the pool that the runs had
            Path(path := f"{folder}/memory.yaml").write_text(yaml.safe_dump(profile), "utf-8")
            logged = [run for run in runs if run.measured.keys() & POOL_COLUMNS]
            errors = median_errors(predict(logged)).items()
            comparison += [
                _compared(logged, column, error, None) for column, error in errors if column in POOL_COLUMNS
            ]
            runs = [run._replace(scenario=run.scenario.replace(engine_profile=path)) for run in runs]
        if not memory or any(run.measured.keys() & serving_runs.TIMINGS for run in runs):
            profile, timings = _fit_timing(runs, args)
            profile["factors"] = merged(*profile["factors"], *memory)
            comparison = timings + comparison
    header = f"# Written by `tcast calibrate` from {len(runs):,} runs; see docs/calibration.md.\n"
    return Calibrated(header + yaml.safe_dump(profile, sort_keys=False), comparison)


def _fit_timing(
    runs: list[serving_runs.MeasuredRun], args: argparse.Namespace
) -> tuple[Record, list[Record]]:
    with progress("Fitting") as update:
        fit = TimingFit(runs, unfitted_profile() if args.from_scratch else load_engine_profile(), args.stale)
        before = median_errors(fit.predictions())
        fit.fit(update)
        left_out = fit.cross_validated()
    for skipped in fit.unanswered:
        note(f"Skipped {skipped.run.name}: {skipped.problem}")
    after = median_errors(left_out)
    comparison = [_compared(fit.runs, column, error, after.get(column)) for column, error in before.items()]
    return fit.profile() | {"accuracy": {"own": own_errors(left_out)}}, comparison


def _fit_training(tables: Tables, args: argparse.Namespace) -> Calibrated:
    _refuse_other_profile(
        args.output, r"schema_version|training|measured|allocator_slack|spreads(/.*)?", "training runs"
    )
    before = predicted_training_runs(tables, args)
    for skipped in (each for each in before if not each.result):
        note(f"Skipped {skipped.run.name}: {skipped.problem}")
    fit = TrainingFit(before, args.from_scratch)
    with progress("Fitting") as update:
        fit.fit(update)
        after = fit.left_out()
    comparison = [
        {name: old[name] for name in ("measure", "source")}
        | {
            "runs": old["answered"],
            "before_pct": old["median_error_pct"],
            "after_pct": new["median_error_pct"],
        }
        for old, new in zip(training_runs.summarise(before), training_runs.summarise(after), strict=True)
        if old["measure"] == "step_s"
    ]
    header = f"# Written by `tcast calibrate` from {comparison[-1]['runs']:,} runs; see docs/training.md.\n"
    return Calibrated(
        header + yaml.safe_dump(fit.profile(after), sort_keys=False, default_flow_style=None, width=120),
        comparison,
    )


def _compared(
    runs: list[serving_runs.MeasuredRun], column: str, before: float, after: float | None
) -> Record:
    count = sum(column in run.measured for run in runs)
    return {"measure": column, "runs": count, "before_pct": before, "after_pct": after}


def _refuse_other_profile(path: str | None, own_keys: str, kind: str) -> None:
    """A fit replaces only an earlier fit of its kind."""
    if path is None or not Path(path).is_file():
        return
    content = load_yaml(path) or {}
    keys = flatten(content) if isinstance(content, dict) else ["a list or a text"]
    if foreign := next((key for key in keys if not re.fullmatch(own_keys, key)), None):
        raise InputError(
            f"{path} holds {foreign}, which a fit to {kind} would not keep; give `output` another name"
        )


KINDS = {
    "kernel timings": FitKind(measurements.KNOWN_COLUMNS, _fit_kernels),
    "serving runs": FitKind(serving_runs.COLUMNS, _fit_serving),
    measurements.TRAINING: FitKind(training_runs.COLUMNS, _fit_training),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", nargs="+", metavar="TABLE", help="measurements; the columns tell of what")
    parser.add_argument(
        "--device", metavar="DEVICE", help="the device that was measured, as a profile to start from"
    )
    parser.add_argument("--from-scratch", action="store_true", help="fit runs without the shipped timings")
    parser.add_argument(
        "--stale",
        action="append",
        default=[],
        metavar="SOURCE",
        help="its runs that name no engine version are old: score them, but do not fit them",
    )
    add_run_arguments(parser, without=["engine_profile", "framework_profile"])
    parser.set_defaults(output_suffixes=(".yaml", ".yml"), rewrites=("device",))


def run(args: argparse.Namespace) -> int:
    if args.output and args.format not in ("yaml", "yml"):
        raise InputError("a profile is YAML; end --output in .yaml, and drop --format")
    kind, tables = open_tables(args, {name: kind.columns for name, kind in KINDS.items()})
    profile, comparison = KINDS[kind].fit(tables, args)
    if args.output:
        write(profile, args)
    else:
        note("Nothing is written without --output FILE.yaml")
    text = table(comparison, {key: HEADINGS.get(key, key) for key in comparison[0]})
    text += "\n\nErrors are medians; after the fit, on groups of rows that it left out."
    screen = argparse.Namespace(output=None, format="table" if args.output else args.format)
    emit(comparison, screen, text=lambda: text)
    return 0
