"""Moves the KV pool to the size that an engine's start-up log shows."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from tensor_cast.calibration.serving_runs import MEASURES, MeasuredRun
from tensor_cast.engines.traits import groups_among
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.serving_result import ServingResult

POOL_COLUMNS = ("kv_tokens", "kv_gib")


def memory_factors(runs: Sequence[MeasuredRun]) -> list[Record]:
    """Entries of a profile's `factors`, for each engine, device and model whose pool was logged."""
    missing_gib = defaultdict(list)
    for run in runs:
        if column := next((name for name in POOL_COLUMNS if name in run.measured), None):
            if run.scenario.unmodelled:  # which would pass for overhead in every later prediction
                raise InputError(
                    f"{run.name}: its KV pool cannot be fitted, since {run.scenario.unmodelled} is not "
                    "modelled; "
                    "leave this log out, and describe the server with flags"
                )
            result = ServingResult.of(run.scenario)
            memory, record = result.deployment.memory, result.to_record()
            if predicted := result.placed.fits and record[MEASURES[column]]:
                share = memory.fraction if memory.engine.fraction_of == "free" else 1
                [group] = groups_among([result.served.traits], {("engine", "device", "model"): 1})
                gib = record[MemoryFigures.kv_pool_gib] * (1 - run.measured[column] / predicted) / share
                missing_gib[group].append(gib)
    return [
        {"when": list(when), "extra_runtime_gib": round(median(gib), 3)} for when, gib in missing_gib.items()
    ]


def merged(*entries: Record) -> list[Record]:
    """Of two for the same traits, a profile would keep only the later."""
    by_traits: dict[frozenset[str], Record] = defaultdict(dict)
    for entry in entries:
        by_traits[frozenset(entry["when"])] |= entry
    return list(by_traits.values())
