"""A report as one HTML file that needs no network."""

from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from tensor_cast.report.about import about
from tensor_cast.report.document import Report
from tensor_cast.report.labels import is_figure, is_numeric, show

MOST_ROWS = 5000


def page(report: Report, command_line: str) -> str:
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
    return environment.get_template("page.html").render(
        report=report,
        sections=[section for section in report.sections if section.charts or section.rows or section.code],
        about=about(report.records, command_line),
        most_rows=MOST_ROWS,
        is_numeric=is_numeric,
        plotly=files("plotly").joinpath("package_data/plotly.min.js").read_text("utf-8"),
    )
