# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 1.73, compute_efficiency: 0.836, memory_efficiency: 0.906, ramp_us: 2.9, sharpness: 2.44,
      cache_speedup: 1.02, cache_reach: 0.318, rows: 602, median_error_pct: 4.9, timed_on: H100 H200,
      tile_rows: 69.9, ragged_share: 0.127, wave_share: 0.0129, pipeline_depth: 125.0, throttling: 0.22,
      repack_passes: 0.0068, feed_cost: 0.268, depth_us: 2.47, depth_exponent: 0.375, large_tile_us: 0.353,
      output_passes: 0.00729, input_passes: 0.036, unaligned_cost: 0.00533}
    bf16.trtllm: {floor_us: 1.94, compute_efficiency: 0.863, memory_efficiency: 0.89, ramp_us: 2.58, sharpness: 2.42,
      cache_speedup: 1.47, cache_reach: 0.2, rows: 604, median_error_pct: 4.3, timed_on: H100 H200, tile_rows: 71.0,
      ragged_share: 0.32, wave_share: 0.0116, pipeline_depth: 115.0, throttling: 0.191, repack_passes: 0.00795,
      feed_cost: 0.438, depth_us: 2.18, depth_exponent: 0.356, large_tile_us: 0.194, output_passes: 0.0527,
      input_passes: 0.00889, unaligned_cost: 0.00705}
    bf16.vllm: {floor_us: 1.87, compute_efficiency: 0.841, memory_efficiency: 0.895, ramp_us: 2.14, sharpness: 3.01,
      cache_speedup: 1.11, cache_reach: 0.21, rows: 2214, median_error_pct: 5.1, timed_on: H100 H200,
      tile_rows: 78.4, ragged_share: 0.0386, wave_share: 0.00472, pipeline_depth: 165.0, throttling: 0.0378,
      repack_passes: 0.00812, feed_cost: 0.403, depth_us: 2.29, depth_exponent: 0.368, large_tile_us: 0.126,
      output_passes: 0.00269, input_passes: 0.00445, unaligned_cost: 0.00112}
    fp8.sglang: {floor_us: 4.07, compute_efficiency: 0.79, memory_efficiency: 0.856, ramp_us: 2.06, sharpness: 4.12,
      cache_speedup: 1.33, cache_reach: 0.2, rows: 588, median_error_pct: 10.1, timed_on: H100 H200, tile_rows: 27.6,
      ragged_share: 1.0, wave_share: 0.00432, pipeline_depth: 20.3, throttling: 0.6, repack_passes: 0.0184,
      feed_cost: 0.901, depth_us: 0.901, depth_exponent: 0.964, large_tile_us: 2.51, output_passes: 0.37,
      input_passes: 2.63, unaligned_cost: 0.186}
    fp8.trtllm: {floor_us: 11.7, compute_efficiency: 0.759, memory_efficiency: 0.866, ramp_us: 3.16, sharpness: 2.65,
      cache_speedup: 1.6, cache_reach: 0.364, rows: 573, median_error_pct: 3.3, timed_on: H100 H200, typical: false,
      tile_rows: 9.74, ragged_share: 0.112, wave_share: 0.129, pipeline_depth: 2.75, throttling: 0.0934,
      repack_passes: 0.011, feed_cost: 0.0491, depth_us: 1.7, depth_exponent: 0.369, large_tile_us: 0.296,
      output_passes: 0.282, input_passes: 3.57, unaligned_cost: 0.00283}
    fp8.vllm: {floor_us: 3.8, compute_efficiency: 0.975, ramp_us: 5.15, sharpness: 2.35, cache_speedup: 1.16,
      cache_reach: 0.471, rows: 2182, median_error_pct: 11.7, timed_on: H100 H200, tile_rows: 8.94, ragged_share: 1.0,
      wave_share: 0.385, pipeline_depth: 1.76, throttling: 0.54, repack_passes: 0.00581, feed_cost: 0.465,
      depth_us: 0.698, depth_exponent: 1.06, large_tile_us: 4.57, output_passes: 1.09, input_passes: 5.11,
      unaligned_cost: 0.402}
    fp8_block.deepgemm: {floor_us: 3.14, compute_efficiency: 0.784, ramp_us: 5.24, sharpness: 3.99, cache_speedup: 1.32,
      cache_reach: 0.304, rows: 110, median_error_pct: 10.7, timed_on: H800, tile_rows: 236.0, ragged_share: 0.409,
      wave_share: 0.343, pipeline_depth: 183.0, throttling: 0.0726, repack_passes: 0.0068, feed_cost: 0.539,
      depth_us: 0.803, depth_exponent: 1.03, large_tile_us: 0.23, output_passes: 0.154, input_passes: 0.00875,
      unaligned_cost: 0.0356}
    fp8_block.sglang: {floor_us: 3.41, compute_efficiency: 0.797, memory_efficiency: 0.994, ramp_us: 3.81,
      sharpness: 2.21, cache_reach: 0.2, rows: 2165, median_error_pct: 5.7, timed_on: H100 H200, tile_rows: 7.49,
      ragged_share: 0.838, wave_share: 0.639, pipeline_depth: 302.0, throttling: 0.251, repack_passes: 0.0172,
      feed_cost: 0.491, depth_us: 1.14, depth_exponent: 0.986, large_tile_us: 0.556, output_passes: 0.015,
      input_passes: 1.45, unaligned_cost: 0.0441}
    fp8_block.trtllm: {floor_us: 4.27, compute_efficiency: 0.734, memory_efficiency: 0.999, ramp_us: 2.43,
      sharpness: 2.7, cache_speedup: 3.78, cache_reach: 0.2, rows: 597, median_error_pct: 5.4, timed_on: H100
        H200, tile_rows: 24.4, ragged_share: 0.87, wave_share: 0.566, pipeline_depth: 458.0, throttling: 0.246,
      repack_passes: 0.00923, feed_cost: 0.979, depth_us: 1.16, depth_exponent: 0.986, large_tile_us: 0.216,
      output_passes: 0.324, input_passes: 2.57, unaligned_cost: 0.0315}
  attention_prefill:
    bf16.sglang.fa3: {floor_us: 5.18, compute_efficiency: 0.93, memory_efficiency: 0.949, ramp_us: 35.2,
      sharpness: 2.46, cache_speedup: 7.99, cache_reach: 0.544, replay_us: 4.2, rows: 422, median_error_pct: 5.5,
      timed_on: H100 H200, tile_rows: 9.0, tile_keys: 217.0, window_keys: 197.0, softmax_flops: 19.7,
      wide_head_cost: 0.147, sequence_us: 0.508, block_us: 2.43, token_us: 0.058, walk_us: 0.181, split_keys: 481.0,
      serial_us: 10.4, serial_exponent: 0.451, query_passes: 0.0078, write_passes: 2.11, unskipped_share: 0.00177}
    bf16.trtllm.native: {floor_us: 10.4, compute_efficiency: 0.989, memory_efficiency: 0.498, ramp_us: 0.393,
      sharpness: 5.25, cache_speedup: 6.91, cache_reach: 0.407, replay_us: 4.2, rows: 460, median_error_pct: 4.4,
      timed_on: H100 H200, tile_rows: 48.4, tile_keys: 546.0, window_keys: 276.0, softmax_flops: 24.7,
      wide_head_cost: 0.237, sequence_us: 0.199, block_us: 3.53, token_us: 0.0115, walk_us: 5.27, split_keys: 14100.0,
      serial_us: 10.1, serial_exponent: 0.789, query_passes: 0.0173, write_passes: 1.39, unskipped_share: 0.00392}
    bf16.vllm.fa3: {floor_us: 7.09, compute_efficiency: 0.936, memory_efficiency: 0.997, ramp_us: 42.2,
      sharpness: 1.86, cache_speedup: 8.0, cache_reach: 0.506, replay_us: 4.2, rows: 1672, median_error_pct: 5.9,
      timed_on: H100 H200, tile_rows: 3.91, tile_keys: 316.0, window_keys: 39.8, softmax_flops: 16.3,
      wide_head_cost: 0.00238, sequence_us: 0.0591, block_us: 3.11, token_us: 0.0725, walk_us: 0.278,
      split_keys: 1130.0, serial_us: 11.0, serial_exponent: 0.544, query_passes: 0.00308, write_passes: 3.62,
      unskipped_share: 0.0022}
    fp8.sglang.fa3: {floor_us: 3.14, compute_efficiency: 0.669, memory_efficiency: 0.985, ramp_us: 0.127,
      sharpness: 3.05, cache_speedup: 7.05, cache_reach: 0.717, replay_us: 4.2, rows: 428, median_error_pct: 5.1,
      timed_on: H100 H200, tile_rows: 11.5, tile_keys: 357.0, window_keys: 8530.0, softmax_flops: 18.8,
      wide_head_cost: 0.00115, sequence_us: 1.46, block_us: 1.14, token_us: 0.0412, walk_us: 5.24, split_keys: 1830.0,
      serial_us: 6.74, serial_exponent: 0.106, query_passes: 0.0239, write_passes: 1.79, unskipped_share: 0.0073}
    fp8.trtllm.native: {floor_us: 10.5, compute_efficiency: 0.669, memory_efficiency: 0.497, ramp_us: 0.492,
      sharpness: 7.71, cache_speedup: 7.79, cache_reach: 0.444, replay_us: 4.2, rows: 442, median_error_pct: 4.8,
      timed_on: H100 H200, tile_rows: 68.0, tile_keys: 721.0, window_keys: 886.0, softmax_flops: 18.5,
      wide_head_cost: 0.00124, sequence_us: 0.0106, block_us: 3.59, token_us: 0.0301, walk_us: 5.06, split_keys: 14600.0,
      serial_us: 7.56, serial_exponent: 0.868, query_passes: 0.00533, write_passes: 1.49, unskipped_share: 0.00215}
    fp8.vllm.fa3: {floor_us: 6.45, compute_efficiency: 0.396, memory_efficiency: 0.992, ramp_us: 1.26,
      sharpness: 3.08, cache_speedup: 3.92, cache_reach: 0.509, replay_us: 4.2, rows: 1699, median_error_pct: 6.4,
      timed_on: H100 H200, tile_rows: 14.4, tile_keys: 494.0, window_keys: 4.3, softmax_flops: 8.31, wide_head_cost: 0.359,
      sequence_us: 0.177, block_us: 2.29, token_us: 0.121, walk_us: 7.2, split_keys: 3610.0, serial_us: 8.28,
      serial_exponent: 0.205, query_passes: 0.012, write_passes: 12.0, unskipped_share: 0.00115}
  attention_decode:
    bf16.flashinfer.native: {floor_us: 14.0, compute_efficiency: 0.401, memory_efficiency: 0.959, ramp_us: 0.585,
      sharpness: 4.3, cache_speedup: 1.99, cache_reach: 0.769, dispatch_us: 17.7, rows: 287, median_error_pct: 1.8,
      timed_on: H800, typical: false, tile_rows: 49.9, tile_keys: 90.8, window_keys: 496.0, softmax_flops: 0.174,
      wide_head_cost: 0.31, sequence_us: 0.0125, block_us: 1.07, token_us: 0.0236, walk_us: 1.41, split_keys: 824.0,
      serial_us: 7.97, serial_exponent: 0.1, query_passes: 0.542, write_passes: 9.2, unskipped_share: 0.00065}
    bf16.sglang.fa3: {floor_us: 3.93, compute_efficiency: 0.337, memory_efficiency: 0.931, ramp_us: 5.35,
      sharpness: 6.93, cache_speedup: 8.0, cache_reach: 0.755, replay_us: 4.2, rows: 402, median_error_pct: 4.4,
      timed_on: H100 H200, tile_rows: 55.3, tile_keys: 1.82, window_keys: 62.0, softmax_flops: 0.939,
      wide_head_cost: 0.00483, sequence_us: 1.2, block_us: 1.77, token_us: 1.12, walk_us: 3.53, split_keys: 542.0,
      serial_us: 3.11, serial_exponent: 0.318, query_passes: 0.157, write_passes: 0.112, unskipped_share: 0.00118}
    bf16.sglang.triton: {floor_us: 1.67, compute_efficiency: 0.151, memory_efficiency: 0.829, ramp_us: 12.6,
      sharpness: 8.65, cache_speedup: 7.99, cache_reach: 0.668, replay_us: 4.2, rows: 43, median_error_pct: 11.6,
      timed_on: H100 H200, tile_rows: 44.5, tile_keys: 1.6, window_keys: 46.6, softmax_flops: 0.88, wide_head_cost: 0.00534,
      sequence_us: 0.767, block_us: 0.842, token_us: 0.246, walk_us: 3.3, split_keys: 68500.0, serial_us: 2.49,
      serial_exponent: 0.346, query_passes: 0.259, write_passes: 0.112, unskipped_share: 0.00101}
    bf16.trtllm.native: {floor_us: 3.99, compute_efficiency: 0.291, memory_efficiency: 0.907, ramp_us: 11.1,
      sharpness: 3.6, cache_speedup: 6.25, cache_reach: 0.461, replay_us: 4.2, rows: 445, median_error_pct: 10.6,
      timed_on: H100 H200, tile_rows: 1.44, tile_keys: 297.0, window_keys: 294.0, softmax_flops: 679.0,
      wide_head_cost: 0.0448, sequence_us: 0.0701, block_us: 1.68, token_us: 2.06, walk_us: 6.84, split_keys: 814.0,
      serial_us: 1.57, serial_exponent: 0.437, query_passes: 0.186, write_passes: 0.278, unskipped_share: 0.177}
    bf16.vllm.fa3: {floor_us: 6.01, compute_efficiency: 0.752, memory_efficiency: 0.985, ramp_us: 6.71,
      sharpness: 1.66, cache_speedup: 2.97, cache_reach: 0.795, replay_us: 4.2, rows: 1577, median_error_pct: 3.8,
      timed_on: H100 H200, tile_rows: 40.2, tile_keys: 397.0, window_keys: 472.0, softmax_flops: 0.237,
      wide_head_cost: 0.0836, sequence_us: 0.0129, block_us: 2.36, token_us: 1.18, walk_us: 5.61, split_keys: 132.0,
      serial_us: 3.15, serial_exponent: 0.307, query_passes: 0.321, write_passes: 1.14, unskipped_share: 0.000761}
    bf16.vllm.fa4: {floor_us: 8.7, compute_efficiency: 0.144, memory_efficiency: 0.961, ramp_us: 12.2,
      sharpness: 5.59, cache_speedup: 2.33, cache_reach: 0.75, replay_us: 4.2, rows: 107, median_error_pct: 12.4,
      timed_on: H100 H200, tile_rows: 12.3, tile_keys: 3500.0, window_keys: 496.0, softmax_flops: 0.174,
      wide_head_cost: 0.393, sequence_us: 0.0131, block_us: 1.07, token_us: 0.0245, walk_us: 1.1, split_keys: 230.0,
      serial_us: 0.465, serial_exponent: 0.967, query_passes: 1.73, write_passes: 105.0, unskipped_share: 0.00065}
    fp8.sglang.fa3: {floor_us: 5.85, compute_efficiency: 0.499, ramp_us: 14.2, sharpness: 2.21, cache_speedup: 8.0,
      cache_reach: 0.709, replay_us: 4.2, rows: 376, median_error_pct: 5.8, timed_on: H100 H200, tile_rows: 61.9,
      tile_keys: 0.726, window_keys: 26.4, softmax_flops: 55.6, wide_head_cost: 0.00443, sequence_us: 1.56,
      block_us: 1.62, token_us: 1.0, walk_us: 3.74, split_keys: 506.0, serial_us: 5.08, serial_exponent: 0.187,
      query_passes: 1.16, write_passes: 0.442, unskipped_share: 0.00182}
    fp8.sglang.triton: {floor_us: 5.15, compute_efficiency: 0.0258, memory_efficiency: 0.639, ramp_us: 25.2,
      sharpness: 1.71, cache_speedup: 8.0, cache_reach: 0.784, replay_us: 4.2, rows: 44, median_error_pct: 11.9,
      timed_on: H100 H200, tile_rows: 10.9, tile_keys: 0.81, window_keys: 17.2, softmax_flops: 23.1, wide_head_cost: 0.00871,
      sequence_us: 0.391, block_us: 1.37, token_us: 0.029, walk_us: 0.348, split_keys: 1120.0, serial_us: 2.61,
      serial_exponent: 1.1, query_passes: 0.216, write_passes: 0.476, unskipped_share: 0.00166}
    fp8.trtllm.native: {floor_us: 1.06, compute_efficiency: 0.131, memory_efficiency: 0.869, ramp_us: 19.1,
      sharpness: 10.4, cache_speedup: 2.04, cache_reach: 0.308, replay_us: 4.2, rows: 447, median_error_pct: 15.3,
      timed_on: H100 H200, tile_rows: 3.09, tile_keys: 210.0, window_keys: 75.5, softmax_flops: 284.0,
      wide_head_cost: 2.24, sequence_us: 0.0174, block_us: 1.32, token_us: 0.0101, walk_us: 0.0794, split_keys: 1900.0,
      serial_us: 6.57, serial_exponent: 0.181, query_passes: 0.0257, write_passes: 6.35, unskipped_share: 0.0109}
    fp8.vllm.fa3: {floor_us: 6.84, compute_efficiency: 0.271, ramp_us: 11.9, sharpness: 4.23, cache_speedup: 3.31,
      cache_reach: 0.65, replay_us: 4.2, rows: 1609, median_error_pct: 5.0, timed_on: H100 H200, tile_rows: 55.6,
      tile_keys: 1.15, window_keys: 263.0, softmax_flops: 27.5, wide_head_cost: 1.78, sequence_us: 2.19,
      block_us: 1.21, token_us: 1.25, walk_us: 23.1, split_keys: 143.0, serial_us: 0.603, serial_exponent: 0.899,
      query_passes: 0.141, write_passes: 0.425, unskipped_share: 0.00177}
  mla_prefill:
    bf16.sglang.flash: {floor_us: 7.42, compute_efficiency: 0.645, memory_efficiency: 0.653, ramp_us: 0.297,
      sharpness: 1.66, cache_speedup: 8.0, cache_reach: 0.714, replay_us: 4.2, rows: 449, median_error_pct: 4.1,
      timed_on: H100 H200, tile_rows: 0.654, tile_keys: 112.0, window_keys: 30.0, softmax_flops: 0.216,
      wide_head_cost: 0.0104, sequence_us: 0.0338, block_us: 3.56, token_us: 0.0668, walk_us: 0.0282,
      split_keys: 1370.0, serial_us: 5.08, serial_exponent: 0.872, query_passes: 0.0152, write_passes: 0.418,
      unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 10.3, compute_efficiency: 0.612, memory_efficiency: 0.79, ramp_us: 0.157,
      sharpness: 1.85, cache_speedup: 7.94, cache_reach: 0.448, replay_us: 4.2, rows: 453, median_error_pct: 3.3,
      timed_on: H100 H200, tile_rows: 25.5, tile_keys: 160.0, window_keys: 30.0, softmax_flops: 0.0737,
      wide_head_cost: 0.0505, sequence_us: 0.0612, block_us: 3.24, token_us: 0.107, walk_us: 4.43, split_keys: 2440.0,
      serial_us: 7.47, serial_exponent: 1.1, query_passes: 0.00946, write_passes: 0.00984, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 12.8, compute_efficiency: 0.543, memory_efficiency: 0.896, ramp_us: 17.5,
      sharpness: 1.77, cache_speedup: 8.0, cache_reach: 0.776, replay_us: 4.2, rows: 446, median_error_pct: 2.2,
      timed_on: H100 H200, tile_rows: 0.16, tile_keys: 174.0, window_keys: 30.0, softmax_flops: 6.12,
      wide_head_cost: 0.177, sequence_us: 0.0799, block_us: 3.6, token_us: 0.274, walk_us: 0.138, split_keys: 4200.0,
      serial_us: 4.76, serial_exponent: 0.879, query_passes: 0.0148, write_passes: 3.9, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 13.9, compute_efficiency: 0.391, memory_efficiency: 0.39, ramp_us: 0.0925,
      sharpness: 1.12, cache_speedup: 7.99, cache_reach: 0.353, replay_us: 4.2, rows: 453, median_error_pct: 2.2,
      timed_on: H100 H200, tile_rows: 92.3, tile_keys: 229.0, window_keys: 30.0, softmax_flops: 2.07,
      wide_head_cost: 0.0516, sequence_us: 0.387, block_us: 0.0213, token_us: 0.0806, walk_us: 2.84, split_keys: 4080.0,
      serial_us: 7.94, serial_exponent: 0.945, query_passes: 0.00659, write_passes: 0.0129, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.flash: {floor_us: 5.56, compute_efficiency: 0.609, memory_efficiency: 0.918, ramp_us: 4.34,
      sharpness: 6.31, cache_speedup: 8.0, cache_reach: 0.758, replay_us: 4.2, rows: 559, median_error_pct: 4.4,
      timed_on: H100 H200, tile_rows: 1.58, tile_keys: 10.5, window_keys: 30.0, softmax_flops: 0.448,
      wide_head_cost: 0.00674, sequence_us: 0.00358, block_us: 3.35, token_us: 0.0121, walk_us: 5.97,
      split_keys: 387.0, serial_us: 0.125, serial_exponent: 0.922, query_passes: 0.415, write_passes: 57.7,
      unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 8.06, compute_efficiency: 0.76, memory_efficiency: 0.943, ramp_us: 6.77,
      sharpness: 6.22, cache_speedup: 3.01, cache_reach: 0.946, replay_us: 4.2, rows: 563, median_error_pct: 3.2,
      timed_on: H100 H200, tile_rows: 16.1, tile_keys: 270.0, window_keys: 30.0, softmax_flops: 0.699,
      wide_head_cost: 0.0303, sequence_us: 0.173, block_us: 4.3, token_us: 0.0768, walk_us: 1.3, split_keys: 761.0,
      serial_us: 0.262, serial_exponent: 0.808, query_passes: 1.05, write_passes: 0.864, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 11.9, compute_efficiency: 0.236, memory_efficiency: 0.707, ramp_us: 0.469,
      sharpness: 1.0, cache_speedup: 7.44, cache_reach: 0.392, replay_us: 4.2, rows: 577, median_error_pct: 2.6,
      timed_on: H100 H200, typical: false, tile_rows: 318.0, tile_keys: 8.97, window_keys: 30.0, softmax_flops: 8.38,
      wide_head_cost: 0.05, sequence_us: 0.0179, block_us: 2.76, token_us: 0.0557, walk_us: 0.862, split_keys: 639.0,
      serial_us: 1.98, serial_exponent: 0.443, query_passes: 0.0168, write_passes: 1.65, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 7.53, compute_efficiency: 0.495, memory_efficiency: 0.785, ramp_us: 0.17,
      sharpness: 11.0, cache_speedup: 2.52, cache_reach: 0.516, replay_us: 4.2, rows: 580, median_error_pct: 10.0,
      timed_on: H100 H200, tile_rows: 5.44, tile_keys: 603.0, window_keys: 30.0, softmax_flops: 8.96,
      wide_head_cost: 0.0631, sequence_us: 0.67, block_us: 1.65, token_us: 0.0941, walk_us: 1.78, split_keys: 830.0,
      serial_us: 0.0665, serial_exponent: 0.974, query_passes: 0.0156, write_passes: 0.925, unskipped_share: 0.005}
  moe:
    bf16.sglang.cutlass: {floor_us: 73.7, compute_efficiency: 0.105, memory_efficiency: 0.503, ramp_us: 174.0,
      sharpness: 1.0, cache_speedup: 7.21, cache_reach: 0.518, rows: 119, median_error_pct: 5.7, timed_on: H100
        H200, tile_rows: 87.5, ragged_rows: 18.6, tile_columns: 5.93, pipeline_depth: 151.0, reread_passes: 0.166,
      up_depth_us: 0.535, down_depth_us: 2.04, local_passes: 2.3, global_passes: 0.977, inner_passes: 0.0436,
      token_passes: 0.132, sort_us: 0.805, sort_exponent: 0.148, expert_us: 0.00881, ep_rows: 82}
    bf16.sglang.triton: {floor_us: 21.8, compute_efficiency: 0.269, memory_efficiency: 0.963, ramp_us: 23.1,
      sharpness: 9.67, cache_speedup: 7.62, cache_reach: 0.672, rows: 72, median_error_pct: 11.2, timed_on: H100
        H200, tile_rows: 45.6, ragged_rows: 7.92, tile_columns: 6.31, pipeline_depth: 198.0, reread_passes: 2.36,
      up_depth_us: 0.4, down_depth_us: 11.8, local_passes: 0.521, global_passes: 0.474, inner_passes: 0.0529,
      token_passes: 0.129, sort_us: 0.801, sort_exponent: 0.147, expert_us: 0.0026}
    bf16.trtllm.cutlass: {floor_us: 7.39, compute_efficiency: 0.789, memory_efficiency: 0.983, ramp_us: 3.88,
      sharpness: 1.88, cache_speedup: 6.84, cache_reach: 0.678, rows: 143, median_error_pct: 6.7, timed_on: H100
        H200, tile_rows: 41.1, ragged_rows: 45.8, tile_columns: 107.0, pipeline_depth: 498.0, reread_passes: 0.407,
      up_depth_us: 4.12, down_depth_us: 20.8, local_passes: 4.38, global_passes: 0.00477, inner_passes: 0.0547,
      token_passes: 0.284, sort_us: 8.03, sort_exponent: 0.338, expert_us: 0.0486, ep_rows: 113}
    bf16.trtllm.native: {floor_us: 12.3, compute_efficiency: 0.766, memory_efficiency: 0.999, ramp_us: 6.84,
      sharpness: 1.57, cache_speedup: 7.1, cache_reach: 0.731, rows: 59, median_error_pct: 4.3, timed_on: H100
        H200, tile_rows: 13.5, ragged_rows: 31.4, tile_columns: 58.1, pipeline_depth: 777.0, reread_passes: 0.607,
      up_depth_us: 6.19, down_depth_us: 12.5, local_passes: 1.13, global_passes: 0.00512, inner_passes: 0.124,
      token_passes: 0.349, sort_us: 10.9, sort_exponent: 0.527, expert_us: 0.16, ep_rows: 32}
    bf16.vllm.triton: {floor_us: 5.64, compute_efficiency: 0.623, memory_efficiency: 0.962, ramp_us: 8.52,
      sharpness: 1.75, cache_speedup: 6.94, cache_reach: 0.518, rows: 870, median_error_pct: 5.6, timed_on: H100
        H200, tile_rows: 37.3, ragged_rows: 30.5, tile_columns: 315.0, pipeline_depth: 7.47, reread_passes: 0.141,
      up_depth_us: 2.65, down_depth_us: 6.89, local_passes: 0.0742, global_passes: 0.479, inner_passes: 3.54,
      token_passes: 8.92, sort_us: 32.1, sort_exponent: 0.169, expert_us: 0.000783, ep_rows: 432}
    fp8.trtllm.cutlass: {floor_us: 17.8, compute_efficiency: 0.785, memory_efficiency: 0.959, ramp_us: 10.9,
      sharpness: 3.29, cache_speedup: 8.0, cache_reach: 0.532, rows: 115, median_error_pct: 7.1, timed_on: H100
        H200, tile_rows: 3.55, ragged_rows: 65.9, tile_columns: 45.5, pipeline_depth: 1120.0, reread_passes: 0.655,
      up_depth_us: 2.21, down_depth_us: 8.11, local_passes: 3.15, global_passes: 0.00392, inner_passes: 0.0196,
      token_passes: 2.68, sort_us: 4.65, sort_exponent: 0.536, expert_us: 0.104, ep_rows: 88}
    fp8.trtllm.native: {floor_us: 31.1, compute_efficiency: 0.829, memory_efficiency: 0.927, ramp_us: 8.24,
      sharpness: 1.46, cache_speedup: 7.55, cache_reach: 1.01, rows: 88, median_error_pct: 4.2, timed_on: H100
        H200, tile_rows: 3.56, ragged_rows: 9.61, tile_columns: 47.7, pipeline_depth: 1570.0, reread_passes: 0.533,
      up_depth_us: 1.91, down_depth_us: 9.43, local_passes: 1.7, global_passes: 0.00394, inner_passes: 0.0195,
      token_passes: 0.482, sort_us: 2.0, sort_exponent: 0.856, expert_us: 0.0396, ep_rows: 43}
    fp8.vllm.cutlass: {floor_us: 21.2, compute_efficiency: 0.146, memory_efficiency: 0.854, ramp_us: 118.0,
      sharpness: 1.08, cache_speedup: 1.66, cache_reach: 0.33, rows: 939, median_error_pct: 8.7, timed_on: H100
        H200, typical: false, tile_rows: 176.0, ragged_rows: 78.1, tile_columns: 126.0, pipeline_depth: 199.0,
      reread_passes: 0.00928, up_depth_us: 0.0732, down_depth_us: 1.58, local_passes: 5.95, global_passes: 0.204,
      inner_passes: 0.242, token_passes: 0.222, sort_us: 4.85, sort_exponent: 0.104, expert_us: 0.0998,
      ep_rows: 403}
    fp8_block.sglang.triton: {floor_us: 3.07, compute_efficiency: 0.438, memory_efficiency: 0.989, ramp_us: 9.15,
      sharpness: 1.58, cache_speedup: 1.94, cache_reach: 0.627, rows: 185, median_error_pct: 4.4, timed_on: H100
        H200, tile_rows: 30.9, ragged_rows: 9.73, tile_columns: 178.0, pipeline_depth: 770.0, reread_passes: 0.043,
      up_depth_us: 3.28, down_depth_us: 2.85, local_passes: 0.109, global_passes: 0.134, inner_passes: 4.29,
      token_passes: 0.151, sort_us: 21.8, sort_exponent: 0.175, expert_us: 0.00174}
    fp8_block.trtllm.cutlass: {floor_us: 20.9, compute_efficiency: 0.395, memory_efficiency: 0.97, ramp_us: 0.936,
      sharpness: 1.79, cache_speedup: 2.74, cache_reach: 0.638, rows: 172, median_error_pct: 6.4, timed_on: H100
        H200, tile_rows: 9.26, ragged_rows: 15.0, tile_columns: 1330.0, pipeline_depth: 140.0, reread_passes: 0.807,
      up_depth_us: 0.323, down_depth_us: 0.861, local_passes: 6.98, global_passes: 0.0403, inner_passes: 0.261,
      token_passes: 1.04, sort_us: 2.86, sort_exponent: 0.216, expert_us: 0.219, ep_rows: 122}
    fp8_block.vllm.cutlass: {floor_us: 18.0, compute_efficiency: 0.444, memory_efficiency: 0.979, ramp_us: 13.1,
      sharpness: 1.81, cache_speedup: 1.81, cache_reach: 0.945, rows: 451, median_error_pct: 5.5, timed_on: H100
        H200, tile_rows: 27.0, ragged_rows: 14.6, tile_columns: 773.0, pipeline_depth: 3380.0, reread_passes: 0.498,
      up_depth_us: 1.26, down_depth_us: 2.57, local_passes: 0.192, global_passes: 0.0264, inner_passes: 0.0146,
      token_passes: 4.96, sort_us: 4.47, sort_exponent: 0.366, expert_us: 0.167, ep_rows: 451}
    fp8_block.vllm.triton: {floor_us: 19.6, compute_efficiency: 0.353, memory_efficiency: 0.96, ramp_us: 16.4,
      sharpness: 2.11, cache_speedup: 3.58, cache_reach: 0.587, rows: 355, median_error_pct: 3.9, timed_on: H100
        H200, tile_rows: 38.6, ragged_rows: 14.5, tile_columns: 199.0, pipeline_depth: 602.0, reread_passes: 0.351,
      up_depth_us: 4.48, down_depth_us: 6.1, local_passes: 0.116, global_passes: 0.182, inner_passes: 0.207,
      token_passes: 13.4, sort_us: 7.35, sort_exponent: 0.567, expert_us: 0.00309}
    w4a16_int.sglang.marlin: {floor_us: 21.1, compute_efficiency: 0.303, memory_efficiency: 0.856, ramp_us: 13.3,
      sharpness: 5.84, cache_speedup: 1.16, cache_reach: 1.39, rows: 130, median_error_pct: 6.2, timed_on: H100
        H200, tile_rows: 1.91, ragged_rows: 18.8, tile_columns: 61.1, pipeline_depth: 296.0, reread_passes: 5.6,
      up_depth_us: 0.0671, down_depth_us: 0.972, local_passes: 0.111, global_passes: 1.54, inner_passes: 1.11,
      token_passes: 0.81, sort_us: 34.5, sort_exponent: 0.559, expert_us: 0.00239, ep_rows: 95}
    w4a16_int.vllm.marlin: {floor_us: 30.4, compute_efficiency: 0.268, memory_efficiency: 0.959, ramp_us: 79.0,
      sharpness: 6.45, cache_speedup: 1.14, cache_reach: 1.46, rows: 620, median_error_pct: 8.9, timed_on: H100
        H200, tile_rows: 1.05, ragged_rows: 18.2, tile_columns: 11.3, pipeline_depth: 187.0, reread_passes: 4.37,
      up_depth_us: 1.23, down_depth_us: 7.97, local_passes: 0.0348, global_passes: 0.00821, inner_passes: 0.0123,
      token_passes: 0.536, sort_us: 45.3, sort_exponent: 0.713, expert_us: 0.0014, ep_rows: 330}
    w4a16_mxfp4.sglang.marlin: {floor_us: 28.5, compute_efficiency: 0.303, ramp_us: 160.0, sharpness: 9.82,
      cache_reach: 0.468, rows: 56, median_error_pct: 9.1, timed_on: H100 H200, tile_rows: 26.1, ragged_rows: 16.6,
      tile_columns: 50.5, pipeline_depth: 270.0, reread_passes: 1.19, up_depth_us: 0.482, down_depth_us: 0.423,
      local_passes: 0.168, global_passes: 9.45, inner_passes: 9.66, token_passes: 6.31, sort_us: 7.66,
      sort_exponent: 0.114, expert_us: 0.00403, ep_rows: 1}
    w4a16_mxfp4.sglang.triton: {floor_us: 8.47, compute_efficiency: 0.284, memory_efficiency: 0.234, ramp_us: 4.83,
      sharpness: 6.22, cache_reach: 0.437, rows: 74, median_error_pct: 12.3, timed_on: H100 H200, tile_rows: 15.7,
      ragged_rows: 49.0, tile_columns: 119.0, pipeline_depth: 86.5, reread_passes: 1.38, up_depth_us: 0.485,
      down_depth_us: 0.423, local_passes: 0.142, global_passes: 0.331, inner_passes: 1.06, token_passes: 1.4,
      sort_us: 23.9, sort_exponent: 0.128, expert_us: 0.00237}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.429, compute_efficiency: 0.237, ramp_us: 81.9, sharpness: 1.94,
      cache_speedup: 7.85, cache_reach: 0.696, rows: 294, median_error_pct: 7.3, timed_on: H100 H200,
      tile_rows: 13.2, ragged_rows: 7.96, tile_columns: 30.8, pipeline_depth: 11.7, reread_passes: 3.21,
      up_depth_us: 14.8, down_depth_us: 8.14, local_passes: 0.0597, global_passes: 0.112, inner_passes: 0.644,
      token_passes: 0.0651, sort_us: 78.6, sort_exponent: 0.616, expert_us: 0.00724, ep_rows: 124}
    w4a16_mxfp4.vllm.triton: {floor_us: 0.339, compute_efficiency: 0.568, memory_efficiency: 0.97, ramp_us: 2.11,
      sharpness: 1.73, cache_speedup: 7.92, cache_reach: 1.4, rows: 326, median_error_pct: 14.4, timed_on: H100
        H200, tile_rows: 28.0, ragged_rows: 39.8, tile_columns: 309.0, pipeline_depth: 39.8, reread_passes: 2.23,
      up_depth_us: 7.7, down_depth_us: 17.4, local_passes: 0.0722, global_passes: 0.0584, inner_passes: 0.0464,
      token_passes: 0.0573, sort_us: 32.3, sort_exponent: 0.261, expert_us: 0.0132, ep_rows: 160}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.6, compute_efficiency: 0.8, memory_efficiency: 0.991, ramp_us: 0.453,
      sharpness: 1.96, cache_speedup: 8.0, cache_reach: 1.1, rows: 61, median_error_pct: 1.6, timed_on: H100
        H200, row_us: 0.0982, serial_us: 0.998, serial_exponent: 0.892}
    conv_decode.vllm: {floor_us: 1.84, compute_efficiency: 0.8, memory_efficiency: 0.721, ramp_us: 0.0566,
      sharpness: 3.98, cache_speedup: 8.0, cache_reach: 1.16, rows: 202, median_error_pct: 1.8, timed_on: H100
        H200, row_us: 0.0718, serial_us: 0.987, serial_exponent: 0.92}
    conv_prefill.sglang: {floor_us: 0.215, compute_efficiency: 0.8, memory_efficiency: 0.568, ramp_us: 3.61,
      sharpness: 2.09, cache_speedup: 1.53, cache_reach: 0.436, rows: 67, median_error_pct: 15.7, timed_on: H100
        H200, row_us: 0.0559, serial_us: 5.29, serial_exponent: 0.14}
    conv_prefill.vllm: {floor_us: 2.37, compute_efficiency: 0.071, memory_efficiency: 0.657, ramp_us: 0.144,
      sharpness: 5.92, cache_speedup: 8.0, cache_reach: 0.502, rows: 196, median_error_pct: 2.4, timed_on: H100
        H200, row_us: 0.0317, serial_us: 3.06, serial_exponent: 0.218}
    gdn_decode.sglang: {floor_us: 4.01, compute_efficiency: 0.8, ramp_us: 0.159, sharpness: 1.91, cache_speedup: 3.59,
      cache_reach: 1.2, rows: 59, median_error_pct: 1.9, timed_on: H100 H200, row_us: 2.57, serial_us: 1.0,
      serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.18, compute_efficiency: 0.8, memory_efficiency: 0.922, ramp_us: 0.0539,
      sharpness: 2.7, cache_speedup: 2.58, cache_reach: 1.08, rows: 208, median_error_pct: 1.0, timed_on: H100
        H200, row_us: 2.38, serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 18.3, compute_efficiency: 0.8, memory_efficiency: 0.079, ramp_us: 0.346,
      sharpness: 1.04, cache_speedup: 5.62, cache_reach: 1.24, rows: 64, median_error_pct: 20.7, timed_on: H100
        H200, row_us: 1.73, serial_us: 84.6, serial_exponent: 0.615}
    gdn_prefill.vllm: {floor_us: 10.7, compute_efficiency: 0.8, memory_efficiency: 0.455, ramp_us: 0.144,
      sharpness: 5.83, cache_speedup: 2.49, cache_reach: 0.663, rows: 197, median_error_pct: 7.3, timed_on: H100
        H200, row_us: 0.102, serial_us: 46.6, serial_exponent: 1.01}
  elementwise:
    add.sarathi: {floor_us: 0.0998, compute_efficiency: 0.8, memory_efficiency: 0.913, ramp_us: 0.152,
      sharpness: 2.17, cache_speedup: 1.18, cache_reach: 1.5, rows: 97, timed_on: H100, row_us: 0.0556,
      serial_us: 0.811, serial_exponent: 0.568}
    gelu.sarathi: {floor_us: 0.0728, compute_efficiency: 0.8, memory_efficiency: 0.709, ramp_us: 0.179,
      sharpness: 1.68, cache_reach: 0.427, rows: 259, timed_on: H100, row_us: 0.0417, serial_us: 0.404,
      serial_exponent: 0.554}
    layernorm.sarathi: {floor_us: 0.154, compute_efficiency: 0.8, memory_efficiency: 0.459, ramp_us: 0.343,
      sharpness: 3.89, cache_speedup: 1.31, cache_reach: 1.1, rows: 259, timed_on: H100, row_us: 0.0827,
      serial_us: 2.24, serial_exponent: 1.05}
    quant_fp8.trtllm: {floor_us: 1.36, compute_efficiency: 0.8, memory_efficiency: 0.908, ramp_us: 0.398,
      sharpness: 1.61, cache_speedup: 1.81, cache_reach: 0.37, rows: 88, median_error_pct: 2.4, timed_on: H100
        H200, row_us: 0.00728, serial_us: 0.0202, serial_exponent: 0.627}
    quant_fp8.vllm: {floor_us: 1.96, compute_efficiency: 0.8, memory_efficiency: 0.88, ramp_us: 0.638,
      sharpness: 2.49, cache_speedup: 2.12, cache_reach: 0.697, rows: 372, median_error_pct: 2.9, timed_on: H100
        H200, row_us: 0.0773, serial_us: 0.069, serial_exponent: 1.06}
    rmsnorm.sarathi: {floor_us: 1.08, compute_efficiency: 0.8, memory_efficiency: 0.332, ramp_us: 3.25,
      sharpness: 7.54, cache_speedup: 1.55, cache_reach: 0.927, rows: 79, timed_on: H100, row_us: 0.1,
      serial_us: 0.947, serial_exponent: 0.805}
    rope.sarathi: {floor_us: 1.69, compute_efficiency: 0.8, memory_efficiency: 0.464, ramp_us: 0.0397,
      sharpness: 2.19, cache_speedup: 1.15, cache_reach: 1.08, rows: 195, median_error_pct: 5.6, timed_on: H100,
      row_us: 0.171, serial_us: 0.27, serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.11, compute_efficiency: 0.8, memory_efficiency: 0.586, ramp_us: 1.54,
      sharpness: 6.9, cache_speedup: 1.21, cache_reach: 0.342, rows: 187, median_error_pct: 4.8, timed_on: H100,
      row_us: 0.1, serial_us: 0.371, serial_exponent: 1.1}
  collective:
    all_gather.nccl.aic: {floor_us: 2.15, sharpness: 11.2, rows: 90, median_error_pct: 5.4, timed_on: H100
        H200, tree_step_us: 2.71, tree_efficiency: 0.0136, ring_setup_us: 2.86, ring_step_us: 1.06, ring_efficiency: 0.237,
      bulk_setup_us: 18.8, bulk_step_us: 0.604, bulk_efficiency: 0.555, scaling: 1.23, wide_scaling: 1.09,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.nccl.aic: {floor_us: 0.753, sharpness: 8.06, rows: 90, median_error_pct: 4.9, timed_on: H100
        H200, tree_step_us: 2.54, tree_efficiency: 0.0107, ring_setup_us: 4.4, ring_step_us: 0.921, ring_efficiency: 0.34,
      bulk_setup_us: 12.9, bulk_step_us: 3.06, bulk_efficiency: 0.655, scaling: 1.22, wide_scaling: 1.24,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.nccl.alps: {floor_us: 4.51, sharpness: 12.0, rows: 161, median_error_pct: 30.2, timed_on: GH200,
      tree_step_us: 1.35, tree_efficiency: 0.528, ring_setup_us: 3.1, ring_step_us: 21.3, ring_efficiency: 0.246,
      bulk_setup_us: 12.9, bulk_step_us: 3.67, bulk_efficiency: 0.762, scaling: 1.18, wide_scaling: 1.21,
      network_step_us: 29.5, network_efficiency: 0.719}
    all_reduce.nccl.gcp_a3mega: {floor_us: 5.06, sharpness: 12.0, rows: 24, median_error_pct: 1.8, timed_on: H100,
      typical: false, tree_step_us: 6.7, tree_efficiency: 0.124, ring_setup_us: 4.2, ring_step_us: 0.866,
      ring_efficiency: 0.00629, bulk_setup_us: 13.6, bulk_step_us: 55.2, scaling: 0.833, wide_scaling: 0.855,
      network_step_us: 53.8, network_efficiency: 0.71}
    all_reduce.nccl.vidur: {floor_us: 31.7, sharpness: 11.4, rows: 84, median_error_pct: 17.5, timed_on: H100,
      typical: false, tree_step_us: 0.292, tree_efficiency: 0.979, ring_setup_us: 8.27, ring_step_us: 1.15,
      ring_efficiency: 0.241, bulk_setup_us: 0.848, bulk_step_us: 1.25, bulk_efficiency: 0.903, scaling: 0.997,
      wide_scaling: 0.896, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.sglang.aic: {floor_us: 1.74, sharpness: 12.0, rows: 102, median_error_pct: 7.1, timed_on: H100
        H200, tree_step_us: 0.279, tree_efficiency: 0.197, ring_setup_us: 0.0575, ring_step_us: 0.478,
      ring_efficiency: 0.65, bulk_setup_us: 111.0, bulk_step_us: 0.846, bulk_efficiency: 0.776, scaling: 1.07,
      wide_scaling: 1.18, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.trtllm.aic: {floor_us: 2.06, sharpness: 12.0, rows: 102, median_error_pct: 12.4, timed_on: H100
        H200, tree_step_us: 0.208, tree_efficiency: 0.192, ring_setup_us: 0.0207, ring_step_us: 0.48,
      ring_efficiency: 0.516, bulk_setup_us: 58.6, bulk_step_us: 0.237, bulk_efficiency: 0.807, wide_scaling: 1.14,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.vllm.aic: {floor_us: 3.82, sharpness: 12.0, rows: 102, median_error_pct: 3.6, timed_on: H100
        H200, tree_step_us: 0.163, tree_efficiency: 0.131, ring_setup_us: 0.0561, ring_step_us: 0.358,
      ring_efficiency: 0.535, bulk_setup_us: 65.8, bulk_step_us: 1.89, bulk_efficiency: 0.734, scaling: 1.12,
      wide_scaling: 1.3, network_step_us: 25.7, network_efficiency: 0.71}
    alltoall.nccl.aic: {floor_us: 5.89, sharpness: 6.3, rows: 90, median_error_pct: 8.0, timed_on: H100
        H200, tree_step_us: 0.973, tree_efficiency: 0.0192, ring_setup_us: 5.93, ring_step_us: 0.713,
      ring_efficiency: 0.518, bulk_setup_us: 43.2, bulk_step_us: 2.02, bulk_efficiency: 0.651, scaling: 1.07,
      wide_scaling: 0.993, network_step_us: 25.7, network_efficiency: 0.71}
    reduce_scatter.nccl.aic: {floor_us: 2.74, sharpness: 11.0, rows: 90, median_error_pct: 4.7, timed_on: H100
        H200, tree_step_us: 2.59, tree_efficiency: 0.365, ring_setup_us: 5.79, ring_step_us: 4.35, ring_efficiency: 0.438,
      bulk_setup_us: 14.4, bulk_step_us: 1.13, bulk_efficiency: 0.512, scaling: 1.31, wide_scaling: 1.08,
      network_step_us: 25.7, network_efficiency: 0.71}
    send_recv.nccl.vidur: {floor_us: 1.92, sharpness: 12.0, rows: 56, median_error_pct: 3.4, timed_on: H100,
      tree_step_us: 2.88, tree_efficiency: 0.0185, ring_setup_us: 5.43, ring_step_us: 0.531, ring_efficiency: 0.802,
      bulk_setup_us: 27.0, bulk_step_us: 2.0, bulk_efficiency: 0.727, scaling: 0.99, wide_scaling: 0.99,
      network_step_us: 16.0, network_efficiency: 0.685}
  expert_dispatch:
    alltoall.deepep: {floor_us: 5.09, sharpness: 6.86, rows: 12, timed_on: H800, tree_step_us: 0.942,
      tree_efficiency: 0.192, ring_setup_us: 19.3, ring_step_us: 0.745, ring_efficiency: 0.8, bulk_setup_us: 154.0,
      bulk_step_us: 2.02, bulk_efficiency: 0.653, scaling: 0.739, wide_scaling: 0.739, network_step_us: 17.7,
      network_efficiency: 0.735}
    alltoall.uccl: {floor_us: 3.33, sharpness: 6.86, rows: 14, timed_on: H200, typical: false, tree_step_us: 0.942,
      tree_efficiency: 0.192, ring_setup_us: 19.3, ring_step_us: 0.713, ring_efficiency: 0.8, bulk_setup_us: 154.0,
      bulk_step_us: 2.02, scaling: 0.739, wide_scaling: 0.739, network_step_us: 305.0, network_efficiency: 0.711}
