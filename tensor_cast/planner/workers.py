"""Runs tasks here or on any Executor. Traces travel with the tasks, so workers need no model files."""

import os
import pickle
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias, TypeVar

from tensor_cast.capture import load_model, preload
from tensor_cast.errors import InputError
from tensor_cast.spec.base import Spec

Progress: TypeAlias = Callable[[int, int], None]
_T = TypeVar("_T")

IN_FLIGHT = 256
_IMPORT_ID = uuid.uuid4().hex


class Runner:
    """Runs the rounds of a search, and counts their tasks as one progress."""

    def __init__(self, executor: Executor | None, progress: Progress | None) -> None:
        self.executor, self.progress = executor, progress
        self.done = self.total = self.expected = 0

    def run(self, tasks: Sequence[tuple[Callable[[], _T], Spec]]) -> list[_T]:
        self.total += len(tasks)
        results = []
        for result in run_tasks(((task, [scenario]) for task, scenario in tasks), self.executor):
            results.append(result)
            self.done += 1
            if self.progress:
                self.progress(self.done, max(self.total, self.expected))
        return results


def run_tasks(
    tasks: Iterable[tuple[Callable[[], _T], Sequence[Spec]]], executor: Executor | None
) -> Iterator[_T]:
    """Results in order. A task comes with the scenarios whose models it needs."""
    if executor is None:
        yield from (task() for task, _ in tasks)
        return
    pending: deque[Future[_T]] = deque()
    try:
        for task, scenarios in tasks:
            pending.append(executor.submit(_run, task, _traces(scenarios), _process()))
            while pending and (len(pending) >= IN_FLIGHT or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise InputError(
            "a worker was lost, perhaps for lack of memory; run again with fewer `jobs`"
        ) from None
    finally:
        for future in pending:
            future.cancel()


def _traces(scenarios: Sequence[Spec]) -> list[bytes]:
    models = {}
    names = ("model", "draft_model", "remote_source", "trust_remote_code", "images", "height", "width")
    for model, draft, source, is_trusted, images, *size in dict.fromkeys(
        tuple(map(vars(scenario).get, names)) for scenario in scenarios
    ):
        for name in filter(None, (model, draft)):
            with suppress(InputError):  # the worker meets the same fault, and reports it in its row
                models[name] = load_model(name, str(source), bool(is_trusted))
                if images and name == model:
                    models[name].vision(*size)
    return [pickle.dumps(model) for model in models.values()]


def _process() -> tuple[str, int]:
    return _IMPORT_ID, os.getpid()


def _run(task: Callable[[], _T], traces: list[bytes], sender: tuple[str, int]) -> _T:
    if sender != _process():
        for trace in traces:
            preload(_unpickled(trace))
    return task()


# Deployments are memoised by the model's identity, so equal bytes must give the same object.
_unpickled = lru_cache(maxsize=64)(pickle.loads)
