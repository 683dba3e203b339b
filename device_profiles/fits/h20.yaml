# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    fp8_block.deepgemm: {floor_us: 3.42, compute_efficiency: 0.944, memory_efficiency: 0.539, ramp_us: 3.41,
      sharpness: 10.1, cache_speedup: 1.16, cache_reach: 0.556, rows: 135, median_error_pct: 3.4, timed_on: H20,
      tile_rows: 8.69, ragged_share: 0.0354, wave_share: 0.0474, pipeline_depth: 68.4, throttling: 0.00513,
      repack_passes: 0.013, feed_cost: 0.431, depth_us: 0.501, depth_exponent: 0.6, large_tile_us: 0.985,
      output_passes: 0.149, input_passes: 0.42, unaligned_cost: 0.0356}
  attention_prefill:
    bf16.fa3.flash: {floor_us: 10.4, ramp_us: 31.9, sharpness: 2.19, cache_speedup: 7.83, cache_reach: 0.476,
      rows: 25, median_error_pct: 3.6, timed_on: H20, tile_rows: 12.1, tile_keys: 213.0, window_keys: 94.2,
      softmax_flops: 9.44, wide_head_cost: 0.0277, sequence_us: 0.306, block_us: 3.67, token_us: 0.137,
      walk_us: 0.294, split_keys: 630.0, serial_us: 9.45, serial_exponent: 0.69, query_passes: 0.00475,
      write_passes: 1.29, unskipped_share: 0.00325}
  attention_decode:
    bf16.flashinfer.native: {floor_us: 2.78, compute_efficiency: 0.464, memory_efficiency: 0.747, ramp_us: 3.04,
      sharpness: 11.9, cache_speedup: 4.81, cache_reach: 0.828, dispatch_us: 26.0, rows: 290, median_error_pct: 6.7,
      timed_on: H20, tile_rows: 3.32, tile_keys: 16.3, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.0867,
      sequence_us: 0.0132, block_us: 1.08, token_us: 0.0234, walk_us: 2.69, split_keys: 985.0, serial_us: 2.64,
      serial_exponent: 0.157, query_passes: 0.597, write_passes: 64.3, unskipped_share: 0.00065}
    fp8.flashinfer.native: {floor_us: 8.32, compute_efficiency: 0.143, ramp_us: 6.45, sharpness: 1.21,
      cache_speedup: 7.99, cache_reach: 1.05, dispatch_us: 2.72, rows: 44, timed_on: H20, tile_rows: 5.319955302373194,
      tile_keys: 5.34, window_keys: 27.4, softmax_flops: 0.605, wide_head_cost: 0.33755694649569046, sequence_us: 0.347,
      block_us: 1.63, token_us: 0.582, walk_us: 3.12, split_keys: 545.0, serial_us: 1.29, serial_exponent: 0.563,
      query_passes: 0.0754, write_passes: 0.429, unskipped_share: 0.0147}
  mla_decode:
    bf16.flashinfer.native: {floor_us: 5.36, compute_efficiency: 0.775, memory_efficiency: 0.785, ramp_us: 0.475,
      sharpness: 9.74, cache_speedup: 1.11, cache_reach: 0.511, dispatch_us: 20.7, rows: 41, timed_on: H20,
      tile_rows: 30.633112632768256, tile_keys: 44.3, window_keys: 30.0, softmax_flops: 0.699, wide_head_cost: 0.00811646574030612,
      sequence_us: 0.0619, block_us: 4.64, token_us: 0.0732, walk_us: 2.17, split_keys: 774.0, serial_us: 0.341,
      serial_exponent: 0.77, query_passes: 0.649, write_passes: 0.868, unskipped_share: 0.005}
