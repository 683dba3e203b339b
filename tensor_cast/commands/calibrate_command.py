"""`calibrate`: fit a profile to measurements."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from tensor_cast.calibration import kernel_fit, serving_runs, training_runs
from tensor_cast.calibration.memory_fit import POOL_COLUMNS, memory_factors, merged
from tensor_cast.calibration.plausibility import refuse_implausible
from tensor_cast.calibration.serving_fit import TimingFit
from tensor_cast.calibration.serving_score import median_errors, own_errors, predict
from tensor_cast.calibration.telemetry_runs import fittable, without_buckets
from tensor_cast.calibration.training_fit import TrainingFit
from tensor_cast.commands.command import YAML_SUFFIXES, Answer, Caller, Command, Document
from tensor_cast.commands.measured_tables import (
    KERNELS,
    SERVING,
    TRAINING,
    MeasuredTables,
    MeasurementsRequest,
)
from tensor_cast.commands.overwrites import ENGINE_PROFILE_KEYS, Outputs, is_same_file, refuse_other_profile
from tensor_cast.device.fits import Calibration
from tensor_cast.device.registry import BUILT_IN, find_device, load_device
from tensor_cast.engines.engine_profile import SCHEMA_VERSION, load_engine_profile, unfitted_profile
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files import read_text, write_atomically
from tensor_cast.files.records import Record
from tensor_cast.files.text import FilePath
from tensor_cast.report.document import Report, Section
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.fields import Topic, declare

_HEADINGS = {"before_pct": "before\nerror %", "after_pct": "after\nerror %"}
_MOST_ERROR_LEFT_PCT = 10


class CalibrateRequest(MeasurementsRequest):
    WITHOUT = (*MeasurementsRequest.WITHOUT, "engine_profile", "framework_profile")

    from_scratch: bool = declare(False, Topic.COMMAND, "Fit runs without starting from the shipped timings.")
    stale: Sequence[str] = declare(
        (),
        Topic.COMMAND,
        "Score this source's runs that name no engine version, but do not fit them, since they are old.",
        metavar="SOURCE",
        is_repeated=True,
    )


class FittedProfile(list[Record]):
    """The median error of each measure before the fit, and after it on what the fit left out."""

    def __init__(self, profile: str, comparison: list[Record]) -> None:
        super().__init__(comparison)
        self.profile = profile
        """The text of the profile's YAML file."""

    def report(self) -> Report:
        headings = {key: _HEADINGS.get(key, key) for key in self[0]}
        method = "Errors are medians; after the fit, on groups of rows that it left out."
        return Report.of(Section(rows=self, columns=headings), Section(notes=[method]))


@takes(CalibrateRequest)
def calibrate(
    tables: FilePath | Sequence[FilePath],
    *,
    output: FilePath | None = None,
    progress: Callable[[int, int], None] | None = None,
    **keywords: Any,
) -> FittedProfile:
    """Fit a device, engine or framework profile to these files, and write it to `output`.

    `device` is the device that was measured. Other fields fill what the rows leave blank.
    """
    request = CalibrateRequest(tables=tables, **keywords)
    path = None if output is None else os.fspath(output)
    caller = Caller(output=path, outputs=Outputs({"output": path}), on_progress=progress)
    COMMAND.protect_inputs(request, caller)
    fitted = _fit(request, caller)
    if path is not None:
        write_atomically(path, fitted.profile)
    return fitted


def run(request: CalibrateRequest, caller: Caller) -> Answer:
    if caller.output and caller.format != "yaml":
        raise InputError("a profile is YAML; end `output` in .yaml, and drop `format`")
    fitted = _fit(request, caller)
    if caller.format == "yaml":
        return Answer(fitted, fitted.report, document=Document(fitted.profile))
    caller.note("Nothing is written without `output` FILE.yaml")
    return Answer(fitted, fitted.report)


def _fit(request: CalibrateRequest, caller: Caller) -> FittedProfile:
    measured = MeasuredTables.open(request, caller)
    if request.stale and measured.kind != SERVING:
        raise UnusedFieldError("stale", f"it describes {SERVING}, and these are {measured.kind}")
    if request.from_scratch and measured.kind != SERVING:
        raise UnusedFieldError("from_scratch", f"it describes {SERVING}, and these are {measured.kind}")
    fits = {KERNELS: _fit_kernels, SERVING: _fit_serving, TRAINING: _fit_training}
    return fits[measured.kind](measured, request)


def _fit_kernels(measured: MeasuredTables, request: CalibrateRequest) -> FittedProfile:
    tables, caller, output = measured.tables, measured.caller, measured.caller.output
    if measured.device is None:
        raise InputError("give `device`: the profile, or the datasheet file, of the device that was measured")
    device, base = load_device(measured.device), find_device(measured.device)
    if output and not is_same_file(base, output):
        caller.outputs.protect([("device", measured.device)])
        refuse_other_profile(output, r"schema_version|extends|(sources|calibration)(/.*)?", "kernel timings")
    series, skipped = kernel_fit.fittable_series(tables, device)
    named = {row.text("device") for _, content in tables for row in content.rows if row.has("device")}
    if named and device.name.upper() not in map(str.upper, named):
        caller.note(f"The rows name {', '.join(sorted(named))}; they are fitted as timings of {device.name}")
    for reason in skipped:
        caller.note(f"Skipped {reason}")
    fitted = []
    with caller.progress("Fitting") as update:
        for one in series:
            fitted.append(kernel_fit.calibrate(one))
            update(len(fitted), len(series))

    target = Path(output or "profile.yaml").resolve()
    if is_same_file(target, base):
        text, earlier = read_text(base), device.calibration
    else:
        extends = device.name if base.is_relative_to(BUILT_IN) else os.path.relpath(base, target.parent)
        sources = {"calibration": ", ".join(Path(path).name for path, _ in tables)}
        text = yaml.safe_dump({"schema_version": 1, "extends": extends, "sources": sources}, sort_keys=False)
        earlier = Calibration()
    return FittedProfile(
        kernel_fit.with_calibration(text, kernel_fit.calibration_of(fitted, earlier)),
        kernel_fit.compare(fitted),
    )


def _fit_serving(measured: MeasuredTables, request: CalibrateRequest) -> FittedProfile:
    caller = measured.caller
    refuse_other_profile(caller.output, ENGINE_PROFILE_KEYS, "serving runs")
    runs = measured.serving_runs()
    for source in set(request.stale) - {run.source for run in runs if not run.scenario.engine_version}:
        raise UnusedFieldError("stale", f"no run of the source {source!r} lacks an engine version")
    for flags in dict.fromkeys(run.scenario.unmodelled for run in runs if run.scenario.unmodelled):
        caller.note(f"Warning: the fit takes in the effect of settings that are not modelled: {flags}")
    if any(run.buckets for run in runs):
        runs = fittable(predict(runs))
        if not any(run.measured for run in runs):
            raise InputError(
                "each median is known only to its bucket, and every prediction already lies in that; add the "
                "mean latencies, as docs/telemetry.md shows"
            )
    with TemporaryDirectory() as folder:
        for run in runs:
            refuse_implausible(run)
        memory = [] if request.from_scratch else memory_factors(runs)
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
            profile, timings = _fit_timing(runs, request, caller)
            profile["factors"] = merged(*profile["factors"], *memory)
            comparison = timings + comparison
    header = f"# Written by `tcast calibrate` from {len(runs):,} runs.\n"
    return FittedProfile(header + yaml.safe_dump(profile, sort_keys=False), comparison)


def _fit_timing(
    runs: list[serving_runs.MeasuredRun], request: CalibrateRequest, caller: Caller
) -> tuple[Record, list[Record]]:
    with caller.progress("Fitting") as update:
        fit = TimingFit(
            runs, unfitted_profile() if request.from_scratch else load_engine_profile(), request.stale
        )
        before = median_errors(fit.predictions())
        fit.fit(update)
        left_out = fit.cross_validated()
    for skipped in fit.unanswered:
        caller.note(f"Skipped {skipped.run.name}: {skipped.problem}")
    after = median_errors(left_out)
    if not after:  # with nothing to leave out, the table cannot show that a run was taken for an outlier
        for column, error in median_errors(fit.predictions()).items():
            if error > _MOST_ERROR_LEFT_PCT:
                caller.note(
                    f"Warning: the fitted profile still misses {column} by {error:.0f}%. A single run that "
                    "is far from the prediction counts for little; check its set-up, and add other runs."
                )
    comparison = [_compared(fit.runs, column, error, after.get(column)) for column, error in before.items()]
    return fit.profile() | {"accuracy": {"own": own_errors(list(map(without_buckets, left_out)))}}, comparison


def _fit_training(measured: MeasuredTables, request: CalibrateRequest) -> FittedProfile:
    caller = measured.caller
    refuse_other_profile(
        caller.output,
        r"schema_version|training|measured|allocator_slack|(spreads|accuracy)(/.*)?",
        "training runs",
    )
    before = measured.training_predictions()
    for skipped in (each for each in before if not each.result):
        caller.note(f"Skipped {skipped.run.name}: {skipped.problem}")
    fit = TrainingFit(before, from_scratch=False)
    with caller.progress("Fitting") as update:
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
    header = f"# Written by `tcast calibrate` from {comparison[-1]['runs']:,} runs.\n"
    return FittedProfile(
        header + yaml.safe_dump(fit.profile(after), sort_keys=False, default_flow_style=None, width=120),
        comparison,
    )


def _compared(
    runs: list[serving_runs.MeasuredRun], column: str, before: float, after: float | None
) -> Record:
    count = sum(column in run.measured for run in runs)
    return {"measure": column, "runs": count, "before_pct": before, "after_pct": after}


COMMAND = Command(
    CalibrateRequest,
    run,
    examples=[
        "tcast calibrate bench/*.json server.log --device H100 --output my_vllm.yaml",
        "tcast calibrate timings/*.csv --device H100 --output my_h100.yaml",
        "tcast calibrate timings/*.csv --device my.yaml --output my.yaml",
    ],
    epilog="`device` is the device that was measured. Other flags fill what the rows leave blank.",
    suffixes=YAML_SUFFIXES,
    rewrites="device",
)
