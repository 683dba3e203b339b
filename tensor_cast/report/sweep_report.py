"""The report of `sweep`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from tensor_cast.files.records import Record, columns_of
from tensor_cast.report import charts, words
from tensor_cast.report.column_labels import columns_with_values, with_percents
from tensor_cast.report.design_space import MOST_CELLS, design_section
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import as_given, show
from tensor_cast.report.record_views import hardware_of, is_pipeline, is_step, is_training, view_of
from tensor_cast.report.view import counted
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.plan_figures import LimitCheck
from tensor_cast.results.setup_figures import Layout
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.step_figures import StepFigures
from tensor_cast.results.training_figures import Training
from tensor_cast.spec.parallel import Degrees
from tensor_cast.sweeps.sheets import is_setting, own_columns
from tensor_cast.sweeps.step_rows import tokens_of_step
from tensor_cast.sweeps.sweep_runner import is_overloaded

MOST_SERIES, MOST_DRAWN, MOST_NAMED = 8, 4, 4
TIE = 0.001
_BOUND = "bound/most"
_NAMED_ANYWAY = ("model", "device", "num_devices", "concurrency", "request_rate", "task", *Degrees.names())


def sweep_report(records: Sequence[Record], *, every_column: bool = False) -> Report:
    statuses = Counter(record["status"] for record in records)
    meanings = {"ok": "answered", "does_not_fit": "not fitting", "error": "in error"}
    counts = ", ".join(
        f"{statuses[status]:,} {meaning}" for status, meaning in meanings.items() if statuses[status]
    )
    answer = f"{counted(len(records), 'scenario')}{': ' if counts else ''}{counts}."
    trained = [record for record in records if is_training(record)]
    has_steps = any(map(is_step, records))
    has_tasks = has_steps or bool(trained)
    own, settings = own_columns(records, has_tasks), _varied_settings(records, has_tasks)
    # A price follows its device, and a kind of load its rate.
    parameters = [key for key in settings if not key.endswith(("price_per_hour", "load"))] or settings
    served = filter(_is_served, records)
    kinds = {
        (bool(record[Throughput.output_tokens_per_s_per_device]), is_pipeline(record)): record
        for record in served
    }
    figures = [
        *words.performance_keys(list(kinds.values())),
        *((StepFigures.time_ms, _BOUND) if has_steps else ()),
        *(words.performance_keys(trained) if trained else ()),
        LimitCheck.met,
    ]
    keys = [*own, *settings, *figures, Costs.per_month, "status", "message"]
    if not every_column:
        figures = [key for key in figures if key != Throughput.output_tokens_per_s_per_device]
        keys = [*own[:1], *settings, *figures, *["status"] * (statuses["ok"] < len(records))]
    rows = [
        {"Row": n} | {key: shown.get(key) for key in keys}
        for n, shown in enumerate(map(_as_shown, records), 1)
    ]
    columns = columns_with_values(rows, ["Row", *keys])
    if _BOUND in columns:
        columns[_BOUND] = "Bound by"
    sections = [Section("Results" * every_column, rows=rows, columns=columns)]
    if kinds:
        answer += f" {_leader(records, parameters)}"
    if any(is_step(record) and record["status"] == "ok" for record in records):
        answer += f" {_best_step(records, parameters)}"
    if fitting := [record for record in trained if record["status"] == "ok"]:
        top = max(fitting, key=lambda record: record[Training.tokens_per_s_per_device])
        answer += (
            f" Training makes the most of a device with {top['model']} on {view_of(top).deployment}"
            f"{_with(top, parameters)}."
        )
    if kinds and every_column:
        sections.insert(0, _sweep_charts(list(filter(_is_served, records)), settings))
    if every_column and "task" not in settings and len(records) <= MOST_CELLS:
        drawn = (
            [StepFigures.time_ms] if has_steps else words.performance_keys(trained or list(kinds.values()))
        )
        sections.insert(0, design_section(records, parameters, drawn[:MOST_DRAWN]))

    messages: dict[str, list[int]] = {}
    for number, record in enumerate(records, 1):
        if record["message"] and not every_column:
            messages.setdefault(record["message"], []).append(number)
    remarks = [
        f"Row {numbers[0]}{f' and {len(numbers) - 1:,} more' if len(numbers) > 1 else ''}: {message}"
        for message, numbers in messages.items()
    ]
    return Report(answer, [*sections, Section(notes=remarks)], records)


def _is_served(record: Record) -> bool:
    return record["status"] == "ok" and not is_training(record) and not is_step(record)


def _as_shown(record: Record) -> Record:
    return with_percents(record) | {_BOUND: words.main_bound(record)}


def _with(record: Record, parameters: Sequence[str]) -> str:
    """Return the clause that tells a row from the others, beyond its model, its devices and its load."""
    own = [key for key in parameters if key not in _NAMED_ANYWAY and record.get(key) is not None]
    named = [f"{key.removeprefix('set/')} {as_given(record[key])}" for key in own[:MOST_NAMED]]
    return f", with {' and '.join(named)}" if named else ""


def _best_step(records: Sequence[Record], parameters: Sequence[str]) -> str:
    """Steps of different batches are compared by their tokens, and others by their time."""

    def steps() -> Iterator[Record]:
        return (record for record in records if is_step(record) and record["status"] == "ok")

    def tokens(record: Record) -> int:
        return tokens_of_step(record) * int(record[Layout.attention_dp])

    def speed(record: Record) -> float:
        return 1e3 * tokens(record) / float(record[StepFigures.time_ms])

    top = max(steps(), key=speed)
    time_ms = show(top[StepFigures.time_ms])
    claim = f"The fastest step, {time_ms} ms,"
    if any(tokens(record) != tokens(top) for record in steps()):
        claim = f"The most tokens for its time, {show(speed(top))} a second in a step of {time_ms} ms,"
    ties = sum(speed(record) >= (1 - TIE) * speed(top) for record in steps()) - 1
    aside = f" It ties with {counted(ties, 'other row')}." if ties else ""
    return f"{claim} is from {top['model']} on {view_of(top).deployment}{_with(top, parameters)}.{aside}"


def _varied_settings(records: Sequence[Record], has_tasks: bool) -> list[str]:
    """Return the settings that differ among the rows that have them. Every row has a task."""
    sound = [record for record in records if record["status"] != "error"] or records

    def is_varied(key: str) -> bool:
        is_of_every_row = key == "task" or key.startswith("set/")
        values = (record.get(key) for record in sound if is_of_every_row or key in record)
        first = next(values, None)
        return any(value != first for value in values)

    return [key for key in columns_of(records) if is_setting(key, has_tasks) and is_varied(key)]


def _leader(records: Sequence[Record], parameters: Sequence[str]) -> str:
    """Among the rows that keep up with their load, and within their limits if they have any."""

    def sound() -> Iterator[Record]:
        answered = filter(_is_served, records)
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
    left_out = sum(map(_is_served, records)) - sum(1 for _ in sound())
    aside = f" That leaves out {counted(left_out, 'row')} overloaded or over a limit." if left_out else ""
    where = f"{view_of(top).deployment} {view_of(top).load}{_with(top, parameters)}"
    return f"{claim} is from {top['model']} on {where}.{aside}"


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
