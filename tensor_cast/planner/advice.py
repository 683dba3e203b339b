"""Answers a question with its plans, and with what a changed question would get."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from tensor_cast.files.records import Record
from tensor_cast.launch.reading import ReadCommand
from tensor_cast.planner.device_search import SearchRunner, search_devices
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.misses import explain_miss
from tensor_cast.planner.objective import NEAR_EQUAL, Objective
from tensor_cast.planner.pipeline_search import search_pipeline
from tensor_cast.planner.plan_question import PlanQuestion
from tensor_cast.planner.points import Point, best, pareto_front
from tensor_cast.planner.search import plainly_routed
from tensor_cast.planner.slots import with_fewest_slots
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.simulation import is_pipeline
from tensor_cast.results.speed_figures import Throughput
from tensor_cast.results.traffic_figures import ReplaySettings
from tensor_cast.spec.command_options import EVEN_ODDS
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario

TUNED_SETTINGS = (("max_num_seqs",), ("max_num_batched_tokens",), Degrees.names())
"""The settings that a search chooses, in the groups in which they are left open together."""
ERROR_AT_EVEN_ODDS = 0.025


class Alternative(NamedTuple):
    changes: dict[str, Any]
    """The keywords of `plan` that differ from the question's. None leaves one open."""
    record: Record
    """The best plan with those changes."""


class Plans(list[Record]):
    """The records of the plans, the best first. It is empty when nothing qualifies."""

    nearest_miss: Record | None = None
    """If nothing qualifies, this is the deployment that came nearest. Its `message` says what binds."""
    offer: Alternative | None = None
    """If nothing qualifies, this is the least change to the question that was found to get a plan."""
    at_even_odds: Record | None = None
    """The best of the leading layouts with a `confidence` of 0.5, if that does more or needs less."""
    command: ReadCommand | None = None
    """The launch command that the question was read from, of which the plans' commands are changes."""
    held: Mapping[str, Any] = MappingProxyType({})
    """The settings that a launch command held fixed, which the search would otherwise choose."""
    unheld: tuple[Alternative, ...] = ()
    """The better plans that leaving some of the held settings open would give."""
    skipped: tuple[str, ...] = ()
    """The reasons why some of the devices or choices that were allowed have no plan."""
    reversals: tuple[str, ...] = ()
    """A warning for each device that is slower than another which it matches or beats on paper."""
    is_complete: bool = True
    """It is False if the search ended while a layout that might be better was still untried."""


def advise(question: PlanQuestion, runner: SearchRunner) -> Plans:
    """Return the plans with their advice, which may take further searches."""
    variants, objective = question.posed()
    asked = variants[0][0]
    points, is_complete = search_devices(variants, objective, question.pairing, runner)
    shown = _shown(points, objective)
    plans = Plans(_rows(shown, objective))
    plans.is_complete = is_complete
    plans.skipped = (
        *runner.refusals,
        *_devices_without_a_plan(points, shown, objective.goal),
        *objective.untried(points),
    )
    if not plans:
        miss = explain_miss(best(points), objective.goal)
        plans.nearest_miss = objective.row(miss.record) | {
            PlanFigures.binds: miss.binds,
            "message": miss.reason,
        }
        may_need_devices = bool(objective.space.num_devices) and objective.is_fixed_work(asked)
        plans.offer = _offer(question, miss.looser_limits, may_need_devices, runner)
    elif question.confidence > EVEN_ODDS and plans[0][PlanFigures.odds]:
        plans.at_even_odds = _at_even_odds(shown, objective.at_confidence(EVEN_ODDS), asked)
    return plans


def unheld(question: PlanQuestion, plans: Plans, runner: SearchRunner) -> Iterator[Alternative]:
    """Leave each group of a command's settings open in turn, and then all of them."""
    groups = [[name for name in group if name in plans.held] for group in TUNED_SETTINGS]
    groups = [group for group in groups if group]
    as_held = best_so_far = _worth(plans[0]) if plans else 0

    def if_better(names: list[str], to_beat: float) -> Alternative | None:
        found = _alternative(question, dict.fromkeys(names), runner)
        return found if found and _worth(found.record) > to_beat * (1 + NEAR_EQUAL) else None

    for group in groups:
        if better := if_better(group, as_held):
            best_so_far = max(best_so_far, _worth(better.record))
            yield better
    if len(groups) > 1 and (better := if_better(list(plans.held), best_so_far)):
        yield better


def _shown(points: list[Point], objective: Objective) -> list[Point]:
    shown = objective.shown([point for point in points if point.meets])
    if shown and objective.space.shares_prefixes and "routing" not in objective.space.pinned:
        shown[0] = plainly_routed(shown[0], objective)
    if "max_num_seqs" not in objective.space.pinned:
        shown = [with_fewest_slots(point, objective.judge) for point in shown]
    return shown


def _rows(shown: list[Point], objective: Objective) -> list[Record]:
    front = {id(point) for point in pareto_front(shown)}
    return [
        objective.row(point.record or {}) | {PlanFigures.rank: rank, PlanFigures.pareto: id(point) in front}
        for rank, point in enumerate(shown, 1)
    ]


def _alternative(question: PlanQuestion, changes: Record, runner: SearchRunner) -> Alternative | None:
    """Search under a changed question, and return its best plan if it has one."""
    variants, objective = question.changed(changes).posed()
    shown = _shown(search_devices(variants, objective, question.pairing, runner).points, objective)
    return Alternative(changes, _rows(shown, objective)[0]) if shown else None


def _offer(
    question: PlanQuestion, looser_limits: Record, may_need_devices: bool, runner: SearchRunner
) -> Alternative | None:
    """Try each change in a search of its own, so that what is offered does get a plan."""
    options = [looser_limits] if looser_limits else []
    if may_need_devices:
        options.append({"num_devices": None})
    if looser_limits:  # the search may not return to a deployment that only just qualifies
        options.append({name: 2 * limit for name, limit in looser_limits.items()})
    for changes in options:
        if found := _alternative(question, changes, runner):
            return found
    return None


def _worth(plan: Record) -> float:
    """Return the requests that a plan serves for its money, or for its devices."""
    hourly_cost = plan[Costs.per_hour] or plan["num_devices"] + plan[PlanFigures.idle_devices]
    has_given_load = plan["request_rate"] or plan.get(ReplaySettings.trace)
    return float((1 if has_given_load else plan[Throughput.requests_per_s]) / hourly_cost)


def _devices_without_a_plan(points: list[Point], shown: list[Point], goal: Goal) -> Iterator[str]:
    """Explain each of several devices that has no row."""
    with_a_row = {point.scenario.device for point in shown or [best(points)]}
    by_device: dict[str, list[Point]] = {}
    for point in points:
        if not point.scenario.disaggregated and point.scenario.device not in with_a_row:
            by_device.setdefault(point.scenario.device, []).append(point)
    for device, own in by_device.items():
        if (leader := best(own)).meets:
            yield f"{device} would take {leader.scenario.num_devices:,} devices, which is far from the best."
        else:
            yield f"No plan qualifies on {device}. {explain_miss(leader, goal).reason}"


def _at_even_odds(shown: list[Point], easier: Objective, asked: Scenario) -> Record | None:
    """Return the best of the leading layouts under an easier objective, if it beats the first plan."""
    first, leaders = shown[0], easier.worth_relaxing(shown)
    if not leaders:
        return None
    if is_pipeline(asked):  # its rows do not carry the rate or the batch that was asked for
        as_asked = first.scenario.replace(request_rate=asked.request_rate, batch_size=asked.batch_size)
        point = best(search_pipeline(as_asked, easier))
    else:
        point = best([easier.relaxed(each if easier.goal.traffic else _less_exact(each)) for each in leaders])
    return easier.row(point.record) if point.record and point.score > first.score else None


def _less_exact(point: Point) -> Point:
    """Even odds are met near saturation, where a run to the usual error can outlast the whole search."""
    scenario = point.scenario
    if not scenario.request_rate or scenario.num_requests or scenario.steady_error or scenario.has_sessions:
        return point
    return point._replace(scenario=scenario.replace(steady_error=ERROR_AT_EVEN_ODDS))
