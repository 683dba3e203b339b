"""The formulas that count the hosts of one device, and what is paid for them."""

from tensor_cast.files.formulas import AVERAGE, IF, MAX, MIN, Term, ceiling, mean_excess
from tensor_cast.fleets.books import Books
from tensor_cast.fleets.demand_rows import ReplicaRows
from tensor_cast.fleets.fleet_rows import WAYS, Way
from tensor_cast.fleets.inputs import Offer
from tensor_cast.fleets.keeping import KeptRows, Needs
from tensor_cast.fleets.workings import ByQuarter, hours_of, total


class HostRows:
    """Making one adds its rows to the workings, where their labels say what each attribute is.

    Devices that are rented singly count as fractions of a host. `only` and `committed` are as for `KeptRows`.
    """

    def __init__(
        self,
        books: Books,
        offer: Offer,
        demands: list[ReplicaRows],
        only: Way | None,
        committed: KeptRows | None,
    ) -> None:
        self.offer, self.demands = offer, demands
        self.host, self.costs = books.capacities.hosts[offer.device], books.host_costs[offer.device]
        self._workings, self._policy = books.workings, books.inputs.policy
        self._workings.heading(f"Hosts of {offer.device}")
        self._needs = needs = self._count_needed()
        self.kept = KeptRows(books.workings, self.costs, needs, only, committed)
        self._count_rented(needs)
        self._add_payments(books.inputs.offers[offer.device]["reserve_term_months"])

    def hosts_for(self, devices: Term) -> Term:
        """Return the hosts that have to be paid for to have these devices."""
        if self.offer.is_rented_by_device:
            return ceiling(devices) / self.host.size
        return ceiling(devices / self.host.size)

    def spares_for(self, hosts: Term, quarter: int) -> Term:
        """Return the spares that so many working hosts would need in a quarter of this plan."""
        if not self.offer.is_rented_by_device:
            return self._spare_hosts(hosts)
        return IF(self.kept.hosts[quarter] > 0, self._spare_hosts(hosts), self._spare_devices(hosts))

    def _spare_hosts(self, hosts: Term) -> Term:
        spares = MAX(self._policy["spare_hosts"], ceiling(hosts * self._policy["spare_share"]))
        return IF(hosts > 0, spares, 0)

    def _spare_devices(self, hosts: Term) -> Term:
        """Where all devices are rented singly, what fails is one replica's, so a spare is of that size."""
        size = self.host.size
        largest = MIN(size, MAX(*(each.replica.footprint for each in self.demands)))
        spares = MAX(
            self._policy["spare_hosts"] * largest, ceiling(hosts * size * self._policy["spare_share"])
        )
        return IF(hosts > 0, spares / size, 0)

    def _count_needed(self) -> Needs:
        def working_hosts(hour: int, q: int) -> Term:
            return self.hosts_for(
                total(each.hourly[hour][q] * each.replica.footprint for each in self.demands)
            )

        row = self._workings.row
        working = self._workings.hour_block(f"{self.offer.device}: working hosts", working_hosts, "price")
        peak = row("Working at the peak", "price", lambda q: MAX(hours_of(working, q)))
        spare_hosts = row("Spare hosts", "whole", lambda q: self._spare_hosts(peak[q]))
        spare_devices = None
        if self.offer.is_rented_by_device:
            spare_devices = row(
                "Spares if all devices are rented", "price", lambda q: self._spare_devices(peak[q])
            )
        return Needs(working, peak, spare_hosts, spare_devices)

    def _count_rented(self, needs: Needs) -> None:
        row, kept = self._workings.row, self.kept.hosts
        self.spares = row("Spares", "price", lambda q: self.spares_for(needs.peak[q], q))
        self.needed = row(
            "Needed at the peak, with spares", "price", lambda q: needs.peak[q] + self.spares[q]
        )
        hourly = self._workings.hour_block(
            f"{self.offer.device}: rented hosts",
            lambda hour, q: MAX(0, needs.working[hour][q] + self.spares[q] - kept[q]),
            "price",
        )
        rented = row("Rented at the peak", "price", lambda q: MAX(hours_of(hourly, q)))
        mean_rented = row("Rented, in the mean", "price", lambda q: AVERAGE(hours_of(hourly, q)))
        self.at_peak: dict[Way, ByQuarter] = {
            "buy": self.kept.owned,
            "reserve": self.kept.reserved,
            "rent": rented,
        }
        self._paid_for = self.at_peak | {"rent": mean_rented}
        self.all_at_peak = row("In all at the peak", "price", lambda q: kept[q] + rented[q])
        self.all_in_mean = row("In all, in the mean", "price", lambda q: kept[q] + mean_rented[q])
        self.beyond_stock = row(
            "Beyond the stock",
            "price",
            lambda q: total(MAX(0, self.at_peak[way][q] - self.costs.stock[way]) for way in WAYS),
        )
        self.peak_devices = row(
            "Devices at the services' own peaks",
            "whole",
            lambda q: total(each.at_peak[q] * each.replica.footprint for each in self.demands),
        )

    def _add_payments(self, term_months: Term) -> None:
        workings, costs, kept = self._workings, self.costs, self.kept
        self.purchases = workings.row(
            "Bought, with replacements",
            "whole",
            lambda q: total(kept.bought[start] * costs.purchases_by_age[q - start] for start in range(q + 1)),
        )
        residual = total(
            hosts * value for hosts, value in zip(kept.bought, costs.value_by_age[::-1], strict=True)
        )
        self.residual_value = workings.cell("Residual value", "whole", residual)
        quarters_beyond = total(
            hosts * MAX(0, term_months / 3 - (len(kept.signed) - start))
            for start, hosts in enumerate(kept.signed)
        )
        self.commitment = workings.cell(
            "Reservations that run past the plan's end", "whole", quarters_beyond * costs.cost["reserve"]
        )
        self.cost = workings.row("Cost", "whole", lambda q: total(self.cost_of(way, q) for way in WAYS))

    def saved_by_owning(self, quarter: int) -> Term:
        """Return the operating cost saved over renting the owned hosts, with the same reservations."""
        needs, costs, reserved = self._needs, self.costs, self.kept.reserved[quarter]
        spares = needs.spare_hosts[quarter]
        if needs.spare_devices is not None:
            spares = IF(reserved > 0, spares, needs.spare_devices[quarter])
        rent = mean_excess(hours_of(needs.working, quarter), reserved - spares) * costs.cost["rent"]
        return (
            rent - self.cost_of("rent", quarter) - self.kept.owned[quarter] * (costs.running + costs.housing)
        )

    def cost_of(self, way: Way, quarter: int) -> Term:
        return self._paid_for[way][quarter] * self.costs.cost[way]
