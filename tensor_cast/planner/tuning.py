"""The engine's settings that a plan chooses where the user has left them open."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.planner.bounds import MOST_NUM_SEQS
from tensor_cast.planner.points import Point
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.deployment.placement import USUAL_LARGEST_BATCH
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.played_trace import Traffic

Changes = dict[str, Any]

LEAST_BUDGET, LARGEST_BUDGET = 256, 32768
BATCH_SIZES = (4, 16, 64, 256)
FAR_MISS, NEAR_MISS = 3, 1.2
"""Beyond a far miss, budgets are tried in long strides. Within a near miss, routers are tried too."""
NOISE = 0.02
"""A smaller budget that moves a miss by less has not yet begun to matter."""


def tuned(scenario: Scenario, space: SearchSpace, judge: Callable[[Scenario], Point]) -> Point:
    """Return the first settings under which a deployment meets the goal, or else those that come nearest."""
    tuner = _Tuner(judge(scenario), space, judge)
    tuner.climb_budgets()
    if tuner.nearest.gap < FAR_MISS:
        before = tuner.nearest.gap
        tuner.try_each(batch_options(tuner.nearest, space))
        tuner.try_each(routing_options(tuner.nearest, space))
        if tuner.nearest.gap < min(before * (1 - NOISE), NEAR_MISS):
            tuner.climb_budgets()
    return tuner.nearest


class _Tuner:
    def __init__(self, start: Point, space: SearchSpace, judge: Callable[[Scenario], Point]) -> None:
        self.nearest, self._space, self._judge = start, space, judge

    def try_each(self, options: Iterable[Changes]) -> None:
        start = self.nearest.scenario
        for changes in options:
            self._gap_with(start, changes)

    def climb_budgets(self) -> None:
        start = self.nearest
        smaller, larger = budget_options(start.scenario, self._space)
        unreached = _least_unreached_budget(start)
        stride = 2 if start.gap > FAR_MISS and not self._space.budgets else 1
        for line, tolerance in ((smaller, NOISE), (larger, -NOISE / 10)):
            least = start.gap
            for changes in line[stride - 1 :: stride]:
                if min(changes.values()) >= unreached:
                    continue
                gap = self._gap_with(start.scenario, changes)
                if gap > least * (1 + tolerance) and gap > 1 + NOISE and not self._space.budgets:
                    break
                least = min(least, gap)

    def _gap_with(self, scenario: Scenario, changes: Changes) -> float:
        if self.nearest.meets:
            return math.inf
        try:
            point = self._judge(scenario.replace(**changes))
        except InputError:  # the engine refuses that setting
            return math.inf
        self.nearest = min(self.nearest, point, key=lambda each: each.gap)
        return point.gap


def _least_unreached_budget(point: Point) -> float:
    """Return the budget from which all give the same run as this point's, which may be infinite."""
    pool = PlacedScenario.of(point.scenario).pool_of("prefill")
    is_exact = pool.generates and pool.engine.enable_chunked_prefill and pool.layout.attention_dp == 1
    if is_exact and point.peak_step_tokens < pool.max_num_batched_tokens:
        return point.peak_step_tokens + 1
    return math.inf


def budget_field(scenario: Scenario) -> str:
    """Return the field of the token budget that is tuned. A decode pool's budget hardly matters."""
    return "prefill_max_num_batched_tokens" if scenario.disaggregated else "max_num_batched_tokens"


def budget_options(scenario: Scenario, space: SearchSpace) -> tuple[list[Changes], list[Changes]]:
    """Return the ever smaller token budgets that are allowed, and the ever larger ones."""
    pool = PlacedScenario.of(scenario).pool_of("prefill")
    name, sizes = budget_field(scenario), list[int]()
    current = getattr(scenario, name) or pool.max_num_batched_tokens
    if not pool.generates:
        name, current = "batch_size", scenario.batch_size or USUAL_LARGEST_BATCH
        if scenario.request_rate and name not in space.pinned:
            sizes = list(BATCH_SIZES)
    elif space.budgets:
        name, current, sizes = (
            "max_num_batched_tokens",
            scenario.max_num_batched_tokens,
            sorted(space.budgets),
        )
    elif pool.engine.limits:
        least = LEAST_BUDGET if pool.engine.enable_chunked_prefill else pool.prompt_len(scenario.input_len)
        powers = (2**power for power in range(LARGEST_BUDGET.bit_length()))
        sizes = [size for size in powers if size >= max(least, LEAST_BUDGET)]
    return (
        [{name: size} for size in reversed(sizes) if size < (current or 0)],
        [{name: size} for size in sizes if size > (current or 0)],
    )


def batch_options(point: Point, space: SearchSpace) -> Iterator[Changes]:
    """Yield a larger `max_num_seqs` to admit more, or a smaller one to free memory and cap TPOT."""
    pool = PlacedScenario.of(point.scenario).deployment
    if "max_num_seqs" in space.pinned or not pool.generates or not pool.engine.limits:
        return
    if point.peak_running >= pool.max_num_seqs:
        sizes = [2 * pool.max_num_seqs, 4 * pool.max_num_seqs]
    else:
        enough = 1 << point.peak_running.bit_length()
        sizes = [enough] if point.is_kv_bound and enough < pool.max_num_seqs else []
        if point.binds == "tpot_ms" and point.scenario.request_rate and enough >= 32:
            sizes += [enough // 2, enough // 4]
    yield from ({"max_num_seqs": size} for size in sizes if size <= MOST_NUM_SEQS)


def routing_options(point: Point, space: SearchSpace) -> Iterator[Changes]:
    """Yield other routers.

    Those that ignore the prefix cache differ little, so only a near miss gets them.
    """
    scenario = point.scenario
    if "routing" in space.pinned or PlacedScenario.of(scenario).pool_of("prefill").ranks == 1:
        return
    routers = ["session", "prefix_aware"] if space.shares_prefixes else []
    if point.gap < NEAR_MISS:
        routers += ["least_loaded", "round_robin", "polled_load"]
    yield from ({"routing": router} for router in routers if router != scenario.routing)


def cache_aware_routing(scenario: Scenario, traffic: Traffic | None) -> str | None:
    """Return the router that suits the prefix cache, if it matters which replica gets a request."""
    if traffic.workload.has_sessions if traffic else scenario.has_sessions:
        return "session"
    has_prefixes = any(each.scenario.num_prefixes > 1 for each in scenario.classes)
    return "prefix_aware" if has_prefixes or (traffic and traffic.workload.shares_tokens) else None
