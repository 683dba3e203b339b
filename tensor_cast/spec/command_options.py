"""The options that several commands share."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field, SkipValidation

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.headings import KEEP
from tensor_cast.files.json import parse_json
from tensor_cast.files.records import Record
from tensor_cast.spec.base import Spec
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import FieldSection, FieldSpec, Positive, Topic, declare
from tensor_cast.spec.scenario import Scenario, launch_command
from tensor_cast.spec.workload_files import load_workload

DEFAULT_CONFIDENCE, EVEN_ODDS, MOST_CONFIDENCE = 0.8, 0.5, 0.99

FileOrRows = Annotated[str | list[dict[str, Any]], SkipValidation]
"""Rows may be many, or come from an iterator, so they are checked as they are read."""


def file_or_rows(name: str, value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping) or not isinstance(value, Iterable):
        raise InputError(f"`{name}` must be a file's name or a list of rows, not {value!r:.60}")
    return value


def _column_map(name: str, value: Any) -> Any:
    """A record holds the mapping as JSON, and a command line has no None."""
    columns = parse_json(value, f"`{name}`") if isinstance(value, str) else value
    if not isinstance(columns, Mapping):
        return columns
    return {heading: KEEP if field is None else field for heading, field in columns.items()}


class ScenarioRequest(CommandRequest):
    """A question about one deployment, which may be given as an engine's launch line."""

    KINDS: ClassVar[tuple[type[Spec], ...]] = (Scenario,)

    from_command: str | None = declare(
        None,
        Topic.HARDWARE,
        "An engine's launch line, or a script, manifest or log that holds one. Other settings override it.",
        label="Launch line",
        is_common=True,
        is_file=True,
        metavar="LINE",
    )

    def look_up(self, spec: FieldSpec, text: str) -> None:
        """A workload may be built in, and a launch command may be the line itself."""
        if spec.name == "workload":
            load_workload(text)
        elif spec.name != "from_command":
            super().look_up(spec, text)

    def fields_over_command(self) -> Record:
        """Return the fields that have a value, with those of the launch command beneath them."""
        if self.from_command is None:
            return self.fields
        return dict(launch_command(self.from_command, self.fields).fields)

    def scenario(self, **changes: Any) -> Scenario:
        """Return the scenario of its model, its `base` or its launch command, with these changes."""
        changes = self.changes | changes
        if self.from_command is not None:
            fields = (self.base.given() if self.base else {}) | changes
            overrides = {name: value for name, value in fields.items() if value is not None}
            return Scenario.from_command(self.from_command, **overrides)
        if self.base is None:
            return Scenario.from_fields(**changes)
        if not isinstance(self.base, Scenario):
            raise InputError("`model` is a scenario of training; give it to train")
        return self.base.replace(**changes) if changes else self.base


class Confidence(FieldSection):
    confidence: Annotated[float, Field(ge=EVEN_ODDS, le=MOST_CONFIDENCE)] = declare(
        DEFAULT_CONFIDENCE, Topic.LIMITS, "The least odds that the limits also hold on the real hardware."
    )


class ColumnNames(FieldSection):
    columns: dict[str, str] | None = declare(
        None,
        Topic.COMMAND,
        "Read the file's column of this heading as this field. HEADING=keep leaves a column unread.",
        label="Column headings",
        flag="--column",
        metavar="HEADING=FIELD",
        parse=_column_map,
    )


class TraceReading(ColumnNames):
    trace_model: str | None = declare(
        None,
        Topic.TRACE,
        "Read only this model's requests from a trace that has several. With all, they are taken together.",
        label="Model in the trace",
    )


class PlayedTrace(TraceReading):
    trace: FileOrRows | None = declare(
        None,
        Topic.TRACE,
        "Real requests: a table of arrival_s, input_len and output_len, a public trace or a gateway's log.",
        is_common=True,
        is_file=True,
        metavar="FILE",
        parse=file_or_rows,
    )
    time_scale: Positive = declare(
        1, Topic.TRACE, "Play the trace this many times as fast.", label="Speed-up of the trace"
    )

    def problems(self) -> Iterator[InputError]:
        if self.trace is not None:
            return
        if self.time_scale != 1:
            yield InputError("`time_scale` speeds up a `trace`; without one, raise `request_rate`")
        if self.columns:
            yield UnusedFieldError("columns", "it names the columns of a `trace`")
        if self.trace_model is not None:
            yield UnusedFieldError("trace_model", "it chooses among the models of a `trace`")
