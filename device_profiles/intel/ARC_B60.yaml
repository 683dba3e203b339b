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
    bf16.vllm: {floor_us: 0.244, compute_efficiency: 0.927, memory_efficiency: 0.921, ramp_us: 0.226,
      sharpness: 3.58, cache_speedup: 1.61, cache_reach: 0.2, dispatch_us: 31.6, rows: 1030, median_error_pct: 6.4,
      tile_rows: 46.2, ragged_share: 0.242, wave_share: 0.0496, pipeline_depth: 36.4, throttling: 0.0136,
      feed_cost: 0.1, depth_us: 4.91, depth_exponent: 0.291, large_tile_us: 0.212, output_passes: 0.0192,
      input_passes: 0.0258, unaligned_cost: 0.00657}
    w8a16_int.vllm: {floor_us: 0.234, compute_efficiency: 0.986, ramp_us: 0.181, sharpness: 2.76, cache_speedup: 1.59,
      cache_reach: 0.312, dispatch_us: 21.1, rows: 1049, median_error_pct: 5.8, tile_rows: 6.85, ragged_share: 0.12,
      wave_share: 0.32, pipeline_depth: 70.1, throttling: 0.00409, feed_cost: 1.34, depth_us: 4.93, depth_exponent: 0.247,
      large_tile_us: 0.251, output_passes: 0.0499, input_passes: 0.0246, unaligned_cost: 0.03}
  attention_prefill:
    bf16.vllm.flash: {floor_us: 1.63, compute_efficiency: 0.907, ramp_us: 1.84, sharpness: 7.81, cache_speedup: 7.98,
      cache_reach: 0.482, replay_us: 4.2, dispatch_us: 47.1, rows: 802, median_error_pct: 6.7, tile_rows: 72.4,
      tile_keys: 107.0, window_keys: 7220.0, softmax_flops: 25.4, wide_head_cost: 0.191, sequence_us: 0.301,
      block_us: 1.24, token_us: 0.00367, walk_us: 37.0, split_keys: 11900.0, serial_us: 16.7, serial_exponent: 0.427,
      query_passes: 0.00846, write_passes: 0.337, unskipped_share: 0.367}
    fp8_cache.vllm.flash: {floor_us: 2.16, compute_efficiency: 0.174, memory_efficiency: 0.953, ramp_us: 15.6,
      sharpness: 4.99, cache_speedup: 7.98, cache_reach: 0.482, replay_us: 4.2, dispatch_us: 48.1, rows: 834,
      median_error_pct: 13.2, tile_rows: 64.3, tile_keys: 71.9, window_keys: 7610.0, softmax_flops: 0.274,
      wide_head_cost: 0.191, sequence_us: 0.332, block_us: 2.26, token_us: 0.00636, walk_us: 164.0, split_keys: 14000.0,
      serial_us: 6.75, serial_exponent: 0.785, query_passes: 0.00828, write_passes: 1.01, unskipped_share: 0.00926}
  attention_decode:
    bf16.vllm.flash: {floor_us: 0.438, compute_efficiency: 0.44, memory_efficiency: 0.963, ramp_us: 0.429,
      sharpness: 10.8, cache_speedup: 1.94, cache_reach: 0.751, replay_us: 4.2, dispatch_us: 64.0, rows: 789,
      median_error_pct: 4.2, tile_rows: 18.2, tile_keys: 316.0, window_keys: 452.0, softmax_flops: 0.591,
      wide_head_cost: 0.321, sequence_us: 0.0107, block_us: 0.71, token_us: 0.0242, walk_us: 3.97, split_keys: 7700.0,
      serial_us: 2.44, serial_exponent: 0.44, query_passes: 0.593, write_passes: 2.18, unskipped_share: 0.00133}
    fp8_cache.vllm.flash: {floor_us: 0.594, compute_efficiency: 0.139, memory_efficiency: 0.997, ramp_us: 1.74,
      sharpness: 10.8, cache_speedup: 1.94, cache_reach: 0.751, replay_us: 4.2, dispatch_us: 66.6, rows: 790,
      median_error_pct: 9.0, tile_rows: 16.7, tile_keys: 1.72, window_keys: 61.9, softmax_flops: 0.577,
      wide_head_cost: 0.321, sequence_us: 0.0109, block_us: 0.502, token_us: 0.022, walk_us: 21.6, split_keys: 116000.0,
      serial_us: 3.87, serial_exponent: 0.478, query_passes: 1.61, write_passes: 4.94, unskipped_share: 0.00128}
  moe:
    bf16.vllm.native: {floor_us: 13.1, compute_efficiency: 0.923, memory_efficiency: 0.725, ramp_us: 9.59,
      sharpness: 6.09, cache_speedup: 5.16, cache_reach: 0.984, dispatch_us: 183.0, rows: 312, median_error_pct: 19.5,
      tile_rows: 52.3, ragged_rows: 97.4, tile_columns: 56.8, pipeline_depth: 11.1, reread_passes: 0.814,
      up_depth_us: 0.463, down_depth_us: 0.805, local_passes: 8.11, global_passes: 1.82, inner_passes: 0.223,
      token_passes: 2.32, sort_us: 0.662, sort_exponent: 0.121, expert_us: 0.00214}
    w4a16_mxfp4.vllm.native: {floor_us: 0.498, compute_efficiency: 0.461, memory_efficiency: 0.999, ramp_us: 2.29,
      sharpness: 1.0, cache_speedup: 7.47, cache_reach: 0.988, dispatch_us: 168.0, rows: 310, median_error_pct: 8.5,
      tile_rows: 6.47, ragged_rows: 0.752, tile_columns: 36.7, pipeline_depth: 452.0, reread_passes: 2.78,
      up_depth_us: 3.09, down_depth_us: 13.1, local_passes: 0.0761, global_passes: 0.133, inner_passes: 1.45,
      token_passes: 0.0829, sort_us: 122.0, sort_exponent: 0.431, expert_us: 0.243}
  collective:
    all_gather_pcie.oneccl.aic: {floor_us: 2.56, sharpness: 8.63, rows: 30, median_error_pct: 2.5, tree_step_us: 12.9,
      tree_efficiency: 0.292, ring_setup_us: 10.7, ring_step_us: 0.637, ring_efficiency: 0.296, bulk_setup_us: 23.4,
      bulk_step_us: 1.97, bulk_efficiency: 0.208, scaling: 0.477, wide_scaling: 0.264, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.oneccl.aic: {floor_us: 1.76, sharpness: 7.35, rows: 30, median_error_pct: 4.6, tree_step_us: 8.62,
      tree_efficiency: 0.427, ring_setup_us: 1.87, ring_step_us: 7.87, ring_efficiency: 0.334, bulk_setup_us: 11.6,
      bulk_step_us: 0.774, bulk_efficiency: 0.595, scaling: 0.968, wide_scaling: 0.284, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.vllm.aic: {floor_us: 0.586, sharpness: 6.64, rows: 51, median_error_pct: 7.1, tree_step_us: 26.2,
      tree_efficiency: 0.349, ring_setup_us: 0.58, ring_step_us: 25.6, ring_efficiency: 0.28, bulk_setup_us: 34.5,
      bulk_step_us: 0.979, bulk_efficiency: 0.555, scaling: 0.989, wide_scaling: 1.19, network_step_us: 10.9,
      network_efficiency: 0.562}
    reduce_scatter_pcie.oneccl.aic: {floor_us: 1.98, sharpness: 8.01, rows: 30, median_error_pct: 4.1,
      tree_step_us: 14.9, tree_efficiency: 0.48, ring_setup_us: 11.0, ring_step_us: 0.655, ring_efficiency: 0.591,
      bulk_setup_us: 24.6, bulk_step_us: 1.99, bulk_efficiency: 0.39, scaling: 0.973, wide_scaling: 0.316,
      network_step_us: 10.9, network_efficiency: 0.562}
