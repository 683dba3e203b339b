"""The report of `fleet`: the tables of the workbook's first sheet."""

import math
import textwrap
from functools import partial

from tensor_cast.files.formulas import Chart, FormulaSheet
from tensor_cast.files.records import Record
from tensor_cast.fleets.fleet_plan import FleetPlan
from tensor_cast.fleets.summary import NOTES, UNPRICED
from tensor_cast.report import charts
from tensor_cast.report.document import Highlight, Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.view import counted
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
    notes = [_checked(plan), *NOTES]
    if len(shown) < len(periods):
        notes.insert(0, f"Only {len(shown)} of the quarters are shown; --output has them all.")
    sections[-1] = sections[-1]._replace(notes=notes)
    large = {
        heading: Highlight(
            plan.totals[key],
            f"likely {show(plan.totals[f'low_{key}'])} to {show(plan.totals[f'high_{key}'])}",
        )
        for key, heading in (
            ("cost", f"Cost\n{summary.currency}"),
            ("per_million", f"A million tokens, in and out\n{summary.currency}"),
            ("hosts", "Most hosts"),
            ("peak_kw", "Most power\nkW"),
        )
    }
    return Report(answer(plan), sections, plan, large, plan.warnings)


def answer(plan: FleetPlan) -> str:
    if plan.summary is None:
        return f"No fleet qualifies. {plan.message}"
    summary, hosts = plan.summary, dict[str, int]()
    for record in plan:
        hosts[record["device"]] = max(hosts.get(record["device"], 0), record[FleetFigures.all_hosts])
    kinds = " and ".join(f"{counted(count, 'host')} of {device}" for device, count in hosts.items())

    def money(amount: float) -> str:
        return f"{amount:,.0f} {summary.ledger.forecast.policy.currency or ''}".strip()

    cash = f" It takes {money(plan.totals['cash'])} in cash to buy hosts." if plan.totals["cash"] else ""
    return (
        f"The cheapest fleet found has up to {kinds}, and costs {money(plan.totals['cost'])} over "
        f"{counted(len(summary.periods), 'quarter')}.{cash}"
    )


def _checked(plan: FleetPlan) -> str:
    kept, down = (sum(record[key] for record in plan) for key in (LimitCheck.met, FleetFigures.host_down_met))
    return (
        f"Simulated at its peak in each quarter, a service keeps its limits in {kept} of {len(plan)} cases, "
        f"and in {down} with a host down."
    )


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
    return {"label": label.removesuffix(UNPRICED)} | figures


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
