"""The work of operators that do not stream through their tensors once: lookups, scatters, sorts and FFTs.

The rules follow the algorithms of GPU libraries, and apply to a program that is traced as it is written.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor

SECTOR_BYTES = 32
"""Memory moves at least this much for a value, however small."""
BLOCK_VALUES = 4096
"""One compute unit sorts or transforms a row of this length in its own memory, in a single pass."""
NEARBY_BYTES = 2**20
"""Accesses that fall within this span share their sectors in the cache."""
INDEX_BYTES = 8

Arguments = Mapping[str, Any]
"""By their names in the operator's schema, with fake tensors."""


class Work(NamedTuple):
    bytes_moved: float
    flops: float = 0
    kernels: int = 1

    def then(self, other: "Work") -> "Work":
        return Work(
            self.bytes_moved + other.bytes_moved, self.flops + other.flops, self.kernels + other.kernels
        )


class _Places(NamedTuple):
    """What an index picks out of a tensor: so many `runs` of neighbouring values, within `span_bytes`."""

    runs: int
    run_bytes: int
    span_bytes: int
    index_bytes: int

    @property
    def useful_bytes(self) -> int:
        return self.runs * self.run_bytes

    @property
    def touched_bytes(self) -> int:
        if self.span_bytes <= NEARBY_BYTES:
            return self.useful_bytes
        return self.runs * SECTOR_BYTES * math.ceil(self.run_bytes / SECTOR_BYTES)


def work_of(function: str, arguments: Arguments, results: list[Tensor]) -> Work | None:
    """Return None for an operator that has no rule here, or whose sizes only the data knows."""
    tensors = [*results, *(value for value in arguments.values() if isinstance(value, Tensor))]
    if function not in _RULES or not all(type(size) is int for each in tensors for size in each.shape):
        return None
    return _RULES[function](arguments, results[0])


def _rows(table_rows: int, width: int, value_bytes: int, indices: Tensor) -> _Places:
    row_bytes = width * value_bytes
    return _Places(indices.numel(), row_bytes, table_rows * row_bytes, indices.nbytes)


def _slices(arguments: Arguments) -> _Places:
    """Each index picks a whole slice along one dimension, as in `index_select`."""
    source, index = torch.atleast_1d(arguments["self"]), arguments["index"]
    dim = arguments["dim"] % source.ndim
    run_bytes = math.prod(source.shape[dim + 1 :]) * source.itemsize
    count = math.prod(source.shape[:dim]) * index.numel()
    return _Places(count, run_bytes, source.shape[dim] * run_bytes, index.nbytes)


def _values(arguments: Arguments) -> _Places:
    """Each index picks one value, as in `gather`. An index that is expanded picks its neighbours too."""
    source, index = arguments["self"], arguments["index"]
    dim = arguments["dim"] % max(1, source.ndim) if "dim" in arguments else 0
    run = 1
    for size, stride in reversed(list(zip(index.shape, index.stride(), strict=True))[dim + 1 :]):
        if stride:
            break
        run *= size
    stored = math.prod(size for size, stride in zip(index.shape, index.stride(), strict=True) if stride)
    span_bytes = math.prod(source.shape[dim:]) * source.itemsize
    return _Places(index.numel() // max(1, run), run * source.itemsize, span_bytes, stored * index.itemsize)


def _subscripts(arguments: Arguments) -> _Places | None:
    """Of `tensor[indices]`. What a mask picks is known only to the data."""
    source = arguments["self"]
    given = {dim: index for dim, index in enumerate(arguments["indices"]) if index is not None}
    if any(index.dtype in (torch.bool, torch.uint8) for index in given.values()):
        return None
    if not all(type(size) is int for index in given.values() for size in index.shape):
        return None
    picks = math.prod(torch.broadcast_shapes(*(index.shape for index in given.values())))
    whole = math.prod(size for dim, size in enumerate(source.shape[: max(given)]) if dim not in given)
    return _Places(
        picks * whole,
        math.prod(source.shape[max(given) + 1 :]) * source.itemsize,
        math.prod(source.shape[min(given) :]) * source.itemsize,
        sum(index.nbytes for index in given.values()),
    )


_Finder = Callable[[Arguments], _Places | None]
_Rule = Callable[[Arguments, Tensor], Work | None]


def _gather(find: _Finder) -> _Rule:
    def rule(arguments: Arguments, output: Tensor) -> Work | None:
        places = find(arguments)
        if places is None or places.touched_bytes == places.useful_bytes:
            return None  # it streams like a copy, and can fuse
        return Work(places.index_bytes + places.touched_bytes + output.nbytes)

    return rule


def _scatter(find: _Finder, always_adds: bool = False) -> _Rule:
    def rule(arguments: Arguments, output: Tensor) -> Work | None:
        if (places := find(arguments)) is None:
            return None
        adds = always_adds or bool(arguments.get("accumulate") or arguments.get("reduce"))
        # A sum reads its place first, and so does a write to a part of a sector.
        passes = 2 if adds or places.touched_bytes > places.useful_bytes else 1
        names = ("src", "source", "values")
        values = [arguments[name] for name in names if isinstance(arguments.get(name), Tensor)]
        read_bytes = min(places.useful_bytes, sum(each.nbytes for each in values))
        flops = places.useful_bytes / output.itemsize if adds else 0
        work = Work(places.index_bytes + read_bytes + passes * places.touched_bytes, flops)
        return work if arguments["in_place"] else Work(2 * output.nbytes).then(work)

    return rule


def _looked_up(arguments: Arguments) -> _Places:
    table = arguments["weight"]
    return _rows(table.shape[0], table.shape[1], table.itemsize, arguments["indices"])


def _embedding_bag(arguments: Arguments, output: Tensor) -> Work:
    places, scales = _looked_up(arguments), arguments.get("per_sample_weights")
    read_bytes = places.index_bytes + arguments["offsets"].nbytes + (0 if scales is None else scales.nbytes)
    return Work(read_bytes + places.touched_bytes + output.nbytes, places.useful_bytes / output.itemsize)


def _table_gradient(arguments: Arguments, output: Tensor) -> Work:
    """A dense gradient is a table of zeros, to which the rows are added in the order of their indices."""
    indices = arguments["indices"]
    places = _rows(arguments["num_weights"], output.shape[1], output.itemsize, indices)
    if arguments.get("sparse"):
        return Work(places.index_bytes + 2 * places.useful_bytes)
    adding = Work(places.useful_bytes + 2 * places.touched_bytes, places.useful_bytes / output.itemsize)
    return Work(output.nbytes).then(_sorting(1, indices.numel(), indices.itemsize)).then(adding)


def _sorting(rows: int, length: int, key_bytes: int) -> Work:
    """A radix sort counts its digits, and then moves each key with its index once for each byte of a key."""
    values, pair_bytes = rows * length, key_bytes + INDEX_BYTES
    comparisons = values * math.log2(max(2, length))
    if length <= BLOCK_VALUES:
        return Work(values * (key_bytes + pair_bytes), comparisons)
    # Several rows are sorted as one, and then again by their row's number.
    passes = key_bytes + math.ceil(math.log2(max(1, rows)) / 8)
    return Work(values * (pair_bytes + passes * 2 * pair_bytes), comparisons, 1 + passes)


def _rows_along(tensor: Tensor, dim: int) -> tuple[int, int]:
    length = tensor.shape[dim] if tensor.ndim else 1
    return tensor.numel() // max(1, length), length


def _sort(arguments: Arguments, output: Tensor) -> Work:
    keys = arguments["self"]
    return _sorting(*_rows_along(keys, arguments.get("dim", -1)), keys.itemsize)


def _top_k(arguments: Arguments, output: Tensor) -> Work:
    """A radix select reads the keys once for each of their bytes, and once more to collect the best."""
    keys = arguments["self"]
    rows, length = _rows_along(keys, arguments.get("dim", -1))
    reads = 1 if length <= BLOCK_VALUES else keys.itemsize + 1
    chosen_bytes = output.numel() * (keys.itemsize + INDEX_BYTES)
    selecting = Work(reads * keys.nbytes + chosen_bytes, keys.numel() * (keys.itemsize + 1), reads)
    if arguments.get("sorted", True) and arguments["k"] > 1:
        return selecting.then(_sorting(rows, arguments["k"], keys.itemsize))
    return selecting


def _fft(arguments: Arguments, output: Tensor) -> Work:
    """It takes 5 N log2 N operations, or half as many on real values, and a pass for each block of stages."""
    signal = arguments["self"]
    lengths = [max(signal.shape[dim], output.shape[dim], 2) for dim in arguments["dim"]]
    passes = sum(math.ceil(math.log2(length) / math.log2(BLOCK_VALUES)) for length in lengths)
    factor = 5 if signal.is_complex() and output.is_complex() else 2.5
    flops = factor * max(signal.numel(), output.numel()) * sum(map(math.log2, lengths))
    return Work(passes * (signal.nbytes + output.nbytes), flops, max(1, passes))


def _search(arguments: Arguments, output: Tensor) -> Work:
    """The first halvings of a binary search stay in the cache, and each further one reads a sector."""
    ordered = arguments.get("sorted_sequence", arguments.get("boundaries"))
    length = max(2, ordered.shape[-1])
    misses = max(0, math.log2(length * ordered.itemsize / NEARBY_BYTES))
    value_bytes = ordered.itemsize + output.itemsize + misses * SECTOR_BYTES
    return Work(output.numel() * value_bytes, output.numel() * math.log2(length))


def _likelihood(arguments: Arguments, output: Tensor) -> Work:
    """The loss reads one value of each row."""
    target = arguments["target"]
    return Work(target.nbytes + target.numel() * SECTOR_BYTES + output.nbytes, target.numel())


_RULES: dict[str, _Rule] = {
    **dict.fromkeys(["gather", "take"], _gather(_values)),
    **dict.fromkeys(["index", "_unsafe_index"], _gather(_subscripts)),
    "index_select": _gather(_slices),
    "embedding": _gather(_looked_up),
    **dict.fromkeys(["_embedding_bag", "_embedding_bag_forward_only"], _embedding_bag),
    **dict.fromkeys(
        ["embedding_dense_backward", "_embedding_bag_backward", "_embedding_bag_dense_backward"],
        _table_gradient,
    ),
    "scatter": _scatter(_values),
    **dict.fromkeys(["scatter_add", "scatter_reduce"], _scatter(_values, always_adds=True)),
    **dict.fromkeys(["index_copy", "index_fill"], _scatter(_slices)),
    **dict.fromkeys(["index_add", "index_reduce"], _scatter(_slices, always_adds=True)),
    **dict.fromkeys(["index_put", "_index_put_impl"], _scatter(_subscripts)),
    "sort": _sort,
    **dict.fromkeys(["searchsorted", "bucketize"], _search),
    **dict.fromkeys(["topk", "kthvalue"], _top_k),
    **dict.fromkeys(["_fft_c2c", "_fft_r2c", "_fft_c2r"], _fft),
    **dict.fromkeys(["nll_loss_forward", "nll_loss2d_forward"], _likelihood),
}
