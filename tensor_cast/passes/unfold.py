"""A forward pass as it is trained: experts and latent attention as products, adapters, and a loss."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import count

from tensor_cast.formats import WEIGHT_FORMATS
from tensor_cast.graph.graph import Block, rewire
from tensor_cast.graph.ops import (
    Attention,
    Collective,
    Elementwise,
    Embedding,
    Experts,
    LatentAttention,
    Linear,
    Op,
    Tensor,
    Weight,
)
from tensor_cast.graph.size import TOKENS, Size
from tensor_cast.passes.regions import residual_stream


@dataclass(frozen=True, kw_only=True)
class ExpertLinear(Linear):
    """Each of a rank's experts on its own `rows`, in one kernel. Routing is taken to be even."""


def unfold(block: Block, is_fused: bool) -> Block:
    build = _Builder(block)
    for op in block.ops:
        if isinstance(op, Experts):
            build.experts(op, is_fused)
        elif isinstance(op, LatentAttention) and op.weights and not op.compression:
            build.latent_attention(op)
        elif isinstance(op, Collective):  # a ring passes keys on while it attends, and nothing else overlaps
            build.ops.append(replace(op, asynchronous=op.name.endswith(" keys")))
        else:
            build.ops.append(op)
    return replace(block, ops=tuple(build.ops))


def with_low_rank(block: Block, targets: Collection[str], rank: int) -> Block:
    """Each linear with one of these names gets two factors, whose weights are named as PEFT's."""
    build = _Builder(block)
    for op in block.ops:
        if type(op) is not Linear or op.name not in targets:
            build.ops.append(op)
            continue
        matrix, (result,) = op.weights[0], op.outputs
        base = build.add(op, result.elements, result.dtype)
        narrow = op.inputs[0]
        for factor, rows, columns in (("A", rank, matrix.columns), ("B", matrix.rows, rank)):
            weight = Weight(
                f"{op.name}.lora_{factor}", rows, columns, WEIGHT_FORMATS[result.dtype], in_layer=True
            )
            product = Linear(name=weight.name, inputs=(narrow,), weights=(weight,), rows=op.rows)
            narrow = build.add(product, op.rows * rows, result.dtype)
        build.elementwise(op.name, "add", base, build.elementwise(op.name, "mul", narrow), into=result)
    return replace(block, ops=tuple(build.ops))


def is_adapter(weight: Weight) -> bool:
    return weight.name.endswith((".lora_A", ".lora_B"))


def with_quantized_inputs(block: Block) -> Block:
    """A product in 8 or 4 bits reads, and so saves, its input in that format."""
    build, casts = _Builder(block), dict[int, Tensor]()
    for op in block.ops:
        if (
            isinstance(op, Linear)
            and (dtype := op.weights[0].format.activations)
            and op.inputs[0].dtype != dtype
        ):
            source = op.inputs[0]
            if source.buffer not in casts:
                casts[source.buffer] = build.elementwise(op.name, "quantize", source, dtype=dtype)
            op = replace(
                op, inputs=(replace(source, buffer=casts[source.buffer].buffer, dtype=dtype), *op.inputs[1:])
            )
        build.ops.append(op)
    return replace(block, ops=tuple(build.ops))


def under_autocast(block: Block, adapters_only: bool) -> Block:
    """Weights in fp32 widen all that they touch, and each product casts, and so saves, its own copy."""
    build = _Builder(block)
    wide = set() if adapters_only else residual_stream(block.inputs, block.inputs)
    wide -= {tensor.buffer for tensor in block.inputs if "int" in tensor.dtype}

    def widened(tensors: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
        return tuple(replace(each, dtype="fp32") if each.buffer in wide else each for each in tensors)

    def narrowed(op: Op, tensor: Tensor) -> Tensor:
        source = replace(tensor, dtype="fp32")
        if op.name.endswith(".lora_A"):  # PEFT casts the input to its adapter's type first
            source = build.elementwise(op.name, "_to_copy", tensor, dtype="fp32")
        elif tensor.buffer not in wide:
            return tensor
        return build.elementwise(op.name, "_to_copy", source, dtype=tensor.dtype)

    for op in block.ops:
        if isinstance(op, Elementwise | Embedding):
            if (op.weights and not adapters_only) or any(tensor.buffer in wide for tensor in op.inputs):
                wide |= {tensor.buffer for tensor in op.outputs if tensor.dtype.startswith(("bf", "fp"))}
            op = replace(op, inputs=widened(op.inputs), outputs=widened(op.outputs))
        else:
            op = replace(op, inputs=tuple(narrowed(op, tensor) for tensor in op.inputs))
        build.ops.append(op)
    return replace(block, ops=tuple(build.ops), outputs=widened(block.outputs))


def with_loss(block: Block) -> Block:
    """Cross entropy in fp32. Every position is sampled, so nothing selects rows for the head."""
    made = {t.buffer: t for op in block.ops for t in op.outputs}
    selects = [op for op in block.ops if isinstance(op, Elementwise) and op.function == "index_select"]
    rows = {op.outputs[0].buffer: op.inputs[0].buffer for op in selects}
    build = _Builder(block)
    build.ops = [rewire(op, rows) for op in block.ops if not any(op is each for each in selects)]
    logits = made[block.outputs[0].buffer]
    wide = logits if logits.dtype == "fp32" else build.elementwise("loss", "_to_copy", logits, dtype="fp32")
    loss = build.elementwise(
        "loss", "nll_loss", build.elementwise("loss", "_log_softmax", wide), elements=TOKENS
    )
    return replace(block, ops=tuple(build.ops), outputs=(loss,))


class _Builder:
    def __init__(self, block: Block) -> None:
        self.ops: list[Op] = []
        self._buffers: Iterator[int] = count(block.free_buffer)

    def add(self, op: Op, elements: Size, dtype: str) -> Tensor:
        self.ops.append(replace(op, outputs=(Tensor(next(self._buffers), elements, dtype),)))
        return self.ops[-1].outputs[0]

    def elementwise(
        self,
        name: str,
        function: str,
        *inputs: Tensor,
        elements: Size | None = None,
        dtype: str | None = None,
        into: Tensor | None = None,
    ) -> Tensor:
        into = into or Tensor(next(self._buffers), elements or inputs[0].elements, dtype or inputs[0].dtype)
        self.ops.append(
            Elementwise(name=name, function=function, inputs=inputs, outputs=(into,), flops=into.elements)
        )
        return into

    def experts(self, op: Experts, is_fused: bool) -> None:
        up, down, *others = op.weights
        rows, hidden = op.tokens * (op.top_k / op.experts), op.inputs[0]
        routed = rows * up.copies

        def product(name: str, source: Tensor, *weights: Weight) -> Tensor:
            linear = ExpertLinear(name=f"{op.name}.{name}", inputs=(source,), weights=weights, rows=rows)
            return self.add(linear, routed * weights[0].rows, hidden.dtype)

        scores = self.elementwise(op.name, "index_select", op.inputs[-1].scaled(0), elements=routed)
        wide = product(
            "up", self.elementwise(op.name, "index_select", hidden, elements=routed * op.hidden), up
        )
        half = replace(wide, elements=routed * down.columns)
        inner = self.elementwise(op.name, "silu", half)
        inner = self.elementwise(op.name, "mul", inner, half) if op.gated else inner
        # A fused kernel weighs the narrow values, so that the wide results need not be saved.
        inner = self.elementwise(op.name, "mul", inner, scores) if is_fused else inner
        results = product("down", inner, down, *others)
        results = results if is_fused else self.elementwise(op.name, "mul", results, scores)
        self.elementwise(op.name, "sum" if is_fused else "index_add", results, into=op.outputs[0])

    def latent_attention(self, op: LatentAttention) -> None:
        (query, latent, *others), up = op.inputs, op.weights[0]
        expand = Linear(name=f"{op.name}.kv_b_proj", inputs=(latent,), weights=op.weights, rows=TOKENS)
        both = self.add(expand, TOKENS * up.rows, query.dtype)
        value = replace(both, elements=TOKENS * (op.heads * op.v_dim))
        rotary = others[:1]
        unrotated = replace(both, elements=both.elements - value.elements)
        key = self.elementwise(op.name, "cat", unrotated, *rotary, elements=query.elements)
        self.ops.append(
            Attention(
                name=op.name,
                inputs=(query, key, value, *others[1:]),
                outputs=op.outputs,
                batch=Size.of(1),
                query_len=TOKENS,
                key_len=TOKENS,
                heads=op.heads,
                kv_heads=op.heads,
                qk_dim=op.qk_dim,
                v_dim=op.v_dim,
                causal=True,
                window=op.top_k or op.window,
                cache="own",
            )
        )
