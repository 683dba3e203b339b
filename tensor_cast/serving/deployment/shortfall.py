"""Says by how much a model does not fit, and what would make it fit."""

import math
from collections.abc import Iterator
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.formats import GIB
from tensor_cast.passes.layout import divisors
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placement import place
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario

HIGHEST_ADVISED_FRACTION = 0.95
"""Beyond it, an engine that starts is apt to run out of memory under load."""


def explain_shortfall(scenario: Scenario, deployment: Deployment, pool: str = "") -> str:
    """By how much it does not fit, and what would; `pool` is prefill or decode where there are two."""
    memory = deployment.memory
    request_gib = memory.held_bytes(deployment.needed_len) / GIB
    request = f" and one request of {deployment.needed_len:,} tokens {request_gib:.2f} GiB"
    resident_bytes = memory.weights_bytes + memory.activations_bytes
    set_aside_gib = (memory.total_bytes - resident_bytes - memory.spare_bytes) / GIB
    changes = list(_changes_that_fit(scenario, deployment, pool))
    return (
        f"{scenario.model} does not fit on {deployment.num_devices} × {deployment.device.name} "
        f"by {deployment.shortfall_bytes / GIB:.2f} GiB a device: of {memory.total_bytes / GIB:.1f} GiB, "
        f"weights take {memory.weights_bytes / GIB:.1f}, activations {memory.activations_bytes / GIB:.1f}, "
        f"the engine and the reserve {set_aside_gib:.1f}"
        f"{request if request_gib else ''}. "
        + (
            f"It would fit with {', or with '.join(changes)}."
            if changes
            else "Try a device with more memory."
        )
    )


def _changes_that_fit(scenario: Scenario, deployment: Deployment, pool: str) -> Iterator[str]:
    def fits(**changes: Any) -> bool:
        try:
            return place(scenario.replace(**changes), pool).fits
        except InputError:
            return False

    any_layout = dict.fromkeys(Degrees.names())
    count = scenario.num_devices
    while count <= min(deployment.device.comm_grid.size, 128 * scenario.num_devices):
        if fits(num_devices=count, **any_layout):
            words = [f"{pool or 'num'}_devices {count}"] if count > scenario.num_devices else []
            pinned = any(getattr(scenario, name) for name in Degrees.names())
            yield " and ".join([*words, "the layout left open"] if pinned else words)
            break
        count = 1 << count.bit_length()
    if weights := next((name for name in ("fp8", "int4") if fits(weights=name)), None):
        yield f"weights {weights}"
    memory, tp = deployment.memory, deployment.layout.tp
    if deployment.engine.fraction_of != "free" and deployment.engine.limits:
        needed = (memory.fraction + deployment.shortfall_bytes / memory.total_bytes) / memory.fraction_factor
        fraction = math.ceil(100 * needed) / 100
        if fraction <= HIGHEST_ADVISED_FRACTION and fits(memory_fraction=fraction):
            yield f"a memory_fraction of at least {fraction:g}"
    if memory.shortfall_bytes(1) < 0:
        if dcp := next((n for n in divisors(tp)[1:] if fits(dcp=n, tp=tp)), None):
            yield f"dcp {dcp}"
        low, high = 1, deployment.needed_len
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if memory.shortfall_bytes(middle) <= 0 else (low, middle)
        yield f"requests of at most {low:,} tokens"
    if not deployment.engine.limits and fits(batch_size=None, concurrency=1):
        yield "a smaller batch"
