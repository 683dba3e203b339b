"""Reads a log of requests: a plain table, or one of the public formats."""

import os
import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import InputError
from tensor_cast.field_names import ALIASES
from tensor_cast.files.clocks import is_date, seconds_since_first
from tensor_cast.files.headings import ColumnMap, Headings
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row, read_table, table_of
from tensor_cast.files.text import FilePath
from tensor_cast.scenario import MAX_COUNT
from tensor_cast.serving.workload import Workload

TraceSource: TypeAlias = FilePath | Iterable[Mapping[str, Any] | Sequence[Any]]

_PLAIN = ("arrival_s", "input_len", "output_len", "hash_ids")
_CLOCKS = ("arrival_s", "arrival_ms", "arrival", "arrival_time", "arrived_at", "timestamp")
_USUAL_CLOCKS = ("start_time", "created_at", "request_time", "datetime", "time", "date")
"""These count only in a log that has none of the others."""
_OUTCOMES = ("status", "status_code", "http_status", "success", "error", "finish_reason")
_FAILED = re.compile(
    r"[45]\d\d(\.0)?|false|no|fail\w*|error|timeout|timed.out|cancel+ed|abort(ed)?", re.IGNORECASE
)
_USUAL_HASH_BLOCK = 512


class _Format(NamedTuple):
    """One whose clock is a bare number."""

    columns: tuple[str, ...]
    """The clock, the two lengths, and whatever else tells it from other formats."""
    ticks_per_s: int
    hash_block_tokens: int = 0


_FORMATS = {
    "Bailian": _Format(("timestamp", "input_length", "output_length", "chat_id", "parent_chat_id"), 1, 16),
    "Mooncake": _Format(("timestamp", "input_length", "output_length", "hash_ids"), 1000, 512),
    "BurstGPT": _Format(("timestamp", "request_tokens", "response_tokens", "log_type"), 1),
    "Vidur": _Format(("arrived_at", "num_prefill_tokens", "num_decode_tokens"), 1),
}
# A request's limit on its output is not what it generated.
_LENGTHS = {
    name: (name, *extra, *(a for a, field in ALIASES.items() if field == name and not a.startswith("max_")))
    for name, extra in {
        "input_len": ("ContextTokens", "num_prefill_tokens", "request_tokens"),
        "output_len": ("num_decode_tokens",),
    }.items()
}
_COLUMNS = [
    *_CLOCKS,
    *_USUAL_CLOCKS,
    *(name for names in _LENGTHS.values() for name in names),
    *(name for each in _FORMATS.values() for name in each.columns),
    *_OUTCOMES,
    "round_idx",
]


class Trace(NamedTuple):
    workload: Workload
    """In the file's order; the earliest request arrives at 0."""
    failed: int
    """Requests that the log shows to have failed, which are left out."""


def read_trace(source: TraceSource, columns: ColumnMap | None = None) -> Trace:
    """`source` is a file, or rows: mappings, or tuples of arrival_s, input_len and output_len."""
    headings = Headings(_COLUMNS, mapped=columns)
    if isinstance(source, str | os.PathLike):
        name, table = str(source), read_table(source, headings)
    else:
        rows = (
            dict(zip(_PLAIN, row, strict=False)) if isinstance(row, tuple | list) else row for row in source
        )
        name, table = "the trace", table_of(cast(Iterable[Record], rows), headings)
    if not table.columns:
        raise InputError(f"{name} has no requests")
    if "round_idx" in table.columns:
        raise InputError(
            f"{name} holds TraceLab sessions, whose lengths count only new tokens; it is not read"
        )
    clocks = _CLOCKS if set(_CLOCKS) & set(table.columns) else _CLOCKS + _USUAL_CLOCKS
    clock, input_column, output_column = (
        _column(name, table.columns, names) for names in (clocks, *_LENGTHS.values())
    )
    outcomes = [column for column in _OUTCOMES if column in table.columns]
    times: list[Any] = []
    input_lens, output_lens, hash_ids, hash_counts = array("i"), array("i"), array("Q"), array("q")
    failed, is_dated = 0, None
    for row in table.rows:
        if (outcomes and any(_has_failed(row, column) for column in outcomes)) or not (
            output_len := _length(row, output_column, 0)
        ):
            failed += 1
            continue
        if is_dated is None:
            is_dated = is_date(row.text(clock))
        times.append(row.text(clock) if is_dated else _tick(row, clock))
        input_lens.append(_length(row, input_column, 1))
        output_lens.append(output_len)
        hash_ids.extend(ids := _hash_ids(row))
        hash_counts.append(len(ids))
    if not times:
        raise InputError(f"{name} has no requests{' that succeeded' if failed else ''}")

    lengths, counts = np.asarray(input_lens), np.asarray(hash_counts)
    known = next((each for each in _FORMATS.values() if set(each.columns) <= set(table.columns)), None)
    block_tokens = _hash_block_tokens(name, lengths, counts, known)
    if is_dated:
        arrival_s = np.array(seconds_since_first(times, name))
    else:
        ticks = np.array(times)
        arrival_s = (ticks - ticks.min()) / _ticks_per_s(name, clock, ticks, known, block_tokens)
    hash_starts = np.concatenate([[0], np.cumsum(counts)])
    workload = Workload(
        arrival_s - arrival_s.min(),
        lengths,
        np.asarray(output_lens),
        lengths,
        np.asarray(hash_ids),
        hash_starts,
        block_tokens,
    )
    return Trace(workload, failed)


def _column(source: str, columns: list[str], names: Sequence[str]) -> str:
    """The first of the names settles it; two of the others do not."""
    found = [name for name in names if name in columns]
    if not found:
        raise InputError(
            f'{source} needs a column named {names[0]}; name yours with --column "HEADING={names[0]}"'
        )
    if len(found) > 1 and found[0] not in (names[0], "arrival_ms"):
        raise InputError(
            f'{source} has both {found[0]} and {found[1]}; choose with --column "HEADING={names[0]}"'
        )
    return found[0]


def _ticks_per_s(
    source: str, clock: str, ticks: NDArray[np.float64], known: _Format | None, block_tokens: int
) -> int:
    """Other logs have a format's keys and not its units, so the values have to agree with it too."""
    if clock in ("arrival_s", "arrival_ms"):
        return 1000 if clock == "arrival_ms" else 1
    if known and clock == known.columns[0] and known.hash_block_tokens in (0, block_tokens):
        looks_like_seconds = (ticks % 1).any() or 1e9 < ticks.min() < 4e9
        if ticks.max() < 1e10 * known.ticks_per_s and not (known.ticks_per_s > 1 and looks_like_seconds):
            return known.ticks_per_s
    raise InputError(
        f"{source}, column {clock}: a bare number could be in any unit; "
        f'name it with --column "{clock}=arrival_s" or "{clock}=arrival_ms"'
    )


def _hash_block_tokens(
    source: str, lengths: NDArray[Any], counts: NDArray[Any], known: _Format | None
) -> int:
    """The tokens that one hash id stands for, as the counts of ids show it."""
    usual = (known and known.hash_block_tokens) or _USUAL_HASH_BLOCK
    lengths, counts = lengths[counts > 0], counts[counts > 0]
    for size in (usual, *(2**power for power in range(9))):
        # Ids may cover only the start of a prompt, but a smaller block has to explain them exactly.
        if np.all(counts <= lengths // size + 1) and (size == usual or np.all(counts >= lengths // size)):
            return size
    raise InputError(f"{source}: no block size explains the number of hash_ids for each prompt's length")


def _has_failed(row: Row, column: str) -> bool:
    if not row.has(column):
        return False
    text = row.text(column)
    if column == "error":
        return text.lower() not in ("0", "0.0", "false", "no", "none", "null", "-")
    return bool(_FAILED.fullmatch(text)) or (column == "success" and text in ("0", "0.0"))


def _tick(row: Row, column: str) -> float:
    try:
        return row.number(column)
    except InputError:
        if row.fault or not row.has(column) or ":" not in (text := row.text(column)):
            raise
        fault = "has no date, which a spreadsheet drops" if re.match(r"\d+:", text) else "is not read"
        raise row.error(column, f"{text!r} {fault}; format it as yyyy-mm-dd hh:mm:ss.000") from None


def _length(row: Row, column: str, least: int) -> int:
    tokens = row.count(column)
    if not least <= tokens <= MAX_COUNT:
        raise row.error(column, f"{tokens} is not a length from 1 to {MAX_COUNT:,} tokens")
    return tokens


def _hash_ids(row: Row) -> "array[int]":
    ids = row.cells.get("hash_ids") or []
    try:
        if not isinstance(ids, list) or (ids and not isinstance(ids[0], int)):
            ids = [int(word.removesuffix(".0")) for word in re.findall(r"[^\s,;'\[\]()]+", str(ids))]
        return array("Q", ids)
    except (TypeError, ValueError, OverflowError):
        raise row.error("hash_ids", f"{ids!r:.40} is not a list of whole numbers from 0 up") from None
