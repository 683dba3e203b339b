"""The errors that tcast raises on purpose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and the mend.

    A message writes a field as `num_devices`, which each interface spells in its own way. `field` is the one
    to blame, and is the first that the message names unless it is given.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        named = re.search(r"`(\w+)`", message)
        self.field = field or (named[1] if named else None)

    @property
    def errors(self) -> Sequence["InputError"]:
        """Everything that is wrong with the input, with this error first."""
        return [self]


class InputErrors(InputError):  # as in ExceptionGroup, it holds several
    """Several things that are wrong with one input."""

    def __init__(self, errors: Sequence[InputError]) -> None:
        super().__init__(". Also, ".join(map(str, errors)), errors[0].field)
        self._errors = errors

    @property
    def errors(self) -> Sequence[InputError]:
        return self._errors

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._errors,)


class UnusedFieldError(InputError):
    """A field was given that cannot bear on the answer."""

    field: str

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"`{field}` would have no effect: {reason}")
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.field, self.reason)


class TracerLostError(InputError):
    """The process that traces models ended, which need not be the caller's fault."""


def raise_all(errors: Iterable[InputError]) -> None:
    """Raise these errors together, if there are any."""
    found = list({str(each): each for error in errors for each in error.errors}.values())
    if found:
        raise found[0] if len(found) == 1 else InputErrors(found)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Make `field` the one to blame for any bad input that is found in the block."""
    try:
        yield
    except InputError as error:
        for each in (error, *error.errors):
            each.field = field
        raise


@contextmanager
def blaming_by_default(field: str) -> Iterator[None]:
    """Like `blaming`, but an error that already has a field keeps it."""
    try:
        yield
    except InputError as error:
        for each in (error, *error.errors):
            each.field = each.field or field
        raise
