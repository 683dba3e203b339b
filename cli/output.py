"""Where results go, and in which format."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from tensor_cast.errors import InputError
from tensor_cast.files import write_atomically
from tensor_cast.files.records import Record
from tensor_cast.files.text import is_replaceable
from tensor_cast.report.document import Report
from tensor_cast.report.export import to_csv, to_json

from .notes import note
from .screen import render, table

FORMATS = ("table", "json", "csv")
SUFFIXES = (".json", ".csv", ".xlsx", ".txt")
SUFFIXES_WITH_HTML = (*SUFFIXES, ".html")


def check_output(args: argparse.Namespace) -> None:
    """Settle `args.format`, and refuse a hopeless --output before any work is done."""
    if args.output is not None:
        check_writable(args.output)
        suffix = Path(args.output).suffix.lower()
        named = "table" if suffix == ".txt" else suffix.removeprefix(".")
        if suffix in args.output_suffixes:
            if args.format not in (None, named):
                raise InputError(f"--format {args.format} contradicts --output {args.output}; drop --format")
            args.format = named
        elif args.format is None:
            kinds = ", ".join(args.output_suffixes)
            raise InputError(f"--output {args.output!r} should end in one of {kinds}, or come with --format")
    args.format = args.format or "table"


def check_writable(path: str) -> None:
    target = Path(path)
    if target.is_dir():
        raise InputError(f"cannot write {path!r}: it is a folder; name a file")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {target.parent} does not exist")
    # A file is replaced by another, which takes leave to write in its folder too.
    touched = [target] * target.exists() + [Path(os.path.realpath(target)).parent] * is_replaceable(target)
    if not all(os.access(each, os.W_OK) for each in touched):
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
        from tensor_cast.report.workbook import to_xlsx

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

    emit(records, args, lambda: render(report(), styled=_is_styled(args)), html)


def _is_styled(args: argparse.Namespace) -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return args.output is None and sys.stdout.isatty() and not plain


def write(content: str | bytes, args: argparse.Namespace) -> None:
    """To --output if there is one, else to standard output."""
    if args.output is not None:
        write_file(args.output, content)
    else:
        assert isinstance(content, str), "binary formats come only from a file's extension"
        sys.stdout.write(content)


def write_file(path: str, content: str | bytes) -> None:
    write_atomically(path, content)
    note(f"Wrote {path}")
