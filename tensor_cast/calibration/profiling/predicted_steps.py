"""What tcast expects of one rank's kernels in a step, in the terms in which a trace shows them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tensor_cast.batch import Step
from tensor_cast.calibration.measured_steps import KERNELS, timed_work
from tensor_cast.calibration.profiling.kernel_kinds import IDLE, Product
from tensor_cast.formats import WEIGHT_FORMATS, element_bytes
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.timeline import inspection
from tensor_cast.timeline.stage import Stage


class Expected(NamedTuple):
    time_us: float
    roofline_us: float


@dataclass(frozen=True, eq=False)
class PredictedStep:
    pool: Deployment
    batch: Step
    rank: int

    @cached_property
    def _index(self) -> int:
        """Of the rank's pipeline stage. Engines number the ranks of a stage together."""
        stages = len(self.pool.replica.stages)
        return self.rank * stages // (self.pool.num_devices // self.pool.layout.replicas) % stages

    @property
    def stage(self) -> Stage:
        return self.pool.replica.stages[self._index]

    @cached_property
    def operators(self) -> list[inspection.PricedOp]:
        return list(inspection.operators([self.stage], self.batch))

    @cached_property
    def _times_us(self) -> tuple[float, float]:
        """Of its kernels, and of the whole step."""
        steps = self.pool.steps
        works = timed_work(self.pool, self.batch, KERNELS), steps.work(self.batch, 0)
        kernels_us, whole_us = (float(each[self._index % len(each)].time_us(steps.timing)) for each in works)
        return kernels_us, whole_us

    @cached_property
    def scale(self) -> float:
        """What the engine's fit and its padding add to the kernels of a step is spread over all of them."""
        return self._times_us[0] / float(self.stage.time_us(self.batch))

    @cached_property
    def by_kind_us(self) -> dict[str, float]:
        kernels_us, whole_us = self._times_us
        times_us = {IDLE: max(0, whole_us - kernels_us)}
        for op in self.operators:
            times_us[op.category] = times_us.get(op.category, 0) + op.count * op.time_us * self.scale
        return times_us

    def attention_call(self) -> Expected | None:
        """The mean over its layers, some of which may have a window."""
        ops = [op for op in self.operators if op.kind in ("attention", "latent_attention")]
        if not (calls := sum(op.count for op in ops)):
            return None
        return Expected(
            self.scale * sum(op.count * op.time_us for op in ops) / calls,
            sum(op.count * op.at_peak_us for op in ops) / calls,
        )

    def product_call(self, product: Product) -> Expected | None:
        batch, m, n, k, dtype = product
        if not dtype:
            return None
        kernels, weight = self.stage.pricer.kernels, WEIGHT_FORMATS[dtype]
        if batch == 1:
            cost = kernels.gemm(n, k, weight, self.stage.pricer.dtype if weight.quantized else dtype)(m)
        else:
            bytes_moved = batch * (m * k + k * n + m * n) * element_bytes(dtype)
            cost = kernels.matmul(dtype)(batch, m, n, k, bytes_moved, bytes_moved)
        return Expected(
            float(self.scale * self.stage.slowdowns.get("linear", 1) * cost.time_us),
            float(max(cost.flops / cost.flops_per_us, kernels.off_chip("linear", cost)[1])),
        )

    def spans(self) -> list[inspection.Span]:
        spans = inspection.timeline([self.stage], self.batch).spans
        return [
            span._replace(start_us=span.start_us * self.scale, duration_us=span.duration_us * self.scale)
            for span in spans
        ]
