"""Counts hosts and money for a chosen mix, as formulas. Every figure of a plan is one of their values."""

from collections.abc import Mapping

from tensor_cast.fleets.capacities_sheet import CapacitiesSheet, Chosen
from tensor_cast.fleets.demand_rows import DemandRows
from tensor_cast.fleets.host_rows import HostRows
from tensor_cast.fleets.input_sheets import InputSheets
from tensor_cast.fleets.inputs import Forecast
from tensor_cast.fleets.workings import ByQuarter, Workings, ratio


class Ledger:
    def __init__(self, forecast: Forecast, chosen: list[Chosen], drawn_kw: Mapping[str, float]) -> None:
        self.forecast, self.inputs, self.workings = forecast, InputSheets(forecast), Workings(forecast)
        self.quarters = self.workings.quarters
        offers = [offer for offer in forecast.offers if any(each.placement.offer is offer for each in chosen)]
        self.capacities = CapacitiesSheet(forecast, chosen, offers, drawn_kw)
        self.demands = [
            DemandRows(self.workings, self.inputs, each.placement, replica)
            for each, replica in zip(chosen, self.capacities.replicas, strict=True)
        ]
        self.hosts: dict[str, HostRows] = {}
        for offer in offers:
            own = [each for each in self.demands if each.placement.offer is offer]
            host = self.capacities.hosts[offer.device]
            self.hosts[offer.device] = HostRows(self.workings, self.inputs, offer, host, own)
        self.workings.heading("Cost of each service, by the devices that it holds")
        self.cost_of = {demand: self._charge(demand) for demand in self.demands}

    @property
    def total_cost(self) -> float:
        return float(sum(cell.value for hosts in self.hosts.values() for cell in hosts.cost))

    def _charge(self, demand: DemandRows) -> ByQuarter:
        hosts = self.hosts[demand.placement.offer.device]
        return self.workings.row(
            demand.name,
            "whole",
            lambda q: hosts.cost[q] * ratio(demand.held_devices[q], hosts.held_devices[q]),
        )
