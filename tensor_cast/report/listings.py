"""The known devices and models, as records."""

from tensor_cast.cost import Kernels
from tensor_cast.cost.lookup import Wanted, find_fit
from tensor_cast.device import DeviceProfile
from tensor_cast.device.fits import FIT_TYPES, terms_of
from tensor_cast.device.registry import all_devices
from tensor_cast.files.records import Record, flatten
from tensor_cast.models import catalogue
from tensor_cast.models.quantization import read_quantization
from tensor_cast.models.source import find_model

_EXPERT_KEYS = ("n_routed_experts", "num_local_experts", "num_experts")


def devices() -> list[Record]:
    return list(map(device_record, all_devices().values()))


def models(search: str = "") -> list[Record]:
    return [_model_record(name) for name in catalogue.names() if search.lower() in name.lower()]


def device_record(profile: DeviceProfile) -> Record:
    kind, detail, error_pct = Kernels(profile, "vllm").basis
    basis = {"kind": kind, "detail": detail, "kernel_error_pct": error_pct}
    return flatten(profile.model_dump(exclude={"calibration"}, exclude_none=True) | {"basis": basis})


def _model_record(name: str) -> Record:
    source = find_model(name)
    if source.components:
        return {"model": name, "model_type": source.config["_class_name"], "weights": "bf16"}
    config = source.text_config
    return {
        "model": name,
        "model_type": source.config["model_type"],
        "layers": config.get("num_hidden_layers") or len(config.get("layers_block_type", ())) or None,
        "hidden_size": config.get("hidden_size"),
        "experts": next((config[key] for key in _EXPERT_KEYS if key in config), None),
        "max_context": config.get("max_position_embeddings"),
        "weights": read_quantization(source).name,
    }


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
