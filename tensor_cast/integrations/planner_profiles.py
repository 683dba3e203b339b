"""The profiles that the planners of Dynamo, AIBrix and llm-d load. Each is of one replica."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.records import Record
from tensor_cast.integrations.kubernetes import deployment_name
from tensor_cast.integrations.printing.launch_script import served_max_model_len
from tensor_cast.models import built_in_models
from tensor_cast.planner.bounds import layout_fields
from tensor_cast.planner.capacity import highest_load
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.workers import Progress, Runner
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.served import saturated_rate_of
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.load import Load, RequestShape
from tensor_cast.spec.scenario import FIELDS, Scenario

MARK = "predicted by tcast"
RELEASES = {"Dynamo": "1.6.1", "AIBrix": "0.8.0", "llm-d-planner": "0.3.3"}
"""Those that the profiles are written for, and that `make conformance` installs."""
STEADY_ERROR = 0.02
DYNAMO_LEAST_BUDGET = 1024
DYNAMO_LEAST_BATCH_OF_EXPERTS = 8
"""The planner fits one plane to all steps. Smaller batches read few of the experts, and tilt it so that it
overstates capacity by up to 30%."""
AIBRIX_OUTPUT_LENS, AIBRIX_INPUT_LENS = (
    [2**power for power in range(4, 12)],
    [2**power for power in range(7, 15)],
)
"""The same for every device, as its optimiser needs."""
AIBRIX_NEVER_S = 86_400
"""Every latency of a request that a replica would refuse, since the gateway takes 0 for instant service."""
LLM_D_LENS = ((512, 256), (1024, 1024), (4096, 512), (10240, 1536))
LLM_D_SHARES = (0.05, 0.15, 0.3, 0.45, 0.6, 0.7, 0.78, 0.85)
"""Of the rate that saturates a replica, which can be a tenth too high for equal requests."""
_LLM_D_HARDWARE = {
    **{name: name for name in ("L4", "A10G", "H100", "H200", "B200", "MI300X")},
    "A100": "A100-80",
    "A100_PCIE": "A100-80",
    "A100_40GB": "A100-40",
    "L40S": "L40",
}
"""The name of each of our devices in its catalogue."""
_SET_BY_A_PROFILE = [name for name in Load.names() if name not in Load.names("holds_at_any_load")]
_T = TypeVar("_T")


def dynamo(scenario: Scenario) -> dict[str, Record]:
    """Two files by name. With two pools, each file is of its own pool."""
    scenario.refuse_given(
        (*Load.names(), "price_per_hour"),
        "Dynamo's profile has a place for neither a load nor a price",
    )
    (prompts, prefill), (replies, decode) = (
        _one_replica(scenario, role) for role in (POOLS if scenario.disaggregated else ["", ""])
    )
    longest = min(served_max_model_len(prompts, prefill), served_max_model_len(prompts, decode))
    if longest < 256:
        raise InputError(f"a replica holds requests of only {longest} tokens, which is too few for a profile")
    lens = sorted({round(length) for length in np.geomspace(32, longest - 1, 24)})
    alone = partial(prompts.replace, output_len=1, num_requests=1)
    ttft_ms = [ServingResult.of(alone(input_len=length)).to_record()[Latency.ttft_ms] for length in lens]
    per_device = 1e3 * prefill.layout.attention_dp / prefill.num_devices
    capacity = decode.kv_capacity_tokens
    if capacity is None:
        raise InputError(f"{scenario.model} has no KV cache that grows, which Dynamo's profile is made of")
    least = DYNAMO_LEAST_BATCH_OF_EXPERTS if decode.model.has_experts else 1
    points = [
        (context, batch)
        for context in lens[6::2] + lens[-1:] * (len(lens) % 2 == 0)
        if (most := min(decode.max_batch(context), capacity // context))
        for batch in sorted({round(each) for each in np.geomspace(min(least, max(1, most / 2)), most, 10)})
    ]
    # These are times of a step. The planner divides them by the acceptance length that it observes.
    step_ms = [float(decode.decode_ms(batch, context)) for context, batch in points]
    return {
        "prefill_raw_data.json": {
            **_provenance(prompts, "Dynamo", *_dynamo_remarks(prefill, decodes=False)),
            "prefill_isl": lens,
            "prefill_ttft": ttft_ms,
            "prefill_thpt_per_gpu": [
                length / ms * per_device for length, ms in zip(lens, ttft_ms, strict=True)
            ],
        },
        "decode_raw_data.json": {
            **_provenance(replies, "Dynamo", *_dynamo_remarks(decode, decodes=True)),
            "x_kv_usage": [batch * context / capacity for context, batch in points],
            "y_context_length": [context for context, _ in points],
            "z_itl": step_ms,
            "z_thpt_per_gpu": [
                1e3 * batch * decode.tokens_per_step / ms / decode.num_devices
                for (_, batch), ms in zip(points, step_ms, strict=True)
            ],
            "max_kv_tokens": capacity,
        },
    }


def _dynamo_remarks(pool: Deployment, decodes: bool) -> Iterator[str]:
    if decodes and (drafts := pool.steps.speculative_tokens):
        yield (
            "z_itl is the time of a whole step, which the planner divides by the acceptance length; set its "
            f"speculative_nextn to {drafts} unless the workers publish that."
        )
    if decodes and pool.model.has_experts:
        yield (
            f"Batches start at {DYNAMO_LEAST_BATCH_OF_EXPERTS}, so that the planner's linear fit holds under "
            "load; it takes smaller ones for slower than they are."
        )
    if not decodes and pool.max_num_batched_tokens < DYNAMO_LEAST_BUDGET:
        yield (
            "The planner counts the front end's time once for each chunk of a prompt, so under this small "
            "token budget it takes long prompts for slower than they are."
        )
    if pool.layout.attention_dp > 1:
        yield (
            "Warning: the planner IGNORES this file if its ais_perf_model states this replica's attention "
            "DP. Otherwise it mixes these samples of a whole replica with live ones of single ranks. Give an "
            "attention_dp of 1 for a profile that it can use."
        )


def aibrix(scenario: Scenario, goal: Goal, name: str | None, progress: Progress | None) -> Record:
    scenario.refuse_given(_SET_BY_A_PROFILE, "AIBrix's profile has its own lengths and rates")
    if not scenario.price_per_hour:
        raise InputError("AIBrix chooses among profiles by their cost; give `price_per_hour`")
    if goal.limits.percentile not in (None, 50, 90, 99):
        raise InputError("AIBrix takes a `percentile` of 50, 90 or 99")
    replica, pool = _one_replica(scenario)
    lens = [(input_len, output_len) for output_len in AIBRIX_OUTPUT_LENS for input_len in AIBRIX_INPUT_LENS]
    cells = _at_each(partial(_aibrix_cell, goal), replica, pool, lens, progress)

    def table(key: str, if_refused: float) -> list[list[float]]:
        values = [cell[key] if cell else if_refused for cell in cells]
        return [
            values[start : start + len(AIBRIX_INPUT_LENS)]
            for start in range(0, len(values), len(AIBRIX_INPUT_LENS))
        ]

    slos = {
        metric.partition("_")[0]: limit / (1e3 if metric.endswith("ms") else 1)
        for metric, limit in goal.limits.by_metric.items()
    }
    return {
        "gpu": deployment_name(scenario, name),
        "cost": scenario.price_per_hour * pool.num_devices,
        "created": time.time(),
        **_provenance(replica, "AIBrix"),
        "slos": {"percentile": round(goal.limits.percentile or 0), **slos},
        "indexes": [AIBRIX_OUTPUT_LENS, AIBRIX_INPUT_LENS],
        "tputs": table("tputs", if_refused=0),
        **{key: table(key, if_refused=AIBRIX_NEVER_S) for key in ("e2e", "ttft", "tpot")},
    }


def llm_d(scenario: Scenario, progress: Progress | None) -> Record:
    """Its ITL is our TPOT. Lengths that are given are added to those of its use cases."""
    lengths = RequestShape.names("is_length")
    scenario.refuse_given(
        tuple(name for name in (*_SET_BY_A_PROFILE, "price_per_hour") if name not in lengths),
        "llm-d's table has its own rates, fixed lengths and no price",
    )
    replica, pool = _one_replica(scenario)
    has_own = any(getattr(scenario, name) != FIELDS[name].default for name in lengths)
    own = [(scenario.input_len, scenario.output_len)] if has_own else []
    rows = []
    for records in _at_each(_rising_rates, replica, pool, list(dict.fromkeys([*LLM_D_LENS, *own])), progress):
        for record in records or ():
            ran = Scenario.from_record(record)
            latencies = {
                f"{theirs}_{statistic}": scale
                * (
                    record[Latency.at(f"{ours}_{unit}", None if statistic == "mean" else int(statistic[1:]))]
                    or 0
                )
                for theirs, ours, unit, scale in (
                    ("ttft", "ttft", "ms", 1),
                    ("itl", "tpot", "ms", 1),
                    ("e2e", "e2e", "s", 1e3),
                )
                for statistic in ("mean", "p90", "p95", "p99")
            }
            rows.append(
                {
                    "model_hf_repo": _llm_d_model(scenario, pool),
                    "hardware": _LLM_D_HARDWARE.get(pool.device.known_as, pool.device.name),
                    "hardware_count": pool.num_devices,
                    "framework": pool.engine.name,
                    "framework_version": scenario.engine_version or pool.engine.version,
                    "prompt_tokens": ran.input_len,
                    "output_tokens": ran.output_len,
                    "mean_input_tokens": ran.input_len,
                    "mean_output_tokens": ran.output_len,
                    "requests_per_second": ran.request_rate,
                    "tokens_per_second": record[Throughput.output_tokens_per_s],
                    **latencies,
                }
            )
    return {
        "_metadata": _provenance(replica, "llm-d-planner", *_llm_d_remarks(scenario, pool))
        | {"confidence_level": "estimated"},
        "benchmarks": rows,
    }


def _llm_d_model(scenario: Scenario, pool: Deployment) -> str:
    """It tells rows apart only by their model and devices, so the name says how a checkpoint was changed."""
    changes = {
        f"{scenario.weights}-weights": scenario.weights not in (None, pool.model.weights),
        f"{scenario.activations}-activations": scenario.activations is not None,
        f"{pool.replica.kv_dtype}-kv": scenario.kv_dtype is not None
        and pool.replica.kv_dtype in ("fp8", "int8"),
        f"{scenario.speculative_tokens}-speculative-tokens": bool(scenario.speculative_tokens),
    }
    name = built_in_models.full_name(scenario.model) or scenario.model
    return "+".join([name, *(change for change, holds in changes.items() if holds)])


def _llm_d_remarks(scenario: Scenario, pool: Deployment) -> Iterator[str]:
    device, name = pool.device.known_as, _llm_d_model(scenario, pool)
    if device not in _LLM_D_HARDWARE:
        yield (
            "Warning: the planner SKIPS these rows until its gpu_catalog.json has a gpu_type named "
            f"{pool.device.name}, with a price."
        )
    elif device in ("A100_PCIE", "L40S"):
        yield f"The planner has no {device}, and prices these rows as {_LLM_D_HARDWARE[device]}."
    if name != (built_in_models.full_name(scenario.model) or scenario.model):
        yield f"The model is named {name}, so that these rows are not taken for the plain checkpoint's."
    yield (
        "The planner's own manifests start vLLM with its own settings and only tensor parallelism; deploy "
        "with the command that tcast prints."
    )


def _one_replica(scenario: Scenario, role: str = "") -> tuple[Scenario, Deployment]:
    if scenario.disaggregated and not role:
        raise UnusedFieldError("prefill_devices", "this profile is of a replica that does both phases")
    placed = PlacedScenario.of(scenario)
    if not placed.fits:
        raise InputError(placed.shortfall)
    if not placed.deployment.generates:
        raise InputError(f"{scenario.model} does not generate, and the planners profile tokens")
    whole, pool = scenario.pool(role), placed.pools[role]
    replica = whole.replace(**layout_fields(pool.layout))
    return replica, PlacedScenario.of(replica).deployment


def _provenance(scenario: Scenario, planner: str, *remarks: str) -> dict[str, Any]:
    result = ServingResult.of(scenario)
    pool, doubt = result.deployment, result.to_record()[Evidence.not_validated]
    what = (
        f"{result.scenario.model} on {pool.num_devices} x {pool.device.name}, {pool.engine.name}, "
        f"{pool.replica.weights}"
    )
    sentences = [f"{what}.", f"Written for {planner} {RELEASES[planner]}.", *remarks, *result.warnings]
    if doubt:
        sentences.append(f"Not validated: {doubt}.")
    return {"source": MARK, "description": " ".join(sentences)}


def _at_each(
    work: Callable[[Scenario], _T],
    replica: Scenario,
    pool: Deployment,
    lens: Sequence[tuple[int, int]],
    progress: Progress | None,
) -> list[_T | None]:
    """None where a replica would refuse such a request."""
    longest, error = served_max_model_len(replica, pool), replica.steady_error or STEADY_ERROR
    scenarios = {
        each: replica.replace(input_len=each[0], output_len=each[1], request_rate=1, steady_error=error)
        for each in lens
        if sum(each) <= longest
    }
    runner = Runner(None, progress)
    results = runner.run([(partial(work, each), each) for each in scenarios.values()])
    runner.finish()
    return list(map(dict(zip(scenarios, results, strict=True)).get, lens))


def _aibrix_cell(goal: Goal, scenario: Scenario) -> dict[str, float]:
    """Where no rate keeps the limits, the latencies are those of a lone request."""
    scenario = scenario.replace(steady_error=max(scenario.steady_error or 0, 0.05))
    highest = highest_load(scenario, goal, tolerance=0.02)
    record = (
        highest
        or ServingResult.of(scenario.replace(concurrency=1, num_requests=1, steady_error=None)).to_record()
    )
    return {
        "tputs": highest["request_rate"] if highest else 0,
        "e2e": record[Latency.e2e_s],
        "ttft": record[Latency.ttft_ms] / 1e3,
        "tpot": record[Latency.tpot_ms] / 1e3,
    }


def _rising_rates(scenario: Scenario) -> list[Record]:
    saturated = saturated_rate_of(scenario)
    rates = (float(f"{saturated * share:.3g}") for share in LLM_D_SHARES)
    return [ServingResult.of(scenario.replace(request_rate=rate)).to_record() for rate in rates]
