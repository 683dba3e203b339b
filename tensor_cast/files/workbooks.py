"""The sheets of an XLSX file, a row at a time."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import range_boundaries

from tensor_cast.errors import InputError
from tensor_cast.files.cells import CURRENCY_SIGN, Money, Percent
from tensor_cast.files.text import MIB, FilePath, read_bytes

MAX_BYTES = 64 * MIB
MAX_UNPACKED_BYTES = 512 * MIB
MAX_ROWS = 2**20
"""Excel's own."""

_MERGED = re.compile(rb"mergeCell\s+ref=[\"']([A-Z]+[0-9]+:[A-Z]+[0-9]+)")
_HIDDEN = re.compile(rb"<(?:\w+:)?(row|col)\s([^<>]*\bhidden=[\"'](?:1|true)[^<>]*)>")
_ATTRIBUTE = re.compile(rb"(\w+)=[\"']([^\"']*)")
_filters_lock = threading.Lock()
"""Two threads that overlap would restore each other's warning filters."""


class Sheet(NamedTuple):
    title: str
    lines: Iterator[tuple[int, list[Any]]]
    """The rows that have cells, with their numbers."""
    is_hidden: bool
    hidden_rows: frozenset[int]
    hidden_columns: list[range]
    """Like rows, they count from 1."""


def read_sheets(path: FilePath) -> list[Sheet]:
    data = read_bytes(path, MAX_BYTES)
    with reading(path):
        archive = ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES // MIB} MiB; save it as CSV")
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=cached)
            for cached in (True, False)
        )
        return [
            _sheet(path, each, formulas[each.title], archive.read(each._worksheet_path))
            for each in values.worksheets
        ]


def _sheet(path: FilePath, values: Any, formulas: Any, xml: bytes) -> Sheet:
    # openpyxl tells of merged and hidden cells only in its other mode, which makes an object for every cell.
    hidden = [(tag, dict(_ATTRIBUTE.findall(attributes))) for tag, attributes in _HIDDEN.findall(xml)]
    return Sheet(
        values.title,
        _guarded(_rows(path, values, formulas, _MERGED.findall(xml)), path),
        values.sheet_state != "visible",
        frozenset(int(each[b"r"]) for tag, each in hidden if tag == b"row"),
        [range(int(each[b"min"]), int(each[b"max"]) + 1) for tag, each in hidden if tag == b"col"],
    )


@contextmanager
def reading(path: FilePath) -> Iterator[None]:
    try:
        with _filters_lock, warnings.catch_warnings(action="ignore"):  # about styles and extensions
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # a damaged archive surfaces as almost any type
        reason = str(error).partition("\n")[0]
        raise InputError(f"{path} is not an XLSX workbook ({reason:.100}); save it again") from None


def _guarded(rows: Iterator[tuple[int, list[Any]]], path: FilePath) -> Iterator[tuple[int, list[Any]]]:
    while True:
        with reading(path):
            line = next(rows, None)
        if line is None:
            return
        yield line


def _rows(path: FilePath, values: Any, formulas: Any, areas: list[bytes]) -> Iterator[tuple[int, list[Any]]]:
    """A cell that only looks blank must not pass for a default: merged ones and uncalculated formulas."""
    starts: dict[int, list[tuple[int, int]]] = {}
    for area in areas:
        left, top, _, bottom = range_boundaries(area.decode())
        starts.setdefault(top, []).append((left - 1, bottom))
    merged: dict[int, tuple[int, Any]] = {}
    values.reset_dimensions()
    formulas.reset_dimensions()
    for number, (row, written) in enumerate(zip(values.rows, formulas.values, strict=True), 1):
        if number > MAX_ROWS:
            raise InputError(f"{path} has more than {MAX_ROWS:,} rows; save it as CSV")
        if not row:  # a million of these lie above one formatted cell in the last row
            continue
        cells = [
            formula if cell.value is None and cell.data_type == "n" else _value(cell)
            for cell, formula in zip(row, written, strict=True)
        ]
        merged |= {i: (bottom, cells[i]) for i, bottom in starts.get(number, ()) if i < len(cells)}
        merged = {index: area for index, area in merged.items() if area[0] >= number}
        for index, (_, value) in merged.items():
            cells += [None] * (index + 1 - len(cells))
            cells[index] = value
        yield number, cells


def _value(cell: Any) -> Any:
    if type(cell.value) not in (int, float):
        return cell.value
    # A format such as [$€-407] has a dollar sign that is only syntax.
    if sign := CURRENCY_SIGN.search(cell.number_format.replace("[$", "")):
        money = Money(cell.value)
        money.sign = sign[0]
        return money
    # A percent sign in quotes, or after a backslash, is only shown and scales nothing.
    if "%" in cell.number_format and "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
        return Percent(cell.value)
    return cell.value
