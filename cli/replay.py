"""`tcast replay`: a trace, or a generated load, request by request."""

import argparse
from pathlib import Path

from tensor_cast.errors import InputError
from tensor_cast.report.record_formats import to_csv, to_json
from tensor_cast.spec.scenario import Scenario

from .flags import (
    add_column_argument,
    add_scenario_arguments,
    add_trace_model_argument,
    parse_columns,
    positive_float,
    scenario_fields,
)
from .notes import note_slow_scheduler, progress, tracing_shown
from .output import SUFFIXES_WITH_HTML, emit_report, write_file

EXAMPLES = """examples:
  tcast replay Qwen/Qwen3-32B --device H100 --num-devices 8 \\
      --trace traffic.csv --max-ttft-ms 2000
  tcast replay Qwen/Qwen3-32B --device H100 --num-devices 8 \\
      --request-rate 20 --burstiness 0.3"""
_OPTIONS = ("trace", "trace_model", "time_scale", "max_ttft_ms", "max_tpot_ms")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=SUFFIXES_WITH_HTML)
    group = parser.add_argument_group("replay")
    add = group.add_argument
    add(
        "--trace",
        metavar="FILE",
        help="a table of arrival_s, input_len and output_len, a public trace, or a log of a known format",
    )
    add_column_argument(group)
    add_trace_model_argument(group)
    add("--time-scale", type=positive_float, metavar="X", help="2 plays the trace twice as fast")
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
    add_scenario_arguments(parser)


def run(args: argparse.Namespace) -> int:
    scenario = Scenario.from_fields(**scenario_fields(args))
    for path in filter(None, [args.requests_output, args.over_time_output]):
        if Path(path).suffix.lower() not in (".csv", ".json"):
            raise InputError(f"{path} should end in .csv or .json")

    from tensor_cast.report.replay_report import replay_report
    from tensor_cast.results.replay_result import replay

    options = {name: getattr(args, name) for name in _OPTIONS if getattr(args, name) is not None}
    options |= {name: getattr(args, name) for name in ("input_len", "output_len") if getattr(args, name)}
    note_slow_scheduler()
    with tracing_shown(), progress("Replaying requests") as update:
        result = replay(scenario, columns=parse_columns(args.column), progress=update, **options)
    emit_report([result.to_record()], args, lambda: replay_report(result))
    for path, rows in ((args.requests_output, result.requests), (args.over_time_output, result.over_time)):
        if path:
            write_file(path, (to_csv if path.lower().endswith(".csv") else to_json)(list(rows())))
    return 0 if result.status == "ok" else 1
