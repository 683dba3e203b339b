"""Plays a load that has no end of its own, part after part, until its figures can be read."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.serving.core.simulator import Simulator
from tensor_cast.serving.load_generator import LoadGenerator
from tensor_cast.serving.metrics import Run
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.requests import Workload

WAVES = 10
"""The requests for each client where `num_requests` is not given, as public benchmarks run it."""
ENOUGH_REQUESTS = 20_000
"""A closed loop of more requests is simulated on some of the replicas."""
FIRST_REQUESTS, MOST_STEPS = 1000, 20_000_000
REQUESTS_ERROR, SESSIONS_ERROR = 0.008, 0.02
"""The defaults of `steady_error`."""


class Saturation(NamedTuple):
    rate: float
    """The highest that the deployment keeps up with."""
    flooded_rate: float
    """What it finishes while a queue always waits. That is less where it then pre-empts."""
    pool: str | None = None
    """Of two pools, the one that sets these rates. The link counts with the prefill pool."""


class EarlyStop(NamedTuple):
    """A run may end early once it has clearly missed a goal, or is too near saturation."""

    slo_ratio: Callable[[Run], float]
    """It returns how far the run so far is from the goal, which it meets below 1."""
    most_load_share: float = 1
    """The highest share of the saturated rate that is of interest."""


class RunLength(NamedTuple):
    steady_error: float
    """A run is steady once the standard error of its means is below this share."""
    effort: float
    """The share of the usual limits on the length of a run that it may use."""

    @classmethod
    def of(cls, scenario: Scenario) -> "RunLength":
        usual_error = SESSIONS_ERROR if scenario.has_sessions else REQUESTS_ERROR
        steady_error = scenario.steady_error or usual_error
        return cls(steady_error, min(1, usual_error / steady_error) ** 2)


class SteadyStateDetector(ABC):
    """One run to the steady state. A subclass says which requests count, and when there are enough."""

    copies: float
    clients = 0
    """The clients of the simulated replicas, or 0 in an open loop."""
    ramp_s = 0.0
    """The time over which those clients join."""

    def __init__(
        self, generator: LoadGenerator, saturation: Callable[[], Saturation], early_stop: EarlyStop | None
    ) -> None:
        self.generator, self.early_stop = generator, early_stop
        self.saturation = saturation  # which takes a run of its own, so it is asked for late
        self.length = RunLength.of(generator.scenario)
        self.stream = generator.stream()
        self.parts: list[Workload] = []

    def run(self) -> Run:
        while (run := self._if_done()) is None:
            part = self._next_part()
            self.parts.append(part)
            self.simulator.submit(part)
            self._advance(part)
        return run

    @cached_property
    def simulator(self) -> Simulator:
        return self.generator.simulator(self.parts[0], self.clients, self.copies, ramp_s=self.ramp_s)

    @abstractmethod
    def _next_part(self) -> Workload:
        """Draw the sessions that come next."""

    @abstractmethod
    def _advance(self, part: Workload) -> None:
        """Simulate for as long as this part keeps up the load."""

    @abstractmethod
    def _if_done(self) -> Run | None:
        """Return the run if it is steady, overloaded or out of effort, and None if it has to go on."""

    def _counting(self, window: slice | NDArray[np.intp]) -> Run:
        return Run(self.simulator, tuple(self.parts), self.copies, window=window)

    def _has_spent_its_steps(self) -> bool:
        return self.simulator.num_steps >= self.length.effort * MOST_STEPS

    def _can_stop_early(self, run: Run) -> bool:
        """A run that is still filling up has lower latencies than it will have, so it can already miss."""
        if self.early_stop is None or not run.is_finished.any():
            return False
        slo_ratio, most_share = self.early_stop
        if slo_ratio(run) > 1 + max(0, 5 / math.sqrt(run.is_finished.sum()) - 0.03):
            return True
        is_worth_asking = most_share < 1 and run.is_finished.size > 2 * FIRST_REQUESTS
        rate = self.generator.scenario.request_rate or 0
        return is_worth_asking and rate > most_share * self.saturation().rate


def is_open(simulator: Simulator) -> NDArray[np.bool_]:
    """Return whether each request has neither finished nor been refused."""
    return (np.asarray(simulator.log.finished_us) < 0) & (np.asarray(simulator.log.replica) >= 0)
