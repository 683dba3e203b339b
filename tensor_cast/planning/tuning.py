"""The engine's settings that a plan chooses where the user has left them open."""

from collections.abc import Callable, Iterator
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.planning.bounds import MOST_NUM_SEQS
from tensor_cast.planning.candidates import LARGEST_BUDGET, LEAST_BUDGET, budget_field
from tensor_cast.planning.goal import Goal, Point
from tensor_cast.scenario import Scenario
from tensor_cast.serving.result import ServingResult

Changes = dict[str, Any]

BATCH_SIZES = (4, 16, 64, 256)
FAR_MISS, NEAR_MISS = 4, 1.5
"""Past the first, only the extreme budgets are tried. Within the second, every setting is."""


def tuned(scenario: Scenario, goal: Goal, judge: Callable[[Scenario], Point]) -> Point:
    """Return the first settings under which a deployment meets the goal, or else those that come nearest."""
    nearest = judge(scenario)

    def improve(options: Iterator[Changes] | list[Changes]) -> bool:
        nonlocal nearest
        start = nearest
        for changes in options:
            if nearest.meets:
                break
            try:
                point = judge(start.scenario.model_copy(update=changes))
            except InputError:  # the engine refuses that setting
                continue
            nearest = min(nearest, point, key=lambda each: each.gap)
        return nearest is not start

    if nearest.meets:
        return nearest
    budgets = budget_options(scenario, goal)
    improve(budgets[1::6] if nearest.gap > FAR_MISS else budgets[1::2])
    if nearest.gap < FAR_MISS:
        improve(batch_options(nearest, goal))
    if nearest.gap < NEAR_MISS or (nearest.gap < FAR_MISS and goal.shares_prefixes):
        improve(budgets)
        if improve(routing_options(nearest.scenario, goal)) | improve(batch_options(nearest, goal)):
            improve(budgets)
    return nearest


def budget_options(scenario: Scenario, goal: Goal) -> list[Changes]:
    """Return the token budgets that are allowed, from the smallest up."""
    pool = ServingResult.of(scenario).pool_of("prefill")
    if not pool.generates:
        is_open = scenario.request_rate and "batch_size" not in goal.pinned
        return [{"batch_size": size} for size in BATCH_SIZES if is_open]
    if goal.budgets or not pool.engine.limits:
        return [{"max_num_batched_tokens": budget} for budget in goal.budgets]
    least = LEAST_BUDGET if pool.engine.chunks_prompts else pool.prompt_len(scenario.input_len)
    budgets = (2**power for power in range(LARGEST_BUDGET.bit_length()))
    return [{budget_field(scenario): budget} for budget in budgets if budget >= max(least, LEAST_BUDGET)]


def batch_options(point: Point, goal: Goal) -> Iterator[Changes]:
    """A larger `max_num_seqs` admits more. A smaller one frees the sampler's memory, and caps TPOT."""
    pool = ServingResult.of(point.scenario).deployment
    if "max_num_seqs" in goal.pinned or not pool.generates or not pool.engine.limits:
        return
    if point.peak_running >= pool.max_num_seqs:
        sizes = [2 * pool.max_num_seqs, 4 * pool.max_num_seqs]
    else:
        enough = 1 << max(point.peak_running, 16).bit_length()
        sizes = [size for size in (enough, enough // 2, enough // 4) if size < pool.max_num_seqs]
    yield from ({"max_num_seqs": size} for size in sizes if size <= MOST_NUM_SEQS)


def routing_options(scenario: Scenario, goal: Goal) -> Iterator[Changes]:
    if "routing" in goal.pinned or ServingResult.of(scenario).pool_of("prefill").ranks == 1:
        return
    aware = ("session", "prefix_aware") if goal.shares_prefixes else ()
    for routing in (*aware, "least_loaded", "round_robin", "polled_load"):
        if routing != scenario.routing:
            yield {"routing": routing}
