"""Builds a deployment of llama.cpp: its slots, its context, and which layers stay on the host."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.formats import GIB
from tensor_cast.passes.host_offload import LayerPlacement
from tensor_cast.serving.deployment.building import DeploymentBuilder
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.memory_plan import LEAST_BLOCK_SIZE, MemoryPlan
from tensor_cast.serving.deployment.slot_plan import CELL_MULTIPLE, SlotMemoryPlan, Slots, compute_buffer
from tensor_cast.timeline import memory
from tensor_cast.timeline.ggml_pricing import GgmlSettings, VectorRows

MOST_SLOTS = 256
LEAST_CHOSEN_CONTEXT = 4096
"""llama.cpp lowers its context as far as this before it leaves layers on the host."""


@dataclass(frozen=True, eq=False)
class SlotBuilder(DeploymentBuilder):
    placement: LayerPlacement | None = None

    def build(self) -> Deployment:
        self._check()
        if self.device.host.is_unified:
            return super().build()
        return DeploymentBuilder.build(self._fastest_that_fits())

    def _check(self) -> None:
        scenario, device = self.scenario, self.device
        if self._slots.count > MOST_SLOTS:
            raise InputError(f"`max_num_seqs` is above llama.cpp's limit of {MOST_SLOTS} slots")
        values = scenario.v_dtype or scenario.kv_dtype
        if values not in (None, "fp32", "bf16", "fp16") and not self._ggml.flash_attention:
            raise InputError(f"llama.cpp needs `flash_attention` to keep the cached values in {values}")
        if (shares := scenario.device_shares(self.layout.pp)) and len(shares) != self.layout.pp:
            raise InputError(f"`tensor_split` has {len(shares)} shares, and the model is on {self.layout.pp}")
        if device.host.is_unified and device.architecture != "cpu":
            reason = f"{device.name} shares its memory with the host, so every layer runs on its GPU"
            if scenario.n_cpu_moe:
                raise UnusedFieldError("n_cpu_moe", reason)
            if scenario.n_gpu_layers is not None and scenario.n_gpu_layers < self._layer_count:
                raise UnusedFieldError("n_gpu_layers", reason)

    @property
    def _layer_count(self) -> int:
        return self.model.trace.graph.layer_count

    def _fastest_that_fits(self) -> "SlotBuilder":
        """A token reads few of the experts and all of the rest, so experts leave the device first."""
        scenario, layers = self.scenario, self._layer_count
        gpu_layers = layers + 1 if scenario.n_gpu_layers is None else min(scenario.n_gpu_layers, layers + 1)
        cpu_moe = min(scenario.n_cpu_moe or 0, layers)
        ladder = [(gpu_layers, cpu_moe)]
        if scenario.n_cpu_moe is None and self.model.has_experts:
            ladder += [(gpu_layers, count) for count in range(1, layers + 1)]
        if scenario.n_gpu_layers is None:
            ladder += [(count, ladder[-1][1]) for count in range(layers, -1, -1)]
        shares = scenario.device_shares(self.layout.pp)
        builders = [replace(self, placement=LayerPlacement(*rung, shares)) for rung in ladder]
        if builders[0]._fits_the_devices:
            return builders[0]
        first = bisect_left(builders, True, key=lambda builder: builder._fits_the_devices)
        return builders[min(first, len(builders) - 1)]

    @cached_property
    def _fits_the_devices(self) -> bool:
        """As in llama.cpp's own choice, a margin stays free, and a context left open is not made tiny."""
        context_len = self._needed_context
        if not self.scenario.max_model_len:
            least = min(LEAST_CHOSEN_CONTEXT, self.model.max_context or LEAST_CHOSEN_CONTEXT)
            context_len = max(context_len, least // self._slots.streams)
        return all(
            plan.device_shortfall_bytes(1) <= 0 for plan in self._with_margin(self._plans(context_len))
        )

    def _with_margin(self, plans: list[SlotMemoryPlan]) -> list[SlotMemoryPlan]:
        margin_bytes = self.engine.headroom_gib * GIB
        return [replace(plan, reserved_bytes=plan.reserved_bytes + margin_bytes) for plan in plans]

    @property
    def _is_offloaded(self) -> bool:
        placement = self.placement
        return bool(placement and (placement.n_cpu_moe or placement.n_gpu_layers <= self._layer_count))

    @cached_property
    def _traits(self) -> frozenset[str]:
        return super()._traits | ({"cpu_offload"} if self._is_offloaded else set())

    @cached_property
    def _slots(self) -> Slots:
        scenario, (budget, count, _) = self.scenario, self._batch_limits
        is_unified = scenario.kv_unified
        if is_unified is None:
            is_unified = self.engine.shares_default_slots and not scenario.max_num_seqs
        return Slots(count, is_unified, min(budget, scenario.n_ubatch or self.engine.n_ubatch or budget))

    @cached_property
    def _ggml(self) -> GgmlSettings:
        given, engine = self.scenario.flash_attention, self.engine
        rows = next(each for each in engine.vector_rows if each.holds(self._traits))
        return GgmlSettings(
            n_ubatch=self._slots.n_ubatch,
            flash_attention=engine.flash_attention if given is None else given,
            vector_rows=VectorRows(
                rows.dense, rows.experts, rows.per_read, rows.per_expert_read, rows.scores
            ),
            placement=self.placement,
            servers_per_cpu=max(1, self._ranks_per_host) if self._is_offloaded else 1,
        )

    @cached_property
    def _needed_context(self) -> int:
        """A shared cache whose size is left open holds every request that runs at once."""
        scenario = self.scenario
        if scenario.max_model_len:
            return int(max(scenario.max_model_len, self._request_len))
        sharing = self._slots.count // self._slots.streams
        if scenario.load in (None, "closed_loop", "static_batch") and not scenario.request_rate:
            sharing = min(sharing, math.ceil(scenario.concurrency / self.layout.replicas))
        return sharing * math.ceil(float(self._request_len) / LEAST_BLOCK_SIZE) * LEAST_BLOCK_SIZE

    def _fullest_device(self, needed_len: int) -> MemoryPlan:
        """Left open, the context is the model's own in all, or as much of it as leaves a margin free."""
        context_len = self._needed_context
        most = (self.model.max_context or LEAST_CHOSEN_CONTEXT) // self._slots.streams
        if not self.scenario.max_model_len and most > context_len:
            plans = self._plans(context_len)
            least = min(plan.longest_len(min(most, LEAST_CHOSEN_CONTEXT)) for plan in plans)
            longest = max(least, min(plan.longest_len(most) for plan in self._with_margin(plans)))
            context_len = max(context_len, longest if longest == most else longest - longest % CELL_MULTIPLE)
        plans = self._plans(context_len)
        worst = max(plans, key=lambda plan: plan.device_shortfall_bytes(1))
        if len(plans) == 1 or worst.device_shortfall_bytes(1) > 0:
            return worst
        return min(plans, key=lambda plan: (plan.longest_len(2 * max(most, context_len)), plan.spare_bytes))

    def _plans(self, context_len: int) -> list[SlotMemoryPlan]:
        replica, slots = self._replica, self._slots
        on_host = [cache for stage in replica.stages for cache in memory.caches(stage.graph, on_host=True)]
        host_bytes = replica.host_weights_bytes + slots.cache_bytes(on_host, context_len)
        runtime_gib = 0 if self.device.architecture == "cpu" else self.engine.runtime_gib
        plans = []
        for stage in replica.stages:
            buffer = compute_buffer(stage, slots.n_ubatch, self._ggml.flash_attention)
            plan = SlotMemoryPlan(
                stage=stage,
                engine=self.engine,
                total_bytes=self.device.memory.capacity_bytes,
                fraction=1,
                fraction_factor=1,
                activations_bytes=buffer.size_bytes(context_len),
                runtime_bytes=runtime_gib * GIB + self._logged_extra_bytes,
                reserved_bytes=self.scenario.reserved_memory_gb * GIB,
                request_extra_bytes=0,
                weights_bytes=stage.weights_bytes,
                state_slots=0,
                host_bytes=host_bytes * self._ranks_per_host,
                host_limit_bytes=self._host_limit_bytes,
                slots=slots,
                context_len=context_len,
                buffer=buffer,
            )
            plans.append(plan)
        return plans
