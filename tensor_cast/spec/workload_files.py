"""Workload files: kinds of traffic by name. Their values are checked as the scenario fields that they are."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError
from tensor_cast.files import load_yaml
from tensor_cast.spec.load import RequestShape
from tensor_cast.spec.slo import Slo, require_positive

SCHEMA_VERSION = 1
MOST_CLASSES = 64
SPREADS = {spec.std_of: name for name, spec in RequestShape.specs().items() if spec.std_of}
"""From a mean to its standard deviation."""
BUILT_IN = {path.stem: path for path in sorted(Path(__file__).with_name("workloads").glob("*.yaml"))}

HIT_RATE = "prefix_cache_hit_rate"
WORKLOAD_FIELDS = (*RequestShape.names(), HIT_RATE)
"""The scenario fields that a workload file may give."""

_NOTES = ("description", "source")


class TrafficClass(NamedTuple):
    name: str
    share: float
    """Of the sessions. A request without turns is a session of one."""
    fields: dict[str, Any]
    limits: Slo


def names_a_workload(text: str) -> bool:
    return (
        _spelled(text) in BUILT_IN
        or text.lower().endswith((".yaml", ".yml"))
        or (Catalog.current.exists(text) and Path(text).is_file())
    )


def find_workload(name: str) -> Path:
    if not names_a_workload(name):
        raise InputError(f"`workload` must be one of {', '.join(BUILT_IN)} or a YAML file, not {name!r:.80}")
    return BUILT_IN.get(_spelled(name)) or Catalog.current.path(name)


def load_workload(name: str) -> tuple[TrafficClass, ...]:
    path = find_workload(name)
    return Catalog.current.load("workload", [path], _load, path)


def overridden(fields: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A spread keeps its proportion to a mean that changes, and what no longer fits gives way."""
    kept = dict(fields)
    for mean, std in SPREADS.items():
        if all(isinstance(each, int | float) for each in (changes.get(mean), kept.get(mean), kept.get(std))):
            kept[std] *= changes[mean] / kept[mean] if kept[mean] else 0
    if isinstance(changes.get("input_len"), int) and isinstance(kept.get("prefix_len"), int):
        kept["prefix_len"] = min(kept["prefix_len"], changes["input_len"] - 1)
    if changes.get("turns") == 1:
        kept = {name: value for name, value in kept.items() if not name.startswith(("turn", "think"))}
    if changes.get("prefix_len") or (changes.get("turns") or 1) != 1:
        kept.pop(HIT_RATE, None)
    if changes.get("length_range_ratio", 1) != 1:
        kept |= {"input_len_std": None, "output_len_std": None}
    return kept | dict(changes)


def _spelled(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def _load(path: Path) -> tuple[TrafficClass, ...]:
    content = _checked(load_yaml(path), str(path), ("schema_version", "classes"))
    if str(content.pop("schema_version", SCHEMA_VERSION)) != str(SCHEMA_VERSION):
        raise InputError(f"{path}: schema_version is not {SCHEMA_VERSION}; upgrade tcast")
    entries = content.pop("classes", {path.stem: {}})
    if isinstance(entries, list) and all(isinstance(entry, dict) and "name" in entry for entry in entries):
        named = {str(entry.pop("name")): entry for entry in entries}
        entries = named if len(named) == len(entries) else None
    if not isinstance(entries, dict) or not 0 < len(entries) <= MOST_CLASSES:
        raise InputError(
            f"{path}: classes should hold from 1 to {MOST_CLASSES} classes, each under its own name"
        )
    classes = [
        _class(str(name), entry, content, f"{path}, class {name}", len(entries) > 1)
        for name, entry in entries.items()
    ]
    total = sum(each.share for each in classes)
    return tuple(each._replace(share=each.share / total) for each in classes)


def _class(name: str, entry: Any, common: dict[str, Any], place: str, is_mixed: bool) -> TrafficClass:
    own = common | _checked(entry, place, ("share",))
    try:
        share = own.pop("share", None if is_mixed else 1)
        require_positive("share", share)
        limits = Slo.checked(**{limit: own.pop(limit, None) for limit in Slo._fields})
        if "workload" in own:
            if (base := _spelled(str(own.pop("workload")))) not in BUILT_IN:
                raise InputError(f"workload should be one of {', '.join(BUILT_IN)}, not {base!r:.80}")
            own = overridden(load_workload(base)[0].fields, own)
        if is_mixed and HIT_RATE in own:
            raise InputError(f"{HIT_RATE} holds for all requests, so a class of a mix gives prefix_len")
        if missing := [length for length in ("input_len", "output_len") if length not in own]:
            raise InputError(f"it has no {missing[0]}")
    except InputError as error:
        raise InputError(f"{place}: {str(error).replace('`', '')}") from None
    return TrafficClass(name, share, own, limits)


def _checked(content: Any, place: str, further_keys: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(content, dict):
        raise InputError(f"{place} should hold keys and values, such as input_len: 2000")
    known = (*WORKLOAD_FIELDS, *Slo._fields, *_NOTES, "workload", *further_keys)
    for key in content:
        if key not in known:
            near = difflib.get_close_matches(str(key), known, 1)
            hint = f"did you mean {near[0]}?" if near else "see docs/traffic.md"
            raise InputError(f"{place}: {key!r:.60} is not a key of a workload; {hint}")
    return {key: value for key, value in content.items() if key not in _NOTES and value is not None}
