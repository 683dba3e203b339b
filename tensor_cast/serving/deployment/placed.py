"""A scenario on its devices, before any load."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from tensor_cast.serving.deployment.deployed import UNLIMITED, Deployment
from tensor_cast.serving.deployment.placement import place
from tensor_cast.serving.deployment.shortfall import explain_shortfall
from tensor_cast.serving.deployment.unused import refuse_unused
from tensor_cast.serving.pools import requests_in_memory
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.draws import MeanRequest

LONG_CONTEXT = 32_768


@dataclass(frozen=True, eq=False, repr=False)
class PlacedScenario:
    scenario: Scenario
    deployment: Deployment
    """The decode pool, where there are two."""
    prefill_deployment: Deployment | None = None

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        *prefill, last = (place(scenario.pool(role), role) for role in scenario.roles)
        refuse_unused(scenario, last.model, last.engine)
        return cls(scenario, last, *prefill)

    @cached_property
    def fits(self) -> bool:
        return all(pool.fits for pool in self.pools.values())

    @property
    def max_concurrency(self) -> int:
        """Requests of full length that the memory holds, over the whole deployment."""
        deployment, memory = self.deployment, self.deployment.memory
        if deployment.model.task == "forward":
            prompt_len = deployment.prompt_len(self.scenario.input_len)
            batch = deployment.max_num_batched_tokens / prompt_len
            per_rank = batch * (1 + memory.spare_bytes / max(1, memory.activations_bytes))
        else:
            lengths = usual_lengths(self.scenario, deployment)
            per_rank = requests_in_memory(self.scenario, deployment, *lengths) * deployment.fits
        return math.floor(max(0, min(per_rank, UNLIMITED))) * deployment.ranks

    @property
    def pools(self) -> dict[str, Deployment]:
        if self.prefill_deployment is None:
            return {"": self.deployment}
        return {"prefill": self.prefill_deployment, "decode": self.deployment}

    def pool_of(self, phase: str) -> Deployment:
        """Return the pool that runs a phase, which is prefill or decode."""
        return self.pools.get(phase, self.deployment)

    @cached_property
    def traits(self) -> frozenset[str]:
        input_len, _ = usual_lengths(self.scenario, self.deployment)
        own = ["long_context"] if input_len > LONG_CONTEXT else []
        return frozenset(own).union(*(pool.traits for pool in self.pools.values()))

    @property
    def costs_per_hour(self) -> list[float] | None:
        """The cost of each pool, unless a price is unknown."""
        return self.for_devices([self.scenario.of_pool(role, "price_per_hour") for role in self.pools])

    def for_devices(self, per_device: list[float | None]) -> list[float] | None:
        """Return a figure of each pool's device times their number, unless one is unknown."""
        pools = zip(per_device, self.pools.values(), strict=True)
        return None if None in per_device else [(each or 0) * pool.num_devices for each, pool in pools]

    @cached_property
    def shortfall(self) -> str:
        """By how much it does not fit, and what would. It is empty if it fits."""
        return " ".join(
            explain_shortfall(self.scenario.pool(role), pool, role)
            for role, pool in self.pools.items()
            if not pool.fits
        )

    def with_its_layout(self, **changes: Any) -> Scenario:
        """Return the scenario with the degrees that were chosen for it, and with these changes."""
        layout = {
            f"{role}_{name}".lstrip("_"): getattr(pool.layout, name)
            for role, pool in self.pools.items()
            for name in Degrees.names()
        }
        return self.scenario.replace(**layout | changes)


def usual_lengths(scenario: Scenario, deployment: Deployment) -> tuple[int, int]:
    """Those that are given or, of sessions and mixes, the mean ones."""
    if not scenario.has_sessions and len(scenario.classes) == 1:
        return scenario.input_len, scenario.output_len
    mean = MeanRequest.of(scenario, deployment.model.max_context)
    return round(mean.input_len), round(mean.output_len)
