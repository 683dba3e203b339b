schema_version: 1
vendor: NVIDIA
description: HGX SXM
architecture: blackwell
power_w: 1100
host: {memory_gib: 2048, link_gb_s: 64, power_kw: 14.5}
compute:
  matrix_tflops: {fp32: 77, tf32: 1125, bf16: 2250, fp16: 2250, fp8: 4500, int8: 153.5, nvfp4: 13500, mxfp4: 13500}
  vector_tflops: {fp32: 77, fp16: 77}
  units: 148
memory: {capacity_gib: 267.68, bandwidth_gb_s: 7750, cache_mib: 126.5}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 900}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 100}
sources:
  host: DGX B300 datasheet; the link is taken to be that of the B200
  compute: ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; quote of the NVIDIA HGX page; stas00/ml-engineering;
    openxla/xla device queries
  memory: ai-dynamo/aiconfigurator; openxla/xla device queries; stas00/ml-engineering
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; node: NVLink
    5 + NVSwitch; cluster: ConnectX-8'
  power: ai-dynamo/aiconfigurator
  derived: vector_fp32 vector_fp16 matrix_fp32 (SMs x 128 x 2 x clock, from xla)
  notes: 'sources differ on fp4: InferenceX and hgxb300 13500, aiconfigurator 14000, ml-engineering 12600
    and 15000; int8: aiconfigurator 153.5, ml-engineering 4500; bandwidth: aiconfigurator 7750, device
    query 7672, ml-engineering and InferenceX 8000; TDP: ml-engineering 1000; capacity: InferenceX 268'
