"""A process that answers questions one at a time, within a limit of memory, until its server ends."""

import os
import resource
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import NoReturn

from tensor_cast.capture import trace_progress
from tensor_cast.catalog import Catalog
from tensor_cast.child_process import ParentProcess
from tensor_cast.device.registry import BUILT_IN, device_folders
from tensor_cast.server.pool import ACCEPTED, Outcome, error_reply
from tensor_cast.server.replies import reply_to
from tensor_cast.server.running import question_progress
from tensor_cast.spec.workload_files import BUILT_IN as WORKLOADS

MOST_GROWTH_SHARE = 1 / 8
"""A worker that keeps this share of its limit after a question is replaced, so that the next has the rest."""
_LIMITS_MEMORY = sys.platform == "linux"
"""macOS does not hold a process to a limit on its data."""
_REMOVE = "import shutil, sys; shutil.rmtree(sys.argv[1], ignore_errors=True)"


def serve() -> None:
    """The server starts it in a folder of its own, and first sends its settings."""
    folder = str(Path.cwd())
    server = ParentProcess(leave=lambda: _leave(folder))
    memory_limit_gib, allows_hub = server.receive()
    trace_progress.set(lambda stage: server.send({"stage": stage}))
    question_progress.set(lambda done, total: server.send({"done": done, "total": total}))
    limit_bytes = _limit_memory(round(memory_limit_gib * 2**30))
    most_kept_bytes = _data_bytes() + MOST_GROWTH_SHARE * limit_bytes
    too_large = error_reply(
        422,
        f"this takes more than the server's limit of {limit_bytes / 2**30:g} GiB of memory; ask for less, "
        "or start the server with a higher --max-memory-gib",
    )
    while True:
        job = server.receive()
        server.send(ACCEPTED)
        with tempfile.TemporaryDirectory(dir=folder) as uploads, chdir(uploads):
            tempfile.tempdir = uploads  # so that what a command writes for itself is within reach
            folders = [Path.cwd(), BUILT_IN, *device_folders(), *{path.parent for path in WORKLOADS.values()}]
            try:
                with Catalog(folders, allows_hub).in_use():
                    reply = reply_to(job)
            except MemoryError:
                reply = too_large
        server.send(Outcome(reply, has_grown=reply is too_large or _data_bytes() > most_kept_bytes))


def _limit_memory(limit_bytes: int) -> int:
    """Returns the limit that now holds, which is never above the one that the server was started under."""
    if _LIMITS_MEMORY:
        inherited_bytes, _ = resource.getrlimit(resource.RLIMIT_DATA)
        if inherited_bytes != resource.RLIM_INFINITY:
            limit_bytes = min(limit_bytes, inherited_bytes)
        resource.setrlimit(resource.RLIMIT_DATA, (limit_bytes, limit_bytes))
    return limit_bytes


def _data_bytes() -> int:
    """Returns the memory that counts against the limit."""
    if not _LIMITS_MEMORY:
        return 0
    data_pages = int(Path("/proc/self/statm").read_text().split()[5])
    return data_pages * resource.getpagesize()


def _leave(folder: str) -> NoReturn:
    """Becomes a program that removes the folder, which stops every thread from writing there first."""
    os.execv(sys.executable, [sys.executable, "-I", "-c", _REMOVE, folder])
