"""The built-in models, as records."""

from tensor_cast.files.records import Record
from tensor_cast.models import built_in_models
from tensor_cast.models.quantization import read_quantization
from tensor_cast.models.source import find_model

_EXPERT_KEYS = ("n_routed_experts", "num_local_experts", "num_experts")


def models(search: str = "") -> list[Record]:
    return [_model_record(name) for name in built_in_models.names() if search.lower() in name.lower()]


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
