"""Prices operators as llama.cpp runs them.

No tables of ggml's single kernels are published, only whole passes. So a kernel's time is a sum of terms,
each at the datasheet's rate, and the engine's fitted slowdowns say how much of each a pass pays.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tensor_cast.batch import Number, Sequences, Step
from tensor_cast.cost import Basis, Cost, Kernels
from tensor_cast.cost.device_limits import DeviceLimits
from tensor_cast.cost.expert_kernels import busiest_load
from tensor_cast.cost.host import HostLimits
from tensor_cast.cost.lookup import Wanted
from tensor_cast.cost.precision import GemmPrecision, plain_precision
from tensor_cast.device.fits import FIT_TYPES
from tensor_cast.formats import GGML_BLOCKS, WeightFormat, element_bytes
from tensor_cast.graph.ops import (
    Attention,
    Collective,
    Embedding,
    Experts,
    Indexer,
    LatentAttention,
    Linear,
    Op,
    Recurrence,
    ShortConv,
    Weight,
)
from tensor_cast.graph.size import Symbols
from tensor_cast.passes.host_offload import LayerPlacement
from tensor_cast.tape import maximum, minimum
from tensor_cast.timeline.pricing import Price, Pricer, Terms, held_bytes

LARGE_BATCH_ROWS = 32
"""From so many rows, the device runs the operators whose weights are in the host's memory."""
LEAST_TILE_ROWS, FULL_TILE_ROWS = 32, 256
"""A product is padded to the first. Below the second, loading its tiles hides behind reading its weights."""
KERNELS = {"attention": 3, "unfused attention": 6, "experts": 14, "recurrent": 10}
"""The kernels that llama.cpp's graph has for each of these operators."""
HANDOVER_US = 25
"""A device waits about so long for a layer's activations to go to the host's experts and come back."""
_SCORE_PASSES = 4
"""Without flash attention, the scores are written, go through the softmax and are read again."""


class VectorRows(NamedTuple):
    """Up to so many rows, a matrix is multiplied by each as a vector, outside any matrix units."""

    dense: int
    experts: int
    per_read: int
    """The rows of such a product that share one read of a dense matrix."""
    per_expert_read: int
    """The same for an expert's matrix."""
    scores: int | None
    """Flash attention scores a prompt's rows one by one, as it does a decode's, if a pass has no more."""


class GgmlSettings(NamedTuple):
    n_ubatch: int
    flash_attention: bool
    vector_rows: VectorRows
    placement: LayerPlacement | None
    """It is None where the device and the host have one memory."""
    servers_per_cpu: float
    """So many busy servers share the host's cores and the bandwidth of its memory."""


class GgmlKernels(Kernels):
    """These count arithmetic and bytes. Only the transfers between devices have fitted times."""

    is_benchmarked = False

    @property
    def basis(self) -> Basis:
        return Basis("datasheet", "the datasheet, with efficiencies fitted to timings of llama.cpp", None)

    def _weights(self, weight: WeightFormat, dtype: str) -> GemmPrecision:
        return plain_precision(self.device, dtype)

    def _fit(self, wanted: Wanted, alternatives: Sequence[str] = (), label: str | None = None) -> Any:
        if wanted.family == "collective":
            return super()._fit(wanted, alternatives, label)
        return FIT_TYPES[wanted.family]()


@dataclass(frozen=True)
class GgmlPricer(Pricer):
    _: KW_ONLY
    settings: GgmlSettings

    def __call__(self, op: Op) -> Price:
        price = self._on_device(op)
        if isinstance(op, Collective):
            return price

        def terms(symbols: Symbols) -> Terms:
            rows = op.rows(symbols) if isinstance(op, Linear) else symbols["tokens"]
            passes = maximum(1, -(-rows // self.settings.n_ubatch))
            own = self._terms(op, price, symbols, rows / passes, passes)
            if not op.on_host or isinstance(op, Embedding):
                return own
            return self._from_the_host(op, price, symbols, rows / passes, passes, own)

        return price._replace(depends_on=price.depends_on | {"tokens"}).in_terms(terms)

    def _dtype(self, op: Op) -> str:
        return self.dtype

    @cached_property
    def _limits(self) -> DeviceLimits:
        """ggml accumulates in 16 bits, which a GeForce card does at half its rate for 8-bit integers."""
        device = self.kernels.device
        limits, int8_tflops = DeviceLimits.of(device, self.dtype), device.compute.matrix_tflops.int8 or 0
        return limits._replace(
            matrix_flops_per_us=max(limits.matrix_flops_per_us, int8_tflops * 1e6 / 2),
            vector_flops_per_us=1e6 * (device.compute.vector_tflops.fp32 or 0) or limits.vector_flops_per_us,
        )

    def _terms(self, op: Op, price: Price, symbols: Symbols, rows: Number, passes: Number) -> Terms:
        """`rows` are those of one micro-batch, and the step has `passes` of them."""
        limits = self._limits
        match op:
            case Linear():
                terms = self._of_linear(op, rows)
            case Experts():
                terms = self._of_experts(op, rows)
            case Attention(cache="own" | "borrowed") | LatentAttention() | Indexer():
                return self._of_attention(op, price, symbols) | {
                    "kernel_us": self._attention_kernels * passes
                }
            case Recurrence() | ShortConv():
                cost = price.cost(symbols)
                return {
                    "recurrent_state": cost.bytes_moved / limits.bytes_per_us,
                    "recurrence": cost.flops / limits.vector_flops_per_us,
                    "kernel_us": KERNELS["recurrent"] * passes,
                }
            case _:
                cost = price.cost(symbols)
                arithmetic = {"matrix_rows": cost.flops / limits.matrix_flops_per_us}
                return {
                    "activations": cost.bytes_moved / limits.bytes_per_us,
                    "kernel_us": passes * max(1, len(op.outputs), len(op.weights)),
                } | ({} if price.category == "elementwise" else arithmetic)
        return {name: passes * time_us for name, time_us in terms.items()}

    def _products(
        self, matrices: Sequence[Weight], share: Number, rows: Number, is_vector: Number, kind: str
    ) -> Terms:
        """Price `rows` for each of so large a `share` of the matrices' copies."""
        limits = self._limits

        def flops(weights: Sequence[Weight]) -> Number:
            return 2 * share * sum(weight.elements for weight in weights)

        quantized = [weight for weight in matrices if weight.format.quantized]
        nested = [each for each in quantized if GGML_BLOCKS.get(each.format.storage, (32,))[0] > 32]
        by_vector, by_matrix = is_vector / limits.vector_flops_per_us, 1 - is_vector
        return {
            "vector_rows": by_vector * rows * flops(matrices),
            "vector_scales": by_vector * rows * flops(nested),
            f"{kind}_rows": by_matrix * rows * flops(matrices) / limits.matrix_flops_per_us,
            f"{kind}_tiles": by_matrix * flops(matrices) / limits.vector_flops_per_us,
            "quantized_rows": by_matrix * rows * flops(quantized) / limits.vector_flops_per_us,
        }

    def _of_linear(self, op: Linear, rows: Number) -> Terms:
        matrices, bytes_per_us = op.weights[: op.matrices], self._limits.bytes_per_us
        is_vector = rows <= self.settings.vector_rows.dense
        unpacked_bytes = element_bytes("fp16") * sum(
            each.elements for each in matrices if each.format.quantized
        )
        reads = 1 + is_vector * maximum(-(-rows // self.settings.vector_rows.per_read) - 1, 0)
        padded_rows = rows + (1 - is_vector) * maximum(LEAST_TILE_ROWS - rows, 0)
        terms = self._products(matrices, 1, padded_rows, is_vector, "matrix")
        return terms | {
            "matrix_tiles": terms["matrix_tiles"] * minimum(1, rows / FULL_TILE_ROWS),
            "linear": reads * sum(weight.bytes for weight in matrices) / bytes_per_us,
            "dequantizing": (1 - is_vector) * unpacked_bytes / bytes_per_us,
            "kernel_us": len(matrices),
        }

    def _of_experts(self, op: Experts, rows: Number) -> Terms:
        matrices, bytes_per_us = op.weights[:2], self._limits.bytes_per_us
        share, is_vector = self._share_hit(op, rows), rows <= self.settings.vector_rows.experts
        rows_each = rows * op.top_k / (share * op.experts)
        terms = self._products(matrices, share, rows_each, is_vector, "expert")
        read_us = share * sum(weight.bytes for weight in matrices) / bytes_per_us
        is_cached = sum(weight.bytes for weight in matrices) / op.experts < self._limits.cache_bytes
        rereads = maximum(rows_each / self.settings.vector_rows.per_expert_read - 1, 0) * (not is_cached)
        values = rows * op.top_k * (4 * op.hidden + (3 + 2 * op.gated) * op.intermediate)
        return terms | {
            "experts": read_us,
            "expert_rereads": is_vector * read_us * rereads,
            "expert_tiles": terms["expert_tiles"] * minimum(1, rows / FULL_TILE_ROWS),
            "activations": values * element_bytes("fp32") / bytes_per_us,
            "kernel_us": KERNELS["experts"],
        }

    def _share_hit(self, op: Experts, rows: Number) -> Number:
        return busiest_load(self._experts_shape(op), maximum(rows, 1)).experts_hit / op.experts

    @property
    def _attention_kernels(self) -> int:
        return KERNELS["attention" if self.settings.flash_attention else "unfused attention"]

    def _of_attention(
        self, op: Attention | LatentAttention | Indexer, price: Price, symbols: Symbols
    ) -> Terms:
        step, limits = symbols["step"], self._limits
        prefill, decode = (
            price.cost(Symbols(symbols, step=part)) if part.prefill or part.decode else Cost(0, 0, 0, 0, 0)
            for part in (Step(prefill=step.prefill), Step(decode=step.decode))
        )
        vector_flops = self._vector_score_flops(price, symbols)
        terms = {
            "attention": (prefill.bytes_moved + decode.bytes_moved) / limits.bytes_per_us,
            "prompt_scores": (prefill.flops - vector_flops) / limits.matrix_flops_per_us,
            "decode_scores": (decode.flops + vector_flops) / limits.vector_flops_per_us,
        }
        if self.settings.flash_attention or isinstance(op, Indexer):
            return terms
        scores = (prefill.flops + decode.flops) / (2 * (op.qk_dim + op.v_dim))
        return terms | {
            "unfused_scores": scores * _SCORE_PASSES * element_bytes("fp32") / limits.bytes_per_us
        }

    def _vector_score_flops(self, price: Price, symbols: Symbols) -> Number:
        """Return the arithmetic of each prompt's last pass, where that is too short for attention's tiles."""
        most_rows, n_ubatch = self.settings.vector_rows.scores, self.settings.n_ubatch
        if not (most_rows and self.settings.flash_attention and symbols["step"].prefill):
            return 0
        tails = []
        for count, query_len, context_len in symbols["step"].prefill:
            rows = query_len - maximum(query_len - 1, 0) // n_ubatch * n_ubatch
            tails.append(Sequences(count * (rows <= most_rows), rows, context_len + query_len - rows))
        return price.cost(Symbols(symbols, step=Step(prefill=tuple(tails)))).flops

    def _from_the_host(
        self, op: Op, price: Price, symbols: Symbols, rows: Number, passes: Number, on_device: Terms
    ) -> Terms:
        """The CPU runs a small batch. For a large one, the device is sent the weights that it needs."""
        host, cost = HostLimits.of(self.kernels.device), price.cost(symbols)
        read_bytes = held_bytes(op, price, symbols) * passes
        if isinstance(op, Experts):
            read_bytes = self._share_hit(op, rows) * sum(weight.bytes for weight in op.weights) * passes
        is_large = rows >= LARGE_BATCH_ROWS
        cpu_us = host.cpu_us(read_bytes, cost.flops) * self.settings.servers_per_cpu
        return {name: is_large * time_us for name, time_us in on_device.items()} | {
            "host_link": is_large * host.copy_us(read_bytes),
            "host_memory": (1 - is_large) * cpu_us + HANDOVER_US * passes * isinstance(op, Experts),
        }
