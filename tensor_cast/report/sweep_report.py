"""The report of `sweep`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from tensor_cast.files.records import Record, columns_of
from tensor_cast.report import charts, words
from tensor_cast.report.column_labels import columns_with_values, with_percents
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import hardware_of, is_pipeline, is_training, view_of
from tensor_cast.report.view import counted
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.plan_figures import LimitCheck
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.training_figures import Training
from tensor_cast.sweeps.sheets import is_setting, own_columns
from tensor_cast.sweeps.sweep_runner import is_overloaded

MOST_SERIES = 8


def sweep_report(records: Sequence[Record], *, every_column: bool = False) -> Report:
    statuses = Counter(record["status"] for record in records)
    meanings = {"ok": "answered", "does_not_fit": "not fitting", "error": "in error"}
    counts = ", ".join(
        f"{statuses[status]:,} {meaning}" for status, meaning in meanings.items() if statuses[status]
    )
    answer = f"{counted(len(records), 'scenario')}{': ' if counts else ''}{counts}."
    trained = [record for record in records if is_training(record)]
    own, settings = own_columns(records, bool(trained)), _varied_settings(records, bool(trained))
    served = (record for record in records if record["status"] == "ok" and not is_training(record))
    kinds = {
        (bool(record[Throughput.output_tokens_per_s_per_device]), is_pipeline(record)): record
        for record in served
    }
    figures = [
        *words.performance_keys(list(kinds.values())),
        *(words.performance_keys(trained) if trained else ()),
        LimitCheck.met,
    ]
    keys = [*own, *settings, *figures, Costs.per_month, "status", "message"]
    if not every_column:
        figures = [key for key in figures if key != Throughput.output_tokens_per_s_per_device]
        keys = [*own[:1], *settings, *figures, *["status"] * (statuses["ok"] < len(records))]
    rows = [
        {"Row": n} | {key: shown.get(key) for key in keys}
        for n, shown in enumerate(map(with_percents, records), 1)
    ]
    columns = columns_with_values(rows, ["Row", *keys])
    sections = [Section("Results" * every_column, rows=rows, columns=columns)]
    if kinds:
        answer += f" {_leader(records)}"
    if fitting := [record for record in trained if record["status"] == "ok"]:
        top = max(fitting, key=lambda record: record[Training.tokens_per_s_per_device])
        answer += f" Training makes the most of a device with {top['model']} on {view_of(top).deployment}."
    if kinds and every_column:
        answered = [record for record in records if record["status"] == "ok" and not is_training(record)]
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


def _varied_settings(records: Sequence[Record], trains: bool) -> list[str]:
    """Return the settings that differ among the rows that have them. Every row has a task."""
    sound = [record for record in records if record["status"] != "error"] or records

    def is_varied(key: str) -> bool:
        is_of_every_row = key == "task" or key.startswith("set/")
        values = (record.get(key) for record in sound if is_of_every_row or key in record)
        first = next(values, None)
        return any(value != first for value in values)

    return [key for key in columns_of(records) if is_setting(key, trains) and is_varied(key)]


def _leader(records: Sequence[Record]) -> str:
    """Among the rows that keep up with their load, and within their limits if they have any."""

    def sound() -> Iterator[Record]:
        answered = (record for record in records if record["status"] == "ok" and not is_training(record))
        return (r for r in answered if not is_overloaded(r) and r.get(LimitCheck.met) is not False)

    if not any(sound()):
        has_limits = any(LimitCheck.met in record for record in records)
        return f"None keeps up with its load{' within its limits' if has_limits else ''}."
    if all(record[Costs.per_million_output_tokens] for record in sound()):
        top = min(sound(), key=lambda record: record[Costs.per_million_output_tokens])
        claim = f"The cheapest output, {show(top[Costs.per_million_output_tokens])} per million tokens,"
    elif any(record[Throughput.output_tokens_per_s_per_device] for record in sound()):
        top = max(sound(), key=lambda record: record[Throughput.output_tokens_per_s_per_device] or 0)
        claim = (
            f"The most output per device, {show(top[Throughput.output_tokens_per_s_per_device])} tokens/s,"
        )
    else:
        top = max(sound(), key=lambda record: record[Throughput.requests_per_s])
        claim = f"The highest rate, {show(top[Throughput.requests_per_s])} requests/s,"
    left_out = sum(r["status"] == "ok" and not is_training(r) for r in records) - sum(1 for _ in sound())
    aside = f" That leaves out {counted(left_out, 'row')} overloaded or over a limit." if left_out else ""
    return f"{claim} is from {top['model']} on {view_of(top).deployment} {view_of(top).load}.{aside}"


def _sweep_charts(records: list[Record], settings: list[str]) -> Section:
    """Rows that differ only in their load are joined, if that makes few enough lines to tell apart."""
    others = [key for key in settings if key not in ("concurrency", "request_rate", "price_per_hour")]

    def name(record: Record) -> str:
        labels = (
            str(record[k]) if isinstance(record.get(k), str) else f"{k} {show(record.get(k))}" for k in others
        )
        return ", ".join(labels) or view_of(record).hardware

    joined = len(set(map(name, records))) <= MOST_SERIES
    ordered = sorted(records, key=lambda record: (record["request_rate"] or 0, record["concurrency"]))
    draw = partial(charts.scatter, records=ordered, series=name if joined else hardware_of, joined=joined)
    figures = [partial(draw, "Latency against rate", x=Throughput.requests_per_s, y=Latency.e2e_s)]
    if any(record[Throughput.output_tokens_per_s_per_user] for record in records):
        figures.insert(
            0,
            partial(
                draw,
                "Speed for a user against throughput",
                x=Throughput.output_tokens_per_s_per_user,
                y=Throughput.output_tokens_per_s_per_device,
            ),
        )
    return Section("The trade-off", figures, page_only=True)
