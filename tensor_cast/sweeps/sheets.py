"""From the rows of a sheet to scenarios, keeping the user's own columns."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from tensor_cast.device.profile import Memory
from tensor_cast.device.registry import find_device
from tensor_cast.errors import InputError
from tensor_cast.files import parse_yaml
from tensor_cast.files.clocks import is_date
from tensor_cast.files.headings import KEEP, ColumnMap, Headings
from tensor_cast.files.records import Record, columns_of, flatten
from tensor_cast.files.tables import Row, table_of
from tensor_cast.planner.choices import Prices, priced
from tensor_cast.results.all_figures import all_figures
from tensor_cast.results.as_run import echoes, edits, is_same
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.figures import HIGH, LOW, PREFILL, SENSITIVITY
from tensor_cast.results.setup_figures import PictureRequest
from tensor_cast.results.step_figures import OpFigures, WorkFigures
from tensor_cast.results.traffic_figures import CLASS, ReplaySettings
from tensor_cast.results.training_figures import Training
from tensor_cast.spec.base import failure
from tensor_cast.spec.field_names import aliased_field, field_aliases, suspected_field
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.load import LoadLevel, whole_tokens
from tensor_cast.spec.migrations import (
    has_workload_as_label,
    may_hold_unused_fields,
    replay_settings_of_stored,
)
from tensor_cast.spec.questions import StepSpec
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.slo import Slo
from tensor_cast.spec.training_scenario import ONLY_OF_TRAINING, TRAINING_FIELDS, TrainingScenario
from tensor_cast.spec.workload_files import names_a_workload
from tensor_cast.sweeps import step_rows
from tensor_cast.sweeps.step_rows import STEP, STEP_KINDS, STEP_NAMES

REPLAY_SETTINGS = {ReplaySettings.key(name): kind for name, kind in ReplaySettings.kinds().items()}
LIMITS = dict.fromkeys(Slo._fields, float)
RESULT_GROUPS = frozenset(
    key.partition("/")[0]
    for key in (*failure(""), *all_figures(), LOW, HIGH, PREFILL, CLASS, SENSITIVITY)
    if not key.startswith((Training.prefix, OpFigures.prefix, WorkFigures.prefix, ReplaySettings.prefix))
)
"""What comes before the slash in the keys that tcast writes for any row."""
KINDS = {name: spec.kind for name, spec in FIELDS.items() if name != "set"} | REPLAY_SETTINGS | LIMITS
TRAINING_KINDS = {name: spec.kind for name, spec in ONLY_OF_TRAINING.items()}
TASK_KINDS = TRAINING_KINDS | STEP_KINDS
"""Read only where some row trains or is a step, since other sheets use such headings for their own notes."""
SERVE, TRAIN = "serve", "train"
_PROFILE_SECTIONS = ("compute", "memory", "comm_grid", "efficiency", "launch_us")
_LOADS = {*LoadLevel.names(), "batch_size"} - {"load"}


class SweepCase(NamedTuple):
    """One row of a sweep."""

    carried: Record
    scenario: Scenario | TrainingScenario | None
    replay: Record
    """The settings of a row that comes from a replay."""
    limits: Record
    warnings: tuple[str, ...]
    stored: Record | None = None
    """The row, if it is a result without `basis/as_run`, whose edits cannot be told from its figures."""
    refusal: Record | None = None
    """The record of a row that cannot be read."""
    batch: Record | None = None
    """It is given where the row is one step."""


def sheet_headings(columns: ColumnMap | None = None, has_tasks: bool = False) -> Headings:
    return Headings(
        [*KINDS, *(TASK_KINDS if has_tasks else ()), "set/", "format_version"], field_aliases(), columns
    )


def task_named(cell: Any) -> str:
    return SERVE if cell is None else str(cell).strip().lower()


def has_own_columns(task: Any) -> bool:
    return task_named(task) in (TRAIN, STEP)


def read_grid(vary: Mapping[str, list[Any]], has_tasks: bool) -> list[Record]:
    """The settings of each combination."""
    headings = sheet_headings(has_tasks=has_tasks)
    for column in table_of([vary], headings).columns:
        if not is_setting(column, has_tasks) or column == "trust_remote_code":
            hint = f"; did you mean {near}?" if (near := _meant(column, has_tasks)) and near != column else ""
            raise InputError(f"`vary` takes a field or set/<profile path>, not {column!r}{hint}")
    combinations = (dict(zip(vary, values, strict=True)) for values in product(*vary.values()))
    return [_settings(row, has_tasks) for row in table_of(combinations, headings).rows]


def refuse_unread_numbers(row: Row, given: Iterable[str], headings: Headings) -> None:
    """A column that seems to mean a field must not leave that field to its default."""
    if row.has("format_version"):  # its other columns were passed through before
        return
    has_tasks = headings.knows("task")
    for column in row.cells:
        if (
            is_setting(column, has_tasks)
            or headings.is_mapped(column)
            or not (field := _meant(column, has_tasks))
        ):
            continue
        rivals = _LOADS if field in _LOADS else {field}
        if not any(row.has(name) or name in given for name in rivals) and _is_number(row, column):
            own = aliased_field(column) or column
            may_train = not has_tasks and own in TRAINING_KINDS and own != "precision"
            hint = "If its rows are training runs, give --task train. Otherwise read" if may_train else "Read"
            raise InputError(
                f"{row.place}: the column {column!r} seems to mean {field}, which would fall to its default. "
                f'{hint} it with --column "{column}={field}", if its unit is the same, '
                f'or pass it through with --column "{column}={KEEP}"'
            )


def unread_numbers(row: Row, headings: Headings) -> Iterator[str]:
    """The columns in which the row has a number that is passed through, although nobody asked for that."""
    is_stored, has_tasks = row.has("format_version"), headings.knows("task")
    for column in row.cells:
        name = carried_as(column, is_stored, has_tasks)
        if name and row.has(column) and not headings.is_mapped(column) and _is_number(row, column):
            yield name.removeprefix("input/")


def unread_warning(columns: Iterable[str]) -> str:
    return (
        f"Numbers are passed through unread in {', '.join(map(repr, columns))}; "
        'read a column with --column "HEADING=field", or confirm it with --column "HEADING=keep".'
    )


def warnings_of(row: Row, headings: Headings) -> tuple[str, ...]:
    """A result file repeats the columns that were passed through, so only sure names count there."""
    is_stored, has_tasks = row.has("format_version"), headings.knows("task")
    unused = (
        f"The column {column!r} is not used; did you mean {field}?"
        for column in row.cells
        if carried_as(column, is_stored, has_tasks) and not headings.is_mapped(column)
        if (field := _meant(column, has_tasks))
        if row.has(column) and (aliased_field(column) or not is_stored)
    )
    return (*row.remarks, *_oddities(row, has_tasks), *unused)


def _has_label(row: Row) -> bool:
    """People also use a column of that name to say what a row with its own lengths is for."""
    if row.fault or not row.has("workload") or not row.has("input_len"):
        return False
    return not names_a_workload(row.text("workload")) or has_workload_as_label(row.cells)


def _oddities(row: Row, has_tasks: bool) -> Iterator[str]:
    """Sheets end in totals and footnotes, which read as scenarios."""
    if _has_label(row):
        yield (
            f"The workload {row.text('workload')!r:.60} is taken as a label; the row's own lengths are used."
        )
    settings = [column for column in row.cells if is_setting(column, has_tasks)]
    if settings and row.line and not any(map(row.has, settings)):
        yield f"{row.place} sets no field, so it ran on the flags and defaults alone."
    if str(next(iter(row.cells.values()), "")).strip(" :").lower() in (
        "total",
        "totals",
        "grand total",
        "sum",
    ):
        yield f"{row.place} looks like a total, and was run as a scenario."


def read_cases(
    row: Row, grid: list[Record], defaults: dict[str, Any], prices: Prices, headings: Headings
) -> Iterator[SweepCase]:
    """The row under each combination of the grid. A blank cell takes the default."""
    is_stored, has_tasks = row.has("format_version"), headings.knows("task")
    carried = {
        name: cell for column, cell in row.cells.items() if (name := carried_as(column, is_stored, has_tasks))
    }
    warnings = warnings_of(row, headings)
    if _has_label(row):
        carried["input/workload"] = row.cells.pop("workload")
    settings: Record = {}
    fault = None
    try:
        settings = _settings(row, has_tasks)
    except InputError as error:
        fault = str(error)
    if settings.get("trust_remote_code") and not defaults.get("trust_remote_code"):
        warnings += ("A row cannot switch on trust_remote_code; only the command can.",)
    fields = {name: value for name, value in defaults.items() if name not in LIMITS}
    stored = row.cells if may_hold_unused_fields(row.cells) else None
    for varied in grid:
        record = settings | varied
        # That length tells whether a pipeline's `input_len` was given.
        if is_stored and row.has(PictureRequest.prompt_len):
            record[PictureRequest.prompt_len] = row.count(PictureRequest.prompt_len)
        replay = {
            key.removeprefix(ReplaySettings.prefix): record[key] for key in REPLAY_SETTINGS if key in record
        }
        if replay:  # some are the scenario's fields too
            replay = {"time_scale": 1} | {name: value for name, value in replay.items() if name not in FIELDS}
        replay |= replay_settings_of_stored(row.cells)
        limits = {name: limit for name in LIMITS if (limit := (defaults | record).get(name)) is not None}
        try:
            if fault is None and task_named(record.get("task", defaults.get("task"))) == STEP:
                batch = step_rows.checked_batch(defaults | record)
                yield SweepCase(carried, _scenario_of_step(record, fields), {}, {}, warnings, batch=batch)
                continue
            if fault is None:
                stale = _stale_prices(settings, varied, defaults)
                scenario = priced(_scenario(record | dict.fromkeys(stale), fields), prices)
                unpriced = tuple(
                    f"The row's {name} is for another device; give a price for each device."
                    for name in stale
                    if getattr(scenario, name, None) is None
                )
                yield SweepCase(carried, scenario, replay, limits, warnings + unpriced, stored)
                continue
            message = fault
        except InputError as error:
            message = f"{row.place}: {error}" if row.cells else str(error)
        # What was typed comes back, so that it can be mended in the result file.
        typed = {
            column: cell
            for column, cell in row.cells.items()
            if is_setting(column, has_tasks) and cell is not None
        }
        given = dict.fromkeys(name for name in FIELDS if name != "set") | flatten(defaults) | typed | record
        yield SweepCase(carried, None, {}, {}, warnings, refusal=given | failure(message))


def _scenario(record: Record, defaults: dict[str, Any]) -> Any:
    """A default that is of the other task is for other rows; a cell that is must be blank."""
    if task_named(task := record.get("task", defaults.get("task"))) != TRAIN:
        if task_named(task) not in ("none", SERVE):
            raise InputError(f"`task` must be serve, step or train, not {task!r:.60}")
        if "precision" in record:
            record = {"weights": record.pop("precision")} | record
        kind, others = Scenario, [name for name in record if name in TASK_KINDS and name != "task"]
    else:
        kind = TrainingScenario  # type: ignore[assignment]
        others = [
            name
            for name in record
            if (name in KINDS or name in STEP_KINDS)
            and name not in TRAINING_FIELDS
            and record[name] is not None
        ]
    if others:
        raise InputError(f"`{others[0]}` is not for a row whose `task` is {task or 'serve'}; leave it blank")
    return kind.from_record(
        record, **{name: value for name, value in defaults.items() if name in kind.specs()}
    )


def _scenario_of_step(record: Record, defaults: dict[str, Any]) -> Scenario:
    """A stored step has every field of a scenario, and those of a load are at their defaults."""
    if "precision" in record:
        record = {"weights": record.pop("precision")} | record
    for name, value in record.items():
        is_foreign = (name in KINDS or name in TASK_KINDS) and name not in STEP_NAMES
        is_idle = "format_version" in record and name in FIELDS and is_same(value, FIELDS[name].default)
        if is_foreign and not is_idle:
            raise InputError(f"`{name}` is not for a row whose `task` is step; leave it blank")
    outside = Scenario.names_outside(StepSpec)
    own = {name: value for name, value in defaults.items() if name in StepSpec.specs()}
    return Scenario.from_record({name: value for name, value in record.items() if name not in outside}, **own)


def own_columns(records: Iterable[Record], has_tasks: bool) -> list[str]:
    """The user's columns among those of a sweep's results."""
    return [column for column in columns_of(records) if carried_as(column, True, has_tasks)]


@cache
def is_setting(column: str, has_tasks: bool) -> bool:
    return column in KINDS or column.startswith("set/") or (has_tasks and column in TASK_KINDS)


@cache
def carried_as(column: str, is_stored: bool, has_tasks: bool) -> str | None:
    """Old results make way for new ones; a user's column with such a name is kept under another."""
    if is_setting(column, has_tasks):
        return None
    if column.partition("/")[0] in RESULT_GROUPS or (has_tasks and column.startswith(Training.prefix)):
        is_result = is_stored and ("/" in column or column in failure(""))
        return None if is_result else f"input/{column}"
    return column


def _stale_prices(settings: Record, varied: Record, defaults: dict[str, Any]) -> list[str]:
    """A row's price is that of its own device, and does not go to one that `vary` puts in its place."""
    stale = []
    for prefix in ("", *(f"{pool}_" for pool in POOLS)):
        device, price = f"{prefix}device", f"{prefix}price_per_hour"
        if device in varied and price in settings and price not in varied:
            own = settings.get(device) or defaults.get(device)
            if own and find_device(str(own)) != find_device(varied[device]):
                stale.append(price)
    return stale


@cache
def _meant(column: str, has_tasks: bool) -> str | None:
    spelled = re.sub(r"[\s-]+", "_", column.strip().lower())
    group, _, rest = spelled.partition("/")
    if group == "set":
        return "set/<profile path>"
    if echoes().get(spelled) in FIELDS:
        return echoes()[spelled]
    if rest and group in _PROFILE_SECTIONS and (group != "memory" or rest in Memory.model_fields):
        return f"set/{spelled}"
    names = [*TRAINING_FIELDS, *STEP_KINDS] if has_tasks else [*FIELDS, *LIMITS]
    return None if group == "input" and rest else suspected_field(column, names)


def _is_number(row: Row, column: str) -> bool:
    """Or starts as one, as 4k and 200 ms do."""
    with suppress(InputError):
        return bool(re.match(r"[^\w]{0,2}\d", text := row.text(column))) and not is_date(text)
    return False


def _settings(row: Row, has_tasks: bool) -> Record:
    if row.has(Evidence.as_run):
        try:
            row.cells.update(edits(row.cells))
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from None
    return (step_rows.settings_of_stored(row) if step_rows.is_stored_step(row) else {}) | {
        column: _read(row, column)
        for column, cell in row.cells.items()
        if (cell is not None or row.fault) and (is_setting(column, has_tasks) or column == "format_version")
    }


def _read(row: Row, column: str) -> Any:
    kind, cell = (
        int if column == "format_version" else KINDS.get(column) or TASK_KINDS.get(column),
        row.cells[column],
    )
    if kind is None:
        return _override(row, column)
    if column in step_rows.SIZES:
        return step_rows.read_size(row, column)
    if column == "percentile":
        return row.percentile(column)
    if column == "engine_version" and isinstance(cell, float) and round(cell, 1) == cell:
        raise row.error(
            column, f"the number {cell} could be {cell}0 too; write the version in full, as {cell}.0"
        )
    may_be_a_mean = column in FIELDS and FIELDS[column].parse is whole_tokens
    if may_be_a_mean and not isinstance(cell, str):
        return row.number(column)
    if may_be_a_mean and re.fullmatch(r"[0-9]+\.([0-9]{1,2}|[0-9]{4,})", row.text(column)):
        return row.number(column)  # which cannot be a thousands mark
    return {int: row.count, float: row.number, bool: row.flag, str: row.text}[kind](column)


def _override(row: Row, column: str) -> Any:
    """The profile checks the type, so a cell is a number if it starts as one."""
    text = row.text(column)
    if not re.match(r"[-+.,]?\d", text):
        return parse_yaml(text, f"{row.place}, column {column}")
    number = row.number(column)
    return int(number) if number.is_integer() else number
