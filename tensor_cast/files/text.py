"""Bytes and text in and out, with faults told in one line."""

import codecs
import io
import json
import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]
Content: TypeAlias = bytes | str | Iterable[str]

MIB = 2**20
MAX_FILE_BYTES = 1024 * MIB
MAX_DEPTH = 32
"""Of YAML and JSON."""


def read_bytes(path: FilePath, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    try:
        with Catalog.current.open(path) as file:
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


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Excel saves CSV in this code page."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def decode(data: bytes, source: object) -> str:
    text = data.decode(json.detect_encoding(data), errors="windows-1252")
    if "\0" in text:
        raise InputError(f"{source} is not a text file")
    return text


def check_size(size_bytes: int, max_bytes: int, source: object) -> None:
    if size_bytes > max_bytes:
        raise InputError(f"{source} is larger than the limit of {max_bytes / MIB:g} MiB")


def write_atomically(path: FilePath, content: Content) -> None:
    """Readers find the old file or the whole new one, whatever interrupts the write."""
    write_together({path: content})


def write_together(contents: Mapping[FilePath, Content]) -> None:
    """Replaces all of the files, or leaves all of them as they were.

    Every new file is written in full before any takes its place.
    """
    with ExitStack() as temporaries, ExitStack() as undo:
        written = []
        for path, content in contents.items():
            with naming_write_faults(path):
                if is_replaceable(Path(path)):
                    target = Path(os.path.realpath(path))
                    partial = temporaries.enter_context(_temporary_beside(target))
                    _write(partial, content)
                    if target.exists():
                        shutil.copymode(target, partial)
                    written.append((path, partial, target))
                else:
                    _write(Path(path), content)
        for number, (path, partial, target) in enumerate(written, 1):
            with naming_write_faults(path):
                if number == len(written):  # nothing can fail after the last, so it needs no way back
                    partial.replace(target)
                elif target.exists():
                    old = temporaries.enter_context(_temporary_beside(target))
                    shutil.copy2(target, old)
                    partial.replace(target)
                    undo.callback(old.replace, target)
                else:
                    partial.replace(target)
                    undo.callback(target.unlink)
        undo.pop_all()


def append_whole(path: FilePath, text: str) -> None:
    """All of the text or none of it: half a row would be read back as another number."""
    with naming_write_faults(path), Path(path).open("ab", buffering=0) as file:
        start, data = file.tell(), text.encode()
        try:
            while data:
                data = data[file.write(data) :]
        except BaseException:
            file.truncate(start)
            if not start:
                Path(path).unlink()
            raise


def is_replaceable(path: Path) -> bool:
    """A pipe or a device is not. One look decides, since another process may be making the file."""
    try:
        return stat.S_ISREG(path.stat().st_mode)
    except (OSError, ValueError):  # whatever is wrong with the path, the write reports it
        return True


def _write(path: Path, content: Content) -> None:
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines([content] if isinstance(content, str) else content)


@contextmanager
def _temporary_beside(target: Path) -> Iterator[Path]:
    path = target.with_name(f".{os.urandom(16).hex()}.tmp")
    try:
        yield path
    finally:
        with suppress(OSError):  # it has taken its target's place, or could not be made
            path.unlink()


@contextmanager
def naming_write_faults(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
