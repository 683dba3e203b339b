"""What the core is told about a pool. It knows no model, device or engine."""

from collections.abc import Callable
from typing import NamedTuple

from tensor_cast.serving.core.step_cost import StepCost

STALLING_US = 200e3
"""A longer step stalls no more than one of this length, since the host gets ahead of it."""


class KVLayout(NamedTuple):
    """What a request holds on the device that runs out first."""

    capacity_bytes: float
    block_size: int
    bytes_per_token: float
    """In layers that see the whole context, which are the ones whose blocks requests can share."""
    windows: tuple[tuple[int, float], ...] = ()
    """Each window's length, and the bytes of a token in its layers."""
    state_bytes: float = 0


class SchedulerConfig(NamedTuple):
    max_num_batched_tokens: int
    max_num_seqs: int
    enable_mixed_batch: bool = True
    enable_chunked_prefill: bool = True
    max_admitted: int = 10**9
    """Requests that one step can start, where an encoder limits that."""
    speculative_tokens: int = 0
    tokens_per_step: float = 1
    """What a request gains in a decode step, accepted drafts included."""
    reserved_output_tokens: int = 0
    """Admission leaves room for so much of each running request's remaining output."""
    reserve_ratio: float = 1
    """A share of that, which decays while nothing is pre-empted."""
    preempts_shortest_output: bool = False
    """Otherwise the newest request is pre-empted."""
    cached_share: float = 0
    """The share of each prompt that need not be computed. Its request still holds all of its cache."""
    max_loras: int = 0
    """Different adapters among the running requests; 0 is no limit."""


class TierConfig(NamedTuple):
    """Of host memory, or of the storage below it."""

    capacity_tokens: int
    """Of one rank, beyond what the tiers above hold."""
    us_per_token: float
    ranks_per_link: int = 1


class PoolConfig(NamedTuple):
    scheduler: SchedulerConfig
    kv_layout: KVLayout
    step_cost: StepCost
    replicas: int = 1
    attention_dp: int = 1
    lookahead_steps: int = 0
    """Steps that are scheduled before the one in progress ends."""
    routing: str = "least_loaded"
    seed: int = 0
    tiers: tuple[TierConfig, ...] = ()
    request_us: float = 0
    """From the client, or from the prefill pool, to the scheduler."""
    prompt_stall_share: float = 0
    """What stalls add to a step with prompts, in the mean."""
    images_us: float = 0
    """What the front end takes for a request's images, for one request at a time."""
    prompt_token_us: float = 0
    transfer_us: Callable[[int], float] | None = None
    """Of a prefill pool: how long a rank's link takes to send the cache of so many tokens."""
    receives_kv: bool = False
    """Of a decode pool, whose requests come with their prompts computed even where it is simulated alone."""
