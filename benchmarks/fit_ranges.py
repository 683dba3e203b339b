"""Fits the ranges that results quote to the errors on runs that were left out."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple, get_args

from tensor_cast.calibration.serving_score import STANDS_FOR, Prediction
from tensor_cast.spec.load import Load
from tensor_cast.uncertainty import range_fit
from tensor_cast.uncertainty.accuracy import (
    COVERAGE,
    FEATURES,
    Accuracy,
    Difference,
    Measure,
    Range,
    differences,
)
from tensor_cast.uncertainty.range_fit import FEWEST_RUNS, Residual, fit_spreads
from tensor_cast.workload.requests import Floats

KINDS = (
    *("two_pools", "experts", "vendor_runs=nvidia/dense"),
    *("tuning=vendor", "recurrent", "tp", "queued", "paced"),
)
BASE = ("engine=vllm", "vendor=nvidia")
"""The commonest engine and vendor, on whose ranges the others have factors."""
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
        if column := each.column_for(measure):
            found.append(
                Miss(each, each.error_pct(column), each.residual(measure), each.run.measured[column])
            )
    return found


def weights(found: Sequence[Miss]) -> Floats:
    return range_fit.weights([each.run.source for each, *_ in found])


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


def measured_traits(runs: Sequence[Prediction]) -> tuple[list[str], list[str]]:
    """Return the engines and vendors, and the features, of which there are enough runs."""
    counts = Counter(trait for each in runs for trait in each.traits)
    stacks = sorted({trait for each in runs for trait in _stack(each) if counts[trait] >= FEWEST_RUNS})
    features = [trait for trait in sorted(counts) if trait in FEATURES or trait.startswith("vendor_runs=")]
    # Runs of one unusual device say nothing of another.
    return stacks, [trait for trait in features if counts[trait] >= FEWEST_RUNS and trait != "what_if"]


def fit_accuracy(runs: Sequence[Prediction], logs: Sequence[Prediction]) -> dict[str, Any]:
    """Return the `accuracy` of the shipped profile."""
    stacks, features = measured_traits(runs)
    kinds = [*sorted({trait for each in runs for trait in _stack(each)} - set(BASE)), *KINDS]
    spreads = {}
    for measure in STANDS_FOR:
        found = misses(logs if measure == "kv_pool" else runs, measure)
        residuals = [Residual(residual, each.run.source, each.traits) for each, _, residual, _ in found]
        spreads[measure] = fit_spreads(residuals, kinds=kinds)
    content = {"measured": stacks + features, "spreads": spreads}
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
    return range_fit.percentile([each.run.source for each, *_ in found], values, percent)
