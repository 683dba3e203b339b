"""One copy of a model on its devices, with every stage priced."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from tensor_cast.batch import Number, Step
from tensor_cast.capture import TracedModel, load_model
from tensor_cast.cost import Basis, Kernels
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError, UnusedFieldError, blaming
from tensor_cast.formats import GIB
from tensor_cast.graph.graph import Graph
from tensor_cast.graph.ops import Experts, Linear, Opaque
from tensor_cast.passes.lora import Adapters
from tensor_cast.passes.mesh import Mesh
from tensor_cast.passes.program import Options, compile_program
from tensor_cast.spec.questions import ServingSpec
from tensor_cast.timeline import inspection, memory
from tensor_cast.timeline.custom import registered_cost
from tensor_cast.timeline.encoder import Encoder
from tensor_cast.timeline.ggml_pricing import GgmlKernels, GgmlPricer, GgmlSettings
from tensor_cast.timeline.pricing import Pricer
from tensor_cast.timeline.stage import Stage


@dataclass(frozen=True, eq=False)
class Replica:
    layout: Mesh
    stages: tuple[Stage, ...]
    weights: str
    kv_dtype: str
    warnings: tuple[str, ...] = ()
    draft: "Replica | None" = None
    encoder: Encoder | None = None
    host_weights_bytes: float = 0
    """The weights of one rank of every stage that are in the host's memory."""

    @property
    def kernels(self) -> Kernels:
        return self.stages[0].pricer.kernels

    @property
    def device(self) -> DeviceProfile:
        return self.kernels.device

    @cached_property
    def basis(self) -> Basis:
        return self.kernels.basis

    @cached_property
    def runs_on_host(self) -> bool:
        """Whether any weights that a step multiplies by are in the host's memory."""
        return any(op.on_host for stage in self.stages for op, _ in stage.graph.ops((Linear, Experts)))

    def stage_us(self, step: Step) -> list[Number]:
        """Device time of each pipeline stage, for one attention rank's batch."""
        return [stage.time_us(step) for stage in self.stages]

    def operators(self, step: Step) -> list[inspection.PricedOp]:
        return list(inspection.operators(self.stages, step))

    def communication_us(self, step: Step) -> tuple[float, float]:
        """Exposed, then hidden."""
        return inspection.communication_us(self.stages, step)

    def for_source_len(self, input_len: int) -> "Replica":
        """With cross-attention over an input of this length, where the model has any."""
        if self.encoder is None or not self.encoder.source_len(input_len):
            return self
        constants = {"source": self.encoder.source_len(input_len)}
        return replace(self, stages=tuple(stage.with_constants(constants) for stage in self.stages))

    def scaled(self, slowdowns: Mapping[str, float]) -> "Replica":
        """With the time of each category of operator multiplied."""
        return replace(
            self,
            stages=tuple(stage.with_slowdowns(slowdowns) for stage in self.stages),
            draft=self.draft and self.draft.scaled(slowdowns),
            encoder=self.encoder
            and replace(self.encoder, stage=self.encoder.stage.with_slowdowns(slowdowns)),
        )


def checked_device(scenario: ServingSpec) -> DeviceProfile:
    device = load_device(scenario.device, scenario.set)
    if scenario.disable_p2p:
        device = device.without_peer_to_peer()
    device.require_devices(scenario.num_devices)
    if scenario.reserved_memory_gb * GIB >= device.memory.capacity_bytes:
        raise InputError(
            f"`reserved_memory_gb` is {scenario.reserved_memory_gb:g}, but must be below the "
            f"{device.memory.capacity_bytes / GIB:.1f} GiB of {device.name}"
        )
    if scenario.cpu_offload_gb and device.host.is_unified:
        raise UnusedFieldError("cpu_offload_gb", f"{device.name} shares its memory with the host")
    if (scenario.kv_offload_gib or 0) > (device.host.memory_gib or math.inf):
        raise InputError(
            f"`kv_offload_gib` is {scenario.kv_offload_gib:,g}, and a host of {device.name} has "
            f"{device.host.memory_gib:,g} GiB; lower it, or give yours with `set` host/memory_gib"
        )
    return device


def served_model(scenario: ServingSpec) -> TracedModel:
    model = load_model(scenario.model, scenario.remote_source, scenario.trust_remote_code)
    return model.pooled if scenario.runner == "pooling" else model


def drafting(scenario: ServingSpec, model: TracedModel) -> tuple[str | None, TracedModel | None]:
    """The method of speculation, and the drafter if that is a model apart."""
    method = scenario.speculative_method
    if not scenario.speculative_tokens:
        return None, None
    if not scenario.draft_model:
        return method or "mtp", model.usual_eagle3 if method == "eagle3" else None
    with blaming("draft_model"):
        drafter = load_model(scenario.draft_model, scenario.remote_source, scenario.trust_remote_code)
    own = "eagle3" if drafter.is_eagle3 else "draft_model"
    if method not in (None, own):
        raise InputError(f"the config of {drafter.id} is for `speculative_method` {own}, and not {method}")
    return own, drafter


def build_replica(
    model: TracedModel,
    device: DeviceProfile,
    layout: Mesh,
    scenario: ServingSpec,
    engine: str,
    adapters: Adapters | None = None,
    cp_repeats_decodes: bool = False,
    mxfp4_tile: tuple[int, int] = (1, 1),
    ggml: GgmlSettings | None = None,
) -> Replica:
    method, drafter = drafting(scenario, model)
    pictures = scenario.images, scenario.height, scenario.width
    options = Options(
        engine,
        scenario.weights,
        scenario.kv_dtype,
        *pictures,
        method == "mtp",
        drafter,
        adapters,
        activations=scenario.activations,
        mxfp4_tile=mxfp4_tile,
        v_dtype=scenario.v_dtype,
        placement=ggml and ggml.placement,
        cpu_offload_bytes=GIB * scenario.cpu_offload_gb,
    )
    streams = scenario.micro_batches, scenario.enable_multistream, cp_repeats_decodes or layout.splits.dcp > 1
    replica = _build(
        model, device, replace(layout, replicas=1), options, ggml, scenario.routing_skew, *streams
    )
    return replica if layout.replicas == 1 else replace(replica, layout=layout)


def unknown_operators(graphs: Iterable[Graph]) -> list[str]:
    targets = {op.target for graph in graphs for op, _ in graph.ops(Opaque)}
    return sorted(target for target in targets if not registered_cost(target))


def about_unknown(targets: list[str]) -> tuple[str, ...]:
    return (f"unknown operators, priced by their bytes alone: {', '.join(targets)}",) if targets else ()


@lru_cache(maxsize=512)
def _build(
    model: TracedModel,
    device: DeviceProfile,
    layout: Mesh,
    options: Options,
    ggml: GgmlSettings | None,
    routing_skew: float | None,
    micro_batches: int,
    multistream: bool,
    repeats_decodes: bool,
) -> Replica:
    program = compile_program(model, layout, options)
    layers = max(graph.layer_count for graph in program.stages)
    precision = program.precision
    if ggml:
        kernels: Kernels = GgmlKernels(device, options.engine)
        dtype = next(name for name in ("fp16", "bf16", "fp32") if getattr(device.compute.matrix_tflops, name))
        pricer: Pricer = GgmlPricer(kernels, dtype, routing_skew, settings=ggml)
    else:
        kernels = Kernels(device, options.engine, max(program.weights_bytes), layers)
        pricer = Pricer(kernels, precision.dtype, routing_skew)
    caches = [memory.caches(graph) for graph in program.stages]
    caches[-1] += memory.caches(program.draft) if program.draft else ()
    stages = tuple(
        Stage(graph, pricer, weights_bytes, held, micro_batches, multistream, layout.cp, repeats_decodes)
        for graph, weights_bytes, held in zip(program.stages, program.weights_bytes, caches, strict=True)
    )
    replica = Replica(
        layout, stages, precision.weights, precision.kv_dtype, host_weights_bytes=program.host_bytes
    )
    others = [
        Stage(graph, pricer, multistream=multistream, cp=cp, repeats_decodes=repeats_decodes)
        for graph, cp in ((program.encoder, 1), (program.draft, layout.cp if options.drafts_itself else 1))
        if graph
    ]
    if program.encoder:
        cross_bytes = max(map(memory.cross_cache_bytes_per_token, program.stages))
        images = program.images, program.image_tokens, program.images_at_once
        encoder = Encoder(others[0], program.encoded_len, cross_bytes, *images)
        replica = replace(replica, encoder=encoder)
    if program.draft:
        replica = replace(replica, draft=replace(replica, stages=(others[-1],), encoder=None))

    for stage in (*stages, *others):
        _ = stage.prices  # an impossible format is refused here, and a substituted one is noted
    unknown = unknown_operators(stage.graph for stage in (*stages, *others))
    return replace(replica, warnings=(*program.warnings, *kernels.notes, *about_unknown(unknown)))
