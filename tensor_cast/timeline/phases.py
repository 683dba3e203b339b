"""Work as a list of phases: distinct passes, how often each runs, and the host that issues them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tensor_cast.batch import Number, Step
from tensor_cast.device import DeviceProfile
from tensor_cast.tape import maximum
from tensor_cast.timeline import inspection
from tensor_cast.timeline.stage import Stage


class HostOverhead(NamedTuple):
    """The time that it takes to launch each kernel, and each collective."""

    launch_us: Number = 0
    collective_us: Number = 0

    def paced_us(
        self, device_us: Number, kernels: Number, collectives: Number = 0, own_us: Number = 0
    ) -> Number:
        """It runs ahead of the device, so the slower of the two decides. Collectives count as kernels."""
        issue_us = self.launch_us * (kernels - collectives) + self.collective_us * collectives
        return maximum(device_us, issue_us + own_us)


@dataclass(frozen=True, eq=False)
class Phase:
    name: str
    """As shown to people."""
    stages: tuple[Stage, ...]
    step: Step
    time_us: float
    overheads_us: Mapping[str, float] = field(default_factory=dict)
    """What a pass takes beyond its kernels, such as the time that the device waits for the host."""
    runs: float = 1
    component: str = ""

    @classmethod
    def on_host(
        cls,
        host: HostOverhead,
        name: str,
        stage: Stage,
        step: Step | None = None,
        runs: float = 1,
        component: str = "",
    ) -> "Phase":
        step = step or Step()
        device_us = float(stage.time_us(step))
        time_us = host.paced_us(device_us, stage.kernel_count, stage.collective_count)
        return cls(name, (stage,), step, time_us, {"host": time_us - device_us}, runs, component)

    @property
    def device(self) -> DeviceProfile:
        return self.stages[0].pricer.kernels.device

    @cached_property
    def operators(self) -> list[inspection.PricedOp]:
        return [
            op
            for op in inspection.operators(self.stages, self.step)
            if op.time_us or op.category != "communication"
        ]

    @cached_property
    def shares(self) -> dict[str, float]:
        """Of its time, by kind of operator."""
        times_us = inspection.category_us(self.stages, self.step) | dict(self.overheads_us)
        return {
            category: time_us / sum(times_us.values()) for category, time_us in times_us.items() if time_us
        }

    @property
    def bound(self) -> str:
        """What limits most of its time."""
        times_us: Counter[str] = Counter()
        for op in self.operators:
            times_us[op.bound] += round(op.count * op.time_us)
        return "host" if self.shares.get("host", 0) > 0.5 else times_us.most_common(1)[0][0]

    @property
    def communication_us(self) -> tuple[float, float]:
        """Exposed, then hidden."""
        return inspection.communication_us(self.stages, self.step)

    @property
    def timeline(self) -> inspection.Timeline:
        return inspection.timeline(self.stages, self.step)
