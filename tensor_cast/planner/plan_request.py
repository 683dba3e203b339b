"""What `plan` is asked."""

from collections.abc import Mapping
from typing import ClassVar

from tensor_cast.spec.command_options import Confidence, PlayedTrace, ScenarioRequest
from tensor_cast.spec.fields import Topic, declare
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import CompleteLimits


class PlanRequest(CompleteLimits, Confidence, PlayedTrace, ScenarioRequest):
    WITHOUT = Pools.names()
    SEVERAL = ("device", "price_per_hour", "max_num_batched_tokens", *Scenario.names("is_plan_choice"))
    LEFT_OUT: ClassVar[Mapping[str, str]] = {
        "num_devices": "the fewest that serve the load, or 1 without a load",
        "concurrency": "it is searched",
        "routing": "it is chosen",
    }

    disaggregate: bool = declare(
        True, Topic.POOLS, "Also try prefill/decode disaggregation, with a pool of devices for each."
    )
    mix_vendors: bool = declare(
        False,
        Topic.POOLS,
        "Also pair a prefill pool and a decode pool whose devices are of different vendors.",
    )
