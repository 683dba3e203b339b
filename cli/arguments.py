"""What a command takes on the command line: its request's fields, and how to run it and give its answer."""

import argparse
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from tensor_cast.api import load_command
from tensor_cast.commands.command import Command
from tensor_cast.commands.flag_words import value_of
from tensor_cast.errors import InputError, blaming, raise_all
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.field_names import aliased_field, suspected_field
from tensor_cast.spec.fields import DECLARED, FieldSpec, Topic, declare

from .parser import Parser, guess

MOST_JOBS = 1024
_METAVARS = {int: "N", float: "X"}


class OutputOptions(CommandRequest):
    format: Literal["table", "json", "csv"] | None = declare(
        None, Topic.OUTPUT, "The format of standard output, if not a table.", is_common=True, metavar="FORMAT"
    )
    output: str | None = declare(
        None,
        Topic.OUTPUT,
        "Write to this file, in the format that its suffix names.",
        is_common=True,
        is_output=True,
        metavar="FILE",
    )
    log_level: Literal["debug", "info", "warning", "error", "critical"] = declare(
        "error", Topic.OUTPUT, "The least severe messages that are logged.", is_common=True, metavar="LEVEL"
    )


class WorkerOptions(OutputOptions):
    jobs: Annotated[int, Field(gt=0, le=MOST_JOBS)] = declare(
        1, Topic.WORKERS, "The number of local processes that share the work."
    )
    scheduler: str | None = declare(
        None,
        Topic.WORKERS,
        "Run on the Dask cluster at this address, as in tcp://host:8786.",
        metavar="ADDRESS",
    )

    def problems(self) -> Iterator[InputError]:
        yield from self.at_most_one_of("jobs", "scheduler")


class CommandArgument(NamedTuple):
    spec: FieldSpec
    takes_several: bool
    is_positional: bool

    @property
    def is_repeated(self) -> bool:
        return self.spec.is_repeated or self.spec.kind is dict

    @property
    def metavar(self) -> str:
        if self.spec.name == "price_per_hour" and self.takes_several:
            return "[DEVICE=]X"
        return self.spec.metavar or _METAVARS.get(self.spec.kind, "NAME")


class CommandArguments:
    def __init__(self, name: str) -> None:
        self.name = name
        self.command: Command[Any] = load_command(name)
        self.options_type = WorkerOptions if self.command.is_parallel else OutputOptions
        request = self.command.request
        self.by_name = {
            spec.name: CommandArgument(
                spec, request.takes_several(spec.name), spec.name == request.positional()
            )
            for spec in request.arguments().values()
        }
        self.by_name |= {
            spec.name: CommandArgument(spec, False, False) for spec in self.options_type.specs().values()
        }

    def parser(self) -> Parser:
        """Return a parser that only sorts the words. The request checks their values."""
        parser = Parser(prog=f"tcast {self.name}", add_help=False)
        parser.add_argument(
            "-h", "--help", nargs="*", metavar="TOPIC", help="Show the flags of a topic, or all."
        )
        group = parser.add_argument_group()  # which, unlike a parser, makes no formatter for each argument
        for argument in self.by_name.values():
            spec = argument.spec
            options: dict[str, Any] = {"metavar": argument.metavar}
            if argument.is_positional:
                group.add_argument(spec.name, nargs="*" if argument.takes_several else "?", **options)
                continue
            if spec.kind is bool:
                options = {"action": argparse.BooleanOptionalAction}
            elif argument.is_repeated:
                options["action"] = "append"
            elif argument.takes_several:
                options |= {"nargs": "+", "action": "extend"}
            group.add_argument(spec.flag, dest=spec.name, **options)
        return parser

    def parse(self, words: Sequence[str]) -> tuple[argparse.Namespace, list[InputError]]:
        """Sort the words, and return them with an error for each flag that it does not have."""
        parser = self.parser()
        flags = parser.flags
        parsed, unknown = parser.parse_known_args([_respelled(word, flags) for word in words])
        unknown_flags = [
            word for word in unknown if re.match(r"--?[A-Za-z]", word)
        ]  # the rest are their values
        return parsed, [self._unknown(word, flags) for word in unknown_flags or unknown[:1]]

    def _unknown(self, word: str, flags: list[str]) -> InputError:
        request, flag = self.command.request, word.partition("=")[0].replace("_", "-")
        name, meant = flag.lstrip("-"), None
        if flag.startswith("-"):
            field = aliased_field(name) or name.replace("-", "_")
            if field in request.WITHOUT:
                return request.refusal_of(field) or InputError(
                    f"`{field}` does not apply to {self.name}; drop it"
                )
            meant = suspected_field(name, [known[2:].replace("-", "_") for known in flags])
        near = guess(f"--{meant}".replace("_", "-") if meant else flag, flags)
        if "from_command" in self.by_name and _is_an_engines(flag):
            mend = "an engine's own flags go in its launch line, which `from_command` reads"
        else:
            mend = f"see tcast {self.name} --help"
        return InputError(f"unknown argument {word!r}{near}; {mend}")

    def checked(
        self, words: Mapping[str, Any], unknown: Sequence[InputError] = ()
    ) -> tuple[CommandRequest, OutputOptions]:
        """Return what the parsed words ask.

        All that is wrong with them is raised at once, after `unknown`.
        """
        keywords, errors = {}, list(unknown)
        for name, argument in self.by_name.items():
            try:
                if words[name] not in (None, []):
                    with blaming(name):
                        keywords[name] = value_of(argument.spec, words[name], words.get("device"))
            except InputError as error:
                errors.append(error)
        own = {name: keywords.pop(name) for name in self.options_type.specs() if name in keywords}
        try:
            request = self.command.request(**keywords)
        except InputError as error:
            errors.append(error)
        try:
            options = self.options_type(**own)
        except InputError as error:
            errors.append(error)
        raise_all(errors)
        return request, options

    def spelled(self, text: str) -> str:
        """The library names a field as `num_devices`, and here it is --num-devices."""

        def spell(match: re.Match[str]) -> str:
            argument = self.by_name.get(match[1])
            if argument is None:
                is_field = match[1] in self.command.request.WITHOUT
                return DECLARED[match[1]][0].flag if is_field else match[0]
            return argument.metavar if argument.is_positional else argument.spec.flag

        return re.sub(r"`(\w+)`", spell, text)


def _respelled(word: str, flags: list[str]) -> str:
    """An engine's name for a flag, such as --tensor-parallel-size, becomes ours."""
    flag, equals, value = word.partition("=")
    field = aliased_field(flag) if flag.startswith("--") and flag not in flags else None
    ours = f"--{field}".replace("_", "-")
    return ours + equals + value if ours in flags else word


def _is_an_engines(flag: str) -> bool:
    from tensor_cast.engines.server_table import server_tables

    name = flag.lstrip("-")
    return flag.startswith("-") and any(
        name in {*table.rows, *table.aliases, *table.short_flags} or table.is_switch(name)
        for table in server_tables().values()
    )
