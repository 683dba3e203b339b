"""The report of `step`."""

from tensor_cast.report import words
from tensor_cast.report.document import Highlight, Report
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import view_of
from tensor_cast.report.steps import kernel_section, operator_table, time_section
from tensor_cast.report.view import counted, sentence_case
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.setup_figures import EngineSettings, Formats, Layout
from tensor_cast.results.step_figures import BoundBy
from tensor_cast.results.step_result import StepResult
from tensor_cast.serving.bottleneck import BOUNDS

_MEANINGS = {
    "latency": "the fixed time of its kernels",
    "host": "the engine's own time",
    "network": "the links",
    "offload": "the weights in the host's memory",
}


def step_report(result: StepResult, *, operators: bool = False) -> Report:
    record, steps = result.to_record(), list(result.phases.values())
    batch = " and ".join(
        f"{counted(count, 'request')} adding {counted(query_len, 'token')} to {context_len:,}"
        for count, query_len, context_len in result.groups[:3]
    ) + " and more" * (len(result.groups) > 3)
    bound = max(BOUNDS, key=lambda each: record[BoundBy.key(f"{each}_share")])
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
