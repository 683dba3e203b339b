"""Turns the header of a GGUF file into the config that transformers builds the same model from."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.yaml import parse_yaml
from tensor_cast.formats import GGML_FORMATS
from tensor_cast.models.gguf_files import GgufHeader
from tensor_cast.models.stored_tensors import StoredTensor

_FLOATS = {"f32": "fp32", "f16": "fp16"}
_INSTEAD = "name the model that it was made from, with its `weights`, such as q4_k_m"


def type_of(tensor: StoredTensor) -> str:
    """Return the name of its type among the formats."""
    return _format_name(tensor.dtype)


def layer_of(tensor: StoredTensor) -> int | None:
    found = re.match(r"blk\.(\d{1,9})\.", tensor.name)
    return int(found[1]) if found else None


def mix_of(header: GgufHeader) -> str:
    """Return the name that the file goes by, such as q4_k_m, or else the type of most of its bytes."""
    from gguf import LlamaFileType

    for known in LlamaFileType:
        if known == header.settings.get("general.file_type") and known.name != "GUESSED":
            return _format_name(known.name.partition("_")[2].removesuffix("_MOE"))
    sizes: Counter[str] = Counter()
    for tensor in header.tensors:
        sizes[type_of(tensor)] += tensor.bytes
    return sizes.most_common(1)[0][0]


def mix_named(description: str) -> str:
    """Return the name of a mix as llama.cpp's logs describe it, such as Q4_K - Medium."""
    name, size = re.findall(r"(\w*)(?: - (S|M|L)[a-z]+)?", description.removeprefix("all "))[0]
    if name == "IQ3_S" and "mix" in description:
        return "iq3_m"
    return _format_name(f"{name}_{size}" if size and (name, size) != ("Q2_K", "M") else name)


def config_of(header: GgufHeader, origin: object) -> dict[str, Any]:
    name, table = header.settings.get("general.architecture"), _table()
    if name == "clip":
        raise InputError(f"{origin} is a vision projector; name the model's own file")
    if not isinstance(name, str) or name not in table["architectures"]:
        known = ", ".join(table["architectures"])
        raise InputError(f"{origin} has the architecture {name!r:.40}, and tcast reads {known}; {_INSTEAD}")
    for tensor in header.tensors:
        if type_of(tensor) not in GGML_FORMATS and not re.fullmatch(r"I\d+", tensor.dtype):
            raise InputError(f"{origin}: tcast does not know the type {tensor.dtype} of {tensor.name:.80}")
    row, own = table["architectures"][name], f"{name}."
    settings = {key.removeprefix(own): value for key, value in header.settings.items() if key.startswith(own)}
    names = {tensor.name for tensor in header.tensors}
    try:
        layers = settings["block_count"] - settings.get("nextn_predict_layers", 0)
        embedding = next(each for each in header.tensors if each.name == "token_embd.weight")
        keys = table["common"] | row.get("keys", {})
        config = {
            "model_type": row.get("with_experts" if settings.get("expert_count") else "", row["model_type"]),
            "dtype": "float16",
            "num_hidden_layers": layers,
            "vocab_size": embedding.shape[0],
            "tie_word_embeddings": "output.weight" not in names,
            "head_dim": settings["embedding_length"] // _largest(settings["attention.head_count"]),
            **row.get("fixed", {}),
            **{key: _largest(settings[source]) for key, source in keys.items() if source in settings},
            **{key: any(n.endswith(end) for n in names) for key, end in row.get("from_tensor", {}).items()},
        }
        if config.get("sliding_window") == 0:
            config["sliding_window"] = None
        if finish := _FINISHES.get(row["model_type"]):
            finish(config, settings, names)
    except (LookupError, StopIteration, TypeError, ValueError, ZeroDivisionError) as error:
        lacking = f"{name}.{error.args[0]}" if isinstance(error, KeyError) else "a part of the model"
        raise InputError(f"{origin} is incomplete: its header lacks {lacking}") from None
    return config


def _format_name(ggml_name: str) -> str:
    return _FLOATS.get(ggml_name.lower(), ggml_name.lower())


@cache
def _table() -> Any:
    path = Path(__file__).with_name("gguf_architectures.yaml")
    return parse_yaml(path.read_text(encoding="utf-8"), path.name)


def _largest(setting: Any) -> Any:
    """A setting may have a value for each layer, with 0 in those that lack the part."""
    return max(setting) if isinstance(setting, list) else setting


def _finish_deepseek(config: dict[str, Any], settings: dict[str, Any], names: set[str]) -> None:
    """Newer files give the latent's widths as those of the heads, and the heads' own under other keys."""
    key_dim, value_dim = (
        settings.get(f"attention.{part}_length_mla") or settings[f"attention.{part}_length"]
        for part in ("key", "value")
    )
    del config["head_dim"]
    config.update(qk_nope_head_dim=key_dim - config["qk_rope_head_dim"], v_head_dim=value_dim)


def _finish_gemma4(config: dict[str, Any], settings: dict[str, Any], names: set[str]) -> None:
    is_sliding, layers = settings["attention.sliding_window_pattern"], config["num_hidden_layers"]
    config["layer_types"] = [
        "sliding_attention" if each else "full_attention" for each in is_sliding[:layers]
    ]
    first_full, heads, widths = (
        is_sliding.index(False),
        settings["attention.head_count_kv"],
        settings["feed_forward_length"],
    )
    config["attention_k_eq_v"] = f"blk.{first_full}.attn_v.weight" not in names
    config["vocab_size_per_layer_input"] = config["vocab_size"]
    if isinstance(heads, list):
        config.update(num_key_value_heads=heads[0], num_global_key_value_heads=heads[first_full])
    if isinstance(widths, list):
        config.update(intermediate_size=min(widths), use_double_wide_mlp=max(widths) > min(widths))


def _finish_nemotron(config: dict[str, Any], settings: dict[str, Any], names: set[str]) -> None:
    letters = {"ssm_in": "M", "attn_q": "*", "ffn_gate_inp": "E", "ffn_up": "-"}
    config["hybrid_override_pattern"] = "".join(
        next(letter for part, letter in letters.items() if f"blk.{layer}.{part}.weight" in names)
        for layer in range(config["num_hidden_layers"])
    )
    config["mamba_head_dim"] = settings["ssm.inner_size"] // config["mamba_num_heads"]


_FINISHES: dict[str, Callable[[dict[str, Any], dict[str, Any], set[str]], None]] = {
    "deepseek_v3": _finish_deepseek,
    "gemma4_text": _finish_gemma4,
    "nemotron_h": _finish_nemotron,
}
