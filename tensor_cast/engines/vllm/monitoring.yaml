# vLLM's metrics, from v1/metrics/loggers.py. Later names are those of older releases. ../monitoring.py describes the keys.
counters:
  requests: [vllm:request_success_total]
  prompt_tokens: [vllm:prompt_tokens_total]
  generation_tokens: [vllm:generation_tokens_total]
  cached_tokens: [vllm:prompt_tokens_cached_total]
  # A waiting request may be looked up in several steps, so hits are a share of the queries, and not of the prompts.
  cache_hits: [vllm:prefix_cache_hits_total, vllm:gpu_prefix_cache_hits_total]
  cache_queries: [vllm:prefix_cache_queries_total, vllm:gpu_prefix_cache_queries_total]
  drafts: [vllm:spec_decode_num_drafts_total]
gauges:
  running: [vllm:num_requests_running]
  waiting: [vllm:num_requests_waiting]
  kv_usage: [vllm:kv_cache_usage_perc, vllm:gpu_cache_usage_perc]
histograms:
  input_len: [vllm:request_prompt_tokens]
  output_len: [vllm:request_generation_tokens]
  ttft: [vllm:time_to_first_token_seconds]
  tpot: [vllm:request_time_per_output_token_seconds]
  itl: [vllm:inter_token_latency_seconds, vllm:time_per_output_token_seconds]
  e2e: [vllm:e2e_request_latency_seconds]
buckets_s:
  ttft: [0.001, 0.005, 0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 20, 40, 80, 160, 640, 2560]
  tpot: [0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 20, 40, 80]
  e2e: [0.3, 0.5, 0.8, 1, 1.5, 2, 2.5, 5, 10, 15, 20, 30, 40, 50, 60, 120, 240, 480, 960, 1920, 7680]
cache_info: vllm:cache_config_info
settings:
  /version: {engine_version: version}
  /v1/models: {max_model_len: max_model_len}
  /metrics: {memory_fraction: gpu_memory_utilization, kv_dtype: cache_dtype}
