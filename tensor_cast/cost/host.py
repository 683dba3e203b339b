"""The host beside a device: the speed of its CPU, of its memory and of its link to the device."""

from typing import NamedTuple, Self

from tensor_cast.batch import Number
from tensor_cast.device.profile import DeviceProfile
from tensor_cast.tape import maximum

LINK_EFFICIENCY = 0.8
"""Copies over NVLink-C2C were measured at 359 to 377 of its 450 GB/s."""
USUAL_LINK_GB_S = 32
"""This is PCIe 4.0 x16."""
USUAL_HOST_GB_S, USUAL_CPU_TFLOPS = 50, 0.5
"""A desktop with two channels of DDR5 reaches about these."""


class HostLimits(NamedTuple):
    link_bytes_per_us: float
    bytes_per_us: float
    flops_per_us: float

    @classmethod
    def of(cls, device: DeviceProfile) -> Self:
        host = device.host
        return cls(
            LINK_EFFICIENCY * (host.link_gb_s or USUAL_LINK_GB_S) * 1e3,
            (host.bandwidth_gb_s or USUAL_HOST_GB_S) * 1e3,
            (host.cpu_tflops or USUAL_CPU_TFLOPS) * 1e6,
        )

    def copy_us(self, size_bytes: Number) -> Number:
        return size_bytes / self.link_bytes_per_us

    def cpu_us(self, bytes_moved: Number, flops: Number) -> Number:
        return maximum(bytes_moved / self.bytes_per_us, flops / self.flops_per_us)
