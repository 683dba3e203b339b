"""The terms of an engine's timing that are fitted, and the measurements and traits that each answers to."""

from typing import Literal, NamedTuple

from tensor_cast.calibration.measured_steps import STEP_MS
from tensor_cast.engines.traits import Group

Layer = Literal["decode", "prompt"]
Place = Literal["host", "device", "build"]


class TimingTerm(NamedTuple):
    sigma: float
    """The change in its logarithm that costs as much as one run that is off by its noise."""
    layer: Layer
    """The shipped fit takes the terms of a decode step first, and never from a TTFT, which holds stalls."""
    place: Place
    """A user's terms of the host carry over to every device, and the others within a family of devices.

    Those of a build are the rates of ggml's kernels, which differ far more by machine than by model.
    """


TERMS = {
    "slowdowns/linear": TimingTerm(0.04, "decode", "device"),
    "slowdowns/attention": TimingTerm(0.07, "decode", "device"),
    "slowdowns/experts": TimingTerm(0.07, "decode", "device"),
    "slowdowns/communication": TimingTerm(0.08, "decode", "device"),
    "slowdowns/kernel_latency": TimingTerm(0.15, "decode", "device"),
    "slowdowns/single_token": TimingTerm(0, "decode", "device"),
    "slowdowns/host_link": TimingTerm(0.2, "decode", "host"),
    "slowdowns/host_memory": TimingTerm(0.3, "decode", "host"),
    # ggml's terms are all fitted to steps, and those of products overlap, so they share a layer.
    **{
        f"slowdowns/{name}": TimingTerm(sigma, "decode", "build")
        for name, sigma in {
            **dict.fromkeys(["matrix_rows", "activations"], 0.2),
            **dict.fromkeys(["kernel_us", "expert_rows", "prompt_scores", "unfused_scores"], 0.4),
            **dict.fromkeys(["vector_rows", "vector_scales", "decode_scores", "recurrence"], 0.6),
            **dict.fromkeys(["dequantizing", "expert_rereads", "recurrent_state"], 0.8),
            **dict.fromkeys(["matrix_tiles", "expert_tiles", "quantized_rows"], 0.6),
        }.items()
    },
    "expert_layer_us": TimingTerm(1.0, "decode", "device"),
    "pieced_layer_us": TimingTerm(1.0, "decode", "device"),
    "collective_us": TimingTerm(0.3, "decode", "device"),
    "unsplit_context_ns": TimingTerm(0.6, "decode", "device"),
    "reread_kib_ns": TimingTerm(0.6, "decode", "device"),
    "step_us": TimingTerm(0.25, "decode", "host"),
    "sequence_us": TimingTerm(0.4, "decode", "host"),
    "schedule_us": TimingTerm(0.5, "decode", "host"),
    "schedule_sequence_us": TimingTerm(0.5, "decode", "host"),
    "piecewise_decode_us": TimingTerm(0.1, "decode", "host"),
    "draft_layer_us": TimingTerm(0.4, "decode", "host"),
    "slowdowns/large_steps": TimingTerm(0.06, "prompt", "device"),
    "slowdowns/large_expert_steps": TimingTerm(0.06, "prompt", "device"),
    "launch_us": TimingTerm(0.3, "prompt", "host"),
    "expert_launch_us": TimingTerm(0.6, "prompt", "host"),
    "layer_launch_us": TimingTerm(0.6, "prompt", "host"),
    "piecewise_us": TimingTerm(0.5, "prompt", "host"),
    "piecewise_layer_us": TimingTerm(0.6, "prompt", "host"),
    "admission_us": TimingTerm(0.5, "prompt", "host"),
    "prompt_stall_share": TimingTerm(0.7, "prompt", "device"),
    "request_ms": TimingTerm(0.2, "prompt", "host"),
    "prompt_token_us": TimingTerm(0.3, "prompt", "host"),
    "handover_ms": TimingTerm(1.0, "prompt", "host"),
}
USERS_SIGMA = {
    **dict.fromkeys(["step_us", "sequence_us", "request_ms"], 0.6),
    **dict.fromkeys(["slowdowns/linear", "slowdowns/attention", "slowdowns/experts"], 0.1),
    "prompt_stall_share": 0.25,
    "slowdowns/single_token": 0.01,
}
"""One user's host, network and kernels can be far from the usual, where an engine's own timing cannot.

A few runs cannot tell stalls that go on from one stall at their start. Only runs of one site are alike
enough to tell a single token's step from the others.
"""
TELEMETRY_SIGMA = USERS_SIGMA | {"sequence_us": 0.3}
"""A server's traffic has one mix of lengths, so a cost of each sequence looks like one of each prompt.

Left as free as for a benchmark, that small term grows a hundredfold to explain a few percent of noise.
"""


def _both(multiple: float) -> dict[Place, float]:
    return {"host": multiple, "device": multiple}


EVERYONES: dict[Group, dict[Place, float]] = {
    (): _both(0.25),
    ("engine",): _both(0.2),
    ("engine", "era"): _both(0.3),
    ("tuning",): _both(0.4),
    ("engine", "tuning"): _both(0.3),
    ("engine", "era", "tuning"): _both(0.3),
    # Vendors differ most in the software on the host. Their kernels are timed, and differ by architecture.
    ("vendor",): {"host": 1.5, "device": 0.3},
    ("vendor", "tuning"): {"host": 1.5, "device": 0.3},
    ("architecture",): {"host": 0.2, "device": 0.4},
}
"""The kinds of trait that a shipped factor may turn on, each with a multiple of the terms' sigma."""
ONE_USERS: dict[Group, dict[Place, float]] = {
    ("engine",): {"host": 2.5},
    ("engine", "era"): {"host": 2},
    ("engine", "model"): {"host": 1.3},
    ("engine", "family"): {"device": 2.5, "build": 4},
    ("engine", "family", "model"): {"device": 1.3, "build": 0.15},
}


class Target(NamedTuple):
    figure: str
    """The one of a schedule's figures that it moves with."""
    noise: float
    """How far the logarithms of two measurements of one setting lie apart, some months between them."""
    said_by: tuple[str, ...] = ()
    """It adds nothing where one of these columns is measured too."""


TARGETS = {
    STEP_MS: Target("step", 0.1),
    "itl_p50_ms": Target("decode", 0.1),
    "tpot_ms": Target("tpot", 0.1),
    "tpot_p50_ms": Target("tpot", 0.1, ("tpot_ms",)),
    "output_tokens_per_s": Target("throughput", 0.1),
    "e2e_s": Target("e2e", 0.1, ("tpot_ms", "output_tokens_per_s")),
    "ttft_ms": Target("ttft", 0.2),
    "ttft_p50_ms": Target("ttft", 0.2),
}
_TAILS = {
    "ttft_p99_ms": Target("ttft", 0.3),
    "ttft_p95_ms": Target("ttft", 0.3, ("ttft_p99_ms",)),
    "ttft_p90_ms": Target("ttft", 0.3, ("ttft_p99_ms", "ttft_p95_ms")),
    "tpot_p99_ms": Target("tpot", 0.3),
}
"""Published tails are mostly of stalls that another server would not share, but a user's own are theirs."""
USERS_TARGETS = {column: each._replace(noise=each.noise / 2) for column, each in (TARGETS | _TAILS).items()}
"""The runs of one server agree better than those that are months apart."""
