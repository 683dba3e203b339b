"""Requests as columns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.serving.core.arrivals import Arrivals
from tensor_cast.serving.core.config import KVLayout
from tensor_cast.serving.core.kv_cache import KVCache
from tensor_cast.workload.prefixes import NO_SPANS, Indices, Spans

Floats = NDArray[np.float64]
Lengths = NDArray[np.int32]


class Workload(NamedTuple):
    arrival_s: Floats
    """A later turn is sent no sooner after its session's start than this is."""
    input_len: Lengths
    output_len: Lengths
    prompt_len: Lengths
    """What the decoder prefills: the input and its images, or one token after an encoder."""
    parent: Indices
    """The row of the turn before, or -1."""
    think_s: Floats
    """From that turn's end."""
    prefix: Indices
    """The last of its spans, or -1 where requests share nothing."""
    adapter: Indices
    kind: NDArray[np.uint8]
    """Its class, in a mix."""
    spans: Spans

    @classmethod
    def of(cls, arrival_s: Floats, input_len: Lengths, output_len: Lengths, **columns: Any) -> "Workload":
        """By default the requests have nothing to do with one another."""
        count = len(arrival_s)
        none = np.full(count, -1, np.int32)
        zeros = np.zeros(count), none, np.zeros(count, np.int32), np.zeros(count, np.uint8)
        return cls(arrival_s, input_len, output_len, input_len, none, *zeros, NO_SPANS)._replace(**columns)

    @classmethod
    def joined(cls, parts: Sequence["Workload"]) -> "Workload":
        def shifted(columns: list[Indices], sizes: list[Indices]) -> Indices:
            offsets = np.cumsum([0, *map(len, sizes)], dtype=np.int32)
            return np.concatenate(
                [np.where(c < 0, c, c + by) for c, by in zip(columns, offsets, strict=False)]
            )

        if len(parts) == 1:
            return parts[0]
        whole: Any = {name: column(parts, name) for name in cls._fields[:-1]}
        parents, (above, ends, keys) = (
            [p.parent for p in parts],
            map(list, zip(*(p.spans for p in parts), strict=True)),
        )
        whole |= {"parent": shifted(parents, parents), "prefix": shifted([p.prefix for p in parts], ends)}
        return cls(**whole, spans=Spans(shifted(above, ends), np.concatenate(ends), np.concatenate(keys)))

    @property
    def has_sessions(self) -> bool:
        return bool(self.parent.max() >= 0)

    @property
    def shares_tokens(self) -> bool:
        return bool(self.prefix[0] >= 0)

    def head(self, count: int | None) -> "Workload":
        columns: Any = {name: getattr(self, name)[:count] for name in self._fields[:-1]}
        if count is not None:
            columns["parent"] = np.where(columns["parent"] < count, columns["parent"], np.int32(-1))
        return self._replace(**columns)

    def cached_tokens(
        self, capacity_tokens: float = 2**52, block_size: int = 1, rows: NDArray[np.intp] | None = None
    ) -> Lengths:
        """By row: what one cache of this size would find, if `rows` came in turn and each took no time."""
        rows = self.arrival_s.argsort(kind="stable") if rows is None else rows
        cache = KVCache(KVLayout(int(capacity_tokens), block_size, bytes_per_token=1))
        found = np.zeros(len(self.parent), np.int32)
        found[rows] = Arrivals(self, 0).cached_tokens(cache, rows.data)
        return found

    @property
    def best_hit_rate(self) -> float:
        return float(self.cached_tokens().sum() / self.prompt_len.sum()) if self.shares_tokens else 0.0


def column(parts: Sequence[Workload], name: str) -> NDArray[Any]:
    columns: list[NDArray[Any]] = [getattr(part, name) for part in parts]
    return np.concatenate(columns) if len(columns) > 1 else columns[0]
