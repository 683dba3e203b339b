"""The kernels behind each kind of attention, in prefill and in decode."""

import math
from collections.abc import Callable, Sequence
from functools import reduce

from tensor_cast.batch import Number, Sequences, has_any, tokens_of
from tensor_cast.cost import AttentionShape, Cost, Kernels, LatentShape
from tensor_cast.formats import element_bytes
from tensor_cast.graph.ops import Attention, Indexer, LatentAttention
from tensor_cast.graph.size import Symbols
from tensor_cast.tape import maximum, minimum, sum_over

Groups = Sequence[Sequences]
GroupsCost = Callable[[Groups], Cost]
StepCost = Callable[[Symbols], Cost]


def by_phase(prefill: GroupsCost, decode: GroupsCost) -> StepCost:
    def cost(symbols: Symbols) -> Cost:
        step = symbols["step"]
        phases = ((prefill, step.prefill), (decode, step.decode))
        return reduce(added, (times(kernel(groups), has_any(groups)) for kernel, groups in phases if groups))

    return cost


def uncached(kernels: Kernels, op: Attention, dtype: str) -> Callable[..., Cost]:
    # A window without causality reaches both ways.
    shape = _shape(op, dtype, dtype)._replace(window=op.window * (1 if op.causal else 2))
    # With fewer keys than queries, nearly every query sees them all.
    shape = shape._replace(causal=op.causal and op.key_len.typical >= op.query_len.typical)
    prefill = kernels.attention_prefill(shape)

    def cost(batch: Number, query_len: Number, key_len: Number) -> Cost:
        return prefill([Sequences(batch, query_len, key_len - query_len)])

    return cost


def cached(kernels: Kernels, op: Attention, dtype: str) -> StepCost:
    shape = _shape(op, dtype, op.kv_dtype)
    decode = _over_own_keys(kernels.attention_decode(shape._replace(heads=op.heads * op.dcp)), op.dcp)
    if op.cache != "cross":
        return by_phase(kernels.attention_prefill(shape), decode)

    def over_source(symbols: Symbols) -> Cost:
        step, keys = symbols["step"], op.key_len(symbols)
        return decode(
            [Sequences(g.count, g.query_len, keys - g.query_len) for g in step.prefill + step.decode]
        )

    return over_source


def latent(kernels: Kernels, op: LatentAttention, dtype: str) -> StepCost:
    shape = LatentShape(
        heads=op.heads,
        latent_dim=op.latent_dim,
        rope_dim=op.rope_dim,
        qk_dim=op.qk_dim,
        v_dim=op.v_dim,
        dtype=dtype,
        kv_dtype=op.kv_dtype,
        window=0 if op.compression else op.top_k or op.window,
    )
    split = shape._replace(heads=op.heads * op.dcp, window=shape.window // op.dcp)
    prefill, decode = kernels.mla_prefill(shape), _over_own_keys(kernels.mla_decode(split), op.dcp)
    if op.compression:
        compressed = _over_compressed_keys(op, decode)
        return by_phase(compressed, compressed)
    if op.latent_dim == op.qk_dim == op.v_dim:  # the latent is the key: nothing to expand or absorb
        return by_phase(decode, decode)

    up = op.weights[0]
    expand, matmul = kernels.gemm(round(up.rows), op.latent_dim, up.format, dtype), kernels.matmul(dtype)

    def expanded(groups: Groups) -> Cost:
        keys = sum_over(group.count * (group.context_len + group.query_len) for group in groups)
        return added(prefill(groups), unless_empty(expand, keys))

    def absorbing(core: GroupsCost) -> GroupsCost:
        """Each head's query goes into the latent's space, and its output comes back."""

        def per_head(tokens: Number, n: int, k: int) -> Cost:
            return matmul(
                op.heads, tokens, n, k, op.heads * (n * k + tokens * (n + k)) * element_bytes(dtype)
            )

        def products(tokens: Number) -> Cost:
            return added(
                per_head(tokens, op.latent_dim, op.qk_dim - op.rope_dim),
                per_head(tokens, op.v_dim, op.latent_dim),
            )

        return lambda groups: added(core(groups), unless_empty(products, tokens_of(groups)))

    return by_phase(absorbing(prefill) if shape.window else expanded, absorbing(decode))


def indexer(kernels: Kernels, op: Indexer, dtype: str) -> StepCost:
    # Scores alone: the arithmetic and the bytes of attention with keys and values half as wide.
    shape = AttentionShape(op.heads, 1, op.dim // 2, op.dim // 2, dtype, op.kv_dtype)
    select = kernels.elementwise(dtype)

    def with_selection(score: GroupsCost) -> GroupsCost:
        def cost(groups: Groups) -> Cost:
            fewer = [group._replace(count=group.count / op.compression) for group in groups]
            pairs = sum_over(g.count * g.query_len * (g.context_len + (g.query_len + 1) / 2) for g in fewer)
            selection = unless_empty(lambda scores: select(8 * scores, scores), pairs)
            return added(score(fewer), selection._replace(flops=0, flops_per_us=math.inf))

        return cost

    prefill, decode = map(with_selection, (kernels.attention_prefill(shape), kernels.attention_decode(shape)))
    return by_phase(prefill, _over_own_keys(decode, op.dcp))


def _over_own_keys(decode: GroupsCost, ranks: int) -> GroupsCost:
    """Of a cache whose tokens are dealt out among ranks, the newest included."""
    if ranks == 1:
        return decode
    return lambda groups: decode(
        [
            g._replace(context_len=maximum(0, (g.context_len + g.query_len) / ranks - g.query_len))
            for g in groups
        ]
    )


def _over_compressed_keys(op: LatentAttention, decode: GroupsCost) -> GroupsCost:
    """Every query gathers its own keys: the window, and the compressed ones that it may see."""

    def keys(group: Sequences) -> Number:
        position = group.context_len + (group.query_len - 1) / 2
        return minimum(position, op.window) + minimum(position / op.compression, op.top_k or math.inf)

    return lambda groups: decode(
        [Sequences(group.count * group.query_len, 1, keys(group)) for group in groups]
    )


def _shape(op: Attention, dtype: str, kv_dtype: str) -> AttentionShape:
    return AttentionShape(
        op.heads, op.kv_heads, op.qk_dim, op.v_dim, dtype, kv_dtype, op.window, op.causal, op.cache == "own"
    )


def unless_empty(cost: Callable[[Number], Cost], size: Number) -> Cost:
    return times(cost(size + (size <= 0)), size > 0)


def times(cost: Cost, factor: Number) -> Cost:
    return (
        cost
        if factor is True
        else Cost(*(part * factor for part in cost[:-1]))._replace(flops_per_us=cost.flops_per_us)
    )


def added(first: Cost, second: Cost) -> Cost:
    sums = [a + b for a, b in zip(first[:-1], second[:-1], strict=True)]
    return Cost(*sums)._replace(flops_per_us=min(first.flops_per_us, second.flops_per_us))
