"""The replicas worth having for one service on one kind of device, each with the rate that it sustains."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tensor_cast.capture import load_model
from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.fleets.inputs import Offer, Service
from tensor_cast.planner.bounds import Shape, layout_fields, shapes_of
from tensor_cast.planner.capacity import highest_load, why_no_load
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.plans import cache_aware_routing
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.simulation import is_pipeline
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.served import saturated_rate_of
from tensor_cast.spec.engine_config import KvOffloadConfig
from tensor_cast.spec.scenario import Scenario

STEADY_ERROR, TOLERANCE = 0.05, 0.02
"""Of a latency, which moves a capacity much less; and of that capacity."""
MOST_SIMULATED = 4
WORTH_OF_STAGES = 0.75
"""A pipeline's bound takes its stages to be always full, which they are not."""
LEAST_USE = 0.4
"""Of the rate that saturates a replica. Below it, replicas of several hosts are tried too."""
OUTER_CONFIDENCE = 0.9
"""One case in ten lies beyond each end of a range."""


class Option(NamedTuple):
    scenario: Scenario
    """Of one replica."""
    footprint: int
    """The devices that it takes of a host."""
    record: Record
    """At its capacity."""

    @property
    def capacity(self) -> float:
        return float(self.record["request_rate"])


def footprint(devices: int, devices_per_host: int) -> int:
    """Sizes that divide one another, and a host, always pack without a gap."""
    power = 1 << (devices - 1).bit_length()
    return (
        power if devices_per_host % power == 0 else math.ceil(devices / devices_per_host) * devices_per_host
    )


def with_replicas(scenario: Scenario, service: Service, offer: Offer, replicas: int = 1) -> Scenario:
    """Replicas that leave the rest of a host to others get only their part of its tiers."""
    size = scenario.world_size
    share = min(1, size * replicas / offer.devices_per_host)
    parts = {
        name: whole * share for name in KvOffloadConfig.names() if (whole := getattr(service.scenario, name))
    }
    return scenario.replace(num_devices=size * replicas, **parts)


def options_of(service: Service, offer: Offer, confidence: float) -> list[Option] | str:
    """Or why there is none. The likeliest are simulated, and smaller ones where whole replicas waste much."""
    fields = {"device": offer.device, "steady_error": service.scenario.steady_error or STEADY_ERROR}
    fields["routing"] = service.cells.get("routing") or cache_aware_routing(service.scenario, None)
    if offer.cells["devices_per_host"]:
        fields["set"] = {"devices_per_host": offer.devices_per_host}
    goal = Goal(service.limits, confidence=confidence)
    options, why = _options_among(_of_a_host, fields, service, offer, goal)
    if not any(map(_is_well_used, options)):
        # Where the limits leave a host's replica mostly idle, a quicker one over several hosts may cost less.
        larger, why_not_larger = _options_among(_of_several_hosts, fields, service, offer, goal, options)
        options, why = options + larger, why_not_larger or why
    return options or why


def _is_well_used(option: Option) -> bool:
    return option.capacity >= LEAST_USE * saturated_rate_of(option.scenario)


def _options_among(
    shapes_for: Callable[[Scenario, Goal, int], list[Shape]],
    fields: Record,
    service: Service,
    offer: Offer,
    goal: Goal,
    rivals: Sequence[Option] = (),
) -> tuple[list[Option], str]:
    """Return the options that the `rivals` do not beat outright, and why a shape gave none."""
    candidates, why = [], ""
    for weights in service.cells["weights"] or [None]:
        scenario = service.scenario.replace(**fields, weights=weights)
        if is_pipeline(scenario):
            raise InputError(f"{service.name}: a diffusion pipeline has no queue model; size it with `plan`")
        _check_inputs(service)
        try:
            shapes = shapes_for(scenario, goal, offer.devices_per_host)
        except InputError as refusal:
            why = why or str(refusal)
            continue
        for shape in shapes:
            size = footprint(shape.size, offer.devices_per_host)
            placed = with_replicas(scenario.replace(**layout_fields(shape.layout)), service, offer)
            candidates.append(
                (
                    shape.rates_per_device[0]
                    * shape.size
                    / shape.turns
                    / size
                    * (1 if shape.layout.pp == 1 else WORTH_OF_STAGES),
                    size,
                    shape,
                    placed,
                )
            )
    # Of shapes that cannot keep the limits, one that fits says more than one that does not.
    candidates.sort(key=lambda each: (-each[0], not each[2].prefill_rate, each[1] * (1 if each[0] else -1)))
    # A bound leaves out the queue of prompts, so it favours shapes that read many at once, and slowly.
    candidates.sort(key=lambda each: -each[0] * _use_within_ttft(each[2]))
    options: list[Option] = []
    tried: set[tuple[int, str | None, bool, bool]] = set()
    for bound, size, shape, scenario in candidates:
        is_beaten = any(
            bound <= _worth(each, size, service.cells["peak_rate"]) for each in (*rivals, *options)
        )
        # Bounds flatter attention ranks and stages, so a size that is poorly used gets a try without them.
        kind = size, scenario.weights, shape.layout.attention_dp > 1, shape.layout.pp > 1
        alike = (each for each in options if (each.footprint, each.scenario.weights) == kind[:2])
        is_settled = kind in tried or any(map(_is_well_used, alike))
        if is_beaten or is_settled or len(tried) >= (MOST_SIMULATED if bound else 1):
            continue
        tried.add(kind)
        if not (alone := PlacedScenario.of(scenario)).fits:
            why = f"memory binds: {alone.shortfall}"
        elif (context := alone.deployment.model.max_context) and alone.deployment.max_model_len > context:
            why = f"its requests are past the model's context of {context:,} tokens"
        elif record := highest_load(scenario, goal, TOLERANCE):
            options.append(Option(scenario, size, record))
        else:
            why = why_no_load(scenario, goal)
    return options, why


def capacity_range(option: Option, service: Service) -> tuple[float, float]:
    """What the real replica sustains in 8 cases of 10. The top mirrors the bottom, up to saturation."""
    even, low = (
        (highest_load(option.scenario, Goal(service.limits, confidence=odds), TOLERANCE) or {}).get(
            "request_rate"
        )
        for odds in (None, OUTER_CONFIDENCE)
    )
    result = ServingResult.of(option.scenario)
    most = result.served.load.saturated_rate * math.exp(result.served.ranges["throughput"].above)
    even, low = even or option.capacity, low or option.capacity / 4
    return min(low, option.capacity), max(min(even**2 / low, most), option.capacity)


def _check_inputs(service: Service) -> None:
    """Raises the faults that no device would mend, which the search would take for a lack of fit."""
    scenario = service.scenario
    try:
        load_engine_profile(scenario.engine_profile).engine(
            scenario.engine or "vllm", scenario.engine_version
        )
        for model in filter(None, (scenario.model, scenario.draft_model)):
            load_model(model, scenario.remote_source, scenario.trust_remote_code)
    except InputError as error:
        raise type(error)(f"{service.name}: {error}") from None


def _of_a_host(scenario: Scenario, goal: Goal, devices_per_host: int) -> list[Shape]:
    return shapes_of(scenario, goal._replace(num_devices=devices_per_host))


def _of_several_hosts(scenario: Scenario, goal: Goal, devices_per_host: int) -> list[Shape]:
    return [shape for shape in shapes_of(scenario, goal) if shape.size > devices_per_host]


def _use_within_ttft(shape: Shape) -> float:
    """Return the load at which a rank's prompts, as an M/D/1 queue, take the limit on TTFT in the mean."""
    if not (shape.max_ttft_ms and shape.prefill_rate):
        return 1
    prompt_s = shape.layout.attention_dp / shape.prefill_rate
    wait_s = max(0, shape.max_ttft_ms / 1e3 - prompt_s)
    return 2 * wait_s / (2 * wait_s + prompt_s)


def _worth(option: Option, other_footprint: int, peak_rate: float) -> float:
    """Its rate for a device, beside another replica. A smaller one wastes less on its last copy."""
    waste = option.capacity / (option.capacity + peak_rate / 2) * (other_footprint < option.footprint)
    return option.capacity / option.footprint * (1 - waste)
