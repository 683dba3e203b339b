"""The record of a served model, in words."""

from tensor_cast.files.records import Record
from tensor_cast.report.labels import show
from tensor_cast.report.view import InferenceView, counted
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.setup_figures import Layout
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.traffic_figures import ReplaySettings, Requests
from tensor_cast.spec.parallel import Degrees, FurtherSplits

OF_TOKENS = (
    Latency.ttft_ms,
    Latency.tpot_ms,
    Throughput.output_tokens_per_s,
    Throughput.output_tokens_per_s_per_device,
    Costs.per_million_output_tokens,
)
OF_PASSES = (Latency.e2e_s, Throughput.requests_per_s, Costs.per_million_requests)
_SHORT_SPLITS = {
    "sequence_parallel": "sp",
    "enable_eplb": "eplb",
    "num_redundant_experts": "redundant",
    "shared_expert_ranks": "shared",
}


def has_sessions(record: Record) -> bool:
    return record.get(Throughput.sessions_per_s) is not None or (record.get("turns") or 1) > 1


def splits(record: Record, prefix: str) -> Record:
    """Those that are switched on, in the pool whose keys have this prefix."""
    role = "prefill" if prefix else "decode" if record.get("prefill_devices") else ""
    given = {name: record.get(name) for name in FurtherSplits.names_in(role)}
    return {name: value for name, value in given.items() if value and (value != 1 or not name.endswith("cp"))}


class ServingView(InferenceView):
    @property
    def performance_keys(self) -> tuple[str, ...]:
        return OF_TOKENS if self.record.get(Throughput.output_tokens_per_s) else OF_PASSES

    def degrees(self, prefix: str = "") -> str:
        layout = {
            name.replace("attention_", ""): self.record[prefix + Layout.key(name)] for name in Degrees.names()
        }
        words = [f"{name}{degree}" for name, degree in layout.items() if degree > 1 or name == "tp"]
        for name, value in splits(self.record, prefix).items():
            words.append(f"{_SHORT_SPLITS.get(name, name)}{'' if value is True else value}")
        return " ".join(words)

    @property
    def load(self) -> str:
        record = self.record
        if record.get(ReplaySettings.trace):
            scale = record[ReplaySettings.time_scale]
            if scale is None:
                return f"on the trace {record[ReplaySettings.trace]} at concurrency {record['concurrency']:,}"
            speed = "" if scale == 1 else f" at {scale:g} times its speed"
            return f"on the trace {record[ReplaySettings.trace]}{speed}"
        if record["request_rate"] and has_sessions(record):
            turns = record["turns"] or 1
            if record.get(Throughput.sessions_per_s):
                turns = record[Throughput.requests_per_s] / record[Throughput.sessions_per_s]
            return (
                f"at {record['request_rate']:,g} sessions/s ({show(turns * record['request_rate'])} "
                "requests/s)"
            )
        if record["request_rate"]:
            return f"at {record['request_rate']:,g} requests/s"
        if has_sessions(record):
            return f"with {counted(record['concurrency'], 'session')}"
        if record["load"] == "max_throughput":
            return "at saturation"
        if record["load"] == "static_batch" or (
            record["batch_size"] and not record[Throughput.output_tokens_per_s]
        ):
            return f"at a batch of {record['batch_size'] or record['concurrency']:,}"
        return f"at concurrency {record['concurrency']:,}"

    @property
    def request(self) -> str:
        record = self.record
        if record.get(ReplaySettings.trace):
            return ""
        if record["workload"] or has_sessions(record):
            return self._workload_request
        has_cache = record[MemoryFigures.kv_per_request_gib] and record.get("runner") != "pooling"
        generates = record[Throughput.output_tokens_per_s] or has_cache
        parts = [f"{record['input_len']:,} tokens in"]
        if generates:
            parts.append(f"{record['output_len']:,} out")
        if record["length_range_ratio"] < 1:
            parts.append(f"or down to {record['length_range_ratio']:.0%} of that")
        for name, noun in (("input_len_std", "inputs"), ("output_len_std", "outputs")):
            if record[name]:
                parts.append(f"long-tailed {noun} with a standard deviation of {record[name]:,g}")
        if record["prefix_len"]:
            prefixes = (
                f"one of {record['num_prefixes']:,} prefixes" if record["num_prefixes"] > 1 else "a prefix"
            )
            parts.append(f"starting with {prefixes} of {record['prefix_len']:,} tokens")
        if record["arrivals"] == "constant" or record["burstiness"] != 1:
            parts.append(
                "evenly spaced"
                if record["arrivals"] == "constant"
                else f"burstiness {record['burstiness']:g}"
            )
        if record["images"]:
            size = (
                f" of {record['height']} × {record['width']}" if record["height"] and record["width"] else ""
            )
            parts.append(counted(record["images"], "image") + size)
        if record["prefix_cache_hit_rate"]:
            parts.append(f"{record['prefix_cache_hit_rate']:.0%} of each prompt cached")
        return ", ".join(parts)

    @property
    def _workload_request(self) -> str:
        record = self.record
        parts = [f"the workload {record['workload']}"] if record["workload"] else []
        if record["turns"]:
            parts.append(f"{record['turns']:g} turns a session")
        if record["think_time_s"]:
            parts.append(f"pauses of {record['think_time_s']:g} s")
        if record["status"] == "ok":
            prompt, output = (
                round(record[Requests.mean_prompt_tokens]),
                round(record[Requests.mean_output_tokens]),
            )
            parts.append(f"{prompt:,} tokens in and {output:,} out in the mean")
        return ", ".join(parts)

    @property
    def performance(self) -> str:
        if self.record[Throughput.output_tokens_per_s] is None:
            time_ms = 1e3 * self.record[Latency.e2e_s]
            return f"{show(time_ms)} ms a pass and {self.shown(Throughput.requests_per_s)} inputs/s"
        latencies = f"a time to first token (TTFT) of {self.shown(Latency.ttft_ms)} ms"
        if self.record[Latency.tpot_ms]:
            latencies += f", a time per output token (TPOT) of {self.shown(Latency.tpot_ms)} ms"
        return f"{latencies} and {self.shown(Throughput.output_tokens_per_s)} output tokens/s"

    @property
    def outcome(self) -> str:
        record = self.record
        if not record.get(Throughput.generation_tokens_per_s):
            return super().outcome
        return (
            f"Alone, a prompt is read at {show(record[Throughput.prompt_tokens_per_s])} tokens/s and a reply "
            f"is generated at {show(record[Throughput.generation_tokens_per_s])} tokens/s. {super().outcome}"
        )

    @property
    def unit_cost(self) -> str:
        if self.record[Costs.per_million_output_tokens]:
            return f"{self.shown(Costs.per_million_output_tokens)} per million output tokens"
        return f"{self.shown(Costs.per_million_requests)} per million requests"
