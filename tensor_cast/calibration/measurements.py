"""Kernel tables, read into series: the timings of one kernel of one engine on one device."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tensor_cast.calibration.families import FAMILIES, Bound, KernelFamily
from tensor_cast.cost.device_limits import padded
from tensor_cast.cost.lookup import Wanted
from tensor_cast.device.fits import Fit
from tensor_cast.device.profile import DeviceProfile
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files.headings import ColumnMap, Headings
from tensor_cast.files.tables import Row, Table, read_table
from tensor_cast.spec.field_names import field_aliases

Floats = NDArray[np.float64]

LABELS = ("device", "engine", "kernel", "source", "launch", "library")
KNOWN_COLUMNS = tuple(dict.fromkeys(["latency_us", *(c for f in FAMILIES for c in f.columns), *LABELS]))
# Benchmarks write their flags beside their results, and those are not what ran.
TRAINING, TRAINING_MARKS = "training runs", ("step_s", "peak_memory_gib", "tokens_per_s_per_device")
_ALIASES = {
    alias: name for alias, name in field_aliases().items() if not alias.startswith(("random_", "requests"))
}
FEWEST_GROUPS = 3
_MAY_BE_ZERO = ("window", "gated")
_LARGEST_SIZE = 1e15


@dataclass(frozen=True)
class KernelSeries:
    device: DeviceProfile
    family: KernelFamily
    wanted: Wanted
    ungraphed: bool
    positions: NDArray[np.int64]
    """Of its rows in their table."""
    columns: Mapping[str, NDArray[Any]]
    latency_us: Floats
    """NaN where the table has none."""
    replay_us: float | None = None
    """What its benchmark is known to add to each call; a table alone cannot tell that from the floor."""

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def key(self) -> str:
        """Its name in a profile."""
        return ".".join(part for part in self.wanted.series if part)

    @cached_property
    def shapes(self) -> list[tuple[float, ...]]:
        """The shape group of each row."""
        return list(zip(*(part.tolist() for part in self.family.shape(self.columns)), strict=True))

    @cached_property
    def groups(self) -> list[tuple[float, ...]]:
        """What a fit leaves out. Where few models were timed, each split of one counts as a shape."""
        if "tp" not in self.columns or len(set(self.shapes)) >= FEWEST_GROUPS:
            return self.shapes
        return [(*shape, tp) for shape, tp in zip(self.shapes, self.columns["tp"].tolist(), strict=True)]

    def numbers(self, row: int) -> dict[str, float]:
        """A row's numeric cells, as they were understood."""
        cells = {
            name: values[row].item() for name, values in self.columns.items() if values.dtype.kind in "if"
        }
        cells["latency_us"] = self.latency_us[row].item()
        return {
            name: int(value) if value % 1 == 0 else value
            for name, value in cells.items()
            if not math.isnan(value)
        }

    def subset(self, chosen: NDArray[Any]) -> "KernelSeries":
        columns = {name: values[chosen] for name, values in self.columns.items()}
        return replace(
            self, positions=self.positions[chosen], columns=columns, latency_us=self.latency_us[chosen]
        )

    def predict_us(self, fit: Fit, stated: bool = False) -> Floats:
        """As the benchmark would time it. Parameters that are columns of candidates give a row for each."""
        times = [bound.cost(fit, stated).time_us for _, bound in self._pieces]
        order = np.argsort(np.concatenate([rows for rows, _ in self._pieces]))
        return np.asarray(padded(np.concatenate(times, axis=-1)[..., order] + fit.replay_us, fit.dispatch_us))

    @cached_property
    def _pieces(self) -> list[tuple[list[int], Bound]]:
        rows_by_setting: dict[tuple[Any, ...], list[int]] = {}
        settings = zip(*(self.columns[name].tolist() for name in self.family.settings), strict=True)
        for row, setting in enumerate(settings):
            rows_by_setting.setdefault(setting, []).append(row)
        pieces = []
        for setting, rows in rows_by_setting.items():
            columns = {name: self.columns[name][rows] for name in self.family.sizes}
            columns.update(zip(self.family.settings, setting, strict=True))
            pieces.append((rows, self.family.bind(self.device, columns)))
        return pieces


def open_table(path: str, kinds: Mapping[str, Collection[str]], mapped: ColumnMap) -> tuple[str, Table]:
    """A table, and its kind: training if it times a step, or else the one that knows most of its columns."""
    known = [column for columns in kinds.values() for column in columns]
    table = read_table(path, Headings(known, _ALIASES, mapped))
    if not set(table.columns).isdisjoint(TRAINING_MARKS):
        return TRAINING, table
    others = {kind: columns for kind, columns in kinds.items() if kind != TRAINING}
    # Without them, a heading such as Precision keeps its meaning for the other kinds.
    if set(kinds.get(TRAINING, ())).difference(*others.values()) & set(table.columns):
        return open_table(path, others, mapped)
    if set(table.columns).isdisjoint(known):
        raise InputError(
            f"{path} is of no known kind: it is neither a table of {' or of '.join(kinds)}, nor the result "
            "of vllm bench serve, SGLang's benchmark, GuideLLM, AIPerf, genai-perf, inference-perf or "
            "llama-bench"
        )
    return max(others, key=lambda kind: len(set(table.columns).intersection(kinds[kind]))), table


def clauses_of(note: str) -> list[str]:
    """Split a run's note at its semicolons, and drop a remark in brackets at the end of a clause."""
    return [re.sub(r" \([^()]*\)$", "", clause.strip()) for clause in note.split(";")]


def family_of(path: str, columns: Iterable[str]) -> KernelFamily:
    """The family that explains most of the columns, and finds all of its own among them."""
    present = set(columns)
    family = max(
        FAMILIES, key=lambda f: len(present.intersection(f.columns)) - len(set(f.columns) - present) / 2
    )
    missing = [name for name in family.columns if name not in present]
    if len(missing) > len(family.columns) / 2:
        raise InputError(
            f"{path} is of no known kind: its columns are not those of any table of measurements"
        )
    if missing:
        raise InputError(
            f"{path} is most like a table of {family.name}, but has no column {', '.join(missing)}"
        )
    return family


def read_series(
    family: KernelFamily, rows: Iterable[Row], device: DeviceProfile | None = None
) -> list[KernelSeries]:
    """`device` takes the place of whichever the rows name."""
    devices: dict[str, DeviceProfile] = {}
    variants: dict[tuple[Any, ...], str] = {}
    grouped: dict[tuple[str, Wanted, bool], list[tuple[Any, ...]]] = {}
    for position, row in enumerate(rows):
        if not device and not row.has("device"):
            raise row.error("device", "no device is named; fill it in, or give `device`")
        name = device.name if device else row.text("device")
        settings = {column: _setting(row, column, choices) for column, choices in family.settings.items()}
        sizes = {column: _size(row, column) for column in family.sizes}
        _check_together(row, sizes)
        case = (name, *settings.values())
        if case not in variants:
            try:
                devices[name] = device or devices.get(name) or load_device(name)
                variants[case] = family.bind(devices[name], settings | sizes).variant
            except InputError as error:
                raise InputError(f"{row.place}: {error}") from None
        kernel = _label(row, "source" if family.name == "collective" else "kernel")
        engine = _label(row, "engine") or _label(row, "library") or "vllm"
        wanted = Wanted(family.name, variants[case], engine, kernel)
        # Collectives queue up behind each other, so the host never sets their pace.
        ungraphed = _label(row, "launch") == "eager" and family.name != "collective"
        latency_us = _size(row, "latency_us") if row.has("latency_us") else math.nan
        values = (position, latency_us, *settings.values(), *sizes.values())
        grouped.setdefault((devices[name].name, wanted, ungraphed), []).append(values)

    by_name = {profile.name: profile for profile in devices.values()}
    found = []
    for (name, wanted, ungraphed), values_by_row in grouped.items():
        positions, latencies, *arrays = map(np.array, zip(*values_by_row, strict=True))
        columns = dict(zip(family.columns, arrays, strict=True))
        found.append(KernelSeries(by_name[name], family, wanted, ungraphed, positions, columns, latencies))
    return found


def _check_together(row: Row, sizes: Mapping[str, float]) -> None:
    """Columns that were swapped, or counted over all ranks, would be priced without a word."""
    ceilings = []
    if "kv_heads" in sizes:
        ceilings = [("kv_heads", sizes["heads"], "heads")]
    elif "experts" in sizes:
        ceilings = [
            ("top_k", sizes["experts"], "experts"),
            ("ep", sizes["experts"], "experts"),
            ("experts_hit", math.ceil(sizes["experts"] / sizes["ep"]), "experts / ep"),
            ("local_assignments", sizes["tokens"] * sizes["top_k"], "tokens × top_k"),
        ]
    for column, ceiling, name in ceilings:
        if sizes[column] > ceiling:
            raise row.error(column, f"{sizes[column]:g} is more than {name}, {ceiling:g}")


def _label(row: Row, column: str) -> str:
    """Part of a series' name in a profile."""
    text = row.text(column).lower() if row.has(column) else ""
    if column != "source" and not re.fullmatch(r"[\w .+-]*", text, re.ASCII):
        raise row.error(column, f"{text!r} should be made of plain letters, digits and _.+-")
    return re.sub(r"[^a-z0-9+-]", "_", text)


def _setting(row: Row, column: str, choices: tuple[str, ...] | None) -> str | int:
    if choices is None:
        return int(_size(row, column))
    text = row.text(column).lower()
    if choices and text not in choices:
        raise row.error(column, f"{text!r} is not one of {', '.join(choices)}")
    return text


def _size(row: Row, column: str) -> float:
    fractional = column in ("latency_us", "experts_hit", "local_assignments")
    value = float(
        row.flag(column) if column == "gated" else row.number(column) if fractional else row.count(column)
    )
    if not 0 <= value < _LARGEST_SIZE or (value == 0 and column not in _MAY_BE_ZERO):
        raise row.error(column, f"{value:g} should be above 0 and below {_LARGEST_SIZE:g}")
    return value
