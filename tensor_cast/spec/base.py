"""Turns sections of fields into one flat, frozen and validated model."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from tensor_cast.errors import InputError, UnusedFieldError, raise_all
from tensor_cast.files.records import Record, flatten
from tensor_cast.spec.field_names import VALUE_ALIASES, suspected_field
from tensor_cast.spec.fields import REQUIRED, FieldSection, FieldSpec
from tensor_cast.spec.subject import Hardware, ModelRef, PriceConfig

RECORD_VERSION = 1
_FINITE = ConfigDict(allow_inf_nan=False)


class Spec(ModelRef, Hardware, PriceConfig, BaseModel):
    """A whole question. Its fields are those of the sections that it inherits from."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)
    NOUN: ClassVar[str] = "scenario"

    def __init_subclass__(cls) -> None:
        _hand_to_pydantic(cls)

    @classmethod
    def from_fields(cls, **fields: Any) -> Self:
        """Like the constructor, but None means the default, and bad input raises one InputError for all."""
        given = {name: value for name, value in fields.items() if value is not None}
        try:
            return cls(**given)
        except ValidationError as error:
            first = error.errors()[0]
        raise_all(cls.errors_of_each({"model": None} | given))
        raise first.get("ctx", {}).get("error") or InputError(first["msg"])

    @classmethod
    def from_record(cls, record: Mapping[str, Any], **defaults: Any) -> Self:
        """Return the scenario of a flat or nested record, with `defaults` for what that leaves blank.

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
        """Return every field, blank ones too, so that columns are stable. Overrides become `set/<path>`."""
        record: Record = {}
        for name in self.specs():
            if name == "set":
                record.update(flatten(self.set, "set/"))
            else:
                record[name] = self.__dict__[name]
        return record

    def given(self) -> Record:
        """Return the fields that were given, and not left to their defaults."""
        given = self.model_fields_set
        return {name: value for name, value in self.__dict__.items() if name in given}

    def replace(self, **changes: Any) -> Self:
        """Return a validated copy with these changes, in which None restores a default."""
        return self.from_fields(**self.given() | changes)

    def without(self, section: type[FieldSection]) -> Self:
        """Return a copy with a section's fields at their defaults, as the key of what does not use them."""
        return self.model_copy(update=section.defaults())

    def is_given(self, name: str) -> bool:
        """A length asks for something even at its default."""
        return super().is_given(name) or (self.specs()[name].is_length and name in self.model_fields_set)

    def unused(self, names: Iterable[str], reason: str) -> list[InputError]:
        """Return an error for each of these fields that is given."""
        return [UnusedFieldError(name, reason) for name in names if self.is_given(name)]

    def refuse_given(self, names: Iterable[str], reason: str) -> None:
        raise_all(self.unused(names, reason))

    @classmethod
    @cache
    def names_outside(cls, kind: type[FieldSection]) -> tuple[str, ...]:
        """Return its fields that do not apply to a narrower kind of question."""
        return tuple(name for name in cls.specs() if name not in kind.specs())

    def __repr_args__(self) -> Iterable[tuple[str, Any]]:
        """Show the model, and then only the other fields that were given."""
        return ({"model": self.model} | self.given()).items()

    def __hash__(self) -> int:
        return hash(tuple((self.__dict__ | {"set": None}).values()))

    @classmethod
    def check_each(cls, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Return the fields that are given, each checked alone, as they may yet be combined with others."""
        given = {name: value for name, value in fields.items() if value is not None}
        raise_all(cls.errors_of_each(given))
        return given

    @classmethod
    def tidy_value(cls, name: str, value: Any) -> Any:
        """Return a value as its field spells it, given one as people write it."""
        spec = cls.specs().get(name)
        if spec is None:
            hint = f"; did you mean `{near}`?" if (near := suspected_field(name, cls.specs())) else ""
            raise InputError(f"{name!r} is not a {cls.NOUN} field{hint}", name)
        return tidied(spec, value)

    @classmethod
    def errors_of_each(cls, fields: Mapping[str, Any]) -> Iterator[InputError]:
        """Yield what is wrong with each of these fields when it is taken alone."""
        for name, value in fields.items():
            try:
                alone = {name: cls.tidy_value(name, value)}
                cls._normalize(alone)
                validated(cls.specs()[name], alone[name])
            except InputError as error:
                error.field = name
                yield error

    @classmethod
    def _normalize(cls, fields: dict[str, Any]) -> None:
        for normalize in cls.hooks("normalize"):
            normalize(fields)

    def _complete(self) -> None:
        """Fill in the fields that others settle, before they are checked together."""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: dict[str, Any]) -> dict[str, Any]:
        fields = {name: cls.tidy_value(name, value) for name, value in given.items()}
        cls._normalize(fields)
        return fields

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        self._complete()
        raise_all(error for problems in self.hooks("problems") for error in problems(self))
        return self


def as_builtin(value: Any) -> Any:
    """Return an array or a scalar of NumPy, or a series of pandas, as Python's own list or number."""
    return value.tolist() if hasattr(value, "tolist") else value


def tidied(spec: FieldSpec, value: Any) -> Any:
    if value is None or (type(value) in (int, float) and not spec.parse):
        return value
    value = as_builtin(value)
    if isinstance(value, bool) and spec.kind is not bool:
        raise InputError(f"`{spec.name}` must be {_expectation(spec)}, not {value}")
    if spec.parse:
        return spec.parse(spec.name, value)
    if isinstance(value, str):
        if spec.choices and value not in spec.choices:
            spelled = re.sub(r"[\s-]+", "_", value.strip().lower())
            return VALUE_ALIASES.get(spelled, spelled)
        return value if value.strip() else ""
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def validated(spec: FieldSpec, value: Any) -> Any:
    """Return one value in its field's type, or raise an error that says what the field takes."""
    if value is None and spec.default is REQUIRED:
        raise InputError(f"`{spec.name}` is required. {spec.help}")
    try:
        return None if value is None else adapter_of(spec).validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
    if fault["loc"] and isinstance(value, spec.kind) and spec.kind in (dict, list):
        place = "/".join(map(str, fault["loc"]))
        raise InputError(f"`{spec.name}` is wrong at {place:.60}: {fault['msg'].lower()}")
    raise InputError(f"`{spec.name}` must be {_expectation(spec)}, not {value!r:.60}")


@cache
def adapter_of(spec: FieldSpec) -> TypeAdapter[Any]:
    return TypeAdapter(spec.annotation, config=_FINITE)


def _expectation(spec: FieldSpec) -> str:
    if spec.choices:
        return f"one of {', '.join(spec.choices)}"
    if spec.kind not in (int, float):
        kinds = {bool: "true or false", str: "text that is not blank", dict: "a mapping", list: "a list"}
        return kinds[spec.kind]
    schema = adapter_of(spec).json_schema()
    bounds = schema.get("anyOf", [schema])[0]
    if spec.kind is int:
        sign = "positive" if "exclusiveMinimum" in bounds else "non-negative"
        return f"a {sign} integer (at most {bounds['maximum']:,})"
    if {"minimum", "maximum"} <= bounds.keys():
        return f"a number from {bounds['minimum']:g} to {bounds['maximum']:g}"
    words = {
        "exclusiveMinimum": "above",
        "minimum": "at least",
        "exclusiveMaximum": "below",
        "maximum": "at most",
    }
    return (
        "a finite number "
        f"{' and '.join(f'{word} {bounds[key]:g}' for key, word in words.items() if key in bounds)}"
    )


def _hand_to_pydantic(model: type[Spec]) -> None:
    """pydantic takes a field's type from the section that annotates it, and its default from the model."""
    for name, spec in model.specs().items():
        setattr(model, name, Field(spec.default, description=spec.description))


def failure(message: str) -> Record:
    """Return what a record has in place of its figures when its question cannot be answered."""
    return {"status": "error", "message": message, "format_version": RECORD_VERSION}
