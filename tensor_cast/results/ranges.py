"""The `low/` and `high/` keys of a record."""

import math
from collections.abc import Mapping
from functools import cache

from tensor_cast.files.records import Record
from tensor_cast.results.figures import HIGH, LOW
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.uncertainty.accuracy import Measure, Range

_OF_THE_KV_POOL = (MemoryFigures.kv_pool_gib, MemoryFigures.kv_capacity_tokens, MemoryFigures.max_concurrency)
LOWEST_TAIL = 90


def latency_measure(metric: str, percent: float | None) -> Measure:
    """Whose errors a latency has. Gaps between tokens go with TPOT."""
    is_tail = (percent or 0) >= LOWEST_TAIL
    if metric.startswith("ttft"):
        return "ttft_tail" if is_tail else "ttft"
    return "tpot_tail" if is_tail else "e2e" if metric.startswith("e2e") else "tpot"


@cache
def measure_of(key: str) -> Measure | None:
    if key.startswith(Latency.prefix):
        name = key.removeprefix(Latency.prefix)
        percents = [int(word[1:]) for word in name.split("_") if word[1:].isdigit()]
        return latency_measure(name, max(percents, default=None))
    if key.startswith(Throughput.prefix):
        return "tpot" if key == Throughput.output_tokens_per_s_per_user else "throughput"
    return "kv_pool" if key in _OF_THE_KV_POOL else None


def range_keys(record: Record, ranges: Mapping[Measure, Range]) -> Record:
    """Blank where there is no range."""
    ends: Record = {}
    pool_gib = record.get(MemoryFigures.kv_pool_gib)
    for key, value in record.items():
        if (measure := measure_of(key)) is None:
            continue
        low = high = None
        if value and measure in ranges:
            below, above, _ = (
                ranges[measure].inverse if key == Throughput.output_tokens_per_s_per_user else ranges[measure]
            )
            if measure != "kv_pool":
                low, high = value * math.exp(-below), value * math.exp(above)
            elif pool_gib:
                kind = type(value)
                low, high = kind(value * max(0, 1 - below / pool_gib)), kind(value * (1 + above / pool_gib))
        ends[LOW + key], ends[HIGH + key] = low, high
    return ends
