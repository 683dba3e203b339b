"""The 1F1B pipeline schedule, plain or interleaved, as Megatron orders it. Stage s runs on rank s % pp."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

ROUNDS_TO_STEADY = 3
"""After so many micro-batches for each rank, each further one adds the busiest rank's time."""


class Pass(NamedTuple):
    stage: int
    micro_batch: int
    is_backward: bool


@lru_cache(maxsize=1024)
def order(rank: int, pp: int, virtual_stages: int, micro_batches: int) -> list[Pass]:
    """Forward passes fill the pipeline, the two kinds then take turns, and backward ones drain it."""
    total = micro_batches * virtual_stages

    def nth(index: int, is_backward: bool) -> Pass:
        group, place = divmod(index, pp)
        round_, chunk = divmod(group, virtual_stages)
        chunk = virtual_stages - 1 - chunk if is_backward else chunk
        return Pass(chunk * pp + rank, round_ * pp + place, is_backward)

    later = pp - 1 - rank
    warm_up = min(total, later if virtual_stages == 1 else 2 * later + (virtual_stages - 1) * pp)
    passes = [nth(index, False) for index in range(warm_up)]
    for index in range(total):
        passes += [nth(warm_up + index, False)] * (warm_up + index < total) + [nth(index, True)]
    return passes


def simulated_micro_batches(pp: int, micro_batches: int) -> int:
    return min(micro_batches, ROUNDS_TO_STEADY * pp + micro_batches % pp)


def ends_us(
    forward_us: Sequence[float], backward_us: Sequence[float], pp: int, micro_batches: int
) -> dict[Pass, float]:
    """When each pass ends, given the time of each stage."""
    passes, sources = _in_turn(pp, len(forward_us) // pp, micro_batches)
    ends, free = [0.0], [0.0] * pp
    for (stage, _, is_backward), source in zip(passes, sources, strict=True):
        rank = stage % pp
        start_us = free[rank] if free[rank] > ends[source] else ends[source]
        free[rank] = start_us + (backward_us if is_backward else forward_us)[stage]
        ends.append(free[rank])
    return dict(zip(passes, ends[1:], strict=True))


@lru_cache(maxsize=256)
def _in_turn(pp: int, virtual_stages: int, micro_batches: int) -> tuple[list[Pass], list[int]]:
    """Return the passes, each after the one that it waits for, and that one's place from 1, or 0 for none."""
    queues = [order(rank, pp, virtual_stages, micro_batches)[::-1] for rank in range(pp)]
    places: dict[Pass, int] = {}
    sources = []
    while any(queues):
        for queue in queues:
            while queue:
                stage, micro_batch, is_backward = queue[-1]
                before = Pass(stage + 1 if is_backward else stage - 1, micro_batch, is_backward)
                if (source := places.get(before) if 0 <= before.stage < pp * virtual_stages else 0) is None:
                    break
                sources.append(source)
                places[queue.pop()] = len(sources)
    return list(places), sources


def makespan_us(
    forward_us: Sequence[float], backward_us: Sequence[float], pp: int, micro_batches: int
) -> float:
    busiest_us = max(sum(forward_us[rank::pp]) + sum(backward_us[rank::pp]) for rank in range(pp))
    simulated = simulated_micro_batches(pp, micro_batches)
    return (
        max(ends_us(forward_us, backward_us, pp, simulated).values())
        + (micro_batches - simulated) * busiest_us
    )


@lru_cache(maxsize=4096)
def in_flight(
    rank: int, pp: int, virtual_stages: int, micro_batches: int
) -> list[tuple[int, tuple[int, ...]]]:
    """Of the backward passes that find most held: the stage, and the micro-batches in each of the rank's."""
    held, states = [0] * virtual_stages, {}
    for stage, _, is_backward in order(rank, pp, virtual_stages, simulated_micro_batches(pp, micro_batches)):
        if is_backward:
            states[stage, tuple(held)] = sum(held)
        held[stage // pp] += -1 if is_backward else 1
    most = max(states.values())
    return [state for state, count in states.items() if count == most]
