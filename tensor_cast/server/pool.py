"""Worker processes for the API. Work is cancelled by ending its process."""

import asyncio
import json
import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from tempfile import mkdtemp
from typing import Any, NamedTuple

from tensor_cast.child_process import ChildProcess

MOST_WAITING = 64
GRACE_S = 1
"""Work that nobody waits for may go on so long, since a warm process is worth more than that."""
ACCEPTED = "accepted"
"""A worker's first message about a job. Progress follows, and then an `Outcome`."""
FOR_THE_PAGE = "page"
"""The format of a job whose question is one of the page's, and not a command."""


class ApiJob(NamedTuple):
    question: str
    body: bytes
    """The worker parses it, since parsed JSON can take thirty times the memory of its text."""
    format: str


class Reply(NamedTuple):
    status: int
    media_type: str
    content: bytes
    message: str = ""


class Outcome(NamedTuple):
    reply: Reply
    has_grown: bool
    """Whether the worker now holds so much memory that it should be replaced."""


def error_reply(status: int, message: str, field: str | None = None) -> Reply:
    return errors_reply(status, [(message, field)])


def errors_reply(status: int, faults: Sequence[tuple[str, str | None]]) -> Reply:
    """`faults` are messages, each with its field. `error` is the first of `errors`."""
    errors = [{"message": message, "field": field} for message, field in faults]
    return Reply(status, "application/json", json.dumps({"error": errors[0], "errors": errors}).encode())


class _Worker(NamedTuple):
    process: ChildProcess
    folder: str
    """It holds the uploads and every other temporary file of this worker, and is removed with it."""

    def remove(self) -> None:
        self.process.close()
        shutil.rmtree(self.folder, ignore_errors=True)


class Pool:
    def __init__(self, size: int, timeout_s: float, memory_limit_gib: float, allows_hub: bool) -> None:
        self.size, self.timeout_s = size, timeout_s
        self.memory_limit_gib, self.allows_hub = memory_limit_gib, allows_hub
        self.environment = {name: value for name, value in os.environ.items() if name != "TCAST_TOKEN"}
        for name in filter(
            self.environment.get, ("TCAST_CACHE_DIR", "TCAST_DEVICE_PATH")
        ):  # workers start elsewhere
            self.environment[name] = os.pathsep.join(
                map(os.path.abspath, self.environment[name].split(os.pathsep))
            )
        self.slots, self.waiting = asyncio.Semaphore(size), 0
        self.threads = ThreadPoolExecutor(2 * size + 1)
        """A worker takes one while it is waited for, and another to be ended meanwhile."""
        self.idle: list[_Worker] = []
        self.started: set[_Worker] = set()
        self.tasks: set[asyncio.Task[Reply]] = set()

    def warm_up(self) -> None:
        """So that the next question finds a process that has done its imports."""
        if not self.idle and len(self.started) < self.size:
            self.idle.insert(0, self._start())

    async def run(self, job: ApiJob, on_progress: Callable[[dict[str, Any]], None]) -> Reply:
        if self.waiting >= MOST_WAITING:
            return error_reply(429, f"{MOST_WAITING} questions are waiting already; ask again later")
        self.waiting += 1
        try:
            await self.slots.acquire()
        finally:
            self.waiting -= 1
        task = asyncio.create_task(self._work(job, on_progress))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        task.add_done_callback(lambda _: self.slots.release())
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(GRACE_S, task.cancel)
            raise

    async def close(self) -> None:
        for worker in list(self.started):
            await self._end(worker)

    async def _work(self, job: ApiJob, on_progress: Callable[[dict[str, Any]], None]) -> Reply:
        try:
            async with asyncio.timeout(self.timeout_s):
                while self.idle:
                    with suppress(_EndedWhileIdleError):
                        return await self._work_on(self.idle.pop(), job, on_progress)
                return await self._work_on(self._start(), job, on_progress)
        except TimeoutError:
            return error_reply(
                422, f"this takes more than the server's limit of {self.timeout_s:g} s; ask for less"
            )
        except (EOFError, _EndedWhileIdleError):
            limit = f"it may take {self.memory_limit_gib:g} GiB"
            return error_reply(500, f"the worker was lost, perhaps for lack of memory ({limit})")

    async def _work_on(
        self, worker: _Worker, job: ApiJob, on_progress: Callable[[dict[str, Any]], None]
    ) -> Reply:
        is_kept = False
        try:
            await self._in_thread(worker.process.send, job)
            try:
                await self._in_thread(worker.process.receive)
            except EOFError:
                raise _EndedWhileIdleError from None
            self.warm_up()
            while not isinstance(message := await self._in_thread(worker.process.receive), Outcome):
                on_progress(message)
            is_kept = not message.has_grown
            return message.reply
        finally:
            if is_kept:
                self.idle.append(worker)
            else:
                await self._end(worker)

    def _start(self) -> _Worker:
        folder = mkdtemp(prefix="tcast-")
        environment = self.environment | {"TMPDIR": folder}
        if not self.allows_hub:  # nor its cache, which may hold private models
            environment |= {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": f"{folder}/hub"}
        try:
            # In a session of its own, so that its tracer ends with it.
            process = ChildProcess(
                "tensor_cast.server.api_worker:serve", cwd=folder, env=environment, start_new_session=True
            )
        except BaseException:
            shutil.rmtree(folder)
            raise
        process.send((self.memory_limit_gib, self.allows_hub))
        worker = _Worker(process, folder)
        self.started.add(worker)
        return worker

    async def _end(self, worker: _Worker) -> None:
        self.started.discard(worker)
        await asyncio.shield(self._in_thread(worker.remove))

    def _in_thread(self, function: Callable[..., Any], *arguments: Any) -> "asyncio.Future[Any]":
        return asyncio.get_running_loop().run_in_executor(self.threads, function, *arguments)


class _EndedWhileIdleError(Exception):
    """The worker never accepted the job, so the job is not what ended it."""
