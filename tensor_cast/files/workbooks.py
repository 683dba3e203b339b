"""The sheets of an XLSX file, a row at a time."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import range_boundaries

from tensor_cast.errors import InputError
from tensor_cast.files.cells import CURRENCY_SIGN, Money
from tensor_cast.files.text import MIB, FilePath, read_bytes

MAX_BYTES = 64 * MIB
MAX_UNPACKED_BYTES = 512 * MIB
MAX_ROWS = 2**20
"""Excel's own."""

_MERGED = re.compile(rb"mergeCell\s+ref=[\"']([A-Z]+[0-9]+:[A-Z]+[0-9]+)")
_filters_lock = threading.Lock()
"""Two threads that overlap would restore each other's warning filters."""


def read_sheets(path: FilePath) -> dict[str, Iterator[tuple[int, list[Any]]]]:
    """The numbered rows of each visible sheet."""
    data = read_bytes(path, MAX_BYTES)
    with reading(path):
        archive = ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES // MIB} MiB; save it as CSV")
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=cached)
            for cached in (True, False)
        )
        return {
            sheet.title: _guarded(_rows(sheet, formulas[sheet.title], archive), path)
            for sheet in values.worksheets
            if sheet.sheet_state == "visible"
        }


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


def _guarded(rows: Iterator[list[Any]], path: FilePath) -> Iterator[tuple[int, list[Any]]]:
    for number in count(1):
        with reading(path):
            cells = next(rows, None)
        if cells is None:
            return
        if number > MAX_ROWS:
            raise InputError(f"{path} has more than {MAX_ROWS:,} rows; save it as CSV")
        yield number, cells


def _rows(values: Any, formulas: Any, archive: ZipFile) -> Iterator[list[Any]]:
    """A cell that only looks blank must not pass for a default: merged ones and uncalculated formulas."""
    # openpyxl tells of merged areas only in its other mode, which makes an object for every cell in them.
    starts: dict[int, list[tuple[int, int]]] = {}
    for area in _MERGED.findall(archive.read(values._worksheet_path)):
        left, top, _, bottom = range_boundaries(area.decode())
        starts.setdefault(top, []).append((left - 1, bottom))
    merged: dict[int, tuple[int, Any]] = {}
    values.reset_dimensions()
    formulas.reset_dimensions()
    for number, (row, written) in enumerate(zip(values.rows, formulas.values, strict=True), 1):
        cells = [
            formula if cell.value is None and cell.data_type == "n" else _value(cell)
            for cell, formula in zip(row, written, strict=True)
        ]
        merged |= {i: (bottom, cells[i]) for i, bottom in starts.get(number, ()) if i < len(cells)}
        merged = {index: area for index, area in merged.items() if area[0] >= number}
        for index, (_, value) in merged.items():
            cells += [None] * (index + 1 - len(cells))
            cells[index] = value
        yield cells


def _value(cell: Any) -> Any:
    # A format such as [$€-407] has a dollar sign that is only syntax.
    if type(cell.value) in (int, float) and (
        sign := CURRENCY_SIGN.search(cell.number_format.replace("[$", ""))
    ):
        money = Money(cell.value)
        money.sign = sign[0]
        return money
    return cell.value
