"""Records as XLSX. Units are number formats, so cells stay numbers and headings stay keys."""

import io
import re
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, time
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record, columns_of
from tensor_cast.report.column_labels import in_full
from tensor_cast.report.document import Report
from tensor_cast.report.labels import is_figure
from tensor_cast.report.record_formats import plain
from tensor_cast.results.as_run import echoes
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.figures import unit_of

SUMMARY, RESULTS, ASSUMPTIONS = "Summary", "Results", "Assumptions"
SUMMARY_NOTE = "tcast writes this sheet anew each time. Every figure is on the sheet Results."
MOST_SUMMARY_ROWS = 200
LAST_TOPICS = ("Versions", "Command")
_HEADING = {"font": Font(bold=True, color="FFFFFF"), "fill": PatternFill("solid", fgColor="1F3A5F")}
# XML cannot hold these.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_xlsx(records: Sequence[Record], about: Mapping[str, str], report: Report | None = None) -> bytes:
    book, content = Workbook(write_only=True), io.BytesIO()
    try:
        if report:
            add_summary(book.create_sheet(SUMMARY), report)
        _add_results(book.create_sheet(RESULTS), records)
        add_assumptions(book.create_sheet(ASSUMPTIONS), about)
        book.save(content)
    except BaseException as error:
        # Each sheet streams to a temporary file, and would report a full disk again when it is collected.
        for stream in (getattr(sheet, name) for sheet in book for name in ("_rows", "_writer")):
            with suppress(Exception):
                stream.close()
        if isinstance(error, OSError):
            raise InputError(
                f"cannot write the workbook's temporary files (TMPDIR): {error.strerror}"
            ) from None
        raise
    return content.getvalue()


def _add_results(sheet: Any, records: Sequence[Record]) -> None:
    columns = columns_of(records)
    filled = {key for record in records for key, value in record.items() if value is not None}
    # A field that was left to be chosen is the place to choose it.
    shown = (filled | {echoes()[key] for key in filled & echoes().keys()} | {"message"}) - {Evidence.as_run}
    sample = records[:100]
    for index, column in enumerate(columns, 1):
        widest = max(len(str(record.get(column))) for record in sample)
        dimension = sheet.column_dimensions[get_column_letter(index)]
        dimension.width, dimension.hidden = max(len(column) + 4, min(widest + 2, 32)), column not in shown
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns) or 1)}{len(records) + 1}"
    sheet.append([_cell(sheet, column, **_HEADING) for column in columns])
    for record in records:
        sheet.append([_cell(sheet, record.get(key), key) for key in columns])


def add_summary(sheet: Any, report: Report) -> None:
    """The answer and the tables of a report, under plain headings."""

    def paragraph(text: str, **font: Any) -> None:
        for line in textwrap.wrap(text, 110):
            sheet.append([_cell(sheet, line, font=Font(**font))])

    tables = [section for section in report.sections if section.rows]
    for index in range(max((len(section.columns) for section in tables), default=1)):
        sheet.column_dimensions[get_column_letter(index + 1)].width = 18
    paragraph(SUMMARY_NOTE, color="777777", italic=True)
    paragraph(report.answer, bold=True, size=12)
    for warning in report.warnings[:10]:
        paragraph(warning, color="B45309")
    for name, text in (fact for section in report.sections for fact in section.facts.items() if fact[1]):
        paragraph(f"{name}: {text}")
    wrapped = Alignment(wrap_text=True, vertical="top", horizontal="center")
    for section in tables:
        sheet.append([])
        paragraph(section.title, bold=True)
        headings = (in_full(heading) for heading in section.columns.values())
        sheet.append([_cell(sheet, heading, **_HEADING, alignment=wrapped) for heading in headings])
        for row in section.rows[:MOST_SUMMARY_ROWS]:
            sheet.append(
                [
                    _cell(sheet, value, number_format=_plain_format(value))
                    for value in map(row.get, section.columns)
                ]
            )
        if len(section.rows) > MOST_SUMMARY_ROWS:
            paragraph(f"These are the first {MOST_SUMMARY_ROWS} of {len(section.rows):,} rows.")


def _plain_format(value: Any) -> str:
    return (
        "General"
        if not is_figure(value)
        else "#,##0"
        if isinstance(value, int) or abs(value) >= 100
        else "0.00#"
    )


def add_assumptions(sheet: Any, about: Mapping[str, str]) -> None:
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 28, 110
    wrapped = Alignment(wrap_text=True, vertical="top")
    for topic, text in about.items():
        sheet.append(
            [
                _cell(sheet, topic, font=Font(bold=True), alignment=wrapped),
                _cell(sheet, text, alignment=wrapped),
            ]
        )


def fill(cell: Any, value: Any, key: str) -> None:
    value = plain(value)
    if not isinstance(value, int | float | date | time | None) or getattr(value, "tzinfo", None):
        value = _CONTROL.sub("\ufffd", str(value))
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"  # openpyxl would take "=..." for a formula
    elif is_figure(value) and (unit := unit_of(key)):
        decimals = "" if isinstance(value, int) else ".00" if abs(value) >= 1 or not value else ".00000"
        cell.number_format = f'#,##0{decimals} "{unit}"'


def _cell(sheet: Any, value: Any, key: str = "", **style: Any) -> Any:
    if value is None:
        return None
    cell = WriteOnlyCell(sheet)
    fill(cell, value, key)
    for name, setting in style.items():
        setattr(cell, name, setting)
    return cell
