"""The published serving runs in TCAST_REFERENCE_DATA, with what their sources say of them."""

import os
import sys
from collections import defaultdict
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from tensor_cast.calibration.serving_runs import COLUMNS, MeasuredRun, read_runs
from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import Row, read_table

VENDOR_TABLES = ("serving/serving.csv", "serving/disaggregated.csv")
COMMUNITY_TABLES = tuple(
    f"community/{name}.csv" for name in ("closed_loop", "open_loop", "speculative", "prefix")
)
KINDS = {
    "vendors": VENDOR_TABLES,
    "community": COMMUNITY_TABLES,
    "flagged": ("more_serving/runs.csv",),
    "steps": ("steps/steps.csv",),
}
MEMORY_TABLES = ("serving/memory.csv", "community/memory.csv")
VENDOR_TUNED = ("nvidia_nim", "tpu_recipes", "inferencex*", "aic_nvidia", "trtllm_docs_*", "rocm_docs")
TEAMS = {"inference": "inferencex", "trtllm_docs": "trtllm_docs"}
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
        table = read_table(
            path, Headings([*COLUMNS, "date", "timing", "max_output_len", "shared_prefix_tokens"])
        )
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
    if row.has("date") and not row.has("engine_version") and row.text("engine") == "vllm":
        cells["engine_version"] = "0.11" if row.text("date") < "2026" else "0.16"  # the release of that month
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
        cells |= _of_a_step(row) | {"id": f"step of {row.text('id')}"}  # a run of its source may have that id
    if cells.get("device") == "H100_SXM_94GB":
        cells["device"] = str(Path(__file__).with_name("H100_SXM_94GB.yaml"))
    if cells["model"] == "nvidia/Kimi-K2.5-NVFP4":  # it is not in the catalogue
        cells["model"] = str(Path(os.environ["TCAST_REFERENCE_DATA"], "models", cells["model"]))
    # One team's tables are left out of a fit together.
    cells["source"] = next((team for start, team in TEAMS.items() if source.startswith(start)), source)
    return Row(cells, row.place, row.notation)


def _of_a_step(row: Row) -> dict:
    if row.text("timing") == "client_ttft":  # a long prompt takes several steps
        load = {"input_len": row.count("prefill_tokens"), "output_len": 2, "num_requests": 1}
        return load | {"ttft_ms": row.number("step_ms"), "step_ms": None}
    return {"prefix_len": row.cells["shared_prefix_tokens"]} if row.has("shared_prefix_tokens") else {}
