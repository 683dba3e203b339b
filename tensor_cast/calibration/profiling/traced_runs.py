"""A trace's steps as measured runs, for `validate` and `calibrate`."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from tensor_cast.batch import Step, tokens_of
from tensor_cast.calibration.measured_steps import KERNELS, STEP_MS
from tensor_cast.calibration.profiling.trace_events import read_trace
from tensor_cast.calibration.profiling.traced_steps import doubts_of_device, implied_fields, steps_of
from tensor_cast.calibration.serving_runs import COLUMNS, MeasuredRun, read_runs
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files.headings import Headings
from tensor_cast.files.records import Record
from tensor_cast.files.tables import table_of

MOST_BATCHES = 40
"""Of one trace. Its steps share their faults, so more would only outweigh other measurements."""


def runs_of_trace(
    path: str, defaults: Mapping[str, Any], device: str | None, note: Callable[[str], None]
) -> list[MeasuredRun]:
    """A run is the median kernel time of one batch. The gaps are left out, since the profiler widens them."""
    if missing := [f"`{name}`" for name in ("model", "device") if name not in defaults]:
        raise InputError(f"{path} does not say what ran in it; give {' and '.join(missing)}")
    trace = read_trace(path)
    notes, is_kernel = list(trace.notes), np.array([not work.is_copy for work in trace.works])
    times_ms = defaultdict[Step, list[float]](list)
    for step in steps_of(trace, notes):
        time_us = step.kernels.duration_us[is_kernel[step.kernels.work]].sum()
        if time_us and step.batch and (step.has_contexts or not step.batch.decode):
            times_ms[step.batch].append(float(time_us) / 1e3)
    if not times_ms:
        raise InputError(
            f"no step of {path} says its batch and its cached tokens; take its kernel time from `tcast "
            "profile`, and give that in a table of steps whose timing is kernels"
        )
    batches = list(times_ms)[:: -(-len(times_ms) // MOST_BATCHES)]
    rows = [
        {"id": f"{Path(path).name}, batch {number}", STEP_MS: median(times_ms[batch]), "timing": KERNELS}
        | _totals(batch)
        for number, batch in enumerate(batches, 1)
    ]
    fields = implied_fields(trace, defaults) | dict(defaults)
    runs = read_runs(path, table_of(rows, Headings(COLUMNS), f"{path}, batch"), fields, device)
    for each in (*notes, *doubts_of_device(trace, load_device(runs[0].scenario.device))):
        note(f"{path}: {each}")
    return [run._replace(batch=batch) for run, batch in zip(runs, batches, strict=True)]


def _totals(batch: Step) -> Record:
    return {
        "prefill_requests": sum(group.count for group in batch.prefill),
        "prefill_tokens": round(tokens_of(batch.prefill)),
        "prefill_cached_tokens": round(sum(group.count * group.context_len for group in batch.prefill)),
        "decode_requests": sum(group.count for group in batch.decode),
        "decode_kv_tokens": round(sum(group.count * max(1, group.context_len) for group in batch.decode)),
    }
