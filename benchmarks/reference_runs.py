"""The published serving runs in TCAST_REFERENCE_DATA, with what their sources say of them."""

import gzip
import json
import os
import sys
from collections import defaultdict
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from tensor_cast.calibration.serving_runs import COLUMNS, MeasuredRun, read_runs
from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import Notation, Row, Table, read_table

VENDOR_TABLES = ("serving/serving.csv", "serving/disaggregated.csv")
COMMUNITY_TABLES = tuple(
    f"community/{name}.csv" for name in ("closed_loop", "open_loop", "speculative", "prefix")
)
KINDS = {
    "vendors": VENDOR_TABLES,
    "community": COMMUNITY_TABLES,
    "flagged": ("more_serving/runs.csv",),
    "steps": ("steps/steps.csv", "profiles"),
}
_QWEN = {"model": "Qwen/Qwen3-8B", "device": "MI300X", "engine": "sglang"}
_GPT_OSS = {"model": "openai/gpt-oss-20b", "device": "MI300X", "engine": "vllm"}
PROFILES: dict[str, dict] = {
    "sglang_qwen3-8b_mi300x_decode": _QWEN | {"decode_requests": 32, "decode_kv_tokens": 32753},
    "sglang_qwen3-8b_mi300x_prefill": _QWEN | {"prefill_requests": 15, "prefill_tokens": 15360},
    "vllm_gpt-oss-20b_mi300x_decode": _GPT_OSS | {"decode_requests": 32, "decode_kv_tokens": 55054},
    "vllm_gpt-oss-20b_mi300x_mixed": _GPT_OSS
    | {"prefill_requests": 9, "prefill_tokens": 8155, "prefill_cached_tokens": 275}
    | {"decode_requests": 37, "decode_kv_tokens": 34452},
    "vllm_gpt-oss-120b_b200_tp8_prefill": {"model": "openai/gpt-oss-120b", "device": "B200", "engine": "vllm"}
    | {"num_devices": 8, "tp": 8, "kv_dtype": "fp8", "prefill_tokens": 888},
}
"""Each trace's batch is in its `execute_` annotation. Its model and formats are inferred from its kernels."""
MEMORY_TABLES = ("serving/memory.csv", "community/memory.csv")
VENDOR_TUNED = ("nvidia_nim", "tpu_recipes", "inferencex*", "aic_nvidia", "trtllm_docs_*", "rocm_docs")
TEAMS = {"inference": "inferencex", "trtllm_docs": "trtllm_docs"}
RELEASES = {"vllm": {"2026": "0.11", "2027": "0.16"}, "sglang": {"2025-08": "0.4.9", "2027": "0.5.9"}}
"""A run with a date and no version is of the release of that time, by the date that it lies before."""
STALE = ("argonne",)
"""Its runs that name no version are from 2024."""


def load(*tables: str) -> list[MeasuredRun]:
    if not os.environ.get("TCAST_REFERENCE_DATA"):
        sys.exit(
            "Set TCAST_REFERENCE_DATA to the folder that holds serving/serving.csv and the other tables."
        )
    runs = []
    for name in tables:
        path = Path(os.environ["TCAST_REFERENCE_DATA"], name)
        headings = Headings([*COLUMNS, "date", "max_output_len"])
        table = _profiled_steps(path) if name == "profiles" else read_table(path, headings)
        runs += read_runs(str(path), replace(table, rows=map(_completed, filter(_is_usable, table.rows))), {})
    return runs


def _is_usable(row: Row) -> bool:
    """Not a draft without a config, a warmed cache, or conversations."""
    cells = defaultdict(str, {name: str(cell or "") for name, cell in row.cells.items()})
    return not (
        "eagle" in cells["draft_model"].lower()
        or cells["source"] == "llmd_routing"
        or "conversations" in cells["note"]
    )


def _completed(row: Row) -> Row:
    cells, source = dict(row.cells), row.text("source") if row.has("source") else ""
    if any(fnmatch(source, pattern) for pattern in VENDOR_TUNED):
        cells["tuning"] = "vendor"
    if row.has("date") and not row.has("engine_version"):
        released = RELEASES.get(row.text("engine"), {}).items()
        cells["engine_version"] = next((name for before, name in released if row.text("date") < before), None)
    if source == "nvidia_nim":  # NIM 1.8 has TensorRT-LLM's compiled engines, and its runs are long
        cells |= {"engine_version": "0.17", "num_requests": 30 * row.count("concurrency")}
    if row.has("note") and "ShareGPT" in row.text("note") and not row.has("input_len_std"):
        cells |= {"input_len_std": row.cells["input_len"], "output_len_std": row.cells["output_len"]}
    if row.has("max_output_len"):  # its other lengths are means
        cells |= {
            "input_len": cells["max_input_len"],
            "output_len": cells["max_output_len"],
            "max_input_len": None,
        }
    if (row.has("note") and "version is that of Dynamo" in row.text("note")) or "ai-dynamo" in str(
        cells.get("image")
    ):
        cells["engine_version"] = None
    if row.has("timing"):
        cells["id"] = f"step of {row.text('id')}"  # a run of its source may have that id
    if cells.get("device") == "H100_SXM_94GB":
        cells["device"] = str(Path(__file__).with_name("H100_SXM_94GB.yaml"))
    if cells["model"] == "nvidia/Kimi-K2.5-NVFP4":  # it is not in the catalogue
        cells["model"] = str(Path(os.environ["TCAST_REFERENCE_DATA"], "models", cells["model"]))
    # One team's tables are left out of a fit together.
    cells["source"] = next((team for start, team in TEAMS.items() if source.startswith(start)), source)
    return Row(cells, row.place, row.notation)


def _profiled_steps(folder: Path) -> Table:
    """Return a table of steps, with each trace's batch and the sum of its kernels' times."""
    rows = []
    for name, fields in PROFILES.items():
        with gzip.open(folder / f"{name}.json.gz") as file:
            events = json.load(file)["traceEvents"]
        kernels_ms = sum(event["dur"] for event in events if event.get("cat") == "kernel") / 1e3
        cells = fields | {"id": name, "source": "tracelens", "timing": "kernels", "step_ms": kernels_ms}
        rows.append(Row(cells, name, Notation()))
    return Table(list({column: None for row in rows for column in row.cells}), rows)
