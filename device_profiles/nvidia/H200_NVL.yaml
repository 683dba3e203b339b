schema_version: 1
vendor: NVIDIA
description: PCIe 141GB, one card
architecture: hopper
power_w: 600
compute:
  matrix_tflops: {fp32: 60, tf32: 417.5, bf16: 835.5, fp16: 835.5, fp8: 1670.5, int8: 1670.5}
  vector_tflops: {fp32: 60}
  units: 132
memory: {capacity_gib: 139.86, bandwidth_gb_s: 4800}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 64}
sources:
  compute: stas00/ml-engineering
  memory: stas00/ml-engineering; published nvidia-smi output; capacity is nvidia-smi's less 550 MiB, the usual
    gap to torch's
  comm_grid: PCIe 5.0 servers of MLPerf Inference v5.1, without the optional NVLink bridge
  power: stas00/ml-engineering; published nvidia-smi output
  derived: compute_units
