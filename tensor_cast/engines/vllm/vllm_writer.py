"""Works out those of vLLM's flags that are no setting as it stands. `make conformance` checks them."""

from tensor_cast.integrations.printing.planned_server import (
    HEAD_ADDRESS,
    HOST_ADDRESS,
    KV_FOLDER,
    PlannedServer,
)
from tensor_cast.integrations.printing.quoting import FlagValues, ShellCommand
from tensor_cast.integrations.printing.server_commands import command_by_table
from tensor_cast.launch.unsettled import variable
from tensor_cast.spec.scenario import Scenario

NGRAM_LEN = 4


def write(server: PlannedServer) -> ShellCommand:
    scenario = server.scenario
    flags = _layout(server) | {
        "port": None if server.node_rank else server.port,
        "compilation-config": _graph_mode(scenario),
        "speculative-config": _speculation(server),
        "limit-mm-per-prompt": {"image": scenario.images} if scenario.images else None,
        "kv-transfer-config": _connectors(server),
    }
    if adapters := server.pool.adapters:
        flags["max-cpu-loras"] = max(adapters.total, adapters.slots)
    if server.hosts > 1:
        flags["master-addr"] = variable(HEAD_ADDRESS)
    return command_by_table(server, flags)._replace(environment=_environment(server))


def _layout(server: PlannedServer) -> FlagValues:
    pool, layout, micro_batches = server.pool, server.pool.layout, server.scenario.micro_batches
    flags: FlagValues = {"enable-expert-parallel": layout.ep > 1, "enable-dbo": micro_batches == 2}
    if (data_parallel := layout.attention_dp * server.inner_replicas) > 1:
        flags["data-parallel-size"] = data_parallel
    if server.redundant_experts:
        flags["eplb-config"] = {"num_redundant_experts": server.redundant_experts}
    if "vision_tp=1" in pool.traits:
        flags["mm-encoder-tp-mode"] = "data"
    if micro_batches > 2:
        flags["ubatch-size"] = micro_batches
    if micro_batches > 1 and layout.ep > 1:
        # The low-latency kernels size their buffers for a whole step's tokens on every rank.
        is_large = pool.max_num_batched_tokens > 512
        flags["all2all-backend"] = "deepep_high_throughput" if is_large else "deepep_low_latency"
    return flags


def _graph_mode(scenario: Scenario) -> FlagValues | None:
    if scenario.max_cudagraph_capture_size == 0:
        return {"cudagraph_mode": "NONE"}
    return {"cudagraph_mode": "FULL_DECODE_ONLY"} if scenario.max_prefill_graph_tokens == 0 else None


def _speculation(server: PlannedServer) -> FlagValues | None:
    if not server.scenario.speculative_tokens:
        return None
    config: FlagValues = {"method": server.speculative_method}
    if server.draft_model:
        config["model"] = server.draft_model
    if server.speculative_method == "ngram":
        config["prompt_lookup_max"] = NGRAM_LEN
    return config | {"num_speculative_tokens": server.scenario.speculative_tokens}


def _connectors(server: PlannedServer) -> FlagValues | None:
    scenario, layout = server.scenario, server.pool.layout
    connectors: list[FlagValues] = []
    if server.role:
        kv_role = server.table.flags["kv-transfer-config.kv-role"].values[server.role]
        connectors.append({"kv_connector": "NixlConnector", "kv_role": kv_role})
    if scenario.kv_offload_gib:
        size = server.offloaded_bytes(scenario.kv_offload_gib, layout.tp * layout.cp * layout.pp)
        options: FlagValues = {"cpu_bytes_to_use": size, "offload_prompt_only": False}
        if scenario.kv_disk_gib:
            options["spec_name"] = "TieringOffloadingSpec"
            options["secondary_tiers"] = [{"type": "fs", "root_dir": KV_FOLDER}]
        connectors.append(_connector("OffloadingConnector", options))
    if len(connectors) > 1:
        return _connector("MultiConnector", {"connectors": connectors})
    return connectors[0] if connectors else None


def _connector(name: str, options: FlagValues) -> FlagValues:
    return {"kv_connector": name, "kv_role": "kv_both", "kv_connector_extra_config": options}


def _environment(server: PlannedServer) -> FlagValues:
    environment: FlagValues = {}
    if server.scenario.remote_source == "modelscope":
        environment["VLLM_USE_MODELSCOPE"] = "true"
    if server.role:  # the other pool reaches this one's cache through the side channel
        environment["VLLM_NIXL_SIDE_CHANNEL_HOST"] = variable(HOST_ADDRESS)
        environment["VLLM_NIXL_SIDE_CHANNEL_PORT"] = 5600 if server.role == "prefill" else 5700
    return environment
