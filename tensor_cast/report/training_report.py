"""The report of `train`: one run in depth, or several devices side by side."""

from collections.abc import Sequence
from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.report import charts, words
from tensor_cast.report.column_labels import PERCENT, columns_with_values, with_percents
from tensor_cast.report.document import Highlight, Report, Section
from tensor_cast.report.glossary import layout_meaning
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import view_of
from tensor_cast.report.steps import operator_section
from tensor_cast.results.cost_figures import Costs, Energy
from tensor_cast.results.figures import HIGH, LOW
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.setup_figures import Layout, ModelSize
from tensor_cast.results.training_figures import Training
from tensor_cast.results.training_result import TrainingResult
from tensor_cast.training.step_time import Time
from tensor_cast.training.training_memory import Peak

MOST_PASSES_CHARTED = 2000
_TIMES = {name: Training.key(f"{name}_s") for name in Time._fields}
_SIZES = {name: MemoryFigures.key(f"{name}_gib") for name in (*Peak._fields, "runtime")}
_UNITS = {"days": 1, "hours": 24, "minutes": 24 * 60, "seconds": 24 * 3600}
_METHODS = {"full": "all weights of {}", "lora": "{} with LoRA", "qlora": "{} with QLoRA"}
_COMPARED = (
    Training.step_s,
    Training.tokens_per_s_per_device,
    Training.mfu + PERCENT,
    MemoryFigures.reserved_peak_gib,
)


def training_report(
    results: Sequence[TrainingResult], refusals: Sequence[Record] = (), *, operators: bool = False
) -> Report:
    records, first, alone = [result.to_record() for result in results], results[0], len(results) == 1
    fitting = [record for record in records if record["status"] == "ok"]
    shown = min(fitting or records[:1], key=lambda record: record[Training.step_s])
    sections = [Section(facts=_facts(shown, alone))]
    if not alone:
        sections.append(_side_by_side("", "Device", [record["device"] for record in records], records))
    elif others := [each.to_record() for each in first.alternatives()]:
        sections.append(_side_by_side("The best layouts", "#", range(1, len(others) + 2), records + others))
    sections += [_parts("Where a step's time goes", "s", _TIMES, fitting)] if fitting else []
    sections.append(_parts("Where memory goes", "GiB", _SIZES, records))
    if alone and fitting:
        sections.append(Section("Settings for it", code=records[0][Training.settings]))
        if records[0][Layout.pp] > 1 and len((pipeline := first.pipeline()).spans) <= MOST_PASSES_CHARTED:
            sections.append(Section("The pipeline", [partial(charts.pipeline, pipeline)], page_only=True))
    if operators:
        sections += [operator_section(phase, alone) for result in results for phase in result.phases.values()]
    bases = {"Accuracy" if alone else record["device"]: words.basis(record) for record in records}
    sections.append(Section("" if alone else "Accuracy", facts=bases))
    highlights = _highlights(records[0]) if alone and fitting else {}
    return Report(
        _answer(records, fitting),
        sections,
        [*records, *refusals],
        highlights,
        words.named_warnings(results, refusals),
        remedies=words.remedies(results),
    )


def _in_its_unit(record: Record, days: float | None) -> tuple[Record, str]:
    """Return the record with its run's time in the unit that suits a run of these days, and that unit."""
    unit, in_a_day = next(
        each for each in _UNITS.items() if (days or 2) * each[1] >= 2 or each[0] == "seconds"
    )
    keys = [end + Training.days for end in ("", LOW, HIGH)]
    return record | {key: record[key] * in_a_day for key in keys if record.get(key)}, unit


def _highlights(record: Record) -> dict[str, Highlight]:
    record, unit = _in_its_unit(record, record[Training.days])
    return {name.replace("\ndays", f"\n{unit}"): each for name, each in words.highlights(record).items()}


def _answer(records: list[Record], fitting: list[Record]) -> str:
    if not fitting:
        return (
            str(records[0]["message"])
            if len(records) == 1
            else f"{records[0]['model']} fits on none of these devices."
        )
    best = min(fitting, key=lambda record: record[Training.step_s])
    subject = _METHODS[best["method"]].format(best["model"])
    answer = (
        f"Training {subject} {'fits' if len(records) == 1 else 'is fastest'} on {view_of(best).deployment}"
    )
    answer += f", with {view_of(best).performance}"
    if len(records) > 1 and all(record[Costs.per_hour] for record in fitting):
        answer += (
            f", and cheapest on {min(fitting, key=lambda record: record[Costs.per_million_tokens])['device']}"
        )
    if len(records) == 1 and best[Training.days]:
        best, unit = _in_its_unit(best, best[Training.days])
        answer += f". The run takes {show(best[Training.days])} {unit}"
        if best[Costs.total]:
            answer += f" and costs {show(best[Costs.total])} {best['currency'] or 'in your currency'}"
    return f"{answer}."


def _facts(record: Record, alone: bool) -> dict[str, str]:
    total, trained = (record[ModelSize.key(which)] for which in ("total", "trained"))
    size = f"{show(total / 1e9)} B parameters" + f", of which {show(trained / 1e6)} M are trained" * (
        trained != total
    )
    facts = {"Setup": f"{size}, {view_of(record).setup}", "Step": view_of(record).request}
    if not alone:
        return {f"{name} on {record['device']}": text for name, text in facts.items()}
    if record["status"] != "ok":
        return facts | {"Layout": layout_meaning(record)}
    currency = record["currency"] or "the currency of the price"
    record, unit = _in_its_unit(record, record[Training.days])
    parts = {Training.days: f"{{}} {unit}", Energy.total_kwh: "{} kWh for the devices", Costs.total: "{} in "}
    whole = ", ".join(
        text.format(
            show(record[key]) + f" ({words.range_of(record, key)})" * bool(words.range_of(record, key))
        )
        + currency * (key == Costs.total)
        for key, text in parts.items()
        if record[key]
    )
    costs = {
        "Run": whole
        and f"{record['train_tokens']:.3g} tokens take {whole}, without stops for checkpoints or faults",
        "Cost": f"{show(cost)} per million tokens, in {currency}"
        if (cost := record[Costs.per_million_tokens])
        else "",
    }
    return words.likely(record) | {"Layout": layout_meaning(record)} | facts | costs


def _side_by_side(title: str, heading: str, labels: Sequence[object], records: list[Record]) -> Section:
    days = records[0][Training.days]
    unit, records = _in_its_unit({}, days)[1], [_in_its_unit(record, days)[0] for record in records]
    rows = [
        with_percents(
            record if record["status"] == "ok" else record | dict.fromkeys([*_COMPARED[:2], Training.mfu])
        )
        | {heading: label, "Layout": view_of(record).layout, "Batch": record[Layout.micro_batch]}
        | {"Sharding": record[Layout.sharding], "Redo": record[Layout.recompute]}
        for label, record in zip(labels, records, strict=True)
    ]
    keys = [heading, "Layout", "Batch", "Sharding", "Redo", *_COMPARED, Training.days, Costs.total]
    columns = columns_with_values(rows, keys) | {"Batch": "Batch\na pass", "Redo": "Recompute"}
    if Training.days in columns:
        columns[Training.days] = f"Run\n{unit}"
    return Section(title, rows=rows, columns=columns)


def _parts(title: str, unit: str, keys: dict[str, str], records: list[Record]) -> Section:
    stacks = {record["device"]: {name: record[key] for name, key in keys.items()} for record in records}
    rows = [{"Device": device} | stack for device, stack in stacks.items()]
    short = {"communication": "comm"}
    columns = {
        name: f"{short.get(name, name).capitalize()}\n{unit}"
        for name in keys
        if any(row[name] for row in rows)
    }
    where = "On the busiest device" if unit == "s" else "On the fullest device, at its peak"
    notes = [
        f"{record['device']} has {show(record[MemoryFigures.total_gib])} GiB. PyTorch allocates "
        f"{show(record[MemoryFigures.peak_gib])} GiB at the peak, and reserves "
        f"{show(record[MemoryFigures.reserved_peak_gib])}."
        + (
            f" The optimiser takes {show(host)} GiB of each host."
            if (host := record[MemoryFigures.host_gib])
            else ""
        )
        for record in records
        if unit == "GiB"
    ]
    capacities = {record["device"]: record[MemoryFigures.total_gib] for record in records if unit == "GiB"}
    chart = partial(charts.bars, where, unit, stacks, capacities)
    return Section(title, [chart], rows, {"Device": "Device"} | columns, notes=notes)
