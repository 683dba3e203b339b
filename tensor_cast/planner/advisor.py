"""What a running deployment can take, and what each change to it would gain."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.planner.capacity import highest_load, rate_range, why_no_load
from tensor_cast.planner.change_search import LEAST_GAIN, ChangeSearch, Rated, differences
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.levers import FORMAT_FIELDS, LEVERS, note_on
from tensor_cast.planner.workers import Runner
from tensor_cast.results.advice_figures import COMBINATION, CURRENT, SINGLE, AdviceFigures
from tensor_cast.results.figures import HIGH, LOW, record_of
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.speculation import Acceptance
from tensor_cast.uncertainty.accuracy import Range, range_of_ratio

SIMULATION_ERROR = 0.02
"""Each rate is found to within 1%, from runs that have their own chance."""


class Advice(list[Record]):
    """The records of the current deployment, of the single changes that gain, and of their combinations."""

    scenarios: Sequence[Scenario] = ()
    """That of each record."""
    current: Scenario
    current_rate: float | None = None
    confidence: float
    why_no_rate: str = ""
    """Why the current deployment keeps the limits at no rate, with the odds that were asked for."""
    full_pool_limit: str | None = None
    """What makes requests wait for room at a rate that is just too high."""
    without_gain: Sequence[str] = ()
    """The levers that were tried in vain."""
    launch_notes: Sequence[str] = ()
    """What the best record's figures assume that its command cannot say."""
    warnings: Sequence[str] = ()

    @property
    def best(self) -> Record | None:
        return next((record for record in self if record[AdviceFigures.is_best]), None)


class _Assessed(NamedTuple):
    rated: Rated
    safe_rate: float | None
    errors: Range
    """Of the rate that it really sustains."""


def advice_for(
    search: ChangeSearch,
    variants: Sequence[Scenario],
    current_rate: float | None,
    confidence: float,
    runner: Runner,
) -> Advice:
    """The first of the `variants` is the current deployment, and the rest are it on other devices."""
    origin, advice = variants[0], Advice()
    current = search.rated(origin)
    now = search.situation(current)
    runner.expected = 2 * (len(LEVERS) + len(variants))  # each change is searched, and then assessed
    found = runner.run([(partial(search.single, current, now, lever), origin) for lever in LEVERS])
    moved = runner.run([(partial(_on_device, search, each), each) for each in variants[1:]])
    singles = [each for each in found if each and each.rate > current.rate]
    elsewhere = [each for each in moved if isinstance(each, Rated)]
    combinations = _combinations(search, [current, *elsewhere], runner)
    singles = sorted([*singles, *(each for each in elsewhere if each.record)], key=lambda each: -each.worth)
    allowed = [current, *(each for each in singles if search.is_allowed(origin, each.scenario))]
    combinations = [each for each in combinations if each.record and _beats(each, allowed)]
    best = max([*allowed, *combinations], key=lambda each: each.worth)

    kinds = [(CURRENT, [current] if current.record else []), (SINGLE, singles), (COMBINATION, combinations)]
    rows = [(kind, each) for kind, own in kinds for each in own]
    assessed = runner.run([(partial(_assessed, search, each, confidence), each.scenario) for _, each in rows])
    base = assessed[0] if current.record else None
    for (kind, _), each in zip(rows, assessed, strict=True):
        figures = _figures(origin, each, current_rate)
        figures.kind, figures.is_best = kind, each.rated is best and kind != CURRENT
        gains = _gains(base, each) if base and kind != CURRENT else _NO_GAINS
        advice.append((each.rated.record or {}) | record_of([figures]) | gains)

    advice.scenarios, advice.current = [each.scenario for _, each in rows], origin
    advice.current_rate, advice.confidence = current_rate, confidence
    advice.full_pool_limit = search.overloaded(current).served.full_pool_limit
    advice.without_gain = [
        name for name, each in zip(LEVERS, found, strict=True) if each and each.rate <= current.rate
    ]
    advice.warnings = list(_unanswered(variants[1:], moved))
    if not (base and base.safe_rate):
        advice.why_no_rate = why_no_load(origin, Goal(search.limits, confidence))
    return advice


def _on_device(search: ChangeSearch, scenario: Scenario) -> Rated | str:
    try:
        return search.rated(scenario)
    except InputError as error:
        return str(error).replace("`", "")


def _unanswered(variants: Sequence[Scenario], moved: Sequence[Rated | str]) -> Iterator[str]:
    for scenario, each in zip(variants, moved, strict=True):
        if isinstance(each, str):
            yield f"Not tried on {scenario.device}: {each}."
        elif not each.record:
            why = PlacedScenario.of(scenario).shortfall or "No rate keeps the limits."
            yield f"With only the device changed to {scenario.device}: {why}"


def _combinations(search: ChangeSearch, starts: Sequence[Rated], runner: Runner) -> list[Rated]:
    """Return the best on the current device, after the best on another if that is worth more."""
    own, *others = runner.run([(partial(search.best_combination, each), each.scenario) for each in starts])
    leader = max([own, *others], key=lambda each: each.worth)
    return [own] if leader is own else [leader, own]


def _beats(combination: Rated, allowed: Sequence[Rated]) -> bool:
    rivals = [each.rate for each in allowed if each.scenario.device == combination.scenario.device]
    return combination.rate > max(rivals, default=0) * (1 + LEAST_GAIN)


def _assessed(search: ChangeSearch, rated: Rated, confidence: float) -> _Assessed:
    safe = highest_load(rated.scenario, Goal(search.limits, confidence, diagnoses_misses=False))
    low, high = rate_range(rated.scenario, search.limits, rated.rate)
    below, above = (max(0, math.log(ratio)) for ratio in (rated.rate / low, high / rated.rate))
    return _Assessed(rated, min(safe["request_rate"], rated.rate) if safe else None, Range(below, above, 0))


def _figures(origin: Scenario, assessed: _Assessed, current_rate: float | None) -> AdviceFigures:
    scenario, safe_rate = assessed.rated.scenario, assessed.safe_rate
    changes, price = differences(origin, scenario), scenario.price_per_hour
    return AdviceFigures(
        kind=None,
        change=_in_words(changes, scenario),
        cost_change=price / origin.price_per_hour - 1 if price and origin.price_per_hour else None,
        safe_rate=safe_rate,
        current_rate=current_rate,
        headroom=current_rate and (safe_rate or 0) / current_rate,
        alters_output=not changes.keys().isdisjoint(FORMAT_FIELDS),
        note=note_on(origin, scenario),
    )


def _in_words(changes: Record, scenario: Scenario) -> str:
    implied = {"price_per_hour", *Acceptance.names()}
    words = [
        f"{name} {value}" for name, value in changes.items() if name not in implied and value is not None
    ]
    if "speculative_tokens" in changes and not scenario.speculative_tokens:
        words = [word for word in words if not word.startswith("speculative_tokens")] + ["no speculation"]
    if not changes.keys().isdisjoint(Degrees.names()):
        words.append(f"replicas {scenario.num_devices // scenario.world_size}")
    return ", ".join(words) or "none"


_NO_GAINS = dict.fromkeys([AdviceFigures.gain, LOW + AdviceFigures.gain, HIGH + AdviceFigures.gain])


def _gains(base: _Assessed, changed: _Assessed) -> Record:
    """The error that both rates share cancels.

    Another setting stresses other terms of a step, so it shares no more than the most alike runs are seen to.
    """
    before, after = (PlacedScenario.of(each.rated.scenario) for each in (base, changed))
    accuracy = before.deployment.accuracy
    most_correlation = max(accuracy.correlations.values(), default=0)
    correlation = min(accuracy.correlation(before.traits, after.traits), most_correlation)
    reach = math.hypot(range_of_ratio(base.errors, changed.errors, correlation), SIMULATION_ERROR)
    ratio = changed.rated.rate / base.rated.rate
    return dict(zip(_NO_GAINS, (ratio * math.exp(side * reach) - 1 for side in (0, -1, 1)), strict=True))
