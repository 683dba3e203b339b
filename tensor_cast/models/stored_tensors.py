"""A tensor as the header of a checkpoint describes it."""

import math
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class StoredTensor:
    name: str
    dtype: str
    shape: tuple[int, ...]
    bytes: int
    file: Path | None = None
    """None for a tensor on a hub."""
    offset: int = 0

    @property
    def elements(self) -> int:
        return math.prod(self.shape)
