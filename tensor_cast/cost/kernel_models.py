"""A device's kernels as they run inside a forward pass."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from tensor_cast.batch import Number, Sequences
from tensor_cast.cost import collective, gemm, stream
from tensor_cast.cost.attention import AttentionShape, LatentShape, attention
from tensor_cast.cost.device_limits import Cost, DeviceLimits
from tensor_cast.cost.expert_kernels import ExpertsShape, routed_experts
from tensor_cast.cost.lookup import Basis, Found, Wanted, basis_of, find_fit, states_its_costs
from tensor_cast.cost.on_chip import STREAMING_BYTES, OnChipMemory, tile_flops_per_byte
from tensor_cast.cost.precision import GemmPrecision, cache_precision, plain_precision, weight_precision
from tensor_cast.cost.stream import RecurrenceShape
from tensor_cast.device.fits import AttentionFit, Fit, GemmFit
from tensor_cast.device.profile import DeviceProfile
from tensor_cast.formats import WeightFormat, element_bytes
from tensor_cast.spec.engine_folders import engine_folders

SizedCost = Callable[[Number], Cost]
GroupsCost = Callable[[Sequence[Sequences]], Cost]

_NOTABLE_SHARE = 0.05

# A fused chain is most like these plain passes over memory; the first is the best measured.
_POINTWISE = ("quant_fp8", "silu_mul", "add")
# An engine quantises an input in one fused kernel: a read, and a write of half the size. Some benchmarks
# call unfused code, which takes several times that.
_QUANTISING_PASSES = 1.5


class Kernels:
    """Each method settles a kernel's parameters once, and returns a pure, picklable function of its size."""

    overlap_contention = 0.15
    """Share of an overlapped collective's time that compute loses to it: it holds some 20 of 132 units."""
    is_benchmarked = True
    """Whether its times are those of single kernels in benchmarks, with their latency and at full clocks."""

    def __init__(self, device: DeviceProfile, engine: str, weights_bytes: float = 0, layers: int = 1) -> None:
        """The last two are of one device's part of the model, for an on-chip memory to hold."""
        self.device = device
        self.engine = engine if engine != "compiled" else "eager"
        self.eager_launch_us = device.launch_us.eager
        self.notes = [f"The figures of {device.name} are provisional: {device.provisional}"] * bool(
            device.provisional
        )
        self._found: dict[Wanted, Found] = {}
        self._used: dict[str, Found] = {}
        self._weights_bytes, self._layers = weights_bytes, layers

    @cached_property
    def on_chip(self) -> OnChipMemory:
        memory = self.device.memory
        if not memory.cache_mib or not self.is_benchmarked:
            return OnChipMemory()
        timed = self._found_for(Wanted("elementwise", _POINTWISE[0], self.engine), _POINTWISE[1:]).fit
        on_chip = OnChipMemory.of(self.device, timed, self._weights_bytes, self._layers)
        is_like_the_timed = timed.rows and memory.cache_mib * 2**20 <= STREAMING_BYTES
        if on_chip.held_share > _NOTABLE_SHARE and not (memory.cache_bandwidth_gb_s or is_like_the_timed):
            self.note(
                f"The cache is assumed to be {on_chip.speedup:.2g} times as fast as the memory; give "
                "memory/cache_bandwidth_gb_s"
            )
        return on_chip

    @property
    def basis(self) -> Basis:
        """Of the kernels asked for so far."""
        return basis_of(self.device, self._used)

    def gemm(self, n: int, k: int, weight: WeightFormat, dtype: str) -> SizedCost:
        precision = self._weights(weight, dtype)
        fit, limits = self._model("gemm", precision)
        folder = engine_folders().get(self.engine)
        if folder and precision.variant in folder.quantizes_upstream:
            # The engine's own series is untypical only for the quantising kernel that was timed with it.
            fit = self._fit(
                Wanted("gemm", precision.variant, self.engine, ""), label=f"{precision.variant} gemm"
            )
            plain = find_fit(self.device, Wanted("gemm", "bf16", self.engine)).fit
            fit = replace(fit, input_passes=0.0, floor_us=min(fit.floor_us, plain.floor_us))
        value_bytes = element_bytes("fp32" if dtype == "tf32" else dtype)
        return partial(gemm.linear, fit, limits, n, k, weight.matrix_bytes(n, k), value_bytes)

    def matmul(self, dtype: str) -> Callable[..., Cost]:
        """Its function takes the batch, m, n, k, the bytes moved, and those of them that are activations."""
        precision = plain_precision(self.device, dtype)
        if dtype == "int8":
            precision = precision._replace(variant="w8a8_int")
        return partial(gemm.matmul, *self._model("gemm", precision))

    def elementwise(self, dtype: str, is_cold: bool = False) -> Callable[[Number, Number], Cost]:
        """It `is_cold` where it reads a table or a state, and not what the kernel before it wrote."""
        fit = self._fit(Wanted("elementwise", _POINTWISE[0], self.engine), _POINTWISE[1:])
        limits = self.on_chip.limits_for("elementwise", DeviceLimits.for_vectors(self.device, dtype))
        return partial(stream.elementwise, fit, limits._replace(reach_bytes=0) if is_cold else limits)

    def attention_prefill(self, shape: AttentionShape) -> GroupsCost:
        return self._attention("attention_prefill", shape)

    def attention_decode(self, shape: AttentionShape) -> GroupsCost:
        return self._attention("attention_decode", shape)

    def mla_prefill(self, shape: LatentShape) -> GroupsCost:
        return self.mla_decode(shape) if shape.window else self._attention("mla_prefill", shape.expanded())

    def mla_decode(self, shape: LatentShape) -> GroupsCost:
        return self._attention("mla_decode", shape.absorbed())

    def experts(self, shape: ExpertsShape) -> SizedCost:
        model = self._model("moe", self._weights(shape.weight, shape.dtype), expert_parallel=shape.ep > 1)
        return partial(routed_experts, *model, shape)

    def recurrence_prefill(self, shape: RecurrenceShape) -> GroupsCost:
        return partial(stream.recurrence, *self._linear_attention("gdn_prefill", shape.dtype), shape, False)

    def recurrence_decode(self, shape: RecurrenceShape) -> GroupsCost:
        return partial(stream.recurrence, *self._linear_attention("gdn_decode", shape.dtype), shape, True)

    def short_conv_prefill(self, channels: int, width: int, dtype: str) -> GroupsCost:
        model = self._linear_attention("conv_prefill", dtype)
        return partial(stream.short_conv, *model, channels, width, dtype)

    def short_conv_decode(self, channels: int, width: int, dtype: str) -> GroupsCost:
        model = self._linear_attention("conv_decode", dtype)
        return partial(stream.short_conv, *model, channels, width, dtype)

    def collective(self, op: str, ranks: int, stride: int = 1, top_k: int = 0) -> SizedCost:
        self.device.require_devices((ranks - 1) * stride + 1)
        hops = collective.route(self.device.comm_grid, ranks, stride)
        if not hops:
            return collective.no_collective
        variant = collective.variant(op, hops)
        if variant != op and ranks > 2:
            self.note("collectives over PCIe depend on the server's wiring; `tcast bench` measures yours")
        # The engines' own all-reduce works within a node only, and needs peer-to-peer.
        engine = "nccl" if hops[-1].network or not hops[0].level.peer_to_peer else self.engine
        # Within one switch, NCCL's all-to-all is the better measured of the two.
        family = "expert_dispatch" if top_k and hops[-1].network and variant == op else "collective"
        fit = self._fit(Wanted(family, variant, engine))
        stated = states_its_costs(self.device, self._used[family].kind)
        merged = top_k * (family == "expert_dispatch")
        return partial(collective.collective, collective.plan(fit, op, hops, stated, merged))

    def _weights(self, weight: WeightFormat, dtype: str) -> GemmPrecision:
        if weight.storage == "mxfp4" and not weight.activations and self.device.compute.matrix_tflops.mxfp4:
            weight = replace(weight, activations="fp8")  # as engines run it where the hardware reads mxfp4
        return weight_precision(self.device, weight, dtype)

    def _attention(self, family: str, shape: AttentionShape) -> GroupsCost:
        fit, limits = self._model(family, cache_precision(self.device, shape.dtype, shape.kv_dtype))
        return partial(attention, fit, limits, shape, family.endswith("decode"))

    def _linear_attention(self, op: str, dtype: str) -> tuple[Any, DeviceLimits]:
        return self._model("linear_attention", plain_precision(self.device, dtype)._replace(variant=op))

    def _model(
        self, family: str, precision: GemmPrecision, expert_parallel: bool = False
    ) -> tuple[Any, DeviceLimits]:
        self.note(precision.note)
        label = f"{precision.variant} {family}" if family in ("gemm", "moe") else None
        fit = self._fit(Wanted(family, precision.variant, self.engine, None, expert_parallel), label=label)
        limits = self.on_chip.limits_for(family, DeviceLimits.of(self.device, precision.arithmetic))
        flops_per_byte = tile_flops_per_byte(self.device, precision.arithmetic)
        if flops_per_byte * limits.bytes_per_us < limits.matrix_flops_per_us:
            limits = limits._replace(tile_flops_per_byte=flops_per_byte)
        return fit, limits

    def off_chip(self, category: str, cost: Cost) -> tuple[Number, Number]:
        """Of a call's bytes: those that cross to the memory, and the least time that all of them take."""
        crossing_bytes, as_slow_bytes = self.on_chip.off_chip(category, cost)
        return crossing_bytes, as_slow_bytes / (1e3 * self.device.memory.bandwidth_gb_s)

    def _fit(self, wanted: Wanted, alternatives: Sequence[str] = (), label: str | None = None) -> Any:
        found = self._used[label or wanted.family] = self._found_for(wanted, alternatives)
        return found.fit

    def _found_for(self, wanted: Wanted, alternatives: Sequence[str]) -> Found:
        if wanted not in self._found:
            found = find_fit(self.device, wanted, alternatives)
            self._found[wanted] = found._replace(fit=_in_forward_pass(found.fit))
        return self._found[wanted]

    def note(self, note: str | None) -> None:
        if note and note not in self.notes:
            self.notes.append(note)


def _in_forward_pass(fit: Fit) -> Fit:
    if isinstance(fit, GemmFit):
        return replace(fit, unaligned_cost=0.0, input_passes=min(fit.input_passes, _QUANTISING_PASSES))
    return replace(fit, unskipped_share=0.0) if isinstance(fit, AttentionFit) else fit
