schema_version: 1
vendor: Intel
description: Arc Pro B60 24GB
architecture: xe2
power_w: 200
compute:
  matrix_tflops: {fp32: 12.28, bf16: 98.3, fp16: 98.3, int8: 197}
  vector_tflops: {fp32: 12.28, fp16: 24.58}
  units: 20
memory: {capacity_gib: 22.71, bandwidth_gb_s: 456}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: ai-dynamo/aiconfigurator; hmc-tech.com; published torch device properties output
  memory: ai-dynamo/aiconfigurator; published torch device properties output
  comm_grid: 'ai-dynamo/aiconfigurator; node: PCIe 5.0 x8, aiconfigurator models 28.4 effective and measured
    2 us peer latency; cluster: assumption of the source'
  power: ai-dynamo/aiconfigurator; hmc-tech.com
  notes: 'sources differ on L2: spec sites give 4 and 10; xla gives 18 for the B580 on the same die'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
calibration:
  gemm:
    bf16.vllm: {floor_us: 0.275, compute_efficiency: 0.934, memory_efficiency: 0.911, ramp_us: 0.193,
      sharpness: 4.88, cache_speedup: 1.56, cache_reach: 0.2, dispatch_us: 30.2, rows: 1030, median_error_pct: 6.5,
      tile_rows: 45.7, ragged_share: 0.275, wave_share: 0.311, pipeline_depth: 50.6, throttling: 0.013,
      repack_passes: 0.00247, feed_cost: 0.081, depth_us: 11.5, depth_exponent: 0.1, large_tile_us: 0.176,
      output_passes: 0.00341, input_passes: 0.00906, unaligned_cost: 0.00355}
    w8a16_int.vllm: {floor_us: 0.261, compute_efficiency: 0.984, ramp_us: 0.168, sharpness: 2.77, cache_speedup: 2.33,
      cache_reach: 0.264, dispatch_us: 20.8, rows: 1049, median_error_pct: 5.9, tile_rows: 4.64, ragged_share: 0.0802,
      wave_share: 0.341, pipeline_depth: 73.8, throttling: 0.00187, repack_passes: 0.00556, feed_cost: 1.35,
      depth_us: 6.47, depth_exponent: 0.144, large_tile_us: 0.199, output_passes: 0.0328, input_passes: 0.0125,
      unaligned_cost: 0.03}
  attention_prefill:
    bf16.vllm.flash: {floor_us: 0.885, compute_efficiency: 0.932, ramp_us: 0.841, sharpness: 1.37, cache_speedup: 7.96,
      cache_reach: 0.477, dispatch_us: 48.3, rows: 802, median_error_pct: 6.5, tile_rows: 110.0, tile_keys: 53.8,
      window_keys: 7180.0, softmax_flops: 28.5, wide_head_cost: 0.198, sequence_us: 0.17, block_us: 0.437,
      token_us: 0.00212, walk_us: 0.428, split_keys: 2940.0, serial_us: 57.0, serial_exponent: 1.1, query_passes: 0.00372,
      write_passes: 0.0629, unskipped_share: 0.333}
    fp8_cache.vllm.flash: {floor_us: 2.41, compute_efficiency: 0.19, memory_efficiency: 0.999, ramp_us: 1.43,
      sharpness: 1.0, cache_speedup: 7.96, cache_reach: 0.477, dispatch_us: 49.4, rows: 834, median_error_pct: 12.5,
      tile_rows: 80.8, tile_keys: 52.0, window_keys: 7280.0, softmax_flops: 0.0923, wide_head_cost: 0.198,
      sequence_us: 0.228, block_us: 0.116, token_us: 0.00289, walk_us: 0.377, split_keys: 2610.0, serial_us: 182.0,
      serial_exponent: 1.1, query_passes: 0.00397, write_passes: 0.629, unskipped_share: 0.135}
  attention_decode:
    bf16.vllm.flash: {floor_us: 0.16, compute_efficiency: 0.485, memory_efficiency: 0.958, ramp_us: 0.644,
      sharpness: 10.6, cache_speedup: 1.94, cache_reach: 0.754, dispatch_us: 64.6, rows: 789, median_error_pct: 4.1,
      tile_rows: 18.6, tile_keys: 353.0, window_keys: 286.0, softmax_flops: 0.135, wide_head_cost: 0.328,
      sequence_us: 0.00344, block_us: 0.714, token_us: 0.0136, walk_us: 3.47, split_keys: 11300.0, serial_us: 6.5,
      serial_exponent: 0.515, query_passes: 0.702, write_passes: 2.31, unskipped_share: 0.000346}
    fp8_cache.vllm.flash: {floor_us: 0.878, compute_efficiency: 0.123, memory_efficiency: 0.993, ramp_us: 2.21,
      sharpness: 11.2, cache_speedup: 1.94, cache_reach: 0.754, dispatch_us: 62.6, rows: 790, median_error_pct: 8.7,
      tile_rows: 15.0, tile_keys: 1.27, window_keys: 63.4, softmax_flops: 0.134, wide_head_cost: 0.328,
      sequence_us: 0.0035, block_us: 0.506, token_us: 0.0118, walk_us: 21.5, split_keys: 116000.0, serial_us: 32.4,
      serial_exponent: 0.1, query_passes: 1.84, write_passes: 5.98, unskipped_share: 0.000326}
  moe:
    bf16.vllm.native: {floor_us: 4.94, compute_efficiency: 0.944, memory_efficiency: 0.717, ramp_us: 4.79,
      sharpness: 6.95, cache_speedup: 5.71, cache_reach: 0.985, dispatch_us: 189.0, rows: 312, median_error_pct: 19.1,
      tile_rows: 49.3, ragged_rows: 135.0, tile_columns: 39.9, pipeline_depth: 6.1, reread_passes: 0.801,
      up_depth_us: 0.379, down_depth_us: 0.319, local_passes: 8.03, global_passes: 1.91, inner_passes: 0.132,
      token_passes: 2.52, sort_us: 0.276, sort_exponent: 0.13, expert_us: 0.00114, ep_rows: 104}
    w4a16_mxfp4.vllm.native: {floor_us: 0.398, compute_efficiency: 0.439, ramp_us: 1.99, sharpness: 1.0,
      cache_speedup: 7.76, cache_reach: 1.02, dispatch_us: 163.0, rows: 310, median_error_pct: 8.8, tile_rows: 6.44,
      ragged_rows: 0.768, tile_columns: 43.9, pipeline_depth: 29.3, reread_passes: 2.69, up_depth_us: 7.16,
      down_depth_us: 14.8, local_passes: 0.0697, global_passes: 0.125, inner_passes: 0.208, token_passes: 0.066,
      sort_us: 164.0, sort_exponent: 0.74, expert_us: 0.358, ep_rows: 170}
  collective:
    all_gather_pcie.oneccl.aic: {floor_us: 10.3, sharpness: 11.3, rows: 30, median_error_pct: 2.2, tree_step_us: 5.19,
      tree_efficiency: 0.164, ring_setup_us: 2.52, ring_step_us: 0.769, ring_efficiency: 0.296, bulk_setup_us: 9.69,
      bulk_step_us: 3.34, bulk_efficiency: 0.213, scaling: 0.482, wide_scaling: 0.961, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce_pcie.oneccl.aic: {floor_us: 2.17, sharpness: 12.0, rows: 30, median_error_pct: 4.4, tree_step_us: 7.1,
      tree_efficiency: 0.202, ring_setup_us: 1.79, ring_step_us: 7.15, ring_efficiency: 0.271, bulk_setup_us: 10.9,
      bulk_step_us: 0.812, bulk_efficiency: 0.596, scaling: 0.97, wide_scaling: 0.926, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce_pcie.vllm.aic: {floor_us: 0.123, sharpness: 9.4, rows: 51, median_error_pct: 7.0, tree_step_us: 25.8,
      tree_efficiency: 0.232, ring_setup_us: 0.124, ring_step_us: 23.7, ring_efficiency: 0.328, bulk_setup_us: 34.6,
      bulk_step_us: 0.999, bulk_efficiency: 0.555, scaling: 0.991, wide_scaling: 1.19, network_step_us: 10.8,
      network_efficiency: 0.499}
    reduce_scatter_pcie.oneccl.aic: {floor_us: 3.61, sharpness: 12.0, rows: 30, median_error_pct: 3.9,
      tree_step_us: 12.0, tree_efficiency: 0.176, ring_setup_us: 7.07, ring_step_us: 5.29, ring_efficiency: 0.179,
      bulk_setup_us: 9.2, bulk_step_us: 0.718, bulk_efficiency: 0.593, scaling: 0.977, wide_scaling: 0.976,
      network_step_us: 10.8, network_efficiency: 0.499}
