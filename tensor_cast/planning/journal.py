"""The finished rows of a sweep, kept on disk so that an interrupted one can resume."""

import hashlib
import json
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
from tensor_cast.scenario import Scenario


class Journal:
    """JSON lines, found by all that a row depends on, so an edit never brings back old figures."""

    def __init__(self, path: FilePath) -> None:
        self.path = Path(path)
        self.records: dict[str, Record] = {}
        self._digest = cache(_digest_sources)
        keys: dict[str, str] = {}
        with suppress(FileNotFoundError), self.path.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, TypeError, AttributeError):  # a line that was cut short
                    key, record = json.loads(line)
                    self.records[key] = {keys.setdefault(name, name): value for name, value in record.items()}

    def key(self, scenario: Scenario, replay: Record) -> str:
        sources = self._digest(
            (scenario.model, scenario.draft_model),
            (scenario.remote_source, scenario.trust_remote_code),
            (scenario.device, scenario.prefill_device, scenario.decode_device),
            (scenario.engine_profile, replay.get("trace")),
        )
        return hashlib.sha256(repr((scenario.__dict__, replay, sources)).encode()).hexdigest()[:32]

    def add(self, finished: list[tuple[str, Record]]) -> None:
        """A failure may be the network's, so it is tried again."""
        lines = [json.dumps([key, record]) for key, record in finished if record["status"] != "error"]
        append_whole(self.path, "".join(f"\n{line}" for line in lines))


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
