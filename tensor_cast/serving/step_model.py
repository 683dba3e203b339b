"""What one step takes on a replica, as an engine runs it: padded, with drafts and encoders, and host time."""

import threading
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

from tensor_cast.engines.profile import Timing
from tensor_cast.formats import element_bytes
from tensor_cast.graph.ops import Attention, LatentAttention
from tensor_cast.serving.core.step_cost import StepCost
from tensor_cast.step import Number, Sequences, Step, has_any
from tensor_cast.tape import Recorder, Tape, max_over, maximum, sum_over
from tensor_cast.timeline.replica import Replica

LONG_WINDOW = 4096
LARGE_STEP_TOKENS = 512
"""About where a step turns from reading weights to arithmetic."""


class StageOverheads(NamedTuple):
    """What an engine's fixed costs scale with in one pipeline stage."""

    latency_us: float
    """What its kernels take for a single token, beyond reading their weights at the full bandwidth."""
    latent_layers: int
    attention_layers: int
    shared_kib: float
    """Of a token's cache in those layers, counted for each query head but the first that reads it."""


def stage_overheads(replica: Replica) -> tuple[StageOverheads, ...]:
    step = Step(decode=(Sequences(1, 1, 0),))
    ops, bytes_per_us = replica.operators(step), replica.device.memory.bandwidth_gb_s * 1e3
    result = []
    for index, stage in enumerate(replica.stages):
        kernels = [op for op in ops if op.stage == index and op.category != "communication"]
        kernels_us = sum(op.count * op.time_us for op in kernels)
        reading_us = sum(op.count * op.bytes_moved for op in kernels) / bytes_per_us
        attentions = [(op, n) for op, n in stage.graph.ops(Attention) if not 0 < op.window < LONG_WINDOW]
        shared_bytes = sum(
            count * (op.heads - op.kv_heads) * (op.qk_dim + op.v_dim) * element_bytes(op.kv_dtype)
            for op, count in attentions
        )
        result.append(
            StageOverheads(
                latency_us=max(0, kernels_us - reading_us),
                latent_layers=sum(count for _, count in stage.graph.ops(LatentAttention)),
                attention_layers=sum(count for _, count in attentions),
                shared_kib=shared_bytes / 1024,
            )
        )
    return tuple(result)


@dataclass(frozen=True, eq=False)
class StepModel:
    replica: Replica
    """With the timing's slowdowns."""
    overheads: tuple[StageOverheads, ...]
    timing: Timing
    launch_us: float
    """Host time for each kernel outside a CUDA graph."""
    max_decode_graph_size: int
    """Steps of up to this many tokens replay a CUDA graph, padded to a captured size."""
    max_prefill_graph_size: int
    """The same for steps with prompts."""
    speculative_tokens: int
    encoder_input_len: int

    def stage_us(self, step: Step, admitted: Number = 0) -> list[Number]:
        timing, replica = self.timing, self.replica
        tokens, sequences = step.tokens, step.sequences
        extra_graph_size = self.max_prefill_graph_size - self.max_decode_graph_size
        ungraphed = tokens > self.max_decode_graph_size + extra_graph_size * has_any(step.prefill)
        if not self.speculative_tokens and (self.max_decode_graph_size or self.max_prefill_graph_size):
            step = step._replace(padded_tokens=tokens + (1 - ungraphed) * (_captured_size(tokens) - tokens))
        if (mean_tokens := step.mean_rank_tokens) is not None:  # a tape has 0 where a step has None
            step = step._replace(mean_rank_tokens=mean_tokens + (mean_tokens <= 0) * step.tokens)
        throttle = 1 + (timing.slowdowns.large_steps - 1) * tokens / (tokens + LARGE_STEP_TOKENS)
        times_us = []
        for stage, own in zip(replica.stages, self.overheads, strict=True):
            device_us = stage.time_us(step) + self._slow_attention_us(step, own)
            device_us = (device_us + (timing.slowdowns.kernel_latency - 1) * own.latency_us) * throttle
            host_us = self.launch_us * stage.kernel_count + timing.latent_launch_us * own.latent_layers
            times_us.append(maximum(device_us, host_us * ungraphed))
        idle_us = timing.step_us + timing.sequence_us * sequences + timing.admission_us * admitted
        times_us[-1] = times_us[-1] + idle_us + self._draft_us(step) + self._encoder_us(admitted)
        return times_us

    def time_us(self, step: Step) -> float:
        """The sum of `stage_us`, from the tape."""
        cost = self.cost
        cost.begin()
        for phase, groups in enumerate((step.prefill, step.decode)):
            for group in groups:
                cost.add(phase, *group)
        return cost.finish(0, step.mean_rank_tokens or 0)

    def overheads_us(self, step: Step) -> dict[str, float]:
        """What one pass takes beyond the model's own kernels."""
        prompts = sum(group.count for group in step.prefill)
        parts = {"draft": self._draft_us(step), "encoder": self._encoder_us(prompts)}
        kernels_us = sum(self.replica.stage_us(step)) + sum(parts.values())
        return parts | {"host": max(0, sum(self.stage_us(step, prompts)) - kernels_us)}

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

    def _slow_attention_us(self, step: Step, own: StageOverheads) -> Number:
        """What early decode kernels take beyond the measured ones."""
        longest = max_over(group.context_len for group in step.decode)
        total = sum_over(group.count * group.context_len for group in step.decode)
        serial_ns = self.timing.unsplit_context_ns * own.attention_layers * longest
        return (serial_ns + self.timing.reread_kib_ns * own.shared_kib * total) / 1e3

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
