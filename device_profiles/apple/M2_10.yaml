schema_version: 1
extends: M2_ULTRA_76
description: 10-core GPU, 24GB unified
compute:
  matrix_tflops: {fp32: 3.6, bf16: 3.6, fp16: 3.6}
  vector_tflops: {fp32: 3.6, fp16: 3.6}
  units: 10
memory: {capacity_gib: 16, bandwidth_gb_s: 100}
