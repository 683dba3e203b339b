"""An engine's start-up log: the settings that it shows, and the memory that it reports."""

import re
from ast import literal_eval
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tensor_cast.commands import fields_of_servers
from tensor_cast.commands.flags import Flags
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.files.text import read_text

_SIZE = r"([\d,]+\.?\d*)"
# Where a log has several, one for each device, the fullest device counts.
_MEMORY = {
    "vllm": {
        "weights_gib": (rf"(?:Model loading|Loading model weights) took {_SIZE} Gi?B", max),
        "kv_gib": (rf"(?:Available KV cache memory:|reserved for KV Cache is) {_SIZE} ?GiB", min),
        "kv_tokens": (rf"GPU KV cache size: {_SIZE} tokens", min),
    },
    "sglang": {
        "weights_gib": (rf"Load weight end\..*mem usage={_SIZE} GB", max),
        "kv_tokens": (rf"max_total_num_tokens={_SIZE}", min),
    },
}
_SETTINGS = {
    "vllm": (r"with config: (.*)", r"(?:non-default )?args: (?:Namespace)?([{(].*)"),
    "sglang": (r"server_args=(.*)",),
}
_OF_THE_CONFIG = (
    "model",
    "max_seq_len",
    "tensor_parallel_size",
    "pipeline_parallel_size",
    "data_parallel_size",
    "enforce_eager",
    "kv_cache_dtype",
    "quantization",
)
_DRAFTS = re.compile(r"SpeculativeConfig\(([^()]*)\)")
_BEARS_ON_THE_POOL = re.compile(r"max-total-tokens|kv-cache-memory|gpu-blocks-override|cpu-offload-gb")
_LINE = re.compile("|".join(pattern for engine in _MEMORY.values() for pattern, _ in engine.values()))
_PAIR = re.compile(r"""['"]?(\w+)['"]?(?:=|: )(\{[^{}]*\}|'[^']*'|[\w./+-]+)""")


def is_log(path: str) -> bool:
    suffix = Path(path).suffix.lower()
    return suffix == ".log" or (suffix in ("", ".txt", ".out") and bool(_LINE.search(read_text(path))))


def read_log(name: str, overrides: Mapping[str, Any]) -> tuple[Record, Record]:
    """The scenario's fields, and the measured columns."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", read_text(name))
    engine = "sglang" if "server_args=" in text or "max_total_num_tokens=" in text else "vllm"
    measured = {
        column: choose(float(size.replace(",", "")) for size in sizes)
        for column, (pattern, choose) in _MEMORY[engine].items()
        if (sizes := re.findall(pattern, text))
    }
    if not measured:
        raise InputError(
            f"{name} is not a start-up log of vLLM or SGLang that shows the size of its KV cache"
        )
    flags = Flags(engine)
    for pattern in _SETTINGS[engine]:
        if len(lines := set(re.findall(pattern, text))) > 1 and "config" not in pattern:
            raise InputError(f"{name} holds {len(lines)} starts with different settings; keep one")
        for key, written in _PAIR.findall(_DRAFTS.sub("", min(lines, default=""))):
            if "config" not in pattern or key in _OF_THE_CONFIG:
                with suppress(ValueError, SyntaxError):
                    written = literal_eval(written)
                if written not in (None, False):
                    flags.add(key, written)
    for key, written in _PAIR.findall(next(iter(_DRAFTS.findall(text)), "")):
        name_there = key.replace("num_spec_", "num_speculative_").replace("_", "-")
        flags.values.setdefault(
            f"speculative-config.{name_there}", None if written == "None" else written.strip("'")
        )
    lists_every_default = engine == "sglang" or "args: Namespace" in text
    if lists_every_default and not flags.values.get("enable-lora"):
        for name in ("max-loras", "max-lora-rank", "max-loras-per-batch", "max-device-loras"):
            flags.take(name)
    server = flags.server()
    if lists_every_default:
        server.unmodelled = list(filter(_BEARS_ON_THE_POOL.search, server.unmodelled))
    if engine == "sglang" and "max_num_batched_tokens" in server.fields:  # it logs one rank's share
        server.fields["max_num_batched_tokens"] *= server.fields["attention_dp"]
    if version := re.search(
        r"LLM engine \(v(\d+\.\d+[\d.]*\d)|vLLM (?:API )?server version (\d+\.\d+[\d.]*\d)", text
    ):
        server.fields["engine_version"] = version[1] or version[2]
    return fields_of_servers([server], {}, overrides), measured
