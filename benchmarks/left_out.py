"""Fits the engines to the published runs, and predicts each run from fits that have not seen it."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from typing import Any, NamedTuple

import numpy as np
import reference_runs

from tensor_cast.calibration.serving_fit import TimingFit, model_and_device
from tensor_cast.calibration.serving_runs import MeasuredRun
from tensor_cast.calibration.serving_score import Prediction, own_errors, predict
from tensor_cast.engines.engine_profile import EngineProfile, unfitted_profile

CALIBRATION_RUNS = 5


class Evidence(NamedTuple):
    profile: dict[str, Any]
    """The fit to all runs and steps."""
    in_sample: list[Prediction]
    by_source: list[Prediction]
    steps: list[Prediction]
    """Each is predicted without any step or run of its model on its device."""
    calibrated: list[tuple[Prediction, list[dict[str, Any]]]]
    """Each comes with the errors that its calibration states of itself."""
    logs: list[Prediction]
    tables: dict[str, str]
    """The kind of table that each run is from, by its name."""


_fit: TimingFit
"""Forked workers inherit it, with all that it has traced and placed."""


def gather() -> Evidence:
    global _fit
    by_kind = {kind: reference_runs.load(*tables) for kind, tables in reference_runs.KINDS.items()}
    tables = {run.name: kind for kind, runs in by_kind.items() for run in runs}
    _fit = TimingFit(
        [run for runs in by_kind.values() for run in runs], unfitted_profile(), reference_runs.STALE
    )
    _fit.fit(lambda done, rounds: print(f"Round {done} of {rounds}", flush=True), rounds=2)
    sources = {run.source for run in _fit.runs if tables[run.name] != "steps"}
    pairs = {model_and_device(run) for run in _fit.runs if run.batch}
    with ProcessPoolExecutor(2, get_context("fork")) as workers:
        in_sample = workers.submit(_in_sample)
        by_source = workers.map(partial(_without_source, tables), sorted(sources))
        steps = workers.map(_without_pair, sorted(pairs))
        left_out, calibrated = zip(*by_source, strict=True)
        return Evidence(
            profile=_fit.profile(),
            in_sample=[each for each in in_sample.result() if tables[each.run.name] != "steps"],
            by_source=list(chain(*left_out)),
            steps=list(chain(*steps)),
            calibrated=list(chain(*calibrated)),
            logs=predict(reference_runs.load(*reference_runs.MEMORY_TABLES)),
            tables=tables,
        )


def _in_sample() -> list[Prediction]:
    return _fit.predictions()


def _without_source(tables: dict[str, str], source: str) -> tuple[list[Prediction], list[Any]]:
    """The source's steps are left out with its runs."""
    logs = _fit.refit([run.source != source for run in _fit.runs])
    own = [i for i, run in enumerate(_fit.runs) if run.source == source and tables[run.name] != "steps"]
    community = [_fit.runs[index] for index in own if tables[_fit.runs[index].name] == "community"]
    start = unfitted_profile().overlaid(_fit.profile(logs), source)
    return _fit.predict(logs, own), list(_calibrated(start, community))


def _without_pair(pair: tuple[str, str]) -> list[Prediction]:
    logs = _fit.refit([model_and_device(run) != pair for run in _fit.runs])
    return _fit.predict(
        logs, [i for i, run in enumerate(_fit.runs) if run.batch and model_and_device(run) == pair]
    )


def _calibrated(start: EngineProfile, runs: list[MeasuredRun]) -> Iterator[tuple[Prediction, list[Any]]]:
    """Predict the other runs of each engine and device, after `tcast calibrate` on five from across them."""
    alike = defaultdict(list)
    for run in runs:
        alike[run.device, run.scenario.engine].append(run)
    for own in alike.values():
        if len(own) >= 2 * CALIBRATION_RUNS:
            chosen = ((np.arange(CALIBRATION_RUNS) + 0.5) * len(own) / CALIBRATION_RUNS).astype(int)
            users = TimingFit([own[index] for index in chosen], start)
            users.fit()
            stated = own_errors(users.cross_validated())
            others = [run for index, run in enumerate(own) if index not in chosen]
            for prediction in TimingFit(others, start.overlaid(users.profile(), "five runs")).predictions():
                yield prediction, stated
