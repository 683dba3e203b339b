"""Runs the passes: from a traced model to the forward, recomputed and backward kernels of one rank."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from tensor_cast.capture import TracedModel
from tensor_cast.formats import WEIGHT_FORMATS
from tensor_cast.graph.graph import Block, Call, Graph, producers
from tensor_cast.graph.ops import Attention, Collective, Elementwise, Experts, Linear, Op, Tensor, Weight
from tensor_cast.passes.backward import Backward, backward, forward_tensors, redone, written_by_kernels
from tensor_cast.passes.fuse import as_eager, fuse
from tensor_cast.passes.mesh import Mesh
from tensor_cast.passes.quantize import Precision, quantize
from tensor_cast.passes.regions import find_regions
from tensor_cast.passes.shard import shard
from tensor_cast.passes.unfold import (
    ExpertLinear,
    is_adapter,
    unfold,
    with_loss,
    with_low_rank,
    with_quantized_inputs,
)
from tensor_cast.timeline.memory import Lifetime, lifetimes


class Options(NamedTuple):
    dtype: str
    weights: str
    """Of the layers' matrices in their products."""
    is_fused: bool
    fuses_loss: bool
    selective: str
    saves_quantized_inputs: bool
    gradient_bytes: float
    layers: int | None = None
    lora_rank: int = 0
    lora_targets: str = "all"
    quantize_frozen: bool = False


class Recomputed(NamedTuple):
    """Of one policy."""

    kernels: Block
    kept: tuple[Tensor, ...]
    """From the forward pass until the backward one."""
    lives: list[Lifetime]
    """Of the buffers while the block is recomputed and differentiated."""


@dataclass(frozen=True, eq=False)
class TrainedBlock:
    source: Block
    """Its operators before they are fused."""
    gradient: Backward
    options: Options

    @cached_property
    def forward(self) -> Block:
        return self._fused(self.source)

    @cached_property
    def backward(self) -> Block:
        return self._fused(self.gradient.block)

    @lru_cache(maxsize=1024)  # noqa: B019  # blocks live as long as their programs, which are cached too
    def recomputed(self, policy: str) -> Recomputed:
        saved = self.gradient.saved
        ops = redone(self.source, saved, self._kept(policy if self.source.is_layer else "none"))
        made = producers(ops)
        again = Block(tuple(ops), tuple(tensor for tensor in saved if tensor.buffer in made))
        kept = forward_tensors(self.source, [*again.inputs, *(t for t in saved if t.buffer not in made)])
        kernels = self._fused(again)
        return Recomputed(
            kernels, kept, lifetimes(Block(kernels.ops + self.backward.ops, self.backward.outputs))
        )

    def kernels(self, part: str) -> Block:
        """Of the forward or the backward pass, or what a policy recomputes."""
        return getattr(self, part) if part in ("forward", "backward") else self.recomputed(part).kernels

    def _kept(self, policy: str) -> set[int]:
        ops, made = self.source.ops, producers(self.source.ops)
        if policy != "selective":
            return set() if policy == "full" else set(made)
        products = [op for op in ops if isinstance(op, Linear)]
        if self.options.selective == "every_other_product":
            costly = [op for op in ops if isinstance(op, Attention) or _scatters(op)]
            return set(producers(costly + products[::2]))
        width = max(tensor.elements.typical for tensor in self.source.inputs)
        normed = [
            tensor
            for op in ops
            for tensor in op.inputs[:1]
            if isinstance(op, ExpertLinear)
            or (isinstance(op, Linear | Collective) and tensor.elements.typical <= width)
        ]
        stored = written_by_kernels(self.source) if self.options.is_fused else set(made)
        return stored - {
            tensor.buffer for tensor in normed if isinstance(made.get(tensor.buffer), Elementwise)
        }

    def _fused(self, block: Block) -> Block:
        return fuse(Graph((block,), ())).blocks[0] if self.options.is_fused and block.ops else block


@dataclass(frozen=True, eq=False)
class TrainingProgram:
    blocks: tuple[TrainedBlock, ...]
    calls: tuple[Call, ...]


def is_trained(weight: Weight, options: Options) -> bool:
    return is_adapter(weight) or not options.lora_rank


@lru_cache(maxsize=256)
def compile_training(model: TracedModel, stage: Mesh, options: Options) -> TrainingProgram:
    """`stage` has the degrees within a pipeline stage. Its layers are cut into stages afterwards."""
    graph = _prepared(model, options.dtype, options.weights, options.is_fused, options.layers)
    if options.weights == "int4" and not options.quantize_frozen:
        graph = graph.map_ops(partial(_with_plain_experts, dtype=options.dtype))
    targets = {
        op.name
        for block in (graph.blocks if options.lora_rank else ())
        for writer, ops, role in find_regions(block)
        for op in (writer, *ops)
        if role == "mixer" or options.lora_targets == "all"
    }
    # Inputs are quantised before they are gathered.
    graph = graph.map_blocks(with_quantized_inputs) if options.saves_quantized_inputs else graph
    sharded = shard(graph, stage, gathers_logits=False)
    blocks: dict[tuple[int, bool], TrainedBlock] = {}
    calls, needs_gradient = [], False
    for position, call in enumerate(sharded.calls):
        if (key := (call.block, needs_gradient)) not in blocks:
            has_loss = position == len(sharded.calls) - 1 and model.trace.generates
            own = options._replace(is_fused=options.fuses_loss if has_loss else options.is_fused)
            block = unfold(sharded.blocks[call.block], options.is_fused)
            block = with_low_rank(block, targets, options.lora_rank) if block.is_layer else block
            blocks[key] = _trained(with_loss(block) if has_loss else block, needs_gradient, own)
        calls.append(replace(call, block=list(blocks).index(key)))
        needs_gradient |= bool(blocks[key].gradient.block.ops)
    return TrainingProgram(tuple(blocks.values()), tuple(calls))


def _trained(block: Block, needs_gradient: bool, options: Options) -> TrainedBlock:
    block = with_quantized_inputs(block) if options.saves_quantized_inputs else block
    block = as_eager(Graph((block,), ())).blocks[0]
    trains = partial(is_trained, options=options)
    return TrainedBlock(
        block, backward(block, trains, needs_gradient, options.is_fused, options.gradient_bytes), options
    )


@lru_cache(maxsize=64)
def _prepared(model: TracedModel, dtype: str, weights: str, is_fused: bool, layers: int | None) -> Graph:
    graph = model.trace.graph
    positions = [index for index, call in enumerate(graph.calls) if call.path]
    if layers:
        graph = replace(
            graph, calls=graph.calls[: positions[layers - 1] + 1] + graph.calls[positions[-1] + 1 :]
        )
    return quantize(graph, Precision(weights, dtype, dtype), keep_fp32=not is_fused)


def _with_plain_experts(op: Op, dtype: str) -> Op:
    """bitsandbytes replaces `nn.Linear` modules, and fused experts are none."""
    if not isinstance(op, Experts):
        return op
    return replace(op, weights=tuple(replace(each, format=WEIGHT_FORMATS[dtype]) for each in op.weights))


def _scatters(op: object) -> bool:
    return isinstance(op, Collective) and op.collective in ("reduce_scatter", "alltoall")
