"""What every kernel model is made of: the datasheet's limits, and how they combine."""

import math
from functools import reduce
from typing import Any, NamedTuple

from tensor_cast.batch import Number
from tensor_cast.device.fits import Fit
from tensor_cast.device.profile import DeviceProfile
from tensor_cast.tape import maximum, minimum

# Where a datasheet is silent, the proportions of a data-centre GPU.
USUAL_UNITS = 128
USUAL_MATRIX_TO_VECTOR = 16


class Cost(NamedTuple):
    time_us: Number
    flops: Number
    """Useful arithmetic, without padding."""
    bytes_moved: Number
    """The least traffic possible."""
    compute_us: Number
    """The time if only arithmetic counted."""
    memory_us: Number
    """The time if only traffic counted."""
    kept_bytes: Number = 0
    """Those of `bytes_moved` that are activations, and stay on the chip between kernels."""
    flops_per_us: float = math.inf
    """The datasheet's rate for this arithmetic."""


class DeviceLimits(NamedTuple):
    """A datasheet, for one number format."""

    matrix_flops_per_us: float
    vector_flops_per_us: float
    bytes_per_us: float
    units: int
    cache_bytes: float
    on_chip_bytes: float = 0
    """Of a call's traffic, which is read at `on_chip_speedup` times the bandwidth."""
    on_chip_speedup: float = 1
    reach_bytes: float = 0
    """In a forward pass, a kernel that moves this much has half of its activations on the chip."""
    weights_speedup: float = 1
    """What `bytes_per_us` has gained from the weights that are on the chip."""
    tile_flops_per_byte: float = 0
    """It is given where the tiles that the chip can hold are too small to feed the matrix units."""

    @classmethod
    def for_vectors(cls, device: DeviceProfile, dtype: str) -> "DeviceLimits":
        """Indices and masks have no rate of their own, and take that of the widest format."""
        rated = [name for name, rate in device.compute.matrix_tflops if rate]
        return cls.of(device, dtype if dtype in rated else rated[0])

    @classmethod
    def of(cls, device: DeviceProfile, arithmetic: str) -> "DeviceLimits":
        matrix, vector = device.compute.matrix_tflops, device.compute.vector_tflops
        matrix_tflops: Any = getattr(matrix, arithmetic) or vector.fp32
        usual_tflops = (matrix.bf16 or matrix.fp16 or matrix_tflops) / USUAL_MATRIX_TO_VECTOR
        vector_tflops = getattr(vector, arithmetic) or vector.fp32 or vector.bf16 or vector.fp16
        return cls(
            matrix_tflops * 1e6,
            (vector_tflops or usual_tflops) * 1e6,
            device.memory.bandwidth_gb_s * 1e3,
            device.compute.units or USUAL_UNITS,
            (device.memory.cache_mib or 0) * 2**20,
        )


def flops_per_byte(device: DeviceProfile) -> float:
    """The 16-bit arithmetic that a device does while it reads one byte."""
    rates = device.compute.matrix_tflops
    return 1e3 * (rates.bf16 or rates.fp16 or rates.fp32 or 0) / device.memory.bandwidth_gb_s


def traffic_us(fit: Fit, limits: DeviceLimits, traffic: Number, working_set: Number) -> Number:
    time_us = traffic / (limits.bytes_per_us * fit.memory_efficiency)
    if limits.on_chip_bytes:
        time_us = time_us * (
            1 - minimum(1, limits.on_chip_bytes / (traffic + 1)) * (1 - 1 / limits.on_chip_speedup)
        )
    if limits.cache_bytes:
        cached_share = _cached_share(working_set, limits.cache_bytes * fit.cache_reach)
        time_us = time_us * (1 - cached_share + cached_share / fit.cache_speedup)
    return time_us + fit.ramp_us * time_us / (time_us + fit.ramp_us + 1)


def with_kept(limits: DeviceLimits, bytes_moved: Number, activation_bytes: Number) -> tuple[Number, Number]:
    """Return the traffic that takes as long as a call's, and the activations that stay on the chip."""
    if not limits.reach_bytes:
        return bytes_moved, 0
    kept_bytes = activation_bytes * _cached_share(bytes_moved, limits.reach_bytes)
    traffic = bytes_moved - kept_bytes * (limits.weights_speedup * (1 - 1 / limits.on_chip_speedup))
    if limits.weights_speedup > 1:  # which activations do not share in
        traffic = traffic + activation_bytes * (limits.weights_speedup - 1)
    return traffic, kept_bytes


def with_rereads(
    limits: DeviceLimits, flops: Number, busy_us: Number, memory_us: Number
) -> tuple[Number, Number]:
    """Return both times, where small tiles have a product read its operands again and again."""
    if not limits.tile_flops_per_byte:
        return busy_us, memory_us
    rereading_us = flops / (limits.tile_flops_per_byte * limits.bytes_per_us)
    return maximum(busy_us, rereading_us), maximum(memory_us, rereading_us)


def _cached_share(working_set: Number, reach_bytes: Number) -> Number:
    return 1 / (1 + (working_set / reach_bytes) ** 6)


def smooth_max(sharpness: Number, *limits: Number) -> Number:
    """Limits overlap imperfectly, so near a crossing the time exceeds each of them."""
    if isinstance(sharpness, float) and sharpness == math.inf:
        return reduce(maximum, limits)
    return sum([limit**sharpness for limit in limits]) ** (1 / sharpness)


def padded(size: Number, tile: Number) -> Number:
    """At least a tile, and hardly more than `size` once it fills several: tiles come in many sizes."""
    return (size * size + tile * tile) ** 0.5
