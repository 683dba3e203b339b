"""How an engine divides a device's memory, and how many requests the KV pool then holds."""

import math
from collections.abc import Set
from dataclasses import dataclass

from tensor_cast.engines.profile import Engine, Limits
from tensor_cast.formats import GIB
from tensor_cast.passes.layout import Layout
from tensor_cast.timeline.stage import Stage

LEAST_BLOCK_SIZE = 16
"""Smaller pages are counted in blocks of this size, since each block is an event to the scheduler."""


@dataclass(frozen=True)
class MemoryPlan:
    """One device of one pipeline stage."""

    stage: Stage
    engine: Engine
    total_bytes: float
    fraction: float
    fraction_factor: float
    """What the engine would multiply a given setting by to get `fraction`."""
    activations_bytes: float
    runtime_bytes: float
    reserved_bytes: float
    request_extra_bytes: float
    """Held by a request whatever its length: the cross-attention cache."""

    @property
    def weights_bytes(self) -> float:
        return float(self.stage.weights_bytes)

    @property
    def spare_bytes(self) -> float:
        """What the engine's setting leaves for the cache; negative when the model itself overflows."""
        resident = self.weights_bytes + self.runtime_bytes
        free = self.total_bytes - resident - self.activations_bytes
        if self.engine.fraction_of == "free":
            allowed = self.fraction * free
        elif self.engine.fraction_of == "static":
            allowed = self.fraction * self.total_bytes - resident
        else:
            allowed = free - (1 - self.fraction) * self.total_bytes
        return min(allowed, free) - self.reserved_bytes

    @property
    def kv_pool_bytes(self) -> float:
        return max(0.0, self.spare_bytes) if self.stage.caches else 0.0

    @property
    def block_size(self) -> int:
        return max(self.engine.block_size, LEAST_BLOCK_SIZE)

    def request_bytes(self, tokens: float) -> float:
        return float(self.stage.cache_bytes(tokens)) + self.request_extra_bytes

    def held_bytes(self, tokens: float) -> float:
        """As `request_bytes`, in whole blocks."""
        return self.request_bytes(math.ceil(tokens / self.block_size) * self.block_size)

    def shortfall_bytes(self, tokens: float) -> float:
        """How far one request of this length is from fitting; negative if it does."""
        return self.held_bytes(tokens) - self.spare_bytes

    def requests(self, tokens: float) -> float:
        held = self.held_bytes(tokens)
        return self.kv_pool_bytes / held if held else math.inf

    def logged_tokens(self, max_model_len: int) -> float:
        """The KV cache size of the engine's start-up log."""
        caches = [cache for cache in self.stage.caches if cache.bytes_per_token]
        if self.engine.logs_windows_as_full and any(cache.window for cache in caches):
            # Layers form groups of one size and one kind, the last of a kind padded.
            kinds = [sum(c.layers for c in caches if c.window == w) for w in {c.window for c in caches}]
            group = min(kinds)
            padding = sum(math.ceil(layers / group) * group for layers in kinds) / sum(kinds)
            return self.kv_pool_bytes / (padding * sum(c.layers * c.bytes_per_token for c in caches))
        request_bytes = self.request_bytes(max_model_len)
        return self.kv_pool_bytes / request_bytes * max_model_len if request_bytes else math.inf


def runtime_bytes(engine: Engine, vendor: str, activations_bytes: float, has_collectives: bool) -> float:
    """The driver's context, communication buffers, CUDA graphs and the margin that the engine keeps free."""
    least_headroom_gib = engine.headroom_gib_by_vendor.get(vendor.lower(), engine.headroom_gib)
    headroom = max(least_headroom_gib * GIB, engine.headroom_per_activation * activations_bytes)
    fixed_gib = engine.runtime_gib + engine.cuda_graphs_gib + engine.collectives_gib * has_collectives
    return fixed_gib * GIB + headroom


def fraction_factor(engine: Engine, traits: Set[str], is_given: bool) -> float:
    """What the engine multiplies its memory setting by."""
    rules = (rule for rule in engine.fraction_factors if rule.even_if_given or not is_given)
    return math.prod(rule.factor for rule in rules if rule.holds(traits))


def default_fraction(
    engine: Engine, limits: Limits, total_bytes: float, layout: Layout, budget: int, graph_rows: int
) -> float:
    reserve = engine.reserve_mib
    if reserve is None or limits.memory_fraction:
        return limits.memory_fraction or engine.memory_fraction
    ranks = layout.attention_dp
    per_row_mib = reserve.per_graph_row + (reserve.per_graph_row_and_rank * ranks if ranks > 1 else 0)
    reserved_mib = (
        reserve.fixed
        + reserve.per_token * max(2048, budget * ranks)
        + reserve.per_device * layout.devices_per_replica
        + per_row_mib * graph_rows
    )
    least_mib = reserve.least_from_60_gib if total_bytes > 60 * GIB else 0
    return max(1e-3, round(1 - max(reserved_mib, least_mib) * 2**20 / total_bytes, 3))
