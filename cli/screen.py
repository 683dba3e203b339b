"""Reports, tables and paragraphs as text that fits the terminal."""

import shutil
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from rich.cells import cell_len

from tensor_cast.files.records import columns_of
from tensor_cast.report.document import Report
from tensor_cast.report.labels import is_numeric, printable, show


def render(report: Report, styled: bool) -> str:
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
            ),
            *(paragraph(text, hanging="  ") for text in section.notes),
        ]
        blocks.append("" if section.page_only else "\n".join(filter(None, lines)))
    return "\n\n".join(filter(None, blocks))


def screen_width() -> int:
    return max(40, min(shutil.get_terminal_size((80, 24)).columns, 120))


def paragraph(text: str, indent: str = "", hanging: str | None = None) -> str:
    return textwrap.fill(
        printable(text),
        screen_width(),
        initial_indent=indent,
        subsequent_indent=indent if hanging is None else hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )


def table(
    records: Sequence[Mapping[str, Any]], columns: Mapping[str, str] | Sequence[str] | None = None
) -> str:
    """Aligned text that never cuts a figure. `columns` picks keys, or maps them to headings.

    A heading may have several lines. A last column of text wraps to the screen.
    """
    keys = columns_of(records) if columns is None else list(columns)
    headings = [
        list(map(printable, (columns[k] if isinstance(columns, Mapping) else k).split("\n"))) for k in keys
    ]
    depth = max(map(len, headings), default=0)
    lines = [list(line) for line in zip(*([""] * (depth - len(h)) + h for h in headings), strict=True)]
    lines += [[show(record.get(key)) for key in keys] for record in records]
    numeric = [is_numeric(records, key) for key in keys]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    margin = sum(widths[:-1]) + 2 * (len(keys) - 1)
    room = screen_width() - margin
    wraps = bool(keys) and not numeric[-1] and 20 <= room < widths[-1]
    if wraps:
        widths[-1] = room
    lines.insert(depth, ["-" * width for width in widths])

    def aligned_line(cells: list[str]) -> str:
        pads = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
        aligned = [p + c if right else c + p for c, p, right in zip(cells, pads, numeric, strict=True)]
        if wraps:
            aligned[-1] = f"\n{' ' * margin}".join(textwrap.wrap(cells[-1], room, break_long_words=False))
        return "  ".join(aligned).rstrip()

    return "\n".join(map(aligned_line, lines))
