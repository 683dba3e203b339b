"""The headings of a report's columns, from the labels and units of their figures."""

import re
from collections.abc import Iterable, Sequence

from tensor_cast.files.records import Record
from tensor_cast.results.all_figures import all_figures
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.figures import HIGH, LOW
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.traffic_figures import Requests
from tensor_cast.results.training_figures import Training

PERCENT = "_pct"
"""A table shows a share in percent, under its key with this ending."""
_SHARES = (Training.mfu, Requests.prefix_cache_hit_rate, PlanFigures.odds)
_OF_FIELDS = {"concurrency": "Concurrency", "request_rate": "Arrivals\n/s", "num_devices": "Devices"}


def heading(key: str, currency: str | None = None) -> str:
    """A heading's second line is its unit. A key without a label is its own heading."""
    figures = all_figures()
    if key not in figures and key.removesuffix(PERCENT) in _SHARES:
        return f"{figures[key.removesuffix(PERCENT)].label}\n%"
    if key not in figures or not figures[key].label:
        return _OF_FIELDS.get(key, key)
    label, unit = figures[key].label, figures[key].unit
    if currency and key.startswith(Costs.prefix):
        unit = f"{' '.join(currency.split())} {unit}"
    return f"{label}\n{unit}" if unit else label


def label_of(key: str) -> str:
    return heading(key).partition("\n")[0]


def with_percents(record: Record) -> Record:
    """Return the record with each share, and the ends of its range, in percent too."""
    keys = [end + key for key in _SHARES for end in ("", LOW, HIGH) if end + key in record]
    return record | {key + PERCENT: 100 * record[key] if record[key] else None for key in keys}


def in_full(heading: str) -> str:
    """A heading on one line, for a reader who does not know the short words."""
    name, _, unit = heading.partition("\n")
    name = name.replace("TTFT", "Time to first token").replace("TPOT", "Time per output token")
    unit = unit.replace("/M tok", "per million output tokens").replace("/M req", "per million requests")
    unit = re.sub(r"(?<!\S)/", "per ", unit).replace("tok/", "tokens/").replace("req/", Requests.prefix)
    return f"{name} ({unit})" if unit else name


def columns_with_values(records: Sequence[Record], keys: Iterable[str]) -> dict[str, str]:
    currencies = {record.get("currency") for record in records}
    currency = currencies.pop() if len(currencies) == 1 else None
    return {
        key: heading(key, currency)
        for key in keys
        if any(record.get(key) not in (None, "") for record in records)
    }


def varying(records: Sequence[Record], keys: Iterable[str]) -> list[str]:
    return [key for key in keys if any(record.get(key) != records[0].get(key) for record in records)]
