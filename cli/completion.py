"""Tab completion, as a script that the shell runs without starting Python."""

import shlex
from typing import Any

import shtab

from tensor_cast.device.registry import all_devices
from tensor_cast.models import catalogue
from tensor_cast.spec.scenario import FIELDS

from .parser import COMMANDS, command_parser, main_parser


def completion_script(shell: str) -> str:
    """An argument's metavar says what completes it."""
    completers = {
        "MODEL": _names_or_files("models", catalogue.names()),
        "DEVICE": _names_or_files("devices", list(all_devices())),
        **dict.fromkeys(["FILE", "TABLE", "CHECKPOINT"], shtab.FILE),
        "FOLDER": shtab.DIRECTORY,
    }
    root = main_parser()
    commands = root.add_subparsers()
    for name, summary in COMMANDS.items():
        parser = command_parser(name)
        commands.add_parser(name, help=summary, description=summary, parents=[parser], add_help=False)
        for argument in parser.arguments:
            if argument.metavar in completers:
                vars(argument)["complete"] = completers[str(argument.metavar)]
            elif argument.dest in FIELDS:
                argument.choices = FIELDS[argument.dest].choices or None
    return shtab.complete(root, shell)


def _names_or_files(kind: str, names: list[str]) -> dict[str, Any]:
    function, words = f"_tcast_{kind}_or_files", shlex.join(names)
    bodies = {"bash": f'compgen -f -W {shlex.quote(words)} -- "$1"', "zsh": f"compadd -- {words}; _files"}
    preambles = {shell: f"{function}() {{ {body}; }}" for shell, body in bodies.items()}
    return {"bash": function, "zsh": function, "preamble": preambles}
