"""Traces each distinct layer once, and notes for every FX node the module and layer that made it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch

import torch
from torch import fx, nn
from torch.fx.experimental.proxy_tensor import get_proxy_mode
from torch.utils import _pytree as pytree

from tensor_cast.capture.kernels import Repeat, emit

_PLAIN = (bool, int, float, str, type(None))


@dataclass(frozen=True, eq=False)
class LayerCall:
    path: str
    first: "LayerCall | None" = None
    """The traced call that this one repeats."""


@dataclass(frozen=True)
class Scope:
    module: str = ""
    layer: LayerCall | None = None


def find_layers(module: nn.Module, path: str = "") -> Iterator[tuple[str, nn.Module]]:
    """The members of the outermost module lists."""
    for name, child in module.named_children():
        child_path = f"{path}.{name}" if path else name
        if isinstance(module, nn.ModuleList) and not isinstance(child, nn.ModuleList | nn.ModuleDict):
            yield child_path, child
        else:
            yield from find_layers(child, child_path)


def shared_parameters(model: nn.Module) -> set[int]:
    uses = Counter(id(parameter) for _, parameter in model.named_parameters(remove_duplicate=False))
    return {identity for identity, count in uses.items() if count > 1}


class LayerRecorder:
    def __init__(self, model: nn.Module, layers: Sequence[nn.Module] | None) -> None:
        self.scopes: dict[fx.Node, Scope] = {}
        self._model = model
        self._layers = [layer for _, layer in find_layers(model)] if layers is None else layers
        self._shared = shared_parameters(model)
        self._stack = [Scope()]
        self._traced: dict[str, tuple[LayerCall, Any]] = {}

    @contextmanager
    def recording(self) -> Iterator[None]:
        layers = set(map(id, self._layers))
        with ExitStack() as stack:
            for path, module in self._model.named_modules():
                run = partial(self._run_layer, module) if id(module) in layers else self._run_module
                stack.enter_context(patch.dict(vars(module), forward=partial(run, path, module.forward)))
            yield

    def _run_module(self, path: str, forward: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        with self.scope(Scope(path, self._stack[-1].layer)):
            return forward(*args, **kwargs)

    def _run_layer(
        self, layer: nn.Module, path: str, forward: Callable[..., Any], /, *args: Any, **kwargs: Any
    ) -> Any:
        arguments = pytree.tree_leaves((args, kwargs))
        signature = repr((self._describe(layer), [_describe_argument(a) for a in arguments]))
        if signature not in self._traced:
            call = LayerCall(path)
            with self.scope(Scope(path, call)):
                output = forward(*args, **kwargs)
            self._traced[signature] = call, output
            return output
        first, output = self._traced[signature]
        tensors = [argument for argument in arguments if isinstance(argument, torch.Tensor)]
        with self.scope(Scope(path, LayerCall(path, first))):
            return pytree.tree_map_only(
                torch.Tensor, lambda like: emit(Repeat, tensors, like.shape, like.dtype), output
            )

    def _describe(self, layer: nn.Module) -> list[Any]:
        """All that could make a layer compute something else: classes, settings and tensor shapes."""
        description: list[Any] = []
        for name, module in layer.named_modules():
            settings = {
                key: value
                for key, value in vars(module).items()
                # A layer's index differs every time, and a float scales values without changing sizes.
                if isinstance(value, _PLAIN) and not isinstance(value, float) and not _is_index(key)
            }
            tensors = [
                (key, tensor.shape, id(tensor) if id(tensor) in self._shared else None)
                for key, tensor in module.named_parameters(recurse=False)
            ]
            description.append((name, type(module), settings, tensors, _own_settings(module)))
        return description

    @contextmanager
    def scope(self, scope: Scope) -> Iterator[None]:
        self._label_new_nodes()
        self._stack.append(scope)
        try:
            yield
        finally:
            self._label_new_nodes()
            self._stack.pop()

    def _label_new_nodes(self) -> None:
        mode = get_proxy_mode()
        assert mode is not None
        for node in reversed(mode.tracer.graph.nodes):
            if node in self.scopes:
                break
            self.scopes[node] = self._stack[-1]


def _own_settings(module: nn.Module) -> list[Any]:
    """This layer's entry in each of the config's lists, which its code may look up as it runs."""
    config: Any = vars(module).get("config")
    index: Any = vars(module).get("layer_idx")
    layers: Any = getattr(config, "num_hidden_layers", None) if isinstance(index, int) else None
    lists = [value for value in vars(config).values() if isinstance(value, list)] if layers else []
    return [
        value[index]
        for value in lists
        if len(value) == layers > index and not isinstance(value[index], float)
    ]


def _is_index(attribute: str) -> bool:
    return attribute.endswith(("_idx", "layer_id", "layer_index", "layer_number", "block_id"))


def _describe_argument(argument: Any) -> Any:
    if isinstance(argument, torch.Tensor):
        return argument.shape, getattr(argument, "mask_meaning", None)
    return argument if isinstance(argument, _PLAIN) else type(argument)
