"""What each engine's flags say of its server.

`integrations/printing/server_commands.py` goes the other way.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.launch.invocations import Invocation
from tensor_cast.launch.unsettled import is_settled
from tensor_cast.spec.field_names import VALUE_ALIASES
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import FIELDS

UNNAMED_DRAFT = "DRAFT_CHECKPOINT"
"""Stands in a printed command for a checkpoint that only the user can name."""
_OF_THE_CHECKPOINT = ("auto", "none", "compressed-tensors", "compressed_tensors", "modelopt", "quark")
_METHODS = {
    **dict.fromkeys(["mtp", "nextn"], "mtp"),
    **dict.fromkeys(["draft_model", "standalone", "draft_target", "drafttarget"], "draft_model"),
    "eagle3": "eagle3",
    "ngram": "ngram",
}
_BATCHED_ALL_TO_ALL = ("deepep_low_latency", "nixl_ep", "mooncake_ep", "alltoall_batched")
_BATCHED_ALL_TO_ALL_TOKENS = 256
_TRTLLM_MAX_NUM_TOKENS, _TRTLLM_GRAPH_SIZE, _TRTLLM_UNPADDED_GRAPH_SIZE = 8192, 128, 32


class Written(NamedTuple):
    """One server's command as its user wrote it."""

    invocation: Invocation
    options: Mapping[str, Any] = {}
    """What its config file holds."""


@dataclass
class Server:
    """What one command says."""

    fields: Record = field(default_factory=dict)
    role: str = ""
    served_name: str = ""
    reports_cached_tokens: bool = field(default=False, compare=False)
    is_follower: bool = False
    """True for a further host of a server that another command starts."""
    replicas: int = 1
    inner_replicas: int = 1
    """The replicas that one copy of the command starts behind one port."""
    data_parallel: int = 1
    """vLLM's size, which is replicas of a dense model and attention ranks of one with experts."""
    spreads_experts: bool = False
    own_degrees: dict[str, int] = field(default_factory=dict)
    """The tensor-parallel sizes of modules that the model may not have."""
    expert_slots: int = 0
    offloaded_gib_per_device: float = 0
    least_adapters: int = 0
    requested_devices: int = 0
    unmodelled: list[str] = field(default_factory=list, compare=False)
    written: Written | None = field(default=None, compare=False, repr=False)
    """None where it was read from a log. It may hold secrets."""
    is_one_of_several: bool = field(default=False, compare=False)
    """True where a condition in the script chooses among commands."""


def server_of(flags: Flags, replicas: int = 1) -> Server:
    """`replicas` counts the copies of the command, which may be the hosts of one server."""
    server = Server({"engine": flags.engine}, replicas=replicas)
    model, names = flags.values.pop("model", None), flags.values.get("served-model-name")
    if isinstance(model, str) and is_settled(model):
        server.fields["model"] = model
    elif flags.takes_callers_flags and not flags.values.keys() & flags.table["fields"]:
        raise InputError(
            'the server gets its flags from "$@", which the script does not settle; give the command that '
            "calls it, or the server's start-up log in its place"
        )
    if names and is_settled(name := names[0] if isinstance(names, list) else names):
        server.served_name = str(name)
    for switch in ("enable-prompt-tokens-details", "enable-cache-report"):
        server.reports_cached_tokens |= str(flags.values.get(switch)).lower() == "true"
    _read_hosts(flags, server)
    _read_adapters(flags, server)
    _read_fields(flags, server)
    _read_formats(flags, server)
    _READERS[flags.engine](flags, server)
    if flags.variables.get("NCCL_P2P_DISABLE") == "1":
        server.fields["disable_p2p"] = bool(flags.variables.pop("NCCL_P2P_DISABLE"))
    server.unmodelled += flags.unmodelled()
    return server


def _read_hosts(flags: Flags, server: Server) -> None:
    ranks = [flags.values.pop(name, None) for name in ("node-rank", "data-parallel-start-rank")]
    if is_settled(ranks):
        server.is_follower = any(str(rank or 0) != "0" for rank in ranks)
        flags.values.pop("nnodes", None)
    elif server.replicas > 1:  # each pod works out its own rank, so the pods are the hosts
        server.replicas = max(1, server.replicas // int(flags.number("nnodes") or server.replicas))
    else:
        flags.values.pop("nnodes", None)
    server.is_follower |= flags.is_on("headless")


def _read_adapters(flags: Flags, server: Server) -> None:
    """Without the switch, an engine ignores the sizes of adapters.

    SGLang takes their paths for the switch.
    """
    loaded = flags.items("lora-modules") + flags.items("lora-paths")
    count = sum(len(each) if isinstance(each, dict) and "name" not in each else 1 for each in loaded)
    sizes = [flag for flag, name in flags.table["fields"].items() if name in ("max_loras", "lora_rank")]
    is_configured = flags.engine == "trtllm" and any(flags.values.get(flag) for flag in sizes)
    held = int(max(flags.number("max-cpu-loras"), flags.number("max-host-loras")))
    if flags.is_on("enable-lora") or count or is_configured:
        server.least_adapters = count or held or -1
    else:
        for flag in sizes:
            flags.values.pop(flag, None)


def _read_fields(flags: Flags, server: Server) -> None:
    for flag, name in flags.table["fields"].items():
        given = flags.values.get(flag)
        if given is None:
            continue
        if FIELDS[name].kind is bool:
            server.fields[name] = flags.is_on(flag) or None
        elif FIELDS[name].kind is str:
            server.fields[name] = str(flags.take(flag))
        elif name == "max_model_len" and str(given) in ("auto", "-1"):
            flags.take(flag)
        elif name == "max_num_batched_tokens" and str(given) == "-1":
            flags.take(flag)
            server.unmodelled.append(f"--{flag} -1")
        elif name in (*Degrees.names(), "cp", "dcp"):
            server.fields[name] = flags.count(flag)
        else:
            server.fields[name] = flags.number(flag)
    server.fields = {name: value for name, value in server.fields.items() if value is not None}
    if server.least_adapters < 0:
        server.least_adapters = int(server.fields.get("max_loras", 1))


def _read_formats(flags: Flags, server: Server) -> None:
    for flag, name in (("dtype", "dtype"), ("quantization", "weights"), ("kv-cache-dtype", "kv_dtype")):
        if (word := str(flags.take(flag, "auto")).lower()) in _OF_THE_CHECKPOINT:
            continue
        within = re.findall(r"fp8|int8|nvfp4|mxfp4|bf16|fp16", word.replace("modelopt_fp4", "nvfp4"))
        known = VALUE_ALIASES.get(word) or next(iter(within), None)
        if known in FIELDS["kv_dtype" if name == "kv_dtype" else "weights"].choices and "w4a" not in word[1:]:
            server.fields[name] = known
        else:
            server.unmodelled.append(f"--{flag}")


def _set_speculation(server: Server, method: Any, tokens: float) -> None:
    """SGLang's EAGLE without a draft model is the model's own layer."""
    word = str(method or "draft_model").lower()
    if word.endswith("_mtp") or (
        word == "eagle" and server.fields.get("draft_model") in (None, server.fields.get("model"))
    ):
        word = "mtp"
    if word not in _METHODS:
        raise InputError(f"the command drafts by {word!r:.40}, which is not modelled; take that out of it")
    server.fields["speculative_method"] = _METHODS[word] if method else None
    if tokens:
        server.fields["speculative_tokens"] = tokens
    if _METHODS[word] in ("mtp", "ngram") or server.fields.get("draft_model") == UNNAMED_DRAFT:
        server.fields.pop("draft_model", None)


def _vllm(flags: Flags, server: Server) -> None:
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
    if size := flags.largest("cudagraph-capture-sizes"):
        server.fields["max_cudagraph_capture_size"] = size
    graph_mode = str(flags.take("compilation-config.cudagraph-mode", "")).upper()
    if "NONE" in graph_mode:
        server.fields["max_cudagraph_capture_size"] = 0
    elif "FULL_DECODE_ONLY" in graph_mode:
        server.fields["max_prefill_graph_tokens"] = 0
    jobs = {str(flags.take(name, "auto")) for name in ("runner", "convert", "task")}
    if flags.is_on("embedding-worker") or jobs - {"auto", "none", "generate", "transcription"}:
        server.fields["runner"] = "pooling"
    # An engine that takes no pictures or clips does not profile its vision tower with them either.
    limits = [name for name in flags.values if name.startswith("limit-mm-per-prompt")]
    if any(re.search(r"\b0\b", str(flags.take(name))) and "video" not in name for name in limits):
        server.unmodelled.append("--limit-mm-per-prompt")
    if tokens := flags.number("speculative-config.num-speculative-tokens"):
        if model := flags.take("speculative-config.model"):
            server.fields["draft_model"] = model
        _set_speculation(server, flags.take("speculative-config.method"), tokens)
        for setting in ("prompt-lookup-max", "prompt-lookup-min"):
            flags.take(f"speculative-config.{setting}")
    _vllm_connectors(flags, server)


def _vllm_connectors(flags: Flags, server: Server) -> None:
    offloaded_gib = flags.number("kv-offloading-size")
    prefix = "kv-transfer-config."
    connectors = flags.take(f"{prefix}kv-connector-extra-config.connectors", [])
    if not isinstance(connectors, list) or not all(isinstance(each, dict) for each in connectors):
        raise InputError("the command's connectors should be a list of objects")
    for each in connectors:
        flags.add_options({prefix[:-1]: {key: value for key, value in each.items() if value != "kv_both"}})
    roles = {"kv_producer": "prefill", "kv_consumer": "decode"}
    server.role = roles.get(str(flags.take(f"{prefix}kv-role")), "")
    mode = flags.take("disaggregation-mode")
    for role in POOLS:  # as Dynamo's workers are told
        if flags.is_on(f"is-{role}-worker") or mode == role:
            server.role = role
    if flags.values.get(f"{prefix}kv-connector") in ("NixlConnector", "OffloadingConnector"):
        offloaded_gib += flags.number(f"{prefix}kv-connector-extra-config.cpu-bytes-to-use") / GIB
        for name in [name for name in flags.values if name.startswith(prefix) and "secondary" not in name]:
            del flags.values[name]
    server.offloaded_gib_per_device = offloaded_gib / server.fields.get("tp", 1) / server.fields.get("pp", 1)


def _sglang(flags: Flags, server: Server) -> None:
    ranks = _sglang_layout(flags, server)
    if flags.lists_defaults and "max_num_batched_tokens" in server.fields:  # it shows one rank's share
        server.fields["max_num_batched_tokens"] *= ranks
    server.role = str(flags.take("disaggregation-mode", "null")).removeprefix("null")
    if requests := flags.number("max-running-requests"):
        server.fields["max_num_seqs"] = max(1, requests // ranks)
    if size := flags.largest("cuda-graph-bs-decode"):
        server.fields["max_cudagraph_capture_size"] = size
    without = {phase: flags.is_on(f"disable-{phase}-cuda-graph") for phase in POOLS}
    if flags.is_on("disable-cuda-graph") or all(without.values()):
        server.fields["enforce_eager"] = True
    elif without["decode"]:
        server.fields["max_cudagraph_capture_size"] = 0
    elif without["prefill"]:
        server.fields["max_prefill_graph_tokens"] = 0
    if flags.is_on("is-embedding"):
        server.fields["runner"] = "pooling"
    if flags.is_on("enable-two-batch-overlap"):
        server.fields["micro_batches"] = 2
    if method := flags.take("speculative-algorithm"):
        if flags.count("speculative-eagle-topk") > 1:
            raise InputError(
                "the command drafts a tree, which is not modelled; set --speculative-eagle-topk 1"
            )
        verified, steps = flags.number("speculative-num-draft-tokens"), flags.number("speculative-num-steps")
        _set_speculation(server, method, steps or max(0, verified - 1) or 3)
    if flags.values.get("hicache-size") and flags.is_on("enable-hierarchical-cache"):
        server.offloaded_gib_per_device = flags.number("hicache-size") * 1e9 / GIB


def _sglang_layout(flags: Flags, server: Server) -> int:
    """Its attention ranks lie inside --tp-size. Return their number."""
    width, replicas, ranks = flags.count("tp-size"), flags.count("dp-size"), flags.count("attn-dp-size")
    if flags.is_on("enable-dp-attention"):
        replicas, ranks = 1, max(replicas, ranks)
    shares_prompts = flags.is_on("enable-prefill-cp")
    if shares_prompts and "cp" not in server.fields:  # it then takes the whole stage
        server.fields["cp"], server.spreads_experts = max(1, width // ranks), True
    if not shares_prompts and server.fields.get("cp", 1) > 1:
        raise InputError(
            "the command's --attn-cp-size shares no prompts without --enable-prefill-cp; add that"
        )
    if server.fields.get("num_redundant_experts") and not server.fields.get("enable_eplb"):
        server.unmodelled.append("redundant experts without --enable-eplb")
    if width % (groups := ranks * server.fields.get("cp", 1)):
        raise InputError(f"the command's {groups} attention ranks do not divide its --tp-size of {width}")
    tp = width // groups
    server.fields |= {"tp": tp, "attention_dp": ranks}
    usual = width if ranks > 1 else tp
    mlp_tp = flags.number("moe-dense-tp-size", tp if flags.is_on("enable-dense-mlp-attn-tp") else usual)
    server.own_degrees = {
        "mlp_tp": int(mlp_tp),
        "head_tp": tp if flags.is_on("enable-dp-lm-head") else usual,
        "vision_tp": 1 if flags.is_on("mm-enable-dp-encoder") else tp,
    }
    server.inner_replicas = replicas
    all_to_all = flags.take("moe-a2a-backend", "none") != "none"
    server.spreads_experts |= flags.is_on("enable-ep-moe") or all_to_all
    return ranks


def _trtllm(flags: Flags, server: Server) -> None:
    server.fields["attention_dp" if flags.is_on("enable-attention-dp") else "tp"] = flags.count("tp-size")
    server.expert_slots = int(flags.number("moe-config.load-balancer.num-slots"))
    _trtllm_graphs(flags, server)
    if not flags.is_on("enable-chunked-prefill"):  # so a prompt has to fit in one step
        budget = server.fields.setdefault("max_num_batched_tokens", _TRTLLM_MAX_NUM_TOKENS)
        if budget < server.fields.get("max_model_len", budget + 1):
            server.fields["max_input_len"] = budget
    if method := flags.take("speculative-config.decoding-type"):
        _set_speculation(server, "eagle3" if method == "Eagle" else method, 0)  # its name before 1.3
    roles = {"context": "prefill", "generation": "decode", "prefill": "prefill", "decode": "decode"}
    server.role = roles.get(str(flags.take("server-role")).lower(), "")
    if server.role:
        flags.take("cache-transceiver-config.backend")
    server.offloaded_gib_per_device = flags.number("kv-cache-config.host-cache-size") / GIB


def _trtllm_graphs(flags: Flags, server: Server) -> None:
    """Unless it pads batches, it has a graph for each size up to 32, and then only for a few."""
    if "cuda-graph-config" in flags.values and flags.take("cuda-graph-config") is None:
        server.fields["enforce_eager"] = True
        return
    size = flags.largest("cuda-graph-config.batch-sizes") or flags.number("cuda-graph-config.max-batch-size")
    size = size or _TRTLLM_GRAPH_SIZE
    if not flags.is_on("cuda-graph-config.enable-padding") and size > _TRTLLM_UNPADDED_GRAPH_SIZE:
        size = _TRTLLM_UNPADDED_GRAPH_SIZE
        if server.fields.get("max_num_seqs", size + 1) > size:
            server.unmodelled.append("its unpadded CUDA graphs for batches of exactly 64 and 128")
    server.fields["max_cudagraph_capture_size"] = size


_READERS: dict[str, Callable[[Flags, Server], None]] = {"vllm": _vllm, "sglang": _sglang, "trtllm": _trtllm}
