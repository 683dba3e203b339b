# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.vllm: {floor_us: 0.275, compute_efficiency: 0.934, memory_efficiency: 0.911, ramp_us: 0.193,
      sharpness: 4.88, cache_speedup: 1.56, cache_reach: 0.2, dispatch_us: 30.2, rows: 1030, median_error_pct: 6.5,
      timed_on: ARC_B60, tile_rows: 45.7, ragged_share: 0.275, wave_share: 0.311, pipeline_depth: 50.6,
      throttling: 0.013, repack_passes: 0.00247, feed_cost: 0.081, depth_us: 11.5, depth_exponent: 0.1,
      large_tile_us: 0.176, output_passes: 0.00341, input_passes: 0.00906, unaligned_cost: 0.00355}
    w8a16_int.vllm: {floor_us: 0.138, compute_efficiency: 0.985, ramp_us: 0.133, sharpness: 2.77, cache_speedup: 2.38,
      cache_reach: 0.263, dispatch_us: 20.9, rows: 1049, median_error_pct: 5.8, timed_on: ARC_B60, tile_rows: 3.25,
      ragged_share: 0.0836, wave_share: 0.341, pipeline_depth: 73.9, throttling: 0.00196, repack_passes: 0.00453,
      feed_cost: 1.35, depth_us: 5.81, depth_exponent: 0.179, large_tile_us: 0.175, output_passes: 0.0325,
      input_passes: 0.0126, unaligned_cost: 0.03}
  attention_prefill:
    bf16.vllm.flash: {floor_us: 0.835, compute_efficiency: 0.933, ramp_us: 0.599, sharpness: 1.36, cache_speedup: 7.91,
      cache_reach: 0.478, dispatch_us: 48.3, rows: 802, median_error_pct: 6.3, timed_on: ARC_B60, tile_rows: 116.0,
      tile_keys: 50.3, window_keys: 7180.0, softmax_flops: 28.6, wide_head_cost: 0.199, sequence_us: 0.167,
      block_us: 0.392, token_us: 0.00188, walk_us: 0.278, split_keys: 772.0, serial_us: 56.9, serial_exponent: 1.1,
      query_passes: 0.00417, write_passes: 0.0616, unskipped_share: 0.334}
    fp8_cache.vllm.flash: {floor_us: 2.48, compute_efficiency: 0.189, ramp_us: 1.49, sharpness: 1.0, cache_speedup: 7.91,
      cache_reach: 0.478, dispatch_us: 49.4, rows: 834, median_error_pct: 12.2, timed_on: ARC_B60, tile_rows: 80.8,
      tile_keys: 51.7, window_keys: 7280.0, softmax_flops: 0.0985, wide_head_cost: 0.199, sequence_us: 0.23,
      block_us: 0.157, token_us: 0.00262, walk_us: 0.315, split_keys: 665.0, serial_us: 182.0, serial_exponent: 1.1,
      query_passes: 0.00451, write_passes: 0.688, unskipped_share: 0.132}
  attention_decode:
    bf16.vllm.flash: {floor_us: 0.211, compute_efficiency: 0.568, memory_efficiency: 0.959, ramp_us: 0.474,
      sharpness: 11.0, cache_speedup: 1.99, cache_reach: 0.769, dispatch_us: 64.5, rows: 789, median_error_pct: 4.1,
      timed_on: ARC_B60, tile_rows: 18.6, tile_keys: 415.0, window_keys: 358.0, softmax_flops: 0.161,
      wide_head_cost: 0.31, sequence_us: 0.0106, block_us: 0.708, token_us: 0.0167, walk_us: 5.85, split_keys: 5930.0,
      serial_us: 3.83, serial_exponent: 0.456, query_passes: 0.72, write_passes: 2.04, unskipped_share: 0.000679}
    fp8_cache.vllm.flash: {floor_us: 0.94, compute_efficiency: 0.0694, memory_efficiency: 0.861, ramp_us: 1.87,
      sharpness: 10.4, cache_speedup: 1.99, cache_reach: 0.769, dispatch_us: 62.9, rows: 790, median_error_pct: 8.3,
      timed_on: ARC_B60, tile_rows: 2.87, tile_keys: 1.78, window_keys: 29.6, softmax_flops: 0.171, wide_head_cost: 0.31,
      sequence_us: 0.0113, block_us: 0.516, token_us: 0.0202, walk_us: 21.7, split_keys: 115000.0, serial_us: 31.5,
      serial_exponent: 0.106, query_passes: 1.59, write_passes: 4.41, unskipped_share: 0.000644}
  moe:
    bf16.vllm.native: {floor_us: 4.94, compute_efficiency: 0.944, memory_efficiency: 0.717, ramp_us: 4.79,
      sharpness: 6.95, cache_speedup: 5.71, cache_reach: 0.985, dispatch_us: 189.0, rows: 312, median_error_pct: 19.1,
      timed_on: ARC_B60, tile_rows: 49.3, ragged_rows: 135.0, tile_columns: 39.9, pipeline_depth: 6.1,
      reread_passes: 0.801, up_depth_us: 0.379, down_depth_us: 0.319, local_passes: 8.03, global_passes: 1.91,
      inner_passes: 0.132, token_passes: 2.52, sort_us: 0.276, sort_exponent: 0.13, expert_us: 0.00114,
      ep_rows: 104}
    w4a16_mxfp4.vllm.native: {floor_us: 0.398, compute_efficiency: 0.439, ramp_us: 1.99, sharpness: 1.0,
      cache_speedup: 7.76, cache_reach: 1.02, dispatch_us: 163.0, rows: 310, median_error_pct: 8.8, timed_on: ARC_B60,
      tile_rows: 6.44, ragged_rows: 0.768, tile_columns: 43.9, pipeline_depth: 29.3, reread_passes: 2.69,
      up_depth_us: 7.16, down_depth_us: 14.8, local_passes: 0.0697, global_passes: 0.125, inner_passes: 0.208,
      token_passes: 0.066, sort_us: 164.0, sort_exponent: 0.74, expert_us: 0.358, ep_rows: 170}
  collective:
    all_gather_pcie.oneccl.aic: {floor_us: 10.3, sharpness: 11.3, rows: 30, median_error_pct: 2.3, timed_on: ARC_B60,
      tree_step_us: 5.18, tree_efficiency: 0.164, ring_setup_us: 2.52, ring_step_us: 0.77, ring_efficiency: 0.296,
      bulk_setup_us: 9.69, bulk_step_us: 3.35, bulk_efficiency: 0.214, scaling: 0.482, wide_scaling: 0.961,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.oneccl.aic: {floor_us: 2.07, sharpness: 11.9, rows: 30, median_error_pct: 4.4, timed_on: ARC_B60,
      tree_step_us: 7.13, tree_efficiency: 0.199, ring_setup_us: 1.9, ring_step_us: 7.23, ring_efficiency: 0.274,
      bulk_setup_us: 11.0, bulk_step_us: 0.812, bulk_efficiency: 0.595, scaling: 0.97, wide_scaling: 0.925,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.vllm.aic: {floor_us: 0.156, sharpness: 10.5, rows: 51, median_error_pct: 7.1, timed_on: ARC_B60,
      tree_step_us: 24.5, tree_efficiency: 0.246, ring_setup_us: 0.093, ring_step_us: 23.5, ring_efficiency: 0.29,
      bulk_setup_us: 34.5, bulk_step_us: 1.0, bulk_efficiency: 0.555, scaling: 0.991, wide_scaling: 1.19,
      network_step_us: 25.7, network_efficiency: 0.71}
    reduce_scatter_pcie.oneccl.aic: {floor_us: 3.52, sharpness: 12.0, rows: 30, median_error_pct: 3.9,
      timed_on: ARC_B60, tree_step_us: 12.6, tree_efficiency: 0.178, ring_setup_us: 6.98, ring_step_us: 5.07,
      ring_efficiency: 0.184, bulk_setup_us: 9.3, bulk_step_us: 0.713, bulk_efficiency: 0.593, scaling: 0.977,
      wide_scaling: 0.976, network_step_us: 25.7, network_efficiency: 0.71}
