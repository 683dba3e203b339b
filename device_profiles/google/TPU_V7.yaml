schema_version: 1
vendor: Google
description: TPU7x Ironwood, one chip
devices_per_host: 4
compute:
  matrix_tflops: {bf16: 2307, fp8: 4614}
memory: {capacity_gib: 192, bandwidth_gb_s: 7380}
comm_grid:
  pod: {group_size: 9216, topology: torus_3d, bandwidth_gb_s: 600}
sources:
  compute: Cloud TPU documentation; jax-ml/jax; stas00/ml-engineering
  memory: Cloud TPU documentation; jax-ml/jax; capacity is the marketed one
  comm_grid: Cloud TPU documentation, whose two-way figure is halved
