"""Holds a run against latency limits: those of all its requests, and those of each class of its workload."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.files.records import Record
from tensor_cast.serving.metrics import Run
from tensor_cast.spec.scenario import LoadClass
from tensor_cast.spec.slo import METRICS, Slo


class SloCheck(NamedTuple):
    """The limit that each latency is closest to violating, and the measured value."""

    limits: Slo
    figures: dict[str, float | None]
    classes: dict[str, str]
    """Whose limit each is, where it is a class's."""

    def explain(self, metric: str) -> str:
        whose = f" for the class {name}" if (name := self.classes.get(metric)) else ""
        return self.limits.explain(metric, self.figures[metric] or 0) + whose


def held_to(run: Run | None, limits: Slo, classes: Sequence[LoadClass]) -> SloCheck:
    """`limits` hold for all requests together, and a class's own for its requests."""
    figures = {metric: run.figure(metric, limits.percentile) if run else None for metric in METRICS}
    held = SloCheck(limits, figures, {})
    for index, each in enumerate(classes):
        if run is None or not each.limits.by_metric:
            continue
        own = run.only(run.column("kind") == index)
        for metric, limit in each.limits.by_metric.items():
            figure = own.figure(metric, each.limits.percentile or limits.percentile)
            if figure and figure / limit > (figures[metric] or 0) / held.limits.by_metric.get(metric, np.inf):
                figures[metric], held.classes[metric] = figure, each.name
                held = held._replace(limits=held.limits._replace(**{f"max_{metric}": limit}))
    return held


def within_limits(run: Run, limits: Slo, classes: Sequence[LoadClass]) -> NDArray[np.bool_]:
    """By request."""
    is_good = run.is_finished.copy()
    for index, own in [(None, limits), *enumerate(each.limits for each in classes)]:
        for metric, limit in own.by_metric.items():
            is_good &= ~((run.latencies[metric] > limit) & (index is None or run.column("kind") == index))
    return is_good


def class_figures(run: Run, classes: Sequence[LoadClass]) -> Iterator[Record]:
    """For a mix, or a workload with limits. `limits_met` is at the class's percentile, or its mean."""
    if len(classes) == 1 and not classes[0].limits.by_metric:
        return
    kind = run.column("kind")
    for index, each in enumerate(classes):
        own = run.only(kind == index)
        held = held_to(own, each.limits, ())
        yield {
            "class": each.name,
            "share": float((kind == index).mean()),
            **{metric: own.figure(metric) for metric in METRICS},
            "ttft_p99_ms": own.figure("ttft_ms", 99),
            "prefix_cache_hit_rate": own.prefix_cache_hit_rate,
            "limits_met": held.limits.slo_ratio(held.figures)[0] <= 1 if each.limits.by_metric else None,
        }
