"""`plan`: the deployments that meet latency limits, best first."""

import os
from concurrent.futures import Executor
from typing import Any

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.headings import ColumnMap
from tensor_cast.files.records import Record
from tensor_cast.files.text import FilePath
from tensor_cast.launch.reading import ReadCommand, read_command
from tensor_cast.planner.advice import TUNED_SETTINGS, Plans, advise, unheld
from tensor_cast.planner.choices import Prices
from tensor_cast.planner.device_search import Pairing, SearchRunner
from tensor_cast.planner.odds import DEFAULT_CONFIDENCE, checked_confidence
from tensor_cast.planner.plan_question import PlanQuestion
from tensor_cast.planner.workers import Progress
from tensor_cast.spec.load import ArrivalProcess, Lengths, SessionTurns
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo
from tensor_cast.workload.played_trace import Traffic

_OWN_TO_A_TRACE = (
    *ArrivalProcess.names(),
    *Lengths.names("is_length"),
    *SessionTurns.names(),
    "workload",
    "num_requests",
)
"""The fields that a trace's mean load stands in for."""
_IN_PLACE_OF_TIMES = {*ArrivalProcess.names(), "seed"} - {"load"}
"""The fields that say when the sessions of a trace without times begin."""


def plan(
    model: str | Scenario | None = None,
    *,
    from_command: FilePath | None = None,
    max_ttft_ms: float | None = None,
    max_tpot_ms: float | None = None,
    max_e2e_s: float | None = None,
    percentile: float | None = None,
    confidence: float = DEFAULT_CONFIDENCE,
    price_per_hour: Prices = None,
    disaggregate: bool = True,
    mix_vendors: bool = False,
    trace: FilePath | None = None,
    columns: ColumnMap | None = None,
    trace_model: str | None = None,
    time_scale: float = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **fields: Any,
) -> Plans:
    """Search layouts, loads and engine settings for the most output, or the most for the money.

    Limits hold at `percentile`; without one they hold for the means, or at 99 for a `trace`. `confidence` is
    the least chance that they also hold on the real hardware. Other keywords are `Scenario` fields. `device`,
    `engine`, `weights`, `activations`, `kv_dtype`, `speculative_tokens`, `micro_batches` and
    `max_num_batched_tokens` may be lists, and `price_per_hour` a mapping by device. Given a `request_rate`, a
    `trace` or a `concurrency` of sessions, and no `num_devices`, it finds the fewest devices. The settings of
    `from_command`, which is a launch line or a file with one, are held fixed.
    """
    given = model.given() if isinstance(model, Scenario) else {"model": model}
    given = {name: value for name, value in (given | fields).items() if value is not None}
    read = None if from_command is None else read_command(from_command, given)
    fields = given if read is None else with_command(read, given, has_trace=trace is not None)
    if "model" not in fields:
        raise InputError("no model is given; name one, or give `from_command`")
    if pooled := [name for name in fields if name in Pools.names()]:
        raise InputError(
            f"plan chooses the pools itself; drop `{pooled[0]}` and list the devices in `device`"
        )
    limits = Slo.checked(
        max_ttft_ms=max_ttft_ms, max_tpot_ms=max_tpot_ms, max_e2e_s=max_e2e_s, percentile=percentile
    )
    stated_price: Any = fields.pop("price_per_hour", None)
    question = PlanQuestion(
        fields,
        limits,
        checked_confidence(confidence),
        price_per_hour or stated_price,
        _traffic(trace, columns, trace_model, time_scale, fields),
        Pairing(disaggregate, mix_vendors),
    )
    runner = SearchRunner(executor, progress)
    plans = advise(question, runner)
    plans.command = read or (model.command if isinstance(model, Scenario) else None)
    plans.held = {
        name: fields[name] for group in TUNED_SETTINGS for name in group if name in fields.keys() - given
    }
    plans.unheld = tuple(unheld(question, plans, runner))
    return plans


def with_command(read: ReadCommand, given: Record, has_trace: bool) -> Record:
    """Return a command's fields under the given ones. For a load, its number of devices is the question."""
    fields = dict(read.fields)
    has_load = has_trace or "request_rate" in given
    if has_load and "num_devices" not in given:
        fields.pop("num_devices", None)
    return {name: value for name, value in fields.items() if value is not None}


def _traffic(
    trace: FilePath | None,
    columns: ColumnMap | None,
    trace_model: str | None,
    time_scale: float,
    fields: dict[str, Any],
) -> Traffic | None:
    if trace is None:
        if time_scale != 1:
            raise InputError("`time_scale` speeds up a `trace`; without one, raise `request_rate`")
        if columns:
            raise UnusedFieldError("column", "it names the columns of a `trace`")
        if trace_model is not None:
            raise UnusedFieldError("trace_model", "it chooses among the models of a `trace`")
        return None
    traffic = Traffic.read(os.fspath(trace), columns, time_scale, trace_model)
    load = {} if traffic.is_timed else {name: fields[name] for name in _IN_PLACE_OF_TIMES if name in fields}
    if own := [name for name in fields if name in _OWN_TO_A_TRACE and name not in load]:
        raise InputError(f"a `trace` has its own load; drop `{own[0]}`")
    return traffic.under(Scenario.from_fields(model="any", **load))
