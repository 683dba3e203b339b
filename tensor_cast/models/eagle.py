"""EAGLE-3 drafts. transformers does not build them, so each is read as the small Llama that it extends."""

from tensor_cast.errors import InputError
from tensor_cast.models.source import Config, ModelSource

USUAL_DRAFT_VOCABULARY = 32_000


def is_eagle3(config: Config) -> bool:
    named = f"{config.get('architectures')} {config.get('speculators_model_type')}"
    return "eagle3" in named.lower() or "draft_vocab_size" in config


def as_llama(source: ModelSource) -> ModelSource:
    """Of a checkpoint as the speculators library, or EAGLE's own code, saves it."""
    layer = source.config.get("transformer_layer_config") or source.config
    if not isinstance(layer, dict) or not {"hidden_size", "num_attention_heads"} <= layer.keys():
        raise InputError(f"{source.id} is an EAGLE-3 draft whose config lacks the sizes of its layer")
    vocabulary = source.config.get("draft_vocab_size") or layer.get("vocab_size")
    return ModelSource(source.id, _llama(layer, layer.get("num_hidden_layers", 1), vocabulary))


def usual_draft(target: ModelSource, hidden_size: int, vocab_size: int) -> ModelSource:
    """Most published drafts have one dense layer as wide as the model's."""
    layer = target.text_config | {"hidden_size": hidden_size}
    if "kv_lora_rank" in layer:
        layer |= {"num_attention_heads": hidden_size // 128, "num_key_value_heads": 8, "head_dim": 128}
    if not isinstance(width := layer.get("intermediate_size"), int) or width < 2 * hidden_size:
        layer["intermediate_size"] = 4 * hidden_size
    config = _llama(layer, 1, min(vocab_size, USUAL_DRAFT_VOCABULARY))
    return ModelSource(f"an EAGLE-3 draft for {target.id}", config)


def _llama(layer: Config, layers: int, vocabulary: int | None) -> Config:
    sizes = ("hidden_size", "intermediate_size", "num_attention_heads", "num_key_value_heads", "head_dim")
    kind: Config = {"model_type": "llama"}
    if layer.get("head_dim") and layer["hidden_size"] % layer["num_attention_heads"]:
        # The layer is the same, but Llama's config refuses heads that do not divide the width.
        kind = {"model_type": "mistral", "sliding_window": None}
    return {name: layer[name] for name in sizes if layer.get(name)} | {
        **kind,
        "dtype": "bfloat16",
        "num_hidden_layers": layers,
        "vocab_size": vocabulary,
        "eagle3": True,
    }
