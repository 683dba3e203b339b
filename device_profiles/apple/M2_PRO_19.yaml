schema_version: 1
extends: M2_ULTRA_76
description: 19-core GPU, 32GB unified
compute:
  matrix_tflops: {fp32: 6.8, bf16: 6.8, fp16: 6.8}
  vector_tflops: {fp32: 6.8, fp16: 6.8}
  units: 19
memory: {capacity_gib: 21.33, bandwidth_gb_s: 200}
