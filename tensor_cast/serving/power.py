"""What devices draw under a load. `benchmarks/power_accuracy.py` fits the shares and scores them."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from tensor_cast.batch import Step
from tensor_cast.device import DeviceProfile
from tensor_cast.serving.bottleneck import Use
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.metrics import Run

USUAL_IDLE_SHARE = 0.15
"""Of the rated power, with a model loaded. It is assumed, since no run that is fitted is ever idle."""


class Activity(NamedTuple):
    """One kind of step, on one pool's devices."""

    time_share: float
    memory: float
    """Its traffic over the device's bandwidth."""
    compute: float
    """Its arithmetic over the device's 16-bit rate."""
    use: Use | None = None


class PowerShares(NamedTuple):
    """Of the rated power, while a step runs."""

    base: float = 0.37
    memory: float = 0.35
    compute: float = 0.68

    def mean_w(self, device: DeviceProfile, activities: list[Activity]) -> float | None:
        """Matrix units work on whole tiles however few rows they get, so a little arithmetic costs much."""
        if device.power_w is None:
            return None
        idle_w = USUAL_IDLE_SHARE * device.power_w if device.idle_power_w is None else device.idle_power_w
        watts = idle_w
        for time_share, memory, compute, _ in activities:
            share = min(1, self.base + self.memory * memory + self.compute * math.sqrt(compute))
            watts += time_share * max(0, share * device.power_w - idle_w)
        return watts


def activities(run: Run, pools: Mapping[str, Deployment], steps: Mapping[str, Step]) -> list[list[Activity]]:
    """For each pool. Time is counted by the token, so the idle start of a run does not count."""
    found = []
    tokens_per_us = run.output_tokens_per_s / run.copies / 1e6
    for pool, simulated in zip(pools.values(), run.simulator.pools, strict=True):
        totals, device = simulated.totals, pool.device
        busy_share = min(
            1, totals.busy_us / run.simulator.output_tokens * tokens_per_us / len(simulated.instances)
        )
        rates = device.compute.matrix_tflops
        flops_per_us = 1e6 * (rates.bf16 or rates.fp16 or rates.fp32 or math.inf)
        own = []
        for phase, busy_us in (
            ("prefill", totals.prompt_steps_us),
            ("decode", totals.busy_us - totals.prompt_steps_us),
        ):
            if phase in steps and busy_us > 0:
                work, time_us, _ = use = Use.of(pool, steps[phase])
                # A quantised byte holds more weights, and each has to be scaled.
                memory = (
                    (work.bytes_moved + work.quantized_bytes) / time_us / device.memory.bandwidth_gb_s / 1e3
                )
                own.append(
                    Activity(
                        busy_share * busy_us / totals.busy_us,
                        memory,
                        work.flops / time_us / flops_per_us,
                        use,
                    )
                )
        found.append(own)
    return found
