"""Reports, tables and paragraphs as text that fits the terminal."""

import shutil
import textwrap
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from rich.cells import cell_len

from tensor_cast.files.records import columns_of
from tensor_cast.report.document import Report
from tensor_cast.report.labels import is_numeric, printable, show

WIDEST_PARAGRAPH = 120
NARROWEST_TEXT = 20


def render(report: Report, styled: bool = False) -> str:
    def bold(text: str) -> str:
        return f"\x1b[1m{text}\x1b[0m" if styled and text else text

    blocks = [bold(paragraph(report.answer))]
    blocks.append("\n".join(paragraph(f"Warning: {warning}", hanging="  ") for warning in report.warnings))
    for section in report.sections:
        width = max(map(len, section.facts), default=0) + 2
        lines = [
            bold(printable(section.title)),
            table(section.rows, section.columns) if section.rows else "",
            "\n".join(map(printable, section.code.split("\n"))),
            *(
                paragraph(text, printable(name).ljust(width), " " * width)
                for name, text in section.facts.items()
                if text
            ),
            *(paragraph(text, hanging="  ") for text in section.notes),
        ]
        blocks.append("" if section.page_only else "\n".join(filter(None, lines)))
    return "\n\n".join(filter(None, blocks))


def screen_width() -> int:
    return max(40, shutil.get_terminal_size((80, 24)).columns)


def paragraph(text: str, indent: str = "", hanging: str | None = None) -> str:
    return textwrap.fill(
        printable(text),
        min(screen_width(), WIDEST_PARAGRAPH),
        initial_indent=indent,
        subsequent_indent=indent if hanging is None else hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )


def table(
    records: Sequence[Mapping[str, Any]], columns: Mapping[str, str] | Sequence[str] | None = None
) -> str:
    """Aligned text that never cuts a figure. `columns` picks keys, or maps them to headings.

    A heading may have several lines. A last column of text wraps, and columns beyond the screen go on
    below, beside the leading labels again.
    """
    keys = columns_of(records) if columns is None else list(columns)
    shown = [_Column.of(records, key, columns[key] if isinstance(columns, Mapping) else key) for key in keys]
    if not shown:
        return ""
    last = shown[-1]
    room = screen_width() - _width(shown[:-1]) - 2
    if not last.numeric and NARROWEST_TEXT <= room < last.width:
        return _panel([*shown[:-1], last._replace(width=room)], wraps=True)
    labels = list(takewhile(lambda column: not column.numeric, shown[:-1])) or shown[:1]
    if _width(labels) > 2 / 3 * screen_width():
        return _panel(shown)  # each panel would be mostly repetition
    panels = [list(labels)]
    for column in shown[len(labels) :]:
        if _width([*panels[-1], column]) > screen_width() and len(panels[-1]) > len(labels):
            panels.append(list(labels))
        panels[-1].append(column)
    return "\n\n".join(map(_panel, panels))


class _Column(NamedTuple):
    heading: list[str]
    cells: list[str]
    numeric: bool
    width: int

    @classmethod
    def of(cls, records: Sequence[Mapping[str, Any]], key: str, heading: str) -> "_Column":
        lines, cells = list(map(printable, heading.split("\n"))), [show(row.get(key)) for row in records]
        return cls(lines, cells, is_numeric(records, key), max(map(cell_len, lines + cells)))

    def lines(self, depth: int) -> list[str]:
        texts = [""] * (depth - len(self.heading)) + self.heading + ["-" * self.width] + self.cells
        pads = (" " * (self.width - cell_len(text)) for text in texts)
        return [pad + text if self.numeric else text + pad for text, pad in zip(texts, pads, strict=True)]


def _width(columns: list[_Column]) -> int:
    return sum(column.width + 2 for column in columns) - 2


def _panel(columns: list[_Column], wraps: bool = False) -> str:
    depth = max(len(column.heading) for column in columns)
    *others, last = (column.lines(depth) for column in columns)
    if wraps:
        margin = "\n" + " " * (_width(columns[:-1]) + 2)
        last = [margin.join(textwrap.wrap(text, columns[-1].width, break_long_words=False)) for text in last]
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*others, last, strict=True))
