"""The registry of commands, and of the names that the library exports.

Modules are named here and imported on first use, so that the command line can refuse bad input at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tensor_cast.calibration.profiling.profile_result import profile as profile
    from tensor_cast.commands.advise_command import advise as advise
    from tensor_cast.commands.calibrate_command import calibrate as calibrate
    from tensor_cast.commands.command import Command
    from tensor_cast.commands.export_command import export as export
    from tensor_cast.commands.validate_command import validate as validate
    from tensor_cast.errors import InputError as InputError
    from tensor_cast.fleets.fleet_plan import fleet as fleet
    from tensor_cast.integrations.torch_program import compiled_result as compiled_result
    from tensor_cast.integrations.torch_program import simulate_module as simulate_module
    from tensor_cast.planner.capacity import capacity as capacity
    from tensor_cast.planner.plans import plan as plan
    from tensor_cast.planner.sensitivity import sensitivity as sensitivity
    from tensor_cast.report.chrome_trace import chrome_trace as chrome_trace
    from tensor_cast.report.kernel_page import kernel_page as kernel_page
    from tensor_cast.results.module_result import ModuleResult as ModuleResult
    from tensor_cast.results.replay_result import ReplayResult as ReplayResult
    from tensor_cast.results.replay_result import replay as replay
    from tensor_cast.results.result import Result as Result
    from tensor_cast.results.simulation import deploy as deploy
    from tensor_cast.results.simulation import simulate as simulate
    from tensor_cast.results.step_result import step as step
    from tensor_cast.results.trace_summary import describe_trace as describe_trace
    from tensor_cast.results.training_result import train as train
    from tensor_cast.serving.deployment.deployed import Deployment as Deployment
    from tensor_cast.spec.scenario import Scenario as Scenario
    from tensor_cast.sweeps.sweep_runner import sweep as sweep
    from tensor_cast.timeline.custom import register_cost as register_cost

PREDICT, PLUG_IN, LOOK_UP, COMPARE = (
    "predict",
    "plug into a serving stack",
    "look up",
    "compare with your hardware",
)


class Listing(NamedTuple):
    """What is known of a command before its module, `<package>/<name>_command.py`, is imported."""

    group: str | None
    """Its heading in `tcast --help`. Without one, only the HTTP API has it."""
    summary: str
    http_method: str | None = "POST"
    """None keeps it out of the HTTP API."""
    package: str = "commands"


def _local(group: str, summary: str) -> Listing:
    """A command that acts on this machine, and so belongs to the command line alone."""
    return Listing(group, summary, None, "cli")


COMMANDS = {
    "simulate": Listing(PREDICT, "Predict the latency, throughput and memory of one deployment."),
    "capacity": Listing(PREDICT, "Find the highest request rate that one deployment sustains."),
    "advise": Listing(PREDICT, "Find what a running server can take, and what to change."),
    "plan": Listing(PREDICT, "Find the best deployment within latency limits, and its cost."),
    "fleet": Listing(PREDICT, "Plan the hosts to buy, reserve and rent for several services."),
    "sweep": Listing(PREDICT, "Run a spreadsheet or a grid of scenarios."),
    "replay": Listing(PREDICT, "Play requests through a deployment, one by one."),
    "step": Listing(PREDICT, "Price one forward pass, and show what bounds it."),
    "train": Listing(PREDICT, "Predict the time and memory of training or fine-tuning."),
    "serve": _local(PREDICT, "Serve a page and an HTTP API for these questions."),
    "export": Listing(PLUG_IN, "Write a profile for Dynamo, AIBrix or llm-d, or a manifest."),
    "mock": _local(PLUG_IN, "Serve filler tokens over OpenAI's API, at the predicted times."),
    "devices": Listing(LOOK_UP, "List, show and check device profiles.", "GET"),
    "models": Listing(LOOK_UP, "List the models that run offline.", "GET"),
    "workload": Listing(LOOK_UP, "Describe a log of requests or telemetry, and write its workload."),
    "inspect": _local(LOOK_UP, "Read the tensors of a safetensors or GGUF checkpoint."),
    "cache": _local(LOOK_UP, "Show or clear the traced graphs that are kept on disk."),
    "bench": _local(COMPARE, "Measure the kernels of this machine."),
    "probe": _local(COMPARE, "Measure a running server, and write its calibration."),
    "profile": Listing(COMPARE, "Hold a PyTorch profiler's trace against the prediction."),
    "validate": Listing(COMPARE, "Score predictions against measurements."),
    "calibrate": Listing(COMPARE, "Fit a profile to measurements."),
    "steps": Listing(None, "Price many batches on one attention rank of a deployment.", package="server"),
    "forecast": Listing(None, "Read a fleet's file into the object that /v1/fleet takes.", package="server"),
}

EXPORTED = {
    "Deployment": "serving.deployment.deployed",
    "InputError": "errors",
    "ModuleResult": "results.module_result",
    "ReplayResult": "results.replay_result",
    "Result": "results.result",
    "Scenario": "spec.scenario",
    "advise": "commands.advise_command",
    "calibrate": "commands.calibrate_command",
    "capacity": "planner.capacity",
    "chrome_trace": "report.chrome_trace",
    "compiled_result": "integrations.torch_program",
    "deploy": "results.simulation",
    "describe_trace": "results.trace_summary",
    "export": "commands.export_command",
    "fleet": "fleets.fleet_plan",
    "kernel_page": "report.kernel_page",
    "plan": "planner.plans",
    "profile": "calibration.profiling.profile_result",
    "register_cost": "timeline.custom",
    "replay": "results.replay_result",
    "sensitivity": "planner.sensitivity",
    "simulate": "results.simulation",
    "simulate_module": "integrations.torch_program",
    "step": "results.step_result",
    "sweep": "sweeps.sweep_runner",
    "train": "results.training_result",
    "validate": "commands.validate_command",
}
"""The module of each name in `tensor_cast`. The imports above say the same to type checkers."""


def load_command(name: str) -> "Command[Any]":
    command: Command[Any] = import_module(f"tensor_cast.{COMMANDS[name].package}.{name}_command").COMMAND
    return command
