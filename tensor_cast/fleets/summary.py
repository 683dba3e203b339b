"""The first sheet of a plan, for a reader who knows no GPUs. Its tables also make the page and the screen."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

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
from tensor_cast.fleets.inputs import HOURS_PER_YEAR, WAYS
from tensor_cast.fleets.ledger import ENDS, Ledger, Rows, ratio, total
from tensor_cast.results.setup_figures import Formats

NAME = "Summary"
_DONE = dict(zip(WAYS, ("owned", "reserved", "rented"), strict=True))
_CHART_ROWS = 14
_HOW_TO_CHANGE = (
    "Change any yellow cell on the sheets Services, Curves, Hardware and Policy, and this sheet follows. "
    "The device and "
    "the layout of each service stay as they are. Run tcast fleet on this workbook to choose them again "
    "after a large "
    "change, and after any change to a blue cell."
)
NOTES = (
    "Low and high are what would be needed if the hardware turns out faster or slower than planned: the "
    "real figure lies "
    "between them in 8 cases of 10. They do not cover errors in the forecast or the prices.",
    "A host is one server. An owned host costs its price spread over its life, its upkeep and its "
    "electricity. Owned and "
    "reserved hosts are kept to the end of the plan, and rented ones are paid by the hour. Nothing is "
    "discounted. Below the break-even share of the forecast, an API costs less than the hosts that are kept.",
)


class Line(NamedTuple):
    label: str
    cells: list[Term]
    styles: list[str]


class SummaryTable(NamedTuple):
    title: str
    headings: list[str]
    lines: list[Line]


class Summary:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.sheet = ledger, FormulaSheet(NAME, (50, 13))
        self.periods, self.currency = (
            ledger.forecast.periods,
            ledger.forecast.policy["currency"] or "currency",
        )
        self.validity, self.problem = ledger.inputs.validity()
        self.is_valid = EXACT(self.problem, "")
        self.tables: list[SummaryTable] = []
        self.totals: dict[str, Term] = {}
        self.sheet.add_row(f"Fleet plan, {self.periods[0]} to {self.periods[-1]}", label_style="title")
        self.sheet.add_row(
            ledger.forecast.policy["notes"] or "All figures are predictions.", label_style="note"
        )
        top, charts_row = self.sheet.next_row, self.sheet.next_row + 11
        self.sheet.next_row = charts_row + _CHART_ROWS
        hosts = self._purchases()
        costs = self._costs()
        alternatives = self._alternatives()
        self._break_even()
        self._services()
        end, self.sheet.next_row = self.sheet.next_row, top
        self._headline()
        self.tables.insert(0, self.tables.pop())
        self.sheet.next_row = end
        self.sheet.charts += [
            costs._replace(row=charts_row),
            hosts._replace(row=charts_row, x_offset=440),
            alternatives._replace(row=charts_row, x_offset=880),
        ]

    def add_notes(self, warnings: Iterable[str]) -> None:
        self.sheet.next_row += 1
        for style, texts in (("warning", warnings), ("note", (_HOW_TO_CHANGE, *NOTES))):
            for text in texts:
                self.sheet.add_row(text, label_style=style)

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
        cap = self.ledger.policy["power_cap_kw"]
        is_over = COUNT(cap) * IF(totals["peak_kw"] > cap + 1e-6, 1, 0)
        short = total(SUM(across(rows["short"])) for rows in self.ledger.devices.values())
        text = "This plan is now beyond the {}. Run tcast fleet on this workbook again."
        beyond = IF(short > 0, text.format("stock of hosts"), IF(is_over > 0, text.format("power cap"), ""))
        mend = CONCATENATE(self.problem, ". Mend it, or run tcast fleet on this workbook again.")
        self.sheet.add_row(IF(self.is_valid, beyond, mend), label_style="warning")

    def _purchases(self) -> Chart:
        periods = self._table("What to buy, and when (hosts)", self.periods)
        for device, rows in self.ledger.devices.items():
            host = f"{device}, {self.ledger.hosts[device]['size'].value} to a host"
            for key, label in (
                ("new", "buy"),
                ("reserve", "keep reserved"),
                ("rent", "rent in the busiest hour"),
            ):
                self._line(f"{host}: {label}", rows[key])
        self.totals["cash"] = SUM(
            across(self._line(f"Paid for new hosts ({self.currency})", self._summed("cash")))
        )
        self.totals["left"] = total(SUM(across(rows["left"])) for rows in self.ledger.devices.values())
        self._table("Hosts at the peak", self.periods)
        series = [self._series(_DONE[way].capitalize(), self._summed(way)) for way in WAYS]
        self._ranged("hosts", "In all", lambda rows, q: rows["hosts"][q], MAX)
        self._line("Of those, spares", self._summed("spare"))
        return Chart("Hosts at the peak", periods, series, 0)

    def _costs(self) -> Chart:
        ledger, pue = self.ledger, MAX(1, self.ledger.policy["pue"])
        periods = self._table(f"Cost by quarter ({self.currency})", self.periods)
        series = [self._series(_DONE[way].capitalize(), self._summed(f"{way}_cost")) for way in WAYS]
        costs = self._ranged("cost", "In all", lambda rows, q: rows["cost"][q], SUM)
        self._table("Use", self.periods)
        tokens = self._line(
            "Tokens in and out (millions)",
            [total(rows["tokens"][q] for rows in ledger.placed) for q in ledger.quarters],
        )
        output = self._line(
            "Of those, output (millions)",
            [total(rows["output"][q] for rows in ledger.placed) for q in ledger.quarters],
        )
        self._line(f"Cost of a million tokens ({self.currency})", list(map(ratio, costs, tokens)), "price")
        for prefix in ("", "low_", "high_"):
            self.totals[f"{prefix}per_million"] = ratio(self.totals[f"{prefix}cost"], SUM(across(tokens)))
            self.totals[f"{prefix}per_million_output"] = ratio(
                self.totals[f"{prefix}cost"], SUM(across(output))
            )
        paid = [
            total(rows["mean"][q] * ledger.hosts[name]["size"] for name, rows in ledger.devices.items())
            for q in ledger.quarters
        ]
        busy = [total(rows["busy"][q] for rows in ledger.placed) for q in ledger.quarters]
        self._line("Share of the capacity paid for that is used", list(map(ratio, busy, paid)), "share")
        self._table("Power, with the building's (kW)", self.periods)
        hosts = {id(rows): ledger.hosts[name] for name, rows in ledger.devices.items()}
        self._ranged(
            "peak_kw",
            "At the peak, as rated",
            lambda rows, q: rows["needed"][q] * hosts[id(rows)]["rated_kw"] * pue,
            MAX,
        )
        self._ranged(
            "mean_kw",
            "Drawn, in the mean",
            lambda rows, q: rows["mean"][q] * hosts[id(rows)]["drawn_kw"] * pue,
            MAX,
        )
        return Chart(f"Cost by quarter ({self.currency})", periods, series, 0)

    def _alternatives(self) -> Chart:
        """On the same hardware."""
        ledger, totals = self.ledger, self.totals
        self._table(
            f"Own, rent or use an API ({self.currency}, all quarters)",
            ["Cost", "Low", "High", "Against the plan"],
        )
        first = self.sheet.next_row
        self._line("This plan", [totals["cost"], totals["low_cost"], totals["high_cost"]])
        for way in WAYS:
            is_priced = (
                COUNT(*(ledger.hourly[name][way] for name in ledger.devices)) > len(ledger.devices) - 1
            )
            by_quarter = [
                (rows[f"all_{way}"][q], rows, q) for rows in ledger.devices.values() for q in ledger.quarters
            ]
            costs = [
                total(cost for cost, _, _ in by_quarter),
                *(total(cost * rows[end][q] for cost, rows, q in by_quarter) for end in ENDS),
            ]
            totals[f"all_{way}"] = self._against(f"All {_DONE[way]}, whatever the stock", is_priced, costs)
        prices = [
            cells[f"api_{kind}_price"]
            for cells in ledger.inputs.services.values()
            for kind in ("input", "output")
        ]
        api = total(SUM(across(rows["api"])) for rows in ledger.placed)
        totals["api"] = self._against("All from an API", COUNT(*prices) > len(prices) - 1, [api] * 3)
        last = self.sheet.next_row - 1
        series = Series(self.sheet.area(first - 1, 1, first - 1, 1), self.sheet.area(first, 1, last, 1))
        return Chart(f"Own, rent or API ({self.currency})", self.sheet.area(first, 0, last, 0), [series], 0)

    def _against(self, label: str, is_priced: Term, costs: list[Term]) -> Term:
        cells = self._line(label, [IF(is_priced, cost, "no price") for cost in costs])
        self.sheet.put(
            self.sheet.next_row - 1, 0, IF(is_priced, label, f"{label} (no price)")
        )  # for the chart
        self._extend(IF(COUNT(cells[0]), ratio(cells[0], self.totals["cost"]), ""), "share")
        return cells[0]

    def _break_even(self) -> None:
        ledger, api = self.ledger, self.totals["api"]
        self._table("Break-even", ["At"])
        for name, hourly in ledger.hourly.items():
            for way, verb in (("buy", "Owning"), ("reserve", "Reserving")):
                share = IF(
                    COUNT(hourly[way], hourly["rent"]) > 1, ratio(hourly[way], hourly["rent"]), "no price"
                )
                self._line(f"{verb} {name} beats renting above a use of", [share], "share")
            cells = ledger.inputs.offers[name]
            saving = (hourly["rent"] - hourly["buy"]) * HOURS_PER_YEAR + cells["buy_price"] / MAX(
                cells["life_years"], 0.25
            )
            months = IF(
                COUNT(hourly["buy"], hourly["rent"]) > 1,
                IF(saving > 0, cells["buy_price"] / saving * 12, "never"),
                "no price",
            )
            self._line(f"A busy {name} host repays its price in (months)", [months], "tenths")
        kept = total(SUM(across(rows[f"{way}_cost"])) for rows in ledger.devices.values() for way in WAYS[:2])
        share = IF(COUNT(api), ratio(kept, api), "no price")
        self._line("Demand at which an API costs what our kept hosts do", [share], "share")

    def _services(self) -> None:
        headings = [
            "Replicas",
            f"Cost ({self.currency})",
            "For a million tokens",
            "The same from an API",
        ]
        self._table("By service", headings)
        for chosen, rows in zip(self.ledger.chosen, self.ledger.placed, strict=True):
            service, offer, option, _ = chosen.placement
            start, end = chosen.placement.rates(self.ledger.forecast)
            part = f"above {start:.3g} " * (start > 0) + f"up to {end:.3g} " * (end < math.inf)
            part += "a second " * bool(part)
            label = (
                f"{service.name}: {part}on {option.footprint} × {offer.device}, "
                f"{option.record[Formats.weights]}"
            )
            tokens = SUM(across(rows["tokens"]))
            cells = self._line(label, [MAX(across(rows["replicas"])), SUM(across(rows["cost"]))])
            is_priced = COUNT(self.ledger.inputs.services[service.name]["api_output_price"])
            self._extend(ratio(cells[1], tokens), "price")
            self._extend(IF(is_priced, ratio(SUM(across(rows["api"])), tokens), "no price"), "price")

    def _ranged(
        self, key: str, label: str, of: Callable[..., Term], overall: Callable[..., Term]
    ) -> list[Term]:
        """A sum over the devices, with its two ends under it."""
        devices, quarters = self.ledger.devices.values(), self.ledger.quarters
        cells = self._line(
            label, [total(of(rows, q) for rows in devices) for q in quarters], "whole total", "total"
        )
        self.totals[key] = overall(across(cells))

        def at(rows: Rows, q: int, end: str) -> Term:
            scaled = rows[f"{end}_cost"][q] if key == "cost" else of(rows, q) * rows[end][q]
            return ceiling(scaled) if key == "hosts" else scaled

        for end in ENDS:
            ends = [total(at(rows, q, end) for rows in devices) for q in quarters]
            self.totals[f"{end}_{key}"] = overall(
                across(self._line(f"  {end}", ends, "whole faint", "faint"))
            )
        return cells

    def _summed(self, key: str) -> list[Term]:
        return [total(rows[key][q] for rows in self.ledger.devices.values()) for q in self.ledger.quarters]

    def _series(self, label: str, terms: list[Term]) -> Series:
        row = self.sheet.next_row
        values = across(self._line(label, terms))
        return Series(self.sheet.area(row, 0, row, 0), values)

    def _table(self, title: str, headings: list[Any]) -> Term:
        self.sheet.next_row += 1
        self.tables.append(SummaryTable(title, headings, []))
        return across(self.sheet.add_row(title, headings, "heading right", "heading"))

    def _line(self, label: str, terms: list[Term], style: str = "whole", label_style: str = "") -> list[Term]:
        cells = self.sheet.add_row(label, [IF(self.is_valid, each, "") for each in terms], style, label_style)
        self.tables[-1].lines.append(Line(label, list(cells), [style] * len(cells)))
        return cells

    def _extend(self, figure: Term, style: str) -> None:
        """The last line, by a cell in another style."""
        line = self.tables[-1].lines[-1]
        line.cells.append(
            self.sheet.put(self.sheet.next_row - 1, len(line.cells) + 1, IF(self.is_valid, figure, ""), style)
        )
        line.styles.append(style)
