"""The first sheet of a plan, for a reader who knows no GPUs. The plan's report is made of its tables."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from tensor_cast.files.formula_book import CHART_ROWS
from tensor_cast.files.formulas import (
    ABS,
    CONCATENATE,
    COUNT,
    EXACT,
    IF,
    INT,
    MAX,
    MIN,
    SUM,
    Chart,
    FormulaSheet,
    Series,
    Term,
    across,
    term,
)
from tensor_cast.fleets.alternatives import Comparison, OtherFleet
from tensor_cast.fleets.cost_range import RangeEnd
from tensor_cast.fleets.demand_rows import ReplicaRows
from tensor_cast.fleets.fleet_rows import KEPT_WAYS, PARTICIPLES, WAYS
from tensor_cast.fleets.host_rows import HostRows
from tensor_cast.fleets.ledger import Ledger
from tensor_cast.fleets.workings import ByQuarter, ratio, total
from tensor_cast.results.setup_figures import Formats

_OfHosts: TypeAlias = Callable[[HostRows, int], Term]
"""A figure of one device's hosts in a quarter."""

LOW_UTILISATION = 0.3
NO_PRICE = "no price"
_HEADLINE_ROWS = 13
_STALE = (
    "The inputs have changed since this plan was chosen. Run tcast fleet on this workbook for its advice."
)
_HOW_TO_CHANGE = (
    "Change any yellow cell on the sheets Services, Curves, Hardware and Policy, and this sheet follows. "
    "The device and the layout of each service stay as they are. Run tcast fleet on this workbook to choose "
    "them again after a large change, and after any change to a blue cell. The sums are on the hidden sheets "
    "Workings and Hours."
)
NOTES = (
    "A host is one server. Cost is depreciation, in a straight line, plus operating cost. The net present "
    "value is the discounted cash less the discounted residual value, so the lower is the better. Tax is "
    "left out. Utilisation is the share of the capacity paid for that the mean demand fills.",
    "Low and high are what would be needed if the hardware turns out faster or slower than planned: the "
    "real figure lies between them in 8 cases of 10. They do not cover errors in the forecast or the prices.",
)


class SummarySheet:
    """`advice` is a cell with the recommendation, and `charges` has the cost of each demand."""

    def __init__(
        self,
        comparison: Comparison,
        ends: Mapping[str, RangeEnd],
        charges: list[ByQuarter],
        advice: Term,
        warnings: Iterable[str],
    ) -> None:
        self.comparison, self.ledger, self.ends = comparison, comparison.plan, ends
        self.sheet, self._inputs = FormulaSheet("Summary", (50, 12)), comparison.books.inputs
        policy = self.ledger.forecast.policy
        self.periods, self.currency = policy.periods, policy.currency or "currency"
        self.validity, self._problem = self._inputs.validity()
        self._is_valid = EXACT(self._problem, "")
        self._hosts = list(self.ledger.hosts.values())
        self._hosts_style = (
            "price" if any(each.offer.is_rented_by_device for each in self._hosts) else "whole"
        )
        self.tables: list[list[int]] = []
        """The sheet's rows of each table, from the top down. The first has its title and its headings."""
        self.totals: dict[str, Term] = {}
        self.alerts: list[Term] = []
        """Warnings that follow the inputs. Each is empty while it does not hold."""

        self.sheet.add_row(f"Fleet plan, {self.periods[0]} to {self.periods[-1]}", label_style="title")
        self.sheet.add_row(self._while_current(advice), label_style="advice")
        # The headline stands at the top, but refers to the tables below it, so it is written last.
        top = self.sheet.next_row
        self.sheet.next_row += _HEADLINE_ROWS + 1
        self._alternatives()
        self._demand()
        charts_row = self.sheet.next_row + 1
        self.sheet.next_row = charts_row + CHART_ROWS - 1
        charts = [self._cash()]
        self._cost()
        self._purchases()
        charts.append(self._peak_hosts())
        self._use()
        self._break_even()
        self._services(charges)
        self._notes(warnings, policy.notes)
        self.sheet.next_row = top
        self._headline()
        self.tables.sort()
        self.sheet.break_rows += [rows[0] for rows in self.tables]
        self.sheet.charts += [chart._replace(row=charts_row) for chart in charts]

    def _while_current(self, advice: Term) -> Term:
        """The advice comes of a search that formulas cannot repeat, so it goes once any cost moves."""
        others = (each.ledger for each in self.comparison.alternatives if isinstance(each.ledger, Ledger))
        figures = [self.ledger.commitment, *(each.npv for each in (self.ledger, *others))]
        moved = total(ABS(each - each.value) for each in figures)
        return IF(self._is_valid, IF(moved < 0.5, advice, _STALE), "")

    def _headline(self) -> None:
        ledger, totals, currency = self.ledger, self.totals, self.currency
        self._add_alerts()
        self._table("In short", ["Plan", "Low", "High"])
        totals |= {
            "npv": ledger.npv,
            "residual_value": ledger.residual_value,
            "utilisation": ledger.utilisation,
        }
        totals["payback_months"] = self._payback_months()
        for key, label, style in (
            ("npv", f"Net present value of all payments ({currency})", "whole"),
            ("cash", f"Cash in all ({currency})", "whole"),
            ("capex", "  of which capital expenditure", "whole"),
            ("residual_value", f"Residual value at the end ({currency})", "whole"),
            ("payback_months", "Payback against renting (months)", "tenths"),
            ("cost", f"Cost, with depreciation ({currency})", "whole"),
            ("per_million", f"Cost of a million tokens, in and out ({currency})", "price"),
            ("utilisation", "Utilisation", "share"),
            ("hosts", "Most hosts at once", self._hosts_style),
            ("peak_kw", "Most power, as rated, with the building's (kW)", "whole"),
        ):
            figures = [totals[name] for name in (key, f"low_{key}", f"high_{key}") if name in totals]
            self._line(label, figures, style)

    def _add_alerts(self) -> None:
        ledger, cap = self.ledger, self._inputs.policy["power_cap_kw"]
        is_over = COUNT(cap) * IF(self.totals["peak_kw"] > cap + 1e-6, 1, 0)
        text = (
            "This plan is beyond the {}. If you have changed a cell, run tcast fleet on this workbook again."
        )
        beyond = IF(
            ledger.beyond_stock > 0,
            text.format("stock of hosts"),
            IF(is_over > 0, text.format("power cap"), ""),
        )
        low_use = CONCATENATE(
            IF(ledger.utilisation < 0.005, "Utilisation is under ", "Utilisation is only "),
            MAX(1, INT(ledger.utilisation * 100 + 0.5)),
            "%, so most of the capacity that is paid for stands idle.",
        )
        mend = CONCATENATE(self._problem, ". Mend it, or run tcast fleet on this workbook again.")
        is_idle = ledger.utilisation < (LOW_UTILISATION if self._hosts else 0)
        for alert in (IF(self._is_valid, beyond, mend), IF(self._is_valid, IF(is_idle, low_use, ""), "")):
            self.alerts.append(alert)
            self.sheet.add_row(alert, label_style="warning")

    def _payback_months(self) -> Term:
        """Return the time from the first purchase until all are repaid. The last saving goes on."""
        ledger = self.ledger
        if not self._hosts:
            return term("no purchase")
        workings, last = ledger.books.workings, ledger.quarters[-1]
        workings.heading("Payback against renting")
        saved = ledger.of_all_hosts(HostRows.saved_by_owning)
        saving = workings.row("Operating cost that owning saves", "whole", saved.__getitem__)
        owed = workings.row(
            "Not yet repaid once the quarter's hosts are bought",
            "whole",
            lambda q: SUM(across(ledger.capex[: q + 1])) - (SUM(across(saving[:q])) if q else 0),
        )

        def repaid(q: int) -> Term:
            quarters = IF(saving[q] > 0, owed[q] / saving[q], 1)
            return IF(owed[q] > 0, q + (quarters if q == last else MIN(1, quarters)), 0)

        wait = total(IF(SUM(across(ledger.capex[: q + 1])) > 0, 0, 1) for q in ledger.quarters)
        months = (MAX(across(workings.row("Quarters until it is repaid", "tenths", repaid))) - wait) * 3
        months = IF(owed[last] > 0, IF(saving[last] > 0, months, "never"), months)
        unpriced = total(each.kept.owned[last] * (1 - each.costs.is_offered["rent"]) for each in self._hosts)
        return IF(self.totals["capex"] > 0, IF(unpriced > 0, NO_PRICE, months), "no purchase")

    def _alternatives(self) -> None:
        comparison = self.comparison
        self._table(
            f"Other options ({self.currency})",
            ["Net present value", "Against the plan", "Cash", "Capital expenditure"],
        )
        for each in (OtherFleet("This plan", self.ledger), *comparison.alternatives):
            if isinstance(each.ledger, str):
                self._line(f"{each.label} ({each.ledger})", [])
                continue
            ledger = each.ledger
            figures = [
                ledger.npv,
                ledger.npv - self.ledger.npv,
                SUM(across(ledger.cash)),
                SUM(across(ledger.capex)),
            ]
            blanks = [NO_PRICE, "", "", ""]
            self._line(
                IF(
                    ledger.beyond_stock * IF(each.missing_prices > 0, 0, 1) > 0,
                    f"{each.label} (beyond the stock)",
                    each.label,
                ),
                [
                    IF(each.missing_prices > 0, blank, figure)
                    for blank, figure in zip(blanks, figures, strict=True)
                ],
            )
        for way in WAYS:
            self.totals[f"all_{way}"] = _cost_of(comparison.by_way.get(way))
        self.totals["api"] = _cost_of(comparison.all_api)

    def _demand(self) -> None:
        half, double = self.comparison.by_demand.items()
        ledgers = dict([half, ("Forecast", self.ledger), double])
        self._table("If demand differs, with the plan's commitments", list(ledgers))

        def add(label: str, figure: Callable[[Ledger], Term], style: str = "whole") -> None:
            self._line(label, [figure(each) for each in ledgers.values()], style)

        def from_an_api(ledger: Ledger) -> Term:
            fees = total(
                ledger.books.policy_costs.present_value(each.api_cost) for each in ledger.traffic.values()
            )
            return IF(self.comparison.all_api.missing_prices > 0, NO_PRICE, fees)

        add(f"Net present value ({self.currency})", lambda each: each.npv)
        add("  if all came from an API", from_an_api)
        add(f"Cash ({self.currency})", lambda each: SUM(across(each.cash)))
        add("Utilisation", lambda each: each.utilisation, "share")
        add("Most hosts at once", lambda each: MAX(*each.of_all_hosts(_at_peak)), self._hosts_style)
        add("  of which beyond the stock", lambda each: each.beyond_stock, self._hosts_style)

    def _cash(self) -> Chart:
        ledger, title = self.ledger, f"Cash by quarter ({self.currency})"
        periods = self._table(title, [*self.periods, "In all"])[:-1]
        series = []
        for key, label, figures in (
            ("capex", "Capital expenditure", ledger.capex),
            ("opex", "Operating cost", ledger.opex),
        ):
            row = self.sheet.next_row
            *cells, _ = self._line_with_sum(label, figures)
            series.append(Series(self.sheet.area(row, 0, row, 0), across(cells)))
            self.totals[key] = SUM(across(figures))
        for label, figures in ledger.operating_costs.items():
            self._line_with_sum(f"  {label}", figures, "faint")
        self._line_with_sum("Cash", ledger.cash, "total")
        self.totals["cash"] = SUM(across(ledger.cash))
        blanks = [term("") for _ in self.periods]
        self._line("Reservations still to pay after the end", [*blanks, ledger.commitment])
        self.totals["commitment"] = ledger.commitment
        return Chart(title, across(periods), series, 0)

    def _cost(self) -> None:
        ledger, totals = self.ledger, self.totals
        self._table(f"Cost by quarter ({self.currency})", [*self.periods, "In all"])
        self._line_with_sum("Depreciation", ledger.depreciation)
        self._line_with_sum("Operating cost", ledger.opex)
        totals["cost"] = SUM(across(self._line_with_sum("Cost", ledger.cost, "total")[:-1]))
        for name, end in self.ends.items():
            totals[f"{name}_cost"] = SUM(across(self._line_with_sum(f"  {name}", end.cost, "faint")[:-1]))
        output = total(SUM(across(each.output_tokens)) for each in ledger.traffic.values())
        for prefix in ("", "low_", "high_"):
            totals[f"{prefix}per_million"] = ratio(totals[f"{prefix}cost"], SUM(across(ledger.tokens)))
            totals[f"{prefix}per_million_output"] = ratio(totals[f"{prefix}cost"], output)

    def _purchases(self) -> None:
        if self._hosts:
            self._table("What to buy, and when", self.periods)
        for hosts in self._hosts:
            offer, rented = hosts.offer, hosts.at_peak["rent"]
            kind = f"{offer.device} hosts of {offer.devices_per_host}"
            self._line(f"{kind}: buy", hosts.purchases)
            self._line(f"{kind}: keep reserved", hosts.kept.reserved)
            if offer.is_rented_by_device:
                kind, rented = f"{offer.device} devices", [each * hosts.host.size for each in rented]
            self._line(f"{kind}: rent in the busiest hour", rented)

    def _peak_hosts(self) -> Chart:
        ledger, title, style = self.ledger, "Hosts at the peak", self._hosts_style
        periods, series = self._table(title, self.periods), []
        for way in WAYS:
            row = self.sheet.next_row
            counts = [total(hosts.at_peak[way][q] for hosts in self._hosts) for q in ledger.quarters]
            cells = self._line(PARTICIPLES[way].capitalize(), counts, style)
            series.append(Series(self.sheet.area(row, 0, row, 0), across(cells)))
        self._most(
            "hosts",
            "In all",
            _at_peak,
            f"{style} total",
            lambda hosts, count: hosts.hosts_for(count * hosts.host.size),
        )
        self._line("Of those, spares", ledger.of_all_hosts(lambda hosts, q: hosts.spares[q]), style)
        return Chart(title, across(periods), series, 0)

    def _use(self) -> None:
        ledger, pue = self.ledger, MAX(1, self._inputs.policy["pue"])
        self._table("Utilisation and power", self.periods)
        self._line("Tokens in and out (millions)", ledger.tokens)
        self._line(
            f"Cost of a million tokens ({self.currency})",
            list(map(ratio, ledger.cost, ledger.tokens)),
            "price",
        )
        self._line("Utilisation", list(map(ratio, ledger.busy_devices, ledger.paid_devices)), "share")
        self._most(
            "peak_kw",
            "Rated power at the peak, with the building's (kW)",
            lambda hosts, q: hosts.needed[q] * hosts.host.rated_kw * pue,
        )
        self._most(
            "mean_kw",
            "Power drawn in the mean, with the building's (kW)",
            lambda hosts, q: hosts.all_in_mean[q] * hosts.host.drawn_kw * pue,
        )

    def _break_even(self) -> None:
        if not self._hosts:
            return
        self._table("Break-even against renting", ["Share of the hours"])
        for hosts in self._hosts:
            price, is_offered = hosts.costs.level_cost, hosts.costs.is_offered
            for way, verb in zip(KEPT_WAYS, ("Owning", "Reserving"), strict=True):
                share = IF(is_offered[way] * is_offered["rent"], ratio(price[way], price["rent"]), NO_PRICE)
                self._line(
                    f"{verb} a host of {hosts.offer.device} pays if it is needed for", [share], "share"
                )

    def _services(self, charges: list[ByQuarter]) -> None:
        ledger = self.ledger
        self._table(
            "By service",
            ["Replicas", f"Cost ({self.currency})", "For a million tokens", "The same from an API"],
        )
        rows = [
            (self._label_of(each), MAX(across(each.at_peak)), costs, each.traffic)
            for each, costs in zip(ledger.demands, charges, strict=True)
        ]
        rows += [(f"{each.name}: on the API", term(0), each.api_cost, each) for each in ledger.on_api]
        for label, replicas, costs, traffic in rows:
            _, cost = self._line(label, [replicas, SUM(across(costs))])
            tokens, is_priced = (
                SUM(across(traffic.tokens)),
                COUNT(self._inputs.services[traffic.name]["api_output_price"]),
            )
            from_an_api = IF(is_priced, ratio(SUM(across(traffic.api_cost)), tokens), NO_PRICE)
            for column, figure in enumerate([ratio(cost, tokens), from_an_api], 3):
                self.sheet.put(self.sheet.next_row - 1, column, IF(self._is_valid, figure, ""), "price")

    def _label_of(self, demand: ReplicaRows) -> str:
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

    def _notes(self, warnings: Iterable[str], own: str | None) -> None:
        self.sheet.next_row += 1
        for warning in warnings:
            self.sheet.add_row(warning, label_style="warning")
        for note in (own or "All figures are predictions.", *NOTES, _HOW_TO_CHANGE):
            self.sheet.add_row(note, label_style="note")

    def _most(
        self,
        key: str,
        label: str,
        figure: _OfHosts,
        style: str = "whole",
        rounded: Callable[[HostRows, Term], Term] = lambda _, amount: amount,
    ) -> None:
        """Add a sum over the devices. Its highest quarter is a total, also at each end of the range."""
        cells = self._line(label, self.ledger.of_all_hosts(figure), style, style.partition(" ")[2])
        self.totals[key] = MAX(across(cells))
        for name, end in self.ends.items():
            sums = [
                total(rounded(hosts, figure(hosts, q) * end.scale[hosts][q]) for hosts in self._hosts)
                for q in self.ledger.quarters
            ]
            row = self.ledger.books.workings.row(f"{label}, at the {name} end", "price", sums.__getitem__)
            self.totals[f"{name}_{key}"] = MAX(across(row))

    def _table(self, title: str, headings: list[str]) -> list[Term]:
        """Begin a table, and return the cells of its headings."""
        self.sheet.next_row += 1
        self.tables.append([self.sheet.next_row])
        return self.sheet.add_row(title, headings, "heading right", "heading")

    def _line(
        self, label: str | Term, terms: list[Term], style: str = "whole", label_style: str = ""
    ) -> list[Term]:
        """Add a line to the last table. Its figures go blank while an input is invalid."""
        self.tables[-1].append(self.sheet.next_row)
        if isinstance(label, Term):
            label = IF(self._is_valid, label, "")
        return self.sheet.add_row(label, [IF(self._is_valid, each, "") for each in terms], style, label_style)

    def _line_with_sum(self, label: str, figures: ByQuarter, style: str = "") -> list[Term]:
        first = self.sheet.next_row
        cells = self._line(label, figures, f"whole {style}", style)
        whole = IF(self._is_valid, SUM(across(cells)), "")
        return [*cells, self.sheet.put(first, 1 + len(cells), whole, f"whole {style}")]


def _at_peak(hosts: HostRows, quarter: int) -> Term:
    return hosts.all_at_peak[quarter]


def _cost_of(alternative: OtherFleet | None) -> Term:
    if alternative is None or isinstance(alternative.ledger, str):
        return term(NO_PRICE)
    return IF(alternative.missing_prices > 0, NO_PRICE, SUM(across(alternative.ledger.cost)))
