"""What a plan has to meet, and how two plans compare."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.files.records import Record
from tensor_cast.planner.odds import Margin, Margins, tightened
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.replay_result import ReplayResult
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.loads import LoadRunner
from tensor_cast.serving.served import load_runner, serve
from tensor_cast.serving.steady_state import EarlyStop
from tensor_cast.spec.parallel import FurtherSplits
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import METRICS, Slo
from tensor_cast.uncertainty.accuracy import Range
from tensor_cast.workload.played_trace import Traffic

# Missing a latency limit is nearer than being overloaded, and that is nearer than not fitting.
_DISTANCE_BY_CAUSE = {"capacity": 1e6, "memory": 1e12}
_POOL_BY_METRIC = {"ttft_ms": "prefill", "tpot_ms": "decode"}
# Among misses, twice the devices have to buy 7% in latency.
_WORTH_OF_OUTLAY = 0.1
_GAP_OF_OVERLOAD = 1.25
_STEPS_OF_A_REQUEST, _STEPS_OF_A_TURN = 10, 200
NEAR_EQUAL = 0.03
"""A layout that no published run resembles has to do this much more to outrank one that some do."""


class Point(NamedTuple):
    """A scenario that has been simulated."""

    scenario: Scenario
    slo_ratio: float
    """The largest ratio of a figure to its limit."""
    binds: str
    """The metric with that ratio, or else "memory" or "capacity"."""
    score: float = 0
    """Work done for a device or a unit of money."""
    e2e_s: float = math.inf
    front: tuple[float, float] = (0, 0)
    """Speed for one user, and throughput of one device."""
    record: Record | None = None
    """Of one that meets the goal."""
    binding_pool: str | None = None
    """Of two pools, the one that would have to grow."""
    misses_jointly: bool = False
    """Each limit alone has the odds asked for, and all of them together do not."""
    is_overloaded: bool = False
    is_kv_bound: bool = False
    peak_running: int = 0
    """The most requests that one rank ran at once."""
    effort: int = 0
    """What it took to simulate, counted in steps."""

    @property
    def gap(self) -> float:
        """How far other settings would have to move it. A queue that never ends hides its latencies."""
        return self.slo_ratio * (_GAP_OF_OVERLOAD if self.is_overloaded else 1)

    @property
    def meets(self) -> bool:
        return self.slo_ratio < 1

    @property
    def distance(self) -> float:
        """From meeting the goal, which it does below 1."""
        return self.slo_ratio * (1 if self.meets else _DISTANCE_BY_CAUSE.get(self.binds, 1))

    @property
    def merit(self) -> tuple[float, ...]:
        """Larger is better. Misses within 1% of each other count as equally near."""
        return 1 if self.meets else -round(100 * math.log(self.distance)), self.score, -self.e2e_s


class Goal(NamedTuple):
    limits: Slo
    free: Literal["concurrency", "devices"] | None = None
    """What is raised, or lowered, as far as the limits allow."""
    num_devices: int | None = None
    """Those that the user has. A plan that leaves some idle is charged for them all."""
    budgets: tuple[int, ...] = ()
    """The token budgets that the user allows, if not all."""
    traffic: Traffic | None = None
    """A trace, whose mean load the scenarios have."""
    confidence: float | None = None
    """The least odds that the limits hold; None asks only that the prediction keeps them."""
    pinned: frozenset[str] = frozenset()
    """The fields that the user gave, which the search leaves alone."""
    shares_prefixes: bool = False
    """True where it matters to the prefix cache which replica gets a request."""

    def hopeless(self, pool: Deployment, scenario: Scenario) -> EarlyStop:
        """What a prediction must keep at least."""
        if self.confidence is None:
            return EarlyStop(self.limits)
        traits = pool.traits | {"paced"} if scenario.request_rate or scenario.has_pauses else pool.traits
        limits = tightened(self.limits, pool.accuracy.ranges(traits), self.confidence)
        if not scenario.request_rate:
            return EarlyStop(limits)
        return EarlyStop(limits, math.exp(-_capacity_errors(pool).margin_for(self.confidence)))

    def slo_ratio(
        self, limits: Slo, figures: Mapping[str, float | None], margins: Margins
    ) -> tuple[float, str]:
        if self.confidence is None:
            return limits.slo_ratio(figures)
        return margins.slo_ratio(self.confidence)

    def run(self, scenario: Scenario, may_give_up: bool = False) -> ServingResult:
        if self.traffic is None:
            placed = PlacedScenario.of(scenario)
            early_stop = self.hopeless(placed.deployment, scenario) if may_give_up else None
            return ServingResult(scenario, serve(placed, early_stop=early_stop))
        return ReplayResult.of_traffic(
            scenario.replace(load=None, request_rate=None), self.traffic, self.limits
        )

    def judge(self, scenario: Scenario) -> Point:
        return self.judge_result(scenario, self.run(scenario, may_give_up=True))

    def judge_result(self, scenario: Scenario, result: ServingResult) -> Point:
        run = result.served.run
        if run is None or not run.is_finished.all():
            shortfalls = (pool.shortfall_bytes for pool in result.placed.pools.values())
            return Point(
                scenario,
                max(1, *shortfalls),
                "memory",
                binding_pool="decode" if scenario.disaggregated else None,
            )
        held, load = result.served.held_to(self.limits), self._steady_load(scenario, result)
        margins = Margins.of(held.limits, held.figures, result.served.ranges)
        ratio, binds = self.slo_ratio(held.limits, held.figures, margins)
        if overload := self._overload(scenario, result, load, is_missed=ratio >= 1):
            ratio, binds = overload if scenario.request_rate else max(ratio, overload), "capacity"
        elif ratio < 1 and scenario.request_rate:
            margins["capacity"] = _capacity_margin(scenario.request_rate, load, result.deployment)
            ratio, binds = self.slo_ratio(held.limits, held.figures, margins)
        e2e_s, tpot_ms = run.figure("e2e_s") or math.inf, run.figure("tpot_ms")
        front = 1e3 / tpot_ms if tpot_ms else 1 / e2e_s, run.output_tokens_per_s / scenario.num_devices
        record = self._record(result, margins) if ratio < 1 else None
        score, pool = self.score(scenario, run.output_tokens_per_s), result.served.binding_pool
        if pool and not result.served.is_decode_pool_full:
            pool = _POOL_BY_METRIC.get(binds, pool)
        decoding = run.simulator.pools[-1]
        steps_each = _STEPS_OF_A_TURN if run.workloads[0].shares_tokens else _STEPS_OF_A_REQUEST
        return Point(
            scenario,
            ratio,
            binds,
            score,
            e2e_s,
            front,
            record,
            pool,
            misses_jointly=not overload and all(m.odds() >= (self.confidence or 1) for m in margins.values()),
            is_overloaded=bool(overload),
            is_kv_bound=any(rank.was_out_of_blocks for rank in decoding.ranks),
            peak_running=math.ceil(decoding.peak_running / len(decoding.ranks)),
            effort=run.simulator.num_steps + steps_each * len(run.simulator.log.sent_us),
        )

    def is_fixed_work(self, scenario: Scenario) -> bool:
        return bool(scenario.request_rate) or self.free == "devices"

    def score(self, scenario: Scenario, throughput: float) -> float:
        """Every plan that sustains a given rate, or so many sessions, does the same work."""
        price = scenario.price_per_hour or 1.0
        if scenario.is_given("prefill_price_per_hour"):
            price += (
                (scenario.of_pool("prefill", "price_per_hour") - price)
                * (scenario.prefill_devices or 0)
                / scenario.num_devices
            )
        work = 1 if self.is_fixed_work(scenario) else throughput
        if _has_unvalidated_layout(scenario):  # which never outweighs a whole device
            work *= 1 - (1e-6 if self.is_fixed_work(scenario) else NEAR_EQUAL)
        return work / price / (self.num_devices or scenario.num_devices)

    def record(self, scenario: Scenario, result: ServingResult) -> Record:
        """With its odds, and the figures that were held to the limits where those are not the means."""
        held = result.served.held_to(self.limits)
        margins = Margins.of(held.limits, held.figures, result.served.ranges)
        if scenario.request_rate and result.status == "ok":
            load = self._steady_load(scenario, result)
            margins["capacity"] = _capacity_margin(scenario.request_rate, load, result.deployment)
        return self._record(result, margins)

    def row(self, record: Record) -> Record:
        """Return a deployment's record as a row of a plan."""
        idle = (self.num_devices or record["num_devices"]) - record["num_devices"]
        return record | self.limits_record() | {PlanFigures.idle_devices: idle}

    def limits_record(self) -> Record:
        limits = {PlanFigures.key(f"max_{metric}"): self.limits.by_metric.get(metric) for metric in METRICS}
        return limits | {PlanFigures.confidence: self.confidence}

    def _record(self, result: ServingResult, margins: Margins) -> Record:
        record = result.to_record() | {PlanFigures.odds: margins.odds() if margins else None}
        if self.limits.percentile is None:
            return record
        held = {
            PlanFigures.key(metric): result.percentile(metric, self.limits.percentile) for metric in METRICS
        }
        return record | {PlanFigures.percentile: self.limits.percentile} | held

    def _steady_load(self, scenario: Scenario, result: ServingResult) -> LoadRunner:
        """The one whose saturated rate is the deployment's capacity: of a trace, its mean load."""
        assert result.served.run is not None
        if self.traffic is None:
            return result.served.load
        return load_runner(
            PlacedScenario.of(with_shared_prefix(scenario, result.served.run.prefix_cache_hit_rate or 0))
        )

    def _overload(
        self, scenario: Scenario, result: ServingResult, load: LoadRunner, is_missed: bool
    ) -> float:
        """How many times the load is what the deployment serves without a queue, or 0 if it serves it."""
        assert result.served.run is not None
        if scenario.request_rate is None and scenario.has_sessions:
            return result.served.is_queued / (1 - result.served.run.queued_share)
        if scenario.request_rate is None:
            is_queued = result.served.is_queued and scenario.load != "max_throughput"
            return max(1, scenario.concurrency / result.served.running) if is_queued else 0
        # A trace can end before a growing queue shows in its latencies, and so can a run that gave up.
        if not (self.traffic or result.served.is_queued or (is_missed and self.free is None)):
            return 0
        share = scenario.request_rate / load.saturated_rate
        return max(1, share) if share >= 1 or (result.served.is_queued and not self.traffic) else 0


def with_shared_prefix(scenario: Scenario, hit_rate: float) -> Scenario:
    """Return a trace's mean load, with one prefix in place of all that its prompts share."""
    if scenario.prefix_cache_hit_rate:
        return scenario
    return scenario.replace(prefix_len=int(min(hit_rate, 0.99) * scenario.input_len) or None)


def _has_unvalidated_layout(scenario: Scenario) -> bool:
    traits = {
        name
        for name in FurtherSplits.names()
        if getattr(scenario, name) is True or (getattr(scenario, name) or 0) > 1
    }
    if any((scenario.of_pool(role, "pp") or 1) > 1 for role in scenario.roles):
        traits.add("pp")
    if scenario.disaggregated:
        traits.add("two_pools")
    return bool(traits and load_engine_profile(scenario.engine_profile).accuracy.why_not_validated(traits))


def _capacity_margin(rate: float, load: LoadRunner, pool: Deployment) -> Margin:
    return Margin(-math.log(rate / load.saturated_rate), _capacity_errors(pool))


def _capacity_errors(pool: Deployment) -> Range:
    """Of the time that a request takes of a saturated deployment, which TPOT and throughput both show."""
    ranges = pool.accuracy.ranges(pool.traits)
    return max(ranges["throughput"].inverse, ranges["tpot"], key=lambda errors: errors.above)


def best(points: list[Point]) -> Point:
    """The first of equals, so that the engine's defaults win a tie."""
    leader = max(points, key=lambda point: point.merit)
    if (
        leader.meets
        or not (leader.scenario.request_rate or leader.scenario.has_sessions)
        or leader.binds not in METRICS
    ):
        return leader
    # Each further replica comes a little nearer, so the very nearest miss would fill the grid.
    near = (point for point in points if point.distance <= leader.distance**1.5)
    return min(near, key=lambda point: point.distance / point.score**_WORTH_OF_OUTLAY)
