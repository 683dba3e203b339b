"""The report of `profile`."""

from collections.abc import Iterator
from functools import partial

from tensor_cast.calibration.profiling.comparison import PROJECTED, PhaseComparison
from tensor_cast.calibration.profiling.kernel_kinds import IDLE
from tensor_cast.calibration.profiling.profile_result import ProfileResult
from tensor_cast.files.records import Record
from tensor_cast.report import charts
from tensor_cast.report.document import Figure, Highlight, Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import view_of
from tensor_cast.report.step_report import batch_in_words
from tensor_cast.report.view import counted, sentence_case
from tensor_cast.results.setup_figures import EngineSettings, Formats

CALLS_ON_SCREEN, CALLS_ON_PAGE, MOST_UNKNOWN = 8, 200, 5
MUCH_IDLE = 0.2
_TIMES = {"measured_ms": "Measured", "predicted_ms": "Predicted", "roofline_ms": "Roofline"}
_CALL_COLUMNS = {
    "calls": "Calls",
    "measured_us": "Measured\nµs",
    "predicted_us": "Predicted\nµs",
    "roofline_us": "Roofline\nµs",
    "peak": "Of peak\n%",
    "what": "Operator [shape]",
}


def profile_report(result: ProfileResult, *, every_call: bool = False) -> Report:
    record, main = result.step.to_record(), result.phases[0]
    totals = _kernel_totals(main)
    answer = (
        f"The kernels of a {main.name} step take {show(totals['measured_ms'])} ms for {record['model']} on "
        f"{view_of(record).deployment}, where {show(totals['predicted_ms'])} ms is predicted. "
        f"{_furthest(main)}"
    )
    sections = [each for phase in result.phases for each in _sections(phase, every_call)]
    setup = f"Predicted for {record[EngineSettings.name]} with {record[Formats.weights]} weights."
    sections[0] = sections[0]._replace(notes=[*sections[0].notes, setup])
    highlights = {f"{label}\nms": Highlight(totals[key]) for key, label in _time_labels(main).items()}
    return Report(answer.strip(), sections, [record], highlights, result.warnings)


def _time_labels(phase: PhaseComparison) -> dict[str, str]:
    projected = (key for key in phase.by_kind[0] if key.startswith(PROJECTED))
    return _TIMES | {key: f"On {key.removeprefix(PROJECTED)}" for key in projected}


def _kernel_totals(phase: PhaseComparison) -> Record:
    rows = [row for row in phase.by_kind if row["kind"] != IDLE]
    return {key: sum(row[key] or 0 for row in rows) for key in ("kernels", *_time_labels(phase))}


def _furthest(phase: PhaseComparison) -> str:
    bounded = [row for row in phase.by_kind if 0 < (row["share_of_peak"] or 0) < 1]
    if not bounded:
        return ""
    row = max(bounded, key=lambda row: row["measured_ms"] - row["roofline_ms"])
    return (
        f"Furthest from what the hardware allows are the {row['kind'].removesuffix('s')} kernels, at "
        f"{show(row['measured_ms'])} ms against {show(row['roofline_ms'])} ms."
    )


def _sections(phase: PhaseComparison, every_call: bool) -> Iterator[Section]:
    labels = _time_labels(phase)
    kinds = [row for row in phase.by_kind if row["kind"] != IDLE]
    idle = next(row for row in phase.by_kind if row["kind"] == IDLE)
    rows = [*kinds, {"kind": "all kernels"} | _kernel_totals(phase), idle | {"kernels": None}]
    columns = {"kind": "Kind", "kernels": "Kernels"} | {key: f"{label}\nms" for key, label in labels.items()}
    stacks = {label: {row["kind"]: row[key] or 0 for row in kinds} for key, label in labels.items()}
    batch = batch_in_words(phase.typical.predicted.batch)
    if len(phase.steps) == 1:
        notes = [f"The step has {batch}, and lasts {show(phase.span_ms)} ms."]
    else:
        steps = counted(len(phase.steps), "step")
        notes = [
            f"These are means of {steps} that last {show(phase.span_ms)} ms. The median one has {batch}."
        ]
    is_often_idle = idle["measured_ms"] > MUCH_IDLE * phase.span_ms
    if is_often_idle:
        notes.append(
            f"No kernel runs for {idle['measured_ms'] / phase.span_ms:.0%} of that time. The profiler itself "
            "slows the host, most of all with stacks and shapes."
        )
    yield Section(
        f"{sentence_case(phase.name)} steps, by kind of kernel",
        [partial(charts.bars, "Kernel time of a step", "ms", stacks)],
        list(map(_shown, rows)),
        columns | {"peak": "Of peak\n%", "bound": "Bound by"},
        notes=notes,
    )
    timelines = [partial(_timelines, phase, without_gaps=False)]
    if is_often_idle:
        timelines.append(partial(_timelines, phase, without_gaps=True))
    yield Section(f"Timelines of a {phase.name} step", timelines, page_only=True)
    if calls := phase.calls:
        shown = calls[: CALLS_ON_PAGE if every_call else CALLS_ON_SCREEN]
        yield Section(
            f"Single calls in a {phase.name} step",
            rows=[_shown(row) | {"what": f"{row['operator']} [{row['shape']}]"} for row in shown],
            columns=_CALL_COLUMNS,
            notes=[f"These are the slowest of {len(calls):,} shapes."] if len(shown) < len(calls) else [],
        )
    if unknown := phase.unknown_kernels():
        columns = {"measured_ms": "Measured\nms", "name": "Kernel"}
        yield Section("The slowest unknown kernels", rows=unknown[:MOST_UNKNOWN], columns=columns)


def _shown(row: Record) -> Record:
    """A count that is the same in every step is shown whole."""
    counts = {
        key: int(row[key]) for key in ("kernels", "calls") if row.get(key) is not None and row[key] % 1 == 0
    }
    return row | counts | {"peak": row.get("share_of_peak") and round(100 * row["share_of_peak"])}


def _timelines(phase: PhaseComparison, without_gaps: bool) -> Figure:
    rows = {
        "measured": list(phase.measured_spans(without_gaps)),
        "predicted": phase.typical.predicted.spans(),
    }
    return charts.timelines("With the gaps closed" if without_gaps else "As it was recorded", rows)
