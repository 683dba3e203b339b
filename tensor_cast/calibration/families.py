"""The kinds of kernel table: their columns, and how a row maps onto a cost model."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.batch import Number, Sequences
from tensor_cast.cost import collective, gemm, stream
from tensor_cast.cost.attention import AttentionShape, LatentShape, attention
from tensor_cast.cost.device_limits import Cost, DeviceLimits
from tensor_cast.cost.expert_kernels import ExpertLoad, ExpertsShape, experts
from tensor_cast.cost.precision import VARIANTS, cache_precision, plain_precision, weight_precision
from tensor_cast.device.profile import DeviceProfile
from tensor_cast.errors import InputError
from tensor_cast.formats import element_bytes
from tensor_cast.graph.ops import parts_reached

Columns = Mapping[str, Any]
"""An array for each size, and one value for each setting."""

CONV_WIDTH = 4
LARGEST_NODE = 16
_CACHE_FORMATS = ("fp32", "bf16", "fp16", "fp8", "int8")


class Bound(NamedTuple):
    """Rows that lack only a fit to be priced."""

    variant: str
    cost: Callable[[Any, bool], Cost]
    """Takes the fit, and whether the figures that the grid states for its links prevail over it."""


class KernelFamily(NamedTuple):
    name: str
    sizes: tuple[str, ...]
    settings: dict[str, tuple[str, ...] | None]
    """Columns whose values are priced apart, with their choices: none is any text, and None any count."""
    shape_columns: tuple[str, ...]
    """What the rows of a group have in common. A fit is scored on groups that it has not seen."""
    bind: Callable[[DeviceProfile, Columns], Bound]

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.settings, *self.sizes)

    @property
    def shape_name(self) -> str:
        return f"values of ({', '.join(self.shape_columns)})" if self.shape_columns else "ranges of size"

    def shape(self, columns: Columns) -> list[Number]:
        # A collective has no shape but its size, which is cut into ranges of a factor of four.
        return [columns[name] for name in self.shape_columns] or [np.log2(columns["bytes"]) // 2]


def _own_dtype(name: str) -> str:
    return name if name in ("fp32", "fp16") else "bf16"


def _gemm(device: DeviceProfile, c: Columns) -> Bound:
    weight, dtype = VARIANTS[c["dtype"]], _own_dtype(c["dtype"])
    variant, arithmetic, _ = weight_precision(device, weight, dtype)
    sizes = c["n"], c["k"], weight.matrix_bytes(c["n"], c["k"]), element_bytes(dtype), c["m"]
    return _bound(variant, gemm.linear, DeviceLimits.of(device, arithmetic), *sizes)


def _attention(decode: bool, device: DeviceProfile, c: Columns, shape: AttentionShape) -> Bound:
    shape = shape._replace(dtype=_own_dtype(c["kv_dtype"]), kv_dtype=c["kv_dtype"])
    variant, arithmetic, _ = cache_precision(device, shape.dtype, shape.kv_dtype)
    group = Sequences(c["batch"], 1, c["kv_len"] - 1) if decode else Sequences(c["batch"], c["seq_len"], 0)
    return _bound(variant, attention, DeviceLimits.of(device, arithmetic), shape, decode, [group])


def _plain_attention(decode: bool, device: DeviceProfile, c: Columns) -> Bound:
    shape = AttentionShape(c["heads"], c["kv_heads"], c["head_dim"], c["head_dim"], window=c["window"])
    return _attention(decode, device, c, shape)


def _mla_prefill(device: DeviceProfile, c: Columns) -> Bound:
    shape = LatentShape(c["heads"], qk_dim=c["qk_dim"], v_dim=c["v_dim"])
    absorbed = shape.v_dim == shape.latent_dim
    return _attention(False, device, c, shape.absorbed() if absorbed else shape.expanded())


def _mla_decode(device: DeviceProfile, c: Columns) -> Bound:
    return _attention(True, device, c, LatentShape(c["heads"]).absorbed())


def _moe(device: DeviceProfile, c: Columns) -> Bound:
    weight, dtype = VARIANTS[c["dtype"]], _own_dtype(c["dtype"])
    variant, arithmetic, _ = weight_precision(device, weight, dtype)
    inner = c["intermediate"] / c["tp"]
    shape = ExpertsShape(c["hidden"], inner, c["experts"], c["top_k"], c["ep"], c["gated"], weight, dtype)
    load = ExpertLoad(c["tokens"], c["experts_hit"], c["local_assignments"], uneven=c["routing"] != "even")
    return _bound(variant, experts, DeviceLimits.of(device, arithmetic), shape, load)


def _linear_attention(device: DeviceProfile, c: Columns) -> Bound:
    op, limits = c["op"], DeviceLimits.of(device, plain_precision(device, "bf16").arithmetic)
    groups = [Sequences(c["batch"], c["seq_len"], 0)]
    if op.startswith("conv"):
        channels = (2 * c["k_heads"] + c["v_heads"]) * c["head_dim"]
        return _bound(op, stream.short_conv, limits, channels, CONV_WIDTH, "bf16", groups)
    shape = stream.RecurrenceShape(c["k_heads"], c["v_heads"], c["head_dim"], c["head_dim"])
    return _bound(op, stream.recurrence, limits, shape, op == "gdn_decode", groups)


def _elementwise(device: DeviceProfile, c: Columns) -> Bound:
    limits = DeviceLimits.for_vectors(device, "bf16")
    return _bound(c["op"], stream.stream, limits, c["bytes_moved"], 0.0, 1.0, c["tokens"], c["width"])


def _collective(device: DeviceProfile, c: Columns, top_k: int = 0) -> Bound:
    op, ranks, nodes = c["op"], c["num_devices"], c["num_nodes"]
    if ranks < 2 or ranks % nodes:
        raise InputError(f"num_devices ({ranks}) should be at least 2, and a multiple of num_nodes ({nodes})")
    stride = _stride(device, ranks, nodes) if nodes > 1 else 1
    device.require_devices((ranks - 1) * stride + 1)
    hops = collective.route(device.comm_grid, ranks, stride)
    return Bound(
        collective.variant(op, hops),
        lambda fit, stated: collective.collective(collective.plan(fit, op, hops, stated, top_k), c["bytes"]),
    )


def _expert_dispatch(device: DeviceProfile, c: Columns) -> Bound:
    copies = c["tokens_per_device"] * parts_reached(c["num_devices"], c["top_k"])
    size = copies * c["hidden"] * element_bytes(c["dtype"])
    return _collective(device, {**c, "op": "alltoall", "bytes": size}, c["top_k"])


def _stride(device: DeviceProfile, ranks: int, nodes: int) -> int:
    """What spreads the ranks evenly over that many nodes."""
    hops = collective.route(device.comm_grid, device.comm_grid.size)
    node_size = next((hop.inner_ranks for hop in hops if hop.network), None)
    if node_size is None:
        raise InputError(f"num_nodes is {nodes}, but the comm_grid of {device.name} has no network level")
    # The machines of a rack-scale switch talk as one node does.
    return 1 if node_size > LARGEST_NODE else max(1, node_size * nodes // ranks)


def _bound(variant: str, model: Callable[..., Cost], *arguments: Any) -> Bound:
    return Bound(variant, lambda fit, stated: model(fit, *arguments))


_HEADS = ("heads", "kv_heads", "head_dim")
_LINEAR_OPS = ("conv_prefill", "conv_decode", "gdn_prefill", "gdn_decode")
_ELEMENTWISE_OPS = ("rmsnorm", "layernorm", "gelu", "silu_mul", "add", "rope", "quant_fp8", "copy")
_EXPERT_SIZES = ("tokens", "hidden", "intermediate", "gated", "experts", "top_k", "tp", "ep")

FAMILIES = (
    KernelFamily("gemm", ("m", "n", "k"), {"dtype": tuple(VARIANTS)}, ("n", "k"), _gemm),
    KernelFamily(
        "attention_prefill",
        ("batch", "seq_len", *_HEADS, "window"),
        {"kv_dtype": _CACHE_FORMATS},
        _HEADS,
        partial(_plain_attention, False),
    ),
    KernelFamily(
        "attention_decode",
        ("batch", "kv_len", *_HEADS, "window"),
        {"kv_dtype": _CACHE_FORMATS},
        _HEADS,
        partial(_plain_attention, True),
    ),
    KernelFamily(
        "mla_prefill",
        ("batch", "seq_len", "heads"),
        {"kv_dtype": _CACHE_FORMATS, "qk_dim": None, "v_dim": None},
        ("heads",),
        _mla_prefill,
    ),
    KernelFamily(
        "mla_decode", ("batch", "kv_len", "heads"), {"kv_dtype": _CACHE_FORMATS}, ("heads",), _mla_decode
    ),
    KernelFamily(
        "moe",
        (*_EXPERT_SIZES, "experts_hit", "local_assignments"),
        {"dtype": tuple(VARIANTS), "routing": ()},
        ("hidden", "intermediate"),
        _moe,
    ),
    KernelFamily(
        "linear_attention",
        ("batch", "seq_len", "k_heads", "v_heads", "head_dim"),
        {"op": _LINEAR_OPS},
        ("k_heads", "v_heads"),
        _linear_attention,
    ),
    KernelFamily(
        "elementwise", ("tokens", "width", "bytes_moved"), {"op": _ELEMENTWISE_OPS}, ("width",), _elementwise
    ),
    KernelFamily(
        "collective",
        ("bytes",),
        {"op": collective.OPERATIONS, "num_devices": None, "num_nodes": None},
        (),
        _collective,
    ),
    KernelFamily(
        "expert_dispatch",
        ("tokens_per_device", "hidden"),
        {"dtype": _CACHE_FORMATS, "top_k": None, "num_devices": None, "num_nodes": None},
        ("num_devices",),
        _expert_dispatch,
    ),
)
