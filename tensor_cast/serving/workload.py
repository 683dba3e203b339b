"""Requests to replay: read from a trace, or drawn from a seed."""

import re
from array import array
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from tensor_cast.errors import InputError
from tensor_cast.files.tables import Row, read_table
from tensor_cast.files.text import FilePath
from tensor_cast.scenario import MAX_COUNT, Scenario

HASH_BLOCK_TOKENS = 512
"""Tokens that one of a trace's `hash_ids` stands for, as in Mooncake's."""

_ARRIVAL = ("arrival_s", "arrival_ms", "arrival", "arrival_time", "arrived_at", "timestamp")
# A clock's ticks a second, and the column that vouches for them: its own, or one of Mooncake's or Vidur's.
_UNITS = {
    "arrival_s": (1, "arrival_s"),
    "arrival_ms": (1000, "arrival_ms"),
    "timestamp": (1000, "hash_ids"),
    "arrived_at": (1, "num_prefill_tokens"),
}
_INPUT = ("input_len", "input_length", "input_tokens", "prompt_tokens", "ContextTokens", "num_prefill_tokens")
_OUTPUT = (
    "output_len",
    "output_length",
    "output_tokens",
    "completion_tokens",
    "GeneratedTokens",
    "num_decode_tokens",
)


class Request(NamedTuple):
    arrival_s: float
    input_len: int
    output_len: int
    hash_ids: Sequence[int] = ()
    """Equal ids mark prompts that are equal up to the end of that block."""


def read_trace(path: FilePath) -> list[Request]:
    """An Azure CSV, a Mooncake JSONL or a plain table, in the file's order; the earliest arrives at 0."""
    table = read_table(path, [*_ARRIVAL, *_INPUT, *_OUTPUT, "hash_ids"])
    if not table.columns:
        raise InputError(f"{path} has no requests")
    arrival, input_len, output_len = (
        _column(path, table.columns, names) for names in (_ARRIVAL, _INPUT, _OUTPUT)
    )
    seconds = None
    requests = []
    for row in table.rows:
        seconds = seconds or _clock(row, arrival, table.columns)
        requests.append(
            Request(seconds(row), _length(row, input_len), _length(row, output_len), _hash_ids(row))
        )
    if not requests:
        raise InputError(f"{path} has no requests")
    start_s = min(request.arrival_s for request in requests)
    for index, (arrival_s, *rest) in enumerate(requests if start_s else ()):
        requests[index] = Request(arrival_s - start_s, *rest)  # type: ignore[arg-type]
    return requests


def generate(scenario: Scenario, count: int, burstiness: float, seed: int) -> list[Request]:
    """Uniform lengths, and gaps as `vllm bench serve` draws them; without a rate, all are ready at once."""
    random = np.random.default_rng(seed)
    # Evenly spaced and shuffled, so that even a few requests have the right mean.
    input_lens, output_lens = (
        np.rint(longest * (1 - (1 - scenario.length_range_ratio) * (random.permutation(count) + 0.5) / count))
        .clip(1)
        .astype(int)
        for longest in (scenario.input_len, scenario.output_len)
    )
    arrivals = np.zeros(count)
    if scenario.request_rate:
        arrivals = np.cumsum(random.gamma(burstiness, size=count) + 1e-12)
        arrivals *= count / scenario.request_rate / arrivals[-1]
    return list(map(Request, arrivals.tolist(), input_lens.tolist(), output_lens.tolist()))


def _column(path: FilePath, columns: list[str], names: tuple[str, ...]) -> str:
    found = [name for name in names if name in columns]
    if not found:
        raise InputError(f"{path} needs a column named {names[0]} (or {', '.join(names[1:])})")
    if len(found) > 1:
        raise InputError(f"{path} has both {found[0]} and {found[1]}; keep one")
    return found[0]


def _clock(first: Row, column: str, columns: list[str]) -> Callable[[Row], float]:
    """The first row settles whether arrivals are numbers or dates."""
    try:
        first.number(column)
    except InputError:
        origin = _moment(first, column)
        return lambda row: (_moment(row, column) - origin).total_seconds()
    per_second, known_by = _UNITS.get(column, (1, None))
    if known_by not in columns:
        raise first.error(
            column, "a bare number could be in any unit; name the column arrival_s or arrival_ms"
        )
    return lambda row: row.number(column) / per_second


def _moment(row: Row, column: str) -> datetime:
    text = row.text(column)
    try:
        moment = datetime.fromisoformat(text.replace("/", "-"))
    except ValueError:
        raise row.error(
            column, f"{text!r} is neither a number nor a time such as 2023-11-16 18:17:03.98"
        ) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _length(row: Row, column: str) -> int:
    tokens = row.count(column)
    if not 1 <= tokens <= MAX_COUNT:
        raise row.error(column, f"{tokens} is not a length from 1 to {MAX_COUNT:,} tokens")
    return tokens


def _hash_ids(row: Row) -> Sequence[int]:
    ids = row.cells.get("hash_ids")
    if ids is None:
        return ()
    try:
        if not isinstance(ids, list) or (ids and not isinstance(ids[0], int)):
            ids = [int(word.removesuffix(".0")) for word in re.findall(r"[^\s,;'\[\]]+", str(ids))]
        return array("Q", ids)
    except (TypeError, ValueError, OverflowError):
        raise row.error("hash_ids", f"{ids!r:.40} is not a list of whole numbers from 0 up") from None
