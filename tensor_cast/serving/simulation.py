"""The library's main entry point."""

from typing import Any

from tensor_cast.capture import load_model
from tensor_cast.diffusion.diffusion_result import DiffusionResult
from tensor_cast.results.result import Result
from tensor_cast.serving.deployment.placement import as_scenario
from tensor_cast.serving.serving_result import ServingResult
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.replica import checked_device


def simulate(model: str | Scenario, **fields: Any) -> Result:
    """Latency, throughput and memory of a model under a steady load. Keywords are `Scenario` fields."""
    scenario = as_scenario(model, fields)
    return DiffusionResult.of(scenario) if is_pipeline(scenario) else ServingResult.of(scenario)


def is_pipeline(scenario: Scenario) -> bool:
    if scenario.disaggregated:
        return False
    checked_device(scenario)  # bad input is refused before a model is traced
    return load_model(scenario.model, scenario.remote_source, scenario.trust_remote_code).task == "diffusion"
