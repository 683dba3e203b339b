"""Writes a sweep's results into the workbook that it read, and leaves the rest of that workbook as it is."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.styles import Font

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record, columns_of
from tensor_cast.files.text import FilePath, read_bytes
from tensor_cast.files.workbooks import reading
from tensor_cast.report.document import Report
from tensor_cast.report.workbook import (
    ASSUMPTIONS,
    LAST_TOPICS,
    RESULTS,
    SUMMARY,
    SUMMARY_NOTE,
    add_assumptions,
    add_summary,
    fill,
)
from tensor_cast.results.as_run import edits
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.sweeps.sheets import carried_as, is_setting
from tensor_cast.sweeps.sweep_runner import Sweep

# The parts of a workbook that openpyxl writes back as it read them. Charts and pictures are not among them.
_KEPT_PARTS = re.compile(
    r"\[Content_Types\]\.xml|.*_rels/.*|docProps/.*|.*/|xl/(workbook|styles|sharedStrings|calcChain)\.xml"
    r"|xl/(worksheets|theme|tables|printerSettings)/[^/]*"
)
# What Excel adds to a sheet for these, which openpyxl drops. Other extensions only restate settings.
_EXTENSIONS = re.compile(rb"<x14:(sparklineGroup|conditionalFormatting|dataValidation|slicer)\b")


class WorkbookUpdate:
    """Cells and columns stay where they are, so formulas that point at them go on meaning the same."""

    def __init__(self, path: FilePath, sweep: Sweep) -> None:
        self.sweep, data = sweep, read_bytes(path)
        with reading(path):
            archive = ZipFile(io.BytesIO(data))
            for name in archive.namelist():
                is_sheet = name.startswith("xl/worksheets/")
                if not _KEPT_PARTS.fullmatch(name) or (is_sheet and _EXTENSIONS.search(archive.read(name))):
                    raise InputError(
                        f"{path} holds a chart, a picture or the like ({name}) that would be lost if it were "
                        "rewritten; give `output` another name"
                    )
            self.book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True)
        self.sheet = self.book[sweep.table.sheet]

    def save(self, records: Sequence[Record], about: Mapping[str, str], report: Report) -> bytes:
        table, keys = self.sweep.table, columns_of(records)
        is_stored = "format_version" in table.columns
        positions, own = {}, set()
        for position, column in enumerate(table.columns, 1):
            name = carried_as(column, is_stored, self.sweep.has_tasks)
            positions[name or column] = position
            own.add(name)
            if name and name.startswith("input/"):  # its heading is also that of a result
                self.sheet.cell(table.header_line, position, name)
        added = (key for key in keys if key not in positions)
        for position, key in enumerate(added, self.sheet.max_column + 1):
            positions[key] = position
            self.sheet.cell(table.header_line, position, key).font = Font(bold=True)
            dimension = self.sheet.column_dimensions[openpyxl.utils.get_column_letter(position)]
            dimension.width, dimension.hidden = len(key) + 4, key == Evidence.as_run
        for row, record in zip(self.sweep.rows, records, strict=True):
            for key, position in positions.items():
                cell = self.sheet.cell(row.line, position)
                is_typed = (
                    is_setting(key, self.sweep.has_tasks)
                    and row.has(key)
                    and not self._is_edited(row.cells, key)
                )
                if key not in own and not is_typed and not isinstance(cell, openpyxl.cell.MergedCell):
                    fill(cell, record.get(key), key)
        if ASSUMPTIONS in self.book and _is_our_assumptions(self.book[ASSUMPTIONS]):
            self.book[ASSUMPTIONS].delete_rows(1, self.book[ASSUMPTIONS].max_row)
            add_assumptions(self.book[ASSUMPTIONS], about)
        elif ASSUMPTIONS not in self.book:
            add_assumptions(self.book.create_sheet(ASSUMPTIONS), about)
        if SUMMARY in self.book and _is_our_summary(self.book[SUMMARY]):  # or it would show the old figures
            self.book[SUMMARY].delete_rows(1, self.book[SUMMARY].max_row)
            add_summary(self.book[SUMMARY], report)
        content = io.BytesIO()
        self.book.save(content)
        return content.getvalue()

    @staticmethod
    def _is_edited(cells: Record, field: str) -> bool:
        """Through the result that repeats it."""
        try:
            return field in edits(cells)
        except InputError:
            return False


def refuse_other_sheets(path: FilePath, own_sheets: Sequence[str]) -> None:
    """Refuse to replace a workbook that has the user's sheets.

    `own_sheets` are ours only if it has them all.
    """
    with reading(path):
        book = openpyxl.load_workbook(io.BytesIO(read_bytes(path)), read_only=True)
        ours = [
            RESULTS,
            ASSUMPTIONS,
            *([SUMMARY] if SUMMARY in book and _is_our_summary(book[SUMMARY]) else []),
        ]
        if set(own_sheets) <= set(book.sheetnames):
            ours += own_sheets
        others = [name for name in book.sheetnames if name not in ours]
    if others:
        raise InputError(
            f"{path} has sheets that tcast did not write ({', '.join(others)}), and would lose them; "
            "give `output` another name"
        )


def _is_our_summary(sheet: Any) -> bool:
    return bool(sheet.cell(1, 1).value == SUMMARY_NOTE)


def _is_our_assumptions(sheet: Any) -> bool:
    topics = [row[0] for row in sheet.values]
    return sheet.max_column == 2 and tuple(topics[-len(LAST_TOPICS) :]) == LAST_TOPICS
