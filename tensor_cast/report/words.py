"""Records in words and headings."""

import re
from collections.abc import Iterable, Sequence

from tensor_cast.files.records import Record
from tensor_cast.report.document import Highlight
from tensor_cast.report.labels import show, unit_of
from tensor_cast.results.result import Result
from tensor_cast.spec.parallel import Degrees, FurtherSplits

_SHORT_SPLITS = {
    "sequence_parallel": "sp",
    "enable_eplb": "eplb",
    "num_redundant_experts": "redundant",
    "shared_expert_ranks": "shared",
}

HEADINGS = {
    "latency/ttft_ms": "TTFT",
    "latency/tpot_ms": "TPOT",
    "latency/e2e_s": "Latency",
    "step/denoise_ms": "Step",
    "throughput/output_tokens_per_s": "Output",
    "throughput/output_tokens_per_s_per_device": "Per device\ntok/s",
    "throughput/output_tokens_per_s_per_user": "Per user\ntok/s",
    "throughput/requests_per_s": "Rate",
    "throughput/outputs_per_hour": "Output\n/hour",
    "goodput/requests_per_s": "Goodput",
    "cost/per_hour": "Cost\n/hour",
    "cost/per_month": "Cost\n/month",
    "cost/per_million_output_tokens": "Cost\n/M tok",
    "cost/per_million_requests": "Cost\n/M req",
    "cost/per_output": "Cost\neach",
    "power/ceiling_kw": "Power\nmax kW",
    "memory/weights_gib": "Weights",
    "memory/activations_gib": "Activations",
    "memory/step_cache_gib": "Step cache",
    "memory/runtime_gib": "Runtime",
    "memory/reserved_gib": "Reserved",
    "memory/state_pool_gib": "State pool",
    "memory/kv_pool_gib": "KV pool",
    "memory/shortfall_gib": "Short by",
    "memory/max_concurrency": "Memory holds\nrequests",
    "concurrency": "Concurrency",
    "request_rate": "Arrivals\n/s",
    "requests/hit_pct": "Cached",
    "request/batch_size": "Batch",
    "num_devices": "Devices",
    "engine/max_num_batched_tokens": "Step limit\ntokens",
    "training/step_s": "Step",
    "training/tokens_per_s_per_device": "Per device\ntok/s",
    "training/mfu_pct": "MFU",
    "training/days": "Run\ndays",
    "memory/reserved_peak_gib": "Reserved",
    "cost/total": "Cost\nin all",
    "limits/met": "Within\nlimits",
    "plan/rank": "#",
    "plan/pareto": "Pareto",
    "plan/ttft_ms": "Tail TTFT",
    "plan/tpot_ms": "Tail TPOT",
    "plan/e2e_s": "Tail latency",
    "plan/odds_pct": "Odds",
}
_MFU_KEYS = [f"{end}training/mfu" for end in ("", "low/", "high/")]
PER_USER, PER_DEVICE = (f"throughput/output_tokens_per_s_per_{who}" for who in ("user", "device"))
MEMORY_KEYS = [
    f"memory/{part}_gib"
    for part in ("weights", "activations", "step_cache", "runtime", "reserved", "state_pool", "kv_pool")
]


def heading(key: str, currency: str | None = None) -> str:
    name = HEADINGS.get(key)
    if name is None:
        return key
    if currency and key.startswith("cost/"):
        return name.replace("\n", f"\n{' '.join(currency.split())} ")
    return f"{name}\n{unit_of(key)}" if unit_of(key) and "\n" not in name else name


def in_full(heading: str) -> str:
    """A heading on one line, for a reader who does not know the short words."""
    name, _, unit = heading.partition("\n")
    name = name.replace("TTFT", "Time to first token").replace("TPOT", "Time per output token")
    unit = unit.replace("/M tok", "per million output tokens").replace("/M req", "per million requests")
    unit = re.sub(r"(?<!\S)/", "per ", unit).replace("tok/", "tokens/").replace("req/", "requests/")
    return f"{name} ({unit})" if unit else name


def columns_with_values(records: Sequence[Record], keys: Iterable[str]) -> dict[str, str]:
    currencies = {record.get("currency") for record in records}
    currency = currencies.pop() if len(currencies) == 1 else None
    return {
        key: heading(key, currency)
        for key in keys
        if any(record.get(key) not in (None, "") for record in records)
    }


def varying(records: Sequence[Record], keys: Iterable[str]) -> list[str]:
    return [key for key in keys if any(record.get(key) != records[0].get(key) for record in records)]


def is_pipeline(record: Record) -> bool:
    return record.get("request/steps") is not None


def is_training(record: Record) -> bool:
    return record.get("task") == "train" and "training/step_s" in record


def with_percents(record: Record) -> Record:
    """Of a training run's MFU, and of its range."""
    shares = {f"{key}_pct": record[key] and 100 * record[key] for key in _MFU_KEYS if key in record}
    return record | shares if shares else record


def is_overloaded(record: Record) -> bool:
    """Its queue grows for as long as the load lasts, so its latencies only say how long that was."""
    has_arrivals = record.get("request_rate") or (record.get("replay/trace") and record["concurrency"] == 1)
    return bool(has_arrivals and record.get("load/queued"))


def without_endless_latencies(record: Record) -> Record:
    """Return a record for a table or a headline, which shows no latency of an overloaded deployment."""
    if not is_overloaded(record):
        return record
    return record | dict.fromkeys(key for key in record if "latency/" in key)


def named_warnings(results: Sequence[Result], refusals: Sequence[Record]) -> list[str]:
    """Return the warnings of a comparison, each with the devices that it is about."""
    if len(results) + len(refusals) == 1:
        return list(results[0].warnings)
    devices: dict[str, list[str]] = {}
    for refusal in refusals:
        devices.setdefault(f"Not answered, since {refusal['message']}.", []).append(refusal["device"])
    for result in results:
        for warning in [result.message] if result.status != "ok" else result.warnings:
            devices.setdefault(warning, []).append(result.scenario.device)
    return [f"{', '.join(names)}: {warning}" for warning, names in devices.items()]


def has_sessions(record: Record) -> bool:
    return record.get("throughput/sessions_per_s") is not None or (record.get("turns") or 1) > 1


def with_hit_pct(record: Record) -> Record:
    rate = record.get("requests/prefix_cache_hit_rate")
    return record | {"requests/hit_pct": 100 * rate if rate else None}


def performance_keys(records: Sequence[Record]) -> list[str]:
    """The figures that say most, for the kind of model."""
    if records and all(map(is_training, records)):
        speed = [
            "training/step_s",
            "training/tokens_per_s_per_device",
            "memory/reserved_peak_gib",
            "training/mfu_pct",
        ]
        return [*speed, "training/days", "cost/total"]
    if any(record.get("throughput/output_tokens_per_s") for record in records):
        speed = ["latency/ttft_ms", "latency/tpot_ms", "throughput/output_tokens_per_s"]
        return [*speed, "throughput/output_tokens_per_s_per_device", "cost/per_million_output_tokens"]
    if records and all(map(is_pipeline, records)):
        return ["latency/e2e_s", "step/denoise_ms", "throughput/outputs_per_hour", "cost/per_output"]
    return ["latency/e2e_s", "throughput/requests_per_s", "cost/per_million_requests"]


def highlights(record: Record) -> dict[str, Highlight]:
    record = without_endless_latencies(with_percents(record))

    def under(key: str) -> str:
        if f"low/{key}" not in record:
            return ""
        return f"likely {ends}" if (ends := range_of(record, key)) else "not validated"

    return {
        heading(key, record["currency"]): Highlight(record[key], under(key))
        for key in [*performance_keys([record]), "cost/per_month"]
        if record.get(key) is not None
    }


def range_of(record: Record, key: str) -> str:
    low, high = record.get(f"low/{key}"), record.get(f"high/{key}")
    return "" if low is None or high is None else f"{show(low)} to {show(high)}"


def likely(record: Record) -> dict[str, str]:
    """The ranges of the main figures, as a fact under its heading."""
    if record["status"] != "ok":
        return {}
    record = without_endless_latencies(record)
    if record["basis/not_validated"]:
        return {"Range": f"not validated, since {record['basis/not_validated']}"}
    keys = [key for key in performance_keys([record])[:3] if range_of(record, key)]
    parts = (
        f"{name} {range_of(record, key)} {unit}"
        for key in keys
        for name, _, unit in [heading(key).partition("\n")]
    )
    return {"Range": f"{', '.join(parts)}, in 8 cases of 10"} if keys else {}


def pools(record: Record) -> list[tuple[str, str]]:
    """Each pool's role, and the prefix of its keys."""
    return [("prefill", "prefill/"), ("decode", "")] if record.get("prefill_devices") else [("", "")]


def device_of(record: Record, role: str = "") -> str:
    return str(record.get(f"{role}_device") or record["device"])


def degrees(record: Record, prefix: str = "") -> str:
    if is_pipeline(record):
        split = [f"{name}{n}" for name in ("ulysses", "ring", "cfg") if (n := record[f"layout/{name}"]) > 1]
        return " ".join(split) or "unsplit"
    if is_training(record):
        named = {"tp": "tp", "pp": "pp", "vpp": "virtual_stages", "cp": "cp", "ep": "ep", "dp": "dp"}
        split = [f"{short}{n}" for short, name in named.items() if (n := record[f"layout/{name}"]) > 1]
        return " ".join(split) or "unsplit"
    layout = {name.replace("attention_", ""): record[f"{prefix}layout/{name}"] for name in Degrees.names()}
    words = [f"{name}{degree}" for name, degree in layout.items() if degree > 1 or name == "tp"]
    for name, value in splits(record, prefix).items():
        words.append(f"{_SHORT_SPLITS.get(name, name)}{'' if value is True else value}")
    return " ".join(words)


def splits(record: Record, prefix: str) -> Record:
    """Those that are switched on, in the pool whose keys have this prefix."""
    role = "prefill" if prefix else "decode" if record.get("prefill_devices") else ""
    given = {name: record.get(name) for name in FurtherSplits.names_in(role)}
    return {name: value for name, value in given.items() if value and (value != 1 or not name.endswith("cp"))}


def layout(record: Record) -> str:
    """Short enough for a cell: "4×tp2", or "1×tp2 > 3×tp2" from prefill to decode."""
    if is_training(record):
        return degrees(record)
    return " > ".join(f"{record[f'{key}layout/replicas']}×{degrees(record, key)}" for _, key in pools(record))


def hardware(record: Record) -> str:
    return " > ".join(dict.fromkeys(device_of(record, role) for role, _ in pools(record)))


def deployment(record: Record) -> str:
    parts = []
    for role, prefix in pools(record):
        count, replicas = record[f"{role or 'num'}_devices"], record.get(f"{prefix}layout/replicas", 1)
        copies = f"{replicas:,} replicas × {counted(count // replicas, 'device')}, " if replicas > 1 else ""
        job = f" for {role}" if role else ""
        parts.append(f"{count:,} × {device_of(record, role)}{job} ({copies}{degrees(record, prefix)})")
    return " and ".join(parts)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def load(record: Record) -> str:
    """With its preposition: "at concurrency 8"."""
    if record.get("replay/trace"):
        speed = f" at {record['replay/time_scale']:g} times its speed" * (record["replay/time_scale"] != 1)
        return f"on the trace {record['replay/trace']}{speed}"
    if is_pipeline(record):
        return f"at a batch of {record['request/batch_size']:,}"
    if record["request_rate"] and has_sessions(record):
        turns = record["turns"] or 1
        if record.get("throughput/sessions_per_s"):
            turns = record["throughput/requests_per_s"] / record["throughput/sessions_per_s"]
        return (
            f"at {record['request_rate']:,g} sessions/s ({show(turns * record['request_rate'])} requests/s)"
        )
    if record["request_rate"]:
        return f"at {record['request_rate']:,g} requests/s"
    if has_sessions(record):
        return f"with {counted(record['concurrency'], 'session')}"
    if record["load"] == "max_throughput":
        return "at saturation"
    if record["load"] == "static_batch" or (
        record["batch_size"] and not record["throughput/output_tokens_per_s"]
    ):
        return f"at a batch of {record['batch_size'] or record['concurrency']:,}"
    return f"at concurrency {record['concurrency']:,}"


def outcome(record: Record) -> str:
    if is_overloaded(record):
        return f"{sentence_case(load(record))} it is overloaded: {most_served(record)}."
    return f"{sentence_case(load(record))} it gives {performance(record)}."


def most_served(record: Record) -> str:
    rate = f"{show(record['throughput/requests_per_s'])} requests/s"
    if record.get("throughput/sessions_per_s"):
        rate = f"{show(record['throughput/sessions_per_s'])} sessions/s ({rate})"
    return f"it finishes only {rate}, and the wait grows for as long as the load lasts"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def request(record: Record) -> str:
    if record.get("replay/trace"):
        return ""
    if is_pipeline(record):
        return _picture_request(record)
    if is_training(record):
        is_paired = record.get("objective") == "dpo"
        batch = counted(record["layout/global_batch"], "pair" if is_paired else "sequence")
        return (
            f"{batch} of {'sequences of ' if is_paired else ''}{record['seq_len']:,} tokens, in "
            f"{record['layout/micro_batches']:,} × {record['layout/micro_batch']:,} on each data-parallel "
            "rank"
        )
    if record["workload"] or has_sessions(record):
        return _workload_request(record)
    has_cache = record["memory/kv_per_request_gib"] and record.get("runner") != "pooling"
    generates = record["throughput/output_tokens_per_s"] or has_cache
    parts = [f"{record['input_len']:,} tokens in" + f", {record['output_len']:,} out" * bool(generates)]
    if record["length_range_ratio"] < 1:
        parts.append(f"or down to {record['length_range_ratio']:.0%} of that")
    for name, noun in (("input_len_std", "inputs"), ("output_len_std", "outputs")):
        if record[name]:
            parts.append(f"long-tailed {noun} with a standard deviation of {record[name]:,g}")
    if record["prefix_len"]:
        prefixes = f"one of {record['num_prefixes']:,} prefixes" if record["num_prefixes"] > 1 else "a prefix"
        parts.append(f"starting with {prefixes} of {record['prefix_len']:,} tokens")
    if record["arrivals"] == "constant" or record["burstiness"] != 1:
        parts.append(
            "evenly spaced" if record["arrivals"] == "constant" else f"burstiness {record['burstiness']:g}"
        )
    if record["images"]:
        size = f" of {record['height']} × {record['width']}" if record["height"] and record["width"] else ""
        parts.append(counted(record["images"], "image") + size)
    if record["prefix_cache_hit_rate"]:
        parts.append(f"{record['prefix_cache_hit_rate']:.0%} of each prompt cached")
    return ", ".join(parts)


def _workload_request(record: Record) -> str:
    parts = [f"the workload {record['workload']}"] if record["workload"] else []
    if record["turns"]:
        parts.append(f"{record['turns']:g} turns a session")
    if record["think_time_s"]:
        parts.append(f"pauses of {record['think_time_s']:g} s")
    if record["status"] == "ok":
        prompt, output = (round(record[f"requests/mean_{part}_tokens"]) for part in ("prompt", "output"))
        parts.append(f"{prompt:,} tokens in and {output:,} out in the mean")
    return ", ".join(parts)


def _picture_request(record: Record) -> str:
    asked = {
        key.removeprefix("request/"): value for key, value in record.items() if key.startswith("request/")
    }
    frames = f", {asked['frames']:,} frames" * (asked["frames"] > 1)
    steps = counted(asked["steps"], "step") + f" ({asked['cached_steps']} cached)" * bool(
        asked["cached_steps"]
    )
    guidance = "with" if asked["cfg"] else "no"
    size = f"{asked['height']} × {asked['width']}{frames}"
    return f"{size}, {steps}, {guidance} guidance, {asked['prompt_len']} prompt tokens"


def _output(record: Record) -> str:
    return "clip" if record["request/frames"] > 1 else "image"


def _overrides(record: Record) -> list[str]:
    return [f"{key.removeprefix('set/')}={value}" for key, value in record.items() if key.startswith("set/")]


def _training_setup(record: Record) -> str:
    parts = [
        record["training/framework"],
        "tuned by its vendor" * (record["tuning"] == "vendor"),
        "compiled" * record["compiled"],
        f"{record['method']} on {record['training/lora_targets']} projections" * (record["method"] != "full"),
        f"the first {record['layers']} layers" * bool(record["layers"]),
        "dpo" * (record.get("objective") == "dpo"),
        record.get("training/precision", record["precision"]),
        f"{record['training/optimizer']} with {record['training/optimizer_dtype']} state",
        f"{record['training/gradient_dtype']} gradients",
        f"{record['training/attention_kernel']} attention",
        f"a {record['training/loss']} loss",
        f"sharding {record['layout/sharding']}",
        f"recompute {record['layout/recompute']}",
        "activations offloaded" * record["offload_activations"],
        "optimiser offloaded" * bool(record.get("offload_optimizer")),
        f"the profile {record['framework_profile']}" * bool(record["framework_profile"]),
    ]
    return ", ".join([*filter(None, parts), *_overrides(record)])


def setup(record: Record) -> str:
    if is_training(record):
        return _training_setup(record)
    era = f" {record['engine/era']}+" if record.get("engine/era") not in (None, "0") else ""
    parts = [f"{record['engine/name']}{era}"]
    if record["tuning"] == "vendor":
        parts.append("tuned by its vendor")
    if record["enforce_eager"]:
        parts.append("eager")
    parts.append(f"{record['precision/weights']} weights")
    if record["activations"]:
        parts.append(f"{record['activations']} activations")
    if record["engine_profile"]:
        parts.append(f"the profile {record['engine_profile']}")
    if record["memory/kv_per_request_gib"]:
        formats = dict.fromkeys(record[f"{prefix}precision/kv_dtype"] for _, prefix in pools(record))
        parts.append(f"{' then '.join(formats)} KV cache")
    if drafts := record["speculative_tokens"]:
        drafter = record["draft_model"] or {"eagle3": "EAGLE-3", "ngram": "n-gram lookup"}.get(
            record["speculative_method"], "MTP"
        )
        parts.append(
            f"{counted(drafts, 'token')} drafted by {drafter} for {show(record['engine/acceptance_length'])} "
            "a step"
        )
    if adapters := record["lora_adapters"]:
        parts.append(
            f"{counted(adapters, 'adapter')} in {counted(record['engine/max_loras'], 'slot')} of "
            f"{show(record['memory/adapters_gib'])} GiB in all"
        )
    for field, tier in (("kv_offload_gib", "memory"), ("kv_disk_gib", "storage")):
        if record[field]:
            parts.append(f"{record[field]:,g} GiB of each host's {tier} for KV")
    return ", ".join(parts + _overrides(record))


def performance(record: Record) -> str:
    figure = {key: show(value) for key, value in record.items()}
    if is_training(record):
        rate, peak = figure["training/tokens_per_s_per_device"], figure["memory/reserved_peak_gib"]
        return (
            f"a step of {figure['training/step_s']} s, {rate} tokens/s a device, "
            f"{record['training/mfu']:.0%} of the "
            f"peak FLOP/s (MFU) and {peak} GiB reserved on the fullest device"
        )
    if is_pipeline(record):
        rate = figure["throughput/outputs_per_hour"]
        return f"{figure['latency/e2e_s']} s a batch and {rate} {_output(record)}s an hour"
    if record["throughput/output_tokens_per_s"] is None:
        rate = figure["throughput/requests_per_s"]
        return f"{show(1e3 * record['latency/e2e_s'])} ms a pass and {rate} inputs/s"
    tpot = (
        f", a time per output token (TPOT) of {figure['latency/tpot_ms']} ms"
        if record["latency/tpot_ms"]
        else ""
    )
    rate = figure["throughput/output_tokens_per_s"]
    return f"a time to first token (TTFT) of {figure['latency/ttft_ms']} ms{tpot} and {rate} output tokens/s"


def cost(record: Record) -> dict[str, str]:
    """As a fact under its heading."""
    if record["status"] != "ok":
        return {}
    parts = []
    if record["cost/per_hour"]:
        unit = "output_tokens" if record["cost/per_million_output_tokens"] else "requests"
        if is_pipeline(record):
            parts.append(f"{show(record['cost/per_output'])} per {_output(record)}")
        else:
            parts.append(f"{show(record[f'cost/per_million_{unit}'])} per million {unit.replace('_', ' ')}")
        parts.append(
            f"{show(record['cost/per_month'])} a month, in "
            f"{record['currency'] or 'the currency of the price'}"
        )
    if record["power/ceiling_kw"]:
        mean = f"{show(kw)} kW of " if (kw := record.get("power/mean_kw")) else ""
        parts.append(f"{mean}at most {show(record['power/ceiling_kw'])} kW for the devices")
    prices = {kind: record.get(f"token_cost/{kind}_per_million") for kind in ("input", "cached", "output")}
    by_token = ", ".join(f"{show(price)} {kind}" for kind, price in prices.items() if price is not None)
    return {
        "Cost" if record["cost/per_hour"] else "Power": ", ".join(parts),
        "Tokens": by_token and f"the same cost divided as an API's is: {by_token}, for a million of each",
    }


def bounds(record: Record) -> dict[str, str]:
    """As a fact under its heading."""
    shares = {key[6:-6]: share for key, share in record.items() if key.startswith("bound/") and share}
    if not shares:
        return {}
    parts = (
        f"{name} {shares[name]:.0%}"
        for name in sorted(shares, key=lambda name: -shares[name])
        if shares[name] >= 0.005
    )
    use = (
        f"{record['utilization/flops']:.0%} of the peak FLOP/s and {record['utilization/bandwidth']:.0%} of "
        "the bandwidth"
    )
    return {"Bound by": f"{', '.join(parts)}; it uses {use}"}


def traffic(record: Record) -> dict[str, str]:
    """Cached against new tokens, and first against later turns, as facts under their headings."""
    facts = {}
    if cached := record.get("requests/mean_cached_tokens"):
        new, rate = record["requests/mean_prompt_tokens"] - cached, record["requests/prefix_cache_hit_rate"]
        facts["Cache"] = f"{cached:,.0f} cached and {new:,.0f} new tokens a prompt, a hit rate of {rate:.1%}"
        if record["kv_offload_gib"]:
            tiers = ("device", "host", "disk")[: 2 + bool(record["kv_disk_gib"])]
            facts["Cache"] += ": " + ", ".join(
                f"{record[f'requests/{tier}_hit_rate']:.1%} {tier}" for tier in tiers
            )
    if later_ms := without_endless_latencies(record).get("latency/ttft_later_turns_ms"):
        first_ms = record["latency/ttft_first_turn_ms"]
        facts["Turns"] = f"TTFT {show(first_ms)} ms for a first turn, and {show(later_ms)} ms for a later one"
    return facts


def basis(*records: Record) -> str:
    """Of records that share one; where their errors differ, the range."""
    if records[0]["basis/made_up_device"]:
        return "Not validated: the device is made up, so these figures describe no real hardware."
    names = {
        "kernel": "kernels",
        "ttft": "TTFT",
        "tpot": "TPOT",
        "throughput": "throughput",
        "e2e": "latency",
        "step": "step time",
        "memory": "memory",
    }
    errors = {
        name: sorted(
            {max(1, round(pct)) for r in records if (pct := r.get(f"basis/{key}_error_pct")) is not None}
        )
        for key, name in names.items()
    }
    known = ", ".join(
        f"{name} {pcts[0]}{f' to {pcts[-1]}' * (len(pcts) > 1)}%" for name, pcts in errors.items() if pcts
    )
    detail = str(records[0]["basis/detail"]).rstrip(".")
    sentences = [f"{sentence_case(detail)}."]
    if known:
        runs = records[0].get("basis/calibrated_runs")
        sentences.append(f"Median error: {known}.")
        if runs:
            sentences.append(
                f"Those of serving are {records[0]['engine_profile']}'s own, on {runs} runs left out in turn."
            )
    doubts = dict.fromkeys(filter(None, (record.get("basis/not_validated") for record in records)))
    return " ".join([*sentences, *(f"Not validated: {doubt}." for doubt in doubts)])
