# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.aiter: {floor_us: 3.11, compute_efficiency: 0.659, memory_efficiency: 0.945, ramp_us: 0.456,
      sharpness: 1.85, cache_reach: 0.2, rows: 541, median_error_pct: 6.9, tile_rows: 70.9, ragged_share: 0.62,
      wave_share: 0.195, pipeline_depth: 365.0, throttling: 0.0464, repack_passes: 0.00938, feed_cost: 1.89,
      depth_us: 0.687, depth_exponent: 0.444, large_tile_us: 0.0882, output_passes: 0.0031, input_passes: 0.00894,
      unaligned_cost: 0.00354}
    fp8.aiter: {floor_us: 2.51, compute_efficiency: 0.579, memory_efficiency: 0.997, ramp_us: 1.96, sharpness: 2.21,
      cache_speedup: 1.08, cache_reach: 0.205, rows: 341, median_error_pct: 6.2, tile_rows: 9.49, ragged_share: 0.997,
      wave_share: 0.14, pipeline_depth: 2.79, throttling: 0.0185, repack_passes: 0.00797, feed_cost: 1.1,
      depth_us: 0.661, depth_exponent: 1.1, large_tile_us: 0.163, output_passes: 1.74, input_passes: 0.0633,
      unaligned_cost: 0.151}
    fp8_block.aiter: {floor_us: 2.03, compute_efficiency: 0.617, memory_efficiency: 0.998, ramp_us: 0.559,
      sharpness: 1.31, cache_reach: 0.302, rows: 441, median_error_pct: 9.6, tile_rows: 28.2, ragged_share: 0.296,
      wave_share: 0.139, pipeline_depth: 1380.0, throttling: 0.182, repack_passes: 0.00959, feed_cost: 1.3,
      depth_us: 1.85, depth_exponent: 0.905, large_tile_us: 0.459, output_passes: 0.169, input_passes: 0.0479,
      unaligned_cost: 0.22}
    w4a4_mxfp4.aiter: {floor_us: 3.06, compute_efficiency: 0.595, memory_efficiency: 0.992, ramp_us: 2.14,
      sharpness: 1.76, cache_reach: 0.446, rows: 315, median_error_pct: 5.4, tile_rows: 62.3, ragged_share: 0.225,
      wave_share: 0.228, pipeline_depth: 805.0, throttling: 0.00202, repack_passes: 0.0118, feed_cost: 0.266,
      depth_us: 1.09, depth_exponent: 1.05, large_tile_us: 0.659, output_passes: 0.547, input_passes: 0.0817,
      unaligned_cost: 0.00393}
  attention_prefill:
    bf16.aiter.asm: {floor_us: 6.74, compute_efficiency: 0.779, memory_efficiency: 0.998, ramp_us: 31.8,
      sharpness: 4.1, cache_speedup: 7.91, cache_reach: 0.477, rows: 47, median_error_pct: 1.7, tile_rows: 49.4,
      tile_keys: 547.0, window_keys: 94.2, softmax_flops: 12.6, wide_head_cost: 0.199, sequence_us: 0.304,
      block_us: 3.67, token_us: 0.12, walk_us: 0.306, split_keys: 655.0, serial_us: 28.8, serial_exponent: 0.733,
      query_passes: 0.00476, write_passes: 1.05, unskipped_share: 0.00325}
  moe:
    bf16.aiter: {floor_us: 16.9, compute_efficiency: 0.3, memory_efficiency: 0.964, ramp_us: 21.4, sharpness: 8.0,
      cache_speedup: 5.71, cache_reach: 0.985, rows: 16, tile_rows: 53.7, ragged_rows: 65.5, tile_columns: 60.3,
      pipeline_depth: 7.22, reread_passes: 0.62, up_depth_us: 0.379, down_depth_us: 0.319, local_passes: 0.813,
      global_passes: 2.09, inner_passes: 0.338, token_passes: 2.63, sort_us: 0.264, sort_exponent: 0.125,
      expert_us: 0.00115}
    fp8.aiter: {floor_us: 38.5, compute_efficiency: 0.293, ramp_us: 0.525, sharpness: 1.49, cache_speedup: 1.7,
      cache_reach: 0.652, rows: 68, median_error_pct: 14.5, tile_rows: 2.58, ragged_rows: 1.07, tile_columns: 645.0,
      pipeline_depth: 44.8, reread_passes: 0.544, up_depth_us: 0.151, down_depth_us: 0.191, local_passes: 0.768,
      global_passes: 0.752, inner_passes: 0.303, token_passes: 1.98, sort_us: 2.99, sort_exponent: 0.107,
      expert_us: 0.00576}
    fp8_block.aiter: {floor_us: 5.18, compute_efficiency: 0.196, memory_efficiency: 0.785, ramp_us: 0.566,
      sharpness: 5.43, cache_speedup: 2.38, cache_reach: 0.707, rows: 222, median_error_pct: 5.3, tile_rows: 12.2,
      ragged_rows: 31.7, tile_columns: 189.0, pipeline_depth: 27.8, reread_passes: 0.365, up_depth_us: 6.39,
      down_depth_us: 5.6, local_passes: 0.118, global_passes: 0.191, inner_passes: 0.111, token_passes: 2.29,
      sort_us: 15.1, sort_exponent: 0.357, expert_us: 0.00818}
    w4a16_int.aiter: {floor_us: 6.78, compute_efficiency: 0.493, ramp_us: 178.0, sharpness: 3.25, cache_speedup: 7.88,
      cache_reach: 1.12, rows: 58, tile_rows: 1.29, ragged_rows: 2.64, tile_columns: 11.9, pipeline_depth: 5.59,
      reread_passes: 1.17, up_depth_us: 0.519, down_depth_us: 12.3, local_passes: 0.0284, global_passes: 0.00798,
      inner_passes: 0.0127, token_passes: 0.422, sort_us: 64.2, sort_exponent: 0.823, expert_us: 0.0247}
    w4a16_mxfp4.aiter: {floor_us: 0.424, compute_efficiency: 0.315, memory_efficiency: 0.861, ramp_us: 3.24,
      sharpness: 2.22, cache_speedup: 7.87, cache_reach: 1.49, rows: 56, median_error_pct: 4.5, tile_rows: 13.6,
      ragged_rows: 7.03, tile_columns: 37.9, pipeline_depth: 16.7, reread_passes: 0.319, up_depth_us: 1.83,
      down_depth_us: 5.91, local_passes: 0.0632, global_passes: 0.121, inner_passes: 0.731, token_passes: 0.0652,
      sort_us: 28.6, sort_exponent: 0.1, expert_us: 0.000379}
    w4a4_mxfp4.aiter: {floor_us: 14.8, compute_efficiency: 0.297, memory_efficiency: 0.837, ramp_us: 1.39,
      sharpness: 11.8, cache_reach: 0.836, rows: 373, median_error_pct: 4.7, tile_rows: 16.9, ragged_rows: 93.8,
      tile_columns: 44.9, pipeline_depth: 33.9, reread_passes: 0.0305, up_depth_us: 0.773, down_depth_us: 0.519,
      local_passes: 0.752, global_passes: 0.0203, inner_passes: 0.0389, token_passes: 5.36, sort_us: 2.27,
      sort_exponent: 0.996, expert_us: 0.000217}
    w4a8_mxfp4.aiter: {floor_us: 3.45, compute_efficiency: 0.681, memory_efficiency: 0.837, ramp_us: 9.19,
      sharpness: 12.0, cache_speedup: 2.53, cache_reach: 0.237, rows: 184, median_error_pct: 4.5, tile_rows: 14.8,
      ragged_rows: 58.1, tile_columns: 696.0, pipeline_depth: 79.9, reread_passes: 0.0339, up_depth_us: 2.09,
      down_depth_us: 3.98, local_passes: 0.508, global_passes: 0.265, inner_passes: 5.12, token_passes: 1.44,
      sort_us: 6.3, sort_exponent: 0.101, expert_us: 0.000476}
  collective:
    all_reduce.rccl.aac14: {floor_us: 4.81, sharpness: 4.6, rows: 24, median_error_pct: 4.3, tree_step_us: 2.1,
      tree_efficiency: 0.033, ring_setup_us: 4.72, ring_step_us: 1.36, ring_efficiency: 0.277, bulk_setup_us: 13.9,
      bulk_step_us: 17.8, bulk_efficiency: 0.653, scaling: 1.18, wide_scaling: 1.21, network_step_us: 20.6,
      network_efficiency: 0.71}
