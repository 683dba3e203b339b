"""Runs sessions through the scheduler. They last minutes, so a run is long before it is steady."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tensor_cast.serving.core.simulator import Simulator
from tensor_cast.serving.loads import FIRST_REQUESTS, MOST_ENDLESS_STEPS, WAVES, LoadRunner
from tensor_cast.serving.metrics import Run
from tensor_cast.workload.draws import MeanRequest
from tensor_cast.workload.prefixes import summed_from_first_turn
from tensor_cast.workload.requests import Workload

STEADY_ERROR = 0.02
ENOUGH_TURNS = 10_000
"""A run that has counted so many ends, however far another seed would move it."""
LEAST_RANKS, MANY_SESSIONS = 4, 64
"""So many ranks are simulated, since some get more sessions than others; with many sessions each, two do."""
SETTLED_SHARE = 0.9
"""Counting starts when a session that began first would have sent this share of all prompt tokens."""
PAUSE_JITTER = 0.1
"""With exactly equal pauses, sessions that once meet would go on arriving together."""
FILLED_SHARE = 0.85
"""Of the mean sessions that memory holds. With more, the longer ones evict each other."""
PLAIN_OVERLOAD = 2
"""A rate of so many times the saturated one is too high, whatever the error of that estimate."""


class SessionLoad(LoadRunner):
    """Its rates and its clients count sessions."""

    usual_error = STEADY_ERROR

    def run(self) -> Run:
        scenario = self.scenario
        clients = 0 if scenario.request_rate else scenario.concurrency
        if not scenario.num_requests:
            return self._steady(clients, scenario.request_rate)
        count = math.ceil(scenario.num_requests / self.mean.turns)
        while (
            len((workload := self._draw(self._stream(), count, scenario.request_rate)).parent)
            < scenario.num_requests
        ):
            count += 1 + count // 50
        return self._to_the_end(workload.head(scenario.num_requests), clients, copies=1)

    @cached_property
    def mean(self) -> MeanRequest:
        return MeanRequest.of(self.scenario, self.pool.model.max_context)

    @cached_property
    def saturated_rate(self) -> float:
        """Sessions a second that finish without pauses. Those can only lose more from the cache."""
        clients = max(self.pool.ranks, round(FILLED_SHARE * self.max_running))
        return self._steady(clients, None, has_pauses=False).requests_per_s / self.mean.turns

    def _steady(self, clients: int, rate: float | None, has_pauses: bool = True) -> Run:
        """Clients join over half a session and cut their first one short, or they would go on in step."""
        mean, stream = self.mean, self._stream()
        alone_s = (
            float(self.pool.decode_ms(1, mean.input_len)) / 1e3 * mean.output_len / self.pool.tokens_per_step
        )
        lifetime_s = mean.turns * (alone_s + mean.think_s * has_pauses)
        alive = clients or (rate or 0) * lifetime_s
        copies = self._copies_for(alive)
        clients, rate, alive = math.ceil(clients / copies), rate and rate / copies, alive / copies
        ramp_s, least = (
            lifetime_s / 2 * bool(clients),
            math.ceil(max(alive / 8, FIRST_REQUESTS / mean.turns, 16)),
        )
        parts: list[Workload] = []
        simulator = None
        trial_sessions = 4 * math.ceil(self._longest_queue(copies))
        is_tried = False
        while True:
            is_first_wave = clients > 0 and not parts
            count = clients if is_first_wave else max(least, round(stream.num_requests / mean.turns / 4))
            # Memory grows with the sessions drawn, so a short trial comes before a long run.
            if rate and not is_tried and stream.num_requests / mean.turns + count > WAVES * trial_sessions:
                is_tried = True
                if run := self._if_plainly_overloaded(trial_sessions, rate, copies):
                    return run
            part = self._draw(stream, count, rate, cut_short=is_first_wave)
            jitter = stream.random.uniform(1 - PAUSE_JITTER, 1 + PAUSE_JITTER, len(part.think_s))
            parts.append(part._replace(think_s=part.think_s * jitter * has_pauses))
            simulator = simulator or self._simulator(part, clients, copies, ramp_s=ramp_s)
            simulator.submit(parts[-1])
            simulator.advance_until_sent()
            if not is_first_wave and (run := self._if_done(simulator, parts, copies, ramp_s, has_pauses)):
                return run

    def _if_plainly_overloaded(self, count: int, rate: float, copies: float) -> Run | None:
        """Plays the first `count` sessions, and gives their run if most of them find a queue.

        The run ends while many still wait. Later sessions would wait behind those, so they are not drawn.
        """
        workload = self._draw(self._stream(), count, rate)
        simulator = self._simulator(workload, 0, copies)
        simulator.submit(workload)
        simulator.advance_until_sent()
        is_first_turn = workload.parent < 0
        backlog = _is_open(simulator)[is_first_turn].sum()
        if backlog < count / 2 or rate * copies < PLAIN_OVERLOAD * self.saturated_rate:
            return None
        while _is_open(simulator)[is_first_turn].sum() > backlog / 2 or _settled_rows(simulator).size < 4:
            simulator.advance_to(1.05 * simulator.next_event_us() / 1e6)
        settled = _settled_rows(simulator)
        return self._overloaded(Run(simulator, (workload,), copies, window=settled[settled.size // 2 :]))

    def _longest_queue(self, copies: float) -> float:
        """With more requests waiting than this, an open loop counts as overloaded."""
        return 50 + 2 * self.max_running / copies

    def _if_done(
        self, simulator: Simulator, parts: list[Workload], copies: float, ramp_s: float, may_give_up: bool
    ) -> Run | None:
        sent_s, rate = np.asarray(simulator.log.sent_us) / 1e6, None if ramp_s else self.scenario.request_rate
        settled = _settled_rows(simulator)

        def counting(rows: np.ndarray) -> Run:
            run = Run(simulator, tuple(parts), copies, window=rows)
            span_s = sent_s[rows[-1]] - sent_s[rows[0]]
            measured = copies * (run.is_finished.sum() - 1) / span_s if span_s else 0
            return replace(run, long_run_rate=max(0.0, float(measured)))

        if settled.size < 4:
            return None
        lately = counting(settled[settled.size // 2 :])
        if not lately.is_finished.any():
            return lately
        if rate and simulator.num_waiting() > self._longest_queue(copies):
            return self._overloaded(lately)
        if may_give_up and self._has_missed(lately) and sent_s[settled[settled.size // 2]] >= ramp_s / 4:
            return lately
        whole = Workload.joined(parts)
        age_s = summed_from_first_turn(whole.parent, whole.think_s + (lately.figure("e2e_s") or 0))
        warm_s = ramp_s + np.quantile(age_s, SETTLED_SHARE, weights=whole.input_len, method="inverted_cdf")
        counted = settled[sent_s[settled] >= max(warm_s, sent_s[settled[-1]] / 5)]
        if counted.size < FIRST_REQUESTS or sent_s[counted[-1]] < 1.5 * warm_s:
            return (
                replace(lately, is_unsettled=True) if simulator.num_steps > 5 * MOST_ENDLESS_STEPS else None
            )
        run = counting(counted)
        if (
            run.uncertainty > self.steady_error
            and counted.size < self.effort * ENOUGH_TURNS
            and simulator.num_steps < self.effort * MOST_ENDLESS_STEPS
        ):
            return None
        if not rate:
            return run
        is_overloaded = run.growing_ttft_s or (run.queued_share > 0.1 and rate >= self.saturated_rate)
        return self._overloaded(run) if is_overloaded else replace(run, long_run_rate=rate * self.mean.turns)

    def _overloaded(self, run: Run) -> Run:
        finished_us = np.asarray(run.simulator.log.finished_us)
        rate = run.copies * (finished_us > run.simulator.now_us / 2).sum() / (run.simulator.now_us / 2e6)
        if not self.give_up_on:
            rate = min(rate, self.saturated_rate * self.mean.turns)
        return replace(run, long_run_rate=float(rate), is_overloaded=True)

    def _copies_for(self, sessions: float) -> float:
        """A router that is blind to the cache hits less the more replicas it has, so it gets them all."""
        if self.scenario.routing not in ("session", "prefix_aware"):
            return 1
        ranks = self.pool.ranks
        least_ranks = LEAST_RANKS if sessions < MANY_SESSIONS * ranks else 2
        enough = sessions * self.mean.turns / FIRST_REQUESTS
        return self._copies(min(ranks / least_ranks, enough, sessions / 32))


def _is_open(simulator: Simulator) -> NDArray[np.bool_]:
    """Whether each request has neither finished nor been refused."""
    return (np.asarray(simulator.log.finished_us) < 0) & (np.asarray(simulator.log.replica) >= 0)


def _settled_rows(simulator: Simulator) -> NDArray[np.intp]:
    """The requests in the order sent, up to the first that has not finished."""
    sent_s = np.asarray(simulator.log.sent_us) / 1e6
    order = np.argsort(sent_s, kind="stable")[(sent_s < 0).sum() :]
    return order[: np.append(_is_open(simulator)[order], True).argmax()]
