"""Places a block's operators on a compute stream and a communication stream.

The order on each stream is fixed beforehand, as a real program's is. Times are then sums and maxima
of durations, so they hold for arrays, and no operator can get slower and make the step faster.
"""

import math
from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

from tensor_cast.batch import Number
from tensor_cast.graph.graph import Block
from tensor_cast.graph.ops import Collective
from tensor_cast.tape import maximum

COMPUTE, COMMUNICATION = 0, 1
STREAMS = ("compute", "communication")


class Slot(NamedTuple):
    op: int
    micro_batch: int
    stream: int
    after: tuple[int, ...]
    """Earlier slots whose results it reads."""


def in_order(block: Block, micro_batches: int, overlap: bool) -> list[Slot]:
    """With `overlap`, a collective starts early and its readers run late, behind any independent work."""
    maker = {tensor.buffer: index for index, op in enumerate(block.ops) for tensor in op.outputs}
    reads = [sorted({maker[t.buffer] for t in op.inputs if t.buffer in maker}) for op in block.ops]
    streams = [COMMUNICATION if isinstance(op, Collective) else COMPUTE for op in block.ops]
    order = [(op, part) for part in range(micro_batches) for op in range(len(block.ops))]
    if overlap:
        ranks = _overlap_ranks(reads, streams)
        order.sort(key=lambda pair: (ranks[pair[0]][0], pair[1], ranks[pair[0]][1], pair[0]))
    position = {pair: index for index, pair in enumerate(order)}
    return [Slot(op, part, streams[op], tuple(position[i, part] for i in reads[op])) for op, part in order]


def _overlap_ranks(reads: list[list[int]], streams: list[int]) -> list[tuple[int, bool]]:
    """For each operator: how many collectives it waits for, and whether the next can leave without it."""
    import networkx as nx

    flow = nx.DiGraph((source, op) for op, sources in enumerate(reads) for source in sources)
    flow.add_nodes_from(range(len(reads)))
    waits: list[int] = []
    for sources in reads:
        waits.append(max((waits[source] + streams[source] for source in sources), default=0))
    collectives = [op for op, stream in enumerate(streams) if stream == COMMUNICATION]
    urgent = {
        op for sent in collectives for op in {sent} | nx.ancestors(flow, sent) if waits[op] == waits[sent]
    }
    return [(wait, op not in urgent) for op, wait in enumerate(waits)]


def segments(slots: Sequence[Slot]) -> list[list[Slot]]:
    """Runs of one micro-batch's slots between the points where both streams are idle."""
    runs: list[list[Slot]] = []
    start = end = 0
    for index, slot in enumerate(slots):
        if index >= end:
            start = index
            runs.append([])
        runs[-1].append(slot._replace(after=tuple(i - start for i in slot.after if i >= start)))
        if slot.stream == COMMUNICATION:
            end = max(end, next((i for i, later in enumerate(slots) if index in later.after), len(slots)))
    return runs


def advance(
    slots: Sequence[Slot], durations: Sequence[Number], state: Sequence[Number]
) -> tuple[list[Number], list[Number]]:
    """Each slot's start, and the next state: when each stream is free and each micro-batch is ready."""
    free, ready = list(state[:2]), list(state[2:])
    done = list(ready)
    starts: list[Number] = []
    ends: list[Number] = []
    for slot in slots:
        start = reduce(
            maximum, (ends[i] for i in slot.after), maximum(free[slot.stream], ready[slot.micro_batch])
        )
        starts.append(start)
        ends.append(start + durations[slot.op])
        free[slot.stream] = ends[-1]
        done[slot.micro_batch] = maximum(done[slot.micro_batch], ends[-1])
    return starts, free + done


def repeated(
    slots: Sequence[Slot], durations: Sequence[Number], state: Sequence[Number], times: int
) -> list[Number]:
    """The state after `times` runs of a block. A run is a max-plus matrix, which is raised by squaring."""
    if times <= len(state):
        for _ in range(times):
            state = advance(slots, durations, state)[1]
        return list(state)
    # Column by column, what a run makes of a state in which only one entry counts.
    sizes = range(len(state))
    columns = [advance(slots, durations, [0.0 if i == j else -math.inf for i in sizes])[1] for j in sizes]
    while times:
        if times % 2:
            state = _delayed(columns, state)
        if times := times // 2:
            columns = [_delayed(columns, column) for column in columns]
    return list(state)


def _delayed(columns: list[list[Number]], state: Sequence[Number]) -> list[Number]:
    return [reduce(maximum, map(add, row, state)) for row in zip(*columns, strict=True)]


def makespan(state: Sequence[Number]) -> Number:
    return reduce(maximum, state)


def contended(overlapped: Number, serial: Number, contention: float) -> Number:
    """Kernels that run together share the device, so part of the overlap is lost.

    Blending two valid schedules gives a valid one, so this holds for start times as for totals.
    """
    return overlapped + contention * (serial - overlapped)
