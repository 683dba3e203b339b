"""Gives each weight the type that it has in a GGUF file: the user's own, or the one that a mix would make."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tensor_cast.capture import TracedModel
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.formats import GGML_FORMATS, GGML_MIXES, WeightFormat
from tensor_cast.graph.graph import Block, Graph
from tensor_cast.graph.ops import Attention, Embedding, Experts, LatentAttention, Linear, Weight
from tensor_cast.models.gguf_config import layer_of, type_of
from tensor_cast.models.stored_tensors import StoredTensor
from tensor_cast.passes.ggml_mixes import Matrix, ModelFacts, Role, type_in_mix
from tensor_cast.passes.quantize import Formats, Precision, routers, with_formats

_NEAREST_MIX = {"fp8": "q8_0", "int8": "q8_0", "int4": "q4_k_m", "nvfp4": "q4_k_m"}
_ROLES: dict[Role, str] = {
    "value": r"\b(v_proj|qkv_proj|in_proj_qkvz?|query_key_value)\b",
    "unquantized": r"\b(per_layer_model_projection|altup\w*|laurel)\b",
    "key": r"\bk_proj\b",
    "attention_output": r"\bo_proj\b",
    "down": r"\b(down_proj|w2)\b",
}
MOST_UNEXPLAINED_SHARE = 0.01


def ggml_precision(
    model: TracedModel, weights: str | None, kv_dtype: str | None, v_dtype: str | None
) -> Precision:
    """A format of another engine stands for llama.cpp's nearest. Activations are always in fp32."""
    if model.source.gguf and weights not in (None, model.weights):
        raise UnusedFieldError("weights", f"{model.id} is a file of {model.weights} weights")
    if model.quantization.problem and not weights:
        raise InputError(model.quantization.problem)
    mix = weights or ("bf16" if model.weights == "fp32" and not model.source.gguf else model.weights)
    notes = []
    if not model.source.gguf and (mix in _NEAREST_MIX or (mix == "mxfp4" and not model.has_experts)):
        notes.append(f"{mix} weights are taken as {_NEAREST_MIX.get(mix, 'q4_k_m')}, the nearest GGUF file")
        mix = _NEAREST_MIX.get(mix, "q4_k_m")
    if not model.source.gguf and model.weights == "mxfp4" != mix and model.has_experts:
        notes.append("the experts stay in mxfp4, as they do in the published GGUF files of such a model")
    if {kv_dtype, v_dtype} & {"fp8", "int8"}:
        notes.append("an 8-bit KV cache is taken as q8_0")
    keys, values = (_NEAREST_MIX.get(each or "", each) for each in (kv_dtype, v_dtype))
    return Precision(mix, "fp32", keys or "fp16", notes=tuple(notes), v_dtype=values)


def refuse_ggml_types(model: TracedModel, engine: str, *formats: str | None) -> None:
    """This is for the engines that do not load GGUF files."""
    named = next((each for each in formats if each in GGML_MIXES), None)
    if named or model.source.gguf:
        what = f"{named} is one of llama.cpp's types" if named else f"{model.id} is a GGUF file"
        raise InputError(f"{what}, which tcast prices under `engine` llamacpp and not under {engine}")


@lru_cache(maxsize=64)
def with_ggml_types(model: TracedModel, graph: Graph, precision: Precision) -> Graph:
    if not model.source.gguf:
        return with_formats(graph, list(_in_mix(model, graph, precision.weights)), precision)
    by_layer = defaultdict(list)
    for tensor in model.source.gguf.tensors:
        if type_of(tensor) in GGML_FORMATS and (layer_of(tensor) or 0) < graph.layer_count:
            by_layer[layer_of(tensor)].append(tensor)
    typed = with_formats(graph, list(_in_file(graph, by_layer)), precision)
    stored = sum(tensor.bytes for tensors in by_layer.values() for tensor in tensors)
    traced = sum(weight.bytes for weight in typed.weights().values())
    if abs(traced / stored - 1) > MOST_UNEXPLAINED_SHARE:
        raise InputError(
            f"{model.id} holds {stored:,} bytes of tensors, and the model that its header describes has "
            f"{traced:,.0f}; name the model that it was made from, with its `weights`",
            "model",
        )
    return typed


@lru_cache(maxsize=256)
def file_bytes(model: TracedModel, weights: str | None) -> float:
    """Return the size of the tensors of the model's GGUF file, which leaves out any vision tower."""
    if model.source.gguf:
        return sum(tensor.bytes for tensor in model.source.gguf.tensors)
    graph = with_ggml_types(model, model.trace.graph, ggml_precision(model, weights, None, None))
    return sum(weight.bytes for weight in graph.weights().values())


def _matrices(block: Block) -> Iterator[Weight]:
    """Routers stay in fp32, as norms, biases and convolutions do."""
    routing = routers(block)
    for op in block.ops:
        if isinstance(op, Experts):
            yield from op.weights[:2]
        elif isinstance(op, Linear | LatentAttention | Embedding) and op.outputs[0].buffer not in routing:
            yield from (weight for weight in op.weights[:1] if weight.rows > 1)


def _numbered(graph: Graph) -> Iterator[tuple[int | None, Block, list[Weight]]]:
    """Yield each call's layer number, its block and that block's matrices."""
    matrices, layer = [list(_matrices(block)) for block in graph.blocks], -1
    for call in graph.calls:
        layer += bool(call.path)
        yield layer if call.path else None, graph.blocks[call.block], matrices[call.block]


def _in_mix(model: TracedModel, graph: Graph, mix: str) -> Iterator[Formats]:
    ratio = next((op.heads / op.kv_heads for op, _ in graph.ops(Attention)), 4)
    is_70b = graph.layer_count == 80 and model.source.config.get("model_type") in ("llama", "qwen2")
    facts = ModelFacts(ratio, max((op.experts for op, _ in graph.ops(Experts)), default=0), is_70b)
    tables, heads = (
        {op.weights[0].name for op, _ in graph.ops(kind) if op.weights[0].vocabulary or kind is Embedding}
        for kind in (Embedding, Linear)
    )
    if tables & heads:  # with a tied head, every table counts as one
        heads |= tables
    calls = [
        (layer, {weight: _role(weight, heads) for weight in matrices})
        for layer, _, matrices in _numbered(graph)
    ]
    value_count, values_seen = sum(role == "value" for _, roles in calls for role in roles.values()), 0
    for layer, roles in calls:
        formats: dict[Weight, WeightFormat | None] = {}
        for weight, role in roles.items():
            place = (values_seen, value_count) if role == "value" else (layer or 0, graph.layer_count)
            values_seen += role == "value"
            matrix = Matrix(role, int(weight.columns), weight.copies > 1, *place)
            is_kept = matrix.is_expert and model.weights == "mxfp4"
            formats[weight] = GGML_FORMATS["mxfp4" if is_kept else type_in_mix(mix, matrix, facts)]
        yield formats


def _role(weight: Weight, heads: set[str]) -> Role:
    if weight.name in heads:
        return "head"
    return next((role for role, pattern in _ROLES.items() if re.search(pattern, weight.name)), "other")


def _in_file(graph: Graph, by_layer: dict[int | None, list[StoredTensor]]) -> Iterator[Formats]:
    """Names differ from model to model, so a layer's tensors are known by their shapes."""
    head_first = sorted(by_layer[None], key=lambda tensor: tensor.name != "output.weight")
    for layer, block, matrices in _numbered(graph):
        left = [tensor for tensor in by_layer[layer] if len(tensor.shape) > 1]
        if layer is None:
            is_first = any(isinstance(op, Embedding) for op in block.ops)
            left = head_first[::-1] if is_first else head_first.copy()
        formats: dict[Weight, WeightFormat | None] = {}
        for weight in matrices:
            shape = (weight.elements, weight.columns)
            if same := next((each for each in left if (each.elements, each.shape[-1]) == shape), None):
                left.remove(same)
                formats[weight] = GGML_FORMATS[type_of(same)]
        yield formats | {weight: _of_its_parts(weight, left) for weight in matrices if weight not in formats}


def _of_its_parts(weight: Weight, left: Sequence[StoredTensor]) -> WeightFormat | None:
    """A file may keep apart what the model has as one matrix, such as the gate and up of its experts."""
    matrices = [each for each in left if each.name.endswith("weight") and "ffn_gate_inp" not in each.name]
    alike = [each for each in matrices if each.shape[-1] == weight.columns]
    parts = [each for each in alike if (len(each.shape) > 2) == (weight.copies > 1)]
    if not parts:  # the expansion of a latent is stored by heads, and its half for the keys is transposed
        parts = [each for each in matrices if "_exps" not in each.name]
    if not parts:
        return None
    bytes_per_value = sum(each.bytes for each in parts) / sum(each.elements for each in parts)
    usual = GGML_FORMATS[type_of(max(parts, key=lambda each: each.bytes))]
    # The difference between the parts' types is carried as if it were a scale of each row.
    extra_bytes = bytes_per_value * weight.columns - usual.matrix_bytes(1, weight.columns)
    if abs(extra_bytes) < 1e-6:
        return usual
    plain_bytes = WeightFormat(usual.storage).matrix_bytes(1, weight.columns)
    return WeightFormat(usual.storage, None, (1, 0), bytes_per_value * weight.columns - plain_bytes)
