# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.aiter: {floor_us: 3.13, compute_efficiency: 0.661, memory_efficiency: 0.995, ramp_us: 0.448,
      sharpness: 1.84, cache_reach: 0.2, rows: 570, median_error_pct: 18.7, timed_on: MI300X MI325X MI355X,
      tile_rows: 101.0, ragged_share: 0.641, wave_share: 0.168, pipeline_depth: 385.0, throttling: 0.0483,
      repack_passes: 0.00847, feed_cost: 1.88, depth_us: 0.61, depth_exponent: 0.498, large_tile_us: 0.074,
      output_passes: 0.0031, input_passes: 0.00958, unaligned_cost: 0.00356}
    fp8.aiter: {floor_us: 2.51, compute_efficiency: 0.579, memory_efficiency: 0.997, ramp_us: 1.96, sharpness: 2.21,
      cache_speedup: 1.08, cache_reach: 0.205, rows: 341, median_error_pct: 6.2, timed_on: MI355X, tile_rows: 9.49,
      ragged_share: 0.997, wave_share: 0.14, pipeline_depth: 2.79, throttling: 0.0185, repack_passes: 0.00797,
      feed_cost: 1.1, depth_us: 0.661, depth_exponent: 1.1, large_tile_us: 0.163, output_passes: 1.74,
      input_passes: 0.0633, unaligned_cost: 0.151}
    fp8_block.aiter: {floor_us: 1.41, compute_efficiency: 0.542, ramp_us: 0.811, sharpness: 1.22, cache_reach: 0.262,
      rows: 845, median_error_pct: 5.9, timed_on: MI300X MI355X, tile_rows: 27.3, ragged_share: 0.242,
      wave_share: 0.227, pipeline_depth: 691.0, throttling: 0.517, repack_passes: 0.00826, feed_cost: 1.14,
      depth_us: 2.16, depth_exponent: 0.716, large_tile_us: 0.608, output_passes: 0.452, input_passes: 0.0158,
      unaligned_cost: 0.225}
    w4a4_mxfp4.aiter: {floor_us: 3.06, compute_efficiency: 0.595, memory_efficiency: 0.992, ramp_us: 2.14,
      sharpness: 1.76, cache_reach: 0.446, rows: 315, median_error_pct: 5.4, timed_on: MI355X, tile_rows: 62.3,
      ragged_share: 0.225, wave_share: 0.228, pipeline_depth: 805.0, throttling: 0.00202, repack_passes: 0.0118,
      feed_cost: 0.266, depth_us: 1.09, depth_exponent: 1.05, large_tile_us: 0.659, output_passes: 0.547,
      input_passes: 0.0817, unaligned_cost: 0.00393}
    w8a8_int.aiter: {floor_us: 1.93, compute_efficiency: 0.589, memory_efficiency: 0.987, ramp_us: 1.32,
      sharpness: 2.07, cache_speedup: 1.25, cache_reach: 0.513, rows: 32, timed_on: MI300X, tile_rows: 19.5,
      ragged_share: 0.181, wave_share: 0.339, pipeline_depth: 325.0, throttling: 0.0317, repack_passes: 0.0267,
      feed_cost: 0.907, depth_us: 2.16, depth_exponent: 0.819, large_tile_us: 2.38, output_passes: 0.171,
      input_passes: 0.0731, unaligned_cost: 0.03}
  attention_prefill:
    bf16.aiter.asm: {floor_us: 17.4, compute_efficiency: 0.473, memory_efficiency: 0.982, ramp_us: 26.5,
      sharpness: 3.33, cache_speedup: 7.86, cache_reach: 0.444, rows: 94, median_error_pct: 3.7, timed_on: MI300X
        MI355X, tile_rows: 49.0, tile_keys: 465.0, window_keys: 94.2, softmax_flops: 0.209, wide_head_cost: 0.199,
      sequence_us: 0.299, block_us: 3.67, token_us: 0.0319, walk_us: 0.302, split_keys: 647.0, serial_us: 31.3,
      serial_exponent: 0.581, query_passes: 0.0046, write_passes: 0.699, unskipped_share: 0.00325}
  moe:
    bf16.aiter: {floor_us: 16.2, compute_efficiency: 0.278, ramp_us: 21.4, sharpness: 8.0, cache_speedup: 5.71,
      cache_reach: 0.985, rows: 48, timed_on: MI300X MI355X, tile_rows: 53.7, ragged_rows: 65.5, tile_columns: 60.3,
      pipeline_depth: 7.22, reread_passes: 0.62, up_depth_us: 0.379, down_depth_us: 0.319, local_passes: 0.813,
      global_passes: 2.09, inner_passes: 0.338, token_passes: 2.63, sort_us: 0.264, sort_exponent: 0.125,
      expert_us: 0.00115}
    fp8.aiter: {floor_us: 38.5, compute_efficiency: 0.293, ramp_us: 0.525, sharpness: 1.49, cache_speedup: 1.7,
      cache_reach: 0.652, rows: 68, median_error_pct: 14.5, timed_on: MI355X, tile_rows: 2.58, ragged_rows: 1.07,
      tile_columns: 645.0, pipeline_depth: 44.8, reread_passes: 0.544, up_depth_us: 0.151, down_depth_us: 0.191,
      local_passes: 0.768, global_passes: 0.752, inner_passes: 0.303, token_passes: 1.98, sort_us: 2.99,
      sort_exponent: 0.107, expert_us: 0.00576}
    fp8_block.aiter: {floor_us: 6.53, compute_efficiency: 0.418, memory_efficiency: 0.842, ramp_us: 0.792,
      sharpness: 4.83, cache_speedup: 2.38, cache_reach: 0.71, rows: 251, median_error_pct: 6.0, timed_on: MI300X
        MI355X, tile_rows: 17.7, ragged_rows: 35.0, tile_columns: 250.0, pipeline_depth: 122.0, reread_passes: 0.0907,
      up_depth_us: 6.27, down_depth_us: 5.73, local_passes: 0.137, global_passes: 0.242, inner_passes: 9.61,
      token_passes: 6.87, sort_us: 17.2, sort_exponent: 0.279, expert_us: 0.0078}
    w4a16_int.aiter: {floor_us: 6.78, compute_efficiency: 0.493, ramp_us: 178.0, sharpness: 3.25, cache_speedup: 7.88,
      cache_reach: 1.12, rows: 58, timed_on: MI355X, tile_rows: 1.29, ragged_rows: 2.64, tile_columns: 11.9,
      pipeline_depth: 5.59, reread_passes: 1.17, up_depth_us: 0.519, down_depth_us: 12.3, local_passes: 0.0284,
      global_passes: 0.00798, inner_passes: 0.0127, token_passes: 0.422, sort_us: 64.2, sort_exponent: 0.823,
      expert_us: 0.0247}
    w4a16_mxfp4.aiter: {floor_us: 0.424, compute_efficiency: 0.315, memory_efficiency: 0.861, ramp_us: 3.24,
      sharpness: 2.22, cache_speedup: 7.87, cache_reach: 1.49, rows: 56, median_error_pct: 4.5, timed_on: MI355X,
      tile_rows: 13.6, ragged_rows: 7.03, tile_columns: 37.9, pipeline_depth: 16.7, reread_passes: 0.319,
      up_depth_us: 1.83, down_depth_us: 5.91, local_passes: 0.0632, global_passes: 0.121, inner_passes: 0.731,
      token_passes: 0.0652, sort_us: 28.6, sort_exponent: 0.1, expert_us: 0.000379}
    w4a4_mxfp4.aiter: {floor_us: 14.8, compute_efficiency: 0.297, memory_efficiency: 0.837, ramp_us: 1.39,
      sharpness: 11.8, cache_reach: 0.836, rows: 373, median_error_pct: 4.7, timed_on: MI355X, tile_rows: 16.9,
      ragged_rows: 93.8, tile_columns: 44.9, pipeline_depth: 33.9, reread_passes: 0.0305, up_depth_us: 0.773,
      down_depth_us: 0.519, local_passes: 0.752, global_passes: 0.0203, inner_passes: 0.0389, token_passes: 5.36,
      sort_us: 2.27, sort_exponent: 0.996, expert_us: 0.000217}
    w4a8_mxfp4.aiter: {floor_us: 3.45, compute_efficiency: 0.681, memory_efficiency: 0.837, ramp_us: 9.19,
      sharpness: 12.0, cache_speedup: 2.53, cache_reach: 0.237, rows: 184, median_error_pct: 4.5, timed_on: MI355X,
      tile_rows: 14.8, ragged_rows: 58.1, tile_columns: 696.0, pipeline_depth: 79.9, reread_passes: 0.0339,
      up_depth_us: 2.09, down_depth_us: 3.98, local_passes: 0.508, global_passes: 0.265, inner_passes: 5.12,
      token_passes: 1.44, sort_us: 6.3, sort_exponent: 0.101, expert_us: 0.000476}
  collective:
    all_reduce.rccl.aac: {floor_us: 5.43, sharpness: 1.0, rows: 60, median_error_pct: 5.5, timed_on: MI300X
        MI325X MI355X, tree_step_us: 2.8, tree_efficiency: 0.529, ring_setup_us: 4.81, ring_step_us: 1.67,
      ring_efficiency: 0.0177, bulk_setup_us: 13.4, bulk_step_us: 279.0, bulk_efficiency: 0.235, scaling: 1.18,
      wide_scaling: 1.21, network_step_us: 42.9, network_efficiency: 0.774}
    all_reduce.rccl.aac10: {floor_us: 5.01, sharpness: 9.89, rows: 25, median_error_pct: 4.6, timed_on: MI300X,
      typical: false, tree_step_us: 15.3, tree_efficiency: 0.383, ring_setup_us: 4.24, ring_step_us: 0.89,
      ring_efficiency: 0.0261, bulk_setup_us: 14.0, bulk_step_us: 16.7, bulk_efficiency: 0.758, scaling: 1.18,
      wide_scaling: 1.21, network_step_us: 105.0, network_efficiency: 0.71}
  expert_dispatch:
    alltoall.mori: {floor_us: 2.45, sharpness: 6.86, rows: 10, timed_on: MI300X MI355X, tree_step_us: 0.942,
      tree_efficiency: 0.192, ring_setup_us: 19.3, ring_step_us: 0.648, ring_efficiency: 0.8, bulk_setup_us: 154.0,
      bulk_step_us: 2.02, bulk_efficiency: 0.668, scaling: 0.739, wide_scaling: 0.739, network_step_us: 16.5}
