schema_version: 1
vendor: NVIDIA
description: HGX SXM 180GB
architecture: blackwell
power_w: 1000
compute:
  matrix_tflops: {fp32: 74.4, tf32: 1125, bf16: 2250, fp16: 2250, fp8: 4500, int8: 4500, nvfp4: 9000, mxfp4: 9000}
  vector_tflops: {fp32: 74.4, fp16: 74.4}
  units: 148
memory: {capacity_gib: 178.36, bandwidth_gb_s: 7700, cache_mib: 126.5}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 900}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: ai-dynamo/aiconfigurator; stas00/ml-engineering; SemiAnalysisAI/InferenceX-app; openxla/xla
    device queries
  memory: ai-dynamo/aiconfigurator; openxla/xla device queries; published nvidia-smi, amd-smi or hl-smi
    output; infercrane/infercrane
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; node: NVLink
    5 + NVSwitch; cluster: ConnectX-7, sources differ: aiconfigurator assumes 800'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  derived: vector_fp32 vector_fp16 matrix_fp32 (SMs x 128 x 2 x clock, from xla)
  notes: 'sources differ on bandwidth: aiconfigurator 7700, device query 7672, ml-engineering and InferenceX
    8000; ml-engineering lists fp32 80'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
calibration:
  gemm:
    bf16.sglang: {floor_us: 0.697, compute_efficiency: 0.733, memory_efficiency: 0.998, ramp_us: 5.16,
      sharpness: 1.71, cache_reach: 0.204, rows: 299, median_error_pct: 4.6, tile_rows: 58.0, ragged_share: 0.616,
      wave_share: 0.021, pipeline_depth: 41.3, throttling: 0.2, feed_cost: 0.133, depth_us: 2.72, depth_exponent: 0.33,
      large_tile_us: 0.368, output_passes: 0.069, input_passes: 0.0696, unaligned_cost: 0.00896}
    bf16.trtllm: {floor_us: 1.2, compute_efficiency: 0.721, memory_efficiency: 0.85, ramp_us: 3.49, sharpness: 2.92,
      cache_speedup: 1.17, cache_reach: 0.2, rows: 297, median_error_pct: 6.8, tile_rows: 29.3, ragged_share: 0.505,
      wave_share: 0.0303, pipeline_depth: 30.9, throttling: 0.19, feed_cost: 0.763, depth_us: 1.91, depth_exponent: 0.409,
      large_tile_us: 0.522, output_passes: 0.14, input_passes: 0.0165, unaligned_cost: 0.0212}
    bf16.vllm: {floor_us: 1.58, compute_efficiency: 0.746, memory_efficiency: 0.878, ramp_us: 1.77, sharpness: 2.75,
      cache_reach: 0.2, rows: 1072, median_error_pct: 5.9, tile_rows: 100.0, ragged_share: 0.224, wave_share: 0.0215,
      pipeline_depth: 118.0, throttling: 0.0197, feed_cost: 0.801, depth_us: 1.74, depth_exponent: 0.505,
      large_tile_us: 0.11, output_passes: 0.0227, input_passes: 0.0133, unaligned_cost: 0.00477}
    fp8.sglang: {floor_us: 4.95, compute_efficiency: 0.648, memory_efficiency: 0.918, ramp_us: 4.85, sharpness: 2.7,
      cache_reach: 0.2, rows: 307, median_error_pct: 6.6, tile_rows: 26.7, ragged_share: 0.997, wave_share: 0.0141,
      pipeline_depth: 28.8, throttling: 0.6, feed_cost: 0.497, depth_us: 0.624, depth_exponent: 1.05,
      large_tile_us: 1.36, output_passes: 0.945, input_passes: 2.47, unaligned_cost: 0.0215}
    fp8.trtllm: {floor_us: 12.0, compute_efficiency: 0.72, memory_efficiency: 0.841, ramp_us: 3.01, sharpness: 1.78,
      cache_speedup: 1.94, cache_reach: 0.2, rows: 305, median_error_pct: 4.5, tile_rows: 26.1, ragged_share: 0.052,
      wave_share: 0.106, pipeline_depth: 14.1, throttling: 0.199, feed_cost: 0.0516, depth_us: 1.35, depth_exponent: 0.595,
      large_tile_us: 2.62, output_passes: 0.0514, input_passes: 3.94, unaligned_cost: 0.0079}
    fp8.vllm: {floor_us: 4.99, compute_efficiency: 0.999, memory_efficiency: 0.992, ramp_us: 2.49, sharpness: 1.75,
      cache_speedup: 1.26, cache_reach: 0.2, rows: 1095, median_error_pct: 7.1, tile_rows: 19.4, ragged_share: 1.0,
      wave_share: 0.204, pipeline_depth: 4.41, throttling: 0.597, feed_cost: 0.207, depth_us: 0.472, depth_exponent: 1.1,
      large_tile_us: 2.01, output_passes: 2.28, input_passes: 8.68, unaligned_cost: 0.0184}
    fp8_block.sglang: {floor_us: 13.4, compute_efficiency: 0.836, memory_efficiency: 0.79, ramp_us: 24.5,
      sharpness: 2.97, cache_speedup: 1.05, cache_reach: 0.213, rows: 1074, median_error_pct: 6.3, tile_rows: 19.9,
      ragged_share: 0.227, wave_share: 0.3, pipeline_depth: 12.0, throttling: 0.597, feed_cost: 0.134,
      depth_us: 0.579, depth_exponent: 1.1, large_tile_us: 1.55, output_passes: 0.768, input_passes: 1.41,
      unaligned_cost: 0.0251}
    fp8_block.trtllm: {floor_us: 5.32, compute_efficiency: 0.791, memory_efficiency: 0.893, ramp_us: 1.9,
      sharpness: 2.12, cache_speedup: 1.29, cache_reach: 0.2, rows: 279, median_error_pct: 3.5, tile_rows: 16.1,
      ragged_share: 0.232, wave_share: 0.157, pipeline_depth: 41.8, throttling: 0.58, feed_cost: 0.328,
      depth_us: 0.757, depth_exponent: 1.02, large_tile_us: 0.557, output_passes: 0.466, input_passes: 1.56,
      unaligned_cost: 0.0239}
    nvfp4.sglang: {floor_us: 3.96, compute_efficiency: 0.684, memory_efficiency: 0.902, ramp_us: 4.08,
      sharpness: 1.51, cache_speedup: 1.21, cache_reach: 0.414, rows: 299, median_error_pct: 8.1, tile_rows: 35.0,
      ragged_share: 0.205, wave_share: 0.376, pipeline_depth: 323.0, throttling: 0.593, feed_cost: 0.268,
      depth_us: 0.635, large_tile_us: 1.06, output_passes: 0.0376, input_passes: 1.48, unaligned_cost: 0.00409}
    nvfp4.trtllm: {floor_us: 6.04, compute_efficiency: 0.477, memory_efficiency: 0.704, ramp_us: 5.03,
      sharpness: 3.06, cache_speedup: 1.34, cache_reach: 0.431, rows: 305, median_error_pct: 3.7, tile_rows: 29.6,
      ragged_share: 0.132, wave_share: 0.0531, pipeline_depth: 154.0, throttling: 0.00937, feed_cost: 0.0745,
      depth_us: 1.82, large_tile_us: 0.746, output_passes: 0.284, input_passes: 2.17, unaligned_cost: 0.0164}
    nvfp4.vllm: {floor_us: 6.73, compute_efficiency: 0.539, memory_efficiency: 0.833, ramp_us: 1.74, sharpness: 2.13,
      cache_speedup: 2.02, cache_reach: 0.713, rows: 1086, median_error_pct: 5.8, tile_rows: 31.0, ragged_share: 0.723,
      wave_share: 0.351, pipeline_depth: 30.9, throttling: 0.00672, feed_cost: 0.079, depth_us: 0.52,
      depth_exponent: 1.04, large_tile_us: 0.32, output_passes: 0.75, input_passes: 1.16, unaligned_cost: 0.00241}
  attention_prefill:
    bf16.sglang.flashinfer: {floor_us: 6.83, compute_efficiency: 0.727, memory_efficiency: 0.939, ramp_us: 1.94,
      sharpness: 2.56, cache_speedup: 7.62, cache_reach: 0.344, replay_us: 4.2, rows: 15, median_error_pct: 11.8,
      tile_rows: 13.1, tile_keys: 448.0, window_keys: 535.0, softmax_flops: 10.0, wide_head_cost: 0.1,
      sequence_us: 0.551, block_us: 43.4, token_us: 0.0642, walk_us: 5.06, split_keys: 365.0, serial_us: 25.2,
      serial_exponent: 1.1, query_passes: 0.0246, write_passes: 1.28, unskipped_share: 0.00738}
    bf16.sglang.triton: {floor_us: 4.06, compute_efficiency: 0.0841, memory_efficiency: 0.842, ramp_us: 1.93,
      sharpness: 1.27, cache_speedup: 7.85, cache_reach: 0.347, replay_us: 4.2, rows: 13, median_error_pct: 7.8,
      tile_rows: 88.7, tile_keys: 49.5, window_keys: 535.0, softmax_flops: 9.97, wide_head_cost: 0.104,
      sequence_us: 0.553, block_us: 2.53, token_us: 0.054, walk_us: 2.91, split_keys: 378.0, serial_us: 6.19,
      serial_exponent: 1.1, query_passes: 0.0243, write_passes: 1.27, unskipped_share: 0.00738}
    bf16.sglang.trtllm_gen: {floor_us: 5.32, memory_efficiency: 0.973, ramp_us: 2.14, sharpness: 1.72,
      cache_speedup: 7.39, cache_reach: 0.222, replay_us: 4.2, rows: 177, median_error_pct: 6.2, tile_rows: 132.0,
      tile_keys: 242.0, window_keys: 31.2, softmax_flops: 14.9, wide_head_cost: 0.164, sequence_us: 0.199,
      block_us: 1.45, token_us: 0.016, walk_us: 3.85, split_keys: 511.0, serial_us: 7.88, serial_exponent: 0.877,
      query_passes: 0.0234, write_passes: 1.45, unskipped_share: 0.006}
    bf16.trtllm.native: {floor_us: 10.1, compute_efficiency: 0.999, memory_efficiency: 0.385, ramp_us: 0.465,
      sharpness: 1.73, cache_speedup: 6.25, cache_reach: 0.523, replay_us: 4.2, rows: 227, median_error_pct: 4.6,
      tile_rows: 75.0, tile_keys: 789.0, window_keys: 267.0, softmax_flops: 15.4, wide_head_cost: 0.198,
      sequence_us: 0.284, block_us: 2.0, token_us: 0.0303, walk_us: 2.39, split_keys: 3200.0, serial_us: 13.4,
      serial_exponent: 0.656, query_passes: 0.0193, write_passes: 0.0823, unskipped_share: 0.00976}
    bf16.vllm.trtllm_gen: {floor_us: 5.88, memory_efficiency: 0.988, ramp_us: 24.3, sharpness: 2.44, cache_speedup: 7.73,
      cache_reach: 0.329, replay_us: 4.2, rows: 828, median_error_pct: 7.2, tile_rows: 163.0, tile_keys: 312.0,
      window_keys: 225.0, softmax_flops: 13.8, wide_head_cost: 0.213, sequence_us: 0.0982, block_us: 1.82,
      token_us: 0.0613, walk_us: 5.13, split_keys: 25300.0, serial_us: 7.14, serial_exponent: 0.717, query_passes: 0.00732,
      write_passes: 4.85, unskipped_share: 0.0024}
    fp8.sglang.trtllm_gen: {floor_us: 12.4, compute_efficiency: 0.549, memory_efficiency: 0.803, ramp_us: 0.275,
      sharpness: 1.02, cache_speedup: 5.4, cache_reach: 0.281, replay_us: 4.2, rows: 208, median_error_pct: 5.8,
      tile_rows: 12.6, tile_keys: 6.95, window_keys: 13300.0, softmax_flops: 8.28, wide_head_cost: 0.00218,
      sequence_us: 0.417, block_us: 4.48, token_us: 0.138, walk_us: 1.13, split_keys: 547.0, serial_us: 4.8,
      serial_exponent: 0.934, query_passes: 2.9, write_passes: 0.149, unskipped_share: 0.0723}
    fp8.trtllm.native: {floor_us: 10.2, compute_efficiency: 0.633, memory_efficiency: 0.486, ramp_us: 0.825,
      sharpness: 4.02, cache_speedup: 6.86, cache_reach: 1.18, replay_us: 4.2, rows: 231, median_error_pct: 4.3,
      tile_rows: 65.8, tile_keys: 980.0, window_keys: 220.0, softmax_flops: 12.7, wide_head_cost: 0.00744,
      sequence_us: 0.0703, block_us: 2.17, token_us: 0.0299, walk_us: 5.21, split_keys: 25100.0, serial_us: 5.26,
      serial_exponent: 0.733, query_passes: 0.016, write_passes: 1.1, unskipped_share: 0.00323}
    fp8.vllm.triton: {floor_us: 1.47, compute_efficiency: 0.0191, memory_efficiency: 0.972, ramp_us: 0.981,
      sharpness: 5.63, cache_speedup: 4.56, cache_reach: 1.17, replay_us: 4.2, rows: 76, median_error_pct: 2.0,
      tile_rows: 2.37, tile_keys: 53.0, window_keys: 20.8, softmax_flops: 7.41, wide_head_cost: 0.573,
      sequence_us: 2.04, block_us: 1.55, token_us: 0.283, walk_us: 18.6, split_keys: 9400.0, serial_us: 5.09,
      serial_exponent: 0.319, query_passes: 0.0111, write_passes: 3.18, unskipped_share: 0.0016}
    fp8.vllm.trtllm_gen: {floor_us: 5.97, memory_efficiency: 0.966, ramp_us: 0.981, sharpness: 6.06, cache_speedup: 4.56,
      cache_reach: 1.17, replay_us: 4.2, rows: 775, median_error_pct: 6.9, tile_rows: 122.0, tile_keys: 479.0,
      window_keys: 228.0, softmax_flops: 14.9, wide_head_cost: 0.304, sequence_us: 0.404, block_us: 1.34,
      token_us: 0.0519, walk_us: 7.49, split_keys: 10100.0, serial_us: 4.49, serial_exponent: 0.56, query_passes: 0.0103,
      write_passes: 27.4, unskipped_share: 0.00497}
  attention_decode:
    bf16.sglang.flashinfer: {floor_us: 1.78, compute_efficiency: 0.153, memory_efficiency: 0.88, ramp_us: 13.0,
      sharpness: 11.9, cache_speedup: 7.94, cache_reach: 0.541, replay_us: 4.2, rows: 12, median_error_pct: 25.9,
      tile_rows: 40.6, tile_keys: 3.25, window_keys: 49.8, softmax_flops: 1.51, wide_head_cost: 0.0113,
      sequence_us: 1.25, block_us: 2.09, token_us: 0.14, walk_us: 6.45, split_keys: 583.0, serial_us: 1.18,
      serial_exponent: 0.431, query_passes: 0.262, write_passes: 0.162, unskipped_share: 0.00313}
    bf16.sglang.triton: {floor_us: 3.58, compute_efficiency: 0.159, memory_efficiency: 0.466, ramp_us: 2.13,
      sharpness: 12.0, cache_speedup: 7.89, cache_reach: 0.505, replay_us: 4.2, rows: 12, median_error_pct: 18.5,
      tile_rows: 40.7, tile_keys: 3.25, window_keys: 49.8, softmax_flops: 1.51, wide_head_cost: 0.0113,
      sequence_us: 0.575, block_us: 1.74, token_us: 0.135, walk_us: 1.53, split_keys: 675.0, serial_us: 5.36,
      serial_exponent: 1.1, query_passes: 0.26, write_passes: 0.162, unskipped_share: 0.00313}
    bf16.sglang.trtllm_gen: {floor_us: 4.02, compute_efficiency: 0.119, memory_efficiency: 0.961, ramp_us: 2.18,
      sharpness: 9.24, cache_speedup: 7.91, cache_reach: 0.659, replay_us: 4.2, rows: 206, median_error_pct: 4.3,
      tile_rows: 11.3, tile_keys: 3.28, window_keys: 50.1, softmax_flops: 1.52, wide_head_cost: 0.0113,
      sequence_us: 0.671, block_us: 0.902, token_us: 0.0609, walk_us: 0.393, split_keys: 405.0, serial_us: 2.05,
      serial_exponent: 0.466, query_passes: 2.34, write_passes: 0.162, unskipped_share: 0.00305}
    bf16.trtllm.flashinfer: {floor_us: 4.5, compute_efficiency: 0.0799, memory_efficiency: 0.962, ramp_us: 4.25,
      sharpness: 6.0, cache_speedup: 6.63, cache_reach: 0.549, replay_us: 4.2, rows: 40, median_error_pct: 1.8,
      tile_rows: 0.499, tile_keys: 147.0, window_keys: 238.0, softmax_flops: 319.0, wide_head_cost: 0.0309,
      sequence_us: 0.139, block_us: 2.19, token_us: 0.149, walk_us: 1.26, split_keys: 313.0, serial_us: 2.24,
      serial_exponent: 0.387, query_passes: 0.269, write_passes: 0.487, unskipped_share: 0.119}
    bf16.trtllm.native: {floor_us: 6.52, compute_efficiency: 0.239, memory_efficiency: 0.979, ramp_us: 4.27,
      sharpness: 4.72, cache_speedup: 7.15, cache_reach: 0.684, replay_us: 4.2, rows: 195, median_error_pct: 4.1,
      tile_rows: 0.501, tile_keys: 455.0, window_keys: 235.0, softmax_flops: 83.1, wide_head_cost: 0.0325,
      sequence_us: 0.279, block_us: 1.25, token_us: 0.0783, walk_us: 1.36, split_keys: 247.0, serial_us: 1.54,
      serial_exponent: 0.63, query_passes: 0.267, write_passes: 0.493, unskipped_share: 0.0592}
    bf16.vllm.trtllm_gen: {floor_us: 4.56, compute_efficiency: 0.52, memory_efficiency: 0.957, ramp_us: 4.78,
      sharpness: 3.44, cache_speedup: 3.66, cache_reach: 0.631, replay_us: 4.2, rows: 774, median_error_pct: 3.1,
      tile_rows: 17.6, tile_keys: 1030.0, window_keys: 172.0, softmax_flops: 0.819, wide_head_cost: 0.0241,
      sequence_us: 0.00955, block_us: 1.26, token_us: 0.0337, walk_us: 0.563, split_keys: 893.0, serial_us: 1.91,
      serial_exponent: 0.54, query_passes: 1.37, write_passes: 2.5, unskipped_share: 0.0013}
    fp8.sglang.flashinfer: {floor_us: 8.67, compute_efficiency: 0.0762, memory_efficiency: 0.766, ramp_us: 23.1,
      sharpness: 3.34, cache_speedup: 7.99, cache_reach: 0.775, replay_us: 4.2, rows: 14, median_error_pct: 3.1,
      tile_rows: 49.0, tile_keys: 1.18, window_keys: 24.8, softmax_flops: 26.3, wide_head_cost: 0.0139,
      sequence_us: 1.13, block_us: 3.93, token_us: 0.0536, walk_us: 0.284, split_keys: 998.0, serial_us: 4.41,
      serial_exponent: 0.379, query_passes: 0.261, write_passes: 0.784, unskipped_share: 0.00293}
    fp8.sglang.triton: {floor_us: 10.2, compute_efficiency: 0.105, memory_efficiency: 0.266, ramp_us: 25.4,
      sharpness: 2.84, cache_speedup: 7.77, cache_reach: 0.707, replay_us: 4.2, rows: 20, median_error_pct: 9.4,
      tile_rows: 51.5, tile_keys: 1.18, window_keys: 24.8, softmax_flops: 25.1, wide_head_cost: 0.0139,
      sequence_us: 0.529, block_us: 1.48, token_us: 0.0525, walk_us: 0.286, split_keys: 988.0, serial_us: 2.79,
      serial_exponent: 1.1, query_passes: 0.257, write_passes: 0.782, unskipped_share: 0.00293}
    fp8.sglang.trtllm_gen: {floor_us: 11.0, compute_efficiency: 0.331, memory_efficiency: 0.969, ramp_us: 5.77,
      sharpness: 4.09, cache_speedup: 8.0, cache_reach: 0.694, replay_us: 4.2, rows: 185, median_error_pct: 4.8,
      tile_rows: 22.1, tile_keys: 1.16, window_keys: 24.7, softmax_flops: 46.2, wide_head_cost: 0.0139,
      sequence_us: 0.12, block_us: 1.06, token_us: 0.0415, walk_us: 0.211, split_keys: 793.0, serial_us: 1.51,
      serial_exponent: 0.558, query_passes: 6.01, write_passes: 0.774, unskipped_share: 0.00292}
    fp8.trtllm.flashinfer: {floor_us: 8.35, compute_efficiency: 0.0601, memory_efficiency: 0.971, ramp_us: 9.84,
      sharpness: 7.27, cache_speedup: 1.95, cache_reach: 0.512, replay_us: 4.2, rows: 30, median_error_pct: 1.0,
      tile_rows: 4.44, tile_keys: 259.0, window_keys: 40.7, softmax_flops: 123.0, wide_head_cost: 0.0476,
      sequence_us: 0.0189, block_us: 1.38, token_us: 0.0614, walk_us: 0.326, split_keys: 674.0, serial_us: 1.35,
      serial_exponent: 0.56, query_passes: 0.192, write_passes: 3.57, unskipped_share: 0.0039}
    fp8.trtllm.native: {floor_us: 5.93, compute_efficiency: 0.192, memory_efficiency: 0.973, ramp_us: 7.64,
      sharpness: 6.81, cache_speedup: 3.99, cache_reach: 0.615, replay_us: 4.2, rows: 199, median_error_pct: 2.9,
      tile_rows: 6.74, tile_keys: 486.0, window_keys: 40.7, softmax_flops: 84.0, wide_head_cost: 0.0493,
      sequence_us: 0.0177, block_us: 1.17, token_us: 0.0526, walk_us: 0.243, split_keys: 695.0, serial_us: 2.55,
      serial_exponent: 0.365, query_passes: 0.179, write_passes: 3.36, unskipped_share: 0.0039}
    fp8.vllm.triton: {floor_us: 7.45, compute_efficiency: 0.0661, memory_efficiency: 0.304, ramp_us: 1.76,
      sharpness: 1.45, cache_speedup: 7.15, cache_reach: 0.416, replay_us: 4.2, rows: 66, median_error_pct: 9.5,
      tile_rows: 37.6, tile_keys: 6.1, window_keys: 21.0, softmax_flops: 1.56, wide_head_cost: 0.228,
      sequence_us: 0.305, block_us: 1.41, token_us: 0.621, walk_us: 4.55, split_keys: 455.0, serial_us: 1.35,
      serial_exponent: 1.06, query_passes: 0.148, write_passes: 0.864, unskipped_share: 0.0438}
    fp8.vllm.trtllm_gen: {floor_us: 5.43, compute_efficiency: 0.201, memory_efficiency: 0.987, ramp_us: 4.14,
      sharpness: 3.08, cache_speedup: 8.0, cache_reach: 0.629, replay_us: 4.2, rows: 730, median_error_pct: 3.9,
      tile_rows: 13.4, tile_keys: 5.84, window_keys: 42.0, softmax_flops: 50.8, wide_head_cost: 0.347,
      sequence_us: 0.242, block_us: 1.08, token_us: 0.0285, walk_us: 0.454, split_keys: 55.8, serial_us: 1.56,
      serial_exponent: 0.55, query_passes: 2.66, write_passes: 0.862, unskipped_share: 0.0135}
  mla_prefill:
    bf16.sglang.trtllm_gen: {floor_us: 7.62, compute_efficiency: 0.625, ramp_us: 1.23, sharpness: 1.8,
      cache_speedup: 8.0, cache_reach: 0.712, replay_us: 4.2, rows: 242, median_error_pct: 3.1, tile_rows: 17.2,
      tile_keys: 199.0, window_keys: 30.0, softmax_flops: 0.246, wide_head_cost: 0.0135, sequence_us: 0.031,
      block_us: 3.08, token_us: 0.0391, walk_us: 0.874, split_keys: 8280.0, serial_us: 10.2, serial_exponent: 0.947,
      query_passes: 0.119, write_passes: 1.03, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 9.92, compute_efficiency: 0.59, memory_efficiency: 0.802, ramp_us: 0.208,
      sharpness: 1.87, cache_speedup: 8.0, cache_reach: 0.429, replay_us: 4.2, rows: 225, median_error_pct: 3.2,
      tile_rows: 34.0, tile_keys: 354.0, window_keys: 30.0, softmax_flops: 0.257, wide_head_cost: 0.0503,
      sequence_us: 0.114, block_us: 2.99, token_us: 0.0522, walk_us: 1.86, split_keys: 1740.0, serial_us: 8.57,
      serial_exponent: 1.05, query_passes: 0.0226, write_passes: 0.0246, unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 14.0, compute_efficiency: 0.596, memory_efficiency: 0.992, ramp_us: 19.1,
      sharpness: 1.45, cache_speedup: 8.0, cache_reach: 0.506, replay_us: 4.2, rows: 237, median_error_pct: 2.4,
      tile_rows: 0.271, tile_keys: 502.0, window_keys: 30.0, softmax_flops: 6.12, wide_head_cost: 0.179,
      sequence_us: 0.204, block_us: 2.69, token_us: 0.0925, walk_us: 1.41, split_keys: 8600.0, serial_us: 8.64,
      serial_exponent: 0.918, query_passes: 0.0397, write_passes: 3.74, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 14.0, compute_efficiency: 0.45, memory_efficiency: 0.315, ramp_us: 0.33,
      sharpness: 1.3, cache_speedup: 7.96, cache_reach: 0.309, replay_us: 4.2, rows: 220, median_error_pct: 3.1,
      tile_rows: 1.8, tile_keys: 533.0, window_keys: 30.0, softmax_flops: 3.39, wide_head_cost: 0.05,
      sequence_us: 0.551, block_us: 2.43, token_us: 0.0595, walk_us: 2.38, split_keys: 5410.0, serial_us: 7.41,
      serial_exponent: 0.909, query_passes: 0.0129, write_passes: 0.0288, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.trtllm_gen: {floor_us: 6.08, compute_efficiency: 0.747, memory_efficiency: 0.753, ramp_us: 0.437,
      sharpness: 2.7, cache_speedup: 4.8, cache_reach: 0.714, replay_us: 4.2, rows: 291, median_error_pct: 4.4,
      tile_rows: 3.46, tile_keys: 13.8, window_keys: 30.0, softmax_flops: 0.948, wide_head_cost: 0.0181,
      sequence_us: 0.00557, block_us: 4.86, token_us: 0.0211, walk_us: 1.08, split_keys: 1350.0, serial_us: 0.145,
      serial_exponent: 0.907, query_passes: 1.53, write_passes: 18.9, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 6.18, compute_efficiency: 0.929, memory_efficiency: 0.752, ramp_us: 0.168,
      sharpness: 10.9, cache_speedup: 3.33, cache_reach: 0.707, replay_us: 4.2, rows: 292, median_error_pct: 3.8,
      tile_rows: 70.3, tile_keys: 50.0, window_keys: 30.0, softmax_flops: 0.12, wide_head_cost: 0.0269,
      sequence_us: 0.0248, block_us: 4.67, token_us: 0.0723, walk_us: 0.625, split_keys: 3700.0, serial_us: 0.0855,
      serial_exponent: 0.979, query_passes: 0.764, write_passes: 0.37, unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 5.74, compute_efficiency: 0.941, memory_efficiency: 0.882, ramp_us: 0.889,
      sharpness: 1.51, cache_speedup: 2.04, cache_reach: 0.712, replay_us: 4.2, rows: 282, median_error_pct: 4.7,
      tile_rows: 6.13, tile_keys: 61.0, window_keys: 30.0, softmax_flops: 8.5, wide_head_cost: 0.0454,
      sequence_us: 0.0271, block_us: 2.84, token_us: 0.0738, walk_us: 0.375, split_keys: 1250.0, serial_us: 0.58,
      serial_exponent: 0.58, query_passes: 1.5, write_passes: 1.86, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 4.51, compute_efficiency: 0.999, memory_efficiency: 0.863, ramp_us: 0.187,
      sharpness: 2.24, cache_speedup: 5.78, cache_reach: 0.596, replay_us: 4.2, rows: 280, median_error_pct: 4.8,
      tile_rows: 9.06, tile_keys: 1730.0, window_keys: 30.0, softmax_flops: 2.29, wide_head_cost: 0.017,
      sequence_us: 0.101, block_us: 3.1, token_us: 0.0891, walk_us: 0.734, split_keys: 1590.0, serial_us: 0.135,
      serial_exponent: 0.838, query_passes: 0.0393, write_passes: 1.53, unskipped_share: 0.005}
  moe:
    bf16.sglang.triton: {floor_us: 25.6, compute_efficiency: 0.21, memory_efficiency: 0.898, ramp_us: 27.2,
      sharpness: 3.31, cache_speedup: 6.96, cache_reach: 0.71, rows: 14, median_error_pct: 8.0, tile_rows: 32.8,
      ragged_rows: 29.7, tile_columns: 2.67, pipeline_depth: 72.9, reread_passes: 1.03, up_depth_us: 0.776,
      down_depth_us: 11.0, local_passes: 5.44, global_passes: 0.972, inner_passes: 0.0898, token_passes: 0.0717,
      sort_us: 1.58, sort_exponent: 0.137, expert_us: 0.00818}
    bf16.sglang.trtllm_gen: {floor_us: 12.1, compute_efficiency: 0.458, memory_efficiency: 0.998, ramp_us: 13.4,
      sharpness: 4.2, cache_speedup: 6.95, cache_reach: 0.761, rows: 84, median_error_pct: 6.6, tile_rows: 34.2,
      ragged_rows: 72.7, tile_columns: 2.67, pipeline_depth: 59.0, reread_passes: 0.685, up_depth_us: 2.74,
      down_depth_us: 2.0, local_passes: 1.89, global_passes: 0.872, inner_passes: 0.124, token_passes: 0.0714,
      sort_us: 1.69, sort_exponent: 0.15, expert_us: 0.00931}
    bf16.trtllm.cutlass: {floor_us: 9.98, compute_efficiency: 0.898, memory_efficiency: 0.983, ramp_us: 2.04,
      sharpness: 1.4, cache_speedup: 7.39, cache_reach: 0.59, rows: 63, median_error_pct: 6.3, tile_rows: 32.8,
      ragged_rows: 22.0, tile_columns: 67.4, pipeline_depth: 1880.0, reread_passes: 0.272, up_depth_us: 3.44,
      down_depth_us: 7.06, local_passes: 0.956, global_passes: 0.0169, inner_passes: 0.928, token_passes: 0.447,
      sort_us: 6.28, sort_exponent: 0.395, expert_us: 0.055}
    bf16.trtllm.native: {floor_us: 7.86, compute_efficiency: 0.644, memory_efficiency: 0.987, ramp_us: 1.73,
      sharpness: 1.36, cache_speedup: 6.89, cache_reach: 0.73, rows: 38, median_error_pct: 2.6, tile_rows: 15.0,
      ragged_rows: 15.3, tile_columns: 63.3, pipeline_depth: 566.0, reread_passes: 0.381, up_depth_us: 5.26,
      down_depth_us: 6.37, local_passes: 0.81, global_passes: 0.0165, inner_passes: 0.0615, token_passes: 0.427,
      sort_us: 22.9, sort_exponent: 0.36, expert_us: 0.0676}
    bf16.vllm.cutlass: {floor_us: 36.2, compute_efficiency: 0.438, memory_efficiency: 0.851, ramp_us: 48.5,
      sharpness: 2.92, cache_speedup: 5.9, cache_reach: 0.521, rows: 79, median_error_pct: 10.1, tile_rows: 35.4,
      ragged_rows: 41.2, tile_columns: 743.0, pipeline_depth: 12.0, reread_passes: 0.414, up_depth_us: 0.404,
      down_depth_us: 0.74, local_passes: 0.813, global_passes: 0.406, inner_passes: 0.387, token_passes: 2.55,
      sort_us: 0.608, sort_exponent: 0.11, expert_us: 0.00227}
    bf16.vllm.trtllm_gen: {floor_us: 5.99, compute_efficiency: 0.328, memory_efficiency: 0.982, ramp_us: 6.25,
      sharpness: 4.12, cache_speedup: 5.07, cache_reach: 0.488, rows: 382, median_error_pct: 9.0, tile_rows: 45.4,
      ragged_rows: 5.24, tile_columns: 76.0, pipeline_depth: 10.1, reread_passes: 0.836, up_depth_us: 2.03,
      down_depth_us: 3.43, local_passes: 0.263, global_passes: 0.406, inner_passes: 0.135, token_passes: 1.52,
      sort_us: 8.23, sort_exponent: 0.135, expert_us: 0.012}
    fp8.trtllm.cutlass: {floor_us: 17.7, compute_efficiency: 0.905, memory_efficiency: 0.966, ramp_us: 9.6,
      sharpness: 2.05, cache_speedup: 7.9, cache_reach: 0.379, rows: 56, median_error_pct: 8.9, tile_rows: 4.73,
      ragged_rows: 4.15, tile_columns: 58.4, pipeline_depth: 1360.0, reread_passes: 0.394, up_depth_us: 2.01,
      down_depth_us: 3.04, local_passes: 7.35, global_passes: 0.00631, inner_passes: 0.0272, token_passes: 3.77,
      sort_us: 8.31, sort_exponent: 0.39, expert_us: 0.0794}
    fp8.trtllm.native: {floor_us: 24.3, compute_efficiency: 0.929, memory_efficiency: 0.978, ramp_us: 10.5,
      sharpness: 1.38, cache_speedup: 7.98, cache_reach: 0.853, rows: 51, median_error_pct: 3.5, tile_rows: 4.82,
      ragged_rows: 4.42, tile_columns: 57.9, pipeline_depth: 2820.0, reread_passes: 0.432, up_depth_us: 2.74,
      down_depth_us: 4.38, local_passes: 2.02, global_passes: 0.00631, inner_passes: 0.026, token_passes: 0.536,
      sort_us: 5.22, sort_exponent: 0.727, expert_us: 0.107}
    fp8.vllm.cutlass: {floor_us: 27.5, compute_efficiency: 0.353, memory_efficiency: 0.928, ramp_us: 0.913,
      sharpness: 1.48, cache_speedup: 2.15, cache_reach: 0.329, rows: 46, median_error_pct: 17.4, tile_rows: 55.3,
      ragged_rows: 1.78, tile_columns: 989.0, pipeline_depth: 68.0, reread_passes: 0.639, up_depth_us: 0.0394,
      down_depth_us: 0.24, local_passes: 0.88, global_passes: 0.52, inner_passes: 0.272, token_passes: 2.01,
      sort_us: 5.69, sort_exponent: 0.146, expert_us: 0.00605}
    fp8.vllm.trtllm_gen: {floor_us: 10.8, compute_efficiency: 0.38, memory_efficiency: 0.969, ramp_us: 3.83,
      sharpness: 4.42, cache_speedup: 2.71, cache_reach: 0.567, rows: 400, median_error_pct: 6.7, tile_rows: 54.4,
      ragged_rows: 2.6, tile_columns: 351.0, pipeline_depth: 43.2, reread_passes: 0.867, up_depth_us: 0.0397,
      down_depth_us: 0.273, local_passes: 0.344, global_passes: 0.424, inner_passes: 0.221, token_passes: 2.17,
      sort_us: 9.9, sort_exponent: 0.137, expert_us: 0.00474}
    fp8_block.sglang.trtllm_gen: {floor_us: 6.89, compute_efficiency: 0.238, ramp_us: 7.91, sharpness: 1.24,
      cache_speedup: 2.76, cache_reach: 0.686, rows: 78, median_error_pct: 9.8, tile_rows: 13.3, ragged_rows: 16.1,
      tile_columns: 274.0, pipeline_depth: 71.6, reread_passes: 0.0578, up_depth_us: 3.15, down_depth_us: 1.7,
      local_passes: 0.14, global_passes: 1.56, inner_passes: 2.14, token_passes: 0.235, sort_us: 12.4,
      sort_exponent: 0.223, expert_us: 0.0168}
    fp8_block.trtllm.deepgemm: {floor_us: 19.3, compute_efficiency: 0.627, memory_efficiency: 0.819, ramp_us: 5.76,
      sharpness: 2.32, cache_speedup: 1.37, cache_reach: 0.44, rows: 82, median_error_pct: 4.0, tile_rows: 43.0,
      ragged_rows: 15.8, tile_columns: 736.0, pipeline_depth: 2680.0, reread_passes: 0.176, up_depth_us: 0.696,
      down_depth_us: 1.46, local_passes: 1.02, global_passes: 0.117, inner_passes: 0.166, token_passes: 3.26,
      sort_us: 6.49, sort_exponent: 0.16, expert_us: 0.244}
    fp8_block.vllm.trtllm_gen: {floor_us: 5.05, compute_efficiency: 0.211, memory_efficiency: 0.999, ramp_us: 31.9,
      sharpness: 2.96, cache_speedup: 2.33, cache_reach: 0.247, rows: 417, median_error_pct: 8.6, tile_rows: 13.6,
      ragged_rows: 24.2, tile_columns: 90.9, pipeline_depth: 49.8, reread_passes: 1.18, up_depth_us: 2.64,
      down_depth_us: 4.36, local_passes: 0.404, global_passes: 0.133, inner_passes: 2.23, token_passes: 18.0,
      sort_us: 19.3, sort_exponent: 0.158, expert_us: 0.00798}
    nvfp4.sglang.trtllm_gen: {floor_us: 13.6, compute_efficiency: 0.537, ramp_us: 5.51, sharpness: 2.3,
      cache_speedup: 1.59, cache_reach: 0.469, rows: 123, median_error_pct: 7.8, tile_rows: 54.8, ragged_rows: 43.7,
      tile_columns: 53.7, pipeline_depth: 1170.0, reread_passes: 0.636, up_depth_us: 0.161, down_depth_us: 1.25,
      local_passes: 0.888, global_passes: 0.428, inner_passes: 0.199, token_passes: 1.97, sort_us: 4.85,
      sort_exponent: 0.415, expert_us: 0.00774}
    nvfp4.trtllm.cutlass: {floor_us: 13.0, compute_efficiency: 0.452, ramp_us: 2.01, sharpness: 1.0, cache_speedup: 1.14,
      cache_reach: 1.2, rows: 35, median_error_pct: 14.4, tile_rows: 21.1, ragged_rows: 5.19, tile_columns: 64.2,
      pipeline_depth: 148.0, reread_passes: 0.0818, up_depth_us: 3.41, down_depth_us: 4.12, local_passes: 10.7,
      global_passes: 0.0263, inner_passes: 0.0248, token_passes: 2.31, sort_us: 4.91, sort_exponent: 0.585,
      expert_us: 0.123}
    nvfp4.trtllm.native: {floor_us: 14.7, compute_efficiency: 0.695, ramp_us: 1.88, sharpness: 1.0, cache_speedup: 1.36,
      cache_reach: 1.08, rows: 48, median_error_pct: 11.6, tile_rows: 18.2, ragged_rows: 4.85, tile_columns: 62.3,
      pipeline_depth: 142.0, reread_passes: 0.0958, up_depth_us: 1.92, down_depth_us: 1.91, local_passes: 7.55,
      global_passes: 0.0264, inner_passes: 0.0242, token_passes: 0.619, sort_us: 11.5, sort_exponent: 0.608,
      expert_us: 0.348}
    nvfp4.trtllm.trtllm_gen: {floor_us: 9.64, compute_efficiency: 0.339, ramp_us: 1.77, sharpness: 1.35,
      cache_speedup: 2.53, cache_reach: 0.653, rows: 27, median_error_pct: 19.4, tile_rows: 15.7, ragged_rows: 5.8,
      tile_columns: 62.9, pipeline_depth: 128.0, reread_passes: 0.0965, up_depth_us: 1.31, down_depth_us: 2.03,
      local_passes: 1.07, global_passes: 0.0275, inner_passes: 0.0251, token_passes: 0.64, sort_us: 4.47,
      sort_exponent: 0.673, expert_us: 0.103}
    nvfp4.vllm.cutlass: {floor_us: 31.7, compute_efficiency: 0.298, memory_efficiency: 0.852, ramp_us: 31.1,
      sharpness: 1.0, cache_speedup: 2.09, cache_reach: 0.356, rows: 32, median_error_pct: 6.1, tile_rows: 62.8,
      ragged_rows: 41.2, tile_columns: 843.0, pipeline_depth: 95.3, reread_passes: 0.359, up_depth_us: 1.69,
      down_depth_us: 0.744, local_passes: 1.3, global_passes: 0.0636, inner_passes: 0.0523, token_passes: 2.48,
      sort_us: 10.7, sort_exponent: 0.337, expert_us: 0.00385}
    nvfp4.vllm.trtllm_gen: {floor_us: 3.33, compute_efficiency: 0.373, ramp_us: 10.1, sharpness: 3.57,
      cache_speedup: 2.12, cache_reach: 0.634, rows: 433, median_error_pct: 6.3, tile_rows: 56.7, ragged_rows: 40.8,
      tile_columns: 525.0, pipeline_depth: 69.8, reread_passes: 0.971, up_depth_us: 1.64, down_depth_us: 0.488,
      local_passes: 0.801, global_passes: 0.557, inner_passes: 0.0521, token_passes: 1.19, sort_us: 16.3,
      sort_exponent: 0.177, expert_us: 0.0045}
    w4a16_int.sglang.trtllm_gen: {floor_us: 15.8, compute_efficiency: 0.337, memory_efficiency: 0.509,
      ramp_us: 1.68, sharpness: 3.57, cache_speedup: 6.65, cache_reach: 0.673, rows: 65, median_error_pct: 9.2,
      tile_rows: 3.71, ragged_rows: 26.0, tile_columns: 55.0, pipeline_depth: 89.6, reread_passes: 1.63,
      up_depth_us: 0.0965, down_depth_us: 4.79, local_passes: 0.233, global_passes: 0.48, inner_passes: 0.59,
      token_passes: 1.27, sort_us: 22.0, sort_exponent: 0.102, expert_us: 0.00438}
    w4a16_int.vllm.marlin: {floor_us: 31.8, compute_efficiency: 0.129, memory_efficiency: 0.739, ramp_us: 59.9,
      sharpness: 2.04, cache_speedup: 2.43, cache_reach: 1.37, rows: 310, median_error_pct: 9.9, tile_rows: 8.46,
      ragged_rows: 5.22, tile_columns: 37.9, pipeline_depth: 235.0, reread_passes: 7.41, up_depth_us: 0.659,
      down_depth_us: 10.8, local_passes: 0.0506, global_passes: 0.0172, inner_passes: 0.0309, token_passes: 0.138,
      sort_us: 47.5, sort_exponent: 0.614, expert_us: 0.00814}
    w4a16_mxfp4.sglang.trtllm_gen: {floor_us: 13.7, compute_efficiency: 0.318, memory_efficiency: 0.99,
      ramp_us: 25.9, sharpness: 3.5, cache_speedup: 1.43, cache_reach: 0.488, rows: 65, median_error_pct: 7.1,
      tile_rows: 24.4, ragged_rows: 13.7, tile_columns: 67.5, pipeline_depth: 876.0, reread_passes: 3.88,
      up_depth_us: 0.772, down_depth_us: 0.403, local_passes: 0.355, global_passes: 0.69, inner_passes: 0.612,
      token_passes: 7.22, sort_us: 7.75, sort_exponent: 0.109, expert_us: 0.00735}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.507, compute_efficiency: 0.142, memory_efficiency: 0.942, ramp_us: 2.44,
      sharpness: 1.16, cache_speedup: 7.55, cache_reach: 1.4, rows: 153, median_error_pct: 5.9, tile_rows: 12.4,
      ragged_rows: 9.65, tile_columns: 36.8, pipeline_depth: 37.1, reread_passes: 7.01, up_depth_us: 14.3,
      down_depth_us: 9.46, local_passes: 0.0758, global_passes: 0.131, inner_passes: 1.97, token_passes: 0.0827,
      sort_us: 18.1, sort_exponent: 0.957, expert_us: 0.0273}
    w4a16_mxfp4.vllm.trtllm_gen: {floor_us: 0.559, compute_efficiency: 0.256, memory_efficiency: 0.999,
      ramp_us: 9.1, sharpness: 2.39, cache_speedup: 7.58, cache_reach: 0.287, rows: 157, median_error_pct: 11.0,
      tile_rows: 29.4, ragged_rows: 7.31, tile_columns: 524.0, pipeline_depth: 38.8, reread_passes: 3.3,
      up_depth_us: 1.66, down_depth_us: 1.88, local_passes: 0.075, global_passes: 0.128, inner_passes: 1.38,
      token_passes: 0.0824, sort_us: 20.2, sort_exponent: 0.1, expert_us: 0.0221}
    w4a8_mxfp4.sglang.trtllm_gen: {floor_us: 4.38, compute_efficiency: 0.5, memory_efficiency: 0.994,
      ramp_us: 12.7, sharpness: 8.02, cache_speedup: 1.87, cache_reach: 0.779, rows: 50, median_error_pct: 8.3,
      tile_rows: 31.4, ragged_rows: 10.6, tile_columns: 64.2, pipeline_depth: 98.2, reread_passes: 1.75,
      up_depth_us: 1.27, down_depth_us: 3.18, local_passes: 2.42, global_passes: 0.262, inner_passes: 0.462,
      token_passes: 0.437, sort_us: 21.3, sort_exponent: 0.207, expert_us: 0.0246}
    w4a8_mxfp4.trtllm.native: {floor_us: 5.49, compute_efficiency: 0.554, ramp_us: 1.14, sharpness: 1.24,
      cache_speedup: 1.23, cache_reach: 0.506, rows: 49, median_error_pct: 9.1, tile_rows: 25.9, ragged_rows: 18.3,
      tile_columns: 389.0, pipeline_depth: 103.0, reread_passes: 0.361, up_depth_us: 2.09, down_depth_us: 3.05,
      local_passes: 0.629, global_passes: 0.0312, inner_passes: 0.0321, token_passes: 0.161, sort_us: 15.9,
      sort_exponent: 0.429, expert_us: 0.00898}
    w4a8_mxfp4.vllm.trtllm_gen: {floor_us: 4.03, compute_efficiency: 0.549, memory_efficiency: 0.952,
      ramp_us: 6.67, sharpness: 8.69, cache_speedup: 1.86, cache_reach: 0.22, rows: 140, median_error_pct: 11.7,
      tile_rows: 62.0, ragged_rows: 42.4, tile_columns: 557.0, pipeline_depth: 93.7, reread_passes: 1.87,
      up_depth_us: 1.71, down_depth_us: 1.27, local_passes: 1.11, global_passes: 0.392, inner_passes: 0.228,
      token_passes: 1.7, sort_us: 25.3, sort_exponent: 0.171, expert_us: 0.0138}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.98, compute_efficiency: 0.8, memory_efficiency: 0.705, ramp_us: 0.787,
      sharpness: 2.46, cache_speedup: 8.0, cache_reach: 1.03, rows: 32, median_error_pct: 1.5, row_us: 0.0986,
      serial_us: 0.998, serial_exponent: 0.907}
    conv_decode.vllm: {floor_us: 1.93, compute_efficiency: 0.8, memory_efficiency: 0.58, ramp_us: 0.106,
      sharpness: 6.6, cache_speedup: 7.9, cache_reach: 1.06, rows: 101, median_error_pct: 1.8, row_us: 0.0729,
      serial_us: 0.997, serial_exponent: 0.903}
    conv_prefill.sglang: {floor_us: 0.459, compute_efficiency: 0.868, memory_efficiency: 0.381, ramp_us: 0.605,
      sharpness: 1.11, cache_speedup: 1.37, cache_reach: 0.301, rows: 31, median_error_pct: 3.1, row_us: 0.0667,
      serial_us: 3.74, serial_exponent: 0.1}
    conv_prefill.vllm: {floor_us: 0.917, compute_efficiency: 0.0725, memory_efficiency: 0.69, ramp_us: 0.626,
      sharpness: 1.39, cache_speedup: 7.99, cache_reach: 0.515, rows: 102, median_error_pct: 0.8, row_us: 0.046,
      serial_us: 4.32, serial_exponent: 0.123}
    gdn_decode.sglang: {floor_us: 4.17, compute_efficiency: 0.8, memory_efficiency: 0.825, ramp_us: 0.634,
      sharpness: 2.02, cache_speedup: 2.01, cache_reach: 0.653, rows: 29, median_error_pct: 2.3, row_us: 0.107,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.04, compute_efficiency: 0.8, memory_efficiency: 0.84, ramp_us: 0.118,
      sharpness: 6.68, cache_speedup: 7.62, cache_reach: 0.74, rows: 101, median_error_pct: 3.4, row_us: 2.3,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 19.4, compute_efficiency: 0.8, memory_efficiency: 0.0756, ramp_us: 0.936,
      sharpness: 1.0, cache_speedup: 2.76, cache_reach: 1.5, rows: 25, median_error_pct: 10.3, row_us: 0.122,
      serial_us: 97.4, serial_exponent: 0.671}
    gdn_prefill.vllm: {floor_us: 19.2, compute_efficiency: 0.8, memory_efficiency: 0.289, ramp_us: 48.4,
      sharpness: 12.0, cache_speedup: 4.18, cache_reach: 0.259, rows: 103, median_error_pct: 5.6, row_us: 0.101,
      serial_us: 37.7, serial_exponent: 1.01}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.92, compute_efficiency: 0.8, memory_efficiency: 0.946, ramp_us: 42.1,
      sharpness: 2.14, cache_speedup: 1.37, cache_reach: 0.651, rows: 46, median_error_pct: 3.4, row_us: 0.00964,
      serial_us: 0.0532, serial_exponent: 0.599}
    quant_fp8.vllm: {floor_us: 2.11, compute_efficiency: 0.8, memory_efficiency: 0.844, ramp_us: 0.0187,
      sharpness: 1.56, cache_speedup: 1.24, cache_reach: 0.791, rows: 173, median_error_pct: 2.8, row_us: 0.0865,
      serial_us: 0.0593, serial_exponent: 0.984}
  collective:
    all_gather.nccl.aic: {floor_us: 4.92, sharpness: 10.6, rows: 45, median_error_pct: 7.8, tree_step_us: 5.4,
      tree_efficiency: 0.19, ring_setup_us: 3.15, ring_step_us: 1.45, ring_efficiency: 0.172, bulk_setup_us: 9.87,
      bulk_step_us: 6.86, bulk_efficiency: 0.505, scaling: 1.38, wide_scaling: 1.23, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.nccl.aic: {floor_us: 3.57, sharpness: 11.6, rows: 45, median_error_pct: 4.5, tree_step_us: 5.44,
      tree_efficiency: 0.351, ring_setup_us: 4.15, ring_step_us: 1.32, ring_efficiency: 0.238, bulk_setup_us: 9.22,
      bulk_step_us: 7.26, bulk_efficiency: 0.617, scaling: 1.25, wide_scaling: 1.13, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.sglang.aic: {floor_us: 3.21, sharpness: 10.2, rows: 51, median_error_pct: 4.1, tree_step_us: 0.316,
      tree_efficiency: 0.137, ring_setup_us: 0.367, ring_step_us: 0.582, ring_efficiency: 0.55, bulk_setup_us: 112.0,
      bulk_step_us: 1.74, bulk_efficiency: 0.652, scaling: 1.09, wide_scaling: 1.13, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.trtllm.aic: {floor_us: 4.22, sharpness: 11.6, rows: 51, median_error_pct: 10.0, tree_step_us: 0.23,
      tree_efficiency: 0.236, ring_setup_us: 0.0683, ring_step_us: 0.424, ring_efficiency: 0.464, bulk_setup_us: 63.9,
      bulk_step_us: 0.824, bulk_efficiency: 0.781, scaling: 0.918, wide_scaling: 1.03, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.vllm.aic: {floor_us: 8.04, sharpness: 2.37, rows: 51, median_error_pct: 7.2, tree_step_us: 0.113,
      tree_efficiency: 0.0799, ring_setup_us: 0.489, ring_step_us: 0.436, ring_efficiency: 0.285, bulk_setup_us: 36.3,
      bulk_step_us: 1.1, bulk_efficiency: 0.564, scaling: 1.18, wide_scaling: 1.11, network_step_us: 10.9,
      network_efficiency: 0.562}
    alltoall.nccl.aic: {floor_us: 9.11, sharpness: 7.55, rows: 45, median_error_pct: 5.2, tree_step_us: 1.0,
      tree_efficiency: 0.012, ring_setup_us: 6.88, ring_step_us: 0.716, ring_efficiency: 0.314, bulk_setup_us: 40.4,
      bulk_step_us: 2.02, bulk_efficiency: 0.399, scaling: 1.47, wide_scaling: 1.07, network_step_us: 10.9,
      network_efficiency: 0.562}
    reduce_scatter.nccl.aic: {floor_us: 4.93, sharpness: 11.8, rows: 45, median_error_pct: 5.4, tree_step_us: 3.91,
      tree_efficiency: 0.248, ring_setup_us: 5.35, ring_step_us: 6.93, ring_efficiency: 0.437, bulk_setup_us: 32.6,
      bulk_step_us: 1.72, bulk_efficiency: 0.478, scaling: 1.4, wide_scaling: 1.09, network_step_us: 10.9,
      network_efficiency: 0.562}
