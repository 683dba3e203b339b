"""Kernel error on shapes and devices that a fit has not seen: python benchmarks/kernel_accuracy.py

It writes its tables into benchmarks/RESULTS.md.
The pooled fits, which every device's fit starts from, are made again without what is left out.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from doc_tables import write_table
from pooling import pool
from reference_kernels import is_typical, load, poolable, sound
from sharing import family_of, fit_shared, sharers

from tensor_cast.calibration.families import FAMILIES
from tensor_cast.calibration.fitting import fit_series
from tensor_cast.calibration.kernel_fit import FEWEST_ROWS, error_summary, prior_of
from tensor_cast.calibration.measurements import FEWEST_GROUPS, Floats, KernelSeries
from tensor_cast.cost.lookup import _best, _candidates
from tensor_cast.device.fits import FIT_TYPES, Calibration, Fit
from tensor_cast.device.registry import load_device

FOLDS = 5
HEADLINE_DEVICES = ("A100", "H100", "H200", "B200", "L40S")
RELATIVES = {"H100": "H200", "H200": "H100", "B200": "GB200", "GB200": "B200"}

Scored = list[tuple[KernelSeries, Floats]]


def borrowed(calibration: Calibration, series: KernelSeries) -> Any:
    wanted = series.wanted._replace(kernel=None)
    found = (_best(calibration, wanted, variants)[1] for variants in _candidates(wanted.variant, ()))
    return next(filter(None, found), None)


def shapes_left_out(series: list[KernelSeries]) -> Scored:
    """A shape group is left out on every device at once."""
    fold_of = {}
    for kernels in FAMILIES:
        shapes = sorted({shape for one in series if one.family is kernels for shape in one.shapes})
        folds = np.random.default_rng(0).permutation(len(shapes)) % FOLDS
        fold_of[kernels.name] = dict(zip(shapes, folds, strict=True))
    scored = []
    for fold in range(FOLDS):
        masks = [
            np.array([fold_of[one.family.name][shape] == fold for shape in one.shapes]) for one in series
        ]
        splits = list(zip(series, masks, strict=True))
        seen = [one.subset(~unseen) for one, unseen in splits if not unseen.all()]
        shared = pool(poolable(seen))
        for one, unseen in splits:
            # Without its only shape or two, a kernel is not a fit's to predict.
            if unseen.any() and len(set(one.shapes)) >= FEWEST_GROUPS:
                fit = borrowed(shared, one)
                family = family_of(one.device.name)
                kept = sharers(family, one, seen)
                if sum(map(len, kept)) >= FEWEST_ROWS:
                    fit = fit_shared(family, kept, fit)
                scored.append((one.subset(unseen), one.subset(unseen).predict_us(fit)))
    return scored


def further_shapes_left_out(more: list[KernelSeries], others: list[KernelSeries]) -> Scored:
    """Each series in turn, from the pooled fits. One with too few shapes leaves out its other groups."""
    scored = []
    for one in more:
        by_shape = len(set(one.shapes)) >= FEWEST_GROUPS
        shapes = sorted(set(_labels(one, by_shape)))
        if len(one) < FEWEST_ROWS or len(shapes) < 2:
            continue
        family = family_of(one.device.name)
        folds = np.random.default_rng(0).permutation(len(shapes)) % FOLDS
        for left_out in (np.array(shapes)[folds == fold] for fold in set(folds)):
            kin = sharers(family, one, [*more, *others])
            masks = [(other, np.isin(_labels(other, by_shape), left_out)) for other in kin]
            seen = [other.subset(~unseen) for other, unseen in masks if not unseen.all()]
            unseen_rows = one.subset(np.isin(_labels(one, by_shape), left_out))
            scored.append((unseen_rows, unseen_rows.predict_us(fit_shared(family, seen, prior_of(one)))))
    return scored


def _labels(series: KernelSeries, by_shape: bool) -> list[str]:
    return list(map(str, series.shapes if by_shape else series.groups))


def architecture_left_out(series: list[KernelSeries]) -> Scored:
    """As for a device of which only the datasheet is known."""
    architectures = {one.device.name: load_device(one.device.name).architecture for one in series}
    scored = []
    for architecture in sorted(set(architectures.values()), key=str):
        shared = pool(poolable([one for one in series if architectures[one.device.name] != architecture]))
        scored += _priced((one, shared) for one in series if architectures[one.device.name] == architecture)
    return scored


def from_relative(series: list[KernelSeries]) -> Scored:
    """As for a device whose family's fits have only the timings of another device."""
    related = [one for one in series if one.device.name in RELATIVES]
    fits: dict[str, dict[str, dict[str, Fit]]] = {name: {} for name in RELATIVES}
    for one in related:
        if len(one) >= FEWEST_ROWS and is_typical(one):
            fit = fit_series([one], prior_of(one))
            fits[one.device.name].setdefault(one.family.name, {})[one.key] = fit
    calibrations = {name: Calibration.model_validate(own) for name, own in fits.items()}
    return _priced((one, calibrations[RELATIVES[one.device.name]]) for one in related)


def _priced(pairs: Iterable[tuple[KernelSeries, Calibration]]) -> Scored:
    """Send and receive, and PCIe, have one typical device each, and so no fit once that is left out."""
    fits = ((one, borrowed(calibration, one)) for one, calibration in pairs)
    return [(one, one.predict_us(fit)) for one, fit in fits if fit]


def is_headline(series: KernelSeries) -> bool:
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
    by_relative = from_relative(series)
    columns = {
        "Datasheet roofline": [(one, one.predict_us(FIT_TYPES[one.family.name]())) for one in series],
        "Shapes left out": by_shape,
        "Device left out": by_relative
        + [pair for pair in by_architecture if pair[0].device.name not in RELATIVES],
        "Architecture left out": by_architecture,
    }
    rows = []
    for family in FAMILIES:
        cells = [
            [(s, p) for s, p in each if s.family is family and is_headline(s)] for each in columns.values()
        ]
        if cells[0]:
            rows.append([f"`{family.name}`", _rows(cells[0]), _rows(cells[1]), *map(_errors, cells)])
    write_table("kernels", ["Family", "Rows", "Scored by shape", *columns], rows)

    more = load("more_kernels")
    scored, rows = further_shapes_left_out(more, series), []
    for name in [*(family.name for family in FAMILIES), None]:
        if own := [pair for pair in scored if name in (None, pair[0].family.name)]:
            total = sum(len(one) for one in more if name in (None, one.family.name))
            devices = ", ".join(sorted({one.device.name for one, _ in own})) if name else ""
            rows.append([f"`{name}`" if name else "All", devices, f"{total:,}", _rows(own), _errors(own)])
    write_table("more kernels", ["Family", "Devices", "Rows", "Scored", "Shapes left out"], rows)


def _rows(scored: Scored) -> str:
    return f"{sum(len(one) for one, _ in scored):,}"


def _errors(scored: Scored) -> str:
    return "{median_error_pct:.1f} / {mean_error_pct:.0f} / {p90_error_pct:.0f}".format(**summary(scored))


if __name__ == "__main__":
    main()
