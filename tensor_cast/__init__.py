"""Predict a model's latency, throughput and memory on hardware that you do not have."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tensor_cast.api import EXPORTED

if TYPE_CHECKING:
    from tensor_cast.api import *  # noqa: F403
else:
    __all__ = list(EXPORTED)

    def __getattr__(name: str) -> Any:
        if name not in EXPORTED:
            raise AttributeError(f"module 'tensor_cast' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"tensor_cast.{EXPORTED[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
