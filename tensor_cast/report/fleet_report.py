"""The report of `fleet`: the tables of the workbook's first sheet."""

import textwrap
from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.fleets.fleet_plan import FleetPlan
from tensor_cast.fleets.summary import NOTES, Line, SummaryTable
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
    figures = {
        chart.title: partial(
            charts.bars,
            chart.title,
            "",
            {
                label: {str(each.name.value[0]): _amount(each.values.value[index]) for each in chart.series}
                for index, label in enumerate(chart.categories.value)
            },
        )
        for chart in summary.sheet.charts
    }
    sections = [Section("At a glance", list(figures.values()), page_only=True)]
    periods = summary.periods
    stride = 1 if every_quarter else -(-(len(periods) - 1) // (QUARTERS_ON_SCREEN - 1)) or 1
    shown = {*periods[::stride], periods[-1]}
    sections += [
        _section(table, shown if table.headings == periods else set(table.headings))
        for table in summary.tables
    ]
    notes = [f"Only {len(shown)} of the quarters are shown; --output has them all."] * (
        len(shown) < len(periods)
    )
    sections[-1] = sections[-1]._replace(notes=[*notes, _checked(plan), *NOTES])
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
        return f"{amount:,.0f} {summary.ledger.forecast.policy['currency'] or ''}".strip()

    cash = f" It takes {money(plan.totals['cash'])} in cash to buy hosts." * bool(plan.totals["cash"])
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


def _section(table: SummaryTable, shown: set[str]) -> Section:
    columns = {"label": ""} | {
        str(index): heading for index, heading in enumerate(table.headings) if heading in shown
    }
    columns = {key: textwrap.fill(heading, 12) for key, heading in columns.items()}
    return Section(table.title, rows=list(map(_row, table.lines)), columns=columns)


def _row(line: Line) -> Record:
    row: Record = {"label": line.label}
    for index, (cell, style) in enumerate(zip(line.cells, line.styles, strict=True)):
        if isinstance(cell.value, str):
            row[str(index)] = cell.value or None
        else:
            row[str(index)] = (
                f"{cell.value:.0%}"
                if "share" in style
                else round(cell.value)
                if "whole" in style
                else float(cell.value)
            )
    return row


def _amount(value: object) -> float:
    return float(value) if isinstance(value, int | float) else 0
