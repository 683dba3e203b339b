schema_version: 1
vendor: NVIDIA
description: 32GB
architecture: blackwell_rtx
power_w: 575
host: {link_gb_s: 64}
compute:
  matrix_tflops: {fp32: 104.8, tf32: 104.8, bf16: 209.5, fp16: 209.5, fp8: 419, int8: 838, nvfp4: 1676, mxfp4: 1676}
  vector_tflops: {fp32: 104.8, fp16: 104.8}
  units: 170
memory: {capacity_gib: 31.31, bandwidth_gb_s: 1792, cache_mib: 96}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 64, peer_to_peer: false}
sources:
  compute: quotes of the NVIDIA RTX Blackwell whitepaper; Wikipedia GPU tables
  memory: quotes of the NVIDIA RTX Blackwell whitepaper; Wikipedia GPU tables; published nvidia-smi, amd-smi
    or hl-smi output; capacity is nvidia-smi's less 550 MiB, the usual gap to torch's
  comm_grid: 'Wikipedia GPU tables; ai-dynamo/aiconfigurator; 8 cards a server is assumed; node: PCIe
    5.0 x16, no standard server'
  power: Wikipedia GPU tables; published nvidia-smi, amd-smi or hl-smi output
  notes: fp32-accumulate rates; with fp16 accumulate fp16 is 419 and fp8 838
