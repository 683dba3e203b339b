"""What the API can be asked. A question's options are the keywords of the library's function for it."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, NamedTuple, get_type_hints

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError, TracerLostError
from tensor_cast.files.headings import KEEP
from tensor_cast.files.records import Record
from tensor_cast.fleets.fleet_plan import FleetPlan, plan_forecast
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.launch.reading import read_command
from tensor_cast.models.source import find_model
from tensor_cast.planner.capacity import capacity, capacity_or_reason
from tensor_cast.planner.choices import Prices, compare, listed
from tensor_cast.planner.plans import plan, with_command
from tensor_cast.planner.workers import Progress
from tensor_cast.report import device_list, model_list
from tensor_cast.report.document import Report
from tensor_cast.report.fleet_report import fleet_report
from tensor_cast.report.plan_report import advice, answer, plan_report
from tensor_cast.report.simulation_report import simulation_report
from tensor_cast.report.sweep_report import sweep_report
from tensor_cast.report.training_report import training_report
from tensor_cast.results.simulation import deploy, simulate
from tensor_cast.results.step_figures import StepFigures
from tensor_cast.results.training_result import train
from tensor_cast.spec.base import Spec
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.training_scenario import TrainingScenario
from tensor_cast.sweeps.sweep_runner import Sweep

MOST_ROWS = 10_000
"""Of a sweep, and of batches."""
_OURS = ("model", "from_command", "executor", "progress", "return", "fields")
_SCALARS = str | int | float | None


class Answer(NamedTuple):
    records: list[Record]
    report: Callable[[], Report] | None = None
    message: str = ""
    """Why there is no record."""


class Question(NamedTuple):
    summary: str
    run: Callable[..., Answer]
    options_of: tuple[Callable[..., Any], ...] = ()
    """Besides `run`."""
    kinds: tuple[type[Spec], ...] = (Scenario,)
    """Whose fields it takes, if it takes any."""


class FieldError(InputError):
    """With the field that it is about, which its message does not spell."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class StepBatch(TypedDict):
    query_lens: list[float]
    context_lens: list[float]


def _simulate(progress: Progress, price_per_hour: Prices = None, **fields: Any) -> Answer:
    scenario = Scenario.from_fields(**fields | {"device": None})
    compared = compare(simulate, scenario, fields.get("device"), price_per_hour)
    return Answer(compared.records(), lambda: simulation_report(*compared))


def _train(progress: Progress, price_per_hour: Prices = None, **fields: Any) -> Answer:
    scenario = TrainingScenario.from_fields(**fields | {"device": None})
    compared = compare(train, scenario, fields.get("device"), price_per_hour)
    return Answer(compared.records(), lambda: training_report(*compared))


def _plan(progress: Progress, **fields: Any) -> Answer:
    if columns := fields.get("columns"):  # a record repeats them, and a command line has no null
        fields["columns"] = {heading: field or KEEP for heading, field in columns.items()}
    plans = plan(**fields, progress=progress)
    return Answer(
        plans, lambda: plan_report(plans), "" if plans else " ".join([answer(plans), *advice(plans).values()])
    )


def _sweep(
    progress: Progress,
    rows: list[dict[str, Any]] | str | None = None,
    vary: dict[str, list[str | bool | int | float | None]] | None = None,
    columns: dict[str, str | None] | None = None,
    price_per_hour: Prices = None,
    **fields: Any,
) -> Answer:
    if len(sweep := Sweep(rows, vary or {}, columns, price_per_hour, fields)) > MOST_ROWS:
        raise InputError(f"`rows` and `vary` make {len(sweep):,} scenarios, and the limit is {MOST_ROWS:,}")
    if not len(sweep):
        raise InputError("`rows` is empty; give at least one row, or leave it out")
    records = list(sweep.run(None, None, progress))
    return Answer(records, lambda: sweep_report(records, every_column=True))


def _capacity(progress: Progress, **fields: Any) -> Answer:
    found = capacity_or_reason(**fields)
    return Answer([], message=found) if isinstance(found, str) else Answer([found])


def _steps(
    progress: Progress, batches: Annotated[list[StepBatch], Field(max_length=MOST_ROWS)], **fields: Any
) -> Answer:
    served = deploy(**fields)

    def priced(queries: list[float], contexts: list[float]) -> Record:
        time_ms = served.step_ms(queries, contexts)
        held = sum(served.memory.held_bytes(sum(each)) for each in zip(queries, contexts, strict=True))
        return {StepFigures.time_ms: time_ms, StepFigures.fits: held <= served.memory.kv_pool_bytes}

    with _blaming("batches"):
        return Answer([priced(each["query_lens"], each["context_lens"]) for each in batches])


def _fleet(progress: Progress, source: dict[str, Any] | str) -> Answer:
    found: FleetPlan = plan_forecast(read_forecast(source), None, progress)
    return Answer(found, lambda: fleet_report(found, every_quarter=True), found.message)


def _forecast(progress: Progress, source: str) -> Answer:
    """As one record, for a page to edit."""
    read = read_forecast(source)
    parts = {
        "services": [each.cells for each in read.services],
        "hardware": [each.cells for each in read.offers],
    }
    return Answer([parts | {"curves": read.curves, "policy": read.policy.cells}])


QUESTIONS = {
    "simulate": Question("Latency, throughput and memory, in a record for each device", _simulate),
    "plan": Question("The deployments that keep the limits, best first", _plan, (plan,)),
    "sweep": Question(
        "A record for each of `rows`, under each combination in `vary`",
        _sweep,
        (capacity,),
        (TrainingScenario, Scenario),
    ),
    "capacity": Question("The highest rate that a deployment sustains", _capacity, (capacity,)),
    "steps": Question("The time of each of `batches` on one attention rank", _steps),
    "train": Question(
        "The time and memory of training, in a record for each device", _train, (), (TrainingScenario,)
    ),
    "fleet": Question("The hosts for a fleet, whose `source` is an object or an uploaded file", _fleet),
    "forecast": Question("An uploaded fleet's file, as the object that /v1/fleet takes", _forecast),
}
LISTS = {
    "devices": Question("The device profiles", lambda _: Answer(device_list.devices())),
    "models": Question("The models that run offline", lambda _: Answer(model_list.models())),
}


@cache
def options_of(name: str) -> dict[str, TypeAdapter[Any]]:
    question = QUESTIONS[name]
    return {
        option: TypeAdapter(annotation)
        for function in (question.run, *question.options_of)
        for option, annotation in get_type_hints(function, include_extras=True).items()
        if option not in _OURS and (name, option) != ("sweep", "confidence")
    }


def required_of(name: str) -> list[str]:
    parameters = inspect.signature(QUESTIONS[name].run).parameters.values()
    return [p.name for p in parameters if p.default is p.empty and p.name not in _OURS]


def takes_fields(name: str) -> bool:
    return "fields" in inspect.signature(QUESTIONS[name].run).parameters


def takes_commands(name: str) -> bool:
    return takes_fields(name) and Scenario in QUESTIONS[name].kinds


def ask(name: str, body: Mapping[str, Any], progress: Progress) -> Answer:
    if name in LISTS:
        return LISTS[name].run(progress)
    given = {key: value for key, value in body.items() if value is not None}
    command, options = given.pop("from_command", None) if takes_commands(name) else None, {}
    for option, adapter in options_of(name).items():
        if option in given or option in required_of(name):
            options[option] = _validated(option, adapter, given.pop(option, None))
    for field, value in given.items():
        _check_field(name, field, value)
    spelled = given
    if command is not None:
        spelled = with_launch_line(name, str(command), given, has_trace="trace" in options)
    if takes_fields(name) and name != "sweep":
        _check_names(spelled)
    if name == "plan":  # which tells the line's settings from the user's
        return _plan(progress, **given | options, from_command=command)
    given = spelled
    return QUESTIONS[name].run(progress, **given | options)


def with_launch_line(name: str, line: str, fields: Record, has_trace: bool) -> Record:
    """Return the line's fields under the given ones."""
    with _blaming("from_command"):
        read = read_command(line, fields)
    return with_command(read, fields, has_trace) if name == "plan" else read.fields


def _validated(option: str, adapter: TypeAdapter[Any], value: Any) -> Any:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        raise InputError(f"`{option}` cannot be {value!r:.60}: {error.errors()[0]['msg'].lower()}") from None


def _check_field(name: str, field: str, value: Any) -> None:
    *others, usual = QUESTIONS[name].kinds
    kind = next((kind for kind in others if field in kind.specs()), usual)
    with _blaming(field):
        if not takes_fields(name):
            raise InputError(f"{field!r:.60} is not an option of /v1/{name}")
        kind.tidy_value(field, None)
    if field == "trust_remote_code" and value is not False:
        raise InputError("`trust_remote_code` is refused here; the server runs no model's own code")
    items = value if isinstance(value, list) else [value]
    if not items or not all(
        isinstance(each, dict if kind.specs()[field].kind is dict else _SCALARS) for each in items
    ):
        raise InputError(f"`{field}` cannot be {value!r:.60}")


def _check_names(fields: Record) -> None:
    """The library's messages about these do not spell their fields."""
    with _blaming("model"):
        model = Scenario.from_fields(model=fields.get("model"), remote_source=fields.get("remote_source"))
        find_model(model.model, model.remote_source)
    with _blaming("device"):
        for device in listed(fields.get("device", FIELDS["device"].default)):
            load_device(str(device))


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except TracerLostError:
        raise
    except InputError as error:
        raise FieldError(field, str(error)) from None
