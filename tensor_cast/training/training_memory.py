"""What a device has allocated at the worst moment of a step, and what it reserves for that."""

import math
from collections.abc import Callable, Iterator
from operator import mul
from typing import NamedTuple

from tensor_cast.formats import GIB, element_bytes
from tensor_cast.training import schedule
from tensor_cast.training.run import Blocks, TrainingLayout
from tensor_cast.training.work import VALUE_BYTES, BlockWork, Parameters

CONTEXT_GIB, COLLECTIVES_GIB = 0.75, 1.0
"""The first was measured on an H100, and the second is assumed."""
ALLOCATOR_SETTING = "PYTORCH_ALLOC_CONF=expandable_segments:True"
"""The runs to which the allocator's slack is fitted have it."""
HOST_SHARE = 0.8
"""The share of a host's memory that is assumed to be free for what is offloaded."""


class Peak(NamedTuple):
    """In bytes."""

    weights: float
    gradients: float
    optimizer: float
    activations: float = 0
    logits: float = 0


class Reserved(NamedTuple):
    """The parts of what PyTorch reserves, in bytes."""

    steady: float
    """The peak of a step, with the buffers of the streams that communicate."""
    passing: float
    """What one block's pass allocates and frees. Unlike saved activations, that leaves gaps."""
    loading: float

    def total(self, slack: float) -> float:
        return max(self.loading, self.steady + slack * self.passing)


def peak(run: TrainingLayout) -> Peak:
    """Of the fullest device."""
    fullest = max((moment for rank in run.ranks for moment in _moments(run, rank)), key=sum)
    if run.setup.framework.buckets_gradients and run.sharding == "none" and run.dp > 1:
        return fullest._replace(gradients=fullest.gradients + _resting(run, 0).on_device.gradients)
    return fullest


def reserved(run: TrainingLayout, allocated: Peak) -> Reserved:
    setup = run.setup
    blocks = list(
        dict.fromkeys(work for stages in run.ranks.values() for stage in stages for work, _ in stage)
    )
    gathered, gradients = _passing(run, blocks)
    passing_bytes = gathered[True] + max(work.kept(run.choice.recompute).working_bytes for work in blocks)
    if not setup.framework.preallocates_gradients:
        passing_bytes += max(gradients.values())

    # FSDP copies a unit's gradients for their sum on a stream of its own, whose blocks no other stream
    # reuses.
    staging_bytes = 0.0
    if setup.framework.gathers_from_master and run.sharding != "none" and run.mesh["dp", "cp"].size > 1:
        staging_bytes = setup.options.gradient_bytes * _largest_unit(run)

    # A matrix is quantised from a copy in 16 bits, which for experts is first stacked from their own.
    loading_bytes = max(_resting(run, rank).on_device.weights for rank in run.ranks)
    if setup.scenario.method == "qlora" or setup.scenario.quantize_frozen:
        loading_bytes += 2 * max(work.largest_packed_bytes for work in blocks)
    return Reserved(sum(allocated) + staging_bytes, passing_bytes, loading_bytes)


def reserved_bytes(run: TrainingLayout, allocated: Peak) -> float:
    return reserved(run, allocated).total(run.setup.profile.allocator_slack or 0)


def context_bytes(run: TrainingLayout) -> float:
    """What a device needs outside PyTorch's allocator."""
    return GIB * (CONTEXT_GIB + (COLLECTIVES_GIB if run.setup.scenario.num_devices > 1 else 0))


def shortfall_bytes(run: TrainingLayout, reserved_bytes: float) -> float:
    return max(0, reserved_bytes + context_bytes(run) - run.setup.device.memory.capacity_bytes)


def has_room(run: TrainingLayout, reserved_bytes: float) -> bool:
    """Return whether the run fits even at the top of its range."""
    errors = run.setup.profile.accuracy.ranges(run.setup.traits)["reserved"]
    return not shortfall_bytes(run, reserved_bytes * math.exp(errors.above))


def least_bytes(run: TrainingLayout) -> float:
    """Whatever its batch."""
    return max(sum(_resting(run, rank).on_device) for rank in run.ranks)


def host_bytes(run: TrainingLayout) -> float:
    """What an offloaded optimiser takes of one host's memory."""
    return run.setup.devices_per_host * max(_resting(run, rank).on_host for rank in run.ranks)


def host_shortfall_bytes(run: TrainingLayout) -> float:
    if not run.setup.offloaded:
        return 0
    return max(0, host_bytes(run) - _host_room_bytes(run))


def offloaded_share(run: TrainingLayout, rank: int = 0) -> float:
    """Of what its layers save. What the host's memory cannot hold stays on the device."""
    if not run.setup.scenario.offload_activations:
        return 0
    if not run.setup.device.host.memory_gib:
        return 1
    room_bytes = max(0, _host_room_bytes(run) - host_bytes(run)) / run.setup.devices_per_host
    most_bytes = max(_held(run, rank, lambda work: work.block.source.is_layer).values())
    return min(1, room_bytes / max(1, most_bytes))


def _largest_unit(run: TrainingLayout) -> float:
    """Return the trained parameters of FSDP's largest unit: a layer, or all that lies outside layers."""
    sizes = []
    for stages in run.ranks.values():
        blocks = [work for stage in stages for work, _ in stage]
        sizes += [work.parameters.trained for work in blocks]
        sizes.append(sum(each.trained for each in _outside_layers(blocks)))
    return max(sizes)


def _outside_layers(blocks: list[BlockWork]) -> list[Parameters]:
    """A weight that two blocks share counts once."""
    others = (work for work in blocks if not work.block.source.is_layer)
    return list({name: each for work in others for name, each in work.weights.items()}.values())


def _host_room_bytes(run: TrainingLayout) -> float:
    return HOST_SHARE * GIB * (run.setup.device.host.memory_gib or math.inf)


def _moments(run: TrainingLayout, rank: int) -> Iterator[Peak]:
    """The optimiser's step, and the backward pass of the first and the last of each run of like blocks."""
    setup, choice, stages = run.setup, run.choice, run.ranks[rank]
    resting, _, stepped = _resting(run, rank)
    temporary_bytes = 0 if setup.offloaded else setup.optimizer.temporaries * setup.state_bytes * stepped
    yield resting._replace(optimizer=resting.optimizer + temporary_bytes)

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
            live -= count * staying(work) * kept.saved_bytes
            made += count * per_parameter * work.parameters.trained
            if work is head and setup.framework.holds_logits:
                logits = work.logits_bytes
            yield Peak(
                weights=resting.weights + weights[work.block.source.is_layer],
                gradients=(resting.gradients if is_allocated else min(made, resting.gradients))
                + gradients[work],
                optimizer=resting.optimizer,
                activations=live + (0 if work is head else kept.working_bytes),
                logits=logits + (kept.working_bytes if work is head else 0),
            )


def _held(run: TrainingLayout, rank: int, share: Callable[[BlockWork], float]) -> dict[Blocks, float]:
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
        yield work, 1
        if count > 1:
            yield work, count - 1


class _Resting(NamedTuple):
    """What a rank holds between steps, if it keeps its gradients."""

    on_device: Peak
    on_host: float
    stepped: float
    """The parameters that its optimiser updates."""


def _resting(run: TrainingLayout, rank: int) -> _Resting:
    setup, whole = run.setup, run.parameters(rank)
    stepped, reduced, stored = (
        run.shard_of(whole) if run.zero_stage >= least else whole for least in (1, 2, 3)
    )
    master_bytes = setup.master_bytes * stepped.trained
    state_bytes = setup.optimizer.states * setup.state_bytes * stepped.trained
    gradient_bytes = element_bytes(setup.choices["gradient_dtype"]) * reduced.trained

    weight_bytes = stored.bytes
    is_sharded_whole = run.zero_stage == 3 and setup.framework.gathers_from_master
    if is_sharded_whole and master_bytes and not setup.offloaded:  # the master is the only copy
        weight_bytes, master_bytes = master_bytes + stored.frozen_bytes, 0
    if run.zero_stage == 3 and "weights" in setup.offloaded:
        master_bytes, weight_bytes = (master_bytes + stored.frozen_bytes if master_bytes else weight_bytes), 0
    if (
        setup.scenario.objective == "dpo" and setup.scenario.method == "full"
    ):  # adapters are just switched off
        weight_bytes += stored.bytes
    if rank == 0:
        weight_bytes += VALUE_BYTES * sum(weight.elements for weight in setup.model.trace.idle_weights)

    if not setup.offloaded:
        return _Resting(Peak(weight_bytes, gradient_bytes, master_bytes + state_bytes), 0, stepped.trained)
    on_device = Peak(weight_bytes, 0 if "gradients" in setup.offloaded else gradient_bytes, 0)
    on_host = master_bytes + state_bytes + (setup.master_bytes or VALUE_BYTES) * stepped.trained
    return _Resting(on_device, on_host, stepped.trained)


def _passing(
    run: TrainingLayout, blocks: list[BlockWork]
) -> tuple[dict[bool, float], dict[BlockWork, float]]:
    """Weights that are gathered, between layers and within one; and gradients on their way to be summed."""
    layers = [work for work in blocks if work.block.source.is_layer]
    layer_bytes = max((work.parameters.bytes for work in layers), default=0)
    is_shared = run.mesh["dp", "cp"].size > 1 or "weights" in run.setup.offloaded
    weights = dict.fromkeys([False, True], 0.0)
    if run.sharding == "zero3" and is_shared:  # what lies between layers stays, and the next layer is fetched
        ahead = sum(each.bytes for each in _outside_layers(blocks)) + layer_bytes * run.setup.scenario.overlap
        weights = {False: ahead, True: ahead + layer_bytes}
    if run.setup.scenario.method == "qlora":  # each product unpacks its matrix
        weights[True] += max((work.largest_packed_bytes for work in layers), default=0)
    if run.setup.framework.preallocates_gradients:  # a 16-bit buffer for each shape of matrix stays too
        shapes = max((work.parameters.dense for work in layers), default=0) + blocks[-1].parameters.dense * (
            blocks[-1] not in layers
        )
        return weights, dict.fromkeys(blocks, VALUE_BYTES * shapes)
    is_passing = (
        (run.sharding in ("zero2", "zero3") and is_shared) or run.setup.master_bytes or run.micro_batches > 1
    )
    return weights, {work: VALUE_BYTES * work.parameters.trained * bool(is_passing) for work in blocks}
