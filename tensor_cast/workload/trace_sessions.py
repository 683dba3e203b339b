"""Reads from a log which turn follows which, after what pause, and how much of it the next one reuses."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import InputError
from tensor_cast.files.tables import Row
from tensor_cast.spec.fields import MAX_COUNT
from tensor_cast.workload.prefixes import Indices, first_turns, summed_from_first_turn, turn_numbers
from tensor_cast.workload.requests import Floats, Lengths

_SESSIONS = ("session_id", "conversation_id")
_IDS = {"parent_chat_id": "chat_id", "parent_id": "request_id"}
_ORDERS = ("round_idx", "turn")
_SECONDS_PER_UNIT = {"think_time_s": 1, "think_time_ms": 1e-3, "delay": 1e-3, "tool_wait_after_ms": 1e-3}
SESSION_COLUMNS = (*_SESSIONS, *_IDS, *_IDS.values(), *_ORDERS, *_SECONDS_PER_UNIT, "prefix_len")
NEW_TOKENS = "turn_input_len"
"""A column of lengths that counts only what each turn adds."""
BYTES_PER_TOKEN = 4
TEXT_NOTE = (
    f"Text is taken to have a token for every {BYTES_PER_TOKEN} characters of English, or bytes of UTF-8"
)
_NO_NAME = ("none", "null", "nan", "n/a", "\\n", "-")
"""How databases and data frames write a blank, in lower case."""


class Turns(NamedTuple):
    arrival_s: Floats
    input_len: Lengths
    """Of the whole prompt."""
    parent: Indices
    think_s: Floats
    reused_len: Lengths
    note: str = ""
    """How a file that could mean two things was read."""
    counts_new_tokens: bool = False


class SessionReader:
    """Rows name their session, or else their parent."""

    def __init__(self, source: str, columns: list[str], is_json: bool) -> None:
        def found(names: Iterable[str]) -> str:
            return next((name for name in names if name in columns), "")

        self.source, self.session_column, self.parent_column = source, found(_SESSIONS), ""
        if not self.session_column and (parent_column := found(_IDS)):
            if _IDS[parent_column] not in columns:
                raise InputError(f"{source} has the column {parent_column}, but no {_IDS[parent_column]}")
            self.parent_column = parent_column
        self.order_column, self.pause_column = found(_ORDERS), found(_SECONDS_PER_UNIT)
        self.is_tracelab = {"round_idx", "prefix_len"} <= set(columns)
        self.may_be_aiperf = is_json and "input_length" in columns and bool(self.session_column)
        self.counts_new_tokens = NEW_TOKENS in columns
        self.names_sessions = bool(self.session_column or self.parent_column)
        if not self.names_sessions and (
            needy := found(["round_idx", "think_time_s", "think_time_ms", NEW_TOKENS])
        ):
            raise InputError(
                f"{source} has the column {needy}, but no session_id that says whose turns they are"
            )
        self.keys: list[str | None] = []
        """Of each row that is kept: its session, or its parent's id."""
        self.orders: list[float] = []
        self.pauses_s: list[float] = []
        self.prefix_lens: list[int] = []
        self.rows_by_id: dict[str, int] = {}
        self.numbered: set[tuple[str | None, float]] = set()
        """Each session's turns, failed ones too."""
        self.repeated_ids: set[str] = set()
        self.failed_parents: dict[str, str | None] = {}

    def add(self, row: Row, has_failed: bool, has_time: bool) -> None:
        key = name_in(row, self.parent_column or self.session_column)
        if self.parent_column:
            key, own = None if key == "-1" else key, row.text(_IDS[self.parent_column]).removesuffix(".0")
            if own in self.rows_by_id or own in self.failed_parents:
                self.repeated_ids.add(own)
            if has_failed:
                self.failed_parents[own] = key
            else:
                self.rows_by_id[own] = len(self.keys)
        elif key and key.lower() in ("total", "totals", "grand total", "sum"):
            raise row.error(self.session_column, "this looks like a row of totals; delete it")
        order = row.number(self.order_column) if row.has(self.order_column) else math.nan
        if self.session_column and row.has(self.order_column):
            self.numbered.add((key, order))
        if has_failed:
            return
        self.keys.append(key)
        self.orders.append(order)
        # AIPerf lets a timestamp override a delay.
        has_pause = row.has(self.pause_column) and not (self.pause_column == "delay" and has_time)
        pause = row.number(self.pause_column) if has_pause else 0
        if not 0 <= pause < 1e9:
            raise row.error(self.pause_column, f"{pause:g} is not a pause")
        self.pauses_s.append(pause * _SECONDS_PER_UNIT.get(self.pause_column, 0))
        if self.is_tracelab:
            self.prefix_lens.append(row.count("prefix_len"))
            if not 0 <= self.prefix_lens[-1] <= MAX_COUNT:
                raise row.error("prefix_len", f"{self.prefix_lens[-1]} is not a length")

    def turns(
        self, arrival_s: Floats, input_len: Lengths, output_len: Lengths, first_hashes: NDArray[Any]
    ) -> Turns:
        """`arrival_s` is NaN where a row has no time, and `first_hashes` is 0 where it has no hash_ids."""
        parent = self._by_id() if self.parent_column else self._by_session(arrival_s)
        is_later, pauses_s = parent >= 0, np.array(self.pauses_s, float)
        think_s = is_later * (pauses_s[parent] if self.pause_column == "tool_wait_after_ms" else pauses_s)
        is_unpaused = not self.pause_column and np.isnan(arrival_s[is_later]).any()
        note = "Later turns have neither a time nor a think_time_s, so they follow without a pause" * bool(
            is_unpaused
        )
        arrival_s = self._timed(arrival_s, parent)
        if self.is_tracelab:
            prompt_len = self._checked(input_len + np.array(self.prefix_lens))
            reused_len = is_later * np.minimum(self.prefix_lens, (prompt_len + output_len)[parent])
            return Turns(arrival_s, prompt_len, parent, think_s, reused_len.astype(np.int32), note)
        so_far, counts_new_tokens = (input_len + output_len)[parent], self.counts_new_tokens
        repeats = (first_hashes > 0) & (first_hashes == first_hashes[parent])
        if self.may_be_aiperf and is_later.any() and not repeats[is_later].any():
            counts_new_tokens = (input_len < so_far)[is_later].mean() > 0.5
            reading, other = (
                ("taken as the tokens that a turn adds, as AIPerf reads it", "input_len")
                if counts_new_tokens
                else ("taken as whole prompts, since most are that long", NEW_TOKENS)
            )
            note = f'Later input_lengths are {reading}; if not, give --column "input_length={other}"'
        if counts_new_tokens:
            total_len = self._checked(summed_from_first_turn(parent, input_len + output_len.astype(np.int64)))
            reused_len = (is_later * total_len[parent]).astype(np.int32)
            return Turns(arrival_s, total_len - output_len, parent, think_s, reused_len, note, True)
        # A prompt with no room for the reply has dropped it, and a still shorter one was written anew.
        reused_len = np.select(
            [input_len >= so_far, input_len >= input_len[parent]], [so_far, input_len[parent]]
        )
        return Turns(arrival_s, input_len, parent, think_s, (is_later * reused_len).astype(np.int32), note)

    def _by_id(self) -> Indices:
        if unclear := self.repeated_ids.intersection(self.keys):
            raise InputError(
                f"{self.source}: a turn follows {min(unclear):.40}, which is the id of two requests"
            )

        def row_of(key: str | None) -> int:
            for _ in range(len(self.failed_parents) + 1):  # a turn that failed hands on its own parent
                if key is None or key in self.rows_by_id:
                    return -1 if key is None else self.rows_by_id[key]
                if key not in self.failed_parents:
                    raise InputError(
                        f"{self.source}: a turn has the {self.parent_column} {key:.40}, and no request has "
                        "that id"
                    )
                key = self.failed_parents[key]
            raise InputError(f"{self.source}: the request {key} is in a cycle of {self.parent_column}s")

        parent = np.array(list(map(row_of, self.keys)), np.int32)
        if (looping := np.flatnonzero(turn_numbers(parent) > len(parent))).size:
            raise InputError(
                f"{self.source}: the request after {self.keys[looping[0]]:.40} never leads back to a "
                "first "
                f"turn, since its {self.parent_column}s form a cycle"
            )
        return parent

    def _by_session(self, arrival_s: Floats) -> Indices:
        numbers: dict[object, int] = {}
        session = np.array(
            [numbers.setdefault(key or row, len(numbers)) for row, key in enumerate(self.keys)]
        )
        orders = np.array(self.orders)
        is_numbered = not np.isnan(orders).all()
        place = orders if is_numbered else np.zeros(len(session)) if np.isnan(arrival_s).any() else arrival_s
        order = np.lexsort((place, session))
        follows = np.diff(session[order]) == 0
        if is_numbered and (twice := order[1:][follows & (np.diff(orders[order]) == 0)]).size:
            raise InputError(
                f"{self.source}: the session {self.keys[twice[0]]:.40} has the {self.order_column} "
                f"{orders[twice[0]]:g} twice"
            )
        for key, number in sorted(self.numbered, key=str):
            if key and number > 1 and (key, number - 1) not in self.numbered:
                raise InputError(
                    f"{self.source}: the session {key:.40} has no {self.order_column} {number - 1:g}, which "
                    f"{number:g} "
                    f'follows; to go by the order of the rows, give --column "{self.order_column}=keep"'
                )
        parent = np.full(len(session), -1, np.int32)
        parent[order[1:][follows]] = order[:-1][follows]
        return parent

    def _timed(self, arrival_s: Floats, parent: Indices) -> Floats:
        """A later turn without a time goes as soon as its pause ends."""
        if (is_blank := np.isnan(arrival_s[parent < 0])).any() and not is_blank.all():
            raise InputError(
                f"{self.source}: some sessions say when they begin, and {is_blank.sum():,} do not"
            )
        start_s = np.nan_to_num(arrival_s[first_turns(parent)])
        return np.fmax(arrival_s, start_s) if not is_blank.all() else start_s

    def _checked(self, lengths: NDArray[Any]) -> Lengths:
        if lengths.max() > MAX_COUNT:
            raise InputError(f"{self.source}: a session grows past {MAX_COUNT:,} tokens")
        return lengths.astype(np.int32)


def unnested(sessions: Iterable[Row]) -> Iterator[dict[str, Any]]:
    """A row for each turn, from AIPerf's multi_turn rows or from Weka's sessions."""
    for number, row in enumerate(sessions):
        column = "turns" if row.has("turns") else "requests"
        if not isinstance(turns := row.cells.get(column), list) or not all(
            isinstance(t, Mapping) for t in turns
        ):
            raise row.error(column, "expected a list of turns")
        if column == "requests":
            yield from _weka_turns(turns, number, str(number), -1)
            continue
        for turn in turns:
            text = turn.get("text")
            length = text_tokens(text) if isinstance(text, str) else None
            others = {key: value for key, value in turn.items() if key != "input_length"}
            session = row.cells.get("session_id") or row.place
            yield others | {
                "session_id": session,
                NEW_TOKENS: turn.get("input_length", length),
                "delay": turn.get("delay"),
            }


def _weka_turns(requests: Any, session: int, name: str, parent: object) -> Iterator[dict[str, Any]]:
    """A subagent branches off the turn before it. Hash ids hold only within a session."""
    for index, request in enumerate(requests if isinstance(requests, list) else ()):
        if not isinstance(request, Mapping):
            raise InputError(f"a subagent's requests should hold keys and values, not {request!r:.40}")
        if request.get("type") == "subagent":
            yield from _weka_turns(request.get("requests"), session, f"{name}.{index}", parent)
            continue
        ids, pause_s = request.get("hash_ids"), request.get("think_time")
        yield {
            "request_id": f"{name}/{index}",
            "parent_id": parent,
            "arrival_s": 0 if parent == -1 else request.get("t") if pause_s is None else 0,
            "model": request.get("model"),
            "think_time_s": pause_s,
            "input_len": request.get("in"),
            "output_len": request.get("out"),
            "hash_ids": [n + (session << 32) if isinstance(n, int) else n for n in ids]
            if isinstance(ids, list)
            else ids,
        }
        parent = f"{name}/{index}"


def text_tokens(text: str) -> int:
    """By bytes, since a Chinese character is most of a token."""
    return 1 + len(text.encode(errors="replace")) // BYTES_PER_TOKEN


def name_in(row: Row, column: str) -> str | None:
    """A spreadsheet may save 2 as 2.0."""
    if not row.has(column) or (name := row.text(column)).lower() in _NO_NAME:
        return None
    return name.removesuffix(".0")
