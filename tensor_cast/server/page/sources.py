"""Values that a control gets from another: from a launch line, a workload, telemetry or a device."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.planner.plans import with_command
from tensor_cast.server.page.controls import as_typed
from tensor_cast.server.page.device_figures import figures_of
from tensor_cast.server.page.typed_form import TypedForm
from tensor_cast.spec.questions import ServerSpec
from tensor_cast.spec.scenario import FIELDS, Scenario, launch_command
from tensor_cast.spec.workload_files import WORKLOAD_FIELDS

_NOT_IN_A_LAUNCH_LINE = ("device", "set", "engine_profile", "remote_source", "tuning")
_FROM_TELEMETRY = ("request_rate", "input_len", "output_len")


class ValueSource(NamedTuple):
    noun: str
    read: Callable[[TypedForm, Record], Record]
    """Returns the values that it gives beneath some typed ones. It settles with None what it leaves open."""


class Inherited(NamedTuple):
    dropped: list[str]
    """The controls that gave way to a source."""
    conflicts: list[str]
    """A sentence for each typed value that overrides a source."""


def inherit(form: TypedForm, leftovers: Mapping[str, Sequence[str]]) -> Inherited:
    """Add a note to each control that has a source.

    `leftovers` has, for a source, the controls that were filled in before it was. They give way to it.
    """
    dropped, conflicts = [], []
    for name in filter(form.values.__contains__, form.screen.sources):
        source, older = _SOURCES[name], leftovers.get(name, ())
        own = _alone(source, form, older)
        for path in own.keys() & older & form.texts.keys():
            form.drop(path)
            dropped.append(path)
        typed = {path: value for path, value in form.fields.items() if path in own}
        in_effect = own
        with suppress(InputError):  # which the command raises too
            in_effect = source.read(form, typed) if typed else own
        for path in own.keys() & form.screen.controls.keys():
            if path not in form.texts and in_effect.get(path) is not None:
                form.notes[path] = {"value": as_typed(in_effect[path]), "text": f"From {source.noun}."}
            elif path in form.values and as_typed(form.values[path]) != as_typed(own[path]):
                conflicts.append(_add_conflict(form, path, source.noun, own[path]))
    return Inherited(dropped, sorted(conflicts))


def _alone(source: ValueSource, form: TypedForm, older: Collection[str]) -> Record:
    """Return what a source gives by itself or, if it needs them, beside the newer typed values."""
    with suppress(InputError):
        return source.read(form, {})
    newer = {name: value for name, value in form.fields.items() if name in FIELDS and name not in older}
    try:
        return {name: value for name, value in source.read(form, newer).items() if name not in newer}
    except InputError as error:
        return {"model": None} if "`model`" in str(error) else {}


def _add_conflict(form: TypedForm, path: str, noun: str, value: object) -> str:
    control = form.screen.controls[path]
    has = f"{noun} has {control.shown(value)}" if value is not None else f"{noun} would settle it"
    as_read = form.notes.get(path, {}).get("text", "")
    which = f", which has {control.shown(value)}" if value is not None else ""
    form.notes[path] = {"text": f"{as_read} This overrides {noun}{which}.".strip(), "is_conflict": True}
    return f"“{control.label}” is {control.shown(form.values[path])}, where {has}."


def _of_launch_line(form: TypedForm, typed: Record) -> Record:
    devices = [form.values.get("device"), *(row.get("device") for row in form.rows("offers").values())]
    device = next(filter(None, devices), None)
    read = launch_command(form.values["from_command"], {"device": device} | typed)
    fields = dict.fromkeys(ServerSpec.names()) | read.fields
    if form.screen.command == "plan":
        fields = dict.fromkeys(ServerSpec.names()) | with_command(read, form.fields, "trace" in form.values)
        if "num_devices" in form.values or fields["num_devices"] is None:  # it is the question
            del fields["num_devices"]
    return {name: value for name, value in fields.items() if name not in _NOT_IN_A_LAUNCH_LINE}


def _of_workload(form: TypedForm, typed: Record) -> Record:
    scenario = Scenario.from_fields(**typed | {"model": "any", "workload": form.values["workload"]})
    values = {name: getattr(scenario, name) for name in WORKLOAD_FIELDS}
    return {
        name: value if FIELDS[name].is_length or value != FIELDS[name].default else None
        for name, value in values.items()
    }


_SOURCES = {
    "from_command": ValueSource("the launch line", _of_launch_line),
    "workload": ValueSource("the kind of requests", _of_workload),
    "traffic": ValueSource("the telemetry", lambda *_: dict.fromkeys(_FROM_TELEMETRY)),
    "device": ValueSource("the original", lambda form, _: figures_of(load_device(form.values["device"]))),
}
