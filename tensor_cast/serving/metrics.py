"""The figures of a run, defined as `vllm bench serve` defines them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tensor_cast.serving.core.simulator import Simulator
from tensor_cast.workload.requests import Floats, Workload, column

LATENCIES = ("ttft_ms", "tpot_ms", "itl_ms", "e2e_s")
STRETCHES = 16


@dataclass(frozen=True, eq=False)
class Run:
    simulator: Simulator
    workloads: Sequence[Workload]
    """As they were submitted."""
    copies: float = 1
    """The deployment is so many times the ranks that were simulated."""
    is_repeated: bool = False
    """Its other ranks would do exactly the same."""
    window: slice | NDArray[np.intp] | None = None
    """The requests that count, if not all: a steady state leaves out the start and the end of its run."""
    long_run_rate: float | None = None
    """The requests that finish in a second of the steady state."""
    is_overloaded: bool = False
    """There is no steady state, since the queue grows for as long as the load lasts."""
    is_unsettled: bool = False
    """It was ended before its longer sessions had played out."""
    _by_metric: dict[str, tuple[Floats, float | None]] = field(default_factory=dict, init=False)
    _means: dict[str, float] = field(default_factory=dict, init=False)

    def column(self, name: str) -> NDArray[Any]:
        """Of the workload or of the log, for the requests that count."""
        whole = (
            column(self.workloads, name) if name in Workload._fields else getattr(self.simulator.log, name)
        )
        return self.within_window(np.asarray(whole))

    def mean_of(self, name: str) -> float:
        """Return the mean of a column over the requests that finished."""
        if name not in self._means:
            self._means[name] = _mean(self.column(name)[self.is_finished])
        return self._means[name]

    @property
    def preemptions(self) -> int:
        return self.total(self.column("preemptions").sum())

    def within_window(self, whole: NDArray[Any]) -> NDArray[Any]:
        return whole if self.window is None else whole[self.window]

    @cached_property
    def is_finished(self) -> NDArray[np.bool_]:
        return np.asarray(self.column("finished_us") >= 0)

    @cached_property
    def latencies(self) -> dict[str, Floats]:
        """By request; NaN where there is none."""
        sent, first, finished = map(self.column, ("sent_us", "first_token_us", "finished_us"))
        sent = np.where(self.is_finished, sent, np.nan)
        later_tokens = self.column("output_len") - 1.0
        later_tokens[(later_tokens == 0) | ~self.is_finished] = np.nan
        return {
            "ttft_ms": (first - sent) / 1e3,
            "tpot_ms": (finished - first) / 1e3 / later_tokens,
            "e2e_s": (finished - sent) / 1e6,
        }

    def figure(self, metric: str, percent: float | None = None) -> float | None:
        """The mean, or a percentile."""
        if metric == "itl_ms":
            counts, sums_us, up_to = self._gaps
            if not counts.size:
                return None
            if percent is None:
                return float(sums_us.sum() / up_to[-1]) / 1e3
            index = min(int(up_to.searchsorted(percent / 100 * up_to[-1])), counts.size - 1)
            return float(sums_us[index] / counts[index]) / 1e3
        values, mean = self._known(metric)
        if mean is None or percent is None:
            return mean
        repeats = round(self.copies) if self.is_repeated else 1
        below, share = divmod(percent / 100 * (values.size * repeats - 1), 1)
        ranks = int(below) // repeats, min((int(below) + 1) // repeats, values.size - 1)
        values.partition(ranks)  # which is much quicker than a sort
        low, high = map(values.item, ranks)
        return float(low + share * (high - low))

    @cached_property
    def duration_s(self) -> float:
        if not self.is_finished.any():
            return 0.0
        return float(self.column("finished_us").max() - self.column("sent_us").min()) / 1e6

    @cached_property
    def requests_per_s(self) -> float:
        finished = int(self.is_finished.sum())
        return self.long_run_rate or (finished and self.copies * finished / self.duration_s)

    @cached_property
    def output_tokens_per_s(self) -> float:
        return self.requests_per_s and self.requests_per_s * self.mean_of("output_len")

    @property
    def prefix_cache_hit_rate(self) -> float | None:
        prompt_tokens = int(self.column("prompt_len")[self.is_finished].sum())
        return int(self.column("cached_tokens").sum()) / prompt_tokens if prompt_tokens else None

    @property
    def queued_share(self) -> float:
        """Of the time of its requests, what they spent waiting to be admitted."""
        e2e_s = self.figure("e2e_s")
        return (
            float(self.column("queued_us")[self.is_finished].mean(dtype=float)) / 1e6 / e2e_s if e2e_s else 0
        )

    def only(self, is_chosen: NDArray[np.bool_]) -> "Run":
        """For the latencies of some of its requests."""
        rows = self.within_window(np.arange(len(self.simulator.log.sent_us)))
        return Run(self.simulator, self.workloads, window=rows[is_chosen])

    def total(self, count: Any) -> int:
        """A count in the simulated replicas, over the whole deployment."""
        return round(self.copies * int(count))

    @cached_property
    def uncertainty(self) -> float:
        """The larger standard error of mean TTFT and TPOT, as a share, from those of stretches of the run."""
        errors = [0.0]
        for metric in ("ttft_ms", "tpot_ms"):
            values = self.latencies[metric][~np.isnan(self.latencies[metric])]
            if values.size >= STRETCHES:
                means = values[: values.size // STRETCHES * STRETCHES].reshape(STRETCHES, -1).mean(axis=1)
                errors.append(float(means.std(ddof=1) / means.mean()) / math.sqrt(STRETCHES))
        return max(errors)

    @cached_property
    def growing_ttft_s(self) -> tuple[float, float] | None:
        """The medians of the first and last quarter of the requests, if they show a growing queue."""
        sent_s = self.column("sent_us")[self.is_finished] / 1e6
        if sent_s.size < 20:
            return None
        ttft_s = self.latencies["ttft_ms"][self.is_finished][np.argsort(sent_s, kind="stable")] / 1e3
        first, _, third, last = (float(np.median(part)) for part in np.array_split(ttft_s, 4))
        return (first, last) if last > max(third, 3 * first, first + 0.01 * np.ptp(sent_s)) else None

    def _known(self, metric: str) -> tuple[Floats, float | None]:
        """Return the latencies of the requests that have one, in any order, and their mean."""
        if metric not in self._by_metric:
            values = self.latencies[metric][~np.isnan(self.latencies[metric])]
            self._by_metric[metric] = values, _mean(values) if values.size else None
        return self._by_metric[metric]

    @cached_property
    def _gaps(self) -> tuple[Floats, Floats, Floats]:
        """Of each bin that has any gaps between tokens: their count, their sum, and the count up to there."""
        log = self.simulator.log
        used = np.flatnonzero(np.asarray(log.gap_counts) > 0)
        counts = np.asarray(log.gap_counts)[used]
        return counts, np.asarray(log.gap_sums_us)[used], counts.cumsum()


def _mean(values: NDArray[Any]) -> float:
    """On the short arrays of most runs, NumPy's own mean takes several times as long."""
    return float(values.sum()) / values.size
