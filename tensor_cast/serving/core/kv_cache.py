"""One rank's paged KV cache, and the prefix cache that lives in its free blocks.

Blocks are counted in bytes and not named, since layers differ in what they keep. As in vLLM, free blocks form
a queue: new ones are taken from its front, which evicts what they held, and freed ones join its back.
"""

from array import array
from typing import TYPE_CHECKING

from tensor_cast.serving.core.prefix_tree import Blocks, Segment
from tensor_cast.serving.core.tiers import Tier

if TYPE_CHECKING:
    from tensor_cast.serving.core.config import KVLayout


class KVCache:
    def __init__(self, layout: "KVLayout", host: Tier | None = None) -> None:
        self.host, self.disk = host, None if host is None else host.below
        self.capacity_bytes = self.free_bytes = layout.capacity_bytes
        self.block_size = layout.block_size
        self.bytes_per_token, self.state_bytes = layout.bytes_per_token, layout.state_bytes
        self.windows = array("d", [0, 0, *[number for window in layout.windows for number in window]])
        self.root = Segment(None, 0)
        self.queue = Segment(None, 0)
        """Closes the ring of the free queue: the front is `later` than it, and the back `earlier`."""
        self.queue.bytes_ahead = layout.capacity_bytes
        self.in_use_tokens = self.host_tokens = self.disk_tokens = 0

    def whole_blocks(self, tokens: int) -> int:
        return (tokens + self.block_size - 1) // self.block_size * self.block_size

    def request_bytes(self, tokens: int) -> float:
        tokens = self.whole_blocks(tokens)
        size = self.state_bytes + tokens * self.bytes_per_token
        for index in range(2, len(self.windows), 2):
            size += min(float(tokens), self.windows[index]) * self.windows[index + 1]
        return size

    def missing_bytes(self, blocks: Blocks, tokens: int) -> float:
        """What a request has yet to allocate to hold so many tokens."""
        return max(
            0.0, self.request_bytes(tokens) - blocks.shared_tokens * self.bytes_per_token - blocks.own_bytes
        )

    def match(self, blocks: Blocks) -> int:
        """A waiting request's leading tokens in any tier. Sets `in_use_tokens`, which others hold."""
        tokens = self.in_use_tokens = 0
        segment = self.root
        for depth in range(len(blocks.path)):
            child = segment.find(blocks.key(depth))
            if child is None:
                return tokens
            segment = child
            tokens += segment.tokens + segment.offloaded_tokens
            self.in_use_tokens += segment.tokens if segment.users else 0
            if tokens < blocks.end(depth):
                return tokens
        return tokens + (blocks.left.tokens if blocks.left is not None else 0)

    def usable(self, matched_tokens: int, total_tokens: int) -> int:
        """Hits are whole blocks, and the last token is always computed."""
        return min(matched_tokens, total_tokens - 1) // self.block_size * self.block_size

    def hold(self, blocks: Blocks, tokens: int) -> None:
        """Take up the tokens that `match` found. Sets `host_tokens` and `disk_tokens`, which must load."""
        self.host_tokens = self.disk_tokens = 0
        while blocks.shared_tokens < tokens and blocks.depth < len(blocks.path):
            loaded = self.host_tokens + self.disk_tokens
            segment = self._descend(blocks)
            segment.tokens += self.host_tokens + self.disk_tokens - loaded
            blocks.shared_tokens += segment.tokens
        if self.host_tokens or self.disk_tokens:
            self._take_free((self.host_tokens + self.disk_tokens) * self.bytes_per_token)
        left = blocks.left
        if left is not None and blocks.shared_tokens < tokens:
            self._revive(left)
            blocks.own_bytes += left.tokens * self.bytes_per_token
        blocks.left = None

    def allocate(self, blocks: Blocks, size: float) -> None:
        blocks.own_bytes += size
        self._take_free(size)

    def publish(self, blocks: Blocks, computed_tokens: int) -> None:
        """Move the full blocks that a request has computed into the tree, where others find them."""
        computed_tokens -= computed_tokens % self.block_size
        while blocks.path and blocks.shared_tokens < computed_tokens:
            segment = blocks.deepest
            if segment is None or blocks.shared_tokens == blocks.end(blocks.depth - 1):
                segment = self._descend(blocks)
            start = blocks.end(blocks.depth - 2) if blocks.depth > 1 else 0
            had = blocks.shared_tokens - start
            wanted = min(blocks.end(blocks.depth - 1), computed_tokens) - start
            duplicate_bytes = (min(segment.tokens, wanted) - had) * self.bytes_per_token
            self.free_bytes += duplicate_bytes
            self.queue.later.bytes_ahead += duplicate_bytes
            segment.tokens = max(segment.tokens, wanted)
            blocks.own_bytes -= (wanted - had) * self.bytes_per_token
            blocks.shared_tokens += wanted - had

    def free(self, blocks: Blocks, computed_tokens: int, may_return: bool) -> None:
        """Last block first, so that a prefix outlives the rest. A block that is not full is reused first."""
        self.publish(blocks, computed_tokens)
        full_tokens = computed_tokens // self.block_size * self.block_size
        full_bytes = self.request_bytes(full_tokens) - blocks.shared_tokens * self.bytes_per_token
        full_bytes = min(max(0.0, full_bytes), blocks.own_bytes)
        self.queue.later.bytes_ahead += blocks.own_bytes - full_bytes
        if may_return and full_tokens > blocks.shared_tokens:
            left = blocks.left = Segment(None, 0)
            left.tokens = full_tokens - blocks.shared_tokens
            self.queue.bytes_ahead += full_bytes - left.tokens * self.bytes_per_token
            self._append(left)
        else:
            self.queue.bytes_ahead += full_bytes
        self.free_bytes += blocks.own_bytes
        segment = blocks.deepest
        while segment is not None and segment is not self.root:
            segment.users -= 1
            if not segment.users:
                self._append(segment)
                self.free_bytes += segment.tokens * self.bytes_per_token
            segment = segment.parent
        blocks.deepest, blocks.depth = None, 0
        blocks.own_bytes, blocks.shared_tokens = 0.0, 0

    def _take_free(self, size: float) -> None:
        self.free_bytes -= size
        front = self.queue.later
        while front.bytes_ahead < size and front is not self.queue:
            evicted = front.tokens
            if self.bytes_per_token * evicted > size - front.bytes_ahead:
                short_tokens = int((size - front.bytes_ahead - 1) / self.bytes_per_token) + 1
                evicted = min(evicted, self.whole_blocks(short_tokens))
            segment = front
            segment.tokens -= evicted
            segment.bytes_ahead += evicted * self.bytes_per_token
            if not segment.tokens:
                self._unlink(segment)
                front = self.queue.later
            if self.host is not None and segment.parent is not None:
                segment.offloaded_tokens += evicted
                self.host.put(segment, evicted)
            else:
                segment.leave_if_empty()
        front.bytes_ahead -= size

    def _descend(self, blocks: Blocks) -> Segment:
        """Hold the request's next segment, which is made if it is not there. It leaves the tiers below."""
        parent = self.root if blocks.deepest is None else blocks.deepest
        segment = parent.find(blocks.key(blocks.depth))
        if segment is None:
            segment = Segment(parent, blocks.key(blocks.depth))
            parent.adopt(segment)
        elif segment.tokens and not segment.users:
            self._revive(segment)
        if segment.offloaded_tokens and self.host is not None:
            self.host_tokens += self.host.take(segment)
            self.disk_tokens += 0 if self.disk is None else self.disk.take(segment)
        segment.users += 1
        blocks.deepest = segment
        blocks.depth += 1
        return segment

    def _revive(self, segment: Segment) -> None:
        self._unlink(segment)
        self.free_bytes -= segment.tokens * self.bytes_per_token

    def _unlink(self, segment: Segment) -> None:
        segment.later.bytes_ahead += segment.bytes_ahead
        segment.earlier.later, segment.later.earlier = segment.later, segment.earlier
        segment.earlier = segment.later = self.root  # so that it keeps no neighbour alive

    def _append(self, segment: Segment) -> None:
        segment.bytes_ahead, self.queue.bytes_ahead = self.queue.bytes_ahead, 0.0
        segment.earlier, segment.later = self.queue.earlier, self.queue
        segment.earlier.later = self.queue.earlier = segment
