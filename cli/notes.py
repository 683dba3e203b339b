"""Notes for the user, which go to standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tensor_cast.errors import InputError
from tensor_cast.report.labels import printable


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


@contextmanager
def tracing_shown() -> Iterator[None]:
    """A first trace takes seconds, so a terminal is told why."""
    from tensor_cast.capture import trace_progress

    token = trace_progress.set(
        (lambda stage: note(f"{stage} (first run only)...")) if sys.stderr.isatty() else None
    )
    try:
        yield
    finally:
        trace_progress.reset(token)


@contextmanager
def server_extra() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise InputError('a server needs more packages; run pip install "tensor-cast[server]"') from None


def note_slow_scheduler() -> None:
    from tensor_cast.serving.core.simulator import IS_COMPILED

    if not IS_COMPILED:
        note("The scheduler is not compiled, so this is slow. Install a C compiler, and then tcast again.")
