"""What a deployment has to meet, and the simulation that says whether it does."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from tensor_cast.files.records import Record
from tensor_cast.planner.odds import Margin, Margins, tightened
from tensor_cast.planner.points import Point
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.replay_result import ReplayResult
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.loads import LoadRunner
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.served import ServedLoad, load_runner, serve
from tensor_cast.serving.steady_state import EarlyStop
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import METRICS, Slo
from tensor_cast.uncertainty.accuracy import Range
from tensor_cast.workload.played_trace import Traffic

_POOL_BY_METRIC = {"ttft_ms": "prefill", "tpot_ms": "decode"}
_STEPS_OF_A_REQUEST, _STEPS_OF_A_TURN = 10, 200


class Goal(NamedTuple):
    limits: Slo
    confidence: float | None = None
    """The least odds that the limits hold. None asks only that the prediction keeps them."""
    traffic: Traffic | None = None
    """The trace that is replayed, whose mean load the scenarios have."""
    diagnoses_misses: bool = True
    """A run that misses a limit is also checked for overload, which takes a further run."""

    def least_demands(self, pool: Deployment, scenario: Scenario) -> tuple[Slo, float]:
        """Return the limits, and the share of saturation, that a prediction must keep to have the odds."""
        if self.confidence is None:
            return self.limits, 1
        traits = pool.traits | {"paced"} if scenario.request_rate or scenario.has_pauses else pool.traits
        limits = tightened(self.limits, pool.accuracy.ranges(traits), self.confidence)
        if not scenario.request_rate:
            return limits, 1
        return limits, math.exp(-_capacity_errors(pool).margin_for(self.confidence))

    def early_stop(self, placed: PlacedScenario) -> EarlyStop:
        limits, most_share = self.least_demands(placed.deployment, placed.scenario)
        load = load_runner(placed)

        def slo_ratio(run: Run) -> float:
            figures = {metric: run.figure(metric, limits.percentile) for metric in limits.by_metric}
            if not placed.scenario.request_rate or placed.scenario.has_sessions:
                return limits.slo_ratio(figures)[0]
            # A load widens the ranges, and with them the margins that the odds take.
            ranges = ServedLoad(placed, load, run).ranges
            return self.slo_ratio(self.limits, figures, Margins.of(self.limits, figures, ranges))[0]

        return EarlyStop(slo_ratio, most_share)

    def slo_ratio(
        self, limits: Slo, figures: Mapping[str, float | None], margins: Margins
    ) -> tuple[float, str]:
        if self.confidence is None:
            return limits.slo_ratio(figures)
        return margins.slo_ratio(self.confidence)

    def run(self, scenario: Scenario, may_stop_early: bool = False) -> ServingResult:
        if self.traffic is None:
            placed = PlacedScenario.of(scenario)
            early_stop = self.early_stop(placed) if may_stop_early else None
            return ServingResult(scenario, serve(placed, early_stop=early_stop))
        return ReplayResult.of_traffic(
            scenario.replace(load=None, request_rate=None), self.traffic, self.limits
        )

    def judge(self, scenario: Scenario) -> Point:
        return self.judge_result(scenario, self.run(scenario, may_stop_early=True))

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
        pool = result.served.binding_pool
        if pool and not result.served.is_decode_pool_full:
            pool = _POOL_BY_METRIC.get(binds, pool)
        if pool and binds == "capacity" and scenario.request_rate:
            pool = load.saturation.pool or pool
        prompting, decoding = run.simulator.pools[0], run.simulator.pools[-1]
        had_room = not any(rank.was_out_of_blocks for rank in prompting.ranks)
        steps_each = _STEPS_OF_A_TURN if run.workloads[0].shares_tokens else _STEPS_OF_A_REQUEST
        return Point(
            scenario,
            ratio,
            binds,
            throughput=run.output_tokens_per_s,
            e2e_s=e2e_s,
            speed=1e3 / tpot_ms if tpot_ms else 1 / e2e_s,
            record=self._record(result, margins) if ratio < 1 else None,
            binding_pool=pool,
            misses_jointly=not overload and all(m.odds() >= (self.confidence or 1) for m in margins.values()),
            is_overloaded=bool(overload),
            is_kv_bound=any(rank.was_out_of_blocks for rank in decoding.ranks),
            peak_running=math.ceil(decoding.peak_running / len(decoding.ranks)),
            peak_step_tokens=prompting.totals.peak_tokens if had_room else math.inf,
            effort=run.simulator.num_steps + steps_each * len(run.simulator.log.sent_us),
        )

    def pool_to_grow(self, scenario: Scenario) -> str | None:
        """Of two pools at their highest rate, return the one behind the odds that this load costs most.

        The likeliest limit to miss may be just as likely at any rate, and then its pool is large enough.
        """
        assert scenario.request_rate
        heavy = self.run(scenario).served
        if heavy.is_decode_pool_full:
            return "decode"
        light = self.run(scenario.replace(request_rate=scenario.request_rate / 2)).served
        before, after = (self._margins(served) for served in (light, heavy))
        kept = {
            pool: after[metric].odds() / before[metric].odds()
            for metric, pool in _POOL_BY_METRIC.items()
            if metric in before and metric in after
        }
        return min(kept, key=kept.__getitem__, default=heavy.binding_pool)

    def _margins(self, served: ServedLoad) -> Margins:
        held = served.held_to(self.limits)
        return Margins.of(held.limits, held.figures, served.ranges)

    def record(self, scenario: Scenario, result: ServingResult) -> Record:
        """Return a result's record with its odds and, for a percentile, the figures at that percentile."""
        margins = self._margins(result.served)
        if scenario.request_rate and result.status == "ok":
            load = self._steady_load(scenario, result)
            margins["capacity"] = _capacity_margin(scenario.request_rate, load, result.deployment)
        return self._record(result, margins)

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
        """Return the load whose saturated rate is the capacity. For a trace, that is its mean load."""
        assert result.served.run is not None
        if self.traffic is None:
            return result.served.load
        return load_runner(
            PlacedScenario.of(with_shared_prefix(scenario, result.served.run.prefix_cache_hit_rate or 0))
        )

    def _overload(
        self, scenario: Scenario, result: ServingResult, load: LoadRunner, is_missed: bool
    ) -> float:
        """Return the load over what the deployment serves without a queue, or 0 if it serves it."""
        assert result.served.run is not None
        if scenario.request_rate is None and scenario.has_sessions:
            return 1 / (1 - result.served.run.queued_share) if result.served.is_queued else 0
        if scenario.request_rate is None:
            is_queued = result.served.is_queued and scenario.load != "max_throughput"
            return max(1, scenario.concurrency / result.served.running) if is_queued else 0
        # A trace can end before a growing queue shows in its latencies, and so can a run that stopped early.
        if not (self.traffic or result.served.is_queued or (is_missed and self.diagnoses_misses)):
            return 0
        share = scenario.request_rate / load.saturated_rate
        return max(1, share) if share >= 1 or (result.served.is_queued and not self.traffic) else 0


def with_shared_prefix(scenario: Scenario, hit_rate: float) -> Scenario:
    """Return a trace's mean load, with one prefix in place of all that its prompts share."""
    if scenario.prefix_cache_hit_rate:
        return scenario
    return scenario.replace(prefix_len=int(min(hit_rate, 0.99) * scenario.input_len) or None)


def _capacity_margin(rate: float, load: LoadRunner, pool: Deployment) -> Margin:
    return Margin(-math.log(rate / load.saturated_rate), _capacity_errors(pool))


def _capacity_errors(pool: Deployment) -> Range:
    """Return the errors in a request's time at saturation, which TPOT and throughput both show."""
    ranges = pool.accuracy.ranges(pool.traits)
    return max(ranges["throughput"].inverse, ranges["tpot"], key=lambda errors: errors.above)
