"""Chooses an attention rank for each request."""

from array import array

from tensor_cast.serving.core.request_state import RequestState
from tensor_cast.serving.core.scheduler import Batch, RankScheduler


class Router:
    def __init__(self, ranks: list[RankScheduler], routing: str, seed: int, waiting_weight: int) -> None:
        self.ranks = ranks
        self.is_round_robin, self.is_random = routing == "round_robin", routing == "random"
        self.is_sticky, self.is_prefix_aware = routing == "session", routing == "prefix_aware"
        self.is_polling = routing == "polled_load"
        self.loads = array("q", [0] * len(ranks))
        """By rank: requests routed there that have not finished."""
        self.waiting_weight = waiting_weight
        """What a request adds to its rank's load besides, until it has its first token."""
        self.polled_waiting, self.polled_used = array("d", [0] * len(ranks)), array("d", [0] * len(ranks))
        self.turn, self.draw = 0, (seed * 7919 + 104_729) % (2**31 - 2) + 1

    def route(self, request: RequestState) -> None:
        chosen = self.turn % len(self.loads)
        if self.is_sticky and request.home >= 0:
            chosen = request.home
        elif self.is_random:
            self.draw = self.draw * 48_271 % 2_147_483_647  # Lehmer's, which is the same when compiled
            chosen = self.draw * len(self.loads) // 2_147_483_647
        else:
            self.turn += 1
            if self.is_polling:
                chosen = self._least_polled(chosen)
            elif not self.is_round_robin:
                for index in range(len(self.loads)):
                    if self.loads[index] < self.loads[chosen]:
                        chosen = index
            if self.is_prefix_aware and request.blocks.path:
                chosen = self._longest_match(request, chosen)
        request.rank = chosen
        self.loads[chosen] += 1 + self.waiting_weight

    def poll(self, index: int, batch: Batch) -> None:
        """An engine's metrics change only as a step ends, and do not show what has come since it began."""
        rank = self.ranks[index]
        rank.catch_up()
        self.polled_waiting[index] = batch.num_waiting
        self.polled_used[index] = 1 - rank.cache.free_bytes / max(1.0, rank.cache.capacity_bytes)

    def _least_polled(self, chosen: int) -> int:
        """As llm-d scores a queue, between the shortest and the longest, plus the KV pool's share in use."""
        shortest = longest = self.polled_waiting[0]
        for index in range(len(self.loads)):
            shortest = min(shortest, self.polled_waiting[index])
            longest = max(longest, self.polled_waiting[index])
        for index in range(len(self.loads)):
            lead = (self.polled_waiting[index] - self.polled_waiting[chosen]) / max(1.0, longest - shortest)
            if lead + self.polled_used[index] - self.polled_used[chosen] < 0:
                chosen = index
        return chosen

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
