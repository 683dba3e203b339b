"""Which family each ATen operator belongs to. Torch's own tags decide where it has them."""

from functools import cache

import torch

DTYPES = {
    torch.float64: "fp64",
    torch.float32: "fp32",
    torch.bfloat16: "bf16",
    torch.float16: "fp16",
    torch.float8_e4m3fn: "fp8",
    torch.float8_e5m2: "fp8",
    torch.bool: "bool",
}


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The positions of the two factors.
PRODUCTS = {"mm": 0, "bmm": 0, "addmm": 1, "baddbmm": 1, "_int_mm": 0, "_scaled_mm": 0, "mv": 0, "addmv": 1}
ALIASES = _names("_unsafe_view lift_fresh_copy unsafe_split unsafe_split_with_sizes")
# These change a tensor's strides in place, and no values.
RESHAPES_IN_PLACE = _names("squeeze_ unsqueeze_ transpose_ t_ detach_")
GATHERS = _names("index index_select gather _unsafe_index take embedding")
SCATTERS = _names("copy index_add index_copy index_put scatter scatter_add scatter_reduce")
# These launch no kernel.
ALLOCATIONS = _names(
    "empty empty_like empty_strided new_empty new_empty_strided _sparse_coo_tensor_with_dims_and_tensors"
)
FACTORIES = _names(
    """arange empty empty_like empty_strided eye full full_like linspace logspace new_empty new_empty_strided
    new_full new_ones new_zeros ones ones_like rand rand_like randint randn randn_like scalar_tensor zeros
    zeros_like"""
)
MOVES = (
    GATHERS
    | FACTORIES
    | _names(
        """_to_copy cat clone col2im constant_pad_nd copy diag_embed fill flip im2col index_add index_copy
        index_fill index_put masked_scatter masked_select nonzero
        pixel_shuffle pixel_unshuffle reflection_pad1d reflection_pad2d
        reflection_pad3d repeat repeat_interleave replication_pad1d replication_pad2d replication_pad3d roll
        scatter scatter_add scatter_reduce select_scatter slice_scatter stack tril triu upsample_nearest1d
        upsample_nearest2d upsample_nearest3d _upsample_nearest_exact2d _upsample_nearest_exact3d zero"""
    )
)
_REDUCTIONS = _names(
    """_adaptive_avg_pool2d _fused_rms_norm _log_softmax _native_batch_norm_legit
    _native_batch_norm_legit_no_training _safe_softmax _softmax _weight_norm_interface adaptive_max_pool2d
    avg_pool2d avg_pool3d cummax cumprod cumsum dot max_pool2d_with_indices max_pool3d_with_indices
    native_batch_norm native_group_norm native_layer_norm sort topk
    _native_batch_norm_legit_functional cudnn_batch_norm miopen_batch_norm binary_cross_entropy
    binary_cross_entropy_with_logits huber_loss mse_loss smooth_l1_loss nll_loss nll_loss2d"""
)
_UNTAGGED_POINTWISE = _names(
    """_prelu_kernel bernoulli bucketize complex floor_divide glu hardswish histc isin log_sigmoid_forward
    native_dropout normal polar searchsorted uniform upsample_bicubic2d upsample_bilinear2d upsample_linear1d
    upsample_trilinear3d log_sigmoid"""
)
# Their gradients are copies into tensors of zeros.
_VIEWS = _names("select slice diagonal unfold")


def dtype_name(dtype: torch.dtype) -> str:
    """Complex numbers and unsigned integers go by the plain type of their width."""
    return DTYPES.get(dtype) or f"int{min(64, 8 * dtype.itemsize)}"


def forward_of(function: str) -> str:
    """Return the function whose gradient this one computes, or else this one."""
    return function.removesuffix("_data").removesuffix("_backward") if "_backward" in function else function


@cache
def is_reduction(function: str) -> bool:
    return forward_of(function) in _REDUCTIONS or _has_tag(function, torch.Tag.reduction)


@cache
def is_elementwise(function: str) -> bool:
    if (forward := forward_of(function)) != function:
        return forward in _VIEWS or is_elementwise(forward)
    listed = function in MOVES or function in _UNTAGGED_POINTWISE
    return listed or is_reduction(function) or _has_tag(function, torch.Tag.pointwise)


def _has_tag(function: str, tag: torch.Tag) -> bool:
    packet = getattr(torch.ops.aten, function, None)
    return packet is not None and any(tag in getattr(packet, name).tags for name in packet.overloads())
