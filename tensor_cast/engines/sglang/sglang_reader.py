"""Reads those of SGLang's flags that are no field as they stand."""

from tensor_cast.errors import InputError
from tensor_cast.formats import GIB
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.launch.servers import ReadServer
from tensor_cast.spec.fields import POOLS

_USUAL_DRAFTS = 3


def read(flags: Flags, server: ReadServer) -> None:
    _read_layout(flags, server)
    _read_splits(flags, server)
    _read_limits(flags, server)
    _read_graphs(flags, server)
    _read_speculation(flags, server)
    server.role = str(flags.take("disaggregation-mode", "null")).removeprefix("null")
    if flags.is_on("is-embedding"):
        server.fields["runner"] = "pooling"
    if flags.values.get("hicache-size") and flags.is_on("enable-hierarchical-cache"):
        server.offloaded_gib_per_device = flags.number("hicache-size") * 1e9 / GIB


def _read_layout(flags: Flags, server: ReadServer) -> None:
    """Its attention ranks lie inside --tp-size."""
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
    server.fields |= {"tp": width // groups, "attention_dp": ranks}
    server.inner_replicas = replicas
    all_to_all = flags.take("moe-a2a-backend", "none") != "none"
    server.spreads_experts |= flags.is_on("enable-ep-moe") or all_to_all
    if flags.is_on("enable-two-batch-overlap"):
        server.fields["micro_batches"] = 2


def _read_splits(flags: Flags, server: ReadServer) -> None:
    """Under attention DP, the dense MLP and the head are split over the whole stage by default."""
    tp, ranks = server.fields["tp"], server.fields["attention_dp"]
    usual = tp * ranks * server.fields.get("cp", 1) if ranks > 1 else tp
    mlp_tp = flags.number("moe-dense-tp-size", tp if flags.is_on("enable-dense-mlp-attn-tp") else usual)
    server.own_degrees = {
        "mlp_tp": int(mlp_tp),
        "head_tp": tp if flags.is_on("enable-dp-lm-head") else usual,
        "vision_tp": 1 if flags.is_on("mm-enable-dp-encoder") else tp,
    }


def _read_limits(flags: Flags, server: ReadServer) -> None:
    ranks = server.fields["attention_dp"]
    if flags.lists_defaults and "max_num_batched_tokens" in server.fields:  # it shows one rank's share
        server.fields["max_num_batched_tokens"] *= ranks
    if requests := flags.number("max-running-requests"):
        server.fields["max_num_seqs"] = max(1, requests // ranks)


def _read_graphs(flags: Flags, server: ReadServer) -> None:
    if size := flags.largest("cuda-graph-bs-decode"):
        server.fields["max_cudagraph_capture_size"] = size
    without = {phase: flags.is_on(f"disable-{phase}-cuda-graph") for phase in POOLS}
    if flags.is_on("disable-cuda-graph") or all(without.values()):
        server.fields["enforce_eager"] = True
    elif without["decode"]:
        server.fields["max_cudagraph_capture_size"] = 0
    elif without["prefill"]:
        server.fields["max_prefill_graph_tokens"] = 0


def _read_speculation(flags: Flags, server: ReadServer) -> None:
    method = flags.choice("speculative-algorithm")
    if not method:
        return
    if flags.count("speculative-eagle-topk") > 1:
        raise InputError("the command drafts a tree, which is not modelled; set --speculative-eagle-topk 1")
    verified, steps = flags.number("speculative-num-draft-tokens"), flags.number("speculative-num-steps")
    server.set_speculation(method, steps or max(0, verified - 1) or _USUAL_DRAFTS)
