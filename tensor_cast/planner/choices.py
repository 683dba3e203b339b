"""Puts one question to several devices, each at its own price."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from tensor_cast.device.registry import find_device, load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.results.result import Result
from tensor_cast.spec.base import Spec, failure
from tensor_cast.spec.fields import POOLS

Prices: TypeAlias = float | Mapping[str, float] | None
_S = TypeVar("_S", bound=Spec)
_R = TypeVar("_R", bound=Result)


def listed(value: Any) -> list[Any]:
    several = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    return list(dict.fromkeys(value)) if several else [value]


def on_each_device(scenario: _S, names: Any, prices: Prices) -> list[_S]:
    """Return the scenario on each device once, however that is spelled. No model is loaded yet."""
    by_file: dict[Path, _S] = {}
    for name in listed(names) or [None]:
        placed = scenario.replace(device=name)
        by_file.setdefault(find_device(placed.device), placed)
    scenarios = list(by_file.values())
    require_prices([each.device for each in scenarios], prices)
    return [priced(_checked(each), prices) for each in scenarios]


class Compared(NamedTuple, Generic[_R]):
    """The answers to one question on several devices."""

    results: list[_R]
    refusals: list[Record]
    """A record for each device on which the question cannot be asked, with the reason as its message."""

    def records(self) -> list[Record]:
        return [result.to_record() for result in self.results] + self.refusals


def compare(answer: Callable[[_S], _R], scenario: _S, names: Any, prices: Prices) -> Compared[_R]:
    """Answer on each device that suits the question. If none does, raise the first reason."""
    results, refusals, errors = [], [], []
    for each in on_each_device(scenario, names, prices):
        try:
            results.append(answer(each))
        except InputError as error:
            errors.append(error)
            refusals.append(each.to_record() | failure(str(error).replace("`", "")))
    if not results:
        raise errors[0]
    return Compared(results, refusals)


def _checked(scenario: _S) -> _S:
    """Return the scenario with a built-in device under its proper name."""
    profile = load_device(scenario.device, scenario.set)
    is_respelled = scenario.device.upper() == profile.name.upper()
    return scenario.replace(device=profile.name) if is_respelled else scenario


def price_of(device: str, prices: Prices) -> float | None:
    if not isinstance(prices, Mapping):
        return prices
    return {find_device(name): price for name, price in prices.items()}.get(find_device(device))


def priced(scenario: _S, prices: Prices) -> _S:
    """Return the scenario with the prices that it lacks."""
    if prices is None:
        return scenario
    found = {"price_per_hour": scenario.price_per_hour or price_of(scenario.device, prices)}
    for pool in POOLS:
        device, field = getattr(scenario, f"{pool}_device", None), f"{pool}_price_per_hour"
        if device and isinstance(prices, Mapping) and not getattr(scenario, field):
            require_prices([device], prices)  # or the pool would take the other's
            found[field] = price_of(device, prices)
    return scenario.replace(**found)


def require_prices(devices: Sequence[str], prices: Prices) -> None:
    """Costs can be compared only if every device has one."""
    if prices is not None and (missing := [name for name in devices if price_of(name, prices) is None]):
        raise InputError(f"`price_per_hour` has no price for {', '.join(missing)}; give one for each device")
