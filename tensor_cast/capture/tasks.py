"""Makes the inputs that a model's task calls for from its config, and traces it on them."""

import inspect
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import torch
from transformers.modeling_outputs import BaseModelOutput

from tensor_cast.capture.build import assumptions, build_model
from tensor_cast.capture.hooks import explained, standing_in
from tensor_cast.capture.layers import find_layers
from tensor_cast.capture.lower import describe_weight
from tensor_cast.capture.tracer import Job, Traced, trace_symbolic
from tensor_cast.capture.vision import attends_to_images, has_vision, image_side, trace_vision
from tensor_cast.graph.graph import Graph, Trace
from tensor_cast.graph.ops import Attention, LatentAttention, Matmul, Recurrence, ShortConv, Weight
from tensor_cast.graph.size import ZERO
from tensor_cast.models.source import ModelSource

# Traced at the first value and checked at the second. They are primes, so they match no size of a model.
_SIZES = {
    "tokens": (263, 409),
    "sampled": (5, 7),
    "source": (29, 53),
    "sequences": (3, 2),
    "length": (37, 61),
}
_CONTEXT_KEYS = ("max_position_embeddings", "max_target_positions", "n_positions", "max_seq_len")


def trace_model(
    source: ModelSource, trust_remote_code: bool, image: tuple[int | None, int | None] | None
) -> Trace:
    with explained(f"{source.id} cannot be built from its config", source.config):
        model = build_model(source, trust_remote_code)
    with (
        explained(f"{source.id} cannot be traced{' on an image' * bool(image)}", source.config),
        standing_in(model, varlen=bool(image)),
    ):
        if image:
            return trace_vision(model, *image)
        return replace(trace_built(model), notes=tuple(assumptions(source.config, model)))


def trace_built(model: Any, layers: Sequence[Any] | None = None) -> Trace:
    generates = model.can_generate()
    encoder = None
    if not generates:
        job = forward_job(model, model)
    elif getattr(model.config, "is_encoder_decoder", False):
        encoder = trace_symbolic(replace(forward_job(model, model.get_encoder()), layers=layers))
        job = _generation_job(model, encoder)
    else:
        job = _generation_job(model, None)
    graph = trace_symbolic(replace(job, layers=layers)).graph
    if generates:
        _check_cache(graph)
    text = model.config.get_text_config()
    contexts = (getattr(text, key, None) for key in _CONTEXT_KEYS)
    return Trace(
        graph=graph,
        generates=generates,
        total_parameters=sum(parameter.numel() for parameter in model.parameters()),
        max_context=next((context for context in contexts if isinstance(context, int) and context > 0), None),
        hidden_size=getattr(text, "hidden_size", None) or 0,
        vocab_size=getattr(text, "vocab_size", None) or 0,
        encoder=encoder.graph if encoder else None,
        output_len=encoder.output_shape[1] if encoder else ZERO,
        has_vision=generates and has_vision(model),
        idle_weights=idle_weights(model, [graph, encoder.graph] if encoder else [graph]),
    )


def _check_cache(graph: Graph) -> None:
    """A decode step sees one token, so whatever looks at earlier ones must have been given a cache."""
    uncached = [op for op, _ in graph.ops(Attention) if op.cache == "none" and "tokens" in op.key_len.symbols]
    if odd := uncached + [op for op, _ in graph.ops(Matmul) if "tokens" in op.k.symbols]:
        raise ValueError(f"{odd[0].name} mixes tokens in a way that tcast has no cache model for")
    if not any(graph.ops((Attention, LatentAttention, Recurrence, ShortConv))):
        raise ValueError("no attention or recurrence was recognised in it")


def _generation_job(model: Any, encoder: Traced | None) -> Job:
    """One packed row of tokens, with logits only at the sampled positions."""
    head = model.get_output_embeddings() or getattr(model, "lm_head", None)
    if head is None:
        raise ValueError("it has no output head")
    source_width = int(encoder.output_shape[-1].typical) if encoder else 0
    if attends_to_images(model):  # traced with those layers, which a request without images skips
        source_width = model.config.get_text_config().hidden_size

    def make_inputs(tokens: int, sampled: int, source: int = 0) -> tuple[Any, ...]:
        inputs = torch.empty((1, tokens), dtype=torch.long), torch.empty(sampled, dtype=torch.long)
        if not source_width:
            return inputs
        return *inputs, torch.empty((1, source, source_width), dtype=torch.bfloat16)

    def forward(ids: torch.Tensor, positions: torch.Tensor, encoded: torch.Tensor | None = None) -> Any:
        inputs: dict[str, Any] = {"input_ids": ids}
        if encoder:
            inputs = {"decoder_input_ids": ids, "encoder_outputs": BaseModelOutput(encoded)}
        elif encoded is not None:
            inputs["cross_attention_states"] = encoded
        with head.register_forward_pre_hook(lambda _, args: (args[0].index_select(-2, positions), *args[1:])):
            return model(**inputs, use_cache=False)["logits"]

    symbols = ["tokens", "sampled", *(["source"] if source_width else [])]
    tables = tuple(head.parameters()) + _token_table(model)
    return Job(model, forward, make_inputs, _sizes(model, symbols), cached=True, vocabulary=tables)


def forward_job(model: Any, module: Any) -> Job:
    """A batch of `sequences` inputs through `module`, once."""
    config, name = module.config, model.main_input_name
    symbols = ["sequences"]
    if name == "pixel_values":
        side = image_side(config)
        shape: tuple[int, ...] = (getattr(config, "num_channels", 3), side, side)
    elif name == "input_features" and hasattr(config, "num_mel_bins"):
        shape = (config.num_mel_bins, 2 * config.max_source_positions)
    elif name == "input_ids":
        symbols.append("length")
    else:
        raise ValueError(f"tcast makes text, image and spectrogram inputs, and it takes {name}")

    def make_inputs(sequences: int, length: int = 0) -> tuple[Any, ...]:
        if name == "input_ids":
            return (torch.empty((sequences, length), dtype=torch.long),)
        return (torch.empty((sequences, *shape), dtype=torch.bfloat16),)

    def forward(inputs: torch.Tensor) -> Any:
        accepted = inspect.signature(module.forward).parameters
        options: dict[str, Any] = {"use_cache": False} if "use_cache" in accepted else {}
        if "decoder_input_ids" in accepted and name == "input_ids":
            options["decoder_input_ids"] = inputs
        return module(inputs, **options)

    return Job(model, forward, make_inputs, _sizes(model, symbols), vocabulary=_token_table(model))


def _sizes(model: Any, symbols: Iterable[str]) -> dict[str, tuple[int, int]]:
    """Short enough for a model with few positions."""
    limit: Any = getattr(model.config.get_text_config(), "max_position_embeddings", None)
    is_short = isinstance(limit, int) and 0 < limit < 420
    return {name: (11, 13) if is_short and _SIZES[name][1] > limit - 4 else _SIZES[name] for name in symbols}


def _token_table(model: Any) -> tuple[torch.Tensor, ...]:
    try:
        table = model.get_input_embeddings()
    except NotImplementedError:
        return ()
    return (table.weight,) if isinstance(table, torch.nn.Embedding) else ()


def idle_weights(model: Any, graphs: list[Graph]) -> tuple[Weight, ...]:
    """Parameters that no operator reads, summed for each tower."""
    used = {name.partition("[")[0] for graph in graphs for name in graph.weights()}
    in_layers = {id(p) for _, layer in find_layers(model) for p in layer.parameters() if p.ndim > 1}
    sums: dict[tuple[str, bool], Weight] = {}
    for name, parameter in model.named_parameters():
        if name not in used:
            key = name.removeprefix("model.").partition(".")[0], id(parameter) in in_layers
            so_far = sums[key].columns if key in sums else 0
            weight = describe_weight(key[0], parameter.flatten())
            sums[key] = replace(weight, columns=so_far + weight.columns, in_layer=key[1])
    return tuple(sums.values())
