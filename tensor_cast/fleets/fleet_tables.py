"""Takes the four tables of a fleet out of a workbook, a YAML file or a mapping."""

import difflib
import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from tensor_cast.errors import InputError, raise_all
from tensor_cast.files import load_yaml
from tensor_cast.files.headings import Headings
from tensor_cast.files.records import Record
from tensor_cast.files.tables import CellError, Row, table_of, table_of_sheet
from tensor_cast.files.text import FilePath
from tensor_cast.files.workbooks import Sheet, read_sheets
from tensor_cast.fleets.fleet_rows import HardwareRow, ServiceRow
from tensor_cast.spec.field_names import field_aliases
from tensor_cast.spec.load import LoadLevel
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.subject import Hardware, PriceConfig

FleetSource: TypeAlias = FilePath | Mapping[str, Any]

SCHEMA_VERSION = 1
PARTS = ("services", "curves", "hardware", "policy")
_LISTS = ("services", "hardware")
CHOSEN_BY_THE_PLAN = [
    *Hardware.names("is_common"),
    *PriceConfig.names("is_common"),
    *LoadLevel.names(),
    "num_requests",
]
_NOT_OF_A_SERVICE = {*CHOSEN_BY_THE_PLAN, *Hardware.names(), *PriceConfig.names(), *Pools.names()}
FURTHER_FIELDS = [
    name
    for name in Scenario.names()
    if name not in {*_NOT_OF_A_SERVICE, *ServiceRow.model_fields, "trust_remote_code"}
]
"""The scenario's fields that a service may give in further columns."""
_ALIASES = {"peak": "peak_rate", "precisions": "weights"}
_HOUR_ALIASES = dict.fromkeys(["hours", "time", "hour_of_day", "time_of_day"], "hour")


class FleetTables:
    """The rows of each part. A part that is not given has none, and one that cannot be read is missing."""

    def __init__(self, source: FleetSource) -> None:
        self.rows: dict[str, list[Row]] = {}
        self.errors: list[InputError] = []
        self.folder = Path() if isinstance(source, Mapping) else Path(source).parent
        rows_of = self._opened(source)
        for part in PARTS:
            rows: list[Row] = []
            try:
                for row in rows_of(part):
                    rows.append(row)  # their number says which entry is to blame
            except CellError as error:
                entry = f"{part}.{len(rows)}" if part in _LISTS else part
                self.errors.append(InputError(str(error), f"{entry}.{error.column}"))
            except InputError as error:
                self.errors.append(
                    InputError(str(error), error.field if _is_within(error.field, part) else part)
                )
            else:
                self.rows[part] = rows

    def _opened(self, source: FleetSource) -> Callable[[str], Iterable[Row]]:
        if isinstance(source, Mapping):
            return self._of_mapping(source, "the fleet")
        suffix = Path(source).suffix.lower()
        if suffix in (".xlsx", ".xlsm"):
            return partial(_sheet_rows, source, {s.title.strip().lower(): s for s in read_sheets(source)})
        if suffix in (".yaml", ".yml", ".json"):
            return self._of_mapping(load_yaml(source, as_cells=True), os.fspath(source))
        raise InputError(
            f"{source}: a fleet is an .xlsx or a .yaml file; `template` writes an example of either", "source"
        )

    def _of_mapping(self, content: Any, name: str) -> Callable[[str], Iterable[Row]]:
        expected = f"{name} should have the keys {', '.join(PARTS)}"
        if not isinstance(content, Mapping):
            raise InputError(expected, "source")
        if str(content.get("schema_version", SCHEMA_VERSION)) != str(SCHEMA_VERSION):
            raise InputError(
                f"{name}: schema_version is not {SCHEMA_VERSION}; upgrade tcast", "schema_version"
            )
        # Without a part that is only misspelt, the others would seem to be wrong too.
        odd = [key for key in content if key not in (*PARTS, "schema_version")]
        raise_all(InputError(f"{expected}, and not {key!r:.40}", str(key)) for key in odd)
        return partial(_mapped_rows, content, name)


def _is_within(field: str | None, part: str) -> bool:
    return field is not None and field.startswith(f"{part}.")


def _headings(part: str) -> Headings:
    if part == "curves":
        return Headings(["hour"], _HOUR_ALIASES)
    if part == "policy":
        return Headings(["setting", "value", "meaning"])
    headings = ServiceRow.headings() if part == "services" else HardwareRow.headings()
    keys = [*headings, *FURTHER_FIELDS] if part == "services" else list(headings)
    return Headings(keys, field_aliases() | _ALIASES | {heading: key for key, heading in headings.items()})


def _sheet_rows(path: FilePath, sheets: Mapping[str, Sheet], part: str) -> Iterable[Row]:
    if sheet := sheets.get(part):
        if sheet.is_hidden:
            raise InputError(
                f"{path}: the sheet {sheet.title} is hidden; show it if it counts, or else delete it"
            )
        return table_of_sheet(path, sheet, _headings(part)).rows
    if part in _LISTS:
        raise InputError(f"{path} has no sheet named {part.capitalize()}; `template` writes one that has")
    shown = [name for name, sheet in sheets.items() if not sheet.is_hidden]
    if near := difflib.get_close_matches(part, shown, 1, 0.5):
        raise InputError(
            f"{path}: name the sheet {sheets[near[0]].title!r} {part.capitalize()}, or it is not read"
        )
    return []


def _mapped_rows(content: Mapping[str, Any], name: str, part: str) -> Iterable[Row]:
    given, place = content.get(part), f"{name}, {part} entry"
    if not given:
        return []
    if part in _LISTS:
        if not isinstance(given, list):
            raise InputError(f"{name}: {part} should be a list")
        return table_of(given, _headings(part), place).rows
    if not isinstance(given, Mapping):
        raise InputError(f"{name}: {part} should be keys with values")
    if part == "policy":
        return table_of(
            [{"setting": key, "value": value} for key, value in given.items()], Headings([]), place
        ).rows
    return table_of(_by_hour(given, name), Headings([]), place).rows


def _by_hour(curves: Mapping[Any, Any], name: str) -> list[Record]:
    """Return a list for each curve as a record for each hour, as a sheet has them."""
    for key, values in curves.items():
        if key is None:
            raise InputError(f"{name}: a curve is named null, which YAML reads as no name; rename it")
        if not isinstance(values, list | tuple):
            raise InputError(
                f"{name}: the curve {key!r:.40} should be a list of numbers, one for each hour from midnight",
                f"curves.{key}",
            )
    hours = range(max(map(len, curves.values())))
    return [
        {str(key): values[hour] for key, values in curves.items() if hour < len(values)} for hour in hours
    ]
