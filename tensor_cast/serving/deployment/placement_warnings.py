"""What a user should know of a deployment, whatever its load."""

import math
from collections.abc import Iterable, Iterator

from tensor_cast.cost.host import USUAL_HOST_GB_S, USUAL_LINK_GB_S
from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.errors import InputError
from tensor_cast.formats import GIB
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.offload import tier_warnings
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.deployment.placement import place
from tensor_cast.serving.deployment.slot_plan import SlotMemoryPlan
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.speculation import DEFAULT_ACCEPTANCE_RATE

POOLS_DIFFER, POOLS_DIFFER_MUCH = 1.2, 2
"""The first factor matters to a load that would fill the smaller pool, and the second to any."""
AMPLE_POOL_SHARE = 0.75
"""No version moves a pool with this share of the memory by even the first."""


def placement_warnings(placed: PlacedScenario, running: float = 0, has_load: bool = True) -> Iterator[str]:
    """`running` is the number of requests that the load keeps in memory."""
    scenario = placed.scenario
    if scenario.unmodelled:
        yield f"The figures leave out these settings of the engine, which may matter: {scenario.unmodelled}"
    if warning := version_warning(placed, running):
        yield warning
    yield from _of_hardware(placed)
    yield from _of_lengths(scenario, placed.deployment, has_load)
    yield from _of_speculation(scenario)
    yield from tier_warnings(scenario, placed.pool_of("prefill"))
    yield from _of_engine(scenario, placed.deployment)
    yield from _of_host(placed.deployment)
    yield from _of_shared_slots(placed)


def as_sentences(warnings: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"{warning.rstrip('.')}." for warning in warnings))


def version_warning(placed: PlacedScenario, running: float = 0) -> str | None:
    """Say so if the engine's version is assumed, and an older one would hold much more or much less."""
    role, pool = placed.scenario.roles[-1], placed.deployment
    scenario = placed.scenario.pool(role)
    older = pool.engine.older_version_in_use
    is_ample = pool.memory.kv_pool_bytes > AMPLE_POOL_SHARE * pool.memory.total_bytes
    if scenario.engine_version or not older or is_ample or not pool.generates:
        return None
    layout = {name: getattr(pool.layout, name) for name in Degrees.names()}
    try:
        then = place(scenario.model_copy(update=layout | {"engine_version": older}), role)
    except InputError:
        return None
    now_gib, then_gib = (each.memory.kv_pool_bytes / GIB for each in (pool, then))
    assumed = f"The newest {pool.engine.name} is assumed, and with version {older}"
    if pool.fits != then.fits:
        return f"{assumed} it would {'fit' if then.fits else 'not fit'}; give your engine_version"
    ratio = max(now_gib, then_gib) / max(min(now_gib, then_gib), 1e-9)
    is_full_then = running * now_gib > placed.max_concurrency * min(now_gib, then_gib)
    if pool.fits and ratio > (POOLS_DIFFER if is_full_then else POOLS_DIFFER_MUCH):
        return (
            f"{assumed} the KV pool would be {then_gib:.1f} GiB, not {now_gib:.1f}; give your engine_version"
        )
    return None


def _of_hardware(placed: PlacedScenario) -> Iterator[str]:
    scenario, deployment = placed.scenario, placed.deployment
    if deployment.engine.name == "compiled" and not scenario.engine:
        yield (f"No engine that is modelled runs on {deployment.device.name}, so this is of compiled PyTorch")
    for pool in placed.pools.values():
        if pool.device.made_up:
            yield f"{pool.device.name} is made up; choose a real device with `tcast devices`"
        links = pool.device.comm_grid.levels[:1]
        if scenario.disable_p2p and pool.layout.devices_per_replica > 1 and links[0].topology != "pcie":
            yield (
                f"The figures leave out NCCL_P2P_DISABLE, which slows large collectives on {pool.device.name}"
            )
        yield from pool.replica.warnings
        if pool.engine_warning:
            yield pool.engine_warning


def _of_lengths(scenario: Scenario, deployment: Deployment, has_load: bool) -> Iterator[str]:
    engine, context = deployment.engine, deployment.model.max_context
    encoder, longest = deployment.replica.encoder, deployment.max_model_len
    if encoder and not encoder.images:
        reads_text = encoder.encoded_len(scenario.input_len) == scenario.input_len
        if context and reads_text and scenario.input_len > context:
            yield f"An input of {scenario.input_len:,} tokens is past the model's context of {context:,}"
    unlimited = (
        bool(engine.limits) and engine.needs_max_model_len and deployment.fits and not scenario.max_model_len
    )
    if context and longest > context and (has_load or scenario.max_model_len):
        yield f"A length of {longest:,} tokens is past the model's context of {context:,}"
    elif context and unlimited and deployment.memory.shortfall_bytes(context) > 0:
        yield (
            f"One request of the model's whole context ({context:,} tokens) would not fit: "
            "start the engine with a lower maximum length"
        )
    if scenario.max_model_len and longest > scenario.max_model_len:
        yield f"Requests of {longest:,} tokens are over max_model_len; the engine would refuse them"


def _of_speculation(scenario: Scenario) -> Iterator[str]:
    if scenario.speculative_tokens and not scenario.given_acceptances:
        yield f"The acceptance rate is assumed to be {DEFAULT_ACCEPTANCE_RATE}; measure your own"
    if scenario.speculative_method == "eagle3" and not scenario.draft_model:
        yield (
            "The EAGLE-3 draft is assumed to be one dense layer as wide as the model; name yours as "
            "draft_model"
        )


def _of_engine(scenario: Scenario, deployment: Deployment) -> Iterator[str]:
    engine = deployment.engine
    if scenario.weights in engine.fp8_cache_with and not scenario.kv_dtype:
        yield f"The KV cache is taken to be fp8, as in {engine.name}'s {scenario.weights} checkpoints"
    profile = load_engine_profile(scenario.engine_profile)
    timed = {trait.removeprefix("family=") for trait in profile.calibrated_families}
    are_kernels_timed = not deployment.traits.isdisjoint(profile.calibrated_families)
    if "without_aiter" in deployment.traits and not are_kernels_timed:
        yield (
            "The figures are those of AITER's kernels, and it may be slower without them; "
            + ("turn AITER on" if engine.has_aiter else f"use a later {engine.name}")
            + ", or calibrate on your own runs"
        )
    if scenario.engine_profile and not profile.bears_on(engine, deployment.traits):
        yield (
            f"{scenario.engine_profile} says nothing of {engine.name} on {deployment.device.name}, "
            "which keeps its shipped timing"
        )
    elif timed and not are_kernels_timed:
        yield (
            f"{scenario.engine_profile} is of the kernels of {' and '.join(sorted(timed))}, so only its "
            "timing of the host applies here"
        )
    asked = profile.engine(engine.name, scenario.engine_version)
    if asked.version != engine.version:
        yield f"{engine.name} {scenario.engine_version} cannot disaggregate; the current version is used"


def _of_host(pool: Deployment) -> Iterator[str]:
    host = pool.device.host
    if not pool.replica.runs_on_host:
        return
    assumed = {
        "bandwidth_gb_s": f"{USUAL_HOST_GB_S} GB/s" if pool.ggml and not host.bandwidth_gb_s else "",
        "link_gb_s": f"a link of {USUAL_LINK_GB_S} GB/s" if not host.link_gb_s else "",
        "memory_gib": f"{pool.memory.host_bytes / GIB:.1f} GiB free" if not host.memory_gib else "",
    }
    if names := [f"host/{name}" for name, words in assumed.items() if words]:
        yield (
            f"The host is assumed to have {' and '.join(filter(None, assumed.values()))}; set "
            f"{' and '.join(names)} to yours"
        )


def _of_shared_slots(placed: PlacedScenario) -> Iterator[str]:
    scenario, pool = placed.scenario, placed.deployment
    if isinstance(pool.memory, SlotMemoryPlan) and pool.memory.slots.is_unified and pool.fits:
        clients = math.inf if scenario.request_rate else math.ceil(scenario.concurrency / pool.ranks)
        if placed.max_concurrency < pool.ranks * min(clients, pool.max_num_seqs):
            yield (
                "The slots share a KV cache that cannot hold all their requests. Here those wait, but "
                f"{pool.engine.name} would fail them; raise max_model_len or lower max_num_seqs"
            )
