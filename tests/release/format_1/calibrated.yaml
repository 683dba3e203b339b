schema_version: 1
extends: A100
sources:
  calibration: gemm.csv
calibration:
  gemm:
    bf16.vllm: {floor_us: 0.316, compute_efficiency: 0.339, ramp_us: 17.0, sharpness: 1.28, cache_speedup: 2.71,
      cache_reach: 1.49, rows: 28, median_error_pct: 3.8, tile_rows: 16.5, ragged_share: 0.706, wave_share: 0.0588,
      pipeline_depth: 86.7, throttling: 0.0016, repack_passes: 0.00438, feed_cost: 0.0467, depth_us: 12.6,
      depth_exponent: 0.1, large_tile_us: 0.687, output_passes: 0.00301, input_passes: 0.00986, unaligned_cost: 0.00355}
