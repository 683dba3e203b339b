"""Attention over a paged cache, plain or latent. Each group of sequences adds its work to one kernel."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tensor_cast.batch import Number, Sequences
from tensor_cast.cost.device_limits import Cost, DeviceLimits, padded, smooth_max, traffic_us
from tensor_cast.device.fits import AttentionFit
from tensor_cast.formats import element_bytes
from tensor_cast.tape import max_over, maximum, minimum, sum_over

BLOCK_KEYS = 64


class AttentionShape(NamedTuple):
    """On one device."""

    heads: Number
    kv_heads: Number
    qk_dim: Number
    v_dim: Number
    dtype: str = "bf16"
    kv_dtype: str = "bf16"
    window: Number = 0
    """At most this many keys per query; 0 is all of them."""
    causal: bool = True
    writes_cache: bool = True
    latent: bool = False
    """The values are a part of the keys, and a window is a selection that differs by query."""


class LatentShape(NamedTuple):
    heads: Number
    latent_dim: int = 512
    rope_dim: int = 64
    qk_dim: Number = 192
    v_dim: Number = 128
    dtype: str = "bf16"
    kv_dtype: str = "bf16"
    window: int = 0
    """Sparse attention: each query attends to at most this many selected keys."""

    def expanded(self) -> AttentionShape:
        return AttentionShape(self.heads, self.heads, self.qk_dim, self.v_dim, self.dtype, self.kv_dtype)

    def absorbed(self) -> AttentionShape:
        width = self.latent_dim + self.rope_dim
        return AttentionShape(
            self.heads, 1, width, self.latent_dim, self.dtype, self.kv_dtype, self.window, latent=True
        )


class _Work(NamedTuple):
    """What one group of sequences adds to the kernel."""

    queries: Number
    scores: Number
    padded_scores: Number
    keys_read: Number
    longest: Number


def attention(
    fit: AttentionFit, limits: DeviceLimits, shape: AttentionShape, decode: bool, groups: Sequence[Sequences]
) -> Cost:
    heads, kv_heads, qk_dim, v_dim, dtype, kv_dtype, window, causal, writes_cache, latent = shape
    width = qk_dim + v_dim
    has_window = window.any() if isinstance(window, np.ndarray) else window > 0
    window = window + (window == 0) * 1e12
    sharing = heads / kv_heads

    def work(count: Number, query_len: Number, context_len: Number) -> _Work:
        length = context_len + query_len
        all_keys = (length + context_len + 1) / 2 if causal else length
        reach, row_keys, keys_read, masked_keys = length, all_keys, length, 0
        if has_window:
            reach = minimum(length, window)
            row_keys = _mean_keys(query_len, context_len, window) if causal else reach
            keys_read = minimum(length, window * query_len if latent else window + query_len - 1)
            masked_keys = maximum(all_keys - row_keys, 0)
        # Heads that share a KV head fill one tile together in decode, and have a tile each in prefill.
        rows = padded(query_len * sharing, fit.tile_rows * (1 if decode else sharing))
        computed_keys = row_keys + fit.tile_keys + fit.unskipped_share * masked_keys
        computed_keys = computed_keys + minimum(masked_keys, fit.window_keys)
        return _Work(
            queries=count * query_len,
            scores=count * query_len * heads * row_keys,
            padded_scores=count * kv_heads * rows * computed_keys,
            keys_read=count * keys_read,
            # Prefill walks a row's new keys on one unit; a cached prefix is split among units.
            longest=minimum(count, 1) * (reach if decode else minimum(reach, query_len)),
        )

    parts = [work(*group) for group in groups]
    sequences, longest = sum_over(group.count for group in groups), max_over(part.longest for part in parts)
    queries, scores, padded_scores, keys_read = (
        sum_over(part[index] for part in parts) for index in range(4)
    )

    matrix_us = 2 * width / (limits.matrix_flops_per_us * fit.compute_efficiency)
    matrix_us = matrix_us * (1 + fit.wide_head_cost * maximum(qk_dim / 128 - 1, 0))
    compute_us = padded_scores * (matrix_us + fit.softmax_flops / limits.vector_flops_per_us)

    key_bytes = kv_heads * (qk_dim if latent else width) * element_bytes(kv_dtype)
    query_bytes = queries * heads * width * element_bytes(dtype)
    bytes_moved = keys_read * key_bytes + query_bytes
    memory_us = traffic_us(fit, limits, bytes_moved, bytes_moved)

    head_size = width / 256
    blocks_per_unit = sequences * kv_heads / limits.units
    serial_us = fit.serial_us * (longest * head_size / 1024) ** fit.serial_exponent
    walk_us = fit.walk_us * minimum(padded(longest, BLOCK_KEYS), fit.split_keys) * head_size / 1024
    passes = query_bytes * fit.query_passes + writes_cache * queries * key_bytes * fit.write_passes
    time_us = (
        (fit.floor_us + walk_us) * minimum(sequences, 1)
        + passes / limits.bytes_per_us
        + writes_cache * queries * fit.token_us / limits.units
        + blocks_per_unit * head_size * fit.sequence_us
        + smooth_max(fit.sharpness, compute_us, memory_us, padded(serial_us, blocks_per_unit * fit.block_us))
    )
    return Cost(
        time_us, 2 * scores * width, bytes_moved, compute_us, memory_us, 0, limits.matrix_flops_per_us
    )


def _mean_keys(query_len: Number, context_len: Number, window: Number) -> Number:
    """Under a causal mask each query sees one key more than the last, until the window is full."""
    growing = maximum(minimum(query_len, window - context_len), 0)
    total = growing * (context_len + (growing + 1) / 2) + (query_len - growing) * window
    return total / maximum(query_len, 1e-9)
