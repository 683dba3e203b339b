"""Records as CSV and JSON."""

import csv
import io
import json
import math
from collections.abc import Sequence
from typing import Any

from tensor_cast.files.cells import guard_formula
from tensor_cast.files.records import Record, columns_of


def to_json(records: Sequence[Record]) -> str:
    """One record a line."""
    lines = (
        json.dumps({key: plain(value) for key, value in record.items()}, default=str) for record in records
    )
    return "[\n" + ",\n".join(lines) + "\n]\n"


def to_csv(records: Sequence[Record]) -> str:
    columns = columns_of(records)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(guard_formula, columns))
    writer.writerows([_csv_cell(record.get(column)) for column in columns] for record in records)
    return text.getvalue()


def plain(value: Any) -> Any:
    """NumPy scalars become Python's, and what no format can hold as a number becomes blank."""
    if hasattr(value, "item"):
        value = value.item()
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _csv_cell(value: Any) -> Any:
    if value is None:
        return None
    value = plain(value)
    if isinstance(value, bool):
        return str(value).lower()
    return guard_formula(value) if isinstance(value, str) else value
