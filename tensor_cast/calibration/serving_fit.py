"""Fit an engine profile's timing to measured runs, and score it on runs that the fit did not see."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.calibration.serving_runs import TIMINGS, Run
from tensor_cast.calibration.serving_score import Prediction, median_errors
from tensor_cast.calibration.serving_slopes import Schedule, as_time, figure
from tensor_cast.engines.profile import (
    SCHEMA_VERSION,
    Slowdowns,
    load_engine_profile,
    unfitted_profile,
)
from tensor_cast.errors import InputError
from tensor_cast.files.records import flatten, nest
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.result import Result
from tensor_cast.serving.step_model import StepModel

Floats = NDArray[np.float64]


class Freedom(NamedTuple):
    leeway: float
    """A change that costs as much as one run that is off by its noise."""
    least: float = 0


FREEDOM = {
    "step_us": Freedom(100),
    "sequence_us": Freedom(3),
    "admission_us": Freedom(1000),
    "launch_us": Freedom(10),
    "latent_launch_us": Freedom(300),
    "unsplit_context_ns": Freedom(4),
    "reread_kib_ns": Freedom(0.02),
    "request_ms": Freedom(4),
    "prompt_token_us": Freedom(1),
    "handover_ms": Freedom(100),
    # The best kernels run at the datasheet's limits, so no engine may speed them up.
    "linear": Freedom(0.03, 1),
    "attention": Freedom(0.05, 1),
    "experts": Freedom(0.03, 0.9),  # fewer may be hit than is assumed
    "communication": Freedom(0.05, 1),
    "large_steps": Freedom(0.05, 1),
    "kernel_latency": Freedom(0.1, 0.3),  # not a rate: engines do hide some of it
}
NOISE = {"ttft_ms": 0.2, "tpot_ms": 0.07, "e2e_s": 0.07, "output_tokens_per_s": 0.07}
"""How far the logarithms of two measurements of one setting lie apart, with some months between them."""
SERIES_RUNS = 20
"""Runs of one model and device from one source share their quirks, so more than these count for less."""
OWN_STACK_LEEWAY = 8
"""A few runs of one stack should outweigh the average of everyone else's."""
VENDOR_LEEWAY = 3
"""Another vendor's kernels are priced from a datasheet, whose arithmetic rate is its least sure figure."""


class Parameter(NamedTuple):
    owner: str
    """Its section of the profile, as in engines/vllm/0.14/timing or vendors/amd."""
    name: str
    start: float


class TimingFit:
    """Robust least squares on log time, held near the starting profile where the runs say little."""

    def __init__(
        self, runs: Sequence[Run], *, from_scratch: bool = False, stale: Collection[str] = ()
    ) -> None:
        """Runs of a `stale` source that name no version are scored as the current engine, but not fitted."""
        self.start = unfitted_profile() if from_scratch else load_engine_profile()
        self._stale = stale
        self.runs: list[Run] = []
        self.results: list[Result] = []
        self.unanswered: list[Prediction] = []
        for run in runs:
            self._add(run)
        self.targets = [
            (index, column)
            for index, run in enumerate(self.runs)
            for column in _independent(run.measured)
            if self._is_fitted(run)
        ]
        if not self.targets:
            why = self.unanswered[0].problem if self.unanswered else f"none has any of {', '.join(TIMINGS)}"
            raise InputError(f"no run can be fitted: {why}")
        self.parameters = self._parameters()
        self.values = self._prior = np.array([parameter.start for parameter in self.parameters])
        leeway, least = np.array([FREEDOM[each.name.rpartition("/")[2]] for each in self.parameters]).T
        self._nudge, self._least = leeway, np.minimum(least, self._prior)
        unmeasured = [
            each.owner.startswith("vendors/") and each.name == "large_steps" for each in self.parameters
        ]
        self._leeway = leeway * (np.where(unmeasured, VENDOR_LEEWAY, 1) if from_scratch else OWN_STACK_LEEWAY)
        self._outlier = 1 if from_scratch else 3
        self._measured = np.array([as_time(c, self.runs[i].measured[c]) for i, c in self.targets])
        self._noise = np.array([NOISE[column] for _, column in self.targets])

    def fit(self, progress: Callable[[int, int], None] | None = None, rounds: int = 4) -> None:
        """Times are nearly linear in the parameters, so each round solves their linearisation."""
        for done in range(1, rounds + 1):
            self._linearise()
            self.values = self._solve(np.ones(len(self.targets), bool))
            if progress:
                progress(done, rounds)

    def profile(self) -> dict[str, Any]:
        """The content of an engine profile, without what no run bears on."""
        values = (float(f"{round(value, 3):.4g}") for value in self.values)
        return _content(compress(zip(self.parameters, values, strict=True), self.informed))

    @property
    def informed(self) -> NDArray[np.bool_]:
        """By parameter, once fitted."""
        return np.asarray(np.any(abs(self._slopes) * self._nudge > 1e-6 * self._base[:, None], axis=0))

    def predictions(self) -> list[Prediction]:
        return [*self._predict(self.values, range(len(self.runs))), *self.unanswered]

    def held_out(self, group_of: Callable[[Run], Hashable]) -> list[Prediction]:
        """Each run as predicted by a fit without its group; empty if there is only one group.

        A refit starts afresh but keeps the slopes of the whole fit, which saves nearly all of its cost.
        """
        groups = [group_of(run) for run in self.runs]
        if len(set(groups)) < 2:
            return []
        predictions = []
        for group in dict.fromkeys(groups):
            values = self._solve(np.array([groups[index] != group for index, _ in self.targets]))
            predictions += self._predict(values, [i for i, each in enumerate(groups) if each == group])
        return predictions + self.unanswered

    def accuracy(self) -> dict[str, Any]:
        """The section of a profile from which a result takes its expected error."""
        by_pair, by_device = self.held_out(model_and_device), self.held_out(lambda run: run.device)
        pools = {id(run): result.deployment for run, result in zip(self.runs, self.results, strict=True)}
        groups = defaultdict(list)
        for each in by_pair:
            if each.values and self._is_fitted(each.run):
                for name in (pools[id(each.run)].engine.name, pools[id(each.run)].device.vendor.lower()):
                    groups[name].append(each)
        return {
            "devices": sorted({pool.device.name for pool in pools.values()}),
            "new_model": _errors(by_pair),
            "new_device": _errors(by_device),
            "disaggregated": _errors(by_pair, disaggregated=True),
            "groups": {name: _errors(groups[name]) for name in sorted(groups)},
        }

    def _is_fitted(self, run: Run) -> bool:
        return bool(run.scenario.engine_version) or run.source not in self._stale

    def _add(self, run: Run) -> None:
        timings = {column: value for column, value in run.measured.items() if column in TIMINGS}
        if not timings:
            return
        try:
            result = Result.of(run.scenario)
            if result.status != "ok":
                raise InputError(result.message)
            if result.deployment.engine.timing_era is None:
                raise InputError(f"the {result.deployment.engine.name} engine has no parameters to fit")
        except InputError as error:
            self.unanswered.append(Prediction(run._replace(measured=timings), {}, str(error)))
            return
        defined = {c: value for c, value in timings.items() if figure(result, c) is not None}
        self.runs.append(run._replace(measured=defined))
        self.results.append(replace(result))  # without its run, which is large

    def _parameters(self) -> list[Parameter]:
        """Those of each era that ran and, where the runs can tell vendors apart, of all but the commonest."""
        pools = [result.deployment for result in self.results]
        parameters = []
        for name, era in sorted({(pool.engine.name, str(pool.engine.timing_era)) for pool in pools}):
            timing = flatten(self.start.engine(name, era).timing.model_dump())
            applies = flatten(unfitted_profile().engine(name, era).timing.model_dump())
            parameters += [
                Parameter(f"engines/{name}/{era}/timing", *item)
                for item in timing.items()
                if applies[item[0]]
            ]
        for vendor, _ in Counter(pool.device.vendor.lower() for pool in pools).most_common()[1:]:
            factors = self.start.vendors.get(vendor, Slowdowns())
            parameters += [Parameter(f"vendors/{vendor}", *item) for item in factors]
        return parameters

    def _retiming(self, values: Floats) -> Callable[[Deployment], Deployment]:
        profile = self.start.overlaid(_content(zip(self.parameters, values.tolist(), strict=True)), "the fit")

        @cache
        def steps(model: StepModel, name: str, era: str, vendor: str) -> StepModel:
            timing = profile.timing(profile.engine(name, era), vendor)
            replica = model.replica.scaled(dict(timing.slowdowns))
            return replace(model, timing=timing, replica=replica, launch_us=timing.launch_us)

        return lambda pool: replace(
            pool, steps=steps(pool.steps, pool.engine.name, pool.engine.era, pool.device.vendor)
        )

    def _simulated(self, values: Floats, indices: Iterable[int]) -> Iterator[tuple[int, Result]]:
        retimed = self._retiming(values)
        for index in indices:
            result = self.results[index]
            prefill = result.prefill_deployment and retimed(result.prefill_deployment)
            yield index, Result(result.scenario, retimed(result.deployment), prefill)

    def _predict(self, values: Floats, indices: Iterable[int]) -> list[Prediction]:
        return [
            Prediction(
                self.runs[index], {column: figure(result, column) for column in self.runs[index].measured}
            )
            for index, result in self._simulated(values, indices)
        ]

    def _linearise(self) -> None:
        """A run has one era and one vendor, so a parameter is nudged in all eras, or all vendors, at once."""
        fitted = dict.fromkeys(index for index, _ in self.targets)
        schedules = {index: Schedule.of(result) for index, result in self._simulated(self.values, fitted)}
        self._origin = self.values
        self._base = np.array([schedules[index].times[column] for index, column in self.targets])
        pools = [self.results[index].deployment for index, _ in self.targets]
        owners = {
            "engines": np.array([f"engines/{p.engine.name}/{p.engine.timing_era}/timing" for p in pools]),
            "vendors": np.array([f"vendors/{p.device.vendor.lower()}" for p in pools]),
        }
        kinds = [(parameter.owner.partition("/")[0], parameter.name) for parameter in self.parameters]
        self._slopes = np.zeros((len(self.targets), len(self.values)))
        for kind in dict.fromkeys(kinds):
            nudge = np.array([each == kind for each in kinds]) * self._nudge
            retimed = self._retiming(self.values + nudge)
            for column in np.flatnonzero(nudge):
                rows = np.flatnonzero(owners[kind[0]] == self.parameters[column].owner)
                targets = [self.targets[row] for row in rows]
                times = {index: schedules[index].under(retimed) for index in dict(targets)}
                nudged = np.array([times[index][name] for index, name in targets])
                self._slopes[rows, column] = (nudged - self._base[rows]) / nudge[column]

    def _solve(self, kept: NDArray[np.bool_]) -> Floats:
        from scipy.optimize import minimize

        base, slopes, measured, noise = (
            a[kept] for a in (self._base, self._slopes, self._measured, self._noise)
        )
        weights = _weights([self.runs[self.targets[position][0]] for position in np.flatnonzero(kept)])

        def cost(moved: Floats) -> tuple[float, Floats]:
            """Cauchy's loss for the runs, since some are simply wrong; squares for the pull to the start."""
            times = np.maximum(base + slopes @ (self._prior + moved * self._leeway - self._origin), base / 10)
            errors = np.log(times / measured) / noise
            damping = 1 + (errors / self._outlier) ** 2
            gradient = (weights * errors / damping / noise / times) @ slopes * self._leeway + moved
            return float(weights @ np.log(damping) * self._outlier**2 + moved @ moved) / 2, gradient

        bounds = [(least, None) for least in (self._least - self._prior) / self._leeway]
        solution = minimize(cost, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds)
        return np.asarray(np.maximum(self._prior + solution.x * self._leeway, self._least))


def model_and_device(run: Run) -> tuple[str, str]:
    return run.scenario.model, run.device


def _content(values: Iterable[tuple[Parameter, float]]) -> dict[str, Any]:
    paths = {f"{parameter.owner}/{parameter.name}": value for parameter, value in values}
    return {"schema_version": SCHEMA_VERSION, **nest(paths)}


def _errors(predictions: Sequence[Prediction], *, disaggregated: bool = False) -> dict[str, float]:
    names = {"ttft_ms": "ttft_pct", "tpot_ms": "tpot_pct", "output_tokens_per_s": "throughput_pct"}
    errors = median_errors([each for each in predictions if each.run.scenario.disaggregated == disaggregated])
    return {name: round(errors[column], 1) for column, name in names.items() if column in errors}


def _weights(runs: Sequence[Run]) -> Floats:
    series = [(run.source, run.scenario.engine, *model_and_device(run)) for run in runs]
    sizes = Counter(series)
    return np.array([min(1, math.sqrt(SERIES_RUNS / sizes[each])) for each in series])


def _independent(measured: Collection[str]) -> list[str]:
    """A run's whole latency says nothing new beside its TPOT or its throughput."""
    explained = "tpot_ms" in measured or "output_tokens_per_s" in measured
    return [column for column in measured if column != "e2e_s" or not explained]
