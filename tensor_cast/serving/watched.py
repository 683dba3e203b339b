"""Telemetry beside the deployment that it is said to be of."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.models import built_in_models
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.spec.speculation import Acceptance
from tensor_cast.workload.telemetry.telemetry_files import Telemetry
from tensor_cast.workload.telemetry.window import Window
from tensor_cast.workload.telemetry.window_requests import request_fields

_OF_REUSE = ("prefix_len", "num_prefixes", "prefix_cache_hit_rate", "turns")


def doubts_of_model(telemetry: Telemetry, model: str | None) -> Iterator[str]:
    """A served name may be anything, so only that of another known model raises a doubt."""
    served, given = (name and built_in_models.full_name(name) for name in (telemetry.model, model))
    if served and given and served != given:
        yield f"{telemetry.name} is of a model that is served as {served}, and is taken to be of {given}."


@dataclass(frozen=True, eq=False)
class WatchedServer:
    telemetry: Telemetry
    placed: PlacedScenario

    def __post_init__(self) -> None:
        name, scenario = self.telemetry.name, self.placed.scenario
        if scenario.disaggregated:
            raise InputError(f"both pools count each request, so {name} cannot be read for two; give a rate")
        if self.telemetry.whole.figure("acceptance_length") and not scenario.speculative_tokens:
            raise InputError(f"{name} counts drafts, so the server speculates; give its `speculative_tokens`")
        if scenario.workload:
            raise InputError(f"{name} has its own requests; drop `workload`")

    @property
    def pool(self) -> Deployment:
        return self.placed.deployment

    def share(self, window: Window) -> float:
        """Return the factor that gives each replica of the deployment the load that a watched one had."""
        replicas, pools = window.figure("replicas"), self._kv_tokens
        # One set of metrics may stand for several replicas, and then it has all of their pools.
        is_summed = (
            replicas and pools and replicas < self.pool.ranks and (window.kv_tokens or 0) > 0.75 * pools
        )
        return self.pool.ranks / replicas if replicas and not is_summed else 1

    def fields(self, window: Window, given: Mapping[str, Any]) -> Record:
        """Return the fields of a window's requests, but for what the `given` ones settle."""
        pools = self._kv_tokens / self.share(window)
        fields = request_fields(window, pools)
        if given.keys() & set(_OF_REUSE):
            fields = {name: value for name, value in fields.items() if name not in _OF_REUSE}
        length, drafts = window.figure("acceptance_length"), self.placed.scenario.speculative_tokens
        if length and drafts and given.keys().isdisjoint(Acceptance.names()):
            fields["acceptance_length"] = round(min(max(length, 1), drafts + 1), 3)
        return {name: value for name, value in fields.items() if name not in given}

    @property
    def _kv_tokens(self) -> float:
        return (self.pool.kv_capacity_tokens or 0) * self.pool.layout.replicas
