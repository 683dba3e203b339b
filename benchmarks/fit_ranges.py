"""Fits the ranges that results quote to the errors on runs that were left out."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from tensor_cast.calibration.serving_score import Prediction
from tensor_cast.uncertainty.accuracy import COVERAGE, FEATURES, OF_LATENCIES, WIDEST, Measure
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
KINDS = ("tuning=vendor", "experts", "tp", "two_pools", "queued", "paced", "speculation")
"""Unlike an engine or a vendor, each gets a factor only if that puts over `KIND_RUNS` right."""
KIND_RUNS = 1.0
BASE = ("engine=vllm", "vendor=nvidia")
NARROWEST = 0.02


class Miss(NamedTuple):
    prediction: Prediction
    error_pct: float
    residual: float
    """In the terms of a `Range`, before the load widens that."""


def misses(predictions: Iterable[Prediction], measure: Measure) -> list[Miss]:
    found = []
    for each in predictions:
        column = next(filter(each.values.get, COLUMNS[measure]), None)
        if column:
            ratio = each.run.measured[column] / each.values[column]
            residual = (ratio - 1) * each.kv_pool_gib if measure == "kv_pool" else math.log(ratio)
            gain = each.load_gain if measure in OF_LATENCIES else 1
            found.append(Miss(each, 100 * (1 / ratio - 1), residual / gain))
    return found


def weights(found: Sequence[Miss], by_stack: bool = False) -> Floats:
    """`by_stack` takes each engine and vendor of a source for a source of its own."""
    sources = [(each.run.source, *sorted(_stack(each)) * by_stack) for each, *_ in found]
    sizes = Counter(sources)
    return np.array([min(1, SOURCE_RUNS / sizes[source]) for source in sources])


def _stack(prediction: Prediction) -> list[str]:
    return [trait for trait in prediction.traits if trait.startswith(("engine=", "vendor="))]


def fit_accuracy(runs: Sequence[Prediction], logs: Sequence[Prediction]) -> dict[str, Any]:
    """The `accuracy` of the shipped profile."""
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
        if (
            factors := {
                s: float(f"{math.exp(x[index]):.3g}") for s, x in logs.items() if abs(x[index]) > 0.01
            }
        )
    ]


def _quantile_fit(members: Floats, values: Floats, weight: Floats, share: float, costs: Floats) -> Floats:
    """Quantile regression with a lasso, as a linear program."""
    identity = sparse.eye(len(values))
    equalities = sparse.hstack([members, -members, identity, -identity])
    prices = np.concatenate([costs, costs, share * weight, (1 - share) * weight])
    solution = linprog(prices, A_eq=equalities, b_eq=values).x
    return solution[: len(costs)] - solution[len(costs) : 2 * len(costs)]
