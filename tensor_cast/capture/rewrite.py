"""Recognises attention by its dataflow, however a model spells it, and gives it its serving form."""

from collections.abc import Sequence
from dataclasses import replace

from tensor_cast.capture.kernels import Mask, Repeat
from tensor_cast.graph.graph import producers, upstream
from tensor_cast.graph.ops import (
    Attention,
    Elementwise,
    Indexer,
    LatentAttention,
    Linear,
    Matmul,
    Op,
    Tensor,
    View,
)
from tensor_cast.graph.size import TOKENS, ZERO

_LENGTHS = ("tokens", "length", "source", "patches")
_COPIES = ("clone", "_to_copy", "repeat", "repeat_interleave", "index_select")


def rewrite(ops: Sequence[Op], layers: Sequence[object], cached: bool) -> list[Op]:
    """Each operator in its new form. `layers` has the layer of each; `cached` is for generation."""
    made = producers(ops)
    layer_of = {t.buffer: layer for op, layer in zip(ops, layers, strict=True) for t in op.outputs}
    stored_keys: set[int] = set()
    rewritten = []
    for op, layer in zip(ops, layers, strict=True):
        if isinstance(op, Matmul):
            op = _spelt_out_attention(op, made) or op
        if isinstance(op, Indexer):
            op = _indexer(op, made)
        elif isinstance(op, Repeat):
            data = (t for t in op.inputs if not _is_square(t) and not isinstance(made.get(t.buffer), Mask))
            op = replace(op, inputs=tuple(data))
        elif isinstance(op, Attention):
            op = _without_mask(_with_stored_heads(op, made), made)
            key = op.inputs[1].buffer
            if cached and op.query_len == TOKENS:
                borrowed = key in stored_keys or layer_of.get(key, layer) is not layer
                op = _with_cache(op, made, borrowed)
                stored_keys.add(key)
        made.update(producers([op]))
        rewritten.append(op)
    # A mask that something other than attention reads does get built.
    return [
        Elementwise(name="", outputs=op.outputs, function="mask", flops=ZERO) if isinstance(op, Mask) else op
        for op in rewritten
    ]


def _is_square(tensor: Tensor) -> bool:
    return tensor.elements.grows_quadratically(_LENGTHS)


def _through_light(op: Op) -> Sequence[Tensor] | None:
    return op.inputs if isinstance(op, Elementwise | View) else None


def _spelt_out_attention(weighted_sum: Matmul, made: dict[int, Op]) -> Attention | None:
    """A product, a softmax and a second product, from a model that bypasses the attention interface."""
    if len(weighted_sum.inputs) != 2 or weighted_sum.weights:
        return None
    probabilities, value = weighted_sum.inputs

    def through_scores(op: Op) -> Sequence[Tensor] | None:
        return (
            _through_light(op) if op.outputs[0].elements.typical >= probabilities.elements.typical else None
        )

    passed, stops = upstream(made, [probabilities], through_scores)
    sources = (made.get(tensor.buffer) for tensor in stops)
    scores = next((op for op in sources if isinstance(op, Matmul) and op.n == weighted_sum.k), None)
    if scores is None or not any(isinstance(op, Elementwise) and "softmax" in op.function for op in passed):
        return None
    if (scores.k * weighted_sum.n).symbols:
        return None
    # Heads may be folded into the batch, or into the rows where they share one key.
    query_len = scores.n if scores.m.symbols == scores.n.symbols and scores.m.symbols else scores.m
    rows = scores.batch * scores.m * (1 / query_len.typical)
    batch = replace(rows, terms=tuple((factors, 1) for factors, _ in scores.batch.terms))
    heads = round(rows.typical / batch.typical)
    return Attention(
        name=weighted_sum.name,
        inputs=(*scores.inputs[:2], value, *(t for t in stops if made.get(t.buffer) is not scores)),
        outputs=weighted_sum.outputs,
        batch=batch,
        query_len=query_len,
        key_len=scores.n,
        heads=heads,
        kv_heads=heads,
        qk_dim=round(scores.k.typical),
        v_dim=round(weighted_sum.n.typical),
        causal=False,
    )


def _with_stored_heads(op: Attention, made: dict[int, Op]) -> Attention:
    """Look through the copies that repeat each key head for its group of query heads."""

    def original(tensor: Tensor) -> Tensor:
        while isinstance(copy := made.get(tensor.buffer), Elementwise) and copy.function in _COPIES:
            if not copy.inputs or copy.inputs[0].elements.typical > tensor.elements.typical:
                break
            tensor = copy.inputs[0]
        return tensor

    query, key, value = map(original, op.inputs[:3])
    stored = round(key.elements.typical / (op.batch * op.key_len * op.qk_dim).typical)
    return replace(op, inputs=(query, key, value, *op.inputs[3:]), kv_heads=max(1, min(op.kv_heads, stored)))


def _without_mask(op: Attention, made: dict[int, Op]) -> Attention:
    """Keep what the mask means and the indexer behind it, so that the mask itself becomes dead code."""
    _, stops = upstream(made, op.inputs[3:], _through_light)
    sources = [(tensor, made.get(tensor.buffer)) for tensor in stops]
    for _, mask in sources:
        if isinstance(mask, Mask):
            op = replace(op, causal=mask.causal, window=mask.window or op.window)
    selections = [t for t, source in sources if isinstance(source, Indexer | Repeat) and t.dtype == "int32"]
    return replace(op, inputs=(*op.inputs[:3], *selections[:1]))


def _with_cache(op: Attention, made: dict[int, Op], borrowed: bool) -> Op:
    if "tokens" not in op.key_len.symbols:
        return replace(op, cache="cross")
    return _latent(op, made) or replace(op, causal=True, cache="borrowed" if borrowed else "own")


def _latent(op: Attention, made: dict[int, Op]) -> LatentAttention | None:
    """Attention whose keys and values are one vector, or are expanded from one by a single matrix."""
    query, key, value, *selection = op.inputs
    top_k = round(selection[0].elements.typical / TOKENS.typical) if selection else 0
    latent = LatentAttention(
        name=op.name,
        inputs=(query, key, *selection),
        outputs=op.outputs,
        weights=op.weights,
        heads=op.heads,
        latent_dim=op.qk_dim,
        rope_dim=0,
        qk_dim=op.qk_dim,
        v_dim=op.v_dim,
        window=op.window,
        top_k=top_k,
    )
    if key.buffer == value.buffer and op.kv_heads == 1:
        compressed_keys = (op.key_len - TOKENS).typical
        return replace(latent, compression=round(TOKENS.typical / compressed_keys) if compressed_keys else 0)
    _, stops = upstream(made, [value], _through_light)
    expand = made.get(stops[0].buffer) if len(stops) == 1 else None
    if not isinstance(expand, Linear):
        return None
    _, key_sources = upstream(made, [key], _through_light)
    _, latent_sources = upstream(made, expand.inputs, _through_light)
    matrix = expand.weights[0]
    unrotated_dim = int(matrix.rows) // op.heads - op.v_dim
    from_one_linear = len(latent_sources) == 1 and isinstance(made.get(latent_sources[0].buffer), Linear)
    if not (
        from_one_linear
        and 0 < unrotated_dim <= op.qk_dim
        and stops[0].buffer in {t.buffer for t in key_sources}
    ):
        return None
    rope_dim = op.qk_dim - unrotated_dim
    rotated = [replace(t, elements=TOKENS * rope_dim) for t in key_sources if t.buffer != stops[0].buffer]
    rotated = [tensor for tensor in rotated if isinstance(made.get(tensor.buffer), Linear)]
    return replace(
        latent,
        inputs=(query, expand.inputs[0], *rotated, *selection),
        weights=expand.weights + op.weights,
        latent_dim=int(matrix.columns),
        rope_dim=rope_dim,
    )


def _indexer(op: Indexer, made: dict[int, Op]) -> Indexer:
    """Take in everything that is computed for each pair of tokens."""

    def through_scores(source: Op) -> Sequence[Tensor] | None:
        return source.inputs if _is_square(source.outputs[0]) else None

    passed, stops = upstream(made, op.inputs, through_scores)
    products = [source for source in passed if isinstance(source, Matmul)]
    if not products:
        return op
    scores = max(products, key=lambda product: product.outputs[0].elements.typical)
    query, key = scores.inputs[:2]
    while isinstance(copy := made.get(key.buffer), Elementwise) and copy.function in _COPIES:
        key = copy.inputs[0]
    return replace(
        op,
        inputs=(query, key, *(t for t in stops if t.buffer not in (query.buffer, scores.inputs[1].buffer))),
        heads=round((scores.batch * scores.m).typical / TOKENS.typical),
        dim=round(scores.k.typical),
        compression=round(TOKENS.typical / scores.n.typical),
    )
