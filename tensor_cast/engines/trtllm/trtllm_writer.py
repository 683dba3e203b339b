"""Works out TensorRT-LLM's config file, and those of its flags that are no setting as it stands."""

from tensor_cast.engines.releases import NEWEST, release_of
from tensor_cast.graph.ops import Experts
from tensor_cast.integrations.printing.planned_server import HOSTFILE, PlannedServer
from tensor_cast.integrations.printing.quoting import FlagValues, ShellCommand
from tensor_cast.integrations.printing.server_commands import command_by_table
from tensor_cast.launch.unsettled import variable

_METHODS_BEFORE_1_3 = {"draft_model": "DraftTarget", "eagle3": "Eagle"}


def write(server: PlannedServer) -> ShellCommand:
    pool, layout = server.pool, server.pool.layout
    flags = {
        "tp-size": layout.devices_per_stage,
        "kv-cache-free-gpu-memory-fraction": server.memory_fraction or pool.memory.fraction,
        "max-batch-size": pool.max_num_seqs // layout.pp,
        "config": server.config_file,
    }
    command = command_by_table(server, flags)._replace(files={server.config_file: _options(server)})
    if server.hosts == 1:
        return command
    # A server that spans hosts is one MPI job.
    mpi = ["mpirun", "-n", str(layout.devices_per_replica), "--hostfile", variable(HOSTFILE)]
    return command._replace(program=[*mpi, "trtllm-llmapi-launch", *command.program])


def _options(server: PlannedServer) -> FlagValues:
    scenario, pool, layout = server.scenario, server.pool, server.pool.layout
    options: FlagValues = {}
    if layout.attention_dp > 1:
        options["enable_attention_dp"] = True
    if not scenario.max_input_len and pool.max_num_batched_tokens < server.max_model_len:
        options["enable_chunked_prefill"] = True  # or else a prompt longer than the token budget is refused
    options["cuda_graph_config"] = None if scenario.enforce_eager else _graphs(server)
    options["kv_cache_config"] = {"dtype": "fp8" if pool.replica.kv_dtype == "fp8" else "auto"}
    if host_bytes := server.offloaded_bytes(scenario.kv_offload_gib, 1):
        options["kv_cache_config"]["host_cache_size"] = host_bytes
    if server.dtype:
        options["dtype"] = server.dtype
    if layout.splits.enable_eplb:
        experts = max((op.experts for op, _ in pool.model.trace.graph.ops(Experts)), default=0)
        balancer = {"num_slots": experts + server.redundant_experts, "layer_updates_per_iter": 1}
        options["moe_config"] = {"load_balancer": balancer}
    if scenario.speculative_tokens:
        options["speculative_config"] = _speculation(server)
    if pool.adapters:
        options["lora_config"] = {"max_lora_rank": pool.adapters.rank, "max_loras": pool.adapters.slots}
    if server.role:
        options["cache_transceiver_config"] = {"backend": "DEFAULT"}
    return options


def _graphs(server: PlannedServer) -> FlagValues:
    """Without padding, only a few batch sizes run in a CUDA graph."""
    largest = min(server.pool.max_num_seqs, server.pool.steps.max_decode_graph_size)
    return {"enable_padding": True, "max_batch_size": largest}


def _speculation(server: PlannedServer) -> FlagValues:
    """Release 1.3 renamed two of the methods and two of the keys."""
    method, version = str(server.speculative_method), server.scenario.engine_version or server.table.release
    decoding_type = server.table.flags["speculative-config.decoding-type"].values[method]
    length_key, model_key = "max_draft_len", "speculative_model"
    if version.lower() not in NEWEST and release_of(version) < (1, 3):
        decoding_type, model_key = _METHODS_BEFORE_1_3.get(method, decoding_type), "speculative_model_dir"
        if method == "mtp":
            length_key = "num_nextn_predict_layers"
    config: FlagValues = {"decoding_type": decoding_type, length_key: server.scenario.speculative_tokens}
    if server.draft_model:
        config[model_key] = server.draft_model
    return config
