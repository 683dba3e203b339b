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
    "advice": {"bold": True, "text_wrap": True, "valign": "top"},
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
_PARAGRAPHS = ("advice", "note", "warning")
_CHARACTERS_A_LINE = 115
_LINE_PT, _CHARACTER_PT = 15, 7
"""A character is this wide in the font that LibreOffice takes where Calibri is missing."""
_MARGIN_INCHES = 0.5
_PAGES_PT = {"portrait": (523, 720), "landscape": (720, 523)}
"""The width and the height within the margins that both A4 and Letter have."""
CHART_WIDTH_PX, CHART_ROWS = 440, 12


def to_xlsx(sheets: Sequence[FormulaSheet]) -> bytes:
    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    style_of = cache(
        lambda style: book.add_format({k: v for word in style.split() for k, v in STYLES[word].items()})
    )
    for sheet in sheets:
        page = book.add_worksheet(sheet.name)
        heights = _row_heights(sheet)
        for row, height in enumerate(heights):
            page.set_row(row, height)
        last_column = max(column for _, column in sheet.cells)
        if sheet.charts:
            last_column = max(last_column, _columns_of_a_paragraph(sheet))
        for column in range(last_column + 1):
            page.set_column(column, column, sheet.width(column))
        for (row, column), (cell, style) in sorted(sheet.cells.items()):
            if style in _PARAGRAPHS and not column:
                page.merge_range(row, 0, row, _columns_of_a_paragraph(sheet), "", style_of(style))
            if isinstance(cell, Term):
                formula = re.sub(rf"\b{sheet.name}!", "", cell.text)
                page.write_formula(row, column, f"={formula}", style_of(style), cell.value)
            elif isinstance(cell, str):
                page.write_string(row, column, cell, style_of(style))
            else:
                page.write(row, column, cell, style_of(style))
        for index, chart in enumerate(sheet.charts):
            page.insert_chart(chart.row, 0, _drawn(book, chart), {"x_offset": index * CHART_WIDTH_PX})
        if any(sheet.frozen):
            page.freeze_panes(*sheet.frozen)
        page.hide_gridlines(2 if sheet.charts else 1)
        if sheet.is_hidden:
            page.hide()
        if sheet.break_rows:
            _print_on_two_pages(page, sheet, heights, last_column)
        else:
            page.set_landscape()
            page.fit_to_pages(1, 0)
    book.close()
    return content.getvalue()


def _row_heights(sheet: FormulaSheet) -> list[float]:
    """Return each row's height in points. A program that only converts a file fits no row to its text."""
    heights: list[float] = [_LINE_PT] * (1 + max(row for row, _ in sheet.cells))
    for (row, column), (_, style) in sheet.cells.items():
        if style == "title":
            heights[row] = 24
        elif style in _PARAGRAPHS or style.startswith("heading"):
            width = int(sheet.width(column)) - 1 if style.startswith("heading") else _CHARACTERS_A_LINE
            lines = textwrap.wrap(str(sheet.cell(row, column).value), width)
            heights[row] = max(heights[row], _LINE_PT * len(lines) + 1)
    return heights


def _print_on_two_pages(page: Any, sheet: FormulaSheet, heights: list[float], last_column: int) -> None:
    """Break the sheet where it can be printed largest. Fitting it to pages would drop the break."""
    second = min(sheet.break_rows, key=lambda row: max(sum(heights[:row]), sum(heights[row:])))
    height_pt = 1.03 * max(sum(heights[:second]), sum(heights[second:]))  # programs round rows differently
    width_pt = _CHARACTER_PT * sum(sheet.width(column) + 1 for column in range(last_column + 1))
    scales = {way: min(1, wide / width_pt, high / height_pt) for way, (wide, high) in _PAGES_PT.items()}
    if scales["landscape"] > scales["portrait"]:
        page.set_landscape()
    page.set_print_scale(max(10, math.floor(100 * max(scales.values()))))
    page.set_margins(*[_MARGIN_INCHES] * 4)
    page.print_area(0, 0, len(heights) - 1, last_column)
    page.set_h_pagebreaks([second])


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
    drawn.set_size({"width": CHART_WIDTH_PX - 10, "height": 20 * CHART_ROWS - 10})
    return drawn
