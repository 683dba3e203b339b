"""Sheets of formulas as an XLSX file, with each formula's value saved beside it."""

import io
import math
import re
import textwrap
from collections.abc import Sequence
from functools import cache
from typing import Any

import xlsxwriter

from tensor_cast.files.formulas import Chart, FormulaSheet, Term

STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16, "font_color": "#1F3A5F"},
    "heading": {
        "bold": True,
        "font_color": "white",
        "bg_color": "#1F3A5F",
        "text_wrap": True,
        "valign": "top",
    },
    "right": {"align": "right"},
    "total": {"bold": True, "top": 1},
    "note": {"font_color": "#555555", "text_wrap": True, "valign": "top"},
    "warning": {"font_color": "#B45309", "text_wrap": True, "valign": "top"},
    "faint": {"font_color": "#777777", "italic": True},
    "live": {"bg_color": "#FFF2CC", "font_color": "#0000FF", "border": 1, "border_color": "#D9D9D9"},
    "setting": {"bg_color": "#E7EEF7", "border": 1, "border_color": "#D9D9D9"},
    "whole": {"num_format": "#,##0", "align": "right"},
    "tenths": {"num_format": "#,##0.0", "align": "right"},
    "price": {"num_format": "#,##0.00#", "align": "right"},
    "share": {"num_format": "0%", "align": "right"},
    "fine_share": {"num_format": "0.0#%"},
}
_COLOURS = ("#1F3A5F", "#2563EB", "#F59E0B", "#0D9488", "#8B5CF6", "#E11D48", "#94A3B8")
_PARAGRAPHS = ("note", "warning")
_CHARACTERS_A_LINE = 105


def to_xlsx(sheets: Sequence[FormulaSheet]) -> bytes:
    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    style_of = cache(
        lambda style: book.add_format({k: v for word in style.split() for k, v in STYLES[word].items()})
    )
    for sheet in sheets:
        page = book.add_worksheet(sheet.name)
        heights: dict[int, float] = {}  # a program that only converts the file fits no row to its text
        last_column = max(column for _, column in sheet.cells)
        for column in range(last_column + 1):
            page.set_column(column, column, sheet.width(column))
        for (row, column), (cell, style) in sorted(sheet.cells.items()):
            if style in _PARAGRAPHS and not column:
                page.merge_range(row, 0, row, _columns_of_a_paragraph(sheet), "", style_of(style))
                text = cell.value if isinstance(cell, Term) else cell
                page.set_row(row, 15 * math.ceil(max(1, len(text)) / _CHARACTERS_A_LINE))
            elif isinstance(cell, str) and style.startswith(("heading", "title")):
                lines = len(textwrap.wrap(cell, int(sheet.width(column)) - 1))
                heights[row] = max(heights.get(row, 0), 24 if style == "title" else 15 * lines + 1)
                page.set_row(row, heights[row])
            if isinstance(cell, Term):
                formula = re.sub(rf"\b{sheet.name}!", "", cell.text)
                page.write_formula(row, column, f"={formula}", style_of(style), cell.value)
            elif isinstance(cell, str):
                page.write_string(row, column, cell, style_of(style))
            else:
                page.write(row, column, cell, style_of(style))
        for chart in sheet.charts:
            page.insert_chart(chart.row, 0, _drawn(book, chart), {"x_offset": chart.x_offset})
        if any(sheet.frozen):
            page.freeze_panes(*sheet.frozen)
        page.hide_gridlines(2 if sheet.charts else 1)
        page.set_landscape()
        page.fit_to_pages(1, 0)
    book.close()
    return content.getvalue()


def _columns_of_a_paragraph(sheet: FormulaSheet) -> int:
    last, width = 0, sheet.widths[0]
    while width < _CHARACTERS_A_LINE or not last:
        last += 1
        width += sheet.width(last)
    return last


def _drawn(book: Any, chart: Chart) -> Any:
    def absolute(cells: Term) -> str:
        return "=" + re.sub(r"(?<=[!:])([A-Z]+)(\d+)", r"$\1$\2", cells.text)

    drawn = book.add_chart({"type": "column", "subtype": "stacked"})
    for index, series in enumerate(chart.series):
        drawn.add_series(
            {
                "name": absolute(series.name),
                "categories": absolute(chart.categories),
                "values": absolute(series.values),
                "values_data": [each if isinstance(each, int | float) else 0 for each in series.values.value],
                "fill": {"color": _COLOURS[index % len(_COLOURS)]},
                "gap": 60,
            }
        )
    drawn.set_title({"name": chart.title, "name_font": {"size": 11}})
    drawn.set_legend({"position": "bottom"} if len(chart.series) > 1 else {"none": True})
    drawn.set_y_axis(
        {"num_format": "#,##0", "major_gridlines": {"visible": True, "line": {"color": "#E5E7EB"}}}
    )
    drawn.set_size({"width": 430, "height": 270})
    return drawn
