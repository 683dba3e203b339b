schema_version: 1
vendor: NVIDIA
description: HGX SXM 180GB
architecture: blackwell
power_w: 1000
host: {memory_gib: 2048, link_gb_s: 64, power_kw: 14.3}
compute:
  matrix_tflops: {fp32: 74.4, tf32: 1125, bf16: 2250, fp16: 2250, fp8: 4500, int8: 4500, nvfp4: 9000, mxfp4: 9000}
  vector_tflops: {fp32: 74.4, fp16: 74.4}
  units: 148
memory: {capacity_gib: 178.36, bandwidth_gb_s: 7700, cache_mib: 126.5}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 900}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  host: DGX B200 datasheet
  compute: ai-dynamo/aiconfigurator; stas00/ml-engineering; SemiAnalysisAI/InferenceX-app; openxla/xla
    device queries
  memory: ai-dynamo/aiconfigurator; openxla/xla device queries; published nvidia-smi, amd-smi or hl-smi
    output; infercrane/infercrane
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; node: NVLink
    5 + NVSwitch; cluster: ConnectX-7, sources differ: aiconfigurator assumes 800'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  derived: vector_fp32 vector_fp16 matrix_fp32 (SMs x 128 x 2 x clock, from xla)
  notes: 'sources differ on bandwidth: aiconfigurator 7700, device query 7672, ml-engineering and InferenceX
    8000; ml-engineering lists fp32 80'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
