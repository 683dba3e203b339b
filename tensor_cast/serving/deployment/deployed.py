"""A model placed on devices under an engine: what a step takes, and what memory holds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tensor_cast.batch import Number
from tensor_cast.capture import TracedModel
from tensor_cast.device import DeviceProfile
from tensor_cast.engines.behavior import Engine
from tensor_cast.engines.timing import Timing
from tensor_cast.errors import InputError
from tensor_cast.passes.lora import Adapters
from tensor_cast.passes.mesh import Mesh
from tensor_cast.serving.deployment import step_arrays
from tensor_cast.serving.deployment.memory_plan import MemoryPlan
from tensor_cast.serving.deployment.step_model import StepModel
from tensor_cast.timeline.ggml_pricing import GgmlSettings
from tensor_cast.timeline.replica import Replica
from tensor_cast.uncertainty.accuracy import Accuracy

UNLIMITED = 10**9
LONG_ARRAY = 4096
"""A shorter array of steps is priced sooner one by one."""
_SCALARS = (int, float, np.integer)


@dataclass(frozen=True, eq=False, repr=False)
class Deployment:
    """Immutable, picklable and thread-safe. Its step times are those of one replica, host time included."""

    model: TracedModel
    device: DeviceProfile
    layout: Mesh
    engine: Engine
    steps: StepModel
    traits: frozenset[str]
    accuracy: Accuracy
    memory: MemoryPlan
    """Of the device that runs out first."""
    max_num_batched_tokens: int
    """The token budget of one attention rank."""
    max_num_seqs: int
    """Requests that one attention rank runs at once, over all its stages."""
    max_admitted: int
    """Requests that one step can start, where an encoder limits that."""
    max_model_len: int
    longest_accepted: int
    """The `max_model_len` that was given, past which the engine refuses a request."""
    needed_len: int
    """The request that has to fit for the engine to start and to serve the load."""
    engine_warning: str | None
    """Why the engine may not start it."""
    tokens_per_step: float
    """What one request gains in a decode step, accepted drafts included."""
    adapters: Adapters | None = None
    ggml: GgmlSettings | None = None
    """The settings of llama.cpp, as they were given or chosen."""

    def decode_ms(self, batch: Number, context: Number) -> Number:
        """One decode step of `batch` requests that each hold `context` tokens."""
        batch, context = _checked("batch", batch, 1), _checked("context", context, 0)
        ranks, query_len = self.layout.attention_dp, 1 + self.steps.speculative_tokens
        if type(batch) is float and type(context) is float:
            return self.steps.cost.iteration_us(max(batch / ranks, 1), query_len, context) / 1e3
        return self._each_ms(np.maximum(batch / ranks, 1), context, query_len)

    def prefill_ms(self, tokens: Number, context: Number = 0) -> Number:
        """One step that adds `tokens` of one prompt to the `context` that is already cached."""
        tokens, context = _checked("tokens", tokens, 1), _checked("context", context, 0)
        if type(tokens) is float and type(context) is float:
            return self.steps.cost.one_group_us(0, 1, tokens, context) / 1e3
        return self._each_ms(tokens, context, 0)

    def step_ms(self, query_lens: Sequence[float], context_lens: Sequence[float]) -> float:
        """One batch of one attention rank through every stage. A query of one token is a decode."""
        # The core checks plain lists itself, since NumPy would take longer than the step's arithmetic.
        if (
            type(query_lens) is list
            and type(context_lens) is list
            and len(query_lens) == len(context_lens) > 0
        ):
            try:
                if (time_us := self.steps.cost.batch_us(query_lens, context_lens, UNLIMITED)) >= 0:
                    return time_us / 1e3
            except (TypeError, OverflowError):
                pass
        queries = np.atleast_1d(_checked("query_lens", query_lens, 1))
        contexts = np.atleast_1d(_checked("context_lens", context_lens, 0))
        if queries.shape != contexts.shape or queries.ndim > 1 or not queries.size:
            raise InputError("query_lens and context_lens must be lists of one length, an entry a request")
        return self.step_ms(queries.tolist(), contexts.tolist())

    def max_batch(self, context: float) -> int:
        """The most requests of `context` tokens that a replica runs at once. Step times ignore it."""
        tokens = float(_checked("context", context, 0))
        held = self.memory.requests(tokens) if tokens <= self.longest_accepted else 0
        return math.floor(min(held, self.max_num_seqs)) * self.layout.attention_dp

    @property
    def kv_capacity_tokens(self) -> int | None:
        """Of a replica, as the engine logs them; None where a request's cache does not grow."""
        tokens = self.memory.logged_tokens(self.max_model_len, self.max_num_batched_tokens)
        return int(tokens) * self.layout.attention_dp if tokens < math.inf else None

    @property
    def longest_context(self) -> int | None:
        """The longest request that the memory has room for, up to the model's own context."""
        if not (self.generates and self.fits and self.model.max_context):
            return None
        return self.memory.longest_len(self.model.max_context)

    @property
    def tensor_split(self) -> str | None:
        """The layers that llama.cpp has on each of several devices, with the head counted as one."""
        if not (self.ggml and self.ggml.placement) or self.layout.pp == 1:
            return None
        counts = [stage.layer_count for stage in self.replica.stages]
        counts[0] -= sum(counts) + 1 - self.ggml.placement.n_gpu_layers
        counts[-1] += 1
        return ",".join(str(max(0, count)) for count in counts)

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
    def replica(self) -> Replica:
        return self.steps.replica

    @property
    def timing(self) -> Timing:
        return self.steps.timing

    @property
    def generates(self) -> bool:
        return self.model.task == "generation"

    @property
    def fits(self) -> bool:
        return self.shortfall_bytes <= 0

    @cached_property
    def shortfall_bytes(self) -> float:
        return self.memory.shortfall_bytes(self.needed_len)

    def prompt_len(self, input_len: Number) -> Number:
        """Tokens that the decoder prefills."""
        return self.replica.encoder.prompt_len(input_len) if self.replica.encoder else input_len

    def _each_ms(self, sizes: Number, contexts: Number, decode_query_len: int) -> Number:
        try:
            sizes, contexts = np.broadcast_arrays(sizes, contexts)
        except ValueError:
            raise InputError(f"shapes {np.shape(sizes)} and {np.shape(contexts)} do not broadcast") from None
        shape, sizes, contexts, cost = sizes.shape, sizes.ravel(), contexts.ravel(), self.steps.cost
        if sizes.size >= LONG_ARRAY:
            turns = np.minimum(sizes, cost.stages) if decode_query_len else 1
            stage_us = step_arrays.stage_us(self.steps.tape, decode_query_len, sizes / turns, contexts)
            times_us = np.maximum(stage_us.sum(0), turns * stage_us.max(0)) if cost.stages > 1 else stage_us
        else:
            pairs = zip(sizes.tolist(), contexts.tolist(), strict=True)
            if decode_query_len:
                times_us = np.array([cost.iteration_us(n, decode_query_len, cached) for n, cached in pairs])
            else:
                times_us = np.array([cost.one_group_us(0, 1, n, cached) for n, cached in pairs])
        return times_us.reshape(shape) / 1e3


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
