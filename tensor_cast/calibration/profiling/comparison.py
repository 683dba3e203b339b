"""The steps of one phase of a trace, kind by kind beside the prediction."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from statistics import mean
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.calibration.profiling.kernel_kinds import COPY, IDLE, UNKNOWN, Operator
from tensor_cast.calibration.profiling.predicted_steps import Expected, PredictedStep
from tensor_cast.calibration.profiling.trace_events import TracedWork
from tensor_cast.calibration.profiling.traced_steps import TracedStep
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.timeline.inspection import Span

PROJECTED = "projected_ms/"
MOST_SPANS = 5000
_LONGEST_NAME = 100


class StepPair(NamedTuple):
    traced: TracedStep
    predicted: PredictedStep
    elsewhere: Mapping[str, PredictedStep]
    """The same batch on other devices, by name."""


@dataclass(frozen=True, eq=False)
class PhaseComparison:
    """Times are means over its steps."""

    name: str
    steps: Sequence[StepPair]
    works: Sequence[TracedWork]
    kinds: Sequence[str]
    """Of each of `works`."""

    @property
    def span_ms(self) -> float:
        return mean(each.traced.span_us for each in self.steps) / 1e3

    @cached_property
    def typical(self) -> StepPair:
        return sorted(self.steps, key=lambda each: each.traced.span_us)[len(self.steps) // 2]

    @cached_property
    def _by_work(self) -> tuple[Any, Any]:
        """The time in microseconds, and the number of kernels."""
        work = np.concatenate([each.traced.kernels.work for each in self.steps])
        times_us = np.concatenate([each.traced.kernels.duration_us for each in self.steps])
        totals = np.bincount(work, times_us, len(self.works)), np.bincount(work, minlength=len(self.works))
        return totals[0] / len(self.steps), totals[1] / len(self.steps)

    @cached_property
    def by_kind(self) -> list[Record]:
        """Slowest first."""
        measured_us, kernels = defaultdict[str, float](float), defaultdict[str, float](float)
        for kind, time_us, count in zip(self.kinds, *self._by_work, strict=True):
            measured_us[kind] += float(time_us)
            kernels[kind] += float(count)
        measured_us[IDLE] = mean(each.traced.idle_us for each in self.steps)
        predicted_us = _mean_by_kind([each.predicted for each in self.steps])
        roofline_us, bounds_us = self._rooflines()
        speedups = {name: self._time_ratios(name, predicted_us) for name in self.steps[0].elsewhere}
        rows = []
        for kind in dict.fromkeys([*measured_us, *predicted_us, UNKNOWN]):
            measured, predicted, least = measured_us[kind], predicted_us.get(kind), roofline_us.get(kind)
            if not (measured or predicted or kind in (UNKNOWN, IDLE)):
                continue
            rows.append(
                {
                    "kind": kind,
                    "kernels": kernels[kind],
                    "measured_ms": measured / 1e3,
                    "predicted_ms": (predicted or 0) / 1e3,
                    "roofline_ms": least / 1e3 if least else None,
                    "bound": bounds_us[kind].most_common(1)[0][0] if bounds_us[kind] else None,
                    "share_of_peak": least / measured if least and measured else None,
                }
                | {
                    PROJECTED + name: measured / 1e3 * ratios.get(kind, ratios[UNKNOWN])
                    for name, ratios in speedups.items()
                }
            )
        return sorted(rows, key=lambda row: -row["measured_ms"])

    def _rooflines(self) -> tuple[dict[str, float], dict[str, Counter[str]]]:
        roofline_us, bounds_us = defaultdict[str, float](float), defaultdict[str, Counter[str]](Counter)
        for predicted, count in Counter(each.predicted for each in self.steps).items():
            for op in predicted.operators:
                roofline_us[op.category] += count * op.count * op.at_peak_us / len(self.steps)
                bounds_us[op.category][op.bound] += round(count * op.count * op.time_us)
        return roofline_us, bounds_us

    def _time_ratios(self, device: str, here_us: Mapping[str, float]) -> dict[str, float]:
        """Copies scale as elementwise kernels do, and unknown ones as all together. The host stays."""
        there_us = _mean_by_kind([each.elsewhere[device] for each in self.steps])
        priced = [kind for kind, time_us in here_us.items() if time_us and kind != IDLE]
        overall = sum(there_us.get(kind, 0) for kind in priced) / sum(here_us[kind] for kind in priced)
        ratios = {kind: there_us.get(kind, 0) / here_us[kind] for kind in priced}
        return ratios | {COPY: ratios.get("elementwise", overall), UNKNOWN: overall, IDLE: 1}

    @cached_property
    def calls(self) -> list[Record]:
        """The products and attention calls that have shapes, slowest first."""
        operators = list(dict.fromkeys(work.operator for work in self.works if work.operator.dims))
        places = {operator: place for place, operator in enumerate(operators)}
        place_of = np.array([-1 if work.is_copy else places.get(work.operator, -1) for work in self.works])
        kind_of = {
            work.operator: kind for work, kind in zip(self.works, self.kinds, strict=True) if kind != COPY
        }
        sums = defaultdict[Operator, Any](lambda: np.zeros(4))
        for traced, predicted, _ in self.steps:
            own = place_of[traced.kernels.work]
            for place in np.unique(own[own >= 0]):
                if expected := _expected(operators[place], predicted):
                    kernels = traced.kernels.at(own == place)
                    calls = len(np.unique(kernels.call))
                    sums[operators[place]] += (
                        calls,
                        kernels.duration_us.sum(),
                        *np.multiply(calls, expected),
                    )
        rows = [
            {
                "kind": kind_of[operator],
                "operator": operator.name,
                "shape": _shape(operator),
                "calls": float(calls / len(self.steps)),
                "measured_us": float(measured_us / calls),
                "predicted_us": float(predicted_us / calls),
                "roofline_us": float(roofline_us / calls),
                "share_of_peak": float(roofline_us / measured_us) if measured_us else None,
            }
            for operator, (calls, measured_us, predicted_us, roofline_us) in sums.items()
        ]
        return sorted(rows, key=lambda row: -row["calls"] * row["measured_us"])

    @cached_property
    def products_us(self) -> list[tuple[Operator, float]]:
        """The time of each product by a weight."""
        return [
            (work.operator, float(time_us))
            for work, kind, time_us in zip(self.works, self.kinds, self._by_work[0], strict=True)
            if kind == "linear" and work.operator.product
        ]

    def unknown_kernels(self) -> list[Record]:
        times_us = defaultdict[str, float](float)
        for work, kind, time_us in zip(self.works, self.kinds, self._by_work[0], strict=True):
            if kind == UNKNOWN and time_us:
                times_us[_name(work)] += float(time_us)
        ordered = sorted(times_us.items(), key=lambda item: -item[1])
        return [{"name": name, "measured_ms": time_us / 1e3} for name, time_us in ordered]

    def measured_spans(self, without_gaps: bool) -> Iterator[Span]:
        """Of the typical step."""
        step = self.typical.traced
        starts_us = step.kernels.start_us - step.start_us - (step.idle_before_us if without_gaps else 0)
        columns = (
            column[:MOST_SPANS].tolist()
            for column in (starts_us, step.kernels.duration_us, step.kernels.work)
        )
        for start_us, duration_us, work in zip(*columns, strict=True):
            yield Span(0, "", _name(self.works[work]), start_us, duration_us, self.kinds[work])


def _mean_by_kind(steps: Sequence[PredictedStep]) -> dict[str, float]:
    times_us = defaultdict[str, float](float)
    for step in steps:
        for kind, time_us in step.by_kind_us.items():
            times_us[kind] += time_us / len(steps)
    return dict(times_us)


def _expected(operator: Operator, step: PredictedStep) -> Expected | None:
    if product := operator.product:
        with suppress(InputError):  # the device has no rate for its format
            return step.product_call(product)
    return step.attention_call() if operator.is_attention else None


def _shape(operator: Operator) -> str:
    if product := operator.product:
        batch, m, n, k, dtype = product
        return f"{f'{batch} × ' if batch > 1 else ''}{m}×{k} @ {k}×{n} {dtype}"
    return f"query {'×'.join(map(str, operator.dims[0]))}"


def _name(work: TracedWork) -> str:
    return (work.name.removeprefix("void ") or work.operator.name)[:_LONGEST_NAME]
