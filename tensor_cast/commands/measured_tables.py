"""The tables of measurements that `validate` and `calibrate` are given, and the runs in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from tensor_cast.calibration import measurements, serving_runs, telemetry_runs, training_runs
from tensor_cast.calibration.profiling.trace_events import is_profiler_trace
from tensor_cast.calibration.profiling.traced_runs import runs_of_trace
from tensor_cast.commands.command import Caller
from tensor_cast.errors import InputError, UnusedFieldError, blaming_by_default, raise_all
from tensor_cast.files import read_text
from tensor_cast.files.headings import Headings
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Table, table_of
from tensor_cast.launch.logs import StartupLog, is_log
from tensor_cast.launch.reading import fields_of_log
from tensor_cast.results.as_run import is_same
from tensor_cast.spec.base import Spec
from tensor_cast.spec.command_options import ScenarioRequest, TraceReading
from tensor_cast.spec.fields import REQUIRED, Topic, declare
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.training_scenario import TRAINING_FIELDS, TrainingScenario
from tensor_cast.workload.telemetry.telemetry_files import Telemetry, is_telemetry, read_telemetry
from tensor_cast.workload.trace_selection import ALL_MODELS

KERNELS, SERVING, TRAINING = "kernel timings", "serving runs", measurements.TRAINING
_COLUMNS = {
    KERNELS: measurements.KNOWN_COLUMNS,
    SERVING: serving_runs.COLUMNS,
    TRAINING: training_runs.COLUMNS,
}


class MeasurementsRequest(TraceReading, ScenarioRequest):
    """Its fields fill what the tables leave blank, such as how the server was started."""

    KINDS = (Scenario, TrainingScenario)
    WITHOUT: ClassVar[tuple[str, ...]] = ("task",)
    LEFT_OUT: ClassVar[Mapping[str, str]] = {"device": "the one that the rows name"}

    tables: Sequence[str] = declare(
        REQUIRED,
        Topic.COMMAND,
        "Files of kernel timings, serving runs or training runs: tables, benchmark results, telemetry, "
        "start-up logs or profiler traces.",
        is_common=True,
        is_positional=True,
        is_file=True,
        metavar="TABLE",
    )


@dataclass(frozen=True)
class MeasuredTables:
    request: MeasurementsRequest
    caller: Caller
    kind: str
    tables: list[tuple[str, Table]]
    logs: list[str]
    telemetry: Telemetry | None = None
    traces: Sequence[str] = ()

    @classmethod
    @blaming_by_default("tables")
    def open(cls, request: MeasurementsRequest, caller: Caller) -> "MeasuredTables":
        traces = list(dict.fromkeys(filter(is_profiler_trace, request.tables)))
        paths = [path for path in request.tables if path not in traces]
        watched = [path for path in paths if is_telemetry([path], request.columns)]
        logs = [path for path in paths if path not in watched and is_log(path)]
        others, tables = list(dict.fromkeys(path for path in paths if path not in logs)), []
        path_of_kind = {SERVING: [*logs, *watched, *traces][0]} if logs or watched or traces else {}
        if request.trace_model is not None and not watched:
            raise UnusedFieldError("trace_model", "it chooses among the models of telemetry")
        if request.trace_model == ALL_MODELS:
            raise InputError(
                "the latencies of several models cannot be taken together; give one `trace_model`"
            )
        reading = request.columns, request.trace_model, request.fields.get("output_len")
        telemetry = read_telemetry(others, *reading) if watched else None
        for path in [] if watched else others:
            kind, table = measurements.open_table(path, _COLUMNS, request.columns or {})
            path_of_kind[kind] = path
            tables.append((path, replace(table, rows=list(table.rows))))
        if len(path_of_kind) > 1:
            held = " and ".join(f"{path} holds {kind}" for kind, path in path_of_kind.items())
            raise InputError(f"{held}; give one kind", "tables")
        [kind] = path_of_kind
        _refuse_other_kinds(request, kind)
        if "device" not in request.fields:
            caller.outputs.protect(
                ("device", row.cells.get("device")) for _, own in tables for row in own.rows
            )
        return cls(request, caller, kind, tables, logs, telemetry, traces)

    @property
    def device(self) -> str | None:
        """The profile that stands for whichever device the rows name."""
        return self.request.fields.get("device")

    @blaming_by_default("tables")
    def serving_runs(self) -> list[serving_runs.MeasuredRun]:
        """A start-up log is a run of its own.

        If there is only one, it also says how the others were served.
        """
        defaults = self.request.fields_over_command()
        starts: dict[str, tuple[Record, Record]] = {}
        for path in self.logs:
            log = StartupLog.of(read_text(path), path)
            measured = log.measured()
            starts[path] = fields_of_log(log, defaults), measured
        if len(starts) > 1 and (self.tables or self.telemetry or self.traces):
            raise InputError(
                f"{len(starts)} start-up logs cannot all describe the runs beside them; give one", "tables"
            )
        if starts:
            defaults, _ = starts[self.logs[0]]
        runs = telemetry_runs.runs_of(self.telemetry, defaults) if self.telemetry else []
        for note in telemetry_runs.notes_on(self.telemetry, defaults) if self.telemetry else ():
            self.caller.note(note)
        for path, table in self.tables:
            runs += serving_runs.read_runs(path, table, defaults, self.device)
        for path in self.traces:
            runs += runs_of_trace(path, defaults, self.device, self.caller.note)
        for path, (fields, measured) in starts.items():
            table = table_of([measured], Headings([]), f"{path}, start")
            runs += serving_runs.read_runs(path, table, fields, self.device)
        self._check([run.scenario for run in runs])
        return runs

    @blaming_by_default("tables")
    def training_predictions(self) -> list[training_runs.TrainingPrediction]:
        runs = []
        for path, table in self.tables:
            runs += training_runs.read_runs(path, table, self.request.fields, self.device)
        self._check([run.scenario for run in runs])
        with self.caller.progress("Predicting") as update:
            return training_runs.predict(runs, update)

    def _check(self, scenarios: Sequence[Spec]) -> None:
        """Refuse an output that a run reads, and a field that no run takes."""
        self.caller.outputs.protect(item for each in scenarios for item in each.to_record().items())
        for name, value in self.request.fields.items():
            is_used = any(is_same(getattr(each, name), each.tidy_value(name, value)) for each in scenarios)
            if name != "set" and not is_used:
                raise UnusedFieldError(name, "every run has its own, and a flag only fills blanks")


def _refuse_other_kinds(request: MeasurementsRequest, kind: str) -> None:
    usable = {KERNELS: ["device"], SERVING: [*FIELDS, "from_command"], TRAINING: [*TRAINING_FIELDS]}[kind]
    given = [*request.fields, *filter(request.is_given, ["from_command"])]
    raise_all(
        UnusedFieldError(
            name,
            f"it describes {SERVING if name in (*FIELDS, 'from_command') else TRAINING}, and these are "
            f"{kind}",
        )
        for name in given
        if name not in usable
    )
