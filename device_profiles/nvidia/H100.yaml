schema_version: 1
vendor: NVIDIA
description: SXM5 80GB
architecture: hopper
power_w: 700
compute:
  matrix_tflops: {fp32: 66.9, tf32: 494.7, bf16: 989.4, fp16: 989.4, fp8: 1978.9, int8: 1978.9}
  vector_tflops: {fp32: 66.9, fp16: 133.8}
  units: 132
memory: {capacity_gib: 79.19, bandwidth_gb_s: 3350, cache_mib: 50}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 450}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: copy of the NVIDIA H100 whitepaper table; glennklockwood.com; stas00/ml-engineering; ai-dynamo/aiconfigurator;
    archive-lib.hpctech.co.jp
  memory: ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; dstackai/benchmarks; infercrane/infercrane;
    capacity as in vLLM's start-up logs on H100 (llm-d planner)
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; node: NVLink
    4 + NVSwitch; cluster: ConnectX-7'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0) and microsoft/vidur
    (MIT)
calibration:
  gemm:
    bf16.sglang: {floor_us: 2.08, compute_efficiency: 0.855, memory_efficiency: 0.871, ramp_us: 2.43,
      sharpness: 3.63, cache_speedup: 1.1, cache_reach: 0.2, rows: 306, median_error_pct: 4.0, tile_rows: 61.8,
      ragged_share: 0.178, wave_share: 0.0172, pipeline_depth: 157.0, throttling: 0.215, feed_cost: 0.504,
      depth_us: 1.99, depth_exponent: 0.461, large_tile_us: 0.256, output_passes: 0.0532, input_passes: 0.0839,
      unaligned_cost: 0.00858}
    bf16.trtllm: {floor_us: 2.03, compute_efficiency: 0.853, memory_efficiency: 0.847, ramp_us: 2.03,
      sharpness: 3.95, cache_speedup: 1.47, cache_reach: 0.2, rows: 301, median_error_pct: 4.1, tile_rows: 27.7,
      ragged_share: 0.369, wave_share: 0.024, pipeline_depth: 145.0, throttling: 0.154, feed_cost: 0.818,
      depth_us: 1.92, depth_exponent: 0.368, large_tile_us: 0.247, output_passes: 0.0771, input_passes: 0.0177,
      unaligned_cost: 0.0141}
    bf16.vllm: {floor_us: 1.89, compute_efficiency: 0.847, memory_efficiency: 0.893, ramp_us: 1.97, sharpness: 3.11,
      cache_speedup: 1.16, cache_reach: 0.204, rows: 1102, median_error_pct: 5.1, tile_rows: 41.1, ragged_share: 0.0853,
      wave_share: 0.0147, pipeline_depth: 155.0, throttling: 0.0191, feed_cost: 0.374, depth_us: 2.31,
      depth_exponent: 0.367, large_tile_us: 0.0924, output_passes: 0.0191, input_passes: 0.0116, unaligned_cost: 0.00422}
    fp8.sglang: {floor_us: 4.15, compute_efficiency: 0.714, memory_efficiency: 0.819, ramp_us: 2.18, sharpness: 6.93,
      cache_speedup: 4.85, cache_reach: 0.205, rows: 297, median_error_pct: 10.7, tile_rows: 29.9, ragged_share: 0.997,
      wave_share: 0.0129, pipeline_depth: 23.5, throttling: 0.6, feed_cost: 0.962, depth_us: 0.854, depth_exponent: 0.931,
      large_tile_us: 2.57, output_passes: 0.204, input_passes: 2.44, unaligned_cost: 0.19}
    fp8.trtllm: {floor_us: 11.3, compute_efficiency: 0.744, memory_efficiency: 0.85, ramp_us: 2.59, sharpness: 2.77,
      cache_speedup: 1.53, cache_reach: 0.278, rows: 285, median_error_pct: 2.9, tile_rows: 24.7, ragged_share: 0.0493,
      wave_share: 0.072, pipeline_depth: 16.9, throttling: 0.0588, feed_cost: 0.0491, depth_us: 2.06,
      depth_exponent: 0.297, large_tile_us: 0.551, output_passes: 0.11, input_passes: 3.31, unaligned_cost: 0.00673}
    fp8.vllm: {floor_us: 3.74, compute_efficiency: 0.876, memory_efficiency: 0.926, ramp_us: 4.39, sharpness: 3.87,
      cache_speedup: 1.1, cache_reach: 0.443, rows: 1087, median_error_pct: 11.6, tile_rows: 18.2, ragged_share: 1.0,
      wave_share: 0.259, pipeline_depth: 3.92, throttling: 0.6, feed_cost: 0.68, depth_us: 0.66, depth_exponent: 1.1,
      large_tile_us: 4.62, output_passes: 0.674, input_passes: 4.09, unaligned_cost: 0.385}
    fp8_block.sglang: {floor_us: 3.4, compute_efficiency: 0.836, memory_efficiency: 0.998, ramp_us: 2.73,
      sharpness: 2.06, cache_reach: 0.223, rows: 1084, median_error_pct: 4.7, tile_rows: 17.9, ragged_share: 0.956,
      wave_share: 0.619, pipeline_depth: 279.0, throttling: 0.284, feed_cost: 0.448, depth_us: 1.09, depth_exponent: 0.992,
      large_tile_us: 0.444, output_passes: 0.095, input_passes: 1.4, unaligned_cost: 0.0412}
    fp8_block.trtllm: {floor_us: 4.24, compute_efficiency: 0.802, ramp_us: 1.65, sharpness: 2.31, cache_speedup: 2.95,
      cache_reach: 0.229, rows: 303, median_error_pct: 5.6, tile_rows: 15.9, ragged_share: 1.0, wave_share: 0.538,
      pipeline_depth: 231.0, throttling: 0.405, feed_cost: 0.849, depth_us: 1.21, depth_exponent: 0.964,
      large_tile_us: 0.22, output_passes: 0.839, input_passes: 2.27, unaligned_cost: 0.0783}
  attention_prefill:
    bf16.sglang.fa3: {floor_us: 6.46, compute_efficiency: 0.892, memory_efficiency: 0.985, ramp_us: 24.3,
      sharpness: 1.49, cache_speedup: 8.0, cache_reach: 0.658, replay_us: 4.2, rows: 216, median_error_pct: 5.4,
      tile_rows: 11.1, tile_keys: 131.0, window_keys: 248.0, softmax_flops: 17.7, wide_head_cost: 0.121,
      sequence_us: 0.45, block_us: 2.07, token_us: 0.0595, walk_us: 2.65, split_keys: 362.0, serial_us: 5.36,
      serial_exponent: 0.462, query_passes: 0.0233, write_passes: 1.79, unskipped_share: 0.00764}
    bf16.sglang.triton: {floor_us: 8.43, compute_efficiency: 0.108, memory_efficiency: 0.677, ramp_us: 1.78,
      sharpness: 1.07, cache_speedup: 7.95, cache_reach: 1.05, replay_us: 4.2, rows: 19, median_error_pct: 39.1,
      tile_rows: 12.4, tile_keys: 14.1, window_keys: 4340.0, softmax_flops: 10.5, wide_head_cost: 0.0353,
      sequence_us: 0.52, block_us: 17.9, token_us: 0.0503, walk_us: 3.83, split_keys: 367.0, serial_us: 4.06,
      serial_exponent: 0.875, query_passes: 0.0241, write_passes: 1.35, unskipped_share: 0.00724}
    bf16.trtllm.native: {floor_us: 11.2, compute_efficiency: 0.944, memory_efficiency: 0.685, ramp_us: 0.518,
      sharpness: 1.3, cache_speedup: 7.82, cache_reach: 0.204, replay_us: 4.2, rows: 237, median_error_pct: 4.7,
      tile_rows: 51.1, tile_keys: 435.0, window_keys: 307.0, softmax_flops: 23.1, wide_head_cost: 0.233,
      sequence_us: 0.304, block_us: 2.68, token_us: 0.0178, walk_us: 2.57, split_keys: 2030.0, serial_us: 7.9,
      serial_exponent: 0.955, query_passes: 0.0186, write_passes: 0.0806, unskipped_share: 0.00751}
    bf16.vllm.fa3: {floor_us: 3.86, compute_efficiency: 0.961, memory_efficiency: 0.974, ramp_us: 33.0,
      sharpness: 1.83, cache_speedup: 8.0, cache_reach: 0.441, replay_us: 4.2, rows: 836, median_error_pct: 5.1,
      tile_rows: 11.9, tile_keys: 317.0, window_keys: 36.9, softmax_flops: 16.4, wide_head_cost: 0.013,
      sequence_us: 0.181, block_us: 3.55, token_us: 0.0734, walk_us: 3.76, split_keys: 3750.0, serial_us: 8.35,
      serial_exponent: 0.125, query_passes: 0.00778, write_passes: 3.3, unskipped_share: 0.00313}
    bf16.vllm.fa4: {floor_us: 4.06, compute_efficiency: 0.646, memory_efficiency: 0.935, ramp_us: 16.9,
      sharpness: 1.47, cache_speedup: 8.0, cache_reach: 0.484, replay_us: 4.2, rows: 12, median_error_pct: 8.4,
      tile_rows: 38.0, tile_keys: 105.0, window_keys: 94.1, softmax_flops: 12.9, wide_head_cost: 0.202,
      sequence_us: 0.409, block_us: 3.47, token_us: 0.395, walk_us: 3.08, split_keys: 10800.0, serial_us: 7.42,
      serial_exponent: 0.757, query_passes: 0.0084, write_passes: 1.15, unskipped_share: 0.00407}
    fp8.sglang.fa3: {floor_us: 7.37, compute_efficiency: 0.681, memory_efficiency: 0.845, ramp_us: 0.266,
      sharpness: 1.0, cache_speedup: 3.62, cache_reach: 0.742, replay_us: 4.2, rows: 203, median_error_pct: 4.7,
      tile_rows: 11.7, tile_keys: 6.67, window_keys: 13300.0, softmax_flops: 17.9, wide_head_cost: 0.00201,
      sequence_us: 0.916, block_us: 1.38, token_us: 0.0418, walk_us: 3.61, split_keys: 1960.0, serial_us: 1.92,
      serial_exponent: 0.435, query_passes: 0.281, write_passes: 0.376, unskipped_share: 0.0167}
    fp8.sglang.triton: {floor_us: 5.03, compute_efficiency: 0.0528, memory_efficiency: 0.737, ramp_us: 0.269,
      sharpness: 1.4, cache_speedup: 5.37, cache_reach: 0.749, replay_us: 4.2, rows: 17, median_error_pct: 35.2,
      tile_rows: 11.3, tile_keys: 6.05, window_keys: 13300.0, softmax_flops: 2.56, wide_head_cost: 0.00212,
      sequence_us: 1.39, block_us: 2.48, token_us: 0.593, walk_us: 5.98, split_keys: 576.0, serial_us: 25.0,
      serial_exponent: 0.698, query_passes: 0.669, write_passes: 0.173, unskipped_share: 0.0848}
    fp8.trtllm.native: {floor_us: 10.7, compute_efficiency: 0.69, memory_efficiency: 0.686, ramp_us: 0.844,
      sharpness: 2.78, cache_speedup: 6.97, cache_reach: 0.669, replay_us: 4.2, rows: 213, median_error_pct: 5.0,
      tile_rows: 61.0, tile_keys: 688.0, window_keys: 828.0, softmax_flops: 19.5, wide_head_cost: 0.0062,
      sequence_us: 0.0939, block_us: 2.9, token_us: 0.0274, walk_us: 6.18, split_keys: 25100.0, serial_us: 7.51,
      serial_exponent: 0.895, query_passes: 0.0154, write_passes: 1.59, unskipped_share: 0.00383}
    fp8.vllm.fa3: {floor_us: 7.81, compute_efficiency: 0.399, memory_efficiency: 0.991, ramp_us: 1.01,
      sharpness: 4.23, cache_speedup: 4.46, cache_reach: 0.796, replay_us: 4.2, rows: 856, median_error_pct: 6.7,
      tile_rows: 2.73, tile_keys: 498.0, window_keys: 16.6, softmax_flops: 8.26, wide_head_cost: 0.375,
      sequence_us: 0.697, block_us: 1.96, token_us: 0.116, walk_us: 8.56, split_keys: 2260.0, serial_us: 6.25,
      serial_exponent: 0.203, query_passes: 0.0112, write_passes: 10.1, unskipped_share: 0.00381}
  attention_decode:
    bf16.sglang.fa3: {floor_us: 4.42, compute_efficiency: 0.322, memory_efficiency: 0.925, ramp_us: 4.58,
      sharpness: 11.8, cache_speedup: 7.97, cache_reach: 0.759, replay_us: 4.2, rows: 197, median_error_pct: 3.6,
      tile_rows: 63.7, tile_keys: 3.28, window_keys: 50.0, softmax_flops: 1.47, wide_head_cost: 0.0117,
      sequence_us: 1.15, block_us: 1.91, token_us: 0.852, walk_us: 2.65, split_keys: 694.0, serial_us: 2.36,
      serial_exponent: 0.453, query_passes: 0.162, write_passes: 0.162, unskipped_share: 0.00313}
    bf16.sglang.triton: {floor_us: 2.63, compute_efficiency: 0.169, memory_efficiency: 0.837, ramp_us: 1.95,
      sharpness: 11.5, cache_speedup: 7.66, cache_reach: 0.669, replay_us: 4.2, rows: 23, median_error_pct: 10.5,
      tile_rows: 36.6, tile_keys: 3.13, window_keys: 49.9, softmax_flops: 1.51, wide_head_cost: 0.0113,
      sequence_us: 0.708, block_us: 1.1, token_us: 0.136, walk_us: 3.24, split_keys: 65700.0, serial_us: 1.69,
      serial_exponent: 0.453, query_passes: 0.267, write_passes: 0.162, unskipped_share: 0.00314}
    bf16.trtllm.native: {floor_us: 4.51, compute_efficiency: 0.307, memory_efficiency: 0.907, ramp_us: 9.81,
      sharpness: 2.74, cache_speedup: 7.65, cache_reach: 0.643, replay_us: 4.2, rows: 215, median_error_pct: 12.3,
      tile_rows: 0.567, tile_keys: 567.0, window_keys: 118.0, softmax_flops: 429.0, wide_head_cost: 0.0322,
      sequence_us: 0.053, block_us: 1.6, token_us: 1.95, walk_us: 6.59, split_keys: 882.0, serial_us: 1.18,
      serial_exponent: 0.457, query_passes: 0.269, write_passes: 0.464, unskipped_share: 0.168}
    bf16.vllm.fa3: {floor_us: 6.45, compute_efficiency: 0.657, memory_efficiency: 0.982, ramp_us: 6.94,
      sharpness: 1.98, cache_speedup: 3.62, cache_reach: 0.804, replay_us: 4.2, rows: 776, median_error_pct: 3.8,
      tile_rows: 46.9, tile_keys: 80.2, window_keys: 442.0, softmax_flops: 0.72, wide_head_cost: 0.29,
      sequence_us: 0.0118, block_us: 2.23, token_us: 1.01, walk_us: 4.2, split_keys: 147.0, serial_us: 3.13,
      serial_exponent: 0.34, query_passes: 0.614, write_passes: 35.8, unskipped_share: 0.00136}
    bf16.vllm.fa4: {floor_us: 19.5, compute_efficiency: 0.189, memory_efficiency: 0.998, ramp_us: 3.05,
      sharpness: 2.8, cache_speedup: 1.89, cache_reach: 0.582, replay_us: 4.2, rows: 47, median_error_pct: 8.4,
      tile_rows: 17.6, tile_keys: 559.0, window_keys: 474.0, softmax_flops: 0.646, wide_head_cost: 0.314,
      sequence_us: 0.0118, block_us: 1.06, token_us: 0.0408, walk_us: 0.712, split_keys: 623.0, serial_us: 0.957,
      serial_exponent: 0.395, query_passes: 1.49, write_passes: 48.1, unskipped_share: 0.00129}
    fp8.sglang.fa3: {floor_us: 6.41, compute_efficiency: 0.671, ramp_us: 15.1, sharpness: 1.79, cache_speedup: 8.0,
      cache_reach: 0.755, replay_us: 4.2, rows: 179, median_error_pct: 5.9, tile_rows: 40.7, tile_keys: 1.16,
      window_keys: 26.7, softmax_flops: 89.1, wide_head_cost: 0.0131, sequence_us: 1.39, block_us: 1.61,
      token_us: 1.07, walk_us: 0.34, split_keys: 1220.0, serial_us: 5.36, serial_exponent: 0.243, query_passes: 1.03,
      write_passes: 0.785, unskipped_share: 0.00291}
    fp8.sglang.triton: {floor_us: 5.01, compute_efficiency: 0.0967, memory_efficiency: 0.467, ramp_us: 20.4,
      sharpness: 3.63, cache_speedup: 7.94, cache_reach: 0.841, replay_us: 4.2, rows: 16, median_error_pct: 11.9,
      tile_rows: 45.3, tile_keys: 1.18, window_keys: 24.4, softmax_flops: 23.5, wide_head_cost: 0.0145,
      sequence_us: 0.421, block_us: 1.6, token_us: 0.0534, walk_us: 0.28, split_keys: 1040.0, serial_us: 3.76,
      serial_exponent: 1.03, query_passes: 0.266, write_passes: 0.779, unskipped_share: 0.00292}
    fp8.trtllm.native: {floor_us: 0.8, compute_efficiency: 0.067, memory_efficiency: 0.878, ramp_us: 13.1,
      sharpness: 11.3, cache_speedup: 1.28, cache_reach: 0.75, replay_us: 4.2, rows: 229, median_error_pct: 11.2,
      tile_rows: 3.21, tile_keys: 157.0, window_keys: 33.5, softmax_flops: 340.0, wide_head_cost: 1.13,
      sequence_us: 0.0178, block_us: 1.49, token_us: 0.0385, walk_us: 0.437, split_keys: 868.0, serial_us: 6.1,
      serial_exponent: 0.122, query_passes: 0.161, write_passes: 3.2, unskipped_share: 0.00391}
    fp8.vllm.fa3: {floor_us: 8.4, compute_efficiency: 0.328, ramp_us: 4.94, sharpness: 2.12, cache_speedup: 2.29,
      cache_reach: 0.705, replay_us: 4.2, rows: 809, median_error_pct: 4.7, tile_rows: 34.8, tile_keys: 2.8,
      window_keys: 377.0, softmax_flops: 42.4, wide_head_cost: 4.0, sequence_us: 2.16, block_us: 1.18,
      token_us: 1.19, walk_us: 5.59, split_keys: 383.0, serial_us: 0.47, serial_exponent: 0.925, query_passes: 0.118,
      write_passes: 0.868, unskipped_share: 0.00623}
  mla_prefill:
    bf16.sglang.flash: {floor_us: 7.72, compute_efficiency: 0.649, memory_efficiency: 0.668, ramp_us: 1.01,
      sharpness: 1.41, cache_speedup: 7.98, cache_reach: 0.731, replay_us: 4.2, rows: 223, median_error_pct: 3.3,
      tile_rows: 3.54, tile_keys: 20.4, window_keys: 30.0, softmax_flops: 0.246, wide_head_cost: 0.013,
      sequence_us: 0.0317, block_us: 3.42, token_us: 0.0403, walk_us: 0.88, split_keys: 4070.0, serial_us: 3.97,
      serial_exponent: 0.76, query_passes: 0.129, write_passes: 0.819, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 10.3, compute_efficiency: 0.611, memory_efficiency: 0.78, ramp_us: 0.216,
      sharpness: 1.8, cache_speedup: 7.92, cache_reach: 0.452, replay_us: 4.2, rows: 234, median_error_pct: 3.0,
      tile_rows: 32.7, tile_keys: 114.0, window_keys: 30.0, softmax_flops: 0.257, wide_head_cost: 0.0503,
      sequence_us: 0.129, block_us: 3.23, token_us: 0.124, walk_us: 4.35, split_keys: 2570.0, serial_us: 7.3,
      serial_exponent: 1.1, query_passes: 0.0217, write_passes: 0.0236, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 13.2, compute_efficiency: 0.546, memory_efficiency: 0.861, ramp_us: 10.7,
      sharpness: 1.63, cache_speedup: 8.0, cache_reach: 0.748, replay_us: 4.2, rows: 225, median_error_pct: 2.0,
      tile_rows: 0.244, tile_keys: 141.0, window_keys: 30.0, softmax_flops: 6.28, wide_head_cost: 0.18,
      sequence_us: 0.175, block_us: 2.28, token_us: 0.144, walk_us: 0.509, split_keys: 5430.0, serial_us: 4.03,
      serial_exponent: 0.847, query_passes: 0.0394, write_passes: 9.39, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 14.3, compute_efficiency: 0.401, memory_efficiency: 0.372, ramp_us: 0.291,
      sharpness: 1.08, cache_speedup: 8.0, cache_reach: 0.383, replay_us: 4.2, rows: 232, median_error_pct: 1.9,
      tile_rows: 1.88, tile_keys: 104.0, window_keys: 30.0, softmax_flops: 3.43, wide_head_cost: 0.0502,
      sequence_us: 1.0, block_us: 1.51, token_us: 0.0863, walk_us: 4.84, split_keys: 3190.0, serial_us: 5.35,
      serial_exponent: 1.02, query_passes: 0.0129, write_passes: 0.0286, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.flash: {floor_us: 7.05, compute_efficiency: 0.694, memory_efficiency: 0.915, ramp_us: 0.419,
      sharpness: 3.85, cache_speedup: 6.59, cache_reach: 0.719, replay_us: 4.2, rows: 278, median_error_pct: 3.5,
      tile_rows: 3.42, tile_keys: 14.4, window_keys: 30.0, softmax_flops: 0.947, wide_head_cost: 0.0182,
      sequence_us: 0.00568, block_us: 2.45, token_us: 0.0214, walk_us: 3.78, split_keys: 556.0, serial_us: 0.0656,
      serial_exponent: 1.08, query_passes: 0.307, write_passes: 71.3, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 8.58, compute_efficiency: 0.89, memory_efficiency: 0.931, ramp_us: 0.183,
      sharpness: 4.87, cache_speedup: 5.23, cache_reach: 0.762, replay_us: 4.2, rows: 285, median_error_pct: 4.5,
      tile_rows: 61.8, tile_keys: 36.0, window_keys: 30.0, softmax_flops: 0.12, wide_head_cost: 0.0286,
      sequence_us: 0.293, block_us: 3.71, token_us: 0.0772, walk_us: 1.1, split_keys: 841.0, serial_us: 0.101,
      serial_exponent: 1.04, query_passes: 1.34, write_passes: 0.374, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 12.2, compute_efficiency: 0.597, memory_efficiency: 0.084, ramp_us: 0.326,
      sharpness: 2.19, cache_speedup: 1.75, cache_reach: 0.29, replay_us: 4.2, rows: 295, median_error_pct: 3.0,
      typical: false, tile_rows: 7.84, tile_keys: 74.8, window_keys: 30.0, softmax_flops: 8.7, wide_head_cost: 0.0475,
      sequence_us: 0.0279, block_us: 6.24, token_us: 0.0751, walk_us: 1.59, split_keys: 2160.0, serial_us: 0.281,
      serial_exponent: 1.04, query_passes: 0.0106, write_passes: 1.82, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 7.81, compute_efficiency: 0.509, memory_efficiency: 0.861, ramp_us: 0.193,
      sharpness: 6.6, cache_speedup: 1.76, cache_reach: 0.679, replay_us: 4.2, rows: 293, median_error_pct: 4.1,
      tile_rows: 7.98, tile_keys: 661.0, window_keys: 30.0, softmax_flops: 15.9, wide_head_cost: 0.0529,
      sequence_us: 0.528, block_us: 2.4, token_us: 0.0963, walk_us: 1.94, split_keys: 666.0, serial_us: 0.0883,
      serial_exponent: 0.966, query_passes: 0.0391, write_passes: 1.56, unskipped_share: 0.005}
  moe:
    bf16.sglang.cutlass: {floor_us: 67.1, compute_efficiency: 0.0901, memory_efficiency: 0.383, ramp_us: 110.0,
      sharpness: 1.47, cache_speedup: 7.0, cache_reach: 0.699, rows: 62, median_error_pct: 6.9, tile_rows: 85.3,
      ragged_rows: 30.1, tile_columns: 2.67, pipeline_depth: 193.0, reread_passes: 0.205, up_depth_us: 0.769,
      down_depth_us: 9.65, local_passes: 0.985, global_passes: 1.11, inner_passes: 0.075, token_passes: 0.0718,
      sort_us: 1.58, sort_exponent: 0.138, expert_us: 0.00807}
    bf16.sglang.triton: {floor_us: 16.4, compute_efficiency: 0.235, memory_efficiency: 0.912, ramp_us: 29.2,
      sharpness: 6.64, cache_speedup: 6.79, cache_reach: 0.407, rows: 32, median_error_pct: 12.9, tile_rows: 30.3,
      ragged_rows: 34.0, tile_columns: 2.68, pipeline_depth: 91.6, reread_passes: 1.15, up_depth_us: 0.759,
      down_depth_us: 11.1, local_passes: 0.934, global_passes: 0.878, inner_passes: 0.0897, token_passes: 0.0716,
      sort_us: 1.54, sort_exponent: 0.137, expert_us: 0.00691}
    bf16.trtllm.cutlass: {floor_us: 5.52, compute_efficiency: 0.773, memory_efficiency: 0.955, ramp_us: 1.76,
      sharpness: 1.79, cache_speedup: 6.91, cache_reach: 0.729, rows: 72, median_error_pct: 7.5, tile_rows: 22.8,
      ragged_rows: 24.6, tile_columns: 58.9, pipeline_depth: 1100.0, reread_passes: 0.373, up_depth_us: 4.32,
      down_depth_us: 18.0, local_passes: 1.0, global_passes: 0.0161, inner_passes: 0.115, token_passes: 0.348,
      sort_us: 10.3, sort_exponent: 0.369, expert_us: 0.0713}
    bf16.trtllm.native: {floor_us: 17.9, compute_efficiency: 0.846, ramp_us: 1.77, sharpness: 1.26, cache_speedup: 6.89,
      cache_reach: 0.722, rows: 28, median_error_pct: 3.6, tile_rows: 14.2, ragged_rows: 18.9, tile_columns: 63.3,
      pipeline_depth: 809.0, reread_passes: 0.564, up_depth_us: 5.77, down_depth_us: 7.69, local_passes: 0.844,
      global_passes: 0.0167, inner_passes: 0.166, token_passes: 0.434, sort_us: 8.42, sort_exponent: 0.4,
      expert_us: 0.0815}
    bf16.vllm.triton: {floor_us: 23.8, compute_efficiency: 0.585, memory_efficiency: 0.93, ramp_us: 8.04,
      sharpness: 5.72, cache_speedup: 5.52, cache_reach: 0.497, rows: 430, median_error_pct: 5.1, tile_rows: 121.0,
      ragged_rows: 61.9, tile_columns: 129.0, pipeline_depth: 10.9, reread_passes: 0.238, up_depth_us: 0.558,
      down_depth_us: 0.875, local_passes: 1.36, global_passes: 0.609, inner_passes: 3.27, token_passes: 8.38,
      sort_us: 16.7, sort_exponent: 0.247, expert_us: 0.00131}
    fp8.trtllm.cutlass: {floor_us: 14.5, compute_efficiency: 0.787, memory_efficiency: 0.924, ramp_us: 11.7,
      sharpness: 1.6, cache_speedup: 8.0, cache_reach: 0.762, rows: 57, median_error_pct: 7.6, tile_rows: 5.06,
      ragged_rows: 5.37, tile_columns: 58.4, pipeline_depth: 1500.0, reread_passes: 0.354, up_depth_us: 4.16,
      down_depth_us: 4.93, local_passes: 2.14, global_passes: 0.00633, inner_passes: 0.0283, token_passes: 0.572,
      sort_us: 5.15, sort_exponent: 0.643, expert_us: 0.0921}
    fp8.trtllm.native: {floor_us: 22.3, compute_efficiency: 0.67, memory_efficiency: 0.916, ramp_us: 11.4,
      sharpness: 1.71, cache_speedup: 7.93, cache_reach: 0.733, rows: 45, median_error_pct: 3.9, tile_rows: 4.72,
      ragged_rows: 4.3, tile_columns: 57.6, pipeline_depth: 1290.0, reread_passes: 0.55, up_depth_us: 2.34,
      down_depth_us: 4.88, local_passes: 1.5, global_passes: 0.00639, inner_passes: 0.0278, token_passes: 0.563,
      sort_us: 5.55, sort_exponent: 0.65, expert_us: 0.0563}
    fp8.vllm.cutlass: {floor_us: 20.5, compute_efficiency: 0.132, memory_efficiency: 0.311, ramp_us: 590.0,
      sharpness: 5.21, cache_speedup: 1.07, cache_reach: 0.666, rows: 471, median_error_pct: 9.0, typical: false,
      tile_rows: 183.0, ragged_rows: 93.6, tile_columns: 80.9, pipeline_depth: 224.0, reread_passes: 0.0123,
      up_depth_us: 0.0397, down_depth_us: 8.39, local_passes: 5.96, global_passes: 0.322, inner_passes: 0.176,
      token_passes: 0.79, sort_us: 4.96, sort_exponent: 0.138, expert_us: 0.115}
    fp8_block.sglang.triton: {floor_us: 8.97, compute_efficiency: 0.363, memory_efficiency: 0.971, ramp_us: 11.2,
      sharpness: 1.52, cache_speedup: 2.83, cache_reach: 0.722, rows: 91, median_error_pct: 4.2, tile_rows: 24.4,
      ragged_rows: 6.96, tile_columns: 529.0, pipeline_depth: 80.1, reread_passes: 0.0532, up_depth_us: 3.09,
      down_depth_us: 3.26, local_passes: 0.147, global_passes: 0.142, inner_passes: 1.85, token_passes: 0.214,
      sort_us: 10.9, sort_exponent: 0.334, expert_us: 0.00992}
    fp8_block.trtllm.cutlass: {floor_us: 18.2, compute_efficiency: 0.33, memory_efficiency: 0.962, ramp_us: 2.12,
      sharpness: 3.08, cache_speedup: 2.25, cache_reach: 0.727, rows: 89, median_error_pct: 5.5, tile_rows: 11.4,
      ragged_rows: 16.7, tile_columns: 545.0, pipeline_depth: 1900.0, reread_passes: 1.19, up_depth_us: 0.644,
      down_depth_us: 1.12, local_passes: 1.08, global_passes: 0.145, inner_passes: 0.205, token_passes: 2.38,
      sort_us: 4.49, sort_exponent: 0.142, expert_us: 0.219}
    fp8_block.vllm.cutlass: {floor_us: 19.6, compute_efficiency: 0.425, memory_efficiency: 0.945, ramp_us: 16.2,
      sharpness: 2.4, cache_speedup: 1.45, cache_reach: 0.923, rows: 225, median_error_pct: 5.2, tile_rows: 17.5,
      ragged_rows: 23.4, tile_columns: 85.9, pipeline_depth: 3870.0, reread_passes: 0.552, up_depth_us: 0.981,
      down_depth_us: 2.66, local_passes: 0.509, global_passes: 0.0601, inner_passes: 0.0482, token_passes: 4.98,
      sort_us: 2.9, sort_exponent: 0.312, expert_us: 0.119}
    fp8_block.vllm.triton: {floor_us: 22.6, compute_efficiency: 0.35, memory_efficiency: 0.995, ramp_us: 21.1,
      sharpness: 2.52, cache_speedup: 2.63, cache_reach: 0.522, rows: 183, median_error_pct: 3.9, tile_rows: 58.8,
      ragged_rows: 13.1, tile_columns: 122.0, pipeline_depth: 468.0, reread_passes: 0.41, up_depth_us: 3.57,
      down_depth_us: 6.84, local_passes: 0.371, global_passes: 0.302, inner_passes: 0.168, token_passes: 13.5,
      sort_us: 3.14, sort_exponent: 0.971, expert_us: 0.00697}
    w4a16_int.sglang.marlin: {floor_us: 18.3, compute_efficiency: 0.306, memory_efficiency: 0.923, ramp_us: 1.81,
      sharpness: 3.09, cache_speedup: 5.75, cache_reach: 0.817, rows: 65, median_error_pct: 5.7, tile_rows: 3.54,
      ragged_rows: 10.8, tile_columns: 56.7, pipeline_depth: 166.0, reread_passes: 5.4, up_depth_us: 0.094,
      down_depth_us: 1.21, local_passes: 0.28, global_passes: 1.88, inner_passes: 1.5, token_passes: 1.47,
      sort_us: 47.9, sort_exponent: 0.356, expert_us: 0.00473}
    w4a16_int.vllm.marlin: {floor_us: 28.2, compute_efficiency: 0.263, memory_efficiency: 0.989, ramp_us: 70.0,
      sharpness: 3.2, cache_speedup: 7.79, cache_reach: 0.644, rows: 310, median_error_pct: 7.4, tile_rows: 2.13,
      ragged_rows: 12.5, tile_columns: 183.0, pipeline_depth: 18.4, reread_passes: 4.22, up_depth_us: 0.909,
      down_depth_us: 10.5, local_passes: 0.0506, global_passes: 0.017, inner_passes: 0.0306, token_passes: 0.137,
      sort_us: 35.7, sort_exponent: 0.777, expert_us: 0.0107}
    w4a16_mxfp4.sglang.marlin: {floor_us: 17.9, compute_efficiency: 0.574, memory_efficiency: 0.942, ramp_us: 160.0,
      sharpness: 7.33, cache_reach: 0.5, rows: 28, median_error_pct: 6.6, tile_rows: 16.8, ragged_rows: 38.8,
      tile_columns: 64.7, pipeline_depth: 754.0, reread_passes: 0.53, up_depth_us: 0.891, down_depth_us: 0.433,
      local_passes: 0.354, global_passes: 6.06, inner_passes: 26.3, token_passes: 6.17, sort_us: 7.24,
      sort_exponent: 0.104, expert_us: 0.00712}
    w4a16_mxfp4.sglang.triton: {floor_us: 12.1, compute_efficiency: 0.256, memory_efficiency: 0.961, ramp_us: 160.0,
      sharpness: 3.13, cache_reach: 0.5, rows: 37, median_error_pct: 12.9, tile_rows: 98.0, ragged_rows: 29.3,
      tile_columns: 81.5, pipeline_depth: 54.4, reread_passes: 3.19, up_depth_us: 0.868, down_depth_us: 0.433,
      local_passes: 0.343, global_passes: 0.771, inner_passes: 1.02, token_passes: 4.71, sort_us: 7.22,
      sort_exponent: 0.112, expert_us: 0.00539}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.507, compute_efficiency: 0.269, ramp_us: 2.61, sharpness: 1.22,
      cache_speedup: 7.48, rows: 147, median_error_pct: 6.6, tile_rows: 3.75, ragged_rows: 2.82, tile_columns: 38.2,
      pipeline_depth: 40.8, reread_passes: 2.58, up_depth_us: 10.4, down_depth_us: 11.6, local_passes: 0.0775,
      global_passes: 0.137, inner_passes: 0.962, token_passes: 0.0828, sort_us: 85.3, sort_exponent: 0.566,
      expert_us: 0.0194}
    w4a16_mxfp4.vllm.triton: {floor_us: 0.486, compute_efficiency: 0.614, memory_efficiency: 0.997, ramp_us: 2.24,
      sharpness: 1.67, cache_speedup: 7.76, cache_reach: 1.4, rows: 163, median_error_pct: 13.1, tile_rows: 24.2,
      ragged_rows: 36.5, tile_columns: 36.9, pipeline_depth: 599.0, reread_passes: 2.08, up_depth_us: 7.2,
      down_depth_us: 18.1, local_passes: 0.0752, global_passes: 0.102, inner_passes: 0.0677, token_passes: 0.0793,
      sort_us: 28.9, sort_exponent: 0.242, expert_us: 0.0264}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.63, compute_efficiency: 0.8, memory_efficiency: 0.77, ramp_us: 0.792,
      sharpness: 2.99, cache_speedup: 8.0, cache_reach: 1.09, rows: 29, median_error_pct: 0.9, row_us: 0.0967,
      serial_us: 0.999, serial_exponent: 0.901}
    conv_decode.vllm: {floor_us: 1.86, compute_efficiency: 0.8, memory_efficiency: 0.697, ramp_us: 0.106,
      sharpness: 7.35, cache_speedup: 8.0, cache_reach: 1.14, rows: 101, median_error_pct: 2.4, row_us: 0.0711,
      serial_us: 0.997, serial_exponent: 0.901}
    conv_prefill.sglang: {floor_us: 0.422, compute_efficiency: 0.868, memory_efficiency: 0.698, ramp_us: 0.711,
      sharpness: 1.2, cache_speedup: 2.42, cache_reach: 0.476, rows: 33, median_error_pct: 1.2, row_us: 0.0323,
      serial_us: 4.73, serial_exponent: 0.107}
    conv_prefill.vllm: {floor_us: 2.43, compute_efficiency: 0.072, memory_efficiency: 0.659, ramp_us: 0.722,
      sharpness: 4.67, cache_speedup: 7.99, cache_reach: 0.519, rows: 99, median_error_pct: 1.5, row_us: 0.0433,
      serial_us: 2.3, serial_exponent: 0.1}
    gdn_decode.sglang: {floor_us: 3.94, compute_efficiency: 0.8, memory_efficiency: 0.902, ramp_us: 0.577,
      sharpness: 2.02, cache_speedup: 2.12, cache_reach: 0.96, rows: 31, median_error_pct: 0.4, row_us: 0.107,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.22, compute_efficiency: 0.8, memory_efficiency: 0.892, ramp_us: 0.114,
      sharpness: 8.57, cache_speedup: 8.0, cache_reach: 0.701, rows: 100, median_error_pct: 0.7, row_us: 2.92,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 17.8, compute_efficiency: 0.8, memory_efficiency: 0.0927, ramp_us: 0.994,
      sharpness: 1.0, cache_speedup: 5.21, cache_reach: 1.19, rows: 31, median_error_pct: 20.9, row_us: 0.122,
      serial_us: 75.5, serial_exponent: 0.538}
    gdn_prefill.vllm: {floor_us: 10.3, compute_efficiency: 0.8, memory_efficiency: 0.507, ramp_us: 0.405,
      sharpness: 7.14, cache_speedup: 2.44, cache_reach: 0.619, rows: 98, median_error_pct: 6.0, row_us: 0.101,
      serial_us: 46.2, serial_exponent: 1.01}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.34, compute_efficiency: 0.8, memory_efficiency: 0.919, ramp_us: 1.03,
      sharpness: 2.14, cache_speedup: 2.01, cache_reach: 0.689, rows: 44, median_error_pct: 1.5, row_us: 0.0116,
      serial_us: 0.0455, serial_exponent: 0.603}
    quant_fp8.vllm: {floor_us: 1.99, compute_efficiency: 0.8, memory_efficiency: 0.885, ramp_us: 0.0193,
      sharpness: 2.37, cache_speedup: 2.14, cache_reach: 0.696, rows: 193, median_error_pct: 1.8, row_us: 0.076,
      serial_us: 0.0862}
    rope.sarathi: {floor_us: 1.68, compute_efficiency: 0.8, memory_efficiency: 0.465, ramp_us: 0.0643,
      sharpness: 2.17, cache_speedup: 1.15, rows: 195, median_error_pct: 5.6, row_us: 0.181, serial_us: 0.271,
      serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.14, compute_efficiency: 0.8, memory_efficiency: 0.583, ramp_us: 1.14,
      sharpness: 6.59, cache_speedup: 1.17, cache_reach: 0.329, rows: 187, median_error_pct: 4.7, row_us: 0.1,
      serial_us: 0.369, serial_exponent: 1.1}
  collective:
    all_gather.nccl.aic: {floor_us: 2.71, sharpness: 9.76, rows: 45, median_error_pct: 5.8, tree_step_us: 3.54,
      tree_efficiency: 0.315, ring_setup_us: 2.38, ring_step_us: 0.891, ring_efficiency: 0.205, bulk_setup_us: 17.0,
      bulk_step_us: 1.29, bulk_efficiency: 0.551, scaling: 1.22, wide_scaling: 1.11, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.nccl.aic: {floor_us: 2.04, sharpness: 7.43, rows: 45, median_error_pct: 5.8, tree_step_us: 2.92,
      tree_efficiency: 0.287, ring_setup_us: 3.17, ring_step_us: 0.851, ring_efficiency: 0.31, bulk_setup_us: 13.1,
      bulk_step_us: 2.71, bulk_efficiency: 0.65, scaling: 1.22, wide_scaling: 1.23, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.nccl.vidur: {floor_us: 25.2, sharpness: 11.3, rows: 84, median_error_pct: 16.9, typical: false,
      tree_step_us: 4.62, tree_efficiency: 0.349, ring_setup_us: 6.61, ring_step_us: 1.75, ring_efficiency: 0.245,
      bulk_setup_us: 7.85, bulk_step_us: 0.066, bulk_efficiency: 0.89, scaling: 0.973, wide_scaling: 0.92,
      network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce.sglang.aic: {floor_us: 1.68, sharpness: 10.5, rows: 51, median_error_pct: 7.6, tree_step_us: 0.298,
      tree_efficiency: 0.195, ring_setup_us: 0.27, ring_step_us: 0.461, ring_efficiency: 0.652, bulk_setup_us: 112.0,
      bulk_step_us: 1.63, bulk_efficiency: 0.779, scaling: 1.05, wide_scaling: 1.18, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.trtllm.aic: {floor_us: 2.04, sharpness: 12.0, rows: 51, median_error_pct: 9.2, tree_step_us: 0.213,
      tree_efficiency: 0.185, ring_setup_us: 0.0602, ring_step_us: 0.475, ring_efficiency: 0.49, bulk_setup_us: 54.6,
      bulk_step_us: 0.731, bulk_efficiency: 0.807, scaling: 0.997, wide_scaling: 1.18, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.vllm.aic: {floor_us: 3.64, sharpness: 11.9, rows: 51, median_error_pct: 3.8, tree_step_us: 0.212,
      tree_efficiency: 0.145, ring_setup_us: 0.215, ring_step_us: 0.389, ring_efficiency: 0.528, bulk_setup_us: 72.1,
      bulk_step_us: 2.1, bulk_efficiency: 0.74, scaling: 1.12, wide_scaling: 1.29, network_step_us: 10.9,
      network_efficiency: 0.562}
    alltoall.nccl.aic: {floor_us: 6.25, sharpness: 5.56, rows: 45, median_error_pct: 8.8, tree_step_us: 0.971,
      tree_efficiency: 0.0191, ring_setup_us: 5.69, ring_step_us: 0.71, ring_efficiency: 0.501, bulk_setup_us: 45.6,
      bulk_step_us: 2.03, bulk_efficiency: 0.632, scaling: 1.05, wide_scaling: 1.04, network_step_us: 10.9,
      network_efficiency: 0.562}
    reduce_scatter.nccl.aic: {floor_us: 2.91, sharpness: 5.66, rows: 45, median_error_pct: 4.4, tree_step_us: 2.51,
      tree_efficiency: 0.361, ring_setup_us: 6.58, ring_step_us: 3.68, ring_efficiency: 0.44, bulk_setup_us: 25.0,
      bulk_step_us: 1.64, bulk_efficiency: 0.47, scaling: 1.31, wide_scaling: 1.1, network_step_us: 10.9,
      network_efficiency: 0.562}
    send_recv.nccl.vidur: {floor_us: 6.62, sharpness: 2.96, rows: 56, median_error_pct: 3.7, tree_step_us: 1.05,
      tree_efficiency: 0.758, ring_setup_us: 52.2, ring_step_us: 0.7, ring_efficiency: 0.41, bulk_setup_us: 53.7,
      bulk_step_us: 2.0, bulk_efficiency: 0.492, scaling: 0.99, wide_scaling: 0.99, network_step_us: 10.8,
      network_efficiency: 0.516}
