schema_version: 1
vendor: NVIDIA
description: 48GB
architecture: ada
power_w: 350
compute:
  matrix_tflops: {fp32: 91.6, tf32: 183, bf16: 362, fp16: 362, fp8: 733, int8: 733}
  vector_tflops: {fp32: 91.6}
  units: 142
memory: {capacity_gib: 44.52, bandwidth_gb_s: 864, cache_mib: 96}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: stas00/ml-engineering; ai-dynamo/aiconfigurator; published torch device properties output;
    ying-wen/evokernel-spec
  memory: ai-dynamo/aiconfigurator; stas00/ml-engineering; infercrane/infercrane; published torch device
    properties output
  comm_grid: 'ai-dynamo/aiconfigurator; stas00/ml-engineering; node: PCIe 4.0 x16, group size depends
    on the server; 8 as in aiconfigurator; cluster: assumption of the source'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  notes: usable memory with ECC on
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
calibration:
  gemm:
    bf16.sglang: {floor_us: 0.798, compute_efficiency: 0.67, memory_efficiency: 0.844, ramp_us: 9.52,
      sharpness: 1.96, cache_speedup: 2.2, cache_reach: 0.2, rows: 295, median_error_pct: 7.3, tile_rows: 84.7,
      ragged_share: 0.244, wave_share: 0.0199, pipeline_depth: 52.3, throttling: 0.337, feed_cost: 0.167,
      depth_us: 3.08, depth_exponent: 0.211, large_tile_us: 0.171, output_passes: 0.046, input_passes: 0.115,
      unaligned_cost: 0.0109}
    bf16.trtllm: {floor_us: 0.578, compute_efficiency: 0.689, memory_efficiency: 0.791, ramp_us: 1.93,
      sharpness: 2.55, cache_speedup: 1.65, cache_reach: 0.2, rows: 292, median_error_pct: 5.9, tile_rows: 29.5,
      ragged_share: 0.451, wave_share: 0.0376, pipeline_depth: 73.3, throttling: 0.249, feed_cost: 0.316,
      depth_us: 2.98, depth_exponent: 0.192, large_tile_us: 0.21, output_passes: 0.073, input_passes: 0.0219,
      unaligned_cost: 0.0188}
    bf16.vllm: {floor_us: 0.257, compute_efficiency: 0.688, memory_efficiency: 0.819, ramp_us: 0.345,
      sharpness: 2.54, cache_speedup: 1.32, cache_reach: 0.2, rows: 1045, median_error_pct: 8.4, tile_rows: 157.0,
      ragged_share: 0.19, wave_share: 0.278, pipeline_depth: 61.5, throttling: 0.00672, feed_cost: 0.232,
      depth_us: 3.21, depth_exponent: 0.183, large_tile_us: 0.283, output_passes: 0.0183, input_passes: 0.0419,
      unaligned_cost: 0.0056}
    fp8.sglang: {floor_us: 2.94, compute_efficiency: 0.617, memory_efficiency: 0.747, ramp_us: 1.67, sharpness: 5.8,
      cache_speedup: 3.33, cache_reach: 0.2, rows: 294, median_error_pct: 8.4, tile_rows: 34.0, ragged_share: 0.931,
      wave_share: 0.0142, pipeline_depth: 125.0, throttling: 0.6, feed_cost: 0.444, depth_us: 1.2, depth_exponent: 1.04,
      large_tile_us: 1.39, output_passes: 0.0661, input_passes: 2.59, unaligned_cost: 0.0143}
    fp8.trtllm: {floor_us: 11.7, compute_efficiency: 0.654, memory_efficiency: 0.774, ramp_us: 2.42, sharpness: 2.56,
      cache_speedup: 4.34, cache_reach: 0.285, rows: 295, median_error_pct: 5.3, tile_rows: 26.6, ragged_share: 0.0542,
      wave_share: 0.427, pipeline_depth: 13.1, throttling: 0.436, feed_cost: 0.234, depth_us: 1.65, depth_exponent: 0.473,
      large_tile_us: 0.667, output_passes: 0.0374, input_passes: 0.693, unaligned_cost: 0.00845}
    fp8.vllm: {floor_us: 3.0, compute_efficiency: 0.668, memory_efficiency: 0.693, ramp_us: 0.0842, sharpness: 7.89,
      cache_speedup: 1.34, cache_reach: 0.523, rows: 1071, median_error_pct: 8.0, tile_rows: 18.5, ragged_share: 0.41,
      wave_share: 0.336, pipeline_depth: 4.67, throttling: 0.175, feed_cost: 0.445, depth_us: 1.54, depth_exponent: 0.933,
      large_tile_us: 6.89, output_passes: 1.49, input_passes: 1.43, unaligned_cost: 0.0147}
    fp8_block.trtllm: {floor_us: 3.55, compute_efficiency: 0.375, memory_efficiency: 0.774, ramp_us: 0.21,
      sharpness: 3.77, cache_speedup: 3.69, cache_reach: 0.245, rows: 1038, median_error_pct: 5.6, tile_rows: 14.4,
      ragged_share: 0.218, wave_share: 0.0834, pipeline_depth: 79.1, throttling: 0.6, feed_cost: 0.0484,
      depth_us: 2.85, depth_exponent: 1.03, large_tile_us: 0.0856, output_passes: 0.133, input_passes: 0.88,
      unaligned_cost: 0.00443}
  attention_prefill:
    bf16.sglang.flashinfer: {floor_us: 0.62, compute_efficiency: 0.586, memory_efficiency: 0.706, ramp_us: 0.758,
      sharpness: 3.16, cache_speedup: 7.96, cache_reach: 0.763, replay_us: 4.2, rows: 191, median_error_pct: 6.7,
      tile_rows: 10.6, tile_keys: 39.5, window_keys: 669.0, softmax_flops: 9.59, wide_head_cost: 0.333,
      sequence_us: 0.218, block_us: 0.663, token_us: 0.0319, walk_us: 13.4, split_keys: 1020.0, serial_us: 4.24,
      serial_exponent: 0.799, query_passes: 0.0196, write_passes: 1.27, unskipped_share: 0.00734}
    bf16.sglang.triton: {floor_us: 6.52, compute_efficiency: 0.329, memory_efficiency: 0.931, ramp_us: 1.89,
      sharpness: 2.46, cache_speedup: 7.81, cache_reach: 0.359, replay_us: 4.2, rows: 39, median_error_pct: 15.9,
      tile_rows: 49.5, tile_keys: 84.4, window_keys: 3740.0, softmax_flops: 10.1, wide_head_cost: 0.1,
      sequence_us: 0.504, block_us: 1.56, token_us: 0.0234, walk_us: 5.47, split_keys: 324.0, serial_us: 10.9,
      serial_exponent: 0.517, query_passes: 0.0239, write_passes: 0.682, unskipped_share: 0.00793}
    bf16.trtllm.native: {floor_us: 3.89, compute_efficiency: 0.434, memory_efficiency: 0.337, ramp_us: 0.359,
      sharpness: 1.71, cache_speedup: 7.76, cache_reach: 1.3, replay_us: 4.2, rows: 229, median_error_pct: 5.7,
      tile_rows: 26.3, tile_keys: 129.0, window_keys: 83.0, softmax_flops: 14.6, wide_head_cost: 0.0084,
      sequence_us: 0.154, block_us: 0.431, token_us: 0.0533, walk_us: 10.4, split_keys: 2290.0, serial_us: 16.7,
      serial_exponent: 0.729, query_passes: 0.0183, write_passes: 0.132, unskipped_share: 0.00751}
    bf16.vllm.fa2: {floor_us: 2.88, compute_efficiency: 0.875, memory_efficiency: 0.539, ramp_us: 1.0,
      sharpness: 3.36, cache_speedup: 8.0, cache_reach: 0.92, replay_us: 4.2, rows: 838, median_error_pct: 9.0,
      tile_rows: 63.7, tile_keys: 135.0, window_keys: 59.8, softmax_flops: 103.0, wide_head_cost: 0.357,
      sequence_us: 0.0994, block_us: 3.6, token_us: 0.048, walk_us: 1.57, split_keys: 11100.0, serial_us: 16.7,
      serial_exponent: 1.09, query_passes: 0.00507, write_passes: 0.685, unskipped_share: 0.00465}
    fp8.sglang.triton: {floor_us: 4.41, compute_efficiency: 0.22, memory_efficiency: 0.999, ramp_us: 0.264,
      sharpness: 1.0, cache_reach: 0.443, replay_us: 4.2, rows: 258, median_error_pct: 11.4, tile_rows: 12.5,
      tile_keys: 6.14, window_keys: 13300.0, softmax_flops: 2.56, wide_head_cost: 0.00213, sequence_us: 1.48,
      block_us: 1.87, token_us: 0.0212, walk_us: 2.39, split_keys: 317.0, serial_us: 17.4, serial_exponent: 1.1,
      query_passes: 0.241, write_passes: 0.162, unskipped_share: 0.0128}
    fp8.trtllm.native: {floor_us: 6.35, memory_efficiency: 0.353, ramp_us: 0.726, sharpness: 2.64, cache_speedup: 8.0,
      cache_reach: 1.14, replay_us: 4.2, rows: 221, median_error_pct: 16.7, tile_rows: 30.9, tile_keys: 112.0,
      window_keys: 173.0, softmax_flops: 160.0, wide_head_cost: 6.79, sequence_us: 0.0914, block_us: 10.4,
      token_us: 0.0103, walk_us: 6.42, split_keys: 25100.0, serial_us: 9.53, serial_exponent: 1.1, query_passes: 0.0135,
      write_passes: 1.19, unskipped_share: 0.00368}
    fp8.vllm.flashinfer: {floor_us: 1.81, compute_efficiency: 0.222, memory_efficiency: 0.748, ramp_us: 1.07,
      sharpness: 10.2, cache_speedup: 3.1, cache_reach: 0.906, replay_us: 4.2, rows: 791, median_error_pct: 6.4,
      tile_rows: 2.36, tile_keys: 55.8, window_keys: 26.8, softmax_flops: 4.23, wide_head_cost: 0.421,
      sequence_us: 0.227, block_us: 0.999, token_us: 0.00798, walk_us: 26.1, split_keys: 3340.0, serial_us: 14.4,
      serial_exponent: 0.428, query_passes: 0.0106, write_passes: 4.22, unskipped_share: 0.00328}
    fp8.vllm.triton: {floor_us: 0.794, compute_efficiency: 0.133, memory_efficiency: 0.618, ramp_us: 0.941,
      sharpness: 4.15, cache_speedup: 5.48, cache_reach: 1.39, replay_us: 4.2, rows: 81, median_error_pct: 3.3,
      tile_rows: 2.39, tile_keys: 32.0, window_keys: 26.1, softmax_flops: 7.41, wide_head_cost: 0.559,
      sequence_us: 1.29, block_us: 1.37, token_us: 0.154, walk_us: 16.2, split_keys: 2480.0, serial_us: 5.14,
      serial_exponent: 0.547, query_passes: 0.0108, write_passes: 1.5, unskipped_share: 0.00222}
  attention_decode:
    bf16.sglang.flashinfer: {floor_us: 0.187, compute_efficiency: 0.294, memory_efficiency: 0.849, ramp_us: 1.62,
      sharpness: 11.6, cache_speedup: 6.35, cache_reach: 0.457, replay_us: 4.2, rows: 179, median_error_pct: 3.4,
      tile_rows: 32.9, tile_keys: 8.24, window_keys: 49.8, softmax_flops: 1.51, wide_head_cost: 0.0111,
      sequence_us: 0.104, block_us: 0.555, token_us: 0.166, walk_us: 11.1, split_keys: 265.0, serial_us: 1.99,
      serial_exponent: 0.173, query_passes: 1.03, write_passes: 0.154, unskipped_share: 0.00313}
    bf16.sglang.triton: {floor_us: 1.11, compute_efficiency: 0.182, memory_efficiency: 0.831, ramp_us: 2.02,
      sharpness: 11.8, cache_speedup: 7.8, cache_reach: 0.449, replay_us: 4.2, rows: 34, median_error_pct: 5.0,
      tile_rows: 32.5, tile_keys: 3.16, window_keys: 41.2, softmax_flops: 1.51, wide_head_cost: 0.0113,
      sequence_us: 0.628, block_us: 1.06, token_us: 0.0771, walk_us: 4.01, split_keys: 8200.0, serial_us: 1.86,
      serial_exponent: 0.492, query_passes: 0.403, write_passes: 0.161, unskipped_share: 0.00297}
    bf16.trtllm.native: {floor_us: 2.43, compute_efficiency: 0.0623, memory_efficiency: 0.812, ramp_us: 4.91,
      sharpness: 7.06, cache_speedup: 7.25, cache_reach: 0.792, replay_us: 4.2, rows: 215, median_error_pct: 8.2,
      tile_rows: 2.26, tile_keys: 55.4, window_keys: 832.0, softmax_flops: 2330.0, wide_head_cost: 0.0335,
      sequence_us: 0.0848, block_us: 0.718, token_us: 1.05, walk_us: 3.43, split_keys: 458.0, serial_us: 4.02,
      serial_exponent: 0.309, query_passes: 0.263, write_passes: 0.419, unskipped_share: 0.00746}
    bf16.vllm.fa2: {floor_us: 3.98, compute_efficiency: 0.0565, memory_efficiency: 0.798, ramp_us: 3.07,
      sharpness: 3.93, cache_speedup: 2.44, cache_reach: 0.349, replay_us: 4.2, rows: 826, median_error_pct: 13.0,
      tile_rows: 0.55, tile_keys: 21.0, window_keys: 882.0, softmax_flops: 0.656, wide_head_cost: 0.0705,
      sequence_us: 0.0117, block_us: 3.62, token_us: 0.0428, walk_us: 1.44, split_keys: 1050.0, serial_us: 3.61,
      serial_exponent: 0.609, query_passes: 5.65, write_passes: 16.0, unskipped_share: 0.00117}
    fp8.sglang.flashinfer: {floor_us: 2.46, compute_efficiency: 0.179, memory_efficiency: 0.829, ramp_us: 10.4,
      sharpness: 11.8, cache_speedup: 8.0, cache_reach: 0.862, replay_us: 4.2, rows: 192, median_error_pct: 5.8,
      tile_rows: 30.0, tile_keys: 1.09, window_keys: 24.1, softmax_flops: 274.0, wide_head_cost: 0.0136,
      sequence_us: 1.15, block_us: 1.72, token_us: 0.0464, walk_us: 3.18, split_keys: 611.0, serial_us: 3.41,
      serial_exponent: 0.1, query_passes: 0.301, write_passes: 0.788, unskipped_share: 0.00278}
    fp8.sglang.triton: {floor_us: 3.31, compute_efficiency: 0.155, memory_efficiency: 0.679, ramp_us: 23.5,
      sharpness: 3.07, cache_speedup: 7.96, cache_reach: 0.81, replay_us: 4.2, rows: 23, median_error_pct: 20.9,
      tile_rows: 30.5, tile_keys: 1.19, window_keys: 27.3, softmax_flops: 23.9, wide_head_cost: 0.0139,
      sequence_us: 1.05, block_us: 0.857, token_us: 0.0469, walk_us: 0.282, split_keys: 970.0, serial_us: 6.01,
      serial_exponent: 0.971, query_passes: 0.32, write_passes: 0.787, unskipped_share: 0.00305}
    fp8.trtllm.native: {floor_us: 4.65, compute_efficiency: 0.107, memory_efficiency: 0.804, ramp_us: 6.96,
      sharpness: 4.69, cache_speedup: 2.2, cache_reach: 0.284, replay_us: 4.2, rows: 228, median_error_pct: 9.2,
      tile_rows: 7.82, tile_keys: 211.0, window_keys: 40.7, softmax_flops: 426.0, wide_head_cost: 0.109,
      sequence_us: 0.0189, block_us: 3.24, token_us: 0.0544, walk_us: 0.401, split_keys: 771.0, serial_us: 16.4,
      query_passes: 0.163, write_passes: 3.8, unskipped_share: 0.00389}
    fp8.vllm.flashinfer: {floor_us: 4.82, compute_efficiency: 0.067, memory_efficiency: 0.784, ramp_us: 1.59,
      sharpness: 3.63, cache_speedup: 6.58, cache_reach: 0.883, replay_us: 4.2, rows: 723, median_error_pct: 6.8,
      tile_rows: 6.57, tile_keys: 66.4, window_keys: 8.27, softmax_flops: 1.57, wide_head_cost: 0.215,
      sequence_us: 0.887, block_us: 1.79, token_us: 0.0407, walk_us: 3.79, split_keys: 218.0, serial_us: 3.33,
      serial_exponent: 0.11, query_passes: 0.174, write_passes: 0.878, unskipped_share: 0.00257}
    fp8.vllm.triton: {floor_us: 4.03, compute_efficiency: 0.0669, memory_efficiency: 0.818, ramp_us: 1.62,
      sharpness: 3.03, cache_speedup: 7.51, cache_reach: 1.15, replay_us: 4.2, rows: 70, median_error_pct: 8.1,
      tile_rows: 15.2, tile_keys: 4.88, window_keys: 123.0, softmax_flops: 1.56, wide_head_cost: 0.228,
      sequence_us: 0.213, block_us: 0.575, token_us: 0.128, walk_us: 3.0, split_keys: 130.0, serial_us: 1.22,
      serial_exponent: 1.04, query_passes: 0.473, write_passes: 0.821, unskipped_share: 0.0131}
  mla_prefill:
    bf16.sglang.triton: {floor_us: 3.66, compute_efficiency: 0.214, memory_efficiency: 0.828, ramp_us: 0.965,
      sharpness: 2.64, cache_speedup: 7.98, cache_reach: 0.945, replay_us: 4.2, rows: 223, median_error_pct: 4.5,
      tile_rows: 40.2, tile_keys: 24.8, window_keys: 30.0, softmax_flops: 0.246, wide_head_cost: 0.0137,
      sequence_us: 0.03, block_us: 2.8, token_us: 0.0497, walk_us: 1.27, split_keys: 10200.0, serial_us: 24.6,
      serial_exponent: 1.06, query_passes: 0.0108, write_passes: 0.845, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 4.66, compute_efficiency: 0.433, memory_efficiency: 0.558, ramp_us: 0.179,
      sharpness: 2.38, cache_speedup: 8.0, cache_reach: 0.265, replay_us: 4.2, rows: 229, median_error_pct: 5.2,
      tile_rows: 29.2, tile_keys: 24.7, window_keys: 30.0, softmax_flops: 0.257, wide_head_cost: 0.0507,
      sequence_us: 0.103, block_us: 3.19, token_us: 0.0767, walk_us: 2.44, split_keys: 2150.0, serial_us: 15.2,
      serial_exponent: 1.1, query_passes: 0.0193, write_passes: 0.0208, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 4.54, compute_efficiency: 0.216, memory_efficiency: 0.412, ramp_us: 0.26,
      sharpness: 2.26, cache_speedup: 8.0, cache_reach: 0.887, replay_us: 4.2, rows: 226, median_error_pct: 4.9,
      tile_rows: 1.79, tile_keys: 55.6, window_keys: 30.0, softmax_flops: 3.43, wide_head_cost: 0.0505,
      sequence_us: 0.286, block_us: 3.3, token_us: 0.0876, walk_us: 4.0, split_keys: 2070.0, serial_us: 14.0,
      serial_exponent: 1.1, query_passes: 0.0123, write_passes: 0.0273, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.triton: {floor_us: 9.01, compute_efficiency: 0.155, memory_efficiency: 0.834, ramp_us: 0.332,
      sharpness: 3.07, cache_speedup: 1.9, cache_reach: 0.998, replay_us: 4.2, rows: 279, median_error_pct: 10.5,
      tile_rows: 3.04, tile_keys: 17.5, window_keys: 30.0, softmax_flops: 0.946, wide_head_cost: 0.0184,
      sequence_us: 0.0057, block_us: 0.317, token_us: 0.0215, walk_us: 0.864, split_keys: 3950.0, serial_us: 0.655,
      serial_exponent: 0.892, query_passes: 14.3, write_passes: 177.0, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 3.28, compute_efficiency: 0.428, memory_efficiency: 0.924, ramp_us: 0.137,
      sharpness: 5.41, cache_speedup: 3.34, cache_reach: 0.855, replay_us: 4.2, rows: 286, median_error_pct: 12.6,
      tile_rows: 16.4, tile_keys: 24.4, window_keys: 30.0, softmax_flops: 0.12, wide_head_cost: 0.0296,
      sequence_us: 0.0289, block_us: 8.51, token_us: 0.0798, walk_us: 15.8, split_keys: 131000.0, serial_us: 0.307,
      serial_exponent: 0.888, query_passes: 0.419, write_passes: 0.392, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 3.58, compute_efficiency: 0.216, memory_efficiency: 0.426, ramp_us: 0.192,
      sharpness: 9.9, cache_speedup: 4.72, cache_reach: 0.467, replay_us: 4.2, rows: 293, median_error_pct: 9.5,
      tile_rows: 55.5, tile_keys: 6.78, window_keys: 30.0, softmax_flops: 15.8, wide_head_cost: 0.0554,
      sequence_us: 0.0945, block_us: 9.62, token_us: 0.0883, walk_us: 7.41, split_keys: 117000.0, serial_us: 9.12,
      serial_exponent: 1.05, query_passes: 0.0181, write_passes: 1.39, unskipped_share: 0.005}
  moe:
    bf16.sglang.triton: {floor_us: 10.2, compute_efficiency: 0.302, memory_efficiency: 0.829, ramp_us: 15.4,
      sharpness: 4.26, cache_speedup: 3.96, cache_reach: 0.69, rows: 86, median_error_pct: 7.2, tile_rows: 23.8,
      ragged_rows: 19.7, tile_columns: 2.64, pipeline_depth: 28.6, reread_passes: 1.23, up_depth_us: 1.88,
      down_depth_us: 5.35, local_passes: 0.572, global_passes: 0.556, inner_passes: 0.0905, token_passes: 0.0694,
      sort_us: 1.52, sort_exponent: 0.134, expert_us: 0.00799}
    bf16.trtllm.cutlass: {floor_us: 10.1, compute_efficiency: 0.374, memory_efficiency: 0.821, ramp_us: 1.64,
      sharpness: 2.07, cache_speedup: 7.91, cache_reach: 0.682, rows: 75, median_error_pct: 5.5, tile_rows: 15.2,
      ragged_rows: 18.8, tile_columns: 196.0, pipeline_depth: 204.0, reread_passes: 0.408, up_depth_us: 3.94,
      down_depth_us: 4.19, local_passes: 0.589, global_passes: 0.0141, inner_passes: 0.068, token_passes: 0.217,
      sort_us: 4.44, sort_exponent: 0.135, expert_us: 0.0628}
    bf16.trtllm.native: {floor_us: 8.07, compute_efficiency: 0.833, memory_efficiency: 0.829, ramp_us: 1.7,
      sharpness: 1.63, cache_speedup: 6.83, cache_reach: 0.737, rows: 27, median_error_pct: 3.7, tile_rows: 14.0,
      ragged_rows: 19.5, tile_columns: 64.4, pipeline_depth: 1610.0, reread_passes: 0.575, up_depth_us: 11.7,
      down_depth_us: 8.12, local_passes: 0.939, global_passes: 0.0168, inner_passes: 0.147, token_passes: 0.436,
      sort_us: 7.11, sort_exponent: 0.387, expert_us: 0.066}
    bf16.vllm.triton: {floor_us: 5.48, compute_efficiency: 0.775, memory_efficiency: 0.815, ramp_us: 3.4,
      sharpness: 3.16, cache_speedup: 7.69, cache_reach: 0.906, rows: 469, median_error_pct: 7.2, tile_rows: 77.0,
      ragged_rows: 88.3, tile_columns: 94.4, pipeline_depth: 12.5, reread_passes: 0.253, up_depth_us: 2.67,
      down_depth_us: 8.57, local_passes: 2.05, global_passes: 0.285, inner_passes: 3.77, token_passes: 1.27,
      sort_us: 19.9, sort_exponent: 0.12, expert_us: 0.00109}
    fp8.trtllm.cutlass: {floor_us: 19.2, compute_efficiency: 0.479, memory_efficiency: 0.838, ramp_us: 13.1,
      sharpness: 2.28, cache_speedup: 8.0, cache_reach: 0.903, rows: 72, median_error_pct: 5.9, tile_rows: 6.13,
      ragged_rows: 3.57, tile_columns: 57.6, pipeline_depth: 981.0, reread_passes: 0.37, up_depth_us: 2.16,
      down_depth_us: 3.69, local_passes: 1.39, global_passes: 0.00626, inner_passes: 0.0316, token_passes: 0.604,
      sort_us: 0.885, sort_exponent: 1.04, expert_us: 0.0325}
    fp8.trtllm.native: {floor_us: 16.6, compute_efficiency: 0.597, memory_efficiency: 0.853, ramp_us: 10.7,
      sharpness: 1.26, cache_speedup: 7.97, cache_reach: 0.783, rows: 34, median_error_pct: 2.4, tile_rows: 4.81,
      ragged_rows: 4.16, tile_columns: 58.1, pipeline_depth: 1060.0, reread_passes: 0.264, up_depth_us: 2.86,
      down_depth_us: 4.32, local_passes: 1.49, global_passes: 0.00615, inner_passes: 0.0237, token_passes: 0.487,
      sort_us: 3.8, sort_exponent: 0.34, expert_us: 0.0897}
    fp8.vllm.triton: {floor_us: 22.8, compute_efficiency: 0.791, memory_efficiency: 0.788, ramp_us: 0.868,
      sharpness: 1.8, cache_speedup: 6.24, cache_reach: 0.94, rows: 472, median_error_pct: 6.2, tile_rows: 8.33,
      ragged_rows: 1.49, tile_columns: 718.0, pipeline_depth: 89.4, reread_passes: 0.153, up_depth_us: 0.0401,
      down_depth_us: 0.26, local_passes: 1.69, global_passes: 0.0786, inner_passes: 3.57, token_passes: 0.742,
      sort_us: 5.02, sort_exponent: 0.118, expert_us: 0.00152}
    fp8_block.vllm.triton: {floor_us: 22.4, compute_efficiency: 0.563, memory_efficiency: 0.793, ramp_us: 8.72,
      sharpness: 3.29, cache_speedup: 7.51, cache_reach: 0.921, rows: 413, median_error_pct: 6.4, tile_rows: 17.9,
      ragged_rows: 14.9, tile_columns: 89.9, pipeline_depth: 821.0, reread_passes: 0.15, up_depth_us: 1.85,
      down_depth_us: 7.45, local_passes: 0.442, global_passes: 0.658, inner_passes: 2.31, token_passes: 4.91,
      sort_us: 1.69, sort_exponent: 1.1, expert_us: 0.00197}
    w4a16_int.sglang.marlin: {floor_us: 34.0, compute_efficiency: 0.286, memory_efficiency: 0.801, ramp_us: 1.15,
      sharpness: 3.75, cache_speedup: 7.97, cache_reach: 0.988, rows: 65, median_error_pct: 8.7, tile_rows: 2.0,
      ragged_rows: 1.65, tile_columns: 50.5, pipeline_depth: 81.6, reread_passes: 1.48, up_depth_us: 0.144,
      down_depth_us: 1.07, local_passes: 0.221, global_passes: 1.92, inner_passes: 0.869, token_passes: 1.47,
      sort_us: 5.32, sort_exponent: 0.107, expert_us: 0.00404}
    w4a16_int.vllm.marlin: {floor_us: 7.04, compute_efficiency: 0.703, memory_efficiency: 0.805, ramp_us: 41.6,
      sharpness: 7.11, cache_speedup: 3.05, rows: 310, median_error_pct: 6.4, tile_rows: 2.19, ragged_rows: 38.9,
      tile_columns: 109.0, pipeline_depth: 17.8, reread_passes: 0.401, up_depth_us: 2.88, down_depth_us: 7.41,
      local_passes: 0.0486, global_passes: 0.0168, inner_passes: 1.43, token_passes: 0.135, sort_us: 33.8,
      sort_exponent: 1.1, expert_us: 0.0103}
    w4a16_mxfp4.sglang.triton: {floor_us: 7.75, compute_efficiency: 0.322, memory_efficiency: 0.217, ramp_us: 43.6,
      sharpness: 4.68, cache_speedup: 7.83, cache_reach: 0.212, rows: 65, median_error_pct: 13.0, tile_rows: 17.3,
      ragged_rows: 26.0, tile_columns: 56.8, pipeline_depth: 146.0, reread_passes: 0.956, up_depth_us: 2.63,
      down_depth_us: 0.433, local_passes: 0.306, global_passes: 0.568, inner_passes: 0.853, token_passes: 0.95,
      sort_us: 4.75, sort_exponent: 0.1, expert_us: 0.00646}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.533, compute_efficiency: 0.572, memory_efficiency: 0.809, ramp_us: 38.1,
      sharpness: 5.19, cache_speedup: 6.79, cache_reach: 0.68, rows: 310, median_error_pct: 6.0, tile_rows: 58.9,
      ragged_rows: 19.8, tile_columns: 37.6, pipeline_depth: 41.9, reread_passes: 0.241, up_depth_us: 9.31,
      down_depth_us: 6.4, local_passes: 0.0774, global_passes: 0.135, inner_passes: 0.981, token_passes: 0.0831,
      sort_us: 20.9, sort_exponent: 1.1, expert_us: 0.006}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.65, compute_efficiency: 0.8, memory_efficiency: 0.639, ramp_us: 0.773,
      sharpness: 2.94, cache_speedup: 7.97, cache_reach: 1.5, rows: 31, median_error_pct: 1.8, row_us: 0.0921,
      serial_us: 1.0, serial_exponent: 0.895}
    conv_decode.vllm: {floor_us: 1.46, compute_efficiency: 0.8, memory_efficiency: 0.92, ramp_us: 0.106,
      sharpness: 6.93, cache_speedup: 7.87, cache_reach: 1.14, rows: 85, median_error_pct: 1.1, row_us: 0.102,
      serial_us: 0.997, serial_exponent: 0.901}
    conv_prefill.sglang: {floor_us: 0.39, compute_efficiency: 0.868, memory_efficiency: 0.68, ramp_us: 0.662,
      sharpness: 1.16, cache_speedup: 6.07, cache_reach: 0.203, rows: 24, median_error_pct: 1.6, row_us: 0.0309,
      serial_us: 3.17, serial_exponent: 0.12}
    conv_prefill.vllm: {floor_us: 0.699, compute_efficiency: 0.0357, memory_efficiency: 0.677, ramp_us: 0.602,
      sharpness: 1.42, cache_speedup: 8.0, cache_reach: 0.542, rows: 94, median_error_pct: 1.3, row_us: 0.0396,
      serial_us: 2.94, serial_exponent: 0.131}
    gdn_decode.sglang: {floor_us: 3.47, compute_efficiency: 0.8, memory_efficiency: 0.774, ramp_us: 0.414,
      sharpness: 2.03, cache_speedup: 8.0, cache_reach: 0.632, rows: 31, median_error_pct: 0.9, row_us: 0.107,
      serial_us: 1.0, serial_exponent: 0.899}
    gdn_decode.vllm: {floor_us: 3.51, compute_efficiency: 0.8, memory_efficiency: 0.774, ramp_us: 0.0997,
      sharpness: 8.8, cache_speedup: 8.0, cache_reach: 0.695, rows: 70, median_error_pct: 0.7, row_us: 2.5,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 11.4, compute_efficiency: 0.8, memory_efficiency: 0.136, ramp_us: 0.746,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 1.5, rows: 30, median_error_pct: 28.7, row_us: 0.113,
      serial_us: 105.0, serial_exponent: 0.649}
    gdn_prefill.vllm: {floor_us: 9.41, compute_efficiency: 0.8, memory_efficiency: 0.109, ramp_us: 0.377,
      sharpness: 2.38, cache_speedup: 8.0, cache_reach: 0.739, rows: 97, median_error_pct: 19.4, row_us: 0.101,
      serial_us: 45.3, serial_exponent: 0.318}
  elementwise:
    quant_fp8.trtllm: {floor_us: 2.62, compute_efficiency: 0.8, memory_efficiency: 0.786, ramp_us: 0.951,
      sharpness: 1.76, cache_speedup: 8.0, cache_reach: 0.796, rows: 43, median_error_pct: 2.4, row_us: 0.0152,
      serial_us: 0.0474, serial_exponent: 0.548}
    quant_fp8.vllm: {floor_us: 1.55, compute_efficiency: 0.8, memory_efficiency: 0.764, ramp_us: 0.0186,
      sharpness: 1.74, cache_speedup: 7.72, cache_reach: 0.901, rows: 191, median_error_pct: 2.0, row_us: 0.0896,
      serial_us: 0.06, serial_exponent: 1.05}
  collective:
    all_gather_pcie.nccl.aic: {floor_us: 3.29, sharpness: 9.55, rows: 45, median_error_pct: 9.8, tree_step_us: 3.01,
      tree_efficiency: 0.645, ring_setup_us: 14.1, ring_step_us: 0.745, ring_efficiency: 0.345, bulk_setup_us: 17.9,
      bulk_step_us: 2.21, bulk_efficiency: 0.621, scaling: 0.242, wide_scaling: 0.24, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.nccl.aic: {floor_us: 1.65, sharpness: 6.47, rows: 45, median_error_pct: 9.0, tree_step_us: 3.21,
      tree_efficiency: 0.506, ring_setup_us: 1.88, ring_step_us: 1.34, ring_efficiency: 0.329, bulk_setup_us: 18.7,
      bulk_step_us: 2.98, bulk_efficiency: 0.629, scaling: 0.261, wide_scaling: 0.278, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.sglang.aic: {floor_us: 0.615, sharpness: 6.8, rows: 51, median_error_pct: 2.4, tree_step_us: 4.37,
      tree_efficiency: 0.628, ring_setup_us: 0.602, ring_step_us: 2.12, ring_efficiency: 0.59, bulk_setup_us: 24.1,
      bulk_step_us: 1.95, bulk_efficiency: 0.324, scaling: 0.19, wide_scaling: 0.48, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.trtllm.aic: {floor_us: 2.06, sharpness: 9.41, rows: 51, median_error_pct: 5.6, tree_step_us: 4.28,
      tree_efficiency: 0.299, ring_setup_us: 2.68, ring_step_us: 1.11, ring_efficiency: 0.354, bulk_setup_us: 18.5,
      bulk_step_us: 3.4, bulk_efficiency: 0.632, scaling: 0.256, wide_scaling: 0.373, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.vllm.aic: {floor_us: 0.681, sharpness: 4.98, rows: 51, median_error_pct: 3.4, tree_step_us: 4.2,
      tree_efficiency: 0.664, ring_setup_us: 0.683, ring_step_us: 2.02, ring_efficiency: 0.584, bulk_setup_us: 23.5,
      bulk_step_us: 1.91, bulk_efficiency: 0.314, scaling: 0.188, wide_scaling: 0.493, network_step_us: 10.9,
      network_efficiency: 0.562}
    alltoall_pcie.nccl.aic: {floor_us: 7.85, sharpness: 6.41, rows: 45, median_error_pct: 8.5, tree_step_us: 1.08,
      tree_efficiency: 0.363, ring_setup_us: 4.98, ring_step_us: 0.7, ring_efficiency: 0.349, bulk_setup_us: 17.3,
      bulk_step_us: 1.94, bulk_efficiency: 0.711, scaling: 0.207, wide_scaling: 0.247, network_step_us: 10.9,
      network_efficiency: 0.562}
    reduce_scatter_pcie.nccl.aic: {floor_us: 2.19, sharpness: 9.23, rows: 45, median_error_pct: 10.3,
      tree_step_us: 3.17, tree_efficiency: 0.488, ring_setup_us: 14.1, ring_step_us: 0.769, ring_efficiency: 0.331,
      bulk_setup_us: 13.2, bulk_step_us: 5.67, bulk_efficiency: 0.598, scaling: 0.262, wide_scaling: 0.301,
      network_step_us: 10.9, network_efficiency: 0.562}
