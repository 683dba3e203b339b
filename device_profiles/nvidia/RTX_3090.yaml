schema_version: 1
vendor: NVIDIA
description: 24GB
architecture: ampere_ga10x
power_w: 350
compute:
  matrix_tflops: {fp32: 35.6, tf32: 35.6, bf16: 71, fp16: 71, int8: 284}
  vector_tflops: {fp32: 35.6, fp16: 35.6}
  units: 82
memory: {capacity_gib: 23.46, bandwidth_gb_s: 936, cache_mib: 6}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32, peer_to_peer: false}
sources:
  compute: quotes of NVIDIA's GA102 whitepaper; Lightning-AI tables of FLOP rates
  memory: Wikipedia GPU tables; published nvidia-smi output; capacity is nvidia-smi's less 550 MiB, the usual
    gap to torch's
  comm_grid: PCIe, without the optional NVLink bridge; 8 cards a server is assumed
  power: Wikipedia GPU tables
