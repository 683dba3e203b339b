"""What replaces a model's fused-kernel entry points while it is traced: each records one operator."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import torch
from torch import Tensor, nn

from tensor_cast.capture import kernels
from tensor_cast.capture.kernels import Mask, emit
from tensor_cast.graph.ops import Elementwise, Experts, Indexer, Recurrence, ShortConv


def attention(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Any = None,
    *_: Any,
    **options: Any,
) -> tuple[Tensor, None]:
    causal = options.get("is_causal")
    causal = getattr(module, "is_causal", False) if causal is None else causal
    extras = [attention_mask, options.get("indices"), options.get("s_aux")]
    window = options.get("sliding_window")
    window = window if isinstance(window, int) else 0
    if query.shape[1] % key.shape[1]:
        raise ValueError(
            f"its {query.shape[1]} attention heads are not a multiple of its {key.shape[1]} KV heads"
        )
    if (ends := options.get("cu_seq_lens_q")) is not None and not ends.is_meta:
        # Windows of several sizes, as a batch of equal ones with as many tokens and pairs.
        lengths = ends.diff().tolist()
        length = round(sum(n * n for n in lengths) / sum(lengths))
        sizes = {"batch": round(sum(lengths) / length), "query_len": length, "key_len": length}
        return kernels.attention(query, key, value, [], causal=False, **sizes), None
    return kernels.attention(query, key, value, extras, causal=bool(causal), window=window), None


def mask(batch_size: int, q_length: int, kv_length: int, **options: Any) -> Tensor:
    meaning = {
        "causal": "allow_is_bidirectional_skip" not in options,
        "window": options.get("local_size") or 0,
    }
    like = torch.empty(0, device="meta")
    output = emit(Mask, [like], (batch_size, 1, q_length, kv_length), options.get("dtype"), **meaning)
    vars(output)["mask_meaning"] = meaning  # layers that differ only in their mask are not repeats
    return output


def experts(module: Any, hidden: Tensor, indices: Tensor, scores: Tensor, *_: Any, **__: Any) -> Tensor:
    up = module.gate_up_proj if hasattr(module, "gate_up_proj") else module.up_proj
    matrices = [m.mT if getattr(module, "is_transposed", False) else m for m in (up, module.down_proj)]
    others = [p for p in module.parameters() if p is not up and p is not module.down_proj]
    return _experts(hidden, [indices, scores], [*matrices, *others], indices.shape[-1])


def _experts(hidden: Tensor, routing: list[Tensor], weights: list[Tensor], top_k: int) -> Tensor:
    """The first two weights are (experts, outputs, inputs)."""
    (count, up_rows, width), down_columns = weights[0].shape, weights[1].shape[-1]
    return emit(
        Experts,
        [hidden, *routing, *weights],
        hidden.shape,
        tokens=hidden.numel() // width,
        experts=count,
        top_k=int(top_k),
        hidden=width,
        intermediate=down_columns,
        gated=up_rows == 2 * down_columns,
    )


def _llama4_moe(module: Any, hidden: Tensor) -> tuple[Tensor, Tensor]:
    hidden = hidden.reshape(-1, module.hidden_dim)
    scores, logits = module.router(hidden)
    weights = [module.experts.gate_up_proj.mT, module.experts.down_proj.mT]
    return _experts(hidden, [scores], weights, module.top_k) + module.shared_expert(hidden), logits


def _scan(query: Tensor, key: Tensor, value: Tensor, *others: Tensor | None) -> Tensor:
    """Query and key are (batch, length, k_heads, k_dim), and value is the same with v for k."""
    dims = dict(
        zip(("k_heads", "k_dim", "v_heads", "v_dim"), (*key.shape[2:], *value.shape[2:]), strict=True)
    )
    return emit(Recurrence, [query, key, value, *others], value.shape, value.dtype, **dims)


def _delta_rule(
    query: Tensor, key: Tensor, value: Tensor, g: Tensor, beta: Tensor, **_: Any
) -> tuple[Tensor, None]:
    return _scan(query, key, value, g, beta), None


def _mamba2(x: Tensor, dt: Tensor, a: Tensor, b: Tensor, c: Tensor, **options: Any) -> Any:
    output = _scan(c, b, x, dt, a, options.get("D"), options.get("dt_bias"), options.get("z"))
    return (output, None) if options.get("return_final_states") else output


def _mamba(x: Tensor, dt: Tensor, a: Tensor, b: Tensor, c: Tensor, **options: Any) -> Any:
    """Mamba-1 is channels first, and each channel is a head."""
    others = (options.get(name) for name in ("D", "delta_bias", "z"))
    output = _scan(c.mT[:, :, None], b.mT[:, :, None], x.mT[..., None], dt, a, *others)[..., 0].mT
    return (output, None) if options.get("return_last_state") else output


def _short_conv(hidden: Tensor, weight: Tensor, bias: Tensor | None = None, *_: Any, **__: Any) -> Tensor:
    return emit(
        ShortConv, [hidden, weight, bias], hidden.shape, channels=weight.shape[0], width=weight.shape[-1]
    )


def _select(scores: Tensor, _mask: Any, budget: int, *_: Any, **__: Any) -> Tensor:
    return emit(Indexer, [scores], (*scores.shape[:-1], budget), torch.int32, top_k=budget)


def indexer(module: Any, *args: Any, **options: Any) -> Any:
    """One that calls `topk` itself, and not through a function that can be replaced by its name."""

    def topk(scores: Tensor, *_: Any, **__: Any) -> SimpleNamespace:
        return SimpleNamespace(indices=_select(scores, None, module.index_topk))

    with patch.object(Tensor, "topk", topk):
        return type(module).forward(module, *args, **options)


def _compress(kv: Tensor, gate: Tensor, bias: Tensor, *_: Any, overlap_groups: int = 0, **__: Any) -> Any:
    groups = kv.shape[1] // bias.shape[0]
    shape = (kv.shape[0], groups, kv.shape[2] // (1 + overlap_groups))
    pooled = emit(Elementwise, [kv, gate, bias], shape, function="compress", flops=4 * kv.numel())
    return pooled, torch.arange(groups)[None], None, None


def _qwen_image_rope(module: Any, shapes: Any, max_txt_seq_len: int, **_: Any) -> tuple[Tensor, ...]:
    """It memoises its tables by size, which would fix the size."""
    lengths = (shapes[0][0][2], max_txt_seq_len)
    return tuple(torch.empty(length, sum(module.axes_dim) // 2, dtype=torch.complex64) for length in lengths)


# By the name of a function in a model's source file. A name that this transformers lacks is never looked up.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "torch_chunk_gated_delta_rule": _delta_rule,
    "chunk_kimi_delta_attention": _delta_rule,
    "mamba2_chunk_scan": _mamba2,
    "mamba_selective_scan": _mamba,
    "causal_conv1d_fn": _short_conv,
    "select_indexer_tokens": _select,
    "select_compression_indices": _select,
    "compress_kv": _compress,
    "build_attention_mask_from_topk": lambda *_, **__: None,
}

# By the name of a module's class; each replaces `forward`.
MODULES: dict[str, Callable[..., Any]] = {
    "Llama4TextMoe": _llama4_moe,
    "QwenEmbedRope": _qwen_image_rope,
}
