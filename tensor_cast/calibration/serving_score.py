"""Predictions beside measured serving runs, and their errors by group."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tensor_cast.batch import Step
from tensor_cast.calibration.measured_steps import STEP_MS, timed_work
from tensor_cast.calibration.serving_runs import MEASURES, MeasuredRun
from tensor_cast.engines.traits import groups_among
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.simulation import deploy, simulate
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.uncertainty.accuracy import FEATURES, OF_LATENCIES, Measure, OwnErrors

GROUPINGS = ("source", "engine", "device", "load")
_SETTINGS = {*FEATURES, "tp", "ep", "attention_dp"}
_CHOICES = ("era=", "weights=", "tuning=", "family=", "layout=")
STANDS_FOR: dict[Measure, tuple[str, ...]] = {
    "ttft": ("ttft_ms", "ttft_p50_ms"),
    "ttft_tail": ("ttft_p99_ms", "ttft_p95_ms", "ttft_p90_ms"),
    "tpot": ("tpot_ms", "tpot_p50_ms", "itl_p50_ms", STEP_MS),
    "tpot_tail": ("tpot_p99_ms", "tpot_p95_ms", "tpot_p90_ms"),
    "e2e": ("e2e_s",),
    "throughput": ("output_tokens_per_s",),
    "kv_pool": ("kv_gib", "kv_tokens"),
}
"""In each measure, a run is scored on the first of these columns that it has."""


class Prediction(NamedTuple):
    run: MeasuredRun
    values: dict[str, float]
    """By measured column; empty where there is no answer."""
    problem: str = ""
    traits: frozenset[str] = frozenset()
    load_gain: float = 1
    kv_pool_gib: float = 0

    @classmethod
    def of_step(cls, run: MeasuredRun, pool: Deployment, step: Step) -> "Prediction":
        cached_bytes = sum(
            group.count * pool.memory.held_bytes(max(0, group.context_len - (run.scenario.prefix_len or 0)))
            for group in (*step.prefill, *step.decode)
        )
        if cached_bytes > pool.memory.total_bytes:
            raise InputError(f"its cached tokens take {cached_bytes / GIB:,.0f} GiB, more than a device has")
        time_ms = float(sum(work.time_us(pool.timing) for work in timed_work(pool, step, run.timing))) / 1e3
        return cls(run, {STEP_MS: time_ms}, traits=pool.traits)

    def error_pct(self, column: str) -> float | None:
        predicted = self.values.get(column)
        return None if predicted is None else 100 * (predicted / self.run.measured[column] - 1)

    def column_for(self, measure: Measure) -> str | None:
        return next(filter(self.values.get, STANDS_FOR[measure]), None)

    def residual(self, measure: Measure) -> float | None:
        """Return its error in the terms of a `Range`, before the load widens that."""
        if not (column := self.column_for(measure)):
            return None
        ratio = self.run.measured[column] / self.values[column]
        if measure == "kv_pool":
            return (ratio - 1) * self.kv_pool_gib
        return math.log(ratio) / (self.load_gain if measure in OF_LATENCIES else 1)

    def group(self, grouping: str) -> str:
        scenario = self.run.scenario
        return {
            "source": self.run.source,
            "engine": scenario.engine or "default",
            "device": self.run.device,
            "load": self._load,
        }[grouping]

    @property
    def _load(self) -> str:
        if self.run.batch:
            return "step with prompts" if self.run.batch.prefill else "decode step"
        return "disaggregated" if self.run.scenario.disaggregated else self.run.scenario.load

    def to_record(self) -> Record:
        record = {"id": self.run.name, "source": self.run.source, **self.run.scenario.to_record()}
        for column, measured in self.run.measured.items():
            record[f"measured/{column}"] = measured
            record[f"predicted/{column}"] = self.values.get(column)
            record[f"error_pct/{column}"] = self.error_pct(column)
        return record | {"message": self.problem}


def predict(
    runs: Sequence[MeasuredRun], progress: Callable[[int, int], None] | None = None
) -> list[Prediction]:
    predictions = []
    for run in runs:
        predictions.append(_predicted(run))
        if progress:
            progress(len(predictions), len(runs))
    if not any(prediction.values for prediction in predictions):
        raise InputError(f"no run can be scored: {predictions[0].problem or 'none has a predicted figure'}")
    return predictions


def _predicted(run: MeasuredRun) -> Prediction:
    try:
        if run.batch:
            return Prediction.of_step(run, deploy(run.scenario), run.batch)
        result = simulate(run.scenario)
        record = result.to_record()
    except InputError as error:
        return Prediction(run, {}, str(error))
    if record["status"] != "ok":
        return Prediction(run, {}, record["message"])
    values = {column: record.get(MEASURES[column]) for column in run.measured}
    known = {column: value for column, value in values.items() if value is not None}
    if not isinstance(result, ServingResult):
        return Prediction(run, known)
    if result.served.is_paced:  # its throughput is that of the arrivals, whatever the deployment
        known.pop("output_tokens_per_s", None)
    return Prediction(
        run, known, "", result.served.traits, result.served.load_gain, record[MemoryFigures.kv_pool_gib]
    )


def summarise(predictions: Sequence[Prediction]) -> list[Record]:
    """A row for each measure, over all runs and then by source, engine, device and load."""
    rows = list(_rows("all", "all", predictions))
    for grouping in GROUPINGS:
        groups = defaultdict(list)
        for prediction in predictions:
            groups[prediction.group(grouping)].append(prediction)
        for name in sorted(groups) if len(groups) > 1 else ():
            rows += _rows(grouping, name, groups[name])
    return rows


def median_errors(predictions: Sequence[Prediction]) -> dict[str, float]:
    """By measured column, in percent."""
    rows = _rows("all", "all", predictions)
    return {row["measure"]: row["median_error_pct"] for row in rows if row["answered"]}


def own_errors(left_out: Sequence[Prediction]) -> list[Record]:
    """For the `accuracy` of a user's profile: its errors on each model, device and engine that it has.

    They hold only for settings that are like those of the runs.
    """
    entries = []
    for group in groups_among([each.traits for each in left_out], {("engine", "device", "model"): 1}):
        own = [each for each in left_out if each.traits >= set(group)]
        shared, seen = (
            join(*(each.traits for each in own)) for join in (frozenset.intersection, frozenset.union)
        )
        settings = sorted(trait for trait in shared if trait in _SETTINGS or trait.startswith(_CHOICES))
        entry: Record = {"when": [*group, *settings], "unless": sorted(_SETTINGS - seen), "runs": len(own)}
        for measure in (each for each in STANDS_FOR if f"{each}_pct" in OwnErrors.model_fields):
            if sizes := [abs(found) for each in own if (found := each.residual(measure)) is not None]:
                entry[f"{measure}_pct"] = round(100 * math.expm1(np.median(sizes)), 1)
        if tails := [found for each in own if (found := each.residual("ttft_tail")) is not None]:
            entry["ttft_tail_high_pct"] = round(100 * math.expm1(max(0, np.percentile(tails, 90))), 1)
        entries.append(entry)
    return entries


def _rows(grouping: str, name: str, predictions: Sequence[Prediction]) -> Iterable[Record]:
    for column in MEASURES:
        errors = [each.error_pct(column) for each in predictions if column in each.run.measured]
        known = np.array([error for error in errors if error is not None])
        if errors:
            median, p90 = np.percentile(abs(known), [50, 90]).tolist() if known.size else (None, None)
            yield {
                "by": grouping,
                "group": name,
                "measure": column,
                "runs": len(errors),
                "answered": known.size,
                "median_error_pct": median,
                "mean_error_pct": float(abs(known).mean()) if known.size else None,
                "p90_error_pct": p90,
                "bias_pct": float(np.median(known)) if known.size else None,
            }
