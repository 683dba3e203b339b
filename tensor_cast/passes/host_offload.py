"""Marks the operators whose weights and caches stay in the host's memory, and shares the rest among cards."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from tensor_cast.graph.graph import Block, Graph
from tensor_cast.graph.ops import Collective, Embedding, Experts, Linear, Op, Weight


class LayerPlacement(NamedTuple):
    """Where llama.cpp puts each layer. It counts the head as one more layer, after the last."""

    n_gpu_layers: int
    """The last so many are on the devices."""
    n_cpu_moe: int = 0
    """The experts of the first so many are on the host."""
    tensor_split: tuple[float, ...] | None = None
    """Each device's share of those layers. Without it they hold about the same bytes."""


def with_layers_on_host(graph: Graph, placement: LayerPlacement) -> Graph:
    """The table of embeddings is always there, since looking up a few rows costs the host nothing."""
    first_on_device = graph.layer_count + 1 - placement.n_gpu_layers

    def is_on_host(layer: int, op: Op) -> bool:
        return (
            layer < first_on_device
            or isinstance(op, Embedding)
            or (isinstance(op, Experts) and layer < placement.n_cpu_moe)
        )

    return _marked(graph, is_on_host)


def with_weights_on_host(graph: Graph, limit_bytes: float) -> Graph:
    """As vLLM does: the matrices of the first layers move, one by one, until the limit is reached."""
    moved_bytes = 0.0

    def is_on_host(layer: int, op: Op) -> bool:
        nonlocal moved_bytes
        if moved_bytes >= limit_bytes or not isinstance(op, Linear | Experts) or not op.weights[0].in_layer:
            return False
        moved_bytes += sum(weight.bytes for weight in op.weights)
        return True

    return _marked(graph, is_on_host)


def weights_in(graph: Graph, on_host: bool) -> dict[str, Weight]:
    """Return the weights in one of the two memories. A tied one may be in both."""
    return graph.map_blocks(
        lambda block: replace(block, ops=tuple(op for op in block.ops if op.on_host == on_host))
    ).weights()


def layers_per_device(graph: Graph, placement: LayerPlacement, devices: int) -> list[int]:
    """The first device's count includes the layers that are on the host, and the last has the head."""
    layers = graph.layer_count
    first = max(0, layers + 1 - placement.n_gpu_layers)
    if placement.tensor_split or not placement.n_cpu_moe:
        sizes, shares = [1.0] * (layers + 1 - first), placement.tensor_split or (1,) * devices
    else:
        sizes, shares = _layer_bytes(graph)[first:], (1,) * devices
    starts = [start / sum(sizes) for start in accumulate(sizes[:-1], initial=0)] if sizes else []
    ends = [end / sum(shares) for end in accumulate(shares)]
    owners = [min(bisect_right(ends, start + 1e-9), devices - 1) for start in starts[:-1]]
    counts = [owners.count(device) for device in range(devices)]
    counts[0] += layers - sum(counts)
    return _none_empty(counts)


def _layer_bytes(graph: Graph) -> list[float]:
    """Return what each layer, and then the head, takes on a device."""
    held = [sum(w.bytes for op in block.ops if not op.on_host for w in op.weights) for block in graph.blocks]
    outside = sum(held[call.block] for call in graph.calls if not call.path)
    return [*(held[call.block] for call in graph.calls if call.path), outside]


def _none_empty(counts: list[int]) -> list[int]:
    """A stage ends with a layer, so each device but the last needs one."""
    for device in range(len(counts) - 1):
        if not counts[device]:
            counts[counts.index(max(counts))] -= 1
            counts[device] = 1
    return counts


def _marked(graph: Graph, is_on_host: Callable[[int, Op], bool]) -> Graph:
    """What lies before the first layer counts as a part of it, and what follows the last as the next."""
    variants: dict[tuple[int, Sequence[bool]], int] = {}
    blocks: list[Block] = []
    calls, layer = [], 0
    for call in graph.calls:
        block = graph.blocks[call.block]
        marks = tuple(not isinstance(op, Collective) and is_on_host(layer, op) for op in block.ops)
        index = variants.setdefault((call.block, marks), len(variants))
        if index == len(blocks):
            ops = (
                replace(op, on_host=True) if mark else op for op, mark in zip(block.ops, marks, strict=True)
            )
            blocks.append(replace(block, ops=tuple(ops)))
        calls.append(replace(call, block=index))
        layer += bool(call.path)
    return Graph(tuple(blocks), tuple(calls))
