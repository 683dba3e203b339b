schema_version: 1
vendor: NVIDIA
description: SXM 141GB
architecture: hopper
power_w: 700
host: {memory_gib: 2048, link_gb_s: 64, power_kw: 10.2}
compute:
  matrix_tflops: {fp32: 66.9, tf32: 494.7, bf16: 989.4, fp16: 989.4, fp8: 1978.9, int8: 1978.9}
  vector_tflops: {fp32: 66.9, fp16: 133.8}
  units: 132
memory: {capacity_gib: 139.8, bandwidth_gb_s: 4800, cache_mib: 60}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 450}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  host: DGX H200 datasheet
  compute: stas00/ml-engineering; ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; glennklockwood.com;
    Wikipedia GPU tables; published torch device properties output
  memory: ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; published nvidia-smi, amd-smi or hl-smi
    output; infercrane/infercrane; published torch device properties output
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; node: NVLink
    4 + NVSwitch; cluster: ConnectX-7'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  notes: 'sources differ on L2: 60 by device query, 50 in ml-engineering; compute as H100 SXM'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
