"""One rank's paged KV cache, and the prefix cache that lives in its free blocks.

Blocks are counted in bytes and not named, since layers differ in what they keep. As in vLLM, free blocks form
a queue: new ones are taken from its front, which evicts what they held, and freed ones join its back.
"""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tensor_cast.serving.core.config import KVLayout


class Segment:
    """Blocks that can be found again: a node of the prefix tree, or what a pre-empted request left."""

    def __init__(self, parent: "Segment | None", hash_id: int) -> None:
        self.parent, self.hash_id = parent, hash_id
        self.child: Segment | None = None
        self.other_children: dict[int, Segment] | None = None
        """Few have more than one, and a dictionary would be most of a segment's cost."""
        self.tokens = 0
        """Eviction shortens it from the end."""
        self.users = 0
        # Without users it stands in the free queue, behind so many bytes that hold nothing to be found.
        self.bytes_ahead = 0.0
        self.earlier = self.later = self

    def find(self, hash_id: int) -> "Segment | None":
        if self.child is not None and self.child.hash_id == hash_id:
            return self.child
        return None if self.other_children is None else self.other_children.get(hash_id)

    def adopt(self, child: "Segment") -> None:
        if self.child is None:
            self.child = child
        elif self.other_children is None:
            self.other_children = {child.hash_id: child}
        else:
            self.other_children[child.hash_id] = child

    def disown(self, child: "Segment") -> None:
        if child is self.child:
            self.child = None
        elif self.other_children is not None:
            del self.other_children[child.hash_id]


class Blocks:
    """What one request holds."""

    def __init__(self, hash_ids: list[int], hash_block_tokens: int, resident_tokens: int) -> None:
        self.hash_ids, self.hash_block_tokens = hash_ids, hash_block_tokens
        self.resident_tokens = resident_tokens
        """Its start, if that is a prefix which is always in memory."""
        self.shared_tokens = resident_tokens
        self.deepest: Segment | None = None
        self.depth = 0
        self.own_bytes = 0.0
        self.left: Segment | None = None
        """Its own blocks, after a pre-emption."""


class KVCache:
    def __init__(self, layout: "KVLayout") -> None:
        self.capacity_bytes = self.free_bytes = layout.capacity_bytes
        self.block_size = layout.block_size
        self.bytes_per_token, self.state_bytes = layout.bytes_per_token, layout.state_bytes
        self.windows = array("d", [0, 0, *[number for window in layout.windows for number in window]])
        self.root = Segment(None, 0)
        self.queue = Segment(None, 0)
        """Closes the ring of the free queue: the front is `later` than it, and the back `earlier`."""
        self.queue.bytes_ahead = layout.capacity_bytes
        self.in_use_tokens = 0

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
        """A waiting request's leading tokens that are here. Sets `in_use_tokens`, which others hold."""
        tokens = self.in_use_tokens = blocks.resident_tokens
        segment = self.root
        for hash_id in blocks.hash_ids:
            child = segment.find(hash_id)
            if child is None:
                return tokens
            segment = child
            tokens += segment.tokens
            self.in_use_tokens += segment.tokens if segment.users else 0
            if segment.tokens < blocks.hash_block_tokens:
                return tokens
        return tokens + (blocks.left.tokens if blocks.left is not None else 0)

    def hold(self, blocks: Blocks, tokens: int) -> None:
        """Take up the tokens that `match` found."""
        while blocks.shared_tokens < tokens and blocks.depth < len(blocks.hash_ids):
            blocks.shared_tokens += self._descend(blocks).tokens
        left = blocks.left
        if left is not None and blocks.shared_tokens < tokens:
            self._revive(left)
            blocks.own_bytes += left.tokens * self.bytes_per_token
        blocks.left = None

    def allocate(self, blocks: Blocks, size: float) -> None:
        blocks.own_bytes += size
        self.free_bytes -= size
        front = self.queue.later
        while front.bytes_ahead < size and front is not self.queue:
            evicted = front.tokens
            if self.bytes_per_token * evicted > size - front.bytes_ahead:
                short_tokens = int((size - front.bytes_ahead - 1) / self.bytes_per_token) + 1
                evicted = min(evicted, self.whole_blocks(short_tokens))
            front.tokens -= evicted
            front.bytes_ahead += evicted * self.bytes_per_token
            if not front.tokens:
                self._unlink(front)
                if front.parent is not None:
                    front.parent.disown(front)
                front = self.queue.later
        front.bytes_ahead -= size

    def publish(self, blocks: Blocks, computed_tokens: int) -> None:
        """Move the hashed part of what a request has computed into the tree, where others find it."""
        size = blocks.hash_block_tokens
        while blocks.shared_tokens < min(computed_tokens, len(blocks.hash_ids) * size):
            had = blocks.shared_tokens % size
            wanted = min(size, had + computed_tokens - blocks.shared_tokens)
            segment = blocks.deepest
            if segment is None or not had:
                segment = self._descend(blocks)
            duplicate_bytes = (min(segment.tokens, wanted) - had) * self.bytes_per_token
            self.free_bytes += duplicate_bytes
            self.queue.later.bytes_ahead += duplicate_bytes
            segment.tokens = max(segment.tokens, wanted)
            blocks.own_bytes -= (wanted - had) * self.bytes_per_token
            blocks.shared_tokens += wanted - had

    def free(self, blocks: Blocks, computed_tokens: int, may_return: bool) -> None:
        """Last block first, so that a prefix outlives the rest. A block that is not full is reused first."""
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
        blocks.own_bytes, blocks.shared_tokens = 0.0, blocks.resident_tokens

    def _descend(self, blocks: Blocks) -> Segment:
        """Hold the request's next segment, which is made if it is not there."""
        parent = self.root if blocks.deepest is None else blocks.deepest
        hash_id = blocks.hash_ids[blocks.depth]
        segment = parent.find(hash_id)
        if segment is None:
            segment = Segment(parent, hash_id)
            parent.adopt(segment)
        elif not segment.users:
            self._revive(segment)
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
