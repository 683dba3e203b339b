"""The result files of `vllm bench serve` and of SGLang's benchmark, as rows of a table of runs."""

import math
from collections.abc import Mapping
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.launch.reading import fields_of_servers
from tensor_cast.launch.servers import server_of

NAMES = {
    "model_id": "model",
    "server_info/model_path": "model",
    "server_info/version": "engine_version",
    "num_prompts": "num_requests",
    "max_concurrency": "concurrency",
    "mean_ttft_ms": "ttft_ms",
    "mean_tpot_ms": "tpot_ms",
    **{
        f"{theirs}_{metric}_ms": f"{metric}_{ours}_ms"
        for metric in ("ttft", "tpot")
        for theirs, ours in (("median", "p50"), ("p90", "p90"), ("p95", "p95"), ("p99", "p99"))
    },
    "output_throughput": "output_tokens_per_s",
}
_TOTALS = {"total_input_tokens": "input_len", "total_output_tokens": "output_len"}
COLUMNS = [*NAMES, *_TOTALS, "completed", "failed", "burstiness"]


def as_run_row(row: Row, defaults: Mapping[str, Any]) -> Row:
    """What the run was, or the reason why it cannot be scored. vLLM's --metadata may name any field."""
    completed = row.count("completed")
    refuse_failures(row, completed, _failed(row, completed))
    if row.has("ramp_up_strategy"):
        raise row.error("ramp_up_strategy", "a ramp-up has no one load to predict; measure at a fixed rate")
    is_sglang = "total_throughput" in row.cells
    cells = {name: cell for name, cell in row.cells.items() if cell is not None}
    if is_sglang:
        cells.pop("concurrency", None)  # its measured mean
        cells = _sglang_settings(row, defaults) | _sglang_prefixes(row, defaults) | cells
    found = {ours: cells[theirs] for theirs, ours in NAMES.items() if theirs in cells}
    found |= {length: round(row.number(total) / completed) for total, length in _TOTALS.items()}
    cells = {"num_requests": completed} | found | _speculation(row) | cells
    cells |= _load(row, row.number("total_output_tokens") / completed, cells.get("concurrency"))
    if str(cells.get("burstiness")).lower() in ("inf", "infinity"):
        cells |= {"burstiness": None, "arrivals": "constant"}
    if not row.has("input_len") and (
        ratio := cells.get("length_range_ratio") or defaults.get("length_range_ratio")
    ):
        cells |= _longest_lengths(row, Row({"ratio": ratio}, row.place, row.notation).number("ratio"))
    if is_sglang and row.cells.get("dataset_name") in ("random", "random-ids"):
        cells |= _sglang_lengths(row)
    return run_row(row, cells, defaults)


def run_row(row: Row, cells: Record, defaults: Mapping[str, Any]) -> Row:
    if "model" in defaults:  # the name that a model is served under need not be its id
        cells["model"] = None
    if cells["output_len"] == 1:
        cells |= {name: None for name in cells if name.startswith("tpot_")}
    return Row(cells, row.place, row.notation)


def _failed(row: Row, completed: int) -> int:
    sent = row.count("num_prompts") if row.has("num_prompts") else completed
    failed = row.count("failed") if row.has("failed") else sent - completed
    return max(failed, sum(map(bool, errors)) if isinstance(errors := row.cells.get("errors"), list) else 0)


def refuse_failures(row: Row, completed: int, failed: int) -> None:
    if completed < 1:
        raise row.error("completed", "no request of this run finished")
    if failed > 0:
        raise row.error(
            "failed",
            f"{failed:,} of {completed + failed:,} requests failed, so the server saw another load than the "
            "figures describe; mend the cause and measure again",
        )


def _load(row: Row, output_len: float, cap: Any) -> Record:
    written = str(row.cells.get("request_rate")).lower()
    if written == "trace":
        raise row.error("request_rate", "this run played a trace; compare it with `tcast replay`")
    if written in ("inf", "infinity", "none"):
        return load_at(row, None, cap, 0)
    e2e_ms = cap and row.number("mean_ttft_ms") + row.number("mean_tpot_ms") * (output_len - 1)
    return load_at(row, row.number("request_rate"), cap, (e2e_ms or 0) / 1e3)


def load_at(row: Row, rate: float | None, cap: Any, e2e_s: float) -> Record:
    """A rate under a cap on concurrency is an open loop if the cap is idle, and a closed one if it binds."""
    most = Row({"max_concurrency": cap}, row.place, row.notation).count("max_concurrency") if cap else None
    wanted = math.inf if rate is None else max(0, rate * e2e_s)
    if rate is not None and wanted + 3 * math.sqrt(wanted) <= (most or math.inf):
        return {"load": "open_loop", "request_rate": rate, "concurrency": None}
    if most is None or wanted >= 2 * most:
        load = "closed_loop" if most else "max_throughput"
        return {"load": load, "request_rate": None, "burstiness": None, "concurrency": most}
    raise row.error(
        "max_concurrency",
        "it held back this run's request_rate now and then, which is neither an open nor a closed loop; "
        "measure with only one of the two",
    )


def _speculation(row: Row) -> Record:
    if row.has("spec_decode_acceptance_length"):
        length = row.number("spec_decode_acceptance_length")
        drafts = round(row.number("spec_decode_draft_tokens") / max(1, row.number("spec_decode_num_drafts")))
    elif row.has("accept_length"):
        if not row.has("server_info/speculative_num_steps"):
            raise row.error(
                "accept_length", "this run speculated, and does not say how many tokens it drafted"
            )
        if row.cells.get("server_info/speculative_eagle_topk") not in (None, 1):
            raise row.error("server_info/speculative_eagle_topk", "drafts in a tree are not modelled")
        length, drafts = row.number("accept_length"), row.count("server_info/speculative_num_steps")
    else:
        return {}
    return speculation(row, length, drafts)


def speculation(row: Row, length: float, drafts: int) -> Record:
    if not 1 <= length <= drafts + 1 <= 257:
        raise row.error(
            "acceptance_length", f"an acceptance length of {length:g} does not go with {drafts} drafts"
        )
    return {"speculative_tokens": drafts, "acceptance_length": length}


def _sglang_settings(row: Row, defaults: Mapping[str, Any]) -> Record:
    """Read the server's settings as those of its launch line are."""
    info = {
        key.removeprefix("server_info/"): cell for key, cell in row.cells.items() if "server_info/" in key
    }
    backend = str(row.cells.get("backend"))
    engine = (
        "trtllm" if backend == "trt" else next((e for e in ("sglang", "vllm") if backend.startswith(e)), None)
    )
    if "decode" in info and not defaults.get("decode_devices"):
        raise row.error(
            "server_info", "this server had prefill and decode pools; describe them with `from_command`"
        )
    if not info.get("tp_size"):
        return {"engine": engine}
    flags = Flags("sglang", lists_defaults=True)
    flags.add_options(info)
    named = {name: defaults.get(name) for name in ("model", "device", "remote_source", "trust_remote_code")}
    try:
        fields = fields_of_servers([server_of(flags)], {}, named)
    except InputError as error:
        raise row.error("server_info", str(error)) from None
    return {name: value for name, value in fields.items() if name not in named or name == "model"}


def _sglang_prefixes(row: Row, defaults: Mapping[str, Any]) -> Record:
    if row.has(hits := "cache_report/cache_hit_rate_pct") and row.number(hits) > 1:
        return {"prefix_hit_rate": row.number(hits) / 100}
    is_stated = any(defaults.get(name) or row.has(name) for name in ("prefix_len", "prefix_cache_hit_rate"))
    if row.cells.get("dataset_name") != "generated-shared-prefix" or is_stated:
        return {}
    if not row.has("gsp_system_prompt_len"):
        raise row.error(
            "dataset_name",
            "its prompts share prefixes, which the file does not describe; give the benchmark's "
            "--gsp-system-prompt-len as `prefix_len` and its --gsp-num-groups as `num_prefixes`",
        )
    # Tokenising moves the lengths, so the prefix is taken as its share of a prompt.
    share = row.number("gsp_system_prompt_len") / (
        row.number("gsp_system_prompt_len") + row.number("gsp_question_len")
    )
    prefix_len = math.floor(share * row.number("total_input_tokens") / row.count("completed"))
    return {"prefix_len": prefix_len, "num_prefixes": row.count("gsp_num_groups")}


def _sglang_lengths(row: Row) -> Record:
    """Its random lengths are spread evenly, from a share of the longest up."""
    ratio = max(row.number("random_range_ratio"), 1e-3) if row.has("random_range_ratio") else 1e-3
    return _longest_lengths(row, ratio)


def _longest_lengths(row: Row, ratio: float) -> Record:
    """With a `length_range_ratio`, our lengths are the longest ones, and a file's totals give the means."""
    mean_share = (1 + ratio) / 2 * row.count("completed")
    longest = {length: round(row.number(total) / mean_share) for total, length in _TOTALS.items()}
    return longest | {"length_range_ratio": ratio}
