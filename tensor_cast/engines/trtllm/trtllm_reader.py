"""Reads those of TensorRT-LLM's settings that are no field as they stand."""

from tensor_cast.formats import GIB
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.launch.servers import ReadServer

_MAX_NUM_TOKENS, _GRAPH_SIZE, _UNPADDED_GRAPH_SIZE = 8192, 128, 32
_METHODS_BEFORE_1_3 = {"eagle": "eagle3", "drafttarget": "draft_model"}


def read(flags: Flags, server: ReadServer) -> None:
    server.fields["attention_dp" if flags.is_on("enable-attention-dp") else "tp"] = flags.count("tp-size")
    server.expert_slots = int(flags.number("moe-config.load-balancer.num-slots"))
    _read_graphs(flags, server)
    if not flags.is_on("enable-chunked-prefill"):  # so a prompt has to fit in one step
        budget = server.fields.setdefault("max_num_batched_tokens", _MAX_NUM_TOKENS)
        if budget < server.fields.get("max_model_len", budget + 1):
            server.fields["max_input_len"] = budget
    if method := flags.choice("speculative-config.decoding-type"):
        server.set_speculation(_METHODS_BEFORE_1_3.get(method, method))
    server.set_role(flags.choice("server-role"))
    if server.role:
        flags.take("cache-transceiver-config.backend")
    server.offloaded_gib_per_device = flags.number("kv-cache-config.host-cache-size") / GIB


def _read_graphs(flags: Flags, server: ReadServer) -> None:
    """Unless it pads batches, it has a graph for each size up to 32, and then only for a few."""
    if "cuda-graph-config" in flags.values and flags.take("cuda-graph-config") is None:
        server.fields["enforce_eager"] = True
        return
    size = flags.largest("cuda-graph-config.batch-sizes") or flags.number("cuda-graph-config.max-batch-size")
    size = size or _GRAPH_SIZE
    if not flags.is_on("cuda-graph-config.enable-padding") and size > _UNPADDED_GRAPH_SIZE:
        size = _UNPADDED_GRAPH_SIZE
        if server.fields.get("max_num_seqs", size + 1) > size:
            server.unmodelled.append("its unpadded CUDA graphs for batches of exactly 64 and 128")
    server.fields["max_cudagraph_capture_size"] = size
