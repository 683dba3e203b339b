"""Runs a function under FX with symbolic sizes, and returns its `Graph`."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any

import sympy
import torch
from torch import fx, nn
from torch._dispatch.python import enable_python_dispatcher
from torch._dynamo.source import ConstantSource
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.fx.experimental import _config as fx_config
from torch.fx.experimental.proxy_tensor import ProxyTorchDispatchMode, PythonKeyTracer, wrap_key
from torch.fx.experimental.symbolic_shapes import DimDynamic, ShapeEnv
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode

from tensor_cast.capture import recurrent
from tensor_cast.capture.assemble import assemble
from tensor_cast.capture.kernels import TorchStandIns
from tensor_cast.capture.layers import LayerCall, LayerRecorder, Scope, shared_parameters
from tensor_cast.capture.lower import Lowering, describe_weight
from tensor_cast.capture.rewrite import rewrite
from tensor_cast.graph.graph import Graph
from tensor_cast.graph.ops import Attention, Elementwise, Experts, Linear, Matmul, Op, Tensor, View, Weight
from tensor_cast.graph.size import Size, Symbols, total

BACKWARD = LayerCall("backward")


@dataclass(frozen=True)
class Job:
    """A forward pass to trace: `forward(*make_inputs(**sizes))`, which runs modules of `model`."""

    model: nn.Module
    forward: Callable[..., Any]
    make_inputs: Callable[..., tuple[Any, ...]]
    sizes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For each symbol, the value it is traced at and the value it is checked at."""
    cached: bool = False
    """Self-attention is over a paged cache, as in generation."""
    vocabulary: tuple[torch.Tensor, ...] = ()
    layers: Sequence[nn.Module] | None = None
    """The modules that may repeat; by default the members of the model's module lists."""
    as_written: bool = False
    """No serving forms, and nothing precomputed from the weights."""
    original: nn.Module | None = None
    """What `model` is a twin of. A closure may still read its weights."""
    backward: bool = False
    """Autograd's backward pass follows, as a block of its own."""


@dataclass(frozen=True)
class Traced:
    graph: Graph
    output_shape: tuple[Size, ...]
    """Of the first output."""


def trace_symbolic(job: Job) -> Traced:
    """Trace with symbols, then again with other, plain sizes: a size frozen by mistake is an error."""
    shape_env = ShapeEnv()
    sizes = {}
    for name, (hint, _) in job.sizes.items():
        symbol = shape_env.create_symbol(hint, ConstantSource(name), DimDynamic.DYNAMIC)
        sizes[name] = shape_env.create_symintnode(symbol, hint=hint)
    symbols = {size.node.expr: sympy.Symbol(name) for name, size in sizes.items()}  # type: ignore[union-attr]
    lowering, scopes, shape = _run_fake(job, sizes, symbols, shape_env)
    if frozen := [str(name) for symbol, name in symbols.items() if shape_env.replace(symbol).is_number]:
        raise ValueError(f"its code loops over, or fixes, the size `{frozen[0]}`")

    graph = _to_graph(job, lowering, scopes)
    second = {name: value for name, (_, value) in job.sizes.items()}
    expected = _work(_run_fake(job, second, {}, ShapeEnv())[0]).typical
    if not math.isclose(_work(lowering)(Symbols(second)), expected, rel_tol=1e-6):
        raise ValueError(f"the work it does at {second} does not follow from its trace at another size")
    return Traced(graph, shape)


def trace_concrete(job: Job) -> Traced:
    """Trace at one size. CPU inputs keep their values, for code that reads a grid or an index from them."""
    with _MetaWins(), fx_config.patch(meta_nonzero_assume_all_nonzero=True):  # type: ignore[attr-defined, no-untyped-call]
        lowering, scopes, shape = _run(job, job.make_inputs(), {})
    return Traced(_to_graph(job, lowering, scopes), shape)


def trace_program(job: Job) -> Graph:
    """Trace fake tensors as they are, under their mode."""
    lowering, scopes, _ = _run(job, job.make_inputs(), {})
    return _to_graph(job, lowering, scopes)


class _MetaWins(TorchDispatchMode):
    """Lets an operator mix CPU and meta tensors. Integers stay on the CPU, where they have values."""

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is torch.ops.aten._to_copy.default and args[0].is_cpu and not args[0].is_floating_point():
            kwargs = {**(kwargs or {}), "device": args[0].device}
        tensors = [t for t in pytree.tree_leaves((args, kwargs)) if isinstance(t, torch.Tensor)]
        if any(tensor.is_meta for tensor in tensors):
            args, kwargs = pytree.tree_map_only(torch.Tensor, lambda t: t.to("meta"), (args, kwargs))
        return func(*args, **(kwargs or {}))


_Run = tuple[Lowering, dict[fx.Node, Scope], tuple[Size, ...]]


def _run_fake(job: Job, sizes: Mapping[str, Any], symbols: Mapping[Any, Any], shape_env: ShapeEnv) -> _Run:
    with (
        FakeTensorMode(allow_non_fake_inputs=True, shape_env=shape_env, static_shapes=True),
        torch.device("meta"),
    ):
        return _run(job, job.make_inputs(**sizes), symbols)


def _run(job: Job, inputs: tuple[Any, ...], symbols: Mapping[Any, Any]) -> _Run:
    leaves, structure = pytree.tree_flatten(inputs)
    positions = [index for index, leaf in enumerate(leaves) if isinstance(leaf, torch.Tensor)]

    def forward(*tensors: torch.Tensor) -> list[torch.Tensor]:
        given = dict(zip(positions, tensors, strict=True))
        arguments = pytree.tree_unflatten([given.get(i, leaf) for i, leaf in enumerate(leaves)], structure)
        with TorchStandIns(recurrent.FUNCTIONS):
            returned = job.forward(*arguments)
        outputs = [leaf for leaf in pytree.tree_leaves(returned) if isinstance(leaf, torch.Tensor)]
        if not job.backward:
            return outputs
        with recorder.scope(Scope(layer=BACKWARD)):
            return outputs + _gradients(job, outputs, tensors)

    recorder = LayerRecorder(job.model, job.layers)
    # Some of torch's shape functions take symbols only in their Python form.
    dispatcher = enable_python_dispatcher if symbols else nullcontext
    with torch.set_grad_enabled(job.backward), dispatcher(), recorder.recording():
        tracer = _record(forward, tuple(leaves[i] for i in positions))
    lowering = Lowering(_weights(job, tracer), symbols, fold=not job.as_written).run(tracer.graph)
    results = tracer.graph.output_node().all_input_nodes
    shape = results[0].meta["val"].shape if results else ()
    return lowering, recorder.scopes, tuple(map(lowering.size, shape))


def _gradients(job: Job, outputs: list[torch.Tensor], inputs: Sequence[torch.Tensor]) -> list[torch.Tensor]:
    """Of the loss where a single number is returned among the outputs, and otherwise of all of them."""
    outputs = [output for output in outputs if output.requires_grad]
    if not outputs:
        raise ValueError("no output requires a gradient, so there is no backward pass")
    outputs = [output for output in outputs if not output.ndim] or outputs
    models = (job.model,) if job.original is None else (job.model, job.original)
    held = [tensor for model in models for tensor in (*model.parameters(), *model.buffers())]
    leaves = [tensor for tensor in (*held, *inputs) if tensor.requires_grad]
    with torch.autograd.set_multithreading_enabled(False):
        found = torch.autograd.grad(outputs, leaves, list(map(torch.ones_like, outputs)), allow_unused=True)
    return [gradient for gradient in found if gradient is not None]


def _record(forward: Callable[..., Any], inputs: tuple[torch.Tensor, ...]) -> fx.Tracer:
    """The core of `make_fx`, which would also patch `nn.Module` and stop torch.compile in every thread."""
    tracer = PythonKeyTracer()
    tracer.root, tracer.graph, tracer.tensor_attrs = nn.Module(), fx.Graph(), {}
    proxies = [tracer.create_proxy("placeholder", f"input{index}", (), {}) for index in range(len(inputs))]
    with ProxyTorchDispatchMode(tracer, "real", _error_on_data_dependent_ops=False):
        outputs: Any = wrap_key(forward, inputs, tracer, pre_dispatch=False)(*proxies)
    tracer.graph.output(tracer.create_arg(outputs))
    return tracer


def _weights(job: Job, tracer: fx.Tracer) -> dict[fx.Node, Weight]:
    names = {
        id(tensor): name
        for model in (job.model, job.model if job.original is None else job.original)
        for name, tensor in (*model.named_parameters(), *(model.named_buffers() if job.as_written else ()))
    }
    vocabulary = {id(parameter) for parameter in job.vocabulary}
    constants = {
        node: attrgetter(str(node.target))(tracer.root) for node in tracer.graph.find_nodes(op="get_attr")
    }
    return {
        node: replace(describe_weight(names[id(value)], value), vocabulary=id(value) in vocabulary)
        for node, value in constants.items()
        if id(value) in names
    }


def _to_graph(job: Job, lowering: Lowering, scope_of: dict[fx.Node, Scope]) -> Graph:
    scopes = [scope_of.get(node, Scope()) for node, _ in lowering.ops]
    ops = [op for _, op in lowering.ops]
    if not job.as_written:
        ops = rewrite(ops, [scope.layer for scope in scopes], job.cached)
    shared = shared_parameters(job.model)
    tied = {name for name, parameter in job.model.named_parameters() if id(parameter) in shared}
    graph = assemble(
        list(_bounded(ops, job.sizes.keys())), scopes, lowering.outputs, tied, drop_unused=not job.as_written
    )
    for op, _ in graph.ops(Op):
        if any(not tensor.elements.symbols <= job.sizes.keys() for tensor in op.inputs + op.outputs):
            raise ValueError(f"a size in {op.name or 'it'} depends on the values in tensors")
    return graph


def _bounded(ops: Sequence[Op], symbols: Set[str]) -> Iterator[Op]:
    """What a boolean mask selects has a size that only the data knows. Moving it costs at most moving all."""
    bounds: dict[int, Size] = {}

    def bounded(tensors: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
        return tuple(
            t if t.elements.symbols <= symbols else replace(t, elements=bounds[t.buffer]) for t in tensors
        )

    for op in ops:
        if isinstance(op, Elementwise | View) and op.inputs and not op.activation_bytes.symbols <= symbols:
            whole = bounds.setdefault(op.inputs[0].buffer, op.inputs[0].elements)
            if all(t.buffer in bounds or t.elements.symbols <= symbols for t in op.inputs):
                bounds |= {tensor.buffer: whole for tensor in op.outputs}
                op = replace(op, inputs=bounded(op.inputs), outputs=bounded(op.outputs))
                op = replace(op, flops=whole) if isinstance(op, Elementwise) else op
        bounds |= {t.buffer: t.elements for t in op.outputs if t.elements.symbols <= symbols}
        yield op


def _work(lowering: Lowering) -> Size:
    return total(_multiplications(op) for _, op in lowering.ops)


def _multiplications(op: Op) -> Size:
    match op:
        case Linear():
            return op.rows * op.weights[0].elements
        case Matmul():
            return op.batch * op.m * op.n * op.k
        case Attention():
            return op.batch * op.query_len * op.key_len * (op.heads * op.qk_dim)
        case Experts():
            return op.tokens * op.weights[0].elements
    return Size()
