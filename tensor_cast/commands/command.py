"""What a command is: a request, the function that answers it, and what that may ask of its caller."""

import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from tensor_cast.commands.overwrites import Outputs
from tensor_cast.files.records import Record
from tensor_cast.files.text import Content
from tensor_cast.report.document import Report
from tensor_cast.spec.command_request import CommandRequest

logger = logging.getLogger(__name__)

ANSWERED, NOTHING_QUALIFIES, BAD_INPUT = 0, 1, 2
SUFFIXES = (".json", ".csv", ".xlsx", ".txt")
SUFFIXES_WITH_HTML = (*SUFFIXES, ".html")
YAML_SUFFIXES = (".yaml", ".yml")

_R = TypeVar("_R", bound=CommandRequest)


class Document(NamedTuple):
    """Text in a format of its own, such as a profile or a manifest."""

    text: str
    media_type: str = "application/yaml"


@dataclass(frozen=True)
class Answer:
    records: Sequence[Record] = ()
    report: Callable[[], Report] | None = None
    """How people read it. Without one, they get a table of every column."""
    exit_code: int = ANSWERED
    remarks: Sequence[str] = ()
    """What the report says and the records do not, for a caller who does not see the report."""
    document: Document | None = None
    """It is given in place of the records."""
    workbook: Callable[[], bytes] | None = None
    """It is given in place of the usual workbook of the records."""
    files: Mapping[str, Callable[[], Content]] = field(default_factory=dict)
    """Further files to write, by path."""
    is_empty: bool = False
    """There is nothing to give but those files, or what the command has written itself."""


@dataclass
class Caller:
    """The interface that asks. This one is the library, which the command line and the HTTP API extend."""

    format: str = "json"
    """That in which the answer will be given."""
    output: str | None = None
    outputs: Outputs = field(default_factory=Outputs)
    command_line: str = ""
    executor: Executor | None = None
    on_progress: Callable[[int, int], None] | None = None
    has_room: bool = False
    """The report is for a page or a workbook, which has room for more rows and columns than a terminal."""
    most_rows: int | None = None
    until_written: ExitStack = field(default_factory=ExitStack)
    """It is closed once the answer has been given."""

    def note(self, message: str) -> None:
        logger.warning("%s", message)

    def progress(self, description: str) -> AbstractContextManager[Callable[[int, int], None]]:
        """Return a context that gives `update(done, total)`."""
        return nullcontext(self.on_progress or (lambda done, total: None))


@dataclass(frozen=True)
class Command(Generic[_R]):
    request: type[_R]
    run: Callable[[_R, Caller], Answer]
    examples: Sequence[str] = ()
    """Command lines. The short help shows the first two."""
    epilog: str = ""
    suffixes: tuple[str, ...] = SUFFIXES
    """Those that `--output` may end in. An empty one stands for a folder."""
    is_parallel: bool = False
    """It can spread its work over the caller's executor."""
    schedules: bool = False
    """It spends most of its time in the scheduler."""
    rewrites: str = ""
    """The input that `--output` may also name. The command then guards its output itself."""
    stored_kind: str = ""
    """The kind of YAML file that it writes, and may therefore replace."""
    own_sheets: tuple[str, ...] = ()
    """Further sheets of its workbook, which it may replace if an earlier one has them all."""

    @property
    def has_page(self) -> bool:
        return ".html" in self.suffixes

    def protect_inputs(self, request: _R, caller: Caller) -> None:
        """Refuse an output that is also named as an input."""
        caller.outputs.protect(item for item in request.given().items() if item[0] != self.rewrites)

    def guard_outputs(self, caller: Caller) -> AbstractContextManager[None]:
        """Return the context in which to run it, so that it replaces no file that it has read."""
        return nullcontext() if self.rewrites else caller.outputs.guard(self.stored_kind)

    def workbook(self, answer: Answer, command_line: str) -> bytes:
        if answer.workbook:
            return answer.workbook()
        from tensor_cast.report.about import about
        from tensor_cast.report.workbook import to_xlsx

        report = answer.report() if answer.report and self.has_page else None
        return to_xlsx(answer.records, about(answer.records, command_line), report)


def format_of(suffix: str) -> str:
    """Return the format of a file that ends so."""
    return {".txt": "table", "": "table", ".yml": "yaml"}.get(suffix, suffix.removeprefix("."))
