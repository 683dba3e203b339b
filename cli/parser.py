"""The commands, and the parser of each.

A command is a module with `EXAMPLES`, `add_arguments(parser)` and `run(args)`, which returns the exit code.
Its `rewrites` default names the inputs that `--output` may also name; the command then checks that itself.
"""

import argparse
import sys
from importlib import import_module
from typing import Any, NoReturn

from tensor_cast.errors import InputError

GROUPS = {
    "predict": {
        "simulate": "predict latency, throughput and memory of one deployment",
        "plan": "find the best deployment within latency limits, and its cost",
        "fleet": "plan the hosts to buy, reserve and rent for several services",
        "sweep": "run a spreadsheet or a grid of scenarios",
        "replay": "play requests through a deployment, one by one",
        "step": "price one forward pass, and show what bounds it",
        "train": "predict the time and memory of training or fine-tuning",
        "serve": "open a page for all this, and an HTTP API",
    },
    "plug into a serving stack": {
        "export": "write a profile for Dynamo, AIBrix or llm-d, or a manifest",
        "mock": "serve filler tokens over OpenAI's API, at the predicted times",
    },
    "look up": {
        "devices": "list, show and check device profiles",
        "models": "list the models that run offline",
        "workload": "describe a log of requests, and write a workload file from it",
        "inspect": "read the tensors of a safetensors checkpoint",
        "cache": "show or clear the traced graphs kept on disk",
    },
    "compare with your hardware": {
        "bench": "measure the kernels of this machine",
        "validate": "score predictions against measurements",
        "calibrate": "fit a profile to measurements",
    },
}
COMMANDS = {name: summary for group in GROUPS.values() for name, summary in group.items()}
EXAMPLES = """examples:
  tcast simulate Qwen/Qwen3-32B --device A100 --num-devices 8
  tcast plan Qwen/Qwen3-32B --device H100 H200 --num-devices 8 --max-tpot-ms 50
  tcast sweep scenarios.xlsx --output results.xlsx
  tcast simulate --help

exit codes: 0 answered, 1 nothing fits or meets the limits, 2 bad input"""
LOG_LEVELS = ("debug", "info", "warning", "error", "critical")


class Parser(argparse.ArgumentParser):
    """Refuses in one line, and takes no abbreviations, which every new flag could break."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")

    def print_help(self, file: Any = None) -> None:
        """The inherited one hides a failure to write."""
        (file or sys.stdout).write(self.format_help())

    @property
    def arguments(self) -> list[argparse.Action]:
        return self._actions

    @property
    def flags(self) -> list[str]:
        return [flag for argument in self.arguments for flag in argument.option_strings]


def main_parser() -> Parser:
    """Knows the commands by name only, so that none of their modules is imported."""
    blocks = ["Predict a model's latency, throughput and memory on hardware you do not have."]
    for title, group in GROUPS.items():
        blocks.append("\n".join([f"{title}:", *(f"  {name:<11}{text}" for name, text in group.items())]))
    parser = Parser(
        prog="tcast", usage="%(prog)s COMMAND [options]", description="\n\n".join(blocks), epilog=EXAMPLES
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.add_argument("--completion", choices=("bash", "zsh"), help="print a script for tab completion")
    return parser


def command_parser(command: str) -> Parser:
    from .output import FORMATS, SUFFIXES

    module = import_module(f".{command}", __package__)
    parser = Parser(
        prog=f"tcast {command}", description=f"{COMMANDS[command].capitalize()}.", epilog=module.EXAMPLES
    )
    parser.set_defaults(run=module.run, output_suffixes=SUFFIXES, rewrites=(), output_may_be_a_folder=False)
    module.add_arguments(parser)
    add = parser.add_argument_group("output").add_argument
    add("--format", type=str.lower, choices=FORMATS, help="of standard output (default: table)")
    kinds = ", ".join(suffix or "a folder" for suffix in parser.get_default("output_suffixes"))
    add("--output", metavar="FILE", help=f"write to a file instead ({kinds})")
    add(
        "--log-level",
        type=str.lower,
        choices=LOG_LEVELS,
        default="error",
        metavar="LEVEL",
        help=f"{', '.join(LOG_LEVELS)} (default: error)",
    )
    forms: dict[Any, str] = {None: "{}", "?": "[{}]", "*": "[{} ...]", "+": "{} ..."}
    positionals = [forms[a.nargs].format(a.metavar) for a in parser.arguments if not a.option_strings]
    parser.usage = " ".join(["%(prog)s", *positionals, "[options]"])
    return parser
