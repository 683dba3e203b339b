# Every key of the first schema.
schema_version: 1
name: MY_CHIP
vendor: Example
description: A chip that does not exist
architecture: example
made_up: true
power_w: 600
compute:
  matrix_tflops: {fp32: 100, tf32: 400, bf16: 800, fp16: 800, fp8: 1600, int8: 1600, nvfp4: 3200, mxfp4: 3200}
  vector_tflops: {fp32: 50}
  units: 120
memory: {capacity_gib: 96, bandwidth_gb_s: 3200, cache_mib: 48}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 400, latency_us: 2, efficiency: 0.8}
  cluster: {group_size: 512, bandwidth_gb_s: 50}
efficiency: {compute: 0.5, memory: 0.75}
launch_us: {matrix: 4, vector: 2, collective: 8, eager: 12}
sources: {compute: made up}
