"""`tcast fleet`: from a forecast to the hosts to buy, reserve and rent."""

import argparse
import os
from pathlib import Path

from tensor_cast.errors import InputError

from .notes import note, note_slow_scheduler, progress, tracing_shown
from .output import SUFFIXES_WITH_HTML, emit_report, write_file
from .overwrites import protect
from .workers import add_worker_arguments, executor

EXAMPLES = """examples:
  tcast fleet --template fleet.xlsx
  tcast fleet fleet.xlsx --output plan.xlsx
  tcast fleet fleet.yaml --output plan.html

The workbook of a plan has formulas that follow its prices and its demand, and
can be given to tcast fleet again."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=SUFFIXES_WITH_HTML)
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="services, demand, hardware and policy (.xlsx or .yaml)"
    )
    parser.add_argument(
        "--template", metavar="FILE", help="write a filled example to start from (.xlsx or .yaml)"
    )
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if (args.file is None) == (args.template is None) or (args.template and args.output):
        raise InputError("give a FILE to plan, or --template alone to get one")
    if args.template:
        return _write_template(args.template)

    from tensor_cast.fleets.fleet_plan import plan_forecast
    from tensor_cast.fleets.fleet_reading import read_forecast
    from tensor_cast.report.fleet_report import answer, fleet_report

    forecast = read_forecast(args.file)
    rows = [service.cells for service in forecast.services] + [offer.cells for offer in forecast.offers]
    protect(args, (cell for row in rows for cell in row.items()))
    note_slow_scheduler()
    with executor(args) as workers, tracing_shown(), progress("Simulating") as update:
        plan = plan_forecast(forecast, workers, update)
    if args.format != "xlsx":
        emit_report(plan, args, lambda: fleet_report(plan, every_quarter=args.output is not None))
    elif plan:
        write_file(args.output, plan.to_xlsx())
    if args.format != "table" or args.output:
        for line in [answer(plan), *(f"Warning: {warning}" for warning in plan.warnings)]:
            note(line)
    return 0 if plan else 1


def _write_template(path: str) -> int:
    suffix = Path(path).suffix.lower()
    if suffix not in (".xlsx", ".yaml", ".yml"):
        raise InputError(f"--template {path} should end in .xlsx or .yaml")
    if os.path.lexists(path):
        raise InputError(f"{path} is there already, and may hold your own figures; name another")

    from tensor_cast.fleets.fleet_plan import EXAMPLE, template

    write_file(path, template() if suffix == ".xlsx" else EXAMPLE.read_text("utf-8"))
    return 0
