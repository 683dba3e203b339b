"""Which requests share which tokens: a tree of spans, in which a prompt and its reply are one path."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int32]


class Spans(NamedTuple):
    parent: Indices
    """-1 for one that begins a prompt."""
    end: Indices
    """Tokens from the start of the prompt."""
    key: NDArray[np.int64]
    """Spans of two workloads are the same if their keys are, and those of their parents."""

    @classmethod
    def of(cls, parent: Any, end: Any, key: Any) -> "Spans":
        return cls(np.array(parent, np.int32), np.array(end, np.int32), np.array(key, np.int64))


NO_SPANS = Spans.of([-1], [0], [0])


def hashed_spans(
    hash_ids: NDArray[np.uint64], counts: NDArray[Any], block_tokens: int
) -> tuple[Spans, Indices]:
    """From so many ids of each prompt in turn: the spans, and each prompt's last one, or -1."""
    starts = np.cumsum(counts) - counts
    first = np.repeat(starts, counts)
    depth = np.arange(hash_ids.size) - first
    # An id counts only after the same ids, so a block is known by a sum over those up to it.
    sums = np.cumsum(_scrambled(_scrambled(hash_ids) + depth.astype(np.uint64)))
    sums -= np.append(np.uint64(0), sums)[first]
    _, block, prompts = np.unique(sums, return_inverse=True, return_counts=True)
    # A span lasts for as long as the same prompts go on together.
    is_last = np.append((np.diff(prompts[block]) != 0) | (depth[1:] == 0), True)[: hash_ids.size]
    lasts = np.flatnonzero(is_last)
    _, sample, span = np.unique(block[lasts], return_index=True, return_inverse=True)
    follows = np.append(False, np.diff(first[lasts]) == 0)[: lasts.size]
    parent = np.where(follows, np.roll(span, 1), -1)[sample]
    deepest = np.full(counts.size, -1, np.int32)
    deepest[counts > 0] = span[np.searchsorted(lasts, (starts + counts - 1)[counts > 0])]
    return Spans.of(parent, (depth[lasts[sample]] + 1) * block_tokens, np.arange(sample.size)), deepest


def with_own_spans(
    shared: Spans,
    deepest: Indices,
    parent: Indices,
    reused_len: Indices,
    total_len: Indices,
    first_row: int = 0,
) -> tuple[Spans, Indices]:
    """Gives each request a span for the rest of its tokens, and returns the tree with each request's span.

    That follows its `deepest` shared span or, where it has none, `reused_len` tokens of its parent's path.
    """
    own = np.arange(len(parent), dtype=np.int32) + len(shared.end)
    inherits = (deepest < 0) & (reused_len > 0)
    above = np.append(shared.parent, np.where(inherits, own[parent], deepest))
    ends = np.append(shared.end, total_len)
    keys = np.append(shared.key, -1 - first_row - np.arange(len(own)))
    if (partial := np.flatnonzero(inherits & (reused_len < total_len[parent]))).size:
        above_of, end_of = above.tolist(), ends.tolist()
        for row in partial[np.argsort(turn_numbers(parent)[partial], kind="stable")].tolist():
            above_of[own[row]] = _cut(above_of, end_of, int(own[parent[row]]), int(reused_len[row]))
        above, ends, keys = np.array(above_of), np.array(end_of), np.arange(len(end_of))
    return Spans.of(above, ends, keys), own


def summed_from_first_turn(parent: Indices, values: NDArray[Any]) -> NDArray[Any]:
    """Over each request and those that it follows. In a cycle the sums have no meaning."""
    sums, ahead = values.copy(), parent.copy()
    for _ in range(len(parent).bit_length()):
        if not (rows := np.flatnonzero(ahead >= 0)).size:
            break
        sums[rows] += sums[ahead[rows]]
        ahead[rows] = ahead[ahead[rows]]
    return sums


def turn_numbers(parent: Indices) -> NDArray[np.int64]:
    """From 1. In or after a cycle, above the number of requests."""
    return summed_from_first_turn(parent, np.ones(len(parent), np.int64))


def first_turns(parent: Indices) -> NDArray[np.int64]:
    """The row that begins each request's session."""
    return summed_from_first_turn(parent, np.where(parent < 0, np.arange(len(parent)), 0))


def _cut(above: list[int], ends: list[int], span: int, tokens: int) -> int:
    """The span of a path that ends after so many tokens, which is made if they end inside one."""
    while above[span] >= 0 and ends[above[span]] >= tokens:
        span = above[span]
    if ends[span] == tokens:
        return span
    above.append(above[span])
    ends.append(tokens)
    above[span] = len(ends) - 1
    return above[span]


def _scrambled(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's finaliser."""
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return (values ^ (values >> np.uint64(31))) + np.uint64(0x9E3779B97F4A7C15)
