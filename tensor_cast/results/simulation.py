"""The library's main entry points, `simulate` and `deploy`."""

from typing import Any

from tensor_cast.capture import load_model
from tensor_cast.errors import InputError
from tensor_cast.results.result import Result
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placement import place
from tensor_cast.serving.deployment.shortfall import explain_shortfall
from tensor_cast.serving.deployment.unused import refuse_unused
from tensor_cast.spec.command_options import ScenarioRequest
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.replica import checked_device


def simulate(model: str | Scenario | None = None, **fields: Any) -> Result:
    """Predict the latency, throughput and memory of a model under a steady load.

    Keywords are `Scenario` fields, and override those of `from_command`, which is an engine's launch line.
    """
    scenario = ScenarioRequest(model=model, **fields).scenario()
    if is_pipeline(scenario):
        from tensor_cast.results.diffusion_result import DiffusionResult

        return DiffusionResult.of(scenario)
    scenario.refuse_long_prompts()
    return ServingResult.of(scenario)


def deploy(model: str | Scenario | None = None, **fields: Any) -> Deployment:
    """Place a model on devices, to ask for step times. The keywords are those of `simulate`."""
    scenario = ScenarioRequest(model=model, **fields).scenario()
    if scenario.disaggregated:
        raise InputError("deploy places one pool; give its `device` and `num_devices`")
    deployment = place(scenario)
    refuse_unused(scenario, deployment.model, deployment.engine)
    if not deployment.fits:
        raise InputError(explain_shortfall(scenario, deployment))
    return deployment


def is_pipeline(scenario: Scenario) -> bool:
    if scenario.disaggregated:
        return False
    checked_device(scenario)  # bad input is refused before a model is traced
    return load_model(scenario.model, scenario.remote_source, scenario.trust_remote_code).task == "diffusion"
