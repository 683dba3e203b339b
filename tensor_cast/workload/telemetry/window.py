"""What a server did in a stretch of time. Stretches add up, whichever file they were read from."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np

PERCENTILES = {
    f"{metric}_p{percent}_{unit}": (metric, percent, per_s)
    for metric, unit, per_s in (("ttft", "ms", 1e3), ("tpot", "ms", 1e3), ("e2e", "s", 1))
    for percent in (50, 90, 95, 99)
}
"""From a column to its histogram, its percentile, and its units in a second."""
MEANS = ("ttft_ms", "tpot_ms", "e2e_s")
HOUR_S = 3600


@dataclass
class Window:
    """Its figures are means by name, such as requests_per_s, input_len, ttft_ms and running."""

    start_s: float = 0
    """A Unix time, or one that is written on the user's own clock."""
    seconds: float = 0
    """The time that it covers, which is 0 if that is not known."""
    requests: float = 0
    sums: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    weights: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    buckets: dict[tuple[str, float], float] = field(default_factory=lambda: defaultdict(float))
    """By histogram and upper bound, the requests that were within it."""

    @classmethod
    def joined(cls, windows: Sequence["Window"]) -> "Window":
        whole = cls(windows[0].start_s)
        for each in windows:
            whole.seconds += each.seconds
            whole.requests += each.requests
            for name, total in each.sums.items():
                whole.add(name, total, each.weights[name])
            for bucket, count in each.buckets.items():
                whole.buckets[bucket] += count
        return whole

    def add(self, name: str, total: float | None, weight: float | None) -> None:
        """Count `total / weight` towards a figure, if both are known."""
        if total is not None and weight is not None:
            self.sums[name] += total
            self.weights[name] += weight

    def figure(self, name: str) -> float | None:
        return self.sums[name] / self.weights[name] if self.weights.get(name, 0) > 0 else None

    @property
    def rate(self) -> float:
        return self.requests / self.seconds if self.seconds else 0

    @property
    def kv_tokens(self) -> float | None:
        """What the KV pools of all its replicas hold."""
        return self.figure("kv_tokens") or self.figure("kv_block_tokens")

    def bucket_of(self, column: str) -> tuple[float, float] | None:
        """Return the bounds between which a percentile lies, if it has that histogram."""
        histogram, percent, per_s = PERCENTILES[column]
        bounds, shares = self._histogram(histogram)
        if not bounds:
            return None
        index = bisect_left(shares, percent / 100)
        return per_s * (bounds[index - 1] if index else 0), per_s * bounds[index]

    def length_std(self, name: str) -> float | None:
        """Return the spread of the log-normal that has the mean of a length, and best fills its buckets."""
        (bounds, shares), mean = self._histogram(name), self.figure(name)
        if not bounds or not mean:
            return None

        def misfit(sigma: float) -> float:
            logs = NormalDist(math.log(mean) - sigma**2 / 2, max(sigma, 1e-9))
            below = [logs.cdf(math.log(bound + 0.5)) for bound in bounds]
            return round(float(np.sum((np.array(below) - shares) ** 2)), 5)

        return mean * math.sqrt(math.expm1(min(np.arange(0, 2, 0.01), key=misfit) ** 2))

    def _histogram(self, name: str) -> tuple[list[float], list[float]]:
        """Return its bounds, each with the share of the requests that were within it."""
        count = self.buckets.get((name, math.inf), 0)
        bounds = sorted(bound for each, bound in self.buckets if each == name) if count > 0 else []
        return bounds, np.maximum.accumulate([self.buckets[name, bound] / count for bound in bounds]).tolist()


def in_periods(stretches: Sequence[Window]) -> list[Window]:
    """Join stretches into hours of the clock or, of less than a day, into up to 24 with enough requests."""
    span_s = stretches[-1].start_s + stretches[-1].seconds - stretches[0].start_s
    period_s = min(HOUR_S, span_s / 24)
    periods: list[list[Window]] = []
    requests = 0.0
    for each in stretches:
        first_s = periods[-1][0].start_s if periods else -math.inf
        is_due = _apart(first_s, each.start_s, period_s) and requests >= _ENOUGH_REQUESTS
        if is_due or (span_s > 2 * HOUR_S and _apart(first_s, each.start_s, HOUR_S)) or not periods:
            periods.append([])
            requests = 0
        periods[-1].append(each)
        requests += each.requests
    if len(periods) > 1 and requests < _ENOUGH_REQUESTS and span_s <= 2 * HOUR_S:
        last = periods.pop()
        periods[-1] += last
    return list(map(Window.joined, periods))


_ENOUGH_REQUESTS = 100
"""The rate of fewer is off by over a tenth by chance alone."""


def _apart(first_s: float, second_s: float, period_s: float) -> bool:
    return first_s // period_s != second_s // period_s


def by_load(windows: Iterable[Window], most: int) -> list[Window]:
    """Join windows of like rates into at most so many, the lightest first."""
    ranked = sorted(windows, key=lambda each: each.rate / (each.figure("replicas") or 1))
    parts = np.array_split(np.arange(len(ranked)), min(most, len(ranked)))
    return [Window.joined([ranked[index] for index in part]) for part in parts]
