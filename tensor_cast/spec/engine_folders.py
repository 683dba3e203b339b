"""Finds the engines. Each is a folder of `tensor_cast/engines` that holds a `profile.yaml`.

This lies below `engines/`, since the choices of the `engine` field and the aliases of fields come from it.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tensor_cast.files import load_shipped

ENGINES_FOLDER = Path(__file__).parents[1] / "engines"


class EngineFolder(NamedTuple):
    """One engine. Its fields but `name` are the keys of its `profile.yaml`."""

    name: str
    order: int
    """Engines are listed in this order."""
    versions: Mapping[str, Any]
    """What `engines/behavior.py` describes, under the first version that behaves so."""
    other_names: tuple[str, ...] = ()
    """Further spellings that the `engine` field takes."""
    default_for: tuple[Mapping[str, Any], ...] = ()
    """The conditions under which it is chosen when no engine is given. The most specific one wins."""
    quantizes_upstream: tuple[str, ...] = ()
    """The formats whose static scales let the norm or activation before a product quantise its input."""
    runs_ggml: bool = False
    """It loads GGUF files, and runs them with ggml's kernels in slots of a fixed context."""
    own_fields: tuple[str, ...] = ()
    """The fields that only the engines which list them have."""
    lacks_fields: tuple[str, ...] = ()
    """The fields of other servers for which it has no setting."""
    numbers_builds: bool = False
    """Its versions are the numbers of builds, such as b9222. One with dots is newer than all of those."""

    @property
    def path(self) -> Path:
        return ENGINES_FOLDER / self.name


@cache
def engine_folders() -> dict[str, EngineFolder]:
    profiles = sorted(ENGINES_FOLDER.glob("*/profile.yaml"))
    folders = [EngineFolder(path.parent.name, **load_shipped(path)) for path in profiles]
    return {folder.name: folder for folder in sorted(folders, key=lambda folder: folder.order)}


def runs_ggml(engine: str) -> bool:
    return engine_folders()[engine].runs_ggml


@cache
def server_files() -> dict[str, Any]:
    """Return the content of `server.yaml` for each engine that is a server. Most commands never need it."""
    paths = {name: folder.path / "server.yaml" for name, folder in engine_folders().items()}
    return {name: load_shipped(path) for name, path in paths.items() if path.exists()}
