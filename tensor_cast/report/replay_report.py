"""The report of `replay`."""

import math
from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.report import charts, words
from tensor_cast.report.document import Highlight, Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.traffic import traffic_sections
from tensor_cast.results.replay_result import ReplayResult
from tensor_cast.results.serving_result import PERCENTILES

TIMES_SHOWN = 8
_LATENCIES = {
    "TTFT (ms)": "latency/ttft{}_ms",
    "TPOT (ms)": "latency/tpot{}_ms",
    "ITL (ms)": "latency/itl{}_ms",
    "Latency (s)": "latency/e2e{}_s",
}


def replay_report(result: ReplayResult) -> Report:
    record = result.to_record()
    if result.status != "ok":
        return Report(result.message, [], [record])
    answer = (
        f"{record['model']} on {words.deployment(record)} finishes {record['requests/finished']:,} of "
        f"{words.counted(record['requests/total'], 'request')} {words.load(record)}, "
        f"with {words.performance(record)} in the mean."
    )
    if words.is_overloaded(record):
        answer = (
            f"{record['model']} on {words.deployment(record)} is overloaded {words.load(record)}: "
            f"{words.most_served(record)}."
        )
    facts = {
        "Setup": words.setup(record),
        "Request": words.request(record),
        "Run": (
            f"{show(record['requests/duration_s'])} s, "
            f"{show(record['throughput/requests_per_s'])} requests/s, "
            f"{words.counted(record['requests/preemptions'], 'pre-emption')}"
        ),
    }
    large = words.highlights(record) | {"Pre-emptions": Highlight(record["requests/preemptions"])}
    if (
        record["replay/max_ttft_ms"]
        or record["replay/max_tpot_ms"]
        or any(each.limits.by_metric for each in result.scenario.classes)
    ):
        within_pct = math.floor(1000 * record["goodput/share"]) / 10  # 99.96% is not all of them
        large["Within the limits\n%"] = Highlight(within_pct)
        facts["Goodput"] = (
            f"{show(record['goodput/requests_per_s'])} requests/s; {within_pct}% meet the limits"
        )
    sections = [
        Section(facts=words.likely(record) | facts | words.traffic(record) | words.cost(record)),
        _latencies(record),
        *traffic_sections(result, record),
        _over_time(result.over_time()),
        Section(facts={"Accuracy": words.basis(record)}),
    ]
    return Report(answer, sections, [record], large, result.warnings)


def _latencies(record: Record) -> Section:
    statistics = {"": "Mean"} | {f"_p{p}": f"p{p}" for p in PERCENTILES}
    rows = [
        {"Figure": name} | {label: record[key.format(suffix)] for suffix, label in statistics.items()}
        for name, key in _LATENCIES.items()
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
