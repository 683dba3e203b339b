"""Runs tasks here or on any Executor. Traces travel with the tasks, so workers need no model files."""

import math
import os
import pickle
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypeVar

from tensor_cast.capture import load_model, preload
from tensor_cast.errors import InputError
from tensor_cast.spec.base import Spec
from tensor_cast.spec.pictures import Pictures
from tensor_cast.spec.speculation import Speculation

Progress: TypeAlias = Callable[[int, int], None]
_T = TypeVar("_T")

IN_FLIGHT = 256
_IMPORT_ID = uuid.uuid4().hex


class Runner:
    """Runs the rounds of a search, and counts their tasks as one progress, whose share never falls."""

    def __init__(self, executor: Executor | None, progress: Progress | None) -> None:
        self.executor, self.progress = executor, progress
        self.expected = 0
        """About so many tasks will be run in all."""
        self._done = self._begun = 0
        self._shown = 0, 1

    def run(self, tasks: Sequence[tuple[Callable[[], _T], Spec]]) -> list[_T]:
        self._begun += len(tasks)
        results = []
        for result in run_tasks(((task, [scenario]) for task, scenario in tasks), self.executor):
            results.append(result)
            self.count_task()
        return results

    def count_task(self) -> None:
        self._done += 1
        total = max(self._begun, self.expected, self._done) + 1  # the last is for what follows the rounds
        done, earlier_total = self._shown
        self._show(max(self._done, math.ceil(done * total / earlier_total)), total)

    def finish(self) -> None:
        self._show(self._shown[1], self._shown[1])

    def _show(self, done: int, total: int) -> None:
        self._shown = done, total
        if self.progress:
            self.progress(done, total)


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


class _Need(NamedTuple):
    """A model that a scenario needs traced, with the height and the width of any images that it reads."""

    model: str
    remote_source: str
    trust_remote_code: bool
    image_size: tuple[int | None, int | None] | None = None


def _needs(scenario: Spec) -> Iterator[_Need]:
    need = _Need(scenario.model, scenario.remote_source, scenario.trust_remote_code)
    yield need
    if isinstance(scenario, Pictures) and scenario.images:
        yield need._replace(image_size=(scenario.height, scenario.width))
    if isinstance(scenario, Speculation) and scenario.draft_model:
        yield need._replace(model=scenario.draft_model)


def _traces(scenarios: Sequence[Spec]) -> list[bytes]:
    models = {}
    for need in dict.fromkeys(need for scenario in scenarios for need in _needs(scenario)):
        with suppress(InputError):  # the worker meets the same fault, and reports it in its row
            models[need.model] = load_model(need.model, need.remote_source, need.trust_remote_code)
            if need.image_size:
                models[need.model].vision(*need.image_size)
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
