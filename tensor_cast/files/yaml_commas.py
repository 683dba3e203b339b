"""Between YAML's brackets a comma ends a value, so 260,000 would be read as 260 without a word."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import yaml

from tensor_cast.files.cells import CURRENCY_SIGN

_SIGN = rf"{CURRENCY_SIGN.pattern}?"
_ONE_NUMBER = re.compile(rf"{_SIGN}[-+]?(\d+([.,]\d+)?|\d{{1,3}}(,\d{{3}}){{1,2}}(\.\d+)?)\s?%?{_SIGN}")
_SURELY_THOUSANDS = re.compile(r"(?<![^,])[^\w,]?[1-9]\d{0,2},0\d\d(?![^,.])")


def split_values(tokens: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    """Yields a problem and its place for each value that a comma may have cut in two."""
    opened: list[list[Any]] = []
    for token in tokens:
        if isinstance(token, yaml.FlowMappingEndToken) and opened:
            yield from _in_mapping(opened.pop())
        elif isinstance(token, yaml.FlowSequenceEndToken) and opened:
            yield from _in_list(opened.pop())
        elif opened:
            opened[-1].append(token)
        if isinstance(token, yaml.FlowMappingStartToken | yaml.FlowSequenceStartToken):
            opened.append([token])


def _in_mapping(tokens: list[Any]) -> Iterator[tuple[str, Any]]:
    """YAML takes what follows the comma for a key without a value."""
    for index, (before, token) in enumerate(pairwise(tokens)):
        is_entry = isinstance(before, yaml.FlowEntryToken | yaml.FlowMappingStartToken)
        if not is_entry or not _is_plain(token):
            continue
        if ":" in token.value:
            yield f"{token.value!r:.60} is read as one word; put a space after its colon", token.start_mark
        elif index and isinstance(tokens[index - 1], yaml.ScalarToken):
            first, rest = tokens[index - 1].value[-40:], token.value[:40]
            scalars = (each.value for each in reversed(tokens[: index - 1]) if _is_plain(each))
            mend = (
                "write the number without commas, and with a point for any decimals"
                if first[-1:].isdigit() and rest[0].isdigit()
                else "put the whole value in quotes, or a list in [ ]"
            )
            cut = f"{next(scalars, ''):.60}: {first},{rest}"
            yield f"between braces a comma ends a value, which cuts {cut!r} short; {mend}", token.start_mark


def _in_list(tokens: list[Any]) -> Iterator[tuple[str, Any]]:
    """[100,200,300] is three numbers. In [1,500, 2,500] the spaces show that some commas mean otherwise."""
    items = [token for token in tokens[1:] if not isinstance(token, yaml.FlowEntryToken)]
    if not items or not all(map(_is_plain, items)):
        return
    runs = [[items[0]]]
    for before, item in pairwise(items):
        if (item.start_mark.line, item.start_mark.column) == (
            before.end_mark.line,
            before.end_mark.column + 1,
        ):
            runs[-1].append(item)
        else:
            runs.append([item])
    texts = [",".join(item.value for item in run) for run in runs]
    could_be_numbers = len(runs) > 1 and all(map(_ONE_NUMBER.fullmatch, texts))
    for run, text in zip(runs, texts, strict=True):
        if len(run) > 1 and (could_be_numbers or _SURELY_THOUSANDS.search(text)):
            problem = (
                f"in this list {text:.40} could be one number or several; write numbers without commas, and "
                "put a space after each comma that parts two"
            )
            yield problem, run[0].start_mark


def _is_plain(token: Any) -> bool:
    return isinstance(token, yaml.ScalarToken) and token.plain
