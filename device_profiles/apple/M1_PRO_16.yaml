schema_version: 1
extends: M1_ULTRA_64
description: 16-core GPU, 32GB unified
compute:
  matrix_tflops: {fp32: 5.2, bf16: 5.2, fp16: 5.2}
  vector_tflops: {fp32: 5.2, fp16: 5.2}
  units: 16
memory: {capacity_gib: 21.33, bandwidth_gb_s: 200}
