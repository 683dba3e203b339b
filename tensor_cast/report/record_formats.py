"""Records as CSV and JSON, a line at a time."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from tensor_cast.files.records import Record, columns_of


def to_json(records: Iterable[Record]) -> Iterator[str]:
    yield "["
    for index, record in enumerate(records):
        yield ",\n" if index else "\n"
        yield json.dumps({key: plain(value) for key, value in record.items()}, default=str)
    yield "\n]\n"


def to_csv(records: Sequence[Record], *, for_excel: bool = False) -> Iterator[str]:
    """Without a byte order mark, Excel reads a file in the local code page."""
    from tensor_cast.files.cells import guard_formula  # whose patterns only CSV needs

    columns = columns_of(records)
    texts = (value for record in records for value in record.values() if isinstance(value, str))
    if for_excel and not all(map(str.isascii, chain(columns, texts))):
        yield "\ufeff"
    line = io.StringIO()
    writer = csv.writer(line)
    for cells in chain([columns], (map(record.get, columns) for record in records)):
        writer.writerow([guard_formula(cell) if isinstance(cell, str) else _csv_cell(cell) for cell in cells])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def plain(value: Any) -> Any:
    """NumPy scalars become Python's, and what no format can hold as a number becomes blank."""
    if hasattr(value, "item"):
        value = value.item()
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _csv_cell(value: Any) -> Any:
    if value is None or type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    value = plain(value)
    return str(value).lower() if isinstance(value, bool) else value
