"""Opens what earlier releases stored. No other module knows their formats."""

import math
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from tensor_cast.files.records import Record, flatten
from tensor_cast.spec.engine_folders import engine_folders
from tensor_cast.spec.load import Lengths

STORED_AMONG_REPLAY_SETTINGS = ("routing", "seed", "burstiness")
"""Format 1 had these fields only under `replay/`."""
_RUNS_OF_A_SPREAD = 10
"""A stored framework profile has a spread only of at least so many runs."""
_RENAMED_ENGINE_KEYS = {
    "era": "version",
    "timing_era": "timing_version",
    "mixes_decodes": "enable_mixed_batch",
    "chunks_prompts": "enable_chunked_prefill",
    "graph_tokens": "max_cudagraph_capture_size",
}
_TERMS_AFTER_VERSION_1 = (
    "expert_layer_us",
    "collective_us",
    "pieced_layer_us",
    "schedule_us",
    "schedule_sequence_us",
    "expert_launch_us",
    "piecewise_us",
    "piecewise_decode_us",
    "prompt_stall_share",
)


def fields_of_stored_record(record: Mapping[str, Any]) -> Record:
    """Return a flat record without its blanks, in which only the fields that were given have values."""
    flat = {key: value for key, value in flatten(record).items() if value is not None}
    replayed = {name: flat.get(f"replay/{name}") for name in STORED_AMONG_REPLAY_SETTINGS}
    flat = {name: value for name, value in replayed.items() if value is not None} | flat
    if "remote_source" in flat and "workload" not in flat:
        # A whole record holds every field, so there a length at its default was not given.
        for name in Lengths.names("is_length"):
            if flat.get(name) == Lengths.specs()[name].default != flat.get("request/prompt_len"):
                del flat[name]
    # Nor was a concurrency of 1, unless that client worked through a trace, which then has no time scale.
    has_clients = "replay/trace" in flat and "replay/time_scale" not in flat
    if "remote_source" in flat and flat.get("concurrency") == 1 and not has_clients:
        del flat["concurrency"]
    return flat


def replay_settings_of_stored(row: Mapping[str, Any]) -> Record:
    """Return the settings that a stored replay ran with, and does not state.

    Without `replay/trace_model`, it read the requests of all the models in its trace.
    """
    is_older = row.get("format_version") and row.get("replay/trace") and "replay/trace_model" not in row
    return {"trace_model": "all"} if is_older else {}


def has_workload_as_label(row: Mapping[str, Any]) -> bool:
    """Before there were workloads and `turns`, a column of that name was the user's own."""
    return bool(row.get("format_version")) and "turns" not in row


def may_hold_unused_fields(row: Mapping[str, Any]) -> bool:
    """A result without `basis/as_run` is of a release that ignored a field which could have no effect.

    The edits of such a row cannot be told from its figures either.
    """
    return bool(row.get("format_version")) and not row.get("basis/as_run")


def current_engine_profile(content: Mapping[str, Any]) -> dict[str, Any]:
    """Return a stored engine profile in the current schema, and with the current names for its keys."""
    profile = _engine_profile_from_1(content) if content["schema_version"] == 1 else dict(content)
    with suppress(AttributeError):  # the schema names what is malformed
        profile["engines"] = {
            name: {version: _with_current_keys(entry) for version, entry in versions.items()}
            for name, versions in profile.get("engines", {}).items()
        }
    return profile


def current_framework_profile(content: Mapping[str, Any]) -> dict[str, Any]:
    """Return a stored framework profile, with the median errors of its `spreads` as its own errors."""
    profile = dict(content)
    with suppress(AttributeError, KeyError, TypeError, OverflowError):  # the schema names what is malformed
        own = [
            {
                "when": each.get("when", ()),
                "step_pct": 100 * math.expm1(each["median"]),
                "runs": _RUNS_OF_A_SPREAD,
            }
            for each in content["spreads"].get("step", ())
        ]
        del profile["spreads"]
        profile["accuracy"] = {"own": own}
    return profile


def _with_current_keys(entry: Mapping[str, Any]) -> dict[str, Any]:
    """An old key beside its new name stays, so that the schema refuses it."""
    renamed = {old: new for old, new in _RENAMED_ENGINE_KEYS.items() if new not in entry}
    return {renamed.get(key, key): value for key, value in entry.items()}


def _engine_profile_from_1(content: Mapping[str, Any]) -> dict[str, Any]:
    """Version 1 had a fractional look-ahead, factors by vendor alone, and only median errors."""
    migrated = deepcopy({**content, "schema_version": 2})
    with suppress(AttributeError, TypeError, ValueError, OverflowError):  # the schema names what is malformed
        engines = migrated.get("engines", {}).values()
        for version in (version for versions in engines for version in versions.values()):
            timing = version.get("timing", {})
            if "lag_steps" in timing:
                version["lookahead_steps"] = min(64, round(timing["lag_steps"]))
                del timing["lag_steps"]
            if "latent_launch_us" in timing:
                timing["layer_launch_us"] = timing.pop("latent_launch_us")
            if "slowdowns" in timing:  # a fit, whose other terms took these up
                timing |= dict.fromkeys(_TERMS_AFTER_VERSION_1, 0)
                timing["slowdowns"] = {"large_expert_steps": 1} | timing["slowdowns"]
                timing["piecewise_layer_us"] = timing.get("layer_launch_us", 0)
        migrated["factors"] = [
            {"when": [f"vendor={vendor}"], "timing": {"slowdowns": slowdowns}}
            for vendor, slowdowns in migrated.get("vendors", {}).items()
        ]
        migrated.pop("vendors", None)
        if accuracy := migrated.pop("accuracy", None):
            migrated["accuracy"] = {"own": _own_errors(accuracy)}
    return migrated


def _own_errors(accuracy: Mapping[str, Any]) -> list[dict[str, Any]]:
    cases = [
        ({}, accuracy.get("new_model")),
        ({"unless": [f"device={name}" for name in accuracy.get("devices", ())]}, accuracy.get("new_device")),
        *(
            ({"when": [f"{'engine' if name in engine_folders() else 'vendor'}={name}"]}, errors)
            for name, errors in accuracy.get("groups", {}).items()
        ),
        ({"when": ["two_pools"]}, accuracy.get("disaggregated")),
    ]
    return [condition | errors for condition, errors in cases if errors]
