"""Where results go, and in which format."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from zipfile import is_zipfile

from tensor_cast.errors import InputError
from tensor_cast.files import write_atomically
from tensor_cast.files.records import Record
from tensor_cast.files.text import Content, is_replaceable
from tensor_cast.report.document import Report
from tensor_cast.report.record_formats import to_csv, to_json

from .notes import note
from .overwrites import check_outputs, is_same_file, outputs_of
from .screen import render, table

FORMATS = ("table", "json", "csv")
SUFFIXES = (".json", ".csv", ".xlsx", ".txt")
SUFFIXES_WITH_HTML = (*SUFFIXES, ".html")


def check_output(args: argparse.Namespace) -> None:
    """Settle `args.format`, and refuse a hopeless --output before any work is done."""
    for path in outputs_of(args).values():
        if not (args.output_may_be_a_folder and Path(path).is_dir()):
            _check_writable(path)
    if args.output is not None:
        suffix = Path(args.output).suffix.lower()
        named = "table" if suffix == ".txt" else suffix.removeprefix(".")
        if suffix in args.output_suffixes:
            if args.format not in (None, named):
                raise InputError(f"--format {args.format} contradicts --output {args.output}; drop --format")
            args.format = named
        elif args.format is None and not (args.output_may_be_a_folder and suffix not in SUFFIXES):
            kinds = ", ".join(args.output_suffixes)
            raise InputError(f"--output {args.output!r} should end in one of {kinds}, or come with --format")
    args.format = args.format or "table"
    check_outputs(args)
    is_updated = any(is_same_file(getattr(args, name) or "", args.output or "") for name in args.rewrites)
    if args.format == "xlsx" and not is_updated and Path(args.output).is_file() and is_zipfile(args.output):
        from tensor_cast.report.workbook_update import refuse_other_sheets

        refuse_other_sheets(args.output, is_for_a_fleet="template" in args)


def _check_writable(path: str) -> None:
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
    report: Callable[[], Report] | None = None,
) -> None:
    """Write records as the user asked. `text` makes the table format, which is otherwise every column."""
    content: Content
    if args.format == "json":
        content = to_json(records)
    elif args.format == "csv":
        content = to_csv(records, for_excel=args.output is not None)
    elif args.format == "xlsx":
        from tensor_cast.report.about import about
        from tensor_cast.report.workbook import to_xlsx

        content = to_xlsx(records, about(records, args.command_line), report and report())
    elif args.format == "html" and report:
        from tensor_cast.report.page import page

        content = page(report(), args.command_line)
    else:
        content = (text() if text else table(records)).rstrip("\n") + "\n"
    write(content, args)


def emit_report(records: Sequence[Record], args: argparse.Namespace, report: Callable[[], Report]) -> None:
    """As `emit`, for results that people read as a report, on a screen or as a page."""
    emit(records, args, lambda: render(report(), styled=_is_styled(args)), report)


def _is_styled(args: argparse.Namespace) -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return args.output is None and sys.stdout.isatty() and not plain


def write(content: Content, args: argparse.Namespace) -> None:
    """To --output if there is one, else to standard output."""
    if args.output is not None:
        write_file(args.output, content)
    else:
        assert not isinstance(content, bytes), "binary formats come only from a file's extension"
        sys.stdout.writelines([content] if isinstance(content, str) else content)


def write_file(path: str, content: Content) -> None:
    write_atomically(path, content)
    note(f"Wrote {path}")
