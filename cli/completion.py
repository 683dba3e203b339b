"""Tab completion, as a script that the shell runs without starting Python."""

import shlex
from typing import Any

import shtab

from tensor_cast.device.registry import all_devices
from tensor_cast.models import built_in_models

from .arguments import CommandArguments
from .parser import LISTED, main_parser


def completion_script(shell: str) -> str:
    """An argument's metavar says what completes it."""
    completers = {
        "MODEL": _names_or_files("models", built_in_models.names()),
        "DEVICE": _names_or_files("devices", list(all_devices())),
        **dict.fromkeys(["FILE", "TABLE", "CHECKPOINT"], shtab.FILE),
        "FOLDER": shtab.DIRECTORY,
    }
    root = main_parser()
    commands = root.add_subparsers()
    for name, listing in LISTED.items():
        arguments = CommandArguments(name)
        parser, summary = arguments.parser(), listing.summary
        for action in parser.arguments:
            if action.dest not in arguments.by_name:
                continue
            spec = arguments.by_name[action.dest].spec
            action.help, action.choices = spec.description.replace("%", "%%"), spec.choices or None
            if action.metavar in completers:
                vars(action)["complete"] = completers[str(action.metavar)]
        commands.add_parser(name, help=summary, description=summary, parents=[parser], add_help=False)
    return shtab.complete(root, shell)


def _names_or_files(kind: str, names: list[str]) -> dict[str, Any]:
    function, words = f"_tcast_{kind}_or_files", shlex.join(names)
    bodies = {"bash": f'compgen -f -W {shlex.quote(words)} -- "$1"', "zsh": f"compadd -- {words}; _files"}
    preambles = {shell: f"{function}() {{ {body}; }}" for shell, body in bodies.items()}
    return {"bash": function, "zsh": function, "preamble": preambles}
