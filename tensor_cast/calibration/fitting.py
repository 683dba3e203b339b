"""Robust least squares on log time, drawn gently towards what was believed before."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from tensor_cast.calibration.measurements import Floats, KernelSeries
from tensor_cast.device.fits import AttentionFit, CollectiveFit, ExpertsFit, Fit, GemmFit, StreamFit

PRIOR_WEIGHT = 0.05
"""Moving a parameter by a factor of e costs as much as missing one row by 5%."""
OUTLIER_ERROR = 0.04
"""Errors beyond this count by their size and not by its square."""
_STEP = 1e-5

_COMMON: dict[str, Any] = {
    "compute_efficiency": 0.8,
    "memory_efficiency": 0.85,
    "sharpness": 2.5,
    "ramp_us": 1,
    "cache_speedup": 1.5,
    "cache_reach": 0.5,
}

# Where a search from nothing starts: orders of magnitude. Only the parameters named here are searched.
STARTS: dict[type[Fit], Fit] = {
    GemmFit: GemmFit(
        **_COMMON,
        floor_us=3,
        tile_rows=32,
        ragged_share=0.3,
        wave_share=0.2,
        pipeline_depth=100,
        throttling=0.1,
        repack_passes=0.03,
        feed_cost=0.4,
        depth_us=1.5,
        depth_exponent=0.7,
        large_tile_us=0.5,
        output_passes=0.2,
        input_passes=0.3,
        unaligned_cost=0.03,
    ),
    AttentionFit: AttentionFit(
        **_COMMON,
        floor_us=6,
        tile_rows=16,
        tile_keys=100,
        window_keys=30,
        softmax_flops=10,
        wide_head_cost=0.05,
        sequence_us=0.5,
        block_us=1.5,
        token_us=0.1,
        walk_us=5,
        split_keys=1000,
        serial_us=3,
        serial_exponent=0.7,
        query_passes=0.4,
        write_passes=2,
        unskipped_share=0.005,
    ),
    ExpertsFit: ExpertsFit(
        **_COMMON,
        floor_us=12,
        tile_rows=32,
        ragged_rows=16,
        tile_columns=64,
        pipeline_depth=100,
        reread_passes=0.3,
        up_depth_us=1.5,
        down_depth_us=3,
        local_passes=1,
        global_passes=0.5,
        inner_passes=0.3,
        token_passes=2,
        sort_us=4,
        sort_exponent=0.3,
        expert_us=0.01,
    ),
    StreamFit: StreamFit(**_COMMON, floor_us=3, row_us=0.1, serial_us=1, serial_exponent=0.9),
    CollectiveFit: CollectiveFit(
        floor_us=4,
        sharpness=6,
        tree_step_us=1,
        tree_efficiency=0.3,
        ring_setup_us=5,
        ring_step_us=0.7,
        ring_efficiency=0.5,
        bulk_setup_us=25,
        bulk_step_us=2,
        bulk_efficiency=0.75,
        scaling=0.99,
        wide_scaling=0.99,
        network_step_us=10,
        network_efficiency=0.7,
    ),
}


_MAIN = ("floor_us", "compute_efficiency", "memory_efficiency")
_MAIN_OF_COLLECTIVES = (
    "floor_us",
    "ring_step_us",
    "bulk_efficiency",
    "network_step_us",
    "network_efficiency",
)


def searched(fit_type: type[Fit]) -> list[str]:
    return [
        field.name for field in fields(fit_type) if getattr(STARTS[fit_type], field.name) != field.default
    ]


def fit_series(series: Sequence[KernelSeries], prior: Fit, is_thin: bool = False) -> Fit:
    """One fit for all the series, which may be of different devices.

    A thin one, or one with no more rows than there are parameters, moves only the floor and the rates.
    """
    from scipy.optimize import least_squares

    start = STARTS[type(prior)]
    names = searched(type(prior))
    if is_thin or sum(map(len, series)) <= len(names):
        names = list(_MAIN_OF_COLLECTIVES if isinstance(prior, CollectiveFit) else _MAIN)
    believed = [getattr(prior if 0 < getattr(prior, name) < np.inf else start, name) for name in names]
    replays_us = [prior.replay_us if one.replay_us is None else one.replay_us for one in series]
    prior = replace(prior, dispatch_us=0.0, replay_us=float(np.median(replays_us)))
    if any(one.ungraphed for one in series):
        names.append("dispatch_us")
        believed.append(min(one.latency_us.min() for one in series))
    low, high = np.log([_bounds(name, value) for name, value in zip(names, believed, strict=True)]).T
    centre = np.clip(np.log(believed), low + 1e-3, high - 1e-3)
    measured = np.log(np.concatenate([one.latency_us for one in series]))

    def residuals(logs: Floats) -> Floats:
        """For a row of candidates at a time, so that one evaluation gives the whole Jacobian."""
        fit = replace(prior, **dict(zip(names, np.exp(logs.T[..., np.newaxis]), strict=True)))
        predicted = np.concatenate([one.predict_us(fit) for one in series], axis=-1)
        return np.concatenate([np.log(predicted) - measured, PRIOR_WEIGHT * (logs - centre)], axis=-1)

    def jacobian(logs: Floats) -> Floats:
        values = residuals(logs + _STEP * np.eye(len(logs) + 1, len(logs), k=-1))
        return np.asarray((values[1:] - values[0]).T / _STEP)

    best = least_squares(
        residuals,
        centre,
        jacobian,
        (low, high),
        loss="soft_l1",
        f_scale=OUTLIER_ERROR,
        ftol=1e-3,
        max_nfev=60,
    )
    found: dict[str, Any] = {name: float(f"{x:.3g}") for name, x in zip(names, np.exp(best.x), strict=True)}
    if isinstance(prior, ExpertsFit):
        found["ep_rows"] = sum(int((one.columns["ep"] > 1).sum()) for one in series)
    return replace(prior, rows=len(measured), **found)


def _bounds(name: str, believed: float) -> tuple[float, float]:
    if name.endswith(("efficiency", "share")):
        return 1e-5, 1
    if name.endswith("exponent"):
        return 0.1, 1.1
    known = {
        "sharpness": (1, 12),
        "cache_speedup": (1, 8),
        "cache_reach": (0.2, 1.5),
        "throttling": (1e-3, 0.6),
    }
    return known.get(name, (believed / 1e3, believed * 1e4))
