"""`serve`: the page and the HTTP API."""

import os
import re
from typing import Annotated

from pydantic import Field

from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.errors import InputError
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import Positive, Topic, declare

from .listening_options import ABOUT_PORT, Listening, Port
from .notes import server_extra


class ServeRequest(Listening, CommandRequest):
    port: Port = declare(8400, Topic.SERVER, ABOUT_PORT)
    jobs: Annotated[int, Field(gt=0, le=64)] = declare(
        4, Topic.SERVER, "The number of questions that are worked on at once."
    )
    timeout_s: Positive = declare(600.0, Topic.SERVER, "The seconds that one question may take.")
    max_memory_gib: Annotated[float, Field(ge=0.5, le=65_536)] = declare(
        2.0, Topic.SERVER, "The memory that one question may take, on Linux."
    )
    allow_hub: bool = declare(
        False, Topic.SERVER, "Let requests fetch configs by hub id, with your HF_TOKEN."
    )


def run(request: ServeRequest, caller: Caller) -> Answer:
    with server_extra():
        from tensor_cast.integrations.listening import is_loopback, listen
        from tensor_cast.server.application import application
        from tensor_cast.server.pool import Pool

    token = os.environ.get("TCAST_TOKEN") or None
    if (token or not is_loopback(request.host)) and not re.fullmatch(r"[\w.~-]{16,}", token or "", re.ASCII):
        raise InputError(
            "set TCAST_TOKEN to 16 or more letters and digits; a `host` beyond loopback needs it"
        )
    if caller.output or caller.format != "table":
        raise InputError("the server writes nothing; each request chooses its own format", "output")
    pool = Pool(request.jobs, request.timeout_s, request.max_memory_gib, request.allow_hub)
    list_pool = Pool(1, request.timeout_s, request.max_memory_gib, allows_hub=False)
    page = "/?token=TCAST_TOKEN" if token else ""
    listen(
        application(pool, list_pool, token),
        request.host,
        request.port,
        lambda url: caller.note(f"The page and the API are at {url}{page}"),
        request.duration_s,
    )
    return Answer(is_empty=True)


COMMAND = Command(
    ServeRequest,
    run,
    examples=["tcast serve", "TCAST_TOKEN=$(openssl rand -hex 16) tcast serve --host 0.0.0.0"],
    epilog="A `host` beyond loopback needs TCAST_TOKEN.",
    schedules=True,
)
