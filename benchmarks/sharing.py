"""Fits that the devices of a family share, so that none of them is slower than a lesser one by chance."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from reference_kernels import is_thin, is_typical

from tensor_cast.calibration.fitting import fit_series
from tensor_cast.calibration.kernel_fit import FEWEST_ROWS, NARROWEST_SPAN
from tensor_cast.calibration.measurements import KernelSeries
from tensor_cast.device.fits import CollectiveFit, Fit


class Family(NamedTuple):
    """`DeviceFamily` explains the fields that the two have in common."""

    timed: tuple[str, ...]
    kin: tuple[str, ...] = ()
    """Devices of another generation that were timed with the same kernels."""
    members: tuple[str, ...] = ()
    borrowers: tuple[str, ...] = ()


# A family without members is named after its architecture.
DEVICE_FAMILIES = {
    "ada": Family(("L40S",)),
    "ampere": Family(("A100", "A100_40GB"), borrowers=("ampere_ga10x", "turing", "volta")),
    "blackwell": Family(("B200", "GB200"), borrowers=("rubin",)),
    "blackwell_rtx": Family(("RTX_PRO_6000",)),
    "cdna3": Family(("MI300X", "MI325X"), kin=("MI355X",), borrowers=("cdna2",)),
    "cdna4": Family(("MI355X",), kin=("MI300X", "MI325X")),
    "hopper": Family(("GH200", "H100", "H200", "H800")),
    "xe2": Family(("ARC_B60",), borrowers=("xe_hpg",)),
    # These have a fraction of their architecture's arithmetic for each byte, and come far nearer to its peak.
    "h20": Family(("H20",), members=("H20", "H20_141GB")),
    "rtx_4090": Family(("RTX_4090",), members=("RTX_4090",)),
}


def family_of(device: str) -> Family:
    return next(family for family in DEVICE_FAMILIES.values() if device in family.timed)


def sharers(family: Family, like: KernelSeries, series: Sequence[KernelSeries]) -> list[KernelSeries]:
    """Return the family's series of one kernel. An untypical one counts only if all of them are."""
    timed = [one for one in series if one.device.name in family.timed + family.kin]
    same = [one for one in timed if one.family is like.family and (one.key == like.key or _lends(one, like))]
    return list(filter(is_typical, same)) or same


def _lends(series: KernelSeries, borrower: KernelSeries) -> bool:
    """A few products of any library show a regime, such as huge shapes, that another series may miss."""
    return (
        series.family.name == "gemm" and is_thin(series) and series.wanted.variant == borrower.wanted.variant
    )


def fit_shared(family: Family, series: Sequence[KernelSeries], prior: Fit, rates_only: bool = False) -> Fit:
    """Make one fit of all the series.

    Where they span generations, the family's own set the rates if they can.
    """
    shared = fit_series(series, prior, is_thin=rates_only)
    own = [one for one in series if one.device.name in family.timed]
    if not any(map(_shows_its_rates, own)) or len(own) == len(series) or isinstance(shared, CollectiveFit):
        return shared
    refitted = fit_series(own, shared, is_thin=True)
    return replace(refitted, rows=shared.rows)


def _shows_its_rates(series: KernelSeries) -> bool:
    times_us = series.latency_us
    return len(series) >= FEWEST_ROWS and bool(times_us.max() >= NARROWEST_SPAN * times_us.min())
