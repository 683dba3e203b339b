"""What bounds the time of a step, and how much of a device's peaks it uses."""

from collections.abc import Sequence
from typing import NamedTuple

from tensor_cast.batch import Step
from tensor_cast.files.records import Record
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.timeline.inspection import Work, work_of

BOUNDS = ("compute", "memory", "network", "latency", "draft", "host")


class Use(NamedTuple):
    work: Work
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


def use_figures(uses: Sequence[tuple[float, Use]]) -> Record:
    """Over the time for which devices are busy; each kind of step comes with its weight in that."""
    total = sum(weight for weight, _ in uses)

    def mean(values: list[float]) -> float | None:
        return (
            sum(weight * value for (weight, _), value in zip(uses, values, strict=True)) / total
            if total
            else None
        )

    shares = [use.shares for _, use in uses]
    return {
        **{f"bound/{bound}_share": mean([each[bound] for each in shares]) for bound in BOUNDS},
        "utilization/flops": mean([use.work.at_peak_us / use.time_us for _, use in uses]),
        "utilization/bandwidth": mean(
            [use.work.bytes_moved / use.bytes_per_us / use.time_us for _, use in uses]
        ),
    }
