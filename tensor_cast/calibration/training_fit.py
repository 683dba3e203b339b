"""Fits factors on the terms of a training step, and finds their error on runs that the fit left out."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.calibration.training_runs import TrainingPrediction
from tensor_cast.engines.traits import groups_among
from tensor_cast.errors import InputError
from tensor_cast.formats import GIB
from tensor_cast.results.training_result import VOUCHED_FOR
from tensor_cast.training import training_memory
from tensor_cast.training.frameworks import SCHEMA_VERSION, TERMS, Term
from tensor_cast.training.run import TrainingLayout
from tensor_cast.training.step_time import StepTiming
from tensor_cast.uncertainty.factors import FactorModel, Measurements
from tensor_cast.uncertainty.range_fit import Residual, fit_spreads

_LINKS: tuple[Term, ...] = ("collective", "dispatch", "pipeline", "gradients", "network")
_HOST: tuple[Term, ...] = ("launch", "step", "optimizer")
_KERNELS: dict[Term, float] = {"linear": 0.1, "attention": 0.2, "experts": 0.3, "elementwise": 0.3}
# By kind of trait, the standard deviation that is expected of the logarithm of each term's factor.
SHIPPED: dict[tuple[str, ...], dict[Term, float]] = {
    (): {**dict.fromkeys(TERMS, 0.5), "linear": 0.2},
    ("framework",): {**dict.fromkeys(_LINKS + _HOST, 0.3), "elementwise": 0.2, "experts": 0.5},
    ("kernels",): {"elementwise": 0.3, "launch": 0.5, "experts": 0.3},
    ("tuning",): {**dict.fromkeys(_LINKS + _HOST, 0.7), **_KERNELS},
    ("precision",): {"linear": 0.1, "experts": 0.1, "elementwise": 0.2},
    ("method",): {"linear": 0.05},
    ("vendor",): {"linear": 0.2, "attention": 0.3, "gradients": 0.3, "network": 0.3},
    ("links",): {"gradients": 0.7},
    ("tuning", "architecture"): {"linear": 0.07},
    ("attention_kernel",): {"attention": 0.3},
    ("attention_kernel", "architecture"): {"attention": 0.3},
    ("architecture",): {"linear": 0.05, "attention": 0.15},
    # A source's own cluster and software are fitted so that they bend nothing else, and are then dropped.
    ("source",): {**dict.fromkeys(_LINKS + _HOST, 0.5), **_KERNELS, "linear": 0.05},
}
OWN: dict[tuple[str, ...], dict[Term, float]] = {("framework", "device"): dict.fromkeys(TERMS, 0.4)}
RUN_ERROR, OWN_RUN_ERROR = 0.08, 0.05
"""What is expected to be left in one published run, and in one of a user's.

One that is further off counts less.
"""
ROUNDS, LEAST_RUNS_TO_VOUCH = 4, 5
RANGED_APART = ("tuning=vendor", "adapters", "experts")
LEAST_RUNS_FOR_SLACK = 3


class _Case(NamedTuple):
    prediction: TrainingPrediction
    run: TrainingLayout
    traits: frozenset[str]
    start: Any
    """The logarithm of each term's factor before the fit."""

    def log_error(self, logs: Any) -> float:
        factors = dict(zip(TERMS, np.exp(self.start + logs).tolist(), strict=True))
        return math.log(
            sum(StepTiming(self.run, factors).step) / 1e6 / self.prediction.run.measured["step_s"]
        )


class TrainingFit:
    """`from_scratch` makes the shipped fit. Otherwise it adds factors for each framework and device."""

    def __init__(self, predictions: Sequence[TrainingPrediction], from_scratch: bool) -> None:
        self._predictions, self._from_scratch, self._cases = predictions, from_scratch, list[_Case]()
        for each in predictions:
            if each.result and "step_s" in each.values:
                found = each.result.found
                start = np.log(list(found.timing.factors.values())) * (not from_scratch)
                self._cases.append(
                    _Case(each, found.run, found.run.traits | {f"source={each.run.source}"}, start)
                )
        if not self._cases:
            raise InputError(
                "no run has a step time that tcast can predict; give step_s or tokens_per_s_per_device"
            )
        groups = groups_among((case.traits for case in self._cases), SHIPPED if from_scratch else OWN)
        self._groups = list(groups)
        self._model = FactorModel(
            members=np.array(
                [[case.traits >= set(group) for group in groups] for case in self._cases], float
            ),
            sigma=np.array([[sigma.get(term, 0) for term in TERMS] for sigma in groups.values()]),
        )
        self._is_kept = np.array([[not any(t.startswith("source=") for t in group)] for group in groups])
        self._logs = np.zeros_like(self._model.sigma)

    def fit(self, progress: Callable[[int, int], None] | None = None) -> None:
        for done in range(1, ROUNDS + 1):
            self._logs = self._solved(self._linearised(), np.ones(len(self._cases), bool), self._logs)
            if progress:
                progress(done, ROUNDS)

    def left_out(self) -> list[TrainingPrediction]:
        """Each source in turn or, of one source, a fifth of its runs. Allocated memory is not fitted."""
        names = [case.prediction.run.source for case in self._cases]
        folds = np.array(names if self._from_scratch and len(set(names)) > 1 else np.arange(len(names)) % 5)
        linearised, times = self._linearised(), {}
        for fold in set(folds.tolist()):
            logs = self._solved(linearised, folds != fold, np.zeros_like(self._logs)) * self._is_kept
            for index in np.flatnonzero(folds == fold):
                case = self._cases[index]
                error = case.log_error(self._model.members[index] @ logs)
                times[id(case.prediction)] = {
                    "step_s": case.prediction.run.measured["step_s"] * math.exp(error)
                }
        scored = [each._replace(values=each.values | times.get(id(each), {})) for each in self._predictions]
        for each in scored:
            others = [other for other in self._predictions if other.run.source != each.run.source]
            if (parts := _reserved_parts(each)) and (slack := _allocator_slack(others)) is not None:
                each.values["peak_memory_gib"] = parts.total(slack) / GIB
        return scored

    def profile(self, left_out: Sequence[TrainingPrediction]) -> dict[str, Any]:
        groups: dict[tuple[str, ...], dict[str, float]] = {}
        for group, logs in zip(self._groups, self._logs * self._is_kept, strict=True):
            for term, log in sorted(zip(TERMS, logs, strict=True)):
                if abs(log) > 0.002:
                    groups.setdefault(group, {})[term] = round(math.exp(log), 3)
        counts = Counter(trait for case in self._cases for trait in case.traits)
        vouched = (trait for trait in counts if trait.partition("=")[0] in VOUCHED_FOR)
        slack = _allocator_slack(self._predictions)
        return {
            "schema_version": SCHEMA_VERSION,
            "training": [{"when": list(group), "timing": timing} for group, timing in groups.items()],
            "measured": sorted(trait for trait in vouched if counts[trait] >= LEAST_RUNS_TO_VOUCH),
            **({} if slack is None else {"allocator_slack": round(slack, 3)}),
            "accuracy": _shipped_accuracy(left_out) if self._from_scratch else self._own_accuracy(left_out),
        }

    def _own_accuracy(self, left_out: Sequence[TrainingPrediction]) -> dict[str, Any]:
        residuals, own = _residuals(left_out, "step_s"), []
        for group in self._groups:
            sizes = [abs(each.value) for each in residuals if each.traits >= set(group)]
            error_pct = round(100 * math.expm1(median(sizes)), 1)
            own.append({"when": list(group), "runs": len(sizes), "step_pct": error_pct})
        return {"own": own}

    def _linearised(self) -> tuple[Any, Any]:
        """Return each run's error without any factor, and its slope in each term, as they seem at the fit."""
        intercepts, slopes, nudge = [], [], 0.1
        for case, logs in zip(self._cases, self._model.members @ self._logs, strict=True):
            error = case.log_error(logs)
            slopes.append(
                [(case.log_error(logs + nudge * unit) - error) / nudge for unit in np.eye(len(TERMS))]
            )
            intercepts.append(error - logs @ slopes[-1])
        return np.array(intercepts), np.array(slopes)

    def _solved(self, linearised: tuple[Any, Any], is_used: Any, start: Any) -> Any:
        """A source's runs share faults, so in a large one each counts less."""
        intercepts, slopes = linearised
        sources = Counter(case.prediction.run.source for case in self._cases)
        shares = np.array([min(1, 10 / sources[case.prediction.run.source]) for case in self._cases]) ** 0.5
        measured = Measurements(
            np.arange(len(shares)),
            np.full(len(shares), RUN_ERROR if self._from_scratch else OWN_RUN_ERROR),
            is_used * shares,
        )
        return self._model.fit(
            measured, lambda logs: (intercepts + (slopes * logs).sum(axis=1), slopes), start
        )


def _shipped_accuracy(left_out: Sequence[TrainingPrediction]) -> dict[str, Any]:
    residuals = {"step": _residuals(left_out, "step_s")}
    for measure, kind in (("memory", "allocated"), ("reserved", "reserved")):
        of_kind = [each for each in left_out if each.run.memory_kind == kind]
        residuals[measure] = _residuals(of_kind, "peak_memory_gib")
    return {"spreads": {measure: fit_spreads(each, RANGED_APART) for measure, each in residuals.items()}}


def _residuals(predictions: Sequence[TrainingPrediction], column: str) -> list[Residual]:
    return [
        Residual(
            math.log(each.run.measured[column] / each.values[column]),
            each.run.source,
            each.result.found.run.traits,
        )
        for each in predictions
        if each.result and column in each.values
    ]


def _reserved_parts(prediction: TrainingPrediction) -> training_memory.Reserved | None:
    if (
        not prediction.result
        or prediction.run.memory_kind != "reserved"
        or "peak_memory_gib" not in prediction.values
    ):
        return None
    return training_memory.reserved(prediction.result.found.run, prediction.result.found.peak)


def _allocator_slack(predictions: Sequence[TrainingPrediction]) -> float | None:
    """Return the median, over sources, of the median slack that each one's reserved memory shows."""
    by_source = defaultdict(list)
    for each in predictions:
        if (parts := _reserved_parts(each)) and parts.passing:
            beyond_bytes = each.run.measured["peak_memory_gib"] * GIB - parts.steady
            by_source[each.run.source].append(beyond_bytes / parts.passing)
    medians = [median(slacks) for slacks in by_source.values() if len(slacks) >= LEAST_RUNS_FOR_SLACK]
    return min(10, max(0, median(medians))) if medians else None
