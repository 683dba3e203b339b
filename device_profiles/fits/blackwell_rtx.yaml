# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 0.424, compute_efficiency: 0.853, ramp_us: 5.11, sharpness: 1.82, cache_speedup: 1.5,
      cache_reach: 0.2, rows: 291, median_error_pct: 4.7, timed_on: RTX_PRO_6000, tile_rows: 53.3, ragged_share: 0.346,
      wave_share: 0.0413, pipeline_depth: 24.0, throttling: 0.0161, repack_passes: 0.00507, feed_cost: 0.136,
      depth_us: 2.57, depth_exponent: 0.203, large_tile_us: 0.574, output_passes: 0.00662, input_passes: 0.0277,
      unaligned_cost: 0.029}
    bf16.trtllm: {floor_us: 1.45, compute_efficiency: 0.883, memory_efficiency: 0.988, ramp_us: 4.14,
      sharpness: 2.19, cache_speedup: 1.69, cache_reach: 0.201, rows: 291, median_error_pct: 3.9, timed_on: RTX_PRO_6000,
      tile_rows: 20.7, ragged_share: 0.545, wave_share: 0.286, pipeline_depth: 60.4, throttling: 0.0123,
      repack_passes: 0.00884, feed_cost: 0.226, depth_us: 1.89, depth_exponent: 0.295, large_tile_us: 0.855,
      output_passes: 0.025, input_passes: 0.0205, unaligned_cost: 0.0132}
    bf16.vllm: {floor_us: 0.303, compute_efficiency: 0.901, ramp_us: 2.53, sharpness: 1.96, cache_speedup: 1.45,
      cache_reach: 0.2, rows: 1045, median_error_pct: 5.9, timed_on: RTX_PRO_6000, tile_rows: 32.5, ragged_share: 0.552,
      wave_share: 0.103, pipeline_depth: 59.8, throttling: 0.00113, repack_passes: 0.00537, feed_cost: 0.204,
      depth_us: 3.02, depth_exponent: 0.206, large_tile_us: 0.649, output_passes: 0.00247, input_passes: 0.0146,
      unaligned_cost: 0.00468}
    fp8.sglang: {floor_us: 5.67, compute_efficiency: 0.864, memory_efficiency: 0.963, ramp_us: 16.1, sharpness: 3.24,
      cache_speedup: 3.49, cache_reach: 0.365, rows: 283, median_error_pct: 4.4, timed_on: RTX_PRO_6000,
      tile_rows: 27.2, ragged_share: 1.0, wave_share: 0.00671, pipeline_depth: 98.9, throttling: 0.18,
      repack_passes: 0.0149, feed_cost: 0.0924, depth_us: 6.08, depth_exponent: 1.03, large_tile_us: 0.0691,
      output_passes: 0.0145, input_passes: 1.66, unaligned_cost: 0.00572}
    fp8.trtllm: {floor_us: 10.5, compute_efficiency: 0.848, ramp_us: 3.82, sharpness: 3.15, cache_speedup: 2.15,
      cache_reach: 0.515, rows: 279, median_error_pct: 4.1, timed_on: RTX_PRO_6000, typical: false, tile_rows: 9.8,
      ragged_share: 0.998, wave_share: 0.549, pipeline_depth: 2.64, throttling: 0.0397, repack_passes: 0.00691,
      feed_cost: 0.213, depth_us: 1.58, depth_exponent: 0.483, large_tile_us: 1.93, output_passes: 0.052,
      input_passes: 1.47, unaligned_cost: 0.0115}
    fp8.vllm: {floor_us: 3.45, memory_efficiency: 0.917, ramp_us: 0.441, sharpness: 4.55, cache_speedup: 1.39,
      cache_reach: 0.2, rows: 1080, median_error_pct: 5.0, timed_on: RTX_PRO_6000, tile_rows: 10.0, ragged_share: 0.967,
      wave_share: 0.361, pipeline_depth: 270.0, throttling: 0.129, repack_passes: 0.00813, feed_cost: 0.411,
      depth_us: 1.54, depth_exponent: 0.967, large_tile_us: 2.51, output_passes: 0.0522, input_passes: 1.94,
      unaligned_cost: 0.00221}
    fp8_block.trtllm: {floor_us: 4.17, compute_efficiency: 0.818, memory_efficiency: 0.956, ramp_us: 1.07,
      sharpness: 2.73, cache_speedup: 1.33, cache_reach: 0.27, rows: 1079, median_error_pct: 7.9, timed_on: RTX_PRO_6000,
      tile_rows: 17.2, ragged_share: 0.0536, wave_share: 0.147, pipeline_depth: 1060.0, throttling: 0.101,
      repack_passes: 0.006, feed_cost: 0.251, depth_us: 1.99, depth_exponent: 1.08, large_tile_us: 5.59,
      output_passes: 0.475, input_passes: 3.91, unaligned_cost: 0.0192}
    nvfp4.sglang: {floor_us: 4.37, compute_efficiency: 0.766, ramp_us: 6.45, sharpness: 5.59, cache_speedup: 1.99,
      cache_reach: 0.282, rows: 309, median_error_pct: 3.1, timed_on: RTX_PRO_6000, tile_rows: 269.0,
      ragged_share: 0.12, wave_share: 0.387, pipeline_depth: 182.0, throttling: 0.0742, repack_passes: 0.00883,
      feed_cost: 0.124, depth_us: 3.23, depth_exponent: 1.02, large_tile_us: 0.11, output_passes: 0.015,
      input_passes: 1.16, unaligned_cost: 0.00627}
    nvfp4.trtllm: {floor_us: 4.21, compute_efficiency: 0.765, memory_efficiency: 0.868, ramp_us: 8.65,
      sharpness: 3.97, cache_speedup: 2.27, cache_reach: 0.282, rows: 290, median_error_pct: 4.3, timed_on: RTX_PRO_6000,
      tile_rows: 28.8, ragged_share: 0.087, wave_share: 0.393, pipeline_depth: 32.7, throttling: 0.00359,
      repack_passes: 0.0149, feed_cost: 0.0293, depth_us: 3.54, depth_exponent: 1.03, large_tile_us: 0.1,
      output_passes: 0.013, input_passes: 0.691, unaligned_cost: 0.0121}
    nvfp4.vllm: {floor_us: 6.44, compute_efficiency: 0.737, memory_efficiency: 0.743, ramp_us: 1.73, sharpness: 7.05,
      cache_speedup: 2.28, cache_reach: 0.819, rows: 1075, median_error_pct: 4.4, timed_on: RTX_PRO_6000,
      tile_rows: 336.0, ragged_share: 0.028, wave_share: 0.561, pipeline_depth: 131.0, throttling: 0.00311,
      repack_passes: 0.0105, feed_cost: 0.0464, depth_us: 3.29, depth_exponent: 1.02, large_tile_us: 0.0675,
      output_passes: 0.00345, input_passes: 0.549, unaligned_cost: 0.00187}
  attention_prefill:
    bf16.sglang.flashinfer: {floor_us: 1.48, compute_efficiency: 0.812, ramp_us: 3.96, sharpness: 1.66,
      cache_speedup: 7.57, cache_reach: 1.01, replay_us: 4.2, rows: 179, median_error_pct: 5.0, timed_on: RTX_PRO_6000,
      tile_rows: 9.65, tile_keys: 3.36, window_keys: 978.0, softmax_flops: 8.38, wide_head_cost: 0.185,
      sequence_us: 0.23, block_us: 0.99, token_us: 0.0256, walk_us: 0.156, split_keys: 534.0, serial_us: 25.6,
      serial_exponent: 1.1, query_passes: 0.00589, write_passes: 1.66, unskipped_share: 0.913}
    bf16.sglang.triton: {floor_us: 3.1, compute_efficiency: 0.42, memory_efficiency: 0.995, ramp_us: 21.8,
      sharpness: 6.16, cache_speedup: 6.93, cache_reach: 0.279, replay_us: 4.2, rows: 62, median_error_pct: 47.7,
      timed_on: RTX_PRO_6000, tile_rows: 10.3, tile_keys: 23.5, window_keys: 682.0, softmax_flops: 3.58,
      wide_head_cost: 1.11, sequence_us: 0.236, block_us: 18.7, token_us: 0.023, walk_us: 0.174, split_keys: 484.0,
      serial_us: 43.8, serial_exponent: 1.1, query_passes: 0.00901, write_passes: 11.4, unskipped_share: 0.846}
    bf16.trtllm.native: {floor_us: 6.78, compute_efficiency: 0.482, memory_efficiency: 0.425, ramp_us: 0.361,
      sharpness: 2.19, cache_speedup: 7.31, cache_reach: 1.46, replay_us: 4.2, rows: 225, median_error_pct: 5.3,
      timed_on: RTX_PRO_6000, tile_rows: 29.1, tile_keys: 194.0, window_keys: 35.3, softmax_flops: 0.682,
      wide_head_cost: 0.101, sequence_us: 0.139, block_us: 0.328, token_us: 0.0128, walk_us: 15.1, split_keys: 6860.0,
      serial_us: 3.36, serial_exponent: 0.38, query_passes: 0.021, write_passes: 1.05, unskipped_share: 0.00367}
    bf16.vllm.fa2: {floor_us: 3.24, compute_efficiency: 0.998, ramp_us: 0.701, sharpness: 2.12, cache_speedup: 8.0,
      cache_reach: 0.929, replay_us: 4.2, rows: 841, median_error_pct: 7.0, timed_on: RTX_PRO_6000, tile_rows: 54.7,
      tile_keys: 191.0, window_keys: 79.4, softmax_flops: 65.8, wide_head_cost: 0.238, sequence_us: 0.0288,
      block_us: 1.94, token_us: 0.0623, walk_us: 0.263, split_keys: 1230.0, serial_us: 18.4, serial_exponent: 1.1,
      query_passes: 0.00264, write_passes: 1.49, unskipped_share: 0.00147}
    fp8.sglang.triton: {floor_us: 3.3, compute_efficiency: 0.236, ramp_us: 0.122, sharpness: 1.31, cache_speedup: 2.3,
      cache_reach: 0.363, replay_us: 4.2, rows: 252, median_error_pct: 19.7, timed_on: RTX_PRO_6000, tile_rows: 7.77,
      tile_keys: 2.68, window_keys: 8530.0, softmax_flops: 0.717, wide_head_cost: 0.111, sequence_us: 0.245,
      block_us: 12.1, token_us: 0.0945, walk_us: 0.675, split_keys: 865.0, serial_us: 28.4, serial_exponent: 0.753,
      query_passes: 0.0459, write_passes: 0.0951, unskipped_share: 0.0105}
    fp8.trtllm.native: {floor_us: 11.8, memory_efficiency: 0.643, ramp_us: 0.402, sharpness: 2.01, cache_speedup: 8.0,
      cache_reach: 0.853, replay_us: 4.2, rows: 228, median_error_pct: 17.5, timed_on: RTX_PRO_6000, tile_rows: 33.5,
      tile_keys: 118.0, window_keys: 218.0, softmax_flops: 99.9, wide_head_cost: 6.28, sequence_us: 0.0119,
      block_us: 4.8, token_us: 0.045, walk_us: 1.6, split_keys: 18400.0, serial_us: 14.2, serial_exponent: 1.07,
      query_passes: 0.00529, write_passes: 2.89, unskipped_share: 0.00191}
    fp8.vllm.flashinfer: {floor_us: 2.35, compute_efficiency: 0.308, memory_efficiency: 0.907, ramp_us: 0.809,
      sharpness: 4.59, cache_speedup: 4.3, cache_reach: 0.755, replay_us: 4.2, rows: 751, median_error_pct: 4.0,
      timed_on: RTX_PRO_6000, tile_rows: 4.08, tile_keys: 74.4, window_keys: 37.1, softmax_flops: 6.27,
      wide_head_cost: 0.237, sequence_us: 1.1, block_us: 1.32, token_us: 0.0653, walk_us: 43.4, split_keys: 5490.0,
      serial_us: 3.95, serial_exponent: 0.395, query_passes: 0.0194, write_passes: 3.46, unskipped_share: 0.00157}
    fp8.vllm.triton: {floor_us: 0.0989, compute_efficiency: 0.151, memory_efficiency: 0.712, ramp_us: 0.833,
      sharpness: 6.83, cache_speedup: 4.61, cache_reach: 0.641, replay_us: 4.2, rows: 86, median_error_pct: 1.8,
      timed_on: RTX_PRO_6000, tile_rows: 2.09, tile_keys: 47.8, window_keys: 46.3, softmax_flops: 7.24,
      wide_head_cost: 0.588, sequence_us: 0.784, block_us: 1.61, token_us: 0.118, walk_us: 18.3, split_keys: 9200.0,
      serial_us: 4.62, serial_exponent: 0.838, query_passes: 0.0176, write_passes: 2.81, unskipped_share: 0.00293}
  attention_decode:
    bf16.sglang.flashinfer: {floor_us: 0.792, compute_efficiency: 0.11, memory_efficiency: 0.957, ramp_us: 1.6,
      sharpness: 10.9, cache_speedup: 7.99, cache_reach: 0.278, replay_us: 4.2, rows: 157, median_error_pct: 2.3,
      timed_on: RTX_PRO_6000, tile_rows: 6.42, tile_keys: 1.45, window_keys: 52.8, softmax_flops: 0.894,
      wide_head_cost: 0.00426, sequence_us: 0.209, block_us: 1.6, token_us: 0.152, walk_us: 8.59, split_keys: 267.0,
      serial_us: 1.6, serial_exponent: 0.25, query_passes: 0.0949, write_passes: 0.108, unskipped_share: 0.00118}
    bf16.sglang.triton: {floor_us: 1.54, compute_efficiency: 0.209, memory_efficiency: 0.915, ramp_us: 2.61,
      sharpness: 7.28, cache_speedup: 7.95, cache_reach: 0.481, replay_us: 4.2, rows: 67, median_error_pct: 9.5,
      timed_on: RTX_PRO_6000, tile_rows: 32.0, tile_keys: 1.56, window_keys: 12.5, softmax_flops: 0.87,
      wide_head_cost: 0.00535, sequence_us: 0.744, block_us: 1.34, token_us: 0.15, walk_us: 1.22, split_keys: 147.0,
      serial_us: 6.03, serial_exponent: 0.998, query_passes: 1.62, write_passes: 0.113, unskipped_share: 0.00117}
    bf16.trtllm.native: {floor_us: 2.76, compute_efficiency: 0.402, memory_efficiency: 0.958, ramp_us: 6.47,
      sharpness: 5.62, cache_speedup: 4.45, cache_reach: 0.998, replay_us: 4.2, rows: 205, median_error_pct: 6.7,
      timed_on: RTX_PRO_6000, tile_rows: 0.243, tile_keys: 85.8, window_keys: 228.0, softmax_flops: 1410.0,
      wide_head_cost: 6.47, sequence_us: 0.0722, block_us: 1.42, token_us: 1.11, walk_us: 7.33, split_keys: 285.0,
      serial_us: 2.1, serial_exponent: 0.478, query_passes: 0.141, write_passes: 0.258, unskipped_share: 0.161}
    bf16.vllm.fa2: {floor_us: 4.46, compute_efficiency: 0.125, memory_efficiency: 0.953, ramp_us: 3.08,
      sharpness: 1.88, cache_speedup: 1.98, cache_reach: 0.973, replay_us: 4.2, rows: 802, median_error_pct: 10.8,
      timed_on: RTX_PRO_6000, tile_rows: 1.04, tile_keys: 41.0, window_keys: 2470.0, softmax_flops: 0.177,
      wide_head_cost: 0.0649, sequence_us: 0.0125, block_us: 4.59, token_us: 0.0155, walk_us: 3.07, split_keys: 1330.0,
      serial_us: 4.22, serial_exponent: 0.518, query_passes: 0.685, write_passes: 4.89, unskipped_share: 0.000646}
    fp8.sglang.flashinfer: {floor_us: 4.08, compute_efficiency: 0.126, memory_efficiency: 0.976, ramp_us: 6.9,
      sharpness: 3.66, cache_speedup: 8.0, cache_reach: 0.928, replay_us: 4.2, rows: 157, median_error_pct: 4.9,
      timed_on: RTX_PRO_6000, tile_rows: 18.5, tile_keys: 0.683, window_keys: 17.9, softmax_flops: 24.3,
      wide_head_cost: 0.00725, sequence_us: 1.32, block_us: 1.47, token_us: 0.0238, walk_us: 4.88, split_keys: 525.0,
      serial_us: 1.78, serial_exponent: 0.141, query_passes: 0.0222, write_passes: 0.48, unskipped_share: 0.00181}
    fp8.sglang.triton: {floor_us: 3.9, compute_efficiency: 0.156, memory_efficiency: 0.996, ramp_us: 17.9,
      sharpness: 2.79, cache_speedup: 7.06, cache_reach: 0.906, replay_us: 4.2, rows: 64, median_error_pct: 11.2,
      timed_on: RTX_PRO_6000, tile_rows: 27.5, tile_keys: 0.903, window_keys: 15.2, softmax_flops: 45.6,
      wide_head_cost: 0.00671, sequence_us: 0.13, block_us: 1.9, token_us: 0.0283, walk_us: 0.104, split_keys: 586.0,
      serial_us: 3.06, serial_exponent: 1.06, query_passes: 0.338, write_passes: 0.443, unskipped_share: 0.00102}
    fp8.trtllm.native: {floor_us: 3.82, compute_efficiency: 0.509, memory_efficiency: 0.955, ramp_us: 3.59,
      sharpness: 5.82, cache_speedup: 2.39, cache_reach: 0.393, replay_us: 4.2, rows: 217, median_error_pct: 6.5,
      timed_on: RTX_PRO_6000, tile_rows: 2.81, tile_keys: 277.0, window_keys: 113.0, softmax_flops: 400.0,
      wide_head_cost: 3.89, sequence_us: 0.0177, block_us: 3.01, token_us: 0.057, walk_us: 0.0912, split_keys: 2250.0,
      serial_us: 9.97, serial_exponent: 0.982, query_passes: 0.0339, write_passes: 1.92, unskipped_share: 0.00255}
    fp8.vllm.flashinfer: {floor_us: 5.82, compute_efficiency: 0.0928, memory_efficiency: 0.953, ramp_us: 3.18,
      sharpness: 3.72, cache_speedup: 6.0, cache_reach: 0.979, replay_us: 4.2, rows: 704, median_error_pct: 5.1,
      timed_on: RTX_PRO_6000, tile_rows: 10.7, tile_keys: 1.4, window_keys: 15.5, softmax_flops: 0.597,
      wide_head_cost: 0.196, sequence_us: 0.753, block_us: 1.85, token_us: 0.00664, walk_us: 15.0, split_keys: 144.0,
      serial_us: 0.31, serial_exponent: 0.39, query_passes: 0.597, write_passes: 0.433, unskipped_share: 0.0074}
    fp8.vllm.triton: {floor_us: 4.75, compute_efficiency: 0.083, memory_efficiency: 0.994, ramp_us: 11.0,
      sharpness: 2.93, cache_speedup: 7.97, cache_reach: 1.07, replay_us: 4.2, rows: 90, median_error_pct: 5.3,
      timed_on: RTX_PRO_6000, tile_rows: 11.4, tile_keys: 2.86, window_keys: 28.7, softmax_flops: 0.605,
      wide_head_cost: 0.48, sequence_us: 0.11, block_us: 1.44, token_us: 0.164, walk_us: 5.85, split_keys: 299.0,
      serial_us: 0.992, serial_exponent: 1.1, query_passes: 0.0792, write_passes: 0.399, unskipped_share: 0.094}
  mla_prefill:
    bf16.sglang.triton: {floor_us: 5.81, compute_efficiency: 0.225, ramp_us: 0.312, sharpness: 1.88, cache_speedup: 7.98,
      cache_reach: 1.07, replay_us: 4.2, rows: 230, median_error_pct: 4.1, timed_on: RTX_PRO_6000, tile_rows: 32.5,
      tile_keys: 30.3, window_keys: 30.0, softmax_flops: 0.216, wide_head_cost: 0.0116, sequence_us: 0.0264,
      block_us: 1.7, token_us: 0.0572, walk_us: 0.0292, split_keys: 1300.0, serial_us: 26.7, serial_exponent: 1.05,
      query_passes: 0.00707, write_passes: 1.25, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 7.68, compute_efficiency: 0.56, memory_efficiency: 0.723, ramp_us: 0.115,
      sharpness: 2.58, cache_speedup: 8.0, cache_reach: 0.971, replay_us: 4.2, rows: 227, median_error_pct: 3.4,
      timed_on: RTX_PRO_6000, tile_rows: 13.8, tile_keys: 127.0, window_keys: 30.0, softmax_flops: 0.0737,
      wide_head_cost: 0.0507, sequence_us: 0.0529, block_us: 4.75, token_us: 0.125, walk_us: 13.0, split_keys: 9300.0,
      serial_us: 8.7, serial_exponent: 0.942, query_passes: 0.00949, write_passes: 0.00988, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 10.2, compute_efficiency: 0.498, memory_efficiency: 0.365, ramp_us: 0.0955,
      sharpness: 1.13, cache_speedup: 8.0, cache_reach: 0.614, replay_us: 4.2, rows: 224, median_error_pct: 2.7,
      timed_on: RTX_PRO_6000, tile_rows: 3.19, tile_keys: 34.7, window_keys: 30.0, softmax_flops: 2.06,
      wide_head_cost: 0.0512, sequence_us: 1.18, block_us: 0.0222, token_us: 0.159, walk_us: 3.64, split_keys: 1690.0,
      serial_us: 13.3, serial_exponent: 0.993, query_passes: 0.00679, write_passes: 0.0133, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.triton: {floor_us: 10.7, compute_efficiency: 0.141, memory_efficiency: 0.792, ramp_us: 0.342,
      sharpness: 3.37, cache_speedup: 1.48, cache_reach: 0.735, replay_us: 4.2, rows: 296, median_error_pct: 10.7,
      timed_on: RTX_PRO_6000, tile_rows: 0.774, tile_keys: 706.0, window_keys: 30.0, softmax_flops: 0.448,
      wide_head_cost: 0.00679, sequence_us: 0.00317, block_us: 0.117, token_us: 0.011, walk_us: 0.262,
      split_keys: 1180.0, serial_us: 3.64, serial_exponent: 0.658, query_passes: 2.02, write_passes: 295.0,
      unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 1.47, compute_efficiency: 0.472, memory_efficiency: 0.95, ramp_us: 0.36,
      sharpness: 12.0, cache_speedup: 2.03, cache_reach: 0.508, replay_us: 4.2, rows: 279, median_error_pct: 5.3,
      timed_on: RTX_PRO_6000, tile_rows: 13.8, tile_keys: 27.7, window_keys: 30.0, softmax_flops: 0.699,
      wide_head_cost: 0.0324, sequence_us: 0.27, block_us: 7.48, token_us: 0.0777, walk_us: 16.8, split_keys: 128000.0,
      serial_us: 3.7, serial_exponent: 1.06, query_passes: 0.046, write_passes: 0.962, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 1.17, compute_efficiency: 0.87, memory_efficiency: 0.559, ramp_us: 0.151,
      sharpness: 8.39, cache_speedup: 1.97, cache_reach: 0.601, replay_us: 4.2, rows: 276, median_error_pct: 8.9,
      timed_on: RTX_PRO_6000, tile_rows: 29.7, tile_keys: 509.0, window_keys: 30.0, softmax_flops: 7.58,
      wide_head_cost: 0.02, sequence_us: 0.171, block_us: 3.37, token_us: 0.0921, walk_us: 12.6, split_keys: 140000.0,
      serial_us: 0.17, serial_exponent: 0.832, query_passes: 0.0123, write_passes: 0.94, unskipped_share: 0.005}
  moe:
    bf16.sglang.cutlass: {floor_us: 51.0, compute_efficiency: 0.408, memory_efficiency: 0.982, ramp_us: 13.8,
      sharpness: 2.43, cache_speedup: 8.0, cache_reach: 0.687, rows: 49, median_error_pct: 1.5, timed_on: RTX_PRO_6000,
      tile_rows: 36.1, ragged_rows: 17.4, tile_columns: 5.88, pipeline_depth: 37.1, reread_passes: 0.19,
      up_depth_us: 0.724, down_depth_us: 7.0, local_passes: 2.82, global_passes: 0.163, inner_passes: 0.0515,
      token_passes: 0.129, sort_us: 0.799, sort_exponent: 0.149, expert_us: 0.00754, ep_rows: 38}
    bf16.sglang.triton: {floor_us: 17.1, compute_efficiency: 0.535, memory_efficiency: 0.924, ramp_us: 33.9,
      sharpness: 4.55, cache_speedup: 8.0, cache_reach: 1.03, rows: 31, median_error_pct: 24.3, timed_on: RTX_PRO_6000,
      tile_rows: 39.0, ragged_rows: 22.8, tile_columns: 5.93, pipeline_depth: 48.6, reread_passes: 1.18,
      up_depth_us: 0.667, down_depth_us: 11.8, local_passes: 0.744, global_passes: 0.624, inner_passes: 0.0512,
      token_passes: 0.135, sort_us: 0.782, sort_exponent: 0.146, expert_us: 0.00588}
    bf16.trtllm.cutlass: {floor_us: 3.53, compute_efficiency: 0.755, memory_efficiency: 0.962, ramp_us: 4.97,
      sharpness: 1.47, cache_speedup: 2.73, cache_reach: 1.13, rows: 73, median_error_pct: 5.5, timed_on: RTX_PRO_6000,
      tile_rows: 4.86, ragged_rows: 10.5, tile_columns: 239.0, pipeline_depth: 414.0, reread_passes: 0.164,
      up_depth_us: 5.2, down_depth_us: 10.5, local_passes: 0.855, global_passes: 0.00519, inner_passes: 0.0447,
      token_passes: 1.45, sort_us: 7.61, sort_exponent: 0.286, expert_us: 0.0623, ep_rows: 55}
    bf16.trtllm.native: {floor_us: 17.9, compute_efficiency: 0.913, memory_efficiency: 0.981, ramp_us: 5.63,
      sharpness: 1.6, cache_speedup: 6.09, cache_reach: 0.842, rows: 27, median_error_pct: 3.5, timed_on: RTX_PRO_6000,
      tile_rows: 12.4, ragged_rows: 18.7, tile_columns: 57.4, pipeline_depth: 1000.0, reread_passes: 0.213,
      up_depth_us: 6.9, down_depth_us: 6.78, local_passes: 0.92, global_passes: 0.00513, inner_passes: 0.11,
      token_passes: 0.352, sort_us: 6.97, sort_exponent: 0.271, expert_us: 0.0421, ep_rows: 20}
    bf16.vllm.cutlass: {floor_us: 7.12, compute_efficiency: 0.368, memory_efficiency: 0.953, ramp_us: 30.9,
      sharpness: 1.94, cache_speedup: 8.0, cache_reach: 0.997, rows: 448, median_error_pct: 3.6, timed_on: RTX_PRO_6000,
      tile_rows: 4.87, ragged_rows: 5.86, tile_columns: 253.0, pipeline_depth: 6.65, reread_passes: 0.135,
      up_depth_us: 8.82, down_depth_us: 8.23, local_passes: 0.593, global_passes: 0.0167, inner_passes: 0.0265,
      token_passes: 1.23, sort_us: 5.98, sort_exponent: 0.175, expert_us: 0.0388, ep_rows: 236}
    fp8.trtllm.cutlass: {floor_us: 12.6, compute_efficiency: 0.711, memory_efficiency: 0.977, ramp_us: 14.5,
      sharpness: 2.15, cache_speedup: 4.58, cache_reach: 0.895, rows: 73, median_error_pct: 10.5, timed_on: RTX_PRO_6000,
      tile_rows: 3.83, ragged_rows: 3.05, tile_columns: 41.0, pipeline_depth: 716.0, reread_passes: 0.425,
      up_depth_us: 3.41, down_depth_us: 7.24, local_passes: 0.829, global_passes: 0.00372, inner_passes: 0.0205,
      token_passes: 2.61, sort_us: 1.88, sort_exponent: 0.277, expert_us: 0.0435, ep_rows: 57}
    fp8.trtllm.native: {floor_us: 28.6, compute_efficiency: 0.751, memory_efficiency: 0.963, ramp_us: 8.37,
      sharpness: 1.62, cache_speedup: 6.31, rows: 37, median_error_pct: 4.1, timed_on: RTX_PRO_6000, tile_rows: 3.6,
      ragged_rows: 2.45, tile_columns: 50.9, pipeline_depth: 990.0, reread_passes: 0.224, up_depth_us: 2.84,
      down_depth_us: 4.78, local_passes: 0.851, global_passes: 0.00401, inner_passes: 0.0211, token_passes: 0.528,
      sort_us: 2.5, sort_exponent: 0.852, expert_us: 0.0948, ep_rows: 24}
    fp8.vllm.cutlass: {floor_us: 32.0, compute_efficiency: 0.335, memory_efficiency: 0.942, ramp_us: 14.0,
      sharpness: 2.37, cache_speedup: 3.21, cache_reach: 1.01, rows: 438, median_error_pct: 5.2, timed_on: RTX_PRO_6000,
      tile_rows: 2.44, ragged_rows: 1.11, tile_columns: 175.0, pipeline_depth: 170.0, reread_passes: 0.305,
      up_depth_us: 0.287, down_depth_us: 0.246, local_passes: 1.27, global_passes: 0.0426, inner_passes: 0.0525,
      token_passes: 2.51, sort_us: 0.164, sort_exponent: 0.114, expert_us: 0.0274, ep_rows: 209}
    fp8_block.sglang.triton: {floor_us: 4.31, compute_efficiency: 0.601, memory_efficiency: 0.94, ramp_us: 9.29,
      sharpness: 2.58, cache_speedup: 3.32, cache_reach: 0.952, rows: 418, median_error_pct: 2.6, timed_on: RTX_PRO_6000,
      tile_rows: 30.9, ragged_rows: 14.5, tile_columns: 175.0, pipeline_depth: 278.0, reread_passes: 0.0481,
      up_depth_us: 6.38, down_depth_us: 2.33, local_passes: 0.103, global_passes: 1.1, inner_passes: 0.996,
      token_passes: 0.0803, sort_us: 16.9, sort_exponent: 0.109, expert_us: 0.00925}
    fp8_block.trtllm.triton: {floor_us: 43.2, compute_efficiency: 0.521, memory_efficiency: 0.667, ramp_us: 0.959,
      sharpness: 8.03, cache_speedup: 2.51, cache_reach: 1.26, rows: 100, median_error_pct: 11.7, timed_on: RTX_PRO_6000,
      tile_rows: 20.3, ragged_rows: 18.8, tile_columns: 159.0, pipeline_depth: 63.8, reread_passes: 0.0393,
      up_depth_us: 0.177, down_depth_us: 1.93, local_passes: 0.172, global_passes: 0.065, inner_passes: 34.5,
      token_passes: 0.493, sort_us: 0.572, sort_exponent: 0.138, expert_us: 0.00707, ep_rows: 75}
    nvfp4.sglang.cutlass: {floor_us: 54.3, compute_efficiency: 0.604, memory_efficiency: 0.978, ramp_us: 6.58,
      sharpness: 1.98, cache_speedup: 1.72, cache_reach: 1.49, rows: 120, median_error_pct: 8.5, timed_on: RTX_PRO_6000,
      tile_rows: 52.1, ragged_rows: 12.5, tile_columns: 36.9, pipeline_depth: 1480.0, reread_passes: 0.202,
      up_depth_us: 0.0869, down_depth_us: 1.11, local_passes: 1.3, global_passes: 0.0116, inner_passes: 0.0489,
      token_passes: 0.0678, sort_us: 2.77, sort_exponent: 0.89, expert_us: 0.0734, ep_rows: 77}
    nvfp4.trtllm.cutlass: {floor_us: 29.5, compute_efficiency: 0.759, ramp_us: 2.15, sharpness: 1.73,
      cache_speedup: 2.51, cache_reach: 0.947, rows: 69, median_error_pct: 5.0, timed_on: RTX_PRO_6000,
      tile_rows: 85.9, ragged_rows: 14.1, tile_columns: 44.4, pipeline_depth: 1330.0, reread_passes: 0.12,
      up_depth_us: 3.8, down_depth_us: 6.56, local_passes: 0.268, global_passes: 0.0114, inner_passes: 0.00956,
      token_passes: 1.9, sort_us: 0.659, sort_exponent: 0.219, expert_us: 0.0038, ep_rows: 50}
    nvfp4.trtllm.native: {floor_us: 44.6, compute_efficiency: 0.851, memory_efficiency: 0.936, ramp_us: 1.88,
      sharpness: 2.03, cache_speedup: 1.66, cache_reach: 0.422, rows: 45, median_error_pct: 2.1, timed_on: RTX_PRO_6000,
      tile_rows: 49.8, ragged_rows: 17.5, tile_columns: 51.5, pipeline_depth: 3100.0, reread_passes: 0.199,
      up_depth_us: 1.04, down_depth_us: 6.34, local_passes: 0.292, global_passes: 0.0179, inner_passes: 0.0101,
      token_passes: 1.68, sort_us: 1.84, sort_exponent: 0.782, expert_us: 0.00322, ep_rows: 22}
    nvfp4.vllm.cutlass: {floor_us: 23.7, compute_efficiency: 0.633, ramp_us: 14.1, sharpness: 1.48, cache_speedup: 3.01,
      cache_reach: 0.838, rows: 468, median_error_pct: 4.9, timed_on: RTX_PRO_6000, tile_rows: 48.8, ragged_rows: 14.4,
      tile_columns: 862.0, pipeline_depth: 145.0, reread_passes: 0.106, up_depth_us: 5.12, down_depth_us: 5.36,
      local_passes: 1.17, global_passes: 0.00873, inner_passes: 0.0173, token_passes: 2.76, sort_us: 0.22,
      sort_exponent: 0.155, expert_us: 0.0646, ep_rows: 265}
    w4a16_int.sglang.marlin: {floor_us: 12.6, compute_efficiency: 0.457, memory_efficiency: 0.87, ramp_us: 4.59,
      sharpness: 5.72, cache_speedup: 4.89, cache_reach: 0.583, rows: 65, median_error_pct: 7.8, timed_on: RTX_PRO_6000,
      tile_rows: 2.1, ragged_rows: 8.27, tile_columns: 54.0, pipeline_depth: 65.7, reread_passes: 1.81,
      up_depth_us: 0.07, down_depth_us: 1.03, local_passes: 0.09, global_passes: 1.78, inner_passes: 0.776,
      token_passes: 0.817, sort_us: 14.9, sort_exponent: 0.1, expert_us: 0.00129, ep_rows: 44}
    w4a16_int.vllm.marlin: {floor_us: 3.66, compute_efficiency: 0.733, memory_efficiency: 0.89, ramp_us: 35.3,
      sharpness: 6.11, cache_speedup: 7.73, cache_reach: 0.727, rows: 310, median_error_pct: 5.6, timed_on: RTX_PRO_6000,
      tile_rows: 1.29, ragged_rows: 38.1, tile_columns: 12.6, pipeline_depth: 4.56, reread_passes: 0.241,
      up_depth_us: 4.39, down_depth_us: 6.91, local_passes: 0.0203, global_passes: 0.00797, inner_passes: 0.0156,
      token_passes: 0.419, sort_us: 28.7, sort_exponent: 1.04, expert_us: 0.00138, ep_rows: 163}
    w4a16_mxfp4.sglang.marlin: {floor_us: 6.42, memory_efficiency: 0.946, ramp_us: 32.9, sharpness: 4.41,
      cache_speedup: 4.3, cache_reach: 0.748, rows: 65, median_error_pct: 13.6, timed_on: RTX_PRO_6000,
      tile_rows: 41.2, ragged_rows: 36.1, tile_columns: 199.0, pipeline_depth: 151.0, reread_passes: 0.242,
      up_depth_us: 14.0, down_depth_us: 1.49, local_passes: 0.135, global_passes: 0.522, inner_passes: 13.6,
      token_passes: 22.1, sort_us: 40.1, sort_exponent: 0.501, expert_us: 0.00381, ep_rows: 31}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.362, compute_efficiency: 0.603, memory_efficiency: 0.895, ramp_us: 39.6,
      sharpness: 6.73, cache_speedup: 7.2, cache_reach: 0.573, rows: 310, median_error_pct: 6.7, timed_on: RTX_PRO_6000,
      tile_rows: 10.8, ragged_rows: 34.7, tile_columns: 18.8, pipeline_depth: 11.2, reread_passes: 0.251,
      up_depth_us: 10.4, down_depth_us: 8.4, local_passes: 0.076, global_passes: 0.176, inner_passes: 0.786,
      token_passes: 0.0678, sort_us: 28.0, sort_exponent: 0.826, expert_us: 0.00398, ep_rows: 144}
    w4a8_mxfp4.trtllm.cutlass: {floor_us: 39.2, compute_efficiency: 0.631, ramp_us: 1.69, sharpness: 1.7,
      cache_speedup: 2.18, cache_reach: 0.62, rows: 228, median_error_pct: 5.2, timed_on: RTX_PRO_6000,
      tile_rows: 64.4, ragged_rows: 22.4, tile_columns: 404.0, pipeline_depth: 118.0, reread_passes: 0.156,
      up_depth_us: 4.79, down_depth_us: 6.0, local_passes: 0.318, global_passes: 0.0112, inner_passes: 0.0296,
      token_passes: 0.0646, sort_us: 0.843, sort_exponent: 1.1, expert_us: 0.0574, ep_rows: 208}
  linear_attention:
    conv_decode.vllm: {floor_us: 1.61, compute_efficiency: 0.8, memory_efficiency: 0.777, ramp_us: 0.0563,
      sharpness: 7.29, cache_speedup: 7.92, cache_reach: 1.09, rows: 101, timed_on: RTX_PRO_6000, row_us: 0.075,
      serial_us: 0.99, serial_exponent: 0.902}
    conv_prefill.sglang: {floor_us: 0.22, compute_efficiency: 0.8, memory_efficiency: 0.918, ramp_us: 1.46,
      sharpness: 1.56, cache_speedup: 2.82, cache_reach: 0.229, rows: 35, median_error_pct: 2.5, timed_on: RTX_PRO_6000,
      row_us: 0.047, serial_us: 3.63, serial_exponent: 0.104}
    conv_prefill.vllm: {floor_us: 2.12, compute_efficiency: 0.0841, memory_efficiency: 0.904, ramp_us: 0.1,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 0.956, rows: 105, median_error_pct: 1.0, timed_on: RTX_PRO_6000,
      row_us: 0.0409, serial_us: 1.4, serial_exponent: 0.1}
    gdn_decode.sglang: {floor_us: 3.79, compute_efficiency: 0.8, memory_efficiency: 0.922, ramp_us: 0.156,
      sharpness: 9.32, cache_speedup: 7.97, cache_reach: 0.685, rows: 34, median_error_pct: 0.6, timed_on: RTX_PRO_6000,
      row_us: 3.33, serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 3.77, compute_efficiency: 0.8, memory_efficiency: 0.923, ramp_us: 0.0497,
      sharpness: 8.72, cache_speedup: 8.0, cache_reach: 0.698, rows: 83, median_error_pct: 0.6, timed_on: RTX_PRO_6000,
      row_us: 3.4, serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 14.2, compute_efficiency: 0.8, memory_efficiency: 0.147, ramp_us: 0.309,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 1.5, rows: 25, median_error_pct: 10.8, timed_on: RTX_PRO_6000,
      row_us: 0.543, serial_us: 79.6, serial_exponent: 0.709}
    gdn_prefill.vllm: {floor_us: 12.3, compute_efficiency: 0.8, memory_efficiency: 0.122, ramp_us: 0.112,
      sharpness: 1.47, cache_speedup: 6.43, cache_reach: 0.634, rows: 92, median_error_pct: 11.0, timed_on: RTX_PRO_6000,
      row_us: 0.1, serial_us: 67.1, serial_exponent: 0.53}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.62, compute_efficiency: 0.8, memory_efficiency: 0.934, ramp_us: 0.33,
      sharpness: 2.15, cache_speedup: 5.57, cache_reach: 0.656, rows: 45, median_error_pct: 0.3, timed_on: RTX_PRO_6000,
      row_us: 0.0024, serial_us: 0.0374, serial_exponent: 0.53}
    quant_fp8.vllm: {floor_us: 1.61, compute_efficiency: 0.8, memory_efficiency: 0.936, ramp_us: 0.0231,
      sharpness: 2.46, cache_speedup: 4.06, cache_reach: 0.787, rows: 191, median_error_pct: 1.9, timed_on: RTX_PRO_6000,
      row_us: 0.0932, serial_us: 0.0512, serial_exponent: 1.02}
  collective:
    all_gather_pcie.nccl.aic: {floor_us: 2.61, sharpness: 12.0, rows: 45, median_error_pct: 5.3, timed_on: RTX_PRO_6000,
      tree_step_us: 4.54, tree_efficiency: 0.165, ring_setup_us: 1.7, ring_step_us: 1.6, ring_efficiency: 0.229,
      bulk_setup_us: 9.36, bulk_step_us: 3.54, bulk_efficiency: 0.502, scaling: 0.754, wide_scaling: 0.962,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.nccl.aic: {floor_us: 1.33, sharpness: 12.0, rows: 45, median_error_pct: 4.5, timed_on: RTX_PRO_6000,
      tree_step_us: 4.12, tree_efficiency: 0.227, ring_setup_us: 1.67, ring_step_us: 1.64, ring_efficiency: 0.307,
      bulk_setup_us: 9.54, bulk_step_us: 3.44, bulk_efficiency: 0.584, scaling: 0.694, wide_scaling: 0.927,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.sglang.aic: {floor_us: 0.0754, sharpness: 11.2, rows: 51, median_error_pct: 4.6, timed_on: RTX_PRO_6000,
      tree_step_us: 4.18, tree_efficiency: 0.293, ring_setup_us: 0.0877, ring_step_us: 2.14, ring_efficiency: 0.363,
      bulk_setup_us: 0.493, bulk_step_us: 4.27, bulk_efficiency: 0.631, scaling: 0.714, wide_scaling: 0.838,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.trtllm.aic: {floor_us: 1.57, sharpness: 12.0, rows: 51, median_error_pct: 3.3, timed_on: RTX_PRO_6000,
      tree_step_us: 5.18, tree_efficiency: 0.226, ring_setup_us: 1.77, ring_step_us: 1.55, ring_efficiency: 0.312,
      bulk_setup_us: 9.81, bulk_step_us: 3.56, bulk_efficiency: 0.588, scaling: 0.656, wide_scaling: 0.964,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.vllm.aic: {floor_us: 0.0801, sharpness: 11.5, rows: 51, median_error_pct: 3.1, timed_on: RTX_PRO_6000,
      tree_step_us: 4.17, tree_efficiency: 0.281, ring_setup_us: 0.0637, ring_step_us: 2.04, ring_efficiency: 0.321,
      bulk_setup_us: 1.16, bulk_step_us: 4.21, bulk_efficiency: 0.606, scaling: 0.743, wide_scaling: 0.829,
      network_step_us: 25.7, network_efficiency: 0.71}
    alltoall_pcie.nccl.aic: {floor_us: 6.6, sharpness: 12.0, rows: 45, median_error_pct: 8.5, timed_on: RTX_PRO_6000,
      tree_step_us: 1.03, tree_efficiency: 0.0989, ring_setup_us: 6.04, ring_step_us: 0.716, ring_efficiency: 0.421,
      bulk_setup_us: 925.0, bulk_step_us: 2.03, bulk_efficiency: 0.546, scaling: 0.812, wide_scaling: 0.678,
      network_step_us: 25.7, network_efficiency: 0.71}
    reduce_scatter_pcie.nccl.aic: {floor_us: 1.23, sharpness: 12.0, rows: 45, median_error_pct: 3.8, timed_on: RTX_PRO_6000,
      tree_step_us: 4.88, tree_efficiency: 0.198, ring_setup_us: 2.74, ring_step_us: 1.8, ring_efficiency: 0.239,
      bulk_setup_us: 10.2, bulk_step_us: 3.31, bulk_efficiency: 0.477, scaling: 0.785, wide_scaling: 0.977,
      network_step_us: 25.7, network_efficiency: 0.71}
