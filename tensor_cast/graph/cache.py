"""Traces on disk, as checksummed JSON. A cache that cannot be read or written is bypassed."""

import hashlib
import json
import logging
import os
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from tensor_cast.errors import InputError
from tensor_cast.files import write_atomically
from tensor_cast.formats import WeightFormat
from tensor_cast.graph import graph, ops
from tensor_cast.graph.graph import Trace
from tensor_cast.graph.size import Size

logger = logging.getLogger(__name__)

_TYPES: dict[str, Any] = {
    name: kind
    for name, kind in {**vars(ops), **vars(graph), "WeightFormat": WeightFormat}.items()
    if is_dataclass(kind)
}


def cache_folder() -> Path:
    return Path(os.environ.get("TCAST_CACHE_DIR") or user_cache_path("tcast") / "graphs")


def stored_files() -> list[Path]:
    """Known by name and first line, since the folder may hold other people's files too."""
    return sorted(filter(_is_ours, cache_folder().glob("[0-9a-f]" * 32 + ".json")))


def load_trace(key: str) -> Trace | None:
    path = cache_folder() / f"{key}.json"
    try:
        checksum, _, body = path.read_bytes().partition(b"\n")
        if checksum != _checksum(key, body):
            raise ValueError("its checksum is wrong")
        return from_json(body)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, KeyError, TypeError, SyntaxError) as error:
        logger.warning("Ignoring the cached graph %s: %s", path, error)
        return None


def store_trace(key: str, trace: Trace) -> None:
    body = to_json(trace)
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        write_atomically(cache_folder() / f"{key}.json", _checksum(key, body) + b"\n" + body)
    except (OSError, InputError) as error:
        logger.warning("The graph was not cached: %s", error)


def to_json(trace: Trace) -> bytes:
    return json.dumps(trace, default=_encode, separators=(",", ":")).encode()


def from_json(body: bytes) -> Trace:
    trace: Trace = json.loads(body, object_hook=_decode)
    return trace


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return bool(re.fullmatch(rb"[0-9a-f]{64}\n|[0-9a-f]{0,64}", file.read(65)))  # or cut short


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest().encode()


def _encode(value: Any) -> dict[str, Any]:
    if isinstance(value, Size):
        return {"size": str(value)}
    changed = (field.name for field in fields(value) if getattr(value, field.name) != field.default)
    return {"type": type(value).__name__, **{name: getattr(value, name) for name in changed}}


def _decode(entry: dict[str, Any]) -> Any:
    if "size" in entry:
        return Size.of(entry["size"])
    return _TYPES[entry.pop("type")](**{name: _frozen(value) for name, value in entry.items()})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
