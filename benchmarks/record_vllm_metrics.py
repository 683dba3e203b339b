"""Record what vLLM's own logger puts in /metrics, for `tests/telemetry/test_vllm_metrics.py`.

    build/conformance/vllm/bin/python benchmarks/record_vllm_metrics.py tests/telemetry/vllm_metrics.txt.gz

The interpreter needs vLLM's released wheel. No model runs: two engines report made-up requests, through the
same calls as vLLM's output processor makes.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from record_vllm_schedules import MODEL  # which also sets a platform that needs no device

# isort: split
from prometheus_client import generate_latest
from vllm.config import CacheConfig, ModelConfig, VllmConfig
from vllm.v1.engine import EngineCoreOutput, FinishReason
from vllm.v1.metrics.loggers import PrometheusStatLogger
from vllm.v1.metrics.stats import (
    IterationStats,
    LoRARequestStates,
    PrefillStats,
    PrefixCacheStats,
    RequestStateStats,
    SchedulerStats,
)

START_S, PERIOD_S, ENGINES = 1_800_000_000, 60, [0, 1]
REQUESTS = [(600, 0, 11, 0.12, 0.02), (1400, 500, 31, 0.3, 0.03)]
"""The prompt, the cached and the output tokens, then TTFT and TPOT in seconds."""


def serve(logger: PrometheusStatLogger, engine: int, *request: float) -> None:
    prompt_len, cached, output_len = map(int, request[:3])
    ttft_s, tpot_s = request[3:]
    state, prefill = RequestStateStats(), PrefillStats()
    prefill.set(prompt_len, cached, 0)
    for index in range(output_len):
        stats = IterationStats()
        stats.iteration_timestamp = now_s = ttft_s + index * tpot_s
        output = EngineCoreOutput("0", [1], prefill_stats=prefill)
        stats.update_from_output(output, now_s, index == 0, state, LoRARequestStates(), None)
        if index == output_len - 1:
            stats.update_from_finished_request(FinishReason.LENGTH, "0", prompt_len, None, state, cached)
        cache = PrefixCacheStats() if index else PrefixCacheStats(requests=1, queries=prompt_len, hits=cached)
        scheduler = SchedulerStats(num_running_reqs=3, kv_cache_usage=0.25, prefix_cache_stats=cache)
        logger.record(scheduler, stats, engine_idx=engine)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.json").write_text(json.dumps(MODEL))
        model = ModelConfig(folder, skip_tokenizer_init=True, max_model_len=2048, served_model_name="chat")
        config = VllmConfig(model_config=model, cache_config=CacheConfig(block_size=16))
    config.cache_config.num_gpu_blocks = 1000
    logger = PrometheusStatLogger(config, ENGINES)
    logger.log_engine_initialized()
    with gzip.open(sys.argv[1], "wt") as file:
        for period in range(3):
            for engine in ENGINES:
                for request in REQUESTS * 15:
                    serve(logger, engine, *request)
            file.write(f"# {START_S + period * PERIOD_S}\n{generate_latest().decode()}")


if __name__ == "__main__":
    main()
