schema_version: 1
vendor: NVIDIA
description: SXM4 80GB
architecture: ampere
power_w: 400
compute:
  matrix_tflops: {fp32: 19.5, tf32: 156, bf16: 312, fp16: 312, int8: 624}
  vector_tflops: {fp32: 19.5, fp16: 78, bf16: 39}
  units: 108
memory: {capacity_gib: 79.46, bandwidth_gb_s: 2039, cache_mib: 40}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 300}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 25}
sources:
  compute: copy of the NVIDIA H100 whitepaper table; stas00/ml-engineering; ai-dynamo/aiconfigurator;
    llmperf.net
  memory: ai-dynamo/aiconfigurator; pytorch/pytorch device_info.py; infercrane/infercrane; capacity is
    nvidia-smi's less 550 MiB, the usual gap to torch's
  comm_grid: 'ai-dynamo/aiconfigurator; stas00/ml-engineering; yobitel.com; node: NVLink 3 + NVSwitch;
    cluster: ConnectX-6, AWS p4d has 50 Gbit/s per GPU (ml-engineering)'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  notes: vector bf16 is 39
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0) and microsoft/vidur
    (MIT)
calibration:
  gemm:
    bf16.sglang: {floor_us: 0.788, compute_efficiency: 0.825, ramp_us: 14.9, sharpness: 1.55, cache_speedup: 1.23,
      cache_reach: 0.2, rows: 293, median_error_pct: 5.4, tile_rows: 19.7, ragged_share: 0.349, wave_share: 0.069,
      pipeline_depth: 82.1, throttling: 0.0191, feed_cost: 0.108, depth_us: 4.14, depth_exponent: 0.228,
      large_tile_us: 1.98, output_passes: 0.0594, input_passes: 0.0553, unaligned_cost: 0.026}
    bf16.trtllm: {floor_us: 1.12, compute_efficiency: 0.882, ramp_us: 9.96, sharpness: 1.64, cache_speedup: 1.01,
      cache_reach: 0.243, rows: 293, median_error_pct: 3.8, tile_rows: 24.0, ragged_share: 0.416, wave_share: 0.0406,
      pipeline_depth: 81.6, throttling: 0.0433, feed_cost: 0.136, depth_us: 3.7, depth_exponent: 0.214,
      large_tile_us: 1.22, output_passes: 0.104, input_passes: 0.0198, unaligned_cost: 0.0239}
    bf16.vllm: {floor_us: 0.263, compute_efficiency: 0.932, ramp_us: 18.2, sharpness: 1.58, cache_reach: 0.249,
      rows: 1059, median_error_pct: 6.2, tile_rows: 26.1, ragged_share: 0.379, wave_share: 0.176, pipeline_depth: 129.0,
      throttling: 0.00302, feed_cost: 0.0953, depth_us: 4.61, depth_exponent: 0.175, large_tile_us: 0.945,
      output_passes: 0.019, input_passes: 0.0243, unaligned_cost: 0.00657}
    w4a16_int.trtllm: {floor_us: 6.13, compute_efficiency: 0.851, ramp_us: 1.12, sharpness: 1.19, cache_reach: 0.38,
      rows: 1035, median_error_pct: 4.7, tile_rows: 1.13, ragged_share: 0.00367, wave_share: 0.0195, pipeline_depth: 17.1,
      throttling: 0.00408, feed_cost: 0.375, depth_us: 6.72, depth_exponent: 0.547, large_tile_us: 1.77,
      output_passes: 0.0966, input_passes: 0.0178, unaligned_cost: 0.03}
    w8a16_int.trtllm: {floor_us: 6.5, compute_efficiency: 0.861, ramp_us: 7.45, sharpness: 2.21, cache_speedup: 1.01,
      cache_reach: 0.226, rows: 1076, median_error_pct: 5.0, tile_rows: 17.0, ragged_share: 0.185, wave_share: 0.0593,
      pipeline_depth: 95.1, throttling: 0.00494, feed_cost: 1.24, depth_us: 6.95, depth_exponent: 0.548,
      large_tile_us: 2.27, output_passes: 0.134, input_passes: 0.0119, unaligned_cost: 0.03}
    w8a8_int.trtllm: {floor_us: 9.19, compute_efficiency: 0.935, ramp_us: 2.29, sharpness: 2.38, cache_speedup: 1.55,
      cache_reach: 0.437, rows: 1026, median_error_pct: 5.8, tile_rows: 32.4, ragged_share: 0.308, wave_share: 0.412,
      pipeline_depth: 349.0, throttling: 0.0196, feed_cost: 0.935, depth_us: 1.87, depth_exponent: 0.912,
      large_tile_us: 1.81, output_passes: 0.168, input_passes: 0.0312, unaligned_cost: 0.03}
  attention_prefill:
    bf16.sglang.flash: {floor_us: 9.21, compute_efficiency: 0.767, memory_efficiency: 0.992, ramp_us: 1.94,
      sharpness: 1.02, cache_speedup: 7.94, cache_reach: 0.458, replay_us: 4.2, rows: 235, median_error_pct: 2.2,
      tile_rows: 37.0, tile_keys: 13.9, window_keys: 535.0, softmax_flops: 9.75, wide_head_cost: 0.1,
      sequence_us: 0.501, block_us: 2.29, token_us: 0.029, walk_us: 4.95, split_keys: 511.0, serial_us: 23.9,
      serial_exponent: 1.06, query_passes: 0.0207, write_passes: 1.74, unskipped_share: 0.00738}
    bf16.trtllm.native: {floor_us: 7.86, compute_efficiency: 0.545, memory_efficiency: 0.322, ramp_us: 0.471,
      sharpness: 3.79, cache_speedup: 4.73, cache_reach: 0.592, replay_us: 4.2, rows: 233, median_error_pct: 2.0,
      tile_rows: 28.7, tile_keys: 244.0, window_keys: 356.0, softmax_flops: 13.9, wide_head_cost: 0.0148,
      sequence_us: 0.37, block_us: 1.65, token_us: 0.0582, walk_us: 24.7, split_keys: 4780.0, serial_us: 7.18,
      serial_exponent: 0.449, query_passes: 0.0198, write_passes: 0.0715, unskipped_share: 0.0111}
    bf16.vllm.flash: {floor_us: 5.19, compute_efficiency: 0.657, memory_efficiency: 0.999, ramp_us: 6.03,
      sharpness: 1.88, cache_speedup: 8.0, cache_reach: 0.496, replay_us: 4.2, rows: 865, median_error_pct: 4.0,
      tile_rows: 76.8, tile_keys: 122.0, window_keys: 94.1, softmax_flops: 12.3, wide_head_cost: 0.191,
      sequence_us: 0.234, block_us: 0.622, token_us: 0.206, walk_us: 14.5, split_keys: 7040.0, serial_us: 6.14,
      serial_exponent: 1.02, query_passes: 0.00752, write_passes: 2.79, unskipped_share: 0.00407}
  attention_decode:
    bf16.sglang.flash: {floor_us: 8.47, compute_efficiency: 0.305, memory_efficiency: 0.598, ramp_us: 8.73,
      sharpness: 5.5, cache_speedup: 7.38, cache_reach: 0.426, replay_us: 4.2, rows: 193, median_error_pct: 6.1,
      tile_rows: 63.5, tile_keys: 2.7, window_keys: 49.8, softmax_flops: 1.51, wide_head_cost: 0.0113,
      sequence_us: 0.0855, block_us: 3.86, token_us: 0.544, walk_us: 24.3, split_keys: 520.0, serial_us: 1.93,
      serial_exponent: 0.149, query_passes: 0.249, write_passes: 0.159, unskipped_share: 0.00313}
    bf16.vllm.flash: {floor_us: 8.33, compute_efficiency: 0.391, memory_efficiency: 0.767, ramp_us: 6.51,
      sharpness: 4.16, cache_speedup: 1.25, cache_reach: 0.6, replay_us: 4.2, rows: 801, median_error_pct: 8.9,
      tile_rows: 17.6, tile_keys: 31.9, window_keys: 474.0, softmax_flops: 0.645, wide_head_cost: 0.321,
      sequence_us: 0.011, block_us: 3.85, token_us: 0.0195, walk_us: 12.5, split_keys: 583.0, serial_us: 2.16,
      serial_exponent: 0.834, query_passes: 2.14, write_passes: 2.5, unskipped_share: 0.00129}
  mla_prefill:
    bf16.trtllm.native: {floor_us: 9.39, compute_efficiency: 0.526, memory_efficiency: 0.999, ramp_us: 0.203,
      sharpness: 1.22, cache_speedup: 8.0, cache_reach: 0.567, replay_us: 4.2, rows: 236, median_error_pct: 2.5,
      tile_rows: 35.5, tile_keys: 55.6, window_keys: 30.0, softmax_flops: 0.257, wide_head_cost: 0.0505,
      sequence_us: 0.128, block_us: 3.2, token_us: 0.138, walk_us: 4.79, split_keys: 1570.0, serial_us: 19.1,
      serial_exponent: 1.1, query_passes: 0.0216, write_passes: 0.0234, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 8.92, compute_efficiency: 0.567, memory_efficiency: 0.479, ramp_us: 0.788,
      sharpness: 3.63, cache_speedup: 5.09, cache_reach: 0.597, replay_us: 4.2, rows: 230, median_error_pct: 2.7,
      tile_rows: 10.9, tile_keys: 116.0, window_keys: 30.0, softmax_flops: 10.1, wide_head_cost: 0.0501,
      sequence_us: 0.146, block_us: 4.42, token_us: 0.15, walk_us: 18.6, split_keys: 16400.0, serial_us: 6.78,
      serial_exponent: 1.1, query_passes: 0.131, write_passes: 0.284, unskipped_share: 0.005}
  mla_decode:
    bf16.trtllm.native: {floor_us: 7.19, compute_efficiency: 0.433, memory_efficiency: 0.408, ramp_us: 0.149,
      sharpness: 11.3, cache_speedup: 1.66, cache_reach: 0.783, replay_us: 4.2, rows: 292, median_error_pct: 9.6,
      tile_rows: 42.6, tile_keys: 130.0, window_keys: 30.0, softmax_flops: 0.12, wide_head_cost: 0.0273,
      sequence_us: 0.0275, block_us: 4.91, token_us: 0.0774, walk_us: 24.7, split_keys: 131000.0, serial_us: 0.243,
      serial_exponent: 0.822, query_passes: 0.204, write_passes: 0.375, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 8.82, compute_efficiency: 0.419, memory_efficiency: 0.588, ramp_us: 0.781,
      sharpness: 2.04, cache_speedup: 1.97, cache_reach: 0.468, replay_us: 4.2, rows: 296, median_error_pct: 5.5,
      tile_rows: 74.4, tile_keys: 1.51, window_keys: 30.0, softmax_flops: 10.0, wide_head_cost: 0.0522,
      sequence_us: 0.0874, block_us: 11.8, token_us: 0.0877, walk_us: 7.33, split_keys: 23200.0, serial_us: 15.2,
      serial_exponent: 1.1, query_passes: 0.148, write_passes: 1.84, unskipped_share: 0.005}
  moe:
    bf16.sglang.triton: {floor_us: 29.3, compute_efficiency: 0.427, memory_efficiency: 0.999, ramp_us: 18.9,
      sharpness: 1.63, cache_speedup: 7.12, cache_reach: 0.442, rows: 70, median_error_pct: 8.0, tile_rows: 16.8,
      ragged_rows: 16.1, tile_columns: 2.67, pipeline_depth: 66.7, reread_passes: 1.75, up_depth_us: 0.768,
      down_depth_us: 11.3, local_passes: 1.07, global_passes: 0.998, inner_passes: 0.0897, token_passes: 0.0718,
      sort_us: 1.61, sort_exponent: 0.14, expert_us: 0.0764}
    bf16.trtllm.native: {floor_us: 5.55, compute_efficiency: 0.509, memory_efficiency: 0.984, ramp_us: 1.66,
      sharpness: 1.35, cache_speedup: 7.4, cache_reach: 0.751, rows: 90, median_error_pct: 9.5, tile_rows: 9.08,
      ragged_rows: 6.92, tile_columns: 63.1, pipeline_depth: 354.0, reread_passes: 0.279, up_depth_us: 6.51,
      down_depth_us: 6.33, local_passes: 0.869, global_passes: 0.0169, inner_passes: 0.149, token_passes: 0.494,
      sort_us: 17.9, sort_exponent: 0.5, expert_us: 0.555}
    bf16.vllm.triton: {floor_us: 39.1, compute_efficiency: 0.322, memory_efficiency: 0.852, ramp_us: 38.4,
      sharpness: 8.01, cache_speedup: 5.62, cache_reach: 0.551, rows: 329, median_error_pct: 14.5, tile_rows: 15.8,
      ragged_rows: 6.29, tile_columns: 70.2, pipeline_depth: 13.9, reread_passes: 1.88, up_depth_us: 0.445,
      down_depth_us: 0.804, local_passes: 0.411, global_passes: 1.28, inner_passes: 5.32, token_passes: 1.31,
      sort_us: 0.687, sort_exponent: 0.119, expert_us: 0.00147}
    w4a16_int.sglang.marlin: {floor_us: 40.3, compute_efficiency: 0.536, memory_efficiency: 0.843, ramp_us: 1.47,
      sharpness: 6.49, cache_speedup: 6.99, cache_reach: 1.12, rows: 198, median_error_pct: 15.6, tile_rows: 3.55,
      ragged_rows: 9.42, tile_columns: 57.6, pipeline_depth: 111.0, reread_passes: 6.05, up_depth_us: 0.121,
      down_depth_us: 7.01, local_passes: 0.246, global_passes: 5.94, inner_passes: 24.7, token_passes: 1.11,
      sort_us: 3.16, sort_exponent: 0.12, expert_us: 0.00452}
  elementwise:
    rope.sarathi: {floor_us: 2.04, compute_efficiency: 0.8, memory_efficiency: 0.464, ramp_us: 0.0546,
      sharpness: 1.06, cache_speedup: 1.65, cache_reach: 0.593, rows: 206, median_error_pct: 6.3, row_us: 0.166,
      serial_us: 0.385, serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.29, compute_efficiency: 0.8, memory_efficiency: 0.495, ramp_us: 0.368,
      sharpness: 1.72, cache_speedup: 1.32, cache_reach: 0.357, rows: 197, median_error_pct: 2.7, row_us: 0.507,
      serial_us: 0.52, serial_exponent: 1.1}
  collective:
    all_gather.nccl.aic: {floor_us: 6.74, sharpness: 11.9, rows: 45, median_error_pct: 5.1, tree_step_us: 4.25,
      tree_efficiency: 0.356, ring_setup_us: 1.44, ring_step_us: 0.854, ring_efficiency: 0.0112, bulk_setup_us: 17.2,
      bulk_step_us: 7.34, bulk_efficiency: 0.485, scaling: 1.27, wide_scaling: 1.11, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.nccl.aic: {floor_us: 5.46, sharpness: 11.0, rows: 45, median_error_pct: 4.5, tree_step_us: 3.15,
      tree_efficiency: 0.459, ring_setup_us: 2.78, ring_step_us: 0.952, ring_efficiency: 0.0282, bulk_setup_us: 22.5,
      bulk_step_us: 4.73, bulk_efficiency: 0.626, scaling: 1.14, wide_scaling: 1.03, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.nccl.vidur: {floor_us: 41.8, sharpness: 1.0, rows: 196, median_error_pct: 28.1, typical: false,
      tree_step_us: 0.404, tree_efficiency: 0.837, ring_setup_us: 4.41, ring_step_us: 0.51, ring_efficiency: 0.00336,
      bulk_setup_us: 24.2, bulk_step_us: 405.0, bulk_efficiency: 0.606, scaling: 0.762, wide_scaling: 0.775,
      network_step_us: 45.4, network_efficiency: 0.0835}
    all_reduce.sglang.aic: {floor_us: 4.19, sharpness: 12.0, rows: 51, median_error_pct: 6.6, tree_step_us: 0.256,
      tree_efficiency: 0.146, ring_setup_us: 0.285, ring_step_us: 0.628, ring_efficiency: 0.593, bulk_setup_us: 139.0,
      bulk_step_us: 1.82, bulk_efficiency: 0.677, scaling: 1.07, wide_scaling: 1.04, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.trtllm.aic: {floor_us: 3.34, sharpness: 9.02, rows: 51, median_error_pct: 7.3, tree_step_us: 0.2,
      tree_efficiency: 0.051, ring_setup_us: 0.0729, ring_step_us: 0.538, ring_efficiency: 0.345, bulk_setup_us: 55.0,
      bulk_step_us: 0.973, bulk_efficiency: 0.685, scaling: 1.03, wide_scaling: 1.03, network_step_us: 10.9,
      network_efficiency: 0.562}
    all_reduce.vllm.aic: {floor_us: 4.13, sharpness: 12.0, rows: 51, median_error_pct: 5.2, tree_step_us: 0.271,
      tree_efficiency: 0.159, ring_setup_us: 0.234, ring_step_us: 0.491, ring_efficiency: 0.456, bulk_setup_us: 70.2,
      bulk_step_us: 2.03, bulk_efficiency: 0.693, scaling: 1.06, wide_scaling: 1.03, network_step_us: 10.9,
      network_efficiency: 0.562}
    alltoall.nccl.aic: {floor_us: 11.9, sharpness: 4.64, rows: 45, median_error_pct: 8.2, tree_step_us: 1.34,
      tree_efficiency: 0.0231, ring_setup_us: 2.47, ring_step_us: 0.64, ring_efficiency: 0.289, bulk_setup_us: 31.3,
      bulk_step_us: 1.99, bulk_efficiency: 0.547, scaling: 1.17, wide_scaling: 1.01, network_step_us: 10.9,
      network_efficiency: 0.562}
    reduce_scatter.nccl.aic: {floor_us: 7.0, sharpness: 8.51, rows: 45, median_error_pct: 4.1, tree_step_us: 2.69,
      tree_efficiency: 0.317, ring_setup_us: 10.2, ring_step_us: 6.66, ring_efficiency: 0.441, bulk_setup_us: 34.4,
      bulk_step_us: 1.86, bulk_efficiency: 0.566, scaling: 1.16, wide_scaling: 1.05, network_step_us: 10.9,
      network_efficiency: 0.562}
    send_recv.nccl.vidur: {floor_us: 13.9, sharpness: 3.14, rows: 56, median_error_pct: 4.1, typical: false,
      tree_step_us: 1.08, tree_efficiency: 0.999, ring_setup_us: 29.6, ring_step_us: 0.699, ring_efficiency: 0.436,
      bulk_setup_us: 29.7, bulk_step_us: 1.99, bulk_efficiency: 0.507, scaling: 0.99, wide_scaling: 0.99,
      network_step_us: 11.4, network_efficiency: 0.22}
