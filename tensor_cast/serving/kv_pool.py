"""One rank's paged KV cache, with the prefix cache that lives in its free blocks."""

import math
from collections import OrderedDict
from collections.abc import Sequence

from tensor_cast.serving.memory import MemoryPlan


class _Sizes(dict[int, int]):
    """Bytes of a request by its number of blocks, which windows and states make other than linear."""

    def __init__(self, plan: MemoryPlan) -> None:
        self.plan = plan

    def __missing__(self, blocks: int) -> int:
        self[blocks] = size = math.ceil(self.plan.request_bytes(blocks * self.plan.engine.block_size))
        return size


class KvPool:
    """A hashed block is in use by some requests, or cached until its room is needed, or gone."""

    def __init__(self, plan: MemoryPlan, hash_block_tokens: int) -> None:
        caches = plan.stage.caches
        self.capacity_bytes = int(plan.kv_pool_bytes)
        self.block_size = plan.engine.block_size
        self.hash_block_tokens = hash_block_tokens
        self.token_bytes = sum(cache.layers * cache.bytes_per_token for cache in caches)
        """The most that one more token can take."""
        self.hash_block_bytes = math.ceil(self.token_bytes * hash_block_tokens)
        # A window has slid past the prefix, so sharing that saves only in the other layers.
        unwindowed = sum(cache.layers * cache.bytes_per_token for cache in caches if not cache.window)
        self.saving_per_share_bytes = int(unwindowed * hash_block_tokens)
        self.shared_bytes = 0
        """Counted by several requests but stored once."""
        self.users: dict[int, int] = {}
        self.cached: OrderedDict[int, None] = OrderedDict()
        self.sizes = _Sizes(plan)

    def size(self, tokens: float) -> int:
        return self.sizes[int(-(-tokens // self.block_size))]

    def match(self, hashes: Sequence[int]) -> tuple[int, int]:
        """How many leading blocks are here, and the bytes saved by those that are in use."""
        found = in_use = 0
        for block in hashes:
            if block in self.users:
                in_use += 1
            elif block not in self.cached:
                break
            found += 1
        return found, in_use * self.saving_per_share_bytes

    def hold(self, hashes: Sequence[int]) -> None:
        for block in hashes:
            if block in self.users:
                self.users[block] += 1
                self.shared_bytes += self.saving_per_share_bytes
            else:
                self.users[block] = 1
                self.cached.pop(block, None)

    def release(self, hashes: Sequence[int], computed_blocks: int) -> None:
        """Last block first, so that a prefix outlives what follows it."""
        for position in range(len(hashes) - 1, -1, -1):
            block = hashes[position]
            if self.users[block] > 1:
                self.users[block] -= 1
                self.shared_bytes -= self.saving_per_share_bytes
            else:
                del self.users[block]
                if position < computed_blocks:
                    self.cached[block] = None

    def evict(self, used_bytes: int) -> None:
        while self.cached and used_bytes + len(self.cached) * self.hash_block_bytes > self.capacity_bytes:
            self.cached.popitem(last=False)
