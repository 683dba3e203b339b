"""The steady state of sessions. They last minutes, so a run is long before it is steady."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tensor_cast.serving.core.simulator import Simulator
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
from tensor_cast.workload.prefixes import summed_from_first_turn
from tensor_cast.workload.requests import Floats, Workload

ENOUGH_TURNS = 10_000
"""A run that has counted so many turns ends, however far another seed would move it."""
LEAST_RANKS, MANY_SESSIONS = 4, 64
"""So many ranks are simulated, since some get more sessions than others; with many sessions each, two do."""
SETTLED_SHARE = 0.9
"""Counting starts when a session that began first would have sent this share of all prompt tokens."""
PAUSE_JITTER = 0.1
"""With exactly equal pauses, sessions that once meet would go on arriving together."""
PLAIN_OVERLOAD = 2
"""A rate of so many times the saturated one is too high, whatever the error of that estimate."""


class SteadySessions(SteadyStateDetector):
    """It counts the turns that are sent once the first sessions have grown old.

    Clients join over half a session and cut their first one short, or they would go on in step.
    """

    def __init__(
        self,
        generator: LoadGenerator,
        saturation: Callable[[], Saturation],
        early_stop: EarlyStop | None,
        clients: int,
        rate: float | None,
        has_pauses: bool = True,
    ) -> None:
        super().__init__(generator, saturation, early_stop)
        self.rate, self.has_pauses = rate, has_pauses
        self.turns = generator.mean.turns
        lifetime_s = self._lifetime_s()
        alive = clients or (rate or 0) * lifetime_s
        self.copies = self._copies_for(alive)
        if clients:
            self.clients, self.ramp_s = math.ceil(clients / self.copies), lifetime_s / 2
        self._least_part = math.ceil(max(alive / self.copies / 8, FIRST_REQUESTS / self.turns, 16))
        self._longest_queue = 50 + 2 * generator.max_running / self.copies
        """With more requests waiting than this, an open loop counts as overloaded."""
        self._has_had_trial = False

    def _lifetime_s(self) -> float:
        """Return how long the mean session lasts if it has the deployment to itself."""
        pool, mean = self.generator.pool, self.generator.mean
        reply_s = float(pool.decode_ms(1, mean.input_len)) / 1e3 * mean.output_len / pool.tokens_per_step
        return self.turns * (reply_s + (mean.think_s if self.has_pauses else 0))

    def _copies_for(self, sessions: float) -> float:
        """A router that is blind to the cache hits less the more replicas it has, so it gets them all."""
        if self.generator.scenario.routing not in ("session", "prefix_aware"):
            return 1
        ranks = self.generator.pool.ranks
        least_ranks = LEAST_RANKS if sessions < MANY_SESSIONS * ranks else 2
        enough = sessions * self.turns / FIRST_REQUESTS
        return self.generator.copies(min(ranks / least_ranks, enough, sessions / 32))

    def _next_count(self) -> int:
        return max(self._least_part, round(self.stream.num_requests / self.turns / 4))

    def _next_part(self) -> Workload:
        if self.clients and not self.parts:
            part = self.generator.draw(self.stream, self.clients, cut_short=True)
        else:
            part = self.generator.draw(self.stream, self._next_count(), self.rate and self.rate / self.copies)
        jitter = self.stream.random.uniform(1 - PAUSE_JITTER, 1 + PAUSE_JITTER, len(part.think_s))
        return part._replace(think_s=part.think_s * jitter if self.has_pauses else np.zeros_like(jitter))

    def _advance(self, part: Workload) -> None:
        self.simulator.advance_until_sent()

    def _if_done(self) -> Run | None:
        first_waves = 1 if self.clients else 0
        run = self._if_settled() if len(self.parts) > first_waves else None
        if run is None and self.rate and self._is_trial_due():
            self._has_had_trial = True
            return self._if_plainly_overloaded(self.rate)
        return run

    def _if_settled(self) -> Run | None:
        simulator = self.simulator
        sent_s, settled = _sent_s(simulator), _settled_rows(simulator)
        if settled.size < 4:
            return None
        later_half = settled[settled.size // 2 :]
        lately = self._with_measured_rate(later_half, sent_s)
        if not lately.is_finished.any():
            return lately
        if self.rate and simulator.num_waiting() > self._longest_queue:
            return self._overloaded(lately)
        if self._can_stop_early(lately) and sent_s[later_half[0]] >= self.ramp_s / 4:
            return lately
        warm_s = self._warm_up_s(lately)
        counted = settled[sent_s[settled] >= max(warm_s, sent_s[settled[-1]] / 5)]
        if counted.size < FIRST_REQUESTS or sent_s[counted[-1]] < 1.5 * warm_s:
            return replace(lately, is_unsettled=True) if simulator.num_steps > 5 * MOST_STEPS else None
        run = self._with_measured_rate(counted, sent_s)
        is_spent = counted.size >= self.length.effort * ENOUGH_TURNS or self._has_spent_its_steps()
        if run.uncertainty > self.length.steady_error and not is_spent:
            return None
        if not self.rate:
            return run
        if run.growing_ttft_s or (run.queued_share > 0.1 and self.rate >= self.saturation().rate):
            return self._overloaded(run)
        return replace(run, long_run_rate=self.rate * self.turns)

    def _warm_up_s(self, lately: Run) -> float:
        whole = Workload.joined(self.parts)
        age_s = summed_from_first_turn(whole.parent, whole.think_s + (lately.figure("e2e_s") or 0))
        old_s = np.quantile(age_s, SETTLED_SHARE, weights=whole.input_len, method="inverted_cdf")
        return self.ramp_s + float(old_s)

    def _with_measured_rate(self, rows: NDArray[np.intp], sent_s: Floats) -> Run:
        run = self._counting(rows)
        span_s = sent_s[rows[-1]] - sent_s[rows[0]]
        measured = self.copies * (run.is_finished.sum() - 1) / span_s if span_s else 0
        return replace(run, long_run_rate=max(0.0, float(measured)))

    @property
    def _trial_sessions(self) -> int:
        return 4 * math.ceil(self._longest_queue)

    def _is_trial_due(self) -> bool:
        """Memory grows with the sessions drawn, so a short trial comes before a long run."""
        sessions = self.stream.num_requests / self.turns + self._next_count()
        return not self._has_had_trial and sessions > WAVES * self._trial_sessions

    def _if_plainly_overloaded(self, rate: float) -> Run | None:
        """Play the first sessions by themselves, and return their run if most of them find a queue.

        The run ends while many still wait. Later sessions would wait behind those, so they are not drawn.
        """
        generator, count = self.generator, self._trial_sessions
        workload = generator.draw(generator.stream(), count, rate / self.copies)
        simulator = generator.simulator(workload, 0, self.copies)
        simulator.submit(workload)
        simulator.advance_until_sent()
        is_first_turn = workload.parent < 0
        backlog = is_open(simulator)[is_first_turn].sum()
        if backlog < count / 2 or rate < PLAIN_OVERLOAD * self.saturation().rate:
            return None
        while is_open(simulator)[is_first_turn].sum() > backlog / 2 or _settled_rows(simulator).size < 4:
            simulator.advance_to(1.05 * simulator.next_event_us() / 1e6)
        settled = _settled_rows(simulator)
        return self._overloaded(Run(simulator, (workload,), self.copies, window=settled[settled.size // 2 :]))

    def _overloaded(self, run: Run) -> Run:
        finished_us = np.asarray(run.simulator.log.finished_us)
        rate = run.copies * (finished_us > run.simulator.now_us / 2).sum() / (run.simulator.now_us / 2e6)
        if not self.early_stop:
            rate = min(rate, self.saturation().rate * self.turns)
        return replace(run, long_run_rate=float(rate), is_overloaded=True)


def _sent_s(simulator: Simulator) -> Floats:
    return np.asarray(simulator.log.sent_us, np.float64) / 1e6


def _settled_rows(simulator: Simulator) -> NDArray[np.intp]:
    """Return the requests in the order sent, up to the first that has not finished."""
    sent_s = _sent_s(simulator)
    order = np.argsort(sent_s, kind="stable")[(sent_s < 0).sum() :]
    return order[: np.append(is_open(simulator)[order], True).argmax()]
