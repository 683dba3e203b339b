"""A pool of replicas behind a router. Each replica's attention ranks step together, through its stages."""

from array import array
from typing import TYPE_CHECKING

from tensor_cast.serving.core.scheduler import Batch, RankScheduler, RequestState

if TYPE_CHECKING:
    from tensor_cast.serving.core.config import PoolConfig


class StepTotals:
    """Sums over a pool's steps, each by its busiest rank. Their means are its typical steps."""

    def __init__(self) -> None:
        self.prompt_steps = self.chunks = self.prompt_tokens = self.chunk_context = self.mixed_decodes = 0.0
        self.mixed_context = self.mixed_rank_tokens = 0.0
        self.decodes = self.decodes_squared = self.decode_context = 0.0
        self.busy_us = 0.0
        """Of the slowest stage."""


class EngineInstance:
    """One replica. Steps are scheduled as soon as there is room in flight, and end in order."""

    def __init__(self, config: "PoolConfig", totals: StepTotals, index: int) -> None:
        self.index, self.totals, self.cost = index, totals, config.step_cost
        is_prefill_pool = config.transfer_us is not None
        self.ranks = [
            RankScheduler(config.scheduler, config.kv_layout, self.cost.stages, is_prefill_pool)
            for _ in range(config.attention_dp)
        ]
        self.depth = self.cost.stages + config.lookahead_steps
        # A ring of the steps in flight, each with a batch for every rank.
        self.batches = [Batch() for _ in range(self.depth * config.attention_dp)]
        self.end_us = array("d", [0] * self.depth)
        self.oldest = self.in_flight = self.slot = 0
        self.stage_free_us = array("d", [0] * self.cost.stages)
        self.cohort_ready_us = array("d", [0] * self.cost.stages)
        self.is_awake = False

    def launch(self, now_us: float) -> bool:
        """Schedule one more step. False if there is nothing to do."""
        place, slot = (self.oldest + self.in_flight) % self.depth, self.slot
        busiest = self.ranks[0]
        heaviest = self.batches[place * len(self.ranks)]
        tokens, is_active = 0, False
        for position in range(len(self.ranks)):
            rank = self.ranks[position]
            batch = self.batches[place * len(self.ranks) + position]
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
        time_us = max(now_us, self.end_us[(place + self.depth - 1) % self.depth])
        if tokens:
            self._price(busiest, heaviest, tokens / len(self.ranks))
            time_us = self._run_stages(
                max(now_us, self.cohort_ready_us[slot]) if heaviest.num_decodes else now_us
            )
            self.cohort_ready_us[slot] = time_us
        self.end_us[place] = time_us
        self.in_flight += 1
        self.slot = (slot + 1) % self.cost.stages
        return True

    def _price(self, rank: RankScheduler, batch: Batch, mean_rank_tokens: float) -> None:
        totals, decodes = self.totals, batch.num_decodes
        context = batch.decode_context / decodes if decodes else 0.0
        totals.decodes += decodes
        totals.decodes_squared += decodes * decodes
        totals.decode_context += batch.decode_context
        if not rank.num_chunks:
            self.cost.price_decodes(decodes, rank.query_len, context)
            return
        self.cost.begin()
        for row in range(0, 3 * rank.num_chunks, 3):
            self.cost.add(0, rank.chunks[row], rank.chunks[row + 1], rank.chunks[row + 2])
            totals.chunks += rank.chunks[row]
            totals.chunk_context += rank.chunks[row] * rank.chunks[row + 2]
        if decodes:
            self.cost.add(1, decodes, rank.query_len, context)
        self.cost.finish(batch.num_admitted, mean_rank_tokens if len(self.ranks) > 1 else 0.0)
        totals.prompt_steps += 1
        totals.prompt_tokens += batch.num_prompt_tokens
        totals.mixed_decodes += decodes
        totals.mixed_context += batch.decode_context
        totals.mixed_rank_tokens += mean_rank_tokens

    def _run_stages(self, time_us: float) -> float:
        slowest_us = 0.0
        for stage in range(self.cost.stages):
            time_us = max(time_us, self.stage_free_us[stage]) + self.cost.stage_us[stage]
            self.stage_free_us[stage] = time_us
            slowest_us = max(slowest_us, self.cost.stage_us[stage])
        self.totals.busy_us += slowest_us
        return time_us


class ReplicaGroup:
    """Ranks are numbered across the replicas first, so that a tie spreads requests over them."""

    def __init__(self, config: "PoolConfig", waiting_weight: int) -> None:
        self.totals = StepTotals()
        self.instances = [EngineInstance(config, self.totals, index) for index in range(config.replicas)]
        self.ranks = []
        for position in range(config.attention_dp):
            for instance in self.instances:
                self.ranks.append(instance.ranks[position])
        self.loads = array("q", [0] * len(self.ranks))
        """By rank: requests routed there that have not finished."""
        self.last_arrival_us = array("d", [0] * len(self.ranks))
        self.link_free_us = array("d", [0] * len(self.ranks))
        self.link_busy_us = 0.0
        self.is_round_robin = config.routing == "round_robin"
        self.is_prefix_aware = config.routing == "prefix_aware"
        self.request_us, self.prompt_token_us = config.request_us, config.prompt_token_us
        self.transfer_us = config.transfer_us
        self.waiting_weight = waiting_weight
        """What a request adds to its rank's load besides, until it has its first token."""
        self.turn = self.running = self.peak_running = 0

    def route(self, request: RequestState) -> None:
        chosen = self.turn % len(self.loads)
        self.turn += 1
        if not self.is_round_robin:
            for index in range(len(self.loads)):
                if self.loads[index] < self.loads[chosen]:
                    chosen = index
        if self.is_prefix_aware and request.blocks.hash_ids:
            chosen = self._longest_match(request, chosen)
        request.rank = chosen
        self.loads[chosen] += 1 + self.waiting_weight

    def _longest_match(self, request: RequestState, least_loaded: int) -> int:
        """Unless that would pile the requests on one rank."""
        most_load = 1.5 * self.loads[least_loaded] + 4
        chosen, longest = least_loaded, 0
        for index in range(len(self.loads)):
            if self.loads[index] <= most_load:
                rank = self.ranks[index]
                tokens = rank.cache.match(request.blocks)
                if tokens > longest or (tokens == longest and self.loads[index] < self.loads[chosen]):
                    chosen, longest = index, tokens
        return chosen
