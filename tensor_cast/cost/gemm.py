"""Matrix products."""

from tensor_cast.cost.limits import Cost, Limits, padded, smooth_max, traffic_us
from tensor_cast.device.fits import GemmFit
from tensor_cast.step import Number

TILE_TOKENS = 128
BURST_US = 1000.0  # about how long a device runs before its power limit bites


def linear(
    fit: GemmFit, limits: Limits, n: Number, k: Number, weight_bytes: Number, value_bytes: float, m: Number
) -> Cost:
    """`m` tokens of width `k` times a `k` x `n` weight."""
    return matmul(fit, limits, 1, m, n, k, weight_bytes + m * (n + k) * value_bytes)


def matmul(
    fit: GemmFit, limits: Limits, batch: Number, m: Number, n: Number, k: Number, bytes_moved: Number
) -> Cost:
    rows = padded(m + fit.ragged_share * (-m % TILE_TOKENS), fit.tile_rows)
    outputs = padded(batch * rows * padded(n, fit.tile_columns), fit.wave_outputs * limits.units)
    compute_us = (
        2 * outputs * (k + fit.pipeline_depth) / (limits.matrix_flops_per_us * fit.compute_efficiency)
    )
    compute_us = compute_us * (1 + fit.burst_gain * compute_us / (compute_us + BURST_US))

    reread = 1 + fit.reread_tokens * m / (m + TILE_TOKENS)
    memory_us = traffic_us(fit, limits, bytes_moved * reread, bytes_moved)
    passes_us = 2 * batch * m * (k * fit.input_passes + n * fit.output_passes) / limits.bytes_per_us
    depth_us = fit.depth_us * (k / 1024) ** fit.depth_exponent

    time_us = fit.floor_us + passes_us + smooth_max(fit.sharpness, compute_us, memory_us, depth_us)
    return Cost(time_us, 2 * batch * m * n * k, bytes_moved, compute_us, memory_us)
