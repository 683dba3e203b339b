"""Cuts a list of operators into blocks, and drops what no output needs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tensor_cast.capture.layers import LayerCall, Scope
from tensor_cast.graph.graph import Block, Call, Graph, producers, upstream
from tensor_cast.graph.ops import Op, Tensor, View, Weight


def assemble(
    ops: Sequence[Op], scopes: Sequence[Scope], outputs: Sequence[Tensor], tied: set[str], drop_unused: bool
) -> Graph:
    """`tied` names the weights that several modules share."""
    needed = {id(op) for op in upstream(producers(ops), outputs, lambda op: op.inputs)[0]}
    live = [(op, scope) for op, scope in zip(ops, scopes, strict=True) if id(op) in needed or not drop_unused]
    runs = [(layer, list(run)) for layer, run in groupby(live, key=lambda pair: pair[1].layer)]
    last_use = {t.buffer: index for index, (_, run) in enumerate(runs) for op, _ in run for t in op.inputs}
    last_use |= {tensor.buffer: len(runs) for tensor in outputs}

    blocks: list[Block] = []
    calls: list[Call] = []
    block_of: dict[LayerCall, int] = {}
    alive: list[Tensor] = []
    for index, (layer, run) in enumerate(runs):
        used = {tensor.buffer for op, _ in run for tensor in op.inputs}
        alive = [tensor for tensor in alive if last_use[tensor.buffer] >= index]
        held = tuple(tensor for tensor in alive if tensor.buffer not in used)
        escaping = tuple(t for op, _ in run for t in op.outputs if last_use.get(t.buffer, 0) > index)
        alive += escaping
        if layer and layer.first:
            if layer.first in block_of:
                calls.append(Call(block_of[layer.first], layer.path, held))
        elif not all(isinstance(op, View) for op, _ in run):
            if layer:
                block_of[layer] = len(blocks)
            calls.append(Call(len(blocks), layer.path if layer else "", held))
            blocks.append(Block(tuple(_named(op, scope, tied) for op, scope in run), escaping, bool(layer)))
    return Graph(tuple(blocks), tuple(calls))


def _named(op: Op, scope: Scope, tied: set[str]) -> Op:
    """Names inside a layer are relative to it, so that they hold for each repeat."""
    if scope.layer is None:
        return replace(op, name=scope.module)
    prefix = scope.layer.path + "."

    def relative(weight: Weight) -> Weight:
        if weight.name in tied or not weight.name.startswith(prefix):
            return weight
        return replace(weight, name=weight.name.removeprefix(prefix), in_layer=True)

    name = (scope.module + ".").removeprefix(prefix).rstrip(".")
    return replace(op, name=name, weights=tuple(map(relative, op.weights)))
