"""Which files a name may lead to, and what has been read from them.

The library's catalog reaches every file. A process that answers for strangers uses a narrow one for each
request, and what that has read goes with it.
"""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, ClassVar, TypeVar, cast

from tensor_cast.errors import InputError, blaming_by_default

MOST_REMEMBERED = 256
_T = TypeVar("_T")
_on_read: ContextVar[Callable[[Path], None] | None] = ContextVar("on_read", default=None)


class OutOfReachError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name!r:.80} is not among the uploaded `files`, and no other file is read")
        self.name = name


class Catalog:
    current: ClassVar["Catalog"]
    """It is the whole process's, so that a thread which a question starts is confined too."""

    def __init__(self, folders: Iterable[str | Path] | None = None, allows_hub: bool = True) -> None:
        """With `folders`, no file outside them is read."""
        self.allows_hub = allows_hub
        self._prefixes = None
        if folders is not None:
            self._prefixes = tuple(f"{_absolute(folder).removesuffix(os.sep)}{os.sep}" for folder in folders)
        self._remembered = lru_cache(MOST_REMEMBERED)(_read)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        earlier, Catalog.current = Catalog.current, self
        try:
            yield
        finally:
            Catalog.current = earlier

    def reaches(self, path: str | os.PathLike[str]) -> bool:
        """It goes by the spelling alone, so that the answer tells nothing of what is on the disk."""
        if self._prefixes is None:
            return True
        text = os.fspath(path)
        is_plain = ".." not in Path(text).parts and "~" not in text and "\0" not in text
        return is_plain and _absolute(text).startswith(self._prefixes)

    def path(self, path: str | os.PathLike[str]) -> Path:
        """Return the path if it may be read, and refuse it otherwise."""
        if not self.reaches(path):
            raise OutOfReachError(Path(path).name)
        return Path(path)

    def open(self, path: str | os.PathLike[str]) -> BinaryIO:
        reached = self.path(path)
        if on_read := _on_read.get():
            on_read(reached)
        return reached.open("rb")

    def exists(self, path: str | os.PathLike[str]) -> bool:
        """Unlike Path's, it never raises, whatever the text."""
        return self.reaches(path) and os.path.exists(path)  # noqa: PTH110

    def status(self, field: str, file: str | Path) -> os.stat_result:
        """Return the status of a file that `field` names, and refuse one that is not there."""
        path = self.path(file)
        try:
            return path.stat()
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise InputError(f"cannot read {file!s:.200}: {reason}", field) from None

    def load(
        self, field: str, files: Iterable[str | Path], read: Callable[..., _T], *arguments: Hashable
    ) -> _T:
        """Return `read(*arguments)`, which is remembered until one of the files of `field` changes."""
        versions = []
        for file in files:
            status = self.status(field, file)
            versions.append((status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size))
        with blaming_by_default(field):
            return cast(_T, self._remembered(read, arguments, tuple(versions)))


@contextmanager
def watching_reads(on_read: Callable[[Path], None]) -> Iterator[None]:
    """Call `on_read` with each file that this thread is about to read."""
    token = _on_read.set(on_read)
    try:
        yield
    finally:
        _on_read.reset(token)


def _read(read: Callable[..., Any], arguments: tuple[Hashable, ...], _versions: Hashable) -> Any:
    return read(*arguments)


def _absolute(path: str | Path) -> str:
    return os.path.abspath(path)  # noqa: PTH100  # Path's keeps dots


Catalog.current = Catalog()
