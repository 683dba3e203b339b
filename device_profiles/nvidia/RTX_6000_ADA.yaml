schema_version: 1
vendor: NVIDIA
description: 48GB
architecture: ada
power_w: 300
compute:
  matrix_tflops: {fp32: 91.1, tf32: 182.1, bf16: 364.2, fp16: 364.2, fp8: 728.5, int8: 728.5}
  vector_tflops: {fp32: 91.1, fp16: 91.1}
  units: 142
memory: {capacity_gib: 47.48, bandwidth_gb_s: 960, cache_mib: 96}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
sources:
  compute: quotes of NVIDIA's datasheet
  memory: Wikipedia GPU tables; published nvidia-smi output; published device queries
  comm_grid: PCIe 4.0; 8 cards a server is assumed
  power: Wikipedia GPU tables; published nvidia-smi output
  derived: matrix_tf32, matrix_int8
