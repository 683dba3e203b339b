"""`tcast simulate`: one deployment, or the same on several devices."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.report.document import Report
from tensor_cast.spec.scenario import Scenario

from .flags import add_detail_arguments, add_scenario_arguments, parse_prices, scenario_fields
from .notes import note, tracing_shown
from .output import SUFFIXES_WITH_HTML, emit_report, write_file

EXAMPLES = """examples:
  tcast simulate Qwen/Qwen3-32B --device A100 --num-devices 8
  tcast simulate Qwen/Qwen3-32B --device H100 H200 MI300X --num-devices 2 \\
      --concurrency 64 --weights fp8 --output report.html
  tcast simulate Qwen/Qwen3-8B --device H100 --set memory/bandwidth_gb_s=4000"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=SUFFIXES_WITH_HTML)
    add_scenario_arguments(parser, several=["device", "price_per_hour"])
    add_detail_arguments(parser)


def run(args: argparse.Namespace) -> int:
    fields = scenario_fields(args)
    stated_price = fields.pop("price_per_hour", None)
    prices = parse_prices(args.price_per_hour, args.device) or stated_price
    scenario = Scenario.from_fields(**fields | {"device": None})

    from tensor_cast.planner.choices import compare
    from tensor_cast.report.simulation_report import simulation_report
    from tensor_cast.results.simulation import simulate

    with tracing_shown():
        compared = compare(simulate, scenario, fields.get("device"), prices)
    return emit_results(*compared, args, lambda: simulation_report(*compared, operators=args.ops))


def emit_results(
    results: Sequence[Any], refusals: list[Record], args: argparse.Namespace, report: Callable[[], Report]
) -> int:
    from tensor_cast.report.chrome_trace import chrome_trace
    from tensor_cast.report.steps import operator_records

    running = [result for result in results if result.status == "ok"]
    if args.ops:
        records = [record for result in running for record in operator_records(result)]
    else:
        records = [result.to_record() for result in results] + refusals
    emit_with_sensitivity(records, results, args, report)
    # What the output does not carry, or carries out of sight.
    if args.output or (args.ops and args.format != "table"):
        messages = [(each.scenario.device, each.message) for each in results]
        messages += [(each["device"], each["message"]) for each in refusals]
        for device, message in messages:
            if message:
                note(f"{device}: {message}" if len(messages) > 1 else message)
    if args.chrome_trace is not None and running:
        write_file(args.chrome_trace, chrome_trace(running))
    elif args.chrome_trace is not None:
        note("Nothing runs, so no Chrome trace is written.")
    return 0 if running else 1


def emit_with_sensitivity(
    records: list[Record], results: Sequence[Any], args: argparse.Namespace, report: Callable[[], Report]
) -> None:
    if not args.sensitivity:
        emit_report(records, args, report)
        return
    if args.ops and args.format in ("json", "csv"):
        raise InputError("with --ops the rows are operators, which have no place for --sensitivity; drop one")

    from tensor_cast.planner.sensitivity import sensitivity
    from tensor_cast.report.steps import sensitivity_section

    tables = list(map(sensitivity, results))
    for record, rows in () if args.ops else zip(records, tables, strict=False):
        for row in rows:
            prefix = f"sensitivity/{row['resource'].replace(' ', '_')}"
            record |= {
                f"{prefix}/{key.partition('/')[2]}": pct for key, pct in row.items() if key != "resource"
            }
    sections = [
        sensitivity_section(each.scenario.device, rows)
        for each, rows in zip(results, tables, strict=True)
        if rows
    ]
    emit_report(records, args, lambda: (whole := report())._replace(sections=[*whole.sections, *sections]))
