"""Asks a command on behalf of a shell, and gives its answer to the terminal or to files."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field

from tensor_cast.api import COMMANDS
from tensor_cast.commands.command import Caller
from tensor_cast.commands.overwrites import Outputs
from tensor_cast.spec.command_request import CommandRequest

from .arguments import CommandArguments, OutputOptions, WorkerOptions
from .notes import note, note_slow_scheduler, tracing_shown
from .output import check_outputs, give, output_format
from .progress import ProgressLine


@dataclass
class ShellCaller(Caller):
    spelled: Callable[[str], str] = str
    """It turns the names of fields into flags."""
    line: ProgressLine = field(default_factory=ProgressLine)

    def note(self, message: str) -> None:
        note(self.spelled(message))

    def progress(self, description: str) -> AbstractContextManager[Callable[[int, int], None]]:
        return self.line.stage(description)


def answer_in_shell(
    arguments: CommandArguments, request: CommandRequest, options: OutputOptions, words: list[str]
) -> int:
    """Return the exit code."""
    command = arguments.command
    paths = {name: getattr(each, name) for each in (options, request) for name in each.names("is_output")}
    kind = output_format(options, command)
    caller = ShellCaller(
        format=kind,
        has_room=kind in ("html", "xlsx"),
        output=options.output,
        outputs=Outputs(paths),
        command_line=_command_line(words) if kind in ("html", "xlsx") else "",
        spelled=arguments.spelled,
    )
    check_outputs(command, request, caller)
    if command.schedules:
        note_slow_scheduler()
    with caller.until_written:
        with command.guard_outputs(caller), tracing_shown(), ExitStack() as workers:
            if isinstance(options, WorkerOptions):
                from .executors import executor

                caller.executor = workers.enter_context(executor(options))
            # A command that acts on this machine may ask a question, or run until it is stopped.
            with nullcontext() if COMMANDS[words[0]].package == "cli" else caller.line.shown():
                answer = command.run(request, caller)
        give(answer, command, caller, caller.line)
    return answer.exit_code


def _command_line(words: list[str]) -> str:
    """Only a page or a workbook shows it, so other answers need not load what hides its secrets."""
    from tensor_cast.launch.secrets import own_command_line

    return own_command_line(["tcast", *words])
