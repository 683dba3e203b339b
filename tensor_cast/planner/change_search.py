"""Finds the changes under which a deployment sustains a higher rate: each alone, and several together."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.planner.capacity import highest_load
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.levers import (
    BATCH_SIZE,
    FORMAT_FIELDS,
    LAYOUT,
    LEVERS,
    Situation,
    guesses_acceptance,
)
from tensor_cast.planner.tuning import Changes
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.served import saturated_rate_of
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo

LEAST_GAIN = 0.03
"""A smaller one may be the chance of a simulation, and is not worth a restart."""
MOST_ROUNDS, RIVAL_LAYOUTS = 3, 2


class Rated(NamedTuple):
    """A deployment, with its record at the highest rate at which it is predicted to keep the limits."""

    scenario: Scenario
    record: Record | None = None

    @property
    def rate(self) -> float:
        return float(self.record["request_rate"]) if self.record else 0

    @property
    def worth(self) -> float:
        """Its rate for the money. Every change keeps the number of devices."""
        return self.rate / (self.scenario.price_per_hour or 1)


class ChangeSearch(NamedTuple):
    limits: Slo
    drafts: Record
    allowed_formats: Collection[str]

    @property
    def goal(self) -> Goal:
        return Goal(self.limits, diagnoses_misses=False)

    def rated(self, scenario: Scenario) -> Rated:
        fits = PlacedScenario.of(scenario).fits
        return Rated(scenario, highest_load(scenario, self.goal) if fits else None)

    def overloaded(self, start: Rated) -> ServingResult:
        """Return its run at a rate that is just too high, which shows what binds."""
        if not PlacedScenario.of(start.scenario).fits:
            return self.goal.run(start.scenario)
        rate = start.rate or saturated_rate_of(start.scenario) / 2
        return self.goal.run(start.scenario.replace(request_rate=rate * (1 + LEAST_GAIN)))

    def situation(self, start: Rated) -> Situation:
        result = self.overloaded(start)
        point = self.goal.judge_result(result.scenario, result)
        return Situation(point, start.rate, result.deployment, self.goal, self.drafts)

    def single(self, start: Rated, now: Situation, lever: str) -> Rated | None:
        """Return the best value of one lever, or `start` if none gains. Without any to try, it is None."""
        options = [each for each in _changed(start.scenario, _options(now, lever)) if _starts(each)]
        best = self._best_of(start, options) if options else None
        if best and best is not start and lever == BATCH_SIZE:  # whose options are near the present value
            return self.single(best, self.situation(best), lever) or best
        return best

    def is_allowed(self, before: Scenario, after: Scenario) -> bool:
        formats = {
            getattr(after, name) for name in FORMAT_FIELDS if getattr(after, name) != getattr(before, name)
        }
        return formats <= set(self.allowed_formats) and not guesses_acceptance(before, after)

    def best_combination(self, start: Rated) -> Rated:
        """Settings that suit one layout hold another back, so the likeliest layouts are each tuned."""
        origin, best = start.scenario, self._tuned(start.scenario, start)
        rivals = _changed(origin, _options(self.situation(best), LAYOUT))
        for scenario in [each for each in rivals if _starts(each)][:RIVAL_LAYOUTS]:
            if (rival := self._tuned(origin, self.rated(scenario))).rate > best.rate * (1 + LEAST_GAIN):
                best = rival
        return best

    def _tuned(self, origin: Scenario, start: Rated) -> Rated:
        """Pull each lever in turn until none gains, since lifting one limit makes another bind."""
        best, now, made = start, self.situation(start), []
        for _ in range(MOST_ROUNDS):
            before = best
            for lever in (each for each in LEVERS if each != LAYOUT):
                options = _changed(best.scenario, _options(now, lever))
                allowed = [each for each in options if self.is_allowed(origin, each) and _starts(each)]
                if (better := self._best_of(best, allowed)) is not best:
                    made.append(differences(best.scenario, better.scenario))
                    best, now = better, self.situation(better)
            if best is before:
                break
        return self._without_needless(origin, best, made[:-1])

    def _without_needless(self, origin: Scenario, best: Rated, made: list[Changes]) -> Rated:
        """A later change may have done all that an earlier one did."""
        least_rate = best.rate * (1 - LEAST_GAIN / 2)
        for changes in made:
            undone = {name: origin.given().get(name) for name in changes}
            for scenario in filter(_starts, _changed(best.scenario, [undone])):
                if (
                    self._sustains(scenario, least_rate)
                    and (plainer := self.rated(scenario)).rate >= least_rate
                ):
                    best = plainer
        return best

    def _best_of(self, start: Rated, options: Iterable[Scenario]) -> Rated:
        """One run shows that most options gain nothing, where finding their rates would take several."""
        best = start
        for scenario in options:
            to_beat = best.rate * (1 + LEAST_GAIN)
            if self._sustains(scenario, to_beat) and (rated := self.rated(scenario)).rate > to_beat:
                best = rated
        return best

    def _sustains(self, scenario: Scenario, rate: float) -> bool:
        return not rate or self.goal.judge(scenario.replace(request_rate=rate)).meets


def differences(before: Scenario, after: Scenario) -> Changes:
    return {name: value for name, value in after if value != getattr(before, name)}


def _options(now: Situation, lever: str) -> list[Changes]:
    try:
        return list(LEVERS[lever](now))
    except InputError:  # as when no layout fits
        return []


def _changed(scenario: Scenario, options: Iterable[Changes]) -> list[Scenario]:
    changed = []
    for changes in options:
        with suppress(InputError):
            changed.append(scenario.replace(**changes))
    return changed


def _starts(scenario: Scenario) -> bool:
    """Return whether it fits, and the engine is known to run it."""
    try:
        placed = PlacedScenario.of(scenario)
    except InputError:
        return False
    return placed.fits and not placed.deployment.engine_warning
