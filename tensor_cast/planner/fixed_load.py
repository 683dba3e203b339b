"""The objective of the best layout and settings where both the load and the devices are given."""

from tensor_cast.files.records import Record
from tensor_cast.planner.given_devices import OnGivenDevices
from tensor_cast.planner.points import Candidate, Point, Searched, best_score
from tensor_cast.planner.search import MOST_FOR_OUTPUT, search_layouts
from tensor_cast.planner.undercut import undercut
from tensor_cast.results.plan_figures import LimitCheck
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.spec.scenario import Scenario


class FixedLoad(OnGivenDevices):
    """Under a request rate the cheapest plan is the best, and in a closed loop the one with most output."""

    def given_clients(self, scenario: Scenario) -> int | None:
        return scenario.concurrency if scenario.load in ("closed_loop", "static_batch") else None

    def search(self, candidates: list[Candidate], most: int, to_beat: float) -> Searched:
        if not self.is_fixed_work(candidates[0].scenario):
            return search_layouts(candidates, self, MOST_FOR_OUTPUT, to_beat)
        points = search_layouts(candidates, self, 1 if to_beat else most, to_beat).points
        return undercut(candidates, self, max(to_beat, best_score(points)), points)

    def optimize(self, scenario: Scenario, to_beat: float, is_wanted: bool = False) -> list[Point]:
        return [self.judge(scenario)]

    def check(self, scenario: Scenario) -> tuple[Record, float | None]:
        """Simulate a deployment to the end, even if it misses.

        Return its record with the verdict, and its largest ratio of a latency to a limit if it fits.
        """
        result = ServingResult.of(scenario)
        held = result.served.held_to(self.goal.limits)
        ratio = held.limits.slo_ratio(held.figures)[0] if result.status == "ok" else None
        is_met = ratio is not None and ratio <= 1 and not result.served.is_queued
        return self.goal.record(scenario, result) | self.goal.limits_record() | {
            LimitCheck.met: is_met
        }, ratio
