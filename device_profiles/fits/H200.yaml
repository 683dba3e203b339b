# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 1.39, compute_efficiency: 0.838, memory_efficiency: 0.998, ramp_us: 1.94,
      sharpness: 1.67, cache_speedup: 1.11, cache_reach: 0.237, rows: 296, median_error_pct: 5.7, tile_rows: 72.6,
      ragged_share: 0.116, wave_share: 0.0119, pipeline_depth: 107.0, throttling: 0.252, repack_passes: 0.00643,
      feed_cost: 0.0819, depth_us: 2.93, depth_exponent: 0.301, large_tile_us: 0.241, output_passes: 0.00789,
      input_passes: 0.0294, unaligned_cost: 0.00539}
    bf16.trtllm: {floor_us: 1.61, compute_efficiency: 0.868, ramp_us: 3.63, sharpness: 1.93, cache_speedup: 1.36,
      cache_reach: 0.2, rows: 303, median_error_pct: 4.1, tile_rows: 96.4, ragged_share: 0.163, wave_share: 0.0146,
      pipeline_depth: 40.8, throttling: 0.217, repack_passes: 0.00804, feed_cost: 0.112, depth_us: 2.66,
      depth_exponent: 0.298, large_tile_us: 0.191, output_passes: 0.332, input_passes: 0.0107, unaligned_cost: 0.0107}
    bf16.vllm: {floor_us: 1.84, compute_efficiency: 0.842, memory_efficiency: 0.863, ramp_us: 2.65, sharpness: 3.23,
      cache_speedup: 1.04, cache_reach: 0.59, rows: 1112, median_error_pct: 4.7, tile_rows: 17.9, ragged_share: 0.0308,
      wave_share: 0.00698, pipeline_depth: 171.0, throttling: 0.0616, repack_passes: 0.00884, feed_cost: 0.576,
      depth_us: 2.21, depth_exponent: 0.36, large_tile_us: 0.234, output_passes: 0.00309, input_passes: 0.00477,
      unaligned_cost: 0.00165}
    fp8.sglang: {floor_us: 4.15, compute_efficiency: 0.866, memory_efficiency: 0.855, ramp_us: 2.77, sharpness: 4.03,
      cache_speedup: 1.01, cache_reach: 0.2, rows: 291, median_error_pct: 8.0, tile_rows: 21.5, ragged_share: 1.0,
      wave_share: 0.00445, pipeline_depth: 22.0, throttling: 0.6, repack_passes: 0.0188, feed_cost: 1.02,
      depth_us: 0.725, depth_exponent: 1.04, large_tile_us: 2.11, output_passes: 0.957, input_passes: 2.97,
      unaligned_cost: 0.231}
    fp8.trtllm: {floor_us: 11.6, compute_efficiency: 0.805, memory_efficiency: 0.896, ramp_us: 4.93, sharpness: 1.97,
      cache_speedup: 2.02, cache_reach: 0.421, rows: 288, median_error_pct: 3.4, typical: false, tile_rows: 9.82,
      ragged_share: 0.114, wave_share: 0.109, pipeline_depth: 2.58, throttling: 0.173, repack_passes: 0.00955,
      feed_cost: 0.0478, depth_us: 1.56, depth_exponent: 0.393, large_tile_us: 0.221, output_passes: 0.384,
      input_passes: 4.27, unaligned_cost: 0.00517}
    fp8.vllm: {floor_us: 3.7, memory_efficiency: 0.902, ramp_us: 5.4, sharpness: 3.1, cache_speedup: 1.15,
      cache_reach: 0.286, rows: 1095, median_error_pct: 10.0, tile_rows: 9.04, ragged_share: 1.0, wave_share: 0.41,
      pipeline_depth: 1.66, throttling: 0.432, repack_passes: 0.00636, feed_cost: 0.776, depth_us: 0.839,
      depth_exponent: 0.982, large_tile_us: 4.87, output_passes: 1.4, input_passes: 6.07, unaligned_cost: 0.42}
    fp8_block.sglang: {floor_us: 3.57, compute_efficiency: 0.754, memory_efficiency: 0.998, ramp_us: 5.52,
      sharpness: 2.34, cache_reach: 0.253, rows: 1081, median_error_pct: 6.5, tile_rows: 18.4, ragged_share: 0.759,
      wave_share: 0.557, pipeline_depth: 23.3, throttling: 0.212, repack_passes: 0.00483, feed_cost: 0.628,
      depth_us: 1.19, depth_exponent: 0.974, large_tile_us: 0.354, output_passes: 0.737, input_passes: 1.57,
      unaligned_cost: 0.0511}
    fp8_block.trtllm: {floor_us: 4.23, compute_efficiency: 0.74, ramp_us: 0.684, sharpness: 2.64, cache_speedup: 2.05,
      cache_reach: 0.2, rows: 294, median_error_pct: 4.0, tile_rows: 23.2, ragged_share: 0.933, wave_share: 0.405,
      pipeline_depth: 463.0, throttling: 0.233, repack_passes: 0.0113, feed_cost: 1.05, depth_us: 1.17,
      depth_exponent: 0.986, large_tile_us: 0.2, output_passes: 0.44, input_passes: 3.55, unaligned_cost: 0.0197}
  attention_prefill:
    bf16.sglang.fa3: {floor_us: 4.96, compute_efficiency: 0.877, memory_efficiency: 0.721, ramp_us: 7.58,
      sharpness: 2.35, cache_speedup: 8.0, cache_reach: 0.539, replay_us: 4.2, rows: 206, median_error_pct: 6.5,
      tile_rows: 14.2, tile_keys: 207.0, window_keys: 166.0, softmax_flops: 19.1, wide_head_cost: 0.126,
      sequence_us: 0.284, block_us: 3.94, token_us: 0.0573, walk_us: 0.169, split_keys: 430.0, serial_us: 12.4,
      serial_exponent: 0.542, query_passes: 0.00882, write_passes: 1.96, unskipped_share: 0.0156}
    bf16.trtllm.native: {floor_us: 10.8, compute_efficiency: 0.993, ramp_us: 0.408, sharpness: 1.58, cache_speedup: 7.41,
      cache_reach: 0.297, replay_us: 4.2, rows: 223, median_error_pct: 5.8, tile_rows: 50.8, tile_keys: 498.0,
      window_keys: 273.0, softmax_flops: 26.7, wide_head_cost: 0.253, sequence_us: 0.186, block_us: 2.02,
      token_us: 0.0193, walk_us: 1.13, split_keys: 3860.0, serial_us: 9.64, serial_exponent: 1.09, query_passes: 0.019,
      write_passes: 0.604, unskipped_share: 0.00556}
    bf16.vllm.fa3: {floor_us: 7.75, compute_efficiency: 0.91, memory_efficiency: 0.759, ramp_us: 43.7,
      sharpness: 1.76, cache_speedup: 7.69, cache_reach: 0.48, replay_us: 4.2, rows: 836, median_error_pct: 6.0,
      tile_rows: 4.28, tile_keys: 275.0, window_keys: 46.5, softmax_flops: 16.2, wide_head_cost: 0.00419,
      sequence_us: 0.0672, block_us: 2.84, token_us: 0.0721, walk_us: 0.328, split_keys: 1050.0, serial_us: 10.9,
      serial_exponent: 0.688, query_passes: 0.00433, write_passes: 4.14, unskipped_share: 0.00259}
    fp8.sglang.fa3: {floor_us: 6.1, compute_efficiency: 0.683, memory_efficiency: 0.682, ramp_us: 0.116,
      sharpness: 1.15, cache_speedup: 4.34, cache_reach: 0.932, replay_us: 4.2, rows: 225, median_error_pct: 6.1,
      tile_rows: 8.36, tile_keys: 155.0, window_keys: 8530.0, softmax_flops: 21.0, wide_head_cost: 0.00141,
      sequence_us: 1.2, block_us: 2.11, token_us: 0.0504, walk_us: 2.43, split_keys: 1020.0, serial_us: 5.32,
      serial_exponent: 0.411, query_passes: 0.131, write_passes: 0.13, unskipped_share: 0.0232}
    fp8.trtllm.native: {floor_us: 10.7, compute_efficiency: 0.661, memory_efficiency: 0.397, ramp_us: 0.47,
      sharpness: 5.17, cache_speedup: 7.89, cache_reach: 0.996, replay_us: 4.2, rows: 229, median_error_pct: 4.6,
      tile_rows: 70.8, tile_keys: 727.0, window_keys: 906.0, softmax_flops: 18.2, wide_head_cost: 0.0011,
      sequence_us: 0.011, block_us: 3.16, token_us: 0.0336, walk_us: 4.52, split_keys: 15200.0, serial_us: 4.98,
      serial_exponent: 1.1, query_passes: 0.00572, write_passes: 1.04, unskipped_share: 0.00224}
    fp8.vllm.fa3: {floor_us: 5.09, compute_efficiency: 0.385, memory_efficiency: 0.928, ramp_us: 0.858,
      sharpness: 4.02, cache_speedup: 4.15, cache_reach: 0.962, replay_us: 4.2, rows: 843, median_error_pct: 5.9,
      tile_rows: 17.6, tile_keys: 482.0, window_keys: 5.69, softmax_flops: 8.02, wide_head_cost: 0.339,
      sequence_us: 1.37, block_us: 1.9, token_us: 0.124, walk_us: 10.3, split_keys: 1250.0, serial_us: 8.29,
      serial_exponent: 0.139, query_passes: 0.0192, write_passes: 13.9, unskipped_share: 0.00152}
  attention_decode:
    bf16.sglang.fa3: {floor_us: 3.12, compute_efficiency: 0.245, memory_efficiency: 0.93, ramp_us: 6.98,
      sharpness: 10.0, cache_speedup: 7.78, cache_reach: 0.583, replay_us: 4.2, rows: 205, median_error_pct: 5.2,
      tile_rows: 41.5, tile_keys: 1.75, window_keys: 53.5, softmax_flops: 0.914, wide_head_cost: 0.00457,
      sequence_us: 1.22, block_us: 1.74, token_us: 1.29, walk_us: 4.12, split_keys: 360.0, serial_us: 4.51,
      serial_exponent: 0.23, query_passes: 0.245, write_passes: 0.113, unskipped_share: 0.00118}
    bf16.trtllm.native: {floor_us: 3.73, compute_efficiency: 0.537, memory_efficiency: 0.908, ramp_us: 15.9,
      sharpness: 4.37, cache_speedup: 6.21, cache_reach: 0.202, replay_us: 4.2, rows: 230, median_error_pct: 10.6,
      tile_rows: 0.609, tile_keys: 199.0, window_keys: 679.0, softmax_flops: 748.0, wide_head_cost: 6.94,
      sequence_us: 0.0802, block_us: 1.76, token_us: 1.32, walk_us: 9.58, split_keys: 428.0, serial_us: 1.72,
      serial_exponent: 0.514, query_passes: 0.161, write_passes: 0.285, unskipped_share: 0.0157}
    bf16.vllm.fa3: {floor_us: 6.03, compute_efficiency: 0.796, memory_efficiency: 0.998, ramp_us: 5.78,
      sharpness: 1.51, cache_speedup: 2.4, cache_reach: 0.751, replay_us: 4.2, rows: 801, median_error_pct: 3.9,
      tile_rows: 37.9, tile_keys: 365.0, window_keys: 473.0, softmax_flops: 0.253, wide_head_cost: 0.13,
      sequence_us: 0.0126, block_us: 2.28, token_us: 1.05, walk_us: 4.64, split_keys: 140.0, serial_us: 2.88,
      serial_exponent: 0.306, query_passes: 1.57, write_passes: 13.0, unskipped_share: 0.000682}
    bf16.vllm.fa4: {floor_us: 11.3, compute_efficiency: 0.344, memory_efficiency: 0.927, ramp_us: 8.89,
      sharpness: 1.04, cache_speedup: 3.78, cache_reach: 0.863, replay_us: 4.2, rows: 60, median_error_pct: 9.4,
      tile_rows: 1.11, tile_keys: 18800.0, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.101,
      sequence_us: 0.013, block_us: 0.813, token_us: 0.0243, walk_us: 1.02, split_keys: 429.0, serial_us: 0.591,
      serial_exponent: 0.227, query_passes: 1.64, write_passes: 32.8, unskipped_share: 0.00065}
    fp8.sglang.fa3: {floor_us: 6.71, compute_efficiency: 0.549, memory_efficiency: 0.998, ramp_us: 15.0,
      sharpness: 2.14, cache_speedup: 8.0, cache_reach: 0.712, replay_us: 4.2, rows: 197, median_error_pct: 5.4,
      tile_rows: 73.2, tile_keys: 0.774, window_keys: 17.9, softmax_flops: 43.2, wide_head_cost: 0.00535,
      sequence_us: 1.64, block_us: 1.58, token_us: 0.845, walk_us: 1.57, split_keys: 980.0, serial_us: 4.57,
      serial_exponent: 0.224, query_passes: 1.34, write_passes: 0.478, unskipped_share: 0.00181}
    fp8.sglang.triton: {floor_us: 5.59, compute_efficiency: 0.0246, memory_efficiency: 0.465, ramp_us: 23.0,
      sharpness: 1.74, cache_speedup: 8.0, cache_reach: 0.449, replay_us: 4.2, rows: 28, median_error_pct: 16.6,
      tile_rows: 6.61, tile_keys: 0.849, window_keys: 16.6, softmax_flops: 23.9, wide_head_cost: 0.00798,
      sequence_us: 0.668, block_us: 0.713, token_us: 0.0284, walk_us: 0.295, split_keys: 991.0, serial_us: 2.66,
      serial_exponent: 1.1, query_passes: 0.216, write_passes: 0.477, unskipped_share: 0.00175}
    fp8.trtllm.native: {floor_us: 1.13, compute_efficiency: 0.236, memory_efficiency: 0.717, ramp_us: 12.3,
      sharpness: 11.9, cache_speedup: 2.19, cache_reach: 0.2, replay_us: 4.2, rows: 218, median_error_pct: 21.4,
      tile_rows: 2.92, tile_keys: 305.0, window_keys: 262.0, softmax_flops: 206.0, wide_head_cost: 3.23,
      sequence_us: 0.0201, block_us: 1.05, token_us: 0.0225, walk_us: 0.0586, split_keys: 1590.0, serial_us: 5.6,
      serial_exponent: 0.251, query_passes: 0.0272, write_passes: 9.46, unskipped_share: 0.00468}
    fp8.vllm.fa3: {floor_us: 6.23, compute_efficiency: 0.487, memory_efficiency: 0.997, ramp_us: 4.54,
      sharpness: 1.6, cache_speedup: 3.64, cache_reach: 0.602, replay_us: 4.2, rows: 800, median_error_pct: 5.7,
      tile_rows: 49.0, tile_keys: 1.85, window_keys: 349.0, softmax_flops: 33.3, wide_head_cost: 3.63,
      sequence_us: 1.84, block_us: 1.41, token_us: 1.13, walk_us: 29.6, split_keys: 145.0, serial_us: 0.685,
      serial_exponent: 0.8, query_passes: 0.0843, write_passes: 0.431, unskipped_share: 0.00291}
  mla_prefill:
    bf16.sglang.flash: {floor_us: 7.56, compute_efficiency: 0.638, memory_efficiency: 0.514, ramp_us: 0.38,
      sharpness: 1.4, cache_speedup: 7.22, cache_reach: 0.606, replay_us: 4.2, rows: 226, median_error_pct: 4.1,
      tile_rows: 5.47, tile_keys: 14.6, window_keys: 30.0, softmax_flops: 0.216, wide_head_cost: 0.0114,
      sequence_us: 0.035, block_us: 3.05, token_us: 0.0356, walk_us: 0.0291, split_keys: 1420.0, serial_us: 4.99,
      serial_exponent: 0.846, query_passes: 0.149, write_passes: 0.787, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 10.4, compute_efficiency: 0.61, memory_efficiency: 0.885, ramp_us: 0.141,
      sharpness: 1.56, cache_speedup: 7.64, cache_reach: 0.417, replay_us: 4.2, rows: 219, median_error_pct: 2.9,
      tile_rows: 37.3, tile_keys: 148.0, window_keys: 30.0, softmax_flops: 0.0737, wide_head_cost: 0.0506,
      sequence_us: 0.0621, block_us: 2.95, token_us: 0.0865, walk_us: 4.0, split_keys: 1140.0, serial_us: 9.25,
      serial_exponent: 1.02, query_passes: 0.0102, write_passes: 0.0107, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 12.7, compute_efficiency: 0.537, memory_efficiency: 0.579, ramp_us: 7.76,
      sharpness: 1.61, cache_speedup: 7.99, cache_reach: 0.669, replay_us: 4.2, rows: 221, median_error_pct: 2.3,
      tile_rows: 0.213, tile_keys: 101.0, window_keys: 30.0, softmax_flops: 6.13, wide_head_cost: 0.18,
      sequence_us: 0.127, block_us: 3.97, token_us: 0.181, walk_us: 0.166, split_keys: 4140.0, serial_us: 5.34,
      serial_exponent: 0.833, query_passes: 0.0205, write_passes: 8.84, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 14.0, compute_efficiency: 0.395, memory_efficiency: 0.347, ramp_us: 0.102,
      sharpness: 1.0, cache_speedup: 7.99, cache_reach: 0.319, replay_us: 4.2, rows: 221, median_error_pct: 2.2,
      tile_rows: 2.91, tile_keys: 31.6, window_keys: 30.0, softmax_flops: 2.06, wide_head_cost: 0.0515,
      sequence_us: 2.15, block_us: 0.0212, token_us: 0.073, walk_us: 2.61, split_keys: 4520.0, serial_us: 7.98,
      serial_exponent: 0.88, query_passes: 0.00693, write_passes: 0.0135, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.flash: {floor_us: 6.0, compute_efficiency: 0.604, memory_efficiency: 0.918, ramp_us: 0.281,
      sharpness: 7.55, cache_speedup: 4.47, cache_reach: 0.733, replay_us: 4.2, rows: 281, median_error_pct: 6.3,
      tile_rows: 1.6, tile_keys: 10.0, window_keys: 30.0, softmax_flops: 0.449, wide_head_cost: 0.00615,
      sequence_us: 0.00317, block_us: 1.1, token_us: 0.011, walk_us: 4.28, split_keys: 560.0, serial_us: 0.0963,
      serial_exponent: 0.966, query_passes: 0.402, write_passes: 138.0, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 7.9, compute_efficiency: 0.758, memory_efficiency: 0.947, ramp_us: 4.37,
      sharpness: 7.66, cache_speedup: 2.66, cache_reach: 0.903, replay_us: 4.2, rows: 278, median_error_pct: 4.1,
      tile_rows: 28.4, tile_keys: 65.8, window_keys: 30.0, softmax_flops: 0.699, wide_head_cost: 0.0311,
      sequence_us: 0.0928, block_us: 4.25, token_us: 0.0779, walk_us: 1.69, split_keys: 810.0, serial_us: 0.25,
      serial_exponent: 0.797, query_passes: 2.15, write_passes: 0.888, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 11.8, compute_efficiency: 0.0895, memory_efficiency: 0.0636, ramp_us: 0.803,
      sharpness: 7.74, cache_speedup: 1.94, cache_reach: 0.323, replay_us: 4.2, rows: 282, median_error_pct: 2.7,
      typical: false, tile_rows: 4.74, tile_keys: 36.1, window_keys: 30.0, softmax_flops: 8.43, wide_head_cost: 0.0554,
      sequence_us: 0.0141, block_us: 6.6, token_us: 0.0464, walk_us: 2.2, split_keys: 1950.0, serial_us: 0.244,
      serial_exponent: 1.1, query_passes: 0.026, write_passes: 1.54, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 7.75, compute_efficiency: 0.512, memory_efficiency: 0.653, ramp_us: 0.136,
      sharpness: 11.3, cache_speedup: 2.74, cache_reach: 0.544, replay_us: 4.2, rows: 287, median_error_pct: 5.4,
      tile_rows: 5.58, tile_keys: 587.0, window_keys: 30.0, softmax_flops: 9.2, wide_head_cost: 0.0718,
      sequence_us: 0.609, block_us: 1.48, token_us: 0.0978, walk_us: 1.2, split_keys: 1230.0, serial_us: 0.0498,
      serial_exponent: 1.01, query_passes: 0.0133, write_passes: 0.948, unskipped_share: 0.005}
  moe:
    bf16.sglang.cutlass: {floor_us: 89.2, compute_efficiency: 0.113, memory_efficiency: 0.162, ramp_us: 388.0,
      sharpness: 8.01, cache_speedup: 7.31, cache_reach: 0.721, rows: 57, median_error_pct: 8.1, tile_rows: 48.6,
      ragged_rows: 93.3, tile_columns: 5.88, pipeline_depth: 206.0, reread_passes: 0.138, up_depth_us: 0.666,
      down_depth_us: 11.2, local_passes: 1.47, global_passes: 0.381, inner_passes: 0.0558, token_passes: 0.131,
      sort_us: 0.843, sort_exponent: 0.156, expert_us: 0.008, ep_rows: 36}
    bf16.sglang.triton: {floor_us: 26.7, compute_efficiency: 0.27, ramp_us: 24.6, sharpness: 11.0, cache_speedup: 7.07,
      cache_reach: 0.32, rows: 40, median_error_pct: 10.5, tile_rows: 27.8, ragged_rows: 6.71, tile_columns: 5.87,
      pipeline_depth: 28.0, reread_passes: 2.76, up_depth_us: 0.41, down_depth_us: 10.5, local_passes: 0.461,
      global_passes: 0.422, inner_passes: 0.0522, token_passes: 0.129, sort_us: 0.952, sort_exponent: 0.161,
      expert_us: 0.00581}
    bf16.trtllm.cutlass: {floor_us: 8.48, compute_efficiency: 0.815, memory_efficiency: 0.985, ramp_us: 5.58,
      sharpness: 1.6, cache_speedup: 7.85, cache_reach: 0.68, rows: 71, median_error_pct: 6.8, tile_rows: 22.9,
      ragged_rows: 25.4, tile_columns: 179.0, pipeline_depth: 953.0, reread_passes: 0.568, up_depth_us: 4.2,
      down_depth_us: 19.2, local_passes: 1.01, global_passes: 0.00498, inner_passes: 0.0712, token_passes: 1.2,
      sort_us: 5.43, sort_exponent: 0.286, expert_us: 0.0425, ep_rows: 52}
    bf16.trtllm.native: {floor_us: 8.13, compute_efficiency: 0.721, memory_efficiency: 0.974, ramp_us: 5.5,
      sharpness: 2.06, cache_speedup: 7.1, cache_reach: 0.729, rows: 31, median_error_pct: 7.2, tile_rows: 13.6,
      ragged_rows: 58.1, tile_columns: 58.1, pipeline_depth: 524.0, reread_passes: 0.446, up_depth_us: 5.39,
      down_depth_us: 20.9, local_passes: 1.32, global_passes: 0.00527, inner_passes: 0.122, token_passes: 0.382,
      sort_us: 10.0, sort_exponent: 0.701, expert_us: 0.107, ep_rows: 14}
    bf16.vllm.triton: {floor_us: 18.8, compute_efficiency: 0.676, memory_efficiency: 0.954, ramp_us: 22.1,
      sharpness: 8.64, cache_speedup: 6.03, cache_reach: 0.449, rows: 440, median_error_pct: 5.4, tile_rows: 85.6,
      ragged_rows: 98.8, tile_columns: 143.0, pipeline_depth: 6.69, reread_passes: 0.303, up_depth_us: 1.7,
      down_depth_us: 0.532, local_passes: 1.7, global_passes: 0.982, inner_passes: 3.55, token_passes: 10.2,
      sort_us: 23.9, sort_exponent: 0.207, expert_us: 0.000503, ep_rows: 214}
    fp8.trtllm.cutlass: {floor_us: 16.8, compute_efficiency: 0.787, memory_efficiency: 0.979, ramp_us: 6.5,
      sharpness: 1.67, cache_speedup: 7.96, cache_reach: 0.658, rows: 58, median_error_pct: 8.8, tile_rows: 3.86,
      ragged_rows: 3.48, tile_columns: 71.4, pipeline_depth: 1240.0, reread_passes: 0.618, up_depth_us: 2.17,
      down_depth_us: 4.57, local_passes: 3.68, global_passes: 0.00404, inner_passes: 0.0173, token_passes: 1.27,
      sort_us: 6.59, sort_exponent: 0.424, expert_us: 0.17, ep_rows: 46}
    fp8.trtllm.native: {floor_us: 24.0, compute_efficiency: 0.933, memory_efficiency: 0.957, ramp_us: 8.51,
      sharpness: 1.16, cache_speedup: 7.86, cache_reach: 0.487, rows: 43, median_error_pct: 5.6, tile_rows: 3.62,
      ragged_rows: 3.87, tile_columns: 48.3, pipeline_depth: 1740.0, reread_passes: 0.349, up_depth_us: 2.0,
      down_depth_us: 6.42, local_passes: 1.87, global_passes: 0.00393, inner_passes: 0.019, token_passes: 0.476,
      sort_us: 2.37, sort_exponent: 0.867, expert_us: 0.0743, ep_rows: 23}
    fp8.vllm.cutlass: {floor_us: 21.8, compute_efficiency: 0.157, memory_efficiency: 0.214, ramp_us: 1760.0,
      sharpness: 8.74, cache_speedup: 1.11, cache_reach: 0.729, rows: 468, median_error_pct: 9.8, typical: false,
      tile_rows: 215.0, ragged_rows: 113.0, tile_columns: 192.0, pipeline_depth: 51.3, reread_passes: 0.00192,
      up_depth_us: 0.132, down_depth_us: 0.196, local_passes: 8.32, global_passes: 0.259, inner_passes: 0.438,
      token_passes: 0.543, sort_us: 2.45, sort_exponent: 0.1, expert_us: 0.0899, ep_rows: 194}
    fp8_block.sglang.triton: {floor_us: 4.21, compute_efficiency: 0.433, ramp_us: 5.21, sharpness: 1.4,
      cache_speedup: 3.43, cache_reach: 0.411, rows: 94, median_error_pct: 5.6, tile_rows: 27.6, ragged_rows: 10.8,
      tile_columns: 481.0, pipeline_depth: 155.0, reread_passes: 0.0523, up_depth_us: 3.58, down_depth_us: 0.758,
      local_passes: 0.0896, global_passes: 0.105, inner_passes: 2.84, token_passes: 0.163, sort_us: 23.9,
      sort_exponent: 0.232, expert_us: 0.00378}
    fp8_block.trtllm.cutlass: {floor_us: 21.0, compute_efficiency: 0.453, memory_efficiency: 0.949, ramp_us: 1.71,
      sharpness: 3.91, cache_reach: 0.505, rows: 83, median_error_pct: 6.7, tile_rows: 18.8, ragged_rows: 63.9,
      tile_columns: 318.0, pipeline_depth: 70.7, reread_passes: 0.471, up_depth_us: 0.177, down_depth_us: 1.62,
      local_passes: 20.2, global_passes: 0.057, inner_passes: 0.164, token_passes: 1.14, sort_us: 2.27,
      sort_exponent: 0.199, expert_us: 0.234, ep_rows: 59}
    fp8_block.vllm.cutlass: {floor_us: 16.2, compute_efficiency: 0.452, memory_efficiency: 0.91, ramp_us: 20.7,
      sharpness: 3.91, cache_speedup: 1.24, cache_reach: 0.555, rows: 226, median_error_pct: 5.2, tile_rows: 23.0,
      ragged_rows: 33.7, tile_columns: 539.0, pipeline_depth: 3440.0, reread_passes: 0.895, up_depth_us: 2.77,
      down_depth_us: 0.434, local_passes: 0.171, global_passes: 0.115, inner_passes: 0.0346, token_passes: 3.32,
      sort_us: 5.21, sort_exponent: 0.46, expert_us: 0.206, ep_rows: 226}
    fp8_block.vllm.triton: {floor_us: 17.1, compute_efficiency: 0.361, memory_efficiency: 0.998, ramp_us: 11.9,
      sharpness: 1.89, cache_speedup: 3.14, cache_reach: 0.644, rows: 172, median_error_pct: 4.2, tile_rows: 37.0,
      ragged_rows: 15.4, tile_columns: 204.0, pipeline_depth: 506.0, reread_passes: 0.477, up_depth_us: 5.3,
      down_depth_us: 3.2, local_passes: 0.149, global_passes: 0.282, inner_passes: 0.13, token_passes: 17.9,
      sort_us: 5.21, sort_exponent: 0.674, expert_us: 0.00684}
    w4a16_int.sglang.marlin: {floor_us: 20.6, compute_efficiency: 0.313, memory_efficiency: 0.65, ramp_us: 7.98,
      sharpness: 6.16, cache_speedup: 1.52, cache_reach: 0.558, rows: 65, median_error_pct: 7.2, tile_rows: 1.88,
      ragged_rows: 12.5, tile_columns: 129.0, pipeline_depth: 589.0, reread_passes: 4.28, up_depth_us: 0.066,
      down_depth_us: 0.963, local_passes: 0.117, global_passes: 1.84, inner_passes: 1.96, token_passes: 0.817,
      sort_us: 30.7, sort_exponent: 0.445, expert_us: 0.00225, ep_rows: 50}
    w4a16_int.vllm.marlin: {floor_us: 18.5, compute_efficiency: 0.264, memory_efficiency: 0.841, ramp_us: 87.4,
      sharpness: 3.06, cache_speedup: 7.9, cache_reach: 1.1, rows: 310, median_error_pct: 10.0, tile_rows: 1.17,
      ragged_rows: 8.98, tile_columns: 13.4, pipeline_depth: 220.0, reread_passes: 5.93, up_depth_us: 2.55,
      down_depth_us: 7.85, local_passes: 0.0299, global_passes: 0.0083, inner_passes: 0.0132, token_passes: 0.585,
      sort_us: 61.6, sort_exponent: 0.591, expert_us: 0.00879, ep_rows: 167}
    w4a16_mxfp4.sglang.marlin: {floor_us: 10.1, compute_efficiency: 0.252, memory_efficiency: 0.657, ramp_us: 163.0,
      sharpness: 4.93, cache_reach: 0.468, rows: 28, median_error_pct: 9.9, tile_rows: 5.35, ragged_rows: 18.2,
      tile_columns: 41.9, pipeline_depth: 540.0, reread_passes: 2.78, up_depth_us: 0.482, down_depth_us: 0.423,
      local_passes: 0.204, global_passes: 1.86, inner_passes: 1.04, token_passes: 7.18, sort_us: 5.67,
      sort_exponent: 0.116, expert_us: 0.00345}
    w4a16_mxfp4.sglang.triton: {floor_us: 12.0, compute_efficiency: 0.289, memory_efficiency: 0.244, ramp_us: 13.5,
      sharpness: 7.47, cache_reach: 0.468, rows: 37, median_error_pct: 7.2, tile_rows: 18.5, ragged_rows: 39.8,
      tile_columns: 56.4, pipeline_depth: 143.0, reread_passes: 2.11, up_depth_us: 0.477, down_depth_us: 0.423,
      local_passes: 0.167, global_passes: 0.54, inner_passes: 1.03, token_passes: 2.85, sort_us: 17.2,
      sort_exponent: 0.123, expert_us: 0.00315}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.405, compute_efficiency: 0.308, memory_efficiency: 0.999, ramp_us: 3.04,
      sharpness: 1.01, cache_speedup: 7.78, cache_reach: 0.997, rows: 147, median_error_pct: 4.0, tile_rows: 9.57,
      ragged_rows: 5.05, tile_columns: 36.7, pipeline_depth: 15.6, reread_passes: 4.05, up_depth_us: 13.5,
      down_depth_us: 12.1, local_passes: 0.0616, global_passes: 0.115, inner_passes: 0.829, token_passes: 0.0651,
      sort_us: 28.6, sort_exponent: 0.83, expert_us: 0.0154, ep_rows: 62}
    w4a16_mxfp4.vllm.triton: {floor_us: 0.365, compute_efficiency: 0.57, memory_efficiency: 0.649, ramp_us: 7.06,
      sharpness: 2.12, cache_speedup: 7.81, cache_reach: 0.716, rows: 163, median_error_pct: 14.0, tile_rows: 9.52,
      ragged_rows: 37.4, tile_columns: 276.0, pipeline_depth: 17.2, reread_passes: 2.28, up_depth_us: 7.91,
      down_depth_us: 15.8, local_passes: 0.0647, global_passes: 0.0954, inner_passes: 0.103, token_passes: 0.0634,
      sort_us: 37.8, sort_exponent: 0.255, expert_us: 0.0186, ep_rows: 84}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.58, compute_efficiency: 0.8, memory_efficiency: 0.75, ramp_us: 0.468,
      sharpness: 2.77, cache_speedup: 7.99, cache_reach: 0.928, rows: 32, median_error_pct: 0.8, row_us: 0.1,
      serial_us: 1.0, serial_exponent: 0.88}
    conv_decode.vllm: {floor_us: 1.82, compute_efficiency: 0.8, memory_efficiency: 0.645, ramp_us: 0.0565,
      sharpness: 7.84, cache_speedup: 7.98, cache_reach: 1.05, rows: 101, median_error_pct: 1.4, row_us: 0.0725,
      serial_us: 0.988, serial_exponent: 0.913}
    conv_prefill.sglang: {floor_us: 0.228, compute_efficiency: 0.8, memory_efficiency: 0.207, ramp_us: 2.29,
      sharpness: 2.67, cache_speedup: 2.55, cache_reach: 1.5, rows: 34, median_error_pct: 30.6, row_us: 0.0484,
      serial_us: 4.69, serial_exponent: 0.128}
    conv_prefill.vllm: {floor_us: 0.687, compute_efficiency: 0.071, memory_efficiency: 0.69, ramp_us: 0.113,
      sharpness: 1.24, cache_speedup: 7.98, cache_reach: 0.503, rows: 97, median_error_pct: 2.7, row_us: 0.0583,
      serial_us: 3.22, serial_exponent: 0.1}
    gdn_decode.sglang: {floor_us: 4.0, compute_efficiency: 0.8, memory_efficiency: 0.772, ramp_us: 0.133,
      sharpness: 7.57, cache_speedup: 7.43, cache_reach: 1.02, rows: 28, median_error_pct: 6.6, row_us: 2.77,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.13, compute_efficiency: 0.8, memory_efficiency: 0.91, ramp_us: 0.0552,
      sharpness: 3.19, cache_speedup: 3.47, cache_reach: 1.05, rows: 108, median_error_pct: 1.4, row_us: 2.63,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 11.0, compute_efficiency: 0.8, memory_efficiency: 0.0237, ramp_us: 0.316,
      sharpness: 2.16, cache_speedup: 8.0, cache_reach: 1.13, rows: 33, median_error_pct: 31.2, row_us: 3.73,
      serial_us: 80.5, serial_exponent: 0.384}
    gdn_prefill.vllm: {floor_us: 10.6, compute_efficiency: 0.8, memory_efficiency: 0.344, ramp_us: 0.119,
      sharpness: 9.81, cache_speedup: 2.57, cache_reach: 0.913, rows: 99, median_error_pct: 6.5, row_us: 0.102,
      serial_us: 48.5}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.3, compute_efficiency: 0.8, memory_efficiency: 0.894, ramp_us: 0.636,
      sharpness: 1.82, cache_speedup: 1.32, cache_reach: 0.663, rows: 44, median_error_pct: 1.7, row_us: 0.0228,
      serial_us: 0.0233, serial_exponent: 0.502}
    quant_fp8.vllm: {floor_us: 1.93, compute_efficiency: 0.8, memory_efficiency: 0.856, ramp_us: 0.0438,
      sharpness: 2.13, cache_speedup: 1.62, cache_reach: 0.75, rows: 179, median_error_pct: 2.3, row_us: 0.0776,
      serial_us: 0.0756, serial_exponent: 1.03}
  collective:
    all_gather.nccl.aic: {floor_us: 2.43, sharpness: 11.7, rows: 45, median_error_pct: 6.5, tree_step_us: 3.63,
      tree_efficiency: 0.222, ring_setup_us: 2.17, ring_step_us: 1.07, ring_efficiency: 0.215, bulk_setup_us: 16.7,
      bulk_step_us: 1.23, bulk_efficiency: 0.557, scaling: 1.24, wide_scaling: 1.09, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.nccl.aic: {floor_us: 1.05, sharpness: 10.5, rows: 45, median_error_pct: 4.9, tree_step_us: 2.54,
      tree_efficiency: 0.0198, ring_setup_us: 4.09, ring_step_us: 0.948, ring_efficiency: 0.351, bulk_setup_us: 11.5,
      bulk_step_us: 3.0, bulk_efficiency: 0.659, scaling: 1.22, wide_scaling: 1.24, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.sglang.aic: {floor_us: 1.69, sharpness: 11.9, rows: 51, median_error_pct: 7.0, tree_step_us: 0.28,
      tree_efficiency: 0.199, ring_setup_us: 0.0839, ring_step_us: 0.472, ring_efficiency: 0.653, bulk_setup_us: 115.0,
      bulk_step_us: 1.07, bulk_efficiency: 0.771, scaling: 1.07, wide_scaling: 1.17, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.trtllm.aic: {floor_us: 2.04, sharpness: 12.0, rows: 51, median_error_pct: 12.3, tree_step_us: 0.212,
      tree_efficiency: 0.201, ring_setup_us: 0.0259, ring_step_us: 0.482, ring_efficiency: 0.546, bulk_setup_us: 60.3,
      bulk_step_us: 0.282, bulk_efficiency: 0.828, scaling: 0.982, wide_scaling: 1.13, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.vllm.aic: {floor_us: 3.89, sharpness: 12.0, rows: 51, median_error_pct: 3.5, tree_step_us: 0.145,
      tree_efficiency: 0.124, ring_setup_us: 0.107, ring_step_us: 0.332, ring_efficiency: 0.545, bulk_setup_us: 60.8,
      bulk_step_us: 2.01, bulk_efficiency: 0.728, scaling: 1.13, wide_scaling: 1.31, network_step_us: 25.7,
      network_efficiency: 0.71}
    alltoall.nccl.aic: {floor_us: 5.68, sharpness: 8.84, rows: 45, median_error_pct: 7.6, tree_step_us: 0.968,
      tree_efficiency: 0.0209, ring_setup_us: 6.0, ring_step_us: 0.714, ring_efficiency: 0.543, bulk_setup_us: 38.6,
      bulk_step_us: 2.01, bulk_efficiency: 0.68, scaling: 1.08, wide_scaling: 0.96, network_step_us: 25.7,
      network_efficiency: 0.71}
    reduce_scatter.nccl.aic: {floor_us: 2.62, sharpness: 11.4, rows: 45, median_error_pct: 6.2, tree_step_us: 2.66,
      tree_efficiency: 0.365, ring_setup_us: 5.33, ring_step_us: 5.13, ring_efficiency: 0.46, bulk_setup_us: 14.9,
      bulk_step_us: 0.996, bulk_efficiency: 0.513, scaling: 1.31, wide_scaling: 1.07, network_step_us: 25.7,
      network_efficiency: 0.71}
  expert_dispatch:
    alltoall.uccl: {floor_us: 3.33, sharpness: 6.86, rows: 14, typical: false, tree_step_us: 0.942, tree_efficiency: 0.192,
      ring_setup_us: 19.3, ring_step_us: 0.713, ring_efficiency: 0.8, bulk_setup_us: 154.0, bulk_step_us: 2.02,
      scaling: 0.739, wide_scaling: 0.739, network_step_us: 305.0, network_efficiency: 0.711}
