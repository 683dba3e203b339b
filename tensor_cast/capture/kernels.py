"""One custom torch operator that carries a whole tcast operator through an FX trace."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.overrides import TorchFunctionMode, redispatch_function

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


@torch.library.custom_op("tensor_cast::kernel_backward", mutates_args=())
def kernel_backward(
    inputs: Sequence[torch.Tensor], gradient: torch.Tensor, sizes: Sequence[int], spec: str
) -> list[torch.Tensor]:
    raise RuntimeError("tensor_cast::kernel_backward is only traced, never run")


@kernel_backward.register_fake
def _empty_gradients(
    inputs: Sequence[torch.Tensor], gradient: torch.Tensor, sizes: Sequence[int], spec: str
) -> list[torch.Tensor]:
    return [torch.empty_like(inputs[position]) for position in json.loads(spec)["differentiated"]]


def _save(ctx: Any, inputs: tuple[Any, ...], output: torch.Tensor) -> None:
    tensors, *_, ctx.sizes, ctx.spec = inputs
    ctx.differentiated = [position for position, tensor in enumerate(tensors) if tensor.requires_grad]
    ctx.save_for_backward(*tensors)


def _differentiate(ctx: Any, gradient: torch.Tensor) -> tuple[Any, ...]:
    spec = json.dumps(json.loads(ctx.spec) | {"differentiated": ctx.differentiated})
    tensors = list(ctx.saved_tensors)
    found = dict(zip(ctx.differentiated, kernel_backward(tensors, gradient, ctx.sizes, spec), strict=True))
    return [found.get(position) for position in range(len(tensors))], None, None, None, None


kernel.register_autograd(_differentiate, setup_context=_save)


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

    def __init__(self, further: Mapping[Any, Any]) -> None:
        super().__init__()
        self._functions = _FUNCTIONS | dict(further)

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is torch.nn.functional.multi_head_attention_forward:
            with self:  # so that the attention within it is replaced too
                return redispatch_function(func, types, args, kwargs)
        return self._functions.get(func, func)(*args, **(kwargs or {}))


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
