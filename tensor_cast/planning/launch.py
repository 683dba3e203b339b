"""The commands that start a planned deployment, and the benchmark that checks its figures."""

import json
import math
import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from tensor_cast.files.records import Record
from tensor_cast.scenario import Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.result import Result
from tensor_cast.serving.waves import DEFAULT_WAVES

Flags: TypeAlias = dict[str, Any]
"""True is a bare switch; None and False are left out; a dict is passed as JSON."""

PORT = 8000
_DTYPES = {"bf16": "bfloat16", "fp16": "float16", "fp32": "float32"}
_CHECKED = {
    "vllm": "Flags are those of vLLM 0.35.",
    "sglang": "Flags are those of SGLang 1.0.",
    "trtllm": "Flags follow TensorRT-LLM's documentation, and were not checked against a release.",
}


class Command(NamedTuple):
    comment: str
    program: list[str]
    flags: Flags
    prelude: str = ""

    def parts(self) -> Iterator[str]:
        """Quoted for a POSIX shell, each flag with its value."""
        yield shlex.join(self.program)
        for flag, value in self.flags.items():
            if value is True:
                yield flag
            elif value is not None and value is not False:
                yield f"{flag} {shlex.quote(json.dumps(value) if isinstance(value, dict) else str(value))}"

    def text(self, width: int = 80) -> str:
        lines: list[str] = []
        for part in self.parts():
            if lines and len(lines[-1]) + len(part) + 3 <= width:
                lines[-1] += f" {part}"
            else:
                lines.append(f"  {part}" if lines else part)
        return self.prelude + " \\\n".join(lines)


class Launch(NamedTuple):
    commands: list[Command]
    notes: list[str]
    """What the figures assume that the commands cannot say."""


def launch(record: Record) -> Launch:
    """Nothing for the engines that are not servers."""
    result = Result.of(Scenario.from_record(record, trust_remote_code=record["trust_remote_code"]))
    scenario, engine = result.scenario, result.deployment.engine.name
    servers = {"vllm": _vllm, "sglang": _sglang, "trtllm": _trtllm}
    if engine not in servers or result.deployment.model.task != "generation":
        return Launch([], [])
    pools = {"": result.deployment}
    if result.prefill_deployment:
        pools = {"prefill": result.prefill_deployment, "decode": result.deployment}
    commands = []
    for role, pool in pools.items():
        count, size = pool.layout.replicas, pool.layout.devices_per_replica
        servers_of = f"{count} {role + ' ' if role else ''}server{'s, each' if count > 1 else ''}"
        # A prefill pool is sized for prompts alone, but has to accept the whole request.
        command = servers[engine](scenario, pool, role, result.deployment.max_model_len)
        commands.append(command._replace(comment=f"{servers_of} on {size} × {pool.device.name}"))
    if record.get("replay/trace") is None:
        commands.append(_benchmark(result))
    return Launch(commands, list(_notes(result, record, list(pools.values()))))


def _model(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name


def _requantized(scenario: Scenario, pool: Deployment) -> str | None:
    return scenario.weights if scenario.weights != pool.model.weights else None


def _memory_fraction(scenario: Scenario, pool: Deployment) -> float:
    """Engines have no flag for a reserve, so it comes off their fraction."""
    memory = pool.memory
    if not scenario.reserved_memory_gb:
        return memory.fraction
    free = memory.total_bytes - memory.weights_bytes - memory.runtime_bytes - memory.activations_bytes
    whole = free if pool.engine.fraction_of == "free" else memory.total_bytes
    return math.floor((memory.fraction - memory.reserved_bytes / whole) * 1000) / 1000


def _vllm(scenario: Scenario, pool: Deployment, role: str, max_len: int) -> Command:
    layout, fraction = pool.layout, _memory_fraction(scenario, pool)
    speculation = (
        {"method": "draft_model", "model": scenario.draft_model}
        if scenario.draft_model
        else {"method": "mtp"}
    )
    overlaps = scenario.micro_batches > 1
    transfer = {
        "kv_connector": "NixlConnector",
        "kv_role": "kv_producer" if role == "prefill" else "kv_consumer",
    }
    flags = {
        "--tensor-parallel-size": layout.tp,
        "--pipeline-parallel-size": layout.pp > 1 and layout.pp,
        "--data-parallel-size": layout.attention_dp > 1 and layout.attention_dp,
        "--enable-expert-parallel": layout.ep > 1,
        "--enable-dbo": overlaps,
        "--all2all-backend": overlaps and (layout.ep > 1 or layout.attention_dp > 1) and "deepep_low_latency",
        "--dtype": _DTYPES.get(scenario.weights or ""),
        "--quantization": _requantized(scenario, pool) == "fp8" and "fp8_per_channel",
        "--kv-cache-dtype": scenario.kv_dtype
        and (_DTYPES | {"fp8": "fp8", "int8": "int8_per_token_head", "fp32": "auto"})[scenario.kv_dtype],
        # Left alone, vLLM takes all memory where it can measure it, and less where that would not start.
        "--gpu-memory-utilization": (fraction < 1 or bool(scenario.memory_fraction)) and fraction,
        "--max-model-len": max_len,
        "--max-num-batched-tokens": pool.max_num_batched_tokens,
        "--max-num-seqs": pool.max_num_seqs,
        "--speculative-config": scenario.speculative_tokens
        and speculation | {"num_speculative_tokens": scenario.speculative_tokens},
        "--limit-mm-per-prompt": scenario.images and {"image": scenario.images},
        "--kv-transfer-config": bool(role) and transfer,
        "--trust-remote-code": scenario.trust_remote_code,
    }
    return Command("", ["vllm", "serve", _model(scenario.model)], flags)


def _sglang(scenario: Scenario, pool: Deployment, role: str, max_len: int) -> Command:
    """Its attention ranks lie inside --tp-size, and share the limits on tokens and requests."""
    layout, drafts = pool.layout, scenario.speculative_tokens
    flags = {
        "--model-path": _model(scenario.model),
        "--port": PORT,
        "--tp-size": layout.tp * layout.attention_dp,
        "--pp-size": layout.pp > 1 and layout.pp,
        "--attn-dp-size": layout.attention_dp > 1 and layout.attention_dp,
        "--ep-size": layout.ep > 1 and layout.ep,
        "--enable-two-batch-overlap": scenario.micro_batches > 1,
        "--moe-a2a-backend": scenario.micro_batches > 1 and layout.ep > 1 and "deepep",
        "--dtype": _DTYPES.get(scenario.weights or ""),
        "--quantization": _requantized(scenario, pool) == "fp8" and "fp8",
        "--kv-cache-dtype": {"fp8": "fp8_e4m3", "bf16": "bf16", "int8": "int8"}.get(scenario.kv_dtype or ""),
        "--mem-fraction-static": _memory_fraction(scenario, pool),
        # SGLang refuses a prompt that comes within a few tokens of its context length.
        "--context-length": min(max_len + 8, max(max_len, pool.model.max_context or max_len + 8)),
        "--chunked-prefill-size": pool.max_num_batched_tokens * layout.attention_dp,
        "--max-running-requests": pool.max_num_seqs * layout.attention_dp,
        "--speculative-algorithm": drafts and ("STANDALONE" if scenario.draft_model else "NEXTN"),
        "--speculative-draft-model-path": scenario.draft_model and _model(scenario.draft_model),
        "--speculative-num-steps": drafts,
        "--speculative-eagle-topk": drafts and 1,
        "--speculative-num-draft-tokens": drafts and drafts + 1,
        "--disaggregation-mode": role or None,
        "--trust-remote-code": scenario.trust_remote_code,
    }
    return Command("", ["python", "-m", "sglang.launch_server"], flags)


def _trtllm(scenario: Scenario, pool: Deployment, role: str, max_len: int) -> Command:
    layout, drafts = pool.layout, scenario.speculative_tokens
    speculation = (
        {"decoding_type": "DraftTarget", "max_draft_len": drafts, "speculative_model": scenario.draft_model}
        if scenario.draft_model
        else {"decoding_type": "MTP", "num_nextn_predict_layers": drafts}
    )
    options = {
        "enable_attention_dp": layout.attention_dp > 1,
        "enable_chunked_prefill": pool.max_num_batched_tokens < pool.prompt_len(scenario.input_len),
        "kv_cache_config": {"dtype": "fp8" if pool.replica.kv_dtype == "fp8" else "auto"},
        "speculative_config": drafts and speculation,
        "cache_transceiver_config": role and {"backend": "DEFAULT"},
    }
    file = f"{role or 'server'}.yaml"
    flags = {
        "--tp_size": layout.tp * layout.attention_dp,
        "--pp_size": layout.pp > 1 and layout.pp,
        "--ep_size": layout.ep > 1 and layout.ep,
        "--kv_cache_free_gpu_memory_fraction": _memory_fraction(scenario, pool),
        "--max_seq_len": max_len,
        "--max_num_tokens": pool.max_num_batched_tokens,
        "--max_batch_size": pool.max_num_seqs,
        "--extra_llm_api_options": file,
        "--trust_remote_code": scenario.trust_remote_code,
    }
    content = json.dumps({name: value for name, value in options.items() if value})
    prelude = f"printf '%s\\n' {shlex.quote(content)} > {file}\n"
    return Command("", ["trtllm-serve", _model(scenario.model)], flags, prelude)


def _benchmark(result: Result) -> Command:
    """One client for every engine, since it defines the figures. It draws lengths around a mean."""
    scenario, performance = result.scenario, result.estimate
    ratio = scenario.length_range_ratio
    input_len, output_len = (round(n * (1 + ratio) / 2) for n in (scenario.input_len, scenario.output_len))
    prefix_len = min(round(input_len * scenario.prefix_cache_hit_rate), input_len - 1)
    limited = scenario.load in ("closed_loop", "static_batch")
    clients = scenario.concurrency if limited else math.ceil(performance.running if performance else 1)
    waves = 1 if scenario.load == "static_batch" else DEFAULT_WAVES
    sized = scenario.images and scenario.height and scenario.width
    flags = {
        "--model": _model(scenario.model),
        "--port": PORT,
        "--backend": scenario.images and "openai-chat",
        "--endpoint": scenario.images and "/v1/chat/completions",
        "--dataset-name": "random-mm" if scenario.images else "random",
        "--random-input-len": input_len - prefix_len,
        "--random-prefix-len": prefix_len or None,
        "--random-output-len": output_len,
        "--random-range-ratio": math.floor((1 - ratio) / (1 + ratio) * 1e4) / 1e4 or None,
        "--random-mm-base-items-per-request": scenario.images,
        "--random-mm-limit-mm-per-prompt": scenario.images and {"image": scenario.images, "video": 0},
        "--random-mm-bucket-config": f"{{({scenario.height}, {scenario.width}, 1): 1.0}}" if sized else None,
        "--max-concurrency": limited and scenario.concurrency,
        "--request-rate": scenario.request_rate,
        "--num-prompts": scenario.num_requests or waves * clients,
        "--ignore-eos": True,
        "--trust-remote-code": scenario.trust_remote_code,
    }
    return Command("the benchmark", ["vllm", "bench", "serve"], flags)


def _notes(result: Result, record: Record, pools: list[Deployment]) -> Iterator[str]:
    scenario, deployment = result.scenario, result.deployment
    engine = deployment.engine.name
    if len(pools) > 1:
        yield f"Put the engine's prefill-decode router in front of the pools, on port {PORT}."
    elif deployment.layout.replicas > 1:
        yield f"Give each server its own devices and port, behind a load balancer on port {PORT}."
    if len({pool.device.vendor for pool in pools}) > 1:
        yield "Check that your engine can move a KV cache between these vendors' devices."
    if any(pool.layout.devices_per_replica > 8 for pool in pools):
        yield "A server that spans nodes also needs the engine's flags for its nodes and their addresses."
    if scenario.num_devices > 8 and any(pool.layout.devices_per_replica in (3, 5, 6, 7) for pool in pools):
        yield "The figures take each server to lie within one node, which may leave some devices idle."
    growing = ("nvidia",) if len(pools) > 1 else ("nvidia", "amd")
    if engine == "vllm" and any(
        pool.memory.fraction == 1 and pool.device.vendor.lower() not in growing for pool in pools
    ):
        yield "vLLM takes only 92% of the memory here, and the figures all of it: set memory_fraction 0.92."
    weights = _requantized(scenario, deployment)
    converts = weights in _DTYPES and deployment.model.weights in _DTYPES
    if weights and not converts and (weights != "fp8" or engine == "trtllm"):
        yield f"The figures are for {weights} weights: name such a checkpoint in place of this one."
    for layout in {pool.layout for pool in pools}:
        if engine == "vllm" and 1 < layout.ep < layout.tp * layout.attention_dp:
            yield f"vLLM spreads experts over all {layout.devices_per_stage} ranks, not over ep={layout.ep}."
        if engine == "trtllm" and min(layout.tp, layout.attention_dp) > 1:
            yield "TensorRT-LLM makes every rank an attention rank, so it cannot mix tp and attention_dp."
    if scenario.speculative_tokens:
        yield "Random prompts will not give the acceptance rate assumed; benchmark on your own."
    if scenario.set:
        yield "The figures are for a changed device profile."
    if scenario.remote_source == "modelscope":
        yield "Set the engine to download from ModelScope."
    if trace := record.get("replay/trace"):
        yield f"Check the figures by playing {trace} against the servers."
    if scenario.engine_version:
        yield f"Release {scenario.engine_version} may lack some of these flags."
    yield _CHECKED[engine]
