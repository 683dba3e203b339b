"""Latency limits, and how far figures are from them."""

import math
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from tensor_cast.errors import InputError
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import FieldSection, Positive, Topic, declare

METRICS = {"ttft_ms": "TTFT", "tpot_ms": "TPOT", "e2e_s": "End-to-end latency"}


class TokenLimits(FieldSection):
    max_ttft_ms: Positive | None = declare(
        None,
        Topic.LIMITS,
        "The limit on the time to the first token (TTFT).",
        label="Time to first token, at most (ms)",
        is_common=True,
    )
    max_tpot_ms: Positive | None = declare(
        None,
        Topic.LIMITS,
        "The limit on the time per output token (TPOT).",
        label="Time per output token, at most (ms)",
        is_common=True,
    )

    @property
    def slo(self) -> "Slo":
        return Slo(self.max_ttft_ms, self.max_tpot_ms)


class LatencyLimits(TokenLimits):
    max_e2e_s: Positive | None = declare(
        None, Topic.LIMITS, "The limit on the time of a whole request.", label="Time per request, at most (s)"
    )
    percentile: Annotated[float, Field(ge=1, le=100)] | None = declare(
        None,
        Topic.LIMITS,
        "The percentile of the requests at which the limits hold, as in 99. Without it, they hold for the "
        "means.",
        label="Limits hold at percentile",
        is_common=True,
    )

    @property
    def slo(self) -> "Slo":
        return Slo(self.max_ttft_ms, self.max_tpot_ms, self.max_e2e_s, self.percentile)


class CompleteLimits(LatencyLimits):
    """Limits that nothing adds to, as the rows of a sweep do."""

    def problems(self) -> Iterator[InputError]:
        if self.percentile is not None and not self.slo.by_metric:
            yield InputError("`percentile` says where limits hold; give one, such as `max_ttft_ms`")


class _LimitsAlone(CompleteLimits, CommandRequest):
    pass


class Slo(NamedTuple):
    max_ttft_ms: float | None = None
    max_tpot_ms: float | None = None
    max_e2e_s: float | None = None
    percentile: float | None = None
    """Of the requests, at which the limits hold; None holds them to the means."""

    @classmethod
    def checked(cls, **given: Any) -> "Slo":
        return _LimitsAlone(**given).slo

    @property
    def by_metric(self) -> dict[str, float]:
        return {metric: limit for metric, limit in zip(METRICS, self[:3], strict=True) if limit is not None}

    def tightened_by(self, other: "Slo") -> "Slo":
        """Both at once, if they are at one percentile."""
        if self.by_metric and other.percentile not in (None, self.percentile):
            return self
        tighter = {
            f"max_{m}": min(limit, self.by_metric.get(m, limit)) for m, limit in other.by_metric.items()
        }
        return self._replace(**tighter, percentile=self.percentile or other.percentile)

    def slo_ratio(self, figures: Mapping[str, float | None]) -> tuple[float, str]:
        """The largest ratio of a figure to its limit, and that figure's metric."""
        ratios = (((figures[metric] or 0) / limit, metric) for metric, limit in self.by_metric.items())
        return max(ratios, default=(0, ""))

    def explain(self, metric: str, figure: float) -> str:
        unit, where = metric.rpartition("_")[2], f" at p{self.percentile:g}" if self.percentile else ""
        return f"{figure:,.1f} {unit}{where} against a limit of {self.by_metric[metric]:,g} {unit}"


def require_positive(name: str, amount: Any) -> None:
    if isinstance(amount, bool) or not isinstance(amount, int | float) or not 0 < amount < math.inf:
        raise InputError(f"`{name}` must be a finite number above 0, not {amount!r}")
