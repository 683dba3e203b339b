schema_version: 1
extends: M1_ULTRA_64
description: 8-core GPU, 16GB unified
compute:
  matrix_tflops: {fp32: 2.6, bf16: 2.6, fp16: 2.6}
  vector_tflops: {fp32: 2.6, fp16: 2.6}
  units: 8
memory: {capacity_gib: 10.67, bandwidth_gb_s: 68}
