"""Counts hosts and money for a chosen mix, as formulas. Every figure of a plan is one of their values."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from tensor_cast.files.formulas import (
    AVERAGE,
    COUNT,
    IF,
    LARGE,
    MAX,
    MIN,
    FormulaSheet,
    Term,
    across,
    ceiling,
    term,
)
from tensor_cast.fleets.input_sheets import Cells, InputSheets
from tensor_cast.fleets.inputs import (
    HOURS_PER_QUARTER,
    HOURS_PER_YEAR,
    PRICE_OF,
    WAYS,
    Forecast,
    Offer,
)
from tensor_cast.fleets.mix import WHOLE, FleetPlacement
from tensor_cast.results.setup_figures import Formats
from tensor_cast.results.speed_figures import Throughput
from tensor_cast.results.traffic_figures import Requests
from tensor_cast.workload.draws import MeanRequest

Rows: TypeAlias = dict[str, list[Term]]
"""By name, a cell for each quarter."""

NO_LIMIT, NO_PRICE = 10**6, 10**15
ENDS = ("low", "high")
"""Of the cost. Its low end has the high end of the capacity."""
_CAPACITY_HEADINGS = {
    "from": "Takes the demand from (a second)",
    "to": "Up to",
    "footprint": "Devices for a replica",
    "capacity": "Planned capacity of a replica (a second)",
    "high": "Likely at least",
    "low": "Likely at most",
    "input": "New input tokens of each",
    "cached": "Reusable tokens of each",
    "output": "Output tokens of each",
}


class Chosen(NamedTuple):
    placement: FleetPlacement
    capacity_range: tuple[float, float]
    layout: str


class Ledger:
    def __init__(self, forecast: Forecast, chosen: list[Chosen], drawn_kw: dict[str, float]) -> None:
        self.forecast, self.chosen, self.inputs = forecast, chosen, InputSheets(forecast)
        self.policy, self.quarters = self.inputs.policy, range(len(forecast.periods))
        self.capacities = FormulaSheet("Capacities", (24, 12, 10, 16, 14))
        self.workings = FormulaSheet("Workings", (52, 13), frozen=(2, 1))
        self.hours = FormulaSheet("Hours", (6, 13), frozen=(3, 1))
        self.offers = [
            offer for offer in forecast.offers if any(each.placement.offer is offer for each in chosen)
        ]
        self.simulated, self.hosts = self._capacities(drawn_kw)
        self.workings.add_row("Workings: every count and cost, by quarter", label_style="title")
        self.workings.add_row("", list(forecast.periods), "heading right", "heading")
        self.hours.add_row("Replicas and hosts in each hour", label_style="title")
        self.next_column = 0
        self._hourly("", ["Hour"], lambda hour, _: hour)
        self.replicas: list[list[list[Term]]] = []
        """By placement, hour and quarter."""
        self.placed = [self._demand(each, cells) for each, cells in zip(chosen, self.simulated, strict=True)]
        self.hourly: dict[str, Cells] = {}
        """By device and way: the cost of a host for an hour."""
        self.devices = {offer.device: self._device(offer) for offer in self.offers}
        for each, rows in zip(chosen, self.placed, strict=True):
            self._charge(each.placement, rows)

    def _capacities(self, drawn_kw: dict[str, float]) -> tuple[list[Cells], dict[str, Cells]]:
        sheet, simulated, hosts = self.capacities, [], {}
        sheet.add_row("Simulated capacities", label_style="title")
        sheet.add_row(
            "A capacity counts requests, or sessions where a service has turns. It is the highest rate at "
            "which one "
            "replica keeps its limits with the policy's confidence; the real one lies in the likely range "
            "in 8 cases of 10.",
            label_style="note",
        )
        sheet.add_row(
            "Service", ["Device", "Precision", "Layout", *_CAPACITY_HEADINGS.values()], "heading", "heading"
        )
        for placement, (least, most), layout in self.chosen:
            (service, offer, option, _), record = placement, placement.option.record
            requests = (
                record[Throughput.requests_per_s] / option.capacity if service.scenario.has_sessions else 1
            )
            prompt, output = (
                requests * (record.get(Requests.key(f"mean_{kind}_tokens")) or 0)
                for kind in ("prompt", "output")
            )
            # An API's cache is taken to keep all that can be reused, whatever our replicas' does.
            mean = MeanRequest.of(service.scenario)
            output *= record[Throughput.output_tokens_per_s] is not None
            cached, (start, end) = prompt * mean.cached_len / mean.input_len, placement.rates(self.forecast)
            figures = (
                start,
                end if end < math.inf else None,
                option.footprint,
                option.capacity,
                least,
                most,
                prompt - cached,
                cached,
                output,
            )
            row = sheet.next_row
            sheet.add_row(service.name, [offer.device, record[Formats.weights], layout])
            styles = ("price", "price", "whole", "price", "price", "price", "whole", "whole", "whole")
            columns = enumerate(zip(_CAPACITY_HEADINGS, figures, styles, strict=True), 4)
            simulated.append(
                {key: sheet.put(row, place, figure, style) for place, (key, figure, style) in columns}
            )
        sheet.next_row += 1
        sheet.add_row("Host of", ["Devices", "Rated kW", "kW under load"], "heading", "heading")
        for offer in self.offers:
            cells = sheet.add_row(
                offer.device, [offer.devices_per_host, offer.host_kw, round(drawn_kw[offer.device], 6)]
            )
            hosts[offer.device] = dict(zip(("size", "rated_kw", "drawn_kw"), cells, strict=True))
        return simulated, hosts

    def _demand(self, chosen: Chosen, simulated: Cells) -> Rows:
        service, offer = chosen.placement[:2]
        cells, name = self.inputs.services[service.name], f"{service.name} on {offer.device}"
        self._heading(name)
        whole = self._row(
            "Peak of the service (a second)",
            "price",
            lambda q: cells["peak_rate"] * (1 + cells["growth"]) ** q,
        )
        is_whole = chosen.placement.band == WHOLE

        def own(rate: Term) -> Term:
            return (
                rate if is_whole else MAX(0, MIN(rate, simulated["to"]) - simulated["from"])
            )  # a blank is passed over

        rows = {
            "whole": whole,
            "peak": self._row("Of that, on this device", "price", lambda q: own(whole[q])),
        }
        [per_rate] = self.workings.add_row(
            "Replicas for one a second, with headroom",
            [(1 + self.policy["headroom"]) / simulated["capacity"]],
            "price",
        )
        curve = self.inputs.curves.get(service.cells["curve"])
        top = MAX(across(curve), 1e-9) if curve else term(1)

        def lead(hour: int, _: int) -> Term | float:
            if curve is None:
                return 1
            rise = MAX(0, curve[(hour + 1) % len(curve)] - curve[hour]) * self.policy["startup_minutes"] / 60
            return (curve[hour] + rise) / top

        shape = self._hourly(name, ["Share of the peak"], lead, "share")
        self.replicas.append(
            replicas := self._hourly(
                f"{name}: replicas",
                self.forecast.periods,
                lambda h, q: ceiling(own(whole[q] * shape[h][0]) * per_rate),
            )
        )
        if curve and not is_whole:
            rates = self._hourly(
                f"{name}: demand", self.forecast.periods, lambda h, q: own(whole[q] * curve[h] / top), "price"
            )
            means = [AVERAGE(_column(rates, q)) for q in self.quarters]
        else:
            means = [peak * AVERAGE(across(curve)) / top if curve else peak for peak in rows["peak"]]
        mean = self._row("In the mean", "price", means.__getitem__)
        millions = self._row(
            "Requests or sessions (millions)",
            "price",
            lambda q: mean[q] * (HOURS_PER_QUARTER * 3600 / 1e6),
        )
        tokens = simulated["input"] + simulated["cached"] + simulated["output"]
        cached_price = IF(
            COUNT(cells["api_cached_price"]), cells["api_cached_price"], cells["api_input_price"]
        )
        api_price = (
            simulated["input"] * cells["api_input_price"]
            + simulated["cached"] * cached_price
            + simulated["output"] * cells["api_output_price"]
        )
        rows["replicas"] = self._row("Replicas at its peak", "whole", lambda q: MAX(_column(replicas, q)))
        rows["held"] = self._row(
            "Devices that it holds, in the mean",
            "tenths",
            lambda q: AVERAGE(_column(replicas, q)) * simulated["footprint"],
        )
        rows["busy"] = self._row(
            "Devices that its mean demand fills",
            "tenths",
            lambda q: mean[q] / simulated["capacity"] * simulated["footprint"],
        )
        for end in ENDS:
            rows[end] = self._row(
                f"Devices at its peak, if costs are at their {end} end",
                "whole",
                lambda q, end=end: (
                    ceiling(rows["peak"][q] * per_rate * simulated["capacity"] / simulated[end])
                    * simulated["footprint"]
                ),
            )
        rows["tokens"] = self._row("Tokens in and out (millions)", "whole", lambda q: millions[q] * tokens)
        rows["output"] = self._row(
            "Output tokens (millions)", "whole", lambda q: millions[q] * simulated["output"]
        )
        rows["api"] = self._row("Cost at the API's prices", "whole", lambda q: millions[q] * api_price)
        return rows

    def _device(self, offer: Offer) -> Rows:
        host, policy, cells = self.hosts[offer.device], self.policy, self.inputs.offers[offer.device]
        own = [index for index, each in enumerate(self.chosen) if each.placement.offer is offer]
        self._heading(f"Hosts of {offer.device}")

        def working(hour: int, q: int) -> Term:
            return ceiling(
                total(self.replicas[i][hour][q] * self.simulated[i]["footprint"] for i in own) / host["size"]
            )

        def with_spares(hosts: Term) -> Term:
            return hosts + IF(
                hosts > 0, MAX(policy["spare_hosts"], ceiling(hosts * policy["spare_share"])), 0
            )

        by_hour = self._hourly(f"{offer.device}: working hosts", self.forecast.periods, working)
        rows = {"working": self._row("Working at the peak", "whole", lambda q: MAX(_column(by_hour, q)))}
        rows["needed"] = self._row(
            "Needed at the peak, with spares", "whole", lambda q: with_spares(rows["working"][q])
        )
        rows["spare"] = self._row("Spares", "whole", lambda q: rows["needed"][q] - rows["working"][q])
        hourly, stock = self._terms_of(offer)
        self.hourly[offer.device] = hourly
        rows |= self._commitments(by_hour, rows, hourly, stock)
        rented = self._hourly(
            f"{offer.device}: rented hosts",
            self.forecast.periods,
            lambda h, q: MAX(0, by_hour[h][q] + rows["spare"][q] - rows["kept"][q]),
        )
        rows["rent"] = self._row("Rented at the peak", "whole", lambda q: MAX(_column(rented, q)))
        mean = {
            "buy": rows["buy"],
            "reserve": rows["reserve"],
            "rent": self._row("Rented, in the mean", "price", lambda q: AVERAGE(_column(rented, q))),
        }
        rows["hosts"] = self._row("In all at the peak", "whole", lambda q: rows["kept"][q] + rows["rent"][q])
        rows["mean"] = self._row("In all, in the mean", "price", lambda q: rows["kept"][q] + mean["rent"][q])
        rows["short"] = self._row(
            "Beyond the stock", "whole", lambda q: MAX(0, rows["rent"][q] - stock["rent"])
        )
        rows["new"] = self._row(
            "Bought in this quarter", "whole", lambda q: rows["buy"][q] - (rows["buy"][q - 1] if q else 0)
        )
        rows["cash"] = self._row("Paid for those", "whole", lambda q: rows["new"][q] * cells["buy_price"])
        left = [
            MAX(0, 1 - term(len(self.quarters) - q) / 4 / MAX(cells["life_years"], 0.25))
            for q in self.quarters
        ]
        rows["left"] = self._row(
            "Their value at the plan's end", "whole", lambda q: rows["cash"][q] * left[q]
        )
        alone = {way: lambda q: MAX(across(rows["needed"][: q + 1])) for way in WAYS}
        alone["rent"] = lambda q: AVERAGE(_column(by_hour, q)) + rows["spare"][q]
        for way, done in zip(WAYS, ("owned", "reserved", "rented"), strict=True):
            price = IF(COUNT(cells[PRICE_OF[way]]), hourly[way], 0) * HOURS_PER_QUARTER
            rows[f"{way}_cost"] = self._row(
                f"Cost of those {done}", "whole", lambda q, way=way, price=price: mean[way][q] * price
            )
            rows[f"all_{way}"] = self._row(
                f"Cost if all were {done}", "whole", lambda q, way=way, price=price: alone[way](q) * price
            )
        rows["cost"] = self._row("Cost", "whole", lambda q: total(rows[f"{way}_cost"][q] for way in WAYS))
        rows["held"] = self._row(
            "Devices that services hold, in the mean",
            "tenths",
            lambda q: total(self.placed[i]["held"][q] for i in own),
        )
        rows["peaks"] = self._row(
            "Devices at the services' own peaks",
            "whole",
            lambda q: total(self.placed[i]["replicas"][q] * self.simulated[i]["footprint"] for i in own),
        )
        for end in ENDS:
            at_end = self._row(
                f"Working hosts for those, at the {end} end",
                "whole",
                lambda q, end=end: ceiling(total(self.placed[i][end][q] for i in own) / host["size"]),
            )
            rows[end] = self._row(
                f"The {end} end over the plan",
                "share",
                lambda q, at_end=at_end: (
                    with_spares(at_end[q]) / MAX(1, with_spares(ceiling(rows["peaks"][q] / host["size"])))
                ),
            )
            rows[f"{end}_cost"] = self._scaled_cost(rows, rows[end], hourly, stock)
        return rows

    def _scaled_cost(self, rows: Rows, scale: list[Term], hourly: Cells, stock: Cells) -> list[Term]:
        """Hosts beyond a stock are rented, or else cost what the dearest kind does."""
        most = stock["buy"] + stock["reserve"]
        kept = self._row(
            "  owned or reserved then",
            "tenths",
            lambda q: MIN(
                most,
                IF(rows["kept"][q] < most, rows["kept"][q], rows["mean"][q]) * scale[q],
                MAX(1, scale[q]) * rows["kept"][q],
            ),
        )
        owned = self._row("  owned then", "tenths", lambda q: _owned(kept[q], rows["buys_first"][0], stock))
        prices = {way: IF(COUNT(hourly[way]), hourly[way], MAX(*hourly.values())) for way in WAYS}

        def cost(q: int) -> Term:
            hosts = owned[q], kept[q] - owned[q], rows["mean"][q] * scale[q] - kept[q]
            return (
                total(count * prices[way] for way, count in zip(WAYS, hosts, strict=True)) * HOURS_PER_QUARTER
            )

        return self._row("  cost then", "whole", cost)

    def _terms_of(self, offer: Offer) -> tuple[Cells, Cells]:
        """By way: what a host costs for an hour, and how many can be had."""
        cells, host, policy = self.inputs.offers[offer.device], self.hosts[offer.device], self.policy
        yearly = cells["buy_price"] / MAX(cells["life_years"], 0.25) + cells["upkeep_per_year"]
        prices = {way: cells[PRICE_OF[way]] * host["size"] for way in WAYS}
        prices["buy"] = (
            yearly / HOURS_PER_YEAR + host["drawn_kw"] * MAX(1, policy["pue"]) * policy["electricity_price"]
        )
        hourly, stock = {}, {}
        for way in WAYS:
            is_offered, limit = COUNT(cells[PRICE_OF[way]]), cells[f"{way}_stock"]
            [hourly[way]] = self.workings.add_row(
                f"An hour of a host, to {way}", [IF(is_offered, prices[way], "no price")], "price"
            )
            [stock[way]] = self.workings.add_row(
                f"Most hosts to {way}", [IF(is_offered, IF(COUNT(limit), limit, NO_LIMIT), 0)], "whole"
            )
        return hourly, stock

    def _commitments(self, by_hour: list[list[Term]], rows: Rows, hourly: Cells, stock: Cells) -> Rows:
        """A host is worth keeping if it is needed for more of the hours than its price is of the rent.

        It is kept to the end of the plan, so that has to hold from this quarter to each later one.
        """
        needed = self._hourly(
            "With spares", self.forecast.periods, lambda h, q: by_hour[h][q] + rows["spare"][q]
        )
        price = {way: IF(COUNT(hourly[way]), hourly[way], NO_PRICE) for way in WAYS}
        worth: Rows = {}
        for way in WAYS[:2]:
            [share] = self.workings.add_row(
                f"Share of the hours from which to {way} beats renting",
                [MIN(1, price[way] / MAX(price["rent"], 1e-9))],
                "share",
            )

            def until(first: int, last: int, share: Term = share) -> Term:
                cells = [hour[q] for hour in needed for q in range(first, last + 1)]
                return LARGE(across(cells), MAX(1, ceiling(share * len(cells))))

            worth[way] = self._row(
                f"Worth it to {way}, from here on",
                "whole",
                lambda q, share=share, until=until: IF(
                    share < 1, MIN(*(until(q, last) for last in self.quarters[q:])), 0
                ),
            )
        [buys_first] = self.workings.add_row(
            "Buying is cheaper than reserving (1 if so)", [IF(price["buy"] < price["reserve"], 1, 0)], "whole"
        )

        def kept(q: int) -> Term:
            buy, reserve = (MAX(across(worth[way][: q + 1])) for way in WAYS[:2])
            first = IF(buys_first, MIN(stock["buy"], buy), MIN(stock["reserve"], reserve))
            unrentable = MAX(across(rows["needed"][: q + 1])) - stock["rent"]
            return MIN(stock["buy"] + stock["reserve"], MAX(first, IF(buys_first, reserve, buy), unrentable))

        found = {"kept": self._row("Owned or reserved", "whole", kept), "buys_first": [buys_first]}
        found["buy"] = self._row("Owned", "whole", lambda q: _owned(found["kept"][q], buys_first, stock))
        return found | {
            "reserve": self._row("Reserved", "whole", lambda q: found["kept"][q] - found["buy"][q])
        }

    def _charge(self, placement: FleetPlacement, rows: Rows) -> None:
        if rows is self.placed[0]:
            self._heading("Cost of each service, by the devices that it holds")
        device, name = (
            self.devices[placement.offer.device],
            f"{placement.service.name} on {placement.offer.device}",
        )
        rows["cost"] = self._row(
            name, "whole", lambda q: device["cost"][q] * ratio(rows["held"][q], device["held"][q])
        )

    def _heading(self, text: str) -> None:
        self.workings.next_row += 1
        self.workings.add_row(text, [None] * len(self.quarters), "total", "total")

    def _row(self, label: str, style: str, formula: Callable[..., Term]) -> list[Term]:
        return self.workings.add_row(label, [formula(q) for q in self.quarters], style)

    def _hourly(
        self,
        title: str,
        headings: list[str],
        formula: Callable[[int, int], Term | float],
        style: str = "whole",
    ) -> list[list[Term]]:
        """A block of the sheet of hours, by hour and column."""
        first, self.next_column = self.next_column, self.next_column + len(headings)
        for column, heading in enumerate(headings, first):
            self.hours.put(1, column, title if column == first else None, "heading")
            self.hours.put(2, column, heading, "heading right")
        return [
            [self.hours.put(3 + hour, first + q, formula(hour, q), style) for q in range(len(headings))]
            for hour in range(self.forecast.hours)
        ]


def total(terms: Iterable[Term]) -> Term:
    first, *others = terms
    return sum(others, first)


def ratio(amount: Term, whole: Term) -> Term:
    return IF(whole > 0, amount / whole, 0)


def _owned(kept: Term, buys_first: Term, stock: Cells) -> Term:
    return IF(buys_first, MIN(stock["buy"], kept), MAX(0, kept - stock["reserve"]))


def _column(block: list[list[Term]], quarter: int) -> Term:
    return across([hour[quarter] for hour in block])
