"""Kernel error on shapes and devices that a fit has not seen: python benchmarks/kernel_accuracy.py

The pooled fits, which every device's fit starts from, are made again without what is left out.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from pooling import pool
from reference_kernels import load, poolable, sound

from tensor_cast.calibration.families import FAMILIES
from tensor_cast.calibration.fitting import fit_series
from tensor_cast.calibration.kernels import FEWEST_ROWS, error_summary
from tensor_cast.calibration.measurements import FEWEST_GROUPS, Floats, Series
from tensor_cast.cost.lookup import FIT_TYPES, _best, _candidates
from tensor_cast.device.fits import Calibration
from tensor_cast.device.registry import load_device

FOLDS = 5
HEADLINE_DEVICES = ("A100", "H100", "H200", "B200", "L40S")
RELATIVES = {"H100": "H200", "H200": "H100", "B200": "GB200", "GB200": "B200"}

Scored = list[tuple[Series, Floats]]


def borrowed(calibration: Calibration, series: Series) -> Any:
    wanted = series.wanted._replace(kernel=None)
    found = (_best(calibration, wanted, variants)[1] for variants in _candidates(wanted.variant, ()))
    return next(filter(None, found), None)


def shapes_left_out(series: list[Series]) -> Scored:
    """A shape group is left out on every device at once."""
    fold_of = {}
    for family in FAMILIES:
        shapes = sorted({shape for one in series if one.family is family for shape in one.shapes})
        folds = np.random.default_rng(0).permutation(len(shapes)) % FOLDS
        fold_of[family.name] = dict(zip(shapes, folds, strict=True))
    scored = []
    for fold in range(FOLDS):
        masks = [
            np.array([fold_of[one.family.name][shape] == fold for shape in one.shapes]) for one in series
        ]
        splits = list(zip(series, masks, strict=True))
        shared = pool(poolable([one.subset(~unseen) for one, unseen in splits if not unseen.all()]))
        for one, unseen in splits:
            # Without its only shape or two, a kernel is not a fit's to predict.
            if unseen.any() and len(set(one.shapes)) >= FEWEST_GROUPS:
                fit = borrowed(shared, one)
                if (~unseen).sum() >= FEWEST_ROWS:
                    fit = fit_series([one.subset(~unseen)], fit)
                scored.append((one.subset(unseen), one.subset(unseen).predict_us(fit)))
    return scored


def architecture_left_out(series: list[Series]) -> Scored:
    """As for a device of which only the datasheet is known."""
    architectures = {one.device.name: load_device(one.device.name).architecture for one in series}
    scored = []
    for architecture in sorted(set(architectures.values()), key=str):
        shared = pool(poolable([one for one in series if architectures[one.device.name] != architecture]))
        scored += _priced((one, shared) for one in series if architectures[one.device.name] == architecture)
    return scored


def from_relative(series: list[Series], calibrations: Mapping[str, Calibration]) -> Scored:
    related = (one for one in series if one.device.name in RELATIVES)
    return _priced((one, calibrations[RELATIVES[one.device.name]]) for one in related)


def _priced(pairs: Iterable[tuple[Series, Calibration]]) -> Scored:
    """Send and receive, and PCIe, have one typical device each, and so no fit once that is left out."""
    fits = ((one, borrowed(calibration, one)) for one, calibration in pairs)
    return [(one, one.predict_us(fit)) for one, fit in fits if fit]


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
    series = sound(load())
    by_shape, by_architecture = shapes_left_out(series), architecture_left_out(series)
    by_relative = from_relative(series, {name: load_device(name).calibration for name in RELATIVES})
    columns = {
        "Roofline": [(one, one.predict_us(FIT_TYPES[one.family.name]())) for one in series],
        "Shapes left out": by_shape,
        "Device left out": by_relative
        + [pair for pair in by_architecture if pair[0].device.name not in RELATIVES],
        "Architecture left out": by_architecture,
    }
    print("Median error (90th percentile), in percent\n")
    print(f"| Family | Rows | Scored by shape | {' | '.join(columns)} | Shapes left out, all engines |")
    for family in FAMILIES:
        cells = [
            [(s, p) for s, p in scored if s.family is family and is_headline(s)]
            for scored in columns.values()
        ]
        cells.append([(s, p) for s, p in by_shape if s.family is family])
        counts = [f"{sum(len(s) for s, _ in cell):,}" for cell in cells[:2]]
        errors = [f"{e['median_error_pct']} ({e['p90_error_pct']:.0f})" for e in map(summary, cells)]
        print(f"| {' | '.join([family.name, *counts, *errors])} |")

    # The shapes that decode steps of real models have.
    pairs = [(s, p) for s, p in by_shape if s.family.name == "gemm" and is_headline(s)]
    masks = [(s.columns["m"] <= 512) & (np.minimum(s.columns["n"], s.columns["k"]) >= 1024) for s, _ in pairs]
    chosen = [(s.subset(mask), p[mask]) for (s, p), mask in zip(pairs, masks, strict=True)]
    print(f"\nGEMM with m up to 512 and n and k from 1,024, shapes left out: {summary(chosen)}")


if __name__ == "__main__":
    main()
