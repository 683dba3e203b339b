# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    fp8_block.deepgemm: {floor_us: 3.14, compute_efficiency: 0.784, ramp_us: 5.24, sharpness: 3.99, cache_speedup: 1.32,
      cache_reach: 0.304, rows: 110, median_error_pct: 10.7, tile_rows: 236.0, ragged_share: 0.409, wave_share: 0.343,
      pipeline_depth: 183.0, throttling: 0.0726, repack_passes: 0.0068, feed_cost: 0.539, depth_us: 0.803,
      depth_exponent: 1.03, large_tile_us: 0.23, output_passes: 0.154, input_passes: 0.00875, unaligned_cost: 0.0356}
  attention_decode:
    bf16.flashinfer.native: {floor_us: 14.0, compute_efficiency: 0.401, memory_efficiency: 0.959, ramp_us: 0.585,
      sharpness: 4.3, cache_speedup: 1.99, cache_reach: 0.769, dispatch_us: 17.7, rows: 287, median_error_pct: 1.8,
      typical: false, tile_rows: 49.9, tile_keys: 90.8, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.31,
      sequence_us: 0.0125, block_us: 1.07, token_us: 0.0236, walk_us: 1.41, split_keys: 824.0, serial_us: 7.97,
      serial_exponent: 0.1, query_passes: 0.542, write_passes: 9.2, unskipped_share: 0.00065}
  mla_decode:
    bf16.flashinfer.native: {floor_us: 10.2, compute_efficiency: 0.847, memory_efficiency: 0.838, ramp_us: 0.475,
      sharpness: 9.74, cache_speedup: 1.11, cache_reach: 0.511, dispatch_us: 11.0, rows: 41, typical: false,
      tile_rows: 117.0, tile_keys: 44.3, window_keys: 30.0, softmax_flops: 0.699, wide_head_cost: 0.031,
      sequence_us: 0.0619, block_us: 4.64, token_us: 0.0732, walk_us: 2.17, split_keys: 774.0, serial_us: 0.341,
      serial_exponent: 0.77, query_passes: 0.649, write_passes: 0.868, unskipped_share: 0.005}
  expert_dispatch:
    alltoall.deepep: {floor_us: 5.09, sharpness: 6.86, rows: 12, tree_step_us: 0.942, tree_efficiency: 0.192,
      ring_setup_us: 19.3, ring_step_us: 0.745, ring_efficiency: 0.8, bulk_setup_us: 154.0, bulk_step_us: 2.02,
      bulk_efficiency: 0.653, scaling: 0.739, wide_scaling: 0.739, network_step_us: 17.7, network_efficiency: 0.735}
