"""The help of a command: the flags that most people need, or those of a topic, or all."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator

from tensor_cast.api import COMMANDS
from tensor_cast.errors import InputError
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import FieldSpec, Topic

from .arguments import CommandArgument, CommandArguments

MOST_SHOWN_WHOLE = 16
"""A command with no more arguments than this has no short help."""
_HELP_COLUMN = 26
_WIDEST = 110


def help_text(arguments: CommandArguments, wanted: str) -> str:
    """`wanted` is empty, "all", or a part of the name of a topic or of a flag."""
    command, every = arguments.command, list(arguments.by_name.values())
    if wanted and wanted != "all":
        return "\n\n".join(_by_topic(arguments, _matching(arguments, wanted)))
    is_whole = wanted == "all" or len(every) <= MOST_SHOWN_WHOLE
    summary = f"{COMMANDS[arguments.name].summary} {arguments.spelled(command.epilog)}"
    blocks = [_usage(arguments), _filled(summary)]
    if is_whole:
        blocks += _by_topic(arguments, every)
        kinds = ", ".join(suffix or "a folder" for suffix in command.suffixes)
        blocks.append(_filled(f"The suffixes of --output are: {kinds}."))
    else:
        common = [each for each in every if _is_common(each.spec, command.request)]
        blocks.append("\n".join(_entry(arguments, each) for each in _in_order(common)))
        topics = ", ".join(dict.fromkeys(each.spec.topic for each in _in_order(every) if each not in common))
        blocks.append(_filled(f"--help all shows every flag, and --help TOPIC those of one of: {topics}."))
    examples = command.examples if is_whole else command.examples[:2]
    blocks.append("\n".join(["examples:", *map(_example, examples)]))
    return "\n\n".join(blocks)


def _is_common(spec: FieldSpec, request: type[CommandRequest]) -> bool:
    """Of a command that takes several kinds of scenario, only the first kind is common."""
    if any(spec is kind.specs().get(spec.name) for kind in request.KINDS[1:]):
        return spec.is_common and spec.name in request.KINDS[0].specs()
    return spec.is_common or spec.topic == Topic.COMMAND


def _matching(arguments: CommandArguments, wanted: str) -> list[CommandArgument]:
    def plain(text: str) -> str:
        return " ".join(text.lower().replace("-", " ").replace("_", " ").split())

    found = [
        each
        for each in arguments.by_name.values()
        if plain(wanted) in plain(each.spec.topic) or plain(wanted) in plain(each.spec.flag)
    ]
    if not found:
        raise InputError(f"no topic or flag has {wanted!r} in its name; see tcast {arguments.name} --help")
    return found


def _in_order(shown: Iterable[CommandArgument]) -> list[CommandArgument]:
    return sorted(shown, key=lambda each: (not each.is_positional, list(Topic).index(each.spec.topic)))


def _by_topic(arguments: CommandArguments, shown: Iterable[CommandArgument]) -> Iterator[str]:
    ordered = _in_order(shown)
    for topic in dict.fromkeys(each.spec.topic for each in ordered):
        yield "\n".join(
            [f"{topic}:", *(_entry(arguments, each) for each in ordered if each.spec.topic == topic)]
        )


def _usage(arguments: CommandArguments) -> str:
    positional = [spelling(each) for each in arguments.by_name.values() if each.is_positional]
    return " ".join(["usage: tcast", arguments.name, *positional, "[options]"])


def spelling(argument: CommandArgument) -> str:
    """Return the argument as it is typed, with its placeholder."""
    spec = argument.spec
    if spec.kind is bool:
        return spec.flag if spec.default is False else f"{spec.flag}, --no-{spec.flag.removeprefix('--')}"
    value = (
        f"{argument.metavar} ..." if argument.takes_several and not argument.is_repeated else argument.metavar
    )
    return value if argument.is_positional else f"{spec.flag} {value}"


def _entry(arguments: CommandArguments, argument: CommandArgument) -> str:
    head, text = f"  {spelling(argument)}  ", arguments.spelled(argument.spec.help)
    margin = " " * _HELP_COLUMN
    if len(head) > _HELP_COLUMN:
        return f"{head.rstrip()}\n{_filled(text, margin, margin)}"
    return _filled(text, head.ljust(_HELP_COLUMN), margin)


def _example(line: str) -> str:
    """A long line is broken before a flag, as a shell would take it."""
    first, *flags = line.split(" --")
    lines = [f"  {first}"]
    for flag in flags:
        if len(lines[-1]) + len(flag) + 5 > _width():
            lines.append("     ")
        lines[-1] += f" --{flag}"
    return " \\\n".join(lines)


def _filled(text: str, first: str = "", rest: str = "") -> str:
    return textwrap.fill(
        text,
        _width(),
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _width() -> int:
    return min(_WIDEST, max(60, shutil.get_terminal_size((80, 24)).columns))
