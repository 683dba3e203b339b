schema_version: 1
vendor: Google
description: one chip
compute:
  matrix_tflops: {bf16: 918, fp8: 918, int8: 1836}
memory: {capacity_gib: 32, bandwidth_gb_s: 1638}
comm_grid:
  pod: {group_size: 256, topology: torus_2d, bandwidth_gb_s: 400}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 12.5}
sources:
  compute: Cloud TPU documentation; jax-ml/jax tpu_info.py; stas00/ml-engineering
  memory: Cloud TPU documentation; jax-ml/jax tpu_info.py
  comm_grid: 'Cloud TPU documentation; jax-ml/scaling-book; copy of the Cloud TPU v6e page; pod: ICI,
    4 links, 16x16, scaling-book gives 90 per link; no wraparound on axes under 16; cluster: DCN, derived:
    800 Gbit/s per host of 8 chips'
  notes: fp8 runs at the bf16 rate; capacity is 32 GiB; other on-chip memory is VMEM
