"""Where evicted blocks go, and the links that bring them back."""

from collections import OrderedDict

from tensor_cast.serving.core.prefix_tree import Segment


class Link:
    """Carries one transfer at a time, in the order asked."""

    def __init__(self, us_per_token: float) -> None:
        self.us_per_token = us_per_token
        self.free_us = self.busy_us = 0.0

    def carry(self, now_us: float, tokens: int) -> float:
        """When they have arrived."""
        if not tokens:
            return now_us
        self.busy_us += tokens * self.us_per_token
        self.free_us = max(self.free_us, now_us) + tokens * self.us_per_token
        return self.free_us


class Tier:
    """One rank's room in host memory or on storage. What it has held longest moves on to the tier `below`."""

    def __init__(self, capacity_tokens: int, link: Link, below: "Tier | None") -> None:
        self.capacity_tokens, self.link, self.below = capacity_tokens, link, below
        self.held: OrderedDict[Segment, int] = OrderedDict()
        self.used_tokens = self.unwritten_tokens = 0
        """Of the latter, the link has yet to be told."""

    def put(self, segment: Segment, tokens: int) -> None:
        held = self.held[segment] = self.held.pop(segment, 0) + tokens
        self.used_tokens += tokens
        if self.below is None and held > segment.written_tokens:  # a block that comes back is still there
            self.unwritten_tokens += held - segment.written_tokens
            segment.written_tokens = held
        while self.used_tokens > self.capacity_tokens:
            oldest = next(iter(self.held))
            held = self.held[oldest]
            moved = min(held, self.used_tokens - self.capacity_tokens)
            self.used_tokens -= moved
            if moved < held:
                self.held[oldest] = held - moved
            else:
                del self.held[oldest]
            if self.below is not None:
                self.below.put(oldest, moved)
            else:
                oldest.offloaded_tokens -= moved
                oldest.leave_if_empty()

    def take(self, segment: Segment) -> int:
        tokens: int = self.held.pop(segment, 0)
        self.used_tokens -= tokens
        segment.offloaded_tokens -= tokens
        return tokens
