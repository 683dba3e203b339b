"""`sweep`: a record out for each row in."""

import logging
import math
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.files.tables import read_table, table_of
from tensor_cast.files.text import FilePath
from tensor_cast.planning.choices import Prices, price_of
from tensor_cast.planning.journal import Journal
from tensor_cast.planning.sheets import COLUMNS, Case, failure, read_cases
from tensor_cast.planning.workers import Progress, run_tasks
from tensor_cast.scenario import Scenario, check_each
from tensor_cast.serving.replay import replay
from tensor_cast.serving.simulation import simulate

logger = logging.getLogger(__name__)

MAX_ROWS = 1_000_000
MOST_ROWS_PER_TASK = 200
LEAST_TASKS = 64


def sweep(
    rows: FilePath | Iterable[Mapping[str, Any]] | None = None,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    price_per_hour: Prices = None,
    checkpoint: FilePath | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **defaults: Any,
) -> list[Record]:
    """Simulate the rows of a file or of a list, each under every combination in `vary`, in order.

    Other keywords are `Scenario` fields, and fill what a row leaves blank. A bad row gets `status` "error"
    and a `message`. Finished rows are added to the `checkpoint` file, and not simulated again.
    """
    cases = _cases(rows, vary or {}, defaults, price_per_hour)
    records: list[Record | None] = [case.refusal for case in cases]
    jobs = {index: (case.scenario, case.replay) for index, case in enumerate(cases) if case.scenario}
    journal = None if checkpoint is None else Journal(checkpoint)
    keys = {index: journal.key(*job) for index, job in jobs.items()} if journal else {}
    for index, key in keys.items():
        records[index] = journal.records.get(key) if journal else None

    todo = [index for index in jobs if records[index] is None]
    size = max(1, min(MOST_ROWS_PER_TASK, len(todo) // LEAST_TASKS))
    chunks = [todo[start : start + size] for start in range(0, len(todo), size)]
    batches = ([jobs[index] for index in chunk] for chunk in chunks)
    tasks = ((partial(_run, batch), [scenario for scenario, _ in batch]) for batch in batches)
    done = len(cases) - len(todo)
    for chunk, finished in zip(chunks, run_tasks(tasks, executor), strict=True):
        if journal:
            journal.add([(keys[index], record) for index, record in zip(chunk, finished, strict=True)])
        for index, record in zip(chunk, finished, strict=True):
            records[index] = record
        done += len(chunk)
        if progress:
            progress(done, len(cases))

    results = []
    for index, case in enumerate(cases):
        result, records[index] = case.carried | (records[index] or {}), None
        result["message"] = " ".join(filter(None, (result["message"], *case.warnings)))
        results.append(result)
    return results


def _cases(
    rows: FilePath | Iterable[Mapping[str, Any]] | None,
    vary: Mapping[str, Iterable[Any]],
    defaults: dict[str, Any],
    prices: Prices,
) -> list[Case]:
    """What would spoil every row is refused at once."""
    defaults = check_each(defaults)
    for price in prices.values() if isinstance(prices, Mapping) else [prices]:
        check_each({"price_per_hour": price})
    price_of(Scenario.model_fields["device"].default, prices)
    axes = {
        name: list(v) if isinstance(v, Iterable) and not isinstance(v, str) else [v]
        for name, v in vary.items()
    }
    if not 0 < (size := math.prod(map(len, axes.values()))) <= MAX_ROWS:
        raise InputError(f"`vary` makes {size:,} combinations, and a sweep takes from 1 to {MAX_ROWS:,}")
    if isinstance(rows, str | os.PathLike):
        table = read_table(rows, COLUMNS, MAX_ROWS)
    else:
        table = table_of([{}] if rows is None else rows, COLUMNS)
    named = table.columns + table_of([axes], COLUMNS).columns
    if "model" not in named and "model" not in defaults and (table.columns or rows is None):
        raise InputError("no model is given; add a column named model, or give `model` for all rows")
    lines = list(islice(table.rows, MAX_ROWS // size + 1))
    if len(lines) * size > MAX_ROWS:
        raise InputError(f"a sweep takes at most {MAX_ROWS:,} rows, `vary` included; split it")
    return list(read_cases(lines, axes, defaults, prices))


def _run(jobs: list[tuple[Scenario, Record]]) -> list[Record]:
    return [_record(scenario, settings) for scenario, settings in jobs]


def _record(scenario: Scenario, replay_settings: Record) -> Record:
    try:
        return (replay(scenario, **replay_settings) if replay_settings else simulate(scenario)).to_record()
    except InputError as error:
        message = str(error)
    except Exception as error:  # a fault of ours in one row must not cost the user the others
        logger.exception("a row failed")
        message = f"tcast failed on this row, which is a bug: {error!r}"
    settings = {f"replay/{name}": value for name, value in replay_settings.items()}
    return scenario.to_record() | settings | failure(message)
