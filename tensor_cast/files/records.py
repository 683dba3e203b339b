"""Records: flat rows whose slash-separated keys stand for nesting."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

Record: TypeAlias = dict[str, Any]

_PLAIN = {int, float, str, bool, list, type(None)}
"""Quicker to rule out than by asking whether they are mappings."""


def flatten(nested: Mapping[Any, Any], prefix: str = "") -> Record:
    flat: Record = {}
    for key, value in nested.items():
        if type(value) not in _PLAIN and isinstance(value, Mapping):
            flat.update(flatten(value, f"{prefix}{key}/"))
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def nest(flat: Mapping[str, Any]) -> dict[str, Any]:
    """`engine/name` stays as it is beside `engine`, which cannot hold both a value and keys."""
    nested: dict[str, Any] = {}
    groups: dict[str, Record] = {}
    for key, value in flat.items():
        group, slash, rest = key.partition("/")
        if slash and group not in flat:
            nested[group] = groups.setdefault(group, {})
            groups[group][rest] = value
        else:
            nested[key] = value
    return nested | {group: nest(inner) for group, inner in groups.items()}


def columns_of(records: Iterable[Mapping[str, Any]]) -> list[str]:
    """Every key once. A key that only later records have stays behind the key that it follows there."""
    columns: list[str] = []
    for keys in dict.fromkeys(tuple(record) for record in records):
        position = 0
        for key in keys:
            if key not in columns:
                columns.insert(position, key)
            position = columns.index(key) + 1
    return columns
