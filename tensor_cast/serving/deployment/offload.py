"""The tiers below a device's KV pool: how much each adds for one rank, and how fast it gives it back."""

from collections.abc import Iterator

from tensor_cast.cost.host import USUAL_LINK_GB_S, HostLimits
from tensor_cast.errors import UnusedFieldError
from tensor_cast.formats import GIB
from tensor_cast.graph.ops import Attention, LatentAttention, Recurrence
from tensor_cast.serving.core.config import TierConfig
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.spec.scenario import Scenario

USUAL_DISK_GB_S = 7
"""This is one NVMe drive on PCIe 4.0."""


def devices_per_host(pool: Deployment) -> int:
    """Those that share a host's tiers."""
    return min(pool.device.host_size, pool.num_devices)


def kv_tiers(scenario: Scenario, pool: Deployment) -> tuple[TierConfig, ...]:
    """Where an engine keeps copies, the newest blocks are in both tiers, so only the difference is room."""
    if not scenario.kv_offload_gib:
        return ()
    if pool.device.host.is_unified:
        raise UnusedFieldError("kv_offload_gib", f"{pool.device.name} shares its memory with the host")
    device_bytes = pool.memory.bytes_per_token
    if not device_bytes:
        raise UnusedFieldError("kv_offload_gib", f"no layer of {pool.model.id} keeps its whole context")
    devices = devices_per_host(pool)
    rank_devices = min(devices, pool.layout.devices_per_replica // pool.layout.attention_dp)
    stored_bytes = device_bytes / _devices_per_copy(pool)
    held = [pool.memory.kv_pool_bytes / device_bytes]
    held += [
        gib * GIB / devices / stored_bytes for gib in (scenario.kv_offload_gib, scenario.kv_disk_gib) if gib
    ]
    links = [
        (HostLimits.of(pool.device).copy_us(device_bytes), 1),
        (
            stored_bytes * rank_devices / ((scenario.kv_disk_gb_s or USUAL_DISK_GB_S) * 1e3),
            devices // rank_devices,
        ),
    ]
    return tuple(
        TierConfig(
            int(max(0, held[tier] - max(held[:tier]) * pool.engine.offload_keeps_copies)), *links[tier - 1]
        )
        for tier in range(1, len(held))
    )


def cache_tokens(scenario: Scenario, pool: Deployment) -> float:
    """What one rank holds in all its tiers, of the layers that requests can share."""
    offloaded = sum(tier.capacity_tokens for tier in kv_tiers(scenario, pool))
    return pool.memory.kv_pool_bytes / max(1, pool.memory.bytes_per_token) + offloaded


def tier_warnings(scenario: Scenario, pool: Deployment) -> Iterator[str]:
    host = pool.device.host
    for tier, field in zip(kv_tiers(scenario, pool), ("kv_offload_gib", "kv_disk_gib"), strict=False):
        if not tier.capacity_tokens:
            yield (
                f"{field} adds nothing: {pool.engine.name} fills it with copies of what lies above it, and "
                f"{getattr(scenario, field):,g} GiB a host is less than that"
            )
    if scenario.kv_offload_gib and not host.link_gb_s:
        yield f"The link to the host is assumed to carry {USUAL_LINK_GB_S} GB/s; set host/link_gb_s to yours"
    if scenario.kv_offload_gib and not host.memory_gib:
        yield f"The profile of {pool.device.name} does not say that its host has so much memory"
    if scenario.kv_disk_gib and not scenario.kv_disk_gb_s:
        yield f"The storage is assumed to carry {USUAL_DISK_GB_S} GB/s a host; give kv_disk_gb_s"
    if scenario.kv_offload_gib and any(
        cache.window or cache.state_bytes for cache in pool.memory.stage.caches
    ):
        yield "The tiers count only layers that see the whole context; windows and recurrent state take more"


def _devices_per_copy(pool: Deployment) -> int:
    graph, layout = pool.memory.stage.graph, pool.layout
    is_latent = any(graph.ops(LatentAttention)) and not any(graph.ops((Attention, Recurrence)))
    is_shared = pool.engine.offloads_latent_once and layout.pp == 1 and layout.tp <= pool.device.host_size
    return layout.tp // layout.splits.dcp if is_latent and is_shared else 1
