"""Finds the server that a Dockerfile or a systemd unit starts. Both look like shell, and neither is."""

import json
import re
import shlex

from tensor_cast.errors import InputError
from tensor_cast.launch.expansion import Variables
from tensor_cast.launch.invocations import with_entry_point
from tensor_cast.launch.shell import Alternatives, FileReader, Shell, add_env_file
from tensor_cast.launch.unsettled import unsettled


def is_dockerfile(text: str) -> bool:
    """A script that writes a Dockerfile begins with something else."""
    first = next((line for line in _lines(text) if not line.startswith("ARG ")), "")
    return first.startswith("FROM ")


def is_systemd_unit(text: str) -> bool:
    return next(iter(_lines(text)), "") in ("[Unit]", "[Service]")


def servers_of_dockerfile(text: str, name: str, read_file: FileReader) -> Alternatives:
    """Return what the image runs when its container is given no command."""
    variables, image, commands = Variables(), "", dict[str, list[str]]()
    for line in _lines(text):
        instruction, *rest = line.split(maxsplit=1)
        match [instruction.upper(), *rest]:
            case ["FROM", base]:
                if re.search(r"[:/]", base):  # and not an earlier stage, whose settings carry over
                    variables, commands = Variables(), {}
                    image = next((word for word in base.split() if not word.startswith("--")), "")
            case ["ENV", settings]:
                words = _split(settings, name)
                _export(variables, words if "=" in words[0] else [f"{words[0]}={' '.join(words[1:])}"])
            case ["ENTRYPOINT" | "CMD" as kind, command]:
                commands[kind] = _docker_command(command)
    words = commands.get("CMD", [])
    words = commands["ENTRYPOINT"] + words if "ENTRYPOINT" in commands else with_entry_point(image, words)
    alternatives = Shell(name, read_file).servers_of_command(words, variables)
    return [tuple(server._replace(image=image) for server in servers) for servers in alternatives]


def servers_of_unit(text: str, name: str, read_file: FileReader) -> Alternatives:
    settings = [[part.strip() for part in line.split("=", 1)] for line in _lines(text) if "=" in line]
    variables = Variables()
    for value in (value for key, value in settings if key == "Environment"):
        _export(variables, _split(value, name))
    # The files override those lines, wherever they stand.
    for path in (value for key, value in settings if key == "EnvironmentFile"):
        add_env_file(variables, read_file(path.removeprefix("-")))
    commands = [value.lstrip("-+!:") for key, value in settings if key == "ExecStart"]
    return Shell(name, read_file).servers_of_script("\n".join(commands).replace("$$", "$"), variables)


def _lines(text: str) -> list[str]:
    """Unlike a shell, both formats let a comment stand between continued lines."""
    kept = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith(("#", ";"))]
    return "\n".join(kept).replace("\\\n", " ").splitlines()


def _docker_command(written: str) -> list[str]:
    """Docker gives a shell whatever is not a JSON list of strings."""
    try:
        words = json.loads(written)
    except (ValueError, RecursionError):
        words = None
    is_list = isinstance(words, list) and all(isinstance(word, str) for word in words)
    return list(words) if is_list else ["sh", "-c", written]


def _export(variables: Variables, assignments: list[str]) -> None:
    """A value that refers to another, such as a build's argument, is left unsettled."""
    for key, _, value in (each.partition("=") for each in assignments):
        variables.export(key, unsettled(value) if "$" in value else value)


def _split(text: str, name: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"{name}: {str(error).lower()} in {text!r:.60}") from None
