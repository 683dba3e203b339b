"""Fit factors on an engine's timing to measured runs, and score them on runs that the fit did not see."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from tensor_cast.calibration.serving_runs import TIMINGS, MeasuredRun
from tensor_cast.calibration.serving_score import Prediction
from tensor_cast.calibration.serving_slopes import FIGURES, Schedule, figure, stacked
from tensor_cast.calibration.serving_terms import (
    EVERYONES,
    ONE_USERS,
    TARGETS,
    TELEMETRY_SIGMA,
    TERMS,
    USERS_SIGMA,
    USERS_TARGETS,
    Layer,
    Place,
    Target,
)
from tensor_cast.engines.engine_profile import SCHEMA_VERSION, EngineProfile, unfitted_profile
from tensor_cast.engines.timing import LEAST, Factors, Timing
from tensor_cast.engines.traits import Group, groups_among
from tensor_cast.errors import InputError
from tensor_cast.files.records import nest
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.deployment.step_model import StepModel
from tensor_cast.serving.served import serve, serve_trace
from tensor_cast.uncertainty.factors import FactorModel, Measurements
from tensor_cast.workload.requests import Floats

SERIES_RUNS, SOURCE_RUNS = 5, {"stock": 20, "vendor": 80}
"""Runs of one model and device, or of one source, share their quirks, so more than these count for less."""
FOLDS = 5
_NUDGE = 1e-4
_Simulated = tuple[Prediction, Callable[[], Schedule]]


class TimingFit:
    """Stays near the starting profile where the measurements say little."""

    weight: float = 1
    """How many runs of a benchmark each of its runs counts for."""

    def __init__(
        self,
        runs: Sequence[MeasuredRun],
        start: EngineProfile,
        stale: Collection[str] = (),
        kinds: Mapping[Group, Mapping[Place, float]] = EVERYONES,
    ) -> None:
        """Runs of a `stale` source that name no version are scored as the current engine, but not fitted."""
        self.start = start
        self.from_scratch = from_scratch = start is unfitted_profile()
        self.runs: list[MeasuredRun] = []
        self.unanswered: list[Prediction] = []
        self._placed: list[PlacedScenario] = []
        self._at_start: list[_Simulated] = []
        steps = cache(StepModel.retimed)
        for run in runs:
            self._add(run, steps)
        if not self.runs:
            raise InputError(
                f"no run can be fitted: {self.unanswered[0].problem if self.unanswered else 'none is timed'}"
            )
        self._is_stale = [run.source in stale and not run.scenario.engine_version for run in self.runs]
        pools = [placed.deployment for placed in self._placed]
        self._engine_names = {pool.engine.name for pool in pools}
        multiples = groups_among([pool.traits for pool in pools], kinds if from_scratch else ONE_USERS)
        self.groups = [group for group in multiples if not from_scratch or not _is_unmarked(group)]
        users_sigma = TELEMETRY_SIGMA if all(run.is_telemetry for run in self.runs) else USERS_SIGMA
        own_sigma = {} if from_scratch else users_sigma
        sigma = [
            [
                multiples[group].get(term.place, 0) * own_sigma.get(path, term.sigma)
                for path, term in TERMS.items()
            ]
            for group in self.groups
        ]
        self._started = np.array([_values(_timing_in(start, pool)) for pool in pools])
        floors = np.minimum([LEAST.get(path, 0) for path in TERMS], self._started)
        with np.errstate(divide="ignore", invalid="ignore"):
            least = np.log(floors / self._started)
        self._model = FactorModel(
            members=np.array([[pool.traits >= set(group) for group in self.groups] for pool in pools], float),
            sigma=np.array(sigma) * self._started.any(axis=0),
            least=least,
            signs=np.array(list(map(_sign, self.groups))),
        )
        self.logs = np.zeros_like(self._model.sigma)
        """Of the factors, by group and term."""

    def fit(self, progress: Callable[[int, int], None] | None = None, rounds: int = 3) -> None:
        """Each round simulates every run, and then fits with those schedules."""
        for done in range(1, rounds + 1):
            self._simulate_schedules()
            self.logs = self._solve(np.ones(len(self.runs), bool), self.logs)
            if progress:
                progress(done, rounds)

    def profile(self, logs: Floats | None = None) -> dict[str, Any]:
        """The content of an engine profile. A fit from scratch folds a version's factors into its timing."""
        factors = [
            {"when": list(group), "timing": nest(moved)}
            for group, row in zip(self.groups, self.logs if logs is None else logs, strict=True)
            if (
                moved := {
                    path: _short(math.exp(x)) for path, x in zip(TERMS, row, strict=True) if abs(x) > 1e-3
                }
            )
        ]
        if not self.from_scratch:
            return {"schema_version": SCHEMA_VERSION, "factors": factors}
        folded = [Factors.model_validate(each) for each in factors if _is_of_a_version(each["when"])]
        engines: dict[str, Any] = {}
        for engine in (engine for versions in self.start.versions.values() for engine in versions):
            if engine.version == engine.timing_version and engine.name in self._engine_names:
                timing = engine.timing.times([each for each in folded if each.holds(engine.traits)])
                values = {path: _short(value) for path, value in timing.by_path.items() if value}
                engines.setdefault(engine.name, {})[engine.version] = {"timing": nest(values)}
        others = [each for each in factors if not _is_of_a_version(each["when"])]
        return {"schema_version": SCHEMA_VERSION, "engines": engines, "factors": others}

    def predictions(self) -> list[Prediction]:
        return [*self.predict(self.logs, range(len(self.runs))), *self.unanswered]

    def refit(self, is_kept: Sequence[bool]) -> Floats | None:
        """Fit to some of the runs. It starts afresh but keeps the schedules, which are most of the cost.

        Terms that stand in for each other give a fit from scratch several minima. The one near the whole fit
        is taken only if it suits the kept runs better.
        """
        kept = np.array(is_kept)
        if not any(kept[index] for index, _ in self._targets):
            return None
        afresh = self._solve(kept, np.zeros_like(self.logs))
        return self._solve(kept, afresh, self.logs if self.from_scratch else None)

    def cross_validated(self) -> list[Prediction]:
        """Return each run as it is predicted by a fit without a fifth of the runs."""
        predictions = []
        for fold in range(min(FOLDS, len(self.runs))):
            if (logs := self.refit([index % FOLDS != fold for index in range(len(self.runs))])) is not None:
                predictions += self.predict(logs, range(fold, len(self.runs), FOLDS))
        return predictions

    def predict(self, logs: Floats, indices: Iterable[int]) -> list[Prediction]:
        return [prediction for prediction, _ in self._simulated(logs, indices)]

    def _add(self, run: MeasuredRun, steps: Callable[..., StepModel]) -> None:
        run = run._replace(
            measured={column: value for column, value in run.measured.items() if column in TIMINGS}
        )
        if not run.measured:
            return
        try:
            placed = PlacedScenario.of(run.scenario)
            if not placed.fits:
                raise InputError(placed.shortfall)
            if placed.deployment.engine.timing_version is None:
                raise InputError(f"the {placed.deployment.engine.name} engine has no parameters to fit")
            prediction, schedule = _simulate(run, placed, self.start, steps)
        except InputError as error:
            self.unanswered.append(Prediction(run, {}, str(error)))
            return
        self.runs.append(run)
        self._placed.append(placed)
        first = schedule()  # now, so that the requests of its run are not kept
        self._at_start.append((prediction, lambda: first))

    def _simulated(self, logs: Floats, indices: Iterable[int]) -> Iterator[_Simulated]:
        if not logs.any():
            return (self._at_start[index] for index in indices)
        profile = self.start.overlaid(self.profile(logs), "the fit")
        steps = cache(StepModel.retimed)
        return (_simulate(self.runs[index], self._placed[index], profile, steps) for index in indices)

    def _simulate_schedules(self) -> None:
        known, schedules = TARGETS if self.from_scratch else USERS_TARGETS, []
        self._targets: list[tuple[int, Target]] = []
        misses = []
        for index, (prediction, schedule) in enumerate(self._simulated(self.logs, range(len(self.runs)))):
            schedules.append(schedule())
            for column, value in prediction.values.items():
                target = known.get(column)
                if (
                    target
                    and prediction.values.keys().isdisjoint(target.said_by)
                    and not self._is_stale[index]
                ):
                    self._targets.append((index, target))
                    miss = math.log(value / prediction.run.measured[column])
                    misses.append(-miss if target.figure == "throughput" else miss)
        if not misses:
            raise InputError(f"no run can be fitted: none has any of {', '.join(known)}")
        self._misses = np.array(misses)
        self._schedule: Schedule = stacked(schedules)
        self._terms_ms = self._schedule.terms_ms(
            _timing(self._term_values(self._model.members @ self.logs).T)
        )

    def _term_values(self, logs: Floats) -> Floats:
        return np.asarray(self._started * np.exp(np.minimum(logs, 20)))  # a trial may be wild

    def _solve(self, is_kept: Any, logs: Floats, other_start: Floats | None = None) -> Floats:
        """A user's runs take one layer, since their TTFT helps to tell slow kernels from a slow host."""
        layers: list[Layer | None] = ["decode", "prompt"] if self.from_scratch else [None]
        for layer in layers:
            logs = self._solve_layer(layer, is_kept, logs, other_start)
        return logs

    def _solve_layer(
        self, layer: Layer | None, is_kept: Any, logs: Floats, other_start: Floats | None
    ) -> Floats:
        rows = [
            row
            for row, (index, target) in enumerate(self._targets)
            if is_kept[index] and (layer != "decode" or target.figure != "ttft")
        ]
        if not rows:
            return logs
        runs = np.array([self._targets[row][0] for row in rows])
        targets = [self._targets[row][1] for row in rows]
        figures = np.array([FIGURES.index(target.figure) for target in targets])
        weights = _weights({index: self.runs[index] for index in runs}, len(self.runs))[runs]
        is_of_layer = np.array([layer in (None, term.layer) for term in TERMS.values()])
        is_free = self._model.sigma.any(axis=0) & is_of_layer
        # The first row of a free term's values is as it is, and each further one nudges one of those terms.
        nudges = 1 + _NUDGE * np.hstack([np.zeros((len(TERMS), 1)), np.eye(len(TERMS))[:, is_free]])

        def errors(by_run: Floats) -> tuple[Floats, Floats]:
            terms = zip(self._term_values(by_run).T, nudges, is_free, strict=True)
            timing = _timing([np.outer(nudge, values) if free else values for values, nudge, free in terms])
            growth = self._schedule.growth(self._terms_ms, timing)
            moved = np.log(np.maximum(growth[figures, :, runs], 1e-3))
            slopes = np.zeros((len(rows), len(TERMS)))
            slopes[:, is_free] = (moved[:, 1:] - moved[:, :1]) / _NUDGE
            return self._misses[rows] + moved[:, 0], slopes

        noise = np.array([each.noise for each in targets])
        measured = Measurements(runs, noise, self.weight * weights, may_be_far=not self.from_scratch)
        return self._model._replace(sigma=self._model.sigma * is_free).fit(
            measured, errors, logs, other_start
        )


def model_and_device(run: MeasuredRun) -> tuple[str, str]:
    return run.scenario.model, run.device


def _simulate(
    run: MeasuredRun, placed: PlacedScenario, profile: EngineProfile, steps: Callable[..., StepModel]
) -> _Simulated:
    *prefill, last = (_retimed(pool, profile, steps) for pool in placed.pools.values())
    if run.batch:
        schedule = partial(Schedule.of_one_step, last, run.batch, run.timing)
        return Prediction.of_step(run, last, run.batch), schedule
    placed = PlacedScenario(run.scenario, last, *prefill)
    served = serve_trace(placed, run.traffic) if run.traffic else serve(placed)
    if not served.has_finished_any:
        raise InputError(ServingResult(run.scenario, served).message)
    values = {column: value for column in run.measured if (value := figure(served, column))}
    prediction = Prediction(run, values, traits=served.traits, load_gain=served.load_gain)
    return prediction, partial(Schedule.of, served)


def _retimed(pool: Deployment, profile: EngineProfile, steps: Callable[..., StepModel]) -> Deployment:
    return replace(pool, steps=steps(pool.steps, _timing_in(profile, pool)))


def _timing_in(profile: EngineProfile, pool: Deployment) -> Timing:
    """The pool's own engine has the timing of the profile that it was placed with."""
    return profile.timing(profile.engine(pool.engine.name, pool.engine.version), pool.traits)


def _is_unmarked(group: Group) -> bool:
    """A version's own timing is that of the stock engine on NVIDIA's devices."""
    others = [trait for trait in group if trait != "tuning=stock"]
    return "vendor=nvidia" in group or (len(others) < len(group) and _is_of_a_version(others))


def _sign(group: Group) -> int:
    """Tuning makes nothing slower."""
    return ("tuning=stock" in group) - ("tuning=vendor" in group)


def _is_of_a_version(traits: Any) -> bool:
    return all(trait.startswith(("engine=", "era=")) for trait in traits)


def _values(timing: Timing) -> list[float]:
    return list(map(timing.by_path.__getitem__, TERMS))


def _timing(values: Iterable[Floats]) -> Timing:
    return Timing.unchecked(dict(zip(TERMS, values, strict=True)))


def _short(value: float) -> float:
    return float(f"{value:.4g}")


def _weights(runs: dict[int, MeasuredRun], count: int) -> Floats:
    series = {index: _series(run) for index, run in runs.items()}
    sizes, totals, weights = Counter(series.values()), Counter[str](), np.zeros(count)
    for index, run in runs.items():
        weights[index] = min(1, math.sqrt(SERIES_RUNS / sizes[series[index]]))
        totals[run.source] += weights[index]
    for index, run in runs.items():
        weights[index] *= min(1, math.sqrt(SOURCE_RUNS[run.scenario.tuning] / totals[run.source]))
    return weights


def _series(run: MeasuredRun) -> tuple[Hashable, ...]:
    """A table of steps has many rows for each layout."""
    return run.source, run.scenario.engine, *model_and_device(run), run.batch and run.scenario.tp
