# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 1.53, compute_efficiency: 0.753, memory_efficiency: 0.875, ramp_us: 2.51,
      sharpness: 2.07, cache_reach: 0.207, rows: 301, median_error_pct: 5.2, tile_rows: 47.7, ragged_share: 0.12,
      wave_share: 0.0124, pipeline_depth: 44.3, throttling: 0.394, repack_passes: 0.00664, feed_cost: 0.48,
      depth_us: 1.96, depth_exponent: 0.505, large_tile_us: 0.321, output_passes: 0.0089, input_passes: 0.0619,
      unaligned_cost: 0.0323}
    bf16.trtllm: {floor_us: 1.59, compute_efficiency: 0.709, memory_efficiency: 0.999, ramp_us: 1.7, sharpness: 1.96,
      cache_speedup: 1.13, cache_reach: 0.218, rows: 293, median_error_pct: 5.8, tile_rows: 143.0, ragged_share: 0.411,
      wave_share: 0.0138, pipeline_depth: 22.8, throttling: 0.219, repack_passes: 0.00992, feed_cost: 0.355,
      depth_us: 1.58, depth_exponent: 0.466, large_tile_us: 0.345, output_passes: 0.0398, input_passes: 0.0115,
      unaligned_cost: 0.0317}
    bf16.vllm: {floor_us: 1.12, compute_efficiency: 0.777, memory_efficiency: 0.963, ramp_us: 4.05, sharpness: 2.56,
      cache_reach: 0.2, rows: 1093, median_error_pct: 9.7, tile_rows: 146.0, ragged_share: 0.0606, wave_share: 0.00453,
      pipeline_depth: 114.0, throttling: 0.6, repack_passes: 0.00828, feed_cost: 0.709, depth_us: 2.1,
      depth_exponent: 0.389, large_tile_us: 0.528, output_passes: 0.00278, input_passes: 0.00493, unaligned_cost: 0.002}
    fp8.sglang: {floor_us: 5.1, compute_efficiency: 0.622, memory_efficiency: 0.977, ramp_us: 7.5, sharpness: 2.74,
      cache_speedup: 1.1, cache_reach: 0.2, rows: 286, median_error_pct: 5.2, tile_rows: 16.2, ragged_share: 1.0,
      wave_share: 0.00412, pipeline_depth: 18.0, throttling: 0.6, repack_passes: 0.0143, feed_cost: 0.568,
      depth_us: 0.611, depth_exponent: 1.07, large_tile_us: 0.662, output_passes: 0.827, input_passes: 2.66,
      unaligned_cost: 0.00589}
    fp8.trtllm: {floor_us: 12.6, compute_efficiency: 0.672, memory_efficiency: 0.895, ramp_us: 6.97, sharpness: 1.94,
      cache_speedup: 1.4, cache_reach: 0.633, rows: 292, median_error_pct: 4.2, typical: false, tile_rows: 10.1,
      ragged_share: 0.141, wave_share: 0.154, pipeline_depth: 2.48, throttling: 0.174, repack_passes: 0.00905,
      feed_cost: 0.567, depth_us: 1.35, depth_exponent: 0.481, large_tile_us: 1.78, output_passes: 0.103,
      input_passes: 3.54, unaligned_cost: 0.0288}
    fp8.vllm: {floor_us: 5.19, compute_efficiency: 0.936, ramp_us: 6.54, sharpness: 1.91, cache_speedup: 1.26,
      cache_reach: 0.2, rows: 1069, median_error_pct: 6.7, tile_rows: 8.54, ragged_share: 0.922, wave_share: 0.25,
      pipeline_depth: 2.04, throttling: 0.6, repack_passes: 0.00491, feed_cost: 0.119, depth_us: 0.454,
      depth_exponent: 1.1, large_tile_us: 2.04, output_passes: 1.91, input_passes: 8.02, unaligned_cost: 0.00901}
    fp8_block.sglang: {floor_us: 12.6, compute_efficiency: 0.8, memory_efficiency: 0.838, ramp_us: 37.0,
      sharpness: 2.07, cache_reach: 0.201, rows: 1068, median_error_pct: 5.7, tile_rows: 17.9, ragged_share: 0.152,
      wave_share: 0.181, pipeline_depth: 7.21, throttling: 0.599, repack_passes: 0.0167, feed_cost: 0.127,
      depth_us: 0.482, depth_exponent: 1.1, large_tile_us: 1.05, output_passes: 0.699, input_passes: 1.39,
      unaligned_cost: 0.0236}
    fp8_block.trtllm: {floor_us: 5.18, compute_efficiency: 0.753, memory_efficiency: 0.876, ramp_us: 2.03,
      sharpness: 2.59, cache_speedup: 1.49, cache_reach: 0.2, rows: 277, median_error_pct: 4.4, tile_rows: 27.6,
      ragged_share: 0.264, wave_share: 0.279, pipeline_depth: 22.2, throttling: 0.425, repack_passes: 0.0144,
      feed_cost: 0.507, depth_us: 0.701, depth_exponent: 1.02, large_tile_us: 0.482, output_passes: 0.96,
      input_passes: 1.56, unaligned_cost: 0.0127}
    nvfp4.sglang: {floor_us: 3.7, compute_efficiency: 0.659, memory_efficiency: 0.999, ramp_us: 6.2, sharpness: 1.77,
      cache_reach: 0.473, rows: 290, median_error_pct: 6.1, tile_rows: 29.8, ragged_share: 0.091, wave_share: 0.461,
      pipeline_depth: 551.0, throttling: 0.6, repack_passes: 0.00788, feed_cost: 0.42, depth_us: 0.573,
      depth_exponent: 1.03, large_tile_us: 0.261, output_passes: 0.0187, input_passes: 1.39, unaligned_cost: 0.00198}
    nvfp4.trtllm: {floor_us: 6.13, compute_efficiency: 0.546, memory_efficiency: 0.91, ramp_us: 25.5,
      sharpness: 2.96, cache_speedup: 1.35, cache_reach: 0.733, rows: 300, median_error_pct: 4.4, tile_rows: 32.2,
      ragged_share: 0.0564, wave_share: 0.863, pipeline_depth: 459.0, throttling: 0.21, repack_passes: 0.0129,
      feed_cost: 0.0366, depth_us: 1.57, depth_exponent: 1.04, large_tile_us: 0.534, output_passes: 0.187,
      input_passes: 2.09, unaligned_cost: 0.00595}
    nvfp4.vllm: {floor_us: 7.36, compute_efficiency: 0.499, memory_efficiency: 0.907, ramp_us: 2.72, sharpness: 1.97,
      cache_speedup: 2.41, cache_reach: 0.753, rows: 1065, median_error_pct: 7.8, tile_rows: 56.8, ragged_share: 0.533,
      wave_share: 0.181, pipeline_depth: 14.6, throttling: 0.00755, repack_passes: 0.0104, feed_cost: 0.112,
      depth_us: 0.5, depth_exponent: 1.04, large_tile_us: 0.192, output_passes: 0.693, input_passes: 1.11,
      unaligned_cost: 0.000581}
  attention_prefill:
    bf16.sglang.trtllm_gen: {floor_us: 6.39, memory_efficiency: 0.776, ramp_us: 27.1, sharpness: 2.87,
      cache_speedup: 7.92, cache_reach: 0.8, replay_us: 4.2, rows: 192, median_error_pct: 7.9, tile_rows: 95.4,
      tile_keys: 251.0, window_keys: 217.0, softmax_flops: 14.7, wide_head_cost: 0.359, sequence_us: 0.0837,
      block_us: 2.79, token_us: 0.0414, walk_us: 0.154, split_keys: 419.0, serial_us: 10.2, serial_exponent: 0.969,
      query_passes: 0.00907, write_passes: 1.3, unskipped_share: 0.00884}
    bf16.trtllm.native: {floor_us: 10.6, memory_efficiency: 0.909, ramp_us: 0.39, sharpness: 1.73, cache_speedup: 5.97,
      cache_reach: 0.456, replay_us: 4.2, rows: 220, median_error_pct: 6.1, tile_rows: 61.9, tile_keys: 893.0,
      window_keys: 195.0, softmax_flops: 15.6, wide_head_cost: 0.254, sequence_us: 0.188, block_us: 1.85,
      token_us: 0.00992, walk_us: 0.749, split_keys: 5210.0, serial_us: 14.1, serial_exponent: 0.786,
      query_passes: 0.0199, write_passes: 1.28, unskipped_share: 0.00825}
    bf16.vllm.trtllm_gen: {floor_us: 6.35, ramp_us: 19.9, sharpness: 1.69, cache_speedup: 3.61, cache_reach: 0.367,
      replay_us: 4.2, rows: 825, median_error_pct: 8.1, tile_rows: 201.0, tile_keys: 221.0, window_keys: 222.0,
      softmax_flops: 17.4, wide_head_cost: 0.361, sequence_us: 0.0288, block_us: 0.928, token_us: 0.0629,
      walk_us: 0.165, split_keys: 751.0, serial_us: 13.6, serial_exponent: 0.83, query_passes: 0.00359,
      write_passes: 4.91, unskipped_share: 0.00291}
    fp8.sglang.trtllm_gen: {floor_us: 12.1, compute_efficiency: 0.546, memory_efficiency: 0.9, ramp_us: 0.137,
      sharpness: 1.0, cache_speedup: 1.49, cache_reach: 0.216, replay_us: 4.2, rows: 224, median_error_pct: 4.7,
      tile_rows: 11.0, tile_keys: 4.5, window_keys: 8530.0, softmax_flops: 7.1, wide_head_cost: 0.00148,
      sequence_us: 0.0914, block_us: 3.37, token_us: 0.152, walk_us: 0.303, split_keys: 580.0, serial_us: 4.91,
      serial_exponent: 0.763, query_passes: 3.21, write_passes: 0.0798, unskipped_share: 0.00766}
    fp8.trtllm.native: {floor_us: 10.1, compute_efficiency: 0.659, memory_efficiency: 0.346, ramp_us: 0.475,
      sharpness: 5.05, cache_speedup: 7.73, cache_reach: 0.638, replay_us: 4.2, rows: 223, median_error_pct: 4.6,
      tile_rows: 69.5, tile_keys: 1070.0, window_keys: 264.0, softmax_flops: 11.9, wide_head_cost: 0.00116,
      sequence_us: 0.0113, block_us: 2.08, token_us: 0.0228, walk_us: 4.17, split_keys: 10400.0, serial_us: 4.55,
      serial_exponent: 0.829, query_passes: 0.00601, write_passes: 1.04, unskipped_share: 0.00194}
    fp8.vllm.triton: {floor_us: 2.05, compute_efficiency: 0.0189, memory_efficiency: 0.329, ramp_us: 0.823,
      sharpness: 1.47, cache_speedup: 5.53, cache_reach: 0.928, replay_us: 4.2, rows: 76, median_error_pct: 0.9,
      tile_rows: 2.01, tile_keys: 45.2, window_keys: 18.8, softmax_flops: 7.26, wide_head_cost: 0.624,
      sequence_us: 0.655, block_us: 1.35, token_us: 0.398, walk_us: 14.4, split_keys: 5970.0, serial_us: 4.64,
      serial_exponent: 0.361, query_passes: 0.0178, write_passes: 3.12, unskipped_share: 0.00104}
    fp8.vllm.trtllm_gen: {floor_us: 6.87, memory_efficiency: 0.988, ramp_us: 0.845, sharpness: 7.06, cache_speedup: 4.17,
      cache_reach: 1.02, replay_us: 4.2, rows: 780, median_error_pct: 6.6, tile_rows: 113.0, tile_keys: 473.0,
      window_keys: 217.0, softmax_flops: 15.7, wide_head_cost: 0.369, sequence_us: 0.106, block_us: 2.16,
      token_us: 0.0377, walk_us: 5.02, split_keys: 12200.0, serial_us: 1.11, serial_exponent: 0.201, query_passes: 0.0165,
      write_passes: 29.6, unskipped_share: 0.00404}
  attention_decode:
    bf16.sglang.trtllm_gen: {floor_us: 4.03, compute_efficiency: 0.228, memory_efficiency: 0.972, ramp_us: 3.31,
      sharpness: 11.9, cache_speedup: 8.0, cache_reach: 0.551, replay_us: 4.2, rows: 175, median_error_pct: 5.6,
      tile_rows: 30.0, tile_keys: 1.84, window_keys: 52.9, softmax_flops: 0.896, wide_head_cost: 0.00452,
      sequence_us: 0.513, block_us: 1.08, token_us: 0.0349, walk_us: 0.39, split_keys: 415.0, serial_us: 3.02,
      serial_exponent: 0.349, query_passes: 2.59, write_passes: 0.113, unskipped_share: 0.00118}
    bf16.trtllm.flashinfer: {floor_us: 4.22, compute_efficiency: 0.101, memory_efficiency: 0.953, ramp_us: 3.38,
      sharpness: 2.5, cache_speedup: 6.02, cache_reach: 0.515, replay_us: 4.2, rows: 29, median_error_pct: 3.3,
      tile_rows: 0.371, tile_keys: 135.0, window_keys: 239.0, softmax_flops: 270.0, wide_head_cost: 0.0255,
      sequence_us: 0.177, block_us: 2.09, token_us: 0.338, walk_us: 1.91, split_keys: 239.0, serial_us: 3.29,
      serial_exponent: 0.125, query_passes: 0.161, write_passes: 0.292, unskipped_share: 0.123}
    bf16.trtllm.native: {floor_us: 6.82, compute_efficiency: 0.171, memory_efficiency: 0.971, ramp_us: 4.76,
      sharpness: 6.75, cache_speedup: 6.09, cache_reach: 0.699, replay_us: 4.2, rows: 189, median_error_pct: 3.6,
      tile_rows: 0.373, tile_keys: 354.0, window_keys: 237.0, softmax_flops: 62.9, wide_head_cost: 0.0363,
      sequence_us: 0.589, block_us: 0.965, token_us: 0.0951, walk_us: 1.23, split_keys: 209.0, serial_us: 1.82,
      serial_exponent: 0.487, query_passes: 0.165, write_passes: 0.293, unskipped_share: 0.351}
    bf16.vllm.trtllm_gen: {floor_us: 5.61, compute_efficiency: 0.778, memory_efficiency: 0.965, ramp_us: 4.5,
      sharpness: 3.19, cache_speedup: 7.91, cache_reach: 0.628, replay_us: 4.2, rows: 789, median_error_pct: 2.8,
      tile_rows: 20.3, tile_keys: 1340.0, window_keys: 283.0, softmax_flops: 0.183, wide_head_cost: 0.0391,
      sequence_us: 0.00791, block_us: 1.17, token_us: 0.0161, walk_us: 0.337, split_keys: 694.0, serial_us: 1.7,
      serial_exponent: 0.566, query_passes: 1.66, write_passes: 2.19, unskipped_share: 0.000666}
    fp8.sglang.trtllm_gen: {floor_us: 10.9, compute_efficiency: 0.261, memory_efficiency: 0.958, ramp_us: 3.73,
      sharpness: 5.46, cache_speedup: 8.0, cache_reach: 0.625, replay_us: 4.2, rows: 177, median_error_pct: 3.7,
      tile_rows: 22.6, tile_keys: 0.851, window_keys: 18.3, softmax_flops: 37.4, wide_head_cost: 0.00713,
      sequence_us: 0.147, block_us: 1.09, token_us: 0.0264, walk_us: 0.4, split_keys: 2850.0, serial_us: 1.12,
      serial_exponent: 0.596, query_passes: 4.01, write_passes: 0.473, unskipped_share: 0.00181}
    fp8.trtllm.flashinfer: {floor_us: 8.83, compute_efficiency: 0.161, memory_efficiency: 0.971, ramp_us: 9.39,
      sharpness: 11.9, cache_speedup: 5.55, cache_reach: 0.7, replay_us: 4.2, rows: 36, median_error_pct: 1.2,
      tile_rows: 3.28, tile_keys: 581.0, window_keys: 16.6, softmax_flops: 100.0, wide_head_cost: 0.0634,
      sequence_us: 0.021, block_us: 1.43, token_us: 0.0387, walk_us: 0.154, split_keys: 4850.0, serial_us: 2.26,
      serial_exponent: 0.1, query_passes: 0.0287, write_passes: 11.2, unskipped_share: 0.00261}
    fp8.trtllm.native: {floor_us: 7.08, compute_efficiency: 0.108, memory_efficiency: 0.961, ramp_us: 6.02,
      sharpness: 7.06, cache_speedup: 1.78, cache_reach: 0.659, replay_us: 4.2, rows: 182, median_error_pct: 3.2,
      tile_rows: 5.89, tile_keys: 407.0, window_keys: 17.1, softmax_flops: 68.2, wide_head_cost: 0.0695,
      sequence_us: 0.0181, block_us: 1.13, token_us: 0.028, walk_us: 0.107, split_keys: 1260.0, serial_us: 0.847,
      serial_exponent: 0.716, query_passes: 0.0279, write_passes: 7.97, unskipped_share: 0.00269}
    fp8.vllm.triton: {floor_us: 6.64, compute_efficiency: 0.0262, memory_efficiency: 0.232, ramp_us: 4.2,
      sharpness: 4.55, cache_speedup: 7.64, cache_reach: 0.382, replay_us: 4.2, rows: 85, median_error_pct: 9.4,
      tile_rows: 23.3, tile_keys: 4.32, window_keys: 16.9, softmax_flops: 0.605, wide_head_cost: 0.545,
      sequence_us: 0.1, block_us: 1.91, token_us: 0.543, walk_us: 17.5, split_keys: 203.0, serial_us: 1.27,
      serial_exponent: 1.1, query_passes: 0.0824, write_passes: 0.423, unskipped_share: 0.00331}
    fp8.vllm.trtllm_gen: {floor_us: 5.98, compute_efficiency: 0.771, memory_efficiency: 0.977, ramp_us: 4.5,
      sharpness: 2.87, cache_speedup: 8.0, cache_reach: 0.631, replay_us: 4.2, rows: 741, median_error_pct: 3.2,
      tile_rows: 11.1, tile_keys: 4.31, window_keys: 304.0, softmax_flops: 70.2, wide_head_cost: 1.91,
      sequence_us: 0.147, block_us: 1.08, token_us: 0.019, walk_us: 1.14, split_keys: 60.3, serial_us: 1.5,
      serial_exponent: 0.554, query_passes: 2.91, write_passes: 0.425, unskipped_share: 0.0078}
  mla_prefill:
    bf16.sglang.trtllm_gen: {floor_us: 8.04, compute_efficiency: 0.54, memory_efficiency: 0.959, ramp_us: 0.657,
      sharpness: 1.8, cache_speedup: 7.9, cache_reach: 0.304, replay_us: 4.2, rows: 230, median_error_pct: 4.1,
      tile_rows: 16.3, tile_keys: 180.0, window_keys: 30.0, softmax_flops: 0.216, wide_head_cost: 0.0114,
      sequence_us: 0.0336, block_us: 2.97, token_us: 0.0387, walk_us: 0.0281, split_keys: 1270.0, serial_us: 11.2,
      serial_exponent: 0.919, query_passes: 0.0978, write_passes: 0.732, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 9.74, compute_efficiency: 0.564, memory_efficiency: 0.77, ramp_us: 0.117,
      sharpness: 1.67, cache_speedup: 8.0, cache_reach: 0.52, replay_us: 4.2, rows: 224, median_error_pct: 3.8,
      tile_rows: 43.9, tile_keys: 280.0, window_keys: 30.0, softmax_flops: 0.0737, wide_head_cost: 0.0506,
      sequence_us: 0.0536, block_us: 2.88, token_us: 0.0893, walk_us: 6.76, split_keys: 1040.0, serial_us: 6.58,
      serial_exponent: 1.09, query_passes: 0.0105, write_passes: 0.011, unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 14.6, compute_efficiency: 0.522, memory_efficiency: 0.979, ramp_us: 16.1,
      sharpness: 1.48, cache_speedup: 7.85, cache_reach: 0.511, replay_us: 4.2, rows: 235, median_error_pct: 2.9,
      tile_rows: 0.244, tile_keys: 420.0, window_keys: 30.0, softmax_flops: 6.04, wide_head_cost: 0.175,
      sequence_us: 0.138, block_us: 2.62, token_us: 0.0807, walk_us: 0.148, split_keys: 5610.0, serial_us: 9.36,
      serial_exponent: 0.93, query_passes: 0.0211, write_passes: 3.9, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 15.1, compute_efficiency: 0.479, memory_efficiency: 0.27, ramp_us: 0.11,
      sharpness: 1.0, cache_speedup: 5.18, cache_reach: 0.275, replay_us: 4.2, rows: 236, median_error_pct: 3.4,
      tile_rows: 2.76, tile_keys: 38.2, window_keys: 30.0, softmax_flops: 2.03, wide_head_cost: 0.0513,
      sequence_us: 2.07, block_us: 0.0189, token_us: 0.0565, walk_us: 3.22, split_keys: 7100.0, serial_us: 4.95,
      serial_exponent: 0.888, query_passes: 0.00698, write_passes: 0.0136, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.trtllm_gen: {floor_us: 7.34, compute_efficiency: 0.934, memory_efficiency: 0.764, ramp_us: 4.77,
      sharpness: 2.32, cache_speedup: 7.99, cache_reach: 0.716, replay_us: 4.2, rows: 281, median_error_pct: 4.6,
      tile_rows: 1.61, tile_keys: 7.67, window_keys: 30.0, softmax_flops: 0.448, wide_head_cost: 0.00669,
      sequence_us: 0.00305, block_us: 4.54, token_us: 0.0107, walk_us: 0.547, split_keys: 2440.0, serial_us: 0.223,
      serial_exponent: 0.783, query_passes: 1.2, write_passes: 11.2, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 6.25, compute_efficiency: 0.994, memory_efficiency: 0.748, ramp_us: 1.3,
      sharpness: 8.15, cache_speedup: 7.51, cache_reach: 0.681, replay_us: 4.2, rows: 282, median_error_pct: 3.5,
      tile_rows: 70.3, tile_keys: 52.8, window_keys: 30.0, softmax_flops: 0.686, wide_head_cost: 0.0263,
      sequence_us: 0.0529, block_us: 4.58, token_us: 0.0697, walk_us: 0.751, split_keys: 3110.0, serial_us: 0.14,
      serial_exponent: 0.904, query_passes: 0.683, write_passes: 0.857, unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 6.31, compute_efficiency: 0.989, memory_efficiency: 0.873, ramp_us: 1.34,
      sharpness: 1.5, cache_speedup: 2.66, cache_reach: 0.726, replay_us: 4.2, rows: 281, median_error_pct: 3.9,
      tile_rows: 3.57, tile_keys: 49.2, window_keys: 30.0, softmax_flops: 4.82, wide_head_cost: 0.0312,
      sequence_us: 0.0137, block_us: 3.08, token_us: 0.0456, walk_us: 0.531, split_keys: 1210.0, serial_us: 0.521,
      serial_exponent: 0.585, query_passes: 1.47, write_passes: 1.57, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 5.45, compute_efficiency: 0.999, memory_efficiency: 0.859, ramp_us: 0.158,
      sharpness: 1.87, cache_speedup: 7.87, cache_reach: 0.635, replay_us: 4.2, rows: 277, median_error_pct: 4.8,
      tile_rows: 5.51, tile_keys: 1840.0, window_keys: 30.0, softmax_flops: 1.07, wide_head_cost: 0.00651,
      sequence_us: 0.126, block_us: 3.02, token_us: 0.0878, walk_us: 0.662, split_keys: 1930.0, serial_us: 0.334,
      serial_exponent: 0.68, query_passes: 0.0136, write_passes: 0.934, unskipped_share: 0.005}
  moe:
    bf16.sglang.trtllm_gen: {floor_us: 6.35, compute_efficiency: 0.383, memory_efficiency: 0.999, ramp_us: 8.47,
      sharpness: 2.92, cache_speedup: 1.42, cache_reach: 0.315, rows: 94, median_error_pct: 6.9, tile_rows: 36.3,
      ragged_rows: 16.0, tile_columns: 5.89, pipeline_depth: 25.9, reread_passes: 0.839, up_depth_us: 1.84,
      down_depth_us: 2.22, local_passes: 1.68, global_passes: 0.541, inner_passes: 0.0397, token_passes: 0.122,
      sort_us: 8.73, sort_exponent: 0.161, expert_us: 0.0136, ep_rows: 57}
    bf16.trtllm.cutlass: {floor_us: 18.6, compute_efficiency: 0.744, memory_efficiency: 0.996, ramp_us: 15.5,
      sharpness: 2.26, cache_speedup: 7.98, cache_reach: 0.682, rows: 57, median_error_pct: 6.3, tile_rows: 38.6,
      ragged_rows: 12.6, tile_columns: 57.5, pipeline_depth: 1780.0, reread_passes: 0.588, up_depth_us: 1.4,
      down_depth_us: 3.82, local_passes: 1.06, global_passes: 0.00526, inner_passes: 0.15, token_passes: 0.619,
      sort_us: 4.45, sort_exponent: 0.459, expert_us: 0.0361, ep_rows: 45}
    bf16.trtllm.native: {floor_us: 11.4, compute_efficiency: 0.698, memory_efficiency: 0.988, ramp_us: 5.54,
      sharpness: 1.78, cache_speedup: 7.51, cache_reach: 1.48, rows: 46, median_error_pct: 3.6, tile_rows: 13.3,
      ragged_rows: 44.6, tile_columns: 55.8, pipeline_depth: 438.0, reread_passes: 0.573, up_depth_us: 17.5,
      down_depth_us: 2.39, local_passes: 0.758, global_passes: 0.00527, inner_passes: 0.0815, token_passes: 0.383,
      sort_us: 2.03, sort_exponent: 0.902, expert_us: 0.106, ep_rows: 24}
    bf16.vllm.cutlass: {floor_us: 31.0, compute_efficiency: 0.501, memory_efficiency: 0.856, ramp_us: 86.0,
      sharpness: 9.85, cache_speedup: 6.01, cache_reach: 0.612, rows: 94, median_error_pct: 9.7, tile_rows: 52.3,
      ragged_rows: 172.0, tile_columns: 259.0, pipeline_depth: 7.2, reread_passes: 0.0607, up_depth_us: 0.38,
      down_depth_us: 0.319, local_passes: 5.49, global_passes: 0.629, inner_passes: 0.419, token_passes: 2.46,
      sort_us: 0.244, sort_exponent: 0.117, expert_us: 0.00117, ep_rows: 59}
    bf16.vllm.trtllm_gen: {floor_us: 14.3, compute_efficiency: 0.324, ramp_us: 2.4, sharpness: 5.7, cache_speedup: 3.47,
      cache_reach: 0.427, rows: 362, median_error_pct: 9.1, tile_rows: 72.7, ragged_rows: 3.7, tile_columns: 179.0,
      pipeline_depth: 5.13, reread_passes: 0.895, up_depth_us: 0.271, down_depth_us: 0.31, local_passes: 0.106,
      global_passes: 0.279, inner_passes: 0.114, token_passes: 1.77, sort_us: 3.62, sort_exponent: 0.132,
      expert_us: 0.00178, ep_rows: 170}
    fp8.trtllm.cutlass: {floor_us: 11.2, compute_efficiency: 0.801, memory_efficiency: 0.973, ramp_us: 14.4,
      sharpness: 1.67, cache_speedup: 7.33, cache_reach: 0.55, rows: 48, median_error_pct: 5.0, tile_rows: 3.59,
      ragged_rows: 2.37, tile_columns: 47.4, pipeline_depth: 1430.0, reread_passes: 0.176, up_depth_us: 3.23,
      down_depth_us: 5.1, local_passes: 8.26, global_passes: 0.00401, inner_passes: 0.0186, token_passes: 2.34,
      sort_us: 6.72, sort_exponent: 0.447, expert_us: 0.134, ep_rows: 30}
    fp8.trtllm.native: {floor_us: 30.9, memory_efficiency: 0.969, ramp_us: 12.0, sharpness: 1.44, cache_speedup: 8.0,
      cache_reach: 0.56, rows: 53, median_error_pct: 4.8, tile_rows: 3.91, ragged_rows: 2.83, tile_columns: 48.6,
      pipeline_depth: 1280.0, reread_passes: 0.382, up_depth_us: 2.56, down_depth_us: 1.54, local_passes: 5.24,
      global_passes: 0.00393, inner_passes: 0.0145, token_passes: 0.474, sort_us: 8.42, sort_exponent: 0.594,
      expert_us: 0.0447, ep_rows: 28}
    fp8.vllm.cutlass: {floor_us: 28.6, compute_efficiency: 0.278, memory_efficiency: 0.857, ramp_us: 0.61,
      sharpness: 1.66, cache_speedup: 1.12, cache_reach: 0.857, rows: 31, median_error_pct: 35.9, tile_rows: 62.8,
      ragged_rows: 1.84, tile_columns: 778.0, pipeline_depth: 43.8, reread_passes: 0.798, up_depth_us: 0.124,
      down_depth_us: 0.189, local_passes: 0.947, global_passes: 0.61, inner_passes: 0.263, token_passes: 2.08,
      sort_us: 3.38, sort_exponent: 0.104, expert_us: 0.00858, ep_rows: 18}
    fp8.vllm.trtllm_gen: {floor_us: 2.3, compute_efficiency: 0.384, memory_efficiency: 0.974, ramp_us: 12.0,
      sharpness: 3.36, cache_speedup: 1.57, cache_reach: 0.683, rows: 448, median_error_pct: 6.0, tile_rows: 49.5,
      ragged_rows: 36.7, tile_columns: 368.0, pipeline_depth: 28.2, reread_passes: 0.503, up_depth_us: 1.53,
      down_depth_us: 2.3, local_passes: 0.242, global_passes: 0.407, inner_passes: 0.179, token_passes: 2.76,
      sort_us: 12.9, sort_exponent: 0.133, expert_us: 0.013, ep_rows: 199}
    fp8_block.sglang.trtllm_gen: {floor_us: 5.48, compute_efficiency: 0.283, ramp_us: 5.62, sharpness: 1.48,
      cache_reach: 1.08, rows: 70, median_error_pct: 9.9, tile_rows: 24.4, ragged_rows: 31.4, tile_columns: 259.0,
      pipeline_depth: 87.2, reread_passes: 1.1, up_depth_us: 2.26, down_depth_us: 0.655, local_passes: 0.0848,
      global_passes: 0.481, inner_passes: 4.86, token_passes: 0.235, sort_us: 17.2, sort_exponent: 0.189,
      expert_us: 0.0066, ep_rows: 48}
    fp8_block.trtllm.deepgemm: {floor_us: 24.4, compute_efficiency: 0.582, memory_efficiency: 0.817, ramp_us: 1.24,
      sharpness: 2.9, cache_speedup: 2.14, cache_reach: 0.551, rows: 78, median_error_pct: 5.5, typical: false,
      tile_rows: 87.4, ragged_rows: 47.2, tile_columns: 1030.0, pipeline_depth: 134.0, reread_passes: 0.0507,
      up_depth_us: 0.169, down_depth_us: 1.27, local_passes: 5.52, global_passes: 0.265, inner_passes: 0.503,
      token_passes: 2.33, sort_us: 0.595, sort_exponent: 0.139, expert_us: 0.222, ep_rows: 53}
    fp8_block.vllm.trtllm_gen: {floor_us: 3.21, compute_efficiency: 0.21, memory_efficiency: 0.999, ramp_us: 33.9,
      sharpness: 2.59, cache_speedup: 1.03, cache_reach: 0.479, rows: 411, median_error_pct: 8.6, tile_rows: 13.7,
      ragged_rows: 22.3, tile_columns: 169.0, pipeline_depth: 42.8, reread_passes: 1.16, up_depth_us: 2.89,
      down_depth_us: 3.2, local_passes: 0.145, global_passes: 0.091, inner_passes: 2.32, token_passes: 19.1,
      sort_us: 18.0, sort_exponent: 0.117, expert_us: 0.00491, ep_rows: 238}
    nvfp4.sglang.trtllm_gen: {floor_us: 11.3, compute_efficiency: 0.495, memory_efficiency: 0.974, ramp_us: 5.58,
      sharpness: 3.58, cache_reach: 0.408, rows: 124, median_error_pct: 7.0, tile_rows: 68.3, ragged_rows: 55.4,
      tile_columns: 31.2, pipeline_depth: 1370.0, reread_passes: 0.657, up_depth_us: 0.0823, down_depth_us: 0.666,
      local_passes: 1.04, global_passes: 0.5, inner_passes: 0.125, token_passes: 0.779, sort_us: 8.59,
      sort_exponent: 0.315, expert_us: 0.00481, ep_rows: 80}
    nvfp4.trtllm.cutlass: {floor_us: 26.8, compute_efficiency: 0.536, memory_efficiency: 0.945, ramp_us: 4.25,
      sharpness: 1.57, cache_speedup: 2.15, cache_reach: 0.804, rows: 50, median_error_pct: 15.1, typical: false,
      tile_rows: 42.0, ragged_rows: 25.9, tile_columns: 55.7, pipeline_depth: 6240.0, reread_passes: 0.131,
      up_depth_us: 0.277, down_depth_us: 3.61, local_passes: 0.273, global_passes: 0.0169, inner_passes: 0.0098,
      token_passes: 5.29, sort_us: 4.14, sort_exponent: 0.464, expert_us: 0.00511, ep_rows: 32}
    nvfp4.trtllm.native: {floor_us: 57.0, compute_efficiency: 0.636, memory_efficiency: 0.996, ramp_us: 2.24,
      sharpness: 1.31, cache_speedup: 1.07, cache_reach: 0.508, rows: 34, median_error_pct: 36.1, typical: false,
      tile_rows: 33.3, ragged_rows: 12.7, tile_columns: 51.0, pipeline_depth: 7940.0, reread_passes: 0.173,
      up_depth_us: 0.775, down_depth_us: 3.73, local_passes: 0.282, global_passes: 0.0179, inner_passes: 0.00961,
      token_passes: 1.7, sort_us: 1.91, sort_exponent: 0.853, expert_us: 0.00325, ep_rows: 18}
    nvfp4.trtllm.trtllm_gen: {floor_us: 11.9, compute_efficiency: 0.511, ramp_us: 2.24, sharpness: 1.4,
      cache_speedup: 3.9, cache_reach: 0.642, rows: 26, median_error_pct: 10.8, tile_rows: 25.2, ragged_rows: 10.2,
      tile_columns: 48.8, pipeline_depth: 248.0, reread_passes: 0.267, up_depth_us: 1.06, down_depth_us: 2.48,
      local_passes: 0.169, global_passes: 0.0192, inner_passes: 0.0104, token_passes: 4.02, sort_us: 7.53,
      sort_exponent: 0.539, expert_us: 0.00307, ep_rows: 16}
    nvfp4.vllm.cutlass: {floor_us: 34.4, compute_efficiency: 0.213, memory_efficiency: 0.57, ramp_us: 36.1,
      sharpness: 1.33, cache_speedup: 1.89, cache_reach: 0.58, rows: 37, median_error_pct: 6.1, tile_rows: 43.4,
      ragged_rows: 18.9, tile_columns: 1340.0, pipeline_depth: 83.1, reread_passes: 0.204, up_depth_us: 1.61,
      down_depth_us: 0.501, local_passes: 1.38, global_passes: 0.0201, inner_passes: 0.0305, token_passes: 1.78,
      sort_us: 7.05, sort_exponent: 0.198, expert_us: 0.00206, ep_rows: 13}
    nvfp4.vllm.trtllm_gen: {floor_us: 1.49, compute_efficiency: 0.392, ramp_us: 12.8, sharpness: 2.86,
      cache_speedup: 3.9, cache_reach: 0.483, rows: 411, median_error_pct: 5.8, tile_rows: 53.5, ragged_rows: 51.8,
      tile_columns: 531.0, pipeline_depth: 45.8, reread_passes: 0.645, up_depth_us: 1.94, down_depth_us: 0.35,
      local_passes: 0.843, global_passes: 0.474, inner_passes: 0.0241, token_passes: 2.56, sort_us: 16.6,
      sort_exponent: 0.168, expert_us: 0.00183, ep_rows: 172}
    w4a16_int.sglang.trtllm_gen: {floor_us: 14.9, compute_efficiency: 0.311, memory_efficiency: 0.518,
      ramp_us: 3.12, sharpness: 4.37, cache_speedup: 6.9, cache_reach: 0.631, rows: 65, median_error_pct: 3.8,
      tile_rows: 2.2, ragged_rows: 33.5, tile_columns: 46.0, pipeline_depth: 83.7, reread_passes: 0.844,
      up_depth_us: 0.0839, down_depth_us: 2.43, local_passes: 0.102, global_passes: 0.38, inner_passes: 0.662,
      token_passes: 0.687, sort_us: 26.4, sort_exponent: 0.101, expert_us: 0.0019, ep_rows: 39}
    w4a16_int.vllm.marlin: {floor_us: 31.6, compute_efficiency: 0.121, memory_efficiency: 0.718, ramp_us: 87.6,
      sharpness: 4.19, cache_speedup: 7.6, cache_reach: 0.618, rows: 310, median_error_pct: 9.4, tile_rows: 1.16,
      ragged_rows: 10.1, tile_columns: 103.0, pipeline_depth: 161.0, reread_passes: 8.9, up_depth_us: 0.651,
      down_depth_us: 11.7, local_passes: 0.0283, global_passes: 0.00816, inner_passes: 0.0131, token_passes: 0.499,
      sort_us: 38.7, sort_exponent: 0.678, expert_us: 0.00319, ep_rows: 163}
    w4a16_mxfp4.sglang.trtllm_gen: {floor_us: 12.1, compute_efficiency: 0.275, ramp_us: 63.5, sharpness: 6.8,
      cache_speedup: 3.12, cache_reach: 0.806, rows: 65, median_error_pct: 8.0, tile_rows: 29.5, ragged_rows: 12.8,
      tile_columns: 332.0, pipeline_depth: 216.0, reread_passes: 3.99, up_depth_us: 0.425, down_depth_us: 0.398,
      local_passes: 0.159, global_passes: 0.858, inner_passes: 0.436, token_passes: 12.4, sort_us: 8.33,
      sort_exponent: 0.11, expert_us: 0.032, ep_rows: 39}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.404, compute_efficiency: 0.138, memory_efficiency: 0.999, ramp_us: 24.4,
      sharpness: 1.0, cache_speedup: 7.97, cache_reach: 1.11, rows: 161, median_error_pct: 5.3, tile_rows: 10.6,
      ragged_rows: 8.07, tile_columns: 38.4, pipeline_depth: 16.4, reread_passes: 5.36, up_depth_us: 16.0,
      down_depth_us: 7.45, local_passes: 0.0627, global_passes: 0.115, inner_passes: 0.541, token_passes: 0.0651,
      sort_us: 26.3, sort_exponent: 0.822, expert_us: 0.00922, ep_rows: 71}
    w4a16_mxfp4.vllm.trtllm_gen: {floor_us: 1.15, compute_efficiency: 0.249, memory_efficiency: 0.875,
      ramp_us: 2.96, sharpness: 3.05, cache_speedup: 7.65, cache_reach: 0.348, rows: 149, median_error_pct: 9.7,
      tile_rows: 31.3, ragged_rows: 14.1, tile_columns: 540.0, pipeline_depth: 14.9, reread_passes: 3.79,
      up_depth_us: 0.46, down_depth_us: 3.4, local_passes: 0.0607, global_passes: 0.113, inner_passes: 1.36,
      token_passes: 0.0651, sort_us: 17.5, sort_exponent: 0.1, expert_us: 0.0339, ep_rows: 73}
    w4a8_mxfp4.sglang.trtllm_gen: {floor_us: 5.09, compute_efficiency: 0.543, memory_efficiency: 0.994,
      ramp_us: 15.4, sharpness: 6.39, cache_speedup: 1.14, cache_reach: 0.991, rows: 52, median_error_pct: 14.4,
      tile_rows: 33.8, ragged_rows: 6.94, tile_columns: 58.3, pipeline_depth: 71.7, reread_passes: 1.6,
      up_depth_us: 1.4, down_depth_us: 2.63, local_passes: 2.41, global_passes: 0.771, inner_passes: 0.447,
      token_passes: 0.285, sort_us: 15.7, sort_exponent: 0.184, expert_us: 0.0261, ep_rows: 32}
    w4a8_mxfp4.trtllm.native: {floor_us: 5.55, compute_efficiency: 0.526, ramp_us: 1.27, sharpness: 1.33,
      cache_speedup: 2.8, cache_reach: 0.532, rows: 44, median_error_pct: 7.7, tile_rows: 13.3, ragged_rows: 7.14,
      tile_columns: 484.0, pipeline_depth: 156.0, reread_passes: 1.06, up_depth_us: 1.28, down_depth_us: 3.03,
      local_passes: 0.504, global_passes: 0.0122, inner_passes: 0.0211, token_passes: 0.0685, sort_us: 17.9,
      sort_exponent: 0.341, expert_us: 0.0195, ep_rows: 30}
    w4a8_mxfp4.vllm.trtllm_gen: {floor_us: 3.87, compute_efficiency: 0.561, ramp_us: 6.49, sharpness: 10.9,
      cache_speedup: 3.13, cache_reach: 0.305, rows: 138, median_error_pct: 12.5, tile_rows: 66.2, ragged_rows: 26.0,
      tile_columns: 551.0, pipeline_depth: 67.4, reread_passes: 1.93, up_depth_us: 0.972, down_depth_us: 1.44,
      local_passes: 2.42, global_passes: 0.376, inner_passes: 0.211, token_passes: 1.64, sort_us: 29.0,
      sort_exponent: 0.156, expert_us: 0.0112, ep_rows: 82}
  linear_attention:
    conv_decode.sglang: {floor_us: 2.07, compute_efficiency: 0.8, memory_efficiency: 0.675, ramp_us: 0.463,
      sharpness: 2.27, cache_speedup: 7.99, cache_reach: 1.02, rows: 31, median_error_pct: 0.7, row_us: 0.097,
      serial_us: 1.0, serial_exponent: 0.878}
    conv_decode.vllm: {floor_us: 2.08, compute_efficiency: 0.8, memory_efficiency: 0.543, ramp_us: 0.0563,
      sharpness: 7.08, cache_speedup: 7.95, cache_reach: 1.13, rows: 102, median_error_pct: 1.9, row_us: 0.071,
      serial_us: 0.99, serial_exponent: 0.904}
    conv_prefill.sglang: {floor_us: 0.292, compute_efficiency: 0.8, memory_efficiency: 0.38, ramp_us: 6.07,
      sharpness: 2.44, cache_speedup: 1.19, cache_reach: 0.65, rows: 35, median_error_pct: 2.0, row_us: 0.115,
      serial_us: 5.06, serial_exponent: 0.112}
    conv_prefill.vllm: {floor_us: 1.28, compute_efficiency: 0.0712, memory_efficiency: 0.69, ramp_us: 0.113,
      sharpness: 1.46, cache_speedup: 7.98, cache_reach: 0.503, rows: 103, median_error_pct: 1.1, row_us: 0.068,
      serial_us: 3.77, serial_exponent: 0.101}
    gdn_decode.sglang: {floor_us: 3.96, compute_efficiency: 0.8, memory_efficiency: 0.872, ramp_us: 0.168,
      sharpness: 9.77, cache_speedup: 7.99, cache_reach: 0.79, rows: 33, median_error_pct: 3.0, row_us: 2.72,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.1, compute_efficiency: 0.8, memory_efficiency: 0.844, ramp_us: 0.0573,
      sharpness: 9.11, cache_speedup: 7.92, cache_reach: 0.769, rows: 100, median_error_pct: 3.9, row_us: 2.52,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 13.9, compute_efficiency: 0.8, memory_efficiency: 0.0462, ramp_us: 0.376,
      sharpness: 1.0, cache_speedup: 3.65, cache_reach: 1.5, rows: 29, median_error_pct: 13.6, row_us: 0.6,
      serial_us: 96.4, serial_exponent: 0.578}
    gdn_prefill.vllm: {floor_us: 18.8, compute_efficiency: 0.8, memory_efficiency: 0.335, ramp_us: 96.4,
      sharpness: 12.0, cache_speedup: 4.89, cache_reach: 0.2, rows: 107, median_error_pct: 5.7, row_us: 0.102,
      serial_us: 34.6, serial_exponent: 1.01}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.84, compute_efficiency: 0.8, memory_efficiency: 0.918, ramp_us: 32.3,
      sharpness: 2.69, cache_speedup: 1.37, cache_reach: 0.773, rows: 47, median_error_pct: 4.2, row_us: 0.0267,
      serial_us: 0.123, serial_exponent: 0.519}
    quant_fp8.vllm: {floor_us: 2.39, compute_efficiency: 0.8, memory_efficiency: 0.865, ramp_us: 0.027,
      sharpness: 1.3, cache_speedup: 1.31, cache_reach: 0.766, rows: 193, median_error_pct: 3.6, row_us: 0.0756,
      serial_us: 0.0472, serial_exponent: 1.08}
  collective:
    all_gather.nccl.aic: {floor_us: 6.23, sharpness: 11.2, rows: 30, median_error_pct: 4.1, tree_step_us: 5.24,
      tree_efficiency: 0.192, ring_setup_us: 2.54, ring_step_us: 1.15, ring_efficiency: 0.167, bulk_setup_us: 6.89,
      bulk_step_us: 8.37, bulk_efficiency: 0.504, scaling: 1.39, wide_scaling: 1.12, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.nccl.aic: {floor_us: 4.32, sharpness: 10.5, rows: 30, median_error_pct: 5.7, tree_step_us: 4.96,
      tree_efficiency: 0.252, ring_setup_us: 4.19, ring_step_us: 1.27, ring_efficiency: 0.236, bulk_setup_us: 6.87,
      bulk_step_us: 8.27, bulk_efficiency: 0.616, scaling: 1.27, wide_scaling: 1.21, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.nccl.coreweave: {floor_us: 4.91, sharpness: 10.1, rows: 17, median_error_pct: 4.4, tree_step_us: 2.86,
      tree_efficiency: 0.316, ring_setup_us: 4.38, ring_step_us: 0.97, ring_efficiency: 0.282, bulk_setup_us: 13.3,
      bulk_step_us: 3.19, bulk_efficiency: 0.656, scaling: 1.18, wide_scaling: 1.21, network_step_us: 443.0,
      network_efficiency: 0.71}
    all_reduce.sglang.aic: {floor_us: 3.33, sharpness: 12.0, rows: 34, median_error_pct: 4.0, tree_step_us: 0.24,
      tree_efficiency: 0.314, ring_setup_us: 0.139, ring_step_us: 0.583, ring_efficiency: 0.562, bulk_setup_us: 113.0,
      bulk_step_us: 1.33, bulk_efficiency: 0.658, scaling: 1.11, wide_scaling: 1.08, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.trtllm.aic: {floor_us: 3.43, sharpness: 12.0, rows: 34, median_error_pct: 6.8, tree_step_us: 0.414,
      tree_efficiency: 0.14, ring_setup_us: 0.0375, ring_step_us: 0.257, ring_efficiency: 0.448, bulk_setup_us: 48.4,
      bulk_step_us: 0.323, bulk_efficiency: 0.689, scaling: 0.968, wide_scaling: 1.01, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.vllm.aic: {floor_us: 4.57, sharpness: 11.6, rows: 34, median_error_pct: 4.6, tree_step_us: 0.171,
      tree_efficiency: 0.102, ring_setup_us: 0.132, ring_step_us: 0.62, ring_efficiency: 0.164, bulk_setup_us: 35.3,
      bulk_step_us: 1.23, bulk_efficiency: 0.231, scaling: 2.65, wide_scaling: 1.25, network_step_us: 25.7,
      network_efficiency: 0.71}
    alltoall.nccl.aic: {floor_us: 9.19, sharpness: 7.09, rows: 30, median_error_pct: 5.1, tree_step_us: 1.02,
      tree_efficiency: 0.00862, ring_setup_us: 6.65, ring_step_us: 0.719, ring_efficiency: 0.324, bulk_setup_us: 44.0,
      bulk_step_us: 2.02, bulk_efficiency: 0.375, scaling: 1.49, wide_scaling: 1.06, network_step_us: 25.7,
      network_efficiency: 0.71}
    reduce_scatter.nccl.aic: {floor_us: 6.9, sharpness: 11.5, rows: 30, median_error_pct: 4.4, tree_step_us: 2.64,
      tree_efficiency: 0.262, ring_setup_us: 3.02, ring_step_us: 7.78, ring_efficiency: 0.446, bulk_setup_us: 30.2,
      bulk_step_us: 0.738, bulk_efficiency: 0.434, scaling: 1.39, wide_scaling: 1.11, network_step_us: 25.7,
      network_efficiency: 0.71}
