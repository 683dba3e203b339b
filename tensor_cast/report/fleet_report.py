"""The report of `fleet`: the tables of the workbook's first sheet."""

import math
import textwrap
from collections.abc import Iterator
from functools import partial

from tensor_cast.files.formulas import Chart, FormulaSheet
from tensor_cast.files.records import Record
from tensor_cast.fleets.fleet_plan import FleetPlan
from tensor_cast.fleets.recommendation import remedies
from tensor_cast.fleets.summary import NOTES
from tensor_cast.report import charts
from tensor_cast.report.document import Highlight, Report, Section
from tensor_cast.report.labels import show
from tensor_cast.results.plan_figures import FleetFigures, LimitCheck

QUARTERS_ON_SCREEN = 3


def fleet_report(plan: FleetPlan, *, every_quarter: bool = False) -> Report:
    summary = plan.summary
    if summary is None:
        return Report(answer(plan), [], [])
    drawn = [partial(charts.bars, chart.title, "", _stacks(chart)) for chart in summary.sheet.charts]
    periods = summary.periods
    shown = set(periods) if every_quarter else _few_quarters(periods)
    sections = [Section("At a glance", drawn, page_only=True)]
    sections += [_section(summary.sheet, rows, set(periods) - shown) for rows in summary.tables]
    notes = [*_checked(plan), *NOTES]
    if len(shown) < len(periods):
        notes.insert(0, f"Only {len(shown)} of the quarters are shown; --output has them all.")
    sections[-1] = sections[-1]._replace(notes=notes)
    totals, currency = plan.totals, summary.currency
    large = {
        f"Net present value\n{currency}": Highlight(totals["npv"]),
        f"Cash\n{currency}": Highlight(totals["cash"]),
    }
    for key, heading in (
        ("cost", f"Cost\n{currency}"),
        ("per_million", f"A million tokens, in and out\n{currency}"),
    ):
        likely = f"likely {show(totals[f'low_{key}'])} to {show(totals[f'high_{key}'])}"
        large[heading] = Highlight(totals[key], likely)
    return Report(answer(plan), sections, plan, large, plan.warnings, remedies=remedies(summary.comparison))


def answer(plan: FleetPlan) -> str:
    return plan.message if plan else f"No fleet qualifies. {plan.message}"


def _checked(plan: FleetPlan) -> Iterator[str]:
    if hosted := [record for record in plan if not record[FleetFigures.on_api]]:
        kept, down = (
            sum(record[key] for record in hosted) for key in (LimitCheck.met, FleetFigures.host_down_met)
        )
        yield (
            f"Simulated at its peak in each quarter, a service keeps its limits in {kept} of {len(hosted)} "
            f"cases, and in {down} with a host down."
        )
    if len(hosted) < len(plan):
        yield "An API is taken to keep the limits of its services, which is not checked."


def _few_quarters(periods: list[str]) -> set[str]:
    """Return the first quarter, the last, and as many between them as a screen has room for."""
    stride = max(1, math.ceil((len(periods) - 1) / (QUARTERS_ON_SCREEN - 1)))
    return {*periods[::stride], periods[-1]}


def _section(sheet: FormulaSheet, rows: list[int], left_out: set[str]) -> Section:
    """Return a table of the sheet, without the columns whose headings are `left_out`."""
    title, *headings = (text for text, _ in sheet.values_of_row(rows[0]))
    columns = {
        str(index): textwrap.fill(text, 12) for index, text in enumerate(headings) if text not in left_out
    }
    return Section(title, rows=[_row(sheet, row) for row in rows[1:]], columns={"label": ""} | columns)


def _row(sheet: FormulaSheet, row: int) -> Record:
    (label, _), *cells = sheet.values_of_row(row)
    figures = {str(index): _shown(value, style) for index, (value, style) in enumerate(cells)}
    return {"label": label} | figures


def _shown(value: float | str, style: str) -> float | str | None:
    if isinstance(value, str):
        return value or None
    if "share" in style:
        return f"{value:.0%}"
    return round(value) if "whole" in style else float(value)


def _stacks(chart: Chart) -> dict[str, dict[str, float]]:
    """Return the amount of each series in each of a chart's bars."""
    return {
        label: {str(each.name.value[0]): _amount(each.values.value[index]) for each in chart.series}
        for index, label in enumerate(chart.categories.value)
    }


def _amount(value: object) -> float:
    return float(value) if isinstance(value, int | float) else 0
