"""The library's main entry point."""

from typing import Any

from tensor_cast.scenario import Scenario
from tensor_cast.serving.placement import as_scenario
from tensor_cast.serving.result import Result


def simulate(model: str | Scenario, **fields: Any) -> Result:
    """Latency, throughput and memory of a model under a steady load. Keywords are `Scenario` fields."""
    return Result.of(as_scenario(model, fields))
