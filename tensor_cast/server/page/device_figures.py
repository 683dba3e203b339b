"""The figures of a device that the page lets one change in a copy."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from tensor_cast.device import DeviceProfile
from tensor_cast.files.records import Record, flatten
from tensor_cast.report.document import Section

_RATE = "compute/matrix_tflops/"


class DeviceFigure(NamedTuple):
    label: str
    twins: tuple[str, ...] = ()
    """These change with it, where the device has them."""


FIGURES = {
    "memory/capacity_gib": DeviceFigure("Memory (GiB)"),
    "memory/bandwidth_gb_s": DeviceFigure("Memory bandwidth (GB/s)"),
    f"{_RATE}bf16": DeviceFigure("16-bit arithmetic (TFLOP/s)", (f"{_RATE}fp16",)),
    f"{_RATE}fp8": DeviceFigure("8-bit arithmetic (TFLOP/s)", (f"{_RATE}int8",)),
    "power_w": DeviceFigure("Power (W)"),
}


def figures_of(device: DeviceProfile) -> dict[str, float | None]:
    return {name: next(iter(_paths(device, name).values())) for name in FIGURES}


def changed_profile(device: DeviceProfile, changes: Mapping[str, float]) -> str:
    """Return the file of a copy with these figures."""
    profile: Record = {"schema_version": 1, "extends": device.name}
    for name, figure in changes.items():
        for path in _paths(device, name):
            *sections, key = path.split("/")
            inner = profile
            for section in sections:
                inner = inner.setdefault(section, {})
            inner[key] = figure
    return json.dumps(profile, separators=(",", ":"))


def differences(device: DeviceProfile, changes: Mapping[str, float]) -> Section:
    own = figures_of(device)
    rows = [
        {"label": FIGURES[name].label, "own": before, "copy": figure}
        | {"change": f"{figure / before - 1:+.0%}" if before else "new"}
        for name, figure in changes.items()
        for before in [own[name]]
    ]
    columns = {"label": "Figure", "own": device.name, "copy": "The copy", "change": "Change"}
    return Section("What differs", rows=rows, columns=columns)


def _paths(device: DeviceProfile, name: str) -> dict[str, Any]:
    """Return the device's values for a figure and its twins, or a blank for the figure if it has none."""
    known = flatten(device.model_dump(include={"memory", "compute", "power_w"}, exclude_none=True))
    return {path: known[path] for path in (name, *FIGURES[name].twins) if path in known} or {name: None}
