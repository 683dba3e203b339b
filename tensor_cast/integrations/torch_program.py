"""Any PyTorch program, priced at the shapes it is given: `simulate_module`, and a torch.compile backend."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import torch
from torch import fx, nn
from torch._dynamo.repro.after_dynamo import WrapBackendDebug

from tensor_cast.capture.programs import held_tensors, trace_compiled, trace_module
from tensor_cast.cost import Kernels
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.graph.graph import Graph
from tensor_cast.graph.ops import Op
from tensor_cast.passes.program import to_kernels
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.figures import record_of
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.speed_figures import Latency
from tensor_cast.results.step_figures import WorkFigures
from tensor_cast.spec.base import RECORD_VERSION
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline import inspection
from tensor_cast.timeline.phases import HostOverhead, Phase
from tensor_cast.timeline.pricing import Pricer
from tensor_cast.timeline.replica import about_unknown, unknown_operators
from tensor_cast.timeline.stage import Stage

_DEFAULT_DEVICE = Scenario.model_fields["device"].default
_BROKEN = "torch.compile broke a graph, and what it left to Python is not priced; fullgraph=True shows where"


@dataclass(frozen=True)
class _Part:
    """One graph at one set of shapes."""

    time_us: float
    activation_bytes: float
    operators: list[inspection.PricedOp]
    unknown: list[str]
    kernels: Kernels
    weight_bytes: dict[int, int]
    """By the tensor's identity, since graphs may share weights."""


class _Call(threading.local):
    """The graphs that a thread's latest compiled call ran."""

    def __init__(self) -> None:
        self.engine, self.depth = "", 0
        self.parts: list[_Part] = []


_latest = _Call()


@dataclass(frozen=True)
class ModuleResult:
    """One call of a PyTorch program on one device."""

    engine: str
    _parts: list[_Part] = field(repr=False)

    @property
    def status(self) -> str:
        return str(self.to_record()["status"])

    @property
    def message(self) -> str:
        """Why it does not fit, and any warnings."""
        return str(self.to_record()["message"])

    @property
    def time_ms(self) -> float:
        return sum(part.time_us for part in self._parts) / 1e3

    @property
    def operators(self) -> list[Record]:
        """Name, kind, shape, FLOPs, bytes, time and bound of each kernel, in order."""
        return [op._asdict() for part in self._parts for op in part.operators]

    @property
    def unknown_operators(self) -> list[str]:
        """Those priced by their bytes alone; `register_cost` gives one its arithmetic."""
        return sorted({target for part in self._parts for target in part.unknown})

    def to_record(self) -> Record:
        device = self._parts[0].kernels.device
        basis = max(
            (part.kernels.basis for part in self._parts), key=lambda basis: basis.median_error_pct or 100
        )
        weights = sum({key: size for part in self._parts for key, size in part.weight_bytes.items()}.values())
        activations = max(part.activation_bytes for part in self._parts)
        excess = weights + activations - device.memory.capacity_bytes
        messages = [f"it needs {excess / GIB:.2f} GiB more than {device.name} has"] * (excess > 0)
        messages += [f"{device.name} is a made-up device"] * device.made_up
        messages += [note for part in self._parts for note in part.kernels.notes]
        figures = [
            Latency(e2e_s=self.time_ms / 1e3),
            WorkFigures(
                flops=sum(op["flops"] * op["count"] for op in self.operators),
                bytes_moved=sum(op["bytes_moved"] * op["count"] for op in self.operators),
                graphs=len(self._parts),
            ),
            MemoryFigures(weights_gib=weights / GIB, activations_gib=activations / GIB),
            Evidence(kind=basis.kind, kernel_error_pct=basis.median_error_pct),
        ]
        return {
            "device": device.name,
            "engine": self.engine,
            "status": "does_not_fit" if excess > 0 else "ok",
            "message": "; ".join(dict.fromkeys([*messages, *about_unknown(self.unknown_operators)])),
            **record_of(figures),
            "format_version": RECORD_VERSION,
        }


def simulate_module(
    module: nn.Module,
    example_inputs: Any,
    *,
    device: str = _DEFAULT_DEVICE,
    engine: str = "eager",
    set: Mapping[str, Any] | None = None,
) -> ModuleResult:
    """Price one call of `module` without running it. It and its inputs may be on any device, meta included.

    `example_inputs` is a tensor, a tuple of arguments or a dict of keywords. `engine` is "eager", a kernel
    for each operator, or "compiled", fused and with no host cost.
    """
    kernels = _kernels(device, engine, set)
    if not isinstance(module, nn.Module):
        raise InputError(f"simulate_module takes a torch.nn.Module, not a {type(module).__name__}")
    graph = trace_module(module, example_inputs)
    return ModuleResult(engine, [_price(graph, kernels, engine, [*module.parameters(), *module.buffers()])])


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
    kernels = _kernels(**settings)
    parts: dict[tuple[Any, ...], _Part] = {}

    def run(*inputs: Any) -> Any:
        shapes = tuple(value.shape if isinstance(value, torch.Tensor) else value for value in inputs)
        if shapes not in parts:
            parts[shapes] = _price(trace_compiled(module, inputs), kernels, settings["engine"], [])
        weights = list(held_tensors(module, inputs).values())
        _latest.engine = settings["engine"]
        _latest.parts.append(replace(parts[shapes], weight_bytes=_sizes(weights)))
        return module(*inputs)

    return run


def compiled_result() -> ModuleResult:
    """Return the latest call, in this thread, of a model compiled with the tensor_cast backend.

    It covers every graph that the call ran. What torch.compile leaves to Python between graphs is not priced.
    """
    if not _latest.parts:
        raise InputError(
            'no graph has run in the latest call of a model compiled with backend="tensor_cast", if any. '
            "Torch skips some models, such as an LSTM, and any past its recompile limit; try simulate_module"
        )
    return ModuleResult(_latest.engine, list(_latest.parts))


@contextmanager
def _compiled_call() -> Iterator[None]:
    breaks = torch._dynamo.utils.counters["graph_break"]
    before = breaks.total()
    if not _latest.depth:
        _latest.parts = []
    _latest.depth += 1
    try:
        yield
    finally:
        _latest.depth -= 1
    if breaks.total() > before and _latest.parts:
        _latest.parts[0].kernels.note(_BROKEN)  # it stays with the graph, for the calls to come


class _CallHook:
    """Dynamo enters a backend's `backend_ctx_ctor` around every call, also one that runs no graph.

    torch.compile hides a backend's attributes behind two wrappers, so this lends the outer one ours.
    """

    def __get__(self, wrapper: object, _owner: type) -> Any:
        if getattr(wrapper, "compiler_fn", None) is not backend:
            raise AttributeError("backend_ctx_ctor")
        return _compiled_call


setattr(WrapBackendDebug, "backend_ctx_ctor", _CallHook())  # noqa: B010  # it declares no such attribute


def _kernels(device: str, engine: str, set: Mapping[str, Any] | None) -> Kernels:
    if engine not in ("eager", "compiled"):
        raise InputError(f"a module's engine is 'eager' or 'compiled', not {engine!r}")
    return Kernels(load_device(device, set or {}), engine)


def _price(graph: Graph, kernels: Kernels, engine: str, weights: list[torch.Tensor]) -> _Part:
    graph = to_kernels(graph, engine)
    dtypes = {tensor.dtype for op, _ in graph.ops(Op) for tensor in op.outputs}
    stage = Stage(graph, Pricer(kernels, next((d for d in ("bf16", "fp16") if d in dtypes), "fp32")))
    phase = Phase.on_host(HostOverhead(kernels.eager_launch_us * (engine == "eager")), "forward", stage)
    return _Part(
        time_us=phase.time_us,
        activation_bytes=float(stage.activation_bytes(phase.step)),
        operators=phase.operators,
        unknown=unknown_operators([graph]),
        kernels=kernels,
        weight_bytes=_sizes(weights),
    )


def _sizes(weights: list[Any]) -> dict[int, int]:
    return {id(weight): weight.nbytes for weight in weights}
