"""The steady state of single requests at a rate. They last seconds, so the start is soon forgotten."""

import math
from collections.abc import Callable
from dataclasses import replace

from tensor_cast.serving.load_generator import LoadGenerator
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.steady_state import (
    FIRST_REQUESTS,
    MOST_STEPS,
    WAVES,
    EarlyStop,
    Saturation,
    SteadyStateDetector,
    is_open,
)
from tensor_cast.workload.requests import Workload

ENOUGH_REPLICAS = 8
"""An open loop on more replicas is simulated on some of them."""
MOST_REQUESTS = 1_000_000

QUEUE_OF_OVERLOAD = 8
"""In standard deviations of the number of arrivals."""


class SteadyRequests(SteadyStateDetector):
    """It counts from a fifth of the way in, up to the first request that has not finished."""

    def __init__(
        self,
        generator: LoadGenerator,
        saturation: Callable[[], Saturation],
        early_stop: EarlyStop | None,
        rate: float,
    ) -> None:
        super().__init__(generator, saturation, early_stop)
        self.rate = rate
        self.copies = generator.copies(generator.pool.layout.replicas / ENOUGH_REPLICAS)
        self._next_count = FIRST_REQUESTS

    def _next_part(self) -> Workload:
        return self.generator.draw(self.stream, self._next_count, self.rate / self.copies)

    def _advance(self, part: Workload) -> None:
        self.simulator.advance_to(part.arrival_s[-1])

    def _if_done(self) -> Run | None:
        if not self.parts:
            return None
        simulator, total = self.simulator, self.stream.num_requests
        end = int(is_open(simulator).argmax())
        start = min(max(total // 5, total - end), end // 2)
        run = replace(self._counting(slice(start, end)), long_run_rate=self.rate)
        is_long = end - start >= max(2 * (total - end), 20 * (total - simulator.num_settled))
        if (finished_rate := self._rate_if_falling_behind()) and self.rate < self.saturation().rate:
            return replace(run, long_run_rate=finished_rate, is_overloaded=True)
        if is_long and run.uncertainty < self.length.steady_error:
            return run
        # A search needs only a few latencies of an overloaded run, so it goes on until it has them.
        if (end > start or not self.early_stop) and self._is_overloaded():
            return self._overloaded(run)
        most = self._most_requests()
        is_spent = (
            total >= most or simulator.num_steps >= MOST_STEPS or (is_long and self._has_spent_its_steps())
        )
        if (is_spent and end > start) or self._can_stop_early(run):
            return run
        growth = min(max((run.uncertainty / self.length.steady_error) ** 2, 1.5), 3) if is_long else 2
        self._next_count = min(round(total * (growth - 1)), max(most - total, total // 4))
        return None

    @property
    def _has_sent_its_waves(self) -> bool:
        return self.stream.num_requests * self.copies > WAVES * self.generator.max_running

    def _is_overloaded(self) -> bool:
        has_queue = self.simulator.num_waiting() > math.sqrt(self.stream.num_requests)
        return (has_queue or self._has_sent_its_waves) and self.rate >= self.saturation().rate

    def _rate_if_falling_behind(self) -> float | None:
        """A flood of equal requests runs in waves, which can be a tenth quicker than steady arrivals are.

        So a run also shows overload itself, by a queue that is far longer than chance would make it.
        """
        total, waiting = self.stream.num_requests, self.simulator.num_waiting()
        by_chance = math.sqrt(total / min(1, self.generator.scenario.burstiness))
        if self._has_sent_its_waves and waiting > QUEUE_OF_OVERLOAD * by_chance:
            return self.rate * (1 - waiting / total)
        return None

    def _overloaded(self, run: Run) -> Run:
        """There is no steady state, so the latencies are those of a run as long as a benchmark's."""
        if not (self.early_stop and run.is_finished.any()):
            count = max(FIRST_REQUESTS, round(WAVES * self.generator.max_running / self.copies))
            run = self.generator.play_requests(count, 0, self.rate, self.copies)
        return replace(run, long_run_rate=self.saturation().flooded_rate, is_overloaded=True)

    def _most_requests(self) -> int:
        most = round(self.length.effort * MOST_REQUESTS)
        if self.stream.num_requests >= most / 10 and self.rate > 0.9 * self.saturation().rate:
            return most // 10  # it would not settle in any case
        return most
