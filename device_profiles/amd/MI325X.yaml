schema_version: 1
vendor: AMD
description: 256GB
architecture: cdna3
power_w: 1000
host: {memory_gib: 2304, link_gb_s: 64}
compute:
  matrix_tflops: {fp32: 163.4, tf32: 653.7, bf16: 1307.4, fp16: 1307.4, fp8: 2614.9, int8: 2614.9}
  vector_tflops: {fp32: 163.4}
  units: 304
memory: {capacity_gib: 255.98, bandwidth_gb_s: 6000, cache_mib: 32}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 448}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  host: servers submitted to MLPerf Inference v5.1
  compute: stas00/ml-engineering; SemiAnalysisAI/InferenceX-app; ROCm documentation
  memory: stas00/ml-engineering; SemiAnalysisAI/InferenceX-app; published nvidia-smi, amd-smi or hl-smi
    output
  comm_grid: 'SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; ROCm documentation; node: Infinity
    Fabric; cluster: Pollara 400GbE'
  power: stas00/ml-engineering; published nvidia-smi, amd-smi or hl-smi output
  notes: compute as MI300X; other on-chip memory is Infinity Cache
