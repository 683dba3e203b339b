"""A result repeats some fields as they ran, such as `layout/tp`, and people edit those cells to change them.

An edit looks like a figure that is merely out of date, so each record also says what tcast wrote there.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.results.all_figures import all_figures
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.figures import FIGURES, PREFILL
from tensor_cast.spec.scenario import FIELDS


def echoed_field(key: str) -> str:
    """Return the field that a key repeats, or nothing."""
    figure = FIGURES.get(key.removeprefix(PREFILL))
    if not figure or not figure.echoes:
        return ""
    return f"prefill_{figure.echoes}" if key.startswith(PREFILL) else figure.echoes


@cache
def echoes() -> dict[str, str]:
    """Return every key that repeats a field, with that field."""
    keys = [key for key, figure in all_figures().items() if figure.echoes]
    return {key: echoed_field(key) for key in (*keys, *(PREFILL + key for key in keys))}


@lru_cache(maxsize=64)
def _echoes_among(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(key, name) for key in keys if (name := echoed_field(key))]


def with_as_run(record: Record) -> Record:
    written = [
        f"{name}={record[key]}" for key, name in _echoes_among(tuple(record)) if record[key] is not None
    ]
    return record | {Evidence.as_run: " ".join(written)}


def edits(row: Mapping[str, Any]) -> Record:
    """Return the fields that a stored row's edited results stand for."""
    from tensor_cast.spec.training_scenario import TRAINING_FIELDS  # which serving alone need not load

    written = dict(word.partition("=")[::2] for word in str(row.get(Evidence.as_run) or "").split())
    if not written:
        return {}
    changes = {}
    for key, name in echoes().items():
        if row.get(key) is None or is_same(row[key], written.get(name)):
            continue
        field = f"decode_{name}" if row.get("prefill_devices") and f"decode_{name}" in FIELDS else name
        if field not in FIELDS and field not in TRAINING_FIELDS:
            is_a_count = name.endswith(("replicas", "dp"))
            remedy = "change the number of devices" if is_a_count else "both pools share that setting"
            raise InputError(f"{key} is a result, and cannot be edited; {remedy}")
        if row.get(field) is not None and not any(
            is_same(row[field], value) for value in (row[key], written.get(name))
        ):
            raise InputError(f"{key} was edited to {row[key]} and {field} to {row[field]}; change only one")
        changes[field] = row[key]
    return changes


def is_same(first: Any, second: Any) -> bool:
    """A spreadsheet may save 2 as 2.0."""
    try:
        return float(first) == float(second)
    except (TypeError, ValueError):
        return str(first).strip().lower() == str(second).strip().lower()
