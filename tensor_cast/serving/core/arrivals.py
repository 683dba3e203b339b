"""A workload as the core reads it."""

from array import array
from typing import TYPE_CHECKING, Any

from tensor_cast.serving.core.kv_cache import KVCache
from tensor_cast.serving.core.prefix_tree import Blocks, SpanTable

if TYPE_CHECKING:
    from tensor_cast.workload.requests import Workload


class Arrivals:
    """First turns are sent in the order of their arrival times, and each other turn after its parent."""

    def __init__(self, workload: "Workload", first_index: int) -> None:
        order = workload.arrival_s.argsort(kind="stable")
        self.has_turns = workload.has_sessions
        self.order = (order[workload.parent[order] < 0] if self.has_turns else order).data
        self.arrival_s, self.think_s = workload.arrival_s.data, workload.think_s.data
        self.input_len, self.prompt_len = workload.input_len.data, workload.prompt_len.data
        self.output_len, self.adapter = workload.output_len.data, workload.adapter.data
        self.prefix, self.spans = workload.prefix.data, SpanTable(workload.spans)
        self.no_path: list[int] = []
        self.first_index, self.num_sent = first_index, 0
        rows = len(workload.parent) if self.has_turns else 1
        self.first_child, self.next_sibling = array("i", [-1]) * rows, array("i", [-1]) * rows
        if self.has_turns:
            self._link_children(workload.parent.data)

    def blocks(self, row: int, cached_share: float) -> Blocks:
        path = self.spans.path_to(self.prefix[row]) if self.prefix[row] >= 0 else self.no_path
        blocks = Blocks(self.spans, path)
        blocks.adapter, blocks.assumed_hit_tokens = (
            self.adapter[row],
            int(self.prompt_len[row] * cached_share),
        )
        return blocks

    def cached_tokens(self, cache: KVCache, rows: Any) -> "array[int]":
        """What each of these requests would find in one cache that served them in turn, each in no time."""
        found = array("i", [0]) * len(rows)
        for index in range(len(rows)):
            row = rows[index]
            blocks, tokens = self.blocks(row, 0), self.prompt_len[row] + self.output_len[row] - 1
            if cache.request_bytes(tokens) <= cache.capacity_bytes:
                matched = cache.match(blocks)
                found[index] = cache.usable(matched, self.prompt_len[row])
                cache.hold(blocks, matched)
                cache.allocate(blocks, cache.missing_bytes(blocks, tokens))
                cache.free(blocks, tokens, False)
        return found

    def _link_children(self, parent: Any) -> None:
        for row in range(len(parent) - 1, -1, -1):
            if parent[row] >= 0:
                self.next_sibling[row] = self.first_child[parent[row]]
                self.first_child[parent[row]] = row


class Session:
    def __init__(self, arrivals: Arrivals, delay_us: float) -> None:
        self.arrivals = arrivals
        self.delay_us = delay_us
        """From its arrival times to the simulator's clock."""
        self.open_turns = 1
        """Those that are running, or that wait for their pause to end."""
