"""Puts the stand-ins into a model for the length of a trace, and leaves transformers as it was."""

import logging
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from typing import Any
from unittest.mock import patch

from torch import nn

from tensor_cast.capture import stand_ins

_NAME = "tensor_cast"
_INTERFACES: dict[tuple[str, str], Callable[..., Any]] = {
    ("transformers.modeling_utils", "AttentionInterface"): stand_ins.attention,
    ("transformers.masking_utils", "AttentionMaskInterface"): stand_ins.mask,
    ("transformers.integrations.moe", "ExpertsInterface"): stand_ins.experts,
}


@contextmanager
def standing_in(model: nn.Module) -> Iterator[None]:
    with ExitStack() as stack:
        for (source, name), stand_in in _INTERFACES.items():
            if (registry := _registry(source, name)) is not None:
                stack.enter_context(patch.dict(registry, {_NAME: stand_in}))
        for source_file in {sys.modules[type(module).__module__] for module in model.modules()}:
            for name in stand_ins.FUNCTIONS.keys() & vars(source_file).keys():
                replacement = _in_this_thread(stand_ins.FUNCTIONS[name], getattr(source_file, name))
                stack.enter_context(patch.object(source_file, name, replacement))
        for module in model.modules():
            for target, changes in _changes(module):
                stack.enter_context(patch.dict(vars(target), changes))
        yield


@contextmanager
def quietly() -> Iterator[None]:
    """Torch and transformers log advice meant for people who run the model."""
    loggers = [logging.getLogger(name) for name in ("transformers", "torch._subclasses.fake_tensor")]
    levels = [logger.level for logger in loggers]
    try:
        for logger in loggers:
            logger.setLevel(logging.CRITICAL)
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def _registry(source: str, name: str) -> dict[str, Any] | None:
    try:
        registry: dict[str, Any] = getattr(import_module(source), name)._global_mapping
    except (ImportError, AttributeError):
        return None
    return registry


def _changes(module: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
    config = vars(module).get("config")
    if hasattr(config, "_attn_implementation_internal"):
        yield config, {"_attn_implementation_internal": _NAME, "_experts_implementation_internal": _NAME}
    if forward := stand_ins.MODULES.get(type(module).__name__):
        yield module, {"forward": partial(forward, module)}
    # Dynamic rotary scaling branches on the positions' values, and changes no size.
    if rope_type := vars(module).get("rope_type"):
        yield (
            module,
            {"rope_type": dict.fromkeys(rope_type, "default") if type(rope_type) is dict else "default"},
        )


def _in_this_thread(stand_in: Callable[..., Any], original: Callable[..., Any]) -> Callable[..., Any]:
    tracing_thread = threading.get_ident()

    def choose(*args: Any, **kwargs: Any) -> Any:
        return (stand_in if threading.get_ident() == tracing_thread else original)(*args, **kwargs)

    return choose
