"""How values are shown to people."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def is_figure(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_numeric(rows: Iterable[Mapping[str, Any]], key: str) -> bool:
    return any(is_figure(row.get(key)) for row in rows)


def printable(text: str) -> str:
    """Control characters are spelled out, so that a name cannot drive the terminal or break a line."""
    return _UNPRINTABLE.sub(lambda match: ascii(match.group())[1:-1], text)


def show(value: Any) -> str:
    """Three significant figures, which is more than any prediction deserves; whole numbers in full."""
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if not isinstance(value, float) or not math.isfinite(value):
        return printable(str(value))
    if value == 0 or abs(value) >= 99.95:
        return f"{value:,.0f}"
    return f"{value:#.3g}"


def as_given(value: Any) -> str:
    """A setting is not rounded, as a prediction is."""
    return f"{value:,.12g}" if isinstance(value, float) else "default" if value is None else show(value)


def between(low: float, high: float) -> str:
    """Return a histogram's bucket in words."""
    return f"over {low:,g}" if high == math.inf else f"{low:,g} to {high:,g}"
