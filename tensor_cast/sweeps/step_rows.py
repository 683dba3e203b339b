"""The rows of a sweep whose task is one step."""

import re
from collections.abc import Mapping
from typing import Any

from tensor_cast.batch import tokens_of
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row
from tensor_cast.results.as_run import with_as_run
from tensor_cast.results.step_figures import StepFigures
from tensor_cast.results.step_result import BatchOptions, step_of
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.questions import StepSpec
from tensor_cast.spec.scenario import Scenario

STEP = "step"
SIZES = ("batch_size", "query_len", "context_len")
STEP_KINDS: dict[str, type] = {"query_len": int, "context_len": int, "decode": bool}
"""The columns that only a step has."""
STEP_NAMES = frozenset([*StepSpec.names(), *BatchOptions.names(), "task"])
_GROUPS = re.compile(r"\d+(\s*\+\s*\d+)+")


class _Batch(BatchOptions, CommandRequest):
    pass


def as_cells(options: BatchOptions) -> Record:
    """The groups of a mixed batch are written as 1+40, since a comma may mark thousands."""
    cells: Record = {"decode": options.decode}
    for name in SIZES:
        sizes = getattr(options, name)
        cells[name] = sizes[0] if len(sizes) == 1 else "+".join(map(str, sizes))
    return {name: cells[name] for name in BatchOptions.names()}


def read_size(row: Row, column: str) -> int | str:
    if _GROUPS.fullmatch(text := row.text(column)):
        return "".join(text.split())
    return 0 if column == "context_len" and row.number(column) == 0 else row.count(column)


def is_stored_step(row: Row) -> bool:
    """`tcast step` writes records that name no task."""
    return row.has("format_version") and row.has(StepFigures.time_ms) and not row.has("task")


def settings_of_stored(row: Row) -> Record:
    sizes = {name: row.text(StepFigures.key(name)).replace(",", "+") for name in SIZES}
    return sizes | {"task": STEP, "decode": row.text(StepFigures.phase) == "decode"}


def checked_batch(settings: Mapping[str, Any]) -> Record:
    return as_cells(_batch(settings))


def step_record(scenario: Scenario, cells: Record) -> Record:
    batch = _batch(cells)
    record = with_as_run(step_of(scenario, batch.groups, batch.decode).to_record())
    return {"task": STEP} | record | cells


def tokens_of_step(record: Record) -> int:
    return int(tokens_of(_batch(record).groups))


def _batch(cells: Mapping[str, Any]) -> _Batch:
    def sizes(cell: Any) -> Any:
        is_written = isinstance(cell, str) and (cell.isdecimal() or _GROUPS.fullmatch(cell))
        return list(map(int, cell.split("+"))) if is_written else cell

    return _Batch(decode=cells.get("decode"), **{name: sizes(cells.get(name)) for name in SIZES})
