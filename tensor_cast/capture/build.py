"""Builds the model that a config describes, on the meta device: shapes without memory."""

import copy
import dataclasses
import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.models.auto import modeling_auto as auto

from tensor_cast.errors import InputError
from tensor_cast.models.source import Config, ModelSource

# A config that leaves these out would silently get the sizes of some other model of its family.
_DEFINING_SIZES = (
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "vocab_size",
)
# Checkpoints from before transformers had their model, which it has since taken in under another type.
_RENAMED_TYPES = {"phi4mm": "phi4_multimodal"}
_GENERATIVE = (
    auto.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES,
    auto.MODEL_FOR_SPEECH_SEQ_2_SEQ_MAPPING_NAMES,
    auto.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING_NAMES,
    auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES,
)


def build_model(source: ModelSource, trust_remote_code: bool) -> Any:
    settings = _without_quantization(source.config)
    if settings.get("model_type") == "idefics":
        raise InputError(
            f"{source.id} is the first Idefics, whose gated cross-attention tcast does not model; "
            "Idefics2, Idefics3 and SmolVLM work"
        )
    options = {"dtype": torch.bfloat16, "attn_implementation": "eager"}
    has_own_class = not _named_class(settings.get("architectures")) and "auto_map" in settings
    config_class = _native_config_class(settings)
    if config_class and not (trust_remote_code and has_own_class):
        settings.pop("model_type", None)
        _check_sizes(source.id, settings, config_class)
        config = config_class.from_dict(settings)
        with torch.device("meta"):
            return _model_class(config)._from_config(config, **options).eval()
    auto_map = settings.get("auto_map")
    if not auto_map:
        raise InputError(
            f"{source.id}: transformers {transformers.__version__} knows neither model_type "
            f"{settings.get('model_type')!r} nor architectures {settings.get('architectures')!r}; "
            "check config.json"
        )
    needs_code = f"{source.id} needs its own Python code"
    if not config_class:
        model_type = settings.get("model_type")
        needs_code += f", since transformers {transformers.__version__} has no model_type {model_type!r}"
    if missing := _missing_code(source, auto_map):
        raise InputError(
            f"{needs_code}, and its folder lacks {' and '.join(missing)}, which auto_map names; "
            "copy the checkpoint's .py files there, read them, then pass --trust-remote-code"
        )
    if not trust_remote_code:
        raise InputError(f"{needs_code}; read that code, then pass --trust-remote-code")
    config = transformers.AutoConfig.from_pretrained(source.folder or source.id, trust_remote_code=True)
    vars(config).pop("quantization_config", None)
    loader = next((name for name in auto_map if name.startswith("AutoModelFor")), "AutoModel")
    with torch.device("meta"):
        return getattr(transformers, loader).from_config(config, trust_remote_code=True, **options).eval()


def _missing_code(source: ModelSource, auto_map: Config) -> list[str]:
    """The files of the config's and the model's classes. One that is written repo--file lies on the hub."""
    classes = (str(name) for key, name in auto_map.items() if key.startswith(("AutoConfig", "AutoModel")))
    files = {f"{name.rpartition('.')[0]}.py" for name in classes if "--" not in name}
    return sorted(file for file in files if source.folder and not (source.folder / file).exists())


def _without_quantization(config: Config) -> Config:
    return {
        key: _without_quantization(value) if isinstance(value, dict) else copy.deepcopy(value)
        for key, value in config.items()
        if key not in ("quantization_config", "dtype", "torch_dtype")
    }


def _native_config_class(settings: Config) -> Any:
    """By `model_type`, or else by architecture: Kimi-K2 is a DeepSeek-V3 under another name."""
    model_type: Any = settings.get("model_type")
    model_type = _RENAMED_TYPES.get(model_type, model_type)
    if model_type in transformers.CONFIG_MAPPING:
        return transformers.CONFIG_MAPPING[model_type]
    return getattr(_named_class(settings.get("architectures")), "config_class", None)


def _named_class(architectures: list[str] | None) -> Any:
    named = getattr(transformers, architectures[0], None) if architectures else None
    return named if isinstance(named, type) and issubclass(named, transformers.PreTrainedModel) else None


def _model_class(config: Any) -> Any:
    named = _named_class(config.architectures)
    if named and isinstance(config, named.config_class):
        return named
    is_encoder = config.model_type in auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES and not (
        getattr(config, "is_decoder", False) or getattr(config, "is_encoder_decoder", False)
    )
    for mapping in (*(() if is_encoder else _GENERATIVE), auto.MODEL_MAPPING_NAMES):
        if name := mapping.get(config.model_type):
            return getattr(transformers, name if isinstance(name, str) else name[0])
    raise ValueError(f"transformers has no model class for {config.model_type!r}")


def _check_sizes(model_id: str, settings: Config, config_class: Any) -> None:
    declared = {field.name for field in dataclasses.fields(config_class) if field.default is not None}
    if "text_config" in config_class.sub_configs and not settings.keys() & {"text_config", "hidden_size"}:
        raise InputError(f"{model_id}: the config has no text_config; add it")
    for size in _DEFINING_SIZES:
        if size == "intermediate_size" and "moe_intermediate_size" in settings:
            continue
        key = config_class.attribute_map.get(size, size)
        if key in declared and settings.get(key) is None and settings.get(size) is None:
            raise InputError(f"{model_id}: the config has no {key}; add it")
    for key, value in settings.items():
        is_size = key in (*_DEFINING_SIZES, "num_key_value_heads")
        if is_size and not isinstance(value, list | None) and not (type(value) is int and value > 0):
            raise InputError(f"{model_id}: {key} is {value!r}; it must be a positive integer")


def assumptions(config: Config, model: Any) -> Iterator[str]:
    """Where the model that was built may not be the one that the config means."""
    named, built = (config.get("architectures") or [None])[0], type(model).__name__
    if named and named.lower() != built.lower():
        yield f"transformers has no {named}, so this is a {built} of the same sizes; its head may differ"
    if model.config.model_type == "phi4_multimodal":
        yield (
            "the LoRA adapters that Phi-4-multimodal uses for images and speech are not part of this model; "
            "for images, count one with `lora_adapters` 1 and `lora_rank` 256"
        )
    text = config.get("text_config")
    if unread := _unread_widths(text or config, model):
        yield (
            f"the code of {built} does not read {' or '.join(unread)} in the config, so the real model's "
            "weights and times may be far from these"
        )
    if text is not None and (missing := [key for key in _DEFINING_SIZES[:2] if key not in text]):
        built_text = model.config.get_text_config()
        if all(key in vars(built_text) for key in missing) and not text.keys() & {"layer_types", "d_model"}:
            taken = " and ".join(f"{key} {getattr(built_text, key)}" for key in missing)
            yield f"text_config leaves sizes out, so transformers' defaults are used: {taken}"


def _unread_widths(settings: Config, model: Any) -> list[str]:
    """A newer model may keep an older one's type, whose class takes its further settings without a word."""
    widths = [
        key
        for key, value in settings.items()
        if key.endswith(("_hidden_size", "_intermediate_size", "_lora_rank"))
        and type(value) is int
        and value > 0
    ]
    if not widths:
        return []
    folders = {Path(inspect.getfile(type(each))).parent for each in (model, model.config.get_text_config())}
    code = b"".join(file.read_bytes() for folder in folders for file in folder.glob("*.py"))
    return [key for key in widths if key.encode() not in code]
