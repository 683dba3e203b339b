"""`tcast replay`: a trace, or a generated load, request by request."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.report.export import to_csv, to_json
from tensor_cast.report.labels import show
from tensor_cast.scenario import Scenario

from .flags import add_scenario_arguments, positive_float, scenario_fields
from .notes import progress, tracing_shown
from .output import SUFFIXES_WITH_HTML, check_writable, emit, write_file
from .screen import paragraph, table

if TYPE_CHECKING:
    from tensor_cast.serving.replay import ReplayResult

EXAMPLES = """examples:
  tcast replay Qwen/Qwen3-32B --device H100 --num-devices 8 \\
      --trace traffic.csv --max-ttft-ms 2000
  tcast replay Qwen/Qwen3-32B --device H100 --num-devices 8 \\
      --request-rate 20 --burstiness 0.3"""
TIME_ROWS = 8
_OPTIONS = ("trace", "time_scale", "routing", "burstiness", "seed", "max_ttft_ms", "max_tpot_ms")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=SUFFIXES_WITH_HTML)
    add = parser.add_argument_group("replay").add_argument
    add(
        "--trace",
        metavar="FILE",
        help="Azure CSV, Mooncake JSONL, or a table of arrival_s, input_len, output_len",
    )
    add("--time-scale", type=positive_float, metavar="X", help="2 plays the trace twice as fast")
    add("--routing", metavar="NAME", help="least_loaded (default), round_robin or prefix_aware")
    add(
        "--burstiness",
        type=positive_float,
        metavar="X",
        help="of generated arrivals: 1 is Poisson, less is bursty",
    )
    add("--seed", type=int, metavar="N", help="of the generated load (default: 0)")
    add(
        "--max-ttft-ms", type=positive_float, metavar="X", help="a request counts as goodput only within this"
    )
    add("--max-tpot-ms", type=positive_float, metavar="X", help="and within this")
    add("--requests-output", metavar="FILE", help="also write a row for each request (.csv or .json)")
    add(
        "--over-time-output",
        metavar="FILE",
        help="also write queue, KV use and latency over time (.csv or .json)",
    )
    add_scenario_arguments(parser, without=["batch_size"])


def run(args: argparse.Namespace) -> int:
    scenario = Scenario.from_fields(**scenario_fields(args))
    for path in filter(None, [args.requests_output, args.over_time_output]):
        check_writable(path)
        if Path(path).suffix.lower() not in (".csv", ".json"):
            raise InputError(f"{path} should end in .csv or .json")

    from tensor_cast.serving.replay import replay

    options = {name: getattr(args, name) for name in _OPTIONS if getattr(args, name) is not None}
    with tracing_shown(), progress("Replaying requests") as update:
        result = replay(scenario, progress=update, **options)
    record = result.to_record()

    def page() -> str:
        from tensor_cast.report.page import replay_page

        return replay_page(result, args.command_line)

    emit([record], args, text=lambda: _text(result, record), html=page)
    for path, rows in ((args.requests_output, result.requests), (args.over_time_output, result.over_time)):
        if path:
            write_file(path, (to_csv if path.lower().endswith(".csv") else to_json)(list(rows())))
    return 0 if result.status == "ok" else 1


def _text(result: "ReplayResult", record: Record) -> str:
    if result.status != "ok":
        return paragraph(result.message)
    latencies = [
        {"": title, "mean": record[f"latency/{name}_{unit}"]}
        | {f"p{p}": record[f"latency/{name}_p{p}_{unit}"] for p in (50, 90, 95, 99)}
        for title, name, unit in [
            ("TTFT (ms)", "ttft", "ms"),
            ("TPOT (ms)", "tpot", "ms"),
            ("ITL (ms)", "itl", "ms"),
            ("Latency (s)", "e2e", "s"),
        ]
    ]
    over_time = [row | {"kv_used_share": 100 * row["kv_used_share"]} for row in result.over_time()]
    stride = -(-len(over_time) // TIME_ROWS)
    headings = {
        "time_s": "Time (s)",
        "waiting": "Waiting",
        "running": "Running",
        "kv_used_share": "KV used (%)",
    }
    parts = [
        paragraph(_summary(result, record)),
        table(latencies),
        table(over_time[stride // 2 :: stride], headings) if over_time else "",
        *(paragraph(f"Warning: {warning}", hanging="  ") for warning in result.warnings),
        paragraph(_basis(record), hanging="  "),
    ]
    return "\n\n".join(filter(None, parts))


def _basis(record: Record) -> str:
    ttft, tpot = record["basis/ttft_error_pct"], record["basis/tpot_error_pct"]
    errors = (
        f" Median error on published steady runs: {ttft:.0f}% (TTFT) and {tpot:.0f}% (TPOT)."
        if ttft and tpot
        else ""
    )
    return f"Basis: {record['basis/detail']}.{errors}"


def _summary(result: "ReplayResult", record: Record) -> str:
    pools = " feeding ".join(
        f"{pool.num_devices} × {pool.device.name} ({pool.layout})"
        for pool in (result.prefill_deployment, result.deployment)
        if pool
    )
    figure = {key: show(value) for key, value in record.items()}
    sentences = [
        f"{record['model']} on {pools} under {record['engine/name']} "
        f"finishes {figure['requests/finished']} of "
        f"{figure['requests/total']} requests in {figure['requests/duration_s']} s: "
        f"{figure['throughput/requests_per_s']} requests/s and "
        f"{figure['throughput/output_tokens_per_s']} output tokens/s.",
        f"Pre-emptions: {figure['requests/preemptions']}.",
        f"Prompt tokens found in the prefix cache: {record['requests/prefix_cache_hit_rate']:.1%}.",
    ]
    if record["replay/max_ttft_ms"] or record["replay/max_tpot_ms"]:
        within = f"{record['goodput/share']:.1%} meet the limits"
        sentences.insert(1, f"Goodput is {figure['goodput/requests_per_s']} requests/s; {within}.")
    if record["cost/per_million_output_tokens"]:
        sentences.append(f"A million output tokens cost {figure['cost/per_million_output_tokens']}.")
    return " ".join(sentences)
