"""Runs traces in a process of their own.

Building and tracing a model changes what torch and transformers keep for the whole process: the default
dtype, registries, logging. Here the caller sees none of it, and never imports them.
"""

import atexit
import gc
import logging
import os
import signal
import subprocess
import threading
import traceback
from pkgutil import resolve_name
from typing import Any

from tensor_cast.child_process import ChildProcess, ParentProcess
from tensor_cast.errors import InputError, TracerLostError
from tensor_cast.models.config_faults import reason_for

logger = logging.getLogger(__name__)

IDLE_S = 60
"""It stays this long for the next model, since importing torch is most of a trace."""


class Worker:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._process: ChildProcess | None = None

    def call(self, function: str, *arguments: Any) -> Any:
        """`function` is "module:name"."""
        with self.lock:
            try:
                reply = self._ask(function, arguments) if self._process else None
                if reply is None:  # there was none, or it had ended while idle
                    self.close()
                    self._process = _start()
                    reply = self._ask(function, arguments)
            except BaseException:
                self.close()
                raise
            if reply is None:
                raise TracerLostError(
                    f"the process that traces models ended with status {self.close()}, perhaps for lack of "
                    "memory; at the debug log level its output is shown"
                )
        result, failure, details = reply
        if failure:
            logger.debug("%s", details)
            raise InputError(failure)
        return result

    def close(self) -> int | None:
        process, self._process = self._process, None
        return None if process is None else process.close()

    def _ask(self, function: str, arguments: tuple[Any, ...]) -> Any:
        assert self._process
        self._process.send((function, arguments))
        try:
            return self._process.receive()
        except EOFError:
            return None


shared = Worker()
atexit.register(shared.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: vars(shared).update(vars(Worker())))


def _start() -> ChildProcess:
    return ChildProcess(
        f"{__name__}:serve",
        stderr=None if logger.isEnabledFor(logging.DEBUG) else subprocess.DEVNULL,
        # Nothing is computed, so a pool of threads would only take time to start.
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller decides what Ctrl-C means
    parent = ParentProcess(leave=lambda: os._exit(0))
    # Importing torch makes a million lasting objects, which the collector would walk again and again.
    gc.disable()
    try:
        while True:
            _answer(parent, *parent.receive(IDLE_S))
            if gc.get_freeze_count():
                gc.collect()
            gc.freeze()
    finally:
        os._exit(0)


def _answer(parent: ParentProcess, function: str, arguments: tuple[Any, ...]) -> None:
    try:
        parent.send((resolve_name(function)(*arguments), "", ""))
    except Exception as error:
        reason = reason_for(error, {})
        if not isinstance(error, InputError):
            reason = f"tracing failed with a {type(error).__name__}: {reason}"
        parent.send((None, reason, traceback.format_exc()))
