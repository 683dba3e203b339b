"""Turns the cells of a fleet into validated rows, and gathers all that is wrong with them."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError
from tensor_cast.files.cells import currency_of
from tensor_cast.files.records import Record
from tensor_cast.files.tables import CellError, Row
from tensor_cast.fleets.fleet_rows import FleetRow, Mark, bounds_in_words, holds
from tensor_cast.fleets.fleet_tables import CHOSEN_BY_THE_PLAN
from tensor_cast.spec.field_names import suspected_field

_R = TypeVar("_R", bound=FleetRow)


class InputCell(NamedTuple):
    row: Row
    column: str
    name: str
    """What a message calls its value."""
    field: str
    """Where it is in the whole fleet, as in services.0.model."""


Entry: TypeAlias = Mapping[str, InputCell]
"""The cells of one service, offer or policy, by key."""


def entry_of(row: Row, path: str, keys: Iterable[str]) -> Entry:
    """Return the cells of a row that has a column for each key."""
    return {key: InputCell(row, key, key, f"{path}.{key}") for key in keys}


class CellReader:
    """It keeps the first error of each field and reads on, so that one run reports all of them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.errors: list[InputError] = []
        self.warnings: list[str] = []
        self.currency_sign = ""
        """The sign that the prices so far have been written with, if any."""
        self._failed: set[str] = set()
        self._refused_headings: set[str] = set()

    def add_error(self, message: str, field: str) -> None:
        if field not in self._failed:
            self.errors.append(InputError(message, field))
            self._failed.add(field)

    def refuse(self, cell: InputCell, problem: str) -> None:
        self.add_error(str(cell.row.error(cell.column, problem)), cell.field)

    def excuse(self, field: str) -> None:
        """Count a field as unusable without an error of its own, since another error explains it."""
        self._failed.add(field)

    def has_failed(self, *cells: InputCell) -> bool:
        return any(cell.field in self._failed for cell in cells)

    @contextmanager
    def checking(self, cell: InputCell) -> Iterator[None]:
        """Blame a cell for any bad input that is found in the block, and go on after the block."""
        try:
            yield
        except InputError as error:
            if isinstance(error, CellError) or cell.row.fault:  # its message has the place already
                self.add_error(str(error), cell.field)
            else:
                self.refuse(cell, str(error))

    def values(self, model: type[FleetRow], entry: Entry) -> Record:
        """Return the value of each of the model's cells that is filled in and can be read."""
        values = {}
        for key, field in model.model_fields.items():
            if (cell := entry.get(key)) and cell.row.has(cell.column):
                with self.checking(cell):
                    values[key] = self._value(cell, field)
        return values

    def validated(self, model: type[_R], values: Record, entry: Entry) -> _R | None:
        """Return the row of these values, or None if any of its cells is bad."""
        try:
            row = model(**values)
        except ValidationError as error:
            for details in error.errors():
                key = str(details["loc"][0])
                self.refuse(entry[key], _problem(details, entry[key].name, model.model_fields[key]))
            return None
        if self.has_failed(*(entry[key] for key in model.model_fields if key in entry)):
            return None
        for problem in row.problems():
            self.refuse(entry[str(problem.field)], str(problem))
        return row

    def check_headings(self, row: Row, path: str, model: type[FleetRow], further: Iterable[str] = ()) -> None:
        """Refuse a column that looks like a mistake for one that matters, and warn of any other."""
        known = {name: key for key, heading in model.headings().items() for name in (key, heading)}
        allowed = {*known, *further}
        for heading in row.cells:
            if not row.has(heading) or heading in allowed:
                continue
            near = difflib.get_close_matches(heading, known, 1, 0.65)
            meant = near[0] if near else suspected_field(heading, [*known, *CHOSEN_BY_THE_PLAN])
            if not meant:
                self.warnings.append(f"The column {heading!r:.60} is not used.")
                continue
            if meant in known and not row.has(known[meant]):
                self.excuse(f"{path}.{known[meant]}")
            if not row.letters or heading not in self._refused_headings:  # a sheet has each heading once
                self._refused_headings.add(heading)
                why = f"did you mean {meant!r}?" if meant in known else "the plan chooses that"
                cell = InputCell(row, heading, heading, f"{path}.{heading}")
                self.refuse(cell, f"{heading!r:.60} is not a column of a fleet; {why}")

    def beside_the_fleet(self, name: str) -> str:
        """A path is relative to the fleet's file, and must still hold in a plan that is saved elsewhere."""
        return str((self.folder / name).absolute()) if Catalog.current.exists(self.folder / name) else name

    def _value(self, cell: InputCell, field: FieldInfo) -> Any:
        row, column = cell.row, cell.column
        if holds(field, list[str]):
            return re.findall(r"[\w-]+", row.text(column))
        if holds(field, bool):
            return row.flag(column)
        if get_origin(field.annotation) is Literal:
            return row.text(column).lower()
        if holds(field, str):
            return (
                self.beside_the_fleet(row.text(column)) if Mark.PATH in field.metadata else row.text(column)
            )
        written = row.cells[column]
        if sign := currency_of(written):
            if self.currency_sign not in ("", sign):
                earlier = self.currency_sign
                raise row.error(
                    column, f"this price is in {sign} and an earlier one in {earlier}; convert one"
                )
            self.currency_sign = sign
        has_three_decimals = isinstance(written, str) and re.search(r"^\W*\d{1,3}\.\d{3}\W*$", written)
        if Mark.IN_THOUSANDS in field.metadata and has_three_decimals:
            raise row.error(
                column, f"{written!r} could have decimals or thousands; write it without the point"
            )
        if holds(field, int):
            return row.count(column)
        return row.percentile(column) if Mark.PERCENTILE in field.metadata else row.number(column)


def _problem(details: ErrorDetails, name: str, field: FieldInfo) -> str:
    """Return one of pydantic's errors in the words of the other messages."""
    value = details["input"]
    match details["type"]:
        case "missing":
            return "the cell is blank"
        case "string_too_long":
            return f"a {name} has at most {details['ctx']['max_length']} characters"
        case "literal_error":
            return f"{name} must be {details['ctx']['expected']}, not {value!r:.40}"
        case "greater_than_equal" | "less_than_equal":
            problem = f"{name} must be {bounds_in_words(field)}, not {value:g}"
            if Mark.SHARE in field.metadata and value > 1:
                problem += f"; {value:g}% is written with its sign, or as {value / 100:g}"
            return problem
        case _:
            return str(details.get("ctx", {}).get("error", details["msg"]))
