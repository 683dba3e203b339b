"""Reads Grafana's CSV exports, whose headings are people's own and whose cells have units."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median

from tensor_cast.errors import InputError
from tensor_cast.files.cells import Notation, read_number
from tensor_cast.files.clocks import date_of_unix_time, seconds_into_week, seconds_since_first
from tensor_cast.files.headings import KEEP, ColumnMap, Headings
from tensor_cast.files.tables import Row, read_table
from tensor_cast.workload.telemetry.window import MEANS, PERCENTILES, Window

FIRST_MONDAY_S = 4 * 86_400
"""Unix time began on a Thursday."""
_PER_S = r"(?:/ ?s\b|/ ?sec|per s|throughput|rate\b|tps\b)"
_BY_WORDS = {
    "hit_rate": r"\bhits?\b",
    "kv_usage": r"(?:\bkv|cache|token) (?:cache )?(?:usage|utili[sz]ation)",
    "waiting": r"\bwaiting|\bqueued|queue (?:reqs|length|depth|size)",
    "running": r"\brunning",
    "prompt_tokens_per_s": rf"(?:prompt|input|prefill).*{_PER_S}",
    "output_tokens_per_s": rf"(?:\bgen|output|decode|completion).*{_PER_S}",
    "requests_per_s": rf"^(?!.*(?:err|fail|abort|token))(?:.*\breq.*{_PER_S}|.*\b[rq]ps\b)",
}
_LATENCIES = {
    "ttft": r"\bttft|first token",
    "tpot": r"\btpot|per output token",
    "e2e": r"\be2e|end to end|request latency",
}
_PERCENTILE = re.compile(r"\bp ?(50|90|95|99)(?![.\d])|\b(50|90|95|99)th|(median)")
_OTHER_STATISTIC = re.compile(r"\bp ?\d|\dth\b|\bm(?:ax|in)(?:imum)?\b|\bpeak")
_OTHER_MEASURE = re.compile(
    r"(?:\bper |/ ?)(?:m\b|min|hr?\b|hour|day|user|req|seq|stream|gpu|device)|\b[rqt]p[mhd]\b|[(\[][km][)\]]"
)
"""Such a rate is not one of the whole service, in ones a second."""
_SHARES = ("hit_rate", "kv_usage")
COLUMNS = ("time", *_BY_WORDS, *MEANS, *PERCENTILES)

_SECONDS = {
    "ns": 1e-9,
    "µs": 1e-6,
    "μs": 1e-6,
    "us": 1e-6,
    "ms": 1e-3,
    "s": 1,
    "min": 60,
    "mins": 60,
    "hour": 3600,
}
_MULTIPLES = {"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "Mil": 1e6}
_WITH_UNIT = re.compile(r"(.*?[\d.])\s*((?![eE][-+\d])[^\W\d].*|%)?")
_COUNT_UNIT = re.compile(r"(Mil|[kKM]|)\s*(?:[a-z]*/s|[a-z]*ps|tokens|reqs?|requests|)")
_HEADING_UNIT = re.compile(r"[(\[ _](ms|s|%)[)\]]?$")


def is_dashboard(head: str, columns: ColumnMap) -> bool:
    """It has a column of times and one of rates, where a table of runs or a trace has lengths."""
    for line in head.splitlines()[:50]:
        headings = [each.strip(' "') for each in re.split(r"[,;\t|]", line)]
        named = {columns.get(each) or _column_of(each) or each.lower() for each in headings}
        if "time" in named:
            is_of_runs = {"input_len", "request_rate", "concurrency"} & set(map(str.lower, headings))
            return bool(named & {"requests_per_s", "prompt_tokens_per_s"}) and not is_of_runs
    return False


def read_dashboards(paths: Sequence[str], columns: ColumnMap) -> tuple[list[Window], list[str]]:
    """Return a window for each row, and what to know of them. Several panels are joined by time."""
    cells: dict[str, dict[str, float]] = defaultdict(dict)
    sources: dict[str, str] = {}
    notes = []
    for path in paths:
        own = {heading: to for heading, to in columns.items() if len(paths) == 1}
        table = read_table(path, Headings(COLUMNS, mapped=own))
        if "time" not in table.columns:
            raise InputError(f"{path} has no column Time, as the export of a Grafana panel has")
        meanings = _meanings(path, table.columns, columns)
        for heading, column in meanings.items():
            if (other := sources.setdefault(column, f"{heading!r} of {path}")) != f"{heading!r} of {path}":
                raise InputError(
                    f"{other} and {heading!r} of {path} are both {column}; let the query sum the replicas of "
                    f'one model, or leave one unread with --column "{heading}={KEEP}"'
                )
        if unread := [each for each in table.columns if each not in (*meanings, "time", *_kept(columns))]:
            notes.append(f"These columns of {Path(path).name} are not read: {', '.join(unread):.300}")
        seen = set()
        for row in table.rows:
            if (time := date_of_unix_time(row.text("time"))) in seen:
                raise row.error("time", f"{time} is there twice; export one row for each time, in UTC")
            seen.add(time)
            cells[time] |= {
                to: _value(row, heading, to) for heading, to in meanings.items() if _has(row, heading)
            }
    if missing := {"requests_per_s", "prompt_tokens_per_s", "output_tokens_per_s"} - sources.keys():
        raise InputError(
            f"{', '.join(paths)} has no column for {' or '.join(sorted(missing))}; add the panels of "
            'docs/telemetry.md, or name a column with --column "HEADING=requests_per_s"'
        )
    return _windows(cells, paths[0], notes), notes


def _kept(columns: ColumnMap) -> list[str]:
    return [heading for heading, to in columns.items() if to in (None, KEEP)]


def _meanings(path: str, headings: Sequence[str], columns: ColumnMap) -> dict[str, str]:
    """A heading such as P99 takes the rest from its panel's title, which Grafana puts in the file's name."""
    title, meanings = Path(path).stem.partition("-data")[0], {}
    for heading in headings:
        is_bare = re.fullmatch(r"p\d+|median|mean|average|avg|value", heading.lower())
        by_words = _column_of(f"{title} {heading}" if is_bare else heading)
        column = heading if heading in COLUMNS else columns.get(heading, by_words)
        if column in COLUMNS[1:] and not heading.startswith("input/"):
            meanings[heading] = column
    return meanings


def _column_of(heading: str) -> str | None:
    words = re.sub(r"[\s_:-]+", " ", heading.lower())
    percentile = _PERCENTILE.search(words)
    if not percentile and _OTHER_STATISTIC.search(words):
        return None
    for metric, pattern in _LATENCIES.items():
        if re.search(pattern, words):
            at = f"_p{percentile[1] or percentile[2] or 50}" if percentile else ""
            return f"{metric}{at}_{'s' if metric == 'e2e' else 'ms'}"
    if percentile or re.search(r"\btime\b|latency", words) or _OTHER_MEASURE.search(words):
        return None
    return next((column for column, pattern in _BY_WORDS.items() if re.search(pattern, words)), None)


def _has(row: Row, heading: str) -> bool:
    return row.has(heading) and row.text(heading).lower() not in (
        "nan",
        "null",
        "undefined",
        "-",
        "no data",
        "n/a",
    )


def _value(row: Row, heading: str, column: str) -> float:
    text = row.text(heading)
    number, unit = found.groups("") if (found := _WITH_UNIT.fullmatch(text)) else (text, "")
    if not unit and (in_heading := _HEADING_UNIT.search(heading)) and not column.endswith("per_s"):
        unit = in_heading[1]
    try:
        value = read_number(number, Notation(row.notation.decimal_mark, row.notation.delimiter))
    except ValueError as problem:
        raise row.error(heading, f"{text!r} {problem}") from None
    if value < 0:
        raise row.error(heading, f"{text!r} is below 0")
    if column in (*MEANS, *PERCENTILES):
        if unit not in _SECONDS:
            raise row.error(
                heading, f"{text!r} has no unit of time; export formatted data, or add (s) to its heading"
            )
        return value * _SECONDS[unit] * (1e3 if column.endswith("ms") else 1)
    if column in _SHARES:
        if unit not in ("", "%") or value > (100 if unit else 1):
            raise row.error(heading, f"{text!r} is not a share such as 0.31 or 31%")
        return value / 100 if unit else value
    if not (counted := _COUNT_UNIT.fullmatch(unit)):
        raise row.error(heading, f"{text!r} has a unit that is not read; give a count, or a rate a second")
    return value * _MULTIPLES[counted[1]]


def _windows(cells: dict[str, dict[str, float]], source: str, notes: list[str]) -> list[Window]:
    """A row lasts until the next is due, so what a missing row would have covered is left out."""
    if len(cells) < 2:
        raise InputError(f"{source} needs at least two rows, each with its time")
    times = list(cells)
    offsets_s = seconds_since_first(times, source)
    step_s = median(later - earlier for earlier, later in pairwise(sorted(offsets_s)))
    if not step_s:
        raise InputError(f"the files beside {source} write their times in different ways; export them alike")
    start_s = FIRST_MONDAY_S + seconds_into_week(times[0])
    rows = sorted(zip(offsets_s, cells.values(), strict=True), key=lambda pair: pair[0])
    windows = [_window(start_s + offset_s, step_s, row) for offset_s, row in rows if "requests_per_s" in row]
    if (missing_s := max(offsets_s) - min(offsets_s) + step_s - step_s * len(windows)) >= step_s:
        notes.append(f"{missing_s / 60:,.0f} minutes have no samples, and are left out")
    return windows


def _window(start_s: float, seconds: float, row: dict[str, float]) -> Window:
    window = Window(start_s, seconds, seconds * row["requests_per_s"])
    for name, value in row.items():
        if length := {"prompt_tokens_per_s": "input_len", "output_tokens_per_s": "output_len"}.get(name):
            window.add(length, seconds * value, window.requests)
        elif name in ("running", "waiting", "kv_usage"):
            window.add(name, seconds * value, seconds)
        else:
            window.add(name, window.requests * value, window.requests)
    return window
