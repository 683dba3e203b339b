# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.vllm: {floor_us: 1.55, memory_efficiency: 0.962, ramp_us: 1.03, sharpness: 4.96, cache_reach: 0.202,
      rows: 239, median_error_pct: 3.3, tile_rows: 58.1, ragged_share: 0.381, wave_share: 0.0157, pipeline_depth: 112.0,
      throttling: 0.012, repack_passes: 0.0564, feed_cost: 0.0887, depth_us: 2.29, depth_exponent: 0.358,
      large_tile_us: 6.61, output_passes: 0.00309, input_passes: 0.0104, unaligned_cost: 0.00355}
  attention_prefill:
    bf16.vllm.flash: {floor_us: 7.35, compute_efficiency: 0.905, ramp_us: 31.9, sharpness: 1.23, cache_speedup: 7.91,
      cache_reach: 0.478, rows: 8, tile_rows: 42.75744047619048, tile_keys: 182.0, window_keys: 94.2,
      softmax_flops: 12.8, wide_head_cost: 0.17471726190476192, sequence_us: 0.305, block_us: 3.67, token_us: 0.126,
      walk_us: 0.305, split_keys: 653.0, serial_us: 11.8, serial_exponent: 0.857, query_passes: 0.00475,
      write_passes: 1.07, unskipped_share: 0.00325}
  attention_decode:
    bf16.vllm.flash: {floor_us: 12.2, compute_efficiency: 0.795, memory_efficiency: 0.922, ramp_us: 3.32,
      sharpness: 2.04, cache_speedup: 1.99, cache_reach: 0.769, rows: 98, tile_rows: 17.296130952380953,
      tile_keys: 164.0, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.272172619047619, sequence_us: 0.0131,
      block_us: 1.07, token_us: 0.0244, walk_us: 1.34, split_keys: 783.0, serial_us: 2.26, serial_exponent: 0.445,
      query_passes: 1.62, write_passes: 38.0, unskipped_share: 0.00065}
