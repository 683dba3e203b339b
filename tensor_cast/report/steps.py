"""A result's typical steps: where their time goes, and their operators."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from tensor_cast.batch import Step
from tensor_cast.diffusion.result import DiffusionResult
from tensor_cast.files.records import Record
from tensor_cast.report import charts, words
from tensor_cast.report.document import Section
from tensor_cast.report.labels import show
from tensor_cast.serving.one_step import StepResult
from tensor_cast.serving.simulation import AnyResult
from tensor_cast.timeline.inspection import PricedOp, operator_record
from tensor_cast.timeline.replica import Replica

_ABBREVIATIONS = {"attention": "attn", "elementwise": "other", "communication": "comm"}
_OPERATOR_COLUMNS = {
    "share": "Time\n%",
    "op/count": "Calls",
    "op/time_us": "Each\nµs",
    "op/flops_per_byte": "FLOPs\n/byte",
    "peak": "Of peak\n%",
    "op/bound": "Bound",
    "what": "Operator [shape]",
}


@dataclass(frozen=True)
class TypicalStep:
    """The same view of a step, whatever kind of model takes it."""

    phase: str
    """As in records."""
    name: str
    """As shown to people."""
    replica: Replica
    step: Step
    time_ms: float
    shares: dict[str, float]

    @cached_property
    def operators(self) -> list[PricedOp]:
        return self.replica.operators(self.step)

    @property
    def device(self) -> str:
        return self.replica.device.name

    @property
    def bound(self) -> str:
        """What limits most of its time."""
        times_us: Counter[str] = Counter()
        for op in self.operators:
            times_us[op.bound] += round(op.count * op.time_us)
        return "host" if self.shares.get("host", 0) > 0.5 else times_us.most_common(1)[0][0]


def typical_steps(result: AnyResult | StepResult) -> list[TypicalStep]:
    """None of a result that does not fit."""
    steps = []
    for phase, shares in result.time_shares().items():
        step = result.steps[phase]
        if isinstance(result, DiffusionResult):
            name, replica, time_us = phase.replace(":", " "), result.replica_of(phase), result.step_us(phase)
        else:
            name = phase if result.deployment.generates else "forward"
            replica, time_us = result.pool_of(phase).replica, result.step_us(phase)
        steps.append(TypicalStep(phase, name, replica, step, time_us / 1e3, shares))
    return steps


def operator_records(result: AnyResult) -> list[Record]:
    return [
        {"model": result.scenario.model, "device": step.device, "op/phase": step.phase}
        | operator_record(op, 1e3 * step.time_ms)
        for step in typical_steps(result)
        for op in step.operators
    ]


def time_section(steps: Sequence[TypicalStep], alone: bool) -> Section:
    rows, stacks, hidden = [], {}, []
    for step in steps:
        label = step.name if alone else f"{step.device} {step.name}"
        stacks[label] = {category: 100 * share for category, share in step.shares.items()}
        percents = {category: round(percent) for category, percent in stacks[label].items()}
        rows.append({"step": label, "ms": step.time_ms, "bound": step.bound} | percents)
        exposed_us, hidden_us = step.replica.communication_us(step.step)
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


def kernel_section(steps: Sequence[TypicalStep]) -> Section:
    """Of one result, by the step that it repeats most: a decode, or a denoising step."""
    main = [step for step in steps if not step.phase.startswith("vae")][-1]
    replica = main.replica

    def roofline() -> Record:
        own = {step.phase: step.operators for step in steps if step.device == main.device}
        return charts.roofline(replica.device, ["bf16", replica.weights], own)

    def streams() -> Record:
        return charts.streams(f"Streams in a {main.name} step", replica.timeline(main.step))

    return Section(f"Kernels on {main.device}", [roofline, streams], page_only=True)


def operator_section(step: TypicalStep, alone: bool) -> Section:
    ops = sorted(step.operators, key=lambda op: -op.count * op.time_us)
    where = "" if alone else f" on {step.device}"
    records = [operator_record(op, 1e3 * step.time_ms) for op in ops]
    return operator_table(f"Operators of a {step.name} step{where}", records)


def operator_table(title: str, records: Sequence[Record]) -> Section:
    pipelined = any(op["op/stage"] for op in records)
    rows = [
        op
        | {
            "share": round(100 * op["op/share"], 2),
            "peak": op["op/share_of_peak"] and round(100 * op["op/share_of_peak"]),
        }
        | {
            "what": f"stage {op['op/stage']}: " * pipelined
            + f"{op['op/name']} {op['op/kind']} [{op['op/shape']}]"
            if op["op/kind"]
            else op["op/name"]
        }
        for op in records
    ]
    total = {"share": 100 * sum(op["op/share"] for op in records), "what": "Total"}
    total["op/time_us"] = sum(op["op/count"] * op["op/time_us"] for op in records)
    return Section(title, rows=[*rows, total], columns=_OPERATOR_COLUMNS)


def sensitivity_section(device: str, rows: Sequence[Record]) -> Section:
    names = {"step/time_ms": "Step", **words.HEADINGS}
    columns = {key: f"{names[key]}\n%" if key in names else "Resource" for key in rows[0]}
    shown = [{key: round(v, 1) + 0 if isinstance(v, float) else v for key, v in row.items()} for row in rows]
    return Section(f"What a tenth more would change on {device}", rows=shown, columns=columns)
