"""The finished rows of a sweep, kept on disk so that an interrupted one can resume."""

import hashlib
import json
import re
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tensor_cast.capture import load_model
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.files.text import FilePath, append_whole
from tensor_cast.spec.base import Spec
from tensor_cast.spec.workload_files import find_workload

_OPENING = re.compile(rb'\["([0-9a-f]{32})", \{')


class Journal:
    """JSON lines, found by all that a row depends on, so an edit never brings back old figures."""

    def __init__(self, path: FilePath) -> None:
        self.path = Path(path)
        self.offsets: dict[str, int] = {}
        self._digest = cache(_digest_sources)
        if self.path.is_symlink() or (self.path.exists() and not self._read_offsets()):
            raise InputError(f"{path} is not a file of tcast's finished rows; move it, or write elsewhere")

    def key(self, scenario: Spec, replay: Record, limits: Record) -> str:
        field = vars(scenario).get
        sources = self._digest(
            (scenario.model, field("draft_model")),
            (scenario.remote_source, scenario.trust_remote_code),
            (scenario.device, field("prefill_device"), field("decode_device")),
            (
                field("engine_profile") or field("framework_profile"),
                replay.get("trace"),
                (workload := field("workload")) and find_workload(workload),
            ),
        )
        return hashlib.sha256(repr((scenario.__dict__, replay, limits, sources)).encode()).hexdigest()[:32]

    def get(self, key: str) -> Record | None:
        if key in self.offsets:
            with self.path.open("rb") as lines, suppress(ValueError):  # a line that was cut short
                lines.seek(self.offsets[key])
                record: Record = json.loads(lines.readline())[1]
                return record
        return None

    def add(self, finished: list[tuple[str, Record]]) -> None:
        """A failure may be the network's, so it is tried again."""
        lines = [json.dumps([key, record]) for key, record in finished if record["status"] != "error"]
        if lines:
            append_whole(self.path, "".join(f"\n{line}" for line in lines))

    def _read_offsets(self) -> bool:
        """Whether the file is a journal: every line opens as one of ours, unless it ends sooner."""
        if not self.path.is_file():
            return False
        with self.path.open("rb") as lines:
            offset = 0
            for line in lines:
                if found := _OPENING.match(line):
                    self.offsets[found[1].decode()] = offset
                elif line.strip() and not (offset and line.startswith(b"[")):
                    return False
                offset += len(line)
        return True


def _digest_sources(
    models: tuple[str | None, ...],
    hub: tuple[str, bool],
    devices: tuple[str | None, ...],
    files: tuple[Any, ...],
) -> str:
    parts: list[object] = [version("tensor-cast")]
    with suppress(InputError, OSError):  # such a row fails, and is not kept
        parts += [load_device(name).model_dump_json() for name in devices if name]
        parts += [hashlib.sha256(Path(name).read_bytes()).hexdigest() for name in files if name]
        sources = [load_model(name, *hub).source for name in models if name]
        parts += [(source.config, source.quant_config) for source in sources]
    return hashlib.sha256(repr(parts).encode()).hexdigest()
