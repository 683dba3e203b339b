"""An engine's metrics as series over time, under tcast's names for what they count."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from tensor_cast.engines.monitoring import monitoring_tables

Labels = Mapping[str, str]
Quantity = tuple[str, float | None]
"""A name such as requests or ttft_sum. A histogram's bucket has its upper bound beside the name."""

_OF_A_SERVER = ("instance", "pod", "namespace", "cluster")
_OF_A_SCHEDULER = ("engine", "dp_rank")
_OF_A_SCRAPER = ("__name__", "job", "service", "endpoint", "prometheus", "prometheus_replica")
"""Series that differ only in these are one that was scraped twice."""


class Sample(NamedTuple):
    metric: str
    labels: Labels
    value: float
    time_s: float
    """A Unix time, or NaN if it is not known."""
    server: str = ""
    """What tells its process from others, if its labels do not."""
    started_s: float = math.nan
    """When that process began to count."""


class MetricSeries(NamedTuple):
    quantity: Quantity
    is_gauge: bool
    model: str | None
    scheduler: tuple[str, str]
    """Its server, and the attention rank in that. Both are empty if a query has summed over them."""
    started_s: float
    values: dict[float, float]
    """By time."""


class _Meaning(NamedTuple):
    name: str
    is_gauge: bool
    rank: int
    """Its place among the metrics that count the same."""


def is_known(metric: str) -> bool:
    return _spelled(metric) in _meanings()


def is_cache_info(metric: str) -> bool:
    return _spelled(metric) in {_spelled(table.cache_info) for table in monitoring_tables().values()} - {""}


def series_of(samples: Iterable[Sample]) -> list[MetricSeries]:
    """Return the series that tcast has a use for. Each gauge has one for each scheduler."""
    found: dict[tuple[object, ...], MetricSeries] = {}
    ranks: dict[tuple[object, ...], int] = {}
    best_ranks: dict[tuple[str, str], int] = defaultdict(lambda: len(_meanings()))
    for sample in samples:
        labels = sample.labels
        for (name, is_gauge, rank), value in _readings(sample):
            server = sample.server or "/".join(labels[key] for key in _OF_A_SERVER if key in labels)
            scheduler = server, "/".join(labels[key] for key in _OF_A_SCHEDULER if key in labels)
            model, quantity = (
                labels.get("model_name"),
                (name, float(labels["le"]) if "le" in labels else None),
            )
            # The ranks of one scheduler repeat its gauges, and its priorities are parts of their total.
            parts = (
                () if is_gauge else sorted(item for item in labels.items() if item[0] not in _OF_A_SCRAPER)
            )
            key = quantity, rank, model, scheduler, *parts
            if key not in found:
                found[key], ranks[key] = (
                    MetricSeries(quantity, is_gauge, model, scheduler, sample.started_s, {}),
                    rank,
                )
                best_ranks[name, server] = min(rank, best_ranks[name, server])
            values = found[key].values
            values[sample.time_s] = max(value, values.get(sample.time_s, 0))
    return _with_whole_prompts(
        [each for key, each in found.items() if ranks[key] == best_ranks[each.quantity[0], each.scheduler[0]]]
    )


def _with_whole_prompts(series: list[MetricSeries]) -> list[MetricSeries]:
    """An engine may count only the two parts of its prompts. Series of one quantity add up."""
    names = {each.quantity[0] for each in series}
    parts = ("computed_tokens", "cached_tokens") if "computed_tokens" in names else ()
    whole: Quantity = ("prompt_tokens", None)
    return [*series, *(each._replace(quantity=whole) for each in series if each.quantity[0] in parts)]


def totals_of(samples: Iterable[Sample]) -> dict[str, float]:
    """Return each counter and gauge of one dump, summed over its labels."""
    totals: dict[str, float] = defaultdict(float)
    for series in series_of(samples):
        totals[series.quantity[0]] += sum(series.values.values())
    return dict(totals)


def _readings(sample: Sample) -> Iterator[tuple[_Meaning, float]]:
    if not 0 <= sample.value < math.inf:  # which is how a stale series ends
        return
    if meaning := _meanings().get(_spelled(sample.metric)):
        if meaning.name.endswith("_bucket") == bool(_BOUND.fullmatch(sample.labels.get("le", ""))):
            yield meaning, sample.value
    elif is_cache_info(sample.metric):
        sizes = {key: int(text) for key, text in sample.labels.items() if re.fullmatch("[0-9]{1,15}", text)}
        if tokens := sizes.get("kv_cache_size_tokens"):
            yield _Meaning("kv_tokens", True, 0), tokens
        # Where a model has several kinds of cache, this is more than it holds.
        if tokens := sizes.get("num_gpu_blocks", 0) * sizes.get("block_size", 0):
            yield _Meaning("kv_block_tokens", True, 0), tokens


_BOUND = re.compile(r"\+?Inf|[0-9]+\.?[0-9]*(e[-+]?[0-9]+)?")


def _spelled(metric: str) -> str:
    """Some collectors write vllm_ for vllm:."""
    return metric.replace(":", "_")


@cache
def _meanings() -> dict[str, _Meaning]:
    meanings = {}
    for table in monitoring_tables().values():
        kinds = [
            (table.counters, "", False),
            (table.gauges, "", True),
            *((table.histograms, part, False) for part in ("_sum", "_count", "_bucket")),
        ]
        for metrics_by_name, part, is_gauge in kinds:
            for name, metrics in metrics_by_name.items():
                for rank, metric in enumerate(metrics):
                    meanings[_spelled(metric) + part] = _Meaning(name + part, is_gauge, rank)
    return meanings
