schema_version: 1
vendor: NVIDIA
description: Blackwell Workstation Edition 96GB
architecture: blackwell_rtx
power_w: 600
compute:
  matrix_tflops: {fp32: 126, tf32: 251.9, bf16: 503.8, fp16: 503.8, fp8: 1007.6, int8: 1007.6, nvfp4: 2015.2, mxfp4: 2015.2}
  vector_tflops: {fp32: 126, fp16: 126}
  units: 188
memory: {capacity_gib: 95.06, bandwidth_gb_s: 1792, cache_mib: 128}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 64}
sources:
  compute: quotes of the NVIDIA RTX PRO Blackwell whitepaper; Wikipedia GPU tables; openxla/xla device
    queries
  memory: quotes of the NVIDIA RTX PRO Blackwell whitepaper; Wikipedia GPU tables; capacity as the Server
    Edition
  comm_grid: 'Wikipedia GPU tables; ai-dynamo/aiconfigurator; 8 cards a server is assumed; node: PCIe
    5.0 x16, no standard server'
  power: Wikipedia GPU tables; quotes of the NVIDIA RTX PRO Blackwell whitepaper
  notes: extra row, for comparison with the Server Edition
