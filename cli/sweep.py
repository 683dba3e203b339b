"""`tcast sweep`: a sheet or a grid of scenarios."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record, flatten
from tensor_cast.files.spool import Spool
from tensor_cast.files.text import is_replaceable
from tensor_cast.results.as_run import is_same
from tensor_cast.results.plan_figures import LimitCheck
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.slo import Slo
from tensor_cast.spec.training_scenario import ONLY_OF_TRAINING, TrainingScenario

from .flags import (
    add_column_argument,
    add_limit_arguments,
    add_scenario_arguments,
    add_training_arguments,
    flagged_fields,
    parse_columns,
    parse_prices,
    scenario_fields,
    split_setting,
)
from .notes import note, note_slow_scheduler, progress, tracing_shown
from .output import SUFFIXES_WITH_HTML, emit_report, write_file
from .overwrites import is_same_file, protect
from .workers import add_worker_arguments, executor

if TYPE_CHECKING:
    from tensor_cast.report.workbook_update import WorkbookUpdate
    from tensor_cast.sweeps.sweep_runner import Sweep

EXAMPLES = """examples:
  tcast sweep scenarios.xlsx --device H100 --output results.xlsx
  tcast sweep forecast.csv --model Qwen/Qwen3-8B --column "Peak=request_rate"
  tcast sweep --model Qwen/Qwen3-8B --vary concurrency=1,8,64 \\
      --vary device=A100,H100 --vary set/memory/bandwidth_gb_s=2000,4000

Flags fill what a row leaves blank. An interrupted sweep with --output resumes
when it is run again."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=SUFFIXES_WITH_HTML, rewrites=("file",))
    scenarios = parser.add_argument_group("scenarios")
    add = scenarios.add_argument
    add("file", nargs="?", metavar="FILE", help="CSV, XLSX, YAML or JSON: a row each, or earlier results")
    add("--vary", action="append", default=[], metavar="FIELD=A,B", help="run every row with each value")
    add_column_argument(scenarios)
    add("--model", metavar="MODEL", help=FIELDS["model"].description)
    add_limit_arguments(parser.add_argument_group("limits that rows are checked against"))
    add_scenario_arguments(parser, several=["price_per_hour"], without=["model"])
    add_training_arguments(parser)
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.file is None and not args.vary:
        raise InputError("there is nothing to sweep; give a FILE, or --model and --vary concurrency=1,8,64")
    fields = scenario_fields(args) | {name: getattr(args, name) for name in Slo._fields}
    fields |= flagged_fields(args, ONLY_OF_TRAINING)
    stated_price = fields.pop("price_per_hour", None)
    prices, vary = parse_prices(args.price_per_hour, None) or stated_price, _parse_vary(args.vary)

    from tensor_cast.report.about import about
    from tensor_cast.report.sweep_report import sweep_report
    from tensor_cast.sweeps.journal import Journal
    from tensor_cast.sweeps.sweep_runner import Sweep

    sweep = Sweep(args.file, vary, parse_columns(args.column), prices, fields)
    if not len(sweep):
        raise InputError(f"{args.file} has no rows under its header")
    protect(
        args, (cell for cells in chain((r.cells for r in sweep.rows), sweep.grid) for cell in cells.items())
    )
    update = (
        _in_place(sweep, args) if args.file and args.output and is_same_file(args.file, args.output) else None
    )
    journal = Journal(f"{args.output}.partial") if args.output and is_replaceable(Path(args.output)) else None
    if journal and journal.offsets:
        note(f"Resuming from {journal.path}")
    try:
        note_slow_scheduler()
        with executor(args) as workers, tracing_shown(), progress("Simulating") as report_progress:
            records = Spool(sweep.run(journal, workers, report_progress))
        if update:
            write_file(
                args.output,
                update.save(
                    records, about(records, args.command_line), sweep_report(records, every_column=True)
                ),
            )
        else:
            emit_report(
                records, args, lambda: sweep_report(records, every_column=args.format in ("html", "xlsx"))
            )
    except KeyboardInterrupt:
        if journal and journal.path.exists():
            note(f"Finished rows are kept in {journal.path}; run the same command to resume.")
        raise
    if journal:
        journal.path.unlink(missing_ok=True)

    if sweep.unread_warning:
        note(f"Warning: {sweep.unread_warning}")
    for flag in _idle_flags(fields, prices, records):
        note(f"Warning: {flag} changed no row, since a flag only fills blanks; --vary replaces a column.")
    statuses = Counter(record["status"] for record in records)
    if args.format != "table" or args.output:
        for warning in sweep.warnings:
            note(f"Warning: {warning}")
        if failed := len(records) - statuses["ok"]:
            first = next(record["message"] for record in records if record["status"] != "ok")
            note(f"{failed:,} of {len(records):,} rows have no answer. The first: {first}")
    if any(record["status"] == "ok" and record.get(LimitCheck.met, True) for record in records):
        return 0
    return 2 if statuses["error"] == len(records) else 1


def _parse_vary(settings: list[str]) -> dict[str, list[str]]:
    vary: dict[str, list[str]] = {}
    for setting in settings:
        name, values = split_setting(setting, "--vary", "concurrency=1,8,64")
        if thousands := re.search(r"(?<![\w.])\d{1,3},0\d\d(?![\w.])", values):
            raise InputError(
                f"--vary splits at every comma, so write {thousands[0]} as {thousands[0].replace(',', '')}"
            )
        vary.setdefault(name, []).extend(value.strip() for value in values.split(","))
    return vary


def _in_place(sweep: "Sweep", args: argparse.Namespace) -> "WorkbookUpdate | None":
    """A workbook has its results filled in. A text file is replaced only if it is nothing but results."""
    table = sweep.table
    if args.vary:
        raise InputError(f"--vary would replace the rows of {args.file}; give --output another name")
    if table.sheet is not None and args.format == "xlsx":
        from tensor_cast.report.workbook_update import WorkbookUpdate

        return WorkbookUpdate(args.file, sweep)
    is_whole = table.header_line == 1 and not any(row.fault for row in sweep.rows)
    if "format_version" not in table.columns or not is_whole or args.format not in ("csv", "json"):
        raise InputError(f"--output {args.output} is also the input, which it would replace; name another")
    return None


def _idle_flags(fields: dict[str, Any], prices: Any, records: Sequence[Record]) -> Iterator[str]:
    """Those whose field has another value in every row, as in a result file that is fed back."""
    wanted = {name: [value] for name, value in flatten(fields).items()}
    wanted["price_per_hour"] = list(prices.values()) if isinstance(prices, dict) else [prices]
    for name, values in wanted.items():
        kind = TrainingScenario if name in ONLY_OF_TRAINING else Scenario
        values = [kind.tidy_value(name, value) if name in kind.specs() else value for value in values]
        used = (record.get(name) for record in records if name in record or name not in FIELDS)
        if values != [None] and not any(
            c is None or any(is_same(c, value) for value in values) for c in used
        ):
            yield f"--set {name[4:]}" if name.startswith("set/") else f"--{name.replace('_', '-')}"
