"""Any PyTorch program, priced at the shapes it is given: `simulate_module`, and a torch.compile backend."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import fx, nn
from torch._dynamo.repro.after_dynamo import WrapBackendDebug
from torch.utils import _pytree as pytree

from tensor_cast.capture.programs import held_tensors, trace_compiled, trace_module
from tensor_cast.errors import InputError
from tensor_cast.graph.graph import Graph
from tensor_cast.results.module_result import ModuleResult, ModuleScenario
from tensor_cast.spec.scenario import Scenario

_DEFAULT_DEVICE = Scenario.model_fields["device"].default
_BROKEN = "torch.compile broke a graph, and what it left to Python is not priced; fullgraph=True shows where"
_NO_BACKWARD = "no backward pass has run through this call, so none is priced"


@dataclass
class _Traced:
    """One of torch.compile's graphs, at one set of shapes."""

    inference: dict[str, Graph]
    training: dict[str, Graph] | None = None
    failure: str = ""
    """Why its backward pass is left out."""
    is_broken: bool = False


@dataclass
class _Run:
    traced: _Traced
    scenario: ModuleScenario
    weight_bytes: dict[int, int]
    """By the tensor's identity, since graphs may share weights."""
    gradients_wanted: bool = False
    ran_backward: bool = False

    def mark_backward(self, _gradient: Any) -> None:
        self.ran_backward = True


@dataclass
class _Call(threading.local):
    """The graphs that a thread's latest compiled call ran."""

    depth: int = 0
    runs: list[_Run] = field(default_factory=list)


_latest = _Call()


def simulate_module(
    module: nn.Module,
    example_inputs: Any,
    *,
    device: str = _DEFAULT_DEVICE,
    engine: str = "eager",
    set: Mapping[str, Any] | None = None,
    backward: bool = False,
) -> ModuleResult:
    """Price one call of `module` without running it. It and its inputs may be on any device, meta included.

    `example_inputs` is a tensor, a tuple of arguments or a dict of keywords. `engine` is "eager", a kernel
    for each operator, or "compiled", fused and with no host cost. `backward` adds the backward pass, from
    the loss if the module returns one and otherwise from all its outputs.
    """
    scenario = ModuleScenario(type(module).__name__, device, engine, dict(set or {}), _allows_tf32())
    if not isinstance(module, nn.Module):
        raise InputError(f"simulate_module takes a torch.nn.Module, not a {type(module).__name__}")
    _refuse_idle_autocast([*module.parameters(), *pytree.tree_leaves(example_inputs)])
    weights_bytes = sum(_sizes([*module.parameters(), *module.buffers()]).values())
    return ModuleResult(scenario, (trace_module(module, example_inputs, backward),), weights_bytes)


def backend(
    module: fx.GraphModule, _examples: Any, options: Mapping[str, Any] | None = None
) -> Callable[..., Any]:
    """`torch.compile(model, backend="tensor_cast", options=...)`: the model runs, and is priced too."""
    settings: dict[str, Any] = {"device": _DEFAULT_DEVICE, "engine": "compiled", "set": None}
    if unknown := sorted((options or {}).keys() - settings.keys()):
        raise InputError(
            f"the tensor_cast backend has no option {unknown[0]!r}; it has {', '.join(settings)}"
        )
    settings |= options or {}
    scenario = ModuleScenario(
        "torch.compile", settings["device"], settings["engine"], dict(settings["set"] or {}), _allows_tf32()
    )
    by_shapes: dict[tuple[Any, ...], _Traced] = {}

    def run(*inputs: Any) -> Any:
        shapes = tuple(value.shape if isinstance(value, torch.Tensor) else value for value in inputs)
        if shapes not in by_shapes:
            by_shapes[shapes] = _Traced(trace_compiled(module, inputs, backward=False))
        traced = by_shapes[shapes]
        this = _Run(traced, scenario, _sizes(held_tensors(module, inputs).values()))
        _latest.runs.append(this)
        outputs = module(*inputs)
        if computed := [each for each in pytree.tree_leaves(outputs) if getattr(each, "grad_fn", None)]:
            if not (traced.training or traced.failure):
                try:
                    traced.training = trace_compiled(module, inputs, backward=True)
                except InputError as error:  # which must not stop the caller's model
                    traced.failure = f"the backward pass is left out, since {error}"
            this.gradients_wanted = True
            for output in computed:
                output.register_hook(this.mark_backward)
        return outputs

    return run


def compiled_result() -> ModuleResult:
    """Return the latest call, in this thread, of a model compiled with the tensor_cast backend.

    It covers every graph that the call ran, and their backward passes once those have run. What torch.compile
    leaves to Python between graphs is not priced.
    """
    if not (runs := _latest.runs):
        raise InputError(
            'no graph has run in the latest call of a model compiled with backend="tensor_cast", if any. '
            "Torch skips some models, such as an LSTM, and any past its recompile limit; try simulate_module"
        )
    graphs = tuple((run.ran_backward and run.traced.training) or run.traced.inference for run in runs)
    notes = [run.traced.failure for run in runs if run.ran_backward and run.traced.failure]
    if any(run.traced.is_broken for run in runs):
        notes.append(_BROKEN)
    if any(run.gradients_wanted for run in runs) and not any(run.ran_backward for run in runs):
        notes.append(_NO_BACKWARD)
    weights_bytes = sum({key: size for run in runs for key, size in run.weight_bytes.items()}.values())
    return ModuleResult(runs[0].scenario, graphs, weights_bytes, tuple(notes))


@contextmanager
def _compiled_call() -> Iterator[None]:
    breaks = torch._dynamo.utils.counters["graph_break"]
    before = breaks.total()
    if not _latest.depth:
        _latest.runs = []
    _latest.depth += 1
    try:
        yield
    finally:
        _latest.depth -= 1
    if breaks.total() > before and _latest.runs:
        _latest.runs[0].traced.is_broken = True  # it stays with the graph, for the calls to come


class _CallHook:
    """Dynamo enters a backend's `backend_ctx_ctor` around every call, also one that runs no graph.

    torch.compile hides a backend's attributes behind two wrappers, so this lends the outer one ours.
    """

    def __get__(self, wrapper: object, _owner: type) -> Any:
        if getattr(wrapper, "compiler_fn", None) is not backend:
            raise AttributeError("backend_ctx_ctor")
        return _compiled_call


setattr(WrapBackendDebug, "backend_ctx_ctor", _CallHook())  # noqa: B010  # it declares no such attribute


def _sizes(weights: Iterable[Any]) -> dict[int, int]:
    return {id(weight): weight.nbytes for weight in weights}


def _allows_tf32() -> bool:
    return bool(torch.backends.cuda.matmul.fp32_precision == "tf32")


def _refuse_idle_autocast(values: Iterable[Any]) -> None:
    """Torch ignores an autocast of another device, so mixed precision would be priced as fp32."""
    torch.autocast_increment_nesting()
    if not torch.autocast_decrement_nesting():
        return
    kinds = {each.device.type for each in values if getattr(each, "dtype", None) == torch.float32}
    if any(kind == "meta" or not torch.is_autocast_enabled(kind) for kind in kinds):
        raise InputError(
            "autocast has no effect on these fp32 tensors, since it is off or for another device; use "
            'torch.autocast("cpu", torch.bfloat16) with tensors on the CPU, or cast the module'
        )
