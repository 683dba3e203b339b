"""Asks the planner for the replicas that are worth having for one service on one kind of host."""

from collections.abc import Sequence

from tensor_cast.capture import load_model
from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.errors import InputError, TracerLostError, blaming, raise_all
from tensor_cast.files.records import Record
from tensor_cast.fleets.inputs import Offer, Service
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.most_throughput import MostThroughput
from tensor_cast.planner.replica_search import RatedReplica
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.planner.tuning import cache_aware_routing
from tensor_cast.spec.scenario import Scenario

STEADY_ERROR = 0.05
"""An error of this share in a latency moves a capacity much less, so runs can be short."""


def options_of(service: Service, offer: Offer, confidence: float) -> list[RatedReplica] | str:
    """Return the replicas with the rate that each sustains, or the reason why there is none."""
    fields: Record = {
        "device": offer.device,
        "steady_error": service.scenario.steady_error or STEADY_ERROR,
        "routing": service.further.get("routing") or cache_aware_routing(service.scenario, None),
    }
    if offer.row.devices_per_host:
        fields["set"] = {"devices_per_host": offer.devices_per_host}
    precisions: Sequence[str | None] = service.row.weights or [None]
    variants = [service.scenario.replace(**fields, weights=weights) for weights in precisions]
    objective = MostThroughput(Goal(service.limits, confidence), SearchSpace(offer.devices_per_host))
    return objective.best_replicas(variants, service.row.peak_rate)


def check_services(services: Sequence[Service]) -> None:
    """Raise the faults that no device would mend, which a search would take for a lack of fit."""
    errors = []
    for index, service in enumerate(services):
        for check in (_check_model, _check_engine, _check_draft_model):
            try:
                check(service.scenario)
            except TracerLostError:
                raise
            except InputError as error:
                errors.append(InputError(f"{service.name}: {error}", f"services.{index}.{error.field}"))
    raise_all(errors)


def _check_model(scenario: Scenario) -> None:
    with blaming("model"):
        if load_model(scenario.model, scenario.remote_source, scenario.trust_remote_code).task == "diffusion":
            raise InputError("a diffusion pipeline has no queue model; size it with `plan`")


def _check_engine(scenario: Scenario) -> None:
    with blaming("engine_profile"):
        profile = load_engine_profile(scenario.engine_profile)
    with blaming("engine_version"):
        profile.engine(scenario.engine, scenario.engine_version)


def _check_draft_model(scenario: Scenario) -> None:
    if scenario.draft_model:
        with blaming("draft_model"):
            load_model(scenario.draft_model, scenario.remote_source, scenario.trust_remote_code)
