"""Local worker processes that stop promptly, and without a word, when the command does."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import active_children, get_context, parent_process
from typing import Any, TypeVar

_T = TypeVar("_T")


@contextmanager
def local_processes(count: int) -> Iterator[Executor]:
    others = set(active_children())
    # Forking is unsafe once torch or the progress bar has started threads.
    pool = _Pool(count, get_context("spawn"), _Worker.start)
    try:
        yield pool
    except BaseException:
        # Killing one as it sends a result would leave the pool waiting for the rest of it.
        for pid in filter(None, (worker.pid for worker in set(active_children()) - others)):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGINT)
        raise
    finally:
        pool.shutdown(cancel_futures=True)


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[..., _T], /, *args: Any, **keywords: Any) -> Future[_T]:
        """A worker that starts here inherits the mask, so Ctrl-C waits until it has its own handler."""
        _hold_interrupts(True)
        try:
            return super().submit(_Worker.run, task, *args, **keywords)
        finally:
            _hold_interrupts(False)


class _Worker:
    """An interrupt fails the task at hand and all later ones. Between tasks it would be a traceback."""

    busy = interrupted = False

    @classmethod
    def start(cls) -> None:
        signal.signal(signal.SIGINT, cls.interrupt)
        _hold_interrupts(False)
        threading.Thread(target=_end_with_parent, daemon=True).start()

    @classmethod
    def interrupt(cls, *_: object) -> None:
        cls.interrupted = True
        if cls.busy:
            cls.busy = False
            raise KeyboardInterrupt

    @classmethod
    def run(cls, task: Callable[..., _T], /, *args: Any, **keywords: Any) -> _T:
        cls.busy = True
        try:
            if cls.interrupted:
                raise KeyboardInterrupt
            return task(*args, **keywords)
        finally:
            cls.busy = False


def _end_with_parent() -> None:
    """A command that is killed cannot stop its workers."""
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _hold_interrupts(held: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):  # Windows has none
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGINT])
