"""From the rows of a sheet to scenarios, keeping the user's own columns."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from tensor_cast.device.profile import Memory
from tensor_cast.device.registry import find_device
from tensor_cast.errors import InputError
from tensor_cast.files import parse_yaml
from tensor_cast.files.records import Record, columns_of, flatten
from tensor_cast.files.tables import Row, table_of
from tensor_cast.planning.choices import Prices, priced
from tensor_cast.scenario import FIELDS, LAYOUT_FIELDS, POOLS, RECORD_VERSION, Scenario, nearest_field

REPLAY_SETTINGS = {
    "replay/trace": str,
    "replay/routing": str,
    "replay/seed": int,
    "replay/time_scale": float,
    "replay/burstiness": float,
    "replay/max_ttft_ms": float,
    "replay/max_tpot_ms": float,
}
RESULT_GROUPS = frozenset(
    [
        "status",
        "message",
        "format_version",
        "basis",
        "communication",
        "denoiser",
        "output",
        "request",
        "text_encoder",
        "vae",
        "cost",
        "engine",
        "goodput",
        "latency",
        "layout",
        "load",
        "memory",
        "parameters",
        "plan",
        "power",
        "precision",
        "prefill",
        "requests",
        "step",
        "throughput",
    ]
)
"""What comes before the slash in the keys that tcast writes."""
KINDS = {name: spec.kind for name, spec in FIELDS.items() if name != "set"} | REPLAY_SETTINGS
COLUMNS = (*KINDS, "set/", "format_version")
_PROFILE_SECTIONS = ("compute", "memory", "comm_grid", "efficiency", "launch_us")

# What other tools call a field, which spelling alone would not reveal.
_SYNONYMS = {
    "model": "model_id model_name",
    "device": "gpu gpu_type hardware accelerator",
    "num_devices": "gpus num_gpus gpu_count",
    "tp": "tp_size tensor_parallel tensor_parallel_size",
    "pp": "pp_size pipeline_parallel pipeline_parallel_size",
    "ep": "ep_size expert_parallel",
    "attention_dp": "dp dp_size",
    "weights": "precision dtype quantization",
    "concurrency": "users batch conc",
    "request_rate": "qps rps rate",
    "input_len": "isl input input_tokens prompt_tokens prompt_len",
    "output_len": "osl output output_tokens",
    "price_per_hour": "price",
}


class Case(NamedTuple):
    """One row of a sweep."""

    carried: Record
    scenario: Scenario | None
    replay: Record
    """The settings of a row that comes from a replay."""
    warnings: tuple[str, ...]
    refusal: Record | None = None
    """The record of a row that cannot be read."""


def read_cases(
    rows: Iterable[Row], vary: Mapping[str, list[Any]], defaults: dict[str, Any], prices: Prices
) -> Iterator[Case]:
    """Each row under each combination in `vary`. A blank cell takes the default."""
    grid = [_settings(row) for row in table_of(_combinations(vary), COLUMNS).rows]
    for row in rows:
        stored = row.has("format_version")
        carried = {name: cell for column, cell in row.cells.items() if (name := _carried_as(column, stored))}
        warnings = (*filter(None, map(near_miss, carried)), *row.remarks)
        settings: Record = {}
        fault = None
        try:
            settings = _settings(row)
        except InputError as error:
            fault = str(error)
        if settings.get("trust_remote_code") and not defaults.get("trust_remote_code"):
            warnings += ("A row cannot switch on trust_remote_code; only the command can.",)
        for varied in grid:
            record = settings | varied
            replay = {key.removeprefix("replay/"): record[key] for key in REPLAY_SETTINGS if key in record}
            try:
                if fault is None:
                    stale = _stale_prices(settings, varied, defaults)
                    scenario = priced(Scenario.from_record(record | dict.fromkeys(stale), **defaults), prices)
                    unpriced = tuple(
                        f"The row's {name} is for another device; give a price for each device."
                        for name in stale
                        if getattr(scenario, name) is None
                    )
                    yield Case(carried, scenario, replay, warnings + unpriced)
                    continue
                message = fault
            except InputError as error:
                message = f"{row.place}: {error}" if row.cells else str(error)
            # What was typed comes back, so that it can be mended in the result file.
            typed = {
                column: cell for column, cell in row.cells.items() if _is_setting(column) and cell is not None
            }
            given = (
                dict.fromkeys(name for name in FIELDS if name != "set") | flatten(defaults) | typed | record
            )
            yield Case(carried, None, {}, warnings, given | failure(message))


def _stale_prices(settings: Record, varied: Record, defaults: dict[str, Any]) -> list[str]:
    """A row's price is that of its own device, and does not go to one that `vary` puts in its place."""
    stale = []
    for prefix in ("", *(f"{pool}_" for pool in POOLS)):
        device, price = f"{prefix}device", f"{prefix}price_per_hour"
        if device in varied and price in settings and price not in varied:
            own = settings.get(device) or defaults.get(device)
            if own and find_device(str(own)) != find_device(varied[device]):
                stale.append(price)
    return stale


def failure(message: str) -> Record:
    return {"status": "error", "message": message, "format_version": RECORD_VERSION}


def own_columns(records: Iterable[Record]) -> list[str]:
    """The user's columns among those of a sweep's results."""
    return [column for column in columns_of(records) if _carried_as(column, stored=True)]


@cache
def near_miss(column: str) -> str | None:
    column = column.removeprefix("input/")
    field = _meant(re.sub(r"[\s_-]+", "_", re.sub(r"[(\[].*", "", column).strip().lower()))
    return field and f"The column {column!r} is not used; did you mean {field}?"


def _meant(spelled: str) -> str | None:
    group, _, rest = spelled.partition("/")
    if group == "set":
        return "set/<profile path>"
    if group == "layout" and rest in LAYOUT_FIELDS:
        return rest
    if rest and group in _PROFILE_SECTIONS and (group != "memory" or rest in Memory.model_fields):
        return f"set/{spelled}"
    synonyms = (field for field, names in _SYNONYMS.items() if spelled in names.split())
    return next(synonyms, None) or (nearest_field(spelled) if len(spelled) > 4 or spelled in FIELDS else None)


def _combinations(vary: Mapping[str, list[Any]]) -> Iterator[Record]:
    for column in table_of([vary], COLUMNS).columns:
        if not _is_setting(column) or column == "trust_remote_code":
            hint = f"; did you mean {near}?" if (near := nearest_field(column)) and near != column else ""
            raise InputError(f"`vary` takes a field or set/<profile path>, not {column!r}{hint}")
    return (dict(zip(vary, values, strict=True)) for values in product(*vary.values()))


def _is_setting(column: str) -> bool:
    return column in KINDS or column.startswith("set/")


@cache
def _carried_as(column: str, stored: bool) -> str | None:
    """Old results make way for new ones; a user's column with such a name is kept under another."""
    if _is_setting(column):
        return None
    if column.partition("/")[0] in RESULT_GROUPS:
        is_result = stored and ("/" in column or column in failure(""))
        return None if is_result else f"input/{column}"
    return column


def _settings(row: Row) -> Record:
    return {
        column: _read(row, column)
        for column, cell in row.cells.items()
        if (cell is not None or row.fault) and (_is_setting(column) or column == "format_version")
    }


def _read(row: Row, column: str) -> Any:
    kind, cell = int if column == "format_version" else KINDS.get(column), row.cells[column]
    if kind is None:
        return _override(row, column)
    if column == "engine_version" and isinstance(cell, float) and round(cell, 1) == cell:
        raise row.error(
            column, f"the number {cell} could be {cell}0 too; write the version in full, as {cell}.0"
        )
    return {int: row.count, float: row.number, bool: row.flag, str: row.text}[kind](column)


def _override(row: Row, column: str) -> Any:
    """The profile checks the type, so a cell is a number if it starts as one."""
    text = row.text(column)
    if not re.match(r"[-+.,]?\d", text):
        return parse_yaml(text, f"{row.place}, column {column}")
    number = row.number(column)
    return int(number) if number.is_integer() else number
