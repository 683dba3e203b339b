"""Spreadsheet formulas that carry their values, so that one expression is both a figure and its formula."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from openpyxl.utils import get_column_letter

_COMPARISON, _SUM, _PRODUCT, _POWER, _ATOM = range(5)


class Term:
    """`value` is a number, text, None for a blank, or a list of those for a range.

    It may also be an array, with which arithmetic, `ceiling`, MAX and MIN try a formula on many inputs.
    """

    __slots__ = ("level", "text", "value")

    def __init__(self, value: Any, text: str, level: int = _ATOM) -> None:
        self.value, self.text, self.level = value, text, level

    def __add__(self, other: "Term | float") -> "Term":
        return self._with("+", operator.add, other, _SUM)

    def __radd__(self, other: float) -> "Term":
        return term(other) + self if other else self

    def __sub__(self, other: "Term | float") -> "Term":
        return self._with("-", operator.sub, other, _SUM)

    def __rsub__(self, other: float) -> "Term":
        return term(other) - self

    def __mul__(self, other: "Term | float") -> "Term":
        return self._with("*", operator.mul, other, _PRODUCT)

    def __truediv__(self, other: "Term | float") -> "Term":
        return self._with("/", lambda a, b: a / b if b else math.nan, other, _PRODUCT)  # for IF to pass over

    def __pow__(self, other: "Term | float") -> "Term":
        return self._with("^", operator.pow, other, _POWER)

    def __gt__(self, other: "Term | float") -> "Term":
        return self._with(">", operator.gt, other, _COMPARISON)

    def __lt__(self, other: "Term | float") -> "Term":
        return self._with("<", operator.lt, other, _COMPARISON)

    def _with(self, sign: str, apply: Callable[[Any, Any], Any], other: "Term | float", level: int) -> "Term":
        right = term(other)
        left_text = self.text if self.level >= level else f"({self.text})"
        right_text = right.text if right.level > level else f"({right.text})"
        return Term(apply(_number(self.value), _number(right.value)), left_text + sign + right_text, level)


def term(value: "Term | float | str") -> Term:
    if isinstance(value, Term):
        return value
    return Term(value, '"' + value.replace('"', '""') + '"' if isinstance(value, str) else f"{value:.15G}")


def _number(value: Any) -> Any:
    if value is None:
        return 0
    return math.nan if isinstance(value, str) else value


def _numbers(values: tuple[Any, ...]) -> Iterator[float]:
    for value in values:
        if isinstance(value, list):
            yield from _numbers(tuple(value))
        elif isinstance(value, int | float):
            yield value


def _function(name: str, apply: Callable[..., Any]) -> Callable[..., Term]:
    def call(*arguments: Term | float | str) -> Term:
        terms = list(map(term, arguments))
        return Term(
            apply(*(each.value for each in terms)), f"{name}({','.join(each.text for each in terms)})"
        )

    return call


def _extreme(of_numbers: Callable[..., float], of_arrays: np.ufunc) -> Callable[..., Any]:
    def apply(*values: Any) -> Any:
        if isinstance(values[0], np.ndarray):
            return of_arrays(*values)
        return of_numbers(_numbers(values), default=0)

    return apply


IF = _function("IF", lambda holds, then, otherwise: then if holds else otherwise)
COUNT = _function("COUNT", lambda *values: sum(1 for _ in _numbers(values)))
COUNTA = _function("COUNTA", lambda *values: sum(value is not None for value in values))
EXACT = _function("EXACT", lambda one, other: str(one) == str(other))
CONCATENATE = _function("CONCATENATE", lambda *parts: "".join(map(str, parts)))
ABS = _function("ABS", abs)
INT = _function("INT", lambda value: math.floor(value) if math.isfinite(value) else value)
SUM = _function("SUM", lambda *values: sum(_numbers(values)))
SUMPRODUCT = _function("SUMPRODUCT", lambda one, other: sum(map(operator.mul, one, other)))
MAX = _function("MAX", _extreme(max, np.maximum))
MIN = _function("MIN", _extreme(min, np.minimum))
AVERAGE = _function("AVERAGE", lambda values: sum(values) / len(values))
LARGE = _function("LARGE", lambda values, place: sorted(values)[-int(place)])


def ceiling(amount: Term) -> Term:
    """Of an amount from 0 up. It is rounded first, so that 3.0000000001 replicas are 3."""
    value = _number(amount.value)
    whole = np.ceil(value.round(6)) if isinstance(value, np.ndarray) else math.ceil(round(value, 6))
    return Term(whole, f"ROUNDUP(ROUND({amount.text},6),0)")


def mean_excess(cells: Term, level: Term) -> Term:
    """Return the mean amount by which the cells of a range exceed a level."""
    excess = sum(max(0, value - level.value) for value in cells.value)
    text = f"SUMPRODUCT(({cells.text}>{level.text})*({cells.text}-({level.text})))"
    return Term(excess, text) / len(cells.value)


class Series(NamedTuple):
    name: Term
    values: Term


class Chart(NamedTuple):
    title: str
    categories: Term
    series: list[Series]
    row: int


class FormulaSheet:
    """Cells by row and column, from 0. A style is a few words that `formula_book.STYLES` knows."""

    def __init__(self, name: str, widths: tuple[float, ...], frozen: tuple[int, int] = (0, 0)) -> None:
        self.name, self.widths, self.frozen = name, widths, frozen
        """The last width holds for all further columns."""
        self.cells: dict[tuple[int, int], tuple[Any, str]] = {}
        self.charts: list[Chart] = []
        self.next_row = 0
        self.is_hidden = False
        """A hidden sheet is left out when the workbook is printed."""
        self.break_rows: list[int] = []
        """If there are any, the sheet prints on two pages, and the second begins at one of these rows."""

    def width(self, column: int) -> float:
        return self.widths[min(column, len(self.widths) - 1)]

    def put(self, row: int, column: int, content: Any, style: str = "") -> Term:
        """A Term becomes a formula. Returns a reference to the cell."""
        self.cells[row, column] = content, style
        return self.cell(row, column)

    def cell(self, row: int, column: int) -> Term:
        return Term(_value_of(self.cells[row, column][0]), f"{self.name}!{_address(row, column)}")

    def add_row(
        self, label: Any, contents: Sequence[Any] = (), style: str = "", label_style: str = ""
    ) -> list[Term]:
        row, self.next_row = self.next_row, self.next_row + 1
        self.put(row, 0, label, label_style)
        return [self.put(row, column, content, style) for column, content in enumerate(contents, 1)]

    def values_of_row(self, row: int) -> list[tuple[Any, str]]:
        """Return the value and the style of each cell of a row, up to its first gap."""
        found: list[tuple[Any, str]] = []
        while (row, len(found)) in self.cells:
            content, style = self.cells[row, len(found)]
            found.append((_value_of(content), style))
        return found

    def area(self, top: int, left: int, bottom: int, right: int) -> Term:
        places = ((row, column) for row in range(top, bottom + 1) for column in range(left, right + 1))
        values = [_value_of(self.cells[place][0]) for place in places]
        return Term(values, f"{self.name}!{_address(top, left)}:{_address(bottom, right)}")


def across(cells: list[Term]) -> Term:
    """The range of neighbouring cells, from references to each."""
    return Term([cell.value for cell in cells], f"{cells[0].text}:{cells[-1].text.partition('!')[2]}")


def _value_of(content: Any) -> Any:
    return content.value if isinstance(content, Term) else content


def _address(row: int, column: int) -> str:
    return f"{get_column_letter(column + 1)}{row + 1}"
