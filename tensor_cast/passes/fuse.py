"""The kernels that an engine really launches: sibling linears merge, and so do elementwise chains."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from tensor_cast.graph.graph import Block, Graph, moved, producers, rewire
from tensor_cast.graph.ops import Collective, Elementwise, Linear, Matmul, Op, Tensor, View
from tensor_cast.graph.size import total

MATRIX_DEPTH = 8
"""No matrix unit sums fewer terms at a time than these."""


def fuse(graph: Graph) -> Graph:
    def fused(block: Block) -> Block:
        block = replace(block, ops=tuple(map(_off_matrix_units, block.ops)))
        return _fuse_block(_without_aliases(block, ("_to_copy", "clone", "cat")))

    return graph.map_blocks(fused)


def as_eager(graph: Graph) -> Graph:
    """Every operator stays a kernel, but views and casts to the same type launch nothing."""
    return graph.map_blocks(lambda block: _without_aliases(block, ("_to_copy",)))


def _off_matrix_units(op: Op) -> Op:
    """A product of a few terms for each token, as of a hyper-connection's streams, fuses as pointwise."""
    if not isinstance(op, Matmul) or op.weights or not op.batch.symbols or op.k.typical >= MATRIX_DEPTH:
        return op
    flops = op.batch * op.m * op.n * op.k * 2
    return Elementwise(name=op.name, inputs=op.inputs, outputs=op.outputs, function="matmul", flops=flops)


def _without_aliases(block: Block, free_copies: tuple[str, ...]) -> Block:
    """Readers of a view, or of a copy that changes nothing, read the original buffer."""
    originals: dict[int, int] = {}
    ops = []
    for op in block.ops:
        op = rewire(op, originals)
        sources = [tensor for tensor in op.inputs if tensor.elements.typical]
        copies = isinstance(op, Elementwise) and op.function in free_copies and len(sources) == 1
        if isinstance(op, View) or (copies and sources[0].bytes == op.outputs[0].bytes):
            originals[op.outputs[0].buffer] = (sources or op.inputs)[0].buffer
        else:
            ops.append(op)
    return replace(block, ops=tuple(ops), outputs=moved(block.outputs, originals))


def _fuse_block(block: Block) -> Block:
    groups = _groups(block)
    outputs = block.outputs
    if block.is_layer:
        groups, outputs = _rotated(groups, block)
    sizes = {t.buffer: t for op in block.ops for t in op.outputs}
    needed = {tensor.buffer for group in groups for tensor in _reads(group)} | {t.buffer for t in outputs}
    return replace(block, ops=tuple(_merged(group, needed, sizes) for group in groups), outputs=outputs)


def _levels(block: Block) -> list[int]:
    """Odd levels count unfusable operators along the dataflow. Elementwise ones take the even level just
    before their first reader, so whatever shares a level can merge without making a cycle."""
    ready: dict[int, int] = defaultdict(int)
    levels = []
    for op in block.ops:
        start = max((ready[tensor.buffer] for tensor in op.inputs), default=0)
        fusable = isinstance(op, Elementwise)
        levels.append(start if fusable else start + 1)
        ready |= {tensor.buffer: start if fusable else start + 2 for tensor in op.outputs}
    last = max(ready.values(), default=0)
    needed: dict[int, int] = defaultdict(lambda: last)
    for index, op in reversed(list(enumerate(block.ops))):
        if isinstance(op, Elementwise):
            levels[index] = min(needed[tensor.buffer] for tensor in op.outputs)
        for tensor in op.inputs:
            needed[tensor.buffer] = min(needed[tensor.buffer], levels[index] // 2 * 2)
    return levels


def _links(op: Op) -> set[Hashable]:
    """Operators of one level that share a link become one kernel."""
    match op:
        case Elementwise():
            return {tensor.buffer for tensor in op.inputs + op.outputs}
        case Linear() if op.weights[0].copies == 1 and op.split != "row":
            return {(op.inputs[0], op.weights[0].format, op.split, op.name.rpartition(".")[0])}
        case Collective(collective="all_reduce"):
            return {op.collective}
    return set()


def _groups(block: Block) -> list[list[Op]]:
    by_level: dict[int, list[tuple[set[Hashable], list[int]]]] = defaultdict(list)
    for index, (op, level) in enumerate(zip(block.ops, _levels(block), strict=True)):
        links, members, apart = _links(op), [index], []
        for other in by_level[level]:
            if links & other[0]:
                links, members = links | other[0], other[1] + members
            else:
                apart.append(other)
        by_level[level] = [*apart, (links, members)]
    return [
        [block.ops[i] for i in sorted(members)]
        for level in sorted(by_level)
        for _, members in by_level[level]
    ]


def _rotated(groups: list[list[Op]], block: Block) -> tuple[list[list[Op]], tuple[Tensor, ...]]:
    """A layer's closing residual sum runs in the next layer's opening norm, so move it to the front."""
    if len(groups) < 3 or not (
        isinstance(groups[0][0], Elementwise) and isinstance(groups[-1][0], Elementwise)
    ):
        return groups, block.outputs
    head, *middle, tail = groups
    results = [tensor for tensor in block.outputs if tensor.buffer in producers(tail)]
    entries = list({t for t in _reads(head) if len(results) == 1 and t.elements == results[0].elements})
    if len(entries) != 1:
        return groups, block.outputs
    carried = _reads(tail)
    renamed = {t.buffer: block.free_buffer + i for i, t in enumerate(carried)} | {
        results[0].buffer: entries[0].buffer
    }
    tail = [replace(op, inputs=moved(op.inputs, renamed), outputs=moved(op.outputs, renamed)) for op in tail]
    return [tail + head, *middle], (*carried, *(t for t in block.outputs if t != results[0]))


def _reads(group: Sequence[Op]) -> list[Tensor]:
    made = producers(group)
    return [tensor for op in group for tensor in op.inputs if tensor.buffer not in made]


def _merged(group: list[Op], needed: set[int], sizes: dict[int, Tensor]) -> Op:
    first = group[0]
    if len(group) == 1 and not isinstance(first, Elementwise):
        return first
    names = list(dict.fromkeys(op.name for op in group if op.name))
    merged = replace(
        first,
        name="+".join(names[:1] + [name.rpartition(".")[2] for name in names[1:4]]),
        inputs=_read_once(_reads(group), sizes),
        outputs=tuple(t for op in group for t in op.outputs if t.buffer in needed) or first.outputs,
        weights=tuple(weight for op in group for weight in op.weights),
    )
    match merged:
        case Linear():
            weights = (*(op.weights[0] for op in group), *(bias for op in group for bias in op.weights[1:]))
            return replace(merged, weights=weights, matrices=len(group))
        case Collective():
            return replace(
                merged, message_bytes=total(op.message_bytes for op in group if isinstance(op, Collective))
            )
        case Elementwise() if len(group) > 1:
            chain = [op for op in group if isinstance(op, Elementwise)]
            flops, reduces = total(op.flops for op in chain), any(op.reduces for op in chain)
            return replace(merged, function="fused", flops=flops, reduces=reduces, in_place=False)
    return merged


def _read_once(reads: list[Tensor], sizes: dict[int, Tensor]) -> tuple[Tensor, ...]:
    """Slices of a buffer add up, but never to more than the buffer."""
    by_buffer: dict[int, list[Tensor]] = defaultdict(list)
    for tensor in reads:
        by_buffer[tensor.buffer].append(tensor)
    once = []
    for buffer, parts in by_buffer.items():
        whole = sizes.get(buffer) or max(parts, key=lambda tensor: tensor.elements.typical)
        summed = total(tensor.elements for tensor in parts)
        once.append(replace(parts[0], elements=min(summed, whole.elements, key=lambda size: size.typical)))
    return tuple(once)
