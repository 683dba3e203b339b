"""What goes to standard error: notes, and on a terminal the progress."""

import sys
from collections.abc import Callable, Iterator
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


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `update(done, total)`. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    parts = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    with Progress(*parts, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(description), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
