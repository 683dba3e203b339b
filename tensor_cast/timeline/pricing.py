"""Which kernels each operator runs as. Prices are functions of the symbols, so a step is only arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from typing import NamedTuple

from tensor_cast.batch import Number
from tensor_cast.cost import Cost, ExpertsShape, Kernels, RecurrenceShape
from tensor_cast.cost.host import HostLimits
from tensor_cast.errors import InputError
from tensor_cast.formats import WeightFormat, element_bytes
from tensor_cast.graph.ops import (
    Attention,
    Collective,
    Elementwise,
    Embedding,
    Experts,
    Gradient,
    Indexer,
    Irregular,
    LatentAttention,
    Linear,
    LowRank,
    Matmul,
    Op,
    Opaque,
    Recurrence,
    RecurrentSteps,
    ShortConv,
    View,
)
from tensor_cast.graph.size import Size, Symbols
from tensor_cast.passes.unfold import ExpertLinear
from tensor_cast.tape import maximum, minimum
from tensor_cast.timeline import attention_pricing
from tensor_cast.timeline.attention_pricing import by_phase
from tensor_cast.timeline.custom import registered_cost

STEP = frozenset(["step"])
"""What a price depends on when it needs each sequence's lengths."""
Terms = dict[str, Number]
"""Microseconds, by the name of the slowdown that applies to them."""
_OF_TRAFFIC = ("linear", "attention", "experts", "activations", "unfused_scores", "recurrent_state")
_OF_ONE_PHASE = {"decode_tokens", "prefill_context"}


class Price(NamedTuple):
    category: str
    cost: Callable[[Symbols], Cost]
    depends_on: frozenset[str]
    shape: Callable[[Symbols], str]
    terms: Callable[[Symbols], Terms] | None = None
    """It is given where an engine's slowdowns bear on parts of the time, and not one on all of it."""

    def terms_us(self, symbols: Symbols) -> Terms:
        return self.terms(symbols) if self.terms else {self.category: self.cost(symbols).time_us}

    def in_terms(self, terms: Callable[[Symbols], Terms]) -> "Price":
        def cost(symbols: Symbols) -> Cost:
            times_us = terms(symbols)
            memory_us = sum(times_us.get(name, 0) for name in _OF_TRAFFIC)
            time_us = sum(times_us.values())
            compute_us = time_us - memory_us - times_us.get("kernel_us", 0)
            return self.cost(symbols)._replace(time_us=time_us, compute_us=compute_us, memory_us=memory_us)

        return self._replace(cost=cost, terms=terms)


@dataclass(frozen=True)
class Pricer:
    kernels: Kernels
    dtype: str
    """The model's own; integer and boolean tensors are priced at its rates."""
    routing_skew: float | None = None
    allows_tf32: bool = False
    """Every product of fp32 factors runs in tf32, where the device has that."""

    def __call__(self, op: Op) -> Price:
        price = self._on_device(op)
        if not op.on_host:
            return price
        host = HostLimits.of(self.kernels.device)

        def terms(symbols: Symbols) -> Terms:
            return price.terms_us(symbols) | {"host_link": host.copy_us(held_bytes(op, price, symbols))}

        return price.in_terms(terms)

    def _on_device(self, op: Op) -> Price:
        match op:
            case Linear():
                return self._linear(op)
            case Gradient():
                return self._gradient(op)
            case LowRank():
                return self._low_rank(op)
            case Matmul():
                bytes_moved = op.activation_bytes + sum(weight.bytes for weight in op.weights)
                sizes = (op.batch, op.m, op.n, op.k, bytes_moved, op.activation_bytes)
                return _sized("linear", self.kernels.matmul(self._arithmetic(op)), sizes, "{} × {}×{}×{}")
            case Elementwise():
                return self._elementwise(op, op.activation_bytes + _weight_reads(op), op.flops)
            case Embedding():
                return self._elementwise(op, op.activation_bytes + op.outputs[0].bytes, Size())
            case Experts():
                return self._experts(op)
            case Collective():
                return self._collective(op)
            case Attention(cache="none"):
                cost = attention_pricing.uncached(self.kernels, op, self._dtype(op))
                return _sized(
                    "attention", cost, (op.batch, op.query_len, op.key_len), f"{{}} × {{}}×{{}}, {_heads(op)}"
                )
            case Attention():
                return _stepped(attention_pricing.cached(self.kernels, op, self.dtype), _heads(op))
            case LatentAttention():
                shape = f"{op.heads * op.dcp} heads, latent {op.latent_dim + op.rope_dim}"
                return _stepped(attention_pricing.latent(self.kernels, op, self.dtype), shape)
            case Indexer():
                shape = f"{op.heads} heads × {op.dim}, top {op.top_k}"
                return _stepped(attention_pricing.indexer(self.kernels, op, self.dtype), shape)
            case Recurrence():
                state = RecurrenceShape(op.k_heads, op.v_heads, op.k_dim, op.v_dim, self.dtype)
                scan = by_phase(self.kernels.recurrence_prefill(state), self.kernels.recurrence_decode(state))
                return _stepped(scan, f"state {op.v_heads}×{op.k_dim}×{op.v_dim}")
            case ShortConv():
                conv = op.channels, op.width, self.dtype
                both = by_phase(self.kernels.short_conv_prefill(*conv), self.kernels.short_conv_decode(*conv))
                return _stepped(both, f"{op.channels} channels × {op.width}")
            case RecurrentSteps():
                return self._recurrent_steps(op)
            case Irregular():
                return self._irregular(op)
            case Opaque():
                return self._opaque(op)
        raise TypeError(f"no price for {type(op).__name__}")

    def _dtype(self, op: Op) -> str:
        dtype = op.outputs[0].dtype if op.outputs else self.dtype
        return dtype if dtype in ("fp32", "bf16", "fp16") else self.dtype

    def _arithmetic(self, op: Op) -> str:
        """Of a product, which runs in the type of its factors."""
        dtype = op.inputs[0].dtype if isinstance(op, Matmul) and op.inputs else op.outputs[0].dtype
        if dtype in ("fp64", "int64", "int16"):
            raise InputError(
                f"{op.name or 'the program'} multiplies 64-bit or complex numbers, which have no rate here"
            )
        is_tf32 = dtype == "fp32" and (self.allows_tf32 or (isinstance(op, Matmul) and op.allows_tf32))
        if is_tf32 and self.kernels.device.compute.matrix_tflops.tf32:
            return "tf32"
        return dtype if dtype in ("fp8", "int8") else self._dtype(op)

    def _collective(self, op: Collective) -> Price:
        stride = max(op.stride, self.kernels.device.comm_grid.distance(*op.among)) if op.among else op.stride
        cost = self.kernels.collective(op.collective, op.ranks, stride, op.top_k)
        if op.message_bytes.symbols & _OF_ONE_PHASE:
            cost = partial(attention_pricing.unless_empty, cost)
        return _sized("communication", cost, (op.message_bytes,), f"{{}} B over {op.ranks}")

    def _linear(self, op: Linear) -> Price:
        dtype = "tf32" if self._arithmetic(op) == "tf32" else self._dtype(op)
        matrix = op.weights[0]
        n, k = round(sum(weight.rows for weight in op.weights[: op.matrices])), round(matrix.columns)
        # Groups side by side do the arithmetic, and read the weights, of one wider matrix.
        n = round(n * matrix.copies)
        cost = self.kernels.gemm(n, k, matrix.format, dtype)
        category = "experts" if isinstance(op, ExpertLinear) else "linear"
        return _sized(category, cost, (op.rows,), f"{{}}×{k} @ {k}×{n} {matrix.format.storage}")

    def _gradient(self, op: Gradient) -> Price:
        price, adding = self(op.of), self.kernels.elementwise(self.dtype, is_cold=True)
        adding_us = adding(op.accumulated_bytes, 0).time_us if op.accumulated_bytes else 0

        def cost(symbols: Symbols) -> Cost:
            own = attention_pricing.times(price.cost(symbols), op.ratio)
            return own._replace(time_us=maximum(own.time_us, adding_us))

        return price._replace(cost=cost)

    def _low_rank(self, op: LowRank) -> Price:
        """Only the factors of the step's own adapters are read."""
        weight, matmul = op.weights[0], self.kernels.matmul(self.dtype)

        def cost(symbols: Symbols) -> Cost:
            rows = op.rows(symbols)
            active = minimum(op.slots, op.adapters * (1 - (1 - 1 / op.adapters) ** symbols["sequences"]))
            matrices = maximum(1, minimum(rows, active * weight.copies / op.slots))
            bytes_moved = op.activations.bytes(symbols) + matrices * weight.bytes / weight.copies
            return matmul(1, rows, round(weight.rows), round(weight.columns), bytes_moved)

        shape = f"{weight.columns:.0f} to {weight.rows:.0f}, up to {op.slots} adapters"
        return Price("linear", cost, op.rows.symbols | {"sequences"}, lambda _: shape)

    def _elementwise(self, op: Op, bytes_moved: Size, flops: Size) -> Price:
        cost = self.kernels.elementwise(self._dtype(op), is_cold=not isinstance(op, Elementwise))
        price = _sized("elementwise", cost, (bytes_moved, flops), "")
        values = max((t.elements for t in op.outputs or op.inputs), key=lambda s: s.typical, default=Size())
        return price._replace(shape=lambda symbols: f"{values(symbols):,.0f} values")

    def _irregular(self, op: Irregular) -> Price:
        one = self._elementwise(op, Size.of(op.bytes_moved / op.kernels), op.flops * (1 / op.kernels))
        return one._replace(cost=lambda symbols: attention_pricing.times(one.cost(symbols), op.kernels))

    def _recurrent_steps(self, op: RecurrentSteps) -> Price:
        """Each step multiplies the last output by the weights, and then applies its gates."""
        dtype = self._dtype(op)
        plain, gating = WeightFormat(dtype), self.kernels.elementwise(dtype)
        products = [self.kernels.gemm(op.gates * op.hidden, op.width, plain, dtype)]
        if op.width != op.hidden:
            products.append(self.kernels.gemm(op.width, op.hidden, plain, dtype))

        def cost(steps: Number, batch: Number) -> Cost:
            # Both halves of each gate and the old state are read, and the new state is written.
            values = batch * op.hidden * (2 * op.gates + 2)
            parts = [product(batch) for product in products] + [gating(values * element_bytes(dtype), 0)]
            step = reduce(attention_pricing.added, parts)._replace(flops_per_us=parts[0].flops_per_us)
            return attention_pricing.times(step, steps)

        return _sized("linear", cost, (op.steps, op.batch), f"{{}} steps of {{}}×{op.hidden}")

    def _experts_shape(self, op: Experts) -> ExpertsShape:
        return ExpertsShape(
            hidden=op.hidden,
            intermediate=op.intermediate,
            experts=op.experts,
            top_k=op.top_k,
            ep=op.ep,
            gated=op.gated,
            weight=op.weights[0].format,
            dtype=self.dtype,
            skew=self.routing_skew,
            dispatched=op.dispatched,
            balanced_slots=op.balanced_slots,
        )

    def _experts(self, op: Experts) -> Price:
        shape = self._experts_shape(op)
        text = f"{{}} to {op.top_k} of {op.experts}, {op.hidden}×{op.intermediate} {shape.weight.storage}"
        price = _sized("experts", self.kernels.experts(shape), (op.tokens,), text)
        beside = [self(each) for each in op.beside if not isinstance(each, View)]

        def with_waiting(symbols: Symbols) -> Cost:
            own = price.cost(symbols)
            return own._replace(
                time_us=maximum(own.time_us, sum(each.cost(symbols).time_us for each in beside))
            )

        depends_on = price.depends_on.union(*(each.depends_on for each in beside))
        return price._replace(cost=with_waiting, depends_on=depends_on) if beside else price

    def _opaque(self, op: Opaque) -> Price:
        bytes_moved = op.activation_bytes + sum(weight.bytes for weight in op.weights)
        price = self._elementwise(op, bytes_moved, Size())
        custom = registered_cost(op.target)
        if custom is None:
            return price
        matmul, elementwise = self.kernels.matmul(self._dtype(op)), self.kernels.elementwise(self._dtype(op))

        def cost(symbols: Symbols) -> Cost:
            shapes = [tuple(dim(symbols) for dim in shape) for shape in op.shapes]
            flops = custom.flops(*shapes)
            moved = custom.bytes_moved(*shapes) if custom.bytes_moved else bytes_moved(symbols)
            if custom.unit == "vector":
                return elementwise(moved, flops)
            side = (flops / 2) ** (1 / 3)
            return matmul(1, side, side, side, moved)

        return price._replace(category="linear" if custom.unit == "matrix" else "elementwise", cost=cost)


def held_bytes(op: Op, price: Price, symbols: Symbols) -> Number:
    """Return what an operator reads of its weights and its cache."""
    if isinstance(op, Linear):
        return sum(weight.bytes for weight in op.weights)
    return maximum(0, price.cost(symbols).bytes_moved - op.activation_bytes(symbols))


def _sized(category: str, cost: Callable[..., Cost], sizes: tuple[Size, ...], text: str) -> Price:
    return Price(
        category,
        lambda symbols: cost(*[size(symbols) for size in sizes]),
        frozenset(name for size in sizes for name in size.symbols),
        lambda symbols: text.format(*(f"{size(symbols):.0f}" for size in sizes)),
    )


def _stepped(cost: Callable[[Symbols], Cost], text: str) -> Price:
    return Price("attention", cost, STEP, lambda _: text)


def _heads(op: Attention) -> str:
    return f"{op.heads * op.dcp}/{op.kv_heads} heads × {op.qk_dim}" + (
        f", window {op.window}" if op.window else ""
    )


def _weight_reads(op: Elementwise) -> Size:
    """A table of positions is only read as far as the output reaches."""
    written = op.outputs[0].elements
    larger = [weight for weight in op.weights if weight.elements > written.typical and not op.reduces]
    whole = sum(weight.bytes for weight in op.weights if weight not in larger)
    return written * sum(element_bytes(weight.format.storage) for weight in larger) + whole
