schema_version: 1
vendor: NVIDIA
description: SXM5 80GB
architecture: hopper
power_w: 700
host: {memory_gib: 2048, link_gb_s: 64, power_kw: 10.2}
compute:
  matrix_tflops: {fp32: 66.9, tf32: 494.7, bf16: 989.4, fp16: 989.4, fp8: 1978.9, int8: 1978.9}
  vector_tflops: {fp32: 66.9, fp16: 133.8}
  units: 132
memory: {capacity_gib: 79.19, bandwidth_gb_s: 3350, cache_mib: 50}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 450}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  host: DGX H100 datasheet
  compute: copy of the NVIDIA H100 whitepaper table; glennklockwood.com; stas00/ml-engineering; ai-dynamo/aiconfigurator;
    archive-lib.hpctech.co.jp
  memory: ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; dstackai/benchmarks; infercrane/infercrane;
    capacity as in vLLM's start-up logs on H100 (llm-d planner)
  comm_grid: 'ai-dynamo/aiconfigurator; SemiAnalysisAI/InferenceX-app; stas00/ml-engineering; node: NVLink
    4 + NVSwitch; cluster: ConnectX-7'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0) and microsoft/vidur
    (MIT)
