"""The headers of safetensors checkpoints: every tensor's name, type and size, and none of its data."""

from pathlib import Path
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files import read_text
from tensor_cast.files.json import parse_json
from tensor_cast.models.gguf_files import gguf_files, read_gguf
from tensor_cast.models.hub import hub_errors, is_on_huggingface
from tensor_cast.models.source import check_model_id, is_local, parse_config
from tensor_cast.models.stored_tensors import StoredTensor

MAX_HEADER_BYTES = 100_000_000
MAX_DIMENSIONS = 64
_HUB_FILES = ("model.safetensors", "model.safetensors.index.json")
_PICKLES = (".bin", ".pt", ".pth", ".ckpt", ".pkl")


def dtype_bits(dtype: str) -> int | None:
    """From the name, as in F8_E4M3 or BF16, so that types newer than this code work too."""
    digits = dtype.partition("_")[0].lstrip("BFIUC")
    return 8 if dtype == "BOOL" else int(digits) if digits.isdecimal() else None


def read_checkpoint(checkpoint: str) -> list[StoredTensor]:
    """`checkpoint` is a file, a shard index, a folder or a hub id."""
    if not is_local(checkpoint):
        if checkpoint.endswith((".safetensors", ".gguf")):
            raise InputError(f"{checkpoint} does not exist")
        check_model_id(checkpoint)
        return _read_from_hub(checkpoint)
    path = Path(checkpoint).expanduser()
    if parts := gguf_files(path):
        return list(read_gguf(parts).tensors)
    files = shards(path) if path.is_dir() else _indexed(path) if path.suffix == ".json" else [path]
    if not files:
        raise InputError(f"{path} has no .safetensors or .gguf file")
    return [tensor for file in files for tensor in read_header(file)]


def shards(folder: Path) -> list[Path]:
    """The index decides where there is one: folders often hold a second copy under other names."""
    indexes = sorted(folder.glob("*.safetensors.index.json"), key=lambda path: len(path.name))
    return _indexed(indexes[0]) if indexes else sorted(folder.glob("*.safetensors"))


def read_header(path: Path) -> list[StoredTensor]:
    if path.suffix in _PICKLES:
        raise InputError(f"{path} is a pickle, which can run code when read; convert it to safetensors")
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            prefix = file.read(8)
            length = int.from_bytes(prefix, "little")
            if prefix == b"version ":
                raise ValueError("it is a Git LFS pointer; run `git lfs pull`")
            if length > MAX_HEADER_BYTES:
                raise ValueError(
                    f"it does not start with a header length of up to {MAX_HEADER_BYTES:,} bytes"
                )
            if 8 + length > size:
                raise ValueError(f"it is truncated: {size:,} bytes do not hold its header")
            header = parse_json(file.read(length).decode(errors="replace"), "its header")
        if not isinstance(header, dict):
            raise ValueError("its header is not a JSON object")
        header.pop("__metadata__", None)
        tensors = [_entry(name, entry, path, 8 + length) for name, entry in header.items()]
        _check_coverage(tensors, 8 + length, size)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path} is not a valid safetensors file: {error}") from None
    return tensors


def _entry(name: str, entry: Any, path: Path, data_start: int) -> StoredTensor:
    match entry:
        case {"dtype": str(dtype), "shape": list(shape), "data_offsets": [int(begin), int(end)]} if (
            0 <= begin <= end < 2**64
            and len(shape) <= MAX_DIMENSIONS
            and all(type(dim) is int and 0 <= dim < 2**64 for dim in shape)
        ):
            tensor = StoredTensor(name, dtype, tuple(shape), end - begin, path, data_start + begin)
        case _:
            raise ValueError(
                f"{name!r} needs a dtype, a shape of up to {MAX_DIMENSIONS} sizes and two data offsets"
            )
    bits = dtype_bits(dtype)
    if bits and tensor.elements * bits != tensor.bytes * 8:
        raise ValueError(f"{name!r} has {tensor.bytes:,} bytes, which is not {dtype} of shape {shape}")
    return tensor


def _check_coverage(tensors: list[StoredTensor], position: int, size: int) -> None:
    for tensor in sorted(tensors, key=lambda tensor: (tensor.offset, tensor.bytes)):
        if tensor.offset != position:
            raise ValueError(f"{tensor.name!r} overlaps another tensor or follows a gap")
        position += tensor.bytes
    if position != size:
        fault = "is truncated" if position > size else "has data that no tensor owns"
        raise ValueError(f"it {fault}: the header describes {position:,} bytes and the file has {size:,}")


def _indexed(index: Path) -> list[Path]:
    weight_map = parse_config(read_text(index, MAX_HEADER_BYTES), index).get("weight_map")
    if not isinstance(weight_map, dict) or not all(isinstance(name, str) for name in weight_map.values()):
        raise InputError(f"{index} is not a shard index: it needs a weight_map from tensor to file")
    return [index.parent / name for name in sorted(set(weight_map.values()))]


def _read_from_hub(model_id: str) -> list[StoredTensor]:
    from huggingface_hub import get_safetensors_metadata

    with hub_errors(model_id):
        if not any(is_on_huggingface(model_id, name) for name in _HUB_FILES):
            raise InputError(f"{model_id} does not exist on huggingface, or has no {_HUB_FILES[0]}")
        files = get_safetensors_metadata(model_id).files_metadata
    return [
        StoredTensor(name, info.dtype, tuple(info.shape), info.data_offsets[1] - info.data_offsets[0])
        for _, file in sorted(files.items())
        for name, info in file.tensors.items()
    ]
