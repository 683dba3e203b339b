# Written by benchmarks/recalibrate_kernels.py, from the timings that the measured devices credit.
median_error_pct:
  datasheet: 20.8
  relative: 6.9
relatives:
  ada: L40S
  ampere: A100
  blackwell: B200
  blackwell_rtx: RTX_PRO_6000
  hopper: H100
  xe2: ARC_B60
calibration:
  gemm:
    bf16.sglang: {floor_us: 1.63, compute_efficiency: 0.781, memory_efficiency: 0.973, ramp_us: 2.55,
      sharpness: 1.6, cache_speedup: 1.78, cache_reach: 0.2, rows: 1400, tile_rows: 72.3, ragged_share: 0.172,
      wave_share: 0.0116, pipeline_depth: 68.5, throttling: 0.178, repack_passes: 0.00714, feed_cost: 0.105,
      depth_us: 2.4, depth_exponent: 0.361, large_tile_us: 0.187, output_passes: 0.00783, input_passes: 0.101,
      unaligned_cost: 0.00601}
    bf16.trtllm: {floor_us: 1.48, compute_efficiency: 0.803, memory_efficiency: 0.911, ramp_us: 2.56,
      sharpness: 1.74, cache_speedup: 2.08, cache_reach: 0.2, rows: 1400, tile_rows: 21.3, ragged_share: 0.394,
      wave_share: 0.0148, pipeline_depth: 66.7, throttling: 0.136, repack_passes: 0.0112, feed_cost: 0.17,
      depth_us: 2.44, depth_exponent: 0.334, large_tile_us: 0.352, output_passes: 0.0791, input_passes: 0.0162,
      unaligned_cost: 0.0214}
    bf16.vllm: {floor_us: 1.53, compute_efficiency: 0.811, memory_efficiency: 0.981, ramp_us: 0.977, sharpness: 1.68,
      cache_speedup: 1.56, cache_reach: 0.2, rows: 1400, tile_rows: 82.4, ragged_share: 0.442, wave_share: 0.0133,
      pipeline_depth: 116.0, throttling: 0.0265, repack_passes: 0.0103, feed_cost: 0.0887, depth_us: 2.29,
      depth_exponent: 0.358, large_tile_us: 0.293, output_passes: 0.00308, input_passes: 0.0105, unaligned_cost: 0.00355}
    fp8.sglang: {floor_us: 4.56, compute_efficiency: 0.668, memory_efficiency: 0.851, ramp_us: 4.19, sharpness: 4.08,
      cache_speedup: 4.31, cache_reach: 0.2, rows: 1200, tile_rows: 17.8, ragged_share: 0.999, wave_share: 0.00411,
      pipeline_depth: 50.9, throttling: 0.6, repack_passes: 0.0184, feed_cost: 0.671, depth_us: 0.753,
      depth_exponent: 1.03, large_tile_us: 2.19, output_passes: 0.203, input_passes: 2.43, unaligned_cost: 0.0278}
    fp8.vllm: {floor_us: 4.27, compute_efficiency: 0.805, memory_efficiency: 0.989, ramp_us: 5.48, sharpness: 2.0,
      cache_speedup: 1.87, cache_reach: 0.397, rows: 1200, tile_rows: 9.37, ragged_share: 0.71, wave_share: 0.225,
      pipeline_depth: 2.54, throttling: 0.215, repack_passes: 0.00959, feed_cost: 0.0495, depth_us: 0.877,
      depth_exponent: 0.976, large_tile_us: 3.71, output_passes: 1.27, input_passes: 5.09, unaligned_cost: 0.151}
    fp8_block.sglang: {floor_us: 5.17, compute_efficiency: 0.767, memory_efficiency: 0.892, ramp_us: 2.11,
      sharpness: 1.81, cache_speedup: 1.89, cache_reach: 0.259, rows: 800, tile_rows: 23.1, ragged_share: 0.131,
      wave_share: 0.359, pipeline_depth: 21.3, throttling: 0.315, repack_passes: 0.0186, feed_cost: 0.129,
      depth_us: 0.964, depth_exponent: 1.02, large_tile_us: 7.53, output_passes: 0.157, input_passes: 1.38,
      unaligned_cost: 0.0366}
    fp8_block.trtllm: {floor_us: 4.42, compute_efficiency: 0.807, memory_efficiency: 0.933, ramp_us: 0.884,
      sharpness: 1.84, cache_speedup: 1.32, cache_reach: 0.304, rows: 1200, tile_rows: 31.9, ragged_share: 0.318,
      wave_share: 0.311, pipeline_depth: 499.0, throttling: 0.434, repack_passes: 0.0132, feed_cost: 0.468,
      depth_us: 1.31, depth_exponent: 0.882, large_tile_us: 0.453, output_passes: 0.193, input_passes: 2.33,
      unaligned_cost: 0.0356}
    nvfp4.sglang: {floor_us: 4.12, compute_efficiency: 0.511, memory_efficiency: 0.886, ramp_us: 9.91,
      sharpness: 2.45, cache_speedup: 1.29, cache_reach: 0.468, rows: 600, tile_rows: 42.6, ragged_share: 0.126,
      wave_share: 0.144, pipeline_depth: 26.8, throttling: 0.0431, repack_passes: 0.011, feed_cost: 0.39,
      depth_us: 0.815, depth_exponent: 0.962, large_tile_us: 1.32, output_passes: 0.0178, input_passes: 1.14,
      unaligned_cost: 0.00348}
    nvfp4.trtllm: {floor_us: 5.63, compute_efficiency: 0.491, memory_efficiency: 0.874, ramp_us: 24.9,
      sharpness: 2.18, cache_speedup: 1.97, cache_reach: 0.385, rows: 600, tile_rows: 27.7, ragged_share: 0.0598,
      wave_share: 0.0137, pipeline_depth: 39.5, throttling: 0.00334, repack_passes: 0.0164, feed_cost: 0.0395,
      depth_us: 1.96, depth_exponent: 0.982, large_tile_us: 1.19, output_passes: 0.14, input_passes: 1.48,
      unaligned_cost: 0.0155}
    nvfp4.vllm: {floor_us: 7.12, compute_efficiency: 0.529, memory_efficiency: 0.765, ramp_us: 1.61, sharpness: 3.21,
      cache_speedup: 2.34, cache_reach: 0.457, rows: 600, tile_rows: 165.0, ragged_share: 0.495, wave_share: 0.134,
      pipeline_depth: 28.9, throttling: 0.0021, repack_passes: 0.0126, feed_cost: 0.376, depth_us: 0.566,
      depth_exponent: 1.04, large_tile_us: 0.355, output_passes: 0.351, input_passes: 0.819, unaligned_cost: 0.00393}
    w4a16_int.trtllm: {floor_us: 6.55, compute_efficiency: 0.847, memory_efficiency: 0.999, ramp_us: 0.682,
      sharpness: 1.83, cache_speedup: 1.68, cache_reach: 0.266, replay_us: 0.6, rows: 200, tile_rows: 6.01,
      ragged_share: 0.0518, wave_share: 0.0736, pipeline_depth: 60.9, throttling: 0.0137, repack_passes: 0.0219,
      feed_cost: 1.24, depth_us: 5.7, depth_exponent: 0.592, large_tile_us: 3.55, output_passes: 0.156,
      input_passes: 0.142, unaligned_cost: 0.03}
    w8a16_int.trtllm: {floor_us: 5.6, compute_efficiency: 0.864, memory_efficiency: 0.999, ramp_us: 5.98,
      sharpness: 3.08, cache_speedup: 2.33, cache_reach: 0.264, replay_us: 0.6, rows: 200, tile_rows: 38.5,
      ragged_share: 0.273, wave_share: 0.157, pipeline_depth: 97.6, throttling: 0.0118, repack_passes: 0.0314,
      feed_cost: 1.57, depth_us: 6.68, depth_exponent: 0.56, large_tile_us: 2.49, output_passes: 0.204,
      input_passes: 0.0663, unaligned_cost: 0.03}
    w8a8_int.trtllm: {floor_us: 8.09, compute_efficiency: 0.943, ramp_us: 1.33, sharpness: 2.07, cache_speedup: 1.25,
      cache_reach: 0.518, replay_us: 0.6, rows: 200, tile_rows: 20.2, ragged_share: 0.178, wave_share: 0.338,
      pipeline_depth: 325.0, throttling: 0.0332, repack_passes: 0.0269, feed_cost: 0.905, depth_us: 2.11,
      depth_exponent: 0.826, large_tile_us: 2.38, output_passes: 0.171, input_passes: 0.0873, unaligned_cost: 0.03}
  attention_prefill:
    bf16.sglang: {floor_us: 6.27, compute_efficiency: 0.738, memory_efficiency: 0.988, ramp_us: 19.9,
      sharpness: 1.31, cache_speedup: 7.99, cache_reach: 0.373, replay_us: 4.2, rows: 1532, tile_rows: 11.3,
      tile_keys: 101.0, window_keys: 596.0, softmax_flops: 9.48, wide_head_cost: 0.0969, sequence_us: 0.341,
      block_us: 2.67, token_us: 0.0684, walk_us: 2.35, split_keys: 494.0, serial_us: 8.39, serial_exponent: 0.931,
      query_passes: 0.0167, write_passes: 1.41, unskipped_share: 0.823}
    bf16.trtllm: {floor_us: 6.13, compute_efficiency: 0.664, memory_efficiency: 0.662, ramp_us: 0.217,
      sharpness: 1.0, cache_speedup: 7.75, cache_reach: 0.62, replay_us: 4.2, rows: 1412, tile_rows: 26.0,
      tile_keys: 264.0, window_keys: 342.0, softmax_flops: 13.4, wide_head_cost: 0.00776, sequence_us: 1.06,
      block_us: 3.29, token_us: 0.0614, walk_us: 1.88, split_keys: 3380.0, serial_us: 14.8, serial_exponent: 0.438,
      query_passes: 0.00597, write_passes: 0.0199, unskipped_share: 0.0163}
    bf16.vllm: {floor_us: 6.05, compute_efficiency: 0.751, memory_efficiency: 0.999, ramp_us: 20.8, sharpness: 1.2,
      cache_speedup: 7.96, cache_reach: 0.477, replay_us: 4.2, rows: 1434, tile_rows: 49.2, tile_keys: 180.0,
      window_keys: 94.8, softmax_flops: 12.8, wide_head_cost: 0.198, sequence_us: 0.298, block_us: 3.52,
      token_us: 0.127, walk_us: 0.368, split_keys: 2530.0, serial_us: 11.3, serial_exponent: 0.858, query_passes: 0.00418,
      write_passes: 1.05, unskipped_share: 0.00319}
    fp8.sglang: {floor_us: 5.65, compute_efficiency: 0.422, memory_efficiency: 0.747, ramp_us: 0.153,
      sharpness: 1.0, cache_speedup: 7.6, cache_reach: 0.388, replay_us: 4.2, rows: 1250, tile_rows: 8.03,
      tile_keys: 6.4, window_keys: 8720.0, softmax_flops: 4.26, wide_head_cost: 0.00118, sequence_us: 1.87,
      block_us: 2.89, token_us: 0.151, walk_us: 3.2, split_keys: 1070.0, serial_us: 11.9, serial_exponent: 0.576,
      query_passes: 0.904, write_passes: 0.0725, unskipped_share: 0.494}
    fp8.trtllm: {floor_us: 10.3, compute_efficiency: 0.586, memory_efficiency: 0.442, ramp_us: 0.493,
      sharpness: 2.1, cache_speedup: 7.92, cache_reach: 1.15, replay_us: 4.2, rows: 1200, tile_rows: 53.6,
      tile_keys: 717.0, window_keys: 353.0, softmax_flops: 14.1, wide_head_cost: 0.000933, sequence_us: 0.0131,
      block_us: 2.63, token_us: 0.0448, walk_us: 5.29, split_keys: 11300.0, serial_us: 5.3, serial_exponent: 0.901,
      query_passes: 0.00587, write_passes: 1.7, unskipped_share: 0.00221}
    fp8.vllm: {floor_us: 3.54, compute_efficiency: 0.329, memory_efficiency: 0.987, ramp_us: 1.02, sharpness: 9.21,
      cache_speedup: 3.12, cache_reach: 1.19, replay_us: 4.2, rows: 1519, tile_rows: 0.639, tile_keys: 235.0,
      window_keys: 40.6, softmax_flops: 7.24, wide_head_cost: 0.494, sequence_us: 5.69, block_us: 0.409,
      token_us: 0.503, walk_us: 16.3, split_keys: 3250.0, serial_us: 4.27, serial_exponent: 0.119, query_passes: 0.00431,
      write_passes: 3.92, unskipped_share: 0.0125}
  attention_decode:
    bf16.sglang: {floor_us: 4.14, compute_efficiency: 0.167, memory_efficiency: 0.933, ramp_us: 2.34,
      sharpness: 11.9, cache_speedup: 8.0, cache_reach: 0.542, replay_us: 4.2, rows: 1508, tile_rows: 42.8,
      tile_keys: 1.77, window_keys: 52.6, softmax_flops: 0.862, wide_head_cost: 0.00452, sequence_us: 0.886,
      block_us: 0.971, token_us: 0.217, walk_us: 1.4, split_keys: 669.0, serial_us: 2.25, serial_exponent: 0.437,
      query_passes: 0.262, write_passes: 0.102, unskipped_share: 0.00126}
    bf16.trtllm: {floor_us: 4.86, compute_efficiency: 0.0708, memory_efficiency: 0.934, ramp_us: 5.88,
      sharpness: 4.24, cache_speedup: 6.57, cache_reach: 0.609, replay_us: 4.2, rows: 1253, tile_rows: 0.339,
      tile_keys: 143.0, window_keys: 220.0, softmax_flops: 329.0, wide_head_cost: 0.0241, sequence_us: 0.19,
      block_us: 1.56, token_us: 0.266, walk_us: 2.81, split_keys: 260.0, serial_us: 2.38, serial_exponent: 0.496,
      query_passes: 0.152, write_passes: 0.318, unskipped_share: 0.118}
    bf16.vllm: {floor_us: 5.65, compute_efficiency: 0.193, memory_efficiency: 0.995, ramp_us: 2.91, sharpness: 2.03,
      cache_speedup: 1.94, cache_reach: 0.754, replay_us: 4.2, rows: 1507, tile_rows: 19.8, tile_keys: 169.0,
      window_keys: 507.0, softmax_flops: 0.145, wide_head_cost: 0.328, sequence_us: 0.00364, block_us: 1.08,
      token_us: 0.0179, walk_us: 1.06, split_keys: 950.0, serial_us: 2.23, serial_exponent: 0.449, query_passes: 1.58,
      write_passes: 37.6, unskipped_share: 0.000336}
    fp8.sglang: {floor_us: 6.71, compute_efficiency: 0.136, memory_efficiency: 0.948, ramp_us: 26.1, sharpness: 3.56,
      cache_speedup: 7.99, cache_reach: 0.801, replay_us: 4.2, rows: 1280, tile_rows: 32.3, tile_keys: 1.01,
      window_keys: 17.8, softmax_flops: 23.8, wide_head_cost: 0.011, sequence_us: 0.966, block_us: 1.75,
      token_us: 0.0288, walk_us: 0.181, split_keys: 2380.0, serial_us: 4.36, serial_exponent: 0.37, query_passes: 0.223,
      write_passes: 0.314, unskipped_share: 0.0018}
    fp8.trtllm: {floor_us: 3.64, compute_efficiency: 0.0631, memory_efficiency: 0.921, ramp_us: 10.7,
      sharpness: 7.3, cache_speedup: 1.02, cache_reach: 0.418, replay_us: 4.2, rows: 1247, tile_rows: 3.98,
      tile_keys: 248.0, window_keys: 16.1, softmax_flops: 129.0, wide_head_cost: 0.0559, sequence_us: 0.00965,
      block_us: 1.3, token_us: 0.0383, walk_us: 0.146, split_keys: 1740.0, serial_us: 5.22, serial_exponent: 0.235,
      query_passes: 0.0724, write_passes: 10.9, unskipped_share: 0.00284}
    fp8.vllm: {floor_us: 6.49, compute_efficiency: 0.0947, memory_efficiency: 0.987, ramp_us: 6.24, sharpness: 1.21,
      cache_speedup: 7.91, cache_reach: 1.05, replay_us: 4.2, rows: 1511, tile_rows: 7.35, tile_keys: 6.29,
      window_keys: 23.5, softmax_flops: 1.12, wide_head_cost: 0.441, sequence_us: 0.353, block_us: 1.63,
      token_us: 0.575, walk_us: 3.7, split_keys: 466.0, serial_us: 1.13, serial_exponent: 0.598, query_passes: 0.0804,
      write_passes: 0.373, unskipped_share: 0.0134}
  mla_prefill:
    bf16.sglang: {floor_us: 6.56, compute_efficiency: 0.597, memory_efficiency: 0.876, ramp_us: 0.767,
      sharpness: 1.68, cache_speedup: 7.35, cache_reach: 0.838, replay_us: 4.2, rows: 1200, tile_rows: 16.3,
      tile_keys: 125.0, window_keys: 30.0, softmax_flops: 0.365, wide_head_cost: 0.0131, sequence_us: 0.0199,
      block_us: 3.11, token_us: 0.0527, walk_us: 0.88, split_keys: 6820.0, serial_us: 10.3, serial_exponent: 0.851,
      query_passes: 0.0991, write_passes: 1.04, unskipped_share: 0.005}
    bf16.trtllm: {floor_us: 9.61, compute_efficiency: 0.556, memory_efficiency: 0.742, ramp_us: 0.0887,
      sharpness: 1.53, cache_speedup: 7.99, cache_reach: 0.429, replay_us: 4.2, rows: 1400, tile_rows: 37.5,
      tile_keys: 75.3, window_keys: 30.0, softmax_flops: 0.0851, wide_head_cost: 0.0508, sequence_us: 0.0648,
      block_us: 3.19, token_us: 0.0944, walk_us: 7.09, split_keys: 1550.0, serial_us: 6.1, serial_exponent: 1.1,
      query_passes: 0.011, write_passes: 0.0131, unskipped_share: 0.005}
    fp8.sglang: {floor_us: 13.2, compute_efficiency: 0.506, memory_efficiency: 0.932, ramp_us: 20.5, sharpness: 1.84,
      cache_speedup: 7.75, cache_reach: 0.785, replay_us: 4.2, rows: 800, tile_rows: 0.162, tile_keys: 189.0,
      window_keys: 30.0, softmax_flops: 4.87, wide_head_cost: 0.146, sequence_us: 0.197, block_us: 2.6,
      token_us: 0.116, walk_us: 0.334, split_keys: 3560.0, serial_us: 9.27, serial_exponent: 0.872, query_passes: 0.0188,
      write_passes: 6.35, unskipped_share: 0.005}
    fp8.trtllm: {floor_us: 11.8, compute_efficiency: 0.427, memory_efficiency: 0.443, ramp_us: 0.188,
      sharpness: 1.0, cache_speedup: 7.86, cache_reach: 0.421, replay_us: 4.2, rows: 1200, tile_rows: 1.08,
      tile_keys: 177.0, window_keys: 30.0, softmax_flops: 4.17, wide_head_cost: 0.0475, sequence_us: 1.71,
      block_us: 1.05, token_us: 0.0887, walk_us: 6.94, split_keys: 2350.0, serial_us: 4.37, query_passes: 0.0112,
      write_passes: 0.027, unskipped_share: 0.005}
    fp8_cache.trtllm: {floor_us: 8.96, compute_efficiency: 0.566, memory_efficiency: 0.462, ramp_us: 0.679,
      sharpness: 3.84, cache_speedup: 4.34, cache_reach: 0.582, replay_us: 4.2, rows: 200, tile_rows: 9.51,
      tile_keys: 120.0, window_keys: 30.0, softmax_flops: 9.73, wide_head_cost: 0.0494, sequence_us: 0.109,
      block_us: 4.55, token_us: 0.108, walk_us: 20.6, split_keys: 18000.0, serial_us: 1.97, serial_exponent: 0.714,
      query_passes: 0.105, write_passes: 0.243, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang: {floor_us: 7.73, compute_efficiency: 0.965, memory_efficiency: 0.824, ramp_us: 0.225,
      sharpness: 1.53, cache_reach: 0.555, replay_us: 4.2, rows: 1200, tile_rows: 4.65, tile_keys: 12.3,
      window_keys: 30.0, softmax_flops: 0.582, wide_head_cost: 0.00574, sequence_us: 0.00298, block_us: 0.187,
      token_us: 0.0138, walk_us: 0.75, split_keys: 1470.0, serial_us: 0.415, serial_exponent: 0.654, query_passes: 0.462,
      write_passes: 176.0, unskipped_share: 0.005}
    bf16.trtllm: {floor_us: 6.59, compute_efficiency: 0.668, memory_efficiency: 0.764, ramp_us: 0.11,
      sharpness: 11.5, cache_speedup: 1.04, cache_reach: 0.722, replay_us: 4.2, rows: 1400, tile_rows: 108.0,
      tile_keys: 50.9, window_keys: 30.0, softmax_flops: 0.127, wide_head_cost: 0.0191, sequence_us: 0.0186,
      block_us: 4.85, token_us: 0.0478, walk_us: 1.85, split_keys: 889.0, serial_us: 0.216, serial_exponent: 0.864,
      query_passes: 0.686, write_passes: 0.254, unskipped_share: 0.005}
    fp8.sglang: {floor_us: 6.08, compute_efficiency: 0.916, memory_efficiency: 0.876, ramp_us: 0.859,
      sharpness: 1.58, cache_speedup: 2.54, cache_reach: 0.693, replay_us: 4.2, rows: 400, tile_rows: 4.8,
      tile_keys: 49.7, window_keys: 30.0, softmax_flops: 7.5, wide_head_cost: 0.0435, sequence_us: 0.0219,
      block_us: 3.02, token_us: 0.0563, walk_us: 0.467, split_keys: 1290.0, serial_us: 0.662, serial_exponent: 0.555,
      query_passes: 1.49, write_passes: 1.7, unskipped_share: 0.005}
    fp8.trtllm: {floor_us: 5.47, compute_efficiency: 0.61, memory_efficiency: 0.668, ramp_us: 0.012, sharpness: 6.71,
      cache_reach: 0.448, replay_us: 4.2, rows: 1200, tile_rows: 10.9, tile_keys: 780.0, window_keys: 30.0,
      softmax_flops: 6.66, wide_head_cost: 0.0774, sequence_us: 0.213, block_us: 3.12, token_us: 0.0939,
      walk_us: 1.76, split_keys: 853.0, serial_us: 0.143, serial_exponent: 0.826, query_passes: 0.0113,
      write_passes: 0.962, unskipped_share: 0.005}
    fp8_cache.trtllm: {floor_us: 9.14, compute_efficiency: 0.407, memory_efficiency: 0.538, ramp_us: 0.631,
      sharpness: 2.5, cache_speedup: 1.83, cache_reach: 0.489, replay_us: 4.2, rows: 200, tile_rows: 74.3,
      tile_keys: 1.57, window_keys: 30.0, softmax_flops: 10.0, wide_head_cost: 0.0505, sequence_us: 0.0679,
      block_us: 11.9, token_us: 0.0827, walk_us: 7.43, split_keys: 22500.0, serial_us: 15.0, serial_exponent: 1.1,
      query_passes: 0.11, write_passes: 1.77, unskipped_share: 0.005}
  moe:
    bf16.sglang: {floor_us: 16.5, compute_efficiency: 0.358, memory_efficiency: 0.94, ramp_us: 27.9, sharpness: 2.75,
      cache_speedup: 7.29, cache_reach: 0.721, rows: 605, tile_rows: 40.9, ragged_rows: 34.4, tile_columns: 5.88,
      pipeline_depth: 38.1, reread_passes: 0.89, up_depth_us: 0.667, down_depth_us: 11.8, local_passes: 1.29,
      global_passes: 0.952, inner_passes: 0.0525, token_passes: 0.132, sort_us: 0.824, sort_exponent: 0.153,
      expert_us: 0.00659, ep_rows: 230}
    bf16.trtllm: {floor_us: 7.0, compute_efficiency: 0.72, memory_efficiency: 0.972, ramp_us: 5.15, sharpness: 1.46,
      cache_speedup: 7.1, cache_reach: 0.729, rows: 698, tile_rows: 13.2, ragged_rows: 23.9, tile_columns: 56.1,
      pipeline_depth: 856.0, reread_passes: 0.435, up_depth_us: 5.1, down_depth_us: 7.42, local_passes: 0.883,
      global_passes: 0.00525, inner_passes: 0.164, token_passes: 0.378, sort_us: 7.5, sort_exponent: 0.42,
      expert_us: 0.0704, ep_rows: 509}
    bf16.vllm: {floor_us: 29.7, compute_efficiency: 0.407, memory_efficiency: 0.947, ramp_us: 21.4, sharpness: 8.0,
      cache_speedup: 5.71, cache_reach: 0.985, rows: 1573, tile_rows: 53.7, ragged_rows: 65.5, tile_columns: 60.3,
      pipeline_depth: 7.22, reread_passes: 0.62, up_depth_us: 0.379, down_depth_us: 0.319, local_passes: 0.813,
      global_passes: 2.09, inner_passes: 0.338, token_passes: 2.63, sort_us: 0.264, sort_exponent: 0.125,
      expert_us: 0.00115, ep_rows: 781}
    fp8.trtllm: {floor_us: 17.2, compute_efficiency: 0.783, memory_efficiency: 0.95, ramp_us: 11.3, sharpness: 1.6,
      cache_speedup: 7.99, cache_reach: 0.88, rows: 627, tile_rows: 3.54, ragged_rows: 2.45, tile_columns: 47.5,
      pipeline_depth: 1460.0, reread_passes: 0.527, up_depth_us: 2.53, down_depth_us: 4.32, local_passes: 1.89,
      global_passes: 0.00401, inner_passes: 0.0175, token_passes: 0.529, sort_us: 4.74, sort_exponent: 0.703,
      expert_us: 0.101, ep_rows: 410}
    fp8.vllm: {floor_us: 21.5, compute_efficiency: 0.355, memory_efficiency: 0.929, ramp_us: 0.586, sharpness: 4.79,
      cache_speedup: 1.83, cache_reach: 0.851, rows: 877, tile_rows: 8.18, ragged_rows: 1.68, tile_columns: 375.0,
      pipeline_depth: 43.3, reread_passes: 0.73, up_depth_us: 0.132, down_depth_us: 0.196, local_passes: 0.797,
      global_passes: 0.78, inner_passes: 0.298, token_passes: 2.3, sort_us: 4.85, sort_exponent: 0.143,
      expert_us: 0.00434, ep_rows: 418}
    fp8_block.sglang: {floor_us: 8.55, compute_efficiency: 0.608, ramp_us: 3.42, sharpness: 1.1, cache_speedup: 2.77,
      cache_reach: 1.13, rows: 533, tile_rows: 16.8, ragged_rows: 9.74, tile_columns: 375.0, pipeline_depth: 129.0,
      reread_passes: 0.0663, up_depth_us: 4.68, down_depth_us: 0.943, local_passes: 0.0926, global_passes: 0.109,
      inner_passes: 1.76, token_passes: 0.209, sort_us: 10.0, sort_exponent: 0.742, expert_us: 0.0173,
      ep_rows: 100}
    fp8_block.trtllm: {floor_us: 23.1, compute_efficiency: 0.271, memory_efficiency: 0.861, ramp_us: 0.823,
      sharpness: 6.77, cache_reach: 0.506, rows: 272, tile_rows: 20.3, ragged_rows: 14.9, tile_columns: 1130.0,
      pipeline_depth: 99.0, reread_passes: 1.11, up_depth_us: 0.182, down_depth_us: 2.1, local_passes: 1.6,
      global_passes: 0.0773, inner_passes: 2.51, token_passes: 2.12, sort_us: 0.605, sort_exponent: 0.141,
      expert_us: 0.129, ep_rows: 197}
    fp8_block.vllm: {floor_us: 19.5, compute_efficiency: 0.359, memory_efficiency: 0.937, ramp_us: 20.3,
      sharpness: 2.0, cache_speedup: 2.39, cache_reach: 0.739, rows: 1355, tile_rows: 25.9, ragged_rows: 13.6,
      tile_columns: 138.0, pipeline_depth: 801.0, reread_passes: 0.641, up_depth_us: 1.92, down_depth_us: 2.66,
      local_passes: 0.165, global_passes: 0.344, inner_passes: 0.119, token_passes: 9.57, sort_us: 2.68,
      sort_exponent: 0.892, expert_us: 0.0241, ep_rows: 746}
    nvfp4.sglang: {floor_us: 15.2, compute_efficiency: 0.507, memory_efficiency: 0.979, ramp_us: 7.86,
      sharpness: 3.38, cache_reach: 0.434, rows: 367, tile_rows: 76.7, ragged_rows: 43.4, tile_columns: 35.7,
      pipeline_depth: 1130.0, reread_passes: 0.488, up_depth_us: 0.0901, down_depth_us: 0.772, local_passes: 1.24,
      global_passes: 0.435, inner_passes: 0.138, token_passes: 0.481, sort_us: 5.15, sort_exponent: 0.452,
      expert_us: 0.0049, ep_rows: 230}
    nvfp4.trtllm: {floor_us: 20.0, compute_efficiency: 0.773, memory_efficiency: 0.999, ramp_us: 2.17,
      sharpness: 1.62, cache_reach: 0.497, rows: 167, tile_rows: 72.4, ragged_rows: 15.5, tile_columns: 50.8,
      pipeline_depth: 1650.0, reread_passes: 0.165, up_depth_us: 0.822, down_depth_us: 12.7, local_passes: 0.277,
      global_passes: 0.0185, inner_passes: 0.00994, token_passes: 1.95, sort_us: 2.07, sort_exponent: 0.856,
      expert_us: 0.00312, ep_rows: 108}
    nvfp4.vllm: {floor_us: 10.0, compute_efficiency: 0.386, memory_efficiency: 0.996, ramp_us: 27.1, sharpness: 3.15,
      cache_speedup: 1.06, cache_reach: 0.879, rows: 669, tile_rows: 69.4, ragged_rows: 49.0, tile_columns: 458.0,
      pipeline_depth: 81.8, reread_passes: 0.411, up_depth_us: 1.63, down_depth_us: 0.465, local_passes: 1.26,
      global_passes: 0.0205, inner_passes: 0.0319, token_passes: 2.81, sort_us: 8.71, sort_exponent: 0.367,
      expert_us: 0.0021, ep_rows: 319}
    w4a16_int.sglang: {floor_us: 8.34, compute_efficiency: 0.325, memory_efficiency: 0.752, ramp_us: 7.65,
      sharpness: 4.05, cache_speedup: 7.18, cache_reach: 1.12, rows: 588, tile_rows: 2.21, ragged_rows: 12.1,
      tile_columns: 53.7, pipeline_depth: 229.0, reread_passes: 1.98, up_depth_us: 0.0674, down_depth_us: 0.975,
      local_passes: 0.116, global_passes: 1.43, inner_passes: 4.76, token_passes: 0.807, sort_us: 51.4,
      sort_exponent: 0.154, expert_us: 0.0021, ep_rows: 423}
    w4a16_int.vllm: {floor_us: 26.1, compute_efficiency: 0.292, memory_efficiency: 0.892, ramp_us: 178.0,
      sharpness: 3.25, cache_speedup: 7.88, cache_reach: 1.12, rows: 1200, tile_rows: 1.29, ragged_rows: 2.64,
      tile_columns: 11.9, pipeline_depth: 5.59, reread_passes: 1.17, up_depth_us: 0.519, down_depth_us: 12.3,
      local_passes: 0.0284, global_passes: 0.00798, inner_passes: 0.0127, token_passes: 0.422, sort_us: 64.2,
      sort_exponent: 0.823, expert_us: 0.0247, ep_rows: 626}
    w4a16_mxfp4.sglang: {floor_us: 14.8, compute_efficiency: 0.3, memory_efficiency: 0.999, ramp_us: 180.0,
      sharpness: 2.94, cache_reach: 0.468, rows: 390, tile_rows: 18.5, ragged_rows: 21.1, tile_columns: 63.8,
      pipeline_depth: 602.0, reread_passes: 4.42, up_depth_us: 0.482, down_depth_us: 0.423, local_passes: 0.19,
      global_passes: 0.877, inner_passes: 1.11, token_passes: 6.11, sort_us: 6.57, sort_exponent: 0.11,
      expert_us: 0.00384, ep_rows: 112}
    w4a16_mxfp4.trtllm: {floor_us: 53.5, compute_efficiency: 0.998, memory_efficiency: 0.495, ramp_us: 87.3,
      sharpness: 1.67, cache_speedup: 7.32, cache_reach: 0.205, rows: 260, tile_rows: 9.09, ragged_rows: 10.4,
      tile_columns: 63.3, pipeline_depth: 73.2, reread_passes: 2.12, up_depth_us: 0.375, down_depth_us: 0.33,
      local_passes: 62.4, global_passes: 0.14, inner_passes: 0.0543, token_passes: 0.56, sort_us: 9.8,
      sort_exponent: 1.1, expert_us: 0.00935, ep_rows: 196}
    w4a16_mxfp4.vllm: {floor_us: 0.403, compute_efficiency: 0.782, memory_efficiency: 0.746, ramp_us: 2.42,
      sharpness: 1.08, cache_speedup: 7.76, cache_reach: 1.02, rows: 1640, tile_rows: 17.9, ragged_rows: 18.7,
      tile_columns: 34.3, pipeline_depth: 14.5, reread_passes: 2.94, up_depth_us: 8.64, down_depth_us: 7.54,
      local_passes: 0.0611, global_passes: 0.113, inner_passes: 0.779, token_passes: 0.0651, sort_us: 12.2,
      sort_exponent: 1.1, expert_us: 0.0451, ep_rows: 747}
    w4a8_mxfp4.sglang: {floor_us: 4.71, compute_efficiency: 0.524, memory_efficiency: 0.989, ramp_us: 15.0,
      sharpness: 6.66, cache_speedup: 1.31, cache_reach: 0.854, rows: 102, tile_rows: 32.3, ragged_rows: 7.83,
      tile_columns: 60.9, pipeline_depth: 85.6, reread_passes: 1.64, up_depth_us: 1.36, down_depth_us: 3.03,
      local_passes: 2.71, global_passes: 0.353, inner_passes: 0.511, token_passes: 0.376, sort_us: 17.0,
      sort_exponent: 0.184, expert_us: 0.0269, ep_rows: 65}
    w4a8_mxfp4.trtllm: {floor_us: 39.7, compute_efficiency: 0.603, memory_efficiency: 0.986, ramp_us: 1.11,
      sharpness: 2.05, cache_speedup: 1.15, cache_reach: 0.635, rows: 293, tile_rows: 64.4, ragged_rows: 27.0,
      tile_columns: 387.0, pipeline_depth: 136.0, reread_passes: 0.293, up_depth_us: 4.61, down_depth_us: 4.74,
      local_passes: 0.457, global_passes: 0.0124, inner_passes: 0.0227, token_passes: 0.0707, sort_us: 0.953,
      sort_exponent: 1.09, expert_us: 0.00924, ep_rows: 251}
    w4a8_mxfp4.vllm: {floor_us: 3.46, compute_efficiency: 0.552, memory_efficiency: 0.992, ramp_us: 7.49,
      sharpness: 9.12, cache_speedup: 2.53, cache_reach: 0.232, rows: 278, tile_rows: 62.6, ragged_rows: 33.6,
      tile_columns: 576.0, pipeline_depth: 79.1, reread_passes: 1.99, up_depth_us: 1.42, down_depth_us: 1.53,
      local_passes: 1.63, global_passes: 0.39, inner_passes: 0.221, token_passes: 1.68, sort_us: 27.1,
      sort_exponent: 0.166, expert_us: 0.0138, ep_rows: 164}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.64, compute_efficiency: 0.8, memory_efficiency: 0.813, ramp_us: 0.463,
      sharpness: 2.71, cache_speedup: 8.0, cache_reach: 1.08, rows: 184, row_us: 0.101, serial_us: 1.0,
      serial_exponent: 0.88}
    conv_decode.vllm: {floor_us: 1.74, compute_efficiency: 0.8, memory_efficiency: 0.705, ramp_us: 0.0563,
      sharpness: 7.29, cache_speedup: 7.92, cache_reach: 1.09, rows: 591, row_us: 0.075, serial_us: 0.99,
      serial_exponent: 0.902}
    conv_prefill.sglang: {floor_us: 0.293, compute_efficiency: 0.8, memory_efficiency: 0.694, ramp_us: 46.1,
      sharpness: 2.04, cache_speedup: 7.73, cache_reach: 0.205, rows: 192, row_us: 0.149, serial_us: 6.63,
      serial_exponent: 0.181}
    conv_prefill.vllm: {floor_us: 1.3, compute_efficiency: 0.0717, memory_efficiency: 0.69, ramp_us: 0.113,
      sharpness: 1.25, cache_speedup: 7.98, cache_reach: 0.503, rows: 600, row_us: 0.0325, serial_us: 2.63,
      serial_exponent: 0.102}
    gdn_decode.sglang: {floor_us: 3.87, compute_efficiency: 0.8, memory_efficiency: 0.868, ramp_us: 0.157,
      sharpness: 9.27, cache_speedup: 8.0, cache_reach: 0.682, rows: 186, row_us: 2.76, serial_us: 1.0,
      serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 3.99, compute_efficiency: 0.8, memory_efficiency: 0.866, ramp_us: 0.05,
      sharpness: 8.68, cache_speedup: 8.0, cache_reach: 0.688, rows: 562, row_us: 2.67, serial_us: 1.0,
      serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 16.7, compute_efficiency: 0.8, memory_efficiency: 0.0914, ramp_us: 0.356,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 1.33, rows: 173, row_us: 8.24, serial_us: 89.6,
      serial_exponent: 0.684}
    gdn_prefill.vllm: {floor_us: 16.7, compute_efficiency: 0.8, memory_efficiency: 0.307, ramp_us: 0.139,
      sharpness: 2.43, cache_speedup: 4.25, cache_reach: 0.364, rows: 596, row_us: 0.102, serial_us: 41.3,
      serial_exponent: 0.968}
  elementwise:
    add.sarathi: {floor_us: 0.148, compute_efficiency: 0.8, memory_efficiency: 0.866, ramp_us: 0.152,
      sharpness: 2.17, cache_speedup: 1.18, cache_reach: 1.5, rows: 199, row_us: 0.0556, serial_us: 0.811,
      serial_exponent: 0.568}
    gelu.sarathi: {floor_us: 0.203, compute_efficiency: 0.8, memory_efficiency: 0.674, ramp_us: 0.179,
      sharpness: 1.68, cache_reach: 0.427, rows: 400, row_us: 0.0417, serial_us: 0.404, serial_exponent: 0.554}
    layernorm.sarathi: {floor_us: 0.304, compute_efficiency: 0.8, memory_efficiency: 0.392, ramp_us: 0.343,
      sharpness: 3.89, cache_speedup: 1.31, cache_reach: 1.1, rows: 400, row_us: 0.0827, serial_us: 2.24,
      serial_exponent: 1.05}
    quant_fp8.trtllm: {floor_us: 1.69, compute_efficiency: 0.8, memory_efficiency: 0.883, ramp_us: 0.358,
      sharpness: 1.0, cache_speedup: 2.42, cache_reach: 0.386, rows: 269, row_us: 0.0271, serial_us: 0.0241,
      serial_exponent: 0.944}
    quant_fp8.vllm: {floor_us: 1.73, compute_efficiency: 0.8, memory_efficiency: 0.882, ramp_us: 0.0247,
      sharpness: 1.22, cache_speedup: 2.3, cache_reach: 0.612, rows: 1120, row_us: 0.0851, serial_us: 0.118,
      serial_exponent: 0.869}
    rmsnorm.sarathi: {floor_us: 1.13, compute_efficiency: 0.8, memory_efficiency: 0.332, ramp_us: 3.25,
      sharpness: 7.54, cache_speedup: 1.55, cache_reach: 0.927, rows: 174, row_us: 0.1, serial_us: 0.947,
      serial_exponent: 0.805}
    rope.sarathi: {floor_us: 1.95, compute_efficiency: 0.8, memory_efficiency: 0.454, ramp_us: 0.0485,
      sharpness: 1.77, cache_speedup: 1.24, cache_reach: 0.692, rows: 395, row_us: 0.204, serial_us: 0.254,
      serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.21, compute_efficiency: 0.8, memory_efficiency: 0.509, ramp_us: 0.427,
      sharpness: 6.86, cache_speedup: 1.08, cache_reach: 0.686, rows: 384, row_us: 0.1, serial_us: 0.466,
      serial_exponent: 1.05}
  collective:
    all_gather.nccl: {floor_us: 6.28, sharpness: 9.36, rows: 210, tree_step_us: 3.06, tree_efficiency: 0.231,
      ring_setup_us: 2.67, ring_step_us: 0.891, ring_efficiency: 0.172, bulk_setup_us: 12.8, bulk_step_us: 2.49,
      bulk_efficiency: 0.52, scaling: 1.27, wide_scaling: 1.12, network_step_us: 10.8, network_efficiency: 0.499}
    all_gather_pcie.nccl: {floor_us: 2.39, sharpness: 12.0, rows: 45, tree_step_us: 4.64, tree_efficiency: 0.187,
      ring_setup_us: 1.95, ring_step_us: 1.59, ring_efficiency: 0.23, bulk_setup_us: 9.93, bulk_step_us: 3.41,
      bulk_efficiency: 0.503, scaling: 0.752, wide_scaling: 0.961, network_step_us: 10.8, network_efficiency: 0.499}
    all_reduce.nccl: {floor_us: 4.93, sharpness: 7.08, rows: 210, tree_step_us: 2.9, tree_efficiency: 0.375,
      ring_setup_us: 4.38, ring_step_us: 0.98, ring_efficiency: 0.245, bulk_setup_us: 13.4, bulk_step_us: 3.91,
      bulk_efficiency: 0.639, scaling: 1.18, wide_scaling: 1.21, network_step_us: 10.8, network_efficiency: 0.499}
    all_reduce.sglang: {floor_us: 3.13, sharpness: 9.59, rows: 238, tree_step_us: 0.273, tree_efficiency: 0.207,
      ring_setup_us: 0.241, ring_step_us: 0.534, ring_efficiency: 0.601, bulk_setup_us: 120.0, bulk_step_us: 1.38,
      bulk_efficiency: 0.712, scaling: 1.07, wide_scaling: 1.08, network_step_us: 10.8, network_efficiency: 0.499}
    all_reduce.trtllm: {floor_us: 2.77, sharpness: 10.8, rows: 238, tree_step_us: 0.317, tree_efficiency: 0.186,
      ring_setup_us: 0.0537, ring_step_us: 0.625, ring_efficiency: 0.466, bulk_setup_us: 60.8, bulk_step_us: 0.479,
      bulk_efficiency: 0.739, scaling: 1.02, wide_scaling: 1.01, network_step_us: 10.8, network_efficiency: 0.499}
    all_reduce.vllm: {floor_us: 4.42, sharpness: 8.93, rows: 238, tree_step_us: 0.181, tree_efficiency: 0.161,
      ring_setup_us: 0.24, ring_step_us: 0.484, ring_efficiency: 0.478, bulk_setup_us: 68.6, bulk_step_us: 2.08,
      bulk_efficiency: 0.673, scaling: 1.14, wide_scaling: 1.25, network_step_us: 10.8, network_efficiency: 0.499}
    all_reduce_pcie.nccl: {floor_us: 1.43, sharpness: 12.0, rows: 45, tree_step_us: 4.12, tree_efficiency: 0.24,
      ring_setup_us: 1.6, ring_step_us: 1.64, ring_efficiency: 0.31, bulk_setup_us: 10.1, bulk_step_us: 3.35,
      bulk_efficiency: 0.586, scaling: 0.692, wide_scaling: 0.926, network_step_us: 10.8, network_efficiency: 0.499}
    all_reduce_pcie.sglang: {floor_us: 0.125, sharpness: 10.8, rows: 51, tree_step_us: 4.19, tree_efficiency: 0.289,
      ring_setup_us: 0.156, ring_step_us: 2.1, ring_efficiency: 0.359, bulk_setup_us: 0.674, bulk_step_us: 4.21,
      bulk_efficiency: 0.632, scaling: 0.712, wide_scaling: 0.838, network_step_us: 10.8, network_efficiency: 0.499}
    all_reduce_pcie.trtllm: {floor_us: 1.66, sharpness: 11.9, rows: 51, tree_step_us: 4.84, tree_efficiency: 0.219,
      ring_setup_us: 1.7, ring_step_us: 1.55, ring_efficiency: 0.315, bulk_setup_us: 10.5, bulk_step_us: 3.48,
      bulk_efficiency: 0.589, scaling: 0.655, wide_scaling: 0.964, network_step_us: 10.8, network_efficiency: 0.499}
    all_reduce_pcie.vllm: {floor_us: 0.118, sharpness: 8.89, rows: 51, tree_step_us: 4.24, tree_efficiency: 0.267,
      ring_setup_us: 0.12, ring_step_us: 2.05, ring_efficiency: 0.43, bulk_setup_us: 17.6, bulk_step_us: 3.32,
      bulk_efficiency: 0.611, scaling: 0.74, wide_scaling: 0.818, network_step_us: 10.8, network_efficiency: 0.499}
    alltoall.nccl: {floor_us: 9.21, sharpness: 5.22, rows: 210, tree_step_us: 1.08, tree_efficiency: 0.0136,
      ring_setup_us: 4.75, ring_step_us: 0.695, ring_efficiency: 0.376, bulk_setup_us: 55.0, bulk_step_us: 2.05,
      bulk_efficiency: 0.563, scaling: 1.19, wide_scaling: 1.06, network_step_us: 10.8, network_efficiency: 0.499}
    alltoall_pcie.nccl: {floor_us: 6.59, sharpness: 11.7, rows: 45, tree_step_us: 1.04, tree_efficiency: 0.0977,
      ring_setup_us: 5.54, ring_step_us: 0.709, ring_efficiency: 0.412, bulk_setup_us: 68.3, bulk_step_us: 2.04,
      bulk_efficiency: 0.446, scaling: 0.814, wide_scaling: 0.672, network_step_us: 10.8, network_efficiency: 0.499}
    reduce_scatter.nccl: {floor_us: 6.29, sharpness: 10.7, rows: 210, tree_step_us: 2.51, tree_efficiency: 0.311,
      ring_setup_us: 4.36, ring_step_us: 6.86, ring_efficiency: 0.454, bulk_setup_us: 26.0, bulk_step_us: 0.74,
      bulk_efficiency: 0.523, scaling: 1.27, wide_scaling: 1.11, network_step_us: 10.8, network_efficiency: 0.499}
    reduce_scatter_pcie.nccl: {floor_us: 1.46, sharpness: 12.0, rows: 45, tree_step_us: 4.79, tree_efficiency: 0.197,
      ring_setup_us: 2.5, ring_step_us: 1.8, ring_efficiency: 0.241, bulk_setup_us: 10.4, bulk_step_us: 3.2,
      bulk_efficiency: 0.479, scaling: 0.783, wide_scaling: 0.976, network_step_us: 10.8, network_efficiency: 0.499}
    send_recv.nccl: {floor_us: 6.6, sharpness: 2.55, rows: 56, tree_step_us: 1.07, tree_efficiency: 0.754,
      ring_setup_us: 61.8, ring_step_us: 0.7, ring_efficiency: 0.345, bulk_setup_us: 62.8, bulk_step_us: 2.0,
      bulk_efficiency: 0.409, scaling: 0.99, wide_scaling: 0.99, network_step_us: 10.8, network_efficiency: 0.49}
