"""Builds the deployment of one layout: the engine's batch limits, its step model and its memory plan."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from tensor_cast.batch import Sequences, Step
from tensor_cast.capture import TracedModel
from tensor_cast.device import DeviceProfile
from tensor_cast.engines.behavior import Engine, EngineDefaults
from tensor_cast.engines.engine_profile import EngineProfile
from tensor_cast.engines.timing import Timing
from tensor_cast.formats import GIB, element_bytes
from tensor_cast.passes.lora import Adapters
from tensor_cast.passes.mesh import Mesh
from tensor_cast.serving.deployment.deployed import UNLIMITED, Deployment
from tensor_cast.serving.deployment.memory_plan import (
    DRAFT_SAMPLER_SHARE,
    MemoryPlan,
    default_fraction,
    fraction_factor,
    loaded_bytes,
    runtime_bytes,
)
from tensor_cast.serving.deployment.step_model import StepModel, stage_overheads
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.ggml_pricing import GgmlSettings
from tensor_cast.timeline.replica import Replica, build_replica
from tensor_cast.workload.draws import session_len

DEFAULT_LORA_RANK = 16


class _BatchLimits(NamedTuple):
    max_num_batched_tokens: int
    max_num_seqs: int
    sampled: int
    """The most requests whose next token is sampled in one step, as the engine's start-up profile has it."""


@dataclass(frozen=True, eq=False)
class LayoutSetup:
    """A layout, and what follows from its traits whatever the load."""

    layout: Mesh
    traits: frozenset[str]
    device: DeviceProfile
    profile: EngineProfile
    engine: Engine

    @cached_property
    def defaults(self) -> EngineDefaults:
        return self.engine.limits_on(self.device, self.traits)

    @cached_property
    def timing(self) -> Timing:
        return self.profile.timing(self.engine, self.traits)

    @cached_property
    def engine_warning(self) -> str | None:
        return self.engine.doubt(self.traits)

    @cached_property
    def logged_extra_bytes(self) -> float:
        return GIB * sum(each.extra_runtime_gib for each in self.profile.factors if each.holds(self.traits))


@dataclass(frozen=True, eq=False)
class DeploymentBuilder:
    scenario: Scenario
    model: TracedModel
    role: str
    setup: LayoutSetup
    batch: int = 1
    """The sequences in one pass, where no scheduler decides that."""

    def build(self) -> Deployment:
        scenario, engine, limits = self.scenario, self.engine, self._batch_limits
        max_model_len = max(scenario.max_model_len or 0, self._request_len)
        needed_len = max_model_len if engine.needs_max_model_len else self._request_len
        memory = self._fullest_device(needed_len)
        max_num_seqs = max(1, int(min(limits.max_num_seqs, memory.state_requests)))
        if engine.max_num_seqs_per_stage or not self._generates:
            max_num_seqs *= self.layout.pp
        return Deployment(
            model=self.model,
            device=self.device,
            layout=self.layout,
            engine=engine,
            steps=self._steps,
            traits=self._traits,
            accuracy=self.setup.profile.accuracy_of(engine),
            memory=memory,
            max_num_batched_tokens=limits.max_num_batched_tokens,
            max_num_seqs=max_num_seqs,
            max_admitted=self._prompts_per_step if self._encoded_len else UNLIMITED,
            max_model_len=max_model_len,
            longest_accepted=scenario.max_model_len or UNLIMITED,
            needed_len=needed_len,
            engine_warning=self.setup.engine_warning,
            tokens_per_step=scenario.tokens_per_step,
            adapters=self._adapters,
            ggml=self._ggml,
        )

    @property
    def _generates(self) -> bool:
        return self.model.task == "generation"

    @property
    def layout(self) -> Mesh:
        return self.setup.layout

    @property
    def device(self) -> DeviceProfile:
        return self.setup.device

    @property
    def engine(self) -> Engine:
        return self.setup.engine

    @property
    def _traits(self) -> frozenset[str]:
        return self.setup.traits

    @property
    def _defaults(self) -> EngineDefaults:
        return self.setup.defaults

    @cached_property
    def _adapters(self) -> Adapters | None:
        scenario, engine = self.scenario, self.engine
        if not scenario.lora_adapters:
            return None
        rank = scenario.lora_rank or DEFAULT_LORA_RANK
        rank = next((allocated for allocated in engine.lora_ranks if allocated >= rank), rank)
        slots = scenario.max_loras or min(engine.max_loras, scenario.lora_adapters)
        return Adapters(scenario.lora_adapters, rank, slots)

    @cached_property
    def _replica(self) -> Replica:
        layout, engine = replace(self.layout, replicas=1), self.engine
        return build_replica(
            self.model,
            self.device,
            layout,
            self.scenario,
            engine.name,
            self._adapters,
            engine.cp_repeats_decodes,
            engine.mxfp4_tile_on(self.device),
            self._ggml,
        )

    @property
    def _ggml(self) -> GgmlSettings | None:
        return None

    @cached_property
    def _prompt_len(self) -> Any:
        encoder = self._replica.encoder
        return encoder.prompt_len(self.scenario.input_len) if encoder else self.scenario.input_len

    @property
    def _encoded_len(self) -> Any:
        encoder = self._replica.encoder
        return encoder.source_len(self.scenario.input_len) if encoder else 0

    @cached_property
    def _request_len(self) -> Any:
        scenario = self.scenario
        if not self._generates:
            return self._prompt_len
        request_len = self._prompt_len + (1 if self.role == "prefill" else scenario.output_len)
        if scenario.has_sessions:
            return max(request_len, session_len(scenario, self.model.max_context))
        return request_len

    @cached_property
    def _batch_limits(self) -> _BatchLimits:
        scenario, engine, defaults = self.scenario, self.engine, self._defaults
        if not self._generates:
            return _BatchLimits(self.batch * self._prompt_len, self.batch, 0)
        max_num_seqs = scenario.max_num_seqs or defaults.max_num_seqs or UNLIMITED
        if defaults.max_num_batched_tokens:
            budget = scenario.max_num_batched_tokens or defaults.max_num_batched_tokens
            if engine.divides_budget_among_ranks:
                budget = max(1, budget // self.layout.attention_dp)
            if not engine.enable_chunked_prefill and not scenario.max_num_batched_tokens:
                budget = max(budget, self._prompt_len)
            sampled = min(max_num_seqs, budget)
        else:
            budget, sampled = scenario.max_num_batched_tokens or self.batch * self._prompt_len, 0
        if engine.enable_mixed_batch:
            max_num_seqs = max(1, min(max_num_seqs, budget // (1 + (scenario.speculative_tokens or 0))))
        return _BatchLimits(budget, max_num_seqs, sampled)

    @property
    def _prompts_per_step(self) -> int:
        """An encoder's tokens count against the budget as the decoder's do."""
        budget, _, sampled = self._batch_limits
        return max(1, int(budget // max(self._prompt_len, self._encoded_len if sampled else 0)))

    @cached_property
    def _graph_sizes(self) -> tuple[int, int]:
        """The most tokens of a decode step, and of a step with prompts, that replays a CUDA graph."""
        scenario, engine = self.scenario, self.engine
        if scenario.enforce_eager:
            return 0, 0
        decode = self._defaults.max_cudagraph_capture_size or engine.max_cudagraph_capture_size
        prefill = self._defaults.max_prefill_graph_tokens or (
            engine.max_cudagraph_capture_size if engine.graphs_prompts else 0
        )
        if scenario.max_cudagraph_capture_size is not None:
            decode = scenario.max_cudagraph_capture_size
            if engine.graphs_prompts:  # it has one list of sizes for all steps
                prefill = decode
        if scenario.max_prefill_graph_tokens is not None:
            prefill = scenario.max_prefill_graph_tokens
        return decode, prefill

    @cached_property
    def _steps(self) -> StepModel:
        scenario, replica = self.scenario, self._replica
        timing = self.setup.timing
        if self.engine.pays_torch_dispatch:
            timing = timing.model_copy(update={"launch_us": replica.kernels.eager_launch_us})
        encoder_input_len = scenario.input_len if replica.encoder else 0
        return step_model(
            replica,
            timing,
            *self._graph_sizes,
            scenario.speculative_tokens or 0,
            encoder_input_len,
            self.engine.lookahead_steps > 0,
            self._ggml.n_ubatch if self._ggml else 0,
        )

    def _activations_bytes(self, replica: Replica) -> list[float]:
        """Return the peak of each stage in the engine's start-up profile."""
        scenario, engine, model = self.scenario, self.engine, self.model
        budget, _, sampled = self._batch_limits
        prompts = min(self._prompts_per_step, sampled or self._prompts_per_step)
        peaks = list(_stage_peaks(replica, Sequences(prompts, budget / prompts, 0)))
        # It samples as many requests as a step can hold.
        if logits_bytes := sampled * model.vocab_size * engine.sampler_bytes_per_logit:
            if scenario.speculative_tokens:
                logits_bytes *= 1 + DRAFT_SAMPLER_SHARE
            peaks[-1] = max(peaks[-1], logits_bytes + budget * model.hidden_size * element_bytes("bf16"))
        # It also encodes its largest picture, whether or not any will come.
        if model.trace.has_vision:
            peaks[0] = max(peaks[0], engine.vision_profile_gib * GIB)
        if encoder := self._replica.encoder:
            peaks[0] = max(peaks[0], encoder.activation_bytes(self._prompts_per_step, scenario.input_len))
        return peaks

    @property
    def _logged_extra_bytes(self) -> float:
        return self.setup.logged_extra_bytes

    @property
    def _ranks_per_host(self) -> float:
        """The number of times that a host holds one rank of every stage."""
        return min(self.device.host_size, self.scenario.num_devices) / self.layout.pp

    @property
    def _host_limit_bytes(self) -> float:
        return GIB * ((self.device.host.memory_gib or math.inf) - (self.scenario.kv_offload_gib or 0))

    def _memory_plans(self) -> list[MemoryPlan]:
        """Return the plan of a device of each stage."""
        scenario, engine, facts, encoder = self.scenario, self.engine, self._traits, self._replica.encoder
        replica = _for_source_len(self._replica, self._steps.encoder_input_len)
        budget, max_num_seqs, _ = self._batch_limits
        total_bytes = self.device.memory.capacity_bytes
        graph_rows = 0 if self.role == "prefill" else min(self._graph_sizes[0], max_num_seqs)
        prompt_tokens = 0 if self.role == "decode" else budget
        fraction = scenario.memory_fraction or default_fraction(
            engine, self._defaults, total_bytes, self.layout, prompt_tokens, graph_rows
        )
        extra_bytes, host_bytes = self._logged_extra_bytes, replica.host_weights_bytes * self._ranks_per_host
        context = self.model.max_context or 0
        return [
            MemoryPlan(
                stage=stage,
                engine=engine,
                total_bytes=total_bytes,
                fraction=fraction * fraction_factor(engine, facts, is_given=bool(scenario.memory_fraction)),
                fraction_factor=fraction_factor(engine, facts, is_given=True),
                activations_bytes=peak,
                runtime_bytes=runtime_bytes(engine, facts, stage, self.layout, budget, peak) + extra_bytes,
                reserved_bytes=scenario.reserved_memory_gb * GIB,
                request_extra_bytes=encoder.cache_bytes(scenario.input_len) if encoder else 0,
                weights_bytes=loaded_bytes(engine, facts, stage, context),
                state_slots=scenario.max_num_seqs or engine.state_slots,
                dcp=self.layout.splits.dcp,
                host_bytes=host_bytes,
                host_limit_bytes=self._host_limit_bytes,
            )
            for stage, peak in zip(replica.stages, self._activations_bytes(replica), strict=True)
        ]

    def _fullest_device(self, needed_len: int) -> MemoryPlan:
        plans = self._memory_plans()
        worst = max(plans, key=lambda plan: plan.shortfall_bytes(needed_len))
        if worst.shortfall_bytes(needed_len) > 0:
            return worst
        return min(plans, key=lambda plan: (plan.requests(self._request_len), plan.spare_bytes))


@lru_cache(maxsize=256)
def step_model(
    replica: Replica,
    timing: Timing,
    max_decode_graph_size: int,
    max_prefill_graph_size: int,
    speculative_tokens: int,
    encoder_input_len: int,
    schedules_ahead: bool,
    n_ubatch: int = 0,
) -> StepModel:
    """Remembered, so that every scenario on one layout shares its tape."""
    replica = _for_source_len(replica, encoder_input_len)
    return StepModel(
        replica=replica.scaled(dict(timing.slowdowns)),
        overheads=_overheads(replica),
        timing=timing,
        max_decode_graph_size=max_decode_graph_size,
        max_prefill_graph_size=max_prefill_graph_size,
        speculative_tokens=speculative_tokens,
        encoder_input_len=encoder_input_len,
        schedules_ahead=schedules_ahead,
        n_ubatch=n_ubatch,
    )


_for_source_len = lru_cache(maxsize=512)(Replica.for_source_len)
_overheads = lru_cache(maxsize=512)(stage_overheads)


@lru_cache(maxsize=4096)
def _stage_peaks(replica: Replica, prompts: Sequences) -> tuple[float, ...]:
    return tuple(float(stage.activation_bytes(Step((prompts,)))) for stage in replica.stages)
