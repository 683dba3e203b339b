"""Fits shared by all measured devices, for those that were not measured."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tensor_cast.calibration.fitting import STARTS, fit_series
from tensor_cast.calibration.measurements import KernelSeries
from tensor_cast.device.fits import FIT_TYPES, Calibration, CollectiveFit, Fit

ROWS_PER_SERIES = 200
"""So that the device with the longest table does not outvote the others."""


def pool(series: Sequence[KernelSeries], others: Sequence[KernelSeries] = ()) -> Calibration:
    """`others` lend only what they show of networks."""
    starts = STARTS | {CollectiveFit: _with_network([*series, *others])}
    pools: dict[tuple[str, str], list[KernelSeries]] = {}
    for one in series:
        sample = np.random.default_rng(0).permutation(len(one))[:ROWS_PER_SERIES]
        engine = "nccl" if one.family.name == "expert_dispatch" else one.wanted.engine
        key = f"{one.wanted.variant}.{engine}"
        pools.setdefault((one.family.name, key), []).append(one.subset(sample))
    fitted: dict[str, dict[str, Fit]] = {}
    for (family, key), members in sorted(pools.items()):
        fitted.setdefault(family, {})[key] = fit_series(members, starts[FIT_TYPES[family]])
    return Calibration.model_validate(fitted)


def _with_network(series: Sequence[KernelSeries]) -> Fit:
    """The few series that cross a network speak for the collectives that were timed within a node."""
    start = STARTS[CollectiveFit]
    crossing = [
        one for one in series if one.family.name == "collective" and one.columns["num_nodes"].max() > 1
    ]
    fit = fit_series(crossing, start) if crossing else start
    return replace(start, **{name: value for name, value in vars(fit).items() if name.startswith("network")})
