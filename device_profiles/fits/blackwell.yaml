# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  gemm:
    bf16.sglang: {floor_us: 1.06, compute_efficiency: 0.738, memory_efficiency: 0.913, ramp_us: 3.72,
      sharpness: 2.01, cache_reach: 0.2, rows: 600, median_error_pct: 5.8, timed_on: B200 GB200, tile_rows: 47.7,
      ragged_share: 0.48, wave_share: 0.0176, pipeline_depth: 41.9, throttling: 0.289, repack_passes: 0.00644,
      feed_cost: 0.422, depth_us: 2.39, depth_exponent: 0.42, large_tile_us: 0.505, output_passes: 0.0128,
      input_passes: 0.0313, unaligned_cost: 0.0097}
    bf16.trtllm: {floor_us: 1.45, compute_efficiency: 0.715, memory_efficiency: 0.921, ramp_us: 2.29,
      sharpness: 2.31, cache_speedup: 1.14, cache_reach: 0.201, rows: 590, median_error_pct: 6.0, timed_on: B200
        GB200, tile_rows: 123.0, ragged_share: 0.503, wave_share: 0.0169, pipeline_depth: 18.7, throttling: 0.206,
      repack_passes: 0.0111, feed_cost: 0.587, depth_us: 1.72, depth_exponent: 0.444, large_tile_us: 0.39,
      output_passes: 0.0905, input_passes: 0.0115, unaligned_cost: 0.023}
    bf16.vllm: {floor_us: 1.44, compute_efficiency: 0.766, memory_efficiency: 0.912, ramp_us: 2.44, sharpness: 2.54,
      cache_reach: 0.2, rows: 2165, median_error_pct: 7.2, timed_on: B200 GB200, tile_rows: 110.0, ragged_share: 0.265,
      wave_share: 0.00943, pipeline_depth: 105.0, throttling: 0.242, repack_passes: 0.00801, feed_cost: 0.738,
      depth_us: 1.84, depth_exponent: 0.459, large_tile_us: 0.236, output_passes: 0.00349, input_passes: 0.00215,
      unaligned_cost: 0.00273}
    fp8.sglang: {floor_us: 5.08, compute_efficiency: 0.634, memory_efficiency: 0.986, ramp_us: 6.64, sharpness: 2.51,
      cache_reach: 0.2, rows: 593, median_error_pct: 5.6, timed_on: B200 GB200, tile_rows: 15.0, ragged_share: 0.999,
      wave_share: 0.00407, pipeline_depth: 4.84, throttling: 0.6, repack_passes: 0.0128, feed_cost: 0.472,
      depth_us: 0.594, depth_exponent: 1.07, large_tile_us: 0.872, output_passes: 0.9, input_passes: 2.53,
      unaligned_cost: 0.00723}
    fp8.trtllm: {floor_us: 12.3, compute_efficiency: 0.717, memory_efficiency: 0.892, ramp_us: 5.2, sharpness: 1.73,
      cache_speedup: 1.31, cache_reach: 0.53, rows: 597, median_error_pct: 4.7, timed_on: B200 GB200,
      typical: false, tile_rows: 10.8, ragged_share: 0.238, wave_share: 0.0745, pipeline_depth: 2.36,
      throttling: 0.228, repack_passes: 0.00861, feed_cost: 0.427, depth_us: 1.4, depth_exponent: 0.522,
      large_tile_us: 1.88, output_passes: 0.116, input_passes: 3.68, unaligned_cost: 0.0212}
    fp8.vllm: {floor_us: 5.12, compute_efficiency: 0.975, memory_efficiency: 0.999, ramp_us: 3.91, sharpness: 1.83,
      cache_speedup: 1.22, cache_reach: 0.207, rows: 2164, median_error_pct: 7.2, timed_on: B200 GB200,
      tile_rows: 9.01, ragged_share: 0.999, wave_share: 0.225, pipeline_depth: 1.74, throttling: 0.6,
      repack_passes: 0.00336, feed_cost: 0.226, depth_us: 0.462, depth_exponent: 1.1, large_tile_us: 1.94,
      output_passes: 2.16, input_passes: 8.36, unaligned_cost: 0.0125}
    fp8_block.sglang: {floor_us: 13.1, compute_efficiency: 0.818, memory_efficiency: 0.831, ramp_us: 32.1,
      sharpness: 2.53, cache_reach: 0.258, rows: 2142, median_error_pct: 6.3, timed_on: B200 GB200, tile_rows: 17.7,
      ragged_share: 0.296, wave_share: 0.232, pipeline_depth: 8.32, throttling: 0.6, repack_passes: 0.0226,
      feed_cost: 0.21, depth_us: 0.539, depth_exponent: 1.1, large_tile_us: 1.14, output_passes: 0.79,
      input_passes: 1.45, unaligned_cost: 0.0223}
    fp8_block.trtllm: {floor_us: 5.19, compute_efficiency: 0.767, memory_efficiency: 0.903, ramp_us: 2.38,
      sharpness: 2.31, cache_speedup: 1.49, cache_reach: 0.2, rows: 556, median_error_pct: 4.3, timed_on: B200
        GB200, tile_rows: 26.5, ragged_share: 0.274, wave_share: 0.154, pipeline_depth: 12.0, throttling: 0.495,
      repack_passes: 0.0138, feed_cost: 0.423, depth_us: 0.727, depth_exponent: 1.02, large_tile_us: 0.603,
      output_passes: 0.823, input_passes: 1.54, unaligned_cost: 0.013}
    nvfp4.sglang: {floor_us: 3.86, compute_efficiency: 0.672, ramp_us: 3.7, sharpness: 1.53, cache_speedup: 1.01,
      cache_reach: 0.467, rows: 589, median_error_pct: 7.6, timed_on: B200 GB200, tile_rows: 46.0, ragged_share: 0.0784,
      wave_share: 0.504, pipeline_depth: 306.0, throttling: 0.6, repack_passes: 0.00712, feed_cost: 0.27,
      depth_us: 0.581, depth_exponent: 1.02, large_tile_us: 0.605, output_passes: 0.182, input_passes: 1.43,
      unaligned_cost: 0.00126}
    nvfp4.trtllm: {floor_us: 6.16, compute_efficiency: 0.566, memory_efficiency: 0.841, ramp_us: 18.5,
      sharpness: 3.55, cache_speedup: 1.37, cache_reach: 0.753, rows: 605, median_error_pct: 3.9, timed_on: B200
        GB200, tile_rows: 133.0, ragged_share: 0.0522, wave_share: 0.764, pipeline_depth: 657.0, throttling: 0.252,
      repack_passes: 0.0109, feed_cost: 0.0343, depth_us: 1.67, depth_exponent: 1.02, large_tile_us: 0.619,
      output_passes: 0.0555, input_passes: 2.25, unaligned_cost: 0.00269}
    nvfp4.vllm: {floor_us: 7.09, compute_efficiency: 0.59, memory_efficiency: 0.962, ramp_us: 2.14, sharpness: 1.68,
      cache_speedup: 2.54, cache_reach: 0.698, rows: 2151, median_error_pct: 7.5, timed_on: B200 GB200,
      tile_rows: 11.5, ragged_share: 0.707, wave_share: 0.481, pipeline_depth: 38.5, throttling: 0.226,
      repack_passes: 0.00751, feed_cost: 0.0336, depth_us: 0.489, depth_exponent: 1.04, large_tile_us: 0.208,
      output_passes: 0.852, input_passes: 1.16, unaligned_cost: 0.000336}
  attention_prefill:
    bf16.sglang.trtllm_gen: {floor_us: 5.93, compute_efficiency: 0.998, memory_efficiency: 0.929, ramp_us: 8.33,
      sharpness: 2.31, cache_speedup: 6.72, cache_reach: 0.256, replay_us: 4.2, rows: 369, median_error_pct: 7.1,
      timed_on: B200 GB200, tile_rows: 104.0, tile_keys: 272.0, window_keys: 180.0, softmax_flops: 14.6,
      wide_head_cost: 0.233, sequence_us: 0.047, block_us: 2.51, token_us: 0.031, walk_us: 0.141, split_keys: 445.0,
      serial_us: 10.3, serial_exponent: 0.956, query_passes: 0.00832, write_passes: 1.47, unskipped_share: 0.0122}
    bf16.trtllm.native: {floor_us: 10.1, memory_efficiency: 0.851, ramp_us: 0.381, sharpness: 1.82, cache_speedup: 5.68,
      cache_reach: 0.523, replay_us: 4.2, rows: 447, median_error_pct: 5.1, timed_on: B200 GB200, tile_rows: 66.4,
      tile_keys: 883.0, window_keys: 210.0, softmax_flops: 15.3, wide_head_cost: 0.208, sequence_us: 0.082,
      block_us: 1.69, token_us: 0.0101, walk_us: 0.564, split_keys: 4420.0, serial_us: 15.2, serial_exponent: 0.692,
      query_passes: 0.0187, write_passes: 1.65, unskipped_share: 0.00789}
    bf16.vllm.trtllm_gen: {floor_us: 6.13, ramp_us: 27.6, sharpness: 1.68, cache_speedup: 1.64, cache_reach: 0.381,
      replay_us: 4.2, rows: 1653, median_error_pct: 8.0, timed_on: B200 GB200, tile_rows: 187.0, tile_keys: 251.0,
      window_keys: 223.0, softmax_flops: 15.6, wide_head_cost: 0.308, sequence_us: 0.0258, block_us: 1.14,
      token_us: 0.0633, walk_us: 0.0873, split_keys: 659.0, serial_us: 13.0, serial_exponent: 0.854, query_passes: 0.00278,
      write_passes: 4.63, unskipped_share: 0.00117}
    fp8.sglang.trtllm_gen: {floor_us: 12.3, compute_efficiency: 0.544, memory_efficiency: 0.807, ramp_us: 0.141,
      sharpness: 1.0, cache_speedup: 3.15, cache_reach: 0.224, replay_us: 4.2, rows: 432, median_error_pct: 5.6,
      timed_on: B200 GB200, tile_rows: 13.7, tile_keys: 5.62, window_keys: 8530.0, softmax_flops: 7.49,
      wide_head_cost: 0.00157, sequence_us: 0.074, block_us: 4.25, token_us: 0.151, walk_us: 0.23, split_keys: 604.0,
      serial_us: 5.05, serial_exponent: 0.791, query_passes: 2.97, write_passes: 0.0587, unskipped_share: 0.0088}
    fp8.trtllm.native: {floor_us: 10.2, compute_efficiency: 0.65, memory_efficiency: 0.349, ramp_us: 0.476,
      sharpness: 4.02, cache_speedup: 7.62, cache_reach: 0.405, replay_us: 4.2, rows: 454, median_error_pct: 5.0,
      timed_on: B200 GB200, tile_rows: 67.8, tile_keys: 998.0, window_keys: 248.0, softmax_flops: 12.8,
      wide_head_cost: 0.00169, sequence_us: 0.00989, block_us: 2.0, token_us: 0.0221, walk_us: 4.94, split_keys: 7570.0,
      serial_us: 4.19, serial_exponent: 0.866, query_passes: 0.00593, write_passes: 0.87, unskipped_share: 0.00163}
    fp8.vllm.triton: {floor_us: 0.822, compute_efficiency: 0.0196, memory_efficiency: 0.97, ramp_us: 0.846,
      sharpness: 4.26, cache_speedup: 4.17, cache_reach: 1.02, replay_us: 4.2, rows: 152, median_error_pct: 2.2,
      timed_on: B200 GB200, tile_rows: 2.12, tile_keys: 54.7, window_keys: 19.5, softmax_flops: 7.8, wide_head_cost: 0.665,
      sequence_us: 0.484, block_us: 1.85, token_us: 0.363, walk_us: 16.5, split_keys: 10600.0, serial_us: 6.33,
      serial_exponent: 0.314, query_passes: 0.018, write_passes: 2.26, unskipped_share: 0.000825}
    fp8.vllm.trtllm_gen: {floor_us: 6.38, memory_efficiency: 0.924, ramp_us: 0.842, sharpness: 6.35, cache_speedup: 4.17,
      cache_reach: 1.01, replay_us: 4.2, rows: 1555, median_error_pct: 6.4, timed_on: B200 GB200, tile_rows: 118.0,
      tile_keys: 474.0, window_keys: 227.0, softmax_flops: 15.3, wide_head_cost: 0.329, sequence_us: 0.121,
      block_us: 2.5, token_us: 0.0467, walk_us: 6.22, split_keys: 9360.0, serial_us: 1.71, serial_exponent: 0.312,
      query_passes: 0.012, write_passes: 28.5, unskipped_share: 0.00264}
  attention_decode:
    bf16.sglang.trtllm_gen: {floor_us: 3.85, compute_efficiency: 0.139, memory_efficiency: 0.969, ramp_us: 2.14,
      sharpness: 2.55, cache_speedup: 8.0, cache_reach: 0.646, replay_us: 4.2, rows: 381, median_error_pct: 5.0,
      timed_on: B200 GB200, tile_rows: 6.78, tile_keys: 1.8, window_keys: 52.3, softmax_flops: 0.937,
      wide_head_cost: 0.00437, sequence_us: 0.588, block_us: 0.936, token_us: 0.0175, walk_us: 4.65, split_keys: 61.5,
      serial_us: 2.32, serial_exponent: 0.439, query_passes: 2.49, write_passes: 0.113, unskipped_share: 0.00121}
    bf16.trtllm.flashinfer: {floor_us: 3.36, compute_efficiency: 0.0798, memory_efficiency: 0.958, ramp_us: 6.09,
      sharpness: 6.41, cache_speedup: 6.55, cache_reach: 0.516, replay_us: 4.2, rows: 69, median_error_pct: 2.4,
      timed_on: B200 GB200, tile_rows: 0.372, tile_keys: 153.0, window_keys: 243.0, softmax_flops: 309.0,
      wide_head_cost: 0.0257, sequence_us: 0.154, block_us: 2.2, token_us: 0.243, walk_us: 1.79, split_keys: 237.0,
      serial_us: 3.9, serial_exponent: 0.126, query_passes: 0.162, write_passes: 0.291, unskipped_share: 0.127}
    bf16.trtllm.native: {floor_us: 6.84, compute_efficiency: 0.255, memory_efficiency: 0.974, ramp_us: 3.86,
      sharpness: 3.66, cache_speedup: 7.14, cache_reach: 0.688, replay_us: 4.2, rows: 384, median_error_pct: 3.6,
      timed_on: B200 GB200, tile_rows: 0.39, tile_keys: 538.0, window_keys: 215.0, softmax_flops: 51.4,
      wide_head_cost: 0.0448, sequence_us: 0.411, block_us: 1.13, token_us: 0.0518, walk_us: 0.969, split_keys: 196.0,
      serial_us: 1.48, serial_exponent: 0.638, query_passes: 0.15, write_passes: 0.293, unskipped_share: 0.126}
    bf16.vllm.trtllm_gen: {floor_us: 5.03, compute_efficiency: 0.76, memory_efficiency: 0.96, ramp_us: 4.69,
      sharpness: 3.36, cache_speedup: 6.93, cache_reach: 0.603, replay_us: 4.2, rows: 1563, median_error_pct: 3.2,
      timed_on: B200 GB200, tile_rows: 20.4, tile_keys: 1370.0, window_keys: 271.0, softmax_flops: 0.502,
      wide_head_cost: 0.0153, sequence_us: 0.00478, block_us: 1.23, token_us: 0.015, walk_us: 0.535, split_keys: 736.0,
      serial_us: 1.91, serial_exponent: 0.535, query_passes: 1.67, write_passes: 0.25, unskipped_share: 0.000657}
    fp8.sglang.trtllm_gen: {floor_us: 11.0, compute_efficiency: 0.337, memory_efficiency: 0.955, ramp_us: 4.34,
      sharpness: 4.45, cache_speedup: 7.99, cache_reach: 0.626, replay_us: 4.2, rows: 362, median_error_pct: 3.8,
      timed_on: B200 GB200, tile_rows: 19.2, tile_keys: 0.809, window_keys: 18.3, softmax_flops: 53.0,
      wide_head_cost: 0.00721, sequence_us: 0.135, block_us: 1.07, token_us: 0.017, walk_us: 0.223, split_keys: 920.0,
      serial_us: 1.39, serial_exponent: 0.575, query_passes: 5.41, write_passes: 0.472, unskipped_share: 0.00181}
    fp8.trtllm.flashinfer: {floor_us: 8.96, compute_efficiency: 0.158, memory_efficiency: 0.973, ramp_us: 8.74,
      sharpness: 11.7, cache_speedup: 3.53, cache_reach: 0.729, replay_us: 4.2, rows: 66, median_error_pct: 1.0,
      timed_on: B200 GB200, tile_rows: 3.29, tile_keys: 573.0, window_keys: 16.6, softmax_flops: 99.4,
      wide_head_cost: 0.0638, sequence_us: 0.0213, block_us: 1.43, token_us: 0.0394, walk_us: 0.214, split_keys: 4620.0,
      serial_us: 1.45, serial_exponent: 0.206, query_passes: 0.0287, write_passes: 11.6, unskipped_share: 0.00261}
    fp8.trtllm.native: {floor_us: 6.39, compute_efficiency: 0.158, memory_efficiency: 0.967, ramp_us: 6.86,
      sharpness: 6.55, cache_speedup: 4.61, cache_reach: 0.571, replay_us: 4.2, rows: 381, median_error_pct: 3.1,
      timed_on: B200 GB200, tile_rows: 6.66, tile_keys: 450.0, window_keys: 17.6, softmax_flops: 80.0,
      wide_head_cost: 0.127, sequence_us: 0.0144, block_us: 1.16, token_us: 0.0227, walk_us: 0.0624, split_keys: 2670.0,
      serial_us: 2.35, serial_exponent: 0.398, query_passes: 0.0272, write_passes: 4.54, unskipped_share: 0.00263}
    fp8.vllm.triton: {floor_us: 6.14, compute_efficiency: 0.0373, memory_efficiency: 0.246, ramp_us: 4.18,
      sharpness: 2.77, cache_speedup: 5.61, cache_reach: 0.382, replay_us: 4.2, rows: 151, median_error_pct: 8.8,
      timed_on: B200 GB200, tile_rows: 26.7, tile_keys: 2.9, window_keys: 13.1, softmax_flops: 0.606,
      wide_head_cost: 0.53, sequence_us: 0.0726, block_us: 1.91, token_us: 0.642, walk_us: 19.4, split_keys: 179.0,
      serial_us: 1.22, serial_exponent: 1.1, query_passes: 0.189, write_passes: 0.419, unskipped_share: 0.0227}
    fp8.vllm.trtllm_gen: {floor_us: 5.68, compute_efficiency: 0.611, memory_efficiency: 0.978, ramp_us: 4.43,
      sharpness: 2.99, cache_speedup: 8.0, cache_reach: 0.625, replay_us: 4.2, rows: 1471, median_error_pct: 3.5,
      timed_on: B200 GB200, tile_rows: 12.0, tile_keys: 3.8, window_keys: 248.0, softmax_flops: 68.4,
      wide_head_cost: 1.66, sequence_us: 0.2, block_us: 1.08, token_us: 0.0085, walk_us: 0.676, split_keys: 64.1,
      serial_us: 1.62, serial_exponent: 0.539, query_passes: 2.78, write_passes: 0.428, unskipped_share: 0.00972}
  mla_prefill:
    bf16.sglang.trtllm_gen: {floor_us: 7.82, compute_efficiency: 0.604, memory_efficiency: 0.995, ramp_us: 1.0,
      sharpness: 1.63, cache_speedup: 7.99, cache_reach: 0.564, replay_us: 4.2, rows: 472, median_error_pct: 4.0,
      timed_on: B200 GB200, tile_rows: 14.8, tile_keys: 257.0, window_keys: 30.0, softmax_flops: 0.24,
      wide_head_cost: 0.0114, sequence_us: 0.0297, block_us: 3.06, token_us: 0.0407, walk_us: 0.0283,
      split_keys: 1260.0, serial_us: 11.1, serial_exponent: 0.926, query_passes: 0.0928, write_passes: 0.517,
      unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 9.88, compute_efficiency: 0.575, memory_efficiency: 0.771, ramp_us: 0.111,
      sharpness: 1.76, cache_speedup: 8.0, cache_reach: 0.417, replay_us: 4.2, rows: 449, median_error_pct: 3.9,
      timed_on: B200 GB200, tile_rows: 36.4, tile_keys: 315.0, window_keys: 30.0, softmax_flops: 0.0753,
      wide_head_cost: 0.0507, sequence_us: 0.039, block_us: 3.03, token_us: 0.0725, walk_us: 2.6, split_keys: 1390.0,
      serial_us: 8.34, serial_exponent: 1.04, query_passes: 0.0105, write_passes: 0.0109, unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 14.2, compute_efficiency: 0.794, memory_efficiency: 0.987, ramp_us: 17.1,
      sharpness: 1.4, cache_speedup: 8.0, cache_reach: 0.5, replay_us: 4.2, rows: 472, median_error_pct: 2.8,
      timed_on: B200 GB200, tile_rows: 0.243, tile_keys: 661.0, window_keys: 30.0, softmax_flops: 11.9,
      wide_head_cost: 0.136, sequence_us: 0.101, block_us: 2.79, token_us: 0.0877, walk_us: 0.238, split_keys: 5270.0,
      serial_us: 9.88, serial_exponent: 0.906, query_passes: 0.021, write_passes: 2.27, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 14.3, compute_efficiency: 0.456, memory_efficiency: 0.274, ramp_us: 0.101,
      sharpness: 1.01, cache_speedup: 5.3, cache_reach: 0.287, replay_us: 4.2, rows: 456, median_error_pct: 3.4,
      timed_on: B200 GB200, tile_rows: 3.01, tile_keys: 50.4, window_keys: 30.0, softmax_flops: 1.62,
      wide_head_cost: 0.0514, sequence_us: 2.21, block_us: 0.0186, token_us: 0.0529, walk_us: 2.06, split_keys: 6440.0,
      serial_us: 7.44, serial_exponent: 0.823, query_passes: 0.00698, write_passes: 0.0136, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang.trtllm_gen: {floor_us: 6.28, compute_efficiency: 0.759, memory_efficiency: 0.761, ramp_us: 3.77,
      sharpness: 2.55, cache_speedup: 7.47, cache_reach: 0.735, replay_us: 4.2, rows: 572, median_error_pct: 4.4,
      timed_on: B200 GB200, tile_rows: 1.62, tile_keys: 6.32, window_keys: 30.0, softmax_flops: 0.449,
      wide_head_cost: 0.00687, sequence_us: 0.00283, block_us: 5.03, token_us: 0.01, walk_us: 1.11, split_keys: 1260.0,
      serial_us: 0.183, serial_exponent: 0.843, query_passes: 1.39, write_passes: 3.07, unskipped_share: 0.005}
    bf16.trtllm.native: {floor_us: 6.21, compute_efficiency: 0.999, memory_efficiency: 0.754, ramp_us: 1.99,
      sharpness: 5.68, cache_speedup: 4.04, cache_reach: 0.735, replay_us: 4.2, rows: 574, median_error_pct: 3.6,
      timed_on: B200 GB200, tile_rows: 47.9, tile_keys: 44.1, window_keys: 30.0, softmax_flops: 0.612,
      wide_head_cost: 0.00948, sequence_us: 0.0325, block_us: 4.66, token_us: 0.0586, walk_us: 0.663,
      split_keys: 3450.0, serial_us: 0.119, serial_exponent: 0.93, query_passes: 0.684, write_passes: 0.812,
      unskipped_share: 0.005}
    fp8.sglang.trtllm_gen: {floor_us: 5.97, compute_efficiency: 0.957, memory_efficiency: 0.875, ramp_us: 0.923,
      sharpness: 1.53, cache_speedup: 2.45, cache_reach: 0.697, replay_us: 4.2, rows: 563, median_error_pct: 4.5,
      timed_on: B200 GB200, tile_rows: 4.44, tile_keys: 28.3, window_keys: 30.0, softmax_flops: 7.44,
      wide_head_cost: 0.0497, sequence_us: 0.0157, block_us: 3.09, token_us: 0.0436, walk_us: 0.511, split_keys: 1170.0,
      serial_us: 0.553, serial_exponent: 0.582, query_passes: 1.51, write_passes: 1.47, unskipped_share: 0.005}
    fp8.trtllm.native: {floor_us: 4.72, memory_efficiency: 0.863, ramp_us: 0.147, sharpness: 1.91, cache_speedup: 7.82,
      cache_reach: 0.616, replay_us: 4.2, rows: 557, median_error_pct: 5.0, timed_on: B200 GB200, tile_rows: 3.12,
      tile_keys: 1900.0, window_keys: 30.0, softmax_flops: 0.544, wide_head_cost: 0.00404, sequence_us: 0.0551,
      block_us: 3.48, token_us: 0.0743, walk_us: 0.828, split_keys: 1730.0, serial_us: 0.151, serial_exponent: 0.803,
      query_passes: 0.015, write_passes: 0.911, unskipped_share: 0.005}
  moe:
    bf16.sglang.trtllm_gen: {floor_us: 4.04, compute_efficiency: 0.421, ramp_us: 3.92, sharpness: 2.28,
      cache_speedup: 3.09, cache_reach: 0.516, rows: 178, median_error_pct: 6.0, timed_on: B200 GB200,
      tile_rows: 30.3, ragged_rows: 25.8, tile_columns: 6.05, pipeline_depth: 30.7, reread_passes: 0.572,
      up_depth_us: 2.08, down_depth_us: 1.77, local_passes: 2.13, global_passes: 0.583, inner_passes: 0.0813,
      token_passes: 0.113, sort_us: 10.4, sort_exponent: 0.135, expert_us: 0.0477, ep_rows: 110}
    bf16.trtllm.cutlass: {floor_us: 17.6, compute_efficiency: 0.815, memory_efficiency: 0.998, ramp_us: 10.8,
      sharpness: 1.81, cache_speedup: 8.0, cache_reach: 0.576, rows: 120, median_error_pct: 4.5, timed_on: B200
        GB200, tile_rows: 60.1, ragged_rows: 30.3, tile_columns: 64.2, pipeline_depth: 987.0, reread_passes: 0.298,
      up_depth_us: 1.44, down_depth_us: 5.51, local_passes: 4.36, global_passes: 0.00529, inner_passes: 0.718,
      token_passes: 0.752, sort_us: 4.67, sort_exponent: 0.427, expert_us: 0.029, ep_rows: 89}
    bf16.trtllm.native: {floor_us: 34.2, compute_efficiency: 0.712, ramp_us: 4.34, sharpness: 1.23, cache_speedup: 6.87,
      cache_reach: 1.47, rows: 84, median_error_pct: 4.3, timed_on: B200 GB200, tile_rows: 13.7, ragged_rows: 14.8,
      tile_columns: 55.8, pipeline_depth: 432.0, reread_passes: 0.391, up_depth_us: 4.6, down_depth_us: 1.73,
      local_passes: 0.793, global_passes: 0.00528, inner_passes: 0.0343, token_passes: 0.385, sort_us: 7.62,
      sort_exponent: 0.566, expert_us: 0.0534, ep_rows: 39}
    bf16.vllm.cutlass: {floor_us: 33.1, compute_efficiency: 0.513, memory_efficiency: 0.839, ramp_us: 65.7,
      sharpness: 9.22, cache_speedup: 2.54, cache_reach: 0.547, rows: 173, median_error_pct: 9.3, timed_on: B200
        GB200, tile_rows: 77.3, ragged_rows: 150.0, tile_columns: 283.0, pipeline_depth: 7.06, reread_passes: 0.053,
      up_depth_us: 0.377, down_depth_us: 0.319, local_passes: 6.49, global_passes: 0.231, inner_passes: 0.731,
      token_passes: 2.09, sort_us: 0.217, sort_exponent: 0.107, expert_us: 0.00144, ep_rows: 102}
    bf16.vllm.trtllm_gen: {floor_us: 15.0, compute_efficiency: 0.324, memory_efficiency: 0.999, ramp_us: 0.661,
      sharpness: 6.17, cache_speedup: 3.91, cache_reach: 0.383, rows: 744, median_error_pct: 9.4, timed_on: B200
        GB200, tile_rows: 73.1, ragged_rows: 1.23, tile_columns: 140.0, pipeline_depth: 3.87, reread_passes: 0.961,
      up_depth_us: 0.325, down_depth_us: 0.294, local_passes: 0.0982, global_passes: 0.299, inner_passes: 0.123,
      token_passes: 1.45, sort_us: 4.26, sort_exponent: 0.144, expert_us: 0.00106, ep_rows: 359}
    fp8.trtllm.cutlass: {floor_us: 14.5, compute_efficiency: 0.836, memory_efficiency: 0.966, ramp_us: 8.67,
      sharpness: 1.53, cache_speedup: 7.97, cache_reach: 0.604, rows: 104, median_error_pct: 5.6, timed_on: B200
        GB200, tile_rows: 4.2, ragged_rows: 2.88, tile_columns: 51.1, pipeline_depth: 1010.0, reread_passes: 0.178,
      up_depth_us: 2.42, down_depth_us: 2.84, local_passes: 7.84, global_passes: 0.0039, inner_passes: 0.0184,
      token_passes: 3.39, sort_us: 9.0, sort_exponent: 0.362, expert_us: 0.111, ep_rows: 71}
    fp8.trtllm.native: {floor_us: 33.5, memory_efficiency: 0.999, ramp_us: 9.69, sharpness: 1.3, cache_speedup: 7.99,
      cache_reach: 0.549, rows: 104, median_error_pct: 3.9, timed_on: B200 GB200, tile_rows: 22.6, ragged_rows: 2.95,
      tile_columns: 49.5, pipeline_depth: 3610.0, reread_passes: 0.429, up_depth_us: 1.77, down_depth_us: 1.44,
      local_passes: 1.21, global_passes: 0.00379, inner_passes: 0.0139, token_passes: 0.397, sort_us: 5.91,
      sort_exponent: 0.704, expert_us: 0.0369, ep_rows: 47}
    fp8.vllm.cutlass: {floor_us: 25.2, compute_efficiency: 0.335, memory_efficiency: 0.989, ramp_us: 12.6,
      sharpness: 1.47, cache_speedup: 1.08, cache_reach: 0.626, rows: 77, median_error_pct: 7.2, timed_on: B200
        GB200, tile_rows: 44.4, ragged_rows: 7.07, tile_columns: 914.0, pipeline_depth: 43.6, reread_passes: 0.41,
      up_depth_us: 0.127, down_depth_us: 0.193, local_passes: 0.973, global_passes: 0.619, inner_passes: 0.275,
      token_passes: 2.09, sort_us: 4.73, sort_exponent: 0.107, expert_us: 0.0879, ep_rows: 41}
    fp8.vllm.trtllm_gen: {floor_us: 2.57, compute_efficiency: 0.391, memory_efficiency: 0.972, ramp_us: 9.29,
      sharpness: 3.46, cache_speedup: 1.88, cache_reach: 0.609, rows: 848, median_error_pct: 5.9, timed_on: B200
        GB200, tile_rows: 48.4, ragged_rows: 35.1, tile_columns: 383.0, pipeline_depth: 15.1, reread_passes: 0.588,
      up_depth_us: 1.39, down_depth_us: 2.19, local_passes: 0.109, global_passes: 0.37, inner_passes: 0.197,
      token_passes: 2.79, sort_us: 14.2, sort_exponent: 0.129, expert_us: 0.0124, ep_rows: 378}
    fp8_block.sglang.trtllm_gen: {floor_us: 2.37, compute_efficiency: 0.263, ramp_us: 10.5, sharpness: 1.42,
      cache_speedup: 2.06, cache_reach: 0.511, rows: 148, median_error_pct: 7.7, timed_on: B200 GB200,
      tile_rows: 18.3, ragged_rows: 17.7, tile_columns: 282.0, pipeline_depth: 75.7, reread_passes: 0.92,
      up_depth_us: 2.56, down_depth_us: 1.07, local_passes: 0.0817, global_passes: 0.918, inner_passes: 3.69,
      token_passes: 0.345, sort_us: 20.4, sort_exponent: 0.156, expert_us: 0.00326, ep_rows: 100}
    fp8_block.trtllm.deepgemm: {floor_us: 22.9, compute_efficiency: 0.64, memory_efficiency: 0.815, ramp_us: 4.7,
      sharpness: 2.69, cache_speedup: 1.7, cache_reach: 0.521, rows: 160, median_error_pct: 4.6, timed_on: B200
        GB200, typical: false, tile_rows: 60.5, ragged_rows: 27.4, tile_columns: 178.0, pipeline_depth: 2890.0,
      reread_passes: 0.0749, up_depth_us: 0.269, down_depth_us: 1.58, local_passes: 2.51, global_passes: 0.068,
      inner_passes: 0.416, token_passes: 3.35, sort_us: 3.14, sort_exponent: 0.21, expert_us: 0.226, ep_rows: 108}
    fp8_block.vllm.trtllm_gen: {floor_us: 1.88, compute_efficiency: 0.212, memory_efficiency: 0.999, ramp_us: 33.9,
      sharpness: 2.65, cache_speedup: 1.23, cache_reach: 0.269, rows: 828, median_error_pct: 8.2, timed_on: B200
        GB200, tile_rows: 10.4, ragged_rows: 24.7, tile_columns: 216.0, pipeline_depth: 20.3, reread_passes: 1.13,
      up_depth_us: 2.97, down_depth_us: 3.59, local_passes: 0.114, global_passes: 0.0451, inner_passes: 2.41,
      token_passes: 18.5, sort_us: 20.2, sort_exponent: 0.117, expert_us: 0.00367, ep_rows: 464}
    nvfp4.sglang.trtllm_gen: {floor_us: 12.6, compute_efficiency: 0.512, memory_efficiency: 0.996, ramp_us: 6.74,
      sharpness: 3.16, cache_speedup: 1.01, cache_reach: 0.485, rows: 247, median_error_pct: 7.6, timed_on: B200
        GB200, tile_rows: 69.1, ragged_rows: 57.2, tile_columns: 30.4, pipeline_depth: 1310.0, reread_passes: 0.697,
      up_depth_us: 0.0838, down_depth_us: 0.699, local_passes: 0.814, global_passes: 0.441, inner_passes: 0.131,
      token_passes: 1.87, sort_us: 6.16, sort_exponent: 0.388, expert_us: 0.00506, ep_rows: 153}
    nvfp4.trtllm.cutlass: {floor_us: 25.1, compute_efficiency: 0.432, memory_efficiency: 0.95, ramp_us: 17.0,
      sharpness: 2.24, cache_reach: 0.504, rows: 85, median_error_pct: 12.1, timed_on: B200 GB200, typical: false,
      tile_rows: 42.8, ragged_rows: 18.5, tile_columns: 67.1, pipeline_depth: 5100.0, reread_passes: 0.583,
      up_depth_us: 0.615, down_depth_us: 4.18, local_passes: 0.256, global_passes: 0.0169, inner_passes: 0.0098,
      token_passes: 4.9, sort_us: 3.85, sort_exponent: 0.54, expert_us: 0.112, ep_rows: 56}
    nvfp4.trtllm.native: {floor_us: 44.4, compute_efficiency: 0.658, ramp_us: 2.34, sharpness: 1.38, cache_speedup: 2.05,
      cache_reach: 0.897, rows: 82, median_error_pct: 34.5, timed_on: B200 GB200, typical: false, tile_rows: 40.5,
      ragged_rows: 14.2, tile_columns: 51.4, pipeline_depth: 7640.0, reread_passes: 0.292, up_depth_us: 0.369,
      down_depth_us: 3.08, local_passes: 0.275, global_passes: 0.0157, inner_passes: 0.00934, token_passes: 1.06,
      sort_us: 8.52, sort_exponent: 0.618, expert_us: 0.00428, ep_rows: 43}
    nvfp4.trtllm.trtllm_gen: {floor_us: 11.7, compute_efficiency: 0.505, ramp_us: 2.4, sharpness: 1.44,
      cache_speedup: 2.25, cache_reach: 0.646, rows: 53, median_error_pct: 11.3, timed_on: B200 GB200,
      tile_rows: 24.9, ragged_rows: 17.5, tile_columns: 65.9, pipeline_depth: 266.0, reread_passes: 0.287,
      up_depth_us: 1.16, down_depth_us: 1.87, local_passes: 0.131, global_passes: 0.0211, inner_passes: 0.0106,
      token_passes: 3.96, sort_us: 7.34, sort_exponent: 0.593, expert_us: 0.00369, ep_rows: 36}
    nvfp4.vllm.cutlass: {floor_us: 41.3, compute_efficiency: 0.245, memory_efficiency: 0.516, ramp_us: 37.4,
      sharpness: 2.16, cache_speedup: 2.55, cache_reach: 0.445, rows: 69, median_error_pct: 5.1, timed_on: B200
        GB200, tile_rows: 41.8, ragged_rows: 51.0, tile_columns: 1190.0, pipeline_depth: 83.3, reread_passes: 0.192,
      up_depth_us: 1.03, down_depth_us: 0.375, local_passes: 3.98, global_passes: 0.0205, inner_passes: 0.0317,
      token_passes: 2.88, sort_us: 7.02, sort_exponent: 0.312, expert_us: 0.00227, ep_rows: 26}
    nvfp4.vllm.trtllm_gen: {floor_us: 1.16, compute_efficiency: 0.379, ramp_us: 11.2, sharpness: 3.09,
      cache_speedup: 2.73, cache_reach: 0.567, rows: 844, median_error_pct: 6.2, timed_on: B200 GB200,
      tile_rows: 52.1, ragged_rows: 43.5, tile_columns: 564.0, pipeline_depth: 30.8, reread_passes: 0.827,
      up_depth_us: 1.81, down_depth_us: 0.462, local_passes: 0.687, global_passes: 0.57, inner_passes: 0.0243,
      token_passes: 1.72, sort_us: 17.7, sort_exponent: 0.16, expert_us: 0.00597, ep_rows: 348}
    w4a16_int.sglang.trtllm_gen: {floor_us: 16.6, compute_efficiency: 0.325, memory_efficiency: 0.513,
      ramp_us: 3.19, sharpness: 3.58, cache_speedup: 7.39, cache_reach: 0.685, rows: 130, median_error_pct: 5.6,
      timed_on: B200 GB200, tile_rows: 2.19, ragged_rows: 31.5, tile_columns: 44.2, pipeline_depth: 86.0,
      reread_passes: 0.944, up_depth_us: 0.0898, down_depth_us: 3.54, local_passes: 0.0947, global_passes: 0.483,
      inner_passes: 0.598, token_passes: 0.715, sort_us: 22.7, sort_exponent: 0.101, expert_us: 0.00186,
      ep_rows: 84}
    w4a16_int.vllm.marlin: {floor_us: 34.4, compute_efficiency: 0.124, memory_efficiency: 0.677, ramp_us: 60.1,
      sharpness: 3.19, cache_speedup: 1.84, cache_reach: 1.3, rows: 620, median_error_pct: 9.5, timed_on: B200
        GB200, tile_rows: 0.986, ragged_rows: 8.86, tile_columns: 66.7, pipeline_depth: 206.0, reread_passes: 7.76,
      up_depth_us: 0.429, down_depth_us: 10.6, local_passes: 0.029, global_passes: 0.00842, inner_passes: 0.0136,
      token_passes: 0.991, sort_us: 44.9, sort_exponent: 0.635, expert_us: 0.0026, ep_rows: 320}
    w4a16_mxfp4.sglang.trtllm_gen: {floor_us: 12.0, compute_efficiency: 0.278, memory_efficiency: 0.822,
      ramp_us: 21.0, sharpness: 11.6, cache_speedup: 3.4, cache_reach: 0.609, rows: 130, median_error_pct: 7.4,
      timed_on: B200 GB200, tile_rows: 28.2, ragged_rows: 11.5, tile_columns: 396.0, pipeline_depth: 165.0,
      reread_passes: 3.66, up_depth_us: 0.235, down_depth_us: 0.361, local_passes: 0.152, global_passes: 0.891,
      inner_passes: 0.376, token_passes: 11.0, sort_us: 9.69, sort_exponent: 0.1, expert_us: 0.0306, ep_rows: 80}
    w4a16_mxfp4.vllm.marlin: {floor_us: 0.404, compute_efficiency: 0.142, memory_efficiency: 0.936, ramp_us: 2.7,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 1.48, rows: 314, median_error_pct: 5.2, timed_on: B200
        GB200, tile_rows: 10.2, ragged_rows: 7.86, tile_columns: 50.2, pipeline_depth: 20.5, reread_passes: 5.33,
      up_depth_us: 16.6, down_depth_us: 6.51, local_passes: 0.0614, global_passes: 0.116, inner_passes: 1.04,
      token_passes: 0.0652, sort_us: 23.8, sort_exponent: 0.866, expert_us: 0.0104, ep_rows: 147}
    w4a16_mxfp4.vllm.trtllm_gen: {floor_us: 4.49, compute_efficiency: 0.251, memory_efficiency: 0.992,
      ramp_us: 8.48, sharpness: 2.62, cache_speedup: 7.02, cache_reach: 0.308, rows: 306, median_error_pct: 10.2,
      timed_on: B200 GB200, tile_rows: 30.4, ragged_rows: 7.98, tile_columns: 543.0, pipeline_depth: 15.7,
      reread_passes: 3.76, up_depth_us: 1.08, down_depth_us: 2.25, local_passes: 0.058, global_passes: 0.101,
      inner_passes: 1.38, token_passes: 0.064, sort_us: 15.4, sort_exponent: 0.1, expert_us: 0.0176, ep_rows: 151}
    w4a8_mxfp4.sglang.trtllm_gen: {floor_us: 3.13, compute_efficiency: 0.52, memory_efficiency: 0.995,
      ramp_us: 15.8, sharpness: 10.5, cache_speedup: 1.31, cache_reach: 0.924, rows: 102, median_error_pct: 9.3,
      timed_on: B200 GB200, tile_rows: 37.0, ragged_rows: 5.55, tile_columns: 56.7, pipeline_depth: 70.0,
      reread_passes: 1.66, up_depth_us: 1.37, down_depth_us: 3.11, local_passes: 2.94, global_passes: 0.333,
      inner_passes: 0.545, token_passes: 0.235, sort_us: 18.7, sort_exponent: 0.163, expert_us: 0.0286,
      ep_rows: 65}
    w4a8_mxfp4.trtllm.native: {floor_us: 5.88, compute_efficiency: 0.55, ramp_us: 4.52, sharpness: 1.37,
      cache_speedup: 2.85, cache_reach: 0.541, rows: 93, median_error_pct: 6.6, timed_on: B200 GB200,
      tile_rows: 14.2, ragged_rows: 8.7, tile_columns: 413.0, pipeline_depth: 158.0, reread_passes: 1.04,
      up_depth_us: 1.51, down_depth_us: 2.42, local_passes: 0.957, global_passes: 0.012, inner_passes: 0.0164,
      token_passes: 0.066, sort_us: 18.2, sort_exponent: 0.342, expert_us: 0.0093, ep_rows: 69}
    w4a8_mxfp4.vllm.trtllm_gen: {floor_us: 2.87, compute_efficiency: 0.556, memory_efficiency: 0.994,
      ramp_us: 7.71, sharpness: 9.28, cache_speedup: 2.59, cache_reach: 0.246, rows: 278, median_error_pct: 12.0,
      timed_on: B200 GB200, tile_rows: 64.2, ragged_rows: 35.0, tile_columns: 564.0, pipeline_depth: 72.7,
      reread_passes: 1.98, up_depth_us: 1.45, down_depth_us: 1.45, local_passes: 1.74, global_passes: 0.396,
      inner_passes: 0.221, token_passes: 1.7, sort_us: 27.8, sort_exponent: 0.16, expert_us: 0.0137, ep_rows: 164}
  linear_attention:
    conv_decode.sglang: {floor_us: 2.02, compute_efficiency: 0.8, memory_efficiency: 0.66, ramp_us: 0.464,
      sharpness: 2.39, cache_speedup: 7.99, cache_reach: 1.04, rows: 63, median_error_pct: 0.8, timed_on: B200
        GB200, row_us: 0.0978, serial_us: 0.993, serial_exponent: 0.921}
    conv_decode.vllm: {floor_us: 2.01, compute_efficiency: 0.8, memory_efficiency: 0.516, ramp_us: 0.0563,
      sharpness: 7.26, cache_speedup: 7.96, cache_reach: 1.16, rows: 203, median_error_pct: 2.6, timed_on: B200
        GB200, row_us: 0.0719, serial_us: 0.993, serial_exponent: 0.887}
    conv_prefill.sglang: {floor_us: 0.285, compute_efficiency: 0.8, memory_efficiency: 0.381, ramp_us: 5.59,
      sharpness: 2.17, cache_speedup: 1.2, cache_reach: 0.613, rows: 66, median_error_pct: 1.0, timed_on: B200
        GB200, row_us: 0.0909, serial_us: 4.63, serial_exponent: 0.1}
    conv_prefill.vllm: {floor_us: 0.586, compute_efficiency: 0.0718, memory_efficiency: 0.69, ramp_us: 0.113,
      sharpness: 1.37, cache_speedup: 7.98, cache_reach: 0.503, rows: 205, median_error_pct: 1.2, timed_on: B200
        GB200, row_us: 0.0512, serial_us: 4.68, serial_exponent: 0.108}
    gdn_decode.sglang: {floor_us: 4.14, compute_efficiency: 0.8, memory_efficiency: 0.847, ramp_us: 0.179,
      sharpness: 5.31, cache_speedup: 6.32, cache_reach: 0.571, rows: 62, median_error_pct: 3.0, timed_on: B200
        GB200, row_us: 1.95, serial_us: 1.0, serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 4.05, compute_efficiency: 0.8, memory_efficiency: 0.836, ramp_us: 0.0735,
      sharpness: 9.25, cache_speedup: 7.7, cache_reach: 0.753, rows: 201, median_error_pct: 3.5, timed_on: B200
        GB200, row_us: 2.47, serial_us: 1.0, serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 18.9, compute_efficiency: 0.8, memory_efficiency: 0.0626, ramp_us: 0.334,
      sharpness: 1.0, cache_speedup: 3.26, cache_reach: 1.3, rows: 54, median_error_pct: 13.2, timed_on: B200
        GB200, row_us: 0.37, serial_us: 89.9, serial_exponent: 0.636}
    gdn_prefill.vllm: {floor_us: 18.9, compute_efficiency: 0.8, memory_efficiency: 0.315, ramp_us: 74.8,
      sharpness: 12.0, cache_speedup: 4.36, cache_reach: 0.218, rows: 210, median_error_pct: 6.3, timed_on: B200
        GB200, row_us: 0.102, serial_us: 36.0, serial_exponent: 1.01}
  elementwise:
    quant_fp8.trtllm: {floor_us: 1.86, compute_efficiency: 0.8, memory_efficiency: 0.943, ramp_us: 39.7,
      sharpness: 3.2, cache_speedup: 1.34, cache_reach: 0.7, rows: 93, median_error_pct: 3.7, timed_on: B200
        GB200, row_us: 0.00983, serial_us: 0.146, serial_exponent: 0.359}
    quant_fp8.vllm: {floor_us: 2.18, compute_efficiency: 0.8, memory_efficiency: 0.851, ramp_us: 0.0301,
      sharpness: 1.44, cache_speedup: 1.26, cache_reach: 0.775, rows: 366, median_error_pct: 3.6, timed_on: B200
        GB200, row_us: 0.083, serial_us: 0.0901, serial_exponent: 0.898}
  collective:
    all_gather.nccl.aic: {floor_us: 5.71, sharpness: 11.9, rows: 75, median_error_pct: 6.7, timed_on: B200
        GB200, tree_step_us: 6.6, tree_efficiency: 0.144, ring_setup_us: 2.47, ring_step_us: 1.38, ring_efficiency: 0.167,
      bulk_setup_us: 7.43, bulk_step_us: 8.0, bulk_efficiency: 0.502, scaling: 1.4, wide_scaling: 1.29,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_gather.nccl.gke_a4: {floor_us: 8.63, sharpness: 8.15, rows: 24, median_error_pct: 25.6, timed_on: B200,
      typical: false, tree_step_us: 2.77, tree_efficiency: 0.023, ring_setup_us: 2.65, ring_step_us: 0.868,
      ring_efficiency: 0.0203, bulk_setup_us: 69.0, bulk_step_us: 144.0, bulk_efficiency: 0.64, scaling: 0.709,
      wide_scaling: 0.625, network_step_us: 305.0, network_efficiency: 0.363}
    all_reduce.nccl.aic: {floor_us: 3.72, sharpness: 11.4, rows: 75, median_error_pct: 5.5, timed_on: B200
        GB200, tree_step_us: 5.57, tree_efficiency: 0.314, ring_setup_us: 4.38, ring_step_us: 1.3, ring_efficiency: 0.235,
      bulk_setup_us: 5.74, bulk_step_us: 8.64, bulk_efficiency: 0.613, scaling: 1.28, wide_scaling: 1.16,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.nccl.coreweave: {floor_us: 4.91, sharpness: 10.1, rows: 17, median_error_pct: 4.4, timed_on: GB200,
      tree_step_us: 2.86, tree_efficiency: 0.316, ring_setup_us: 4.38, ring_step_us: 0.97, ring_efficiency: 0.282,
      bulk_setup_us: 13.3, bulk_step_us: 3.19, bulk_efficiency: 0.656, scaling: 1.18, wide_scaling: 1.21,
      network_step_us: 443.0, network_efficiency: 0.71}
    all_reduce.nccl.stas_p6: {floor_us: 7.66, sharpness: 8.55, rows: 38, median_error_pct: 4.2, timed_on: B200,
      typical: false, tree_step_us: 6.76, tree_efficiency: 0.149, ring_setup_us: 4.94, ring_step_us: 2.76,
      ring_efficiency: 0.128, bulk_setup_us: 14.4, bulk_step_us: 5.83, bulk_efficiency: 0.563, scaling: 1.21,
      wide_scaling: 1.24, network_step_us: 83.0, network_efficiency: 0.752}
    all_reduce.sglang.aic: {floor_us: 3.23, sharpness: 10.3, rows: 85, median_error_pct: 5.3, timed_on: B200
        GB200, tree_step_us: 0.291, tree_efficiency: 0.138, ring_setup_us: 0.163, ring_step_us: 0.571,
      ring_efficiency: 0.55, bulk_setup_us: 118.0, bulk_step_us: 1.19, bulk_efficiency: 0.656, scaling: 1.1,
      wide_scaling: 1.1, network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.trtllm.aic: {floor_us: 3.67, sharpness: 12.0, rows: 85, median_error_pct: 10.3, timed_on: B200
        GB200, tree_step_us: 0.325, tree_efficiency: 0.238, ring_setup_us: 0.0324, ring_step_us: 0.31,
      ring_efficiency: 0.457, bulk_setup_us: 60.7, bulk_step_us: 0.295, bulk_efficiency: 0.755, scaling: 0.924,
      network_step_us: 25.7, network_efficiency: 0.71}
    all_reduce.vllm.aic: {floor_us: 6.11, sharpness: 11.4, rows: 51, median_error_pct: 8.6, timed_on: B200,
      tree_step_us: 0.236, tree_efficiency: 0.0698, ring_setup_us: 0.11, ring_step_us: 0.512, ring_efficiency: 0.192,
      bulk_setup_us: 16.1, bulk_step_us: 0.0491, bulk_efficiency: 0.58, scaling: 1.17, wide_scaling: 1.11,
      network_step_us: 25.7, network_efficiency: 0.71}
    alltoall.nccl.aic: {floor_us: 9.11, sharpness: 8.98, rows: 75, median_error_pct: 4.5, timed_on: B200
        GB200, tree_step_us: 1.03, tree_efficiency: 0.0109, ring_setup_us: 6.74, ring_step_us: 0.719,
      ring_efficiency: 0.312, bulk_setup_us: 31.4, bulk_step_us: 1.98, bulk_efficiency: 0.387, scaling: 1.49,
      wide_scaling: 1.07, network_step_us: 25.7, network_efficiency: 0.71}
    reduce_scatter.nccl.aic: {floor_us: 5.54, sharpness: 12.0, rows: 75, median_error_pct: 6.5, timed_on: B200
        GB200, tree_step_us: 3.58, tree_efficiency: 0.256, ring_setup_us: 3.3, ring_step_us: 8.28, ring_efficiency: 0.437,
      bulk_setup_us: 35.3, bulk_step_us: 0.753, bulk_efficiency: 0.47, scaling: 1.42, wide_scaling: 1.07,
      network_step_us: 25.7, network_efficiency: 0.71}
  expert_dispatch:
    alltoall.uccl: {floor_us: 5.07, sharpness: 6.86, rows: 14, timed_on: B200, typical: false, tree_step_us: 0.942,
      tree_efficiency: 0.192, ring_setup_us: 19.3, ring_step_us: 0.748, ring_efficiency: 0.8, bulk_setup_us: 154.0,
      bulk_step_us: 2.02, bulk_efficiency: 0.569, scaling: 0.739, wide_scaling: 0.739, network_step_us: 354.0,
      network_efficiency: 0.959}
