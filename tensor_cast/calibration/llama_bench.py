"""A result of `llama-bench -o json`, `jsonl` or `csv`, as a row of a table of steps."""

import re
from collections.abc import Mapping
from typing import Any

from tensor_cast.engines.releases import LEAST_BUILD
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row
from tensor_cast.models.gguf_config import mix_named
from tensor_cast.models.source import is_local
from tensor_cast.spec.llama_cpp_config import ALL_LAYERS, EVEN_SPLIT

COLUMNS = [
    "n_prompt",
    "n_gen",
    "n_depth",
    "avg_ns",
    "model_filename",
    "model_type",
    "build_number",
    "type_k",
    "type_v",
]
_COUNTS = {"n_batch": "max_num_batched_tokens", "n_ubatch": "n_ubatch"}
_USUAL = {
    "split_mode": ("layer", "none"),
    "no_kv_offload": ("false", "0"),
    "tensor_buft_overrides": ("none",),
    "no_op_offload": ("false", "0"),
    "embeddings": ("false", "0"),
    "fit_target": ("0",),
}
"""A run with any other value is named as one that the figures do not describe."""


def is_result(row: Row) -> bool:
    return row.has("avg_ns")


def as_run_row(row: Row, defaults: Mapping[str, Any]) -> Row:
    """It times a prompt as one call, and generation as the mean of its steps."""
    prompt, generated, depth = (_whole(row, name) for name in ("n_prompt", "n_gen", "n_depth"))
    time_ms = row.number("avg_ns") / 1e6
    if prompt and generated:
        raise row.error(
            "n_gen", "this test times a prompt and a reply together; run them apart, by -p and -n"
        )
    cells: Record = {"step_ms": time_ms, "prefill_tokens": prompt, "prefill_cached_tokens": depth}
    if generated:
        cells = {
            "step_ms": time_ms / generated,
            "decode_requests": 1,
            "decode_kv_tokens": depth + generated / 2,
        }
    cells |= {"engine": "llamacpp", "max_num_seqs": 1, "max_model_len": depth + prompt + generated}
    cells |= {field: row.count(name) for name, field in _COUNTS.items() if row.has(name)}
    if _whole(row, "build_number") >= LEAST_BUILD:
        cells["engine_version"] = f"b{row.count('build_number')}"
    # Headings arrive under tcast's names, so these are its flash_attn and, below, its devices.
    if _word(row, "flash_attention") not in ("", "-1", "auto"):
        cells["flash_attention"] = row.flag("flash_attention")
    if row.has("type_k") and row.has("type_v"):
        keys, values = _word(row, "type_k"), _word(row, "type_v")
        cells |= {"kv_dtype": keys, "v_dtype": values if values != keys else None}
    unusual = [name for name, usual in _USUAL.items() if row.has(name) and _word(row, name) not in usual]
    cells["unmodelled"] = " ".join(f"{name}={_word(row, name)}" for name in unusual) or None
    return Row(cells | _model(row, defaults) | _placement(row), row.place, row.notation)


def _model(row: Row, defaults: Mapping[str, Any]) -> Record:
    """The file is the best witness. Away from it, the type comes from its description."""
    path = row.text("model_filename")
    if is_local(path):
        return {"model": path}
    if "model" not in defaults:
        raise row.error("model_filename", f"{path} is not here; give that file or its source as `model`")
    described = re.search(r"\b(B?F\d\d|[IT]?Q\d\w+|[MN][XV]FP4)\b.*", row.text("model_type"))
    return {"weights": described and mix_named(described[0])}


def _placement(row: Row) -> Record:
    """A build for the CPU alone ignores the number of layers."""
    if not row.has("gpu_info"):
        return {}
    cards = row.text("gpu_info").count(",") + 1
    if _word(row, "num_devices") not in ("", "auto", "none"):
        cards = _word(row, "num_devices").count("/") + 1
    shares = [each for each in _word(row, "tensor_split").split("/") if each.strip("0.")]
    cards = 1 if _word(row, "split_mode") == "none" else len(shares) or cards
    layers = row.number("n_gpu_layers") if row.has("n_gpu_layers") else -1
    if _word(row, "num_devices") == "none":
        cards, layers = 1, 0
    return {
        "num_devices": cards,
        "n_gpu_layers": int(layers) if layers >= 0 else ALL_LAYERS,
        "n_cpu_moe": _whole(row, "n_cpu_moe"),
        "tensor_split": (",".join(shares) or EVEN_SPLIT) if cards > 1 else None,
    }


def _whole(row: Row, name: str) -> int:
    return int(row.number(name)) if row.has(name) else 0


def _word(row: Row, name: str) -> str:
    return str(row.cells[name]).strip().lower().removesuffix(".0") if row.has(name) else ""
