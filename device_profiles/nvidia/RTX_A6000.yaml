schema_version: 1
vendor: NVIDIA
description: 48GB
architecture: ampere_ga10x
power_w: 300
compute:
  matrix_tflops: {fp32: 38.7, tf32: 77.4, bf16: 154.8, fp16: 154.8, int8: 309.7}
  vector_tflops: {fp32: 38.7, fp16: 38.7}
  units: 84
memory: {capacity_gib: 47.45, bandwidth_gb_s: 768, cache_mib: 6}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
sources:
  compute: quotes of NVIDIA's GA102 whitepaper; Lightning-AI tables of FLOP rates
  memory: Wikipedia GPU tables; published nvidia-smi output; capacity is nvidia-smi's less 550 MiB, the usual
    gap to torch's
  comm_grid: PCIe, without the optional NVLink bridge; 8 cards a server is assumed
  power: Wikipedia GPU tables
