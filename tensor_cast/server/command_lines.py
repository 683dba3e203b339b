"""The lines of a shell that give the same records as a request that has been answered."""

import json
import shlex
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any

from tensor_cast.api import COMMANDS, load_command
from tensor_cast.commands.flag_words import NoFlagError, words_of
from tensor_cast.launch.secrets import may_hold_secret, own_command_line

LONGEST_QUOTED = 8000
"""An upload of more characters is named and not printed, since its sender has the file."""


def command_lines(question: str, body: Mapping[str, Any]) -> str:
    """Where no command gives the records, this is a comment that says so."""
    try:
        return "\n".join(_lines(question, body))
    except NoFlagError as reason:
        return f"# No command line gives this answer, since {reason}."


def _lines(question: str, body: Mapping[str, Any]) -> Iterator[str]:
    if not COMMANDS[question].group:
        raise NoFlagError(f"only the API has {question}")
    request = load_command(question).request
    fields = {name: value for name, value in body.items() if value is not None}
    files = dict(fields.pop("files", None) or {})
    for name, text in files.items():
        is_quoted = len(text) <= LONGEST_QUOTED and not name.endswith(".xlsx") and "\0" not in text
        if is_quoted and "from_command" in fields:  # the upload may be its script or its config file
            is_quoted = not may_hold_secret(text)
        yield _writing(name, text) if is_quoted else f"# with your {name}"
    if question == "sweep" and "rows" not in fields and not fields.get("vary"):  # its command needs one
        fields["rows"] = [{}]
    words, flags = ["tcast", question], []
    for name, value in fields.items():
        spec = request.arguments().get(name)
        if spec is None:  # it cannot bear on the answer
            continue
        if spec.is_file and not spec.is_list and not isinstance(value, str):  # its content was sent
            file = _unused_name(question, ".json", files)
            yield _writing(file, json.dumps(value, ensure_ascii=False))
            value = file
        if name == request.positional():
            words += value if isinstance(value, list) else [value]
        else:
            flags += words_of(spec, value, request.takes_several(name))
    words += flags
    if question == "fleet":
        words += ["--output", _unused_name("plan", ".xlsx", files)]
    if any("\0" in word for word in words):
        raise NoFlagError("a shell cannot pass a null character")
    yield own_command_line(words)


def _writing(name: str, text: str) -> str:
    return f"printf %s {shlex.quote(text)} > {shlex.quote(name)}"


def _unused_name(stem: str, suffix: str, taken: Collection[str]) -> str:
    names = (f"{stem}{number if number > 1 else ''}{suffix}" for number in count(1))
    return next(name for name in names if name not in taken)
