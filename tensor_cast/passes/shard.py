"""One rank's part of a graph. Where an operator needs a tensor placed otherwise, a collective is derived."""

import math
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count

from tensor_cast.graph.graph import Block, Graph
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
)
from tensor_cast.passes.context import share_context
from tensor_cast.passes.experts import is_dispatched, spread_experts, with_shared_experts_apart
from tensor_cast.passes.mesh import Mesh, Placement, moves, redistribute
from tensor_cast.passes.regions import (
    TOKENWISE,
    find_regions,
    heads_per_rank,
    residual_stream,
    sharded_buffers,
)

VOCABULARY_PADDING = 64


def shard(graph: Graph, mesh: Mesh, gathers_logits: bool = True) -> Graph:
    if mesh.devices_per_stage == 1:
        return graph

    def part(block: Block) -> Block:
        return share_context(_Rank(with_shared_experts_apart(block, mesh), mesh, gathers_logits).run(), mesh)

    return graph.map_blocks(part)


class _Rank:
    """The traced sizes are those of the tokens that `tp` ranks share."""

    def __init__(self, block: Block, mesh: Mesh, gathers_logits: bool) -> None:
        self._block, self._mesh, self._gathers_logits = block, mesh, gathers_logits
        self._tp, splits = mesh.tp, mesh.splits
        self._resting = 1 if splits.sequence_parallel else mesh.tp
        """The ranks that share the residual stream."""
        self._buffers = count(block.free_buffer)
        self._rows = max((op.rows.typical for op in block.ops if isinstance(op, Linear)), default=1)
        self._readers = Counter(
            tensor.buffer for group in (*(op.inputs for op in block.ops), block.outputs) for tensor in group
        )
        self._ops: list[Op] = []
        self._writers: dict[int, str] = {}

        regions, mlp_tp = find_regions(block), splits.mlp_tp or mesh.tp
        degrees = [mlp_tp if region.role == "mlp" else mesh.tp for region in regions]
        self._shards: dict[int, Placement] = {}
        for ranks in set(degrees):
            own = [region for region, degree in zip(regions, degrees, strict=True) if degree == ranks]
            self._shards |= sharded_buffers(block, own, ranks)
        self._ranks: dict[int, int] = {}
        """Of the operators in regions."""
        for (writer, ops, role), ranks in zip(regions, degrees, strict=True):
            self._ranks |= dict.fromkeys(map(id, ops), ranks)
            self._ranks[id(writer)] = (role == "mixer" and splits.o_proj_tp) or ranks

        residual = residual_stream(block.inputs, block.inputs)
        self._held: dict[int, dict[Placement, Tensor]] = {}
        """Each buffer as it has been placed so far."""
        for tensor in block.inputs:
            ranks = self._resting if tensor.buffer in residual and "int" not in tensor.dtype else mesh.tp
            self._held[tensor.buffer] = {Placement("replicate", ranks): tensor.scaled(ranks / mesh.tp)}

    def run(self) -> Block:
        for op in self._block.ops:
            if isinstance(op, Experts):
                self._experts(op)
            elif isinstance(op, Embedding | Linear) and op.weights[0].vocabulary:
                self._vocabulary(op)
            else:
                self._other(op)
        outputs = []
        for tensor in self._block.outputs:
            kind, ranks, _ = self._placement(tensor)
            outputs.append(
                self._on(tensor, ranks if ranks == self._tp and kind != "partial" else self._resting)
            )
        return replace(self._block, ops=tuple(self._ops), outputs=tuple(outputs))

    def _other(self, op: Op) -> None:
        """Sums are taken as late as the arithmetic allows, so that terms added first share one collective.

        They are taken before an operator that would make the message larger.
        """
        terms = [tensor for tensor in op.inputs if self._placement(tensor).kind == "partial"]
        stays_partial = (
            _is_linear_in(op, len(terms))
            and op.outputs[0].elements.typical <= terms[0].elements.typical
            and all(self._readers[tensor.buffer] == 1 for tensor in terms)
            and len(set(map(self._placement, terms))) == 1
        )
        ranks = self._placement(terms[0]).ranks if stays_partial else self._ranks_of(op)
        read, share = (self._share(group[0], ranks) if group else 1 for group in (op.inputs, op.outputs))
        is_partial = stays_partial or (read < 1 and self._sums_features(op, share))
        inputs = tuple(self._on(tensor, ranks, stays_partial) for tensor in op.inputs)
        if any(self._share(tensor, ranks) < 1 for tensor in op.inputs + op.outputs):
            inputs = tuple(
                local.scaled(self._share(whole, ranks))
                for local, whole in zip(inputs, op.inputs, strict=True)
            )
            op = self._divided(op, read, share, ranks)
        self._add(replace(op.scaled(ranks / self._tp), inputs=inputs), ranks, is_partial)
        if stays_partial:
            self._writers[op.outputs[0].buffer] = self._writers[terms[0].buffer]

    def _ranks_of(self, op: Op) -> int:
        """Outside the regions, work is done where its inputs lie, or else where the residual stream does."""
        if id(op) in self._ranks:
            return self._ranks[id(op)]
        placed = [self._placement(tensor) for tensor in op.inputs]
        if shard := next((each for each in placed if each.kind == "shard_features"), None):
            return shard.ranks
        is_elsewhere = any(each.kind == "partial" or each.ranks != self._tp for each in placed)
        return self._resting if is_elsewhere and isinstance(op, TOKENWISE) else self._tp

    def _sums_features(self, op: Op, share: float) -> bool:
        """As a linear does that is split by rows, and a norm over all the heads and not each one."""
        if isinstance(op, Elementwise):
            return op.reduces and math.isclose(op.outputs[0].elements.typical, self._rows)
        return isinstance(op, Linear) and share == 1

    def _share(self, tensor: Tensor, ranks: int) -> float:
        """Of its features, for an operator on so many ranks."""
        shard = self._shards.get(tensor.buffer)
        return shard._replace(ranks=ranks).feature_share if shard else 1

    def _divided(self, op: Op, read: float, share: float, ranks: int) -> Op:
        outputs = tuple(tensor.scaled(self._share(tensor, ranks)) for tensor in op.outputs)
        op = replace(op, outputs=outputs, weights=self._divided_weights(op, read, share))
        per_rank = partial(heads_per_rank, tp=ranks)
        match op:
            case Linear():
                return replace(op, split="row" if share == 1 else "column")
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

    def _vocabulary(self, op: Embedding | Linear) -> None:
        is_head, size = isinstance(op, Linear), op.weights[0].rows
        ranks = (is_head and self._mesh.splits.head_tp) or self._tp
        padded = math.ceil(size / VOCABULARY_PADDING) * VOCABULARY_PADDING
        share = math.ceil(padded / ranks) / size if ranks > 1 else 1
        weights = tuple(_slice(weight, share) for weight in op.weights)
        if ranks != self._tp:  # it can no longer be tied to the embedding
            weights = tuple(replace(weight, name=f"{weight.name}[head]") for weight in weights)
        inputs, (logits,) = tuple(self._on(tensor, ranks) for tensor in op.inputs), op.outputs
        op = replace(op.scaled(ranks / self._tp), inputs=inputs, weights=weights)
        if isinstance(op, Linear) and max(ranks, self._tp) > 1:
            op = replace(op, outputs=(op.outputs[0].scaled(share),), split="column")
        self._add(op, ranks, not is_head)
        if is_head and self._gathers_logits:
            whole = Placement("replicate", self._tp)
            gathered = self._moved(op.outputs[0], Placement("shard_features", ranks), whole)
            if gathered != op.outputs[0]:  # without the padding
                gathered = replace(logits, buffer=gathered.buffer)
                self._ops[-1] = _resized(self._ops[-1], gathered)
            self._held[logits.buffer] = {whole: gathered}

    def _experts(self, op: Experts) -> None:
        ranks = self._resting if is_dispatched(op, self._mesh) else self._tp
        inputs = tuple(self._on(tensor, ranks) for tensor in op.inputs)
        op = replace(op, inputs=inputs, outputs=(op.outputs[0].scaled(ranks / self._tp),))
        *others, last = spread_experts(op, self._mesh, self._buffers)
        self._ops += others
        self._add(last, ranks, is_partial=True)

    def _add(self, op: Op, ranks: int, is_partial: bool) -> None:
        self._ops.append(op)
        whole = Placement("partial" if is_partial and ranks > 1 else "replicate", ranks)
        for tensor in op.outputs:
            placement = whole if is_partial else self._shards.get(tensor.buffer, whole)
            self._held[tensor.buffer], self._writers[tensor.buffer] = {placement: tensor}, op.name

    def _placement(self, tensor: Tensor) -> Placement:
        return next(iter(self._held.get(tensor.buffer, [Placement("replicate", self._tp)])))

    def _on(self, tensor: Tensor, ranks: int, stays_partial: bool = False) -> Tensor:
        """The tensor, with the tokens of so many ranks."""
        local, before = tensor.scaled(ranks / self._tp), self._placement(tensor)
        keeps_kind = before.kind == "shard_features" or stays_partial
        after = before._replace(ranks=ranks) if keeps_kind else Placement("replicate", ranks)
        if tensor.buffer not in self._held:
            return local
        held = self._held[tensor.buffer]
        if after not in held:
            held[after] = self._moved(held[before], before, after, self._writers.get(tensor.buffer, ""))
            if before.kind == "partial":
                del held[before]
        return replace(local, buffer=held[after].buffer)

    def _moved(self, tensor: Tensor, before: Placement, after: Placement, name: str = "") -> Tensor:
        name = name or self._writers.get(tensor.buffer, "")
        for move in moves(before, after):
            self._ops.append(redistribute(name, tensor, *move, next(self._buffers)))
            (tensor,) = self._ops[-1].outputs
        return tensor


def _resized(gather: Op, result: Tensor) -> Op:
    assert isinstance(gather, Collective)
    return replace(gather, outputs=(result,), message_bytes=result.bytes)


def _is_linear_in(op: Op, partial_inputs: int) -> bool:
    if not isinstance(op, Elementwise) or op.weights:
        return False
    return {"add": partial_inputs == 2, "mul": partial_inputs == 1, "clone": partial_inputs == 1}.get(
        op.function, False
    )


def _slice(weight: Weight, share: float) -> Weight:
    if weight.copies > 1:
        return replace(weight, copies=weight.copies * share)
    if weight.rows > 1:
        return replace(weight, rows=_part(weight.rows, share))
    return replace(weight, columns=_part(weight.columns, share))


def _part(size: float, share: float) -> int:
    return math.ceil(round(size * share, 6))
