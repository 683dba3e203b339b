"""A parser that refuses in one line, and the one that lists the commands."""

import argparse
import sys
from typing import Any, NoReturn

from tensor_cast.api import COMMANDS
from tensor_cast.errors import InputError

_EXAMPLES = """examples:
  tcast simulate Qwen/Qwen3-32B --device A100 --num-devices 8
  tcast plan Qwen/Qwen3-32B --device H100 H200 --num-devices 8 --max-tpot-ms 50
  tcast sweep scenarios.xlsx --output results.xlsx
  tcast simulate --help

exit codes: 0 answered, 1 nothing fits or meets the limits, 2 bad input"""
LISTED = {name: listing for name, listing in COMMANDS.items() if listing.group}
"""The commands of the command line."""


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
    """Return a parser that knows the commands by name only, so that none of their modules is imported."""
    groups: dict[str | None, list[str]] = {}
    for name, listing in LISTED.items():
        groups.setdefault(listing.group, [f"{listing.group}:"]).append(f"  {name:<11}{listing.summary}")
    blocks = ["Predict a model's latency, throughput and memory on hardware you do not have."]
    blocks += map("\n".join, groups.values())
    parser = Parser(
        prog="tcast", usage="%(prog)s COMMAND [options]", description="\n\n".join(blocks), epilog=_EXAMPLES
    )
    parser.add_argument("--version", action="store_true", help="Show the version.")
    parser.add_argument("--completion", choices=("bash", "zsh"), help="Print a script for tab completion.")
    return parser


def guess(word: str, known: list[str]) -> str:
    """Return the end of a message that names the nearest known word, if any is near."""
    from difflib import get_close_matches

    return "".join(f" (did you mean {near}?)" for near in get_close_matches(word, known, n=1))
