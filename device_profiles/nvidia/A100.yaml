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
    bf16.trtllm: {floor_us: 0.467, compute_efficiency: 0.879, memory_efficiency: 0.997, ramp_us: 11.9,
      sharpness: 1.7, cache_reach: 0.31, replay_us: 0.6, rows: 293, median_error_pct: 3.7, tile_rows: 16.3,
      ragged_share: 0.419, wave_share: 0.0871, pipeline_depth: 88.7, throttling: 0.0373, repack_passes: 0.00695,
      feed_cost: 0.0967, depth_us: 3.77, depth_exponent: 0.212, large_tile_us: 1.28, output_passes: 0.0632,
      input_passes: 0.012, unaligned_cost: 0.0214}
    bf16.vllm: {floor_us: 0.284, compute_efficiency: 0.935, ramp_us: 19.0, sharpness: 1.53, cache_speedup: 1.07,
      cache_reach: 0.894, rows: 1059, median_error_pct: 6.2, tile_rows: 17.7, ragged_share: 0.368, wave_share: 0.164,
      pipeline_depth: 130.0, throttling: 0.0016, repack_passes: 0.00442, feed_cost: 0.0466, depth_us: 4.62,
      depth_exponent: 0.176, large_tile_us: 0.937, output_passes: 0.00301, input_passes: 0.00984, unaligned_cost: 0.00355}
    w4a16_int.trtllm: {floor_us: 5.37, compute_efficiency: 0.848, ramp_us: 1.1, sharpness: 1.15, cache_reach: 0.233,
      replay_us: 0.6, rows: 1035, median_error_pct: 4.5, tile_rows: 0.837, ragged_share: 0.00331, wave_share: 0.0117,
      pipeline_depth: 11.3, throttling: 0.00193, repack_passes: 0.00587, feed_cost: 0.26, depth_us: 6.84,
      depth_exponent: 0.537, large_tile_us: 1.68, output_passes: 0.0548, input_passes: 0.0225, unaligned_cost: 0.03}
    w8a16_int.trtllm: {floor_us: 6.11, compute_efficiency: 0.858, ramp_us: 8.51, sharpness: 2.34, cache_speedup: 1.13,
      cache_reach: 0.201, replay_us: 0.6, rows: 1076, median_error_pct: 4.9, tile_rows: 16.7, ragged_share: 0.191,
      wave_share: 0.0622, pipeline_depth: 103.0, throttling: 0.00265, repack_passes: 0.0204, feed_cost: 1.3,
      depth_us: 6.69, depth_exponent: 0.559, large_tile_us: 2.38, output_passes: 0.0786, input_passes: 0.00492,
      unaligned_cost: 0.03}
    w8a8_int.trtllm: {floor_us: 8.56, compute_efficiency: 0.929, ramp_us: 2.62, sharpness: 2.45, cache_speedup: 1.49,
      cache_reach: 0.438, replay_us: 0.6, rows: 1026, median_error_pct: 5.7, tile_rows: 23.9, ragged_share: 0.271,
      wave_share: 0.428, pipeline_depth: 359.0, throttling: 0.0129, repack_passes: 0.029, feed_cost: 0.942,
      depth_us: 1.86, depth_exponent: 0.915, large_tile_us: 1.85, output_passes: 0.118, input_passes: 0.00993,
      unaligned_cost: 0.03}
  attention_prefill:
    bf16.sglang.flash: {floor_us: 9.24, compute_efficiency: 0.76, ramp_us: 4.09, sharpness: 1.01, cache_speedup: 7.98,
      cache_reach: 0.468, replay_us: 4.2, rows: 235, median_error_pct: 2.2, tile_rows: 49.9, tile_keys: 8.55,
      window_keys: 596.0, softmax_flops: 9.21, wide_head_cost: 0.0969, sequence_us: 0.279, block_us: 2.47,
      token_us: 0.0191, walk_us: 2.88, split_keys: 536.0, serial_us: 25.0, serial_exponent: 1.03, query_passes: 0.012,
      write_passes: 1.75, unskipped_share: 0.823}
    bf16.trtllm.native: {floor_us: 7.83, compute_efficiency: 0.543, memory_efficiency: 0.32, ramp_us: 0.226,
      sharpness: 3.59, cache_speedup: 2.15, cache_reach: 0.656, replay_us: 4.2, rows: 233, median_error_pct: 2.3,
      tile_rows: 29.6, tile_keys: 241.0, window_keys: 342.0, softmax_flops: 13.7, wide_head_cost: 0.00776,
      sequence_us: 0.29, block_us: 1.13, token_us: 0.0554, walk_us: 25.1, split_keys: 4980.0, serial_us: 4.8,
      serial_exponent: 0.339, query_passes: 0.00592, write_passes: 0.0236, unskipped_share: 0.0163}
    bf16.vllm.flash: {floor_us: 5.58, compute_efficiency: 0.653, ramp_us: 0.871, sharpness: 1.29, cache_speedup: 8.0,
      cache_reach: 0.406, replay_us: 4.2, rows: 865, median_error_pct: 4.3, tile_rows: 87.8, tile_keys: 100.0,
      window_keys: 94.8, softmax_flops: 11.9, wide_head_cost: 0.198, sequence_us: 0.149, block_us: 0.3,
      token_us: 0.199, walk_us: 4.79, split_keys: 2270.0, serial_us: 18.0, serial_exponent: 1.09, query_passes: 0.00319,
      write_passes: 2.57, unskipped_share: 0.00319}
  attention_decode:
    bf16.sglang.flash: {floor_us: 8.18, compute_efficiency: 0.307, memory_efficiency: 0.753, ramp_us: 32.5,
      sharpness: 5.62, cache_speedup: 5.65, cache_reach: 0.47, replay_us: 4.2, rows: 193, median_error_pct: 6.1,
      tile_rows: 78.6, tile_keys: 0.959, window_keys: 52.6, softmax_flops: 0.855, wide_head_cost: 0.00452,
      sequence_us: 0.0184, block_us: 3.9, token_us: 0.648, walk_us: 22.9, split_keys: 525.0, serial_us: 2.26,
      serial_exponent: 0.103, query_passes: 0.352, write_passes: 0.0975, unskipped_share: 0.00126}
    bf16.vllm.flash: {floor_us: 8.32, compute_efficiency: 0.47, memory_efficiency: 0.767, ramp_us: 6.53,
      sharpness: 4.17, cache_speedup: 1.26, cache_reach: 0.561, replay_us: 4.2, rows: 801, median_error_pct: 8.9,
      tile_rows: 16.0, tile_keys: 37.3, window_keys: 507.0, softmax_flops: 0.145, wide_head_cost: 0.328,
      sequence_us: 0.00335, block_us: 3.87, token_us: 0.00866, walk_us: 12.6, split_keys: 573.0, serial_us: 2.2,
      serial_exponent: 0.83, query_passes: 2.41, write_passes: 1.18, unskipped_share: 0.000336}
  mla_prefill:
    bf16.trtllm.native: {floor_us: 9.42, compute_efficiency: 0.526, memory_efficiency: 0.997, ramp_us: 0.083,
      sharpness: 1.22, cache_speedup: 8.0, cache_reach: 0.563, replay_us: 4.2, rows: 236, median_error_pct: 2.3,
      tile_rows: 39.5, tile_keys: 57.1, window_keys: 30.0, softmax_flops: 0.0851, wide_head_cost: 0.0509,
      sequence_us: 0.0574, block_us: 3.19, token_us: 0.139, walk_us: 4.5, split_keys: 1580.0, serial_us: 19.2,
      serial_exponent: 1.1, query_passes: 0.0101, write_passes: 0.0119, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 8.98, compute_efficiency: 0.564, memory_efficiency: 0.464, ramp_us: 0.537,
      sharpness: 3.31, cache_speedup: 6.92, cache_reach: 0.582, replay_us: 4.2, rows: 230, median_error_pct: 2.6,
      tile_rows: 7.12, tile_keys: 122.0, window_keys: 30.0, softmax_flops: 9.73, wide_head_cost: 0.0494,
      sequence_us: 0.0651, block_us: 4.58, token_us: 0.152, walk_us: 18.4, split_keys: 18000.0, serial_us: 7.0,
      serial_exponent: 1.1, query_passes: 0.0594, write_passes: 0.128, unskipped_share: 0.005}
  mla_decode:
    bf16.trtllm.native: {floor_us: 7.21, compute_efficiency: 0.409, memory_efficiency: 0.407, ramp_us: 0.108,
      sharpness: 11.6, cache_speedup: 1.69, cache_reach: 0.773, replay_us: 4.2, rows: 292, median_error_pct: 8.4,
      tile_rows: 42.2, tile_keys: 133.0, window_keys: 30.0, softmax_flops: 0.127, wide_head_cost: 0.0109,
      sequence_us: 0.0195, block_us: 4.96, token_us: 0.0491, walk_us: 24.7, split_keys: 132000.0, serial_us: 0.216,
      serial_exponent: 0.864, query_passes: 0.103, write_passes: 0.256, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 8.86, compute_efficiency: 0.416, memory_efficiency: 0.555, ramp_us: 0.501,
      sharpness: 2.05, cache_speedup: 1.92, cache_reach: 0.426, replay_us: 4.2, rows: 296, median_error_pct: 5.5,
      tile_rows: 74.1, tile_keys: 0.654, window_keys: 30.0, softmax_flops: 9.99, wide_head_cost: 0.0499,
      sequence_us: 0.037, block_us: 12.1, token_us: 0.0674, walk_us: 7.59, split_keys: 23600.0, serial_us: 14.9,
      serial_exponent: 1.1, query_passes: 0.0725, write_passes: 1.54, unskipped_share: 0.005}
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
      bulk_step_us: 8.12, bulk_efficiency: 0.486, scaling: 1.27, wide_scaling: 1.11, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.nccl.aic: {floor_us: 5.75, sharpness: 10.0, rows: 45, median_error_pct: 5.5, tree_step_us: 3.07,
      tree_efficiency: 0.462, ring_setup_us: 2.35, ring_step_us: 0.969, ring_efficiency: 0.024, bulk_setup_us: 21.6,
      bulk_step_us: 5.35, bulk_efficiency: 0.628, scaling: 1.15, wide_scaling: 1.03, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.nccl.vidur: {floor_us: 42.2, sharpness: 1.0, rows: 196, median_error_pct: 26.6, typical: false,
      tree_step_us: 0.251, tree_efficiency: 0.869, ring_setup_us: 3.09, ring_step_us: 0.364, ring_efficiency: 0.00302,
      bulk_setup_us: 111.0, bulk_step_us: 423.0, bulk_efficiency: 0.565, scaling: 0.74, wide_scaling: 0.769,
      network_step_us: 43.0, network_efficiency: 0.0876}
    all_reduce.sglang.aic: {floor_us: 4.27, sharpness: 12.0, rows: 51, median_error_pct: 6.1, tree_step_us: 0.24,
      tree_efficiency: 0.142, ring_setup_us: 0.12, ring_step_us: 0.652, ring_efficiency: 0.596, bulk_setup_us: 172.0,
      bulk_step_us: 1.4, bulk_efficiency: 0.683, scaling: 1.07, wide_scaling: 1.04, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.trtllm.aic: {floor_us: 3.68, sharpness: 5.1, rows: 51, median_error_pct: 9.1, tree_step_us: 0.1,
      tree_efficiency: 0.0178, ring_setup_us: 0.0557, ring_step_us: 0.323, ring_efficiency: 0.309, bulk_setup_us: 58.5,
      bulk_step_us: 0.618, bulk_efficiency: 0.687, scaling: 1.03, wide_scaling: 1.01, network_step_us: 10.8,
      network_efficiency: 0.499}
    all_reduce.vllm.aic: {floor_us: 4.14, sharpness: 12.0, rows: 51, median_error_pct: 5.3, tree_step_us: 0.27,
      tree_efficiency: 0.158, ring_setup_us: 0.111, ring_step_us: 0.514, ring_efficiency: 0.456, bulk_setup_us: 70.8,
      bulk_step_us: 1.94, bulk_efficiency: 0.693, scaling: 1.06, wide_scaling: 1.03, network_step_us: 10.8,
      network_efficiency: 0.499}
    alltoall.nccl.aic: {floor_us: 11.4, sharpness: 3.55, rows: 45, median_error_pct: 8.0, tree_step_us: 3.55,
      tree_efficiency: 0.017, ring_setup_us: 2.72, ring_step_us: 0.612, ring_efficiency: 0.258, bulk_setup_us: 31.0,
      bulk_step_us: 1.99, bulk_efficiency: 0.541, scaling: 1.16, wide_scaling: 1.01, network_step_us: 10.8,
      network_efficiency: 0.499}
    reduce_scatter.nccl.aic: {floor_us: 6.93, sharpness: 9.37, rows: 45, median_error_pct: 5.0, tree_step_us: 2.72,
      tree_efficiency: 0.313, ring_setup_us: 6.49, ring_step_us: 13.1, ring_efficiency: 0.49, bulk_setup_us: 36.8,
      bulk_step_us: 0.864, bulk_efficiency: 0.553, scaling: 1.18, wide_scaling: 1.05, network_step_us: 10.8,
      network_efficiency: 0.499}
    send_recv.nccl.vidur: {floor_us: 15.1, sharpness: 1.85, rows: 56, median_error_pct: 4.9, typical: false,
      tree_step_us: 1.1, tree_efficiency: 0.957, ring_setup_us: 43.2, ring_step_us: 0.699, ring_efficiency: 0.304,
      bulk_setup_us: 40.4, bulk_step_us: 1.99, bulk_efficiency: 0.332, scaling: 0.99, wide_scaling: 0.99,
      network_step_us: 13.4, network_efficiency: 0.172}
