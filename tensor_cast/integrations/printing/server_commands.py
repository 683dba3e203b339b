"""Each engine's command for one server. `make conformance` holds them to the engines."""

import math
from typing import NamedTuple

from tensor_cast.engines.engine_profile import NEWEST, release_of
from tensor_cast.formats import GIB
from tensor_cast.graph.ops import Experts
from tensor_cast.integrations.printing.quoting import Command, Flags
from tensor_cast.launch.engine_flags import engine_table, ranks_per_device
from tensor_cast.launch.unsettled import variable
from tensor_cast.passes.layout import redundant_experts, split_widths
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.offload import devices_per_host
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.replica import drafting

_DTYPES = {"bf16": "bfloat16", "fp16": "float16", "fp32": "float32"}
HEAD_ADDRESS = "HEAD_ADDRESS"
KV_FOLDER = "kv_cache"
NGRAM_LEN = 4


class PlannedServer(NamedTuple):
    scenario: Scenario
    pool: Deployment
    role: str
    """prefill or decode, where there are two pools."""
    model: str
    draft_model: str | None
    max_model_len: int
    port: int
    hosts: int
    inner_replicas: int = 1
    """The replicas that the command starts behind one port."""
    adapter_folder: str | None = None
    """Where the LoRA adapters lie, if the command is to load them."""

    @property
    def devices(self) -> int:
        return self.pool.layout.devices_per_replica * self.inner_replicas

    @property
    def copies(self) -> int:
        """The number of servers that run this command."""
        return self.pool.layout.replicas // self.inner_replicas

    @property
    def ranks_per_device(self) -> int:
        return ranks_per_device(self.pool.engine.name, self.pool.device)

    @property
    def adapter_paths(self) -> list[str] | None:
        if not (self.pool.adapters and self.adapter_folder):
            return None
        names = map(adapter_name, range(self.pool.adapters.total))
        return [f"{name}={self.adapter_folder}/{name}" for name in names]

    @property
    def dtype(self) -> str | None:
        return _DTYPES.get(self.scenario.weights or "")

    @property
    def method(self) -> str | None:
        return drafting(self.scenario, self.pool.model)[0]

    def offloaded_bytes(self, gib_per_host: float | None, devices: int) -> int:
        """The part of a host's tier that so many of its devices have."""
        return int((gib_per_host or 0) * GIB * devices / devices_per_host(self.pool))

    @property
    def quantizes_to_fp8(self) -> bool:
        """As it loads, from a checkpoint that is not quantised."""
        return self.scenario.weights == "fp8" and self.pool.model.weights in _DTYPES

    @property
    def memory_fraction(self) -> float | None:
        """None leaves the engine its default. No engine has a flag for a reserve, so that comes off here."""
        memory = self.pool.memory
        if not self.scenario.reserved_memory_gb:
            return self.scenario.memory_fraction
        free = memory.total_bytes - memory.weights_bytes - memory.runtime_bytes - memory.activations_bytes
        whole = free if self.pool.engine.fraction_of == "free" else memory.total_bytes
        return (
            math.floor((memory.fraction - memory.reserved_bytes / whole) / memory.fraction_factor * 1000)
            / 1000
        )


def adapter_name(number: int) -> str:
    return f"adapter-{number}"


def _flags_of_fields(engine: str, separator: str = "-") -> dict[str, str]:
    """Return the flag of each scenario field that has one, from the table by which commands are read."""
    return {
        name: f"--{flag.replace('-', separator)}" for flag, name in engine_table(engine)["fields"].items()
    }


def vllm(server: PlannedServer, node_rank: int) -> Command:
    scenario, pool, layout = server.scenario, server.pool, server.pool.layout
    flag, data_parallel = _flags_of_fields("vllm"), layout.attention_dp * server.inner_replicas
    drafter: Flags = {"method": server.method} | ({"model": server.draft_model} if server.draft_model else {})
    drafter |= {"prompt_lookup_max": NGRAM_LEN} if server.method == "ngram" else {}
    redundant = redundant_experts(pool.model, layout)
    # The low-latency kernels size their buffers for a whole step's tokens on every rank.
    all_to_all = "deepep_high_throughput" if pool.max_num_batched_tokens > 512 else "deepep_low_latency"
    kv_dtypes = _DTYPES | {"fp8": "fp8", "int8": "int8_per_token_head", "fp32": "auto"}
    flags: Flags = {
        "--port": not node_rank and server.port,
        flag["tp"]: layout.tp * server.ranks_per_device,
        flag["pp"]: layout.pp > 1 and layout.pp,
        "--data-parallel-size": data_parallel > 1 and data_parallel,
        flag["cp"]: layout.cp > 1 and layout.cp,
        flag["dcp"]: layout.splits.dcp > 1 and layout.splits.dcp,
        "--enable-expert-parallel": layout.ep > 1,
        flag["enable_eplb"]: layout.splits.enable_eplb,
        "--eplb-config": bool(redundant) and {"num_redundant_experts": redundant},
        "--mm-encoder-tp-mode": "vision_tp=1" in pool.traits and "data",
        "--enable-dbo": scenario.micro_batches == 2,
        "--ubatch-size": scenario.micro_batches > 2 and scenario.micro_batches,
        "--all2all-backend": scenario.micro_batches > 1 and layout.ep > 1 and all_to_all,
        "--dtype": server.dtype,
        "--quantization": server.quantizes_to_fp8 and "fp8_per_channel",
        "--kv-cache-dtype": kv_dtypes.get(scenario.kv_dtype or ""),
        flag["memory_fraction"]: server.memory_fraction,
        flag["enforce_eager"]: scenario.enforce_eager,
        flag["max_cudagraph_capture_size"]: scenario.max_cudagraph_capture_size or None,
        "--compilation-config": _vllm_graph_mode(scenario),
        flag["max_model_len"]: server.max_model_len,
        flag["max_num_batched_tokens"]: pool.max_num_batched_tokens,
        flag["max_num_seqs"]: pool.max_num_seqs,
        "--speculative-config": scenario.speculative_tokens
        and drafter | {"num_speculative_tokens": scenario.speculative_tokens},
        "--limit-mm-per-prompt": scenario.images and {"image": scenario.images},
        "--kv-transfer-config": _vllm_connector(server),
        "--enable-lora": bool(pool.adapters),
        flag["max_loras"]: pool.adapters and pool.adapters.slots,
        flag["lora_rank"]: pool.adapters and pool.adapters.rank,
        "--max-cpu-loras": pool.adapters and max(pool.adapters.total, pool.adapters.slots),
        "--lora-modules": server.adapter_paths,
        "--trust-remote-code": scenario.trust_remote_code,
    }
    if server.hosts > 1:
        flags |= {"--nnodes": server.hosts, "--node-rank": str(node_rank), "--headless": node_rank > 0}
        flags["--master-addr"] = variable(HEAD_ADDRESS)
    environment: Flags = {"VLLM_USE_MODELSCOPE": "true"} if scenario.remote_source == "modelscope" else {}
    if server.role:  # the other pool reaches this one's cache through the side channel
        environment["VLLM_NIXL_SIDE_CHANNEL_HOST"] = variable("HOST_ADDRESS")
        environment["VLLM_NIXL_SIDE_CHANNEL_PORT"] = 5600 if server.role == "prefill" else 5700
    return Command(["vllm", "serve", server.model], flags, environment=environment)


def _vllm_graph_mode(scenario: Scenario) -> Flags | None:
    if scenario.max_cudagraph_capture_size == 0:
        return {"cudagraph_mode": "NONE"}
    return {"cudagraph_mode": "FULL_DECODE_ONLY"} if scenario.max_prefill_graph_tokens == 0 else None


def _vllm_connector(server: PlannedServer) -> Flags | None:
    scenario, layout, connectors = server.scenario, server.pool.layout, []
    if server.role:
        kv_role = "kv_producer" if server.role == "prefill" else "kv_consumer"
        connectors.append({"kv_connector": "NixlConnector", "kv_role": kv_role})
    if scenario.kv_offload_gib:
        size = server.offloaded_bytes(scenario.kv_offload_gib, layout.tp * layout.cp * layout.pp)
        options: Flags = {"cpu_bytes_to_use": size, "offload_prompt_only": False}
        if scenario.kv_disk_gib:
            options |= {
                "spec_name": "TieringOffloadingSpec",
                "secondary_tiers": [{"type": "fs", "root_dir": KV_FOLDER}],
            }
        connectors.append(_connector("OffloadingConnector", options))
    return (
        _connector("MultiConnector", {"connectors": connectors})
        if connectors[1:]
        else next(iter(connectors), None)
    )


def _connector(name: str, options: Flags) -> Flags:
    return {"kv_connector": name, "kv_role": "kv_both", "kv_connector_extra_config": options}


def sglang(server: PlannedServer, node_rank: int) -> Command:
    """Its attention ranks lie inside --tp-size, and share the limits on tokens and requests."""
    scenario, pool, layout = server.scenario, server.pool, server.pool.layout
    drafts = scenario.speculative_tokens
    flag = _flags_of_fields("sglang")
    algorithms = {"mtp": "NEXTN", "draft_model": "STANDALONE", "eagle3": "EAGLE3", "ngram": "NGRAM"}
    flags = {
        "--model-path": server.model,
        "--host": bool(server.role) and variable("HOST_ADDRESS"),
        "--port": server.port,
        "--tp-size": layout.devices_per_stage,
        flag["pp"]: layout.pp > 1 and layout.pp,
        "--dp-size": server.inner_replicas > 1 and server.inner_replicas,
        "--attn-dp-size": layout.attention_dp > 1 and layout.attention_dp,
        flag["ep"]: layout.ep > 1 and layout.ep,
        **_sglang_splits(pool),
        "--enable-two-batch-overlap": scenario.micro_batches > 1,
        "--moe-a2a-backend": scenario.micro_batches > 1 and layout.ep > 1 and "deepep",
        "--dtype": server.dtype,
        "--quantization": server.quantizes_to_fp8 and "fp8",
        "--kv-cache-dtype": {"fp8": "fp8_e4m3", "bf16": "bf16", "int8": "int8"}.get(pool.replica.kv_dtype)
        if scenario.kv_dtype or pool.replica.kv_dtype == "fp8"
        else None,
        flag["memory_fraction"]: server.memory_fraction,
        "--disable-decode-cuda-graph": scenario.enforce_eager or scenario.max_cudagraph_capture_size == 0,
        "--disable-prefill-cuda-graph": scenario.enforce_eager or scenario.max_prefill_graph_tokens == 0,
        flag["max_cudagraph_capture_size"]: scenario.max_cudagraph_capture_size or None,
        flag["max_model_len"]: server.max_model_len,
        flag["max_num_batched_tokens"]: pool.max_num_batched_tokens * layout.attention_dp,
        "--speculative-algorithm": algorithms.get(server.method or ""),
        flag["draft_model"]: server.draft_model,
        "--speculative-num-steps": server.method != "ngram" and drafts,
        "--speculative-eagle-topk": server.method != "ngram" and drafts and 1,
        "--speculative-num-draft-tokens": drafts and drafts + 1,
        "--enable-hierarchical-cache": bool(scenario.kv_offload_gib),
        "--hicache-size": bool(scenario.kv_offload_gib)
        and max(1, server.offloaded_bytes(scenario.kv_offload_gib, 1) // 10**9),
        "--hicache-storage-backend": bool(scenario.kv_disk_gib) and "file",
        "--hicache-storage-prefetch-policy": bool(scenario.kv_disk_gib) and "wait_complete",
        "--enable-lora": bool(pool.adapters),
        flag["max_loras"]: pool.adapters and pool.adapters.slots,
        flag["lora_rank"]: pool.adapters and pool.adapters.rank,
        "--lora-target-modules": pool.adapters and "all",
        "--lora-paths": server.adapter_paths,
        "--disaggregation-mode": server.role or None,
        "--trust-remote-code": scenario.trust_remote_code,
    }
    if scenario.max_num_seqs:  # given alone, the first makes it capture a graph for every batch up to there
        flags["--max-running-requests"] = pool.max_num_seqs * layout.attention_dp
        flags[flag["max_cudagraph_capture_size"]] = (
            min(pool.max_num_seqs, pool.steps.max_decode_graph_size) or None
        )
    if server.hosts > 1:
        flags |= {"--nnodes": server.hosts, "--node-rank": str(node_rank)}
        flags["--dist-init-addr"] = f"{variable(HEAD_ADDRESS)}:{server.port + 20_000}"
    environment = {"SGLANG_USE_MODELSCOPE": "true"} if scenario.remote_source == "modelscope" else {}
    if scenario.kv_disk_gib:
        environment["SGLANG_HICACHE_FILE_BACKEND_STORAGE_DIR"] = KV_FOLDER
    return Command(["sglang", "serve"], flags, environment=environment)


def _sglang_splits(pool: Deployment) -> Flags:
    """Unless it is told otherwise, it splits the dense MLP and the head over the whole stage."""
    layout, splits, width = pool.layout, pool.layout.splits, pool.layout.devices_per_stage
    mlp_tp, head_tp = splits.mlp_tp or layout.tp, splits.head_tp or layout.tp
    flag = _flags_of_fields("sglang")
    has_mlp = pool.model.has_experts and bool(split_widths(pool.model, "mlp"))
    return {
        flag["cp"]: layout.cp > 1 and layout.cp,
        "--enable-prefill-cp": layout.cp > 1,
        "--cp-strategy": layout.cp > 1 and ("interleave" if "sparse" in pool.traits else "zigzag"),
        flag["dcp"]: splits.dcp > 1 and splits.dcp,
        flag["sequence_parallel"]: splits.sequence_parallel,
        "--moe-dense-tp-size": has_mlp and 1 == mlp_tp < width and "1",
        "--enable-dense-mlp-attn-tp": has_mlp and 1 < mlp_tp == layout.tp and layout.attention_dp > 1,
        "--enable-dp-lm-head": head_tp == layout.tp and layout.attention_dp > 1,
        "--mm-enable-dp-encoder": "vision_tp=1" in pool.traits,
        flag["enable_eplb"]: splits.enable_eplb,
        flag["num_redundant_experts"]: redundant_experts(pool.model, layout) or None,
    }


def trtllm(server: PlannedServer, _node_rank: int) -> Command:
    """A server that spans hosts is one MPI job."""
    scenario, pool, layout = server.scenario, server.pool, server.pool.layout
    flag = _flags_of_fields("trtllm", separator="_")
    host_bytes = server.offloaded_bytes(scenario.kv_offload_gib, 1)
    experts = max((op.experts for op, _ in pool.model.trace.graph.ops(Experts)), default=0)
    balancer = {"num_slots": experts + redundant_experts(pool.model, layout), "layer_updates_per_iter": 1}
    options = {
        "enable_attention_dp": layout.attention_dp > 1,
        # Without it, a prompt longer than the token budget is refused.
        "enable_chunked_prefill": not scenario.max_input_len
        and pool.max_num_batched_tokens < server.max_model_len,
        # Without it, only a few batch sizes run in a CUDA graph.
        "cuda_graph_config": {
            "enable_padding": True,
            "max_batch_size": min(pool.max_num_seqs, pool.steps.max_decode_graph_size),
        },
        "kv_cache_config": {"dtype": "fp8" if pool.replica.kv_dtype == "fp8" else "auto"}
        | ({"host_cache_size": host_bytes} if host_bytes else {}),
        "dtype": server.dtype,
        "moe_config": layout.splits.enable_eplb and {"load_balancer": balancer},
        "speculative_config": scenario.speculative_tokens and _trtllm_speculation(server),
        "lora_config": pool.adapters
        and {"max_lora_rank": pool.adapters.rank, "max_loras": pool.adapters.slots},
        "cache_transceiver_config": server.role and {"backend": "DEFAULT"},
    }
    file = f"trtllm_{server.role or 'server'}.yaml"
    flags = {
        "--host": bool(server.role) and variable("HOST_ADDRESS"),
        "--port": server.port,
        "--server_role": {"prefill": "context", "decode": "generation"}.get(server.role),
        "--tp_size": layout.devices_per_stage,
        flag["pp"]: layout.pp > 1 and layout.pp,
        flag["ep"]: layout.ep > 1 and layout.ep,
        flag["memory_fraction"]: server.memory_fraction or pool.memory.fraction,
        flag["max_model_len"]: server.max_model_len,
        flag["max_num_batched_tokens"]: pool.max_num_batched_tokens,
        flag["max_num_seqs"]: pool.max_num_seqs // layout.pp,
        "--extra_llm_api_options": file,
        "--trust_remote_code": scenario.trust_remote_code,
    }
    mpi = ["mpirun", "-n", str(layout.devices_per_replica), "--hostfile"]
    mpi += [variable("HOSTFILE"), "trtllm-llmapi-launch"]
    program = [*(mpi if server.hosts > 1 else []), "trtllm-serve", server.model]
    chosen = {name: value for name, value in options.items() if value}
    return Command(
        program,
        flags,
        files={file: chosen | {"cuda_graph_config": None} if scenario.enforce_eager else chosen},
    )


def _trtllm_speculation(server: PlannedServer) -> Flags:
    """Release 1.3 renamed two of the methods and two of the keys."""
    version = server.scenario.engine_version or engine_table("trtllm")["release"]
    types = {"mtp": "MTP", "draft_model": "Draft_Target", "eagle3": "Eagle3", "ngram": "NGram"}
    length_key, model_key = "max_draft_len", "speculative_model"
    if version.lower() not in NEWEST and release_of(version) < (1, 3):
        types |= {"draft_model": "DraftTarget", "eagle3": "Eagle"}
        model_key = "speculative_model_dir"
        if server.method == "mtp":
            length_key = "num_nextn_predict_layers"
    config: Flags = {
        "decoding_type": types[str(server.method)],
        length_key: server.scenario.speculative_tokens,
    }
    return config | ({model_key: server.draft_model} if server.draft_model else {})


SERVERS = {"vllm": vllm, "sglang": sglang, "trtllm": trtllm}
