"""What a graph keeps in memory: activations by their lifetimes, and caches."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tensor_cast.batch import Number
from tensor_cast.formats import element_bytes
from tensor_cast.graph.graph import Block, Graph
from tensor_cast.graph.ops import (
    Attention,
    Elementwise,
    Indexer,
    Irregular,
    LatentAttention,
    Op,
    Recurrence,
    ShortConv,
    Tensor,
)
from tensor_cast.graph.size import Size, Symbols

_SCALED_GROUP = 128  # an fp8 key of a sparse-attention model has an fp32 scale for each of these
_SCALE_BYTES = 4
_COMPRESSED_EXTRA_BYTES = 72  # a compressed fp8 key keeps 64 rotary values in 16 bits, and 8 bytes of scales


class Cache(NamedTuple):
    """Of `layers` like layers, on one device."""

    layers: int
    bytes_per_token: float
    window: int = 0
    state_bytes: float = 0
    """Of each sequence, whatever its length."""


class Lifetime(NamedTuple):
    first_op: int
    last_op: int
    bytes: Size


def lifetimes(block: Block) -> list[Lifetime]:
    """A buffer lives from the operator that writes it to the last that reads it."""
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    largest: dict[int, Tensor] = {}
    overwrites: dict[int, int] = {}
    for index, op in enumerate(block.ops):
        if isinstance(op, Elementwise | Irregular) and op.in_place:
            overwrites[op.outputs[0].buffer] = overwrites.get(op.inputs[0].buffer, op.inputs[0].buffer)
        for tensor in op.inputs + op.outputs:
            buffer = overwrites.get(tensor.buffer, tensor.buffer)
            first.setdefault(buffer, index if tensor in op.outputs else 0)
            last[buffer] = index
            largest[buffer] = max(largest.get(buffer, tensor), tensor, key=lambda t: t.elements.typical)
    last |= {overwrites.get(tensor.buffer, tensor.buffer): len(block.ops) - 1 for tensor in block.outputs}
    return [Lifetime(first[buffer], last[buffer], tensor.bytes) for buffer, tensor in largest.items()]


def live_bytes(lives: Sequence[Lifetime], symbols: Symbols) -> list[Number]:
    """While each operator runs."""
    changes: list[Number] = [0] * (2 + max((life.last_op for life in lives), default=-1))
    for life in lives:
        size = life.bytes(symbols)
        changes[life.first_op] = changes[life.first_op] + size
        changes[life.last_op + 1] = changes[life.last_op + 1] - size
    for index in range(1, len(changes)):
        changes[index] = changes[index] + changes[index - 1]
    return changes[:-1]


def caches(graph: Graph, on_host: bool = False) -> tuple[Cache, ...]:
    layers: Counter[Cache] = Counter()
    for op, count in graph.ops(Op):
        for cache in _caches_of(op) if op.on_host == on_host else ():
            layers[cache] += count
    return tuple(cache._replace(layers=count) for cache, count in layers.items())


def cross_cache_bytes_per_token(graph: Graph) -> float:
    return sum(count * _key_value_bytes(op) for op, count in graph.ops(Attention) if op.cache == "cross")


def _key_value_bytes(op: Attention) -> float:
    key_bytes = op.qk_dim * element_bytes(op.kv_dtype)
    return op.kv_heads * (key_bytes + op.v_dim * element_bytes(op.v_dtype or op.kv_dtype))


def _pending(width: int, compression: int, overlaps: bool) -> Cache:
    """The values and gates of tokens that are not yet compressed. Overlapping groups keep two of each."""
    groups = 1 + overlaps
    return Cache(1, 2 * groups * width * element_bytes("fp32"), groups * compression)


def _caches_of(op: Op) -> list[Cache]:
    match op:
        case Attention(cache="own"):
            return [Cache(1, _key_value_bytes(op) / op.dcp, op.window)]
        case LatentAttention():
            size = (op.latent_dim + op.rope_dim) * element_bytes(op.kv_dtype)
            if op.top_k and op.rope_dim and op.kv_dtype == "fp8":  # the rotary part stays in 16 bits
                size = op.latent_dim * (1 + _SCALE_BYTES / _SCALED_GROUP) + 2 * op.rope_dim
            if not op.compression:
                return [Cache(1, size / op.dcp, op.window)]
            if op.kv_dtype == "fp8":
                size = op.latent_dim + op.rope_dim + _COMPRESSED_EXTRA_BYTES
            pending = _pending(op.latent_dim + op.rope_dim, op.compression, overlaps=bool(op.top_k))
            return [Cache(1, size, op.window), Cache(1, size / op.compression), pending]
        case Indexer():
            keys = Cache(1, op.dim * (1 + _SCALE_BYTES / _SCALED_GROUP) / op.compression / op.dcp)
            return [keys, _pending(op.dim, op.compression, overlaps=True)] if op.compression > 1 else [keys]
        case Recurrence():
            return [Cache(1, 0, state_bytes=op.v_heads * op.k_dim * op.v_dim * element_bytes("fp32"))]
        case ShortConv():
            return [
                Cache(1, 0, state_bytes=op.channels * (op.width - 1) * element_bytes(op.outputs[0].dtype))
            ]
    return []
