"""A column of dates and times, as seconds. Spreadsheets save them again in the user's locale."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from tensor_cast.errors import InputError

_LOCAL = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d\d),?\s+(.*)")
_YEAR_FIRST = re.compile(r"(\d{4})[/.-](\d{1,2})[/.-](\d{1,2}),?\s+(.*)")
_UNIX_TIME = re.compile(r"([0-9]{1,19})(\.[0-9]*)?")
_TIME = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([AP]M)?", re.IGNORECASE)


def is_date(text: str) -> bool:
    return bool(_LOCAL.match(text) or re.match(r"\d{4}[/.-]\d{1,2}[/.-]\d", text))


def date_of_unix_time(text: str, ticks_per_s: int | None = None) -> str:
    """Any other text comes back as it is. Since 2001 a Unix time's count of digits gives its unit."""
    if not (found := _UNIX_TIME.fullmatch(text)):
        return text
    ticks_per_s = ticks_per_s or {10: 1, 13: 10**3, 16: 10**6, 19: 10**9}.get(len(found[1]))
    if ticks_per_s is None:
        return text
    return (datetime(1970, 1, 1) + timedelta(seconds=float(text) / ticks_per_s)).isoformat(" ")


def seconds_since_first(texts: Sequence[str], source: object) -> list[float]:
    """Where the dates do not settle day against month, both readings have to give the same gaps."""
    readings, faults = [], []
    for is_day_first in (False, True) if any(map(_LOCAL.match, texts)) else (False,):
        try:
            moments = [_moment(text, is_day_first) for text in texts]
            readings.append([(moment - moments[0]).total_seconds() for moment in moments])
        except ValueError as fault:
            faults.append(fault)
    if not readings:
        raise InputError(f"{source}: {faults[0]}")
    if readings[0] != readings[-1]:
        raise InputError(f"{source}: {texts[0]!r} could be day or month first; write dates as 2023-11-16")
    if len(set(texts)) < len(texts) and all(second % 60 == 0 for second in readings[0]) and any(readings[0]):
        raise InputError(
            f"{source}: times such as {texts[0]!r} have lost their seconds, as a spreadsheet saves them; "
            "use the original, or format them as yyyy-mm-dd hh:mm:ss.000"
        )
    return readings[0]


def seconds_into_week(text: str) -> float:
    """Since Monday began, on the clock that it is written in. A date in doubt is read month first."""
    try:
        moment = _moment(text, is_day_first=False)
    except ValueError:
        moment = _moment(text, is_day_first=True)
    return ((moment.weekday() * 24 + moment.hour) * 60 + moment.minute) * 60 + moment.second


def _moment(text: str, is_day_first: bool) -> datetime:
    try:
        found = _LOCAL.fullmatch(text) or _YEAR_FIRST.fullmatch(text)
        time = found and _TIME.fullmatch(found[4])
        if not found or not time:
            moment = datetime.fromisoformat(text.replace("/", "-").removesuffix(" UTC"))
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        year, month, day = map(int, found.groups()[:3])
        if len(found[1]) < 4:
            month, day, year = (month, year, day) if is_day_first else (year, month, day)
        hour = int(time[1]) % 12 + 12 * (time[4].upper() == "PM") if time[4] else int(time[1])
        second, microsecond = divmod(round(1e6 * float((time[3] or "0").replace(",", "."))), 10**6)
        return datetime(year + 2000 * (year < 100), month, day, hour, int(time[2]), second, microsecond, UTC)
    except ValueError:
        raise ValueError(f"{text!r} is not a time such as 2023-11-16 18:17:03.98") from None
