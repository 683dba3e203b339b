"""What each block of a program costs for one micro-batch: time by term, and memory."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.batch import Sequences, Step
from tensor_cast.graph.ops import (
    ATTENTION_RATIO,
    Attention,
    Collective,
    Gradient,
    LatentAttention,
    Linear,
    Op,
    Weight,
)
from tensor_cast.graph.size import Symbols
from tensor_cast.passes.unfold import ExpertLinear
from tensor_cast.timeline.memory import live_bytes
from tensor_cast.timeline.pricing import Price, Pricer
from tensor_cast.timeline.stage import StepSymbols
from tensor_cast.training.training_program import TrainedBlock, is_trained

LOSS_CHUNKS = 8
VALUE_BYTES = 2
COLUMNS = (
    "linear",
    "attention",
    "experts",
    "elementwise",
    "collective",
    "beside",
    "dispatch",
    "kernels",
    "collectives",
    "flops",
    "bytes",
)
"""Microseconds, of which `beside` are of collectives that run beside other kernels; then counts."""
_PLACES = {name: index for index, name in enumerate(COLUMNS)}


class Parameters(NamedTuple):
    """Of one rank."""

    dense: float = 0
    experts: float = 0
    """Those two are trained."""
    frozen_dense_bytes: float = 0
    frozen_expert_bytes: float = 0

    @property
    def trained(self) -> float:
        return self.dense + self.experts

    @property
    def frozen_bytes(self) -> float:
        return self.frozen_dense_bytes + self.frozen_expert_bytes

    @property
    def bytes(self) -> float:
        """As the products read them."""
        return VALUE_BYTES * self.trained + self.frozen_bytes

    def plus(self, other: "Parameters", times: float = 1) -> "Parameters":
        return Parameters(*(own + times * more for own, more in zip(self, other, strict=True)))


class Kept(NamedTuple):
    recompute: NDArray[np.float64]
    saved_bytes: float
    working_bytes: float
    """The most that its backward pass holds at once, what was saved included."""


@dataclass(frozen=True, eq=False)
class BlockWork:
    block: TrainedBlock
    pricer: Pricer
    step: Step
    chunks_loss: bool

    @cached_property
    def forward(self) -> NDArray[np.float64]:
        return self._priced("forward")

    @cached_property
    def reference(self) -> NDArray[np.float64]:
        return self._priced("reference")

    @cached_property
    def backward(self) -> NDArray[np.float64]:
        return self._priced("backward")

    @lru_cache(maxsize=4096)  # noqa: B019  # as long as the blocks themselves
    def kept(self, policy: str) -> Kept:
        _, kept, lives = self.block.recomputed(policy)
        symbols = StepSymbols(
            step=self.step, sampled=self.step.tokens / (LOSS_CHUNKS if self.chunks_loss else 1)
        )
        saved = float(sum(tensor.bytes(symbols) for tensor in kept))
        return Kept(self._priced(policy), saved, max(saved, *live_bytes(lives, symbols), 0))

    @cached_property
    def logits_bytes(self) -> float:
        heads = [op for op in self.block.source.ops if isinstance(op, Linear) and op.weights[0].vocabulary]
        return sum(float(op.outputs[0].bytes(self.symbols)) for op in heads) * (not self.chunks_loss)

    @cached_property
    def weights(self) -> dict[str, Parameters]:
        options = self.block.options
        is_stored_so = options.weights == "int4" or options.quantize_frozen

        def counted(op: Op, weight: Weight) -> Parameters:
            place, is_own = int(isinstance(op, ExpertLinear)), is_trained(weight, options)
            frozen_bytes = weight.bytes if is_stored_so else VALUE_BYTES * weight.elements
            return Parameters(
                **{Parameters._fields[place + 2 * (not is_own)]: weight.elements if is_own else frozen_bytes}
            )

        return {weight.name: counted(op, weight) for op in self.block.source.ops for weight in op.weights}

    @cached_property
    def largest_packed_bytes(self) -> float:
        """The 16-bit size of its largest quantised tensor. A layer's experts are one tensor."""
        weights = (weight for op in self.block.source.ops for weight in op.weights)
        packed = (each.elements for each in weights if each.bytes < VALUE_BYTES * each.elements)
        return VALUE_BYTES * max(packed, default=0)

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters(*map(sum, zip(*self.weights.values(), strict=True)))

    @cached_property
    def symbols(self) -> Symbols:
        return StepSymbols(step=self.step, sampled=self.step.tokens)

    def _priced(self, part: str) -> NDArray[np.float64]:
        totals = [0.0] * len(COLUMNS)
        for op, price in _prices(self.block, part, self.pricer):
            cost, column = price.cost(self.symbols), price.category
            if isinstance(op, Collective):
                totals[_PLACES["collectives"]] += 1
                is_dispatch = op.name.endswith(("dispatch", "combine"))
                column = "dispatch" if is_dispatch else "beside" if op.asynchronous else "collective"
            else:
                totals[_PLACES["bytes"]] += cost.bytes_moved
            totals[_PLACES[column]] += cost.time_us
            totals[_PLACES["kernels"]] += 1
            if column in (
                "linear",
                "attention",
                "experts",
            ):  # scores that are computed again are no model's FLOPs
                redoes_scores = isinstance(op, Gradient) and isinstance(op.of, Attention | LatentAttention)
                totals[_PLACES["flops"]] += cost.flops * (2 / ATTENTION_RATIO if redoes_scores else 1)
        return np.array(totals)


@lru_cache(maxsize=4096)
def work_of(
    block: TrainedBlock, pricer: Pricer, micro_batch: int, seq_len: int, cp: int, chunks_loss: bool
) -> BlockWork:
    return BlockWork(block, pricer, Step((Sequences(micro_batch, seq_len, 0),)).shared_by(cp), chunks_loss)


@lru_cache(maxsize=4096)
def _prices(block: TrainedBlock, part: str, pricer: Pricer) -> list[tuple[Op, Price]]:
    return [(op, pricer(op)) for op in block.kernels(part).ops]
