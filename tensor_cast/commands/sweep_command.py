"""`sweep`: a sheet or a grid of scenarios."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from tensor_cast.commands.command import (
    ANSWERED,
    BAD_INPUT,
    NOTHING_QUALIFIES,
    SUFFIXES_WITH_HTML,
    Answer,
    Caller,
    Command,
)
from tensor_cast.commands.overwrites import is_same_file
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record, flatten
from tensor_cast.files.spool import Spool
from tensor_cast.files.text import is_replaceable
from tensor_cast.planner.device_order import order_warnings
from tensor_cast.report.about import about
from tensor_cast.report.record_views import is_step
from tensor_cast.report.sweep_report import sweep_report
from tensor_cast.results.as_run import is_same
from tensor_cast.results.plan_figures import LimitCheck
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.training_scenario import ONLY_OF_TRAINING, TrainingScenario
from tensor_cast.sweeps.journal import Journal
from tensor_cast.sweeps.sheets import is_setting
from tensor_cast.sweeps.sweep_runner import Sweep, SweepRequest

if TYPE_CHECKING:
    from tensor_cast.report.workbook_update import WorkbookUpdate

MOST_ROWS_IN_MEMORY = 4096


def run(request: SweepRequest, caller: Caller) -> Answer:
    with nullcontext() if _is_in_place(request, caller) else caller.outputs.guard():
        return _answer(request, caller)


def _is_in_place(request: SweepRequest, caller: Caller) -> bool:
    return isinstance(request.rows, str) and bool(caller.output and is_same_file(request.rows, caller.output))


def _answer(request: SweepRequest, caller: Caller) -> Answer:
    sweep = _checked_sweep(request, caller)
    update = _update_in_place(request, sweep, caller) if _is_in_place(request, caller) else None
    is_resumable = caller.output is not None and is_replaceable(Path(caller.output))
    journal = caller.until_written.enter_context(_journal(caller)) if is_resumable else None
    with caller.progress("Simulating") as on_progress:
        finished = sweep.run(journal, caller.executor, on_progress)
        records = list(finished) if len(sweep) <= MOST_ROWS_IN_MEMORY else Spool(finished)

    if sweep.unread_warning:
        caller.note(f"Warning: {sweep.unread_warning}")
    for flag in _idle_flags(sweep, records):
        caller.note(
            f"Warning: {flag} changed no row, since a flag only fills blanks; --vary replaces a column."
        )
    for warning in order_warnings(
        _alike_but_for_device(records), bool(sweep.defaults.get("trust_remote_code"))
    ):
        caller.note(f"Warning: {warning}")
    statuses = Counter(record["status"] for record in records)
    remarks = [f"Warning: {warning}" for warning in sweep.warnings]
    if failed := len(records) - statuses["ok"]:
        first = next(record["message"] for record in records if record["status"] != "ok")
        remarks.append(f"{failed:,} of {len(records):,} rows have no answer. The first: {first}")
    if any(record["status"] == "ok" and record.get(LimitCheck.met, True) for record in records):
        exit_code = ANSWERED
    else:
        exit_code = BAD_INPUT if statuses["error"] == len(records) else NOTHING_QUALIFIES
    report = partial(sweep_report, records, every_column=caller.has_room)
    if update is None:
        return Answer(records, report, exit_code, remarks)
    workbook = partial(update.save, records, about(records, caller.command_line), report())
    return Answer(records, report, exit_code, remarks, workbook=workbook)


def _checked_sweep(request: SweepRequest, caller: Caller) -> Sweep:
    if request.rows is None and not request.vary and not caller.most_rows:
        raise InputError("there is nothing to sweep; give a FILE, or --model and --vary concurrency=1,8,64")
    sweep = Sweep(request)
    if not len(sweep):
        is_file = isinstance(request.rows, str)
        raise InputError(
            f"{request.rows} has no rows under its header" if is_file else "`rows` is empty", "rows"
        )
    if len(sweep) > (caller.most_rows or len(sweep)):
        raise InputError(
            f"`rows` and `vary` make {len(sweep):,} scenarios, and the limit is {caller.most_rows:,}",
            "vary" if request.vary else "rows",
        )
    rows = chain((row.cells for row in sweep.rows), sweep.grid)
    caller.outputs.protect(cell for cells in rows for cell in cells.items())
    return sweep


@contextmanager
def _journal(caller: Caller) -> Iterator[Journal]:
    """Finished rows are kept beside the output until it has been written."""
    journal = Journal(f"{caller.output}.partial")
    if journal.offsets:
        caller.note(f"Resuming from {journal.path}")
    try:
        yield journal
    except KeyboardInterrupt:
        if journal.path.exists():
            caller.note(f"Finished rows are kept in {journal.path}; run the same command to resume.")
        raise
    journal.path.unlink(missing_ok=True)


def _update_in_place(request: SweepRequest, sweep: Sweep, caller: Caller) -> "WorkbookUpdate | None":
    """A workbook has its results filled in. A text file is replaced only if it is nothing but results."""
    path, table = str(request.rows), sweep.table
    if request.vary:
        raise InputError(f"`vary` would replace the rows of {path}; give `output` another name")
    if table.sheet is not None and caller.format == "xlsx":
        from tensor_cast.report.workbook_update import WorkbookUpdate

        return WorkbookUpdate(path, sweep)
    is_whole = table.header_line == 1 and not any(row.fault for row in sweep.rows)
    if "format_version" not in table.columns or not is_whole or caller.format not in ("csv", "json"):
        raise InputError(f"`output` {caller.output} is also the input, which it would replace; name another")
    return None


def _alike_but_for_device(records: Sequence[Record]) -> Iterator[Iterator[Record]]:
    """Only their places are kept, since the records of a large sweep lie on disk."""
    places = defaultdict[int, dict[str, int]](dict)
    for place, record in enumerate(records):
        settings = [
            value
            for column, value in record.items()
            if is_setting(column, has_tasks=False) and column not in ("device", "price_per_hour")
        ]
        if not is_step(record):
            places[hash(repr(settings))].setdefault(record.get("device") or "", place)
    return (map(records.__getitem__, own.values()) for own in places.values() if len(own) > 1)


def _idle_flags(sweep: Sweep, records: Sequence[Record]) -> Iterator[str]:
    """Yield the flags whose field has another value in every row, as in a result file that is fed back."""
    wanted = {name: [value] for name, value in flatten(sweep.defaults).items()}
    if sweep.prices is not None:
        wanted["price_per_hour"] = (
            list(sweep.prices.values()) if isinstance(sweep.prices, dict) else [sweep.prices]
        )
    for name, values in wanted.items():
        kind = TrainingScenario if name in ONLY_OF_TRAINING else Scenario
        if name in kind.specs():
            values = [kind.tidy_value(name, value) for value in values]
        cells = (record.get(name) for record in records if name in record or name not in FIELDS)
        if not any(cell is None or any(is_same(cell, value) for value in values) for cell in cells):
            yield f"--set {name.removeprefix('set/')}" if name.startswith("set/") else f"`{name}`"


COMMAND = Command(
    SweepRequest,
    run,
    examples=[
        "tcast sweep scenarios.xlsx --device H100 --output results.xlsx",
        "tcast sweep --model Qwen/Qwen3-8B --vary device=A100,H100 --vary concurrency=1,8",
        'tcast sweep forecast.csv --model Qwen/Qwen3-8B --column "Peak=request_rate"',
        "tcast sweep --model Qwen/Qwen3-8B --device H100 --vary set/memory/bandwidth_gb_s=2000,4000",
        "tcast sweep --task step --model Qwen/Qwen3-8B --device H100 --batch-size 256 --context-len 500 "
        "--vary set/compute/matrix_scale=0.5,1,2 --vary set/memory/bandwidth_gb_s=2000,4000",
    ],
    epilog=(
        "Flags fill what a row leaves blank. An interrupted sweep with `output` resumes when it is run again."
    ),
    suffixes=SUFFIXES_WITH_HTML,
    is_parallel=True,
    schedules=True,
    rewrites="rows",
)
