# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  collective:
    all_reduce.nccl.alps: {floor_us: 4.51, sharpness: 12.0, rows: 161, median_error_pct: 30.2, tree_step_us: 1.35,
      tree_efficiency: 0.528, ring_setup_us: 3.1, ring_step_us: 21.3, ring_efficiency: 0.246, bulk_setup_us: 12.9,
      bulk_step_us: 3.67, bulk_efficiency: 0.762, scaling: 1.18, wide_scaling: 1.21, network_step_us: 29.5,
      network_efficiency: 0.719}
