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
    bf16.sglang.fa3: {floor_us: 6.25, compute_efficiency: 0.961, memory_efficiency: 0.999, ramp_us: 36.9,
      sharpness: 1.8, cache_speedup: 8.0, cache_reach: 0.617, replay_us: 4.2, rows: 216, median_error_pct: 5.3,
      tile_rows: 8.3, tile_keys: 168.0, window_keys: 108.0, softmax_flops: 20.3, wide_head_cost: 0.169,
      sequence_us: 0.301, block_us: 2.36, token_us: 0.0535, walk_us: 1.38, split_keys: 870.0, serial_us: 6.13,
      serial_exponent: 0.426, query_passes: 0.0145, write_passes: 1.96, unskipped_share: 0.0717}
    bf16.sglang.triton: {floor_us: 8.67, compute_efficiency: 0.093, memory_efficiency: 0.935, ramp_us: 19.2,
      sharpness: 3.36, cache_speedup: 7.99, cache_reach: 1.01, replay_us: 4.2, rows: 19, median_error_pct: 29.0,
      tile_rows: 10.1, tile_keys: 11.8, window_keys: 391.0, softmax_flops: 19.4, wide_head_cost: 0.00902,
      sequence_us: 0.29, block_us: 18.3, token_us: 0.0385, walk_us: 1.8, split_keys: 524.0, serial_us: 6.31,
      serial_exponent: 1.01, query_passes: 0.0162, write_passes: 5.38, unskipped_share: 0.658}
    bf16.trtllm.native: {floor_us: 11.3, compute_efficiency: 0.974, memory_efficiency: 0.688, ramp_us: 0.297,
      sharpness: 1.24, cache_speedup: 8.0, cache_reach: 0.201, replay_us: 4.2, rows: 237, median_error_pct: 4.8,
      tile_rows: 52.4, tile_keys: 423.0, window_keys: 308.0, softmax_flops: 23.9, wide_head_cost: 0.255,
      sequence_us: 0.169, block_us: 2.59, token_us: 0.016, walk_us: 1.62, split_keys: 2530.0, serial_us: 8.38,
      serial_exponent: 0.928, query_passes: 0.00552, write_passes: 0.0278, unskipped_share: 0.00551}
    bf16.vllm.fa3: {floor_us: 3.36, compute_efficiency: 0.961, ramp_us: 37.0, sharpness: 1.8, cache_speedup: 8.0,
      cache_reach: 0.43, replay_us: 4.2, rows: 836, median_error_pct: 5.3, tile_rows: 11.8, tile_keys: 319.0,
      window_keys: 35.6, softmax_flops: 16.4, wide_head_cost: 0.00702, sequence_us: 0.0899, block_us: 3.64,
      token_us: 0.0738, walk_us: 4.0, split_keys: 2770.0, serial_us: 8.55, serial_exponent: 0.104, query_passes: 0.00361,
      write_passes: 3.32, unskipped_share: 0.00233}
    bf16.vllm.fa4: {floor_us: 4.14, compute_efficiency: 0.645, memory_efficiency: 0.763, ramp_us: 21.7,
      sharpness: 1.72, cache_speedup: 8.0, cache_reach: 0.483, replay_us: 4.2, rows: 12, median_error_pct: 7.5,
      tile_rows: 42.2, tile_keys: 98.4, window_keys: 94.8, softmax_flops: 12.9, wide_head_cost: 0.21,
      sequence_us: 0.296, block_us: 3.54, token_us: 0.451, walk_us: 0.362, split_keys: 2490.0, serial_us: 9.2,
      serial_exponent: 0.845, query_passes: 0.00417, write_passes: 1.22, unskipped_share: 0.00319}
    fp8.sglang.fa3: {floor_us: 7.33, compute_efficiency: 0.685, memory_efficiency: 0.787, ramp_us: 0.136,
      sharpness: 1.0, cache_speedup: 2.73, cache_reach: 0.706, replay_us: 4.2, rows: 203, median_error_pct: 4.5,
      tile_rows: 8.07, tile_keys: 8.2, window_keys: 8720.0, softmax_flops: 18.2, wide_head_cost: 0.00105,
      sequence_us: 0.786, block_us: 1.46, token_us: 0.0388, walk_us: 3.16, split_keys: 2170.0, serial_us: 1.99,
      serial_exponent: 0.38, query_passes: 0.154, write_passes: 0.5, unskipped_share: 0.00205}
    fp8.sglang.triton: {floor_us: 6.0, compute_efficiency: 0.0519, memory_efficiency: 0.512, ramp_us: 0.153,
      sharpness: 5.42, cache_speedup: 7.56, cache_reach: 0.742, replay_us: 4.2, rows: 17, median_error_pct: 34.9,
      tile_rows: 7.97, tile_keys: 7.26, window_keys: 8720.0, softmax_flops: 4.29, wide_head_cost: 0.00118,
      sequence_us: 1.14, block_us: 2.81, token_us: 0.641, walk_us: 3.46, split_keys: 925.0, serial_us: 35.8,
      serial_exponent: 0.953, query_passes: 0.905, write_passes: 0.073, unskipped_share: 0.0384}
    fp8.trtllm.native: {floor_us: 10.7, compute_efficiency: 0.686, memory_efficiency: 0.626, ramp_us: 0.509,
      sharpness: 3.19, cache_speedup: 7.9, cache_reach: 0.589, replay_us: 4.2, rows: 213, median_error_pct: 5.2,
      tile_rows: 61.1, tile_keys: 695.0, window_keys: 834.0, softmax_flops: 19.4, wide_head_cost: 0.000996,
      sequence_us: 0.0127, block_us: 3.15, token_us: 0.0226, walk_us: 6.41, split_keys: 10900.0, serial_us: 7.7,
      serial_exponent: 0.854, query_passes: 0.00559, write_passes: 1.6, unskipped_share: 0.00227}
    fp8.vllm.fa3: {floor_us: 6.06, compute_efficiency: 0.399, memory_efficiency: 0.742, ramp_us: 46.4,
      sharpness: 1.02, cache_speedup: 2.88, cache_reach: 0.627, replay_us: 4.2, rows: 856, median_error_pct: 6.8,
      tile_rows: 0.645, tile_keys: 185.0, window_keys: 9.48, softmax_flops: 8.35, wide_head_cost: 0.457,
      sequence_us: 0.0975, block_us: 2.13, token_us: 0.116, walk_us: 5.98, split_keys: 5530.0, serial_us: 6.3,
      serial_exponent: 0.104, query_passes: 0.00419, write_passes: 7.9, unskipped_share: 0.00459}
  attention_decode:
    bf16.sglang.fa3: {floor_us: 4.39, compute_efficiency: 0.338, memory_efficiency: 0.929, ramp_us: 5.15,
      sharpness: 8.2, cache_speedup: 7.87, cache_reach: 0.778, replay_us: 4.2, rows: 197, median_error_pct: 3.6,
      tile_rows: 68.1, tile_keys: 1.78, window_keys: 57.4, softmax_flops: 0.818, wide_head_cost: 0.00482,
      sequence_us: 1.17, block_us: 1.87, token_us: 0.904, walk_us: 2.63, split_keys: 671.0, serial_us: 2.43,
      serial_exponent: 0.447, query_passes: 0.112, write_passes: 0.102, unskipped_share: 0.00126}
    bf16.sglang.triton: {floor_us: 2.4, compute_efficiency: 0.178, memory_efficiency: 0.861, ramp_us: 2.29,
      sharpness: 11.7, cache_speedup: 7.89, cache_reach: 0.642, replay_us: 4.2, rows: 23, median_error_pct: 19.6,
      tile_rows: 37.5, tile_keys: 1.62, window_keys: 53.4, softmax_flops: 0.861, wide_head_cost: 0.00456,
      sequence_us: 0.818, block_us: 0.439, token_us: 0.167, walk_us: 3.37, split_keys: 65600.0, serial_us: 1.75,
      serial_exponent: 0.325, query_passes: 0.313, write_passes: 0.102, unskipped_share: 0.00127}
    bf16.trtllm.native: {floor_us: 4.49, compute_efficiency: 0.387, memory_efficiency: 0.908, ramp_us: 9.95,
      sharpness: 2.71, cache_speedup: 7.95, cache_reach: 0.647, replay_us: 4.2, rows: 215, median_error_pct: 11.8,
      tile_rows: 0.439, tile_keys: 607.0, window_keys: 54.6, softmax_flops: 435.0, wide_head_cost: 0.0271,
      sequence_us: 0.043, block_us: 1.62, token_us: 1.94, walk_us: 6.8, split_keys: 886.0, serial_us: 1.02,
      serial_exponent: 0.493, query_passes: 0.151, write_passes: 0.285, unskipped_share: 0.188}
    bf16.vllm.fa3: {floor_us: 6.46, compute_efficiency: 0.714, memory_efficiency: 0.992, ramp_us: 7.18,
      sharpness: 1.99, cache_speedup: 3.71, cache_reach: 0.804, replay_us: 4.2, rows: 776, median_error_pct: 3.9,
      tile_rows: 59.9, tile_keys: 26.0, window_keys: 404.0, softmax_flops: 0.16, wide_head_cost: 0.245,
      sequence_us: 0.00364, block_us: 2.19, token_us: 1.01, walk_us: 4.27, split_keys: 126.0, serial_us: 3.2,
      serial_exponent: 0.337, query_passes: 0.565, write_passes: 40.9, unskipped_share: 0.000356}
    bf16.vllm.fa4: {floor_us: 6.08, compute_efficiency: 0.294, memory_efficiency: 0.992, ramp_us: 12.8,
      sharpness: 3.36, cache_speedup: 2.05, cache_reach: 0.727, replay_us: 4.2, rows: 47, median_error_pct: 9.0,
      tile_rows: 26.4, tile_keys: 5420.0, window_keys: 507.0, softmax_flops: 0.145, wide_head_cost: 0.277,
      sequence_us: 0.00364, block_us: 1.08, token_us: 0.0179, walk_us: 0.575, split_keys: 435.0, serial_us: 1.41,
      serial_exponent: 0.748, query_passes: 1.56, write_passes: 38.0, unskipped_share: 0.000336}
    fp8.sglang.fa3: {floor_us: 5.99, compute_efficiency: 0.852, ramp_us: 12.5, sharpness: 1.71, cache_speedup: 8.0,
      cache_reach: 0.755, replay_us: 4.2, rows: 179, median_error_pct: 5.8, tile_rows: 40.1, tile_keys: 0.942,
      window_keys: 23.3, softmax_flops: 93.4, wide_head_cost: 0.00967, sequence_us: 1.38, block_us: 1.61,
      token_us: 1.12, walk_us: 0.378, split_keys: 3500.0, serial_us: 5.49, serial_exponent: 0.195, query_passes: 1.07,
      write_passes: 0.314, unskipped_share: 0.00177}
    fp8.sglang.triton: {floor_us: 5.01, compute_efficiency: 0.086, memory_efficiency: 0.477, ramp_us: 20.5,
      sharpness: 3.38, cache_speedup: 7.75, cache_reach: 0.966, replay_us: 4.2, rows: 16, median_error_pct: 12.9,
      tile_rows: 42.2, tile_keys: 1.02, window_keys: 16.8, softmax_flops: 21.2, wide_head_cost: 0.0125,
      sequence_us: 0.369, block_us: 1.72, token_us: 0.0297, walk_us: 0.211, split_keys: 2560.0, serial_us: 3.75,
      serial_exponent: 1.03, query_passes: 0.241, write_passes: 0.312, unskipped_share: 0.00179}
    fp8.trtllm.native: {floor_us: 0.573, compute_efficiency: 0.0654, memory_efficiency: 0.878, ramp_us: 13.6,
      sharpness: 10.1, cache_speedup: 1.25, cache_reach: 0.614, replay_us: 4.2, rows: 229, median_error_pct: 11.1,
      tile_rows: 3.01, tile_keys: 154.0, window_keys: 16.0, softmax_flops: 347.0, wide_head_cost: 1.17,
      sequence_us: 0.00892, block_us: 1.49, token_us: 0.0174, walk_us: 0.177, split_keys: 1530.0, serial_us: 6.43,
      serial_exponent: 0.119, query_passes: 0.0571, write_passes: 6.06, unskipped_share: 0.00306}
    fp8.vllm.fa3: {floor_us: 8.4, compute_efficiency: 0.342, ramp_us: 4.77, sharpness: 2.06, cache_speedup: 3.04,
      cache_reach: 0.667, replay_us: 4.2, rows: 809, median_error_pct: 4.6, tile_rows: 34.6, tile_keys: 3.01,
      window_keys: 395.0, softmax_flops: 42.3, wide_head_cost: 4.2, sequence_us: 2.16, block_us: 1.17,
      token_us: 1.21, walk_us: 6.09, split_keys: 368.0, serial_us: 0.628, serial_exponent: 0.842, query_passes: 0.0778,
      write_passes: 0.376, unskipped_share: 0.0075}
  mla_prefill:
    bf16.sglang.flash: {floor_us: 7.74, compute_efficiency: 0.646, memory_efficiency: 0.668, ramp_us: 0.672,
      sharpness: 1.39, cache_speedup: 7.55, cache_reach: 0.721, replay_us: 4.2, rows: 223, median_error_pct: 3.4,
      tile_rows: 3.59, tile_keys: 14.6, window_keys: 30.0, softmax_flops: 0.363, wide_head_cost: 0.0118,
      sequence_us: 0.02, block_us: 3.6, token_us: 0.039, walk_us: 0.732, split_keys: 3700.0, serial_us: 4.11,
      serial_exponent: 0.773, query_passes: 0.147, write_passes: 0.79, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 10.4, compute_efficiency: 0.611, memory_efficiency: 0.771, ramp_us: 0.0931,
      sharpness: 1.83, cache_speedup: 8.0, cache_reach: 0.444, replay_us: 4.2, rows: 234, median_error_pct: 3.2,
      tile_rows: 29.3, tile_keys: 127.0, window_keys: 30.0, softmax_flops: 0.0851, wide_head_cost: 0.0501,
      sequence_us: 0.0586, block_us: 3.34, token_us: 0.124, walk_us: 4.17, split_keys: 2770.0, serial_us: 7.36,
      serial_exponent: 1.1, query_passes: 0.0101, write_passes: 0.0119, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 13.3, compute_efficiency: 0.503, memory_efficiency: 0.825, ramp_us: 8.85,
      sharpness: 1.55, cache_speedup: 8.0, cache_reach: 0.73, replay_us: 4.2, rows: 225, median_error_pct: 2.1,
      tile_rows: 0.145, tile_keys: 128.0, window_keys: 30.0, softmax_flops: 4.87, wide_head_cost: 0.147,
      sequence_us: 0.115, block_us: 2.42, token_us: 0.151, walk_us: 0.397, split_keys: 4290.0, serial_us: 3.98,
      serial_exponent: 0.858, query_passes: 0.0185, write_passes: 9.31, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 14.4, compute_efficiency: 0.405, memory_efficiency: 0.369, ramp_us: 0.151,
      sharpness: 1.09, cache_speedup: 7.94, cache_reach: 0.377, replay_us: 4.2, rows: 232, median_error_pct: 2.0,
      tile_rows: 1.18, tile_keys: 110.0, window_keys: 30.0, softmax_flops: 4.22, wide_head_cost: 0.0477,
      sequence_us: 0.739, block_us: 1.89, token_us: 0.0869, walk_us: 3.95, split_keys: 3320.0, serial_us: 6.51,
      serial_exponent: 0.976, query_passes: 0.0109, write_passes: 0.0262, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.flash: {floor_us: 7.04, compute_efficiency: 0.663, memory_efficiency: 0.915, ramp_us: 0.374,
      sharpness: 3.87, cache_speedup: 7.58, cache_reach: 0.714, replay_us: 4.2, rows: 278, median_error_pct: 3.7,
      tile_rows: 4.56, tile_keys: 10.5, window_keys: 30.0, softmax_flops: 0.582, wide_head_cost: 0.00577,
      sequence_us: 0.00297, block_us: 2.5, token_us: 0.0138, walk_us: 3.86, split_keys: 549.0, serial_us: 0.0579,
      serial_exponent: 1.1, query_passes: 0.308, write_passes: 70.8, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 8.61, compute_efficiency: 0.935, memory_efficiency: 0.958, ramp_us: 8.36,
      sharpness: 5.43, cache_speedup: 7.71, cache_reach: 0.85, replay_us: 4.2, rows: 285, median_error_pct: 3.5,
      tile_rows: 95.7, tile_keys: 26.6, window_keys: 30.0, softmax_flops: 0.127, wide_head_cost: 0.0187,
      sequence_us: 0.0217, block_us: 4.85, token_us: 0.0514, walk_us: 0.848, split_keys: 685.0, serial_us: 0.192,
      serial_exponent: 0.924, query_passes: 1.36, write_passes: 0.258, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 12.2, compute_efficiency: 0.225, memory_efficiency: 0.0842, ramp_us: 0.185,
      sharpness: 2.63, cache_speedup: 1.7, cache_reach: 0.292, replay_us: 4.2, rows: 295, median_error_pct: 3.1,
      typical: false, tile_rows: 5.07, tile_keys: 38.0, window_keys: 30.0, softmax_flops: 7.78, wide_head_cost: 0.0495,
      sequence_us: 0.016, block_us: 6.56, token_us: 0.0461, walk_us: 1.59, split_keys: 2250.0, serial_us: 0.223,
      serial_exponent: 1.09, query_passes: 0.0194, write_passes: 1.47, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 7.82, compute_efficiency: 0.518, memory_efficiency: 0.86, ramp_us: 0.012,
      sharpness: 6.52, cache_speedup: 4.92, cache_reach: 0.329, replay_us: 4.2, rows: 293, median_error_pct: 4.2,
      tile_rows: 8.25, tile_keys: 667.0, window_keys: 30.0, softmax_flops: 6.67, wide_head_cost: 0.0775,
      sequence_us: 0.521, block_us: 2.41, token_us: 0.0962, walk_us: 1.96, split_keys: 617.0, serial_us: 0.0598,
      serial_exponent: 1.04, query_passes: 0.0118, write_passes: 0.967, unskipped_share: 0.005}
  moe:
    bf16.sglang.cutlass: {floor_us: 67.8, compute_efficiency: 0.0889, memory_efficiency: 0.359, ramp_us: 185.0,
      sharpness: 1.63, cache_speedup: 7.34, cache_reach: 0.683, rows: 62, median_error_pct: 6.5, tile_rows: 85.6,
      ragged_rows: 34.8, tile_columns: 5.91, pipeline_depth: 181.0, reread_passes: 0.116, up_depth_us: 0.651,
      down_depth_us: 7.91, local_passes: 1.34, global_passes: 1.17, inner_passes: 0.0367, token_passes: 0.132,
      sort_us: 0.821, sort_exponent: 0.15, expert_us: 0.00661, ep_rows: 46}
    bf16.sglang.triton: {floor_us: 16.9, compute_efficiency: 0.238, memory_efficiency: 0.912, ramp_us: 31.6,
      sharpness: 12.0, cache_speedup: 6.8, cache_reach: 0.272, rows: 32, median_error_pct: 13.4, tile_rows: 29.1,
      ragged_rows: 44.6, tile_columns: 6.36, pipeline_depth: 110.0, reread_passes: 1.17, up_depth_us: 0.663,
      down_depth_us: 11.7, local_passes: 0.815, global_passes: 0.666, inner_passes: 0.0522, token_passes: 0.129,
      sort_us: 0.789, sort_exponent: 0.147, expert_us: 0.0044}
    bf16.trtllm.cutlass: {floor_us: 4.25, compute_efficiency: 0.766, memory_efficiency: 0.961, ramp_us: 6.96,
      sharpness: 2.29, cache_speedup: 7.55, cache_reach: 0.808, rows: 72, median_error_pct: 7.2, tile_rows: 34.6,
      ragged_rows: 53.8, tile_columns: 37.7, pipeline_depth: 554.0, reread_passes: 0.404, up_depth_us: 4.39,
      down_depth_us: 21.0, local_passes: 3.89, global_passes: 0.00504, inner_passes: 0.081, token_passes: 0.224,
      sort_us: 11.0, sort_exponent: 0.349, expert_us: 0.0784, ep_rows: 61}
    bf16.trtllm.native: {floor_us: 14.9, compute_efficiency: 0.798, ramp_us: 6.64, sharpness: 1.48, cache_speedup: 7.1,
      cache_reach: 0.73, rows: 28, median_error_pct: 3.2, tile_rows: 12.4, ragged_rows: 19.5, tile_columns: 55.8,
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
      sharpness: 10.5, cache_reach: 0.468, rows: 28, median_error_pct: 5.0, tile_rows: 15.8, ragged_rows: 49.1,
      tile_columns: 82.7, pipeline_depth: 722.0, reread_passes: 0.24, up_depth_us: 0.482, down_depth_us: 0.423,
      local_passes: 0.176, global_passes: 6.81, inner_passes: 29.4, token_passes: 6.38, sort_us: 7.37,
      sort_exponent: 0.109, expert_us: 0.00405, ep_rows: 1}
    w4a16_mxfp4.sglang.triton: {floor_us: 11.7, compute_efficiency: 0.25, memory_efficiency: 0.225, ramp_us: 12.4,
      sharpness: 8.76, cache_reach: 0.468, rows: 37, median_error_pct: 15.5, tile_rows: 65.3, ragged_rows: 31.4,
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
    quant_fp8.trtllm: {floor_us: 1.37, compute_efficiency: 0.8, memory_efficiency: 0.913, ramp_us: 0.269,
      sharpness: 2.53, cache_speedup: 1.74, cache_reach: 0.645, rows: 44, median_error_pct: 0.9, row_us: 0.0088,
      serial_us: 0.022, serial_exponent: 0.794}
    quant_fp8.vllm: {floor_us: 1.99, compute_efficiency: 0.8, memory_efficiency: 0.885, ramp_us: 0.0294,
      sharpness: 2.41, cache_speedup: 2.13, cache_reach: 0.697, rows: 193, median_error_pct: 1.8, row_us: 0.0761,
      serial_us: 0.0832, serial_exponent: 1.01}
    rope.sarathi: {floor_us: 1.69, compute_efficiency: 0.8, memory_efficiency: 0.464, ramp_us: 0.0397,
      sharpness: 2.19, cache_speedup: 1.15, cache_reach: 1.08, rows: 195, median_error_pct: 5.6, row_us: 0.171,
      serial_us: 0.27, serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.11, compute_efficiency: 0.8, memory_efficiency: 0.586, ramp_us: 1.54,
      sharpness: 6.9, cache_speedup: 1.21, cache_reach: 0.342, rows: 187, median_error_pct: 4.8, row_us: 0.1,
      serial_us: 0.371, serial_exponent: 1.1}
  collective:
    all_gather.nccl.aic: {floor_us: 2.87, sharpness: 11.6, rows: 45, median_error_pct: 5.3, tree_step_us: 3.23,
      tree_efficiency: 0.293, ring_setup_us: 2.15, ring_step_us: 0.913, ring_efficiency: 0.213, bulk_setup_us: 18.2,
      bulk_step_us: 0.66, bulk_efficiency: 0.554, scaling: 1.21, wide_scaling: 1.1, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.nccl.aic: {floor_us: 1.85, sharpness: 6.3, rows: 45, median_error_pct: 5.0, tree_step_us: 2.96,
      tree_efficiency: 0.205, ring_setup_us: 3.42, ring_step_us: 0.86, ring_efficiency: 0.315, bulk_setup_us: 13.1,
      bulk_step_us: 3.01, bulk_efficiency: 0.647, scaling: 1.23, wide_scaling: 1.24, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.nccl.vidur: {floor_us: 31.7, sharpness: 11.4, rows: 84, median_error_pct: 17.5, typical: false,
      tree_step_us: 0.292, tree_efficiency: 0.979, ring_setup_us: 8.27, ring_step_us: 1.15, ring_efficiency: 0.241,
      bulk_setup_us: 0.848, bulk_step_us: 1.25, bulk_efficiency: 0.903, scaling: 0.997, wide_scaling: 0.896,
      network_step_us: 10.8, network_efficiency: 0.499}
    all_reduce.sglang.aic: {floor_us: 1.75, sharpness: 11.9, rows: 51, median_error_pct: 7.1, tree_step_us: 0.283,
      tree_efficiency: 0.185, ring_setup_us: 0.117, ring_step_us: 0.468, ring_efficiency: 0.649, bulk_setup_us: 110.0,
      bulk_step_us: 1.02, bulk_efficiency: 0.783, scaling: 1.05, wide_scaling: 1.18, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.trtllm.aic: {floor_us: 2.06, sharpness: 12.0, rows: 51, median_error_pct: 9.7, tree_step_us: 0.208,
      tree_efficiency: 0.187, ring_setup_us: 0.0342, ring_step_us: 0.47, ring_efficiency: 0.491, bulk_setup_us: 57.3,
      bulk_step_us: 0.345, bulk_efficiency: 0.812, scaling: 0.992, wide_scaling: 1.17, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.vllm.aic: {floor_us: 3.68, sharpness: 11.9, rows: 51, median_error_pct: 3.7, tree_step_us: 0.202,
      tree_efficiency: 0.141, ring_setup_us: 0.0987, ring_step_us: 0.394, ring_efficiency: 0.527, bulk_setup_us: 72.6,
      bulk_step_us: 2.15, bulk_efficiency: 0.74, scaling: 1.12, wide_scaling: 1.29, network_step_us: 10.8,
      network_efficiency: 0.499}
    alltoall.nccl.aic: {floor_us: 6.26, sharpness: 4.39, rows: 45, median_error_pct: 9.0, tree_step_us: 0.991,
      tree_efficiency: 0.0169, ring_setup_us: 5.7, ring_step_us: 0.711, ring_efficiency: 0.502, bulk_setup_us: 54.2,
      bulk_step_us: 2.05, bulk_efficiency: 0.611, scaling: 1.05, wide_scaling: 1.04, network_step_us: 10.8,
      network_efficiency: 0.499}
    reduce_scatter.nccl.aic: {floor_us: 2.86, sharpness: 11.9, rows: 45, median_error_pct: 5.5, tree_step_us: 2.53,
      tree_efficiency: 0.362, ring_setup_us: 4.5, ring_step_us: 5.52, ring_efficiency: 0.427, bulk_setup_us: 14.5,
      bulk_step_us: 0.912, bulk_efficiency: 0.508, scaling: 1.31, wide_scaling: 1.09, network_step_us: 10.8,
      network_efficiency: 0.499}
    send_recv.nccl.vidur: {floor_us: 6.63, sharpness: 2.18, rows: 56, median_error_pct: 3.5, tree_step_us: 1.07,
      tree_efficiency: 0.751, ring_setup_us: 72.0, ring_step_us: 0.7, ring_efficiency: 0.274, bulk_setup_us: 73.5,
      bulk_step_us: 2.0, bulk_efficiency: 0.311, scaling: 0.99, wide_scaling: 0.99, network_step_us: 10.8,
      network_efficiency: 0.46}
