"""The fitted parameters of each kernel family.

Rates are shares of the datasheet's, so a fit carries over to another device or to a what-if. Every default
leaves its term out: a fit with no parameters is the datasheet roofline.
"""

import math
from dataclasses import dataclass
from typing import Annotated

from pydantic import ConfigDict, Field, StringConstraints

from tensor_cast.device.section import Amount, Count, DeviceSection, Positive, Share

_Fraction = Annotated[Amount, Field(le=1)]


@dataclass(frozen=True)
class Fit:
    floor_us: Amount = 0.0
    """Time of a call with no work, as one kernel among many in a graph."""
    compute_efficiency: Share = 1.0
    memory_efficiency: Share = 1.0
    ramp_us: Amount = 0.0
    """What a transfer loses before it reaches full bandwidth."""
    sharpness: Annotated[float, Field(ge=1, allow_inf_nan=True)] = math.inf
    """The p of the p-norm that joins the limits: 1 adds them and infinity overlaps them perfectly."""

    # These four belong to a microbenchmark, and are left out of a forward pass.
    cache_speedup: Annotated[float, Field(ge=1)] = 1.0
    """How much faster a working set runs when it stays in the cache between calls."""
    cache_reach: Positive = 1.0
    """The working set of which half stays there, in cache sizes."""
    replay_us: Amount = 0.0
    """Replaying a graph that holds a single call."""
    dispatch_us: Amount = 0.0
    """The host's pace, where calls were timed without a graph."""

    rows: Count | None = None
    median_error_pct: Amount | None = None
    """On shape groups left out of the fit."""
    timed_on: str = ""
    """In the fits that a family shares, the names of the devices whose timings it has, between spaces."""
    typical: bool = True
    """False for a series that shows a quirk of its benchmark: it scores that table, and prices no model."""


@dataclass(frozen=True)
class GemmFit(Fit):
    tile_rows: Amount = 0.0
    """Fewer tokens than this cost as much arithmetic as this many."""
    ragged_share: _Fraction = 0.0
    """Share of the padding to whole tiles of tokens that is paid for."""
    wave_share: _Fraction = 0.0
    """Share of the idle units in the last wave of tiles that is paid for."""
    pipeline_depth: Amount = 0.0
    """Filling and draining a tile's pipeline, in steps of k."""
    throttling: Amount = 0.0
    """How much slower a long product runs, once power limits the clock."""
    repack_passes: Amount = 0.0
    """Extra passes over the operands to lay them out in tiles, which a lone token does without."""
    feed_cost: Amount = 0.0
    """Moving operands from the cache to the units, against moving them from memory."""
    depth_us: Amount = 0.0
    """Walking 1,024 steps of k, however few the outputs."""
    depth_exponent: Positive = 1.0
    """Below 1 where long products are split along k."""
    large_tile_us: Amount = 0.0
    """The longer set-up of the kernels that are chosen for many tokens."""
    output_passes: Amount = 0.0
    input_passes: Amount = 0.0
    """Extra passes over the 16-bit input; quantising it takes most."""
    unaligned_cost: Amount = 0.0
    """Slowdown when the tokens are no multiple of 4. Engines pad, so a forward pass leaves it out."""


@dataclass(frozen=True)
class AttentionFit(Fit):
    tile_rows: Amount = 0.0
    """Queries that are computed together, however few there are."""
    tile_keys: Amount = 0.0
    """Keys' worth of time that a row loses to set-up and masking."""
    window_keys: Amount = 0.0
    """The same at the far edge of a sliding window."""
    softmax_flops: Amount = 0.0
    """Vector arithmetic per score."""
    wide_head_cost: Amount = 0.0
    """Extra arithmetic time per 128 values of head width beyond the first, as registers run out."""
    sequence_us: Amount = 0.0
    """One compute unit's time to set up a sequence's KV head of width 128."""
    block_us: Amount = 0.0
    """The least time for which such a head holds a unit."""
    token_us: Amount = 0.0
    """One unit's time to place a new token in the cache."""
    walk_us: Amount = 0.0
    """One unit's time for 1,024 keys of width 128, while the others wait for the longest row."""
    split_keys: Positive = 1.0
    """A row longer than this is split among units."""
    serial_us: Amount = 0.0
    """The least time for a row of 1,024 keys, however it is split."""
    serial_exponent: Positive = 1.0
    query_passes: Amount = 0.0
    write_passes: Amount = 0.0
    """Extra passes over the new keys and values, to put them in the cache."""
    unskipped_share: _Fraction = 0.0
    """Share of the keys outside the window that a benchmark computed; a forward pass leaves it out."""


@dataclass(frozen=True)
class ExpertsFit(Fit):
    tile_rows: Amount = 0.0
    """An expert with fewer tokens than this costs as much arithmetic as this many."""
    ragged_rows: Amount = 0.0
    """Further padding per expert under uneven routing."""
    tile_columns: Amount = 0.0
    pipeline_depth: Amount = 0.0
    reread_passes: Amount = 0.0
    """Extra passes over the weights, once experts have several tiles of tokens."""
    up_depth_us: Amount = 0.0
    """Walking 1,024 steps of the hidden size, however few the experts."""
    down_depth_us: Amount = 0.0
    """The same for the intermediate size."""
    local_passes: Amount = 0.0
    """Passes over the hidden state of each assignment to this rank."""
    global_passes: Amount = 0.0
    """Passes over the hidden state of every assignment, to whichever rank."""
    inner_passes: Amount = 0.0
    """The same over the intermediate activation."""
    token_passes: Amount = 0.0
    """Passes over each token's hidden state."""
    sort_us: Amount = 0.0
    """Sorting 1,024 assignments by expert."""
    sort_exponent: Positive = 1.0
    expert_us: Amount = 0.0
    """Bookkeeping for each of the rank's experts."""
    ep_rows: Annotated[int, Field(ge=0)] = 0
    """Those of `rows` that ran under expert parallelism, for which an engine may keep another kernel."""


@dataclass(frozen=True)
class StreamFit(Fit):
    """Kernels that stream through rows: pointwise, reductions, short convolutions and recurrences."""

    row_us: Amount = 0.0
    """One compute unit's time to start a row."""
    serial_us: Amount = 0.0
    """Walking 1,024 steps along a row, however few the rows."""
    serial_exponent: Positive = 1.0


@dataclass(frozen=True)
class CollectiveFit(Fit):
    """The library takes the fastest of a tree, a low-latency ring and a bulk ring."""

    tree_step_us: Amount = 0.0
    tree_efficiency: Share = 1.0
    ring_setup_us: Amount = 0.0
    ring_step_us: Amount = 0.0
    ring_efficiency: Share = 1.0
    bulk_setup_us: Amount = 0.0
    bulk_step_us: Amount = 0.0
    bulk_efficiency: Share = 1.0
    scaling: Positive = 1.0
    """Bandwidth gained from 2 to 4 ranks: above 1 where switches reduce, below where ranks share a bus."""
    wide_scaling: Positive = 1.0
    """The same from 4 to 8."""
    network_step_us: Amount = 0.0
    network_efficiency: Share = 1.0


Series = Annotated[str, StringConstraints(pattern=r"^[^.]+\.[^.]+(\.[^.]+)?$")]
"""`variant.engine` or `variant.engine.kernel`; the variant is a number format or an operation."""


class Calibration(DeviceSection):
    """Written by `tcast calibrate`: for each family, the fit of each series of measurements."""

    # Built at once, so that the schemas of a profile and of the pooled fits both reuse this one.
    model_config = ConfigDict(defer_build=False)

    gemm: dict[Series, GemmFit] = Field(default={})
    attention_prefill: dict[Series, AttentionFit] = Field(default={})
    attention_decode: dict[Series, AttentionFit] = Field(default={})
    mla_prefill: dict[Series, AttentionFit] = Field(default={})
    mla_decode: dict[Series, AttentionFit] = Field(default={})
    moe: dict[Series, ExpertsFit] = Field(default={})
    linear_attention: dict[Series, StreamFit] = Field(default={})
    elementwise: dict[Series, StreamFit] = Field(default={})
    collective: dict[Series, CollectiveFit] = Field(default={})
    expert_dispatch: dict[Series, CollectiveFit] = Field(default={})

    def __bool__(self) -> bool:
        return any(series for _, series in self)


FIT_TYPES: dict[str, type[Fit]] = {
    "gemm": GemmFit,
    **dict.fromkeys(["attention_prefill", "attention_decode", "mla_prefill", "mla_decode"], AttentionFit),
    "moe": ExpertsFit,
    **dict.fromkeys(["linear_attention", "elementwise"], StreamFit),
    **dict.fromkeys(["collective", "expert_dispatch"], CollectiveFit),
}
_NOT_IN_A_FORWARD_PASS = (
    "cache_speedup",
    "cache_reach",
    "replay_us",
    "dispatch_us",
    "unaligned_cost",
    "unskipped_share",
)


def terms_of(fit: Fit) -> dict[str, float]:
    """The parameters that bear on a model's time."""
    others = (*_NOT_IN_A_FORWARD_PASS, "rows", "ep_rows", "median_error_pct", "timed_on", "typical")
    return {name: value for name, value in vars(fit).items() if name not in others}
