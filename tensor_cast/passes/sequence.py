"""Sequence parallelism: each rank holds a part of the patches, and only attention needs the others'.

Sizes in the result are one rank's, so it is priced with `patches` set to that rank's part.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from tensor_cast.graph.graph import Block, Call, Graph
from tensor_cast.graph.ops import Attention, Collective, Elementwise, Op, Tensor
from tensor_cast.graph.size import ZERO, total
from tensor_cast.passes.mesh import Axis, Mesh, redistribute
from tensor_cast.passes.split import chain


def attends_over_patches(op: Op) -> bool:
    return isinstance(op, Attention) and "patches" in op.key_len.symbols


def share_sequence(graph: Graph, mesh: Mesh) -> Graph:
    def share(block: Block) -> Block:
        ranks = _Ranks(mesh, count(block.free_buffer))
        return replace(block, ops=tuple(part for op in block.ops for part in ranks.run(op)))

    return gathered(gathered(graph.map_blocks(share), mesh["ring", "ulysses"]), mesh["cfg"])


def gathered(graph: Graph, axis: Axis) -> Graph:
    """The graph, ending with its output gathered along the axis."""
    if axis.size == 1:
        return graph
    part = graph.blocks[graph.calls[-1].block].outputs[0]
    gather = redistribute("output", part, axis, "shard_tokens", "replicate", part.buffer + 1)
    return chain(graph, Graph((Block((gather,), gather.outputs),), (Call(0),)))


class _Ranks:
    def __init__(self, mesh: Mesh, buffers: Iterator[int]) -> None:
        self._mesh, self._ulysses, self._ring, self._buffers = mesh, mesh.ulysses, mesh.ring, buffers
        self._ops: list[Op] = []

    def run(self, op: Op) -> list[Op]:
        if self._ulysses * self._ring == 1 or not isinstance(op, Attention) or not attends_over_patches(op):
            return [op]
        self._ops = []
        # Ulysses trades a part of the sequence with every head for all of it with a part of the heads.
        query, key, value = (self._exchange(op.name, tensor) for tensor in op.inputs[:3])
        part = replace(
            op,
            heads=op.heads // self._ulysses,
            kv_heads=max(1, op.kv_heads // self._ulysses),
            query_len=op.query_len * self._ulysses,
            key_len=op.key_len * self._ulysses,
        )
        self._exchange(op.name, self._around_the_ring(part, query, key, value))
        self._ops[-1] = replace(self._ops[-1], outputs=op.outputs)
        return self._ops

    def _exchange(self, name: str, tensor: Tensor) -> Tensor:
        if self._ulysses == 1:
            return tensor
        packed, axis = self._elementwise(name, "pack", tensor), self._mesh["ulysses"]
        self._ops.append(
            redistribute(name, packed, axis, "shard_tokens", "shard_features", next(self._buffers))
        )
        return self._elementwise(name, "unpack", *self._ops[-1].outputs)

    def _around_the_ring(self, op: Attention, query: Tensor, *held: Tensor) -> Tensor:
        """Attend to the keys and values at hand while they travel on, and fold each result into the last."""
        result = None
        for remaining in reversed(range(self._ring)):
            arriving = tuple(map(self._fresh, held))
            if remaining:
                self._ops.append(
                    Collective(
                        name=op.name,
                        inputs=held,
                        outputs=arriving,
                        collective="send_recv",
                        ranks=2,
                        message_bytes=total(tensor.bytes for tensor in held),
                        stride=self._mesh["ring"].stride,
                        among=(0, self._mesh.devices_per_stage - 1),
                        asynchronous=True,
                    )
                )
            output = self._fresh(op.outputs[0])
            self._ops.append(replace(op, inputs=(query, *held), outputs=(output,)))
            result, held = self._fold(op.name, result, output), arriving
        assert result is not None
        return self._elementwise(op.name, "narrow", result, dtype=query.dtype) if self._ring > 1 else result

    def _fold(self, name: str, so_far: Tensor | None, output: Tensor) -> Tensor:
        """In fp32: so_far − weight × (so_far − output)."""
        if self._ring == 1:
            return output
        wide = self._elementwise(name, "widen", output, dtype="fp32")
        if so_far is None:
            return wide
        weighted = self._elementwise(name, "mul", self._elementwise(name, "sub", so_far, wide))
        return self._elementwise(name, "sub", so_far, weighted)

    def _elementwise(self, name: str, function: str, *inputs: Tensor, dtype: str | None = None) -> Tensor:
        output = replace(self._fresh(inputs[0]), dtype=dtype or inputs[0].dtype)
        self._ops.append(
            Elementwise(name=name, inputs=inputs, outputs=(output,), function=function, flops=ZERO)
        )
        return output

    def _fresh(self, like: Tensor) -> Tensor:
        return replace(like, buffer=next(self._buffers))
