"""A model placed on devices under an engine: what a step takes, and what memory holds."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property, reduce
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.capture import TracedModel
from tensor_cast.cost.limits import maximum, minimum
from tensor_cast.device import DeviceProfile
from tensor_cast.errors import InputError
from tensor_cast.formats import element_bytes
from tensor_cast.formula import Formula, opaque
from tensor_cast.graph.ops import Attention, LatentAttention
from tensor_cast.passes.layout import Layout
from tensor_cast.serving.engines import Engine, Errors, Timing
from tensor_cast.serving.memory import MemoryPlan
from tensor_cast.step import Number, Sequences, Step
from tensor_cast.timeline.replica import Replica

UNLIMITED = 10**9
_SCALARS = (int, float, np.integer)
LONG_WINDOW = 4096
LARGE_STEP_TOKENS = 512
"""About where a step turns from reading weights to arithmetic."""


class Floor(NamedTuple):
    """Of one stage."""

    latency_us: float
    """What its kernels take for a single token, beyond reading their weights at the full bandwidth."""
    latent_layers: int
    attention_layers: int
    shared_kib: float
    """Of a token's cache in those layers, counted for each query head but the first that reads it."""


def floors(replica: Replica, device: DeviceProfile) -> tuple[Floor, ...]:
    step = Step(decode=(Sequences(1, 1, 0),))
    ops = replica.operators(step)
    result = []
    for index, stage_us in enumerate(replica.stage_us(step)):
        own = [op for op in ops if op.stage == index]
        kernels = [op for op in own if op.category != "communication"]
        kernels_us = sum(op.count * op.time_us for op in kernels)
        reading_us = sum(op.count * op.bytes_moved for op in kernels) / device.memory.bandwidth_gb_s / 1e3
        graph = replica.stages[index].graph
        attentions = [(op, count) for op, count in graph.ops(Attention) if not 0 < op.window < LONG_WINDOW]
        shared_bytes = sum(
            count * (op.heads - op.kv_heads) * (op.qk_dim + op.v_dim) * element_bytes(op.kv_dtype)
            for op, count in attentions
        )
        result.append(
            Floor(
                latency_us=max(0, min(kernels_us, stage_us) - reading_us),
                latent_layers=sum(count for _, count in graph.ops(LatentAttention)),
                attention_layers=sum(count for _, count in attentions),
                shared_kib=shared_bytes / 1024,
            )
        )
    return tuple(result)


@dataclass(frozen=True, eq=False, repr=False)
class Deployment:
    """Immutable, picklable and thread-safe. Its step times are those of one replica, host time included."""

    model: TracedModel
    device: DeviceProfile
    replica: Replica
    floors: tuple[Floor, ...]
    layout: Layout
    engine: Engine
    timing: Timing
    expected_errors: Errors
    memory: MemoryPlan
    """Of the device that runs out first."""
    max_num_batched_tokens: int
    """The token budget of one attention rank."""
    max_num_seqs: int
    max_decode_graph_size: int
    """Steps of up to this many tokens replay a CUDA graph, padded to a captured size."""
    max_prefill_graph_size: int
    """The same for steps with prompts."""
    max_admitted: int
    """Requests that one step can start, where an encoder limits that."""
    max_model_len: int
    input_len: int
    """What an encoder is given."""
    speculative_tokens: int
    tokens_per_step: float
    """What one request gains in a decode step, accepted drafts included."""

    def decode_ms(self, batch: Number, context: Number) -> Number:
        """One decode step of `batch` requests that each hold `context` tokens."""
        return self._decode_formula(_checked("batch", batch, 1), _checked("context", context, 0))

    def prefill_ms(self, tokens: Number, context: Number = 0) -> Number:
        """One step that adds `tokens` of one prompt to the `context` that is already cached."""
        return self._prefill_formula(_checked("tokens", tokens, 1), _checked("context", context, 0))

    def step_ms(self, query_lens: Sequence[float], context_lens: Sequence[float]) -> float:
        """One batch of one attention rank through every stage. A query of one token is a decode."""
        queries = np.atleast_1d(_checked("query_lens", query_lens, 1))
        contexts = np.atleast_1d(_checked("context_lens", context_lens, 0))
        if queries.ndim != 1 or queries.shape != contexts.shape or not queries.size:
            raise InputError("query_lens and context_lens must be lists of one length, an entry a request")
        groups = [Sequences(1, *pair) for pair in zip(queries.tolist(), contexts.tolist(), strict=True)]
        prefill = tuple(group for group in groups if group.query_len > 1)
        decode = tuple(group for group in groups if group.query_len == 1)
        return float(self.pass_us(Step(prefill, decode))) / 1e3

    def plain_decode_ms(self, batch: Number, context: Number) -> Number:
        """Unchecked, and without the milliseconds that making a formula takes."""
        per_rank = maximum(batch / self.layout.attention_dp, 1)
        decode = (Sequences(per_rank, 1 + self.speculative_tokens, context),)
        return self.round_us(Step((), decode)) / 1e3

    def plain_prefill_ms(self, tokens: Number, context: Number) -> Number:
        return self.pass_us(Step((Sequences(1, tokens, context),))) / 1e3

    @cached_property
    def _decode_formula(self) -> Formula:
        return Formula(self.plain_decode_ms)

    @cached_property
    def _prefill_formula(self) -> Formula:
        return Formula(self.plain_prefill_ms)

    def __getstate__(self) -> dict[str, Any]:
        return {item.name: getattr(self, item.name) for item in fields(self)}  # formulas are generated code

    def __repr__(self) -> str:
        return f"Deployment({self.model.id!r} on {self.num_devices} × {self.device.name}, {self.layout})"

    @property
    def num_devices(self) -> int:
        return self.layout.devices_per_replica * self.layout.replicas

    @property
    def ranks(self) -> int:
        """Schedulers, each with a KV pool of its own."""
        return self.layout.attention_dp * self.layout.replicas

    @property
    def memory_fraction(self) -> float:
        return self.memory.fraction

    @property
    def fits(self) -> bool:
        return self.memory.shortfall_bytes(self.max_model_len) <= 0

    @property
    def lag_steps(self) -> float:
        """In rounds, which a pipeline makes of several steps."""
        return self.timing.lag_steps / self.layout.pp

    def prompt_len(self, input_len: Number) -> Number:
        """Tokens that the decoder prefills."""
        return self.replica.encoder.prompt_len(input_len) if self.replica.encoder else input_len

    def decode_steps(self, output_len: float) -> float:
        if not self.speculative_tokens:
            return output_len - 1
        return math.ceil((output_len - 1) / self.tokens_per_step - 1e-9)

    def front_end_us(self, input_len: float) -> float:
        """What a first token waits for apart from the steps of its prompt."""
        delay = self.timing.request_ms * 1e3 + self.timing.prompt_token_us * input_len
        chunks_in_flight = min(self.layout.pp, input_len / self.max_num_batched_tokens)
        # Rounds count a pipeline as full, but a prompt's last chunk still has to drain from it.
        return delay + (chunks_in_flight - 1) * self._chunk_stage_us if chunks_in_flight > 1 else delay

    def pass_us(self, step: Step, admitted: float = 0) -> Number:
        """One batch through every stage."""
        return sum(self._stage_us(step, admitted))

    def round_us(self, step: Step, admitted: float = 0) -> Number:
        """Until every sequence has advanced once; a pipeline takes them as a batch for each stage."""
        depth = self.layout.pp
        if depth == 1:
            return self._stage_us(step, admitted)[0]
        decode_batches = minimum(maximum(sum(group.count for group in step.decode), 1), depth)
        prompt_tokens = sum(group.count * group.query_len for group in step.prefill)
        prompts = sum(group.count for group in step.prefill)
        prompt_batches = minimum(
            maximum(prompt_tokens / self.max_num_batched_tokens, maximum(prompts, 1)), depth
        )
        part = Step(
            tuple(_split_prompts(group, prompt_batches) for group in step.prefill),
            tuple(group._replace(count=group.count / decode_batches) for group in step.decode),
        )
        stages = self._stage_us(part, admitted / prompt_batches)
        slowest = reduce(maximum, stages)
        return maximum(sum(stages), slowest * (prompt_batches if step.prefill else decode_batches))

    def overheads_us(self, step: Step) -> dict[str, float]:
        """What one pass takes beyond the model's own kernels."""
        draft, encoder = self.replica.draft, self.replica.encoder
        prompts = sum(group.count for group in step.prefill)
        parts = {
            "draft": self._draft_us(draft, step) if draft else 0,
            "encoder": encoder.time_us(prompts, self.input_len) if encoder and prompts else 0,
        }
        kernels_us = sum(self.replica.stage_us(step)) + sum(parts.values())
        return parts | {"host": max(0, self.pass_us(step, prompts) - kernels_us)}

    def _stage_us(self, step: Step, admitted: float) -> list[Number]:
        """Device time as the engine runs it: padded, with drafts and encoders, and waiting for the host."""
        timing, replica = self.timing, self.replica
        tokens, sequences = step.tokens, step.sequences
        graph_tokens = self.max_prefill_graph_size if step.prefill else self.max_decode_graph_size
        if graph_tokens and not self.speculative_tokens:
            step = step._replace(padded_tokens=_padded(tokens, graph_tokens))
        ungraphed = tokens > graph_tokens
        throttle = 1 + (timing.slowdowns.large_steps - 1) * tokens / (tokens + LARGE_STEP_TOKENS)
        device_us = replica.stage_us(step)
        if step.decode and (timing.unsplit_context_ns or timing.reread_kib_ns):
            device_us = [
                us + self._slow_attention_us(step, floor)
                for us, floor in zip(device_us, self.floors, strict=True)
            ]
        stages = [
            maximum((kernels_us + fixed_us) * throttle, launch_us * ungraphed)
            for kernels_us, (fixed_us, launch_us) in zip(device_us, self._overheads, strict=True)
        ]
        extra_us = timing.step_us + timing.sequence_us * sequences + timing.admission_us * admitted
        if replica.draft:
            extra_us += self._draft_us(replica.draft, step)
        if replica.encoder and admitted:
            extra_us += replica.encoder.time_us(admitted, self.input_len)
        stages[-1] += extra_us
        return stages

    def _slow_attention_us(self, step: Step, floor: Floor) -> Number:
        """What early decode kernels take beyond the measured ones."""
        longest = reduce(maximum, (group.context_len for group in step.decode))
        total = sum(group.count * group.context_len for group in step.decode)
        serial_ns = self.timing.unsplit_context_ns * floor.attention_layers * longest
        return (serial_ns + self.timing.reread_kib_ns * floor.shared_kib * total) / 1e3

    def _draft_us(self, draft: Replica, step: Step) -> Number:
        """The draft sees every token of the step once, and then adds one token a pass."""
        time_us = sum(draft.stage_us(step))
        if step.decode and self.speculative_tokens > 1:
            next_token = Step(decode=tuple(group._replace(query_len=1) for group in step.decode))
            time_us += (self.speculative_tokens - 1) * sum(draft.stage_us(next_token))
        return time_us

    @cached_property
    def _overheads(self) -> list[tuple[float, float]]:
        """By stage: the device time that any step gains or saves, and the host time of an ungraphed one."""
        timing, slowdowns = self.timing, self.timing.slowdowns
        launch_us = (
            self.replica.kernels.eager_launch_us if self.engine.pays_torch_dispatch else timing.launch_us
        )
        return [
            (
                (slowdowns.kernel_latency - 1) * floor.latency_us,
                launch_us * stage.kernel_count + timing.latent_launch_us * floor.latent_layers,
            )
            for stage, floor in zip(self.replica.stages, self.floors, strict=True)
        ]

    @cached_property
    def _chunk_stage_us(self) -> float:
        return float(max(self._stage_us(Step((Sequences(1, self.max_num_batched_tokens, 0),)), 0)))


def _split_prompts(group: Sequences, parts: float) -> Sequences:
    """Whole prompts where there are enough of them, else the middle chunk."""
    count = maximum(group.count / parts, 1)
    query_len = group.count * group.query_len / parts / count
    return Sequences(count, query_len, group.context_len + (group.query_len - query_len) / 2)


@cache
def _graph_sizes(largest: int) -> list[int]:
    return [size for size in (1, 2, 4, *range(8, 256, 8), *range(256, largest, 16)) if size < largest] + [
        largest
    ]


@opaque
def _padded(tokens: Number, largest: int) -> Number:
    sizes = _graph_sizes(largest)
    if isinstance(tokens, np.ndarray):
        return np.maximum(tokens, np.take(sizes, np.searchsorted(sizes, tokens), mode="clip"))
    return sizes[bisect_left(sizes, tokens)] if tokens < largest else tokens


def _checked(name: str, value: Any, least: int) -> Number:
    """A Python float or a float array, from `least` to `UNLIMITED`."""
    if isinstance(value, _SCALARS) and least <= value <= UNLIMITED:
        return float(value)
    try:
        array = np.asarray(value, dtype=float)
        if not array.size or least <= array.min() <= array.max() <= UNLIMITED:
            return array if array.ndim else float(array)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must be at least {least} and at most {UNLIMITED:,}, not {value!r:.60}")
