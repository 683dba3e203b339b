"""A question to the planner, and the scenarios and the objective that it comes to."""

from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from tensor_cast.errors import UnusedFieldError
from tensor_cast.files.records import Record
from tensor_cast.planner.choices import Prices, listed, on_each_device
from tensor_cast.planner.device_search import Pairing, Variants
from tensor_cast.planner.fewest_devices import FewestDevices
from tensor_cast.planner.fixed_load import FixedLoad
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.most_throughput import MostThroughput
from tensor_cast.planner.objective import Objective
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.planner.tuning import cache_aware_routing
from tensor_cast.spec.command_options import DEFAULT_CONFIDENCE
from tensor_cast.spec.fields import is_zero
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo
from tensor_cast.spec.speculation import Speculation
from tensor_cast.workload.played_trace import Traffic

CHOICES = Scenario.names("is_plan_choice")
TRACE_PERCENTILE = 99


class PlanQuestion(NamedTuple):
    fields: Record
    """The scenario's fields that were given. Those of which `plan` takes several may be lists."""
    limits: Slo
    confidence: float
    prices: Prices
    traffic: Traffic | None
    pairing: Pairing

    def changed(self, changes: Mapping[str, Any]) -> "PlanQuestion":
        """Return the question with the limits in `changes`, and with the fields in it left open."""
        limits = {name: limit for name, limit in changes.items() if name in Slo._fields}
        fields = {name: value for name, value in self.fields.items() if name not in changes}
        return self._replace(fields=fields, limits=self.limits._replace(**limits))

    def posed(self) -> tuple[Variants, Objective]:
        """Return the scenarios to search, and what to search them for."""
        fields, limits, traffic = dict(self.fields), self.limits, self.traffic
        if traffic:
            fields.pop("request_rate", None)  # of sessions, which the traffic now has
            fields = traffic.mean_load(has_clients="concurrency" in fields) | fields
            limits = limits._replace(percentile=limits.percentile or TRACE_PERCENTILE)
        budgets = listed(fields.pop("max_num_batched_tokens", []))
        variants = _variants(fields, self.prices)
        first = variants[0][0]
        first.refuse_long_prompts()
        routing = cache_aware_routing(first, traffic)
        if routing and "routing" not in fields:
            variants = [[each.replace(routing=routing) for each in variant] for variant in variants]
        if len(first.classes) == 1:  # its limits can then prune the search
            limits = limits.tightened_by(first.classes[0].limits)
        has_limits = limits.by_metric or any(each.limits.by_metric for each in first.classes)
        if self.confidence != DEFAULT_CONFIDENCE and not (has_limits or first.request_rate):
            raise UnusedFieldError("confidence", "there is no limit or request rate to hold")
        space = SearchSpace(
            first.num_devices,
            tuple(first.replace(max_num_batched_tokens=each).max_num_batched_tokens or 0 for each in budgets),
            pinned=frozenset(fields),
            shares_prefixes=bool(routing),
        )
        return variants, _objective(first, Goal(limits, self.confidence, traffic), space)


def _objective(scenario: Scenario, goal: Goal, space: SearchSpace) -> Objective:
    """Return the objective of whatever is left open: the number of devices, the load, or neither."""
    has_clients = "concurrency" in space.pinned
    has_demand = scenario.request_rate or (has_clients and (scenario.has_sessions or goal.traffic))
    if has_demand and "num_devices" not in space.pinned:
        return FewestDevices(goal, space._replace(num_devices=None))
    if has_clients or "batch_size" in space.pinned or scenario.load in ("max_throughput", "open_loop"):
        return FixedLoad(goal, space)
    return MostThroughput(goal, space)


def _variants(fields: Record, prices: Prices) -> Variants:
    devices = listed(fields.get("device"))
    variants = []
    for values in product(*(listed(fields.get(name)) or [None] for name in CHOICES)):
        choice = fields | dict(zip(CHOICES, values, strict=True))
        if is_zero(choice["speculative_tokens"]):
            choice |= dict.fromkeys(Speculation.names())
        scenario = Scenario.from_fields(**choice | {"device": None})
        variants.append(on_each_device(scenario, devices, prices))
    return variants
