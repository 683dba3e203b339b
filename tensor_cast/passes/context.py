"""Context parallelism of a decoder: `cp` ranks share each prompt, and `dcp` ranks each sequence's cache."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import TypeGuard

from tensor_cast.graph.graph import Block
from tensor_cast.graph.ops import Attention, Indexer, LatentAttention, Op, Tensor
from tensor_cast.graph.size import TOKENS, Size
from tensor_cast.passes.mesh import Axis, Mesh, redistribute

Cached = Attention | LatentAttention | Indexer

_DECODE_TOKENS, _PREFILL_CONTEXT = Size.of("decode_tokens"), Size.of("prefill_context")


def keeps_whole_context(op: Op) -> TypeGuard[Cached]:
    match op:
        case Attention():
            return op.cache in ("own", "borrowed") and not op.window
        case LatentAttention():
            return not op.window and not op.compression
    return isinstance(op, Indexer) and op.compression == 1


def share_context(block: Block, mesh: Mesh) -> Block:
    """Of a block that is sharded by heads."""
    if mesh.cp == mesh.splits.dcp == 1:
        return block
    buffers, ops = count(block.free_buffer), []
    for op in block.ops:
        if mesh.cp > 1 and isinstance(op, Cached) and (width := _cached_values(op)):
            # Every rank keeps the whole cache, and so needs the keys of the others' tokens.
            own = Tensor(op.inputs[-1].buffer, TOKENS * width, op.kv_dtype)
            ops.append(
                redistribute(f"{op.name} keys", own, mesh["cp"], "shard_tokens", "replicate", next(buffers))
            )
            op = replace(op, inputs=op.inputs + ops[-1].outputs)
        dcp = Axis(mesh.splits.dcp)
        ops += _over_split_cache(op, dcp, buffers) if dcp.size > 1 and keeps_whole_context(op) else [op]
    return replace(block, ops=tuple(ops))


def _cached_values(op: Cached) -> int:
    """Of one token."""
    if isinstance(op, Attention):
        return op.kv_heads * (op.qk_dim + op.v_dim) * (op.cache == "own")
    return op.dim if isinstance(op, Indexer) else op.latent_dim + op.rope_dim


def _over_split_cache(op: Cached, axis: Axis, buffers: Iterator[int]) -> list[Op]:
    """A rank attends to its keys for all the group's heads, and the results are weighted and summed."""
    if isinstance(op, Indexer):
        return [replace(op, dcp=axis.size)]
    widths = (_cached_values(op), op.latent_dim) if isinstance(op, LatentAttention) else (op.qk_dim, op.v_dim)
    # A prompt expands the latents, so it gathers those that are cached, and its queries stay.
    expands = isinstance(op, LatentAttention) and not op.top_k
    heads, dtype = (_DECODE_TOKENS if expands else TOKENS) * op.heads, op.outputs[0].dtype
    query = Tensor(op.inputs[0].buffer, heads * widths[0], dtype)
    gathers = [redistribute(op.name, query, axis, "shard_features", "replicate", next(buffers))]
    if expands:
        cached = Tensor(op.inputs[1].buffer, _PREFILL_CONTEXT * (widths[0] / axis.size), op.kv_dtype)
        gathers.append(redistribute(op.name, cached, axis, "shard_tokens", "replicate", next(buffers)))
    own = replace(op.outputs[0], buffer=next(buffers))
    term = Tensor(next(buffers), heads * (axis.size * widths[1]), dtype)
    log_sums = Tensor(next(buffers), heads * axis.size, "fp32")
    weights = redistribute(op.name, log_sums, axis, "shard_tokens", "replicate", next(buffers))
    summed = redistribute(op.name, term, axis, "partial", "shard_features", next(buffers))
    inputs = (*op.inputs, *(gather.outputs[0] for gather in gathers))
    return [
        *gathers,
        replace(op, dcp=axis.size, inputs=inputs, outputs=(own, term, log_sums)),
        weights,
        replace(summed, inputs=(term, own, *weights.outputs), outputs=op.outputs),
    ]
