"""From a scenario to a deployment: the engine's defaults, the memory plan and the choice of layout."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tensor_cast.batch import Sequences, Step
from tensor_cast.capture import TracedModel
from tensor_cast.device import DeviceProfile
from tensor_cast.engines.engine_profile import Engine, EngineProfile, load_engine_profile
from tensor_cast.engines.timing import Timing
from tensor_cast.engines.traits import cuts_scale_blocks, model_traits, traits
from tensor_cast.errors import InputError
from tensor_cast.formats import GIB, element_bytes
from tensor_cast.passes.layout import divisors, valid_layouts
from tensor_cast.passes.lora import Adapters
from tensor_cast.passes.mesh import Mesh, Splits
from tensor_cast.serving.deployment.deployed import UNLIMITED, Deployment
from tensor_cast.serving.deployment.memory_plan import (
    DRAFT_SAMPLER_SHARE,
    MemoryPlan,
    default_fraction,
    fraction_factor,
    loaded_bytes,
    runtime_bytes,
)
from tensor_cast.serving.deployment.step_model import StepModel, stage_overheads
from tensor_cast.serving.deployment.unused import refuse_unused
from tensor_cast.spec.scenario import LAYOUT_FIELDS, Scenario
from tensor_cast.timeline.replica import Replica, build_replica, checked_device, served_model
from tensor_cast.workload.draws import session_len

DEFAULT_ACCEPTANCE_RATE = 0.7
DEFAULT_LORA_RANK = 16
SERVED_ROUTING_SKEW = 1.1
"""Published runs touch fewer experts in a step than the routing of kernel benchmarks does."""
USUAL_LARGEST_BATCH = 32
"""Of a model that does not generate, where it takes whatever requests have queued."""
LARGEST_USUAL_TP = 8
# With less than this on a device, a step is mostly launches and collectives, and replicas serve better.
LEAST_PARAMETERS_PER_DEVICE = 1.5e9
# A layout that leaves less of the memory to the cache fits, but would hardly serve.
LEAST_POOL_SHARE = 0.1


def deploy(model: str | Scenario, **fields: Any) -> Deployment:
    """Place a model on devices, to ask for step times. The keywords are those of `simulate`."""
    scenario = as_scenario(model, fields)
    if scenario.disaggregated:
        raise InputError("deploy places one pool; give its `device` and `num_devices`")
    deployment = place(scenario)
    refuse_unused(scenario, deployment.model, deployment.engine)
    if not deployment.fits:
        raise InputError(explain_shortfall(scenario, deployment))
    return deployment


def as_scenario(model: str | Scenario, fields: dict[str, Any]) -> Scenario:
    if isinstance(model, Scenario):
        return model.replace(**fields) if fields else model
    return Scenario.from_fields(model=model, **fields)


def place(scenario: Scenario, role: str = "") -> Deployment:
    """The first sensible layout that fits, or failing that the first that comes about as near as any."""
    device = checked_device(scenario)
    profile = load_engine_profile(scenario.engine_profile)
    profile.engine(scenario.engine or "vllm", scenario.engine_version)  # refuse a bad version before a trace
    model = served_model(scenario)
    engine = _engine(scenario, model, device, profile)
    if scenario.weights in engine.fp8_cache_with and not scenario.kv_dtype:
        scenario = scenario.model_copy(update={"kv_dtype": "fp8"})
    if scenario.routing_skew is None and model.has_experts:
        scenario = scenario.model_copy(update={"routing_skew": SERVED_ROUTING_SKEW})

    fixed = pinned_degrees(scenario)
    ranked = _ranked_layouts(model, _node_size(device), scenario.num_devices, scenario.weights, **fixed)
    facts = {layout: traits(scenario, model, device, layout, role, engine) for layout in ranked}
    allowed = [layout for layout in ranked if not engine.refusal(facts[layout])]
    if not allowed:
        raise InputError(str(engine.refusal(facts[ranked[0]])))
    # Expert parallelism hardly changes what fits, so only the likeliest degree is tried.
    distinct: dict[tuple[int, int, int], Mesh] = {}
    for layout in [each for each in allowed if not engine.refusal(facts[each], is_certain=False)] or allowed:
        distinct.setdefault((layout.tp, layout.pp, layout.attention_dp), layout)
    layouts = distinct.values()
    # The load must not move the layout, though it does size the batch of an engine without a scheduler.
    tried = []
    for layout in layouts:
        tried.append(_build(scenario, model, device, layout, profile, engine, role, batch=1))
        memory = tried[-1].memory
        if tried[-1].fits and memory.spare_bytes >= LEAST_POOL_SHARE * memory.total_bytes:
            chosen = tried[-1]
            break
    else:
        fitting = (deployment for deployment in tried if deployment.fits)
        nearest = min(each.shortfall_bytes for each in tried) + 0.05 * device.memory.capacity_bytes
        chosen = next(fitting, None) or next(each for each in tried if each.shortfall_bytes <= nearest)
    if model.task == "generation" and engine.limits:
        return chosen
    return _build(
        scenario, model, device, chosen.layout, profile, engine, role, batch_per_rank(scenario, chosen)
    )


def pinned_degrees(scenario: Scenario) -> dict[str, Any]:
    """As `valid_layouts` takes them."""
    return {name: getattr(scenario, name) for name in (*LAYOUT_FIELDS, "cp")} | {
        "splits": Splits.of(scenario)
    }


def batch_per_rank(scenario: Scenario, deployment: Deployment) -> int:
    """Sequences in one pass, where no scheduler decides it."""
    if not deployment.generates and (scenario.batch_size or scenario.request_rate):
        return scenario.batch_size or USUAL_LARGEST_BATCH
    return -(-scenario.concurrency // deployment.ranks)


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
            return place(scenario.model_copy(update=changes), pool).fits
        except InputError:
            return False

    any_layout = dict.fromkeys(LAYOUT_FIELDS)
    count = scenario.num_devices
    while count <= min(deployment.device.comm_grid.size, 128 * scenario.num_devices):
        if fits(num_devices=count, **any_layout):
            words = [f"{pool or 'num'}_devices {count}"] if count > scenario.num_devices else []
            pinned = any(getattr(scenario, name) for name in LAYOUT_FIELDS)
            yield " and ".join(words + ["the layout left open"] * pinned)
            break
        count = 1 << count.bit_length()
    if weights := next((name for name in ("fp8", "int4") if fits(weights=name)), None):
        yield f"weights {weights}"
    memory, tp = deployment.memory, deployment.layout.tp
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


def _engine(scenario: Scenario, model: TracedModel, device: DeviceProfile, profile: EngineProfile) -> Engine:
    is_served = model.trace.generates and not profile.engine("vllm", None).refusal(model_traits(model))
    server = (
        "compiled" if profile.engine("vllm", None).refusal({f"vendor={device.vendor.lower()}"}) else "vllm"
    )
    name = scenario.engine or (server if is_served else "eager")
    engine = profile.engine(name, scenario.engine_version)
    if scenario.disaggregated and not engine.disaggregates:
        return profile.engine(name, None)
    return engine


def _node_size(device: DeviceProfile) -> int:
    sizes = [level.group_size for level in device.comm_grid.levels]
    return min(next((size for size in sizes if size >= 4), LARGEST_USUAL_TP), LARGEST_USUAL_TP)


@lru_cache(maxsize=1024)
def _ranked_layouts(
    model: TracedModel, node_size: int, num_devices: int, weights: str | None, **fixed: Any
) -> list[Mesh]:
    """As people launch: tensor parallel over a node, unless the model is too small to gain from it.

    A replica that has to span nodes does so by experts if it has them, and by pipeline stages if not.
    """
    layouts = valid_layouts(model, num_devices, **fixed)
    worthwhile = max(1, min(node_size, model.total_parameters / LEAST_PARAMETERS_PER_DEVICE))

    def preference(layout: Mesh) -> tuple[Any, ...]:
        size = layout.devices_per_replica
        expert_ranks = layout.devices_per_stage
        cuts_blocks = cuts_scale_blocks(model, expert_ranks, weights)
        usual_ep = expert_ranks if expert_ranks > layout.tp or layout.tp > node_size or cuts_blocks else 1
        return (
            (1, size) if size > worthwhile else (0, -layout.tp, size),
            layout.tp > node_size,
            -layout.tp,
            layout.pp if model.has_experts else layout.attention_dp,
            layout.ep != usual_ep,
            -layout.ep,
        )

    return sorted(layouts, key=preference)


def _build(
    scenario: Scenario,
    model: TracedModel,
    device: DeviceProfile,
    layout: Mesh,
    profile: EngineProfile,
    engine: Engine,
    role: str,
    batch: int,
) -> Deployment:
    adapters = _adapters(scenario, engine)
    replica = build_replica(
        model, device, replace(layout, replicas=1), scenario, engine.name, adapters, engine.cp_repeats_decodes
    )
    encoder = replica.encoder
    prompt_len = encoder.prompt_len(scenario.input_len) if encoder else scenario.input_len
    generates = model.task == "generation"
    request_len = prompt_len + scenario.output_len * generates
    if scenario.has_sessions and generates:
        request_len = max(request_len, session_len(scenario, model.max_context))
    facts = traits(scenario, model, device, layout, role, engine)
    limits, timing = engine.limits_on(device, facts), profile.timing(engine, facts)
    max_num_seqs = scenario.max_num_seqs or limits.max_num_seqs or UNLIMITED
    decode_graph_size = limits.max_cudagraph_capture_size or engine.graph_tokens
    prefill_graph_size = limits.max_prefill_graph_tokens or engine.graph_tokens * engine.graphs_prompts
    if scenario.max_cudagraph_capture_size is not None:
        decode_graph_size = scenario.max_cudagraph_capture_size
        if engine.graphs_prompts:  # it has one list of sizes for all steps
            prefill_graph_size = decode_graph_size
    if scenario.max_prefill_graph_tokens is not None:
        prefill_graph_size = scenario.max_prefill_graph_tokens
    if scenario.enforce_eager:
        decode_graph_size = prefill_graph_size = 0
    if engine.pays_torch_dispatch:
        timing = timing.model_copy(update={"launch_us": replica.kernels.eager_launch_us})
    if generates and limits.max_num_batched_tokens:
        budget = scenario.max_num_batched_tokens or limits.max_num_batched_tokens
        budget = max(1, budget // layout.attention_dp) if engine.divides_budget_among_ranks else budget
        if not engine.chunks_prompts and not scenario.max_num_batched_tokens:
            budget = max(budget, prompt_len)
        sampled = min(max_num_seqs, budget)
    else:
        budget = (generates and scenario.max_num_batched_tokens) or batch * prompt_len
        sampled = 0
    drafts = scenario.speculative_tokens or 0
    if not generates:
        max_num_seqs = batch
    elif engine.mixes_decodes:
        max_num_seqs = max(1, min(max_num_seqs, budget // (1 + drafts)))
    graph_sizes = decode_graph_size, prefill_graph_size
    steps = step_model(replica, timing, *graph_sizes, drafts, scenario.input_len if encoder else 0)
    replica = _for_source_len(replica, steps.encoder_input_len)

    # An encoder's tokens count against the budget as the decoder's do.
    encoded_len = encoder.source_len(scenario.input_len) if encoder else 0
    prompts = max(1, int(budget // max(prompt_len, encoded_len if sampled else 0)))
    profiled = min(prompts, sampled or prompts)
    activations = _activation_bytes(replica, Sequences(profiled, budget / profiled, 0))
    # The engine's start-up profile samples as many requests as a step can hold.
    logits = sampled * model.vocab_size * engine.sampler_bytes_per_logit
    logits *= 1 + DRAFT_SAMPLER_SHARE * bool(drafts)
    hidden_states = budget * model.hidden_size * element_bytes("bf16")
    activations = (*activations[:-1], max(activations[-1], logits + hidden_states if logits else 0))
    # It also encodes its largest picture, whether or not any will come.
    encoding = engine.vision_profile_gib * GIB * model.trace.has_vision
    encoding = max(encoding, encoder.activation_bytes(prompts, scenario.input_len) if encoder else 0)
    activations = (max(activations[0], encoding), *activations[1:])
    total_bytes = device.memory.capacity_bytes
    graph_rows = 0 if role == "prefill" else min(decode_graph_size, max_num_seqs)
    own_fraction = default_fraction(engine, limits, total_bytes, layout, budget, graph_rows)
    factor = fraction_factor(engine, facts, is_given=bool(scenario.memory_fraction))
    extra_bytes = GIB * sum(each.extra_runtime_gib for each in profile.factors if each.holds(facts))
    plans = [
        MemoryPlan(
            stage=stage,
            engine=engine,
            total_bytes=total_bytes,
            fraction=(scenario.memory_fraction or own_fraction) * factor,
            fraction_factor=fraction_factor(engine, facts, is_given=True),
            activations_bytes=peak,
            runtime_bytes=runtime_bytes(engine, facts, stage, layout, budget, peak) + extra_bytes,
            reserved_bytes=scenario.reserved_memory_gb * GIB,
            request_extra_bytes=encoder.cache_bytes(scenario.input_len) if encoder else 0,
            weights_bytes=loaded_bytes(stage, model.max_context or 0)
            if engine.limits
            else stage.weights_bytes,
            state_slots=scenario.max_num_seqs or engine.state_slots,
            dcp=layout.splits.dcp,
        )
        for stage, peak in zip(replica.stages, activations, strict=True)
    ]
    max_model_len = max(scenario.max_model_len or 0, request_len)
    needed_len = max_model_len if engine.needs_max_model_len else request_len
    overflowing = [plan for plan in plans if plan.shortfall_bytes(needed_len) > 0]
    if overflowing:
        fullest = max(overflowing, key=lambda plan: plan.shortfall_bytes(needed_len))
    else:
        fullest = min(plans, key=lambda plan: (plan.requests(request_len), plan.spare_bytes))
    max_num_seqs = max(1, int(min(max_num_seqs, fullest.state_requests)))

    return Deployment(
        model=model,
        device=device,
        layout=layout,
        engine=engine,
        steps=steps,
        traits=facts,
        accuracy=profile.accuracy,
        memory=fullest,
        max_num_batched_tokens=budget,
        max_num_seqs=max_num_seqs * (layout.pp if engine.max_num_seqs_per_stage or not generates else 1),
        max_admitted=prompts if encoded_len else UNLIMITED,
        max_model_len=max_model_len,
        longest_accepted=scenario.max_model_len or UNLIMITED,
        needed_len=needed_len,
        doubt=engine.doubt(facts),
        tokens_per_step=_acceptance_length(scenario),
        adapters=adapters,
    )


def _acceptance_length(scenario: Scenario) -> float:
    drafts = scenario.speculative_tokens or 0
    if drafts and scenario.acceptance_rates:
        return 1 + sum(map(float, scenario.acceptance_rates.split(",")[:drafts]))
    rate = DEFAULT_ACCEPTANCE_RATE if scenario.acceptance_rate is None else scenario.acceptance_rate
    return (drafts and scenario.acceptance_length) or sum(rate**accepted for accepted in range(drafts + 1))


def _adapters(scenario: Scenario, engine: Engine) -> Adapters | None:
    if not scenario.lora_adapters:
        return None
    rank = scenario.lora_rank or DEFAULT_LORA_RANK
    rank = next((allocated for allocated in engine.lora_ranks if allocated >= rank), rank)
    slots = scenario.max_loras or min(engine.max_loras, scenario.lora_adapters)
    return Adapters(scenario.lora_adapters, rank, slots)


@lru_cache(maxsize=256)
def step_model(
    replica: Replica,
    timing: Timing,
    max_decode_graph_size: int,
    max_prefill_graph_size: int,
    speculative_tokens: int,
    encoder_input_len: int,
) -> StepModel:
    """Remembered, so that every scenario on one layout shares its tape."""
    replica = _for_source_len(replica, encoder_input_len)
    return StepModel(
        replica=replica.scaled(dict(timing.slowdowns)),
        overheads=_overheads(replica),
        timing=timing,
        max_decode_graph_size=max_decode_graph_size,
        max_prefill_graph_size=max_prefill_graph_size,
        speculative_tokens=speculative_tokens,
        encoder_input_len=encoder_input_len,
    )


_for_source_len = lru_cache(maxsize=512)(Replica.for_source_len)
_overheads = lru_cache(maxsize=512)(stage_overheads)


@lru_cache(maxsize=4096)
def _activation_bytes(replica: Replica, prompts: Sequences) -> tuple[float, ...]:
    return tuple(float(stage.activation_bytes(Step((prompts,)))) for stage in replica.stages)
