"""A Python process that exchanges pickled messages with its parent, and ends when that does."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NoReturn

_START = "import pkgutil, sys; function, *sys.path[:] = sys.argv[1:]; pkgutil.resolve_name(function)()"


class ChildProcess:
    """The parent's end. `function` is "module:name", and `options` are those of `subprocess.Popen`."""

    def __init__(self, function: str, **options: Any) -> None:
        words = [sys.executable, "-c", _START, function, *map(os.path.abspath, sys.path)]
        self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self._leads_a_group = bool(options.get("start_new_session"))

    def send(self, message: Any) -> None:
        """A child that has ended shows in the next `receive`."""
        assert self._process.stdin
        with suppress(BrokenPipeError):
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def receive(self) -> Any:
        """Raise EOFError if the child has ended."""
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except pickle.UnpicklingError:
            raise EOFError from None

    def close(self) -> int:
        """End it, with its own children if it leads their group, and return its status."""
        with suppress(BrokenPipeError), self._process as process:
            if self._leads_a_group and process.returncode is None:
                with suppress(ProcessLookupError, PermissionError):  # macOS says the latter of zombies
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
        return self._process.wait()


class ParentProcess:
    """The child's end. It calls `leave` as soon as the parent has ended, even in the middle of a job."""

    def __init__(self, leave: Callable[[], NoReturn]) -> None:
        self.leave = leave
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        # Code that prints, or asks a question, must not touch the messages.
        os.dup2(2, 1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self._received: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def receive(self, timeout_s: float | None = None) -> Any:
        """Raise `queue.Empty` if nothing comes in time."""
        return self._received.get(timeout=timeout_s)

    def send(self, message: Any) -> None:
        """Nothing is sent of a message that cannot be pickled."""
        data = pickle.dumps(message)
        try:
            self._replies.write(data)
            self._replies.flush()
        except BrokenPipeError:
            self.leave()

    def _listen(self) -> None:
        try:
            while True:
                self._received.put(pickle.load(self._requests))
        finally:
            self.leave()
