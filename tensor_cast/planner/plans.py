"""`plan`: the deployments that meet latency limits, best first."""

from concurrent.futures import Executor
from typing import Any

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.records import Record
from tensor_cast.launch.reading import ReadCommand
from tensor_cast.planner.advice import TUNED_SETTINGS, Plans, advise, unheld
from tensor_cast.planner.device_order import order_warnings
from tensor_cast.planner.device_search import Pairing, SearchRunner
from tensor_cast.planner.plan_question import PlanQuestion
from tensor_cast.planner.plan_request import PlanRequest
from tensor_cast.planner.workers import Progress
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.load import ArrivalProcess, Lengths, SessionTurns
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import Scenario, launch_command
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


@takes(PlanRequest)
def plan(
    model: str | Scenario | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Plans:
    """Search layouts, loads and engine settings for the most output, or the most for the money.

    Limits hold at `percentile`; without one they hold for the means, or at 99 for a `trace`. `confidence` is
    the least chance that they also hold on the real hardware. Other keywords are `Scenario` fields. `device`,
    `engine`, `weights`, `activations`, `kv_dtype`, `speculative_tokens`, `micro_batches` and
    `max_num_batched_tokens` may be lists, and `price_per_hour` a mapping by device. Given a `request_rate`, a
    `trace` or a `concurrency` of sessions, and no `num_devices`, it finds the fewest devices. The settings of
    `from_command`, which is a launch line or a file with one, are held fixed.
    """
    return plans_of(PlanRequest(model=model, **keywords), executor, progress)


def plans_of(request: PlanRequest, executor: Executor | None, progress: Progress | None) -> Plans:
    given = request.fields
    prices = given.pop("price_per_hour", None)
    read = None if request.from_command is None else launch_command(request.from_command, given)
    fields = given if read is None else with_command(read, given, has_trace=request.trace is not None)
    if "model" not in fields:
        raise InputError("no model is given; name one, or give `from_command`", "model")
    if pooled := [name for name in fields if name in Pools.names()]:
        raise InputError(
            f"plan chooses the pools itself; drop `{pooled[0]}` and list the devices in `device`"
        )
    stated_price: Any = fields.pop("price_per_hour", None)
    question = PlanQuestion(
        fields,
        request.slo,
        request.confidence,
        prices or stated_price,
        _traffic(request, fields),
        Pairing(request.disaggregate, request.mix_vendors),
    )
    runner = SearchRunner(executor, progress)
    plans = advise(question, runner)
    plans.command = read or (request.base.command if isinstance(request.base, Scenario) else None)
    plans.held = {
        name: fields[name] for group in TUNED_SETTINGS for name in group if name in fields.keys() - given
    }
    plans.unheld = tuple(unheld(question, plans, runner))
    plans.reversals = tuple(order_warnings([plans], bool(fields.get("trust_remote_code"))))
    runner.finish()
    return plans


def with_command(read: ReadCommand, given: Record, has_trace: bool) -> Record:
    """Return a command's fields under the given ones. For a load, its number of devices is the question."""
    fields = dict(read.fields)
    has_load = has_trace or "request_rate" in given
    if has_load and "num_devices" not in given:
        fields.pop("num_devices", None)
    # The figures are of AITER's kernels, so a plan turns them on unless the stack was chosen or measured.
    is_chosen = any(server.has_aiter is not None for server in read.servers) or "disable_aiter" in given
    if not is_chosen and not fields.get("engine_profile"):
        fields.pop("disable_aiter", None)
    return {name: value for name, value in fields.items() if value is not None}


def _traffic(request: PlanRequest, fields: dict[str, Any]) -> Traffic | None:
    if request.trace is None:
        return None
    traffic = Traffic.read(request.trace, request.columns, request.time_scale, request.trace_model)
    load = {} if traffic.is_timed else {name: fields[name] for name in _IN_PLACE_OF_TIMES if name in fields}
    if own := [name for name in fields if name in _OWN_TO_A_TRACE and name not in load]:
        raise UnusedFieldError(own[0], "a `trace` has its own load")
    return traffic.under(Scenario.from_fields(model="any", **load))
