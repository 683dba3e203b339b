"""Finds a trace that was made before: among those of the built-in models, which ship, or in the cache."""

import gzip
import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tensor_cast.capture import worker
from tensor_cast.errors import InputError
from tensor_cast.graph.cache import from_json, load_trace, store_trace
from tensor_cast.graph.graph import Trace

_PACKAGE = Path(__file__).parents[1]
SHIPPED_FOLDER = _PACKAGE / "models/built_in_graphs"
STAMP = SHIPPED_FOLDER / "tracer.txt"
"""It holds the digest of the code that made the shipped traces. Under other code they are not used."""


class WantedTrace(NamedTuple):
    inputs: object
    """All of the model that the trace depends on."""
    libraries: Sequence[str]
    make: Callable[[], Trace]

    @property
    def shipped_file(self) -> Path:
        return SHIPPED_FOLDER / f"{_key(self.inputs)}.json.gz"

    def get(self) -> Trace:
        if are_shipped_current() and self.shipped_file.exists():
            return from_json(gzip.decompress(self.shipped_file.read_bytes()))
        return self.traced_here()

    def traced_here(self) -> Trace:
        """Return the trace that the installed libraries make, now or earlier."""
        key = _key([self.inputs, list(map(_version, self.libraries)), tracer_digest()])
        if trace := load_trace(key):  # without waiting for another thread's model
            return trace
        with worker.shared.lock:
            if (trace := load_trace(key)) is None:
                store_trace(key, trace := self.make())
        return trace


@cache
def are_shipped_current() -> bool:
    return STAMP.read_text().strip() == tracer_digest()


@cache
def tracer_digest() -> str:
    return digest([*_PACKAGE.glob("capture/*.py"), *_PACKAGE.glob("graph/*.py"), _PACKAGE / "formats.py"])


def digest(files: Iterable[Path]) -> str:
    lines = (line for file in sorted(files) for line in file.read_bytes().splitlines())
    return hashlib.sha256(b"\n".join(lines)).hexdigest()


def _key(inputs: object) -> str:
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:32]


@cache
def _version(library: str) -> str:
    from importlib.metadata import PackageNotFoundError, version  # which is slow to import

    try:
        return version(library)
    except PackageNotFoundError:
        extra = "[diffusion]" if library == "diffusers" else ""
        raise InputError(
            f"tracing this model needs {library}; in a clone, run make install. Elsewhere, run "
            "pip install torch --index-url https://download.pytorch.org/whl/cpu and then "
            f'pip install "tensor-cast{extra}"'
        ) from None
