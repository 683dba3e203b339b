schema_version: 1
vendor: NVIDIA
description: SXM4 80GB
architecture: ampere
power_w: 400
host: {memory_gib: 2048, link_gb_s: 32, power_kw: 6.5}
compute:
  matrix_tflops: {fp32: 19.5, tf32: 156, bf16: 312, fp16: 312, int8: 624}
  vector_tflops: {fp32: 19.5, fp16: 78, bf16: 39}
  units: 108
memory: {capacity_gib: 79.46, bandwidth_gb_s: 2039, cache_mib: 40}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 300}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 25}
sources:
  host: DGX A100 datasheet
  compute: copy of the NVIDIA H100 whitepaper table; stas00/ml-engineering; ai-dynamo/aiconfigurator;
    llmperf.net
  memory: ai-dynamo/aiconfigurator; pytorch/pytorch device_info.py; infercrane/infercrane; capacity is
    nvidia-smi's less 550 MiB, the usual gap to torch's
  comm_grid: 'ai-dynamo/aiconfigurator; stas00/ml-engineering; yobitel.com; node: NVLink 3 + NVSwitch;
    cluster: ConnectX-6, AWS p4d has 50 Gbit/s per GPU (ml-engineering)'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  notes: vector bf16 is 39
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0) and microsoft/vidur
    (MIT)
