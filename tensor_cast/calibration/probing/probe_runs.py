"""Turns what a probe measured into runs, fits a profile to them, and scores that on the checks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from tensor_cast.batch import Sequences, Step
from tensor_cast.calibration.measured_steps import STEP_MS
from tensor_cast.calibration.plausibility import refuse_implausible
from tensor_cast.calibration.probing.sending import Measured
from tensor_cast.calibration.probing.timed_reply import TimedReply
from tensor_cast.calibration.serving_fit import TimingFit
from tensor_cast.calibration.serving_runs import MeasuredRun
from tensor_cast.calibration.serving_score import Prediction, own_errors
from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.workload.played_trace import Traffic

LEAST_TIMED_STEPS, LEAST_READS = 8, 3
FAR_SLOWER = 1.25
WEIGHT, ROUNDS = 100, 6
"""Repeats of a probe's load lie about 1% apart, where two benchmarks of one setting lie 10% apart."""


class ProbeFit(NamedTuple):
    profile: Record
    before: list[Prediction]
    after: list[Prediction]
    checks: int
    """So many of the last predictions are of loads that were not fitted."""


def run_of(measured: Measured, placed: PlacedScenario) -> MeasuredRun:
    """Raise if the load did not run as it was designed to."""
    load, replies = measured
    lengths = {
        name: round(fmean(getattr(each, name) for each in replies)) for name in ("input_len", "output_len")
    }
    scenario = placed.with_its_layout(**lengths)
    if load.kind == "decode":
        step_ms, context = _steady_step(measured)
        batch = Step(decode=(Sequences(len(replies) / placed.deployment.ranks, 1, context),))
        return MeasuredRun(load.name, "probe", scenario, {STEP_MS: step_ms}, batch)
    figures = {"ttft_ms": max(1e-3, fmean(each.ttft_ms for each in replies))}
    if paces := [each.tpot_ms for each in replies if each.tpot_ms]:
        figures["tpot_ms"] = fmean(paces)
    return MeasuredRun(load.name, "probe", scenario, figures, traffic=as_traffic(replies))


def as_traffic(replies: Sequence[TimedReply]) -> Traffic:
    """Return the requests as they really came, so that the client's own delays are not the server's."""
    first_s = min(each.sent_s for each in replies)
    rows = sorted((each.sent_s - first_s, each.input_len, each.output_len) for each in replies)
    return Traffic.read(rows, None, 1)


def _steady_step(measured: Measured) -> tuple[float, float]:
    """Return the time of a step and the mean context, while the whole batch decoded and nothing else ran."""
    load, replies = measured
    begin_s = max(each.times_s[min(1, len(each.times_s) - 1)] for each in replies)
    end_s = min(each.times_s[-1] for each in replies)
    paces_ms, contexts = [], []
    for each in replies:
        is_within = (each.times_s >= begin_s) & (each.times_s <= end_s)
        times_s, counts = each.times_s[is_within], each.counts[is_within]
        if len(counts) >= LEAST_READS and np.ptp(counts) >= LEAST_TIMED_STEPS:
            paces_ms.append(1e3 * float(np.polyfit(counts, times_s, 1)[0]))
            contexts.append(each.input_len + float(counts.mean()))
    if len(paces_ms) > len(replies) / 2:
        return median(paces_ms), fmean(contexts)
    shortest, asked = min(each.output_len for each in replies), load.sends[0].output_len
    if shortest < asked:
        raise InputError(
            f"the server ignores ignore_eos: it ended a reply after {shortest} of {asked} tokens, which is "
            "too few to time; probe it with no gateway in between"
        )
    at_once = max(
        sum(one.times_s[0] <= each.times_s[0] < one.times_s[-1] for one in replies) for each in replies
    )
    if 0 < at_once < len(replies):
        raise InputError(
            f"the server ran only {at_once} of {len(replies)} requests at once; give its `max_num_seqs` or "
            "its `from_command`"
        )
    raise InputError("the server's tokens came in too few pieces to time; probe it with no proxy in between")


def typical_runs(measured: Sequence[Measured], placed: PlacedScenario) -> tuple[list[MeasuredRun], float]:
    """Return a run for each load, and the share of the repeats that were far slower than others.

    A shared host has slow spells, which hit most repeats of some loads and none of others. So the quick
    repeats say how the loads compare, and all repeats together say how slow the server usually is.
    """
    repeats = defaultdict(list)
    for each in measured:
        repeats[each.load.name].append(run_of(each, placed))
    runs, ratios = [], []
    for own in repeats.values():
        quick = sorted(own, key=lambda run: sum(run.measured.values()))[(len(own) - 1) // 4]
        runs.append(quick)
        if len(own) > 1:
            ratios += [_slowness(run, quick) for run in own]
    usual = median(ratios or [1])
    runs = [
        run._replace(measured={key: usual * value for key, value in run.measured.items()}) for run in runs
    ]
    return runs, fmean(ratio > FAR_SLOWER for ratio in ratios or [1])


def _slowness(run: MeasuredRun, other: MeasuredRun) -> float:
    return sum(run.measured.values()) / sum(other.measured.values())


def fit_probe(
    fitted: Sequence[MeasuredRun], checks: Sequence[MeasuredRun], progress: Callable[[int, int], None]
) -> ProbeFit:
    for run in fitted:
        refuse_implausible(run)
    fit, scorer = (TimingFit(runs, load_engine_profile()) for runs in (fitted, [*fitted, *checks]))
    if scorer.unanswered:
        raise InputError(
            f"{scorer.unanswered[0].run.name} cannot be simulated: {scorer.unanswered[0].problem}"
        )
    before = scorer.predictions()
    fit.weight = WEIGHT
    fit.fit(progress, ROUNDS)
    after = scorer.predict(fit.logs, range(len(scorer.runs)))
    accuracy = {"accuracy": {"own": own_errors(after[len(fitted) :])}} if checks else {}
    return ProbeFit(fit.profile() | accuracy, before, after, len(checks))
