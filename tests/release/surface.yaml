# What the manual shows, and so what programs may rely on.
names:
  tensor_cast: [Deployment, InputError, ModuleResult, ReplayResult, Result, Scenario, capacity(), capacity(max_ttft_ms),
    capacity(max_tpot_ms), capacity(max_e2e_s), capacity(percentile), capacity(confidence), compiled_result(), deploy(),
    plan(), plan(max_ttft_ms), plan(max_tpot_ms), plan(max_e2e_s), plan(percentile), plan(confidence), plan(disaggregate),
    plan(trace), plan(columns), plan(executor), plan(progress), register_cost(), register_cost(operator), register_cost(flops),
    register_cost(bytes_moved), plan(trace_model), replay(trace_model), register_cost(unit), replay(), replay(trace),
    replay(columns), replay(max_ttft_ms), replay(max_tpot_ms), replay(progress), simulate(), simulate_module(), simulate_module(module),
    sweep(), sweep(rows), sweep(vary), sweep(columns), sweep(checkpoint), sweep(executor), sweep(progress), describe_trace(),
    describe_trace(columns), describe_trace(trace), describe_trace(trace_model), fleet(), fleet(executor), fleet(progress),
    fleet(source), export(), export(confidence), export(image), export(max_e2e_s), export(max_tpot_ms), export(max_ttft_ms),
    export(name), export(output), export(percentile), export(progress), export(to), sensitivity(), sensitivity(result),
    step(), step(context_len), step(decode), train(), plan(from_command), calibrate(), calibrate(columns), calibrate(from_command),
    calibrate(output), calibrate(progress), calibrate(tables), capacity(from_command), export(from_command), replay(from_command),
    step(from_command), sweep(from_command), sweep(max_e2e_s), sweep(max_tpot_ms), sweep(max_ttft_ms), sweep(percentile),
    validate(), validate(columns), validate(from_command), validate(progress), validate(summary), validate(tables),
    advise(), advise(max_ttft_ms), advise(max_tpot_ms), advise(max_e2e_s), advise(percentile), advise(confidence),
    advise(executor), advise(progress), advise(from_command), advise(columns), advise(trace_model), advise(traffic),
    advise(allow_formats), calibrate(trace_model), validate(trace_model),
    calibrate(from_scratch), calibrate(stale), plan(mix_vendors), plan(time_scale), replay(time_scale), simulate_module(example_inputs),
    profile(), profile(trace), profile(on), profile(query_len), profile(context_len), profile(decode), profile(from_command),
    sweep(task), sweep(query_len), sweep(context_len), sweep(decode),
    step(query_len), simulate_module(backward), chrome_trace(), chrome_trace(results), kernel_page(), kernel_page(result)]
  tensor_cast.device: [DeviceProfile]
attributes:
  Scenario: [from_fields(), from_record(), from_record(record), to_record(), replace(), from_command(), from_command(command)]
  Result: [scenario, status, message, warnings, to_record(), at(), ladder(), time_shares()]
  a pipeline's result: [scenario, status, message, warnings, to_record(), at(), ladder(), time_shares()]
  ReplayResult: [scenario, status, message, warnings, to_record(), percentile(), percentile(percent), requests(),
    over_time()]
  Deployment: [decode_ms(), decode_ms(batch), decode_ms(context), prefill_ms(), prefill_ms(tokens), prefill_ms(context),
    step_ms(), step_ms(query_lens), step_ms(context_lens), device, num_devices, kv_capacity_tokens, max_batch(), max_batch(context)]
  a trace's summary: [by_hour(), hit_rate_curve(), to_record(), to_workload()]
  a training run: [alternatives(), at(), message, scenario, settings(), status, to_record(), warnings]
  a step: [at(), message, operators(), status, time_ms, to_record(), warnings]
  a fleet: [message, to_xlsx(), totals, warnings]
  ModuleResult: [status, message, time_ms, operators, unknown_operators, to_record(), warnings, at(), time_shares()]
  plans: [nearest_miss, at_even_odds, skipped]
  DeviceProfile: [all_device_profiles, comm_grid]
  comm_grid: [size, shape, levels, grid]
  InputError: [errors, field]
  a profiler's trace: [warnings, calls()]
  a fitted profile: [profile]
  scores: [remarks, summary]
fields:
  model: [str, default None]
  device: [str, default TEST_DEVICE]
  num_devices: [int, default 1]
  price_per_hour: [float, default None]
  set: [dict, 'default {}']
  remote_source: [str, default huggingface, huggingface, modelscope]
  trust_remote_code: [bool, default False]
  tp: [int, default None]
  pp: [int, default None]
  attention_dp: [int, default None]
  ep: [int, default None]
  micro_batches: [int, default 1]
  enable_multistream: [bool, default True]
  routing_skew: [float, default None]
  weights: [str, default None, fp32, bf16, fp16, fp8, int8, int4, nvfp4, mxfp4, iq3_m, iq3_s, iq4_nl, iq4_xs,
    q2_k, q3_k_l, q3_k_m, q3_k_s, q4_0, q4_1, q4_k_m, q4_k_s, q5_0, q5_1, q5_k_m, q5_k_s, q6_k, q8_0]
  kv_dtype: [str, default None, fp32, bf16, fp16, fp8, int8, iq4_nl, q4_0, q4_1, q5_0, q5_1, q8_0]
  engine: [str, default None, vllm, sglang, trtllm, eager, compiled, llamacpp]
  engine_version: [str, default None]
  engine_profile: [str, default None]
  memory_fraction: [float, default None]
  reserved_memory_gb: [float, default 0.0]
  max_model_len: [int, default None]
  max_num_batched_tokens: [int, default None]
  max_num_seqs: [int, default None]
  load: [str, default closed_loop, closed_loop, static_batch, max_throughput, open_loop]
  concurrency: [int, default 1]
  request_rate: [float, default None]
  arrivals: [str, default poisson, poisson, constant]
  burstiness: [float, default 1.0]
  num_requests: [int, default None]
  input_len: [int, default 1024]
  output_len: [int, default 256]
  length_range_ratio: [float, default 1.0]
  input_len_std: [float, default None]
  output_len_std: [float, default None]
  prefix_len: [int, default None]
  num_prefixes: [int, default 1]
  prefix_cache_hit_rate: [float, default 0.0]
  routing: [str, default least_loaded, least_loaded, round_robin, prefix_aware, polled_load, random, session]
  seed: [int, default 0]
  speculative_tokens: [int, default None]
  tuning: [str, default stock, stock, vendor]
  enforce_eager: [bool, default False]
  acceptance_rate: [float, default None]
  draft_model: [str, default None]
  prefill_device: [str, default None]
  prefill_devices: [int, default None]
  prefill_price_per_hour: [float, default None]
  prefill_tp: [int, default None]
  prefill_pp: [int, default None]
  prefill_attention_dp: [int, default None]
  prefill_ep: [int, default None]
  prefill_max_num_batched_tokens: [int, default None]
  prefill_max_num_seqs: [int, default None]
  prefill_memory_fraction: [float, default None]
  prefill_kv_dtype: [str, default None, fp32, bf16, fp16, fp8, int8, iq4_nl, q4_0, q4_1, q5_0, q5_1, q8_0]
  decode_device: [str, default None]
  decode_devices: [int, default None]
  decode_price_per_hour: [float, default None]
  decode_tp: [int, default None]
  decode_pp: [int, default None]
  decode_attention_dp: [int, default None]
  decode_ep: [int, default None]
  decode_max_num_batched_tokens: [int, default None]
  decode_max_num_seqs: [int, default None]
  decode_memory_fraction: [float, default None]
  decode_kv_dtype: [str, default None, fp32, bf16, fp16, fp8, int8, iq4_nl, q4_0, q4_1, q5_0, q5_1, q8_0]
  images: [int, default None]
  height: [int, default None]
  width: [int, default None]
  batch_size: [int, default None]
  frames: [int, default None]
  steps: [int, default None]
  cfg: [bool, default None]
  cfg_parallel: [bool, default False]
  ulysses: [int, default None]
  ring: [int, default None]
  cache_step_range: [str, default None]
  cache_step_interval: [int, default None]
  cache_block_range: [str, default None]
  acceptance_length: [default None, float]
  acceptance_rates: [default None, str]
  kv_disk_gb_s: [default None, float]
  kv_disk_gib: [default None, float]
  kv_offload_gib: [default None, float]
  lora_adapters: [default None, int]
  lora_rank: [default None, int]
  max_loras: [default None, int]
  num_warmups: [default None, int]
  speculative_method: [default None, draft_model, eagle3, mtp, ngram, str]
  think_time_s: [default None, float]
  think_time_std_s: [default None, float]
  turn_input_len: [default None, int]
  turn_input_len_std: [default None, float]
  turns: [default None, float]
  turns_std: [default None, float]
  workload: [default None, str]
  steady_error: [default None, float]
  unmodelled: [default None, str]
  currency: [default None, str]
  activations: [bf16, default None, fp8, int8, mxfp4, nvfp4, str]
  cp: [default None, int]
  dcp: [default None, int]
  enable_eplb: [bool, default False]
  head_tp: [default None, int]
  mlp_tp: [default None, int]
  num_redundant_experts: [default None, int]
  o_proj_tp: [default None, int]
  sequence_parallel: [bool, default False]
  shared_expert_ranks: [default None, int]
  vision_tp: [default None, int]
  disable_aiter: [bool, default False]
  disable_p2p: [bool, default False]
  max_cudagraph_capture_size: [default None, int]
  max_input_len: [default None, int]
  max_prefill_graph_tokens: [default None, int]
  runner: [default None, generate, pooling, str]
  cpu_offload_gb: [default 0.0, float]
  flash_attention: [bool, default None]
  kv_unified: [bool, default None]
  n_cpu_moe: [default None, int]
  n_gpu_layers: [default None, int]
  n_ubatch: [default None, int]
  tensor_split: [default None, str]
  v_dtype: [bf16, default None, fp16, fp32, fp8, int8, iq4_nl, q4_0, q4_1, q5_0, q5_1, q8_0, str]
flags:
  tcast: [--help, --completion]
  simulate: [--help, --no-cfg, --ops, --chrome-trace, --format, --output, --log-level, --from-command, --sensitivity]
  plan: [--help, --max-ttft-ms, --max-tpot-ms, --max-e2e-s, --percentile, --no-disaggregate, --all, --trace, --confidence,
    --column, --trace-model, --time-scale, --no-cfg, --jobs, --scheduler, --format, --output, --log-level, --from-command,
    --mix-vendors, --disaggregate]
  profile: [--context-len, --decode, --format, --from-command, --help, --log-level, --model, --on, --ops, --output, --query-len]
  sweep: [--query-len, --context-len, --decode, --help, --vary, --column, --model, --max-ttft-ms, --max-tpot-ms, --max-e2e-s, --percentile, --no-cfg, --jobs,
    --scheduler, --format, --output, --log-level, --from-command, --framework-profile, --global-batch, --method, --micro-batch,
    --seq-len, --task, --train-tokens, --attention-kernel, --compiled, --framework, --gradient-dtype, --layers, --lora-targets,
    --loss, --objective, --offload-activations, --offload-optimizer, --optimizer, --optimizer-dtype, --overlap, --precision,
    --quantize-frozen, --recompute, --sharding, --virtual-stages]
  replay: [--help, --trace, --trace-model, --column, --time-scale, --max-ttft-ms, --max-tpot-ms, --requests-output,
    --over-time-output, --no-cfg, --format, --output, --log-level, --from-command]
  devices: [--help, --check, --schema, --format, --output, --log-level, --kernels]
  models: [--help, --format, --output, --log-level]
  inspect: [--help, --stats, --summary, --format, --output, --log-level]
  cache: [--help, --clear, --format, --output, --log-level]
  bench: [--help, --only, --dtype, --max-ms, --input, --backward, --format, --output, --log-level, --name]
  validate: [--trace-model, --help, --summary, --model, --column, --no-cfg, --format, --output, --log-level, --from-command, --framework-profile,
    --global-batch, --method, --micro-batch, --seq-len, --train-tokens, --attention-kernel, --compiled, --framework,
    --gradient-dtype, --layers, --lora-targets, --loss, --objective, --offload-activations, --offload-optimizer, --optimizer,
    --optimizer-dtype, --overlap, --precision, --quantize-frozen, --recompute, --sharding, --virtual-stages]
  calibrate: [--trace-model, --help, --from-scratch, --stale, --model, --column, --no-cfg, --format, --output, --log-level, --from-command,
    --global-batch, --method, --micro-batch, --seq-len, --train-tokens, --attention-kernel, --compiled, --framework,
    --gradient-dtype, --layers, --lora-targets, --loss, --objective, --offload-activations, --offload-optimizer, --optimizer,
    --optimizer-dtype, --overlap, --precision, --quantize-frozen, --recompute, --sharding, --virtual-stages]
  workload: [--column, --trace-model, --format, --help, --log-level, --output]
  fleet: [--format, --help, --jobs, --log-level, --output, --scheduler, --template]
  export: [--confidence, --format, --from-command, --help, --image, --log-level, --max-e2e-s, --max-tpot-ms, --max-ttft-ms,
    --name, --output, --percentile, --to]
  mock: [--duration-s, --enable-prompt-tokens-details, --format, --from-command, --help, --host, --log-level, --output,
    --port, --served-model-name, --time-scale, --tokenizer]
  serve: [--allow-hub, --duration-s, --format, --help, --host, --jobs, --log-level, --max-memory-gib, --output, --port,
    --timeout-s]
  step: [--chrome-trace, --context-len, --decode, --format, --from-command, --help, --log-level, --ops, --output,
    --query-len, --sensitivity]
  train: [--chrome-trace, --format, --framework-profile, --global-batch, --help, --log-level, --method, --micro-batch,
    --ops, --output, --sensitivity, --seq-len, --train-tokens, --attention-kernel, --compiled, --framework, --gradient-dtype,
    --layers, --lora-targets, --loss, --objective, --offload-activations, --offload-optimizer, --optimizer, --optimizer-dtype,
    --overlap, --precision, --quantize-frozen, --recompute, --sharding, --virtual-stages]
  advise: [--allow-formats, --column, --confidence, --format, --from-command, --help, --jobs, --log-level, --max-e2e-s,
    --max-tpot-ms, --max-ttft-ms, --output, --percentile, --scheduler, --trace-model, --traffic]
  probe: [--format, --from-command, --help, --log-level, --max-seconds, --model, --output, --served-model-name, --yes]
  capacity: [--confidence, --format, --from-command, --help, --log-level, --max-e2e-s, --max-tpot-ms, --max-ttft-ms,
    --output, --percentile]
keys:
  simulate: [status, message, latency/ttft_ms, latency/tpot_ms, latency/e2e_s, throughput/output_tokens_per_s,
    throughput/requests_per_s, load/running, load/queued, load/binding_pool, latency/itl_ms, latency/ttft_p50_ms,
    latency/ttft_p90_ms, latency/ttft_p95_ms, latency/ttft_p99_ms, latency/tpot_p50_ms, latency/tpot_p90_ms,
    latency/tpot_p95_ms, latency/tpot_p99_ms, latency/itl_p50_ms, latency/itl_p90_ms, latency/itl_p95_ms, latency/itl_p99_ms,
    latency/e2e_p50_s, latency/e2e_p90_s, latency/e2e_p95_s, latency/e2e_p99_s, requests/preemptions, requests/prefix_cache_hit_rate,
    step/prefill_ms, communication/prefill_exposed_ms, communication/prefill_hidden_ms, step/decode_ms, communication/decode_exposed_ms,
    communication/decode_hidden_ms, throughput/output_tokens_per_s_per_device, throughput/output_tokens_per_s_per_user,
    cost/per_hour, cost/per_month, cost/per_million_output_tokens, cost/per_million_requests, power/ceiling_kw,
    parameters/total, parameters/active, layout/tp, layout/pp, layout/attention_dp, layout/ep, layout/replicas,
    precision/weights, precision/kv_dtype, engine/name, engine/era, engine/max_num_batched_tokens, engine/max_num_seqs,
    engine/memory_fraction, engine/max_model_len, memory/total_gib, memory/weights_gib, memory/activations_gib,
    memory/runtime_gib, memory/reserved_gib, memory/kv_pool_gib, memory/shortfall_gib, memory/kv_per_request_gib,
    memory/kv_capacity_tokens, memory/max_concurrency, basis/as_run, basis/kind, basis/detail, basis/made_up_device,
    basis/kernel_error_pct, basis/ttft_error_pct, basis/tpot_error_pct, basis/throughput_error_pct, format_version,
    memory/state_pool_gib, basis/not_validated, basis/calibrated_runs, low/latency/ttft_ms, high/latency/ttft_ms,
    engine/acceptance_length, engine/max_loras, latency/ttft_first_turn_ms, latency/ttft_later_turns_ms, memory/adapters_gib,
    memory/kv_disk_tokens, memory/kv_offload_tokens, requests/device_hit_rate, requests/disk_hit_rate, requests/host_hit_rate,
    requests/mean_cached_tokens, requests/mean_output_tokens, requests/mean_prompt_tokens, throughput/input_tokens_per_s,
    throughput/sessions_per_s, token_cost/cached_per_million, token_cost/input_per_million, token_cost/output_per_million,
    energy/joules_per_output_token, power/mean_kw, bound/compute_share, bound/host_share, bound/latency_share,
    bound/memory_share, bound/network_share, utilization/bandwidth, utilization/flops, bound/draft_share, bound/offload_share,
    engine/n_cpu_moe, engine/n_gpu_layers, engine/n_ubatch, memory/file_gib, memory/host_gib, memory/longest_context,
    throughput/generation_tokens_per_s, throughput/prompt_tokens_per_s]
  pipeline: [status, message, latency/ttft_ms, latency/tpot_ms, throughput/output_tokens_per_s, throughput/output_tokens_per_s_per_device,
    throughput/output_tokens_per_s_per_user, cost/per_million_output_tokens, memory/kv_pool_gib, memory/kv_per_request_gib,
    latency/e2e_s, step/denoise_ms, throughput/requests_per_s, throughput/outputs_per_hour, vae/time_s, output/time_s,
    communication/denoise_exposed_ms, communication/denoise_hidden_ms, cost/per_hour, cost/per_month, cost/per_output,
    power/ceiling_kw, parameters/total, parameters/active, request/height, layout/ulysses, layout/ring, layout/cfg,
    layout/replicas, precision/weights, engine/name, memory/total_gib, memory/weights_gib, memory/activations_gib,
    memory/step_cache_gib, memory/runtime_gib, memory/reserved_gib, memory/shortfall_gib, basis/kind, basis/detail,
    basis/made_up_device, basis/kernel_error_pct, basis/e2e_error_pct, format_version, basis/as_run, basis/not_validated,
    low/latency/ttft_ms, high/latency/ttft_ms, denoiser/activations_gib, denoiser/time_s, denoiser/weights_gib, request/batch_size,
    request/cached_steps, request/cfg, request/frames, request/prompt_len, request/steps, request/width, text_encoder/activations_gib,
    text_encoder/time_s, text_encoder/weights_gib, vae/activations_gib, vae/weights_gib]
  replay: [status, message, replay/trace, replay/columns, replay/trace_model, replay/routing, replay/seed, replay/burstiness,
    replay/time_scale, replay/max_ttft_ms, replay/max_tpot_ms, latency/ttft_ms, latency/tpot_ms, latency/e2e_s,
    throughput/output_tokens_per_s, throughput/requests_per_s, load/running, load/queued, load/binding_pool,
    latency/itl_ms, latency/ttft_p50_ms, latency/ttft_p90_ms, latency/ttft_p95_ms, latency/ttft_p99_ms, latency/tpot_p50_ms,
    latency/tpot_p90_ms, latency/tpot_p95_ms, latency/tpot_p99_ms, latency/itl_p50_ms, latency/itl_p90_ms, latency/itl_p95_ms,
    latency/itl_p99_ms, latency/e2e_p50_s, latency/e2e_p90_s, latency/e2e_p95_s, latency/e2e_p99_s, requests/preemptions,
    requests/prefix_cache_hit_rate, step/prefill_ms, communication/prefill_exposed_ms, communication/prefill_hidden_ms,
    step/decode_ms, communication/decode_exposed_ms, communication/decode_hidden_ms, goodput/requests_per_s,
    goodput/share, requests/total, requests/finished, requests/refused, requests/failed_in_trace, requests/duration_s,
    throughput/output_tokens_per_s_per_device, throughput/output_tokens_per_s_per_user, cost/per_hour, cost/per_month,
    cost/per_million_output_tokens, cost/per_million_requests, power/ceiling_kw, parameters/total, parameters/active,
    layout/tp, layout/pp, layout/attention_dp, layout/ep, layout/replicas, precision/weights, precision/kv_dtype,
    engine/name, engine/era, engine/max_num_batched_tokens, engine/max_num_seqs, engine/memory_fraction, engine/max_model_len,
    memory/total_gib, memory/weights_gib, memory/activations_gib, memory/runtime_gib, memory/reserved_gib, memory/kv_pool_gib,
    memory/shortfall_gib, memory/kv_per_request_gib, memory/kv_capacity_tokens, memory/max_concurrency, basis/as_run,
    basis/kind, basis/detail, basis/made_up_device, basis/kernel_error_pct, basis/ttft_error_pct, basis/tpot_error_pct,
    basis/throughput_error_pct, format_version, memory/state_pool_gib, basis/not_validated, basis/calibrated_runs,
    low/latency/ttft_ms, high/latency/ttft_ms, engine/acceptance_length, engine/max_loras, latency/ttft_first_turn_ms,
    latency/ttft_later_turns_ms, memory/adapters_gib, memory/kv_disk_tokens, memory/kv_offload_tokens, requests/device_hit_rate,
    requests/disk_hit_rate, requests/host_hit_rate, requests/mean_cached_tokens, requests/mean_output_tokens,
    requests/mean_prompt_tokens, throughput/input_tokens_per_s, throughput/sessions_per_s, token_cost/cached_per_million,
    token_cost/input_per_million, token_cost/output_per_million, energy/joules_per_output_token, power/mean_kw,
    bound/compute_share, bound/host_share, bound/latency_share, bound/memory_share, bound/network_share, utilization/bandwidth,
    utilization/flops, bound/draft_share, bound/offload_share, engine/n_cpu_moe, engine/n_gpu_layers, engine/n_ubatch,
    memory/file_gib, memory/host_gib, memory/longest_context, throughput/generation_tokens_per_s, throughput/prompt_tokens_per_s]
  two pools: []
  plan: [plan/max_ttft_ms, plan/max_tpot_ms, plan/max_e2e_s, plan/confidence, plan/odds, plan/idle_devices, plan/rank,
    plan/pareto]
  plan of a trace: [replay/trace, replay/columns, replay/trace_model, replay/routing, replay/seed, replay/burstiness,
    replay/time_scale, replay/max_ttft_ms, replay/max_tpot_ms, goodput/requests_per_s, goodput/share, requests/total,
    requests/finished, requests/refused, requests/failed_in_trace, requests/duration_s, plan/percentile, plan/ttft_ms,
    plan/tpot_ms, plan/e2e_s, plan/max_ttft_ms, plan/max_tpot_ms, plan/max_e2e_s, plan/confidence, plan/odds, plan/idle_devices,
    plan/rank, plan/pareto]
  advise: [plan/max_ttft_ms, plan/max_tpot_ms, plan/max_e2e_s, plan/confidence, plan/odds, plan/binds, advice/kind,
    advice/change, advice/gain, advice/cost_change, advice/safe_rate, advice/current_rate, advice/headroom,
    advice/alters_output, advice/is_best, advice/note, advice/command]
  capacity: [plan/max_ttft_ms, plan/max_tpot_ms, plan/max_e2e_s, plan/confidence, plan/odds, plan/binds]
  sweep: [max_tpot_ms, limits/met]
  nearest miss: [plan/max_ttft_ms, plan/max_tpot_ms, plan/max_e2e_s, plan/confidence, plan/odds, plan/idle_devices,
    plan/binds]
  replay requests: [request, status, arrival_s, input_len, output_len, ttft_ms, tpot_ms, e2e_s, replica, cached_tokens,
    class, disk_tokens, host_tokens, session, turn, meets_limits, preemptions]
  replay over time: [time_s, waiting, running, output_tokens_per_s, ttft_p50_ms, tpot_p99_ms, ttft_p99_ms, kv_used_share,
    tpot_p50_ms]
  module: [device, engine, status, message, latency/e2e_s, memory/weights_gib, memory/activations_gib, basis/kind,
    basis/kernel_error_pct, format_version, work/bytes_moved, work/flops, work/graphs, work/backward_ms]
  profile: [model, device, phase, steps, kind, kernels, measured_ms, predicted_ms, roofline_ms, bound, share_of_peak, message, format_version]
  module operators: [phase, stage, name, kind, shape, count, flops, bytes_moved, bound]
  operators: [model, device, op/phase, op/stage, op/name, op/kind, op/category, op/shape, op/count, op/flops, op/bytes_moved,
    op/time_us, op/bound, op/flops_per_byte, op/share, op/share_of_peak]
  devices: [schema_version, name, vendor, description, architecture, made_up, power_w, compute/units, memory/capacity_gib,
    memory/bandwidth_gb_s, memory/cache_mib, efficiency/compute, efficiency/memory, launch_us/matrix, launch_us/eager,
    basis/kind, basis/detail, basis/kernel_error_pct, launch_us/vector, host/is_unified, launch_us/collective,
    other_names]
  models: [model, model_type, layers, experts, weights, hidden_size, max_context]
  cache: [folder, graphs, bytes]
  inspect: [name, dtype, shape, bytes, max, note, tensors]
  validate kernels: [device, dtype, m, n, k, latency_us, predicted_us, basis, fit, family, rows]
  validate runs: [id, source, model, device, num_devices, price_per_hour, remote_source, trust_remote_code,
    tp, pp, attention_dp, ep, micro_batches, enable_multistream, routing_skew, weights, kv_dtype, engine, engine_version,
    engine_profile, memory_fraction, reserved_memory_gb, max_model_len, max_num_batched_tokens, max_num_seqs,
    load, concurrency, request_rate, arrivals, burstiness, num_requests, input_len, output_len, length_range_ratio,
    input_len_std, output_len_std, prefix_len, num_prefixes, prefix_cache_hit_rate, routing, seed, speculative_tokens,
    acceptance_rate, draft_model, prefill_device, prefill_devices, prefill_price_per_hour, prefill_tp, prefill_pp,
    prefill_attention_dp, prefill_ep, prefill_max_num_batched_tokens, prefill_max_num_seqs, prefill_memory_fraction,
    prefill_kv_dtype, decode_device, decode_devices, decode_price_per_hour, decode_tp, decode_pp, decode_attention_dp,
    decode_ep, decode_max_num_batched_tokens, decode_max_num_seqs, decode_memory_fraction, decode_kv_dtype,
    images, height, width, batch_size, frames, steps, cfg, cfg_parallel, ulysses, ring, cache_step_range, cache_step_interval,
    cache_block_range, tuning, enforce_eager, message, by, group, runs, answered, acceptance_length, acceptance_rates,
    kv_disk_gb_s, kv_disk_gib, kv_offload_gib, lora_adapters, lora_rank, max_loras, measure, num_warmups, speculative_method,
    think_time_s, think_time_std_s, turn_input_len, turn_input_len_std, turns, turns_std, workload, steady_error,
    unmodelled, currency, activations, cp, dcp, enable_eplb, head_tp, mlp_tp, num_redundant_experts, o_proj_tp,
    sequence_parallel, shared_expert_ranks, vision_tp, disable_aiter, disable_p2p, max_cudagraph_capture_size, max_input_len,
    max_prefill_graph_tokens, runner, cpu_offload_gb, flash_attention, kv_unified, n_cpu_moe, n_gpu_layers,
    n_ubatch, tensor_split, v_dtype]
  workload: [input_len/mean, message, requests/best_hit_rate, requests/duration_s, requests/failed_in_trace, requests/sessions,
    requests/total, think_time_s/p99, throughput/peak_requests_per_s, throughput/requests_per_s, trace, first_input_len/mean,
    first_input_len/p50, first_input_len/p90, first_input_len/p99, first_input_len/std, input_len/p50, input_len/p90,
    input_len/p99, input_len/std, output_len/mean, output_len/p50, output_len/p90, output_len/p99, output_len/std,
    think_time_s/mean, think_time_s/p50, think_time_s/p90, think_time_s/std, turn_input_len/mean, turn_input_len/p50,
    turn_input_len/p90, turn_input_len/p99, turn_input_len/std, turns/mean, turns/p50, turns/p90, turns/p99, turns/std]
  fleet: [fleet/all_hosts, fleet/api_cost, fleet/cost, fleet/cost_per_million_tokens, fleet/devices, fleet/devices_per_host,
    fleet/host_down_e2e_s, fleet/host_down_met, fleet/host_down_replicas, fleet/host_down_tpot_ms, fleet/host_down_ttft_ms,
    fleet/hosts, fleet/on_api, fleet/owned_hosts, fleet/peak_rate, fleet/period, fleet/rented_hosts, fleet/replica_capacity, fleet/replicas,
    fleet/reserved_hosts, fleet/service, fleet/share, fleet/spare_hosts, limits/met, plan/confidence, plan/max_e2e_s,
    plan/max_tpot_ms, plan/max_ttft_ms, plan/odds, fleet/limit_use]
  training: [attention_kernel, basis/as_run, basis/detail, basis/kernel_error_pct, basis/kind, basis/made_up_device,
    basis/memory_error_pct, basis/not_validated, basis/step_error_pct, compiled, cost/per_hour, cost/per_million_tokens,
    cost/total, cp, currency, device, energy/total_kwh, ep, format_version, framework, framework_profile, global_batch,
    gradient_dtype, layers, layout/cp, layout/dp, layout/ep, layout/global_batch, layout/micro_batch, layout/micro_batches,
    layout/pp, layout/recompute, layout/sharding, layout/tp, layout/virtual_stages, lora_rank, lora_targets, loss,
    memory/activations_gib, memory/gradients_gib, memory/logits_gib, memory/optimizer_gib, memory/peak_gib, memory/runtime_gib,
    memory/shortfall_gib, memory/total_gib, memory/weights_gib, message, method, micro_batch, model, num_devices,
    offload_activations, optimizer, optimizer_dtype, overlap, parameters/total, parameters/trained, power/mean_kw,
    pp, precision, price_per_hour, recompute, remote_source, seq_len, sequence_parallel, sharding, status, task, tp,
    train_tokens, training/attention_kernel, training/backward_s, training/bubble_s, training/communication_s, training/days,
    training/flops_per_token, training/forward_s, training/framework, training/gradient_dtype, training/lora_targets,
    training/loss, training/mfu, training/optimizer, training/optimizer_dtype, training/optimizer_s, training/recompute_s,
    training/settings, training/step_s, training/tokens_per_s, training/tokens_per_s_per_device, trust_remote_code,
    tuning, virtual_stages, quantize_frozen, layout/idle_devices, basis/reserved_error_pct, memory/host_gib, memory/reserved_peak_gib,
    objective, offload_optimizer, training/precision, training/reference_s]
