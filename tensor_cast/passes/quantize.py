"""Gives every tensor, weight and cache the format it has when served. Models are traced in bf16."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.formats import BITS, WEIGHT_FORMATS, WeightFormat
from tensor_cast.graph.graph import Block, Graph, producers, upstream
from tensor_cast.graph.ops import Attention, Experts, LatentAttention, Linear, Op, Recurrence, Tensor, Weight
from tensor_cast.models.quantization import Quantization

Formats = dict[Weight, WeightFormat | None]
"""The formats of a block's matrices. The other weights have the model's own type."""


@dataclass(frozen=True)
class Precision:
    weights: str
    dtype: str
    """Of activations and unquantised weights."""
    kv_dtype: str
    checkpoint: Quantization | None = None
    """Decides the format of each matrix, unless `weights` overrides it."""
    notes: tuple[str, ...] = ()
    activations: str | None = None
    """Of the inputs of quantised matrices, in place of their formats' own."""
    v_dtype: str | None = None
    """The format of the cached values, if it is not `kv_dtype`."""


def choose_precision(
    checkpoint: Quantization, weights: str | None, kv_dtype: str | None, serving: bool
) -> Precision:
    """`serving` engines load an fp32 checkpoint in 16 bits unless they are told otherwise."""
    if checkpoint.problem and not weights:
        raise InputError(checkpoint.problem)
    if weights and weights not in WEIGHT_FORMATS:
        raise InputError(f"`weights` {weights} is one of llama.cpp's types, which cannot run this model")
    dtype, notes = checkpoint.dtype, []
    if weights and not WEIGHT_FORMATS[weights].quantized:
        dtype = weights
    elif dtype == "fp32" and (serving or weights or checkpoint.name != "fp32"):
        dtype = "bf16"
        if not weights and checkpoint.name == "fp32":
            notes.append("the fp32 checkpoint is served in 16 bits, as engines do; --weights fp32 keeps it")
    as_stored = checkpoint.name != checkpoint.dtype and weights in (None, checkpoint.name)
    if as_stored:
        return Precision(checkpoint.name, dtype, kv_dtype or checkpoint.kv_dtype or dtype, checkpoint)
    return Precision(weights or dtype, dtype, kv_dtype or checkpoint.kv_dtype or dtype, None, tuple(notes))


def with_activations(precision: Precision, activations: str | None) -> Precision:
    if activations is None:
        return precision
    if not WEIGHT_FORMATS[precision.weights].quantized:
        raise UnusedFieldError("activations", f"{precision.weights} weights are not quantised")
    if activations not in ("bf16", precision.weights) and (BITS[precision.weights], BITS[activations]) != (
        4,
        8,
    ):
        raise InputError(
            f"no kernel multiplies {precision.weights} weights by `activations` in {activations}"
        )
    return replace(precision, activations=activations)


def quantize(graph: Graph, precision: Precision, keep_fp32: bool) -> Graph:
    has_experts = any(graph.ops(Experts))
    matrices = [_matrices(block, precision, has_experts) for block in graph.blocks]
    formats = [
        {
            weight: _format(weight.full_name(call.path), precision, bool(call.path))
            for weight in matrices[call.block]
        }
        for call in graph.calls
    ]
    return with_formats(graph, formats, precision, keep_fp32)


def with_formats(
    graph: Graph, formats_by_call: Sequence[Formats], precision: Precision, keep_fp32: bool = False
) -> Graph:
    """Layers that the checkpoint stores differently become different blocks.

    Model code upcasts around norms and routers. Fused kernels do that in registers, and only
    eager execution (`keep_fp32`) writes it to memory.
    """
    floats = ("bf16", "fp16") if keep_fp32 else ("bf16", "fp16", "fp32")
    variants: dict[tuple[int, tuple[WeightFormat | None, ...]], int] = {}
    blocks: list[Block] = []
    calls = []
    for call, formats in zip(graph.calls, formats_by_call, strict=True):
        index = variants.setdefault((call.block, tuple(formats.values())), len(variants))
        if index == len(blocks):
            blocks.append(_retyped(graph.blocks[call.block], formats, precision, floats))
        calls.append(replace(call, block=index))
    return Graph(tuple(blocks), tuple(calls))


def routers(block: Block) -> set[int]:
    """Return the buffers into which the block's routers write their scores."""
    routing = [tensor for op in block.ops if isinstance(op, Experts) for tensor in op.inputs[1:]]
    _, stops = upstream(
        producers(block.ops), routing, lambda op: None if isinstance(op, Linear) else op.inputs
    )
    return {tensor.buffer for tensor in stops}


def with_tiled_experts(graph: Graph, width_tile: int, hidden_tile: int) -> Graph:
    """For counting memory. Kernels were timed by their nominal sizes, so prices already hold the padding."""

    def tiled(op: Op) -> Op:
        if not isinstance(op, Experts) or op.weights[0].format.storage != "mxfp4":
            return op
        width, hidden = op.intermediate + -op.intermediate % width_tile, op.hidden + -op.hidden % hidden_tile
        up, down, *others = op.weights
        up = replace(up, rows=(1 + op.gated) * width, columns=hidden)
        return replace(op, weights=(up, replace(down, rows=hidden, columns=width), *others))

    return graph.map_ops(tiled)


def _format(name: str, precision: Precision, in_layer: bool) -> WeightFormat | None:
    found: WeightFormat | None = WEIGHT_FORMATS[precision.weights]
    if precision.checkpoint:
        found = precision.checkpoint.format_of(name.partition("[")[0].removesuffix(".weight"), in_layer)
    # A checkpoint may keep some layers in a wider format, whose inputs stay as they are.
    is_changed = (
        found and precision.activations and found.storage == WEIGHT_FORMATS[precision.weights].storage
    )
    return replace(found, activations=precision.activations) if found and is_changed else found


def _matrices(block: Block, precision: Precision, has_experts: bool) -> list[Weight]:
    """What quantisation applies to: a layer's projections and experts, but no router or gate."""
    if not WEIGHT_FORMATS[precision.weights].quantized:
        return []
    if not block.is_layer:  # only where the checkpoint says so
        tables = (
            weight for op in block.ops for weight in op.weights if weight.vocabulary and weight.rows > 1
        )
        return list(tables) if precision.checkpoint else []
    experts = [op for op in block.ops if isinstance(op, Experts)]
    routing = routers(block)
    # Published fp4 checkpoints of expert models leave the attention, which is small, in 16 bits.
    spare_mixers = has_experts and not precision.checkpoint and precision.weights.endswith("fp4")
    mixers = tuple(op.name for op in block.ops if isinstance(op, Attention | LatentAttention | Recurrence))
    projections = [
        op.weights[0]
        for op in block.ops
        if isinstance(op, Linear | LatentAttention) and op.weights and op.outputs[0].buffer not in routing
        if op.weights[0].rows > 1 and op.weights[0].name.partition("[")[0].endswith("weight")
        if not (spare_mixers and op.name.startswith(mixers))
    ]
    return projections + [weight for op in experts for weight in op.weights[:2]]


def _retyped(block: Block, formats: Formats, precision: Precision, floats: tuple[str, ...]) -> Block:
    plain = WEIGHT_FORMATS[precision.dtype]

    def tensors(group: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
        changes = [tensor.dtype in floats and tensor.dtype != precision.dtype for tensor in group]
        return tuple(
            replace(t, dtype=precision.dtype) if c else t for t, c in zip(group, changes, strict=True)
        )

    def retype(op: Op) -> Op:
        weights = tuple(replace(weight, format=formats.get(weight) or plain) for weight in op.weights)
        if isinstance(op, Attention | LatentAttention):
            op = replace(op, kv_dtype=precision.kv_dtype)
        if isinstance(op, Attention) and precision.v_dtype:
            op = replace(op, v_dtype=precision.v_dtype)
        return replace(op, inputs=tensors(op.inputs), outputs=tensors(op.outputs), weights=weights)

    return replace(block, ops=tuple(map(retype, block.ops)), outputs=tensors(block.outputs))
