"""Fields that cannot bear on a scenario's answer are refused, so that none is ignored."""

from collections.abc import Iterator, Sequence
from itertools import chain

from tensor_cast.capture import TracedModel
from tensor_cast.engines.behavior import Engine
from tensor_cast.errors import InputError, raise_all
from tensor_cast.spec.engine_config import CudaGraphSizes, EngineBuild
from tensor_cast.spec.engine_folders import engine_folders
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.load import LaterTurns
from tensor_cast.spec.questions import ServingSpec
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.speculation import Acceptance

Unused = tuple[Sequence[str], str]
"""Some fields, and why they would have no effect."""


def refuse_unused(scenario: Scenario, model: TracedModel, engine: Engine) -> None:
    rules = chain(
        _by_model(scenario, model), _by_load(scenario), _by_engine(scenario, engine), _by_pools(scenario)
    )
    errors: dict[str | None, InputError] = {}
    for names, reason in rules:
        for error in scenario.unused(names, reason):
            errors.setdefault(error.field, error)
    raise_all([*errors.values(), *_problems_of_sessions(scenario)])


def _by_model(scenario: Scenario, model: TracedModel) -> Iterator[Unused]:
    yield Scenario.names_outside(ServingSpec), f"it is for diffusion pipelines, and {model.id} is not one"
    if model.task == "generation":
        yield ["batch_size"], f"{model.id} generates, so the scheduler makes its batches; give `concurrency`"
    else:
        yield Scenario.names("needs_generation"), f"{model.id} does not generate"
        if not scenario.request_rate:
            yield ["load", "num_requests"], f"{model.id} makes one pass, unless it is given a `request_rate`"
        if scenario.batch_size:
            yield ["concurrency"], "`batch_size` sets the load"
        if not model.vocab_size:
            yield ["input_len"], f"{model.id} reads no tokens"
    if model.trace.encoder:
        yield Scenario.names("reuses_kv"), "an encoder reads its whole input"
        yield ["input_len_std"], "an encoder is priced at one length"
    if not model.has_experts:
        yield ["routing_skew", *["n_cpu_moe"] * bool(scenario.n_cpu_moe)], f"{model.id} has no experts"
    if not model.trace.generates:
        yield ["runner"], f"{model.id} never generates"


def _by_load(scenario: Scenario) -> Iterator[Unused]:
    if not scenario.request_rate:
        yield ["arrivals", "burstiness"], "it shapes the gaps at a `request_rate`"
    if scenario.arrivals == "constant":
        yield ["burstiness"], "constant arrivals have equal gaps"
    if not scenario.prefix_len:
        yield ["num_prefixes"], "there is no `prefix_len`"
    if scenario.has_sessions or not (scenario.prefix_len and scenario.num_requests):
        yield ["num_warmups"], "it caches a `prefix_len` before `num_requests` single requests"
    if scenario.num_requests or not (scenario.request_rate or scenario.has_sessions):
        yield ["steady_error"], "it ends a load that has no end of its own"
    if not scenario.has_sessions:
        yield LaterTurns.names(), "there are no later `turns`"
    if not scenario.think_time_s:
        yield ["think_time_std_s"], "there is no `think_time_s`"
    if scenario.has_sessions or any(each.scenario.prefix_len for each in scenario.classes):
        yield ["prefix_cache_hit_rate"], "the turns and the prefixes say what is cached"
    if scenario.load in ("open_loop", "max_throughput"):
        yield ["concurrency"], f"under `load` {scenario.load} the engine runs as many requests as it can"
    if scenario.load == "static_batch" and scenario.num_requests != scenario.concurrency:
        yield ["num_requests"], "a static batch has `concurrency` requests"


def _by_engine(scenario: Scenario, engine: Engine) -> Iterator[Unused]:
    folders = engine_folders()
    yield folders[engine.name].lacks_fields, f"{engine.name} has no such setting"
    for other in folders.values():
        foreign = [name for name in other.own_fields if name not in folders[engine.name].own_fields]
        yield foreign, f"it is a setting of {other.name}, and the engine is {engine.name}"
    if not scenario.kv_disk_gib:
        yield ["kv_disk_gb_s"], "there is no `kv_disk_gib`"
    if not scenario.lora_adapters:
        yield ["lora_rank", "max_loras"], "there are no `lora_adapters`"
    if not engine.timing_version:
        yield EngineBuild.names(), f"the {engine.name} engine is plain PyTorch"
    if scenario.enforce_eager:
        yield CudaGraphSizes.names(), "`enforce_eager` switches CUDA graphs off"
    if not scenario.speculative_tokens:
        yield Acceptance.names(), "nothing is drafted without `speculative_tokens`"


def _by_pools(scenario: Scenario) -> Iterator[Unused]:
    if not scenario.disaggregated:
        return
    for name in Scenario.names("per_pool"):
        own = [getattr(scenario, f"{role}_{name}") for role in POOLS]
        if None not in own and getattr(scenario, name) not in own:
            yield [name], "both pools have their own"
    if not all(scenario.of_pool(role, "price_per_hour") for role in POOLS):
        yield [f"{role}_price_per_hour" for role in POOLS], "the other pool has no price; give both"


def _problems_of_sessions(scenario: Scenario) -> Iterator[InputError]:
    if not scenario.has_sessions:
        return
    if scenario.images or scenario.height or scenario.width:
        yield InputError("sessions with `images` are not modelled; count a picture's tokens in the lengths")
    turns = scenario.concurrency * sum(each.share * (each.scenario.turns or 1) for each in scenario.classes)
    if scenario.concurrency > 1 and (scenario.num_requests or turns) < turns - 1:
        yield InputError(
            f"`num_requests` counts turns, and {scenario.concurrency:,} sessions have {turns:,.0f}; "
            "raise it, or leave it out for the steady state"
        )
