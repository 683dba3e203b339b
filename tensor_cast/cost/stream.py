"""Kernels that stream through rows: pointwise operators, reductions, short convolutions and recurrences."""

from collections.abc import Sequence
from typing import NamedTuple

from tensor_cast.batch import Number, Sequences
from tensor_cast.cost.device_limits import Cost, DeviceLimits, smooth_max, traffic_us, with_kept
from tensor_cast.device.fits import StreamFit
from tensor_cast.formats import element_bytes
from tensor_cast.tape import max_over, maximum, minimum, sum_over

USUAL_ROW_WIDTH = 4096
USUAL_BYTES_PER_VALUE = 4


class RecurrenceShape(NamedTuple):
    """Gated DeltaNet or Mamba, on one device. A sequence's state is v_heads x k_dim x v_dim."""

    k_heads: Number
    v_heads: Number
    k_dim: Number
    v_dim: Number
    dtype: str = "bf16"
    state_dtype: str = "fp32"


def stream(
    fit: StreamFit,
    limits: DeviceLimits,
    bytes_moved: Number,
    flops: Number,
    flops_per_us: float,
    rows: Number,
    row_len: Number,
    calls: Number = 1,
    is_warm: bool = False,
) -> Cost:
    """It `is_warm` where it reads what the kernel before it wrote, and the next one reads what it writes."""
    compute_us = flops / (flops_per_us * fit.compute_efficiency)
    traffic, kept_bytes = with_kept(limits, bytes_moved, bytes_moved) if is_warm else (bytes_moved, 0)
    memory_us = traffic_us(fit, limits, traffic, bytes_moved)
    serial_us = fit.serial_us * (row_len / 1024) ** fit.serial_exponent
    busy_us = maximum(compute_us, memory_us)
    time_us = fit.floor_us * calls + smooth_max(
        fit.sharpness, busy_us, rows * fit.row_us / limits.units, serial_us
    )
    return Cost(time_us, flops, bytes_moved, compute_us, memory_us, kept_bytes, flops_per_us)


def elementwise(fit: StreamFit, limits: DeviceLimits, bytes_moved: Number, flops: Number) -> Cost:
    """A fused chain has no one shape, so it is taken as rows of a usual hidden size."""
    values = bytes_moved / USUAL_BYTES_PER_VALUE
    rows, width = values / USUAL_ROW_WIDTH, minimum(values, USUAL_ROW_WIDTH)
    return stream(fit, limits, bytes_moved, flops, limits.vector_flops_per_us, rows, width, is_warm=True)


def short_conv(
    fit: StreamFit,
    limits: DeviceLimits,
    channels: Number,
    width: int,
    dtype: str,
    groups: Sequence[Sequences],
) -> Cost:
    sequences, tokens, longest = _totals(groups)
    bytes_moved = 2 * channels * (tokens + sequences * (width - 1)) * element_bytes(dtype)
    flops = 2 * tokens * channels * width
    rows, calls = sequences * channels / 128, minimum(sequences, 1)
    return stream(fit, limits, bytes_moved, flops, limits.vector_flops_per_us, rows, longest, calls)


def recurrence(
    fit: StreamFit, limits: DeviceLimits, shape: RecurrenceShape, decode: bool, groups: Sequence[Sequences]
) -> Cost:
    sequences, tokens, longest = _totals(groups)
    state = shape.v_heads * shape.k_dim * shape.v_dim
    token_values = 2 * (shape.k_heads * shape.k_dim + shape.v_heads * shape.v_dim)
    state_bytes = 2 * sequences * state * element_bytes(shape.state_dtype)
    bytes_moved = state_bytes + tokens * token_values * element_bytes(shape.dtype)
    # Each token reads the state with its key, updates it, and reads it with its query. Prefill does that
    # a chunk at a time, as matrix products.
    flops = 6 * tokens * state
    flops_per_us = limits.vector_flops_per_us if decode else limits.matrix_flops_per_us
    rows, calls = sequences * state / 128**2, minimum(sequences, 1)
    return stream(fit, limits, bytes_moved, flops, flops_per_us, rows, longest, calls)


def _totals(groups: Sequence[Sequences]) -> tuple[Number, Number, Number]:
    return (
        sum_over(group.count for group in groups),
        sum_over(group.count * group.query_len for group in groups),
        max_over(minimum(group.count, 1) * group.query_len for group in groups),
    )
