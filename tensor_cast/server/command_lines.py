"""The lines of a shell that give the same records as a request that has been answered."""

import json
import shlex
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any

from pydantic import TypeAdapter

from tensor_cast.files.headings import KEEP
from tensor_cast.files.records import Record, flatten
from tensor_cast.launch.secrets import may_hold_secret, own_command_line
from tensor_cast.server.questions import options_of, with_launch_line
from tensor_cast.spec.fields import FieldSpec
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.training_scenario import TRAINING_FIELDS

LONGEST_QUOTED = 8000
"""An upload of more characters is named and not printed, since its sender has the file."""
_COMMANDS = ("simulate", "plan", "sweep", "train", "fleet", "devices", "models")
_COMMA_SEPARATED = ("acceptance_rates", "cache_step_range", "cache_block_range")
_BOOLEAN = TypeAdapter(bool)


class _NoFlagError(Exception):
    """The request says something that the command's flags cannot."""


def command_lines(question: str, body: Mapping[str, Any]) -> str:
    """Where no command gives the records, this is a comment that says so."""
    try:
        return "\n".join(_lines(question, body))
    except _NoFlagError as reason:
        return f"# No command line gives this answer, since {reason}."


def _lines(question: str, body: Mapping[str, Any]) -> Iterator[str]:
    if question not in _COMMANDS:
        raise _NoFlagError(f"only the API and the library have {question}")
    fields = {name: value for name, value in body.items() if value is not None}
    files = dict(fields.pop("files", None) or {})
    for name, text in files.items():
        is_quoted = len(text) <= LONGEST_QUOTED and not name.endswith(".xlsx") and "\0" not in text
        if is_quoted and "from_command" in fields:  # the upload may be its script or its config file
            is_quoted = not may_hold_secret(text)
        yield _writing(name, text) if is_quoted else f"# with your {name}"
    if "from_command" in fields and any(_is_off_without_a_flag(question, *each) for each in fields.items()):
        fields = _without_launch_line(question, fields)
    if question == "sweep":
        fields = _sweep_fields(fields)
    words = ["tcast", question]
    first = {"sweep": "rows", "fleet": "source"}.get(question, "model")
    if isinstance(subject := fields.pop(first, None), str):
        words.append(subject)
    elif subject is not None:
        words.append(_unused_name(question, ".json", files))
        yield _writing(words[-1], json.dumps(subject, ensure_ascii=False))
    for name, value in fields.items():
        words += _flags(question, name, value)
    if question == "fleet":
        words += ["--output", _unused_name("plan", ".xlsx", files)]
    if any("\0" in word for word in words):
        raise _NoFlagError("a shell cannot pass a null character")
    yield own_command_line(words)


def _writing(name: str, text: str) -> str:
    return f"printf %s {shlex.quote(text)} > {shlex.quote(name)}"


def _unused_name(stem: str, suffix: str, taken: Collection[str]) -> str:
    names = (f"{stem}{number if number > 1 else ''}{suffix}" for number in count(1))
    return next(name for name in names if name not in taken)


def _spec(question: str, name: str) -> FieldSpec | None:
    """Returns the field from which the command makes its flag."""
    if question == "train":
        return TRAINING_FIELDS.get(name)
    return FIELDS.get(name) or TRAINING_FIELDS.get(name)


def _is_off_without_a_flag(question: str, name: str, value: Any) -> bool:
    """A switch that is off by default has no flag to turn it off."""
    spec = _spec(question, name)
    return spec is not None and spec.default is False and not _BOOLEAN.validate_python(value)


def _without_launch_line(question: str, fields: Record) -> Record:
    """Spells out the line's own fields, so that a switch which it turns on can be left out."""
    options = {name: value for name, value in fields.items() if name in options_of(question)}
    given = {name: value for name, value in fields.items() if name not in (*options, "from_command")}
    spelled = with_launch_line(question, str(fields["from_command"]), given, has_trace="trace" in options)
    return {name: value for name, value in (spelled | options).items() if value is not None}


def _sweep_fields(fields: Record) -> Record:
    may_train = "task" in fields or "rows" in fields or "task" in fields.get("vary", {})
    if may_train and not _BOOLEAN.validate_python(fields.get("sequence_parallel", True)):
        raise _NoFlagError("tcast sweep has no flag that turns sequence_parallel off")
    if "rows" not in fields and not fields.get("vary"):  # the command needs one of them
        return fields | {"rows": [{}]}
    return fields


def _flags(question: str, name: str, value: Any) -> list[str]:
    flag, spec = f"--{name.replace('_', '-')}", _spec(question, name)
    if name == "disaggregate":
        return [] if _BOOLEAN.validate_python(value) else ["--no-disaggregate"]
    if name == "mix_vendors":
        return [flag] if _BOOLEAN.validate_python(value) else []
    if _is_off_without_a_flag(question, name, value) or (question, name) == ("train", "task"):
        return []
    if spec and spec.kind is bool:
        return [flag if _BOOLEAN.validate_python(value) else f"--no-{flag[2:]}"]
    if name in _COMMA_SEPARATED:
        return [flag, Scenario.tidy_value(name, value)]
    if name == "set":
        return _each(flag, [f"{path}={_in_yaml(each)}" for path, each in flatten(value).items()])
    if name == "columns":
        return _each("--column", [f"{heading}={field or KEEP}" for heading, field in value.items()])
    if name == "vary":
        return _each(flag, [_axis(field, values) for field, values in value.items()])
    if name == "price_per_hour" and isinstance(value, dict):
        return [flag, *(f"{device}={price}" for device, price in value.items())]
    if isinstance(value, list):
        if None in value:
            raise _NoFlagError(f"{flag} cannot list its default among other values")
        return [flag, *map(str, value)]
    return _each(flag, [str(value)])


def _each(flag: str, values: list[str]) -> list[str]:
    words = []
    for value in values:
        words += [f"{flag}={value}"] if value.startswith("-") else [flag, value]
    return words


def _in_yaml(value: Any) -> str:
    """--set reads YAML, of which JSON is a part."""
    return json.dumps(value, ensure_ascii=False)


def _axis(field: str, values: list[Any]) -> str:
    cells = ["" if value is None else str(value) for value in values]
    if field == "acceptance_rates":  # which may also be parted by spaces
        cells = [cell.replace(",", " ") for cell in cells]
    if any("," in cell for cell in cells) or not ",".join(cells).strip():
        raise _NoFlagError("--vary takes no value with a comma in it, and no lone blank")
    return f"{field}={','.join(cells)}"
