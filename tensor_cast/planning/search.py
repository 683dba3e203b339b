"""The search over load and token budget: every layout is screened, and the promising ones are refined."""

import math
from collections.abc import Callable, Sequence
from functools import cache

from tensor_cast.device.registry import load_device
from tensor_cast.planning.goal import Goal, Point, best
from tensor_cast.planning.roots import largest, least
from tensor_cast.scenario import MAX_COUNT, POOLS, Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.result import Result
from tensor_cast.serving.waves import MeanRequest

BUDGETS = (256, 384, 512, 768, 1024, 1536, 2048, 3072, 4096, 6144, 8192, 12288, 16384, 24576, 32768)
SCREENING_BUDGET = 1024
"""Tried beside the engine's default: small steps favour other layouts than large ones."""
REFINED, REFINED_WITHIN = 5, 0.88
"""At most so many layouts get every budget, if they are this near the best."""
SCANNED, SCANNED_WITHIN = 4, 0.96
"""The same for the budgets that get the concurrencies around their peak."""


class Trial:
    """One layout, and every point tried on it."""

    def __init__(self, scenario: Scenario, goal: Goal) -> None:
        self.scenario, self.goal = scenario, goal
        self.placed: dict[int | None, Result] = {}
        self.points: dict[int | None, dict[object, Point]] = {}
        budgets: Sequence[int | None] = goal.budgets or [None]
        first = self._place(budgets[0]).deployment
        if not goal.budgets and is_scheduled(first):
            least = 0 if first.engine.chunks_prompts else first.prompt_len(scenario.input_len)
            budgets = [None, *(budget for budget in BUDGETS if budget >= least)]
        self.budgets = budgets
        self.peak: Point | None = None
        """The best under the budget tried last, which is where the next starts looking."""

    @property
    def tried(self) -> list[Point]:
        return [point for points in self.points.values() for point in points.values()]

    @property
    def best(self) -> Point:
        return best(self.tried)

    def screen(self) -> "Trial":
        # Small steps are for the sake of the decodes in them, and a prefill pool has none.
        usual = [None] if self.scenario.disaggregated else [None, SCREENING_BUDGET]
        for budget in self.goal.budgets or [budget for budget in usual if budget in self.budgets]:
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
        self.peak = best(list(points.values()))

    def scan(self, budget: int | None) -> None:
        """Padding and chunking make throughput a sawtooth, so look on both sides of where bisection ended."""
        for reach, steps in ((0.12, 6), (0.02, 5), (0, 2)):
            centre = best(list(self.points[budget].values())).scenario.concurrency
            stride = max(1, round(centre * reach / steps))
            for offset in range(-steps, steps + 1):
                self._at(budget, max(1, centre + offset * stride))

    def descend(self) -> None:
        """Lighter loads, for the Pareto front."""
        budget = self.best.scenario.max_num_batched_tokens
        concurrency, replicas = self.best.scenario.concurrency, self.placed[budget].deployment.layout.replicas
        while concurrency > replicas:
            concurrency = max(1, concurrency // (2 * replicas)) * replicas
            self._at(budget, concurrency)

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
            pools = placed.deployment, placed.prefill_deployment
            # Only without a scheduler does the load change what is placed.
            result = Result(scenario, *pools) if is_scheduled(pools[0]) else Result.of(scenario)
            points[concurrency] = self.goal.judge(result)
        return points[concurrency]

    def _raise_concurrency(self, budget: int | None) -> None:
        placed = self.placed[budget]
        deployment = placed.deployment
        most = MAX_COUNT
        if is_scheduled(deployment) and not placed.prefill_deployment:
            most = MeanRequest.of(placed.scenario, deployment).places(deployment) * deployment.ranks
        guess = self.peak.scenario.concurrency if self.peak else self.scenario.concurrency
        largest(
            lambda concurrency: self._at(budget, concurrency).strain, guess, deployment.layout.replicas, most
        )

    @staticmethod
    def _near_capacity(placed: Result) -> Scenario:
        """One overloaded replica tells how many the rate takes at the least."""
        scenario, performance = placed.scenario, placed.estimate
        if scenario.disaggregated or not performance or not scenario.request_rate:
            return scenario
        most = load_device(scenario.device, scenario.set).comm_grid.size // scenario.num_devices
        replicas = min(most, math.ceil(scenario.request_rate / performance.requests_per_s))
        return scenario.model_copy(update={"num_devices": replicas * scenario.num_devices})


def refine(trials: list[Trial], to_beat: float = 0) -> list[Point]:
    """Every point tried, once the best of these screened layouts have been looked at closely."""
    leaders = sorted(trials, key=lambda trial: trial.best.merit, reverse=True)
    peaks: list[tuple[Point, Trial, int | None]] = []
    for trial in leaders[:REFINED]:
        if trial.best.meets and trial.best.score < REFINED_WITHIN * to_beat:
            break
        for budget in trial.budgets:
            trial.tune(budget)
            peaks.append((best(list(trial.points[budget].values())), trial, budget))
        to_beat = max(to_beat, trial.best.score * trial.best.meets)
    open_load = [trial for trial in leaders if trial.goal.free == "concurrency" and trial.best.meets]
    for point, trial, budget in sorted(peaks, key=lambda peak: peak[0].merit, reverse=True)[:SCANNED]:
        if trial in open_load and point.score >= SCANNED_WITHIN * to_beat:
            trial.scan(budget)
    for trial in {t.scenario.tp: t for t in reversed(open_load) if not t.scenario.disaggregated}.values():
        trial.descend()
    return [point for trial in trials for point in trial.tried]


def is_scheduled(deployment: Deployment) -> bool:
    return bool(deployment.engine.limits) and deployment.model.task == "generation"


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
