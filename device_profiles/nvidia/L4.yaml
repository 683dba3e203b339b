schema_version: 1
vendor: NVIDIA
description: 24GB
architecture: ada
power_w: 72
compute:
  matrix_tflops: {fp32: 30.3, tf32: 60, bf16: 121, fp16: 121, fp8: 242, int8: 242}
  vector_tflops: {fp32: 30.3, fp16: 30.3}
  units: 58
memory: {capacity_gib: 21.96, bandwidth_gb_s: 300, cache_mib: 48}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 25}
sources:
  compute: ai-dynamo/aiconfigurator; Lightning-AI/pytorch-lightning; topcpu.net; Wikipedia GPU tables
  memory: ai-dynamo/aiconfigurator; Wikipedia GPU tables; infercrane/infercrane; capacity is nvidia-smi's
    less 550 MiB, the usual gap to torch's
  comm_grid: 'ai-dynamo/aiconfigurator; stas00/ml-engineering; node: PCIe 4.0 x16, group size depends
    on the server; 8 as in aiconfigurator; cluster: assumption of the source'
  power: ai-dynamo/aiconfigurator; Wikipedia GPU tables
  derived: compute_units (7424 cores / 128)
  notes: 'sources differ on SMs: spec sites list 60; torch lists 3350 GB/s, an error'
