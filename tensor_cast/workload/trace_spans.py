"""Reads the calls of models from OpenTelemetry's spans: OTLP JSON, the SDK's console export, or a list."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.clocks import date_of_unix_time
from tensor_cast.files.records import Record, flatten
from tensor_cast.files.tables import Row, Table
from tensor_cast.workload.trace_gateways import FROM_GATEWAY_CACHE
from tensor_cast.workload.trace_selection import LEFT_OUT, UNSETTLED


@lru_cache(maxsize=4096)
def _spelled(key: str) -> str:
    """One spelling for spanId and span_id, and for an attribute that is nested or has dots."""
    return key.lower().replace("_", "").replace("/", ".").removeprefix("attributes.")


def _names(names: str) -> tuple[str, ...]:
    return tuple(map(_spelled, names.split()))


_LISTS = _names("resourceSpans batches scopeSpans instrumentationLibrarySpans spans")
_SPAN_ID, _TRACE_ID = _names("span_id context.span_id"), _names("trace_id context.trace_id")
_PARENT_ID, _STATUS = (
    _names("parent_span_id parent_id"),
    _names("status.code status.status_code status_code status"),
)
# Today's name comes first, then those of older conventions, of OpenLLMetry and of OpenInference.
_INPUT = _names(
    "gen_ai.usage.input_tokens gen_ai.usage.prompt_tokens llm.usage.prompt_tokens llm.token_count.prompt"
)
_OUTPUT = _names(
    "gen_ai.usage.output_tokens gen_ai.usage.completion_tokens llm.usage.completion_tokens "
    "llm.token_count.completion"
)
_CACHE_READ = _names("gen_ai.usage.cache_read.input_tokens gen_ai.usage.cache_read_input_tokens")
_CACHE_WRITTEN = _names("gen_ai.usage.cache_creation.input_tokens gen_ai.usage.cache_creation_input_tokens")
_MODEL = _names("gen_ai.request.model gen_ai.response.model llm.request.model llm.model_name")
_OPERATION = _names("gen_ai.operation.name llm.request.type openinference.span.kind")
_CONVERSATION = _names("gen_ai.conversation.id")
_GENERATING = ("chat", "completion", "generate_content", "llm", "responses", "messages")
_NOT_GENERATING = ("embed", "rerank", "retriev", "tool", "agent", "workflow", "chain")
_COLUMNS = ["timestamp", "input_len", "output_len", "success", LEFT_OUT]


def has_spans(columns: Collection[str]) -> bool:
    return any(_spelled(column) in (*_LISTS, *_SPAN_ID, *_INPUT) for column in columns)


@dataclass(eq=False)
class _Span:
    row: Row
    """Its fields and its attributes together, as `_spelled` has them."""
    parent: "_Span | None" = None
    calls_within: list["_Span"] = field(default_factory=list)
    """The calls among its descendants that count."""

    def key(self, names: Iterable[str]) -> str:
        return next(filter(self.row.has, names), "")

    def text(self, names: Iterable[str]) -> str:
        return self.row.text(key) if (key := self.key(names)) else ""

    def tokens(self, names: Iterable[str]) -> int | None:
        return self.row.count(key) if (key := self.key(names)) else None

    def ancestors(self) -> list["_Span"]:
        found: dict[_Span, None] = {}
        span = self.parent
        while span and span is not self and span not in found:
            found[span], span = None, span.parent
        return list(found)

    def inherited(self, names: Iterable[str]) -> str | None:
        """A server's span may leave the model to the client's span above it."""
        return next(filter(None, (span.text(names) for span in (self, *self.ancestors()))), None)

    def does(self, operations: Iterable[str]) -> bool:
        operation = self.text(_OPERATION).lower()
        return any(word in operation for word in operations)

    @property
    def usage(self) -> tuple[int | None, int | None]:
        return self.tokens(_INPUT), self.tokens(_OUTPUT)

    @property
    def has_failed(self) -> bool:
        status = self.text(_STATUS).upper()
        return status == "2" or status.endswith("ERROR") or self.row.has("error.type")

    @property
    def is_call(self) -> bool:
        """Whether it asks a model for text, or may."""
        if self.does(_NOT_GENERATING):
            return False
        if self.does(_GENERATING) or self.key(_OUTPUT):
            return True
        return bool(self.key(_MODEL)) and not self.key(_OPERATION) and not self.key(_INPUT)


class SpanLog:
    """Each call of a model is a request, however many spans tell of it."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.nested: list[_Span] = []
        """Calls that count beside the calls within them."""

    def calls(self, table: Table) -> Table:
        spans = self._linked(table.rows)
        counted = set()
        for span in sorted(spans, key=lambda span: -len(span.ancestors())):
            if self._counts(span):
                counted.add(span)
                for ancestor in span.ancestors():
                    ancestor.calls_within.append(span)
        if not counted:
            raise InputError(
                f"{self.source}: none of its {len(spans):,} spans is a call of a model; export spans that "
                "have the attributes gen_ai.usage.input_tokens and gen_ai.usage.output_tokens"
            )
        rows = [
            _request(span, span in counted)
            for span in spans
            if span in counted or (any(span.usage) and not span.is_call and not span.calls_within)
        ]
        further = [name for name in ("model", "session_id") if any(row.has(name) for row in rows)]
        return Table([*_COLUMNS, *further], rows)

    def notes(self) -> Iterator[str]:
        if self.nested:
            yield (
                "A call whose tokens are not those of the calls within it counts as well as they do; "
                f"the file has {len(self.nested):,}, such as {_named(self.nested[0])}"
            )

    def _linked(self, rows: Iterable[Row]) -> list[_Span]:
        """A span that was exported twice is kept once."""
        spans, by_id = [], dict[tuple[str, str], _Span]()
        found = ((row, cells) for row in rows for cells in _unpacked(row, row.cells, None))
        for number, (row, cells) in enumerate(found, 1):
            span = _Span(
                Row(
                    cells, row.place if row.line else f"{self.source}, span {number}", row.notation, row.fault
                )
            )
            twin = by_id.setdefault((span.text(_TRACE_ID), span.text(_SPAN_ID)), span)
            if twin is span or not span.key(_SPAN_ID) or twin.row.cells != cells:
                spans.append(span)
        for span in spans:
            if parent_id := span.text(_PARENT_ID):
                span.parent = by_id.get((span.text(_TRACE_ID), parent_id))
        return spans

    def _counts(self, span: _Span) -> bool:
        """Its descendants have been judged already."""
        if not span.is_call:
            return False
        if not span.key(_OUTPUT):
            has_usage_above = any(each.is_call and each.key(_OUTPUT) for each in span.ancestors())
            return not span.calls_within and (span.has_failed or not has_usage_above)
        usages = [call.usage for call in span.calls_within if call.key(_OUTPUT)]
        if not usages:
            return True
        total = tuple(sum(tokens or 0 for tokens in each) for each in zip(*usages, strict=True))
        if span.usage in (total, *usages) or not span.does(_GENERATING):
            return False
        self.nested.append(span)
        return True


def _unpacked(row: Row, item: Any, trace_id: Any) -> Iterator[Record]:
    if not isinstance(item, Mapping):
        raise InputError(f"{row.place}: a span should hold keys and values, not {item!r:.40}")
    cells = {_spelled(key): value for key, value in flatten(item).items() if value != ""}
    trace_id = cells.setdefault("traceid", trace_id)
    if lists := [cells[name] for name in _LISTS if isinstance(cells.get(name), list)]:
        for each in lists[0]:
            yield from _unpacked(row, each, trace_id)
        return
    if isinstance(attributes := cells.get("attributes"), list):
        for attribute in attributes:
            if not isinstance(attribute, Mapping) or "key" not in attribute:
                raise InputError(
                    f"{row.place}: an attribute should have a key and a value, not {attribute!r:.40}"
                )
            value = attribute.get("value")  # OTLP wraps it in its type, as in {"intValue": "80"}
            value = next(iter(value.values()), None) if isinstance(value, Mapping) else value
            cells[_spelled(str(attribute["key"]))] = value
    yield cells


def _request(span: _Span, is_call: bool) -> Row:
    input_len, output_len = span.usage
    cached = (span.tokens(_CACHE_READ) or 0) + (span.tokens(_CACHE_WRITTEN) or 0)
    if input_len is not None and cached > input_len:  # as Anthropic's API counts them, apart from the rest
        input_len += cached
    start = span.text(["starttime"])
    if span.row.has("starttimeunixnano"):
        start = date_of_unix_time(span.row.text("starttimeunixnano"), ticks_per_s=10**9)
    cells = {
        "timestamp": date_of_unix_time(start),
        "input_len": input_len,
        "output_len": output_len,
        "success": not span.has_failed,
        "model": span.inherited(_MODEL),
        "session_id": span.inherited(_CONVERSATION),
    }
    if not is_call:
        cells[LEFT_OUT] = (
            f"the operation {span.text(_OPERATION) or 'without output':.40} is not one call for text"
        )
    elif any(each.text(["litellm.cachehit"]).lower() == "true" for each in (span, *span.ancestors())):
        cells[LEFT_OUT] = FROM_GATEWAY_CACHE
    elif not start:
        cells[UNSETTLED] = f"{_named(span)} has neither a start_time nor a startTimeUnixNano; add one"
    elif not span.has_failed and None in span.usage:
        cells[UNSETTLED] = (
            f"{_named(span)} calls a model and lacks its counts of tokens; remove such spans, or record "
            "gen_ai.usage.input_tokens and gen_ai.usage.output_tokens, for which a stream needs include_usage"
        )
    return Row(cells, span.row.place, span.row.notation)


def _named(span: _Span) -> str:
    return f"the span {span.text(_SPAN_ID) or span.text(['name'])!r:.60}"
