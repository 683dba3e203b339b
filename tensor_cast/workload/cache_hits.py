"""What one cache finds of each prompt of a log, in a time that does not grow with the square of a session.

The cache walks a request's whole path of spans, and each turn of a session makes that one longer. So deep
paths are rewritten as short ones, on which a cache that keeps single tokens does exactly the same.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tensor_cast.workload.prefixes import Spans, first_turns, turn_numbers
from tensor_cast.workload.requests import Lengths, Workload

DEEP_SPANS = 64
"""A shorter path is quicker to walk than to rewrite."""


class CacheHits:
    """Requests come in the order of their arrival, and take no time."""

    def __init__(self, workload: Workload) -> None:
        self._tokens = workload.prompt_len + workload.output_len - 1
        self._prompt_len = workload.prompt_len
        order = workload.arrival_s.argsort(kind="stable")
        self._visits, self._request, self._is_lookup = _with_tails_apart(workload, order)

    def cached_tokens(self, capacity_tokens: float = 2**52) -> Lengths:
        """By request. One that is larger than the cache passes it by."""
        rows = np.flatnonzero(self._tokens[self._request] <= capacity_tokens)
        found = np.zeros(len(self._tokens), np.int32)
        found[self._request[self._is_lookup]] = self._visits.cached_tokens(capacity_tokens, 1, rows)[
            self._is_lookup
        ]
        return np.minimum(found, self._prompt_len - 1)


def _with_tails_apart(
    workload: Workload, order: NDArray[np.intp]
) -> tuple[Workload, NDArray[Any], NDArray[Any]]:
    """Visits to the cache in their order, with the request of each and whether it is that one's look-up.

    A tail is a request's last span if no other reuses it, as when a reply is dropped from the next prompt. It
    only takes room, so it becomes a prompt of its own. A visit to the rest before it finds the hit, and one
    after it makes the rest outlive it.
    """
    above, ends = workload.spans.parent, workload.spans.end
    own, depth = workload.prefix[order], turn_numbers(above)
    has_tail = (depth[own] > DEEP_SPANS) & ~np.isin(own, above)
    counts = np.where(has_tail, 3, 1)
    request = np.repeat(order, counts)
    step = np.arange(len(request)) - np.repeat(np.cumsum(counts) - counts, counts)
    is_split, span = np.repeat(has_tail, counts), workload.prefix[request]
    is_tail, is_rest = is_split & (step == 1), is_split & (step != 1)

    # A visit holds all but the last token of its prompt and its output.
    rest_len = ends[above[span]]
    prompt_len = np.where(is_rest, rest_len + 1, workload.prompt_len[request])
    output_len = np.where(is_split, 0, workload.output_len[request])
    prompt_len[is_tail] = (ends[span] - rest_len)[is_tail]
    span = np.where(is_rest, above[span], span)
    above = above.copy()
    above[own[has_tail]] = -1
    spans = Spans.of(above, ends, np.arange(len(ends)))
    if depth.max() > DEEP_SPANS:
        spans, span = _with_chains_joined(spans, span)
    visits = Workload.of(np.zeros(len(request)), prompt_len, output_len, prefix=span, spans=spans)
    return visits, request, step == 0


def _with_chains_joined(spans: Spans, visited: NDArray[Any]) -> tuple[Spans, NDArray[Any]]:
    """A span becomes the start of its only child, if the visits that end in it precede those that go on."""
    above, count, turns = spans.parent, len(spans.end), np.arange(len(visited))
    last_to_end, first_to_reach = np.full(count, -1), np.full(count + 1, len(visited))
    np.maximum.at(last_to_end, visited, turns)
    np.minimum.at(first_to_reach, visited, turns)
    firsts, parents = first_to_reach.tolist(), above.tolist()
    for span in np.argsort(-turn_numbers(above)).tolist():
        firsts[parents[span]] = min(firsts[parents[span]], firsts[span])

    is_only_child = (above >= 0) & (np.bincount(above + 1)[above + 1] == 1)
    joins = is_only_child & (last_to_end[above] < np.array(firsts[:count]))
    next_in_chain = np.full(count, -1, np.int32)
    next_in_chain[above[joins]] = np.flatnonzero(joins)
    last_in_chain = first_turns(next_in_chain).astype(np.int32)
    joined_above = np.full(count, -1, np.int32)
    joined_above[last_in_chain[~joins]] = above[~joins]
    return spans._replace(parent=joined_above), last_in_chain[visited]
