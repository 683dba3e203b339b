"""The report of `sweep`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from tensor_cast.files.records import Record, columns_of
from tensor_cast.planning.sheets import own_columns
from tensor_cast.report import charts, words
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.words import PER_DEVICE, PER_USER
from tensor_cast.scenario import FIELDS

MOST_SERIES = 8


def sweep_report(records: Sequence[Record], *, every_column: bool = False) -> Report:
    statuses = Counter(record["status"] for record in records)
    meanings = {"ok": "answered", "does_not_fit": "not fitting", "error": "in error"}
    counts = ", ".join(
        f"{statuses[status]:,} {meaning}" for status, meaning in meanings.items() if statuses[status]
    )
    answer = f"{words.counted(len(records), 'scenario')}{': ' if counts else ''}{counts}."
    answered = [record for record in records if record["status"] == "ok"]
    everything = columns_of(records)
    settings = words.varying(
        [r for r in records if r["status"] != "error"] or records,
        (k for k in everything if k in FIELDS or k.startswith("set/")),
    )
    own = own_columns(records)
    figures = words.performance_keys(answered)
    rows = [record | {"Row": number} for number, record in enumerate(records, 1)]
    keys = ["Row", *own, *settings, *figures, "status", "message"]
    if not every_column:
        figures = [key for key in figures if key != PER_DEVICE]
        keys = ["Row", *own[:1], *settings, *figures, *["status"] * (len(answered) < len(records))]
    sections = [Section("Results" * every_column, rows=rows, columns=words.columns_with_values(rows, keys))]
    if answered:
        answer += f" {_leader(answered)}"
        sections.insert(0, _sweep_charts(answered, settings))

    messages: dict[str, list[int]] = {}
    for number, record in enumerate(records, 1):
        if record["message"] and not every_column:
            messages.setdefault(record["message"], []).append(number)
    remarks = [
        f"Row {numbers[0]}{f' and {len(numbers) - 1:,} more' if len(numbers) > 1 else ''}: {message}"
        for message, numbers in messages.items()
    ]
    return Report(answer, [*sections, Section(notes=remarks)], records)


def _leader(records: list[Record]) -> str:
    if all(record["cost/per_million_output_tokens"] for record in records):
        top = min(records, key=lambda record: record["cost/per_million_output_tokens"])
        claim = f"The cheapest output, {show(top['cost/per_million_output_tokens'])} per million tokens,"
    elif any(record[PER_DEVICE] for record in records):
        top = max(records, key=lambda record: record[PER_DEVICE] or 0)
        claim = f"The most output per device, {show(top[PER_DEVICE])} tokens/s,"
    else:
        top = max(records, key=lambda record: record["throughput/requests_per_s"])
        claim = f"The highest rate, {show(top['throughput/requests_per_s'])} requests/s,"
    return f"{claim} is from {top['model']} on {words.deployment(top)} {words.load(top)}."


def _sweep_charts(records: list[Record], settings: list[str]) -> Section:
    """Rows that differ only in their load are joined, if that makes few enough lines to tell apart."""
    others = [key for key in settings if key not in ("concurrency", "request_rate", "price_per_hour")]

    def name(record: Record) -> str:
        labels = (
            str(record[k]) if isinstance(record.get(k), str) else f"{k} {show(record.get(k))}" for k in others
        )
        return ", ".join(labels) or words.hardware(record)

    joined = len(set(map(name, records))) <= MOST_SERIES
    ordered = sorted(records, key=lambda record: (record["request_rate"] or 0, record["concurrency"]))
    draw = partial(charts.scatter, records=ordered, series=name if joined else words.hardware, joined=joined)
    figures = [partial(draw, "Latency against rate", x="throughput/requests_per_s", y="latency/e2e_s")]
    if any(record[PER_USER] for record in records):
        figures.insert(0, partial(draw, "Speed for a user against throughput", x=PER_USER, y=PER_DEVICE))
    return Section("The trade-off", figures, page_only=True)
