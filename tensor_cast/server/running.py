"""Runs a command in a worker, whose folder takes the uploads."""

import base64
import binascii
import os
import re
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tensor_cast.api import load_command
from tensor_cast.commands.command import Answer, Caller
from tensor_cast.errors import InputError, raise_all
from tensor_cast.planner.workers import Progress
from tensor_cast.server.routes import is_offered

MOST_ROWS = 10_000
MOST_MESSAGE_CHARACTERS = 2000
"""A message travels in a header, and proxies refuse long ones."""
MOST_FILES = 16
MOST_CELL_CHARACTERS = 32_767
UPLOAD_SUFFIXES = ("json", "jsonl", "yaml", "yml", "csv", "tsv", "xlsx", "txt", "log", "sh")
_FILE_NAME = re.compile(rf"\w[\w .+-]{{0,99}}\.({'|'.join(UPLOAD_SUFFIXES)})", re.ASCII)

question_progress: ContextVar[Progress] = ContextVar("question_progress")


@dataclass
class ApiCaller(Caller):
    notes: list[str] = field(default_factory=list)

    def note(self, message: str) -> None:
        self.notes.append(message)


def run_command(name: str, body: Mapping[str, Any], wants_yaml: bool = False) -> tuple[Answer, str]:
    """Return the answer to a body whose files have been written, with its message."""
    command = load_command(name)
    keywords = {key: value for key, value in body.items() if key != "files"}
    raise_all(
        InputError(f"`{name}` is refused here; the server writes no file, and runs no model's own code")
        for name, spec in command.request.arguments().items()
        if not is_offered(spec) and keywords.get(name) not in (None, False)
    )
    caller = ApiCaller(
        "yaml" if wants_yaml else "json", on_progress=question_progress.get(), most_rows=MOST_ROWS
    )
    caller.has_room = True
    with caller.until_written:
        answer = command.run(command.request(**keywords), caller)
    remarks = caller.notes if answer.records else [*answer.remarks, *caller.notes]
    return answer, without_folder(" ".join(remarks))[:MOST_MESSAGE_CHARACTERS]


def workbook_of(name: str, answer: Answer, command_line: str) -> bytes:
    """A command line that a cell would cut short is left out."""
    return load_command(name).workbook(
        answer, command_line if len(command_line) <= MOST_CELL_CHARACTERS else ""
    )


def without_folder(message: str) -> str:
    return message.replace(f"{Path.cwd()}{os.sep}", "")


def write_files(files: Any) -> None:
    if not isinstance(files, dict) or len(files) > MOST_FILES:
        raise InputError(f"`files` maps up to {MOST_FILES} names to their contents")
    for name, content in files.items():
        if not _FILE_NAME.fullmatch(name) or not isinstance(content, str):
            raise InputError(
                f"`files` maps a plain name such as config.json to text, and {name!r:.60} does not"
            )
        try:
            is_binary = name.endswith(".xlsx")
            Path(name).write_bytes(
                base64.b64decode(content) if is_binary else content.encode(errors="replace")
            )
        except (binascii.Error, ValueError):
            raise InputError(f"`files` takes a workbook in base64, and {name} is not") from None
