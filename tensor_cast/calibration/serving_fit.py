"""Fit an engine profile's timing to measured runs, and score it on runs that the fit did not see."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from tensor_cast.calibration.serving_runs import TIMINGS, Run
from tensor_cast.calibration.serving_score import Prediction
from tensor_cast.errors import InputError
from tensor_cast.files.records import flatten, nest
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.engines import SCHEMA_VERSION, EngineProfile, Slowdowns, Timing
from tensor_cast.serving.result import Result
from tensor_cast.step import Step
from tensor_cast.timeline.replica import Replica

Floats = NDArray[np.float64]

FOLDS = 5
NOISE = {"ttft_ms": 0.2, "tpot_ms": 0.07, "e2e_s": 0.07, "output_tokens_per_s": 0.07}
"""How far the logarithms of two measurements of one setting lie apart, some months between them."""
HOST_LEEWAY = {
    "step_us": 300,
    "sequence_us": 5,
    "admission_us": 500,
    "launch_us": 20,
    "kernel_gap_us": 0.5,
    "request_ms": 10,
    "prompt_token_us": 1,
    "lag_steps": 0.5,
}
"""A parameter this far from its starting value costs as much as a run that is off by its noise."""
SLOWDOWN_LEEWAY = 0.05
LEAST_SLOWDOWN = 0.5
CATEGORIES = ("linear", "attention", "experts", "elementwise", "communication")


class Parameter(NamedTuple):
    owner: str
    """Its section of the profile, as in engines/vllm/0.14/timing or vendors/amd."""
    name: str
    start: float

    @property
    def leeway(self) -> float:
        return HOST_LEEWAY.get(self.name, SLOWDOWN_LEEWAY)


class _Rescalable:
    """Stands in for a replica, whose steps it prices once by category and then only weighs."""

    def __init__(self, replica: Replica) -> None:
        self.replica = replica.scaled({})
        self.only = [replica.scaled(dict.fromkeys(CATEGORIES, 0) | {kind: 1}) for kind in CATEGORIES]
        self.parts = lru_cache(maxsize=None)(self._parts)
        self.factors: Sequence[float] = [1] * len(CATEGORIES)
        self.stages, self.draft, self.encoder = replica.stages, replica.draft, replica.encoder
        self.kernels = replica.kernels

    def stage_us(self, step: Step) -> list[float]:
        return [sum(map(float.__mul__, parts, self.factors)) for parts in self.parts(step)]

    def _parts(self, step: Step) -> list[list[float]]:
        stages = zip(*(replica.stage_us(step) for replica in self.only), strict=True)
        # What overlaps is taken off every category alike.
        return [
            [float(part * whole / sum(parts)) for part in parts]
            for parts, whole in zip(stages, self.replica.stage_us(step), strict=True)
        ]


class TimingFit:
    """Robust least squares on log time, held near the starting profile where the runs say little."""

    def __init__(self, runs: Sequence[Run], start: EngineProfile) -> None:
        self.start = start
        self.runs: list[Run] = []
        self.results: list[Result] = []
        self.unanswered: list[Prediction] = []
        self._rescalable: dict[Replica, _Rescalable] = {}
        for run in runs:
            self._add(run)
        if not self.runs:
            why = self.unanswered[0].problem if self.unanswered else f"none has any of {', '.join(TIMINGS)}"
            raise InputError(f"no run can be fitted: {why}")
        self.parameters = self._parameters()
        self.targets = [
            (index, column) for index, run in enumerate(self.runs) for column in _independent(run.measured)
        ]
        self.values = np.array([parameter.start for parameter in self.parameters])
        self._prior, self._leeway = self.values, np.array([parameter.leeway for parameter in self.parameters])
        self._jacobian = np.zeros(0)

    def fit(self) -> None:
        everything = np.ones(len(self.targets), bool)
        self.values = self._solve(everything, self._differentiate, evaluations=12)

    def content(self, values: Floats | None = None) -> dict[str, Any]:
        """The parameters as an engine profile, rounded if they are the final ones."""
        numbers = [float(f"{round(v, 3):.4g}") for v in self.values] if values is None else values.tolist()
        paths = (f"{parameter.owner}/{parameter.name}" for parameter in self.parameters)
        return {"schema_version": SCHEMA_VERSION, **nest(dict(zip(paths, numbers, strict=True)))}

    def predictions(self) -> list[Prediction]:
        return list(map(Prediction, self.runs, self._predict(self.values))) + self.unanswered

    def held_out(self, group_of: Callable[[Run], Hashable], folds: int | None = FOLDS) -> list[Prediction]:
        """Each run as predicted by a fit without its group; empty if there is only one group.

        A refit keeps the derivatives of the whole fit, which saves most of its cost.
        """
        groups = sorted({group_of(run) for run in self.runs}, key=str)
        if len(groups) < 2:
            return []
        fold_of = np.array([groups.index(group_of(run)) % (folds or len(groups)) for run in self.runs])
        predictions: dict[int, Prediction] = {}
        for fold in np.unique(fold_of):
            kept = np.array([fold_of[index] != fold for index, _ in self.targets])
            predicted = self._predict(self._solve(kept, lambda _: self._jacobian, evaluations=6))
            predictions |= {
                i: Prediction(self.runs[i], predicted[i]) for i in np.flatnonzero(fold_of == fold)
            }
        return [predictions[index] for index in sorted(predictions)] + self.unanswered

    def _add(self, run: Run) -> None:
        run = run._replace(measured={column: v for column, v in run.measured.items() if column in TIMINGS})
        if not run.measured:
            return
        try:
            result = Result.of(run.scenario)
            if result.performance is None:
                raise InputError(result.message)
            if result.deployment.engine.timing_era is None:
                raise InputError(f"the {result.deployment.engine.name} engine has no parameters to fit")
        except InputError as error:
            self.unanswered.append(Prediction(run, {}, str(error)))
            return
        known = {c: value for c, value in run.measured.items() if getattr(result.performance, c) is not None}
        self.runs.append(run._replace(measured=known))
        self.results.append(result)

    def _parameters(self) -> list[Parameter]:
        """Those of each era that ran and, where the runs can tell vendors apart, of all but the commonest."""
        pools = [result.deployment for result in self.results]
        parameters = []
        for name, era in sorted({(pool.engine.name, str(pool.engine.timing_era)) for pool in pools}):
            timing = flatten(self.start.engine(name, era).timing.model_dump())
            parameters += [Parameter(f"engines/{name}/{era}/timing", *item) for item in timing.items()]
        vendors = [pool.device.vendor.lower() for pool in pools]
        for vendor in sorted(set(vendors) - {max(sorted(set(vendors)), key=vendors.count)}):
            factors = self.start.vendors.get(vendor, Slowdowns())
            parameters += [Parameter(f"vendors/{vendor}", *item) for item in factors]
        return parameters

    def _predict(self, values: Floats) -> list[dict[str, float]]:
        profile = self.start.overlaid(self.content(values), "the fit")

        @lru_cache
        def timing_of(name: str, era: str, vendor: str) -> Timing:
            return profile.timing(profile.engine(name, era), vendor)

        def retimed(pool: Deployment) -> Deployment:
            timing = timing_of(pool.engine.name, pool.engine.era, pool.device.vendor)
            if pool.replica not in self._rescalable:
                self._rescalable[pool.replica] = _Rescalable(pool.replica)
            replica = self._rescalable[pool.replica]
            replica.factors = [getattr(timing.slowdowns, kind) for kind in CATEGORIES]
            return replace(pool, timing=timing, replica=cast(Replica, replica))

        predicted = []
        for run, result in zip(self.runs, self.results, strict=True):
            prefill = result.prefill_deployment and retimed(result.prefill_deployment)
            performance = Result(run.scenario, retimed(result.deployment), prefill).performance
            predicted.append({column: getattr(performance, column) for column in run.measured})
        return predicted

    def _errors(self, values: Floats) -> Floats:
        predicted = self._predict(values)
        return np.array(
            [math.log(predicted[i][c] / self.runs[i].measured[c]) / NOISE[c] for i, c in self.targets]
        )

    def _differentiate(self, values: Floats) -> Floats:
        """A run has one era and one vendor, so a parameter is nudged in all eras, or all vendors, at once."""
        base = self._errors(values)
        pools = [self.results[index].deployment for index, _ in self.targets]
        owners = {
            "engines": np.array([f"engines/{p.engine.name}/{p.engine.timing_era}/timing" for p in pools]),
            "vendors": np.array([f"vendors/{p.device.vendor.lower()}" for p in pools]),
        }
        kinds = [(parameter.owner.partition("/")[0], parameter.name) for parameter in self.parameters]
        self._jacobian = np.zeros((len(self.targets), len(values)))
        for kind in dict.fromkeys(kinds):
            nudge = np.array([each == kind for each in kinds]) * self._leeway / 4
            change = self._errors(values + nudge) - base
            for column in np.flatnonzero(nudge):
                own = owners[kind[0]] == self.parameters[column].owner
                self._jacobian[own, column] = change[own] / nudge[column]
        return self._jacobian

    def _solve(
        self, kept: NDArray[np.bool_], jacobian: Callable[[Floats], Floats], evaluations: int
    ) -> Floats:
        from scipy.optimize import least_squares

        count = int(kept.sum())

        def loss(squares: Floats) -> Floats:
            """Soft L1 for the runs, some of which are simply wrong; squares for the pull to the start."""
            root = np.sqrt(1 + squares)
            rho = np.array([2 * (root - 1), 1 / root, np.zeros_like(root)])
            rho[0, count:], rho[1, count:] = squares[count:], 1
            return rho

        least = np.array([0 if each.name in HOST_LEEWAY else LEAST_SLOWDOWN for each in self.parameters])
        solution = least_squares(
            lambda values: np.concatenate(
                [self._errors(values)[kept], (values - self._prior) / self._leeway]
            ),
            np.maximum(self.values, least + self._leeway / 100),
            lambda values: np.vstack([jacobian(values)[kept], np.diag(1 / self._leeway)]),
            bounds=(least, np.inf),
            x_scale=self._leeway,
            loss=loss,
            ftol=1e-3,
            max_nfev=evaluations,
        )
        return np.asarray(solution.x)


def _independent(measured: dict[str, float]) -> list[str]:
    """Latency and throughput follow from TTFT and TPOT, and from one another."""
    if "tpot_ms" in measured:
        return [column for column in measured if column != "e2e_s"]
    return [column for column in measured if column != "e2e_s" or "output_tokens_per_s" not in measured]
