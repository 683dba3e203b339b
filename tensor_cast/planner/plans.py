"""`plan`: the deployments that meet latency limits, best first."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import product
from operator import attrgetter
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from tensor_cast.device.registry import load_device
from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.records import Record
from tensor_cast.launch.reading import ReadCommand
from tensor_cast.planner.bounds import shapes_of
from tensor_cast.planner.candidates import Candidate, DeviceChoice, grid_size, single_pools, two_pools
from tensor_cast.planner.choices import Prices, listed, on_each_device
from tensor_cast.planner.goal import NEAR_EQUAL, Goal, Point, best
from tensor_cast.planner.misses import explain_miss
from tensor_cast.planner.pipeline_search import search_pipeline
from tensor_cast.planner.plan_request import PlanRequest
from tensor_cast.planner.search import LEAST_SHARE_OF_BEST, Searched, plainly_routed, refine, relaxed, search
from tensor_cast.planner.undercut import undercut
from tensor_cast.planner.workers import Progress, Runner
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.simulation import is_pipeline
from tensor_cast.results.speed_figures import Throughput
from tensor_cast.results.traffic_figures import ReplaySettings
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.spec.command_options import DEFAULT_CONFIDENCE, EVEN_ODDS
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.parallel import Degrees, FurtherSplits
from tensor_cast.spec.pictures import SequenceSplits
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import Scenario, launch_command
from tensor_cast.spec.slo import Slo
from tensor_cast.spec.speculation import Speculation
from tensor_cast.timeline.replica import checked_device, served_model
from tensor_cast.workload.played_trace import Traffic

CHOICES = Scenario.names("is_plan_choice")
TRACE_PERCENTILE = 99
FRONT_SPACING = 1.1
"""A point is listed for the Pareto front's sake only if it is this much faster than the one before."""
MOST_TRIED = 12
"""Layouts of one pool on a device; pairs of pools get so many between all the devices."""
MOST_FOR_OUTPUT = 24
MOST_GAIN_OF_SETTINGS = 0.15
REFINED = 3
"""Leaders that get every token budget, besides the best of each device and choice."""

_OF_A_TRACE = (
    "workload",
    "turns",
    "load",
    "concurrency",
    "request_rate",
    "arrivals",
    "num_requests",
    "input_len",
    "output_len",
)
_IN_PLACE_OF_TIMES = ("request_rate", "concurrency", "arrivals", "burstiness", "seed")
_CHOSEN = (("max_num_seqs",), ("max_num_batched_tokens",), Degrees.names())
"""The settings that a search chooses, by kind."""
_DEGREES = (*Degrees.names(), *FurtherSplits.names(), *SequenceSplits.names())
_HARDWARE = attrgetter("device", *CHOICES)
_IDENTITY = attrgetter(
    "device",
    "prefill_device",
    *CHOICES,
    *_DEGREES,
    *(f"{p}_{name}" for p in POOLS for name in Degrees.names()),
)
_T = TypeVar("_T")


class Plans(list[Record]):
    """Records, best first. Empty when nothing qualifies."""

    nearest_miss: Record | None = None
    """If nothing qualifies, what came nearest; its `message` says what binds."""
    offer: "Alternative | None" = None
    """If nothing qualifies, the least change to the question that was found to get a plan."""
    at_even_odds: Record | None = None
    """The best of the leading layouts with a `confidence` of 0.5, if that does more or needs less."""
    command: ReadCommand | None = None
    """The launch command that the question was read from, of which the plans' commands are changes."""
    held: Mapping[str, Any] = MappingProxyType({})
    """The settings that a launch command held fixed, which the search would otherwise choose."""
    unheld: "tuple[Alternative, ...]" = ()
    """The better plans that leaving some of those open would give."""
    skipped: tuple[str, ...] = ()
    """Why some of the devices or choices allowed have no plan."""
    is_complete: bool = True
    """False if the search ended while a layout that might be better was still untried."""


class Alternative(NamedTuple):
    changes: dict[str, Any]
    """The keywords of `plan` that differ from the question's. None leaves one open."""
    record: Record
    """The best plan with those changes."""


@takes(PlanRequest)
def plan(
    model: str | Scenario | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Plans:
    """Search layouts, loads and engine settings for the most output, or the most for the money.

    Limits hold at `percentile`; without one they hold for the means, or at 99 for a `trace`. `confidence` is
    the least chance that they also hold on the real hardware. Other keywords are `Scenario` fields. `device`,
    `engine`, `weights`, `activations`, `kv_dtype`, `speculative_tokens`, `micro_batches` and
    `max_num_batched_tokens` may be lists, and `price_per_hour` a mapping by device. Given a `request_rate`, a
    `trace` or a `concurrency` of sessions, and no `num_devices`, it finds the fewest devices. The settings of
    `from_command`, which is a launch line or a file with one, are held fixed.
    """
    return plans_of(PlanRequest(model=model, **keywords), executor, progress)


def plans_of(request: PlanRequest, executor: Executor | None, progress: Progress | None) -> Plans:
    given = request.fields
    prices = given.pop("price_per_hour", None)
    read = None if request.from_command is None else launch_command(request.from_command, given)
    fields = given if read is None else with_command(read, given, has_trace=request.trace is not None)
    if "model" not in fields:
        raise InputError("no model is given; name one, or give `from_command`", "model")
    if pooled := [name for name in fields if name in Pools.names()]:
        raise InputError(
            f"plan chooses the pools itself; drop `{pooled[0]}` and list the devices in `device`"
        )
    stated_price: Any = fields.pop("price_per_hour", None)
    question = _Question(
        fields,
        request.slo,
        request.confidence,
        prices or stated_price,
        _traffic(request, fields),
        _Pairing(request.disaggregate, request.mix_vendors),
    )
    runner = _Runner(executor, progress)
    plans = question.answer(runner)
    plans.command = read or (request.base.command if isinstance(request.base, Scenario) else None)
    plans.held = {name: fields[name] for group in _CHOSEN for name in group if name in fields.keys() - given}
    plans.unheld = tuple(_unheld(question, plans, runner))
    return plans


def with_command(read: ReadCommand, given: Record, has_trace: bool) -> Record:
    """Return a command's fields under the given ones. For a load, its number of devices is the question."""
    fields = dict(read.fields)
    has_load = has_trace or "request_rate" in given
    if has_load and "num_devices" not in given:
        fields.pop("num_devices", None)
    return {name: value for name, value in fields.items() if value is not None}


class _Question(NamedTuple):
    fields: Record
    limits: Slo
    confidence: float
    prices: Prices
    traffic: Traffic | None
    pairing: "_Pairing"

    def changed(self, changes: Mapping[str, Any]) -> "_Question":
        limits = {name: limit for name, limit in changes.items() if name in Slo._fields}
        fields = {name: value for name, value in self.fields.items() if name not in changes}
        return self._replace(fields=fields, limits=self.limits._replace(**limits))

    def answer(self, runner: "_Runner", advises: bool = True) -> Plans:
        """Unless it `advises`, the plans come without the alternatives that take further searches."""
        variants, goal = self._posed()
        first = variants[0][0]
        if is_pipeline(first):
            found = runner.attempt(partial(search_pipeline, goal=goal), variants)
            points, is_complete = [point for points in found for point in points], True
        else:
            points, is_complete = _search(variants, goal, self.pairing, runner)
        chosen = _chosen([point for point in points if point.meets], goal)
        if chosen and goal.shares_prefixes and "routing" not in goal.pinned:
            chosen[0] = plainly_routed(chosen[0], goal)
        front = {id(point) for point in _front(chosen)}
        plans = Plans(
            goal.row(point.record or {}) | {PlanFigures.rank: rank, PlanFigures.pareto: id(point) in front}
            for rank, point in enumerate(chosen, 1)
        )
        plans.is_complete = is_complete
        if not advises:
            return plans
        plans.skipped = (
            *runner.faults,
            *_without_a_plan(points, chosen, goal),
            *_ends_of_grids(points, goal),
        )
        if not plans:
            plans.nearest_miss, looser = explain_miss(best(points), goal)
            plans.offer = self._offer(looser, bool(goal.num_devices) and goal.is_fixed_work(first), runner)
        elif goal.free and self.confidence > EVEN_ODDS and plans[0][PlanFigures.odds]:
            plans.at_even_odds = _at_even_odds(chosen, goal._replace(confidence=EVEN_ODDS), first)
        return plans

    def _posed(self) -> tuple[list[list[Scenario]], Goal]:
        fields, limits, traffic = dict(self.fields), self.limits, self.traffic
        if traffic:
            fields.pop("request_rate", None)  # of sessions, which the traffic now has
            fields = traffic.mean_load(has_clients="concurrency" in fields) | fields
            limits = limits._replace(percentile=limits.percentile or TRACE_PERCENTILE)
        budgets = listed(fields.pop("max_num_batched_tokens", []))
        variants = _variants(fields, self.prices)
        first = variants[0][0]
        routing = cache_aware_routing(first, traffic)
        if routing and "routing" not in fields:
            variants = [[each.replace(routing=routing) for each in variant] for variant in variants]
        if len(first.classes) == 1:  # its limits can then prune the search
            limits = limits.tightened_by(first.classes[0].limits)
        has_limits = limits.by_metric or any(each.limits.by_metric for each in first.classes)
        if self.confidence != DEFAULT_CONFIDENCE and not (has_limits or first.request_rate):
            raise UnusedFieldError("confidence", "there is no limit or request rate to hold")
        goal = _goal(first, fields, limits, budgets, traffic)
        return variants, goal._replace(
            confidence=self.confidence, pinned=frozenset(fields), shares_prefixes=bool(routing)
        )

    def _offer(self, looser: Record, may_need_devices: bool, runner: "_Runner") -> Alternative | None:
        """Each change is tried in a search of its own, so that what is offered does get a plan."""
        options = [looser] if looser else []
        if may_need_devices:
            options.append({"num_devices": None})
        if looser:  # the search may not return to a deployment that only just qualifies
            options.append({name: 2 * limit for name, limit in looser.items()})
        for changes in options:
            if plans := self.changed(changes).answer(runner, advises=False):
                return Alternative(changes, plans[0])
        return None


def _unheld(question: _Question, plans: Plans, runner: "_Runner") -> Iterator[Alternative]:
    """Leave each kind of a command's settings open in turn, and then all of them."""
    groups = [[name for name in group if name in plans.held] for group in _CHOSEN]
    groups = [group for group in groups if group]
    to_beat = _worth(plans[0]) if plans else 0
    best_so_far = to_beat
    for names in [*groups, list(plans.held)] if len(groups) > 1 else groups:
        changes = dict.fromkeys(names)
        found = question.changed(changes).answer(runner, advises=False)
        least = (to_beat if names in groups else best_so_far) * (1 + NEAR_EQUAL)
        if found and _worth(found[0]) > least:
            best_so_far = max(best_so_far, _worth(found[0]))
            yield Alternative(changes, found[0])


def _worth(plan: Record) -> float:
    """Return the requests that a plan serves for its money, or for its devices."""
    outlay = plan[Costs.per_hour] or plan["num_devices"] + plan[PlanFigures.idle_devices]
    has_given_load = plan["request_rate"] or plan.get(ReplaySettings.trace)
    return float((1 if has_given_load else plan[Throughput.requests_per_s]) / outlay)


def _without_a_plan(points: list[Point], chosen: list[Point], goal: Goal) -> Iterator[str]:
    """Explain each of several devices that has no row."""
    by_device: dict[str, list[Point]] = {}
    for point in points:
        if not point.scenario.disaggregated:
            by_device.setdefault(point.scenario.device, []).append(point)
    shown = {point.scenario.device for point in chosen or [best(points)]}
    for device in (device for device in by_device if device not in shown):
        if (own := best(by_device[device])).meets:
            yield f"{device} would take {own.scenario.num_devices:,} devices, which is far from the best."
        else:
            yield f"No plan qualifies on {device}. {explain_miss(own, goal).record['message']}"


def _ends_of_grids(points: list[Point], goal: Goal) -> Iterator[str]:
    """Where the devices are free, a miss may be due only to a profile that describes no further hosts."""
    served = {point.scenario.device for point in points if point.meets}
    missed = {each.scenario.device: each.scenario for each in points if each.scenario.device not in served}
    for device, scenario in missed.items() if goal.free == "devices" else ():
        if (size := grid_size(scenario, device)) <= load_device(device, scenario.set).host_size:
            yield (
                f"No more than {size:,} × {device} were tried, since the grid of its profile ends there. "
                "If the load is what binds, plan for a share of it, and put several such hosts behind "
                "a router."
            )


def cache_aware_routing(scenario: Scenario, traffic: Traffic | None) -> str | None:
    """Where it matters which replica gets a request."""
    if traffic.workload.has_sessions if traffic else scenario.has_sessions:
        return "session"
    has_prefixes = any(each.scenario.num_prefixes > 1 for each in scenario.classes)
    return "prefix_aware" if has_prefixes or (traffic and traffic.workload.shares_tokens) else None


def _at_even_odds(chosen: list[Point], goal: Goal, asked: Scenario) -> Record | None:
    first = chosen[0]
    if is_pipeline(asked):  # its rows do not carry the rate or the batch that was asked for
        fields = {name: getattr(asked, name) for name in ("request_rate", "batch_size")}
        point = best(search_pipeline(first.scenario.replace(**fields), goal))
    else:  # devices go in whole replicas, so the first plan may have none to spare where another has
        others = [each for each in chosen[1:] if goal.free == "devices" and not each.scenario.disaggregated]
        point = best([relaxed(each, goal) for each in (first, *others[: not asked.has_sessions])])
    return goal.row(point.record) if point.record and point.score > first.score else None


def _traffic(request: PlanRequest, fields: dict[str, Any]) -> Traffic | None:
    if request.trace is None:
        return None
    traffic = Traffic.read(request.trace, request.columns, request.time_scale, request.trace_model)
    load = {} if traffic.is_timed else {name: fields[name] for name in _IN_PLACE_OF_TIMES if name in fields}
    if own := [name for name in fields if name in _OF_A_TRACE and name not in load]:
        raise InputError(f"a `trace` has its own load; drop `{own[0]}`")
    return traffic.under(Scenario.from_fields(model="any", **load))


def _variants(fields: dict[str, Any], prices: Prices) -> list[list[Scenario]]:
    """For each combination of the user's choices, a scenario on each device."""
    devices = listed(fields.get("device"))
    variants = []
    for values in product(*(listed(fields.get(name)) or [None] for name in CHOICES)):
        choice = fields | dict(zip(CHOICES, values, strict=True))
        if choice["speculative_tokens"] in (0, "0"):
            choice |= dict.fromkeys(Speculation.names())
        scenario = Scenario.from_fields(**choice | {"device": None})
        variants.append(on_each_device(scenario, devices, prices))
    return variants


def _goal(
    scenario: Scenario, fields: dict[str, Any], limits: Slo, budgets: list[Any], traffic: Traffic | None
) -> Goal:
    checked = tuple(scenario.replace(max_num_batched_tokens=b).max_num_batched_tokens or 0 for b in budgets)
    if (
        scenario.request_rate or ((scenario.has_sessions or traffic) and "concurrency" in fields)
    ) and "num_devices" not in fields:
        return Goal(limits, "devices", None, checked, traffic)
    is_fixed = (
        "concurrency" in fields or "batch_size" in fields or scenario.load in ("max_throughput", "open_loop")
    )
    return Goal(limits, None if is_fixed else "concurrency", scenario.num_devices, checked, traffic)


class _Pairing(NamedTuple):
    disaggregate: bool
    mix_vendors: bool


class _Runner(Runner):
    def __init__(self, executor: Executor | None, progress: Progress | None) -> None:
        super().__init__(executor, progress)
        self.faults: dict[str, None] = {}

    def attempt(self, task: Callable[[Scenario], _T], variants: list[list[Scenario]]) -> list[_T]:
        """A format that one device lacks must not end the search on the others."""
        results = self.run(
            [(partial(_or_fault, task, each), each) for variant in variants for each in variant]
        )
        scenarios = [each for variant in variants for each in variant]
        faults = [
            (each, result) for each, result in zip(scenarios, results, strict=True) if isinstance(result, str)
        ]
        if len(faults) == len(results):
            raise InputError(faults[0][1])
        self.faults = {f"Not tried on {each.device}: {fault}": None for each, fault in faults}
        return [result for result in results if not isinstance(result, str)]


def _or_fault(task: Callable[[Scenario], _T], scenario: Scenario) -> _T | str:
    try:
        return task(scenario)
    except InputError as fault:
        return str(fault)


def _search(variants: list[list[Scenario]], goal: Goal, pairing: _Pairing, runner: _Runner) -> Searched:
    found = runner.attempt(partial(_search_single_pools, goal=goal), variants)
    searches = [searched for searched, _ in found]
    hardware = {each.scenario: each for _, each in found}

    def points() -> list[Point]:
        return [point for searched in searches for point in searched.points]

    if pairing.disaggregate and (goal.num_devices or 2) > 1:
        pairs = [
            (
                hardware[prefill],
                hardware[decode],
                2 if decode.has_sessions else max(2, MOST_TRIED // len(variant) ** 2),
            )
            for variant in variants
            for prefill, decode in product([each for each in variant if each in hardware], repeat=2)
            if _disaggregates(decode) and (pairing.mix_vendors or _vendor(prefill) == _vendor(decode))
        ]
        for is_mixed in (False, True):
            to_beat = _best_score(points())
            searches += runner.run(
                [
                    (partial(_search_two_pools, prefill, decode, goal, most, to_beat), decode.scenario)
                    for prefill, decode, most in pairs
                    if is_mixed == (prefill is not decode)
                ]
            )
    if not goal.is_fixed_work(variants[0][0]):
        tasks = [(partial(refine, point, goal), point.scenario) for point in _worth_refining(points())]
        searches.append(Searched(runner.run(tasks)))
    return Searched(points(), all(searched.is_complete for searched in searches))


def _worth_refining(points: list[Point]) -> list[Point]:
    """Return the layouts that other settings could make the best, and the best of each device and choice."""
    leaders = _leaders(points)
    least = (1 - MOST_GAIN_OF_SETTINGS) * _best_score(points)
    firsts = {_HARDWARE(point.scenario): point for point in reversed(leaders)}
    near = [point for point in leaders if point.meets and point.score >= least] or leaders[:REFINED]
    return list({id(point): point for point in [*near, *firsts.values()]}.values())


def _search_single_pools(scenario: Scenario, goal: Goal) -> tuple[Searched, DeviceChoice]:
    checked_device(scenario)
    hardware = DeviceChoice(scenario, shapes_of(scenario, goal))
    candidates = single_pools(hardware, goal)
    pool = PlacedScenario.of(candidates[0].scenario).deployment
    if pool.engine.limits and (context := pool.model.max_context) and pool.max_model_len > context:
        raise InputError(
            f"requests of {pool.max_model_len:,} tokens are past the model's context of {context:,}, "
            "and the engine would refuse them; shorten them, or give a config with a longer context"
        )
    return _searched(candidates, goal, MOST_TRIED, 0), hardware


def _search_two_pools(
    prefill: DeviceChoice, decode: DeviceChoice, goal: Goal, most: int, to_beat: float
) -> Searched:
    return _searched(two_pools(prefill, decode, goal), goal, most, to_beat)


def _searched(candidates: list[Candidate], goal: Goal, most: int, to_beat: float) -> Searched:
    if not candidates or not goal.is_fixed_work(candidates[0].scenario):
        return search(candidates, goal, MOST_FOR_OUTPUT, to_beat)
    points = search(candidates, goal, 1 if to_beat else most, to_beat).points
    if goal.free == "devices" and not max(
        to_beat, _best_score(points)
    ):  # so there is nothing to undercut yet
        points += [refine(point, goal) for point in _leaders(points)[:REFINED]]
        if not _best_score(points):
            return Searched(points)
    return undercut(candidates, goal, max(to_beat, _best_score(points)), points)


def _best_score(points: list[Point]) -> float:
    return max((point.score for point in points if point.meets), default=0)


def _vendor(scenario: Scenario) -> str:
    return load_device(scenario.device, scenario.set).vendor


def _disaggregates(scenario: Scenario) -> bool:
    engine = load_engine_profile(scenario.engine_profile).engine(scenario.engine, scenario.engine_version)
    return engine.disaggregates and served_model(scenario).task == "generation"


def _leaders(points: list[Point]) -> list[Point]:
    """The best point of each layout, best first."""
    leaders: dict[tuple[Any, ...], Point] = {}
    for point in sorted(points, key=lambda point: point.merit, reverse=True):
        leaders.setdefault(_IDENTITY(point.scenario), point)
    return list(leaders.values())


def _chosen(points: list[Point], goal: Goal) -> list[Point]:
    """Each layout at its best and, where the load is open, the lighter loads that make up the front.

    One that leaves devices idle is listed only if it beats all that do not.
    """
    if goal.free == "devices":
        least = LEAST_SHARE_OF_BEST * max((point.score for point in points), default=0)
        points = [point for point in points if point.score >= least]
    elif full := [point.merit for point in points if point.scenario.num_devices == goal.num_devices]:
        points = [p for p in points if p.scenario.num_devices == goal.num_devices or p.merit > max(full)]
    chosen = {id(point): point for point in _leaders(points)}
    speed = 0.0
    for point in _front(points) if goal.free == "concurrency" else ():
        if point.front[0] >= FRONT_SPACING * speed:
            chosen[id(point)], speed = point, point.front[0]
    return sorted(chosen.values(), key=lambda point: point.merit, reverse=True)


def _front(points: list[Point]) -> Iterator[Point]:
    """Those that no other beats in both throughput and speed, the slowest first."""
    fastest = -1.0
    for point in sorted(points, key=lambda point: point.front[::-1], reverse=True):
        if point.front[0] > fastest:
            fastest = point.front[0]
            yield point
