"""The line on which a terminal is shown how far a slow command has come."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from tensor_cast.report.labels import printable

if TYPE_CHECKING:
    from rich.table import Table

PATIENCE_S = 1.0
"""Work that ends sooner shows nothing."""


class ProgressLine:
    """Outside a stage, whose work is counted, it shows only the time that has passed."""

    def __init__(self) -> None:
        self._is_open = False
        self._started_s = time.monotonic()
        self._begin("Working")

    @contextmanager
    def shown(self) -> Iterator[None]:
        if self._is_open or not sys.stderr.isatty():
            yield
            return
        self._is_open = True
        with ExitStack() as displays:
            timer = threading.Timer(PATIENCE_S, self._display, [displays])
            timer.start()
            try:
                yield
            finally:
                timer.cancel()
                timer.join()
                self._is_open = False

    @contextmanager
    def stage(self, description: str) -> Iterator[Callable[[int, int], None]]:
        """Yield `update(done, total)`."""
        self._begin(description)
        with self.shown():
            yield self._update
        self._begin("Working")

    def _begin(self, description: str) -> None:
        self._description, self._stage_started_s = printable(description), time.monotonic()
        self._counts = 0, 0

    def _update(self, done: int, total: int) -> None:
        self._counts = done, total

    def _display(self, displays: ExitStack) -> None:
        from rich.console import Console
        from rich.live import Live

        console = Console(stderr=True)
        live = Live(console=console, get_renderable=self._line, transient=True, redirect_stdout=False)
        displays.enter_context(live)

    def _line(self) -> "Table":
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        (done, total), now_s = self._counts, time.monotonic()
        status = f"{now_s - self._started_s:,.0f} s"
        if done:
            left_s = (now_s - self._stage_started_s) * (total - done) / done
            status = f"{done:,}/{total:,} after {status}, about {left_s:,.0f} s to go"
        line = Table.grid(padding=(0, 1))
        line.add_row(Text(self._description), ProgressBar(total or None, done, width=24), status)
        return line
