"""Fits the pipeline runtime to measured runs. No parameter belongs to a model or to one device."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from tensor_cast.batch import Step
from tensor_cast.diffusion.runtime import Runtime
from tensor_cast.results.diffusion_result import DiffusionResult
from tensor_cast.timeline.inspection import category_us
from tensor_cast.timeline.phases import Phase
from tensor_cast.uncertainty.factors import FactorModel, Measurements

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
_SIGMA, _NOISE, _NUDGE = 2, 0.1, 1e-4


def fit_runtime(runs: Sequence[tuple[DiffusionResult, float]]) -> Runtime:
    """Each run comes with its measured seconds. All of them share one factor on each parameter."""
    start = np.array([getattr(_START, name) for name in _FITTED])

    def runtime_of(logs: Any) -> Runtime:
        return Runtime(*(start * np.exp(logs)).tolist())

    def misses(logs: Any) -> Any:
        runtime = runtime_of(logs)
        return np.log([_estimate_s(result, runtime) / measured_s for result, measured_s in runs])

    def errors(by_case: Any) -> tuple[Any, Any]:
        [logs], found = by_case, misses(by_case[0])
        return found, np.transpose(
            [misses(logs + _NUDGE * unit) - found for unit in np.eye(len(logs))]
        ) / _NUDGE

    least = np.where([name.endswith("slowdown") for name in _FITTED], -np.log(start), -np.inf)
    model = FactorModel(np.ones((1, 1)), np.full((1, len(start)), float(_SIGMA)), least[None])
    measured = Measurements(np.zeros(len(runs), int), np.full(len(runs), _NOISE), np.ones(len(runs)))
    fitted = runtime_of(model.fit(measured, errors, np.zeros((1, len(start))))[0])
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
