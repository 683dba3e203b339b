"""The known devices, and the terms of their kernel models, as records."""

from tensor_cast.cost import Kernels
from tensor_cast.cost.lookup import Wanted, find_fit
from tensor_cast.device import DeviceProfile
from tensor_cast.device.fits import FIT_TYPES, terms_of
from tensor_cast.device.registry import all_devices
from tensor_cast.files.records import Record, flatten


def devices() -> list[Record]:
    return list(map(device_record, all_devices().values()))


def device_record(profile: DeviceProfile) -> Record:
    kind, detail, error_pct = Kernels(profile, "vllm").basis
    basis = {"kind": kind, "detail": detail, "kernel_error_pct": error_pct}
    return flatten(profile.model_dump(exclude={"calibration"}, exclude_none=True) | {"basis": basis})


def kernel_terms(device: DeviceProfile) -> list[Record]:
    """Of the kernels for 16 bits. A term that is 0 is left out, as it adds nothing."""
    variants = {
        "linear_attention": "gdn_decode",
        "elementwise": "add",
        "collective": "all_reduce",
        "expert_dispatch": "alltoall",
    }
    found = {
        family: find_fit(device, Wanted(family, variants.get(family, "bf16"), "vllm")) for family in FIT_TYPES
    }
    return [
        {"device": device.name, "path": f"kernels/{family}/{name}", "value": value, "origin": each.origin}
        for family, each in found.items()
        for name, value in terms_of(each.fit).items()
        if value
    ]
