"""Which paths a name may lead to. A process that answers for strangers narrows them; others reach all."""

import os
from collections.abc import Iterable
from pathlib import Path

from tensor_cast.errors import InputError

_folders: list[str] = []


class OutOfReachError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name!r:.80} is not among the uploaded `files`, and no other file is read")
        self.name = name


def confine_to(folders: Iterable[str | Path]) -> None:
    _folders[:] = [os.path.join(os.path.abspath(folder), "") for folder in folders]  # noqa: PTH100, PTH118


def is_within_reach(path: str | os.PathLike[str]) -> bool:
    """By its spelling alone, so that the answer tells nothing of what is on the disk."""
    if not _folders:
        return True
    text = os.fspath(path)
    whole = os.path.abspath(text)  # noqa: PTH100  # Path's keeps dots
    return (
        ".." not in Path(text).parts
        and "~" not in text
        and "\0" not in text
        and whole.startswith(tuple(_folders))
    )


def reached(path: str | os.PathLike[str]) -> Path:
    if not is_within_reach(path):
        raise OutOfReachError(Path(path).name)
    return Path(path)


def exists(path: str | os.PathLike[str]) -> bool:
    """Unlike Path's, it never raises, whatever the text."""
    return is_within_reach(path) and os.path.exists(path)  # noqa: PTH110


def identity(path: str, field: str) -> tuple[int, int]:
    """It changes whenever the file is written, and so keys a cache of its content."""
    try:
        status = reached(path).stat()
    except OSError as error:
        raise InputError(f"cannot read `{field}` {path}: {error.strerror}") from None
    return status.st_ino, status.st_mtime_ns
