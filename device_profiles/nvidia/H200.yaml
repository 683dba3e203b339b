schema_version: 1
vendor: NVIDIA
description: SXM 141GB
architecture: hopper
power_w: 700
compute:
  matrix_tflops: {fp32: 66.9, tf32: 494.7, bf16: 989.4, fp16: 989.4, fp8: 1978.9, int8: 1978.9}
  vector_tflops: {fp32: 66.9, fp16: 133.8}
  units: 132
memory: {capacity_gib: 139.8, bandwidth_gb_s: 4800, cache_mib: 60}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 450}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: stas00/ml-engineering; ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; glennklockwood.com;
    Wikipedia GPU tables; published torch device properties output
  memory: ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; published nvidia-smi, amd-smi or hl-smi
    output; infercrane/infercrane; published torch device properties output
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; node: NVLink
    4 + NVSwitch; cluster: ConnectX-7'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  notes: 'sources differ on L2: 60 by device query, 50 in ml-engineering; compute as H100 SXM'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
calibration:
  gemm:
    bf16.sglang: {floor_us: 1.47, compute_efficiency: 0.838, ramp_us: 2.17, sharpness: 1.72, cache_speedup: 1.13,
      cache_reach: 0.289, rows: 296, median_error_pct: 5.7, tile_rows: 75.5, ragged_share: 0.168, wave_share: 0.0182,
      pipeline_depth: 94.9, throttling: 0.251, feed_cost: 0.11, depth_us: 2.86, depth_exponent: 0.309,
      large_tile_us: 0.232, output_passes: 0.0571, input_passes: 0.0588, unaligned_cost: 0.00808}
    bf16.trtllm: {floor_us: 1.65, compute_efficiency: 0.877, memory_efficiency: 0.996, ramp_us: 3.42,
      sharpness: 1.9, cache_speedup: 1.47, cache_reach: 0.2, rows: 303, median_error_pct: 4.3, tile_rows: 95.0,
      ragged_share: 0.181, wave_share: 0.0242, pipeline_depth: 73.6, throttling: 0.226, feed_cost: 0.146,
      depth_us: 2.57, depth_exponent: 0.309, large_tile_us: 0.268, output_passes: 0.197, input_passes: 0.0186,
      unaligned_cost: 0.0144}
    bf16.vllm: {floor_us: 1.8, compute_efficiency: 0.844, memory_efficiency: 0.853, ramp_us: 2.32, sharpness: 3.28,
      cache_reach: 0.22, rows: 1112, median_error_pct: 4.8, tile_rows: 24.0, ragged_share: 0.0501, wave_share: 0.0122,
      pipeline_depth: 168.0, throttling: 0.0619, feed_cost: 0.576, depth_us: 2.24, depth_exponent: 0.355,
      large_tile_us: 0.245, output_passes: 0.0193, input_passes: 0.0111, unaligned_cost: 0.00308}
    fp8.sglang: {floor_us: 4.12, compute_efficiency: 0.866, memory_efficiency: 0.845, ramp_us: 3.08, sharpness: 4.17,
      cache_reach: 0.2, rows: 291, median_error_pct: 8.1, tile_rows: 32.4, ragged_share: 1.0, wave_share: 0.0152,
      pipeline_depth: 44.0, throttling: 0.6, feed_cost: 1.02, depth_us: 0.729, depth_exponent: 1.04, large_tile_us: 2.15,
      output_passes: 0.921, input_passes: 2.96, unaligned_cost: 0.229}
    fp8.trtllm: {floor_us: 11.5, compute_efficiency: 0.795, memory_efficiency: 0.882, ramp_us: 4.47, sharpness: 1.96,
      cache_speedup: 2.44, cache_reach: 0.392, rows: 288, median_error_pct: 3.3, tile_rows: 25.6, ragged_share: 0.0475,
      wave_share: 0.0808, pipeline_depth: 15.3, throttling: 0.157, feed_cost: 0.0504, depth_us: 1.62,
      depth_exponent: 0.387, large_tile_us: 0.363, output_passes: 0.346, input_passes: 4.26, unaligned_cost: 0.00659}
    fp8.vllm: {floor_us: 3.72, compute_efficiency: 0.998, memory_efficiency: 0.895, ramp_us: 5.32, sharpness: 3.15,
      cache_speedup: 1.16, cache_reach: 0.31, rows: 1095, median_error_pct: 10.0, tile_rows: 18.1, ragged_share: 1.0,
      wave_share: 0.407, pipeline_depth: 3.75, throttling: 0.429, feed_cost: 0.777, depth_us: 0.841, depth_exponent: 0.981,
      large_tile_us: 4.86, output_passes: 1.4, input_passes: 6.07, unaligned_cost: 0.42}
    fp8_block.sglang: {floor_us: 3.55, compute_efficiency: 0.755, memory_efficiency: 0.999, ramp_us: 5.26,
      sharpness: 2.3, cache_reach: 0.291, rows: 1081, median_error_pct: 6.5, tile_rows: 17.1, ragged_share: 0.733,
      wave_share: 0.555, pipeline_depth: 33.0, throttling: 0.213, feed_cost: 0.608, depth_us: 1.19, depth_exponent: 0.975,
      large_tile_us: 0.404, output_passes: 0.7, input_passes: 1.57, unaligned_cost: 0.051}
    fp8_block.trtllm: {floor_us: 4.2, compute_efficiency: 0.743, ramp_us: 0.866, sharpness: 2.5, cache_speedup: 1.85,
      cache_reach: 0.2, rows: 294, median_error_pct: 3.9, tile_rows: 15.3, ragged_share: 0.871, wave_share: 0.395,
      pipeline_depth: 524.0, throttling: 0.239, feed_cost: 1.01, depth_us: 1.18, depth_exponent: 0.984,
      large_tile_us: 0.284, output_passes: 0.206, input_passes: 3.55, unaligned_cost: 0.0236}
  attention_prefill:
    bf16.sglang.fa3: {floor_us: 5.98, compute_efficiency: 0.82, memory_efficiency: 0.587, ramp_us: 1.37,
      sharpness: 1.43, cache_speedup: 7.89, cache_reach: 0.533, replay_us: 4.2, rows: 206, median_error_pct: 6.4,
      tile_rows: 16.0, tile_keys: 102.0, window_keys: 233.0, softmax_flops: 16.9, wide_head_cost: 0.0951,
      sequence_us: 0.627, block_us: 2.52, token_us: 0.0604, walk_us: 3.16, split_keys: 252.0, serial_us: 8.51,
      serial_exponent: 0.65, query_passes: 0.0237, write_passes: 1.1, unskipped_share: 0.00638}
    bf16.sglang.triton: {floor_us: 3.96, compute_efficiency: 0.102, memory_efficiency: 0.543, ramp_us: 1.89,
      sharpness: 1.68, cache_speedup: 7.64, cache_reach: 0.366, replay_us: 4.2, rows: 16, median_error_pct: 33.1,
      tile_rows: 12.5, tile_keys: 132.0, window_keys: 691.0, softmax_flops: 11.8, wide_head_cost: 0.0151,
      sequence_us: 0.534, block_us: 2.45, token_us: 0.063, walk_us: 5.39, split_keys: 562.0, serial_us: 12.6,
      serial_exponent: 0.934, query_passes: 0.0246, write_passes: 1.56, unskipped_share: 0.00749}
    bf16.trtllm.native: {floor_us: 10.7, compute_efficiency: 0.999, memory_efficiency: 0.97, ramp_us: 0.475,
      sharpness: 1.52, cache_speedup: 7.21, cache_reach: 0.409, replay_us: 4.2, rows: 223, median_error_pct: 5.7,
      tile_rows: 50.6, tile_keys: 496.0, window_keys: 265.0, softmax_flops: 26.8, wide_head_cost: 0.263,
      sequence_us: 0.469, block_us: 2.1, token_us: 0.0294, walk_us: 2.3, split_keys: 2920.0, serial_us: 8.7,
      serial_exponent: 1.09, query_passes: 0.0189, write_passes: 0.0692, unskipped_share: 0.00792}
    bf16.vllm.fa3: {floor_us: 7.68, compute_efficiency: 0.914, memory_efficiency: 0.754, ramp_us: 35.7,
      sharpness: 1.68, cache_speedup: 7.52, cache_reach: 0.492, replay_us: 4.2, rows: 836, median_error_pct: 5.9,
      tile_rows: 7.07, tile_keys: 265.0, window_keys: 49.3, softmax_flops: 16.4, wide_head_cost: 0.00897,
      sequence_us: 0.146, block_us: 2.77, token_us: 0.0719, walk_us: 3.14, split_keys: 1090.0, serial_us: 8.15,
      serial_exponent: 0.612, query_passes: 0.00808, write_passes: 4.07, unskipped_share: 0.00326}
    bf16.vllm.fa4: {floor_us: 3.37, compute_efficiency: 0.634, memory_efficiency: 0.808, ramp_us: 17.5,
      sharpness: 1.38, cache_speedup: 8.0, cache_reach: 0.551, replay_us: 4.2, rows: 22, median_error_pct: 5.6,
      tile_rows: 24.9, tile_keys: 95.4, window_keys: 94.1, softmax_flops: 12.9, wide_head_cost: 0.203,
      sequence_us: 0.38, block_us: 3.29, token_us: 0.462, walk_us: 2.89, split_keys: 10700.0, serial_us: 9.07,
      serial_exponent: 0.755, query_passes: 0.00841, write_passes: 1.11, unskipped_share: 0.00407}
    fp8.sglang.fa3: {floor_us: 6.47, compute_efficiency: 0.703, memory_efficiency: 0.628, ramp_us: 0.268,
      sharpness: 1.09, cache_speedup: 4.7, cache_reach: 0.974, replay_us: 4.2, rows: 225, median_error_pct: 6.1,
      tile_rows: 11.9, tile_keys: 7.5, window_keys: 13300.0, softmax_flops: 21.8, wide_head_cost: 0.00211,
      sequence_us: 1.17, block_us: 2.31, token_us: 0.0537, walk_us: 2.19, split_keys: 820.0, serial_us: 5.03,
      serial_exponent: 0.437, query_passes: 0.721, write_passes: 0.19, unskipped_share: 0.0937}
    fp8.trtllm.native: {floor_us: 10.6, compute_efficiency: 0.665, memory_efficiency: 0.521, ramp_us: 0.825,
      sharpness: 3.88, cache_speedup: 6.86, cache_reach: 1.14, replay_us: 4.2, rows: 229, median_error_pct: 4.6,
      tile_rows: 71.7, tile_keys: 722.0, window_keys: 907.0, softmax_flops: 18.3, wide_head_cost: 0.00627,
      sequence_us: 0.0832, block_us: 2.66, token_us: 0.036, walk_us: 4.61, split_keys: 25100.0, serial_us: 5.54,
      serial_exponent: 0.911, query_passes: 0.0156, write_passes: 1.17, unskipped_share: 0.00367}
    fp8.vllm.fa3: {floor_us: 5.96, compute_efficiency: 0.385, memory_efficiency: 0.959, ramp_us: 0.983,
      sharpness: 5.29, cache_speedup: 4.55, cache_reach: 1.13, replay_us: 4.2, rows: 843, median_error_pct: 6.0,
      tile_rows: 4.07, tile_keys: 486.0, window_keys: 7.09, softmax_flops: 8.04, wide_head_cost: 0.341,
      sequence_us: 2.7, block_us: 1.23, token_us: 0.12, walk_us: 9.1, split_keys: 1370.0, serial_us: 8.33,
      serial_exponent: 0.179, query_passes: 0.0112, write_passes: 13.4, unskipped_share: 0.00274}
  attention_decode:
    bf16.sglang.fa3: {floor_us: 4.63, compute_efficiency: 0.216, memory_efficiency: 0.92, ramp_us: 3.45,
      sharpness: 11.7, cache_speedup: 7.89, cache_reach: 0.618, replay_us: 4.2, rows: 205, median_error_pct: 5.0,
      tile_rows: 31.7, tile_keys: 3.24, window_keys: 50.0, softmax_flops: 1.52, wide_head_cost: 0.0114,
      sequence_us: 1.24, block_us: 1.69, token_us: 1.08, walk_us: 3.77, split_keys: 521.0, serial_us: 1.92,
      serial_exponent: 0.444, query_passes: 0.308, write_passes: 0.162, unskipped_share: 0.00313}
    bf16.sglang.triton: {floor_us: 1.96, compute_efficiency: 0.168, memory_efficiency: 0.65, ramp_us: 2.27,
      sharpness: 10.7, cache_speedup: 7.9, cache_reach: 0.516, replay_us: 4.2, rows: 20, median_error_pct: 6.8,
      tile_rows: 35.5, tile_keys: 3.66, window_keys: 48.3, softmax_flops: 1.51, wide_head_cost: 0.0117,
      sequence_us: 0.866, block_us: 0.683, token_us: 0.15, walk_us: 6.98, split_keys: 514.0, serial_us: 1.89,
      serial_exponent: 0.593, query_passes: 0.257, write_passes: 0.162, unskipped_share: 0.00281}
    bf16.trtllm.native: {floor_us: 4.08, compute_efficiency: 0.203, memory_efficiency: 0.907, ramp_us: 14.9,
      sharpness: 4.42, cache_speedup: 7.05, cache_reach: 0.217, replay_us: 4.2, rows: 230, median_error_pct: 11.0,
      tile_rows: 0.545, tile_keys: 184.0, window_keys: 529.0, softmax_flops: 734.0, wide_head_cost: 0.0395,
      sequence_us: 0.191, block_us: 1.63, token_us: 1.76, walk_us: 11.1, split_keys: 388.0, serial_us: 1.51,
      serial_exponent: 0.535, query_passes: 0.304, write_passes: 0.49, unskipped_share: 0.091}
    bf16.vllm.fa3: {floor_us: 6.43, compute_efficiency: 0.719, memory_efficiency: 0.998, ramp_us: 5.12,
      sharpness: 1.51, cache_speedup: 2.58, cache_reach: 0.736, replay_us: 4.2, rows: 801, median_error_pct: 3.8,
      tile_rows: 33.8, tile_keys: 307.0, window_keys: 501.0, softmax_flops: 0.911, wide_head_cost: 0.171,
      sequence_us: 0.0117, block_us: 2.22, token_us: 1.03, walk_us: 1.11, split_keys: 478.0, serial_us: 2.76,
      serial_exponent: 0.309, query_passes: 1.54, write_passes: 26.3, unskipped_share: 0.00132}
    bf16.vllm.fa4: {floor_us: 12.2, compute_efficiency: 0.0763, memory_efficiency: 0.991, ramp_us: 3.62,
      sharpness: 3.08, cache_speedup: 2.3, cache_reach: 0.71, replay_us: 4.2, rows: 60, median_error_pct: 16.6,
      tile_rows: 5.0, tile_keys: 690.0, window_keys: 474.0, softmax_flops: 0.646, wide_head_cost: 0.461,
      sequence_us: 0.0118, block_us: 1.06, token_us: 0.0406, walk_us: 0.948, split_keys: 614.0, serial_us: 0.764,
      serial_exponent: 0.323, query_passes: 1.56, write_passes: 41.1, unskipped_share: 0.00129}
    fp8.sglang.fa3: {floor_us: 6.86, compute_efficiency: 0.474, memory_efficiency: 0.998, ramp_us: 18.7,
      sharpness: 2.26, cache_speedup: 7.99, cache_reach: 0.687, replay_us: 4.2, rows: 197, median_error_pct: 5.8,
      tile_rows: 67.7, tile_keys: 1.13, window_keys: 24.8, softmax_flops: 45.9, wide_head_cost: 0.0116,
      sequence_us: 1.65, block_us: 1.59, token_us: 0.812, walk_us: 0.779, split_keys: 1070.0, serial_us: 5.07,
      serial_exponent: 0.242, query_passes: 1.29, write_passes: 0.785, unskipped_share: 0.00293}
    fp8.sglang.triton: {floor_us: 5.65, compute_efficiency: 0.134, memory_efficiency: 0.456, ramp_us: 23.2,
      sharpness: 1.58, cache_speedup: 8.0, cache_reach: 0.467, replay_us: 4.2, rows: 28, median_error_pct: 12.7,
      tile_rows: 30.0, tile_keys: 1.18, window_keys: 24.2, softmax_flops: 22.8, wide_head_cost: 0.0145,
      sequence_us: 0.606, block_us: 0.842, token_us: 0.0524, walk_us: 0.281, split_keys: 983.0, serial_us: 2.66,
      serial_exponent: 1.1, query_passes: 0.257, write_passes: 0.782, unskipped_share: 0.00288}
    fp8.trtllm.native: {floor_us: 0.873, compute_efficiency: 0.145, memory_efficiency: 0.715, ramp_us: 12.1,
      sharpness: 12.0, cache_reach: 0.512, replay_us: 4.2, rows: 218, median_error_pct: 21.7, tile_rows: 3.08,
      tile_keys: 288.0, window_keys: 208.0, softmax_flops: 181.0, wide_head_cost: 1.93, sequence_us: 0.0183,
      block_us: 1.08, token_us: 0.0436, walk_us: 0.25, split_keys: 654.0, serial_us: 5.99, serial_exponent: 0.226,
      query_passes: 0.174, write_passes: 3.42, unskipped_share: 0.00445}
    fp8.vllm.fa3: {floor_us: 7.57, compute_efficiency: 0.36, memory_efficiency: 0.977, ramp_us: 3.47,
      sharpness: 1.76, cache_speedup: 6.31, cache_reach: 0.584, replay_us: 4.2, rows: 800, median_error_pct: 5.1,
      tile_rows: 43.1, tile_keys: 2.32, window_keys: 311.0, softmax_flops: 36.6, wide_head_cost: 3.09,
      sequence_us: 1.94, block_us: 1.36, token_us: 1.11, walk_us: 25.0, split_keys: 127.0, serial_us: 0.581,
      serial_exponent: 0.848, query_passes: 0.142, write_passes: 0.867, unskipped_share: 0.00344}
  mla_prefill:
    bf16.sglang.flash: {floor_us: 7.52, compute_efficiency: 0.643, memory_efficiency: 0.513, ramp_us: 0.987,
      sharpness: 1.43, cache_speedup: 7.85, cache_reach: 0.62, replay_us: 4.2, rows: 226, median_error_pct: 3.8,
      tile_rows: 5.8, tile_keys: 18.2, window_keys: 30.0, softmax_flops: 0.246, wide_head_cost: 0.0135,
      sequence_us: 0.0314, block_us: 3.03, token_us: 0.0349, walk_us: 0.913, split_keys: 4210.0, serial_us: 4.07,
      serial_exponent: 0.806, query_passes: 0.127, write_passes: 0.813, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 10.6, compute_efficiency: 0.609, memory_efficiency: 0.837, ramp_us: 0.22,
      sharpness: 1.64, cache_speedup: 7.98, cache_reach: 0.43, replay_us: 4.2, rows: 219, median_error_pct: 2.9,
      tile_rows: 34.0, tile_keys: 140.0, window_keys: 30.0, softmax_flops: 0.257, wide_head_cost: 0.0503,
      sequence_us: 0.129, block_us: 2.95, token_us: 0.0864, walk_us: 5.23, split_keys: 1270.0, serial_us: 7.72,
      serial_exponent: 1.09, query_passes: 0.0221, write_passes: 0.024, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 12.6, compute_efficiency: 0.541, memory_efficiency: 0.6, ramp_us: 9.47,
      sharpness: 1.72, cache_speedup: 8.0, cache_reach: 0.69, replay_us: 4.2, rows: 221, median_error_pct: 2.3,
      tile_rows: 0.257, tile_keys: 116.0, window_keys: 30.0, softmax_flops: 6.28, wide_head_cost: 0.182,
      sequence_us: 0.209, block_us: 3.64, token_us: 0.189, walk_us: 0.464, split_keys: 6930.0, serial_us: 5.17,
      serial_exponent: 0.825, query_passes: 0.0391, write_passes: 8.22, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 14.2, compute_efficiency: 0.398, memory_efficiency: 0.367, ramp_us: 0.318,
      sharpness: 1.06, cache_speedup: 8.0, cache_reach: 0.319, replay_us: 4.2, rows: 221, median_error_pct: 2.0,
      tile_rows: 1.86, tile_keys: 112.0, window_keys: 30.0, softmax_flops: 3.43, wide_head_cost: 0.0502,
      sequence_us: 1.18, block_us: 1.25, token_us: 0.0752, walk_us: 3.76, split_keys: 4150.0, serial_us: 6.6,
      serial_exponent: 0.949, query_passes: 0.0129, write_passes: 0.0288, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.flash: {floor_us: 7.16, compute_efficiency: 0.635, memory_efficiency: 0.919, ramp_us: 0.402,
      sharpness: 7.29, cache_speedup: 4.0, cache_reach: 0.705, replay_us: 4.2, rows: 281, median_error_pct: 6.2,
      tile_rows: 3.41, tile_keys: 16.9, window_keys: 30.0, softmax_flops: 0.947, wide_head_cost: 0.0182,
      sequence_us: 0.00569, block_us: 0.917, token_us: 0.0215, walk_us: 1.98, split_keys: 1100.0, serial_us: 0.0961,
      serial_exponent: 0.963, query_passes: 0.357, write_passes: 141.0, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 8.25, compute_efficiency: 0.77, memory_efficiency: 0.938, ramp_us: 0.171,
      sharpness: 10.2, cache_speedup: 2.27, cache_reach: 0.743, replay_us: 4.2, rows: 278, median_error_pct: 3.0,
      tile_rows: 41.1, tile_keys: 57.8, window_keys: 30.0, softmax_flops: 0.12, wide_head_cost: 0.029,
      sequence_us: 0.0289, block_us: 4.51, token_us: 0.08, walk_us: 1.67, split_keys: 926.0, serial_us: 0.177,
      serial_exponent: 0.853, query_passes: 2.28, write_passes: 0.375, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 12.2, compute_efficiency: 0.0952, memory_efficiency: 0.0638, ramp_us: 0.812,
      sharpness: 6.02, cache_speedup: 2.37, cache_reach: 0.33, replay_us: 4.2, rows: 282, median_error_pct: 2.6,
      typical: false, tile_rows: 7.76, tile_keys: 57.9, window_keys: 30.0, softmax_flops: 8.55, wide_head_cost: 0.0483,
      sequence_us: 0.0284, block_us: 6.5, token_us: 0.0759, walk_us: 3.81, split_keys: 1210.0, serial_us: 0.247,
      serial_exponent: 1.09, query_passes: 0.054, write_passes: 1.86, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 7.99, compute_efficiency: 0.504, memory_efficiency: 0.653, ramp_us: 0.18,
      sharpness: 11.9, cache_speedup: 2.72, cache_reach: 0.538, replay_us: 4.2, rows: 287, median_error_pct: 5.6,
      tile_rows: 6.31, tile_keys: 586.0, window_keys: 30.0, softmax_flops: 16.0, wide_head_cost: 0.0536,
      sequence_us: 0.584, block_us: 1.62, token_us: 0.0962, walk_us: 1.11, split_keys: 1250.0, serial_us: 0.0617,
      serial_exponent: 0.977, query_passes: 0.038, write_passes: 1.56, unskipped_share: 0.005}
  moe:
    bf16.sglang.cutlass: {floor_us: 81.8, compute_efficiency: 0.111, memory_efficiency: 0.305, ramp_us: 464.0,
      sharpness: 1.24, cache_speedup: 7.12, cache_reach: 0.691, rows: 57, median_error_pct: 7.4, tile_rows: 82.7,
      ragged_rows: 22.9, tile_columns: 2.67, pipeline_depth: 108.0, reread_passes: 0.244, up_depth_us: 0.764,
      down_depth_us: 4.96, local_passes: 0.913, global_passes: 0.505, inner_passes: 0.0897, token_passes: 0.0716,
      sort_us: 1.58, sort_exponent: 0.139, expert_us: 0.00853}
    bf16.sglang.triton: {floor_us: 26.3, compute_efficiency: 0.275, memory_efficiency: 0.998, ramp_us: 24.6,
      sharpness: 8.25, cache_speedup: 6.87, cache_reach: 0.35, rows: 40, median_error_pct: 9.9, tile_rows: 30.7,
      ragged_rows: 16.5, tile_columns: 2.67, pipeline_depth: 55.2, reread_passes: 2.65, up_depth_us: 0.644,
      down_depth_us: 9.94, local_passes: 0.715, global_passes: 0.684, inner_passes: 0.0896, token_passes: 0.0716,
      sort_us: 1.68, sort_exponent: 0.142, expert_us: 0.00778}
    bf16.trtllm.cutlass: {floor_us: 8.08, compute_efficiency: 0.827, memory_efficiency: 0.98, ramp_us: 1.72,
      sharpness: 1.45, cache_speedup: 7.11, cache_reach: 0.665, rows: 71, median_error_pct: 7.5, tile_rows: 18.0,
      ragged_rows: 21.6, tile_columns: 116.0, pipeline_depth: 1080.0, reread_passes: 0.413, up_depth_us: 4.3,
      down_depth_us: 18.5, local_passes: 0.896, global_passes: 0.016, inner_passes: 0.112, token_passes: 0.485,
      sort_us: 5.84, sort_exponent: 0.331, expert_us: 0.0623}
    bf16.trtllm.native: {floor_us: 7.96, compute_efficiency: 0.761, memory_efficiency: 0.982, ramp_us: 1.73,
      sharpness: 1.55, cache_speedup: 6.89, cache_reach: 0.722, rows: 31, median_error_pct: 6.1, tile_rows: 16.3,
      ragged_rows: 37.4, tile_columns: 64.6, pipeline_depth: 767.0, reread_passes: 0.377, up_depth_us: 5.11,
      down_depth_us: 8.35, local_passes: 0.88, global_passes: 0.0167, inner_passes: 0.156, token_passes: 0.433,
      sort_us: 9.57, sort_exponent: 0.655, expert_us: 0.0799}
    bf16.vllm.triton: {floor_us: 2.85, compute_efficiency: 0.659, memory_efficiency: 0.999, ramp_us: 12.4,
      sharpness: 1.86, cache_speedup: 5.22, cache_reach: 0.529, rows: 440, median_error_pct: 5.8, tile_rows: 41.5,
      ragged_rows: 39.9, tile_columns: 279.0, pipeline_depth: 12.1, reread_passes: 0.238, up_depth_us: 3.1,
      down_depth_us: 6.91, local_passes: 0.438, global_passes: 1.13, inner_passes: 3.55, token_passes: 7.59,
      sort_us: 35.6, sort_exponent: 0.174, expert_us: 0.00155}
    fp8.trtllm.cutlass: {floor_us: 17.1, compute_efficiency: 0.794, memory_efficiency: 0.975, ramp_us: 8.62,
      sharpness: 1.53, cache_speedup: 7.95, cache_reach: 0.674, rows: 58, median_error_pct: 7.5, tile_rows: 4.96,
      ragged_rows: 4.64, tile_columns: 63.1, pipeline_depth: 1710.0, reread_passes: 0.522, up_depth_us: 2.28,
      down_depth_us: 3.86, local_passes: 2.3, global_passes: 0.00641, inner_passes: 0.0273, token_passes: 0.685,
      sort_us: 6.12, sort_exponent: 0.469, expert_us: 0.133}
    fp8.trtllm.native: {floor_us: 24.8, compute_efficiency: 0.891, memory_efficiency: 0.962, ramp_us: 9.34,
      sharpness: 1.28, cache_speedup: 7.84, cache_reach: 0.518, rows: 43, median_error_pct: 5.6, tile_rows: 4.68,
      ragged_rows: 4.49, tile_columns: 58.0, pipeline_depth: 1630.0, reread_passes: 0.457, up_depth_us: 2.21,
      down_depth_us: 5.06, local_passes: 1.97, global_passes: 0.00635, inner_passes: 0.0285, token_passes: 0.549,
      sort_us: 3.59, sort_exponent: 0.774, expert_us: 0.0923}
    fp8.vllm.cutlass: {floor_us: 23.7, compute_efficiency: 0.162, memory_efficiency: 0.369, ramp_us: 4.24,
      sharpness: 1.0, cache_speedup: 2.42, cache_reach: 0.29, rows: 468, median_error_pct: 10.4, typical: false,
      tile_rows: 150.0, ragged_rows: 71.9, tile_columns: 166.0, pipeline_depth: 299.0, reread_passes: 0.0267,
      up_depth_us: 0.0394, down_depth_us: 0.357, local_passes: 2.92, global_passes: 0.214, inner_passes: 0.313,
      token_passes: 0.564, sort_us: 3.91, sort_exponent: 0.13, expert_us: 0.0714}
    fp8_block.sglang.triton: {floor_us: 5.51, compute_efficiency: 0.422, ramp_us: 7.05, sharpness: 1.41,
      cache_speedup: 3.01, cache_reach: 0.432, rows: 94, median_error_pct: 4.9, tile_rows: 27.1, ragged_rows: 10.9,
      tile_columns: 494.0, pipeline_depth: 79.8, reread_passes: 0.0533, up_depth_us: 3.54, down_depth_us: 1.36,
      local_passes: 0.142, global_passes: 0.137, inner_passes: 2.16, token_passes: 0.205, sort_us: 21.6,
      sort_exponent: 0.281, expert_us: 0.0069}
    fp8_block.trtllm.cutlass: {floor_us: 12.9, compute_efficiency: 0.423, memory_efficiency: 0.955, ramp_us: 1.89,
      sharpness: 1.52, cache_reach: 0.503, rows: 83, median_error_pct: 7.0, tile_rows: 9.29, ragged_rows: 9.5,
      tile_columns: 985.0, pipeline_depth: 2150.0, reread_passes: 0.568, up_depth_us: 1.49, down_depth_us: 0.953,
      local_passes: 1.15, global_passes: 0.098, inner_passes: 0.158, token_passes: 0.916, sort_us: 6.6,
      sort_exponent: 0.168, expert_us: 0.232}
    fp8_block.vllm.cutlass: {floor_us: 17.0, compute_efficiency: 0.457, memory_efficiency: 0.915, ramp_us: 18.7,
      sharpness: 3.28, cache_speedup: 1.64, cache_reach: 0.54, rows: 226, median_error_pct: 5.2, tile_rows: 30.0,
      ragged_rows: 26.7, tile_columns: 86.5, pipeline_depth: 3740.0, reread_passes: 0.82, up_depth_us: 2.33,
      down_depth_us: 1.06, local_passes: 0.508, global_passes: 0.153, inner_passes: 0.0612, token_passes: 2.67,
      sort_us: 5.05, sort_exponent: 0.474, expert_us: 0.197}
    fp8_block.vllm.triton: {floor_us: 16.8, compute_efficiency: 0.363, memory_efficiency: 0.998, ramp_us: 15.2,
      sharpness: 1.99, cache_speedup: 2.59, cache_reach: 0.607, rows: 172, median_error_pct: 3.9, tile_rows: 38.8,
      ragged_rows: 15.6, tile_columns: 142.0, pipeline_depth: 554.0, reread_passes: 0.521, up_depth_us: 5.24,
      down_depth_us: 2.92, local_passes: 0.441, global_passes: 0.343, inner_passes: 0.162, token_passes: 17.5,
      sort_us: 3.85, sort_exponent: 0.753, expert_us: 0.0101}
    w4a16_int.sglang.marlin: {floor_us: 11.8, compute_efficiency: 0.311, memory_efficiency: 0.671, ramp_us: 1.78,
      sharpness: 4.18, cache_speedup: 6.37, cache_reach: 0.376, rows: 65, median_error_pct: 7.5, tile_rows: 3.29,
      ragged_rows: 11.5, tile_columns: 150.0, pipeline_depth: 507.0, reread_passes: 4.54, up_depth_us: 0.0873,
      down_depth_us: 1.05, local_passes: 0.263, global_passes: 2.33, inner_passes: 1.98, token_passes: 1.48,
      sort_us: 42.3, sort_exponent: 0.227, expert_us: 0.00497}
    w4a16_int.vllm.marlin: {floor_us: 25.3, compute_efficiency: 0.263, memory_efficiency: 0.826, ramp_us: 59.1,
      sharpness: 3.67, cache_speedup: 8.0, cache_reach: 1.15, rows: 310, median_error_pct: 7.6, tile_rows: 2.0,
      ragged_rows: 9.92, tile_columns: 24.4, pipeline_depth: 210.0, reread_passes: 6.32, up_depth_us: 1.44,
      down_depth_us: 8.51, local_passes: 0.0497, global_passes: 0.0172, inner_passes: 0.0314, token_passes: 0.139,
      sort_us: 60.1, sort_exponent: 0.603, expert_us: 0.0103}
    w4a16_mxfp4.sglang.marlin: {floor_us: 12.5, compute_efficiency: 0.251, memory_efficiency: 0.67, ramp_us: 163.0,
      sharpness: 4.4, cache_reach: 0.5, rows: 28, median_error_pct: 5.5, tile_rows: 7.47, ragged_rows: 16.9,
      tile_columns: 52.8, pipeline_depth: 550.0, reread_passes: 2.87, up_depth_us: 0.891, down_depth_us: 0.433,
      local_passes: 0.379, global_passes: 0.991, inner_passes: 1.01, token_passes: 6.26, sort_us: 6.44,
      sort_exponent: 0.107, expert_us: 0.00629}
    w4a16_mxfp4.sglang.triton: {floor_us: 16.1, compute_efficiency: 0.285, memory_efficiency: 0.248, ramp_us: 22.6,
      sharpness: 5.18, cache_reach: 0.501, rows: 37, median_error_pct: 8.5, tile_rows: 19.4, ragged_rows: 29.1,
      tile_columns: 54.3, pipeline_depth: 136.0, reread_passes: 2.13, up_depth_us: 0.812, down_depth_us: 0.432,
      local_passes: 0.322, global_passes: 0.663, inner_passes: 1.01, token_passes: 3.69, sort_us: 7.72,
      sort_exponent: 0.105, expert_us: 0.00601}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.507, compute_efficiency: 0.297, memory_efficiency: 0.961, ramp_us: 2.57,
      sharpness: 1.03, cache_speedup: 7.59, cache_reach: 0.968, rows: 147, median_error_pct: 3.9, tile_rows: 8.65,
      ragged_rows: 4.72, tile_columns: 38.1, pipeline_depth: 39.2, reread_passes: 3.66, up_depth_us: 11.3,
      down_depth_us: 12.5, local_passes: 0.0766, global_passes: 0.134, inner_passes: 1.02, token_passes: 0.0828,
      sort_us: 42.4, sort_exponent: 0.726, expert_us: 0.0209}
    w4a16_mxfp4.vllm.triton: {floor_us: 0.491, compute_efficiency: 0.605, memory_efficiency: 0.648, ramp_us: 2.87,
      sharpness: 2.05, cache_speedup: 7.68, cache_reach: 0.687, rows: 163, median_error_pct: 16.0, tile_rows: 13.2,
      ragged_rows: 37.6, tile_columns: 37.5, pipeline_depth: 379.0, reread_passes: 2.25, up_depth_us: 7.76,
      down_depth_us: 16.1, local_passes: 0.0765, global_passes: 0.12, inner_passes: 0.155, token_passes: 0.0815,
      sort_us: 37.0, sort_exponent: 0.257, expert_us: 0.0264}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.58, compute_efficiency: 0.8, memory_efficiency: 0.77, ramp_us: 0.791,
      sharpness: 2.69, cache_speedup: 8.0, cache_reach: 0.951, rows: 32, median_error_pct: 0.8, row_us: 0.1,
      serial_us: 1.0, serial_exponent: 0.896}
    conv_decode.vllm: {floor_us: 1.82, compute_efficiency: 0.8, memory_efficiency: 0.652, ramp_us: 0.106,
      sharpness: 7.0, cache_speedup: 7.91, cache_reach: 1.06, rows: 101, median_error_pct: 1.4, row_us: 0.0725,
      serial_us: 0.996, serial_exponent: 0.905}
    conv_prefill.sglang: {floor_us: 0.383, compute_efficiency: 0.868, memory_efficiency: 0.207, ramp_us: 0.603,
      sharpness: 1.87, cache_speedup: 2.45, cache_reach: 1.5, rows: 34, median_error_pct: 30.2, row_us: 0.0454,
      serial_us: 4.17, serial_exponent: 0.123}
    conv_prefill.vllm: {floor_us: 0.882, compute_efficiency: 0.0711, memory_efficiency: 0.69, ramp_us: 0.626,
      sharpness: 1.23, cache_speedup: 7.99, cache_reach: 0.515, rows: 97, median_error_pct: 2.6, row_us: 0.0513,
      serial_us: 2.91, serial_exponent: 0.103}
    gdn_decode.sglang: {floor_us: 3.92, compute_efficiency: 0.8, memory_efficiency: 0.757, ramp_us: 0.464,
      sharpness: 2.02, cache_speedup: 1.85, cache_reach: 1.33, rows: 28, median_error_pct: 3.9, row_us: 0.107,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.12, compute_efficiency: 0.8, memory_efficiency: 0.848, ramp_us: 0.117,
      sharpness: 8.28, cache_speedup: 7.87, cache_reach: 0.936, rows: 108, median_error_pct: 1.3, row_us: 2.73,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 11.8, compute_efficiency: 0.8, memory_efficiency: 0.0239, ramp_us: 0.916,
      sharpness: 2.22, cache_speedup: 8.0, cache_reach: 1.13, rows: 33, median_error_pct: 30.8, row_us: 0.124,
      serial_us: 80.3, serial_exponent: 0.399}
    gdn_prefill.vllm: {floor_us: 10.6, compute_efficiency: 0.8, memory_efficiency: 0.344, ramp_us: 0.416,
      sharpness: 7.81, cache_speedup: 2.73, cache_reach: 0.908, rows: 99, median_error_pct: 7.7, row_us: 0.101,
      serial_us: 48.4}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.28, compute_efficiency: 0.8, memory_efficiency: 0.905, ramp_us: 1.7,
      sharpness: 1.91, cache_speedup: 1.5, cache_reach: 0.693, rows: 44, median_error_pct: 1.3, row_us: 0.026,
      serial_us: 0.0455, serial_exponent: 0.429}
    quant_fp8.vllm: {floor_us: 1.93, compute_efficiency: 0.8, memory_efficiency: 0.856, ramp_us: 0.02,
      sharpness: 2.09, cache_speedup: 1.62, cache_reach: 0.749, rows: 179, median_error_pct: 2.3, row_us: 0.0776,
      serial_us: 0.0798, serial_exponent: 1.02}
  collective:
    all_gather.nccl.aic: {floor_us: 2.09, sharpness: 10.6, rows: 45, median_error_pct: 6.5, tree_step_us: 3.81,
      tree_efficiency: 0.219, ring_setup_us: 2.63, ring_step_us: 1.05, ring_efficiency: 0.215, bulk_setup_us: 16.4,
      bulk_step_us: 1.52, bulk_efficiency: 0.555, scaling: 1.25, wide_scaling: 1.09, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.nccl.aic: {floor_us: 2.08, sharpness: 8.45, rows: 45, median_error_pct: 6.1, tree_step_us: 2.92,
      tree_efficiency: 0.256, ring_setup_us: 3.07, ring_step_us: 0.919, ring_efficiency: 0.336, bulk_setup_us: 11.8,
      bulk_step_us: 2.75, bulk_efficiency: 0.664, scaling: 1.21, wide_scaling: 1.23, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.sglang.aic: {floor_us: 1.66, sharpness: 11.1, rows: 51, median_error_pct: 6.9, tree_step_us: 0.286,
      tree_efficiency: 0.2, ring_setup_us: 0.164, ring_step_us: 0.461, ring_efficiency: 0.655, bulk_setup_us: 112.0,
      bulk_step_us: 1.65, bulk_efficiency: 0.766, scaling: 1.07, wide_scaling: 1.17, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.trtllm.aic: {floor_us: 2.01, sharpness: 11.6, rows: 51, median_error_pct: 11.7, tree_step_us: 0.219,
      tree_efficiency: 0.199, ring_setup_us: 0.0596, ring_step_us: 0.506, ring_efficiency: 0.545, bulk_setup_us: 56.9,
      bulk_step_us: 0.732, bulk_efficiency: 0.819, scaling: 0.99, wide_scaling: 1.13, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.vllm.aic: {floor_us: 3.8, sharpness: 11.8, rows: 51, median_error_pct: 3.3, tree_step_us: 0.165,
      tree_efficiency: 0.131, ring_setup_us: 0.249, ring_step_us: 0.331, ring_efficiency: 0.546, bulk_setup_us: 63.1,
      bulk_step_us: 2.02, bulk_efficiency: 0.729, scaling: 1.13, wide_scaling: 1.31, network_step_us: 10.9,
      network_efficiency: 0.562}
    alltoall.nccl.aic: {floor_us: 5.69, sharpness: 7.6, rows: 45, median_error_pct: 7.6, tree_step_us: 0.96,
      tree_efficiency: 0.0201, ring_setup_us: 5.98, ring_step_us: 0.713, ring_efficiency: 0.542, bulk_setup_us: 42.7,
      bulk_step_us: 2.02, bulk_efficiency: 0.675, scaling: 1.08, wide_scaling: 0.96, network_step_us: 10.9,
      network_efficiency: 0.562}
    reduce_scatter.nccl.aic: {floor_us: 2.66, sharpness: 6.45, rows: 45, median_error_pct: 5.7, tree_step_us: 2.64,
      tree_efficiency: 0.365, ring_setup_us: 6.8, ring_step_us: 3.69, ring_efficiency: 0.473, bulk_setup_us: 24.0,
      bulk_step_us: 1.62, bulk_efficiency: 0.469, scaling: 1.32, wide_scaling: 1.09, network_step_us: 10.9,
      network_efficiency: 0.562}
