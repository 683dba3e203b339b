"""Runs the passes: from a traced model to what one rank of each stage executes and holds, on any device."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tensor_cast.capture import TracedModel
from tensor_cast.errors import InputError
from tensor_cast.formats import element_bytes
from tensor_cast.graph.graph import Graph
from tensor_cast.graph.ops import Weight
from tensor_cast.graph.size import ZERO, Size
from tensor_cast.passes.doubts import doubts, refuse_untraced_attention
from tensor_cast.passes.drafts import as_eagle3, draft_layer
from tensor_cast.passes.fuse import as_eager, fuse
from tensor_cast.passes.ggml_types import ggml_precision, refuse_ggml_types, with_ggml_types
from tensor_cast.passes.host_offload import (
    LayerPlacement,
    layers_per_device,
    weights_in,
    with_layers_on_host,
    with_weights_on_host,
)
from tensor_cast.passes.layout import valid_layouts
from tensor_cast.passes.lora import Adapters, with_adapters
from tensor_cast.passes.mesh import Axis, Mesh
from tensor_cast.passes.quantize import (
    Precision,
    choose_precision,
    quantize,
    with_activations,
    with_tiled_experts,
)
from tensor_cast.passes.sequence import gathered
from tensor_cast.passes.shard import shard
from tensor_cast.passes.split import (
    chain,
    layers_over_source,
    pipeline_stages,
    split_off_source,
    without_source,
)
from tensor_cast.spec.engine_folders import runs_ggml

_PLAIN_TORCH = ("eager", "compiled")

_quantize = lru_cache(maxsize=64)(quantize)


class Options(NamedTuple):
    engine: str
    weights: str | None = None
    kv_dtype: str | None = None
    images: int | None = None
    height: int | None = None
    width: int | None = None
    drafts_itself: bool = False
    """With its own multi-token-prediction layer."""
    drafter: TracedModel | None = None
    adapters: Adapters | None = None
    mxfp4_tile: tuple[int, int] = (1, 1)
    """The engine stores such experts with their width and the hidden size rounded up to these."""
    activations: str | None = None
    v_dtype: str | None = None
    placement: LayerPlacement | None = None
    """It is given where llama.cpp runs on devices that have a host beside them."""
    cpu_offload_bytes: float = 0
    """The weights of each device that vLLM keeps on the host."""


@dataclass(frozen=True)
class Program:
    precision: Precision
    stages: tuple[Graph, ...]
    weights_bytes: tuple[float, ...]
    warnings: tuple[str, ...] = ()
    encoder: Graph | None = None
    encoded_len: Size = ZERO
    draft: Graph | None = None
    images: int = 0
    image_tokens: int = 0
    images_at_once: int = 1
    host_bytes: float = 0
    """The weights of one rank of every stage that are in the host's memory."""


@lru_cache(maxsize=512)
def compile_program(model: TracedModel, layout: Mesh, options: Options) -> Program:
    if model.task == "diffusion":
        raise InputError(f"{model.id} is a diffusion pipeline, with no tokens to serve; use simulate")
    if model.is_eagle3:
        raise InputError(
            f"{model.id} is an EAGLE-3 draft; give it as the `draft_model` of the model that it serves"
        )
    precision = _precision(model, options)
    trace = model.trace
    refuse_untraced_attention(model)
    graph, once = _kernels(model, precision, layout, options.engine)
    if options.adapters:
        graph = with_adapters(graph, options.adapters, precision.dtype)
    stages = _stages(graph, layout, options)

    tiled = [with_tiled_experts(stage, *options.mxfp4_tile) for stage in stages]
    held = [weights_in(stage, on_host=False) for stage in tiled]
    held[0] |= once.weights() if once else {}
    draft = None
    if options.drafts_itself:
        draft = _sharded(model, _own_draft(model), precision, layout, options.engine)
        draft = to_kernels(draft, options.engine)
        held[-1] |= draft.weights()
    elif options.drafter:
        draft = _other_draft(model, options.drafter, layout, options)
        held[-1] |= {f"draft.{name}": weight for name, weight in draft.weights().items()}
    weights_bytes = [_bytes(weights) for weights in held]
    tower_tp = layout.splits.vision_tp or layout.tp
    idle = sum(weight.elements / (tower_tp if weight.in_layer else 1) for weight in trace.idle_weights)
    if not runs_ggml(options.engine):
        weights_bytes[0] += idle * element_bytes(precision.dtype)
    elif options.images or options.height or options.width:  # a tower is a file apart, loaded on request
        weights_bytes[0] += idle * element_bytes("fp16")

    warnings = (
        *precision.notes,
        *trace.notes,
        *doubts(model, graph, layout, precision, options.drafter),
    )
    program = Program(precision, tuple(stages), tuple(weights_bytes), warnings, once, trace.output_len, draft)
    program = replace(program, host_bytes=sum(_bytes(weights_in(stage, on_host=True)) for stage in tiled))
    if options.images or options.height or options.width:
        return _with_images(program, model, layout, options)
    if once and not trace.encoder:  # the layers that read images stay in memory, and do not run
        return replace(program, stages=tuple(map(without_source, stages)), encoder=None)
    return program


def to_kernels(graph: Graph, engine: str) -> Graph:
    return as_eager(graph) if engine == "eager" else fuse(graph)


def _precision(model: TracedModel, options: Options) -> Precision:
    if runs_ggml(options.engine):
        return ggml_precision(model, options.weights, options.kv_dtype, options.v_dtype)
    refuse_ggml_types(model, options.engine, options.weights, options.kv_dtype)
    serving = options.engine not in _PLAIN_TORCH
    precision = choose_precision(model.quantization, options.weights, options.kv_dtype, serving)
    return with_activations(precision, options.activations)


@lru_cache(maxsize=64)
def _kernels(
    model: TracedModel, precision: Precision, layout: Mesh, engine: str
) -> tuple[Graph, Graph | None]:
    """Return what runs in every step, and what runs once a request, less any vision tower."""
    trace = model.trace
    graph = _sharded(model, trace.graph, precision, layout, engine)
    if not (trace.encoder or layers_over_source(graph)):
        return to_kernels(graph, engine), None
    once, graph = split_off_source(graph)
    if trace.encoder:
        once = chain(_sharded(model, trace.encoder, precision, layout, engine), once)
    return to_kernels(graph, engine), to_kernels(once, engine)


def _stages(graph: Graph, layout: Mesh, options: Options) -> list[Graph]:
    if options.placement:
        graph = with_layers_on_host(graph, options.placement)
        return pipeline_stages(graph, layout, layers_per_device(graph, options.placement, layout.pp))
    stages = pipeline_stages(graph, layout)
    if options.cpu_offload_bytes:
        return [with_weights_on_host(stage, options.cpu_offload_bytes) for stage in stages]
    return stages


def _sharded(model: TracedModel, graph: Graph, precision: Precision, layout: Mesh, engine: str) -> Graph:
    if runs_ggml(engine):
        return shard(with_ggml_types(model, graph, precision), layout)
    return shard(_quantize(graph, precision, keep_fp32=engine == "eager"), layout)


def _bytes(weights: Mapping[str, Weight]) -> float:
    return sum(weight.bytes for weight in weights.values())


def _with_images(program: Program, model: TracedModel, layout: Mesh, options: Options) -> Program:
    if not model.trace.has_vision:
        raise InputError(
            f"{model.id} takes no images that tcast can size; leave out `images`, `height` and `width`"
        )
    tower = model.vision(options.height, options.width)
    # Checkpoints leave the tower unquantised.
    dtype = "fp16" if runs_ggml(options.engine) else program.precision.dtype
    ranks = layout.splits.vision_tp or layout.tp
    encoder = _sharded(model, tower.graph, Precision(dtype, dtype, dtype), Mesh(tp=ranks), options.engine)
    # Each group of ranks encodes other images, and all need the results.
    encoder = to_kernels(gathered(encoder, Axis(layout.tp // ranks, ranks)), options.engine)
    return replace(
        program,
        encoder=chain(encoder, program.encoder) if program.encoder else encoder,
        encoded_len=tower.output_len,
        images=options.images or 1,
        image_tokens=tower.image_tokens,
        images_at_once=layout.tp // ranks,
        warnings=program.warnings + tower.notes,
    )


@lru_cache(maxsize=64)
def _own_draft(model: TracedModel) -> Graph:
    if not model.mtp_layers:
        raise InputError(
            f"{model.id} has no multi-token-prediction layer; give a `draft_model`, or a `speculative_method`"
        )
    graph, config = model.trace.graph, model.source.text_config
    follows_the_layers = "num_nextn_predict_layers" in config and config.get("model_type") != "nemotron_h"
    return draft_layer(
        graph, *(("model.layers", graph.layer_count) if follows_the_layers else ("mtp.layers", 0))
    )


def _other_draft(model: TracedModel, drafter: TracedModel, layout: Mesh, options: Options) -> Graph:
    if drafter.task != "generation" or drafter.trace.encoder:
        raise InputError(f"the draft model {drafter.id} is not a decoder that generates text")
    # It runs on the same devices, split as far as its own heads allow.
    tp = max(candidate.tp for candidate in valid_layouts(drafter, layout.tp, pp=1, attention_dp=1, ep=1))
    if drafter.is_eagle3:
        if drafter.hidden_size != model.hidden_size:
            raise InputError(
                f"{drafter.id} reads hidden states of {drafter.hidden_size:,} values, and those of "
                f"{model.id} have {model.hidden_size:,}; it is another model's draft"
            )
        precision = choose_precision(drafter.quantization, None, options.kv_dtype, True)
        graph = as_eagle3(drafter.trace.graph, model.vocab_size)
        return to_kernels(_sharded(drafter, graph, precision, Mesh(tp=tp), options.engine), options.engine)
    plain = Options(options.engine, kv_dtype=options.kv_dtype)
    return compile_program(drafter, Mesh(tp=tp), plain).stages[0]
