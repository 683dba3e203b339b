"""Real Q, K and V for `tcast bench`, checked from their headers before torch is imported."""

import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from safetensors import SafetensorError, safe_open

from tensor_cast.errors import InputError

_NAMES = {"Q": ("q", "query"), "K": ("k", "key"), "V": ("v", "value")}
_DTYPES = {"F32": "fp32", "BF16": "bf16", "F16": "fp16"}
_PICKLE_OPENINGS = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")


class Stored(NamedTuple):
    path: str
    name: str
    shape: tuple[int, ...]
    dtype: str


def find_inputs(paths: Sequence[str]) -> list[Stored]:
    """From one file that holds all three, or from a file each."""
    if len(paths) not in (1, 3):
        raise InputError(f"`input` takes one file with Q, K and V, or a file for each, not {len(paths)}")
    alone = len(paths) == 3
    q, k, v = (
        _find(path, role, alone) for path, role in zip(paths if alone else [*paths] * 3, _NAMES, strict=True)
    )
    if not q.dtype == k.dtype == v.dtype:
        raise InputError(f"Q, K and V should have one dtype, not {q.dtype}, {k.dtype} and {v.dtype}")
    (batch, heads, queries, width), (_, kv_heads, keys, _) = q.shape, k.shape
    if (
        k.shape[:3] != v.shape[:3]
        or (k.shape[0], k.shape[3]) != (batch, width)
        or heads % kv_heads
        or queries > keys
    ):
        raise InputError(
            f"Q {q.shape}, K {k.shape} and V {v.shape} do not go together: "
            "Q is (batch, heads, queries, head_dim), and K and V are (batch, kv_heads, keys, head_dim), "
            "with kv_heads dividing heads and at least as many keys as queries"
        )
    return [q, k, v]


def _find(path: str, role: str, alone: bool) -> Stored:
    held = _header(path)
    named = [tensor for tensor in held if tensor.name.lower() in _NAMES[role]]
    found = held if alone and len(held) == 1 else named
    if len(found) != 1:
        names = ", ".join(tensor.name for tensor in held[:8]) or "nothing"
        raise InputError(f"{path} should hold one tensor named {' or '.join(_NAMES[role])}; it holds {names}")
    tensor = found[0]
    if len(tensor.shape) != 4 or 0 in tensor.shape:
        raise InputError(
            f"{path}: {role} has shape {tensor.shape}; it should be (batch, heads, tokens, head_dim)"
        )
    if tensor.dtype not in _DTYPES:
        raise InputError(f"{path}: {role} has dtype {tensor.dtype}; it should be one of {', '.join(_DTYPES)}")
    return tensor._replace(dtype=_DTYPES[tensor.dtype])


def _header(path: str) -> list[Stored]:
    if not Path(path).is_file():
        raise InputError(f"cannot read {path}: there is no such file")
    try:
        with safe_open(path, framework="numpy") as file:
            slices = {name: file.get_slice(name) for name in file.keys()}  # noqa: SIM118  # not a dict
            return [Stored(path, name, tuple(s.get_shape()), s.get_dtype()) for name, s in slices.items()]
    except SafetensorError as error:
        with Path(path).open("rb") as raw:
            pickled = raw.read(2) in _PICKLE_OPENINGS or zipfile.is_zipfile(raw)
        if pickled:
            raise InputError(
                f"{path} is a pickle, which can run any code when loaded; "
                "save it with safetensors.torch.save_file"
            ) from None
        raise InputError(f"{path} is not a safetensors file ({error})") from None
