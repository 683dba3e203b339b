schema_version: 1
vendor: NVIDIA
description: 16GB
architecture: blackwell_rtx
power_w: 360
host: {link_gb_s: 64}
compute:
  matrix_tflops: {fp32: 56.3, tf32: 56.3, bf16: 112.6, fp16: 112.6, fp8: 225, int8: 450, nvfp4: 900, mxfp4: 900}
  vector_tflops: {fp32: 56.3, fp16: 56.3}
  units: 84
memory: {capacity_gib: 15.92, bandwidth_gb_s: 960, cache_mib: 64}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 64, peer_to_peer: false}
sources:
  compute: quotes of NVIDIA's RTX Blackwell whitepaper; Wikipedia GPU tables
  memory: Wikipedia GPU tables; quotes of NVIDIA's RTX Blackwell whitepaper; published nvidia-smi output; published
    device queries
  comm_grid: PCIe 5.0; 8 cards a server is assumed
  power: Wikipedia GPU tables
  derived: matrix_tf32, matrix_fp8, matrix_int8
