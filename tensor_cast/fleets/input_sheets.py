"""A fleet's description as the four sheets that people fill in."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import TypeAlias

from pydantic.fields import FieldInfo

from tensor_cast.files.formulas import (
    COUNT,
    COUNTA,
    EXACT,
    IF,
    MAX,
    MIN,
    FormulaSheet,
    Term,
    across,
    ceiling,
    term,
)
from tensor_cast.files.records import Record, columns_of
from tensor_cast.fleets.fleet_rows import (
    FleetPolicy,
    HardwareRow,
    Mark,
    ServiceRow,
    bounds_in_words,
    bounds_of,
    holds,
)
from tensor_cast.fleets.inputs import Forecast

Cells: TypeAlias = dict[str, Term]

LEGEND = (
    "A plan's formulas follow the yellow cells at once. A blue cell, or a new row, needs a new run of tcast "
    "fleet."
)
_HEADER_ROW = 3


class InputSheets:
    """It keeps a reference to each cell, for formulas to use."""

    def __init__(self, forecast: Forecast) -> None:
        self.sheets: list[FormulaSheet] = []
        currency = forecast.policy.currency
        self.prices_in = f"Prices are in {currency}." if currency else "All prices are in one currency."
        rows = [service.cells for service in forecast.services]
        further = {
            key: FieldInfo(title=key) for key in columns_of([each.further for each in forecast.services])
        }
        note = "Give a workload, a trace, or both lengths. Without a curve the peak lasts all day."
        cells = self._table("Services", note, ServiceRow.model_fields | further, rows, (22, 34, 13))
        self.services = {service.name: row for service, row in zip(forecast.services, cells, strict=True)}
        self.curves = self._curves(forecast)
        note = (
            "A blank price is not on offer, and a blank stock has no limit. A blank host is the device's "
            "usual one."
        )
        cells = self._table(
            "Hardware", note, HardwareRow.model_fields, [offer.cells for offer in forecast.offers], (16, 13)
        )
        self.offers = {offer.device: row for offer, row in zip(forecast.offers, cells, strict=True)}
        self.policy = self._policy(forecast.policy.cells)

    def validity(self) -> tuple[FormulaSheet, Term]:
        """Return the sheet of rules, and a cell that names the first input which breaks one, if any does.

        Formulas know rows by their place, so a row that is moved breaks a rule too.
        """
        sheet, first = FormulaSheet("Validity", (60, 60)), term("")
        sheet.is_hidden = True
        sheet.add_row("Inputs that the formulas cannot follow", label_style="title")
        sheet.add_row("Rule", ["The first so far that is broken"], "heading", "heading")
        for cell, rule, is_kept in self._rules():
            place = cell.text.replace("!", ", cell ")
            [first] = sheet.add_row(
                text := f"{place} {rule}", [IF(EXACT(first, ""), IF(is_kept, "", text), first)]
            )
        return sheet, first

    def _rules(self) -> Iterator[tuple[Term, str, Term]]:
        for key, rows in (("name", self.services), ("device", self.offers)):
            for name, cells in rows.items():
                yield cells[key], "has been moved or renamed", EXACT(cells[key], name)
        for hour, cell in enumerate(self.hours):
            yield cell, "has been moved", EXACT(cell, hour)
        for model, entries in (
            (ServiceRow, list(self.services.values())),
            (HardwareRow, list(self.offers.values())),
            (FleetPolicy, [self.policy]),
        ):
            for cells, (key, field) in product(entries, model.model_fields.items()):
                if Mark.LIVE in field.metadata:
                    yield cells[key], *_rule(cells[key], field)
        for cells in self.services.values():
            yield cells["peak_rate"], "needs a number", COUNT(cells["peak_rate"])
            if cells["allow_api"].value:
                for key in ("api_input_price", "api_output_price"):
                    yield cells[key], "is needed for a service that may use the API", COUNT(cells[key])
        for cells in self.offers.values():
            for cell in (cells["life_years"], self.policy["electricity_price"]):
                yield (
                    cell,
                    "is needed for a host that can be bought",
                    IF(COUNT(cells["buy_price"]), COUNT(cell), 1),
                )
        for curve in map(across, self.curves.values()):
            is_whole = IF(COUNT(curve) < len(curve.value), 0, IF(MIN(curve) < 0, 0, MAX(curve) > 0))
            yield curve, "needs a number from 0 up for each hour", is_whole

    def _sheet(
        self, name: str, note: str, headings: Sequence[str], widths: tuple[float, ...]
    ) -> FormulaSheet:
        sheet = FormulaSheet(name, widths, frozen=(_HEADER_ROW + 1, 0))
        sheet.add_row(name, label_style="title")
        sheet.add_row(f"{note} {self.prices_in}" if name != "Curves" else note, label_style="note")
        sheet.add_row(LEGEND, label_style="note")
        sheet.add_row(headings[0], list(headings[1:]), "heading", "heading")
        self.sheets.append(sheet)
        return sheet

    def _table(
        self,
        name: str,
        note: str,
        fields: Mapping[str, FieldInfo],
        rows: list[Record],
        widths: tuple[float, ...],
    ) -> list[Cells]:
        sheet = self._sheet(name, note, [field.title or key for key, field in fields.items()], widths)
        return [
            {
                key: _put(sheet, number, column, field, row.get(key))
                for column, (key, field) in enumerate(fields.items())
            }
            for number, row in enumerate(rows, sheet.next_row)
        ]

    def _curves(self, forecast: Forecast) -> dict[str, list[Term]]:
        note = (
            "Demand in each hour of a day, or of a week, in any unit. The highest hour is the service's peak."
        )
        sheet = self._sheet("Curves", note, ["Hour", *forecast.curves], (8, 16))
        rows = [
            sheet.add_row(hour, [values[hour] for values in forecast.curves.values()], "live")
            for hour in range(forecast.hours if forecast.curves else 24)
        ]
        used_hours = range(len(rows) if forecast.curves else 0)
        self.hours = [sheet.cell(_HEADER_ROW + 1 + hour, 0) for hour in used_hours]
        return {name: [row[index] for row in rows] for index, name in enumerate(forecast.curves)}

    def _policy(self, policy: Record) -> Cells:
        sheet = self._sheet(
            "Policy", "A blank value takes its default.", ["Setting", "Value", "Meaning"], (36, 14, 62)
        )
        cells = {}
        for row, (key, field) in enumerate(FleetPolicy.model_fields.items(), sheet.next_row):
            sheet.put(row, 0, field.title)
            cells[key] = _put(sheet, row, 1, field, policy[key])
            sheet.put(row, 2, field.description, "faint")
        return cells


def _rule(cell: Term, field: FieldInfo) -> tuple[str, Term]:
    """Return what a number has to be, in words and as a formula. A blank keeps the rule."""
    (low, high), is_count = bounds_of(field), holds(field, int)
    is_whole_enough = IF(ceiling(cell) > cell, 0, 1) if is_count else 1
    is_inside = IF(cell < low, 0, IF(cell > high, 0, is_whole_enough))
    rule = f"should be a {'whole number' if is_count else 'number'}, {bounds_in_words(field)}"
    return rule, IF(COUNT(cell), is_inside, 1 - COUNTA(cell))


def _put(sheet: FormulaSheet, row: int, column: int, field: FieldInfo, value: object) -> Term:
    style = "live" if Mark.LIVE in field.metadata else "setting"
    if Mark.PRICE in field.metadata:
        style += " price"
    elif Mark.SHARE in field.metadata:
        style += " fine_share"
    return sheet.put(row, column, ", ".join(value) if isinstance(value, list) else value, style)
