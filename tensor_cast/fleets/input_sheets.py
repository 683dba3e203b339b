"""A fleet's description as the four sheets that people fill in."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeAlias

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
from tensor_cast.fleets.inputs import (
    HARDWARE_COLUMNS,
    POLICY_COLUMNS,
    SERVICE_COLUMNS,
    Column,
    Forecast,
)

Cells: TypeAlias = dict[str, Term]

LEGEND = (
    "A plan's formulas follow the yellow cells at once. A blue cell, or a new row, needs a new run of tcast "
    "fleet."
)
_FORMATS = {"price": "price", "share": "fine_share"}
_HEADER_ROW = 3


class InputSheets:
    """With a reference to each cell, for formulas to use."""

    def __init__(self, forecast: Forecast) -> None:
        self.sheets: list[FormulaSheet] = []
        currency = forecast.policy["currency"]
        self.prices_in = f"Prices are in {currency}." if currency else "All prices are in one currency."
        rows = [service.cells for service in forecast.services]
        further = [
            Column(key, key, "text")
            for key in columns_of(rows)
            if key not in {c.key for c in SERVICE_COLUMNS}
        ]
        note = "Give a workload, a trace, or both lengths. Without a curve the peak lasts all day."
        cells = self._table("Services", note, [*SERVICE_COLUMNS, *further], rows, (22, 34, 13))
        self.services = {service.name: row for service, row in zip(forecast.services, cells, strict=True)}
        self.curves = self._curves(forecast)
        note = (
            "A blank price is not on offer, and a blank stock has no limit. A blank host is the device's "
            "usual one."
        )
        cells = self._table(
            "Hardware", note, HARDWARE_COLUMNS, [offer.cells for offer in forecast.offers], (16, 13)
        )
        self.offers = {offer.device: row for offer, row in zip(forecast.offers, cells, strict=True)}
        self.policy = self._policy(forecast.policy)

    def validity(self) -> tuple[FormulaSheet, Term]:
        """And the first input that formulas would misread, or an empty text. They know rows by place."""
        sheet, first = FormulaSheet("Validity", (60, 60)), term("")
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
        parts = (SERVICE_COLUMNS, self.services.values()), (HARDWARE_COLUMNS, self.offers.values())
        for columns, each_row in (*parts, (POLICY_COLUMNS, [self.policy])):
            for cells, column in product(each_row, (column for column in columns if column.is_live)):
                yield cells[column.key], *_rule(cells[column.key], column)
        for cells in self.services.values():
            yield cells["peak_rate"], "needs a number", COUNT(cells["peak_rate"])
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
        self, name: str, note: str, columns: Sequence[Column], rows: list[Record], widths: tuple[float, ...]
    ) -> list[Cells]:
        sheet = self._sheet(name, note, [column.heading for column in columns], widths)
        return [
            {
                column.key: _put(sheet, number, place, column, row.get(column.key))
                for place, column in enumerate(columns)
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
        self.hours = [
            sheet.cell(_HEADER_ROW + 1 + hour, 0) for hour in range(len(rows) * bool(forecast.curves))
        ]
        return {name: [row[index] for row in rows] for index, name in enumerate(forecast.curves)}

    def _policy(self, policy: Record) -> Cells:
        sheet = self._sheet(
            "Policy", "A blank value takes its default.", ["Setting", "Value", "Meaning"], (36, 14, 62)
        )
        cells = {}
        for row, column in enumerate(POLICY_COLUMNS, sheet.next_row):
            sheet.put(row, 0, column.heading)
            cells[column.key] = _put(sheet, row, 1, column, policy[column.key])
            sheet.put(row, 2, column.meaning or None, "faint")
        return cells


def _rule(cell: Term, column: Column) -> tuple[str, Term]:
    is_count = column.kind == "count"
    is_inside = IF(
        cell < column.low, 0, IF(cell > column.high, 0, IF(ceiling(cell) > cell, 0, 1) if is_count else 1)
    )
    rule = f"should be a {'whole ' * is_count}number, {column.bounds}"
    return rule, IF(COUNT(cell), is_inside, 1 - COUNTA(cell))


def _put(sheet: FormulaSheet, row: int, place: int, column: Column, value: object) -> Term:
    style = f"{'live' if column.is_live else 'setting'} {_FORMATS.get(column.kind, '')}"
    return sheet.put(row, place, ", ".join(value) if isinstance(value, list) else value, style)
