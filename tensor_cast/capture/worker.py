"""Runs traces in a process of their own.

Building and tracing a model changes what torch and transformers keep for the whole process: the default
dtype, registries, logging. Here the caller sees none of it, and never imports them.
"""

import atexit
import gc
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import Any

from tensor_cast.errors import InputError, TracerLostError
from tensor_cast.models.config_faults import reason_for

logger = logging.getLogger(__name__)

IDLE_S = 60
"""It stays this long for the next model, since importing torch is most of a trace."""
_START = "import sys; sys.path[:] = sys.argv[1:]; from tensor_cast.capture.worker import serve; serve()"


class Worker:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None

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
        if process is None:
            return None
        with suppress(BrokenPipeError), process:
            process.kill()
        return process.wait()

    def _ask(self, function: str, arguments: tuple[Any, ...]) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        try:
            pickle.dump((function, arguments), self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            return None


shared = Worker()
atexit.register(shared.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: vars(shared).update(vars(Worker())))


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-c", _START, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if logger.isEnabledFor(logging.DEBUG) else subprocess.DEVNULL,
        # Nothing is computed, so a pool of threads would only take time to start.
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller decides what Ctrl-C means
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A model's own code may print, or ask a question.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # Importing torch makes a million lasting objects, which the collector would walk again and again.
    gc.disable()
    calls: SimpleQueue[tuple[str, tuple[Any, ...]]] = SimpleQueue()

    def listen() -> None:
        """On a thread of its own, so that a caller that dies ends even a trace in progress."""
        try:
            while True:
                calls.put(pickle.load(requests))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            replies.write(_answer(*calls.get(timeout=IDLE_S)))
            replies.flush()
            if gc.get_freeze_count():
                gc.collect()
            gc.freeze()
    finally:
        os._exit(0)


def _answer(function: str, arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((resolve_name(function)(*arguments), "", ""))
    except Exception as error:
        reason = reason_for(error, {})
        if not isinstance(error, InputError):
            reason = f"tracing failed with a {type(error).__name__}: {reason}"
        return pickle.dumps((None, reason, traceback.format_exc()))
