"""Kernel error on shapes and devices that a fit has not seen: python benchmarks/kernel_accuracy.py

The pooled fits, which every device's fit starts from, are made again without what is left out.
"""

import zlib
from collections.abc import Mapping

import numpy as np
import reference_kernels

from tensor_cast.calibration.families import FAMILIES
from tensor_cast.calibration.fitting import fit_series
from tensor_cast.calibration.kernels import FEWEST_ROWS, error_summary
from tensor_cast.calibration.measurements import Floats, Series
from tensor_cast.calibration.pooling import pool
from tensor_cast.cost.lookup import FIT_TYPES, nearest_fit
from tensor_cast.device.fits import Calibration, Fit
from tensor_cast.device.registry import load_device

FOLDS = 5
HEADLINE_DEVICES = ("A100", "H100", "H200", "B200", "L40S")
RELATIVES = {"H100": "H200", "H200": "H100", "B200": "GB200", "GB200": "B200"}

Scored = list[tuple[Series, Floats]]


def borrowed(calibration: Calibration, series: Series) -> Fit:
    return nearest_fit(calibration, series.wanted._replace(kernel=None))


def shapes_left_out(series: list[Series]) -> Scored:
    scored = []
    for fold in range(FOLDS):
        splits = [
            (one, np.array([zlib.crc32(repr(shape).encode()) % FOLDS == fold for shape in one.shapes]))
            for one in reference_kernels.poolable(series)
        ]
        shared = pool([one.subset(~unseen) for one, unseen in splits if not unseen.all()])
        for one, unseen in splits:
            if unseen.any():
                fit = borrowed(shared, one)
                if (~unseen).sum() >= FEWEST_ROWS:
                    fit = fit_series([one.subset(~unseen)], fit)
                scored.append((one.subset(unseen), one.subset(unseen).predict_us(fit)))
    return scored


def device_left_out(series: list[Series]) -> Scored:
    """Its whole architecture is left out, as for a device of which only the datasheet is known."""
    usable = reference_kernels.poolable(series)
    architectures = {one.device.name: load_device(one.device.name).architecture for one in usable}
    scored = []
    for architecture in sorted(set(architectures.values()), key=str):
        shared = pool([one for one in usable if architectures[one.device.name] != architecture])
        for one in usable:
            # Only one architecture has usable timings of send and receive.
            if architectures[one.device.name] == architecture and one.wanted.variant != "send_recv":
                scored.append((one, one.predict_us(borrowed(shared, one))))
    return scored


def from_relative(series: list[Series], calibrations: Mapping[str, Calibration]) -> Scored:
    pairs = [
        (one, borrowed(calibrations[RELATIVES[one.device.name]], one))
        for one in reference_kernels.poolable(series)
        if one.device.name in RELATIVES
    ]
    return [(one, one.predict_us(fit)) for one, fit in pairs if fit]


def is_headline(series: Series) -> bool:
    """vLLM's kernels, TensorRT-LLM's for MLA, and whatever was timed of the other two families."""
    engine = "trtllm" if series.family.name.startswith("mla") else "vllm"
    any_engine = series.family.name in ("collective", "elementwise")
    return series.device.name in HEADLINE_DEVICES and (any_engine or series.wanted.engine == engine)


def summary(scored: Scored) -> dict[str, float]:
    return error_summary(
        np.concatenate([p for _, p in scored]), np.concatenate([s.latency_us for s, _ in scored])
    )


def main() -> None:
    series = reference_kernels.load()
    by_shape = shapes_left_out(series)
    columns = {
        "Roofline": [(one, one.predict_us(FIT_TYPES[one.family.name]())) for one, _ in by_shape],
        "Shapes left out": by_shape,
        "From a relative": from_relative(series, {name: load_device(name).calibration for name in RELATIVES}),
        "Architecture left out": device_left_out(series),
    }
    print("Median error (90th percentile), in percent\n")
    print(f"| Family | Rows | {' | '.join(columns)} | Shapes left out, all engines and devices |")
    for family in FAMILIES:
        every = [(one, p) for one, p in by_shape if one.family is family]
        cells = [
            [(one, p) for one, p in scored if one.family is family and is_headline(one)]
            for scored in columns.values()
        ]
        figures = [
            f"{s['median_error_pct']} ({s['p90_error_pct']:.0f})" for s in map(summary, [*cells, every])
        ]
        print(f"| {family.name} | {sum(len(one) for one, _ in cells[0]):,} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
