"""Devices: what their datasheets say, how they are wired, and how their kernels were measured to run."""

from tensor_cast.device.profile import DeviceProfile

__all__ = ["DeviceProfile"]
