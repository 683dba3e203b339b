"""Reads a gateway's log, such as LiteLLM's spend logs, which also has calls that no GPU served."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from tensor_cast.files.clocks import date_of_unix_time
from tensor_cast.files.entries import Entries
from tensor_cast.files.tables import Row, Table
from tensor_cast.workload.trace_selection import LEFT_OUT, UNSETTLED
from tensor_cast.workload.trace_sessions import name_in

FROM_GATEWAY_CACHE = "the gateway answered from its own cache, which uses no GPU"
_GATEWAY_HIT = "gateway_cache_hit"
_OF_LITELLM = (
    "call_type",
    "spend",
    "model_group",
    "custom_llm_provider",
    "cache_key",
    "completion_start_time",
)
GATEWAY_COLUMNS = (*_OF_LITELLM, "cache_hit", _GATEWAY_HIT)
# LiteLLM's CallTypes. A request that failed early has its route there, or nothing.
_GENERATES = re.compile(
    r"a?((text_)?completion|responses|anthropic_messages|generate_content(_stream)?|llm_passthrough_route)"
    r"|chat|pass_through_endpoint|.*/(completions|responses|messages)"
)
_OF_OTHER_WORK = re.compile(
    "embed|rerank|moderation|image|video|speech|transcri|audio|realtime|ocr|search|batch|file|"
    "mcp|get_|delete|cancel"
)
_TRUE = ("true", "t", "yes", "1", "1.0")
_FALSE = ("false", "f", "no", "0", "0.0")


class Pages:
    """Takes the rows out of the replies of a paged API, and knows whether those were all."""

    def __init__(self) -> None:
        self.rows = self.total = 0

    def unpacked(self, entries: Entries) -> Entries:
        rest = iter(entries.numbered)
        first = list(islice(rest, 1))
        if not first or not _is_page(first[0][1]):
            return entries._replace(numbered=chain(first, rest))
        rows = self._rows(page for _, page in chain(first, rest))
        return Entries(enumerate(rows, 1), f"{entries.place.rpartition(' ')[0]} entry".lstrip())

    def notes(self) -> Iterator[str]:
        if self.rows < self.total:
            yield (
                f"The file has only {self.rows:,} of the log's {self.total:,} rows; "
                "append the other pages to it, one a line"
            )

    def _rows(self, pages: Iterable[Any]) -> Iterator[Any]:
        for page in pages:
            rows = page["data"] if _is_page(page) else [page]
            self.rows += len(rows)
            if _is_page(page) and isinstance(page.get("total"), int):
                self.total = max(self.total, page["total"])
            yield from rows


def with_gateway_rows_marked(table: Table) -> Table:
    """Marks the rows that are no requests to an engine. Another log is returned as it is."""
    columns = table.columns
    is_litellm = "start_time" in columns and any(name in columns for name in _OF_LITELLM)
    if is_litellm:  # created_at is when its row was written
        columns, rows = [name for name in columns if name != "created_at"], _litellm_rows(table.rows)
    elif _GATEWAY_HIT in columns:
        rows = _without_hits(table.rows, _GATEWAY_HIT)
    elif "cache_hit" in columns:
        rows = _refusing_hits(table.rows)
    else:
        return table
    return Table([*columns, LEFT_OUT], rows)


def _is_page(entry: Any) -> bool:
    return isinstance(entry, Mapping) and isinstance(entry.get("data"), list)


def _litellm_rows(rows: Iterable[Row]) -> Iterator[Row]:
    seen = set()
    for row in _without_hits(rows, "cache_hit", _GATEWAY_HIT):
        if row.has("start_time"):
            row.cells["start_time"] = date_of_unix_time(row.text("start_time"))
        call_type, request = name_in(row, "call_type"), name_in(row, "request_id")
        if call_type and not _GENERATES.fullmatch(call_type.lower()):
            row.cells[LEFT_OUT] = f"the call_type {call_type:.40} is not text generation"
            if not _OF_OTHER_WORK.search(call_type.lower()) and name_in(row, "completion_tokens") not in (
                None,
                "0",
            ):
                row.cells[UNSETTLED] = (
                    f"the call_type {call_type!r:.60} is not known, and has output tokens; "
                    "change it to completion if a model generated them, or else delete such rows"
                )
        if request:
            if (identity := (request, row.cells.get("start_time"))) in seen:
                row.cells[LEFT_OUT] = "an earlier row is the same request, as where pages overlap"
            seen.add(identity)
        yield row


def _without_hits(rows: Iterable[Row], *columns: str) -> Iterator[Row]:
    for row in rows:
        for column in columns:
            word = (name_in(row, column) or "false").lower()
            if word in _TRUE:
                row.cells[LEFT_OUT] = FROM_GATEWAY_CACHE
            elif word not in _FALSE:
                raise row.error(column, f"{word!r:.40} is neither true nor false")
        yield row


def _refusing_hits(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if str(row.cells.get("cache_hit")).strip().lower() in _TRUE:
            raise row.error(
                "cache_hit",
                f'if a gateway answered this request itself, give --column "cache_hit={_GATEWAY_HIT}"; '
                'if it hit the prefix cache of the engine, give --column "cache_hit=keep"',
            )
        yield row
