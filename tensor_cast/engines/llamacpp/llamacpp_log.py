"""Reads llama.cpp's start-up log, which has a line for each setting and for each buffer of each device.

Messages come without their spaces. A trial for `--fit` logs the same lines first, so the last of each counts.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from tensor_cast.files.records import Record
from tensor_cast.models.gguf_config import mix_named

_OPTIONS = {
    "model": r"srv\w*:loadingmodel'(.*)'",
    "parallel": r"srv\w*:initializingslots,n_slots=(\d+)|llama_context:n_seq_max=(\d+)",
    "kv-unified": r"llama_context:kv_unified=(true|false)|srv\w*:n_parallel.*kv_unified=(true)",
    "ctx-size": r"llama_context:n_ctx=(\d+)",
    "slot-size": r"slot.*newslot,n_ctx(?:_slot)?=(\d+)",
    "batch-size": r"llama_context:n_batch=(\d+)",
    "ubatch-size": r"llama_context:n_ubatch=(\d+)",
    "flash-attn": r"\w+:(?:flash_attn=|FlashAttentionwasauto,setto)(auto|enabled|disabled|0|1)",
    "cache-type-k": r"llama_kv_cache\w*:size=.*K\((\w+)\)",
    "cache-type-v": r"llama_kv_cache\w*:size=.*V\((\w+)\)",
    "n-gpu-layers": r"load_tensors:offloaded(\d+)/\d+layerstoGPU",
    "layers": r"load_tensors:offloaded\d+/(\d+)layerstoGPU",
    "experts": r"print_info:n_expert=(\d+)",
    "file-type": r"print_info:filetype=(.*)",
}
_BUFFER = re.compile(r"\w+:(\w+?)(model|KV|RS|compute)buffersize=(\d{1,9}\.\d+)MiB")
_COLUMNS = {"model": "weights_gib", "KV": "kv_gib", "RS": "kv_gib", "compute": "activation_gib"}
_ON_THE_HOST = re.compile(r"CPU.*|.*_Host|BLAS")


def options(messages: Sequence[str]) -> Record:
    """Return the flags that would start the same server."""
    found: Record = {}
    for message in messages:
        for name, pattern in _OPTIONS.items():
            if match := re.match(pattern, message):
                found[name] = match[match.lastindex or 0]
    if (slot_size := int(found.pop("slot-size", 0))) and "ctx-size" not in found:
        streams = 1 if found.get("kv-unified") == "true" else int(found.get("parallel", 1))
        found["ctx-size"] = slot_size * streams
    if "file-type" in found:
        found["file-type"] = mix_named(found["file-type"].replace("-", " - "))
    devices, has_experts = _buffers(messages), found.pop("experts", "0") != "0"
    has_all_layers = found.pop("layers", None) == found.get("n-gpu-layers")
    if cards := [name for name in devices if name]:
        found["device"] = ",".join(cards)
        # The log does not say how many layers' experts are on the host, so that is left to be chosen.
        if has_all_layers and has_experts:
            found.pop("n-gpu-layers", None)
            if devices[""]["weights_gib"] > sum(devices[name]["weights_gib"] for name in cards) / 10:
                found["experts-on-host"] = True
    else:
        found.pop("n-gpu-layers", None)
    return found


def shows_flags(messages: Sequence[str]) -> bool:
    return "batch-size" in options(messages)


def measured(messages: Sequence[str]) -> Record:
    """Return the buffers of the fullest device or, without one, of the host."""
    devices = _buffers(messages)
    cards = [sizes for name, sizes in devices.items() if name] or [devices[""]]
    sizes: Record = {
        name: gib for name, gib in max(cards, key=lambda each: sum(each.values())).items() if gib
    }
    if not sizes and (context := options(messages).get("ctx-size")):
        return {"kv_tokens": int(context)}
    return sizes


def _buffers(messages: Sequence[str]) -> dict[str, dict[str, float]]:
    """Return GiB by device and column. The host has no name."""
    sizes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    contexts = 0
    for message in messages:
        if message.startswith("load_tensors:loadingmodeltensors"):
            sizes.clear()
            contexts = 0
        contexts += message.startswith("llama_context:n_ctx=")
        if contexts < 2 and (found := _BUFFER.match(message)):
            name, kind, mib = found.groups()
            own, column = (
                sizes["" if _ON_THE_HOST.fullmatch(name) else name.partition("_")[0]],
                _COLUMNS[kind],
            )
            own[column] = float(mib) / 1024 + (0 if kind == "compute" else own[column])
    return sizes
