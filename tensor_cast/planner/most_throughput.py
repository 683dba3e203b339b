"""The objective of the most output from given devices, at the highest load that keeps the limits."""

import math
from collections.abc import Iterable, Sequence

from tensor_cast.planner.bisect import largest, least
from tensor_cast.planner.given_devices import OnGivenDevices
from tensor_cast.planner.points import (
    Candidate,
    Point,
    Searched,
    best,
    best_first,
    best_of_each_layout,
    best_score,
    pareto_front,
)
from tensor_cast.planner.replica_search import RatedReplica, ReplicaSearch
from tensor_cast.planner.search import LEAST_GAIN, MOST_FOR_OUTPUT, search_layouts
from tensor_cast.planner.tuning import LARGEST_BUDGET, LEAST_BUDGET, budget_field
from tensor_cast.results.traffic_figures import LoadState
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.served import load_runner
from tensor_cast.spec.fields import MAX_COUNT
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import METRICS

GAIN_OF_WAITING = 0.03
"""A queue seems to add this much output, by lengthening the run between its slow start and end."""
FRONT_SPACING = 1.1
"""A point is listed for the Pareto front's sake only if it is this much faster than the one before."""


class MostThroughput(OnGivenDevices):
    def best_replicas(self, variants: Sequence[Scenario], peak_rate: float) -> list[RatedReplica] | str:
        """Return the replicas that sustain most for each device, or the reason why there is none.

        The given devices are one host, and copies of a replica on such hosts are to serve `peak_rate`.
        """
        return ReplicaSearch(self.goal, self.space, self.num_devices, peak_rate).run(variants)

    def starting_point(self, scenario: Scenario, clients: float, step_tokens: float) -> Scenario:
        """Clients who come in waves do best with steps that are just large enough to keep up."""
        changes = {"concurrency": max(1, round(clients))}
        if step_tokens and not self.space.budgets and not scenario.has_sessions:
            budget = 2 ** math.ceil(math.log2(step_tokens))
            changes[budget_field(scenario)] = min(max(budget, LEAST_BUDGET), LARGEST_BUDGET)
        return scenario.replace(**changes)

    def search(self, candidates: list[Candidate], most: int, to_beat: float) -> Searched:
        return search_layouts(candidates, self, MOST_FOR_OUTPUT, to_beat)

    def optimize(self, scenario: Scenario, to_beat: float, is_wanted: bool = False) -> list[Point]:
        return self._raise_concurrency(scenario, 0 if is_wanted else to_beat)

    def relaxed(self, leader: Point) -> Point:
        return best([leader, *self._raise_concurrency(leader.scenario, leader.score)])

    def polished(self, leader: Point) -> Point:
        return best([leader, *self._raise_concurrency(leader.scenario, leader.score, LEAST_GAIN / 2)])

    def lighter_loads(self, point: Point) -> Iterable[Point]:
        """Return the deployment with half its clients, then a quarter, and so on."""
        scenario = point.scenario
        if not point.meets or scenario.disaggregated:
            return ()
        ranks = PlacedScenario.of(scenario).deployment.ranks
        per_rank = scenario.concurrency // ranks
        counts = (per_rank >> shift for shift in range(1, per_rank.bit_length()))
        return [self.judge(scenario.replace(concurrency=count * ranks)) for count in counts]

    def shown(self, points: list[Point]) -> list[Point]:
        """Return each layout at its best, and the lighter loads that make up the Pareto front."""
        points = self._without_wasteful(points)
        shown = {id(point): point for point in best_of_each_layout(points)}
        speed = 0.0
        for point in pareto_front(points):
            if point.speed >= FRONT_SPACING * speed:
                shown[id(point)], speed = point, point.speed
        return best_first(list(shown.values()))

    def worth_relaxing(self, shown: list[Point]) -> list[Point]:
        return shown[:1]

    def _raise_concurrency(
        self, scenario: Scenario, to_beat: float, gain: float = 2 * LEAST_GAIN
    ) -> list[Point]:
        """Add clients until at most `gain` is left. Ranks get equal loads, so one replica stands for all."""
        placed = PlacedScenario.of(scenario.replace(concurrency=1))
        unit = 1 if scenario.disaggregated else placed.deployment.ranks
        is_scheduled = placed.deployment.generates and placed.deployment.engine.limits
        max_running = math.inf
        if is_scheduled and placed.fits and not scenario.has_pauses:
            max_running = load_runner(placed).max_running
        points = []

        def slo_ratio(count: int) -> float | None:
            points.append(self.judge(scenario.replace(concurrency=count * unit)))
            # Fewer clients than a miss had will not do more than it did, unless it was pre-empting much.
            misses = (p for p in points if not p.meets and (p.binds in METRICS or p.slo_ratio < 1.01))
            ceiling = min((point.score for point in misses if point.score), default=math.inf)
            if ceiling < (1 + gain) * max(to_beat, best_score(points)):
                return None
            # Limits often break just past a full batch. Well past it clients only wait, so strides are safe.
            filled = count * unit / max_running
            return max(points[-1].slo_ratio, min(0.99, filled) if filled < 1.05 else 0)

        most = 1
        if placed.fits:
            sessions = (scenario.num_requests or MAX_COUNT) / (scenario.turns or 1)
            most = max(1, int(min(2 * max_running, sessions) // unit))
        largest(slo_ratio, round(min(scenario.concurrency, max_running) / unit), most, 4 * gain)
        return self._without_idle_clients(points, unit)

    def _without_idle_clients(self, points: list[Point], unit: int) -> list[Point]:
        """Once the token budget is spent, further clients only wait, and add next to no output."""
        top = best(points)
        if not top.record or top.scenario.has_pauses:
            return points
        if top.record[LoadState.running] > top.scenario.concurrency / 2:
            return points

        def is_as_good(point: Point) -> bool:
            return point.meets and point.score >= (1 - GAIN_OF_WAITING) * top.score

        def holds(count: int) -> bool:
            points.append(self.judge(top.scenario.replace(concurrency=count * unit)))
            return is_as_good(points[-1])

        known = min(point.scenario.concurrency for point in points if point is top or is_as_good(point))
        enough = unit * least(holds, known // unit, tolerance=0.03)
        return [point for point in points if point.scenario.concurrency <= enough]
