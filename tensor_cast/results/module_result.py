"""One call of a PyTorch program, priced from its graphs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, reduce
from typing import Any

from tensor_cast.cost import Kernels
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.graph.graph import Graph
from tensor_cast.graph.ops import Irregular, Op
from tensor_cast.passes.program import to_kernels
from tensor_cast.passes.split import chain
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.figures import record_of
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.result import Result
from tensor_cast.results.speed_figures import Latency
from tensor_cast.results.step_figures import WorkFigures
from tensor_cast.spec.base import RECORD_VERSION
from tensor_cast.timeline.phases import HostOverhead, Phase
from tensor_cast.timeline.pricing import Pricer
from tensor_cast.timeline.replica import about_unknown, unknown_operators
from tensor_cast.timeline.stage import Stage

_SETTINGS = ("device", "engine", "set")


@dataclass(frozen=True)
class ModuleScenario:
    model: str
    device: str
    engine: str
    set: dict[str, Any]
    allow_tf32: bool = False
    """PyTorch's setting for products of fp32 factors, as it was when the program was traced."""

    def __post_init__(self) -> None:
        if self.engine not in ("eager", "compiled"):
            raise InputError(f"a module's engine is 'eager' or 'compiled', not {self.engine!r}")
        load_device(self.device, self.set)


@dataclass(frozen=True, eq=False)
class ModuleResult(Result):
    """One call of a PyTorch program on one device."""

    scenario: ModuleScenario
    graphs: tuple[Mapping[str, Graph], ...] = field(repr=False)
    """Each part into which torch.compile cut the program has a forward pass, and may have a backward one."""
    weights_bytes: float = field(repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        _ = self.phases  # what has no price is refused at once

    def __getstate__(self) -> dict[str, Any]:
        return {item.name: getattr(self, item.name) for item in fields(self)}

    @property
    def engine(self) -> str:
        return self.scenario.engine

    @cached_property
    def _kernels(self) -> Kernels:
        return Kernels(load_device(self.scenario.device, self.scenario.set), self.engine, self.weights_bytes)

    @cached_property
    def phases(self) -> dict[str, Phase]:
        host = HostOverhead(self._kernels.eager_launch_us if self.engine == "eager" else 0)
        phases = {}
        for name, parts in (("forward", self.graphs), ("backward", self.graphs[::-1])):
            if graphs := [to_kernels(part[name], self.engine) for part in parts if name in part]:
                graph = reduce(chain, graphs)
                dtypes = {tensor.dtype for op, _ in graph.ops(Op) for tensor in op.outputs}
                dtype = next((each for each in ("bf16", "fp16") if each in dtypes), "fp32")
                pricer = Pricer(self._kernels, dtype, allows_tf32=self.scenario.allow_tf32)
                phases[name] = Phase.on_host(host, name, Stage(graph, pricer))
        return phases

    @property
    def time_ms(self) -> float:
        return sum(phase.time_us for phase in self.phases.values()) / 1e3

    @property
    def operators(self) -> list[Record]:
        """Phase, name, kind, shape, FLOPs, bytes, time and bound of each kernel, in order."""
        return [
            {"phase": name} | op._asdict() for name, phase in self.phases.items() for op in phase.operators
        ]

    @property
    def unknown_operators(self) -> list[str]:
        """Those priced by their bytes alone; `register_cost` gives one its arithmetic."""
        return unknown_operators(phase.stages[0].graph for phase in self.phases.values())

    @cached_property
    def _activation_bytes(self) -> float:
        peak_bytes = max(
            float(phase.stages[0].activation_bytes(phase.step)) for phase in self.phases.values()
        )
        # While one part runs, the others hold what they saved for their backward passes.
        saved = sorted(_saved_bytes(part["forward"]) for part in self.graphs if "backward" in part)
        return peak_bytes + sum(saved[:-1])

    @property
    def _excess_bytes(self) -> float:
        return self.weights_bytes + self._activation_bytes - self._kernels.device.memory.capacity_bytes

    @property
    def status(self) -> str:
        return "does_not_fit" if self._excess_bytes > 0 else "ok"

    @property
    def warnings(self) -> tuple[str, ...]:
        device = self._kernels.device
        made_up = [f"{device.name} is a made-up device"] if device.made_up else []
        notes = [*made_up, *self._kernels.notes, *self.notes, *about_unknown(self.unknown_operators)]
        graphs = [phase.stages[0].graph for phase in self.phases.values()]
        if device.architecture == "cpu" and any(op for graph in graphs for op, _ in graph.ops(Irregular)):
            notes.append(
                "sorts, FFTs and lookups are priced as on a GPU, and a CPU may take 20 times as long"
            )
        return tuple(dict.fromkeys(notes))

    @property
    def message(self) -> str:
        """Why it does not fit, and any warnings."""
        if self.status == "ok":
            return "; ".join(self.warnings)
        excess = f"it needs {self._excess_bytes / GIB:.2f} GiB more than {self._kernels.device.name} has"
        return "; ".join((excess, *self.warnings))

    def to_record(self) -> Record:
        operators = self.operators
        backward = self.phases.get("backward")
        figures = [
            Latency(e2e_s=self.time_ms / 1e3),
            WorkFigures(
                flops=sum(op["flops"] * op["count"] for op in operators),
                bytes_moved=sum(op["bytes_moved"] * op["count"] for op in operators),
                graphs=len(self.graphs),
                backward_ms=backward.time_us / 1e3 if backward else None,
            ),
            MemoryFigures(weights_gib=self.weights_bytes / GIB, activations_gib=self._activation_bytes / GIB),
            Evidence(kind=self._kernels.basis.kind, kernel_error_pct=self._kernels.basis.median_error_pct),
        ]
        return {
            "device": self._kernels.device.name,
            "engine": self.engine,
            "status": self.status,
            "message": self.message,
            **record_of(figures),
            "format_version": RECORD_VERSION,
        }

    def at(self, **changes: Any) -> "ModuleResult":
        """The same graphs on another `device`, with another `engine` or under another `set`."""
        for name in sorted(changes.keys() - set(_SETTINGS)):
            raise InputError(f"a module has no `{name}` to change; it has {', '.join(_SETTINGS)}")
        if "set" in changes:
            changes["set"] = dict(changes["set"] or {})
        return replace(self, scenario=replace(self.scenario, **changes))


def _saved_bytes(forward: Graph) -> float:
    return sum(tensor.bytes.typical for block in forward.blocks for tensor in block.outputs)
