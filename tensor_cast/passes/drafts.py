"""The graph that proposes tokens: the model's own layer, an EAGLE-3 head, or another model."""

from dataclasses import replace

from tensor_cast.graph.graph import Block, Call, Graph
from tensor_cast.graph.ops import Attention, Embedding, LatentAttention, Linear, Op, Tensor

EAGLE3_STATES = 3
"""The model's layers whose hidden states the draft reads."""


def draft_layer(graph: Graph, stack: str, first_index: int) -> Graph:
    """A multi-token-prediction module, which transformers does not build.

    It joins the new token's embedding to the hidden state, and runs one more layer like the model's
    last (with attention, in a hybrid) and the model's own head. Checkpoints keep that layer under
    `stack`, from `first_index`, which is where their exclusions from quantisation look for it.
    """
    layers = [call for call in graph.calls if call.path]
    attending = [
        c
        for c in layers
        if any(isinstance(op, Attention | LatentAttention) for op in graph.blocks[c.block].ops)
    ]
    originals = dict.fromkeys([*attending[-1:], layers[-1]])
    copied = [replace(call, path=f"{stack}.{index}") for index, call in enumerate(originals, first_index)]
    blocks = (*graph.blocks, _join(graph, "mtp.eh_proj", 2))
    return Graph(blocks, (graph.calls[0], Call(len(graph.blocks)), *copied, graph.calls[-1]))


def as_eagle3(llama: Graph, target_vocab_size: int) -> Graph:
    """It joins the model's hidden states, attends to them beside the embedding, and embeds any token."""

    def widened(op: Op) -> Op:
        if isinstance(op, Linear) and op.name.endswith(("q_proj", "k_proj", "v_proj")):
            return replace(op, weights=(replace(op.weights[0], columns=2 * op.weights[0].columns),))
        if isinstance(op, Embedding):
            return replace(op, weights=(replace(op.weights[0], rows=target_vocab_size),))
        return op

    graph = llama.map_ops(widened)
    blocks = (*graph.blocks, _join(graph, "fc", EAGLE3_STATES))
    return Graph(blocks, (graph.calls[0], Call(len(graph.blocks)), *graph.calls[1:]))


def _join(graph: Graph, name: str, states: int) -> Block:
    """A projection from so many hidden states to one."""
    lookup = next(op for op, _ in graph.ops(Embedding) if op.weights[0].vocabulary)
    table, hidden = lookup.weights[0], lookup.outputs[0]
    weight = replace(table, name=name, rows=table.columns, columns=states * table.columns, vocabulary=False)
    join = Linear(
        name=name,
        inputs=(Tensor(0, hidden.elements * states, hidden.dtype),),
        outputs=(replace(hidden, buffer=1),),
        weights=(weight,),
        rows=hidden.elements * (1 / table.columns),
    )
    return Block((join,), join.outputs)
