"""What a device computes in when it is handed a number format."""

from dataclasses import replace
from typing import NamedTuple

from tensor_cast.device.profile import DeviceProfile
from tensor_cast.errors import InputError
from tensor_cast.formats import BITS, FP8_BLOCK, WEIGHT_FORMATS, WeightFormat

# The formats by the names that kernel tables and calibrations use.
VARIANTS = {
    **{name: WEIGHT_FORMATS[name] for name in ("fp32", "bf16", "fp16", "fp8", "nvfp4")},
    "fp8_block": FP8_BLOCK,
    "w8a8_int": WEIGHT_FORMATS["int8"],
    "w8a16_int": replace(WEIGHT_FORMATS["int8"], activations=None),
    "w4a16_int": WEIGHT_FORMATS["int4"],
    "w4a16_mxfp4": WEIGHT_FORMATS["mxfp4"],
    "w4a8_mxfp4": replace(WEIGHT_FORMATS["mxfp4"], activations="fp8"),
    "w4a4_mxfp4": replace(WEIGHT_FORMATS["mxfp4"], activations="mxfp4"),
}

# Whose kernels behave most like a variant's, where it has no measurements.
SIMILAR = {
    "fp32": "bf16",
    "tf32": "bf16",
    "fp8": "bf16",
    "fp8_cache": "bf16",
    "fp8_block": "fp8",
    "nvfp4": "fp8",
    "w8a8_int": "fp8",
    "w8a16_int": "bf16",
    "w4a16_int": "w8a16_int",
    "w4a16_mxfp4": "w4a16_int",
    "w4a8_mxfp4": "w4a4_mxfp4",
    "w4a4_mxfp4": "nvfp4",
    "send_recv_pcie": "send_recv",
    **dict.fromkeys(["copy", "add", "gelu", "silu_mul", "rope", "rmsnorm", "layernorm"], "quant_fp8"),
}


class GemmPrecision(NamedTuple):
    variant: str
    """Which fit applies."""
    arithmetic: str
    """Which datasheet rate applies."""
    note: str | None = None


def plain_precision(device: DeviceProfile, dtype: str) -> GemmPrecision:
    if _has_rate(device, dtype) or (dtype == "fp32" and device.compute.vector_tflops.fp32):
        return GemmPrecision(dtype, dtype)
    twin = {"bf16": "fp16", "fp16": "bf16"}.get(dtype)
    if twin and _has_rate(device, twin):
        return GemmPrecision(twin, twin, f"{device.name} has no {dtype} rate, so {dtype} runs as {twin}")
    known = ", ".join(name for name, rate in device.compute.matrix_tflops if rate) or "none"
    raise InputError(
        f"{device.name} has no {dtype} rate (it has {known}); "
        f"choose another format, or give compute/matrix_tflops/{dtype}"
    )


def weight_precision(device: DeviceProfile, weight: WeightFormat, dtype: str) -> GemmPrecision:
    if not weight.quantized:
        return plain_precision(device, dtype)
    four_bit, activations = BITS[weight.storage] == 4, weight.activations
    activations = None if activations == "bf16" else activations
    if activations and _has_rate(device, activations):
        if four_bit:
            variants = {"nvfp4": "nvfp4", "mxfp4": "w4a4_mxfp4"}
            return GemmPrecision(variants.get(activations, "w4a8_mxfp4"), activations)
        if activations == "int8":
            return GemmPrecision("w8a8_int", activations)
        return GemmPrecision("fp8_block" if weight.group[1] else "fp8", activations)
    plain = plain_precision(device, dtype)
    variant = "w4a16_mxfp4" if weight.storage == "mxfp4" else "w4a16_int" if four_bit else "w8a16_int"
    note = (
        f"{device.name} has no {activations} arithmetic, so {weight.storage} weights run weight-only, "
        f"with {plain.arithmetic} arithmetic"
    )
    return GemmPrecision(variant, plain.arithmetic, note if activations else plain.note)


def cache_precision(device: DeviceProfile, dtype: str, kv_dtype: str) -> GemmPrecision:
    """Attention over an 8-bit cache computes in fp8 where the device can, and unpacks it elsewhere."""
    plain = plain_precision(device, dtype)
    if BITS[kv_dtype] > 8:
        return plain
    if kv_dtype == "fp8" and _has_rate(device, "fp8"):
        return GemmPrecision("fp8", "fp8")
    return plain._replace(variant="fp8_cache")


def _has_rate(device: DeviceProfile, dtype: str) -> bool:
    return bool(getattr(device.compute.matrix_tflops, dtype, None))
