"""--jobs and --scheduler, as an Executor."""

import argparse
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from tensor_cast.errors import InputError

from .notes import note

CONNECT_TIMEOUT_S = 10
MAX_JOBS = 1024


def add_worker_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("scale").add_mutually_exclusive_group().add_argument
    add("--jobs", type=_jobs, default=1, metavar="N", help="local processes (default: 1)")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster, as in tcp://host:8786")


def _jobs(text: str) -> int:
    if not text.strip().isdecimal() or not 1 <= int(text) <= MAX_JOBS:
        raise argparse.ArgumentTypeError(f"must be a positive integer (at most {MAX_JOBS:,}), not {text!r}")
    return int(text)


@contextmanager
def executor(args: argparse.Namespace) -> Iterator[Executor | None]:
    if args.scheduler is not None:
        with _dask(args.scheduler) as cluster:
            yield cluster
    elif args.jobs > 1:
        from .processes import local_processes

        with local_processes(args.jobs) as pool:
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
