"""A training scenario with its defaults filled in, and one way to lay it out."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple, Self, get_args

from tensor_cast.capture import TracedModel, load_model
from tensor_cast.cost import Kernels
from tensor_cast.cost.lookup import changed_speeds
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import is_like_a_built_in, load_device
from tensor_cast.engines.traits import model_traits
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.formats import element_bytes
from tensor_cast.graph.graph import Call, Graph
from tensor_cast.graph.ops import Attention, Elementwise, Embedding, Linear
from tensor_cast.passes.doubts import refuse_untraced_attention
from tensor_cast.passes.layout import ep_obstacle, splits_obstacle, tp_obstacle
from tensor_cast.passes.mesh import Mesh, Splits
from tensor_cast.passes.split import layers_per_stage
from tensor_cast.spec.training_scenario import Sharding, TrainingScenario
from tensor_cast.timeline.pricing import Pricer
from tensor_cast.training.frameworks import Framework, FrameworkProfile, framework, load_profile
from tensor_cast.training.training_program import (
    TrainingOptions,
    TrainingProgram,
    compile_training,
    is_trained,
)
from tensor_cast.training.work import BlockWork, Parameters, work_of

DEFAULT_LORA_RANK = 16

Blocks = tuple[tuple[BlockWork, int], ...]
"""Runs of like blocks, in order."""


class Optimizer(NamedTuple):
    states: int
    temporaries: int = 0
    """Of the size of a state, while it steps."""
    passes: float = 1
    """Over its state."""
    flops_per_width: float = 0
    """For each parameter and each unit of the model's width."""


OPTIMIZERS = {
    "adamw": Optimizer(2),
    "adamw_foreach": Optimizer(2, temporaries=1, passes=3),
    "sgd": Optimizer(1),
    "muon": Optimizer(1, flops_per_width=25),  # five Newton-Schulz steps of three products
}


@dataclass(frozen=True, eq=False)
class Setup:
    """All that does not depend on the layout."""

    scenario: TrainingScenario
    model: TracedModel
    device: DeviceProfile
    profile: FrameworkProfile
    shares_kernels: bool = True
    """Shared kernels are priced once for many layouts, so their notes and their basis are of all of them."""

    @classmethod
    def of(cls, scenario: TrainingScenario) -> Self:
        device, profile = load_device(scenario.device, scenario.set), load_profile(scenario.framework_profile)
        device.require_devices(scenario.num_devices)
        if device.host.is_unified:
            offloads = ["offload_activations", "offload_optimizer"]
            scenario.refuse_given(offloads, f"{device.name} shares its memory with the host")
        rates = device.compute.matrix_tflops
        # A device that has 4-bit formats with block scales also has the 8-bit one.
        has_format = {
            "fp8": rates.fp8,
            "mxfp8": rates.fp8 and (rates.nvfp4 or rates.mxfp4),
            "nvfp4": rates.nvfp4,
        }
        if not has_format.get(scenario.precision, True):
            raise InputError(
                f"{device.name} cannot multiply in `precision` {scenario.precision}; choose bf16"
            )
        model = load_model(scenario.model, scenario.remote_source, scenario.trust_remote_code)
        if model.task == "diffusion" or model.trace.encoder or model.is_eagle3 or not model.vocab_size:
            raise InputError(
                f"training is modelled for decoders and encoders of text, and {model.id} is neither"
            )
        refuse_untraced_attention(model)
        if (scenario.layers or 0) > model.trace.graph.layer_count:
            raise InputError(
                f"`layers` is {scenario.layers}, and {model.id} has {model.trace.graph.layer_count}"
            )
        if scenario.loss and not model.trace.generates:
            raise UnusedFieldError("loss", f"the loss of an encoder such as {model.id} is not modelled")
        if scenario.objective == "dpo" and not model.trace.generates:
            raise InputError(f"`objective` dpo needs a model that generates, and {model.id} does not")
        return cls(scenario, model, device, profile)

    @cached_property
    def choices(self) -> dict[str, str]:
        """The fields that have the framework's default unless they are given."""
        scenario = self.scenario
        is_pretraining = scenario.method == "full" and scenario.objective == "sft"
        name = scenario.framework or ("megatron" if is_pretraining else "transformers")
        defaults = {"loss": "fused"} if scenario.compiled and scenario.objective == "sft" else {}
        if (
            self.dtype == "fp16" or scenario.offload_optimizer
        ):  # a loss scale and a CPU both need fp32 weights
            defaults["optimizer_dtype"] = "fp32"
        if not self.device.compute.matrix_tflops.bf16:  # FlashAttention-2 came with the same generation
            defaults["attention_kernel"] = "efficient"
        for usual in reversed(framework(name).defaults):
            if usual.holds(self._stated_traits):
                defaults = usual.fields | defaults
        state_dtype = scenario.optimizer_dtype or defaults["optimizer_dtype"]
        defaults = {"gradient_dtype": "fp32" if state_dtype == "fp32" else "bf16"} | defaults
        return {"framework": name} | {key: getattr(scenario, key) or usual for key, usual in defaults.items()}

    @property
    def dtype(self) -> str:
        """The 16-bit format of activations."""
        has_bf16 = self.device.compute.matrix_tflops.bf16
        return "bf16" if has_bf16 and self.scenario.precision != "fp16" else "fp16"

    @property
    def precision(self) -> str:
        """The format of the layers' products, in which fp16 stands in where a device lacks bf16."""
        return self.dtype if self.scenario.precision == "bf16" else self.scenario.precision

    @property
    def offloaded(self) -> tuple[str, ...]:
        return self.framework.offloads if self.scenario.offload_optimizer else ()

    @property
    def framework(self) -> Framework:
        return framework(self.choices["framework"])

    @property
    def optimizer(self) -> Optimizer:
        return OPTIMIZERS[self.choices["optimizer"]]

    @property
    def master_bytes(self) -> int:
        return 4 * (self.choices["optimizer_dtype"] == "fp32")

    @property
    def state_bytes(self) -> float:
        return element_bytes(self.choices["optimizer_dtype"])

    @property
    def devices_per_host(self) -> int:
        return min(self.device.host_size, self.scenario.num_devices)

    @property
    def kernels(self) -> str:
        return "compiled" if self.scenario.compiled else "fused" if self.framework.is_fused else "eager"

    @cached_property
    def layers(self) -> int:
        return self.scenario.layers or self.model.trace.graph.layer_count

    @cached_property
    def fewest_kv_heads(self) -> float:
        return min((op.kv_heads for op, _ in self.model.trace.graph.ops(Attention)), default=math.inf)

    @cached_property
    def options(self) -> TrainingOptions:
        scenario = self.scenario
        return TrainingOptions(
            dtype=self.dtype,
            weights="int4" if scenario.method == "qlora" else self.precision.removeprefix("mx"),
            is_fused=scenario.compiled or self.framework.is_fused,
            fuses_loss=self.choices["loss"] != "plain",
            selective=self.framework.selective,
            saves_quantized_inputs=self.framework.saves_quantized_inputs,
            gradient_bytes=element_bytes(self.choices["gradient_dtype"]),
            layers=scenario.layers,
            lora_rank=0 if scenario.method == "full" else scenario.lora_rank or DEFAULT_LORA_RANK,
            lora_targets=self.choices["lora_targets"],
            quantize_frozen=scenario.quantize_frozen,
        )

    @cached_property
    def parameters(self) -> tuple[int, int]:
        """All of them, and those that are trained."""
        program = compile_training(self.model, Mesh(), self.options)
        weights = Graph(tuple(block.source for block in program.blocks), program.calls).weights().values()
        trained = sum(weight.elements for weight in weights if is_trained(weight, self.options))
        return round(sum(weight.elements for weight in weights)), round(trained)

    @cached_property
    def pricer(self) -> Pricer:
        make = _shared_pricer if self.shares_kernels else _shared_pricer.__wrapped__
        return make(self.device, self.model, self.options)

    @cached_property
    def traits(self) -> frozenset[str]:
        chosen = self.choices | {"kernels": self.kernels}
        return self._stated_traits | {f"{key}={value}" for key, value in chosen.items()}

    @cached_property
    def _stated_traits(self) -> frozenset[str]:
        """Those that do not depend on the framework."""
        scenario, device = self.scenario, self.device
        links = device.comm_grid.levels[0] if scenario.num_devices > 1 else None
        stated = {name: getattr(scenario, name) for name in scenario.names("is_framework_trait")}
        switches = {name: value for name, value in stated.items() if isinstance(value, bool)}
        named = {name: value for name, value in stated.items() if name not in switches}
        named |= {
            "dtype": self.dtype,
            "vendor": device.vendor.lower(),
            "architecture": device.architecture,
            "device": device.known_as,
            "links": links and links.topology == "pcie" and "pcie",
        }
        facts = switches | {
            "may_shard": scenario.num_devices > 1 and scenario.sharding != "none",
            "through_the_host": links and not links.peer_to_peer,
            "adapters": scenario.method != "full",
            "quantized": scenario.precision not in ("bf16", "fp16"),
            "made_up": device.made_up,
            "what_if": bool(changed_speeds(device)) or not is_like_a_built_in(device),
        }
        return _model_traits(self.model).union(
            (f"{key}={value}" for key, value in named.items() if value), filter(facts.get, facts)
        )


@lru_cache(maxsize=64)
def _model_traits(model: TracedModel) -> frozenset[str]:
    graph, traits = model.trace.graph, model_traits(model)
    functions = {op.function for op, _ in graph.ops(Elementwise)}
    tables = {op.weights[0].name for op, _ in graph.ops(Embedding)}
    facts = {
        "swiglu": "silu" in functions,
        "rotary": "cos" in functions,
        "tied_embeddings": any(op.weights[0].name in tables for op, _ in graph.ops(Linear)),
        "windows": any(op.window for op, _ in graph.ops(Attention)),
    }
    return traits.union(filter(facts.get, facts))


class Choice(NamedTuple):
    tp: int = 1
    pp: int = 1
    virtual_stages: int = 1
    cp: int = 1
    ep: int = 1
    micro_batch: int = 1
    sharding: str = "none"
    recompute: str = "none"


def stage_obstacle(setup: Setup, tp: int, cp: int, ep: int) -> str | None:
    """Why the devices of one pipeline stage cannot be divided so."""
    model, scenario = setup.model, setup.scenario
    width = math.lcm(ep, tp * cp)
    if scenario.num_devices % (tp * cp):
        return f"`tp` × `cp` is {tp * cp}, which does not divide `num_devices` {scenario.num_devices}"
    if reason := tp_obstacle(model, tp) or ep_obstacle(model, ep, width // ep, evenly=True):
        return f"`tp` {tp} and `ep` {ep} cannot work: {reason}"
    if reason := splits_obstacle(model, Mesh(cp=cp)):
        return reason
    if scenario.seq_len % (parts := (2 * cp if cp > 1 else 1) * (tp if scenario.sequence_parallel else 1)):
        return (
            f"`seq_len` {scenario.seq_len:,} does not divide into the {parts} parts that `tp` and `cp` need"
        )
    return None


def obstacle(setup: Setup, choice: Choice) -> str | None:
    tp, pp, virtual_stages, cp, ep, micro_batch, *_ = choice
    devices, batch = setup.scenario.num_devices, setup.scenario.batch
    if devices % (tp * pp * cp):
        return f"`tp` × `pp` × `cp` is {tp * pp * cp}, which does not divide `num_devices` {devices}"
    if devices // pp % ep:
        return f"`ep` {ep} does not divide the {devices // pp} devices of a pipeline stage"
    if virtual_stages > 1 and pp == 1:
        return "`virtual_stages` above 1 need a `pp` above 1"
    if pp * virtual_stages > setup.layers + 2 * (
        virtual_stages > 1
    ):  # the embedding and the head may stand alone
        return f"`pp` × `virtual_stages` is {pp * virtual_stages} stages, for {setup.layers} layers"
    dp = devices // (tp * pp * cp)
    if batch % (dp * micro_batch):
        fewer = batch // (dp * micro_batch) * dp * micro_batch
        nearest = " or ".join(f"{each:,}" for each in (fewer, fewer + dp * micro_batch) if each)
        return (
            f"`global_batch` {batch:,} is not a multiple of `micro_batch` {micro_batch} × {dp:,} "
            "data-parallel "
            f"ranks; {nearest} would be"
        )
    if (micro_batches := batch // (dp * micro_batch)) % pp and virtual_stages > 1:
        return (
            f"`virtual_stages` need a step's micro-batches, here {micro_batches:,}, to be a multiple of `pp` "
            f"{pp}"
        )
    return None


@dataclass(frozen=True, eq=False)
class TrainingLayout:
    setup: Setup
    choice: Choice

    @cached_property
    def mesh(self) -> Mesh:
        stage = stage_mesh(self.setup, self.choice)
        dp = self.setup.scenario.num_devices // (self.choice.pp * stage.devices_per_stage)
        return replace(stage, pp=self.choice.pp, dp=dp)

    @property
    def dp(self) -> int:
        return self.mesh.dp * self.mesh.attention_dp

    @property
    def micro_batches(self) -> int:
        return self.setup.scenario.batch // (self.dp * self.choice.micro_batch)

    @property
    def sharding(self) -> str:
        """The sharding in effect, which may differ from the one that was chosen."""
        chosen = self.choice.sharding
        if (
            self.choice.pp > 1 and chosen != "none"
        ):  # a stage stays whole from its first micro-batch to its last
            return "zero1"
        if self.setup.offloaded == ("optimizer", "gradients") and chosen != "zero3":  # as ZeRO-Offload does
            return "zero2"
        return chosen

    @property
    def zero_stage(self) -> int:
        return get_args(Sharding).index(self.sharding)

    @cached_property
    def program(self) -> TrainingProgram:
        setup = self.setup
        autocasts = setup.framework.autocasts and bool(setup.master_bytes) and self.sharding == "none"
        options = setup.options._replace(autocasts=autocasts)
        return compile_training(setup.model, stage_mesh(setup, self.choice), options)

    @cached_property
    def calls(self) -> list[tuple[Call, ...]]:
        """Of each stage."""
        return _cut(self.program, self.choice.pp * self.choice.virtual_stages)[0]

    @cached_property
    def stages(self) -> list[Blocks]:
        setup, choice = self.setup, self.choice
        sequences = choice.micro_batch * setup.scenario.sequences_per_sample
        sizes = sequences, setup.scenario.seq_len, choice.cp, setup.choices["loss"] == "chunked"
        work = [work_of(block, setup.pricer, *sizes) for block in self.program.blocks]
        runs = _cut(self.program, choice.pp * choice.virtual_stages)[1]
        return [tuple((work[block], count) for block, count in stage) for stage in runs]

    @cached_property
    def ranks(self) -> dict[int, list[Blocks]]:
        """The stages of each pipeline rank that is unlike those before it."""
        first: dict[tuple[Blocks, ...], int] = {}
        for rank in range(self.choice.pp):
            first.setdefault(tuple(self.stages[rank :: self.choice.pp]), rank)
        return {rank: list(stages) for stages, rank in first.items()}

    def parameters(self, rank: int) -> Parameters:
        """Before data parallelism shards them. A weight that two blocks share counts once."""
        total, between_layers = Parameters(), dict[str, Parameters]()
        for work, count in (each for stage in self.stages[rank :: self.choice.pp] for each in stage):
            if work.block.source.is_layer:
                total = total.plus(work.parameters, count)
            else:
                between_layers |= work.weights
        for each in between_layers.values():
            total = total.plus(each)
        return total

    def shard_of(self, parameters: Parameters) -> Parameters:
        dense, experts = self.mesh["dp", "cp"].size, self.mesh.dp
        return Parameters(
            *(each / ranks for each, ranks in zip(parameters, (dense, experts) * 2, strict=True))
        )

    @cached_property
    def traits(self) -> frozenset[str]:
        facts = {
            "sequence_parallel": self.mesh.splits.sequence_parallel,
            "uneven_stages": bool(self.setup.layers % (self.choice.pp * self.choice.virtual_stages)),
            "experts_over_dp": self.mesh.attention_dp > 1,
            "one_rank": self.dp * self.choice.cp == 1,
            "tp_or_cp": self.choice.tp * self.choice.cp > 1,
            "sliced_experts": self.setup.model.has_experts and self.mesh.expert_tp > 1,
            "copied_kv_heads": self.choice.tp > self.setup.fewest_kv_heads,
        }
        chosen = self.choice._replace(sharding=self.sharding)._asdict()
        return self.setup.traits.union(filter(facts.get, facts), *map(_traits_of, chosen, chosen.values()))


def _traits_of(name: str, value: int | str) -> set[str]:
    """Of one field of a `Choice`."""
    return {f"{name}={value}"} if isinstance(value, str) else {name} if value > 1 else set()


def stage_mesh(setup: Setup, choice: Choice) -> Mesh:
    """Experts span the ranks of `tp` and `cp`, and as many data-parallel ones as `ep` needs."""
    tp, cp, ep = choice.tp, choice.cp, choice.ep
    splits = Splits(sequence_parallel=setup.scenario.sequence_parallel and tp > 1)
    return Mesh(attention_dp=math.lcm(ep, tp * cp) // (tp * cp), cp=cp, tp=tp, ep=ep, splits=splits)


@lru_cache(maxsize=4096)
def _cut(program: TrainingProgram, stages: int) -> tuple[list[tuple[Call, ...]], list[list[tuple[int, int]]]]:
    """Each stage's calls, and the same as runs of one block."""
    positions = [index for index, call in enumerate(program.calls) if call.path]
    starts = [*positions, positions[-1] + 1] if positions else []
    firsts = list(accumulate(layers_per_stage(len(positions), stages)))[:-1]
    cuts = [0, *(starts[first] for first in firsts), len(program.calls)]
    calls = [program.calls[start:end] for start, end in pairwise(cuts)]
    return calls, [[(block, len(list(run))) for block, run in groupby(c.block for c in own)] for own in calls]


@lru_cache(maxsize=64)
def _shared_pricer(device: DeviceProfile, _model: TracedModel, options: TrainingOptions) -> Pricer:
    """Kernels gather notes on what they price, so only runs of the same kernels share them."""
    return Pricer(Kernels(device, "eager"), options.dtype)
