"""What happened in a run."""

import math
from array import array
from typing import Any

import numpy as np

# Gaps between tokens are kept in bins half a percent wide, from a microsecond to a day.
_GAP_EDGES_US = array("d", [1.005**power for power in range(5060)])


class RunLog:
    """An entry for each request, in the order submitted. A time that has not come is negative."""

    def __init__(self) -> None:
        self.sent_us, self.first_token_us, self.finished_us = array("d"), array("d"), array("d")
        self.cached_tokens, self.preemptions, self.replica = array("i"), array("i"), array("i")
        """A request that was refused has the replica -1."""
        self.host_tokens, self.disk_tokens, self.queued_us = array("i"), array("i"), array("f")
        self.gap_edges_us = _GAP_EDGES_US
        self.gap_counts = array("d", [0]) * len(_GAP_EDGES_US)
        self.gap_sums_us = array("d", [0]) * len(_GAP_EDGES_US)
        self.bin = 1

    def extend(self, count: int) -> None:
        self.sent_us = _extended(self.sent_us, count, -1)
        self.first_token_us = _extended(self.first_token_us, count, -1)
        self.finished_us = _extended(self.finished_us, count, -1)
        self.cached_tokens = _extended(self.cached_tokens, count, 0)
        self.preemptions = _extended(self.preemptions, count, 0)
        self.replica = _extended(self.replica, count, 0)
        self.host_tokens = _extended(self.host_tokens, count, 0)
        self.disk_tokens = _extended(self.disk_tokens, count, 0)
        self.queued_us = _extended(self.queued_us, count, 0)

    def add_gaps(self, gap_us: float, count: int) -> None:
        if not self.gap_edges_us[self.bin - 1] <= gap_us < self.gap_edges_us[self.bin]:  # mostly it is
            power = int(math.log(max(gap_us, 1.0)) / math.log(1.005))
            self.bin = min(1 + power, len(self.gap_edges_us) - 1)
        self.gap_counts[self.bin] += count
        self.gap_sums_us[self.bin] += count * gap_us


def _extended(column: Any, count: int, value: int) -> Any:
    earlier = np.asarray(column)
    longer = np.empty(len(earlier) + count, earlier.dtype)
    longer[: len(earlier)], longer[len(earlier) :] = earlier, value
    return longer.data
