"""The event loop: clients send requests, routers place them, and replicas step."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tensor_cast.serving.core.arrivals import Arrivals, Session
from tensor_cast.serving.core.heap import Heap
from tensor_cast.serving.core.replicas import EngineInstance, ReplicaGroup
from tensor_cast.serving.core.request_state import RequestState
from tensor_cast.serving.core.run_log import RunLog
from tensor_cast.serving.core.scheduler import Batch, RankScheduler

if TYPE_CHECKING:
    from tensor_cast.serving.core.config import PoolConfig
    from tensor_cast.workload.requests import Workload

IS_COMPILED = not __file__.endswith(".py")
MOST_SAMPLES = 200
MOST_STEPS_IN_A_ROW = 64  # so that progress is still reported, and Ctrl-C noticed
# An event is one of these, plus four times the index of a request or the number of a replica.
ARRIVES, STEPS, IS_SENT, IS_LOADED = 0, 1, 2, 3
CLIENT_JOINS = -1
AFTER_ALL_EVENTS = 2**62
NEVER = float("inf")


class Simulator:
    """One pool, or a prefill pool and a decode pool.

    With `clients`, who join evenly over `ramp_s`, each begins its next session when its last one has ended.
    Without, sessions begin on time.
    `on_progress` is called now and then with the number of requests that are settled.
    """

    def __init__(
        self,
        pools: Sequence["PoolConfig"],
        clients: int,
        max_model_len: int,
        on_progress: Callable[[int], None],
        is_sampled: bool = False,
        ramp_s: float = 0,
        max_input_len: int = 2**40,
    ) -> None:
        # A router that only counted would send each arrival where the last request finished, and in time
        # requests of equal length would reach a replica in waves.
        waiting_weight = int(not clients and len(pools) == 1)
        self.pools = [ReplicaGroup(config, waiting_weight) for config in pools]
        self.entry, self.last = self.pools[0], self.pools[len(pools) - 1]
        self.cached_share = pools[0].scheduler.cached_share
        self.tokens_per_step = pools[len(pools) - 1].scheduler.tokens_per_step
        self.is_closed, self.idle_clients = clients > 0, 0 if ramp_s else clients
        self.max_model_len, self.on_progress = max_model_len, on_progress
        self.max_input_len = max_input_len
        self.log = RunLog()
        self.unsent: list[Arrivals] = []
        self.requests: list[RequestState | None] = []
        """By index, while they are on their way to a scheduler."""
        self.events = Heap()
        self.stops_when_sent = False
        self.now_us = self.until_us = self.output_tokens = 0.0
        self.next_arrival_us = self.next_sample_us = NEVER
        self.num_events = self.num_settled = self.num_steps = 0
        self.samples: list[tuple[float, int, int, float]] = []
        """At even times: the time, the requests that wait and that run, and the KV pool's share in use."""
        self.sample_every_us = 1e3
        if is_sampled:
            self.next_sample_us = 0.0
        for client in range(clients if ramp_s else 0):
            self._at(ramp_s * 1e6 * client / clients, CLIENT_JOINS)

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
        self.until_us, tokens_before, handled = time_s * 1e6, self.output_tokens, 0
        while not self.stops_when_sent or self.unsent:
            is_arrival = not self.events.size or self.next_arrival_us <= self.events.keys[0]
            time_us = self.next_arrival_us if is_arrival else self.events.keys[0]
            if time_us > self.until_us or (is_arrival and not (self.unsent and not self.is_closed)):
                break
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
        return self.output_tokens - tokens_before

    def advance_until_sent(self) -> None:
        """Stops as the last session begins, so that no client is idle before more are submitted."""
        self.stops_when_sent = True
        self.advance_to(NEVER)
        self.stops_when_sent = False

    def run(self) -> RunLog:
        self.advance_to(NEVER)
        if self.num_settled != len(self.requests):
            raise RuntimeError(f"the run stalled after {self.num_settled} of {len(self.requests)} requests")
        return self.log

    def make_room(self, count: int) -> None:
        """For so many requests at once that `send_now` sends, to one pool."""
        self.requests += [None] * count
        self.log.extend(count)

    def send_now(self, workload: "Workload", index: int, time_s: float) -> RequestState | None:
        """One request, in the place of one that has ended. None if it is refused."""
        self.now_us = max(self.now_us, time_s * 1e6)
        self.log.first_token_us[index] = self.log.finished_us[index] = -1
        arrivals = Arrivals(workload, index)
        request = self._request(arrivals, 0)
        return request if self._send(arrivals, request) else None

    def tokens_of(self, request: RequestState) -> int:
        """Its output that has been delivered, as far as its latest admission shows."""
        if self.log.finished_us[request.index] >= 0:
            return request.output_len
        if request.first_token_us < 0 or request.last_cohort is None:
            return 0
        computed = request.computed_at_step_zero + request.last_cohort.ended_step * self.tokens_per_step
        return max(1, min(int(computed + 1e-6) - request.prompt_len + 1, request.output_len - 1))

    def abort(self, request: RequestState) -> None:
        request.is_aborted = True
        pool = self.entry
        rank = pool.ranks[request.rank]
        if self.requests[request.index] is request:
            self.requests[request.index] = None
        else:
            rank.abort(request)
            instance = pool.instances[request.rank % len(pool.instances)]
            if rank.num_waiting and not instance.is_awake:
                self._wake_at(self.now_us, pool, instance, STEPS)
        pool.router.loads[request.rank] -= 1 + pool.router.waiting_weight * (request.first_token_us < 0)
        pool.running -= request.first_token_us >= 0

    def next_event_us(self) -> float:
        return self.events.keys[0] if self.events.size else NEVER

    def num_waiting(self) -> int:
        count = 0
        for pool in self.pools:
            for rank in pool.ranks:
                count += rank.num_waiting
        return count

    def _send_what_is_due(self) -> None:
        self.next_arrival_us = NEVER
        while self.unsent and (self.idle_clients or not self.is_closed):
            arrivals = self.unsent[0]
            row = arrivals.order[arrivals.num_sent]
            if not self.is_closed and arrivals.arrival_s[row] * 1e6 > self.now_us:
                self.next_arrival_us = arrivals.arrival_s[row] * 1e6
                return
            request = self._request(arrivals, row)
            if arrivals.has_turns:
                request.session = Session(arrivals, self.now_us - arrivals.arrival_s[row] * 1e6)
            self.idle_clients -= self._send(arrivals, request) and self.is_closed
            arrivals.num_sent += 1
            if arrivals.num_sent == len(arrivals.order):
                self.unsent.pop(0)

    def _request(self, arrivals: Arrivals, row: int) -> RequestState:
        request = RequestState(arrivals.blocks(row, self.cached_share))
        request.index = arrivals.first_index + row
        request.prompt_len, request.output_len = arrivals.prompt_len[row], arrivals.output_len[row]
        request.has_remote_kv = self.entry.receives_kv
        return request

    def _send(self, arrivals: Arrivals, request: RequestState) -> bool:
        """False if it is refused."""
        row = request.index - arrivals.first_index
        first, last = self.entry.ranks[0], self.last.ranks[0]
        is_too_long = request.prompt_len + request.output_len > self.max_model_len
        is_too_long = is_too_long or request.prompt_len > self.max_input_len
        if is_too_long or not first.can_ever_hold(request) or not last.can_ever_hold(request):
            self._refuse(arrivals, row)
            return False
        self.log.sent_us[request.index] = self.now_us
        self._route(self.entry, request, self.now_us + self.entry.prompt_token_us * arrivals.input_len[row])
        request.home = request.rank
        return True

    def _refuse(self, arrivals: Arrivals, row: int) -> None:
        """With the turns that would have followed it."""
        rows = [row]
        while rows:
            row = rows.pop()
            self.log.sent_us[arrivals.first_index + row] = self.now_us
            self.log.replica[arrivals.first_index + row] = -1
            self.num_settled += 1
            child = arrivals.first_child[row] if arrivals.has_turns else -1
            while child >= 0:
                rows.append(child)
                child = arrivals.next_sibling[child]

    def _route(self, pool: ReplicaGroup, request: RequestState, time_us: float) -> None:
        pool.router.route(request)
        self.requests[request.index] = request
        if pool is self.entry:  # a short prompt is tokenised sooner, but does not overtake
            time_us = max(time_us, pool.last_arrival_us[request.rank]) + pool.images_us
            pool.last_arrival_us[request.rank] = time_us
        request.arrived_us = time_us + pool.request_us
        self._at(request.arrived_us, 4 * request.index + ARRIVES)

    def _at(self, time_us: float, event: int) -> None:
        self.num_events += 1
        self.events.push(time_us, self.num_events, event)

    def _handle(self, event: int) -> None:
        kind, number = event & 3, event >> 2
        if event == CLIENT_JOINS:
            self._free_client()
        elif kind in (STEPS, IS_LOADED):
            entry_replicas = len(self.entry.instances)
            pool = self.entry if number < entry_replicas else self.last
            instance = pool.instances[number if pool is self.entry else number - entry_replicas]
            if kind == STEPS or not instance.is_awake:
                self._run_steps(pool, instance)
        else:
            request = self.requests[number]
            if request is None or request.arrived_us > self.now_us:  # the event is an aborted one's
                return
            self.requests[number] = None
            if kind == ARRIVES:
                self._arrive(request)
            elif request.session is not None and not self._send(request.session.arrivals, request):
                self._close_turn(request.session)

    def _arrive(self, request: RequestState) -> None:
        pool = self.last if request.has_remote_kv else self.entry
        rank = pool.ranks[request.rank]
        rank.add_request(request)
        instance = pool.instances[request.rank % len(pool.instances)]
        if not instance.is_awake:
            self._wake_at(self.now_us, pool, instance, STEPS)

    def _wake_at(self, time_us: float, pool: ReplicaGroup, instance: EngineInstance, kind: int) -> None:
        """Last of all that happens at that moment, so that a step sees every request that has arrived."""
        instance.is_awake = kind == STEPS  # while blocks load, a request may still wake it sooner
        number = instance.index if pool is self.entry else len(self.entry.instances) + instance.index
        self.events.push(time_us, AFTER_ALL_EVENTS + number, 4 * number + kind)

    def _run_steps(self, pool: ReplicaGroup, instance: EngineInstance) -> None:
        """A replica goes on from step to step without an event for each, while nothing comes between them."""
        self._step(pool, instance)
        for _ in range(MOST_STEPS_IN_A_ROW):
            if not (instance.in_flight and self._is_next(instance.end_us[instance.oldest])):
                break
            self.now_us = instance.end_us[instance.oldest]
            self._step(pool, instance)
        instance.is_awake = False
        if instance.in_flight:
            self._wake_at(instance.end_us[instance.oldest], pool, instance, STEPS)
        elif loaded_us := instance.next_loaded_us():
            self._wake_at(loaded_us, pool, instance, IS_LOADED)

    def _step(self, pool: ReplicaGroup, instance: EngineInstance) -> None:
        ranks = len(instance.ranks)
        self.num_steps += ranks
        while instance.in_flight and instance.end_us[instance.oldest] <= self.now_us:
            for position in range(ranks):
                batch = instance.batches[instance.oldest * ranks + position]
                if batch.is_skipped:
                    continue
                self._deliver(pool, instance.ranks[position], batch, instance.index)
                if pool.router.is_polling:
                    pool.router.poll(position * len(pool.instances) + instance.index, batch)
            instance.oldest = instance.oldest + 1 if instance.oldest + 1 < instance.depth else 0
            instance.in_flight -= 1
        while instance.in_flight < instance.depth and instance.launch(self.now_us):
            pass

    def _is_next(self, time_us: float) -> bool:
        """Whether nothing else happens, and nobody looks, until after this time."""
        if self.stops_when_sent and not self.unsent:
            return False
        return time_us < min(self.until_us, self.next_arrival_us, self.next_sample_us, self.next_event_us())

    def _deliver(self, pool: ReplicaGroup, rank: RankScheduler, batch: Batch, replica: int) -> None:
        """The tokens of a step that has ended."""
        cohort, decodes = batch.cohort, batch.num_decodes - batch.num_received
        cohort.ended_step = batch.step
        if decodes > 0:
            joined = min(cohort.joined, decodes)
            if joined:
                self.log.add_gaps(self.now_us - cohort.joined_us / cohort.joined, joined)
            self.log.add_gaps(self.now_us - cohort.last_token_us, decodes - joined)
            cohort.last_token_us, cohort.joined_us, cohort.joined = self.now_us, 0.0, 0
            self.output_tokens += decodes * self.tokens_per_step
        while batch.starting.count:
            request = batch.starting.pop_first()
            if not request.is_aborted:
                self._start(pool, request, batch)
        while batch.finishing.count:
            request = batch.finishing.pop_first()
            if request.is_aborted:
                continue
            rank.finish(request)
            pool.router.loads[request.rank] -= 1
            if pool is self.last:
                self._finish(request, replica)
            else:
                self._hand_over(request)

    def _start(self, pool: ReplicaGroup, request: RequestState, batch: Batch) -> None:
        if request.first_token_us < 0:
            request.first_token_us = self.log.first_token_us[request.index] = self.now_us
            pool.running += 1
            pool.router.loads[request.rank] -= pool.router.waiting_weight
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
        self.log.host_tokens[index] = request.num_host_tokens
        self.log.disk_tokens[index] = request.num_disk_tokens
        self.log.preemptions[index], self.log.queued_us[index] = request.num_preemptions, request.queued_us
        self.last.running -= 1
        self.num_settled += 1
        if request.session is not None:
            self._follow(request, request.session)
            self._close_turn(request.session)
        elif self.is_closed:
            self._free_client()

    def _follow(self, parent: RequestState, session: Session) -> None:
        """A turn is sent after its pause, and not before its own time."""
        arrivals = session.arrivals
        row = arrivals.first_child[parent.index - arrivals.first_index]
        while row >= 0:
            request = self._request(arrivals, row)
            request.session, request.home = session, parent.home
            self.requests[request.index] = request
            session.open_turns += 1
            due_us = arrivals.arrival_s[row] * 1e6 + session.delay_us
            self._at(max(due_us, self.now_us + arrivals.think_s[row] * 1e6), 4 * request.index + IS_SENT)
            row = arrivals.next_sibling[row]

    def _close_turn(self, session: Session) -> None:
        session.open_turns -= 1
        if self.is_closed and not session.open_turns:
            self._free_client()

    def _free_client(self) -> None:
        self.idle_clients += 1
        self._send_what_is_due()

    def _hand_over(self, request: RequestState) -> None:
        """A rank's link sends one cache at a time."""
        pool = self.entry
        transfer_us = pool.transfer_time_us(request.prompt_len)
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
