"""Runs the passes: from a traced model to the forward, recomputed and backward kernels of one rank."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import takewhile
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
    under_autocast,
    unfold,
    with_loss,
    with_low_rank,
    with_quantized_inputs,
)
from tensor_cast.timeline.memory import Lifetime, lifetimes


class TrainingOptions(NamedTuple):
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
    autocasts: bool = False
    """The trained weights are in fp32, and each product casts its own operands."""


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
    options: TrainingOptions
    base: Block
    """The same without adapters, as a frozen reference model runs it."""

    @cached_property
    def forward(self) -> Block:
        return self._fused(self.source)

    @cached_property
    def reference(self) -> Block:
        return self._fused(_as_run(self.base, self.options._replace(autocasts=False)))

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
        """Of the forward, the reference or the backward pass, or what a policy recomputes."""
        return (
            getattr(self, part)
            if part in ("forward", "reference", "backward")
            else self.recomputed(part).kernels
        )

    def _kept(self, policy: str) -> set[int]:
        ops, made = self.source.ops, producers(self.source.ops)
        if policy != "selective":
            return set() if policy == "full" else set(made)
        products = [op for op in ops if isinstance(op, Linear)]
        if self.options.selective == "every_other_product":
            costly = [op for op in ops if isinstance(op, Attention) or _scatters(op)]
            return set(producers(costly + products[::2]))
        stored = written_by_kernels(self.source) if self.options.is_fused else set(made)
        experts = [op for op in ops if isinstance(op, ExpertLinear)]
        if not experts:  # every norm is fused into the linear that follows it, which saves its output
            return stored
        width = max(tensor.elements.typical for tensor in self.source.inputs)
        after_attention = takewhile(lambda op: not isinstance(op, Attention), reversed(ops))
        readers = [op for op in after_attention if isinstance(op, Linear | Collective)]
        normed = [
            op.inputs[0] for op in readers if op not in experts and op.inputs[0].elements.typical <= width
        ]
        cheap = [*normed, experts[-1].inputs[0]]
        return stored - {
            tensor.buffer for tensor in cheap if isinstance(made.get(tensor.buffer), Elementwise)
        }

    def _fused(self, block: Block) -> Block:
        return fuse(Graph((block,), ())).blocks[0] if self.options.is_fused and block.ops else block


@dataclass(frozen=True, eq=False)
class TrainingProgram:
    blocks: tuple[TrainedBlock, ...]
    calls: tuple[Call, ...]


def is_trained(weight: Weight, options: TrainingOptions) -> bool:
    return is_adapter(weight) or not options.lora_rank


@lru_cache(maxsize=256)
def compile_training(model: TracedModel, stage: Mesh, options: TrainingOptions) -> TrainingProgram:
    """`stage` has the degrees within a pipeline stage. Its layers are cut into stages afterwards."""
    graph = _prepared(model, options.dtype, options.weights, options.is_fused, options.layers)
    if options.weights == "int4" and not options.quantize_frozen:
        graph = graph.map_ops(partial(_with_plain_experts, dtype=options.dtype))
    targets = _adapted_names(graph, options.lora_targets) if options.lora_rank else set()
    # Inputs are quantised before they are gathered.
    graph = graph.map_blocks(with_quantized_inputs) if options.saves_quantized_inputs else graph
    sharded = shard(graph, stage, gathers_logits=False)
    blocks: dict[tuple[int, bool], TrainedBlock] = {}
    calls, needs_gradient = [], False
    for position, call in enumerate(sharded.calls):
        if (key := (call.block, needs_gradient)) not in blocks:
            has_loss = position == len(sharded.calls) - 1 and model.trace.generates
            own = options._replace(is_fused=options.fuses_loss if has_loss else options.is_fused)
            base = unfold(sharded.blocks[call.block], options.is_fused)
            base = with_loss(base) if has_loss else base
            block = with_low_rank(base, targets, options.lora_rank) if base.is_layer else base
            blocks[key] = _trained(block, base, needs_gradient, own)
        calls.append(replace(call, block=list(blocks).index(key)))
        needs_gradient |= bool(blocks[key].gradient.block.ops)
    return TrainingProgram(tuple(blocks.values()), tuple(calls))


def _adapted_names(graph: Graph, targets: str) -> set[str]:
    names = set()
    for block in graph.blocks:
        for writer, ops, role in find_regions(block):
            if role == "mixer":  # with the projections that no rank splits, such as latent attention's first
                parent = writer.name.rpartition(".")[0]
                names |= {op.name for op in block.ops if op.name.rpartition(".")[0] == parent}
                names.add(f"{parent}.kv_b_proj")
            if role == "mixer" or targets == "all":
                names |= {op.name for op in (writer, *ops)}
    return {
        name for name in names if not name.endswith(("mixer.out_proj", "mamba.out_proj"))
    }  # PEFT refuses those


def _trained(block: Block, base: Block, needs_gradient: bool, options: TrainingOptions) -> TrainedBlock:
    block, trains = _as_run(block, options), partial(is_trained, options=options)
    gradient = backward(block, trains, needs_gradient, options.is_fused, options.gradient_bytes)
    return TrainedBlock(block, gradient, options, base)


def _as_run(block: Block, options: TrainingOptions) -> Block:
    block = with_quantized_inputs(block) if options.saves_quantized_inputs else block
    if options.autocasts and not options.is_fused:  # a compiler casts once, and within its kernels
        block = under_autocast(block, adapters_only=bool(options.lora_rank))
    return as_eager(Graph((block,), ())).blocks[0]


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
