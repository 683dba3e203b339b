"""Bytes and text in and out, with faults told in one line."""

import shutil
import uuid
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from tensor_cast.errors import InputError

FilePath: TypeAlias = str | PathLike[str]

MIB = 2**20
MAX_FILE_BYTES = 1024 * MIB
# Offered every code page, the detector takes short Western text for Baltic or Central European.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_bytes(path: FilePath, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > max_bytes:
        raise InputError(f"{path} is larger than the limit of {max_bytes / MIB:g} MiB")
    return data


def read_text(path: FilePath, max_bytes: int = MAX_FILE_BYTES) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(read_bytes(path, max_bytes), cp_isolation=ENCODINGS, threshold=1).best()
    if match is None:
        raise InputError(f"{path} is not text in a known encoding; save it as UTF-8")
    return str(match)


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Readers find the old file or the whole new one, whatever interrupts the write."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device must not be replaced
        else:
            _replace(target.resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    partial = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        partial.write_bytes(data)
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
