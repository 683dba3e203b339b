"""Says by how much a model does not fit, and what would make it fit."""

import math
from collections.abc import Iterator
from typing import Any

from tensor_cast.engines.engine_profile import default_engines
from tensor_cast.errors import InputError
from tensor_cast.formats import GIB
from tensor_cast.passes.layout import divisors
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placement import place
from tensor_cast.serving.deployment.slot_plan import SlotMemoryPlan
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.remedy import Remedy, would_fit
from tensor_cast.spec.scenario import Scenario

HIGHEST_ADVISED_FRACTION = 0.95
"""Beyond it, an engine that starts is apt to run out of memory under load."""
MOST_CARDS_OF_A_DESKTOP, LARGEST_USUAL_HOST_GIB = 2, 192


def explain_shortfall(scenario: Scenario, deployment: Deployment, pool: str = "") -> str:
    """By how much it does not fit, and what would; `pool` is prefill or decode where there are two."""
    memory = deployment.memory
    if memory.device_shortfall_bytes(deployment.needed_len) <= 0:
        return (
            f"{scenario.model} does not fit on {deployment.num_devices} × {deployment.device.name}: it needs "
            f"{memory.host_bytes / GIB:.1f} GiB of the host's memory beside the devices', and the host has "
            f"{memory.host_limit_bytes / GIB:.1f} for it. Try more devices or smaller weights, or give your "
            "host's size with --set host/memory_gib."
        )
    request_gib = memory.held_bytes(deployment.needed_len) / GIB
    request = f" and one request of {deployment.needed_len:,} tokens {request_gib:.2f} GiB"
    if isinstance(memory, SlotMemoryPlan):
        request_gib = memory.slots.cache_bytes(memory.stage.caches, memory.context_len) / GIB
        request = f" and a KV cache of {memory.logged_tokens(0, 0):,} tokens {request_gib:.2f} GiB"
    resident_bytes = memory.weights_bytes + memory.activations_bytes
    set_aside_gib = (memory.total_bytes - resident_bytes - memory.spare_bytes) / GIB
    return (
        f"{scenario.model} does not fit on {deployment.num_devices} × {deployment.device.name} "
        f"by {deployment.shortfall_bytes / GIB:.2f} GiB a device: of {memory.total_bytes / GIB:.1f} GiB, "
        f"weights take {memory.weights_bytes / GIB:.1f}, activations {memory.activations_bytes / GIB:.1f}, "
        f"the engine and the reserve {set_aside_gib:.1f}"
        f"{request if request_gib else ''}. "
        + would_fit(remedies(scenario, deployment, pool), "Try a device with more memory.")
    )


def remedies(scenario: Scenario, deployment: Deployment, pool: str = "") -> Iterator[Remedy]:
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
            changes = {"num_devices": count}
            if pinned:  # a launch line cannot leave a degree open, so each is given
                layout = place(scenario.replace(num_devices=count, **any_layout), pool).layout
                changes |= {name: getattr(layout, name) for name in any_layout if getattr(scenario, name)}
            yield Remedy(" and ".join([*words, "the layout left open"] if pinned else words), changes)
            break
        count = 1 << count.bit_length()
    smaller = ("q8_0", "q6_k", "q4_k_m", "q3_k_m") if deployment.ggml else ("fp8", "int4")
    if weights := next((name for name in smaller if fits(weights=name)), None):
        yield Remedy(f"weights {weights}", {"weights": weights})
    any_offload = dict.fromkeys(["n_gpu_layers", "n_cpu_moe", "tensor_split"])
    if deployment.ggml and fits(**any_offload):
        yield Remedy("n_gpu_layers and n_cpu_moe left open", any_offload)
    if not (deployment.ggml or pool) and (offload := _under_llama_cpp(scenario)):
        yield offload
    memory, tp = deployment.memory, deployment.layout.tp
    if deployment.engine.fraction_of != "free" and deployment.engine.limits and not deployment.ggml:
        needed = (memory.fraction + deployment.shortfall_bytes / memory.total_bytes) / memory.fraction_factor
        fraction = math.ceil(100 * needed) / 100
        if fraction <= HIGHEST_ADVISED_FRACTION and fits(memory_fraction=fraction):
            yield Remedy(f"a memory_fraction of at least {fraction:g}", {"memory_fraction": fraction})
    if memory.longest_len(1):
        if dcp := next((n for n in divisors(tp)[1:] if fits(dcp=n, tp=tp)), None):
            yield Remedy(f"dcp {dcp}", {"dcp": dcp, "tp": tp})
        if isinstance(memory, SlotMemoryPlan):
            longest = memory.longest_len(memory.context_len)
            yield Remedy(f"a max_model_len of at most {longest:,}", {"max_model_len": longest})
        else:
            yield Remedy(f"requests of at most {memory.longest_len(deployment.needed_len):,} tokens", {})
    if not deployment.engine.limits and fits(batch_size=None, concurrency=1):
        yield Remedy("a smaller batch", {"batch_size": None, "concurrency": 1})


def _under_llama_cpp(scenario: Scenario) -> Remedy | None:
    """A desktop's user would sooner keep a part of the model in the host's memory than buy cards."""
    if scenario.num_devices > MOST_CARDS_OF_A_DESKTOP or scenario.request_rate:
        return None
    engine = default_engines(frozenset(["gguf"]))[0]
    try:
        pool = place(scenario.replace(engine=engine, engine_version=None))
    except InputError:
        return None
    host_gib = pool.memory.host_bytes / GIB
    if not pool.fits or not pool.replica.runs_on_host or host_gib > LARGEST_USUAL_HOST_GIB:
        return None
    words = f"engine {engine}, which keeps {host_gib:.0f} GiB in the host's memory"
    return Remedy(words, {"engine": engine, "engine_version": None})
