"""Times whole commands, for the speed benchmarks."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import tensor_cast.cli

IMPORT_TORCH = [sys.executable, "-c", "import torch"]


class Usage(NamedTuple):
    cpu_s: float
    """Of the process and its children."""
    wall_s: float
    peak_mib: float
    """Of the largest of them."""


def tcast(*words: str | int | Path) -> list[str]:
    """A `Path` is one argument, and text is split into words."""
    parts = [[str(word)] if isinstance(word, Path) else str(word).split() for word in words]
    return [sys.executable, "-m", "tensor_cast.cli.main", *(word for part in parts for word in part)]


def compile_sources() -> None:
    """As pip does for a wheel; an editable install may have no bytecode."""
    for package in (tensor_cast, tensor_cast.cli):
        compileall.compile_dir(package.__path__[0], quiet=1)


def measure(*commands: list[str], repeats: int = 5, first_run: bool = False) -> list[Usage]:
    """The quickest run of each. They take turns, since the speed of a shared machine drifts."""
    rounds = [[_run(command, first_run) for command in commands] for _ in range(repeats)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def _run(command: list[str], first_run: bool) -> Usage:
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as log:
        environment = os.environ | ({"TCAST_CACHE_DIR": empty} if first_run else {})
        started_s = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log, env=environment, cwd=empty)
        _, status, usage = os.wait4(process.pid, 0)
        wall_s = time.perf_counter() - started_s
        if status:
            log.seek(0)
            sys.exit(f"failed: {' '.join(command)}\n{log.read().decode()[-2000:]}")
    return Usage(usage.ru_utime + usage.ru_stime, wall_s, usage.ru_maxrss / 1024)
