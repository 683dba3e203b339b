# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.
calibration:
  collective:
    all_reduce.rccl.aac11: {floor_us: 4.93, sharpness: 7.08, rows: 12, tree_step_us: 2.9, tree_efficiency: 0.375,
      ring_setup_us: 4.38, ring_step_us: 0.98, ring_efficiency: 0.245, bulk_setup_us: 13.4, bulk_step_us: 3.91,
      bulk_efficiency: 0.716, scaling: 1.18, wide_scaling: 1.21, network_step_us: 26.6, network_efficiency: 0.782}
