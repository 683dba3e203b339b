"""The sizes of popular open models, so that they run offline and without a token."""

import difflib
from functools import cache
from pathlib import Path
from typing import Any

from tensor_cast.files import load_shipped

MOST_SUGGESTED = 3


@cache
def _table() -> dict[str, dict[str, Any]]:
    table: dict[str, dict[str, Any]] = load_shipped(Path(__file__).with_name("built_in_models.yaml"))
    return table


def names() -> list[str]:
    return list(_table())


def full_name(model_id: str) -> str | None:
    """The hub id of a built-in model, given in any letter case and with or without the publisher."""
    wanted = model_id.lower()
    return next((name for name in _table() if wanted in (name.lower(), name.lower().partition("/")[2])), None)


def find(model_id: str) -> dict[str, Any] | None:
    return _config(name) if (name := full_name(model_id)) else None


def nearest(model_id: str) -> list[str]:
    """Return the models whose names hold this one, and then those that are spelled most like it."""
    by_lower = {name.lower().partition("/")[2]: name for name in _table()}
    wanted = model_id.lower().rpartition("/")[2]
    holding = sorted((name for name in by_lower if wanted and wanted in name), key=len)
    near = dict.fromkeys([*holding, *difflib.get_close_matches(wanted, by_lower, cutoff=0.7)])
    return [by_lower[name] for name in near][:MOST_SUGGESTED]


def suggest(model_id: str) -> str:
    guess = f"did you mean {' or '.join(near)}? " if (near := nearest(model_id)) else ""
    return f"{guess}`tcast models` lists those that work offline"


def _config(name: str) -> dict[str, Any]:
    entry = dict(_table()[name])
    return _merge(_config(entry.pop("like")) if "like" in entry else {}, entry)


def _merge(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(value, dict) and "runs" in value:
            merged[key] = [item for items, times in value["runs"] for item in items * times]
        elif isinstance(value, dict):
            merged[key] = _merge(base.get(key) or {}, value)
        else:
            merged[key] = value
    return merged
