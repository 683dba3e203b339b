"""Copies of a caller's module and inputs, so that a trace changes nothing of theirs."""

from collections import OrderedDict
from collections.abc import Callable
from enum import Enum
from types import MethodType, ModuleType
from typing import Any

import torch
from torch import nn

_DEEPEST_OBJECT = 3


class Twins:
    """Shares nothing that a forward pass would write to: tensors, containers, and objects that hold either.

    `copy.deepcopy` would fail on a lock or a file, and copy every weight.
    """

    def __init__(self, fake: Callable[[torch.Tensor], torch.Tensor]) -> None:
        self._fake = fake
        self._made: dict[int, Any] = {}

    def of(self, value: Any, depth: int = 0) -> Any:
        """`depth` counts the plain objects since the last module."""
        if id(value) in self._made:
            return self._made[id(value)]
        if isinstance(value, torch.Tensor):
            return self._made.setdefault(id(value), self._fake(value))
        if isinstance(value, tuple) and (type(value) is tuple or hasattr(value, "_make")):
            return getattr(value, "_make", tuple)(self.of(item, depth) for item in value)
        if isinstance(value, MethodType) and isinstance(value.__self__, nn.Module):
            return MethodType(value.__func__, self.of(value.__self__))
        if type(value) is list:
            twin = self._made[id(value)] = []
            twin += (self.of(item, depth) for item in value)
            return twin
        if type(value) in (dict, OrderedDict):
            return self._filled(value, type(value)(), depth)
        if isinstance(value, nn.Module) and not isinstance(value, torch.jit.ScriptModule):
            return self._filled(value, object.__new__(type(value)), 0)
        if depth < _DEEPEST_OBJECT and _holds_state(value):
            return self._filled(value, object.__new__(type(value)), depth + 1)
        return value

    def _filled(self, value: Any, twin: Any, depth: int) -> Any:
        self._made[id(value)] = twin
        old, new = (each if isinstance(each, dict) else vars(each) for each in (value, twin))
        new.update({key: self.of(item, depth) for key, item in list(old.items())})
        return twin


def _holds_state(value: Any) -> bool:
    """A plain Python object, such as a KV cache."""
    kind: Any = type(value)
    if kind.__new__ is not object.__new__ or isinstance(value, Enum | ModuleType) or hasattr(kind, "__del__"):
        return False
    held = () if getattr(kind, "__slots__", None) else getattr(value, "__dict__", {}).values()
    return any(isinstance(item, torch.Tensor | list | dict | None) for item in held)
