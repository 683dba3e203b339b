"""Finds what tensor parallelism divides: all that lies between a column-split and a row-split linear."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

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
from tensor_cast.passes.mesh import Placement

TOKENWISE = (Elementwise, Linear, View)
"""Operators that can work on any part of the tokens."""


def heads_per_rank(heads: int, tp: int) -> int:
    """A rank never holds less than one head: beyond that, heads are replicated."""
    return math.ceil(heads / tp)


class Region(NamedTuple):
    """A linear that writes to the residual stream, and all that leads to it from other linears."""

    writer: Linear
    ops: list[Op]
    role: Literal["mixer", "mlp", "shared_expert"]


def residual_stream(tensors: Sequence[Tensor], like: Sequence[Tensor]) -> set[int]:
    """The buffers of `tensors` that are as wide as the widest floats of `like`."""
    widest = max((tensor.elements.typical for tensor in like if "int" not in tensor.dtype), default=0)
    return {tensor.buffer for tensor in tensors if tensor.elements.typical == widest}


def find_regions(block: Block) -> list[Region]:
    made, residual = producers(block.ops), residual_stream(block.inputs, block.outputs)
    found: list[tuple[Linear, list[Op]]] = []
    for written in upstream(made, block.outputs, _light_inputs)[1] if block.is_layer else ():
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
            found.append((writer, between + columns))
    # An MLP that shares a matrix with attention has to be split as that is.
    mixing = {id(op) for _, ops in found if not all(isinstance(op, TOKENWISE) for op in ops) for op in ops}
    return [
        Region(writer, ops, "mixer")
        if not mixing.isdisjoint(map(id, ops))
        else Region(writer, ops, "shared_expert" if "shared" in writer.name else "mlp")
        for writer, ops in found
    ]


def sharded_buffers(block: Block, regions: Sequence[Region], ranks: int) -> dict[int, Placement]:
    """A writer needs 1/`ranks` of its input, and the need is passed back until it reaches the linears."""
    members = {id(op) for region in regions for op in region.ops}
    needs: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for region in regions:
        needs[region.writer.inputs[0].buffer].append((1, 1))
    placements: dict[int, Placement] = {}
    for op in reversed(block.ops):
        wanted = [need for tensor in op.outputs for need in needs[tensor.buffer] if need[0]]
        if id(op) not in members or not wanted:
            continue
        # Slices of one buffer may differ, as queries and replicated keys of a fused projection do.
        copies = round(sum(size * each for size, each in wanted) / sum(size for size, _ in wanted), 14)
        placement = Placement("shard_features", ranks, copies)
        placements |= {tensor.buffer: placement for tensor in op.outputs if copies < ranks or ranks == 1}
        for position, tensor in enumerate(_divisible_inputs(op) or ()):
            size = op.outputs[0].elements if isinstance(op, View) else tensor.elements
            needs[tensor.buffer].append((size.typical, _input_copies(op, position, copies, ranks)))
    return placements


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


def _input_copies(op: Op, position: int, copies: float, ranks: int) -> float:
    if isinstance(op, Attention) and position > 0:
        return ranks * heads_per_rank(op.kv_heads, ranks) / op.kv_heads
    if isinstance(op, Recurrence) and position < 2:
        return ranks * heads_per_rank(op.k_heads, ranks) / op.k_heads
    return copies
