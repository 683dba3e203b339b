schema_version: 1
extends: M2_ULTRA_76
description: 8-core GPU, 24GB unified
compute:
  matrix_tflops: {fp32: 2.88, bf16: 2.88, fp16: 2.88}
  vector_tflops: {fp32: 2.88, fp16: 2.88}
  units: 8
memory: {capacity_gib: 16, bandwidth_gb_s: 100}
