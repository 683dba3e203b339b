schema_version: 1
vendor: NVIDIA
description: PCIe 80GB
architecture: hopper
power_w: 350
compute:
  matrix_tflops: {fp32: 51.2, tf32: 378, bf16: 756, fp16: 756, fp8: 1513, int8: 1513}
  vector_tflops: {fp32: 51.2, fp16: 102.4}
  units: 114
memory: {capacity_gib: 79.11, bandwidth_gb_s: 2000, cache_mib: 50}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 64}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: copy of the NVIDIA H100 whitepaper table; stas00/ml-engineering; ai-dynamo/aiconfigurator;
    openxla/xla device queries; archive-lib.hpctech.co.jp
  memory: ai-dynamo/aiconfigurator; archive-lib.hpctech.co.jp; infercrane/infercrane; openxla/xla device
    queries
  comm_grid: 'archive-lib.hpctech.co.jp; ai-dynamo/aiconfigurator; stas00/ml-engineering; node: PCIe 5.0
    x16, group size depends on the server; 8 as in aiconfigurator; cluster: assumption of the source'
  power: ai-dynamo/aiconfigurator; archive-lib.hpctech.co.jp
  notes: device query gives 2039 GB/s
