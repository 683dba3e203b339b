"""What a cell of a sheet means, however its author spells numbers."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

_PLAIN = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_THREE_DECIMALS = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}")
CURRENCY_SIGN = re.compile(r"[$€£¥￥₹₩]")
_CURRENCY = re.compile(rf"^{CURRENCY_SIGN.pattern}\s*|\s*{CURRENCY_SIGN.pattern}$")
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@])")
_SPELLINGS = {
    mark: re.compile(
        rf"[-+]?(?:[1-9][0-9]{{0,2}}(?:[{group}\s'\u2019][0-9]{{3}})+|[0-9]*)(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]+)?"
    )
    for mark, group in (".,", ",.")
}
_MULTIPLES = {"k": 3, "K": 3, "M": 6, "b": 9, "B": 9, "T": 12}
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "CNY": "¥", "INR": "₹", "KRW": "₩"}
_FLAGS = dict.fromkeys(["true", "yes", "y", "on", "1", "1.0"], True) | dict.fromkeys(
    ["false", "no", "n", "off", "0", "0.0"], False
)


class Money(float):
    """A workbook's number whose format shows a currency."""

    sign: str


class Percent(float):
    """A workbook's number that is shown as a percentage, so that 0.95 is what its author typed as 95%."""


class Notation(NamedTuple):
    """What a file reveals about how it writes numbers."""

    decimal_mark: str | None = None
    """The mark that its unambiguous numbers use, if they agree."""
    delimiter: str = ","
    has_multiples: bool = False
    """It takes 4k and 10B, which suits only a reader that shows what it has read: 4k may mean 4,096."""

    @classmethod
    def of(cls, cells: Iterable[Any], delimiter: str) -> "Notation":
        readings = [_readings(cell.strip(" %")) for cell in cells if isinstance(cell, str)]
        marks = {mark for reading in readings if len(reading) == 1 for mark in reading}
        return cls(marks.pop() if len(marks) == 1 else None, delimiter)


def read_number(cell: Any, notation: Notation, *, whole: bool = False) -> float:
    """Raises ValueError with words that follow the cell's value in a message."""
    if isinstance(cell, str):
        text = cell.strip()
        plain = _PLAIN.fullmatch(text) and not _THREE_DECIMALS.fullmatch(text)
        value = float(text) if plain else _read_styled(text, notation, whole)
    elif isinstance(cell, bool) or not hasattr(cell, "__float__"):
        raise ValueError("is not a number")
    else:
        value = float(cell) if abs(cell) < 1e308 else math.inf
    if not math.isfinite(value):
        raise ValueError("is not a finite number")
    if whole and not value.is_integer():
        raise ValueError("is not a whole number")
    return value


def read_percentile(cell: Any, notation: Notation) -> float:
    """95, 95%, p95 and 95th are all 95."""
    if isinstance(cell, Percent):
        return round(100 * cell, 10)
    if isinstance(cell, str):
        cell = re.sub(r"^p|\s*(%|\uff05|th|st|nd|rd)$", "", cell.strip().lower())
    return read_number(cell, notation)


def currency_of(cell: Any) -> str | None:
    if isinstance(cell, Money):
        return cell.sign
    found = isinstance(cell, str) and _CURRENCY.search(cell.strip())
    return unicodedata.normalize("NFKC", found[0].strip()) if found else None


def is_of_another_currency(sign: str, currency: str | None) -> bool:
    """A currency whose sign is not known here may have any."""
    return sign != _SIGNS.get(str(currency).upper(), sign)


def read_flag(cell: Any) -> bool:
    try:
        return _FLAGS[str(cell).strip().lower()]
    except KeyError:
        raise ValueError("is neither true nor false") from None


def guard_formula(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text."""
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN.fullmatch(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _readings(text: str) -> dict[str, float]:
    """The value under each decimal mark that can explain the text."""
    readings = {}
    for mark, spelling in _SPELLINGS.items():
        if spelling.fullmatch(text):
            plain = re.sub(rf"[^-+0-9eE{mark}]", "", text).replace(",", ".")
            if _PLAIN.fullmatch(plain):
                readings[mark] = float(plain)
    return readings


def _read_styled(text: str, notation: Notation, whole: bool) -> float:
    text = unicodedata.normalize("NFKC", text).replace("−", "-")  # as East Asian keyboards type them
    if text.endswith("%") and not whole:
        # Shifting the exponent makes 7% exactly 0.07, which division does not.
        return float(f"{_read_styled(text[:-1].rstrip(), notation, whole):.15f}e-2")
    text = _CURRENCY.sub("", text.removeprefix("'"))
    if notation.has_multiples and (exponent := _MULTIPLES.get(text[-1:])):
        amount = _read_styled(text[:-1].rstrip(), notation._replace(has_multiples=False), False)
        return float(f"{amount:.15f}e{exponent}")
    readings = _readings(text)
    if not readings:
        raise ValueError("is not a number")
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    # What is left looks like 4,096 or 1.500.
    if notation.decimal_mark:
        return readings[notation.decimal_mark]
    counts = [value for value in readings.values() if value.is_integer()]
    if notation.delimiter == ",":
        looks_like_thousands = len(counts) == 2 and "." in text
        if (whole and not looks_like_thousands) or (not whole and "." in text):
            return readings["."]
    elif whole and len(counts) == 1:
        return counts[0]
    low, high = sorted(readings.values())
    raise ValueError(
        f"could be {low:g} or {high:g}; write it with no thousands mark, or with other than 3 decimals"
    )
