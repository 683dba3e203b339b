"""A report as one HTML file that needs no network."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from tensor_cast.report.about import about
from tensor_cast.report.document import Report
from tensor_cast.report.glossary import GLOSSARY, layout_meaning
from tensor_cast.report.labels import is_figure, is_numeric, show
from tensor_cast.results.plan_figures import FleetFigures

MOST_ROWS = 5000


def page(report: Report, command_line: str) -> str:
    plotly = files("plotly").joinpath("package_data/plotly.min.js").read_text("utf-8")
    return _rendered("page.html", report, command_line, plotly=plotly)


def fragment(report: Report, command_line: str) -> str:
    """For a live page, which opens on whether it fits, and leaves out the architect's slow charts.

    Commands to copy come before the charts and tables.
    """
    sections = [each for each in report.sections if not each.title.startswith("Kernels on")]
    if len(report.records) == 1:
        sections.sort(key=lambda each: each.title != "Where memory goes")
    sections.sort(key=lambda each: not each.title.startswith(("What to change", "To run")))
    return _rendered("report.html", report._replace(sections=sections), command_line)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tensor_cast.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["show"] = show
    environment.tests["figure"] = is_figure
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _rendered(template: str, report: Report, command_line: str, **more: str) -> str:
    first = report.records[0] if report.highlights and FleetFigures.service not in report.records[0] else None
    return (
        _environment()
        .get_template(template)
        .render(
            report=report,
            sections=[
                each for each in report.sections if each.charts or each.rows or each.code or each.page_only
            ],
            about=about(report.records, command_line),
            layout=first and layout_meaning(first),
            glossary=GLOSSARY,
            most_rows=MOST_ROWS,
            is_numeric=is_numeric,
            **more,
        )
    )
