"""Refuses, before any work, an output that would destroy an input or another output."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.text import is_replaceable
from tensor_cast.spec.fields import DECLARED

_MODEL_FILES = ("*config.json", "*index.json", "*/config.json", "*.safetensors", "*.py")


class Outputs:
    """The files that a command will write, by the name of the option that gives each."""

    def __init__(self, paths: Mapping[str, str | None] | None = None) -> None:
        self.paths = {name: path for name, path in (paths or {}).items() if path is not None}
        for (first, path), (second, other) in combinations(self.paths.items(), 2):
            if is_same_file(path, other):
                raise InputError(f"`{first}` and `{second}` both name {path}; give each its own file")

    def protect(self, settings: Iterable[tuple[str, Any]]) -> None:
        """`settings` are options, fields or cells, by name. None may name a file that is an output."""
        existing = {name: path for name, path in self.paths.items() if os.path.lexists(path)}
        if not existing:
            return
        for name, word in set(_words(settings)):
            for file in _files_named(name, word):
                for option, path in existing.items():
                    if is_same_file(file, path):
                        raise InputError(
                            f"`{option}` {path} is also an input, which it would replace; name another"
                        )


def is_same_file(first: str | Path, second: str | Path) -> bool:
    """Links are followed. Pipes and devices hold nothing to lose, and so are never the same."""
    if not is_replaceable(Path(first)):
        return False
    try:
        return Path(first).samefile(second)
    except (OSError, ValueError):
        return os.path.realpath(first) == os.path.realpath(second)


def _words(settings: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, str]]:
    for name, value in settings:
        for word in value if isinstance(value, list) else [value]:
            if isinstance(word, str | os.PathLike):
                yield name, os.fspath(word)


def _files_named(key: str, word: str) -> Iterator[Path]:
    """A stored record names its trace under `replay/trace`."""
    specs = DECLARED.get(key.rpartition("/")[2], [])
    metavars = {spec.metavar for spec in specs}
    if "DEVICE" in metavars:
        from tensor_cast.device.registry import device_files

        with suppress(InputError):  # the command will report it
            yield from device_files(word)
    elif metavars & {"MODEL", "CHECKPOINT"}:
        path = Path(os.path.expanduser(word))  # noqa: PTH111  # Path's own raises on ~nobody
        folder = path.parent if path.name.endswith(("config.json", "index.json")) else path
        yield path
        with suppress(OSError, ValueError):  # a hub id may be too long for a path
            yield from (file for pattern in _MODEL_FILES for file in folder.glob(pattern))
    elif any(spec.is_file for spec in specs):
        yield Path(word)
