"""Fits the engines to the published runs, and predicts each run from fits that have not seen it."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import reference_runs

from tensor_cast.calibration.serving_fit import TimingFit, model_and_device
from tensor_cast.calibration.serving_runs import MeasuredRun
from tensor_cast.calibration.serving_score import Prediction, predict
from tensor_cast.engines.engine_profile import unfitted_profile

CALIBRATION_RUNS = 5


class Evidence(NamedTuple):
    profile: dict[str, Any]
    """The fit to all runs."""
    in_sample: list[Prediction]
    by_source: list[Prediction]
    by_pair: list[Prediction]
    """Of the vendors' tables alone."""
    calibrated: list[Prediction]
    logs: list[Prediction]
    community: frozenset[str]
    """The names of its runs."""


def gather() -> Evidence:
    community = reference_runs.load(*reference_runs.COMMUNITY_TABLES)
    names = frozenset(run.name for run in community)
    runs = [*reference_runs.load(*reference_runs.VENDOR_TABLES), *community]
    fit = TimingFit(runs, unfitted_profile(), reference_runs.STALE)
    fit.fit(lambda done, rounds: print(f"Round {done} of {rounds}", flush=True))
    pairs = {model_and_device(run) for run in fit.runs if run.name not in names}
    by_pair = fit.held_out(lambda run: model_and_device(run) if model_and_device(run) in pairs else None)
    return Evidence(
        profile=fit.profile(),
        in_sample=fit.predictions(),
        by_source=fit.held_out(lambda run: run.source),
        by_pair=[each for each in by_pair if each.run.name not in names],
        calibrated=calibrated(fit, [run for run in fit.runs if run.name in names]),
        logs=predict(reference_runs.load(*reference_runs.MEMORY_TABLES)),
        community=names,
    )


def calibrated(fit: TimingFit, runs: list[MeasuredRun]) -> list[Prediction]:
    """A source's other runs of one engine and device, after `tcast calibrate` on five from across its table.

    Each starts from the fit without that source.
    """
    alike = defaultdict(list)
    for run in runs:
        alike[run.source, run.device, run.scenario.engine].append(run)
    predictions = []
    for (source, *_), own in alike.items():
        if len(own) >= 2 * CALIBRATION_RUNS:
            unseen = fit.profile(fit.refit([run.source != source for run in fit.runs]))
            start = unfitted_profile().overlaid(unseen, source)
            chosen = ((np.arange(CALIBRATION_RUNS) + 0.5) * len(own) / CALIBRATION_RUNS).astype(int)
            users = TimingFit([own[index] for index in chosen], start)
            users.fit()
            others = [run for index, run in enumerate(own) if index not in chosen]
            predictions += TimingFit(others, start.overlaid(users.profile(), source)).predictions()
    return predictions
