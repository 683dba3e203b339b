# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.vllm: {floor_us: 1.55, memory_efficiency: 0.962, ramp_us: 1.02, sharpness: 5.01, cache_reach: 0.2,
      rows: 239, median_error_pct: 3.3, timed_on: RTX_4090, tile_rows: 55.2, ragged_share: 0.385, wave_share: 0.0142,
      pipeline_depth: 113.0, throttling: 0.012, repack_passes: 0.0572, feed_cost: 0.0887, depth_us: 2.29,
      depth_exponent: 0.358, large_tile_us: 6.65, output_passes: 0.00309, input_passes: 0.0104, unaligned_cost: 0.00355}
  attention_prefill:
    bf16.vllm.flash: {floor_us: 7.33, compute_efficiency: 0.905, ramp_us: 31.9, sharpness: 1.23, cache_speedup: 7.91,
      cache_reach: 0.478, rows: 8, timed_on: RTX_4090, tile_rows: 44.11394426225481, tile_keys: 182.0,
      window_keys: 94.2, softmax_flops: 12.8, wide_head_cost: 0.18026026505520962, sequence_us: 0.305,
      block_us: 3.67, token_us: 0.126, walk_us: 0.305, split_keys: 653.0, serial_us: 11.8, serial_exponent: 0.857,
      query_passes: 0.00475, write_passes: 1.07, unskipped_share: 0.00325}
  attention_decode:
    bf16.vllm.flash: {floor_us: 12.2, compute_efficiency: 0.882, memory_efficiency: 0.922, ramp_us: 3.32,
      sharpness: 2.04, cache_speedup: 1.99, cache_reach: 0.769, rows: 98, timed_on: RTX_4090, tile_rows: 19.200970042984533,
      tile_keys: 164.0, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.30214724433122875,
      sequence_us: 0.0131, block_us: 1.07, token_us: 0.0244, walk_us: 1.34, split_keys: 783.0, serial_us: 2.26,
      serial_exponent: 0.445, query_passes: 1.62, write_passes: 38.0, unskipped_share: 0.00065}
