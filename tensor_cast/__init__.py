"""Predict a model's latency, throughput and memory on hardware that you do not have."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tensor_cast.errors import InputError
    from tensor_cast.fleets.fleet_plan import fleet
    from tensor_cast.integrations.exports import export
    from tensor_cast.integrations.torch_program import ModuleResult, compiled_result, simulate_module
    from tensor_cast.planner.capacity import capacity
    from tensor_cast.planner.plans import plan
    from tensor_cast.planner.sensitivity import sensitivity
    from tensor_cast.results.replay_result import ReplayResult, replay
    from tensor_cast.results.result import Result
    from tensor_cast.results.simulation import deploy, simulate
    from tensor_cast.results.step_result import step
    from tensor_cast.results.trace_summary import describe_trace
    from tensor_cast.results.training_result import train
    from tensor_cast.serving.deployment.deployed import Deployment
    from tensor_cast.spec.scenario import Scenario
    from tensor_cast.sweeps.sweep_runner import sweep
    from tensor_cast.timeline.custom import register_cost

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
    "Deployment": "serving.deployment.deployed",
    "InputError": "errors",
    "ModuleResult": "integrations.torch_program",
    "ReplayResult": "results.replay_result",
    "Result": "results.result",
    "Scenario": "spec.scenario",
    "capacity": "planner.capacity",
    "compiled_result": "integrations.torch_program",
    "deploy": "results.simulation",
    "describe_trace": "results.trace_summary",
    "export": "integrations.exports",
    "fleet": "fleets.fleet_plan",
    "plan": "planner.plans",
    "register_cost": "timeline.custom",
    "replay": "results.replay_result",
    "simulate": "results.simulation",
    "simulate_module": "integrations.torch_program",
    "sensitivity": "planner.sensitivity",
    "step": "results.step_result",
    "sweep": "sweeps.sweep_runner",
    "train": "results.training_result",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tensor_cast' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"tensor_cast.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
