"""`plan`: the deployments that meet latency limits, best first."""

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import product
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from tensor_cast.device.registry import load_device
from tensor_cast.engines.profile import load_engine_profile
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.headings import ColumnMap
from tensor_cast.files.records import Record
from tensor_cast.files.text import FilePath
from tensor_cast.limits import METRICS, Limits
from tensor_cast.planning.bounds import shapes_of
from tensor_cast.planning.candidates import Candidate, Hardware, single_pools, two_pools
from tensor_cast.planning.choices import Prices, listed, on_each_device
from tensor_cast.planning.diffusion import search_pipeline
from tensor_cast.planning.goal import Goal, Point, best
from tensor_cast.planning.odds import DEFAULT_CONFIDENCE, EVEN_ODDS, checked_confidence
from tensor_cast.planning.search import LEAST_SHARE_OF_BEST, Searched, plainly_routed, refine, relaxed, search
from tensor_cast.planning.undercut import undercut
from tensor_cast.planning.workers import Progress, Runner
from tensor_cast.scenario import FIELDS, LAYOUT_FIELDS, POOLS, POOLS_OF_SPLIT, SPECULATION_FIELDS, Scenario
from tensor_cast.serving.replay import Traffic
from tensor_cast.serving.result import ServingResult
from tensor_cast.serving.simulation import is_pipeline, simulate
from tensor_cast.serving.traffic_figures import Held
from tensor_cast.timeline.replica import served_model

CHOICES = ("engine", "weights", "activations", "kv_dtype", "speculative_tokens", "micro_batches")
"""Fields besides the device and the token budget that may list what the user allows."""
POOL_FIELDS = tuple(name for name in FIELDS if name.startswith(POOLS))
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
_DEGREES = (*LAYOUT_FIELDS, *POOLS_OF_SPLIT, "ulysses", "ring", "cfg_parallel")
_HARDWARE = attrgetter("device", *CHOICES)
_IDENTITY = attrgetter(
    "device", "prefill_device", *CHOICES, *_DEGREES, *(f"{p}_{name}" for p in POOLS for name in LAYOUT_FIELDS)
)
_T = TypeVar("_T")


class Plans(list[Record]):
    """Records, best first. Empty when nothing qualifies."""

    nearest_miss: Record | None = None
    """If nothing qualifies, what came nearest; its `message` says what binds."""
    at_even_odds: Record | None = None
    """The best of the leading layouts with a `confidence` of 0.5, if that does more or needs less."""
    skipped: tuple[str, ...] = ()
    """Why some of the choices allowed could not be tried."""


def plan(
    model: str,
    *,
    max_ttft_ms: float | None = None,
    max_tpot_ms: float | None = None,
    max_e2e_s: float | None = None,
    percentile: float | None = None,
    confidence: float = DEFAULT_CONFIDENCE,
    price_per_hour: Prices = None,
    disaggregate: bool = True,
    mix_vendors: bool = False,
    trace: FilePath | None = None,
    columns: ColumnMap | None = None,
    trace_model: str | None = None,
    time_scale: float = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **fields: Any,
) -> Plans:
    """Search layouts, loads and token budgets for the most output, or the most for the money.

    Limits hold at `percentile`; without one they hold for the means, or at 99 for a `trace`. `confidence` is
    the least chance that they also hold on the real hardware. Other keywords are `Scenario` fields. `device`,
    `engine`, `weights`, `activations`, `kv_dtype`, `speculative_tokens`, `micro_batches` and
    `max_num_batched_tokens` may be lists, and `price_per_hour` a mapping by device. Given a `request_rate`, a
    `trace` or a `concurrency` of sessions, and no `num_devices`, it finds the fewest devices.
    """
    fields = {name: value for name, value in fields.items() if value is not None}
    limits = Limits.checked(
        max_ttft_ms=max_ttft_ms, max_tpot_ms=max_tpot_ms, max_e2e_s=max_e2e_s, percentile=percentile
    )
    if pooled := [name for name in fields if name in POOL_FIELDS]:
        raise InputError(
            f"plan chooses the pools itself; drop `{pooled[0]}` and list the devices in `device`"
        )
    if traffic := _traffic(trace, columns, trace_model, time_scale, fields):
        fields.pop("request_rate", None)  # of sessions, which the traffic now has
        fields = traffic.mean_load(has_clients="concurrency" in fields) | fields
        limits = limits._replace(percentile=percentile or TRACE_PERCENTILE)
    budgets = listed(fields.pop("max_num_batched_tokens", []))
    variants = _variants(model, fields, price_per_hour)
    if routing := None if "routing" in fields else cache_aware_routing(variants[0][0], traffic):
        variants = [[each.replace(routing=routing) for each in variant] for variant in variants]
    if len(classes := variants[0][0].classes) == 1:  # its limits can then prune the search
        limits = limits.tightened_by(classes[0].limits)
    goal = _goal(variants[0][0], fields, limits, budgets, traffic)
    goal = goal._replace(
        confidence=checked_confidence(confidence),
        pinned=frozenset(fields),
        shares_prefixes=bool(cache_aware_routing(variants[0][0], traffic)),
    )
    has_limits = limits.by_metric or any(each.limits.by_metric for each in classes)
    if confidence != DEFAULT_CONFIDENCE and not (has_limits or variants[0][0].request_rate):
        raise UnusedFieldError("confidence", "there is no limit or request rate to hold")

    runner = _Runner(executor, progress)
    if is_pipeline(variants[0][0]):
        found = runner.attempt(partial(search_pipeline, goal=goal), variants)
        points, is_complete = [point for points in found for point in points], True
    else:
        points, is_complete = _search(variants, goal, _Pairing(disaggregate, mix_vendors), runner)
    chosen = _chosen([point for point in points if point.meets], goal)
    if routing and chosen:
        chosen[0] = plainly_routed(chosen[0], goal)
    front = {id(point) for point in _front(chosen)}
    plans = Plans(
        _row(point.record or {}, goal) | {"plan/rank": rank, "plan/pareto": id(point) in front}
        for rank, point in enumerate(chosen, 1)
    )
    plans.is_complete = is_complete
    plans.skipped = tuple(runner.faults)
    if not plans:
        plans.nearest_miss = _nearest_miss(best(points), goal)
    elif goal.free and confidence > EVEN_ODDS and plans[0]["plan/odds"]:
        plans.at_even_odds = _at_even_odds(chosen, goal._replace(confidence=EVEN_ODDS), variants[0][0])
    return plans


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
    return _row(point.record, goal) if point.record and point.score > first.score else None


def _traffic(
    trace: FilePath | None,
    columns: ColumnMap | None,
    trace_model: str | None,
    time_scale: float,
    fields: dict[str, Any],
) -> Traffic | None:
    if trace is None:
        if time_scale != 1:
            raise InputError("`time_scale` speeds up a `trace`; without one, raise `request_rate`")
        if columns:
            raise UnusedFieldError("column", "it names the columns of a `trace`")
        if trace_model is not None:
            raise UnusedFieldError("trace_model", "it chooses among the models of a `trace`")
        return None
    traffic = Traffic.read(os.fspath(trace), columns, time_scale, trace_model)
    load = {} if traffic.is_timed else {name: fields[name] for name in _IN_PLACE_OF_TIMES if name in fields}
    if own := [name for name in fields if name in _OF_A_TRACE and name not in load]:
        raise InputError(f"a `trace` has its own load; drop `{own[0]}`")
    return traffic.under(Scenario.from_fields(model="any", **load))


def _variants(model: str, fields: dict[str, Any], prices: Prices) -> list[list[Scenario]]:
    """For each combination of the user's choices, a scenario on each device."""
    devices = listed(fields.get("device"))
    variants = []
    for values in product(*(listed(fields.get(name)) or [None] for name in CHOICES)):
        choice = fields | dict(zip(CHOICES, values, strict=True))
        if choice["speculative_tokens"] in (0, "0"):
            choice |= dict.fromkeys(SPECULATION_FIELDS)
        scenario = Scenario.from_fields(model=model, **choice | {"device": None})
        variants.append(on_each_device(scenario, devices, prices))
    return variants


def _goal(
    scenario: Scenario, fields: dict[str, Any], limits: Limits, budgets: list[Any], traffic: Traffic | None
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
        self.faults = {result: None for result in results if isinstance(result, str)}
        if all(isinstance(result, str) for result in results):
            raise InputError(next(iter(self.faults)))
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


def _search_single_pools(scenario: Scenario, goal: Goal) -> tuple[Searched, Hardware]:
    hardware = Hardware(scenario, shapes_of(scenario, goal))
    candidates = single_pools(hardware, goal)
    pool = ServingResult.of(candidates[0].scenario).deployment
    if pool.engine.limits and (context := pool.model.max_context) and pool.max_model_len > context:
        raise InputError(
            f"requests of {pool.max_model_len:,} tokens are past the model's context of {context:,}, "
            "and the engine would refuse them; shorten them, or give a config with a longer context"
        )
    return _searched(candidates, goal, MOST_TRIED, 0), hardware


def _search_two_pools(prefill: Hardware, decode: Hardware, goal: Goal, most: int, to_beat: float) -> Searched:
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
    cheaper = undercut(candidates, goal, max(to_beat, _best_score(points)))
    return cheaper._replace(points=points + cheaper.points)


def _best_score(points: list[Point]) -> float:
    return max((point.score for point in points if point.meets), default=0)


def _vendor(scenario: Scenario) -> str:
    return load_device(scenario.device, scenario.set).vendor


def _disaggregates(scenario: Scenario) -> bool:
    engine = load_engine_profile(scenario.engine_profile).engine(
        scenario.engine or "vllm", scenario.engine_version
    )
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


def _row(record: Record, goal: Goal) -> Record:
    idle = (goal.num_devices or record["num_devices"]) - record["num_devices"]
    return record | goal.limits_record() | {"plan/idle_devices": idle}


def _nearest_miss(miss: Point, goal: Goal) -> Record:
    """Its run may have been cut short, so it is made again."""
    if is_pipeline(miss.scenario):
        record = miss.record or simulate(miss.scenario).to_record()
        held = Held(goal.limits, {metric: record[f"latency/{metric}"] for metric in METRICS}, {})
    else:
        result = goal.run(miss.scenario)
        record, held = goal.record(miss.scenario, result), result.held_to(goal.limits)
    binds = (
        "capacity"
        if miss.binds in METRICS and record.get("load/queued") and record["load"] == "open_loop"
        else miss.binds
    )
    if binds in held.limits.by_metric:
        why = f"{METRICS[binds]} binds: {held.explain(binds)}."
    elif binds == "memory" or record.get("load/queued"):
        why = f"{binds.capitalize()} binds: {record['message']}"
    elif record.get("plan/odds"):
        why = "Capacity binds: the load is too near the most that this serves."
    else:
        why = f"Capacity binds: the load is {miss.slo_ratio:.2f} times what this serves without a queue."
    if (odds := record.get("plan/odds") or 0) >= EVEN_ODDS and not record.get("load/queued"):
        why += (
            f" Its odds are {math.floor(100 * odds)}%, and the confidence asked for is {goal.confidence:.0%}."
        )
    return _row(record, goal) | {"plan/binds": binds, "message": why}
