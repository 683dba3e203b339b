schema_version: 1
vendor: NVIDIA
description: NVL72, one GPU
architecture: blackwell
power_w: 1200
compute:
  matrix_tflops: {fp32: 80.2, tf32: 1250, bf16: 2500, fp16: 2500, fp8: 5000, int8: 5000, nvfp4: 10000, mxfp4: 10000}
  vector_tflops: {fp32: 80.2, fp16: 80.2}
  units: 152
memory: {capacity_gib: 184.31, bandwidth_gb_s: 8000, cache_mib: 129.25}
comm_grid:
  rack: {group_size: 72, topology: switch, bandwidth_gb_s: 900}
  cluster: {group_size: 2304, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: ai-dynamo/aiconfigurator; stas00/ml-engineering; SemiAnalysisAI/InferenceX-app; openxla/xla
    device queries
  memory: ai-dynamo/aiconfigurator; stas00/ml-engineering; MLPerf Inference v6.1 system description; openxla/xla
    device queries
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; alibaba/InferSim; MLPerf Inference
    v6.1 system description; rack: NVLink 5 + NVSwitch, 4 GPUs per tray; same bandwidth across the rack;
    cluster: ConnectX-7, sources differ: aiconfigurator assumes ConnectX-8 at 800'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  derived: vector_fp32 vector_fp16 matrix_fp32 (SMs x 128 x 2 x clock, from xla)
  notes: 'sources differ on capacity: InferenceX 192; device query gives 7928 GB/s'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
calibration:
  gemm:
    bf16.sglang: {floor_us: 1.56, compute_efficiency: 0.757, memory_efficiency: 0.906, ramp_us: 2.49,
      sharpness: 1.97, cache_reach: 0.203, rows: 301, median_error_pct: 5.1, tile_rows: 74.3, ragged_share: 0.218,
      wave_share: 0.0191, pipeline_depth: 42.5, throttling: 0.404, feed_cost: 0.46, depth_us: 1.97, depth_exponent: 0.506,
      large_tile_us: 0.251, output_passes: 0.0592, input_passes: 0.0931, unaligned_cost: 0.0191}
    bf16.trtllm: {floor_us: 1.54, compute_efficiency: 0.72, memory_efficiency: 0.876, ramp_us: 1.48, sharpness: 1.84,
      cache_speedup: 1.23, cache_reach: 0.212, rows: 293, median_error_pct: 5.7, tile_rows: 41.6, ragged_share: 0.535,
      wave_share: 0.0247, pipeline_depth: 18.4, throttling: 0.238, feed_cost: 0.237, depth_us: 1.68, depth_exponent: 0.447,
      large_tile_us: 0.317, output_passes: 0.0432, input_passes: 0.0192, unaligned_cost: 0.0245}
    bf16.vllm: {floor_us: 1.14, compute_efficiency: 0.778, memory_efficiency: 0.939, ramp_us: 3.77, sharpness: 2.59,
      cache_reach: 0.2, rows: 1093, median_error_pct: 9.7, tile_rows: 139.0, ragged_share: 0.109, wave_share: 0.0124,
      pipeline_depth: 108.0, throttling: 0.6, feed_cost: 0.716, depth_us: 2.1, depth_exponent: 0.389,
      large_tile_us: 0.503, output_passes: 0.0159, input_passes: 0.0119, unaligned_cost: 0.00417}
    fp8.sglang: {floor_us: 5.05, compute_efficiency: 0.622, memory_efficiency: 0.946, ramp_us: 7.11, sharpness: 2.83,
      cache_speedup: 1.12, cache_reach: 0.2, rows: 286, median_error_pct: 5.4, tile_rows: 26.5, ragged_share: 0.943,
      wave_share: 0.0141, pipeline_depth: 28.9, throttling: 0.6, feed_cost: 0.586, depth_us: 0.62, depth_exponent: 1.07,
      large_tile_us: 0.76, output_passes: 0.805, input_passes: 2.64, unaligned_cost: 0.0123}
    fp8.trtllm: {floor_us: 12.1, compute_efficiency: 0.661, memory_efficiency: 0.973, ramp_us: 3.25, sharpness: 1.46,
      cache_speedup: 1.34, cache_reach: 0.229, rows: 292, median_error_pct: 4.6, tile_rows: 75.2, ragged_share: 0.0515,
      wave_share: 0.0895, pipeline_depth: 12.7, throttling: 0.15, feed_cost: 0.064, depth_us: 1.51, depth_exponent: 0.515,
      large_tile_us: 1.85, output_passes: 0.0454, input_passes: 3.67, unaligned_cost: 0.00989}
    fp8.vllm: {floor_us: 5.21, compute_efficiency: 0.938, ramp_us: 6.65, sharpness: 1.94, cache_speedup: 1.29,
      cache_reach: 0.2, rows: 1069, median_error_pct: 6.7, tile_rows: 17.3, ragged_share: 0.938, wave_share: 0.23,
      pipeline_depth: 4.32, throttling: 0.6, feed_cost: 0.237, depth_us: 0.453, depth_exponent: 1.1, large_tile_us: 2.02,
      output_passes: 1.92, input_passes: 7.94, unaligned_cost: 0.0131}
    fp8_block.sglang: {floor_us: 12.6, compute_efficiency: 0.801, memory_efficiency: 0.825, ramp_us: 36.1,
      sharpness: 2.09, cache_reach: 0.278, rows: 1068, median_error_pct: 5.7, tile_rows: 19.3, ragged_share: 0.19,
      wave_share: 0.186, pipeline_depth: 15.2, throttling: 0.6, feed_cost: 0.136, depth_us: 0.484, depth_exponent: 1.1,
      large_tile_us: 1.12, output_passes: 0.692, input_passes: 1.4, unaligned_cost: 0.0238}
    fp8_block.trtllm: {floor_us: 5.17, compute_efficiency: 0.759, memory_efficiency: 0.848, ramp_us: 1.33,
      sharpness: 2.51, cache_speedup: 1.33, cache_reach: 0.206, rows: 277, median_error_pct: 4.3, tile_rows: 16.0,
      ragged_share: 0.258, wave_share: 0.279, pipeline_depth: 56.5, throttling: 0.438, feed_cost: 0.499,
      depth_us: 0.703, depth_exponent: 1.02, large_tile_us: 0.472, output_passes: 0.923, input_passes: 1.56,
      unaligned_cost: 0.0187}
    nvfp4.sglang: {floor_us: 3.63, compute_efficiency: 0.658, ramp_us: 6.4, sharpness: 1.76, cache_reach: 0.454,
      rows: 290, median_error_pct: 6.5, tile_rows: 30.9, ragged_share: 0.201, wave_share: 0.433, pipeline_depth: 524.0,
      throttling: 0.6, feed_cost: 0.418, depth_us: 0.595, depth_exponent: 1.02, large_tile_us: 0.362,
      output_passes: 0.0358, input_passes: 1.39, unaligned_cost: 0.00393}
    nvfp4.trtllm: {floor_us: 6.07, compute_efficiency: 0.487, memory_efficiency: 0.853, ramp_us: 21.7,
      sharpness: 3.09, cache_speedup: 1.38, cache_reach: 0.704, rows: 300, median_error_pct: 4.8, tile_rows: 32.1,
      ragged_share: 0.12, wave_share: 0.633, pipeline_depth: 82.9, throttling: 0.00831, feed_cost: 0.0706,
      depth_us: 1.59, depth_exponent: 1.03, large_tile_us: 0.621, output_passes: 0.426, input_passes: 1.95,
      unaligned_cost: 0.0116}
    nvfp4.vllm: {floor_us: 7.32, compute_efficiency: 0.498, memory_efficiency: 0.841, ramp_us: 1.81, sharpness: 1.98,
      cache_speedup: 2.16, cache_reach: 0.74, rows: 1065, median_error_pct: 7.6, tile_rows: 33.5, ragged_share: 0.395,
      wave_share: 0.199, pipeline_depth: 39.7, throttling: 0.0106, feed_cost: 0.0729, depth_us: 0.51,
      depth_exponent: 1.03, large_tile_us: 0.247, output_passes: 0.624, input_passes: 1.06, unaligned_cost: 0.00175}
  attention_prefill:
    bf16.sglang.flashinfer: {floor_us: 9.6, compute_efficiency: 0.684, memory_efficiency: 0.15, ramp_us: 1.93,
      sharpness: 1.92, cache_speedup: 8.0, cache_reach: 0.319, replay_us: 4.2, rows: 12, median_error_pct: 2.1,
      tile_rows: 13.0, tile_keys: 95.7, window_keys: 535.0, softmax_flops: 10.3, wide_head_cost: 0.1,
      sequence_us: 0.55, block_us: 2.44, token_us: 0.0458, walk_us: 4.74, split_keys: 365.0, serial_us: 5.39,
      serial_exponent: 0.98, query_passes: 0.0245, write_passes: 1.33, unskipped_share: 0.00738}
    bf16.sglang.triton: {floor_us: 5.49, compute_efficiency: 0.0842, memory_efficiency: 0.703, ramp_us: 1.91,
      sharpness: 1.46, cache_speedup: 7.96, cache_reach: 0.38, replay_us: 4.2, rows: 17, median_error_pct: 11.0,
      tile_rows: 13.7, tile_keys: 76.7, window_keys: 535.0, softmax_flops: 9.97, wide_head_cost: 0.104,
      sequence_us: 0.531, block_us: 2.41, token_us: 0.0391, walk_us: 3.28, split_keys: 408.0, serial_us: 4.98,
      serial_exponent: 0.934, query_passes: 0.0245, write_passes: 1.16, unskipped_share: 0.00738}
    bf16.sglang.trtllm_gen: {floor_us: 6.2, compute_efficiency: 0.981, memory_efficiency: 0.878, ramp_us: 1.85,
      sharpness: 2.56, cache_speedup: 7.61, cache_reach: 0.419, replay_us: 4.2, rows: 192, median_error_pct: 6.7,
      tile_rows: 93.8, tile_keys: 256.0, window_keys: 230.0, softmax_flops: 14.4, wide_head_cost: 0.337,
      sequence_us: 0.158, block_us: 2.67, token_us: 0.042, walk_us: 1.48, split_keys: 209.0, serial_us: 9.87,
      serial_exponent: 0.969, query_passes: 0.0238, write_passes: 1.25, unskipped_share: 0.00635}
    bf16.trtllm.native: {floor_us: 10.3, memory_efficiency: 0.722, ramp_us: 0.471, sharpness: 1.53, cache_speedup: 6.65,
      cache_reach: 0.463, replay_us: 4.2, rows: 220, median_error_pct: 6.3, tile_rows: 61.8, tile_keys: 878.0,
      window_keys: 228.0, softmax_flops: 15.7, wide_head_cost: 0.263, sequence_us: 0.474, block_us: 1.97,
      token_us: 0.0161, walk_us: 1.44, split_keys: 4570.0, serial_us: 13.8, serial_exponent: 0.723, query_passes: 0.0191,
      write_passes: 0.0757, unskipped_share: 0.00878}
    bf16.vllm.trtllm_gen: {floor_us: 6.28, memory_efficiency: 0.983, ramp_us: 25.8, sharpness: 2.16, cache_speedup: 7.78,
      cache_reach: 0.385, replay_us: 4.2, rows: 825, median_error_pct: 7.9, tile_rows: 187.0, tile_keys: 245.0,
      window_keys: 222.0, softmax_flops: 17.0, wide_head_cost: 0.318, sequence_us: 0.088, block_us: 1.2,
      token_us: 0.0632, walk_us: 4.42, split_keys: 10700.0, serial_us: 8.53, serial_exponent: 0.695, query_passes: 0.00752,
      write_passes: 5.11, unskipped_share: 0.00388}
    fp8.sglang.triton: {floor_us: 3.54, compute_efficiency: 0.0534, memory_efficiency: 0.618, ramp_us: 0.27,
      sharpness: 1.28, cache_speedup: 5.08, cache_reach: 0.395, replay_us: 4.2, rows: 14, median_error_pct: 4.3,
      tile_rows: 11.8, tile_keys: 6.4, window_keys: 13300.0, softmax_flops: 2.56, wide_head_cost: 0.00213,
      sequence_us: 2.81, block_us: 2.8, token_us: 0.13, walk_us: 4.31, split_keys: 599.0, serial_us: 6.21,
      serial_exponent: 0.896, query_passes: 0.894, write_passes: 0.172, unskipped_share: 0.399}
    fp8.sglang.trtllm_gen: {floor_us: 12.1, compute_efficiency: 0.545, memory_efficiency: 0.812, ramp_us: 0.288,
      sharpness: 1.0, cache_speedup: 2.08, cache_reach: 0.228, replay_us: 4.2, rows: 224, median_error_pct: 4.9,
      tile_rows: 12.3, tile_keys: 6.63, window_keys: 13300.0, softmax_flops: 7.08, wide_head_cost: 0.00214,
      sequence_us: 0.298, block_us: 2.87, token_us: 0.154, walk_us: 1.23, split_keys: 500.0, serial_us: 4.71,
      serial_exponent: 0.758, query_passes: 3.05, write_passes: 0.166, unskipped_share: 0.0105}
    fp8.trtllm.native: {floor_us: 10.2, compute_efficiency: 0.664, memory_efficiency: 0.402, ramp_us: 0.831,
      sharpness: 4.38, cache_speedup: 6.76, cache_reach: 0.855, replay_us: 4.2, rows: 223, median_error_pct: 4.5,
      tile_rows: 69.2, tile_keys: 1070.0, window_keys: 261.0, softmax_flops: 11.9, wide_head_cost: 0.00766,
      sequence_us: 0.0858, block_us: 1.92, token_us: 0.0262, walk_us: 4.16, split_keys: 25100.0, serial_us: 4.82,
      serial_exponent: 0.836, query_passes: 0.0161, write_passes: 1.17, unskipped_share: 0.00336}
    fp8.vllm.triton: {floor_us: 2.66, compute_efficiency: 0.0184, memory_efficiency: 0.969, ramp_us: 0.981,
      sharpness: 5.14, cache_speedup: 4.56, cache_reach: 1.17, replay_us: 4.2, rows: 76, median_error_pct: 1.2,
      tile_rows: 2.23, tile_keys: 48.6, window_keys: 20.6, softmax_flops: 7.41, wide_head_cost: 0.559,
      sequence_us: 1.0, block_us: 1.53, token_us: 0.388, walk_us: 15.0, split_keys: 5450.0, serial_us: 4.93,
      serial_exponent: 0.303, query_passes: 0.0111, write_passes: 3.77, unskipped_share: 0.00175}
    fp8.vllm.trtllm_gen: {floor_us: 7.01, memory_efficiency: 0.985, ramp_us: 0.98, sharpness: 5.69, cache_speedup: 4.56,
      cache_reach: 1.17, replay_us: 4.2, rows: 780, median_error_pct: 6.7, tile_rows: 112.0, tile_keys: 473.0,
      window_keys: 214.0, softmax_flops: 15.7, wide_head_cost: 0.371, sequence_us: 0.313, block_us: 1.62,
      token_us: 0.0382, walk_us: 5.13, split_keys: 11700.0, serial_us: 0.973, serial_exponent: 0.242,
      query_passes: 0.011, write_passes: 29.3, unskipped_share: 0.00572}
  attention_decode:
    bf16.sglang.flashinfer: {floor_us: 3.5, compute_efficiency: 0.045, memory_efficiency: 0.928, ramp_us: 2.02,
      sharpness: 11.9, cache_speedup: 7.91, cache_reach: 0.555, replay_us: 4.2, rows: 20, median_error_pct: 11.5,
      tile_rows: 15.2, tile_keys: 3.25, window_keys: 49.8, softmax_flops: 1.51, wide_head_cost: 0.0113,
      sequence_us: 0.899, block_us: 1.85, token_us: 0.13, walk_us: 1.63, split_keys: 740.0, serial_us: 0.838,
      serial_exponent: 0.705, query_passes: 0.286, write_passes: 0.162, unskipped_share: 0.00313}
    bf16.sglang.triton: {floor_us: 4.21, compute_efficiency: 0.13, memory_efficiency: 0.509, ramp_us: 2.13,
      sharpness: 11.4, cache_speedup: 7.93, cache_reach: 0.54, replay_us: 4.2, rows: 19, median_error_pct: 6.7,
      tile_rows: 49.8, tile_keys: 3.25, window_keys: 49.8, softmax_flops: 1.51, wide_head_cost: 0.0113,
      sequence_us: 0.59, block_us: 0.996, token_us: 0.134, walk_us: 5.5, split_keys: 2460.0, serial_us: 5.11,
      serial_exponent: 1.1, query_passes: 0.266, write_passes: 0.162, unskipped_share: 0.00313}
    bf16.sglang.trtllm_gen: {floor_us: 4.13, compute_efficiency: 0.222, memory_efficiency: 0.971, ramp_us: 2.74,
      sharpness: 11.9, cache_speedup: 7.93, cache_reach: 0.554, replay_us: 4.2, rows: 175, median_error_pct: 5.1,
      tile_rows: 29.4, tile_keys: 3.23, window_keys: 49.9, softmax_flops: 1.51, wide_head_cost: 0.0112,
      sequence_us: 0.521, block_us: 1.07, token_us: 0.0635, walk_us: 0.52, split_keys: 511.0, serial_us: 2.78,
      serial_exponent: 0.369, query_passes: 2.4, write_passes: 0.162, unskipped_share: 0.00314}
    bf16.trtllm.flashinfer: {floor_us: 5.62, compute_efficiency: 0.08, memory_efficiency: 0.956, ramp_us: 3.91,
      sharpness: 3.75, cache_speedup: 6.71, cache_reach: 0.663, replay_us: 4.2, rows: 29, median_error_pct: 2.6,
      tile_rows: 0.499, tile_keys: 140.0, window_keys: 238.0, softmax_flops: 317.0, wide_head_cost: 0.0309,
      sequence_us: 0.233, block_us: 1.99, token_us: 0.177, walk_us: 1.64, split_keys: 267.0, serial_us: 2.0,
      serial_exponent: 0.212, query_passes: 0.272, write_passes: 0.493, unskipped_share: 0.118}
    bf16.trtllm.native: {floor_us: 6.84, compute_efficiency: 0.172, memory_efficiency: 0.971, ramp_us: 4.56,
      sharpness: 6.57, cache_speedup: 6.78, cache_reach: 0.704, replay_us: 4.2, rows: 189, median_error_pct: 3.6,
      tile_rows: 0.499, tile_keys: 342.0, window_keys: 237.0, softmax_flops: 66.2, wide_head_cost: 0.0336,
      sequence_us: 0.585, block_us: 0.962, token_us: 0.107, walk_us: 1.31, split_keys: 360.0, serial_us: 1.62,
      serial_exponent: 0.509, query_passes: 0.276, write_passes: 0.493, unskipped_share: 0.328}
    bf16.vllm.trtllm_gen: {floor_us: 5.61, compute_efficiency: 0.877, memory_efficiency: 0.965, ramp_us: 4.33,
      sharpness: 3.1, cache_speedup: 7.74, cache_reach: 0.631, replay_us: 4.2, rows: 789, median_error_pct: 2.9,
      tile_rows: 20.2, tile_keys: 1460.0, window_keys: 344.0, softmax_flops: 0.688, wide_head_cost: 0.0553,
      sequence_us: 0.0102, block_us: 1.16, token_us: 0.0311, walk_us: 0.343, split_keys: 955.0, serial_us: 1.65,
      serial_exponent: 0.569, query_passes: 1.63, write_passes: 2.1, unskipped_share: 0.0013}
    fp8.sglang.flashinfer: {floor_us: 9.54, compute_efficiency: 0.0155, memory_efficiency: 0.522, ramp_us: 24.3,
      sharpness: 3.9, cache_speedup: 7.94, cache_reach: 0.612, replay_us: 4.2, rows: 12, median_error_pct: 19.1,
      tile_rows: 11.4, tile_keys: 1.18, window_keys: 24.8, softmax_flops: 24.7, wide_head_cost: 0.0139,
      sequence_us: 1.11, block_us: 3.46, token_us: 0.0532, walk_us: 0.283, split_keys: 998.0, serial_us: 2.51,
      serial_exponent: 0.563, query_passes: 0.263, write_passes: 0.784, unskipped_share: 0.00293}
    fp8.sglang.triton: {floor_us: 7.29, compute_efficiency: 0.136, memory_efficiency: 0.257, ramp_us: 30.1,
      sharpness: 2.27, cache_speedup: 7.62, cache_reach: 0.479, replay_us: 4.2, rows: 16, median_error_pct: 20.6,
      tile_rows: 35.0, tile_keys: 1.18, window_keys: 24.8, softmax_flops: 24.4, wide_head_cost: 0.0139,
      sequence_us: 0.723, block_us: 1.05, token_us: 0.0531, walk_us: 0.279, split_keys: 956.0, serial_us: 3.15,
      serial_exponent: 1.1, query_passes: 0.261, write_passes: 0.783, unskipped_share: 0.00293}
    fp8.sglang.trtllm_gen: {floor_us: 10.9, compute_efficiency: 0.201, memory_efficiency: 0.963, ramp_us: 4.72,
      sharpness: 4.68, cache_speedup: 8.0, cache_reach: 0.635, replay_us: 4.2, rows: 177, median_error_pct: 3.8,
      tile_rows: 23.6, tile_keys: 1.17, window_keys: 24.9, softmax_flops: 26.4, wide_head_cost: 0.0138,
      sequence_us: 0.142, block_us: 1.1, token_us: 0.0488, walk_us: 0.3, split_keys: 1300.0, serial_us: 1.38,
      serial_exponent: 0.569, query_passes: 3.79, write_passes: 0.776, unskipped_share: 0.00293}
    fp8.trtllm.flashinfer: {floor_us: 8.42, compute_efficiency: 0.0938, memory_efficiency: 0.968, ramp_us: 10.8,
      sharpness: 9.05, cache_speedup: 4.37, cache_reach: 0.709, replay_us: 4.2, rows: 36, median_error_pct: 1.0,
      tile_rows: 3.82, tile_keys: 382.0, window_keys: 40.7, softmax_flops: 110.0, wide_head_cost: 0.046,
      sequence_us: 0.0187, block_us: 1.48, token_us: 0.0617, walk_us: 0.325, split_keys: 677.0, serial_us: 2.74,
      serial_exponent: 0.115, query_passes: 0.193, write_passes: 3.53, unskipped_share: 0.0039}
    fp8.trtllm.native: {floor_us: 7.04, compute_efficiency: 0.104, memory_efficiency: 0.961, ramp_us: 6.1,
      sharpness: 6.98, cache_speedup: 1.79, cache_reach: 0.645, replay_us: 4.2, rows: 182, median_error_pct: 3.2,
      tile_rows: 6.15, tile_keys: 404.0, window_keys: 41.5, softmax_flops: 66.5, wide_head_cost: 0.0482,
      sequence_us: 0.0183, block_us: 1.13, token_us: 0.0507, walk_us: 0.318, split_keys: 652.0, serial_us: 0.908,
      serial_exponent: 0.696, query_passes: 0.181, write_passes: 3.46, unskipped_share: 0.00394}
    fp8.vllm.triton: {floor_us: 8.34, compute_efficiency: 0.0228, memory_efficiency: 0.247, ramp_us: 1.68,
      sharpness: 3.75, cache_speedup: 7.47, cache_reach: 0.457, replay_us: 4.2, rows: 85, median_error_pct: 8.9,
      tile_rows: 23.6, tile_keys: 5.29, window_keys: 20.0, softmax_flops: 1.56, wide_head_cost: 0.233,
      sequence_us: 0.152, block_us: 1.8, token_us: 0.555, walk_us: 8.51, split_keys: 258.0, serial_us: 1.26,
      serial_exponent: 1.1, query_passes: 0.142, write_passes: 0.858, unskipped_share: 0.00624}
    fp8.vllm.trtllm_gen: {floor_us: 6.0, compute_efficiency: 0.668, memory_efficiency: 0.97, ramp_us: 4.27,
      sharpness: 2.94, cache_speedup: 7.99, cache_reach: 0.627, replay_us: 4.2, rows: 741, median_error_pct: 3.2,
      tile_rows: 11.0, tile_keys: 6.12, window_keys: 299.0, softmax_flops: 69.9, wide_head_cost: 0.227,
      sequence_us: 0.155, block_us: 1.07, token_us: 0.0291, walk_us: 1.19, split_keys: 66.9, serial_us: 1.48,
      serial_exponent: 0.56, query_passes: 2.86, write_passes: 0.858, unskipped_share: 0.00837}
  mla_prefill:
    bf16.sglang.trtllm_gen: {floor_us: 8.05, compute_efficiency: 0.543, memory_efficiency: 0.977, ramp_us: 1.44,
      sharpness: 1.86, cache_speedup: 7.84, cache_reach: 0.338, replay_us: 4.2, rows: 230, median_error_pct: 4.0,
      tile_rows: 17.3, tile_keys: 157.0, window_keys: 30.0, softmax_flops: 0.246, wide_head_cost: 0.0135,
      sequence_us: 0.0311, block_us: 2.94, token_us: 0.0387, walk_us: 0.758, split_keys: 7900.0, serial_us: 10.3,
      serial_exponent: 0.927, query_passes: 0.116, write_passes: 0.871, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 10.1, compute_efficiency: 0.566, memory_efficiency: 0.774, ramp_us: 0.207,
      sharpness: 1.67, cache_speedup: 8.0, cache_reach: 0.524, replay_us: 4.2, rows: 224, median_error_pct: 4.0,
      tile_rows: 36.8, tile_keys: 275.0, window_keys: 30.0, softmax_flops: 0.257, wide_head_cost: 0.0504,
      sequence_us: 0.119, block_us: 2.86, token_us: 0.0897, walk_us: 6.01, split_keys: 1130.0, serial_us: 6.55,
      serial_exponent: 1.09, query_passes: 0.0224, write_passes: 0.0245, unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 14.6, compute_efficiency: 0.528, memory_efficiency: 0.999, ramp_us: 16.7,
      sharpness: 1.53, cache_speedup: 7.74, cache_reach: 0.522, replay_us: 4.2, rows: 235, median_error_pct: 3.1,
      tile_rows: 0.271, tile_keys: 336.0, window_keys: 30.0, softmax_flops: 6.35, wide_head_cost: 0.181,
      sequence_us: 0.208, block_us: 2.51, token_us: 0.0814, walk_us: 0.511, split_keys: 8950.0, serial_us: 8.93,
      serial_exponent: 0.935, query_passes: 0.0398, write_passes: 4.58, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 15.0, compute_efficiency: 0.479, memory_efficiency: 0.311, ramp_us: 0.338,
      sharpness: 1.22, cache_speedup: 7.99, cache_reach: 0.287, replay_us: 4.2, rows: 236, median_error_pct: 3.0,
      tile_rows: 1.82, tile_keys: 537.0, window_keys: 30.0, softmax_flops: 3.36, wide_head_cost: 0.05,
      sequence_us: 0.457, block_us: 2.24, token_us: 0.0602, walk_us: 3.6, split_keys: 2950.0, serial_us: 4.76,
      serial_exponent: 1.1, query_passes: 0.0129, write_passes: 0.0288, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.trtllm_gen: {floor_us: 7.43, memory_efficiency: 0.759, ramp_us: 0.577, sharpness: 2.18,
      cache_speedup: 6.97, cache_reach: 0.688, replay_us: 4.2, rows: 281, median_error_pct: 5.2, tile_rows: 3.43,
      tile_keys: 14.6, window_keys: 30.0, softmax_flops: 0.929, wide_head_cost: 0.0165, sequence_us: 0.00564,
      block_us: 3.91, token_us: 0.0213, walk_us: 0.6, split_keys: 2780.0, serial_us: 0.117, serial_exponent: 0.882,
      query_passes: 1.21, write_passes: 38.4, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 6.35, compute_efficiency: 0.977, memory_efficiency: 0.745, ramp_us: 0.162,
      sharpness: 9.68, cache_speedup: 5.17, cache_reach: 0.667, replay_us: 4.2, rows: 282, median_error_pct: 3.5,
      tile_rows: 71.2, tile_keys: 51.0, window_keys: 30.0, softmax_flops: 0.12, wide_head_cost: 0.0281,
      sequence_us: 0.0279, block_us: 4.68, token_us: 0.0782, walk_us: 0.755, split_keys: 3140.0, serial_us: 0.122,
      serial_exponent: 0.924, query_passes: 0.732, write_passes: 0.373, unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 6.43, compute_efficiency: 0.997, memory_efficiency: 0.874, ramp_us: 1.14,
      sharpness: 1.52, cache_speedup: 2.68, cache_reach: 0.714, replay_us: 4.2, rows: 281, median_error_pct: 4.0,
      tile_rows: 6.49, tile_keys: 79.5, window_keys: 30.0, softmax_flops: 5.73, wide_head_cost: 0.0352,
      sequence_us: 0.0279, block_us: 2.99, token_us: 0.0751, walk_us: 0.472, split_keys: 1280.0, serial_us: 0.542,
      serial_exponent: 0.58, query_passes: 1.45, write_passes: 1.87, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 5.49, compute_efficiency: 0.999, memory_efficiency: 0.86, ramp_us: 0.185,
      sharpness: 2.02, cache_speedup: 6.1, cache_reach: 0.653, replay_us: 4.2, rows: 277, median_error_pct: 4.5,
      tile_rows: 8.82, tile_keys: 1760.0, window_keys: 30.0, softmax_flops: 1.77, wide_head_cost: 0.0172,
      sequence_us: 0.141, block_us: 2.86, token_us: 0.0932, walk_us: 0.711, split_keys: 1940.0, serial_us: 0.214,
      serial_exponent: 0.751, query_passes: 0.0388, write_passes: 1.55, unskipped_share: 0.005}
  moe:
    bf16.sglang.trtllm_gen: {floor_us: 10.2, compute_efficiency: 0.391, ramp_us: 8.37, sharpness: 2.78,
      cache_speedup: 6.57, cache_reach: 0.2, rows: 94, median_error_pct: 7.7, tile_rows: 33.9, ragged_rows: 21.6,
      tile_columns: 2.67, pipeline_depth: 59.4, reread_passes: 0.843, up_depth_us: 1.4, down_depth_us: 3.28,
      local_passes: 1.23, global_passes: 0.617, inner_passes: 0.0703, token_passes: 0.0709, sort_us: 5.36,
      sort_exponent: 0.182, expert_us: 0.0114}
    bf16.trtllm.cutlass: {floor_us: 17.6, compute_efficiency: 0.757, ramp_us: 9.95, sharpness: 1.68, cache_speedup: 8.0,
      cache_reach: 0.749, rows: 57, median_error_pct: 7.0, tile_rows: 37.8, ragged_rows: 16.8, tile_columns: 65.8,
      pipeline_depth: 1430.0, reread_passes: 0.409, up_depth_us: 1.47, down_depth_us: 3.99, local_passes: 0.898,
      global_passes: 0.0168, inner_passes: 0.162, token_passes: 0.474, sort_us: 5.18, sort_exponent: 0.442,
      expert_us: 0.0438}
    bf16.trtllm.native: {floor_us: 8.5, compute_efficiency: 0.715, memory_efficiency: 0.987, ramp_us: 1.7,
      sharpness: 1.5, cache_speedup: 6.83, cache_reach: 0.74, rows: 46, median_error_pct: 4.1, tile_rows: 14.6,
      ragged_rows: 25.8, tile_columns: 63.3, pipeline_depth: 746.0, reread_passes: 0.491, up_depth_us: 17.0,
      down_depth_us: 4.45, local_passes: 0.844, global_passes: 0.017, inner_passes: 0.137, token_passes: 0.441,
      sort_us: 7.22, sort_exponent: 0.453, expert_us: 0.0755}
    bf16.vllm.cutlass: {floor_us: 30.6, compute_efficiency: 0.493, memory_efficiency: 0.859, ramp_us: 80.9,
      sharpness: 7.73, cache_speedup: 5.12, cache_reach: 0.619, rows: 94, median_error_pct: 9.5, tile_rows: 50.1,
      ragged_rows: 165.0, tile_columns: 265.0, pipeline_depth: 12.0, reread_passes: 0.104, up_depth_us: 0.458,
      down_depth_us: 0.801, local_passes: 4.98, global_passes: 0.752, inner_passes: 0.331, token_passes: 2.37,
      sort_us: 0.608, sort_exponent: 0.11, expert_us: 0.00217}
    bf16.vllm.trtllm_gen: {floor_us: 4.51, compute_efficiency: 0.326, ramp_us: 7.47, sharpness: 4.87,
      cache_speedup: 4.75, cache_reach: 0.631, rows: 362, median_error_pct: 8.4, tile_rows: 65.5, ragged_rows: 7.73,
      tile_columns: 147.0, pipeline_depth: 10.1, reread_passes: 0.811, up_depth_us: 2.01, down_depth_us: 2.75,
      local_passes: 0.289, global_passes: 0.236, inner_passes: 0.101, token_passes: 1.75, sort_us: 10.1,
      sort_exponent: 0.132, expert_us: 0.0158}
    fp8.trtllm.cutlass: {floor_us: 14.3, compute_efficiency: 0.811, memory_efficiency: 0.972, ramp_us: 11.4,
      sharpness: 1.47, cache_speedup: 7.66, cache_reach: 0.564, rows: 48, median_error_pct: 4.2, tile_rows: 4.99,
      ragged_rows: 4.02, tile_columns: 57.4, pipeline_depth: 4430.0, reread_passes: 0.252, up_depth_us: 2.91,
      down_depth_us: 3.52, local_passes: 2.27, global_passes: 0.00639, inner_passes: 0.028, token_passes: 2.23,
      sort_us: 5.44, sort_exponent: 0.509, expert_us: 0.119}
    fp8.trtllm.native: {floor_us: 28.2, memory_efficiency: 0.973, ramp_us: 10.8, sharpness: 1.41, cache_speedup: 7.91,
      cache_reach: 0.533, rows: 53, median_error_pct: 4.4, tile_rows: 5.01, ragged_rows: 4.33, tile_columns: 58.2,
      pipeline_depth: 2730.0, reread_passes: 0.412, up_depth_us: 2.67, down_depth_us: 2.02, local_passes: 2.78,
      global_passes: 0.00634, inner_passes: 0.0253, token_passes: 0.546, sort_us: 7.63, sort_exponent: 0.631,
      expert_us: 0.0718}
    fp8.vllm.cutlass: {floor_us: 28.8, compute_efficiency: 0.267, memory_efficiency: 0.835, ramp_us: 0.835,
      sharpness: 1.88, cache_speedup: 1.39, cache_reach: 0.786, rows: 31, median_error_pct: 12.0, tile_rows: 64.1,
      ragged_rows: 1.68, tile_columns: 731.0, pipeline_depth: 68.4, reread_passes: 0.774, up_depth_us: 0.0395,
      down_depth_us: 0.241, local_passes: 0.909, global_passes: 0.594, inner_passes: 0.281, token_passes: 2.1,
      sort_us: 4.27, sort_exponent: 0.129, expert_us: 0.00663}
    fp8.vllm.trtllm_gen: {floor_us: 12.2, compute_efficiency: 0.386, memory_efficiency: 0.968, ramp_us: 7.95,
      sharpness: 3.99, cache_speedup: 1.56, cache_reach: 0.713, rows: 448, median_error_pct: 6.7, tile_rows: 54.7,
      ragged_rows: 37.7, tile_columns: 343.0, pipeline_depth: 54.2, reread_passes: 0.573, up_depth_us: 0.0398,
      down_depth_us: 0.255, local_passes: 0.45, global_passes: 0.464, inner_passes: 0.19, token_passes: 2.62,
      sort_us: 5.52, sort_exponent: 0.178, expert_us: 0.00404}
    fp8_block.sglang.trtllm_gen: {floor_us: 7.9, compute_efficiency: 0.232, memory_efficiency: 0.999,
      ramp_us: 5.8, sharpness: 1.49, cache_speedup: 2.51, cache_reach: 0.543, rows: 70, median_error_pct: 7.9,
      tile_rows: 25.5, ragged_rows: 35.8, tile_columns: 224.0, pipeline_depth: 69.7, reread_passes: 0.0651,
      up_depth_us: 2.33, down_depth_us: 1.07, local_passes: 0.14, global_passes: 0.158, inner_passes: 4.65,
      token_passes: 0.232, sort_us: 16.8, sort_exponent: 0.293, expert_us: 0.0112}
    fp8_block.trtllm.deepgemm: {floor_us: 20.2, compute_efficiency: 0.599, memory_efficiency: 0.813, ramp_us: 2.05,
      sharpness: 2.5, cache_speedup: 1.56, cache_reach: 0.526, rows: 78, median_error_pct: 4.3, tile_rows: 51.9,
      ragged_rows: 23.5, tile_columns: 356.0, pipeline_depth: 3140.0, reread_passes: 0.127, up_depth_us: 0.552,
      down_depth_us: 1.1, local_passes: 0.983, global_passes: 0.185, inner_passes: 0.375, token_passes: 2.94,
      sort_us: 4.7, sort_exponent: 0.13, expert_us: 0.229}
    fp8_block.vllm.trtllm_gen: {floor_us: 6.4, compute_efficiency: 0.211, memory_efficiency: 0.997, ramp_us: 32.6,
      sharpness: 2.63, cache_speedup: 1.04, cache_reach: 0.648, rows: 411, median_error_pct: 8.8, tile_rows: 16.2,
      ragged_rows: 21.0, tile_columns: 86.8, pipeline_depth: 69.5, reread_passes: 1.17, up_depth_us: 2.78,
      down_depth_us: 3.18, local_passes: 0.427, global_passes: 0.161, inner_passes: 2.26, token_passes: 19.1,
      sort_us: 15.0, sort_exponent: 0.141, expert_us: 0.0059}
    nvfp4.sglang.trtllm_gen: {floor_us: 11.4, compute_efficiency: 0.495, memory_efficiency: 0.978, ramp_us: 5.93,
      sharpness: 3.34, cache_reach: 0.501, rows: 124, median_error_pct: 6.3, tile_rows: 67.8, ragged_rows: 51.3,
      tile_columns: 49.1, pipeline_depth: 1410.0, reread_passes: 0.644, up_depth_us: 0.118, down_depth_us: 0.984,
      local_passes: 0.994, global_passes: 0.485, inner_passes: 0.126, token_passes: 0.829, sort_us: 8.15,
      sort_exponent: 0.331, expert_us: 0.00565}
    nvfp4.trtllm.cutlass: {floor_us: 20.0, compute_efficiency: 0.576, ramp_us: 1.93, sharpness: 1.14,
      cache_speedup: 2.4, cache_reach: 0.994, rows: 50, median_error_pct: 12.4, tile_rows: 22.0, ragged_rows: 5.18,
      tile_columns: 65.6, pipeline_depth: 145.0, reread_passes: 0.0798, up_depth_us: 1.69, down_depth_us: 3.44,
      local_passes: 8.38, global_passes: 0.0262, inner_passes: 0.0247, token_passes: 4.52, sort_us: 5.39,
      sort_exponent: 0.39, expert_us: 0.349}
    nvfp4.trtllm.native: {floor_us: 16.8, compute_efficiency: 0.591, memory_efficiency: 0.992, ramp_us: 1.88,
      sharpness: 1.18, cache_speedup: 1.23, cache_reach: 1.09, rows: 34, median_error_pct: 23.8, tile_rows: 20.3,
      ragged_rows: 4.86, tile_columns: 62.2, pipeline_depth: 139.0, reread_passes: 0.0861, up_depth_us: 3.82,
      down_depth_us: 2.88, local_passes: 8.23, global_passes: 0.0268, inner_passes: 0.0243, token_passes: 0.629,
      sort_us: 5.54, sort_exponent: 0.702, expert_us: 0.351}
    nvfp4.trtllm.trtllm_gen: {floor_us: 9.81, compute_efficiency: 0.533, ramp_us: 1.68, sharpness: 1.22,
      cache_speedup: 2.09, cache_reach: 0.815, rows: 26, median_error_pct: 9.4, tile_rows: 15.7, ragged_rows: 4.82,
      tile_columns: 60.5, pipeline_depth: 120.0, reread_passes: 0.0977, up_depth_us: 1.18, down_depth_us: 2.48,
      local_passes: 0.486, global_passes: 0.0273, inner_passes: 0.0255, token_passes: 3.95, sort_us: 8.36,
      sort_exponent: 0.51, expert_us: 0.0197}
    nvfp4.vllm.cutlass: {floor_us: 35.8, compute_efficiency: 0.201, memory_efficiency: 0.533, ramp_us: 34.8,
      sharpness: 1.87, cache_speedup: 1.44, cache_reach: 0.623, rows: 37, median_error_pct: 6.8, tile_rows: 50.9,
      ragged_rows: 28.5, tile_columns: 1290.0, pipeline_depth: 94.1, reread_passes: 0.324, up_depth_us: 1.53,
      down_depth_us: 0.786, local_passes: 1.31, global_passes: 0.0627, inner_passes: 0.0513, token_passes: 2.18,
      sort_us: 7.98, sort_exponent: 0.246, expert_us: 0.00375}
    nvfp4.vllm.trtllm_gen: {floor_us: 2.46, compute_efficiency: 0.394, ramp_us: 13.1, sharpness: 2.98,
      cache_speedup: 2.71, cache_reach: 0.508, rows: 411, median_error_pct: 5.9, tile_rows: 55.6, ragged_rows: 53.6,
      tile_columns: 495.0, pipeline_depth: 73.4, reread_passes: 0.641, up_depth_us: 1.88, down_depth_us: 0.485,
      local_passes: 0.988, global_passes: 0.412, inner_passes: 0.0464, token_passes: 2.57, sort_us: 15.7,
      sort_exponent: 0.183, expert_us: 0.00333}
    w4a16_int.sglang.trtllm_gen: {floor_us: 14.2, compute_efficiency: 0.312, memory_efficiency: 0.518,
      ramp_us: 1.55, sharpness: 4.11, cache_speedup: 6.99, cache_reach: 0.648, rows: 65, median_error_pct: 3.6,
      tile_rows: 3.67, ragged_rows: 31.3, tile_columns: 53.9, pipeline_depth: 90.3, reread_passes: 0.899,
      up_depth_us: 0.101, down_depth_us: 1.79, local_passes: 0.23, global_passes: 0.275, inner_passes: 0.755,
      token_passes: 1.15, sort_us: 27.8, sort_exponent: 0.1, expert_us: 0.00422}
    w4a16_int.vllm.marlin: {floor_us: 30.3, compute_efficiency: 0.118, memory_efficiency: 0.727, ramp_us: 95.5,
      sharpness: 4.1, cache_speedup: 7.69, cache_reach: 0.616, rows: 310, median_error_pct: 8.7, tile_rows: 2.05,
      ragged_rows: 9.71, tile_columns: 159.0, pipeline_depth: 57.0, reread_passes: 9.02, up_depth_us: 0.636,
      down_depth_us: 12.3, local_passes: 0.0505, global_passes: 0.0171, inner_passes: 0.0308, token_passes: 0.138,
      sort_us: 38.7, sort_exponent: 0.678, expert_us: 0.00668}
    w4a16_mxfp4.sglang.trtllm_gen: {floor_us: 11.9, compute_efficiency: 0.281, ramp_us: 89.4, sharpness: 6.6,
      cache_speedup: 2.49, cache_reach: 0.681, rows: 65, median_error_pct: 8.5, tile_rows: 29.5, ragged_rows: 12.7,
      tile_columns: 277.0, pipeline_depth: 344.0, reread_passes: 3.31, up_depth_us: 0.867, down_depth_us: 0.42,
      local_passes: 0.327, global_passes: 0.88, inner_passes: 0.554, token_passes: 11.4, sort_us: 7.63,
      sort_exponent: 0.119, expert_us: 0.0275}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.508, compute_efficiency: 0.137, memory_efficiency: 0.974, ramp_us: 3.28,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 1.04, rows: 161, median_error_pct: 5.0, tile_rows: 10.6,
      ragged_rows: 8.09, tile_columns: 39.5, pipeline_depth: 44.5, reread_passes: 4.89, up_depth_us: 13.7,
      down_depth_us: 10.2, local_passes: 0.0768, global_passes: 0.132, inner_passes: 0.705, token_passes: 0.0827,
      sort_us: 28.0, sort_exponent: 0.802, expert_us: 0.0194}
    w4a16_mxfp4.vllm.trtllm_gen: {floor_us: 0.564, compute_efficiency: 0.25, memory_efficiency: 0.909,
      ramp_us: 2.7, sharpness: 2.71, cache_speedup: 7.4, cache_reach: 0.354, rows: 149, median_error_pct: 11.7,
      tile_rows: 31.6, ragged_rows: 14.0, tile_columns: 530.0, pipeline_depth: 38.6, reread_passes: 3.55,
      up_depth_us: 0.785, down_depth_us: 3.19, local_passes: 0.0758, global_passes: 0.131, inner_passes: 1.36,
      token_passes: 0.0827, sort_us: 17.6, sort_exponent: 0.1, expert_us: 0.0343}
    w4a8_mxfp4.sglang.trtllm_gen: {floor_us: 7.14, compute_efficiency: 0.556, memory_efficiency: 0.99,
      ramp_us: 14.2, sharpness: 5.3, cache_speedup: 1.16, cache_reach: 0.894, rows: 52, median_error_pct: 11.8,
      tile_rows: 32.4, ragged_rows: 11.2, tile_columns: 63.7, pipeline_depth: 95.4, reread_passes: 1.57,
      up_depth_us: 1.3, down_depth_us: 2.61, local_passes: 2.5, global_passes: 0.526, inner_passes: 0.501,
      token_passes: 0.448, sort_us: 13.9, sort_exponent: 0.225, expert_us: 0.0256}
    w4a8_mxfp4.trtllm.native: {floor_us: 6.6, compute_efficiency: 0.516, ramp_us: 1.09, sharpness: 1.44,
      cache_speedup: 1.85, cache_reach: 0.538, rows: 44, median_error_pct: 8.8, tile_rows: 20.9, ragged_rows: 14.2,
      tile_columns: 507.0, pipeline_depth: 105.0, reread_passes: 0.909, up_depth_us: 1.31, down_depth_us: 3.13,
      local_passes: 0.591, global_passes: 0.0306, inner_passes: 0.035, token_passes: 0.159, sort_us: 16.3,
      sort_exponent: 0.365, expert_us: 0.0107}
    w4a8_mxfp4.vllm.trtllm_gen: {floor_us: 5.68, compute_efficiency: 0.546, ramp_us: 6.71, sharpness: 10.3,
      cache_speedup: 2.35, cache_reach: 0.297, rows: 138, median_error_pct: 11.7, tile_rows: 58.7, ragged_rows: 24.8,
      tile_columns: 606.0, pipeline_depth: 91.3, reread_passes: 1.98, up_depth_us: 1.04, down_depth_us: 1.45,
      local_passes: 1.91, global_passes: 0.36, inner_passes: 0.2, token_passes: 1.6, sort_us: 26.9, sort_exponent: 0.174,
      expert_us: 0.0115}
  linear_attention:
    conv_decode.sglang: {floor_us: 2.07, compute_efficiency: 0.8, memory_efficiency: 0.687, ramp_us: 0.788,
      sharpness: 2.34, cache_speedup: 8.0, cache_reach: 0.993, rows: 31, median_error_pct: 0.7, row_us: 0.097,
      serial_us: 1.0, serial_exponent: 0.896}
    conv_decode.vllm: {floor_us: 2.08, compute_efficiency: 0.8, memory_efficiency: 0.6, ramp_us: 0.106,
      sharpness: 6.64, cache_speedup: 7.9, cache_reach: 1.07, rows: 102, median_error_pct: 1.9, row_us: 0.071,
      serial_us: 0.997, serial_exponent: 0.902}
    conv_prefill.sglang: {floor_us: 0.431, compute_efficiency: 0.868, memory_efficiency: 0.371, ramp_us: 0.686,
      sharpness: 1.76, cache_reach: 0.201, rows: 35, median_error_pct: 2.3, row_us: 0.0507, serial_us: 4.61,
      serial_exponent: 0.109}
    conv_prefill.vllm: {floor_us: 1.27, compute_efficiency: 0.0712, memory_efficiency: 0.69, ramp_us: 0.626,
      sharpness: 1.43, cache_speedup: 7.99, cache_reach: 0.515, rows: 103, median_error_pct: 1.1, row_us: 0.055,
      serial_us: 3.76, serial_exponent: 0.1}
    gdn_decode.sglang: {floor_us: 4.2, compute_efficiency: 0.8, memory_efficiency: 0.847, ramp_us: 0.469,
      sharpness: 2.02, cache_speedup: 2.2, cache_reach: 0.293, rows: 33, median_error_pct: 3.4, row_us: 0.107,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.1, compute_efficiency: 0.8, memory_efficiency: 0.847, ramp_us: 0.118,
      sharpness: 8.76, cache_speedup: 7.99, cache_reach: 0.773, rows: 100, median_error_pct: 3.8, row_us: 2.52,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 14.3, compute_efficiency: 0.8, memory_efficiency: 0.0461, ramp_us: 1.03,
      sharpness: 1.0, cache_speedup: 3.62, cache_reach: 1.5, rows: 29, median_error_pct: 13.2, row_us: 0.12,
      serial_us: 94.4, serial_exponent: 0.587}
    gdn_prefill.vllm: {floor_us: 18.7, compute_efficiency: 0.8, memory_efficiency: 0.335, ramp_us: 93.3,
      sharpness: 11.7, cache_speedup: 4.78, cache_reach: 0.2, rows: 107, median_error_pct: 6.0, row_us: 0.101,
      serial_us: 34.7, serial_exponent: 1.01}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.88, compute_efficiency: 0.8, memory_efficiency: 0.908, ramp_us: 28.4,
      sharpness: 1.95, cache_speedup: 1.41, cache_reach: 0.415, rows: 47, median_error_pct: 3.7, row_us: 0.0222,
      serial_us: 0.0609, serial_exponent: 0.635}
    quant_fp8.vllm: {floor_us: 2.37, compute_efficiency: 0.8, memory_efficiency: 0.865, ramp_us: 0.0191,
      sharpness: 1.3, cache_speedup: 1.31, cache_reach: 0.766, rows: 193, median_error_pct: 3.5, row_us: 0.0762,
      serial_us: 0.0548, serial_exponent: 1.05}
  collective:
    all_gather.nccl.aic: {floor_us: 5.92, sharpness: 10.7, rows: 30, median_error_pct: 4.1, tree_step_us: 4.59,
      tree_efficiency: 0.23, ring_setup_us: 3.43, ring_step_us: 0.978, ring_efficiency: 0.169, bulk_setup_us: 9.34,
      bulk_step_us: 6.72, bulk_efficiency: 0.508, scaling: 1.35, wide_scaling: 1.11, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.nccl.aic: {floor_us: 4.42, sharpness: 10.5, rows: 30, median_error_pct: 5.0, tree_step_us: 3.98,
      tree_efficiency: 0.315, ring_setup_us: 4.49, ring_step_us: 1.23, ring_efficiency: 0.249, bulk_setup_us: 11.8,
      bulk_step_us: 6.09, bulk_efficiency: 0.619, scaling: 1.23, wide_scaling: 1.19, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.sglang.aic: {floor_us: 3.28, sharpness: 11.3, rows: 34, median_error_pct: 4.1, tree_step_us: 0.253,
      tree_efficiency: 0.305, ring_setup_us: 0.312, ring_step_us: 0.535, ring_efficiency: 0.561, bulk_setup_us: 109.0,
      bulk_step_us: 1.78, bulk_efficiency: 0.655, scaling: 1.11, wide_scaling: 1.07, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.trtllm.aic: {floor_us: 3.37, sharpness: 11.8, rows: 34, median_error_pct: 6.5, tree_step_us: 0.403,
      tree_efficiency: 0.183, ring_setup_us: 0.0741, ring_step_us: 0.282, ring_efficiency: 0.454, bulk_setup_us: 49.6,
      bulk_step_us: 0.814, bulk_efficiency: 0.686, scaling: 0.98, wide_scaling: 1.02, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.vllm.aic: {floor_us: 4.56, sharpness: 9.65, rows: 34, median_error_pct: 4.8, tree_step_us: 0.177,
      tree_efficiency: 0.101, ring_setup_us: 0.314, ring_step_us: 0.596, ring_efficiency: 0.167, bulk_setup_us: 48.3,
      bulk_step_us: 1.77, bulk_efficiency: 0.233, scaling: 2.65, wide_scaling: 1.24, network_step_us: 10.9,
      network_efficiency: 0.562}
    alltoall.nccl.aic: {floor_us: 9.28, sharpness: 7.58, rows: 30, median_error_pct: 4.9, tree_step_us: 1.01,
      tree_efficiency: 0.00942, ring_setup_us: 6.56, ring_step_us: 0.716, ring_efficiency: 0.326, bulk_setup_us: 44.6,
      bulk_step_us: 2.02, bulk_efficiency: 0.381, scaling: 1.48, wide_scaling: 1.06, network_step_us: 10.9,
      network_efficiency: 0.562}
    reduce_scatter.nccl.aic: {floor_us: 6.88, sharpness: 10.8, rows: 30, median_error_pct: 4.4, tree_step_us: 2.66,
      tree_efficiency: 0.269, ring_setup_us: 4.96, ring_step_us: 6.19, ring_efficiency: 0.45, bulk_setup_us: 28.7,
      bulk_step_us: 1.71, bulk_efficiency: 0.427, scaling: 1.37, wide_scaling: 1.12, network_step_us: 10.9,
      network_efficiency: 0.562}
