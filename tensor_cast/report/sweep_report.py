"""The report of `sweep`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from tensor_cast.files.records import Record, columns_of
from tensor_cast.report import charts, words
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.words import PER_DEVICE, PER_USER
from tensor_cast.sweeps.sheets import is_setting, own_columns
from tensor_cast.sweeps.sweep_runner import is_overloaded

MOST_SERIES = 8


def sweep_report(records: Sequence[Record], *, every_column: bool = False) -> Report:
    statuses = Counter(record["status"] for record in records)
    meanings = {"ok": "answered", "does_not_fit": "not fitting", "error": "in error"}
    counts = ", ".join(
        f"{statuses[status]:,} {meaning}" for status, meaning in meanings.items() if statuses[status]
    )
    answer = f"{words.counted(len(records), 'scenario')}{': ' if counts else ''}{counts}."
    trained = [record for record in records if words.is_training(record)]
    everything, own = columns_of(records), own_columns(records, bool(trained))
    sound = [number for number, record in enumerate(records) if record["status"] != "error"]
    first, settings = (
        records[sound[0] if sound else 0],
        [k for k in everything if is_setting(k, bool(trained))],
    )
    changed = {
        key
        for record in records
        if record["status"] != "error" or not sound
        for key in settings
        if record.get(key) != first.get(key)
    }
    settings = [key for key in settings if key in changed]
    served = (record for record in records if record["status"] == "ok" and not words.is_training(record))
    kinds = {(bool(record[PER_DEVICE]), words.is_pipeline(record)): record for record in served}
    figures = [
        *words.performance_keys(list(kinds.values())),
        *words.performance_keys(trained[:1]) * bool(trained),
        "limits/met",
    ]
    keys = [*own, *settings, *figures, "cost/per_month", "status", "message"]
    if not every_column:
        figures = [key for key in figures if key != PER_DEVICE]
        keys = [*own[:1], *settings, *figures, *["status"] * (statuses["ok"] < len(records))]
    rows = [
        {"Row": n} | {key: shown.get(key) for key in keys}
        for n, shown in enumerate(map(words.with_percents, records), 1)
    ]
    columns = words.columns_with_values(rows, ["Row", *keys])
    sections = [Section("Results" * every_column, rows=rows, columns=columns)]
    if kinds:
        answer += f" {_leader(records)}"
    if fitting := [record for record in trained if record["status"] == "ok"]:
        top = max(fitting, key=lambda record: record["training/tokens_per_s_per_device"])
        answer += f" Training makes the most of a device with {top['model']} on {words.deployment(top)}."
    if kinds and every_column:
        answered = [
            record for record in records if record["status"] == "ok" and not words.is_training(record)
        ]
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


def _leader(records: Sequence[Record]) -> str:
    """Among the rows that keep up with their load, and within their limits if they have any."""

    def sound() -> Iterator[Record]:
        answered = (
            record for record in records if record["status"] == "ok" and not words.is_training(record)
        )
        return (r for r in answered if not is_overloaded(r) and r.get("limits/met") is not False)

    if not any(sound()):
        has_limits = any("limits/met" in record for record in records)
        return f"None keeps up with its load{' within its limits' if has_limits else ''}."
    if all(record["cost/per_million_output_tokens"] for record in sound()):
        top = min(sound(), key=lambda record: record["cost/per_million_output_tokens"])
        claim = f"The cheapest output, {show(top['cost/per_million_output_tokens'])} per million tokens,"
    elif any(record[PER_DEVICE] for record in sound()):
        top = max(sound(), key=lambda record: record[PER_DEVICE] or 0)
        claim = f"The most output per device, {show(top[PER_DEVICE])} tokens/s,"
    else:
        top = max(sound(), key=lambda record: record["throughput/requests_per_s"])
        claim = f"The highest rate, {show(top['throughput/requests_per_s'])} requests/s,"
    left_out = sum(r["status"] == "ok" and not words.is_training(r) for r in records) - sum(
        1 for _ in sound()
    )
    aside = (
        f" That leaves out {words.counted(left_out, 'row')} overloaded or over a limit." if left_out else ""
    )
    return f"{claim} is from {top['model']} on {words.deployment(top)} {words.load(top)}.{aside}"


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
