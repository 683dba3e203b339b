"""Where an answer goes, and in which format."""

import os
import sys
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from tensor_cast.commands.command import SUFFIXES, Answer, Caller, Command, format_of
from tensor_cast.commands.overwrites import is_same_file
from tensor_cast.errors import InputError
from tensor_cast.files import write_atomically
from tensor_cast.files.text import Content, is_replaceable
from tensor_cast.report.record_formats import to_csv, to_json
from tensor_cast.report.terminal import render, table
from tensor_cast.spec.command_request import CommandRequest

from .arguments import OutputOptions
from .notes import note
from .progress import ProgressLine


def output_format(options: OutputOptions, command: Command[Any]) -> str:
    """Return the format that `format` or the suffix of `output` names."""
    if options.output is None:
        return options.format or "table"
    suffix = Path(options.output).suffix.lower()
    if suffix and suffix in command.suffixes:
        if options.format not in (None, format_of(suffix)):
            raise InputError(
                f"`format` {options.format} contradicts `output` {options.output}; drop `format`"
            )
        return format_of(suffix)
    may_be_a_folder = "" in command.suffixes and suffix not in SUFFIXES
    if options.format is None and not may_be_a_folder:
        kinds = ", ".join(filter(None, command.suffixes))
        raise InputError(f"`output` {options.output!r} should end in one of {kinds}, or come with `format`")
    return options.format or "table"


def check_outputs(command: Command[Any], request: CommandRequest, caller: Caller) -> None:
    """Refuse, before any work is done, a file that cannot be written or whose sheets would be lost."""
    for path in caller.outputs.paths.values():
        if not ("" in command.suffixes and Path(path).is_dir()):
            _check_writable(path)
    command.protect_inputs(request, caller)
    if caller.format != "xlsx" or not caller.output or not Path(caller.output).is_file():
        return
    rewritten = request.given().get(command.rewrites)
    if not (rewritten and is_same_file(rewritten, caller.output)) and is_zipfile(caller.output):
        from tensor_cast.report.workbook_update import refuse_other_sheets

        refuse_other_sheets(caller.output, command.own_sheets)


def _check_writable(path: str) -> None:
    target = Path(path)
    if target.is_dir():
        raise InputError(f"cannot write {path!r}: it is a folder; name a file")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {target.parent} does not exist")
    touched = [target] if target.exists() else []
    if is_replaceable(target):  # it is replaced by another file, which takes leave to write in its folder
        touched.append(Path(os.path.realpath(target)).parent)
    if not all(os.access(each, os.W_OK) for each in touched):
        raise InputError(f"cannot write {path}: permission denied")


def give(answer: Answer, command: Command[Any], caller: Caller, line: ProgressLine) -> None:
    if answer.document:
        _write(answer.document.text, caller.output)
        if answer.report and caller.output is not None:
            print(render(answer.report(), _is_styled()))
    elif not answer.is_empty:
        with line.shown():
            content = _content(answer, command, caller)
        _write(content, caller.output)
    for path, make in answer.files.items():
        with line.shown():
            _write(make(), path)
    if caller.format != "table" or caller.output is not None:
        for remark in answer.remarks:
            caller.note(remark)


def _content(answer: Answer, command: Command[Any], caller: Caller) -> Content:
    if caller.format == "json":
        return to_json(answer.records)
    if caller.format == "csv":
        return to_csv(answer.records, for_excel=caller.output is not None)
    if caller.format == "xlsx":
        return command.workbook(answer, caller.command_line)
    if answer.report is None:
        return f"{table(answer.records)}\n"
    if caller.format == "html":
        from tensor_cast.report.page import page

        return page(answer.report(), caller.command_line)
    return render(answer.report(), caller.output is None and _is_styled()).rstrip("\n") + "\n"


def _is_styled() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def _write(content: Content, path: str | None) -> None:
    if path is not None:
        write_atomically(path, content)
        note(f"Wrote {path}")
    else:
        assert not isinstance(content, bytes), "binary formats come only from a file's suffix"
        sys.stdout.writelines([content] if isinstance(content, str) else content)
