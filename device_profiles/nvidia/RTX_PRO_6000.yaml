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
    bf16.sglang: {floor_us: 0.424, compute_efficiency: 0.853, ramp_us: 5.11, sharpness: 1.82, cache_speedup: 1.5,
      cache_reach: 0.2, rows: 291, median_error_pct: 4.7, tile_rows: 53.3, ragged_share: 0.346, wave_share: 0.0413,
      pipeline_depth: 24.0, throttling: 0.0161, repack_passes: 0.00507, feed_cost: 0.136, depth_us: 2.57,
      depth_exponent: 0.203, large_tile_us: 0.574, output_passes: 0.00662, input_passes: 0.0277, unaligned_cost: 0.029}
    bf16.trtllm: {floor_us: 1.45, compute_efficiency: 0.883, memory_efficiency: 0.988, ramp_us: 4.14,
      sharpness: 2.19, cache_speedup: 1.69, cache_reach: 0.201, rows: 291, median_error_pct: 3.9, tile_rows: 20.7,
      ragged_share: 0.545, wave_share: 0.286, pipeline_depth: 60.4, throttling: 0.0123, repack_passes: 0.00884,
      feed_cost: 0.226, depth_us: 1.89, depth_exponent: 0.295, large_tile_us: 0.855, output_passes: 0.025,
      input_passes: 0.0205, unaligned_cost: 0.0132}
    bf16.vllm: {floor_us: 0.303, compute_efficiency: 0.901, ramp_us: 2.53, sharpness: 1.96, cache_speedup: 1.45,
      cache_reach: 0.2, rows: 1045, median_error_pct: 5.9, tile_rows: 32.5, ragged_share: 0.552, wave_share: 0.103,
      pipeline_depth: 59.8, throttling: 0.00113, repack_passes: 0.00537, feed_cost: 0.204, depth_us: 3.02,
      depth_exponent: 0.206, large_tile_us: 0.649, output_passes: 0.00247, input_passes: 0.0146, unaligned_cost: 0.00468}
    fp8.sglang: {floor_us: 5.67, compute_efficiency: 0.864, memory_efficiency: 0.963, ramp_us: 16.1, sharpness: 3.24,
      cache_speedup: 3.49, cache_reach: 0.365, rows: 283, median_error_pct: 4.4, tile_rows: 27.2, ragged_share: 1.0,
      wave_share: 0.00671, pipeline_depth: 98.9, throttling: 0.18, repack_passes: 0.0149, feed_cost: 0.0924,
      depth_us: 6.08, depth_exponent: 1.03, large_tile_us: 0.0691, output_passes: 0.0145, input_passes: 1.66,
      unaligned_cost: 0.00572}
    fp8.trtllm: {floor_us: 10.5, compute_efficiency: 0.848, ramp_us: 3.82, sharpness: 3.15, cache_speedup: 2.15,
      cache_reach: 0.515, rows: 279, median_error_pct: 4.1, typical: false, tile_rows: 9.8, ragged_share: 0.998,
      wave_share: 0.549, pipeline_depth: 2.64, throttling: 0.0397, repack_passes: 0.00691, feed_cost: 0.213,
      depth_us: 1.58, depth_exponent: 0.483, large_tile_us: 1.93, output_passes: 0.052, input_passes: 1.47,
      unaligned_cost: 0.0115}
    fp8.vllm: {floor_us: 3.45, memory_efficiency: 0.917, ramp_us: 0.441, sharpness: 4.55, cache_speedup: 1.39,
      cache_reach: 0.2, rows: 1080, median_error_pct: 5.0, tile_rows: 10.0, ragged_share: 0.967, wave_share: 0.361,
      pipeline_depth: 270.0, throttling: 0.129, repack_passes: 0.00813, feed_cost: 0.411, depth_us: 1.54,
      depth_exponent: 0.967, large_tile_us: 2.51, output_passes: 0.0522, input_passes: 1.94, unaligned_cost: 0.00221}
    fp8_block.trtllm: {floor_us: 4.17, compute_efficiency: 0.818, memory_efficiency: 0.956, ramp_us: 1.07,
      sharpness: 2.73, cache_speedup: 1.33, cache_reach: 0.27, rows: 1079, median_error_pct: 7.9, tile_rows: 17.2,
      ragged_share: 0.0536, wave_share: 0.147, pipeline_depth: 1060.0, throttling: 0.101, repack_passes: 0.006,
      feed_cost: 0.251, depth_us: 1.99, depth_exponent: 1.08, large_tile_us: 5.59, output_passes: 0.475,
      input_passes: 3.91, unaligned_cost: 0.0192}
    nvfp4.sglang: {floor_us: 4.37, compute_efficiency: 0.766, ramp_us: 6.45, sharpness: 5.59, cache_speedup: 1.99,
      cache_reach: 0.282, rows: 309, median_error_pct: 3.1, tile_rows: 269.0, ragged_share: 0.12, wave_share: 0.387,
      pipeline_depth: 182.0, throttling: 0.0742, repack_passes: 0.00883, feed_cost: 0.124, depth_us: 3.23,
      depth_exponent: 1.02, large_tile_us: 0.11, output_passes: 0.015, input_passes: 1.16, unaligned_cost: 0.00627}
    nvfp4.trtllm: {floor_us: 4.21, compute_efficiency: 0.765, memory_efficiency: 0.868, ramp_us: 8.65,
      sharpness: 3.97, cache_speedup: 2.27, cache_reach: 0.282, rows: 290, median_error_pct: 4.3, tile_rows: 28.8,
      ragged_share: 0.087, wave_share: 0.393, pipeline_depth: 32.7, throttling: 0.00359, repack_passes: 0.0149,
      feed_cost: 0.0293, depth_us: 3.54, depth_exponent: 1.03, large_tile_us: 0.1, output_passes: 0.013,
      input_passes: 0.691, unaligned_cost: 0.0121}
    nvfp4.vllm: {floor_us: 6.44, compute_efficiency: 0.737, memory_efficiency: 0.743, ramp_us: 1.73, sharpness: 7.05,
      cache_speedup: 2.28, cache_reach: 0.819, rows: 1075, median_error_pct: 4.4, tile_rows: 336.0, ragged_share: 0.028,
      wave_share: 0.561, pipeline_depth: 131.0, throttling: 0.00311, repack_passes: 0.0105, feed_cost: 0.0464,
      depth_us: 3.29, depth_exponent: 1.02, large_tile_us: 0.0675, output_passes: 0.00345, input_passes: 0.549,
      unaligned_cost: 0.00187}
  attention_prefill:
    bf16.sglang.flashinfer: {floor_us: 1.33, compute_efficiency: 0.82, memory_efficiency: 0.942, ramp_us: 1.8,
      sharpness: 3.68, cache_speedup: 7.83, cache_reach: 1.05, replay_us: 4.2, rows: 179, median_error_pct: 4.7,
      tile_rows: 8.81, tile_keys: 34.2, window_keys: 596.0, softmax_flops: 8.27, wide_head_cost: 0.177,
      sequence_us: 0.168, block_us: 1.02, token_us: 0.0241, walk_us: 17.3, split_keys: 11300.0, serial_us: 1.29,
      serial_exponent: 0.976, query_passes: 0.0136, write_passes: 1.83, unskipped_share: 0.823}
    bf16.sglang.triton: {floor_us: 3.04, compute_efficiency: 0.423, memory_efficiency: 0.967, ramp_us: 18.3,
      sharpness: 4.43, cache_speedup: 6.81, cache_reach: 0.315, replay_us: 4.2, rows: 62, median_error_pct: 45.8,
      tile_rows: 12.0, tile_keys: 32.5, window_keys: 792.0, softmax_flops: 4.22, wide_head_cost: 0.657,
      sequence_us: 0.273, block_us: 18.7, token_us: 0.0282, walk_us: 2.6, split_keys: 946.0, serial_us: 42.5,
      serial_exponent: 1.1, query_passes: 0.0157, write_passes: 11.4, unskipped_share: 0.844}
    bf16.trtllm.native: {floor_us: 7.16, compute_efficiency: 0.48, memory_efficiency: 0.422, ramp_us: 0.208,
      sharpness: 2.23, cache_speedup: 7.2, cache_reach: 1.46, replay_us: 4.2, rows: 225, median_error_pct: 5.5,
      tile_rows: 29.7, tile_keys: 196.0, window_keys: 33.6, softmax_flops: 0.607, wide_head_cost: 0.102,
      sequence_us: 0.139, block_us: 0.412, token_us: 0.0129, walk_us: 13.5, split_keys: 7170.0, serial_us: 3.82,
      serial_exponent: 0.332, query_passes: 0.00579, write_passes: 1.06, unskipped_share: 0.00382}
    bf16.vllm.fa2: {floor_us: 2.88, memory_efficiency: 0.65, ramp_us: 8.84, sharpness: 9.92, cache_speedup: 7.2,
      cache_reach: 0.691, replay_us: 4.2, rows: 841, median_error_pct: 7.0, tile_rows: 51.7, tile_keys: 210.0,
      window_keys: 96.4, softmax_flops: 63.4, wide_head_cost: 0.222, sequence_us: 0.0768, block_us: 3.54,
      token_us: 0.0467, walk_us: 8.82, split_keys: 15500.0, serial_us: 11.0, serial_exponent: 0.937, query_passes: 0.00252,
      write_passes: 1.38, unskipped_share: 0.00216}
    fp8.sglang.triton: {floor_us: 3.31, compute_efficiency: 0.236, ramp_us: 0.153, sharpness: 1.31, cache_speedup: 3.03,
      cache_reach: 0.341, replay_us: 4.2, rows: 252, median_error_pct: 20.8, tile_rows: 6.69, tile_keys: 3.52,
      window_keys: 8720.0, softmax_flops: 0.7, wide_head_cost: 0.112, sequence_us: 0.214, block_us: 12.5,
      token_us: 0.0972, walk_us: 1.36, split_keys: 278.0, serial_us: 28.6, serial_exponent: 0.753, query_passes: 0.0471,
      write_passes: 0.0868, unskipped_share: 0.0108}
    fp8.trtllm.native: {floor_us: 11.5, compute_efficiency: 0.199, memory_efficiency: 0.605, ramp_us: 0.452,
      sharpness: 1.85, cache_speedup: 7.97, cache_reach: 0.879, replay_us: 4.2, rows: 228, median_error_pct: 17.2,
      tile_rows: 56.7, tile_keys: 97.0, window_keys: 112.0, softmax_flops: 6.14, wide_head_cost: 0.00208,
      sequence_us: 0.0129, block_us: 3.98, token_us: 0.0322, walk_us: 2.81, split_keys: 13700.0, serial_us: 8.0,
      serial_exponent: 0.975, query_passes: 0.00554, write_passes: 4.28, unskipped_share: 0.00221}
    fp8.vllm.flashinfer: {floor_us: 3.37, compute_efficiency: 0.307, memory_efficiency: 0.901, ramp_us: 0.751,
      sharpness: 4.34, cache_speedup: 3.21, cache_reach: 0.794, replay_us: 4.2, rows: 751, median_error_pct: 4.1,
      tile_rows: 0.658, tile_keys: 72.7, window_keys: 38.4, softmax_flops: 5.93, wide_head_cost: 0.237,
      sequence_us: 1.79, block_us: 0.9, token_us: 0.0621, walk_us: 41.9, split_keys: 5630.0, serial_us: 2.69,
      serial_exponent: 0.272, query_passes: 0.00457, write_passes: 3.43, unskipped_share: 0.00183}
    fp8.vllm.triton: {floor_us: 0.153, compute_efficiency: 0.149, memory_efficiency: 0.909, ramp_us: 1.01,
      sharpness: 9.2, cache_speedup: 3.19, cache_reach: 1.19, replay_us: 4.2, rows: 86, median_error_pct: 1.5,
      tile_rows: 0.637, tile_keys: 51.4, window_keys: 44.8, softmax_flops: 7.27, wide_head_cost: 0.553,
      sequence_us: 1.86, block_us: 0.408, token_us: 0.126, walk_us: 20.0, split_keys: 8510.0, serial_us: 2.08,
      serial_exponent: 0.132, query_passes: 0.00431, write_passes: 2.61, unskipped_share: 0.00297}
  attention_decode:
    bf16.sglang.flashinfer: {floor_us: 1.09, compute_efficiency: 0.113, memory_efficiency: 0.958, ramp_us: 1.45,
      sharpness: 10.4, cache_speedup: 7.69, cache_reach: 0.278, replay_us: 4.2, rows: 157, median_error_pct: 3.1,
      tile_rows: 6.62, tile_keys: 1.58, window_keys: 52.6, softmax_flops: 0.865, wide_head_cost: 0.0043,
      sequence_us: 0.214, block_us: 1.59, token_us: 0.154, walk_us: 10.1, split_keys: 214.0, serial_us: 1.42,
      serial_exponent: 0.185, query_passes: 0.12, write_passes: 0.0996, unskipped_share: 0.00126}
    bf16.sglang.triton: {floor_us: 1.7, compute_efficiency: 0.243, memory_efficiency: 0.931, ramp_us: 2.48,
      sharpness: 2.95, cache_speedup: 7.39, cache_reach: 0.284, replay_us: 4.2, rows: 67, median_error_pct: 9.1,
      tile_rows: 27.0, tile_keys: 1.77, window_keys: 21.0, softmax_flops: 0.858, wide_head_cost: 0.00465,
      sequence_us: 0.737, block_us: 1.21, token_us: 0.236, walk_us: 1.02, split_keys: 121.0, serial_us: 5.72,
      serial_exponent: 0.99, query_passes: 1.19, write_passes: 0.102, unskipped_share: 0.00124}
    bf16.trtllm.native: {floor_us: 2.95, compute_efficiency: 0.426, memory_efficiency: 0.958, ramp_us: 5.96,
      sharpness: 5.64, cache_speedup: 5.07, cache_reach: 0.99, replay_us: 4.2, rows: 205, median_error_pct: 6.4,
      tile_rows: 0.234, tile_keys: 87.2, window_keys: 222.0, softmax_flops: 1380.0, wide_head_cost: 6.95,
      sequence_us: 0.0717, block_us: 1.43, token_us: 1.15, walk_us: 9.24, split_keys: 258.0, serial_us: 1.89,
      serial_exponent: 0.49, query_passes: 0.131, write_passes: 0.276, unskipped_share: 0.163}
    bf16.vllm.fa2: {floor_us: 4.65, compute_efficiency: 0.134, memory_efficiency: 0.956, ramp_us: 2.88,
      sharpness: 1.71, cache_speedup: 2.06, cache_reach: 0.99, replay_us: 4.2, rows: 802, median_error_pct: 10.0,
      tile_rows: 0.805, tile_keys: 26.5, window_keys: 2640.0, softmax_flops: 0.147, wide_head_cost: 0.0804,
      sequence_us: 0.0036, block_us: 4.61, token_us: 0.013, walk_us: 3.14, split_keys: 1390.0, serial_us: 3.82,
      serial_exponent: 0.536, query_passes: 0.8, write_passes: 3.53, unskipped_share: 0.000337}
    fp8.sglang.flashinfer: {floor_us: 4.41, compute_efficiency: 0.134, memory_efficiency: 0.999, ramp_us: 7.98,
      sharpness: 3.77, cache_speedup: 8.0, cache_reach: 0.893, replay_us: 4.2, rows: 157, median_error_pct: 5.8,
      tile_rows: 25.1, tile_keys: 0.751, window_keys: 17.8, softmax_flops: 20.5, wide_head_cost: 0.0119,
      sequence_us: 1.26, block_us: 1.54, token_us: 0.0243, walk_us: 0.884, split_keys: 901.0, serial_us: 3.29,
      serial_exponent: 0.218, query_passes: 0.0178, write_passes: 0.315, unskipped_share: 0.0018}
    fp8.sglang.triton: {floor_us: 3.9, compute_efficiency: 0.151, memory_efficiency: 0.999, ramp_us: 20.0,
      sharpness: 2.81, cache_speedup: 7.78, cache_reach: 0.909, replay_us: 4.2, rows: 64, median_error_pct: 11.6,
      tile_rows: 26.7, tile_keys: 1.07, window_keys: 15.1, softmax_flops: 45.9, wide_head_cost: 0.00998,
      sequence_us: 0.133, block_us: 1.9, token_us: 0.0292, walk_us: 0.0745, split_keys: 2460.0, serial_us: 3.05,
      serial_exponent: 1.06, query_passes: 0.338, write_passes: 0.299, unskipped_share: 0.00104}
    fp8.trtllm.native: {floor_us: 3.85, compute_efficiency: 0.387, memory_efficiency: 0.957, ramp_us: 4.0,
      sharpness: 5.65, cache_speedup: 2.34, cache_reach: 0.417, replay_us: 4.2, rows: 217, median_error_pct: 7.5,
      tile_rows: 2.7, tile_keys: 240.0, window_keys: 56.3, softmax_flops: 421.0, wide_head_cost: 3.35,
      sequence_us: 0.00875, block_us: 2.99, token_us: 0.054, walk_us: 0.0947, split_keys: 1700.0, serial_us: 9.95,
      serial_exponent: 0.983, query_passes: 0.14, write_passes: 2.15, unskipped_share: 0.00312}
    fp8.vllm.flashinfer: {floor_us: 6.24, compute_efficiency: 0.094, memory_efficiency: 0.95, ramp_us: 3.25,
      sharpness: 4.18, cache_speedup: 6.77, cache_reach: 0.973, replay_us: 4.2, rows: 704, median_error_pct: 5.1,
      tile_rows: 11.0, tile_keys: 1.65, window_keys: 15.2, softmax_flops: 1.08, wide_head_cost: 0.234,
      sequence_us: 0.8, block_us: 1.82, token_us: 0.0129, walk_us: 14.3, split_keys: 120.0, serial_us: 0.169,
      serial_exponent: 0.325, query_passes: 0.615, write_passes: 0.376, unskipped_share: 0.00616}
    fp8.vllm.triton: {floor_us: 4.21, compute_efficiency: 0.0831, memory_efficiency: 0.999, ramp_us: 11.2,
      sharpness: 2.98, cache_speedup: 7.91, cache_reach: 1.07, replay_us: 4.2, rows: 90, median_error_pct: 5.5,
      tile_rows: 12.2, tile_keys: 2.25, window_keys: 22.0, softmax_flops: 1.12, wide_head_cost: 0.452,
      sequence_us: 0.118, block_us: 1.54, token_us: 0.167, walk_us: 12.1, split_keys: 139.0, serial_us: 1.04,
      serial_exponent: 1.09, query_passes: 0.0664, write_passes: 0.345, unskipped_share: 0.0849}
  mla_prefill:
    bf16.sglang.triton: {floor_us: 5.01, compute_efficiency: 0.232, ramp_us: 0.759, sharpness: 4.29, cache_speedup: 7.04,
      cache_reach: 0.793, replay_us: 4.2, rows: 230, median_error_pct: 1.8, tile_rows: 30.3, tile_keys: 35.6,
      window_keys: 30.0, softmax_flops: 0.365, wide_head_cost: 0.0137, sequence_us: 0.017, block_us: 2.65,
      token_us: 0.053, walk_us: 13.8, split_keys: 11600.0, serial_us: 14.9, serial_exponent: 0.956, query_passes: 0.00835,
      write_passes: 1.06, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 8.52, compute_efficiency: 0.558, memory_efficiency: 0.729, ramp_us: 0.0838,
      sharpness: 2.47, cache_speedup: 8.0, cache_reach: 0.955, replay_us: 4.2, rows: 227, median_error_pct: 3.5,
      tile_rows: 10.4, tile_keys: 119.0, window_keys: 30.0, softmax_flops: 0.0851, wide_head_cost: 0.0508,
      sequence_us: 0.0509, block_us: 4.77, token_us: 0.124, walk_us: 12.3, split_keys: 8130.0, serial_us: 8.45,
      serial_exponent: 1.09, query_passes: 0.00953, write_passes: 0.0111, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 10.5, compute_efficiency: 0.497, memory_efficiency: 0.363, ramp_us: 0.139,
      sharpness: 1.17, cache_speedup: 7.97, cache_reach: 0.627, replay_us: 4.2, rows: 224, median_error_pct: 2.6,
      tile_rows: 1.14, tile_keys: 67.2, window_keys: 30.0, softmax_flops: 4.13, wide_head_cost: 0.0471,
      sequence_us: 0.343, block_us: 1.15, token_us: 0.16, walk_us: 4.97, split_keys: 1690.0, serial_us: 11.7,
      serial_exponent: 1.05, query_passes: 0.0105, write_passes: 0.025, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.triton: {floor_us: 11.1, compute_efficiency: 0.143, memory_efficiency: 0.827, ramp_us: 0.306,
      sharpness: 5.31, cache_speedup: 1.86, cache_reach: 0.752, replay_us: 4.2, rows: 296, median_error_pct: 10.9,
      tile_rows: 1.49, tile_keys: 295.0, window_keys: 30.0, softmax_flops: 0.582, wide_head_cost: 0.00526,
      sequence_us: 0.00298, block_us: 0.187, token_us: 0.0138, walk_us: 1.01, split_keys: 8450.0, serial_us: 1.28,
      serial_exponent: 0.729, query_passes: 11.9, write_passes: 294.0, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 4.44, compute_efficiency: 0.469, memory_efficiency: 0.982, ramp_us: 0.112,
      sharpness: 11.6, cache_speedup: 2.02, cache_reach: 0.525, replay_us: 4.2, rows: 279, median_error_pct: 5.7,
      tile_rows: 16.2, tile_keys: 25.9, window_keys: 30.0, softmax_flops: 0.127, wide_head_cost: 0.0177,
      sequence_us: 0.0218, block_us: 8.9, token_us: 0.0524, walk_us: 19.4, split_keys: 130000.0, serial_us: 0.261,
      serial_exponent: 0.899, query_passes: 0.137, write_passes: 0.271, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 4.13, compute_efficiency: 0.934, memory_efficiency: 0.494, ramp_us: 0.012,
      sharpness: 11.7, cache_speedup: 2.06, cache_reach: 0.556, replay_us: 4.2, rows: 276, median_error_pct: 9.3,
      tile_rows: 30.0, tile_keys: 551.0, window_keys: 30.0, softmax_flops: 5.94, wide_head_cost: 0.0338,
      sequence_us: 0.0849, block_us: 2.37, token_us: 0.0832, walk_us: 5.64, split_keys: 134000.0, serial_us: 6.39,
      serial_exponent: 1.08, query_passes: 0.00749, write_passes: 0.883, unskipped_share: 0.005}
  moe:
    bf16.sglang.cutlass: {floor_us: 51.0, compute_efficiency: 0.408, memory_efficiency: 0.982, ramp_us: 13.8,
      sharpness: 2.43, cache_speedup: 8.0, cache_reach: 0.687, rows: 49, median_error_pct: 1.5, tile_rows: 36.1,
      ragged_rows: 17.4, tile_columns: 5.88, pipeline_depth: 37.1, reread_passes: 0.19, up_depth_us: 0.724,
      down_depth_us: 7.0, local_passes: 2.82, global_passes: 0.163, inner_passes: 0.0515, token_passes: 0.129,
      sort_us: 0.799, sort_exponent: 0.149, expert_us: 0.00754, ep_rows: 38}
    bf16.sglang.triton: {floor_us: 17.1, compute_efficiency: 0.535, memory_efficiency: 0.924, ramp_us: 33.9,
      sharpness: 4.55, cache_speedup: 8.0, cache_reach: 1.03, rows: 31, median_error_pct: 26.2, tile_rows: 39.0,
      ragged_rows: 22.8, tile_columns: 5.93, pipeline_depth: 48.6, reread_passes: 1.18, up_depth_us: 0.667,
      down_depth_us: 11.8, local_passes: 0.744, global_passes: 0.624, inner_passes: 0.0512, token_passes: 0.135,
      sort_us: 0.782, sort_exponent: 0.146, expert_us: 0.00588}
    bf16.trtllm.cutlass: {floor_us: 3.53, compute_efficiency: 0.755, memory_efficiency: 0.962, ramp_us: 4.97,
      sharpness: 1.47, cache_speedup: 2.73, cache_reach: 1.13, rows: 73, median_error_pct: 5.5, tile_rows: 4.86,
      ragged_rows: 10.5, tile_columns: 239.0, pipeline_depth: 414.0, reread_passes: 0.164, up_depth_us: 5.2,
      down_depth_us: 10.5, local_passes: 0.855, global_passes: 0.00519, inner_passes: 0.0447, token_passes: 1.45,
      sort_us: 7.61, sort_exponent: 0.286, expert_us: 0.0623, ep_rows: 55}
    bf16.trtllm.native: {floor_us: 17.9, compute_efficiency: 0.913, memory_efficiency: 0.981, ramp_us: 5.63,
      sharpness: 1.6, cache_speedup: 6.09, cache_reach: 0.842, rows: 27, median_error_pct: 3.5, tile_rows: 12.4,
      ragged_rows: 18.7, tile_columns: 57.4, pipeline_depth: 1000.0, reread_passes: 0.213, up_depth_us: 6.9,
      down_depth_us: 6.78, local_passes: 0.92, global_passes: 0.00513, inner_passes: 0.11, token_passes: 0.352,
      sort_us: 6.97, sort_exponent: 0.271, expert_us: 0.0421, ep_rows: 20}
    bf16.vllm.cutlass: {floor_us: 7.12, compute_efficiency: 0.368, memory_efficiency: 0.953, ramp_us: 30.9,
      sharpness: 1.94, cache_speedup: 8.0, cache_reach: 0.997, rows: 448, median_error_pct: 3.6, tile_rows: 4.87,
      ragged_rows: 5.86, tile_columns: 253.0, pipeline_depth: 6.65, reread_passes: 0.135, up_depth_us: 8.82,
      down_depth_us: 8.23, local_passes: 0.593, global_passes: 0.0167, inner_passes: 0.0265, token_passes: 1.23,
      sort_us: 5.98, sort_exponent: 0.175, expert_us: 0.0388, ep_rows: 236}
    fp8.trtllm.cutlass: {floor_us: 12.6, compute_efficiency: 0.711, memory_efficiency: 0.977, ramp_us: 14.5,
      sharpness: 2.15, cache_speedup: 4.58, cache_reach: 0.895, rows: 73, median_error_pct: 10.5, tile_rows: 3.83,
      ragged_rows: 3.05, tile_columns: 41.0, pipeline_depth: 716.0, reread_passes: 0.425, up_depth_us: 3.41,
      down_depth_us: 7.24, local_passes: 0.829, global_passes: 0.00372, inner_passes: 0.0205, token_passes: 2.61,
      sort_us: 1.88, sort_exponent: 0.277, expert_us: 0.0435, ep_rows: 57}
    fp8.trtllm.native: {floor_us: 28.6, compute_efficiency: 0.751, memory_efficiency: 0.963, ramp_us: 8.37,
      sharpness: 1.62, cache_speedup: 6.31, rows: 37, median_error_pct: 2.3, tile_rows: 3.6, ragged_rows: 2.45,
      tile_columns: 50.9, pipeline_depth: 990.0, reread_passes: 0.224, up_depth_us: 2.84, down_depth_us: 4.78,
      local_passes: 0.851, global_passes: 0.00401, inner_passes: 0.0211, token_passes: 0.528, sort_us: 2.5,
      sort_exponent: 0.852, expert_us: 0.0948, ep_rows: 24}
    fp8.vllm.cutlass: {floor_us: 32.0, compute_efficiency: 0.335, memory_efficiency: 0.942, ramp_us: 14.0,
      sharpness: 2.37, cache_speedup: 3.21, cache_reach: 1.01, rows: 438, median_error_pct: 5.2, tile_rows: 2.44,
      ragged_rows: 1.11, tile_columns: 175.0, pipeline_depth: 170.0, reread_passes: 0.305, up_depth_us: 0.287,
      down_depth_us: 0.246, local_passes: 1.27, global_passes: 0.0426, inner_passes: 0.0525, token_passes: 2.51,
      sort_us: 0.164, sort_exponent: 0.114, expert_us: 0.0274, ep_rows: 209}
    fp8_block.sglang.triton: {floor_us: 4.31, compute_efficiency: 0.601, memory_efficiency: 0.94, ramp_us: 9.29,
      sharpness: 2.58, cache_speedup: 3.32, cache_reach: 0.952, rows: 418, median_error_pct: 2.6, tile_rows: 30.9,
      ragged_rows: 14.5, tile_columns: 175.0, pipeline_depth: 278.0, reread_passes: 0.0481, up_depth_us: 6.38,
      down_depth_us: 2.33, local_passes: 0.103, global_passes: 1.1, inner_passes: 0.996, token_passes: 0.0803,
      sort_us: 16.9, sort_exponent: 0.109, expert_us: 0.00925}
    fp8_block.trtllm.triton: {floor_us: 43.2, compute_efficiency: 0.521, memory_efficiency: 0.667, ramp_us: 0.959,
      sharpness: 8.03, cache_speedup: 2.51, cache_reach: 1.26, rows: 100, median_error_pct: 11.7, tile_rows: 20.3,
      ragged_rows: 18.8, tile_columns: 159.0, pipeline_depth: 63.8, reread_passes: 0.0393, up_depth_us: 0.177,
      down_depth_us: 1.93, local_passes: 0.172, global_passes: 0.065, inner_passes: 34.5, token_passes: 0.493,
      sort_us: 0.572, sort_exponent: 0.138, expert_us: 0.00707, ep_rows: 75}
    nvfp4.sglang.cutlass: {floor_us: 54.3, compute_efficiency: 0.604, memory_efficiency: 0.978, ramp_us: 6.58,
      sharpness: 1.98, cache_speedup: 1.72, cache_reach: 1.49, rows: 120, median_error_pct: 8.5, tile_rows: 52.1,
      ragged_rows: 12.5, tile_columns: 36.9, pipeline_depth: 1480.0, reread_passes: 0.202, up_depth_us: 0.0869,
      down_depth_us: 1.11, local_passes: 1.3, global_passes: 0.0116, inner_passes: 0.0489, token_passes: 0.0678,
      sort_us: 2.77, sort_exponent: 0.89, expert_us: 0.0734, ep_rows: 77}
    nvfp4.trtllm.cutlass: {floor_us: 29.5, compute_efficiency: 0.759, ramp_us: 2.15, sharpness: 1.73,
      cache_speedup: 2.51, cache_reach: 0.947, rows: 69, median_error_pct: 5.0, tile_rows: 85.9, ragged_rows: 14.1,
      tile_columns: 44.4, pipeline_depth: 1330.0, reread_passes: 0.12, up_depth_us: 3.8, down_depth_us: 6.56,
      local_passes: 0.268, global_passes: 0.0114, inner_passes: 0.00956, token_passes: 1.9, sort_us: 0.659,
      sort_exponent: 0.219, expert_us: 0.0038, ep_rows: 50}
    nvfp4.trtllm.native: {floor_us: 44.6, compute_efficiency: 0.851, memory_efficiency: 0.936, ramp_us: 1.88,
      sharpness: 2.03, cache_speedup: 1.66, cache_reach: 0.422, rows: 45, median_error_pct: 2.3, tile_rows: 49.8,
      ragged_rows: 17.5, tile_columns: 51.5, pipeline_depth: 3100.0, reread_passes: 0.199, up_depth_us: 1.04,
      down_depth_us: 6.34, local_passes: 0.292, global_passes: 0.0179, inner_passes: 0.0101, token_passes: 1.68,
      sort_us: 1.84, sort_exponent: 0.782, expert_us: 0.00322, ep_rows: 22}
    nvfp4.vllm.cutlass: {floor_us: 23.7, compute_efficiency: 0.633, ramp_us: 14.1, sharpness: 1.48, cache_speedup: 3.01,
      cache_reach: 0.838, rows: 468, median_error_pct: 4.9, tile_rows: 48.8, ragged_rows: 14.4, tile_columns: 862.0,
      pipeline_depth: 145.0, reread_passes: 0.106, up_depth_us: 5.12, down_depth_us: 5.36, local_passes: 1.17,
      global_passes: 0.00873, inner_passes: 0.0173, token_passes: 2.76, sort_us: 0.22, sort_exponent: 0.155,
      expert_us: 0.0646, ep_rows: 265}
    w4a16_int.sglang.marlin: {floor_us: 12.6, compute_efficiency: 0.457, memory_efficiency: 0.87, ramp_us: 4.59,
      sharpness: 5.72, cache_speedup: 4.89, cache_reach: 0.583, rows: 65, median_error_pct: 7.8, tile_rows: 2.1,
      ragged_rows: 8.27, tile_columns: 54.0, pipeline_depth: 65.7, reread_passes: 1.81, up_depth_us: 0.07,
      down_depth_us: 1.03, local_passes: 0.09, global_passes: 1.78, inner_passes: 0.776, token_passes: 0.817,
      sort_us: 14.9, sort_exponent: 0.1, expert_us: 0.00129, ep_rows: 44}
    w4a16_int.vllm.marlin: {floor_us: 3.66, compute_efficiency: 0.733, memory_efficiency: 0.89, ramp_us: 35.3,
      sharpness: 6.11, cache_speedup: 7.73, cache_reach: 0.727, rows: 310, median_error_pct: 5.6, tile_rows: 1.29,
      ragged_rows: 38.1, tile_columns: 12.6, pipeline_depth: 4.56, reread_passes: 0.241, up_depth_us: 4.39,
      down_depth_us: 6.91, local_passes: 0.0203, global_passes: 0.00797, inner_passes: 0.0156, token_passes: 0.419,
      sort_us: 28.7, sort_exponent: 1.04, expert_us: 0.00138, ep_rows: 163}
    w4a16_mxfp4.sglang.marlin: {floor_us: 6.42, memory_efficiency: 0.946, ramp_us: 32.9, sharpness: 4.41,
      cache_speedup: 4.3, cache_reach: 0.748, rows: 65, median_error_pct: 13.6, tile_rows: 41.2, ragged_rows: 36.1,
      tile_columns: 199.0, pipeline_depth: 151.0, reread_passes: 0.242, up_depth_us: 14.0, down_depth_us: 1.49,
      local_passes: 0.135, global_passes: 0.522, inner_passes: 13.6, token_passes: 22.1, sort_us: 40.1,
      sort_exponent: 0.501, expert_us: 0.00381, ep_rows: 31}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.362, compute_efficiency: 0.603, memory_efficiency: 0.895, ramp_us: 39.6,
      sharpness: 6.73, cache_speedup: 7.2, cache_reach: 0.573, rows: 310, median_error_pct: 6.7, tile_rows: 10.8,
      ragged_rows: 34.7, tile_columns: 18.8, pipeline_depth: 11.2, reread_passes: 0.251, up_depth_us: 10.4,
      down_depth_us: 8.4, local_passes: 0.076, global_passes: 0.176, inner_passes: 0.786, token_passes: 0.0678,
      sort_us: 28.0, sort_exponent: 0.826, expert_us: 0.00398, ep_rows: 144}
    w4a8_mxfp4.trtllm.cutlass: {floor_us: 39.2, compute_efficiency: 0.631, ramp_us: 1.69, sharpness: 1.7,
      cache_speedup: 2.18, cache_reach: 0.62, rows: 228, median_error_pct: 5.2, tile_rows: 64.4, ragged_rows: 22.4,
      tile_columns: 404.0, pipeline_depth: 118.0, reread_passes: 0.156, up_depth_us: 4.79, down_depth_us: 6.0,
      local_passes: 0.318, global_passes: 0.0112, inner_passes: 0.0296, token_passes: 0.0646, sort_us: 0.843,
      sort_exponent: 1.1, expert_us: 0.0574, ep_rows: 208}
  linear_attention:
    conv_prefill.sglang: {floor_us: 0.22, compute_efficiency: 0.8, memory_efficiency: 0.918, ramp_us: 1.46,
      sharpness: 1.56, cache_speedup: 2.82, cache_reach: 0.229, rows: 35, median_error_pct: 2.5, row_us: 0.047,
      serial_us: 3.63, serial_exponent: 0.104}
    conv_prefill.vllm: {floor_us: 2.12, compute_efficiency: 0.0841, memory_efficiency: 0.904, ramp_us: 0.1,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 0.956, rows: 105, median_error_pct: 1.0, row_us: 0.0409,
      serial_us: 1.4, serial_exponent: 0.1}
    gdn_decode.sglang: {floor_us: 3.79, compute_efficiency: 0.8, memory_efficiency: 0.922, ramp_us: 0.156,
      sharpness: 9.32, cache_speedup: 7.97, cache_reach: 0.685, rows: 34, median_error_pct: 0.6, row_us: 3.33,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 3.77, compute_efficiency: 0.8, memory_efficiency: 0.923, ramp_us: 0.0497,
      sharpness: 8.72, cache_speedup: 8.0, cache_reach: 0.698, rows: 83, median_error_pct: 0.6, row_us: 3.4,
      serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 14.2, compute_efficiency: 0.8, memory_efficiency: 0.147, ramp_us: 0.309,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 1.5, rows: 25, median_error_pct: 10.8, row_us: 0.543,
      serial_us: 79.6, serial_exponent: 0.709}
    gdn_prefill.vllm: {floor_us: 12.3, compute_efficiency: 0.8, memory_efficiency: 0.122, ramp_us: 0.112,
      sharpness: 1.47, cache_speedup: 6.43, cache_reach: 0.634, rows: 92, median_error_pct: 11.0, row_us: 0.1,
      serial_us: 67.1, serial_exponent: 0.53}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.62, compute_efficiency: 0.8, memory_efficiency: 0.934, ramp_us: 0.33,
      sharpness: 2.15, cache_speedup: 5.57, cache_reach: 0.656, rows: 45, median_error_pct: 0.3, row_us: 0.0024,
      serial_us: 0.0374, serial_exponent: 0.53}
    quant_fp8.vllm: {floor_us: 1.61, compute_efficiency: 0.8, memory_efficiency: 0.936, ramp_us: 0.0231,
      sharpness: 2.46, cache_speedup: 4.06, cache_reach: 0.787, rows: 191, median_error_pct: 1.9, row_us: 0.0932,
      serial_us: 0.0512, serial_exponent: 1.02}
  collective:
    all_gather_pcie.nccl.aic: {floor_us: 2.61, sharpness: 12.0, rows: 45, median_error_pct: 5.5, tree_step_us: 4.54,
      tree_efficiency: 0.165, ring_setup_us: 1.7, ring_step_us: 1.6, ring_efficiency: 0.229, bulk_setup_us: 9.36,
      bulk_step_us: 3.54, bulk_efficiency: 0.502, scaling: 0.754, wide_scaling: 0.962, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce_pcie.nccl.aic: {floor_us: 1.41, sharpness: 12.0, rows: 45, median_error_pct: 4.5, tree_step_us: 4.11,
      tree_efficiency: 0.237, ring_setup_us: 1.58, ring_step_us: 1.65, ring_efficiency: 0.308, bulk_setup_us: 9.41,
      bulk_step_us: 3.46, bulk_efficiency: 0.585, scaling: 0.694, wide_scaling: 0.926, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce_pcie.sglang.aic: {floor_us: 0.0751, sharpness: 11.7, rows: 51, median_error_pct: 4.7, tree_step_us: 4.18,
      tree_efficiency: 0.297, ring_setup_us: 0.0974, ring_step_us: 2.14, ring_efficiency: 0.363, bulk_setup_us: 0.33,
      bulk_step_us: 4.26, bulk_efficiency: 0.632, scaling: 0.713, wide_scaling: 0.838, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce_pcie.trtllm.aic: {floor_us: 1.64, sharpness: 12.0, rows: 51, median_error_pct: 3.4, tree_step_us: 5.2,
      tree_efficiency: 0.212, ring_setup_us: 1.7, ring_step_us: 1.55, ring_efficiency: 0.313, bulk_setup_us: 9.74,
      bulk_step_us: 3.59, bulk_efficiency: 0.588, scaling: 0.656, wide_scaling: 0.964, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce_pcie.vllm.aic: {floor_us: 0.07, sharpness: 11.4, rows: 51, median_error_pct: 3.2, tree_step_us: 4.16,
      tree_efficiency: 0.267, ring_setup_us: 0.0752, ring_step_us: 2.04, ring_efficiency: 0.318, bulk_setup_us: 0.637,
      bulk_step_us: 4.28, bulk_efficiency: 0.605, scaling: 0.744, wide_scaling: 0.83, network_step_us: 10.8,
      network_efficiency: 0.499}
    alltoall_pcie.nccl.aic: {floor_us: 6.63, sharpness: 12.0, rows: 45, median_error_pct: 8.5, tree_step_us: 1.02,
      tree_efficiency: 0.0998, ring_setup_us: 5.97, ring_step_us: 0.716, ring_efficiency: 0.417, bulk_setup_us: 142.0,
      bulk_step_us: 2.06, bulk_efficiency: 0.452, scaling: 0.818, wide_scaling: 0.674, network_step_us: 10.8,
      network_efficiency: 0.499}
    reduce_scatter_pcie.nccl.aic: {floor_us: 1.23, sharpness: 12.0, rows: 45, median_error_pct: 3.8, tree_step_us: 4.88,
      tree_efficiency: 0.196, ring_setup_us: 2.74, ring_step_us: 1.8, ring_efficiency: 0.239, bulk_setup_us: 10.2,
      bulk_step_us: 3.32, bulk_efficiency: 0.477, scaling: 0.785, wide_scaling: 0.977, network_step_us: 10.8,
      network_efficiency: 0.499}
