"""`probe`: measure a running server, and write a calibration."""

import sys
from functools import partial
from typing import Annotated

from pydantic import Field

from tensor_cast.commands.command import YAML_SUFFIXES, Answer, Caller, Command, Document
from tensor_cast.commands.overwrites import ENGINE_PROFILE_KEYS, FITTED_PROFILE, refuse_other_profile
from tensor_cast.errors import InputError
from tensor_cast.spec.command_options import ScenarioRequest
from tensor_cast.spec.fields import REQUIRED, Topic, declare
from tensor_cast.spec.pictures import Denoising
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import FIELDS
from tensor_cast.spec.speculation import Speculation
from tensor_cast.spec.subject import PriceConfig

_OF_CLIENTS = [
    name
    for name, spec in FIELDS.items()
    if spec.topic in (Topic.LOAD, Topic.SESSIONS, Topic.PICTURES) and name != "routing"
]


class ProbeRequest(ScenarioRequest):
    WITHOUT = (
        *_OF_CLIENTS,
        *Denoising.names(),
        *Pools.names(),
        *PriceConfig.names(),
        *Speculation.names(),
        "engine_profile",
    )

    url: str = declare(
        REQUIRED,
        Topic.COMMAND,
        "The address of a server with OpenAI's API, such as http://localhost:8000.",
        is_common=True,
        is_positional=True,
        metavar="URL",
    )
    served_model_name: str | None = declare(
        None, Topic.COMMAND, "The name that requests give, if the server lists several models."
    )
    max_seconds: Annotated[float, Field(ge=20, le=3600)] = declare(
        300.0, Topic.COMMAND, "End within this time, with smaller loads if it is short.", is_common=True
    )
    yes: bool = declare(False, Topic.COMMAND, "Send the load without asking first.", is_common=True)


def run(request: ProbeRequest, caller: Caller) -> Answer:
    from tensor_cast.calibration.probing.probe import Probe
    from tensor_cast.report.probe_report import probe_report

    if caller.output is None or caller.format != "yaml":
        raise InputError("give an `output` that ends in .yaml, for the calibration")
    refuse_other_profile(caller.output, ENGINE_PROFILE_KEYS, "a probe")
    probe = Probe(request.url, request.served_model_name, _own_fields(request), request.max_seconds)
    for sentence in [*(f"Warning: {each}" for each in probe.warnings), probe.intent()]:
        caller.note(sentence)
    if not request.yes:
        _ask_leave()
    with caller.progress("Measuring") as update:
        probe.measure(update)
    with caller.progress("Fitting") as update:
        found = probe.fit(update)
    return Answer(report=partial(probe_report, found, caller.output), document=Document(found.profile))


def _own_fields(request: ProbeRequest) -> dict[str, object]:
    """A command that tcast printed also has a load."""
    fields = request.fields_over_command()
    return {name: value for name, value in fields.items() if name not in (*_OF_CLIENTS, "engine_profile")}


def _ask_leave() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise InputError("nothing was sent, since there is no terminal to ask on; give `yes` to send it")
    print("Send it? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError("nothing was sent")


COMMAND = Command(
    ProbeRequest,
    run,
    examples=[
        "tcast probe http://localhost:8000 --device H100 --output mine.yaml",
        "tcast probe http://localhost:8000 --from-command serve.sh --device H100 --output mine.yaml --yes",
    ],
    epilog="A key is read from TCAST_API_KEY. It stops if the server has other traffic or fails, and Ctrl-C "
    "fits what has been measured. The other commands take its file as --engine-profile.",
    suffixes=YAML_SUFFIXES,
    stored_kind=FITTED_PROFILE,
)
