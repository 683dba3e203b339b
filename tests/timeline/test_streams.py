"""Schedules worked by hand."""

import numpy as np
import pytest

from tensor_cast.graph.graph import Block
from tensor_cast.graph.ops import Collective, Op, Tensor
from tensor_cast.graph.size import Size
from tensor_cast.timeline import streams


def block(*steps):
    """Each step is a kind, "c" for compute or "n" for network, and the steps that it reads."""

    def tensor(index):
        return Tensor(index, Size.of(1), "bf16")

    ops = []
    for index, (kind, *reads) in enumerate(steps):
        wires = {"name": "", "inputs": tuple(map(tensor, reads)), "outputs": (tensor(index),)}
        ops.append(
            Op(**wires)
            if kind == "c"
            else Collective(**wires, collective="all_reduce", ranks=2, message_bytes=Size())
        )
    return Block(tuple(ops), ops[-1].outputs)


LAYER = block(("c",), ("n", 0), ("c", 1), ("n", 2))


def run(ops, durations, micro_batches=1, times=1):
    slots = streams.in_order(ops, micro_batches, overlap=True)
    return streams.makespan(streams.repeated(slots, durations, [0] * (2 + micro_batches), times))


def test_a_chain_has_nothing_to_overlap():
    assert run(LAYER, [5, 2, 7, 3]) == 17


def test_independent_work_runs_behind_a_collective_whichever_comes_first_in_the_source():
    # Shared expert, router, dispatch, experts, combine, sum: the shared 4 hides behind the dispatch's 5.
    experts = block(("c",), ("c",), ("n", 1), ("c", 2), ("n", 3), ("c", 0, 4))
    assert run(experts, [4, 1, 5, 10, 6, 1]) == 1 + 5 + 10 + 6 + 1
    assert run(experts, [9, 1, 5, 10, 6, 1]) == 1 + 9 + 10 + 6 + 1


def test_two_micro_batches_hide_all_but_the_last_collective():
    slots = streams.in_order(LAYER, 2, overlap=True)
    starts, _ = streams.advance(slots, [5, 2, 7, 3], [0] * 4)
    assert {(slot.op, slot.micro_batch): start for slot, start in zip(slots, starts, strict=True)} == {
        (0, 0): 0, (1, 0): 5, (0, 1): 5, (1, 1): 10, (2, 0): 10, (3, 0): 17, (2, 1): 17, (3, 1): 24,
    }  # fmt: skip


@pytest.mark.parametrize("times", [1, 3, 5, 64, 101])
def test_the_overlap_carries_across_layers(times):
    assert run(LAYER, [5, 2, 7, 3], 2, times) == times * 2 * (5 + 7) + 3
    assert run(LAYER, [1, 6, 1, 4], 2, times) == 1 + times * 2 * (6 + 4)


def test_schedules_take_arrays():
    assert list(run(LAYER, [np.array([5, 1]), np.array([2, 6]), np.array([7, 1]), 3], 2, 10)) == [243, 181]
