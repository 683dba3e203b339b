relatives: {}
median_error_pct: {}
calibration:
  gemm:
    bf16.sglang: {floor_us: 1.87, compute_efficiency: 0.815, memory_efficiency: 0.995, sharpness: 1.36,
      cache_speedup: 2.99, cache_reach: 0.0785, rows: 1400, tile_rows: 68.0, tile_columns: 63.2, ragged_share: 0.19,
      pipeline_depth: 63.8, wave_outputs: 20.5, depth_us: 2.27, depth_exponent: 0.365, reread_tokens: 0.0141,
      output_passes: 0.0548, input_passes: 0.0443, burst_gain: 0.227}
    bf16.trtllm: {floor_us: 1.76, compute_efficiency: 0.835, memory_efficiency: 0.926, sharpness: 1.45,
      cache_speedup: 2.35, cache_reach: 0.111, rows: 1400, tile_rows: 25.3, tile_columns: 34.7, ragged_share: 0.388,
      pipeline_depth: 65.1, wave_outputs: 28.3, depth_us: 2.39, depth_exponent: 0.338, reread_tokens: 0.0112,
      output_passes: 0.0945, input_passes: 0.0238, burst_gain: 0.185}
    bf16.vllm: {floor_us: 1.82, compute_efficiency: 0.822, memory_efficiency: 0.991, sharpness: 1.54,
      cache_speedup: 3.06, cache_reach: 0.0771, rows: 1400, tile_rows: 78.6, tile_columns: 32.5, ragged_share: 0.42,
      pipeline_depth: 98.0, wave_outputs: 8.24, depth_us: 2.19, depth_exponent: 0.361, reread_tokens: 0.0066,
      output_passes: 0.0308, input_passes: 0.0324, burst_gain: 0.0409}
    fp8.sglang: {floor_us: 6.03, compute_efficiency: 0.659, memory_efficiency: 0.871, sharpness: 2.46,
      cache_speedup: 6.09, cache_reach: 0.106, rows: 1200, tile_rows: 18.4, tile_columns: 59.2, ragged_share: 0.833,
      pipeline_depth: 14.8, wave_outputs: 3380.0, depth_us: 0.493, depth_exponent: 1.1, reread_tokens: 0.117,
      output_passes: 0.22, input_passes: 2.53, burst_gain: 0.6}
    fp8.trtllm: {floor_us: 12.8, compute_efficiency: 0.703, memory_efficiency: 0.863, sharpness: 1.47,
      cache_speedup: 5.4, cache_reach: 0.241, rows: 1200, tile_rows: 19.1, tile_columns: 60.8, ragged_share: 0.067,
      pipeline_depth: 7.81, wave_outputs: 22.6, depth_us: 1.28, depth_exponent: 0.495, reread_tokens: 0.0153,
      output_passes: 0.0853, input_passes: 2.65, burst_gain: 0.065}
    fp8.vllm: {floor_us: 6.41, compute_efficiency: 0.738, memory_efficiency: 0.998, sharpness: 1.95, cache_speedup: 4.28,
      cache_reach: 0.169, rows: 1200, tile_rows: 16.9, tile_columns: 65.1, ragged_share: 0.883, pipeline_depth: 14.5,
      wave_outputs: 926.0, depth_us: 0.732, depth_exponent: 1.01, reread_tokens: 0.0972, output_passes: 1.43,
      input_passes: 5.5, burst_gain: 0.16}
    fp8_block.sglang: {floor_us: 10.5, compute_efficiency: 0.715, memory_efficiency: 0.918, sharpness: 1.85,
      cache_speedup: 1.07, cache_reach: 0.286, rows: 800, tile_rows: 18.2, tile_columns: 60.8, ragged_share: 0.534,
      pipeline_depth: 25.2, wave_outputs: 165.0, depth_us: 1.05, depth_exponent: 0.987, reread_tokens: 0.0938,
      output_passes: 0.144, input_passes: 1.77, burst_gain: 0.22}
    fp8_block.trtllm: {floor_us: 4.86, compute_efficiency: 0.743, memory_efficiency: 0.989, sharpness: 1.65,
      cache_speedup: 1.67, cache_reach: 0.321, rows: 1200, tile_rows: 28.0, tile_columns: 62.6, ragged_share: 0.693,
      pipeline_depth: 35.4, wave_outputs: 4030.0, depth_us: 0.896, depth_exponent: 0.907, reread_tokens: 0.0767,
      output_passes: 1.11, input_passes: 2.59, burst_gain: 0.32}
    nvfp4.sglang: {floor_us: 4.57, compute_efficiency: 0.53, memory_efficiency: 0.995, sharpness: 1.7,
      cache_speedup: 2.15, cache_reach: 0.101, rows: 600, tile_rows: 26.5, tile_columns: 59.2, ragged_share: 1.0,
      pipeline_depth: 35.2, wave_outputs: 7390.0, depth_us: 0.544, depth_exponent: 0.966, reread_tokens: 0.032,
      output_passes: 0.15, input_passes: 1.44, burst_gain: 0.0542}
    nvfp4.trtllm: {floor_us: 6.45, compute_efficiency: 0.492, memory_efficiency: 0.739, sharpness: 2.01,
      cache_speedup: 6.85, cache_reach: 0.157, rows: 600, tile_rows: 29.0, tile_columns: 62.1, ragged_share: 0.184,
      pipeline_depth: 17.0, wave_outputs: 5900.0, depth_us: 1.69, depth_exponent: 1.01, reread_tokens: 0.0317,
      output_passes: 0.266, input_passes: 1.47, burst_gain: 0.00808}
    nvfp4.vllm: {floor_us: 7.09, compute_efficiency: 0.539, memory_efficiency: 0.826, sharpness: 2.16,
      cache_speedup: 2.44, cache_reach: 0.891, rows: 600, tile_rows: 33.7, tile_columns: 61.2, ragged_share: 0.979,
      pipeline_depth: 35.3, wave_outputs: 8160.0, depth_us: 0.343, depth_exponent: 1.06, reread_tokens: 0.0571,
      output_passes: 0.451, input_passes: 0.984, burst_gain: 0.00474}
    w4a16_int.trtllm: {floor_us: 6.87, compute_efficiency: 0.882, sharpness: 1.05, cache_speedup: 1.03,
      cache_reach: 0.463, rows: 200, tile_rows: 2.65, tile_columns: 65.5, ragged_share: 0.0116, pipeline_depth: 11.5,
      wave_outputs: 219.0, depth_us: 7.17, depth_exponent: 0.487, reread_tokens: 0.078, output_passes: 0.079,
      input_passes: 0.342, burst_gain: 0.0344}
    w8a16_int.trtllm: {floor_us: 5.03, compute_efficiency: 0.884, sharpness: 1.22, cache_speedup: 1.01,
      cache_reach: 0.526, rows: 200, tile_rows: 8.13, tile_columns: 35.4, ragged_share: 0.0729, pipeline_depth: 52.7,
      wave_outputs: 248.0, depth_us: 9.02, depth_exponent: 0.439, reread_tokens: 0.073, output_passes: 0.177,
      input_passes: 0.103, burst_gain: 0.0249}
    w8a8_int.trtllm: {floor_us: 10.1, compute_efficiency: 0.942, sharpness: 1.22, cache_speedup: 1.03,
      cache_reach: 0.534, rows: 200, tile_rows: 10.9, tile_columns: 56.3, ragged_share: 0.0655, pipeline_depth: 133.0,
      wave_outputs: 1250.0, depth_us: 1.81, depth_exponent: 0.83, reread_tokens: 0.126, output_passes: 0.234,
      input_passes: 0.408, burst_gain: 0.027}
  attention_prefill:
    bf16.sglang: {floor_us: 6.0, compute_efficiency: 0.764, memory_efficiency: 0.989, sharpness: 1.14,
      cache_speedup: 7.99, cache_reach: 0.271, replay_us: 4.2, rows: 1532, tile_rows: 6.76, tile_keys: 115.0,
      softmax_flops: 10.1, wide_head_cost: 0.103, sequence_us: 3.13, serial_us: 9.99, serial_exponent: 0.831,
      query_passes: 0.0115, write_passes: 1.37, reread_share: 0.00288, unskipped_share: 0.995}
    bf16.trtllm: {floor_us: 4.59, compute_efficiency: 0.674, memory_efficiency: 0.565, sharpness: 1.0,
      cache_speedup: 7.95, cache_reach: 0.582, replay_us: 4.2, rows: 1412, tile_rows: 26.4, tile_keys: 267.0,
      softmax_flops: 13.3, wide_head_cost: 0.0115, sequence_us: 3.78, serial_us: 19.2, serial_exponent: 0.411,
      query_passes: 0.0106, write_passes: 0.0406, reread_share: 0.0029, unskipped_share: 0.0879}
    bf16.vllm: {floor_us: 6.05, compute_efficiency: 0.812, memory_efficiency: 0.999, sharpness: 1.35,
      cache_speedup: 7.99, cache_reach: 0.384, replay_us: 4.2, rows: 1434, tile_rows: 26.1, tile_keys: 310.0,
      softmax_flops: 14.6, wide_head_cost: 0.227, sequence_us: 4.22, serial_us: 13.6, serial_exponent: 0.873,
      query_passes: 0.00497, write_passes: 1.72, reread_share: 0.00273, unskipped_share: 0.021}
    fp8.sglang: {floor_us: 5.41, compute_efficiency: 0.394, memory_efficiency: 0.447, sharpness: 1.0,
      cache_speedup: 5.75, cache_reach: 0.115, replay_us: 4.2, rows: 1250, tile_rows: 13.8, tile_keys: 4.66,
      softmax_flops: 2.78, wide_head_cost: 0.00134, sequence_us: 4.69, serial_us: 16.0, serial_exponent: 0.558,
      query_passes: 0.293, write_passes: 0.406, reread_share: 0.00303, unskipped_share: 1.0}
    fp8.trtllm: {floor_us: 10.4, compute_efficiency: 0.598, memory_efficiency: 0.555, sharpness: 1.78,
      cache_speedup: 6.84, cache_reach: 1.03, replay_us: 4.2, rows: 1200, tile_rows: 39.4, tile_keys: 850.0,
      softmax_flops: 13.9, wide_head_cost: 0.0102, sequence_us: 1.35, serial_us: 12.4, serial_exponent: 0.953,
      query_passes: 0.0343, write_passes: 1.55, reread_share: 0.00296, unskipped_share: 0.0698}
    fp8.vllm: {floor_us: 6.31, compute_efficiency: 0.388, memory_efficiency: 0.998, sharpness: 2.55, cache_speedup: 5.74,
      cache_reach: 1.3, replay_us: 4.2, rows: 1519, tile_rows: 2.05, tile_keys: 468.0, softmax_flops: 13.3,
      wide_head_cost: 0.61, sequence_us: 5.29, serial_us: 28.1, serial_exponent: 0.948, query_passes: 0.0051,
      write_passes: 5.36, reread_share: 0.00292, unskipped_share: 0.015}
  attention_decode:
    bf16.sglang: {floor_us: 4.08, compute_efficiency: 0.209, memory_efficiency: 0.936, sharpness: 11.9,
      cache_speedup: 7.5, cache_reach: 0.414, replay_us: 4.2, rows: 1508, tile_rows: 52.3, tile_keys: 3.04,
      softmax_flops: 1.21, wide_head_cost: 0.0546, sequence_us: 2.01, serial_us: 3.06, serial_exponent: 0.382,
      query_passes: 0.0848, write_passes: 0.0713, reread_share: 0.0054, unskipped_share: 0.00297}
    bf16.trtllm: {floor_us: 5.31, compute_efficiency: 0.079, memory_efficiency: 0.927, sharpness: 9.79,
      cache_speedup: 3.65, cache_reach: 0.331, replay_us: 4.2, rows: 1253, tile_rows: 3.06, tile_keys: 120.0,
      softmax_flops: 420.0, wide_head_cost: 0.14, sequence_us: 0.795, serial_us: 2.67, serial_exponent: 0.481,
      query_passes: 0.107, write_passes: 0.292, reread_share: 0.00909, unskipped_share: 0.0857}
    bf16.vllm: {floor_us: 5.78, compute_efficiency: 0.247, memory_efficiency: 0.996, sharpness: 1.83,
      cache_speedup: 1.42, cache_reach: 0.62, replay_us: 4.2, rows: 1507, tile_rows: 23.8, tile_keys: 196.0,
      softmax_flops: 0.818, wide_head_cost: 0.368, sequence_us: 0.768, serial_us: 2.76, serial_exponent: 0.443,
      query_passes: 1.89, write_passes: 13.2, reread_share: 0.00178, unskipped_share: 0.00237}
    fp8.sglang: {floor_us: 6.54, compute_efficiency: 0.815, memory_efficiency: 0.87, sharpness: 1.44,
      cache_speedup: 8.0, cache_reach: 0.683, replay_us: 4.2, rows: 1280, tile_rows: 17.9, tile_keys: 382.0,
      softmax_flops: 72.9, wide_head_cost: 0.5, sequence_us: 0.993, serial_us: 4.6, serial_exponent: 0.354,
      query_passes: 0.0108, write_passes: 0.461, reread_share: 0.0115, unskipped_share: 0.00797}
    fp8.trtllm: {floor_us: 4.68, compute_efficiency: 0.549, memory_efficiency: 0.905, sharpness: 2.61,
      cache_reach: 0.511, replay_us: 4.2, rows: 1247, tile_rows: 7.4, tile_keys: 1160.0, softmax_flops: 54.9,
      wide_head_cost: 0.036, sequence_us: 0.0322, serial_us: 3.87, serial_exponent: 0.344, query_passes: 0.274,
      write_passes: 1.85, reread_share: 0.0249, unskipped_share: 0.00756}
    fp8.vllm: {floor_us: 6.27, compute_efficiency: 0.124, memory_efficiency: 0.999, sharpness: 1.0, cache_speedup: 6.96,
      cache_reach: 1.06, replay_us: 4.2, rows: 1511, tile_rows: 5.91, tile_keys: 34.3, softmax_flops: 1.17,
      wide_head_cost: 0.838, sequence_us: 1.91, serial_us: 2.55, serial_exponent: 0.416, query_passes: 0.0609,
      write_passes: 0.61, reread_share: 0.00112, unskipped_share: 0.0185}
  mla_prefill:
    bf16.sglang: {floor_us: 6.28, compute_efficiency: 0.607, memory_efficiency: 0.991, sharpness: 1.22,
      cache_speedup: 5.86, cache_reach: 0.778, replay_us: 4.2, rows: 1200, tile_rows: 19.7, tile_keys: 93.6,
      softmax_flops: 0.139, wide_head_cost: 0.0156, sequence_us: 2.84, serial_us: 12.0, serial_exponent: 0.794,
      query_passes: 0.101, write_passes: 0.689, reread_share: 0.00304, unskipped_share: 0.01}
    bf16.trtllm: {floor_us: 9.58, compute_efficiency: 0.58, memory_efficiency: 0.99, sharpness: 1.07,
      cache_speedup: 7.9, cache_reach: 0.497, replay_us: 4.2, rows: 1400, tile_rows: 31.3, tile_keys: 43.7,
      softmax_flops: 0.129, wide_head_cost: 0.0502, sequence_us: 2.95, serial_us: 13.2, serial_exponent: 0.821,
      query_passes: 0.0206, write_passes: 0.0217, reread_share: 0.003, unskipped_share: 0.01}
    fp8.sglang: {floor_us: 13.2, compute_efficiency: 0.525, memory_efficiency: 0.938, sharpness: 1.25,
      cache_speedup: 5.06, cache_reach: 0.611, replay_us: 4.2, rows: 800, tile_rows: 0.442, tile_keys: 142.0,
      softmax_flops: 5.37, wide_head_cost: 0.157, sequence_us: 2.69, serial_us: 12.1, serial_exponent: 0.772,
      query_passes: 0.0361, write_passes: 5.67, reread_share: 0.003, unskipped_share: 0.01}
    fp8.trtllm: {floor_us: 10.7, compute_efficiency: 0.439, memory_efficiency: 0.447, sharpness: 1.0,
      cache_speedup: 8.0, cache_reach: 0.403, replay_us: 4.2, rows: 1200, tile_rows: 1.58, tile_keys: 211.0,
      softmax_flops: 5.3, wide_head_cost: 0.0507, sequence_us: 3.21, serial_us: 15.6, serial_exponent: 0.707,
      query_passes: 0.0149, write_passes: 0.0299, reread_share: 0.003, unskipped_share: 0.01}
    fp8_cache.trtllm: {floor_us: 9.95, compute_efficiency: 0.569, memory_efficiency: 0.999, sharpness: 1.18,
      cache_speedup: 5.87, cache_reach: 0.58, replay_us: 4.2, rows: 200, tile_rows: 82.6, tile_keys: 91.5,
      softmax_flops: 10.2, wide_head_cost: 0.0503, sequence_us: 0.521, serial_us: 24.6, serial_exponent: 1.06,
      query_passes: 0.0769, write_passes: 0.195, reread_share: 0.003, unskipped_share: 0.01}
  mla_decode:
    bf16.sglang: {floor_us: 7.29, memory_efficiency: 0.821, sharpness: 1.64, cache_reach: 0.501, replay_us: 4.2,
      rows: 1200, tile_rows: 4.31, tile_keys: 18.2, softmax_flops: 0.705, wide_head_cost: 0.00489, sequence_us: 0.023,
      serial_us: 2.59, serial_exponent: 0.406, query_passes: 0.422, write_passes: 188.0, reread_share: 0.00104,
      unskipped_share: 0.01}
    bf16.trtllm: {floor_us: 7.42, compute_efficiency: 0.648, memory_efficiency: 0.774, sharpness: 11.6,
      cache_reach: 0.209, replay_us: 4.2, rows: 1400, tile_rows: 105.0, tile_keys: 40.0, softmax_flops: 0.283,
      wide_head_cost: 0.0276, sequence_us: 2.32, serial_us: 2.14, serial_exponent: 0.499, query_passes: 0.236,
      write_passes: 1.92, reread_share: 0.00208, unskipped_share: 0.01}
    fp8.sglang: {floor_us: 6.05, compute_efficiency: 0.999, memory_efficiency: 0.913, sharpness: 1.63,
      cache_speedup: 2.15, cache_reach: 0.596, replay_us: 4.2, rows: 400, tile_rows: 32.8, tile_keys: 1100.0,
      softmax_flops: 2.59, wide_head_cost: 0.0188, sequence_us: 0.485, serial_us: 1.44, serial_exponent: 0.456,
      query_passes: 0.257, write_passes: 1.99, reread_share: 0.00225, unskipped_share: 0.01}
    fp8.trtllm: {floor_us: 5.18, compute_efficiency: 0.627, memory_efficiency: 0.668, sharpness: 6.38,
      cache_reach: 0.333, replay_us: 4.2, rows: 1200, tile_rows: 11.7, tile_keys: 812.0, softmax_flops: 16.3,
      wide_head_cost: 0.0296, sequence_us: 1.9, serial_us: 3.62, serial_exponent: 0.34, query_passes: 0.0278,
      write_passes: 1.16, reread_share: 0.00366, unskipped_share: 0.01}
    fp8_cache.trtllm: {floor_us: 9.14, compute_efficiency: 0.436, memory_efficiency: 0.785, sharpness: 1.75,
      cache_speedup: 4.79, cache_reach: 1.49, replay_us: 4.2, rows: 200, tile_rows: 76.0, tile_keys: 60.8,
      softmax_flops: 10.0, wide_head_cost: 0.0526, sequence_us: 0.49, serial_us: 23.9, serial_exponent: 1.04,
      query_passes: 0.149, write_passes: 1.99, reread_share: 0.00269, unskipped_share: 0.01}
  moe:
    bf16.sglang: {floor_us: 13.9, compute_efficiency: 0.414, memory_efficiency: 0.945, sharpness: 1.01,
      cache_speedup: 7.0, cache_reach: 0.727, rows: 629, tile_rows: 16.1, ragged_rows: 14.6, tile_columns: 10.9,
      pipeline_depth: 114.0, depth_us: 1.71, local_passes: 0.607, inner_passes: 0.979, global_passes: 0.878,
      global_inner_passes: 0.0952, token_passes: 0.268, sort_us: 1.31, sort_exponent: 0.252, expert_us: 0.00768}
    bf16.trtllm: {floor_us: 9.1, compute_efficiency: 0.742, memory_efficiency: 0.951, sharpness: 1.13,
      cache_speedup: 7.22, cache_reach: 0.774, rows: 698, tile_rows: 5.9, ragged_rows: 14.7, tile_columns: 69.5,
      pipeline_depth: 798.0, depth_us: 4.74, local_passes: 1.12, inner_passes: 0.437, global_passes: 0.0102,
      global_inner_passes: 0.153, token_passes: 0.282, sort_us: 6.07, sort_exponent: 0.455, expert_us: 0.0617}
    bf16.vllm: {floor_us: 30.5, compute_efficiency: 0.407, memory_efficiency: 0.891, sharpness: 3.05,
      cache_speedup: 4.72, cache_reach: 0.773, rows: 1573, tile_rows: 42.6, ragged_rows: 57.1, tile_columns: 68.1,
      pipeline_depth: 20.8, depth_us: 0.234, local_passes: 0.944, inner_passes: 0.0762, global_passes: 1.97,
      global_inner_passes: 0.519, token_passes: 2.95, sort_us: 0.556, sort_exponent: 0.191, expert_us: 0.00336}
    fp8.trtllm: {floor_us: 17.5, compute_efficiency: 0.887, memory_efficiency: 0.933, sharpness: 1.07,
      cache_speedup: 7.9, cache_reach: 0.877, rows: 627, tile_rows: 3.62, ragged_rows: 5.22, tile_columns: 64.7,
      pipeline_depth: 382.0, depth_us: 2.55, local_passes: 3.54, inner_passes: 1.08, global_passes: 0.00816,
      global_inner_passes: 0.0226, token_passes: 0.476, sort_us: 4.6, sort_exponent: 0.704, expert_us: 0.0961}
    fp8.vllm: {floor_us: 21.7, compute_efficiency: 0.379, memory_efficiency: 0.875, sharpness: 1.94, cache_speedup: 1.96,
      cache_reach: 0.822, rows: 877, tile_rows: 5.93, ragged_rows: 9.22, tile_columns: 250.0, pipeline_depth: 42.1,
      depth_us: 0.179, local_passes: 1.28, inner_passes: 0.894, global_passes: 0.754, global_inner_passes: 0.149,
      token_passes: 3.4, sort_us: 5.01, sort_exponent: 0.156, expert_us: 0.00508}
    fp8_block.sglang: {floor_us: 8.77, compute_efficiency: 0.439, sharpness: 1.24, cache_speedup: 2.9,
      cache_reach: 1.07, rows: 548, tile_rows: 22.2, ragged_rows: 9.46, tile_columns: 252.0, pipeline_depth: 79.9,
      depth_us: 4.64, local_passes: 0.105, inner_passes: 0.319, global_passes: 0.226, global_inner_passes: 0.116,
      token_passes: 0.254, sort_us: 11.6, sort_exponent: 0.739, expert_us: 0.0261}
    fp8_block.trtllm: {floor_us: 22.9, compute_efficiency: 0.36, memory_efficiency: 0.776, sharpness: 2.61,
      cache_reach: 0.499, rows: 432, tile_rows: 16.4, ragged_rows: 24.0, tile_columns: 461.0, pipeline_depth: 1180.0,
      depth_us: 0.383, local_passes: 4.73, inner_passes: 1.31, global_passes: 0.214, global_inner_passes: 0.0987,
      token_passes: 3.09, sort_us: 2.6, sort_exponent: 0.231, expert_us: 0.228}
    fp8_block.vllm: {floor_us: 18.5, compute_efficiency: 0.447, memory_efficiency: 0.944, sharpness: 1.12,
      cache_speedup: 2.93, cache_reach: 0.704, rows: 1355, tile_rows: 15.2, ragged_rows: 7.54, tile_columns: 319.0,
      pipeline_depth: 598.0, depth_us: 2.14, local_passes: 0.136, inner_passes: 5.66, global_passes: 0.346,
      global_inner_passes: 0.0689, token_passes: 8.35, sort_us: 4.63, sort_exponent: 0.721, expert_us: 0.0295}
    nvfp4.sglang: {floor_us: 15.9, compute_efficiency: 0.606, memory_efficiency: 0.979, sharpness: 3.14,
      cache_reach: 0.502, rows: 367, tile_rows: 121.0, ragged_rows: 50.6, tile_columns: 52.2, pipeline_depth: 702.0,
      depth_us: 0.1, local_passes: 1.91, inner_passes: 1.98, global_passes: 0.506, global_inner_passes: 0.0674,
      token_passes: 0.821, sort_us: 6.48, sort_exponent: 0.385, expert_us: 0.0105}
    nvfp4.trtllm: {floor_us: 17.2, compute_efficiency: 0.565, memory_efficiency: 0.999, sharpness: 1.01,
      cache_speedup: 1.03, cache_reach: 0.618, rows: 334, tile_rows: 21.4, ragged_rows: 7.07, tile_columns: 62.6,
      pipeline_depth: 124.0, depth_us: 2.56, local_passes: 2.62, inner_passes: 0.411, global_passes: 0.0318,
      global_inner_passes: 0.0288, token_passes: 1.03, sort_us: 5.5, sort_exponent: 0.776, expert_us: 0.177}
    nvfp4.vllm: {floor_us: 17.5, compute_efficiency: 0.435, memory_efficiency: 0.982, sharpness: 3.15,
      cache_reach: 0.516, rows: 669, tile_rows: 103.0, ragged_rows: 64.1, tile_columns: 310.0, pipeline_depth: 79.2,
      depth_us: 0.274, local_passes: 1.97, inner_passes: 0.897, global_passes: 0.0438, global_inner_passes: 0.0442,
      token_passes: 3.31, sort_us: 6.97, sort_exponent: 0.363, expert_us: 0.00266}
    w4a16_int.sglang: {floor_us: 12.0, compute_efficiency: 0.32, memory_efficiency: 0.683, sharpness: 2.99,
      cache_speedup: 7.83, cache_reach: 1.12, rows: 588, tile_rows: 3.35, ragged_rows: 11.4, tile_columns: 65.0,
      pipeline_depth: 176.0, depth_us: 0.0969, local_passes: 0.205, inner_passes: 0.723, global_passes: 1.5,
      global_inner_passes: 4.33, token_passes: 1.5, sort_us: 50.2, sort_exponent: 0.185, expert_us: 0.00426}
    w4a16_int.vllm: {floor_us: 25.6, compute_efficiency: 0.312, memory_efficiency: 0.817, sharpness: 1.13,
      cache_speedup: 8.0, cache_reach: 1.1, rows: 1200, tile_rows: 2.74, ragged_rows: 1.15, tile_columns: 19.5,
      pipeline_depth: 8.6, depth_us: 2.84, local_passes: 0.0503, inner_passes: 0.369, global_passes: 0.0198,
      global_inner_passes: 0.0331, token_passes: 0.161, sort_us: 75.8, sort_exponent: 0.771, expert_us: 0.000752}
    w4a16_mxfp4.sglang: {floor_us: 19.8, compute_efficiency: 0.311, memory_efficiency: 0.839, sharpness: 2.36,
      cache_speedup: 1.1, cache_reach: 0.251, rows: 390, tile_rows: 25.2, ragged_rows: 25.3, tile_columns: 63.8,
      pipeline_depth: 528.0, depth_us: 0.246, local_passes: 0.537, inner_passes: 3.73, global_passes: 0.758,
      global_inner_passes: 0.269, token_passes: 16.4, sort_us: 3.22, sort_exponent: 0.225, expert_us: 0.00846}
    w4a16_mxfp4.trtllm: {floor_us: 42.9, compute_efficiency: 0.999, memory_efficiency: 0.261, sharpness: 1.0,
      cache_speedup: 4.02, cache_reach: 0.204, rows: 260, tile_rows: 9.62, ragged_rows: 14.5, tile_columns: 63.8,
      pipeline_depth: 90.5, depth_us: 2.09, local_passes: 2.02, inner_passes: 20.8, global_passes: 0.261,
      global_inner_passes: 0.0692, token_passes: 1.04, sort_us: 13.7, expert_us: 0.0186}
    w4a16_mxfp4.vllm: {floor_us: 2.1, compute_efficiency: 0.606, memory_efficiency: 0.556, sharpness: 1.01,
      cache_speedup: 6.6, cache_reach: 1.15, rows: 1640, tile_rows: 3.65, ragged_rows: 10.9, tile_columns: 23.3,
      pipeline_depth: 7.66, depth_us: 7.88, local_passes: 0.0681, inner_passes: 0.0874, global_passes: 0.164,
      global_inner_passes: 0.422, token_passes: 0.0878, sort_us: 13.7, sort_exponent: 1.1, expert_us: 0.042}
    w4a8_mxfp4.sglang: {floor_us: 7.94, compute_efficiency: 0.798, memory_efficiency: 0.976, sharpness: 1.0,
      cache_speedup: 1.97, cache_reach: 0.689, rows: 102, tile_rows: 7.28, ragged_rows: 19.3, tile_columns: 72.9,
      pipeline_depth: 114.0, depth_us: 1.57, local_passes: 2.43, inner_passes: 1.24, global_passes: 0.505,
      global_inner_passes: 0.221, token_passes: 0.838, sort_us: 13.1, sort_exponent: 0.286, expert_us: 0.0177}
    w4a8_mxfp4.trtllm: {floor_us: 38.5, compute_efficiency: 0.734, memory_efficiency: 0.987, sharpness: 2.22,
      cache_speedup: 1.04, cache_reach: 0.523, rows: 293, tile_rows: 89.1, ragged_rows: 40.5, tile_columns: 337.0,
      pipeline_depth: 100.0, depth_us: 4.93, local_passes: 1.1, inner_passes: 1.41, global_passes: 0.0524,
      global_inner_passes: 0.0282, token_passes: 0.13, sort_us: 0.936, sort_exponent: 1.1, expert_us: 0.0188}
    w4a8_mxfp4.vllm: {floor_us: 10.4, compute_efficiency: 0.999, memory_efficiency: 0.993, sharpness: 3.74,
      cache_reach: 0.5, rows: 278, tile_rows: 128.0, ragged_rows: 52.1, tile_columns: 478.0, pipeline_depth: 85.1,
      depth_us: 0.919, local_passes: 3.05, inner_passes: 5.62, global_passes: 0.305, global_inner_passes: 0.0862,
      token_passes: 1.45, sort_us: 24.6, sort_exponent: 0.23, expert_us: 0.00834}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.64, compute_efficiency: 0.8, memory_efficiency: 0.779, sharpness: 2.73,
      cache_speedup: 7.14, cache_reach: 1.03, rows: 184, row_us: 0.101, serial_us: 1.0, serial_exponent: 0.897}
    conv_decode.vllm: {floor_us: 1.74, compute_efficiency: 0.8, memory_efficiency: 0.682, sharpness: 8.14,
      cache_speedup: 8.0, cache_reach: 1.02, rows: 591, row_us: 0.075, serial_us: 0.997, serial_exponent: 0.915}
    conv_prefill.sglang: {floor_us: 0.409, compute_efficiency: 0.663, memory_efficiency: 0.647, sharpness: 1.0,
      cache_speedup: 7.98, cache_reach: 0.126, rows: 192, row_us: 0.0282, serial_us: 5.21, serial_exponent: 0.157}
    conv_prefill.vllm: {floor_us: 1.24, compute_efficiency: 0.0716, memory_efficiency: 0.681, sharpness: 1.24,
      cache_speedup: 8.0, cache_reach: 1.12, rows: 600, row_us: 0.04, serial_us: 2.69, serial_exponent: 0.101}
    gdn_decode.sglang: {floor_us: 4.12, compute_efficiency: 0.8, memory_efficiency: 0.841, sharpness: 2.0,
      cache_speedup: 2.39, cache_reach: 0.583, rows: 186, row_us: 0.108, serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 3.99, compute_efficiency: 0.8, memory_efficiency: 0.866, sharpness: 7.66,
      cache_speedup: 8.0, cache_reach: 0.693, rows: 562, row_us: 2.67, serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 21.5, compute_efficiency: 0.8, memory_efficiency: 0.09, sharpness: 1.0,
      cache_speedup: 8.0, cache_reach: 1.17, rows: 173, row_us: 0.137, serial_us: 80.9, serial_exponent: 0.714}
    gdn_prefill.vllm: {floor_us: 16.9, compute_efficiency: 0.8, memory_efficiency: 0.308, sharpness: 2.42,
      cache_speedup: 5.24, cache_reach: 0.341, rows: 596, row_us: 0.101, serial_us: 41.0, serial_exponent: 0.97}
  elementwise:
    add.sarathi: {floor_us: 0.475, compute_efficiency: 0.8, memory_efficiency: 0.861, sharpness: 2.22,
      cache_speedup: 1.22, cache_reach: 1.5, rows: 199, row_us: 0.0776, serial_us: 0.662, serial_exponent: 0.571}
    gelu.sarathi: {floor_us: 0.454, compute_efficiency: 0.8, memory_efficiency: 0.675, sharpness: 1.81,
      cache_reach: 0.452, rows: 400, row_us: 0.0754, serial_us: 0.424, serial_exponent: 0.485}
    layernorm.sarathi: {floor_us: 0.447, compute_efficiency: 0.8, memory_efficiency: 0.418, sharpness: 3.69,
      cache_speedup: 1.22, cache_reach: 1.22, rows: 400, row_us: 0.0934, serial_us: 2.2, serial_exponent: 1.05}
    quant_fp8.trtllm: {floor_us: 1.68, compute_efficiency: 0.8, memory_efficiency: 0.881, sharpness: 1.0,
      cache_speedup: 2.31, cache_reach: 0.369, rows: 269, row_us: 0.03, serial_us: 0.0509, serial_exponent: 0.75}
    quant_fp8.vllm: {floor_us: 1.74, compute_efficiency: 0.8, memory_efficiency: 0.883, sharpness: 1.22,
      cache_speedup: 2.91, cache_reach: 0.476, rows: 1120, row_us: 0.0873, serial_us: 0.13, serial_exponent: 0.85}
    rmsnorm.sarathi: {floor_us: 2.39, compute_efficiency: 0.8, memory_efficiency: 0.327, sharpness: 6.03,
      cache_speedup: 1.46, cache_reach: 0.909, rows: 174, row_us: 0.1, serial_us: 0.662, serial_exponent: 0.642}
    rope.sarathi: {floor_us: 1.98, compute_efficiency: 0.8, memory_efficiency: 0.454, sharpness: 1.7,
      cache_speedup: 1.27, cache_reach: 0.663, rows: 395, row_us: 0.199, serial_us: 0.248, serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.34, compute_efficiency: 0.8, memory_efficiency: 0.508, sharpness: 6.08,
      cache_speedup: 1.06, cache_reach: 0.604, rows: 384, row_us: 0.1, serial_us: 0.395, serial_exponent: 1.1}
  collective:
    all_gather.nccl: {floor_us: 5.68, sharpness: 9.41, rows: 210, tree_step_us: 3.62, tree_efficiency: 0.241,
      ring_setup_us: 3.46, ring_step_us: 0.762, ring_efficiency: 0.172, bulk_setup_us: 13.8, bulk_step_us: 2.24,
      bulk_efficiency: 0.523, scaling: 1.26, wide_scaling: 1.11, network_step_us: 10.9, network_efficiency: 0.562}
    all_gather_pcie.nccl: {floor_us: 2.47, sharpness: 7.13, rows: 90, tree_step_us: 3.5, tree_efficiency: 0.535,
      ring_setup_us: 13.0, ring_step_us: 0.74, ring_efficiency: 0.445, bulk_setup_us: 24.6, bulk_step_us: 1.99,
      bulk_efficiency: 0.564, scaling: 0.411, wide_scaling: 0.264, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce.nccl: {floor_us: 4.53, sharpness: 8.28, rows: 210, tree_step_us: 3.0, tree_efficiency: 0.372,
      ring_setup_us: 4.84, ring_step_us: 0.911, ring_efficiency: 0.27, bulk_setup_us: 16.4, bulk_step_us: 2.77,
      bulk_efficiency: 0.642, scaling: 1.16, wide_scaling: 1.19, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce.sglang: {floor_us: 3.04, sharpness: 9.41, rows: 238, tree_step_us: 0.296, tree_efficiency: 0.208,
      ring_setup_us: 0.44, ring_step_us: 0.507, ring_efficiency: 0.601, bulk_setup_us: 107.0, bulk_step_us: 1.8,
      bulk_efficiency: 0.708, scaling: 1.06, wide_scaling: 1.07, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce.trtllm: {floor_us: 2.68, sharpness: 10.7, rows: 238, tree_step_us: 0.339, tree_efficiency: 0.189,
      ring_setup_us: 0.0749, ring_step_us: 0.655, ring_efficiency: 0.466, bulk_setup_us: 58.3, bulk_step_us: 0.887,
      bulk_efficiency: 0.737, scaling: 1.02, wide_scaling: 1.02, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce.vllm: {floor_us: 4.36, sharpness: 8.36, rows: 238, tree_step_us: 0.197, tree_efficiency: 0.167,
      ring_setup_us: 0.431, ring_step_us: 0.482, ring_efficiency: 0.479, bulk_setup_us: 68.8, bulk_step_us: 2.07,
      bulk_efficiency: 0.671, scaling: 1.14, wide_scaling: 1.24, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce_pcie.nccl: {floor_us: 1.7, sharpness: 5.93, rows: 90, tree_step_us: 3.72, tree_efficiency: 0.442,
      ring_setup_us: 1.77, ring_step_us: 1.46, ring_efficiency: 0.339, bulk_setup_us: 20.6, bulk_step_us: 2.11,
      bulk_efficiency: 0.608, scaling: 0.417, wide_scaling: 0.284, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce_pcie.sglang: {floor_us: 0.48, sharpness: 7.14, rows: 102, tree_step_us: 4.25, tree_efficiency: 0.672,
      ring_setup_us: 0.473, ring_step_us: 2.06, ring_efficiency: 0.595, bulk_setup_us: 24.3, bulk_step_us: 1.96,
      bulk_efficiency: 0.347, scaling: 0.243, wide_scaling: 0.581, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce_pcie.trtllm: {floor_us: 1.9, sharpness: 4.67, rows: 102, tree_step_us: 4.67, tree_efficiency: 0.325,
      ring_setup_us: 2.27, ring_step_us: 1.38, ring_efficiency: 0.34, bulk_setup_us: 25.0, bulk_step_us: 1.98,
      bulk_efficiency: 0.607, scaling: 0.423, wide_scaling: 0.288, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce_pcie.vllm: {floor_us: 0.568, sharpness: 5.85, rows: 102, tree_step_us: 4.48, tree_efficiency: 0.496,
      ring_setup_us: 0.569, ring_step_us: 1.91, ring_efficiency: 0.591, bulk_setup_us: 24.5, bulk_step_us: 1.95,
      bulk_efficiency: 0.35, scaling: 0.234, wide_scaling: 0.745, network_step_us: 10.9, network_efficiency: 0.562}
    alltoall.nccl: {floor_us: 9.13, sharpness: 6.58, rows: 210, tree_step_us: 1.04, tree_efficiency: 0.0167,
      ring_setup_us: 4.86, ring_step_us: 0.697, ring_efficiency: 0.379, bulk_setup_us: 47.1, bulk_step_us: 2.03,
      bulk_efficiency: 0.566, scaling: 1.19, wide_scaling: 1.06, network_step_us: 10.9, network_efficiency: 0.562}
    alltoall_pcie.nccl: {floor_us: 7.23, sharpness: 5.57, rows: 90, tree_step_us: 1.05, tree_efficiency: 0.264,
      ring_setup_us: 5.04, ring_step_us: 0.701, ring_efficiency: 0.5, bulk_setup_us: 25.5, bulk_step_us: 2.0,
      bulk_efficiency: 0.635, scaling: 0.274, wide_scaling: 0.353, network_step_us: 10.9, network_efficiency: 0.562}
    reduce_scatter.nccl: {floor_us: 6.33, sharpness: 7.6, rows: 210, tree_step_us: 2.47, tree_efficiency: 0.299,
      ring_setup_us: 6.62, ring_step_us: 4.46, ring_efficiency: 0.444, bulk_setup_us: 27.8, bulk_step_us: 1.72,
      bulk_efficiency: 0.512, scaling: 1.27, wide_scaling: 1.12, network_step_us: 10.9, network_efficiency: 0.562}
    reduce_scatter_pcie.nccl: {floor_us: 1.97, sharpness: 7.32, rows: 90, tree_step_us: 3.69, tree_efficiency: 0.518,
      ring_setup_us: 14.7, ring_step_us: 0.752, ring_efficiency: 0.491, bulk_setup_us: 25.9, bulk_step_us: 2.01,
      bulk_efficiency: 0.493, scaling: 0.39, wide_scaling: 0.316, network_step_us: 10.9, network_efficiency: 0.562}
    send_recv.nccl: {floor_us: 6.61, sharpness: 3.82, rows: 56, tree_step_us: 1.05, tree_efficiency: 0.765,
      ring_setup_us: 36.5, ring_step_us: 0.7, ring_efficiency: 0.464, bulk_setup_us: 38.7, bulk_step_us: 2.0,
      bulk_efficiency: 0.602, scaling: 0.99, wide_scaling: 0.99, network_step_us: 10.9, network_efficiency: 0.554}
