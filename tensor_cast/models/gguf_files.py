"""The headers of GGUF files: a model's settings and each tensor's type, and none of its data."""

import re
import struct
from pathlib import Path
from typing import Any, NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.models.stored_tensors import StoredTensor

_PART = re.compile(r"(.+)-(\d{5})-of-(\d{5})\.gguf", re.IGNORECASE)
_LONGEST_READ_ARRAY = 4096
"""Settings have at most an entry for each layer. Longer arrays are the tokenizer's."""


class GgufHeader(NamedTuple):
    settings: dict[str, Any]
    tensors: tuple[StoredTensor, ...]
    """Their shapes have the outermost size first, as in PyTorch."""


def gguf_files(path: Path) -> list[Path]:
    """Return all the parts of the GGUF model that a file or a folder stands for, or none if it is no such."""
    if path.is_dir():
        if any(path.glob("*.json")) and ((path / "config.json").exists() or not any(path.glob("*.gguf"))):
            return []
        files = (file for file in sorted(path.glob("*.gguf")) if "mmproj" not in file.name.lower())
        models = list(dict.fromkeys(_parts(file)[0] for file in files))
        if len(models) > 1:
            raise InputError(f"{path} holds {len(models)} GGUF models; name one, such as {models[0]}")
        return _parts(models[0]) if models else []
    return _parts(path) if path.suffix.lower() == ".gguf" or _starts_as_gguf(path) else []


def read_gguf(files: list[Path]) -> GgufHeader:
    if missing := [file for file in files if not file.exists()]:
        raise InputError(f"{missing[0]} is missing, and a split model needs all its {len(files)} parts")
    first, *others = map(_read_file, files)
    tensors = tuple(tensor for part in (first, *others) for tensor in part.tensors)
    if first.settings.get("split.tensors.count", len(tensors)) != len(tensors):
        raise InputError(
            f"{files[0]} is a part of a split model, and the others are not beside it under names that end "
            "as in -00001-of-00003.gguf"
        )
    return GgufHeader(first.settings, tensors)


def _starts_as_gguf(path: Path) -> bool:
    """Ollama's files have no suffix."""
    if path.suffix or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"GGUF"


def _parts(path: Path) -> list[Path]:
    if not (found := _PART.fullmatch(path.name)):
        return [path]
    stem, _, count = found.groups()
    numbers = range(1, max(1, int(count)) + 1)
    return [path.with_name(f"{stem}-{number:05}-of-{count}{path.suffix}") for number in numbers]


def _read_file(path: Path) -> GgufHeader:
    try:
        with path.open("rb") as file:
            start = file.read(8)
        if start == b"version ":
            raise ValueError("it is a Git LFS pointer; run `git lfs pull`")
        if not start.startswith(b"GGUF"):
            raise ValueError("it does not start with the letters GGUF")
        reader = _header_reader(path)
        settings = {name: field.contents() for name, field in reader.fields.items()}
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, LookupError, OverflowError, RecursionError, struct.error) as error:
        is_cut = isinstance(error, IndexError | struct.error) or re.search(
            "reshape|divisor|multiple|unpack", str(error)
        )
        reason = "it is truncated or damaged; download it again" if is_cut else f"{error!s:.200}"
        raise InputError(f"{path} is not a valid GGUF file: {reason}") from None
    tensors = (
        StoredTensor(
            each.name,
            each.tensor_type.name,
            tuple(reversed(each.shape.tolist())),
            each.n_bytes,
            path,
            each.data_offset,
        )
        for each in reader.tensors
    )
    return GgufHeader(settings, tuple(tensors))


def _header_reader(path: Path) -> Any:
    from gguf import GGUFReader, GGUFValueType  # which takes a fifth of a second

    class HeaderReader(GGUFReader):
        def _get_field_parts(self, orig_offs: int, raw_type: int) -> Any:
            """Step over the tokenizer's arrays, which the package takes many seconds to read."""
            if raw_type != GGUFValueType.ARRAY:
                return super()._get_field_parts(orig_offs, raw_type)
            order, data = "<>"[self.endianess], self.data.data
            item_type, count = struct.unpack_from(f"{order}IQ", data, orig_offs)
            if count <= _LONGEST_READ_ARRAY:
                return super()._get_field_parts(orig_offs, raw_type)
            end = orig_offs + 12
            if count > len(data) - end:
                raise IndexError(count)
            if item_type == GGUFValueType.STRING:
                length_at = struct.Struct(f"{order}Q").unpack_from
                for _ in range(count):
                    end += 8 + length_at(data, end)[0]
            else:
                end += count * self.gguf_scalar_to_np[GGUFValueType(item_type)]().nbytes
            return end - orig_offs, [], [], []

    return HeaderReader(path)
