"""The search over load and token budget: every layout is screened, and the promising ones are refined."""

import math
from collections.abc import Callable, Sequence
from functools import cache

from tensor_cast.device.registry import load_device
from tensor_cast.planning.goal import Goal, Point, best
from tensor_cast.scenario import MAX_COUNT, POOLS, Scenario
from tensor_cast.serving.result import Result

BUDGETS = (256, 384, 512, 768, 1024, 1536, 2048, 3072, 4096, 6144, 8192, 12288, 16384, 24576, 32768)
SCREENING_BUDGET = 1024
"""Tried beside the engine's default: small steps favour other layouts than large ones."""
REFINED = 4
"""Layouts that get every budget, and as many again if they are within REFINED_WITHIN of the best."""
REFINED_WITHIN = 0.8
SCANNED = 6
SCANNED_WITHIN = 0.93


class Trial:
    """One layout, and every point tried on it."""

    def __init__(self, scenario: Scenario, goal: Goal) -> None:
        self.scenario, self.goal = scenario, goal
        self.placed: dict[int | None, Result] = {}
        self.points: dict[int | None, dict[object, Point]] = {}
        budgets: Sequence[int | None] = goal.budgets or [None]
        first = self._place(budgets[0]).deployment
        if not goal.budgets and first.engine.limits and first.model.task == "generation":
            least = 0 if first.engine.chunks_prompts else first.prompt_len(scenario.input_len)
            budgets = [None, *(budget for budget in BUDGETS if budget >= least)]
        self.budgets = budgets

    @property
    def tried(self) -> list[Point]:
        return [point for points in self.points.values() for point in points.values()]

    @property
    def best(self) -> Point:
        return best(self.tried)

    def screen(self) -> "Trial":
        for budget in self.goal.budgets or [b for b in self.budgets if b in (None, SCREENING_BUDGET)]:
            self.tune(budget)
        return self

    def tune(self, budget: int | None) -> None:
        if budget in self.points:
            return
        points = self.points[budget] = {}
        placed = self._place(budget)

        def meets(scenario: Scenario) -> bool:
            points[scenario] = self.goal.judge(Result.of(scenario))
            return points[scenario].meets

        if placed.status != "ok" or self.goal.free is None:
            points[None] = self.goal.judge(placed)
        elif self.goal.free == "devices":
            shrink(self._near_capacity(placed), meets)
        else:
            self._raise_concurrency(budget)

    def scan(self, budget: int | None) -> None:
        """Padding and chunking make throughput a sawtooth, so look on both sides of where bisection ended."""
        for reach, steps in ((0.2, 16), (0.015, 8)):
            centre = best(list(self.points[budget].values())).scenario.concurrency
            stride = max(1, round(centre * reach / steps))
            for offset in range(-steps, steps + 1):
                self._at(budget, max(1, centre + offset * stride))

    def _place(self, budget: int | None) -> Result:
        if budget not in self.placed:
            self.placed[budget] = Result.of(
                self.scenario.model_copy(update={"max_num_batched_tokens": budget})
            )
        return self.placed[budget]

    def _at(self, budget: int | None, concurrency: int) -> Point:
        points, placed = self.points[budget], self.placed[budget]
        if concurrency not in points:
            scenario = placed.scenario.model_copy(update={"concurrency": concurrency})
            deployment = placed.deployment
            # Only without a scheduler does the load change what is placed.
            scheduled = deployment.engine.limits and deployment.model.task == "generation"
            result = (
                Result(scenario, deployment, placed.prefill_deployment) if scheduled else Result.of(scenario)
            )
            points[concurrency] = self.goal.judge(result)
        return points[concurrency]

    def _raise_concurrency(self, budget: int | None) -> None:
        low = high = self.placed[budget].deployment.layout.replicas
        while self._at(budget, high).meets and 4 * high <= MAX_COUNT:
            low, high = high, 4 * high
        while high > max(low + 1, 1.03 * low):
            middle = max(low + 1, math.isqrt(low * high))
            low, high = (middle, high) if self._at(budget, middle).meets else (low, middle)

    @staticmethod
    def _near_capacity(placed: Result) -> Scenario:
        """One overloaded replica tells how many the rate takes at the least."""
        scenario, performance = placed.scenario, placed.performance
        if scenario.disaggregated or not performance or not scenario.request_rate:
            return scenario
        most = load_device(scenario.device, scenario.set).comm_grid.size // scenario.num_devices
        replicas = min(most, math.ceil(scenario.request_rate / performance.requests_per_s))
        return scenario.model_copy(update={"num_devices": replicas * scenario.num_devices})


def refine(trials: list[Trial]) -> list[Point]:
    """Every point tried, once the best of these screened layouts have been looked at closely."""
    leaders = sorted(((trial.best, trial) for trial in trials), key=lambda pair: pair[0].merit, reverse=True)
    peaks = []
    for place, (point, trial) in enumerate(leaders[: 2 * REFINED]):
        if place < REFINED or point.score >= REFINED_WITHIN * leaders[0][0].score:
            for budget in trial.budgets:
                trial.tune(budget)
                peaks.append((best(list(trial.points[budget].values())), trial, budget))
    peaks.sort(key=lambda peak: peak[0].merit, reverse=True)
    for point, trial, budget in peaks[:SCANNED]:
        if (
            trial.goal.free == "concurrency"
            and point.meets
            and point.score >= SCANNED_WITHIN * peaks[0][0].score
        ):
            trial.scan(budget)
    return [point for trial in trials for point in trial.tried]


def shrink(scenario: Scenario, meets: Callable[[Scenario], bool], most_growth: float = math.inf) -> None:
    """Try counts of replicas, starting from the scenario's, until the fewest that `meets` has been tried."""
    prefixes = [f"{pool}_" for pool in POOLS] if scenario.disaggregated else [""]
    fields = [f"{prefix or 'num_'}devices" for prefix in prefixes]
    sizes = [
        math.prod(getattr(scenario, p + name) for name in ("tp", "pp", "attention_dp")) for p in prefixes
    ]
    start = [getattr(scenario, field) // size for field, size in zip(fields, sizes, strict=True)]
    devices = [getattr(scenario, f"{prefix}device") or scenario.device for prefix in prefixes]
    grid = min(load_device(device, scenario.set).comm_grid.size for device in devices)

    @cache
    def holds(*replicas: int) -> bool:
        counts = {field: count * size for field, count, size in zip(fields, replicas, sizes, strict=True)}
        total = sum(counts.values())
        return total <= grid and meets(scenario.model_copy(update=counts | {"num_devices": total}))

    def grown(most: int) -> list[int]:
        return [math.ceil(count * most / max(start)) for count in start]

    growth = min(most_growth, grid / scenario.num_devices)
    found = least(lambda most: holds(*grown(most)), max(start), int(max(start) * growth))
    if found and scenario.disaggregated:
        prefill, decode = grown(found)
        prefill = least(lambda count: holds(count, decode), prefill, prefill) or prefill
        least(lambda count: holds(prefill, count), decode, decode)


def least(holds: Callable[[int], bool], guess: int, most: int) -> int | None:
    """The least count up to `most` that holds, given that larger ones hold too; quick for a good guess."""
    step = max(1, guess // 16)
    if holds(guess):
        high = guess
        while (low := max(0, high - step)) and holds(low):
            high, step = low, 4 * step
    else:
        low = guess
        while (high := min(most, low + step)) > low and not holds(high):
            low, step = high, 4 * step
        if high <= low:
            return None
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
