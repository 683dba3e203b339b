"""The reports of GuideLLM, AIPerf and genai-perf, as rows of a table of runs.

All three call our TPOT the inter-token latency. GuideLLM's own TPOT includes the first token.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from tensor_cast.calibration.benchmark_results import load_at, refuse_failures, run_row
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record, flatten
from tensor_cast.files.tables import Row

COLUMNS = ["metadata/guidellm_version", "benchmarks", "request_count/avg", "request_latency/avg"]
_PERCENTILES = ("p50", "p90", "p95", "p99")
_MS = {"ns": 1e-6, "us": 1e-3, "ms": 1, "s": 1e3, "sec": 1e3}
_USUAL_DISTINCT_PROMPTS = 100
_LEAST_SPREAD = 0.02
"""Of a length over its mean. Less is only the tokenizer's."""


def is_report(row: Row) -> bool:
    return any(map(row.has, COLUMNS))


def as_run_rows(report: Row, defaults: Mapping[str, Any]) -> Iterator[Row]:
    benchmarks, report.place = report.cells.get("benchmarks"), report.place.removesuffix(", entry 1")
    if report.has("request_latency/avg") or report.has("request_count/avg"):
        runs = [(report, _aiperf(report))]
    else:
        rows = [_part(report, each, f"benchmark {n}") for n, each in enumerate(_list(benchmarks), 1)]
        runs = [(row, _guidellm(row, report)) for row in rows]
    return (run_row(row, cells, defaults) for row, cells in runs)


def _guidellm(row: Row, report: Row) -> Record:
    def figure(metric: str, statistic: str = "mean") -> float:
        statistic = f"percentiles/{statistic}" if statistic in _PERCENTILES else statistic
        return row.number(f"metrics/{metric}/successful/{statistic}")

    done, failed, cut = (
        row.count(f"metrics/request_totals/{kind}") for kind in ("successful", "errored", "incomplete")
    )
    refuse_failures(row, done, failed)
    for data in (_part(report, each, "data") for each in _list(report.cells.get("config/spec/data"))):
        _refuse_sessions(data, "turns", "prefix_buckets")
    cells: Record = {"model": row.cells.get("config/backend/model") or None}
    for ours, theirs in (("input_len", "prompt_token_count"), ("output_len", "output_token_count")):
        cells |= _length(ours, figure(theirs), figure(theirs, "std_dev"))
    metrics = {"e2e_s": "request_latency"}
    if row.cells.get("config/backend/stream") is not False:
        metrics |= {"ttft_ms": "time_to_first_token_ms", "tpot_ms": "inter_token_latency_ms"}
    for ours, theirs in metrics.items():
        cells |= {_column(ours, each): figure(theirs, each) for each in ("mean", *_PERCENTILES)}
    # Requests that the end of the run cut off made tokens too.
    kind = "total" if cut else "successful"
    cells["output_tokens_per_s"] = row.number(f"metrics/output_tokens_per_second/{kind}/mean")
    if not any(row.cells.get(name) for name in ("warmup_duration", "config/strategy/rampup_duration")):
        cells["num_requests"] = done + cut
    strategy, cap = row.text("config/strategy/type_"), row.cells.get("config/strategy/max_concurrency")
    if strategy in ("constant", "poisson"):
        load = load_at(row, row.number("config/strategy/rate"), cap, cells["e2e_s"])
        return cells | load | ({"arrivals": strategy} if load["load"] == "open_loop" else {})
    if strategy not in ("synchronous", "concurrent", "throughput"):
        raise row.error("config/strategy/type_", f"a {strategy!r:.40} run has no one load to predict")
    streams = 1 if strategy == "synchronous" else row.cells.get("config/strategy/streams") or cap
    return cells | load_at(row, None, streams, 0)


def _aiperf(row: Row) -> Record:
    done = row.count("request_count/avg") if row.has("request_count/avg") else 0
    refuse_failures(
        row, done, row.count("error_request_count/avg") if row.has("error_request_count/avg") else 0
    )
    if row.cells.get("was_cancelled"):
        raise row.error("was_cancelled", "this run was cut short; measure again")
    for data in (_part(row, each, "dataset") for each in _list(row.cells.get("input_config/datasets"))):
        _refuse_sessions(
            data, "turns/mean", "prefix_prompts/pool_size", "prefix_prompts/shared_system_length"
        )
    _refuse_sessions(row, "input_config/input/sessions/turns/mean", "input_config/input/prefix_prompt/num")
    models = _list(row.cells.get("input_config/models/items") or row.cells.get("input_config/model_names"))
    cells: Record = {"model": next((m.get("name") if isinstance(m, dict) else m for m in models), None)}
    for ours, theirs in (("input_len", "input_sequence_length"), ("output_len", "output_sequence_length")):
        std = row.number(f"{theirs}/std") if row.has(f"{theirs}/std") else 0
        cells |= _length(ours, row.number(f"{theirs}/avg"), std)
    metrics = {"e2e_s": "request_latency", "ttft_ms": "time_to_first_token", "tpot_ms": "inter_token_latency"}
    for ours, theirs in metrics.items():
        if row.has(f"{theirs}/avg"):
            if (unit := row.text(f"{theirs}/unit")) not in _MS:
                raise row.error(f"{theirs}/unit", f"{unit!r:.20} is not a unit of time")
            scale = _MS[unit] / _MS[ours.partition("_")[2]]
            known = (each for each in ("avg", *_PERCENTILES) if row.has(f"{theirs}/{each}"))
            cells |= {_column(ours, each): scale * row.number(f"{theirs}/{each}") for each in known}
    cells |= {"output_tokens_per_s": row.number("output_token_throughput/avg"), "num_requests": done}
    if row.has(cached := "overall_usage_prompt_cache_read_pct/avg") and row.number(cached) > 1:
        cells["prefix_hit_rate"] = row.number(cached) / 100
    elif (distinct := _distinct_prompts(row)) and distinct < done:
        cells["distinct_prompts"] = distinct
    return cells | _aiperf_load(row, cells.get("e2e_s", 0))


def _distinct_prompts(row: Row) -> int | None:
    """Both clients make so many prompts and then send them again, which a prefix cache answers."""
    if not row.has("input_config/phases"):  # genai-perf
        column = "input_config/input/num_dataset_entries"
        return row.count(column) if row.has(column) else _USUAL_DISTINCT_PROMPTS
    dataset = _part(row, next(iter(_list(row.cells.get("input_config/datasets"))), {}), "dataset")
    if any("cache_bust" in name and cell != "none" for name, cell in dataset.cells.items()):
        return None
    if dataset.has("entries"):
        return dataset.count("entries")
    return _USUAL_DISTINCT_PROMPTS if dataset.cells.get("type", "synthetic") == "synthetic" else None


def _aiperf_load(row: Row, e2e_s: float) -> Record:
    if not row.has("input_config/phases"):  # genai-perf
        rate, cap = (
            f"input_config/perf_analyzer/stimulus/{name}" for name in ("request_rate", "concurrency")
        )
        if row.has(rate):
            return load_at(row, row.number(rate), None, e2e_s) | {"arrivals": "constant"}
        if not row.has(cap):
            raise InputError(
                f"{row.place} states its load neither as AIPerf's phases nor as genai-perf's stimulus; put "
                "its figures in a table with `concurrency` or `request_rate`"
            )
        return load_at(row, None, row.count(cap), e2e_s)
    phases = [_part(row, each, "phase") for each in _list(row.cells["input_config/phases"])]
    phases = [
        p for p in phases if not p.cells.get("exclude_from_results") and p.cells.get("kind") != "warmup"
    ]
    if len(phases) != 1 or any(word in name for name in phases[0].cells for word in ("_ramp", "rate_series")):
        raise row.error("input_config/phases", "a changing load has no one figure to predict; fix the load")
    phase, kind = phases[0], phases[0].text("type")
    if kind == "concurrency":
        return load_at(phase, None, phase.cells.get("concurrency") or 1, e2e_s)
    if kind not in ("poisson", "constant", "gamma"):
        raise phase.error("type", f"a {kind!r:.40} run has no one load to predict; see `tcast replay`")
    load = load_at(phase, phase.number("rate"), phase.cells.get("concurrency"), e2e_s)
    gaps = {"burstiness": phase.cells.get("smoothness")} if kind == "gamma" else {"arrivals": kind}
    return load | (gaps if load["load"] == "open_loop" else {})


def _refuse_sessions(data: Row, turns: str, *prefixes: str) -> None:
    if (data.has(turns) and data.number(turns) > 1) or any(data.cells.get(name) for name in prefixes):
        raise InputError(
            f"{data.place} has turns or shared prefixes, which its mean lengths do not describe; "
            "put the figures in a table with `turns` or `prefix_len`"
        )


def _length(name: str, mean: float, std: float) -> Record:
    return {name: round(mean)} | ({f"{name}_std": std} if std > _LEAST_SPREAD * mean else {})


def _column(metric: str, statistic: str) -> str:
    return metric.replace("_", f"_{statistic}_") if statistic in _PERCENTILES else metric


def _list(cell: Any) -> list[Any]:
    return cell if isinstance(cell, list) else []


def _part(row: Row, content: Any, name: str) -> Row:
    cells = flatten(content) if isinstance(content, dict) else {}
    return Row({k: v for k, v in cells.items() if v is not None}, f"{row.place}, {name}", row.notation)
