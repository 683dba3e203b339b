# SGLang's metrics, from srt/observability/metrics_collector.py. ../monitoring.py describes the keys.
counters:
  requests: [sglang:num_requests_total]
  prompt_tokens: [sglang:prompt_tokens_total]
  generation_tokens: [sglang:generation_tokens_total]
  cached_tokens: [sglang:cached_tokens_total]
  drafts: [sglang:spec_verify_calls_total]
gauges:
  running: [sglang:num_running_reqs]
  waiting: [sglang:num_queue_reqs]
  kv_usage: [sglang:token_usage]
  kv_tokens: [sglang:max_total_num_tokens]
histograms:
  input_len: [sglang:prompt_tokens_histogram]
  output_len: [sglang:generation_tokens_histogram]
  ttft: [sglang:time_to_first_token_seconds]
  tpot: [sglang:request_time_per_output_token_seconds]
  itl: [sglang:inter_token_latency_seconds]
  e2e: [sglang:e2e_request_latency_seconds]
buckets_s:
  ttft: [0.1, 0.2, 0.4, 0.6, 0.8, 1, 2, 4, 6, 8, 10, 20, 40, 60, 80, 100, 200, 400]
  tpot: [0.002, 0.004, 0.006, 0.008, 0.01, 0.015, 0.02, 0.025, 0.03, 0.035, 0.04, 0.06, 0.08, 0.1, 0.2, 0.4, 0.6, 0.8, 1,
    2, 4, 6, 8]
  e2e: [0.1, 0.2, 0.4, 0.6, 0.8, 1, 2, 4, 6, 8, 10, 20, 40, 60, 80, 100, 200, 400, 600, 1200, 1800, 2400]
has_stale_gauges: true
settings:
  /v1/models: {max_model_len: max_model_len}
  /server_info: {model: model_path, engine_version: version, arguments: launch_command, kv_tokens: max_total_num_tokens}
