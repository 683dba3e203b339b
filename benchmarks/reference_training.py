"""The training runs in TCAST_REFERENCE_DATA and in `measured`, with what their sources say of them."""

import os
import re
from pathlib import Path

from tensor_cast.calibration.training_runs import COLUMNS, TrainingRun, read_runs
from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import Table, read_table

MEASURED = Path(__file__).with_name("measured")
VENDOR_TUNED = re.compile(r"megatron-bridge|mlperf|tpu-recipes|jax-toolbox|primus")


def load() -> list[TrainingRun]:
    published = Path(os.environ["TCAST_REFERENCE_DATA"], "training/training.csv")
    return [run for path in (published, *sorted(MEASURED.glob("*_training.csv"))) for run in _read(str(path))]


def _read(path: str) -> list[TrainingRun]:
    table = read_table(path, Headings(COLUMNS))
    rows = list(table.rows)
    runs = read_runs(path, Table(table.columns, rows), {})
    return [_completed(run, str(row.cells.get("note") or "")) for run, row in zip(runs, rows, strict=True)]


def _completed(run: TrainingRun, note: str) -> TrainingRun:
    changes: dict[str, object] = {}
    measured = dict(run.measured)
    if VENDOR_TUNED.match(run.source):
        changes["tuning"] = "vendor"
    if "fused Triton kernels" in note:  # which that source's column for torch.compile does not count
        changes["compiled"] = True
    if "NONSTANDARD H100" in note:
        changes["set"] = {"memory/capacity_gib": 95}
    if "NONSTANDARD" in note:  # its parts are slower than the profile's
        measured.pop("step_s", None)
    source = "our own, on an H100" if run.source == "h100_training.csv" else run.source
    return run._replace(source=source, scenario=run.scenario.replace(**changes), measured=measured)
