# Written by benchmarks/recalibrate_kernels.py, from the timings that the measured devices credit.
median_error_pct:
  datasheet: 20.6
  relative: 6.6
relatives:
  ada: L40S
  ampere: A100
  blackwell: B200
  blackwell_rtx: RTX_PRO_6000
  hopper: H100
  xe2: ARC_B60
calibration:
  gemm:
    bf16.sglang: {floor_us: 1.62, compute_efficiency: 0.785, memory_efficiency: 0.971, ramp_us: 2.61,
      sharpness: 1.63, cache_speedup: 1.79, cache_reach: 0.2, rows: 1400, tile_rows: 74.0, ragged_share: 0.211,
      wave_share: 0.0186, pipeline_depth: 62.7, throttling: 0.183, feed_cost: 0.123, depth_us: 2.41, depth_exponent: 0.36,
      large_tile_us: 0.212, output_passes: 0.0549, input_passes: 0.109, unaligned_cost: 0.00903}
    bf16.trtllm: {floor_us: 1.54, compute_efficiency: 0.806, memory_efficiency: 0.902, ramp_us: 2.42,
      sharpness: 1.74, cache_speedup: 2.11, cache_reach: 0.2, rows: 1400, tile_rows: 27.8, ragged_share: 0.369,
      wave_share: 0.0259, pipeline_depth: 70.6, throttling: 0.139, feed_cost: 0.189, depth_us: 2.38, depth_exponent: 0.344,
      large_tile_us: 0.367, output_passes: 0.11, input_passes: 0.0224, unaligned_cost: 0.0239}
    bf16.vllm: {floor_us: 1.51, compute_efficiency: 0.817, memory_efficiency: 0.99, ramp_us: 1.03, sharpness: 1.67,
      cache_speedup: 1.61, cache_reach: 0.2, rows: 1400, tile_rows: 88.5, ragged_share: 0.436, wave_share: 0.0194,
      pipeline_depth: 110.0, throttling: 0.0347, feed_cost: 0.102, depth_us: 2.3, depth_exponent: 0.353,
      large_tile_us: 0.3, output_passes: 0.0192, input_passes: 0.0252, unaligned_cost: 0.00657}
    fp8.sglang: {floor_us: 4.52, compute_efficiency: 0.67, memory_efficiency: 0.835, ramp_us: 4.15, sharpness: 4.3,
      cache_speedup: 4.57, cache_reach: 0.2, rows: 1200, tile_rows: 28.6, ragged_share: 1.0, wave_share: 0.0142,
      pipeline_depth: 74.6, throttling: 0.6, feed_cost: 0.678, depth_us: 0.767, depth_exponent: 1.03,
      large_tile_us: 2.22, output_passes: 0.187, input_passes: 2.43, unaligned_cost: 0.0282}
    fp8.trtllm: {floor_us: 11.4, compute_efficiency: 0.696, memory_efficiency: 0.886, ramp_us: 3.91, sharpness: 1.61,
      cache_speedup: 5.26, cache_reach: 0.265, rows: 1200, tile_rows: 25.2, ragged_share: 0.0513, wave_share: 0.0805,
      pipeline_depth: 15.1, throttling: 0.0592, feed_cost: 0.0507, depth_us: 1.91, depth_exponent: 0.417,
      large_tile_us: 1.36, output_passes: 0.0534, input_passes: 2.42, unaligned_cost: 0.00808}
    fp8.vllm: {floor_us: 4.28, compute_efficiency: 0.784, memory_efficiency: 0.959, ramp_us: 5.05, sharpness: 2.11,
      cache_speedup: 1.85, cache_reach: 0.39, rows: 1200, tile_rows: 18.6, ragged_share: 0.699, wave_share: 0.222,
      pipeline_depth: 4.86, throttling: 0.18, feed_cost: 0.132, depth_us: 0.885, depth_exponent: 0.977,
      large_tile_us: 3.71, output_passes: 1.34, input_passes: 5.01, unaligned_cost: 0.147}
    fp8_block.sglang: {floor_us: 5.56, compute_efficiency: 0.766, memory_efficiency: 0.882, ramp_us: 1.19,
      sharpness: 1.82, cache_speedup: 1.38, cache_reach: 0.291, rows: 800, tile_rows: 20.9, ragged_share: 0.206,
      wave_share: 0.356, pipeline_depth: 32.7, throttling: 0.309, feed_cost: 0.137, depth_us: 0.993, depth_exponent: 1.01,
      large_tile_us: 6.76, output_passes: 0.166, input_passes: 1.41, unaligned_cost: 0.0337}
    fp8_block.trtllm: {floor_us: 4.42, compute_efficiency: 0.811, memory_efficiency: 0.912, ramp_us: 0.98,
      sharpness: 1.87, cache_speedup: 1.38, cache_reach: 0.297, rows: 1200, tile_rows: 16.2, ragged_share: 0.284,
      wave_share: 0.33, pipeline_depth: 506.0, throttling: 0.438, feed_cost: 0.481, depth_us: 1.31, depth_exponent: 0.882,
      large_tile_us: 0.466, output_passes: 0.189, input_passes: 2.33, unaligned_cost: 0.0298}
    nvfp4.sglang: {floor_us: 4.15, compute_efficiency: 0.519, memory_efficiency: 0.877, ramp_us: 9.15,
      sharpness: 2.44, cache_speedup: 1.3, cache_reach: 0.454, rows: 600, tile_rows: 35.4, ragged_share: 0.244,
      wave_share: 0.167, pipeline_depth: 50.3, throttling: 0.0612, feed_cost: 0.393, depth_us: 0.825,
      depth_exponent: 0.958, large_tile_us: 1.26, output_passes: 0.0344, input_passes: 1.15, unaligned_cost: 0.00544}
    nvfp4.trtllm: {floor_us: 5.67, compute_efficiency: 0.494, memory_efficiency: 0.849, ramp_us: 21.6,
      sharpness: 2.21, cache_speedup: 1.86, cache_reach: 0.417, rows: 600, tile_rows: 30.2, ragged_share: 0.131,
      wave_share: 0.0286, pipeline_depth: 64.2, throttling: 0.00644, feed_cost: 0.0773, depth_us: 1.96,
      depth_exponent: 0.984, large_tile_us: 1.07, output_passes: 0.165, input_passes: 1.5, unaligned_cost: 0.019}
    nvfp4.vllm: {floor_us: 7.08, compute_efficiency: 0.528, memory_efficiency: 0.725, ramp_us: 1.2, sharpness: 3.48,
      cache_speedup: 2.12, cache_reach: 0.42, rows: 600, tile_rows: 34.4, ragged_share: 0.303, wave_share: 0.191,
      pipeline_depth: 62.4, throttling: 0.00415, feed_cost: 0.391, depth_us: 0.572, depth_exponent: 1.04,
      large_tile_us: 0.416, output_passes: 0.279, input_passes: 0.774, unaligned_cost: 0.00742}
    w4a16_int.trtllm: {floor_us: 7.2, compute_efficiency: 0.854, ramp_us: 0.875, sharpness: 1.88, cache_speedup: 1.31,
      cache_reach: 0.401, rows: 200, tile_rows: 8.23, ragged_share: 0.0644, wave_share: 0.0765, pipeline_depth: 66.8,
      throttling: 0.0233, feed_cost: 1.29, depth_us: 5.68, depth_exponent: 0.592, large_tile_us: 3.33,
      output_passes: 0.176, input_passes: 0.229, unaligned_cost: 0.03}
    w8a16_int.trtllm: {floor_us: 6.33, compute_efficiency: 0.879, memory_efficiency: 0.999, ramp_us: 1.19,
      sharpness: 2.69, cache_speedup: 1.59, cache_reach: 0.312, rows: 200, tile_rows: 36.6, ragged_share: 0.303,
      wave_share: 0.153, pipeline_depth: 110.0, throttling: 0.0284, feed_cost: 1.51, depth_us: 6.66, depth_exponent: 0.562,
      large_tile_us: 2.23, output_passes: 0.207, input_passes: 0.114, unaligned_cost: 0.03}
    w8a8_int.trtllm: {floor_us: 9.13, compute_efficiency: 0.961, ramp_us: 1.04, sharpness: 2.05, cache_speedup: 1.34,
      cache_reach: 0.501, rows: 200, tile_rows: 26.6, ragged_share: 0.246, wave_share: 0.33, pipeline_depth: 331.0,
      throttling: 0.0555, feed_cost: 0.929, depth_us: 2.03, depth_exponent: 0.821, large_tile_us: 1.83,
      output_passes: 0.199, input_passes: 0.166, unaligned_cost: 0.03}
  attention_prefill:
    bf16.sglang: {floor_us: 6.16, compute_efficiency: 0.752, memory_efficiency: 0.965, ramp_us: 1.93,
      sharpness: 1.21, cache_speedup: 7.63, cache_reach: 0.344, replay_us: 4.2, rows: 1532, tile_rows: 13.0,
      tile_keys: 101.0, window_keys: 535.0, softmax_flops: 9.88, wide_head_cost: 0.1, sequence_us: 0.553,
      block_us: 2.45, token_us: 0.0659, walk_us: 5.39, split_keys: 362.0, serial_us: 6.17, serial_exponent: 0.982,
      query_passes: 0.0245, write_passes: 1.41, unskipped_share: 0.00738}
    bf16.trtllm: {floor_us: 6.75, compute_efficiency: 0.67, memory_efficiency: 0.686, ramp_us: 0.464,
      sharpness: 1.01, cache_speedup: 7.1, cache_reach: 0.617, replay_us: 4.2, rows: 1412, tile_rows: 25.0,
      tile_keys: 270.0, window_keys: 356.0, softmax_flops: 13.6, wide_head_cost: 0.0148, sequence_us: 0.905,
      block_us: 3.3, token_us: 0.06, walk_us: 3.29, split_keys: 2610.0, serial_us: 12.8, serial_exponent: 0.444,
      query_passes: 0.0199, write_passes: 0.0627, unskipped_share: 0.0111}
    bf16.vllm: {floor_us: 5.95, compute_efficiency: 0.755, memory_efficiency: 0.996, ramp_us: 16.8, sharpness: 1.18,
      cache_speedup: 7.98, cache_reach: 0.482, replay_us: 4.2, rows: 1434, tile_rows: 49.4, tile_keys: 179.0,
      window_keys: 94.1, softmax_flops: 12.8, wide_head_cost: 0.191, sequence_us: 0.41, block_us: 3.45,
      token_us: 0.126, walk_us: 3.53, split_keys: 10600.0, serial_us: 7.74, serial_exponent: 0.756, query_passes: 0.00842,
      write_passes: 1.05, unskipped_share: 0.00407}
    fp8.sglang: {floor_us: 5.86, compute_efficiency: 0.399, memory_efficiency: 0.674, ramp_us: 0.27, sharpness: 1.0,
      cache_speedup: 5.18, cache_reach: 0.394, replay_us: 4.2, rows: 1250, tile_rows: 11.7, tile_keys: 6.31,
      window_keys: 13300.0, softmax_flops: 2.55, wide_head_cost: 0.00213, sequence_us: 1.87, block_us: 2.43,
      token_us: 0.147, walk_us: 5.07, split_keys: 613.0, serial_us: 10.5, serial_exponent: 0.597, query_passes: 0.829,
      write_passes: 0.172, unskipped_share: 0.399}
    fp8.trtllm: {floor_us: 10.3, compute_efficiency: 0.589, memory_efficiency: 0.428, ramp_us: 0.828,
      sharpness: 2.27, cache_speedup: 6.86, cache_reach: 1.14, replay_us: 4.2, rows: 1200, tile_rows: 53.2,
      tile_keys: 727.0, window_keys: 346.0, softmax_flops: 14.0, wide_head_cost: 0.00546, sequence_us: 0.102,
      block_us: 2.62, token_us: 0.0456, walk_us: 5.32, split_keys: 25100.0, serial_us: 5.81, serial_exponent: 0.893,
      query_passes: 0.0161, write_passes: 1.77, unskipped_share: 0.00365}
    fp8.vllm: {floor_us: 5.06, compute_efficiency: 0.327, memory_efficiency: 0.972, ramp_us: 0.981, sharpness: 5.58,
      cache_speedup: 4.56, cache_reach: 1.17, replay_us: 4.2, rows: 1519, tile_rows: 2.38, tile_keys: 222.0,
      window_keys: 50.5, softmax_flops: 7.39, wide_head_cost: 0.515, sequence_us: 4.92, block_us: 1.53,
      token_us: 0.497, walk_us: 14.1, split_keys: 2460.0, serial_us: 5.33, serial_exponent: 0.32, query_passes: 0.0111,
      write_passes: 3.91, unskipped_share: 0.0113}
  attention_decode:
    bf16.sglang: {floor_us: 4.17, compute_efficiency: 0.159, memory_efficiency: 0.933, ramp_us: 2.03,
      sharpness: 11.7, cache_speedup: 7.91, cache_reach: 0.547, replay_us: 4.2, rows: 1508, tile_rows: 40.7,
      tile_keys: 3.25, window_keys: 49.8, softmax_flops: 1.51, wide_head_cost: 0.0113, sequence_us: 0.875,
      block_us: 1.01, token_us: 0.14, walk_us: 1.47, split_keys: 658.0, serial_us: 2.14, serial_exponent: 0.451,
      query_passes: 0.259, write_passes: 0.162, unskipped_share: 0.00313}
    bf16.trtllm: {floor_us: 4.93, compute_efficiency: 0.0722, memory_efficiency: 0.933, ramp_us: 5.32,
      sharpness: 4.11, cache_speedup: 6.71, cache_reach: 0.605, replay_us: 4.2, rows: 1253, tile_rows: 0.499,
      tile_keys: 143.0, window_keys: 238.0, softmax_flops: 329.0, wide_head_cost: 0.0312, sequence_us: 0.198,
      block_us: 1.54, token_us: 0.166, walk_us: 2.36, split_keys: 376.0, serial_us: 2.18, serial_exponent: 0.519,
      query_passes: 0.272, write_passes: 0.491, unskipped_share: 0.118}
    bf16.vllm: {floor_us: 5.66, compute_efficiency: 0.187, memory_efficiency: 0.994, ramp_us: 2.62, sharpness: 2.08,
      cache_speedup: 1.94, cache_reach: 0.751, replay_us: 4.2, rows: 1507, tile_rows: 19.6, tile_keys: 162.0,
      window_keys: 474.0, softmax_flops: 0.646, wide_head_cost: 0.321, sequence_us: 0.0118, block_us: 1.06,
      token_us: 0.0406, walk_us: 1.22, split_keys: 895.0, serial_us: 2.14, serial_exponent: 0.461, query_passes: 1.51,
      write_passes: 38.7, unskipped_share: 0.00129}
    fp8.sglang: {floor_us: 6.66, compute_efficiency: 0.141, memory_efficiency: 0.943, ramp_us: 21.9, sharpness: 3.71,
      cache_speedup: 8.0, cache_reach: 0.781, replay_us: 4.2, rows: 1280, tile_rows: 33.7, tile_keys: 1.18,
      window_keys: 24.8, softmax_flops: 24.2, wide_head_cost: 0.0139, sequence_us: 0.946, block_us: 1.76,
      token_us: 0.0528, walk_us: 0.282, split_keys: 991.0, serial_us: 4.41, serial_exponent: 0.372, query_passes: 0.262,
      write_passes: 0.784, unskipped_share: 0.00293}
    fp8.trtllm: {floor_us: 3.8, compute_efficiency: 0.0626, memory_efficiency: 0.916, ramp_us: 9.77, sharpness: 6.95,
      cache_speedup: 1.04, cache_reach: 0.512, replay_us: 4.2, rows: 1247, tile_rows: 4.36, tile_keys: 252.0,
      window_keys: 40.7, softmax_flops: 122.0, wide_head_cost: 0.0474, sequence_us: 0.0188, block_us: 1.31,
      token_us: 0.0615, walk_us: 0.375, split_keys: 788.0, serial_us: 4.99, serial_exponent: 0.245, query_passes: 0.192,
      write_passes: 3.55, unskipped_share: 0.0039}
    fp8.vllm: {floor_us: 6.51, compute_efficiency: 0.09, memory_efficiency: 0.994, ramp_us: 1.67, sharpness: 1.24,
      cache_speedup: 7.92, cache_reach: 0.998, replay_us: 4.2, rows: 1511, tile_rows: 8.97, tile_keys: 6.63,
      window_keys: 23.1, softmax_flops: 1.56, wide_head_cost: 0.222, sequence_us: 0.37, block_us: 1.59,
      token_us: 0.572, walk_us: 3.93, split_keys: 490.0, serial_us: 1.04, serial_exponent: 0.625, query_passes: 0.137,
      write_passes: 0.866, unskipped_share: 0.0089}
  mla_prefill:
    bf16.sglang: {floor_us: 6.47, compute_efficiency: 0.596, memory_efficiency: 0.883, ramp_us: 1.12,
      sharpness: 1.66, cache_speedup: 7.81, cache_reach: 0.848, replay_us: 4.2, rows: 1200, tile_rows: 17.4,
      tile_keys: 118.0, window_keys: 30.0, softmax_flops: 0.246, wide_head_cost: 0.0135, sequence_us: 0.0317,
      block_us: 3.1, token_us: 0.0527, walk_us: 0.905, split_keys: 9090.0, serial_us: 10.4, serial_exponent: 0.827,
      query_passes: 0.119, write_passes: 1.04, unskipped_share: 0.005}
    bf16.trtllm: {floor_us: 9.59, compute_efficiency: 0.557, memory_efficiency: 0.749, ramp_us: 0.211,
      sharpness: 1.56, cache_speedup: 7.9, cache_reach: 0.459, replay_us: 4.2, rows: 1400, tile_rows: 35.4,
      tile_keys: 79.6, window_keys: 30.0, softmax_flops: 0.257, wide_head_cost: 0.0504, sequence_us: 0.138,
      block_us: 3.12, token_us: 0.0948, walk_us: 6.93, split_keys: 1520.0, serial_us: 6.19, serial_exponent: 1.1,
      query_passes: 0.0227, write_passes: 0.0248, unskipped_share: 0.005}
    fp8.sglang: {floor_us: 13.2, compute_efficiency: 0.549, memory_efficiency: 0.932, ramp_us: 19.1, sharpness: 1.86,
      cache_speedup: 7.59, cache_reach: 0.791, replay_us: 4.2, rows: 800, tile_rows: 0.271, tile_keys: 188.0,
      window_keys: 30.0, softmax_flops: 6.28, wide_head_cost: 0.18, sequence_us: 0.237, block_us: 2.55,
      token_us: 0.116, walk_us: 0.526, split_keys: 8870.0, serial_us: 9.06, serial_exponent: 0.864, query_passes: 0.04,
      write_passes: 6.35, unskipped_share: 0.005}
    fp8.trtllm: {floor_us: 11.9, compute_efficiency: 0.42, memory_efficiency: 0.415, ramp_us: 0.34, sharpness: 1.0,
      cache_speedup: 7.99, cache_reach: 0.421, replay_us: 4.2, rows: 1200, tile_rows: 1.79, tile_keys: 120.0,
      window_keys: 30.0, softmax_flops: 3.42, wide_head_cost: 0.0501, sequence_us: 1.54, block_us: 1.25,
      token_us: 0.09, walk_us: 7.53, split_keys: 2360.0, serial_us: 3.85, serial_exponent: 1.04, query_passes: 0.013,
      write_passes: 0.029, unskipped_share: 0.005}
    fp8_cache.trtllm: {floor_us: 8.87, compute_efficiency: 0.569, memory_efficiency: 0.492, ramp_us: 0.868,
      sharpness: 4.03, cache_speedup: 3.68, cache_reach: 0.6, replay_us: 4.2, rows: 200, tile_rows: 12.9,
      tile_keys: 111.0, window_keys: 30.0, softmax_flops: 10.1, wide_head_cost: 0.0501, sequence_us: 0.21,
      block_us: 4.32, token_us: 0.107, walk_us: 20.6, split_keys: 16400.0, serial_us: 2.65, serial_exponent: 0.713,
      query_passes: 0.192, write_passes: 0.444, unskipped_share: 0.005}
  mla_decode:
    bf16.sglang: {floor_us: 7.72, compute_efficiency: 0.948, memory_efficiency: 0.822, ramp_us: 0.37,
      sharpness: 1.63, cache_reach: 0.539, replay_us: 4.2, rows: 1200, tile_rows: 3.43, tile_keys: 15.1,
      window_keys: 30.0, softmax_flops: 0.946, wide_head_cost: 0.0179, sequence_us: 0.0057, block_us: 0.316,
      token_us: 0.0215, walk_us: 0.791, split_keys: 1490.0, serial_us: 0.287, serial_exponent: 0.721,
      query_passes: 0.454, write_passes: 172.0, unskipped_share: 0.005}
    bf16.trtllm: {floor_us: 6.57, compute_efficiency: 0.708, memory_efficiency: 0.769, ramp_us: 0.152,
      sharpness: 11.4, cache_speedup: 1.04, cache_reach: 0.715, replay_us: 4.2, rows: 1400, tile_rows: 114.0,
      tile_keys: 49.8, window_keys: 30.0, softmax_flops: 0.12, wide_head_cost: 0.0291, sequence_us: 0.0264,
      block_us: 4.8, token_us: 0.0754, walk_us: 1.86, split_keys: 881.0, serial_us: 0.243, serial_exponent: 0.822,
      query_passes: 0.674, write_passes: 0.372, unskipped_share: 0.005}
    fp8.sglang: {floor_us: 6.06, compute_efficiency: 0.933, memory_efficiency: 0.879, ramp_us: 0.928,
      sharpness: 1.59, cache_speedup: 2.53, cache_reach: 0.696, replay_us: 4.2, rows: 400, tile_rows: 7.74,
      tile_keys: 80.1, window_keys: 30.0, softmax_flops: 8.52, wide_head_cost: 0.0455, sequence_us: 0.0322,
      block_us: 2.97, token_us: 0.0819, walk_us: 0.471, split_keys: 1230.0, serial_us: 0.69, serial_exponent: 0.549,
      query_passes: 1.46, write_passes: 1.91, unskipped_share: 0.005}
    fp8.trtllm: {floor_us: 5.41, compute_efficiency: 0.66, memory_efficiency: 0.663, ramp_us: 0.185, sharpness: 7.82,
      cache_reach: 0.499, replay_us: 4.2, rows: 1200, tile_rows: 11.8, tile_keys: 843.0, window_keys: 30.0,
      softmax_flops: 15.7, wide_head_cost: 0.0521, sequence_us: 0.159, block_us: 3.4, token_us: 0.0948,
      walk_us: 1.78, split_keys: 832.0, serial_us: 0.156, serial_exponent: 0.811, query_passes: 0.0375,
      write_passes: 1.55, unskipped_share: 0.005}
    fp8_cache.trtllm: {floor_us: 9.08, compute_efficiency: 0.409, memory_efficiency: 0.575, ramp_us: 0.865,
      sharpness: 2.45, cache_speedup: 1.83, cache_reach: 0.579, replay_us: 4.2, rows: 200, tile_rows: 74.4,
      tile_keys: 2.55, window_keys: 30.0, softmax_flops: 10.0, wide_head_cost: 0.0525, sequence_us: 0.14,
      block_us: 11.5, token_us: 0.0941, walk_us: 6.45, split_keys: 16100.0, serial_us: 16.1, serial_exponent: 1.09,
      query_passes: 0.193, write_passes: 1.93, unskipped_share: 0.005}
  moe:
    bf16.sglang: {floor_us: 15.6, compute_efficiency: 0.345, memory_efficiency: 0.927, ramp_us: 27.6,
      sharpness: 2.64, cache_speedup: 6.97, cache_reach: 0.742, rows: 629, tile_rows: 35.3, ragged_rows: 27.8,
      tile_columns: 2.67, pipeline_depth: 64.8, reread_passes: 1.04, up_depth_us: 0.778, down_depth_us: 11.3,
      local_passes: 0.966, global_passes: 0.906, inner_passes: 0.0898, token_passes: 0.0718, sort_us: 1.57,
      sort_exponent: 0.139, expert_us: 0.00802}
    bf16.trtllm: {floor_us: 7.37, compute_efficiency: 0.728, memory_efficiency: 0.975, ramp_us: 1.71,
      sharpness: 1.38, cache_speedup: 6.89, cache_reach: 0.722, rows: 698, tile_rows: 14.8, ragged_rows: 22.3,
      tile_columns: 63.4, pipeline_depth: 836.0, reread_passes: 0.397, up_depth_us: 5.01, down_depth_us: 7.2,
      local_passes: 0.855, global_passes: 0.0167, inner_passes: 0.164, token_passes: 0.433, sort_us: 7.33,
      sort_exponent: 0.416, expert_us: 0.0695}
    bf16.vllm: {floor_us: 29.4, compute_efficiency: 0.405, memory_efficiency: 0.948, ramp_us: 21.5, sharpness: 6.62,
      cache_speedup: 5.16, cache_reach: 0.984, rows: 1573, tile_rows: 52.6, ragged_rows: 63.3, tile_columns: 69.3,
      pipeline_depth: 12.0, reread_passes: 0.61, up_depth_us: 0.463, down_depth_us: 0.805, local_passes: 0.793,
      global_passes: 2.12, inner_passes: 0.33, token_passes: 2.43, sort_us: 0.646, sort_exponent: 0.116,
      expert_us: 0.00215}
    fp8.trtllm: {floor_us: 17.3, compute_efficiency: 0.783, memory_efficiency: 0.95, ramp_us: 10.6, sharpness: 1.6,
      cache_speedup: 7.99, cache_reach: 0.88, rows: 627, tile_rows: 4.68, ragged_rows: 4.05, tile_columns: 57.6,
      pipeline_depth: 1430.0, reread_passes: 0.517, up_depth_us: 2.49, down_depth_us: 4.3, local_passes: 1.91,
      global_passes: 0.00639, inner_passes: 0.0276, token_passes: 0.564, sort_us: 4.76, sort_exponent: 0.698,
      expert_us: 0.0998}
    fp8.vllm: {floor_us: 21.5, compute_efficiency: 0.356, memory_efficiency: 0.928, ramp_us: 0.814, sharpness: 4.49,
      cache_speedup: 1.83, cache_reach: 0.859, rows: 877, tile_rows: 8.32, ragged_rows: 1.64, tile_columns: 367.0,
      pipeline_depth: 67.4, reread_passes: 0.714, up_depth_us: 0.0396, down_depth_us: 0.242, local_passes: 0.86,
      global_passes: 0.758, inner_passes: 0.309, token_passes: 2.31, sort_us: 4.65, sort_exponent: 0.142,
      expert_us: 0.00594}
    fp8_block.sglang: {floor_us: 7.8, compute_efficiency: 0.446, memory_efficiency: 0.999, ramp_us: 7.69,
      sharpness: 1.32, cache_speedup: 2.82, cache_reach: 1.11, rows: 548, tile_rows: 23.3, ragged_rows: 10.5,
      tile_columns: 288.0, pipeline_depth: 76.1, reread_passes: 0.0552, up_depth_us: 5.08, down_depth_us: 1.82,
      local_passes: 0.143, global_passes: 0.138, inner_passes: 1.97, token_passes: 0.221, sort_us: 10.6,
      sort_exponent: 0.716, expert_us: 0.0194}
    fp8_block.trtllm: {floor_us: 19.4, compute_efficiency: 0.323, memory_efficiency: 0.793, ramp_us: 1.86,
      sharpness: 2.88, cache_reach: 0.502, rows: 432, tile_rows: 15.5, ragged_rows: 14.4, tile_columns: 933.0,
      pipeline_depth: 753.0, reread_passes: 0.356, up_depth_us: 0.611, down_depth_us: 1.25, local_passes: 1.02,
      global_passes: 0.151, inner_passes: 0.183, token_passes: 3.02, sort_us: 5.15, sort_exponent: 0.147,
      expert_us: 0.238}
    fp8_block.vllm: {floor_us: 19.4, compute_efficiency: 0.36, memory_efficiency: 0.937, ramp_us: 20.0,
      sharpness: 2.01, cache_speedup: 2.39, cache_reach: 0.739, rows: 1355, tile_rows: 27.1, ragged_rows: 14.2,
      tile_columns: 84.2, pipeline_depth: 774.0, reread_passes: 0.618, up_depth_us: 1.94, down_depth_us: 2.7,
      local_passes: 0.499, global_passes: 0.377, inner_passes: 0.158, token_passes: 9.07, sort_us: 2.86,
      sort_exponent: 0.873, expert_us: 0.0245}
    nvfp4.sglang: {floor_us: 15.0, compute_efficiency: 0.509, memory_efficiency: 0.985, ramp_us: 7.02,
      sharpness: 2.91, cache_reach: 0.501, rows: 367, tile_rows: 70.7, ragged_rows: 37.9, tile_columns: 52.6,
      pipeline_depth: 1200.0, reread_passes: 0.472, up_depth_us: 0.125, down_depth_us: 1.1, local_passes: 1.1,
      global_passes: 0.425, inner_passes: 0.14, token_passes: 0.724, sort_us: 5.27, sort_exponent: 0.445,
      expert_us: 0.0073}
    nvfp4.trtllm: {floor_us: 15.3, compute_efficiency: 0.559, memory_efficiency: 0.999, ramp_us: 1.86,
      sharpness: 1.0, cache_speedup: 1.19, cache_reach: 1.13, rows: 334, tile_rows: 19.3, ragged_rows: 4.98,
      tile_columns: 62.1, pipeline_depth: 138.0, reread_passes: 0.0918, up_depth_us: 2.87, down_depth_us: 3.07,
      local_passes: 2.49, global_passes: 0.027, inner_passes: 0.0248, token_passes: 0.634, sort_us: 4.97,
      sort_exponent: 0.808, expert_us: 0.191}
    nvfp4.vllm: {floor_us: 9.64, compute_efficiency: 0.386, memory_efficiency: 0.996, ramp_us: 25.6, sharpness: 2.95,
      cache_speedup: 1.07, cache_reach: 0.678, rows: 669, tile_rows: 66.2, ragged_rows: 46.4, tile_columns: 470.0,
      pipeline_depth: 92.9, reread_passes: 0.407, up_depth_us: 1.55, down_depth_us: 0.786, local_passes: 1.2,
      global_passes: 0.0639, inner_passes: 0.0528, token_passes: 2.59, sort_us: 9.09, sort_exponent: 0.349,
      expert_us: 0.00376}
    w4a16_int.sglang: {floor_us: 10.1, compute_efficiency: 0.321, memory_efficiency: 0.74, ramp_us: 1.62,
      sharpness: 3.81, cache_speedup: 6.92, cache_reach: 1.1, rows: 588, tile_rows: 3.69, ragged_rows: 11.8,
      tile_columns: 60.1, pipeline_depth: 176.0, reread_passes: 1.79, up_depth_us: 0.0917, down_depth_us: 1.09,
      local_passes: 0.259, global_passes: 1.42, inner_passes: 4.5, token_passes: 1.44, sort_us: 50.5,
      sort_exponent: 0.168, expert_us: 0.00457}
    w4a16_int.vllm: {floor_us: 28.7, compute_efficiency: 0.296, memory_efficiency: 0.899, ramp_us: 175.0,
      sharpness: 4.54, cache_speedup: 7.98, cache_reach: 1.11, rows: 1200, tile_rows: 2.19, ragged_rows: 3.37,
      tile_columns: 24.7, pipeline_depth: 17.4, reread_passes: 1.37, up_depth_us: 0.611, down_depth_us: 10.8,
      local_passes: 0.0503, global_passes: 0.0169, inner_passes: 0.0303, token_passes: 0.136, sort_us: 63.1,
      sort_exponent: 0.825, expert_us: 0.0171}
    w4a16_mxfp4.sglang: {floor_us: 14.1, compute_efficiency: 0.299, memory_efficiency: 0.997, ramp_us: 157.0,
      sharpness: 3.0, cache_reach: 0.5, rows: 390, tile_rows: 19.0, ragged_rows: 21.0, tile_columns: 61.5,
      pipeline_depth: 590.0, reread_passes: 4.59, up_depth_us: 0.891, down_depth_us: 0.433, local_passes: 0.365,
      global_passes: 0.894, inner_passes: 1.03, token_passes: 6.02, sort_us: 6.75, sort_exponent: 0.105,
      expert_us: 0.00664}
    w4a16_mxfp4.trtllm: {floor_us: 43.4, compute_efficiency: 0.529, memory_efficiency: 0.338, ramp_us: 1.26,
      sharpness: 1.01, cache_speedup: 3.86, cache_reach: 0.225, rows: 260, tile_rows: 8.09, ragged_rows: 8.61,
      tile_columns: 63.9, pipeline_depth: 97.1, reread_passes: 1.79, up_depth_us: 1.46, down_depth_us: 3.02,
      local_passes: 3.57, global_passes: 0.229, inner_passes: 0.0792, token_passes: 0.917, sort_us: 11.3,
      sort_exponent: 1.1, expert_us: 0.00978}
    w4a16_mxfp4.vllm: {floor_us: 0.506, compute_efficiency: 0.772, memory_efficiency: 0.717, ramp_us: 2.53,
      sharpness: 1.11, cache_speedup: 7.47, cache_reach: 0.988, rows: 1640, tile_rows: 17.2, ragged_rows: 17.7,
      tile_columns: 37.4, pipeline_depth: 37.7, reread_passes: 2.83, up_depth_us: 8.97, down_depth_us: 7.71,
      local_passes: 0.0761, global_passes: 0.131, inner_passes: 0.788, token_passes: 0.0827, sort_us: 12.1,
      sort_exponent: 1.1, expert_us: 0.044}
    w4a8_mxfp4.sglang: {floor_us: 7.14, compute_efficiency: 0.529, memory_efficiency: 0.98, ramp_us: 13.6,
      sharpness: 5.19, cache_speedup: 1.31, cache_reach: 0.767, rows: 102, tile_rows: 32.1, ragged_rows: 12.0,
      tile_columns: 64.3, pipeline_depth: 100.0, reread_passes: 1.6, up_depth_us: 1.31, down_depth_us: 2.82,
      local_passes: 2.45, global_passes: 0.413, inner_passes: 0.445, token_passes: 0.498, sort_us: 14.6,
      sort_exponent: 0.225, expert_us: 0.0244}
    w4a8_mxfp4.trtllm: {floor_us: 41.3, compute_efficiency: 0.605, memory_efficiency: 0.995, ramp_us: 1.02,
      sharpness: 2.05, cache_speedup: 1.21, cache_reach: 0.617, rows: 293, tile_rows: 66.4, ragged_rows: 26.2,
      tile_columns: 380.0, pipeline_depth: 101.0, reread_passes: 0.288, up_depth_us: 4.27, down_depth_us: 4.58,
      local_passes: 0.555, global_passes: 0.0312, inner_passes: 0.0364, token_passes: 0.163, sort_us: 0.855,
      sort_exponent: 1.1, expert_us: 0.00978}
    w4a8_mxfp4.vllm: {floor_us: 5.7, compute_efficiency: 0.545, memory_efficiency: 0.986, ramp_us: 6.49,
      sharpness: 7.73, cache_speedup: 1.92, cache_reach: 0.273, rows: 278, tile_rows: 58.9, ragged_rows: 30.8,
      tile_columns: 606.0, pipeline_depth: 96.5, reread_passes: 1.98, up_depth_us: 1.33, down_depth_us: 1.5,
      local_passes: 1.35, global_passes: 0.38, inner_passes: 0.213, token_passes: 1.66, sort_us: 25.2,
      sort_exponent: 0.182, expert_us: 0.0125}
  linear_attention:
    conv_decode.sglang: {floor_us: 1.63, compute_efficiency: 0.8, memory_efficiency: 0.813, ramp_us: 0.786,
      sharpness: 2.78, cache_speedup: 7.99, cache_reach: 1.06, rows: 184, row_us: 0.101, serial_us: 1.0,
      serial_exponent: 0.896}
    conv_decode.vllm: {floor_us: 1.74, compute_efficiency: 0.8, memory_efficiency: 0.709, ramp_us: 0.106,
      sharpness: 6.94, cache_speedup: 7.9, cache_reach: 1.09, rows: 591, row_us: 0.075, serial_us: 0.997,
      serial_exponent: 0.901}
    conv_prefill.sglang: {floor_us: 0.421, compute_efficiency: 0.868, memory_efficiency: 0.655, ramp_us: 0.637,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 0.2, rows: 192, row_us: 0.0546, serial_us: 5.69,
      serial_exponent: 0.176}
    conv_prefill.vllm: {floor_us: 1.14, compute_efficiency: 0.0717, memory_efficiency: 0.69, ramp_us: 0.626,
      sharpness: 1.25, cache_speedup: 8.0, cache_reach: 0.515, rows: 600, row_us: 0.0433, serial_us: 2.85,
      serial_exponent: 0.101}
    gdn_decode.sglang: {floor_us: 3.99, compute_efficiency: 0.8, memory_efficiency: 0.846, ramp_us: 0.546,
      sharpness: 2.02, cache_speedup: 2.31, cache_reach: 0.632, rows: 186, row_us: 0.107, serial_us: 1.0,
      serial_exponent: 0.9}
    gdn_decode.vllm: {floor_us: 3.99, compute_efficiency: 0.8, memory_efficiency: 0.867, ramp_us: 0.11,
      sharpness: 8.51, cache_speedup: 7.99, cache_reach: 0.694, rows: 562, row_us: 2.67, serial_us: 1.0,
      serial_exponent: 0.9}
    gdn_prefill.sglang: {floor_us: 21.3, compute_efficiency: 0.8, memory_efficiency: 0.0912, ramp_us: 1.02,
      sharpness: 1.0, cache_speedup: 8.0, cache_reach: 1.06, rows: 173, row_us: 0.124, serial_us: 80.2,
      serial_exponent: 0.716}
    gdn_prefill.vllm: {floor_us: 16.6, compute_efficiency: 0.8, memory_efficiency: 0.308, ramp_us: 0.486,
      sharpness: 2.43, cache_speedup: 4.39, cache_reach: 0.364, rows: 596, row_us: 0.101, serial_us: 41.4,
      serial_exponent: 0.966}
  elementwise:
    add.sarathi: {floor_us: 0.218, compute_efficiency: 0.8, memory_efficiency: 0.867, ramp_us: 0.259,
      sharpness: 2.37, cache_speedup: 1.19, cache_reach: 1.5, rows: 199, row_us: 0.0819, serial_us: 0.776,
      serial_exponent: 0.573}
    gelu.sarathi: {floor_us: 0.318, compute_efficiency: 0.8, memory_efficiency: 0.678, ramp_us: 0.304,
      sharpness: 1.92, cache_speedup: 1.01, cache_reach: 0.435, rows: 400, row_us: 0.0788, serial_us: 0.402,
      serial_exponent: 0.535}
    layernorm.sarathi: {floor_us: 0.451, compute_efficiency: 0.8, memory_efficiency: 0.416, ramp_us: 0.488,
      sharpness: 4.12, cache_speedup: 1.26, cache_reach: 1.03, rows: 400, row_us: 0.0964, serial_us: 2.16,
      serial_exponent: 1.07}
    quant_fp8.trtllm: {floor_us: 1.67, compute_efficiency: 0.8, memory_efficiency: 0.888, ramp_us: 1.27,
      sharpness: 1.0, cache_speedup: 2.99, cache_reach: 0.406, rows: 269, row_us: 0.0281, serial_us: 0.0496,
      serial_exponent: 0.74}
    quant_fp8.vllm: {floor_us: 1.73, compute_efficiency: 0.8, memory_efficiency: 0.881, ramp_us: 0.0188,
      sharpness: 1.22, cache_speedup: 2.29, cache_reach: 0.61, rows: 1120, row_us: 0.0853, serial_us: 0.12,
      serial_exponent: 0.865}
    rmsnorm.sarathi: {floor_us: 1.53, compute_efficiency: 0.8, memory_efficiency: 0.33, ramp_us: 1.54,
      sharpness: 6.69, cache_speedup: 1.47, cache_reach: 0.922, rows: 174, row_us: 0.1, serial_us: 0.863,
      serial_exponent: 0.76}
    rope.sarathi: {floor_us: 1.94, compute_efficiency: 0.8, memory_efficiency: 0.454, ramp_us: 0.0702,
      sharpness: 1.8, cache_speedup: 1.24, cache_reach: 0.688, rows: 395, row_us: 0.206, serial_us: 0.255,
      serial_exponent: 1.1}
    silu_mul.sarathi: {floor_us: 1.18, compute_efficiency: 0.8, memory_efficiency: 0.509, ramp_us: 0.432,
      sharpness: 6.08, cache_speedup: 1.08, cache_reach: 0.646, rows: 384, row_us: 0.1, serial_us: 0.483,
      serial_exponent: 1.04}
  collective:
    all_gather.nccl: {floor_us: 5.68, sharpness: 9.41, rows: 210, tree_step_us: 3.62, tree_efficiency: 0.241,
      ring_setup_us: 3.46, ring_step_us: 0.762, ring_efficiency: 0.172, bulk_setup_us: 13.8, bulk_step_us: 2.24,
      bulk_efficiency: 0.523, scaling: 1.26, wide_scaling: 1.11, network_step_us: 10.9, network_efficiency: 0.562}
    all_gather_pcie.nccl: {floor_us: 2.47, sharpness: 7.13, rows: 90, tree_step_us: 3.5, tree_efficiency: 0.535,
      ring_setup_us: 13.0, ring_step_us: 0.74, ring_efficiency: 0.445, bulk_setup_us: 24.6, bulk_step_us: 1.99,
      bulk_efficiency: 0.564, scaling: 0.411, wide_scaling: 0.264, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce.nccl: {floor_us: 4.53, sharpness: 8.28, rows: 210, tree_step_us: 3.0, tree_efficiency: 0.372,
      ring_setup_us: 4.84, ring_step_us: 0.911, ring_efficiency: 0.27, bulk_setup_us: 16.4, bulk_step_us: 2.77,
      bulk_efficiency: 0.642, scaling: 1.16, wide_scaling: 1.19, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce.sglang: {floor_us: 3.04, sharpness: 9.41, rows: 238, tree_step_us: 0.296, tree_efficiency: 0.208,
      ring_setup_us: 0.44, ring_step_us: 0.507, ring_efficiency: 0.601, bulk_setup_us: 107.0, bulk_step_us: 1.8,
      bulk_efficiency: 0.708, scaling: 1.06, wide_scaling: 1.07, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce.trtllm: {floor_us: 2.68, sharpness: 10.7, rows: 238, tree_step_us: 0.339, tree_efficiency: 0.189,
      ring_setup_us: 0.0749, ring_step_us: 0.655, ring_efficiency: 0.466, bulk_setup_us: 58.3, bulk_step_us: 0.887,
      bulk_efficiency: 0.737, scaling: 1.02, wide_scaling: 1.02, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce.vllm: {floor_us: 4.36, sharpness: 8.36, rows: 238, tree_step_us: 0.197, tree_efficiency: 0.167,
      ring_setup_us: 0.431, ring_step_us: 0.482, ring_efficiency: 0.479, bulk_setup_us: 68.8, bulk_step_us: 2.07,
      bulk_efficiency: 0.671, scaling: 1.14, wide_scaling: 1.24, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce_pcie.nccl: {floor_us: 1.7, sharpness: 5.93, rows: 90, tree_step_us: 3.72, tree_efficiency: 0.442,
      ring_setup_us: 1.77, ring_step_us: 1.46, ring_efficiency: 0.339, bulk_setup_us: 20.6, bulk_step_us: 2.11,
      bulk_efficiency: 0.608, scaling: 0.417, wide_scaling: 0.284, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce_pcie.sglang: {floor_us: 0.48, sharpness: 7.14, rows: 102, tree_step_us: 4.25, tree_efficiency: 0.672,
      ring_setup_us: 0.473, ring_step_us: 2.06, ring_efficiency: 0.595, bulk_setup_us: 24.3, bulk_step_us: 1.96,
      bulk_efficiency: 0.347, scaling: 0.243, wide_scaling: 0.581, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce_pcie.trtllm: {floor_us: 1.9, sharpness: 4.67, rows: 102, tree_step_us: 4.67, tree_efficiency: 0.325,
      ring_setup_us: 2.27, ring_step_us: 1.38, ring_efficiency: 0.34, bulk_setup_us: 25.0, bulk_step_us: 1.98,
      bulk_efficiency: 0.607, scaling: 0.423, wide_scaling: 0.288, network_step_us: 10.9, network_efficiency: 0.562}
    all_reduce_pcie.vllm: {floor_us: 0.568, sharpness: 5.85, rows: 102, tree_step_us: 4.48, tree_efficiency: 0.496,
      ring_setup_us: 0.569, ring_step_us: 1.91, ring_efficiency: 0.591, bulk_setup_us: 24.5, bulk_step_us: 1.95,
      bulk_efficiency: 0.35, scaling: 0.234, wide_scaling: 0.745, network_step_us: 10.9, network_efficiency: 0.562}
    alltoall.nccl: {floor_us: 9.13, sharpness: 6.58, rows: 210, tree_step_us: 1.04, tree_efficiency: 0.0167,
      ring_setup_us: 4.86, ring_step_us: 0.697, ring_efficiency: 0.379, bulk_setup_us: 47.1, bulk_step_us: 2.03,
      bulk_efficiency: 0.566, scaling: 1.19, wide_scaling: 1.06, network_step_us: 10.9, network_efficiency: 0.562}
    alltoall_pcie.nccl: {floor_us: 7.23, sharpness: 5.57, rows: 90, tree_step_us: 1.05, tree_efficiency: 0.264,
      ring_setup_us: 5.04, ring_step_us: 0.701, ring_efficiency: 0.5, bulk_setup_us: 25.5, bulk_step_us: 2.0,
      bulk_efficiency: 0.635, scaling: 0.274, wide_scaling: 0.353, network_step_us: 10.9, network_efficiency: 0.562}
    reduce_scatter.nccl: {floor_us: 6.33, sharpness: 7.6, rows: 210, tree_step_us: 2.47, tree_efficiency: 0.299,
      ring_setup_us: 6.62, ring_step_us: 4.46, ring_efficiency: 0.444, bulk_setup_us: 27.8, bulk_step_us: 1.72,
      bulk_efficiency: 0.512, scaling: 1.27, wide_scaling: 1.12, network_step_us: 10.9, network_efficiency: 0.562}
    reduce_scatter_pcie.nccl: {floor_us: 1.97, sharpness: 7.32, rows: 90, tree_step_us: 3.69, tree_efficiency: 0.518,
      ring_setup_us: 14.7, ring_step_us: 0.752, ring_efficiency: 0.491, bulk_setup_us: 25.9, bulk_step_us: 2.01,
      bulk_efficiency: 0.493, scaling: 0.39, wide_scaling: 0.316, network_step_us: 10.9, network_efficiency: 0.562}
    send_recv.nccl: {floor_us: 6.61, sharpness: 3.82, rows: 56, tree_step_us: 1.05, tree_efficiency: 0.765,
      ring_setup_us: 36.5, ring_step_us: 0.7, ring_efficiency: 0.464, bulk_setup_us: 38.7, bulk_step_us: 2.0,
      bulk_efficiency: 0.602, scaling: 0.99, wide_scaling: 0.99, network_step_us: 10.9, network_efficiency: 0.554}
