"""What the HTTP API offers of each command."""

from tensor_cast.api import COMMANDS, load_command
from tensor_cast.commands.command import format_of
from tensor_cast.spec.fields import FieldSpec

ROUTES = {name: listing for name, listing in COMMANDS.items() if listing.http_method}


def formats_of(name: str) -> list[str]:
    """Return the values of a route's `format`, with its default first."""
    command = load_command(name)
    formats = ["json", *map(format_of, command.suffixes)]
    if format_of(command.suffixes[0]) == "yaml":
        formats.insert(0, "yaml")
    return [each for each in dict.fromkeys(formats) if each not in ("table", "html")]


def is_offered(spec: FieldSpec) -> bool:
    """The server writes no file for a caller, and runs no model's own code."""
    return not spec.is_output and spec.name != "trust_remote_code"
