"""Reads those of vLLM's flags that are no field as they stand."""

import re

from tensor_cast.errors import InputError
from tensor_cast.formats import GIB
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.launch.servers import ReadServer
from tensor_cast.spec.fields import POOLS

_BATCHED_ALL_TO_ALL = ("deepep_low_latency", "nixl_ep", "mooncake_ep", "alltoall_batched")
_BATCHED_ALL_TO_ALL_TOKENS = 256


def read(flags: Flags, server: ReadServer) -> None:
    _read_layout(flags, server)
    _read_graphs(flags, server)
    _read_task(flags, server)
    _read_speculation(flags, server)
    _read_connectors(flags, server)


def _read_layout(flags: Flags, server: ReadServer) -> None:
    server.data_parallel = flags.count("data-parallel-size")
    server.spreads_experts = flags.is_on("enable-expert-parallel")
    if flags.take("mm-encoder-tp-mode") == "data":
        server.own_degrees["vision_tp"] = 1
    halves_steps, parts = flags.is_on("enable-dbo"), flags.number("ubatch-size")
    if parts or halves_steps:
        server.fields["micro_batches"] = parts or 2
    is_batched = flags.values.get("all2all-backend") in _BATCHED_ALL_TO_ALL
    if is_batched and server.spreads_experts and server.data_parallel > 1:
        server.fields.setdefault("max_num_batched_tokens", _BATCHED_ALL_TO_ALL_TOKENS)


def _read_graphs(flags: Flags, server: ReadServer) -> None:
    if size := flags.largest("cudagraph-capture-sizes"):
        server.fields["max_cudagraph_capture_size"] = size
    graph_mode = str(flags.take("compilation-config.cudagraph-mode", "")).upper()
    if "NONE" in graph_mode:
        server.fields["max_cudagraph_capture_size"] = 0
    elif "FULL_DECODE_ONLY" in graph_mode:
        server.fields["max_prefill_graph_tokens"] = 0


def _read_task(flags: Flags, server: ReadServer) -> None:
    jobs = {str(flags.take(name, "auto")) for name in ("runner", "convert", "task")}
    if flags.is_on("embedding-worker") or jobs - {"auto", "none", "generate", "transcription"}:
        server.fields["runner"] = "pooling"
    # An engine that takes no pictures or clips does not profile its vision tower with them either.
    limits = [name for name in flags.values if name.startswith("limit-mm-per-prompt")]
    if any(re.search(r"\b0\b", str(flags.take(name))) and "video" not in name for name in limits):
        server.unmodelled.append("--limit-mm-per-prompt")


def _read_speculation(flags: Flags, server: ReadServer) -> None:
    tokens = flags.number("speculative-config.num-speculative-tokens")
    if not tokens:
        return
    if model := flags.take("speculative-config.model"):
        server.fields["draft_model"] = model
    method = flags.choice("speculative-config.method")
    server.set_speculation("mtp" if method.endswith("_mtp") else method, tokens)
    flags.take("speculative-config.prompt-lookup-max")
    flags.take("speculative-config.prompt-lookup-min")


def _read_connectors(flags: Flags, server: ReadServer) -> None:
    offloaded_gib = flags.number("kv-offloading-size")
    prefix = "kv-transfer-config."
    connectors = flags.take(f"{prefix}kv-connector-extra-config.connectors", [])
    if not isinstance(connectors, list) or not all(isinstance(each, dict) for each in connectors):
        raise InputError("the command's connectors should be a list of objects")
    for each in connectors:
        flags.add_options({prefix[:-1]: {key: value for key, value in each.items() if value != "kv_both"}})
    server.set_role(flags.choice(f"{prefix}kv-role"))
    mode = flags.take("disaggregation-mode")
    for role in POOLS:  # as Dynamo's workers are told
        if flags.is_on(f"is-{role}-worker") or mode == role:
            server.role = role
    if flags.values.get(f"{prefix}kv-connector") in ("NixlConnector", "OffloadingConnector"):
        offloaded_gib += flags.number(f"{prefix}kv-connector-extra-config.cpu-bytes-to-use") / GIB
        for name in [name for name in flags.values if name.startswith(prefix) and "secondary" not in name]:
            del flags.values[name]
    server.offloaded_gib_per_device = offloaded_gib / server.fields.get("tp", 1) / server.fields.get("pp", 1)
