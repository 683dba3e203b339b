schema_version: 1
vendor: NVIDIA
description: NVL72, one GPU
architecture: blackwell
power_w: 1200
devices_per_host: 4
host: {memory_gib: 894, link_gb_s: 225, power_kw: 6.67}
compute:
  matrix_tflops: {fp32: 80.2, tf32: 1250, bf16: 2500, fp16: 2500, fp8: 5000, int8: 5000, nvfp4: 10000, mxfp4: 10000}
  vector_tflops: {fp32: 80.2, fp16: 80.2}
  units: 152
memory: {capacity_gib: 184.31, bandwidth_gb_s: 8000, cache_mib: 129.25}
comm_grid:
  rack: {group_size: 72, topology: switch, bandwidth_gb_s: 900}
  cluster: {group_size: 2304, topology: switch, bandwidth_gb_s: 50}
sources:
  host: one tray of an NVL72, with an eighteenth of the 120 kW of its rack; two devices share a link of 450 GB/s
  compute: ai-dynamo/aiconfigurator; stas00/ml-engineering; SemiAnalysisAI/InferenceX-app; openxla/xla
    device queries
  memory: ai-dynamo/aiconfigurator; stas00/ml-engineering; MLPerf Inference v6.1 system description; openxla/xla
    device queries
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; alibaba/InferSim; MLPerf Inference
    v6.1 system description; rack: NVLink 5 + NVSwitch, 4 GPUs per tray; same bandwidth across the rack;
    cluster: ConnectX-7, sources differ: aiconfigurator assumes ConnectX-8 at 800'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  derived: vector_fp32 vector_fp16 matrix_fp32 (SMs x 128 x 2 x clock, from xla)
  notes: 'sources differ on capacity: InferenceX 192; device query gives 7928 GB/s'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
