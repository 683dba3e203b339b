"""How keys and values are shown to people. Units come from the keys' endings."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

_UNITS = {
    "tokens_per_s_per_device": "tok/s/device",
    "tokens_per_s_per_user": "tok/s/user",
    "tokens_per_s": "tok/s",
    "requests_per_s": "req/s",
    "gb_s": "GB/s",
    "gib": "GiB",
    "ms": "ms",
    "us": "µs",
    "per_s": "/s",
    "s": "s",
    "kw": "kW",
    "pct": "%",
}
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@cache
def unit_of(key: str) -> str:
    return next((unit for ending, unit in _UNITS.items() if key.endswith((f"_{ending}", f"/{ending}"))), "")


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
