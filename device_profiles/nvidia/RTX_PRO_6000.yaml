schema_version: 1
vendor: NVIDIA
description: Blackwell Server Edition 96GB
architecture: blackwell_rtx
power_w: 600
compute:
  matrix_tflops: {fp32: 120, bf16: 467.8, fp16: 467.8, fp8: 935.6, int8: 935.6, nvfp4: 1871.2, mxfp4: 1871.2}
  vector_tflops: {fp32: 120}
  units: 188
memory: {capacity_gib: 95.06, bandwidth_gb_s: 1597, cache_mib: 128}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 64}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: ai-dynamo/aiconfigurator; quotes of the RTX PRO 6000 Server Edition datasheet; openxla/xla
    device queries; Wikipedia GPU tables
  memory: quotes of the RTX PRO 6000 Server Edition datasheet; ai-dynamo/aiconfigurator; capacity is nvidia-smi's
    less 550 MiB, the usual gap to torch's
  comm_grid: 'ai-dynamo/aiconfigurator; stas00/ml-engineering; node: PCIe 5.0 x16, group size depends
    on the server; 8 as in aiconfigurator; cluster: assumption of the source'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  derived: matrix_fp16 (as bf16)
  notes: 'sources differ on bandwidth: Server Edition datasheet 1597, aiconfigurator uses the Workstation
    1792; matrix rates are the whitepaper rates scaled by aiconfigurator to 2430 MHz'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
calibration:
  gemm:
    bf16.sglang: {floor_us: 0.859, compute_efficiency: 0.855, ramp_us: 3.71, sharpness: 1.83, cache_speedup: 1.52,
      cache_reach: 0.2, rows: 291, median_error_pct: 4.4, tile_rows: 58.1, ragged_share: 0.422, wave_share: 0.0235,
      pipeline_depth: 23.8, throttling: 0.0238, feed_cost: 0.162, depth_us: 2.13, depth_exponent: 0.238,
      large_tile_us: 0.453, output_passes: 0.046, input_passes: 0.0498, unaligned_cost: 0.018}
    bf16.trtllm: {floor_us: 1.46, compute_efficiency: 0.893, memory_efficiency: 0.981, ramp_us: 3.85,
      sharpness: 2.09, cache_speedup: 1.7, cache_reach: 0.201, rows: 291, median_error_pct: 4.0, tile_rows: 28.4,
      ragged_share: 0.469, wave_share: 0.274, pipeline_depth: 58.6, throttling: 0.0243, feed_cost: 0.217,
      depth_us: 1.91, depth_exponent: 0.295, large_tile_us: 0.781, output_passes: 0.0454, input_passes: 0.0239,
      unaligned_cost: 0.0189}
    bf16.vllm: {floor_us: 0.388, compute_efficiency: 0.901, ramp_us: 1.84, sharpness: 1.94, cache_speedup: 1.39,
      cache_reach: 0.2, rows: 1045, median_error_pct: 5.9, tile_rows: 51.9, ragged_share: 0.52, wave_share: 0.0944,
      pipeline_depth: 58.6, throttling: 0.0019, feed_cost: 0.196, depth_us: 2.94, depth_exponent: 0.211,
      large_tile_us: 0.615, output_passes: 0.0126, input_passes: 0.0281, unaligned_cost: 0.00716}
    fp8.sglang: {floor_us: 5.62, compute_efficiency: 0.873, memory_efficiency: 0.938, ramp_us: 8.74, sharpness: 3.24,
      cache_speedup: 3.63, cache_reach: 0.317, rows: 283, median_error_pct: 4.7, tile_rows: 35.8, ragged_share: 0.994,
      wave_share: 0.0295, pipeline_depth: 96.6, throttling: 0.19, feed_cost: 0.13, depth_us: 6.05, depth_exponent: 1.04,
      large_tile_us: 0.169, output_passes: 0.034, input_passes: 1.67, unaligned_cost: 0.011}
    fp8.trtllm: {floor_us: 10.5, compute_efficiency: 0.852, ramp_us: 3.2, sharpness: 2.49, cache_speedup: 2.1,
      cache_reach: 0.248, rows: 279, median_error_pct: 3.8, tile_rows: 23.4, ragged_share: 0.0542, wave_share: 0.53,
      pipeline_depth: 14.8, throttling: 0.0494, feed_cost: 0.0602, depth_us: 1.78, depth_exponent: 0.461,
      large_tile_us: 1.78, output_passes: 0.0388, input_passes: 1.52, unaligned_cost: 0.00979}
    fp8.vllm: {floor_us: 3.57, compute_efficiency: 0.978, memory_efficiency: 0.938, ramp_us: 1.06, sharpness: 3.46,
      cache_speedup: 1.48, cache_reach: 0.207, rows: 1080, median_error_pct: 5.1, tile_rows: 19.2, ragged_share: 0.822,
      wave_share: 0.321, pipeline_depth: 6.01, throttling: 0.115, feed_cost: 0.372, depth_us: 1.49, depth_exponent: 0.979,
      large_tile_us: 2.29, output_passes: 0.289, input_passes: 1.96, unaligned_cost: 0.00658}
    fp8_block.trtllm: {floor_us: 4.18, compute_efficiency: 0.818, memory_efficiency: 0.949, ramp_us: 1.07,
      sharpness: 2.76, cache_speedup: 1.33, cache_reach: 0.271, rows: 1079, median_error_pct: 7.8, tile_rows: 14.5,
      ragged_share: 0.0658, wave_share: 0.145, pipeline_depth: 1120.0, throttling: 0.0995, feed_cost: 0.267,
      depth_us: 1.98, depth_exponent: 1.08, large_tile_us: 5.58, output_passes: 0.338, input_passes: 3.9,
      unaligned_cost: 0.0211}
    nvfp4.sglang: {floor_us: 4.26, compute_efficiency: 0.754, memory_efficiency: 0.949, ramp_us: 10.5,
      sharpness: 3.27, cache_speedup: 1.91, cache_reach: 0.324, rows: 309, median_error_pct: 3.0, tile_rows: 40.5,
      ragged_share: 0.284, wave_share: 0.401, pipeline_depth: 44.5, throttling: 0.0705, feed_cost: 0.1,
      depth_us: 3.32, depth_exponent: 1.01, large_tile_us: 0.149, output_passes: 0.0238, input_passes: 1.02,
      unaligned_cost: 0.00597}
    nvfp4.trtllm: {floor_us: 4.19, compute_efficiency: 0.77, memory_efficiency: 0.863, ramp_us: 12.6,
      sharpness: 4.33, cache_speedup: 2.42, cache_reach: 0.297, rows: 290, median_error_pct: 4.3, tile_rows: 30.5,
      ragged_share: 0.137, wave_share: 0.384, pipeline_depth: 57.7, throttling: 0.00668, feed_cost: 0.0551,
      depth_us: 3.53, depth_exponent: 1.03, large_tile_us: 0.144, output_passes: 0.0245, input_passes: 0.708,
      unaligned_cost: 0.0163}
    nvfp4.vllm: {floor_us: 6.44, compute_efficiency: 0.739, memory_efficiency: 0.725, ramp_us: 1.37, sharpness: 6.83,
      cache_speedup: 2.29, cache_reach: 0.834, rows: 1075, median_error_pct: 4.5, tile_rows: 332.0, ragged_share: 0.101,
      wave_share: 0.56, pipeline_depth: 125.0, throttling: 0.00473, feed_cost: 0.0491, depth_us: 3.28,
      depth_exponent: 1.02, large_tile_us: 0.11, output_passes: 0.0127, input_passes: 0.541, unaligned_cost: 0.00373}
  attention_prefill:
    bf16.sglang.flashinfer: {floor_us: 1.29, compute_efficiency: 0.825, memory_efficiency: 0.934, ramp_us: 1.5,
      sharpness: 4.14, cache_speedup: 7.99, cache_reach: 1.06, replay_us: 4.2, rows: 179, median_error_pct: 5.5,
      tile_rows: 10.3, tile_keys: 38.0, window_keys: 535.0, softmax_flops: 9.08, wide_head_cost: 0.18,
      sequence_us: 0.26, block_us: 1.19, token_us: 0.0387, walk_us: 17.1, split_keys: 11800.0, serial_us: 1.98,
      serial_exponent: 0.924, query_passes: 0.0216, write_passes: 1.77, unskipped_share: 0.00738}
    bf16.sglang.triton: {floor_us: 3.14, compute_efficiency: 0.445, memory_efficiency: 0.97, ramp_us: 1.94,
      sharpness: 3.51, cache_speedup: 6.89, cache_reach: 0.383, replay_us: 4.2, rows: 62, median_error_pct: 46.3,
      tile_rows: 44.8, tile_keys: 157.0, window_keys: 7730.0, softmax_flops: 9.21, wide_head_cost: 0.163,
      sequence_us: 0.5, block_us: 2.36, token_us: 0.0525, walk_us: 5.15, split_keys: 309.0, serial_us: 41.8,
      serial_exponent: 1.09, query_passes: 0.0243, write_passes: 11.2, unskipped_share: 0.00766}
    bf16.trtllm.native: {floor_us: 7.16, compute_efficiency: 0.478, memory_efficiency: 0.422, ramp_us: 0.454,
      sharpness: 2.21, cache_speedup: 6.92, cache_reach: 1.46, replay_us: 4.2, rows: 225, median_error_pct: 5.5,
      tile_rows: 30.0, tile_keys: 189.0, window_keys: 33.4, softmax_flops: 1.27, wide_head_cost: 0.1,
      sequence_us: 0.282, block_us: 0.713, token_us: 0.0217, walk_us: 13.2, split_keys: 3830.0, serial_us: 4.77,
      serial_exponent: 0.401, query_passes: 0.0193, write_passes: 1.02, unskipped_share: 0.0049}
    bf16.vllm.fa2: {floor_us: 2.89, compute_efficiency: 0.997, memory_efficiency: 0.662, ramp_us: 12.1,
      sharpness: 8.84, cache_speedup: 8.0, cache_reach: 0.702, replay_us: 4.2, rows: 841, median_error_pct: 6.9,
      tile_rows: 52.2, tile_keys: 208.0, window_keys: 93.6, softmax_flops: 63.1, wide_head_cost: 0.22,
      sequence_us: 0.0336, block_us: 3.57, token_us: 0.0487, walk_us: 8.79, split_keys: 13900.0, serial_us: 10.9,
      serial_exponent: 0.939, query_passes: 0.00604, write_passes: 1.38, unskipped_share: 0.00306}
    fp8.sglang.triton: {floor_us: 3.6, compute_efficiency: 0.237, ramp_us: 0.272, sharpness: 1.3, cache_speedup: 3.84,
      cache_reach: 0.359, replay_us: 4.2, rows: 252, median_error_pct: 21.8, tile_rows: 10.5, tile_keys: 4.71,
      window_keys: 13300.0, softmax_flops: 0.847, wide_head_cost: 0.111, sequence_us: 0.424, block_us: 12.3,
      token_us: 0.0908, walk_us: 1.91, split_keys: 638.0, serial_us: 27.2, serial_exponent: 0.763, query_passes: 0.0543,
      write_passes: 0.184, unskipped_share: 0.0215}
    fp8.trtllm.native: {floor_us: 11.7, memory_efficiency: 0.63, ramp_us: 0.775, sharpness: 2.09, cache_speedup: 8.0,
      cache_reach: 0.849, replay_us: 4.2, rows: 228, median_error_pct: 11.8, tile_rows: 33.9, tile_keys: 117.0,
      window_keys: 221.0, softmax_flops: 98.6, wide_head_cost: 6.28, sequence_us: 0.0972, block_us: 4.8,
      token_us: 0.0443, walk_us: 4.38, split_keys: 25100.0, serial_us: 11.3, serial_exponent: 1.09, query_passes: 0.0146,
      write_passes: 2.83, unskipped_share: 0.00325}
    fp8.vllm.flashinfer: {floor_us: 3.44, compute_efficiency: 0.307, memory_efficiency: 0.906, ramp_us: 0.974,
      sharpness: 4.38, cache_speedup: 3.93, cache_reach: 0.776, replay_us: 4.2, rows: 751, median_error_pct: 4.2,
      tile_rows: 2.81, tile_keys: 72.4, window_keys: 36.8, softmax_flops: 6.17, wide_head_cost: 0.239,
      sequence_us: 1.81, block_us: 0.958, token_us: 0.0625, walk_us: 41.5, split_keys: 5650.0, serial_us: 3.47,
      serial_exponent: 0.353, query_passes: 0.0114, write_passes: 3.42, unskipped_share: 0.00227}
    fp8.vllm.triton: {floor_us: 0.31, compute_efficiency: 0.149, memory_efficiency: 0.882, ramp_us: 0.979,
      sharpness: 5.32, cache_speedup: 4.62, cache_reach: 1.15, replay_us: 4.2, rows: 86, median_error_pct: 1.4,
      tile_rows: 2.35, tile_keys: 50.0, window_keys: 43.6, softmax_flops: 7.41, wide_head_cost: 0.557,
      sequence_us: 1.81, block_us: 1.46, token_us: 0.13, walk_us: 19.9, split_keys: 8310.0, serial_us: 4.04,
      serial_exponent: 0.408, query_passes: 0.011, write_passes: 2.5, unskipped_share: 0.00361}
  attention_decode:
    bf16.sglang.flashinfer: {floor_us: 1.17, compute_efficiency: 0.117, memory_efficiency: 0.959, ramp_us: 1.71,
      sharpness: 11.1, cache_speedup: 7.26, cache_reach: 0.28, replay_us: 4.2, rows: 157, median_error_pct: 3.1,
      tile_rows: 8.54, tile_keys: 2.97, window_keys: 49.8, softmax_flops: 1.51, wide_head_cost: 0.0109,
      sequence_us: 0.227, block_us: 1.58, token_us: 0.133, walk_us: 8.1, split_keys: 251.0, serial_us: 1.58,
      serial_exponent: 0.214, query_passes: 0.124, write_passes: 0.159, unskipped_share: 0.00313}
    bf16.sglang.triton: {floor_us: 1.62, compute_efficiency: 0.206, memory_efficiency: 0.914, ramp_us: 2.09,
      sharpness: 9.49, cache_speedup: 7.51, cache_reach: 0.478, replay_us: 4.2, rows: 67, median_error_pct: 10.6,
      tile_rows: 30.2, tile_keys: 2.99, window_keys: 25.1, softmax_flops: 1.49, wide_head_cost: 0.0124,
      sequence_us: 0.786, block_us: 1.33, token_us: 0.133, walk_us: 1.34, split_keys: 133.0, serial_us: 5.9,
      serial_exponent: 1.01, query_passes: 1.53, write_passes: 0.162, unskipped_share: 0.00311}
    bf16.trtllm.native: {floor_us: 3.05, compute_efficiency: 0.0759, memory_efficiency: 0.957, ramp_us: 5.6,
      sharpness: 5.63, cache_speedup: 5.82, cache_reach: 0.928, replay_us: 4.2, rows: 205, median_error_pct: 6.3,
      tile_rows: 0.46, tile_keys: 93.2, window_keys: 280.0, softmax_flops: 649.0, wide_head_cost: 0.0384,
      sequence_us: 0.136, block_us: 1.34, token_us: 0.185, walk_us: 9.61, split_keys: 267.0, serial_us: 1.74,
      serial_exponent: 0.517, query_passes: 0.251, write_passes: 0.464, unskipped_share: 0.0969}
    bf16.vllm.fa2: {floor_us: 4.56, compute_efficiency: 0.128, memory_efficiency: 0.952, ramp_us: 3.18,
      sharpness: 1.96, cache_speedup: 1.97, cache_reach: 0.976, replay_us: 4.2, rows: 802, median_error_pct: 10.6,
      tile_rows: 1.67, tile_keys: 38.9, window_keys: 2560.0, softmax_flops: 0.663, wide_head_cost: 0.0774,
      sequence_us: 0.0116, block_us: 4.54, token_us: 0.03, walk_us: 3.6, split_keys: 1040.0, serial_us: 4.12,
      serial_exponent: 0.532, query_passes: 0.809, write_passes: 5.16, unskipped_share: 0.00138}
    fp8.sglang.flashinfer: {floor_us: 4.43, compute_efficiency: 0.137, ramp_us: 10.9, sharpness: 4.0,
      cache_speedup: 8.0, cache_reach: 0.939, replay_us: 4.2, rows: 157, median_error_pct: 5.1, tile_rows: 26.3,
      tile_keys: 1.07, window_keys: 24.8, softmax_flops: 23.3, wide_head_cost: 0.0142, sequence_us: 1.21,
      block_us: 1.58, token_us: 0.0486, walk_us: 0.543, split_keys: 944.0, serial_us: 3.74, serial_exponent: 0.252,
      query_passes: 0.0305, write_passes: 0.787, unskipped_share: 0.00293}
    fp8.sglang.triton: {floor_us: 3.9, compute_efficiency: 0.171, memory_efficiency: 0.985, ramp_us: 20.7,
      sharpness: 2.99, cache_speedup: 7.99, cache_reach: 0.886, replay_us: 4.2, rows: 64, median_error_pct: 9.7,
      tile_rows: 30.5, tile_keys: 1.17, window_keys: 23.1, softmax_flops: 31.1, wide_head_cost: 0.013,
      sequence_us: 0.141, block_us: 1.91, token_us: 0.0528, walk_us: 0.167, split_keys: 769.0, serial_us: 3.02,
      serial_exponent: 1.06, query_passes: 0.269, write_passes: 0.738, unskipped_share: 0.00207}
    fp8.trtllm.native: {floor_us: 3.83, compute_efficiency: 0.127, memory_efficiency: 0.959, ramp_us: 5.39,
      sharpness: 6.14, cache_speedup: 2.37, cache_reach: 0.48, replay_us: 4.2, rows: 217, median_error_pct: 6.4,
      tile_rows: 4.45, tile_keys: 308.0, window_keys: 42.6, softmax_flops: 137.0, wide_head_cost: 0.063,
      sequence_us: 0.0174, block_us: 2.94, token_us: 0.0682, walk_us: 0.273, split_keys: 731.0, serial_us: 9.97,
      serial_exponent: 0.983, query_passes: 0.243, write_passes: 2.23, unskipped_share: 0.00382}
    fp8.vllm.flashinfer: {floor_us: 6.24, compute_efficiency: 0.0941, memory_efficiency: 0.948, ramp_us: 1.7,
      sharpness: 3.94, cache_speedup: 7.38, cache_reach: 0.965, replay_us: 4.2, rows: 704, median_error_pct: 5.2,
      tile_rows: 10.5, tile_keys: 3.53, window_keys: 18.5, softmax_flops: 1.54, wide_head_cost: 0.229,
      sequence_us: 0.801, block_us: 1.81, token_us: 0.0379, walk_us: 13.4, split_keys: 132.0, serial_us: 0.399,
      serial_exponent: 0.739, query_passes: 0.598, write_passes: 0.876, unskipped_share: 0.00704}
    fp8.vllm.triton: {floor_us: 5.0, compute_efficiency: 0.0741, memory_efficiency: 0.97, ramp_us: 1.71,
      sharpness: 2.91, cache_speedup: 7.95, cache_reach: 1.01, replay_us: 4.2, rows: 90, median_error_pct: 4.7,
      tile_rows: 10.8, tile_keys: 4.34, window_keys: 23.5, softmax_flops: 1.56, wide_head_cost: 0.226,
      sequence_us: 0.137, block_us: 1.31, token_us: 0.241, walk_us: 5.2, split_keys: 356.0, serial_us: 0.985,
      serial_exponent: 1.1, query_passes: 0.126, write_passes: 0.809, unskipped_share: 0.0986}
  mla_prefill:
    bf16.sglang.triton: {floor_us: 5.03, compute_efficiency: 0.232, memory_efficiency: 0.999, ramp_us: 1.12,
      sharpness: 4.21, cache_speedup: 7.87, cache_reach: 0.818, replay_us: 4.2, rows: 230, median_error_pct: 2.0,
      tile_rows: 30.7, tile_keys: 35.0, window_keys: 30.0, softmax_flops: 0.246, wide_head_cost: 0.0137,
      sequence_us: 0.0296, block_us: 2.91, token_us: 0.0528, walk_us: 13.8, split_keys: 11300.0, serial_us: 14.8,
      serial_exponent: 0.957, query_passes: 0.0153, write_passes: 1.05, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 8.53, compute_efficiency: 0.557, memory_efficiency: 0.737, ramp_us: 0.203,
      sharpness: 2.42, cache_speedup: 8.0, cache_reach: 0.95, replay_us: 4.2, rows: 227, median_error_pct: 3.8,
      tile_rows: 17.7, tile_keys: 112.0, window_keys: 30.0, softmax_flops: 0.257, wide_head_cost: 0.0504,
      sequence_us: 0.119, block_us: 4.59, token_us: 0.121, walk_us: 12.5, split_keys: 7880.0, serial_us: 8.13,
      serial_exponent: 1.09, query_passes: 0.0209, write_passes: 0.0226, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 10.5, compute_efficiency: 0.495, memory_efficiency: 0.363, ramp_us: 0.287,
      sharpness: 1.18, cache_speedup: 8.0, cache_reach: 0.629, replay_us: 4.2, rows: 224, median_error_pct: 2.6,
      tile_rows: 1.84, tile_keys: 67.0, window_keys: 30.0, softmax_flops: 3.41, wide_head_cost: 0.0499,
      sequence_us: 0.461, block_us: 0.976, token_us: 0.153, walk_us: 6.27, split_keys: 1740.0, serial_us: 10.3,
      serial_exponent: 1.09, query_passes: 0.0126, write_passes: 0.028, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.triton: {floor_us: 11.2, compute_efficiency: 0.149, memory_efficiency: 0.829, ramp_us: 0.412,
      sharpness: 6.36, cache_speedup: 2.05, cache_reach: 0.783, replay_us: 4.2, rows: 296, median_error_pct: 11.5,
      tile_rows: 2.55, tile_keys: 63.4, window_keys: 30.0, softmax_flops: 0.946, wide_head_cost: 0.0183,
      sequence_us: 0.0057, block_us: 0.316, token_us: 0.0215, walk_us: 1.07, split_keys: 8160.0, serial_us: 1.0,
      serial_exponent: 0.776, query_passes: 17.4, write_passes: 289.0, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 4.46, compute_efficiency: 0.48, memory_efficiency: 0.979, ramp_us: 0.154,
      sharpness: 11.3, cache_speedup: 2.13, cache_reach: 0.57, replay_us: 4.2, rows: 279, median_error_pct: 6.0,
      tile_rows: 17.3, tile_keys: 20.1, window_keys: 30.0, softmax_flops: 0.12, wide_head_cost: 0.0244,
      sequence_us: 0.0268, block_us: 8.8, token_us: 0.0762, walk_us: 19.4, split_keys: 131000.0, serial_us: 0.247,
      serial_exponent: 0.83, query_passes: 0.151, write_passes: 0.375, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 3.63, compute_efficiency: 0.827, memory_efficiency: 0.552, ramp_us: 0.18,
      sharpness: 8.69, cache_speedup: 2.19, cache_reach: 0.586, replay_us: 4.2, rows: 276, median_error_pct: 9.4,
      tile_rows: 28.9, tile_keys: 478.0, window_keys: 30.0, softmax_flops: 13.5, wide_head_cost: 0.0278,
      sequence_us: 0.154, block_us: 3.41, token_us: 0.0944, walk_us: 12.1, split_keys: 132000.0, serial_us: 0.165,
      serial_exponent: 0.817, query_passes: 0.0326, write_passes: 1.54, unskipped_share: 0.005}
  moe:
    bf16.sglang.cutlass: {floor_us: 49.9, compute_efficiency: 0.405, memory_efficiency: 0.98, ramp_us: 17.0,
      sharpness: 2.83, cache_speedup: 7.2, cache_reach: 0.708, rows: 49, median_error_pct: 1.8, tile_rows: 36.6,
      ragged_rows: 23.4, tile_columns: 2.67, pipeline_depth: 67.3, reread_passes: 0.255, up_depth_us: 0.813,
      down_depth_us: 7.24, local_passes: 1.98, global_passes: 0.205, inner_passes: 0.0779, token_passes: 0.0714,
      sort_us: 1.53, sort_exponent: 0.135, expert_us: 0.00856}
    bf16.sglang.triton: {floor_us: 15.8, compute_efficiency: 0.547, memory_efficiency: 0.911, ramp_us: 29.1,
      sharpness: 4.11, cache_speedup: 7.64, cache_reach: 1.02, rows: 31, median_error_pct: 22.5, tile_rows: 34.7,
      ragged_rows: 24.8, tile_columns: 2.67, pipeline_depth: 71.6, reread_passes: 1.12, up_depth_us: 0.778,
      down_depth_us: 11.3, local_passes: 0.74, global_passes: 0.706, inner_passes: 0.0887, token_passes: 0.0719,
      sort_us: 1.53, sort_exponent: 0.136, expert_us: 0.00771}
    bf16.trtllm.cutlass: {floor_us: 4.76, compute_efficiency: 0.779, memory_efficiency: 0.967, ramp_us: 1.72,
      sharpness: 1.5, cache_speedup: 2.49, cache_reach: 1.11, rows: 73, median_error_pct: 6.5, tile_rows: 9.07,
      ragged_rows: 16.0, tile_columns: 80.5, pipeline_depth: 590.0, reread_passes: 0.199, up_depth_us: 5.14,
      down_depth_us: 10.7, local_passes: 0.873, global_passes: 0.0164, inner_passes: 0.0815, token_passes: 1.27,
      sort_us: 6.83, sort_exponent: 0.353, expert_us: 0.062}
    bf16.trtllm.native: {floor_us: 15.7, compute_efficiency: 0.911, memory_efficiency: 0.986, ramp_us: 1.73,
      sharpness: 1.63, cache_speedup: 6.86, cache_reach: 0.848, rows: 27, median_error_pct: 3.4, tile_rows: 14.3,
      ragged_rows: 19.8, tile_columns: 64.1, pipeline_depth: 990.0, reread_passes: 0.24, up_depth_us: 7.57,
      down_depth_us: 7.15, local_passes: 0.887, global_passes: 0.0164, inner_passes: 0.143, token_passes: 0.424,
      sort_us: 7.14, sort_exponent: 0.337, expert_us: 0.0598}
    bf16.vllm.cutlass: {floor_us: 7.8, compute_efficiency: 0.369, memory_efficiency: 0.955, ramp_us: 31.5,
      sharpness: 1.98, cache_speedup: 8.0, cache_reach: 0.995, rows: 448, median_error_pct: 3.9, tile_rows: 5.55,
      ragged_rows: 6.31, tile_columns: 242.0, pipeline_depth: 11.6, reread_passes: 0.153, up_depth_us: 8.78,
      down_depth_us: 8.13, local_passes: 0.746, global_passes: 0.0291, inner_passes: 0.0434, token_passes: 1.07,
      sort_us: 5.33, sort_exponent: 0.181, expert_us: 0.0375}
    fp8.trtllm.cutlass: {floor_us: 12.2, compute_efficiency: 0.716, memory_efficiency: 0.974, ramp_us: 12.1,
      sharpness: 2.07, cache_speedup: 6.2, cache_reach: 0.872, rows: 73, median_error_pct: 9.2, tile_rows: 4.87,
      ragged_rows: 4.32, tile_columns: 53.6, pipeline_depth: 669.0, reread_passes: 0.407, up_depth_us: 3.46,
      down_depth_us: 7.38, local_passes: 0.933, global_passes: 0.00617, inner_passes: 0.0296, token_passes: 2.52,
      sort_us: 2.17, sort_exponent: 0.316, expert_us: 0.051}
    fp8.trtllm.native: {floor_us: 28.6, compute_efficiency: 0.743, memory_efficiency: 0.97, ramp_us: 9.38,
      sharpness: 1.74, cache_speedup: 6.98, cache_reach: 1.03, rows: 37, median_error_pct: 2.6, tile_rows: 4.68,
      ragged_rows: 3.98, tile_columns: 58.6, pipeline_depth: 926.0, reread_passes: 0.284, up_depth_us: 2.67,
      down_depth_us: 4.5, local_passes: 1.02, global_passes: 0.00642, inner_passes: 0.0291, token_passes: 0.574,
      sort_us: 3.86, sort_exponent: 0.746, expert_us: 0.0956}
    fp8.vllm.cutlass: {floor_us: 31.8, compute_efficiency: 0.333, memory_efficiency: 0.943, ramp_us: 12.3,
      sharpness: 2.49, cache_speedup: 3.09, rows: 438, median_error_pct: 7.1, tile_rows: 3.21, ragged_rows: 1.42,
      tile_columns: 192.0, pipeline_depth: 104.0, reread_passes: 0.336, up_depth_us: 0.0399, down_depth_us: 0.25,
      local_passes: 1.29, global_passes: 0.0846, inner_passes: 0.0473, token_passes: 2.21, sort_us: 0.379,
      sort_exponent: 0.112, expert_us: 0.0267}
    fp8_block.sglang.triton: {floor_us: 6.31, compute_efficiency: 0.603, memory_efficiency: 0.941, ramp_us: 9.49,
      sharpness: 2.51, cache_speedup: 3.23, cache_reach: 0.953, rows: 418, median_error_pct: 2.5, tile_rows: 30.1,
      ragged_rows: 11.8, tile_columns: 258.0, pipeline_depth: 93.2, reread_passes: 0.0448, up_depth_us: 6.37,
      down_depth_us: 2.15, local_passes: 1.19, global_passes: 0.145, inner_passes: 1.25, token_passes: 0.132,
      sort_us: 14.3, sort_exponent: 0.128, expert_us: 0.0101}
    fp8_block.trtllm.triton: {floor_us: 13.4, compute_efficiency: 0.542, memory_efficiency: 0.658, ramp_us: 1.73,
      sharpness: 4.6, cache_speedup: 2.47, cache_reach: 1.01, rows: 100, median_error_pct: 11.2, tile_rows: 15.4,
      ragged_rows: 14.8, tile_columns: 231.0, pipeline_depth: 217.0, reread_passes: 0.0741, up_depth_us: 8.67,
      down_depth_us: 1.58, local_passes: 0.321, global_passes: 0.131, inner_passes: 34.8, token_passes: 0.694,
      sort_us: 3.47, sort_exponent: 0.131, expert_us: 0.0222}
    nvfp4.sglang.cutlass: {floor_us: 56.0, compute_efficiency: 0.587, memory_efficiency: 0.966, ramp_us: 5.48,
      sharpness: 2.33, cache_speedup: 1.42, cache_reach: 0.953, rows: 120, median_error_pct: 9.1, tile_rows: 57.1,
      ragged_rows: 20.2, tile_columns: 52.2, pipeline_depth: 1350.0, reread_passes: 0.244, up_depth_us: 0.123,
      down_depth_us: 1.16, local_passes: 1.44, global_passes: 0.0167, inner_passes: 0.0689, token_passes: 0.125,
      sort_us: 2.49, sort_exponent: 0.893, expert_us: 0.0116}
    nvfp4.trtllm.cutlass: {floor_us: 20.5, compute_efficiency: 0.754, ramp_us: 1.89, sharpness: 1.74,
      cache_speedup: 2.04, cache_reach: 0.899, rows: 69, median_error_pct: 5.0, tile_rows: 92.6, ragged_rows: 4.97,
      tile_columns: 63.9, pipeline_depth: 1060.0, reread_passes: 0.0857, up_depth_us: 5.26, down_depth_us: 5.49,
      local_passes: 0.731, global_passes: 0.0218, inner_passes: 0.0249, token_passes: 1.56, sort_us: 2.92,
      sort_exponent: 0.157, expert_us: 0.0788}
    nvfp4.trtllm.native: {floor_us: 31.1, compute_efficiency: 0.814, memory_efficiency: 0.918, ramp_us: 1.82,
      sharpness: 1.92, cache_speedup: 1.1, cache_reach: 1.11, rows: 45, median_error_pct: 2.1, tile_rows: 19.5,
      ragged_rows: 5.1, tile_columns: 62.6, pipeline_depth: 143.0, reread_passes: 0.0853, up_depth_us: 6.76,
      down_depth_us: 3.85, local_passes: 2.89, global_passes: 0.0267, inner_passes: 0.0264, token_passes: 0.626,
      sort_us: 3.55, sort_exponent: 0.627, expert_us: 0.154}
    nvfp4.vllm.cutlass: {floor_us: 23.1, compute_efficiency: 0.631, ramp_us: 16.6, sharpness: 1.53, cache_speedup: 2.95,
      cache_reach: 0.843, rows: 468, median_error_pct: 5.0, tile_rows: 50.8, ragged_rows: 16.4, tile_columns: 840.0,
      pipeline_depth: 104.0, reread_passes: 0.123, up_depth_us: 5.21, down_depth_us: 5.43, local_passes: 1.28,
      global_passes: 0.0301, inner_passes: 0.0335, token_passes: 2.47, sort_us: 0.543, sort_exponent: 0.172,
      expert_us: 0.0657}
    w4a16_int.sglang.marlin: {floor_us: 10.3, compute_efficiency: 0.459, memory_efficiency: 0.862, ramp_us: 1.57,
      sharpness: 4.81, cache_speedup: 6.58, cache_reach: 0.561, rows: 65, median_error_pct: 8.6, tile_rows: 3.39,
      ragged_rows: 6.96, tile_columns: 52.3, pipeline_depth: 76.6, reread_passes: 1.68, up_depth_us: 0.101,
      down_depth_us: 1.48, local_passes: 0.215, global_passes: 1.57, inner_passes: 0.992, token_passes: 1.46,
      sort_us: 19.4, sort_exponent: 0.109, expert_us: 0.00321}
    w4a16_int.vllm.marlin: {floor_us: 9.05, compute_efficiency: 0.73, memory_efficiency: 0.893, ramp_us: 28.3,
      sharpness: 5.61, cache_speedup: 7.98, cache_reach: 0.746, rows: 310, median_error_pct: 5.9, tile_rows: 2.19,
      ragged_rows: 36.3, tile_columns: 25.1, pipeline_depth: 14.0, reread_passes: 0.276, up_depth_us: 3.49,
      down_depth_us: 7.47, local_passes: 0.0395, global_passes: 0.0169, inner_passes: 0.0357, token_passes: 0.136,
      sort_us: 28.2, sort_exponent: 1.04, expert_us: 0.00355}
    w4a16_mxfp4.sglang.marlin: {floor_us: 39.8, memory_efficiency: 0.975, ramp_us: 19.0, sharpness: 3.02,
      cache_speedup: 2.81, cache_reach: 1.18, rows: 65, median_error_pct: 13.1, tile_rows: 34.3, ragged_rows: 20.4,
      tile_columns: 72.7, pipeline_depth: 405.0, reread_passes: 0.339, up_depth_us: 1.01, down_depth_us: 0.458,
      local_passes: 0.289, global_passes: 0.726, inner_passes: 13.7, token_passes: 38.9, sort_us: 8.27,
      sort_exponent: 0.116, expert_us: 0.00544}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.487, compute_efficiency: 0.602, memory_efficiency: 0.895, ramp_us: 37.6,
      sharpness: 6.07, cache_speedup: 7.29, cache_reach: 0.577, rows: 310, median_error_pct: 6.7, tile_rows: 11.9,
      ragged_rows: 32.8, tile_columns: 26.2, pipeline_depth: 29.0, reread_passes: 0.28, up_depth_us: 10.3,
      down_depth_us: 8.45, local_passes: 0.0807, global_passes: 0.144, inner_passes: 0.813, token_passes: 0.0838,
      sort_us: 27.7, sort_exponent: 0.823, expert_us: 0.00573}
    w4a8_mxfp4.trtllm.cutlass: {floor_us: 41.7, compute_efficiency: 0.632, ramp_us: 1.08, sharpness: 1.82,
      cache_speedup: 2.09, cache_reach: 0.622, rows: 228, median_error_pct: 4.9, tile_rows: 70.0, ragged_rows: 24.1,
      tile_columns: 396.0, pipeline_depth: 99.3, reread_passes: 0.213, up_depth_us: 4.51, down_depth_us: 5.49,
      local_passes: 0.482, global_passes: 0.0281, inner_passes: 0.038, token_passes: 0.149, sort_us: 0.687,
      sort_exponent: 1.1, expert_us: 0.0137}
  linear_attention:
    conv_prefill.sglang: {floor_us: 0.372, compute_efficiency: 0.868, memory_efficiency: 0.917, ramp_us: 0.629,
      sharpness: 1.41, cache_speedup: 2.88, cache_reach: 0.206, rows: 35, median_error_pct: 2.3, row_us: 0.0436,
      serial_us: 3.52, serial_exponent: 0.114}
    conv_prefill.vllm: {floor_us: 1.83, compute_efficiency: 0.0818, memory_efficiency: 0.905, ramp_us: 0.548,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 0.961, rows: 105, median_error_pct: 1.0, row_us: 0.0474,
      serial_us: 1.73, serial_exponent: 0.1}
    gdn_decode.sglang: {floor_us: 3.75, compute_efficiency: 0.8, memory_efficiency: 0.923, ramp_us: 0.507,
      sharpness: 2.02, cache_speedup: 5.76, cache_reach: 0.632, rows: 34, median_error_pct: 0.6, row_us: 0.107,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 3.77, compute_efficiency: 0.8, memory_efficiency: 0.923, ramp_us: 0.11,
      sharpness: 8.52, cache_speedup: 8.0, cache_reach: 0.696, rows: 83, median_error_pct: 0.6, row_us: 3.38,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 14.2, compute_efficiency: 0.8, memory_efficiency: 0.146, ramp_us: 0.904,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 1.5, rows: 25, median_error_pct: 10.0, row_us: 0.119,
      serial_us: 79.0, serial_exponent: 0.712}
    gdn_prefill.vllm: {floor_us: 12.8, compute_efficiency: 0.8, memory_efficiency: 0.121, ramp_us: 0.346,
      sharpness: 1.0, cache_speedup: 6.83, cache_reach: 1.15, rows: 92, median_error_pct: 10.7, row_us: 0.0964,
      serial_us: 62.5, serial_exponent: 0.61}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.58, compute_efficiency: 0.8, memory_efficiency: 0.937, ramp_us: 1.18,
      sharpness: 2.03, cache_speedup: 6.53, cache_reach: 0.665, rows: 45, median_error_pct: 0.7, row_us: 0.00283,
      serial_us: 0.055, serial_exponent: 0.476}
    quant_fp8.vllm: {floor_us: 1.61, compute_efficiency: 0.8, memory_efficiency: 0.936, ramp_us: 0.0185,
      sharpness: 2.36, cache_speedup: 4.08, cache_reach: 0.785, rows: 191, median_error_pct: 1.9, row_us: 0.0931,
      serial_us: 0.0549, serial_exponent: 1.01}
  collective:
    all_gather_pcie.nccl.aic: {floor_us: 1.2, sharpness: 11.5, rows: 45, median_error_pct: 7.5, tree_step_us: 4.41,
      tree_efficiency: 0.352, ring_setup_us: 16.6, ring_step_us: 0.798, ring_efficiency: 0.282, bulk_setup_us: 11.7,
      bulk_step_us: 2.88, bulk_efficiency: 0.508, scaling: 0.741, wide_scaling: 0.951, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.nccl.aic: {floor_us: 1.45, sharpness: 12.0, rows: 45, median_error_pct: 4.8, tree_step_us: 4.14,
      tree_efficiency: 0.278, ring_setup_us: 1.56, ring_step_us: 1.65, ring_efficiency: 0.311, bulk_setup_us: 11.3,
      bulk_step_us: 3.11, bulk_efficiency: 0.588, scaling: 0.689, wide_scaling: 0.921, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.sglang.aic: {floor_us: 0.159, sharpness: 9.43, rows: 51, median_error_pct: 4.8, tree_step_us: 4.25,
      tree_efficiency: 0.354, ring_setup_us: 0.158, ring_step_us: 2.18, ring_efficiency: 0.616, bulk_setup_us: 24.8,
      bulk_step_us: 2.0, bulk_efficiency: 0.343, scaling: 0.715, wide_scaling: 0.832, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.trtllm.aic: {floor_us: 1.53, sharpness: 11.3, rows: 51, median_error_pct: 3.5, tree_step_us: 5.3,
      tree_efficiency: 0.276, ring_setup_us: 1.84, ring_step_us: 1.54, ring_efficiency: 0.319, bulk_setup_us: 12.1,
      bulk_step_us: 3.34, bulk_efficiency: 0.592, scaling: 0.652, wide_scaling: 0.962, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce_pcie.vllm.aic: {floor_us: 0.169, sharpness: 11.0, rows: 51, median_error_pct: 3.3, tree_step_us: 4.22,
      tree_efficiency: 0.331, ring_setup_us: 0.164, ring_step_us: 2.03, ring_efficiency: 0.446, bulk_setup_us: 24.2,
      bulk_step_us: 2.41, bulk_efficiency: 0.618, scaling: 0.734, wide_scaling: 0.814, network_step_us: 10.9,
      network_efficiency: 0.562}
    alltoall_pcie.nccl.aic: {floor_us: 6.69, sharpness: 11.9, rows: 45, median_error_pct: 9.3, tree_step_us: 1.02,
      tree_efficiency: 0.103, ring_setup_us: 5.35, ring_step_us: 0.706, ring_efficiency: 0.407, bulk_setup_us: 38.5,
      bulk_step_us: 2.03, bulk_efficiency: 0.437, scaling: 0.815, wide_scaling: 0.671, network_step_us: 10.9,
      network_efficiency: 0.562}
    reduce_scatter_pcie.nccl.aic: {floor_us: 0.805, sharpness: 8.49, rows: 45, median_error_pct: 6.2,
      tree_step_us: 4.58, tree_efficiency: 0.307, ring_setup_us: 8.9, ring_step_us: 3.28, ring_efficiency: 0.454,
      bulk_setup_us: 26.5, bulk_step_us: 2.07, bulk_efficiency: 0.433, scaling: 0.78, wide_scaling: 0.962,
      network_step_us: 10.9, network_efficiency: 0.562}
