"""The settings that only llama.cpp has."""

import re
from typing import Annotated, Any

from pydantic import Field

from tensor_cast.errors import InputError
from tensor_cast.spec.engine_config import KVDtype
from tensor_cast.spec.fields import Count, FieldSection, Name, Topic, declare

ALL_LAYERS, EVEN_SPLIT = 999, "even"
Layers = Annotated[int, Field(ge=0, le=10**6)]


def _shares(name: str, value: Any) -> Any:
    if value in (None, EVEN_SPLIT):
        return value
    parts = value if isinstance(value, list | tuple) else re.split("[,/;]", str(value))
    texts = [str(part).strip() for part in parts]
    if not all(re.fullmatch(r"\d{1,9}(\.\d{0,9})?|\.\d{1,9}", text) and float(text) for text in texts):
        raise InputError(
            f"`{name}` must be a positive share for each device, as in 3,1, or even, not {value!r:.60}"
        )
    return ",".join(f"{float(text):g}" for text in texts)


class LlamaCppConfig(FieldSection):
    n_gpu_layers: Layers | None = declare(
        None,
        Topic.LLAMA_CPP,
        "The number of layers on the devices, with the head counted as one. The host's CPU runs the others "
        "(default: the most that fit).",
        label="Layers on the devices",
    )
    n_cpu_moe: Layers | None = declare(
        None,
        Topic.LLAMA_CPP,
        "The number of layers whose experts stay in the host's memory (default: the fewest that fit).",
        label="Layers with experts on the host",
    )
    tensor_split: Name | None = declare(
        None,
        Topic.LLAMA_CPP,
        "Each device's share of the layers, as in 3,1, or even (default: so that they hold about the same "
        "bytes).",
        metavar="SHARES",
        parse=_shares,
    )
    n_ubatch: Count | None = declare(
        None,
        Topic.LLAMA_CPP,
        "The most tokens of one pass through the model. A larger step takes several (default: 512).",
        label="Tokens in a pass",
    )
    flash_attention: bool | None = declare(
        None, Topic.LLAMA_CPP, "Whether attention is one fused kernel (default: on, from build 6300)."
    )
    kv_unified: bool | None = declare(
        None,
        Topic.LLAMA_CPP,
        "Whether all slots share one KV cache of `max_model_len` tokens, and do not each have one "
        "(default: on, unless `max_num_seqs` is given).",
        label="Unified KV cache",
    )
    v_dtype: KVDtype | None = declare(
        None,
        Topic.LLAMA_CPP,
        "The format of the cached values, if it is not the `kv_dtype` of the keys.",
        label="Format of cached values",
    )

    def device_shares(self, devices: int) -> tuple[float, ...] | None:
        if self.tensor_split == EVEN_SPLIT:
            return (1,) * devices
        return tuple(map(float, self.tensor_split.split(","))) if self.tensor_split else None
