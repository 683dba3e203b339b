"""A process that answers questions one at a time, and can reach no file but those that come with each."""

import base64
import binascii
import json
import os
import pickle
import re
import shlex
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tensor_cast.capture import trace_progress
from tensor_cast.device.registry import BUILT_IN, device_folders
from tensor_cast.errors import InputError, TracerLostError
from tensor_cast.files.reach import confine_to
from tensor_cast.planning.fleet.plan import FleetPlan
from tensor_cast.report.about import about
from tensor_cast.report.export import to_csv, to_json
from tensor_cast.report.page import fragment
from tensor_cast.report.workbook import to_xlsx
from tensor_cast.server.pool import Job, Reply, error_reply
from tensor_cast.server.questions import Answer, FieldError, ask
from tensor_cast.workloads import BUILT_IN as WORKLOADS

MOST_FILES, LONGEST_QUOTED = 16, 8000
_FILE_NAME = re.compile(r"\w[\w .+-]{0,99}\.(json|jsonl|yaml|yml|csv|tsv|xlsx|txt|sh)", re.ASCII)
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FLEET_CELL = re.compile(r"the fleet, (services|hardware) entry (\d+), column (\w+): ")
_ON_BY_DEFAULT = ("disaggregate", "enable_multistream", "overlap")
_tell: list[Callable[[Any], None]] = []


def serve() -> None:
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def tell(message: Any) -> None:
        data = pickle.dumps(message)
        replies.write(len(data).to_bytes(8) + data)
        replies.flush()

    _tell.append(tell)
    trace_progress.set(lambda stage: tell({"stage": stage}))
    while jobs.peek(1):
        job = pickle.load(jobs)
        with TemporaryDirectory(dir=".") as folder, chdir(folder):
            confine_to(
                [Path.cwd(), BUILT_IN, *device_folders(), *{path.parent for path in WORKLOADS.values()}]
            )
            reply = _reply(job)
        tell(reply)


def _reply(job: Job) -> Reply:
    try:
        _write_files(job.body.get("files") or {})
        return _formatted(_answer(job.question, json.dumps(job.body)), job)
    except TracerLostError as error:
        return error_reply(500, str(error))
    except InputError as error:
        message = str(error).replace(f"{Path.cwd()}{os.sep}", "")
        return error_reply(422, message, _field_of(error, job.body))
    except Exception:
        traceback.print_exc()
        return error_reply(500, "this is a bug in tcast; the server's log has its traceback")


@lru_cache(maxsize=2)
def _answer(question: str, body: str) -> Answer:
    """Remembered, since a download asks again what the page has just been shown."""
    asked = {key: value for key, value in json.loads(body).items() if key != "files"}
    return ask(question, asked, lambda done, total: _tell[0]({"done": done, "total": total}))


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


def _formatted(answer: Answer, job: Job) -> Reply:
    command = "\n".join(_command(job.question, job.body))
    if job.format == "report":
        if answer.report is None:
            raise InputError(f"/v1/{job.question} has no report")
        content = {"html": fragment(answer.report(), command), "command": command}
        return Reply(200, "application/json", json.dumps(content).encode())
    if job.format == "xlsx":
        if not answer.records:
            raise InputError(answer.message)
        if isinstance(answer.records, FleetPlan):
            return Reply(200, _XLSX, answer.records.to_xlsx())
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


def _command(question: str, body: Mapping[str, Any]) -> Iterator[str]:
    """The lines that give the same answer in a shell."""
    fields = {name: value for name, value in body.items() if value is not None}
    files = dict(fields.pop("files", None) or {})
    for name in ("source", "rows"):
        if not isinstance(fields.get(name, ""), str):
            files[f"{question}.json"], fields[name] = (
                json.dumps(fields[name], ensure_ascii=False),
                f"{question}.json",
            )
    for name, text in files.items():
        is_short = len(text) <= LONGEST_QUOTED and not name.endswith(".xlsx")
        yield f"printf %s {shlex.quote(text)} > {shlex.quote(name)}" if is_short else f"# with your {name}"
    words = ["tcast", question]
    for name, value in fields.items():
        flag = "--column" if name == "columns" else f"--{name.replace('_', '-')}"
        if name in ("source", "rows") or (name == "model" and question != "sweep"):
            words.insert(2, str(value))
        elif isinstance(value, bool) or value in ("true", "false"):
            is_on = value in (True, "true")
            is_usual = name in _ON_BY_DEFAULT or (question, name) == ("train", "sequence_parallel")
            words += [flag if is_on else f"--no-{flag[2:]}"] * (is_on != is_usual or name == "cfg")
        elif isinstance(value, dict):
            pairs = (
                f"{key}={','.join(map(str, each)) if isinstance(each, list) else each}"
                for key, each in value.items()
            )
            words += [word for pair in pairs for word in (flag, pair)]
        else:
            words += [flag, *map(str, value if isinstance(value, list) else [value])]
    yield shlex.join(words + ["--output", "plan.xlsx"] * (question == "fleet"))
