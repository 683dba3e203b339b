# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 0.466, compute_efficiency: 0.825, ramp_us: 17.5, sharpness: 1.57, cache_speedup: 1.16,
      cache_reach: 0.2, rows: 293, median_error_pct: 5.2, timed_on: A100, tile_rows: 11.4, ragged_share: 0.315,
      wave_share: 0.116, pipeline_depth: 90.9, throttling: 0.0143, repack_passes: 0.00569, feed_cost: 0.0794,
      depth_us: 4.52, depth_exponent: 0.21, large_tile_us: 1.96, output_passes: 0.00806, input_passes: 0.0251,
      unaligned_cost: 0.0309}
    bf16.trtllm: {floor_us: 0.842, compute_efficiency: 0.88, ramp_us: 11.9, sharpness: 1.67, cache_reach: 0.218,
      rows: 293, median_error_pct: 3.7, timed_on: A100, tile_rows: 14.4, ragged_share: 0.422, wave_share: 0.0827,
      pipeline_depth: 88.8, throttling: 0.0388, repack_passes: 0.00681, feed_cost: 0.0887, depth_us: 3.96,
      depth_exponent: 0.203, large_tile_us: 1.32, output_passes: 0.0646, input_passes: 0.0119, unaligned_cost: 0.0214}
    bf16.vllm: {floor_us: 0.211, compute_efficiency: 0.936, ramp_us: 19.3, sharpness: 1.52, cache_speedup: 1.07,
      cache_reach: 0.999, rows: 1059, median_error_pct: 6.2, timed_on: A100, tile_rows: 18.6, ragged_share: 0.363,
      wave_share: 0.163, pipeline_depth: 131.0, throttling: 0.00259, repack_passes: 0.00436, feed_cost: 0.0494,
      depth_us: 4.69, depth_exponent: 0.173, large_tile_us: 0.936, output_passes: 0.00301, input_passes: 0.00974,
      unaligned_cost: 0.00355}
    w4a16_int.trtllm: {floor_us: 5.99, compute_efficiency: 0.848, ramp_us: 1.05, sharpness: 1.14, cache_reach: 0.202,
      rows: 1035, median_error_pct: 4.5, timed_on: A100, tile_rows: 0.797, ragged_share: 0.00188, wave_share: 0.0118,
      pipeline_depth: 10.7, throttling: 0.00184, repack_passes: 0.00554, feed_cost: 0.252, depth_us: 6.83,
      depth_exponent: 0.537, large_tile_us: 1.67, output_passes: 0.053, input_passes: 0.0103, unaligned_cost: 0.03}
    w8a16_int.trtllm: {floor_us: 6.57, compute_efficiency: 0.859, memory_efficiency: 0.999, ramp_us: 8.28,
      sharpness: 2.24, cache_speedup: 1.07, cache_reach: 0.2, rows: 1076, median_error_pct: 4.9, timed_on: A100,
      tile_rows: 11.8, ragged_share: 0.186, wave_share: 0.0588, pipeline_depth: 101.0, throttling: 0.00273,
      repack_passes: 0.00976, feed_cost: 1.25, depth_us: 6.86, depth_exponent: 0.552, large_tile_us: 2.34,
      output_passes: 0.0803, input_passes: 0.0122, unaligned_cost: 0.03}
    w8a8_int.trtllm: {floor_us: 9.16, compute_efficiency: 0.926, memory_efficiency: 0.999, ramp_us: 2.87,
      sharpness: 2.48, cache_speedup: 1.48, cache_reach: 0.455, rows: 1026, median_error_pct: 5.7, timed_on: A100,
      tile_rows: 18.9, ragged_share: 0.265, wave_share: 0.434, pipeline_depth: 351.0, throttling: 0.00902,
      repack_passes: 0.0342, feed_cost: 0.942, depth_us: 1.82, depth_exponent: 0.924, large_tile_us: 1.87,
      output_passes: 0.136, input_passes: 0.00993, unaligned_cost: 0.03}
  attention_prefill:
    bf16.sglang.flash: {floor_us: 9.22, compute_efficiency: 0.754, ramp_us: 4.27, sharpness: 1.01, cache_speedup: 8.0,
      cache_reach: 0.465, replay_us: 4.2, rows: 235, median_error_pct: 2.2, timed_on: A100, tile_rows: 46.3,
      tile_keys: 9.32, window_keys: 978.0, softmax_flops: 8.57, wide_head_cost: 0.0854, sequence_us: 0.257,
      block_us: 2.52, token_us: 0.0188, walk_us: 0.197, split_keys: 527.0, serial_us: 26.5, query_passes: 0.00771,
      write_passes: 1.76, unskipped_share: 0.913}
    bf16.trtllm.native: {floor_us: 6.85, compute_efficiency: 0.549, memory_efficiency: 0.354, ramp_us: 0.401,
      sharpness: 3.68, cache_speedup: 4.03, cache_reach: 0.627, replay_us: 4.2, rows: 233, median_error_pct: 1.9,
      timed_on: A100, tile_rows: 28.3, tile_keys: 249.0, window_keys: 356.0, softmax_flops: 14.0, wide_head_cost: 0.0118,
      sequence_us: 0.154, block_us: 1.33, token_us: 0.0438, walk_us: 25.2, split_keys: 5100.0, serial_us: 6.48,
      serial_exponent: 0.443, query_passes: 0.0235, write_passes: 0.593, unskipped_share: 0.0124}
    bf16.vllm.flash: {floor_us: 4.62, compute_efficiency: 0.661, ramp_us: 1.55, sharpness: 1.7, cache_speedup: 8.0,
      cache_reach: 0.469, replay_us: 4.2, rows: 865, median_error_pct: 4.3, timed_on: A100, tile_rows: 78.5,
      tile_keys: 118.0, window_keys: 94.2, softmax_flops: 12.8, wide_head_cost: 0.171, sequence_us: 0.152,
      block_us: 0.392, token_us: 0.206, walk_us: 15.6, split_keys: 5520.0, serial_us: 5.73, serial_exponent: 1.1,
      query_passes: 0.00377, write_passes: 2.86, unskipped_share: 0.00325}
  attention_decode:
    bf16.sglang.flash: {floor_us: 7.2, compute_efficiency: 0.305, memory_efficiency: 0.641, ramp_us: 14.6,
      sharpness: 6.22, cache_speedup: 7.44, cache_reach: 0.474, replay_us: 4.2, rows: 193, median_error_pct: 6.3,
      timed_on: A100, tile_rows: 73.8, tile_keys: 0.963, window_keys: 52.8, softmax_flops: 0.883, wide_head_cost: 0.00438,
      sequence_us: 0.0828, block_us: 3.83, token_us: 0.63, walk_us: 26.4, split_keys: 510.0, serial_us: 2.73,
      serial_exponent: 0.272, query_passes: 0.342, write_passes: 0.109, unskipped_share: 0.00118}
    bf16.vllm.flash: {floor_us: 7.55, compute_efficiency: 0.443, memory_efficiency: 0.767, ramp_us: 6.6,
      sharpness: 4.01, cache_speedup: 1.22, cache_reach: 0.58, replay_us: 4.2, rows: 801, median_error_pct: 8.9,
      timed_on: A100, tile_rows: 16.7, tile_keys: 39.2, window_keys: 496.0, softmax_flops: 0.174, wide_head_cost: 0.298,
      sequence_us: 0.0101, block_us: 3.87, token_us: 0.00936, walk_us: 14.2, split_keys: 552.0, serial_us: 2.25,
      serial_exponent: 0.822, query_passes: 2.26, write_passes: 1.32, unskipped_share: 0.00065}
  mla_prefill:
    bf16.trtllm.native: {floor_us: 9.15, compute_efficiency: 0.525, memory_efficiency: 0.998, ramp_us: 0.112,
      sharpness: 1.21, cache_speedup: 8.0, cache_reach: 0.561, replay_us: 4.2, rows: 236, median_error_pct: 2.4,
      timed_on: A100, tile_rows: 34.6, tile_keys: 55.2, window_keys: 30.0, softmax_flops: 0.0737, wide_head_cost: 0.0453,
      sequence_us: 0.0605, block_us: 3.29, token_us: 0.138, walk_us: 5.57, split_keys: 1490.0, serial_us: 18.6,
      serial_exponent: 1.1, query_passes: 0.00997, write_passes: 0.0104, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 6.17, compute_efficiency: 0.576, memory_efficiency: 0.46, ramp_us: 0.698,
      sharpness: 4.46, cache_speedup: 5.11, cache_reach: 0.505, replay_us: 4.2, rows: 230, median_error_pct: 2.5,
      timed_on: A100, tile_rows: 7.73, tile_keys: 145.0, window_keys: 30.0, softmax_flops: 10.2, wide_head_cost: 0.0446,
      sequence_us: 0.103, block_us: 4.69, token_us: 0.148, walk_us: 21.4, split_keys: 16500.0, serial_us: 3.89,
      serial_exponent: 0.1, query_passes: 0.0962, write_passes: 0.212, unskipped_share: 0.005}
  mla_decode:
    bf16.trtllm.native: {floor_us: 2.25, compute_efficiency: 0.426, memory_efficiency: 0.412, ramp_us: 0.428,
      sharpness: 10.3, cache_speedup: 1.9, cache_reach: 0.652, replay_us: 4.2, rows: 292, median_error_pct: 6.2,
      timed_on: A100, tile_rows: 42.5, tile_keys: 126.0, window_keys: 30.0, softmax_flops: 0.698, wide_head_cost: 0.0234,
      sequence_us: 0.0757, block_us: 5.16, token_us: 0.0772, walk_us: 25.6, split_keys: 135000.0, serial_us: 0.348,
      serial_exponent: 0.771, query_passes: 0.097, write_passes: 0.902, unskipped_share: 0.005}
    fp8_cache.trtllm.native: {floor_us: 6.46, compute_efficiency: 0.416, memory_efficiency: 0.53, ramp_us: 0.541,
      sharpness: 2.47, cache_speedup: 2.03, cache_reach: 0.418, replay_us: 4.2, rows: 296, median_error_pct: 6.0,
      timed_on: A100, tile_rows: 75.5, tile_keys: 1.26, window_keys: 30.0, softmax_flops: 10.0, wide_head_cost: 0.0482,
      sequence_us: 0.063, block_us: 12.1, token_us: 0.0761, walk_us: 10.8, split_keys: 54600.0, serial_us: 12.9,
      serial_exponent: 1.09, query_passes: 0.0745, write_passes: 1.68, unskipped_share: 0.005}
  moe:
    bf16.sglang.triton: {floor_us: 29.9, compute_efficiency: 0.469, ramp_us: 15.4, sharpness: 1.24, cache_speedup: 7.49,
      cache_reach: 0.45, rows: 70, median_error_pct: 7.8, timed_on: A100, tile_rows: 10.8, ragged_rows: 11.2,
      tile_columns: 6.04, pipeline_depth: 45.0, reread_passes: 1.47, up_depth_us: 0.648, down_depth_us: 9.59,
      local_passes: 1.34, global_passes: 0.977, inner_passes: 0.0524, token_passes: 0.132, sort_us: 0.881,
      sort_exponent: 0.158, expert_us: 0.0769}
    bf16.trtllm.native: {floor_us: 3.38, compute_efficiency: 0.509, memory_efficiency: 0.957, ramp_us: 3.65,
      sharpness: 1.29, cache_speedup: 7.99, cache_reach: 0.773, rows: 90, median_error_pct: 10.5, timed_on: A100,
      tile_rows: 4.62, ragged_rows: 3.83, tile_columns: 64.3, pipeline_depth: 340.0, reread_passes: 0.182,
      up_depth_us: 6.69, down_depth_us: 5.48, local_passes: 0.965, global_passes: 0.00531, inner_passes: 0.116,
      token_passes: 0.883, sort_us: 18.9, sort_exponent: 0.472, expert_us: 0.569, ep_rows: 82}
    bf16.vllm.triton: {floor_us: 40.2, compute_efficiency: 0.319, memory_efficiency: 0.854, ramp_us: 38.3,
      sharpness: 8.21, cache_speedup: 6.05, cache_reach: 0.581, rows: 329, median_error_pct: 14.6, timed_on: A100,
      tile_rows: 11.0, ragged_rows: 5.17, tile_columns: 77.8, pipeline_depth: 9.62, reread_passes: 1.9,
      up_depth_us: 0.367, down_depth_us: 0.319, local_passes: 0.257, global_passes: 1.39, inner_passes: 5.26,
      token_passes: 0.907, sort_us: 0.287, sort_exponent: 0.127, expert_us: 0.000694, ep_rows: 160}
    w4a16_int.sglang.marlin: {floor_us: 40.6, compute_efficiency: 0.529, memory_efficiency: 0.845, ramp_us: 2.77,
      sharpness: 7.66, cache_speedup: 7.3, cache_reach: 1.12, rows: 198, median_error_pct: 15.7, timed_on: A100,
      tile_rows: 2.08, ragged_rows: 6.28, tile_columns: 49.0, pipeline_depth: 70.9, reread_passes: 6.14,
      up_depth_us: 0.22, down_depth_us: 7.68, local_passes: 0.107, global_passes: 6.34, inner_passes: 24.3,
      token_passes: 0.506, sort_us: 1.73, sort_exponent: 0.116, expert_us: 0.00208, ep_rows: 153}
  elementwise:
    add.sarathi: {floor_us: 0.313, compute_efficiency: 0.83, memory_efficiency: 0.843, ramp_us: 0.152,
      sharpness: 2.17, cache_speedup: 1.18, cache_reach: 1.5, rows: 102, timed_on: A100, row_us: 0.0556,
      serial_us: 0.811, serial_exponent: 0.568}
    gelu.sarathi: {floor_us: 0.46, compute_efficiency: 0.83, memory_efficiency: 0.655, ramp_us: 0.179,
      sharpness: 1.68, cache_reach: 0.427, rows: 259, timed_on: A100, row_us: 0.0417, serial_us: 0.404,
      serial_exponent: 0.554}
    layernorm.sarathi: {floor_us: 1.55, compute_efficiency: 0.83, memory_efficiency: 0.403, ramp_us: 0.343,
      sharpness: 3.89, cache_speedup: 1.31, cache_reach: 1.1, rows: 259, timed_on: A100, row_us: 0.0827,
      serial_us: 2.24, serial_exponent: 1.05}
    rmsnorm.sarathi: {floor_us: 1.27, compute_efficiency: 0.83, memory_efficiency: 0.333, ramp_us: 3.25,
      sharpness: 7.54, cache_speedup: 1.55, cache_reach: 0.927, rows: 95, timed_on: A100, row_us: 0.1,
      serial_us: 0.947, serial_exponent: 0.805}
    rope.sarathi: {floor_us: 2.05, compute_efficiency: 0.83, memory_efficiency: 0.465, ramp_us: 0.028,
      sharpness: 1.06, cache_speedup: 1.66, cache_reach: 0.594, rows: 206, median_error_pct: 6.6, timed_on: A100,
      row_us: 0.166, serial_us: 0.385, serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.31, compute_efficiency: 0.83, memory_efficiency: 0.495, ramp_us: 0.251,
      sharpness: 1.71, cache_speedup: 1.32, cache_reach: 0.354, rows: 197, median_error_pct: 2.7, timed_on: A100,
      row_us: 0.507, serial_us: 0.519, serial_exponent: 1.1}
  collective:
    all_gather.nccl.aic: {floor_us: 6.98, sharpness: 12.0, rows: 45, median_error_pct: 5.3, timed_on: A100,
      tree_step_us: 4.13, tree_efficiency: 0.356, ring_setup_us: 1.08, ring_step_us: 0.869, ring_efficiency: 0.0101,
      bulk_setup_us: 16.3, bulk_step_us: 8.12, bulk_efficiency: 0.486, scaling: 1.27, wide_scaling: 1.11,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.nccl.aic: {floor_us: 5.75, sharpness: 10.0, rows: 45, median_error_pct: 5.5, timed_on: A100,
      tree_step_us: 3.07, tree_efficiency: 0.462, ring_setup_us: 2.35, ring_step_us: 0.969, ring_efficiency: 0.024,
      bulk_setup_us: 21.6, bulk_step_us: 5.35, bulk_efficiency: 0.628, scaling: 1.15, wide_scaling: 1.03,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.nccl.vidur: {floor_us: 6.82, sharpness: 11.3, rows: 196, median_error_pct: 35.6, timed_on: A100,
      typical: false, tree_step_us: 9.12, tree_efficiency: 0.245, ring_setup_us: 1.11, ring_step_us: 0.887,
      ring_efficiency: 0.0073, bulk_setup_us: 0.912, bulk_step_us: 33.2, bulk_efficiency: 0.717, scaling: 2.55,
      wide_scaling: 0.967, network_step_us: 24.6, network_efficiency: 0.124}
    all_reduce.sglang.aic: {floor_us: 4.27, sharpness: 12.0, rows: 51, median_error_pct: 6.1, timed_on: A100,
      tree_step_us: 0.24, tree_efficiency: 0.142, ring_setup_us: 0.12, ring_step_us: 0.652, ring_efficiency: 0.596,
      bulk_setup_us: 172.0, bulk_step_us: 1.4, bulk_efficiency: 0.683, scaling: 1.07, wide_scaling: 1.04,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.trtllm.aic: {floor_us: 3.69, sharpness: 5.05, rows: 51, median_error_pct: 6.9, timed_on: A100,
      tree_step_us: 0.0976, tree_efficiency: 0.0177, ring_setup_us: 0.0387, ring_step_us: 0.323, ring_efficiency: 0.309,
      bulk_setup_us: 60.2, bulk_step_us: 0.451, bulk_efficiency: 0.688, scaling: 1.03, network_step_us: 25.7,
      network_efficiency: 0.71}
    all_reduce.vllm.aic: {floor_us: 4.13, sharpness: 12.0, rows: 51, median_error_pct: 4.9, timed_on: A100,
      tree_step_us: 0.272, tree_efficiency: 0.157, ring_setup_us: 0.0857, ring_step_us: 0.52, ring_efficiency: 0.456,
      bulk_setup_us: 69.9, bulk_step_us: 1.92, bulk_efficiency: 0.692, scaling: 1.06, wide_scaling: 1.03,
      network_step_us: 25.7, network_efficiency: 0.71}
    alltoall.nccl.aic: {floor_us: 11.3, sharpness: 3.52, rows: 45, median_error_pct: 7.9, timed_on: A100,
      tree_step_us: 3.82, tree_efficiency: 0.0161, ring_setup_us: 2.79, ring_step_us: 0.618, ring_efficiency: 0.255,
      bulk_setup_us: 30.7, bulk_step_us: 1.98, bulk_efficiency: 0.541, scaling: 1.16, wide_scaling: 1.01,
      network_step_us: 25.7, network_efficiency: 0.71}
    reduce_scatter.nccl.aic: {floor_us: 6.93, sharpness: 9.37, rows: 45, median_error_pct: 5.0, timed_on: A100,
      tree_step_us: 2.72, tree_efficiency: 0.313, ring_setup_us: 6.49, ring_step_us: 13.1, ring_efficiency: 0.49,
      bulk_setup_us: 36.8, bulk_step_us: 0.864, bulk_efficiency: 0.553, scaling: 1.18, wide_scaling: 1.05,
      network_step_us: 25.7, network_efficiency: 0.71}
    send_recv.nccl.vidur: {floor_us: 3.26, sharpness: 12.0, rows: 56, median_error_pct: 4.3, timed_on: A100,
      typical: false, tree_step_us: 4.37, tree_efficiency: 0.0151, ring_setup_us: 11.2, ring_step_us: 0.567,
      bulk_setup_us: 44.5, bulk_step_us: 2.0, bulk_efficiency: 0.696, scaling: 0.99, wide_scaling: 0.99,
      network_step_us: 22.2, network_efficiency: 0.3}
