"""How long a step takes: each stage's passes, the pipeline that they form, and what comes once a step."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, get_args

from tensor_cast.batch import Number
from tensor_cast.cost.host import USUAL_HOST_GB_S, HostLimits
from tensor_cast.formats import element_bytes
from tensor_cast.graph.ops import Tensor
from tensor_cast.graph.size import Size, Symbols
from tensor_cast.passes.mesh import Axis, Kind, redistribute
from tensor_cast.passes.split import to_next_stage
from tensor_cast.timeline.phases import HostOverhead
from tensor_cast.timeline.pricing import Pricer
from tensor_cast.timeline.streams import contended
from tensor_cast.training import schedule
from tensor_cast.training.frameworks import KernelTerm, Term
from tensor_cast.training.run import Blocks, TrainingLayout
from tensor_cast.training.training_memory import offloaded_share
from tensor_cast.training.work import COLUMNS, VALUE_BYTES, BlockWork

HOSTS = {"eager": HostOverhead(15, 100), "compiled": HostOverhead(20, 100), "fused": HostOverhead(70, 150)}
"""Before the factor `launch`. Hand-fused kernels are few, and have much Python around them."""
STEP_US = 5_000
"""The same for loading a batch, clipping and logging."""


class Time(NamedTuple):
    """In microseconds. Communication counts as far as it is exposed."""

    forward: float = 0
    backward: float = 0
    recompute: float = 0
    communication: float = 0
    bubble: float = 0
    optimizer: float = 0
    reference: float = 0
    """The forward pass of DPO's frozen model."""


class StageTime(NamedTuple):
    """Of one micro-batch."""

    forward: float
    backward: float
    recompute: float
    reference: float
    forward_waits: float
    backward_waits: float


@dataclass(frozen=True, eq=False)
class StepTiming:
    run: TrainingLayout
    factors: Mapping[Term, float]

    @cached_property
    def step(self) -> Time:
        """As the busiest pipeline rank spends it."""
        pp, micro_batches = self.run.choice.pp, self.run.micro_batches
        busiest = max((self.stages[rank::pp] for rank in range(pp)), key=_total)
        own = StageTime(*(micro_batches * sum(times) for times in zip(*busiest, strict=True)))
        waits = own.forward_waits + own.backward_waits
        passes = Time(own.forward, own.backward, own.recompute, waits, reference=own.reference)
        bubble = schedule.makespan_us(*self.passes_us, pp, micro_batches) - sum(passes) if pp > 1 else 0
        exposed, optimizer = self._closing
        return passes._replace(
            communication=passes.communication + exposed, bubble=max(0, bubble), optimizer=optimizer
        )

    @property
    def closing_us(self) -> float:
        """What a step takes beyond its passes."""
        return sum(self._closing)

    @cached_property
    def least_us(self) -> float:
        """A bound on the step that needs no schedule."""
        busiest = max(_total([self._own(stage) for stage in stages]) for stages in self.run.ranks.values())
        choice = self.run.choice
        filling = (choice.pp - 1) * min(
            sum(self._own(stage)) for stage in set(self.run.stages[1:-1] or self.run.stages)
        )
        return self.run.micro_batches * busiest + filling

    @property
    def passes_us(self) -> tuple[list[float], list[float]]:
        """Forward and backward, of each stage."""
        forward = [each.forward + each.reference + each.forward_waits for each in self.stages]
        return forward, [sum(each) - own for each, own in zip(self.stages, forward, strict=True)]

    @cached_property
    def stages(self) -> list[StageTime]:
        """A stage sends its output on, and its input's gradient back."""
        run = self.run
        sends = [0, *(self._send_us(index) for index in range(len(run.stages) - 1)), 0]
        return [
            own._replace(
                forward_waits=own.forward_waits + sends[index + 1],
                backward_waits=own.backward_waits + sends[index],
            )
            for index, own in enumerate(map(self._own, run.stages))
        ]

    @cached_property
    def _closing(self) -> tuple[float, float]:
        return max(map(self._once_a_step, self.run.ranks), key=sum)

    @cached_property
    def _known(self) -> dict[Blocks, StageTime]:
        return {}

    def _own(self, stage: Blocks) -> StageTime:
        if stage not in self._known:
            self._known[stage] = self._priced(stage)
        return self._known[stage]

    def _priced(self, stage: Blocks) -> StageTime:
        run = self.run
        forward, forward_waits = self._pass(sum(count * work.forward for work, count in stage))
        again, more = self._pass(
            sum(count * work.kept(run.choice.recompute).recompute for work, count in stage)
        )
        backward, backward_waits = self._pass(
            sum(count * work.backward for work, count in stage), is_backward=True
        )
        backward_waits += more
        gathers = self._gathers_us(stage, is_whole=True) if run.sharding == "zero3" else []
        reductions = self._reductions_us(stage) if run.sharding in ("zero2", "zero3") else []
        forward_waits += self._exposed_us(gathers, forward + forward_waits)
        backward_waits += self._exposed_us(reductions + gathers, backward + again + backward_waits)
        reference = 0.0
        if run.setup.scenario.objective == "dpo":
            reference, more = self._pass(sum(count * work.reference for work, count in stage))
            forward_waits += more + self._exposed_us(gathers, reference + more)
        forward_copy_us, backward_copy_us = self._copies_us(stage)
        forward_waits += max(0, forward_copy_us - forward - forward_waits)
        backward_waits += max(0, backward_copy_us - backward - again - backward_waits)
        return StageTime(forward, backward, again, reference, forward_waits, backward_waits)

    def _copies_us(self, stage: Blocks) -> tuple[float, float]:
        """Return how long the host's link is busy, in the busier direction, beside each of the two passes."""
        run, setup = self.run, self.run.setup
        saved_bytes = weight_bytes = gradient_bytes = 0.0
        if setup.scenario.offload_activations:
            layers = [(work, count) for work, count in stage if work.block.source.is_layer]
            saved_bytes = sum(count * work.kept(run.choice.recompute).saved_bytes for work, count in layers)
            saved_bytes *= offloaded_share(run)
        for work, count in stage if setup.offloaded else ():
            own = run.shard_of(work.parameters)
            if "weights" in setup.offloaded:
                weight_bytes += count * ((setup.master_bytes or VALUE_BYTES) * own.trained + own.frozen_bytes)
            if "gradients" in setup.offloaded:
                gradient_bytes += count * setup.options.gradient_bytes * own.trained
        forward_bytes = max(saved_bytes, weight_bytes)
        backward_bytes = max(saved_bytes + (weight_bytes if run.sharding == "zero3" else 0), gradient_bytes)
        return self._over_the_link_us(forward_bytes), self._over_the_link_us(backward_bytes)

    def _over_the_link_us(self, size_bytes: float) -> float:
        return size_bytes / (HostLimits.of(self.run.setup.device).link_bytes_per_us)

    def _pass(self, totals: Number, is_backward: bool = False) -> tuple[float, float]:
        """The time of its kernels as the host paces them, and that which they wait for collectives."""
        setup, factors = self.run.setup, self.factors
        own = dict(zip(COLUMNS, totals.tolist(), strict=True))
        kernels_us = {term: own[term] * factors[term] for term in get_args(KernelTerm)}
        # Keys go round while attention runs, and gradients of inputs while those of weights are computed.
        cover_us = kernels_us["attention"] * (self.run.choice.cp > 1) + is_backward * kernels_us["linear"] / 2
        waits_us = own["collective"] * factors["collective"] + own["dispatch"] * factors["dispatch"]
        waits_us += self._beside_us(own["beside"] * factors["collective"], cover_us)
        host = HostOverhead(*(time_us * factors["launch"] for time_us in HOSTS[setup.kernels]))
        paced_us = host.paced_us(sum(kernels_us.values()) + waits_us, own["kernels"], own["collectives"])
        return paced_us - waits_us, waits_us

    def _once_a_step(self, rank: int) -> tuple[float, float]:
        """Exposed communication, and the optimiser."""
        run, setup = self.run, self.run.setup
        blocks = tuple(each for stage in run.ranks[rank] for each in stage)
        own = StageTime(*map(sum, zip(*map(self._own, run.ranks[rank]), strict=True)))
        exposed_us = 0.0
        if run.sharding in ("zero1", "zero2"):
            exposed_us += self._exposed_us(self._gathers_us(blocks, is_whole=False), own.forward)
        if run.sharding in ("none", "zero1"):
            exposed_us += self._exposed_us(self._reductions_us(blocks), own.backward + own.recompute)

        whole, optimizer, kernels = run.parameters(rank), setup.optimizer, setup.pricer.kernels
        stepped = (whole if run.sharding == "none" else run.shard_of(whole)).trained
        state_bytes = 2 * (setup.master_bytes or VALUE_BYTES) + 2 * optimizer.states * setup.state_bytes
        # Gradients are read for their norm, read for the step, and cleared.
        traffic = stepped * (optimizer.passes * state_bytes + 3 * setup.options.gradient_bytes + VALUE_BYTES)
        if setup.offloaded:
            return exposed_us, self._on_the_host_us(stepped, traffic) + STEP_US * self.factors["step"]
        step_us = kernels.elementwise(setup.options.dtype, is_cold=True)(traffic, 10 * stepped).time_us
        if side := (stepped * optimizer.flops_per_width * setup.model.hidden_size / 2) ** (1 / 3):
            step_us += kernels.matmul(setup.options.dtype)(1, side, side, side, traffic).time_us
        return exposed_us, step_us * self.factors["optimizer"] + STEP_US * self.factors["step"]

    def _on_the_host_us(self, stepped: float, traffic_bytes: float) -> float:
        """Return the time of an offloaded optimiser's step, with the copies that no pass has made."""
        setup, gradient_bytes = self.run.setup, self.run.setup.options.gradient_bytes * stepped
        copied_bytes = 0.0 if "weights" in setup.offloaded else VALUE_BYTES * stepped
        if "gradients" in setup.offloaded:  # the CPU adds up those of the micro-batches
            traffic_bytes += 3 * gradient_bytes * (self.run.micro_batches - 1)
        else:
            copied_bytes += gradient_bytes
        whole_gb_s = setup.device.host.bandwidth_gb_s
        gb_s = whole_gb_s / setup.devices_per_host if whole_gb_s else USUAL_HOST_GB_S
        return traffic_bytes / (gb_s * 1e3) + self._over_the_link_us(copied_bytes)

    def _gathers_us(self, blocks: Blocks, is_whole: bool) -> list[tuple[float, int]]:
        """Of the weights of each block; unless it `is_whole`, only of those that a step changes."""

        def gather_us(work: BlockWork) -> float:
            dense, experts, *frozen = work.parameters
            sizes = (
                VALUE_BYTES * count + is_whole * more
                for count, more in zip((dense, experts), frozen, strict=True)
            )
            return self._along_dp_us(*sizes, before="shard_features", after="replicate")

        return [(gather_us(work), count) for work, count in blocks]

    def _reductions_us(self, blocks: Blocks) -> list[tuple[float, int]]:
        size = element_bytes(self.run.setup.choices["gradient_dtype"])
        after: Kind = "replicate" if self.run.sharding == "none" else "shard_features"
        return [
            (
                self._along_dp_us(
                    size * work.parameters.dense,
                    size * work.parameters.experts,
                    before="partial",
                    after=after,
                ),
                count,
            )
            for work, count in blocks
        ]

    def _along_dp_us(self, *sizes_bytes: float, before: Kind, after: Kind) -> float:
        """Of the dense weights, which `cp` ranks share too, and of the experts."""
        run = self.run
        pairs = zip((run.mesh["dp", "cp"], run.mesh["dp"]), sizes_bytes, strict=True)
        return sum(
            self.factors[
                "network" if axis.size * axis.stride > run.setup.device.fast_domain_size else "gradients"
            ]
            * _collective_us(run.setup.pricer, axis, size_bytes, before, after)
            for axis, size_bytes in pairs
        )

    def _exposed_us(self, collectives: list[tuple[float, int]], cover_us: float) -> float:
        """Nothing hides the first block's, which is the last of a backward pass."""
        total_us = sum(time_us * count for time_us, count in collectives)
        if not total_us:
            return total_us
        return collectives[0][0] + self._beside_us(total_us - collectives[0][0], cover_us)

    def _beside_us(self, time_us: float, cover_us: float) -> float:
        if not self.run.setup.scenario.overlap:
            return time_us
        contention = self.run.setup.pricer.kernels.overlap_contention
        return float(contended(max(time_us, cover_us), time_us + cover_us, contention)) - cover_us

    def _send_us(self, stage: int) -> float:
        """Only an interleaved schedule has other work to do meanwhile."""
        run = self.run
        time_us = _hops_us(run)[stage % run.choice.pp] * self.factors["pipeline"]
        return (
            self._beside_us(time_us, self._own(run.stages[stage]).forward)
            if run.choice.virtual_stages > 1
            else time_us
        )


def _total(stages: list[StageTime]) -> float:
    return sum(map(sum, stages))


@lru_cache(maxsize=4096)
def _collective_us(pricer: Pricer, axis: Axis, size_bytes: float, before: Kind, after: Kind) -> float:
    if axis.size == 1 or not size_bytes:
        return 0
    own = Tensor(0, Size.of(size_bytes / (1 if before == "partial" else axis.size)), "int8")
    return float(pricer(redistribute("", own, axis, before, after, 1)).cost(Symbols()).time_us)


@lru_cache(maxsize=1024)
def _hops_us(run: TrainingLayout) -> list[float]:
    """From each rank to the next. The last one's, back to the first, is the longest."""
    layer = next(work for stage in run.stages for work, _ in stage if work.block.source.is_layer)
    sends = (to_next_stage(layer.block.source, run.mesh, rank) for rank in range(run.choice.pp - 1))
    hops = [float(run.setup.pricer(send).cost(layer.symbols).time_us) for send in sends]
    return [*hops, max(hops)]
