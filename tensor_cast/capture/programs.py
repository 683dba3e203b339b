"""Traces a caller's own module, or a graph from torch.compile, as it is written."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import fx, nn

from tensor_cast.capture.hooks import explained
from tensor_cast.capture.model import tracing_lock
from tensor_cast.capture.tracer import Job, trace_program
from tensor_cast.graph.graph import Graph


def trace_module(module: nn.Module, example_inputs: Any) -> Graph:
    if isinstance(example_inputs, Mapping):
        return _trace(module, lambda keywords: module(**keywords), (dict(example_inputs),))
    return _trace(
        module, module, tuple(example_inputs) if type(example_inputs) in (tuple, list) else (example_inputs,)
    )


def trace_compiled(module: fx.GraphModule, inputs: Sequence[Any]) -> Graph:
    """Dynamo passes parameters as inputs, named for their path in the model."""
    holder = nn.Module()
    for node, value in zip(module.graph.find_nodes(op="placeholder"), inputs, strict=True):
        if isinstance(value, nn.Parameter):
            holder.register_parameter(node.name, value)

    def forward(*data: Any) -> Any:
        given = iter(data)
        return module(*(value if isinstance(value, nn.Parameter) else next(given) for value in inputs))

    graph = _trace(holder, forward, tuple(value for value in inputs if not isinstance(value, nn.Parameter)))
    return graph.map_ops(lambda op: replace(op, name=_module_path(op.weights[0].name)) if op.weights else op)


def _module_path(placeholder: str) -> str:
    return ".".join(re.split(r"_modules_", placeholder.partition("_parameters_")[0])[1:])


def _trace(model: nn.Module, forward: Callable[..., Any], inputs: tuple[Any, ...]) -> Graph:
    job = Job(model, forward, lambda: inputs, layers=(), as_written=True)
    with tracing_lock, explained("the module cannot be traced"):
        return torch.compiler.disable(trace_program)(job)  # type: ignore[no-any-return]
