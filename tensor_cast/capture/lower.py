"""From an FX graph of ATen operators to a list of tcast operators."""

import json
import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import torch
from torch import fx
from torch.utils import _pytree as pytree

from tensor_cast.capture import aten, irregular, kernels
from tensor_cast.formats import WeightFormat
from tensor_cast.graph import ops
from tensor_cast.graph.ops import Op, Tensor, Weight
from tensor_cast.graph.size import ZERO, Size, product

_KINDS = {**vars(ops), **vars(kernels)}


@dataclass(frozen=True)
class _Value:
    """An activation in `buffer`, or, with none, a constant made from `weights` when the model loads."""

    buffer: int | None = None
    weights: tuple[Weight, ...] = ()
    storage: int | None = None
    """The buffer that this is a view of."""


def describe_weight(name: str, tensor: torch.Tensor) -> Weight:
    *copies, rows, columns = (1, 1, *map(int, tensor.shape))
    return Weight(name, rows, columns, WeightFormat(aten.dtype_name(tensor.dtype)), math.prod(copies))


class Lowering:
    """`weights` has the nodes that hold parameters; `symbols` renames torch's symbols to ours.

    With `fold`, what follows from weights alone is taken as computed when the model loads.
    """

    def __init__(self, weights: Mapping[fx.Node, Weight], symbols: Mapping[Any, Any], fold: bool) -> None:
        self._fold = fold
        self.ops: list[tuple[fx.Node, Op]] = []
        self.outputs: list[Tensor] = []
        self._weights = weights
        self._symbols = symbols
        self._values: dict[fx.Node, list[_Value]] = {}
        self._sizes: dict[Any, Size] = {}
        self._buffers = count()

    def run(self, graph: fx.Graph) -> "Lowering":
        for node in graph.nodes:
            if node.op == "output":
                self.outputs = list(self._activations(node.all_input_nodes))
            elif node in self._weights:
                self._values[node] = [_Value(weights=(self._weights[node],))]
            elif node.op == "get_attr":
                self._values[node] = [_Value()]
            elif not _results(node):
                continue
            elif node.op == "placeholder":
                self._allocate(node)
            elif node.target is operator.getitem:
                source, index = node.args
                assert isinstance(source, fx.Node) and isinstance(index, int)
                position = sum(result is not None for result in source.meta["val"][:index])
                self._values[node] = [self._values[source][position]]
            else:
                self._lower(node)
        return self

    def size(self, value: Any) -> Size:
        value = value.meta["val"] if isinstance(value, fx.Node) else value
        if not isinstance(value, torch.SymInt):
            return Size.of(value)
        expression = value.node.expr
        if expression not in self._sizes:
            self._sizes[expression] = Size.of(str(expression.xreplace(self._symbols)))
        return self._sizes[expression]

    def _lower(self, node: fx.Node) -> None:
        target: Any = node.target
        if not isinstance(target, torch._ops.OpOverload):
            raise ValueError(f"its control flow ({target}) depends on data")
        sources = [n for n in pytree.tree_leaves((node.args, node.kwargs)) if _is_tensor(n)]
        exact_name = target._opname if target.namespace == "aten" else target._name
        function = exact_name.strip("_").removeprefix("i") if exact_name.startswith("__") else exact_name
        function = f"bitwise_{function}" if function in ("and", "or", "xor") else function.removesuffix("_")
        if target is torch.ops.tensor_cast.kernel.default:
            self._kernel(node, sources)
        elif target is torch.ops.tensor_cast.kernel_backward.default:
            self._kernel_backward(node, sources)
        elif target.is_view or exact_name in aten.ALIASES | aten.RESHAPES_IN_PLACE:
            self._view(node, sources[0])
        elif function in aten.PRODUCTS:
            self._product(node, sources, aten.PRODUCTS[function])
        elif function == "convolution":
            self._add(node, ops.Matmul, sources, **self._convolution(node, sources[0], sources[1], node))
        elif function == "convolution_backward":
            self._convolution_backward(node, sources)
        elif function.startswith("_scaled_dot_product"):
            self._attention(node, sources, is_backward=function.endswith("_backward"))
        elif not self._fold and (work := irregular.work_of(function, _arguments(node), _results(node))):
            self._irregular(node, sources, function, work)
        elif function == "embedding" and self._constants(sources[:1]):
            self._add(node, ops.Embedding, sources)
        elif function in aten.ALLOCATIONS and not self._fold:
            self._allocate(node)
        elif function in aten.FACTORIES:
            self._add(node, ops.Elementwise, [], function=function, flops=ZERO)
        elif self._fold and sources and not self._activations(sources):
            self._values[node] = [_Value(weights=self._constants(sources))] * len(_results(node))
        elif aten.is_elementwise(function):
            self._elementwise(node, sources, function)
        else:
            shapes = tuple(self._shape(source) for source in sources)
            self._add(node, ops.Opaque, sources, target=target._schema.name, shapes=shapes)

    def _kernel(self, node: fx.Node, sources: list[fx.Node]) -> None:
        kind, fields = self._described(node)
        positional = sources[:3] if kind is ops.Attention else []
        if kind is ops.Experts:  # as (outputs, inputs), however the model stores them
            for source in [source for source in sources if self._constants([source])][:2]:
                name = self._constants([source])[0].name
                self._values[source] = [_Value(weights=(describe_weight(name, source.meta["val"]),))]
        self._add(node, kind, [] if kind is kernels.Mask else sources, positional, **fields)

    def _kernel_backward(self, node: fx.Node, sources: list[fx.Node]) -> None:
        kind, fields = self._described(node)
        *operands, gradient = sources
        forward = self._forward(kind, operands, gradient, **fields)
        ratio = ops.ATTENTION_RATIO if kind is ops.Attention else 2
        self._add(node, ops.Gradient, sources, of=forward, ratio=ratio)

    def _described(self, node: fx.Node) -> tuple[type[Op], dict[str, Any]]:
        """Return the kind and the fields of the operator that a stand-in has emitted."""
        arguments: Any = node.args
        *_, sizes, text = arguments
        spec = json.loads(text)
        fields = dict(zip(spec["sizes"], map(self.size, sizes), strict=True)) | spec["fields"]
        return _KINDS[spec["kind"]], fields

    def _forward(self, kind: type[Op], operands: list[fx.Node], gradient: fx.Node, **fields: Any) -> Op:
        """Return the operator that a kernel of the backward pass is priced by."""
        inputs, outputs = self._activations(operands), (self._tensor(gradient),)
        return kind(name="", inputs=inputs, outputs=outputs, weights=self._constants(operands), **fields)

    def _view(self, node: fx.Node, source: fx.Node) -> None:
        (value,) = self._values[source]
        self._values[node] = []
        for result in _results(node):
            elements = self._elements(result)
            if value.buffer is None or elements == self._elements(source.meta["val"]):
                self._values[node].append(value)
            else:
                part = Tensor(next(self._buffers), elements, aten.dtype_name(result.dtype))
                self.ops.append((node, ops.View(name="", inputs=(self._tensor(source),), outputs=(part,))))
                self._values[node].append(replace(value, buffer=part.buffer))

    def _product(self, node: fx.Node, sources: list[fx.Node], first: int) -> None:
        left, right = sources[first : first + 2]
        *batch, m, k = self._shape(left)
        n = self._shape(right)[-1] if right.meta["val"].ndim > 1 else Size.of(1)
        for matrix, data, rows, features in ((right, left, m, n), (left, right, n, m)):
            if len(self._constants([matrix])) != 1 or (features * k).symbols:
                continue
            (weight,) = self._constants([matrix])
            stored = self._elements(matrix.meta["val"]).typical
            copies = stored / (features * k).typical
            if stored < weight.elements:
                weight = replace(weight, name=f"{weight.name}[{matrix.meta['val'].storage_offset()}]")
            weight = replace(weight, rows=int(features.typical), columns=int(k.typical), copies=copies)
            weights = (weight, *self._constants(sources[:first]))
            inputs = (self._tensor(data), *self._activations(sources[:first]))
            if weight.format.quantized:  # an integer or fp8 product takes its input in the same format
                weights = (
                    replace(weight, format=replace(weight.format, activations=inputs[0].dtype)),
                    *weights[1:],
                )
            rows = rows * product(batch) * (1 / copies)
            op = ops.Linear(name="", inputs=inputs, outputs=self._allocate(node), weights=weights, rows=rows)
            self.ops.append((node, op))
            return
        self._add(node, ops.Matmul, sources, [left, right], batch=product(batch), m=m, n=n, k=k)

    def _convolution(self, node: fx.Node, image: fx.Node, weight: fx.Node, output: fx.Node) -> dict[str, Any]:
        """Return the fields of the product that computes it."""
        arguments = _arguments(node)
        transposed, groups = arguments["transposed"], self.size(arguments["groups"])
        channels, per_group, *window = self._shape(weight)
        batch, _, *places = self._shape(image if transposed else output)
        n, k = channels * (1 / groups.typical), per_group * product(window)
        n, k = (k, n) if transposed else (n, k)
        allows_tf32 = not self._fold and torch.backends.cudnn.conv.fp32_precision == "tf32"  # type: ignore[attr-defined]
        return {"batch": groups, "m": batch * product(places), "n": n, "k": k, "allows_tf32": allows_tf32}

    def _convolution_backward(self, node: fx.Node, sources: list[fx.Node]) -> None:
        """The gradients of the image and of the weight each take the work of the forward pass."""
        gradient, image, weight = sources[:3]
        fields = self._convolution(node, image, weight, gradient)
        forward = self._forward(ops.Matmul, [image, weight], gradient, **fields)
        self._add(node, ops.Gradient, sources, of=forward, ratio=sum(_arguments(node)["output_mask"][:2]))

    def _attention(self, node: fx.Node, sources: list[fx.Node], is_backward: bool) -> None:
        operands = sources[1:4] if is_backward else sources[:3]
        query, key, value = (source.meta["val"].shape for source in operands)
        sizes = {"batch": query[0], "query_len": query[2], "key_len": key[2]}
        dims = {"heads": query[1], "kv_heads": key[1], "qk_dim": query[3], "v_dim": value[3]}
        fields = {name: self.size(size) for name, size in sizes.items()} | dims
        fields["causal"] = bool(_arguments(node).get("is_causal"))
        if is_backward:
            forward = self._forward(ops.Attention, operands, sources[0], **fields)
            self._add(node, ops.Gradient, sources, of=forward, ratio=ops.ATTENTION_RATIO)
        else:
            self._add(node, ops.Attention, sources, operands, **fields)

    def _irregular(self, node: fx.Node, sources: list[fx.Node], function: str, work: irregular.Work) -> None:
        storage = self._values[sources[0]][0].storage if _arguments(node)["in_place"] else None
        fields: dict[str, Any] = work._asdict() | {
            "flops": Size.of(work.flops),
            "in_place": storage is not None,
        }
        self._add(node, ops.Irregular, sources, function=function, **fields)
        if storage is not None:
            self._overwrite(storage, node)

    def _elementwise(self, node: fx.Node, sources: list[fx.Node], function: str) -> None:
        inputs = self._activations(sources)
        written = self._elements(_results(node)[0])
        if function in aten.GATHERS and self._values[sources[0]][0].buffer is not None:
            inputs = (replace(inputs[0], elements=written), *inputs[1:])
        storage = self._values[sources[0]][0].storage
        mutates = node.target._schema.is_mutable  # type: ignore[union-attr]
        outputs, weights = self._allocate(node), self._constants(sources)
        if mutates and function in aten.SCATTERS and len(sources) > 1:
            # Only the places that are written are touched, however large the rest.
            written = self._elements(sources[-1].meta["val"])
            outputs, weights = (replace(outputs[0], elements=written),), self._constants(sources[1:])
            inputs = (
                *(tensor.scaled(0) for tensor in self._activations(sources[:1])),
                *self._activations(sources[1:]),
            )
        reduces = aten.is_reduction(function)
        flops = ZERO if function in aten.MOVES else self._tensor(sources[0]).elements if reduces else written
        in_place = mutates and storage is not None
        fields: dict[str, Any] = {
            "function": function,
            "flops": flops,
            "reduces": reduces,
            "in_place": in_place,
        }
        self.ops.append(
            (node, ops.Elementwise(name="", inputs=inputs, outputs=outputs, weights=weights, **fields))
        )
        if mutates and storage is not None:
            self._overwrite(storage, node)

    def _overwrite(self, storage: int, node: fx.Node) -> None:
        """After a write in place, every view of that storage reads what was written."""
        (written,) = self._values[node] = [replace(self._values[node][0], storage=storage)]
        for values in self._values.values():
            values[:] = [written if value.storage == storage else value for value in values]

    def _add(
        self,
        node: fx.Node,
        kind: type[Op],
        sources: list[fx.Node],
        first: Sequence[fx.Node] = (),
        **fields: Any,
    ) -> None:
        """`first` are the inputs that the operator knows by position, even where they are constants."""
        inputs = (*map(self._tensor, first), *self._activations([s for s in sources if s not in first]))
        op = kind(
            name="", inputs=inputs, outputs=self._allocate(node), weights=self._constants(sources), **fields
        )
        self.ops.append((node, op))

    def _allocate(self, node: fx.Node) -> tuple[Tensor, ...]:
        tensors = [
            Tensor(next(self._buffers), self._elements(r), aten.dtype_name(r.dtype)) for r in _results(node)
        ]
        self._values[node] = [_Value(tensor.buffer, storage=tensor.buffer) for tensor in tensors]
        return tuple(tensors)

    def _tensor(self, node: fx.Node) -> Tensor:
        buffer, result = self._values[node][0].buffer, node.meta["val"]
        buffer = next(self._buffers) if buffer is None else buffer
        return Tensor(buffer, self._elements(result), aten.dtype_name(result.dtype))

    def _activations(self, nodes: Sequence[fx.Node]) -> tuple[Tensor, ...]:
        return tuple(
            self._tensor(n) for n in nodes if _is_tensor(n) and self._values[n][0].buffer is not None
        )

    def _constants(self, nodes: Sequence[fx.Node]) -> tuple[Weight, ...]:
        return tuple({w.name: w for node in nodes for w in self._values[node][0].weights}.values())

    def _shape(self, node: fx.Node) -> tuple[Size, ...]:
        return tuple(map(self.size, node.meta["val"].shape))

    def _elements(self, tensor: torch.Tensor) -> Size:
        if tensor.is_sparse:  # the gradient of a table, which has only the rows that were looked up
            return ZERO
        dims = zip(tensor.shape, tensor.stride(), strict=True)
        return product(self.size(dim) for dim, stride in dims if not (type(stride) is int and stride == 0))


def _is_tensor(argument: Any) -> bool:
    return isinstance(argument, fx.Node) and isinstance(argument.meta.get("val"), torch.Tensor)


def _arguments(node: fx.Node) -> dict[str, Any]:
    """Return those that were given by their names, with fake tensors, and whether it writes `in_place`."""
    schema = node.target._schema  # type: ignore[union-attr]
    given = dict(zip((argument.name for argument in schema.arguments), node.args, strict=False)) | node.kwargs
    values: Any = fx.node.map_arg(given, lambda source: source.meta.get("val"))
    return {**values, "in_place": schema.is_mutable}


def _results(node: fx.Node) -> list[torch.Tensor]:
    return [leaf for leaf in pytree.tree_leaves(node.meta.get("val")) if isinstance(leaf, torch.Tensor)]
