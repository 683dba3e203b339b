"""A report as one HTML file that needs no network."""

import math
from functools import partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from tensor_cast.report import charts, words
from tensor_cast.report.about import about
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import is_figure, is_numeric, show
from tensor_cast.report.simulation import highlights
from tensor_cast.serving.replay import PERCENTILES, ReplayResult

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


def replay_page(result: ReplayResult, command_line: str) -> str:
    record = result.to_record()
    if result.status != "ok":
        return page(Report(result.message, [], [record]), command_line)
    metrics = {
        "TTFT (ms)": "ttft{}_ms",
        "TPOT (ms)": "tpot{}_ms",
        "ITL (ms)": "itl{}_ms",
        "Latency (s)": "e2e{}_s",
    }
    statistics = {"": "Mean"} | {f"_p{p}": f"p{p}" for p in PERCENTILES}
    rows = [
        {"Figure": name}
        | {label: record[f"latency/{key.format(suffix)}"] for suffix, label in statistics.items()}
        for name, key in metrics.items()
    ]
    samples = [row | {"kv_used_pct": 100 * row["kv_used_share"]} for row in result.over_time()]
    draw = partial(partial, charts.over_time, rows=samples)
    figures = [
        draw("Time to the first token", "ms", series={"ttft_p50_ms": "p50", "ttft_p99_ms": "p99"}),
        draw("Time per output token", "ms", series={"tpot_p50_ms": "p50", "tpot_p99_ms": "p99"}),
        draw("Requests in the engine", "requests", series={"running": "running", "waiting": "waiting"}),
        draw("KV pool in use", "%", series={"kv_used_pct": "in use"}),
    ]
    answer = (
        f"{record['model']} on {words.deployment(record)} finishes {record['requests/finished']:,} of "
        f"{words.counted(record['requests/total'], 'request')} {words.load(record)}, "
        f"with {words.performance(record)} in the mean."
    )
    large = highlights(record) | {"Pre-emptions": record["requests/preemptions"]}
    if record["replay/max_ttft_ms"] or record["replay/max_tpot_ms"]:
        large["Within the limits\n%"] = math.floor(1000 * record["goodput/share"]) / 10
    sections = [
        Section("Over time", figures),
        Section("Latency", rows=rows, columns={key: key for key in rows[0]}),
    ]
    return page(Report(answer, sections, [record], large, result.warnings), command_line)
