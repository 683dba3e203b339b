"""What a device's on-chip memory keeps: activations between kernels, tiles, weights and then KV."""

from typing import NamedTuple, Self

from tensor_cast.batch import Number
from tensor_cast.cost.device_limits import USUAL_UNITS, Cost, DeviceLimits
from tensor_cast.cost.gemm import TILE_OUTPUTS, TILE_TOKENS
from tensor_cast.device.fits import Fit
from tensor_cast.device.profile import DeviceProfile
from tensor_cast.formats import element_bytes

USUAL_CACHE_SPEEDUP = 4
STREAMING_BYTES = 256 * 2**20
"""This much goes to what passes through. GPUs have less, and keep no weights from step to step."""
_ACCUMULATOR_BYTES = 4


class OnChipMemory(NamedTuple):
    reach_bytes: float = 0
    """A kernel that moves this much finds half of its activations on the chip."""
    speedup: float = 1
    held_share: float = 0
    """Of the weights."""
    spare_bytes: float = 0
    """For each layer's KV, once all the weights are held."""

    @classmethod
    def of(cls, device: DeviceProfile, timed: Fit, weights_bytes: float, layers: int) -> Self:
        """`timed` is the fit of a plain pass over memory, whose timings show how the cache behaves."""
        memory = device.memory
        size_bytes = (memory.cache_mib or 0) * 2**20
        if memory.cache_bandwidth_gb_s:
            speedup = max(1, memory.cache_bandwidth_gb_s / memory.bandwidth_gb_s)
        else:
            speedup = timed.cache_speedup if timed.rows else USUAL_CACHE_SPEEDUP
        if not weights_bytes:
            return cls(size_bytes * timed.cache_reach, speedup)
        # Weights are read in a cycle, so a small cache keeps them only as all of them come to fit.
        held_share = max(
            (size_bytes - STREAMING_BYTES) / weights_bytes, min(1, size_bytes / weights_bytes) ** 6
        )
        spare_bytes = max(0, size_bytes - weights_bytes) / max(1, layers)
        return cls(size_bytes * timed.cache_reach, speedup, min(1, held_share), spare_bytes)

    def limits_for(self, family: str, limits: DeviceLimits) -> DeviceLimits:
        """Between two calls of one kernel the rest of the model runs, so a benchmark's warm cache is gone."""
        limits = limits._replace(cache_bytes=0.0, reach_bytes=self.reach_bytes, on_chip_speedup=self.speedup)
        if family in ("gemm", "moe"):
            gain = 1 / self._time_left(self.held_share)
            return limits._replace(bytes_per_us=limits.bytes_per_us * gain, weights_speedup=gain)
        return limits._replace(on_chip_bytes=self.spare_bytes if family != "elementwise" else 0)

    def off_chip(self, category: str, cost: Cost) -> tuple[Number, Number]:
        """Of a call's bytes: those that cross to the memory, and as many as take the time of them all."""
        others = cost.bytes_moved - cost.kept_bytes
        if category in ("linear", "experts"):
            others = others * (1 - self.held_share)
        elif category == "attention":
            others = max(0, others - self.spare_bytes)
        return others, others + (cost.bytes_moved - others) / self.speedup

    def _time_left(self, share: float) -> float:
        """The part of a read's time that remains when this share of it is on the chip."""
        return 1 - share + share / self.speedup


def tile_flops_per_byte(device: DeviceProfile, arithmetic: str) -> float:
    """Return the most arithmetic that a product can do for a byte from memory, or 0 if that is unknown.

    The chip holds a square of outputs, in its units and in its cache, and reads the square's two edges.
    """
    if device.memory.cache_mib is None:
        return 0
    in_units = (device.compute.units or USUAL_UNITS) * TILE_TOKENS * TILE_OUTPUTS
    side: float = (in_units + device.memory.cache_mib * 2**20 / _ACCUMULATOR_BYTES) ** 0.5
    return side / element_bytes("fp32" if arithmetic == "tf32" else arithmetic)
