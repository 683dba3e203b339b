"""The event loop of a replay: clients, routing, and replicas whose ranks step together."""

import math
from array import array
from collections import deque
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import compress, count
from typing import Any, NamedTuple

from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.disaggregated import Transfer
from tensor_cast.serving.kv_pool import KvPool
from tensor_cast.serving.placed import Placed
from tensor_cast.serving.scheduler import Job, Scheduler
from tensor_cast.serving.step_times import StepTimes
from tensor_cast.serving.workload import Request

ROUTINGS = ("least_loaded", "round_robin", "prefix_aware")
MOST_SAMPLES = 200
# A run of decode steps is priced at its middle, so it may add only this share to the context.
RUN_GROWTH = 0.25
_LAST = 2**60


class Sample(NamedTuple):
    time_us: float
    waiting: int
    running: int
    kv_used_share: float


class Log:
    """What happened, in flat arrays by request; a request that was refused has no first token."""

    def __init__(self, requests: int) -> None:
        self.sent_us, self.first_token_us, self.finished_us = (
            array("d", [math.nan]) * requests for _ in range(3)
        )
        self.cached, self.preemptions, self.replica = (array("i", [0]) * requests for _ in range(3))
        self.gap_us, self.gap_counts = array("f"), array("f")
        self.samples: list[Sample] = []
        self.sample_every_us = 1e3


class Rank(Scheduler):
    worker: "Worker"
    position: int
    """In its pool."""
    link_free_us = 0.0


class Worker:
    """One replica. Its attention ranks wait for the busiest at every step."""

    def __init__(self, index: int, times: StepTimes, ranks: list[Rank]) -> None:
        self.index, self.times, self.ranks, self.deployment = index, times, ranks, times.deployment
        for rank in ranks:
            rank.worker = self
        self.ticket = 0
        """Tells the pending wake-up from those that were overtaken."""
        self.busy = False
        self.started_us = self.step_us = 0.0
        self.steps = self.decode_steps = 0
        """Before the run in progress, and in it."""
        self.lag_steps = self.deployment.lag_steps
        self.arriving: deque[tuple[int, Rank, Job]] = deque()
        """Requests that wait behind steps already scheduled, with the step that first sees each."""

    def accept(self, rank: Rank, job: Job, now_us: float) -> float | None:
        """Take a request in. If that cuts a run of decode steps short, say when the run now ends."""
        if not self.step_us:
            rank.waiting.append(job)
            return None
        steps = self.decode_steps
        if steps > 1:
            steps = min(steps, max(1, math.ceil((now_us - self.started_us) / self.step_us)))
        if steps:
            # A lag of 1.4 steps is 1 for a while and 2 for a while, evenly mixed by the golden ratio.
            steps += int(self.lag_steps + (self.steps + steps) // 16 * 0.618034 % 1)
        self.arriving.append((self.steps + steps, rank, job))
        if steps >= self.decode_steps:
            return None
        reprice = self.decode_steps - steps > 32
        self.decode_steps = steps
        if reprice:
            self.step_us = max(self._price(), (now_us - self.started_us) / steps)
        return max(now_us, self.started_us + steps * self.step_us)

    def begin(self, now_us: float) -> float | None:
        """Start the next step, or run of decode steps, and say how long it takes."""
        self.steps += self.decode_steps
        # No steps are scheduled ahead while decoding is paused, or when there is none to do.
        while self.arriving and (
            self.arriving[0][0] <= self.steps or not self.decode_steps or self._is_idle()
        ):
            _, rank, job = self.arriving.popleft()
            rank.waiting.append(job)
        prompts, steps = False, math.inf
        for rank in self.ranks:
            rank.schedule(now_us)
            if rank.chunks:
                prompts = True
            elif rank.decoding:
                most = 16 + rank.contexts(0) / len(rank.decoding) * RUN_GROWTH
                steps = min(steps, rank.undisturbed_steps(), most)
        self.started_us = now_us
        if prompts:
            self.decode_steps = int(self.deployment.engine.mixes_decodes)
            self.step_us = self._price()
            return self.step_us
        if steps == math.inf:
            self.decode_steps, self.step_us = 0, 0.0
            return None
        self.decode_steps = int(min(steps, self.arriving[0][0] - self.steps) if self.arriving else steps)
        self.step_us = self._price()
        return self.decode_steps * self.step_us

    def _is_idle(self) -> bool:
        return not any(rank.decoding or rank.prefilling for rank in self.ranks)

    def _price(self) -> float:
        ranks, steps = self.ranks, self.decode_steps
        rank, mean_tokens = ranks[0], 0.0
        if len(ranks) > 1:
            # Ranks with prompts are the slowest; among the rest, the one with most cache to read.
            rank = max(ranks, key=lambda rank: (rank.prompt_tokens, rank.contexts(0)))
            if rank.chunks:
                each = self.times.query_len * steps
                mean_tokens = sum(r.prompt_tokens + each * len(r.decoding) for r in ranks) / len(ranks)
        decodes = len(rank.decoding) if steps else 0
        context = rank.contexts((steps - 1) / 2) / decodes if decodes else 0
        return self.times.round_us(rank.chunks, decodes, context, rank.admitted, mean_tokens)


class Pool:
    """Replicas of one deployment behind a router."""

    def __init__(
        self, deployment: Deployment, routing: str, hash_block_tokens: int, prefill_only: bool
    ) -> None:
        new_hashes = count(-1, -1)

        def rank() -> Rank:
            pool = KvPool(deployment.memory, hash_block_tokens)
            return Rank(deployment, pool, new_hashes, prefill_only=prefill_only)

        layout, times = deployment.layout, StepTimes(deployment)
        workers = [
            Worker(index, times, [rank() for _ in range(layout.attention_dp)])
            for index in range(layout.replicas)
        ]
        self.ranks = [worker.ranks[position] for position in range(layout.attention_dp) for worker in workers]
        for position, each in enumerate(self.ranks):
            each.position = position
        self.outstanding = [0] * len(self.ranks)
        """By rank: routed there and not yet finished."""
        self.routing = routing
        self.turn = count()

    def route(self, job: Job) -> Rank:
        ranks, loads = self.ranks, self.outstanding
        if self.routing == "round_robin" or len(ranks) == 1:
            rank = ranks[next(self.turn) % len(ranks)]
        elif self.routing == "prefix_aware" and job.hashes:
            # The longest match wins, unless that would pile the requests on one rank.
            most = 1.5 * min(loads) + 4
            tolerable = (rank for rank in ranks if loads[rank.position] <= most)
            rank = max(tolerable, key=lambda rank: (rank.pool.match(job.hashes)[0], -loads[rank.position]))
        else:
            rank = ranks[loads.index(min(loads))]
        loads[rank.position] += 1
        return rank

    def occupied(self) -> list[Rank]:
        return list(compress(self.ranks, self.outstanding))


class Cluster:
    """With `clients`, each sends its next request when its last finishes; without, they come on time."""

    def __init__(
        self, placed: Placed, requests: Sequence[Request], routing: str, clients: int | None
    ) -> None:
        self.scenario, self.requests, self.clients = placed.scenario, requests, clients
        self.deployment = placed.deployment
        self.front = placed.prefill_deployment or placed.deployment
        hashed = any(request.hash_ids for request in requests)
        self.hash_block_tokens = requests[0].hash_block_tokens if hashed else 64
        self.entry = self.decode = Pool(
            self.front, routing, self.hash_block_tokens, self.front is not self.deployment
        )
        if placed.prefill_deployment:
            self.decode = Pool(self.deployment, "least_loaded", self.hash_block_tokens, prefill_only=False)
            self.transfer = Transfer(self.front, self.deployment)
        self.log = Log(len(requests))
        self.events: list[tuple[float, int, Callable[[Any, Any], None], Any, Any]] = []
        self.tickets = count()
        self.unsent = iter(sorted(range(len(requests)), key=lambda index: requests[index].arrival_s))
        self.now_us = 0.0
        self.settled = 0

    def run(self, progress: Callable[[int, int], None] | None = None) -> Log:
        log = self.log
        if self.clients:
            for _ in range(min(self.clients, len(self.requests))):
                self._send_next()
        else:
            self._arrive(None, None)
        next_sample_us, reported = 0.0, 0
        while self.events:
            time_us, _, handle, first, second = heappop(self.events)
            while next_sample_us < time_us:
                next_sample_us = self._sample(next_sample_us)
            self.now_us = time_us
            handle(first, second)
            if progress and self.settled >= reported + 256:
                progress(reported := self.settled, len(self.requests))
        if self.settled != len(self.requests):
            raise RuntimeError(f"the replay stalled after {self.settled} of {len(self.requests)} requests")
        return log

    def _at(self, time_us: float, handle: Callable[[Any, Any], None], first: Any, second: Any) -> None:
        heappush(self.events, (time_us, next(self.tickets), handle, first, second))

    def _arrive(self, index: int | None, _: None) -> None:
        if index is not None:
            self._send(index)
        if (following := next(self.unsent, None)) is not None:
            self._at(self.requests[following].arrival_s * 1e6, self._arrive, following, None)

    def _send_next(self) -> None:
        for index in self.unsent:
            if self._send(index):
                return

    def _send(self, index: int) -> bool:
        _, input_len, output_len, hash_ids, block = self.requests[index]
        prompt_len = self.front.prompt_len(input_len)
        assumed_hit = 0 if hash_ids else int(prompt_len * self.scenario.prefix_cache_hit_rate)
        job = Job(index, prompt_len, output_len, hash_ids[: prompt_len // block], assumed_hit)
        self.log.sent_us[index] = self.now_us
        too_long = prompt_len + output_len > (self.scenario.max_model_len or math.inf)
        fits = self.entry.ranks[0].can_ever_hold(job)
        if too_long or not fits or not (self.decode is self.entry or self.decode.ranks[0].can_ever_hold(job)):
            self.settled += 1
            return False
        self._at(self.now_us + self.front.front_end_us(input_len), self._enqueue, self.entry.route(job), job)
        return True

    def _enqueue(self, rank: Rank, job: Job) -> None:
        end_us = rank.worker.accept(rank, job, self.now_us)
        if end_us is not None or not rank.worker.busy:
            self._wake_at(end_us or self.now_us, rank.worker)

    def _wake_at(self, time_us: float, worker: Worker) -> None:
        worker.busy = True
        worker.ticket += 1
        # Last of all that happens at that moment, so that the step sees every request that has arrived.
        heappush(self.events, (time_us, _LAST + next(self.tickets), self._wake, worker, worker.ticket))

    def _wake(self, worker: Worker, ticket: int) -> None:
        if ticket != worker.ticket:
            return
        for rank in worker.ranks:
            rank.advance(worker.decode_steps, worker.step_us, self.now_us)
            self._collect(rank)
        duration_us = worker.begin(self.now_us)
        worker.busy = False
        if duration_us is not None:
            self._wake_at(self.now_us + duration_us, worker)
        for rank in worker.ranks:
            if rank.finished:  # handed over with no more to generate
                self._collect(rank)

    def _collect(self, rank: Rank) -> None:
        log = self.log
        for gap_us, tokens in rank.gaps:
            log.gap_us.append(gap_us)
            log.gap_counts.append(tokens)
        rank.gaps.clear()
        for job in rank.finished:
            (self.entry if rank.prefill_only else self.decode).outstanding[rank.position] -= 1
            if rank.prefill_only:
                rank.link_free_us = max(rank.link_free_us, self.now_us) + self.transfer.time_us(
                    job.prompt_len
                )
                job.hashes, job.prefilled_elsewhere = (), True
                self._at(
                    rank.link_free_us + self.deployment.timing.handover_ms * 1e3,
                    self._enqueue,
                    self.decode.route(job),
                    job,
                )
                continue
            log.first_token_us[job.index], log.finished_us[job.index] = job.first_token_us, self.now_us
            log.cached[job.index], log.preemptions[job.index] = job.cached, job.preemptions
            log.replica[job.index] = rank.worker.index
            self.settled += 1
            if self.clients:
                self._send_next()
        rank.finished.clear()

    def _sample(self, time_us: float) -> float:
        """Evenly spaced over a run whose length is not yet known: when they are too many, half go."""
        log = self.log
        decoding = self.decode.occupied()
        ranks = decoding if self.decode is self.entry else self.entry.occupied() + decoding
        running = sum(len(rank.decoding) + len(rank.prefilling) for rank in ranks)
        used_bytes = sum(rank.used_bytes() for rank in decoding)
        capacity_bytes = max(1, len(self.decode.ranks) * self.decode.ranks[0].pool.capacity_bytes)
        waiting = sum(len(rank.waiting) for rank in ranks)
        log.samples.append(Sample(time_us, waiting, running, min(1, used_bytes / capacity_bytes)))
        if len(log.samples) > MOST_SAMPLES:
            log.samples = log.samples[::2]
            log.sample_every_us *= 2
        return time_us + log.sample_every_us
