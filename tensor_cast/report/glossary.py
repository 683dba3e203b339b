"""The words of a report that a newcomer would not know."""

from tensor_cast.files.records import Record
from tensor_cast.report.record_views import is_pipeline, is_training, view_of
from tensor_cast.report.serving_view import splits
from tensor_cast.results.setup_figures import Layout

GLOSSARY = {
    "Token": "A piece of text, about three quarters of an English word.",
    "TTFT": "Time to first token: how long a user waits before the reply begins.",
    "TPOT": "Time per output token: the pace of the reply after that. 50 ms is 20 tokens a second.",
    "Concurrency": "The number of requests that are being served at once.",
    "Prefill, decode": "Reading the prompt, and writing the reply. Disaggregated, each has its own devices.",
    "KV pool": "The memory that keeps the context of running requests. It limits how many can run at once.",
    "Replica": "One whole copy of the model, on one device or on several.",
    "Layout": "6×tp2 pp2 is six replicas of four devices. tp devices share each layer, and the layers "
    "are cut into pp stages. dp groups take their own requests, and the experts are spread over ep devices.",
    "Step limit": "The most tokens in one step of the engine, which vLLM calls max_num_batched_tokens.",
    "Activations": "The working memory of one step, beside the weights and the KV pool.",
    "Linear, Attn, Comm": "Time in the model's matrices, in attention over the context, and between devices.",
    "/M tok": "For a million output tokens, in the currency of the prices that were given.",
    "MFU": "Model FLOPs utilisation: the arithmetic that training needs, as a share of the devices' peak.",
    "Bubble": "The time that a pipeline's devices wait while it fills and drains.",
    "Sharding": "zero1 divides the optimiser's state among data-parallel ranks, zero2 the gradients too, and "
    "zero3 the weights as well.",
    "Recompute": "Running parts of the forward pass again, so that their results need not be kept.",
    "Pareto front": "The plans that no other beats on both speed and throughput.",
    "Likely": "The range that holds 8 of 10 published measurements of this kind.",
}
_SPLITS = {
    "cp": "{} groups share each prompt (cp)",
    "dcp": "{} devices share each request's KV cache (dcp)",
    "sequence_parallel": "each device norms its own tokens (sp)",
    "mlp_tp": "the dense MLP is split over {}",
    "o_proj_tp": "attention's output projection is split over {}",
    "head_tp": "the head is split over {}",
    "vision_tp": "the vision tower is split over {}",
    "enable_eplb": "the experts are placed by their load (eplb)",
    "num_redundant_experts": "each layer has {} further copies of its busiest experts",
    "shared_expert_ranks": "{} devices run only the shared experts",
}
_OF_TRAINING = {
    "tp": "each layer is split over {} devices (tp)",
    "pp": "the layers are cut among {} pipeline ranks (pp)",
    "virtual_stages": "each of those has {} stages (vpp)",
    "cp": "{} groups share each sequence (cp)",
    "ep": "the experts are spread over {} devices (ep)",
    "dp": "{} groups take their own sequences (dp)",
}


def layout_meaning(record: Record) -> str:
    if is_pipeline(record):
        return ""
    if is_training(record):
        parts = [text.format(n) for name, text in _OF_TRAINING.items() if (n := record[Layout.key(name)]) > 1]
        return f"a run in which {_listed(parts)}" if parts else "the whole model on one device"
    sentences = []
    for role, prefix in view_of(record).pools:
        replicas, tp, pp, dp, ep = (
            record[prefix + Layout.key(name)] for name in ("replicas", "tp", "pp", "attention_dp", "ep")
        )
        parts = [
            tp > 1 and f"each layer is split over {tp} devices (tp)",
            pp > 1 and f"the layers are cut into {pp} stages (pp)",
            dp > 1 and f"{dp} groups take their own requests (dp)",
            ep > 1 and f"the experts are spread over {ep} devices (ep)",
            *(_SPLITS[name].format(value) for name, value in splits(record, prefix).items()),
        ]
        how = _listed([part for part in parts if part])
        copies = f"{replicas:,} copies of the model" if replicas > 1 else "one copy of the model"
        sentences.append(
            f"{f'for {role}, ' * bool(role)}{copies}"
            + (f", in which {how}" if how else " on a device" + " each" * (replicas > 1))
        )
    return "; ".join(sentences)


def _listed(clauses: list[str]) -> str:
    return ", and ".join(filter(None, [", ".join(clauses[:-1]), *clauses[-1:]]))
