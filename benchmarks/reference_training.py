"""The published training runs in TCAST_REFERENCE_DATA, with what their sources say of them."""

import os
import re
from pathlib import Path

from tensor_cast.calibration.training_runs import COLUMNS, TrainingRun, read_runs
from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import Table, read_table

VENDOR_TUNED = re.compile(r"megatron-bridge|mlperf|tpu-recipes|jax-toolbox|primus")


def load() -> list[TrainingRun]:
    path = str(Path(os.environ["TCAST_REFERENCE_DATA"], "training/training.csv"))
    table = read_table(path, Headings(COLUMNS))
    rows = list(table.rows)
    runs = read_runs(path, Table(table.columns, rows), {})
    return [_completed(run, str(row.cells["note"] or "")) for run, row in zip(runs, rows, strict=True)]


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
    return run._replace(scenario=run.scenario.replace(**changes), measured=measured)
