"""Cuts a graph into the parts that run apart: pipeline stages, and work done once a request."""

from dataclasses import replace
from itertools import accumulate, pairwise

from tensor_cast.graph.graph import Block, Call, Graph
from tensor_cast.graph.ops import Attention, Collective, Op
from tensor_cast.graph.size import total
from tensor_cast.passes.mesh import Mesh


def layers_per_stage(layers: int, pp: int) -> list[int]:
    """As vLLM does: leftover layers go to the middle stages, then the first, never the last."""
    return [layers // pp + (2 <= pp - stage <= layers % pp + 1) for stage in range(pp)]


def pipeline_stages(graph: Graph, mesh: Mesh, layer_counts: list[int] | None = None) -> list[Graph]:
    """Each stage but the last ends by sending its output on."""
    positions = [index for index, call in enumerate(graph.calls) if call.path]
    firsts = list(accumulate(layer_counts or layers_per_stage(len(positions), mesh.pp)))[:-1]
    cuts = [0, *(positions[first - 1] + 1 for first in firsts), len(graph.calls)]
    stages = [replace(graph, calls=graph.calls[start:end]) for start, end in pairwise(cuts)]
    for index, stage in enumerate(stages[:-1]):
        send = to_next_stage(graph.blocks[stage.calls[-1].block], mesh, index)
        stages[index] = chain(stage, Graph((Block((send,), ()),), (Call(0),)))
    return stages


def to_next_stage(last: Block, mesh: Mesh, stage: int) -> Collective:
    """Ranks that hold the same output each send a part."""
    copies, stride = 1 if mesh.splits.sequence_parallel else mesh.tp, mesh["pp"].stride
    return Collective(
        name="to next stage",
        inputs=last.outputs,
        collective="send_recv",
        ranks=2,
        message_bytes=total(tensor.bytes for tensor in last.outputs) * (1 / copies),
        stride=stride,
        among=(stage * stride, (stage + 2) * stride - 1),
    )


def chain(first: Graph, second: Graph) -> Graph:
    shifted = (replace(call, block=call.block + len(first.blocks)) for call in second.calls)
    return Graph(first.blocks + second.blocks, (*first.calls, *shifted))


def split_off_source(decoder: Graph) -> tuple[Graph, Graph]:
    """What depends only on the encoder's output, and so runs once a request; and what runs every step."""

    def only_source(op: Op) -> bool:
        return {name for tensor in op.outputs for name in tensor.elements.symbols} == {"source"}

    def once(block: Block) -> Block:
        ops = tuple(filter(only_source, block.ops))
        return Block(ops, tuple(tensor for op in ops for tensor in op.outputs))

    def each_step(block: Block) -> Block:
        return replace(block, ops=tuple(op for op in block.ops if not only_source(op)))

    return decoder.map_blocks(once), decoder.map_blocks(each_step)


def layers_over_source(decoder: Graph) -> set[int]:
    """The blocks that attend to an encoder's or a tower's output."""
    return {
        index
        for index, block in enumerate(decoder.blocks)
        if any(isinstance(op, Attention) and "source" in op.key_len.symbols for op in block.ops)
    }


def without_source(decoder: Graph) -> Graph:
    """What runs when there is nothing for those layers to read."""
    skipped = layers_over_source(decoder)
    return replace(decoder, calls=tuple(call for call in decoder.calls if call.block not in skipped))
