# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 0.528, compute_efficiency: 0.731, memory_efficiency: 0.981, ramp_us: 5.57,
      sharpness: 1.72, cache_reach: 0.2, rows: 299, median_error_pct: 4.7, tile_rows: 38.3, ragged_share: 0.629,
      wave_share: 0.0203, pipeline_depth: 47.7, throttling: 0.198, repack_passes: 0.00658, feed_cost: 0.143,
      depth_us: 2.87, depth_exponent: 0.31, large_tile_us: 0.448, output_passes: 0.00946, input_passes: 0.0384,
      unaligned_cost: 0.00637}
    bf16.trtllm: {floor_us: 1.22, compute_efficiency: 0.715, memory_efficiency: 0.861, ramp_us: 3.85,
      sharpness: 3.12, cache_speedup: 1.19, cache_reach: 0.201, rows: 297, median_error_pct: 7.0, tile_rows: 24.5,
      ragged_share: 0.604, wave_share: 0.0242, pipeline_depth: 12.8, throttling: 0.182, repack_passes: 0.0103,
      feed_cost: 0.814, depth_us: 1.89, depth_exponent: 0.409, large_tile_us: 0.521, output_passes: 0.217,
      input_passes: 0.00909, unaligned_cost: 0.0148}
    bf16.vllm: {floor_us: 1.61, compute_efficiency: 0.742, memory_efficiency: 0.874, ramp_us: 1.83, sharpness: 2.84,
      cache_speedup: 1.01, cache_reach: 0.2, rows: 1072, median_error_pct: 6.0, tile_rows: 88.0, ragged_share: 0.213,
      wave_share: 0.0218, pipeline_depth: 123.0, throttling: 0.0132, repack_passes: 0.00926, feed_cost: 0.826,
      depth_us: 1.72, depth_exponent: 0.508, large_tile_us: 0.0861, output_passes: 0.00338, input_passes: 0.0043,
      unaligned_cost: 0.00228}
    fp8.sglang: {floor_us: 5.01, compute_efficiency: 0.647, memory_efficiency: 0.948, ramp_us: 4.96, sharpness: 2.55,
      cache_speedup: 1.01, cache_reach: 0.2, rows: 307, median_error_pct: 6.7, tile_rows: 16.0, ragged_share: 1.0,
      wave_share: 0.0041, pipeline_depth: 11.1, throttling: 0.6, repack_passes: 0.0167, feed_cost: 0.45,
      depth_us: 0.6, depth_exponent: 1.06, large_tile_us: 1.27, output_passes: 0.974, input_passes: 2.48,
      unaligned_cost: 0.0169}
    fp8.trtllm: {floor_us: 12.0, compute_efficiency: 0.744, memory_efficiency: 0.89, ramp_us: 3.83, sharpness: 1.74,
      cache_speedup: 1.36, cache_reach: 0.33, rows: 305, median_error_pct: 4.6, typical: false, tile_rows: 9.66,
      ragged_share: 0.395, wave_share: 0.157, pipeline_depth: 2.42, throttling: 0.238, repack_passes: 0.00917,
      feed_cost: 0.053, depth_us: 1.29, depth_exponent: 0.613, large_tile_us: 2.35, output_passes: 0.131,
      input_passes: 3.99, unaligned_cost: 0.0103}
    fp8.vllm: {floor_us: 4.99, compute_efficiency: 0.999, ramp_us: 2.3, sharpness: 1.71, cache_speedup: 1.23,
      cache_reach: 0.2, rows: 1095, median_error_pct: 7.1, tile_rows: 9.7, ragged_share: 1.0, wave_share: 0.218,
      pipeline_depth: 2.11, throttling: 0.599, repack_passes: 0.00638, feed_cost: 0.105, depth_us: 0.47,
      depth_exponent: 1.1, large_tile_us: 2.02, output_passes: 2.29, input_passes: 8.76, unaligned_cost: 0.0155}
    fp8_block.sglang: {floor_us: 13.6, compute_efficiency: 0.839, memory_efficiency: 0.82, ramp_us: 26.4,
      sharpness: 2.9, cache_reach: 0.201, rows: 1074, median_error_pct: 6.3, tile_rows: 23.4, ragged_share: 0.278,
      wave_share: 0.3, pipeline_depth: 6.21, throttling: 0.6, repack_passes: 0.0259, feed_cost: 0.113,
      depth_us: 0.575, depth_exponent: 1.1, large_tile_us: 1.28, output_passes: 0.805, input_passes: 1.43,
      unaligned_cost: 0.0245}
    fp8_block.trtllm: {floor_us: 5.28, compute_efficiency: 0.787, memory_efficiency: 0.917, ramp_us: 2.34,
      sharpness: 2.12, cache_speedup: 1.31, cache_reach: 0.2, rows: 279, median_error_pct: 3.6, tile_rows: 29.9,
      ragged_share: 0.213, wave_share: 0.153, pipeline_depth: 13.9, throttling: 0.574, repack_passes: 0.013,
      feed_cost: 0.312, depth_us: 0.757, depth_exponent: 1.02, large_tile_us: 0.602, output_passes: 0.517,
      input_passes: 1.56, unaligned_cost: 0.0217}
    nvfp4.sglang: {floor_us: 3.96, compute_efficiency: 0.691, memory_efficiency: 0.974, ramp_us: 3.17,
      sharpness: 1.39, cache_speedup: 1.14, cache_reach: 0.391, rows: 299, median_error_pct: 8.1, tile_rows: 44.3,
      ragged_share: 0.0892, wave_share: 0.457, pipeline_depth: 338.0, throttling: 0.6, repack_passes: 0.00944,
      feed_cost: 0.171, depth_us: 0.627, depth_exponent: 0.997, large_tile_us: 1.03, output_passes: 0.0209,
      input_passes: 1.51, unaligned_cost: 0.00204}
    nvfp4.trtllm: {floor_us: 6.17, compute_efficiency: 0.59, memory_efficiency: 0.733, ramp_us: 8.84,
      sharpness: 4.31, cache_speedup: 1.38, cache_reach: 0.699, rows: 305, median_error_pct: 3.1, tile_rows: 35.9,
      ragged_share: 0.0553, wave_share: 0.801, pipeline_depth: 738.0, throttling: 0.307, repack_passes: 0.013,
      feed_cost: 0.0373, depth_us: 1.8, depth_exponent: 1.01, large_tile_us: 0.613, output_passes: 0.0593,
      input_passes: 2.32, unaligned_cost: 0.00452}
    nvfp4.vllm: {floor_us: 6.8, compute_efficiency: 0.607, memory_efficiency: 0.945, ramp_us: 2.2, sharpness: 1.72,
      cache_speedup: 2.45, cache_reach: 0.715, rows: 1086, median_error_pct: 5.9, tile_rows: 25.9, ragged_share: 0.743,
      wave_share: 0.548, pipeline_depth: 19.2, throttling: 0.202, repack_passes: 0.00914, feed_cost: 0.0503,
      depth_us: 0.491, depth_exponent: 1.05, large_tile_us: 0.239, output_passes: 0.885, input_passes: 1.21,
      unaligned_cost: 0.00111}
  attention_prefill:
    bf16.sglang.trtllm_gen: {floor_us: 5.24, memory_efficiency: 0.991, ramp_us: 11.1, sharpness: 1.73,
      cache_speedup: 6.87, cache_reach: 0.207, replay_us: 4.2, rows: 177, median_error_pct: 5.9, tile_rows: 132.0,
      tile_keys: 243.0, window_keys: 24.3, softmax_flops: 14.9, wide_head_cost: 0.171, sequence_us: 0.0912,
      block_us: 0.976, token_us: 0.00954, walk_us: 0.171, split_keys: 509.0, serial_us: 10.7, serial_exponent: 0.789,
      query_passes: 0.00877, write_passes: 1.49, unskipped_share: 0.00463}
    bf16.trtllm.native: {floor_us: 9.87, memory_efficiency: 0.839, ramp_us: 0.374, sharpness: 1.94, cache_speedup: 6.64,
      cache_reach: 0.595, replay_us: 4.2, rows: 227, median_error_pct: 3.9, tile_rows: 70.3, tile_keys: 866.0,
      window_keys: 219.0, softmax_flops: 15.0, wide_head_cost: 0.193, sequence_us: 0.169, block_us: 1.11,
      token_us: 0.02, walk_us: 1.01, split_keys: 4250.0, serial_us: 15.1, serial_exponent: 0.669, query_passes: 0.0211,
      write_passes: 1.86, unskipped_share: 0.00943}
    bf16.vllm.trtllm_gen: {floor_us: 5.94, ramp_us: 27.2, sharpness: 1.73, cache_speedup: 1.53, cache_reach: 0.328,
      replay_us: 4.2, rows: 828, median_error_pct: 6.8, tile_rows: 178.0, tile_keys: 275.0, window_keys: 225.0,
      softmax_flops: 14.3, wide_head_cost: 0.246, sequence_us: 0.0553, block_us: 1.33, token_us: 0.0606,
      walk_us: 0.144, split_keys: 607.0, serial_us: 12.4, serial_exponent: 0.893, query_passes: 0.00351,
      write_passes: 4.58, unskipped_share: 0.00144}
    fp8.sglang.trtllm_gen: {floor_us: 12.5, compute_efficiency: 0.553, memory_efficiency: 0.856, ramp_us: 0.127,
      sharpness: 1.0, cache_speedup: 6.82, cache_reach: 0.265, replay_us: 4.2, rows: 208, median_error_pct: 5.9,
      tile_rows: 12.6, tile_keys: 5.44, window_keys: 8530.0, softmax_flops: 8.33, wide_head_cost: 0.00156,
      sequence_us: 0.196, block_us: 4.89, token_us: 0.136, walk_us: 0.387, split_keys: 707.0, serial_us: 4.91,
      serial_exponent: 0.919, query_passes: 2.97, write_passes: 0.0626, unskipped_share: 0.0322}
    fp8.trtllm.native: {floor_us: 10.1, compute_efficiency: 0.627, memory_efficiency: 0.553, ramp_us: 0.466,
      sharpness: 3.55, cache_speedup: 7.92, cache_reach: 1.17, replay_us: 4.2, rows: 231, median_error_pct: 4.7,
      tile_rows: 65.8, tile_keys: 986.0, window_keys: 221.0, softmax_flops: 12.7, wide_head_cost: 0.00115,
      sequence_us: 0.0107, block_us: 1.55, token_us: 0.027, walk_us: 5.19, split_keys: 10700.0, serial_us: 4.63,
      serial_exponent: 0.62, query_passes: 0.00598, write_passes: 1.02, unskipped_share: 0.00184}
    fp8.vllm.triton: {floor_us: 0.867, compute_efficiency: 0.0196, memory_efficiency: 0.971, ramp_us: 0.846,
      sharpness: 5.7, cache_speedup: 4.17, cache_reach: 1.02, replay_us: 4.2, rows: 76, median_error_pct: 1.7,
      tile_rows: 2.2, tile_keys: 55.3, window_keys: 20.1, softmax_flops: 7.26, wide_head_cost: 0.631,
      sequence_us: 1.04, block_us: 1.86, token_us: 0.29, walk_us: 18.5, split_keys: 11300.0, serial_us: 7.95,
      serial_exponent: 0.545, query_passes: 0.0179, write_passes: 2.31, unskipped_share: 0.00106}
    fp8.vllm.trtllm_gen: {floor_us: 5.85, memory_efficiency: 0.922, ramp_us: 0.845, sharpness: 6.31, cache_speedup: 4.17,
      cache_reach: 1.02, replay_us: 4.2, rows: 775, median_error_pct: 6.8, tile_rows: 121.0, tile_keys: 479.0,
      window_keys: 233.0, softmax_flops: 14.9, wide_head_cost: 0.308, sequence_us: 0.438, block_us: 1.14,
      token_us: 0.052, walk_us: 7.4, split_keys: 9710.0, serial_us: 4.94, serial_exponent: 0.635, query_passes: 0.0127,
      write_passes: 27.5, unskipped_share: 0.00299}
  attention_decode:
    bf16.sglang.trtllm_gen: {floor_us: 3.98, compute_efficiency: 0.129, memory_efficiency: 0.965, ramp_us: 1.71,
      sharpness: 2.39, cache_speedup: 8.0, cache_reach: 0.694, replay_us: 4.2, rows: 206, median_error_pct: 4.0,
      tile_rows: 5.16, tile_keys: 1.97, window_keys: 49.2, softmax_flops: 0.907, wide_head_cost: 0.00448,
      sequence_us: 0.673, block_us: 0.858, token_us: 0.0246, walk_us: 3.69, split_keys: 66.6, serial_us: 1.58,
      serial_exponent: 0.543, query_passes: 2.21, write_passes: 0.113, unskipped_share: 0.00118}
    bf16.trtllm.flashinfer: {floor_us: 4.0, compute_efficiency: 0.0778, memory_efficiency: 0.959, ramp_us: 3.58,
      sharpness: 7.29, cache_speedup: 6.4, cache_reach: 0.511, replay_us: 4.2, rows: 40, median_error_pct: 1.9,
      tile_rows: 0.372, tile_keys: 166.0, window_keys: 242.0, softmax_flops: 310.0, wide_head_cost: 0.0258,
      sequence_us: 0.0968, block_us: 2.36, token_us: 0.159, walk_us: 1.48, split_keys: 262.0, serial_us: 2.85,
      serial_exponent: 0.268, query_passes: 0.161, write_passes: 0.288, unskipped_share: 0.124}
    bf16.trtllm.native: {floor_us: 6.56, compute_efficiency: 0.263, memory_efficiency: 0.979, ramp_us: 4.34,
      sharpness: 4.4, cache_speedup: 7.33, cache_reach: 0.678, replay_us: 4.2, rows: 195, median_error_pct: 3.9,
      tile_rows: 0.375, tile_keys: 519.0, window_keys: 240.0, softmax_flops: 72.1, wide_head_cost: 0.0307,
      sequence_us: 0.288, block_us: 1.25, token_us: 0.0479, walk_us: 1.19, split_keys: 190.0, serial_us: 1.58,
      serial_exponent: 0.625, query_passes: 0.154, write_passes: 0.293, unskipped_share: 0.0609}
    bf16.vllm.trtllm_gen: {floor_us: 4.55, compute_efficiency: 0.528, memory_efficiency: 0.957, ramp_us: 4.91,
      sharpness: 3.55, cache_speedup: 3.7, cache_reach: 0.629, replay_us: 4.2, rows: 774, median_error_pct: 3.2,
      tile_rows: 18.5, tile_keys: 1030.0, window_keys: 145.0, softmax_flops: 0.225, wide_head_cost: 0.0125,
      sequence_us: 0.00661, block_us: 1.27, token_us: 0.0199, walk_us: 0.573, split_keys: 872.0, serial_us: 1.92,
      serial_exponent: 0.538, query_passes: 1.55, write_passes: 1.86, unskipped_share: 0.000668}
    fp8.sglang.trtllm_gen: {floor_us: 11.2, compute_efficiency: 0.446, memory_efficiency: 0.956, ramp_us: 4.66,
      sharpness: 4.15, cache_speedup: 7.99, cache_reach: 0.672, replay_us: 4.2, rows: 185, median_error_pct: 4.8,
      tile_rows: 18.1, tile_keys: 0.824, window_keys: 17.7, softmax_flops: 63.3, wide_head_cost: 0.00718,
      sequence_us: 0.112, block_us: 1.07, token_us: 0.0196, walk_us: 0.183, split_keys: 609.0, serial_us: 1.32,
      serial_exponent: 0.602, query_passes: 6.06, write_passes: 0.471, unskipped_share: 0.0018}
    fp8.trtllm.flashinfer: {floor_us: 8.26, compute_efficiency: 0.062, memory_efficiency: 0.975, ramp_us: 10.1,
      sharpness: 8.95, cache_speedup: 2.03, cache_reach: 0.388, replay_us: 4.2, rows: 30, median_error_pct: 0.8,
      tile_rows: 3.87, tile_keys: 252.0, window_keys: 16.6, softmax_flops: 133.0, wide_head_cost: 0.0704,
      sequence_us: 0.0216, block_us: 1.26, token_us: 0.0389, walk_us: 0.175, split_keys: 3980.0, serial_us: 1.91,
      serial_exponent: 0.258, query_passes: 0.0287, write_passes: 12.1, unskipped_share: 0.00261}
    fp8.trtllm.native: {floor_us: 6.01, compute_efficiency: 0.254, memory_efficiency: 0.974, ramp_us: 6.11,
      sharpness: 7.48, cache_speedup: 5.36, cache_reach: 0.628, replay_us: 4.2, rows: 199, median_error_pct: 2.7,
      tile_rows: 7.11, tile_keys: 575.0, window_keys: 17.2, softmax_flops: 74.7, wide_head_cost: 0.0885,
      sequence_us: 0.0174, block_us: 1.16, token_us: 0.0334, walk_us: 0.154, split_keys: 11000.0, serial_us: 2.18,
      serial_exponent: 0.355, query_passes: 0.0277, write_passes: 7.24, unskipped_share: 0.00261}
    fp8.vllm.triton: {floor_us: 7.04, compute_efficiency: 0.0922, memory_efficiency: 0.247, ramp_us: 6.31,
      sharpness: 1.49, cache_speedup: 2.36, cache_reach: 0.455, replay_us: 4.2, rows: 66, median_error_pct: 9.5,
      tile_rows: 23.8, tile_keys: 4.7, window_keys: 24.7, softmax_flops: 0.605, wide_head_cost: 0.467,
      sequence_us: 0.194, block_us: 1.48, token_us: 0.67, walk_us: 4.14, split_keys: 391.0, serial_us: 1.4,
      serial_exponent: 1.06, query_passes: 0.084, write_passes: 0.427, unskipped_share: 0.0935}
    fp8.vllm.trtllm_gen: {floor_us: 5.35, compute_efficiency: 0.256, memory_efficiency: 0.987, ramp_us: 4.52,
      sharpness: 3.11, cache_speedup: 8.0, cache_reach: 0.63, replay_us: 4.2, rows: 730, median_error_pct: 3.8,
      tile_rows: 13.3, tile_keys: 4.06, window_keys: 156.0, softmax_flops: 56.8, wide_head_cost: 0.538,
      sequence_us: 0.241, block_us: 1.08, token_us: 0.0156, walk_us: 1.04, split_keys: 41.6, serial_us: 1.61,
      serial_exponent: 0.544, query_passes: 2.72, write_passes: 0.428, unskipped_share: 0.0157}
  mla_prefill:
    bf16.sglang.trtllm_gen: {floor_us: 7.62, compute_efficiency: 0.623, ramp_us: 0.462, sharpness: 1.74,
      cache_speedup: 7.89, cache_reach: 0.684, replay_us: 4.2, rows: 242, median_error_pct: 3.1, tile_rows: 15.6,
      tile_keys: 225.0, window_keys: 30.0, softmax_flops: 0.216, wide_head_cost: 0.0114, sequence_us: 0.0327,
      block_us: 3.1, token_us: 0.0393, walk_us: 0.0281, split_keys: 1270.0, serial_us: 11.2, serial_exponent: 0.941,
      query_passes: 0.101, write_passes: 0.904, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 9.82, compute_efficiency: 0.588, memory_efficiency: 0.807, ramp_us: 0.118,
      sharpness: 1.86, cache_speedup: 8.0, cache_reach: 0.447, replay_us: 4.2, rows: 225, median_error_pct: 3.0,
      tile_rows: 32.3, tile_keys: 366.0, window_keys: 30.0, softmax_flops: 0.0737, wide_head_cost: 0.0506,
      sequence_us: 0.0513, block_us: 3.09, token_us: 0.0515, walk_us: 1.87, split_keys: 1470.0, serial_us: 8.82,
      serial_exponent: 1.04, query_passes: 0.0107, write_passes: 0.0112, unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 14.0, compute_efficiency: 0.571, memory_efficiency: 0.973, ramp_us: 20.3,
      sharpness: 1.39, cache_speedup: 7.6, cache_reach: 0.491, replay_us: 4.2, rows: 237, median_error_pct: 2.3,
      tile_rows: 0.244, tile_keys: 619.0, window_keys: 30.0, softmax_flops: 5.36, wide_head_cost: 0.169,
      sequence_us: 0.128, block_us: 2.8, token_us: 0.0922, walk_us: 0.213, split_keys: 6200.0, serial_us: 10.2,
      serial_exponent: 0.903, query_passes: 0.0209, write_passes: 2.71, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 13.8, compute_efficiency: 0.442, memory_efficiency: 0.278, ramp_us: 0.108,
      sharpness: 1.06, cache_speedup: 5.74, cache_reach: 0.302, replay_us: 4.2, rows: 220, median_error_pct: 3.6,
      tile_rows: 2.91, tile_keys: 85.7, window_keys: 30.0, softmax_flops: 2.05, wide_head_cost: 0.0514,
      sequence_us: 2.34, block_us: 0.0198, token_us: 0.0531, walk_us: 1.7, split_keys: 4480.0, serial_us: 8.61,
      serial_exponent: 0.81, query_passes: 0.00698, write_passes: 0.0136, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.trtllm_gen: {floor_us: 5.83, compute_efficiency: 0.717, memory_efficiency: 0.753, ramp_us: 0.382,
      sharpness: 2.69, cache_speedup: 5.68, cache_reach: 0.715, replay_us: 4.2, rows: 291, median_error_pct: 4.2,
      tile_rows: 1.61, tile_keys: 6.9, window_keys: 30.0, softmax_flops: 0.449, wide_head_cost: 0.00674,
      sequence_us: 0.00304, block_us: 5.07, token_us: 0.0106, walk_us: 1.21, split_keys: 1300.0, serial_us: 0.108,
      serial_exponent: 0.959, query_passes: 1.56, write_passes: 10.7, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 6.11, compute_efficiency: 0.986, memory_efficiency: 0.757, ramp_us: 1.84,
      sharpness: 7.65, cache_speedup: 3.56, cache_reach: 0.756, replay_us: 4.2, rows: 292, median_error_pct: 4.0,
      tile_rows: 73.7, tile_keys: 41.3, window_keys: 30.0, softmax_flops: 0.654, wide_head_cost: 0.0184,
      sequence_us: 0.0343, block_us: 4.64, token_us: 0.0599, walk_us: 0.589, split_keys: 3860.0, serial_us: 0.0573,
      serial_exponent: 1.05, query_passes: 0.725, write_passes: 0.818, unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 5.68, compute_efficiency: 0.943, memory_efficiency: 0.878, ramp_us: 0.783,
      sharpness: 1.52, cache_speedup: 1.98, cache_reach: 0.709, replay_us: 4.2, rows: 282, median_error_pct: 4.7,
      tile_rows: 3.37, tile_keys: 26.4, window_keys: 30.0, softmax_flops: 8.34, wide_head_cost: 0.048,
      sequence_us: 0.0133, block_us: 2.91, token_us: 0.0445, walk_us: 0.414, split_keys: 1240.0, serial_us: 0.533,
      serial_exponent: 0.594, query_passes: 1.54, write_passes: 1.56, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 4.37, compute_efficiency: 0.997, memory_efficiency: 0.864, ramp_us: 0.154,
      sharpness: 2.09, cache_speedup: 6.87, cache_reach: 0.59, replay_us: 4.2, rows: 280, median_error_pct: 4.8,
      tile_rows: 6.25, tile_keys: 1850.0, window_keys: 30.0, softmax_flops: 1.03, wide_head_cost: 0.00824,
      sequence_us: 0.0682, block_us: 3.34, token_us: 0.0774, walk_us: 0.786, split_keys: 1580.0, serial_us: 0.131,
      serial_exponent: 0.838, query_passes: 0.014, write_passes: 0.918, unskipped_share: 0.005}
  moe:
    bf16.sglang.trtllm_gen: {floor_us: 12.5, compute_efficiency: 0.466, memory_efficiency: 0.997, ramp_us: 11.8,
      sharpness: 10.3, cache_speedup: 7.38, cache_reach: 0.748, rows: 84, median_error_pct: 5.2, tile_rows: 48.0,
      ragged_rows: 110.0, tile_columns: 5.89, pipeline_depth: 24.3, reread_passes: 0.703, up_depth_us: 2.88,
      down_depth_us: 1.79, local_passes: 2.31, global_passes: 0.827, inner_passes: 0.167, token_passes: 0.129,
      sort_us: 0.895, sort_exponent: 0.157, expert_us: 0.0306, ep_rows: 53}
    bf16.trtllm.cutlass: {floor_us: 11.8, compute_efficiency: 0.89, memory_efficiency: 0.986, ramp_us: 9.27,
      sharpness: 1.54, cache_speedup: 7.84, cache_reach: 0.551, rows: 63, median_error_pct: 6.9, tile_rows: 42.9,
      ragged_rows: 26.0, tile_columns: 63.3, pipeline_depth: 1590.0, reread_passes: 0.256, up_depth_us: 2.79,
      down_depth_us: 8.0, local_passes: 2.45, global_passes: 0.00532, inner_passes: 1.12, token_passes: 0.395,
      sort_us: 5.79, sort_exponent: 0.39, expert_us: 0.0311, ep_rows: 44}
    bf16.trtllm.native: {floor_us: 7.14, compute_efficiency: 0.62, memory_efficiency: 0.986, ramp_us: 5.14,
      sharpness: 1.36, cache_speedup: 7.11, cache_reach: 0.759, rows: 38, median_error_pct: 3.1, tile_rows: 13.8,
      ragged_rows: 13.3, tile_columns: 55.9, pipeline_depth: 349.0, reread_passes: 0.378, up_depth_us: 4.67,
      down_depth_us: 4.79, local_passes: 0.723, global_passes: 0.00518, inner_passes: 0.0359, token_passes: 0.363,
      sort_us: 30.7, sort_exponent: 0.332, expert_us: 0.0627, ep_rows: 15}
    bf16.vllm.cutlass: {floor_us: 36.9, compute_efficiency: 0.442, memory_efficiency: 0.851, ramp_us: 48.3,
      sharpness: 2.54, cache_speedup: 7.92, cache_reach: 0.516, rows: 79, median_error_pct: 10.3, tile_rows: 31.2,
      ragged_rows: 37.0, tile_columns: 780.0, pipeline_depth: 7.19, reread_passes: 0.341, up_depth_us: 0.294,
      down_depth_us: 0.29, local_passes: 0.752, global_passes: 0.286, inner_passes: 0.555, token_passes: 2.28,
      sort_us: 0.241, sort_exponent: 0.116, expert_us: 0.0013, ep_rows: 43}
    bf16.vllm.trtllm_gen: {floor_us: 13.8, compute_efficiency: 0.326, ramp_us: 1.12, sharpness: 6.11,
      cache_speedup: 4.44, cache_reach: 0.346, rows: 382, median_error_pct: 9.2, tile_rows: 76.3, ragged_rows: 1.85,
      tile_columns: 114.0, pipeline_depth: 5.16, reread_passes: 0.961, up_depth_us: 0.838, down_depth_us: 0.479,
      local_passes: 0.135, global_passes: 0.463, inner_passes: 0.132, token_passes: 1.37, sort_us: 5.27,
      sort_exponent: 0.118, expert_us: 0.000952, ep_rows: 189}
    fp8.trtllm.cutlass: {floor_us: 17.9, compute_efficiency: 0.912, memory_efficiency: 0.956, ramp_us: 8.0,
      sharpness: 1.91, cache_speedup: 7.76, cache_reach: 0.317, rows: 56, median_error_pct: 7.8, tile_rows: 3.62,
      ragged_rows: 2.6, tile_columns: 49.1, pipeline_depth: 1010.0, reread_passes: 0.288, up_depth_us: 1.54,
      down_depth_us: 2.83, local_passes: 8.12, global_passes: 0.0039, inner_passes: 0.017, token_passes: 3.96,
      sort_us: 9.68, sort_exponent: 0.329, expert_us: 0.0719, ep_rows: 41}
    fp8.trtllm.native: {floor_us: 24.8, compute_efficiency: 0.945, memory_efficiency: 0.975, ramp_us: 9.53,
      sharpness: 1.33, cache_speedup: 7.98, cache_reach: 0.82, rows: 51, median_error_pct: 5.1, tile_rows: 3.89,
      ragged_rows: 3.17, tile_columns: 48.0, pipeline_depth: 2990.0, reread_passes: 0.399, up_depth_us: 4.44,
      down_depth_us: 3.79, local_passes: 1.8, global_passes: 0.00388, inner_passes: 0.0155, token_passes: 0.444,
      sort_us: 5.66, sort_exponent: 0.713, expert_us: 0.0928, ep_rows: 19}
    fp8.vllm.cutlass: {floor_us: 25.9, compute_efficiency: 0.361, memory_efficiency: 0.993, ramp_us: 0.893,
      sharpness: 1.29, cache_speedup: 3.05, cache_reach: 0.313, rows: 46, median_error_pct: 39.5, tile_rows: 52.6,
      ragged_rows: 2.85, tile_columns: 1030.0, pipeline_depth: 43.6, reread_passes: 0.484, up_depth_us: 0.124,
      down_depth_us: 0.191, local_passes: 0.806, global_passes: 0.471, inner_passes: 0.249, token_passes: 1.85,
      sort_us: 7.81, sort_exponent: 0.136, expert_us: 0.00452, ep_rows: 23}
    fp8.vllm.trtllm_gen: {floor_us: 5.48, compute_efficiency: 0.395, memory_efficiency: 0.962, ramp_us: 4.38,
      sharpness: 4.83, cache_speedup: 3.19, cache_reach: 0.541, rows: 400, median_error_pct: 6.1, tile_rows: 51.7,
      ragged_rows: 31.5, tile_columns: 374.0, pipeline_depth: 20.4, reread_passes: 0.774, up_depth_us: 0.153,
      down_depth_us: 2.66, local_passes: 0.209, global_passes: 0.377, inner_passes: 0.222, token_passes: 2.52,
      sort_us: 14.5, sort_exponent: 0.119, expert_us: 0.00797, ep_rows: 179}
    fp8_block.sglang.trtllm_gen: {floor_us: 6.14, compute_efficiency: 0.25, ramp_us: 5.38, sharpness: 1.13,
      cache_speedup: 3.13, cache_reach: 0.614, rows: 78, median_error_pct: 11.1, tile_rows: 10.4, ragged_rows: 13.1,
      tile_columns: 276.0, pipeline_depth: 93.1, reread_passes: 0.0754, up_depth_us: 2.92, down_depth_us: 1.3,
      local_passes: 0.0877, global_passes: 1.57, inner_passes: 2.15, token_passes: 0.27, sort_us: 13.8,
      sort_exponent: 0.185, expert_us: 0.0143, ep_rows: 52}
    fp8_block.trtllm.deepgemm: {floor_us: 25.1, compute_efficiency: 0.609, memory_efficiency: 0.822, ramp_us: 4.16,
      sharpness: 2.11, cache_speedup: 1.61, cache_reach: 0.446, rows: 82, median_error_pct: 3.7, typical: false,
      tile_rows: 46.1, ragged_rows: 16.8, tile_columns: 1820.0, pipeline_depth: 108.0, reread_passes: 0.123,
      up_depth_us: 0.21, down_depth_us: 1.76, local_passes: 2.23, global_passes: 0.0551, inner_passes: 0.536,
      token_passes: 3.33, sort_us: 1.3, sort_exponent: 0.209, expert_us: 0.23, ep_rows: 55}
    fp8_block.vllm.trtllm_gen: {floor_us: 3.76, compute_efficiency: 0.213, ramp_us: 31.4, sharpness: 2.97,
      cache_speedup: 2.12, cache_reach: 0.253, rows: 417, median_error_pct: 8.2, tile_rows: 12.9, ragged_rows: 28.0,
      tile_columns: 255.0, pipeline_depth: 26.6, reread_passes: 1.15, up_depth_us: 2.66, down_depth_us: 4.33,
      local_passes: 0.119, global_passes: 0.061, inner_passes: 2.38, token_passes: 17.6, sort_us: 20.6,
      sort_exponent: 0.142, expert_us: 0.00641, ep_rows: 226}
    nvfp4.sglang.trtllm_gen: {floor_us: 5.31, compute_efficiency: 0.54, ramp_us: 9.7, sharpness: 2.33,
      cache_speedup: 1.78, cache_reach: 0.276, rows: 123, median_error_pct: 8.8, tile_rows: 51.4, ragged_rows: 47.0,
      tile_columns: 38.0, pipeline_depth: 1350.0, reread_passes: 0.634, up_depth_us: 1.36, down_depth_us: 0.794,
      local_passes: 0.639, global_passes: 0.424, inner_passes: 0.243, token_passes: 2.06, sort_us: 9.58,
      sort_exponent: 0.272, expert_us: 0.017, ep_rows: 73}
    nvfp4.trtllm.cutlass: {floor_us: 33.4, compute_efficiency: 0.32, memory_efficiency: 0.909, ramp_us: 2.33,
      sharpness: 7.47, cache_speedup: 1.01, cache_reach: 0.497, rows: 35, median_error_pct: 18.6, typical: false,
      tile_rows: 71.6, ragged_rows: 10.4, tile_columns: 57.7, pipeline_depth: 3980.0, reread_passes: 0.969,
      up_depth_us: 0.509, down_depth_us: 22.7, local_passes: 0.259, global_passes: 0.0175, inner_passes: 0.01,
      token_passes: 3.41, sort_us: 2.72, sort_exponent: 0.727, expert_us: 0.00531, ep_rows: 24}
    nvfp4.trtllm.native: {floor_us: 42.0, compute_efficiency: 0.639, ramp_us: 2.18, sharpness: 1.51, cache_speedup: 1.34,
      cache_reach: 0.618, rows: 48, median_error_pct: 33.5, typical: false, tile_rows: 49.8, ragged_rows: 14.9,
      tile_columns: 51.3, pipeline_depth: 6410.0, reread_passes: 0.501, up_depth_us: 0.428, down_depth_us: 3.32,
      local_passes: 0.272, global_passes: 0.0166, inner_passes: 0.00956, token_passes: 1.26, sort_us: 8.16,
      sort_exponent: 0.715, expert_us: 0.00377, ep_rows: 25}
    nvfp4.trtllm.trtllm_gen: {floor_us: 11.5, compute_efficiency: 0.369, memory_efficiency: 0.997, ramp_us: 2.95,
      sharpness: 3.43, cache_reach: 0.481, rows: 27, median_error_pct: 17.3, tile_rows: 30.7, ragged_rows: 78.1,
      tile_columns: 88.1, pipeline_depth: 497.0, reread_passes: 0.194, up_depth_us: 1.42, down_depth_us: 3.74,
      local_passes: 0.2, global_passes: 0.019, inner_passes: 0.01, token_passes: 3.63, sort_us: 4.86,
      sort_exponent: 0.63, expert_us: 0.00326, ep_rows: 20}
    nvfp4.vllm.cutlass: {floor_us: 31.1, compute_efficiency: 0.296, memory_efficiency: 0.814, ramp_us: 31.1,
      sharpness: 1.0, cache_speedup: 3.56, cache_reach: 0.361, rows: 32, median_error_pct: 7.6, tile_rows: 53.3,
      ragged_rows: 41.0, tile_columns: 859.0, pipeline_depth: 86.0, reread_passes: 0.264, up_depth_us: 1.98,
      down_depth_us: 0.408, local_passes: 1.52, global_passes: 0.0203, inner_passes: 0.0311, token_passes: 2.22,
      sort_us: 14.4, sort_exponent: 0.31, expert_us: 0.00219, ep_rows: 13}
    nvfp4.vllm.trtllm_gen: {floor_us: 1.97, compute_efficiency: 0.37, ramp_us: 10.0, sharpness: 3.4, cache_speedup: 2.38,
      cache_reach: 0.621, rows: 433, median_error_pct: 6.6, tile_rows: 53.2, ragged_rows: 38.6, tile_columns: 568.0,
      pipeline_depth: 41.5, reread_passes: 0.985, up_depth_us: 1.69, down_depth_us: 0.388, local_passes: 0.625,
      global_passes: 0.639, inner_passes: 0.0307, token_passes: 0.916, sort_us: 17.7, sort_exponent: 0.159,
      expert_us: 0.0046, ep_rows: 176}
    w4a16_int.sglang.trtllm_gen: {floor_us: 17.4, compute_efficiency: 0.335, memory_efficiency: 0.517,
      ramp_us: 5.9, sharpness: 3.82, cache_speedup: 6.02, cache_reach: 0.715, rows: 65, median_error_pct: 9.0,
      tile_rows: 2.23, ragged_rows: 29.0, tile_columns: 47.6, pipeline_depth: 82.6, reread_passes: 1.7,
      up_depth_us: 0.0766, down_depth_us: 5.09, local_passes: 0.104, global_passes: 0.621, inner_passes: 0.342,
      token_passes: 0.74, sort_us: 19.4, sort_exponent: 0.101, expert_us: 0.0019, ep_rows: 45}
    w4a16_int.vllm.marlin: {floor_us: 33.6, compute_efficiency: 0.126, memory_efficiency: 0.661, ramp_us: 64.8,
      sharpness: 2.61, cache_speedup: 1.8, cache_reach: 1.44, rows: 310, median_error_pct: 9.4, tile_rows: 1.11,
      ragged_rows: 7.73, tile_columns: 46.3, pipeline_depth: 229.0, reread_passes: 7.04, up_depth_us: 0.579,
      down_depth_us: 10.3, local_passes: 0.029, global_passes: 0.00822, inner_passes: 0.0131, token_passes: 0.552,
      sort_us: 46.7, sort_exponent: 0.618, expert_us: 0.00567, ep_rows: 157}
    w4a16_mxfp4.sglang.trtllm_gen: {floor_us: 14.9, compute_efficiency: 0.293, memory_efficiency: 0.949,
      ramp_us: 22.3, sharpness: 3.62, cache_speedup: 1.91, cache_reach: 0.462, rows: 65, median_error_pct: 7.2,
      tile_rows: 24.3, ragged_rows: 9.94, tile_columns: 516.0, pipeline_depth: 263.0, reread_passes: 3.76,
      up_depth_us: 0.343, down_depth_us: 0.378, local_passes: 0.177, global_passes: 0.615, inner_passes: 0.529,
      token_passes: 9.14, sort_us: 6.9, sort_exponent: 0.104, expert_us: 0.00481, ep_rows: 41}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.404, compute_efficiency: 0.142, memory_efficiency: 0.976, ramp_us: 2.15,
      sharpness: 1.14, cache_speedup: 7.98, cache_reach: 1.47, rows: 153, median_error_pct: 5.4, tile_rows: 12.7,
      ragged_rows: 9.71, tile_columns: 34.2, pipeline_depth: 15.3, reread_passes: 7.25, up_depth_us: 15.9,
      down_depth_us: 7.66, local_passes: 0.0607, global_passes: 0.113, inner_passes: 1.94, token_passes: 0.0651,
      sort_us: 18.3, sort_exponent: 0.956, expert_us: 0.0232, ep_rows: 76}
    w4a16_mxfp4.vllm.trtllm_gen: {floor_us: 0.651, compute_efficiency: 0.254, ramp_us: 11.3, sharpness: 2.57,
      cache_speedup: 7.75, cache_reach: 0.277, rows: 157, median_error_pct: 9.7, tile_rows: 29.7, ragged_rows: 6.18,
      tile_columns: 534.0, pipeline_depth: 14.9, reread_passes: 3.62, up_depth_us: 1.61, down_depth_us: 1.84,
      local_passes: 0.0584, global_passes: 0.104, inner_passes: 1.37, token_passes: 0.0642, sort_us: 20.4,
      sort_exponent: 0.1, expert_us: 0.0205, ep_rows: 78}
    w4a8_mxfp4.sglang.trtllm_gen: {floor_us: 2.45, compute_efficiency: 0.499, memory_efficiency: 0.998,
      ramp_us: 12.7, sharpness: 12.0, cache_speedup: 1.94, cache_reach: 0.767, rows: 50, median_error_pct: 11.3,
      tile_rows: 30.7, ragged_rows: 6.18, tile_columns: 59.9, pipeline_depth: 76.1, reread_passes: 1.78,
      up_depth_us: 1.28, down_depth_us: 3.34, local_passes: 2.74, global_passes: 0.19, inner_passes: 0.532,
      token_passes: 0.293, sort_us: 23.5, sort_exponent: 0.188, expert_us: 0.0254, ep_rows: 33}
    w4a8_mxfp4.trtllm.native: {floor_us: 4.37, compute_efficiency: 0.554, memory_efficiency: 0.995, ramp_us: 9.7,
      sharpness: 1.28, cache_speedup: 1.66, cache_reach: 0.482, rows: 49, median_error_pct: 10.0, tile_rows: 18.3,
      ragged_rows: 12.9, tile_columns: 395.0, pipeline_depth: 150.0, reread_passes: 0.631, up_depth_us: 2.19,
      down_depth_us: 1.59, local_passes: 0.692, global_passes: 0.0124, inner_passes: 0.0173, token_passes: 0.069,
      sort_us: 18.4, sort_exponent: 0.362, expert_us: 0.00716, ep_rows: 39}
    w4a8_mxfp4.vllm.trtllm_gen: {floor_us: 2.11, compute_efficiency: 0.552, memory_efficiency: 0.95, ramp_us: 6.82,
      sharpness: 9.93, cache_speedup: 2.33, cache_reach: 0.2, rows: 140, median_error_pct: 14.6, tile_rows: 63.4,
      ragged_rows: 45.8, tile_columns: 549.0, pipeline_depth: 73.5, reread_passes: 1.87, up_depth_us: 1.78,
      down_depth_us: 1.24, local_passes: 1.17, global_passes: 0.408, inner_passes: 0.238, token_passes: 1.73,
      sort_us: 27.1, sort_exponent: 0.157, expert_us: 0.0147, ep_rows: 82}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.98, compute_efficiency: 0.8, memory_efficiency: 0.672, ramp_us: 0.464,
      sharpness: 2.45, cache_speedup: 7.98, cache_reach: 1.06, rows: 32, median_error_pct: 1.4, row_us: 0.0986,
      serial_us: 0.994, serial_exponent: 0.913}
    conv_decode.vllm: {floor_us: 1.93, compute_efficiency: 0.8, memory_efficiency: 0.536, ramp_us: 0.0563,
      sharpness: 7.03, cache_speedup: 7.94, cache_reach: 1.11, rows: 101, median_error_pct: 2.0, row_us: 0.0729,
      serial_us: 0.989, serial_exponent: 0.906}
    conv_prefill.sglang: {floor_us: 0.423, compute_efficiency: 0.8, memory_efficiency: 0.383, ramp_us: 4.33,
      sharpness: 1.49, cache_speedup: 1.38, cache_reach: 0.487, rows: 31, median_error_pct: 1.0, row_us: 0.137,
      serial_us: 3.9, serial_exponent: 0.1}
    conv_prefill.vllm: {floor_us: 0.658, compute_efficiency: 0.0725, memory_efficiency: 0.69, ramp_us: 0.113,
      sharpness: 1.38, cache_speedup: 7.98, cache_reach: 0.503, rows: 102, median_error_pct: 0.8, row_us: 0.0511,
      serial_us: 4.66, serial_exponent: 0.119}
    gdn_decode.sglang: {floor_us: 4.22, compute_efficiency: 0.8, memory_efficiency: 0.823, ramp_us: 0.193,
      sharpness: 9.26, cache_speedup: 7.92, cache_reach: 0.565, rows: 29, median_error_pct: 2.1, row_us: 1.76,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.24, compute_efficiency: 0.8, memory_efficiency: 0.872, ramp_us: 0.0446,
      sharpness: 3.15, cache_speedup: 2.67, cache_reach: 0.429, rows: 101, median_error_pct: 2.8, row_us: 1.6,
      serial_us: 1.0, serial_exponent: 0.899}
    gdn_prefill.sglang: {floor_us: 19.5, compute_efficiency: 0.8, memory_efficiency: 0.0761, ramp_us: 0.322,
      sharpness: 1.0, cache_speedup: 2.95, cache_reach: 1.5, rows: 25, median_error_pct: 7.3, row_us: 1.18,
      serial_us: 100.0, serial_exponent: 0.666}
    gdn_prefill.vllm: {floor_us: 19.2, compute_efficiency: 0.8, memory_efficiency: 0.289, ramp_us: 51.6,
      sharpness: 12.0, cache_speedup: 4.13, cache_reach: 0.259, rows: 103, median_error_pct: 2.9, row_us: 0.102,
      serial_us: 37.7, serial_exponent: 1.01}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.94, compute_efficiency: 0.8, memory_efficiency: 0.955, ramp_us: 44.8,
      sharpness: 2.74, cache_speedup: 1.36, cache_reach: 0.657, rows: 46, median_error_pct: 4.6, row_us: 0.00718,
      serial_us: 0.0365, serial_exponent: 0.728}
    quant_fp8.vllm: {floor_us: 2.11, compute_efficiency: 0.8, memory_efficiency: 0.843, ramp_us: 0.0239,
      sharpness: 1.57, cache_speedup: 1.24, cache_reach: 0.794, rows: 173, median_error_pct: 2.8, row_us: 0.0865,
      serial_us: 0.0522, serial_exponent: 1.02}
  collective:
    all_gather.nccl.aic: {floor_us: 5.39, sharpness: 10.0, rows: 45, median_error_pct: 8.2, tree_step_us: 5.68,
      tree_efficiency: 0.158, ring_setup_us: 2.52, ring_step_us: 1.46, ring_efficiency: 0.168, bulk_setup_us: 8.28,
      bulk_step_us: 7.64, bulk_efficiency: 0.503, scaling: 1.4, wide_scaling: 1.27, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_gather.nccl.gke_a4: {floor_us: 8.63, sharpness: 8.15, rows: 24, median_error_pct: 25.6, typical: false,
      tree_step_us: 2.77, tree_efficiency: 0.023, ring_setup_us: 2.65, ring_step_us: 0.868, ring_efficiency: 0.0203,
      bulk_setup_us: 69.0, bulk_step_us: 144.0, bulk_efficiency: 0.64, scaling: 0.709, wide_scaling: 0.625,
      network_step_us: 305.0, network_efficiency: 0.363}
    all_reduce.nccl.aic: {floor_us: 3.64, sharpness: 10.9, rows: 45, median_error_pct: 5.2, tree_step_us: 6.18,
      tree_efficiency: 0.362, ring_setup_us: 4.05, ring_step_us: 1.32, ring_efficiency: 0.231, bulk_setup_us: 6.32,
      bulk_step_us: 8.37, bulk_efficiency: 0.614, scaling: 1.28, wide_scaling: 1.15, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.nccl.stas_p6: {floor_us: 7.66, sharpness: 8.55, rows: 38, median_error_pct: 4.2, typical: false,
      tree_step_us: 6.76, tree_efficiency: 0.149, ring_setup_us: 4.94, ring_step_us: 2.76, ring_efficiency: 0.128,
      bulk_setup_us: 14.4, bulk_step_us: 5.83, bulk_efficiency: 0.563, scaling: 1.21, wide_scaling: 1.24,
      network_step_us: 83.0, network_efficiency: 0.752}
    all_reduce.sglang.aic: {floor_us: 3.28, sharpness: 9.34, rows: 51, median_error_pct: 4.0, tree_step_us: 0.299,
      tree_efficiency: 0.135, ring_setup_us: 0.213, ring_step_us: 0.599, ring_efficiency: 0.549, bulk_setup_us: 127.0,
      bulk_step_us: 1.28, bulk_efficiency: 0.65, scaling: 1.09, wide_scaling: 1.13, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.trtllm.aic: {floor_us: 4.31, sharpness: 12.0, rows: 51, median_error_pct: 11.0, tree_step_us: 0.21,
      tree_efficiency: 0.242, ring_setup_us: 0.0317, ring_step_us: 0.379, ring_efficiency: 0.469, bulk_setup_us: 70.4,
      bulk_step_us: 0.327, bulk_efficiency: 0.801, scaling: 0.899, wide_scaling: 1.03, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.vllm.aic: {floor_us: 6.24, sharpness: 9.64, rows: 51, median_error_pct: 8.3, tree_step_us: 0.215,
      tree_efficiency: 0.0735, ring_setup_us: 0.173, ring_step_us: 0.473, ring_efficiency: 0.196, bulk_setup_us: 16.0,
      bulk_step_us: 0.0802, bulk_efficiency: 0.58, scaling: 1.18, wide_scaling: 1.11, network_step_us: 25.7,
      network_efficiency: 0.71}
    alltoall.nccl.aic: {floor_us: 9.04, sharpness: 8.0, rows: 45, median_error_pct: 5.7, tree_step_us: 1.03,
      tree_efficiency: 0.0117, ring_setup_us: 6.9, ring_step_us: 0.72, ring_efficiency: 0.31, bulk_setup_us: 35.2,
      bulk_step_us: 2.0, bulk_efficiency: 0.394, scaling: 1.48, wide_scaling: 1.07, network_step_us: 25.7,
      network_efficiency: 0.71}
    reduce_scatter.nccl.aic: {floor_us: 4.91, sharpness: 11.4, rows: 45, median_error_pct: 5.6, tree_step_us: 3.92,
      tree_efficiency: 0.243, ring_setup_us: 3.95, ring_step_us: 8.09, ring_efficiency: 0.437, bulk_setup_us: 39.7,
      bulk_step_us: 0.748, bulk_efficiency: 0.478, scaling: 1.43, wide_scaling: 1.07, network_step_us: 25.7,
      network_efficiency: 0.71}
  expert_dispatch:
    alltoall.uccl: {floor_us: 5.07, sharpness: 6.86, rows: 14, typical: false, tree_step_us: 0.942, tree_efficiency: 0.192,
      ring_setup_us: 19.3, ring_step_us: 0.748, ring_efficiency: 0.8, bulk_setup_us: 154.0, bulk_step_us: 2.02,
      bulk_efficiency: 0.569, scaling: 0.739, wide_scaling: 0.739, network_step_us: 354.0, network_efficiency: 0.959}
