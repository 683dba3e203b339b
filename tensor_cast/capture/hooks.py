"""Puts the stand-ins into a model for the length of a trace, and leaves transformers as it was."""

import logging
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

from torch import nn

from tensor_cast.capture import stand_ins
from tensor_cast.errors import InputError
from tensor_cast.models.config_faults import reason_for

logger = logging.getLogger(__name__)

_NAME = "tensor_cast"
_INTERFACES: dict[tuple[str, str], Callable[..., Any]] = {
    ("transformers.modeling_utils", "AttentionInterface"): stand_ins.attention,
    ("transformers.masking_utils", "AttentionMaskInterface"): stand_ins.mask,
    ("transformers.integrations.moe", "ExpertsInterface"): stand_ins.experts,
}


@contextmanager
def standing_in(model: nn.Module, varlen: bool = False) -> Iterator[None]:
    """With `varlen`, a vision tower hands all its windows to one call, as under flash attention."""
    functions = stand_ins.FUNCTIONS | (
        {"is_flash_attention_requested": lambda *_, **__: True} if varlen else {}
    )
    with ExitStack() as stack:
        for (source, name), stand_in in _INTERFACES.items():
            if (registry := _registry(source, name)) is not None:
                stack.enter_context(patch.dict(registry, {_NAME: stand_in}))
        for source_file in {sys.modules[type(module).__module__] for module in model.modules()}:
            for name in functions.keys() & vars(source_file).keys():
                stack.enter_context(patch.object(source_file, name, functions[name]))
        for module in model.modules():
            for target, changes in _changes(module):
                stack.enter_context(patch.dict(vars(target), changes))
        yield


@contextmanager
def explained(failure: str, config: Mapping[str, Any] = {}) -> Iterator[None]:
    """Model code can raise anything. The user gets one line, and the traceback at the debug level."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        logger.debug(failure, exc_info=True)
        reason = " ".join(reason_for(error, config).partition("Exception raised from")[0].split())[:300]
        if "DataDependent" in type(error).__name__:
            reason = "its control flow depends on the values in tensors"
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "forward"]
        own = [frame for frame in frames if not {"torch", "tensor_cast"} & set(Path(frame.filename).parts)]
        place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
        raise InputError(f"{failure}: {reason}{place}") from error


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
    if type(module).__name__.endswith("Indexer") and "index_topk" in vars(module):
        yield module, {"forward": partial(stand_ins.indexer, module)}
    # Dynamic rotary scaling branches on the positions' values, and changes no size.
    if rope_type := vars(module).get("rope_type"):
        yield (
            module,
            {"rope_type": dict.fromkeys(rope_type, "default") if type(rope_type) is dict else "default"},
        )
