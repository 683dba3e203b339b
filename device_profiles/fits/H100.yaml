# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 2.06, compute_efficiency: 0.854, memory_efficiency: 0.872, ramp_us: 2.34,
      sharpness: 3.6, cache_speedup: 1.07, cache_reach: 0.2, rows: 306, median_error_pct: 4.0, tile_rows: 48.4,
      ragged_share: 0.149, wave_share: 0.0104, pipeline_depth: 173.0, throttling: 0.214, repack_passes: 0.00776,
      feed_cost: 0.513, depth_us: 1.99, depth_exponent: 0.461, large_tile_us: 0.288, output_passes: 0.00774,
      input_passes: 0.0654, unaligned_cost: 0.00641}
    bf16.trtllm: {floor_us: 2.15, compute_efficiency: 0.852, memory_efficiency: 0.852, ramp_us: 1.86,
      sharpness: 4.11, cache_speedup: 1.45, cache_reach: 0.2, rows: 301, median_error_pct: 4.0, tile_rows: 21.0,
      ragged_share: 0.467, wave_share: 0.0137, pipeline_depth: 160.0, throttling: 0.154, repack_passes: 0.0108,
      feed_cost: 0.843, depth_us: 1.83, depth_exponent: 0.379, large_tile_us: 0.168, output_passes: 0.0504,
      input_passes: 0.0104, unaligned_cost: 0.00661}
    bf16.vllm: {floor_us: 1.9, compute_efficiency: 0.842, memory_efficiency: 0.9, ramp_us: 2.0, sharpness: 3.11,
      cache_speedup: 1.14, cache_reach: 0.206, rows: 1102, median_error_pct: 5.1, tile_rows: 26.7, ragged_share: 0.0679,
      wave_share: 0.00807, pipeline_depth: 159.0, throttling: 0.0132, repack_passes: 0.0111, feed_cost: 0.382,
      depth_us: 2.32, depth_exponent: 0.364, large_tile_us: 0.0625, output_passes: 0.00314, input_passes: 0.00526,
      unaligned_cost: 0.00188}
    fp8.sglang: {floor_us: 4.14, compute_efficiency: 0.713, memory_efficiency: 0.832, ramp_us: 1.89, sharpness: 7.06,
      cache_speedup: 4.32, cache_reach: 0.203, rows: 297, median_error_pct: 10.8, tile_rows: 18.9, ragged_share: 1.0,
      wave_share: 0.00373, pipeline_depth: 10.6, throttling: 0.6, repack_passes: 0.0225, feed_cost: 0.965,
      depth_us: 0.885, depth_exponent: 0.923, large_tile_us: 2.57, output_passes: 0.213, input_passes: 2.44,
      unaligned_cost: 0.193}
    fp8.trtllm: {floor_us: 11.5, compute_efficiency: 0.755, memory_efficiency: 0.861, ramp_us: 2.94, sharpness: 2.92,
      cache_speedup: 1.36, cache_reach: 0.457, rows: 285, median_error_pct: 2.9, typical: false, tile_rows: 9.37,
      ragged_share: 0.174, wave_share: 0.0862, pipeline_depth: 2.65, throttling: 0.0736, repack_passes: 0.0103,
      feed_cost: 0.0456, depth_us: 1.94, depth_exponent: 0.328, large_tile_us: 0.326, output_passes: 0.18,
      input_passes: 3.35, unaligned_cost: 0.00674}
    fp8.vllm: {floor_us: 3.73, compute_efficiency: 0.876, memory_efficiency: 0.932, ramp_us: 4.48, sharpness: 3.81,
      cache_speedup: 1.09, cache_reach: 0.473, rows: 1087, median_error_pct: 11.7, tile_rows: 9.15, ragged_share: 0.999,
      wave_share: 0.259, pipeline_depth: 1.75, throttling: 0.6, repack_passes: 0.00544, feed_cost: 0.68,
      depth_us: 0.664, depth_exponent: 1.1, large_tile_us: 4.63, output_passes: 0.672, input_passes: 4.09,
      unaligned_cost: 0.386}
    fp8_block.sglang: {floor_us: 3.41, compute_efficiency: 0.836, memory_efficiency: 0.995, ramp_us: 2.72,
      sharpness: 2.11, cache_reach: 0.2, rows: 1084, median_error_pct: 4.7, tile_rows: 13.7, ragged_share: 0.962,
      wave_share: 0.631, pipeline_depth: 307.0, throttling: 0.284, repack_passes: 0.0107, feed_cost: 0.463,
      depth_us: 1.09, depth_exponent: 0.992, large_tile_us: 0.42, output_passes: 0.053, input_passes: 1.4,
      unaligned_cost: 0.0418}
    fp8_block.trtllm: {floor_us: 4.33, compute_efficiency: 0.796, memory_efficiency: 0.998, ramp_us: 2.24,
      sharpness: 2.49, cache_speedup: 3.57, cache_reach: 0.222, rows: 303, median_error_pct: 5.6, tile_rows: 26.2,
      ragged_share: 0.996, wave_share: 0.647, pipeline_depth: 121.0, throttling: 0.396, repack_passes: 0.00962,
      feed_cost: 0.872, depth_us: 1.17, depth_exponent: 0.974, large_tile_us: 0.112, output_passes: 1.07,
      input_passes: 2.27, unaligned_cost: 0.0879}
  attention_prefill:
    bf16.sglang.fa3: {floor_us: 6.47, compute_efficiency: 0.962, memory_efficiency: 0.999, ramp_us: 37.7,
      sharpness: 1.77, cache_speedup: 7.98, cache_reach: 0.615, replay_us: 4.2, rows: 216, median_error_pct: 5.0,
      tile_rows: 7.65, tile_keys: 166.0, window_keys: 99.2, softmax_flops: 20.4, wide_head_cost: 0.171,
      sequence_us: 0.268, block_us: 2.36, token_us: 0.0529, walk_us: 0.191, split_keys: 521.0, serial_us: 7.12,
      serial_exponent: 0.516, query_passes: 0.00869, write_passes: 1.97, unskipped_share: 0.0749}
    bf16.trtllm.native: {floor_us: 10.8, compute_efficiency: 0.94, memory_efficiency: 0.948, ramp_us: 0.536,
      sharpness: 1.88, cache_speedup: 7.78, cache_reach: 0.216, replay_us: 4.2, rows: 237, median_error_pct: 4.4,
      tile_rows: 45.5, tile_keys: 544.0, window_keys: 275.0, softmax_flops: 22.6, wide_head_cost: 0.214,
      sequence_us: 0.211, block_us: 2.68, token_us: 0.0124, walk_us: 2.24, split_keys: 2320.0, serial_us: 10.5,
      serial_exponent: 0.968, query_passes: 0.0188, write_passes: 1.32, unskipped_share: 0.00475}
    bf16.vllm.fa3: {floor_us: 6.09, compute_efficiency: 0.948, memory_efficiency: 0.993, ramp_us: 40.7,
      sharpness: 1.75, cache_speedup: 8.0, cache_reach: 0.484, replay_us: 4.2, rows: 836, median_error_pct: 5.3,
      tile_rows: 8.93, tile_keys: 304.0, window_keys: 37.0, softmax_flops: 16.3, wide_head_cost: 0.0078,
      sequence_us: 0.0789, block_us: 3.3, token_us: 0.0696, walk_us: 0.357, split_keys: 1130.0, serial_us: 10.1,
      serial_exponent: 0.357, query_passes: 0.00399, write_passes: 3.29, unskipped_share: 0.00259}
    fp8.sglang.fa3: {floor_us: 7.09, compute_efficiency: 0.685, memory_efficiency: 0.836, ramp_us: 0.112,
      sharpness: 1.0, cache_speedup: 2.95, cache_reach: 0.681, replay_us: 4.2, rows: 203, median_error_pct: 4.7,
      tile_rows: 9.84, tile_keys: 4.82, window_keys: 8530.0, softmax_flops: 18.3, wide_head_cost: 0.00126,
      sequence_us: 0.722, block_us: 1.52, token_us: 0.0394, walk_us: 3.55, split_keys: 2050.0, serial_us: 1.89,
      serial_exponent: 0.316, query_passes: 0.23, write_passes: 0.627, unskipped_share: 0.00288}
    fp8.trtllm.native: {floor_us: 10.5, compute_efficiency: 0.686, memory_efficiency: 0.698, ramp_us: 0.487,
      sharpness: 2.88, cache_speedup: 7.92, cache_reach: 0.602, replay_us: 4.2, rows: 213, median_error_pct: 5.2,
      tile_rows: 60.7, tile_keys: 694.0, window_keys: 830.0, softmax_flops: 19.4, wide_head_cost: 0.00107,
      sequence_us: 0.0117, block_us: 3.01, token_us: 0.0241, walk_us: 6.13, split_keys: 11100.0, serial_us: 7.97,
      serial_exponent: 0.867, query_passes: 0.00565, write_passes: 1.65, unskipped_share: 0.00246}
    fp8.vllm.fa3: {floor_us: 5.8, compute_efficiency: 0.399, memory_efficiency: 0.789, ramp_us: 48.0,
      sharpness: 1.03, cache_speedup: 3.02, cache_reach: 0.604, replay_us: 4.2, rows: 856, median_error_pct: 7.1,
      tile_rows: 5.31, tile_keys: 207.0, window_keys: 9.97, softmax_flops: 8.39, wide_head_cost: 0.45,
      sequence_us: 0.0958, block_us: 2.13, token_us: 0.116, walk_us: 6.48, split_keys: 5780.0, serial_us: 6.33,
      serial_exponent: 0.101, query_passes: 0.0161, write_passes: 8.02, unskipped_share: 0.00449}
  attention_decode:
    bf16.sglang.fa3: {floor_us: 4.19, compute_efficiency: 0.326, memory_efficiency: 0.931, ramp_us: 6.0,
      sharpness: 8.07, cache_speedup: 7.87, cache_reach: 0.778, replay_us: 4.2, rows: 197, median_error_pct: 3.5,
      tile_rows: 69.3, tile_keys: 1.88, window_keys: 59.0, softmax_flops: 0.85, wide_head_cost: 0.00483,
      sequence_us: 1.15, block_us: 1.9, token_us: 0.901, walk_us: 2.38, split_keys: 677.0, serial_us: 2.83,
      serial_exponent: 0.412, query_passes: 0.113, write_passes: 0.113, unskipped_share: 0.00118}
    bf16.sglang.triton: {floor_us: 2.17, compute_efficiency: 0.176, memory_efficiency: 0.852, ramp_us: 2.17,
      sharpness: 11.6, cache_speedup: 7.25, cache_reach: 0.642, replay_us: 4.2, rows: 23, median_error_pct: 21.3,
      tile_rows: 37.0, tile_keys: 1.56, window_keys: 53.2, softmax_flops: 0.891, wide_head_cost: 0.00458,
      sequence_us: 0.768, block_us: 0.462, token_us: 0.164, walk_us: 3.43, split_keys: 67700.0, serial_us: 1.75,
      serial_exponent: 0.387, query_passes: 0.284, write_passes: 0.113, unskipped_share: 0.00118}
    bf16.trtllm.native: {floor_us: 4.14, compute_efficiency: 0.463, memory_efficiency: 0.908, ramp_us: 10.2,
      sharpness: 2.83, cache_speedup: 7.9, cache_reach: 0.639, replay_us: 4.2, rows: 215, median_error_pct: 12.3,
      tile_rows: 0.521, tile_keys: 563.0, window_keys: 82.7, softmax_flops: 492.0, wide_head_cost: 0.0285,
      sequence_us: 0.0485, block_us: 1.63, token_us: 1.96, walk_us: 6.67, split_keys: 917.0, serial_us: 1.44,
      serial_exponent: 0.389, query_passes: 0.162, write_passes: 0.266, unskipped_share: 0.177}
    bf16.vllm.fa3: {floor_us: 6.19, compute_efficiency: 0.573, memory_efficiency: 0.987, ramp_us: 7.21,
      sharpness: 2.0, cache_speedup: 3.43, cache_reach: 0.811, replay_us: 4.2, rows: 776, median_error_pct: 3.8,
      tile_rows: 45.4, tile_keys: 30.2, window_keys: 424.0, softmax_flops: 0.188, wide_head_cost: 0.249,
      sequence_us: 0.0126, block_us: 2.21, token_us: 1.02, walk_us: 5.49, split_keys: 146.0, serial_us: 3.15,
      serial_exponent: 0.338, query_passes: 0.527, write_passes: 39.5, unskipped_share: 0.000738}
    bf16.vllm.fa4: {floor_us: 5.99, compute_efficiency: 0.29, memory_efficiency: 0.99, ramp_us: 13.1,
      sharpness: 3.4, cache_speedup: 2.09, cache_reach: 0.74, replay_us: 4.2, rows: 47, median_error_pct: 8.8,
      tile_rows: 26.7, tile_keys: 5410.0, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.265,
      sequence_us: 0.0131, block_us: 1.07, token_us: 0.0244, walk_us: 0.823, split_keys: 349.0, serial_us: 1.38,
      serial_exponent: 0.753, query_passes: 1.6, write_passes: 38.4, unskipped_share: 0.00065}
    fp8.sglang.fa3: {floor_us: 6.14, compute_efficiency: 0.819, ramp_us: 12.9, sharpness: 1.73, cache_speedup: 7.99,
      cache_reach: 0.759, replay_us: 4.2, rows: 179, median_error_pct: 6.0, tile_rows: 41.5, tile_keys: 0.811,
      window_keys: 23.7, softmax_flops: 89.9, wide_head_cost: 0.00653, sequence_us: 1.39, block_us: 1.6,
      token_us: 1.1, walk_us: 0.798, split_keys: 1410.0, serial_us: 5.29, serial_exponent: 0.212, query_passes: 1.07,
      write_passes: 0.479, unskipped_share: 0.00178}
    fp8.trtllm.native: {floor_us: 0.581, compute_efficiency: 0.073, memory_efficiency: 0.879, ramp_us: 13.4,
      sharpness: 10.6, cache_speedup: 1.23, cache_reach: 0.772, replay_us: 4.2, rows: 229, median_error_pct: 11.3,
      tile_rows: 2.87, tile_keys: 155.0, window_keys: 13.7, softmax_flops: 369.0, wide_head_cost: 1.33,
      sequence_us: 0.0198, block_us: 1.48, token_us: 0.0182, walk_us: 0.145, split_keys: 3290.0, serial_us: 6.28,
      serial_exponent: 0.114, query_passes: 0.0261, write_passes: 7.95, unskipped_share: 0.00267}
    fp8.vllm.fa3: {floor_us: 7.99, compute_efficiency: 0.35, ramp_us: 5.64, sharpness: 2.09, cache_speedup: 2.13,
      cache_reach: 0.713, replay_us: 4.2, rows: 809, median_error_pct: 5.5, tile_rows: 34.7, tile_keys: 1.22,
      window_keys: 383.0, softmax_flops: 43.7, wide_head_cost: 4.32, sequence_us: 2.14, block_us: 1.19,
      token_us: 1.22, walk_us: 7.34, split_keys: 321.0, serial_us: 0.504, serial_exponent: 0.908, query_passes: 0.0598,
      write_passes: 0.43, unskipped_share: 0.00963}
  mla_prefill:
    bf16.sglang.flash: {floor_us: 7.74, compute_efficiency: 0.645, memory_efficiency: 0.671, ramp_us: 0.391,
      sharpness: 1.37, cache_speedup: 7.4, cache_reach: 0.716, replay_us: 4.2, rows: 223, median_error_pct: 3.2,
      tile_rows: 4.9, tile_keys: 9.47, window_keys: 30.0, softmax_flops: 0.216, wide_head_cost: 0.0111,
      sequence_us: 0.0358, block_us: 3.52, token_us: 0.0404, walk_us: 0.0287, split_keys: 1290.0, serial_us: 4.85,
      serial_exponent: 0.803, query_passes: 0.172, write_passes: 0.799, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 10.1, compute_efficiency: 0.611, memory_efficiency: 0.771, ramp_us: 0.132,
      sharpness: 1.83, cache_speedup: 8.0, cache_reach: 0.436, replay_us: 4.2, rows: 234, median_error_pct: 3.1,
      tile_rows: 29.4, tile_keys: 129.0, window_keys: 30.0, softmax_flops: 0.0737, wide_head_cost: 0.0506,
      sequence_us: 0.0618, block_us: 3.33, token_us: 0.125, walk_us: 4.22, split_keys: 2710.0, serial_us: 7.41,
      serial_exponent: 1.1, query_passes: 0.01, write_passes: 0.0104, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 13.3, compute_efficiency: 0.541, memory_efficiency: 0.83, ramp_us: 9.01,
      sharpness: 1.54, cache_speedup: 8.0, cache_reach: 0.73, replay_us: 4.2, rows: 225, median_error_pct: 2.0,
      tile_rows: 0.197, tile_keys: 127.0, window_keys: 30.0, softmax_flops: 6.12, wide_head_cost: 0.177,
      sequence_us: 0.11, block_us: 2.41, token_us: 0.151, walk_us: 0.155, split_keys: 4300.0, serial_us: 4.28,
      serial_exponent: 0.858, query_passes: 0.0209, write_passes: 9.38, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 14.2, compute_efficiency: 0.403, memory_efficiency: 0.366, ramp_us: 0.0927,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 0.377, replay_us: 4.2, rows: 232, median_error_pct: 2.0,
      tile_rows: 3.0, tile_keys: 27.6, window_keys: 30.0, softmax_flops: 2.06, wide_head_cost: 0.0515,
      sequence_us: 2.18, block_us: 0.0214, token_us: 0.0836, walk_us: 4.34, split_keys: 3180.0, serial_us: 5.84,
      serial_exponent: 0.964, query_passes: 0.00685, write_passes: 0.0134, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.flash: {floor_us: 6.18, compute_efficiency: 0.656, memory_efficiency: 0.914, ramp_us: 0.263,
      sharpness: 4.03, cache_speedup: 7.28, cache_reach: 0.709, replay_us: 4.2, rows: 278, median_error_pct: 3.7,
      tile_rows: 1.6, tile_keys: 7.64, window_keys: 30.0, softmax_flops: 0.448, wide_head_cost: 0.00673,
      sequence_us: 0.00316, block_us: 2.41, token_us: 0.011, walk_us: 4.4, split_keys: 529.0, serial_us: 0.0581,
      serial_exponent: 1.1, query_passes: 0.302, write_passes: 72.6, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 8.39, compute_efficiency: 0.948, memory_efficiency: 0.954, ramp_us: 7.76,
      sharpness: 5.62, cache_speedup: 6.65, cache_reach: 0.856, replay_us: 4.2, rows: 285, median_error_pct: 2.8,
      tile_rows: 92.4, tile_keys: 27.3, window_keys: 30.0, softmax_flops: 0.696, wide_head_cost: 0.0279,
      sequence_us: 0.062, block_us: 4.64, token_us: 0.0731, walk_us: 0.996, split_keys: 651.0, serial_us: 0.193,
      serial_exponent: 0.923, query_passes: 1.35, write_passes: 0.867, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 11.9, compute_efficiency: 0.237, memory_efficiency: 0.0842, ramp_us: 0.18,
      sharpness: 2.6, cache_speedup: 1.62, cache_reach: 0.304, replay_us: 4.2, rows: 295, median_error_pct: 3.0,
      typical: false, tile_rows: 4.97, tile_keys: 38.4, window_keys: 30.0, softmax_flops: 8.71, wide_head_cost: 0.0553,
      sequence_us: 0.014, block_us: 6.5, token_us: 0.0463, walk_us: 1.51, split_keys: 2390.0, serial_us: 0.224,
      serial_exponent: 1.1, query_passes: 0.0208, write_passes: 1.47, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 7.38, compute_efficiency: 0.513, memory_efficiency: 0.863, ramp_us: 0.172,
      sharpness: 6.32, cache_speedup: 1.92, cache_reach: 0.681, replay_us: 4.2, rows: 293, median_error_pct: 4.7,
      tile_rows: 7.12, tile_keys: 661.0, window_keys: 30.0, softmax_flops: 9.1, wide_head_cost: 0.0685,
      sequence_us: 0.573, block_us: 2.23, token_us: 0.0947, walk_us: 2.23, split_keys: 655.0, serial_us: 0.0593,
      serial_exponent: 1.03, query_passes: 0.0138, write_passes: 0.945, unskipped_share: 0.005}
  moe:
    bf16.sglang.cutlass: {floor_us: 67.8, compute_efficiency: 0.0889, memory_efficiency: 0.359, ramp_us: 185.0,
      sharpness: 1.63, cache_speedup: 7.34, cache_reach: 0.683, rows: 62, median_error_pct: 6.5, tile_rows: 85.6,
      ragged_rows: 34.8, tile_columns: 5.91, pipeline_depth: 181.0, reread_passes: 0.116, up_depth_us: 0.651,
      down_depth_us: 7.91, local_passes: 1.34, global_passes: 1.17, inner_passes: 0.0367, token_passes: 0.132,
      sort_us: 0.821, sort_exponent: 0.15, expert_us: 0.00661, ep_rows: 46}
    bf16.sglang.triton: {floor_us: 16.9, compute_efficiency: 0.238, memory_efficiency: 0.912, ramp_us: 31.6,
      sharpness: 12.0, cache_speedup: 6.8, cache_reach: 0.272, rows: 32, median_error_pct: 13.7, tile_rows: 29.1,
      ragged_rows: 44.6, tile_columns: 6.36, pipeline_depth: 110.0, reread_passes: 1.17, up_depth_us: 0.663,
      down_depth_us: 11.7, local_passes: 0.815, global_passes: 0.666, inner_passes: 0.0522, token_passes: 0.129,
      sort_us: 0.789, sort_exponent: 0.147, expert_us: 0.0044}
    bf16.trtllm.cutlass: {floor_us: 4.25, compute_efficiency: 0.766, memory_efficiency: 0.961, ramp_us: 6.96,
      sharpness: 2.29, cache_speedup: 7.55, cache_reach: 0.808, rows: 72, median_error_pct: 7.2, tile_rows: 34.6,
      ragged_rows: 53.8, tile_columns: 37.7, pipeline_depth: 554.0, reread_passes: 0.404, up_depth_us: 4.39,
      down_depth_us: 21.0, local_passes: 3.89, global_passes: 0.00504, inner_passes: 0.081, token_passes: 0.224,
      sort_us: 11.0, sort_exponent: 0.349, expert_us: 0.0784, ep_rows: 61}
    bf16.trtllm.native: {floor_us: 14.9, compute_efficiency: 0.798, ramp_us: 6.64, sharpness: 1.48, cache_speedup: 7.1,
      cache_reach: 0.73, rows: 28, median_error_pct: 2.6, tile_rows: 12.4, ragged_rows: 19.5, tile_columns: 55.8,
      pipeline_depth: 802.0, reread_passes: 0.739, up_depth_us: 6.44, down_depth_us: 8.18, local_passes: 0.832,
      global_passes: 0.00528, inner_passes: 0.178, token_passes: 0.385, sort_us: 9.07, sort_exponent: 0.396,
      expert_us: 0.164, ep_rows: 18}
    bf16.vllm.triton: {floor_us: 24.1, compute_efficiency: 0.589, memory_efficiency: 0.928, ramp_us: 8.3,
      sharpness: 7.68, cache_speedup: 5.23, cache_reach: 0.49, rows: 430, median_error_pct: 5.0, tile_rows: 144.0,
      ragged_rows: 62.3, tile_columns: 114.0, pipeline_depth: 5.37, reread_passes: 0.212, up_depth_us: 0.387,
      down_depth_us: 0.321, local_passes: 1.59, global_passes: 0.455, inner_passes: 3.3, token_passes: 8.9,
      sort_us: 16.4, sort_exponent: 0.266, expert_us: 0.000582, ep_rows: 218}
    fp8.trtllm.cutlass: {floor_us: 13.0, compute_efficiency: 0.775, memory_efficiency: 0.919, ramp_us: 16.1,
      sharpness: 1.9, cache_speedup: 7.09, cache_reach: 0.714, rows: 57, median_error_pct: 11.3, tile_rows: 3.81,
      ragged_rows: 3.56, tile_columns: 45.6, pipeline_depth: 819.0, reread_passes: 0.343, up_depth_us: 4.62,
      down_depth_us: 5.68, local_passes: 3.78, global_passes: 0.00389, inner_passes: 0.019, token_passes: 0.516,
      sort_us: 5.31, sort_exponent: 0.636, expert_us: 0.0899, ep_rows: 42}
    fp8.trtllm.native: {floor_us: 27.9, compute_efficiency: 0.668, memory_efficiency: 0.92, ramp_us: 14.2,
      sharpness: 1.78, cache_speedup: 7.9, cache_reach: 0.696, rows: 45, median_error_pct: 3.5, tile_rows: 3.6,
      ragged_rows: 2.76, tile_columns: 47.7, pipeline_depth: 1510.0, reread_passes: 0.637, up_depth_us: 2.2,
      down_depth_us: 6.21, local_passes: 1.13, global_passes: 0.00402, inner_passes: 0.0181, token_passes: 0.541,
      sort_us: 5.23, sort_exponent: 0.581, expert_us: 0.0336, ep_rows: 20}
    fp8.vllm.cutlass: {floor_us: 19.8, compute_efficiency: 0.132, memory_efficiency: 0.311, ramp_us: 964.0,
      sharpness: 6.5, cache_speedup: 1.04, cache_reach: 0.614, rows: 471, median_error_pct: 8.2, typical: false,
      tile_rows: 184.0, ragged_rows: 94.3, tile_columns: 75.5, pipeline_depth: 230.0, reread_passes: 0.0123,
      up_depth_us: 0.138, down_depth_us: 8.71, local_passes: 5.99, global_passes: 0.35, inner_passes: 0.164,
      token_passes: 0.533, sort_us: 5.94, sort_exponent: 0.123, expert_us: 0.117, ep_rows: 209}
    fp8_block.sglang.triton: {floor_us: 8.36, compute_efficiency: 0.361, memory_efficiency: 0.964, ramp_us: 11.1,
      sharpness: 1.53, cache_speedup: 2.68, cache_reach: 0.718, rows: 91, median_error_pct: 3.9, tile_rows: 23.1,
      ragged_rows: 5.1, tile_columns: 516.0, pipeline_depth: 160.0, reread_passes: 0.0595, up_depth_us: 3.01,
      down_depth_us: 3.33, local_passes: 0.0971, global_passes: 0.115, inner_passes: 1.62, token_passes: 0.185,
      sort_us: 12.9, sort_exponent: 0.255, expert_us: 0.00624}
    fp8_block.trtllm.cutlass: {floor_us: 21.3, compute_efficiency: 0.362, memory_efficiency: 0.965, ramp_us: 1.13,
      sharpness: 3.98, cache_speedup: 1.72, cache_reach: 0.761, rows: 89, median_error_pct: 5.0, tile_rows: 16.1,
      ragged_rows: 78.9, tile_columns: 277.0, pipeline_depth: 66.7, reread_passes: 0.407, up_depth_us: 0.168,
      down_depth_us: 1.68, local_passes: 12.6, global_passes: 0.0683, inner_passes: 0.551, token_passes: 2.2,
      sort_us: 0.749, sort_exponent: 0.167, expert_us: 0.222, ep_rows: 63}
    fp8_block.vllm.cutlass: {floor_us: 19.6, compute_efficiency: 0.426, memory_efficiency: 0.938, ramp_us: 15.2,
      sharpness: 2.56, cache_speedup: 1.43, cache_reach: 0.924, rows: 225, median_error_pct: 5.5, tile_rows: 11.3,
      ragged_rows: 25.9, tile_columns: 177.0, pipeline_depth: 3990.0, reread_passes: 0.572, up_depth_us: 0.687,
      down_depth_us: 3.28, local_passes: 0.169, global_passes: 0.0306, inner_passes: 0.0209, token_passes: 5.4,
      sort_us: 3.09, sort_exponent: 0.291, expert_us: 0.127, ep_rows: 225}
    fp8_block.vllm.triton: {floor_us: 22.4, compute_efficiency: 0.348, memory_efficiency: 0.997, ramp_us: 21.4,
      sharpness: 2.42, cache_speedup: 2.92, cache_reach: 0.5, rows: 183, median_error_pct: 3.8, tile_rows: 58.7,
      ragged_rows: 13.0, tile_columns: 210.0, pipeline_depth: 335.0, reread_passes: 0.388, up_depth_us: 3.71,
      down_depth_us: 6.68, local_passes: 0.13, global_passes: 0.219, inner_passes: 0.143, token_passes: 14.1,
      sort_us: 3.22, sort_exponent: 1.03, expert_us: 0.00402}
    w4a16_int.sglang.marlin: {floor_us: 16.5, compute_efficiency: 0.304, memory_efficiency: 0.962, ramp_us: 20.8,
      sharpness: 3.53, cache_speedup: 1.32, cache_reach: 1.39, rows: 65, median_error_pct: 5.0, tile_rows: 2.09,
      ragged_rows: 13.0, tile_columns: 43.9, pipeline_depth: 189.0, reread_passes: 5.85, up_depth_us: 0.0673,
      down_depth_us: 0.968, local_passes: 0.13, global_passes: 1.9, inner_passes: 1.33, token_passes: 0.819,
      sort_us: 42.5, sort_exponent: 0.412, expert_us: 0.00222, ep_rows: 45}
    w4a16_int.vllm.marlin: {floor_us: 28.6, compute_efficiency: 0.265, memory_efficiency: 0.987, ramp_us: 68.7,
      sharpness: 3.29, cache_speedup: 7.27, cache_reach: 0.624, rows: 310, median_error_pct: 8.7, tile_rows: 1.21,
      ragged_rows: 13.0, tile_columns: 154.0, pipeline_depth: 76.8, reread_passes: 4.23, up_depth_us: 1.03,
      down_depth_us: 9.97, local_passes: 0.0339, global_passes: 0.00813, inner_passes: 0.0126, token_passes: 0.483,
      sort_us: 35.7, sort_exponent: 0.776, expert_us: 0.00836, ep_rows: 163}
    w4a16_mxfp4.sglang.marlin: {floor_us: 24.7, compute_efficiency: 0.677, memory_efficiency: 0.939, ramp_us: 155.0,
      sharpness: 10.5, cache_reach: 0.468, rows: 28, median_error_pct: 5.5, tile_rows: 15.8, ragged_rows: 49.1,
      tile_columns: 82.7, pipeline_depth: 722.0, reread_passes: 0.24, up_depth_us: 0.482, down_depth_us: 0.423,
      local_passes: 0.176, global_passes: 6.81, inner_passes: 29.4, token_passes: 6.38, sort_us: 7.37,
      sort_exponent: 0.109, expert_us: 0.00405, ep_rows: 1}
    w4a16_mxfp4.sglang.triton: {floor_us: 11.7, compute_efficiency: 0.25, memory_efficiency: 0.225, ramp_us: 12.4,
      sharpness: 8.76, cache_reach: 0.468, rows: 37, median_error_pct: 16.5, tile_rows: 65.3, ragged_rows: 31.4,
      tile_columns: 156.0, pipeline_depth: 94.5, reread_passes: 1.1, up_depth_us: 0.482, down_depth_us: 0.423,
      local_passes: 0.139, global_passes: 0.312, inner_passes: 1.01, token_passes: 1.41, sort_us: 6.19,
      sort_exponent: 0.102, expert_us: 0.00275}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.405, compute_efficiency: 0.271, memory_efficiency: 0.998, ramp_us: 2.61,
      sharpness: 1.16, cache_speedup: 7.74, cache_reach: 1.1, rows: 147, median_error_pct: 6.3, tile_rows: 3.3,
      ragged_rows: 2.32, tile_columns: 38.6, pipeline_depth: 17.5, reread_passes: 2.38, up_depth_us: 12.1,
      down_depth_us: 10.0, local_passes: 0.0658, global_passes: 0.132, inner_passes: 0.896, token_passes: 0.0654,
      sort_us: 83.4, sort_exponent: 0.577, expert_us: 0.0139, ep_rows: 62}
    w4a16_mxfp4.vllm.triton: {floor_us: 0.365, compute_efficiency: 0.575, memory_efficiency: 0.971, ramp_us: 1.77,
      sharpness: 1.67, cache_speedup: 7.84, cache_reach: 1.34, rows: 163, median_error_pct: 13.9, tile_rows: 23.1,
      ragged_rows: 36.4, tile_columns: 395.0, pipeline_depth: 15.6, reread_passes: 2.11, up_depth_us: 7.37,
      down_depth_us: 18.0, local_passes: 0.0604, global_passes: 0.0776, inner_passes: 0.0608, token_passes: 0.0608,
      sort_us: 29.5, sort_exponent: 0.243, expert_us: 0.0193, ep_rows: 76}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.63, compute_efficiency: 0.8, memory_efficiency: 0.721, ramp_us: 0.474,
      sharpness: 3.59, cache_speedup: 8.0, cache_reach: 1.05, rows: 29, median_error_pct: 1.0, row_us: 0.0969,
      serial_us: 0.997, serial_exponent: 0.897}
    conv_decode.vllm: {floor_us: 1.86, compute_efficiency: 0.8, memory_efficiency: 0.695, ramp_us: 0.0568,
      sharpness: 9.3, cache_speedup: 7.96, cache_reach: 1.13, rows: 101, median_error_pct: 2.5, row_us: 0.0711,
      serial_us: 0.99, serial_exponent: 0.901}
    conv_prefill.sglang: {floor_us: 0.317, compute_efficiency: 0.8, memory_efficiency: 0.708, ramp_us: 5.52,
      sharpness: 2.33, cache_speedup: 1.61, cache_reach: 0.575, rows: 33, median_error_pct: 0.9, row_us: 0.0623,
      serial_us: 5.01, serial_exponent: 0.1}
    conv_prefill.vllm: {floor_us: 2.59, compute_efficiency: 0.0736, memory_efficiency: 0.657, ramp_us: 0.136,
      sharpness: 6.84, cache_speedup: 7.89, cache_reach: 0.509, rows: 99, median_error_pct: 1.5, row_us: 0.0325,
      serial_us: 2.1, serial_exponent: 0.1}
    gdn_decode.sglang: {floor_us: 4.01, compute_efficiency: 0.8, memory_efficiency: 0.9, ramp_us: 0.168,
      sharpness: 9.41, cache_speedup: 8.0, cache_reach: 0.706, rows: 31, median_error_pct: 0.5, row_us: 3.07,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.22, compute_efficiency: 0.8, memory_efficiency: 0.892, ramp_us: 0.0533,
      sharpness: 8.89, cache_speedup: 8.0, cache_reach: 0.697, rows: 100, median_error_pct: 0.7, row_us: 2.92,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 17.5, compute_efficiency: 0.8, memory_efficiency: 0.0919, ramp_us: 0.345,
      sharpness: 1.07, cache_speedup: 5.27, cache_reach: 1.18, rows: 31, median_error_pct: 20.4, row_us: 1.0,
      serial_us: 77.6, serial_exponent: 0.52}
    gdn_prefill.vllm: {floor_us: 10.2, compute_efficiency: 0.8, memory_efficiency: 0.507, ramp_us: 0.118,
      sharpness: 8.3, cache_speedup: 2.24, cache_reach: 0.624, rows: 98, median_error_pct: 5.8, row_us: 0.102,
      serial_us: 46.5, serial_exponent: 1.01}
  elementwise:
    add.sarathi: {floor_us: 0.0998, compute_efficiency: 0.8, memory_efficiency: 0.913, ramp_us: 0.152,
      sharpness: 2.17, cache_speedup: 1.18, cache_reach: 1.5, rows: 97, row_us: 0.0556, serial_us: 0.811,
      serial_exponent: 0.568}
    gelu.sarathi: {floor_us: 0.0728, compute_efficiency: 0.8, memory_efficiency: 0.709, ramp_us: 0.179,
      sharpness: 1.68, cache_reach: 0.427, rows: 259, row_us: 0.0417, serial_us: 0.404, serial_exponent: 0.554}
    layernorm.sarathi: {floor_us: 0.154, compute_efficiency: 0.8, memory_efficiency: 0.459, ramp_us: 0.343,
      sharpness: 3.89, cache_speedup: 1.31, cache_reach: 1.1, rows: 259, row_us: 0.0827, serial_us: 2.24,
      serial_exponent: 1.05}
    quant_fp8.trtllm: {floor_us: 1.37, compute_efficiency: 0.8, memory_efficiency: 0.913, ramp_us: 0.269,
      sharpness: 2.53, cache_speedup: 1.74, cache_reach: 0.645, rows: 44, median_error_pct: 0.9, row_us: 0.0088,
      serial_us: 0.022, serial_exponent: 0.794}
    quant_fp8.vllm: {floor_us: 1.99, compute_efficiency: 0.8, memory_efficiency: 0.885, ramp_us: 0.0294,
      sharpness: 2.41, cache_speedup: 2.13, cache_reach: 0.697, rows: 193, median_error_pct: 1.8, row_us: 0.0761,
      serial_us: 0.0832, serial_exponent: 1.01}
    rmsnorm.sarathi: {floor_us: 1.08, compute_efficiency: 0.8, memory_efficiency: 0.332, ramp_us: 3.25,
      sharpness: 7.54, cache_speedup: 1.55, cache_reach: 0.927, rows: 79, row_us: 0.1, serial_us: 0.947,
      serial_exponent: 0.805}
    rope.sarathi: {floor_us: 1.69, compute_efficiency: 0.8, memory_efficiency: 0.464, ramp_us: 0.0397,
      sharpness: 2.19, cache_speedup: 1.15, cache_reach: 1.08, rows: 195, median_error_pct: 5.6, row_us: 0.171,
      serial_us: 0.27, serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.11, compute_efficiency: 0.8, memory_efficiency: 0.586, ramp_us: 1.54,
      sharpness: 6.9, cache_speedup: 1.21, cache_reach: 0.342, rows: 187, median_error_pct: 4.8, row_us: 0.1,
      serial_us: 0.371, serial_exponent: 1.1}
  collective:
    all_gather.nccl.aic: {floor_us: 2.87, sharpness: 11.6, rows: 45, median_error_pct: 5.3, tree_step_us: 3.23,
      tree_efficiency: 0.293, ring_setup_us: 2.15, ring_step_us: 0.913, ring_efficiency: 0.213, bulk_setup_us: 18.2,
      bulk_step_us: 0.66, bulk_efficiency: 0.554, scaling: 1.21, wide_scaling: 1.1, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.nccl.aic: {floor_us: 1.85, sharpness: 6.3, rows: 45, median_error_pct: 5.0, tree_step_us: 2.96,
      tree_efficiency: 0.205, ring_setup_us: 3.42, ring_step_us: 0.86, ring_efficiency: 0.315, bulk_setup_us: 13.1,
      bulk_step_us: 3.01, bulk_efficiency: 0.647, scaling: 1.23, wide_scaling: 1.24, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.nccl.gcp_a3mega: {floor_us: 5.06, sharpness: 12.0, rows: 24, median_error_pct: 1.8, typical: false,
      tree_step_us: 6.7, tree_efficiency: 0.124, ring_setup_us: 4.2, ring_step_us: 0.866, ring_efficiency: 0.00629,
      bulk_setup_us: 13.6, bulk_step_us: 55.2, scaling: 0.833, wide_scaling: 0.855, network_step_us: 53.8,
      network_efficiency: 0.71}
    all_reduce.nccl.vidur: {floor_us: 31.7, sharpness: 11.4, rows: 84, median_error_pct: 17.5, typical: false,
      tree_step_us: 0.292, tree_efficiency: 0.979, ring_setup_us: 8.27, ring_step_us: 1.15, ring_efficiency: 0.241,
      bulk_setup_us: 0.848, bulk_step_us: 1.25, bulk_efficiency: 0.903, scaling: 0.997, wide_scaling: 0.896,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.sglang.aic: {floor_us: 1.75, sharpness: 11.9, rows: 51, median_error_pct: 7.1, tree_step_us: 0.283,
      tree_efficiency: 0.185, ring_setup_us: 0.117, ring_step_us: 0.468, ring_efficiency: 0.649, bulk_setup_us: 110.0,
      bulk_step_us: 1.02, bulk_efficiency: 0.783, scaling: 1.05, wide_scaling: 1.18, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.trtllm.aic: {floor_us: 2.06, sharpness: 11.9, rows: 51, median_error_pct: 9.7, tree_step_us: 0.207,
      tree_efficiency: 0.188, ring_setup_us: 0.0256, ring_step_us: 0.478, ring_efficiency: 0.492, bulk_setup_us: 58.3,
      bulk_step_us: 0.291, bulk_efficiency: 0.813, scaling: 0.992, wide_scaling: 1.17, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.vllm.aic: {floor_us: 3.68, sharpness: 11.9, rows: 51, median_error_pct: 3.7, tree_step_us: 0.202,
      tree_efficiency: 0.141, ring_setup_us: 0.0987, ring_step_us: 0.394, ring_efficiency: 0.527, bulk_setup_us: 72.6,
      bulk_step_us: 2.15, bulk_efficiency: 0.74, scaling: 1.12, wide_scaling: 1.29, network_step_us: 25.7,
      network_efficiency: 0.71}
    alltoall.nccl.aic: {floor_us: 6.27, sharpness: 4.35, rows: 45, median_error_pct: 9.2, tree_step_us: 0.983,
      tree_efficiency: 0.0168, ring_setup_us: 5.69, ring_step_us: 0.711, ring_efficiency: 0.501, bulk_setup_us: 54.4,
      bulk_step_us: 2.04, bulk_efficiency: 0.609, scaling: 1.05, wide_scaling: 1.04, network_step_us: 25.7,
      network_efficiency: 0.71}
    reduce_scatter.nccl.aic: {floor_us: 2.86, sharpness: 11.9, rows: 45, median_error_pct: 5.5, tree_step_us: 2.53,
      tree_efficiency: 0.362, ring_setup_us: 4.5, ring_step_us: 5.52, ring_efficiency: 0.427, bulk_setup_us: 14.5,
      bulk_step_us: 0.912, bulk_efficiency: 0.508, scaling: 1.31, wide_scaling: 1.09, network_step_us: 25.7,
      network_efficiency: 0.71}
    send_recv.nccl.vidur: {floor_us: 1.92, sharpness: 12.0, rows: 56, median_error_pct: 3.4, tree_step_us: 2.88,
      tree_efficiency: 0.0185, ring_setup_us: 5.43, ring_step_us: 0.531, ring_efficiency: 0.802, bulk_setup_us: 27.0,
      bulk_step_us: 2.0, bulk_efficiency: 0.727, scaling: 0.99, wide_scaling: 0.99, network_step_us: 16.0,
      network_efficiency: 0.685}
