schema_version: 1
vendor: Google
description: one chip
compute:
  matrix_tflops: {bf16: 197, int8: 394}
memory: {capacity_gib: 16, bandwidth_gb_s: 819}
comm_grid:
  pod: {group_size: 256, topology: torus_2d, bandwidth_gb_s: 200}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 3.125}
sources:
  compute: Cloud TPU documentation; jax-ml/jax tpu_info.py; jax-ml/scaling-book
  memory: Cloud TPU documentation; jax-ml/jax tpu_info.py
  comm_grid: 'Cloud TPU documentation; jax-ml/scaling-book; pod: ICI, 4 links, 16x16, scaling-book gives
    45 per link; no wraparound on axes under 16; cluster: DCN, derived: 200 Gbit/s per host of 8 chips'
  notes: int8 is 393 in Cloud TPU documentation; capacity is 16 GiB; other on-chip memory is VMEM
