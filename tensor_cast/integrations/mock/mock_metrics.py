"""The mock's metrics, under vLLM's names. Times are simulated ones, whatever the time scale."""

import time
from collections.abc import Callable
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest

from tensor_cast.engines.monitoring import monitoring_tables
from tensor_cast.integrations.mock.live import Generation, LiveEngine

# The bounds of vLLM's histograms, on which dashboards and autoscalers interpolate their percentiles.
_FIRST_TOKEN_S, _TOKEN_GAP_S, _REQUEST_S = map(
    monitoring_tables()["vllm"].buckets_s.get, ("ttft", "tpot", "e2e")
)
_TOKENS = [step * 10**power for power in range(10) for step in (1, 2, 5)]
_TIMES = {
    "time_to_first_token": _FIRST_TOKEN_S,
    "inter_token_latency": _TOKEN_GAP_S,
    "time_per_output_token": _TOKEN_GAP_S,
    "request_time_per_output_token": _TOKEN_GAP_S,
    "e2e_request_latency": _REQUEST_S,
    **{f"request_{phase}_time": _REQUEST_S for phase in ("queue", "prefill", "decode", "inference")},
}
_COUNTS = (
    "prompt_tokens",
    "generation_tokens",
    "num_preemptions",
    "prefix_cache_hits",
    "prefix_cache_queries",
)


class Metrics:
    def __init__(self, engine: LiveEngine, model_name: str, adapter_names: list[str]) -> None:
        self.adapter_names = adapter_names
        self.engine, self.registry = engine, CollectorRegistry()
        self.labels = {"model_name": model_name, "engine": "0"}
        self.times = {
            name: self._new(Histogram, f"{name}_seconds", buckets=bounds) for name, bounds in _TIMES.items()
        }
        token_bounds = [tokens for tokens in _TOKENS if tokens <= engine.max_model_len]
        self.lengths = {
            name: self._new(Histogram, f"request_{name}_tokens", buckets=token_bounds)
            for name in ("prompt", "generation")
        }
        self.counts = {name: self._new(Counter, name) for name in _COUNTS}
        ended = Counter(
            "vllm:request_success",
            "Requests that ended.",
            [*self.labels, "finished_reason"],
            registry=self.registry,
        )
        self.ended = {
            reason: ended.labels(**self.labels, finished_reason=reason) for reason in ("length", "abort")
        }
        ranks, pool = engine.simulator.pools[0].ranks, engine.pool
        gauges: dict[str, Callable[[], float]] = {
            "num_requests_running": lambda: sum(len(rank.running) for rank in ranks),
            "num_requests_waiting": engine.simulator.num_waiting,
            "kv_cache_usage_perc": self._kv_cache_usage,
            "gpu_cache_usage_perc": self._kv_cache_usage,
        }
        for name, read in gauges.items():
            self._new(Gauge, name).set_function(read)
        tokens, size = (pool.kv_capacity_tokens or 0) // pool.layout.attention_dp, pool.memory.block_size
        cache = {"block_size": size, "num_gpu_blocks": tokens // size, "kv_cache_size_tokens": tokens}
        info = Gauge("vllm:cache_config_info", "As in vLLM.", [*self.labels, *cache], registry=self.registry)
        for rank in range(pool.ranks):
            info.labels(**self.labels | cache | {"engine": rank}).set(1)
        names = ["max_lora", "running_lora_adapters", "waiting_lora_adapters"]
        self.adapters = Gauge("vllm:lora_requests_info", "Adapters in use.", names, registry=self.registry)
        own = {
            "tcast:lag_max_seconds": lambda: engine.most_lag_s,
            "tcast:late_chunks": lambda: engine.late_tokens,
        }
        for name, read in own.items():
            Gauge(name, "How the mock has kept time since it started.", registry=self.registry).set_function(
                read
            )

    def text(self) -> bytes:
        if adapters := self.engine.pool.adapters:
            ranks = self.engine.simulator.pools[0].ranks
            slots = {state.index for rank in ranks for state in rank.running.items if state}
            used = {
                slot: each.adapter for slot, each in self.engine.active.items() if each.adapter is not None
            }
            running = {number for slot, number in used.items() if slot in slots}
            waiting = set(used.values()) - running
            self.adapters.clear()
            names = (",".join(self.adapter_names[n] for n in sorted(each)) for each in (running, waiting))
            self.adapters.labels(adapters.slots, *names).set(time.time())
        return generate_latest(self.registry)

    def observe(self, generation: Generation, new_tokens: int, gap_s: float) -> None:
        times, counts = self.times, self.counts
        counts["generation_tokens"].inc(new_tokens)
        if generation.tokens == new_tokens:
            counts["prompt_tokens"].inc(generation.prompt_len)
            times["time_to_first_token"].observe(generation.first_token_s - generation.sent_s)
        else:
            times["inter_token_latency"].observe(gap_s)
            times["time_per_output_token"].observe(gap_s)
        if not generation.is_finished:
            return
        e2e_s, decode_s = (
            generation.last_token_s - generation.sent_s,
            generation.last_token_s - generation.first_token_s,
        )
        times["e2e_request_latency"].observe(e2e_s)
        times["request_queue_time"].observe(generation.queued_s)
        times["request_prefill_time"].observe(e2e_s - decode_s - generation.queued_s)
        times["request_decode_time"].observe(decode_s)
        times["request_inference_time"].observe(e2e_s - generation.queued_s)
        times["request_time_per_output_token"].observe(decode_s / max(1, generation.output_len - 1))
        self.lengths["prompt"].observe(generation.prompt_len)
        self.lengths["generation"].observe(generation.output_len)
        counts["num_preemptions"].inc(generation.preemptions)
        counts["prefix_cache_hits"].inc(generation.cached_tokens)
        counts["prefix_cache_queries"].inc(generation.prompt_len)
        self.ended["length"].inc()

    def total(self, name: str, **labels: str) -> int:
        return round(self.registry.get_sample_value(f"vllm:{name}_total", self.labels | labels) or 0)

    def _kv_cache_usage(self) -> float:
        caches = [rank.cache for rank in self.engine.simulator.pools[0].ranks]
        return float(
            1 - sum(cache.free_bytes for cache in caches) / sum(cache.capacity_bytes for cache in caches)
        )

    def _new(self, kind: Any, name: str, labels: dict[str, Any] = {}, **options: Any) -> Any:  # noqa: B006
        labels = self.labels | labels
        return kind(f"vllm:{name}", "As in vLLM.", list(labels), registry=self.registry, **options).labels(
            **labels
        )
