"""The backward pass of a block, operator by operator, and what the forward pass has to keep for it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from tensor_cast.formats import element_bytes
from tensor_cast.graph.graph import Block, producers, upstream
from tensor_cast.graph.ops import (
    ATTENTION_RATIO,
    Attention,
    Collective,
    Elementwise,
    Embedding,
    Gradient,
    Indexer,
    LatentAttention,
    Linear,
    Op,
    Tensor,
    Weight,
)
from tensor_cast.graph.size import ZERO, Size
from tensor_cast.passes.regions import residual_stream

# As autograd has them. Any other function saves its inputs.
_PASSES_GRADIENT_ON = {"add", "sub", "clone", "cat", "stack"}
_SAVES_NOTHING = _PASSES_GRADIENT_ON | {
    *(
        "_to_copy",
        "quantize",
        "neg",
        "rsub",
        "mean",
        "sum",
        "cumsum",
        "copy",
        "constant_pad_nd",
        "repeat",
        "flip",
    ),
    *("index", "index_select", "gather", "scatter", "topk", "where", "masked_fill", "nll_loss"),
}
_SAVES_OUTPUT = {"rsqrt", "sqrt", "reciprocal", "exp", "sigmoid", "tanh", "relu", "_softmax", "_log_softmax"}
_TRANSPOSES: dict[str, Any] = {"all_gather": "reduce_scatter", "reduce_scatter": "all_gather"}


class Backward(NamedTuple):
    block: Block
    saved: tuple[Tensor, ...]
    """The tensors of the forward pass that it reads."""


def backward(
    block: Block,
    is_trained: Callable[[Weight], bool],
    needs_input_gradient: bool,
    is_fused: bool,
    gradient_bytes: float,
) -> Backward:
    """Of a block without views. Fused kernels store only what crosses between them, and redo the rest."""
    ops = _Differentiator(block, is_trained, needs_input_gradient, gradient_bytes)
    gathered = {t.buffer for op in block.ops if _is_gather(op) for t in op.outputs}
    stored = (written_by_kernels(block) if is_fused else set(producers(block.ops))) - gathered
    # What was gathered is gathered again, beside the products that do not need it.
    again = [
        replace(op, asynchronous=True) if isinstance(op, Collective) else op
        for op in redone(block, ops.reads, stored)
    ]
    result = Block(_just_in_time(again, ops.ops), ops.input_gradients)
    return Backward(result, forward_tensors(block, result.inputs))


def written_by_kernels(block: Block) -> set[int]:
    """The buffers that exist once chains of elementwise operators are fused."""
    heavy = [op for op in block.ops if not isinstance(op, Elementwise)]
    stream = residual_stream(block.inputs, block.inputs)
    for op in block.ops:
        if (
            isinstance(op, Elementwise)
            and op.function == "add"
            and any(t.buffer in stream for t in op.inputs)
        ):
            stream.add(op.outputs[0].buffer)
    sums = (
        op
        for op in block.ops
        if isinstance(op, Elementwise) and op.reduces and op.function not in _SAVES_OUTPUT
    )
    statistics = {t.buffer for op in sums for t in op.outputs if t.elements != op.inputs[0].elements}
    return stream | statistics | {t.buffer for op in heavy for t in op.inputs + op.outputs}


def redone(block: Block, wanted: Iterable[Tensor], at_hand: Collection[int]) -> list[Op]:
    """The operators that have to run again to make the wanted tensors."""
    made = {buffer: op for buffer, op in producers(block.ops).items() if buffer not in at_hand}
    needed = set(map(id, upstream(made, wanted, lambda op: op.inputs)[0]))
    return [op for op in block.ops if id(op) in needed]


def forward_tensors(block: Block, tensors: Iterable[Tensor]) -> tuple[Tensor, ...]:
    """Those that the block makes or takes from the residual stream. A slice holds its whole buffer."""
    stream = residual_stream(block.inputs, block.inputs)
    whole = {t.buffer: t for t in block.inputs if t.buffer in stream}
    whole |= {t.buffer: t for op in block.ops for t in op.outputs}
    return tuple({t.buffer: whole[t.buffer] for t in tensors if t.buffer in whole}.values())


def _transposed(op: Collective, gradients: tuple[Tensor, ...]) -> Collective:
    """A sum of the input's gradients travels while the weights' are computed."""
    kind = _TRANSPOSES.get(op.collective, op.collective)
    widening = element_bytes(gradients[0].dtype) / element_bytes(op.outputs[0].dtype)
    is_beside = op.asynchronous or kind in ("reduce_scatter", "all_reduce")
    return replace(
        op,
        collective=kind,
        inputs=gradients,
        message_bytes=op.message_bytes * widening,
        asynchronous=is_beside,
    )


def _is_gather(op: Op) -> bool:
    return isinstance(op, Collective) and op.collective == "all_gather"


def _just_in_time(again: list[Op], ops: list[Op]) -> tuple[Op, ...]:
    pending, ordered = producers(again), list[Op]()

    def run(op: Op) -> None:
        for tensor in op.inputs:
            if source := pending.get(tensor.buffer):
                for output in source.outputs:
                    del pending[output.buffer]
                run(source)
        ordered.append(op)

    for op in ops:
        run(op)
    return tuple(ordered)


def _is_float(tensor: Tensor) -> bool:
    return not tensor.dtype.startswith(("int", "bool"))


class _Differentiator:
    def __init__(
        self,
        block: Block,
        is_trained: Callable[[Weight], bool],
        needs_input_gradient: bool,
        gradient_bytes: float,
    ) -> None:
        self._is_trained, self._gradient_bytes = is_trained, gradient_bytes
        self._buffers = count(block.free_buffer)
        self.ops: list[Op] = []
        stream = residual_stream(block.inputs, block.inputs)
        entries = [tensor for tensor in block.inputs if _is_float(tensor) and tensor.buffer in stream]
        self._requires_grad = {tensor.buffer for tensor in entries if needs_input_gradient}
        for op in block.ops:
            if not isinstance(op, Indexer) and (any(map(self._needs, op.inputs)) or self._trains(op)):
                self._requires_grad |= {tensor.buffer for tensor in op.outputs if _is_float(tensor)}
        self._gradients = {t.buffer: self._like(t) for t in block.outputs if self._needs(t)}
        for op in reversed(block.ops):
            if gradients := tuple(
                self._gradients.pop(t.buffer) for t in op.outputs if t.buffer in self._gradients
            ):
                self._differentiate(op, gradients)
        self.input_gradients = tuple(self._gradients.values())
        self.reads = [tensor for op in self.ops for tensor in op.inputs]

    def _differentiate(self, op: Op, gradients: tuple[Tensor, ...]) -> None:
        wanted = [tensor for tensor in op.inputs if self._needs(tensor)]
        match op:
            case Elementwise():
                self._elementwise(op, gradients[0])
            case Collective():
                self._add(_transposed(op, gradients), wanted)
            case Linear() | Embedding():
                if wanted:
                    self._add(Gradient(name=op.name, of=op, inputs=gradients), wanted)
                if self._trains(op):
                    inputs = gradients + op.inputs[:1]
                    accumulated = 2 * self._gradient_bytes * op.weights[0].elements * isinstance(op, Linear)
                    self._add(
                        Gradient(
                            name=f"{op.name}.weight", of=op, inputs=inputs, accumulated_bytes=accumulated
                        ),
                        [],
                    )
            case Attention() | LatentAttention():
                inputs = gradients + op.inputs + op.outputs
                self._add(Gradient(name=op.name, of=op, ratio=ATTENTION_RATIO, inputs=inputs), wanted)
            case _:
                self._add(Gradient(name=op.name, of=op, ratio=2, inputs=gradients + op.inputs), wanted)

    def _elementwise(self, op: Elementwise, gradient: Tensor) -> None:
        """A kernel for each operand that needs a gradient."""
        indices = tuple(tensor for tensor in op.inputs if not _is_float(tensor))

        def kernel(position: int | None) -> Elementwise:
            saved = op.inputs
            if op.function in _SAVES_NOTHING:
                saved = indices
            elif op.function in _SAVES_OUTPUT:
                saved = op.outputs
            elif op.function == "mul" or (op.function == "div" and position == 0):
                saved = tuple(tensor for place, tensor in enumerate(op.inputs) if place != position)
            function = f"{op.function}_backward"
            return Elementwise(name=op.name, function=function, inputs=(gradient, *saved), flops=op.flops)

        for position, tensor in enumerate(op.inputs):
            if not self._needs(tensor):
                continue
            if op.function in _PASSES_GRADIENT_ON and (
                op.function != "add" or tensor.elements == gradient.elements
            ):
                self._accumulate(op.name, tensor, replace(tensor, buffer=gradient.buffer))
            else:
                self._add(kernel(position), [tensor])
        if self._trains(op):
            summed = Tensor(next(self._buffers), Size.of(1), gradient.dtype)
            self.ops.append(replace(kernel(None), outputs=(summed,)))

    def _add(self, op: Op, wanted: list[Tensor]) -> None:
        self.ops.append(replace(op, outputs=tuple(map(self._like, wanted))))
        for tensor, gradient in zip(wanted, self.ops[-1].outputs, strict=True):
            self._accumulate(op.name, tensor, gradient)

    def _accumulate(self, name: str, tensor: Tensor, gradient: Tensor) -> None:
        if earlier := self._gradients.get(tensor.buffer):
            total = self._like(max(earlier, gradient, key=lambda each: each.elements.typical))
            self.ops.append(
                Elementwise(
                    name=name, function="add", inputs=(earlier, gradient), outputs=(total,), flops=ZERO
                )
            )
            gradient = total
        self._gradients[tensor.buffer] = gradient

    def _needs(self, tensor: Tensor) -> bool:
        return tensor.buffer in self._requires_grad

    def _trains(self, op: Op) -> bool:
        return any(map(self._is_trained, op.weights))

    def _like(self, tensor: Tensor) -> Tensor:
        dtype = tensor.dtype if tensor.dtype in ("fp32", "bf16", "fp16") else "bf16"
        return Tensor(next(self._buffers), tensor.elements, dtype)
