"""Matrix products."""

from tensor_cast.batch import Number
from tensor_cast.cost.device_limits import (
    Cost,
    DeviceLimits,
    padded,
    smooth_max,
    traffic_us,
    with_kept,
    with_rereads,
)
from tensor_cast.device.fits import GemmFit
from tensor_cast.tape import maximum

TILE_TOKENS, TILE_OUTPUTS = 128, 256
BURST_US = 1000.0  # about how long a device runs before its power limit bites


def linear(
    fit: GemmFit,
    limits: DeviceLimits,
    n: Number,
    k: Number,
    weight_bytes: Number,
    value_bytes: float,
    m: Number,
) -> Cost:
    """`m` tokens of width `k` times a `k` x `n` weight."""
    activation_bytes = m * (n + k) * value_bytes
    return matmul(fit, limits, 1, m, n, k, weight_bytes + activation_bytes, activation_bytes)


def matmul(
    fit: GemmFit,
    limits: DeviceLimits,
    batch: Number,
    m: Number,
    n: Number,
    k: Number,
    bytes_moved: Number,
    activation_bytes: Number = 0,
) -> Cost:
    outputs = batch * n * padded(m + fit.ragged_share * (-m % TILE_TOKENS), fit.tile_rows)
    # Until there are tiles for half of the units, libraries choose smaller ones.
    tiles = batch * (-m // TILE_TOKENS) * (-n // TILE_OUTPUTS)
    whole_waves = -(-tiles // limits.units) * (2 * tiles > limits.units)
    idle_outputs = maximum(whole_waves * limits.units * TILE_TOKENS * TILE_OUTPUTS - outputs, 0)
    padded_flops = 2 * (outputs + fit.wave_share * idle_outputs) * (k + fit.pipeline_depth)
    compute_us = padded_flops / (limits.matrix_flops_per_us * fit.compute_efficiency)
    compute_us = compute_us * (1 + fit.throttling * compute_us / (compute_us + BURST_US))
    compute_us = compute_us * (1 + fit.unaligned_cost * (m % 4 > 0) * (m > 16))

    repacking = 1 + fit.repack_passes * m * m / (m * m + 8)
    traffic, kept_bytes = with_kept(limits, bytes_moved, activation_bytes)
    memory_us = traffic_us(fit, limits, traffic * repacking, bytes_moved)
    # Each unit reads the two edges of its square of outputs.
    feed_us = fit.feed_cost * k * (batch * m * n * limits.units) ** 0.5 / limits.bytes_per_us
    depth_us = fit.depth_us * (k / 1024) ** fit.depth_exponent
    flops = 2 * batch * m * n * k
    busy_us = smooth_max(fit.sharpness, compute_us, memory_us, padded(depth_us, feed_us))
    busy_us, memory_us = with_rereads(limits, flops, busy_us, memory_us)

    time_us = (
        fit.floor_us
        + fit.large_tile_us * m / (m + 32)
        + 2 * batch * m * (k * fit.input_passes + n * fit.output_passes) / limits.bytes_per_us
        + busy_us
    )
    return Cost(time_us, flops, bytes_moved, compute_us, memory_us, kept_bytes, limits.matrix_flops_per_us)
