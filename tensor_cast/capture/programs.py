"""Traces a caller's own module, or a graph from torch.compile, as it is written."""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import fx, nn

from tensor_cast.capture.hooks import explained
from tensor_cast.capture.tracer import Job, trace_program
from tensor_cast.graph.graph import Graph

_tracing_lock = threading.RLock()


def trace_module(module: nn.Module, example_inputs: Any) -> Graph:
    module = _twin(module, {})
    if isinstance(example_inputs, Mapping):
        return _trace(module, lambda keywords: module(**keywords), (dict(example_inputs),))
    return _trace(
        module, module, tuple(example_inputs) if type(example_inputs) in (tuple, list) else (example_inputs,)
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
    holder = nn.Module()
    holder._buffers.update(held_tensors(module, inputs))
    held = set(map(id, holder.buffers()))

    def forward(*data: Any) -> Any:
        given = iter(data)
        return module(*(value if id(value) in held else next(given) for value in inputs))

    graph = _trace(holder, forward, tuple(value for value in inputs if id(value) not in held))
    return graph.map_ops(lambda op: replace(op, name=_module_path(op.weights[0].name)) if op.weights else op)


def _twin(module: nn.Module, twins: dict[int, nn.Module]) -> nn.Module:
    """The same tensors in new modules: tracing hooks into those, and another thread may be running these."""
    if isinstance(module, torch.jit.ScriptModule):
        return module
    if id(module) not in twins:
        twin = twins[id(module)] = object.__new__(type(module))
        for key, value in vars(module).items():
            vars(twin)[key] = value.copy() if type(value) in (dict, OrderedDict) else value
        twin._modules.update(
            {name: _twin(child, twins) for name, child in module._modules.items() if child is not None}
        )
    return twins[id(module)]


def _module_path(placeholder: str) -> str:
    return ".".join(re.split(r"_modules_", re.split("_parameters_|_buffers_", placeholder)[0])[1:])


def _trace(model: nn.Module, forward: Callable[..., Any], inputs: tuple[Any, ...]) -> Graph:
    job = Job(model, forward, lambda: inputs, layers=(), as_written=True)
    with _tracing_lock, explained("the module cannot be traced"):
        return torch.compiler.disable(trace_program)(job)  # type: ignore[no-any-return]
