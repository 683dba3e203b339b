"""Fits ranges to the errors on runs that a fit left out. Serving, training and diffusion share this rule."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from tensor_cast.files.records import Record
from tensor_cast.uncertainty.accuracy import COVERAGE, WIDEST, Spread, product_of
from tensor_cast.uncertainty.factors import Array

SOURCE_RUNS = 10
"""No source counts for more than so many runs."""
FEWEST_RUNS = 15
"""A trait that fewer runs have gets no range of its own."""
KIND_RUNS = 2.0
"""A kind of question gets a factor on its range only if that puts over so many runs right."""
NARROWEST = 0.02
FOLDS = 8
"""With fewer sources than folds, one of them would decide the widening, so there is none."""
_SIDES = {"below": -1, "above": 1}
_INSIDE_A_SIDE = (1 + COVERAGE) / 2


class Residual(NamedTuple):
    value: float
    """In the terms of a `Range`."""
    source: str
    """Runs of one source share their faults."""
    traits: Set[str] = frozenset()


def fit_spreads(
    residuals: Sequence[Residual], apart: Collection[str] = (), kinds: Collection[str] = ()
) -> list[Record]:
    """Return the `Spread` of all runs, of each trait that is ranged `apart`, and of the `kinds` that differ.

    Ranges hold fewer runs of a source that they have not seen, so they are widened until they hold enough.
    A trait that is ranged `apart`, and that enough sources have, is widened for its own runs.
    """
    costs = dict.fromkeys(apart, 0.01) | dict.fromkeys(kinds, KIND_RUNS)
    spreads = _quantile_spreads(residuals, costs)
    sources = sorted({each.source for each in residuals})
    if len(sources) < FOLDS:
        return spreads
    without: dict[str, list[Spread]] = {}
    for fold in range(FOLDS):
        unseen = sources[fold::FOLDS]
        fitted = _quantile_spreads([each for each in residuals if each.source not in unseen], costs)
        without |= {source: list(map(Spread.model_validate, fitted)) for source in unseen}
    ranges = [product_of(without[each.source], each.traits) for each in residuals]
    with_own = [
        spread
        for spread in spreads[1:]
        if (trait := spread["when"][0]) in apart
        and len({each.source for each in residuals if trait in each.traits}) >= FOLDS
    ]
    members = np.array([[spread["when"][0] in each.traits for each in residuals] for spread in with_own])
    values, weight = (
        np.array([each.value for each in residuals]),
        weights([each.source for each in residuals]),
    )
    is_usual = ~members.any(axis=0)
    for side, sign in _SIDES.items():
        shares = sign * values / np.minimum([getattr(ends, side) for ends in ranges], WIDEST)
        usual = _widening(shares, weight * is_usual if is_usual.any() else weight)
        spreads[0][side] = _short(spreads[0][side] * usual)
        for spread, is_member in zip(with_own, members, strict=True):
            spread[side] = _short(spread.get(side, 1) * _widening(shares, weight * is_member) / usual)
    return spreads


def _widening(shares: Array, weight: Array) -> float:
    """Each share is a residual over one side of a range that has not seen its source."""
    return max(1, float(np.percentile(shares, 100 * _INSIDE_A_SIDE, weights=weight, method="inverted_cdf")))


def _quantile_spreads(residuals: Sequence[Residual], costs: Mapping[str, float]) -> list[Record]:
    """Return the `Spread`s that hold the very residuals which they are fitted to."""
    counts = Counter(trait for each in residuals for trait in each.traits)
    traits = [trait for trait in costs if counts[trait] >= FEWEST_RUNS]
    members = np.array([[1, *(trait in each.traits for trait in traits)] for each in residuals], float)
    lasso = np.array([0, *map(costs.get, traits)])
    values, weight = (
        np.array([each.value for each in residuals]),
        weights([each.source for each in residuals]),
    )
    sides = {side: (sign * values, _INSIDE_A_SIDE) for side, sign in _SIDES.items()}
    sides["median"] = abs(values), 0.5
    logs = {
        side: _quantile_fit(members, np.log(np.clip(sizes, NARROWEST, WIDEST)), weight, share, lasso)
        for side, (sizes, share) in sides.items()
    }
    spreads = []
    for index, when in enumerate([[], *([trait] for trait in traits)]):
        factors = {
            side: _short(math.exp(log[index]))
            for side, log in logs.items()
            if not when or abs(log[index]) > 0.01
        }
        if factors:
            spreads.append({"when": when} | factors)
    return spreads


def weights(sources: Sequence[str]) -> Array:
    sizes = Counter(sources)
    return np.array([min(1, SOURCE_RUNS / sizes[source]) for source in sources])


def percentile(sources: Sequence[str], values: Sequence[float], percent: float = 50) -> float:
    return float(np.percentile(values, percent, weights=weights(sources), method="inverted_cdf"))


def _quantile_fit(members: Array, values: Array, weight: Array, share: float, costs: Array) -> Array:
    """Quantile regression with a lasso, from the dual of its linear program, which has far fewer rows."""
    from scipy.optimize import linprog

    bounds = np.transpose([(share - 1) * weight, share * weight])
    dual = linprog(-values, np.vstack([members.T, -members.T]), np.tile(costs, 2), bounds=bounds)
    above, below = np.split(dual.ineqlin.marginals, 2)
    return np.asarray(below - above)


def _short(value: float) -> float:
    return float(f"{value:.3g}")
