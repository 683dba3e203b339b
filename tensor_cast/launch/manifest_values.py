"""Reads the values of a manifest, any of which may be missing or of another type than it should be."""

import json
import re
import shlex
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.launch.shell import pasted
from tensor_cast.launch.unsettled import as_written


def inner(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def mappings(value: Any) -> list[Any]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_text(value: Any) -> str:
    return json.dumps(value, default=str) if isinstance(value, bool | dict | list) else str(value)


def count_of(key: str, value: Any, file: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", str(value)):
        raise InputError(f"{file}: {key} is {as_written(value)!r:.40}; write the number out")
    return int(value)


def split_command(value: Any, file: str) -> list[str]:
    """Compose splits a command that is one string at its spaces, without a shell."""
    if isinstance(value, list):
        return [as_text(item) for item in value]
    try:
        return shlex.split(pasted(str(value or "")).replace("\\\n", " ").replace("\\ ", " "))
    except ValueError as error:
        raise InputError(f"{file}: {str(error).lower()} in {as_written(value)!r:.60}") from None
