"""What an engine adds to the time of its kernels. These are the parameters that are fitted."""

import math
from collections.abc import Sequence
from typing import Any, Self

from pydantic import Field, model_validator

from tensor_cast.files.records import flatten, nest
from tensor_cast.spec.conditions import Amount, Condition, ProfilePart
from tensor_cast.spec.fields import Positive

LEAST = {
    **{f"slowdowns/{kind}": 0.9 for kind in ("linear", "attention", "communication", "large_steps")},
    "slowdowns/experts": 0.8,  # fewer may be hit than is assumed
    "slowdowns/large_expert_steps": 0.8,
    "slowdowns/single_token": 0.7,
    "slowdowns/kernel_latency": 0.3,  # not a rate: engines do hide some of it
}
"""Timings of one kernel scatter by about a tenth, and the best are that near to the datasheet's limits.

No factor takes a slowdown below these.
"""


class Slowdowns(ProfilePart):
    """Time in a running engine over time in a kernel benchmark, by kind of work."""

    linear: Positive = 1
    """A factor on the benchmark times of matrix products."""
    attention: Positive = 1
    """A factor on the benchmark times of attention."""
    experts: Positive = 1
    """A factor on the benchmark times of experts."""
    communication: Positive = 1
    """A factor on the benchmark times of collectives."""
    large_steps: Positive = 1
    """A further factor that sets in around 512 tokens a step, as clocks fall under sustained arithmetic."""
    large_expert_steps: Positive = 1
    """A further such factor for a model with experts, whose kernels were timed on few and even batches."""
    single_token: Positive = 1
    """A further factor on a step of one token, for which kernels have a path of their own."""
    kernel_latency: Amount = 1
    """A factor on what kernels take whatever their size, which engines fuse and overlap."""
    host_link: Positive = 1
    """A factor on the time to copy offloaded weights to the device."""
    host_memory: Positive = 1
    """A factor on the time that the host's CPU takes for offloaded weights."""

    # ggml's kernels are priced as sums of these terms, each at the datasheet's rate. For them `linear`,
    # `attention` and `experts` are factors on the time to read weights and caches.
    kernel_us: Amount = 0
    """The time that each of ggml's kernels takes whatever its size."""
    activations: Amount = 0
    """A factor on the time to read and write activations."""
    vector_rows: Amount = 0
    """A factor on the arithmetic of products of a few rows, which run outside the matrix units."""
    vector_scales: Amount = 0
    """What the types with nested scales, such as q4_k, add to `vector_rows`."""
    matrix_rows: Amount = 0
    """A factor on the arithmetic of products of many rows."""
    matrix_tiles: Amount = 0
    """A factor on one row's arithmetic outside the matrix units, for loading such a product's tiles."""
    dequantizing: Amount = 0
    """A factor on the time to write a quantised matrix in 16 bits, before such a product."""
    expert_rereads: Amount = 0
    """A factor on the time to read an expert again for each further row of a product of a few rows."""
    expert_rows: Amount = 0
    """The same as `matrix_rows`, for experts."""
    expert_tiles: Amount = 0
    """The same as `matrix_tiles`, for experts."""
    quantized_rows: Amount = 0
    """A factor on the arithmetic of quantised products of many rows, for scaling outside the matrix units."""
    prompt_scores: Amount = 0
    """A factor on the arithmetic of attention over prompts."""
    decode_scores: Amount = 0
    """A factor on the arithmetic of attention in decoding, which runs outside the matrix units."""
    unfused_scores: Amount = 0
    """A factor on the time to write and read the scores, without flash attention."""
    recurrence: Amount = 0
    """A factor on the arithmetic of recurrent layers."""
    recurrent_state: Amount = 0
    """A factor on the time to read and write the state of recurrent layers."""


class Timing(ProfilePart):
    slowdowns: Slowdowns = Slowdowns()
    step_us: Amount = 0
    """The device idles this long in every step: scheduling, preparing inputs, reading results back."""
    sequence_us: Amount = 0
    """The device idles this long for each sequence of a step: sampling and book-keeping."""
    admission_us: Amount = 0
    """The device idles this long for each request that a step admits."""
    schedule_us: Amount = 0
    """Host time to schedule a step ahead. The device waits only if the step before is shorter."""
    schedule_sequence_us: Amount = 0
    """What each sequence of a step adds to the host's time to schedule it ahead."""
    expert_layer_us: Amount = 0
    """Device time of a layer of experts beyond its tuned kernel: routing, sorting and untuned tiles."""
    pieced_layer_us: Amount = 0
    """Device time of a latent, sparse or recurrent layer beyond its main kernels."""
    collective_us: Amount = 0
    """Device time of a collective beyond its tuned kernel, as ranks wait for each other."""
    launch_us: Amount = 0
    """Host time to launch one kernel outside a CUDA graph; the device waits only if it is faster."""
    layer_launch_us: Amount = 0
    """Host time for a latent, sparse or recurrent layer outside a CUDA graph."""
    expert_launch_us: Amount = 0
    """Host time for a layer of experts outside a CUDA graph, beyond launching its kernels."""
    piecewise_us: Amount = 0
    """Host time for each layer of a step with prompts in a piecewise CUDA graph."""
    piecewise_layer_us: Amount = 0
    """What a latent, sparse or recurrent layer adds to the host's time in a piecewise graph."""
    piecewise_decode_us: Amount = 0
    """Host time for each layer of any step, on a stack whose decodes have only piecewise graphs."""
    draft_layer_us: Amount = 0
    """Host time for a layer of a draft, which runs outside full graphs."""
    unsplit_context_ns: Amount = 0
    """For each token of the longest context and each layer, where one thread block walks a whole context."""
    reread_kib_ns: Amount = 0
    """For each KiB of cache that is read again, where query heads that share a KV head each read it."""
    prompt_stall_share: Amount = 0
    """What stalls add to each step with prompts in a run, as a share of its first 200 ms."""
    request_ms: Amount = 0
    """From the client to the scheduler, and the first token's way back."""
    prompt_token_us: Amount = 0
    """Tokenising and passing on one prompt token."""
    image_megapixel_ms: Amount = 0
    """Decoding and resizing a megapixel of images, which the front end does one request at a time."""
    handover_ms: Amount = 0
    """Passing a request from a prefill pool to a decode pool, apart from moving its cache."""

    @classmethod
    def unchecked(cls, values: dict[str, Any]) -> Self:
        """From paths such as slowdowns/linear. The values may be arrays."""
        nested = nest(values)
        nested["slowdowns"] = Slowdowns.model_construct(**nested["slowdowns"])
        return cls.model_construct(**nested)

    @property
    def by_path(self) -> dict[str, float]:
        return flatten(self.model_dump())

    def times(self, factors: Sequence["Factors"]) -> Self:
        scales = [flatten(each.timing) for each in factors]
        return self.unchecked(
            {
                path: max(value * math.prod(s.get(path, 1) for s in scales), min(value, LEAST.get(path, 0)))
                for path, value in self.by_path.items()
            }
        )


class Factors(Condition):
    """On the timing of the deployments that have these traits."""

    timing: dict[str, Positive | dict[str, Amount]] = Field(default={})

    extra_runtime_gib: float = Field(default=0, ge=-1e4, le=1e4)
    """Memory that the KV pool lacks in them, as their start-up logs show; negative if it has more."""

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        for path in flatten(self.timing).keys() - Timing().by_path.keys():
            raise ValueError(f"timing has no {path}")
        return self
