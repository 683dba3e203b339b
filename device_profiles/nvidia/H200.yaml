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
    bf16.sglang.fa3: {floor_us: 5.56, compute_efficiency: 0.949, memory_efficiency: 0.613, ramp_us: 2.44,
      sharpness: 1.68, cache_speedup: 8.0, cache_reach: 0.541, replay_us: 4.2, rows: 206, median_error_pct: 6.6,
      tile_rows: 16.0, tile_keys: 143.0, window_keys: 181.0, softmax_flops: 22.6, wide_head_cost: 0.184,
      sequence_us: 0.387, block_us: 3.18, token_us: 0.0589, walk_us: 1.15, split_keys: 264.0, serial_us: 10.5,
      serial_exponent: 0.601, query_passes: 0.0149, write_passes: 1.43, unskipped_share: 0.00765}
    bf16.sglang.triton: {floor_us: 3.81, compute_efficiency: 0.34, memory_efficiency: 0.949, ramp_us: 19.8,
      sharpness: 4.12, cache_speedup: 8.0, cache_reach: 0.392, replay_us: 4.2, rows: 16, median_error_pct: 29.2,
      tile_rows: 11.1, tile_keys: 84.4, window_keys: 246.0, softmax_flops: 867.0, wide_head_cost: 0.112,
      sequence_us: 0.316, block_us: 2.67, token_us: 0.0353, walk_us: 1.52, split_keys: 515.0, serial_us: 19.5,
      serial_exponent: 0.904, query_passes: 0.0167, write_passes: 0.727, unskipped_share: 0.247}
    bf16.trtllm.native: {floor_us: 10.8, memory_efficiency: 0.998, ramp_us: 0.23, sharpness: 1.46, cache_speedup: 7.93,
      cache_reach: 0.331, replay_us: 4.2, rows: 223, median_error_pct: 5.4, tile_rows: 50.2, tile_keys: 502.0,
      window_keys: 267.0, softmax_flops: 26.7, wide_head_cost: 0.263, sequence_us: 0.331, block_us: 2.05,
      token_us: 0.0243, walk_us: 1.28, split_keys: 3490.0, serial_us: 9.19, serial_exponent: 1.1, query_passes: 0.00563,
      write_passes: 0.0233, unskipped_share: 0.00638}
    bf16.vllm.fa3: {floor_us: 7.71, compute_efficiency: 0.911, memory_efficiency: 0.775, ramp_us: 41.9,
      sharpness: 1.73, cache_speedup: 7.74, cache_reach: 0.48, replay_us: 4.2, rows: 836, median_error_pct: 6.0,
      tile_rows: 4.36, tile_keys: 275.0, window_keys: 46.8, softmax_flops: 16.2, wide_head_cost: 0.00405,
      sequence_us: 0.0661, block_us: 2.84, token_us: 0.072, walk_us: 0.38, split_keys: 1830.0, serial_us: 10.7,
      serial_exponent: 0.67, query_passes: 0.00385, write_passes: 4.15, unskipped_share: 0.00252}
    bf16.vllm.fa4: {floor_us: 3.46, compute_efficiency: 0.631, memory_efficiency: 0.51, ramp_us: 23.0,
      sharpness: 1.57, cache_speedup: 8.0, cache_reach: 0.579, replay_us: 4.2, rows: 22, median_error_pct: 4.3,
      tile_rows: 20.4, tile_keys: 71.1, window_keys: 94.8, softmax_flops: 12.9, wide_head_cost: 0.212,
      sequence_us: 0.25, block_us: 3.13, token_us: 0.48, walk_us: 0.354, split_keys: 2390.0, serial_us: 12.3,
      serial_exponent: 0.87, query_passes: 0.00417, write_passes: 1.15, unskipped_share: 0.00319}
    fp8.sglang.fa3: {floor_us: 6.24, compute_efficiency: 0.682, memory_efficiency: 0.768, ramp_us: 0.15,
      sharpness: 1.11, cache_speedup: 6.8, cache_reach: 0.913, replay_us: 4.2, rows: 225, median_error_pct: 6.1,
      tile_rows: 7.19, tile_keys: 165.0, window_keys: 8720.0, softmax_flops: 20.7, wide_head_cost: 0.00114,
      sequence_us: 1.28, block_us: 2.0, token_us: 0.0503, walk_us: 1.46, split_keys: 934.0, serial_us: 5.64,
      serial_exponent: 0.426, query_passes: 0.133, write_passes: 0.153, unskipped_share: 0.0309}
    fp8.trtllm.native: {floor_us: 10.8, compute_efficiency: 0.661, memory_efficiency: 0.381, ramp_us: 0.494,
      sharpness: 6.49, cache_speedup: 7.85, cache_reach: 0.902, replay_us: 4.2, rows: 229, median_error_pct: 4.7,
      tile_rows: 70.8, tile_keys: 729.0, window_keys: 907.0, softmax_flops: 18.2, wide_head_cost: 0.00104,
      sequence_us: 0.0117, block_us: 3.36, token_us: 0.032, walk_us: 4.69, split_keys: 15200.0, serial_us: 4.86,
      serial_exponent: 1.1, query_passes: 0.00558, write_passes: 0.996, unskipped_share: 0.00226}
    fp8.vllm.fa3: {floor_us: 5.76, compute_efficiency: 0.386, memory_efficiency: 0.987, ramp_us: 1.02,
      sharpness: 10.6, cache_speedup: 3.12, cache_reach: 1.19, replay_us: 4.2, rows: 843, median_error_pct: 6.1,
      tile_rows: 0.682, tile_keys: 489.0, window_keys: 4.27, softmax_flops: 8.06, wide_head_cost: 0.339,
      sequence_us: 3.18, block_us: 0.703, token_us: 0.121, walk_us: 9.79, split_keys: 1340.0, serial_us: 8.01,
      serial_exponent: 0.153, query_passes: 0.00441, write_passes: 13.3, unskipped_share: 0.00115}
  attention_decode:
    bf16.sglang.fa3: {floor_us: 4.6, compute_efficiency: 0.217, memory_efficiency: 0.924, ramp_us: 4.12,
      sharpness: 11.9, cache_speedup: 7.95, cache_reach: 0.649, replay_us: 4.2, rows: 205, median_error_pct: 5.2,
      tile_rows: 31.9, tile_keys: 1.74, window_keys: 53.2, softmax_flops: 0.88, wide_head_cost: 0.00462,
      sequence_us: 1.24, block_us: 1.69, token_us: 1.12, walk_us: 3.78, split_keys: 509.0, serial_us: 2.04,
      serial_exponent: 0.423, query_passes: 0.261, write_passes: 0.102, unskipped_share: 0.00126}
    bf16.sglang.triton: {floor_us: 2.38, compute_efficiency: 0.196, memory_efficiency: 0.664, ramp_us: 2.95,
      sharpness: 11.5, cache_speedup: 7.94, cache_reach: 0.509, replay_us: 4.2, rows: 20, median_error_pct: 9.4,
      tile_rows: 30.6, tile_keys: 1.96, window_keys: 49.0, softmax_flops: 0.86, wide_head_cost: 0.00459,
      sequence_us: 0.901, block_us: 0.568, token_us: 0.345, walk_us: 3.79, split_keys: 2050.0, serial_us: 1.3,
      serial_exponent: 0.606, query_passes: 0.261, write_passes: 0.102, unskipped_share: 0.00113}
    bf16.trtllm.native: {floor_us: 4.1, compute_efficiency: 0.532, memory_efficiency: 0.909, ramp_us: 15.6,
      sharpness: 4.16, cache_speedup: 6.79, cache_reach: 0.206, replay_us: 4.2, rows: 230, median_error_pct: 11.5,
      tile_rows: 0.541, tile_keys: 205.0, window_keys: 697.0, softmax_flops: 723.0, wide_head_cost: 6.71,
      sequence_us: 0.0882, block_us: 1.74, token_us: 1.41, walk_us: 11.2, split_keys: 347.0, serial_us: 1.53,
      serial_exponent: 0.543, query_passes: 0.148, write_passes: 0.309, unskipped_share: 0.016}
    bf16.vllm.fa3: {floor_us: 6.35, compute_efficiency: 0.746, memory_efficiency: 0.998, ramp_us: 5.48,
      sharpness: 1.51, cache_speedup: 2.58, cache_reach: 0.738, replay_us: 4.2, rows: 801, median_error_pct: 3.8,
      tile_rows: 35.7, tile_keys: 374.0, window_keys: 502.0, softmax_flops: 0.182, wide_head_cost: 0.136,
      sequence_us: 0.0036, block_us: 2.26, token_us: 1.05, walk_us: 1.29, split_keys: 383.0, serial_us: 2.9,
      serial_exponent: 0.294, query_passes: 1.49, write_passes: 14.6, unskipped_share: 0.000346}
    bf16.vllm.fa4: {floor_us: 12.4, compute_efficiency: 0.0857, memory_efficiency: 0.999, ramp_us: 23.6,
      sharpness: 2.74, cache_speedup: 3.89, cache_reach: 0.923, replay_us: 4.2, rows: 60, median_error_pct: 6.7,
      tile_rows: 4.11, tile_keys: 862.0, window_keys: 507.0, softmax_flops: 0.145, wide_head_cost: 0.558,
      sequence_us: 0.00364, block_us: 1.08, token_us: 0.0179, walk_us: 0.781, split_keys: 473.0, serial_us: 0.563,
      serial_exponent: 0.288, query_passes: 1.76, write_passes: 45.1, unskipped_share: 0.000336}
    fp8.sglang.fa3: {floor_us: 6.8, compute_efficiency: 0.557, ramp_us: 16.3, sharpness: 2.13, cache_speedup: 8.0,
      cache_reach: 0.693, replay_us: 4.2, rows: 197, median_error_pct: 5.4, tile_rows: 74.5, tile_keys: 0.89,
      window_keys: 17.8, softmax_flops: 42.2, wide_head_cost: 0.00736, sequence_us: 1.65, block_us: 1.57,
      token_us: 0.857, walk_us: 1.09, split_keys: 1030.0, serial_us: 4.87, serial_exponent: 0.235, query_passes: 1.31,
      write_passes: 0.314, unskipped_share: 0.0018}
    fp8.sglang.triton: {floor_us: 5.66, compute_efficiency: 0.0248, memory_efficiency: 0.485, ramp_us: 25.6,
      sharpness: 1.76, cache_speedup: 8.0, cache_reach: 0.443, replay_us: 4.2, rows: 28, median_error_pct: 14.9,
      tile_rows: 7.19, tile_keys: 0.991, window_keys: 16.5, softmax_flops: 22.8, wide_head_cost: 0.0132,
      sequence_us: 0.649, block_us: 0.738, token_us: 0.0293, walk_us: 0.156, split_keys: 2160.0, serial_us: 2.66,
      serial_exponent: 1.1, query_passes: 0.211, write_passes: 0.314, unskipped_share: 0.00176}
    fp8.trtllm.native: {floor_us: 2.51, compute_efficiency: 0.194, memory_efficiency: 0.716, ramp_us: 9.31,
      sharpness: 11.9, cache_reach: 0.399, replay_us: 4.2, rows: 218, median_error_pct: 21.1, tile_rows: 2.87,
      tile_keys: 313.0, window_keys: 120.0, softmax_flops: 190.0, wide_head_cost: 2.56, sequence_us: 0.00907,
      block_us: 1.01, token_us: 0.0176, walk_us: 0.0993, split_keys: 1400.0, serial_us: 2.12, serial_exponent: 0.514,
      query_passes: 0.0626, write_passes: 7.37, unskipped_share: 0.00439}
    fp8.vllm.fa3: {floor_us: 7.52, compute_efficiency: 0.423, memory_efficiency: 0.987, ramp_us: 4.51,
      sharpness: 1.73, cache_speedup: 6.09, cache_reach: 0.585, replay_us: 4.2, rows: 800, median_error_pct: 4.9,
      tile_rows: 47.9, tile_keys: 2.55, window_keys: 312.0, softmax_flops: 33.7, wide_head_cost: 3.29,
      sequence_us: 1.93, block_us: 1.36, token_us: 1.12, walk_us: 25.8, split_keys: 128.0, serial_us: 0.566,
      serial_exponent: 0.851, query_passes: 0.0844, write_passes: 0.377, unskipped_share: 0.00359}
  mla_prefill:
    bf16.sglang.flash: {floor_us: 7.6, compute_efficiency: 0.643, memory_efficiency: 0.506, ramp_us: 0.623,
      sharpness: 1.4, cache_speedup: 6.83, cache_reach: 0.613, replay_us: 4.2, rows: 226, median_error_pct: 3.8,
      tile_rows: 6.78, tile_keys: 11.1, window_keys: 30.0, softmax_flops: 0.365, wide_head_cost: 0.013,
      sequence_us: 0.0198, block_us: 3.11, token_us: 0.0321, walk_us: 1.13, split_keys: 3450.0, serial_us: 3.75,
      serial_exponent: 0.822, query_passes: 0.123, write_passes: 0.744, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 10.6, compute_efficiency: 0.609, memory_efficiency: 0.851, ramp_us: 0.0967,
      sharpness: 1.63, cache_speedup: 7.79, cache_reach: 0.427, replay_us: 4.2, rows: 219, median_error_pct: 2.9,
      tile_rows: 34.5, tile_keys: 150.0, window_keys: 30.0, softmax_flops: 0.0851, wide_head_cost: 0.0506,
      sequence_us: 0.0596, block_us: 3.02, token_us: 0.0865, walk_us: 4.84, split_keys: 1220.0, serial_us: 8.09,
      serial_exponent: 1.08, query_passes: 0.0105, write_passes: 0.0123, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 12.7, compute_efficiency: 0.497, memory_efficiency: 0.571, ramp_us: 7.13,
      sharpness: 1.59, cache_speedup: 8.0, cache_reach: 0.664, replay_us: 4.2, rows: 221, median_error_pct: 2.2,
      tile_rows: 0.153, tile_keys: 95.3, window_keys: 30.0, softmax_flops: 4.87, wide_head_cost: 0.148,
      sequence_us: 0.138, block_us: 3.92, token_us: 0.18, walk_us: 0.467, split_keys: 3890.0, serial_us: 4.94,
      serial_exponent: 0.829, query_passes: 0.0182, write_passes: 8.75, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 14.1, compute_efficiency: 0.402, memory_efficiency: 0.369, ramp_us: 0.164,
      sharpness: 1.06, cache_speedup: 7.99, cache_reach: 0.315, replay_us: 4.2, rows: 221, median_error_pct: 2.0,
      tile_rows: 1.19, tile_keys: 122.0, window_keys: 30.0, softmax_flops: 4.22, wide_head_cost: 0.0477,
      sequence_us: 1.06, block_us: 1.41, token_us: 0.0748, walk_us: 2.73, split_keys: 4390.0, serial_us: 8.12,
      serial_exponent: 0.901, query_passes: 0.011, write_passes: 0.0265, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.flash: {floor_us: 6.85, compute_efficiency: 0.608, memory_efficiency: 0.918, ramp_us: 0.313,
      sharpness: 7.56, cache_speedup: 4.45, cache_reach: 0.736, replay_us: 4.2, rows: 281, median_error_pct: 6.4,
      tile_rows: 4.55, tile_keys: 15.5, window_keys: 30.0, softmax_flops: 0.583, wide_head_cost: 0.00579,
      sequence_us: 0.00298, block_us: 1.14, token_us: 0.0138, walk_us: 3.67, split_keys: 595.0, serial_us: 0.0977,
      serial_exponent: 0.963, query_passes: 0.419, write_passes: 137.0, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 8.27, compute_efficiency: 0.736, memory_efficiency: 0.939, ramp_us: 0.172,
      sharpness: 8.26, cache_speedup: 3.12, cache_reach: 0.701, replay_us: 4.2, rows: 278, median_error_pct: 2.8,
      tile_rows: 33.2, tile_keys: 60.8, window_keys: 30.0, softmax_flops: 0.127, wide_head_cost: 0.019,
      sequence_us: 0.0269, block_us: 4.54, token_us: 0.0574, walk_us: 1.7, split_keys: 941.0, serial_us: 0.136,
      serial_exponent: 0.895, query_passes: 2.27, write_passes: 0.261, unskipped_share: 0.005}
    fp8.sglang.flash: {floor_us: 12.2, compute_efficiency: 0.0931, memory_efficiency: 0.0637, ramp_us: 0.595,
      sharpness: 6.47, cache_speedup: 2.33, cache_reach: 0.324, replay_us: 4.2, rows: 282, median_error_pct: 3.0,
      typical: false, tile_rows: 4.81, tile_keys: 28.3, window_keys: 30.0, softmax_flops: 7.56, wide_head_cost: 0.0496,
      sequence_us: 0.0161, block_us: 6.64, token_us: 0.0462, walk_us: 3.89, split_keys: 1170.0, serial_us: 0.233,
      serial_exponent: 1.1, query_passes: 0.00991, write_passes: 1.54, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 8.05, compute_efficiency: 0.519, memory_efficiency: 0.653, ramp_us: 0.0119,
      sharpness: 11.8, cache_speedup: 2.88, cache_reach: 0.542, replay_us: 4.2, rows: 287, median_error_pct: 5.7,
      tile_rows: 4.77, tile_keys: 586.0, window_keys: 30.0, softmax_flops: 6.73, wide_head_cost: 0.0825,
      sequence_us: 0.623, block_us: 1.33, token_us: 0.0965, walk_us: 1.06, split_keys: 1340.0, serial_us: 0.0477,
      serial_exponent: 1.02, query_passes: 0.0114, write_passes: 0.966, unskipped_share: 0.005}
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
      sharpness: 2.06, cache_speedup: 7.1, cache_reach: 0.729, rows: 31, median_error_pct: 7.1, tile_rows: 13.6,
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
      sharpness: 4.93, cache_reach: 0.468, rows: 28, median_error_pct: 6.1, tile_rows: 5.35, ragged_rows: 18.2,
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
      bulk_step_us: 1.23, bulk_efficiency: 0.557, scaling: 1.24, wide_scaling: 1.09, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.nccl.aic: {floor_us: 1.05, sharpness: 10.5, rows: 45, median_error_pct: 4.9, tree_step_us: 2.54,
      tree_efficiency: 0.0198, ring_setup_us: 4.09, ring_step_us: 0.948, ring_efficiency: 0.351, bulk_setup_us: 11.5,
      bulk_step_us: 3.0, bulk_efficiency: 0.659, scaling: 1.22, wide_scaling: 1.24, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.sglang.aic: {floor_us: 1.69, sharpness: 11.9, rows: 51, median_error_pct: 7.0, tree_step_us: 0.28,
      tree_efficiency: 0.199, ring_setup_us: 0.0839, ring_step_us: 0.472, ring_efficiency: 0.653, bulk_setup_us: 115.0,
      bulk_step_us: 1.07, bulk_efficiency: 0.771, scaling: 1.07, wide_scaling: 1.17, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.trtllm.aic: {floor_us: 2.03, sharpness: 11.9, rows: 51, median_error_pct: 12.7, tree_step_us: 0.213,
      tree_efficiency: 0.197, ring_setup_us: 0.0317, ring_step_us: 0.481, ring_efficiency: 0.546, bulk_setup_us: 59.3,
      bulk_step_us: 0.337, bulk_efficiency: 0.824, scaling: 0.985, wide_scaling: 1.13, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.vllm.aic: {floor_us: 3.89, sharpness: 12.0, rows: 51, median_error_pct: 3.5, tree_step_us: 0.145,
      tree_efficiency: 0.124, ring_setup_us: 0.107, ring_step_us: 0.332, ring_efficiency: 0.545, bulk_setup_us: 60.8,
      bulk_step_us: 2.01, bulk_efficiency: 0.728, scaling: 1.13, wide_scaling: 1.31, network_step_us: 10.8,
      network_efficiency: 0.499}
    alltoall.nccl.aic: {floor_us: 5.68, sharpness: 8.96, rows: 45, median_error_pct: 7.5, tree_step_us: 0.977,
      tree_efficiency: 0.021, ring_setup_us: 6.01, ring_step_us: 0.714, ring_efficiency: 0.543, bulk_setup_us: 38.3,
      bulk_step_us: 2.02, bulk_efficiency: 0.681, scaling: 1.08, wide_scaling: 0.96, network_step_us: 10.8,
      network_efficiency: 0.499}
    reduce_scatter.nccl.aic: {floor_us: 2.62, sharpness: 11.4, rows: 45, median_error_pct: 6.2, tree_step_us: 2.66,
      tree_efficiency: 0.365, ring_setup_us: 5.33, ring_step_us: 5.13, ring_efficiency: 0.46, bulk_setup_us: 14.9,
      bulk_step_us: 0.996, bulk_efficiency: 0.513, scaling: 1.31, wide_scaling: 1.07, network_step_us: 10.8,
      network_efficiency: 0.499}
