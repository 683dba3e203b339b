"""Routed experts: how tokens spread over them, and one rank's part of the layer."""

from statistics import NormalDist
from typing import NamedTuple

from tensor_cast.batch import Number
from tensor_cast.cost.limits import Cost, Limits, padded, smooth_max, traffic_us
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

    @property
    def expert_bytes(self) -> Number:
        up = self.weight.matrix_bytes(self.intermediate, self.hidden)
        return (1 + self.gated) * up + self.weight.matrix_bytes(self.hidden, self.intermediate)


class Load(NamedTuple):
    """What one rank is given."""

    tokens: Number
    experts_hit: Number
    assignments: Number
    uneven: Number = True


def busiest_load(shape: ExpertsShape, tokens: Number) -> Load:
    skew = USUAL_SKEW if shape.skew is None else shape.skew
    local_experts, chance = shape.experts / shape.ep, shape.top_k / shape.experts
    mean = tokens * shape.top_k / shape.ep
    variance = (1 - 1 / shape.ep) * (1 - chance) * (mean + (mean * skew) ** 2 / local_experts)
    # Blom's estimate of the largest of `ep` normal draws.
    deviations = NormalDist().inv_cdf((shape.ep - 0.375) / (shape.ep + 0.25))
    assignments = minimum(mean + deviations * variance**0.5, tokens * min(shape.top_k, local_experts))

    draws = assignments / (chance * local_experts)
    if skew < 1e-3 or chance == 1:
        missed = (1 - chance) ** draws
    else:
        # Gamma-distributed popularity, scaled so that one token still hits exactly top_k experts.
        missed = (1 + draws * ((1 - chance) ** -(skew**2) - 1)) ** -(skew**-2)
    if shape.dispatched:
        tokens = minimum(tokens, assignments)
    return Load(tokens, minimum(local_experts * (1 - missed), assignments), assignments)


def routed_experts(fit: ExpertsFit, limits: Limits, shape: ExpertsShape, tokens: Number) -> Cost:
    return experts(fit, limits, shape, busiest_load(shape, tokens))


def experts(fit: ExpertsFit, limits: Limits, shape: ExpertsShape, load: Load) -> Cost:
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
        + smooth_max(fit.sharpness, compute_us, memory_us, depth_us)
    )
    return Cost(
        time_us,
        2 * assignments * matrices * hidden * inner,
        bytes_moved,
        compute_us,
        memory_us,
        limits.matrix_flops_per_us,
    )
