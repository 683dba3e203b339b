"""What bounds the time of a step, and how much of a device's peaks it uses."""

from typing import NamedTuple

from tensor_cast.batch import Step
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.timeline.inspection import KernelWork, work_of

BOUNDS = ("compute", "memory", "network", "latency", "draft", "offload", "host")


class Use(NamedTuple):
    work: KernelWork
    time_us: float
    bytes_per_us: float

    @classmethod
    def of(cls, pool: Deployment, step: Step) -> "Use":
        work, time_us = work_of(pool.replica.stages, step), pool.steps.time_us(step)
        if pool.replica.draft:
            work.bound_us["draft"] = pool.steps.overheads_us(step, 0)["draft"]
        return cls(work, time_us, 1e3 * pool.device.memory.bandwidth_gb_s)

    @property
    def shares(self) -> dict[str, float]:
        """`host` is all that the engine adds to the model's own kernels."""
        times_us = dict.fromkeys(BOUNDS, 0.0) | self.work.bound_us
        kernels_us = sum(times_us.values())
        times_us["host"] = max(0, self.time_us - kernels_us)
        return {bound: each / max(self.time_us, kernels_us) for bound, each in times_us.items()}
