# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    fp8_block.deepgemm: {floor_us: 3.54, compute_efficiency: 0.944, memory_efficiency: 0.517, ramp_us: 0.922,
      sharpness: 9.9, cache_reach: 0.362, rows: 135, median_error_pct: 3.3, tile_rows: 7.02, ragged_share: 0.0334,
      wave_share: 0.0516, pipeline_depth: 68.6, throttling: 0.0056, repack_passes: 0.0131, feed_cost: 0.428,
      depth_us: 0.551, depth_exponent: 0.553, large_tile_us: 0.858, output_passes: 0.149, input_passes: 0.415,
      unaligned_cost: 0.0356}
  attention_prefill:
    bf16.fa3.flash: {floor_us: 10.3, ramp_us: 31.9, sharpness: 2.15, cache_speedup: 7.85, cache_reach: 0.475,
      rows: 25, median_error_pct: 3.7, tile_rows: 9.65, tile_keys: 214.0, window_keys: 94.2, softmax_flops: 9.43,
      wide_head_cost: 0.0256, sequence_us: 0.306, block_us: 3.67, token_us: 0.137, walk_us: 0.295, split_keys: 631.0,
      serial_us: 9.04, serial_exponent: 0.676, query_passes: 0.00475, write_passes: 1.29, unskipped_share: 0.00325}
  attention_decode:
    bf16.flashinfer.native: {floor_us: 2.95, compute_efficiency: 0.464, memory_efficiency: 0.747, ramp_us: 2.9,
      sharpness: 11.1, cache_speedup: 4.54, cache_reach: 0.832, dispatch_us: 25.9, rows: 290, median_error_pct: 6.1,
      tile_rows: 2.61, tile_keys: 15.9, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.0449,
      sequence_us: 0.0132, block_us: 1.08, token_us: 0.0234, walk_us: 2.74, split_keys: 959.0, serial_us: 2.56,
      serial_exponent: 0.184, query_passes: 0.608, write_passes: 62.8, unskipped_share: 0.00065}
    fp8.flashinfer.native: {floor_us: 8.3, compute_efficiency: 0.0917, ramp_us: 6.45, sharpness: 1.21,
      cache_speedup: 7.99, cache_reach: 1.05, dispatch_us: 2.76, rows: 44, tile_rows: 1.458857142857143,
      tile_keys: 5.34, window_keys: 27.4, softmax_flops: 0.605, wide_head_cost: 0.09256607142857144, sequence_us: 0.347,
      block_us: 1.63, token_us: 0.582, walk_us: 3.12, split_keys: 545.0, serial_us: 1.29, serial_exponent: 0.563,
      query_passes: 0.0754, write_passes: 0.429, unskipped_share: 0.0147}
  mla_decode:
    bf16.flashinfer.native: {floor_us: 5.42, compute_efficiency: 0.761, memory_efficiency: 0.785, ramp_us: 0.475,
      sharpness: 9.74, cache_speedup: 1.11, cache_reach: 0.511, dispatch_us: 20.6, rows: 41, tile_rows: 23.19107142857143,
      tile_keys: 44.3, window_keys: 30.0, softmax_flops: 0.699, wide_head_cost: 0.006144642857142858,
      sequence_us: 0.0619, block_us: 4.64, token_us: 0.0732, walk_us: 2.17, split_keys: 774.0, serial_us: 0.341,
      serial_exponent: 0.77, query_passes: 0.649, write_passes: 0.868, unskipped_share: 0.005}
