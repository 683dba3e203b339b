# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.aiter: {floor_us: 4.95, compute_efficiency: 0.6, memory_efficiency: 0.589, ramp_us: 0.977, sharpness: 1.68,
      cache_speedup: 1.56, cache_reach: 0.2, rows: 29, tile_rows: 82.4, ragged_share: 0.442, wave_share: 0.0133,
      pipeline_depth: 116.0, throttling: 0.0265, repack_passes: 0.0103, feed_cost: 0.0887, depth_us: 2.29,
      depth_exponent: 0.358, large_tile_us: 0.293, output_passes: 0.00308, input_passes: 0.0105, unaligned_cost: 0.00355}
    fp8_block.aiter: {floor_us: 1.17, compute_efficiency: 0.414, memory_efficiency: 0.962, ramp_us: 0.725,
      sharpness: 1.45, cache_speedup: 1.02, cache_reach: 0.237, rows: 404, median_error_pct: 4.1, tile_rows: 23.0,
      ragged_share: 0.717, wave_share: 0.103, pipeline_depth: 229.0, throttling: 0.267, repack_passes: 0.0126,
      feed_cost: 1.22, depth_us: 2.52, depth_exponent: 0.496, large_tile_us: 1.57, output_passes: 0.285,
      input_passes: 0.0688, unaligned_cost: 0.0356}
    w8a8_int.aiter: {floor_us: 1.93, compute_efficiency: 0.589, memory_efficiency: 0.987, ramp_us: 1.32,
      sharpness: 2.07, cache_speedup: 1.25, cache_reach: 0.513, rows: 32, tile_rows: 19.5, ragged_share: 0.181,
      wave_share: 0.339, pipeline_depth: 325.0, throttling: 0.0317, repack_passes: 0.0267, feed_cost: 0.907,
      depth_us: 2.16, depth_exponent: 0.819, large_tile_us: 2.38, output_passes: 0.171, input_passes: 0.0731,
      unaligned_cost: 0.03}
  attention_prefill:
    bf16.aiter.asm: {floor_us: 11.9, compute_efficiency: 0.491, memory_efficiency: 0.921, ramp_us: 32.2,
      sharpness: 4.03, cache_speedup: 7.91, cache_reach: 0.479, rows: 47, median_error_pct: 3.0, tile_rows: 50.7,
      tile_keys: 314.0, window_keys: 94.2, softmax_flops: 13.3, wide_head_cost: 0.199, sequence_us: 0.305,
      block_us: 3.67, token_us: 0.123, walk_us: 0.308, split_keys: 659.0, serial_us: 53.8, query_passes: 0.00476,
      write_passes: 1.05, unskipped_share: 0.00325}
  moe:
    bf16.aiter: {floor_us: 16.4, compute_efficiency: 0.278, ramp_us: 21.4, sharpness: 8.0, cache_speedup: 5.71,
      cache_reach: 0.985, rows: 32, tile_rows: 53.7, ragged_rows: 65.5, tile_columns: 60.3, pipeline_depth: 7.22,
      reread_passes: 0.62, up_depth_us: 0.379, down_depth_us: 0.319, local_passes: 0.813, global_passes: 2.09,
      inner_passes: 0.338, token_passes: 2.63, sort_us: 0.264, sort_exponent: 0.125, expert_us: 0.00115}
    fp8_block.aiter: {floor_us: 8.78, compute_efficiency: 0.393, memory_efficiency: 0.996, ramp_us: 20.3,
      sharpness: 2.0, cache_speedup: 2.39, cache_reach: 0.739, rows: 29, tile_rows: 25.9, ragged_rows: 13.6,
      tile_columns: 138.0, pipeline_depth: 801.0, reread_passes: 0.641, up_depth_us: 1.92, down_depth_us: 2.66,
      local_passes: 0.165, global_passes: 0.344, inner_passes: 0.119, token_passes: 9.57, sort_us: 2.68,
      sort_exponent: 0.892, expert_us: 0.0241}
  collective:
    all_reduce.rccl.aac10: {floor_us: 5.01, sharpness: 9.89, rows: 25, median_error_pct: 4.6, typical: false,
      tree_step_us: 15.3, tree_efficiency: 0.383, ring_setup_us: 4.24, ring_step_us: 0.89, ring_efficiency: 0.0261,
      bulk_setup_us: 14.0, bulk_step_us: 16.7, bulk_efficiency: 0.758, scaling: 1.18, wide_scaling: 1.21,
      network_step_us: 105.0, network_efficiency: 0.71}
    all_reduce.rccl.aac8: {floor_us: 3.6, sharpness: 12.0, rows: 24, median_error_pct: 1.1, tree_step_us: 2.9,
      tree_efficiency: 0.579, ring_setup_us: 3.31, ring_step_us: 0.476, ring_efficiency: 0.229, bulk_setup_us: 13.2,
      bulk_step_us: 3.69, bulk_efficiency: 0.708, scaling: 1.18, wide_scaling: 1.21, network_step_us: 25.7,
      network_efficiency: 0.71}
