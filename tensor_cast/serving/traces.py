"""Reads a log of requests: a plain table, or one of the public formats."""

import math
import os
import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import InputError
from tensor_cast.field_names import ALIASES
from tensor_cast.files.clocks import is_date, seconds_into_week, seconds_since_first
from tensor_cast.files.headings import ColumnMap, Headings
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row, read_table, table_of
from tensor_cast.files.text import FilePath
from tensor_cast.serving.prefixes import NO_SPANS, hashed_spans, with_own_spans
from tensor_cast.serving.trace_sessions import (
    CHARACTERS_PER_TOKEN,
    NEW_TOKENS,
    SESSION_COLUMNS,
    SessionReader,
    Turns,
    unnested,
)
from tensor_cast.serving.workload import Workload
from tensor_cast.spec import MAX_COUNT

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
    "AIPerf": _Format(("timestamp", "delay", "output_length", "session_id"), 1000),
    "TraceLab": _Format(("arrival_time", "input_len", "output_len", "round_idx"), 1000),
    "BurstGPT": _Format(("timestamp", "request_tokens", "response_tokens", "log_type"), 1),
    "Vidur": _Format(("arrived_at", "num_prefill_tokens", "num_decode_tokens"), 1),
}
# A request's limit on its output is not what it generated.
_LENGTHS = {
    name: (name, *extra, *(a for a, field in ALIASES.items() if field == name and not a.startswith("max_")))
    for name, extra in {
        "input_len": ("ContextTokens", "num_prefill_tokens", "request_tokens", NEW_TOKENS),
        "output_len": ("num_decode_tokens",),
    }.items()
}
_COLUMNS = [
    *_CLOCKS,
    *_USUAL_CLOCKS,
    *(name for names in _LENGTHS.values() for name in names),
    *(name for each in _FORMATS.values() for name in each.columns),
    *_OUTCOMES,
    *SESSION_COLUMNS,
]


class Trace(NamedTuple):
    workload: Workload
    """In the file's order; the earliest request arrives at 0."""
    failed: int
    """Requests that the log shows to have failed, which are left out."""
    notes: tuple[str, ...] = ()
    is_timed: bool = True
    """Otherwise its sessions have no times, and clients work through them."""
    start_in_week_s: float | None = None
    """Of the earliest request, since Monday began, where the log has dates or Unix times."""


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
    notes, lists = [], set() if set(table.columns) & set(_LENGTHS["input_len"]) else set(table.columns)
    is_weka = {"requests", "block_size"} <= lists  # whose times count from each session's start
    if is_weka or "turns" in lists:
        table = table_of(unnested(table.rows), Headings(_COLUMNS))
        if "text" in table.columns:
            notes.append(
                f"Prompts that are given as text are taken to have {CHARACTERS_PER_TOKEN} characters a token"
            )
    sessions = SessionReader(
        name, table.columns, is_json=name.lower().endswith((".json", ".jsonl", ".ndjson"))
    )
    clocks = _CLOCKS if set(_CLOCKS) & set(table.columns) else _CLOCKS + _USUAL_CLOCKS
    has_clock = not sessions.names_sessions or bool(set(clocks) & set(table.columns))
    clock = _column(name, table.columns, clocks) if has_clock else ""
    input_column, output_column = (_column(name, table.columns, names) for names in _LENGTHS.values())
    outcomes = [column for column in _OUTCOMES if column in table.columns]
    times: list[Any] = []
    input_lens, output_lens, hash_ids, hash_counts = array("i"), array("i"), array("Q"), array("q")
    failed, is_dated = 0, None
    for row in table.rows:
        has_failed = outcomes and any(_has_failed(row, column) for column in outcomes)
        output_len = 0 if has_failed else _length(row, output_column, 0)
        has_time = not sessions.names_sessions or row.has(clock)
        if sessions.names_sessions:
            sessions.add(row, not output_len, has_time)
        if not output_len:
            failed += 1
            continue
        if has_time and is_dated is None:
            is_dated = is_date(row.text(clock))
        times.append(None if not has_time else row.text(clock) if is_dated else _tick(row, clock))
        input_lens.append(_length(row, input_column, 0 if sessions.is_tracelab else 1))
        output_lens.append(output_len)
        hash_ids.extend(ids := _hash_ids(row))
        hash_counts.append(len(ids))
    if not times:
        raise InputError(f"{name} has no requests{' that succeeded' if failed else ''}")

    lengths, outputs, hashes, counts = map(np.asarray, (input_lens, output_lens, hash_ids, hash_counts))
    known = next((each for each in _FORMATS.values() if set(each.columns) <= set(table.columns)), None)
    block_tokens = _hash_block_tokens(name, lengths, counts, known)
    arrival_s, given = np.full(len(times), math.nan), [time for time in times if time is not None]
    start_s = None
    if given:
        ticks = np.array(seconds_since_first(given, name) if is_dated else given)
        ticks_per_s = 1 if is_dated else _ticks_per_s(name, clock, ticks, known, block_tokens)
        arrival_s[[time is not None for time in times]] = (ticks - ticks.min()) / ticks_per_s
        if is_dated:
            start_s = seconds_into_week(given[ticks.argmin()])
        elif (unix_s := float(ticks.min()) / ticks_per_s) > 1e9:
            start_s = (unix_s + 3 * 86_400) % (7 * 86_400)  # that time began on a Thursday
    if sessions.names_sessions:
        first_hashes = np.append(hashes + np.uint64(1), np.uint64(0))[
            np.where(counts, np.cumsum(counts) - counts, -1)
        ]
        turns = sessions.turns(arrival_s, lengths, outputs, first_hashes)
    else:
        turns = Turns(
            arrival_s, lengths, np.full(len(lengths), -1, np.int32), np.zeros(len(lengths)), 0 * lengths
        )
    if not turns.input_len.all():
        raise InputError(f"{name}: request {turns.input_len.argmin() + 1} has no prompt")
    workload = _workload(turns, outputs, hashes, counts, block_tokens)
    return Trace(
        workload, failed, (*notes, *filter(None, [turns.note])), bool(given) and not is_weka, start_s
    )


def _workload(
    turns: Turns, output_len: NDArray[Any], hash_ids: NDArray[Any], counts: NDArray[Any], block_tokens: int
) -> Workload:
    """Where a prompt has hash ids, they alone say what it shares."""
    workload = Workload.of(
        turns.arrival_s, turns.input_len, output_len, parent=turns.parent, think_s=turns.think_s
    )
    if not hash_ids.size and not workload.has_sessions:
        return workload
    shared, deepest = NO_SPANS, workload.prefix
    if hash_ids.size:
        whole = np.minimum(counts, turns.input_len // block_tokens)  # a block that is not full is not shared
        whole[(turns.parent >= 0) & turns.counts_new_tokens] = 0
        depth = np.arange(hash_ids.size) - np.repeat(np.cumsum(counts) - counts, counts)
        shared, deepest = hashed_spans(hash_ids[depth < np.repeat(whole, counts)], whole, block_tokens)
    spans, prefix = with_own_spans(
        shared, deepest, turns.parent, turns.reused_len, turns.input_len + output_len
    )
    return workload._replace(spans=spans, prefix=prefix)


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
