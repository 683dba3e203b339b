schema_version: 1
vendor: NVIDIA
description: PCIe 80GB
architecture: ampere
power_w: 300
compute:
  matrix_tflops: {fp32: 19.5, tf32: 156, bf16: 312, fp16: 312, int8: 624}
  vector_tflops: {fp32: 19.5, fp16: 78, bf16: 39}
  units: 108
memory: {capacity_gib: 79.46, bandwidth_gb_s: 1935, cache_mib: 40}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 25}
sources:
  compute: stas00/ml-engineering; ai-dynamo/aiconfigurator; Lightning-AI/pytorch-lightning; copy of the
    NVIDIA H100 whitepaper table
  memory: ai-dynamo/aiconfigurator; stas00/ml-engineering; infercrane/infercrane; capacity is nvidia-smi's
    less 550 MiB, the usual gap to torch's
  comm_grid: 'llmperf.net; stas00/ml-engineering; ai-dynamo/aiconfigurator; node: PCIe 4.0 x16, group
    size depends on the server; 8 as in aiconfigurator; cluster: assumption of the source'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
