"""The report of `advise`."""

from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.planner.advisor import Advice
from tensor_cast.report import charts, words
from tensor_cast.report.column_labels import columns_with_values
from tensor_cast.report.document import Highlight, Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import view_of
from tensor_cast.results.advice_figures import COMBINATION, CURRENT, AdviceFigures
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.figures import HIGH, LOW
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.spec.slo import METRICS

_ALTERS = " *"


def advice_report(advice: Advice) -> Report:
    if not advice:
        return Report(headline(advice), [], [], warnings=advice.warnings)
    first, best = advice[0], advice.best
    facts = {"Request": view_of(first).request, "Best": _best(advice), "No gain": _without_gain(advice)}
    verdict = [text for name, text in facts.items() if text and name != "Request"]
    sections = [Section(facts=facts), Section("What to change", notes=verdict, page_only=True)]
    sections += _changes(advice)
    if best and best[AdviceFigures.command]:
        sections.append(
            Section("To run the best", code=best[AdviceFigures.command], notes=advice.launch_notes)
        )
    sections.append(Section(facts={"Accuracy": words.basis(first)}))
    return Report(headline(advice), sections, advice, _highlights(advice), advice.warnings)


def headline(advice: Advice) -> str:
    if advice.why_no_rate:
        remedy = "" if advice else " No change gives it one."
        return f"As it runs, {advice.current.model} keeps the limits at no rate.{remedy} {advice.why_no_rate}"
    current = advice[0]
    safe_rate, headroom = current[AdviceFigures.safe_rate], current[AdviceFigures.headroom]
    what = "sessions" if advice.current.has_sessions else "requests"
    text = f"{current['model']} on {view_of(current).deployment} can take {show(safe_rate)} {what} a second"
    text += f", with odds of {advice.confidence:.0%}."
    if headroom:
        so = ", so it may already miss its limits" * (headroom < 1)
        text += f" That is {headroom:.2g} times its current {show(advice.current_rate)}{so}."
    return f"{text} {_what_binds(advice)}"


def _what_binds(advice: Advice) -> str:
    current = advice[0]
    metric, rate = current[PlanFigures.binds], show(current["request_rate"])
    limit = f"{METRICS[metric]} reaches its limit" if metric in METRICS else "The queue grows without end"
    cause = f", when requests wait for room because {advice.full_pool_limit}" * bool(advice.full_pool_limit)
    return f"{limit} at about {rate}{cause}."


def _best(advice: Advice) -> str:
    if not (best := advice.best):
        return "No change that is allowed gains enough to tell."
    effect = f"is predicted to keep the limits up to {show(best['request_rate'])} a second"
    if best[AdviceFigures.gain] is not None:
        effect = f"gains {_gain(best)} ({_range(best)})"
    text = f"With {best[AdviceFigures.change]}, it {effect}"
    if cost := best[AdviceFigures.cost_change]:
        text += f" at {cost:+.0%} in cost"
    if safe_rate := best[AdviceFigures.safe_rate]:
        text += f", and can take {show(safe_rate)} a second"
    else:
        text += f", but no rate has odds of {advice.confidence:.0%}"
    if headroom := best[AdviceFigures.headroom]:
        text += f", or {headroom:.2g} times the current rate"
    return f"{text}."


def _without_gain(advice: Advice) -> str:
    return f"Alone, these were tried in vain: {', '.join(advice.without_gain)}." * bool(advice.without_gain)


def _changes(advice: Advice) -> list[Section]:
    if advice[-1][AdviceFigures.kind] == CURRENT:
        return []
    rows = [
        record | {"Change": _label(record), "Gain": _gain(record), "Likely": _range(record)}
        for record in advice
    ]
    keys = [
        "Change",
        "request_rate",
        "Gain",
        "Likely",
        AdviceFigures.safe_rate,
        Costs.per_million_output_tokens,
    ]
    columns = columns_with_values(rows, keys) | {"request_rate": "Rate\n/s"}
    notes = [
        "Rate is the most that is predicted to keep the limits. A gain is in its range in 8 cases of 10."
    ]
    if any(record[AdviceFigures.alters_output] for record in advice):
        notes.append(
            f"{_ALTERS.strip()} This alters the model's output, so test its quality. It is combined only if "
            "--allow-formats has that format."
        )
    for row in rows:
        is_unsaid = row[AdviceFigures.kind] == COMBINATION and not row[AdviceFigures.is_best]
        if said := f"{f'{row[AdviceFigures.change]}.' * is_unsaid} {row[AdviceFigures.note]}".strip():
            notes.append(f"{row['Change']}: {said}")
    rates = {_label(record): {"Rate": record["request_rate"]} for record in advice}
    chart = partial(charts.bars, "The rate within the limits", "A second", rates)
    return [Section("Changes", [chart], rows, columns, notes=notes)]


def _label(record: Record) -> str:
    kind, change = record[AdviceFigures.kind], record[AdviceFigures.change]
    label = {CURRENT: "As it runs", COMBINATION: f"Combination on {record['device']}"}.get(kind, change)
    return f"{label}{_ALTERS * record[AdviceFigures.alters_output]}"


def _gain(record: Record) -> str:
    return "" if record[AdviceFigures.gain] is None else f"{record[AdviceFigures.gain]:+.0%}"


def _range(record: Record) -> str:
    low, high = (record[end + AdviceFigures.gain] for end in (LOW, HIGH))
    return "" if low is None else f"{low:+z.0%} to {high:+z.0%}"


def _highlights(advice: Advice) -> dict[str, Highlight]:
    current, best = advice[0] if not advice.why_no_rate else {}, advice.best or {}
    figures = {
        "Current rate\n/s": advice.current_rate,
        "Safe rate as it runs\n/s": current.get(AdviceFigures.safe_rate),
        "Safe rate after the best change\n/s": best.get(AdviceFigures.safe_rate),
    }
    return {name: Highlight(value) for name, value in figures.items() if value}
