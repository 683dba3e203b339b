"""`tcast sweep`: a sheet or a grid of scenarios."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record, flatten
from tensor_cast.files.text import is_replaceable
from tensor_cast.scenario import FIELDS

from .flags import add_scenario_arguments, parse_prices, scenario_fields, split_setting
from .notes import note, progress, tracing_shown
from .output import SUFFIXES_WITH_HTML, emit_report
from .workers import add_worker_arguments, executor

EXAMPLES = """examples:
  tcast sweep scenarios.xlsx --device H100 --output results.xlsx
  tcast sweep --model Qwen/Qwen3-8B --vary concurrency=1,8,64 \\
      --vary device=A100,H100 --vary set/memory/bandwidth_gb_s=2000,4000

Flags fill what a row leaves blank. An interrupted sweep with --output resumes
when it is run again."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(output_suffixes=SUFFIXES_WITH_HTML)
    add = parser.add_argument_group("scenarios").add_argument
    add("file", nargs="?", metavar="FILE", help="CSV, XLSX, YAML or JSON: a row each, or earlier results")
    add("--vary", action="append", default=[], metavar="FIELD=A,B", help="run every row with each value")
    add("--model", metavar="MODEL", help=FIELDS["model"].description)
    add_scenario_arguments(parser, several=["price_per_hour"], without=["model"])
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.file is None and not args.vary:
        raise InputError("there is nothing to sweep; give a FILE, or --model and --vary concurrency=1,8,64")
    vary: dict[str, list[str]] = {}
    for setting in args.vary:
        name, values = split_setting(setting, "--vary", "concurrency=1,8,64")
        if thousands := re.search(r"(?<![\w.])\d{1,3},0\d\d(?![\w.])", values):
            raise InputError(
                f"--vary splits at every comma, so write {thousands[0]} as {thousands[0].replace(',', '')}"
            )
        vary.setdefault(name, []).extend(value.strip() for value in values.split(","))
    fields = scenario_fields(args) | {"price_per_hour": parse_prices(args.price_per_hour, None)}
    checkpoint = Path(f"{args.output}.partial") if args.output and is_replaceable(Path(args.output)) else None

    from tensor_cast.planning.sheets import near_miss, own_columns
    from tensor_cast.planning.sweeps import sweep
    from tensor_cast.report.sweep import sweep_report

    if checkpoint and checkpoint.exists():
        note(f"Resuming from {checkpoint}")
    try:
        with executor(args) as workers, tracing_shown(), progress("Simulating") as update:
            records = sweep(
                args.file, vary=vary, checkpoint=checkpoint, executor=workers, progress=update, **fields
            )
        if not records:
            raise InputError(f"{args.file} has no rows under its header")
        emit_report(records, args, lambda: sweep_report(records, every_column=args.format == "html"))
    except KeyboardInterrupt:
        if checkpoint and checkpoint.exists():
            note(f"Finished rows are kept in {checkpoint}; run the same command to resume.")
        raise
    if checkpoint:
        checkpoint.unlink(missing_ok=True)

    for flag in _idle_flags(fields, records):
        note(f"Warning: {flag} changed no row, since a flag only fills blanks; --vary replaces a column.")
    statuses = Counter(record["status"] for record in records)
    if args.format != "table" or args.output:
        for warning in filter(None, map(near_miss, own_columns(records))):
            note(f"Warning: {warning}")
        if failed := len(records) - statuses["ok"]:
            first = next(record["message"] for record in records if record["status"] != "ok")
            note(f"{failed:,} of {len(records):,} rows have no answer. The first: {first}")
    return 0 if statuses["ok"] else 1 if statuses["does_not_fit"] else 2


def _idle_flags(fields: dict[str, Any], records: list[Record]) -> Iterator[str]:
    """Those whose field has another value in every row, as in a result file that is fed back."""

    def spelled(value: Any) -> str:
        with suppress(TypeError, ValueError):
            value = float(value)
        return re.sub(r"[\s_-]", "", str(value).lower())

    prices = fields["price_per_hour"]
    wanted = {name: [value] for name, value in flatten(fields | {"price_per_hour": None}).items()}
    wanted["price_per_hour"] = list(prices.values()) if isinstance(prices, dict) else [prices]
    for name, values in wanted.items():
        used = (record.get(name) for record in records)
        if values != [None] and all(
            cell is not None and spelled(cell) not in map(spelled, values) for cell in used
        ):
            yield f"--set {name[4:]}" if name.startswith("set/") else f"--{name.replace('_', '-')}"
