"""What the objectives that are given their number of devices have in common."""

import heapq
from collections.abc import Iterator
from functools import cache

from tensor_cast.planner.bounds import DeviceChoice, Shape
from tensor_cast.planner.objective import PAIRED, Objective, ShapePair
from tensor_cast.planner.points import Point, best_of_each_layout
from tensor_cast.spec.scenario import Scenario


class OnGivenDevices(Objective):
    @property
    def num_devices(self) -> int:
        assert self.space.num_devices is not None
        return self.space.num_devices

    def replicas(self, scenario: Scenario, size: int, rate: float, needed_rate: float) -> int:
        return self.num_devices // size

    def pairs(self, prefill: DeviceChoice, decode: DeviceChoice) -> Iterator[ShapePair]:
        """Yield each size of each decode pool, with the quickest prefill pools on the other devices."""

        @cache
        def filling(devices: int, balancing: tuple[bool, int]) -> list[Shape]:
            fitting = (
                each for each in prefill.shapes if each.size <= devices and each.balancing == balancing
            )
            return heapq.nlargest(PAIRED, fitting, key=lambda each: devices // each.size * each.prefill_rate)

        for shape in decode.shapes:
            most = self.num_devices // shape.size
            for replicas in range(1, most + 1, max(1, most // 64)):
                left = self.num_devices - replicas * shape.size
                for partner in filling(left, shape.balancing):
                    yield ShapePair(partner, left // partner.size, shape, replicas)

    def shown(self, points: list[Point]) -> list[Point]:
        return best_of_each_layout(self._without_wasteful(points))

    def _without_wasteful(self, points: list[Point]) -> list[Point]:
        """Keep a deployment that leaves devices idle only if it beats all that do not."""

        def is_full(point: Point) -> bool:
            return point.scenario.num_devices == self.num_devices

        best_full = max((point.sort_key for point in points if is_full(point)), default=None)
        if best_full is None:
            return points
        return [point for point in points if is_full(point) or point.sort_key > best_full]
