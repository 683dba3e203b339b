"""Scoring a profile against kernel timings, and fitting one to them."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

import numpy as np
import yaml

from tensor_cast.calibration.families import KernelFamily
from tensor_cast.calibration.fitting import fit_series
from tensor_cast.calibration.measurements import FEWEST_GROUPS, Floats, KernelSeries, family_of, read_series
from tensor_cast.cost.lookup import Found, find_fit, states_its_costs
from tensor_cast.device.fits import FIT_TYPES, Calibration, Fit
from tensor_cast.device.profile import DeviceProfile
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row, Table

Tables = Sequence[tuple[str, Table]]
"""Each with its path."""

FOLDS = 4
FEWEST_ROWS = 12
NARROWEST_SPAN = 3
"""Slowest row over fastest. Within less, a kernel's floor cannot be told from its rate."""
FASTEST = 2
"""No fit beats the datasheet, so it cannot follow a series whose median row does that so many times."""


class Fitted(NamedTuple):
    series: KernelSeries
    fit: Fit
    held_out_us: Floats
    """Each row as predicted by a fit that did not see its shape group."""


def predict_us(series: KernelSeries) -> tuple[Floats, Found]:
    """With the device's profile as it stands."""
    found = find_fit(series.device, series.wanted)
    fit = _as_timed(found.fit, series, own=found.kind == "measured")
    return series.predict_us(fit, states_its_costs(series.device, found.kind)), found


def validate(tables: Tables, device: DeviceProfile | None) -> tuple[list[Record], list[Record]]:
    """Each row with its prediction, and the errors by device and family."""
    records: list[Record] = []
    pairs: dict[tuple[str, str], list[Floats]] = {}
    for path, table in tables:
        family, rows = family_of(path, table.columns), _rows(path, table)
        for series in read_series(family, rows, device):
            predicted, found = predict_us(series)
            for index, position in enumerate(series.positions):
                rows[position].cells |= series.numbers(index) | {
                    "predicted_us": float(f"{predicted[index]:.5g}"),
                    "basis": found.kind,
                    "fit": found.series,
                }
            pairs.setdefault((series.device.name, family.name), []).append(
                np.stack([predicted, series.latency_us])
            )
        records += [row.cells for row in rows]
    if len(pairs) > 1:
        pairs["all", "all"] = [pair for group in pairs.values() for pair in group]
    summary = []
    for (name, family_name), group in pairs.items():
        predicted, measured = np.concatenate(group, axis=1)
        timed = ~np.isnan(measured)
        errors = error_summary(predicted[timed], measured[timed]) if timed.any() else {}
        summary.append({"device": name, "family": family_name, "rows": len(predicted), **errors})
    return records, summary


def error_summary(predicted: Floats, measured: Floats) -> dict[str, float]:
    errors = 100 * (predicted / measured - 1)
    sizes = np.abs(errors)
    figures = np.median(sizes), np.mean(sizes), np.percentile(sizes, 90), np.median(errors)
    names = ("median_error_pct", "mean_error_pct", "p90_error_pct", "bias_pct")
    return {name: round(float(figure), 1) for name, figure in zip(names, figures, strict=True)}


def shortfall(series: KernelSeries) -> str | None:
    """What a series lacks to be fitted and scored."""
    if len(series) < FEWEST_ROWS:
        return f"{len(series)} rows, where {FEWEST_ROWS} are needed"
    if len(set(series.groups)) < FEWEST_GROUPS:
        return f"{len(set(series.groups))} of the {FEWEST_GROUPS} {series.family.shape_name} needed"
    if series.latency_us.max() < NARROWEST_SPAN * series.latency_us.min():
        return f"no sizes far enough apart to differ {NARROWEST_SPAN} times in latency"
    speed = np.median(series.predict_us(FIT_TYPES[series.family.name]()) / series.latency_us)
    if speed > FASTEST:
        return (
            f"timings {speed:,.1f} times as fast as the datasheet of {series.device.name} allows "
            "(check the device, and that latency_us is in microseconds)"
        )
    return None


def fittable_series(tables: Tables, device: DeviceProfile) -> tuple[list[KernelSeries], list[str]]:
    """The device's series that have enough data, and what each of the others lacks."""
    rows_by_family: dict[str, tuple[KernelFamily, list[Row]]] = {}
    for path, table in tables:
        family = family_of(path, table.columns)
        if "latency_us" not in table.columns:
            raise InputError(f"{path} has no column latency_us, so there is nothing to fit")
        rows_by_family.setdefault(family.name, (family, []))[1].extend(_rows(path, table))

    # Rows of a single device are taken for this one, whatever they call it.
    named = {_device_of(row) for _, rows in rows_by_family.values() for row in rows} - {""}
    wanted = {"", device.name.upper()} if len(named) > 1 else {"", *named}
    if named and not named & wanted:
        raise InputError(
            f"the tables hold rows of {', '.join(sorted(named))}, and none of {device.name}; "
            "keep one device's rows"
        )
    usable, skipped = [], []
    for family, rows in rows_by_family.values():
        timed = [row for row in rows if _device_of(row) in wanted and (row.fault or row.has("latency_us"))]
        for series in read_series(family, timed, device):
            if lack := shortfall(series):
                skipped.append(f"{family.name} {series.key}, which has {lack}")
            else:
                usable.append(series)
    if not usable:
        raise InputError(f"too little data to fit: {'; '.join(skipped[:3]) or 'no row has a latency_us'}")
    return usable, skipped


def prior_of(series: KernelSeries) -> Fit:
    """What the device's kernel model says now. Flat efficiencies are no model to start from."""
    device = series.device.model_copy(update={"efficiency": None})
    fit: Fit = find_fit(device, series.wanted._replace(kernel=None)).fit
    return replace(_as_timed(fit, series, own=False), timed_on="")


def fold_of_groups(groups: Sequence[tuple[float, ...]]) -> dict[tuple[float, ...], int]:
    shapes = sorted(set(groups))
    return dict(zip(shapes, np.random.default_rng(0).permutation(len(shapes)) % FOLDS, strict=True))


def calibrate(series: KernelSeries) -> Fitted:
    prior = prior_of(series)
    fold_of = fold_of_groups(series.groups)
    folds = np.array([fold_of[shape] for shape in series.groups])
    held_out_us = np.empty(len(series))
    for fold in np.unique(folds):
        partial_fit = fit_series([series.subset(folds != fold)], prior)
        held_out_us[folds == fold] = series.subset(folds == fold).predict_us(partial_fit)
    error_pct = error_summary(held_out_us, series.latency_us)["median_error_pct"]
    fit = replace(fit_series([series], prior), median_error_pct=error_pct)
    return Fitted(series, fit, held_out_us)


def compare(fitted: Sequence[Fitted]) -> list[Record]:
    """Median errors of the profile as it was, and of the fits on the groups that they left out."""
    times = [np.stack([f.series.latency_us, predict_us(f.series)[0], f.held_out_us]) for f in fitted]
    names = [(f.series.family.name, f.series.key) for f in fitted]
    return [
        {
            "family": family,
            "series": key,
            "rows": len(measured),
            "before_pct": error_summary(before, measured)["median_error_pct"],
            "after_pct": error_summary(after, measured)["median_error_pct"],
        }
        for (family, key), (measured, before, after) in zip(
            [*names, ("all", "")], [*times, np.hstack(times)], strict=True
        )
    ]


def calibration_of(fitted: Sequence[Fitted], earlier: Calibration) -> Calibration:
    families = {family: dict(by_key) for family, by_key in earlier}
    for series, fit, _ in fitted:
        families[series.family.name][series.key] = fit
    return Calibration.model_validate(families)


def with_calibration(profile_text: str, calibration: Calibration) -> str:
    """Replace the calibration in a profile's text, and leave the rest as its author wrote it."""
    families = {
        family: {key: _parameters(by_key[key]) for key in sorted(by_key)}
        for family, by_key in calibration
        if by_key
    }
    section = yaml.safe_dump({"calibration": families}, default_flow_style=None, sort_keys=False, width=100)
    rest = re.sub(r"(?ms)^calibration *:.*?(?=^[^\s#]|\Z)", "", profile_text)
    return f"{rest.rstrip()}\n{section}"


def _rows(path: str, table: Table) -> list[Row]:
    rows = list(table.rows)
    if not rows:
        raise InputError(f"{path} has a header and no rows")
    return rows


def _device_of(row: Row) -> str:
    return row.text("device").upper() if row.has("device") else ""


def _parameters(fit: Fit) -> dict[str, Any]:
    return {f.name: getattr(fit, f.name) for f in fields(fit) if getattr(fit, f.name) != f.default}


def _as_timed(fit: Fit, series: KernelSeries, own: bool) -> Fit:
    """A borrowed fit brings its benchmark's habits along, and `tcast bench` has none of them."""
    if own:
        return fit
    replay_us = 0.0 if series.wanted.engine == "eager" else fit.replay_us
    return replace(fit, replay_us=replay_us, dispatch_us=fit.dispatch_us if series.ungraphed else 0.0)
