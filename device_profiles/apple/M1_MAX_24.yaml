schema_version: 1
extends: M1_ULTRA_64
description: 24-core GPU, 64GB unified
compute:
  matrix_tflops: {fp32: 7.8, bf16: 7.8, fp16: 7.8}
  vector_tflops: {fp32: 7.8, fp16: 7.8}
  units: 24
memory: {capacity_gib: 48, bandwidth_gb_s: 400}
