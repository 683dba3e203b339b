"""What a plan has to meet, and how two plans compare."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from tensor_cast.files.records import Record
from tensor_cast.scenario import POOLS, Scenario
from tensor_cast.serving.result import Result
from tensor_cast.serving.steady import Performance

METRICS = {"ttft_ms": "TTFT", "tpot_ms": "TPOT", "e2e_s": "end-to-end latency"}
# Any miss of a latency limit is nearer than not fitting.
NOT_FITTING = 1e9
# Among misses, twice the devices have to buy 7% in latency.
_WORTH_OF_OUTLAY = 0.1


class Point(NamedTuple):
    """A scenario that has been tried."""

    scenario: Scenario
    strain: float
    """The largest ratio of a figure to its limit."""
    binds: str
    """The metric with that ratio, or else "memory" or "capacity"."""
    score: float = 0
    """Work done for a device or a unit of money."""
    e2e_s: float = math.inf
    front: tuple[float, float] = (0, 0)
    """Speed for one user, and throughput of one device."""
    record: Record | None = None
    """Kept where making it again would take a replay."""

    @property
    def meets(self) -> bool:
        return self.strain < 1

    @property
    def merit(self) -> tuple[float, ...]:
        """Larger is better. Misses within 1% of each other count as equally near."""
        nearness = 1 if self.meets else -round(100 * math.log(self.strain))
        return nearness, self.score, -self.e2e_s


class Goal(NamedTuple):
    limits: Mapping[str, float]
    """By metric."""
    free: Literal["concurrency", "devices"] | None
    """What is raised, or lowered, as far as the limits allow."""
    budgets: tuple[int, ...] = ()
    """The token budgets that the user allows, if not all."""

    def judge(self, result: Result, performance: Performance | None = None) -> Point:
        """By the result's estimate, unless other figures are given."""
        scenario, performance = result.scenario, performance or result.estimate
        if performance is None:
            pools = [pool for pool in (result.deployment, result.prefill_deployment) if pool]
            shortfall = max(pool.memory.shortfall_bytes(pool.max_model_len) for pool in pools)
            return Point(scenario, NOT_FITTING * max(1, shortfall), "memory")
        strain, binds = self.strain({metric: getattr(performance, metric) for metric in self.limits})
        if performance.queued and scenario.load != "max_throughput" and strain < 1:
            asked = (scenario.request_rate or 0) / performance.requests_per_s
            strain, binds = max(1, asked or scenario.concurrency / performance.running), "capacity"
        if strain < 1 and scenario.load == "closed_loop" and result.may_preempt(performance):
            strain, binds = max(1, scenario.concurrency / max(1, result.max_concurrency)), "capacity"
        throughput = performance.output_tokens_per_s or performance.requests_per_s
        speed = 1e3 / performance.tpot_ms if performance.tpot_ms else 1 / performance.e2e_s
        # Every plan that sustains a given rate does the same work.
        score = (1 if scenario.request_rate else throughput) / outlay(scenario)
        return Point(
            scenario, strain, binds, score, performance.e2e_s, (speed, throughput / scenario.num_devices)
        )

    def strain(self, figures: Mapping[str, float | None]) -> tuple[float, str]:
        ratios = (((figures[metric] or 0) / limit, metric) for metric, limit in self.limits.items())
        return max(ratios, default=(0, "capacity"))


def outlay(scenario: Scenario) -> float:
    """The price of an hour or, without prices, the number of devices."""
    price = scenario.price_per_hour or 1
    if not scenario.disaggregated:
        return scenario.num_devices * price
    return float(
        sum(
            getattr(scenario, f"{p}_devices") * (getattr(scenario, f"{p}_price_per_hour") or price)
            for p in POOLS
        )
    )


def best(points: list[Point]) -> Point:
    """The first of equals, so that the engine's defaults win a tie."""
    leader = max(points, key=lambda point: point.merit)
    if leader.meets or not leader.scenario.request_rate or leader.binds not in METRICS:
        return leader
    # Each further replica comes a little nearer, so the very nearest miss would fill the grid.
    near = (point for point in points if point.score and point.strain <= leader.strain**1.5)
    return min(near, key=lambda point: point.strain / point.score**_WORTH_OF_OUTLAY, default=leader)
