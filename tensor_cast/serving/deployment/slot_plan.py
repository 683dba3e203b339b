"""How llama.cpp divides a device's memory: it allocates the whole context of every slot as it starts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tensor_cast.batch import Sequences, Step
from tensor_cast.formats import element_bytes
from tensor_cast.graph.ops import Attention, Experts, LatentAttention, Linear
from tensor_cast.serving.deployment.memory_plan import MemoryPlan
from tensor_cast.timeline.memory import Cache
from tensor_cast.timeline.stage import Stage

CELL_MULTIPLE = 256
"""A cache's tokens are rounded up to a multiple of this."""
_FLOAT_BYTES = element_bytes("fp32")
_HIDDEN_STATES_IN_ATTENTION = 5
"""The residual, its norm, the queries, keys and values, and the output take about so many."""


def whole_cells(tokens: float) -> int:
    return math.ceil(tokens / CELL_MULTIPLE) * CELL_MULTIPLE


class Slots(NamedTuple):
    count: int  # type: ignore[assignment]  # shadows tuple.count, which nothing uses
    is_unified: bool
    """They share one cache, and do not each have their own."""
    n_ubatch: int

    @property
    def streams(self) -> int:
        """The number of caches."""
        return 1 if self.is_unified else self.count

    def cache_bytes(self, caches: Iterable[Cache], context_len: int) -> float:
        """A sliding window's cache holds the window of each slot that uses it, and one micro-batch."""

        def cells(window: int) -> int:
            needed = window * self.count // self.streams + self.n_ubatch if window else context_len
            return whole_cells(min(needed, context_len)) * self.streams

        return sum(
            cache.layers * (cache.bytes_per_token * cells(cache.window) + cache.state_bytes * self.count)
            for cache in caches
        )


class PassPeak(NamedTuple):
    """What a pass holds at one point."""

    fixed_bytes: float
    bytes_per_cell: float
    """Each token of the context has a mask for each token of the pass, and without flash attention scores."""


class ComputeBuffer(NamedTuple):
    """The allocator reuses memory within a pass, so the highest of its peaks sets the size."""

    peaks: tuple[PassPeak, ...]

    def size_bytes(self, context_len: int) -> float:
        return max(peak.fixed_bytes + peak.bytes_per_cell * whole_cells(context_len) for peak in self.peaks)


@lru_cache(maxsize=1024)
def compute_buffer(stage: Stage, n_ubatch: int, flash_attention: bool) -> ComputeBuffer:
    graph, column_bytes = stage.graph, n_ubatch * _FLOAT_BYTES
    head = (op.weights[0] for op, _ in graph.ops(Linear) if op.weights[0].vocabulary and not op.on_host)
    hidden = next((op.weights[0].columns for op, _ in graph.ops(Linear)), 0)
    routed = (op.top_k * max(3 * op.intermediate, 2 * op.hidden) for op, _ in graph.ops(Experts))
    heads = max(
        [
            0,
            *(op.heads for op, _ in graph.ops(Attention)),
            *(op.heads for op, _ in graph.ops(LatentAttention)),
        ]
    )
    # Flash attention keeps a copy of the mask in 16 bits, and frees the original after the first layer.
    mask_bytes = n_ubatch * (element_bytes("fp16") if flash_attention else _FLOAT_BYTES) * bool(heads)
    # A large batch runs on the device, which is sent the host's matrices one at a time.
    on_host = (each.bytes for op, _ in graph.ops((Linear, Experts)) if op.on_host for each in op.weights)
    sent_bytes = max(on_host, default=0)
    layer_bytes = float(stage.activation_bytes(Step((Sequences(1, n_ubatch, 0),))))
    attention = PassPeak(
        _HIDDEN_STATES_IN_ATTENTION * hidden * column_bytes + sent_bytes,
        mask_bytes + column_bytes * (bool(heads) if flash_attention else heads),
    )
    feed_forward = PassPeak(layer_bytes + column_bytes * max(routed, default=0) + sent_bytes, mask_bytes)
    logits = PassPeak(column_bytes * max((each.rows + 2 * each.columns for each in head), default=0), 0)
    return ComputeBuffer((attention, feed_forward, logits))


@dataclass(frozen=True, kw_only=True)
class SlotMemoryPlan(MemoryPlan):
    slots: Slots
    context_len: int
    """The tokens of each cache, which is also the longest request."""
    buffer: ComputeBuffer

    @property
    def kv_pool_bytes(self) -> float:
        return max(0.0, min(self.spare_bytes, self.slots.cache_bytes(self.stage.caches, self.context_len)))

    def device_shortfall_bytes(self, tokens: float) -> float:
        context_len = max(self.context_len, math.ceil(tokens))
        growth_bytes = self.buffer.size_bytes(context_len) - self.activations_bytes
        return self.slots.cache_bytes(self.stage.caches, context_len) + growth_bytes - self.spare_bytes

    def longest_len(self, most: int) -> int:
        """The engine would have to be started with that context."""
        return MemoryPlan.longest_len(replace(self, context_len=1), most)

    def logged_tokens(self, max_model_len: int, budget: int) -> float:
        return whole_cells(self.context_len) * self.slots.streams
