"""--jobs and --scheduler, as an Executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from tensor_cast.errors import InputError

from .arguments import WorkerOptions
from .notes import note

CONNECT_TIMEOUT_S = 10


@contextmanager
def executor(options: WorkerOptions) -> Iterator[Executor | None]:
    if options.scheduler is not None:
        with _dask(options.scheduler) as cluster:
            yield cluster
    elif options.jobs > 1:
        from .processes import local_processes

        with local_processes(options.jobs) as pool:
            yield pool
    else:
        yield None


@contextmanager
def _dask(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask; install tcast with its `cluster` extra") from None
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address!r}: {error}") from None
    with client:
        if not client.nthreads():
            note(f"The scheduler at {address} has no workers yet; waiting for one.")
        yield client.get_executor(pure=False)
