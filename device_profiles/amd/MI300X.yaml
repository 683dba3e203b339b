schema_version: 1
vendor: AMD
description: 192GB
architecture: cdna3
power_w: 750
host: {memory_gib: 2048, link_gb_s: 64}
compute:
  matrix_tflops: {fp32: 163.4, tf32: 653.7, bf16: 1307.4, fp16: 1307.4, fp8: 2614.9, int8: 2614.9}
  vector_tflops: {fp32: 163.4}
  units: 304
memory: {capacity_gib: 191.98, bandwidth_gb_s: 5300, cache_mib: 32}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 448}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  host: servers submitted to MLPerf Inference v5.1
  compute: ROCm documentation; pytorch/pytorch device_info.py; SemiAnalysisAI/InferenceX-app; stas00/ml-engineering
  memory: pytorch/pytorch device_info.py; SemiAnalysisAI/InferenceX-app; infercrane/infercrane
  comm_grid: 'SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; ROCm documentation; node: Infinity
    Fabric; cluster: Pollara 400GbE'
  power: stas00/ml-engineering
  notes: other on-chip memory is Infinity Cache
