"""Predict a model's latency, throughput and memory on hardware that you do not have."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tensor_cast.errors import InputError
    from tensor_cast.exports import export
    from tensor_cast.planning.capacity import capacity
    from tensor_cast.planning.fleet.plan import fleet
    from tensor_cast.planning.plans import plan
    from tensor_cast.planning.sensitivity import sensitivity
    from tensor_cast.planning.sweeps import sweep
    from tensor_cast.results import Result
    from tensor_cast.scenario import Scenario
    from tensor_cast.serving.deployment import Deployment
    from tensor_cast.serving.one_step import step
    from tensor_cast.serving.placement import deploy
    from tensor_cast.serving.replay import ReplayResult, replay
    from tensor_cast.serving.simulation import simulate
    from tensor_cast.serving.trace_summary import describe_trace
    from tensor_cast.timeline.custom import register_cost
    from tensor_cast.torch_program import ModuleResult, compiled_result, simulate_module
    from tensor_cast.training.result import train

__all__ = [
    "Deployment",
    "InputError",
    "ModuleResult",
    "ReplayResult",
    "Result",
    "Scenario",
    "capacity",
    "compiled_result",
    "deploy",
    "describe_trace",
    "export",
    "fleet",
    "plan",
    "register_cost",
    "replay",
    "sensitivity",
    "simulate",
    "simulate_module",
    "step",
    "sweep",
    "train",
]

# Each is imported on first use, so that the command line can refuse bad input at once.
_HOMES = {
    "Deployment": "serving.deployment",
    "InputError": "errors",
    "ModuleResult": "torch_program",
    "ReplayResult": "serving.replay",
    "Result": "results",
    "Scenario": "scenario",
    "capacity": "planning.capacity",
    "compiled_result": "torch_program",
    "deploy": "serving.placement",
    "describe_trace": "serving.trace_summary",
    "export": "exports",
    "fleet": "planning.fleet.plan",
    "plan": "planning.plans",
    "register_cost": "timeline.custom",
    "replay": "serving.replay",
    "simulate": "serving.simulation",
    "simulate_module": "torch_program",
    "sensitivity": "planning.sensitivity",
    "step": "serving.one_step",
    "sweep": "planning.sweeps",
    "train": "training.result",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tensor_cast' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"tensor_cast.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
