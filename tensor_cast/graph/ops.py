"""The operators of a graph. Each family has one class here and one price in `timeline/pricing.py`."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from tensor_cast.formats import WeightFormat, element_bytes
from tensor_cast.graph.size import Size, total

ATTENTION_RATIO = 2.5
"""Its backward kernel computes the scores again, and so does five products for the forward pass's two."""


@dataclass(frozen=True)
class Tensor:
    """The elements of a buffer that an operator touches. A broadcast counts only what is stored."""

    buffer: int
    elements: Size
    dtype: str

    @property
    def bytes(self) -> Size:
        return self.elements * element_bytes(self.dtype)

    def scaled(self, factor: float) -> "Tensor":
        return self if factor == 1 else Tensor(self.buffer, self.elements * factor, self.dtype)


@dataclass(frozen=True)
class Weight:
    """`copies` matrices of `rows` outputs by `columns` inputs. A vector is one row."""

    name: str
    rows: float
    columns: float
    format: WeightFormat
    copies: float = 1
    in_layer: bool = False
    """The name is relative to the layer, and each repeat of the layer has its own."""
    vocabulary: bool = False

    @property
    def elements(self) -> float:
        return self.copies * self.rows * self.columns

    @property
    def bytes(self) -> float:
        return self.copies * self.format.matrix_bytes(self.rows, self.columns)

    def full_name(self, layer_path: str) -> str:
        return f"{layer_path}.{self.name}" if self.in_layer else self.name


@dataclass(frozen=True, kw_only=True)
class Op:
    name: str
    """The module that ran it."""
    inputs: tuple[Tensor, ...] = ()
    outputs: tuple[Tensor, ...] = ()
    weights: tuple[Weight, ...] = ()
    on_host: bool = False
    """Its weights and its cache are in the host's memory."""

    @property
    def activation_bytes(self) -> Size:
        return total(tensor.bytes for tensor in self.inputs + self.outputs)

    def scaled(self, factor: float) -> Self:
        """On `factor` times the tokens."""
        if factor == 1:
            return self
        sizes = {name: getattr(self, name) * factor for name in ("rows", "flops") if hasattr(self, name)}
        inputs, outputs = (tuple(t.scaled(factor) for t in group) for group in (self.inputs, self.outputs))
        return replace(self, inputs=inputs, outputs=outputs, **sizes)


@dataclass(frozen=True, kw_only=True)
class View(Op):
    """A slice of its input. It costs nothing, but tells sharding which part goes where."""


@dataclass(frozen=True, kw_only=True)
class Elementwise(Op):
    """Pointwise arithmetic, a reduction or data movement: anything that can fuse."""

    function: str
    flops: Size
    reduces: bool = False
    in_place: bool = False
    """Its output is its first input's memory."""


@dataclass(frozen=True, kw_only=True)
class Embedding(Op):
    """Rows looked up in `weights[0]`."""


@dataclass(frozen=True, kw_only=True)
class Linear(Op):
    """`rows` inputs times the first `matrices` weights, side by side. Further weights are biases."""

    rows: Size
    matrices: int = 1
    split: Literal["column", "row"] | None = None


@dataclass(frozen=True, kw_only=True)
class LowRank(Op):
    """Each of `rows` times one factor of its request's adapter. `weights[0]` has a copy in each slot."""

    rows: Size
    activations: Tensor
    """All that it reads and writes besides the weights."""
    adapters: int
    slots: int


@dataclass(frozen=True, kw_only=True)
class Matmul(Op):
    """A batched product of activations, or a convolution as the product it is computed by."""

    batch: Size
    m: Size
    n: Size
    k: Size
    allows_tf32: bool = False
    """Its fp32 factors are multiplied in tf32 where the device can, as in cuDNN's convolutions."""


@dataclass(frozen=True, kw_only=True)
class Attention(Op):
    """Inputs are query, key and value, then whatever selects keys."""

    batch: Size
    query_len: Size
    key_len: Size
    heads: int
    kv_heads: int
    qk_dim: int
    v_dim: int
    causal: bool
    window: int = 0
    cache: Literal["none", "own", "borrowed", "cross"] = "none"
    """With a cache, lengths come from the step. A borrowed one is another layer's."""
    kv_dtype: str = "bf16"
    v_dtype: str | None = None
    """The format of the cached values, if it is not that of the keys."""
    dcp: int = 1
    """Ranks that each hold a part of every sequence's cache."""


@dataclass(frozen=True, kw_only=True)
class LatentAttention(Op):
    """Attention over one cached vector a token, which all heads share; `weights` expand it per head."""

    heads: int
    latent_dim: int
    rope_dim: int
    qk_dim: int
    v_dim: int
    window: int = 0
    top_k: int = 0
    """Keys that an indexer selects for each query; 0 is all."""
    compression: int = 0
    """Beyond the window, this many tokens share one key."""
    kv_dtype: str = "bf16"
    dcp: int = 1


@dataclass(frozen=True, kw_only=True)
class Indexer(Op):
    """Scores every cached key with a few small heads, and keeps the best `top_k`."""

    top_k: int
    heads: int = 0
    dim: int = 0
    compression: int = 1
    kv_dtype: str = "fp8"
    dcp: int = 1


@dataclass(frozen=True, kw_only=True)
class Experts(Op):
    """Routed experts. Weights are the up and down projections, then biases."""

    tokens: Size
    experts: int
    top_k: int
    hidden: int
    intermediate: int
    gated: bool
    ep: int = 1
    dispatched: bool = False
    """Only the tokens that it needs arrive, by all-to-all."""
    balanced_slots: int = 0
    """Of all ranks, where a load balancer copies and places the experts."""
    beside: tuple[Op, ...] = ()
    """What other ranks run meanwhile, and this one waits for."""


@dataclass(frozen=True, kw_only=True)
class Recurrence(Op):
    """A scan with a state of `v_heads` × `k_dim` × `v_dim`. The first two inputs have `k_heads`."""

    k_heads: int
    v_heads: int
    k_dim: int
    v_dim: int


@dataclass(frozen=True, kw_only=True)
class RecurrentSteps(Op):
    """One layer and direction of an LSTM, a GRU or an RNN, after the product that takes its inputs."""

    steps: Size
    batch: Size
    gates: int
    hidden: int
    width: int
    """Of the output, which is narrower than `hidden` where an LSTM projects it."""


@dataclass(frozen=True, kw_only=True)
class Irregular(Op):
    """A lookup, scatter, sort or FFT, whose traffic is not the size of its tensors. It does not fuse."""

    function: str
    bytes_moved: float
    flops: Size
    kernels: int = 1
    in_place: bool = False


@dataclass(frozen=True, kw_only=True)
class ShortConv(Op):
    """A causal depthwise convolution, which remembers `width` − 1 tokens."""

    channels: int
    width: int


@dataclass(frozen=True, kw_only=True)
class Collective(Op):
    collective: Literal["all_reduce", "all_gather", "reduce_scatter", "alltoall", "send_recv"]
    ranks: int
    message_bytes: Size
    stride: int = 1
    among: tuple[int, int] | None = None
    """The first and last rank of sends that all wait for the longest."""
    asynchronous: bool = False
    """Engines issue it on its own stream and go on with what does not need it."""
    top_k: int = 0
    """Of an all-to-all that takes each token to so many experts, or brings it back."""


@dataclass(frozen=True, kw_only=True)
class Opaque(Op):
    """An operator with no rule: priced by a registered cost, or else by its bytes."""

    target: str
    shapes: tuple[tuple[Size, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Gradient(Op):
    """A kernel of the backward pass that does `ratio` times the work of a forward one."""

    of: Op
    ratio: float = 1
    accumulated_bytes: float = 0
    """Of the weights' gradients, read and written."""


def parts_reached(parts: int, top_k: int) -> float:
    """Of so many ranks or nodes, those that hold one of a token's experts."""
    return parts * (1 - (1 - 1 / parts) ** top_k)
