"""One attention rank's scheduler: continuous batching, chunked prefill and pre-emption.

Decoding requests are never visited step by step. They all advance with one counter, and a heap says at
which count the next one finishes.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import islice

from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.kv_pool import KvPool
from tensor_cast.step import Sequences


@dataclass(slots=True, eq=False)
class Job:
    """A request on its way through the engine."""

    index: int
    prompt_len: int
    output_len: int
    hashes: Sequence[int]
    computed: int
    """Tokens of its prefill that are done or cached."""
    prefilled_elsewhere: bool = False
    generated: float = 0
    """As of when it last began to decode, or was pre-empted."""
    cached: int = 0
    preemptions: int = 0
    final_bytes: int = 0
    context_at_step_zero: float = 0
    first_token_us: float = math.nan
    last_token_us: float = math.nan

    @property
    def prefill_len(self) -> int:
        """After a pre-emption, that includes what it had generated."""
        return self.prompt_len + int(self.generated)


class Scheduler:
    def __init__(
        self, deployment: Deployment, pool: KvPool, new_hashes: Iterator[int], *, prefill_only: bool
    ) -> None:
        self.deployment, self.engine, self.pool = deployment, deployment.engine, pool
        self.new_hashes = new_hashes
        self.prefill_only = prefill_only
        self.budget = deployment.max_num_batched_tokens * deployment.layout.pp
        self.max_running = deployment.max_num_seqs * deployment.layout.pp
        self.waiting: deque[Job] = deque()
        self.prefilling: list[Job] = []
        self.decoding: dict[Job, None] = {}
        """In the order of admission."""
        self.finishing: list[tuple[float, int, Job]] = []
        self.step = 0
        self.contexts_at_step_zero = 0.0
        self.committed_bytes = 0
        """What the running requests will hold when they finish."""
        self.blocked = False
        """The head of the queue did not fit, and nothing has been freed since."""
        self.safe_until = 0.0
        """Up to this step, the pool cannot run out."""
        self.chunks: list[Sequences] = []
        self.admitted = 0
        self.finished: list[Job] = []
        """For the caller to collect."""
        self.last_tokens: list[tuple[float, int]] = []
        """When the decoding requests had their latest token, and how many did then."""
        self.gaps: list[tuple[float, float]] = []
        """Times between tokens and their counts, for the caller to collect."""
        self._counted: tuple[object, int] = None, 0

    def can_ever_hold(self, job: Job) -> bool:
        return self._final_bytes(job) <= self.pool.capacity_bytes

    @property
    def prompt_tokens(self) -> int:
        return sum(chunk.query_len for chunk in self.chunks)

    def contexts(self, steps_ahead: float) -> float:
        """The tokens that the decoding requests hold in all."""
        grown = (self.step + steps_ahead) * self.deployment.tokens_per_step
        return self.contexts_at_step_zero + grown * len(self.decoding)

    def used_bytes(self) -> int:
        """In whole blocks, with room for the step to come."""
        pool, block = self.pool, self.pool.block_size
        grown = (self.step + 1) * self.deployment.tokens_per_step
        state = self.step, len(self.decoding), self.contexts_at_step_zero
        if state != self._counted[0]:  # a large cluster is sampled more often than its ranks change
            blocks = (int(-((-grown - job.context_at_step_zero) // block)) for job in self.decoding)
            self._counted = state, sum(map(pool.sizes.__getitem__, blocks))
        return (
            self._counted[1] + sum(pool.size(job.prefill_len) for job in self.prefilling) - pool.shared_bytes
        )

    def undisturbed_steps(self) -> float:
        """Decode steps until a request finishes or the pool may run out."""
        steps = self.finishing[0][0] - self.step
        return min(steps, max(1, self.safe_until - self.step)) if self._overcommitted() else steps

    def schedule(self, now_us: float) -> None:
        """Settle `chunks`, the prompt work of the next step."""
        self.chunks, self.admitted = [], 0
        if self.step >= self.safe_until and self._overcommitted():
            self._make_room()
        if not (self.waiting or self.prefilling):
            return
        budget = self.budget
        if self.engine.mixes_decodes:
            budget = max(1, budget - len(self.decoding) * (1 + self.deployment.speculative_tokens))
        for job in self.prefilling:
            budget -= self._add_chunk(job, budget)
        while (
            self.waiting and budget > 0 and not self.blocked and self.admitted < self.deployment.max_admitted
        ):
            job = self.waiting[0]
            if len(self.decoding) + len(self.prefilling) >= self.max_running:
                break
            found, saved_bytes = self.pool.match(job.hashes) if job.hashes else (0, 0)
            computed = job.computed
            if found:
                last_block_start = (job.prefill_len - 1) // self.pool.block_size * self.pool.block_size
                computed = max(computed, min(found * self.pool.hash_block_tokens, last_block_start))
            new = job.prefill_len - computed
            whole = not self.engine.chunks_prompts and new <= self.deployment.max_num_batched_tokens
            if (whole and new > budget and self.chunks) or not self._admit(job, saved_bytes):
                break
            self.waiting.popleft()
            job.computed = computed
            if job.prefilled_elsewhere:
                job.prefilled_elsewhere = False
                self._start_decoding(job, now_us)
            else:
                job.cached = job.cached if job.preemptions else computed
                self.prefilling.append(job)
                self.admitted += 1
                budget -= self._add_chunk(job, new if whole else budget)
            if self.pool.cached or job.hashes:
                self._evict()

    def advance(self, steps: int, step_us: float, now_us: float) -> None:
        """The scheduled step has ended, or a run of plain ones; `steps` is 0 if decodes had no part."""
        if steps and self.decoding:
            first_end_us = now_us - (steps - 1) * step_us
            self.gaps += [(first_end_us - then_us, count) for then_us, count in self.last_tokens]
            if steps > 1:
                self.gaps.append((step_us, (steps - 1) * len(self.decoding)))
            self.step += steps
            while self.finishing and self.finishing[0][0] <= self.step:
                job = heappop(self.finishing)[2]
                self._stop_decoding(job)
                self._finish(job)
            self.last_tokens = [(now_us, len(self.decoding))] if self.decoding else []
        if self.chunks:
            jobs, self.prefilling = self.prefilling, []
            for job, chunk in zip(jobs, self.chunks, strict=True):
                job.computed += chunk.query_len
                if job.computed < job.prefill_len:
                    self.prefilling.append(job)
                elif self.prefill_only:
                    self._finish(job)
                else:
                    self._start_decoding(job, now_us)

    def _add_chunk(self, job: Job, budget: int) -> int:
        tokens = min(job.prefill_len - job.computed, budget)
        self.chunks.append(Sequences(1, tokens, job.computed))
        return tokens

    def _final_bytes(self, job: Job) -> int:
        drafts = self.deployment.speculative_tokens
        return self.pool.size(job.prompt_len + (0 if self.prefill_only else job.output_len + drafts))

    def _overcommitted(self) -> bool:
        return self.committed_bytes - self.pool.shared_bytes > self.pool.capacity_bytes

    def _admit(self, job: Job, saved_bytes: int) -> bool:
        pool = self.pool
        final_bytes = self._final_bytes(job)
        room = pool.capacity_bytes + saved_bytes
        if self.committed_bytes - pool.shared_bytes + final_bytes > room:
            needed = min(final_bytes, pool.size(job.prefill_len + self.deployment.tokens_per_step))
            if not self.engine.preempts or self.used_bytes() + needed > room:
                self.blocked = True
                return False
        job.final_bytes = final_bytes
        self.committed_bytes += final_bytes
        self.safe_until = 0
        if job.hashes:
            pool.hold(job.hashes)
        return True

    def _evict(self) -> None:
        pool = self.pool
        if self.committed_bytes + len(pool.cached) * pool.hash_block_bytes > pool.capacity_bytes:
            pool.evict(
                self.used_bytes() if self.engine.preempts else self.committed_bytes - pool.shared_bytes
            )

    def _start_decoding(self, job: Job, now_us: float) -> None:
        if job.generated:
            self.gaps.append((now_us - job.last_token_us, 1))
        else:
            job.first_token_us = now_us
        context = job.prefill_len
        job.generated = int(job.generated) + 1
        if job.generated >= job.output_len:
            self._finish(job)
            return
        steps = self.deployment.decode_steps(job.output_len - job.generated + 1)
        job.context_at_step_zero = context - self.step * self.deployment.tokens_per_step
        self.contexts_at_step_zero += job.context_at_step_zero
        self.decoding[job] = None
        self.safe_until = 0
        self.last_tokens.append((now_us, 1))
        heappush(self.finishing, (self.step + steps, job.index, job))

    def _stop_decoding(self, job: Job) -> None:
        del self.decoding[job]
        self.contexts_at_step_zero -= job.context_at_step_zero

    def _finish(self, job: Job) -> None:
        self._free(job, job.prefill_len)
        self.finished.append(job)

    def _free(self, job: Job, computed: int) -> None:
        self.committed_bytes -= job.final_bytes
        self.blocked = False
        if job.hashes:
            self.pool.release(job.hashes, computed // self.pool.hash_block_tokens)

    def _make_room(self) -> None:
        pool = self.pool
        while (used_bytes := self.used_bytes()) > pool.capacity_bytes:
            self._preempt_newest()
        pool.evict(used_bytes)
        # Each request may be about to open a block, and then grows no faster than this.
        spare_tokens = (pool.capacity_bytes - used_bytes) / max(1, pool.token_bytes * len(self.decoding))
        self.safe_until = self.step + 1 + (spare_tokens - pool.block_size) // self.deployment.tokens_per_step

    def _preempt_newest(self) -> None:
        if self.prefilling:
            job = self.prefilling.pop()
            computed = job.computed
        else:
            job = next(reversed(self.decoding))
            self._stop_decoding(job)
            self.finishing = [entry for entry in self.finishing if entry[2] is not job]
            heapify(self.finishing)
            computed = int(job.context_at_step_zero + self.step * self.deployment.tokens_per_step + 1e-6)
            job.generated = computed - job.prompt_len + 1
            job.last_token_us, count = self.last_tokens.pop()
            self.last_tokens += [(job.last_token_us, count - 1)] * (count > 1)
        # Its blocks stay in the prefix cache for as long as they last, so they need names.
        unnamed = computed // self.pool.hash_block_tokens - len(job.hashes)
        names = list(islice(self.new_hashes, max(0, unnamed)))
        self.pool.hold(names)
        job.hashes = [*job.hashes, *names]
        self._free(job, computed)
        job.computed = 0
        job.preemptions += 1
        self.waiting.appendleft(job)
        self.blocked = True
