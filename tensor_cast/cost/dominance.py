"""Whether one device is no worse than another on paper."""

import math

from tensor_cast.cost.collective import route
from tensor_cast.cost.device_limits import DeviceLimits
from tensor_cast.device.profile import DeviceProfile

_SERVED_FORMATS = ("bf16", "fp16", "fp8")
_FOUR_BIT_FORMATS = ("nvfp4", "mxfp4")
# Vector arithmetic is a small part of a step, and newer devices give up a little of it for matrix units.
_LEAST_VECTOR_SHARE = 0.85


def is_no_worse(device: DeviceProfile, other: DeviceProfile, ranks: int) -> bool:
    """Compare their arithmetic, their memory's bandwidth, and the links that join so many of each."""
    ours, theirs = DeviceLimits.for_vectors(device, "bf16"), DeviceLimits.for_vectors(other, "bf16")
    return (
        all(_rate(device, name) >= _rate(other, name) for name in _SERVED_FORMATS)
        and _rate(device, *_FOUR_BIT_FORMATS) >= _rate(other, *_FOUR_BIT_FORMATS)
        and ours.vector_flops_per_us >= _LEAST_VECTOR_SHARE * theirs.vector_flops_per_us
        and ours.bytes_per_us >= theirs.bytes_per_us
        and _links_are_no_worse(device, other, ranks)
    )


def _rate(device: DeviceProfile, *formats: str) -> float:
    return float(max(getattr(device.compute.matrix_tflops, name) or 0 for name in formats))


def _links_are_no_worse(device: DeviceProfile, other: DeviceProfile, ranks: int) -> bool:
    ours, theirs = route(device.comm_grid, ranks), route(other.comm_grid, ranks)
    return len(ours) <= len(theirs) and all(
        hop.bytes_per_us >= rival.bytes_per_us
        and hop.level.peer_to_peer >= rival.level.peer_to_peer
        and (hop.level.latency_us or 0) <= (rival.level.latency_us or math.inf)
        for hop, rival in zip(ours, theirs, strict=False)
    )
