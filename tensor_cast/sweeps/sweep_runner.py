"""`sweep`: a record out for each row in."""

import logging
import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from functools import cache, partial
from itertools import islice, tee
from typing import Any, Literal

from tensor_cast.errors import InputError, UnusedFieldError, blaming_by_default
from tensor_cast.files.headings import ColumnMap, squeeze
from tensor_cast.files.records import Record
from tensor_cast.files.spool import Spool
from tensor_cast.files.tables import NoHeaderError, Row, read_table, table_of
from tensor_cast.files.text import FilePath
from tensor_cast.planner.choices import price_of
from tensor_cast.planner.workers import Progress, run_tasks
from tensor_cast.results.as_run import echoes, is_same
from tensor_cast.results.plan_figures import LimitCheck
from tensor_cast.results.replay_result import replay
from tensor_cast.results.result import Result
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.setup_figures import Formats, Layout
from tensor_cast.results.simulation import simulate
from tensor_cast.results.speed_figures import Latency
from tensor_cast.results.step_result import NOT_OF_A_STEP, BatchOptions
from tensor_cast.results.traffic_figures import LoadState, ReplaySettings
from tensor_cast.results.training_result import train
from tensor_cast.serving.slo_checks import SloCheck
from tensor_cast.spec.base import Spec, failure
from tensor_cast.spec.command_options import ColumnNames, FileOrRows, ScenarioRequest, file_or_rows
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.fields import FieldSpec, Topic, declare
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.slo import METRICS, LatencyLimits, Slo
from tensor_cast.spec.training_scenario import ONLY_OF_TRAINING, TRAINING_FIELDS, TrainingScenario
from tensor_cast.sweeps import sheets, step_rows
from tensor_cast.sweeps.idle_figures import FigureAxis
from tensor_cast.sweeps.journal import Journal
from tensor_cast.sweeps.sheets import TRAIN, SweepCase
from tensor_cast.sweeps.step_rows import STEP, STEP_KINDS, STEP_NAMES

logger = logging.getLogger(__name__)

MAX_ROWS = 1_000_000
MOST_ROWS_PER_TASK = 200
LEAST_TASKS = 64
_NO_STEP = "it is for one step, and no row has the `task` step"


def _axes(_name: str, value: Any) -> Any:
    """An axis may be any iterable, or a single value."""
    if not isinstance(value, Mapping):
        return value
    return {
        name: list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
        for name, values in value.items()
    }


class SweepRequest(ColumnNames, BatchOptions, LatencyLimits, ScenarioRequest):
    """Its fields and its limits fill what a row leaves blank."""

    KINDS = (Scenario, TrainingScenario)
    SEVERAL = ("price_per_hour",)

    rows: FileOrRows | None = declare(
        None,
        Topic.COMMAND,
        "A CSV, XLSX, YAML or JSON file with a scenario in each row, or with earlier results.",
        is_common=True,
        is_positional=True,
        is_file=True,
        metavar="FILE",
        parse=file_or_rows,
    )
    task: Literal["serve", "step", "train"] | None = declare(
        None,
        Topic.COMMAND,
        "What a row asks: a load, which is the default, one step with the batch of tcast step, or training.",
    )
    vary: dict[str, list[Any]] | None = declare(
        None,
        Topic.COMMAND,
        "Run every row with each of these values of a field.",
        is_common=True,
        metavar="FIELD=A,B",
        parse=_axes,
    )

    @classmethod
    @cache
    def arguments(cls) -> dict[str, FieldSpec]:
        """Most sweeps are of loads, so the short help leaves out the batch of a step."""
        topic = FIELDS["batch_size"].topic
        of_steps = {
            name: replace(spec, topic=topic, is_common=False) for name, spec in BatchOptions.specs().items()
        }
        return super().arguments() | of_steps


@takes(SweepRequest)
def sweep(
    rows: FilePath | Iterable[Mapping[str, Any]] | None = None,
    *,
    checkpoint: FilePath | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> list[Record]:
    """Simulate the rows of a file or of a list, each under every combination in `vary`, in order.

    Other keywords are `Scenario` fields or latency limits, and fill what a row leaves blank. `columns` maps
    headings to fields, or to None to pass them through. A bad row gets `status` "error" and a `message`.
    A row whose `task` is "train" has the fields of `train`, and one whose `task` is "step" those of `step`.
    Finished rows are added to the `checkpoint` file, and not simulated again.
    """
    journal = None if checkpoint is None else Journal(checkpoint)
    sheet = Sweep(SweepRequest(rows=rows, **keywords))
    if sheet.unread_warning:
        logger.warning("%s", sheet.unread_warning)
    return list(sheet.run(journal, executor, progress))


class Sweep:
    """Reads all its rows first, so that what would spoil every one of them is refused before any work."""

    def __init__(self, request: SweepRequest) -> None:
        fields, axes, rows = request.fields_over_command(), request.vary or {}, request.rows
        self.prices = prices = fields.pop("price_per_hour", None)
        limits = {name: limit for name, limit in request.slo._asdict().items() if limit is not None}
        options = step_rows.as_cells(request) | {"task": request.task}
        self.defaults = fields | limits | {name: options[name] for name in options if request.is_given(name)}
        price_of(FIELDS["device"].default, prices)
        if not 0 < (size := math.prod(map(len, axes.values()))) <= MAX_ROWS:
            raise InputError(f"`vary` makes {size:,} combinations, and a sweep takes from 1 to {MAX_ROWS:,}")
        self.has_tasks = any(map(sheets.has_own_columns, [request.task, *axes.get("task", ())]))
        with blaming_by_default("rows"):
            self._read([{}] if rows is None else rows, request.columns)
        if not self.has_tasks and (of_steps := sorted(axes.keys() & STEP_KINDS.keys() - {"context_len"})):
            raise UnusedFieldError(of_steps[0], _NO_STEP)
        self.grid = sheets.read_grid(axes, self.has_tasks)
        named = {*self.defaults, *self.grid[0], *(["price_per_hour"] if prices else [])}
        if "model" not in [*named, *self.table.columns] and (self.table.columns or rows is None):
            raise InputError("no model is given; add a column named model, or give `model` for all rows")
        self.warnings: dict[str, None] = {}
        """About the sheet itself, once each. Rows also carry theirs in their message."""
        self._unread_columns: dict[str, None] = {}
        self._tasks: set[str] = set()
        self.rows = Spool(self._checked(self.table.rows, named))
        self._refuse_idle_settings(request)
        self.unread_warning = sheets.unread_warning(self._unread_columns) if self._unread_columns else ""
        """One line for the whole sheet, which no row repeats."""

    def _refuse_idle_settings(self, request: SweepRequest) -> None:
        """What a launch command says of a server's load is no reason to refuse its steps."""
        limits = self.defaults.keys() & sheets.LIMITS.keys()
        given = {*request.fields, *limits, *(self.defaults.keys() & STEP_KINDS.keys()), *self.grid[0]}
        if self._tasks == {STEP}:
            if idle := sorted(name for name in given - STEP_NAMES if not name.startswith("set/")):
                raise UnusedFieldError(idle[0], NOT_OF_A_STEP)
        elif STEP not in self._tasks and (idle := sorted(given & STEP_KINDS.keys())):
            raise UnusedFieldError(idle[0], _NO_STEP)
        if self._tasks == {TRAIN} and (idle := sorted(self.defaults.keys() - TRAINING_FIELDS.keys())):
            raise UnusedFieldError(idle[0], "it is for serving, and every row has the `task` train")
        if TRAIN not in self._tasks and (idle := sorted(request.fields.keys() & ONLY_OF_TRAINING.keys())):
            raise UnusedFieldError(idle[0], "it is for training, and no row has the `task` train")

    def __len__(self) -> int:
        return len(self.rows) * len(self.grid)

    def run(
        self, journal: Journal | None, executor: Executor | None, progress: Progress | None
    ) -> Iterator[Record]:
        """The records, in order and as they finish."""
        cases = (
            case
            for row in self.rows
            for case in sheets.read_cases(row, self.grid, self.defaults, self.prices, self.headings)
        )
        size = max(1, min(MOST_ROWS_PER_TASK, len(self) // LEAST_TASKS))
        started: deque[list[tuple[SweepCase, str, Record | None]]] = deque()

        def looked_up(case: SweepCase) -> tuple[SweepCase, str, Record | None]:
            if journal is None or case.scenario is None:
                return case, "", case.refusal
            key = journal.key(case.scenario, case.batch or case.replay, case.limits)
            return case, key, journal.get(key)

        def tasks() -> Iterator[tuple[Callable[[], list[Record]], list[Spec]]]:
            while chunk := list(map(looked_up, islice(cases, size))):
                started.append(chunk)
                todo = [case for case, _, known in chunk if known is None]
                yield partial(_run, todo), [case.scenario for case in todo if case.scenario]

        figures = [column for column in self.grid[0] if column.startswith("set/")]
        axes = [FigureAxis(column, [varied.get(column) for varied in self.grid]) for column in figures]
        done = 0
        for finished in run_tasks(tasks(), executor):
            chunk, fresh = started.popleft(), iter(finished)
            if journal:
                journal.add(
                    list(zip((key for _, key, known in chunk if known is None), finished, strict=True))
                )
            for number, (case, _, known) in enumerate(chunk, done):
                record = case.carried | (known or next(fresh))
                for axis in axes:
                    axis.see(number // len(self.grid), self.grid[number % len(self.grid)], case, record)
                warnings = (record["message"], *case.warnings, _changed_since_stored(case, record))
                yield record | {"message": " ".join(filter(None, warnings))}
            done += len(chunk)
            if progress:
                progress(done, len(self))
        for axis in axes:
            axis.refuse_if_idle(lambda case: case.carried | _run([case])[0])

    def _read(self, rows: FilePath | Iterable[Mapping[str, Any]], columns: ColumnMap | None) -> None:
        """Training's columns are read only if a row asks for it, so a table with a task is read twice."""
        sources = [rows] * 2 if isinstance(rows, str | os.PathLike) else list(tee(rows))
        self.has_tasks |= any(
            str(field).lower() in ONLY_OF_TRAINING.keys() - {"precision"}
            for field in (columns or {}).values()
        )

        def read(source: Any) -> None:
            self.headings = sheets.sheet_headings(columns, self.has_tasks)
            is_file = isinstance(source, str | os.PathLike)
            self.table = (
                read_table(source, self.headings, MAX_ROWS) if is_file else table_of(source, self.headings)
            )

        try:
            read(sources.pop())
        except NoHeaderError:  # all its columns may be training's
            self.has_tasks = True
            read(sources.pop())
        if not self.has_tasks and (
            task := next((each for each in self.table.columns if squeeze(each) == "task"), None)
        ):
            self.has_tasks = any(
                sheets.has_own_columns(row.cells.get(task)) for row in islice(self.table.rows, MAX_ROWS)
            )
            read(sources.pop())

    def _checked(self, rows: Iterable[Row], given: set[str]) -> Iterator[Row]:
        for count, row in enumerate(rows, 1):
            if count * len(self.grid) > MAX_ROWS:
                raise InputError(f"a sweep takes at most {MAX_ROWS:,} rows, `vary` included; split it")
            own = (
                STEP if step_rows.is_stored_step(row) else row.cells.get("task") or self.defaults.get("task")
            )
            self._tasks |= {sheets.task_named(varied.get("task") or own) for varied in self.grid}
            sheets.refuse_unread_numbers(row, given, self.headings)
            self.warnings |= dict.fromkeys(sheets.warnings_of(row, self.headings))
            self._unread_columns |= dict.fromkeys(sheets.unread_numbers(row, self.headings))
            yield row


def _run(cases: list[SweepCase]) -> list[Record]:
    return [_record(case, case.scenario) for case in cases if case.scenario]


def _record(case: SweepCase, scenario: Scenario | TrainingScenario) -> Record:
    try:
        if isinstance(scenario, TrainingScenario):
            return train(scenario).to_record()
        if case.batch:
            return step_rows.step_record(scenario, case.batch)
        limits = Slo.checked(**case.limits)
        result = replay(scenario, **case.replay) if case.replay else simulate(scenario)
        record = result.to_record()
        has_limits = case.limits or any(each.limits.by_metric for each in scenario.classes)
        return record | case.limits | _judged(result, record, limits) if has_limits else record
    except InputError as error:
        message = str(error)
        if isinstance(error, UnusedFieldError) and case.stored and error.field in FIELDS:
            # The release that stored this row accepted the field and ignored it.
            record = _record(case, scenario.replace(**{error.field: None}))
            dropped = f"The stored {error.field} was dropped, as it has no effect."
            return record | {"message": f"{record['message']} {dropped}".strip()}
    except MemoryError:
        message = "this row takes more memory than the process may have; lower its load"
    except Exception as error:  # a fault of ours in one row must not cost the user the others
        logger.exception("a row failed")
        message = f"tcast failed on this row, which is a bug: {error!r}"
    settings = {ReplaySettings.key(name): value for name, value in case.replay.items()}
    if case.batch:
        settings = {"task": STEP} | case.batch
    return scenario.to_record() | settings | case.limits | failure(message)


def _judged(result: Result, record: Record, limits: Slo) -> Record:
    if record["status"] != "ok":
        return {LimitCheck.met: False}
    if isinstance(result, ServingResult):
        held = result.served.held_to(limits)
    elif limits.percentile:
        raise UnusedFieldError("percentile", "this result has only means")
    else:
        held = SloCheck(limits, {metric: record[Latency.key(metric)] for metric in METRICS}, {})
    ratio, metric = held.limits.slo_ratio(held.figures)
    missed = f"{METRICS[metric]} is {held.explain(metric)}." if ratio > 1 else ""
    return {
        LimitCheck.met: ratio <= 1 and not is_overloaded(record),
        "message": f"{missed} {record['message']}".strip(),
    }


def is_overloaded(record: Record) -> bool:
    """Saturation is asked for; any other load that queues is more than the deployment serves."""
    return bool(record.get(LoadState.queued)) and record["load"] != "max_throughput"


def _changed_since_stored(case: SweepCase, record: Record) -> str:
    return " ".join(
        f"{key} was {case.stored[key]} in the file, and is now {record[key]}; set {field} to choose it."
        for key, field in (echoes().items() if case.stored else ())
        if case.stored and key.startswith((Layout.prefix, Formats.prefix)) and field in FIELDS
        if None not in (case.stored.get(key), record.get(key)) and not is_same(case.stored[key], record[key])
    )
