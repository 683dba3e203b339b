# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
families:
- name: ada
  architecture: ada
  flops_per_byte: {L40S: 419.0}
- name: ampere
  architecture: ampere
  borrowers: [ampere_ga10x, turing, volta]
  flops_per_byte: {A100: 153.0, A100_40GB: 201.0}
- name: blackwell
  architecture: blackwell
  borrowers: [rubin]
  flops_per_byte: {B200: 292.0, GB200: 312.0}
- name: blackwell_rtx
  architecture: blackwell_rtx
  flops_per_byte: {RTX_PRO_6000: 293.0}
- name: cdna3
  architecture: cdna3
  borrowers: [cdna2]
  flops_per_byte: {MI300X: 247.0, MI325X: 218.0}
- name: cdna4
  architecture: cdna4
  flops_per_byte: {MI355X: 314.0}
- name: hopper
  architecture: hopper
  flops_per_byte: {GH200: 247.0, H100: 295.0, H200: 206.0, H800: 295.0}
- name: xe2
  architecture: xe2
  borrowers: [xe_hpg]
  flops_per_byte: {ARC_B60: 216.0}
- name: h20
  members: [H20, H20_141GB]
  flops_per_byte: {H20: 37.0}
- name: rtx_4090
  members: [RTX_4090]
  flops_per_byte: {RTX_4090: 164.0}
median_error_pct: {relative: 6.8, datasheet: 20.9}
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
    w4a16_int.trtllm: {floor_us: 7.06, compute_efficiency: 0.848, memory_efficiency: 0.997, ramp_us: 0.63,
      sharpness: 1.81, cache_speedup: 1.21, cache_reach: 0.389, rows: 200, tile_rows: 5.94, ragged_share: 0.0513,
      wave_share: 0.0728, pipeline_depth: 61.0, throttling: 0.0141, repack_passes: 0.0212, feed_cost: 1.22,
      depth_us: 5.78, depth_exponent: 0.587, large_tile_us: 3.48, output_passes: 0.151, input_passes: 0.144,
      unaligned_cost: 0.03}
    w8a16_int.trtllm: {floor_us: 6.17, compute_efficiency: 0.865, memory_efficiency: 0.998, ramp_us: 5.9,
      sharpness: 3.04, cache_speedup: 2.38, cache_reach: 0.263, rows: 200, tile_rows: 37.7, ragged_share: 0.271,
      wave_share: 0.158, pipeline_depth: 97.7, throttling: 0.0135, repack_passes: 0.0312, feed_cost: 1.57,
      depth_us: 6.7, depth_exponent: 0.558, large_tile_us: 2.5, output_passes: 0.203, input_passes: 0.0555,
      unaligned_cost: 0.03}
    w8a8_int.trtllm: {floor_us: 8.66, compute_efficiency: 0.942, ramp_us: 1.32, sharpness: 2.07, cache_speedup: 1.25,
      cache_reach: 0.513, rows: 200, tile_rows: 19.5, ragged_share: 0.181, wave_share: 0.339, pipeline_depth: 325.0,
      throttling: 0.0317, repack_passes: 0.0267, feed_cost: 0.907, depth_us: 2.16, depth_exponent: 0.819,
      large_tile_us: 2.38, output_passes: 0.171, input_passes: 0.0731, unaligned_cost: 0.03}
  attention_prefill:
    bf16.sglang: {floor_us: 6.37, compute_efficiency: 0.735, memory_efficiency: 0.996, ramp_us: 24.3,
      sharpness: 1.36, cache_speedup: 7.99, cache_reach: 0.361, replay_us: 4.2, rows: 1532, tile_rows: 10.7,
      tile_keys: 103.0, window_keys: 978.0, softmax_flops: 9.39, wide_head_cost: 0.0992, sequence_us: 0.312,
      block_us: 2.63, token_us: 0.0672, walk_us: 0.188, split_keys: 496.0, serial_us: 9.24, serial_exponent: 0.897,
      query_passes: 0.00946, write_passes: 1.42, unskipped_share: 0.913}
    bf16.trtllm: {floor_us: 6.44, compute_efficiency: 0.668, memory_efficiency: 0.701, ramp_us: 0.38,
      sharpness: 1.0, cache_speedup: 7.01, cache_reach: 0.637, replay_us: 4.2, rows: 1412, tile_rows: 25.3,
      tile_keys: 273.0, window_keys: 356.0, softmax_flops: 13.6, wide_head_cost: 0.0135, sequence_us: 0.947,
      block_us: 3.29, token_us: 0.059, walk_us: 3.25, split_keys: 2800.0, serial_us: 13.2, serial_exponent: 0.431,
      query_passes: 0.0235, write_passes: 0.073, unskipped_share: 0.0124}
    bf16.vllm: {floor_us: 6.04, compute_efficiency: 0.748, memory_efficiency: 0.999, ramp_us: 31.9, sharpness: 1.23,
      cache_speedup: 7.91, cache_reach: 0.478, replay_us: 4.2, rows: 1434, tile_rows: 48.7, tile_keys: 182.0,
      window_keys: 94.2, softmax_flops: 12.8, wide_head_cost: 0.199, sequence_us: 0.305, block_us: 3.67,
      token_us: 0.126, walk_us: 0.305, split_keys: 653.0, serial_us: 11.8, serial_exponent: 0.857, query_passes: 0.00475,
      write_passes: 1.07, unskipped_share: 0.00325}
    fp8.sglang: {floor_us: 5.67, compute_efficiency: 0.421, memory_efficiency: 0.731, ramp_us: 0.123,
      sharpness: 1.0, cache_speedup: 6.29, cache_reach: 0.395, replay_us: 4.2, rows: 1250, tile_rows: 9.7,
      tile_keys: 4.03, window_keys: 8530.0, softmax_flops: 4.29, wide_head_cost: 0.00145, sequence_us: 1.8,
      block_us: 2.76, token_us: 0.155, walk_us: 7.68, split_keys: 1010.0, serial_us: 8.27, serial_exponent: 0.575,
      query_passes: 0.88, write_passes: 0.078, unskipped_share: 0.492}
    fp8.trtllm: {floor_us: 10.2, compute_efficiency: 0.585, memory_efficiency: 0.46, ramp_us: 0.469, sharpness: 2.02,
      cache_speedup: 7.92, cache_reach: 1.15, replay_us: 4.2, rows: 1200, tile_rows: 53.0, tile_keys: 717.0,
      window_keys: 350.0, softmax_flops: 14.0, wide_head_cost: 0.000981, sequence_us: 0.0122, block_us: 2.59,
      token_us: 0.0473, walk_us: 4.6, split_keys: 11700.0, serial_us: 6.28, serial_exponent: 0.918, query_passes: 0.00603,
      write_passes: 1.73, unskipped_share: 0.00219}
    fp8.vllm: {floor_us: 4.41, compute_efficiency: 0.327, memory_efficiency: 0.971, ramp_us: 0.846, sharpness: 5.58,
      cache_speedup: 4.17, cache_reach: 1.02, replay_us: 4.2, rows: 1519, tile_rows: 2.21, tile_keys: 225.0,
      window_keys: 42.6, softmax_flops: 7.21, wide_head_cost: 0.517, sequence_us: 4.6, block_us: 1.81,
      token_us: 0.511, walk_us: 13.2, split_keys: 3660.0, serial_us: 6.12, serial_exponent: 0.361, query_passes: 0.0179,
      write_passes: 3.86, unskipped_share: 0.0122}
  attention_decode:
    bf16.sglang: {floor_us: 4.05, compute_efficiency: 0.166, memory_efficiency: 0.933, ramp_us: 2.45,
      sharpness: 11.9, cache_speedup: 8.0, cache_reach: 0.543, replay_us: 4.2, rows: 1508, tile_rows: 42.6,
      tile_keys: 1.85, window_keys: 52.8, softmax_flops: 0.892, wide_head_cost: 0.00454, sequence_us: 0.882,
      block_us: 0.973, token_us: 0.225, walk_us: 1.35, split_keys: 703.0, serial_us: 2.34, serial_exponent: 0.428,
      query_passes: 0.257, write_passes: 0.113, unskipped_share: 0.00118}
    bf16.trtllm: {floor_us: 4.78, compute_efficiency: 0.0737, memory_efficiency: 0.934, ramp_us: 6.0,
      sharpness: 3.8, cache_speedup: 6.48, cache_reach: 0.6, replay_us: 4.2, rows: 1253, tile_rows: 0.372,
      tile_keys: 148.0, window_keys: 242.0, softmax_flops: 315.0, wide_head_cost: 0.0259, sequence_us: 0.181,
      block_us: 1.56, token_us: 0.256, walk_us: 2.23, split_keys: 315.0, serial_us: 2.51, serial_exponent: 0.478,
      query_passes: 0.163, write_passes: 0.292, unskipped_share: 0.124}
    bf16.vllm: {floor_us: 5.58, compute_efficiency: 0.187, memory_efficiency: 0.997, ramp_us: 3.32, sharpness: 2.04,
      cache_speedup: 1.99, cache_reach: 0.769, replay_us: 4.2, rows: 1507, tile_rows: 19.7, tile_keys: 164.0,
      window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.31, sequence_us: 0.0131, block_us: 1.07,
      token_us: 0.0244, walk_us: 1.34, split_keys: 783.0, serial_us: 2.26, serial_exponent: 0.445, query_passes: 1.62,
      write_passes: 38.0, unskipped_share: 0.00065}
    fp8.sglang: {floor_us: 6.67, compute_efficiency: 0.14, memory_efficiency: 0.945, ramp_us: 21.5, sharpness: 3.54,
      cache_speedup: 8.0, cache_reach: 0.791, replay_us: 4.2, rows: 1280, tile_rows: 32.9, tile_keys: 0.862,
      window_keys: 17.9, softmax_flops: 25.0, wide_head_cost: 0.00716, sequence_us: 0.959, block_us: 1.76,
      token_us: 0.028, walk_us: 0.285, split_keys: 1070.0, serial_us: 4.35, serial_exponent: 0.375, query_passes: 0.229,
      write_passes: 0.478, unskipped_share: 0.00181}
    fp8.trtllm: {floor_us: 3.74, compute_efficiency: 0.0632, memory_efficiency: 0.919, ramp_us: 10.0,
      sharpness: 7.24, cache_speedup: 1.03, cache_reach: 0.36, replay_us: 4.2, rows: 1247, tile_rows: 3.84,
      tile_keys: 246.0, window_keys: 16.6, softmax_flops: 133.0, wide_head_cost: 0.0702, sequence_us: 0.0216,
      block_us: 1.29, token_us: 0.0393, walk_us: 0.135, split_keys: 2370.0, serial_us: 5.09, serial_exponent: 0.238,
      query_passes: 0.0287, write_passes: 12.1, unskipped_share: 0.00261}
    fp8.vllm: {floor_us: 6.39, compute_efficiency: 0.0948, memory_efficiency: 0.991, ramp_us: 6.45, sharpness: 1.21,
      cache_speedup: 7.99, cache_reach: 1.05, replay_us: 4.2, rows: 1511, tile_rows: 7.36, tile_keys: 5.34,
      window_keys: 27.4, softmax_flops: 0.605, wide_head_cost: 0.467, sequence_us: 0.347, block_us: 1.63,
      token_us: 0.582, walk_us: 3.12, split_keys: 545.0, serial_us: 1.29, serial_exponent: 0.563, query_passes: 0.0754,
      write_passes: 0.429, unskipped_share: 0.0147}
  mla_prefill:
    bf16.sglang: {floor_us: 6.52, compute_efficiency: 0.593, memory_efficiency: 0.894, ramp_us: 0.383,
      sharpness: 1.61, cache_speedup: 7.95, cache_reach: 0.826, replay_us: 4.2, rows: 1200, tile_rows: 16.6,
      tile_keys: 123.0, window_keys: 30.0, softmax_flops: 0.216, wide_head_cost: 0.0114, sequence_us: 0.0356,
      block_us: 3.09, token_us: 0.0537, walk_us: 0.0278, split_keys: 1290.0, serial_us: 11.2, serial_exponent: 0.845,
      query_passes: 0.102, write_passes: 1.03, unskipped_share: 0.005}
    bf16.trtllm: {floor_us: 9.15, compute_efficiency: 0.556, memory_efficiency: 0.737, ramp_us: 0.122,
      sharpness: 1.55, cache_speedup: 8.0, cache_reach: 0.428, replay_us: 4.2, rows: 1400, tile_rows: 36.8,
      tile_keys: 77.3, window_keys: 30.0, softmax_flops: 0.0737, wide_head_cost: 0.0507, sequence_us: 0.0681,
      block_us: 3.2, token_us: 0.0945, walk_us: 7.9, split_keys: 1440.0, serial_us: 6.01, serial_exponent: 1.1,
      query_passes: 0.0108, write_passes: 0.0113, unskipped_share: 0.005}
    fp8.sglang: {floor_us: 13.2, compute_efficiency: 0.544, memory_efficiency: 0.954, ramp_us: 21.9, sharpness: 1.81,
      cache_speedup: 7.69, cache_reach: 0.788, replay_us: 4.2, rows: 800, tile_rows: 0.244, tile_keys: 189.0,
      window_keys: 30.0, softmax_flops: 6.12, wide_head_cost: 0.176, sequence_us: 0.183, block_us: 2.62,
      token_us: 0.116, walk_us: 0.147, split_keys: 5440.0, serial_us: 9.47, serial_exponent: 0.867, query_passes: 0.0212,
      write_passes: 6.35, unskipped_share: 0.005}
    fp8.trtllm: {floor_us: 11.0, compute_efficiency: 0.406, memory_efficiency: 0.376, ramp_us: 0.117,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 0.416, replay_us: 4.2, rows: 1200, tile_rows: 2.66,
      tile_keys: 35.4, window_keys: 30.0, softmax_flops: 2.06, wide_head_cost: 0.0515, sequence_us: 2.61,
      block_us: 0.0194, token_us: 0.0895, walk_us: 3.84, split_keys: 2270.0, serial_us: 9.31, serial_exponent: 0.783,
      query_passes: 0.00697, write_passes: 0.0136, unskipped_share: 0.005}
    fp8_cache.trtllm: {floor_us: 6.67, compute_efficiency: 0.575, memory_efficiency: 0.467, ramp_us: 0.802,
      sharpness: 4.53, cache_speedup: 4.19, cache_reach: 0.535, replay_us: 4.2, rows: 200, tile_rows: 10.2,
      tile_keys: 135.0, window_keys: 30.0, softmax_flops: 10.1, wide_head_cost: 0.0502, sequence_us: 0.137,
      block_us: 4.58, token_us: 0.12, walk_us: 21.6, split_keys: 16500.0, serial_us: 3.59, serial_exponent: 0.155,
      query_passes: 0.132, write_passes: 0.302, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang: {floor_us: 7.58, compute_efficiency: 0.99, memory_efficiency: 0.825, ramp_us: 0.214,
      sharpness: 1.5, cache_reach: 0.518, replay_us: 4.2, rows: 1200, tile_rows: 1.6, tile_keys: 8.16,
      window_keys: 30.0, softmax_flops: 0.448, wide_head_cost: 0.00668, sequence_us: 0.00317, block_us: 0.117,
      token_us: 0.011, walk_us: 0.798, split_keys: 1430.0, serial_us: 0.386, serial_exponent: 0.665, query_passes: 0.456,
      write_passes: 177.0, unskipped_share: 0.005}
    bf16.trtllm: {floor_us: 6.13, compute_efficiency: 0.697, memory_efficiency: 0.785, ramp_us: 0.475,
      sharpness: 9.74, cache_speedup: 1.11, cache_reach: 0.511, replay_us: 4.2, rows: 1400, tile_rows: 117.0,
      tile_keys: 44.3, window_keys: 30.0, softmax_flops: 0.699, wide_head_cost: 0.031, sequence_us: 0.0619,
      block_us: 4.64, token_us: 0.0732, walk_us: 2.17, split_keys: 774.0, serial_us: 0.341, serial_exponent: 0.77,
      query_passes: 0.649, write_passes: 0.868, unskipped_share: 0.005}
    fp8.sglang: {floor_us: 5.98, compute_efficiency: 0.947, memory_efficiency: 0.876, ramp_us: 0.838,
      sharpness: 1.58, cache_speedup: 2.56, cache_reach: 0.693, replay_us: 4.2, rows: 400, tile_rows: 4.73,
      tile_keys: 50.5, window_keys: 30.0, softmax_flops: 8.36, wide_head_cost: 0.0481, sequence_us: 0.0183,
      block_us: 3.04, token_us: 0.0566, walk_us: 0.518, split_keys: 1240.0, serial_us: 0.647, serial_exponent: 0.558,
      query_passes: 1.49, write_passes: 1.7, unskipped_share: 0.005}
    fp8.trtllm: {floor_us: 5.04, compute_efficiency: 0.635, memory_efficiency: 0.666, ramp_us: 0.15, sharpness: 6.57,
      cache_reach: 0.489, replay_us: 4.2, rows: 1200, tile_rows: 11.1, tile_keys: 825.0, window_keys: 30.0,
      softmax_flops: 9.07, wide_head_cost: 0.0681, sequence_us: 0.171, block_us: 3.32, token_us: 0.092,
      walk_us: 2.0, split_keys: 786.0, serial_us: 0.144, serial_exponent: 0.823, query_passes: 0.0131,
      write_passes: 0.939, unskipped_share: 0.005}
    fp8_cache.trtllm: {floor_us: 6.54, compute_efficiency: 0.417, memory_efficiency: 0.526, ramp_us: 0.661,
      sharpness: 3.28, cache_speedup: 1.84, cache_reach: 0.452, replay_us: 4.2, rows: 200, tile_rows: 76.0,
      tile_keys: 3.15, window_keys: 30.0, softmax_flops: 10.0, wide_head_cost: 0.0521, sequence_us: 0.134,
      block_us: 11.8, token_us: 0.089, walk_us: 11.0, split_keys: 59900.0, serial_us: 12.9, serial_exponent: 1.09,
      query_passes: 0.117, write_passes: 1.86, unskipped_share: 0.005}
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
      bulk_efficiency: 0.52, scaling: 1.27, wide_scaling: 1.12, network_step_us: 25.7, network_efficiency: 0.71}
    all_gather_pcie.nccl: {floor_us: 2.4, sharpness: 11.9, rows: 45, tree_step_us: 4.66, tree_efficiency: 0.187,
      ring_setup_us: 1.95, ring_step_us: 1.59, ring_efficiency: 0.23, bulk_setup_us: 9.93, bulk_step_us: 3.42,
      bulk_efficiency: 0.503, scaling: 0.752, wide_scaling: 0.961, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.nccl: {floor_us: 4.93, sharpness: 7.08, rows: 210, tree_step_us: 2.9, tree_efficiency: 0.375,
      ring_setup_us: 4.38, ring_step_us: 0.98, ring_efficiency: 0.245, bulk_setup_us: 13.4, bulk_step_us: 3.91,
      bulk_efficiency: 0.639, scaling: 1.18, wide_scaling: 1.21, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.sglang: {floor_us: 3.13, sharpness: 9.59, rows: 238, tree_step_us: 0.273, tree_efficiency: 0.207,
      ring_setup_us: 0.241, ring_step_us: 0.534, ring_efficiency: 0.601, bulk_setup_us: 120.0, bulk_step_us: 1.38,
      bulk_efficiency: 0.712, scaling: 1.07, wide_scaling: 1.08, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.trtllm: {floor_us: 2.75, sharpness: 11.9, rows: 238, tree_step_us: 0.322, tree_efficiency: 0.189,
      ring_setup_us: 0.0376, ring_step_us: 0.642, ring_efficiency: 0.467, bulk_setup_us: 60.8, bulk_step_us: 0.37,
      bulk_efficiency: 0.739, scaling: 1.02, wide_scaling: 1.01, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.vllm: {floor_us: 3.97, sharpness: 10.7, rows: 204, tree_step_us: 0.262, tree_efficiency: 0.157,
      ring_setup_us: 0.135, ring_step_us: 0.5, ring_efficiency: 0.501, bulk_setup_us: 62.3, bulk_step_us: 2.05,
      bulk_efficiency: 0.682, scaling: 1.16, wide_scaling: 1.21, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.nccl: {floor_us: 1.35, sharpness: 12.0, rows: 45, tree_step_us: 4.13, tree_efficiency: 0.226,
      ring_setup_us: 1.68, ring_step_us: 1.63, ring_efficiency: 0.308, bulk_setup_us: 10.2, bulk_step_us: 3.28,
      bulk_efficiency: 0.586, scaling: 0.692, wide_scaling: 0.925, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.sglang: {floor_us: 0.124, sharpness: 9.86, rows: 51, tree_step_us: 4.21, tree_efficiency: 0.288,
      ring_setup_us: 0.136, ring_step_us: 2.11, ring_efficiency: 0.374, bulk_setup_us: 1.64, bulk_step_us: 4.22,
      bulk_efficiency: 0.634, scaling: 0.711, wide_scaling: 0.838, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.trtllm: {floor_us: 1.58, sharpness: 11.7, rows: 51, tree_step_us: 4.87, tree_efficiency: 0.234,
      ring_setup_us: 1.77, ring_step_us: 1.55, ring_efficiency: 0.313, bulk_setup_us: 10.5, bulk_step_us: 3.47,
      bulk_efficiency: 0.589, scaling: 0.655, wide_scaling: 0.963, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.vllm: {floor_us: 0.145, sharpness: 10.4, rows: 51, tree_step_us: 4.2, tree_efficiency: 0.29,
      ring_setup_us: 0.0907, ring_step_us: 2.05, ring_efficiency: 0.429, bulk_setup_us: 15.4, bulk_step_us: 3.43,
      bulk_efficiency: 0.612, scaling: 0.74, wide_scaling: 0.819, network_step_us: 25.7, network_efficiency: 0.71}
    alltoall.nccl: {floor_us: 9.21, sharpness: 5.2, rows: 210, tree_step_us: 1.07, tree_efficiency: 0.0135,
      ring_setup_us: 4.74, ring_step_us: 0.695, ring_efficiency: 0.376, bulk_setup_us: 55.1, bulk_step_us: 2.04,
      bulk_efficiency: 0.562, scaling: 1.19, wide_scaling: 1.06, network_step_us: 25.7, network_efficiency: 0.71}
    alltoall_pcie.nccl: {floor_us: 6.59, sharpness: 11.8, rows: 45, tree_step_us: 1.04, tree_efficiency: 0.0981,
      ring_setup_us: 5.57, ring_step_us: 0.709, ring_efficiency: 0.413, bulk_setup_us: 72.7, bulk_step_us: 2.03,
      bulk_efficiency: 0.447, scaling: 0.813, wide_scaling: 0.672, network_step_us: 25.7, network_efficiency: 0.71}
    reduce_scatter.nccl: {floor_us: 6.29, sharpness: 10.7, rows: 210, tree_step_us: 2.51, tree_efficiency: 0.311,
      ring_setup_us: 4.36, ring_step_us: 6.86, ring_efficiency: 0.454, bulk_setup_us: 26.0, bulk_step_us: 0.74,
      bulk_efficiency: 0.523, scaling: 1.27, wide_scaling: 1.11, network_step_us: 25.7, network_efficiency: 0.71}
    reduce_scatter_pcie.nccl: {floor_us: 1.46, sharpness: 12.0, rows: 45, tree_step_us: 4.79, tree_efficiency: 0.199,
      ring_setup_us: 2.5, ring_step_us: 1.8, ring_efficiency: 0.241, bulk_setup_us: 10.4, bulk_step_us: 3.18,
      bulk_efficiency: 0.479, scaling: 0.783, wide_scaling: 0.976, network_step_us: 25.7, network_efficiency: 0.71}
    send_recv.nccl: {floor_us: 2.35, sharpness: 12.0, rows: 56, tree_step_us: 2.47, tree_efficiency: 0.0195,
      ring_setup_us: 4.95, ring_step_us: 0.58, ring_efficiency: 0.802, bulk_setup_us: 26.3, bulk_step_us: 2.0,
      bulk_efficiency: 0.731, scaling: 0.99, wide_scaling: 0.99, network_step_us: 15.6, network_efficiency: 0.684}
  expert_dispatch:
    alltoall.nccl: {floor_us: 3.71, sharpness: 6.86, rows: 28, tree_step_us: 0.942, tree_efficiency: 0.192,
      ring_setup_us: 19.3, ring_step_us: 0.719, ring_efficiency: 0.8, bulk_setup_us: 154.0, bulk_step_us: 2.02,
      bulk_efficiency: 0.668, scaling: 0.739, wide_scaling: 0.739, network_step_us: 17.1, network_efficiency: 0.729}
