"""`plan`: the deployments that meet latency limits, best first."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import product
from operator import attrgetter
from typing import Any, TypeVar

from tensor_cast.errors import InputError
from tensor_cast.files.headings import ColumnMap
from tensor_cast.files.records import Record
from tensor_cast.files.text import FilePath
from tensor_cast.planning.choices import Prices, listed, on_each_device
from tensor_cast.planning.confirm import confirm, confirm_leader
from tensor_cast.planning.goal import METRICS, Goal, Point, best
from tensor_cast.planning.layouts import search_single_pool, search_two_pools
from tensor_cast.planning.pictures import search_pipeline
from tensor_cast.planning.traffic import Traffic, finalists
from tensor_cast.planning.workers import Progress, run_tasks
from tensor_cast.scenario import FIELDS, LAYOUT_FIELDS, POOLS, Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.engines import load_engine_profile
from tensor_cast.serving.placement import place
from tensor_cast.serving.simulation import is_pipeline, simulate

CHOICES = ("engine", "weights", "kv_dtype", "speculative_tokens", "micro_batches")
"""Fields besides the device and the token budget that may list what the user allows."""
POOL_FIELDS = tuple(name for name in FIELDS if name.startswith(POOLS))
FRONT_SPACING = 1.1
"""A point is listed for the Pareto front's sake only if it is this much faster than the one before."""
MOST_LEADERS = 12

_DEGREES = (*LAYOUT_FIELDS, "ulysses", "ring", "cfg_parallel")
_IDENTITY = attrgetter("device", *CHOICES, *_DEGREES, *(f for f in POOL_FIELDS if "devices" not in f))
_T = TypeVar("_T")


class Plans(list[Record]):
    """Records, best first. Empty when nothing qualifies."""

    nearest_miss: Record | None = None
    """If nothing qualifies, what came nearest; its `message` says what binds."""
    skipped: tuple[str, ...] = ()
    """Why some of the choices allowed could not be tried."""


def plan(
    model: str,
    *,
    max_ttft_ms: float | None = None,
    max_tpot_ms: float | None = None,
    max_e2e_s: float | None = None,
    price_per_hour: Prices = None,
    disaggregate: bool = True,
    trace: FilePath | None = None,
    columns: ColumnMap | None = None,
    time_scale: float = 1,
    percentile: float = 99,
    routing: str = "least_loaded",
    executor: Executor | None = None,
    progress: Progress | None = None,
    **fields: Any,
) -> Plans:
    """Search layouts, loads and token budgets for the most output per device, or for the money.

    Other keywords are `Scenario` fields. `device`, `engine`, `weights`, `kv_dtype`, `speculative_tokens`,
    `micro_batches` and `max_num_batched_tokens` may be lists, and `price_per_hour` a mapping by device.
    Given a `request_rate` or a `trace` and no `num_devices`, it finds the fewest devices.
    """
    fields = {name: value for name, value in fields.items() if value is not None}
    limits = {
        m: v for m, v in zip(METRICS, (max_ttft_ms, max_tpot_ms, max_e2e_s), strict=True) if v is not None
    }
    amounts = {f"max_{metric}": limit for metric, limit in limits.items()}
    _check(fields, amounts | {"time_scale": time_scale, "percentile": percentile}, trace is not None)
    traffic = (
        None if trace is None else Traffic.read(os.fspath(trace), columns, time_scale, percentile, routing)
    )
    if traffic:
        fields = traffic.mean_load() | fields
    budgets = listed(fields.pop("max_num_batched_tokens", []))
    variants = _variants(model, fields, price_per_hour)
    goal = _goal(variants[0][0], fields, limits, budgets)
    variants, skipped = _possible(variants, goal)

    run = _Runner(executor, progress)
    if not is_pipeline(variants[0][0]):
        points = _search(variants, goal, disaggregate, run)
        points = _replayed(points, goal, traffic, run) if traffic else _confirmed(points, goal, run)
    elif traffic or budgets:
        raise InputError("a diffusion pipeline has no tokens to replay or budget; give a `request_rate`")
    else:
        found = run([(partial(search_pipeline, s, goal), s) for variant in variants for s in variant])
        points = [point for points in found for point in points]

    def record(point: Point) -> Record:
        row = point.record or (
            traffic.record(traffic.replay(point.scenario, goal))
            if traffic
            else simulate(point.scenario).to_record()
        )
        if "request_rate" in fields and row.get("request/steps"):
            queueing = "The latency is one batch's and leaves out queueing; add headroom for bursts."
            row["message"] = f"{row['message']} {queueing}".strip()
        return row | {f"plan/max_{metric}": limits.get(metric) for metric in METRICS}

    chosen = _chosen([point for point in points if point.meets], goal)
    front = {id(point) for point in _front(chosen)}
    plans = Plans(
        record(p) | {"plan/rank": n, "plan/pareto": id(p) in front} for n, p in enumerate(chosen, 1)
    )
    plans.skipped = skipped
    if not plans:
        miss = best(points)
        plans.nearest_miss = record(miss)
        plans.nearest_miss |= {"plan/binds": miss.binds, "message": _what_binds(miss, plans.nearest_miss)}
    return plans


def _check(fields: dict[str, Any], amounts: dict[str, Any], has_trace: bool) -> None:
    for name, amount in amounts.items():
        if isinstance(amount, bool) or not isinstance(amount, int | float) or not 0 < amount < math.inf:
            raise InputError(f"`{name}` must be a finite number above 0, not {amount!r}")
    if not 1 <= amounts["percentile"] <= 100:
        raise InputError(f"`percentile` must be from 1 to 100, as in 99, not {amounts['percentile']:g}")
    if not has_trace and (amounts["time_scale"], amounts["percentile"]) != (1, 99):
        raise InputError("`time_scale` and `percentile` need a `trace`; without one, the limits are on means")
    for name in fields:
        if name in POOL_FIELDS:
            raise InputError(f"plan chooses the pools itself; drop `{name}` and list the devices in `device`")
        if has_trace and name in (
            "load",
            "concurrency",
            "request_rate",
            "num_requests",
            "input_len",
            "output_len",
        ):
            raise InputError(f"a `trace` has its own load; drop `{name}`")


def _variants(model: str, fields: dict[str, Any], prices: Prices) -> list[list[Scenario]]:
    """For each combination of the user's choices, a scenario on each device."""
    devices = listed(fields.get("device"))
    variants = []
    for values in product(*(listed(fields.get(name)) or [None] for name in CHOICES)):
        choice = fields | dict(zip(CHOICES, values, strict=True))
        if choice["speculative_tokens"] in (0, "0"):
            choice |= {"draft_model": None, "acceptance_rate": None}
        scenario = Scenario.from_fields(model=model, **choice | {"device": None})
        variants.append(on_each_device(scenario, devices, prices))
    return variants


def _goal(scenario: Scenario, fields: dict[str, Any], limits: dict[str, float], budgets: list[Any]) -> Goal:
    checked = tuple(scenario.replace(max_num_batched_tokens=b).max_num_batched_tokens or 0 for b in budgets)
    if scenario.request_rate:
        return Goal(limits, None if "num_devices" in fields else "devices", checked)
    fixed = "concurrency" in fields or "batch_size" in fields or scenario.load == "max_throughput"
    return Goal(limits, None if fixed else "concurrency", checked)


def _possible(variants: list[list[Scenario]], goal: Goal) -> tuple[list[list[Scenario]], tuple[str, ...]]:
    """A format that one device lacks must not end the search on the others."""
    faults: dict[str, None] = {}

    def possible(scenario: Scenario) -> bool:
        if goal.free == "devices":
            stage = max((scenario.tp or 1) * (scenario.attention_dp or 1), scenario.ep or 1)
            scenario = scenario.model_copy(update={"num_devices": stage * (scenario.pp or 1)})
        try:
            if is_pipeline(scenario):
                simulate(
                    scenario, request_rate=None, load=None, ulysses=1, ring=1, cfg_parallel=None
                ).to_record()
            else:
                _refuse_past_context(place(scenario))
        except InputError as fault:
            faults[str(fault)] = None
            return False
        return True

    kept = [scenarios for variant in variants if (scenarios := list(filter(possible, variant)))]
    if not kept:
        raise InputError(next(iter(faults)))
    return kept, tuple(faults)


def _refuse_past_context(deployment: Deployment) -> None:
    context = deployment.model.max_context
    if deployment.engine.limits and context and deployment.max_model_len > context:
        raise InputError(
            f"requests of {deployment.max_model_len:,} tokens are past the model's context of {context:,}, "
            "and the engine would refuse them; shorten them, or give a config with a longer context"
        )


class _Runner:
    """Runs the rounds of a search, and counts their tasks as one progress."""

    def __init__(self, executor: Executor | None, progress: Progress | None) -> None:
        self.executor, self.progress = executor, progress
        self.done = self.total = 0

    def __call__(self, tasks: Sequence[tuple[Callable[[], _T], Scenario]]) -> list[_T]:
        self.total += len(tasks)
        results = []
        for result in run_tasks(((task, [scenario]) for task, scenario in tasks), self.executor):
            results.append(result)
            self.done += 1
            if self.progress:
                self.progress(self.done, self.total)
        return results


def _search(variants: list[list[Scenario]], goal: Goal, disaggregate: bool, run: _Runner) -> list[Point]:
    found = run([(partial(search_single_pool, s, goal), s) for variant in variants for s in variant])
    points = [point for points, _ in found for point in points]
    screened = {pool.scenario: pool for _, pool in found}
    to_beat = max((point.score for point in points if point.meets), default=0)
    pairs = [
        (partial(search_two_pools, screened[prefill], screened[decode], goal, to_beat), decode)
        for variant in variants
        if disaggregate and _disaggregates(variant[0])
        for prefill, decode in product(variant, repeat=2)
    ]
    return points + [point for points in run(pairs) for point in points]


def _replayed(points: list[Point], goal: Goal, traffic: Traffic, run: _Runner) -> list[Point]:
    scenarios = [point.scenario for point in finalists(_leaders(points))]
    if not goal.budgets:  # the budget that suits the mean prompt can be slow for the longest
        scenarios += [scenario.model_copy(update={"max_num_batched_tokens": None}) for scenario in scenarios]
    checked = run([(partial(traffic.check, s, goal), s) for s in dict.fromkeys(scenarios)])
    return [point for points in checked for point in points]


def _confirmed(points: list[Point], goal: Goal, run: _Runner) -> list[Point]:
    chosen = _chosen([point for point in points if point.meets], goal) or [best(points)]
    if chosen[0].scenario.request_rate:
        chosen = finalists(chosen)
    checked = run([(partial(confirm, point, goal), point.scenario) for point in chosen])
    points = [point for points in checked for point in points]
    if chosen[0].scenario.request_rate or "ttft_ms" not in goal.limits:
        return points
    # TTFT is the estimate's weakest figure. A leader that has to retreat may lose the lead to another.
    held: list[Point] = []
    while points and len(held) < MOST_LEADERS:
        leader = best(points + held)
        if not leader.meets or any(leader is point for point in held):
            break
        points = [point for point in points if point is not leader]
        held += run([(partial(confirm_leader, leader, goal), leader.scenario)])
    return held + points


def _disaggregates(scenario: Scenario) -> bool:
    profile = load_engine_profile(scenario.engine_profile)
    return profile.engine(scenario.engine or "vllm", scenario.engine_version).disaggregates


def _leaders(points: list[Point]) -> list[Point]:
    """The best point of each layout, best first."""
    leaders: dict[tuple[Any, ...], Point] = {}
    for point in sorted(points, key=lambda point: point.merit, reverse=True):
        leaders.setdefault(_IDENTITY(point.scenario), point)
    return list(leaders.values())


def _chosen(points: list[Point], goal: Goal) -> list[Point]:
    """Each layout at its best and, where the load is open, the lighter loads that make up the front."""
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


def _what_binds(miss: Point, record: Record) -> str:
    if miss.binds == "memory":
        return f"Memory binds: {record['message']}"
    if miss.binds == "capacity":
        return f"Capacity binds: the load is {miss.strain:.2f} times what this serves without a queue."
    figure = record.get(f"plan/{miss.binds}") or record[f"latency/{miss.binds}"]
    unit, limit = miss.binds.rpartition("_")[2], record[f"plan/max_{miss.binds}"]
    name = METRICS[miss.binds]
    return f"{name[0].upper()}{name[1:]} binds: {figure:,.1f} {unit} against a limit of {limit:,g} {unit}."
