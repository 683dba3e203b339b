"""Totals over a checkpoint's tensors, and each tensor's range, read a chunk at a time."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.models.stored_tensors import StoredTensor

CHUNK_BYTES = 2**23

_NATIVE = {"BOOL": "u1", "F16": "<f2", "F32": "<f4", "F64": "<f8"}
_NATIVE |= {f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "IU" for size in (1, 2, 4, 8)}

# Exponent bits, mantissa bits, exponent bias, and the codes that are not numbers.
_SMALL_FLOATS = {
    "F4": (2, 1, 1, ()),
    "F8_E4M3": (4, 3, 7, (0x7F, 0xFF)),
    "F8_E4M3FNUZ": (4, 3, 8, (0x80,)),
    "F8_E5M2FNUZ": (5, 2, 16, (0x80,)),
}


class TensorGroup(NamedTuple):
    name: str
    dtype: str
    tensors: int
    elements: int
    bytes: int


class ValueRange(NamedTuple):
    minimum: float | None
    maximum: float | None
    note: str = ""


def by_dtype(tensors: Iterable[StoredTensor]) -> list[TensorGroup]:
    return _grouped(tensors, lambda _: "*")


def low_precision(tensors: Iterable[StoredTensor]) -> list[TensorGroup]:
    """Tensors of under 16 bits a value, packed ones too, by name with layer and expert numbers as `*`."""
    narrow = (
        tensor
        for tensor in tensors
        if (tensor.dtype != "BOOL" and tensor.bytes < 2 * tensor.elements)
        or tensor.name.endswith(("qweight", "qzeros", "weight_packed"))
    )
    return _grouped(narrow, lambda name: re.sub(r"(?<![^.])\d+(?![^.])", "*", name))


def value_range(tensor: StoredTensor) -> ValueRange:
    """Of the stored values, before any scale is applied."""
    if tensor.file is None:
        return ValueRange(None, None, "only the header is read from a hub")
    if not tensor.elements:
        return ValueRange(None, None, "empty")
    if tensor.dtype not in (*_NATIVE, *_SMALL_FLOATS, "BF16", "F8_E5M2", "F8_E8M0"):
        why = (
            "complex numbers have no order"
            if tensor.dtype.startswith("C")
            else f"{tensor.dtype} is not decoded"
        )
        return ValueRange(None, None, why)
    lows, highs, has_nan = [], [], False
    for chunk in _chunks(tensor):
        values = _decode(chunk, tensor.dtype)
        numbers = values[values == values]
        has_nan |= numbers.size < values.size
        if numbers.size:
            lows.append(numbers.min().item())
            highs.append(numbers.max().item())
    if not lows:
        return ValueRange(None, None, "all NaN")
    low, high = (None if abs(end) == np.inf else end for end in (min(lows), max(highs)))
    notes = ["has NaN"] * has_nan + ["reaches infinity"] * (low is None or high is None)
    return ValueRange(low, high, ", ".join(notes))


def _grouped(tensors: Iterable[StoredTensor], pattern: Callable[[str], str]) -> list[TensorGroup]:
    members = defaultdict(list)
    for tensor in tensors:
        members[pattern(tensor.name), tensor.dtype].append(tensor)
    groups = (
        TensorGroup(*key, len(alike), sum(t.elements for t in alike), sum(t.bytes for t in alike))
        for key, alike in members.items()
    )
    return sorted(groups, key=lambda group: -group.bytes)


def _chunks(tensor: StoredTensor) -> Iterator[bytes]:
    assert tensor.file is not None
    with tensor.file.open("rb") as file:
        file.seek(tensor.offset)
        for start in range(0, tensor.bytes, CHUNK_BYTES):
            yield file.read(min(CHUNK_BYTES, tensor.bytes - start))


def _decode(chunk: bytes, dtype: str) -> NDArray[Any]:
    if dtype in _NATIVE:
        return np.frombuffer(chunk, _NATIVE[dtype])
    if dtype == "BF16":  # the upper half of an fp32
        return (np.frombuffer(chunk, "<u2").astype(np.uint32) << 16).view(np.float32)
    codes = np.flatnonzero(np.bincount(np.frombuffer(chunk, np.uint8)))
    return _values(dtype)[np.concatenate([codes & 15, codes >> 4]) if dtype == "F4" else codes]


@cache
def _values(dtype: str) -> NDArray[Any]:
    """The number that each code stands for."""
    codes = np.arange(256)
    if dtype == "F8_E5M2":  # the upper half of an fp16
        return (codes.astype(np.uint16) << 8).view(np.float16)
    if dtype == "F8_E8M0":
        return np.where(codes == 255, np.nan, 2.0 ** (codes - 127))
    exponent_bits, mantissa_bits, bias, not_numbers = _SMALL_FLOATS[dtype]
    exponent = (codes >> mantissa_bits) % 2**exponent_bits
    mantissa = codes % 2**mantissa_bits / 2**mantissa_bits + (exponent > 0)
    sign = 1 - 2 * (codes >> (exponent_bits + mantissa_bits) & 1)
    return np.where(
        np.isin(codes, not_numbers), np.nan, sign * mantissa * 2.0 ** (np.maximum(exponent, 1) - bias)
    )
