"""The event loop: clients send requests, routers place them, and replicas step."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tensor_cast.serving.core.heap import Heap
from tensor_cast.serving.core.kv_cache import Blocks
from tensor_cast.serving.core.replicas import EngineInstance, ReplicaGroup
from tensor_cast.serving.core.run_log import RunLog
from tensor_cast.serving.core.scheduler import Batch, RankScheduler, RequestState

if TYPE_CHECKING:
    from tensor_cast.serving.core.config import PoolConfig
    from tensor_cast.serving.workload import Workload

IS_COMPILED = not __file__.endswith(".py")
MOST_SAMPLES = 200


class Arrivals:
    """A workload that is being sent, in the order of its arrival times."""

    def __init__(self, workload: "Workload", first_index: int) -> None:
        self.order = workload.arrival_s.argsort(kind="stable").data
        self.arrival_s = workload.arrival_s.data
        self.input_len, self.prompt_len = workload.input_len.data, workload.prompt_len.data
        self.output_len = workload.output_len.data
        self.hash_ids, self.hash_starts = workload.hash_ids.data, workload.hash_starts.data
        self.hash_block_tokens = workload.hash_block_tokens
        self.first_index, self.num_sent = first_index, 0


class Simulator:
    """One pool, or a prefill pool and a decode pool.

    With `clients`, each sends its next request when its last one finishes; without, requests come on time.
    `on_progress` is called now and then with the number of requests that are settled.
    """

    def __init__(
        self,
        pools: Sequence["PoolConfig"],
        clients: int,
        max_model_len: int,
        on_progress: Callable[[int], None],
        is_sampled: bool = False,
    ) -> None:
        # A router that only counted would send each arrival where the last request finished, and in time
        # requests of equal length would reach a replica in waves.
        waiting_weight = int(not clients and len(pools) == 1)
        self.pools = [ReplicaGroup(config, waiting_weight) for config in pools]
        self.entry, self.last = self.pools[0], self.pools[len(pools) - 1]
        self.cached_share = pools[0].scheduler.cached_share
        self.tokens_per_step = pools[len(pools) - 1].scheduler.tokens_per_step
        self.is_closed, self.idle_clients = clients > 0, clients
        self.max_model_len, self.on_progress = max_model_len, on_progress
        self.log = RunLog()
        self.unsent: deque[Arrivals] = deque()
        self.requests: list[RequestState | None] = []
        """By index, while they are on their way to a scheduler."""
        self.no_hash_ids: list[int] = []
        self.events = Heap()
        """A request's index, as it reaches a scheduler; or -1 less the number of a replica to wake."""
        self.now_us = self.output_tokens = 0.0
        self.next_arrival_us = self.next_sample_us = float("inf")
        self.num_events = self.num_settled = self.num_steps = 0
        self.samples: list[tuple[float, int, int, float]] = []
        """At even times: the time, the requests that wait and that run, and the KV pool's share in use."""
        self.sample_every_us = 1e3
        if is_sampled:
            self.next_sample_us = 0.0

    def submit(self, workload: "Workload") -> None:
        """Its requests must not arrive before those submitted earlier."""
        count = len(workload.arrival_s)
        if count:
            self.unsent.append(Arrivals(workload, len(self.requests)))
            self.requests += [None] * count
            self.log.extend(count)
            self._send_what_is_due()

    def advance_to(self, time_s: float) -> float:
        """Returns the output tokens that were made on the way."""
        until_us, tokens_before, handled = time_s * 1e6, self.output_tokens, 0
        while True:
            is_arrival = not self.events.size or self.next_arrival_us <= self.events.keys[0]
            time_us = self.next_arrival_us if is_arrival else self.events.keys[0]
            if time_us > until_us or (is_arrival and not (self.unsent and not self.is_closed)):
                return self.output_tokens - tokens_before
            while self.next_sample_us < time_us:
                self._sample()
            self.now_us = time_us
            if is_arrival:
                self._send_what_is_due()
            else:
                self._handle(self.events.pop())
            handled += 1
            if not handled & 0xFFFF:
                self.on_progress(self.num_settled)

    def run(self) -> RunLog:
        self.advance_to(float("inf"))
        if self.num_settled != len(self.requests):
            raise RuntimeError(f"the run stalled after {self.num_settled} of {len(self.requests)} requests")
        return self.log

    def num_waiting(self) -> int:
        count = 0
        for pool in self.pools:
            for rank in pool.ranks:
                count += rank.num_waiting
        return count

    def _send_what_is_due(self) -> None:
        self.next_arrival_us = float("inf")
        while self.unsent and (self.idle_clients or not self.is_closed):
            arrivals = self.unsent[0]
            row = arrivals.order[arrivals.num_sent]
            if not self.is_closed and arrivals.arrival_s[row] * 1e6 > self.now_us:
                self.next_arrival_us = arrivals.arrival_s[row] * 1e6
                return
            self._send(arrivals, row)
            arrivals.num_sent += 1
            if arrivals.num_sent == len(arrivals.order):
                self.unsent.popleft()

    def _send(self, arrivals: Arrivals, row: int) -> None:
        index, prompt_len = arrivals.first_index + row, arrivals.prompt_len[row]
        start, hash_ids = arrivals.hash_starts[row], self.no_hash_ids
        end = min(arrivals.hash_starts[row + 1], start + prompt_len // arrivals.hash_block_tokens)
        if end > start:  # a last block that is not full cannot be shared
            hash_ids = [arrivals.hash_ids[place] for place in range(start, end)]
        resident_tokens = int(prompt_len * self.cached_share)
        blocks = Blocks(hash_ids, arrivals.hash_block_tokens, resident_tokens)
        request = RequestState(index, prompt_len, arrivals.output_len[row], blocks)
        self.log.sent_us[index] = self.now_us
        first, last = self.entry.ranks[0], self.last.ranks[0]
        is_too_long = prompt_len + request.output_len > self.max_model_len
        if is_too_long or not first.can_ever_hold(request) or not last.can_ever_hold(request):
            self.log.replica[index] = -1
            self.num_settled += 1
            return
        self.idle_clients -= self.is_closed
        self._route(self.entry, request, self.now_us + self.entry.prompt_token_us * arrivals.input_len[row])

    def _route(self, pool: ReplicaGroup, request: RequestState, time_us: float) -> None:
        pool.route(request)
        self.requests[request.index] = request
        self.num_events += 1
        if pool is self.entry:  # a short prompt is tokenised sooner, but does not overtake
            time_us = pool.last_arrival_us[request.rank] = max(time_us, pool.last_arrival_us[request.rank])
        self.events.push(time_us + pool.request_us, self.num_events, request.index)

    def _handle(self, event: int) -> None:
        if event < 0:
            number, entry_replicas = -1 - event, len(self.entry.instances)
            pool = self.entry if number < entry_replicas else self.last
            self._step(pool, pool.instances[number if pool is self.entry else number - entry_replicas])
            return
        request = self.requests[event]
        assert request is not None
        self.requests[event] = None
        pool = self.last if request.has_remote_kv else self.entry
        rank = pool.ranks[request.rank]
        rank.add_request(request)
        instance = pool.instances[request.rank % len(pool.instances)]
        if not instance.is_awake:
            self._wake_at(self.now_us, pool, instance)

    def _wake_at(self, time_us: float, pool: ReplicaGroup, instance: EngineInstance) -> None:
        """Last of all that happens at that moment, so that a step sees every request that has arrived."""
        instance.is_awake = True
        number = instance.index if pool is self.entry else len(self.entry.instances) + instance.index
        self.events.push(time_us, 2**62 + number, -1 - number)

    def _step(self, pool: ReplicaGroup, instance: EngineInstance) -> None:
        ranks = len(instance.ranks)
        self.num_steps += ranks
        while instance.in_flight and instance.end_us[instance.oldest] <= self.now_us:
            for position in range(ranks):
                batch = instance.batches[instance.oldest * ranks + position]
                self._deliver(pool, instance.ranks[position], batch, instance.index)
            instance.oldest = (instance.oldest + 1) % instance.depth
            instance.in_flight -= 1
        while instance.in_flight < instance.depth and instance.launch(self.now_us):
            pass
        instance.is_awake = False
        if instance.in_flight:
            self._wake_at(instance.end_us[instance.oldest], pool, instance)

    def _deliver(self, pool: ReplicaGroup, rank: RankScheduler, batch: Batch, replica: int) -> None:
        """The tokens of a step that has ended."""
        cohort, decodes = batch.cohort, batch.num_decodes - batch.num_received
        if decodes > 0:
            joined = min(cohort.joined, decodes)
            if joined:
                self.log.add_gaps(self.now_us - cohort.joined_us / cohort.joined, joined)
            self.log.add_gaps(self.now_us - cohort.last_token_us, decodes - joined)
            cohort.last_token_us, cohort.joined_us, cohort.joined = self.now_us, 0.0, 0
            self.output_tokens += decodes * self.tokens_per_step
        if batch.starting:
            for request in batch.starting:
                self._start(pool, request, batch)
            batch.starting.clear()
        if batch.finishing:
            for request in batch.finishing:
                rank.finish(request)
                pool.loads[request.rank] -= 1
                if pool is self.last:
                    self._finish(request, replica)
                else:
                    self._hand_over(request)
            batch.finishing.clear()

    def _start(self, pool: ReplicaGroup, request: RequestState, batch: Batch) -> None:
        if request.first_token_us < 0:
            request.first_token_us = self.log.first_token_us[request.index] = self.now_us
            pool.running += 1
            pool.loads[request.rank] -= pool.waiting_weight
            pool.peak_running = max(pool.peak_running, pool.running)
        else:
            self.log.add_gaps(self.now_us - request.last_token_us, 1)
        self.output_tokens += 1
        if request.output_len > 1:
            batch.cohort.joined += 1
            batch.cohort.joined_us += self.now_us

    def _finish(self, request: RequestState, replica: int) -> None:
        index = request.index
        self.log.finished_us[index], self.log.replica[index] = self.now_us, replica
        self.log.cached_tokens[index] = request.num_cached_tokens
        self.log.preemptions[index] = request.num_preemptions
        self.last.running -= 1
        self.num_settled += 1
        if self.is_closed:
            self.idle_clients += 1
            self._send_what_is_due()

    def _hand_over(self, request: RequestState) -> None:
        """A rank's link sends one cache at a time."""
        pool = self.entry
        assert pool.transfer_us is not None
        transfer_us = pool.transfer_us(request.prompt_len)
        pool.link_busy_us += transfer_us
        pool.link_free_us[request.rank] = max(pool.link_free_us[request.rank], self.now_us) + transfer_us
        request.has_remote_kv, request.num_output_tokens = True, 0
        self._route(self.last, request, pool.link_free_us[request.rank])

    def _sample(self) -> None:
        """Evenly spaced over a run whose length is not yet known: when they are too many, half go."""
        running, used_share = 0, 0.0
        for pool in self.pools:
            used_share = 0.0
            for rank in pool.ranks:
                rank.catch_up()
                running += len(rank.running)
                used_share += 1 - rank.cache.free_bytes / max(1.0, rank.cache.capacity_bytes)
        self.samples.append(
            (self.next_sample_us, self.num_waiting(), running, used_share / len(self.last.ranks))
        )
        if len(self.samples) > MOST_SAMPLES:
            self.samples = self.samples[::2]
            self.sample_every_us *= 2
        self.next_sample_us += self.sample_every_us
