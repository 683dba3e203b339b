"""What people and engines call a scenario's fields."""

import difflib
import re
from collections.abc import Collection
from functools import cache

from tensor_cast.files.headings import squeeze
from tensor_cast.spec.engine_folders import engine_folders, server_files

_DEVICE_WORDS = ("gpu", "device", "card", "accelerator", "chip")
_COUNT_FORMS = (
    "{0}s num_{0} num_{0}s num_of_{0}s number_of_{0}s n_{0} n_{0}s #_{0} #_{0}s #_of_{0}s no_of_{0}s "
    "nr_of_{0}s total_{0}s {0}s_total {0}s_used {0}_count {0}s_count {0}_cnt {0}_qty {0}s_qty qty_{0} "
    "qty_{0}s qty_of_{0}s {0}_quantity quantity_of_{0}s {0}_(qty) {0}s_(qty) {0}s_(count) {0}s_(#)"
)

# Names that can mean nothing else. Case and separators do not count. Engines' tables add their flags.
_ALIASES = {
    "model": "model_id model_name",
    "device": "gpu gpu_type gpu_model hardware accelerator",
    "num_devices": " ".join(map(_COUNT_FORMS.format, _DEVICE_WORDS)),
    "price_per_hour": "price_per_gpu_hour price_per_device_hour hourly_price price/hour price/hr price/h",
    "tp": "tensor_parallel tensor_parallelism",
    "pp": "pipeline_parallel pipeline_parallelism pipeline_stages",
    "ep": "expert_parallel expert_parallelism",
    "cp": "cp_size context_parallel_size",
    "weights": "precision quantisation weight_format",
    "max_model_len": "max_model_length",
    "concurrency": "max_concurrency conc clients concurrent_users concurrent_requests concurrent_clients",
    "request_rate": "qps rps requests/s requests/sec requests/second req/s requests_per_second "
    "requests_per_s queries_per_second arrival_rate",
    "num_requests": "num_prompts number_of_requests",
    "input_len": "isl input_length input_tokens prompt_len prompt_length prompt_tokens random_input_len "
    "input_sequence_length question_length question_tokens",
    "output_len": "osl output_length output_tokens max_tokens max_new_tokens max_output_tokens "
    "max_completion_tokens completion_tokens generated_tokens response_length response_tokens "
    "random_output_len output_sequence_length answer_length answer_tokens reply_length reply_tokens",
    "prefix_len": "prefix_length prefix_tokens shared_prefix_length shared_prefix_tokens random_prefix_len",
    "speculative_tokens": "draft_tokens",
    "turns": "num_turns turns_per_session",
    "lora_rank": "lora_r",
    "acceptance_rates": "per_position_acceptance_rates",
    "seq_len": "seq_length sequence_length max_seq_length",
    "micro_batch": "micro_batch_size per_device_train_batch_size mbs",
    "global_batch": "global_batch_size gbs",
    "virtual_stages": "vpp virtual_pipeline_model_parallel_size",
    "steps": "num_inference_steps",
    "frames": "num_frames",
    "max_ttft_ms": "ttft_limit_ms ttft_limit_(ms) ttft_slo_ms ttft_slo_(ms) max_ttft_(ms) plan/max_ttft_ms",
    "max_tpot_ms": "tpot_limit_ms tpot_limit_(ms) tpot_slo_ms tpot_slo_(ms) max_tpot_(ms) plan/max_tpot_ms",
    "max_e2e_s": "max_latency_s plan/max_e2e_s",
    "percentile": "plan/percentile",
}
COMMON_ALIASES = {alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()}

VALUE_ALIASES = {
    **dict.fromkeys(["awq", "gptq", "awq_marlin", "gptq_marlin", "w4a16"], "int4"),
    **dict.fromkeys(["fp8_e4m3", "fp8_e5m2"], "fp8"),
    **dict.fromkeys(["float16", "half", "f16"], "fp16"),
    **{other: name for name, folder in engine_folders().items() for other in folder.other_names},
    **dict.fromkeys(["sticky", "session_sticky", "session_affinity"], "session"),
    **dict.fromkeys(["nemo", "megatron_lm", "megatron_core", "megatron_bridge"], "megatron"),
    **dict.fromkeys(["torchtitan", "fsdp2"], "fsdp"),
    "eagle_3": "eagle3",
    "n_gram": "ngram",
    "bfloat16": "bf16",
    **dict.fromkeys(["float32", "f32"], "fp32"),
    **{f"q{bits}_k": f"q{bits}_k_m" for bits in (3, 4, 5)},
    "mxfp4_moe": "mxfp4",
}

# Words that suggest a field without settling it: 600 "Requests/min" are not 600 a second. The first counts.
_HINTS = {
    "global_batch": r"\baccum|\bbatch\b",
    "seq_len": r"\b(len|length|context)\b",
    "recompute": r"\bcheckpointing\b",
    "sharding": r"\b(zero|fsdp)\b",
    "precision": r"\bdtype\b",
    "max_ttft_ms": r"(?=.*\b(max|limit|slo|sla|target))(?=.*\b(ttft|first token))",
    "max_tpot_ms": r"(?=.*\b(max|limit|slo|sla|target))(?=.*\b(tpot|itl))",
    "max_e2e_s": r"(?=.*\b(max|limit|slo|sla|target))(?=.*\b(e2e|latency))",
    "price_per_hour": r"\bprice\b|(\bcost\b|[$€£]|\busd\b|\beur\b).*\b(h|hr|hour)\b",
    "prefix_cache_hit_rate": r"\bhit\b",
    "prefix_len": r"\bprefix\b",
    "speculative_tokens": r"\b(drafts?|speculat\w+|mtp)\b",
    "request_rate": r"\b(rps|qps|rpm|qpm|arrivals?|traffic)\b|\b(req|requests?|queries)\b|^rate$",
    "tp": r"\b(tp|tensor)\b",
    "pp": r"\b(pp|pipeline)\b",
    "ep": r"\bep\b|\bexpert par",
    "attention_dp": r"\bdp\b|\bdata par",
    "num_devices": r"\b(gpus|devices|cards|accelerators|chips|[tn]pus|nodes|replicas|qty|quantity)\b"
    r"|(?=.*\b(gpu|device|card|accelerator|chip|[tn]pu|node|replica|[a-z]{1,2}\d{2,3}[a-z]?)\b)"
    r".*\b(count|cnt|num|number|no|nr|amount)\b",
    "input_len": r"\b(isl|inputs?|prompts?|context|questions?|documents?)\b"
    r"|\b(tokens in|in tokens|seq(uence)? len(gth)?)\b",
    "output_len": r"\b(osl|outputs?|completions?|responses?|answers?|repl(y|ies)|generat(ed|ion))\b"
    r"|\b(tokens out|out tokens)\b",
    "concurrency": r"\b(concurren\w+|users|clients|streams|sessions|batch)\b",
}
_LABELS = re.compile(r"\b(id|name|index|date|time|ms|notes?|measured|actual|observed)\b|\btok(ens)? (per )?s")


@cache
def field_aliases() -> dict[str, str]:
    """Return the field that each alias stands for, with the flags that the engines' tables offer as such."""
    aliases = dict(COMMON_ALIASES)
    for server in server_files().values():
        for row in server["flags"].values():
            for spelling in row.get("tcast_accepts", ()):
                aliases[spelling.replace("-", "_")] = row.get("field") or row["sets"]
    return aliases


@cache
def aliased_field(name: str) -> str | None:
    return next((field for alias, field in field_aliases().items() if squeeze(alias) == squeeze(name)), None)


def suspected_field(heading: str, fields: Collection[str]) -> str | None:
    """The field that a heading seems to mean, by its spelling or its words."""
    if (field := aliased_field(heading)) in fields:
        return field
    bare = re.sub(r"[\s_-]+", "_", re.sub(r"[(\[].*", "", heading).strip().lower())
    misspelt = difflib.get_close_matches(bare, fields, 1, 0.85) if len(bare) > 4 or bare in fields else []
    words = " ".join(re.findall(r"[^\W_]+|[$€£]", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower()))
    hinted = (
        name
        for name, hint in _HINTS.items()
        if name in fields
        and re.search(hint, words)
        and (name.startswith("max_") or not _LABELS.search(words))
    )
    return next(iter(misspelt), None) or next(hinted, None)
