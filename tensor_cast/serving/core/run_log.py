"""What happened in a run."""

import math
from array import array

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
        unset, zeros = bytes(array("d", [-1]) * count), bytes(4 * count)
        self.sent_us = array("d", bytes(self.sent_us) + unset)
        self.first_token_us = array("d", bytes(self.first_token_us) + unset)
        self.finished_us = array("d", bytes(self.finished_us) + unset)
        self.cached_tokens = array("i", bytes(self.cached_tokens) + zeros)
        self.preemptions = array("i", bytes(self.preemptions) + zeros)
        self.replica = array("i", bytes(self.replica) + zeros)
        self.host_tokens = array("i", bytes(self.host_tokens) + zeros)
        self.disk_tokens = array("i", bytes(self.disk_tokens) + zeros)
        self.queued_us = array("f", bytes(self.queued_us) + zeros)

    def add_gaps(self, gap_us: float, count: int) -> None:
        if not self.gap_edges_us[self.bin - 1] <= gap_us < self.gap_edges_us[self.bin]:  # mostly it is
            self.bin = min(1 + int(math.log(max(gap_us, 1.0)) / math.log(1.005)), len(self.gap_edges_us) - 1)
        self.gap_counts[self.bin] += count
        self.gap_sums_us[self.bin] += count * gap_us
