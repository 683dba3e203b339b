"""The formulas that count and cost a plan's hosts again with each capacity at an end of its range."""

from collections.abc import Sequence

from tensor_cast.files.formulas import IF, MAX, MIN, Term
from tensor_cast.fleets.demand_rows import ReplicaRows
from tensor_cast.fleets.host_rows import HostRows
from tensor_cast.fleets.ledger import Ledger
from tensor_cast.fleets.placements import replicas_for
from tensor_cast.fleets.workings import ByQuarter, ratio, total


class RangeEnd:
    """One end of the range, at which the ledger's demands have these capacities."""

    def __init__(self, ledger: Ledger, name: str, capacities: Sequence[Term]) -> None:
        self._workings, self._headroom = ledger.books.workings, ledger.books.inputs.policy["headroom"]
        self._capacity_of = dict(zip(ledger.demands, capacities, strict=True))
        self.scale: dict[HostRows, ByQuarter] = {}
        """The hosts at this end over those that are planned."""
        costs: dict[HostRows, ByQuarter] = {}
        for hosts in ledger.hosts.values():
            self._workings.heading(f"Hosts of {hosts.offer.device} at the {name} end of the cost's range")
            self.scale[hosts] = self._scale(hosts)
            costs[hosts] = self._cost(hosts, self.scale[hosts])
        of_hosts = ledger.of_all_hosts(lambda hosts, q: costs[hosts][q])
        self.cost = [of_hosts[q] + ledger.staff + ledger.api_fees[q] for q in ledger.quarters]

    def _devices(self, demand: ReplicaRows, q: int) -> Term:
        replicas = replicas_for(demand.traffic.peak[q], self._headroom, self._capacity_of[demand])
        return replicas * demand.replica.footprint

    def _scale(self, hosts: HostRows) -> ByQuarter:
        row = self._workings.row
        planned = row(
            "Working at the services' own peaks", "price", lambda q: hosts.hosts_for(hosts.peak_devices[q])
        )
        working = row(
            "Working at this end",
            "price",
            lambda q: hosts.hosts_for(total(self._devices(each, q) for each in hosts.demands)),
        )
        return row(
            "With spares, over the plan",
            "share",
            lambda q: ratio(
                working[q] + hosts.spares_for(working[q], q), planned[q] + hosts.spares_for(planned[q], q)
            ),
        )

    def _cost(self, hosts: HostRows, scale: ByQuarter) -> ByQuarter:
        """Kept hosts are scaled as far as their stock allows, and the others are rented."""
        row, planned, stock, price = self._workings.row, hosts.kept, hosts.costs.stock, hosts.costs.cost
        most = stock["buy"] + stock["reserve"]

        def scaled_kept(q: int) -> Term:
            wanted = IF(planned.hosts[q] < most, planned.hosts[q], hosts.all_in_mean[q])
            return MIN(most, wanted * scale[q], MAX(1, scale[q]) * planned.hosts[q])

        def scaled_owned(q: int) -> Term:
            wanted = IF(planned.owned[q] < stock["buy"], planned.owned[q] * scale[q], kept[q])
            return MIN(stock["buy"], kept[q], MAX(wanted, kept[q] - stock["reserve"]))

        def cost(q: int) -> Term:
            rented = hosts.all_in_mean[q] * scale[q] - kept[q]
            return owned[q] * price["buy"] + (kept[q] - owned[q]) * price["reserve"] + rented * price["rent"]

        kept = row("Owned or reserved", "tenths", scaled_kept)
        owned = row("Owned", "tenths", scaled_owned)
        return row("Cost", "whole", cost)
