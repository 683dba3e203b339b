"""`advise`: how much more a running server can take, and what to change."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, ClassVar

from tensor_cast.commands.command import (
    ANSWERED,
    NOTHING_QUALIFIES,
    SUFFIXES_WITH_HTML,
    Answer,
    Caller,
    Command,
)
from tensor_cast.commands.running_server import RunningServer, under_traffic
from tensor_cast.errors import InputError, UnusedFieldError, blaming_by_default
from tensor_cast.files.records import Record
from tensor_cast.integrations.printing.launch_script import changed_command
from tensor_cast.launch.reading import ReadCommand
from tensor_cast.planner.advisor import Advice, advice_for
from tensor_cast.planner.change_search import ChangeSearch
from tensor_cast.planner.choices import listed, on_each_device
from tensor_cast.planner.workers import Progress, Runner
from tensor_cast.report.advice_report import advice_report, headline
from tensor_cast.results.advice_figures import AdviceFigures
from tensor_cast.results.simulation import is_pipeline
from tensor_cast.results.trace_summary import describe_trace
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.deployment.placement_warnings import as_sentences, placement_warnings
from tensor_cast.spec.command_options import Confidence, ScenarioRequest, TraceReading
from tensor_cast.spec.command_request import takes
from tensor_cast.spec.engine_config import Weights
from tensor_cast.spec.fields import Topic, declare
from tensor_cast.spec.pictures import Denoising
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import Scenario, launch_command
from tensor_cast.spec.slo import CompleteLimits
from tensor_cast.spec.speculation import Speculation

_OF_CLIENTS = ("load", "concurrency")
STEADY_ERROR = 0.04
"""Near a limit, latency rises so steeply that this moves a rate by about 1%, and runs are far shorter."""


class AdviseRequest(CompleteLimits, Confidence, TraceReading, ScenarioRequest):
    WITHOUT = (*_OF_CLIENTS, *Denoising.names(), *Pools.names())
    SEVERAL = ("device", "price_per_hour")
    LEFT_OUT: ClassVar[Mapping[str, str]] = {"steady_error": str(STEADY_ERROR)}

    traffic: Sequence[str] = declare(
        (),
        Topic.LOAD,
        "The server's telemetry, or a log of its requests, which gives their lengths and their peak rate.",
        label="Telemetry",
        is_common=True,
        is_file=True,
        metavar="FILE",
    )
    allow_formats: Sequence[Weights] = declare(
        (),
        Topic.PRECISION,
        "The formats of weights and KV cache that the best combination may use, though they alter output.",
        label="Formats that it may change to",
        is_common=True,
        metavar="FORMAT",
    )

    @classmethod
    def refusal_of(cls, name: str) -> InputError | None:
        if name in _OF_CLIENTS:
            return InputError(f"advise counts traffic in requests a second; give `request_rate` for `{name}`")
        return None

    def problems(self) -> Iterator[InputError]:
        for name in ("columns", "trace_model"):
            if self.is_given(name) and not self.traffic:
                yield UnusedFieldError(name, "it says how to read the `traffic`")


@takes(AdviseRequest)
def advise(
    model: str | Scenario | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Advice:
    """Return the records of a deployment at its highest rate, and of the changes that would raise that.

    `device` may be a list, whose first is the current one, and `price_per_hour` a mapping by device. Other
    keywords are `Scenario` fields.
    """
    return _advice(AdviseRequest(model=model, **keywords), Runner(executor, progress))


def run(request: AdviseRequest, caller: Caller) -> Answer:
    with caller.progress("Searching") as update:
        advice = _advice(request, Runner(caller.executor, update))
    return Answer(
        advice,
        partial(advice_report, advice),
        ANSWERED if advice else NOTHING_QUALIFIES,
        remarks=[headline(advice), *advice.warnings],
    )


def _advice(request: AdviseRequest, runner: Runner) -> Advice:
    given = request.fields
    devices, prices = listed(given.pop("device", None)), given.pop("price_per_hour", None)
    given |= {"device": devices[0]} if devices[0] else {}
    drafts = _drafts_to_try(request, given)
    given = {name: value for name, value in given.items() if name not in drafts}
    command = _command(request, given)
    fields = dict(command.fields) if request.from_command and command else given
    if "device" not in fields:
        raise InputError("give the `device` that the server runs on")
    _refuse_other_kinds(asked := Scenario.from_fields(**fields | {"request_rate": 1}))
    server = RunningServer(fields, [])
    if request.traffic:
        with blaming_by_default("traffic"):
            output_len = asked.output_len if "output_len" in fields else None
            summary = describe_trace(request.traffic, request.columns, request.trace_model, output_len)
        server = under_traffic(fields, summary)
    rate = server.fields.get("request_rate")
    length = {} if "num_requests" in fields else {"steady_error": STEADY_ERROR}
    scenario = Scenario.from_fields(**length | server.fields | {"request_rate": rate or 1})
    scenario.refuse_long_prompts()
    if not (placed := PlacedScenario.of(scenario)).fits:
        raise InputError(placed.shortfall)
    if drafts:  # so that a draft that cannot be used is refused, and not passed over
        PlacedScenario.of(scenario.replace(**{"speculative_tokens": 5} | drafts))
    variants = on_each_device(placed.with_its_layout(), devices if devices[0] else scenario.device, prices)
    search = ChangeSearch(request.slo, drafts, request.allow_formats)
    advice = advice_for(search, variants, scenario.request_rate if rate else None, request.confidence, runner)
    runner.finish()
    advice.warnings = [*as_sentences(placement_warnings(placed)), *server.warnings, *advice.warnings]
    for record, changed in zip(advice, advice.scenarios, strict=True):
        started = changed_command(command, changed)
        record[AdviceFigures.command] = "\n".join(each.text() for each in started.commands)
        if record[AdviceFigures.is_best]:
            advice.launch_notes = started.notes
    return advice


def _command(request: AdviseRequest, given: Record) -> ReadCommand | None:
    if request.from_command is not None:
        return launch_command(request.from_command, given)
    return request.base.command if isinstance(request.base, Scenario) else None


def _drafts_to_try(request: AdviseRequest, given: Record) -> Record:
    """The fields of speculation describe what to try, unless the server already speculates."""
    drafts = {name: value for name, value in given.items() if name in Speculation.names()}
    if not drafts or request.from_command is None:
        return {} if "speculative_tokens" in drafts else drafts
    others = {name: value for name, value in given.items() if name not in drafts}
    return {} if launch_command(request.from_command, others).fields.get("speculative_tokens") else drafts


def _refuse_other_kinds(scenario: Scenario) -> None:
    if (
        is_pipeline(scenario)
        or scenario.disaggregated
        or not PlacedScenario.of(scenario).deployment.generates
    ):
        raise InputError(
            "advise is for one pool that generates text; `tcast plan` searches other deployments"
        )


COMMAND = Command(
    AdviseRequest,
    run,
    examples=[
        "tcast advise --from-command serve.sh --device H100 --traffic day.json --max-tpot-ms 40",
        'tcast advise --from-command "vllm serve Qwen/Qwen3-8B" --device H100 H200 --request-rate 5 '
        "--max-ttft-ms 1000",
    ],
    epilog="The first `device` is the one that it runs on, and the others are tried in its place.",
    suffixes=SUFFIXES_WITH_HTML,
    is_parallel=True,
    schedules=True,
)
