"""A forward pass: its distinct blocks of operators, and the order they are called in."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from tensor_cast.graph.ops import Op, Tensor, Weight
from tensor_cast.graph.size import ZERO, Size

OpT = TypeVar("OpT", bound=Op)


@dataclass(frozen=True)
class Block:
    """A layer, or what lies between layers. Operators are in an order they can run in."""

    ops: tuple[Op, ...]
    outputs: tuple[Tensor, ...]
    is_layer: bool = False

    @property
    def inputs(self) -> tuple[Tensor, ...]:
        made = producers(self.ops)
        return tuple({t.buffer: t for op in self.ops for t in op.inputs if t.buffer not in made}.values())

    @property
    def free_buffer(self) -> int:
        return 1 + max((t.buffer for op in self.ops for t in op.inputs + op.outputs), default=0)


@dataclass(frozen=True)
class Call:
    block: int
    path: str = ""
    """The layer's module; empty between layers."""
    held: tuple[Tensor, ...] = ()
    """What stays in memory across the call without being used in it, such as a skip connection."""


@dataclass(frozen=True, eq=False)
class Graph:
    blocks: tuple[Block, ...]
    calls: tuple[Call, ...]

    @property
    def layer_count(self) -> int:
        return sum(bool(call.path) for call in self.calls)

    def repeats(self) -> Counter[int]:
        return self._repeats

    @cached_property
    def _repeats(self) -> Counter[int]:
        return Counter(call.block for call in self.calls)

    def ops(self, kind: type[OpT] | tuple[type[OpT], ...]) -> Iterator[tuple[OpT, int]]:
        """Each distinct operator of a kind, and how often it runs."""
        for index, count in self.repeats().items():
            yield from ((op, count) for op in self.blocks[index].ops if isinstance(op, kind))

    def weights(self) -> dict[str, Weight]:
        """By full name, so a tied weight stands once."""
        by_block = [[weight for op in block.ops for weight in op.weights] for block in self.blocks]
        return {weight.full_name(call.path): weight for call in self.calls for weight in by_block[call.block]}

    def map_blocks(self, change: Callable[[Block], Block]) -> "Graph":
        return replace(self, blocks=tuple(map(change, self.blocks)))

    def map_ops(self, change: Callable[[Op], Op]) -> "Graph":
        return self.map_blocks(lambda block: replace(block, ops=tuple(map(change, block.ops))))


@dataclass(frozen=True)
class Trace:
    """All that is learnt by building and tracing a model; this is what the cache stores."""

    graph: Graph
    generates: bool
    total_parameters: int
    max_context: int | None = None
    hidden_size: int = 0
    vocab_size: int = 0
    encoder: Graph | None = None
    output_len: Size = ZERO
    """Positions that an encoder hands on: of `encoder`, or of `graph` where that is a vision tower."""
    image_tokens: int = 0
    """Of a vision tower: what one image adds to the prompt."""
    has_vision: bool = False
    notes: tuple[str, ...] = ()
    """What had to be assumed."""
    idle_weights: tuple[Weight, ...] = ()
    """Resident, but unused by text: a vision or audio tower. `in_layer` ones are split like any layer's."""


def producers(ops: Iterable[Op]) -> dict[int, Op]:
    return {tensor.buffer: op for op in ops for tensor in op.outputs}


def upstream(
    made: dict[int, Op], tensors: Iterable[Tensor], through: Callable[[Op], Sequence[Tensor] | None]
) -> tuple[list[Op], list[Tensor]]:
    """Walk back from `tensors`, along the inputs that `through` gives for each producer.

    Returns the operators passed, and the tensors where the walk stopped because `through` gave
    None or nothing here produces them.
    """
    passed: dict[int, Op] = {}
    stops: list[Tensor] = []
    seen: set[int] = set()
    pending = list(tensors)
    while pending:
        tensor = pending.pop(0)
        if tensor.buffer in seen:
            continue
        seen.add(tensor.buffer)
        op = made.get(tensor.buffer)
        if op is None or (inputs := through(op)) is None:
            stops.append(tensor)
        else:
            passed[id(op)] = op
            pending += inputs
    return list(passed.values()), stops


def rewire(op: OpT, buffers: dict[int, int]) -> OpT:
    """The operator, reading from other buffers."""
    if not any(tensor.buffer in buffers for tensor in op.inputs):
        return op
    return replace(op, inputs=moved(op.inputs, buffers))


def moved(tensors: Iterable[Tensor], buffers: dict[int, int]) -> tuple[Tensor, ...]:
    return tuple(replace(t, buffer=buffers[t.buffer]) if t.buffer in buffers else t for t in tensors)
