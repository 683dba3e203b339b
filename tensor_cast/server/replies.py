"""From a request's body to its reply, in a worker whose folder takes the uploads."""

import base64
import binascii
import json
import os
import re
import time
import traceback
from collections.abc import Mapping
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any

from tensor_cast.errors import InputError, TracerLostError
from tensor_cast.files.json import parse_request
from tensor_cast.fleets.fleet_plan import FleetPlan
from tensor_cast.planner.workers import Progress
from tensor_cast.report.about import about
from tensor_cast.report.page import fragment
from tensor_cast.report.record_formats import to_csv, to_json
from tensor_cast.report.workbook import to_xlsx
from tensor_cast.server.command_lines import command_lines
from tensor_cast.server.pool import ApiJob, Reply, error_reply
from tensor_cast.server.questions import Answer, FieldError, ask

MOST_FILES = 16
MOST_CELL_CHARACTERS = 32_767
_FILE_NAME = re.compile(r"\w[\w .+-]{0,99}\.(json|jsonl|yaml|yml|csv|tsv|xlsx|txt|sh)", re.ASCII)
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FLEET_CELL = re.compile(r"the fleet, (services|hardware) entry (\d+), column (\w+): ")

question_progress: ContextVar[Progress] = ContextVar("question_progress")


def reply_to(job: ApiJob) -> Reply:
    """Every fault becomes a reply, except a MemoryError."""
    try:
        body = parse_request(job.body)
    except InputError as error:
        return error_reply(400, str(error))
    try:
        _write_files(body.get("files") or {})
        return _formatted(_answer(job.question, job.body), job, body)
    except TracerLostError as error:
        return error_reply(500, str(error))
    except InputError as error:
        message = str(error).replace(f"{Path.cwd()}{os.sep}", "")
        return error_reply(422, message, _field_of(error, body))
    except MemoryError:
        raise
    except Exception:
        traceback.print_exc()
        return error_reply(500, "this is a bug in tcast; the server's log has its traceback")


@lru_cache(maxsize=2)
def _answer(question: str, body: bytes) -> Answer:
    """Remembered, since a download asks again what the page has just been shown."""
    asked = {key: value for key, value in parse_request(body).items() if key != "files"}
    return ask(question, asked, question_progress.get())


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
        os.utime(name, ns=(time.time_ns(),) * 2)  # a disk's clock is too coarse to tell two uploads apart


def _formatted(answer: Answer, job: ApiJob, body: Mapping[str, Any]) -> Reply:
    if job.format == "report":
        if answer.report is None:
            raise InputError(f"/v1/{job.question} has no report")
        command = command_lines(job.question, body)
        content = {"html": fragment(answer.report(), command), "command": command}
        return Reply(200, "application/json", json.dumps(content).encode())
    if job.format == "xlsx":
        if not answer.records:
            raise InputError(answer.message)
        if isinstance(answer.records, FleetPlan):
            return Reply(200, _XLSX, answer.records.to_xlsx())
        command = command_lines(job.question, body)
        if len(command) > MOST_CELL_CHARACTERS:  # a cell would cut it short
            command = ""
        return Reply(
            200,
            _XLSX,
            to_xlsx(answer.records, about(answer.records, command), answer.report and answer.report()),
        )
    lines = to_csv(answer.records, for_excel=True) if job.format == "csv" else to_json(answer.records)
    kind = "text/csv" if job.format == "csv" else "application/json"
    return Reply(200, kind, "".join(lines).encode(errors="replace"), answer.message)


def _field_of(error: InputError, body: Mapping[str, Any]) -> str | None:
    if isinstance(error, FieldError):
        return error.field
    if cell := _FLEET_CELL.match(str(error)):
        return f"{cell[1]}.{int(cell[2]) - 1}.{cell[3]}"
    if curve := re.match(r"the fleet, curves entry \d+, column (.*?): ", str(error)):
        return f"curves.{curve[1]}"
    if setting := re.match(r"the fleet, policy entry (\d+)", str(error)):
        return f"policy.{list(body['source']['policy'])[int(setting[1]) - 1]}"
    if absent := re.match(r"'(.*)' is not among the uploaded", str(error)):
        return next((name for name, value in body.items() if str(value).endswith(absent[1])), "files")
    quoted = re.findall(r"`(\w+)`", str(error))
    named = [
        *quoted,
        *re.findall(r"\w+", str(error)),
        *["model"] * str(error).startswith(str(body.get("model"))),
    ]
    return next((word for word in named if word in body), next(iter(quoted), None))
