schema_version: 1
vendor: NVIDIA
description: 24GB
architecture: ampere_ga10x
power_w: 300
compute:
  matrix_tflops: {bf16: 70, fp16: 70, int8: 140}
  units: 80
memory: {capacity_gib: 22.06, bandwidth_gb_s: 600, cache_mib: 6}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
sources:
  compute: quotes of the AWS A10G datasheet; notes on AWS G5; published torch device properties output
  memory: baseten.co; quotes of the AWS A10G datasheet; infercrane/infercrane; published torch device
    properties output
  comm_grid: 'notes on AWS G5; ai-dynamo/aiconfigurator; 8 cards a server is assumed; node: PCIe 4.0,
    x16 assumed; no NVLink'
  power: quotes of the AWS A10G datasheet
  notes: 'sources differ: lightning lists the A10 figures (bf16 125, fp32 31.2) under this name; A10 TDP
    is 150'
