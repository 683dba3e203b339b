"""What a command is asked: options of its own, and the fields of a scenario."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, TypeVar

from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError, blaming, raise_all
from tensor_cast.files.records import Record
from tensor_cast.spec.base import Spec, as_builtin, tidied, validated
from tensor_cast.spec.field_names import suspected_field
from tensor_cast.spec.fields import REQUIRED, FieldSection, FieldSpec

_F = TypeVar("_F", bound=Callable[..., Any])


class CommandRequest(FieldSection):
    """The library's keywords, the command line's flags and the HTTP API's body all become one of these.

    A request inherits from the sections that declare its options, which become its attributes. All that is
    wrong with it is raised at once.
    """

    KINDS: ClassVar[tuple[type[Spec], ...]] = ()
    """The kinds of scenario whose fields it takes. Of two that share a field, the first declares it."""
    WITHOUT: ClassVar[tuple[str, ...]] = ()
    """Those of their fields that cannot bear on the answer, and so have no flag."""
    SEVERAL: ClassVar[tuple[str, ...]] = ()
    """Those of their fields that may be lists."""
    LEFT_OUT: ClassVar[Mapping[str, str]] = {}
    """What it does for those of their fields whose defaults it does not use, for the help to say."""

    def __init__(self, /, **keywords: Any) -> None:
        model = keywords.get("model")
        self.base = keywords.pop("model") if isinstance(model, Spec) else None
        """The scenario that was given in place of a model, which the fields change."""
        self.changes: Record = {name: value for name, value in keywords.items() if name not in self.specs()}
        """The fields as they were given. None restores a default of `base`."""
        errors = [*self._set_options(keywords), *self._errors_of_fields()]
        raise_all(errors or (error for problems in self.hooks("problems") for error in problems(self)))

    @property
    def fields(self) -> Record:
        """The fields that have a value."""
        fields = (self.base.given() if self.base else {}) | self.changes
        return {name: value for name, value in fields.items() if value is not None}

    def given(self) -> Record:
        """Return the fields and the options that are not at their defaults."""
        return self.fields | {name: getattr(self, name) for name in self.specs() if self.is_given(name)}

    @classmethod
    @cache
    def arguments(cls) -> dict[str, FieldSpec]:
        """Return its options, and the fields that can bear on the answer."""
        arguments = dict(cls.specs())
        for kind in cls.KINDS:
            for name, spec in kind.specs().items():
                if name not in cls.WITHOUT:
                    arguments.setdefault(name, spec)
        for name, instead in cls.LEFT_OUT.items():
            arguments[name] = replace(arguments[name], if_left_out=instead)
        return arguments

    @classmethod
    def refusal_of(cls, name: str) -> InputError | None:
        """Return the error for a field that it refuses whatever the value, if this is one."""
        return None

    @classmethod
    @cache
    def positional(cls) -> str | None:
        """Return the argument that needs no flag. If an option is that, the model has a flag."""
        return next((name for name, spec in cls.arguments().items() if spec.is_positional), None)

    @classmethod
    def takes_several(cls, name: str) -> bool:
        return name in cls.SEVERAL or cls.arguments()[name].is_list

    def _set_options(self, keywords: Mapping[str, Any]) -> Iterator[InputError]:
        for name, spec in self.specs().items():
            try:
                with blaming(name):
                    setattr(self, name, _checked_option(spec, keywords.get(name)))
            except InputError as error:
                yield error
                continue
            value = getattr(self, name)
            for each in value if spec.is_list else [value]:
                yield from self._not_found(spec, each)

    def _errors_of_fields(self) -> Iterator[InputError]:
        for name, value in self.changes.items():
            kind = next((kind for kind in self.KINDS if name in kind.specs()), None)
            if value is None:
                continue
            if kind is None:
                yield self._unknown(name)
                continue
            if refusal := self.refusal_of(name):
                yield refusal
                continue
            spec = kind.specs()[name]
            values = _each_of(name, value) if name in self.SEVERAL else [value]
            if isinstance(value, Iterator):
                self.changes[name] = values
            if not values:
                yield InputError(f"`{name}` is empty; give at least one value, or leave it out")
            for each in values:
                if each is not None:
                    yield from list(kind.errors_of_each({name: each})) or self._not_found(
                        spec, tidied(spec, each)
                    )
                elif spec.default is not None and not spec.is_plan_choice:
                    yield InputError(f"`{name}` has a blank among its values; drop it")

    def look_up(self, spec: FieldSpec, text: str) -> None:
        """Refuse a valid value that names a device or a file that is not there."""
        if spec.metavar == "DEVICE":
            from tensor_cast.device.registry import find_device

            find_device(text)
        elif spec.is_file:
            Catalog.current.status(spec.name, text)

    def _not_found(self, spec: FieldSpec, value: Any) -> Iterator[InputError]:
        try:
            if isinstance(value, str):
                with blaming(spec.name):
                    self.look_up(spec, value)
        except InputError as error:
            yield error

    def _unknown(self, name: str) -> InputError:
        what = f"a {self.KINDS[0].NOUN} field" if self.KINDS else "an option"
        hint = f"; did you mean `{near}`?" if (near := suspected_field(name, self.arguments())) else ""
        return InputError(f"{name!r:.60} is not {what}{hint}", name)


def takes(request: type[CommandRequest]) -> Callable[[_F], _F]:
    """Show a request's options in the signature of the library function that takes them as keywords."""

    def with_options(function: _F) -> _F:
        signature = inspect.signature(function)
        *named, keywords = signature.parameters.values()
        options = [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=inspect.Parameter.empty if spec.default is REQUIRED else spec.default,
            )
            for name, spec in request.specs().items()
            if name not in signature.parameters
        ]
        vars(function)["__signature__"] = signature.replace(parameters=[*named, *options, keywords])
        return function

    return with_options


def _checked_option(spec: FieldSpec, value: Any) -> Any:
    if value is None and spec.default is not REQUIRED:
        return spec.default
    if not spec.is_list:
        return validated(spec, tidied(spec, value))
    value = as_builtin(value)
    values = value if isinstance(value, list | tuple) else [value]
    if not values or (any(each is None for each in values) and spec.default is not REQUIRED):
        raise InputError(f"`{spec.name}` takes one value or a list of them, not {value!r:.60}")
    return [validated(spec, tidied(spec, each)) for each in values]


def _each_of(name: str, value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.values()) if name == "price_per_hour" else [value]
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
