"""The report of `replay`."""

import math
from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.report import charts, words
from tensor_cast.report.document import Highlight, Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import inference_view, view_of
from tensor_cast.report.traffic import traffic_sections
from tensor_cast.report.view import counted, is_overloaded
from tensor_cast.results.replay_result import ReplayResult
from tensor_cast.results.speed_figures import PERCENTILES, Goodput, Latency, Throughput
from tensor_cast.results.traffic_figures import ReplaySettings, Requests

TIMES_SHOWN = 8
_LATENCIES = {"TTFT (ms)": "ttft_ms", "TPOT (ms)": "tpot_ms", "ITL (ms)": "itl_ms", "Latency (s)": "e2e_s"}


def replay_report(result: ReplayResult) -> Report:
    record = result.to_record()
    if result.status != "ok":
        return Report(result.message, [], [record])
    answer = (
        f"{record['model']} on {view_of(record).deployment} finishes {record[Requests.finished]:,} of "
        f"{counted(record[Requests.total], 'request')} {view_of(record).load}, "
        f"with {view_of(record).performance} in the mean."
    )
    if is_overloaded(record):
        answer = (
            f"{record['model']} on {view_of(record).deployment} is overloaded {view_of(record).load}: "
            f"{inference_view(record).most_served}."
        )
    facts = {
        "Setup": view_of(record).setup,
        "Request": view_of(record).request,
        "Run": (
            f"{show(record[Requests.duration_s])} s, "
            f"{show(record[Throughput.requests_per_s])} requests/s, "
            f"{counted(record[Requests.preemptions], 'pre-emption')}"
        ),
    }
    large = words.highlights(record) | {"Pre-emptions": Highlight(record[Requests.preemptions])}
    if (
        record[ReplaySettings.max_ttft_ms]
        or record[ReplaySettings.max_tpot_ms]
        or any(each.limits.by_metric for each in result.scenario.classes)
    ):
        within_pct = math.floor(1000 * record[Goodput.share]) / 10  # 99.96% is not all of them
        large["Within the limits\n%"] = Highlight(within_pct)
        facts["Goodput"] = f"{show(record[Goodput.requests_per_s])} requests/s; {within_pct}% meet the limits"
    sections = [
        Section(facts=words.likely(record) | facts | words.traffic(record) | inference_view(record).cost),
        _latencies(record),
        *traffic_sections(result, record),
        _over_time(result.over_time()),
        Section(facts={"Accuracy": words.basis(record)}),
    ]
    return Report(answer, sections, [record], large, result.warnings)


def _latencies(record: Record) -> Section:
    statistics: dict[int | None, str] = {None: "Mean"} | {percent: f"p{percent}" for percent in PERCENTILES}
    rows = [
        {"Figure": name}
        | {label: record[Latency.at(metric, percent)] for percent, label in statistics.items()}
        for name, metric in _LATENCIES.items()
    ]
    return Section("Latency", rows=rows, columns={key: key for key in rows[0]})


def _over_time(samples: list[Record]) -> Section:
    rows = [row | {"kv_used_pct": 100 * row["kv_used_share"]} for row in samples]
    draw = partial(partial, charts.over_time, rows=rows)
    figures = [
        draw("Time to the first token", "ms", series={"ttft_p50_ms": "p50", "ttft_p99_ms": "p99"}),
        draw("Time per output token", "ms", series={"tpot_p50_ms": "p50", "tpot_p99_ms": "p99"}),
        draw("Requests in the engine", "requests", series={"running": "running", "waiting": "waiting"}),
        draw("KV pool in use", "%", series={"kv_used_pct": "in use"}),
    ]
    stride = math.ceil(len(rows) / TIMES_SHOWN) or 1
    columns = {"time_s": "Time\ns", "waiting": "Waiting", "running": "Running", "kv_used_pct": "KV used\n%"}
    return Section("Over time", figures, rows[stride // 2 :: stride], columns)
