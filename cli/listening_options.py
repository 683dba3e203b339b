"""The options of a command that listens on a port."""

from typing import Annotated

from pydantic import Field

from tensor_cast.spec.fields import FieldSection, Positive, Topic, declare

Port = Annotated[int, Field(ge=0, le=65_535)]
ABOUT_PORT = "The port to listen on. With 0, any that is free is taken."


class Listening(FieldSection):
    host: str = declare(
        "127.0.0.1", Topic.SERVER, "The address to listen on.", is_common=True, metavar="ADDRESS"
    )
    duration_s: Positive | None = declare(None, Topic.SERVER, "Stop after this many seconds.")
