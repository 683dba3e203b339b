"""What running a pipeline in PyTorch adds to benchmarked kernels. Its figures are fitted to real runs."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tensor_cast.batch import Sequences
from tensor_cast.cost import AttentionShape, Kernels
from tensor_cast.files import load_shipped
from tensor_cast.timeline.phases import HostOverhead
from tensor_cast.uncertainty.accuracy import Range

FIT = Path(__file__).with_name("runtime.yaml")
_LONG_SEQUENCE = 2**15


class Runtime(NamedTuple):
    launch_us: float
    """Host time for each operator in eager mode."""
    collective_us: float
    """The same for a collective."""
    attention_peak_share: float
    """Of the matrix rate, for the FlashAttention-2 that pipelines call."""
    attention_tflops_per_unit: float
    """Its warp-level products go no faster than this on an NVIDIA SM, however fast the tensor cores are."""
    eager_elementwise_slowdown: float
    """PyTorch's own kernels index strided and broadcast operands element by element."""
    linear_slowdown: float
    """Clocks fall under minutes of arithmetic."""
    communication_slowdown: float
    """A collective also waits for its slowest rank."""
    output_ms_per_megapixel: float
    """What more devices do not speed up: handing the pixels over, and any slowness of the VAE's kernels."""
    attention_share_elsewhere: float = 1
    """Of the matrix rate on other vendors' devices, which have no runs: the median on those fitted."""
    errors: Range = Range(0, 0, 0)
    """On models that were left out of the fit."""
    devices: Sequence[str] = ()
    """Those that the fit had runs of."""

    def attention_share(self, kernels: Kernels) -> float:
        """Of the device's 16-bit matrix rate."""
        units = kernels.device.compute.units
        if kernels.device.vendor != "NVIDIA" or not units:
            return self.attention_share_elsewhere
        return min(
            self.attention_peak_share, self.attention_tflops_per_unit * units / _attention_tflops(kernels)[1]
        )

    def slowdowns(self, kernels: Kernels, engine: str) -> dict[str, float]:
        """By category of operator."""
        benchmark_tflops, peak_tflops = _attention_tflops(kernels)
        reach_tflops = self.attention_share(kernels) * peak_tflops
        return {
            "attention": max(1.0, benchmark_tflops / reach_tflops),
            "elementwise": self.eager_elementwise_slowdown if engine == "eager" else 1,
            "linear": self.linear_slowdown,
            "communication": self.communication_slowdown,
        }

    def host(self, engine: str) -> HostOverhead:
        return HostOverhead(self.launch_us, self.collective_us) if engine == "eager" else HostOverhead()


@cache
def shipped_runtime() -> Runtime:
    content = load_shipped(FIT)
    return Runtime(**content | {"errors": Range(**content["errors"])})


@lru_cache(maxsize=1024)
def _attention_tflops(kernels: Kernels) -> tuple[float, float]:
    """On long sequences: what the device's best attention kernel reaches, and its 16-bit peak."""
    rates = kernels.device.compute.matrix_tflops
    dtype = next(name for name in ("bf16", "fp16", "fp32") if getattr(rates, name))
    shape = AttentionShape(32, 32, 128, 128, dtype, dtype, causal=False, writes_cache=False)
    cost = kernels.attention_prefill(shape)([Sequences(1, _LONG_SEQUENCE, 0)])
    return float(cost.flops / cost.time_us / 1e6), getattr(rates, dtype)
