# The public surface. Add to it deliberately; nothing may be taken out or renamed.
names:
  tensor_cast: [Deployment, InputError, ModuleResult, ReplayResult, Result, Scenario, compiled_result(),
    'deploy(model, **fields)', 'plan(model, *, max_ttft_ms=None, max_tpot_ms=None, max_e2e_s=None,
      price_per_hour=None, disaggregate=True, trace=None, time_scale=1, percentile=99, routing=''least_loaded'',
      executor=None, progress=None, **fields)', 'register_cost(operator, *, flops, bytes_moved=None,
      unit=''matrix'')', 'replay(model, *, trace=None, time_scale=1, routing=''least_loaded'',
      burstiness=1, seed=0, max_ttft_ms=None, max_tpot_ms=None, progress=None, **fields)', 'simulate(model,
      **fields)', 'simulate_module(module, example_inputs, *, device=''TEST_DEVICE'', engine=''eager'',
      set=None)', 'sweep(rows=None, *, vary=None, price_per_hour=None, checkpoint=None, executor=None,
      progress=None, **defaults)']
  tensor_cast.device: [DeviceProfile]
attributes:
  Scenario: [from_fields(**fields), 'from_record(record, **defaults)', to_record(), replace(**changes)]
  Result: [scenario, status, message, warnings, to_record(), at(**changes), ladder(), time_shares()]
  a pipeline's result: [scenario, status, message, warnings, to_record(), at(**changes), ladder(),
    time_shares()]
  ReplayResult: [scenario, status, message, warnings, to_record(), 'percentile(metric, percent)',
    requests(), over_time()]
  Deployment: ['decode_ms(batch, context)', 'prefill_ms(tokens, context=0)', 'step_ms(query_lens,
      context_lens)', device, num_devices]
  ModuleResult: [status, message, time_ms, operators, unknown_operators, to_record()]
  plans: [nearest_miss, skipped]
  DeviceProfile: [all_device_profiles, comm_grid]
  comm_grid: [size, shape, levels, grid]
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
  weights: [str, default None, fp32, bf16, fp16, fp8, int8, int4, nvfp4, mxfp4]
  kv_dtype: [str, default None, fp32, bf16, fp16, fp8, int8]
  engine: [str, default None, vllm, sglang, trtllm, eager, compiled]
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
  num_requests: [int, default None]
  input_len: [int, default 1024]
  output_len: [int, default 256]
  length_range_ratio: [float, default 1.0]
  prefix_cache_hit_rate: [float, default 0.0]
  speculative_tokens: [int, default None]
  acceptance_rate: [float, default None]
  draft_model: [str, default None]
  prefill_device: [str, default None]
  prefill_devices: [int, default None]
  prefill_price_per_hour: [float, default None]
  prefill_tp: [int, default None]
  prefill_pp: [int, default None]
  prefill_attention_dp: [int, default None]
  prefill_ep: [int, default None]
  decode_device: [str, default None]
  decode_devices: [int, default None]
  decode_price_per_hour: [float, default None]
  decode_tp: [int, default None]
  decode_pp: [int, default None]
  decode_attention_dp: [int, default None]
  decode_ep: [int, default None]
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
flags:
  tcast: [-h, --help, --version, --completion, --completion=bash, --completion=zsh]
  simulate: [-h, --help, MODEL, --device ..., --num-devices, --price-per-hour ..., --set, --remote-source,
    --trust-remote-code, --tp, --pp, --attention-dp, --ep, --micro-batches, --enable-multistream,
    --no-enable-multistream, --routing-skew, --weights, --kv-dtype, --engine, --engine-version,
    --engine-profile, --memory-fraction, --reserved-memory-gb, --max-model-len, --max-num-batched-tokens,
    --max-num-seqs, --load, --concurrency, --request-rate, --num-requests, --input-len, --output-len,
    --length-range-ratio, --prefix-cache-hit-rate, --speculative-tokens, --acceptance-rate,
    --draft-model, --prefill-device, --prefill-devices, --prefill-price-per-hour, --prefill-tp,
    --prefill-pp, --prefill-attention-dp, --prefill-ep, --decode-device, --decode-devices, --decode-price-per-hour,
    --decode-tp, --decode-pp, --decode-attention-dp, --decode-ep, --images, --height, --width,
    --batch-size, --frames, --steps, --cfg, --no-cfg, --cfg-parallel, --ulysses, --ring, --cache-step-range,
    --cache-step-interval, --cache-block-range, --ops, --chrome-trace, --format, --format=table,
    --format=json, --format=csv, --output, --log-level, --log-level=debug, --log-level=info,
    --log-level=warning, --log-level=error, --log-level=critical]
  plan: [-h, --help, --max-ttft-ms, --max-tpot-ms, --max-e2e-s, --no-disaggregate, --all, --trace,
    --percentile, --time-scale, --routing, MODEL, --device ..., --num-devices, --price-per-hour
      ..., --set, --remote-source, --trust-remote-code, --tp, --pp, --attention-dp, --ep, --micro-batches
      ..., --enable-multistream, --no-enable-multistream, --routing-skew, --weights ..., --kv-dtype
      ..., --engine ..., --engine-version, --engine-profile, --memory-fraction, --reserved-memory-gb,
    --max-model-len, --max-num-batched-tokens ..., --max-num-seqs, --load, --concurrency, --request-rate,
    --num-requests, --input-len, --output-len, --length-range-ratio, --prefix-cache-hit-rate,
    --speculative-tokens ..., --acceptance-rate, --draft-model, --images, --height, --width,
    --batch-size, --frames, --steps, --cfg, --no-cfg, --cfg-parallel, --ulysses, --ring, --cache-step-range,
    --cache-step-interval, --cache-block-range, --jobs, --scheduler, --format, --format=table,
    --format=json, --format=csv, --output, --log-level, --log-level=debug, --log-level=info,
    --log-level=warning, --log-level=error, --log-level=critical]
  sweep: [-h, --help, FILE, --vary, --model, --device, --num-devices, --price-per-hour ...,
    --set, --remote-source, --trust-remote-code, --tp, --pp, --attention-dp, --ep, --micro-batches,
    --enable-multistream, --no-enable-multistream, --routing-skew, --weights, --kv-dtype, --engine,
    --engine-version, --engine-profile, --memory-fraction, --reserved-memory-gb, --max-model-len,
    --max-num-batched-tokens, --max-num-seqs, --load, --concurrency, --request-rate, --num-requests,
    --input-len, --output-len, --length-range-ratio, --prefix-cache-hit-rate, --speculative-tokens,
    --acceptance-rate, --draft-model, --prefill-device, --prefill-devices, --prefill-price-per-hour,
    --prefill-tp, --prefill-pp, --prefill-attention-dp, --prefill-ep, --decode-device, --decode-devices,
    --decode-price-per-hour, --decode-tp, --decode-pp, --decode-attention-dp, --decode-ep, --images,
    --height, --width, --batch-size, --frames, --steps, --cfg, --no-cfg, --cfg-parallel, --ulysses,
    --ring, --cache-step-range, --cache-step-interval, --cache-block-range, --jobs, --scheduler,
    --format, --format=table, --format=json, --format=csv, --output, --log-level, --log-level=debug,
    --log-level=info, --log-level=warning, --log-level=error, --log-level=critical]
  replay: [-h, --help, --trace, --time-scale, --routing, --burstiness, --seed, --max-ttft-ms,
    --max-tpot-ms, --requests-output, --over-time-output, MODEL, --device, --num-devices, --price-per-hour,
    --set, --remote-source, --trust-remote-code, --tp, --pp, --attention-dp, --ep, --micro-batches,
    --enable-multistream, --no-enable-multistream, --routing-skew, --weights, --kv-dtype, --engine,
    --engine-version, --engine-profile, --memory-fraction, --reserved-memory-gb, --max-model-len,
    --max-num-batched-tokens, --max-num-seqs, --load, --concurrency, --request-rate, --num-requests,
    --input-len, --output-len, --length-range-ratio, --prefix-cache-hit-rate, --speculative-tokens,
    --acceptance-rate, --draft-model, --prefill-device, --prefill-devices, --prefill-price-per-hour,
    --prefill-tp, --prefill-pp, --prefill-attention-dp, --prefill-ep, --decode-device, --decode-devices,
    --decode-price-per-hour, --decode-tp, --decode-pp, --decode-attention-dp, --decode-ep, --images,
    --height, --width, --frames, --steps, --cfg, --no-cfg, --cfg-parallel, --ulysses, --ring,
    --cache-step-range, --cache-step-interval, --cache-block-range, --format, --format=table,
    --format=json, --format=csv, --output, --log-level, --log-level=debug, --log-level=info,
    --log-level=warning, --log-level=error, --log-level=critical]
  devices: [-h, --help, DEVICE ..., --set, --check, --schema, --format, --format=table, --format=json,
    --format=csv, --output, --log-level, --log-level=debug, --log-level=info, --log-level=warning,
    --log-level=error, --log-level=critical]
  models: [-h, --help, TEXT, --format, --format=table, --format=json, --format=csv, --output,
    --log-level, --log-level=debug, --log-level=info, --log-level=warning, --log-level=error,
    --log-level=critical]
  inspect: [-h, --help, CHECKPOINT, --stats, --summary, --format, --format=table, --format=json,
    --format=csv, --output, --log-level, --log-level=debug, --log-level=info, --log-level=warning,
    --log-level=error, --log-level=critical]
  cache: [-h, --help, --clear, --format, --format=table, --format=json, --format=csv, --output,
    --log-level, --log-level=debug, --log-level=info, --log-level=warning, --log-level=error,
    --log-level=critical]
  bench: [-h, --help, FOLDER, --only ..., --only=gemm, --only=attention, --only=elementwise,
    --dtype, --dtype=fp32, --dtype=bf16, --dtype=fp16, --name, --max-ms, --input ..., --backward,
    --format, --format=table, --format=json, --format=csv, --output, --log-level, --log-level=debug,
    --log-level=info, --log-level=warning, --log-level=error, --log-level=critical]
  validate: [-h, --help, TABLE ..., --device, --summary, --model, --num-devices, --tp, --pp,
    --attention-dp, --ep, --micro-batches, --enable-multistream, --no-enable-multistream, --routing-skew,
    --weights, --kv-dtype, --engine, --engine-version, --engine-profile, --memory-fraction,
    --reserved-memory-gb, --max-model-len, --max-num-batched-tokens, --max-num-seqs, --format,
    --format=table, --format=json, --format=csv, --output, --log-level, --log-level=debug, --log-level=info,
    --log-level=warning, --log-level=error, --log-level=critical]
  calibrate: [-h, --help, TABLE ..., --device, --from-scratch, --stale, --model, --num-devices,
    --tp, --pp, --attention-dp, --ep, --micro-batches, --enable-multistream, --no-enable-multistream,
    --routing-skew, --weights, --kv-dtype, --engine, --engine-version, --memory-fraction, --reserved-memory-gb,
    --max-model-len, --max-num-batched-tokens, --max-num-seqs, --format, --format=table, --format=json,
    --format=csv, --output, --log-level, --log-level=debug, --log-level=info, --log-level=warning,
    --log-level=error, --log-level=critical]
profile:
  DeviceProfile: [schema_version, name, extends, vendor, description, architecture, made_up,
    power_w, compute, memory, comm_grid, efficiency, launch_us, sources, calibration]
  AttentionFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup,
    cache_reach, replay_us, dispatch_us, rows, median_error_pct, typical, tile_rows, tile_keys,
    window_keys, softmax_flops, wide_head_cost, sequence_us, block_us, token_us, walk_us, split_keys,
    serial_us, serial_exponent, query_passes, write_passes, unskipped_share]
  Calibration: [gemm, attention_prefill, attention_decode, mla_prefill, mla_decode, moe, linear_attention,
    elementwise, collective]
  CollectiveFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup,
    cache_reach, replay_us, dispatch_us, rows, median_error_pct, typical, tree_step_us, tree_efficiency,
    ring_setup_us, ring_step_us, ring_efficiency, bulk_setup_us, bulk_step_us, bulk_efficiency,
    scaling, wide_scaling, network_step_us, network_efficiency]
  Compute: [matrix_tflops, vector_tflops, units]
  Efficiency: [compute, memory]
  ExpertsFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup,
    cache_reach, replay_us, dispatch_us, rows, median_error_pct, typical, tile_rows, ragged_rows,
    tile_columns, pipeline_depth, reread_passes, up_depth_us, down_depth_us, local_passes, global_passes,
    inner_passes, token_passes, sort_us, sort_exponent, expert_us, ep_rows]
  GemmFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup,
    cache_reach, replay_us, dispatch_us, rows, median_error_pct, typical, tile_rows, ragged_share,
    wave_share, pipeline_depth, throttling, repack_passes, feed_cost, depth_us, depth_exponent,
    large_tile_us, output_passes, input_passes, unaligned_cost]
  LaunchCosts: [matrix, vector, collective, eager]
  Level: [group_size, topology, bandwidth_gb_s, latency_us, efficiency]
  Memory: [capacity_gib, bandwidth_gb_s, cache_mib]
  Rates: [fp32, tf32, bf16, fp16, fp8, int8, nvfp4, mxfp4]
  StreamFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup,
    cache_reach, replay_us, dispatch_us, rows, median_error_pct, typical, row_us, serial_us,
    serial_exponent]
keys:
  simulate: [status, message, latency/ttft_ms, latency/tpot_ms, latency/e2e_s, throughput/output_tokens_per_s,
    throughput/requests_per_s, load/running, load/queued, step/prefill_ms, communication/prefill_exposed_ms,
    communication/prefill_hidden_ms, step/decode_ms, communication/decode_exposed_ms, communication/decode_hidden_ms,
    throughput/output_tokens_per_s_per_device, throughput/output_tokens_per_s_per_user, cost/per_hour,
    cost/per_month, cost/per_million_output_tokens, cost/per_million_requests, power/ceiling_kw,
    parameters/total, parameters/active, layout/tp, layout/pp, layout/attention_dp, layout/ep,
    layout/replicas, precision/weights, precision/kv_dtype, engine/name, engine/era, engine/max_num_batched_tokens,
    engine/max_num_seqs, engine/memory_fraction, engine/max_model_len, memory/total_gib, memory/weights_gib,
    memory/activations_gib, memory/runtime_gib, memory/reserved_gib, memory/kv_pool_gib, memory/shortfall_gib,
    memory/kv_per_request_gib, memory/kv_capacity_tokens, memory/max_concurrency, basis/kind,
    basis/detail, basis/made_up_device, basis/kernel_error_pct, basis/ttft_error_pct, basis/tpot_error_pct,
    basis/throughput_error_pct, format_version]
  pipeline: [status, message, latency/ttft_ms, latency/tpot_ms, throughput/output_tokens_per_s,
    throughput/output_tokens_per_s_per_device, throughput/output_tokens_per_s_per_user, cost/per_million_output_tokens,
    memory/kv_pool_gib, memory/kv_per_request_gib, latency/e2e_s, step/denoise_ms, throughput/requests_per_s,
    throughput/outputs_per_hour, text_encoder/time_s, denoiser/time_s, vae/time_s, output/time_s,
    communication/denoise_exposed_ms, communication/denoise_hidden_ms, cost/per_hour, cost/per_month,
    cost/per_output, power/ceiling_kw, parameters/total, parameters/active, request/height,
    request/width, request/frames, request/steps, request/batch_size, request/prompt_len, request/cfg,
    request/cached_steps, layout/ulysses, layout/ring, layout/cfg, layout/replicas, precision/weights,
    engine/name, memory/total_gib, memory/weights_gib, memory/activations_gib, memory/step_cache_gib,
    memory/runtime_gib, memory/reserved_gib, memory/shortfall_gib, text_encoder/weights_gib,
    denoiser/weights_gib, vae/weights_gib, text_encoder/activations_gib, denoiser/activations_gib,
    vae/activations_gib, basis/kind, basis/detail, basis/made_up_device, basis/kernel_error_pct,
    basis/e2e_error_pct, format_version]
  replay: [status, message, replay/trace, replay/routing, replay/seed, replay/time_scale, replay/burstiness,
    replay/max_ttft_ms, replay/max_tpot_ms, latency/ttft_ms, latency/ttft_p50_ms, latency/ttft_p90_ms,
    latency/ttft_p95_ms, latency/ttft_p99_ms, latency/tpot_ms, latency/tpot_p50_ms, latency/tpot_p90_ms,
    latency/tpot_p95_ms, latency/tpot_p99_ms, latency/itl_ms, latency/itl_p50_ms, latency/itl_p90_ms,
    latency/itl_p95_ms, latency/itl_p99_ms, latency/e2e_s, latency/e2e_p50_s, latency/e2e_p90_s,
    latency/e2e_p95_s, latency/e2e_p99_s, throughput/output_tokens_per_s, throughput/requests_per_s,
    goodput/requests_per_s, goodput/share, requests/total, requests/finished, requests/refused,
    requests/duration_s, requests/preemptions, requests/prefix_cache_hit_rate, throughput/output_tokens_per_s_per_device,
    throughput/output_tokens_per_s_per_user, cost/per_hour, cost/per_month, cost/per_million_output_tokens,
    cost/per_million_requests, power/ceiling_kw, parameters/total, parameters/active, layout/tp,
    layout/pp, layout/attention_dp, layout/ep, layout/replicas, precision/weights, precision/kv_dtype,
    engine/name, engine/era, engine/max_num_batched_tokens, engine/max_num_seqs, engine/memory_fraction,
    engine/max_model_len, memory/total_gib, memory/weights_gib, memory/activations_gib, memory/runtime_gib,
    memory/reserved_gib, memory/kv_pool_gib, memory/shortfall_gib, memory/kv_per_request_gib,
    memory/kv_capacity_tokens, memory/max_concurrency, basis/kind, basis/detail, basis/made_up_device,
    basis/kernel_error_pct, basis/ttft_error_pct, basis/tpot_error_pct, basis/throughput_error_pct,
    format_version]
  two pools: [prefill/layout/tp, prefill/layout/pp, prefill/layout/attention_dp, prefill/layout/ep,
    prefill/layout/replicas, prefill/precision/weights, prefill/precision/kv_dtype, prefill/engine/name,
    prefill/engine/era, prefill/engine/max_num_batched_tokens, prefill/engine/max_num_seqs,
    prefill/engine/memory_fraction, prefill/engine/max_model_len, prefill/memory/total_gib,
    prefill/memory/weights_gib, prefill/memory/activations_gib, prefill/memory/runtime_gib,
    prefill/memory/reserved_gib, prefill/memory/kv_pool_gib, prefill/memory/shortfall_gib, prefill/memory/kv_per_request_gib,
    prefill/memory/kv_capacity_tokens]
  plan: [plan/max_ttft_ms, plan/max_tpot_ms, plan/max_e2e_s, plan/rank, plan/pareto]
  plan of a trace: [replay/trace, replay/routing, replay/seed, replay/time_scale, replay/burstiness,
    replay/max_ttft_ms, replay/max_tpot_ms, latency/ttft_p50_ms, latency/ttft_p90_ms, latency/ttft_p95_ms,
    latency/ttft_p99_ms, latency/tpot_p50_ms, latency/tpot_p90_ms, latency/tpot_p95_ms, latency/tpot_p99_ms,
    latency/itl_ms, latency/itl_p50_ms, latency/itl_p90_ms, latency/itl_p95_ms, latency/itl_p99_ms,
    latency/e2e_p50_s, latency/e2e_p90_s, latency/e2e_p95_s, latency/e2e_p99_s, goodput/requests_per_s,
    goodput/share, requests/total, requests/finished, requests/refused, requests/duration_s,
    requests/preemptions, requests/prefix_cache_hit_rate, plan/percentile, plan/ttft_ms, plan/tpot_ms,
    plan/e2e_s, plan/max_ttft_ms, plan/max_tpot_ms, plan/max_e2e_s, plan/rank, plan/pareto]
  nearest miss: [plan/max_ttft_ms, plan/max_tpot_ms, plan/max_e2e_s, plan/binds]
  replay requests: [request, status, arrival_s, input_len, output_len, ttft_ms, tpot_ms, e2e_s,
    meets_limits, cached_tokens, preemptions, replica]
  replay over time: [time_s, waiting, running, kv_used_share, ttft_p50_ms, ttft_p99_ms, tpot_p50_ms,
    tpot_p99_ms, output_tokens_per_s]
  module: [device, engine, status, message, latency/e2e_s, work/flops, work/bytes_moved, work/graphs,
    memory/weights_gib, memory/activations_gib, basis/kind, basis/kernel_error_pct, format_version]
  module operators: [stage, name, kind, category, shape, count, flops, bytes_moved, time_us,
    bound]
  operators: [model, device, op/phase, op/stage, op/name, op/kind, op/category, op/shape, op/count,
    op/flops, op/bytes_moved, op/time_us, op/bound]
  devices: [schema_version, name, vendor, description, architecture, made_up, power_w, compute/matrix_tflops/fp32,
    compute/matrix_tflops/tf32, compute/matrix_tflops/bf16, compute/matrix_tflops/fp16, compute/matrix_tflops/fp8,
    compute/matrix_tflops/int8, compute/matrix_tflops/nvfp4, compute/matrix_tflops/mxfp4, compute/vector_tflops/fp32,
    compute/units, memory/capacity_gib, memory/bandwidth_gb_s, memory/cache_mib, comm_grid/node/group_size,
    comm_grid/node/topology, comm_grid/node/bandwidth_gb_s, comm_grid/node/latency_us, comm_grid/node/efficiency,
    comm_grid/cluster/group_size, comm_grid/cluster/topology, comm_grid/cluster/bandwidth_gb_s,
    efficiency/compute, efficiency/memory, launch_us/matrix, launch_us/vector, launch_us/collective,
    launch_us/eager, sources/compute, basis/kind, basis/detail, basis/kernel_error_pct]
  models: [model, model_type, layers, hidden_size, experts, max_context, weights]
  cache: [folder, graphs, bytes, cleared]
  inspect: [name, dtype, shape, bytes, min, max, note, tensors, elements]
  validate kernels: [device, dtype, m, n, k, latency_us, predicted_us, basis, fit, family, rows,
    median_error_pct, mean_error_pct, p90_error_pct, bias_pct]
  validate runs: [id, source, model, device, num_devices, price_per_hour, remote_source, trust_remote_code,
    tp, pp, attention_dp, ep, micro_batches, enable_multistream, routing_skew, weights, kv_dtype,
    engine, engine_version, engine_profile, memory_fraction, reserved_memory_gb, max_model_len,
    max_num_batched_tokens, max_num_seqs, load, concurrency, request_rate, num_requests, input_len,
    output_len, length_range_ratio, prefix_cache_hit_rate, speculative_tokens, acceptance_rate,
    draft_model, prefill_device, prefill_devices, prefill_price_per_hour, prefill_tp, prefill_pp,
    prefill_attention_dp, prefill_ep, decode_device, decode_devices, decode_price_per_hour,
    decode_tp, decode_pp, decode_attention_dp, decode_ep, images, height, width, batch_size,
    frames, steps, cfg, cfg_parallel, ulysses, ring, cache_step_range, cache_step_interval,
    cache_block_range, measured/ttft_ms, predicted/ttft_ms, error_pct/ttft_ms, measured/tpot_ms,
    predicted/tpot_ms, error_pct/tpot_ms, message, by, group, measure, runs, answered, median_error_pct,
    p90_error_pct, bias_pct]

defaults:
  AttentionFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, split_keys=1.0, serial_exponent=1.0]
  CollectiveFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, tree_efficiency=1.0, ring_efficiency=1.0, bulk_efficiency=1.0, scaling=1.0, wide_scaling=1.0,
    network_efficiency=1.0]
  ExpertsFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, sort_exponent=1.0]
  GemmFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, depth_exponent=1.0]
  LaunchCosts: [eager=10]
  Level: [topology=switch]
  StreamFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, serial_exponent=1.0]
built in:
  devices: [MI250X, MI300X, MI325X, MI355X, TRAINIUM2, TPU_V5E, TPU_V5P, TPU_V6E, ATLAS_350_425T_112G,
    ATLAS_350_425T_84G, ATLAS_800_A2_280T_32G_PCIE, ATLAS_800_A2_280T_64G, ATLAS_800_A2_280T_64G_PCIE,
    ATLAS_800_A2_313T_64G, ATLAS_800_A2_376T_64G, ATLAS_800_A3_560T_128G_DIE, ATLAS_800_A3_560T_128G_DIE_ROCE,
    ATLAS_800_A3_752T_128G_DIE, ARC_B60, GAUDI2, GAUDI3, TEST_DEVICE, A100, A100_40GB, A100_PCIE, A10G,
    B200, B300, GB200, GB300, GH200, H100, H100_NVL, H100_PCIE, H20, H200, H800, L4, L40S, RTX_4090, RTX_5090,
    RTX_PRO_6000, RTX_PRO_6000_WS, T4]
  models: [deepseek-ai/DeepSeek-R1, deepseek-ai/DeepSeek-R1-0528, deepseek-ai/DeepSeek-V2-Lite, deepseek-ai/DeepSeek-V3,
    deepseek-ai/DeepSeek-V3.1, deepseek-ai/DeepSeek-V3.2, deepseek-ai/DeepSeek-V4-Flash, deepseek-ai/DeepSeek-V4-Pro,
    google/gemma-2-2b, google/gemma-2-9b, google/gemma-3-1b-it, google/gemma-3-27b-it, google/gemma-4-26B-A4B,
    meta-llama/Llama-2-13b-hf, meta-llama/Llama-2-70b-hf, meta-llama/Llama-2-7b-hf, meta-llama/Llama-3.1-405B,
    meta-llama/Llama-3.1-405B-Instruct, meta-llama/Llama-3.1-70B, meta-llama/Llama-3.1-70B-Instruct, meta-llama/Llama-3.1-8B,
    meta-llama/Llama-3.1-8B-Instruct, meta-llama/Llama-3.2-1B-Instruct, meta-llama/Llama-3.2-3B-Instruct,
    meta-llama/Llama-3.3-70B-Instruct, meta-llama/Llama-4-Maverick-17B-128E, meta-llama/Llama-4-Scout-17B-16E-Instruct,
    meta-llama/Meta-Llama-3-70B, meta-llama/Meta-Llama-3-8B, microsoft/Phi-3-mini-128k-instruct, microsoft/phi-4,
    MiniMaxAI/MiniMax-M2.5, MiniMaxAI/MiniMax-M2.7, mistralai/Mistral-7B-v0.1, mistralai/Mistral-Nemo-Instruct-2407,
    mistralai/Mixtral-8x22B-v0.1, mistralai/Mixtral-8x7B-v0.1, moonshotai/Kimi-K2-Instruct, moonshotai/Kimi-K2.5,
    nvidia/Nemotron-H-56B-Base-8K, nvidia/NVIDIA-Nemotron-3-Nano-30B-A3B-BF16, nvidia/NVIDIA-Nemotron-3-Super-120B-A12B-BF16,
    nvidia/NVIDIA-Nemotron-3-Ultra-550B-A55B-BF16, openai/gpt-oss-120b, openai/gpt-oss-20b, Qwen/Qwen2-72B,
    Qwen/Qwen2-7B, Qwen/Qwen2.5-0.5B, Qwen/Qwen2.5-14B, Qwen/Qwen2.5-32B, Qwen/Qwen2.5-72B, Qwen/Qwen2.5-7B,
    Qwen/Qwen2.5-7B-Instruct, Qwen/Qwen2.5-VL-7B-Instruct, Qwen/Qwen3-0.6B, Qwen/Qwen3-1.7B, Qwen/Qwen3-14B,
    Qwen/Qwen3-235B-A22B, Qwen/Qwen3-235B-A22B-FP8, Qwen/Qwen3-30B-A3B, Qwen/Qwen3-30B-A3B-FP8, Qwen/Qwen3-32B,
    Qwen/Qwen3-32B-FP8, Qwen/Qwen3-4B, Qwen/Qwen3-8B, Qwen/Qwen3-Coder-480B-A35B-Instruct, Qwen/Qwen3-Next-80B-A3B-Instruct,
    Qwen/Qwen3-VL-235B-A22B-Instruct, Qwen/Qwen3-VL-2B-Instruct, Qwen/Qwen3-VL-30B-A3B-Instruct, Qwen/Qwen3-VL-32B-Instruct,
    Qwen/Qwen3.5-122B-A10B, Qwen/Qwen3.5-27B, Qwen/Qwen3.5-35B-A3B, Qwen/Qwen3.5-397B-A17B, zai-org/GLM-4.5,
    zai-org/GLM-4.5-Air, zai-org/GLM-5, zai-org/GLM-5.1, zai-org/GLM-5.2, black-forest-labs/FLUX.1-dev,
    hunyuanvideo-community/HunyuanVideo, Qwen/Qwen-Image, Qwen/Qwen-Image-Edit, Qwen/Qwen-Image-Edit-2509,
    stabilityai/stable-diffusion-3-medium-diffusers, stabilityai/stable-diffusion-xl-base-1.0, Wan-AI/Wan2.1-T2V-14B-Diffusers,
    Wan-AI/Wan2.2-T2V-A14B-Diffusers]
