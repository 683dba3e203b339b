"""What every kind of question has: fields that are flags, keywords and a sheet's columns at once."""

import math
import os
import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record, flatten
from tensor_cast.spec.field_names import VALUE_ALIASES, suspected_field

RECORD_VERSION = 1
MAX_COUNT = 10**9

Count = Annotated[int, Field(gt=0, le=MAX_COUNT)]
Positive = Annotated[float, Field(gt=0)]
Share = Annotated[float, Field(gt=0, le=1)]
Name = Annotated[str, Field(min_length=1)]

_T = TypeVar("_T")


class Group(str):
    """A heading in the help and the docs. Calling it declares a field under that heading."""

    def __call__(self, default: _T, description: str) -> _T:
        return Field(default=default, description=description, json_schema_extra={"group": str(self)})


_what = Group("what and where")


class FieldSpec(NamedTuple):
    """What flags, sheets and docs need to know of a field."""

    kind: type
    choices: tuple[str, ...]
    default: Any
    group: str
    description: str


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    NOUN: ClassVar[str] = "scenario"

    model: Name = Field(description="a catalogue name, a hub id, or a local folder or config file")
    device: Name = _what("TEST_DEVICE", "a name from `tcast devices`, or a profile's YAML file")
    num_devices: Count = _what(1, "devices in the whole deployment")
    price_per_hour: Positive | None = _what(None, "price of one device for one hour, in your currency")
    currency: Name | None = _what(
        None, "that currency's name, such as USD, for reports; nothing is converted"
    )
    set: dict[str, Any] = _what({}, "override the device profile, as in memory/bandwidth_gb_s=4000")
    remote_source: Literal["huggingface", "modelscope"] = _what("huggingface", "the hub that has the config")
    trust_remote_code: bool = _what(False, "run modelling code that comes with the model")

    @classmethod
    @cache
    def specs(cls) -> dict[str, FieldSpec]:
        return {name: _spec(name, field) for name, field in cls.model_fields.items()}

    @classmethod
    def from_fields(cls, **fields: Any) -> Self:
        """As the constructor, but None means the default and bad input raises InputError."""
        try:
            return cls(**{name: value for name, value in fields.items() if value is not None})
        except ValidationError as error:
            raise InputError(cls._explain(error)) from None

    @classmethod
    def from_record(cls, record: Mapping[str, Any], **defaults: Any) -> Self:
        """The scenario of a flat or nested record, with `defaults` for what that leaves blank.

        Records travel, so only the caller's `defaults` can switch on `trust_remote_code`.
        """
        flat = {key: value for key, value in flatten(record).items() if value is not None}
        if flat.get("format_version", RECORD_VERSION) not in range(1, RECORD_VERSION + 1):
            raise InputError(f"format_version {flat['format_version']!r} is unknown here; upgrade tcast")
        fields = {
            key: value for key, value in flat.items() if key in cls.specs() and key != "trust_remote_code"
        }
        overrides = {key.removeprefix("set/"): value for key, value in flat.items() if key.startswith("set/")}
        return cls.from_fields(**defaults | {"set": flatten(defaults.get("set") or {}) | overrides} | fields)

    def to_record(self) -> Record:
        """Every field, blank ones too, so that columns are stable; overrides become `set/<path>`."""
        record: Record = {}
        for name, value in self.__dict__.items():
            if name == "set":
                record.update(flatten(value, "set/"))
            else:
                record[name] = value
        return record

    def given(self) -> Record:
        """Return the fields that were given, and not left to their defaults."""
        return {name: value for name, value in self.__dict__.items() if name in self.model_fields_set}

    def replace(self, **changes: Any) -> Self:
        """A checked copy; None restores a default."""
        return self.from_fields(**self.given() | changes)

    def __hash__(self) -> int:
        return hash(tuple(value for name, value in self.__dict__.items() if name != "set"))

    @classmethod
    def check_each(cls, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The fields that are given, each checked alone: they may yet be combined with others."""
        given = {name: value for name, value in fields.items() if value is not None}
        for name, value in given.items():
            try:
                cls(**{"model": "any", name: cls.tidy_value(name, value)})
            except ValidationError as error:
                if error.errors()[0]["loc"]:
                    raise InputError(cls._explain(error)) from None
        return given

    @classmethod
    def tidy_value(cls, name: str, value: Any) -> Any:
        if name not in cls.specs():
            hint = f"; did you mean `{near}`?" if (near := suspected_field(name, cls.specs())) else ""
            raise InputError(f"{name!r} is not a {cls.NOUN} field{hint}")
        spec = cls.specs()[name]
        if isinstance(value, bool) and spec.kind is not bool:
            raise InputError(f"`{name}` must be {cls._expectation(name)}, not {value}")
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, str) and spec.choices:
            spelled = re.sub(r"[\s-]+", "_", value.strip().lower())
            return VALUE_ALIASES.get(spelled, spelled)
        if isinstance(value, str) and not value.strip():
            return ""
        if isinstance(value, Mapping) and name == "set":
            overrides = flatten(value)
            for path, setting in overrides.items():
                if isinstance(setting, float) and not math.isfinite(setting):
                    raise InputError(f"`set` {path} must be finite, not {setting}")
            return overrides
        return value

    @classmethod
    def _expectation(cls, name: str) -> str:
        spec = cls.specs()[name]
        if spec.choices:
            return f"one of {', '.join(spec.choices)}"
        if spec.kind in (int, float):
            schema = cls.model_json_schema()["properties"][name]
            bounds = schema.get("anyOf", [schema])[0]
            if spec.kind is int:
                sign = "positive" if "exclusiveMinimum" in bounds else "non-negative"
                return f"a {sign} integer (at most {bounds['maximum']:,})"
            words = {"exclusiveMinimum": "above", "minimum": "at least", "exclusiveMaximum": "below"}
            limits = [
                f"{word} {bounds[key]:g}"
                for key, word in (words | {"maximum": "at most"}).items()
                if key in bounds
            ]
            return f"a finite number {' and '.join(limits)}"
        return {
            bool: "true or false",
            str: "text that is not blank",
            dict: "a mapping from profile paths to values",
        }[spec.kind]

    @classmethod
    def _explain(cls, error: ValidationError) -> str:
        first = error.errors()[0]
        if not first["loc"]:
            return str(first.get("ctx", {}).get("error", first["msg"]))
        name = str(first["loc"][0])
        if first["type"] == "missing":
            return f"no {name} is given; name {cls.specs()[name].description}"
        return f"`{name}` must be {cls._expectation(name)}, not {first['input']!r:.60}"

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: cls.tidy_value(name, value) for name, value in given.items()}


def failure(message: str) -> Record:
    """Return what a record has in place of its figures when its question cannot be answered."""
    return {"status": "error", "message": message, "format_version": RECORD_VERSION}


def _leaves(annotation: Any) -> list[Any]:
    return [leaf for part in get_args(annotation) for leaf in _leaves(part)] or [annotation]


def _spec(name: str, field: Any) -> FieldSpec:
    leaves = _leaves(field.annotation)
    choices = tuple(leaf for leaf in leaves if isinstance(leaf, str))
    kind = dict if name == "set" else str if choices else leaves[0]
    extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
    default = None if field.is_required() else field.default
    return FieldSpec(kind, choices, default, str(extra.get("group", _what)), field.description or "")
