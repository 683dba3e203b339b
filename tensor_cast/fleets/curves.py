"""Puts the rows of a sheet of demand curves in the order of their hours, however those are written."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from tensor_cast.files.clocks import is_date, seconds_into_week
from tensor_cast.files.tables import Row

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
# A span such as 9:00-10:00 stands for its start.
_HOUR = re.compile(
    rf"(?:(?P<day>{'|'.join(_DAYS)})[a-z]*[.,]?\s*)?(?P<hour>\d{{1,3}})(?:[:.,h]00?){{0,2}}\s*"
    r"(?:(?P<half>[ap])\.?\s?m?\.?|h)?(?:\s*(?:[-–]|to)\s*\d.*)?"
)
_EXCEL_DAY_ZERO = datetime(1899, 12, 31)


def in_order_of_hours(rows: Sequence[Row]) -> list[Row]:
    """Hours count from 0 or from 1. Those that start again each day have to be in order already."""
    rows = list(rows)
    while rows and not any(rows[-1].has(name) for name in rows[-1].cells if name != "hour"):
        rows.pop()
    if not any(row.has("hour") for row in rows):
        return rows
    hours = [_hour(row) for row in rows]
    is_daily = len(rows) > 24 and max(hours) <= 24
    timed = list(zip(hours, rows, strict=True))
    if not is_daily:
        timed.sort(key=lambda each: each[0])
    period = 24 if is_daily or len(rows) <= 24 else 168
    start = timed[0][0]
    first = start if start % period == 1 else start - start % period
    for due, (hour, row) in enumerate(timed, first):
        if (hour - due) % period:
            raise row.error(
                "hour",
                f"{row.text('hour')!r:.40} stands where hour {due % period} is due; give each hour once, "
                "from midnight, and a week from Monday",
            )
    return [row for _, row in timed]


def _hour(row: Row) -> int:
    """Return the hours since midnight or, where the cell names a day, since Monday began."""
    text, cell = row.text("hour").lower(), row.cells["hour"]
    if isinstance(cell, datetime) and cell.year <= 1900:  # as a workbook holds 24:00
        cell = cell - _EXCEL_DAY_ZERO
    if isinstance(cell, timedelta):
        return round(cell / timedelta(hours=1))
    if is_date(text):
        try:
            return round(seconds_into_week(text.upper()) / 3600)
        except ValueError as problem:
            raise row.error("hour", str(problem)) from None
    text = re.sub(r"(12\s*)?midnight", "12 am", re.sub(r"(12\s*)?(noon|midday)", "12 pm", text))
    found = _HOUR.fullmatch(text)
    if not found or (found["half"] and int(found["hour"]) > 12):
        raise row.error("hour", f"{row.text('hour')!r:.40} is not a whole hour, such as 13, 13:00 or 1 pm")
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    return hour + (24 * _DAYS.index(found["day"]) if found["day"] else 0)
