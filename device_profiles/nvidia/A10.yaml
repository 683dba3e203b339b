schema_version: 1
vendor: NVIDIA
description: 24GB
architecture: ampere_ga10x
power_w: 150
compute:
  matrix_tflops: {fp32: 31.2, tf32: 62.5, bf16: 125, fp16: 125, int8: 250}
  vector_tflops: {fp32: 31.2}
  units: 72
memory: {capacity_gib: 21.95, bandwidth_gb_s: 600, cache_mib: 6}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
sources:
  compute: Lightning-AI tables of FLOP rates; Wikipedia GPU tables
  memory: Wikipedia GPU tables; published nvidia-smi output; capacity is nvidia-smi's less 550 MiB, the usual
    gap to torch's
  comm_grid: PCIe 4.0; 8 cards a server is assumed
  power: Wikipedia GPU tables; published nvidia-smi output
  derived: compute_units, l2
