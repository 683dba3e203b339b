"""Reads a log of requests: a plain table, or one of the public formats."""

import math
import os
import re
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import InputError, blaming_by_default
from tensor_cast.files.clocks import is_date, seconds_into_week, seconds_since_first
from tensor_cast.files.entries import Entries
from tensor_cast.files.headings import ColumnMap, Headings
from tensor_cast.files.tables import Row, Table, read_table, table_of
from tensor_cast.files.text import FilePath
from tensor_cast.spec.field_names import COMMON_ALIASES
from tensor_cast.spec.fields import MAX_COUNT
from tensor_cast.workload.prefixes import NO_SPANS, hashed_spans, with_own_spans
from tensor_cast.workload.requests import Workload
from tensor_cast.workload.trace_conversations import CONVERSATION_COLUMNS, Conversations
from tensor_cast.workload.trace_gaps import check_gaps
from tensor_cast.workload.trace_gateways import GATEWAY_COLUMNS, Pages, with_gateway_rows_marked
from tensor_cast.workload.trace_selection import LEFT_OUT, MODEL_COLUMNS, Selection
from tensor_cast.workload.trace_sessions import (
    NEW_TOKENS,
    SESSION_COLUMNS,
    TEXT_NOTE,
    SessionReader,
    Turns,
    unnested,
)
from tensor_cast.workload.trace_spans import SpanLog, has_spans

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
    name: (
        name,
        *extra,
        *(a for a, field in COMMON_ALIASES.items() if field == name and not a.startswith("max_")),
    )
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
    *MODEL_COLUMNS,
    *GATEWAY_COLUMNS,
]


class RequestLog(NamedTuple):
    workload: Workload
    """In the file's order; the earliest request arrives at 0."""
    failed: int
    """Requests that the log shows to have failed, which are left out."""
    notes: tuple[str, ...] = ()
    is_timed: bool = True
    """Otherwise its sessions have no times, and clients work through them."""
    start_in_week_s: float | None = None
    """Of the earliest request, since Monday began, where the log has dates or Unix times."""
    needs_load: bool = False
    """It is a set of conversations, which says nothing of how many go on at once."""


class _Log(NamedTuple):
    """A row for each request, whatever the format."""

    name: str
    table: Table
    notes: list[Callable[[], Iterable[str]]]
    """To be asked once the rows have been read."""
    is_weka: bool = False
    """Its times count from each session's start."""
    is_conversations: bool = False


class _Requests(NamedTuple):
    times: list[Any]
    """Dates as text, or numbers in the unit of the clock; None where a turn has no time."""
    is_dated: bool
    input_len: NDArray[Any]
    output_len: NDArray[Any]
    hash_ids: NDArray[Any]
    hash_counts: NDArray[Any]
    failed: int
    place: Callable[[int], str]


@blaming_by_default("trace")
def read_trace(
    source: TraceSource, columns: ColumnMap | None = None, trace_model: str | None = None
) -> RequestLog:
    """`source` is a file, or rows: mappings, or tuples of arrival_s, input_len and output_len.

    `trace_model` chooses among the models of a log that has several, and "all" takes them together.
    """
    log = _open(source, columns)
    name, columns_found = log.name, log.table.columns
    sessions = SessionReader(
        name, columns_found, is_json=name.lower().endswith((".json", ".jsonl", ".ndjson"))
    )
    selection = Selection(name, columns_found, trace_model)
    length_columns = [_column(name, columns_found, names) for names in _LENGTHS.values()]
    clocks = _CLOCKS if set(_CLOCKS) & set(columns_found) else _CLOCKS + _USUAL_CLOCKS
    has_clock = not sessions.names_sessions or bool(set(clocks) & set(columns_found))
    clock = _column(name, columns_found, clocks) if has_clock else ""
    requests = _read_rows(log.table, clock, length_columns, sessions, selection)
    selection.require_the_chosen(requests.failed)
    notes = [note for each in (*log.notes, selection.notes) for note in each()]
    if not requests.times:
        why = "".join(f". {note}" for note in selection.notes())
        raise InputError(f"{name} has no requests{' that succeeded' if requests.failed else ''}{why}")
    known = next((each for each in _FORMATS.values() if set(each.columns) <= set(columns_found)), None)
    # BurstGPT's models are OpenAI's own. It is played for the shape of its load, on whatever is deployed.
    if known is not _FORMATS["BurstGPT"]:
        selection.require_one_model()

    _, _, lengths, outputs, hashes, counts, *_ = requests
    block_tokens = _hash_block_tokens(name, lengths, counts, known)
    arrival_s, start_s = _arrivals(name, clock, requests, known, block_tokens)
    timed = np.flatnonzero(~np.isnan(arrival_s))
    is_timed = bool(timed.size) and not log.is_weka
    if is_timed:
        notes.append(check_gaps(arrival_s[timed], lambda index: _time_of(requests, timed[index])))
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
    return RequestLog(
        _workload(turns, outputs, hashes, counts, block_tokens),
        requests.failed,
        tuple(filter(None, [*notes, turns.note])),
        is_timed,
        start_s,
        needs_load=log.is_conversations and not is_timed,
    )


def _open(source: TraceSource, columns: ColumnMap | None) -> _Log:
    """A file with a column of prompt lengths is a table of requests. Others are known by their lists."""
    headings, pages = Headings(_COLUMNS, mapped=columns), Pages()
    if isinstance(source, str | os.PathLike):
        name, table = str(source), read_table(source, headings, unpack=pages.unpacked)
    else:
        rows = (
            dict(zip(_PLAIN, row, strict=False)) if isinstance(row, tuple | list) else row for row in source
        )
        entries = pages.unpacked(Entries(enumerate(rows, 1), "row"))
        name, table = "the trace", table_of((row for _, row in entries.numbered), headings)
    if not table.columns:
        raise InputError(f"{name} has no requests")
    found = set(table.columns)
    if not found & set(_LENGTHS["input_len"]):
        if found & set(CONVERSATION_COLUMNS):
            conversations = Conversations(name)
            table = conversations.turns(table, _CLOCKS + _USUAL_CLOCKS)
            return _Log(name, table, [pages.notes, conversations.notes], is_conversations=True)
        if has_spans(found):
            spans = SpanLog(name)
            return _Log(name, spans.calls(table), [pages.notes, spans.notes])
        if (is_weka := {"requests", "block_size"} <= found) or "turns" in found:
            table = table_of(unnested(table.rows), Headings(_COLUMNS), f"{name}, turn")
            return _Log(name, table, [lambda: [TEXT_NOTE] if "text" in table.columns else []], is_weka)
    return _Log(name, with_gateway_rows_marked(table), [pages.notes])


def _read_rows(
    table: Table, clock: str, length_columns: Sequence[str], sessions: SessionReader, selection: Selection
) -> _Requests:
    input_column, output_column = length_columns
    outcomes = [column for column in _OUTCOMES if column in table.columns]
    times: list[Any] = []
    input_lens, output_lens, hash_ids, hash_counts = array("i"), array("i"), array("Q"), array("q")
    failed, is_dated = 0, None
    kind_of_place, numbers = "", array("q")  # a million places as text would take more room than the rest
    for row in table.rows:
        is_left_out = selection.is_needed and selection.leaves_out(row)
        is_unserved = is_left_out or (outcomes and any(_has_failed(row, column) for column in outcomes))
        output_len = 0 if is_unserved else _length(row, output_column, 0)
        has_time = not sessions.names_sessions or row.has(clock)
        if sessions.names_sessions:
            sessions.add(row, not output_len, has_time)
        if not output_len:
            failed += not is_left_out
            continue
        if selection.column:
            selection.keep(row)
        if has_time and is_dated is None:
            is_dated = is_date(row.text(clock))
        times.append(None if not has_time else row.text(clock) if is_dated else _tick(row, clock))
        input_lens.append(_length(row, input_column, 0 if sessions.is_tracelab else 1))
        output_lens.append(output_len)
        if "hash_ids" in row.cells:
            hash_ids.extend(ids := _hash_ids(row))
            hash_counts.append(len(ids))
        else:
            hash_counts.append(0)
        kind_of_place, _, number = row.place.rpartition(" ")
        numbers.append(int(number))
    lengths, outputs, hashes, counts = map(np.asarray, (input_lens, output_lens, hash_ids, hash_counts))

    def place(request: int) -> str:
        return f"{kind_of_place} {numbers[request]}"

    return _Requests(times, bool(is_dated), lengths, outputs, hashes, counts, failed, place)


def _arrivals(
    source: str, clock: str, requests: _Requests, known: _Format | None, block_tokens: int
) -> tuple[NDArray[np.float64], float | None]:
    """Seconds since the earliest request, or NaN; and when in the week that came, if the log says."""
    arrival_s = np.full(len(requests.times), math.nan)
    given = [time for time in requests.times if time is not None]
    if not given:
        return arrival_s, None
    ticks = np.array(seconds_since_first(given, source) if requests.is_dated else given)
    ticks_per_s = 1 if requests.is_dated else _ticks_per_s(source, clock, ticks, known, block_tokens)
    arrival_s[[time is not None for time in requests.times]] = (ticks - ticks.min()) / ticks_per_s
    if requests.is_dated:
        return arrival_s, seconds_into_week(given[ticks.argmin()])
    if (unix_s := float(ticks.min()) / ticks_per_s) > 1e9:
        return arrival_s, (unix_s + 3 * 86_400) % (7 * 86_400)  # that time began on a Thursday
    return arrival_s, None


def _time_of(requests: _Requests, index: int) -> str:
    time = requests.times[index]
    return f"{requests.place(index)}, the time {time if requests.is_dated else format(time, '.15g')}"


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
        own = ", ".join(f"{column:.40}" for column in columns[:12] if column != LEFT_OUT)
        raise InputError(
            f"{source} needs a column named {names[0]}, and has {own}{', ...' if len(columns) > 12 else ''}; "
            f'add one, or name yours with --column "HEADING={names[0]}"'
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
