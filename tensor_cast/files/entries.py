"""The entries of a JSON or YAML file: one list, an object a line, or indented objects one after another."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tensor_cast.files.json import parse_json
from tensor_cast.files.text import FilePath

_STARTS_AS_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_OBJECT_LINES = re.compile(r"\s*\{[^\n]*\}\s*\n\s*\{")
_LIST_OF_OBJECTS = re.compile(r"\s*\[\s*\{")
_INDENTED_OBJECT = re.compile(r"\s*\{[ \t\r]*\n")
_BETWEEN_OBJECTS = re.compile(r"\n\}\s*(?=\{)")


class Entries(NamedTuple):
    numbered: Iterable[tuple[int, Any]]
    place: str
    """What comes before a number in a message: "runs.jsonl, line"."""


def is_json(text: str, suffix: str) -> bool:
    """A program's output is often saved as .txt or .log."""
    return suffix in (".json", ".jsonl", ".ndjson") or bool(_STARTS_AS_JSON.match(text))


def is_json_lines(text: str, suffix: str) -> bool:
    """`vllm bench serve --append-result` writes a line for each run to a .json file."""
    if suffix in (".jsonl", ".ndjson"):
        return not _INDENTED_OBJECT.match(text) and not _LIST_OF_OBJECTS.match(text)
    return bool(_OBJECT_LINES.match(text))


def line_entries(lines: Iterable[str], path: FilePath) -> Entries:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    return Entries(((number, parse_json(line, path, number)) for number, line in filled), f"{path}, line")


def json_list(text: str, path: FilePath) -> list[Any]:
    documents = list(_documents(text, path))
    return documents if len(documents) > 1 else as_list(documents[0])


def as_list(content: Any) -> list[Any]:
    """A list, a list under one key (`scenarios:`), or a single record."""
    if (
        isinstance(content, dict)
        and len(content) == 1
        and isinstance(only := next(iter(content.values())), list)
    ):
        return only
    return content if isinstance(content, list) else [] if content is None else [content]


def _documents(text: str, path: FilePath) -> Iterator[Any]:
    """As `jq` and OpenTelemetry's console exporter print them, each ends with a brace that begins a line."""
    start, line = 0, 1
    if _INDENTED_OBJECT.match(text):
        for gap in _BETWEEN_OBJECTS.finditer(text):
            yield parse_json(text[start : gap.end()], path, line)
            start, line = gap.end(), line + text.count("\n", start, gap.end())
    yield parse_json(text[start:], path, line)
