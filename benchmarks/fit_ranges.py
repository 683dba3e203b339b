"""Fits the ranges that results quote to the errors on runs that were left out."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple, get_args

import numpy as np
from scipy.optimize import linprog

from tensor_cast.calibration.serving_score import Prediction
from tensor_cast.spec.load import Load
from tensor_cast.uncertainty.accuracy import (
    COVERAGE,
    FEATURES,
    OF_LATENCIES,
    WIDEST,
    Accuracy,
    Difference,
    Measure,
    Range,
    differences,
)
from tensor_cast.workload.requests import Floats

COLUMNS: dict[Measure, tuple[str, ...]] = {
    "ttft": ("ttft_ms", "ttft_p50_ms"),
    "ttft_tail": ("ttft_p99_ms",),
    "tpot": ("tpot_ms", "tpot_p50_ms"),
    "tpot_tail": ("tpot_p99_ms",),
    "e2e": ("e2e_s",),
    "throughput": ("output_tokens_per_s",),
    "kv_pool": ("kv_gib", "kv_tokens"),
}
"""A run is scored on the first that it has."""
SOURCE_RUNS = 10
"""No source counts for more than so many runs."""
FEWEST_RUNS = 15
"""For an engine, a vendor or a feature to count as measured."""
KINDS = ("tuning=vendor", "experts", "tp", "two_pools", "queued", "paced")
"""Unlike an engine or a vendor, each gets a factor only if that puts over `KIND_RUNS` right."""
KIND_RUNS = 2.0
BASE = ("engine=vllm", "vendor=nvidia")
NARROWEST = 0.02
FOLDS = 8
MOST_CORRELATION = 0.98


class Miss(NamedTuple):
    prediction: Prediction
    error_pct: float
    residual: float
    """In the terms of a `Range`, before the load widens that."""
    measured: float


def misses(predictions: Iterable[Prediction], measure: Measure) -> list[Miss]:
    found = []
    for each in predictions:
        column = next(filter(each.values.get, COLUMNS[measure]), None)
        if column:
            ratio = each.run.measured[column] / each.values[column]
            residual = (ratio - 1) * each.kv_pool_gib if measure == "kv_pool" else math.log(ratio)
            gain = each.load_gain if measure in OF_LATENCIES else 1
            found.append(Miss(each, 100 * (1 / ratio - 1), residual / gain, each.run.measured[column]))
    return found


def weights(found: Sequence[Miss], by_stack: bool = False) -> Floats:
    """`by_stack` takes each engine and vendor of a source for a source of its own."""
    sources = [(each.run.source, *sorted(_stack(each)) * by_stack) for each, *_ in found]
    sizes = Counter(sources)
    return np.array([min(1, SOURCE_RUNS / sizes[source]) for source in sources])


def _stack(prediction: Prediction) -> list[str]:
    return [trait for trait in prediction.traits if trait.startswith(("engine=", "vendor="))]


class Pair(NamedTuple):
    """Two runs of one source under one load, which differ in one kind of trait."""

    kind: Difference
    first: Miss
    second: Miss

    @property
    def predicted(self) -> float:
        """The logarithm of the ratio of their predictions."""
        return self.measured + self.error

    @property
    def measured(self) -> float:
        return math.log(self.first.measured / self.second.measured)

    @property
    def error(self) -> float:
        return math.log((100 + self.first.error_pct) / (100 + self.second.error_pct))


def pairs(runs: Sequence[Prediction]) -> list[Pair]:
    """They are compared in TPOT or, without it, in throughput."""
    alike = defaultdict(list)
    for measure in ("tpot", "throughput"):
        for each in misses(runs, measure):
            run, traits = each.prediction.run, each.prediction.traits
            if measure == "tpot" or not misses([each.prediction], "tpot"):
                load = (getattr(run.scenario, name) for name in Load.names())
                alike[
                    measure, run.source, run.scenario.engine, frozenset(FEATURES.keys() & traits), *load
                ].append(each)
    return [
        Pair(kinds[0], first, second)
        for group in alike.values()
        for first, second in combinations(group, 2)
        if len(kinds := differences(first.prediction.traits, second.prediction.traits)) == 1
        if _replicas(first) == _replicas(second)
    ]


def _replicas(miss: Miss) -> int:
    scenario = miss.prediction.run.scenario
    return scenario.num_devices // math.prod(
        getattr(scenario, name) or 1 for name in ("tp", "pp", "attention_dp")
    )


def fit_accuracy(runs: Sequence[Prediction], logs: Sequence[Prediction]) -> dict[str, Any]:
    """Return the `accuracy` of the shipped profile.

    Ranges hold fewer runs of a source that they have not seen, so they are widened until they hold enough.
    """
    content = _fit_to(runs, logs)
    sources, without = sorted({each.run.source for each in runs}), {}
    for fold in range(FOLDS):
        unseen = sources[fold::FOLDS]
        fitted = _fit_to([each for each in runs if each.run.source not in unseen], logs)
        without |= dict.fromkeys(unseen, Accuracy.model_validate(fitted))
    for measure in COLUMNS.keys() - {"kv_pool"}:
        found = misses(runs, measure)
        ranges = [without[each.run.source].ranges(each.traits)[measure] for each, *_ in found]
        shares = [
            max(-miss.residual / ends.below, miss.residual / ends.above)
            for miss, ends in zip(found, ranges, strict=True)
        ]
        base = content["spreads"][measure][0]
        for side in ("below", "above"):
            base[side] = _short(base.get(side, 1) * max(1, percentile(found, shares, 100 * COVERAGE)))
    return content | {"correlations": _correlations(pairs(runs), Accuracy.model_validate(content))}


def _correlations(found: Sequence[Pair], accuracy: Accuracy) -> dict[Difference, float]:
    """Each gives the ranges of its pairs' ratios their coverage. A kind with few pairs shares no error."""
    correlations = {}
    for kind in get_args(Difference):
        own = [pair for pair in found if pair.kind == kind]
        if len(own) >= FEWEST_RUNS:
            needed = [_greatest_correlation(pair, accuracy) for pair in own]
            enough = percentile([pair.first for pair in own], needed, 100 * (1 - COVERAGE))
            correlations[kind] = round(min(max(0, enough), MOST_CORRELATION), 2)
    return correlations


def _greatest_correlation(pair: Pair, accuracy: Accuracy) -> float:
    """Return the one at which the pair's ratio is at the end of its range."""
    first, second = (each.reach for each in ranges_of(pair, accuracy))
    return (first**2 + second**2 - pair.error**2) / (2 * first * second)


def ranges_of(pair: Pair, accuracy: Accuracy) -> list[Range]:
    both = [pair.first.prediction, pair.second.prediction]
    measure: Measure = "tpot" if misses(both, "tpot") else "throughput"
    return [accuracy.ranges(each.traits, each.load_gain)[measure] for each in both]


def percentile(found: Sequence[Miss], values: Sequence[float], percent: float = 50) -> float:
    return float(np.percentile(values, percent, weights=weights(found), method="inverted_cdf"))


def _short(value: float) -> float:
    return float(f"{value:.3g}")


def _fit_to(runs: Sequence[Prediction], logs: Sequence[Prediction]) -> dict[str, Any]:
    counts = Counter(trait for each in runs for trait in each.traits)
    stacks = sorted({trait for each in runs for trait in _stack(each) if counts[trait] >= FEWEST_RUNS})
    features = [trait for trait in sorted(counts) if trait in FEATURES or trait.startswith("vendor_runs=")]
    # Runs of one unusual device say nothing of another.
    features = [trait for trait in features if counts[trait] >= FEWEST_RUNS and trait != "what_if"]
    spreads = {
        measure: _spreads(misses(logs if measure == "kv_pool" else runs, measure), stacks)
        for measure in COLUMNS
    }
    return {"measured": stacks + features, "spreads": spreads}


def _spreads(found: Sequence[Miss], stacks: Sequence[str]) -> list[dict[str, Any]]:
    """The commonest engine and vendor are the base."""
    counts = Counter(trait for each, *_ in found for trait in each.traits)
    traits = [trait for trait in (*stacks, *KINDS) if counts[trait] >= FEWEST_RUNS and trait not in BASE]
    members = np.array([[1, *(trait in each.prediction.traits for trait in traits)] for each in found], float)
    costs = np.array([0, *(KIND_RUNS if trait in KINDS else 0.01 for trait in traits)])
    residuals, tail = np.array([each.residual for each in found]), (1 + COVERAGE) / 2
    sides = {"below": (-residuals, tail), "above": (residuals, tail), "median": (abs(residuals), 0.5)}
    logs = {
        side: _quantile_fit(
            members, np.log(np.clip(values, NARROWEST, WIDEST)), weights(found, by_stack=True), share, costs
        )
        for side, (values, share) in sides.items()
    }
    return [
        {"when": when} | factors
        for index, when in enumerate([[], *([trait] for trait in traits)])
        if (factors := {s: _short(math.exp(x[index])) for s, x in logs.items() if abs(x[index]) > 0.01})
    ]


def _quantile_fit(members: Floats, values: Floats, weight: Floats, share: float, costs: Floats) -> Floats:
    """Quantile regression with a lasso, from the dual of its linear program, which has far fewer rows."""
    bounds = np.transpose([(share - 1) * weight, share * weight])
    dual = linprog(-values, np.vstack([members.T, -members.T]), np.tile(costs, 2), bounds=bounds)
    above, below = np.split(dual.ineqlin.marginals, 2)
    return below - above
