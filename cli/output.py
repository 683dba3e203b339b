"""Where results go and in which format; progress and notes go to standard error."""

import argparse
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from tensor_cast.errors import InputError
from tensor_cast.files import write_atomically
from tensor_cast.files.records import Record, columns_of
from tensor_cast.report.document import Report
from tensor_cast.report.export import to_csv, to_json, to_xlsx
from tensor_cast.report.labels import is_numeric, printable, show

FORMATS = ("table", "json", "csv")
SUFFIXES = (".json", ".csv", ".xlsx", ".txt")
SUFFIXES_WITH_HTML = (*SUFFIXES, ".html")


def check_output(args: argparse.Namespace) -> None:
    """Settle `args.format`, and refuse a hopeless --output before any work is done."""
    if args.output is not None:
        check_writable(args.output)
        suffix = Path(args.output).suffix.lower()
        named = "table" if suffix == ".txt" else suffix.removeprefix(".")
        if suffix in (args.output_suffixes or SUFFIXES):
            if args.format not in (None, named):
                raise InputError(f"--format {args.format} contradicts --output {args.output}; drop --format")
            args.format = named
        elif args.output_suffixes and args.format is None:
            kinds = ", ".join(args.output_suffixes)
            raise InputError(f"--output {args.output!r} should end in one of {kinds}, or come with --format")
    args.format = args.format or "table"


def check_writable(path: str) -> None:
    target = Path(path)
    if target.is_dir():
        raise InputError(f"cannot write {path!r}: it is a folder; name a file")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {target.parent} does not exist")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")


def emit(
    records: Sequence[Record],
    args: argparse.Namespace,
    text: Callable[[], str] | None = None,
    html: Callable[[], str] | None = None,
) -> None:
    """Write records as the user asked. `text` makes the table format, which is otherwise every column."""
    content: str | bytes
    if args.format == "json":
        content = to_json(records)
    elif args.format == "csv":
        # Without the mark, Excel reads a file in the local code page.
        content = to_csv(records)
        content = "\ufeff" + content if args.output and not content.isascii() else content
    elif args.format == "xlsx":
        from tensor_cast.report.about import about

        content = to_xlsx(records, about(records, args.command_line))
    elif args.format == "html" and html:
        content = html()
    else:
        content = (text() if text else table(records)).rstrip("\n") + "\n"
    write(content, args)


def emit_report(records: Sequence[Record], args: argparse.Namespace, report: Callable[[], Report]) -> None:
    """As `emit`, for results that people read as a report, on a screen or as a page."""

    def html() -> str:
        from tensor_cast.report.page import page

        return page(report(), args.command_line)

    emit(records, args, lambda: _screen(report(), styled=_is_styled(args)), html)


def _is_styled(args: argparse.Namespace) -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return args.output is None and sys.stdout.isatty() and not plain


def _screen(report: Report, styled: bool) -> str:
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


def write(content: str | bytes, args: argparse.Namespace) -> None:
    """To --output if there is one, else to standard output."""
    if args.output is not None:
        write_atomically(args.output, content)
        note(f"Wrote {args.output}")
    else:
        assert isinstance(content, str), "binary formats come only from a file's extension"
        encoding = sys.stdout.encoding or "utf-8"
        sys.stdout.write(content.encode(encoding, "backslashreplace").decode(encoding))


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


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

    def render(cells: list[str]) -> str:
        pads = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
        aligned = [p + c if right else c + p for c, p, right in zip(cells, pads, numeric, strict=True)]
        if wraps:
            aligned[-1] = f"\n{' ' * margin}".join(textwrap.wrap(cells[-1], room, break_long_words=False))
        return "  ".join(aligned).rstrip()

    return "\n".join(map(render, lines))


@contextmanager
def tracing_shown() -> Iterator[None]:
    """A first trace takes seconds, so a terminal is told why."""
    from tensor_cast.capture import trace_progress

    token = trace_progress.set(
        (lambda stage: note(f"{stage} (first run only)...")) if sys.stderr.isatty() else None
    )
    try:
        yield
    finally:
        trace_progress.reset(token)


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `update(done, total)`. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    parts = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    with Progress(*parts, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(description), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
