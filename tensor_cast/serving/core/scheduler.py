"""One attention rank's scheduler: continuous batching, chunked prefill and pre-emption.

Decoding requests are not visited step by step. Those that share their steps form a cohort with one counter,
and a calendar says at which count a request next needs a block, or takes its last step. While every running
request has room to its end and nothing cached could be evicted, even the blocks are put off, since nothing
depends on them.
"""

from array import array
from typing import TYPE_CHECKING

from tensor_cast.serving.core.kv_cache import KVCache
from tensor_cast.serving.core.request_state import Cohort, RequestQueue, RequestState

if TYPE_CHECKING:
    from tensor_cast.serving.core.config import SchedulerConfig

# SGLang's reserve for running requests falls to this share of its ratio, over so many decode steps.
LEAST_RESERVE, RESERVE_DECAY_STEPS = 0.14, 600


class Batch:
    """One rank's part of a step."""

    def __init__(self) -> None:
        self.cohort = Cohort()
        self.num_decodes = self.num_prompt_tokens = self.num_admitted = self.num_received = 0
        self.decode_context = 0.0
        """Summed over the decodes."""
        self.num_waiting = self.step = 0
        """Those that were left out of it; and its cohort's count."""
        self.starting = RequestQueue()
        """Those that get their first token, or their first since a pre-emption."""
        self.finishing = RequestQueue()
        self.is_skipped = False
        """Its rank was idle, so all of this is left from an earlier step."""


class RankScheduler:
    def __init__(self, config: "SchedulerConfig", cache: KVCache, stages: int, prefill_only: bool) -> None:
        self.max_num_batched_tokens, self.max_num_seqs = config.max_num_batched_tokens, config.max_num_seqs
        self.enable_mixed_batch = config.enable_mixed_batch
        self.enable_chunked_prefill = config.enable_chunked_prefill
        self.max_admitted, self.prefill_only = config.max_admitted, prefill_only
        self.query_len, self.tokens_per_step = 1 + config.speculative_tokens, config.tokens_per_step
        self.reserved_output_tokens, self.reserve_ratio = config.reserved_output_tokens, config.reserve_ratio
        self.preempts_shortest_output = config.preempts_shortest_output
        self.cache, self.max_loras = cache, config.max_loras
        self.cohorts = [Cohort() for _ in range(stages)]
        self.waiting, self.running = RequestQueue(), RequestQueue()
        self.chunked: RequestState | None = None
        """The request whose prompt the last budget cut short."""
        self.loading: list[RequestState] = []
        """They run once their blocks have come."""
        self.adapter_users: dict[int, int] = {}
        self.skipped: dict[int, list[RequestState]] = {}
        """Waiting requests by their adapter, for which there is no slot."""
        self.chunks = array("q", [0] * 12)
        """Of the latest batch: rows of a count, a query length and a context."""
        self.num_waiting = self.num_chunks = self.num_decoding = self.calm_steps = 0
        self.num_deferred = self.num_preempted = 0
        self.promised_bytes = 0.0
        self.is_full = False
        """The head of the queue did not fit, and nothing has been freed since."""
        self.has_prefixes = self.has_preempted = self.was_at_max_num_seqs = self.was_out_of_blocks = False
        self.was_at_max_loras = False
        self.is_idle = False
        """It had no request at its latest step, and none has come since."""
        self.now_us = 0.0

    def can_ever_hold(self, request: RequestState) -> bool:
        return self.cache.missing_bytes(request.blocks, self._final_len(request)) <= self.cache.capacity_bytes

    def add_request(self, request: RequestState) -> None:
        if request.blocks.path and not self.has_prefixes:
            self.has_prefixes = True
            self.catch_up()
        self.waiting.append(request)
        self.num_waiting += 1
        self.is_idle = False

    def schedule(self, batch: Batch, slot: int, now_us: float) -> None:
        """Fill an empty batch. Every step of a pipeline has the next slot, whose cohort decodes in it."""
        batch.cohort = self.cohorts[slot]
        batch.num_decodes = batch.num_prompt_tokens = batch.num_admitted = batch.num_received = 0
        batch.decode_context = 0.0
        self.num_chunks, self.has_preempted, self.now_us = 0, False, now_us
        self.is_idle = not self.num_waiting and not self.running.count
        disk = self.cache.disk
        if disk is not None:
            disk.link.carry(now_us, disk.unwritten_tokens)
            disk.unwritten_tokens = 0
        while self._may_admit() and self._receive(batch):
            pass
        if self.enable_mixed_batch:
            self._schedule_decodes(batch)
        if self.chunked is not None or self.num_waiting or self.loading:
            self._schedule_prompts(
                batch, max(1, self.max_num_batched_tokens - batch.num_decodes * self.query_len)
            )
        if not self.enable_mixed_batch and (batch.num_received or not self.num_chunks):
            self._schedule_decodes(batch)
        batch.num_waiting, batch.step = self.num_waiting, batch.cohort.step

    def finish(self, request: RequestState) -> None:
        """Once the step that made its last token has ended."""
        if request.order:
            self._free(request, False)

    def abort(self, request: RequestState) -> None:
        """Of one that has been added."""
        if request.order:
            if request.cohort is not None:
                request.num_computed_tokens = self._computed_tokens(request)
                self._leave_cohort(request, request.cohort)
            self.chunked = None if request is self.chunked else self.chunked
            self._stop_loading(request)
            self._free(request, False)
            return
        for adapter in list(self.skipped):  # they are skipped again if they still have no slot
            self._unskip(adapter)
        if request in self.waiting.items:
            self.waiting.remove(self.waiting.first_position + self.waiting.items.index(request))
            self.num_waiting -= 1
            self.num_preempted -= request.num_preemptions > 0
            self.is_full = False

    def catch_up(self) -> None:
        """Allocate the blocks that were put off."""
        if not self.num_deferred:
            return
        for request in self.running.items:
            if request is not None and request.is_deferred and request.cohort is not None:
                held = self._computed_tokens(request)
                self._allocate(request, held)
                self._plan_next_block(request, request.cohort, self.cache.whole_blocks(held))

    def _schedule_decodes(self, batch: Batch) -> None:
        cohort = batch.cohort
        if not cohort.count:
            return
        while cohort.calendar.size and cohort.calendar.keys[0] <= cohort.step:
            request = self.running.at(cohort.calendar.pop())
            if request is None or request.cohort is None:  # it was pre-empted, or has had its last visit
                continue
            computed = self._computed_tokens(request)
            if not self._allocate(request, min(computed + self.query_len, self._final_len(request))):
                continue
            if cohort.step < request.last_step:
                self._plan_next_visit(request, cohort, self.cache.whole_blocks(computed + self.query_len))
            else:
                self._leave_cohort(request, cohort)
                request.num_output_tokens = request.output_len
                request.num_computed_tokens = min(
                    computed + self.query_len, request.prompt_len + request.output_len - 1
                )
                batch.num_decodes += 1
                batch.decode_context += computed
                batch.finishing.append(request)
        batch.num_decodes += cohort.count
        batch.decode_context += (
            cohort.computed_at_step_zero + cohort.count * cohort.step * self.tokens_per_step
        )
        cohort.step += 1
        self.calm_steps += 1

    def _schedule_prompts(self, batch: Batch, budget: int) -> None:
        request = self.chunked
        if request is not None:
            self._schedule_chunk(batch, request, budget)
        while self.loading and batch.num_prompt_tokens < budget and self._schedule_loaded(batch, budget):
            pass
        while (
            batch.num_prompt_tokens < budget and batch.num_admitted < self.max_admitted and self._may_admit()
        ):
            request = self.waiting.first()
            if request.has_remote_kv:
                return
            total = request.prompt_len + request.num_output_tokens
            found = self.cache.match(request.blocks)
            hit = max(self.cache.usable(found, total), request.blocks.assumed_hit_tokens)
            room = self._room(total - hit, budget - batch.num_prompt_tokens)
            if not room or not self._admit(request, found, total):
                return
            request.num_computed_tokens = hit
            batch.num_admitted += 1
            if not request.num_preemptions:  # what is found and not used is the end, which lies lowest
                request.num_cached_tokens = hit
                request.num_disk_tokens = max(0, self.cache.disk_tokens - found + hit)
                loaded = max(0, self.cache.host_tokens + self.cache.disk_tokens - found + hit)
                request.num_host_tokens = loaded - request.num_disk_tokens
            if not self._start_loading(request):
                self._schedule_chunk(batch, request, room)

    def _room(self, tokens: int, budget: int) -> int:
        """For a prompt of so many tokens. An engine that does not chunk them runs it whole, or later."""
        if self.enable_chunked_prefill or tokens > self.max_num_batched_tokens:
            return budget
        return 0 if tokens > budget and self.num_chunks else tokens

    def _start_loading(self, request: RequestState) -> bool:
        """What comes from storage also crosses the host's link, as it arrives."""
        cache = self.cache
        if cache.host is None or not cache.host_tokens + cache.disk_tokens:
            return False
        request.loaded_us = cache.host.link.carry(self.now_us, cache.host_tokens + cache.disk_tokens)
        if cache.disk is not None:
            request.loaded_us = max(request.loaded_us, cache.disk.link.carry(self.now_us, cache.disk_tokens))
        self.loading.append(request)
        return True

    def _stop_loading(self, request: RequestState) -> None:
        if request.loaded_us:
            self.loading.remove(request)
            request.loaded_us = 0.0

    def _schedule_loaded(self, batch: Batch, budget: int) -> bool:
        for request in self.loading:
            if request.loaded_us <= self.now_us:
                tokens = request.prompt_len + request.num_output_tokens - request.num_computed_tokens
                room = self._room(tokens, budget - batch.num_prompt_tokens)
                if room:
                    self._schedule_chunk(batch, request, room)
                return room > 0
        return False

    def _schedule_chunk(self, batch: Batch, request: RequestState, budget: int) -> None:
        context = request.num_computed_tokens
        remaining = request.prompt_len + request.num_output_tokens - context
        tokens = min(remaining, budget)
        if not self._allocate(request, context + tokens):
            return
        self._stop_loading(request)
        request.num_computed_tokens += tokens
        self.cache.publish(request.blocks, request.num_computed_tokens)
        self._add_chunk(tokens, context)
        batch.num_prompt_tokens += tokens
        self.chunked = request if tokens < remaining else None
        if tokens < remaining:
            return
        request.num_output_tokens += 1
        if not self.prefill_only:
            batch.starting.append(request)
        if self.prefill_only or request.num_output_tokens >= request.output_len:
            batch.finishing.append(request)
        else:
            steps = self._decode_steps(request.output_len - request.num_output_tokens)
            self._join_cohort(request, batch.cohort, request.num_computed_tokens, steps)

    def _receive(self, batch: Batch) -> bool:
        """Admit a request whose cache has come from a prefill pool. Its first token takes a decode step."""
        request = self.waiting.first()
        if not request.has_remote_kv or not self._admit(
            request, self.cache.match(request.blocks), request.prompt_len
        ):
            return False
        request.has_remote_kv = False
        self._allocate(request, request.prompt_len)
        self.cache.publish(request.blocks, request.prompt_len)
        steps = 1 + self._decode_steps(request.output_len - 1)
        self._join_cohort(request, batch.cohort, max(0.0, request.prompt_len - self.tokens_per_step), steps)
        batch.starting.append(request)
        batch.num_received += 1
        return True

    def _may_admit(self) -> bool:
        if not self.num_waiting or self.is_full or self.has_preempted:
            return False
        if self.running.count >= self.max_num_seqs:
            self.was_at_max_num_seqs = True
            return False
        return not self.max_loras or self._skip_unseated()

    def _skip_unseated(self) -> bool:
        """Others pass a request whose adapter has no slot, as in vLLM. False if no other waits."""
        while self.waiting.count:
            request = self.waiting.first()
            if len(self.adapter_users) < self.max_loras or request.blocks.adapter in self.adapter_users:
                return True
            self.skipped.setdefault(request.blocks.adapter, []).append(self.waiting.pop_first())
            self.was_at_max_loras = True
        return False

    def _unskip(self, adapter: int) -> None:
        for request in reversed(self.skipped.pop(adapter)):
            self.waiting.prepend(request)

    def _count_adapter(self, adapter: int, change: int) -> None:
        users = self.adapter_users.pop(adapter, 0) + change
        if users:
            self.adapter_users[adapter] = users
        elif self.skipped:
            self._unskip(next(iter(self.skipped)))

    def _admit(self, request: RequestState, found_tokens: int, total_tokens: int) -> bool:
        """The whole prompt has to fit, with the room that the engine keeps for outputs."""
        cache, final_len = self.cache, self._final_len(request)
        shared_bytes = cache.in_use_tokens * cache.bytes_per_token
        if (
            self.running.count
            and cache.request_bytes(final_len) + self.promised_bytes > cache.free_bytes + shared_bytes
        ):
            self.catch_up()
            free_bytes = cache.free_bytes + shared_bytes
            needed = cache.request_bytes(min(final_len, total_tokens + self.reserved_output_tokens))
            if needed > free_bytes or needed + self._reserved_bytes() > free_bytes:
                self.is_full = self.was_out_of_blocks = True
                return False
        self.waiting.pop_first()
        self.num_waiting -= 1
        self.num_preempted -= request.num_preemptions > 0
        request.order = self.running.append(request)
        if not request.num_preemptions:
            request.queued_us += self.now_us - request.arrived_us
        if self.max_loras:
            self._count_adapter(request.blocks.adapter, 1)
        cache.hold(request.blocks, found_tokens)
        request.promised_bytes = cache.missing_bytes(request.blocks, final_len)
        self.promised_bytes += request.promised_bytes
        return True

    def _reserved_bytes(self) -> float:
        if not self.reserved_output_tokens:
            return 0.0
        ratio = self.reserve_ratio
        if ratio < 1:
            ratio *= max(LEAST_RESERVE, 1 - (1 - LEAST_RESERVE) * self.calm_steps / RESERVE_DECAY_STEPS)
        size = 0.0
        for request in self.running.items:
            if request is None:
                continue
            held = max(self._computed_tokens(request), request.prompt_len)
            reserved = int(ratio * min(self._final_len(request) - held, self.reserved_output_tokens))
            size += self.cache.missing_bytes(request.blocks, held + reserved)
        return size

    def _allocate(self, request: RequestState, tokens: int) -> bool:
        """Pre-empts until there is room. False if the request itself had to go."""
        size = self.cache.missing_bytes(request.blocks, tokens)
        while size > self.cache.free_bytes:
            self._preempt(self._victim())
            if not request.order:
                return False
        self.cache.allocate(request.blocks, size)
        request.promised_bytes -= size
        self.promised_bytes -= size
        return True

    def _victim(self) -> RequestState:
        victim = self.running.last()
        if self.preempts_shortest_output:
            for request in self.running.items:
                if request is None:
                    continue
                lead = self._output_tokens(request) - self._output_tokens(victim)
                if lead < 0 or (lead == 0 and request.prompt_len > victim.prompt_len):
                    victim = request
        return victim

    def _preempt(self, request: RequestState) -> None:
        cohort = request.cohort
        if cohort is not None:
            request.num_output_tokens = self._output_tokens(request)
            request.num_computed_tokens = self._computed_tokens(request)
            request.last_token_us, request.last_cohort = self.now_us, None
            self._leave_cohort(request, cohort)
        # One whose last step is in flight has no more use for its blocks.
        is_done = request is not self.chunked and cohort is None and not request.loaded_us
        self._stop_loading(request)
        self.chunked = None if request is self.chunked else self.chunked
        self._free(request, not is_done)
        self.has_preempted = self.was_out_of_blocks = True
        self.calm_steps = 0
        if not is_done:
            request.num_preemptions += 1
            self.num_preempted += 1
            self.waiting.prepend(request)
            self.num_waiting += 1

    def _free(self, request: RequestState, may_return: bool) -> None:
        self.running.remove(request.order)
        self.cache.free(request.blocks, request.num_computed_tokens, may_return)
        self.promised_bytes -= request.promised_bytes
        if self.max_loras:
            self._count_adapter(request.blocks.adapter, -1)
        request.order, self.is_full = 0, False

    def _join_cohort(self, request: RequestState, cohort: Cohort, computed: float, steps: int) -> None:
        request.cohort = request.last_cohort = cohort
        request.last_step = cohort.step + steps - 1
        request.computed_at_step_zero = computed - cohort.step * self.tokens_per_step
        cohort.computed_at_step_zero += request.computed_at_step_zero
        cohort.count += 1
        self.num_decoding += 1
        self._plan_next_visit(request, cohort, self.cache.whole_blocks(int(computed)))

    def _leave_cohort(self, request: RequestState, cohort: Cohort) -> None:
        request.cohort = None
        self.num_deferred -= request.is_deferred
        request.is_deferred = False
        cohort.count -= 1
        cohort.computed_at_step_zero -= request.computed_at_step_zero
        self.num_decoding -= 1

    def _plan_next_visit(self, request: RequestState, cohort: Cohort, held_tokens: int) -> None:
        may_evict = self.has_prefixes or self.num_preempted
        if self.promised_bytes > self.cache.free_bytes or may_evict or self.query_len > 1:
            self._plan_next_block(request, cohort, held_tokens)
            return
        self.num_deferred += 1
        request.is_deferred = True
        cohort.calendar.push(request.last_step, request.order, request.order)

    def _plan_next_block(self, request: RequestState, cohort: Cohort, held_tokens: int) -> None:
        """At the first step that outgrows its blocks, or at its last."""
        self.num_deferred -= request.is_deferred
        request.is_deferred = False
        outgrown_at = (
            held_tokens - self.query_len + 1 - request.computed_at_step_zero
        ) / self.tokens_per_step
        step = int(max(0.0, outgrown_at + 1 - 1e-7))
        cohort.calendar.push(min(step, request.last_step), request.order, request.order)

    def _add_chunk(self, tokens: int, context: int) -> None:
        row = 3 * self.num_chunks
        if row and self.chunks[row - 2] == tokens and self.chunks[row - 1] == context:
            self.chunks[row - 3] += 1
            return
        if row == len(self.chunks):
            self.chunks = array("q", bytes(self.chunks) * 2)
        self.chunks[row], self.chunks[row + 1], self.chunks[row + 2] = 1, tokens, context
        self.num_chunks += 1

    def _computed_tokens(self, request: RequestState) -> int:
        if request.cohort is None:
            return request.num_computed_tokens
        return int(request.computed_at_step_zero + request.cohort.step * self.tokens_per_step + 1e-6)

    def _output_tokens(self, request: RequestState) -> int:
        if request.cohort is None:
            return request.num_output_tokens
        return max(0, self._computed_tokens(request) - request.prompt_len + 1)

    def _decode_steps(self, tokens: int) -> int:
        return int(tokens / self.tokens_per_step + 1 - 1e-7)

    def _final_len(self, request: RequestState) -> int:
        """The last token is never fed back, but drafts take slots."""
        if self.prefill_only:
            return request.prompt_len
        return request.prompt_len + request.output_len + self.query_len - 2
