"""A list that lives in a temporary file, for more rows than memory should hold."""

import pickle
from array import array
from collections.abc import Iterable, Sequence
from tempfile import SpooledTemporaryFile
from typing import Any, TypeVar

from tensor_cast.files.text import MIB

_T = TypeVar("_T")


class Spool(Sequence[_T]):
    def __init__(self, items: Iterable[_T]) -> None:
        self._file = SpooledTemporaryFile(16 * MIB)  # noqa: SIM115  # closed with the list
        self._offsets = array("q")
        for item in items:
            self._offsets.append(self._file.tell())
            pickle.dump(item, self._file)

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        self._file.seek(self._offsets[index])
        return pickle.load(self._file)

    def __del__(self) -> None:
        self._file.close()
