"""One rank's part of a graph, with collectives where the dataflow needs them."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from tensor_cast.formats import element_bytes
from tensor_cast.graph.graph import Block, Graph, moved, rewire
from tensor_cast.graph.ops import (
    Attention,
    Collective,
    Elementwise,
    Embedding,
    Experts,
    LatentAttention,
    Linear,
    Matmul,
    Op,
    Recurrence,
    ShortConv,
    Tensor,
    Weight,
    parts_reached,
)
from tensor_cast.graph.size import Size
from tensor_cast.passes.layout import Layout
from tensor_cast.passes.shares import find_shares, heads_per_rank

VOCABULARY_PADDING = 64
MEAN_RANK_TOKENS = Size.of("mean_rank_tokens")


def shard(graph: Graph, layout: Layout) -> Graph:
    if layout.devices_per_stage == 1:
        return graph
    return graph.map_blocks(partial(_shard_block, layout=layout))


def _shard_block(block: Block, layout: Layout) -> Block:
    rank = _Rank(block, layout)
    ops = [part for op in block.ops for part in rank.divide(op)]
    return rank.sum_partials(replace(block, ops=tuple(ops)))


class _Rank:
    def __init__(self, block: Block, layout: Layout) -> None:
        self._layout = layout
        self._tp = layout.tp
        self._shares = find_shares(block, layout.tp) if block.is_layer and layout.tp > 1 else {}
        self._buffers = count(block.free_buffer)
        self._rows = max((op.rows.typical for op in block.ops if isinstance(op, Linear)), default=1)
        self._partial: set[int] = set()
        """Buffers that hold one rank's term of a sum."""

    def divide(self, op: Op) -> Iterator[Op]:
        if isinstance(op, Experts):
            yield from self._experts(op)
        elif self._tp > 1 and isinstance(op, Embedding | Linear) and op.weights[0].vocabulary:
            yield from self._vocabulary(op)
        elif any(tensor.buffer in self._shares for tensor in op.inputs + op.outputs):
            yield self._divided(op)
        else:
            yield op

    def _divided(self, op: Op) -> Op:
        read, share = (
            self._shares.get(group[0].buffer, 1) if group else 1 for group in (op.inputs, op.outputs)
        )
        inputs, outputs = (
            tuple(t.scaled(self._shares.get(t.buffer, 1)) for t in group) for group in (op.inputs, op.outputs)
        )
        op = replace(op, inputs=inputs, outputs=outputs, weights=self._divided_weights(op, read, share))
        per_rank = partial(heads_per_rank, tp=self._tp)
        match op:
            case Linear() if share == 1:
                self._partial.add(outputs[0].buffer)
                return replace(op, split="row")
            case Linear():
                return replace(op, split="column")
            case Attention():
                return replace(op, heads=per_rank(op.heads), kv_heads=per_rank(op.kv_heads))
            case LatentAttention():
                return replace(op, heads=per_rank(op.heads))
            case Recurrence():
                return replace(op, k_heads=per_rank(op.k_heads), v_heads=per_rank(op.v_heads))
            case ShortConv():
                return replace(op, channels=round(op.channels * share))
            case Matmul():
                return replace(op, batch=op.batch * share)
            case Elementwise():
                # A norm over all the heads, not each one, needs the other ranks' sums.
                if op.reduces and read < 1 and math.isclose(outputs[0].elements.typical, self._rows * share):
                    self._partial.add(outputs[0].buffer)
                return replace(op, flops=op.flops * share)
        return op

    def _divided_weights(self, op: Op, read: float, share: float) -> tuple[Weight, ...]:
        if isinstance(op, Linear) and share == 1:
            matrix, *biases = op.weights
            return replace(matrix, columns=_part(matrix.columns, read)), *biases
        # A weight that every head uses, such as that of a per-head norm, is replicated.
        width = op.outputs[0].elements.typical / self._rows
        return tuple(
            weight if isinstance(op, Elementwise) and weight.elements < width else _slice(weight, share)
            for weight in op.weights
        )

    def _vocabulary(self, op: Embedding | Linear) -> Iterator[Op]:
        size = op.weights[0].rows
        share = math.ceil(math.ceil(size / VOCABULARY_PADDING) * VOCABULARY_PADDING / self._tp) / size
        op = replace(op, weights=tuple(_slice(weight, share) for weight in op.weights))
        if isinstance(op, Embedding):
            self._partial.add(op.outputs[0].buffer)
            yield op
        else:
            logits, part = op.outputs[0], self._fresh(op.outputs[0].scaled(share))
            yield replace(op, outputs=(part,), split="column")
            yield _collective("all_gather", op.name, part, logits, self._tp, logits.bytes)

    def _experts(self, op: Experts) -> Iterator[Op]:
        layout = self._layout
        held = math.ceil(op.experts / layout.ep)
        up, down, *others = (replace(w, copies=held) if w.copies == op.experts else w for w in op.weights)
        others = [replace(w, rows=held) if w.rows == op.experts else w for w in others]
        up, down = (
            replace(up, rows=up.rows / layout.expert_tp),
            replace(down, columns=down.columns / layout.expert_tp),
        )
        op = replace(
            op, weights=(up, down, *others), ep=layout.ep, intermediate=op.intermediate // layout.expert_tp
        )
        if self._tp > 1:
            self._partial.add(op.outputs[0].buffer)
        if layout.attention_dp == 1:
            yield op
            return

        tokens = op.tokens
        all_tokens = (MEAN_RANK_TOKENS if "tokens" in tokens.symbols else tokens) * layout.attention_dp
        hidden, result = op.inputs[0], op.outputs[0]
        dtype_bytes = element_bytes(result.dtype)
        sent_bytes = element_bytes(up.format.activations or hidden.dtype)
        if layout.expert_tp == 1 and layout.ep > op.top_k:
            # Each rank sends its part of the tokens, once to every rank that holds one of their experts.
            reached = parts_reached(layout.ep, op.top_k)
            there, back, ranks, stride = "alltoall", "alltoall", layout.ep, 1
            message, arrived = tokens * (reached / self._tp), all_tokens * (reached / layout.ep)
        else:
            there, back, ranks, stride = "all_gather", "reduce_scatter", layout.attention_dp, self._tp
            message = arrived = all_tokens
        top_k = op.top_k * (there == "alltoall")
        received, computed = (self._fresh(replace(t, elements=arrived * op.hidden)) for t in (hidden, result))
        dispatch = _collective(
            there, f"{op.name} dispatch", hidden, received, ranks, message * op.hidden * sent_bytes
        )
        yield replace(dispatch, inputs=op.inputs, stride=stride, asynchronous=True, top_k=top_k)
        yield replace(
            op, inputs=(received,), outputs=(computed,), tokens=all_tokens, dispatched=there == "alltoall"
        )
        combine = _collective(
            back, f"{op.name} combine", computed, result, ranks, message * op.hidden * dtype_bytes
        )
        yield replace(combine, stride=stride, asynchronous=True, top_k=top_k)

    def sum_partials(self, block: Block) -> Block:
        """All-reduce as late as the arithmetic allows, so that terms added first share one."""
        readers = Counter(
            t.buffer for group in (*(op.inputs for op in block.ops), block.outputs) for t in group
        )
        ops: list[Op] = []
        summed: dict[int, int] = {}
        terms: dict[int, tuple[str, Tensor]] = {}

        def all_reduce(tensors: tuple[Tensor, ...]) -> None:
            for buffer in (tensor.buffer for tensor in tensors if tensor.buffer in terms):
                name, term = terms.pop(buffer)
                whole = self._fresh(term)
                ops.append(_collective("all_reduce", name, term, whole, self._tp, term.bytes))
                summed[buffer] = whole.buffer

        for op in block.ops:
            partial_inputs = [tensor.buffer for tensor in op.inputs if tensor.buffer in terms]
            if _is_linear_in(op, len(partial_inputs)) and all(
                readers[buffer] == 1 for buffer in partial_inputs
            ):
                terms[op.outputs[0].buffer] = terms[partial_inputs[0]][0], op.outputs[0]
            else:
                all_reduce(op.inputs)
            ops.append(rewire(op, summed))
            terms |= {t.buffer: (op.name, t) for t in op.outputs if t.buffer in self._partial}
        all_reduce(block.outputs)
        return replace(block, ops=tuple(ops), outputs=moved(block.outputs, summed))

    def _fresh(self, like: Tensor) -> Tensor:
        return replace(like, buffer=next(self._buffers))


def _is_linear_in(op: Op, partial_inputs: int) -> bool:
    if not isinstance(op, Elementwise) or op.weights:
        return False
    return {"add": partial_inputs == 2, "mul": partial_inputs == 1, "clone": partial_inputs == 1}.get(
        op.function, False
    )


def _collective(kind: Any, name: str, source: Tensor, result: Tensor, ranks: int, size: Size) -> Collective:
    return Collective(
        name=name, inputs=(source,), outputs=(result,), collective=kind, ranks=ranks, message_bytes=size
    )


def _slice(weight: Weight, share: float) -> Weight:
    if weight.copies > 1:
        return replace(weight, copies=weight.copies * share)
    if weight.rows > 1:
        return replace(weight, rows=_part(weight.rows, share))
    return replace(weight, columns=_part(weight.columns, share))


def _part(size: float, share: float) -> int:
    return math.ceil(round(size * share, 6))
