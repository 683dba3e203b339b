"""The two sheets on which a ledger does its sums: one by quarter, and one by hour."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from tensor_cast.files.formulas import IF, FormulaSheet, Term, across, term
from tensor_cast.fleets.inputs import Forecast

ByQuarter: TypeAlias = list[Term]
ByHour: TypeAlias = list[list[Term]]
"""A cell for each hour, and within that for each quarter."""


class Workings:
    def __init__(self, forecast: Forecast) -> None:
        self.periods, self.hours = forecast.periods, range(forecast.hours)
        self.quarters = range(len(self.periods))
        self.sheet = FormulaSheet("Workings", (60, 13), frozen=(2, 1))
        self.sheet.add_row("Workings: every count and cost, by quarter", label_style="title")
        self.sheet.add_row("", list(self.periods), "heading right", "heading")
        self.hours_sheet = FormulaSheet("Hours", (6, 13), frozen=(0, 1))
        self.sheet.is_hidden = self.hours_sheet.is_hidden = True
        self._top = self._next_column = 0

    def begin(self, title: str) -> None:
        """Begin a part of both sheets, which holds the sums of one plan."""
        self.sheet.next_row += 1
        self.sheet.add_row(title, label_style="title")
        self._top, self._next_column = self.hours_sheet.next_row + 3, 0
        self.hours_sheet.add_row(f"{title}: replicas and hosts in each hour", label_style="title")
        self.hours_sheet.next_row = self._top + len(self.hours) + 1
        self.hour_column("", "Hour", lambda hour: hour)

    def heading(self, text: str) -> None:
        self.sheet.next_row += 1
        self.sheet.add_row(text, [None] * len(self.quarters), "total", "total")

    def cell(self, label: str, style: str, formula: Term | float) -> Term:
        """Add a row with one figure that holds for all quarters."""
        return self.sheet.add_row(label, [formula], style)[0]

    def row(self, label: str, style: str, formula: Callable[[int], Term]) -> ByQuarter:
        """Add a row with the formula of each quarter."""
        return self.sheet.add_row(label, [formula(q) for q in self.quarters], style)

    def hour_block(self, title: str, formula: Callable[[int, int], Term], style: str = "whole") -> ByHour:
        """Add a column for each quarter to the sheet of hours. The formula takes the hour and the quarter."""
        first = self._add_columns(title, self.periods)
        return [
            [
                self.hours_sheet.put(self._top + hour, first + q, formula(hour, q), style)
                for q in self.quarters
            ]
            for hour in self.hours
        ]

    def hour_column(
        self, title: str, heading: str, formula: Callable[[int], Term | float], style: str = "whole"
    ) -> list[Term]:
        """Add a column to the sheet of hours that holds for all quarters."""
        column = self._add_columns(title, [heading])
        return [self.hours_sheet.put(self._top + hour, column, formula(hour), style) for hour in self.hours]

    def _add_columns(self, title: str, headings: list[str]) -> int:
        first, self._next_column = self._next_column, self._next_column + len(headings)
        for column, heading in enumerate(headings, first):
            self.hours_sheet.put(self._top - 2, column, title if column == first else None, "heading")
            self.hours_sheet.put(self._top - 1, column, heading, "heading right")
        return first


def hours_of(block: ByHour, first: int, last: int | None = None) -> Term:
    """Return the range of all the hours of one quarter, or of those from the first to the last."""
    return across([cell for hour in block for cell in hour[first : (last or first) + 1]])


def total(terms: Iterable[Term]) -> Term:
    first, *others = list(terms) or [term(0)]
    return sum(others, first)


def ratio(amount: Term, whole: Term) -> Term:
    return IF(whole > 0, amount / whole, 0)
