schema_version: 1
extends: M5_MAX_40
description: 10-core GPU, 32GB unified
compute:
  matrix_tflops: {fp32: 5.7, bf16: 22.8, fp16: 22.8}
  vector_tflops: {fp32: 5.7, fp16: 5.7}
  units: 10
memory: {capacity_gib: 21.33, bandwidth_gb_s: 154}
