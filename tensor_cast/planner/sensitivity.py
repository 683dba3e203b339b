"""`sensitivity`: what a tenth more of each resource would buy."""

from collections.abc import Iterator
from typing import Any

from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record, flatten
from tensor_cast.results.result import Result
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.step_figures import StepFigures
from tensor_cast.results.training_figures import Training
from tensor_cast.spec.fields import POOLS

GAIN = 1.1
MEASURES = (
    StepFigures.time_ms,
    Training.step_s,
    Latency.ttft_ms,
    Latency.tpot_ms,
    Latency.e2e_s,
    Throughput.requests_per_s,
)


def sensitivity(result: Result) -> list[Record]:
    """Return a row for each resource, with each figure's change in percent under the same layout."""
    scenario, before = result.scenario, result.to_record()
    devices = {before.get(f"{pool}_device") or scenario.device for pool in POOLS}
    if len(devices) > 1:
        raise InputError("`sensitivity` changes one kind of device, and these pools have two")
    if result.status != "ok":
        return []
    rows = []
    for resource, changes in _resources(load_device(devices.pop(), scenario.set)):
        # The rates that are changed have been scaled already.
        unscaled = {"compute/matrix_scale": 1} if resource == "compute" else {}
        after = result.at(set=scenario.set | unscaled | changes).to_record()
        figures = (key for key in MEASURES if before.get(key) and after[key])
        rows.append({"resource": resource} | {key: 100 * (after[key] / before[key] - 1) for key in figures})
    return rows


def _resources(device: DeviceProfile) -> Iterator[tuple[str, dict[str, Any]]]:
    figures = flatten(device.model_dump(include={"compute", "memory", "comm_grid"}, exclude_none=True))
    paths = {
        "compute": ("compute/matrix_tflops", "compute/vector_tflops"),
        "memory bandwidth": ("memory/bandwidth_gb_s", "memory/cache_bandwidth_gb_s"),
        "memory capacity": ("memory/capacity_gib",),
        **{f"{level} links": (f"comm_grid/{level}/bandwidth_gb_s",) for level in device.comm_grid.root},
    }
    for resource, starts in paths.items():
        yield resource, {path: GAIN * value for path, value in figures.items() if path.startswith(starts)}
