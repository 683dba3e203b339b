"""The scheduler, run against the wall clock."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Sequence
from itertools import count

import numpy as np

from tensor_cast.errors import InputError
from tensor_cast.integrations.printing.launch_script import served_max_model_len
from tensor_cast.serving.core.request_state import RequestState
from tensor_cast.serving.core.simulator import Simulator
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.pools import pool_configs
from tensor_cast.workload.prefixes import Spans
from tensor_cast.workload.requests import Workload

logger = logging.getLogger(__name__)

LATE_S, REPORT_EVERY_S = 0.05, 5
"""A token that is sent so much after its time is reported, at most so often."""


class Generation:
    """One request. Its times are the simulator's."""

    def __init__(
        self, state: RequestState, prompt_len: int, output_len: int, sent_s: float, adapter: int | None
    ) -> None:
        self.adapter = adapter
        """The number of its LoRA adapter, or None for the base model."""
        self.state, self.prompt_len, self.output_len, self.sent_s = state, prompt_len, output_len, sent_s
        self.tokens = self.cached_tokens = self.preemptions = 0
        self.first_token_s = self.last_token_s = self.queued_s = 0.0
        self.due_s = math.inf
        """Of the oldest token that has not been sent."""
        self.changed = asyncio.Event()

    @property
    def is_finished(self) -> bool:
        return self.tokens == self.output_len


class LiveEngine:
    def __init__(self, result: PlacedScenario, time_scale: float, most_requests: int) -> None:
        scenario, self.pool = result.scenario, result.deployment
        if not result.fits:
            raise InputError(result.shortfall)
        if (
            scenario.disaggregated
            or not self.pool.generates
            or self.pool.replica.encoder
            or not self.pool.engine.limits
        ):
            raise InputError("the mock stands in for one pool of a serving engine that generates from text")
        self.max_model_len, self.time_scale = served_max_model_len(scenario, self.pool), time_scale
        configs = pool_configs(scenario, result.pools, ignore_eos=True)
        self.simulator = Simulator(configs, 0, self.max_model_len, lambda _: None)
        self.simulator.make_room(most_requests)
        self.free_slots, self.numbers = list(range(most_requests)), count(1)
        self.active: dict[int, Generation] = {}
        self.on_tokens: Callable[[Generation, int, float], None] = lambda *_: None
        """Called with the new tokens and the gap before them."""
        self.started_s = time.monotonic()
        self.timer: asyncio.TimerHandle | None = None
        self.most_lag_s, self.late_tokens, self.reported_s = 0.0, 0, -math.inf

    @property
    def now_s(self) -> float:
        return (time.monotonic() - self.started_s) * self.time_scale

    def submit(
        self,
        token_ids: Sequence[int],
        output_len: int,
        adapter: int | None,
        sent_s: float,
        cache_salt: str | None,
    ) -> Generation | None:
        """Return None if the KV pool could never hold it.

        Only requests with one `cache_salt` and one adapter share their blocks. The scheduler takes the base
        model for the first adapter, so the keys tell those two apart.
        """
        self._advance(sent_s)
        size = self.pool.memory.block_size
        ends = [*range(size, len(token_ids) + 1, size), len(token_ids) + output_len]
        owner = cache_salt or 0, adapter is None
        keys = [hash((owner, *token_ids[end - size : end])) % 2**39 for end in ends[:-1]]
        keys.append(-next(self.numbers))
        columns = np.array([[len(token_ids)], [output_len], [len(ends) - 1], [adapter or 0]], np.int32)
        spans = Spans.of(np.arange(len(ends)) - 1, ends, keys)
        workload = Workload.of(
            np.zeros(1), columns[0], columns[1], prefix=columns[2], adapter=columns[3], spans=spans
        )
        state = self.simulator.send_now(workload, self.free_slots[-1], sent_s)
        if state is None:
            return None
        generation = self.active[self.free_slots.pop()] = Generation(
            state, len(token_ids), output_len, self.simulator.now_us / 1e6, adapter
        )
        self._tick()
        return generation

    def abort(self, generation: Generation) -> bool:
        """False if it had finished."""
        self._advance(self.now_s)
        if self.active.get(generation.state.index) is not generation:
            return False
        self.simulator.abort(generation.state)
        self._release(generation)
        self._tick()
        return True

    def note_sent(self, generation: Generation) -> None:
        lag_s, generation.due_s = (self.now_s - generation.due_s) / self.time_scale, math.inf
        self.most_lag_s = max(self.most_lag_s, lag_s)
        if lag_s > LATE_S:
            self.late_tokens += 1
            if time.monotonic() > self.reported_s + REPORT_EVERY_S:
                self.reported_s = time.monotonic()
                logger.error(
                    f"The mock is {1e3 * lag_s:.0f} ms behind with {len(self.active)} requests, so clients "
                    "see it slower than predicted"
                )

    def _tick(self) -> None:
        self._advance(self.now_s)
        if self.timer:
            self.timer.cancel()
        wait_s = (self.simulator.next_event_us() / 1e6 - self.now_s) / self.time_scale
        self.timer = asyncio.get_running_loop().call_later(wait_s, self._tick) if wait_s < math.inf else None

    def _advance(self, until_s: float) -> None:
        simulator, log = self.simulator, self.simulator.log
        first_s = simulator.next_event_us() / 1e6
        if not simulator.advance_to(until_s):
            return
        now_s = simulator.now_us / 1e6
        for slot, generation in list(self.active.items()):
            if (new := simulator.tokens_of(generation.state) - generation.tokens) <= 0:
                continue
            if not generation.tokens:
                generation.first_token_s = generation.last_token_s = log.first_token_us[slot] / 1e6
            gap_s, generation.last_token_s = now_s - generation.last_token_s, now_s
            generation.tokens += new
            generation.due_s = min(generation.due_s, max(first_s, generation.first_token_s))
            generation.changed.set()
            if generation.is_finished:
                generation.last_token_s, generation.queued_s = (
                    log.finished_us[slot] / 1e6,
                    log.queued_us[slot] / 1e6,
                )
                generation.cached_tokens, generation.preemptions = (
                    log.cached_tokens[slot],
                    log.preemptions[slot],
                )
                self._release(generation)
            self.on_tokens(generation, new, gap_s)

    def _release(self, generation: Generation) -> None:
        del self.active[generation.state.index]
        self.free_slots.append(generation.state.index)
