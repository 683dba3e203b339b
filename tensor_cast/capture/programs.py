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
from tensor_cast.graph.graph import Graph

_tracing_lock = threading.RLock()


def trace_module(module: nn.Module, example_inputs: Any) -> Graph:
    def job(twin: nn.Module, inputs: Any) -> Job:
        if isinstance(inputs, dict):
            return _job(twin, lambda keywords: twin(**keywords), (inputs,), module)
        return _job(twin, twin, tuple(inputs) if type(inputs) in (tuple, list) else (inputs,), module)

    return _trace(
        job, module, dict(example_inputs) if isinstance(example_inputs, Mapping) else example_inputs
    )


def held_tensors(module: fx.GraphModule, inputs: Sequence[Any]) -> dict[str, torch.Tensor]:
    """Dynamo passes parameters and buffers as inputs, named for their path in the model."""
    named = zip(module.graph.find_nodes(op="placeholder"), inputs, strict=True)
    return {
        node.name: value
        for node, value in named
        if isinstance(value, nn.Parameter) or (isinstance(value, torch.Tensor) and "_buffers_" in node.name)
    }


def trace_compiled(module: fx.GraphModule, inputs: Sequence[Any]) -> Graph:
    def job(inputs: Sequence[Any]) -> Job:
        holder = nn.Module()
        holder._buffers.update(held_tensors(module, inputs))
        held = set(map(id, holder.buffers()))

        def forward(*data: Any) -> Any:
            given = iter(data)
            return module(*(value if id(value) in held else next(given) for value in inputs))

        return _job(holder, forward, tuple(value for value in inputs if id(value) not in held))

    graph = _trace(job, tuple(inputs))
    return graph.map_ops(lambda op: replace(op, name=_module_path(op.weights[0].name)) if op.weights else op)


def _module_path(placeholder: str) -> str:
    return ".".join(re.split(r"_modules_", re.split("_parameters_|_buffers_", placeholder)[0])[1:])


def _job(
    model: nn.Module, forward: Callable[..., Any], inputs: tuple[Any, ...], original: nn.Module | None = None
) -> Job:
    return Job(model, forward, lambda: inputs, layers=(), as_written=True, original=original)


def _trace(job: Callable[..., Job], *originals: Any) -> Graph:
    """`job` is called with twins of the originals, whose tensors are fake."""

    def trace() -> Graph:
        mode = FakeTensorMode(allow_non_fake_inputs=True, shape_env=ShapeEnv(), static_shapes=True)
        twins = Twins(mode.from_tensor).of(originals)
        with mode:
            return trace_program(job(*twins))

    with _tracing_lock, explained("the module cannot be traced"):
        return torch.compiler.disable(trace)()  # type: ignore[no-any-return]
