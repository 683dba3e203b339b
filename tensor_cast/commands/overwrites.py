"""Refuses an output that would destroy an input, another output or a stored file of another kind."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import combinations
from pathlib import Path
from typing import Any

from tensor_cast.catalog import watching_reads
from tensor_cast.errors import InputError, raise_all
from tensor_cast.files import load_yaml
from tensor_cast.files.records import flatten
from tensor_cast.files.text import is_replaceable
from tensor_cast.spec.fields import DECLARED
from tensor_cast.spec.load import RequestShape

DEVICE_PROFILE, WORKLOAD_FILE = "a device profile", "a workload file"
FITTED_PROFILE = "a fitted profile or a fleet"
ENGINE_PROFILE_KEYS = r"schema_version|factors|(engines/.*/timing|vendors|accuracy)/.*"

_MODEL_FILES = ("*config.json", "*index.json", "*/config.json", "*.safetensors", "*.gguf", "*.py")


class Outputs:
    """The files that a command will write, by the name of the option that gives each."""

    def __init__(self, paths: Mapping[str, str | None] | None = None) -> None:
        self.paths = {name: path for name, path in (paths or {}).items() if path is not None}
        for (first, path), (second, other) in combinations(self.paths.items(), 2):
            if is_same_file(path, other):
                raise InputError(f"`{first}` and `{second}` both name {path}; give each its own file")

    def protect(self, settings: Iterable[tuple[str, Any]]) -> None:
        """Refuse, before any work, an output that one of these options, fields or cells names.

        Workers may be the ones to read those files, and `guard` does not see that.
        """
        if any(map(os.path.lexists, self.paths.values())):
            for name, word in set(_words(settings)):
                for file in _files_named(name, word):
                    raise_all(self._replacing(file))

    @contextmanager
    def guard(self, own_kind: str = "") -> Iterator[None]:
        """Refuse an output that the block reads, or that is a stored file of another kind than `own_kind`."""
        raise_all(
            InputError(f"`{name}` {path} is {kind}, which it would replace; name another")
            for name, path in self.paths.items()
            if (kind := _stored_kind(Path(path))) not in ("", own_kind)
        )
        read: set[Path] = set()

        def refuse_output(file: Path) -> None:
            read.add(file)
            raise_all(self._replacing(file))

        with watching_reads(refuse_output):
            try:
                yield
            finally:  # a reader may have reworded the refusal, or gone on without the file
                raise_all(error for file in read for error in self._replacing(file))

    def _replacing(self, file: Path) -> Iterator[InputError]:
        for name, path in self.paths.items():
            if os.path.lexists(path) and is_same_file(file, path):
                yield InputError(f"`{name}` {path} is also an input, which it would replace; name another")


def refuse_other_profile(path: str | None, own_keys: str, kind: str) -> None:
    """A fit replaces only an earlier fit of its kind."""
    if path is None or not Path(path).is_file():
        return
    content = load_yaml(path) or {}
    keys = flatten(content) if isinstance(content, dict) else ["a list or a text"]
    if foreign := next((key for key in keys if not re.fullmatch(own_keys, key)), None):
        raise InputError(
            f"{path} holds {foreign}, which a fit to {kind} would not keep; give `output` another name"
        )


def is_same_file(first: str | Path, second: str | Path) -> bool:
    """Links are followed. Pipes and devices hold nothing to lose, and so are never the same."""
    if not is_replaceable(Path(first)):
        return False
    try:
        return Path(first).samefile(second)
    except (OSError, ValueError):
        return os.path.realpath(first) == os.path.realpath(second)


def _stored_kind(path: Path) -> str:
    """Return which of the YAML files that tcast reads this is, or nothing."""
    content = None
    if path.suffix.lower() in (".yaml", ".yml") and path.is_file():
        with suppress(InputError):  # a manifest has several documents
            content = load_yaml(path)
    if not isinstance(content, dict):
        return ""
    if content.keys() & {"extends", "compute"}:
        return DEVICE_PROFILE
    if content.keys() & {"classes", *RequestShape.names()}:
        return WORKLOAD_FILE
    return FITTED_PROFILE if "schema_version" in content else ""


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
