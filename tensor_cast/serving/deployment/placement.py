"""From a scenario to a deployment: the choice of an engine and a layout."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from tensor_cast.capture import TracedModel
from tensor_cast.device import DeviceProfile
from tensor_cast.engines.behavior import Engine
from tensor_cast.engines.engine_profile import EngineProfile, default_engines, load_engine_profile
from tensor_cast.engines.traits import cuts_scale_blocks, model_traits, traits
from tensor_cast.errors import InputError, blaming_by_default
from tensor_cast.formats import GGML_MIXES
from tensor_cast.passes.layout import valid_layouts
from tensor_cast.passes.mesh import Mesh, Splits
from tensor_cast.serving.deployment.building import DeploymentBuilder, LayoutSetup
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.outdone import with_bounded_ranges
from tensor_cast.serving.deployment.slot_building import SlotBuilder
from tensor_cast.spec.engine_folders import runs_ggml
from tensor_cast.spec.llama_cpp_config import LlamaCppConfig
from tensor_cast.spec.load import Load
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.replica import checked_device, drafting, served_model

SERVED_ROUTING_SKEW = 1.1
"""Published runs touch fewer experts in a step than the routing of kernel benchmarks does."""
USUAL_LARGEST_BATCH = 32
"""Of a model that does not generate, where it takes whatever requests have queued."""
LARGEST_USUAL_TP = 8
# With less than this on a device, a step is mostly launches and collectives, and replicas serve better.
LEAST_PARAMETERS_PER_DEVICE = 1.5e9
# A layout that leaves less of the memory to the cache fits, but would hardly serve.
LEAST_POOL_SHARE = 0.1


class _Subject(NamedTuple):
    """What a scenario's names stand for just now. It keys what is remembered, since a file may be edited."""

    model: TracedModel
    drafter: TracedModel | None
    device: DeviceProfile
    profile: EngineProfile


def place(scenario: Scenario, role: str = "") -> Deployment:
    return with_bounded_ranges(_place(scenario, role), scenario, partial(_place, role=role))


def _place(scenario: Scenario, role: str) -> Deployment:
    """The first sensible layout that fits, or failing that the first that comes about as near as any."""
    device = checked_device(scenario)
    profile = load_engine_profile(scenario.engine_profile)
    profile.engine(scenario.engine, scenario.engine_version)  # refuse a bad version before a trace
    model = served_model(scenario)
    subject = _Subject(model, drafting(scenario, model)[1], device, profile)
    engine, changes, setups = _candidates(scenario.without(Load), subject, role)
    if changes:
        scenario = scenario.model_copy(update=changes)
    if runs_ggml(engine.name):
        return SlotBuilder(scenario, model, role, setups[0]).build()
    # The load must not move the layout, though it does size the batch of an engine without a scheduler.
    tried = {}
    for setup in setups:
        chosen = DeploymentBuilder(scenario, model, role, setup).build()
        tried[chosen] = setup
        if chosen.fits and chosen.memory.spare_bytes >= LEAST_POOL_SHARE * chosen.memory.total_bytes:
            break
    else:
        fitting = (deployment for deployment in tried if deployment.fits)
        nearest = min(each.shortfall_bytes for each in tried) + 0.05 * device.memory.capacity_bytes
        chosen = next(fitting, None) or next(each for each in tried if each.shortfall_bytes <= nearest)
    if model.task == "generation" and engine.limits:
        return chosen
    batch = batch_per_rank(scenario, chosen)
    return DeploymentBuilder(scenario, model, role, tried[chosen], batch).build()


@lru_cache(maxsize=1024)
def _candidates(
    scenario: Scenario, subject: _Subject, role: str
) -> tuple[Engine, dict[str, Any], list[LayoutSetup]]:
    """Return the engine, the fields that it and the model imply, and the layouts to try in their order."""
    model, _, device, profile = subject
    engine, changes = _engine(scenario, model, device, profile, role), dict[str, Any]()
    if scenario.weights in engine.fp8_cache_with and not scenario.kv_dtype:
        changes["kv_dtype"] = "fp8"
    if scenario.routing_skew is None and model.has_experts:
        changes["routing_skew"] = SERVED_ROUTING_SKEW
    scenario = scenario.model_copy(update=changes)

    fixed = pinned_degrees(scenario)
    ranked = _ranked_layouts(model, _widest_usual_tp(device), scenario.num_devices, scenario.weights, **fixed)
    facts = {layout: traits(scenario, model, device, layout, role, engine) for layout in ranked}
    allowed = [layout for layout in ranked if not engine.refusal(facts[layout])]
    if not allowed:
        with blaming_by_default("engine"):
            raise InputError(str(engine.refusal(facts[ranked[0]])))
    if runs_ggml(engine.name):  # it spreads the layers over all the devices that it sees
        allowed = [max(allowed, key=lambda layout: layout.pp)]
    # Expert parallelism hardly changes what fits, so only the likeliest degree is tried.
    distinct: dict[tuple[int, int, int], Mesh] = {}
    for layout in [each for each in allowed if not engine.refusal(facts[each], is_certain=False)] or allowed:
        distinct.setdefault((layout.tp, layout.pp, layout.attention_dp), layout)
    return (
        engine,
        changes,
        [LayoutSetup(each, facts[each], device, profile, engine) for each in distinct.values()],
    )


def pinned_degrees(scenario: Scenario) -> dict[str, Any]:
    """As `valid_layouts` takes them."""
    return {name: getattr(scenario, name) for name in (*Degrees.names(), "cp")} | {
        "splits": Splits.of(scenario)
    }


def batch_per_rank(scenario: Scenario, deployment: Deployment) -> int:
    """Sequences in one pass, where no scheduler decides it."""
    if not deployment.generates and (scenario.batch_size or scenario.request_rate):
        return scenario.batch_size or USUAL_LARGEST_BATCH
    return -(-scenario.concurrency // deployment.ranks)


def _engine(
    scenario: Scenario, model: TracedModel, device: DeviceProfile, profile: EngineProfile, role: str
) -> Engine:
    name = scenario.engine or _default_engine(scenario, model, device, profile)
    engine = profile.engine(name, scenario.engine_version)
    if role and not engine.disaggregates:
        return profile.engine(name, None)
    return engine


def _default_engine(
    scenario: Scenario, model: TracedModel, device: DeviceProfile, profile: EngineProfile
) -> str:
    """PyTorch stands in where no server takes the model, or none of those runs on the device."""
    of_model, of_device = model_traits(model), {f"vendor={device.vendor.lower()}"}
    if {scenario.weights, scenario.kv_dtype} & GGML_MIXES.keys() or any(
        map(scenario.is_given, LlamaCppConfig.names())
    ):
        of_model |= {"gguf"}
    candidates = [profile.engine(name, None) for name in default_engines(of_model | of_device)]
    servers = [engine for engine in candidates if not engine.refusal(of_model)]
    if not (model.trace.generates and servers):
        return "eager"
    return next((engine.name for engine in servers if not engine.refusal(of_device)), "compiled")


def _widest_usual_tp(device: DeviceProfile) -> int:
    """People run tensor parallelism over the first level that joins four devices or more, up to eight."""
    sizes = [level.group_size for level in device.comm_grid.levels]
    return min(next((size for size in sizes if size >= 4), LARGEST_USUAL_TP), LARGEST_USUAL_TP)


@lru_cache(maxsize=1024)
def _ranked_layouts(
    model: TracedModel, widest_tp: int, num_devices: int, weights: str | None, **fixed: Any
) -> list[Mesh]:
    """As people launch: tensor parallel over a node, unless the model is too small to gain from it.

    A replica that has to span nodes does so by experts if it has them, and by pipeline stages if not.
    """
    layouts = valid_layouts(model, num_devices, **fixed)
    worthwhile = max(1, min(widest_tp, model.total_parameters / LEAST_PARAMETERS_PER_DEVICE))

    def preference(layout: Mesh) -> tuple[Any, ...]:
        size = layout.devices_per_replica
        expert_ranks = layout.devices_per_stage
        cuts_blocks = cuts_scale_blocks(model, expert_ranks, weights)
        usual_ep = expert_ranks if expert_ranks > layout.tp or layout.tp > widest_tp or cuts_blocks else 1
        return (
            (1, size) if size > worthwhile else (0, -layout.tp, size),
            layout.tp > widest_tp,
            -layout.tp,
            layout.pp if model.has_experts else layout.attention_dp,
            layout.ep != usual_ep,
            -layout.ep,
        )

    return sorted(layouts, key=preference)
