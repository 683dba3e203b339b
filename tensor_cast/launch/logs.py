"""An engine's start-up log: the settings that it shows, and the memory that it reports."""

import json
import re
from ast import literal_eval
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from tensor_cast.engines.server_table import LogFormat, SettingsLine, server_tables
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.files.text import read_text
from tensor_cast.launch.engine_flags import Flags

MAX_MESSAGE_CHARACTERS = 200_000

_PROCESS = re.compile(r"(?:DP|TP|PP|EP)\d+")
_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[][(){}<>,]|[^][(){}<>,'"]+""")


class _Message(NamedTuple):
    line: int
    process: str
    """Its ranks, as the log names them."""
    text: str


@dataclass(frozen=True)
class StartupLog:
    name: str
    engine: str
    messages: list[_Message]
    """Only those that show settings, memory or the version."""

    @classmethod
    def of(cls, text: str, name: str) -> "StartupLog":
        """One engine may log through another's code, so the log is of the one whose settings it shows."""
        messages, logs = list(_messages(text)), []
        for engine, table in server_tables().items():
            patterns = [*table.log.memory.values(), *(line.pattern for line in table.log.settings)]
            known = re.compile(
                "|".join([*patterns, table.log.version, table.log.own_lines.replace(" ", "")]), re.DOTALL
            )
            logs.append(cls(name, engine, [message for message in messages if known.match(message.text)]))
        return max(logs, key=lambda log: (log.shows_flags, len(log.messages)))

    @property
    def format(self) -> LogFormat:
        return server_tables()[self.engine].log

    @property
    def engine_version(self) -> str | None:
        return next((version for _, version in self._matches(self.format.version)), None)

    @property
    def _own_reader(self) -> ModuleType | None:
        return server_tables()[self.engine].module("log") if self.messages else None

    @property
    def _texts(self) -> list[str]:
        return [message.text for message in self.messages]

    @property
    def shows_settings(self) -> bool:
        if reader := self._own_reader:
            return bool(reader.options(self._texts))
        return any(any(self._matches(line.pattern)) for line in self.format.settings)

    @property
    def shows_flags(self) -> bool:
        """A line of which only some keys are read lacks most flags, such as the share of memory."""
        if reader := self._own_reader:
            return bool(reader.shows_flags(self._texts))
        return any(any(self._matches(line.pattern)) for line in self.format.settings if not line.only)

    def flags(self) -> Flags:
        flags = Flags(self.engine)
        if reader := self._own_reader:
            flags.add_options(reader.options(self._texts))
        for line in self.format.settings:
            shown = self._settings(line)
            first = next((message for message, _ in self._matches(line.pattern)), None)
            if first and not self.shows_flags and not shown.keys() >= set(line.required):
                raise self._cut_off(first)
            flags.lists_defaults |= line.lists_defaults and bool(shown)
            flags.add_options({key: value for key, value in shown.items() if line.is_read(key)})
        return flags

    def measured(self) -> Record:
        """Return the memory of the fullest device. Of several figures from one rank, the last is final."""
        if (reader := self._own_reader) and (sizes := reader.measured(self._texts)):
            return dict(sizes)
        by_rank: dict[str, dict[str, list[float]]] = {}
        for column, pattern in self.format.memory.items():
            for message, written in self._matches(pattern):
                sizes = by_rank.setdefault(column, {}).setdefault(message.process, [])
                sizes.append(self._size(message, written, is_count=column == "kv_tokens"))
        if not by_rank:
            tables = server_tables().values()
            titles = " or ".join(each.title for each in tables if each.log.memory or each.module("log"))
            raise InputError(
                f"{self.name} is not a start-up log of {titles} that shows the size of its KV cache"
            )
        if any(len(set(sizes)) > 1 for sizes in by_rank.get("kv_tokens", {}).values()):
            by_rank.pop("kv_gib", None)  # which is logged only for the provisional pool
        return {
            column: (max if column == "weights_gib" else min)(sizes[-1] for sizes in ranks.values())
            for column, ranks in by_rank.items()
        }

    def _matches(self, pattern: str) -> Iterator[tuple[_Message, str]]:
        for message in self.messages:
            if found := re.match(pattern, message.text, re.DOTALL):
                yield message, found[found.lastindex or 0]

    def _size(self, message: _Message, written: str, is_count: bool) -> float:
        spelling = r"[0-9]{1,3}(,[0-9]{3})+|[0-9]{1,15}" if is_count else r"-?[0-9]{1,6}(\.[0-9]+)?"
        if not re.fullmatch(spelling, written):
            raise InputError(
                f"{self.name}, line {message.line}: {written!r:.40} is not a size as the server writes it; "
                "give the log as it was"
            )
        return float(written.replace(",", ""))

    def _cut_off(self, message: _Message) -> InputError:
        return InputError(
            f"{self.name}, line {message.line}: the server's settings are cut off; give the whole line"
        )

    def _settings(self, line: SettingsLine) -> dict[str, Any]:
        starts = []
        for message, written in self._matches(line.pattern):
            items = _items(written if written.startswith(("{", "(")) else f"({written})")
            if items is None and not line.required:
                raise self._cut_off(message)
            starts.append(_mapping(items or []))
        for key in {key for start in starts for key in start}:
            differs = any(start.get(key) != starts[0].get(key) for start in starts)
            if line.is_read(key) and differs and not Flags(self.engine).is_harmless(key):
                raise InputError(f"{self.name} holds starts that differ in {key}; keep one")
        return starts[-1] if starts else {}


def is_log(path: str) -> bool:
    suffix = Path(path).suffix.lower()
    may_be_one = suffix in ("", ".txt", ".out", ".err") or suffix[1:].isdecimal()
    return suffix == ".log" or (may_be_one and bool(StartupLog.of(read_text(path), path).messages))


def _messages(text: str) -> Iterator[_Message]:
    """A line without a header continues the one before, as a wrapped one does."""
    lines = [_plain(line) for line in text.splitlines()]
    any_header = re.compile("|".join(table.log.header for table in server_tables().values()))
    # Whatever a collector puts before a line, the first header is the server's own. Later ones are quoted.
    headers = [any_header.search(line, 0, 400) for line in lines]
    if not any(headers):
        yield from (_message(number, "", [line]) for number, line in enumerate(lines, 1))
        return
    starts = [(index, header) for index, header in enumerate(headers) if header]
    ends = [index for index, _ in starts[1:]] + [len(lines)]
    for (index, header), end in zip(starts, ends, strict=True):
        line = lines[index]
        yield _message(index + 1, line[: header.end()], [line[header.end() :], *lines[index + 1 : end]])


def _message(line: int, header: str, parts: list[str]) -> _Message:
    text = "".join("".join(parts)[:MAX_MESSAGE_CHARACTERS].split())
    return _Message(line, " ".join(_PROCESS.findall(header)), text)


def _plain(line: str) -> str:
    """Return a line without colours, and out of the JSON in which a container runtime keeps it."""
    if line.startswith('{"'):
        with suppress(ValueError, RecursionError):
            entry = json.loads(line)
            line = str(entry.get("log") or f"INFO 01-01 {entry.get('message', '')}")
    return re.sub(r"\x1b\[[0-9;]{0,20}m", "", line).replace("\xa0", " ")


def _items(bracketed: str) -> list[str] | None:
    """Split what Python's repr wrote between brackets at its own commas. None if they never close."""
    items, depth = [""], 0
    for token in _TOKEN.findall(bracketed):
        if token in ")]}>":
            depth -= 1
        if depth == 1 and token == ",":
            items.append("")
        elif depth > 0:
            items[-1] += token
        if token in "([{<":
            depth += 1
        if depth <= 0:
            return items
    return None


def _mapping(items: list[str], depth: int = 0) -> dict[str, Any]:
    pairs = (re.fullmatch(r"""['"]?([\w.-]{1,200})['"]?[=:](.*)""", item, re.DOTALL) for item in items)
    return {pair[1]: _value(pair[2], depth) for pair in pairs if pair}


def _value(written: str, depth: int) -> Any:
    """An object such as SpeculativeConfig(method='mtp') becomes a mapping, and a bare word stays text."""
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return literal_eval(written)
    inner = re.fullmatch(r"\w*([\[({].*)", written, re.DOTALL)
    if inner is None or depth > 4:
        return written
    items = _items(inner[1]) or []
    return items if written.startswith("[") else _mapping(items, depth + 1)
