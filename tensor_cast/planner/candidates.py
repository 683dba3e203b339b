"""Makes deployments of shapes: one pool of replicas, or a prefill pool paired with a decode pool."""

import heapq
import math
from typing import NamedTuple

from tensor_cast.files.records import Record
from tensor_cast.planner.bounds import Curve, DeviceChoice, Shape, layout_fields, serves_as
from tensor_cast.planner.objective import Objective, ShapePair
from tensor_cast.planner.points import Candidate
from tensor_cast.planner.sizing import grid_size
from tensor_cast.serving.steady_state import WAVES
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.draws import MeanRequest

MARGIN = 1.03
"""A bound is raised by this factor, for what its curves leave out."""
MOST_PAIRS = 128


class _Reach(NamedTuple):
    rate: float
    """The most requests that a deployment could finish a second."""
    clients: float
    """The clients that it takes to reach that rate."""


def single_pools(hardware: DeviceChoice, objective: Objective) -> list[Candidate]:
    """Return a deployment of one pool for each shape, the most promising first."""
    scenario, candidates = hardware.scenario, []
    for shape in hardware.shapes:
        needed = objective.needed_rate(scenario, shape, shape.both)
        replicas = objective.replicas(scenario, shape.size, shape.both.rate(), needed)
        rate, clients = _reach(scenario, objective, shape, replicas, shape.both, replicas)
        placed = scenario.replace(**layout_fields(shape.layout, replicas))
        placed = objective.starting_point(placed, clients, shape.mixed_tokens * clients / replicas)
        placed = placed.replace(**shape.needed_settings)
        bound = _bound(placed, objective, rate, needed) if shape.is_within_limits else 0
        candidates.append(Candidate(placed, bound, headroom=rate / placed.num_devices))
    if not scenario.has_sessions:
        return sorted(candidates, key=lambda each: (each.bound, each.headroom), reverse=True)
    # The bounds of sessions take every turn to find its context in the cache, which needs room.
    with_shapes = sorted(
        zip(candidates, hardware.shapes, strict=True),
        key=lambda pair: -pair[0].bound * pair[1].cache_tokens / pair[1].size,
    )
    return [candidate for candidate, _ in with_shapes]


def disaggregated_pools(prefill: DeviceChoice, decode: DeviceChoice, objective: Objective) -> list[Candidate]:
    """Return a deployment for each pair of a prefill shape and a decode shape, the most promising first."""
    scenario, candidates = decode.scenario, []
    own_hardware: Record = {}
    if prefill.scenario.device != scenario.device:
        own_hardware = {
            "prefill_device": prefill.scenario.device,
            "prefill_price_per_hour": prefill.scenario.price_per_hour,
        }
    for pair in _best_pairs(prefill, decode, objective):
        fields = layout_fields(pair.prefill.layout, pair.prefill_replicas, "prefill_")
        fields |= layout_fields(pair.decode.layout, pair.decode_replicas, "decode_")
        fields["num_devices"] = fields["prefill_devices"] + fields["decode_devices"]
        rate, clients = _reach_of_pair(scenario, objective, pair)
        placed = scenario.replace(**fields, **own_hardware)
        placed = objective.starting_point(placed, clients, pair.prefill.prefill_tokens)
        placed = placed.replace(**{**pair.prefill.needed_settings, **pair.decode.needed_settings})
        needed = objective.needed_rate(scenario, pair.decode, pair.decode.decode)
        candidates.append(Candidate(placed, _bound(placed, objective, rate, needed), headroom=rate))
    return candidates


def _best_pairs(prefill: DeviceChoice, decode: DeviceChoice, objective: Objective) -> list[ShapePair]:
    """Return each pair of layouts with the replicas that do most for their cost, the best first."""
    scenario, grid = decode.scenario, min(grid_size(prefill.scenario), grid_size(decode.scenario))
    prefill_price, decode_price = (each.scenario.price_per_hour or 1 for each in (prefill, decode))
    prefills = [s for s in prefill.shapes if s.can_prefill and serves_as(s, "prefill", prefill.scenario)]
    decodes = [s for s in decode.shapes if s.can_decode and serves_as(s, "decode", scenario)]
    found: dict[object, tuple[tuple[float, ...], ShapePair]] = {}
    for pair in objective.pairs(prefill._replace(shapes=prefills), decode._replace(shapes=decodes)):
        prefill_devices = pair.prefill_replicas * pair.prefill.size
        decode_devices = pair.decode_replicas * pair.decode.size
        used = prefill_devices + decode_devices
        if used > grid:
            continue
        cost_of_used = prefill_devices * prefill_price + decode_devices * decode_price
        hourly_cost = cost_of_used * (objective.space.num_devices or used) / used
        rate = _reach_of_pair(scenario, objective, pair).rate
        useful_rate = min(rate, objective.needed_rate(scenario, pair.decode, pair.decode.decode) or math.inf)
        prefill_rate = pair.prefill_replicas * pair.prefill.prefill_rate * 0.98**pair.prefill.layout.pp
        sort_key = useful_rate / hourly_cost, rate, prefill_rate
        layouts = pair.prefill.layout, pair.decode.layout
        if layouts not in found or sort_key > found[layouts][0]:
            found[layouts] = sort_key, pair
    return [pair for _, pair in heapq.nlargest(MOST_PAIRS, found.values(), key=lambda keyed: keyed[0])]


def _reach_of_pair(scenario: Scenario, objective: Objective, pair: ShapePair) -> _Reach:
    return _reach(
        scenario, objective, pair.prefill, pair.prefill_replicas, pair.decode.decode, pair.decode_replicas
    )


def _reach(
    scenario: Scenario,
    objective: Objective,
    prefill: Shape,
    prefill_replicas: int,
    curve: Curve,
    replicas: int,
) -> _Reach:
    clients, prefill_rate = math.inf, prefill_replicas * prefill.prefill_rate
    comes_in_waves = scenario.load == "closed_loop" and not (scenario.num_requests or scenario.has_sessions)
    if given := objective.given_clients(scenario):
        clients = given
    elif comes_in_waves and prefill.max_ttft_ms:
        # The first wave comes at once. Its wait counts in the mean, and sets the highest percentiles.
        percent = objective.goal.limits.percentile
        waited_share = 1 / (2 * WAVES) if percent is None else 1 - WAVES * (1 - percent / 100)
        if waited_share > 0:
            clients = max(replicas, prefill_rate * prefill.max_ttft_ms / 1e3 / waited_share)
    rate = min(prefill_rate, replicas * curve.rate(clients / replicas))
    return _Reach(rate, replicas * curve.batch(rate / replicas) + rate * prefill.think_s)


def _bound(scenario: Scenario, objective: Objective, rate: float, needed_rate: float) -> float:
    """Return the highest score of a deployment that finishes at most `rate` requests a second."""
    if rate <= 0 or rate * MARGIN < needed_rate:
        return 0
    return objective.score(scenario, rate * MARGIN * MeanRequest.of(scenario).output_len)
