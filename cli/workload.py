"""`tcast workload`: what a log of requests holds."""

import argparse

import yaml

from .flags import add_column_argument, add_trace_model_argument, parse_columns
from .output import SUFFIXES_WITH_HTML, emit_report, write

EXAMPLES = """examples:
  tcast workload traffic.jsonl
  tcast workload traffic.jsonl --output ours.yaml
  tcast simulate Qwen/Qwen3-32B --device H100 --workload ours.yaml

An --output that ends in .yaml is a workload file."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=(*SUFFIXES_WITH_HTML, ".yaml", ".yml"))
    parser.add_argument("trace", metavar="TRACE", help="a log of requests, as `tcast replay` reads it")
    add_column_argument(parser)
    add_trace_model_argument(parser)


def run(args: argparse.Namespace) -> int:
    from tensor_cast.report.workload_report import trace_report
    from tensor_cast.results.trace_summary import describe_trace

    summary = describe_trace(args.trace, parse_columns(args.column), args.trace_model)
    if args.format in ("yaml", "yml"):
        notes = "".join(f"# {note}.\n" for note in summary.notes)
        write(notes + yaml.safe_dump(summary.to_workload(), sort_keys=False, allow_unicode=True), args)
    else:
        emit_report([summary.to_record()], args, lambda: trace_report(summary))
    return 0
