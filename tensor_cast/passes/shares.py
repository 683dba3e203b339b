"""Finds what tensor parallelism divides: all that lies between a column-split and a row-split linear."""

import math
from collections import defaultdict
from collections.abc import Sequence

from tensor_cast.graph.graph import Block, producers, upstream
from tensor_cast.graph.ops import (
    Attention,
    Elementwise,
    Embedding,
    Experts,
    Indexer,
    LatentAttention,
    Linear,
    Matmul,
    Op,
    Recurrence,
    Tensor,
    View,
)


def heads_per_rank(heads: int, tp: int) -> int:
    """A rank never holds less than one head: beyond that, heads are replicated."""
    return math.ceil(heads / tp)


def find_shares(block: Block, tp: int) -> dict[int, float]:
    """The fraction of each divided buffer that one rank holds.

    A linear that writes to the residual stream is split by rows if its input comes only from other
    linears. It needs 1/tp of that input, and the need is passed back until it reaches them.
    """
    made = producers(block.ops)
    widest = max(
        (tensor.elements.typical for tensor in block.outputs if "int" not in tensor.dtype), default=0
    )
    residual = {tensor.buffer for tensor in block.inputs if tensor.elements.typical == widest}
    needs: dict[int, list[tuple[float, float]]] = defaultdict(list)
    region: set[int] = set()
    for written in upstream(made, block.outputs, _light_inputs)[1]:
        writer = made.get(written.buffer)
        if not isinstance(writer, Linear) or writer.weights[0].copies > 1:
            continue
        between, stops = upstream(made, writer.inputs[:1], _divisible_inputs)
        sources = [made[tensor.buffer] for tensor in stops if tensor.buffer in made]
        columns = [op for op in sources if isinstance(op, Linear)]
        reads_whole = any(t.buffer in residual for t in stops) or any(
            isinstance(op, Experts) for op in sources
        )
        if columns and not reads_whole:
            region.update(map(id, between + columns))
            needs[writer.inputs[0].buffer].append((1, 1 / tp))

    shares: dict[int, float] = {}
    for op in reversed(block.ops):
        wanted = [need for tensor in op.outputs for need in needs[tensor.buffer] if need[0]]
        if id(op) not in region or not wanted:
            continue
        # Slices of one buffer may differ, as queries and replicated keys of a fused projection do.
        share = round(sum(size * part for size, part in wanted) / sum(size for size, _ in wanted), 15)
        shares |= {tensor.buffer: share for tensor in op.outputs if share < 1}
        for position, tensor in enumerate(_divisible_inputs(op) or ()):
            size = op.outputs[0].elements if isinstance(op, View) else tensor.elements
            needs[tensor.buffer].append((size.typical, _input_share(op, position, share, tp)))
    return shares


def _light_inputs(op: Op) -> Sequence[Tensor] | None:
    return op.inputs if isinstance(op, Elementwise | View | Matmul) else None


def _divisible_inputs(op: Op) -> Sequence[Tensor] | None:
    match op:
        case Linear():
            return op.inputs if op.weights[0].copies > 1 else None
        case Experts() | Embedding() | Indexer():
            return None
        case LatentAttention() | Attention(cache="borrowed"):
            return op.inputs[:1]
        case Attention():
            return op.inputs[:3]
    return op.inputs


def _input_share(op: Op, position: int, share: float, tp: int) -> float:
    if isinstance(op, Attention) and position > 0:
        return heads_per_rank(op.kv_heads, tp) / op.kv_heads
    if isinstance(op, Recurrence) and position < 2:
        return heads_per_rank(op.k_heads, tp) / op.k_heads
    return share
