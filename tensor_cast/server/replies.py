"""From a request's body to its reply, in a worker whose folder takes the uploads."""

import base64
import binascii
import json
import os
import re
import traceback
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from tensor_cast.api import load_command
from tensor_cast.catalog import OutOfReachError
from tensor_cast.commands.command import Answer, Caller
from tensor_cast.errors import InputError, TracerLostError, raise_all
from tensor_cast.files.json import parse_request
from tensor_cast.planner.workers import Progress
from tensor_cast.report.page import fragment
from tensor_cast.report.record_formats import to_csv, to_json
from tensor_cast.server.command_lines import command_lines
from tensor_cast.server.pool import ApiJob, Reply, error_reply, errors_reply
from tensor_cast.server.routes import is_offered

MOST_ROWS = 10_000
MOST_MESSAGE_CHARACTERS = 2000
"""A message travels in a header, and proxies refuse long ones."""
MOST_FILES = 16
MOST_CELL_CHARACTERS = 32_767
_FILE_NAME = re.compile(r"\w[\w .+-]{0,99}\.(json|jsonl|yaml|yml|csv|tsv|xlsx|txt|log|sh)", re.ASCII)
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

question_progress: ContextVar[Progress] = ContextVar("question_progress")


@dataclass
class ApiCaller(Caller):
    notes: list[str] = field(default_factory=list)

    def note(self, message: str) -> None:
        self.notes.append(message)


def reply_to(job: ApiJob) -> Reply:
    """Every fault becomes a reply, except a MemoryError."""
    try:
        body = parse_request(job.body)
    except InputError as error:
        return error_reply(400, str(error))
    try:
        _write_files(body.get("files") or {})
        return _formatted(*_answer(job.question, job.body, job.format == "yaml"), job, body)
    except TracerLostError as error:
        return error_reply(500, str(error))
    except InputError as error:
        return errors_reply(
            422, [(_without_folder(str(each)), _field_of(each, body)) for each in error.errors]
        )
    except MemoryError:
        raise
    except Exception:
        traceback.print_exc()
        return error_reply(500, "this is a bug in tcast; the server's log has its traceback")


@lru_cache(maxsize=2)
def _answer(question: str, body: bytes, wants_yaml: bool) -> tuple[Answer, str]:
    """Return it with its message.

    It is remembered, since a download asks what the page has just been shown.
    """
    command = load_command(question)
    keywords = {key: value for key, value in parse_request(body).items() if key != "files"}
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
    return answer, _without_folder(" ".join(remarks))[:MOST_MESSAGE_CHARACTERS]


def _without_folder(message: str) -> str:
    return message.replace(f"{Path.cwd()}{os.sep}", "")


def _write_files(files: Any) -> None:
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


def _formatted(answer: Answer, message: str, job: ApiJob, body: Mapping[str, Any]) -> Reply:
    if answer.document:
        return Reply(200, answer.document.media_type, answer.document.text.encode(errors="replace"), message)
    if job.format == "report":
        assert answer.report, "a command that has a page gives a report"
        command_line = command_lines(job.question, body)
        content = {"html": fragment(answer.report(), command_line), "command": command_line}
        return Reply(200, "application/json", json.dumps(content).encode())
    if job.format == "xlsx":
        if not answer.records:
            raise InputError(message)
        command_line = command_lines(job.question, body)
        if len(command_line) > MOST_CELL_CHARACTERS:  # a cell would cut it short
            command_line = ""
        return Reply(200, _XLSX, load_command(job.question).workbook(answer, command_line))
    lines = to_csv(answer.records, for_excel=True) if job.format == "csv" else to_json(answer.records)
    kind = "text/csv" if job.format == "csv" else "application/json"
    return Reply(200, kind, "".join(lines).encode(errors="replace"), message)


def _field_of(error: InputError, body: Mapping[str, Any]) -> str | None:
    if isinstance(error, OutOfReachError):
        return next((name for name, value in body.items() if error.name in str(value)), error.field)
    return error.field
