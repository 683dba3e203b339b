"""The report of `step`."""

from collections.abc import Sequence

from tensor_cast.batch import Step
from tensor_cast.files.records import Record
from tensor_cast.report import words
from tensor_cast.report.document import Highlight, Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import view_of
from tensor_cast.report.steps import kernel_section, operator_table, time_section
from tensor_cast.report.view import counted, sentence_case
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.setup_figures import EngineSettings, Formats, Layout
from tensor_cast.results.step_figures import StepFigures
from tensor_cast.results.step_result import StepResult

_COMPARED = {
    "device": "Device",
    "layout": "Layout",
    "time_ms": "Step\nms",
    "ratio": "Against\nfastest",
    "bound": "Bound by",
    "fits": "Fits",
    "basis": "Kernels",
}
_MEANINGS = {
    "latency": "the fixed time of its kernels",
    "host": "the engine's own time",
    "network": "the links",
    "offload": "the weights in the host's memory",
}


def batch_in_words(batch: Step) -> str:
    groups = [list(map(round, group)) for group in batch.prefill + batch.decode]
    parts = [
        f"{counted(count, 'request')} adding {counted(query_len, 'token')} to {context_len:,}"
        for count, query_len, context_len in groups[:3]
    ]
    return " and ".join([*parts, "more"] if len(groups) > 3 else parts)


def step_report(result: StepResult, *, operators: bool = False) -> Report:
    record, steps = result.to_record(), list(result.phases.values())
    batch, bound = batch_in_words(result.batch), words.main_bound(record)
    answer = (
        f"A {steps[0].name} step of {batch}{' on each attention rank' * (record[Layout.attention_dp] > 1)} "
        f"takes {show(result.time_ms)} ms for {record['model']} on {view_of(record).deployment}. It is "
        f"bound most by {_MEANINGS.get(bound, bound)}."
    )
    error = f" Median error of a kernel: {pct:.0f}%." if (pct := record[Evidence.kernel_error_pct]) else ""
    facts = words.bounds(record) | {
        "Setup": f"{record[EngineSettings.name]}, {record[Formats.weights]} weights"
        + f", {record['activations']} activations" * bool(record["activations"]),
        "Accuracy": f"{sentence_case(record[Evidence.detail])}.{error}",
    }
    times = time_section(steps, alone=True)
    sections = [times._replace(notes=[*times.notes, *(f"{name}: {text}" for name, text in facts.items())])]
    sections += [kernel_section(steps), *[operator_table("Operators", result.operators())] * operators]
    warnings = result.warnings if result.status == "ok" else [result.message]
    return Report(answer, sections, [record], {"Step\nms": Highlight(result.time_ms)}, warnings)


def compared_steps_report(
    results: Sequence[StepResult], refusals: Sequence[Record], *, operators: bool = False
) -> Report:
    records = [result.to_record() for result in results]
    fitting = [record for record in records if record["status"] == "ok"]
    best = min(fitting or records, key=lambda record: record[StepFigures.time_ms])
    steps = [phase for result in results for phase in result.phases.values()]
    answer = (
        f"A {steps[0].name} step of {batch_in_words(results[0].batch)} is fastest for {best['model']} on "
        f"{view_of(best).deployment}, at {show(best[StepFigures.time_ms])} ms"
        f"{'' if fitting else ', although it fits on none of them'}."
    )
    rows = [
        {
            "device": record["device"],
            "layout": view_of(record).layout,
            "time_ms": record[StepFigures.time_ms],
            "ratio": record[StepFigures.time_ms] / best[StepFigures.time_ms],
            "bound": words.main_bound(record),
            "fits": record["status"] == "ok",
            "basis": record[Evidence.kind],
        }
        for record in records
    ]
    sections = [Section("Devices", rows=rows, columns=_COMPARED), time_section(steps, alone=False)]
    sections += [kernel_section([step]) for step in steps]
    if operators:
        sections += [
            operator_table(f"Operators on {each.scenario.device}", each.operators()) for each in results
        ]
    return Report(answer, sections, [*records, *refusals], warnings=words.named_warnings(results, refusals))
