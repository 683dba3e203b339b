"""The public kernel timings in TCAST_REFERENCE_DATA, and which of them show what an engine does."""

import os
import sys
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

import numpy as np

from tensor_cast.calibration.families import FAMILIES
from tensor_cast.calibration.fitting import searched
from tensor_cast.calibration.measurements import KNOWN_COLUMNS, KernelSeries, read_series
from tensor_cast.device.fits import FIT_TYPES
from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import Row, read_table

TIMED_WITHOUT_GRAPHS = "ARC_B60"
AMD_CLOUD = ("aac8", "aac11", "aac14")

# Patterns of "device family series". All are fitted, so that their tables validate, but they price no model.
FAULTY = {
    "H?00 moe fp8.vllm.*": "four times as slow as TensorRT-LLM on the same shapes",
    "H?00 mla_decode fp8.sglang.*": "two to ten times as slow as TensorRT-LLM",
    "* collective all_reduce.nccl.vidur": "noisy at small sizes, on an unrecorded network",
    "A100 collective send_recv.nccl.vidur": "on an unrecorded network, a quarter as fast as the profile's",
}
# Sound timings, but slower than published serving runs allow.
NOT_AS_SERVED = {
    "* gemm fp8.trtllm": "twice the floor of the other engines",
    "*B200 moe nvfp4.trtllm.[cn]*": "servers choose trtllm_gen",
    "*B200 moe fp8_block.trtllm.*": "servers choose trtllm_gen",
    "*B200 moe *.sglang.triton": "servers choose trtllm_gen",
    "L40S collective *": "one server's wiring: 2 GB/s among eight cards",
    "GB200 collective all_reduce.vllm.*": "between two ranks, under half as fast as NCCL on the same links",
    "B200 collective *.stas_p6": "timed through PyTorch, on EFA",
    "* collective *.g[ck]*": "Google's networks are not the profiles' InfiniBand",
    "* collective *.aac10": "an odd floor of 220 µs",
    "?200 expert_dispatch *": "on EFA",
    "H800 *_decode *": "timed eagerly, where H100's die was timed in graphs",
}


def load(folder: str = "kernels") -> list[KernelSeries]:
    """On the devices' datasheets alone, so that nothing depends on an earlier calibration."""
    if not os.environ.get("TCAST_REFERENCE_DATA"):
        sys.exit("Set TCAST_REFERENCE_DATA to the folder that holds kernels/gemm.csv and the other tables.")
    found = []
    for family in FAMILIES:
        path = Path(os.environ["TCAST_REFERENCE_DATA"], folder, f"{family.name}.csv")
        rows = read_table(path, Headings(KNOWN_COLUMNS)).rows if path.exists() else []
        for series in read_series(family, (_merged(family.name, row) for row in rows)):
            device = series.device.model_copy(update={"architecture": None})
            is_eager = device.name == TIMED_WITHOUT_GRAPHS or series.wanted.engine == "flashinfer"
            ungraphed = is_eager and family.name != "collective"
            found.append(replace(series, device=device, ungraphed=ungraphed))
    return _with_replay_costs(found) if folder == "kernels" else [replace(one, replay_us=0) for one in found]


def _merged(family: str, row: Row) -> Row:
    """Put rows in one series where they show only together what a server runs."""
    cells = row.cells
    if family == "moe" and cells.get("engine") == "aiter":  # each row is its shape's best kernel
        cells = cells | {"kernel": None}
    if cells.get("source") in AMD_CLOUD:  # one run has a node alone, and one only huge buffers
        cells = cells | {"source": "aac"}
    return Row(cells, row.place, row.notation)


def _with_replay_costs(series: list[KernelSeries]) -> list[KernelSeries]:
    """Attention was timed one call to a graph and GEMM many, so their fastest calls differ by a replay."""

    def floor_us(device: str, family: str) -> float:
        chosen = (one for one in series if (one.device.name, one.family.name) == (device, family))
        return min(float(np.percentile(one.latency_us, 2)) for one in chosen)

    devices = {one.device.name for one in series} - {TIMED_WITHOUT_GRAPHS}
    gap_us = np.median([floor_us(name, "attention_decode") - floor_us(name, "gemm") for name in devices])
    replayed = [one.family.name.startswith(("attention", "mla")) and not one.ungraphed for one in series]
    return [
        replace(one, replay_us=round(float(gap_us), 1) * flag)
        for one, flag in zip(series, replayed, strict=True)
    ]


def is_typical(series: KernelSeries) -> bool:
    return not _matches(series, FAULTY | NOT_AS_SERVED)


def is_thin(series: KernelSeries) -> bool:
    return len(series) <= len(searched(FIT_TYPES[series.family.name]))


def sound(series: list[KernelSeries]) -> list[KernelSeries]:
    """What is scored. Timings without graphs are mostly the host's."""
    return [one for one in series if not _matches(one, FAULTY) and one.device.name != TIMED_WITHOUT_GRAPHS]


def poolable(series: list[KernelSeries]) -> list[KernelSeries]:
    return list(filter(is_typical, sound(series)))


def _matches(series: KernelSeries, patterns: dict[str, str]) -> bool:
    return any(fnmatch(f"{series.device.name} {series.family.name} {series.key}", p) for p in patterns)
