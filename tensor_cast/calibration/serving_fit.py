"""Fit factors on an engine's timing to measured runs, and score them on runs that the fit did not see."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from tensor_cast.calibration.serving_runs import TIMINGS, MeasuredRun
from tensor_cast.calibration.serving_score import Prediction
from tensor_cast.calibration.serving_slopes import FIGURES, Schedule, figure, stacked
from tensor_cast.engines.engine_profile import SCHEMA_VERSION, EngineProfile, unfitted_profile
from tensor_cast.engines.timing import LEAST, Factors, Timing
from tensor_cast.engines.traits import Group, groups_among
from tensor_cast.errors import InputError
from tensor_cast.files.records import nest
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.deployment.step_model import StepModel
from tensor_cast.serving.served import serve
from tensor_cast.workload.requests import Floats

SIGMA = {
    "slowdowns/linear": 0.04,
    "slowdowns/attention": 0.07,
    "slowdowns/experts": 0.07,
    "slowdowns/communication": 0.08,
    "slowdowns/large_steps": 0.06,
    "slowdowns/kernel_latency": 0.15,
    "step_us": 0.25,
    "sequence_us": 0.4,
    "admission_us": 0.5,
    "expert_layer_us": 1.0,
    "collective_us": 0.3,
    "launch_us": 0.3,
    "layer_launch_us": 0.6,
    "draft_layer_us": 0.4,
    "unsplit_context_ns": 0.6,
    "reread_kib_ns": 0.6,
    "request_ms": 0.2,
    "prompt_token_us": 0.3,
    "handover_ms": 1.0,
}
"""The change in a parameter's logarithm that costs as much as one run that is off by its noise."""
USERS_SIGMA = SIGMA | dict.fromkeys(["step_us", "sequence_us", "request_ms"], 0.6)
"""One user's host and network can be far from the usual, where an engine's own timing cannot."""

# The kinds of trait that a factor may turn on, each with a multiple of that sigma.
EVERYONES: dict[Group, float] = {
    (): 0.4,
    ("engine",): 0.3,
    ("engine", "era"): 0.5,
    ("tuning",): 0.7,
    ("engine", "tuning"): 0.5,
    ("engine", "era", "tuning"): 0.55,
    ("vendor",): 1.5,
    ("vendor", "tuning"): 1.5,
}
ONE_USERS: dict[Group, float] = {("engine", "device"): 2, ("engine", "device", "model"): 2}

TARGETS = {
    "ttft_ms": ("ttft", 0.2),
    "ttft_p50_ms": ("ttft", 0.2),
    "tpot_ms": ("tpot", 0.1),
    "tpot_p50_ms": ("tpot", 0.1),
    "itl_p50_ms": ("decode", 0.1),
    "e2e_s": ("e2e", 0.1),
    "output_tokens_per_s": ("throughput", 0.1),
}
"""Each with how far the logarithms of two measurements of one setting lie apart, some months between them."""
_SAID_BY = {"tpot_p50_ms": {"tpot_ms"}, "e2e_s": {"tpot_ms", "output_tokens_per_s"}}
SERIES_RUNS, SOURCE_RUNS = 5, {"stock": 20, "vendor": 80}
"""Runs of one model and device, or of one source, share their quirks, so more than these count for less."""
FOLDS = 5
_NUDGE, _FLOOR_SLACK = 1e-4, 0.01


class TimingFit:
    """Robust least squares on log time, held near the starting profile where the runs say little."""

    def __init__(
        self, runs: Sequence[MeasuredRun], start: EngineProfile, stale: Collection[str] = ()
    ) -> None:
        """Runs of a `stale` source that name no version are scored as the current engine, but not fitted."""
        self.start = start
        self.from_scratch = from_scratch = start is unfitted_profile()
        self.runs: list[MeasuredRun] = []
        self.results: list[ServingResult] = []
        self.unanswered: list[Prediction] = []
        for run in runs:
            self._add(run)
        self.targets = [
            (index, column)
            for index, run in enumerate(self.runs)
            if run.scenario.engine_version or run.source not in stale
            for column in TARGETS
            if column in run.measured and run.measured.keys().isdisjoint(_SAID_BY.get(column, ()))
        ]
        if not self.targets:
            why = self.unanswered[0].problem if self.unanswered else f"none has any of {', '.join(TARGETS)}"
            raise InputError(f"no run can be fitted: {why}")
        pools = [result.deployment for result in self.results]
        sigmas = groups_among([pool.traits for pool in pools], EVERYONES if from_scratch else ONE_USERS)
        self.groups = [group for group in sigmas if not from_scratch or not _is_unmarked(group)]
        self._members = np.array(
            [[pool.traits >= set(group) for group in self.groups] for pool in pools], float
        )
        by_parameter = SIGMA if from_scratch else USERS_SIGMA
        self._sigma = np.outer([sigmas[group] for group in self.groups], list(by_parameter.values()))
        self._started = np.array([_values(_timing_in(start, pool)) for pool in pools])
        self.logs = np.zeros_like(self._sigma)
        """Of the factors, by group and parameter."""

    def fit(self, progress: Callable[[int, int], None] | None = None, rounds: int = 3) -> None:
        """Each round simulates every run, and then fits with those schedules."""
        for done in range(1, rounds + 1):
            self._simulate_schedules()
            self.logs = self._solve(np.ones(len(self.targets), bool))
            if progress:
                progress(done, rounds)

    def profile(self, logs: Floats | None = None) -> dict[str, Any]:
        """The content of an engine profile. A fit from scratch folds a version's factors into its timing."""
        factors = [
            {"when": list(group), "timing": nest(moved)}
            for group, row in zip(self.groups, self.logs if logs is None else logs, strict=True)
            if (
                moved := {
                    path: _short(math.exp(x)) for path, x in zip(SIGMA, row, strict=True) if abs(x) > 1e-3
                }
            )
        ]
        if not self.from_scratch:
            return {"schema_version": SCHEMA_VERSION, "factors": factors}
        folded = [Factors.model_validate(each) for each in factors if _is_of_a_version(each["when"])]
        engines: dict[str, Any] = {}
        for engine in (engine for versions in self.start.versions.values() for engine in versions):
            if engine.version == engine.timing_version:
                timing = engine.timing.times([each for each in folded if each.holds(engine.traits)])
                values = {path: _short(value) for path, value in timing.by_path.items() if value}
                engines.setdefault(engine.name, {})[engine.version] = {"timing": nest(values)}
        others = [each for each in factors if not _is_of_a_version(each["when"])]
        return {"schema_version": SCHEMA_VERSION, "engines": engines, "factors": others}

    def predictions(self) -> list[Prediction]:
        return [*self._predict(self.logs, range(len(self.runs))), *self.unanswered]

    def held_out(self, group_of: Callable[[MeasuredRun], Hashable]) -> list[Prediction]:
        """Each run as simulated after a fit without its group, or none if that is None or the only one."""
        groups = [group_of(run) for run in self.runs]
        predictions = []
        for group in dict.fromkeys(groups):
            if group is not None and (logs := self.refit([each != group for each in groups])) is not None:
                predictions += self._predict(logs, [i for i, each in enumerate(groups) if each == group])
        return predictions

    def refit(self, is_kept: Sequence[bool]) -> Floats | None:
        """To some of the runs. It starts afresh but keeps the schedules, which are nearly all of the cost."""
        kept = np.array([is_kept[index] for index, _ in self.targets])
        return self._solve(kept) if kept.any() else None

    def cross_validated(self) -> list[Prediction]:
        """With a few runs left out at a time."""
        fold_of = {id(run): index % FOLDS for index, run in enumerate(self.runs)}
        return self.held_out(lambda run: fold_of[id(run)])

    def _add(self, run: MeasuredRun) -> None:
        timings = {column: value for column, value in run.measured.items() if column in TIMINGS}
        if not timings:
            return
        try:
            result = ServingResult.of(run.scenario)
            if result.status != "ok":
                raise InputError(result.message)
            if result.deployment.engine.timing_version is None:
                raise InputError(f"the {result.deployment.engine.name} engine has no parameters to fit")
        except InputError as error:
            self.unanswered.append(Prediction(run._replace(measured=timings), {}, str(error)))
            return
        defined = {c: value for c, value in timings.items() if figure(result, c) is not None}
        self.runs.append(run._replace(measured=defined))
        self.results.append(replace(result))  # without its run, which is large

    def _simulated(self, logs: Floats, indices: Iterable[int]) -> Iterator[tuple[int, ServingResult]]:
        profile = self.start.overlaid(self.profile(logs), "the fit")
        steps = cache(StepModel.retimed)
        for index in indices:
            result = self.results[index]
            *prefill, last = (_retimed(pool, profile, steps) for pool in result.placed.pools.values())
            yield (
                index,
                ServingResult(result.scenario, serve(PlacedScenario(result.scenario, last, *prefill))),
            )

    def _predict(self, logs: Floats, indices: Iterable[int]) -> list[Prediction]:
        return [
            Prediction(
                self.runs[index],
                {column: figure(result, column) for column in self.runs[index].measured},
                traits=result.served.traits,
                load_gain=result.served.load_gain,
            )
            for index, result in self._simulated(logs, indices)
        ]

    def _simulate_schedules(self) -> None:
        schedules, timings, figures = [], [], []
        for index, result in self._simulated(self.logs, range(len(self.runs))):
            schedules.append(Schedule.of(result))
            timings.append(_values(result.deployment.timing))
            figures.append({column: figure(result, column) for column in self.runs[index].measured})
        self._schedule: Schedule = stacked(schedules)
        self._terms_ms = self._schedule.terms_ms(_timing(np.transpose(timings)))
        ratios = np.log([figures[index][c] / self.runs[index].measured[c] for index, c in self.targets])
        self._misses = ratios * [-1 if column.endswith("per_s") else 1 for _, column in self.targets]

    def _solve(self, kept: Any) -> Floats:
        from scipy.optimize import minimize

        targets = [target for target, is_kept in zip(self.targets, kept, strict=True) if is_kept]
        runs = np.array([index for index, _ in targets])
        figures = np.array([FIGURES.index(TARGETS[column][0]) for _, column in targets])
        noise, misses = np.array([TARGETS[column][1] for _, column in targets]), self._misses[kept]
        weights = _weights({index: self.runs[index] for index, _ in targets}, len(self.runs))[runs]
        least = np.minimum([LEAST.get(path, 0) for path in SIGMA], self._started)
        nudges = 1 + _NUDGE * np.eye(len(SIGMA), len(SIGMA) + 1, 1)[..., None]
        # Each kind of run keeps to the floors once, however many there are of it.
        _, first = np.unique(self._members, axis=0, return_index=True)
        counts_once = np.isin(np.arange(len(self.runs)), first)[:, None]

        def cost(moved: Floats) -> tuple[float, Floats]:
            """Cauchy's loss for the runs, since some are simply wrong; squares for the pull to the start."""
            by_group = moved.reshape(self.logs.shape) * self._sigma
            values = self._started * np.exp(np.minimum(self._members @ by_group, 20))  # a trial may be wild
            growth = self._schedule.growth(self._terms_ms, _timing(values.T[:, None] * nudges))
            logs = np.log(np.maximum(growth[figures, :, runs], 1e-3))
            errors = (misses + logs[:, 0]) / noise
            damping = 1 + errors**2
            short = np.log(np.maximum(least / np.maximum(values, 1e-9), 1)) * counts_once / _FLOOR_SLACK
            by_run = -short / _FLOOR_SLACK
            slopes = (logs[:, 1:] - logs[:, :1]) / _NUDGE
            np.add.at(by_run, runs, (weights * errors / damping / noise)[:, None] * slopes)
            total = weights @ np.log(damping) + moved @ moved + (short**2).sum()
            return float(total) / 2, (self._members.T @ by_run * self._sigma).ravel() + moved

        start = np.zeros(self.logs.size)
        bounds = [_bounds(group) for group in self.groups for _ in SIGMA]
        solution = minimize(
            cost, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7, "maxcor": 30}
        )
        return np.asarray(solution.x.reshape(self.logs.shape) * self._sigma)


def model_and_device(run: MeasuredRun) -> tuple[str, str]:
    return run.scenario.model, run.device


def _retimed(pool: Deployment, profile: EngineProfile, steps: Callable[..., StepModel]) -> Deployment:
    return replace(pool, steps=steps(pool.steps, _timing_in(profile, pool)))


def _timing_in(profile: EngineProfile, pool: Deployment) -> Timing:
    """The pool's own engine has the timing of the profile that it was placed with."""
    return profile.timing(profile.engine(pool.engine.name, pool.engine.version), pool.traits)


def _is_unmarked(group: Group) -> bool:
    """A version's own timing is that of the stock engine on NVIDIA's devices."""
    others = [trait for trait in group if trait != "tuning=stock"]
    return "vendor=nvidia" in group or (len(others) < len(group) and _is_of_a_version(others))


def _bounds(group: Group) -> tuple[int | None, int | None]:
    """Of a factor's logarithm: tuning makes nothing slower."""
    return 0 if "tuning=stock" in group else None, 0 if "tuning=vendor" in group else None


def _is_of_a_version(traits: Any) -> bool:
    return all(trait.startswith(("engine=", "era=")) for trait in traits)


def _values(timing: Timing) -> list[float]:
    return list(map(timing.by_path.__getitem__, SIGMA))


def _timing(values: Floats) -> Timing:
    return Timing.unchecked(dict(zip(SIGMA, values, strict=True)))


def _short(value: float) -> float:
    return float(f"{value:.4g}")


def _weights(runs: dict[int, MeasuredRun], count: int) -> Floats:
    series = {index: (run.source, run.scenario.engine, *model_and_device(run)) for index, run in runs.items()}
    sizes, totals, weights = Counter(series.values()), Counter[str](), np.zeros(count)
    for index, run in runs.items():
        weights[index] = min(1, math.sqrt(SERIES_RUNS / sizes[series[index]]))
        totals[run.source] += weights[index]
    for index, run in runs.items():
        weights[index] *= min(1, math.sqrt(SOURCE_RUNS[run.scenario.tuning] / totals[run.source]))
    return weights
