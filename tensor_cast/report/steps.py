"""A result's typical steps: where their time goes, and their operators."""

from collections.abc import Sequence
from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.graph.ops import Op
from tensor_cast.report import charts
from tensor_cast.report.column_labels import label_of
from tensor_cast.report.document import Section
from tensor_cast.report.labels import show
from tensor_cast.results.figures import record_of
from tensor_cast.results.result import Result
from tensor_cast.results.step_figures import OpFigures
from tensor_cast.timeline.phases import Phase

_ABBREVIATIONS = {"attention": "attn", "elementwise": "other", "communication": "comm"}
_OPERATOR_COLUMNS = {
    "share": "Time\n%",
    OpFigures.count: "Calls",
    OpFigures.time_us: "Each\nµs",
    OpFigures.flops_per_byte: "FLOPs\n/byte",
    "peak": "Of peak\n%",
    OpFigures.bound: "Bound",
    "what": "Operator [shape]",
}


def operator_records(result: Result) -> list[Record]:
    return [
        {"model": result.scenario.model, "device": step.device.name, OpFigures.phase: key}
        | record_of([OpFigures.of(op, step.time_us)])
        for key, step in result.phases.items()
        for op in step.operators
    ]


def time_section(steps: Sequence[Phase], alone: bool) -> Section:
    rows, stacks, hidden = [], {}, []
    for step in steps:
        label = step.name if alone else f"{step.device.name} {step.name}"
        stacks[label] = {category: 100 * share for category, share in step.shares.items()}
        percents = {category: round(percent) for category, percent in stacks[label].items()}
        rows.append({"step": label, "ms": step.time_us / 1e3, "bound": step.bound} | percents)
        exposed_us, hidden_us = step.communication_us
        if hidden_us:
            hidden.append(f"{label} {show(exposed_us / 1e3)} ms exposed, {show(hidden_us / 1e3)} ms hidden")
    categories = [category for stack in stacks.values() for category in sorted(stack)]
    headings = {
        category: f"{_ABBREVIATIONS.get(category, category).capitalize()}\n%" for category in categories
    }
    return Section(
        "Where time goes",
        [partial(charts.bars, "Share of a typical step", "%", stacks)],
        rows,
        {"step": "Step", "ms": "Time\nms", **headings, "bound": "Bound by"},
        notes=[f"Communication: {'; '.join(hidden)}."] if hidden else [],
    )


def kernel_section(steps: Sequence[Phase]) -> Section:
    """Of one result, by the step that it repeats most: a decode, or a denoising step."""
    main = [step for step in steps if not step.name.startswith("vae")][-1]

    def roofline() -> Record:
        own = {step.name: step.operators for step in steps if step.device.name == main.device.name}
        formats = {weight.format.storage for op, _ in main.stages[0].graph.ops(Op) for weight in op.weights}
        return charts.roofline(main.device, ["bf16", *sorted(formats - {"bf16"})], own)

    def streams() -> Record:
        return charts.streams(f"Streams in a {main.name} step", main.timeline)

    return Section(f"Kernels on {main.device.name}", [roofline, streams], page_only=True)


def operator_section(step: Phase, alone: bool) -> Section:
    ops = sorted(step.operators, key=lambda op: -op.count * op.time_us)
    where = "" if alone else f" on {step.device.name}"
    records = [record_of([OpFigures.of(op, step.time_us)]) for op in ops]
    return operator_table(f"Operators of a {step.name} step{where}", records)


def operator_table(title: str, records: Sequence[Record]) -> Section:
    pipelined = any(op[OpFigures.stage] for op in records)
    rows = [
        op
        | {
            "share": round(100 * op[OpFigures.share], 2),
            "peak": op[OpFigures.share_of_peak] and round(100 * op[OpFigures.share_of_peak]),
        }
        | {
            "what": f"stage {op[OpFigures.stage]}: " * pipelined
            + f"{op[OpFigures.name]} {op[OpFigures.kind]} [{op[OpFigures.shape]}]"
            if op[OpFigures.kind]
            else op[OpFigures.name]
        }
        for op in records
    ]
    total = {"share": 100 * sum(op[OpFigures.share] for op in records), "what": "Total"}
    total[OpFigures.time_us] = sum(op[OpFigures.count] * op[OpFigures.time_us] for op in records)
    return Section(title, rows=[*rows, total], columns=_OPERATOR_COLUMNS)


def sensitivity_section(device: str, rows: Sequence[Record]) -> Section:
    columns = {key: "Resource" if key == "resource" else f"{label_of(key)}\n%" for key in rows[0]}
    shown = [{key: round(v, 1) + 0 if isinstance(v, float) else v for key, v in row.items()} for row in rows]
    return Section(f"What a tenth more would change on {device}", rows=shown, columns=columns)
