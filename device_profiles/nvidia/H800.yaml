schema_version: 1
vendor: NVIDIA
description: SXM 80GB
architecture: hopper
power_w: 700
compute:
  matrix_tflops: {fp32: 66.9, tf32: 494.7, bf16: 989, fp16: 989, fp8: 1979, int8: 1979}
  vector_tflops: {fp32: 66.9, fp16: 133.8}
  units: 132
memory: {capacity_gib: 79.19, bandwidth_gb_s: 3350}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 200}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: alibaba/InferSim; philisun.com
  memory: philisun.com; alibaba/InferSim; published nvidia-smi, amd-smi or hl-smi output; capacity as
    in vLLM's start-up logs on H100 (llm-d planner)
  comm_grid: 'alibaba/InferSim; tumgag.com; node: NVLink 4 + NVSwitch, group size and topology as HGX
    H100'
  power: published nvidia-smi, amd-smi or hl-smi output
  derived: matrix_fp32 matrix_tf32 matrix_bf16 matrix_int8 vector_fp32 vector_fp16 memory_bandwidth (as
    H100 SXM)
  notes: InferSim gives 3430 GB/s; no vendor datasheet found
