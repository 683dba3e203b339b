"""The published timings of llama.cpp in TCAST_REFERENCE_DATA, as measured steps."""

import csv
import os
from functools import cache
from pathlib import Path

from tensor_cast.batch import Sequences, Step
from tensor_cast.calibration.serving_runs import MeasuredRun
from tensor_cast.capture import load_model
from tensor_cast.formats import GGML_MIXES, GIB
from tensor_cast.passes.ggml_types import file_bytes
from tensor_cast.spec.scenario import Scenario

BUILD_OF_MONTH = {"2023-11": "b1550", "2024-05": "b2840"}
"""These stand in where a row names no build. Other such rows are of builds since 2025."""


def rows() -> list[dict[str, str]]:
    with Path(os.environ["TCAST_REFERENCE_DATA"], "llama_cpp/llama_bench.csv").open() as file:
        return list(csv.DictReader(file))


def model_of(row: dict[str, str]) -> str:
    if row["model"].startswith("nvidia/Gemma-4-31B"):  # it is not in the catalogue
        return str(Path(__file__).with_name("measured") / "models/google/gemma-4-31B")
    return row["model"]


def is_own_mix(row: dict[str, str]) -> bool:
    """Unsloth's mixes are not those of llama-quantize, and nor is a Q4_K that names no size."""
    return not row["file_type"].startswith("UD-") and row["file_type"] != "Q4_K"


@cache
def size_gib(model: str, weights: str) -> float:
    return file_bytes(load_model(model), weights) / GIB


def _weights(row: dict[str, str]) -> str:
    """Another's mix is taken as the one of llama.cpp's whose file is nearest in size."""
    if is_own_mix(row):
        return row["file_type"]
    mixes = [mix for mix in GGML_MIXES if "_k" in mix or mix == "q8_0"] + ["mxfp4"] * (
        row["file_type"] == "Q4_K"
    )
    return min(mixes, key=lambda mix: abs(size_gib(model_of(row), mix) - float(row["size_gib"])))


def run_of(row: dict[str, str]) -> MeasuredRun:
    batch, tokens, depth = (int(row[name]) for name in ("batch", "tokens", "depth"))
    if row["test"] == "pp":
        step, step_tokens = Step((Sequences(batch, tokens, depth),)), batch * tokens
    else:
        step, step_tokens = Step(decode=(Sequences(batch, 1, depth + tokens / 2),)), batch
    scenario = Scenario.from_fields(
        model=model_of(row),
        device=row["device"],
        num_devices=int(row["num_devices"]),
        engine="llamacpp",
        engine_version=f"b{row['build']}" if row["build"] else BUILD_OF_MONTH.get(row["date"]),
        weights=_weights(row),
        flash_attention=row["flash_attention"] == "1",
        n_ubatch=int(row["n_ubatch"]) if row["n_ubatch"] else None,
        n_gpu_layers=999,
        n_cpu_moe=0,
        max_num_seqs=1,
        max_model_len=256,
        input_len=1,
        output_len=1,
    )
    step_ms = 1e3 * step_tokens / float(row["tokens_per_s"])
    return MeasuredRun(row["id"], row["source"], scenario, {"step_ms": step_ms}, step)
