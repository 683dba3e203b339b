"""Refuses, before any work, an output that would destroy an input or another output."""

import argparse
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.text import is_replaceable
from tensor_cast.results.traffic_figures import ReplaySettings

_OUTPUTS = ("output", "chrome_trace", "requests_output", "over_time_output")
_FILES = (
    "trace",
    ReplaySettings.trace,
    "engine_profile",
    "framework_profile",
    "workload",
    "from_command",
    "tokenizer",
    "tables",
    "input",
)
_MODEL_FILES = ("*config.json", "*index.json", "*/config.json", "*.safetensors", "*.py")


def outputs_of(args: argparse.Namespace) -> dict[str, str]:
    """The paths that a command will write, by flag."""
    return {name: path for name in _OUTPUTS if (path := getattr(args, name, None)) is not None}


def check_outputs(args: argparse.Namespace) -> None:
    for (first, path), (second, other) in combinations(outputs_of(args).items(), 2):
        if is_same_file(path, other):
            raise InputError(f"`{first}` and `{second}` both name {path}; give each its own file")
    protect(args, (item for item in vars(args).items() if item[0] not in args.rewrites))


def protect(args: argparse.Namespace, settings: Iterable[tuple[str, Any]]) -> None:
    """`settings` are flags or cells, by name. None may name a file that is one of the outputs."""
    existing = {flag: path for flag, path in outputs_of(args).items() if os.path.lexists(path)}
    if not existing:
        return
    words = ((name, word) for name, value in settings for word in (value if type(value) is list else [value]))
    for name, word in {(name, word) for name, word in words if isinstance(word, str)}:
        for file in _files_named(name, word):
            for flag, path in existing.items():
                if is_same_file(file, path):
                    raise InputError(
                        f"`{flag}` {path} is also an input, which it would replace; name another"
                    )


def is_same_file(first: str | Path, second: str | Path) -> bool:
    """Through links too. Pipes and devices hold nothing to lose."""
    if not is_replaceable(Path(first)):
        return False
    try:
        return Path(first).samefile(second)
    except (OSError, ValueError):
        return os.path.realpath(first) == os.path.realpath(second)


def _files_named(name: str, word: str) -> Iterator[Path]:
    if name.endswith("device") or name == "devices":
        from tensor_cast.device.registry import device_files

        with suppress(InputError):  # the command will report it
            yield from device_files(word)
    elif name.endswith("model") or name == "checkpoint":
        path = Path(os.path.expanduser(word))  # noqa: PTH111  # Path's own raises on ~nobody
        folder = path.parent if path.name.endswith(("config.json", "index.json")) else path
        yield path
        with suppress(OSError, ValueError):  # a hub id may be too long for a path
            yield from (file for pattern in _MODEL_FILES for file in folder.glob(pattern))
    elif name in (*_FILES, "file"):
        yield Path(word)
