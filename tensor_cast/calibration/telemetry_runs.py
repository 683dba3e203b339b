"""Telemetry as measured runs, one for each level of load that the server saw."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tensor_cast.calibration.serving_runs import MeasuredRun, read_runs
from tensor_cast.calibration.serving_score import Prediction
from tensor_cast.engines.monitoring import monitoring_tables
from tensor_cast.errors import InputError
from tensor_cast.files.headings import Headings
from tensor_cast.files.records import Record
from tensor_cast.files.tables import table_of
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.served import QUEUED_SHARE
from tensor_cast.serving.watched import WatchedServer, doubts_of_model
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.telemetry.dumps import HOW_TO_DUMP
from tensor_cast.workload.telemetry.telemetry_files import Telemetry
from tensor_cast.workload.telemetry.window import MEANS, PERCENTILES, Window, by_load

MOST_RUNS = 8
SHOWN_PERCENTS = (50, 99)


def notes_on(telemetry: Telemetry, defaults: Mapping[str, Any]) -> list[str]:
    """Return what to know of the runs that it gives."""
    whole, notes = telemetry.whole, [f"{note}." for note in telemetry.notes]
    if not whole.figure("tpot_ms") and whole.figure("tpot_p50_ms") and whole.figure("running"):
        notes.append(f"{telemetry.name} has no mean TPOT, so that is inferred from the running requests.")
    return [*notes, *doubts_of_model(telemetry, defaults.get("model"))]


def runs_of(telemetry: Telemetry, defaults: Mapping[str, Any]) -> list[MeasuredRun]:
    """`defaults` describe the server, and give the load where the telemetry cannot."""
    defaults = {"model": telemetry.model, **defaults}
    if defaults["model"] is None or "device" not in defaults:
        raise InputError(
            f"{telemetry.name} does not say what ran; give `from_command` or `model`, and `device`"
        )
    has_load = "request_rate" in defaults or "concurrency" in defaults
    if not has_load and not telemetry.steady_windows:
        raise InputError(
            f"{telemetry.name} does not show the load at any one time; add dumps that are minutes apart and "
            f"{HOW_TO_DUMP}, or give the `request_rate` or `concurrency` that it was under"
        )
    server = WatchedServer(telemetry, PlacedScenario.of(Scenario.from_fields(**defaults)))
    runs = []
    for window in [telemetry.whole] if has_load else by_load(telemetry.steady_windows, MOST_RUNS):
        buckets = dict(_buckets(window, server.pool))
        row = server.fields(window, defaults) | _latencies(window, buckets)
        if not has_load:
            row = _at_its_load(row, window, server.share(window))
        name = f"{window.rate:.3g} a second" if window.rate else telemetry.name
        if row.keys() & {*MEANS, *PERCENTILES}:
            [run] = _read(row | {"id": name}, telemetry, defaults)
            own = {column: bucket for column, bucket in buckets.items() if column in run.measured}
            runs.append(run._replace(buckets=own, is_telemetry=True))
    if not runs:
        raise InputError(f"{telemetry.name} has no latencies, such as TTFT or TPOT")
    if (tokens := telemetry.whole.figure("kv_tokens")) and "unmodelled" not in defaults:
        row = {
            "id": "KV pool",
            "kv_tokens": round(tokens * server.share(telemetry.whole) / server.pool.ranks),
        }
        runs += _read(row, telemetry, defaults)
    return runs


def within_buckets(prediction: Prediction) -> Prediction:
    """Return it with each percentile measured at the point of its bucket nearest to the prediction."""
    run = prediction.run
    nearest = {
        column: min(max(value, run.buckets[column][0]), run.buckets[column][1])
        for column, value in prediction.values.items()
        if column in run.buckets
    }
    return prediction._replace(run=run._replace(measured=run.measured | nearest))


def fittable(predictions: Sequence[Prediction]) -> list[MeasuredRun]:
    """Keep a percentile only as a median with no mean beside it, whose bucket the prediction misses."""
    runs = []
    for run, values, *_ in map(within_buckets, predictions):
        unfitted = [
            column
            for column in run.buckets
            if "_p50_" not in column
            or column.replace("_p50", "") in run.measured
            or values.get(column, run.measured[column]) == run.measured[column]
        ]
        runs.append(
            run._replace(measured={key: run.measured[key] for key in run.measured if key not in unfitted})
        )
    return runs


def without_buckets(prediction: Prediction) -> Prediction:
    """A bucket's edge is no measurement, so it cannot say how small an error is."""
    run = prediction.run
    exact = {column: value for column, value in run.measured.items() if column not in run.buckets}
    values = {column: value for column, value in prediction.values.items() if column in exact}
    return prediction._replace(run=run._replace(measured=exact), values=values)


def _read(row: Record, telemetry: Telemetry, defaults: Mapping[str, Any]) -> list[MeasuredRun]:
    return read_runs(telemetry.name, table_of([row], Headings([]), f"{telemetry.name}, run"), defaults)


def _at_its_load(row: Record, window: Window, share: float) -> Record:
    """With a standing queue, a rate says little and TTFT is that of the queue, but the batch is known."""
    running, waiting = (window.figure(name) or 0 for name in ("running", "waiting"))
    if waiting < max(1, QUEUED_SHARE * (running + waiting)):
        return row | {"request_rate": float(f"{window.rate * share:.4g}")}
    of_tokens = {name: value for name, value in row.items() if not name.startswith(("ttft", "e2e"))}
    return of_tokens | {"concurrency": max(1, round((running + waiting) * share))}


def _latencies(window: Window, buckets: Mapping[str, tuple[float, float]]) -> Record:
    latencies = {column: value for column in ("ttft_ms", "tpot_ms") if (value := window.figure(column))}
    for column, (low, high) in buckets.items():
        latencies[column] = window.figure(column) or (low if high == math.inf else (low + high) / 2)
    if "tpot_ms" not in latencies and "tpot_p50_ms" in buckets and (running := window.figure("running")):
        # By Little's law, the running requests place TPOT within its bucket.
        prompt_ms = latencies.get("ttft_ms") or latencies.get("ttft_p50_ms", 0)
        tpot_ms = (1e3 * running / window.rate - prompt_ms) / max(1, (window.figure("output_len") or 0) - 1)
        low, high = buckets["tpot_p50_ms"]
        if 0.8 * low < tpot_ms < 1.25 * high:
            latencies["tpot_ms"] = tpot_ms
    return latencies


def _buckets(window: Window, pool: Deployment) -> Iterator[tuple[str, tuple[float, float]]]:
    """A dashboard's percentile is interpolated in one of the engine's own buckets."""
    table = monitoring_tables().get(pool.engine.name)
    for column, (histogram, percent, per_s) in PERCENTILES.items():
        if (shown := window.figure(column)) and table and histogram in table.buckets_s:
            bounds = [0, *(per_s * bound for bound in table.buckets_s[histogram]), math.inf]
            index = bisect_left(bounds, shown)
            yield column, (bounds[index - 1], bounds[index])
        elif percent in SHOWN_PERCENTS and histogram != "e2e" and (bucket := window.bucket_of(column)):
            yield column, bucket
