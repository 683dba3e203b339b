# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 0.593, compute_efficiency: 0.673, memory_efficiency: 0.842, ramp_us: 9.96,
      sharpness: 1.98, cache_speedup: 2.12, cache_reach: 0.2, rows: 295, median_error_pct: 7.4, timed_on: L40S,
      tile_rows: 71.6, ragged_share: 0.272, wave_share: 0.0145, pipeline_depth: 66.1, throttling: 0.346,
      repack_passes: 0.00828, feed_cost: 0.186, depth_us: 3.32, depth_exponent: 0.191, large_tile_us: 0.144,
      output_passes: 0.00731, input_passes: 0.105, unaligned_cost: 0.0124}
    bf16.trtllm: {floor_us: 0.568, compute_efficiency: 0.709, memory_efficiency: 0.799, ramp_us: 1.03,
      sharpness: 2.55, cache_speedup: 1.49, cache_reach: 0.2, rows: 292, median_error_pct: 5.8, timed_on: L40S,
      tile_rows: 23.0, ragged_share: 0.494, wave_share: 0.103, pipeline_depth: 92.8, throttling: 0.284,
      repack_passes: 0.015, feed_cost: 0.323, depth_us: 3.02, depth_exponent: 0.189, large_tile_us: 0.168,
      output_passes: 0.0451, input_passes: 0.015, unaligned_cost: 0.0121}
    bf16.vllm: {floor_us: 0.191, compute_efficiency: 0.687, memory_efficiency: 0.893, ramp_us: 0.325,
      sharpness: 2.66, cache_speedup: 1.29, cache_reach: 0.2, rows: 1045, median_error_pct: 8.4, timed_on: L40S,
      tile_rows: 144.0, ragged_share: 0.146, wave_share: 0.283, pipeline_depth: 74.9, throttling: 0.00525,
      repack_passes: 0.126, feed_cost: 0.245, depth_us: 3.31, depth_exponent: 0.177, large_tile_us: 0.285,
      output_passes: 0.00285, input_passes: 0.0246, unaligned_cost: 0.0026}
    fp8.sglang: {floor_us: 2.91, compute_efficiency: 0.615, memory_efficiency: 0.753, ramp_us: 0.429,
      sharpness: 6.1, cache_speedup: 2.56, cache_reach: 0.2, rows: 294, median_error_pct: 8.3, timed_on: L40S,
      tile_rows: 21.7, ragged_share: 0.993, wave_share: 0.00414, pipeline_depth: 134.0, throttling: 0.6,
      repack_passes: 0.0212, feed_cost: 0.437, depth_us: 1.24, depth_exponent: 1.02, large_tile_us: 1.41,
      output_passes: 0.0437, input_passes: 2.62, unaligned_cost: 0.00223}
    fp8.trtllm: {floor_us: 11.8, compute_efficiency: 0.653, memory_efficiency: 0.782, ramp_us: 1.74, sharpness: 2.65,
      cache_speedup: 4.15, cache_reach: 0.283, rows: 295, median_error_pct: 5.3, timed_on: L40S, typical: false,
      tile_rows: 9.42, ragged_share: 0.461, wave_share: 0.399, pipeline_depth: 2.42, throttling: 0.427,
      repack_passes: 0.0106, feed_cost: 0.229, depth_us: 1.52, depth_exponent: 0.498, large_tile_us: 0.537,
      output_passes: 0.0429, input_passes: 0.708, unaligned_cost: 0.019}
    fp8.vllm: {floor_us: 2.99, compute_efficiency: 0.667, memory_efficiency: 0.696, ramp_us: 0.0836, sharpness: 8.38,
      cache_speedup: 1.34, cache_reach: 0.533, rows: 1071, median_error_pct: 8.2, timed_on: L40S, tile_rows: 9.3,
      ragged_share: 0.327, wave_share: 0.348, pipeline_depth: 2.33, throttling: 0.174, repack_passes: 0.00698,
      feed_cost: 0.467, depth_us: 1.55, depth_exponent: 0.931, large_tile_us: 6.87, output_passes: 1.5,
      input_passes: 1.42, unaligned_cost: 0.0134}
    fp8_block.trtllm: {floor_us: 3.57, compute_efficiency: 0.374, memory_efficiency: 0.781, ramp_us: 0.144,
      sharpness: 3.76, cache_speedup: 3.72, cache_reach: 0.244, rows: 1038, median_error_pct: 5.6, timed_on: L40S,
      tile_rows: 15.3, ragged_share: 0.224, wave_share: 0.0798, pipeline_depth: 83.4, throttling: 0.6,
      repack_passes: 0.011, feed_cost: 0.0168, depth_us: 2.85, depth_exponent: 1.03, large_tile_us: 0.0524,
      output_passes: 0.123, input_passes: 0.889, unaligned_cost: 0.00117}
  attention_prefill:
    bf16.sglang.flashinfer: {floor_us: 0.561, compute_efficiency: 0.596, memory_efficiency: 0.79, ramp_us: 0.783,
      sharpness: 1.61, cache_speedup: 8.0, cache_reach: 0.929, replay_us: 4.2, rows: 191, median_error_pct: 7.5,
      timed_on: L40S, tile_rows: 6.66, tile_keys: 43.4, window_keys: 978.0, softmax_flops: 8.84, wide_head_cost: 0.332,
      sequence_us: 0.0897, block_us: 0.524, token_us: 0.0173, walk_us: 0.179, split_keys: 508.0, serial_us: 17.5,
      serial_exponent: 0.933, query_passes: 0.00896, write_passes: 1.37, unskipped_share: 0.234}
    bf16.sglang.triton: {floor_us: 6.38, compute_efficiency: 0.358, memory_efficiency: 0.94, ramp_us: 23.2,
      sharpness: 4.31, cache_speedup: 8.0, cache_reach: 0.394, replay_us: 4.2, rows: 39, median_error_pct: 28.8,
      timed_on: L40S, tile_rows: 66.8, tile_keys: 82.0, window_keys: 1400.0, softmax_flops: 9.66, wide_head_cost: 0.0992,
      sequence_us: 0.272, block_us: 1.49, token_us: 0.00705, walk_us: 0.186, split_keys: 485.0, serial_us: 86.3,
      serial_exponent: 0.956, query_passes: 0.00905, write_passes: 0.241, unskipped_share: 0.456}
    bf16.trtllm.native: {floor_us: 3.91, compute_efficiency: 0.432, memory_efficiency: 0.342, ramp_us: 0.182,
      sharpness: 1.7, cache_speedup: 8.0, cache_reach: 1.29, replay_us: 4.2, rows: 229, median_error_pct: 5.5,
      timed_on: L40S, tile_rows: 25.6, tile_keys: 131.0, window_keys: 82.7, softmax_flops: 14.3, wide_head_cost: 0.00434,
      sequence_us: 0.0542, block_us: 0.271, token_us: 0.0446, walk_us: 4.93, split_keys: 2260.0, serial_us: 25.8,
      serial_exponent: 0.866, query_passes: 0.0171, write_passes: 0.301, unskipped_share: 0.00574}
    bf16.vllm.fa2: {floor_us: 2.91, compute_efficiency: 0.882, memory_efficiency: 0.549, ramp_us: 0.297,
      sharpness: 3.1, cache_speedup: 8.0, cache_reach: 0.922, replay_us: 4.2, rows: 838, median_error_pct: 9.0,
      timed_on: L40S, tile_rows: 63.2, tile_keys: 136.0, window_keys: 55.9, softmax_flops: 104.0, wide_head_cost: 0.37,
      sequence_us: 0.0605, block_us: 3.49, token_us: 0.0471, walk_us: 0.133, split_keys: 770.0, serial_us: 18.3,
      serial_exponent: 1.1, query_passes: 0.00224, write_passes: 0.705, unskipped_share: 0.00473}
    fp8.sglang.triton: {floor_us: 4.46, compute_efficiency: 0.223, memory_efficiency: 0.991, ramp_us: 0.118,
      sharpness: 1.0, cache_speedup: 1.11, cache_reach: 0.79, replay_us: 4.2, rows: 258, median_error_pct: 11.0,
      timed_on: L40S, tile_rows: 11.5, tile_keys: 3.98, window_keys: 8530.0, softmax_flops: 4.27, wide_head_cost: 0.00145,
      sequence_us: 1.09, block_us: 1.92, token_us: 0.0241, walk_us: 5.92, split_keys: 150.0, serial_us: 17.4,
      serial_exponent: 1.1, query_passes: 0.302, write_passes: 0.0732, unskipped_share: 0.00677}
    fp8.trtllm.native: {floor_us: 6.59, compute_efficiency: 0.467, memory_efficiency: 0.325, ramp_us: 0.385,
      sharpness: 2.73, cache_speedup: 7.99, cache_reach: 1.21, replay_us: 4.2, rows: 221, median_error_pct: 24.7,
      timed_on: L40S, tile_rows: 106.0, tile_keys: 110.0, window_keys: 153.0, softmax_flops: 136.0, wide_head_cost: 0.00144,
      sequence_us: 0.0116, block_us: 3.54, token_us: 0.00277, walk_us: 0.847, split_keys: 12100.0, serial_us: 21.6,
      serial_exponent: 1.1, query_passes: 0.00498, write_passes: 1.54, unskipped_share: 0.00239}
    fp8.vllm.flashinfer: {floor_us: 1.13, compute_efficiency: 0.221, memory_efficiency: 0.75, ramp_us: 0.698,
      sharpness: 9.97, cache_speedup: 3.19, cache_reach: 0.889, replay_us: 4.2, rows: 791, median_error_pct: 6.4,
      timed_on: L40S, tile_rows: 2.17, tile_keys: 55.5, window_keys: 27.4, softmax_flops: 3.45, wide_head_cost: 0.415,
      sequence_us: 0.0958, block_us: 1.03, token_us: 0.00427, walk_us: 29.2, split_keys: 3170.0, serial_us: 13.9,
      serial_exponent: 0.435, query_passes: 0.0141, write_passes: 4.24, unskipped_share: 0.00277}
    fp8.vllm.triton: {floor_us: 0.226, compute_efficiency: 0.134, memory_efficiency: 0.779, ramp_us: 0.762,
      sharpness: 2.49, cache_speedup: 6.71, cache_reach: 1.45, replay_us: 4.2, rows: 81, median_error_pct: 3.4,
      timed_on: L40S, tile_rows: 2.28, tile_keys: 31.1, window_keys: 20.2, softmax_flops: 7.24, wide_head_cost: 0.594,
      sequence_us: 0.742, block_us: 1.15, token_us: 0.174, walk_us: 14.0, split_keys: 3630.0, serial_us: 9.23,
      serial_exponent: 0.871, query_passes: 0.0165, write_passes: 1.56, unskipped_share: 0.00154}
  attention_decode:
    bf16.sglang.flashinfer: {floor_us: 0.0709, compute_efficiency: 0.266, memory_efficiency: 0.849, ramp_us: 1.05,
      sharpness: 11.4, cache_speedup: 5.96, cache_reach: 0.451, replay_us: 4.2, rows: 179, median_error_pct: 3.2,
      timed_on: L40S, tile_rows: 24.1, tile_keys: 1.85, window_keys: 52.8, softmax_flops: 0.897, wide_head_cost: 0.00441,
      sequence_us: 0.114, block_us: 0.535, token_us: 0.293, walk_us: 10.7, split_keys: 302.0, serial_us: 1.65,
      serial_exponent: 0.251, query_passes: 0.958, write_passes: 0.106, unskipped_share: 0.00118}
    bf16.sglang.triton: {floor_us: 1.0, compute_efficiency: 0.187, memory_efficiency: 0.83, ramp_us: 2.42,
      sharpness: 12.0, cache_speedup: 7.41, cache_reach: 0.496, replay_us: 4.2, rows: 34, median_error_pct: 4.7,
      timed_on: L40S, tile_rows: 29.8, tile_keys: 1.7, window_keys: 33.0, softmax_flops: 0.891, wide_head_cost: 0.00454,
      sequence_us: 0.31, block_us: 0.825, token_us: 0.0504, walk_us: 4.38, split_keys: 8150.0, serial_us: 1.73,
      serial_exponent: 0.469, query_passes: 1.63, write_passes: 0.111, unskipped_share: 0.00112}
    bf16.trtllm.native: {floor_us: 2.01, compute_efficiency: 0.0584, memory_efficiency: 0.81, ramp_us: 5.51,
      sharpness: 7.54, cache_speedup: 6.69, cache_reach: 0.806, replay_us: 4.2, rows: 215, median_error_pct: 8.2,
      timed_on: L40S, tile_rows: 2.33, tile_keys: 56.0, window_keys: 1280.0, softmax_flops: 2280.0, wide_head_cost: 0.0326,
      sequence_us: 0.0418, block_us: 0.775, token_us: 1.11, walk_us: 2.77, split_keys: 539.0, serial_us: 4.61,
      serial_exponent: 0.269, query_passes: 0.161, write_passes: 0.221, unskipped_share: 0.00238}
    bf16.vllm.fa2: {floor_us: 3.96, compute_efficiency: 0.0598, memory_efficiency: 0.798, ramp_us: 6.14,
      sharpness: 4.12, cache_speedup: 2.69, cache_reach: 0.352, replay_us: 4.2, rows: 826, median_error_pct: 13.6,
      timed_on: L40S, tile_rows: 0.533, tile_keys: 14.1, window_keys: 964.0, softmax_flops: 0.175, wide_head_cost: 0.0734,
      sequence_us: 0.013, block_us: 3.67, token_us: 0.0264, walk_us: 1.37, split_keys: 1010.0, serial_us: 3.69,
      serial_exponent: 0.616, query_passes: 5.81, write_passes: 15.6, unskipped_share: 0.0006}
    fp8.sglang.flashinfer: {floor_us: 2.09, compute_efficiency: 0.221, memory_efficiency: 0.824, ramp_us: 4.22,
      sharpness: 12.0, cache_speedup: 8.0, cache_reach: 0.785, replay_us: 4.2, rows: 192, median_error_pct: 5.8,
      timed_on: L40S, tile_rows: 24.9, tile_keys: 0.685, window_keys: 16.7, softmax_flops: 453.0, wide_head_cost: 0.00706,
      sequence_us: 1.16, block_us: 1.76, token_us: 0.0228, walk_us: 7.65, split_keys: 304.0, serial_us: 3.04,
      serial_exponent: 0.1, query_passes: 0.213, write_passes: 0.48, unskipped_share: 0.00163}
    fp8.sglang.triton: {floor_us: 3.31, compute_efficiency: 0.165, memory_efficiency: 0.691, ramp_us: 28.0,
      sharpness: 3.03, cache_speedup: 7.96, cache_reach: 0.822, replay_us: 4.2, rows: 23, median_error_pct: 40.1,
      timed_on: L40S, tile_rows: 27.6, tile_keys: 0.86, window_keys: 25.7, softmax_flops: 24.5, wide_head_cost: 0.00716,
      sequence_us: 0.684, block_us: 0.622, token_us: 0.0239, walk_us: 0.29, split_keys: 1080.0, serial_us: 6.02,
      serial_exponent: 0.972, query_passes: 1.58, write_passes: 0.474, unskipped_share: 0.00201}
    fp8.trtllm.native: {floor_us: 4.61, compute_efficiency: 0.805, memory_efficiency: 0.806, ramp_us: 3.17,
      sharpness: 4.74, cache_speedup: 5.69, cache_reach: 0.256, replay_us: 4.2, rows: 228, median_error_pct: 11.5,
      timed_on: L40S, tile_rows: 2.22, tile_keys: 331.0, window_keys: 243.0, softmax_flops: 452.0, wide_head_cost: 7.1,
      sequence_us: 0.0218, block_us: 3.17, token_us: 0.0322, walk_us: 0.136, split_keys: 2270.0, serial_us: 16.6,
      serial_exponent: 0.997, query_passes: 0.0244, write_passes: 16.1, unskipped_share: 0.011}
    fp8.vllm.flashinfer: {floor_us: 4.7, compute_efficiency: 0.0664, memory_efficiency: 0.785, ramp_us: 3.08,
      sharpness: 3.45, cache_speedup: 6.21, cache_reach: 0.899, replay_us: 4.2, rows: 723, median_error_pct: 6.6,
      timed_on: L40S, tile_rows: 6.08, tile_keys: 69.5, window_keys: 3.8, softmax_flops: 0.611, wide_head_cost: 0.265,
      sequence_us: 0.908, block_us: 1.8, token_us: 0.0224, walk_us: 3.46, split_keys: 223.0, serial_us: 3.48,
      serial_exponent: 0.114, query_passes: 0.123, write_passes: 0.434, unskipped_share: 0.000984}
    fp8.vllm.triton: {floor_us: 3.83, compute_efficiency: 0.0722, memory_efficiency: 0.808, ramp_us: 7.23,
      sharpness: 3.61, cache_speedup: 7.21, cache_reach: 1.18, replay_us: 4.2, rows: 70, median_error_pct: 7.0,
      timed_on: L40S, tile_rows: 15.0, tile_keys: 3.81, window_keys: 534.0, softmax_flops: 0.605, wide_head_cost: 0.495,
      sequence_us: 0.242, block_us: 0.595, token_us: 0.0812, walk_us: 2.45, split_keys: 68.8, serial_us: 1.32,
      serial_exponent: 1.03, query_passes: 0.479, write_passes: 0.419, unskipped_share: 0.0023}
  mla_prefill:
    bf16.sglang.triton: {floor_us: 3.67, compute_efficiency: 0.212, memory_efficiency: 0.841, ramp_us: 0.314,
      sharpness: 2.5, cache_speedup: 7.98, cache_reach: 0.947, replay_us: 4.2, rows: 223, median_error_pct: 4.5,
      timed_on: L40S, tile_rows: 39.8, tile_keys: 25.1, window_keys: 30.0, softmax_flops: 0.216, wide_head_cost: 0.0115,
      sequence_us: 0.0302, block_us: 2.24, token_us: 0.0508, walk_us: 0.0283, split_keys: 1300.0, serial_us: 25.7,
      serial_exponent: 1.06, query_passes: 0.00589, write_passes: 0.853, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 4.52, compute_efficiency: 0.432, memory_efficiency: 0.553, ramp_us: 0.0879,
      sharpness: 2.34, cache_speedup: 8.0, cache_reach: 0.262, replay_us: 4.2, rows: 229, median_error_pct: 5.2,
      timed_on: L40S, tile_rows: 23.5, tile_keys: 15.9, window_keys: 30.0, softmax_flops: 0.0737, wide_head_cost: 0.051,
      sequence_us: 0.0436, block_us: 3.28, token_us: 0.0763, walk_us: 3.41, split_keys: 2260.0, serial_us: 14.4,
      serial_exponent: 1.1, query_passes: 0.00844, write_passes: 0.00875, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 4.31, compute_efficiency: 0.217, memory_efficiency: 0.433, ramp_us: 0.0792,
      sharpness: 1.85, cache_speedup: 7.98, cache_reach: 0.91, replay_us: 4.2, rows: 226, median_error_pct: 4.9,
      timed_on: L40S, tile_rows: 2.73, tile_keys: 26.8, window_keys: 30.0, softmax_flops: 2.07, wide_head_cost: 0.0521,
      sequence_us: 1.84, block_us: 0.0196, token_us: 0.0886, walk_us: 5.92, split_keys: 1990.0, serial_us: 11.8,
      serial_exponent: 1.1, query_passes: 0.0064, write_passes: 0.0125, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.triton: {floor_us: 8.85, compute_efficiency: 0.149, memory_efficiency: 0.834, ramp_us: 0.165,
      sharpness: 3.06, cache_speedup: 1.93, cache_reach: 0.97, replay_us: 4.2, rows: 279, median_error_pct: 10.4,
      timed_on: L40S, tile_rows: 1.42, tile_keys: 8.92, window_keys: 30.0, softmax_flops: 0.448, wide_head_cost: 0.00679,
      sequence_us: 0.00317, block_us: 0.117, token_us: 0.011, walk_us: 0.844, split_keys: 4120.0, serial_us: 0.703,
      serial_exponent: 0.873, query_passes: 14.4, write_passes: 178.0, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 2.38, compute_efficiency: 0.399, memory_efficiency: 0.825, ramp_us: 0.475,
      sharpness: 9.08, cache_speedup: 5.81, cache_reach: 0.541, replay_us: 4.2, rows: 286, median_error_pct: 3.5,
      timed_on: L40S, tile_rows: 54.4, tile_keys: 4.49, window_keys: 30.0, softmax_flops: 0.699, wide_head_cost: 0.0323,
      sequence_us: 0.067, block_us: 8.59, token_us: 0.0747, walk_us: 5.92, split_keys: 110000.0, serial_us: 10.9,
      serial_exponent: 1.04, query_passes: 0.284, write_passes: 0.911, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 2.38, compute_efficiency: 0.411, memory_efficiency: 0.479, ramp_us: 0.148,
      sharpness: 2.7, cache_speedup: 4.88, cache_reach: 0.553, replay_us: 4.2, rows: 293, median_error_pct: 7.1,
      timed_on: L40S, tile_rows: 70.6, tile_keys: 16.5, window_keys: 30.0, softmax_flops: 9.76, wide_head_cost: 0.26,
      sequence_us: 0.0527, block_us: 9.83, token_us: 0.0747, walk_us: 5.66, split_keys: 118000.0, serial_us: 11.3,
      serial_exponent: 1.03, query_passes: 0.0063, write_passes: 0.767, unskipped_share: 0.005}
  moe:
    bf16.sglang.triton: {floor_us: 10.3, compute_efficiency: 0.297, memory_efficiency: 0.825, ramp_us: 10.2,
      sharpness: 4.7, cache_speedup: 3.46, cache_reach: 0.684, rows: 86, median_error_pct: 6.7, timed_on: L40S,
      tile_rows: 22.7, ragged_rows: 23.9, tile_columns: 5.29, pipeline_depth: 19.8, reread_passes: 1.24,
      up_depth_us: 2.0, down_depth_us: 3.44, local_passes: 0.605, global_passes: 0.527, inner_passes: 0.0536,
      token_passes: 0.109, sort_us: 0.833, sort_exponent: 0.143, expert_us: 0.00842}
    bf16.trtllm.cutlass: {floor_us: 11.1, compute_efficiency: 0.358, memory_efficiency: 0.823, ramp_us: 3.76,
      sharpness: 2.02, cache_speedup: 7.97, cache_reach: 0.691, rows: 75, median_error_pct: 5.8, timed_on: L40S,
      tile_rows: 13.5, ragged_rows: 15.3, tile_columns: 255.0, pipeline_depth: 113.0, reread_passes: 0.414,
      up_depth_us: 3.79, down_depth_us: 2.88, local_passes: 0.357, global_passes: 0.00474, inner_passes: 0.0612,
      token_passes: 0.187, sort_us: 4.33, sort_exponent: 0.131, expert_us: 0.0479, ep_rows: 59}
    bf16.trtllm.native: {floor_us: 7.29, compute_efficiency: 0.847, memory_efficiency: 0.832, ramp_us: 4.82,
      sharpness: 1.63, cache_speedup: 7.02, cache_reach: 0.824, rows: 27, median_error_pct: 4.3, timed_on: L40S,
      tile_rows: 11.4, ragged_rows: 16.6, tile_columns: 58.7, pipeline_depth: 1640.0, reread_passes: 0.615,
      up_depth_us: 11.7, down_depth_us: 9.89, local_passes: 1.01, global_passes: 0.00528, inner_passes: 0.131,
      token_passes: 0.384, sort_us: 6.34, sort_exponent: 0.361, expert_us: 0.0578, ep_rows: 20}
    bf16.vllm.triton: {floor_us: 3.15, compute_efficiency: 0.777, memory_efficiency: 0.814, ramp_us: 3.39,
      sharpness: 3.11, cache_speedup: 7.87, cache_reach: 0.902, rows: 469, median_error_pct: 7.1, timed_on: L40S,
      tile_rows: 73.3, ragged_rows: 90.4, tile_columns: 98.7, pipeline_depth: 7.77, reread_passes: 0.246,
      up_depth_us: 2.81, down_depth_us: 8.39, local_passes: 2.17, global_passes: 0.219, inner_passes: 3.83,
      token_passes: 0.922, sort_us: 22.7, sort_exponent: 0.112, expert_us: 0.000438, ep_rows: 261}
    fp8.trtllm.cutlass: {floor_us: 19.9, compute_efficiency: 0.477, memory_efficiency: 0.848, ramp_us: 26.2,
      sharpness: 2.26, cache_speedup: 8.0, cache_reach: 0.946, rows: 72, median_error_pct: 5.1, timed_on: L40S,
      tile_rows: 6.55, ragged_rows: 1.92, tile_columns: 48.9, pipeline_depth: 1000.0, reread_passes: 0.377,
      up_depth_us: 2.07, down_depth_us: 2.94, local_passes: 1.3, global_passes: 0.00385, inner_passes: 0.0281,
      token_passes: 0.654, sort_us: 0.685, sort_exponent: 1.1, expert_us: 0.024, ep_rows: 57}
    fp8.trtllm.native: {floor_us: 16.1, compute_efficiency: 0.604, memory_efficiency: 0.852, ramp_us: 10.0,
      sharpness: 1.17, cache_speedup: 6.68, cache_reach: 0.81, rows: 34, median_error_pct: 3.4, timed_on: L40S,
      tile_rows: 3.71, ragged_rows: 2.72, tile_columns: 48.9, pipeline_depth: 1050.0, reread_passes: 0.198,
      up_depth_us: 4.41, down_depth_us: 4.79, local_passes: 1.42, global_passes: 0.00374, inner_passes: 0.0161,
      token_passes: 0.373, sort_us: 3.43, sort_exponent: 0.301, expert_us: 0.0727, ep_rows: 23}
    fp8.vllm.triton: {floor_us: 21.6, compute_efficiency: 0.797, memory_efficiency: 0.788, ramp_us: 0.697,
      sharpness: 1.79, cache_speedup: 6.0, cache_reach: 0.943, rows: 472, median_error_pct: 6.4, timed_on: L40S,
      tile_rows: 8.37, ragged_rows: 1.07, tile_columns: 690.0, pipeline_depth: 98.3, reread_passes: 0.143,
      up_depth_us: 0.155, down_depth_us: 0.246, local_passes: 1.87, global_passes: 0.0535, inner_passes: 3.61,
      token_passes: 0.542, sort_us: 6.29, sort_exponent: 0.113, expert_us: 0.000675, ep_rows: 250}
    fp8_block.vllm.triton: {floor_us: 22.5, compute_efficiency: 0.558, memory_efficiency: 0.791, ramp_us: 6.41,
      sharpness: 3.15, cache_speedup: 7.72, cache_reach: 0.913, rows: 413, median_error_pct: 6.2, timed_on: L40S,
      tile_rows: 11.7, ragged_rows: 13.2, tile_columns: 307.0, pipeline_depth: 782.0, reread_passes: 0.149,
      up_depth_us: 1.82, down_depth_us: 7.44, local_passes: 0.144, global_passes: 0.852, inner_passes: 2.24,
      token_passes: 4.9, sort_us: 1.08, sort_exponent: 1.1, expert_us: 0.00157, ep_rows: 249}
    w4a16_int.sglang.marlin: {floor_us: 5.95, compute_efficiency: 0.283, memory_efficiency: 0.765, ramp_us: 6.09,
      sharpness: 4.2, cache_speedup: 8.0, cache_reach: 0.882, rows: 65, median_error_pct: 7.1, timed_on: L40S,
      tile_rows: 1.98, ragged_rows: 5.77, tile_columns: 41.0, pipeline_depth: 46.2, reread_passes: 1.18,
      up_depth_us: 4.65, down_depth_us: 0.414, local_passes: 0.0856, global_passes: 2.31, inner_passes: 0.483,
      token_passes: 0.822, sort_us: 2.72, sort_exponent: 0.113, expert_us: 0.00161, ep_rows: 47}
    w4a16_int.vllm.marlin: {floor_us: 6.63, compute_efficiency: 0.711, memory_efficiency: 0.804, ramp_us: 39.1,
      sharpness: 6.58, cache_speedup: 2.93, rows: 310, median_error_pct: 6.0, timed_on: L40S, tile_rows: 1.29,
      ragged_rows: 41.2, tile_columns: 13.8, pipeline_depth: 6.14, reread_passes: 0.369, up_depth_us: 2.61,
      down_depth_us: 8.5, local_passes: 0.024, global_passes: 0.00794, inner_passes: 1.13, token_passes: 0.408,
      sort_us: 37.0, sort_exponent: 1.1, expert_us: 0.0157, ep_rows: 194}
    w4a16_mxfp4.sglang.triton: {floor_us: 10.4, compute_efficiency: 0.329, memory_efficiency: 0.215, ramp_us: 33.0,
      sharpness: 3.99, cache_speedup: 7.88, cache_reach: 0.21, rows: 65, median_error_pct: 12.8, timed_on: L40S,
      tile_rows: 13.5, ragged_rows: 44.6, tile_columns: 47.7, pipeline_depth: 64.6, reread_passes: 0.917,
      up_depth_us: 0.614, down_depth_us: 0.425, local_passes: 0.142, global_passes: 0.33, inner_passes: 0.582,
      token_passes: 0.469, sort_us: 3.11, sort_exponent: 0.109, expert_us: 0.00342}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.397, compute_efficiency: 0.572, memory_efficiency: 0.787, ramp_us: 36.8,
      sharpness: 6.22, cache_speedup: 1.96, cache_reach: 0.747, rows: 310, median_error_pct: 6.2, timed_on: L40S,
      tile_rows: 15.5, ragged_rows: 36.6, tile_columns: 48.0, pipeline_depth: 12.9, reread_passes: 0.357,
      up_depth_us: 9.42, down_depth_us: 6.32, local_passes: 0.063, global_passes: 0.117, inner_passes: 0.944,
      token_passes: 0.0654, sort_us: 21.3, sort_exponent: 1.1, expert_us: 0.00365, ep_rows: 128}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.65, compute_efficiency: 0.8, memory_efficiency: 0.637, ramp_us: 0.457,
      sharpness: 2.98, cache_speedup: 7.99, cache_reach: 1.5, rows: 31, median_error_pct: 1.9, timed_on: L40S,
      row_us: 0.0975, serial_us: 1.0, serial_exponent: 0.874}
    conv_decode.vllm: {floor_us: 1.46, compute_efficiency: 0.8, memory_efficiency: 0.918, ramp_us: 0.0563,
      sharpness: 7.28, cache_speedup: 7.92, cache_reach: 1.17, rows: 85, median_error_pct: 1.1, timed_on: L40S,
      row_us: 0.102, serial_us: 0.99, serial_exponent: 0.901}
    conv_prefill.sglang: {floor_us: 0.258, compute_efficiency: 0.8, memory_efficiency: 0.682, ramp_us: 6.0,
      sharpness: 1.35, cache_speedup: 6.03, cache_reach: 0.215, rows: 24, median_error_pct: 1.9, timed_on: L40S,
      row_us: 0.0275, serial_us: 3.1, serial_exponent: 0.103}
    conv_prefill.vllm: {floor_us: 0.518, compute_efficiency: 0.0372, memory_efficiency: 0.675, ramp_us: 0.114,
      sharpness: 1.34, cache_speedup: 6.88, cache_reach: 0.859, rows: 94, median_error_pct: 1.3, timed_on: L40S,
      row_us: 0.0289, serial_us: 3.09, serial_exponent: 0.118}
    gdn_decode.sglang: {floor_us: 3.51, compute_efficiency: 0.8, memory_efficiency: 0.774, ramp_us: 0.114,
      sharpness: 9.77, cache_speedup: 8.0, cache_reach: 0.679, rows: 31, median_error_pct: 0.7, timed_on: L40S,
      row_us: 2.49, serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 3.53, compute_efficiency: 0.8, memory_efficiency: 0.773, ramp_us: 0.0422,
      sharpness: 9.06, cache_speedup: 8.0, cache_reach: 0.692, rows: 70, median_error_pct: 0.7, timed_on: L40S,
      row_us: 2.28, serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 11.2, compute_efficiency: 0.8, memory_efficiency: 0.136, ramp_us: 0.265,
      sharpness: 1.02, cache_speedup: 8.0, cache_reach: 1.5, rows: 30, median_error_pct: 32.6, timed_on: L40S,
      row_us: 0.345, serial_us: 106.0, serial_exponent: 0.634}
    gdn_prefill.vllm: {floor_us: 9.43, compute_efficiency: 0.8, memory_efficiency: 0.108, ramp_us: 0.107,
      sharpness: 2.31, cache_speedup: 8.0, cache_reach: 0.74, rows: 97, median_error_pct: 20.4, timed_on: L40S,
      row_us: 0.102, serial_us: 45.1, serial_exponent: 0.317}
  elementwise:
    quant_fp8.trtllm: {floor_us: 2.67, compute_efficiency: 0.8, memory_efficiency: 0.784, ramp_us: 0.251,
      sharpness: 1.76, cache_speedup: 7.97, cache_reach: 0.794, rows: 43, median_error_pct: 1.8, timed_on: L40S,
      row_us: 0.00923, serial_us: 0.023, serial_exponent: 0.734}
    quant_fp8.vllm: {floor_us: 1.55, compute_efficiency: 0.8, memory_efficiency: 0.764, ramp_us: 0.0239,
      sharpness: 1.73, cache_speedup: 7.93, cache_reach: 0.901, rows: 191, median_error_pct: 1.9, timed_on: L40S,
      row_us: 0.0896, serial_us: 0.059, serial_exponent: 1.06}
  collective:
    all_gather_pcie.nccl.aic: {floor_us: 3.69, sharpness: 11.5, rows: 45, median_error_pct: 14.4, timed_on: L40S,
      typical: false, tree_step_us: 5.44, tree_efficiency: 0.184, ring_setup_us: 2.52, ring_step_us: 0.816,
      ring_efficiency: 0.413, bulk_setup_us: 9.19, bulk_step_us: 6.97, bulk_efficiency: 0.607, scaling: 0.252,
      wide_scaling: 0.247, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.nccl.aic: {floor_us: 1.73, sharpness: 12.0, rows: 45, median_error_pct: 8.1, timed_on: L40S,
      typical: false, tree_step_us: 4.71, tree_efficiency: 0.239, ring_setup_us: 2.22, ring_step_us: 1.1,
      ring_efficiency: 0.369, bulk_setup_us: 12.4, bulk_step_us: 4.24, bulk_efficiency: 0.625, scaling: 0.267,
      wide_scaling: 0.28, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.sglang.aic: {floor_us: 0.142, sharpness: 7.59, rows: 51, median_error_pct: 3.0, timed_on: L40S,
      typical: false, tree_step_us: 4.47, tree_efficiency: 0.625, ring_setup_us: 1.22, ring_step_us: 2.08,
      ring_efficiency: 0.59, bulk_setup_us: 1.64, bulk_step_us: 3.44, bulk_efficiency: 0.381, scaling: 0.192,
      wide_scaling: 0.484, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.trtllm.aic: {floor_us: 2.26, sharpness: 12.0, rows: 51, median_error_pct: 5.2, timed_on: L40S,
      typical: false, tree_step_us: 4.93, tree_efficiency: 0.234, ring_setup_us: 2.47, ring_step_us: 1.1,
      ring_efficiency: 0.349, bulk_setup_us: 14.4, bulk_step_us: 4.35, bulk_efficiency: 0.631, scaling: 0.257,
      wide_scaling: 0.38, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce_pcie.vllm.aic: {floor_us: 1.09, sharpness: 4.21, rows: 51, median_error_pct: 2.8, timed_on: L40S,
      typical: false, tree_step_us: 4.2, tree_efficiency: 0.676, ring_setup_us: 0.142, ring_step_us: 2.11,
      ring_efficiency: 0.571, bulk_setup_us: 13.0, bulk_step_us: 2.75, bulk_efficiency: 0.318, scaling: 0.184,
      wide_scaling: 0.489, network_step_us: 25.7, network_efficiency: 0.71}
    alltoall_pcie.nccl.aic: {floor_us: 4.01, sharpness: 12.0, rows: 45, median_error_pct: 8.7, timed_on: L40S,
      typical: false, tree_step_us: 1.03, tree_efficiency: 0.00696, ring_setup_us: 4.37, ring_step_us: 0.684,
      ring_efficiency: 0.395, bulk_setup_us: 17.6, bulk_step_us: 1.88, bulk_efficiency: 0.709, scaling: 0.207,
      wide_scaling: 0.247, network_step_us: 25.7, network_efficiency: 0.71}
    reduce_scatter_pcie.nccl.aic: {floor_us: 1.29, sharpness: 12.0, rows: 45, median_error_pct: 12.1,
      timed_on: L40S, typical: false, tree_step_us: 3.96, tree_efficiency: 0.0982, ring_setup_us: 3.91,
      ring_step_us: 0.96, ring_efficiency: 0.342, bulk_setup_us: 8.95, bulk_step_us: 8.74, bulk_efficiency: 0.585,
      scaling: 0.273, wide_scaling: 0.303, network_step_us: 25.7, network_efficiency: 0.71}
