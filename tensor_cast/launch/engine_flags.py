"""The flags of one server, from a launch line, a config file or a log. Its table says what they mean."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tensor_cast.engines.server_table import matches, server_tables, variable_rules
from tensor_cast.errors import InputError
from tensor_cast.files.json import parse_json
from tensor_cast.launch.expansion import CALLERS_ARGUMENTS
from tensor_cast.launch.unsettled import USE_THE_LOG, as_written, is_settled

_FLAG = re.compile(r"--?[A-Za-z]")
_NUMBER = re.compile(r"(-?[0-9]{0,15}\.?[0-9]{1,20}(?:e[-+]?[0-9]{1,2})?)([kKmM]?)")
_SCALES = {"k": 1e3, "K": 2**10, "m": 1e6, "M": 2**20, "": 1}
_TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


class Argument(NamedTuple):
    """A flag as a command has it."""

    written: str
    """Empty for a model that stands without a flag."""
    values: list[str]


class Flags:
    """Each flag is taken once, so that what is left over can be named.

    With `lists_defaults`, the values are all of an engine's settings as it resolved them, and not only those
    that a user gave.
    """

    def __init__(self, engine: str, lists_defaults: bool = False) -> None:
        self.engine, self.lists_defaults = engine, lists_defaults
        self.table = server_tables()[engine]
        self.values: dict[str, Any] = {}
        self.variables: dict[str, str] = {}
        """The variables of its environment that may matter."""
        self.takes_callers_flags = False
        self.arguments: list[Argument] = []

    def add_options(self, options: Mapping[str, Any]) -> None:
        for name, value in options.items():
            self._add(self._spelled(name), value)

    def add_words(self, words: Sequence[str], are_variables_quoted: bool = False) -> None:
        """Add a command's arguments. A value that belongs to no flag is the model."""
        name, values = "", list[str]()
        for word in _separated(words):
            if word == CALLERS_ARGUMENTS:
                self.takes_callers_flags = True
            elif _FLAG.match(word):
                written, equals, value = word.partition("=")
                if written.startswith("--") and written[2:] in self.table.short_flags:
                    raise InputError(f"{self.table.title} spells {written} with one dash, as {written[1:]}")
                name = self.name_of(written)
                values = [value] if equals else []
                self.arguments.append(Argument(written, values))
                self._add(name, value if equals else True)
            elif self._takes_value(name, values, as_written(word) if are_variables_quoted else word):
                values.append(word)
                self._add(name, list(values) if self.table.takes_list(name) else word)
            elif "model" not in self.values:
                self.values["model"] = word
                self.arguments.append(Argument("", [word]))
            elif is_settled(word):
                raise InputError(
                    f"the command has {as_written(word)!r:.60}, which belongs to no flag; quote it or drop it"
                )
            else:
                raise InputError(
                    f"the command has {as_written(word)!r:.60}, whose value it does not settle; {USE_THE_LOG}"
                )

    def add_environment(self, environment: Mapping[str, str]) -> None:
        rules = variable_rules()
        flag_of = {row.variable: flag for flag, row in self.table.flags.items() if row.variable}
        for name, value in environment.items():
            if name in flag_of:
                self.values.setdefault(flag_of[name], value)
            elif value in ("", rules.assumed.get(name)) or matches(rules.harmless, name):
                continue
            elif matches(rules.may_matter, name):
                self.variables[name] = value

    def replace_unsettled(self, fields: Mapping[str, Any]) -> None:
        """Let the fields that the user gave stand for flags that the command does not settle."""
        for flag, name in self.table.fields.items():
            if fields.get(name) is not None and not is_settled(self.values.get(flag)):
                del self.values[flag]

    def take(self, name: str, default: Any = None) -> Any:
        value = self.values.pop(name, None)
        if not is_settled(value):
            raise InputError(
                f"the command's --{name} is {as_written(value)!r:.60}, whose value it does not settle; "
                f"{USE_THE_LOG}"
            )
        if isinstance(value, str):
            return as_written(value)
        return default if value is None else value

    def is_on(self, name: str) -> bool:
        value = self.take(name, False)
        if (truth := _TRUTHS.get(str(value).lower())) is None:
            raise InputError(f"the command's --{name} should be true or false, not {value!r:.60}")
        return truth

    def number(self, name: str, default: float = 0) -> float:
        """Read a number with vLLM's suffixes, where 32k is 32,000 and 32K is 32,768."""
        value = self.take(name, default)
        if not (found := _NUMBER.fullmatch(str(value))):
            given = "nothing" if value is True else f"{value!r:.60}"
            raise InputError(f"the command's --{name} should be a number, not {given}")
        number = float(found[1]) * _SCALES[found[2]]
        return int(number) if number.is_integer() else number

    def count(self, name: str) -> int:
        if (count := self.number(name, 1)) < 1 or count % 1:
            raise InputError(f"the command's --{name} should be a whole number from 1 up, not {count:g}")
        return int(count)

    def choice(self, name: str) -> str:
        """Return tcast's word for a flag's value, or else the value in small letters. Without one, ""."""
        word = str(self.take(name, "")).lower()
        words = self.table.row(name).values
        return next((ours for ours, theirs in words.items() if theirs.lower() == word), word)

    def items(self, name: str) -> list[Any]:
        value = self.take(name, [])
        return list(value) if isinstance(value, list | tuple) else [value]

    def largest(self, name: str) -> int:
        """Return the largest of a list of counts, or 0 without one."""
        return max(map(int, re.findall(r"[0-9]{1,9}", str(self.items(name)))), default=0)

    def is_harmless(self, name: str) -> bool:
        name = self._spelled(name).partition(".")[0]
        return matches(self.table.harmless, name)

    def name_of(self, written: str) -> str:
        """Return the table's name for a flag. argparse takes a flag's beginning for the whole of it."""
        name = self._spelled(written)
        for whole, start in self.table.abbreviations.items():
            if name.startswith(start) and whole.startswith(name):
                return self._spelled(whole)
        return name

    def unmodelled(self) -> Iterator[str]:
        """Name what has not been taken, and may bear on speed or memory."""
        for name, value in self.values.items():
            if value is None or self.is_harmless(name) or matches(self.table.harmless, name):
                continue
            assumed = self.table.row(name).assumed
            if any(_is_same(value, each) for each in assumed or ()):
                continue
            is_off = self.table.is_switch(name) and _is_same(value, False)
            is_default = self.lists_defaults or (is_off and name.startswith("disable-"))
            if assumed is not None or not is_default:
                yield f"--no-{name}" if is_off else f"--{name}"
        yield from self.variables
        if self.takes_callers_flags:
            yield "whatever the script is called with ($@)"

    def _add(self, name: str, value: Any) -> None:
        """Keys within a JSON value are joined to the flag's name by dots, as vLLM also takes them."""
        if name.startswith("no-") and value is True:
            name, value = name.removeprefix("no-"), False
        is_json = isinstance(value, str) and value.startswith("{") and name.endswith("config")
        if is_json and not self.is_harmless(name):
            value = self._parsed(name, value)
        if isinstance(value, Mapping) and self.table.row(name).sets != "adapter_paths":
            self.values.pop(name, None)
            for key, inner in value.items():
                self._add(self._spelled(f"{name}.{key}"), inner)
        elif value is not None or not self.values.get(name):
            self.values[name] = value

    def _parsed(self, name: str, text: str) -> Any:
        """A variable within one of its strings is refused only if that key is read."""
        try:
            return parse_json(text, f"--{name}")
        except InputError:
            self.values[name] = text
            self.take(name)  # which names a variable, if that is the cause
            raise

    def _spelled(self, written: Any) -> str:
        aliases = self.table.short_flags | self.table.aliases
        name, dot, keys = str(written).lstrip("-").replace("_", "-").partition(".")
        name = aliases.get(name, name) + dot + keys
        return str(aliases.get(name, name))

    def _takes_value(self, name: str, values: list[str], word: str) -> bool:
        if self.table.is_switch(name.removeprefix("no-")):
            return not values and word.lower() in ("true", "false")
        if values and is_settled(word) and "model" in self.values:
            return self.table.takes_list(name) or not self._is_known(name)
        return bool(name) and not values

    def _is_known(self, name: str) -> bool:
        row = self.table.row(name)
        return bool(row.field or row.aliases or row.short) or self.is_harmless(name)


def _is_same(given: Any, assumed: Any) -> bool:
    text = as_written(given).lower()
    if isinstance(assumed, bool):
        return _TRUTHS.get(text) is assumed
    return text.removesuffix(".0") == str(assumed)


def _separated(words: Sequence[str]) -> Iterator[str]:
    """A quoted variable, or an entry of a manifest's list, may hold a flag together with its value."""
    for word in words:
        found = re.fullmatch(r"\s*(--?[a-z][\w.-]*)\s+(\S.*)", word, re.DOTALL)
        if found is None:
            yield from filter(None, [word.strip()])
        elif found[2].startswith("{"):
            yield from found.groups()
        else:
            try:
                yield from shlex.split(word)
            except ValueError as error:
                raise InputError(
                    f"the command has {str(error).lower()} in {as_written(word)!r:.60}"
                ) from None
