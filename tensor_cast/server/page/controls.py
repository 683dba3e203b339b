"""The controls of a form, made from the declarations of fields."""

import re
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args, get_origin

from pydantic.fields import FieldInfo

from tensor_cast.files.records import Record
from tensor_cast.fleets.fleet_rows import Mark, holds
from tensor_cast.spec.fields import REQUIRED, FieldSpec
from tensor_cast.spec.workload_files import BUILT_IN

Widget: TypeAlias = Literal["text", "lines", "choice", "model", "device", "file"]

_WIDGETS: dict[str, Widget] = {"MODEL": "model", "DEVICE": "device", "LINE": "lines"}
_CAPITALS = {word.lower(): word for word in ("TP", "PP", "DP", "EP", "CP", "DCP", "KV", "LoRA")}
_FLAGS = {"true": "Yes", "false": "No"}
_IF_BLANK = {"workload": "All of the same length", "percentile": "The mean"}
_WORKLOADS = {name: name for name in BUILT_IN}


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    hint: str = ""
    widget: Widget = "text"
    kind: type = str
    """That of its value or, if it `is_list`, of each."""
    is_list: bool = False
    choices: dict[str, str] | None = None
    """The label of each value."""
    if_blank: str = ""
    is_in_thousands: bool = False
    """It is a price so large that the point of 262.500 may mark thousands."""

    @classmethod
    def of_field(cls, spec: FieldSpec, is_list: bool = False) -> "Control":
        widget = _WIDGETS.get(spec.metavar, "file" if spec.is_file else "text")
        choices = _FLAGS if spec.kind is bool else {each: each for each in spec.choices}
        choices = _WORKLOADS if spec.name == "workload" else choices
        hint = "" if spec.name in ("model", "device", "workload") else spec.description
        if is_list and widget == "text":
            hint += f" Give one or more{f' of {listed}' if (listed := ', '.join(choices)) else ''}."
        elif choices:
            widget = "choice"
        label = spec.label or _spelled_out(spec.name)
        if_blank = _IF_BLANK.get(spec.name) or spec.if_left_out.capitalize() or _if_blank(spec.default)
        return cls(spec.name, label, hint, widget, spec.kind, is_list, choices, if_blank)

    @classmethod
    def of_cell(cls, name: str, field: FieldInfo) -> "Control":
        """Return the control of a fleet's cell."""
        kind = next((each for each in (bool, int, float) if holds(field, each)), str)
        choices = {"workload": _WORKLOADS}.get(name, _FLAGS if kind is bool else None)
        if get_origin(field.annotation) is Literal:
            choices = {each: each for each in get_args(field.annotation)}
        by_name: dict[str, Widget] = {"model": "model", "device": "device", "trace": "file"}
        widget = by_name.get(name, "choice" if choices else "text")
        hint = f"{field.description or ''} {'Write 20% or 0.2.' if Mark.SHARE in field.metadata else ''}"
        if_blank = "" if field.is_required() or field.default is None else _if_blank(field.default)
        is_large = Mark.IN_THOUSANDS in field.metadata
        return cls(name, field.title or name, hint.strip(), widget, kind, False, choices, if_blank, is_large)

    def to_json(self) -> Record:
        names = ("name", "label", "hint", "widget", "choices", "if_blank")
        return {"type": "control"} | {name: getattr(self, name) for name in names}

    def shown(self, value: Any) -> str:
        """Return a value as a sentence names it."""
        return (self.choices or {}).get(as_typed(value), as_typed(value))


def as_typed(value: Any) -> str:
    """Return the text in a control that gives this value."""
    if isinstance(value, list | tuple):
        return ", ".join(map(as_typed, value))
    if isinstance(value, dict):
        return " ".join(f"{key}={each}" for key, each in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


def _if_blank(default: Any) -> str:
    if default is None:
        return "Left open"
    return "" if default is REQUIRED else _FLAGS.get(as_typed(default), as_typed(default))


def _spelled_out(name: str) -> str:
    words = re.sub(r"[^_]+", lambda word: _CAPITALS.get(word[0], word[0]), name).replace("_", " ")
    return words[0].upper() + words[1:]
