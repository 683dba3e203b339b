"""A pool of replicas behind a router. Each replica's attention ranks step together, through its stages."""

from array import array
from typing import TYPE_CHECKING

from tensor_cast.serving.core.config import STALLING_US
from tensor_cast.serving.core.kv_cache import KVCache
from tensor_cast.serving.core.router import Router
from tensor_cast.serving.core.scheduler import Batch, RankScheduler
from tensor_cast.serving.core.tiers import Link, Tier

if TYPE_CHECKING:
    from tensor_cast.serving.core.config import PoolConfig


class StepTotals:
    """Sums over a pool's steps, each by its busiest rank. Their means are its typical steps."""

    def __init__(self) -> None:
        self.prompt_steps = self.chunks = self.prompt_tokens = self.chunk_context = self.mixed_decodes = 0.0
        self.mixed_context = self.mixed_rank_tokens = 0.0
        self.decodes = self.decodes_squared = self.decode_context = 0.0
        self.busy_us = self.prompt_steps_us = 0.0
        """Of the slowest stage."""
        self.peak_tokens = 0


class EngineInstance:
    """One replica. Steps are scheduled as soon as there is room in flight, and end in order."""

    def __init__(self, config: "PoolConfig", totals: StepTotals, index: int, caches: list[KVCache]) -> None:
        self.index, self.totals, self.cost = index, totals, config.step_cost
        self.prompt_stall_share = config.prompt_stall_share
        self.stalling_us = STALLING_US / self.cost.stages  # a step stalls as long however it is split
        is_prefill_pool = config.transfer_us is not None
        self.ranks = [
            RankScheduler(config.scheduler, cache, self.cost.stages, is_prefill_pool) for cache in caches
        ]
        self.depth = self.cost.stages + config.lookahead_steps
        # A ring of the steps in flight, each with a batch for every rank.
        self.batches = [Batch() for _ in range(self.depth * config.attention_dp)]
        self.end_us = array("d", [0] * self.depth)
        self.oldest = self.in_flight = self.slot = 0
        self.newest = self.depth - 1
        self.stage_free_us = array("d", [0] * self.cost.stages)
        self.cohort_ready_us = array("d", [0] * self.cost.stages)
        self.is_awake = False

    def launch(self, now_us: float) -> bool:
        """Schedule one more step. False if there is nothing to do."""
        place, slot = self.newest + 1 if self.newest + 1 < self.depth else 0, self.slot
        busiest = self.ranks[0]
        heaviest = self.batches[place * len(self.ranks)]
        tokens, is_active = 0, False
        for position in range(len(self.ranks)):
            rank = self.ranks[position]
            batch = self.batches[place * len(self.ranks) + position]
            batch.is_skipped = rank.is_idle and position > 0  # the first is what others are compared with
            if batch.is_skipped:
                continue
            rank.schedule(batch, slot, now_us)
            tokens += batch.num_prompt_tokens + batch.num_decodes * rank.query_len
            is_active = is_active or rank.num_decoding > 0 or rank.has_preempted
            # Ranks with prompts are the slowest; among the rest, the one with most cache to read.
            lead = batch.num_prompt_tokens - heaviest.num_prompt_tokens
            if lead > 0 or (lead == 0 and batch.decode_context + batch.num_decodes > heaviest.decode_context):
                busiest, heaviest = rank, batch
        if not tokens and not is_active:
            return False
        # An empty step still takes its place in flight, while another cohort has its turn to come.
        time_us = max(now_us, self.end_us[self.newest])
        if tokens:
            self._price(busiest, heaviest, tokens / len(self.ranks))
            time_us = self._run_stages(
                max(now_us, self.cohort_ready_us[slot]) if heaviest.num_decodes else now_us,
                busiest.num_chunks > 0,
            )
            self.cohort_ready_us[slot] = time_us
        self.end_us[place], self.newest = time_us, place
        self.in_flight += 1
        self.slot = slot + 1 if slot + 1 < self.cost.stages else 0
        return True

    def next_loaded_us(self) -> float:
        """When the first request that waits for its blocks has them, or 0."""
        time_us = 0.0
        for rank in self.ranks:
            for request in rank.loading:
                time_us = min(time_us, request.loaded_us) if time_us else request.loaded_us
        return time_us

    def _price(self, rank: RankScheduler, batch: Batch, mean_rank_tokens: float) -> None:
        totals, decodes = self.totals, batch.num_decodes
        context = batch.decode_context / decodes if decodes else 0.0
        totals.decodes += decodes
        totals.decodes_squared += decodes * decodes
        totals.decode_context += batch.decode_context
        totals.peak_tokens = max(totals.peak_tokens, batch.num_prompt_tokens + decodes * rank.query_len)
        if not rank.num_chunks:
            self.cost.price_decodes(decodes, rank.query_len, context)
            return
        for row in range(0, 3 * rank.num_chunks, 3):
            totals.chunks += rank.chunks[row]
            totals.chunk_context += rank.chunks[row] * rank.chunks[row + 2]
        if decodes or rank.num_chunks > 1:
            self.cost.begin()
            for row in range(0, 3 * rank.num_chunks, 3):
                self.cost.add(0, rank.chunks[row], rank.chunks[row + 1], rank.chunks[row + 2])
            if decodes:
                self.cost.add(1, decodes, rank.query_len, context)
            self.cost.finish(batch.num_admitted, mean_rank_tokens)
        else:
            self.cost.price_prompts(
                rank.chunks[0], rank.chunks[1], rank.chunks[2], batch.num_admitted, mean_rank_tokens
            )
        totals.prompt_steps += 1
        totals.prompt_tokens += batch.num_prompt_tokens
        totals.mixed_decodes += decodes
        totals.mixed_context += batch.decode_context
        totals.mixed_rank_tokens += mean_rank_tokens

    def _run_stages(self, time_us: float, has_prompts: bool) -> float:
        slowest_us = 0.0
        for stage in range(self.cost.stages):
            stage_us = self.cost.stage_us[stage]
            if has_prompts:
                stage_us += self.prompt_stall_share * min(stage_us, self.stalling_us)
            time_us = max(time_us, self.stage_free_us[stage]) + stage_us
            self.stage_free_us[stage] = time_us
            slowest_us = max(slowest_us, stage_us)
        self.totals.busy_us += slowest_us
        self.totals.prompt_steps_us += slowest_us * has_prompts
        return time_us


class ReplicaGroup:
    """Ranks are numbered across the replicas first, so that a tie spreads requests over them."""

    def __init__(self, config: "PoolConfig", waiting_weight: int) -> None:
        self.totals = StepTotals()
        caches, width = _caches(config), config.attention_dp
        self.instances = [
            EngineInstance(config, self.totals, index, caches[index * width : (index + 1) * width])
            for index in range(config.replicas)
        ]
        self.ranks = []
        for position in range(config.attention_dp):
            for instance in self.instances:
                self.ranks.append(instance.ranks[position])
        self.router = Router(self.ranks, config.routing, config.seed, waiting_weight)
        self.last_arrival_us = array("d", [0] * len(self.ranks))
        self.link_free_us = array("d", [0] * len(self.ranks))
        self.link_busy_us = 0.0
        self.request_us, self.prompt_token_us = config.request_us, config.prompt_token_us
        self.images_us = config.images_us
        self.transfer_us, self.receives_kv = config.transfer_us, config.receives_kv
        self.last_sent_len, self.last_transfer_us = -1, 0.0
        self.running = self.peak_running = 0

    def transfer_time_us(self, prompt_len: int) -> float:
        """Prompts are often of one length, and a call into Python takes as long as several steps."""
        if prompt_len != self.last_sent_len and self.transfer_us is not None:
            self.last_sent_len, self.last_transfer_us = prompt_len, self.transfer_us(prompt_len)
        return self.last_transfer_us


def _caches(config: "PoolConfig") -> list[KVCache]:
    """Neighbours share links. Where only some of them are simulated, those get their part of the link."""
    count = config.replicas * config.attention_dp
    tiers: list[Tier | None] = [None] * count
    for capacity_tokens, us_per_token, ranks_per_link in reversed(config.tiers):
        for first in range(0, count, ranks_per_link):
            members = range(first, min(count, first + ranks_per_link))
            link = Link(us_per_token * ranks_per_link / len(members))
            for rank in members:
                tiers[rank] = Tier(capacity_tokens, link, tiers[rank])
    return [KVCache(config.kv_layout, host) for host in tiers]
