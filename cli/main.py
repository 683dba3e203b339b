"""The `tcast` command: picks a subcommand, and turns every ending into an exit code."""

import argparse
import logging
import os
import re
import shlex
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from tensor_cast.errors import InputError
from tensor_cast.report.labels import printable

COMMANDS = {
    "simulate": "predict latency, throughput and memory of one deployment",
    "plan": "find the best deployment within latency limits, and what it costs",
    "sweep": "run a spreadsheet or a grid of scenarios",
    "replay": "play requests through a deployment, one by one",
    "devices": "list, show and check device profiles",
    "models": "list the models that run offline",
    "inspect": "read the tensors of a safetensors checkpoint",
    "cache": "show or clear the traced graphs kept on disk",
    "validate": "score predictions against measurements",
    "calibrate": "fit a profile to measurements",
    "bench": "measure the kernels of this machine",
}
EXAMPLES = """examples:
  tcast simulate Qwen/Qwen3-32B --device A100 --num-devices 8
  tcast plan Qwen/Qwen3-32B --device H100 H200 --num-devices 8 --max-tpot-ms 50
  tcast sweep scenarios.xlsx --output results.xlsx

exit codes: 0 answered, 1 nothing fits or meets the limits, 2 bad input"""
LOG_LEVELS = ("debug", "info", "warning", "error", "critical")
BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


class Parser(argparse.ArgumentParser):
    """Refuses in one line, and takes no abbreviations, which every new flag could break."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")

    @property
    def flags(self) -> list[str]:
        return list(self._option_string_actions)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"tcast {version('tensor-cast')}")
        parser.exit()


def build_parser(command: str | None) -> Parser:
    """The parser of one command, whose module alone is imported, or else the one that lists them."""
    if command not in COMMANDS:
        description = "Predict a model's latency, throughput and memory on hardware that you do not have."
        parser = Parser(prog="tcast", description=description, epilog=EXAMPLES)
        parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
        commands = parser.add_subparsers(title="commands", metavar="COMMAND")
        for name, summary in COMMANDS.items():
            commands.add_parser(name, help=summary)
        return parser

    from .output import FORMATS, SUFFIXES

    module = import_module(f".{command}", __package__)
    parser = Parser(prog=f"tcast {command}", description=f"{COMMANDS[command].capitalize()}.")
    parser.set_defaults(run=module.run, output_suffixes=SUFFIXES)
    module.add_arguments(parser)
    output = parser.add_argument_group("output")
    output.add_argument(
        "--format", type=str.lower, choices=FORMATS, help="of standard output (default: table)"
    )
    kinds = ", ".join(parser.get_default("output_suffixes") or ["see above"])
    output.add_argument("--output", metavar="FILE", help=f"write to a file instead ({kinds})")
    output.add_argument(
        "--log-level",
        type=str.lower,
        choices=LOG_LEVELS,
        default="error",
        metavar="LEVEL",
        help=f"{', '.join(LOG_LEVELS)} (default: error)",
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    flags: list[str] = []
    try:
        parser = build_parser(words[0] if words else None)
        flags = parser.flags
        status = _run(parser, words)
        sys.stdout.flush()
    except InputError as error:
        return _refuse(_spell_flags(str(error), flags))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        logging.getLogger(__name__).debug("the system refused", exc_info=True)
        _abandon_stdout()
        return CLOSED_PIPE if isinstance(error, BrokenPipeError) else _refuse(str(error))
    return status


def _run(parser: Parser, words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        parser.parse_args(words)
        parser.print_help()
        return 0

    from .output import check_output

    args, unknown = parser.parse_known_args(words[1:])
    if unknown:
        from difflib import get_close_matches

        near = get_close_matches(unknown[0].partition("=")[0].replace("_", "-"), parser.flags, n=1)
        parser.error(f"unknown argument {unknown[0]!r}" + (f" (did you mean {near[0]}?)" if near else ""))
    args.command_line = shlex.join(["tcast", *words])
    check_output(args)
    logger = logging.getLogger("tensor_cast")
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("[%(levelname)s] [%(name)s] %(message)s"))
    logger.addHandler(handler)
    logger.setLevel(args.log_level.upper())
    try:
        return int(args.run(args))
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)


def _spell_flags(message: str, flags: list[str]) -> str:
    """The library names a field as `num_devices`; here it is --num-devices."""

    def spell(match: re.Match[str]) -> str:
        flag = "--" + match[1].replace("_", "-")
        return flag if flag in flags else match[0]

    return re.sub(r"`(\w+)`", spell, message)


def _refuse(message: str) -> int:
    print(f"tcast: error: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _abandon_stdout() -> None:
    """Python flushes again as it exits, and would complain again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    sys.exit(main())
