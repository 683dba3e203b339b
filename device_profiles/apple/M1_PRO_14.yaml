schema_version: 1
extends: M1_ULTRA_64
description: 14-core GPU, 32GB unified
compute:
  matrix_tflops: {fp32: 4.55, bf16: 4.55, fp16: 4.55}
  vector_tflops: {fp32: 4.55, fp16: 4.55}
  units: 14
memory: {capacity_gib: 21.33, bandwidth_gb_s: 200}
