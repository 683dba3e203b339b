"""What a device has allocated at the worst moment of a step."""

import math
from collections.abc import Callable, Iterator
from operator import mul
from typing import NamedTuple

from tensor_cast.formats import GIB, element_bytes
from tensor_cast.training import schedule
from tensor_cast.training.run import Blocks, Run
from tensor_cast.training.work import VALUE_BYTES, BlockWork

CONTEXT_GIB, COLLECTIVES_GIB = 0.6, 1.0
ALLOCATOR_SLACK = 0.03
"""Of the peak: what PyTorch reserves and cannot use, with expandable segments."""
USUAL_SLACK = 0.15
"""The same without them, about as the reserved memory of recent published runs shows it."""
HOST_SHARE = 0.8
"""Of a host's memory, what is assumed to be free for activations."""


class Peak(NamedTuple):
    """In bytes."""

    weights: float
    gradients: float
    optimizer: float
    activations: float = 0
    logits: float = 0


def peak(run: Run) -> Peak:
    """Of the fullest device."""
    fullest = max((moment for rank in run.ranks for moment in _moments(run, rank)), key=sum)
    if run.setup.framework.buckets_gradients and run.sharding == "none" and run.dp > 1:
        return fullest._replace(gradients=fullest.gradients + _resting(run, 0)[0].gradients)
    return fullest


def offloaded_share(run: Run, rank: int = 0) -> float:
    """Of what its layers save. What the host's memory cannot hold stays on the device."""
    scenario, device = run.setup.scenario, run.setup.device
    if not scenario.offload_activations or not device.host.memory_gib:
        return scenario.offload_activations
    room_bytes = HOST_SHARE * device.host.memory_gib * GIB / min(device.host_size, scenario.num_devices)
    most_bytes = max(_held(run, rank, lambda work: work.block.source.is_layer).values())
    return min(1, room_bytes / max(1, most_bytes))


def least_bytes(run: Run) -> float:
    """Whatever its batch."""
    return max(sum(_resting(run, rank)[0]) for rank in run.ranks)


def runtime_bytes(run: Run, peak_bytes: float) -> float:
    """What a device needs beyond that."""
    return (
        GIB * (CONTEXT_GIB + COLLECTIVES_GIB * (run.setup.scenario.num_devices > 1))
        + ALLOCATOR_SLACK * peak_bytes
    )


def shortfall_bytes(run: Run, peak_bytes: float) -> float:
    return max(0, peak_bytes + runtime_bytes(run, peak_bytes) - run.setup.device.memory.capacity_bytes)


def has_room(run: Run, peak_bytes: float) -> bool:
    """It fits at the top of its range, and with the allocator as it comes."""
    errors = run.setup.profile.errors("memory", run.setup.traits)
    margin = max(math.exp(errors.above if errors else 0), (1 + USUAL_SLACK) / (1 + ALLOCATOR_SLACK))
    return not shortfall_bytes(run, peak_bytes * margin)


def _moments(run: Run, rank: int) -> Iterator[Peak]:
    """The optimiser's step, and the backward pass of the first and the last of each run of like blocks."""
    setup, choice, stages = run.setup, run.choice, run.ranks[rank]
    resting, stepped = _resting(run, rank)
    yield resting._replace(
        optimizer=resting.optimizer + setup.optimizer.temporaries * setup.state_bytes * stepped
    )

    blocks = [work for stage in stages for work, _ in stage]
    weights, gradients = _passing(run, blocks)
    is_allocated = setup.framework.preallocates_gradients or run.micro_batches > 1
    per_parameter = resting.gradients / max(1, run.parameters(rank).trained)

    offloaded = offloaded_share(run, rank)

    def staying(work: BlockWork) -> float:
        return 1 - offloaded * work.block.source.is_layer

    head = run.stages[-1][-1][0] if setup.model.trace.generates else None
    for starting, live in _held(run, rank, staying).items():
        made = logits = 0.0
        for work, count in _ends_of_runs(starting):
            kept = work.kept(choice.recompute)
            live, made = (
                live - count * staying(work) * kept.saved_bytes,
                made + count * per_parameter * work.parameters.trained,
            )
            if work is head:
                logits = work.logits_bytes * setup.framework.holds_logits
            working = (0, kept.working_bytes) if work is head else (kept.working_bytes, 0)
            yield Peak(
                weights=resting.weights + weights[work.block.source.is_layer],
                gradients=(resting.gradients if is_allocated else min(made, resting.gradients))
                + gradients[work],
                optimizer=resting.optimizer,
                activations=live + working[0],
                logits=logits + working[1],
            )


def _held(run: Run, rank: int, share: Callable[[BlockWork], float]) -> dict[Blocks, float]:
    """The most saved bytes at which each of its stages starts a backward pass."""
    choice = run.choice
    saved = [
        sum(count * share(work) * work.kept(choice.recompute).saved_bytes for work, count in stage)
        for stage in run.ranks[rank]
    ]
    fullest: dict[Blocks, float] = {}
    for stage, held in schedule.in_flight(rank, choice.pp, choice.virtual_stages, run.micro_batches):
        fullest[run.stages[stage]] = max(fullest.get(run.stages[stage], 0), sum(map(mul, saved, held)))
    return fullest


def _ends_of_runs(stage: Blocks) -> Iterator[tuple[BlockWork, int]]:
    """Backwards, with the blocks that each moment adds to those that are done."""
    for work, count in reversed(stage):
        yield from [(work, 1), (work, count - 1)][: 1 + (count > 1)]


def _resting(run: Run, rank: int) -> tuple[Peak, float]:
    """What it holds between steps if it keeps its gradients, and the parameters that it steps."""
    setup, whole = run.setup, run.parameters(rank)
    level = ("none", "zero1", "zero2", "zero3").index(run.sharding)
    stepped, reduced, stored = (run.shard_of(whole) if level >= least else whole for least in (1, 2, 3))
    master = setup.master_bytes * stepped.trained
    is_only_copy = level == 3 and master and setup.framework.gathers_from_master
    towers = VALUE_BYTES * sum(weight.elements for weight in setup.model.trace.idle_weights) * (rank == 0)
    resting = Peak(
        weights=(master + stored.frozen_bytes if is_only_copy else stored.bytes) + towers,
        gradients=element_bytes(setup.choices["gradient_dtype"]) * reduced.trained,
        optimizer=master * (not is_only_copy) + setup.optimizer.states * setup.state_bytes * stepped.trained,
    )
    return resting, stepped.trained


def _passing(run: Run, blocks: list[BlockWork]) -> tuple[dict[bool, float], dict[BlockWork, float]]:
    """Weights that are gathered, between layers and within one; and gradients on their way to be summed."""
    layers = [work for work in blocks if work.block.source.is_layer]
    others = {name: each for work in blocks if work not in layers for name, each in work.weights.items()}
    layer_bytes = max((work.parameters.bytes for work in layers), default=0)
    is_shared = run.mesh["dp", "cp"].size > 1
    weights = dict.fromkeys([False, True], 0.0)
    if (
        run.sharding == "zero3" and is_shared
    ):  # what lies between the layers stays, and the next layer is fetched
        ahead = sum(each.bytes for each in others.values()) + layer_bytes * run.setup.scenario.overlap
        weights = {False: ahead, True: ahead + layer_bytes}
    if run.setup.framework.preallocates_gradients:  # a 16-bit buffer for each shape of matrix stays too
        shapes = max((work.parameters.dense for work in layers), default=0) + blocks[-1].parameters.dense * (
            blocks[-1] not in layers
        )
        return weights, dict.fromkeys(blocks, VALUE_BYTES * shapes)
    is_passing = (
        (run.sharding in ("zero2", "zero3") and is_shared) or run.setup.master_bytes or run.micro_batches > 1
    )
    return weights, {work: VALUE_BYTES * work.parameters.trained * bool(is_passing) for work in blocks}
