"""Fields that cannot bear on a scenario's answer are refused, so that none is ignored."""

from collections.abc import Iterator

from tensor_cast.capture import TracedModel
from tensor_cast.engines.engine_profile import Engine
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.spec.scenario import (
    DIFFUSION_FIELDS,
    GRAPH_FIELDS,
    LATER_TURN_FIELDS,
    POOL_SETTINGS,
    POOLS,
    Scenario,
)

_OF_GENERATION = (
    "workload",
    *(
        "output_len",
        "length_range_ratio",
        "input_len_std",
        "output_len_std",
        "prefix_len",
        "prefix_cache_hit_rate",
    ),
    *(
        "kv_dtype",
        "speculative_tokens",
        "max_model_len",
        "max_input_len",
        "max_num_batched_tokens",
        "max_num_seqs",
        "prefill_devices",
        "turns",
        "kv_offload_gib",
        "lora_adapters",
    ),
)


def refuse_unused(scenario: Scenario, model: TracedModel, engine: Engine) -> None:
    for names, reason in _unused(scenario, model, engine):
        refuse_given(scenario, names, reason)


def refuse_given(scenario: Scenario, names: tuple[str, ...], reason: str) -> None:
    for name in names:
        if scenario.is_given(name):
            raise UnusedFieldError(name, reason)


def _unused(scenario: Scenario, model: TracedModel, engine: Engine) -> Iterator[tuple[tuple[str, ...], str]]:
    yield tuple(DIFFUSION_FIELDS), f"it is for diffusion pipelines, and {model.id} is not one"
    if model.task == "generation":
        yield ("batch_size",), f"{model.id} generates, so the scheduler makes its batches; give `concurrency`"
    else:
        yield _OF_GENERATION, f"{model.id} does not generate"
        if not scenario.request_rate:
            yield ("load", "num_requests"), f"{model.id} makes one pass, unless it is given a `request_rate`"
        if scenario.batch_size:
            yield ("concurrency",), "`batch_size` sets the load"
        if not model.vocab_size:
            yield ("input_len",), f"{model.id} reads no tokens"
    if model.trace.encoder:
        yield (
            ("workload", "turns", "prefix_cache_hit_rate", "prefix_len", "kv_offload_gib"),
            "an encoder reads its whole input",
        )
        yield ("input_len_std",), "an encoder is priced at one length"
    if not scenario.request_rate:
        yield ("arrivals", "burstiness"), "it shapes the gaps at a `request_rate`"
    if scenario.arrivals == "constant":
        yield ("burstiness",), "constant arrivals have equal gaps"
    if not scenario.prefix_len:
        yield ("num_prefixes",), "there is no `prefix_len`"
    if scenario.has_sessions or not (scenario.prefix_len and scenario.num_requests):
        yield ("num_warmups",), "it caches a `prefix_len` before `num_requests` single requests"
    if scenario.num_requests or not (scenario.request_rate or scenario.has_sessions):
        yield ("steady_error",), "it ends a load that has no end of its own"
    if not scenario.has_sessions:
        yield LATER_TURN_FIELDS, "there are no later `turns`"
    elif scenario.images or scenario.height or scenario.width:
        raise InputError("sessions with `images` are not modelled; count a picture's tokens in the lengths")
    turns = scenario.concurrency * sum(each.share * (each.scenario.turns or 1) for each in scenario.classes)
    if scenario.has_sessions and scenario.concurrency > 1 and (scenario.num_requests or turns) < turns - 1:
        raise InputError(
            f"`num_requests` counts turns, and {scenario.concurrency:,} sessions have {turns:,.0f}; "
            "raise it, or leave it out for the steady state"
        )
    if not scenario.think_time_s:
        yield ("think_time_std_s",), "there is no `think_time_s`"
    if scenario.has_sessions or any(each.scenario.prefix_len for each in scenario.classes):
        yield ("prefix_cache_hit_rate",), "the turns and the prefixes say what is cached"
    if not scenario.kv_disk_gib:
        yield ("kv_disk_gb_s",), "there is no `kv_disk_gib`"
    if not scenario.lora_adapters:
        yield ("lora_rank", "max_loras"), "there are no `lora_adapters`"
    if not model.has_experts:
        yield ("routing_skew",), f"{model.id} has no experts"
    if not engine.timing_era:
        settings = ("engine_version", "tuning", "enforce_eager", *GRAPH_FIELDS)
        yield settings, f"the {engine.name} engine is plain PyTorch"
    if scenario.enforce_eager:
        yield GRAPH_FIELDS, "`enforce_eager` switches CUDA graphs off"
    if not model.trace.generates:
        yield ("runner",), f"{model.id} never generates"
    if scenario.load in ("open_loop", "max_throughput"):
        yield ("concurrency",), f"under `load` {scenario.load} the engine runs as many requests as it can"
    if scenario.load == "static_batch" and scenario.num_requests != scenario.concurrency:
        yield ("num_requests",), "a static batch has `concurrency` requests"
    if not scenario.speculative_tokens:
        yield ("acceptance_rate", "acceptance_length"), "nothing is drafted without `speculative_tokens`"
    for name in POOL_SETTINGS:
        own = [getattr(scenario, f"{pool}_{name}") for pool in POOLS]
        if None not in own and getattr(scenario, name) not in own:
            yield (name,), "both pools have their own"
    if not scenario.price_per_hour and not (
        scenario.prefill_price_per_hour and scenario.decode_price_per_hour
    ):
        yield tuple(f"{pool}_price_per_hour" for pool in POOLS), "the other pool has no price; give both"
