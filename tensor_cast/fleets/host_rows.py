"""The formulas that count the hosts of one device, decide how each is paid for, and cost them."""

from tensor_cast.files.formulas import AVERAGE, COUNT, IF, LARGE, MAX, MIN, Term, across, ceiling, term
from tensor_cast.fleets.capacities_sheet import HostCells
from tensor_cast.fleets.demand_rows import DemandRows
from tensor_cast.fleets.fleet_rows import KEPT_WAYS, PRICE_OF, WAYS, Way
from tensor_cast.fleets.input_sheets import InputSheets
from tensor_cast.fleets.inputs import HOURS_PER_QUARTER, HOURS_PER_YEAR, Offer
from tensor_cast.fleets.workings import ENDS, ByHour, ByQuarter, Workings, hours_of, total

NO_LIMIT, NO_PRICE = 10**6, 10**15
PARTICIPLES: dict[Way, str] = {"buy": "owned", "reserve": "reserved", "rent": "rented"}


class HostRows:
    """Making one adds its rows to the workings, where their labels say what each attribute is."""

    def __init__(
        self,
        workings: Workings,
        inputs: InputSheets,
        offer: Offer,
        host: HostCells,
        demands: list[DemandRows],
    ) -> None:
        self.device, self.host, self.demands = offer.device, host, demands
        self._workings, self._policy, self._offer = workings, inputs.policy, inputs.offers[offer.device]
        workings.heading(f"Hosts of {self.device}")
        self._count_needed()
        self._add_terms()
        self._count_kept()
        self._count_rented()
        self._add_purchases()
        self._add_costs()
        self._add_range()

    def _count_needed(self) -> None:
        def working(hour: int, q: int) -> Term:
            devices = total(each.hourly_replicas[hour][q] * each.replica.footprint for each in self.demands)
            return ceiling(devices / self.host.size)

        row = self._workings.row
        self._working = self._workings.hour_block(f"{self.device}: working hosts", working)
        at_peak = row("Working at the peak", "whole", lambda q: MAX(hours_of(self._working, q)))
        self.needed = row("Needed at the peak, with spares", "whole", lambda q: self._with_spares(at_peak[q]))
        self.spares = row("Spares", "whole", lambda q: self.needed[q] - at_peak[q])

    def _with_spares(self, hosts: Term) -> Term:
        spares = MAX(self._policy["spare_hosts"], ceiling(hosts * self._policy["spare_share"]))
        return hosts + IF(hosts > 0, spares, 0)

    def _add_terms(self) -> None:
        """Add what a host costs for an hour in each way, and how many can be had."""
        offer, policy = self._offer, self._policy
        yearly = offer["buy_price"] / MAX(offer["life_years"], 0.25) + offer["upkeep_per_year"]
        electricity = self.host.drawn_kw * MAX(1, policy["pue"]) * policy["electricity_price"]
        prices = {way: offer[PRICE_OF[way]] * self.host.size for way in WAYS}
        prices["buy"] = yearly / HOURS_PER_YEAR + electricity
        self.hourly_cost: dict[Way, Term] = {}
        self._stock: dict[Way, Term] = {}
        for way in WAYS:
            is_offered, limit = COUNT(offer[PRICE_OF[way]]), offer[f"{way}_stock"]
            self.hourly_cost[way] = self._workings.cell(
                f"An hour of a host, to {way}", "price", IF(is_offered, prices[way], "no price")
            )
            self._stock[way] = self._workings.cell(
                f"Most hosts to {way}", "whole", IF(is_offered, IF(COUNT(limit), limit, NO_LIMIT), 0)
            )

    def _count_kept(self) -> None:
        workings, stock = self._workings, self._stock
        needed = workings.hour_block("With spares", lambda hour, q: self._working[hour][q] + self.spares[q])
        price = {way: IF(COUNT(cost), cost, NO_PRICE) for way, cost in self.hourly_cost.items()}
        worth = {way: self._worth_keeping(way, needed, price) for way in KEPT_WAYS}
        self._buys_first = workings.cell(
            "Buying is cheaper than reserving (1 if so)", "whole", IF(price["buy"] < price["reserve"], 1, 0)
        )

        def kept(q: int) -> Term:
            buy, reserve = (MAX(across(worth[way][: q + 1])) for way in KEPT_WAYS)
            cheaper = IF(self._buys_first, MIN(stock["buy"], buy), MIN(stock["reserve"], reserve))
            dearer = IF(self._buys_first, reserve, buy)
            unrentable = self._most_needed(q) - stock["rent"]
            return MIN(stock["buy"] + stock["reserve"], MAX(cheaper, dearer, unrentable))

        self._kept = workings.row("Owned or reserved", "whole", kept)
        owned = workings.row("Owned", "whole", lambda q: self._owned(self._kept[q]))
        reserved = workings.row("Reserved", "whole", lambda q: self._kept[q] - owned[q])
        self.at_peak: dict[Way, ByQuarter] = {"buy": owned, "reserve": reserved}

    def _worth_keeping(self, way: Way, needed: ByHour, price: dict[Way, Term]) -> ByQuarter:
        """A host is worth keeping if it is needed for more of the hours than its price is of the rent.

        It is kept to the end of the plan, so that has to hold from this quarter to each later one.
        """
        share = self._workings.cell(
            f"Share of the hours from which to {way} beats renting",
            "share",
            MIN(1, price[way] / MAX(price["rent"], 1e-9)),
        )

        def between(first: int, last: int) -> Term:
            cells = [hour[q] for hour in needed for q in range(first, last + 1)]
            return LARGE(across(cells), MAX(1, ceiling(share * len(cells))))

        def worth(q: int) -> Term:
            return IF(share < 1, MIN(*(between(q, last) for last in self._workings.quarters[q:])), 0)

        return self._workings.row(f"Worth it to {way}, from here on", "whole", worth)

    def _most_needed(self, quarter: int) -> Term:
        """Return the most hosts that any quarter up to this one needs."""
        return MAX(across(self.needed[: quarter + 1]))

    def _owned(self, kept: Term) -> Term:
        return IF(self._buys_first, MIN(self._stock["buy"], kept), MAX(0, kept - self._stock["reserve"]))

    def _count_rented(self) -> None:
        row, kept = self._workings.row, self._kept
        hourly = self._workings.hour_block(
            f"{self.device}: rented hosts",
            lambda hour, q: MAX(0, self._working[hour][q] + self.spares[q] - kept[q]),
        )
        rented = self.at_peak["rent"] = row("Rented at the peak", "whole", lambda q: MAX(hours_of(hourly, q)))
        self._mean_rented = row("Rented, in the mean", "price", lambda q: AVERAGE(hours_of(hourly, q)))
        self.all_at_peak = row("In all at the peak", "whole", lambda q: kept[q] + rented[q])
        self.all_in_mean = row("In all, in the mean", "price", lambda q: kept[q] + self._mean_rented[q])
        self.beyond_stock = row(
            "Beyond the stock", "whole", lambda q: MAX(0, rented[q] - self._stock["rent"])
        )

    def _add_purchases(self) -> None:
        def share_left(q: int) -> Term:
            years = term(len(self._workings.quarters) - q) / 4
            return MAX(0, 1 - years / MAX(self._offer["life_years"], 0.25))

        row, owned = self._workings.row, self.at_peak["buy"]
        self.bought = row("Bought in this quarter", "whole", lambda q: owned[q] - (owned[q - 1] if q else 0))
        self.cash = row("Paid for those", "whole", lambda q: self.bought[q] * self._offer["buy_price"])
        self.value_left = row(
            "Their value at the plan's end", "whole", lambda q: self.cash[q] * share_left(q)
        )

    def _add_costs(self) -> None:
        self.cost_of: dict[Way, ByQuarter] = {}
        self.cost_if_all: dict[Way, ByQuarter] = {}
        for way in WAYS:
            self._add_cost_of(way)
        row = self._workings.row
        self.cost = row("Cost", "whole", lambda q: total(self.cost_of[way][q] for way in WAYS))
        self.held_devices = row(
            "Devices that services hold, in the mean",
            "tenths",
            lambda q: total(each.held_devices[q] for each in self.demands),
        )
        self.peak_devices = row(
            "Devices at the services' own peaks",
            "whole",
            lambda q: total(each.replicas[q] * each.replica.footprint for each in self.demands),
        )

    def _add_cost_of(self, way: Way) -> None:
        def if_all(q: int) -> Term:
            return (
                AVERAGE(hours_of(self._working, q)) + self.spares[q]
                if way == "rent"
                else self._most_needed(q)
            )

        row, hosts = self._workings.row, self._mean_rented if way == "rent" else self.at_peak[way]
        price = IF(COUNT(self._offer[PRICE_OF[way]]), self.hourly_cost[way], 0) * HOURS_PER_QUARTER
        self.cost_of[way] = row(f"Cost of those {PARTICIPLES[way]}", "whole", lambda q: hosts[q] * price)
        self.cost_if_all[way] = row(
            f"Cost if all were {PARTICIPLES[way]}", "whole", lambda q: if_all(q) * price
        )

    def _add_range(self) -> None:
        self.scale_at: dict[str, ByQuarter] = {}
        self.cost_at: dict[str, ByQuarter] = {}
        for end in ENDS:
            self.scale_at[end] = self._scale_at(end)
            self.cost_at[end] = self._scaled_cost(self.scale_at[end])

    def _scale_at(self, end: str) -> ByQuarter:
        """Return the hosts at one end of the range over those that are planned."""
        working = self._workings.row(
            f"Working hosts for those, at the {end} end",
            "whole",
            lambda q: ceiling(total(each.devices_at[end][q] for each in self.demands) / self.host.size),
        )

        def scale(q: int) -> Term:
            planned = self._with_spares(ceiling(self.peak_devices[q] / self.host.size))
            return self._with_spares(working[q]) / MAX(1, planned)

        return self._workings.row(f"The {end} end over the plan", "share", scale)

    def _scaled_cost(self, scale: ByQuarter) -> ByQuarter:
        """Hosts beyond a stock are rented, or else cost what the dearest kind does."""
        most, hourly = self._stock["buy"] + self._stock["reserve"], self.hourly_cost

        def scaled_kept(q: int) -> Term:
            wanted = IF(self._kept[q] < most, self._kept[q], self.all_in_mean[q])
            return MIN(most, wanted * scale[q], MAX(1, scale[q]) * self._kept[q])

        kept = self._workings.row("  owned or reserved then", "tenths", scaled_kept)
        owned = self._workings.row("  owned then", "tenths", lambda q: self._owned(kept[q]))
        prices = {way: IF(COUNT(hourly[way]), hourly[way], MAX(*hourly.values())) for way in WAYS}

        def cost(q: int) -> Term:
            hosts = owned[q], kept[q] - owned[q], self.all_in_mean[q] * scale[q] - kept[q]
            return (
                total(count * prices[way] for way, count in zip(WAYS, hosts, strict=True)) * HOURS_PER_QUARTER
            )

        return self._workings.row("  cost then", "whole", cost)
