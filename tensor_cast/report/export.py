"""Records as CSV, JSON and XLSX."""

import csv
import io
import json
import math
import re
from collections.abc import Mapping, Sequence
from datetime import date, time
from typing import Any

from tensor_cast.files.cells import guard_formula
from tensor_cast.files.records import Record, columns_of
from tensor_cast.report.labels import unit_of

# XML cannot hold these.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_json(records: Sequence[Record]) -> str:
    """One record a line."""
    lines = (
        json.dumps({key: _plain(value) for key, value in record.items()}, default=str) for record in records
    )
    return "[\n" + ",\n".join(lines) + "\n]\n"


def to_csv(records: Sequence[Record]) -> str:
    columns = columns_of(records)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(guard_formula, columns))
    writer.writerows([_csv_cell(record.get(column)) for column in columns] for record in records)
    return text.getvalue()


def to_xlsx(records: Sequence[Record], about: Mapping[str, str]) -> bytes:
    """Units are number formats, so cells stay numbers and headings stay keys that can be read back."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    results, assumptions = book.create_sheet("Results"), book.create_sheet("Assumptions")

    def cell(value: Any, unit: str = "", **style: Any) -> Any:
        value = _plain(value)
        if value is None:
            return None
        if not isinstance(value, int | float | date | time) or getattr(value, "tzinfo", None):
            value = _CONTROL.sub("\ufffd", str(value))
        made = WriteOnlyCell(results, value)
        if isinstance(value, str):
            made.data_type = "s"  # openpyxl would take "=..." for a formula
        elif unit and not isinstance(value, bool):
            decimals = "" if isinstance(value, int) else ".00" if abs(value) >= 1 or not value else ".00000"
            made.number_format = f'#,##0{decimals} "{unit}"'
        for name, setting in style.items():
            setattr(made, name, setting)
        return made

    columns = columns_of(records)
    units = [unit_of(column) for column in columns]
    for index, column in enumerate(columns, 1):
        widest = max(len(str(record.get(column))) for record in records[:100])
        dimension = results.column_dimensions[get_column_letter(index)]
        dimension.width = max(len(column) + 4, min(widest + 2, 32))
        dimension.hidden = all(record.get(column) is None for record in records) and column != "message"
    results.freeze_panes = "A2"
    results.auto_filter.ref = f"A1:{get_column_letter(len(columns) or 1)}{len(records) + 1}"
    heading = {"font": Font(bold=True, color="FFFFFF"), "fill": PatternFill("solid", fgColor="1F3A5F")}
    results.append([cell(column, **heading) for column in columns])
    for record in records:
        results.append([cell(record.get(column), unit) for column, unit in zip(columns, units, strict=True)])

    assumptions.column_dimensions["A"].width, assumptions.column_dimensions["B"].width = 28, 110
    wrapped = Alignment(wrap_text=True, vertical="top")
    for topic, text in about.items():
        assumptions.append(
            [cell(topic, font=Font(bold=True), alignment=wrapped), cell(text, alignment=wrapped)]
        )
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _plain(value: Any) -> Any:
    """NumPy scalars become Python's, and what no format can hold as a number becomes blank."""
    if hasattr(value, "item"):
        value = value.item()
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _csv_cell(value: Any) -> Any:
    if value is None:
        return None
    value = _plain(value)
    if isinstance(value, bool):
        return str(value).lower()
    return guard_formula(value) if isinstance(value, str) else value
