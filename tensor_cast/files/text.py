"""Bytes and text in and out, with faults told in one line."""

import io
import os
import re
import shutil
import stat
import uuid
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TypeAlias

from tensor_cast.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]

MIB = 2**20
MAX_FILE_BYTES = 1024 * MIB
MAX_DEPTH = 32
"""Of YAML and JSON."""
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_LATIN_PAGES, _OTHER_PAGES = ["cp1252", "cp1250"], ["cp1251", "cp932", "gbk", "cp949", "cp950"]
# What Western text does not have: four bytes beyond ASCII in a row, or one that cp1252 hardly uses.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|[\x81\x83\x8d\x8f\x90\x9d]")
_NOT_LATIN = re.compile(rb"[\x80-\xff]{6}")


def read_bytes(path: FilePath, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size, max_bytes, path)
            return read_stream(file, max_bytes, path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def read_stream(stream: BinaryIO, max_bytes: int, source: object) -> bytes:
    """In pieces, since a pipe has no size, and one read would set aside all of `max_bytes`."""
    data = io.BytesIO()
    while piece := stream.read(MIB):
        data.write(piece)
        check_size(data.tell(), max_bytes, source)
    return data.getvalue()


def read_text(path: FilePath, max_bytes: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, max_bytes), path)


def decode(data: bytes, source: object) -> str:
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    with suppress(UnicodeDecodeError):
        if encoding := _guess_encoding(data):
            return data.decode(encoding).removeprefix("\ufeff")
    raise InputError(f"{source} is not text in a known encoding; save it as UTF-8")


def check_size(size_bytes: int, max_bytes: int, source: object) -> None:
    if size_bytes > max_bytes:
        raise InputError(f"{source} is larger than the limit of {max_bytes / MIB:g} MiB")


def _guess_encoding(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    if b"\0" in data:
        sample, encodings = data, _WIDE_ENCODINGS
    elif _NOT_WESTERN.search(data):
        # The detector goes by the letters of a language, so it needs many of them and nothing else.
        cells = (cell[0] for cell in re.finditer(rb"[^,;\t\r\n]+", data) if not cell[0].isascii())
        sample = b" ".join(list(islice(cells, 1000)) * 8)
        encodings = _OTHER_PAGES if _NOT_LATIN.search(sample) else _LATIN_PAGES + _OTHER_PAGES
    else:
        return "cp1252"  # which the detector would take for Central European, if short
    match = from_bytes(sample, cp_isolation=encodings, threshold=1).best()
    return None if match is None else match.encoding


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Readers find the old file or the whole new one, whatever interrupts the write."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = Path(path)
    try:
        if is_replaceable(target):
            _replace(Path(os.path.realpath(target)), data)
        else:
            target.write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def append_whole(path: FilePath, text: str) -> None:
    """All of the text or none of it: half a row would be read back as another number."""
    try:
        with Path(path).open("ab", buffering=0) as file:
            start, data = file.tell(), text.encode()
            try:
                while data:
                    data = data[file.write(data) :]
            except BaseException:
                file.truncate(start)
                if not start:
                    Path(path).unlink()
                raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def is_replaceable(path: Path) -> bool:
    """A pipe or a device is not. One look decides, since another process may be making the file."""
    try:
        return stat.S_ISREG(path.stat().st_mode)
    except (OSError, ValueError):  # whatever is wrong with the path, the write reports it
        return True


def _replace(target: Path, data: bytes) -> None:
    partial = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        partial.write_bytes(data)
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
