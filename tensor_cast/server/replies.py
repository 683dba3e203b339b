"""From a request's body to its reply, in a worker."""

import json
import traceback
from collections.abc import Mapping
from typing import Any

from tensor_cast.catalog import OutOfReachError
from tensor_cast.commands.command import Answer
from tensor_cast.errors import InputError, TracerLostError
from tensor_cast.files.json import parse_request
from tensor_cast.report.record_formats import to_csv, to_json
from tensor_cast.server.command_lines import command_lines
from tensor_cast.server.page.answers import JOBS
from tensor_cast.server.pool import FOR_THE_PAGE, ApiJob, Reply, error_reply, errors_reply
from tensor_cast.server.running import run_command, without_folder, workbook_of, write_files

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def reply_to(job: ApiJob) -> Reply:
    """Every fault becomes a reply, except a MemoryError."""
    try:
        body = parse_request(job.body)
    except InputError as error:
        return error_reply(400, str(error))
    try:
        if job.format == FOR_THE_PAGE:
            return Reply(200, "application/json", json.dumps(JOBS[job.question](body)).encode())
        write_files(body.get("files") or {})
        return _formatted(*run_command(job.question, body, job.format == "yaml"), job, body)
    except TracerLostError as error:
        return error_reply(500, str(error))
    except InputError as error:
        return errors_reply(
            422, [(without_folder(str(each)), _field_of(each, body)) for each in error.errors]
        )
    except MemoryError:
        raise
    except Exception:
        traceback.print_exc()
        return error_reply(500, "this is a bug in tcast; the server's log has its traceback")


def _formatted(answer: Answer, message: str, job: ApiJob, body: Mapping[str, Any]) -> Reply:
    if answer.document:
        return Reply(200, answer.document.media_type, answer.document.text.encode(errors="replace"), message)
    if job.format == "xlsx":
        if not answer.records:
            raise InputError(message)
        return Reply(200, _XLSX, workbook_of(job.question, answer, command_lines(job.question, body)))
    lines = to_csv(answer.records, for_excel=True) if job.format == "csv" else to_json(answer.records)
    kind = "text/csv" if job.format == "csv" else "application/json"
    return Reply(200, kind, "".join(lines).encode(errors="replace"), message)


def _field_of(error: InputError, body: Mapping[str, Any]) -> str | None:
    if isinstance(error, OutOfReachError):
        return next((name for name, value in body.items() if error.name in str(value)), error.field)
    return error.field
