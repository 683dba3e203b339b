"""How a value is spelled on a command line, read in one direction and written in the other."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.files import parse_yaml
from tensor_cast.files.records import flatten
from tensor_cast.spec.base import tidied, validated
from tensor_cast.spec.fields import FieldSpec


class NoFlagError(Exception):
    """A value cannot be spelled on a command line."""


class _Pairs(NamedTuple):
    """The spelling of a mapping, whose flag is given once for each KEY=VALUE."""

    read: Callable[[list[str]], dict[str, Any]]
    write: Callable[[Mapping[str, Any]], list[str]]


def value_of(spec: FieldSpec, given: Any, devices: Any) -> Any:
    """Return the keyword's value for a flag's words. `devices` are those that several prices are for."""
    if spec.name in _PAIRS:
        return _PAIRS[spec.name].read(given)
    if spec.name == "price_per_hour" and isinstance(given, list):
        return _read_prices(given, devices or ())
    return given


def words_of(spec: FieldSpec, value: Any, takes_several: bool) -> list[str]:
    """Return the flag, with its words, that gives a keyword's value."""
    if spec.kind is bool:
        return [spec.flag if validated(spec, value) else f"--no-{spec.flag.removeprefix('--')}"]
    if spec.name in _PAIRS:
        return _repeated(spec.flag, _PAIRS[spec.name].write(tidied(spec, value)))
    if takes_several and isinstance(value, Mapping):
        return [spec.flag, *(f"{device}={price}" for device, price in value.items())]
    if not (takes_several and isinstance(value, list)):
        return _repeated(spec.flag, [str(tidied(spec, value) if isinstance(value, list) else value)])
    if None in value:
        raise NoFlagError(f"{spec.flag} cannot list its default among other values")
    return _repeated(spec.flag, value) if spec.is_repeated else [spec.flag, *map(str, value)]


def _repeated(flag: str, values: list[str]) -> list[str]:
    words = []
    for value in values:
        words += [f"{flag}={value}"] if value.startswith("-") else [flag, value]
    return words


def _split(setting: str, name: str, example: str) -> tuple[str, str]:
    key, _, value = setting.partition("=")
    if not key.strip() or not value.strip():
        raise InputError(f"`{name}` takes a name, = and a value, as in {example}, not {setting!r}")
    return key.strip(), value.strip()


def _read_prices(words: list[str], devices: Sequence[str]) -> Any:
    """Read one price for all, DEVICE=PRICE for each, or a price for each of `devices` in their order."""
    if any("=" in word for word in words):
        return dict(_split(word, "price_per_hour", "H100=2.5") for word in words)
    if len(words) == 1:
        return words[0]
    if isinstance(devices, str) or len(words) != len(devices):
        raise InputError("`price_per_hour` takes one price, or one for each device, as in H100=2.5 H200=3.2")
    return dict(zip(devices, words, strict=True))


def _read_overrides(settings: list[str]) -> dict[str, Any]:
    pairs = (_split(setting, "set", "memory/bandwidth_gb_s=4000") for setting in settings)
    return {path: parse_yaml(value, f"--set {path}") for path, value in pairs}


def _write_overrides(overrides: Mapping[str, Any]) -> list[str]:
    """The values are read as YAML, of which JSON is a part."""
    return [f"{path}={json.dumps(value, ensure_ascii=False)}" for path, value in flatten(overrides).items()]


def _read_columns(settings: list[str]) -> dict[str, Any]:
    columns = {}
    for setting in settings:
        heading, _, field = setting.rpartition("=")
        if not heading.strip():
            raise InputError(
                f'`columns` takes a heading, = and a field, as in "ISL=input_len", not {setting!r}'
            )
        columns[heading] = field
    return columns


def _write_columns(columns: Mapping[str, Any]) -> list[str]:
    return [f"{heading}={field}" for heading, field in columns.items()]


def _read_axes(settings: list[str]) -> dict[str, Any]:
    axes: dict[str, list[str]] = {}
    for setting in settings:
        name, values = _split(setting, "vary", "concurrency=1,8,64")
        if thousands := re.search(r"(?<![\w.])\d{1,3},0\d\d(?![\w.])", values):
            raise InputError(
                f"`vary` splits at every comma, so write {thousands[0]} as {thousands[0].replace(',', '')}"
            )
        axes.setdefault(name, []).extend(value.strip() for value in values.split(","))
    return axes


def _write_axes(axes: Mapping[str, Any]) -> list[str]:
    settings = []
    for field, values in axes.items():
        cells = ["" if value is None else str(value) for value in values]
        if field == "acceptance_rates":  # which may also be parted by spaces
            cells = [cell.replace(",", " ") for cell in cells]
        if any("," in cell for cell in cells) or not ",".join(cells).strip():
            raise NoFlagError("--vary takes no value with a comma in it, and no lone blank")
        settings.append(f"{field}={','.join(cells)}")
    return settings


_PAIRS = {
    "set": _Pairs(_read_overrides, _write_overrides),
    "columns": _Pairs(_read_columns, _write_columns),
    "vary": _Pairs(_read_axes, _write_axes),
}
