"""Worker processes for the API. Work is cancelled by ending its process."""

import asyncio
import json
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

MOST_WAITING = 64
GRACE_S = 1
"""Work that nobody waits for may go on so long, since a warm process is worth more than that."""
_START = "import sys; sys.path[:] = sys.argv[1:]; from tensor_cast.server.worker import serve; serve()"


class Job(NamedTuple):
    question: str
    body: dict[str, Any]
    format: str


class Reply(NamedTuple):
    status: int
    media_type: str
    content: bytes
    message: str = ""


def error_reply(status: int, message: str, field: str | None = None) -> Reply:
    return Reply(
        status, "application/json", json.dumps({"error": {"message": message, "field": field}}).encode()
    )


class Pool:
    def __init__(self, size: int, timeout_s: float, allows_hub: bool) -> None:
        self.size, self.timeout_s, self.folder = size, timeout_s, TemporaryDirectory(prefix="tcast-")
        self.environment = {name: value for name, value in os.environ.items() if name != "TCAST_TOKEN"}
        for name in filter(
            self.environment.get, ("TCAST_CACHE_DIR", "TCAST_DEVICE_PATH")
        ):  # workers start elsewhere
            self.environment[name] = os.pathsep.join(
                map(os.path.abspath, self.environment[name].split(os.pathsep))
            )
        if not allows_hub:  # nor its cache, which may hold private models
            self.environment |= {
                "HF_HUB_OFFLINE": "1",
                "HF_HUB_CACHE": f"{self.folder.name}/hub",
                "TCAST_HUB": "off",
            }
        self.slots, self.waiting = asyncio.Semaphore(size), 0
        self.idle: list[Process] = []
        self.started: set[Process] = set()
        self.tasks: set[asyncio.Task[Reply]] = set()

    async def warm_up(self) -> None:
        """So that the next question finds a process that has done its imports."""
        if not self.idle and len(self.started) < self.size:
            self.idle.insert(0, await self._start())

    async def run(self, job: Job, on_progress: Callable[[dict[str, Any]], None]) -> Reply:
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
        for process in list(self.started):
            await self._end(process)
        self.folder.cleanup()

    async def _work(self, job: Job, on_progress: Callable[[dict[str, Any]], None]) -> Reply:
        process, reply = self.idle.pop() if self.idle else await self._start(), None
        assert process.stdin and process.stdout
        try:
            async with asyncio.timeout(self.timeout_s):
                process.stdin.write(pickle.dumps(job))
                await self.warm_up()
                while reply is None:
                    size = int.from_bytes(await process.stdout.readexactly(8))
                    message = pickle.loads(await process.stdout.readexactly(size))
                    if isinstance(message, Reply):
                        reply = message
                    else:
                        on_progress(message)
        except TimeoutError:
            return error_reply(
                422, f"this takes more than the server's limit of {self.timeout_s:g} s; ask for less"
            )
        except asyncio.IncompleteReadError:
            return error_reply(500, "the worker was lost, perhaps for lack of memory")
        finally:
            if reply is None:
                await self._end(process)
        self.idle.append(process)
        return reply

    async def _start(self) -> Process:
        # In a session of its own, so that its tracer ends with it.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _START, *map(os.path.abspath, sys.path)),
            stdin=PIPE,
            stdout=PIPE,
            cwd=self.folder.name,
            env=self.environment,
            start_new_session=True,
        )
        self.started.add(process)
        return process

    async def _end(self, process: Process) -> None:
        self.started.discard(process)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
