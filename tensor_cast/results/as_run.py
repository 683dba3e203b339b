"""A result repeats some fields as they ran, such as `layout/tp`, and people edit those cells to change them.

An edit looks like a figure that is merely out of date, so each record also says what tcast wrote there.
"""

from collections.abc import Mapping
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.spec.migrations import STORED_AMONG_REPLAY_SETTINGS
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import FIELDS

AS_RUN = "basis/as_run"

_OF_TRAINING = {
    **{
        f"layout/{name}": name for name in ("virtual_stages", "cp", "micro_batch", "global_batch", "sharding")
    },
    **{f"training/{name}": name for name in ("framework", "optimizer", "optimizer_dtype", "gradient_dtype")},
    **{f"training/{name}": name for name in ("loss", "attention_kernel", "lora_targets")},
    "layout/recompute": "recompute",
}
_FIELD_OF = {
    **{f"layout/{name}": name for name in (*Degrees.names(), "ulysses", "ring", "replicas")},
    **{f"precision/{name}": name for name in ("weights", "kv_dtype")},
    "engine/name": "engine",
    **{
        f"engine/{name}": name
        for name in ("memory_fraction", "max_model_len", "max_num_batched_tokens", "max_num_seqs")
    },
    **{f"request/{name}": name for name in ("height", "width", "frames", "steps", "batch_size")},
}
ECHOES = _FIELD_OF | {f"prefill/{key}": f"prefill_{name}" for key, name in _FIELD_OF.items()}
ECHOES |= (
    {f"replay/{name}": name for name in STORED_AMONG_REPLAY_SETTINGS} | _OF_TRAINING | {"layout/dp": "dp"}
)
"""From a result's key to the field that it repeats."""


def with_as_run(record: Record) -> Record:
    text = " ".join(f"{name}={record[key]}" for key, name in ECHOES.items() if record.get(key) is not None)
    return record | {AS_RUN: text}


def edits(row: Mapping[str, Any]) -> Record:
    """The fields that a stored row's edited results stand for."""
    written = dict(word.partition("=")[::2] for word in str(row.get(AS_RUN) or "").split())
    changes = {}
    for key, name in ECHOES.items() if written else ():
        if row.get(key) is None or is_same(row[key], written.get(name)):
            continue
        field = f"decode_{name}" if row.get("prefill_devices") and f"decode_{name}" in FIELDS else name
        if field not in FIELDS and key not in _OF_TRAINING:
            remedy = (
                "change the number of devices"
                if name.endswith(("replicas", "dp"))
                else "both pools share that setting"
            )
            raise InputError(f"{key} is a result, and cannot be edited; {remedy}")
        if row.get(field) is not None and not any(
            is_same(row[field], v) for v in (row[key], written.get(name))
        ):
            raise InputError(f"{key} was edited to {row[key]} and {field} to {row[field]}; change only one")
        changes[field] = row[key]
    return changes


def is_same(first: Any, second: Any) -> bool:
    """A spreadsheet may save 2 as 2.0."""
    try:
        return float(first) == float(second)
    except (TypeError, ValueError):
        return str(first).strip().lower() == str(second).strip().lower()
