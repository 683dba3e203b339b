"""What one step takes on a replica, as an engine runs it: padded, with drafts and encoders, and host time."""

import math
import threading
from collections import defaultdict
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

from tensor_cast.batch import Number, Sequences, Step, has_any
from tensor_cast.engines.timing import Timing
from tensor_cast.formats import element_bytes
from tensor_cast.graph.ops import Attention, Experts, Indexer, LatentAttention, Recurrence
from tensor_cast.serving.core.step_cost import StepCost
from tensor_cast.tape import Recorder, Tape, max_over, maximum, minimum, sum_over
from tensor_cast.timeline.inspection import unslowed_us
from tensor_cast.timeline.phases import Phase
from tensor_cast.timeline.replica import Replica

LONG_WINDOW = 4096
LARGE_STEP_TOKENS = 512
"""About where a step turns from reading weights to arithmetic."""
THROTTLED_FLOPS_PER_BYTE = 100
"""A device with less arithmetic for its bandwidth stays further from its power limit."""
PIPELINE_EFFICIENCY = 0.8
"""Of the speed that even stages would give a prompt, llama.cpp was measured to reach this share."""
DRAFT_PASS_LAYERS = 3
"""Preparing a draft's inputs and sampling from it take the host about as long as so many layers."""


class StageOverheads(NamedTuple):
    """What an engine's fixed costs scale with in one pipeline stage."""

    latency_us: float
    """What its kernels take for a single token, beyond reading their weights at the full bandwidth."""
    throttled_share: float
    layers: int
    kernels: int
    collectives: int
    expert_layers: int
    pieced_layers: int
    """Latent, sparse or recurrent, which engines piece together in Python from many small kernels."""
    attention_layers: int
    shared_kib: float
    """Of a token's cache in those layers, counted for each query head but the first that reads it."""


def stage_overheads(replica: Replica) -> tuple[StageOverheads, ...]:
    step = Step(decode=(Sequences(1, 1, 0),))
    ops, bytes_per_us = replica.operators(step), replica.device.memory.bandwidth_gb_s * 1e3
    rates = replica.device.compute.matrix_tflops
    flops_per_byte = (rates.bf16 or rates.fp16 or math.inf) * 1e6 / bytes_per_us
    is_benchmarked, result = replica.kernels.is_benchmarked, []
    for index, stage in enumerate(replica.stages):
        kernels = [op for op in ops if op.stage == index and op.category != "communication"]
        kernels = [op for op in kernels if op.bound != "offload"]
        kernels_us = sum(op.count * op.time_us for op in kernels)
        reading_us = sum(op.count * op.bytes_moved for op in kernels) / bytes_per_us
        attentions = [(op, n) for op, n in stage.graph.ops(Attention) if not 0 < op.window < LONG_WINDOW]
        shared_bytes = sum(
            count * (op.heads - op.kv_heads) * (op.qk_dim + op.v_dim) * element_bytes(op.kv_dtype)
            for op, count in attentions
        )
        result.append(
            StageOverheads(
                latency_us=max(0, kernels_us - reading_us) * is_benchmarked,
                throttled_share=min(1, flops_per_byte / THROTTLED_FLOPS_PER_BYTE) * is_benchmarked,
                layers=stage.layer_count,
                kernels=stage.kernel_count,
                collectives=stage.collective_count,
                expert_layers=sum(count for _, count in stage.graph.ops(Experts)),
                pieced_layers=sum(n for _, n in stage.graph.ops((LatentAttention, Indexer, Recurrence))),
                attention_layers=sum(count for _, count in attentions),
                shared_kib=shared_bytes / 1024,
            )
        )
    return tuple(result)


class StepWork(NamedTuple):
    """One stage's part of a step, in the terms that an engine's timing prices."""

    own: StageOverheads
    kernels_us: Number
    tokens: Number
    is_ungraphed: Number
    has_prompts: Number
    longest_context: Number
    total_context: Number
    is_scheduled_ahead: Number
    # The last stage also samples, drafts and encodes.
    samples: Number = 0
    sequences: Number = 0
    admitted: Number = 0
    draft_us: Number = 0
    draft_layers: Number = 0
    encoder_us: Number = 0

    def time_us(self, timing: Timing) -> Number:
        """The host runs ahead of the device, so the slower of the two sets the pace."""
        paced_us = maximum(self._device_us(timing), self._host_us(timing))
        idle_us = (
            timing.step_us * self.samples
            + timing.sequence_us * self.sequences
            + timing.admission_us * self.admitted
        )
        draft_us = maximum(self.draft_us, timing.draft_layer_us * self.draft_layers)
        return paced_us + idle_us + draft_us + self.encoder_us

    def _device_us(self, timing: Timing) -> Number:
        own, slowdowns = self.own, timing.slowdowns
        early_attention_ns = (
            timing.unsplit_context_ns * own.attention_layers * self.longest_context
            + timing.reread_kib_ns * own.shared_kib * self.total_context
        )
        fixed_us = (
            (slowdowns.kernel_latency - 1) * own.latency_us
            + timing.expert_layer_us * own.expert_layers
            + timing.pieced_layer_us * own.pieced_layers
            + timing.collective_us * own.collectives
        )
        largeness = own.throttled_share * self.tokens / (self.tokens + LARGE_STEP_TOKENS)
        of_large_steps = slowdowns.large_steps * slowdowns.large_expert_steps ** (own.expert_layers > 0)
        of_its_size = 1 + (of_large_steps - 1) * largeness + (slowdowns.single_token - 1) * (self.tokens <= 1)
        return (self.kernels_us + early_attention_ns / 1e3 + fixed_us) * of_its_size

    def _host_us(self, timing: Timing) -> Number:
        own = self.own
        ungraphed_us = (
            timing.launch_us * own.kernels
            + timing.expert_launch_us * own.expert_layers
            + timing.layer_launch_us * own.pieced_layers
        )
        piecewise_us = timing.piecewise_us * own.layers + timing.piecewise_layer_us * own.pieced_layers
        schedule_us = timing.schedule_us * self.samples + timing.schedule_sequence_us * self.sequences
        return (
            ungraphed_us * self.is_ungraphed
            + piecewise_us * self.has_prompts * (1 - self.is_ungraphed)
            + timing.piecewise_decode_us * own.layers
            + schedule_us * self.is_scheduled_ahead
        )


@dataclass(frozen=True, eq=False)
class StepModel:
    replica: Replica
    """With the timing's slowdowns."""
    overheads: tuple[StageOverheads, ...]
    timing: Timing
    max_decode_graph_size: int
    """Steps of up to this many tokens replay a CUDA graph, padded to a captured size."""
    max_prefill_graph_size: int
    """The same for steps with prompts."""
    speculative_tokens: int
    encoder_input_len: int
    schedules_ahead: bool
    n_ubatch: int = 0
    """Where an engine runs a step through all its stages in passes of this size, they count as one stage."""

    def stage_us(self, step: Step, admitted: Number = 0) -> list[Number]:
        return [work.time_us(self.timing) for work in self.work(step, admitted)]

    def work(self, step: Step, admitted: Number) -> list[StepWork]:
        tokens = step.tokens
        extra_graph_size = self.max_prefill_graph_size - self.max_decode_graph_size
        ungraphed = tokens > self.max_decode_graph_size + extra_graph_size * has_any(step.prefill)
        if not self.speculative_tokens and (self.max_decode_graph_size or self.max_prefill_graph_size):
            step = step._replace(padded_tokens=tokens + (1 - ungraphed) * (_captured_size(tokens) - tokens))
        if (mean_tokens := step.mean_rank_tokens) is not None:  # a tape has 0 where a step has None
            step = step._replace(mean_rank_tokens=mean_tokens + (mean_tokens <= 0) * step.tokens)
        longest = max_over(group.context_len for group in step.decode)
        total = sum_over(group.count * group.context_len for group in step.decode)
        kernels_us = self.replica.stage_us(step)
        if self.n_ubatch:
            kernels_us = [sum(kernels_us) * self._share_in_series(step)]
        *earlier, last = (
            StepWork(
                own,
                time_us,
                tokens,
                ungraphed,
                has_any(step.prefill),
                longest,
                total,
                self.schedules_ahead,
            )
            for time_us, own in zip(kernels_us, self.overheads, strict=False)
        )
        draft, passes = self.replica.draft, 1 + (self.speculative_tokens - 1) * has_any(step.decode)
        last = last._replace(
            samples=1,
            sequences=step.sequences,
            admitted=admitted,
            draft_us=self._draft_us(step),
            draft_layers=passes * (draft.stages[0].layer_count + DRAFT_PASS_LAYERS) if draft else 0,
            encoder_us=self._encoder_us(admitted),
        )
        return [*earlier, last]

    def unslowed_us(self, step: Step) -> dict[str, float]:
        """Return the time that each slowdown multiplies in the last of `work`."""
        if not self.n_ubatch:
            return unslowed_us(self.replica.stages[-1], step)
        times_us: dict[str, float] = defaultdict(float)
        for stage in self.replica.stages:
            for name, time_us in unslowed_us(stage, step).items():
                times_us[name] += time_us * self._share_in_series(step)
        return times_us

    def _share_in_series(self, step: Step) -> Number:
        """A device starts on the next pass once it has handed one on, unless the host takes part."""
        stages, passes = len(self.replica.stages), -(-step.tokens // self.n_ubatch)
        if stages == 1 or self.replica.runs_on_host:
            return 1
        return minimum(1, (passes + stages - 1) / (maximum(passes, 1) * stages * PIPELINE_EFFICIENCY))

    def retimed(self, timing: Timing) -> "StepModel":
        return replace(self, timing=timing, replica=self.replica.scaled(dict(timing.slowdowns)))

    def time_us(self, step: Step) -> float:
        """The sum of `stage_us`, from the tape."""
        cost = self.cost
        cost.begin()
        for phase, groups in enumerate((step.prefill, step.decode)):
            for group in groups:
                cost.add(phase, *group)
        return cost.finish(0, step.mean_rank_tokens or 0)

    def overheads_us(self, step: Step, prompts: float) -> dict[str, float]:
        """What one pass takes beyond the model's own kernels, if it admits so many `prompts`."""
        parts = {"draft": self._draft_us(step), "encoder": self._encoder_us(prompts)}
        in_series = self._share_in_series(step) if self.n_ubatch else 1
        kernels_us = sum(self.replica.stage_us(step)) * in_series + sum(parts.values())
        return parts | {"host": max(0, sum(self.stage_us(step, prompts)) - kernels_us)}

    def phase(self, name: str, step: Step, admits: bool = True) -> Phase:
        """Unless it `admits` its prompts, the engine's time for that is left out."""
        overheads_us = self.overheads_us(step, admits * sum(group.count for group in step.prefill))
        return Phase(name, self.replica.stages, step, self.time_us(step), overheads_us)

    @cached_property
    def tape(self) -> Tape:
        recorder = Recorder()
        (admitted, mean_tokens), (prefill, decode) = recorder.inputs, recorder.groups
        step = Step((Sequences(*prefill),), (Sequences(*decode),))
        if self.replica.layout.attention_dp > 1:
            step = step._replace(mean_rank_tokens=mean_tokens)
        return recorder.finish(self.stage_us(step, admitted))

    @property
    def cost(self) -> StepCost:
        """This thread's evaluator of the tape."""
        try:
            cost: StepCost = self._by_thread.cost
        except AttributeError:
            cost = self._by_thread.cost = StepCost(self.tape)
        return cost

    @cached_property
    def _by_thread(self) -> threading.local:
        return threading.local()

    def __getstate__(self) -> dict[str, Any]:
        return {item.name: getattr(self, item.name) for item in fields(self)}

    def _draft_us(self, step: Step) -> Number:
        """The draft sees every token of the step once, and then adds one token a pass."""
        draft = self.replica.draft
        if draft is None:
            return 0
        time_us = sum(draft.stage_us(step))
        if step.decode and self.speculative_tokens > 1:
            next_token = Step(decode=tuple(group._replace(query_len=1) for group in step.decode))
            time_us += (self.speculative_tokens - 1) * has_any(step.decode) * sum(draft.stage_us(next_token))
        return time_us

    def _encoder_us(self, admitted: Number) -> Number:
        encoder = self.replica.encoder
        return encoder.time_us(admitted, self.encoder_input_len) if encoder else 0


def _captured_size(tokens: Number) -> Number:
    """1, 2, 4, then multiples of 8, and from 256 of 16."""
    stride = 1 + (tokens > 2) * 3 + (tokens > 4) * 4 + (tokens > 256) * 8
    return -(-tokens // stride) * stride
