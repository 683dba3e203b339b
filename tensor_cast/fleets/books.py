"""The sheets and the formulas that all the plans for one forecast share."""

from collections.abc import Sequence

from tensor_cast.fleets.capacities_sheet import CapacitiesSheet
from tensor_cast.fleets.costs import HostCosts, PolicyCosts
from tensor_cast.fleets.demand_rows import ReplicaRows, TrafficRows, hourly_shares
from tensor_cast.fleets.input_sheets import InputSheets
from tensor_cast.fleets.inputs import Forecast
from tensor_cast.fleets.placements import WHOLE, FleetPlacement
from tensor_cast.fleets.workings import Workings


class Books:
    """`placements` are all that were simulated. The rows of a demand are added on their first use."""

    def __init__(self, forecast: Forecast, placements: Sequence[FleetPlacement]) -> None:
        self.forecast, self.placements = forecast, placements
        self.inputs, self.capacities = InputSheets(forecast), CapacitiesSheet(forecast, placements)
        self.workings = workings = Workings(forecast)
        workings.begin("Prices and curves")
        policy = self.inputs.policy
        self.policy_costs = PolicyCosts(workings, policy)
        self.host_costs = {
            device: HostCosts(workings, offer, self.capacities.hosts[device], policy, self.policy_costs)
            for device, offer in self.inputs.offers.items()
        }
        self.shares = {
            name: hourly_shares(workings, name, self.inputs.curves.get(name), policy["startup_minutes"])
            for name in dict.fromkeys(service.row.curve or "" for service in forecast.services)
        }
        """Each hour's share of the peak that capacity has to cover, by curve. No curve has the empty name."""
        self._traffic: dict[tuple[str, float], TrafficRows] = {}
        self._replicas: dict[tuple[object, float], ReplicaRows] = {}

    def traffic(self, service: str, scale: float) -> TrafficRows:
        """Return the rows of all of a service's demand."""
        if (service, scale) not in self._traffic:
            self._traffic[service, scale] = self._new_traffic(service, scale, None)
        return self._traffic[service, scale]

    def replicas(self, placement: FleetPlacement, scale: float) -> ReplicaRows:
        if (placement.key, scale) not in self._replicas:
            service, cells = placement.service, self.capacities.replica(placement)
            if placement.band == WHOLE:
                traffic = self.traffic(service.name, scale)
            else:
                traffic = self._new_traffic(service.name, scale, placement)
            shares, headroom = self.shares[service.row.curve or ""], self.inputs.policy["headroom"]
            rows = ReplicaRows(self.workings, placement, cells, traffic, shares, headroom)
            self._replicas[placement.key, scale] = rows
        return self._replicas[placement.key, scale]

    def _new_traffic(self, service: str, scale: float, layer: FleetPlacement | None) -> TrafficRows:
        cells, tokens = self.inputs.services[service], self.capacities.tokens[service]
        curve = self.inputs.curves.get(cells["curve"].value)
        return TrafficRows(
            self.workings, cells, tokens, curve, scale, layer and self.capacities.replica(layer)
        )
