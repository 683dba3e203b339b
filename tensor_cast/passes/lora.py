"""Adds low-rank adapters to the projections of every layer, as kernels beside the model's own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tensor_cast.formats import WEIGHT_FORMATS
from tensor_cast.graph.graph import Block, Graph
from tensor_cast.graph.ops import Experts, Linear, LowRank, Op, Tensor, Weight
from tensor_cast.graph.size import Size


class Adapters(NamedTuple):
    total: int
    rank: int
    slots: int
    """Those on the device at once: vLLM's max_loras."""


def with_adapters(graph: Graph, adapters: Adapters, dtype: str) -> Graph:
    """Of a sharded graph. A rank holds the whole of one factor and its shard of the other, as in vLLM."""

    def products(op: Op, rows: Size, matrices: list[Weight]) -> Iterator[LowRank]:
        """One kernel shrinks the input for all the matrices side by side, and one adds to their output."""
        inputs, outputs = matrices[0].columns, sum(matrix.rows for matrix in matrices)
        shapes = {"A": (len(matrices) * adapters.rank, inputs), "B": (outputs, adapters.rank)}
        for factor, shape in shapes.items():
            name, copies = f"{matrices[0].name}.lora_{factor}", matrices[0].copies * adapters.slots
            yield LowRank(
                name=f"{op.name}.lora_{factor}",
                inputs=op.inputs[:1] if factor == "A" else op.outputs,
                weights=(Weight(name, *shape, WEIGHT_FORMATS[dtype], copies, in_layer=True),),
                rows=rows,
                activations=Tensor(0, rows * (inputs if factor == "A" else 2 * outputs), dtype),
                adapters=adapters.total,
                slots=adapters.slots,
            )

    def adapted(op: Op) -> Iterator[Op]:
        yield op
        if isinstance(op, Linear):
            yield from products(op, op.rows, list(op.weights[: op.matrices]))
        elif isinstance(op, Experts):
            rows, (up, down) = op.tokens * (op.top_k / op.ep), op.weights[:2]
            halves = [replace(up, rows=up.rows / 2)] * 2 if op.gated else [up]
            yield from products(op, rows, halves)
            yield from products(op, rows, [down])

    def adapted_block(block: Block) -> Block:
        return replace(block, ops=tuple(new for op in block.ops for new in adapted(op)))

    return graph.map_blocks(lambda block: adapted_block(block) if block.is_layer else block)
