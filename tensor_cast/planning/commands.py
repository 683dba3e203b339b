"""Shell commands, quoted so that a user's text stays text."""

import json
import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

Flags: TypeAlias = dict[str, Any]
"""True is a bare switch, and None and False are left out. A dict is JSON, and a list is several words."""


class Variable(NamedTuple):
    """Something that only the user knows. The shell refuses to run the command until it is set."""

    name: str
    suffix: str = ""


class Command(NamedTuple):
    program: list[str | Variable]
    flags: Flags
    comment: str = ""
    environment: Flags = {}  # noqa: RUF012
    files: dict[str, Any] = {}  # noqa: RUF012
    """Written as JSON before it runs, by name."""

    def text(self, width: int = 80) -> str:
        lines: list[str] = []
        for part in self._parts():
            if lines and len(lines[-1]) + len(part) + 3 <= width:
                lines[-1] += f" {part}"
            else:
                lines.append(f"  {part}" if lines else part)
        before = [f"export {name}={_quoted(value)}" for name, value in self.environment.items()]
        before += [f"printf '%s\\n' {_quoted(content)} > {name}" for name, content in self.files.items()]
        return "\n".join([*before, " \\\n".join(lines)])

    def words(self) -> list[str]:
        """As a program gets them. It must have no variables."""
        return shlex.split(" ".join(self._parts()))

    def _parts(self) -> Iterator[str]:
        yield " ".join(map(_quoted, self.program))
        for flag, value in self.flags.items():
            if value is True:
                yield flag
            elif isinstance(value, list):
                yield " ".join([flag, *map(_quoted, value)])
            elif value is not None and value is not False:
                yield f"{flag} {_quoted(value)}"


def _quoted(value: Any) -> str:
    if isinstance(value, Variable):
        return f'"${{{value.name}:?}}{value.suffix}"'
    return shlex.quote(json.dumps(value) if isinstance(value, dict) else str(value))
