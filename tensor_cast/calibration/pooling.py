"""Fits shared by all measured devices, for those that were not measured."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tensor_cast.calibration.fitting import STARTS, fit_series
from tensor_cast.calibration.measurements import Series
from tensor_cast.cost.lookup import FIT_TYPES
from tensor_cast.device.fits import AttentionFit, Calibration, CollectiveFit, Fit

ROWS_PER_SERIES = 200
"""So that the device with the longest table does not outvote the others."""


def pool(series: Sequence[Series]) -> Calibration:
    starts = STARTS | {
        AttentionFit: replace(STARTS[AttentionFit], replay_us=_replay_us(series)),
        CollectiveFit: _with_network(series),
    }
    pools: dict[tuple[str, str], list[Series]] = {}
    for one in series:
        sample = np.random.default_rng(0).permutation(len(one))[:ROWS_PER_SERIES]
        key = f"{one.wanted.variant}.{one.wanted.engine}"
        pools.setdefault((one.family.name, key), []).append(one.subset(sample))
    fitted: dict[str, dict[str, Fit]] = {}
    for (family, key), members in sorted(pools.items()):
        fit = fit_series(members, starts[FIT_TYPES[family]])
        fitted.setdefault(family, {})[key] = replace(fit, rows=sum(map(len, members)))
    return Calibration.model_validate(fitted)


def _replay_us(series: Sequence[Series]) -> float:
    """Attention was timed one call to a graph and GEMM many, so their fastest calls differ by a replay."""
    fastest: dict[str, dict[str, float]] = {"attention_decode": {}, "gemm": {}}
    for one in series:
        if one.family.name in fastest:
            by_device = fastest[one.family.name]
            time_us = float(np.percentile(one.latency_us, 2))
            by_device[one.device.name] = min(time_us, by_device.get(one.device.name, np.inf))
    attention, gemm = fastest.values()
    gaps = [attention[device] - gemm[device] for device in attention if device in gemm]
    return round(max(float(np.median(gaps)), 0), 1) if gaps else 0.0


def _with_network(series: Sequence[Series]) -> Fit:
    """The few series that cross a network speak for the collectives that were timed within a node."""
    start = STARTS[CollectiveFit]
    crossing = [
        one for one in series if one.family.name == "collective" and one.columns["num_nodes"].max() > 1
    ]
    fit = fit_series(crossing, start) if crossing else start
    return replace(start, **{name: value for name, value in vars(fit).items() if name.startswith("network")})
