schema_version: 1
vendor: AMD
description: 288GB
architecture: cdna4
power_w: 1400
host: {memory_gib: 3072, link_gb_s: 64}
compute:
  matrix_tflops: {fp32: 157.3, bf16: 2516, fp16: 2516, fp8: 5033, int8: 5000, mxfp4: 10066}
  vector_tflops: {fp32: 157.3, fp16: 157.3}
  units: 256
memory: {capacity_gib: 287.98, bandwidth_gb_s: 8000, cache_mib: 32}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 535.5}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  host: servers submitted to MLPerf Inference v5.1
  compute: SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; quotes of the AMD MI355X page; ROCm documentation
  memory: stas00/ml-engineering; SemiAnalysisAI/InferenceX-app; published nvidia-smi, amd-smi or hl-smi
    output
  comm_grid: 'stas00/ml-engineering; SemiAnalysisAI/InferenceX-app; node: Infinity Fabric, sources differ:
    InferenceX 576; cluster: Pollara 400GbE'
  power: stas00/ml-engineering; published nvidia-smi, amd-smi or hl-smi output
  notes: AMD rounds to 2500, 5000 and 10100; other on-chip memory is Infinity Cache
