"""The chance that a deployment keeps its limits, given how far measurements lie from predictions."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from tensor_cast.results.ranges import latency_measure
from tensor_cast.spec.slo import Slo
from tensor_cast.uncertainty.accuracy import Measure, Range


class Margin(NamedTuple):
    room: float
    """The logarithm of a limit over its predicted figure."""
    errors: Range

    def odds(self, more_room: float = 0) -> float:
        return self.errors.odds_below(self.room + more_room)


class Margins(dict[str, Margin]):
    """The margin of each metric that has a limit, and of the "capacity" that a request rate needs."""

    @classmethod
    def of(
        cls, limits: Slo, figures: Mapping[str, float | None], ranges: Mapping[Measure, Range]
    ) -> "Margins":
        return cls(
            (metric, Margin(math.log(limit / figure), ranges[latency_measure(metric, limits.percentile)]))
            for metric, limit in limits.by_metric.items()
            if (figure := figures[metric])
        )

    def odds(self, more_room: float = 0) -> float:
        """Errors in TTFT are taken to be independent of the others, which all follow the speed of a step."""
        each = {name: margin.odds(more_room) for name, margin in self.items()}
        return each.pop("ttft_ms", 1) * min(each.values(), default=1)

    def slo_ratio(self, confidence: float) -> tuple[float, str]:
        """Return by how much all figures would have to shrink for these odds, and the likeliest to miss."""
        if not self:
            return 0, ""
        low = max(margin.errors.margin_for(confidence) - margin.room for margin in self.values())
        high = max(margin.errors.margin_for(confidence**0.5) - margin.room for margin in self.values())
        for _ in range(16):
            middle = (low + high) / 2
            low, high = (low, middle) if self.odds(middle) >= confidence else (middle, high)
        return math.exp(high), min(self, key=lambda name: self[name].odds())


def tightened(limits: Slo, ranges: Mapping[Measure, Range], confidence: float) -> Slo:
    """Return the limits beyond which a prediction cannot have the odds of `confidence`."""
    margins = {
        metric: ranges[latency_measure(metric, limits.percentile)].margin_for(confidence)
        for metric in limits.by_metric
    }
    return limits._replace(
        **{f"max_{metric}": limit / math.exp(margins[metric]) for metric, limit in limits.by_metric.items()}
    )
