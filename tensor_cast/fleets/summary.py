"""The first sheet of a plan, for a reader who knows no GPUs. The plan's report is made of its tables."""

import math
from collections.abc import Callable, Iterable
from typing import TypeAlias

from tensor_cast.files.formulas import (
    CONCATENATE,
    COUNT,
    EXACT,
    IF,
    MAX,
    SUM,
    Chart,
    FormulaSheet,
    Series,
    Term,
    across,
    ceiling,
)
from tensor_cast.fleets.demand_rows import DemandRows
from tensor_cast.fleets.fleet_rows import KEPT_WAYS, WAYS
from tensor_cast.fleets.host_rows import PARTICIPLES, HostRows
from tensor_cast.fleets.inputs import HOURS_PER_YEAR
from tensor_cast.fleets.ledger import Ledger
from tensor_cast.fleets.workings import ENDS, ByQuarter, ratio, total
from tensor_cast.results.setup_figures import Formats

_OfHosts: TypeAlias = Callable[[HostRows, int], Term]
"""A figure of one device's hosts in a quarter."""

UNPRICED = " (no price)"
"""This follows the label of an alternative that lacks a price, so that its chart says so too."""
_HEADLINE_ROWS, _CHART_ROWS = 11, 14
_HOW_TO_CHANGE = (
    "Change any yellow cell on the sheets Services, Curves, Hardware and Policy, and this sheet follows. "
    "The device and the layout of each service stay as they are. Run tcast fleet on this workbook to choose "
    "them again after a large change, and after any change to a blue cell."
)
NOTES = (
    "Low and high are what would be needed if the hardware turns out faster or slower than planned: the "
    "real figure lies between them in 8 cases of 10. They do not cover errors in the forecast or the prices.",
    "A host is one server. An owned host costs its price spread over its life, its upkeep and its "
    "electricity. Owned and reserved hosts are kept to the end of the plan, and rented ones are paid by the "
    "hour. Nothing is discounted. Below the break-even share of the forecast, an API costs less than the "
    "hosts that are kept.",
)


class SummarySheet:
    def __init__(self, ledger: Ledger, warnings: Iterable[str]) -> None:
        self.ledger, self.sheet = ledger, FormulaSheet("Summary", (50, 13))
        policy = ledger.forecast.policy
        self.periods, self.currency = policy.periods, policy.currency or "currency"
        self.validity, self._problem = ledger.inputs.validity()
        self._is_valid = EXACT(self._problem, "")
        self._hosts = list(ledger.hosts.values())
        self.tables: list[list[int]] = []
        """The sheet's rows of each table, from the top down. The first has its title and its headings."""
        self.totals: dict[str, Term] = {}

        self.sheet.add_row(f"Fleet plan, {self.periods[0]} to {self.periods[-1]}", label_style="title")
        self.sheet.add_row(policy.notes or "All figures are predictions.", label_style="note")
        # The headline stands at the top, but refers to the tables below it, so it is written last.
        top = self.sheet.next_row
        charts_row = top + _HEADLINE_ROWS
        self.sheet.next_row = charts_row + _CHART_ROWS
        periods = self._purchases()
        hosts = self._peak_hosts(periods)
        costs = self._costs()
        self._use()
        self._power()
        alternatives = self._alternatives()
        self._break_even()
        self._services()
        self._notes(warnings)
        self.sheet.next_row = top
        self._headline()
        self.tables.sort()
        self.sheet.charts += [
            chart._replace(row=charts_row, x_offset=440 * index)
            for index, chart in enumerate([costs, hosts, alternatives])
        ]

    def _headline(self) -> None:
        self._table("In short", ["Plan", "Low", "High"])
        totals = self.totals
        for key, label, style in (
            ("cost", f"Cost of all {len(self.periods)} quarters ({self.currency})", "whole"),
            ("per_million", f"Cost of a million tokens, in and out ({self.currency})", "price"),
            ("per_million_output", f"The same cost for a million output tokens ({self.currency})", "price"),
            ("hosts", "Most hosts at once", "whole"),
            ("peak_kw", "Most power, as rated, with the building's (kW)", "whole"),
        ):
            self._line(label, [totals[key], totals[f"low_{key}"], totals[f"high_{key}"]], style)
        self._line(f"Paid for new hosts, in cash ({self.currency})", [totals["cash"]])
        self._line(f"Their value that is left at the end ({self.currency})", [totals["left"]])
        cap = self.ledger.inputs.policy["power_cap_kw"]
        is_over = COUNT(cap) * IF(totals["peak_kw"] > cap + 1e-6, 1, 0)
        short = total(SUM(across(hosts.beyond_stock)) for hosts in self._hosts)
        text = "This plan is now beyond the {}. Run tcast fleet on this workbook again."
        beyond = IF(short > 0, text.format("stock of hosts"), IF(is_over > 0, text.format("power cap"), ""))
        mend = CONCATENATE(self._problem, ". Mend it, or run tcast fleet on this workbook again.")
        self.sheet.add_row(IF(self._is_valid, beyond, mend), label_style="warning")

    def _purchases(self) -> Term:
        """Add the first table by quarter, and return the range of the quarters' names."""
        periods = self._table("What to buy, and when (hosts)", self.periods)
        for hosts in self._hosts:
            kind = f"{hosts.device}, {hosts.host.size.value} to a host"
            self._line(f"{kind}: buy", hosts.bought)
            self._line(f"{kind}: keep reserved", hosts.at_peak["reserve"])
            self._line(f"{kind}: rent in the busiest hour", hosts.at_peak["rent"])
        cash = self._line(f"Paid for new hosts ({self.currency})", _summed(each.cash for each in self._hosts))
        self.totals["cash"] = SUM(across(cash))
        self.totals["left"] = total(SUM(across(hosts.value_left)) for hosts in self._hosts)
        return periods

    def _peak_hosts(self, periods: Term) -> Chart:
        title = "Hosts at the peak"
        self._table(title, self.periods)
        series = [
            self._series(PARTICIPLES[way].capitalize(), _summed(each.at_peak[way] for each in self._hosts))
            for way in WAYS
        ]
        self._ranged(
            "hosts",
            "In all",
            lambda hosts, q: hosts.all_at_peak[q],
            lambda hosts, q, end: ceiling(hosts.all_at_peak[q] * hosts.scale_at[end][q]),
            MAX,
        )
        self._line("Of those, spares", _summed(each.spares for each in self._hosts))
        return Chart(title, periods, series, 0)

    def _costs(self) -> Chart:
        title = f"Cost by quarter ({self.currency})"
        periods = self._table(title, self.periods)
        series = [
            self._series(PARTICIPLES[way].capitalize(), _summed(each.cost_of[way] for each in self._hosts))
            for way in WAYS
        ]
        self._cost = self._ranged(
            "cost", "In all", lambda hosts, q: hosts.cost[q], lambda hosts, q, end: hosts.cost_at[end][q], SUM
        )
        return Chart(title, periods, series, 0)

    def _use(self) -> None:
        demands = self.ledger.demands
        self._table("Use", self.periods)
        tokens = self._line("Tokens in and out (millions)", _summed(each.tokens for each in demands))
        output = self._line("Of those, output (millions)", _summed(each.output_tokens for each in demands))
        self._line(
            f"Cost of a million tokens ({self.currency})", list(map(ratio, self._cost, tokens)), "price"
        )
        for prefix in ("", "low_", "high_"):
            cost = self.totals[f"{prefix}cost"]
            self.totals[f"{prefix}per_million"] = ratio(cost, SUM(across(tokens)))
            self.totals[f"{prefix}per_million_output"] = ratio(cost, SUM(across(output)))
        paid = _summed([mean * each.host.size for mean in each.all_in_mean] for each in self._hosts)
        busy = _summed(each.busy_devices for each in demands)
        self._line("Share of the capacity paid for that is used", list(map(ratio, busy, paid)), "share")

    def _power(self) -> None:
        pue = MAX(1, self.ledger.inputs.policy["pue"])

        def add(key: str, label: str, kw: _OfHosts) -> None:
            self._ranged(key, label, kw, lambda hosts, q, end: kw(hosts, q) * hosts.scale_at[end][q], MAX)

        self._table("Power, with the building's (kW)", self.periods)
        add("peak_kw", "At the peak, as rated", lambda hosts, q: hosts.needed[q] * hosts.host.rated_kw * pue)
        add(
            "mean_kw", "Drawn, in the mean", lambda hosts, q: hosts.all_in_mean[q] * hosts.host.drawn_kw * pue
        )

    def _alternatives(self) -> Chart:
        """Compare the plan with having the same hardware all in one way, and with an API."""
        ledger, totals = self.ledger, self.totals
        self._table(
            f"Own, rent or use an API ({self.currency}, all quarters)",
            ["Cost", "Low", "High", "Against the plan"],
        )
        first = self.sheet.next_row
        self._line("This plan", [totals["cost"], totals["low_cost"], totals["high_cost"]])
        each_quarter = [(hosts, q) for hosts in self._hosts for q in ledger.quarters]
        for way in WAYS:
            costs = [total(hosts.cost_if_all[way][q] for hosts, q in each_quarter)]
            for end in ENDS:
                costs.append(
                    total(hosts.cost_if_all[way][q] * hosts.scale_at[end][q] for hosts, q in each_quarter)
                )
            prices = [hosts.hourly_cost[way] for hosts in self._hosts]
            totals[f"all_{way}"] = self._against(f"All {PARTICIPLES[way]}, whatever the stock", prices, costs)
        services = ledger.inputs.services.values()
        prices = [cells[key] for cells in services for key in ("api_input_price", "api_output_price")]
        api = total(SUM(across(demand.api_cost)) for demand in ledger.demands)
        totals["api"] = self._against("All from an API", prices, [api, api, api])
        last = self.sheet.next_row - 1
        series = Series(self.sheet.area(first - 1, 1, first - 1, 1), self.sheet.area(first, 1, last, 1))
        return Chart(f"Own, rent or API ({self.currency})", self.sheet.area(first, 0, last, 0), [series], 0)

    def _against(self, label: str, prices: list[Term], costs: list[Term]) -> Term:
        """Add an alternative that needs all of these prices, and return its cost."""
        is_priced = COUNT(*prices) > len(prices) - 1
        cost, *ends = self._line(
            IF(is_priced, label, label + UNPRICED), [IF(is_priced, each, "no price") for each in costs]
        )
        self._add_cell(2 + len(ends), IF(COUNT(cost), ratio(cost, self.totals["cost"]), ""), "share")
        return cost

    def _break_even(self) -> None:
        self._table("Break-even", ["At"])
        for hosts in self._hosts:
            name, hourly, offer = hosts.device, hosts.hourly_cost, self.ledger.inputs.offers[hosts.device]
            for way, verb in zip(KEPT_WAYS, ("Owning", "Reserving"), strict=True):
                share = IF(
                    COUNT(hourly[way], hourly["rent"]) > 1, ratio(hourly[way], hourly["rent"]), "no price"
                )
                self._line(f"{verb} {name} beats renting above a use of", [share], "share")
            depreciation = offer["buy_price"] / MAX(offer["life_years"], 0.25)
            saving = (hourly["rent"] - hourly["buy"]) * HOURS_PER_YEAR + depreciation
            months = IF(
                COUNT(hourly["buy"], hourly["rent"]) > 1,
                IF(saving > 0, offer["buy_price"] / saving * 12, "never"),
                "no price",
            )
            self._line(f"A busy {name} host repays its price in (months)", [months], "tenths")
        kept = total(SUM(across(hosts.cost_of[way])) for hosts in self._hosts for way in KEPT_WAYS)
        share = IF(COUNT(self.totals["api"]), ratio(kept, self.totals["api"]), "no price")
        self._line("Demand at which an API costs what our kept hosts do", [share], "share")

    def _services(self) -> None:
        self._table(
            "By service",
            ["Replicas", f"Cost ({self.currency})", "For a million tokens", "The same from an API"],
        )
        for demand, costs in self.ledger.cost_of.items():
            _, cost = self._line(self._label_of(demand), [MAX(across(demand.replicas)), SUM(across(costs))])
            tokens = SUM(across(demand.tokens))
            is_priced = COUNT(self.ledger.inputs.services[demand.placement.service.name]["api_output_price"])
            self._add_cell(3, ratio(cost, tokens), "price")
            self._add_cell(4, IF(is_priced, ratio(SUM(across(demand.api_cost)), tokens), "no price"), "price")

    def _label_of(self, demand: DemandRows) -> str:
        service, offer, option, _ = demand.placement
        start, end = demand.placement.rates(self.ledger.forecast)
        layer = ""
        if start > 0:
            layer += f"above {start:.3g} "
        if end < math.inf:
            layer += f"up to {end:.3g} "
        if layer:
            layer += "a second "
        return (
            f"{service.name}: {layer}on {option.footprint} × {offer.device}, {option.record[Formats.weights]}"
        )

    def _notes(self, warnings: Iterable[str]) -> None:
        self.sheet.next_row += 1
        for warning in warnings:
            self.sheet.add_row(warning, label_style="warning")
        for note in (_HOW_TO_CHANGE, *NOTES):
            self.sheet.add_row(note, label_style="note")

    def _ranged(
        self,
        key: str,
        label: str,
        planned: _OfHosts,
        at_end: Callable[[HostRows, int, str], Term],
        overall: Callable[..., Term],
    ) -> ByQuarter:
        """Add a sum over the devices with its two ends under it. `overall` makes a total of the quarters."""
        quarters = self.ledger.quarters
        sums = [total(planned(hosts, q) for hosts in self._hosts) for q in quarters]
        cells = self._line(label, sums, "whole total", "total")
        self.totals[key] = overall(across(cells))
        for end in ENDS:
            sums = [total(at_end(hosts, q, end) for hosts in self._hosts) for q in quarters]
            self.totals[f"{end}_{key}"] = overall(
                across(self._line(f"  {end}", sums, "whole faint", "faint"))
            )
        return cells

    def _series(self, label: str, terms: list[Term]) -> Series:
        row = self.sheet.next_row
        values = across(self._line(label, terms))
        return Series(self.sheet.area(row, 0, row, 0), values)

    def _table(self, title: str, headings: list[str]) -> Term:
        """Begin a table, and return the range of its headings."""
        self.sheet.next_row += 1
        self.tables.append([self.sheet.next_row])
        return across(self.sheet.add_row(title, headings, "heading right", "heading"))

    def _line(
        self, label: str | Term, terms: list[Term], style: str = "whole", label_style: str = ""
    ) -> list[Term]:
        """Add a line to the last table. Its figures go blank while an input is invalid."""
        self.tables[-1].append(self.sheet.next_row)
        return self.sheet.add_row(label, [IF(self._is_valid, each, "") for each in terms], style, label_style)

    def _add_cell(self, column: int, figure: Term, style: str) -> None:
        """Add a cell in another style to the last line."""
        self.sheet.put(self.sheet.next_row - 1, column, IF(self._is_valid, figure, ""), style)


def _summed(rows: Iterable[ByQuarter]) -> ByQuarter:
    return [total(cells) for cells in zip(*rows, strict=True)]
