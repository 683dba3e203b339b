schema_version: 1
extends: M1_ULTRA_64
description: 48-core GPU, 128GB unified
compute:
  matrix_tflops: {fp32: 15.75, bf16: 15.75, fp16: 15.75}
  vector_tflops: {fp32: 15.75, fp16: 15.75}
  units: 48
memory: {capacity_gib: 96, bandwidth_gb_s: 800}
