"""One custom torch operator that carries a whole tcast operator through an FX trace."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from tensor_cast.graph.ops import Attention, Elementwise, Op
from tensor_cast.graph.size import Size

_MOST_HEADS = 256


@dataclass(frozen=True, kw_only=True)
class Mask(Op):
    """What an attention mask means. Attention takes this over, and the mask itself is never built."""

    causal: bool
    window: int


@dataclass(frozen=True, kw_only=True)
class Repeat(Op):
    """Stands for a layer like one that was already traced."""


@torch.library.custom_op("tensor_cast::kernel", mutates_args=())
def kernel(
    inputs: Sequence[torch.Tensor], shape: Sequence[int], dtype: torch.dtype, sizes: Sequence[int], spec: str
) -> torch.Tensor:
    raise RuntimeError("tensor_cast::kernel is only traced, never run")


@kernel.register_fake
def _empty_output(
    inputs: Sequence[torch.Tensor], shape: Sequence[int], dtype: torch.dtype, sizes: Sequence[int], spec: str
) -> torch.Tensor:
    return inputs[0].new_empty(shape, dtype=dtype)


def emit(
    kind: type[Op],
    inputs: Sequence[torch.Tensor | None],
    shape: Sequence[Any],
    dtype: torch.dtype | None = None,
    **fields: Any,
) -> torch.Tensor:
    """Record one operator of `kind`, and return its output. Parameters among `inputs` become its weights."""
    tensors = [tensor for tensor in inputs if tensor is not None]
    sizes = {name: fields.pop(name) for name in list(fields) if kind.__dataclass_fields__[name].type is Size}
    spec = json.dumps({"kind": kind.__name__, "sizes": list(sizes), "fields": fields})
    output: torch.Tensor = kernel(tensors, list(shape), dtype or tensors[0].dtype, list(sizes.values()), spec)
    return output


def attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    extras: Sequence[torch.Tensor | None],
    *,
    causal: bool,
    window: int = 0,
    **sizes: Any,
) -> torch.Tensor:
    """Takes (batch, heads, length, dim) and returns (batch, length, heads, dim), as fused kernels do."""
    batch, heads, query_len, qk_dim = query.shape
    if heads > _MOST_HEADS and qk_dim > _MOST_HEADS:
        # Tokens stand in the heads' place: each attends over a few of its own earlier states, in one pass.
        shape, flops = (batch, query_len, heads, value.shape[-1]), 4 * query_len * key.numel()
        return emit(Elementwise, [query, key, value], shape, function="attend_over_depth", flops=flops)
    return emit(
        Attention,
        [query, key, value, *extras],
        (batch, query_len, heads, value.shape[-1]),
        query.dtype,
        **{"batch": batch, "query_len": query_len, "key_len": key.shape[2]} | sizes,
        heads=int(heads),
        kv_heads=int(key.shape[1]),
        qk_dim=int(qk_dim),
        v_dim=int(value.shape[-1]),
        causal=causal,
        window=window,
    )


class TorchStandIns(TorchFunctionMode):
    """Replaces the torch functions that the meta device would expand, copy, or run at one size only."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return _FUNCTIONS.get(func, func)(*args, **(kwargs or {}))


def _scaled_dot_product_attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attn_mask: torch.Tensor | None = None,
    dropout_p: float = 0,
    is_causal: bool = False,
    **_: Any,
) -> torch.Tensor:
    q, k, v = (t if t.ndim == 4 else t[None, None].flatten(0, -4) for t in (query, key, value))
    output = attention(q, k, v, [attn_mask], causal=bool(is_causal)).transpose(1, 2)
    return output.reshape(*query.shape[:-1], value.shape[-1])


def _polar(length: torch.Tensor, angle: torch.Tensor) -> torch.Tensor:
    return emit(
        Elementwise, [length, angle], angle.shape, torch.complex64, function="polar", flops=angle.numel()
    )


def _dropout(
    input: torch.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> torch.Tensor:
    return torch.dropout(input, p, True) if training and p else input


_FUNCTIONS: dict[Any, Any] = {
    torch.nn.functional.dropout: _dropout,
    torch.nn.functional.scaled_dot_product_attention: _scaled_dot_product_attention,
    torch.polar: _polar,
}
