schema_version: 1
extends: M2_ULTRA_76
description: 16-core GPU, 32GB unified
compute:
  matrix_tflops: {fp32: 5.73, bf16: 5.73, fp16: 5.73}
  vector_tflops: {fp32: 5.73, fp16: 5.73}
  units: 16
memory: {capacity_gib: 21.33, bandwidth_gb_s: 200}
