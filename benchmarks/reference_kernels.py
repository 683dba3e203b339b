"""The public kernel timings in TCAST_REFERENCE_DATA, and which of them show what an engine does."""

import os
import sys
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from tensor_cast.calibration.families import FAMILIES
from tensor_cast.calibration.measurements import KNOWN_COLUMNS, Series, read_series
from tensor_cast.device.fits import Calibration
from tensor_cast.files.tables import read_table

TIMED_WITHOUT_GRAPHS = "ARC_B60"

# Patterns of "device family series". They are fitted, so that their tables validate, and price no model.
QUIRKS = {
    "H?00 moe fp8.vllm.*": "four times as slow as TensorRT-LLM on the same shapes",
    "H?00 mla_decode fp8.sglang.*": "two to ten times as slow as TensorRT-LLM",
    "* collective all_reduce.nccl.vidur": "noisy at small sizes, on an unrecorded network",
    "A100 collective send_recv.nccl.vidur": "on an unrecorded network, a quarter as fast as the profile's",
}


def load() -> list[Series]:
    """On the devices' datasheets alone, so that nothing depends on an earlier calibration."""
    if not os.environ.get("TCAST_REFERENCE_DATA"):
        sys.exit("Set TCAST_REFERENCE_DATA to the folder that holds kernels/gemm.csv and the other tables.")
    found = []
    for family in FAMILIES:
        table = read_table(
            Path(os.environ["TCAST_REFERENCE_DATA"], "kernels", f"{family.name}.csv"), KNOWN_COLUMNS
        )
        for series in read_series(family, table.rows):
            device = series.device.model_copy(update={"calibration": Calibration(), "architecture": None})
            ungraphed = device.name == TIMED_WITHOUT_GRAPHS and family.name != "collective"
            found.append(replace(series, device=device, ungraphed=ungraphed))
    return found


def is_typical(series: Series) -> bool:
    return not any(
        fnmatch(f"{series.device.name} {series.family.name} {series.key}", quirk) for quirk in QUIRKS
    )


def poolable(series: list[Series]) -> list[Series]:
    """Timings without graphs are mostly the host's, and so are that device's collectives."""
    return [one for one in series if is_typical(one) and one.device.name != TIMED_WITHOUT_GRAPHS]
