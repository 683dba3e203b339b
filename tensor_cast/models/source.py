"""Finds a model's config: on disk, in the catalogue, or on a hub, in that order."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError
from tensor_cast.files.json import parse_json
from tensor_cast.files.text import read_text
from tensor_cast.models import built_in_models, hub
from tensor_cast.models.gguf_config import config_of
from tensor_cast.models.gguf_files import GgufHeader, gguf_files, read_gguf
from tensor_cast.models.hub import MAX_CONFIG_BYTES

Config: TypeAlias = dict[str, Any]

MAX_ID_LENGTH = 256
_PIPELINE_INDEX, _QUANT_CONFIG = "model_index.json", "hf_quant_config.json"
# By what is counted: the keys that count it, and the most that a config may ask for.
_LIMITS = {
    "layers": (re.compile(r"(num|n)_(\w+_)?(layers?|blocks)|(en|de)coder_layers|depth"), 2048),
    "experts": (re.compile(r"(moe_)?(num|n)_(\w+_)?experts"), 16_384),
    "heads": (re.compile(r"(\w+_)?heads|n_head"), 16_384),
    "values": (re.compile(r"\w*(hidden|intermediate|vocab)_size|\w*_(dim|rank)|d_(model|ff)|n_embd"), 2**28),
}


@dataclass(frozen=True)
class ModelSource:
    id: str
    config: Config
    quant_config: Config = field(default_factory=dict)
    """The contents of `hf_quant_config.json`."""
    folder: Path | None = None
    """Where a local model's weights and code would be."""
    gguf: GgufHeader | None = None

    components: dict[str, Config] = field(default_factory=dict)
    """Of a diffusion pipeline, whose `config` is its model_index.json: those that have a config."""

    def component(self, name: str) -> "ModelSource":
        config = {"dtype": "bfloat16"} | self.components[name]
        return ModelSource(f"{self.id}/{name}", config)

    @property
    def text_config(self) -> Config:
        """The language model's settings, which a multimodal config nests."""
        return self.config | (self.config.get("text_config") or {})


def is_local(model_id: str) -> bool:
    return Catalog.current.exists(os.path.expanduser(model_id))  # noqa: PTH111  # Path's own raises on ~nobody


def check_model_id(model_id: str) -> None:
    if is_local(model_id):
        return
    if len(model_id) > MAX_ID_LENGTH:
        raise InputError(f"a hub id has at most {MAX_ID_LENGTH} characters, and this has {len(model_id)}")
    if not re.fullmatch(r"[A-Za-z0-9_/.-]+", model_id):
        raise InputError(
            f"model {model_id!r} is neither an existing path nor a hub id (letters, digits and _/.- only)"
        )
    if (
        model_id.startswith((".", "/"))
        or model_id.endswith(("/", ".json", ".gguf"))
        or model_id.count("/") > 1
    ):
        raise InputError(
            f"the model path {model_id} does not exist; give a folder, a config.json, a GGUF file or a hub id"
        )


def find_model(model_id: str, remote_source: str = "huggingface") -> ModelSource:
    check_model_id(model_id)
    if is_local(model_id):
        source = _from_disk(model_id)
    elif config := built_in_models.find(model_id):
        source = ModelSource(model_id, config, components=config.pop("components", {}))
    else:
        source = _from_hub(model_id, remote_source)
    if not isinstance(source.config.get("text_config"), dict | None):
        raise InputError(f"{model_id}: text_config should hold keys and values")
    _check_limits(model_id, source.config | source.components)
    return source


def parse_config(text: str, origin: object) -> Config:
    config = parse_json(text, origin)
    if not isinstance(config, dict):
        raise InputError(f"{origin} should hold one JSON object, as a config.json does")
    return {key: _with_infinities(value) for key, value in config.items()} if "__float__" in text else config


def _with_infinities(value: Any) -> Any:
    """transformers saves them as {"__float__": "Infinity"}."""
    match value:
        case {"__float__": "Infinity" | "-Infinity" | "NaN" as word}:
            return float(word)
        case dict():
            return {key: _with_infinities(item) for key, item in value.items()}
        case list():
            return list(map(_with_infinities, value))
    return value


def _from_disk(model_id: str) -> ModelSource:
    path = Path(model_id).expanduser()
    index = path / _PIPELINE_INDEX if path.is_dir() else path
    if index.name == _PIPELINE_INDEX and index.exists():
        return _pipeline(model_id, partial(_read_if_there, index.parent))
    config_file = path / "config.json" if path.is_dir() else path
    if files := gguf_files(path):
        header = read_gguf(files)
        return ModelSource(model_id, config_of(header, path), gguf=header)
    if path.suffix == ".safetensors":
        raise InputError(f"{path} holds weights alone; give the folder that has their config.json")
    if not config_file.exists():
        raise InputError(f"{path} has no config.json; give the folder that has one")
    config = parse_config(read_text(config_file, MAX_CONFIG_BYTES), config_file)
    if config_file.name != "config.json":
        return ModelSource(model_id, config)  # its neighbours may belong to other models
    folder = config_file.parent
    quant_text = _read_if_there(folder, _QUANT_CONFIG)
    quant_config = {} if quant_text is None else parse_config(quant_text, folder / _QUANT_CONFIG)
    return ModelSource(model_id, config, quant_config, folder)


def _read_if_there(folder: Path, name: str) -> str | None:
    return read_text(folder / name, MAX_CONFIG_BYTES) if (folder / name).exists() else None


def _pipeline(model_id: str, read: Callable[[str], str | None]) -> ModelSource:
    index = parse_config(read(_PIPELINE_INDEX) or "", f"{model_id}/{_PIPELINE_INDEX}")
    texts = {name: read(f"{name}/config.json") for name in networks(index)}
    components = {name: parse_config(text, f"{model_id}/{name}") for name, text in texts.items() if text}
    if not components:
        raise InputError(f"{model_id} has a {_PIPELINE_INDEX} but none of its components' config.json")
    return ModelSource(model_id, index, components=components)


def networks(index: Config) -> list[str]:
    """The components of a pipeline that have weights."""
    listed = (
        name for name, entry in index.items() if isinstance(entry, list) and len(entry) == 2 and entry[1]
    )
    return [name for name in listed if re.fullmatch(r"(text_encoder|transformer|unet|vae)(_\d)?", name)]


def _from_hub(model_id: str, remote_source: str) -> ModelSource:
    fetch = partial(hub.fetch_text, model_id, remote_source=remote_source)
    try:
        text = fetch("config.json")
        if text is None and not fetch(_PIPELINE_INDEX):
            raise InputError(hub.explain_absence(model_id, remote_source))
    except InputError as error:
        raise InputError(f"{error}; {built_in_models.suggest(model_id)}") from None
    if text is None:
        return _pipeline(model_id, fetch)
    quant_config = parse_config(fetch(_QUANT_CONFIG) or "{}", f"{model_id}/{_QUANT_CONFIG}")
    return ModelSource(model_id, parse_config(text, f"{model_id}/config.json"), quant_config)


def _check_limits(model_id: str, config: Config) -> None:
    for key, value in config.items():
        if isinstance(value, dict):
            _check_limits(model_id, value)
        elif isinstance(value, int | float):
            for counted, (keys, most) in _LIMITS.items():
                if value > most and keys.fullmatch(key):
                    raise InputError(f"{model_id}: {key} is {value}, above the limit of {most} {counted}")
