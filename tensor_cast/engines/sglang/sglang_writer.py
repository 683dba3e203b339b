"""Works out those of SGLang's flags that are no setting as it stands. `make conformance` checks them.

Its attention ranks lie inside --tp-size, and share the limits on tokens and requests.
"""

from tensor_cast.integrations.printing.planned_server import HEAD_ADDRESS, KV_FOLDER, PlannedServer
from tensor_cast.integrations.printing.quoting import FlagValues, ShellCommand
from tensor_cast.integrations.printing.server_commands import command_by_table
from tensor_cast.launch.unsettled import variable
from tensor_cast.passes.layout import split_widths
from tensor_cast.serving.deployment.deployed import Deployment


def write(server: PlannedServer) -> ShellCommand:
    scenario, pool = server.scenario, server.pool
    flags = _layout(server) | _splits(pool) | _batches(server) | _speculation(server) | _offload(server)
    if scenario.kv_dtype or pool.replica.kv_dtype == "fp8":
        flags["kv-cache-dtype"] = pool.replica.kv_dtype
    if pool.adapters:
        flags["lora-target-modules"] = "all"
    if server.hosts > 1:
        flags["dist-init-addr"] = f"{variable(HEAD_ADDRESS)}:{server.port + 20_000}"
    environment = {}
    if scenario.remote_source == "modelscope":
        environment["SGLANG_USE_MODELSCOPE"] = "true"
    if scenario.kv_disk_gib:
        environment["SGLANG_HICACHE_FILE_BACKEND_STORAGE_DIR"] = KV_FOLDER
    return command_by_table(server, flags)._replace(environment=environment)


def _layout(server: PlannedServer) -> FlagValues:
    layout = server.pool.layout
    flags: FlagValues = {"tp-size": layout.devices_per_stage}
    if server.inner_replicas > 1:
        flags["dp-size"] = server.inner_replicas
    if layout.cp > 1:
        flags["enable-prefill-cp"] = True
        flags["cp-strategy"] = "interleave" if "sparse" in server.pool.traits else "zigzag"
    if server.scenario.micro_batches > 1:
        flags["enable-two-batch-overlap"] = True
        flags["moe-a2a-backend"] = "deepep" if layout.ep > 1 else None
    return flags


def _splits(pool: Deployment) -> FlagValues:
    """Unless it is told otherwise, it splits the dense MLP and the head over the whole stage."""
    layout, splits, width = pool.layout, pool.layout.splits, pool.layout.devices_per_stage
    mlp_tp, head_tp = splits.mlp_tp or layout.tp, splits.head_tp or layout.tp
    has_mlp = pool.model.has_experts and bool(split_widths(pool.model, "mlp"))
    return {
        "moe-dense-tp-size": 1 if has_mlp and 1 == mlp_tp < width else None,
        "enable-dense-mlp-attn-tp": has_mlp and 1 < mlp_tp == layout.tp and layout.attention_dp > 1,
        "enable-dp-lm-head": head_tp == layout.tp and layout.attention_dp > 1,
        "mm-enable-dp-encoder": "vision_tp=1" in pool.traits,
    }


def _batches(server: PlannedServer) -> FlagValues:
    scenario, pool, ranks = server.scenario, server.pool, server.pool.layout.attention_dp
    flags: FlagValues = {
        "disable-cuda-graph": None,  # each phase's own switch is printed in its place
        "disable-decode-cuda-graph": scenario.enforce_eager or scenario.max_cudagraph_capture_size == 0,
        "disable-prefill-cuda-graph": scenario.enforce_eager or scenario.max_prefill_graph_tokens == 0,
        "chunked-prefill-size": pool.max_num_batched_tokens * ranks,
        "max-running-requests": None,
    }
    if scenario.max_num_seqs:  # given alone, the first makes it capture a graph for every batch up to there
        flags["max-running-requests"] = pool.max_num_seqs * ranks
        flags["cuda-graph-max-bs-decode"] = min(pool.max_num_seqs, pool.steps.max_decode_graph_size) or None
    return flags


def _speculation(server: PlannedServer) -> FlagValues:
    drafts = server.scenario.speculative_tokens
    if not drafts:
        return {}
    is_chain = server.speculative_method != "ngram"
    return {
        "speculative-num-steps": drafts if is_chain else None,
        "speculative-eagle-topk": 1 if is_chain else None,
        "speculative-num-draft-tokens": drafts + 1,
    }


def _offload(server: PlannedServer) -> FlagValues:
    scenario = server.scenario
    flags: FlagValues = {}
    if scenario.kv_offload_gib:
        flags["enable-hierarchical-cache"] = True
        flags["hicache-size"] = max(1, server.offloaded_bytes(scenario.kv_offload_gib, 1) // 10**9)
    if scenario.kv_disk_gib:
        flags["hicache-storage-backend"] = "file"
        flags["hicache-storage-prefetch-policy"] = "wait_complete"
    return flags
