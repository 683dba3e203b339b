"""Traces a caller's own module, or a graph from torch.compile, as it is written."""

import re
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import fx, nn
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.fx.experimental.symbolic_shapes import ShapeEnv

from tensor_cast.capture.hooks import explained
from tensor_cast.capture.tracer import Job, trace_program
from tensor_cast.capture.twins import Twins
from tensor_cast.graph.graph import Call, Graph
from tensor_cast.graph.ops import Op

_tracing_lock = threading.RLock()


def trace_module(module: nn.Module, example_inputs: Any, backward: bool) -> dict[str, Graph]:
    """Return the graph of each pass, by its name."""

    def job(twin: nn.Module, inputs: Any) -> Job:
        if isinstance(inputs, dict):
            return _job(twin, lambda keywords: twin(**keywords), (inputs,), module)
        return _job(twin, twin, tuple(inputs) if type(inputs) in (tuple, list) else (inputs,), module)

    inputs = dict(example_inputs) if isinstance(example_inputs, Mapping) else example_inputs
    return _passes(_trace(job, backward, module, inputs))


def held_tensors(module: fx.GraphModule, inputs: Sequence[Any]) -> dict[str, torch.Tensor]:
    """Dynamo passes parameters and buffers as inputs, named for their path in the model."""
    named = zip(module.graph.find_nodes(op="placeholder"), inputs, strict=True)
    return {
        node.name: value
        for node, value in named
        if isinstance(value, nn.Parameter) or (isinstance(value, torch.Tensor) and "_buffers_" in node.name)
    }


def trace_compiled(module: fx.GraphModule, inputs: Sequence[Any], backward: bool) -> dict[str, Graph]:
    def job(inputs: Sequence[Any]) -> Job:
        holder = nn.Module()
        holder._buffers.update(held_tensors(module, inputs))
        held = set(map(id, holder.buffers()))

        def forward(*data: Any) -> Any:
            given = iter(data)
            return module(*(value if id(value) in held else next(given) for value in inputs))

        return _job(holder, forward, tuple(value for value in inputs if id(value) not in held))

    def named(op: Op) -> Op:
        return replace(op, name=_module_path(op.weights[0].name)) if op.weights else op

    return _passes(_trace(job, backward, tuple(inputs)).map_ops(named))


def _passes(graph: Graph) -> dict[str, Graph]:
    """A program that is traced as written has one block for each pass, or none if that does no work."""

    def named(op: Op) -> Op:
        return replace(op, name=op.weights[0].name.rpartition(".")[0]) if op.weights and not op.name else op

    passes = {"forward": Graph((), ())}
    for call in graph.calls:
        alone = Graph((replace(graph.blocks[call.block], is_layer=False),), (Call(0, held=call.held),))
        passes[call.path or "forward"] = alone.map_ops(named)
    return passes


def _module_path(placeholder: str) -> str:
    return ".".join(re.split(r"_modules_", re.split("_parameters_|_buffers_", placeholder)[0])[1:])


def _job(
    model: nn.Module, forward: Callable[..., Any], inputs: tuple[Any, ...], original: nn.Module | None = None
) -> Job:
    return Job(model, forward, lambda: inputs, layers=(), as_written=True, original=original)


def _trace(job: Callable[..., Job], backward: bool, *originals: Any) -> Graph:
    """`job` is called with twins of the originals, whose tensors are fake."""

    def trace() -> Graph:
        mode = FakeTensorMode(allow_non_fake_inputs=True, shape_env=ShapeEnv(), static_shapes=True)
        twins = Twins(mode.from_tensor).of(originals)
        with mode:
            return trace_program(replace(job(*twins), backward=backward))

    with _tracing_lock, explained("the module cannot be traced"):
        return torch.compiler.disable(trace)()  # type: ignore[no-any-return]
