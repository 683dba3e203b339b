"""Routed experts: how tokens spread over them, and one rank's part of the layer."""

import heapq
import math
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from tensor_cast.batch import Number
from tensor_cast.cost.device_limits import Cost, DeviceLimits, padded, smooth_max, traffic_us, with_rereads
from tensor_cast.device.fits import ExpertsFit
from tensor_cast.formats import WeightFormat, element_bytes
from tensor_cast.tape import minimum

# Hits about as many experts as the power-law routing that the kernels were measured under.
USUAL_SKEW = 0.6
TILE_TOKENS = 64


class ExpertsShape(NamedTuple):
    hidden: Number
    intermediate: Number
    """On this rank."""
    experts: Number
    """Over all ranks."""
    top_k: Number
    ep: Number
    gated: Number
    weight: WeightFormat
    dtype: str = "bf16"
    skew: float | None = None
    """Standard deviation of the experts' popularity over its mean; 0 is uniform random routing."""
    dispatched: bool = False
    """An all-to-all brings the rank only its own tokens; otherwise it sifts through all of them."""
    balanced_slots: int = 0
    """Where a load balancer copies the busiest experts and places them all: the copies over all ranks."""

    @property
    def expert_bytes(self) -> Number:
        up = self.weight.matrix_bytes(self.intermediate, self.hidden)
        return (1 + self.gated) * up + self.weight.matrix_bytes(self.hidden, self.intermediate)


class ExpertLoad(NamedTuple):
    """What one rank is given."""

    tokens: Number
    experts_hit: Number
    assignments: Number
    uneven: Number = True


def busiest_load(shape: ExpertsShape, tokens: Number) -> ExpertLoad:
    skew = USUAL_SKEW if shape.skew is None else shape.skew
    slots = shape.balanced_slots or shape.experts
    local_experts, chance = slots / shape.ep, shape.top_k / slots
    mean = tokens * shape.top_k / shape.ep
    variance = (1 - 1 / shape.ep) * (1 - chance) * (mean + (mean * skew) ** 2 / local_experts)
    # Blom's estimate of the largest of `ep` normal draws.
    deviations = NormalDist().inv_cdf((shape.ep - 0.375) / (shape.ep + 0.25))
    excess = deviations * variance**0.5
    if shape.balanced_slots:  # chance remains, and what no placement can even out
        left = mean * (imbalance(shape.experts, shape.top_k, skew, slots, shape.ep) - 1)
        excess = minimum(excess, (deviations**2 * (1 - 1 / shape.ep) * (1 - chance) * mean + left**2) ** 0.5)
    assignments = minimum(mean + excess, tokens * min(shape.top_k, local_experts))

    draws = assignments / (chance * local_experts)
    if skew < 1e-3 or chance == 1:
        missed = (1 - chance) ** draws
    else:
        # Gamma-distributed popularity, scaled so that one token still hits exactly top_k experts.
        missed = (1 + draws * ((1 - chance) ** -(skew**2) - 1)) ** -(skew**-2)
    if shape.dispatched:
        tokens = minimum(tokens, assignments)
    return ExpertLoad(tokens, minimum(local_experts * (1 - missed), assignments), assignments)


@lru_cache(maxsize=1024)
def imbalance(experts: int, top_k: int, skew: float, slots: int, ranks: int) -> float:
    """The busiest rank's load over the mean one, for experts whose popularity is log-normal and known.

    As DeepSeek's EPLB does: each spare slot goes to the expert with the most load a copy, and then the
    heaviest copy that is left goes to the lightest rank that has room.
    """
    sigma = math.log1p(skew**2) ** 0.5
    loads = [math.exp(sigma * NormalDist().inv_cdf((n + 0.5) / experts)) for n in range(experts)]
    loads = [min(load, sum(loads) / top_k) for load in loads]  # a token visits an expert only once
    copied = [(-load, 1) for load in reversed(loads)]
    for _ in range(slots - experts):
        each, copies = copied[0]
        heapq.heapreplace(copied, (each * copies / (copies + 1), copies + 1))
    with_room, busiest = [(0.0, 0)] * ranks, 0.0
    for each in sorted(each for each, copies in copied for _ in range(copies)):
        load, held = heapq.heappop(with_room)
        busiest = max(busiest, load - each)
        if (held + 1) * ranks < slots:
            heapq.heappush(with_room, (load - each, held + 1))
    return busiest * ranks / sum(loads)


def routed_experts(fit: ExpertsFit, limits: DeviceLimits, shape: ExpertsShape, tokens: Number) -> Cost:
    return experts(fit, limits, shape, busiest_load(shape, tokens))


def experts(fit: ExpertsFit, limits: DeviceLimits, shape: ExpertsShape, load: ExpertLoad) -> Cost:
    tokens, experts_hit, assignments, uneven = load
    hidden, inner, matrices = shape.hidden, shape.intermediate, 2 + shape.gated
    value_bytes = element_bytes(shape.dtype)

    rows = padded(assignments + uneven * experts_hit * fit.ragged_rows, experts_hit * fit.tile_rows)
    up = (matrices - 1) * padded(inner, fit.tile_columns) * hidden
    down = hidden * (inner + fit.pipeline_depth)
    compute_us = 2 * rows * (up + down) / (limits.matrix_flops_per_us * fit.compute_efficiency)

    bytes_moved = experts_hit * shape.expert_bytes + 2 * minimum(tokens, assignments) * hidden * value_bytes
    reread = 1 + fit.reread_passes * assignments / (assignments + TILE_TOKENS * shape.experts / shape.ep)
    memory_us = traffic_us(fit, limits, bytes_moved * reread, bytes_moved)
    depth_us = (fit.up_depth_us * hidden + fit.down_depth_us * inner) / 1024
    flops = 2 * assignments * matrices * hidden * inner
    busy_us = smooth_max(fit.sharpness, compute_us, memory_us, depth_us)
    busy_us, memory_us = with_rereads(limits, flops, busy_us, memory_us)

    sifted = assignments if shape.dispatched else tokens * shape.top_k
    values = (
        hidden * (assignments * fit.local_passes + sifted * fit.global_passes + tokens * fit.token_passes)
        + sifted * matrices * inner * fit.inner_passes
    )
    time_us = (
        fit.floor_us
        + fit.sort_us * (sifted / 1024) ** fit.sort_exponent
        + fit.expert_us * shape.experts / shape.ep
        + values * value_bytes / limits.bytes_per_us
        + busy_us
    )
    return Cost(time_us, flops, bytes_moved, compute_us, memory_us, flops_per_us=limits.matrix_flops_per_us)
