"""`fleet`: from a forecast to the hosts to buy, reserve and rent."""

import os
from functools import partial
from pathlib import Path
from typing import Any

from tensor_cast.commands.command import (
    ANSWERED,
    NOTHING_QUALIFIES,
    SUFFIXES_WITH_HTML,
    YAML_SUFFIXES,
    Answer,
    Caller,
    Command,
)
from tensor_cast.errors import InputError
from tensor_cast.fleets.fleet_plan import EXAMPLE, plan_forecast, template
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.fleets.inputs import PLAN_SHEETS
from tensor_cast.report.fleet_report import answer, fleet_report
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import Topic, declare


class FleetRequest(CommandRequest):
    source: str | dict[str, Any] | None = declare(
        None,
        Topic.COMMAND,
        "The services, demand, hardware and policy, in an XLSX or YAML file.",
        is_positional=True,
        is_file=True,
        metavar="FILE",
    )
    template: str | None = declare(
        None,
        Topic.COMMAND,
        "Write a filled example to start from, as an XLSX or YAML file.",
        metavar="FILE",
        is_output=True,
    )


def run(request: FleetRequest, caller: Caller) -> Answer:
    if request.template is not None and request.source is None and caller.output is None:
        return _template(request.template)
    if request.source is None or request.template is not None:
        raise InputError("give a FILE to plan, or `template` alone to get one", "source")
    forecast = read_forecast(request.source)
    caller.outputs.protect(cell for service in forecast.services for cell in service.cells.items())
    caller.outputs.protect(cell for offer in forecast.offers for cell in offer.cells.items())
    with caller.progress("Simulating") as update:
        plan = plan_forecast(forecast, caller.executor, update)
    return Answer(
        plan,
        partial(fleet_report, plan, every_quarter=caller.has_room or caller.output is not None),
        ANSWERED if plan else NOTHING_QUALIFIES,
        remarks=[answer(plan), *(f"Warning: {warning}" for warning in plan.warnings)],
        workbook=plan.to_xlsx,
        is_empty=caller.format == "xlsx" and not plan,
    )


def _template(path: str) -> Answer:
    suffix = Path(path).suffix.lower()
    if suffix not in (".xlsx", *YAML_SUFFIXES):
        raise InputError(f"`template` {path} should end in .xlsx or .yaml")
    if os.path.lexists(path):
        raise InputError(f"{path} is there already, and may hold your own figures; name another", "template")
    content = template() if suffix == ".xlsx" else EXAMPLE.read_text("utf-8")
    return Answer(files={path: lambda: content}, is_empty=True)


COMMAND = Command(
    FleetRequest,
    run,
    examples=[
        "tcast fleet --template fleet.xlsx",
        "tcast fleet fleet.xlsx --output plan.xlsx",
        "tcast fleet fleet.yaml --output plan.html",
    ],
    epilog=(
        "The workbook of a plan has formulas that follow its prices and its demand, and can be planned again."
    ),
    suffixes=SUFFIXES_WITH_HTML,
    is_parallel=True,
    schedules=True,
    own_sheets=tuple(PLAN_SHEETS),
)
