schema_version: 1
vendor: Google
description: one chip
devices_per_host: 4
compute:
  matrix_tflops: {bf16: 459, int8: 918}
memory: {capacity_gib: 95, bandwidth_gb_s: 2765}
comm_grid:
  pod: {group_size: 8960, topology: torus_3d, bandwidth_gb_s: 600}
  cluster: {group_size: 17920, topology: switch, bandwidth_gb_s: 6.25}
sources:
  compute: Cloud TPU documentation; jax-ml/jax tpu_info.py; jax-ml/scaling-book
  memory: Cloud TPU documentation; jax-ml/scaling-book; stas00/ml-engineering
  comm_grid: 'Cloud TPU documentation; jax-ml/scaling-book; pod: ICI, 6 links, 16x20x28, 4800 Gbit/s read
    as one direction; scaling-book gives 90 per link; wraparound only on whole 4x4x4 cubes; cluster: DCN,
    derived: 25 GB/s per host of 4 chips'
  notes: 'sources differ on bandwidth: Cloud TPU documentation 2765, jax 2460; capacity 96 GiB in jax;
    other on-chip memory is VMEM (2 x 64)'
