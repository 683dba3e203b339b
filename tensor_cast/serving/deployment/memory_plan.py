"""How an engine divides a device's memory, and how many requests the KV pool then holds."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tensor_cast.engines.behavior import Engine, EngineDefaults
from tensor_cast.formats import GIB, element_bytes
from tensor_cast.graph.ops import Attention, Experts, LatentAttention
from tensor_cast.passes.mesh import Mesh
from tensor_cast.timeline.stage import Stage

LEAST_BLOCK_SIZE = 16
"""Smaller pages are counted in blocks of this size, since each block is an event to the scheduler."""
MOST_GATHERED_RANKS = 16
"""Wider deployments dispatch by all-to-all, whose buffers do not go on growing. No log shows more."""
MXFP4_VALUES_PER_SCALE = 32
LEAST_RESERVED_TOKENS = 2048
DRAFT_SAMPLER_SHARE = 0.41
"""What the rejection sampler adds to the memory of the plain one."""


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
    weights_bytes: float
    """As the engine loads them."""
    state_slots: int
    """Requests whose recurrent state is set aside, where an engine does that and has no ratio for it."""
    dcp: int = 1
    """Ranks that each hold a page of a block."""
    host_bytes: float = 0
    """What the replicas of one host keep in its memory: offloaded weights, and the caches of their layers."""
    host_limit_bytes: float = math.inf

    @cached_property
    def spare_bytes(self) -> float:
        """What the engine's setting leaves for the KV pool; negative when the model itself overflows."""
        return self._caches_bytes - self.state_pool_bytes

    @cached_property
    def state_pool_bytes(self) -> float:
        """Of an engine that keeps recurrent state apart from its KV pool."""
        ratio = self.engine.state_pool_ratio
        if not ratio or not self.pooled_state_bytes:
            return self.state_slots * self.pooled_state_bytes
        least = self.engine.state_slots_per_request * self.pooled_state_bytes
        return max(least, self._caches_bytes * ratio / (1 + ratio))

    @cached_property
    def pooled_state_bytes(self) -> float:
        """What a request holds in that pool."""
        has_tokens = any(cache.bytes_per_token for cache in self.stage.caches)
        return float(self.stage.cache_bytes(0)) * bool(self.engine.state_slots_per_request and has_tokens)

    @property
    def state_requests(self) -> float:
        """Requests that the pool of state lets run at once."""
        held = self.engine.state_slots_per_request * self.pooled_state_bytes
        return self.state_pool_bytes / held + 1e-9 if held else math.inf

    @cached_property
    def _caches_bytes(self) -> float:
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
        return max(0.0, self.spare_bytes) if self.stage.caches or self.request_extra_bytes else 0.0

    @property
    def block_size(self) -> int:
        return max(self.engine.block_size * self.dcp, LEAST_BLOCK_SIZE)

    @cached_property
    def bytes_per_token(self) -> int:
        """In the layers that see the whole context, whose blocks requests can share."""
        return math.floor(sum(c.layers * c.bytes_per_token for c in self.stage.caches if not c.window))

    def request_bytes(self, tokens: float) -> float:
        return float(self.stage.cache_bytes(tokens)) + self.request_extra_bytes

    def held_bytes(self, tokens: float) -> float:
        """As `request_bytes`, in whole blocks of the KV pool."""
        block_size = self.block_size
        return self.request_bytes(math.ceil(tokens / block_size) * block_size) - self.pooled_state_bytes

    def shortfall_bytes(self, tokens: float) -> float:
        """How far one request of this length is from fitting; negative if it does."""
        return max(self.device_shortfall_bytes(tokens), self.host_bytes - self.host_limit_bytes)

    def device_shortfall_bytes(self, tokens: float) -> float:
        return self.held_bytes(tokens) - self.spare_bytes

    def longest_len(self, most: int) -> int:
        """Return the longest request of up to `most` tokens that the device has room for."""
        if self.device_shortfall_bytes(most) <= 0:
            return most
        return bisect_left(
            range(1, most + 1), True, key=lambda tokens: self.device_shortfall_bytes(tokens) > 0
        )

    def requests(self, tokens: float) -> float:
        held = self.held_bytes(tokens)
        return min(self.kv_pool_bytes / held if held else math.inf, self.state_requests)

    def logged_tokens(self, max_model_len: int, budget: int) -> float:
        """The KV cache size of the engine's start-up log."""
        caches = [cache for cache in self.stage.caches if cache.bytes_per_token]
        if self.engine.logs_windows_as_full and any(cache.window for cache in caches):
            # Layers form groups of one size and one kind, the last of a kind padded.
            kinds = [sum(c.layers for c in caches if c.window == w) for w in {c.window for c in caches}]
            group = min(kinds)
            padding = sum(math.ceil(layers / group) * group for layers in kinds) / sum(kinds)
            return self.kv_pool_bytes / (padding * sum(c.layers * c.bytes_per_token for c in caches))
        request_bytes = self.request_bytes(max_model_len) - self.pooled_state_bytes
        # A window's old blocks are freed only once the steps that pass them have ended.
        in_flight = budget * (1 + self.engine.lookahead_steps * self.engine.logs_steps_ahead)
        for window, bytes_per_token in self._window_groups():
            request_bytes += bytes_per_token * min(in_flight, max(0, max_model_len - window))
        return self.kv_pool_bytes / request_bytes * max_model_len if request_bytes else math.inf

    def _window_groups(self) -> Iterator[tuple[int, float]]:
        """Yield the window of each group of layers that has one, and what a token takes of the pool there."""
        groups: dict[tuple[int, int], float] = defaultdict(float)
        for cache in self.stage.caches:
            if cache.window:
                groups[cache.window, cache.layers] += cache.layers * cache.bytes_per_token
        is_compressed = any(op.compression for op, _ in self.stage.graph.ops(LatentAttention))
        for (window, _), size in groups.items():
            if is_compressed and self.engine.has_one_block_size:
                # All blocks have the size of the compressed layers' own, and hold a power of two of tokens.
                yield window, self.bytes_per_token * 2 ** math.ceil(math.log2(size / self.bytes_per_token))
            else:
                yield window, size


def loaded_bytes(engine: Engine, traits: Set[str], stage: Stage, max_context: int) -> float:
    """Return the memory of the weights as the engine loads them."""
    if not engine.limits:
        return stage.weights_bytes
    total_bytes = _with_tables_bytes(stage, max_context)
    if any(rule.holds(traits) for rule in engine.keeps_fp32_scales):
        total_bytes += _mxfp4_scales(stage) * element_bytes("fp32")
    return total_bytes


def _mxfp4_scales(stage: Stage) -> float:
    weights = ((weight, count) for op, count in stage.graph.ops(Experts) for weight in op.weights)
    values = sum(count * weight.elements for weight, count in weights if weight.format.storage == "mxfp4")
    return values / MXFP4_VALUES_PER_SCALE


@lru_cache(maxsize=4096)
def _with_tables_bytes(stage: Stage, max_context: int) -> float:
    """A serving engine adds a rotary table for the whole context, and 16-bit copies of latent expansions."""
    latent = list(stage.graph.ops(LatentAttention))
    widths = [op.rope_dim for op, _ in latent] + [op.qk_dim for op, _ in stage.graph.ops(Attention)]
    copies = sum(
        n * op.weights[0].elements for op, n in latent if op.weights and op.weights[0].format.quantized
    )
    return float(
        stage.weights_bytes + (max_context * max(widths, default=0) + copies) * element_bytes("bf16")
    )


def runtime_bytes(
    engine: Engine, traits: Set[str], stage: Stage, layout: Mesh, budget: int, activations_bytes: float
) -> float:
    """The driver's context, buffers, CUDA graphs and the margin that the engine keeps free."""
    headrooms = (gib for vendor, gib in engine.headroom_gib_by_vendor.items() if f"vendor={vendor}" in traits)
    headroom = max(
        next(headrooms, engine.headroom_gib) * GIB, engine.headroom_per_activation * activations_bytes
    )
    gib = engine.runtime_gib
    if "unified_memory" in traits:
        gib += engine.unified_host_gib
    if "enforce_eager" not in traits:
        gib += engine.cuda_graphs_gib + engine.cuda_graph_mib_per_layer * stage.layer_count / 1024
    if (ranks := layout.devices_per_stage) > 1:
        by_trait = (gib for trait, gib in engine.collectives_gib_on.items() if trait in traits)
        gib += next(by_trait, engine.collectives_gib) + engine.collectives_gib_per_rank * min(ranks, 8)
    unbuffered = next(
        (formats for trait, formats in engine.unbuffered_experts.items() if trait in traits), ()
    )
    # Every rank's tokens pass through each rank's experts.
    routed_values = budget * min(layout.attention_dp, MOST_GATHERED_RANKS) * _routed_values(stage, unbuffered)
    return gib * GIB + headroom + engine.expert_buffer_bytes_per_value * routed_values


@lru_cache(maxsize=4096)
def _routed_values(stage: Stage, unbuffered_formats: tuple[str, ...]) -> int:
    buffered = (
        op for op, _ in stage.graph.ops(Experts) if op.weights[0].format.storage not in unbuffered_formats
    )
    return max((op.top_k * op.hidden for op in buffered), default=0)


def fraction_factor(engine: Engine, traits: Set[str], is_given: bool) -> float:
    """What the engine multiplies its memory setting by."""
    rules = (rule for rule in engine.fraction_factors if rule.even_if_given or not is_given)
    return math.prod(rule.factor for rule in rules if rule.holds(traits))


def default_fraction(
    engine: Engine,
    limits: EngineDefaults,
    total_bytes: float,
    layout: Mesh,
    prompt_tokens: int,
    graph_rows: int,
) -> float:
    reserve = engine.reserve_mib
    if reserve is None or limits.memory_fraction:
        return limits.memory_fraction or engine.memory_fraction
    ranks = layout.attention_dp
    per_row_mib = reserve.per_graph_row + (reserve.per_graph_row_and_rank * ranks if ranks > 1 else 0)
    reserved_mib = (
        reserve.fixed
        + reserve.per_token * max(LEAST_RESERVED_TOKENS, prompt_tokens * ranks)
        + reserve.per_device * layout.devices_per_replica
        + per_row_mib * graph_rows
    )
    least_mib = reserve.least_from_60_gib if total_bytes > 60 * GIB else 0
    return max(1e-3, round(1 - max(reserved_mib, least_mib) * 2**20 / total_bytes, 3))
