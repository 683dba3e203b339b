"""Shell commands, quoted so that a user's text stays text.

A word may hold the marks of `variable`. The shell then refuses to run the command until that variable is set.
"""

import json
import re
import shlex
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from tensor_cast.engines.server_table import ServerTable, server_tables
from tensor_cast.launch.invocations import Invocation, find_program
from tensor_cast.launch.reading import flags_of
from tensor_cast.launch.servers import Written
from tensor_cast.launch.unsettled import HOME, VARIABLE, as_written, is_settled, split_at_marks

FlagValues: TypeAlias = dict[str, Any]
"""True is a bare switch, and None and False are left out. A dict is JSON, a list is several words, and a
tuple gives the flag once for each of its items."""
_STARTS_AT_HOME = re.compile(rf"([A-Za-z_]\w*=)?{HOME}[\w.-]*(/|\Z)", re.ASCII)


class ShellCommand(NamedTuple):
    program: list[str]
    flags: FlagValues
    comment: str = ""
    environment: FlagValues = {}  # noqa: RUF012
    files: dict[str, Any] = {}  # noqa: RUF012
    """Written as JSON before it runs, by name."""

    def text(self, width: int = 80) -> str:
        lines: list[str] = []
        for part in (" ".join(map(_quoted, words)) for words in self._groups()):
            if lines and len(lines[-1]) + len(part) + 3 <= width:
                lines[-1] += f" {part}"
            else:
                lines.append(f"  {part}" if lines else part)
        before = [f"export {name}={_quoted(value, name)}" for name, value in self.environment.items()]
        before += [f"printf '%s\\n' {_quoted(content)} > {name}" for name, content in self.files.items()]
        return "\n".join([*before, " \\\n".join(lines)])

    def words(self) -> list[str]:
        """Return the words as the program gets them, but for any variables."""
        return [word for words in self._groups() for word in words]

    def variables(self) -> list[str]:
        """Return the names of the variables that have to be set."""
        return variables_in([*self.environment.values(), *self.files.values(), *self.words()])

    def written(self) -> Written:
        """Return a server's command as the reader takes it."""
        words = self.words()
        found = find_program(words)
        assert found, "only a server's command is read back"
        environment = {name: str(value) for name, value in self.environment.items()}
        invocation = Invocation(found.engine, tuple(words[found.end :]), environment, is_printed=True)
        options: FlagValues = next(iter(self.files.values()), {})
        return Written(invocation._replace(program=found.words), options)

    def value_of(self, name: str) -> Any:
        """Return a server's setting by its name in the table, wherever and however that is written."""
        return flags_of(self.written()).values.get(name)

    @property
    def port(self) -> str:
        """The port on which a server listens."""
        return str(self.value_of("port") or self.table.default_port)

    @property
    def table(self) -> ServerTable:
        return server_tables()[self.written().invocation.engine]

    def values_for(self, setting: str) -> list[Any]:
        """Return the values that a server's command has for the flags that set a field or a fact."""
        return [value for name in self.table.setters(setting) if (value := self.value_of(name))]

    def _groups(self) -> Iterator[list[str]]:
        yield self.program
        for flag, given in self.flags.items():
            for value in given if isinstance(given, tuple) else [given]:
                if value is True:
                    yield [flag]
                elif value is not None and value is not False:
                    yield [flag, *map(as_word, value if isinstance(value, list) else [value])]


def as_comment(text: str, width: int = 80) -> str:
    """Return a comment for a shell or for YAML, out of which no line break in the text can lead."""
    lines = textwrap.wrap(" ".join(text.split()), width - 2, break_long_words=False, break_on_hyphens=False)
    return "\n".join(f"# {line}" for line in lines)


def as_word(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, dict) else str(value)


def variables_in(values: Iterable[Any]) -> list[str]:
    marks = [part for value in values for part in split_at_marks(as_word(value)) if not is_settled(part)]
    return list(dict.fromkeys(name for mark in marks for name in VARIABLE.findall(as_written(mark))))


def _quoted(value: Any, exported: str = "") -> str:
    """A shell expands a ~ only outside quotes, and only at the start of a word or of an assigned value."""
    word = as_word(value)
    found = _STARTS_AT_HOME.match(word)
    start = as_written(found[0]) if found and not (exported and found[1]) else ""
    parts = word[len(start) :].split(HOME)
    return start + '"$HOME"'.join(_with_variables(part, exported, part == word) for part in parts) or "''"


def _with_variables(word: str, exported: str, is_whole: bool) -> str:
    """A variable that extends itself, as PATH does, need not have been set."""
    parts = split_at_marks(word)

    def reference(name: str) -> str:
        return (
            f'"${{{name}-}}"'
            if name == exported and not (is_whole and len(parts) == 1)
            else f'"${{{name}:?}}"'
        )

    def quoted(part: str) -> str:
        if is_settled(part) or not re.fullmatch(f"({VARIABLE.pattern})+", as_written(part)):
            return shlex.quote(part)
        return "".join(map(reference, VARIABLE.findall(as_written(part))))

    return "".join(map(quoted, parts))
