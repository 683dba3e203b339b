"""Counts hosts and money for a chosen mix, as formulas. Every figure of a plan is one of their values."""

from collections.abc import Callable

from tensor_cast.files.formulas import MAX, SUM, Term, across, term
from tensor_cast.fleets.books import Books
from tensor_cast.fleets.fleet_rows import Way
from tensor_cast.fleets.host_rows import HostRows
from tensor_cast.fleets.inputs import Forecast
from tensor_cast.fleets.placements import Mix
from tensor_cast.fleets.workings import ByQuarter, ratio, total


class Ledger:
    """Making one adds its rows to the workings, where their labels say what each attribute is.

    `forecast` is that of the books, or differs from it in its scale or in how devices are rented. With
    `only`, all hosts are had in that way. A `committed` ledger's purchases and reservations stand here too.
    """

    def __init__(
        self,
        books: Books,
        title: str,
        forecast: Forecast,
        mix: Mix,
        only: Way | None = None,
        committed: "Ledger | None" = None,
    ) -> None:
        self.books, self.forecast, self.mix = books, forecast, mix
        self.quarters = books.workings.quarters
        books.workings.begin(title)
        self.traffic = {each.name: books.traffic(each.name, forecast.scale) for each in forecast.services}
        hosted = {each.service.name for each in mix}
        self.on_api = [rows for name, rows in self.traffic.items() if name not in hosted]
        self.demands = [books.replicas(each, forecast.scale) for each in mix]
        self.hosts: dict[str, HostRows] = {}
        for offer in forecast.offers:
            if own := [each for each in self.demands if each.placement.offer.device == offer.device]:
                kept = committed.hosts[offer.device].kept if committed else None
                self.hosts[offer.device] = HostRows(books, offer, own, only, kept)
        books.workings.heading("All together")
        self._add_payments()
        self._add_totals()

    def of_all_hosts(self, figure: Callable[[HostRows, int], Term]) -> ByQuarter:
        """Return the sum over the devices of a figure of their hosts, by quarter."""
        return [total(figure(hosts, q) for hosts in self.hosts.values()) for q in self.quarters]

    @property
    def keeps_hosts(self) -> bool:
        """Whether any host is owned or reserved."""
        return any(cell.value for hosts in self.hosts.values() for cell in hosts.kept.hosts)

    def _row(self, label: str, figures: ByQuarter) -> ByQuarter:
        return self.books.workings.row(label, "whole", figures.__getitem__)

    def _add_payments(self) -> None:
        summed = self.of_all_hosts
        self.staff = self.books.policy_costs.staff if self.hosts else term(0)
        self.api_fees = [total(each.api_cost[q] for each in self.on_api) for q in self.quarters]
        payments = {
            "Rent": summed(lambda hosts, q: hosts.cost_of("rent", q)),
            "Reservations": summed(lambda hosts, q: hosts.cost_of("reserve", q)),
            "Upkeep and electricity": summed(lambda hosts, q: hosts.kept.owned[q] * hosts.costs.running),
            "Space and network": summed(lambda hosts, q: hosts.kept.owned[q] * hosts.costs.housing),
            "Staff": [self.staff for _ in self.quarters],
            "API fees": self.api_fees,
        }
        self.operating_costs = {label: self._row(label, figures) for label, figures in payments.items()}
        parts = list(self.operating_costs.values())
        self.opex = self._row("Operating cost", [total(each[q] for each in parts) for q in self.quarters])
        self.capex = self._row(
            "Capital expenditure", summed(lambda hosts, q: hosts.purchases[q] * hosts.costs.price)
        )
        self.cash = self._row("Cash", [self.capex[q] + self.opex[q] for q in self.quarters])
        self.depreciation = self._row(
            "Depreciation", summed(lambda hosts, q: hosts.kept.owned[q] * hosts.costs.depreciation)
        )
        self.cost = self._row("Cost", [self.depreciation[q] + self.opex[q] for q in self.quarters])

    def _add_totals(self) -> None:
        cell, shared, all_hosts = self.books.workings.cell, self.books.policy_costs, self.hosts.values()
        self.residual_value = cell(
            "Residual value", "whole", total(each.residual_value for each in all_hosts)
        )
        self.commitment = total(each.commitment for each in all_hosts)
        npv = shared.present_value(self.cash) - self.residual_value * shared.last_discount
        self.npv = cell("Net present value", "whole", npv)
        self.beyond_stock = MAX(*self.of_all_hosts(lambda hosts, q: hosts.beyond_stock[q]))
        self.tokens = self._row(
            "Tokens in and out (millions)",
            [total(each.tokens[q] for each in self.traffic.values()) for q in self.quarters],
        )
        self.busy_devices = self._row(
            "Devices that the mean demand fills",
            [total(each.busy_devices[q] for each in self.demands) for q in self.quarters],
        )
        self.paid_devices = self._row(
            "Devices that are paid for, in the mean",
            self.of_all_hosts(lambda hosts, q: hosts.all_in_mean[q] * hosts.host.size),
        )
        self.utilisation = ratio(SUM(across(self.busy_devices)), SUM(across(self.paid_devices)))

    def charges(self) -> list[ByQuarter]:
        """Add the cost of each of the demands, by the devices that it holds, with its part of the staff."""
        self.books.workings.heading("Cost of each service, by the devices that it holds")
        of_hosts = self._row("All hosts", self.of_all_hosts(lambda hosts, q: hosts.cost[q]))
        rates: dict[str, ByQuarter] = {}
        for device, hosts in self.hosts.items():
            costs = [hosts.cost[q] * (1 + ratio(self.staff, of_hosts[q])) for q in self.quarters]
            held = [total(each.held_devices[q] for each in hosts.demands) for q in self.quarters]
            rates[device] = self._row(f"One {device} that is held", list(map(ratio, costs, held)))
        return [
            self._row(
                each.name,
                [each.held_devices[q] * rates[each.placement.offer.device][q] for q in self.quarters],
            )
            for each in self.demands
        ]
