"""Chooses the slots of an engine that allocates each one's context as it starts.

The search gives a replica as many as its memory holds, and a plan keeps those that its load uses.
"""

import math
from bisect import bisect_left
from collections.abc import Callable

from tensor_cast.planner.points import Point
from tensor_cast.results.setup_figures import EngineSettings
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placement import place
from tensor_cast.serving.deployment.slot_building import MOST_SLOTS
from tensor_cast.spec.scenario import Scenario

SPARE_SLOTS = 1.25
"""An open loop gets so many times the slots that its run used, for bursts that the run did not have."""


def most_slots(scenario: Scenario, pool: Deployment) -> int:
    """Return the most that fit without moving more of the model to the host than `pool` has there."""
    assert pool.ggml
    placement = pool.ggml.placement
    held = {"n_gpu_layers": placement.n_gpu_layers, "n_cpu_moe": placement.n_cpu_moe} if placement else {}

    def overflows(slots: int) -> bool:
        return not place(scenario.replace(**held, max_num_seqs=slots, concurrency=slots)).fits

    return max(1, bisect_left(range(1, MOST_SLOTS + 1), True, key=overflows))


def with_fewest_slots(point: Point, judge: Callable[[Scenario], Point]) -> Point:
    """Each slot then has a longer context."""
    if not (point.record and point.record.get(EngineSettings.n_ubatch)):
        return point
    needed = math.ceil(point.peak_running * (SPARE_SLOTS if point.scenario.request_rate else 1))
    if not 0 < needed < point.record[EngineSettings.max_num_seqs]:
        return point
    fewer = judge(point.scenario.replace(max_num_seqs=needed))
    return fewer if fewer.meets else point
