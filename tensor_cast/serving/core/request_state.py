"""A request on its way through a scheduler, and the groups that it stands in."""

from tensor_cast.serving.core.arrivals import Session
from tensor_cast.serving.core.heap import Heap
from tensor_cast.serving.core.prefix_tree import Blocks


class RequestState:
    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks
        self.index = self.prompt_len = self.output_len = 0
        """Its maker sets these, since each argument of a constructor would be a Python object."""
        self.num_computed_tokens = self.num_output_tokens = 0
        """Scheduled ones included. While it decodes, its cohort knows better."""
        self.num_cached_tokens = self.num_host_tokens = self.num_disk_tokens = self.num_preemptions = 0
        self.session: Session | None = None
        self.home = -1
        """The rank that computed its prompt or, until it is routed, that of the turn before."""
        self.arrived_us = self.queued_us = self.loaded_us = 0.0
        """The last is when its blocks will have come from the tiers below, and 0 unless it waits for them."""
        self.has_remote_kv = False
        """A prefill pool has computed its prompt."""
        self.rank = 0
        self.order = 0
        """Its position among the running requests, which counts admissions; 0 while it is not running."""
        self.promised_bytes = 0.0
        """What it has yet to allocate before it finishes."""
        self.cohort: Cohort | None = None
        self.computed_at_step_zero = 0.0
        self.last_step = 0
        self.is_deferred = False
        """It takes the blocks of its output only at its last step."""
        self.first_token_us = self.last_token_us = -1.0
        self.last_cohort: Cohort | None = None
        """It is still this one's while its last steps are in flight."""
        self.is_aborted = False

    def adapter(self) -> int:
        return self.blocks.adapter


class Cohort:
    """Requests that decode in the same steps. A pipeline has a cohort for each stage."""

    def __init__(self) -> None:
        self.step = self.ended_step = self.count = 0
        """Its steps that were scheduled, and those that have ended."""
        self.computed_at_step_zero = 0.0
        """Summed over its requests."""
        self.calendar = Heap()
        # For the gaps between tokens: when its last step ended, and the requests that have joined since.
        self.last_token_us = self.joined_us = 0.0
        self.joined = 0


class RequestQueue:
    """Requests in order, with positions from 1. Unlike a `deque`, it compiles to no Python call."""

    def __init__(self) -> None:
        self.items: list[RequestState | None] = []
        """None stands where one was removed."""
        self.count = self.head = 0
        """The requests in it, and the index of the first."""
        self.first_position = 1

    def __len__(self) -> int:
        return self.count

    def append(self, request: RequestState) -> int:
        """Return its position, which is that of no earlier one."""
        self.items.append(request)
        self.count += 1
        return self.first_position + len(self.items) - 1

    def prepend(self, request: RequestState) -> None:
        if not self.head:
            self.head = 1 + len(self.items) // 2
            self.items[:0] = [None] * self.head
            self.first_position -= self.head
        self.head -= 1
        self.items[self.head] = request
        self.count += 1

    def at(self, position: int) -> RequestState | None:
        return self.items[position - self.first_position] if position >= self.first_position else None

    def first(self) -> RequestState:
        request = self.items[self.head]
        assert request is not None
        return request

    def last(self) -> RequestState:
        index = len(self.items) - 1
        while (request := self.items[index]) is None:
            index -= 1
        return request

    def pop_first(self) -> RequestState:
        request = self.first()
        self.remove(self.first_position + self.head)
        return request

    def remove(self, position: int) -> None:
        self.items[position - self.first_position] = None
        self.count -= 1
        while self.head < len(self.items) and self.items[self.head] is None:
            self.head += 1
        if self.head > 32 and 2 * self.head > len(self.items):
            del self.items[: self.head]
            self.first_position += self.head
            self.head = 0
