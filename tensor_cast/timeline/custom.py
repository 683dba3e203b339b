"""Costs that users give their own operators."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tensor_cast.errors import InputError


class CustomCost(NamedTuple):
    flops: Callable[..., float]
    bytes_moved: Callable[..., float] | None
    unit: Literal["matrix", "vector"]


_COSTS: dict[str, CustomCost] = {}


def register_cost(
    operator: str,
    *,
    flops: Callable[..., float],
    bytes_moved: Callable[..., float] | None = None,
    unit: Literal["matrix", "vector"] = "matrix",
) -> None:
    """Price the torch operator `"library::name"`, which tcast would otherwise price by its bytes alone.

    `flops` and `bytes_moved` are called with the shape of each tensor argument. Without `bytes_moved`,
    the operator reads its inputs and writes its outputs once. `unit` does the arithmetic.
    """
    if not isinstance(operator, str) or "::" not in operator:
        raise InputError(f"name the operator as 'library::name', not {operator!r}")
    if unit not in ("matrix", "vector"):
        raise InputError(f"unit is 'matrix' or 'vector', not {unit!r}")
    _COSTS[operator] = CustomCost(flops, bytes_moved, unit)


def registered_cost(operator: str) -> CustomCost | None:
    return _COSTS.get(operator)
