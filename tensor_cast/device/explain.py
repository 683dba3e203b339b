"""One line for what is wrong with a profile: the key, the cause and the unit."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any

from pydantic import ValidationError

from tensor_cast.device.profile import DeviceProfile

_schema = cache(DeviceProfile.model_json_schema)


def explain(error: ValidationError) -> str:
    # A misspelt key is also a missing one, and the misspelling is the cause.
    problem = min(error.errors(), key=lambda problem: not _is_unknown_key(problem["type"]))
    path = [str(part) for part in problem["loc"] if part != "[key]"]
    key, siblings = "/".join(path), _keys_at(path[:-1])
    if _is_unknown_key(problem["type"]):
        typed = path[-1].lower()
        nearest = [name for name in siblings if typed in name] or get_close_matches(typed, siblings, 1, 0.5)
        if nearest:
            return f"unknown key {key}; did you mean {' or '.join(_with_unit(n, siblings) for n in nearest)}?"
        return f"unknown key {key}; the keys there are {', '.join(_with_unit(k, siblings) for k in siblings)}"
    if not path:
        return problem["msg"].removeprefix("Value error, ")
    subject = _with_unit(key, siblings)
    if problem["type"] == "missing":
        return f"{subject} is missing"
    if problem["type"] in ("model_type", "dict_type", "dataclass_type"):
        return f"{subject} should hold keys and values, not {problem['input']!r:.40}"
    cause = problem["msg"].removeprefix("Value error, ").removeprefix("Input ").split(", unable")[0]
    return f"{subject}: {cause}" + (
        "" if isinstance(problem["input"], dict) else f", not {problem['input']!r:.40}"
    )


def _is_unknown_key(kind: str) -> bool:
    return kind in ("extra_forbidden", "unexpected_keyword_argument")


def _with_unit(key: str, siblings: dict[str, Any]) -> str:
    unit = siblings.get(key.rpartition("/")[2], {}).get("description")
    return f"{key} ({unit})" if unit else key


def _keys_at(path: Sequence[str]) -> dict[str, Any]:
    """The JSON Schema of each key that may appear under `path`."""
    schema = _schema()

    def resolved(node: dict[str, Any]) -> dict[str, Any]:
        node = node.get("anyOf", [node])[0]
        return dict(schema["$defs"][node["$ref"].rpartition("/")[2]]) if "$ref" in node else node

    node = resolved(schema)
    for key in path:
        any_key: Any = node.get("additionalProperties") or next(
            iter(node.get("patternProperties", {}).values()), {}
        )
        node = resolved(node.get("properties", {}).get(key, any_key))
    return dict(node.get("properties", {}))
