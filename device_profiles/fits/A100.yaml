# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 0.483, compute_efficiency: 0.823, memory_efficiency: 0.999, ramp_us: 17.1,
      sharpness: 1.58, cache_speedup: 1.16, cache_reach: 0.2, rows: 293, median_error_pct: 5.1, tile_rows: 13.6,
      ragged_share: 0.32, wave_share: 0.107, pipeline_depth: 90.7, throttling: 0.0107, repack_passes: 0.00567,
      feed_cost: 0.078, depth_us: 4.5, depth_exponent: 0.212, large_tile_us: 1.97, output_passes: 0.00806,
      input_passes: 0.0287, unaligned_cost: 0.0309}
    bf16.trtllm: {floor_us: 0.843, compute_efficiency: 0.881, ramp_us: 11.9, sharpness: 1.68, cache_reach: 0.216,
      rows: 293, median_error_pct: 3.7, tile_rows: 14.1, ragged_share: 0.422, wave_share: 0.0842, pipeline_depth: 88.9,
      throttling: 0.0389, repack_passes: 0.00681, feed_cost: 0.0874, depth_us: 3.96, depth_exponent: 0.203,
      large_tile_us: 1.32, output_passes: 0.0645, input_passes: 0.0119, unaligned_cost: 0.0214}
    bf16.vllm: {floor_us: 0.24, compute_efficiency: 0.935, ramp_us: 19.3, sharpness: 1.52, cache_speedup: 1.07,
      cache_reach: 0.97, rows: 1059, median_error_pct: 6.2, tile_rows: 18.5, ragged_share: 0.364, wave_share: 0.163,
      pipeline_depth: 130.0, throttling: 0.00158, repack_passes: 0.00433, feed_cost: 0.0453, depth_us: 4.65,
      depth_exponent: 0.175, large_tile_us: 0.936, output_passes: 0.00301, input_passes: 0.00977, unaligned_cost: 0.00355}
    w4a16_int.trtllm: {floor_us: 5.96, compute_efficiency: 0.847, ramp_us: 1.06, sharpness: 1.14, cache_speedup: 1.02,
      cache_reach: 0.21, rows: 1035, median_error_pct: 4.5, tile_rows: 0.953, ragged_share: 0.00278, wave_share: 0.011,
      pipeline_depth: 10.3, throttling: 0.00188, repack_passes: 0.0057, feed_cost: 0.241, depth_us: 6.86,
      depth_exponent: 0.535, large_tile_us: 1.68, output_passes: 0.0531, input_passes: 0.0201, unaligned_cost: 0.03}
    w8a16_int.trtllm: {floor_us: 6.56, compute_efficiency: 0.86, memory_efficiency: 0.999, ramp_us: 8.3,
      sharpness: 2.25, cache_speedup: 1.05, cache_reach: 0.2, rows: 1076, median_error_pct: 4.9, tile_rows: 11.2,
      ragged_share: 0.188, wave_share: 0.0601, pipeline_depth: 101.0, throttling: 0.00627, repack_passes: 0.00961,
      feed_cost: 1.25, depth_us: 6.87, depth_exponent: 0.551, large_tile_us: 2.33, output_passes: 0.0827,
      input_passes: 0.00782, unaligned_cost: 0.03}
    w8a8_int.trtllm: {floor_us: 9.16, compute_efficiency: 0.926, ramp_us: 2.88, sharpness: 2.48, cache_speedup: 1.48,
      cache_reach: 0.455, rows: 1026, median_error_pct: 5.6, tile_rows: 18.3, ragged_share: 0.261, wave_share: 0.435,
      pipeline_depth: 350.0, throttling: 0.00909, repack_passes: 0.0359, feed_cost: 0.942, depth_us: 1.82,
      depth_exponent: 0.925, large_tile_us: 1.87, output_passes: 0.137, input_passes: 0.0103, unaligned_cost: 0.03}
  attention_prefill:
    bf16.sglang.flash: {floor_us: 9.22, compute_efficiency: 0.758, ramp_us: 4.23, sharpness: 1.01, cache_speedup: 8.0,
      cache_reach: 0.465, replay_us: 4.2, rows: 235, median_error_pct: 2.2, tile_rows: 47.8, tile_keys: 8.65,
      window_keys: 978.0, softmax_flops: 9.09, wide_head_cost: 0.0813, sequence_us: 0.257, block_us: 2.52,
      token_us: 0.0201, walk_us: 0.198, split_keys: 496.0, serial_us: 26.5, query_passes: 0.00783, write_passes: 1.75,
      unskipped_share: 0.913}
    bf16.trtllm.native: {floor_us: 6.85, compute_efficiency: 0.549, memory_efficiency: 0.354, ramp_us: 0.401,
      sharpness: 3.7, cache_speedup: 4.08, cache_reach: 0.625, replay_us: 4.2, rows: 233, median_error_pct: 1.9,
      tile_rows: 28.3, tile_keys: 249.0, window_keys: 356.0, softmax_flops: 14.0, wide_head_cost: 0.0111,
      sequence_us: 0.156, block_us: 1.14, token_us: 0.0436, walk_us: 25.2, split_keys: 5110.0, serial_us: 6.58,
      serial_exponent: 0.447, query_passes: 0.0235, write_passes: 0.598, unskipped_share: 0.0124}
    bf16.vllm.flash: {floor_us: 4.6, compute_efficiency: 0.661, ramp_us: 3.39, sharpness: 1.79, cache_speedup: 8.0,
      cache_reach: 0.464, replay_us: 4.2, rows: 865, median_error_pct: 4.3, tile_rows: 77.6, tile_keys: 120.0,
      window_keys: 94.2, softmax_flops: 12.8, wide_head_cost: 0.163, sequence_us: 0.147, block_us: 0.508,
      token_us: 0.206, walk_us: 15.7, split_keys: 5690.0, serial_us: 5.72, serial_exponent: 1.08, query_passes: 0.00383,
      write_passes: 2.86, unskipped_share: 0.00325}
  attention_decode:
    bf16.sglang.flash: {floor_us: 7.27, compute_efficiency: 0.263, memory_efficiency: 0.618, ramp_us: 8.03,
      sharpness: 6.73, cache_speedup: 7.75, cache_reach: 0.441, replay_us: 4.2, rows: 193, median_error_pct: 6.4,
      tile_rows: 63.2, tile_keys: 1.23, window_keys: 52.8, softmax_flops: 0.887, wide_head_cost: 0.00372,
      sequence_us: 0.126, block_us: 3.8, token_us: 0.578, walk_us: 26.6, split_keys: 511.0, serial_us: 2.52,
      serial_exponent: 0.287, query_passes: 0.339, write_passes: 0.111, unskipped_share: 0.00118}
    bf16.vllm.flash: {floor_us: 7.54, compute_efficiency: 0.465, memory_efficiency: 0.767, ramp_us: 6.72,
      sharpness: 3.95, cache_speedup: 1.23, cache_reach: 0.578, replay_us: 4.2, rows: 801, median_error_pct: 8.9,
      tile_rows: 15.3, tile_keys: 41.7, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.254,
      sequence_us: 0.0103, block_us: 3.87, token_us: 0.00833, walk_us: 14.3, split_keys: 547.0, serial_us: 2.34,
      serial_exponent: 0.812, query_passes: 2.25, write_passes: 1.37, unskipped_share: 0.00065}
  mla_prefill:
    bf16.trtllm.native: {floor_us: 9.15, compute_efficiency: 0.524, memory_efficiency: 0.998, ramp_us: 0.112,
      sharpness: 1.21, cache_speedup: 8.0, cache_reach: 0.56, replay_us: 4.2, rows: 236, median_error_pct: 2.5,
      tile_rows: 37.3, tile_keys: 55.0, window_keys: 30.0, softmax_flops: 0.0737, wide_head_cost: 0.0417,
      sequence_us: 0.0606, block_us: 3.24, token_us: 0.138, walk_us: 5.59, split_keys: 1550.0, serial_us: 18.6,
      serial_exponent: 1.1, query_passes: 0.00999, write_passes: 0.0104, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 6.18, compute_efficiency: 0.575, memory_efficiency: 0.46, ramp_us: 0.698,
      sharpness: 4.46, cache_speedup: 5.11, cache_reach: 0.505, replay_us: 4.2, rows: 230, median_error_pct: 2.5,
      tile_rows: 7.28, tile_keys: 145.0, window_keys: 30.0, softmax_flops: 10.2, wide_head_cost: 0.0412,
      sequence_us: 0.103, block_us: 4.69, token_us: 0.148, walk_us: 21.4, split_keys: 16500.0, serial_us: 3.89,
      serial_exponent: 0.1, query_passes: 0.0961, write_passes: 0.212, unskipped_share: 0.005}
  mla_decode:
    bf16.trtllm.native: {floor_us: 2.26, compute_efficiency: 0.426, memory_efficiency: 0.411, ramp_us: 0.423,
      sharpness: 10.3, cache_speedup: 1.98, cache_reach: 0.716, replay_us: 4.2, rows: 292, median_error_pct: 6.2,
      tile_rows: 42.8, tile_keys: 126.0, window_keys: 30.0, softmax_flops: 0.698, wide_head_cost: 0.0213,
      sequence_us: 0.0755, block_us: 4.84, token_us: 0.0771, walk_us: 25.6, split_keys: 134000.0, serial_us: 0.355,
      serial_exponent: 0.772, query_passes: 0.0652, write_passes: 0.901, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 6.43, compute_efficiency: 0.41, memory_efficiency: 0.529, ramp_us: 0.541,
      sharpness: 2.5, cache_speedup: 2.03, cache_reach: 0.418, replay_us: 4.2, rows: 296, median_error_pct: 6.0,
      tile_rows: 75.5, tile_keys: 1.44, window_keys: 30.0, softmax_flops: 10.0, wide_head_cost: 0.0433,
      sequence_us: 0.0647, block_us: 12.1, token_us: 0.0762, walk_us: 11.0, split_keys: 54900.0, serial_us: 12.8,
      serial_exponent: 1.09, query_passes: 0.0761, write_passes: 1.68, unskipped_share: 0.005}
  moe:
    bf16.sglang.triton: {floor_us: 29.8, compute_efficiency: 0.481, ramp_us: 15.0, sharpness: 1.19, cache_speedup: 7.67,
      cache_reach: 0.451, rows: 70, median_error_pct: 7.0, tile_rows: 10.1, ragged_rows: 10.5, tile_columns: 6.04,
      pipeline_depth: 45.4, reread_passes: 1.44, up_depth_us: 0.678, down_depth_us: 9.0, local_passes: 1.33,
      global_passes: 0.972, inner_passes: 0.0524, token_passes: 0.132, sort_us: 0.881, sort_exponent: 0.159,
      expert_us: 0.0761}
    bf16.trtllm.native: {floor_us: 3.45, compute_efficiency: 0.509, memory_efficiency: 0.959, ramp_us: 3.64,
      sharpness: 1.29, cache_speedup: 7.95, cache_reach: 0.772, rows: 90, median_error_pct: 10.3, tile_rows: 4.62,
      ragged_rows: 4.11, tile_columns: 64.2, pipeline_depth: 340.0, reread_passes: 0.185, up_depth_us: 6.67,
      down_depth_us: 5.52, local_passes: 0.945, global_passes: 0.00531, inner_passes: 0.117, token_passes: 0.91,
      sort_us: 18.9, sort_exponent: 0.471, expert_us: 0.57, ep_rows: 82}
    bf16.vllm.triton: {floor_us: 39.2, compute_efficiency: 0.32, memory_efficiency: 0.854, ramp_us: 40.3,
      sharpness: 8.36, cache_speedup: 5.79, cache_reach: 0.542, rows: 329, median_error_pct: 14.8, tile_rows: 12.6,
      ragged_rows: 6.07, tile_columns: 78.0, pipeline_depth: 8.96, reread_passes: 1.89, up_depth_us: 0.371,
      down_depth_us: 0.319, local_passes: 0.255, global_passes: 1.44, inner_passes: 5.22, token_passes: 0.901,
      sort_us: 0.285, sort_exponent: 0.127, expert_us: 0.000715, ep_rows: 160}
    w4a16_int.sglang.marlin: {floor_us: 40.1, compute_efficiency: 0.529, memory_efficiency: 0.845, ramp_us: 3.55,
      sharpness: 10.1, cache_speedup: 7.78, cache_reach: 1.11, rows: 198, median_error_pct: 15.7, tile_rows: 1.85,
      ragged_rows: 7.59, tile_columns: 49.4, pipeline_depth: 73.3, reread_passes: 6.13, up_depth_us: 0.551,
      down_depth_us: 7.06, local_passes: 0.106, global_passes: 6.36, inner_passes: 24.4, token_passes: 0.493,
      sort_us: 1.34, sort_exponent: 0.1, expert_us: 0.00209, ep_rows: 153}
  elementwise:
    add.sarathi: {floor_us: 0.313, compute_efficiency: 0.83, memory_efficiency: 0.843, ramp_us: 0.152,
      sharpness: 2.17, cache_speedup: 1.18, cache_reach: 1.5, rows: 102, row_us: 0.0556, serial_us: 0.811,
      serial_exponent: 0.568}
    gelu.sarathi: {floor_us: 0.46, compute_efficiency: 0.83, memory_efficiency: 0.655, ramp_us: 0.179,
      sharpness: 1.68, cache_reach: 0.427, rows: 259, row_us: 0.0417, serial_us: 0.404, serial_exponent: 0.554}
    layernorm.sarathi: {floor_us: 1.55, compute_efficiency: 0.83, memory_efficiency: 0.403, ramp_us: 0.343,
      sharpness: 3.89, cache_speedup: 1.31, cache_reach: 1.1, rows: 259, row_us: 0.0827, serial_us: 2.24,
      serial_exponent: 1.05}
    rmsnorm.sarathi: {floor_us: 1.27, compute_efficiency: 0.83, memory_efficiency: 0.333, ramp_us: 3.25,
      sharpness: 7.54, cache_speedup: 1.55, cache_reach: 0.927, rows: 95, row_us: 0.1, serial_us: 0.947,
      serial_exponent: 0.805}
    rope.sarathi: {floor_us: 2.05, compute_efficiency: 0.83, memory_efficiency: 0.465, ramp_us: 0.028,
      sharpness: 1.06, cache_speedup: 1.66, cache_reach: 0.594, rows: 206, median_error_pct: 6.6, row_us: 0.166,
      serial_us: 0.385, serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.31, compute_efficiency: 0.83, memory_efficiency: 0.495, ramp_us: 0.251,
      sharpness: 1.71, cache_speedup: 1.32, cache_reach: 0.354, rows: 197, median_error_pct: 2.7, row_us: 0.507,
      serial_us: 0.519, serial_exponent: 1.1}
  collective:
    all_gather.nccl.aic: {floor_us: 6.98, sharpness: 12.0, rows: 45, median_error_pct: 5.3, tree_step_us: 4.13,
      tree_efficiency: 0.356, ring_setup_us: 1.08, ring_step_us: 0.869, ring_efficiency: 0.0101, bulk_setup_us: 16.3,
      bulk_step_us: 8.12, bulk_efficiency: 0.486, scaling: 1.27, wide_scaling: 1.11, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.nccl.aic: {floor_us: 5.75, sharpness: 10.0, rows: 45, median_error_pct: 5.5, tree_step_us: 3.07,
      tree_efficiency: 0.462, ring_setup_us: 2.35, ring_step_us: 0.969, ring_efficiency: 0.024, bulk_setup_us: 21.6,
      bulk_step_us: 5.35, bulk_efficiency: 0.628, scaling: 1.15, wide_scaling: 1.03, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.nccl.vidur: {floor_us: 6.82, sharpness: 11.3, rows: 196, median_error_pct: 35.6, typical: false,
      tree_step_us: 9.12, tree_efficiency: 0.245, ring_setup_us: 1.11, ring_step_us: 0.887, ring_efficiency: 0.0073,
      bulk_setup_us: 0.912, bulk_step_us: 33.2, bulk_efficiency: 0.717, scaling: 2.55, wide_scaling: 0.967,
      network_step_us: 24.6, network_efficiency: 0.124}
    all_reduce.sglang.aic: {floor_us: 4.27, sharpness: 12.0, rows: 51, median_error_pct: 6.1, tree_step_us: 0.24,
      tree_efficiency: 0.142, ring_setup_us: 0.12, ring_step_us: 0.652, ring_efficiency: 0.596, bulk_setup_us: 172.0,
      bulk_step_us: 1.4, bulk_efficiency: 0.683, scaling: 1.07, wide_scaling: 1.04, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.trtllm.aic: {floor_us: 3.69, sharpness: 5.05, rows: 51, median_error_pct: 6.9, tree_step_us: 0.0976,
      tree_efficiency: 0.0177, ring_setup_us: 0.0387, ring_step_us: 0.323, ring_efficiency: 0.309, bulk_setup_us: 60.2,
      bulk_step_us: 0.451, bulk_efficiency: 0.688, scaling: 1.03, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.vllm.aic: {floor_us: 4.14, sharpness: 12.0, rows: 51, median_error_pct: 5.3, tree_step_us: 0.27,
      tree_efficiency: 0.158, ring_setup_us: 0.111, ring_step_us: 0.514, ring_efficiency: 0.456, bulk_setup_us: 70.8,
      bulk_step_us: 1.94, bulk_efficiency: 0.693, scaling: 1.06, wide_scaling: 1.03, network_step_us: 25.7,
      network_efficiency: 0.71}
    alltoall.nccl.aic: {floor_us: 11.3, sharpness: 3.52, rows: 45, median_error_pct: 7.9, tree_step_us: 3.82,
      tree_efficiency: 0.0161, ring_setup_us: 2.79, ring_step_us: 0.618, ring_efficiency: 0.255, bulk_setup_us: 30.7,
      bulk_step_us: 1.98, bulk_efficiency: 0.541, scaling: 1.16, wide_scaling: 1.01, network_step_us: 25.7,
      network_efficiency: 0.71}
    reduce_scatter.nccl.aic: {floor_us: 6.93, sharpness: 9.37, rows: 45, median_error_pct: 5.0, tree_step_us: 2.72,
      tree_efficiency: 0.313, ring_setup_us: 6.49, ring_step_us: 13.1, ring_efficiency: 0.49, bulk_setup_us: 36.8,
      bulk_step_us: 0.864, bulk_efficiency: 0.553, scaling: 1.18, wide_scaling: 1.05, network_step_us: 25.7,
      network_efficiency: 0.71}
    send_recv.nccl.vidur: {floor_us: 3.26, sharpness: 12.0, rows: 56, median_error_pct: 4.3, typical: false,
      tree_step_us: 4.37, tree_efficiency: 0.0151, ring_setup_us: 11.2, ring_step_us: 0.567, bulk_setup_us: 44.5,
      bulk_step_us: 2.0, bulk_efficiency: 0.696, scaling: 0.99, wide_scaling: 0.99, network_step_us: 22.2,
      network_efficiency: 0.3}
