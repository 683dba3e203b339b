"""What a user should know about a compiled program before trusting its figures."""

import re
from collections.abc import Iterator

from tensor_cast.capture import TracedModel
from tensor_cast.errors import InputError
from tensor_cast.files.records import flatten
from tensor_cast.formats import GIB, WEIGHT_FORMATS
from tensor_cast.graph.graph import Graph
from tensor_cast.graph.ops import Experts, Indexer, LatentAttention, Linear, Op, Recurrence
from tensor_cast.models.module_names import canonical
from tensor_cast.passes.mesh import Mesh
from tensor_cast.passes.quantize import Precision

_NOTABLE_SHARE = 0.2
# The words by which a config's keys or layer types name a kind of attention, and the operator that shows it.
_KINDS_OF_ATTENTION = {
    "sparse": (r"sparse_att|index_topk|moba|nsa_", (Indexer,)),
    "linear": (r"^(linear|lightning)_att(ention|n)$", (Recurrence,)),
    "latent": (r"kv_lora_rank", (LatentAttention,)),
}


def refuse_untraced_attention(model: TracedModel) -> None:
    """transformers drops settings that it does not know, and plain attention would be priced instead."""
    config, graph = model.source.text_config, model.trace.graph
    words = [key for key, value in flatten(config).items() if value] + list(config.get("layer_types") or ())
    for kind, (pattern, operators) in _KINDS_OF_ATTENTION.items():
        named = next((word for word in words if re.search(pattern, str(word))), None)
        if named and model.task == "generation" and not any(graph.ops(operators)):
            raise InputError(
                f"the config of {model.id} names {kind} attention ({named}), which tcast does not model for "
                "it; its time and its cache would be wrong"
            )


def doubts(
    model: TracedModel,
    graph: Graph,
    layout: Mesh,
    precision: Precision,
    drafter: TracedModel | None,
) -> Iterator[str]:
    idle = sum(weight.elements for weight in model.trace.idle_weights)
    if idle > 0.01 * model.total_parameters and not model.trace.has_vision:
        towers = ", ".join(dict.fromkeys(weight.name for weight in model.trace.idle_weights))
        yield f"{idle / 1e6:,.0f}M parameters (in {towers}) take memory but no part in this task"
    if drafter and not drafter.is_eagle3 and drafter.vocab_size != model.vocab_size:
        yield (
            f"the draft model has a vocabulary of {drafter.vocab_size:,} and the model one of "
            f"{model.vocab_size:,}; engines need them to match"
        )
    if layout.tp > 1:
        yield from _unsharded(graph, layout.tp)
    if precision.weights in WEIGHT_FORMATS and WEIGHT_FORMATS[precision.weights].quantized:
        yield from _barely_quantized(graph, precision.weights)
    if model.quantization.stored:
        yield from _missing_from_files(model)


def _unsharded(graph: Graph, tp: int) -> Iterator[str]:
    sizes = [(op, count * sum(w.bytes for w in op.weights)) for op, count in graph.ops((Linear, Experts))]
    whole = [(op, size) for op, size in sizes if isinstance(op, Linear) and op.split is None]
    whole_bytes = sum(size for _, size in whole)
    split_bytes = tp * (sum(size for _, size in sizes) - whole_bytes)
    if whole_bytes > _NOTABLE_SHARE * (whole_bytes + split_bytes):
        largest = max(whole, key=lambda pair: pair[1])[0].name
        yield f"no rule shards {whole_bytes / GIB:.2f} GiB of weights ({largest}); each rank holds them"


def _barely_quantized(graph: Graph, name: str) -> Iterator[str]:
    weights = [
        (weight, count) for op, count in graph.ops(Op) for weight in op.weights if not weight.vocabulary
    ]
    quantized = sum(count * weight.elements for weight, count in weights if weight.format.quantized)
    share = quantized / max(1, sum(count * weight.elements for weight, count in weights))
    if share < _NOTABLE_SHARE:
        yield f"{name} applies to only {share:.0%} of the layers' weights; the rest are priced in 16 bits"


def _missing_from_files(model: TracedModel) -> Iterator[str]:
    matrices = [name for name, w in model.trace.graph.weights().items() if w.in_layer and w.rows > 1]
    absent = [n for n in matrices if canonical(n.removesuffix(".weight")) not in model.quantization.stored]
    if len(absent) > len(matrices) / 2:
        yield f"the weight files have no {absent[0]}, nor most other matrices; those follow the config"
