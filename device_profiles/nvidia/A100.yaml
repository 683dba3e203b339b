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
    bf16.sglang: {floor_us: 0.488, compute_efficiency: 0.823, ramp_us: 17.4, sharpness: 1.58, cache_speedup: 1.16,
      cache_reach: 0.2, rows: 293, median_error_pct: 5.2, tile_rows: 12.7, ragged_share: 0.317, wave_share: 0.115,
      pipeline_depth: 91.1, throttling: 0.0109, repack_passes: 0.00569, feed_cost: 0.079, depth_us: 4.5,
      depth_exponent: 0.212, large_tile_us: 1.97, output_passes: 0.00807, input_passes: 0.0281, unaligned_cost: 0.0307}
    bf16.trtllm: {floor_us: 0.857, compute_efficiency: 0.881, ramp_us: 11.8, sharpness: 1.67, cache_reach: 0.228,
      rows: 293, median_error_pct: 3.6, tile_rows: 15.8, ragged_share: 0.42, wave_share: 0.0819, pipeline_depth: 88.9,
      throttling: 0.0393, repack_passes: 0.00675, feed_cost: 0.0926, depth_us: 3.94, depth_exponent: 0.204,
      large_tile_us: 1.31, output_passes: 0.0645, input_passes: 0.0119, unaligned_cost: 0.0214}
    bf16.vllm: {floor_us: 0.284, compute_efficiency: 0.935, ramp_us: 19.0, sharpness: 1.53, cache_speedup: 1.07,
      cache_reach: 0.894, rows: 1059, median_error_pct: 6.2, tile_rows: 17.7, ragged_share: 0.368, wave_share: 0.164,
      pipeline_depth: 130.0, throttling: 0.0016, repack_passes: 0.00442, feed_cost: 0.0466, depth_us: 4.62,
      depth_exponent: 0.176, large_tile_us: 0.937, output_passes: 0.00301, input_passes: 0.00984, unaligned_cost: 0.00355}
    w4a16_int.trtllm: {floor_us: 6.05, compute_efficiency: 0.848, ramp_us: 1.12, sharpness: 1.15, cache_reach: 0.218,
      rows: 1035, median_error_pct: 4.4, tile_rows: 1.72, ragged_share: 0.00241, wave_share: 0.0127, pipeline_depth: 12.5,
      throttling: 0.00195, repack_passes: 0.00569, feed_cost: 0.29, depth_us: 6.77, depth_exponent: 0.541,
      large_tile_us: 1.69, output_passes: 0.0566, input_passes: 0.00981, unaligned_cost: 0.03}
    w8a16_int.trtllm: {floor_us: 6.62, compute_efficiency: 0.859, ramp_us: 8.37, sharpness: 2.27, cache_speedup: 1.1,
      cache_reach: 0.201, rows: 1076, median_error_pct: 5.0, tile_rows: 11.8, ragged_share: 0.192, wave_share: 0.0595,
      pipeline_depth: 101.0, throttling: 0.00286, repack_passes: 0.0107, feed_cost: 1.26, depth_us: 6.8,
      depth_exponent: 0.554, large_tile_us: 2.35, output_passes: 0.0835, input_passes: 0.0119, unaligned_cost: 0.03}
    w8a8_int.trtllm: {floor_us: 9.15, compute_efficiency: 0.925, ramp_us: 2.8, sharpness: 2.49, cache_speedup: 1.48,
      cache_reach: 0.458, rows: 1026, median_error_pct: 5.7, tile_rows: 24.3, ragged_share: 0.275, wave_share: 0.428,
      pipeline_depth: 353.0, throttling: 0.00759, repack_passes: 0.0317, feed_cost: 0.945, depth_us: 1.83,
      depth_exponent: 0.922, large_tile_us: 1.87, output_passes: 0.13, input_passes: 0.00452, unaligned_cost: 0.03}
  attention_prefill:
    bf16.sglang.flash: {floor_us: 9.22, compute_efficiency: 0.75, memory_efficiency: 0.999, ramp_us: 4.16,
      sharpness: 1.02, cache_speedup: 7.99, cache_reach: 0.463, replay_us: 4.2, rows: 235, median_error_pct: 2.1,
      tile_rows: 46.1, tile_keys: 9.68, window_keys: 978.0, softmax_flops: 8.14, wide_head_cost: 0.0992,
      sequence_us: 0.259, block_us: 2.52, token_us: 0.0178, walk_us: 0.197, split_keys: 532.0, serial_us: 26.6,
      query_passes: 0.00787, write_passes: 1.77, unskipped_share: 0.913}
    bf16.trtllm.native: {floor_us: 6.85, compute_efficiency: 0.549, memory_efficiency: 0.355, ramp_us: 0.401,
      sharpness: 3.65, cache_speedup: 3.84, cache_reach: 0.629, replay_us: 4.2, rows: 233, median_error_pct: 2.1,
      tile_rows: 28.3, tile_keys: 249.0, window_keys: 356.0, softmax_flops: 13.9, wide_head_cost: 0.0135,
      sequence_us: 0.154, block_us: 1.31, token_us: 0.0438, walk_us: 25.3, split_keys: 5100.0, serial_us: 6.52,
      serial_exponent: 0.444, query_passes: 0.0235, write_passes: 0.592, unskipped_share: 0.0124}
    bf16.vllm.flash: {floor_us: 5.52, compute_efficiency: 0.653, ramp_us: 0.608, sharpness: 1.23, cache_speedup: 8.0,
      cache_reach: 0.399, replay_us: 4.2, rows: 865, median_error_pct: 4.3, tile_rows: 94.2, tile_keys: 92.9,
      window_keys: 94.2, softmax_flops: 11.7, wide_head_cost: 0.199, sequence_us: 0.117, block_us: 0.394,
      token_us: 0.201, walk_us: 2.17, split_keys: 859.0, serial_us: 20.0, serial_exponent: 1.07, query_passes: 0.00358,
      write_passes: 2.51, unskipped_share: 0.00325}
  attention_decode:
    bf16.sglang.flash: {floor_us: 7.33, compute_efficiency: 0.265, memory_efficiency: 0.626, ramp_us: 7.98,
      sharpness: 6.04, cache_speedup: 7.71, cache_reach: 0.438, replay_us: 4.2, rows: 193, median_error_pct: 6.2,
      tile_rows: 63.2, tile_keys: 1.03, window_keys: 52.8, softmax_flops: 0.883, wide_head_cost: 0.00454,
      sequence_us: 0.108, block_us: 3.81, token_us: 0.592, walk_us: 26.5, split_keys: 516.0, serial_us: 2.25,
      serial_exponent: 0.283, query_passes: 0.322, write_passes: 0.11, unskipped_share: 0.00118}
    bf16.vllm.flash: {floor_us: 7.54, compute_efficiency: 0.451, memory_efficiency: 0.768, ramp_us: 6.93,
      sharpness: 4.04, cache_speedup: 1.24, cache_reach: 0.633, replay_us: 4.2, rows: 801, median_error_pct: 8.9,
      tile_rows: 16.9, tile_keys: 45.9, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.31,
      sequence_us: 0.0101, block_us: 3.86, token_us: 0.00937, walk_us: 14.3, split_keys: 554.0, serial_us: 2.22,
      serial_exponent: 0.828, query_passes: 2.4, write_passes: 1.2, unskipped_share: 0.00065}
  mla_prefill:
    bf16.trtllm.native: {floor_us: 9.15, compute_efficiency: 0.526, memory_efficiency: 0.999, ramp_us: 0.112,
      sharpness: 1.2, cache_speedup: 8.0, cache_reach: 0.561, replay_us: 4.2, rows: 236, median_error_pct: 2.3,
      tile_rows: 38.8, tile_keys: 55.3, window_keys: 30.0, softmax_flops: 0.0737, wide_head_cost: 0.0508,
      sequence_us: 0.0605, block_us: 3.2, token_us: 0.138, walk_us: 5.56, split_keys: 1490.0, serial_us: 18.6,
      serial_exponent: 1.1, query_passes: 0.00998, write_passes: 0.0104, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 6.17, compute_efficiency: 0.578, memory_efficiency: 0.46, ramp_us: 0.699,
      sharpness: 4.46, cache_speedup: 5.06, cache_reach: 0.505, replay_us: 4.2, rows: 230, median_error_pct: 2.5,
      tile_rows: 8.46, tile_keys: 145.0, window_keys: 30.0, softmax_flops: 10.1, wide_head_cost: 0.0502,
      sequence_us: 0.102, block_us: 4.69, token_us: 0.148, walk_us: 21.4, split_keys: 16500.0, serial_us: 3.9,
      serial_exponent: 0.1, query_passes: 0.096, write_passes: 0.211, unskipped_share: 0.005}
  mla_decode:
    bf16.trtllm.native: {floor_us: 2.48, compute_efficiency: 0.447, memory_efficiency: 0.522, ramp_us: 0.44,
      sharpness: 8.84, cache_speedup: 1.45, cache_reach: 0.533, replay_us: 4.2, rows: 292, median_error_pct: 6.3,
      tile_rows: 78.3, tile_keys: 7.39, window_keys: 30.0, softmax_flops: 0.701, wide_head_cost: 0.0298,
      sequence_us: 0.06, block_us: 12.2, token_us: 0.0726, walk_us: 25.3, split_keys: 131000.0, serial_us: 0.34,
      serial_exponent: 0.77, query_passes: 0.31, write_passes: 0.863, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 6.47, compute_efficiency: 0.421, memory_efficiency: 0.531, ramp_us: 0.54,
      sharpness: 2.47, cache_speedup: 2.04, cache_reach: 0.417, replay_us: 4.2, rows: 296, median_error_pct: 6.0,
      tile_rows: 75.5, tile_keys: 1.14, window_keys: 30.0, softmax_flops: 10.0, wide_head_cost: 0.0521,
      sequence_us: 0.0684, block_us: 12.1, token_us: 0.0761, walk_us: 10.8, split_keys: 54500.0, serial_us: 13.0,
      serial_exponent: 1.09, query_passes: 0.0758, write_passes: 1.68, unskipped_share: 0.005}
  moe:
    bf16.sglang.triton: {floor_us: 29.9, compute_efficiency: 0.468, memory_efficiency: 0.999, ramp_us: 15.8,
      sharpness: 1.27, cache_speedup: 8.0, cache_reach: 0.446, rows: 70, median_error_pct: 7.6, tile_rows: 11.2,
      ragged_rows: 11.5, tile_columns: 6.04, pipeline_depth: 44.6, reread_passes: 1.5, up_depth_us: 0.67,
      down_depth_us: 9.17, local_passes: 1.34, global_passes: 0.98, inner_passes: 0.0524, token_passes: 0.132,
      sort_us: 0.879, sort_exponent: 0.158, expert_us: 0.0768}
    bf16.trtllm.native: {floor_us: 3.26, compute_efficiency: 0.509, memory_efficiency: 0.962, ramp_us: 3.7,
      sharpness: 1.3, cache_speedup: 7.98, cache_reach: 0.764, rows: 90, median_error_pct: 10.7, tile_rows: 4.78,
      ragged_rows: 4.8, tile_columns: 64.1, pipeline_depth: 339.0, reread_passes: 0.182, up_depth_us: 6.68,
      down_depth_us: 5.54, local_passes: 0.937, global_passes: 0.0053, inner_passes: 0.115, token_passes: 1.01,
      sort_us: 19.0, sort_exponent: 0.467, expert_us: 0.568, ep_rows: 82}
    bf16.vllm.triton: {floor_us: 39.2, compute_efficiency: 0.319, memory_efficiency: 0.855, ramp_us: 40.9,
      sharpness: 8.49, cache_speedup: 6.36, cache_reach: 0.533, rows: 329, median_error_pct: 14.7, tile_rows: 10.4,
      ragged_rows: 4.46, tile_columns: 76.8, pipeline_depth: 12.7, reread_passes: 1.91, up_depth_us: 0.356,
      down_depth_us: 0.319, local_passes: 0.261, global_passes: 1.33, inner_passes: 5.29, token_passes: 0.787,
      sort_us: 0.292, sort_exponent: 0.129, expert_us: 0.000651, ep_rows: 160}
    w4a16_int.sglang.marlin: {floor_us: 40.1, compute_efficiency: 0.529, memory_efficiency: 0.844, ramp_us: 2.73,
      sharpness: 7.91, cache_speedup: 7.31, cache_reach: 1.11, rows: 198, median_error_pct: 15.4, tile_rows: 2.24,
      ragged_rows: 7.64, tile_columns: 49.1, pipeline_depth: 70.6, reread_passes: 6.1, up_depth_us: 0.285,
      down_depth_us: 7.3, local_passes: 0.107, global_passes: 6.32, inner_passes: 24.3, token_passes: 0.505,
      sort_us: 1.89, sort_exponent: 0.102, expert_us: 0.00208, ep_rows: 153}
  elementwise:
    rope.sarathi: {floor_us: 2.05, compute_efficiency: 0.8, memory_efficiency: 0.465, ramp_us: 0.028,
      sharpness: 1.06, cache_speedup: 1.66, cache_reach: 0.594, rows: 206, median_error_pct: 6.6, row_us: 0.166,
      serial_us: 0.385, serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.31, compute_efficiency: 0.8, memory_efficiency: 0.495, ramp_us: 0.251,
      sharpness: 1.71, cache_speedup: 1.32, cache_reach: 0.354, rows: 197, median_error_pct: 2.7, row_us: 0.507,
      serial_us: 0.519, serial_exponent: 1.1}
  collective:
    all_gather.nccl.aic: {floor_us: 6.98, sharpness: 12.0, rows: 45, median_error_pct: 5.3, tree_step_us: 4.13,
      tree_efficiency: 0.356, ring_setup_us: 1.08, ring_step_us: 0.869, ring_efficiency: 0.0101, bulk_setup_us: 16.3,
      bulk_step_us: 8.12, bulk_efficiency: 0.486, scaling: 1.27, wide_scaling: 1.11, network_step_us: 12.5,
      network_efficiency: 0.688}
    all_reduce.nccl.aic: {floor_us: 5.75, sharpness: 10.0, rows: 45, median_error_pct: 5.5, tree_step_us: 3.07,
      tree_efficiency: 0.462, ring_setup_us: 2.35, ring_step_us: 0.969, ring_efficiency: 0.024, bulk_setup_us: 21.6,
      bulk_step_us: 5.35, bulk_efficiency: 0.628, scaling: 1.15, wide_scaling: 1.03, network_step_us: 12.5,
      network_efficiency: 0.688}
    all_reduce.nccl.vidur: {floor_us: 6.54, sharpness: 9.29, rows: 196, median_error_pct: 35.3, typical: false,
      tree_step_us: 9.16, tree_efficiency: 0.243, ring_setup_us: 1.4, ring_step_us: 0.861, ring_efficiency: 0.00703,
      bulk_setup_us: 1.35, bulk_step_us: 33.6, bulk_efficiency: 0.724, scaling: 2.55, wide_scaling: 0.975,
      network_step_us: 24.9, network_efficiency: 0.124}
    all_reduce.sglang.aic: {floor_us: 4.27, sharpness: 12.0, rows: 51, median_error_pct: 6.1, tree_step_us: 0.24,
      tree_efficiency: 0.142, ring_setup_us: 0.12, ring_step_us: 0.652, ring_efficiency: 0.596, bulk_setup_us: 172.0,
      bulk_step_us: 1.4, bulk_efficiency: 0.683, scaling: 1.07, wide_scaling: 1.04, network_step_us: 12.5,
      network_efficiency: 0.688}
    all_reduce.trtllm.aic: {floor_us: 3.69, sharpness: 5.04, rows: 51, median_error_pct: 8.6, tree_step_us: 0.0976,
      tree_efficiency: 0.0176, ring_setup_us: 0.0414, ring_step_us: 0.323, ring_efficiency: 0.309, bulk_setup_us: 58.5,
      bulk_step_us: 0.659, bulk_efficiency: 0.686, scaling: 1.03, wide_scaling: 1.01, network_step_us: 12.5,
      network_efficiency: 0.688}
    all_reduce.vllm.aic: {floor_us: 4.14, sharpness: 12.0, rows: 51, median_error_pct: 5.3, tree_step_us: 0.27,
      tree_efficiency: 0.158, ring_setup_us: 0.111, ring_step_us: 0.514, ring_efficiency: 0.456, bulk_setup_us: 70.8,
      bulk_step_us: 1.94, bulk_efficiency: 0.693, scaling: 1.06, wide_scaling: 1.03, network_step_us: 12.5,
      network_efficiency: 0.688}
    alltoall.nccl.aic: {floor_us: 10.8, sharpness: 3.5, rows: 45, median_error_pct: 8.0, tree_step_us: 4.52,
      tree_efficiency: 0.0139, ring_setup_us: 3.01, ring_step_us: 0.638, ring_efficiency: 0.244, bulk_setup_us: 29.5,
      bulk_step_us: 1.98, bulk_efficiency: 0.541, scaling: 1.16, wide_scaling: 1.01, network_step_us: 12.5,
      network_efficiency: 0.688}
    reduce_scatter.nccl.aic: {floor_us: 6.93, sharpness: 9.37, rows: 45, median_error_pct: 5.0, tree_step_us: 2.72,
      tree_efficiency: 0.313, ring_setup_us: 6.49, ring_step_us: 13.1, ring_efficiency: 0.49, bulk_setup_us: 36.8,
      bulk_step_us: 0.864, bulk_efficiency: 0.553, scaling: 1.18, wide_scaling: 1.05, network_step_us: 12.5,
      network_efficiency: 0.688}
    send_recv.nccl.vidur: {floor_us: 10.8, sharpness: 12.0, rows: 56, median_error_pct: 4.3, typical: false,
      tree_step_us: 3.78, ring_setup_us: 25.7, ring_step_us: 0.676, ring_efficiency: 0.676, bulk_setup_us: 39.3,
      bulk_step_us: 2.0, bulk_efficiency: 0.678, scaling: 0.99, wide_scaling: 0.99, network_step_us: 14.5,
      network_efficiency: 0.302}
