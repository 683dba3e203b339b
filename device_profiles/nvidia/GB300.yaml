schema_version: 1
vendor: NVIDIA
description: NVL72, one GPU
architecture: blackwell
power_w: 1400
devices_per_host: 4
host: {memory_gib: 894, link_gb_s: 225, power_kw: 7.33}
compute:
  matrix_tflops: {fp32: 80.5, tf32: 1250, bf16: 2500, fp16: 2500, fp8: 5000, int8: 165, nvfp4: 15000, mxfp4: 15000}
  vector_tflops: {fp32: 80.5, fp16: 80.5}
  units: 152
memory: {capacity_gib: 276.62, bandwidth_gb_s: 8000, cache_mib: 129.25}
comm_grid:
  rack: {group_size: 72, topology: switch, bandwidth_gb_s: 900}
  cluster: {group_size: 2304, topology: switch, bandwidth_gb_s: 100}
sources:
  host: one tray of an NVL72, with an eighteenth of the 132 kW of its rack; two devices share a link of 450 GB/s
  compute: ai-dynamo/aiconfigurator; stas00/ml-engineering; SemiAnalysisAI/InferenceX-app; openxla/xla
    device queries
  memory: ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; openxla/xla device queries
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; rack: NVLink 5 + NVSwitch, 4 GPUs
    per tray; same bandwidth across the rack; cluster: ConnectX-8'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  derived: vector_fp32 vector_fp16 matrix_fp32 (SMs x 128 x 2 x clock, from xla)
  notes: 'sources differ on int8: aiconfigurator 165, ml-engineering 5000; device query gives 7928 GB/s'
