"""Spreads experts over the ranks of a stage, and takes the tokens to them and back."""

import math
from collections.abc import Iterator
from dataclasses import replace

from tensor_cast.formats import element_bytes
from tensor_cast.graph.graph import Block, rewire
from tensor_cast.graph.ops import Collective, Experts, Op, Tensor, parts_reached
from tensor_cast.graph.size import Size
from tensor_cast.passes.mesh import Axis, Kind, Mesh, redistribute
from tensor_cast.passes.regions import find_regions

MEAN_RANK_TOKENS = Size.of("mean_rank_tokens")


def is_dispatched(op: Experts, mesh: Mesh) -> bool:
    """By all-to-all, which pays where a token needs only some of the ranks."""
    is_sparse = mesh.ep > op.top_k or bool(op.beside)
    return mesh["attention_dp", "cp"].size > 1 and mesh.expert_tp == 1 and is_sparse


def with_shared_experts_apart(block: Block, mesh: Mesh) -> Block:
    """On ranks of their own, the shared experts' results come back with those of the routed ones."""
    ranks, routed = mesh.splits.shared_expert_ranks, [op for op in block.ops if isinstance(op, Experts)]
    regions = [each for each in find_regions(block) if each.role == "shared_expert"] if ranks else []
    if not regions or not routed:
        return block
    moved = {id(op) for region in regions for op in (region.writer, *region.ops)}
    beside = tuple(op.scaled(mesh["attention_dp", "cp"].size / ranks) for op in block.ops if id(op) in moved)
    results = {region.writer.outputs[0].buffer: routed[0].outputs[0].buffer for region in regions}
    ops = (replace(op, beside=beside) if op is routed[0] else op for op in block.ops if id(op) not in moved)
    return replace(block, ops=tuple(rewire(op, results) for op in ops))


def spread_experts(op: Experts, mesh: Mesh, buffers: Iterator[int]) -> list[Op]:
    ep, slots = mesh.ep - mesh.splits.shared_expert_ranks, op.experts + mesh.splits.num_redundant_experts
    held = math.ceil(slots / ep)
    up, down, *others = (replace(w, copies=held) if w.copies == op.experts else w for w in op.weights)
    others = [replace(w, rows=held) if w.rows == op.experts else w for w in others]
    up, down = (
        replace(up, rows=up.rows / mesh.expert_tp),
        replace(down, columns=down.columns / mesh.expert_tp),
    )
    op = replace(
        op,
        weights=(up, down, *others),
        ep=ep,
        intermediate=op.intermediate // mesh.expert_tp,
        dispatched=is_dispatched(op, mesh),
        balanced_slots=held * ep * mesh.splits.enable_eplb,
    )
    axis = mesh["attention_dp", "cp"]
    if axis.size == 1:
        return [op]

    all_tokens = (MEAN_RANK_TOKENS if "tokens" in op.tokens.symbols else op.tokens) * axis.size
    message = arrived = all_tokens
    there: Kind = "replicate"
    back: Kind = "partial"
    if op.dispatched:
        # Each rank sends its part of the tokens, once to every rank that holds one of their experts.
        reached = parts_reached(ep, op.top_k)
        axis, there, back = Axis(mesh.ep), "shard_features", "shard_features"
        message, arrived = op.tokens * ((reached + bool(op.beside)) / mesh.tp), all_tokens * (reached / ep)
    hidden, result = op.inputs[0], op.outputs[0]
    received, computed = (Tensor(next(buffers), arrived * op.hidden, t.dtype) for t in (hidden, result))

    def exchange(
        name: str, tensor: Tensor, before: Kind, after: Kind, into: Tensor, dtype: str
    ) -> Collective:
        sent = redistribute(f"{op.name} {name}", tensor, axis, before, after, into.buffer)
        assert isinstance(sent, Collective)
        size, top_k = message * op.hidden * element_bytes(dtype), op.top_k * op.dispatched
        return replace(sent, outputs=(into,), message_bytes=size, asynchronous=True, top_k=top_k)

    sent_dtype = up.format.activations or hidden.dtype
    return [
        replace(exchange("dispatch", hidden, "shard_tokens", there, received, sent_dtype), inputs=op.inputs),
        replace(op, inputs=(received,), outputs=(computed,), tokens=all_tokens),
        exchange("combine", computed, back, "shard_tokens", result, result.dtype),
    ]
