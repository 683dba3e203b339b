"""Measured serving runs: scenarios, each with what was observed."""

import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tensor_cast.batch import Step
from tensor_cast.calibration import benchmark_results, client_reports, inference_perf, llama_bench
from tensor_cast.calibration.measured_steps import (
    BATCH_COLUMNS,
    FIRST_TOKEN,
    STEP_MS,
    WHOLE_TURN,
    batch_of,
    load_of,
    timing_of,
)
from tensor_cast.calibration.measurements import clauses_of
from tensor_cast.engines.engine_profile import default_engines
from tensor_cast.engines.server_table import server_tables
from tensor_cast.errors import InputError
from tensor_cast.files.tables import Row, Table
from tensor_cast.launch.reading import read_command
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.step_figures import StepFigures
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.workload.played_trace import Traffic

LATENCIES = {
    f"{name}{f'_p{percent}' if percent else ''}_{unit}": (f"{name}_{unit}", percent)
    for name, unit in (("ttft", "ms"), ("tpot", "ms"), ("itl", "ms"), ("e2e", "s"))
    for percent in (None, 50, 90, 95, 99)
}
"""From a column to its metric and percentile."""
TIMINGS = {column: Latency.key(column) for column in LATENCIES} | {
    "output_tokens_per_s": Throughput.output_tokens_per_s,
    STEP_MS: StepFigures.time_ms,
}
MEASURES = TIMINGS | {
    "weights_gib": MemoryFigures.weights_gib,
    "activation_gib": MemoryFigures.activations_gib,
    "kv_gib": MemoryFigures.kv_pool_gib,
    "kv_tokens": MemoryFigures.kv_capacity_tokens,
}
"""From a measured column to the record key that predicts it."""

MOST_GAP_OVER_TPOT = 1.5
_HIT_RATES = ("prefix_hit_rate", "cached_fraction")
_ABOUT_THE_LOAD = (*_HIT_RATES, "distinct_prompts", "prefix_caching")
COLUMNS = [
    *FIELDS,
    *MEASURES,
    *benchmark_results.COLUMNS,
    *client_reports.COLUMNS,
    *inference_perf.COLUMNS,
    *llama_bench.COLUMNS,
    *_ABOUT_THE_LOAD,
    *BATCH_COLUMNS,
    "timing",
    "flags",
    "torch_compile",
    "id",
    "source",
    "note",
]
_LLM_D_ROUTERS = {"precise": "prefix_aware", "estimated": "prefix_aware", "load": "polled_load"}
_NOTED_SETTING = re.compile(
    r"(?:--)?(num[-_]requests|max[-_]num[-_]seqs|max[-_]num[-_]batched[-_]tokens)[= ](\d+)"
)
_NOTED_PREFIXES = re.compile(r"(\d+) prefixes(?: x \d+ prompts, repeated)?")
_CACHING_IS_OFF = re.compile("no-enable-prefix-caching|disable-radix-cache|enable-block-reuse")


class MeasuredRun(NamedTuple):
    name: str
    source: str
    scenario: Scenario
    measured: dict[str, float]
    batch: Step | None = None
    """It is given where one step was timed, and not a load."""
    timing: str = WHOLE_TURN
    """What the time of that step holds."""
    buckets: Mapping[str, tuple[float, float]] = {}
    """The bounds of each measured percentile that is known only from a histogram."""
    traffic: Traffic | None = None
    """The requests as they really came, which are replayed in place of the scenario's own."""
    is_telemetry: bool = False

    @property
    def device(self) -> str:
        return str(self.scenario.of_pool("decode", "device"))


def read_runs(
    path: str, table: Table, defaults: Mapping[str, Any], device: str | None = None
) -> list[MeasuredRun]:
    """`defaults` are scenario fields for what the table leaves blank; `device` replaces the table's."""
    named = {benchmark_results.NAMES.get(column, column) for column in table.columns}
    if named.isdisjoint([*MEASURES, *client_reports.COLUMNS, *inference_perf.COLUMNS, "avg_ns"]):
        raise InputError(f"{path} has no measured column, such as ttft_ms, tpot_ms or output_tokens_per_s")
    rows = (each for row in table.rows for each in _run_rows(row, defaults))
    runs = [_run(row, defaults, device, Path(path).name) for row in rows]
    if not runs:
        raise InputError(f"{path} has no runs")
    return runs


def _run_rows(row: Row, defaults: Mapping[str, Any]) -> Iterable[Row]:
    if client_reports.is_report(row):
        return client_reports.as_run_rows(row, defaults)
    if llama_bench.is_result(row):
        return [llama_bench.as_run_row(row, defaults)]
    if inference_perf.is_report(row):
        return [inference_perf.as_run_row(row, defaults)]
    return [benchmark_results.as_run_row(row, defaults) if row.has("completed") else row]


def _run(row: Row, defaults: Mapping[str, Any], device: str | None, file_name: str) -> MeasuredRun:
    measured = {column: row.number(column) for column in MEASURES if row.has(column)}
    readers = {int: row.count, float: row.number, bool: row.flag, str: row.text}
    noted = {found[1].replace("-", "_"): int(found[2]) for found in _noted(row, _NOTED_SETTING)}
    fields = {**noted, **defaults}
    for name, spec in FIELDS.items():
        # A table is data, and so cannot ask for remote code to be run.
        if row.has(name) and spec.kind in readers and name != "trust_remote_code":
            fields[name] = readers[spec.kind](name)
    if fields.get("engine") in ("xdit", "diffusers"):  # both are plain PyTorch
        fields["engine"] = "compiled" if row.has("torch_compile") and row.flag("torch_compile") else "eager"
    if row.has("flags"):
        fields = _under_flags(row, fields | ({"device": device} if device else {}))
    batch, timing = None, WHOLE_TURN
    if STEP_MS in measured:
        if others := measured.keys() & TIMINGS.keys() - {STEP_MS}:
            raise row.error(min(others), "it is of a load, and this row times one step")
        batch = batch_of(row, int(fields.get("speculative_tokens") or 0), fields.pop("prefix_len", 0) or 0)
        fields = {"input_len": 1, "output_len": 1} | fields
        if (timing := timing_of(row)) == FIRST_TOKEN:
            fields |= load_of(row, batch)
            measured["ttft_ms"], batch = measured.pop(STEP_MS), None
    fields |= _load_of(row, fields, measured)
    if "kv_tokens" in measured:  # each attention rank logs its own
        measured["kv_tokens"] *= int(fields.get("attention_dp") or 1)
    if device:
        fields["device"] = device
    if "device" not in fields and "decode_device" not in fields:
        raise InputError(f"{row.place}: no device is named; add that column or give `device`")
    for column, value in measured.items():
        if value <= 0:
            raise row.error(column, f"{value:g} is not a measurement; leave what is unknown blank")
    try:
        scenario = Scenario.from_fields(**fields)
    except InputError as error:
        raise InputError(f"{row.place}: {str(error).replace('`', '')}") from None
    run_id, source = (row.text(column) if row.has(column) else None for column in ("id", "source"))
    return MeasuredRun(run_id or row.place, source or file_name, scenario, measured, batch, timing)


def _under_flags(row: Row, fields: dict[str, Any]) -> dict[str, Any]:
    """The column `flags` has the rest of the launch line.

    What cannot be read of it is named as unmodelled.
    """
    flags, table = (
        row.text("flags"),
        server_tables().get(fields.get("engine") or default_engines(frozenset())[0]),
    )
    if not table:
        return fields | {"unmodelled": flags}
    try:
        # The column shows no environment, and nearly every published run has AITER.
        return read_command(f"{table.programs[0]} {flags}", {"disable_aiter": False} | fields).fields
    except InputError as error:
        return fields | {"unmodelled": f"{flags} (unread, as {error})"}


def _noted(row: Row, clause: re.Pattern[str]) -> list[re.Match[str]]:
    """A note's settings count only as whole clauses, since its prose may mention others."""
    return list(filter(None, map(clause.fullmatch, clauses_of(row.text("note") if row.has("note") else ""))))


def _load_of(row: Row, fields: Mapping[str, Any], measured: dict[str, float]) -> dict[str, Any]:
    """The fields for what a table says in other words. A figure that they cannot give leaves `measured`."""
    load: dict[str, Any] = {}
    if fields.get("max_model_len") and measured.keys().isdisjoint(TIMINGS):  # a start-up log has no load
        load |= {name: fields.get(name, 1) for name in ("input_len", "output_len")}
    for name in Degrees.names():  # a table has one set of columns for runs with one pool and with two
        if all(fields.get(f"{pool}_{name}") for pool in POOLS):
            load[name] = None
    if (routing := fields.get("routing")) in _LLM_D_ROUTERS:
        load["routing"] = _LLM_D_ROUTERS[routing]
    has_long_gaps = measured.get("itl_p50_ms", 0) > MOST_GAP_OVER_TPOT * measured.get("tpot_ms", math.inf)
    if fields.get("speculative_tokens") or has_long_gaps:
        # Several tokens came at a time. Some clients divide the gap among them, and some do not.
        for column in [name for name in measured if name.startswith("itl")]:
            del measured[column]
    is_off = _CACHING_IS_OFF.search(fields.get("unmodelled") or "")
    if is_off or (row.has("prefix_caching") and not row.flag("prefix_caching")):
        load |= dict.fromkeys(["prefix_len", "num_prefixes", "prefix_cache_hit_rate"])
    elif hit_rates := [row.number(column) for column in _HIT_RATES if row.has(column)]:
        load |= {"prefix_len": None, "num_prefixes": None, "prefix_cache_hit_rate": hit_rates[0]}
    elif fields.get("prefix_len") and (noted := _noted(row, _NOTED_PREFIXES)):
        load["num_prefixes"] = int(noted[0][1])
        if row.has("duration_s") and row.has("distinct_prompts") and fields.get("request_rate"):
            requests = round(fields["request_rate"] * row.number("duration_s"))
            load |= {"num_requests": requests, "num_warmups": row.count("distinct_prompts")}
    elif row.has("distinct_prompts") and fields.get("input_len_std") and fields.get("num_requests"):
        # Prefixes have one length, so repeats of uneven prompts are stated by their share.
        load["prefix_cache_hit_rate"] = max(0, 1 - row.count("distinct_prompts") / fields["num_requests"])
    elif row.has("distinct_prompts") and "input_len" in fields:
        load |= {"prefix_len": fields["input_len"] - 1, "num_prefixes": row.count("distinct_prompts")}
    if fields.get("load") == "closed_loop" and fields.get("request_rate"):
        # The rate spread the opening burst, which a closed loop's TTFT includes.
        load |= {"request_rate": None}
        for column in [
            name for name in measured if name.startswith("ttft") and fields.get("concurrency", 1) > 1
        ]:
            del measured[column]
    return load
