"""Fits ranges to the errors on runs that a fit left out. Serving, training and diffusion share this rule."""

import math
from collections import Counter
from collections.abc import Collection, Sequence, Set
from typing import NamedTuple

import numpy as np

from tensor_cast.files.records import Record
from tensor_cast.uncertainty.accuracy import COVERAGE, WIDEST, Spread, product_of
from tensor_cast.uncertainty.factors import Array

SOURCE_RUNS = 10
"""No source counts for more than so many runs."""
FEWEST_RUNS = 15
"""A trait that fewer runs have is not ranged apart."""
KIND_PULL = 8.0
"""How firmly a kind of question is held to everyone's range if one source has it. More sources loosen it."""
SMOOTHING = 0.15
"""In the logarithm of a residual. Without it, one source at the edge of a range would move that by leaps."""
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
    """
    spreads = _quantile_spreads(residuals, apart, kinds)
    sources = sorted({each.source for each in residuals})
    if len(sources) < FOLDS:
        return spreads
    without: dict[str, list[Spread]] = {}
    for fold in range(FOLDS):
        unseen = sources[fold::FOLDS]
        fitted = _quantile_spreads([each for each in residuals if each.source not in unseen], apart, kinds)
        without |= {source: list(map(Spread.model_validate, fitted)) for source in unseen}
    ranges = [product_of(without[each.source], each.traits) for each in residuals]
    for side, sign in _SIDES.items():
        shares = [
            sign * each.value / min(getattr(ends, side), WIDEST)
            for each, ends in zip(residuals, ranges, strict=True)
        ]
        widening = percentile([each.source for each in residuals], shares, 100 * _INSIDE_A_SIDE)
        spreads[0][side] = _short(spreads[0][side] * max(1, widening))
    return spreads


def _quantile_spreads(
    residuals: Sequence[Residual], apart: Collection[str], kinds: Collection[str]
) -> list[Record]:
    """Return the `Spread`s that hold the very residuals which they are fitted to."""
    counts = Counter(trait for each in residuals for trait in each.traits)
    traits = [trait for trait in apart if counts[trait] >= FEWEST_RUNS] + list(filter(counts.get, kinds))
    members = np.array([[1, *(trait in each.traits for trait in traits)] for each in residuals], float)
    sources = Counter(trait for trait in traits for _ in {e.source for e in residuals if trait in e.traits})
    doubt = np.array([0, *((trait in kinds) / sources[trait] for trait in traits)])
    values = np.array([each.value for each in residuals])
    weight = weights([each.source for each in residuals])

    def fitted(sizes: Array, share: float) -> Array:
        logs = np.log(np.clip(sizes, NARROWEST, WIDEST))
        return _quantile_fit(members, logs, weight, share, KIND_PULL * doubt)

    # As in a prediction interval, what n sources show of a kind leaves 1/n of its variance in doubt.
    logs = {
        side: fitted(sign * values, _INSIDE_A_SIDE) + np.log1p(doubt) / 2 for side, sign in _SIDES.items()
    }
    logs["median"] = fitted(abs(values), 0.5)
    return [
        {"when": when} | {side: _short(math.exp(log[index])) for side, log in logs.items()}
        for index, when in enumerate([[], *([trait] for trait in traits)])
    ]


def weights(sources: Sequence[str]) -> Array:
    sizes = Counter(sources)
    return np.array([min(1, SOURCE_RUNS / sizes[source]) for source in sources])


def percentile(sources: Sequence[str], values: Sequence[float], percent: float = 50) -> float:
    return float(np.percentile(values, percent, weights=weights(sources), method="inverted_cdf"))


def _quantile_fit(members: Array, values: Array, weight: Array, share: float, pulls: Array) -> Array:
    """Return the coefficients of a smoothed quantile regression, with a ridge on each."""
    from scipy.optimize import minimize
    from scipy.special import expit

    def loss(coefficients: Array) -> tuple[float, Array]:
        misses = (values - members @ coefficients) / SMOOTHING
        pinball = SMOOTHING * (share * misses + np.logaddexp(0, -misses))
        slopes = members.T @ (weight * (expit(-misses) - share))
        return weight @ pinball + pulls @ coefficients**2, slopes + 2 * pulls * coefficients

    coefficients: Array = minimize(loss, np.zeros(len(pulls)), jac=True, method="L-BFGS-B").x
    # Smoothing moves the level outwards, so the first coefficient is set to the exact quantile.
    coefficients[0] += np.quantile(
        values - members @ coefficients, share, weights=weight, method="inverted_cdf"
    )
    return coefficients


def _short(value: float) -> float:
    return float(f"{value:.3g}")
