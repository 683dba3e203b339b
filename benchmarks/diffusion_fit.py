"""Fits the pipeline runtime to measured runs. No parameter belongs to a model or to one device."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.optimize import least_squares

from tensor_cast.batch import Step
from tensor_cast.diffusion.runtime import Runtime
from tensor_cast.results.diffusion_result import DiffusionResult
from tensor_cast.timeline.inspection import category_us
from tensor_cast.timeline.phases import Phase

# Where the fit starts, and where it leaves a parameter that no run depends on.
_START = Runtime(
    launch_us=10,
    collective_us=100,
    attention_peak_share=0.6,
    attention_tflops_per_unit=3,
    eager_elementwise_slowdown=1.5,
    linear_slowdown=1.1,
    communication_slowdown=1.5,
    output_ms_per_megapixel=100,
)
_FITTED = [name for name in Runtime._fields if name not in Runtime._field_defaults]
_PULL_TO_START = 0.05
_OUTLIER_ERROR = 0.1


def fit_runtime(runs: Sequence[tuple[DiffusionResult, float]]) -> Runtime:
    """Each run comes with its measured seconds. Robust least squares, on the logarithms."""
    start = np.log([getattr(_START, name) for name in _FITTED])

    def runtime_of(logs: Any) -> Runtime:
        return Runtime(*np.exp(logs).tolist())

    def residuals(logs: Any) -> Any:
        runtime = runtime_of(logs)
        misses = [np.log(_estimate_s(result, runtime) / measured_s) for result, measured_s in runs]
        return np.concatenate([misses, _PULL_TO_START * (logs - start)])

    least = [0 if name.endswith("slowdown") else -np.inf for name in _FITTED]
    best = least_squares(residuals, start, bounds=(least, np.inf), loss="soft_l1", f_scale=_OUTLIER_ERROR).x
    fitted = runtime_of(best)
    kernels = {result.device.name: result.passes[0].stages[0].pricer.kernels for result, _ in runs}
    shares = [fitted.attention_share(each) for each in kernels.values()]
    return fitted._replace(attention_share_elsewhere=float(np.median(shares)))


def _estimate_s(result: DiffusionResult, runtime: Runtime) -> float:
    """As the result would be, but with the share of communication that is hidden held fixed."""
    total_us = 1e3 * runtime.output_ms_per_megapixel * result.request.megapixels
    for phase, times in _category_us(result):
        (stage,) = phase.stages
        slowdowns = runtime.slowdowns(stage.pricer.kernels, result.engine)
        device_us = sum(time_us * slowdowns[category] for category, time_us in times.items())
        total_us += phase.runs * runtime.host(result.engine).paced_us(
            device_us, stage.kernel_count, stage.collective_count
        )
    return total_us / 1e6


@lru_cache(maxsize=4096)
def _category_us(result: DiffusionResult) -> list[tuple[Phase, dict[str, float]]]:
    """Each pass's time by category of operator, with no slowdown."""
    start = replace(result, runtime=_START)
    return [
        (
            phase,
            {
                category: time / phase.stages[0].slowdowns[category]
                for category, time in category_us(phase.stages, Step()).items()
            },
        )
        for phase in start.passes
    ]
